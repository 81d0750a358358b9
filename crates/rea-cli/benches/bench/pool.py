"""Prints figures on a pool as JSON. Arguments: a function of this file, a bundle with one template, a pool size."""

import asyncio
import contextlib
import json
import runpy
import statistics
import sys
import time
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx
import yaml
from agentenv_protocol import client as protocol

from clients import agent_tools, serving
from pools import DONE, client_of, inputs, megabytes, play, pooling, rows, script, soak, wait_for_spares
from ships import PORT, docker, loaded
from support import descendants, wait_for

WHAT, BUNDLE, SIZE = sys.argv[1], Path(sys.argv[2]), int(sys.argv[3])
FACTS = json.loads((BUNDLE / "rea.json").read_text())
(TASK,) = FACTS["instances"]
ROWS = rows(BUNDLE, TASK)
ROUNDS = 5
EPISODES = 16
KEEPING_ROUNDS = 6
#: The agentenv baseline plays fewer episodes, since each one waits the whole settle time.
AGENTENV_EPISODES = 4


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    began = time.perf_counter()
    outcome = work()
    return time.perf_counter() - began, outcome


def latency() -> dict[str, float]:
    times: dict[str, list[float]] = {"reset": [], "right": [], "nothing": [], "unsaved": []}
    attempts = {"right": inputs(ROWS[0]), "nothing": [], "unsaved": inputs(ROWS[0])[:-1]}
    with pooling(BUNDLE, "--size", SIZE) as pool, client_of(pool) as client:
        for name, actions in [*attempts.items()] * ROUNDS:
            wait_for_spares(pool, SIZE)
            times["reset"].append(timed(lambda: client.reset(TASK, index=ROWS[0]["index"]))[0])
            # A real agent thinks for longer than the next spare takes to boot, so that boot is not timed.
            wait_for_spares(pool, SIZE)
            client.step(actions)
            took, step = timed(lambda: client.step(DONE))
            assert step.reward == (name == "right"), step
            times[name].append(took)
    return {name: statistics.median(all_times) for name, all_times in times.items()}


def in_pool(pool: Any, episodes: int = EPISODES) -> None:
    with client_of(pool) as client:
        for row in (ROWS * episodes)[:episodes]:
            assert play(client, TASK, row["index"], script(row)).reward == 1


def in_agentenvs_way(server: Any) -> None:
    """Plays episodes as agentenv does, with `rea serve` as the computer and the template's own steps and verifier."""
    verify = runpy.run_path(str(BUNDLE / f"artifacts/{TASK}-check/verify.py"))["verify"]
    steps, app = (
        inputs(yaml.safe_load((BUNDLE / f"witness/{TASK}.yaml").read_text())),
        f"{server['url']}/svc/{FACTS['name']}",
    )
    with agent_tools(server["mcp_url"]) as call, httpx.Client(timeout=120) as http:
        for _ in range(AGENTENV_EPISODES):
            http.post(f"{app}/agentenv", json={"jsonrpc": "2.0", "id": 1, "method": "data/reset"}).raise_for_status()
            wait_for(lambda: http.get(f"{app}/agentenv/ext/computer-app/ready").json()["ready"], "the app")
            call("computer_wait", ms=0, screenshot=True)
            for step in steps:
                if "coordinate" in step:
                    (x, y), count = step["coordinate"], 1 + (step["action"] == "double_click")
                    call("computer_click", x=x, y=y, count=count, screenshot=True)
                elif step["action"] == "type":
                    call("computer_type", text=step["text"], screenshot=True)
                else:
                    call("computer_key", keys=step["text"].split("+"), screenshot=True)
            assert all(it["result"] for it in asyncio.run(verify(server["mcp_url"])))


def throughput() -> dict[str, float]:
    """Returns the seconds per episode, in a pool and in the baseline."""
    find_child = protocol.find_child
    # agentenv's computer cannot say when its last input was, so there a verifier waits its whole settle time.
    protocol.find_child = lambda *given: {"url": find_child(*given)["url"]}
    with ThreadPoolExecutor(SIZE) as threads, contextlib.ExitStack() as stack:
        pool = stack.enter_context(pooling(BUNDLE, "--size", SIZE))
        servers = [stack.enter_context(serving(BUNDLE, "--no-token", "--task", TASK)) for _ in range(SIZE)]
        ours, theirs = [], []
        for _ in range(3):
            # A round's time includes booting replacements for the spare computers that it used.
            ours.append(timed(lambda: (list(threads.map(in_pool, [pool] * SIZE)), wait_for_spares(pool, SIZE)))[0])
            theirs.append(timed(lambda: list(threads.map(in_agentenvs_way, servers)))[0])
    return {
        "pool": statistics.median(ours) / (EPISODES * SIZE),
        "agentenv": statistics.median(theirs) / (AGENTENV_EPISODES * SIZE),
    }


def keeping() -> dict[str, float]:
    """Returns the seconds per episode in a pool that keeps them and in one that does not, and the size of each."""
    kept = BUNDLE.with_name(f"{TASK}-episodes")
    times: dict[str, list[float]] = {"keeping": [], "plain": []}

    def round_in(pool: Any) -> None:
        list(threads.map(in_pool, [pool] * SIZE))
        wait_for_spares(pool, SIZE)

    with (
        ThreadPoolExecutor(SIZE) as threads,
        pooling(BUNDLE, "--size", SIZE, "--trajectories", kept) as keeping_pool,
        pooling(BUNDLE, "--size", SIZE) as plain_pool,
    ):
        turns = [("keeping", keeping_pool), ("plain", plain_pool)]
        for _ in range(KEEPING_ROUNDS):
            for name, pool in turns:
                times[name].append(timed(lambda pool=pool: round_in(pool))[0] / (EPISODES * SIZE))
            # Each pool goes first as often as the other.
            turns.reverse()
    records = [json.loads(file.read_text()) for file in kept.glob("*/episode.json")]
    assert len(records) == KEEPING_ROUNDS * EPISODES * SIZE and all(record["end"] for record in records)
    files = [file for file in kept.rglob("*") if file.is_file()]
    return {name: statistics.median(rounds) for name, rounds in times.items()} | {
        "kb": sum(file.stat().st_size for file in files) / len(records) / 1000,
        "screenshots_kb": sum(file.stat().st_size for file in files if file.suffix == ".png") / len(records) / 1000,
    }


def scale() -> dict[str, float]:
    resets, steps = [], []

    def work(_: int) -> None:
        with client_of(pool) as client:
            for row in ROWS[: max(4, 8 // SIZE)]:
                resets.append(timed(lambda row=row: client.reset(TASK, index=row["index"]))[0])
                steps.extend(client.step(action) for action in script(row))

    with pooling(BUNDLE, "--size", SIZE) as pool, ThreadPoolExecutor(SIZE) as threads:
        memory = megabytes(descendants(pool["pid"])) / SIZE
        took, _ = timed(lambda: list(threads.map(work, range(SIZE))))
    cuts = statistics.quantiles(resets, n=20, method="inclusive")
    aborted = sum(step.reward != 1 for step in steps if step.done)
    return {
        "mb": memory,
        "p50": cuts[9],
        "p95": cuts[18],
        "steps": len(steps) / took,
        "aborted": aborted,
        "played": len(resets),
    }


def faults() -> dict[str, float]:
    with pooling(BUNDLE, "--size", SIZE) as pool:
        found = soak(pool, BUNDLE, TASK, 1000, SIZE)
    print(*found["wrong"], sep="\n", file=sys.stderr)
    return found | {"wrong": len(found["wrong"]), "played": 1000}


@contextlib.contextmanager
def container(image: str) -> Iterator[dict[str, str]]:
    name = docker("run", "--detach", "--env", "REA_TOKEN=bench", "--publish", f"127.0.0.1::{PORT}", image)
    pool = {"url": f"http://{docker('port', name, PORT)}", "token": "bench"}

    def is_ready() -> bool:
        with contextlib.suppress(OSError), urllib.request.urlopen(f"{pool['url']}/health", timeout=120):
            return True
        return False

    try:
        wait_for(is_ready, "the container")
        yield pool
    finally:
        docker("rm", "--force", name)


def containers() -> dict[str, float]:
    """Returns the seconds per episode, in a pool and in the baseline."""

    def afresh(_: int) -> None:
        with container(made["image"]) as pool:
            in_pool(pool, 1)

    with loaded(BUNDLE.with_name(FACTS["name"]), BUNDLE.parent) as made, ThreadPoolExecutor(SIZE) as threads:
        with contextlib.ExitStack() as stack:
            pools = [stack.enter_context(container(made["image"])) for _ in range(SIZE)]
            ours, _ = timed(lambda: list(threads.map(in_pool, pools)))
        theirs, _ = timed(lambda: list(threads.map(afresh, range(EPISODES))))
    return {"pool": ours / (EPISODES * SIZE), "fresh": theirs / EPISODES}


print(json.dumps({it.__name__: it for it in (latency, throughput, keeping, scale, faults, containers)}[WHAT]()))
