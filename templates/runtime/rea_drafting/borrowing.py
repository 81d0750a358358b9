"""Checking what an instance's goals take from a demonstration.

Only the recording was reviewed, and only the replay has the instance's values. So `done` is right for an instance
where the two agree, and for the results of a formula that both have.
"""

import ast
import re
from collections.abc import Iterator

from rea_goals.address import Address
from rea_goals.attempt import Attempt
from rea_goals.demands import is_recalculated
from rea_goals.fields import read
from rea_goals.finding import NoMatch, find
from rea_goals.formulas import tried_goals
from rea_goals.goal import Demand, Goal
from rea_goals.naming import full_address
from rea_goals.node import Tree
from rea_goals.python_goals import files_for
from rea_goals.side import is_within
from rea_goals.values import brief, mentions
from rea_views.base import Json

from .demonstration import value_of
from .evidence import LiveBasis

#: By param, each recorded text that the instance has another for, with that other.
Changed = dict[str, list[list[str]]]
#: What differs, and how to mend the task.
Fault = tuple[str, str]

WRITE_A_BLANK = "write the value with its param, as in {{ name }}; an `expr` param can work one out"


class Formulas:
    """Compares the replay's formulas with the recording's, and notes which params they differ by."""

    def __init__(self, changed: Changed) -> None:
        self.pairs = [(name, old, new) for name, pairs in changed.items() for old, new in pairs if old]
        self.params: set[str] = set()

    def agree(self, recorded: str, own: str) -> bool:
        """Whether `own` is `recorded`, but that it may have the instance's values where that has the recorded ones."""
        if recorded == own or not self.pairs:
            return recorded == own
        olds = sorted({old for _, old, _ in self.pairs}, key=len, reverse=True)
        pieces = re.split(rf"(?<![\w.])({'|'.join(map(re.escape, olds))})(?![\w.])", recorded)
        pattern = ""
        for at, piece in enumerate(pieces):
            others = [new for _, old, new in self.pairs if old == piece and at % 2]
            pattern += f"({'|'.join(map(re.escape, [piece, *others]))})"
        found = re.fullmatch(pattern, own)
        if found:
            swapped = set(zip(pieces, found.groups(), strict=True))
            self.params |= {name for name, old, new in self.pairs if (old, new) in swapped}
        return found is not None


def formula_of(attempt: Attempt, demand: Demand) -> str | None:
    node = attempt.partner(demand.node)
    return node.fields.get("formula") if node and node.is_cell and demand.field == "value" else None


def borrowing(goal: Goal) -> list[Demand]:
    """The demands of a goal that go by the demonstration. A record's other formatting is always the recording's."""
    return [it for it in goal.demands if is_recalculated(it) or (mentions(it.want, "done") and it.field != "**")]


def reads_done(source: str) -> bool:
    """Whether a goal's Python looks at the demonstration, which is the second argument of `check`."""
    check = next(it for it in ast.parse(source).body if isinstance(it, ast.FunctionDef) and it.name == "check")
    arguments = [*check.args.posonlyargs, *check.args.args]
    if len(arguments) < 2:
        return True
    return any(isinstance(it, ast.Name) and it.id == arguments[1].arg for it in ast.walk(check))


def shown_at(attempt: Attempt, tree: Tree, address: Address) -> list[Json]:
    """What a demonstration has at an address."""
    try:
        targets = find(attempt.trees[tree.path].root, address)
    except NoMatch:
        return []
    return [read(it.node, it.field, it.part) if it.field else it.node.record.written() for it in targets]


class Comparison:
    """An instance's replay beside its template's recording."""

    def __init__(self, basis: LiveBasis, template: LiveBasis, changed: Changed) -> None:
        self.own, self.recorded = basis.read_demonstration(), template.read_demonstration()
        self.formulas = Formulas(changed)

    def in_values(self, own: Goal, recorded: Goal) -> Iterator[Fault]:
        demands, originals = borrowing(own), borrowing(recorded)
        if len(demands) != len(originals):
            yield f"`done` stands for {len(demands)} values, and in the recording for {len(originals)}", WRITE_A_BLANK
            return
        for demand, original in zip(demands, originals, strict=True):
            where = full_address(demand.node, demand.part, demand.field)
            formula, shown = formula_of(self.own, demand), formula_of(self.recorded, original)
            if formula or shown:
                if not self.formulas.agree(shown or "", formula or ""):
                    hint = "a formula may differ from the recording's only by the values of params"
                    yield f"{where} comes from {brief(formula)}, and in the recording from {brief(shown)}", hint
            elif not is_recalculated(demand) or demand.field == "value":
                value, shown = value_of(self.own, demand), value_of(self.recorded, original)
                if value != shown:
                    problem = f"`done` stands for {where}, which is {brief(value)}, and {brief(shown)} in the recording"
                    yield problem, WRITE_A_BLANK

    def in_rules(self, own: Goal, recorded: Goal) -> Iterator[Fault]:
        """The conditional formats whose effect a goal takes from the demonstration."""
        rules = [
            str([tried.signature()[2] for tried in tried_goals(attempt) if tried.goal is goal])
            for attempt, goal in ((self.recorded, recorded), (self.own, own))
        ]
        if not self.formulas.agree(*rules):
            hint = "a condition may differ from the recording's only by the values of params"
            yield "its conditional formats are not those of the recording", hint

    def in_files(self, own: Goal, recorded: Goal) -> Iterator[Fault]:
        """The files that a goal compares with the demonstration's as a whole."""
        found = []
        for attempt, goal in ((self.own, own), (self.recorded, recorded)):
            folders = [path for path, holder in attempt.bound.files.as_done.items() if holder is goal]
            listings = [attempt.bound.basis.recall("folder", path) for path in folders]
            # A file that can be read is known by its content, since a save may stamp its bytes.
            files = {path: content or token for it in listings for path, (token, content) in it.items()}
            if goal.verb == "python" and reads_done(goal.spec["python"]):
                for named in files_for(goal, attempt):
                    paths = [path for path in attempt.state.home.entries if is_within(path, named)]
                    files |= {path: attempt.state.token(path) for path in paths}
            found.append(files)
        differing = [path for path in {**found[0], **found[1]} if found[0].get(path) != found[1].get(path)]
        if differing:
            yield f"`done` stands for {differing[0]}, which is not as in the recording", WRITE_A_BLANK

    def in_as_done(self) -> Iterator[Fault]:
        for own, recorded in zip(self.own.bound.as_done, self.recorded.bound.as_done, strict=False):
            if shown_at(self.own, *own) != shown_at(self.recorded, *recorded):
                hint = "allow that edit with `set`, and write its value with its param"
                yield f"`as_done` stands for a part of {own[0].path} that is not as in the recording", hint


def borrowed(basis: LiveBasis, changed: Changed) -> Json:
    """The `faults` of an instance's goals, and the params that are `in_formulas` of its replay."""
    assert basis.template is not None
    comparison = Comparison(basis, basis.template, changed)
    own, recorded = comparison.own.bound, comparison.recorded.bound
    faults = []
    for goal, original in zip([*own.goals, *own.leaves], [*recorded.goals, *recorded.leaves], strict=True):
        at = int(goal.where[1])
        lead = f"entry {at + 1} of `may_change`" if goal.is_optional else f"goal {at + 1}"
        for compare in (comparison.in_values, comparison.in_rules, comparison.in_files):
            for problem, hint in compare(goal, original):
                faults.append({"goal": None if goal.is_optional else at, "problem": f"{lead}: {problem}", "hint": hint})
    faults += [{"goal": None, "problem": problem, "hint": hint} for problem, hint in comparison.in_as_done()]
    return {"faults": faults, "in_formulas": sorted(comparison.formulas.params)}
