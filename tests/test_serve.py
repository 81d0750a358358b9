"""`rea serve`, against agentenv's own probe, the real agent-env and the official MCP client."""

import base64
import io
import json
import re
import shutil
import socket
import subprocess
import sys
import zipfile

import httpx
import pytest
import yaml
from mcp import McpError

from clients import AgentEnv, agent_tools, chromium, serving
from support import REA, ROOT, Terminal, rea, unpacked, wait_for

GNUCASH = ROOT / "exported/gnucash"
TASK = "record-grocery-purchase"
GET = {"jsonrpc": "2.0", "id": 1, "method": "data/get", "params": {}}


def call_app(url, name, method, **params):
    reply = httpx.post(f"{url}/svc/{name}/agentenv", json={**GET, "method": method, "params": params}, timeout=120)
    ready = f"{url}/agentenv/ext/computer-ready/status"
    wait_for(lambda: httpx.get(ready, timeout=60).json()["ready"], "the app")
    return reply.json()["result"]


def file_part(path, content):
    metadata = {"urn:agentenv:data-objects/v1": {"path": path}}
    return {"kind": "file", "file": {"bytes": base64.b64encode(content).decode()}, "metadata": metadata}


def test_agentenvs_probe_passes_in_full(tmp_path):
    with serving(GNUCASH, "--no-token", "--allow-exec") as server:
        probe = [sys.executable, "-m", "agentenv_protocol.computer.conformance", server["url"], "--level", "full"]
        done = subprocess.run([*probe, "--json", tmp_path / "report.json"], capture_output=True, text=True, check=False)
    report = json.loads((tmp_path / "report.json").read_text())
    others = [(check["name"], check["status"]) for check in report["checks"] if check["status"] != "passed"]
    assert others == [("leases refuse other agents' input", "not_applicable")], done.stdout
    assert done.returncode == 0 and len(report["checks"]) == 48
    assert set(report["extensions"].values()) == {"verified"}


def record_the_purchase(call):
    def rest():
        call("computer_wait", ms=500, screenshot=True)

    call.refused("computer_click", "stale_frame", x=11, y=182)
    for x, y, count in [(11, 182, 1), (30, 205, 1), (131, 251, 2)]:
        rest()
        call("computer_click", x=x, y=y, count=count, screenshot=True)
    for field in ["11/03/2026\t\t", "Greenleaf Market\t", "Expenses:Groceries\t\t", "63.48\n"]:
        rest()
        call("computer_type", text=field)
    rest()
    call("computer_key", keys=["Control", "s"])


def test_agent_env_scores_an_attempt_made_through_the_tools(tmp_path):
    with serving(GNUCASH, "--no-token") as server:
        agent_env = AgentEnv(tmp_path, GNUCASH, TASK, server["url"])
        assert "tasks/smoke.json v1: unscored" in agent_env.run("smoke")
        assert agent_env.score() == 0
        with agent_tools(server["mcp_url"]) as call:
            record_the_purchase(call)
        assert agent_env.score() == 1
        call_app(server["url"], "gnucash", "data/reset")
        assert agent_env.score() == 0
        # The whole task is sound as far as agent-env can tell with no model and no Docker.
        model, docker = agent_env.run(TASK, "--dry-run").split("Error: ")[1].splitlines()
        assert "no model endpoint" in model and "docker" in docker.lower()
    said = agent_env.run("grade-only")
    assert "failed" in said and "scored" not in said, "an app that is gone is no failed attempt"


def with_name(drawing, name):
    """The drawing, with another name for the layer that the task renames."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(drawing)) as source, zipfile.ZipFile(copy, "w") as target:
        for member in source.infolist():
            target.writestr(member, source.read(member).replace(b"Crescent Moon", name))
    return copy.getvalue()


def test_agent_env_scores_an_end_state_that_is_added(tmp_path):
    bundle, drawing = ROOT / "exported/mypaint", "Documents/sunny-day.ora"
    rea("show", ROOT / "captures/mypaint", "--unpack", tmp_path / "mypaint-unpacked")
    done = (unpacked(tmp_path / "mypaint", "rename-sketch-layer") / drawing).read_bytes()
    with serving(bundle, "--no-token") as server:
        agent_env = AgentEnv(tmp_path, bundle, "rename-sketch-layer", server["url"])
        assert agent_env.score() == 0
        call_app(server["url"], "mypaint", "data/add", parts=[file_part(drawing, done)])
        assert agent_env.score() == 1
        call_app(server["url"], "mypaint", "data/reset")
        assert agent_env.score() == 0

        capture = shutil.copytree(ROOT / "captures/mypaint", tmp_path / "captures/mypaint")
        file = capture / "tasks/rename-sketch-layer.yaml"
        task = yaml.safe_load(file.read_text())
        (renamed,) = task["goals"]
        # The same work as two goals, of which a slip in the name meets only the heavier.
        begun = renamed | {"id": "begun", "weight": 3, "to": {"name": {"contains": "Moon"}}}
        exact = {"says": renamed["says"], "holds": 'final layer[name="Crescent Moon"]'}
        file.write_text(json.dumps(task | {"goals": [begun, exact]}))
        rea("export", capture, cwd=tmp_path)
        weighted = AgentEnv(
            tmp_path / "weighted",
            tmp_path / "exported/mypaint",
            "rename-sketch-layer",
            server["url"],
            score_aggregator="weighted_average",
        )
        call_app(server["url"], "mypaint", "data/add", parts=[file_part(drawing, with_name(done, b"Full Moon"))])
        assert "scored below 1 (grade: 0.75)" in weighted.run("grade-only")


@pytest.fixture(scope="module")
def guarded():
    with serving(GNUCASH) as server:
        yield {**server, "auth": {"Authorization": f"Bearer {server['token']}"}}


@pytest.mark.parametrize(
    "route",
    [
        "POST /agentenv",
        "POST /svc/gnucash/agentenv",
        "GET /svc/gnucash/agentenv/ext/computer-app/ready",
        "GET /agentenv/ext/computer-ready/status",
        "POST /agentenv/ext/computer-exec/run",
        "GET /watch/screen",
        "GET /watch/tasks",
        "POST /watch/grade",
    ],
)
def test_a_control_route_needs_the_token(guarded, route):
    def status(headers):
        method, path = route.split()
        return httpx.request(method, guarded["url"] + path, json=GET, headers=headers, timeout=60).status_code

    assert status({}) == status({"Authorization": "Bearer " + "0" * 32}) == status({"Authorization": "Bearer"}) == 401
    assert status(guarded["auth"]) not in (401, 404)


@pytest.mark.parametrize("path", ["/mcp", "/.well-known/agent-env.json", "/svc/gnucash/agentenv", "/watch"])
def test_a_foreign_origin_or_host_is_refused_even_with_the_token(guarded, path):
    def status(**headers):
        return httpx.post(guarded["url"] + path, json=GET, headers={**guarded["auth"], **headers}).status_code

    origins = ["https://example.com", "null", "http://127.0.0.1:1", f"{guarded['url']}.example.com"]
    assert {status(Origin=origin) for origin in origins} == {403}
    assert {status(Host=host) for host in ["example.com", "localhost.example.com:80"]} == {403}
    assert 403 not in (status(), status(Origin=guarded["url"]), status(Host="localhost:8000"))


def test_an_agent_gets_the_screen_and_input_and_nothing_else(guarded):
    card = httpx.get(f"{guarded['url']}/.well-known/agent-env.json").text
    assert "computer-exec" not in card and guarded["token"] not in card
    run = httpx.post(f"{guarded['url']}/agentenv/ext/computer-exec/run", json={"argv": ["id"]}, headers=guarded["auth"])
    assert run.status_code == 403 and "--allow-exec" in run.json()["error"]["hint"]
    with agent_tools(guarded["mcp_url"]) as call:
        assert "uint" not in str([tool.model_dump_json() for tool in call.listed().values()])
        with pytest.raises(McpError, match="data/get"):
            call("data/get")
        names = "screenshot click drag scroll type key wait keyboard_down keyboard_up"
        names += " pointer_move pointer_down pointer_up pointer_position pointer_list"
        assert set(call.listed()) == {f"computer_{name}" for name in names.split()}
        for tool, arguments in [
            ("computer_key", {"keys": ["ctrl+s"]}),
            ("computer_key", {"keys": []}),
            ("computer_click", {"x": 1}),
            ("computer_click", {"modifiers": ["a"]}),
            ("computer_wait", {"seconds": 1}),
            ("computer_screenshot", {"path": "/etc/passwd"}),
        ]:
            call.refused(tool, "invalid_argument", **arguments)
    outside = {**GET, "method": "data/add", "params": {"parts": [file_part("../outside.txt", b"x")]}}
    assert (
        httpx.post(f"{guarded['url']}/agentenv", json=outside, headers=guarded["auth"]).json()["error"]["code"]
        == -32602
    )


def test_the_agents_token_opens_its_tools_and_nothing_else(guarded):
    def status(path, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.post(guarded["url"] + path, json=GET, headers=headers, timeout=60).status_code

    own = guarded["agent_token"]
    assert status("/mcp") == status("/mcp", "0" * 32) == status("/watch/grade", own) == status("/agentenv", own) == 401
    assert status("/mcp", own) != 401 and own not in httpx.get(f"{guarded['url']}/.well-known/agent-env.json").text


def test_a_client_that_shows_only_structured_content_can_get_images_alone():
    with serving(GNUCASH, "--images-alone") as server, agent_tools(server["mcp_url"]) as call:
        call("computer_screenshot")
        assert call.last.structuredContent is None and call.picture().size == (1280, 800)
        assert call.listed()["computer_screenshot"].outputSchema is None


def test_gnucash_is_ready_again_after_files_are_added():
    with serving(GNUCASH, "--no-token") as server:
        call_app(server["url"], "gnucash", "data/add", parts=[file_part("Documents/note.txt", b"hello")])
        snapshot = call_app(server["url"], "gnucash", "data/get")["parts"]
        call_app(server["url"], "gnucash", "data/add", parts=snapshot)
        with agent_tools(server["mcp_url"]) as call:
            record_the_purchase(call)
        goal, guard = httpx.post(f"{server['url']}/watch/grade", json={"task": TASK}, timeout=120).json()["checks"]
        assert goal["result"] and guard["found"] == "Documents/note.txt is new"


def test_the_author_watches_and_grades_in_a_browser(guarded, tmp_path):
    page = chromium(tmp_path, guarded["watch_url"], "--virtual-time-budget=1000")
    assert "Greenleaf Market" in page and 'src="blob:' in page
    assert "Greenleaf" not in httpx.get(guarded["watch_url"]).text
    graded = httpx.post(
        f"{guarded['url']}/watch/grade", json={"task": TASK}, headers=guarded["auth"], timeout=60
    ).json()
    assert not graded["passed"] and {check["result"] for check in graded["checks"]} == {True, False}


def test_the_author_grades_and_resets_in_the_terminal(tmp_path):
    with Terminal(tmp_path, [REA, "serve", GNUCASH, "--port", "0"]) as terminal:
        said = terminal.answer("Ctrl-C stops.")
        assert re.search(
            r'claude mcp add --transport http gnucash http://127\S+ --header "Authorization: Bearer ', said
        )
        terminal.answer(f"{TASK}: score 0", "r")
        terminal.expect("Reset to the seed.")


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another with --port" in rea("serve", GNUCASH, "--port", taken.getsockname()[1], code=2).stderr
