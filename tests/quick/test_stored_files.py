"""What each release stored still opens whole. The fixtures in testdata/formats are never made again."""

import json
import re
import shutil

import pytest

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
    assert rea_json("export", stored / "capture", stored / "again", "--unreviewed")["tasks"] == ["add-milk"]


@pytest.mark.parametrize("name", VERDICTS)
def test_a_drafted_task_keeps_every_verdict(corpus, name):
    file = FIRST / f"tasks/{name}.yaml"
    for state, failed in VERDICTS[name].items():
        ours = rea_json("check", file, corpus / name / state, code=int(bool(failed)))["checks"]
        assert [check["id"] for check in ours if not check["passed"]] == failed, state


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


def test_a_capture_of_format_3_keeps_its_verdicts_and_its_signatures(tmp_path):
    stored = shutil.copytree(ROOT / "testdata/formats/3", tmp_path / "stored")
    for name, verdicts in json.loads((stored / "verdicts.json").read_text()).items():
        task = stored / f"capture/tasks/{name}.yaml"
        for checkpoint, failed in verdicts.items():
            ours = rea_json("check", task, f"{stored}/capture@{checkpoint}", code=int(bool(failed)))["checks"]
            assert [check["id"] for check in ours if not check["passed"]] == failed, checkpoint
    assert rea_json("export", stored / "capture", stored / "again", "--strict")["unreviewed"] == []
