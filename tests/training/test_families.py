"""Templates, and the proof of their instances in real apps."""

import json
import os
import shutil
import signal
import subprocess
from decimal import Decimal

import pytest
import yaml
from PIL import Image

from clients import build_tools
from pools import DONE, adding_line, client_of, play, pooling, rows, script
from support import REA, ROOT, TODO, named, rea, rea_json, scenario, tree, unpacked, wait_for, write_files

SAVE = [{"key": "Control+s"}, {"wait_file": TODO}]


def adding(line="{{ item }}", text=None, **fields):
    """A task that adds `line`. Its goal wants that line, or else `text`."""
    steps = [{"key": "Control+End"}, {"type": f"{line}\n"}, *SAVE]
    goal = {"says": f'Add the line "{line}"', "add": "line", "with": {"text": text or line}, "place": "last"}
    task = {"name": "add", "prompt": f'Add the line "{line}" to the end of {TODO} and save.', "steps": steps}
    return task | {"file": TODO, "goals": [goal], **fields}


def without_goals(task):
    return {key: value for key, value in task.items() if key not in ("file", "goals")}


def drafted(folder, task):
    rea("capture", "--scenario", scenario(folder, tasks=[task]), "--out", folder / "capture")
    rea("draft", folder / "capture", "--no-experiments")
    return folder / "capture"


def vary(capture, count, *flags, code=0):
    """Runs `rea vary` with no near misses, unless `flags` ask for some."""
    flags = flags if "--near-misses" in flags else (*flags, "--near-misses", 0)
    done = rea("--json", "vary", capture, "-n", count, *flags, code=code)
    return json.loads(done.stdout) if code == 0 else done.stdout + done.stderr


def edit_goal(capture, task="add", **keys):
    file = capture / f"tasks/{task}.yaml"
    written = yaml.safe_load(file.read_text())
    written["goals"][0] |= keys
    file.write_text(yaml.safe_dump(written))


def kept(capture, task="add"):
    file = capture / f"families/{task}/instances.jsonl"
    return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []


def test_values_stay_text_and_edited_goals_are_graded_again_with_no_replay(tmp_path):
    odd = ["{{ 7 * 7 }} it's", '"$(id)" \\ <b>', "緑茶 (1.5*)", "any"]
    capture = drafted(tmp_path, adding(params={"item": ["rice", *odd]}, recorded={"item": "rice"}))
    varied = rea_json("vary", capture, "-n", 5)
    assert (varied["proven"], varied["near_misses"], varied["dropped"]) == (5, 3, [])
    assert "only 5 distinct instances" in vary(capture, 6, code=2)

    assert rea_json("export", capture, tmp_path / "bundle")["instances"] == {"add": 5}
    with pooling(tmp_path / "bundle", "--size", 1) as pool, client_of(pool) as client:
        for row in rows(tmp_path / "bundle", "add"):
            assert row["values"]["item"] in row["prompt"]
            assert play(client, "add", row["index"], script(row)).reward == 1
            if row["values"]["item"] == "any":
                assert play(client, "add", row["index"], [*adding_line("rice"), DONE]).reward == 0

    edit_goal(capture, **{"with": {"text": {"all_of": [{"matches": "{{ item }}"}, {"not": {"contains": "<b>"}}]}}})
    exported = rea_json("export", capture, tmp_path / "bundle", "--force")
    assert exported["instances"] == {} and any("5 instances of add are left out" in it for it in exported["warnings"])
    varied = vary(capture, 5)
    assert (varied["tried"], varied["regraded"], varied["proven"]) == (0, 5, 4)
    assert [it["values"]["item"] for it in varied["dropped"]] == [odd[1]]

    edit_goal(capture, **{"with": {"text": "{{ item }}"}})
    varied = vary(capture, 5)
    assert (varied["tried"], varied["regraded"], varied["proven"]) == (0, 5, 5)


def test_an_instance_that_its_replay_does_not_reach_is_dropped_and_not_served(tmp_path):
    task = adding(params={"item": ["rice", "two\nlines"]}, recorded={"item": "rice"})
    capture = drafted(tmp_path, task)
    (dropped,) = vary(capture, 2)["dropped"]
    assert "two" in dropped["reason"] and Image.open(dropped["screenshot"]).size == (1280, 800)
    assert rea_json("export", capture, tmp_path / "bundle")["instances"] == {"add": 1}
    is_refused = pytest.raises(RuntimeError, match="dropped is not served")
    with pooling(tmp_path / "bundle", "--size", 1) as pool, client_of(pool) as client, is_refused:
        client.reset("add", index=dropped["index"])


def test_done_cannot_stand_for_what_a_param_changes(tmp_path):
    capture = drafted(tmp_path, adding("tea {{ n }}", "done", params={"n": {"min": 100, "max": 999}}))
    assert "depends on `n`" in vary(capture, 1, code=2)
    # Each of these passes its own replay. The first would pass the recorded line too.
    edit_goal(capture, **{"with": {"text": {"one_of": ["done", "tea {{ n }}"]}}})
    assert "`done` stands for" in vary(capture, 1, code=2)
    source = f"def check(seed, done, attempt):\n    return attempt[{TODO!r}].text == done[{TODO!r}].text or {{{{ n }}}}"
    file = capture / "tasks/add.yaml"
    goal = {"says": "Add the line", "python": source, "answers_for": [TODO]}
    file.write_text(yaml.safe_dump(yaml.safe_load(file.read_text()) | {"goals": [goal]}))
    assert f"`done` stands for {TODO}" in vary(capture, 1, code=2)
    assert kept(capture) == []


def test_a_proposal_has_blanks_and_varies_only_when_told_to_go_on_unreviewed(tmp_path):
    capture = drafted(tmp_path, without_goals(adding("tea {{ n }}", params={"n": {"min": 100, "max": 999}})))
    (goal,) = yaml.safe_load((capture / "tasks/add.yaml").read_text())["goals"]
    assert "tea {{ n }}" in json.dumps(goal["with"])
    assert "rea review" in vary(capture, 1, code=1) and not kept(capture)
    varied = vary(capture, 1, "--unreviewed")
    assert varied["proven"] == 1 and "unreviewed" in varied["warnings"][0]


def test_older_checks_keep_their_instances_and_name_the_way_to_more(tmp_path):
    capture = shutil.copytree(ROOT / "testdata/formats/2/capture", tmp_path / "capture")
    before = kept(capture, "change-the-port")
    assert rea_json("vary", capture, "-n", 2, "--unreviewed")["proven"] == 2
    assert "draft goals in its place" in vary(capture, 3, "--unreviewed", code=2)
    assert kept(capture, "change-the-port") == before


def test_a_killed_run_goes_on_and_a_seed_gives_the_same_rows(tmp_path):
    capture = drafted(tmp_path, adding("tea {{ n }}", params={"n": {"min": 100, "max": 999}}))
    twin = shutil.copytree(capture, tmp_path / "twin")
    with subprocess.Popen([REA, "vary", capture, "-n", "6", "--seed", "5", "-j", "1", "--near-misses", "0"]) as run:
        wait_for(lambda: len(kept(capture)) >= 2, "two instances")
        run.send_signal(signal.SIGKILL)
    before = len(kept(capture))
    with (capture / "families/add/instances.jsonl").open("a") as file:
        file.write('{"index": 5, "se')
    done = rea("--json", "vary", capture, "-n", 6, "--seed", 5, "--near-misses", 0)
    assert (json.loads(done.stdout)["proven"], json.loads(done.stdout)["tried"]) == (6, 6 - before)
    assert f"1 of {6 - before}" in done.stderr
    vary(twin, 2, "--seed", 5)
    # An app's own files, which an end state has too, differ from one replay to the next.
    assert [row | {"end": None} for row in kept(twin)] == [row | {"end": None} for row in kept(capture)[:2]]

    for source in (twin, capture):
        rea("export", source, source.with_suffix(".bundle"))
    assert tree(twin.with_suffix(".bundle")).keys() == tree(capture.with_suffix(".bundle")).keys()
    bundle, home = capture.with_suffix(".bundle"), unpacked(capture, "seed")
    (home / TODO).write_text(f"bread\ntea {kept(capture)[3]['values']['n']}\n")
    verifier = ["python3", bundle / "artifacts/add-check/verify.py"]
    codes = [subprocess.run([*verifier, f"--instance={at}", home], capture_output=True).returncode for at in (3, 4)]
    assert codes == [0, 1]


def test_a_setup_with_values_gives_each_instance_its_own_seed_and_guard(tmp_path):
    params = {"old": {"like": "marmalade"}, "other": {"min": 100, "max": 999}}
    setup = [{"key": "Control+End"}, {"type": "{{ other }}\n{{ old }}\n"}, *SAVE]
    steps = [{"key": "Control+End"}, {"key": "Shift+ArrowUp"}, {"key": "Delete"}, *SAVE]
    prompt = f'Remove the line "{{{{ old }}}}" from {TODO} and save.'
    goals = [{"says": 'Remove the line "{{ old }}"', "file": TODO, "remove": 'line "{{ old }}"'}]
    task = {"name": "cut", "params": params, "prompt": prompt, "setup": setup, "steps": steps, "goals": goals}
    capture = drafted(tmp_path, task)
    assert vary(capture, 2)["proven"] == 2
    rea("export", capture, tmp_path / "bundle")
    _, row = rows(tmp_path / "bundle", "cut")
    too_much = [{"action": "key", "text": "ctrl+End shift+Up shift+Up Delete ctrl+s"}, DONE]
    with pooling(tmp_path / "bundle", "--size", 1) as pool, client_of(pool) as client:
        assert [play(client, "cut", 1, it).reward for it in (script(row), too_much, [DONE])] == [1, 0, 0]


def test_a_value_that_no_goal_checks_is_refused(tmp_path):
    task = adding(params={"item": ["rice", "tea"], "word": ["alpha", "omega"]})
    task["prompt"] += " First type {{ word }}, and take it back."
    task["context"] = ["take it back"]
    task["steps"][1:1] = [{"type": "{{ word }}"}, {"key": "Control+Backspace"}]
    assert "`word`" in rea("vary", drafted(tmp_path, task), "-n", 2, code=2).stderr


def test_a_goal_that_quotes_a_recorded_value_is_refused(tmp_path):
    task = adding(params={"item": ["rice", "tea"]}, recorded={"item": "rice"})
    task["goals"][0]["says"] = 'Add the line "rice"'
    assert "with its blanks" in vary(drafted(tmp_path, task), 2, code=2)


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("{% if count > price %}yes{% else %}no{% endif %}", lambda count, price: "yes" if count > price else "no"),
        ("{{ count * price }}", lambda count, price: count * Decimal(str(price))),
    ],
    ids=["a choice", "arithmetic"],
)
def test_each_instance_of_a_question_wants_its_own_answer(tmp_path, answer, right):
    write_files(tmp_path, {"bill.tera": "{{ count }} crates at {{ price }} each\n"})
    params = {"count": {"min": 11, "max": 49}, "price": {"min": 11, "max": 49, "decimals": 2}}
    task = {"name": "ask", "prompt": "What does the bill come to?", "params": params, "answer": answer}
    goals = [{"says": "What does the bill come to?", "answer": answer}]
    capture = drafted(tmp_path, task | {"files": {TODO: "bill.tera"}, "goals": goals})
    assert rea_json("vary", capture, "-n", 8)["proven"] == 8
    rea("export", capture, tmp_path / "bundle")
    wanted = {row["index"]: str(right(**row["values"])) for row in kept(capture, "ask")}
    assert len(set(wanted.values())) > 1
    with pooling(tmp_path / "bundle", "--size", 1) as pool, client_of(pool) as client:
        for index, own in wanted.items():
            assert play(client, "ask", index, [DONE | {"answer": own}]).reward == 1


def test_listed_values_keep_their_spelling(tmp_path):
    task = json.dumps(adding(params={"item": "VALUES"})).replace('"VALUES"', "[3.10, +44, 1e3, 007]")
    file = tmp_path / "scenario.yaml"
    file.write_text(scenario(tmp_path, tasks=["TASK"]).read_text().replace('"TASK"', task))
    rea("capture", "--scenario", file, "--out", tmp_path / "capture")
    family = yaml.safe_load((tmp_path / "capture/families/add/family.yaml").read_text())
    assert family["params"]["item"] == ["3.10", "+44", "1e3", "007"]


def test_an_app_that_is_killed_once_drops_no_instance(tmp_path):
    capture = drafted(tmp_path, adding("tea {{ n }}", params={"n": {"min": 100, "max": 999}}))
    command = [REA, "--json", "vary", capture, "-n", "2", "-j", "1", "--near-misses", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as run:
        os.kill(wait_for(lambda: named("mousepad", run.pid), "the app")[0], signal.SIGKILL)
        assert json.load(run.stdout)["proven"] == 2


def test_a_wording_that_does_not_give_a_value_is_refused(tmp_path):
    params = {"item": ["rice", "tea"], "n": {"min": 10, "max": 99}}
    capture = drafted(tmp_path, adding("{{ item }} {{ n }}", params=params, wordings=["Add {{ item }} and how many."]))
    said = rea("vary", capture, "-n", 2, code=2).stderr
    assert "depends on `n`" in said and "Add {{ item }} and how many." in said and not kept(capture)


def test_a_value_that_a_neighbour_has_too_does_not_loosen_the_place(tmp_path):
    task = adding("tarps 12", files={TODO: "shelves.txt"})
    task["goals"][0]["place"] = {"after": 'line "shelf 12"'}
    write_files(tmp_path, {"shelves.txt": "shelf 11\nshelf 12\n"})
    capture = drafted(tmp_path, task)
    varied = vary(capture, 2)
    assert (varied["templates"][0]["proposed"]["recorded"], varied["proven"]) == ({"text": "tarps 12"}, 2)
    (goal,) = yaml.safe_load((capture / "tasks/add.yaml").read_text())["goals"]
    assert (goal["with"], goal["place"]) == ({"text": "{{ text }}"}, {"after": 'line "shelf 12"'})


def test_params_are_proposed_for_a_plain_recording(tmp_path):
    capture = shutil.copytree(ROOT / "captures/gnucash", tmp_path / "gnucash")
    varied = vary(capture, 2)
    proposed = varied["templates"][0]["proposed"]
    assert proposed["recorded"] == {"day": "2026-11-03", "text": "Greenleaf Market", "number": 63.48}
    assert (varied["proven"], varied["dropped"]) == (2, [])
    file = capture / "families/record-grocery-purchase/family.yaml"
    file.write_text(yaml.safe_dump(proposed | {"prompt": proposed["prompt"] + " Be quick."}))
    assert "but the task's is" in rea("vary", capture, "-n", 1, code=2).stderr


def test_a_coding_agent_varies_a_task_with_the_tools(tmp_path):
    with build_tools(tmp_path) as call:
        call("start_computer", name="notes", command=["mousepad", TODO], files=[{"path": TODO, "text": "a\n"}])
        call("take_seed")
        call("start_take", task="add", prompt=adding("oat milk")["prompt"])
        call("computer_steps", steps=adding("oat milk")["steps"])
        call("end_take")
        call.refused("vary", "out_of_order", task="add")
        call("draft", no_experiments=True)
        rea("review", tmp_path / "captures/notes/tasks/add.yaml", "--accept-all")
        template = call("vary", task="add")["template"]
        template["params"]["text"] = ["green tea", "brown rice"]
        assert call("vary", task="add", template=template, count=2)["proven"] == 2
        too_few = template | {"params": {"text": ["figs", "dates"]}}
        call.refused("vary", "invalid_argument", task="add", template=too_few, count=3)
        call("export")
    assert {row["values"]["text"] for row in rows(tmp_path / "exported/notes", "add")} == {"green tea", "brown rice"}


def test_a_table_is_read_as_people_save_it_and_braces_elsewhere_stay_text(tmp_path):
    write_files(tmp_path, {"rows.csv": '\ufeffname;town\r\n"Zoë; Jr";Köln\r\n\r\nBo;Ås\r\n'.encode("utf-16-le")})
    plain = adding("{{ stays }}") | {"name": "plain"}
    template = adding("{{ row.name }}", params={"row": {"csv": "rows.csv"}})
    rea("capture", "--scenario", scenario(tmp_path, tasks=[template, plain]), "--out", tmp_path / "capture")
    family = yaml.safe_load((tmp_path / "capture/families/add/family.yaml").read_text())
    assert family["params"]["row"] == [{"name": "Zoë; Jr", "town": "Köln"}, {"name": "Bo", "town": "Ås"}]
    assert (unpacked(tmp_path / "capture", "plain") / TODO).read_text() == "bread\n{{ stays }}\n"


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        (adding("{{ item }} {{ iten }}", params={"item": ["a", "b"]}), "iten"),
        (adding(params={"item": ["a", "b"], "spare": [1, 2]}), "`spare` is used nowhere"),
        (adding(params={"item": ["a"]}), "nothing to vary"),
        (adding(params={"item": {"csv": "none.csv"}}), "none.csv"),
        (adding(wordings=["Do it."]), "need `params`"),
    ],
)
def test_a_bad_template_is_refused_before_any_app_starts(tmp_path, task, cause):
    said = rea("capture", "--scenario", scenario(tmp_path, tasks=[task]), "--out", tmp_path / "out", code=2).stderr
    assert cause in said and "the task `add`" in said and not (tmp_path / "out").exists()
