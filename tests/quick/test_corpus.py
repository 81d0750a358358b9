"""`rea draft`, `check` and `diff` on states that real apps wrote. The drafter's own tests judge every draft."""

import json
import re
import subprocess

import pytest

from support import CORPUS_TASKS, REA, rea, rea_json


def draft(folder, out, *more, code=0):
    states = ("--seed", folder / "seed", "--done", folder / "done")
    return rea("draft", *states, "--prompt", (folder / "task.txt").read_text().strip(), "--out", out, *more, code=code)


def test_an_open_draft_exits_1_only_if_strict_and_until_it_is_answered(corpus, tmp_path):
    folder, task = corpus / "mousepad-prefs", tmp_path / "task.yaml"
    drafted = json.loads(draft(folder, task, "--json").stdout)["drafts"][0]
    assert (drafted["status"], [it["id"] for it in drafted["questions"]]) == ("open", ["no-other-switch"])
    assert {(it["fate"], it["rule"]) for it in drafted["ledger"] if "word-wrap" in it["change"]} == {
        ("required", "named")
    }
    assert "required in .config/dconf/user\n  named" in draft(folder, task, "--strict", "--explain", code=1).stdout
    assert "it takes yes or no" in rea("review", task, "--answer", "no-other-switch=maybe", code=2).stderr
    assert rea_json("review", task, "--answer", "no-other-switch=no")["questions"] == []
    assert "It is ready" in draft(folder, task, "--strict").stdout
    assert "no-other-switch" not in [check["id"] for check in rea_json("check", task, folder / "done")["checks"]]


@pytest.mark.parametrize("name", CORPUS_TASKS)
def test_a_draft_agrees_with_every_state_that_it_is_given(corpus, tmp_path, name):
    labels = {"pass": "--right", "fail": "--wrong"}
    states = [word for state in (corpus / name).glob("*-*") for word in (labels[state.name[:4]], state)]
    draft(corpus / name, tmp_path / "task.yaml", *states, "--idle", corpus / name / "seed")
    for label, state in zip(states[::2], states[1::2], strict=True):
        rea("check", tmp_path / "task.yaml", state, code=int(label == "--wrong"))


def test_a_mislabelled_state_is_named(corpus, tmp_path):
    folder = corpus / "gnucash-grocery"
    assert "pass-1 should fail" in draft(folder, tmp_path / "a.yaml", "--wrong", folder / "pass-1", code=1).stderr
    assert "fail-amount fails" in draft(folder, tmp_path / "b.yaml", "--right", folder / "fail-amount", code=1).stderr
    states = ("--seed", folder / "seed", "--done", folder / "fail-not-saved")
    assert "only by churn" in rea("draft", *states, "--prompt", "Buy.", "--out", tmp_path / "c.yaml", code=1).stderr
    assert not (tmp_path / "c.yaml").exists()


def test_the_gnucash_draft_is_in_a_persons_terms(corpus, tmp_path):
    folder, task = corpus / "gnucash-grocery", tmp_path / "task.yaml"
    assert draft(folder, task).stderr == ""
    text = task.read_text()
    assert all(
        words in text for words in ("Groceries", "Checking Account", "near: 63.48", "near: -63.48", "2026-11-03")
    )
    assert not re.search("entered|2026-12", text)
    assert 'split:value "6384/100"' in rea("check", task, folder / "fail-amount", code=1).stdout
    assert "Corner Grocer" in rea("check", task, folder / "fail-damaged-corner-grocer", code=1).stdout


def test_the_designs_example_checks_run_unchanged(corpus, tmp_path):
    layer = "/entries/[name=stack.xml]/view/root/children/[name=stack]/children/[name=layer][@name=Crescent Moon]"
    renamed = {
        "kind": "value_equals",
        "file": "Documents/sunny-day.ora",
        "value": "Crescent Moon",
        "pointer": f"{layer}/attributes/name",
    }
    once = {
        "kind": "member_count",
        "file": "Documents/household.gnucash",
        "equals": 1,
        "pointer": "/root/children/[name=gnc:book]/children",
    }
    once["matching"] = "[name=gnc:transaction][>trn:description=Greenleaf Market]"
    for name, check, miss in (("mypaint-rename", renamed, "fail-wrong-name"), ("gnucash-grocery", once, "fail-twice")):
        (tmp_path / "task.json").write_text(json.dumps({"name": "t", "prompt": "p", "checks": [{"id": "c", **check}]}))
        for state, code in (("seed", 1), ("done", 0), (miss, 1)):
            rea("check", tmp_path / "task.json", corpus / name / state, code=code)


def test_a_diff_gives_the_task_first_with_names_and_folds_churn(corpus):
    states = (corpus / "gnucash-grocery/seed", corpus / "gnucash-grocery/done")
    lines = rea("diff", *states).stdout.splitlines()
    assert lines[:2] == ["The task", "  Documents/household.gnucash"]
    assert 'account "Groceries", quantity 63.48, account "Checking Account", quantity -63.48' in "".join(lines[2:4])
    assert lines[-1].startswith("Churn, folded away: backups (1)")
    assert not re.search(r"[0-9a-f]{32}|\.log", "\n".join(lines))
    assert ".log\n    created (logs)" in rea("diff", "--all", *states).stdout
    assert rea("diff", states[0], states[0]).stdout == "Nothing changed.\n"


def test_output_into_a_closed_pipe_is_quiet(corpus):
    with subprocess.Popen(
        [REA, "view", corpus / "gnucash-grocery/seed/Documents/household.gnucash"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as running:
        running.stdout.close()
        assert (running.stderr.read(), running.wait()) == (b"", 0)
