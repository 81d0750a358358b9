"""What each release stored still opens whole. The fixtures in testdata/formats are never made again."""

import json
import re
import shutil

import httpx
import pytest
import yaml

from clients import serving
from engines import home_of
from rea_checks.grade import grade_home
from support import ROOT, rea, rea_json

FIRST = ROOT / "testdata/formats/1"
#: For each task of the corpus and each of its states, the checks that failed.
VERDICTS = json.loads((FIRST / "verdicts.json").read_text())


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FIRST, tmp_path / "stored")


def test_a_capture_and_its_task_open_grade_and_export(stored):
    shown = rea_json("show", stored / "capture")
    assert shown["evidence"] == (stored / "capture/evidence-id").read_text().strip()
    names = [checkpoint["name"] for checkpoint in shown["checkpoints"]]
    assert names == ["before", "seed", "add-milk", "add-milk.silk"]
    assert shown["experiments"]["add-milk"]["checkpoints"][2]["name"] == "add-milk.auto.replay"
    task = stored / "capture/tasks/add-milk.yaml"
    for checkpoint, code in {"seed": 1, "add-milk": 0, "add-milk.silk": 1, "add-milk.auto.replay": 0}.items():
        rea("check", task, f"{stored}/capture@{checkpoint}", code=code)
    assert rea_json("export", stored / "capture", stored / "again")["tasks"] == ["add-milk"]


@pytest.mark.parametrize("name", VERDICTS)
def test_a_drafted_task_keeps_every_verdict(corpus, name):
    file = FIRST / f"tasks/{name}.yaml"
    task = yaml.safe_load(file.read_text())
    for state, failed in VERDICTS[name].items():
        ours = rea_json("check", file, corpus / name / state, code=int(bool(failed)))["checks"]
        theirs = grade_home(task, home_of(corpus / name / state, version=1))
        assert [check["id"] for check in ours if not check["passed"]] == failed, state
        assert [check["id"] for check in theirs if not check["result"]] == failed, state


def test_a_scenario_is_recorded_and_passes_the_stored_task(stored):
    rea("capture", "--scenario", stored / "scenario.yaml", "--out", stored / "again")
    rea("check", stored / "capture/tasks/add-milk.yaml", f"{stored}/again@add-milk")


def test_a_bundle_with_its_results_is_witnessed(stored):
    stages = rea_json("witness", stored / "bundle")["tasks"]["add-milk"]["stages"]
    assert [stage["outcome"] for stage in stages] == ["fails", "passes", "fails", "fails"]


@pytest.mark.parametrize(
    ("file", "command"),
    [
        ("capture/manifest.json", "show capture"),
        ("capture/experiments/add-milk/manifest.json", "show capture"),
        ("capture/tasks/add-milk.yaml", "check capture/tasks/add-milk.yaml capture@seed"),
        ("scenario.yaml", "capture --scenario scenario.yaml"),
        ("bundle/rea.json", "serve bundle --port 0"),
        ("bundle/results.json", "witness bundle"),
        ("bundle/witness/add-milk.yaml", "witness bundle"),
    ],
)
def test_a_newer_format_is_refused_by_name(stored, file, command):
    newer, count = re.subn('(format"?: )1', r"\g<1>9", (stored / file).read_text(), count=1)
    (stored / file).write_text(newer)
    said = rea(*command.split(), cwd=stored, code=2).stderr
    assert count and file in said and "has format 9, and this rea reads format" in said and "upgrade rea" in said


def test_a_task_of_format_2_keeps_its_verdicts(corpus):
    task, states = ROOT / "testdata/formats/2/task.yaml", corpus / "impress-slides-ferry"
    assert [rea("check", task, states / state, code=None).returncode for state in ("seed", "done")] == [1, 0]


def test_a_scenario_a_capture_with_instances_and_a_bundle_of_format_2_open_whole(tmp_path):
    stored = shutil.copytree(ROOT / "testdata/formats/2", tmp_path / "stored")
    assert rea_json("export", stored / "capture", stored / "again")["instances"] == {"change-the-port": 2}
    assert rea_json("vary", stored / "capture", "-n", 2)["tried"] == 0
    rea("capture", "--scenario", stored / "scenario.yaml", "--out", stored / "recorded")
    rea("check", stored / "capture/tasks/change-the-port.yaml", f"{stored}/recorded@change-the-port")
    witnessed = rea_json("witness", stored / "bundle")["tasks"]
    assert {name: it["passed"] for name, it in witnessed.items()} == {"change-the-port": True, "port": True}


def test_a_stored_bundle_pays_for_no_reply_but_the_value():
    with serving(ROOT / "testdata/formats/2/bundle", "--no-token", "--task", "port") as server:

        def passes(answer):
            graded = httpx.post(f"{server['url']}/watch/grade", json={"task": "port", "answer": answer}, timeout=120)
            return graded.json()["passed"]

        assert [passes(it) for it in ("8080", "The port is 8080.", "Less than 8080")] == [True, True, False]
