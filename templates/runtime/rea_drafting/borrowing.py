"""Checking what an instance's goals take from a demonstration.

Only the recording was reviewed, and only the replay has the instance's values. So `done` is right for an instance
where the two agree, and for the results of a formula that both have.
"""

import ast
import re
from collections.abc import Iterator

from rea_documents.cells import box_of
from rea_goals.address import Address
from rea_goals.attempt import Attempt
from rea_goals.demands import is_recalculated
from rea_goals.fields import read
from rea_goals.finding import NoMatch, find
from rea_goals.formulas import tried_goals
from rea_goals.goal import Demand, Goal
from rea_goals.naming import full_address
from rea_goals.node import Node, Tree
from rea_goals.python_goals import files_for
from rea_goals.references import REFERENCE, sheet_called
from rea_goals.side import is_within
from rea_goals.values import brief, mentions
from rea_views.base import Json

from .demonstration import value_of
from .evidence import LiveBasis

#: By param, each recorded text that the instance has another for, with that other.
Changed = dict[str, list[list[str]]]
#: By param, how many more rows its table has than in the recording, or how much lower its row stands.
Moved = dict[str, int]
#: What differs, and how to mend the task.
Fault = tuple[str, str]

WRITE_A_BLANK = "write the value with its param, as in {{ name }}; an `expr` param can work one out"


class Formulas:
    """Compares the replay's formulas with the recording's, and notes which params they differ by."""

    def __init__(self, changed: Changed, moved: Moved | None = None) -> None:
        self.pairs = [(name, old, new) for name, pairs in changed.items() for old, new in pairs if old]
        self.moved = moved or {}
        self.params: set[str] = set()

    def moved_back(self, recorded: str, own: str, shift: int) -> str:
        """`own`, with the recording's references in place of those that only follow a table's rows."""
        originals = (it[3] for it in REFERENCE.finditer(recorded) if it[3])

        def as_recorded(found: re.Match[str]) -> str:
            original = next(originals, "") if found[3] else ""
            if not original or re.sub(r"\d+", "0", original) != re.sub(r"\d+", "0", found[3]):
                return found[0]
            rows = zip(re.findall(r"\d+", original), re.findall(r"\d+", found[3]), strict=True)
            distances = {int(now) - int(was) for was, now in rows} - {0}
            if not distances <= {shift, *self.moved.values()}:
                return found[0]
            self.params |= {name for name, distance in self.moved.items() if distance in distances}
            return found[0].removesuffix(found[3]) + original

        return REFERENCE.sub(as_recorded, own)

    def agree(self, recorded: str, own: str, shift: int = 0) -> bool:
        """Whether `own` is `recorded`, but that it may have the instance's values where that has the recorded ones.

        Its cell is `shift` rows below the recording's.
        """
        own = self.moved_back(recorded, own, shift)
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


def formula_cell(attempt: Attempt, demand: Demand) -> Node | None:
    node = attempt.partner(demand.node)
    return node if node and node.is_cell and demand.field == "value" and "formula" in node.fields else None


def ranges_cut_short(cell: Node) -> dict[int, str]:
    """The ranges of a cell's formula that have more data right below them, by their place among its references."""
    found = {}
    for at, (_, name, cells) in enumerate(REFERENCE.findall(cell.fields["formula"])):
        sheet = sheet_called(name or None, cell)
        if sheet and re.search(r"[A-Z]\$?\d+:", cells):
            left, _, right, bottom = box_of(cells.replace("$", ""))
            below = (it for row in sheet.lane("row")[bottom : bottom + 1] for it in row.lane("cell"))
            if any(left <= it.number <= right and not it.is_blank and it is not cell for it in below):
                found[at] = cells
    return found


def by_column(demands: list[Demand]) -> dict[tuple[str, int], list[Demand]]:
    columns: dict[tuple[str, int], list[Demand]] = {}
    for demand in demands:
        columns.setdefault((demand.field, demand.node.number if demand.node.is_cell else 0), []).append(demand)
    return columns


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

    def __init__(self, basis: LiveBasis, template: LiveBasis, changed: Changed, moved: Moved) -> None:
        self.own, self.recorded = basis.read_demonstration(), template.read_demonstration()
        self.formulas = Formulas(changed, moved)

    def in_values(self, own: Goal, recorded: Goal) -> Iterator[Fault]:
        demands, originals = borrowing(own), borrowing(recorded)
        if len(demands) == len(originals):
            yield from filter(None, map(self.in_value, demands, originals))
            return
        columns, recorded_columns = by_column(demands), by_column(originals)
        if columns.keys() != recorded_columns.keys():
            yield f"`done` stands for {len(demands)} values, and in the recording for {len(originals)}", WRITE_A_BLANK
            return
        for key, column in columns.items():
            yield from self.in_column(column, recorded_columns[key])

    def in_column(self, demands: list[Demand], originals: list[Demand]) -> Iterator[Fault]:
        """Compares a column with the recording's, which is longer or shorter. Their ends go together."""
        for at, demand in enumerate(demands):
            if not formula_cell(self.own, demand):
                # Nothing tells which of the recording's values is meant, so they must all be the same.
                yield from filter(None, (self.in_value(demand, original) for original in originals))
                continue
            candidates = originals[:1] if at == 0 else originals[-1:] if at == len(demands) - 1 else originals
            if all(self.in_value(demand, original) for original in candidates):
                yield from filter(None, [self.in_value(demand, candidates[0])])

    def in_value(self, demand: Demand, original: Demand) -> Fault | None:
        where = full_address(demand.node, demand.part, demand.field)
        cell, shown_cell = formula_cell(self.own, demand), formula_cell(self.recorded, original)
        if cell or shown_cell:
            formula, shown = (it.fields["formula"] if it else None for it in (cell, shown_cell))
            shift = cell.owner.number - shown_cell.owner.number if cell and shown_cell else 0
            if not (cell and shown_cell and self.formulas.agree(shown or "", formula or "", shift)):
                hint = "a formula may differ from the recording's only by the values of params and the rows of tables"
                return f"{where} comes from {brief(formula)}, and in the recording from {brief(shown)}", hint
            short, meant = ranges_cut_short(cell), ranges_cut_short(shown_cell)
            if cut := next((cells for at, cells in short.items() if at not in meant), None):
                hint = "write the end of the range with a blank, as in C2:C{{ orders | length + 1 }}"
                return f"{where} reads {cut}, which leaves out rows as the recording's formula does not", hint
        elif not is_recalculated(demand) or demand.field == "value":
            value, shown = value_of(self.own, demand), value_of(self.recorded, original)
            if value != shown:
                problem = f"`done` stands for {where}, which is {brief(value)}, and {brief(shown)} in the recording"
                return problem, WRITE_A_BLANK
        return None

    def in_rules(self, own: Goal, recorded: Goal) -> Iterator[Fault]:
        """The conditional formats whose effect a goal takes from the demonstration."""
        rules = [
            str([tried.signature()[2] for tried in tried_goals(attempt) if tried.goal is goal])
            for attempt, goal in ((self.recorded, recorded), (self.own, own))
        ]
        if not self.formulas.agree(rules[0], rules[1]):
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


def borrowed(basis: LiveBasis, changed: Changed, moved: Moved) -> Json:
    """The `faults` of an instance's goals, and the params that are `in_formulas` of its replay."""
    assert basis.template is not None
    comparison = Comparison(basis, basis.template, changed, moved)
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
