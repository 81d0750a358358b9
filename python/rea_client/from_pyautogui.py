"""Calls of pyautogui, as models write them for OSWorld. The text is parsed, and never run."""

import ast
import operator
import re
import textwrap
from collections.abc import Sequence
from typing import Any

from .actions import Action, BadAction, sendable
from .hands import Hands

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
    "moveRel": "xOffset yOffset",
    "dragTo": "x y duration tween button logScreenshot _pause mouseDownUp",
    "dragRel": "xOffset yOffset duration tween button logScreenshot _pause mouseDownUp",
    "mouseDown": "x y button",
    "mouseUp": "x y button",
    "scroll": "clicks x y",
    "hscroll": "clicks x y",
    "write": "message",
    "press": "keys presses",
    "hotkey": "",
    "keyDown": "key",
    "keyUp": "key",
    "sleep": "seconds",
    "screenshot": "",
}
ALIASES = {"move": "moveRel", "drag": "dragRel", "vscroll": "scroll", "typewrite": "write", "shortcut": "hotkey"}
BUTTONS = ("LEFT", "MIDDLE", "RIGHT", "PRIMARY", "SECONDARY")
ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
FENCE = re.compile(r"`{3,}")
LANGUAGE = re.compile(r"[ \t]*(?:(?!DONE|FAIL|WAIT)\w+[ \t]*(?=\n)|(?:python3?|py) )")
#: Loops are unrolled, up to this many statements in all.
MOST_STATEMENTS = 20_000
LARGEST_NUMBER = 1e9


def from_pyautogui(text: str, pointer: Sequence[float] | None = None) -> list[Action]:
    """Converts pyautogui calls, DONE, FAIL or WAIT to actions. If `text` is not Python, its fenced blocks are used.

    A step that begins with a relative move needs `pointer`, the current mouse position.
    """
    reader = Reader(Hands(pointer))
    for statement in statements_of(text.replace("\r\n", "\n")):
        try:
            reader.read(statement)
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError) as cause:
            why = cause if isinstance(cause, BadAction) else "it is no call of pyautogui that a pool can take"
            raise BadAction(f"line {statement.lineno} of its block: {why}") from cause
    return sendable(reader.hands.finish())


def parsed(code: str) -> list[ast.stmt] | None:
    try:
        return ast.parse(textwrap.dedent(code)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def statements_of(text: str) -> list[ast.stmt]:
    if (whole := parsed(text)) is not None:
        return whole
    fences, found = FENCE.finditer(text), None
    for opening in fences:
        language = LANGUAGE.match(text, opening.end())
        # A fence inside a string does not close the block, so take the first fence up to which the code parses.
        blocks = (parsed(text[(language or opening).end() : closing.start()]) for closing in fences)
        if (block := next((it for it in blocks if it is not None), None)) is None:
            raise BadAction("a fenced block is not Python, or is not closed")
        found = (found or []) + block
    if found is None:
        raise BadAction("the text is not Python, and has no fenced block")
    return found


def is_function(node: ast.expr, module: str, name: str) -> bool:
    return ast.unparse(node) in (name, f"{module}.{name}")


class Reader:
    def __init__(self, hands: Hands) -> None:
        self.hands = hands
        self.variables: dict[str, Any] = {}
        self.statements = 0

    def read(self, statement: ast.stmt) -> None:
        self.statements += 1
        if self.statements > MOST_STATEMENTS:
            raise BadAction("it repeats too often")
        match statement:
            # Some models put their thought in a bare string.
            case ast.Import() | ast.ImportFrom() | ast.Pass() | ast.Expr(ast.Constant(str())):
                pass
            case ast.Assign(targets=[ast.Attribute(ast.Name("pyautogui"), "FAILSAFE" | "PAUSE")]):
                pass
            case ast.Assign(targets=[target], value=value):
                self.assign(target, self.value(value))
            case ast.For(target=target, iter=over, body=body, orelse=[]):
                for item in self.value(over):
                    self.assign(target, item)
                    self.read_all(body)
            case ast.With([ast.withitem(ast.Call(name, [held], []))], body) if is_function(name, "pyautogui", "hold"):
                keys = [keys] if isinstance(keys := self.value(held), str) else keys
                for key in keys:
                    self.hands.key_down(key)
                self.read_all(body)
                for key in keys:
                    self.hands.key_up(key)
            case ast.Expr(ast.Name(word)):
                self.hands.add({"action": WORDS[word]})
            case ast.Expr(ast.Call(name, [text], [])) if is_function(name, "pyperclip", "copy"):
                self.hands.copy(self.value(text))
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("pyautogui" | "time"), name) | ast.Name(name), args, named)):
                name, values = ALIASES.get(name, name), [self.value(it) for it in args]
                given = dict(zip(FUNCTIONS[name].split(), values, strict=False))
                self.hands.call(name, values, given | {str(it.arg): self.value(it.value) for it in named})
            case _:
                raise ValueError

    def read_all(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.read(statement)

    def assign(self, target: ast.expr, value: Any) -> None:
        match target:
            case ast.Name(name):
                self.variables[name] = value
            case ast.Tuple(targets):
                for inner, item in zip(targets, value, strict=True):
                    self.assign(inner, item)
            case _:
                raise ValueError

    def value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(str() | bool() | None as value):
                return value
            case ast.Name(name):
                return self.variables[name]
            case ast.List(items) | ast.Tuple(items):
                return [self.value(it) for it in items]
            case ast.Attribute(ast.Name("pyautogui"), name) if name in BUTTONS:
                return name.lower()
            # A tween only shapes the speed of a move.
            case ast.Attribute(ast.Name("pyautogui"), name) if name.startswith(("ease", "linear")):
                return None
            case ast.Call(ast.Name("range"), bounds, []):
                return range(*map(self.value, bounds))
        return self.number(node)

    def number(self, node: ast.expr) -> float:
        match node:
            case ast.BinOp(left, sign, right):
                found = ARITHMETIC[type(sign)](self.number(left), self.number(right))
            case ast.UnaryOp(ast.USub(), inner):
                found = -self.number(inner)
            case ast.Name(name):
                found = self.variables[name]
            case _:
                found = ast.literal_eval(node)
        if not isinstance(found, int | float) or not abs(found) < LARGEST_NUMBER:
            raise ValueError
        return found
