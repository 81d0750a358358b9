"""A scenario's recording goes on after a failure or a kill, and one take can be recorded again."""

import shutil
import subprocess

import pytest
import yaml

from support import REA, TODO, line_goals, rea, rea_json, scenario, tree, unpacked, write_files

#: This fails at once, since the point is off the screen only once the window's place is known.
ASTRAY = [{"click": [5000, 1], "in": {"class": "Mousepad"}}]
ALL = ["before", "seed", "milk", "milk.silk", "tea.seed", "tea"]


def typing(line):
    return [{"key": "Control+End"}, {"type": f"{line}\n"}, {"key": "Control+s"}, {"wait_file": TODO}]


def two_tasks(folder, milk=None, tea=None, **fields):
    """`milk` and `tea` override the fields of those tasks. Only `tea` has goals, and a start of its own."""
    write_files(folder, {"own.txt": "jam\n"})
    first = {"name": "milk", "prompt": f'Add a line saying "milk" to {TODO}.', "steps": typing("milk")}
    first |= {"near_misses": {"silk": typing("silk")}}
    second = {"name": "tea", "prompt": f'Add a line saying "tea" to {TODO}.', "steps": typing("tea")}
    second |= {"files": {TODO: "own.txt"}, **line_goals("tea")}
    return scenario(folder, tasks=[first | (milk or {}), second | (tea or {})], **fields)


def capture(folder, *flags, code=0):
    """Returns the takes that the command began to record, and all that it said."""
    said = rea("capture", "--scenario", "scenario.json", *flags, cwd=folder, code=code).stderr
    return [line.split()[-1] for line in said.splitlines() if line.startswith("… recording ")], said


def checkpoints(folder):
    shown = rea_json("show", folder / "captures/notes")
    return {it["name"]: it for it in shown["checkpoints"]}, shown["complete"]


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    """A folder in which the last take of a scenario has failed."""
    folder = tmp_path_factory.mktemp("failed")
    two_tasks(folder, tea={"steps": ASTRAY})
    recorded, said = capture(folder, code=2)
    assert recorded == ["milk", "milk.silk", "tea"] and "the same command goes on from there" in said
    return folder


@pytest.fixture(scope="module")
def whole(failed, tmp_path_factory):
    """The same, after the step was mended and the command was run again."""
    folder = shutil.copytree(failed, tmp_path_factory.mktemp("whole") / "copy")
    two_tasks(folder)
    assert capture(folder)[0] == ["tea"]
    return folder


def test_a_failed_step_keeps_the_finished_takes_and_the_command_goes_on(failed, whole):
    (before, was_complete), (after, is_complete) = checkpoints(failed), checkpoints(whole)
    assert not was_complete and "unfinished" in rea("show", failed / "captures/notes").stdout
    assert is_complete and list(after) == ALL
    assert all(after[name] == before[name] for name in ALL[:4])
    assert (unpacked(whole / "captures/notes", "tea") / TODO).read_text() == "jam\ntea\n"
    assert "already in use" in capture(whole, code=2)[1]


def test_each_step_has_a_screenshot_and_a_home_has_the_usual_folders(whole):
    assert (unpacked(whole / "captures/notes", "before") / ".local/share").is_dir()
    assert (unpacked(whole / "captures/notes", "before") / ".config").is_dir()
    steps = checkpoints(whole)[0]["milk"]["steps"]
    pictures = tree(whole / "captures/notes-unpacked/screenshots/milk")
    assert list(pictures) == [f"step-{number:03}.png" for number in range(1, len(steps) + 1)]
    typed = steps.index({"type": "milk\n"})
    assert len({pictures[f"step-{number:03}.png"] for number in (typed, typed + 1, len(steps))}) == 3


def test_a_build_goes_on_after_a_kill_and_follows_edits_of_finished_takes(failed, tmp_path):
    folder = shutil.copytree(failed, tmp_path / "copy")
    stuck = {"stuck": [{"wait_window": {"title": "never"}}]}
    file = two_tasks(folder, milk={"near_misses": {}, **line_goals("milk")}, tea={"near_misses": stuck})
    command = ["build", file, "--no-experiments"]
    with subprocess.Popen([REA, *command], cwd=folder, stderr=subprocess.PIPE, text=True) as running:
        assert any("tea.stuck" in line for line in running.stderr)
        running.kill()
    two_tasks(folder, milk={"near_misses": {}, "steps": typing("milk")[:3], **line_goals("milk")})
    said = rea(*command, cwd=folder).stderr
    assert "recording milk" in said and "recording tea" not in said
    assert list(checkpoints(folder)[0]) == ["before", "seed", "milk", "tea.seed", "tea"]


def test_an_edited_setup_starts_over_unless_someone_has_worked_on_the_capture(failed, tmp_path):
    folder = shutil.copytree(failed, tmp_path / "copy")
    scenario(folder, setup=[{"type": "rye "}, {"key": "Control+s"}, {"wait_file": TODO}])
    mine = write_files(folder / "captures/notes/tasks", {"milk.yaml": "mine"})
    before = tree(folder / "captures")
    assert "every task starts from it" in capture(folder, code=2)[1] and tree(folder / "captures") == before
    shutil.rmtree(mine)
    assert capture(folder)[0] == ["add-milk"]
    assert (unpacked(folder / "captures/notes", "seed") / TODO).read_text() == "rye bread\n"


def test_the_tasks_and_chains_after_a_new_demonstration_follow_it(tmp_path):
    def write(first_line, second_steps=None, chains=({"name": "both", "of": ["milk", "tea"]},)):
        first = {"name": "milk", "prompt": "Add milk.", "steps": typing(first_line)}
        second = {"name": "tea", "after": "milk", "prompt": "Add tea.", "steps": second_steps or typing("tea")}
        scenario(tmp_path, tasks=[first, second], chains=chains)

    write("milk")
    capture(tmp_path)
    write("oat milk", chains=[])
    assert "`both` would go out of date" in capture(tmp_path, "--again", "milk", code=2)[1]
    write("oat milk", ASTRAY)
    assert capture(tmp_path, "--again", "milk", code=2)[0] == ["milk", "tea"]
    kept, is_complete = checkpoints(tmp_path)
    assert not is_complete and list(kept) == ["before", "seed", "milk", "tea.seed"]
    write("oat milk")
    assert capture(tmp_path)[0] == ["tea", "both"]
    for take in ("tea", "both"):
        assert (unpacked(tmp_path / "captures/notes", take) / TODO).read_text() == "bread\noat milk\ntea\n"


def test_a_take_is_recorded_again_by_name_and_reviewed_goals_stay(whole, tmp_path):
    folder = shutil.copytree(whole, tmp_path / "copy", ignore=shutil.ignore_patterns("*-unpacked"))
    task = folder / "captures/notes/tasks/milk.yaml"
    rea("draft", folder / "captures/notes", "--task", "milk", "--no-experiments")
    rea("review", task, "--accept-all")
    reviewed, (before, _) = yaml.safe_load(task.read_text()), checkpoints(folder)
    assert "did you mean `milk.silk`" in capture(folder, "--again", "milk.slik", code=2)[1]

    two_tasks(folder, milk={"steps": ASTRAY})
    assert "pass --again milk" in capture(folder, "--add", code=2)[1]
    capture(folder, "--again", "milk", code=2)
    assert checkpoints(folder) == (before, True) and yaml.safe_load(task.read_text()) == reviewed

    two_tasks(folder, milk={"near_misses": {"silk": typing("sulk")}})
    assert capture(folder, "--again", "milk.silk", "--again", "milk")[0] == ["milk", "milk.silk"]
    assert yaml.safe_load(task.read_text()) == reviewed, "the demonstration ended as before"

    two_tasks(folder, milk={"near_misses": {"silk": typing("sulk")}, "steps": typing("milk")[1:]})
    write_files(folder, {"own.txt": "honey\n"})
    assert "pass --again milk --again tea.seed" in capture(folder, "--again", "milk", code=2)[1]
    assert capture(folder, "--again", "milk", "--again", "tea.seed")[0] == ["milk", "tea"]
    del reviewed["signed"]
    assert yaml.safe_load(task.read_text()) == reviewed, "it ended otherwise, so only the signature goes"
    after, is_complete = checkpoints(folder)
    assert is_complete and list(after) == ALL and after["seed"] == before["seed"]
    assert (unpacked(folder / "captures/notes", "tea") / TODO).read_text() == "honey\ntea\n"
    assert "signed: true" in task.with_name("tea.yaml").read_text()
