"""Running a reader: a program that turns a file into text. It gets a copy, a sandbox and a time limit."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from .common import Damaged, Json, Source, TimedOut, TooLarge, Unable
from .units import exact

LIMIT_S = 30
SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc", "/opt", "/var/cache/fontconfig")
PATH = "/usr/local/bin:/usr/bin:/bin"
#: In a reader's command, this stands for the path of the file's temporary copy.
FILE = "{file}"


def from_json(printed: str) -> Json:
    """Parses JSON, with numbers as in every view: an int if it has no fraction, text if 64 bits cannot hold it."""

    def integer(digits: str) -> Json:
        return int(digits) if len(digits) < 21 and -(2**63) <= int(digits) < 2**63 else digits

    return json.loads(printed, parse_float=lambda digits: exact(float(digits)), parse_int=integer, parse_constant=str)


def sandbox(folder: str) -> list[str]:
    """The bwrap command that sandboxes a reader: no network, no home, and no host folder to write to but `folder`."""
    if not (bwrap := shutil.which("bwrap")):
        raise Unable("readers run in a sandbox, and bwrap is missing; install the package bubblewrap")
    system = [word for path in SYSTEM for word in ("--ro-bind-try", path, path)]
    own = ["--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp", "--bind", folder, folder, "--chdir", folder]
    return [bwrap, "--unshare-all", "--die-with-parent", "--new-session", *system, *own, "--"]


def run_reader(source: Source, command: list[str], package: str = "") -> str:
    """Runs `command` on a copy of the file and returns its output. `package` is what to install if it is missing."""
    program = command[0]
    if not shutil.which(program, path=PATH):
        raise Unable(f"its reader {program} is missing; install {f'the package {package}' if package else 'it'}")
    with tempfile.TemporaryDirectory(prefix="rea-reader-") as folder, tempfile.TemporaryFile() as output:
        copy = Path(folder, f"file{Path(source.name).suffix if Path(source.name).suffix[1:].isalnum() else ''}")
        copy.write_bytes(source.data)
        # `timeout` ends the reader's children too, and `prlimit` keeps its output within the limit.
        bounds = ["prlimit", f"--fsize={source.room + 1}", "timeout", "--signal=KILL", str(LIMIT_S)]
        words = [
            *(sandbox(folder) if source.confine else []),
            *bounds,
            *(it.replace(FILE, str(copy)) for it in command),
        ]
        environment = {"PATH": PATH, "HOME": folder, "LANG": "C.UTF-8"}
        done = subprocess.run(
            words,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            check=False,
        )
        said = " ".join(done.stderr.decode(errors="replace").replace(str(copy), "the file").strip().splitlines()[-2:])
        if os.fstat(output.fileno()).st_size > source.room:
            raise TooLarge
        if said.startswith("bwrap: "):
            raise Unable(f"the sandbox for its reader {program} does not start ({said}); `rea doctor` says why")
        if done.returncode in (-9, 137):
            raise TimedOut(f"its reader {program} did not finish within {LIMIT_S} s")
        if done.returncode != 0:
            raise Damaged(
                f"its reader {program} failed with status {done.returncode}: {said or 'it printed no reason'}"
            )
        output.seek(0)
        return output.read().decode(errors="replace")
