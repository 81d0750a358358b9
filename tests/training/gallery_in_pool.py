"""Plays each task of a built gallery through `rea pool`: its recorded input with no waits, on an idle machine and on a
busy one, and then nothing and a save with no edit. It takes the gallery's folder, and any scenarios' names."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

from pools import DONE, client_of, pooling, wait_for_spares
from support import rea

RUNS = 5
#: Some apps ask whether to keep the file's format.
IDLE_SAVE = [{"action": "key", "text": "ctrl+s"}, {"action": "key", "text": "Return"}, DONE]


@contextlib.contextmanager
def busy_cores():
    # The scheduler shares time between sessions first, so each loop has its own.
    spin = ["sh", "-c", "while kill -0 $PPID; do :; done"]
    loops = [subprocess.Popen(spin, start_new_session=True) for _ in os.sched_getaffinity(0)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def recorded_actions(gallery, name):
    """Each task's actions, from its trajectory, where a point is on the screen and not in a window."""
    folder = gallery / "trajectories" / name
    if not folder.exists():
        rea("export", gallery / "captures" / name, folder, "--to", "trajectories")
    tasks = json.loads((gallery / "exported" / name / "rea.json").read_text())["tasks"]
    steps = {task: json.loads((folder / task / "trajectory.json").read_text())["steps"][1:] for task in tasks}
    return {task: [call["arguments"] for step in own for call in step["tool_calls"]] for task, own in steps.items()}


def rewards(gallery, name, is_busy):
    """For each task, the rewards of its own actions. On a busy machine, also those of nothing and of an idle save."""

    def play(task, actions):
        wait_for_spares(pool, 1)
        client.reset(task)
        step = client.step(actions)
        assert step.done, step
        return step.reward

    found, scripts = {}, recorded_actions(gallery, name)
    load = busy_cores() if is_busy else contextlib.nullcontext()
    with pooling(gallery / "exported" / name, "--size", 1) as pool, client_of(pool) as client, load:
        for task, actions in scripts.items():
            found[task] = [play(task, it) for it in [actions] * RUNS + ([[DONE], IDLE_SAVE] if is_busy else [])]
    return found


def main(gallery, *names):
    wrong = 0
    for name in names or sorted(it.name for it in Path(gallery, "exported").iterdir()):
        for is_busy in (False, True):
            for task, found in rewards(Path(gallery), name, is_busy).items():
                wrong += found != [1] * RUNS + [0, 0] * is_busy
                print(name, task, "busy" if is_busy else "idle", *found, flush=True)
    sys.exit(f"{wrong} rows are wrong" if wrong else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
