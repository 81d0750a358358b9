"""Trying an attempt's formulas and conditional formats on the inputs that the demonstration's were tried on."""

import math
from dataclasses import dataclass, replace

from rea_documents.cells import box_of
from rea_views.base import Json

from .attempt import Attempt
from .days import calendar
from .demands import is_recalculated
from .goal import Demand, Goal
from .naming import full_address
from .node import Node
from .profile import SHOWN
from .programs import Failed
from .values import brief, fits, mentions, worded


def place_of(cell: Node) -> list[Json]:
    return [cell.owner.owner.fields["name"], cell.number, cell.owner.number]


def typed_in(cell: Node) -> Json:
    return None if "formula" in cell.fields else cell.fields.get("value")


def opening(at: int) -> Json:
    """What the step at the index `at` of a goal's trials does first. TODAY() must give the same day in every trial."""
    today = calendar().today
    return {"reopen": at == 0} | ({"today": today.isoformat()} if today else {})


def plain_look(cell: Node) -> Json:
    fields = cell.fields
    return {
        "shown_fill": fields.get("fill"),
        "shown_color": fields.get("color", "#000000"),
        "shown_bold": "bold" in fields,
    }


def shown(demand: Demand, look: Json) -> Json:
    """A cell is marked if it looks other than it does in the seed."""
    return look != plain_look(demand.node) if demand.field == "marked" else look[demand.field]


@dataclass
class Tried:
    """A goal's demands that need recalculating, each with its cell in the attempt."""

    goal: Goal
    values: list[tuple[Demand, Node]]
    looks: list[tuple[Demand, Node]]

    def signature(self) -> Json:
        """All that decides the results, as far as this goal answers for it."""
        sheets = dict.fromkeys(cell.owner.owner for _, cell in self.looks)
        rules = [sorted(map(str, it.fields.items())) for sheet in sheets for it in sheet.lane("conditional_format")]
        formulas = [[*place_of(cell), cell.fields.get("formula"), typed_in(cell)] for _, cell in self.values]
        looks = [[*place_of(cell), plain_look(cell)] for _, cell in self.looks]
        root = (self.values or self.looks)[0][1].tree.root
        owners = (root, *root.lane("sheet"))
        names = sorted(str(sorted(name.fields.items())) for owner in owners for name in owner.lane("name"))
        return [formulas, looks, rules, names]


def tried_goals(attempt: Attempt) -> list[Tried]:
    found = []
    for goal in attempt.bound.goals:
        demands = [demand for demand in goal.demands if is_recalculated(demand) and not demand.is_optional]
        pairs = [(demand, cell) for demand in demands if (cell := attempt.partner(demand.node))]
        if len(pairs) < len(demands) and not goal.flaws:
            goal.flaws.append(f"a cell that {full_address(demands[0].node)} begins is missing")
        elif pairs and not goal.flaws:
            looks = [pair for pair in pairs if pair[0].field in SHOWN]
            found.append(Tried(goal, [pair for pair in pairs if pair[0].field not in SHOWN], looks))
    return found


def bystanders(attempt: Attempt, tried: Tried) -> list[Node]:
    """The cells that a new conditional format reaches, and that no goal wants it on."""
    demands = (it for goal in attempt.bound.goals for it in goal.demands if it.field in SHOWN)
    wanted, found = {attempt.partner(demand.node) for demand in demands}, []
    for sheet in dict.fromkeys(cell.owner.owner for _, cell in tried.looks):
        rules = [rule for rule in sheet.lane("conditional_format") if not rule.partner or rule.partner.adder()]
        for left, top, right, bottom in (box_of(it) for rule in rules for it in rule.fields.get("range", "").split()):
            cells = (cell for row in sheet.lane("row")[top - 1 : bottom] for cell in row.lane("cell"))
            found += [it for it in cells if left <= it.number <= right and not it.is_blank and it not in wanted]
    return list(dict.fromkeys(found))


def steps_for(attempt: Attempt, tried: Tried, trials: Json, others: list[Node]) -> list[Json]:
    cell = (tried.values or tried.looks)[0][1]
    seed = next(tree for name, tree in attempt.bound.files.trees.items() if attempt.trees[name] is cell.tree)
    sheets = {sheet.fields["name"] for sheet in cell.tree.root.lane("sheet")}
    places: list[Json] = []
    loose = {
        (sheet.partner.fields["name"], column, row): cells.get((row, column))
        for sheet, cells in attempt.loose.items()
        for it in attempt.bound.loose
        for row, column in it.spots
        if it.sheet is sheet and sheet.partner
    }
    for route, *place in trials["cells"]:
        if tuple(place) in loose:
            places.append((moved := loose[tuple(place)]) and place_of(moved))
            continue
        partner = route and attempt.cell_at(seed, route)
        places.append(place_of(partner) if partner else place if not route and place[0] in sheets else None)
    emptied = [[*place_of(it), None] for it in attempt.cells_to_empty(tried.goal)]
    typed = attempt.state.typed.get(cell.tree.path, []) + emptied
    return [
        {
            **opening(at),
            "write": typed + [[*place, value] for place, value in zip(places, values, strict=True) if place],
            "read": [place_of(cell) for _, cell in tried.values],
            "look": [place_of(it) for it in [cell for _, cell in tried.looks] + others],
        }
        for at, values in enumerate(trials["values"])
    ]


def is_same_result(attempt: Attempt, demand: Demand, done: Json, found: Json) -> bool:
    if demand.field in SHOWN and not mentions(demand.want, "done"):
        return fits(demand.want, found, attempt.context(demand))
    if isinstance(done, dict) or isinstance(found, dict):
        # Where the inputs make the demonstration's formula an error, they say nothing of another.
        return isinstance(done, dict)
    if isinstance(done, float) and isinstance(found, float) and math.isclose(done, found, rel_tol=1e-9, abs_tol=1e-9):
        return True
    want = demand.want if mentions(demand.want, "done") else "done"
    return fits(want, found, replace(attempt.context(demand), done=done))


def first_flaw(attempt: Attempt, tried: Tried, trials: Json, others: list[Node], results: list[Json]) -> str | None:
    for number, (wanted, result) in enumerate(zip(trials["results"], results, strict=True)):
        found = result["read"] + [
            shown(demand, look) for (demand, _), look in zip(tried.looks, result["look"], strict=False)
        ]
        when = " once its inputs are changed" if number else ""
        for (demand, cell), done, value in zip(tried.values + tried.looks, wanted, found, strict=False):
            # A value that the goal spells out is for the inputs as they are.
            is_spelled_out = demand.field in SHOWN and not mentions(demand.want, "done")
            own = replace(demand, want="done") if number and is_spelled_out else demand
            if not is_same_result(attempt, own, done, value):
                words = worded(own.want if demand.field in SHOWN else "done", replace(attempt.context(own), done=done))
                return f"{full_address(cell, None, demand.field)}{when}: wanted {words}, found {brief(value)}"
        for cell, look in zip(others, result["look"][len(tried.looks) :], strict=True):
            if look != plain_look(cell):
                return f"{full_address(cell)} gets a conditional format too{when}"
    return None


def is_as_demonstrated(tried: Tried, signature: Json) -> bool:
    """Whether the formulas and rules are the demonstration's own, so that trying them would show nothing new."""
    if tried.signature() != signature:
        return False
    return all(mentions(demand.want, "done") for demand, _ in tried.looks)


def judge_formulas(attempt: Attempt) -> None:
    basis = attempt.bound.basis
    waiting: dict[str, list[tuple[Tried, Json, list[Node], list[Json]]]] = {}
    for tried in tried_goals(attempt):
        key = attempt.formulas_key(tried.goal)
        signature = basis.recall("formulas", key)
        had_formulas = (formula for *_, formula, _ in signature[0])
        bare = [
            cell
            for (_, cell), had in zip(tried.values, had_formulas, strict=False)
            if had and "formula" not in cell.fields
        ]
        if bare:
            tried.goal.flaws.append(
                f"{full_address(bare[0])}: wanted a formula, found {brief(bare[0].fields.get('value'))}"
            )
        elif not is_as_demonstrated(tried, signature):
            trials, others = basis.recall("trials", key), bystanders(attempt, tried)
            path = (tried.values or tried.looks)[0][1].tree.path
            waiting.setdefault(path, []).append((tried, trials, others, steps_for(attempt, tried, trials, others)))
    for path, jobs in waiting.items():
        try:
            results = attempt.state.recalculate(
                path, attempt.state.home.read(path), [it for job in jobs for it in job[3]]
            )
        except Failed as why:
            for tried, *_ in jobs:
                tried.goal.flaws.append(f"{path} cannot be recalculated: {why}")
            continue
        for tried, trials, others, steps in jobs:
            if flaw := first_flaw(attempt, tried, trials, others, results[: len(steps)]):
                tried.goal.flaws.append(flaw)
            del results[: len(steps)]
