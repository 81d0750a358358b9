"""Tasks that are recorded in LibreOffice and graded in a fresh computer."""

import json
from pathlib import Path

import httpx
import yaml

from clients import agent_tools, serving
from support import ROOT, rea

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


def test_an_agent_types_a_row_with_an_empty_cell_as_a_replay_does(tmp_path):
    calc = yaml.safe_load((ROOT / "captures/calc.yaml").read_bytes())
    files = {path: str(ROOT / "captures" / source) for path, source in calc["files"].items()}
    (file := tmp_path / "calc.json").write_text(json.dumps(calc | {"files": files, "tasks": calc["tasks"][1:]}))
    rea("capture", "--scenario", file, cwd=tmp_path)
    rea("draft", "captures/calc", "--no-experiments", cwd=tmp_path)
    rea("export", "captures/calc", cwd=tmp_path)
    with serving(tmp_path / "exported/calc", "--no-token") as server, agent_tools(server["mcp_url"]) as call:
        for step in calc["tasks"][1]["steps"]:
            if "key" in step:
                call("computer_key", keys=step["key"].split("+"))
            elif "type" in step:
                call("computer_type", text=step["type"])
        graded = httpx.post(f"{server['url']}/watch/grade", json={"task": "total-the-costs"}, timeout=120)
    assert graded.json()["passed"]
