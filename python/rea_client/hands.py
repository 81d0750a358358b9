"""Turns pyautogui's calls into a pool's actions. A call that a pool cannot reproduce exactly is refused."""

import itertools
import re
from collections.abc import Sequence
from typing import Any

from .actions import MOST_REPEATS, Action, BadAction, chord, holding

MODIFIERS = {"ctrl", "shift", "alt", "super"}
#: Maps pyautogui's key names to a pool's, where they differ.
KEYS = {
    **{f"num{digit}": f"KP_{digit}" for digit in range(10)},
    **{name: f"KP_{name.title()}" for name in ("add", "subtract", "multiply", "divide", "decimal", "separator")},
    **dict.fromkeys(["prtsc", "prtscr", "prntscrn"], "Print"),
    **{"command": "super", "win": "super", "option": "alt", "apps": "Menu"},
    **{"numlock": "Num_Lock", "scrolllock": "Scroll_Lock", "\b": "BackSpace", "\r": "enter", "\x1b": "esc"},
}
CLICKS = {
    ("left", 1): "left_click",
    ("left", 2): "double_click",
    ("left", 3): "triple_click",
    ("right", 1): "right_click",
    ("middle", 1): "middle_click",
}


def key_name(key: str) -> str:
    """Returns a pool's name for a pyautogui key. A pool does not tell left modifiers from right ones."""
    key = re.sub(r"^(ctrl|shift|alt|win)(left|right)$", r"\1", key.lower() if len(key) > 1 else key)
    return KEYS.get(key, key)


def joined(actions: list[Action]) -> list[Action]:
    """Merges consecutive key presses into one action, since a pool limits a step's actions and waits after each."""

    def is_letter(action: Action) -> bool:
        return action["action"] == "key" and (len(action["text"]) == 1 or action["text"] == "space")

    found: list[Action] = []
    for are_letters, group in itertools.groupby(actions, is_letter):
        run = list(group)
        if are_letters and len(run) > 1:
            run = [{"action": "type", "text": "".join(it["text"].replace("space", " ") for it in run)}]
        for action in run:
            last = found[-1] if found else {}
            is_again = last.get("action") == action["action"] == "key" and last["text"] == action["text"]
            if is_again and last.get("repeat", 1) < MOST_REPEATS:
                last["repeat"] = last.get("repeat", 1) + 1
            else:
                found.append(dict(action))
    return found


class Hands:
    def __init__(self, pointer: Sequence[float] | None) -> None:
        self.actions: list[Action] = []
        self.pointer = None if pointer is None else list(pointer)
        self.held: list[str] = []
        #: The actions performed with the keys that are now held.
        self.uses: list[Action] = []
        #: Seconds slept since the last key went down, or None if anything but sleeps has followed.
        self.idle_s: float | None = None
        #: While the mouse button is down: the index of the action that pressed it, and the keys held then.
        self.pressed: tuple[int, list[str]] | None = None
        self.copied: str | None = None
        self.is_pasted = True

    def finish(self) -> list[Action]:
        if self.held:
            raise BadAction(f"{chord(self.held)} is left down; let it go in the same step")
        if not self.is_pasted:
            raise BadAction("a text is copied and not pasted with ctrl+v; a pool can only type it")
        return joined(self.actions)

    def add(self, action: Action) -> None:
        self.end_idling()
        self.actions.append(action)

    def end_idling(self) -> None:
        if self.idle_s:
            self.actions.append({"action": "wait", "duration": self.idle_s})
        self.idle_s = None

    def use_held(self, action: Action) -> None:
        """Adds an action that is done while keys are held."""
        if set(self.held) - MODIFIERS and (action["action"] == "key" or self.uses):
            raise BadAction(f"a pool cannot keep {chord(self.held)} down over these actions")
        self.add_use(action)

    def add_use(self, action: Action) -> None:
        """Adds an action that the held keys are part of. A pool presses them anew for each."""
        self.uses = [*self.uses, action] if self.held else []
        # A switcher of windows or tabs stays open only while its key is down.
        if len(self.uses) > 1 and set(self.held) != {"shift"} and any(it["text"].endswith("+tab") for it in self.uses):
            raise BadAction(f"a pool cannot keep {chord(self.held)} down from a Tab to another action")
        self.add(action)

    def copy(self, text: str | float) -> None:
        self.copied, self.is_pasted = str(text), False

    def strike(self, keys: list[str]) -> Action:
        if self.copied is not None and keys in (["ctrl", "v"], ["ctrl", "shift", "v"]):
            self.is_pasted = True
            return {"action": "type", "text": self.copied}
        if keys in (["ctrl", "c"], ["ctrl", "x"]):
            self.copied = None
        return {"action": "key", "text": chord(keys)}

    def press(self, keys: Sequence[str]) -> None:
        self.use_held(self.strike([*self.held, *map(key_name, keys)]))

    def key_down(self, key: str) -> None:
        self.end_idling()
        self.held, self.idle_s = [*self.held, key_name(key)], 0

    def key_up(self, key: str) -> None:
        if self.pressed and self.pressed[1]:
            raise BadAction("a key is let go while the mouse's button is down")
        # If nothing but sleeps followed the key-down, the held keys count as one key combination.
        if (idle_s := self.idle_s) is not None:
            struck, self.idle_s = self.strike(self.held), None
            is_hold = idle_s and struck["action"] == "key"
            self.add_use(struck | {"action": "hold_key", "duration": idle_s} if is_hold else struck)
        self.held.remove(key_name(key))
        if not self.held:
            self.uses = []

    def call(self, name: str, values: list[Any], given: dict[str, Any]) -> None:
        match name:
            case "keyDown":
                self.key_down(given["key"])
            case "keyUp":
                self.key_up(given["key"])
            case "hotkey":
                self.press(values[0] if len(values) == 1 and isinstance(values[0], list) else values)
            case "press":
                keys = [given["keys"]] if isinstance(given["keys"], str) else list(given["keys"])
                if given.get("presses", 1) > MOST_REPEATS**2:
                    raise BadAction("it repeats too often")
                for key in keys * given.get("presses", 1):
                    self.press([key])
            case "write" if isinstance(text := given["message"], str) and not self.held and not set(text) & set(KEYS):
                self.add({"action": "type", "text": text})
            case "write":
                for key in given["message"]:
                    self.press([key])
            case "sleep" if self.idle_s is not None:
                self.idle_s += given["seconds"]
            case "sleep":
                self.add({"action": "wait", "duration": given["seconds"] + 0})
            case "screenshot":
                self.add({"action": "screenshot"})
            case _:
                self.point(name, given)

    def place(self, name: str, given: dict[str, Any]) -> Action:
        """The `coordinate` of a call, unless it stays where the pointer is."""
        first, second = ("xOffset", "yOffset") if name.endswith("Rel") else ("x", "y")
        point: list[Any] = given[first] if isinstance(given.get(first), list) else [given.get(first), given.get(second)]
        if point == [None, None]:
            return {}
        if name.endswith("Rel"):
            if self.pointer is None:
                raise BadAction("it moves from where the pointer is, which is not known; move to a point first")
            point = [at + (offset or 0) for at, offset in zip(self.pointer, point, strict=True)]
        if len(point) != 2 or not all(isinstance(it, int | float) for it in point):
            raise ValueError
        self.pointer = point
        return {"coordinate": point}

    def point(self, name: str, given: dict[str, Any]) -> None:
        place = self.place(name, given)
        button = {"primary": "left", "secondary": "right"}.get(button := given.get("button", "left").lower(), button)
        if name.endswith("scroll"):
            # In pyautogui, a positive number scrolls up or right.
            ways, clicks = ("right", "left") if name == "hscroll" else ("up", "down"), given["clicks"]
            turn = {"scroll_direction": ways[clicks < 0], "scroll_amount": min(round(abs(clicks)), MOST_REPEATS)}
            self.use_held(holding({"action": "scroll", **turn, **place}, self.held))
        elif name.lower().endswith("click"):
            kind = name.removesuffix("Click")
            count = {"double": 2, "triple": 3}.get(kind, given.get("clicks", 1))
            click = CLICKS[kind if kind in ("right", "middle") else button, count]
            self.use_held(holding({"action": click, **place}, self.held))
        elif button != "left":
            raise BadAction("a pool drags with the left button only")
        elif self.pressed and self.pressed[1] != self.held:
            raise BadAction("a key goes down while the mouse's button is down")
        elif name == "mouseDown":
            self.add({"action": "left_mouse_down", **place})
            self.pressed = (len(self.actions) - 1, list(self.held))
        elif name == "mouseUp":
            self.let_go(place)
        elif name.startswith("drag") and given.get("mouseDownUp", True):
            self.use_held(holding({"action": "left_click_drag", "coordinate": place["coordinate"]}, self.held))
        elif place:
            self.add({"action": "mouse_move", **place})

    def let_go(self, place: Action) -> None:
        pressed, self.pressed = self.pressed, None
        if not self.held:
            return self.add({"action": "left_mouse_up", **place})
        # A pool can hold keys only over a whole drag or click, so merge the actions since mouseDown into one.
        if pressed is None or any(it["action"] not in ("mouse_move", "wait") for it in self.actions[pressed[0] + 1 :]):
            raise BadAction("with a key held, only moves can come between mouseDown and mouseUp")
        down, *rest = self.actions[pressed[0] :]
        del self.actions[pressed[0] :]
        if not (path := [it["coordinate"] for it in [*rest, place] if "coordinate" in it]):
            return self.use_held(holding(down | {"action": "left_click"}, self.held))
        fields = {"start_coordinate": down.get("coordinate"), "via": path[:-1], "coordinate": path[-1]}
        drag = {"action": "left_click_drag"} | {name: it for name, it in fields.items() if it}
        return self.use_held(holding(drag, self.held))
