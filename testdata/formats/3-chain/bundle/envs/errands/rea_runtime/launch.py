"""Starting services and several apps as the one program that agentenv launches, and putting the apps in its menu.

Run as a module in the env's folder, this starts all that begins at boot or, given a number, that one app.
"""

import contextlib
import fcntl
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .windows import window_is_open

#: How long a service must be idle to count as ready, and how long anything may take to start.
IDLE_S = 0.25
START_LIMIT_S = 120
#: The longest wait for an app to go idle, since an app that animates never does.
APP_IDLE_LIMIT_S = 10
MENU = ".local/share/applications"


def wait_until(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + START_LIMIT_S
    while not holds() and time.monotonic() < deadline:
        time.sleep(0.02)


def is_busy(pid: Path) -> bool:
    """Whether a process of this session, other than this one, is at work."""
    with contextlib.suppress(OSError):
        state, _, _, session = (pid / "stat").read_bytes().rpartition(b") ")[2].split()[:4]
        return state in b"RD" and int(session) == os.getsid(0) and int(pid.name) != os.getpid()
    return False


def wait_until_idle(limit_s: float = START_LIMIT_S) -> None:
    """Wait until nothing that was started here has anything to do."""
    busy = began = time.monotonic()

    def is_idle() -> bool:
        nonlocal busy
        if any(map(is_busy, Path("/proc").glob("[0-9]*"))):
            busy = time.monotonic()
        return time.monotonic() - busy >= IDLE_S or time.monotonic() - began >= limit_s

    wait_until(is_idle)


class Launcher:
    """Starts the services and apps that `starts.json` in `folder` lists for the current seed."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.notes = folder, folder / ".agentenv"
        starts = {start["name"]: start for start in json.loads((folder / "starts.json").read_bytes())}
        self.start = starts[(self.notes / "seed-laid").read_text()]

    def is_open(self, number: int) -> bool:
        window = self.start["apps"][number]["window"]
        return window is None or window_is_open(window["class"], window["type"], window["title"])

    def has_opened_or_crashed(self, number: int, app: subprocess.Popen[bytes]) -> bool:
        return bool(app.poll()) or self.is_open(number)

    def is_ready(self) -> bool:
        return not (self.notes / "lost").exists() and all(map(self.is_open, range(len(self.start["apps"]))))

    def begin_again(self) -> None:
        """Kill the apps started from the menu, which a reset does not stop, and write the menu's entries."""
        for note in self.notes.glob("chosen-*"):
            # The file is locked only while its app runs, so a held lock means that the id has not been reused.
            with note.open() as held, contextlib.suppress(ProcessLookupError):
                if not try_lock(held.fileno()):
                    os.killpg(int(note.name.removeprefix("chosen-")), signal.SIGKILL)
            note.unlink()
        for name in ("lost", "crashed"):
            (self.notes / name).unlink(missing_ok=True)
        (Path.home() / MENU).mkdir(parents=True, exist_ok=True)
        for number, app in enumerate(self.start["apps"]):
            name, command = (
                " ".join(Path(app["command"][0]).name.split()),
                f"python3 -B -s -m rea_runtime.launch {number}",
            )
            entry = f"[Desktop Entry]\nType=Application\nName={name}\nPath={self.folder}\nExec={command}\n"
            (Path.home() / MENU / f"rea-app-{number}.desktop").write_text(entry)

    def run(self, command: list[str]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(command, cwd=Path.home(), env={**os.environ, "OMP_NUM_THREADS": "1"})

    def run_one(self, number: int) -> None:
        with contextlib.suppress(PermissionError):
            os.setsid()
        with (self.notes / f"chosen-{os.getpgrp()}").open("w") as held:
            try_lock(held.fileno())
            self.run(self.start["apps"][number]["command"]).wait()

    def run_all(self) -> None:
        """Start all services and apps, then keep running, so that agentenv has a process to stop and restart."""
        with (self.notes / "launched").open("w") as held:
            # agentenv's own entry in the menu runs this a second time.
            is_first, services = try_lock(held.fileno()), {}
            apps: dict[str, subprocess.Popen[bytes]] = {}
            for service in self.start["services"] if is_first else []:
                services[service["line"]] = self.run(service["command"])
                wait_until_idle()
            for number, app in enumerate(self.start["apps"]):
                if not self.is_open(number):
                    if apps:
                        # Wait for the previous app: a window that it opens late would take the focus from this app.
                        wait_until_idle(APP_IDLE_LIMIT_S)
                    apps[app["line"]] = self.run(app["command"])
                    wait_until(partial(self.has_opened_or_crashed, number, apps[app["line"]]))
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
            while is_first:
                for line, process in services.items():
                    if process.poll() is not None:
                        (self.notes / "lost").write_text(f"the service `{line}` ended with status {process.poll()}")
                        print((self.notes / "lost").read_text(), flush=True)
                        return
                for line, process in apps.items():
                    if process.poll():
                        (self.notes / "crashed").write_text(f"`{line}` ended with status {process.poll()}")
                signal.sigwait([signal.SIGCHLD])


def try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


if __name__ == "__main__":
    Launcher(Path.cwd()).run_one(int(sys.argv[1])) if sys.argv[1:] else Launcher(Path.cwd()).run_all()
