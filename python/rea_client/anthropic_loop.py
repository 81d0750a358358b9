"""Plays an episode with a model behind Anthropic's Messages API."""

import base64
from typing import Any

from anthropic import Anthropic
from anthropic.types import ToolUseBlock

from .actions import Action, BadAction
from .calls import Result, finish, perform
from .client import Client, Step
from .from_anthropic import from_anthropic
from .history import forget_old_images
from .tools import DECLINE, DONE

TOOLSET = "computer_toolset_20260801"
#: The computer tools of models that are older than the toolset, each with the beta that it needs.
OLDER_TOOLS = {"computer_20251124": "computer-use-2025-11-24", "computer_20250124": "computer-use-2025-01-24"}


def play(
    computer: Client,
    step: Step,
    api: Anthropic,
    model: str,
    *,
    max_turns: int = 50,
    tool: str = TOOLSET,
    **options: Any,
) -> Step:
    """Plays on from the reset that gave `step`, and returns the last step. `options` go into each request."""
    tools: list[Any] = [
        {"name": it.name, "description": it.description, "input_schema": it.schema()} for it in (DONE, DECLINE)
    ]
    options = {"max_tokens": 4096} | options
    if tool == TOOLSET:
        tools.append({"type": tool})
    else:
        width, height = step.screen
        tools.append({"type": tool, "name": "computer", "display_width_px": width, "display_height_px": height})
        options = {"extra_headers": {"anthropic-beta": OLDER_TOOLS[tool]}} | options
    messages: list[Any] = [{"role": "user", "content": [text(step.instruction), image(step.screenshot)]}]
    for _ in range(max_turns):
        reply = api.messages.create(model=model, tools=tools, messages=messages, **options)
        said = "\n".join(block.text for block in reply.content if block.type == "text")
        thinking = "\n".join(block.thinking for block in reply.content if block.type == "thinking")
        thought = f"{thinking}\n{said}".strip()
        calls = [block for block in reply.content if block.type == "tool_use"]
        if not calls:
            return finish(computer, said, thought)
        step, results = perform(computer, step, [action_of(call) for call in calls], thought)
        if step.done:
            return step
        messages.append({"role": "assistant", "content": reply.content})
        messages.append({"role": "user", "content": list(map(tool_result, calls, results))})
        forget_old_images(messages)
    return finish(computer)


def action_of(call: ToolUseBlock) -> Action | BadAction:
    if call.name in (DONE.name, DECLINE.name):
        return {**call.input, "action": call.name}
    try:
        return from_anthropic([call.model_dump()])[0]
    except BadAction as refusal:
        return refusal


def tool_result(call: ToolUseBlock, result: Result) -> dict[str, Any]:
    content = [text(result.text), image(result.image)] if result.image else [text(result.text)]
    block = {"type": "tool_result", "tool_use_id": call.id, "is_error": result.is_error, "content": content}
    if call.toolset_name:
        block["toolset_name"] = call.toolset_name
    return block


def text(words: str) -> dict[str, Any]:
    return {"type": "text", "text": words}


def image(png: bytes) -> dict[str, Any]:
    source = {"type": "base64", "media_type": "image/png", "data": base64.b64encode(png).decode()}
    return {"type": "image", "source": source}
