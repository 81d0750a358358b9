"""Fitting a proposal to the takes: allowing what the right ones leave, and guessing again where a take says so."""

import contextlib
import copy

from rea_goals.changes import Change
from rea_goals.goal import Mistake
from rea_goals.grading import Judgement, judge
from rea_goals.naming import address_of, singular
from rea_goals.side import is_hidden
from rea_goals.state import State
from rea_views.base import Json

from .editing import flip
from .evidence import LiveBasis, Takes
from .quoting import uncovered
from .wants import in_file, with_fields

#: How many other answers are tried for one take.
MOST_FLIPS = 30
#: More paths than this in one folder, or more records of one kind, are allowed together.
MANY = 3


def judged(task: Json, takes: Takes, state: State) -> Judgement:
    return judge(task, LiveBasis(task, takes), state, lambda _: (True, ""))


def entry_for(changes: list[Change], is_demonstration: bool) -> Json:
    """The entry of `may_change` that allows like changes to records of one kind."""
    first, node = changes[0], changes[0].node
    field = "order" if first.what == "moved" else first.field
    is_one = len(changes) < MANY and first.what == "set"
    address = "" if not node.parent else address_of(node) if is_one else singular(node.kind)
    entry = in_file(first.old.tree.path, with_fields(address, *filter(None, [field])))
    return {"as_done": entry} if is_demonstration else entry


def allow_damage(task: Json, judgement: Judgement, is_demonstration: bool) -> None:
    """Allows what a right take does beside the goals. In the demonstration only just that is allowed."""
    groups: dict[Json, list[Change]] = {}
    for change in judgement.changes:
        groups.setdefault((change.old.tree.path, change.what, change.node.kind, change.field), []).append(change)
    entries = [
        entry_for(group if len(group) >= MANY else [it], is_demonstration)
        for group in groups.values()
        for it in group[:MANY]
    ]
    paths = [path for path, _ in judgement.paths if path]
    for path in paths:
        folder = path.rpartition("/")[0]
        is_crowded = is_hidden(folder) and sum(other.startswith(f"{folder}/") for other in paths) > MANY
        if folder not in paths:
            entries.append(folder if is_crowded else path)
    for entry in entries:
        if entry not in task["may_change"]:
            task["may_change"].append(entry)


def with_other_guess(task: Json, question: int, option: int) -> Json:
    """The task with one guess turned round. The option is taken out, since a take has answered it."""
    other = copy.deepcopy(task)
    flip(other, other["questions"][question]["options"].pop(option))
    return other


def guess_again(task: Json, takes: Takes, state: State, rights: list[State], is_right: bool) -> Json:
    """Turns round each guess that makes a right take fail more goals, or the first that lets a wrong one pass."""

    def faults(task: Json) -> int:
        judgement = judged(task, takes, state)
        return sum(bool(goal.flaws) for goal in judgement.goals) if is_right else judgement.passed

    least, tries = faults(task), 0
    for question in (at for at, it in enumerate(task["questions"]) if it["id"] != "fair"):
        for option in reversed(range(len(task["questions"][question]["options"]))):
            if not least or (tries := tries + 1) > MOST_FLIPS:
                return task
            other = with_other_guess(task, question, option)
            with contextlib.suppress(Mistake):
                if (
                    other["goals"]
                    and (found := faults(other)) < least
                    and (is_right or all(judged(other, takes, it).passed for it in rights))
                ):
                    task, least = other, found
    return task


def fit_to_takes(task: Json, takes: Takes, right: list[State], wrong: list[State]) -> Json:
    for state in (takes.done, *right):
        task = guess_again(task, takes, state, [], is_right=True)
        judgement = judged(task, takes, state)
        # A take that fails a goal may not be right after all, so it loosens nothing.
        if state is takes.done or not any(goal.flaws for goal in judgement.goals):
            allow_damage(task, judgement, state is takes.done)
    for state in wrong:
        task = guess_again(task, takes, state, [takes.done, *right], is_right=False)
    return task | {"questions": [question for question in task["questions"] if question["options"]]}


def without_goals(task: Json, dropped: list[int], takes: Takes) -> Json:
    """The task without some goals. What they were about may still change as it did in the demonstration."""
    rest = task | {"goals": [goal for at, goal in enumerate(task["goals"]) if at not in dropped]}
    rest["may_change"] = list(task.get("may_change", []))
    allow_damage(rest, judged(rest, takes, takes.done), is_demonstration=True)
    return rest | {"context": task.get("context", []) + [it for it in uncovered(rest) if it not in uncovered(task)]}
