"""Running rea as a user does."""

import json
import os
import shlex
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
REA = os.environ.get("REA", str(ROOT / "target/debug/rea"))
CORPUS_TASKS = sorted(path.name.removesuffix(".tar.gz") for path in (ROOT / "testdata/corpus").glob("*.tar.gz"))
TODO = "Documents/todo.txt"


def rea(*arguments, code=0, **options):
    """Run rea, and require the exit code `code` unless that is None."""
    command = [REA, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False, **options)
    assert code is None or done.returncode == code, f"{command} exited {done.returncode}\n{done.stdout}{done.stderr}"
    return done


def rea_json(*arguments, code=0, **options):
    return json.loads(rea("--json", *arguments, code=code, **options).stdout)


def write_files(folder, files):
    """Make a home from {path: text or bytes}."""
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def wait_for(probe, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, f"waited {seconds} s for {what() if callable(what) else what}"
        time.sleep(0.05)
    return found


def line_goals(line, file=TODO):
    """The fields that give goals to a scenario's task whose prompt begins: Add a line saying "LINE"."""
    goal = {"says": f'Add a line saying "{line}"', "add": "line", "with": {"text": line}, "place": "any"}
    return {"file": file, "goals": [goal]}


def scenario(folder, steps=None, *, goals=True, **fields):
    """Write a scenario in which Mousepad adds a line to a to-do list. `fields` override the scenario's fields.

    With `goals` the task counts as signed, and so ships. Without, rea proposes goals, which wait for review.
    """
    write_files(folder, {"todo.txt": "bread\n"})
    steps = steps or [{"key": "Control+End"}, {"type": "buy milk\n"}, {"key": "Control+s"}, {"wait_file": TODO}]
    task = {"name": "add-milk", "prompt": f'Add a line saying "buy milk" to {TODO} and save it.', "steps": steps}
    if goals:
        task |= line_goals("buy milk")
    whole = {"name": "notes", "command": ["mousepad", TODO], "files": {TODO: "todo.txt"}, "tasks": [task], **fields}
    (folder / "scenario.json").write_text(json.dumps(whole))
    return folder / "scenario.json"


def unpacked(capture, checkpoint):
    """The home at a checkpoint, as a folder."""
    folder = capture.with_name(f"{capture.name}-unpacked")
    if not folder.exists():
        rea("show", capture, "--unpack", folder)
    return folder / "homes" / checkpoint


def tree(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}


def descendants(pid):
    """The ids of every process below `pid`."""
    listed = subprocess.run(["ps", "-e", "-o", "pid=,ppid="], capture_output=True, text=True, check=True).stdout
    parents = dict(map(int, line.split()) for line in listed.splitlines())
    found = [pid]
    for parent in found:
        found += [child for child, own in parents.items() if own == parent]
    return found[1:]


def named(program, below):
    """The ids of the processes below `below` that run `program`."""
    listed = subprocess.run(["ps", "-e", "-o", "pid=,comm="], capture_output=True, text=True, check=True).stdout
    programs = dict(line.split(None, 1) for line in listed.splitlines())
    return [pid for pid in descendants(below) if programs.get(str(pid)) == program]


def alive(pids):
    def runs(pid):
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False

    return [pid for pid in pids if runs(pid)]


class Terminal:
    """A command in a real terminal, by way of a private tmux server."""

    def __init__(self, folder, command, **environment):
        self.tmux = ["tmux", "-u", "-f", "/dev/null", "-L", f"rea-test-{os.getpid()}-{id(self)}"]
        self.seen = 0
        script = f"{shlex.join(map(str, command))}; echo exited with $?; read -r _"
        inherited = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "VISUAL")}
        start = [*self.tmux, "new-session", "-d", "-x", "200", "-y", "50", "sh", "-c", script]
        subprocess.run(start, cwd=folder, env={**inherited, "LANG": "C.UTF-8", **environment}, check=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        subprocess.run([*self.tmux, "kill-server"], check=False)

    def screen(self):
        capture = [*self.tmux, "capture-pane", "-p", "-J", "-S", "-"]
        return subprocess.run(capture, capture_output=True, text=True, check=True).stdout

    def expect(self, text):
        """Wait for `text` to appear after what was last expected, and return all that came up to it."""
        screen = wait_for(
            lambda: text in (now := self.screen())[self.seen :] and now, lambda: f"{text!r} in\n{self.screen()}"
        )
        start, self.seen = self.seen, screen.index(text, self.seen) + len(text)
        return screen[start : self.seen]

    def press(self, keys):
        subprocess.run([*self.tmux, "send-keys", "-l", keys], check=True)

    def answer(self, question, line=""):
        said = self.expect(question)
        self.press(f"{line}\r")
        return said
