"""Converts the actions of OpenAI's `computer` tool to a pool's actions."""

from collections.abc import Iterable, Mapping
from typing import Any

from .actions import MOST_REPEATS, Action, BadAction, chord, holding, sendable

CLICKS = {"left": "left", "right": "right", "wheel": "middle", "back": "back", "forward": "forward"}
KEYS = {"option": "alt", "command": "super"}
#: The pixels per wheel click and the length of a wait follow the sample handlers in OpenAI's guide.
PIXELS_A_CLICK = 100
WAIT_S = 2


def from_openai(actions: Iterable[Mapping[str, Any]]) -> list[Action]:
    """Converts the `actions` of a `computer_call`. Pass dicts: `model_dump()` of the SDK's objects."""
    found = []
    for action in actions:
        try:
            found += convert(action)
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError) as cause:
            raise BadAction(f"{action!r} is not one of OpenAI's actions: {cause!r}") from cause
    return sendable(found)


def convert(action: Mapping[str, Any]) -> list[Action]:
    # OpenAI writes key names in capitals, which do not imply Shift.
    keys = [KEYS.get(key.lower(), key.lower()) for key in action.get("keys") or []]

    def pointing(name: str, **fields: object) -> Action:
        return holding({"action": name, "coordinate": [action["x"], action["y"]], **fields}, keys)

    match action["type"]:
        case "click":
            return [pointing(f"{CLICKS[action.get('button') or 'left']}_click")]
        case "double_click":
            return [pointing("double_click")]
        case "move":
            return [{"action": "mouse_move", "coordinate": [action["x"], action["y"]]}]
        case "drag":
            start, *via, end = ([it["x"], it["y"]] if isinstance(it, Mapping) else list(it) for it in action["path"])
            drag = {"action": "left_click_drag", "start_coordinate": start, "coordinate": end}
            return [holding(drag | ({"via": via} if via else {}), keys)]
        case "scroll":
            turns = [(action.get("scroll_y"), "down", "up"), (action.get("scroll_x"), "right", "left")]
            return [
                pointing(
                    "scroll",
                    scroll_direction=onward if pixels > 0 else back,
                    scroll_amount=min(max(1, round(abs(pixels) / PIXELS_A_CLICK)), MOST_REPEATS),
                )
                for pixels, onward, back in turns
                if pixels
            ]
        case "type":
            return [{"action": "type", "text": action["text"]}]
        case "keypress":
            return [{"action": "key", "text": chord(keys)}]
        case "wait":
            return [{"action": "wait", "duration": WAIT_S}]
        case "screenshot":
            return [{"action": "screenshot"}]
    raise KeyError(action["type"])
