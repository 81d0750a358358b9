"""Calls of pyautogui, as models write them for OSWorld. The text is parsed, and never run."""

import ast
import re
import textwrap
from typing import Any

from .actions import Action, BadAction, chord, holding

WORDS = {"DONE": "done", "FAIL": "decline", "WAIT": "wait"}
#: The names of each function's arguments, in their order.
FUNCTIONS = {
    "click": "x y clicks interval button",
    "leftClick": "x y",
    "rightClick": "x y",
    "middleClick": "x y",
    "doubleClick": "x y interval button",
    "tripleClick": "x y interval button",
    "moveTo": "x y",
    "dragTo": "x y duration tween button",
    "mouseDown": "x y button",
    "mouseUp": "x y button",
    "scroll": "clicks x y",
    "vscroll": "clicks x y",
    "hscroll": "clicks x y",
    "write": "message",
    "typewrite": "message",
    "press": "keys presses",
    "hotkey": "",
    "keyDown": "key",
    "keyUp": "key",
    "sleep": "seconds",
    "screenshot": "",
}
CLICKS = {
    ("left", 1): "left_click",
    ("left", 2): "double_click",
    ("left", 3): "triple_click",
    ("right", 1): "right_click",
    ("middle", 1): "middle_click",
}


def from_pyautogui(text: str) -> list[Action]:
    """The actions of some calls with literal arguments, or of DONE, FAIL or WAIT. A code fence may be around them."""
    fenced = re.search(r"^```(?:\w*\n)?(.*?)```\s*$", text, re.DOTALL | re.MULTILINE)
    try:
        statements = ast.parse(textwrap.dedent(fenced[1] if fenced else text)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as cause:
        raise BadAction(f"the text is not Python: {cause}") from cause
    reader = Reader()
    for statement in statements:
        try:
            reader.read(statement)
        except (LookupError, TypeError, ValueError) as cause:
            raise BadAction(f"`{ast.unparse(statement)}` is no call of pyautogui that a pool can take") from cause
    if reader.held:
        raise BadAction(f"{chord(reader.held)} is left down; let it go in the same step")
    return reader.actions


def key_name(key: str) -> str:
    """A pool has one of each modifier, where pyautogui has a left and a right."""
    return re.sub(r"^(ctrl|shift|alt|win)(left|right)$", r"\1", {"command": "super", "option": "alt"}.get(key, key))


class Reader:
    def __init__(self) -> None:
        self.actions: list[Action] = []
        self.held: list[str] = []
        #: Whether anything was done since the last key went down. If not, the held keys are a chord by themselves.
        self.is_used = True

    def read(self, statement: ast.stmt) -> None:
        match statement:
            case ast.Import() | ast.Assign(targets=[ast.Attribute(ast.Name("pyautogui"), "FAILSAFE" | "PAUSE")]):
                pass
            case ast.Expr(ast.Name(word)):
                self.actions.append({"action": WORDS[word]})
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("pyautogui" | "time"), name), placed, named)):
                values = [ast.literal_eval(it) for it in placed]
                given = dict(zip(FUNCTIONS[name].split(), values, strict=False))
                self.call(name, values, given | {str(it.arg): ast.literal_eval(it.value) for it in named})
            case _:
                raise ValueError

    def press(self, keys: list[str], times: int = 1) -> None:
        self.is_used = True
        self.actions += [{"action": "key", "text": chord([*self.held, key_name(key)])} for key in keys] * min(
            times, 101
        )

    def call(self, name: str, values: list[Any], given: dict[str, Any]) -> None:
        match name:
            case "keyDown":
                self.held, self.is_used = [*self.held, key_name(given["key"])], False
            case "keyUp":
                if not self.is_used:
                    self.actions.append({"action": "key", "text": chord(self.held)})
                self.held.remove(key_name(given["key"]))
                self.is_used = True
            case "hotkey":
                keys = values[0] if len(values) == 1 and isinstance(values[0], list | tuple) else values
                self.actions.append({"action": "key", "text": chord([*self.held, *map(key_name, keys)])})
            case "press":
                self.press(
                    [given["keys"]] if isinstance(given["keys"], str) else given["keys"], given.get("presses", 1)
                )
            case "write" | "typewrite" if isinstance(given["message"], str) and not self.held:
                self.actions.append({"action": "type", "text": given["message"]})
            case "write" | "typewrite":
                self.press(list(given["message"]))
            case "sleep":
                self.actions.append({"action": "wait", "duration": given["seconds"]})
            case "screenshot":
                self.actions.append({"action": "screenshot"})
            case _:
                self.is_used = True
                self.actions.append(self.point(name, given))

    def point(self, name: str, given: dict[str, Any]) -> Action:
        x, y = given["x"] if isinstance(given.get("x"), list | tuple) else (given.get("x"), given.get("y"))
        if not all(isinstance(it, int | float) for it in (x, y)) and (x, y) != (None, None):
            raise ValueError
        place = {} if x is None else {"coordinate": [x, y]}
        button = {"primary": "left", "secondary": "right"}.get(button := given.get("button", "left"), button)
        if name.endswith("scroll"):
            # Here a positive number is up.
            ways, clicks = ("right", "left") if name == "hscroll" else ("up", "down"), given["clicks"]
            turn = {"scroll_direction": ways[clicks < 0], "scroll_amount": min(round(abs(clicks)), 100)}
            return holding({"action": "scroll", **turn, **place}, self.held)
        if name.lower().endswith("click"):
            kind = name.removesuffix("Click")
            count = {"double": 2, "triple": 3}.get(kind, given.get("clicks", 1))
            return holding(
                {"action": CLICKS[kind if kind in ("right", "middle") else button, count], **place}, self.held
            )
        if button != "left":
            raise ValueError
        if name == "dragTo":
            return holding({"action": "left_click_drag", **place}, self.held)
        return {
            "action": {"moveTo": "mouse_move", "mouseDown": "left_mouse_down", "mouseUp": "left_mouse_up"}[name],
            **place,
        }
