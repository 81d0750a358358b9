"""Prints the median seconds of a screenshot and a click, through `rea serve` and through agentenv's reference driver.

The official MCP client calls the two in turn. The reference driver's screen shows a screenshot of rea's.
"""

import contextlib
import json
import os
import socket
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import agent_env

from clients import agent_tools, serving
from support import ROOT, wait_for

ROUNDS = 60
SHOW = """import sys, tkinter as tk
root = tk.Tk(); root.overrideredirect(True); picture = tk.PhotoImage(file=sys.argv[1])
tk.Label(root, image=picture, borderwidth=0).pack(); root.update(); print(flush=True); root.mainloop()"""


def start(stack: contextlib.ExitStack, *command: str, **options: Any) -> "subprocess.Popen[str]":
    process = stack.enter_context(subprocess.Popen(command, text=True, stderr=subprocess.DEVNULL, **options))
    stack.callback(process.terminate)
    return process


def first_line(process: "subprocess.Popen[str]") -> str:
    return process.stdout.readline().strip() if process.stdout else ""


def reference(stack: contextlib.ExitStack, scratch: Path) -> str:
    """Start the reference driver on loopback, and return its MCP address."""
    flags = ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]
    display = first_line(start(stack, "Xvfb", *flags, stdout=subprocess.PIPE))
    environment = {"DISPLAY": f":{display}", "HOME": str(scratch), "PATH": os.environ["PATH"]}
    start(stack, "openbox", env=environment, stdout=subprocess.DEVNULL)
    first_line(
        start(stack, "/usr/bin/python3", "-c", SHOW, f"{scratch}/screen.png", env=environment, stdout=subprocess.PIPE)
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    driver = Path(agent_env.__file__).parent / "drivers/envs/reference/driver.py"
    environment |= {"MCP_HOST": address[0], "MCP_PORT": str(address[1])}
    start(stack, sys.executable, str(driver), env=environment, stdout=subprocess.DEVNULL)

    def listens() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(address) == 0

    wait_for(listens, "the reference driver")
    return f"http://{address[0]}:{address[1]}/mcp"


def once(call: Any, number: int) -> float:
    began = time.perf_counter()
    call("computer_screenshot")
    call("computer_click", x=900 + number, y=600)
    return time.perf_counter() - began


def main(scratch: Path) -> None:
    with contextlib.ExitStack() as stack:
        ours = stack.enter_context(agent_tools(stack.enter_context(serving(ROOT / "exported/gnucash"))["mcp_url"]))
        ours("computer_screenshot")
        ours.picture().save(scratch / "screen.png")
        theirs = stack.enter_context(agent_tools(reference(stack, scratch)))
        rounds = [(once(ours, number), once(theirs, number)) for number in range(ROUNDS)]
    print(json.dumps([statistics.median(times) for times in zip(*rounds, strict=True)]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
