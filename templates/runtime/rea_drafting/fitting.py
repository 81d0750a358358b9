"""Fitting a proposal to the takes: allowing what the right ones leave, and guessing again where a take says so."""

import contextlib
import copy
from collections.abc import Callable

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
from .runs import grouped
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
    address = ""
    if node.parent:
        address = address_of(node) if len(changes) < MANY and first.what == "set" else singular(node.kind)
    if first.what == "set":
        address = with_fields(address, first.field)
    elif first.what == "moved" and first.new.owner.partner is first.old.owner:
        address = with_fields(address, "order")
    entry = in_file(first.old.tree.path, address)
    return {"as_done": entry} if is_demonstration else entry


def allow_damage(task: Json, judgement: Judgement, is_demonstration: bool) -> None:
    """Allows what a right take does beside the goals. In the demonstration only just that is allowed."""
    entries = []
    for group in grouped(judgement.changes, lambda it: (it.old.tree.path, it.what, it.node.kind, it.field)):
        parts = [group] if len(group) >= MANY else [[change] for change in group]
        entries += [entry_for(part, is_demonstration) for part in parts]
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


def guess_again(task: Json, faults: Callable[[Json], int], is_sound: Callable[[Json], bool]) -> Json:
    """Turns round each guess that lessens the task's faults, if the task is then still sound."""
    least = faults(task)
    places = [
        (question, option)
        for question, asked in enumerate(task["questions"])
        for option in reversed(range(len(asked["options"])))
        if asked["id"] != "fair"
    ]
    for question, option in places[:MOST_FLIPS]:
        if least == 0:
            break
        other = with_other_guess(task, question, option)
        with contextlib.suppress(Mistake):
            if other["goals"] and (found := faults(other)) < least and is_sound(other):
                task, least = other, found
    return task


def fit_to_right_take(task: Json, takes: Takes, state: State) -> Json:
    def failed_goals(task: Json) -> int:
        return sum(bool(goal.flaws) for goal in judged(task, takes, state).goals)

    judgement = judged(task, takes, state)
    if any(goal.flaws for goal in judgement.goals):
        task = guess_again(task, failed_goals, lambda _: True)
        judgement = judged(task, takes, state)
    # A take that fails a goal may not be right after all, so it loosens nothing.
    if not any(goal.flaws for goal in judgement.goals):
        allow_damage(task, judgement, is_demonstration=False)
    return task


def fit_to_wrong_take(task: Json, takes: Takes, state: State, rights: list[State]) -> Json:
    def passes_the_right_ones(task: Json) -> bool:
        return all(judged(task, takes, right).passed for right in rights)

    return guess_again(task, lambda task: judged(task, takes, state).passed, passes_the_right_ones)


def give_up_on(task: Json, goal: Json) -> None:
    """Puts the strictest goal on a file in place of one that the demonstration does not meet."""
    blunt = {"id": goal["id"], "says": goal["says"], "file": goal["file"], "set": goal["file"]}
    blunt["to"] = {"everything": "done"}
    task["goals"] = [blunt if other is goal else other for other in task["goals"]]
    for question in task["questions"]:
        question["options"] = [it for it in question["options"] if it["otherwise"].get("goal") != goal["id"]]


def give_up_on_file(task: Json, path: str) -> bool:
    """Leaves only the strictest goal on a file. Returns whether that changed anything."""
    own = [goal for goal in task["goals"] if goal.get("file") == path]
    if not any(map(can_be_given_up, own)):
        return False
    for goal in own:
        give_up_on(task, goal)
    repeated = {goal["id"] for goal in own[1:]}
    task["goals"] = [goal for goal in task["goals"] if goal["id"] not in repeated]
    return True


def fit_to_demonstration(task: Json, takes: Takes) -> None:
    """Makes the task one that the demonstration passes, so that a reviewer always has something sound to start from."""
    refused: list[Json] = []
    while True:
        try:
            judgement = judged(task, takes, takes.done)
        except Mistake as mistake:
            part, at = (*mistake.where, None, None)[:2]
            if part == "may_change" and isinstance(at, int):
                refused.append(task[part].pop(at))
            elif part == "goals" and isinstance(at, int) and can_be_given_up(task[part][at]):
                give_up_on(task, task[part][at])
            else:
                raise
            continue
        # The first may be why the others fail, as an export does when an edit above it is missing.
        failed = next((goal.spec for goal in judgement.goals if goal.flaws and can_be_given_up(goal.spec)), None)
        if failed is not None:
            give_up_on(task, failed)
        elif not allow_more(task, judgement, refused):
            return


def allow_more(task: Json, judgement: Judgement, refused: list[Json]) -> bool:
    """Allows what the demonstration does beside the goals, as narrowly as works. Returns whether the task changed.

    An address can miss the change that it was written for, as where records that look alike are paired otherwise.
    """
    allowed = len(task["may_change"])
    allow_damage(task, judgement, is_demonstration=True)
    task["may_change"] = [entry for entry in task["may_change"] if entry not in refused]
    if len(task["may_change"]) > allowed:
        return True
    for path in dict.fromkeys(change.old.tree.path for change in judgement.changes):
        whole = {"as_done": in_file(path, "")}
        if whole not in task["may_change"] + refused:
            task["may_change"].append(whole)
            return True
        if give_up_on_file(task, path):
            return True
    return False


def can_be_given_up(goal: Json) -> bool:
    return "file" in goal and goal.get("set") != goal["file"]


def fit_to_takes(task: Json, takes: Takes, right: list[State], wrong: list[State]) -> Json:
    fit_to_demonstration(task, takes)
    for state in right:
        task = fit_to_right_take(task, takes, state)
    for state in wrong:
        task = fit_to_wrong_take(task, takes, state, [takes.done, *right])
    return task | {"questions": [question for question in task["questions"] if question["options"]]}


def allowing_the_demonstration(task: Json, takes: Takes) -> Json:
    """The task, where what the demonstration does beside the goals may be just as it is there."""
    allowing = task | {"may_change": list(task.get("may_change", []))}
    allow_damage(allowing, judged(allowing, takes, takes.done), is_demonstration=True)
    return allowing


def without_goals(task: Json, dropped: list[int], takes: Takes) -> Json:
    rest = task | {"goals": [goal for at, goal in enumerate(task["goals"]) if at not in dropped]}
    orphans = [sentence for sentence in uncovered(rest) if sentence not in uncovered(task)]
    return allowing_the_demonstration(rest, takes) | {"context": [*task.get("context", []), *orphans]}
