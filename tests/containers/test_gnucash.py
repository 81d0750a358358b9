"""A capture that was made with no base, in its own distribution's image."""

import json
import shutil

from ships import lint, loaded, rewards, trials
from support import ROOT, rea_json

TASK = "record-grocery-purchase"


def test_the_oracle_earns_all_and_a_near_miss_and_doing_nothing_earn_nothing(tmp_path):
    capture, dataset = shutil.copytree(ROOT / "captures/gnucash", tmp_path / "capture"), tmp_path / "harbor/gnucash"
    with loaded(capture, tmp_path) as made:
        assert rea_json("export", capture, "--to", "harbor", cwd=tmp_path)["image"] == made["image"]
        lint(tmp_path, dataset)
        calls = shutil.copytree(dataset / TASK, dataset / "slip") / "solution/calls.jsonl"
        calls.write_text(calls.read_text().replace("63.48", "63.84"))
        results = trials(tmp_path, dataset, "oracle")
        assert rewards(results) == {TASK: 1, "slip": 0}
        goal = json.loads((results["slip"]["folder"] / "verifier/checks.json").read_text())[0]
        assert "split" in goal["found"] and "63.48" in goal["found"], "only the amount is wrong"
        assert rewards(trials(tmp_path, dataset, "nop", TASK)) == {TASK: 0}
