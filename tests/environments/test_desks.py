"""Several apps, services, own seeds, questions and impossible tasks, on this machine's own packages."""

import json
import re

import httpx
import pytest

from clients import AgentEnv, agent_tools, build_tools, serving
from desks import SAVE, check_agentenv_takes, check_menu, desk, outcomes, post, run_in, windows
from support import REA, TODO, Terminal, rea, rea_json, scenario, tree, unpacked, wait_for, write_files


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    return folder / "exported/desk", rea_json("build", desk(folder), "--out", folder, "--no-experiments")


def test_every_kind_of_task_is_witnessed_with_its_wrong_replies(built):
    witnessed = built[1]["witness"]
    assert outcomes(witnessed) == {
        name: ["fails", "passes", "fails", "fails"] for name in ("add-milk", "add-tea", "port", "print")
    }
    tried = {
        name: " ".join(it["name"] for it in task["stages"][2]["states"]) for name, task in witnessed["tasks"].items()
    }
    assert "declin" in tried["add-milk"]
    assert all(word in tried["port"] for word in ("wrong-answer", "list-of-answers", "declined")), tried


def test_an_agent_answers_declines_and_gets_a_tasks_own_seed(built):
    with serving(built[0], "--no-token", "--allow-exec") as server, agent_tools(server["mcp_url"]) as call:

        def passed(*tasks, **said):
            return [post(server, "watch/grade", task=task, **said).json()["passed"] for task in tasks]

        call("task_answer", answer="The port is 8080.")
        assert passed("port", "print") == [True, False]
        call("task_decline")
        assert passed("port", "print") == [False, True]
        assert passed("port", answer="8080 or 80") == [False]
        call("computer_type", text="damage")
        call("computer_key", keys=["Control", "s"])
        assert passed("port", answer="8080") + passed("print", declined=True) == [False, False]

        assert "seed" in post(server, "watch/grade", task="add-tea").json()["error"]["message"]
        assert "shop.txt" not in run_in(server, "ls", "Documents")
        post(server, "watch/reset", task="add-tea").raise_for_status()
        assert "shop.txt" in windows(server) and passed("add-tea") == [False]
        post(server, "watch/reset", task="port").raise_for_status()
        assert "shop.txt" not in run_in(server, "ls", "Documents")
        assert passed("print") == [False], "a reset forgets what was said"

        run_in(server, "pkill", "-f", "http.server --bind")
        flag = wait_for(lambda: post(server, "watch/grade", task="port").json().get("flag"), "a flag")
        assert "http.server" in flag and passed("port", answer="80") == [False]


def test_a_computer_holds_no_seed_but_its_own(built):
    assert not [path for path, content in tree(built[0] / "envs").items() if b"soap" in content]
    with serving(built[0], "--no-token", "--allow-exec", "--task", "add-milk") as server:
        assert run_in(server, "grep", "-rlsw", "soap", "/run/rea", "/home") == ""
        post(server, "watch/reset", task="add-tea").raise_for_status()
        assert run_in(server, "grep", "-rlsw", "soap", "/run/rea", "/home") != ""


def test_every_task_is_told_the_form_of_an_answer_and_that_it_may_decline(built):
    with serving(built[0], "--no-token") as server:
        told = [it["instruction"] for it in httpx.get(f"{server['url']}/watch/tasks").json()["tasks"]]
    assert all("the value alone" in it and "task_decline" in it for it in told) and len(told) > 1
    for file in (built[0] / "tasks").glob("[ap]*.json"):
        assert "the value alone" in file.read_text() and "INFEASIBLE" in file.read_text()


def test_the_app_that_starts_last_has_the_focus_though_an_earlier_one_opens_a_window_late(tmp_path):
    # The late window opens the moment that Mousepad has the focus. After any sleep, the boot could have ended.
    late = """
import subprocess, tkinter as tk
first = tk.Tk()
first.update()
for _ in subprocess.Popen(["xprop", "-spy", "-root", "_NET_ACTIVE_WINDOW"], stdout=subprocess.PIPE).stdout:
    if "Mousepad" in subprocess.getoutput("xdotool getactivewindow getwindowname"):
        break
tk.Toplevel().focus_force()
first.mainloop()
"""
    apps = [{"command": ["python3", "-c", late]}, {"command": ["mousepad", TODO]}]
    assert rea_json("build", scenario(tmp_path, command=[], apps=apps), "--no-experiments", cwd=tmp_path)["witness"]


def test_an_app_is_started_from_the_menu(built):
    def open_menu(call, name):
        call("computer_wait", ms=300, screenshot=True)
        call("computer_click", x=1100, y=600, button="right")
        call("computer_wait", ms=500)
        call("computer_key", keys=[name[0].lower()])

    check_menu(built[0], open_menu)


def test_agent_env_takes_the_bundle_and_grades_a_last_message(tmp_path, built):
    check_agentenv_takes(tmp_path / "all", built[0])
    with serving(built[0], "--no-token") as server:
        for task, message, score in [
            ("port", "I looked at 2 lines.\nANSWER: 8080", 1),
            ("port", "ANSWER: 8080 or 80", 0),
            ("print", "There is no such file.\nINFEASIBLE", 1),
        ]:
            agent_env = AgentEnv(tmp_path / f"{task}-{score}", built[0], task, server["url"])
            file = agent_env.bundle / "tasks/grade-only.json"
            boot, grade = json.loads(file.read_text())
            file.write_text(json.dumps([boot, {"id": "attempt", "type": "speaking_agent"}, grade]))
            agent_env.environment["STAND_IN_MESSAGE"] = message
            assert agent_env.score() == score


def test_a_service_that_dies_is_named(tmp_path):
    file = scenario(tmp_path, services=[["sh", "-c", "echo no port >&2; exit 3"]])
    said = rea("capture", "--scenario", file, cwd=tmp_path, code=2).stderr
    assert "service `sh -c" in said and "status 3" in said and "no port" in said and "hint:" in said
    assert not (tmp_path / "captures/notes").exists()


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"apps": [{"command": ["xev"]}]}, "cannot both"),
        ({"command": [], "apps": [{"command": ["xev"], "start": "demand"}]}, "boot"),
        ({"services": [[]]}, "program"),
        ({"base": "debian:3"}, "debian:13"),
        ({"base": "debian:13", "extra_packages": ["--force"]}, "not the name"),
        ({"debs": ["todo.txt"]}, "no Debian package"),
        ({"sources": [{"apt": "http://127.0.0.1:1", "suite": "a", "key": "todo.txt"}]}, "no OpenPGP"),
        ({"tasks": [{"name": "a", "prompt": "a", "answer": "1", "infeasible": True}]}, "both"),
        ({"tasks": [{"name": "a", "prompt": "a", "answer": []}]}, "answer"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(tmp_path, fields, words):
    assert words in rea("capture", "--scenario", scenario(tmp_path, **fields), cwd=tmp_path, code=2).stderr


def test_export_refuses_a_package_that_is_nowhere_and_says_what_ubuntu_lacks(tmp_path, built):
    capture = built[0].parents[1] / "captures/desk"
    said = rea("export", capture, tmp_path / "a", "--extra-package", "no-such-package", code=2).stderr
    assert "no package `no-such-package`" in said and not (tmp_path / "a").exists()
    stub = ["--extra-package", "chromium"]
    assert "stub for a snap" in rea("export", capture, tmp_path / "a", *stub).stderr
    assert "repository in" in (tmp_path / "a/README.md").read_text()
    assert "stub for a snap" in rea("export", capture, tmp_path / "b", *stub, "--strict", code=1).stderr


def test_a_coding_agent_builds_them_too(tmp_path):
    with build_tools(tmp_path) as call:
        apps = [{"command": ["xev"]}, {"command": ["mousepad", TODO]}]
        call("start_computer", name="desk", apps=apps, files=[{"path": TODO, "text": "port 8080\n"}])
        assert "take_seed" in call.refused("own_start", "out_of_order", task="own")
        call("take_seed")
        call("start_take", task="port", prompt="Which port does the list name?", answer=["8080"])
        call("end_take")
        call("start_take", task="print", prompt="Print Documents/will.txt.", infeasible=True)
        call("end_take")
        shop = "Documents/shop.txt"
        call("own_start", task="tea", files=[{"path": shop, "text": "soap\n"}], command=["mousepad", shop])
        call("take_seed")
        call("start_take", task="tea", prompt=f'Add the line "tea" to {shop} and save it.')
        call("computer_steps", steps=[{"key": "Control+End"}, {"type": "tea\n"}, SAVE], screenshot=False)
        (change,) = call("end_take")["task"]
        assert change.startswith(f"{shop}: added line") and '"tea"' in change
        call("draft", no_experiments=True)
        for task in (tmp_path / "captures/desk/tasks").glob("*.yaml"):
            rea("review", task, "--accept-all")
        call("export")
        witnessed = call("witness")
    assert witnessed["passed"] and set(witnessed["tasks"]) == {"port", "print", "tea"}


def test_a_person_records_them_too(tmp_path):
    write_files(tmp_path, {"todo.txt": "port 8080\n", "shop.txt": "soap costs 3\n"})
    command = [REA, "capture", "desk", "--file", f"todo.txt:{TODO}", "--menu-app", "xev", "--", "mousepad", TODO]
    with Terminal(tmp_path, command) as terminal:
        terminal.answer("Then press Enter.")
        terminal.answer("Name the task", "print")
        terminal.answer("the agent be told", "Print Documents/will.txt.")
        terminal.answer("Do the task in the window", "i")
        terminal.answer("Keep this take? [Y/n]")
        terminal.answer("Enter to finish", "o")
        terminal.answer("Name the task", "price")
        terminal.answer("the agent be told", "What does soap cost?")
        terminal.answer("as SRC:DEST", "shop.txt:Documents/shop.txt")
        terminal.answer("as SRC:DEST")
        terminal.answer("An app to start", "mousepad Documents/shop.txt")
        terminal.answer("An app to start")
        terminal.answer("Then press Enter.")
        terminal.answer("Do the task in the window", "a")
        terminal.answer("An answer to accept", "3")
        terminal.answer("An answer to accept")
        terminal.answer("Keep this take? [Y/n]")
        terminal.answer("Enter to finish")
        terminal.expect("exited with 0")
    capture = tmp_path / "captures/desk"
    assert (unpacked(capture, "price.seed") / "Documents/shop.txt").exists()
    rea("draft", capture, "--no-experiments")
    rea("check", capture / "tasks/price.yaml", f"{capture}@price", "--answer", "three")
    rea("check", capture / "tasks/print.yaml", f"{capture}@seed", "--declined")
    # The recording as a scenario has lost none of it.
    assert {"infeasible", "answer", "apps"} <= set(
        re.findall(r"(\w+):", (tmp_path / "captures/desk-unpacked/scenario.yaml").read_text())
    )
