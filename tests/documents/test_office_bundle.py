"""Tasks that are recorded in LibreOffice and graded in a fresh computer."""

import json
from pathlib import Path

from support import rea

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
