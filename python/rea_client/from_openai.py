"""The actions of OpenAI's `computer` tool."""

from collections.abc import Iterable, Mapping
from typing import Any

from .actions import Action, BadAction, chord, holding

CLICKS = {"left": "left_click", "right": "right_click", "wheel": "middle_click"}
#: A pool has no such buttons. These keys do the same in browsers and file managers.
SIDE_BUTTONS = {"back": "alt+Left", "forward": "alt+Right"}
PIXELS_A_CLICK = 120


def from_openai(actions: Iterable[Mapping[str, Any]]) -> list[Action]:
    """The `actions` of a `computer_call`, as dicts. The SDK's objects give those with `model_dump()`."""
    found = []
    for action in actions:
        try:
            found += convert(action)
        except (AttributeError, LookupError, TypeError) as cause:
            raise BadAction(f"{action!r} is not one of OpenAI's actions: {cause!r}") from cause
    return found


def convert(action: Mapping[str, Any]) -> list[Action]:
    # Keys come in capitals, which do not mean Shift.
    keys = [key.lower() for key in action.get("keys") or []]

    def pointing(name: str, **fields: object) -> Action:
        return holding({"action": name, "coordinate": [action["x"], action["y"]], **fields}, keys)

    match action["type"]:
        case "click" if action.get("button") in SIDE_BUTTONS:
            return [{"action": "key", "text": SIDE_BUTTONS[action["button"]]}]
        case "click":
            return [pointing(CLICKS[action.get("button", "left")])]
        case "double_click":
            return [pointing("double_click")]
        case "move":
            return [{"action": "mouse_move", "coordinate": [action["x"], action["y"]]}]
        case "drag":
            return drag([[point["x"], point["y"]] for point in action["path"]], keys)
        case "scroll":
            turns = [(action.get("scroll_y"), "down", "up"), (action.get("scroll_x"), "right", "left")]
            return [
                pointing(
                    "scroll",
                    scroll_direction=onward if pixels > 0 else back,
                    scroll_amount=max(1, round(abs(pixels) / PIXELS_A_CLICK)),
                )
                for pixels, onward, back in turns
                if pixels
            ]
        case "type":
            return [{"action": "type", "text": action["text"]}]
        case "keypress":
            return [{"action": "key", "text": chord(keys)}]
        case "wait" | "screenshot":
            return [{"action": action["type"]}]
    raise KeyError(action["type"])


def drag(path: list[list[int]], keys: list[str]) -> list[Action]:
    if len(path) == 2 or keys:
        return [holding({"action": "left_click_drag", "start_coordinate": path[0], "coordinate": path[-1]}, keys)]
    moves: list[Action] = [{"action": "mouse_move", "coordinate": point} for point in path[1:]]
    return [{"action": "left_mouse_down", "coordinate": path[0]}, *moves, {"action": "left_mouse_up"}]
