"""Replays a recording through an agent's own MCP tools: replay.py URL CALLS.

Each line of CALLS is a tool with its arguments, or a pause.
"""

import json
import sys
import time
import urllib.request
from typing import Any

HEADERS = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
#: How long the server waits for the app to go idle before it takes the screenshot requested with an action.
SERVERS_PATIENCE_S = 3
#: The longest wait for the app to go idle, since an app that animates never does.
REST_LIMIT_S = 10
LONGEST_WAIT_MS = 60_000


def call(url: str, tool: str, arguments: dict[str, Any]) -> None:
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(url, json.dumps(body).encode(), HEADERS), timeout=300) as response:
        reply = json.load(response)
    if "error" in reply or reply["result"].get("isError"):
        sys.exit(f"{tool} failed: {reply.get('error') or reply['result']['content'][0]['text']}")


def rest(url: str, pause_ms: int) -> None:
    """Let the pause pass, and then wait until the app is at rest."""
    for done in range(0, pause_ms, LONGEST_WAIT_MS):
        call(url, "computer_wait", {"ms": min(pause_ms - done, LONGEST_WAIT_MS)})
    deadline = time.monotonic() + REST_LIMIT_S
    while (asked := time.monotonic()) < deadline:
        call(url, "computer_wait", {"ms": 0, "screenshot": True})
        if time.monotonic() - asked < SERVERS_PATIENCE_S:
            return


def replay(url: str, file: str) -> None:
    with open(file, encoding="utf-8") as lines:
        for step in map(json.loads, lines):
            print(json.dumps(step), flush=True)
            if "tool" in step:
                call(url, step["tool"], step["arguments"])
            rest(url, step.get("pause_ms", 0))


if __name__ == "__main__":
    replay(*sys.argv[1:])
