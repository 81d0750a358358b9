"""Keeping a long conversation within an API's limits on images."""

from collections.abc import Iterator
from typing import Any

MOST_IMAGES = 10
#: Images are dropped several at a time, since each change to the history costs the server its cache of the prompt.
KEPT_IMAGES = 3


def images_in(content: object) -> Iterator[dict[str, Any]]:
    """Yields the image blocks of messages, in Anthropic's form or in OpenAI's, the oldest first."""
    if not isinstance(content, list):
        return
    for block in content:
        if not isinstance(block, dict):
            continue
        if block.get("type") in ("image", "image_url"):
            yield block
        else:
            yield from images_in(block.get("content"))


def forget_old_images(messages: list[Any]) -> None:
    images = list(images_in(messages))
    if len(images) <= MOST_IMAGES:
        return
    for block in images[:-KEPT_IMAGES]:
        block.clear()
        block.update(type="text", text="(An earlier screenshot.)")
