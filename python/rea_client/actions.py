"""The pool's actions, which have Anthropic's names and fields."""

import json
from collections.abc import Iterable
from typing import Any

Action = dict[str, Any]

#: A screen's width and height, in pixels.
Size = tuple[int, int]
#: The size of the screen, unless a task's scenario sets another.
WIDTH, HEIGHT = 1280, 800
POINTS = ("coordinate", "start_coordinate")
#: The most key presses, or wheel clicks, in one action.
MOST_REPEATS = 100
#: The largest size of a step's actions as JSON: a little under a pool's limit on one message.
MOST_BYTES = 1_000_000


class BadAction(ValueError):
    """A model's output is not an action that a pool accepts."""


def sendable(actions: list[Action]) -> list[Action]:
    """Returns `actions`, or raises `BadAction` if a pool could not parse them, which would forfeit the reward."""
    try:
        size = len(as_json(actions).encode())
    except (ValueError, AttributeError) as cause:
        raise BadAction(f"the actions are not JSON: {cause}") from cause
    if size > MOST_BYTES:
        raise BadAction(f"the actions take {size} bytes, and a step has at most {MOST_BYTES}")
    return actions


def fitting_beside(actions: list[Action], thought: str) -> str:
    """Returns `thought` as valid text, cut if a step could not hold it. No thought may cost an episode its reward."""
    thought = thought.encode(errors="replace").decode()
    room = MOST_BYTES - len(as_json(actions).encode())
    if len(as_json(thought).encode()) <= room:
        return thought
    # JSON takes at most six bytes for a character.
    return thought[: room // 6] + "…"


def as_json(value: object) -> str:
    return json.dumps(value, allow_nan=False, ensure_ascii=False, default=lambda array: array.tolist())


def from_thousandths(actions: Iterable[Action], screen: Size = (WIDTH, HEIGHT)) -> list[Action]:
    """Returns `actions` with their coordinates scaled from the range 0 to 999 to pixels. Pass a step's `screen`."""
    width, height = screen

    def scaled(name: str, value: Any) -> Any:
        if name == "via":
            return [scaled("coordinate", point) for point in value or []]
        if name not in (*POINTS, "region") or value is None:
            return value
        # A region's right and bottom edges are exclusive.
        sides = [width - 1, height - 1] + ([width, height] if name == "region" else [])
        is_whole = isinstance(value, list | tuple) and len(value) == len(sides)
        if not is_whole or not all(isinstance(it, int | float) and 0 <= it <= 999 for it in value):
            raise BadAction(f"{name} needs {len(sides)} numbers from 0 to 999, and has {value!r}")
        return [round(it * side / 999) for it, side in zip(value, sides, strict=True)]

    return [{name: scaled(name, value) for name, value in action.items()} for action in actions]


def chord(keys: Iterable[str]) -> str:
    """Joins keys into a combination such as `ctrl+s`. A pool splits those at spaces, so white space keys are named."""
    return "+".join({" ": "space", "\n": "enter", "\t": "tab"}.get(key, key) for key in keys)


def holding(action: Action, keys: Iterable[str]) -> Action:
    return action | {"text": held} if (held := chord(keys)) else action
