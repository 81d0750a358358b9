"""Reviewing a task: in a real terminal, by flags, and by a command. Each reviewer here is a stand-in for a model."""

import json
import shutil

import pytest
import yaml

from support import REA, ROOT, Terminal, alive, rea, rea_json, wait_for, write_files

JOBS = "Job,Hours\nOil the gate,2\nPaint the shed,6\n"
NEW = "Sweep the yard,3\n"
HOMES = {"seed": JOBS, "done": JOBS + NEW, "between": JOBS.replace("Paint", f"{NEW}Paint")}
PROMPT = 'Add the job "Sweep the yard", which takes 3 hours, to jobs.csv. Save it.'
BY_HAND = f"""\
# Mine.
format: 3
prompt: {PROMPT}
states: task.states
file: jobs.csv
goals:
  - {{says: Add the job, add: row, with: {{A: Sweep the yard, B: 3}}, place: any}}  # Anywhere.
context: [Save it.]
"""


def draft(folder, prompt=PROMPT, done="done", **options):
    return rea(
        "draft", "--seed", "seed", "--done", done, "--prompt", prompt, "--out", "task.yaml", cwd=folder, **options
    )


@pytest.fixture(scope="module")
def drafted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("drafted")
    for name, text in HOMES.items():
        write_files(folder / name, {"jobs.csv": text})
    draft(folder)
    return folder


@pytest.fixture
def task(drafted, tmp_path):
    """A fresh proposal, with its homes beside it."""
    return shutil.copytree(drafted, tmp_path, dirs_exist_ok=True) / "task.yaml"


def written(task):
    return yaml.safe_load(task.read_text())


def guesses(task):
    return {question["id"]: "guess" for question in written(task)["questions"] if question["id"] != "fair"}


def passes(task, home):
    return rea_json("check", task, task.with_name(home), code=None)["passed"]


def replying(task, *replies):
    """A command that keeps each request, and gives `replies` in turn."""
    for number, reply in enumerate(replies):
        task.with_name(f"reply-{number}").write_text(reply if isinstance(reply, str) else json.dumps(reply))
    return f"cd {task.parent}; n=$(ls | grep -c ^request-); cat > request-$n; cat reply-$n"


def test_a_script_reads_the_sheet_answers_and_signs(task):
    before = task.read_text()
    assert "--list" in rea("review", task, code=2).stderr
    sheet = rea_json("review", task, "--list")
    assert sheet["status"] == "open" and {"place", "fair"} <= {question["id"] for question in sheet["questions"]}
    assert [(bool(it["goals"]), it["is_context"]) for it in sheet["sentences"]] == [(True, False), (False, True)]
    assert {"undone", "slip", "damage"} <= {finding["group"] for finding in sheet["audit"]}
    assert "`place`" in rea("review", task, "--answer", "plaec=1", code=2).stderr
    assert "does not answer" in rea("review", task, "--answer", "place=9", "--answer", "fair=yes", code=2).stderr
    assert "twice" in rea("review", task, "--answer", "place=1", "--answer", "place=none", code=2).stderr
    assert "the question `fair` has no answer" in rea_json("review", task, "--sign", code=1)["open"]
    assert task.read_text() == before and passes(task, "between")

    answers = [f"--answer={own}={choice}" for own, choice in (guesses(task) | {"place": "1", "fair": "yes"}).items()]
    assert rea_json("review", task, *answers, "--sign")["status"] == "ready"
    assert passes(task, "done") and not passes(task, "between") and "questions" not in written(task)
    rea("review", task, "--afresh")
    assert task.read_text() == before and "signed: true" in task.with_name(".task.yaml.old").read_text()


def test_a_person_answers_leaves_comes_back_edits_and_signs(task):
    for own in guesses(task).keys() - {"place"}:
        rea("review", task, "--answer", f"{own}=guess")
    # A stand-in for an editor: it misspells a key, and then mends that and frees the place again.
    editor = task.with_name("editor")
    editor.write_text(
        '#!/bin/sh\nif grep -q plaec "$1"; then sed -i "s/plaec: .*/place: any/" "$1"\n'
        'else sed -i s/place:/plaec:/ "$1"; fi\n'
    )
    editor.chmod(0o755)
    with Terminal(task.parent, [REA, "review", task]) as terminal:
        shown = terminal.expect("[q]uit")
        assert "Save it.\n    context" in shown and "[1/2] place" in shown
        terminal.press("y" if "[y]es" in shown else "1\r")
        assert "fairly" in terminal.expect("[q]uit")
        terminal.press("q")
        terminal.expect("exited with 0")
    assert not passes(task, "between")
    with Terminal(task.parent, [REA, "review", task], EDITOR=str(editor)) as terminal:
        assert "[1/1] fair" in terminal.expect("[q]uit")
        terminal.press("y")
        assert "The audit" in terminal.expect("[s]ign")
        terminal.press("e")
        assert "`place`" in terminal.expect("[e]dit again")
        terminal.press("e")
        terminal.expect("[s]ign")
        terminal.press("s")
        assert "signed and ready" in terminal.expect("exited with 0")
    assert passes(task, "between")


def test_signing_leaves_an_authors_text_alone_and_so_does_drafting(task):
    task.write_text(BY_HAND)
    assert "graded fairly" in rea("review", task, "--list").stdout
    rea("review", task, "--sign")
    write_files(task.with_name("task.states") / "pass-between", {"jobs.csv": HOMES["between"]})
    assert "left as it was" in draft(task.parent).stdout
    assert task.read_text() == f"{BY_HAND}signed: true\n"
    assert "pass-between" in [trial["state"] for trial in rea_json("review", task, "--list")["trials"]]

    draft(task.parent, done="between")
    assert "signed" not in written(task), "what was signed was another demonstration"
    task.write_text("goals: [oops")
    draft(task.parent, code=2)
    assert task.read_text() == "goals: [oops"


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("context: [Save it.]", "", "quotes any of: Save it."),
        ("context:", "examples: [{expect: fail, state: between}]\ncontext:", "example 1 should fail, and passes"),
        ("context:", "unfair: It is a matter of taste.\ncontext:", "cannot be graded fairly"),
        ("add: row, with: {A: Sweep the yard, B: 3}, place: any", "holds: final row 4", "fails `nothing-else`"),
    ],
)
def test_a_signature_is_not_enough(task, old, new, reason):
    task.write_text(BY_HAND.replace(old, new) + "signed: true\n")
    result = rea_json("review", task, "--accept-all", code=1)
    assert result["status"] == "open" and reason in " ".join(result["open"])


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("context:", "contxt:", ["line 8", "`context`"]),
        ("place:", "plaec:", ["line 7", "`place`"]),
        ("says: Add the job", "says: Add a job", ["line 7", "the prompt does not say"]),
    ],
)
def test_a_mistake_is_told_with_its_line(task, old, new, said):
    task.write_text(BY_HAND.replace(old, new))
    error = rea("review", task, "--sign", code=2).stderr
    assert [words for words in [*said, "task.yaml"] if words not in error] == [], error


def test_a_prompt_that_counts_from_today_is_not_signed_by_guessing(task):
    draft(task.parent, 'Add the job "Sweep the yard", which takes 3 hours tomorrow, to jobs.csv.')
    assert "cannot be graded fairly" in rea("review", task, "--accept-all", code=1).stdout
    rea("review", task, "--answer", "fair=yes", "--sign")


def test_a_reviewer_is_asked_again_with_what_was_wrong(task):
    right = f"Here it is.\n```yaml\nfair: true\nanswers: {json.dumps(guesses(task) | {'place': [1]})}\n```\n"
    rea("review", task, "--reviewer", replying(task, {"fair": True, "answers": {"plaec": 1}}, right))
    first, second = (task.with_name(f"request-{number}").read_text() for number in (0, 1))
    assert PROMPT in first and "plaec" not in first and "no open question `plaec`" in second
    assert written(task)["signed"] and not passes(task, "between")


def test_a_reviewer_sees_what_its_own_goals_let_through(task):
    def reply(fields):
        goal = {"says": "Add the job", "add": "row", "with": fields, "place": "any"}
        return {"fair": True, "goals": [goal]}

    careful = reply({"A": "Sweep the yard", "B": 3})
    rea("review", task, "--reviewer", replying(task, reply({"A": "Sweep the yard", "B": "any"}), careful))
    assert "same reply again" in task.with_name("request-1").read_text()
    assert written(task)["goals"] == careful["goals"]


@pytest.mark.parametrize(
    "command",
    [
        "echo out of credit >&2; exit 3",
        "true",
        "cat",
        "yes",
        "head -c 300 /dev/urandom",
        "echo 'fair: false'",
        "echo '{fair: true, prompt: Do nothing.}'",
        "echo '{fair: true, readers: [{suffix: .csv, command: [touch, ran]}]}'",
        "echo '{fair: true, goals: [{says: Add the job, holds: row 1}]}'",
        "echo '{fair: true, examples: [{expect: pass, state: done}]}'",
    ],
)
def test_a_reviewer_that_fails_or_writes_nonsense_changes_nothing(task, command):
    task.write_text(BY_HAND)
    assert "unchanged" in rea("review", task, "--reviewer", command, cwd=task.parent, code=1).stderr
    assert task.read_text() == BY_HAND and not task.with_name("ran").exists()


def test_a_reviewer_that_hangs_is_ended_with_its_children(task):
    before, command = task.read_text(), "sleep 1000 & echo $! > child; wait"
    said = rea("review", task, "--reviewer", command, "--reviewer-timeout", 3, cwd=task.parent, code=1).stderr
    assert "no reply within 3 s" in said and task.read_text() == before
    wait_for(lambda: not alive([int(task.with_name("child").read_text())]), "the child to end")


def test_a_reviewer_can_call_a_prompt_unfair(task):
    rea("review", task, "--reviewer", replying(task, {"fair": False, "why": "It gives no day."}), code=1)
    assert written(task)["unfair"] == "It gives no day." and "signed" not in written(task)


def test_python_in_a_reply_runs_in_the_sandbox_and_ships_only_by_name(tmp_path):
    capture = shutil.copytree(ROOT / "testdata/formats/1/capture", tmp_path / "capture")
    task, mark = capture / "tasks/add-milk.yaml", tmp_path / "mark"
    rea("draft", capture, "--no-experiments")
    source = (
        "import contextlib, pathlib\n"
        "def check(seed, done, attempt):\n"
        "    with contextlib.suppress(OSError):\n"
        f"        pathlib.Path({str(mark)!r}).touch()\n"
        "    return 'buy milk' in attempt['Documents/todo.txt'].text or 'no milk'\n"
    )
    goal = {"says": "buy milk", "answers_for": ["Documents/todo.txt"], "python": source}
    (tmp_path / "reply").write_text(json.dumps({"fair": True, "goals": [goal]}))
    assert "--allow-python add-milk" in rea("review", task, "--reviewer", "cat reply", cwd=tmp_path).stderr
    assert written(task)["goals"] == [goal] and "python: |\n" in task.read_text() and not mark.exists()
    for flags in [(), ("--unreviewed",)]:
        assert "--allow-python add-milk" in rea("export", capture, tmp_path / "out", *flags, code=1).stderr
    rea("export", capture, tmp_path / "out", "--allow-python", "add-milk")


def test_goals_replace_an_older_draft_only_if_nobody_has_touched_it(tmp_path):
    capture = shutil.copytree(ROOT / "testdata/formats/1/capture", tmp_path / "capture")
    task = capture / "tasks/add-milk.yaml"
    untouched = task.read_text()
    edited = untouched.replace("exact: buy milk", "exact: buy milk\n    weight: 2")
    task.write_text(edited)
    assert "left as it is" in rea("draft", capture, "--no-experiments").stderr and task.read_text() == edited

    task.write_text(untouched)
    rea("draft", capture, "--no-experiments", "--strict", code=1)
    assert written(task)["format"] == 3 and task.with_name(".add-milk.yaml.old").read_text() == untouched
    assert f"rea review {task}" in rea("export", capture, tmp_path / "out", code=1).stderr
    rea("review", task, "--accept-all")
    assert rea_json("export", capture, tmp_path / "out", "--strict")["unreviewed"] == []


def test_older_checks_are_still_reviewed_one_by_one(tmp_path):
    capture = shutil.copytree(ROOT / "testdata/formats/1/capture", tmp_path / "capture")
    task = capture / "tasks/add-milk.yaml"
    rea("export", capture, tmp_path / "out", code=1)
    assert "did you mean `has-buy-milk`" in rea("review", task, "--discard", "has-buy-mlik", code=2).stderr
    with Terminal(tmp_path, [REA, "review", task]) as terminal:
        assert "[1/2] has-buy-milk" in terminal.expect("[q]uit")
        terminal.press("a")
        assert "[2/2] rest-of-todo-kept" in terminal.expect("[q]uit")
        terminal.press("q")
        assert "2 checks, 1 left to review" in terminal.expect("exited with 0")
    assert rea_json("review", task, "--accept", "rest-of-todo-kept")["unreviewed"] == []
    rea("export", capture, tmp_path / "out", "--strict")
