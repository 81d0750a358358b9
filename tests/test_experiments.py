"""What rea learns by running a recording again."""

import json
import subprocess

import yaml

from support import REA, TODO, named, rea, rea_json, scenario, unpacked, wait_for, write_files


def test_churn_and_near_misses_are_found_by_replay_and_kept_beside_the_capture(tmp_path):
    # Once the list is saved, this copies it into a record, with the day and the host in fields that tell nothing.
    record = (
        'printf \'{"entry": "%s", "a": "%s", "b": "%s"}\' "$(tail -1 $0)" "$(date +%A)" "$(hostname | tr a-z b-za)"'
    )
    watcher = f'(until [ "$(cat $0)" != bread ]; do sleep 0.1; done; {record} > $0.json) & exec mousepad $0'
    steps = [{"key": "Control+End"}, {"type": "milk 63.48"}, {"key": "Control+s"}, {"wait_file": f"{TODO}.json"}]
    task = {"name": "add-milk", "prompt": 'Add the line "milk 63.48" and save.', "steps": steps}
    rea("capture", "--scenario", scenario(tmp_path, command=["sh", "-c", watcher, TODO], tasks=[task]), cwd=tmp_path)
    capture = tmp_path / "captures/notes"
    sealed = (capture / "evidence-id").read_text()
    assert "experimenting" not in rea("draft", capture, "--no-experiments").stderr
    assert not (capture / "experiments").exists()

    (drafted,) = rea_json("draft", capture)["drafts"]
    passes = {it["state"].removeprefix("add-milk.auto."): not it["failed"] for it in drafted["trials"]}
    assert passes.items() >= {"replay": True, "idle": False}.items()
    mistakes = [passed for state, passed in passes.items() if state.startswith("a replay ")]
    assert len(mistakes) >= 2 and not any(mistakes), "a mistyped value and work that is not saved both fail"
    assert (unpacked(capture, "add-milk.auto.mistyped-1") / TODO).read_text() == "bread\nmilk 63.84"
    first, again = (
        json.loads((unpacked(capture, it) / f"{TODO}.json").read_text()) for it in ("add-milk", "add-milk.auto.replay")
    )
    assert first["a"] != again["a"] and first["b"] != again["b"], "the replay has another day and another host"
    assert (capture / "evidence-id").read_text() == sealed
    assert "experimenting" not in rea("draft", capture).stderr, "they are kept"


def test_the_author_is_told_of_a_late_change_and_of_one_that_waits_for_the_quit(tmp_path):
    late = "(until grep -q milk $0; do sleep 0.1; done; sleep 4; echo buy milk > late.txt) &"
    command = ["sh", "-c", f"[ -e started ] && {late} touch started; mousepad $0; grep milk $0 > final.txt; true", TODO]
    steps = [{"type": "buy milk\n"}, {"key": "Control+s"}, {"wait_file": "late.txt"}]
    task = {"name": "add-milk", "prompt": 'Add the line "buy milk" and save, which makes late.txt.', "steps": steps}
    rea("capture", "--scenario", scenario(tmp_path, command=command, tasks=[task]), cwd=tmp_path)
    said = rea("draft", tmp_path / "captures/notes").stderr
    assert "late.txt reached the disk 4 s after the last input" in said
    assert "reaches final.txt only when the app quits" in said


def test_a_dialog_that_greets_every_start_is_told_of(tmp_path):
    greet = 'import tkinter as tk; it = tk.Tk(); it.title("Tip"); it.attributes("-type", "dialog"); it.mainloop()'
    write_files(tmp_path, {"greet.py": greet})
    steps = [{"click": [300, 100], "in": {"class": "Mousepad"}}, {"type": "buy milk"}, {"key": "Control+s"}]
    files = {TODO: "todo.txt", "greet.py": "greet.py"}
    file = scenario(tmp_path, steps, command=["sh", "-c", "python3 greet.py & exec mousepad $0", TODO], files=files)
    assert 'The dialog "Tip" greets every start' in rea("capture", "--scenario", file, cwd=tmp_path).stderr


def test_a_task_is_added_without_recording_the_rest_again(tmp_path):
    rea("capture", "--scenario", scenario(tmp_path), cwd=tmp_path)
    first = rea_json("show", tmp_path / "captures/notes")
    tasks = json.loads((tmp_path / "scenario.json").read_text())["tasks"]
    tasks += [{"name": "wrap", "prompt": "Turn on word wrap.", "steps": [{"key": "Alt+d"}, {"key": "w"}]}]
    broken = {**tasks[1], "near_misses": {"lost": [{"click": [5000, 1], "in": {"class": "Mousepad"}}]}}
    rea("capture", "--scenario", scenario(tmp_path, tasks=[broken]), "--add", cwd=tmp_path, code=2)
    failed = rea_json("show", tmp_path / "captures/notes")
    assert not failed["complete"] and [it["name"] for it in failed["checkpoints"][2:]] == ["add-milk", "wrap"]
    for edit in [{"prompt": "Add tea."}, {"steps": [{"type": "tea"}, {"key": "Control+s"}]}]:
        edited = scenario(tmp_path, tasks=[tasks[0] | edit, tasks[1]])
        assert "--again add-milk" in rea("capture", "--scenario", edited, "--add", cwd=tmp_path, code=2).stderr
    rea("capture", "--scenario", scenario(tmp_path, tasks=tasks), "--add", cwd=tmp_path)
    file = scenario(tmp_path, tasks=[tasks[0], tasks[1] | {"other_routes": {"same": tasks[1]["steps"]}}])
    assert "--add" in rea("build", file, cwd=tmp_path, code=2).stderr
    again = ("build", file, "--add", "--no-experiments")
    said = rea(*again, cwd=tmp_path, code=1).stderr
    assert "recording wrap.same" in said and "recording add-milk" not in said and "taking the seed" not in said
    assert "rea review captures/notes/tasks/wrap.yaml" in said and not (tmp_path / "exported").exists()
    # A stand-in for a model, which confirms every guess.
    questions = rea_json("review", "captures/notes/tasks/wrap.yaml", "--list", cwd=tmp_path)["questions"]
    reply = {"fair": True, "answers": {question["id"]: "guess" for question in questions}}
    write_files(tmp_path, {"reply": json.dumps(reply)})
    assert "recording" not in rea(*again, "--reviewer", "cat reply", cwd=tmp_path).stderr
    assert rea_json("show", tmp_path / "captures/notes")["checkpoints"][:3] == first["checkpoints"]
    assert '["add-milk", "wrap"]' in (tmp_path / "exported/notes/evals/notes.toml").read_text()


def test_a_mistake_in_a_scenarios_goal_is_told_with_its_line_and_mended_with_no_new_recording(tmp_path):
    text = yaml.safe_dump(json.loads(scenario(tmp_path).read_text()))
    line = next(number for number, words in enumerate(text.splitlines(), 1) if "place:" in words)
    write_files(tmp_path, {"notes.yaml": text.replace("place:", "plaec:")})
    said = rea("build", "notes.yaml", cwd=tmp_path, code=2).stderr
    assert f"notes.yaml: line {line}" in said and "`place`" in said and "--add" in said
    write_files(tmp_path, {"notes.yaml": text})
    assert "recording" not in rea("capture", "--scenario", "notes.yaml", "--add", cwd=tmp_path).stderr
    assert rea_json("export", "captures/notes", cwd=tmp_path)["tasks"] == ["add-milk"]


def test_a_killed_draft_goes_on_from_the_replays_that_it_had_finished(tmp_path):
    rea("capture", "--scenario", scenario(tmp_path), cwd=tmp_path)
    command = [REA, "draft", "captures/notes", "--jobs", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as killed:
        assert any(line.startswith("  2 of ") for line in killed.stderr), "progress shows with no terminal too"
        assert len(wait_for(lambda: named("Xvfb", killed.pid), "the next computer")) == 1
        killed.kill()
    assert " replays, 2 of them kept from before" in rea("draft", "captures/notes", cwd=tmp_path).stderr
    tried = rea_json("show", tmp_path / "captures/notes")["experiments"]["add-milk"]["checkpoints"]
    assert {"add-milk.auto.replay", "add-milk.auto.idle", "add-milk.auto.unsaved"} <= {it["name"] for it in tried}
    assert [path.name for path in (tmp_path / "captures/notes/experiments").iterdir()] == ["add-milk"]


def test_two_mistakes_that_come_to_the_same_steps_share_a_replay(tmp_path):
    steps = [{"type": "buy milk\n"}, {"key": "ArrowDown"}, {"key": "ArrowDown"}, {"key": "Control+s"}]
    rea("capture", "--scenario", scenario(tmp_path, steps), cwd=tmp_path)
    assert rea_json("draft", "captures/notes", "--jobs", "8", cwd=tmp_path)["drafts"]


def test_a_file_that_stays_open_is_named_once_and_a_lock_or_a_log_never(tmp_path):
    holder = "mkdir -p .app; exec 3> .app/.parentlock 4> .app/LOG 5> open.txt; echo a >&4; echo a >&5"
    (task,) = json.loads(scenario(tmp_path).read_text())["tasks"]
    task["other_routes"] = {"same": task["steps"]}
    file = scenario(tmp_path, command=["sh", "-c", f"{holder}; exec mousepad {TODO}"], tasks=[task])
    said = rea("capture", "--scenario", file, cwd=tmp_path).stderr
    (warning,) = [line for line in said.splitlines() if "half written" in line]
    assert "open.txt" in warning
