"""Judging one attempt at a task of format 3: each goal, and then the guard."""

from collections.abc import Callable
from dataclasses import dataclass

from rea_views.base import Json, Unreadable

from .attempt import Attempt
from .basis import Basis
from .binding import Bound
from .changes import Change
from .days import by_calendar
from .demands import is_recalculated
from .equality import equals
from .excuses import Excuses
from .fields import read
from .files import above
from .goal import Demand, Goal, Mistake
from .naming import address_of, full_address
from .node import Node
from .places import order_flaw, place_flaw
from .state import State
from .values import brief, is_literal, worded

#: Grades a check of one of the older kinds, such as an answer.
GradeCheck = Callable[[Json], tuple[bool, str]]
#: How many flaws a verdict names.
MOST_NAMED = 3


def told(change: Change) -> str:
    """A change that the guard does not allow, in words."""
    if change.what == "set":
        where = full_address(change.old, change.part, change.field)
        return f"{where}: wanted {brief(change.before)}, found {brief(change.after)}"
    words = {"added": "is new", "removed": "is gone", "moved": "has moved"}
    return f"{full_address(change.node)} {words[change.what]}"


def summed_up(flaws: list[str]) -> str:
    more = len(flaws) - MOST_NAMED
    return "; ".join(flaws[:MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")


@dataclass
class Judgement:
    attempt: Attempt
    #: The changes that nothing allows, and the paths, each with what happened to it.
    changes: list[Change]
    paths: list[tuple[str, str]]

    @property
    def goals(self) -> list[Goal]:
        return self.attempt.bound.goals

    @property
    def passed(self) -> bool:
        return not self.changes and not self.paths and not any(goal.flaws for goal in self.goals)

    def damage(self) -> list[str]:
        flaws = [f"{path} {what}" for path, what in self.paths] + [told(it) for it in self.changes[:MOST_NAMED]]
        return flaws + [""] * len(self.changes[MOST_NAMED:])


def demand_flaw(attempt: Attempt, demand: Demand) -> str | None:
    node = attempt.partner(demand.node)
    if node is None:
        return f"{full_address(demand.node)} is missing"
    found = read(node, demand.field, demand.part)
    if attempt.is_met(demand, found):
        return None
    where = full_address(node, demand.part, demand.field)
    return f"{where}: wanted {worded(demand.want, attempt.context(demand))}, found {brief(found)}"


def unlike_flaw(attempt: Attempt, goal: Goal) -> str | None:
    """Says which record lacks the value that a goal wants all of its records to share."""
    first: dict[str, Json] = {}
    for demand in goal.demands:
        if demand.want == "same" and (node := attempt.partner(demand.node)):
            found = read(node, demand.field, demand.part)
            shared = first.setdefault(demand.field, found)
            if not equals(shared, found, demand.field, node.tree.reading):
                where = full_address(node, demand.part, demand.field)
                return f"{where}: wanted {brief(shared)}, as the first has, found {brief(found)}"
    return None


def judge_fields(attempt: Attempt, goal: Goal) -> None:
    flaws: dict[int, list[str]] = {}
    flawed: set[Node] = set()
    for demand in goal.demands:
        # A cell's type is worth naming only if its value is right.
        if demand.field == "type" and demand.node.is_cell and demand.node in flawed and not demand.option:
            continue
        is_later = is_recalculated(demand) and not (is_literal(demand.want) and demand.field == "value")
        if not demand.is_optional and not is_later:
            own = flaws.setdefault(demand.option, [])
            # Only the first few are named, and naming takes time.
            if len(own) <= MOST_NAMED and (flaw := demand_flaw(attempt, demand)):
                own.append(flaw)
                flawed.add(demand.node)
    goal.flaws += flaws.pop(0, []) or filter(None, [unlike_flaw(attempt, goal)])
    if flaws and all(flaws.values()):
        nearest_option = min(flaws, key=lambda option: len(flaws[option]))
        goal.flaws += flaws[nearest_option]


def judge_records(attempt: Attempt, goal: Goal) -> None:
    """Whether what a goal adds, removes, moves or sorts has been."""
    nodes = [node for node in goal.nodes if node.parent]
    pairing = attempt.pairing_of(nodes[0]) if nodes else None
    if pairing is None or goal.verb in ("set", "holds"):
        return
    flaw = None
    if goal.verb == "order":
        as_done = attempt.order_as_done(goal) if goal.spec.get("as") == "done" else None
        flaw = order_flaw(goal, pairing, as_done)
    elif goal.verb == "remove":
        flaw = next((f"{address_of(node)} is still there" for node in nodes if attempt.partner(node)), None)
    elif lost := next((node for node in nodes if not pairing.partner(node) and not node.is_blank), None):
        flaw = f"has no new {lost.kind}" if goal.verb == "add" else f"{address_of(lost)} is gone"
    elif found := [node for node in nodes if node.partner]:
        flaw = place_flaw(goal, found, attempt.bound.anchors.get(goal, {}), pairing)
    if flaw:
        goal.flaws.append(f"{pairing.new.path} {flaw}")


def unmade_file(attempt: Attempt, goal: Goal) -> str | None:
    """The new file that a goal looks into, if the attempt has not made it. Nothing has then been removed from it."""
    made = (it for it in attempt.bound.files.arrivals if not it.source and not it.goal.is_optional)
    trees = {node.tree for node in goal.nodes} | {tree for own, tree, _ in attempt.bound.final if own is goal}
    names = {tree.path for tree in trees}
    missing = (it for it in made if it.name in names and it.goal.flaws and it.name not in attempt.survey.found)
    return next((it.name for it in missing), None)


def attempt_at(task: Json, basis: Basis, state: State) -> Attempt:
    if "of" not in task:
        return Attempt(Bound(task, basis), state)
    # A verifier has this module only if its task is a chain.
    from .chain_attempt import ChainAttempt

    return ChainAttempt(task, basis, state)


def judge_goals(attempt: Attempt, grade_check: GradeCheck) -> None:
    """Finds each goal's flaws, but for those that only LibreOffice or the guard can."""
    for goal in attempt.goals_in_turn():
        judge_records(attempt, goal)
        if not goal.flaws and goal.verb in ("remove", "holds") and (path := unmade_file(attempt, goal)):
            goal.flaws.append(f"there is no {path}")
        if not goal.flaws:
            judge_fields(attempt, goal)
        if "check" in goal.spec:
            passed, found = grade_check(goal.spec["check"])
            goal.flaws += [] if passed else [found]
        elif goal.verb == "python":
            # A verifier has this module, and the one for formulas, only if its task needs it.
            from .python_goals import python_flaws

            goal.flaws += python_flaws(attempt, goal)


def judge(task: Json, basis: Basis, state: State, grade_check: GradeCheck) -> Judgement:
    attempt = attempt_at(task, basis, state)
    judge_goals(attempt, grade_check)
    if any(is_recalculated(demand) for goal in attempt.bound.goals for demand in goal.demands):
        from .formulas import judge_formulas

        judge_formulas(attempt)
    judgement = Judgement(attempt, [], [])
    guard(judgement)
    attempt.settle()
    return judgement


def guard(judgement: Judgement) -> None:
    """Finds what has changed for no reason that the task gives."""
    attempt = judgement.attempt
    judgement.paths += attempt.survey.flaws()
    for name in attempt.bound.files.trees:
        guard_file(judgement, name)
    for leave in attempt.bound.leaves:
        if leave.verb in ("add", "move"):
            guard_places(judgement, leave)
    for path, what in judgement.paths:
        if holder := above(path, attempt.bound.files.held):
            holder.flaws.append(f"{path} {what}")


def guard_file(judgement: Judgement, name: str) -> None:
    """Looks into a file that goals read. A flaw in a new record costs only its goal."""
    attempt, files = judgement.attempt, judgement.attempt.bound.files
    adder = next((it.goal for it in files.arrivals if it.name == name and not it.source), None)
    # In a file that may change, only what a goal adds or holds is guarded.
    is_freed = files.is_freed(name) and not above(name, files.held)
    if not is_freed and attempt.trees[name].path not in attempt.state.home.entries:
        return
    if not is_freed and name in attempt.unreadable:
        if adder is None:
            judgement.paths.append(("", attempt.unreadable[name]))
        elif "*" not in files.trees[name].root.covered:
            adder.flaws.append(attempt.unreadable[name])
        return
    excuses = Excuses(attempt, name)
    for change in attempt.unexcused(name, excuses.damage()):
        owner = change.old.adder() or adder
        holder = excuses.holder_of(change) or above(name, files.held)
        if is_freed and not holder and (adder or owner is None or owner.is_optional):
            continue
        if owner and not owner.is_optional:
            owner.flaws.append(told(change) if len(owner.flaws) < MOST_NAMED else "")
            continue
        judgement.changes.append(change)
        if holder and not holder.flaws:
            holder.flaws.append(told(change))


def guard_places(judgement: Judgement, leave: Goal) -> None:
    """What may be added or moved is damage if it is not where the entry of `may_change` says."""
    attempt = judgement.attempt
    for node in leave.nodes:
        if node.parent and node.partner and (node.added_by or has_moved(attempt, node)):
            anchors = attempt.bound.anchors.get(leave, {})
            if flaw := place_flaw(leave, [node], anchors, attempt.pairings[node.tree.path]):
                judgement.paths.append((node.tree.path, flaw))


def has_moved(attempt: Attempt, node: Node) -> bool:
    return node.partner is not None and node.partner.parent is not attempt.partner(node.owner)


def verdicts(task: Json, basis: Basis, state: State, grade_check: GradeCheck) -> list[tuple[bool, str]]:
    """Whether each goal holds and what was found, and last the same for the guard."""
    with by_calendar(task.get("calendar")):
        try:
            judgement = judge(task, basis, state, grade_check)
        except (Mistake, Unreadable, ImportError, OSError):
            raise
        except Exception as error:
            # The agent controls the files, so an error that they cause must fail the attempt, and not abort grading.
            why = f"files that cannot be graded ({type(error).__name__}: {error})"
            return [(False, why)] * (len(task["goals"]) + 1)
    found = [(not goal.flaws, summed_up(goal.flaws) or "it is so") for goal in judgement.goals]
    return [
        *found,
        (not judgement.changes and not judgement.paths, summed_up(judgement.damage()).strip() or "no change"),
    ]
