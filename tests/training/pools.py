"""Running `rea pool`, and playing scripted episodes on it.

Run this file on bundles to check that every template rewards the right steps and gives trivial attempts nothing.
"""

import contextlib
import json
import os
import random
import signal
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from clients import running
from rea_client import Client
from rea_client.env import Actions
from support import descendants, named, wait_for

DONE, DECLINE = {"action": "done"}, {"action": "decline"}
CLICKS = {"click": "left_click", "double_click": "double_click", "triple_click": "triple_click"}
# A pool refuses a longer turn of the wheel, and a recording may have one.
MOST_NOTCHES = 100


def key(text):
    return {"action": "key", "text": text}


def typing(text):
    return {"action": "type", "text": text}


def adding_line(line):
    return [key("ctrl+End"), typing(f"{line}\n"), key("ctrl+s")]


def pooling(*arguments):
    return running("pool", *arguments)


def client_of(pool, **options):
    return Client(pool["url"], pool["token"], **options)


def health(pool):
    return httpx.get(f"{pool['url']}/health").json()


def wait_for_spares(pool, count):
    wait_for(lambda: health(pool)["spares_ready"] >= count, "the spare computers", 300)


def rows(bundle, task):
    return [json.loads(line) for line in (bundle / f"instances/{task}.jsonl").read_text().splitlines()]


def inputs(row):
    """An instance's recorded input as a pool's actions. The pool itself waits for the app after each."""
    actions = []
    for step in row["steps"]:
        if "type" in step:
            actions.append({"action": "type", "text": step["type"]})
        elif "key" in step:
            actions.append({"action": "key", "text": step["key"]})
        elif (kind := next(iter(step))) in CLICKS and "in" not in step:
            place = step[kind] if isinstance(step[kind], dict) else {"at": step[kind]}
            for turn in place.get("scrolled", []):
                wheel = {"action": "scroll", "coordinate": turn["at"], "scroll_direction": turn["direction"]}
                rests = range(turn["amount"], 0, -MOST_NOTCHES)
                actions += [wheel | {"scroll_amount": min(rest, MOST_NOTCHES)} for rest in rests]
            actions.append({"action": CLICKS[kind], "coordinate": place["at"]})
        else:
            assert any(name.startswith("wait_") for name in step), f"a pool has no action for {step}"
    return actions


def script(row):
    return [*inputs(row), DONE | row.get("reply", {})]


def rough_script(row):
    """A script without its points' places from the left, since two clicks at one height choose the same row."""
    return [it | {"coordinate": it["coordinate"][1]} if "coordinate" in it else it for it in script(row)]


def play(client, task, index, actions):
    client.reset(task, index=index)
    for action in actions:
        step = client.step(action)
        assert step.done or (step.reward, step.error) == (None, None), step
        if step.done:
            break
    return step


def floors(client, bundle, task):
    """The rewards of five attempts at a template's first instance: the right steps, and four that should earn 0."""
    own, *others = rows(bundle, task)
    # Two instances with other tables may still be done by the same keys, or by a click on the same row.
    others = [it for it in others if rough_script(it) != rough_script(own)]
    other = next(it for it in others if all(value != own["values"][name] for name, value in it["values"].items()))
    dice = Actions()
    dice.seed(1)
    attempts = {
        "its own steps": script(own),
        "nothing": [DONE],
        "random input": [*(dice.sample()[0] for _ in range(12)), DONE],
        "declining": [DECLINE],
        "another's steps": script(other),
    }
    return {name: play(client, task, own["index"], actions).reward for name, actions in attempts.items()}


def check_floors(bundles):
    templates = [(it, task) for it in bundles for task in json.loads((it / "rea.json").read_text())["instances"]]

    def try_one(template):
        with client_of(pool) as client:
            return floors(client, *template)

    with pooling(*bundles) as pool, ThreadPoolExecutor(2) as threads:
        found = dict(zip((task for _, task in templates), threads.map(try_one, templates), strict=True))
    wrong = {task: it for task, it in found.items() if list(it.values()) != [1, 0, 0, 0, 0]}
    assert found and not wrong, wrong
    return found


def megabytes(pids):
    """The processes' total memory in MB, as PSS, which divides a shared page among the processes that share it."""
    total = 0
    for pid in pids:
        with contextlib.suppress(OSError):
            lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
            total += sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return total * 1024 / 1e6


def soak(pool, bundle, task, episodes, size):
    """Play right and wrong episodes in parallel, while clients disconnect and apps are killed.

    Returns the counts of the outcomes, the memory used and the time taken.
    """
    instances, memory = rows(bundle, task), []

    def episode(number):
        dice = random.Random(number)
        own, other = dice.sample(instances, 2)
        actions, wanted = dice.choice([(script(own), 1)] * 3 + [(script(other), 0), ([*inputs(own)[:-1], DONE], 0)])
        fault, moment = dice.choice(["drop", "kill", *[None] * 8]), dice.randrange(len(actions))
        with client_of(pool, wait_s=600) as client:
            client.reset(task, index=own["index"])
            for at, action in enumerate(actions):
                if (fault, moment) == ("drop", at):
                    # Drop the connection in the middle of a step, with no closing handshake.
                    client._socket.send(json.dumps({"type": "step", "data": {"actions": [action]}}))
                    client._socket.close_socket()
                    return "dropped"
                if (fault, moment) == ("kill", at):
                    with contextlib.suppress(IndexError, OSError):
                        os.kill(dice.choice(named("mousepad", pool["pid"])), signal.SIGKILL)
                if (step := client.step(action)).done:
                    break
        memory.append(megabytes([pool["pid"]]))
        # An app that was killed may not have saved.
        if step.flag and step.reward <= wanted:
            return "flagged"
        return "right" if step.reward == wanted else f"wrong: {number} {step}"

    began = time.monotonic()
    with ThreadPoolExecutor(size) as threads:
        ends = list(threads.map(episode, range(episodes)))
    wait_for(lambda: health(pool)["leased"] == 0, "every lease to end")
    wait_for_spares(pool, size)
    wait_for(lambda: len(named("Xvfb", pool["pid"])) == size, "only the spares to be left")
    fifth = len(memory) // 5
    return {
        "wrong": [it for it in ends if it.startswith("wrong")],
        **{name: ends.count(name) for name in ("right", "flagged", "dropped")},
        "early_mb": statistics.median(memory[fifth : 2 * fifth]),
        "late_mb": statistics.median(memory[-fifth:]),
        "processes": len(descendants(pool["pid"])),
        "seconds": time.monotonic() - began,
    }


if __name__ == "__main__":
    for name, rewards in check_floors([Path(it) for it in sys.argv[1:]]).items():
        print(name, rewards)
