"""Converts calls of Anthropic's computer tools to a pool's actions."""

from collections.abc import Iterable, Mapping
from typing import Any

from .actions import Action, BadAction, sendable


def from_anthropic(content: Iterable[Mapping[str, Any]]) -> list[Action]:
    """Converts the tool calls in a message's `content` to actions. Pass dicts: `model_dump()` of the SDK's blocks.

    A call of `computer_toolset_20260801` has its action as its name, and one of the older tools has it in its input.
    """
    found = []
    for call in (block for block in content if block.get("type") == "tool_use"):
        if call.get("toolset_name") == "computer":
            found.append({**call["input"], "action": call["name"]})
        elif call["name"] == "computer":
            found.append(dict(call["input"]))
        else:
            raise BadAction(f"{call['name']!r} is not one of Anthropic's computer tools")
    return sendable(found)
