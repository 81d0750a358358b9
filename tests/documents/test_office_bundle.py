"""Tasks that are recorded in LibreOffice and graded in a fresh computer."""

import base64
import json
from pathlib import Path

import httpx
import yaml

from clients import AgentEnv, serving
from support import ROOT, rea, unpacked

OFFICE = Path(__file__).with_name("office")
TASKS = ("chart", "slide", "pdf")


def test_tasks_that_only_the_newest_views_can_see_are_witnessed(tmp_path):
    rea("capture", "--scenario", OFFICE / "scenario.yaml", cwd=tmp_path)
    rea("export", "captures/office", *(f"--task={OFFICE / task}.yaml" for task in TASKS), cwd=tmp_path)
    bundle = tmp_path / "exported/office"
    assert "poppler-utils" in json.loads((bundle / "rea.json").read_text())["packages"]
    rea("witness", bundle)
    witnessed = json.loads((bundle / "results.json").read_text())["witness"]
    assert {task: it["passed"] for task, it in witnessed.items()} == dict.fromkeys(TASKS, True)


def test_a_document_that_is_only_read_may_be_saved_though_another_app_covers_it(tmp_path):
    book, files = "Documents/supplies.xlsx", yaml.safe_load((ROOT / "captures/calc.yaml").read_bytes())["files"]
    goal = {"says": "What do the mugs cost?", "answer": "12"}
    scenario = {
        "name": "ask",
        "files": {path: str(ROOT / "captures" / source) for path, source in files.items()},
        "apps": [{"command": ["soffice", book]}, {"command": ["mousepad"]}],
        "tasks": [{"name": "mugs", "prompt": goal["says"], "answer": "12", "goals": [goal]}],
    }
    (tmp_path / "ask.json").write_text(json.dumps(scenario))
    rea("capture", "--scenario", "ask.json", cwd=tmp_path)
    rea("draft", "captures/ask", cwd=tmp_path)
    seed, saved = (unpacked(tmp_path / "captures/ask", name) for name in ("seed", "mugs.auto.idle-2"))
    assert (saved / book).read_bytes() != (seed / book).read_bytes()
    rea("check", "captures/ask/tasks/mugs.yaml", saved, "--answer", "12", cwd=tmp_path)


def test_a_formula_is_tried_in_reas_computer_and_through_agentenvs_data_plane(tmp_path):
    scenario = yaml.safe_load((ROOT / "captures/calc.yaml").read_bytes())
    scenario["files"] = {path: str(ROOT / "captures" / source) for path, source in scenario["files"].items()}
    (task,) = (task for task in scenario["tasks"] if task["name"] == "total-the-costs")

    def typing(formula):
        return json.loads(json.dumps(task["steps"]).replace("=SUM(C2:C5)", formula))

    task |= {
        "near_misses": {"constant": typing("=SUM(162.75)")},
        "other_routes": {"halves": typing("=SUM(C2:C3)+C4+C5")},
    }
    (tmp_path / "calc.json").write_text(json.dumps(scenario | {"tasks": [task]}))
    rea("build", "calc.json", "--no-experiments", cwd=tmp_path)
    bundle, book = tmp_path / "exported/calc", "Documents/supplies.xlsx"
    assert "python3-uno" in json.loads((bundle / "rea.json").read_text())["packages"]
    (miss,) = json.loads((bundle / "results.json").read_text())["witness"][task["name"]]["stages"][2]["states"]
    (found,) = (check["found"] for check in miss["checks"] if not check["result"])
    assert "once its inputs are changed" in found

    with serving(bundle, "--no-token") as server:
        agent_env, scores = AgentEnv(tmp_path, bundle, task["name"], server["url"]), {}
        for take in ("halves", "constant"):
            (home,) = unpacked(tmp_path / "captures/calc", "seed").parent.glob(f"*{take}")
            content = {"bytes": base64.b64encode((home / book).read_bytes()).decode()}
            part = {"kind": "file", "file": content, "metadata": {"urn:agentenv:data-objects/v1": {"path": book}}}
            call = {"jsonrpc": "2.0", "id": 1, "method": "data/add", "params": {"parts": [part]}}
            assert "result" in httpx.post(f"{server['url']}/svc/calc/agentenv", json=call, timeout=120).json()
            scores[take] = agent_env.score()
    assert scores == {"halves": 1, "constant": 0}
