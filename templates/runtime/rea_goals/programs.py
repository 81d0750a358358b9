"""Running one of this package's scripts on an attempt's files, apart from the grader."""

import os
import pkgutil
import shutil
import subprocess
import tempfile
from pathlib import Path

from rea_documents.common import Unable
from rea_documents.readers import PATH, sandbox
from rea_views.base import Unreadable

#: Set by rea where it has no sandbox to give, which is only inside a container of its own.
NO_SANDBOX = "REA_IS_CONTAINED"


class Failed(Exception):
    """A script ended with an error, or ran out of time."""


def source_of(script: str) -> bytes:
    loader = globals()["__loader__"]
    if hasattr(loader, "sources"):
        return bytes(loader.get_data(f"rea_goals/{script}"))
    return pkgutil.get_data(__package__, script) or b""


def run_script(script: str, files: dict[str, bytes], python: str, limit_s: int, needs_sandbox: bool) -> str:
    """Runs a script with the names of `files` as its arguments, and returns the last line that it prints."""
    with tempfile.TemporaryDirectory(prefix="rea-goal-") as folder:
        for name, data in (files | {script: source_of(script)}).items():
            Path(folder, name).write_bytes(data)
        try:
            confinement = sandbox(folder) if needs_sandbox and NO_SANDBOX not in os.environ else []
        except Unable as why:
            raise Unreadable(str(why)) from None
        # `timeout` ends the script's children too.
        bounds = ["timeout", "--signal=KILL", str(limit_s)] if shutil.which("timeout", path=PATH) else []
        try:
            done = subprocess.run(
                [*confinement, *bounds, python, "-I", script, *files],
                cwd=folder,
                env={"PATH": PATH, "HOME": folder, "LANG": "C.UTF-8"},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=limit_s + 10,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise Failed(f"it did not finish within {limit_s} s") from None
    said = done.stderr.decode(errors="replace").strip().splitlines() or ["it gave no reason"]
    if said[0].startswith("bwrap: "):
        raise Unreadable(f"the sandbox does not start ({said[0]}); `rea doctor` says why")
    if done.returncode in (-9, 137):
        raise Failed(f"it did not finish within {limit_s} s")
    if done.returncode or not done.stdout.strip():
        raise Failed(said[-1])
    return done.stdout.decode(errors="replace").splitlines()[-1]
