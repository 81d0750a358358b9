"""Reviewing drafted checks, in a real terminal and by flags."""

import shutil

import pytest
import yaml

from support import REA, ROOT, Terminal, rea, rea_json

IDS = ["transaction-greenleaf-market-added", "transaction-date-posted", "split-groceries-added"]
IDS += ["split-checking-account-added", "rest-of-household-kept"]


@pytest.fixture
def task(tmp_path):
    """A fresh draft, in a copy of the GnuCash capture."""
    capture = shutil.copytree(
        ROOT / "captures/gnucash", tmp_path / "capture", ignore=shutil.ignore_patterns("tasks", "experiments")
    )
    rea("draft", capture, "--no-experiments")
    return capture / "tasks/record-grocery-purchase.yaml"


def checks(task):
    return {check["id"]: check for check in yaml.safe_load(task.read_text())["checks"]}


def test_the_loop_can_be_left_and_resumed_and_an_edit_is_validated_at_once(tmp_path, task):
    # A stand-in for an editor: it misspells a field, then mends that and changes the date.
    editor = tmp_path / "editor"
    editor.write_text(
        '#!/bin/sh\nif grep -q pointr "$1"; then sed -i "s/pointr/pointer/; s/11-03/11-04/" "$1"\n'
        'else sed -i s/pointer/pointr/ "$1"; fi\n'
    )
    editor.chmod(0o755)
    with Terminal(tmp_path, [REA, "review", task], EDITOR=str(editor)) as terminal:
        card = terminal.expect("[q]uit")
        assert f"[1/5] {IDS[0]}" in card
        assert 'has exactly one transaction with description "Greenleaf Market"' in card
        assert "FAIL  seed" in card
        assert "pass  record-grocery-purchase  1" in card
        terminal.press("a")
        assert "2026-11-03 10:59" in terminal.expect("[q]uit")
        terminal.press("e")
        assert "did you mean `pointer`?" in terminal.expect("[e]dit again")
        terminal.press("e")
        assert "wrongly fails: record-grocery-purchase" in terminal.expect("[q]uit")
        terminal.press("s")
        terminal.expect("[3/5]")
        terminal.expect("[q]uit")
        terminal.press("d")
        terminal.expect("[4/5]")
        terminal.expect("[q]uit")
        terminal.press("q")
        assert "4 checks, 2 left to review" in terminal.expect("exited with 0")
    assert checks(task)[IDS[1]]["value"] == "2026-11-04"
    task.write_text(task.read_text().replace("11-04", "11-0"))

    with Terminal(tmp_path, [REA, "review", task]) as terminal:
        assert f"[1/2] {IDS[3]}" in terminal.expect("[q]uit")
        terminal.press("s")
        assert "It alone catches:\n    made up, without the transaction" in terminal.expect("[q]uit")
        terminal.press("A")
        assert "1 left to review" in terminal.expect("exited with 0")
    assert rea_json("export", task.parents[1], tmp_path / "out")["unreviewed"] == [f"record-grocery-purchase/{IDS[3]}"]


def test_flags_do_what_keys_do_and_drafting_again_loses_nothing(tmp_path, task):
    before = task.read_text()
    assert "--accept" in rea("review", task, code=2).stderr
    assert (
        f"did you mean `{IDS[1]}`"
        in rea("review", task, "--accept", IDS[0], "--discard", "transaction-date", code=2).stderr
    )
    assert "no checks" in rea("review", task, *[f"--discard={id}" for id in IDS], code=2).stderr
    assert task.read_text() == before
    assert [card["check"]["id"] for card in rea_json("review", task, "--list")["checks"]] == IDS

    mine = "  # The log is no proof.\n  - {id: mine, kind: file_absent, file: a.txt}  # Keep this.\n"
    task.write_text(
        "# Mine.\n"
        + before.replace("checks:\n", f"checks:\n{mine}")
        .replace("then save the book", "and save")
        .replace("=Groceries]", "=Groceries][>act:type=EXPENSE]")
    )
    assert rea_json("review", task, "--accept", IDS[0], "--discard", IDS[1])["unreviewed"] == IDS[2:]
    rea("review", task, "--edit", IDS[2], env={"EDITOR": "sed -i s/equals:/at_least:/", "PATH": "/usr/bin:/bin"})
    edited = checks(task)
    rea("draft", task.parents[1], "--no-experiments")
    assert checks(task) == edited
    assert checks(task)[IDS[2]]["at_least"] == 1
    assert all(
        words in task.read_text()
        for words in ("# Mine.", "# The log is no proof.", "# Keep this.", "and save", "=EXPENSE]")
    )
    assert rea_json("review", task, "--accept-all")["unreviewed"] == []
    assert "Nobody has reviewed" not in rea("export", task.parents[1], tmp_path / "out").stderr

    task.write_text("checks: [oops")
    rea("draft", task.parents[1], code=2)
    assert task.read_text() == "checks: [oops"
