"""`rea pool`, with OpenEnv's validator and client, Gymnasium's checker, and rea's own client."""

import contextlib
import csv
import io
import json
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import httpx
import pytest
from gymnasium.utils.env_checker import check_env
from openenv import GenericEnvClient
from PIL import Image
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import rea_client
from clients import VENV, AgentEnv, chromium, serving
from pools import (
    DONE,
    check_floors,
    client_of,
    health,
    inputs,
    key,
    play,
    pooling,
    rows,
    script,
    soak,
    typing,
    wait_for_spares,
)
from rea_client import CapacityError, Client, PoolError, from_openai, from_pyautogui
from support import REA, ROOT, descendants, named, rea, rea_json, wait_for
from surface import check_released, keys, python_facts

TASK = "add-item"


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notes")
    rea("capture", "--scenario", ROOT / "captures/families/notes.yaml", "--out", folder / "capture")
    rea("draft", folder / "capture", "--no-experiments")
    varied = rea_json("vary", folder / "capture", "-n", 4, "--near-misses", 1)
    assert (len(varied["templates"]), varied["proven"], varied["warnings"]) == (4, 16, [])
    rea("export", folder / "capture", folder / "bundle")
    return folder / "bundle"


@pytest.fixture(scope="module")
def pool(bundle):
    with pooling(bundle, "--size", 2, "--test", "note-a-visit") as pool:
        yield pool


def bearer(pool):
    return {"Authorization": f"Bearer {pool['token']}"}


@contextlib.contextmanager
def talking(pool):
    with connect(f"ws{pool['url'][4:]}/ws", additional_headers=bearer(pool), proxy=None, max_size=None) as socket:

        def ask(kind, data=None, raw=None):
            socket.send(json.dumps({"type": kind, "data": data}) if raw is None else raw)
            return json.loads(socket.recv(120))["data"]

        yield ask


def test_openenv_validates_it_and_its_client_plays(pool, bundle):
    done = subprocess.run([VENV / "openenv", "validate", "--url", pool["url"]], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    row = rows(bundle, TASK)[2]
    with GenericEnvClient(base_url=pool["url"], headers=bearer(pool)).sync() as env:
        for actions, reward in [(script(row), 1), ([DONE], 0)]:
            first = env.reset(task=TASK, index=2)
            assert first.observation["instruction"].startswith(row["prompt"]) and not (first.reward or first.done)
            assert env.step({"actions": actions[:-1]}).reward is None
            last = env.step({"actions": actions[-1:]})
            assert (last.reward, last.done, last.observation["passed"]) == (reward, True, bool(reward))
            goal, guard = last.observation["checks"]
            assert row["values"]["item"] in goal["description"] and goal["result"] == bool(reward)
            assert (guard["id"], guard["result"], env.state()["step_count"]) == ("nothing-else", True, 2)


def test_only_an_instances_own_steps_earn_anything(bundle):
    assert len(check_floors([bundle])) == 4


def test_what_was_released_of_the_client_is_there():
    items = (python_facts(name, getattr(rea_client, name)) for name in rea_client.__all__)
    check_released("python", set().union(*items))


def test_what_was_released_of_families_and_the_pool_is_there(pool, bundle):
    found = keys("vary", rea_json("vary", bundle.with_name("capture"), "--task", TASK, "-n", 4, "--near-misses", 1))
    found |= keys("pool", {key: value for key, value in pool.items() if key != "pid"})
    asked = dict.fromkeys(["/health", "/metadata", "/list_environments", "/rea/splits"])
    asked |= {f"/rea/{it}": {"split": "test", "index": 0} for it in ("num_tasks", "tasks", "task", "task_range")}
    for route, body in asked.items():
        reply = httpx.request("POST" if body else "GET", pool["url"] + route, json=body, headers=bearer(pool))
        found |= keys(f"{reply.request.method} {route} {reply.status_code}", reply.json())
    looks = [{"action": "cursor_position"}, {"action": "zoom", "region": [0, 0, 9, 9]}, {"action": "fly"}]
    with talking(pool) as ask:
        found |= keys("an error", ask("step", {"actions": []})) | keys("reset", ask("reset", {"task": TASK}))
        found |= keys("step", ask("step", {"actions": looks})) | keys("state", ask("state"))
        found |= keys("the last step", ask("step", {"actions": [DONE]}))
    check_released("pool", found)


def test_splits_are_by_template(pool):
    with client_of(pool) as client:
        counts = {it["name"]: (it["templates"], it["instances"]) for it in client.splits()}
        assert counts == {"train": (3, 12), "test": (1, 4)}
        held_out = client.tasks("test")
        assert not any(it["unreviewed"] for it in held_out)
        assert {it["task"] for it in held_out} == {"note-a-visit"} - {it["task"] for it in client.tasks()}
        assert client.reset(split="test", index=3).instruction == held_out[3]["instruction"]
        assert client.reset(TASK, seed=9).index == client.reset(TASK, seed=9).index
    asked = httpx.post(f"{pool['url']}/rea/task_range", json={"split": "test", "start": -2}, headers=bearer(pool))
    assert asked.json()["tasks"] == held_out[-2:]


def test_bad_messages_get_errors_and_the_episode_goes_on(pool, bundle):
    with talking(pool) as ask:
        assert ask("step", {"actions": []})["code"] == "SESSION_ERROR"
        assert "did you mean `add-item`" in ask("reset", {"task": "add-iten"})["message"]
        ask("reset", {"task": TASK, "index": 0})
        assert [ask("", raw=it)["code"] for it in ("{", "[]", " " * (2 << 20))] == [
            "INVALID_JSON",
            "UNKNOWN_TYPE",
            "VALIDATION_ERROR",
        ]
        assert ask("reset", {"task": TASK, "index": -1})["code"] == "VALIDATION_ERROR"
        for actions, cause in [
            ([{"action": "fly"}], "fly"),
            ([{"action": "left_click", "coordinate": [1280, 5]}], "off the 1280x800 screen"),
            ([{"action": "key", "text": "ctrl+nope"}], "`nope` is not a key"),
            ([{"action": "type", "text": "a\x00"}], "cannot be typed"),
            ([{"action": "wait", "duration": -1}, DONE], "action 1 of 2"),
            ([DONE, {"action": "screenshot"}], "come last"),
            ("done", "needs a list"),
        ]:
            said = ask("step", {"actions": actions})
            assert cause in said["observation"]["error"] and (said["done"], said["reward"]) == (False, None)
        assert ask("step", {"actions": script(rows(bundle, TASK)[0])})["reward"] == 1


def test_every_kind_of_action_reaches_the_app(pool, bundle):
    line, text = inputs(rows(bundle, TASK)[1])[1]["text"], {"coordinate": [640, 500]}
    with client_of(pool) as client:
        client.reset(TASK, index=1)
        step = client.step(
            [
                *({"action": f"{name}_click", **text} for name in ("triple", "double", "left")),
                *({"action": name, **text} for name in ("left_mouse_down", "left_mouse_up", "right_click")),
                {"action": "hold_key", "text": "Escape", "duration": 0.1},
                {"action": "scroll", "scroll_direction": "down", "scroll_amount": 2, **text},
                {"action": "left_click_drag", "start_coordinate": [640, 520], "coordinate": [650, 530]},
                {"action": "cursor_position"},
                {"action": "zoom", "region": [0, 0, 50, 100]},
                {"action": "zoom", "region": [10, 20, 110, 70]},
            ]
        )
        assert (step.error, step.cursor_position) == (None, [650, 530])
        assert [Image.open(io.BytesIO(it)).size for it in (*step.zooms, step.zoom)] == [(400, 800), *[(1280, 640)] * 2]
        client.step(from_pyautogui(f"pyautogui.click(640, 500); pyautogui.write({line + 'xx'!r})"))
        client.step({"action": "key", "text": "BackSpace", "repeat": 2})
        assert client.step([*from_openai([{"type": "keypress", "keys": ["CTRL", "S"]}]), DONE]).reward == 1


def test_a_held_key_repeats_and_a_screenshot_shows_the_pointer(pool, bundle):
    line = inputs(rows(bundle, TASK)[1])[1]["text"]
    with client_of(pool) as client:
        client.reset(TASK, index=1)
        here, there = (client.step({"action": "mouse_move", "coordinate": [x, 500]}).screenshot for x in (500, 700))
        near = [Image.open(io.BytesIO(it)).crop((480, 480, 520, 520)).tobytes() for it in (here, there)]
        assert near[0] != near[1]
        erase = {"action": "hold_key", "text": "Delete", "duration": 2}
        actions = [key("ctrl+End"), typing(f"{line}junk"), key("Home"), erase, key("ctrl+s"), DONE]
        assert client.step(actions).reward == 1


def test_a_double_click_counts_however_soon_it_follows_another_click():
    def click(kind, *point):
        return {"action": kind, "coordinate": point}

    with pooling(ROOT / "exported/gnucash", "--size", 1) as pool, client_of(pool) as client:
        client.reset()
        client.step(
            [*(click("left_click", *it) for it in [(11, 182), (30, 205), (131, 297)]), click("double_click", 131, 251)]
        )
        entry = typing("11/03/2026\t\tGreenleaf Market\tExpenses:Groceries\t\t63.48\n")
        assert client.step([entry, key("ctrl+s"), DONE]).reward == 1


def test_a_full_pool_says_so_and_a_lost_client_frees_its_computer(pool):
    holder = (
        f"import rea_client; c = rea_client.Client({pool['url']!r}, {pool['token']!r}); c.reset(); print(); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-uc", holder], **pipes) as lost, talking(pool):
        lost.stdout.readline()
        with pytest.raises(CapacityError, match="all 2 computers are leased"):
            client_of(pool, wait_s=0).reset()
        theirs = GenericEnvClient(base_url=pool["url"], headers=bearer(pool)).sync()
        with theirs as env, pytest.raises(RuntimeError, match="CAPACITY_REACHED"):
            env.reset()
        lost.kill()
        with client_of(pool) as client:
            assert client.reset(TASK).task == TASK
    wait_for(lambda: health(pool)["leased"] == 0, "the leases to end")


def test_tasks_and_leases_need_the_token_and_other_addresses_always_do(pool, bundle):
    assert pool["url"].startswith("http://127.0.0.1:")
    for route in ("status", "screens/1", "rea/splits", "list_environments"):
        assert httpx.get(f"{pool['url']}/{route}").status_code == 401
    with pytest.raises(PoolError, match="needs the token"):
        Client(pool["url"], "wrong").reset()
    with (
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws{pool['url'][4:]}/ws", additional_headers=bearer(pool), origin="http://example.org", proxy=None),
    ):
        pass
    assert "needs the token" in rea("pool", bundle, "--listen", "0.0.0.0", "--no-token", code=2).stderr


@pytest.mark.parametrize("program", ["mousepad", "Xvfb"])
def test_a_computer_that_dies_as_it_starts_is_replaced_twice(bundle, program):
    def kill_the_next(count):
        killed = set()
        for _ in range(count):
            victim, *_ = wait_for(lambda: set(named(program, pool["pid"])) - killed, "the next computer")
            os.kill(victim, signal.SIGKILL)
            killed.add(victim)

    # A pool that waited for a dead app's window would outlast its client.
    patient = ("--size", 1, "--spares", 0, "--limit", "wait-seconds=3600")
    with pooling(bundle, *patient) as pool, client_of(pool) as client, ThreadPoolExecutor(1) as threads:
        killing = threads.submit(kill_the_next, 3)
        with pytest.raises(PoolError, match="no computer started"):
            client.reset(TASK, index=0)
        killing.result()
        wait_for(lambda: not named("Xvfb", pool["pid"]), "the dead computers to go")
        killing = threads.submit(kill_the_next, 2)
        assert play(client, TASK, 0, script(rows(bundle, TASK)[0])).reward == 1
        killing.result()


def test_limits_end_an_episode_and_each_is_written_as_a_trajectory(bundle, tmp_path):
    row, flags = rows(bundle, TASK)[0], ["--max-steps", 3, "--max-seconds", 12, "--trajectories", tmp_path]
    with pooling(bundle, "--size", 1, *flags) as pool, client_of(pool) as client:
        step = play(client, TASK, 0, inputs(row))
        assert (step.done, step.truncated, step.reward) == (True, True, 1)
        client.reset(TASK, index=0)
        wait_for(lambda: health(pool)["episodes"]["graded"] == 2, "the time to run out")
        step = client.step(script(row))
        assert (step.done, step.truncated, step.reward) == (True, True, 0)
        wait_for(lambda: health(pool)["leased"] == 0, "a silent client to be dropped")
        assert client.reset(TASK).task == TASK
    files = sorted(tmp_path.glob("*/trajectory.json"))
    first, *others = (json.loads(file.read_text()) for file in files)
    assert [(it["extra"]["ended"], it["extra"]["reward"]) for it in others] == [("graded", 0), ("abandoned", None)]
    assert [step["tool_calls"][0]["arguments"] for step in first["steps"][1:]] == inputs(row)
    assert first["steps"][0]["message"][0]["text"].startswith(row["prompt"]) and first["extra"]["reward"] == 1
    images = re.findall(r'"path": ?"(.*?)"', files[0].read_text())
    assert [Image.open(files[0].parent / it).size for it in images] == [(1280, 800)] * 4


def test_a_client_of_several_pools_goes_on_when_one_is_lost(pool, bundle):
    command = [REA, "--json", "pool", bundle, "--port", "0", "--size", "1", "--spares", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as doomed:
        other = json.loads(doomed.stdout.readline())
        with talking(pool), talking(pool):
            client = Client({it["url"]: it["token"] for it in (pool, other)})
            client.reset(TASK)
        assert client.address == other["url"] and descendants(doomed.pid)
        doomed.terminate()
    step = client.step(DONE)
    assert (step.done, step.reward) == (True, None) and "could not grade" in step.error
    with client:
        assert play(client, TASK, 0, script(rows(bundle, TASK)[0])).reward == 1


def test_gymnasium_checks_the_environment_and_runs_it_in_a_vector(pool, bundle):
    settings = {"addresses": pool["url"], "token": pool["token"], "task": TASK}
    with gymnasium.make("rea/Desktop-v0", **settings) as env:
        check_env(env.unwrapped)
    instances = rows(bundle, TASK)
    for mode in ("sync", "async"):
        with contextlib.closing(gymnasium.make_vec("rea/Desktop-v0", 2, mode, **settings)) as envs:
            screens, info = envs.reset(seed=1)
            assert screens.shape == (2, 800, 1280, 3) and screens.std() > 0
            prompts = [it.partition("\n\n")[0] for it in info["instruction"]]
            assert prompts == [instances[at]["prompt"] for at in info["index"]]
            _, rewards, ended, cut, _ = envs.step((script(instances[info["index"][0]]), [DONE]))
            assert (list(rewards), list(ended), list(cut)) == ([1, 0], [True, True], [False, False])


def test_the_training_loop_in_the_docs_learns(bundle):
    (loop,) = re.findall(r"## A training loop\n.*?```python\n(.*?)```", (ROOT / "docs/pool.md").read_text(), re.DOTALL)
    assert len(loop.splitlines()) <= 20
    with pooling(bundle, "--size", 1) as pool:
        given = os.environ | {"REA_TOKEN": pool["token"]}
        said = subprocess.check_output([sys.executable, "-c", loop, pool["url"]], env=given, text=True, timeout=600)
    assert said.splitlines()[-1].startswith("best: ctrl+End")


def test_the_page_shows_a_computer_with_its_last_action_and_reward(pool, bundle, tmp_path):
    with client_of(pool) as client:
        play(client, TASK, 0, script(rows(bundle, TASK)[0]))
        client.reset(TASK, index=1)
        client.step({"action": "type", "text": "<b>hello"})
        page = chromium(tmp_path, pool["page_url"], "--virtual-time-budget=3000")
    assert all(it in page for it in ("add-item 1: step 1", "&lt;b&gt;hello", "the latest first: 1", 'src="blob:'))


def test_no_reward_is_wrong_while_clients_drop_and_apps_are_killed(bundle):
    with pooling(bundle, "--size", 3) as pool:
        wait_for_spares(pool, 3)
        found = soak(pool, bundle, TASK, 30, 3)
    assert found["wrong"] == [] and found["right"] >= 20 and found["dropped"] >= 1


def test_agentenv_takes_a_template_and_one_of_its_rows(bundle, tmp_path):
    first = next(csv.DictReader((bundle / f"instances/{TASK}.csv").read_text().splitlines()))
    filled = json.loads((bundle / f"instances/{TASK}.task.json").read_text().replace("<index>", first["index"]))
    assert filled[0]["env_params"] == {"app_settings": {"notes": {"start": f"{TASK}/0"}}}
    with serving(bundle, "--no-token", "--task", TASK) as server:
        agent_env = AgentEnv(tmp_path, bundle, TASK, server["url"])
        assert agent_env.score() == 0
        (agent_env.bundle / "tasks/row.json").write_text(json.dumps(filled).replace("<prompt>", "Do it."))
        assert "no model endpoint" in agent_env.run("row", "--dry-run")
