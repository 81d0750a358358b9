"""What export writes and refuses, for captures that are recorded in a real app."""

import ast
import base64
import json
import os
import subprocess
import tomllib
from pathlib import Path

import httpx
import pytest
import yaml

from clients import AgentEnv, serving
from support import REA, TODO, line_goals, rea, rea_json, scenario, write_files

AWKWARD = "\"\"\" ''' \\n \\ $(touch x) `id` {{ 7*7 }} {% raw %} <b>|</b> é\u2028😀"


@pytest.fixture(scope="module")
def takes(tmp_path_factory):
    """A capture with a near miss and a second right take."""

    def typed(*steps):
        return [*steps, {"key": "Control+s"}, {"wait_file": TODO}]

    folder, end = tmp_path_factory.mktemp("takes"), {"key": "Control+End"}
    task = {"name": "add-milk", "prompt": 'Add a line saying "buy milk".', **line_goals("buy milk")}
    task["steps"] = typed(end, {"type": "buy milk\n"})
    task["near_misses"] = {"silk": typed(end, {"type": "buy silk\n"})}
    task["other_routes"] = {"on-top": typed({"type": "buy milk\n"})}
    rea("capture", "--scenario", scenario(folder, tasks=[task]), "--out", folder / "capture")
    return folder / "capture"


@pytest.mark.parametrize(
    ("check", "take"),
    [
        ({"kind": "text_contains", "pointer": "/lines", "value": "ilk"}, "silk"),
        ({"kind": "value_equals", "pointer": "/lines/1", "value": "buy milk"}, "on-top"),
    ],
)
def test_a_near_miss_that_passes_or_a_right_take_that_fails_is_refused(takes, tmp_path, check, take):
    task = {"format": 2, "name": "add-milk", "prompt": "Add milk.", "checks": [{"id": "a", "file": TODO, **check}]}
    (tmp_path / "task.json").write_text(json.dumps(task))
    assert take in rea("export", takes, tmp_path / "out", "--task", tmp_path / "task.json", code=1).stderr
    assert not (tmp_path / "out").exists()


def put(server, route, path, text):
    """Writes a file through a data plane: the app's, or the computer's for a path that the app does not own."""
    metadata = {"urn:agentenv:data-objects/v1": {"path": path}}
    part = {"kind": "file", "file": {"bytes": base64.b64encode(text.encode()).decode()}, "metadata": metadata}
    call = {"jsonrpc": "2.0", "id": 1, "method": "data/add", "params": {"parts": [part]}}
    assert "result" in httpx.post(f"{server['url']}{route}", json=call, timeout=120).json()


def failures(server):
    graded = httpx.post(f"{server['url']}/watch/grade", json={"task": "add-milk"}, timeout=120).json()
    return {check["id"]: check["found"] for check in graded["checks"] if not check["result"]}


def test_a_file_saved_outside_the_owned_paths_breaks_the_guard_under_rea_and_in_agentenv(takes, tmp_path):
    rea("export", takes, tmp_path / "out")
    with serving(tmp_path / "out", "--no-token") as server:
        agent_env = AgentEnv(tmp_path, tmp_path / "out", "add-milk", server["url"])
        put(server, "/svc/notes/agentenv", TODO, "bread\nbuy milk\n")
        assert failures(server) == {} and agent_env.score() == 1
        put(server, "/agentenv", "copy.txt", "bread\n")
        assert failures(server) == {"nothing-else": "copy.txt is new"} and agent_env.score() == 0


def test_a_goal_in_python_ships_only_by_name_and_an_error_in_it_fails_the_attempt(takes, tmp_path):
    # It raises on the seed, which has one line.
    source = f"""def check(seed, done, attempt):
    first, second = attempt[{TODO!r}].text.splitlines()
    return {{first, second}} == set(done[{TODO!r}].text.splitlines())
"""
    goal = {"id": "milk", "says": "Add milk.", "file": TODO, "answers_for": [TODO], "python": source}
    task = {"format": 3, "name": "add-milk", "prompt": "Add milk.", "goals": [goal], "signed": True}
    (tmp_path / "task.json").write_text(json.dumps(task))
    export = ("export", takes, tmp_path / "out", "--task", tmp_path / "task.json")
    assert "--allow-python add-milk" in rea(*export, "--allow-python", "another", code=1).stderr
    rea(*export, "--allow-python", "add-milk")
    assert [file for file in (tmp_path / "out/envs").rglob("*.py") if "def check(seed" in file.read_text()] == []
    with serving(tmp_path / "out", "--no-token") as server:
        assert "ValueError" in failures(server)["milk"]
        put(server, "/svc/notes/agentenv", TODO, "bread\nbuy milk\n")
        assert failures(server) == {}
        assert AgentEnv(tmp_path, tmp_path / "out", "add-milk", server["url"]).score() == 1


def test_a_dataset_is_written_into_a_mounted_volume(takes, tmp_path):
    (volume := tmp_path / "volume").mkdir()
    export = [REA, "export", takes, volume, "--to", "trajectories"]
    own_mounts = ["unshare", "--mount", *(["--map-current-user", "--keep-caps"] if os.geteuid() else [])]
    mounted = [*own_mounts, "sh", "-c", 'mount --bind "$0" "$0" && exec "$@"', volume]
    subprocess.run([*mounted, *export], check=True)
    assert (volume / "add-milk/trajectory.json").exists()


def test_a_persons_text_stays_text_and_a_risk_in_the_seed_ships_only_by_name(tmp_path):
    name = 'Documents/it\'s $(a) "b" {{c}}.txt'
    write_files(tmp_path, {"answer.txt": "bread\nbuy milk\n", "login.ini": "[a]\npassword=hunter2hunter2\n"})
    files = {
        TODO: "todo.txt",
        name: "answer.txt",
        "Documents/login.ini": "login.ini",
        ".config/other/a.ini": "login.ini",
    }
    rea(
        "capture",
        "--scenario",
        scenario(tmp_path, goals=False, command=["sh", "-c", f"exec mousepad {TODO}", AWKWARD], files=files),
        cwd=tmp_path,
    )
    checks = [{"id": AWKWARD, "description": AWKWARD, "kind": "lines_present", "file": TODO, "lines": ["buy milk"]}]
    checks += [{"id": "none", "kind": "lines_absent", "file": name, "lines": [AWKWARD]}]
    (tmp_path / "task.json").write_text(json.dumps({"name": "add-milk", "prompt": AWKWARD, "checks": checks}))
    export = ("export", "captures/notes", "--task", "task.json")
    said = rea(*export, cwd=tmp_path, code=2).stderr
    assert f"{name} is a copy of the answer" in said and "login.ini may hold a secret" in said
    assert "hunter2" not in said and not (tmp_path / "exported/notes").exists()
    safe = [f"--safe-to-ship={it}" for it in (name, "Documents/login.ini", ".config/other/a.ini")]
    warnings = "\n".join(rea_json(*export, *safe, cwd=tmp_path)["warnings"])
    assert "never opened .config/other/a.ini" in warnings

    def constant(file, name):
        assigned = (node for node in ast.parse(file.read_text()).body if isinstance(node, ast.Assign | ast.AnnAssign))
        return next(ast.literal_eval(node.value) for node in assigned if ast.unparse(node).startswith(name))

    bundle = tmp_path / "exported/notes"
    assert json.loads((bundle / "tasks/add-milk.json").read_text())[4]["prompt"].startswith(AWKWARD)
    assert constant(bundle / "artifacts/add-milk-check/verify.py", "TASK")["checks"] == checks
    assert constant(bundle / "envs/notes/notes_app.py", "COMMAND")[-1] == AWKWARD
    assert (bundle / "envs/notes/seed" / name).read_text() == "bread\nbuy milk\n"
    assert tomllib.loads((bundle / "evals/notes.toml").read_text()) == {"tasks": ["add-milk"]}
    assert "mousepad" in yaml.safe_load((bundle / "envs/notes/SKILL.md").read_text().split("---")[1])["description"]
    readme = (bundle / "README.md").read_text()
    assert "<b>" not in readme
    assert r"\`id\` {{ 7\*7 }} {% raw %} &lt;b&gt;\|" in readme


def test_grading_waits_longer_where_the_capture_saw_a_late_write(tmp_path):
    late = f"until grep -q milk {TODO}; do sleep 0.05; done; sleep 4; echo buy milk > late.txt"
    steps = [{"type": "buy milk"}, {"key": "Control+s"}, {"wait_file": "late.txt"}]
    command = ["sh", "-c", f"[ -e started ] && ({late}) & touch started; exec mousepad {TODO}"]
    goal = {"says": "Buy milk.", "add": "file", "with": {"path": "late.txt"}}
    task = {"name": "add-milk", "prompt": "Buy milk.", "goals": [goal], "may_change": [TODO], "steps": steps}
    rea("build", scenario(tmp_path, command=command, tasks=[task]), "--no-experiments", cwd=tmp_path)
    verifier = {}
    exec(Path(tmp_path, "exported/notes/artifacts/add-milk-check/verify.py").read_text(), verifier)
    assert verifier["SETTINGS"]["quiet_s"] >= 6
    assert verifier["SETTINGS"]["give_up_s"] == verifier["SETTINGS"]["quiet_s"] * 5
