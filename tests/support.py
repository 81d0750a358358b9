"""Running rea as a user does."""

import json
import os
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
REA = os.environ.get("REA", str(ROOT / "target/debug/rea"))
CORPUS_TASKS = sorted(path.name.removesuffix(".tar.gz") for path in (ROOT / "testdata/corpus").glob("*.tar.gz"))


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
