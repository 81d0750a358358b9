"""What turns the log on, and what it may hold."""

import json
import os
import subprocess

from support import REA, ROOT, rea

CHECK = ("check", ROOT / "captures/gnucash/tasks/record-grocery-purchase.yaml", f"{ROOT}/captures/gnucash@seed")


def logged(*flags, code=1, **environment):
    return rea(*CHECK, *flags, code=code, env=os.environ | environment).stderr


def test_there_is_no_log_unless_a_flag_or_the_environment_asks():
    assert "graded a state" not in logged() + logged("-v") + logged(REA_LOG="rea_pool=debug")
    assert "graded a state" in logged("-vv") and "graded a state" in logged(REA_LOG="rea_check=debug")


def test_a_filter_that_would_log_nothing_is_refused():
    assert "hint: write it as in" in logged(code=2, REA_LOG="debgu")


def test_no_filter_lets_a_library_log_a_request():
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    messages = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": {"name": "computer_type", "arguments": {"text": "hunter2"}}},
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([REA, "mcp"], env=os.environ | {"REA_LOG": "trace"}, **pipes) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            if "id" in message:
                server.stdout.readline()
        _, log = server.communicate(timeout=60)
    assert 'tool="computer_type"' in log and "hunter2" not in log
