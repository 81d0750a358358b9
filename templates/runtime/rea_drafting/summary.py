"""What rea needs to know of a task once it is bound, and all that its verifier needs."""

import re
from collections.abc import Callable

from rea_goals.attempt import Attempt
from rea_goals.binding import Bound
from rea_goals.demands import is_recalculated
from rea_goals.goal import Mistake
from rea_goals.grading import GradeCheck, judge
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
    taken = {goal.get("id") for goal in goals} | {GUARD}
    ids = []
    for goal in goals:
        words = re.findall(r"[^\W_]+", " ".join(quotes_of(goal)).lower())
        stem = "-".join(words[:4]) or "goal"
        free, number = stem, 1
        while free in taken:
            number += 1
            free = f"{stem}-{number}"
        ids.append(goal.get("id", free))
        taken.add(ids[-1])
    return ids


def holding_at_the_start(task: Json, basis: LiveBasis, checker: CheckerOf) -> set[int]:
    """The goals that hold in the seed or after a save with no edit, and so earn nothing."""
    holding: set[int] = set()
    for state in (basis.takes.seed, *basis.takes.idle):
        holding |= {at for at, goal in enumerate(judge(task, basis, state, checker(state)).goals) if not goal.flaws}
    return holding


def formats_in(demonstration: Attempt) -> dict[str, str]:
    """The format of each file that goals look into, by their name for it and by its path in the demonstration."""
    formats = {}
    for name, tree in demonstration.bound.files.trees.items():
        formats[name] = formats[demonstration.trees[name].path] = tree.reading.format
    return dict(sorted(formats.items()))


def paths_named(demonstration: Attempt) -> set[str]:
    """The paths that goals are about, which a bundle's app must own."""
    files = demonstration.bound.files
    paths = {*formats_in(demonstration), *files.removed, *files.held, *files.as_done}
    for arrival in (*files.arrivals, *(it for later in files.onward.values() for it in later)):
        if not arrival.goal.is_optional:
            paths.update(path for path in (arrival.name, arrival.source) if path)
    for goal in demonstration.bound.goals:
        if goal.verb == "python":
            paths.update(files_for(goal, demonstration))
    return paths


def sentences_of(task: Json, ids: list[str]) -> list[Json]:
    """Each sentence of the prompt, with the ids of the goals that quote it."""
    id_of = {id(goal): own for goal, own in zip(task["goals"], ids, strict=True)}
    sentences = []
    for text, goals, is_context in quoters(task):
        quoting = dict.fromkeys(id_of[id(goal)] for goal in goals)
        sentences.append({"text": text, "goals": list(quoting), "is_context": is_context})
    return sentences


def summarize(task: Json, basis: LiveBasis, checker: CheckerOf) -> Json:
    demonstration = basis.read_demonstration()
    ids = ids_of(task["goals"])
    holding = holding_at_the_start(task, basis, checker)
    if len(holding) == len(ids):
        hint = "an agent that does nothing would score 1; add a goal for what the task changes"
        raise Mistake("every goal holds already in the seed, or after a save with no edit", hint, ["goals"])
    goals = []
    for at, goal in enumerate(task["goals"]):
        goals.append({"id": ids[at], "says": " … ".join(quotes_of(goal)), "earns": at not in holding})
    demands = (demand for goal in demonstration.bound.goals for demand in goal.demands)
    return {
        "goals": goals,
        "sentences": sentences_of(task, ids),
        "formats": formats_in(demonstration),
        "paths": sorted(paths_named(demonstration)),
        "recalculates": any(map(is_recalculated, demands)),
    }


def learn_all(bound: Bound, basis: LiveBasis) -> None:
    """Asks `basis` all that grading any attempt may ask, and not only what grading the demonstration does."""
    files = bound.files
    for name, origin in files.origins.items():
        has_formulas = bound.is_polished(name) and files.trees[name].reading.profile.is_typed
        for role in ("idle", "done") if bound.as_done or has_formulas else ("idle",):
            basis.outlines_of(role, name, origin)
    for path in files.seed:
        is_guarded = not is_hidden(path) or any(is_within(path, held) for held in files.held)
        if is_guarded and path not in files.trees:
            basis.recall("content", path)
    for key in basis.formulas_keys():
        basis.recall("trials", key)
    judge(bound.task, basis, basis.takes.done, lambda _: (True, ""))


def other_formats(basis: LiveBasis) -> list[str]:
    """The formats of the files that only the guard reads. Each one's content is its format and its digests."""
    contents = list(basis.known.get("content", {}).values())
    for folder in basis.known.get("folder", {}).values():
        contents += [content for _, content in (folder or {}).values()]
    return sorted({content[0] for content in contents if content})


def pack(task: Json, basis: LiveBasis, owned: list[str]) -> Json:
    """All that a verifier needs. An app's own files are guarded only if they are `owned`: a bundle has no others."""
    bound = basis.read_demonstration().bound
    learn_all(bound, basis)
    listing = {}
    for path, token in bound.files.seed.items():
        if not is_hidden(path) or any(is_within(path, root) for root in owned):
            listing[path] = token
    return {"basis": basis.packed({"listing": {"": listing}}), "other_formats": other_formats(basis)}
