"""Models' own actions, as a pool's."""

import pytest

from rea_client import BadAction, from_anthropic, from_openai, from_pyautogui, from_thousandths


def act(name, *point, **fields):
    return {"action": name, **({"coordinate": list(point)} if point else {}), **fields}


def scroll(way, amount, *point):
    return act("scroll", *point, scroll_direction=way, scroll_amount=amount)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ({"type": "click", "button": "wheel", "x": 1, "y": 2, "keys": None}, [act("middle_click", 1, 2)]),
        (
            {"type": "click", "button": "left", "x": 1, "y": 2, "keys": ["SHIFT"]},
            [act("left_click", 1, 2, text="shift")],
        ),
        ({"type": "keypress", "keys": ["CTRL", "S"]}, [act("key", text="ctrl+s")]),
        (
            {"type": "scroll", "x": 5, "y": 6, "scroll_x": 10, "scroll_y": -300},
            [scroll("up", 3, 5, 6), scroll("right", 1, 5, 6)],
        ),
        (
            {"type": "drag", "path": [{"x": n, "y": n} for n in (1, 2, 3)]},
            [act("left_click_drag", 3, 3, start_coordinate=[1, 1], via=[[2, 2]])],
        ),
        (
            {"type": "drag", "path": [[1, 1], [2, 5], [3, 3]], "keys": ["OPTION"]},
            [act("left_click_drag", 3, 3, start_coordinate=[1, 1], via=[[2, 5]], text="alt")],
        ),
        ({"type": "keypress", "keys": ["COMMAND", "A"]}, [act("key", text="super+a")]),
        ({"type": "scroll", "x": 5, "y": 6, "scroll_x": 0, "scroll_y": 99999}, [scroll("down", 100, 5, 6)]),
        ({"type": "click", "button": "back", "x": 1, "y": 2}, [act("back_click", 1, 2)]),
        ({"type": "wait"}, [act("wait", duration=2)]),
        ({"type": "type", "text": "é\n"}, [act("type", text="é\n")]),
    ],
)
def test_openais_actions(theirs, ours):
    assert from_openai([theirs]) == ours


@pytest.mark.parametrize(
    ("text", "ours"),
    [
        ("import pyautogui; pyautogui.click(x=3, y=4, clicks=2, duration=.5)", [act("double_click", 3, 4)]),
        (
            "Now:\n```python\npyautogui.rightClick((3, 4))\ntime.sleep(2)\n```",
            [act("right_click", 3, 4), act("wait", duration=2)],
        ),
        ("pyautogui.scroll(5); pyautogui.hscroll(-2, 7, 8)", [scroll("up", 5), scroll("left", 2, 7, 8)]),
        ("pyautogui.hotkey('ctrlleft', 's')", [act("key", text="ctrl+s")]),
        ("pyautogui.press(['tab', ' '], presses=2)", [act("key", text="tab"), act("key", text="space")] * 2),
        (
            "pyautogui.keyDown('shift'); pyautogui.click(1, 2); pyautogui.keyUp('shift')",
            [act("left_click", 1, 2, text="shift")],
        ),
        (
            "\n".join(f"pyautogui.key{it}" for it in ["Down('alt')", "Down('f')", "Up('f')", "Up('alt')"]),
            [act("key", text="alt+f")],
        ),
        ("pyautogui.write('```a``` # b')", [act("type", text="```a``` # b")]),
        ("pyautogui.moveTo(1, 2); pyautogui.dragTo(3, 4, 1)", [act("mouse_move", 1, 2), act("left_click_drag", 3, 4)]),
        ("```DONE```", [act("done")]),
        ("FAIL", [act("decline")]),
    ],
)
def test_pyautoguis_calls(text, ours):
    assert from_pyautogui(text) == ours


CLICK, CLICKED = "pyautogui.click(1, 2)", act("left_click", 1, 2)


@pytest.mark.parametrize(
    ("text", "ours"),
    [
        (f"import pyautogui\n'''\nThought:\nthe ```menu```\n'''\n{CLICK}", [CLICKED]),
        (
            f"```python\n{CLICK}\n```\nthen\n```python\npyautogui.write('a')\n```\n```DONE```",
            [CLICKED, act("type", text="a"), act("done")],
        ),
        ("It is finished: ```DONE``` and that's all.", [act("done")]),
        ("```DONE\n```", [act("done")]),
        ("```\nFAIL\n```", [act("decline")]),
        (f"1. Click:\n   ```python \r\n   {CLICK}\r\n   ```\r\nSee?", [CLICKED]),
        (f"So ```python {CLICK}```", [CLICKED]),
        ("Type:\n```python\npyautogui.write('```a```')\n```", [act("type", text="```a```")]),
    ],
)
def test_every_fenced_block_is_read_however_it_is_fenced(text, ours):
    assert from_pyautogui(text) == ours


def calls(text):
    """Calls that are parted by semicolons, each with pyautogui's name before it."""
    return "\n".join(f"pyautogui.{it.strip()}" for it in text.split(";"))


@pytest.mark.parametrize(
    ("text", "ours"),
    [
        ("import pyperclip\npyperclip.copy('é b')\n" + calls("hotkey('ctrl', 'v')"), [act("type", text="é b")]),
        (calls(";".join(f"press({it!r})" for it in ["a", "space", "B"] * 50)), [act("type", text="a B" * 50)]),
        (calls("press('down', presses=150)"), [act("key", text="down", repeat=n) for n in (100, 50)]),
        (
            calls("keyDown('shift'); mouseDown(1, 2); moveTo(3, 4); moveTo(5, 6); mouseUp(); keyUp('shift')"),
            [act("left_click_drag", 5, 6, start_coordinate=[1, 2], via=[[3, 4]], text="shift")],
        ),
        (calls("keyDown('down'); sleep(2); keyUp('down')"), [act("hold_key", text="down", duration=2)]),
        (calls("keyDown('ctrl'); hotkey('shift', 's'); keyUp('ctrl')"), [act("key", text="ctrl+shift+s")]),
        (calls("keyDown('alt'); keyDown('f'); keyUp('alt'); keyUp('f')"), [act("key", text="alt+f")]),
        (
            "with pyautogui.hold('shift'):\n    pyautogui.press(['left', 'left'])",
            [act("key", text="shift+left", repeat=2)],
        ),
        (
            calls("moveTo(9, 9, 1, pyautogui.easeInQuad); move(1, -1); drag(0, 5)"),
            [act("mouse_move", 9, 9), act("mouse_move", 10, 8), act("left_click_drag", 10, 13)],
        ),
        (
            calls("mouseDown(1, 2); dragTo(3, 4, mouseDownUp=False); mouseUp()"),
            [act("left_mouse_down", 1, 2), act("mouse_move", 3, 4), act("left_mouse_up")],
        ),
        (
            "from time import sleep\nx, y = 1, 2\nfor i in range(2):\n"
            "    pyautogui.click(x, y + 10 * i, button=pyautogui.RIGHT)\nsleep(.5)",
            [act("right_click", 1, 2), act("right_click", 1, 12), act("wait", duration=0.5)],
        ),
        (calls("shortcut('ctrl', 'multiply')"), [act("key", text="ctrl+KP_Multiply")]),
        (calls(r"write('ab\b')"), [act("type", text="ab"), act("key", text="BackSpace")]),
    ],
)
def test_what_osworlds_agents_write_keeps_its_meaning(text, ours):
    assert from_pyautogui(text) == ours


@pytest.mark.parametrize(
    "text",
    [
        calls("keyDown('alt'); press('tab'); press('tab'); keyUp('alt')"),
        calls("keyDown('a'); press('b'); keyUp('a')"),
        calls("mouseDown(1, 2); keyDown('ctrl'); moveTo(3, 4); keyUp('ctrl'); mouseUp()"),
        calls("move(1, 1)"),
        calls("scroll(1e999)"),
        calls("click(1e999, 2)"),
        calls("sleep({1})"),
        calls("sleep('1')"),
        calls(r"write('\ud800')"),
        calls("press('a', presses=999999999)"),
        "for i in range(999999999): pass",
        "pyperclip.copy('a')",
        f"```python\n{CLICK}\n```\n```python\n{CLICK}",
    ],
)
def test_what_a_pool_cannot_do_in_the_same_way_is_refused(text):
    with pytest.raises(BadAction):
        from_pyautogui(text)


def test_a_relative_move_counts_from_the_pointer_that_is_given():
    assert from_pyautogui(calls("moveRel(1, 1)"), pointer=(4, 5)) == [act("mouse_move", 5, 6)]


def test_anthropics_calls_of_the_toolset_and_of_the_older_tool():
    toolset = {"type": "tool_use", "toolset_name": "computer", "name": "left_click", "input": {"coordinate": [1, 2]}}
    older = {"type": "tool_use", "toolset_name": None, "name": "computer", "input": CLICKED}
    assert from_anthropic([{"type": "text", "text": "Now"}, toolset, older]) == [CLICKED, CLICKED]
    with pytest.raises(BadAction, match="bash"):
        from_anthropic([{"type": "tool_use", "name": "bash", "input": {}}])


def test_pyautogui_text_is_never_run(tmp_path):
    touch = f"open({str(tmp_path / 'ran')!r}, 'w')"
    bad = [
        touch,
        f"pyautogui.write({touch})",
        f"for _ in [1]: {touch}",
        "pyautogui.alert()",
        "click(",
        "pyautogui.click(1)",
    ]
    for text in [*bad, "pyautogui.keyDown('a')", "pyautogui.click('ok.png')", "pyautogui.write()", "MAYBE"]:
        with pytest.raises(BadAction):
            from_pyautogui(text)
    assert list(tmp_path.iterdir()) == []


def test_thousandths_reach_each_corner_and_no_further():
    drag = act("left_click_drag", 999, 999, start_coordinate=[0, 500])
    assert from_thousandths([drag]) == [act("left_click_drag", 1279, 799, start_coordinate=[0, 400])]
    assert from_thousandths([act("zoom", region=[0, 0, 999, 999])]) == [act("zoom", region=[0, 0, 1280, 800])]
    with pytest.raises(BadAction, match="from 0 to 999"):
        from_thousandths([act("left_click", 1000, 5)])
    with pytest.raises(BadAction, match="hover"):
        from_openai([{"type": "hover"}])
