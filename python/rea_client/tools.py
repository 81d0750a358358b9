"""The pool's actions as tools, for a model that has no computer tool of its own."""

from dataclasses import dataclass
from typing import Any

from .actions import Size


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    #: The JSON Schema of each argument.
    arguments: dict[str, Any]
    required: tuple[str, ...] = ()

    def schema(self) -> dict[str, Any]:
        return {"type": "object", "properties": self.arguments, "required": list(self.required)}


ACTIONS = [
    *["left_click", "right_click", "middle_click", "double_click", "triple_click", "mouse_move", "left_click_drag"],
    *["scroll", "type", "key", "wait", "screenshot"],
]
ANSWER = {"type": "string", "description": "The answer alone, if the task asks for one."}
DONE = Tool("done", "End the task, once the work is finished and saved.", {"answer": ANSWER})
DECLINE = Tool("decline", "End the task by saying that it cannot be done.", {})


def describe_points(thousandths: bool, screen: Size) -> str:
    if thousandths:
        return "A point is [x, y], each from 0 to 999, from the top left of the screen."
    return f"A point is [x, y] in pixels, from the top left of a screen of {screen[0]} by {screen[1]}."


def computer_tool(thousandths: bool, screen: Size) -> Tool:
    point = {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2}
    arguments = {
        "action": {"type": "string", "enum": ACTIONS},
        "coordinate": point | {"description": "Where to click, move or scroll, or where a drag ends."},
        "start_coordinate": point | {"description": "Where a drag starts."},
        "text": {"type": "string", "description": "What to type, or the keys to press, such as ctrl+s or Return."},
        "scroll_direction": {"type": "string", "enum": ["up", "down", "left", "right"]},
        "scroll_amount": {"type": "integer", "description": "Notches of the wheel."},
        "duration": {"type": "number", "description": "Seconds to wait."},
    }
    description = f"Use the mouse or the keyboard, and see the screen. {describe_points(thousandths, screen)}"
    return Tool("computer", description, arguments, required=("action",))
