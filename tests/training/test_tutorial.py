"""The tutorial's commands, read from its page, work and print what the page shows."""

import contextlib
import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

from support import REA, ROOT

PORT_ON_THE_PAGE = "18800"
NEXT_BLOCK = "--- the next block ---"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return str(server.getsockname()[1])


def blocks_of(page):
    """Returns each `sh` block with the lines of the `text` blocks that follow it."""
    blocks = []
    for language, text in re.findall(r"^```(\w*)\n(.*?)^```$", page, re.DOTALL | re.MULTILINE):
        if language == "sh":
            blocks.append((text, []))
        else:
            assert language == "text", f"this test would ignore a block of {language!r}"
            blocks[-1][1].extend(line for line in text.splitlines() if line)
    return blocks


def run_in_one_shell(script, folder):
    """Returns the exit code and the output. The shell's group is ended, since a failure may leave the pool running."""
    path = os.pathsep.join([str(Path(REA).absolute().parent), str(Path(sys.executable).parent), os.environ["PATH"]])
    log = folder / "output.txt"
    (folder / "empty").mkdir()
    with log.open("w") as output:
        shell = subprocess.Popen(
            ["bash", "-e", "-c", f"{script}\nwait"],
            cwd=folder / "empty",
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        return shell.wait(600), log.read_text()
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGTERM)


def test_the_tutorial_ends_in_a_mended_grader(tmp_path):
    blocks = blocks_of((ROOT / "docs/tutorial.md").read_text().replace(PORT_ON_THE_PAGE, free_port()))
    code, output = run_in_one_shell(f"echo '{NEXT_BLOCK}'\n".join(commands for commands, _ in blocks), tmp_path)
    assert code == 0, output

    for (commands, shown), printed in zip(blocks, output.split(NEXT_BLOCK), strict=True):
        missing = [line for line in shown if line not in printed.splitlines()]
        assert missing == [], f"{commands}printed\n{printed}"
    assert "1 went up, and 0 down" in output
