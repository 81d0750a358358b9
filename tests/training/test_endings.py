"""No way to end an episode escapes its reward, and no episode harms its neighbour's."""

import json
import os
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from pathlib import Path

import gymnasium
import pytest
from gymnasium.wrappers import NormalizeReward
from websockets.sync.client import connect

from pools import DONE, adding_line, client_of, health, key, pooling, typing
from rea_client import BadAction, Client
from support import REA, ROOT, named, rea, scenario, wait_for


def saving_as(path):
    return [key("ctrl+shift+s"), key("ctrl+a"), typing(f"{path}\n")]


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("endings") / "notes"
    rea("export", ROOT / "testdata/formats/1/capture", folder, "--unreviewed")
    return folder


def alone(bundle, *flags):
    return pooling(bundle, "--size", 1, "--spares", 0, *flags)


def kill(program, pool):
    (victim,) = wait_for(lambda: len(own := named(program, pool["pid"])) == 1 and own, "one computer")
    os.kill(victim, signal.SIGKILL)


def test_a_dead_app_or_desktop_is_graded_as_it_stands_and_flagged(bundle):
    with alone(bundle) as pool, client_of(pool) as client:
        for program in ("mousepad", "Xvfb"):
            for line, reward in [("buy silk", 0), ("buy milk", 1)]:
                client.reset()
                client.step(adding_line(line))
                kill(program, pool)
                step = client.step(key("Down"))
                assert (step.done, step.reward, step.error) == (True, reward, None) and step.flag
        client.reset()
        client.step(key("ctrl+q"))
        assert (step := client.step(DONE)).reward == 0 and step.flag is None
        assert health(pool)["episodes"] == {"graded": 5, "ungraded": 0, "abandoned": 0}
        assert health(pool)["flagged"] == 4


@pytest.mark.parametrize("name", ["crashed", "lost", "now", "seed-laid"])
def test_a_save_into_reas_own_notes_earns_0(bundle, name):
    with alone(bundle) as pool, client_of(pool) as client:
        client.reset()
        step = client.step(
            [*adding_line("buy silk"), *saving_as(f"/run/rea/app/.agentenv/{name}"), key("Return"), DONE]
        )
        assert step.reward == 0 and "bread" not in (step.flag or "")


def test_a_computer_past_its_share_of_the_disk_is_graded_as_it_stands(bundle):
    doubling = [key("ctrl+a ctrl+c ctrl+End ctrl+v")] * 14
    copies = [action for number in range(3) for action in saving_as(f"/tmp/copy-{number}")]
    with alone(bundle, "--limit", "computer-disk=200000") as pool, client_of(pool) as client:
        client.reset()
        step = client.step([*doubling, *copies, {"action": "wait", "duration": 2}, DONE])
        assert step.reward == 0 and "past its limit computer-disk" in step.flag


def test_a_refused_step_costs_the_pool_little_memory(bundle, tmp_path):
    def peak_mb():
        status = Path(f"/proc/{pool['pid']}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) >> 10

    step = '{"type": "step", "data": {"actions": [' + "0," * 500_000 + "0]}}"
    with alone(bundle, "--no-token", "--trajectories", tmp_path) as pool:
        with connect(f"ws{pool['url'][4:]}/ws", proxy=None, max_size=None) as lease:
            lease.send('{"type": "reset", "data": {}}')
            lease.recv(120)
            before = peak_mb()
            for _ in range(5):
                lease.send(step)
                assert "at most 100 actions" in json.loads(lease.recv(120))["data"]["observation"]["error"]
        assert peak_mb() - before < 200


def test_a_step_that_no_pool_could_read_does_not_end_the_episode(bundle):
    with alone(bundle) as pool, client_of(pool) as client:
        client.reset()
        for action in [typing("a" * (2 << 20)), typing("\ud800"), {"action": "wait", "duration": float("nan")}]:
            with pytest.raises(BadAction):
                client.step(action)
        assert client.step(DONE).reward == 0


def test_gymnasium_gets_a_finite_reward_and_a_flag_where_rea_could_not_grade(bundle):
    command = [REA, "--json", "pool", bundle, "--port", "0", "--size", "1", "--spares", "0", "--no-token"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as doomed:
        try:
            settings = {"addresses": json.loads(doomed.stdout.readline())["url"], "ungraded_reward": -1}
            env = NormalizeReward(gymnasium.make("rea/Desktop-v0", render_mode="rgb_array", timeout_s=300, **settings))
            screen, _ = env.reset()
            assert (env.render() == screen).all()
        finally:
            doomed.terminate()
    _, reward, ended, cut, info = env.step([DONE])
    assert reward < 0 and (ended, cut, info["ungraded"]) == (False, True, True) and "could not grade" in info["error"]


def test_a_client_waits_for_a_pool_that_is_starting(bundle):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with Client(f"127.0.0.1:{port}", wait_s=120) as client, ThreadPoolExecutor(1) as threads:
        resetting = threads.submit(client.reset)
        with subprocess.Popen([REA, "pool", bundle, "--port", str(port), "--size", "1", "--no-token"]) as pool:
            try:
                assert resetting.result().task == "add-milk"
            finally:
                pool.terminate()


def test_the_pool_says_what_is_unwitnessed_and_what_is_held_out(bundle):
    def banner(*arguments):
        command = [REA, "pool", *arguments, "--port", "0", "--spares", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as pool:
            said = "".join(takewhile(lambda line: "Ctrl-C" not in line, pool.stdout))
            pool.terminate()
        return said

    said = banner(bundle, "--test", "add-milk")
    assert "No witness has passed for add-milk" in said and "Held out for test: add-milk" in said
    witnessed = banner(ROOT / "testdata/formats/2/bundle")
    assert "Watch:" in witnessed and "No witness" not in witnessed


def test_no_template_moves_another_out_of_test(tmp_path):
    def held_out(numbers, *flags):
        tasks = [{"name": f"ask-{number}", "prompt": "What is listed?", "answer": "bread"} for number in numbers]
        file = scenario(tmp_path, tasks=tasks)
        rea("capture", "--scenario", file, "--out", tmp_path / "capture", *flags)
        rea("draft", tmp_path / "capture", "--no-experiments")
        rea("export", tmp_path / "capture", tmp_path / "bundle", "--force", "--unreviewed")
        with alone(tmp_path / "bundle") as pool, client_of(pool) as client:
            assert all(it["unreviewed"] for it in client.tasks())
            return {it["task"] for it in client.tasks("test")}

    # The names with 7 and 18 have lower digests than that with 13.
    assert held_out([0, 1, 2, 3, 13]) == {"ask-13"}
    assert held_out([7, 18], "--add") == {"ask-7", "ask-13", "ask-18"}
