"""Guided captures, driven as a person would: through a real terminal, and a window or a VNC viewer."""

import os
import re
import socket
import struct
import subprocess
import time

import pytest

from support import REA, TODO, Terminal, rea, rea_json, scenario, unpacked, wait_for, write_files

CAPTURE = [REA, "--limit", "wait-seconds=10", "capture", "notes", "--file", f"todo.txt:{TODO}", "--", "mousepad", TODO]


@pytest.fixture
def desktop():
    """The person's own desktop, with a German keyboard. Gives its DISPLAY."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1500x1000x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        environment = {"PATH": os.environ["PATH"], "DISPLAY": display}
        with subprocess.Popen(["openbox"], env=environment, stderr=subprocess.DEVNULL):
            try:
                subprocess.run(["setxkbmap", "de"], env=environment, check=True)
                yield display
            finally:
                server.terminate()


def steps_of(capture, checkpoint):
    shown = rea_json("show", capture)
    return next(take["steps"] for take in shown["checkpoints"] if take["name"] == checkpoint)


def test_a_capture_guided_in_a_window_gives_a_bundle(tmp_path, desktop):
    def hands(*actions):
        environment = {"PATH": os.environ["PATH"], "DISPLAY": desktop, "LANG": "C.UTF-8"}
        return subprocess.run(
            ["xdotool", *actions], env=environment, capture_output=True, text=True, timeout=60, check=True
        ).stdout

    def write(line):
        hands("mousemove", "--window", window, "640", "500", "click", "1", "key", "--delay", "60", "ctrl+End")
        hands("type", "--delay", "60", line)
        # A dead key, then its letter.
        hands("key", "--delay", "60", "dead_acute", "e", "Return", "ctrl+s")

    write_files(tmp_path, {"todo.txt": "bread\n"})
    with Terminal(tmp_path, CAPTURE, DISPLAY=desktop) as terminal:
        terminal.expect("The computer is in a new window")
        window = hands("search", "--sync", "--onlyvisible", "--name", "rea - TigerVNC").split()[0]
        terminal.answer("Then press Enter.")
        terminal.answer("Name the task", "Not A Name")
        terminal.answer("cannot name a task", "add-treat")
        terminal.answer("the agent be told", f'Add the line "Süße für 5 € im Café" to {TODO} and save.')
        terminal.expect("Do the task in the window")
        write("Süße für 5 € im Caf")
        terminal.answer("press Enter.")
        assert re.search('added line.*"Süße für 5 € im Café"', terminal.answer("Keep this take? [Y/n]"))
        terminal.answer("Enter to finish", "n")
        terminal.expect("nearly right")
        write("Süße für 6 € im Caf")
        terminal.answer("press Enter.")
        terminal.answer("Keep this take?")
        terminal.answer("Enter to finish")
        terminal.expect("exited with 0")

    capture = tmp_path / "captures/notes"
    assert (unpacked(capture, "add-treat") / TODO).read_text() == "bread\nSüße für 5 € im Café\n"
    assert [step for step in steps_of(capture, "add-treat") if not next(iter(step)).startswith("wait")] == [
        {"click": [640, 500]},
        {"key": "Control+End"},
        {"type": "Süße für 5 € im Café"},
        {"key": "Enter"},
        {"key": "Control+s"},
    ]
    rea("draft", capture, "--no-experiments")
    rea("review", capture / "tasks/add-treat.yaml", "--accept-all")
    assert rea_json("export", capture, cwd=tmp_path)["tasks"] == ["add-treat"]
    verifier = tmp_path / "exported/notes/artifacts/add-treat-check/verify.py"
    for checkpoint, code in (("seed", 1), ("add-treat", 0), ("add-treat.near-miss", 1)):
        assert (
            subprocess.run(["python3", verifier, unpacked(capture, checkpoint)], capture_output=True).returncode == code
        )
    # What the person did can be run again.
    rea("show", capture, "--unpack", tmp_path / "signed")
    rea("capture", "--scenario", tmp_path / "signed/scenario.yaml", "--out", tmp_path / "again")
    assert (unpacked(tmp_path / "again", "add-treat") / TODO).read_text() == "bread\nSüße für 5 € im Café\n"
    assert rea_json("review", tmp_path / "again/tasks/add-treat.yaml", "--list")["status"] == "ready"


class Viewer:
    """A stand-in for a VNC viewer, which speaks just enough of RFC 6143."""

    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(path)
        self.socket.sendall(self.read(12))
        self.read(self.read(1)[0])
        self.socket.sendall(b"\1")
        self.read(4)
        self.socket.sendall(b"\1")
        self.size = struct.unpack(">HH", self.read(24)[:4])

    def read(self, count):
        return self.socket.recv(count, socket.MSG_WAITALL)

    def keys(self, *keysyms):
        for keysym, down in [(it, 1) for it in keysyms] + [(it, 0) for it in reversed(keysyms)]:
            self.socket.sendall(struct.pack(">BBxxI", 4, down, keysym))

    def type(self, text):
        for letter in text:
            self.keys(ord(letter) + (0x1000000 if ord(letter) > 0xFF else 0))

    def pointer(self, *moments):
        for x, y, buttons in moments:
            self.socket.sendall(struct.pack(">BBHH", 5, buttons, x, y))
            time.sleep(0.03)  # The speed of a hand.


def test_with_no_display_a_capture_is_guided_over_a_private_socket(tmp_path):
    text = "É 日本語 😀 съешь же ещё этих мягких французских булок"
    write_files(tmp_path, {"todo.txt": "bread\n"})
    with Terminal(tmp_path, CAPTURE) as terminal:
        path = re.search(r"private socket (\S+)", terminal.expect("ssh -L"))[1]
        assert os.stat(os.path.dirname(path)).st_mode & 0o077 == 0
        viewer = Viewer(path)
        assert viewer.size == (1280, 800)
        terminal.answer("Then press Enter.")
        terminal.answer("Name the task")
        terminal.answer("the agent be told", "Replace the list.")
        terminal.answer("Do the task in the window")
        assert "Nothing that looks like a task" in terminal.answer("Keep this take? [y/N]")
        terminal.expect("Do the task in the window")
        viewer.pointer((600, 500, 1), (600, 500, 0), (600, 500, 1), (600, 500, 0), (600, 500, 16), (600, 500, 0))
        viewer.pointer(
            (600, 500, 16), (600, 500, 0), (500, 400, 1), (550, 400, 1), (600, 400, 1), (600, 450, 1), (600, 450, 0)
        )
        viewer.keys(0xFFE3, ord("a"))
        viewer.type(text)
        viewer.keys(0xFFE3, ord("s"))
        saved = os.path.join(os.path.dirname(os.path.dirname(path)), "home", TODO)
        wait_for(lambda: os.path.getsize(saved) > 20, "the save")
        terminal.answer("press Enter.")
        terminal.answer("Keep this take?")
        terminal.answer("Enter to finish")
        terminal.expect("exited with 0")
        viewer.socket.close()

    capture = tmp_path / "captures/notes"
    assert (unpacked(capture, "task-1") / TODO).read_text().rstrip("\n") == text
    assert [step for step in steps_of(capture, "task-1") if not next(iter(step)).startswith("wait")] == [
        {"double_click": [600, 500]},
        {"scroll": {"at": [600, 500], "direction": "down", "amount": 2}},
        {"drag": [[500, 400], [600, 400], [600, 450]]},
        {"key": "Control+a"},
        {"type": text},
        {"key": "Control+s"},
    ]


def test_a_person_adds_a_task_to_a_capture_from_its_seed(tmp_path):
    capture = tmp_path / "captures/notes"
    rea("capture", "--scenario", scenario(tmp_path), cwd=tmp_path)
    earlier = rea_json("show", capture)["checkpoints"]
    with Terminal(tmp_path, [REA, "capture", "notes", "--add"]) as terminal:
        path = re.search(r"private socket (\S+)", terminal.expect("ssh -L"))[1]
        viewer = Viewer(path)
        terminal.answer("Name the task", "add-milk")
        terminal.answer("a task of that name already", "say-rye")
        terminal.answer("the agent be told", f'Change "bread" to "rye bread" in {TODO} and save.')
        terminal.expect("Do the task in the window")
        viewer.pointer((340, 203, 1), (340, 203, 0))
        viewer.keys(0xFFE3, 0xFF50)
        viewer.type("rye ")
        viewer.keys(0xFFE3, ord("s"))
        saved = os.path.join(os.path.dirname(os.path.dirname(path)), "home", TODO)
        wait_for(lambda: os.path.getsize(saved) > len("bread\n"), "the save")
        terminal.answer("press Enter.")
        terminal.answer("Keep this take? [Y/n]")
        terminal.answer("Enter to finish")
        terminal.expect("exited with 0")
        viewer.socket.close()
    assert rea_json("show", capture)["checkpoints"][:-1] == earlier
    assert (unpacked(capture, "say-rye") / TODO).read_text() == "rye bread\n"
    assert {"click": [340, 203], "hits": {"text": "bread", "role": "text"}} in steps_of(capture, "say-rye")


def test_a_guided_capture_with_nobody_there_leaves_nothing(tmp_path):
    write_files(tmp_path, {"todo.txt": "bread\n"})
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    assert "--scenario" in rea(*CAPTURE[1:], cwd=tmp_path, stdin=subprocess.DEVNULL, env=environment, code=2).stderr
    assert not (tmp_path / "captures/notes").exists()


def test_a_person_records_a_chain(tmp_path, desktop):
    def hands(*actions):
        environment = {"PATH": os.environ["PATH"], "DISPLAY": desktop}
        return subprocess.check_output(["xdotool", *actions], env=environment, text=True, timeout=60)

    def add(line):
        terminal.expect("Do the task in the window")
        hands("mousemove", "--window", window, "640", "500", "click", "1", "key", "--delay", "60", "ctrl+End")
        hands("type", "--delay", "60", line)
        hands("key", "--delay", "60", "Return", "ctrl+s")
        terminal.answer("press Enter.")
        terminal.answer("Keep this take? [Y/n]")

    write_files(tmp_path, {"todo.txt": "bread\n"})
    with Terminal(tmp_path, CAPTURE, DISPLAY=desktop) as terminal:
        terminal.expect("The computer is in a new window")
        window = hands("search", "--sync", "--onlyvisible", "--name", "rea - TigerVNC").split()[0]
        terminal.answer("Then press Enter.")
        terminal.answer("Name the task", "milk")
        terminal.answer("the agent be told", f'Add the line "milk" to {TODO}.')
        add("milk")
        terminal.answer("Enter to finish", "c")
        terminal.expect("A chain needs two tasks")
        terminal.answer("Enter to finish", "a")
        terminal.answer("Name the task", "rice")
        terminal.answer("the agent be told", f'Add the line "rice" to {TODO}.')
        terminal.answer("as SRC:DEST")
        terminal.answer("An app to start")
        add("rice")
        terminal.answer("Enter to finish", "c")
        terminal.answer("Name the chain", "both")
        terminal.answer("the agent be told", f"Put milk and rice on the list in {TODO}.")
        terminal.expect("Kept as the checkpoint both")
        terminal.answer("Enter to finish")
        terminal.expect("exited with 0")
    capture = tmp_path / "captures/notes"
    rea("draft", capture, "--no-experiments")
    for link in ("milk", "rice"):
        rea("review", capture / f"tasks/{link}.yaml", "--accept-all")
    chain = capture / "tasks/both.yaml"
    assert rea_json("review", chain, "--list")["open"] == ["no reviewer has signed it"], "its prompt is its own"
    scores = [rea_json("check", chain, f"{capture}@{take}", code=None)["score"] for take in ("milk", "both")]
    assert scores == [0.5, 1]
    rea("review", chain, "--sign")
    assert "vary both first" in rea("vary", capture, "--task", "rice", code=2).stderr
    assert rea_json("vary", capture, "--task", "both", "-n", "1", "--near-misses", "0")["proven"] == 1
    assert "Put {{ text }} and {{ text2 }} on the list" in chain.read_text()
