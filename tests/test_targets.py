"""Steps that name their targets, pixels that remember what they hit, and waits that a dialog blocks."""

import json
import sqlite3

import pytest

from clients import build_tools
from support import ROOT, TODO, rea, scenario, unpacked, write_files
from targets import ORDERS, SAVE, inputs_of, on_a_larger_screen, orders


def capture(file, out, code=0):
    return rea("capture", "--scenario", file, "--out", out, code=code)


def test_gtk_targets_are_scrolled_to_and_found_again_on_a_larger_screen(tmp_path):
    steps = [
        {"triple_click": {"text": "order 120", "role": "text"}},
        {"type": "done"},
        {"click": {"text": "File", "role": "menu"}},
        {"click": {"text": "Save"}},
        {"wait_file": TODO},
    ]
    capture(orders(tmp_path, steps), tmp_path / "small")
    capture(on_a_larger_screen(tmp_path / "small"), tmp_path / "large")
    for size in ("small", "large"):
        assert (unpacked(tmp_path / size, "add-milk") / TODO).read_text() == ORDERS.replace("😀 order 120 open", "done")
    small, large = (inputs_of(tmp_path / size, "add-milk")[0]["triple_click"] for size in ("small", "large"))
    assert small["scrolled"][0]["direction"] == "down" and small["at"] != large["at"]


def test_qt_targets_are_scrolled_to_and_found_again_on_a_larger_screen(tmp_path):
    with sqlite3.connect(tmp_path / "shop.db") as book:
        book.execute("create table stock (item)")
        book.execute("create table tools (name, room)")
        book.executemany("insert into tools values (?, 'Hall')", [(f"Tool {number}",) for number in range(200)])
    steps = [
        {"click": {"text": "Browse Data", "role": "page tab"}},
        {"click": {"text": "stock", "role": "combo box"}},
        {"click": {"text": "tools", "role": "list item"}},
        {"click": {"text": "Tool 150", "role": "table cell"}},
        {"key": "ArrowRight"},
        {"type": "Garage\n"},
        {"click": {"text": "File", "role": "menu item"}},
        {"click": {"text": "Write Changes"}},
        {"wait_file": "shop.db"},
    ]
    file = scenario(tmp_path, steps, goals=False, command=["sqlitebrowser", "shop.db"], files={"shop.db": "shop.db"})
    capture(file, tmp_path / "small")
    capture(on_a_larger_screen(tmp_path / "small"), tmp_path / "large")
    for size in ("small", "large"):
        saved = sqlite3.connect(unpacked(tmp_path / size, "add-milk") / "shop.db")
        assert saved.execute("select * from tools where room != 'Hall'").fetchall() == [("Tool 150", "Garage")]


def test_a_pixel_that_would_hit_another_line_stops_the_replay(tmp_path):
    capture(orders(tmp_path, [{"click": [420, 275]}, {"type": "x"}, *SAVE]), tmp_path / "first")
    click = inputs_of(tmp_path / "first", "add-milk")[0]
    assert click == {"click": [420, 275], "hits": {"text": "😀 order 5 open", "role": "text"}}

    view = "/org/xfce/mousepad/preferences/view"
    zoom = {f"{view}/use-default-monospace-font": "false", f"{view}/font-name": "'Monospace 24'"}
    error = capture(orders(tmp_path, [click, *SAVE], dconf=zoom), tmp_path / "zoomed", code=2).stderr
    assert 'would hit text "😀 order 3 open", and the recording hit text "😀 order 5 open"' in error

    # Other words in the same place are no reason to stop.
    file = orders(tmp_path, [click, {"type": "x"}, *SAVE])
    (tmp_path / "todo.txt").write_text(ORDERS.replace("open", "paid"))
    capture(file, tmp_path / "reworded")


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ({"text": "Docmuent"}, ['there is no "Docmuent"', 'nearest names in view:\n    menu "Document"']),
        ({"text": "open", "role": "text"}, ['text "open" matches', "`nth`", 'text "open" at [']),
        ({"text": "File", "role": "meun"}, ["`meun` is not a role", "did you mean `menu`?"]),
        ({"nth": 2}, ["named by `text`, by `role` or by both"]),
    ],
)
def test_a_name_that_matches_nothing_or_several_is_explained(tmp_path, target, said):
    error = capture(orders(tmp_path, [{"click": target}]), tmp_path / "out", code=2).stderr
    assert [words for words in said if words not in error] == [], error


def test_with_no_tree_the_recorded_pixel_serves(tmp_path):
    blind = ["env", "NO_AT_BRIDGE=1", "mousepad", TODO]
    target = {"text": "order 5", "role": "text"}
    error = capture(orders(tmp_path, [{"click": target}], command=blind), tmp_path / "out", code=2).stderr
    assert "the window has no accessibility tree" in error
    steps = [{"triple_click": target | {"at": [420, 275]}}, {"type": "done"}, *SAVE]
    capture(orders(tmp_path, steps, command=blind), tmp_path / "out")
    assert (unpacked(tmp_path / "out", "add-milk") / TODO).read_text() == ORDERS.replace("😀 order 5 open", "done")


def test_an_author_sees_the_tree_and_a_take_through_mcp_keeps_what_it_hit(tmp_path):
    with build_tools(tmp_path) as call:
        call("start_computer", name="notes", command=["mousepad", TODO], files=[{"path": TODO, "text": ORDERS}])
        call("take_seed")
        call("start_take", task="mark", prompt="Mark an order.")
        (line,) = call("computer_tree", containing='"search"')["tree"]
        role, point = line.split(' "Search" at ')
        call("computer_steps", steps=[{"click": json.loads(point)}, {"key": "Escape"}, {"type": "x"}, *SAVE])
        call("end_take")
    assert inputs_of(tmp_path / "captures/notes", "mark")[0]["hits"] == {"text": "Search", "role": role}


def test_a_wait_that_a_dialog_blocks_fails_and_names_it(tmp_path):
    steps = [{"type": "x"}, {"key": "Control+w"}, {"wait_file": TODO}]
    error = capture(scenario(tmp_path, steps), tmp_path / "out", code=2).stderr
    assert "todo.txt did not change, because the dialog" in error and "waits for an answer" in error
    assert "Do you want to save the changes" in error and "Cancel" in error


def test_a_dialog_with_no_tree_blocks_a_wait_too(tmp_path):
    settings = ".config/libreoffice/4/user/registrymodifications.xcu"
    given = ROOT / "captures/files"
    files = {"supplies.xlsx": str(given / "supplies.xlsx"), settings: str(given / "libreoffice-settings.xcu")}
    steps = [{"type": "x\n"}, {"key": "Control+s"}, {"wait_file": "supplies.xlsx"}]
    file = scenario(tmp_path, steps, goals=False, command=["soffice", "supplies.xlsx"], files=files)
    assert 'the dialog "Confirm File Format" waits for an answer' in capture(file, tmp_path / "out", code=2).stderr


SLOW_SAVE = """
import gi
gi.require_version("Gtk", "3.0")
from gi.repository import GLib, Gtk

def save(_):
    dialog = Gtk.Dialog(title="Saving", transient_for=window, modal=True)
    dialog.get_content_area().add(Gtk.ProgressBar(fraction=0.5))
    dialog.add_button("Hide", 0)
    dialog.show_all()
    GLib.timeout_add_seconds(7, lambda: (open("saved.txt", "w").write("saved"), dialog.destroy()) and False)

window = Gtk.Window(title="Slow", child=Gtk.Button(label="Save"))
window.get_child().connect("clicked", save)
window.connect("destroy", Gtk.main_quit)
window.show_all()
Gtk.main()
"""


def test_a_progress_dialog_that_stands_still_is_waited_out(tmp_path):
    write_files(tmp_path, {"slow.py": SLOW_SAVE})
    steps = [{"click": {"text": "Save"}}, {"wait_file": "saved.txt"}]
    file = scenario(tmp_path, steps, goals=False, command=["python3", "slow.py"], files={"slow.py": "slow.py"})
    capture(file, tmp_path / "out")
    assert (unpacked(tmp_path / "out", "add-milk") / "saved.txt").read_text() == "saved"


def test_an_app_that_hangs_is_given_up_on(tmp_path):
    hang = "GLib.timeout_add(200, GLib.usleep, 600_000_000)\nGtk.main()"
    write_files(tmp_path, {"hang.py": SLOW_SAVE.replace("Gtk.main()", hang)})
    start = {"command": ["python3", "hang.py"], "files": {"hang.py": "hang.py"}, "setup": [{"click": {"text": "Save"}}]}
    file = scenario(tmp_path, **start)
    error = rea("capture", "--scenario", file, "--out", tmp_path / "out", "--limit", "wait-seconds=5", code=2).stderr
    assert 'the app did not say within 5 s where "Save" is' in error
