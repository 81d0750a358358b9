"""rea killed, the disk full, a part of the computer dead, and homes that are a mess."""

import json
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import time

import pytest

from support import REA, TODO, alive, descendants, named, rea, rea_json, scenario, tree, unpacked, wait_for, write_files

#: How many times each command is killed. More makes a longer search.
KILLS = int(os.environ.get("REA_KILLS", "2"))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A folder with a capture and its witnessed bundle, and a scenario that has a second task for them."""
    folder = tmp_path_factory.mktemp("built")
    rea("build", scenario(folder), "--no-experiments", cwd=folder)
    (task,) = json.loads((folder / "scenario.json").read_text())["tasks"]
    scenario(folder, tasks=[task, {**task, "name": "again"}])
    return folder


def is_whole(folder, built):
    """Require that the first capture and bundle are unharmed, and that whatever else looks whole is."""
    first = rea_json("show", built / "captures/notes")["checkpoints"]
    assert rea_json("show", folder / "captures/notes")["checkpoints"][:3] == first
    if (folder / "second/manifest.json").exists() and (shown := rea_json("show", folder / "second"))["complete"]:
        assert len(shown["checkpoints"]) == 4
    now, before = tree(folder / "exported/notes"), tree(built / "exported/notes")
    exported = [path for path in before if not path.startswith(("media/", "report", "results", "README"))]
    assert [path for path in exported if now.get(path) != before[path]] == []
    assert now["README.md"].endswith(before["README.md"][-200:])
    assert now.get("report.html", b"</html>").strip().endswith(b"</html>")
    assert "results.json" not in now or json.loads(now["results.json"])["witness"]["add-milk"]["passed"]
    assert all(content.endswith(b"IEND\xaeB`\x82") for path, content in now.items() if path.endswith(".png"))
    if "media/witness.mp4" in now:
        play = [
            "ffmpeg",
            "-v",
            "error",
            "-xerror",
            "-i",
            folder / "exported/notes/media/witness.mp4",
            "-f",
            "null",
            "-",
        ]
        subprocess.run(play, check=True)


COMMANDS = {
    "capture": ["capture", "--scenario", "scenario.json", "--out", "second"],
    "add": ["capture", "--scenario", "scenario.json", "--add"],
    "export": ["export", "captures/notes", "--force"],
    "witness": ["witness", "exported/notes"],
}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_kill_at_any_moment_harms_nothing_and_leaves_no_process(built, tmp_path, name):
    began = time.monotonic()
    rea(*COMMANDS[name], cwd=shutil.copytree(built, tmp_path / "unhurt"))
    whole, chance = time.monotonic() - began, random.Random(name)
    for number in range(KILLS):
        folder = shutil.copytree(built, tmp_path / str(number))
        with subprocess.Popen(
            [REA, *COMMANDS[name]], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as running:
            # The moment is the test's input. One falls in each equal part of the run.
            time.sleep(whole * (number + chance.random()) / KILLS)
            processes = descendants(running.pid)
            running.kill()
        wait_for(lambda processes=processes: not alive(processes), "every process to end", seconds=20)
        is_whole(folder, built)
    if name != "capture":
        rea(*COMMANDS[name], cwd=folder)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_full_disk_is_named_and_harms_nothing(built, tmp_path, name):
    # On a small file system of the test's own, which is copied out at the end. 12 KiB let the writing begin.
    fill = "cp -r $0/. . && head -c 12288 /dev/zero > room && { cat /dev/zero > filler; rm room; } 2> /dev/null"
    script = f'{fill}; "$@"; status=$?; rm filler; cp -r . ../after; exit $status'
    (tmp_path / "small").mkdir()
    small = [
        "bwrap",
        "--dev-bind",
        "/",
        "/",
        "--size",
        str(8 << 20),
        "--tmpfs",
        tmp_path / "small",
        "--chdir",
        tmp_path / "small",
    ]
    # An export that changes nothing writes nothing, so this one has another limit.
    option = "--limit=depth=100" if name == "export" else "--no-sandbox"
    command = [*small, "sh", "-c", script, built, REA, *COMMANDS[name], option]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 2 and "No space left on device" in done.stderr and "hint: " in done.stderr, done.stderr
    is_whole(tmp_path / "after", built)


@pytest.mark.parametrize(
    ("program", "said"),
    [
        ("mousepad", "the app has exited with status 137"),
        ("Xvfb", "the computer"),
        ("dbus-daemon", "dbus-daemon ended"),
    ],
)
def test_a_part_of_the_computer_that_dies_is_a_clear_error(tmp_path, program, said):
    command = [REA, "capture", "--scenario", scenario(tmp_path, [{"wait_window": {"title": "never"}}])]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as running:
        assert any("recording add-milk" in line for line in running.stderr)
        processes = descendants(running.pid)
        os.kill(*named(program, running.pid), signal.SIGKILL)
        error = running.stderr.read()
    assert running.returncode == 2 and said in error and "hint: " in error, error
    assert not alive(processes)


ODD_NAMES = [os.fsdecode(b"caf\xe9.txt"), 'it\'s "so" $(a).txt', "two\nlines.txt", "back\\slash.txt", "-rf"]
MESS = """cd Documents; rm -f fifo socket; mkfifo fifo; python3 -c 'import socket; socket.socket(1).bind("socket")'
[ -e unreadable ] || { echo a > unreadable; chmod 0 unreadable; }; cd"""
#: Moves a coin between two purses without pause, and counts the moves.
BUSY = """import sqlite3
db = sqlite3.connect(".busy.db", isolation_level=None)
db.executescript("pragma journal_mode=wal; pragma synchronous=off; create table if not exists purse as select 0 a, 0 b")
while True:
    db.executescript("begin; update purse set a = a + 1; update purse set b = b - 1; commit")
    __import__("time").sleep(0.002)"""


def test_a_messy_home_is_captured_exported_and_witnessed_and_nothing_outside_is_touched(tmp_path):
    outside = write_files(tmp_path / "outside", {"secret.txt": "the person's own secret"})
    documents = write_files(tmp_path / "given", {"todo.txt": "bread\n", **dict.fromkeys(ODD_NAMES, "odd\n")})
    for name, target in {"loop": "loop", "up": "..", "out": outside, "secret": outside / "secret.txt"}.items():
        (documents / name).symlink_to(target)
    os.mkfifo(documents / "given-fifo")
    file = scenario(tmp_path, command=["sh", "-c", f"{MESS}; exec mousepad {TODO}"], files={"Documents": "given"})
    assert rea_json("build", file, "--no-experiments", cwd=tmp_path)["witness"]["passed"]
    home = unpacked(tmp_path / "captures/notes", "add-milk")
    assert [(home / "Documents" / name).read_text() for name in ODD_NAMES] == ["odd\n"] * len(ODD_NAMES)
    assert (home / "Documents/out").readlink() == outside
    written = tree(tmp_path / "captures/notes") | tree(tmp_path / "exported")
    assert [path for path, content in written.items() if b"own secret" in content] == []
    assert tree(outside) == {"secret.txt": b"the person's own secret"}


def test_a_busy_database_is_whole_at_every_checkpoint(tmp_path):
    command = ["sh", "-c", f'python3 -c "$0" & mousepad {TODO}; kill $!', BUSY]
    rea("capture", "--scenario", scenario(tmp_path, command=command), cwd=tmp_path)
    counts = []
    for checkpoint in ("seed", "add-milk"):
        database = unpacked(tmp_path / "captures/notes", checkpoint) / ".busy.db"
        (row,) = rea_json("view", database, "--pointer", "/tables/purse/rows")
        assert row["a"] == -row["b"] and sqlite3.connect(database).execute("select a from purse").fetchone() == (
            row["a"],
        )
        counts.append(row["a"])
    assert 0 < counts[0] < counts[1]


@pytest.mark.parametrize(
    ("inside", "command"),
    [
        ("captures/notes/tasks", ["draft", "captures/notes", "--no-experiments"]),
        ("captures/notes/objects", ["show", "captures/notes"]),
        ("exported/notes/media", ["witness", "exported/notes"]),
        ("exported/notes/artifacts", ["witness", "exported/notes"]),
    ],
)
def test_a_link_out_of_a_capture_or_a_bundle_is_not_followed(built, tmp_path, inside, command):
    folder = shutil.copytree(built, tmp_path / "copy")
    outside = (folder / inside).rename(tmp_path / "outside")
    (folder / inside).symlink_to(outside)
    before = tree(outside)
    assert f"{inside} is not a plain file or folder" in rea(*command, cwd=folder, code=2).stderr
    assert tree(outside) == before


@pytest.mark.parametrize("path", ["../outside.txt", "/outside.txt", "Documents/../../outside.txt"])
def test_no_task_or_seed_manifest_names_a_path_outside_the_home(built, tmp_path, path):
    task = {"name": "a", "prompt": "a", "checks": [{"id": "a", "kind": "file_present", "file": path}]}
    write_files(tmp_path, {"task.json": json.dumps(task)})
    assert "inside the home" in rea("check", tmp_path / "task.json", tmp_path, code=2).stderr
    bundle = shutil.copytree(built / "exported/notes", tmp_path / "bundle")
    manifest = bundle / "envs/notes/seed.json"
    manifest.write_text(manifest.read_text().replace(f'"{TODO}"', f'"{path}"'))
    assert "not inside the home" in rea("witness", bundle, code=1).stderr
