"""Reviewing drafted checks, in a real terminal and by flags."""

import shutil

import pytest
import yaml

from support import REA, ROOT, Terminal, rea, rea_json, write_files

IDS = ["fee-of-omar", "add-hana", "keep-club-json", "keep-rules-txt"]
QUESTION = "active-of-ines"
SEED = '[{"name": "Ines", "active": true, "fee": 10}, {"name": "Omar", "active": true, "fee": 20}]'
DONE = SEED.replace("true", "false", 1).replace("20}", '25}, {"name": "Hana", "fee": 40}')
PROMPT = "Suspend Ines, raise Omar to 25, and add Hana at 40."


@pytest.fixture
def club(tmp_path):
    """A fresh draft with one question, and the flags that name its states."""
    for state, text in (("seed", SEED), ("done", DONE)):
        write_files(tmp_path / state, {"club.json": text, "rules.txt": "Be kind.\n"})
    states = ("--seed", tmp_path / "seed", "--done", tmp_path / "done")
    rea("draft", *states, "--prompt", PROMPT, "--out", tmp_path / "task.yaml")
    return tmp_path / "task.yaml", states


def checks(task):
    return {check["id"]: check for check in yaml.safe_load(task.read_text())["checks"]}


def test_the_loop_can_be_left_and_resumed_and_an_edit_is_validated_at_once(tmp_path, club):
    task, states = club
    # A stand-in for an editor: it misspells a field, then mends that and changes the fee.
    editor = tmp_path / "editor"
    editor.write_text(
        '#!/bin/sh\nif grep -q fnid "$1"; then sed -i "s/fnid/find/; s/fee: 40/fee: 41/" "$1"\n'
        'else sed -i s/find:/fnid:/ "$1"; fi\n'
    )
    editor.chmod(0o755)
    with Terminal(tmp_path, [REA, "review", task, *states], EDITOR=str(editor)) as terminal:
        assert f"[1/1] {QUESTION}: Is this a part of the task?" in terminal.expect("[y]es  [n]o  [s]kip  [q]uit")
        terminal.press("n")
        card = terminal.expect("[q]uit")
        assert f"[1/4] {IDS[0]}" in card and 'the fee of the item "Omar": 20 → 25' in card
        assert "FAIL" in card and "fee is 20, not 25" in card
        assert "It alone catches:\n    " in card and "made up, all but this: " in card
        terminal.press("a")
        assert '"Hana"' in terminal.expect("[q]uit")
        terminal.press("e")
        assert "unknown field `fnid`" in terminal.expect("[e]dit again")
        terminal.press("e")
        assert "wrongly fails" in terminal.expect("[q]uit")
        terminal.press("s")
        assert f"[3/4] {IDS[2]}" in terminal.expect("[q]uit")
        terminal.press("q")
        assert "4 checks, 2 left to review" in terminal.expect("exited with 0")
    assert checks(task)[IDS[1]]["find"]["holds"][0]["has"]["fee"] == 41

    with Terminal(tmp_path, [REA, "review", task]) as terminal:
        assert f"[1/2] {IDS[2]}" in terminal.expect("[q]uit")
        terminal.press("d")
        terminal.expect("[2/2]")
        terminal.expect("[q]uit")
        terminal.press("A")
        assert "3 checks, 0 left to review" in terminal.expect("exited with 0")


def test_flags_do_what_keys_do_and_drafting_again_loses_nothing(club):
    task, states = club
    before = task.read_text()
    assert "--accept" in rea("review", task, code=2).stderr
    assert (
        f"did you mean `{IDS[1]}`" in rea("review", task, "--accept", IDS[0], "--discard", "add-hanna", code=2).stderr
    )
    assert "no checks" in rea("review", task, *[f"--discard={id}" for id in [*IDS, QUESTION]], code=2).stderr
    assert "a choice" in rea("review", task, "--answer", QUESTION, code=2).stderr
    assert task.read_text() == before
    listed = rea_json("review", task, "--list")
    assert {card["check"]["id"] for card in listed["checks"]} == {*IDS, QUESTION}
    assert [(it["id"], it["choices"], it["guess"]) for it in listed["questions"]] == [(QUESTION, ["yes", "no"], "yes")]

    mine = "  # The log is no proof.\n  - {id: mine, kind: file_absent, file: a.txt}  # Keep this.\n"
    task.write_text("# Mine.\n" + before.replace("\nchecks:\n", f"\nchecks:\n{mine}"))
    decided = ("--accept", IDS[0], "--discard", IDS[1], "--answer", f"{QUESTION}=no")
    assert rea_json("review", task, *decided)["unreviewed"] == IDS[2:]
    rea("review", task, "--edit", IDS[3], env={"EDITOR": "sed -i s/content/wording/", "PATH": "/usr/bin:/bin"})
    edited = checks(task)
    rea("draft", *states, "--prompt", PROMPT, "--out", task, "--strict")
    assert checks(task) == edited and "wording" in edited[IDS[3]]["description"]
    assert all(words in task.read_text() for words in ("# Mine.", "# The log is no proof.", "# Keep this."))
    assert rea_json("review", task, "--accept-all")["unreviewed"] == []

    task.write_text("checks: [oops")
    rea("draft", *states, "--prompt", PROMPT, "--out", task, code=2)
    assert task.read_text() == "checks: [oops"


def test_export_names_what_nobody_has_reviewed_or_answered(tmp_path):
    ignore = shutil.ignore_patterns("tasks", "experiments")
    capture = shutil.copytree(ROOT / "captures/mypaint", tmp_path / "capture", ignore=ignore)
    (drafted,) = rea_json("draft", capture, "--no-experiments")["drafts"]
    name, task, (question,) = drafted["task"]["name"], drafted["file"], drafted["questions"]
    exported = rea_json("export", capture, tmp_path / "out", "--strict", code=1)
    assert exported["questions"] == [f"{name}/{question['id']}"]
    assert exported["unreviewed"] == [f"{name}/{check['id']}" for check in drafted["task"]["checks"]]
    rea("review", task, "--answer", f"{question['id']}=no", "--accept-all")
    said = rea("export", capture, tmp_path / "out", "--force", "--strict").stderr
    assert "Nobody has reviewed" not in said and "questions" not in said
