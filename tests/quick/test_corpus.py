"""Reviewed goals on states that real apps wrote. `tests/documents/test_formulas.py` has those that need LibreOffice."""

import shutil

import pytest
import yaml

from reviewed import RECALCULATED, TEXTS, UNFAIR, sign, task_file
from support import ROOT, rea


def test_every_task_has_goals_for_its_own_prompt(corpus):
    prompts = {task.name: (task / "task.txt").read_text().strip() for task in corpus.iterdir()}
    assert {name: yaml.safe_load(text)["prompt"] for name, text in TEXTS.items()} == prompts


@pytest.mark.parametrize("name", sorted(TEXTS.keys() - {*RECALCULATED, *UNFAIR}))
def test_reviewed_goals_judge_every_state_rightly(corpus, tmp_path, name):
    review = sign(task_file(name, corpus / name, tmp_path))
    assert (review["status"], review["open"], review["misjudged"]) == ("ready", [], [])


@pytest.mark.parametrize("name", UNFAIR)
def test_a_prompt_that_cannot_be_graded_stays_open(corpus, tmp_path, name):
    assert (ROOT / f"testdata/corpus/reports/{name}.tar.gz").exists()
    review = sign(task_file(name, corpus / name, tmp_path))
    assert review["status"] == "open"
    assert yaml.safe_load(TEXTS[name])["unfair"] in " ".join(review["open"])


@pytest.mark.parametrize(("state", "label"), [("pass-1", "fail-mislabelled"), ("fail-junk-row", "pass-mislabelled")])
def test_signing_looks_at_each_labelled_state(corpus, tmp_path, state, label):
    states = shutil.copytree(corpus / "either-order-csv", tmp_path / "states")
    (states / state).rename(states / label)
    review = sign(task_file("either-order-csv", states, tmp_path))
    assert review["status"] == "open"
    assert label in str(review["misjudged"])


def test_a_failure_names_the_address_what_was_wanted_and_what_was_found(corpus, tmp_path):
    states = corpus / "gnucash-grocery"
    task = task_file("gnucash-grocery", states, tmp_path)
    missed = rea("check", task, states / "fail-amount", code=1).stdout
    assert all(words in missed for words in ("transaction[description=Greenleaf Market]", "63.48", "6384/100"))
    damaged = rea("check", task, states / "fail-damaged-corner-grocer", code=1).stdout
    assert 'wanted "5275/100", found "2575/100"' in damaged


def test_a_mistake_names_its_line_and_the_nearest_word(corpus, tmp_path):
    states = corpus / "sqlitebrowser-row"
    task = task_file("sqlitebrowser-row", states, tmp_path)
    lines = task.read_text().replace("author:", "autor:").splitlines()
    task.write_text("\n".join(lines))
    number = next(at for at, line in enumerate(lines, 1) if "autor:" in line)
    said = rea("check", task, states / "done", code=2).stderr
    assert f"line {number}" in said or f".yaml:{number}" in said
    assert "did you mean `author`" in said
