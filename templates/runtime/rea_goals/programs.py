"""Running one of this package's scripts on an attempt's files, apart from the grader."""

import contextlib
import os
import pkgutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import IO

from rea_documents.common import Unable
from rea_documents.readers import PATH, sandbox
from rea_views.base import Unreadable

#: Set where the grader is already inside a computer's sandbox or a container, which lets it make no sandbox of its own.
CONTAINED = "REA_IS_CONTAINED"
#: In a container the grader is root. A script runs as this user, who can read neither the checks nor the app's files.
NOBODY = 65534
#: The exit codes of a script that was killed, directly or in a sandbox.
KILLED = (-signal.SIGKILL, 128 + signal.SIGKILL)


class Failed(Exception):
    """A script ended with an error, or ran out of time."""


def source_of(script: str) -> bytes:
    loader = globals()["__loader__"]
    if hasattr(loader, "sources"):
        return bytes(loader.get_data(f"rea_goals/{script}"))
    return pkgutil.get_data(__package__, script) or b""


def confinement(folder: str) -> list[str]:
    """The start of a command that can write only in `folder`, as far as this place allows."""
    if CONTAINED not in os.environ:
        try:
            return sandbox(folder)
        except Unable as why:
            raise Unreadable(str(why)) from None
    if os.getuid() != 0:
        return []
    for path in (Path(folder), *Path(folder).iterdir()):
        os.chown(path, NOBODY, NOBODY)
    return ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", "--no-new-privs"]


def run_to_end(command: list[str], folder: str, limit_s: int, output: IO[bytes], errors: IO[bytes]) -> int:
    """Returns the exit code of `command`. No process of its group is left."""
    process = subprocess.Popen(
        command,
        cwd=folder,
        env={"PATH": PATH, "HOME": folder, "LANG": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=errors,
        start_new_session=True,
    )
    try:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(limit_s)
    finally:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    return process.wait()


def lines_in(file: IO[bytes]) -> list[str]:
    file.seek(0)
    return file.read().decode(errors="replace").strip().splitlines()


def run_script(script: str, files: dict[str, bytes], python: str, limit_s: int, needs_sandbox: bool) -> str:
    """Runs a script with the names of `files` as its arguments, and returns the last line that it prints."""
    with (
        tempfile.TemporaryDirectory(prefix="rea-goal-", ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        for name, data in (files | {script: source_of(script)}).items():
            Path(folder, name).write_bytes(data)
        start = confinement(folder) if needs_sandbox else []
        code = run_to_end([*start, python, "-I", script, *files], folder, limit_s, output, errors)
        printed, said = lines_in(output), lines_in(errors) or ["it gave no reason"]
    if start and code and len(said) == 1 and said[0].startswith(f"{Path(start[0]).name}: "):
        raise Unreadable(f"the sandbox does not start ({said[0]}); `rea doctor` says why")
    if code in KILLED:
        raise Failed(f"it did not finish within {limit_s} s")
    if code or not printed:
        raise Failed(said[-1])
    return printed[-1]
