"""The real clients that the tests point at rea: the official MCP client, agent-env and Chromium."""

import base64
import contextlib
import io
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from mcp import ClientSession, StdioServerParameters, types
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client
from PIL import Image

from support import REA, ROOT, alive, descendants, wait_for

VENV = Path(sys.executable).parent


class Tools:
    """An MCP session that is called without `await`."""

    def __init__(self, portal, session):
        self.portal, self.session, self.stages, self.last = portal, session, [], None

    async def note(self, _count, _total, message):
        self.stages.append(message)

    def start(self, tool, /, **arguments):
        return self.portal.start_task_soon(self.session.call_tool, tool, arguments, None, self.note)

    def __call__(self, tool, /, **arguments):
        self.last = self.start(tool, **arguments).result(600)
        assert not self.last.isError, f"{tool}: {self.last.content[0].text}"
        return self.fields()

    def fields(self):
        """The fields of the last result. A result with an image may carry them only as JSON text."""
        return self.last.structuredContent or json.loads(next(it.text for it in self.last.content if it.type == "text"))

    def refused(self, tool, code, /, **arguments):
        """Require that the tool fails with `code` and a hint, and return the message and the hint."""
        self.last = self.start(tool, **arguments).result(600)
        error = self.fields()
        assert self.last.isError and error["code"] == code and error["hint"], f"{tool}: {error}"
        return f"{error['message']}\n{error['hint']}"

    def cancel(self, tool, when):
        """Start a call, and cancel it once `when()` is true."""
        # The MCP client cannot cancel a request, so send the notification by hand. Request ids are sequential.
        number, started = self.session._request_id, self.start(tool)
        wait_for(lambda: self.session._request_id > number and when(), f"the moment to cancel {tool}")
        notice = types.CancelledNotification(params=types.CancelledNotificationParams(requestId=number))
        self.portal.call(self.session.send_notification, types.ClientNotification(notice))
        started.cancel()

    def listed(self):
        return {tool.name: tool for tool in self.portal.call(self.session.list_tools).tools}

    def picture(self):
        (block,) = [block for block in self.last.content if block.type == "image"]
        return Image.open(io.BytesIO(base64.b64decode(block.data)))


@contextlib.contextmanager
def connect(transport):
    failure = None
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(transport) as streams,
        portal.wrap_async_context_manager(ClientSession(*streams[:2])) as session,
    ):
        portal.call(session.initialize)
        try:
            yield Tools(portal, session)
        except Exception as error:  # Raised later, or the client's task groups would wrap it in exception groups.
            failure = error
    if failure:
        raise failure


def agent_tools(mcp_url):
    return connect(streamable_http_client(mcp_url))


def build_tools(folder, *flags):
    server = StdioServerParameters(command=REA, args=["mcp", *map(str, flags)], cwd=folder)
    return connect(stdio_client(server, errlog=sys.__stderr__))


def serving(bundle, *flags):
    return running("serve", bundle, *flags)


@contextlib.contextmanager
def running(*arguments):
    """Run one of rea's servers, yield the JSON that it printed, and require that Ctrl-C ends all its processes."""
    command = [REA, "--json", *map(str, arguments), "--port", "0"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield {**json.loads(server.stdout.readline()), "pid": server.pid}
        finally:
            processes = descendants(server.pid)
            server.send_signal(signal.SIGINT)
        assert server.wait(60) == 0
        assert not alive(processes)


class AgentEnv:
    """Runs the real agent-env on a copy of a bundle. The copy gains `grade-only`, which is `task` without its agent."""

    def __init__(self, folder, bundle, task, url, **of_verifier):
        self.folder, self.bundle = folder, shutil.copytree(bundle, folder / "bundle")
        steps = json.loads((bundle / f"tasks/{task}.json").read_text())
        kept = [step for step in steps if step["type"] in ("deploy_env", "env_outcome_verifier")]
        kept[-1] |= of_verifier
        (self.bundle / "tasks/grade-only.json").write_text(json.dumps(kept))
        plugin = ROOT / "tests/agentenv_plugin"
        self.environment = {
            "HOME": str(folder),
            "PATH": f"{VENV}:/usr/bin:/bin",
            "DOCKER_HOST": f"unix://{folder}/no-docker.sock",
            "COMPUTER_URL": url,
            "PYTHONPATH": str(plugin),
            "AGENT_ENV_CONFIG": str(plugin / "config.toml"),
            "PYTHONDONTWRITEBYTECODE": "1",
        }

    def run(self, task, *flags):
        command = ["agent-env", "run", "bundle", "--task", task, *flags]
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True, check=False
        )
        return done.stdout + done.stderr

    def score(self):
        said = self.run("grade-only")
        scores = {"scored below 1 (grade: 0)": 0, "passed (grade: 1)": 1}
        found = [score for words, score in scores.items() if f"tasks/grade-only.json v1: {words}" in said]
        assert found, said
        return found[0]


def chromium(folder, address, *flags):
    """Open a page in headless Chromium, and return its DOM. A screenshot goes to `folder`/page.png."""
    quiet = "--no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-quic"
    command = ["chromium", "--headless", "--disable-gpu", *quiet.split(), f"--user-data-dir={folder}/chromium"]
    command += ["--no-sandbox"] if os.geteuid() == 0 else []
    command += ["--window-size=1300,2400", f"--screenshot={folder}/page.png", "--dump-dom", *flags, address]
    environment = {"HOME": str(folder), "PATH": os.environ["PATH"]}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120, check=True).stdout
