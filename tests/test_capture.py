"""Scripted captures of real apps on a real X server."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support import REA, TODO, rea, rea_json, scenario, unpacked, write_files

QUICK = ("--limit", "wait-seconds=4")


def test_an_office_suite_is_captured_with_the_package_of_the_part_in_use(tmp_path, corpus):
    # Calc is started by a launcher that another package holds, keeps its document open for writing, and drops a
    # letter that comes twice within one timestamp.
    tip = {"if_window": {"title": "Tip of the Day"}, "then": [{"key": "Escape"}]}
    steps = [tip, {"key": "Control+Home"}, {"type": "Bookkeeper Coffee 1100\n"}, {"key": "Control+s"}]
    steps += [{"wait_window": {"title": "Confirm"}}, {"key": "Enter"}, {"wait_file": "a.xlsx"}]
    files = {"a.xlsx": str(corpus / "calc-xlsx/seed/Documents/supplies.xlsx")}
    file = scenario(tmp_path, steps, goals=False, command=["soffice", "a.xlsx"], files=files, setup=[tip])
    rea("capture", "--scenario", file, cwd=tmp_path)
    shown = rea_json("show", tmp_path / "captures/notes")
    assert shown["package"]["name"] == "libreoffice-calc"
    assert "half written" not in str(shown["notes"])
    book = unpacked(tmp_path / "captures/notes", "add-milk") / "a.xlsx"
    assert rea_json("view", book, "--pointer", "/sheets/0/cells/A1/value") == "Bookkeeper Coffee 1100"


def test_any_text_is_typed_exactly_and_a_recording_runs_again(tmp_path):
    text = "aB€ éÉü ñ 日本語 😀! <>|~ " + "".join(map(chr, range(0x410, 0x450))) + "\n"
    steps = [{"key": "Control+a"}, {"type": text}, {"key": "Control+s"}]
    rea("capture", "--scenario", scenario(tmp_path, steps, goals=False), "--out", tmp_path / "first")
    assert (unpacked(tmp_path / "first", "add-milk") / TODO).read_text() == text
    rea("capture", "--scenario", tmp_path / "first-unpacked/scenario.yaml", "--out", tmp_path / "again")
    assert (unpacked(tmp_path / "again", "add-milk") / TODO).read_text() == text


def test_any_text_is_typed_exactly_into_an_app_that_answers_no_ping(tmp_path):
    # Tk also fetches the keymap through Xlib, which forgets a change that comes during a fetch.
    editor = """
import pathlib, tkinter
field = tkinter.Entry()
field.bind("<Return>", lambda _: pathlib.Path("typed.txt").write_text(field.get()))
field.pack()
field.focus()
field.mainloop()
"""
    text = "".join(map(chr, range(0x4E00, 0x4F00)))
    steps = [{"type": text + "\n"}, {"wait_file": "typed.txt"}]
    file = scenario(tmp_path, steps, goals=False, command=["python3", "-c", editor])
    rea("capture", "--scenario", file, cwd=tmp_path)
    assert (unpacked(tmp_path / "captures/notes", "add-milk") / "typed.txt").read_text() == text


def test_several_computers_run_at_once_as_any_user_and_with_no_sandbox():
    # Not under tmp_path, which no other user may enter.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        file, binary = scenario(folder), shutil.copy(REA, folder)
        folder.chmod(0o777)
        ordinary = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"] if os.geteuid() == 0 else []
        runs = {"own": [binary], "ordinary": [*ordinary, binary], "open": [*ordinary, binary]}

        def build(name):
            flags = ["--no-experiments"] + ["--no-sandbox"] * (name == "open")
            return subprocess.run(
                [*runs[name], "build", file, "--out", folder / name, *flags], capture_output=True, text=True
            )

        with ThreadPoolExecutor() as pool:
            for done in pool.map(build, runs):
                assert done.returncode == 0, done.stderr
        computers = {name: rea_json("show", folder / name / "captures/notes")["computer"] for name in runs}
        assert [computer["sandboxed"] for computer in computers.values()] == [True, True, False]
        assert len({computer["host"] for computer in computers.values()}) == 3
        assert "no sandbox" in (folder / "open/exported/notes/README.md").read_text()


def test_the_app_sees_its_own_computer_and_nothing_of_the_persons(tmp_path):
    (tmp_path / "private.txt").write_text("mine")
    with socket.create_server(("127.0.0.1", 0)) as server:
        reach = f"echo > /dev/tcp/127.0.0.1/{server.getsockname()[1]}"
        probe = f"(cat {tmp_path}/private.txt; {reach} && echo reached; id -un; pwd; date +%Z; locale d_fmt) > seen.txt"
        file = scenario(tmp_path, command=["bash", "-c", f"{probe}; exec mousepad {TODO}"])
        rea("capture", "--scenario", file, "--out", tmp_path / "out")
    assert (unpacked(tmp_path / "out", "seed") / "seen.txt").read_text() == "user\n/home/user\nUTC\n%m/%d/%Y\n"
    assert rea_json("show", tmp_path / "out")["package"]["name"] == "mousepad"


def test_a_file_that_is_being_written_is_never_caught_half_way(tmp_path):
    # Once the list is saved, this takes three seconds to write a file in place: longer than any wait for stillness.
    writer = f"until grep -q milk {TODO}; do sleep 0.05; done; (echo first; sleep 3; echo second) > slow.txt"
    file = scenario(
        tmp_path, command=["sh", "-c", f"[ -e started ] && ({writer}) & touch started; exec mousepad {TODO}"]
    )
    rea("capture", "--scenario", file, "--out", tmp_path / "out")
    assert (unpacked(tmp_path / "out", "add-milk") / "slow.txt").read_text() == "first\nsecond\n"


def test_a_right_take_waits_for_an_app_that_saves_on_a_timer(tmp_path):
    timer = f"[ -e started ] && (sleep 7; echo saved > late.txt) & touch started; exec mousepad {TODO}"
    rea("capture", "--scenario", scenario(tmp_path, [{"key": "End"}], command=["sh", "-c", timer]), cwd=tmp_path)
    assert (unpacked(tmp_path / "captures/notes", "add-milk") / "late.txt").exists()


def test_other_routes_and_near_misses_each_start_from_the_seed(tmp_path):
    def typing(text):
        return [{"key": "Control+End"}, {"type": text}, {"key": "Control+s"}]

    task = {"name": "add-milk", "prompt": "Add the line buy milk.", "steps": typing("buy milk\n")}
    task |= {"other_routes": {"no-newline": typing("buy milk")}, "near_misses": {"silk": typing("buy silk\n")}}
    rea("capture", "--scenario", scenario(tmp_path, tasks=[task]), cwd=tmp_path)
    built = rea_json("draft", tmp_path / "captures/notes", "--no-experiments")
    trials = {trial["state"]: not trial["failed"] for trial in built["drafts"][0]["trials"] if not trial["made_up"]}
    assert trials == {"seed": False, "add-milk": True, "add-milk.no-newline": True, "add-milk.silk": False}
    assert (unpacked(tmp_path / "captures/notes", "add-milk.silk") / TODO).read_text() == "bread\nbuy silk\n"


@pytest.mark.parametrize(
    ("fields", "said", "screenshot"),
    [
        ({"command": ["no-such-editor"]}, ["`no-such-editor` is not installed", "apt-get install"], False),
        ({"command": ["sh", "-c", "echo no licence >&2; exit 3"]}, ["exited with status 3", "no licence"], False),
        ({"command": ["sh", "-c", "echo thinking; sleep 600"]}, ["showed no window", "thinking"], False),
        ({"steps": [{"wait_window": {"title": "Print"}}]}, ["step 1", 'no window titled "Print"', "Mousepad"], True),
        ({"steps": [{"type": "x"}, {"wait_file": TODO}]}, ["step 2", "todo.txt did not change"], True),
        ({"steps": [{"click": [5000, 1]}]}, ["step 1", "off the 1280x800 screen"], False),
        (
            {"steps": [{"key": "Control+q"}, {"wait_gone": {"title": "todo"}}, {"wait_window": {"title": "x"}}]},
            ["has exited"],
            False,
        ),
        ({"dconf": {"/org/example/key": "not quoted"}}, ["dconf refused", "GVariant"], False),
    ],
)
def test_trouble_is_explained_and_leaves_nothing(tmp_path, fields, said, screenshot):
    file = scenario(tmp_path, **fields)
    error = rea("capture", "--scenario", file, "--out", tmp_path / "out", *QUICK, code=2).stderr
    assert [words for words in said if words not in error] == [], error
    assert not (tmp_path / "out").exists()
    if screenshot:
        picture = Path(error.split("screenshot: ")[1].splitlines()[0])
        assert rea_json("view", picture)["width"] == 1280
        picture.unlink()


def test_a_seed_that_does_not_start_is_refused(tmp_path):
    once = f"[ -e used ] && {{ echo trial is over; exit 1; }}; touch used; exec mousepad {TODO}"
    error = rea(
        "capture", "--scenario", scenario(tmp_path, command=["sh", "-c", once]), "--out", tmp_path / "out", code=2
    )
    assert "starting from the seed" in error.stderr
    assert "trial is over" in error.stderr


def test_a_folder_in_use_is_left_alone(tmp_path):
    file = scenario(tmp_path)
    for command, folder in (("capture", "captures/notes"), ("build", "exported/notes")):
        work = tmp_path / command
        (work / folder).mkdir(parents=True)
        (work / folder / "mine.txt").write_text("mine")
        error = rea(command, *["--scenario"] * (command == "capture"), file, cwd=work, code=2).stderr
        assert f"{folder} is already in use" in error
        assert [path.name for path in work.rglob("*") if path.is_file()] == ["mine.txt"]


def test_doctor_starts_a_computer():
    report = json.loads(rea("doctor", "--json").stdout)
    assert report["ready"]
    assert [it["what"] for it in report["findings"][-2:]] == ["a computer that starts", "root's rights in a sandbox"]


def test_where_namespaces_are_forbidden_doctor_names_the_cure():
    # In a user namespace of the test's own, in which no further one may be made.
    def forbidden(*arguments):
        command = [
            "bwrap",
            "--unshare-user",
            "--disable-userns",
            "--uid",
            "1000",
            "--dev-bind",
            "/",
            "/",
            REA,
            *arguments,
        ]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    refused = forbidden("doctor")
    assert refused.returncode == 1
    assert "user namespaces" in refused.stdout
    assert "--no-sandbox" in refused.stdout
    assert forbidden("doctor", "--no-sandbox").returncode == 0


def test_a_scenario_means_the_same_however_it_was_saved(tmp_path):
    text = f"""\
name: 007
command: [mousepad, {TODO}]
files: {{{TODO}: 1.10}}
dconf: {{/org/example/flag: false}}
tasks:
  - name: no
    prompt: 2026-11-03
    steps: [type: 007, type: no, type: 2026-11-03, type: 1.10, type: é, key: 5, key: Control+s]
"""
    write_files(tmp_path, {"scenario.yaml": text.replace("\n", "\r\n").encode("utf-16"), "1.10": "\n"})
    rea("capture", "--scenario", "scenario.yaml", cwd=tmp_path)
    assert (unpacked(tmp_path / "captures/007", "no") / TODO).read_text() == "007no2026-11-031.10é5\n"
