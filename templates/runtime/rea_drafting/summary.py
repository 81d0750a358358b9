"""What rea needs to know of a task once it is bound, and all that its verifier needs."""

import re
from collections.abc import Callable

from rea_goals.binding import Bound
from rea_goals.formulas import tried_goals
from rea_goals.goal import Mistake
from rea_goals.grading import GradeCheck, is_recalculated, judge
from rea_goals.python_goals import files_for
from rea_goals.side import is_hidden, is_within
from rea_goals.state import State
from rea_views.base import Json

from .evidence import LiveBasis
from .quoting import quoters, quotes_of

GUARD = "nothing-else"
#: Gives the grader of the older kinds of check for a state.
CheckerOf = Callable[[State], GradeCheck]


def ids_of(goals: list[Json]) -> list[str]:
    """A goal with no `id` is named after what it says."""
    taken, ids = {goal.get("id") for goal in goals} | {GUARD}, []
    for goal in goals:
        stem = "-".join(re.findall(r"[^\W_]+", " ".join(quotes_of(goal)).lower())[:4]) or "goal"
        free = (it for it in (stem, *(f"{stem}-{n}" for n in range(2, len(goals) + 3))) if it not in taken)
        ids.append(goal["id"] if "id" in goal else next(free))
        taken.add(ids[-1])
    return ids


def holding_at_the_start(task: Json, basis: LiveBasis, checker: CheckerOf) -> set[int]:
    """The goals that hold in the seed or after a save with no edit, and so earn nothing."""
    holding: set[int] = set()
    for state in (basis.takes.seed, *basis.takes.idle):
        holding |= {at for at, goal in enumerate(judge(task, basis, state, checker(state)).goals) if not goal.flaws}
    return holding


def summarize(task: Json, basis: LiveBasis, checker: CheckerOf) -> Json:
    demonstration = basis.read_demonstration()
    bound, ids = demonstration.bound, ids_of(task["goals"])
    holding = holding_at_the_start(task, basis, checker)
    if len(holding) == len(ids):
        hint = "an agent that does nothing would score 1; add a goal for what the task changes"
        raise Mistake("every goal holds already in the seed, or after a save with no edit", hint, ["goals"])
    files = bound.files
    formats = {
        path: tree.reading.format
        for name, tree in files.trees.items()
        for path in (name, demonstration.trees[name].path)
    }
    paths = {*formats, *files.removed, *files.held, *files.as_done}
    paths |= {path for it in files.arrivals for path in (it.name, it.source) if path and not it.goal.is_optional}
    paths |= {path for goal in bound.goals if goal.verb == "python" for path in files_for(goal, demonstration)}
    return {
        "goals": [
            {"id": own, "says": " … ".join(quotes_of(goal)), "earns": at not in holding}
            for at, (own, goal) in enumerate(zip(ids, task["goals"], strict=True))
        ],
        "sentences": [
            {
                "text": text,
                "goals": [own for own, goal in zip(ids, task["goals"], strict=True) if any(goal is it for it in goals)],
                "is_context": is_context,
            }
            for text, goals, is_context in quoters(task)
        ],
        "formats": dict(sorted(formats.items())),
        "paths": sorted(paths),
        "recalculates": any(is_recalculated(demand) for goal in bound.goals for demand in goal.demands),
    }


def pack(task: Json, basis: LiveBasis, owned: list[str]) -> Json:
    """Learns all that grading any attempt may ask. An app's own files are guarded only if the bundle has them."""
    demonstration = basis.read_demonstration()
    bound = Bound(task, basis)
    files = bound.files
    for name, origin in files.origins.items():
        for role in ("idle", "done") if bound.as_done else ("idle",):
            basis.outlines_of(role, name, origin)
    for path in files.seed:
        if path not in files.trees and (not is_hidden(path) or any(is_within(path, it) for it in files.held)):
            basis.recall("content", path)
    for tried in tried_goals(demonstration):
        basis.recall("trials", tried.goal.key)
    judge(task, basis, basis.takes.done, lambda _: (True, ""))
    listing = {
        path: it
        for path, it in files.seed.items()
        if not is_hidden(path) or any(is_within(path, root) for root in owned)
    }
    formats = {known[0] for known in basis.known.get("content", {}).values() if known}
    formats |= {
        it[1][0] for folder in basis.known.get("folder", {}).values() for it in (folder or {}).values() if it[1]
    }
    return {"basis": basis.packed({"listing": {"": listing}}), "other_formats": sorted(formats)}
