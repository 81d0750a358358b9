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


def outline_of(state: State, path: str, readings: dict[str, Reading]) -> Record:
    """A file that cannot be read has no records."""
    try:
        reading = readings.get(path) or Reading({"format": state.home.viewed(path, None)[0]})
        return state.outline(path, reading, {}).root
    except NoView:
        return Record("")


def sent_files(state: State, paths: list[str], readings: dict[str, Reading]) -> Json:
    """The bytes and the outline of each file at or below `paths`, as `python_runner.py` takes them."""
    sent = {}
    for path in sorted(state.home.entries):
        if any(is_within(path, root) for root in paths):
            with contextlib.suppress(NoView):
                data = base64.b64encode(state.home.read_within_limit(path)).decode()
                sent[path] = {"data": data, "outline": outline_of(state, path, readings).written()}
    return sent


def python_flaws(attempt: Attempt, goal: Goal) -> list[str]:
    basis, paths = attempt.bound.basis, files_for(goal, attempt)
    known = basis.recall("python", json.dumps([goal.key, paths]))
    readings = {path: Reading(written) for path, written in known["readings"].items()}
    job = {"source": goal.spec["python"], "states": [*known["states"], sent_files(attempt.state, paths, readings)]}
    is_under_rea = UNDER_REA in os.environ
    python = "/usr/bin/python3" if is_under_rea else sys.executable
    files = {"job.json": json.dumps(job).encode()}
    try:
        reason = json.loads(run_script("python_runner.py", files, python, LIMIT_S, needs_sandbox=is_under_rea))
    except (Failed, ValueError) as why:
        return [f"its Python failed: {why}"]
    return [] if reason is None else [str(reason)]
