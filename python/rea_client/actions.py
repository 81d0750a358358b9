"""The pool's actions, which have Anthropic's names and fields."""

import json
from collections.abc import Iterable
from typing import Any

Action = dict[str, Any]

WIDTH, HEIGHT = 1280, 800
POINTS = ("coordinate", "start_coordinate")
#: Of a key in one action, or of clicks of the wheel.
MOST_REPEATS = 100
#: A little under what a pool takes in one message.
MOST_BYTES = 1_000_000


class BadAction(ValueError):
    """What a model wrote is no action that a pool can take."""


def sendable(actions: list[Action]) -> list[Action]:
    """`actions`, unless a pool could not even read them, which would lose the episode its reward."""
    try:
        size = len(as_json(actions).encode())
    except (ValueError, AttributeError) as cause:
        raise BadAction(f"the actions are not JSON: {cause}") from cause
    if size > MOST_BYTES:
        raise BadAction(f"the actions take {size} bytes, and a step has at most {MOST_BYTES}")
    return actions


def as_json(value: object) -> str:
    return json.dumps(value, allow_nan=False, ensure_ascii=False, default=lambda array: array.tolist())


def from_thousandths(actions: Iterable[Action]) -> list[Action]:
    """The same actions with pixels in place of coordinates that go from 0 to 999 across the screen."""

    def scaled(name: str, value: Any) -> Any:
        if name == "via":
            return [scaled("coordinate", point) for point in value or []]
        if name not in (*POINTS, "region") or value is None:
            return value
        # A region's far edges lie just beyond it.
        sides = [WIDTH - 1, HEIGHT - 1] + ([WIDTH, HEIGHT] if name == "region" else [])
        is_whole = isinstance(value, list | tuple) and len(value) == len(sides)
        if not is_whole or not all(isinstance(it, int | float) and 0 <= it <= 999 for it in value):
            raise BadAction(f"{name} needs {len(sides)} numbers from 0 to 999, and has {value!r}")
        return [round(it * side / 999) for it, side in zip(value, sides, strict=True)]

    return [{name: scaled(name, value) for name, value in action.items()} for action in actions]


def chord(keys: Iterable[str]) -> str:
    """Keys that are pressed together. Spaces part a pool's chords, so the space bar goes by its name."""
    return "+".join({" ": "space", "\n": "enter", "\t": "tab"}.get(key, key) for key in keys)


def holding(action: Action, keys: Iterable[str]) -> Action:
    return action | {"text": held} if (held := chord(keys)) else action
