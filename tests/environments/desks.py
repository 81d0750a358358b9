"""A scenario with all that a task can start from, and what the tests of it share."""

import json
import subprocess
import sys

import httpx

from clients import AgentEnv, agent_tools, serving
from support import TODO, line_goals, wait_for, write_files

SAVE = {"key": "Control+s"}
SERVICE = ["python3", "-m", "http.server", "--bind", "127.0.0.1", "8000"]
#: Ends at once unless the service is there before it.
NEEDS_SERVICE = "import os, socket; socket.create_connection(('127.0.0.1', 8000)); os.execlp('xev', 'xev')"


def adding(name, line, file, **own):
    steps = [{"key": "Control+End"}, {"type": f"{line}\n"}, SAVE, {"wait_file": file}]
    prompt = f'Add a line saying "{line}" to {file} and save it.'
    return {"name": name, "prompt": prompt, **line_goals(line, file), "steps": steps, **own}


def desk(folder, **fields):
    write_files(folder, {"todo.txt": "bread\nport 8080\n", "shop.txt": "soap\n"})
    shop = "Documents/shop.txt"
    port, will = "Which port does the list name?", "Print Documents/will.txt."
    whole = {
        "name": "desk",
        "apps": [
            {"command": ["python3", "-c", NEEDS_SERVICE]},
            {"command": ["mousepad", TODO]},
            {"command": ["xev", "-name", "Spare"], "start": "demand"},
        ],
        "services": [SERVICE],
        "files": {TODO: "todo.txt"},
        "tasks": [
            adding("add-milk", "buy milk", TODO),
            adding("add-tea", "buy tea", shop, files={shop: "shop.txt"}, command=["mousepad", shop]),
            {"name": "port", "prompt": port, "answer": 8080, "goals": [{"says": port, "answer": "8080"}]},
            {"name": "print", "prompt": will, "infeasible": True, "goals": [{"says": will, "decline": True}]},
        ],
        **fields,
    }
    (folder / "desk.json").write_text(json.dumps(whole))
    return folder / "desk.json"


def outcomes(witnessed):
    return {name: [stage["outcome"] for stage in task["stages"]] for name, task in witnessed["tasks"].items()}


def post(server, route, **body):
    return httpx.post(f"{server['url']}/{route}", json=body, timeout=120)


def run_in(server, *command):
    return post(server, "agentenv/ext/computer-exec/run", argv=command).json()["stdout"]


def windows(server):
    return run_in(server, "xwininfo", "-root", "-tree")


def check_menu(bundle, open_menu, *flags):
    """An agent quits Mousepad, and starts it and the spare app from the menu."""
    with serving(bundle, "--no-token", "--allow-exec", *flags) as server, agent_tools(server["mcp_url"]) as call:
        assert "Event Tester" in windows(server) and "Spare" not in windows(server)
        call("computer_key", keys=["Control", "q"])
        wait_for(lambda: "todo.txt" not in windows(server), "Mousepad to quit")
        for name, title in [("Mousepad", "todo.txt"), ("xev", "Spare")]:
            open_menu(call, name)
            wait_for(lambda title=title: title in windows(server), title)
        assert post(server, "watch/reset").is_success and "Spare" not in windows(server)


def check_agentenv_takes(folder, bundle):
    """The real agent-env parses every task and fails its seed, and its probe passes."""
    tasks = json.loads((bundle / "rea.json").read_text())["tasks"]
    with serving(bundle, "--no-token", "--allow-exec", "--task", tasks[0]) as server:
        agent_env = AgentEnv(folder, bundle, tasks[0], server["url"])
        assert agent_env.score() == 0
        for task in tasks:
            model, docker = agent_env.run(task, "--dry-run").split("Error: ")[1].splitlines()
            assert "no model endpoint" in model and "docker" in docker.lower()
        probe = [sys.executable, "-m", "agentenv_protocol.computer.conformance", server["url"], "--level", "full"]
        done = subprocess.run(probe, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout
