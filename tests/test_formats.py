"""What each release stored still runs in a real app. The fixtures in testdata/formats are never made again."""

import shutil

import httpx
import pytest

from clients import serving
from support import ROOT, rea, rea_json

FIRST = ROOT / "testdata/formats/1"


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(FIRST, tmp_path / "stored")


def test_a_scenario_is_recorded_and_passes_the_stored_task(stored):
    rea("capture", "--scenario", stored / "scenario.yaml", "--out", stored / "again")
    rea("check", stored / "capture/tasks/add-milk.yaml", f"{stored}/again@add-milk")


def test_a_bundle_with_its_results_is_witnessed(stored):
    stages = rea_json("witness", stored / "bundle")["tasks"]["add-milk"]["stages"]
    assert [stage["outcome"] for stage in stages] == ["fails", "passes", "fails", "fails"]


def test_a_scenario_a_capture_with_instances_and_a_bundle_of_format_2_open_whole(tmp_path):
    stored = shutil.copytree(ROOT / "testdata/formats/2", tmp_path / "stored")
    assert rea_json("export", stored / "capture", stored / "again", "--unreviewed")["instances"] == {
        "change-the-port": 2
    }
    assert rea_json("vary", stored / "capture", "-n", 2, "--unreviewed")["tried"] == 0
    rea("capture", "--scenario", stored / "scenario.yaml", "--out", stored / "recorded")
    rea("check", stored / "capture/tasks/change-the-port.yaml", f"{stored}/recorded@change-the-port")
    witnessed = rea_json("witness", stored / "bundle")["tasks"]
    assert {name: it["passed"] for name, it in witnessed.items()} == {"change-the-port": True, "port": True}


def test_a_scenario_of_format_3_alone_makes_an_environment_and_its_bundle_is_witnessed(tmp_path):
    stored = shutil.copytree(ROOT / "testdata/formats/3", tmp_path / "stored")
    assert rea_json("witness", stored / "bundle")["passed"]
    built = rea_json("build", stored / "scenario.yaml", "--no-experiments", "--strict", "--out", stored / "again")
    assert built["witness"]["passed"] and {it["status"] for it in built["drafts"]} == {"ready"}


def test_a_stored_chain_with_a_date_and_a_named_target_is_exported_and_witnessed(tmp_path):
    stored = shutil.copytree(ROOT / "testdata/formats/3-chain", tmp_path / "stored")
    assert rea_json("witness", stored / "bundle", "--task", "both")["passed"]
    assert "both" in rea_json("export", stored / "capture", stored / "again", "--to", "pool")["tasks"]


def test_a_stored_bundle_pays_for_no_reply_but_the_value():
    with serving(ROOT / "testdata/formats/2/bundle", "--no-token", "--task", "port") as server:

        def passes(answer):
            graded = httpx.post(f"{server['url']}/watch/grade", json={"task": "port", "answer": answer}, timeout=120)
            return graded.json()["passed"]

        assert [passes(it) for it in ("8080", "The port is 8080.", "Less than 8080")] == [True, True, False]
