"""`rea mcp`, through the official Python client."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
import tomllib

import pytest
import yaml
from mcp import McpError

from clients import build_tools
from support import REA, ROOT, TODO, alive, descendants, named, rea, rea_json, tree, wait_for, write_files

NOTES = {"name": "notes", "command": ["mousepad", TODO], "files": [{"path": TODO, "text": "bread\n"}]}
ADD_MILK = {"task": "add-milk", "prompt": f'Add a line saying "buy milk" to {TODO} and save it.'}
MILK_STEPS = [{"key": "Control+End"}, {"type": "buy milk\n"}, {"key": "Control+s"}]


def record_milk(call):
    call("start_computer", **NOTES)
    call("take_seed")
    call("start_take", **ADD_MILK)
    call("computer_steps", steps=MILK_STEPS, screenshot=False)
    return call("end_take")


def test_an_agent_builds_a_witnessed_bundle_from_no_file_and_adds_a_task_later(tmp_path):
    with build_tools(tmp_path) as call:
        app = call("find_app", query="org.xfce.mousepad.desktop")["apps"][0]
        assert (app["name"], app["command"]) == ("Mousepad", ["mousepad"])
        assert "Mousepad" in [app["name"] for app in call("find_app", query="text editor")["apps"]]
        call("start_computer", name="notes", command=app["command"])
        assert call.picture().size == (1280, 800) and call.last.structuredContent is None, "Codex would drop the image"
        call("computer_type", text="bread\n")
        assert "asked" in call.refused("take_seed", "app_failed"), "unsaved work is not thrown away"
        save = [{"key": "Control+s"}, {"wait_window": {"title": "Save As"}}, {"key": "Control+a"}]
        call("computer_steps", steps=[*save, {"type": f"/home/user/{TODO}\n"}, {"wait_file": TODO}])
        call("put_files", files=[{"path": "Documents/menu.txt", "base64": "c291cAo="}])
        assert call("take_seed", command=["mousepad", TODO])["documents"] == ["Documents/menu.txt", TODO]

        call("start_take", **ADD_MILK)
        call("computer_steps", steps=[{"type": "buy silk\n"}, {"key": "Control+s"}])
        call("end_take")
        call("start_take", task="add-milk", replace=True)
        call("computer_click", x=300, y=300)
        call("computer_key", keys=["Control", "End"])
        call("computer_type", text="buy milk\n")
        assert "still open" in call.refused("end_take", "task_unsound")
        call("computer_key", keys=["Control", "s"], screenshot=True)
        assert call("view", file=TODO, pointer="/lines")["value"] == ["bread", "buy milk"]
        (change,) = call("diff")["task"]
        assert call("end_take")["task"] == [change] and re.fullmatch(f'{TODO}: added line.*"buy milk".*', change)
        (drafted,) = call("draft")["tasks"]
        assert drafted["checks"][0].startswith("goal ") and "misjudged" not in drafted
        assert any(stage.startswith("experimenting") for stage in call.stages)
        assert drafted["status"] == "open" and "call review" in call.refused("export", "task_unsound")
        answers = {question["id"]: "guess" for question in drafted["questions"]}
        assert call("review", task="add-milk", sign=True)["status"] == "open"
        assert call("review", task="add-milk", answers=answers, fair=True, sign=True)["status"] == "ready"
        call("export")
    first = rea_json("show", tmp_path / "captures/notes")

    with build_tools(tmp_path) as call:
        assert call("start_computer", name="notes")["tasks"] == [{"name": "add-milk", "prompt": ADD_MILK["prompt"]}]
        call("start_take", task="wrap", prompt="Turn on word wrap.")
        call("computer_steps", steps=[{"key": "Alt+d"}, {"key": "w"}])
        call("end_take")
        call.refused("export", "out_of_order")
        call("draft", task="wrap", no_experiments=True)
        extra = {"id": "menu", "kind": "lines_present", "file": "Documents/menu.txt", "lines": ["stew"]}
        assert "wrap wrongly fails" in call("revise_checks", task="wrap", put=[extra])["misjudged"]
        assert "misjudged" not in call("revise_checks", task="wrap", put=[{**extra, "lines": ["soup"]}])
        assert call("revise_checks", task="wrap")["checks"][-1]["check"]["lines"] == ["soup"]
        questions = call("answer", task="wrap", answers={"fair": "yes"}).get("questions", [])
        call("review", task="wrap", answers={question["id"]: "guess" for question in questions}, sign=True)
        assert "export" in call.refused("witness", "out_of_order"), "the bundle that is there lacks the new task"
        assert "replace" in call.refused("export", "invalid_argument")
        call("export", replace=True)
        witnessed = call("witness")
    stages = [row.removesuffix(", as it should") for row in witnessed["tasks"]["add-milk"] if row[0] != "-"]
    assert stages == ["seed: fails", "after_edit: passes", "near_miss: fails", "after_reset: fails"]
    assert witnessed["passed"] and witnessed["tasks"]["wrap"][2] == "near_miss: not tested"
    bundle = tmp_path / "exported/notes"
    assert tomllib.loads((bundle / "evals/notes.toml").read_text())["tasks"] == ["add-milk", "wrap"]
    assert json.loads((bundle / "results.json").read_text())["witness"]["add-milk"]["passed"]
    assert "buy silk" not in (bundle / "witness/add-milk.yaml").read_text()
    later = rea_json("show", tmp_path / "captures/notes")
    assert later["checkpoints"][:3] == first["checkpoints"][:3], "what was recorded is not recorded again"


def test_an_agent_writes_goals_and_examples_and_starts_afresh(tmp_path):
    shutil.copytree(ROOT / "testdata/formats/1/capture", tmp_path / "captures/notes")
    file = tmp_path / "captures/notes/tasks/add-milk.yaml"
    goal = {"says": "buy milk", "add": "line", "with": {"text": "buy milk"}, "place": "any"}
    wrong = {"expect": "pass", "remove": 'line "bread"'}
    with build_tools(tmp_path) as call:
        call("start_computer", name="notes")
        assert "afresh" in call.refused("review", "invalid_argument", task="add-milk", goals=[goal])
        assert call("review", task="add-milk", sign=True)["next"] == "call export", "older checks can be signed"
        call("draft", task="add-milk", afresh=True, no_experiments=True)
        shown = call("review", task="add-milk", manual=True)
        assert shown["manual"].startswith("# Goals") and f"  {ADD_MILK['prompt']}" in shown["sheet"]
        assert "bread" in json.dumps(call("view", file=TODO, at="line 1")["value"])

        before = file.read_text()
        assert "`place`" in call.refused("review", "invalid_argument", task="add-milk", goals=[goal | {"plaec": 1}])
        assert file.read_text() == before
        revised = call("review", task="add-milk", file=TODO, goals=[goal], examples=[wrong], fair=True, sign=True)
        assert revised["status"] == "open" and "example 1 should pass" in revised["open"][0]
        right = wrong | {"expect": "fail"}
        signed = call("review", task="add-milk", discard_examples=[1], examples=[right], sign=True)
        assert signed["status"] == "ready"
        assert (signed["written"]["goals"], signed["written"]["examples"]) == ([goal], [right])

        call("start_take", task="add-milk", replace=True)
        call("computer_steps", steps=MILK_STEPS, screenshot=False)
        call("end_take")
        (drafted,) = call("draft", no_experiments=True)["tasks"]
        assert drafted["status"] == "open" and yaml.safe_load(file.read_text())["goals"] == [goal]


def test_a_question_that_is_recorded_again_keeps_its_answer(tmp_path):
    with build_tools(tmp_path) as call:
        call("start_computer", **NOTES)
        call("take_seed")
        for fields in [{"prompt": "What is on the list?", "answer": ["bread"]}, {"replace": True}]:
            call("start_take", task="ask", **fields)
            call("end_take")
        call("draft", no_experiments=True)
    capture = tmp_path / "captures/notes"
    rea("check", capture / "tasks/ask.yaml", f"{capture}@seed", "--answer", "bread")


def test_mistakes_get_the_next_step_and_the_server_carries_on(tmp_path):
    with build_tools(tmp_path) as call:
        for tool in ["take_seed", "end_take", "diff", "view", "draft", "export", "witness", "computer_screenshot"]:
            assert "start_computer" in call.refused(tool, "out_of_order")
        call.refused("start_take", "out_of_order", **ADD_MILK)
        with pytest.raises(McpError, match="no tool `fly`"):
            call("fly")
        call.refused("find_app", "target_unavailable", query="no such app")
        assert "name" in call.refused("start_computer", "invalid_argument")
        assert "comand" in call.refused("start_computer", "invalid_argument", name="a", comand=["mousepad"])
        assert "`command`" in call.refused("start_computer", "invalid_argument", name="a", command="mousepad")
        call.refused("start_computer", "invalid_argument", name="a", command=[])
        call.refused("start_computer", "target_unavailable", name="a", command=["no-such-app"])
        assert "status 3" in call.refused("start_computer", "app_failed", name="a", command=["sh", "-c", "exit 3"])

        call("start_computer", **NOTES)
        call.refused("start_computer", "out_of_order", **NOTES)
        assert "take_seed" in call.refused("start_take", "out_of_order", **ADD_MILK)
        assert "steps[1]" in call.refused("computer_steps", "invalid_argument", steps=[{"key": "a"}, {"clik": [1, 1]}])
        assert "Control" in call.refused("computer_steps", "invalid_argument", steps=[{"key": "ctrl+s"}])
        assert "no step was done" in call.refused(
            "computer_steps", "invalid_argument", steps=[{"key": "a"}, {"click": [5000, 1]}]
        )
        call.refused("put_files", "invalid_argument", command=["xterm"])
        os.kill(*named("mousepad", os.getpid()), signal.SIGSEGV)
        wait_for(lambda: not named("mousepad", os.getpid()), "the crash")
        assert "put_files" in call.refused("computer_type", "app_failed", text="a")
        call("put_files", dconf={"/org/example/key": "7"})
        assert call("view", file=".config/dconf/user")["value"]["groups"]["org/example"] == {"key": "7"}
        call("take_seed")

        call.refused("put_files", "out_of_order")
        assert "start_take" in call.refused("computer_type", "out_of_order", text="a")
        assert "prompt" in call.refused("start_take", "invalid_argument", task="add-milk")
        call.refused("start_take", "out_of_order", **ADD_MILK, kind="near_miss")
        call("start_take", **ADD_MILK)
        call.refused("draft", "out_of_order")
        for program, code in [("mousepad", "app_failed"), ("Xvfb", "device_unavailable")]:
            os.kill(*named(program, os.getpid()), signal.SIGKILL)
            wait_for(lambda program=program: not named(program, os.getpid()), "the crash")
            assert "start_take" in call.refused("computer_steps", code, steps=MILK_STEPS)
            call("start_take", **ADD_MILK)
        call("computer_steps", steps=MILK_STEPS)
        assert call("end_take")["checkpoint"] == "add-milk"
        assert "it has before, seed, add-milk" in call.refused("diff", "invalid_argument", to="nowhere")
        assert "draft" in call.refused("witness", "out_of_order")


def test_no_tool_leaves_its_folders(tmp_path):
    work, given = write_files(tmp_path / "work", {"own.txt": "own\n"}), write_files(tmp_path / "given", {"a": "a\n"})
    private = write_files(tmp_path / "private", {"secret.txt": "secret\n"})
    for link in (work / "out", given / "out"):
        link.symlink_to(private)
    (work / "exported").symlink_to(private)
    with build_tools(work, "--allow", given) as call:
        start = {"name": "notes", "command": ["mousepad"]}
        for source in ["../private/secret.txt", "out/secret.txt", f"{given}/out", str(private), "/no/such/file"]:
            call.refused("start_computer", "permission_denied", **start, files=[{"path": "a", "source": source}])
        for path in ["../a", f"{private}/a"]:
            call.refused("start_computer", "invalid_argument", **start, files=[{"path": path, "text": "a"}])
        call.refused("start_computer", "invalid_argument", name="../private", command=["mousepad"])
        files = [{"path": TODO, "source": "own.txt"}, {"path": "Documents/more", "source": str(given)}]
        call("start_computer", **{**NOTES, "files": files})
        assert call("view", file="Documents/more/a")["value"] == {"lines": ["a"]}
        for file in ["Documents/more/out/secret.txt", f"{private}/secret.txt", "../../secret.txt"]:
            call.refused("view", "invalid_argument", file=file)
        call("put_files", files=[{"path": "Documents/more/out/new.txt", "text": "a"}])
        call("take_seed")
        call("start_take", **ADD_MILK)
        call("computer_steps", steps=MILK_STEPS)
        call("end_take")
        call("draft", no_experiments=True)
        call.refused("revise_checks", "invalid_argument", task="../../../../private/secret")
        call.refused("review", "invalid_argument", task="../../../../private/secret")
        call.refused("export", "permission_denied")
    assert tree(private) == {"secret.txt": b"secret\n"}


def test_a_long_call_can_be_cancelled(tmp_path):
    with build_tools(tmp_path) as call:
        record_milk(call)
        call.cancel(
            "draft", lambda: any("experimenting" in stage for stage in call.stages) and named("Xvfb", os.getpid())
        )
        call("stop")
        assert not named("Xvfb", os.getpid())
        assert not list((tmp_path / "captures/notes").glob("*/add-milk*")), "the draft did not run to its end"
        assert call("draft", no_experiments=True)["tasks"]


def test_a_take_goes_on_when_its_end_is_cancelled(tmp_path):
    with build_tools(tmp_path) as call:
        call("start_computer", **NOTES)
        call("take_seed")
        call("start_take", **ADD_MILK)
        call("computer_steps", steps=[*MILK_STEPS, {"wait_file": TODO}], screenshot=False)
        # Ever later, until a call gets to its end before it is cancelled.
        for delay in (0, 0.1, 0.2, 0.3, 0.5, 0.8, 1.2):
            due = time.monotonic() + delay
            call.cancel("end_take", lambda due=due: time.monotonic() >= due)
            call("computer_screenshot")
            if len(rea_json("show", tmp_path / "captures/notes")["checkpoints"]) > 2:
                break
        else:
            call("end_take")
    (take,) = rea_json("show", tmp_path / "captures/notes")["checkpoints"][2:]
    assert [step for step in take["steps"] if step in MILK_STEPS] == MILK_STEPS


@pytest.mark.parametrize("how", ["closes the pipe", "kills the server"])
def test_a_client_that_goes_away_leaves_no_process_and_loses_no_take(tmp_path, how):
    with subprocess.Popen(
        [REA, "mcp"], cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:

        def send(method, params, answered=True):
            print(
                json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}),
                file=server.stdin,
                flush=True,
            )
            assert not answered or not json.loads(server.stdout.readline())["result"].get("isError")

        client = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
        send("initialize", client)
        record_milk(lambda tool, **arguments: send("tools/call", {"name": tool, "arguments": arguments}))
        send("tools/call", {"name": "start_take", "arguments": {"task": "add-milk"}})
        send("tools/call", {"name": "computer_wait", "arguments": {"ms": 60000}}, answered=False)
        processes = descendants(server.pid)
        server.stdin.close() if how == "closes the pipe" else server.kill()
        server.wait(30)
    wait_for(lambda: not alive(processes), "the computer to end")
    assert [it["name"] for it in rea_json("show", tmp_path / "captures/notes")["checkpoints"]][2:] == ["add-milk"]


def test_the_skill_is_installed_and_names_only_tools_that_exist(tmp_path):
    write_files(tmp_path, {".claude/skills/rea-build/SKILL.md": "my own notes"})
    installed = rea_json("skill", "install", cwd=tmp_path)
    assert (tmp_path / ".claude/skills/rea-build/SKILL.md.1.bak").read_text() == "my own notes"
    _, front, body = (tmp_path / installed["skill"]).read_text().split("---\n", 2)
    assert yaml.safe_load(front)["name"] == "rea-build" and 0 < len(yaml.safe_load(front)["description"]) <= 1024
    assert installed["mcp"]["mcpServers"]["rea"] == {"command": os.path.realpath(REA), "args": ["mcp"]}
    assert "mcpServers" in rea("skill", "install", tmp_path / "elsewhere").stdout
    with build_tools(tmp_path) as call:
        tools = call.listed()
    known = set(tools) | {name for tool in tools.values() for name in tool.inputSchema["properties"]}
    assert set(re.findall(r"`([a-z]+_[a-z_]+)`", body)) <= known | {"other_changes", "other_routes", "near_misses"}
