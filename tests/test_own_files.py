"""rea replaces only what it wrote, takes turns with itself, and leaves nothing lying about."""

import json
import os
import shutil
import signal
import stat
import subprocess
import tempfile
from pathlib import Path

import pytest

from clients import build_tools
from support import REA, ROOT, rea, rea_json, scenario, tree, wait_for, write_files

FIRST = ROOT / "testdata/formats/1"
VERIFIER = "artifacts/add-milk-check/verify.py"
OWN = {".git/HEAD": b"ref\n", "NOTES.md": b"mine", "tasks/mine.json": b"[]", "media/add-milk/mine.png": b"mine"}
RUN = {"task": "add-milk", "agent": "a", "model": "m", "at": "2026-01-01T00:00:00Z", "outcome": "solved", "cost_usd": 9}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A capture with the tasks add-milk and again, and its witnessed bundle."""
    folder = tmp_path_factory.mktemp("own")
    (task,) = json.loads(scenario(folder).read_text())["tasks"]
    rea("build", scenario(folder, tasks=[task, {**task, "name": "again"}]), "--no-experiments", cwd=folder)
    return folder


@pytest.fixture
def here(built, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(built, tmp_path / "here"))
    return Path("exported/notes")


def results(bundle):
    return json.loads((bundle / "results.json").read_text())


def reworded(task="add-milk"):
    file = Path(f"captures/notes/tasks/{task}.yaml")
    file.write_text(file.read_text().replace("and save it.", "and then save it."))


def start(*arguments, **options):
    return subprocess.Popen([REA, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **options)


def until_it_says(running, words):
    assert any(words in line for line in running.stderr)


@pytest.mark.parametrize(
    "command",
    ["export exported/notes/capture exported/notes --force", "build scenario.json --add --no-experiments"],
    ids=["export", "build"],
)
def test_the_authors_files_in_a_bundle_stay(here, command):
    reworded()
    shutil.copytree("captures/notes", write_files(here, OWN) / "capture")
    before = {path: it for path, it in tree(here).items() if path in OWN or path.startswith("capture/")}
    rea(*command.split())
    assert tree(here).items() >= before.items()
    assert "and then save it" in (here / "tasks/add-milk.json").read_text() and not (here / "kept").exists()


def test_a_task_that_is_left_out_takes_only_its_own_files_along(here):
    write_files(here, OWN)
    rea("export", "captures/notes", "--force", "--task", "captures/notes/tasks/again.yaml")
    assert [path for path in tree(here) if "add-milk" in path] == ["media/add-milk/mine.png"]
    assert not (here / VERIFIER).parent.exists() and list(results(here)["witness"]) == ["again"]
    write_files(here, {"tasks/add-milk.json": "mine"})
    before = tree(here)
    assert "add-milk.json is in the way" in rea("export", "captures/notes", "--force", code=2).stderr
    assert tree(here) == before


@pytest.mark.parametrize(
    "path", [VERIFIER, "README.md", "rea.json", "envs/notes/seed/Documents/todo.txt", "report.html"]
)
def test_a_file_that_was_edited_by_hand_is_kept_and_named(here, path):
    edited = (here / path).read_text().replace("mousepad", "my-own-pad").replace("bread", "my own") + " "
    (here / path).write_text(edited)
    assert f"kept/1: {path}." in rea("export", "captures/notes", "--force").stderr
    assert tree(here / "kept") == {f"1/{path}": edited.encode()} and (here / path).read_text() != edited
    assert "kept" not in rea("export", "captures/notes", "--force").stderr.replace("-kept", "")


def test_a_bundle_with_no_list_of_its_files_loses_nothing(tmp_path):
    bundle = write_files(shutil.copytree(FIRST / "bundle", tmp_path / "bundle"), OWN)
    write_files(bundle, {"envs/notes/SKILL.md": "mine", "report.html": "mine too"})
    before = tree(bundle)
    rea("export", FIRST / "capture", bundle, "--force", "--unreviewed")
    now = tree(bundle)
    assert now.items() >= OWN.items() and now["envs/notes/SKILL.md"] != b"mine"
    assert [path for path, it in before.items() if it not in (now.get(path), now.get(f"kept/1/{path}"))] == [
        "results.json"
    ]


def test_a_witness_with_no_digest_does_not_vouch_for_the_files_of_today(here):
    stored = results(here)
    del stored["witness"]["again"]["digest"]
    (here / "results.json").write_text(json.dumps(stored))
    rea("export", "captures/notes", "--force")
    assert [task.get("digest_assumed") for task in results(here)["witness"].values()] == [None, True]
    assert (here / "README.md").read_text().count("may have changed since") == 1


def test_a_link_in_the_place_of_a_result_is_refused_before_the_work(here):
    (here / "README.md").rename(here / "index.md")
    (here / "README.md").symlink_to("index.md")
    assert rea("witness", here, code=2).stderr.startswith(f"error: {here / 'README.md'} is in the way")


def test_results_stay_while_they_apply_and_runs_are_never_lost(here):
    before = {**results(here), "runs": [RUN, {**RUN, "task": "again"}]}
    (here / "results.json").write_text(json.dumps(before))
    rea("export", "captures/notes", "--force")
    assert results(here)["witness"] == before["witness"] and len(results(here)["runs"]) == 2
    assert (here / "README.md").read_text().count("1 of 1 solved") == 2 and (here / "media/witness.mp4").exists()

    task = Path("captures/notes/tasks/add-milk.yaml").read_text()
    reworded()
    said = rea("export", "captures/notes", "--force").stderr
    assert "witness of add-milk is dropped" in said and "outdated_runs" in said
    now, readme = results(here), (here / "README.md").read_text()
    assert [[run["task"] for run in now[key]] for key in ("runs", "outdated_runs")] == [["again"], ["add-milk"]]
    assert "Witness of add-milk" not in readme and "Witness of again: as expected" in readme
    assert 'id="add-milk"' not in (here / "report.html").read_text() and not (here / "media/add-milk").exists()
    Path("captures/notes/tasks/add-milk.yaml").write_text(task)
    rea("export", "captures/notes", "--force")
    assert [run["cost_usd"] for run in results(here)["runs"]] == [9, 9]


def test_a_witness_says_nothing_of_goals_that_were_exported_meanwhile(here):
    task = Path("captures/notes/tasks/add-milk.yaml")
    new = 'goals:\n  - {id: new, says: save it, holds: line "bread"}\n'
    with start("witness", str(here), "--task", "add-milk") as witness:
        until_it_says(witness, "after_reset")
        witness.send_signal(signal.SIGSTOP)
        task.write_text(task.read_text().replace("goals:\n", new))
        rea("export", "captures/notes", "--force", code=None)
        witness.send_signal(signal.SIGCONT)
        assert "changed while it was being witnessed" in witness.stderr.read()
    readme = (here / "README.md").read_text()
    assert witness.returncode == 2 and "- id: new" in readme and "Witness of add-milk" not in readme


def test_two_witnesses_at_once_both_count(here):
    (here / "results.json").unlink()
    shutil.rmtree(here / "media")
    both = [start("witness", str(here), "--task", task) for task in ("add-milk", "again")]
    assert [(it.communicate(), it.returncode)[1] for it in both] == [0, 0]
    assert sorted(results(here)["witness"]) == ["add-milk", "again"]
    assert (here / "README.md").read_text().count(": as expected") == 2


def test_two_drafts_at_once_take_turns(here):
    with start("draft", "captures/notes", "--task", "again") as first:
        until_it_says(first, "experimenting")
        second = rea("draft", "captures/notes", "--task", "again").stderr
        first.communicate()
    assert first.returncode == 0 and "waiting for another rea" in second and "experimenting" not in second


def test_a_review_loses_nothing_that_was_done_to_the_task_meanwhile(here):
    task = Path("captures/notes/tasks/add-milk.yaml")
    editor = f"sed -i 's/place: any/place: last/' {task}; sed -i 's/and save it/and then save it/'"
    said = rea("review", task, "--edit", "add-a-line-saying", env={**os.environ, "VISUAL": editor}, code=2).stderr
    assert "has changed since this review began" in said and "place: last" in task.read_text()
    kept = Path(said.split("Your edit is kept in ")[1].splitlines()[0])
    assert "and then save it" in kept.read_text()
    kept.unlink()


def test_a_task_file_keeps_its_permissions_and_its_link(here):
    real, link = Path("real.yaml"), Path("link.yaml")
    real.write_text(Path("captures/notes/tasks/add-milk.yaml").read_text().replace("signed: true\n", ""))
    real.chmod(0o600)
    link.symlink_to(real)
    rea("review", link, "--accept-all", "--seed", "captures/notes@seed", "--done", "captures/notes@add-milk")
    assert link.is_symlink() and "signed: true" in real.read_text() and real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT], ids=["killed", "interrupted"])
def test_what_a_stopped_command_leaves_is_private_and_is_swept(here, number):
    with tempfile.TemporaryDirectory() as base:
        Path(base).chmod(0o755)
        write_files(Path(base), {"rea-notes/home/mine.txt": "mine"})
        environment = {**os.environ, "TMPDIR": base}

        def folders():
            return [it for it in Path(base).iterdir() if not it.name.startswith(("rea-notes", "rea-locale"))]

        with start("witness", "exported/notes", env=environment) as running:
            wait_for(lambda: [it for it in os.listdir(base) if not it.startswith(("rea-notes", "rea-locale"))], "work")
            running.send_signal(number)
        assert [it for it in folders() if it.stat().st_mode & (stat.S_IRGRP | stat.S_IROTH)] == []
        if number == signal.SIGKILL:
            rea("witness", "exported/notes", env=environment)
        # A folder that was killed as it was being made is empty.
        assert [it for it in folders() if any(it.iterdir())] == [] and Path(base, "rea-notes/home/mine.txt").exists()


def test_a_change_that_a_kill_cut_short_is_finished_or_dropped(here):
    before = tree(here)
    write_files(here / ".rea-partial/new", {"tasks/smoke.json": "new"})
    assert "no task `none`" in rea("witness", here, "--task", "none", code=2).stderr
    assert tree(here) == before
    removals = json.dumps(["evals/notes.toml", "../../scenario.json"])
    write_files(here / ".rea-partial", {"new/tasks/smoke.json": "new", "remove.json": removals})
    rea("witness", here, "--task", "none", code=2)
    del before["evals/notes.toml"]
    assert tree(here) == {**before, "tasks/smoke.json": b"new"} and Path("scenario.json").exists()


@pytest.mark.parametrize("command", ["witness exported/notes", "build scenario.json --add", "draft captures/notes"])
def test_a_folder_that_cannot_be_written_is_refused_before_the_work(here, command):
    locked = Path("captures" if "draft" in command else "exported").resolve()
    readonly = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", locked, locked, REA, *command.split(), "--no-sandbox"]
    done = subprocess.run(readonly, capture_output=True, text=True, check=False)
    assert done.returncode == 2 and done.stderr.startswith("error: cannot write in") and "hint: " in done.stderr


def test_the_authors_files_in_a_capture_stay(here):
    own = {"objects/notes.txt": b"mine", "experiments/again/notes.txt": b"mine"}
    capture = write_files(Path("captures/notes"), own)
    rea("capture", "--scenario", "scenario.json", "--add")
    rea("draft", capture, "--task", "again")
    assert tree(capture).items() >= own.items() and "again" in rea_json("show", capture)["experiments"]

    Path("given").mkdir()
    broken = scenario(Path(), [{"wait_window": {"title": "never"}}])
    with start("capture", "--scenario", str(broken), "--out", "given", "--limit", "wait-seconds=5") as failing:
        until_it_says(failing, "taking the seed")
        write_files(Path("given"), {"notes.txt": "mine"})
        failing.communicate()
    assert failing.returncode == 2 and os.listdir("given") == ["notes.txt"]


def test_the_build_tools_drop_an_unfinished_capture_and_nothing_beside_it(tmp_path):
    with build_tools(tmp_path) as call:
        call("start_computer", name="notes", command=["mousepad"])
        write_files(tmp_path / "captures/notes", {"notes.txt": "mine"})
        call("stop")
    assert tree(tmp_path / "captures") == {"notes/notes.txt": b"mine"}


def test_another_programs_page_or_completion_is_kept(tmp_path):
    write_files(tmp_path, {"man/man1/rea.1": "theirs", "bash-completion/completions/rea": "theirs"})
    assert "rea.1.~1~" in rea("generate", tmp_path).stderr
    assert rea("generate", tmp_path).stderr == "" and list(tree(tmp_path).values()).count(b"theirs") == 2
