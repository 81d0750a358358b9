"""A bundle's app, loaded and run through agentenv's life cycle."""

import contextlib
import importlib.util
import inspect
import os
import re
import signal
import subprocess
import sys
import threading
import time
import tomllib
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from agentenv_protocol.computer import ComputerAppEnvironment, refuse_unless
from agentenv_protocol.types import DataPart

ENV_KEYS = {"type", "module", "computer", "driver", "environment_name"}
STOP_GRACE_S = 10


def import_file(file: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(file.stem, file)
    if spec is None or spec.loader is None:
        raise ValueError(f"{file.name} is not a Python module")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def load_app(env_toml: str) -> ComputerAppEnvironment:
    """Make the app whose folder is the working directory, refusing what agentenv would."""
    env = tomllib.loads(env_toml)
    refuse_unless(env.keys() <= ENV_KEYS, f"env.toml has keys that are refused: {sorted(env.keys() - ENV_KEYS)}")
    refuse_unless(env.get("type") == "computer_app", 'env.toml needs type = "computer_app"')
    refuse_unless("computer" in env and "driver" in env, "env.toml needs both computer and driver to be deployed")
    file, _, name = env.get("module", "").partition(":")
    refuse_unless("/" not in file and Path(file).is_file(), f"env.toml's module {file!r} is not in its folder")
    for own in Path().glob("*.py"):
        refuse_unless(own.stem not in sys.stdlib_module_names, f"{own} hides a standard module")
    sys.path.insert(0, str(Path.cwd()))
    app_class: type[ComputerAppEnvironment] = getattr(import_file(Path(file).resolve()), name)
    refuse_unless(issubclass(app_class, ComputerAppEnvironment), f"{name} is not a ComputerAppEnvironment")
    on_x11 = (it for it in app_class.supports if it["os"]["type"] == "linux" and "x11" in it["os"].get("display", []))
    refuse_unless(any({"amd64", "arm64"} & set(it.get("arch", [])) for it in on_x11), f"{name} supports no base")
    if app_class.on_linux is None:
        raise ValueError(f"{name} has no @linux install")
    for needed in app_class.on_linux.files():
        refuse_unless(Path(needed).is_file(), f"{needed} is declared but missing")
    app = app_class()
    refuse_unless(hasattr(app, "paths"), f"{name}.__init__ must call super().__init__()")
    return app


def listed_windows() -> list[dict[str, str]]:
    def xprop(*arguments: str) -> str:
        return subprocess.run(["xprop", *arguments], capture_output=True, errors="replace", check=False).stdout

    def describe(window: str) -> dict[str, str]:
        texts = re.findall(r'"((?:[^"\\]|\\.)*)"', xprop("-id", window, "WM_CLASS", "_NET_WM_NAME"))
        return dict(zip(("instance", "class", "title"), texts, strict=False))

    return [describe(window) for window in re.findall("0x[0-9a-f]+", xprop("-root", "_NET_CLIENT_LIST"))]


def turned(times: dict[str, float | None]) -> dict[str, float | None]:
    """Converts `time.monotonic` timestamps to seconds ago, or the reverse."""
    return {name: None if it is None else time.monotonic() - it for name, it in times.items()}


class HostedApp:
    def __init__(self, app: ComputerAppEnvironment, held: bool) -> None:
        """A `held` app is not relaunched after a reset until asked, so that a witness can inspect its home."""
        self.app, self.held = app, held
        self.process: subprocess.Popen[bytes] | None = None
        self.turn = threading.Lock()
        #: When the last input was sent and when the app read it, by `time.monotonic`. None until rea reports them.
        self.last_input: dict[str, float | None] | None = None

    def note_input(self, ages: dict[str, float | None]) -> None:
        self.last_input = turned(ages)

    def get(self, paths: list[str] | None) -> list[Any]:
        """Answers data/get, adding the age of the last input. An older bundle ignores `paths` and sends every file."""
        ages = None if self.last_input is None else turned(self.last_input)
        if paths is not None and hasattr(self.app, "send_only"):
            with self.turn:
                parts = self.run(self.app.send_only, paths)
        else:
            parts = self.call("data/get")
        for part in parts:
            if ages is not None and isinstance(part, DataPart):
                part.data["last_input"] = ages
        return list(parts)

    def hooks(self, role: str) -> list[Callable[..., Any]]:
        return [hook for _, hook in inspect.getmembers(self.app, inspect.ismethod) if getattr(hook, "role", "") == role]

    def run(self, hook: Callable[..., Any], *arguments: object) -> Any:
        result = hook(*arguments)
        if not inspect.isawaitable(result):
            return result
        import asyncio

        return asyncio.run(asyncio.wait_for(result, self.app.data_timeout_s))

    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def crash(self) -> str | None:
        """Describes the app or service that crashed, if any. The multi-app launcher records crashes in files."""
        names = ("lost", "crashed") if Path("starts.json").exists() else ()
        notes = [note.read_text() for name in names if (note := Path(".agentenv", name)).exists()]
        status = self.process.poll() if self.process else None
        return next(iter(notes), f"the app ended with status {status}" if status else None)

    def launch(self) -> int:
        if self.app.launch is None:
            raise ValueError("the app declares no launch")
        if self.process is None or not self.is_running():
            # agentenv discards the app's output. Here it goes to the host's log, to explain a failed start, and
            # takes the place of the last launch's.
            if self.process is not None:
                with contextlib.suppress(OSError):
                    os.ftruncate(sys.stdout.fileno(), 0)
                    os.lseek(sys.stdout.fileno(), 0, os.SEEK_SET)
            self.process = subprocess.Popen(self.app.launch.command, stdin=subprocess.DEVNULL, start_new_session=True)
        return self.process.pid

    def stop(self) -> bool:
        """Stop the app's process group, and say whether it was running."""
        running = self.is_running()
        if self.process is not None:
            deadline = time.monotonic() + STOP_GRACE_S
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGTERM)
                while time.monotonic() < deadline:
                    self.process.poll()
                    os.killpg(self.process.pid, 0)
                    time.sleep(0.005)
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        return running

    def call(self, method: str, *arguments: object) -> Any:
        """Runs a data hook, one at a time. An add or a reset stops the app first, and restarts it if it was running."""
        (hook,) = self.hooks(method)
        with self.turn:
            running = method != "data/get" and self.stop()
            try:
                return self.run(hook, *arguments)
            except Exception:
                for reset in self.hooks("data/reset") if method == "data/add" else []:
                    self.run(reset)
                raise
            finally:
                if running and not self.held:
                    self.launch()

    def readiness(self) -> dict[str, Any]:
        launch = self.app.launch
        wanted = launch.window if launch and launch.ready else None
        if wanted and not any(wanted.items() <= window.items() for window in listed_windows()):
            problems = [f"no window is {wanted}"]
        else:
            problems = [f"{check.__name__} is not true" for check in self.hooks("ready") if not self.run(check)]
        timeout_s = launch.ready.timeout_s if launch and launch.ready else 60.0
        return {"ready": not problems, "problems": problems, "launched": self.is_running(), "timeout_s": timeout_s}
