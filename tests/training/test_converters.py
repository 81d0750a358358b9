"""Models' own actions, as a pool's."""

import pytest

from rea_client import BadAction, from_openai, from_pyautogui, from_thousandths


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
            {"type": "scroll", "x": 5, "y": 6, "scroll_x": 10, "scroll_y": -360},
            [scroll("up", 3, 5, 6), scroll("right", 1, 5, 6)],
        ),
        (
            {"type": "drag", "path": [{"x": n, "y": n} for n in (1, 2, 3)]},
            [act("left_mouse_down", 1, 1), act("mouse_move", 2, 2), act("mouse_move", 3, 3), act("left_mouse_up")],
        ),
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
