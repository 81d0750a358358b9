"""Goals that are written in Python."""

import base64
import contextlib
import json
import os
import sys

from rea_views.base import Json, NoView

from .attempt import Attempt
from .goal import Goal
from .programs import Failed, run_script
from .record import Reading, Record
from .side import is_within
from .state import State

LIMIT_S = 30
#: Set wherever rea itself runs a verifier. Under agentenv it is not, and the user has allowed the goal by name.
UNDER_REA = "REA_SANDBOX_GOALS"


def files_for(goal: Goal, attempt: Attempt) -> list[str]:
    """The paths that a goal reads: its file, and those that it answers for."""
    named = (attempt.bound.files.split(text, may_be_unknown=True)[0] for text in goal.addresses("answers_for"))
    return [path for path in dict.fromkeys([goal.file, *named]) if path]


def sent_files(state: State, paths: list[str], readings: dict[str, Reading]) -> Json:
    sent = {}
    for path in (path for path in state.home.entries if any(is_within(path, it) for it in paths)):
        outline = Record("")
        with contextlib.suppress(NoView):
            data = state.home.read_within_limit(path)
            with contextlib.suppress(NoView):
                reading = readings.get(path) or Reading({"format": state.home.viewed(path, None)[0]})
                outline = state.outline(path, reading, {}).root
            sent[path] = {"data": base64.b64encode(data).decode(), "outline": outline.written()}
    return sent


def python_flaws(attempt: Attempt, goal: Goal) -> list[str]:
    basis, paths = attempt.bound.basis, files_for(goal, attempt)
    known = basis.recall("python", json.dumps(paths))
    readings = {path: Reading(written) for path, written in known["readings"].items()}
    job = {"source": goal.spec["python"], "states": [*known["states"], sent_files(attempt.state, paths, readings)]}
    is_under_rea = UNDER_REA in os.environ
    python = "/usr/bin/python3" if is_under_rea else sys.executable
    try:
        reason = json.loads(
            run_script("python_runner.py", {"job.json": json.dumps(job).encode()}, python, LIMIT_S, is_under_rea)
        )
    except (Failed, ValueError) as why:
        return [f"its Python failed: {why}"]
    return [] if reason is None else [str(reason)]
