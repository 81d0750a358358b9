"""Choosing other inputs for a goal's formulas, and working out what the demonstration's give for them."""

import random
import re
from datetime import datetime, timedelta

from rea_documents.cells import box_of
from rea_goals.attempt import Attempt
from rea_goals.fields import cells_of
from rea_goals.formulas import Tried, opening, place_of, shown, tried_goals
from rea_goals.goal import Mistake
from rea_goals.node import Node
from rea_goals.programs import Failed
from rea_goals.references import REFERENCE, sheet_called
from rea_views.base import Json

#: How many sets of other inputs are tried, after the demonstration's own.
TRIALS = 5
#: How often a number is drawn again, on average, until it differs from the others.
DRAWS = 20
#: The most days by which a day is moved.
DAYS = 9
SHORTEST_MONTH = 28


def cells_in(sheet: Node, reference: str) -> list[Node]:
    left, top, right, bottom = box_of(reference)
    rows = sheet.lane("row")[top - 1 : bottom]
    return [cell for row in rows for cell in row.lane("cell") if left <= cell.number <= right and not cell.is_blank]


def read_by(node: Node, formula: str) -> list[Node]:
    """The cells that a formula of `node` refers to, directly or by a name."""
    names = {it.fields["name"].lower(): it.fields["refers_to"] for it in node.tree.root.below("name")}
    formula = re.sub(r'"[^"]*"|[^\W\d][\w.]*', lambda word: str(names.get(word[0].lower(), word[0])), formula)
    sheets = ((sheet_called(name or None, node), cells) for text, name, cells in REFERENCE.findall(formula) if not text)
    return list(dict.fromkeys(cell for sheet, cells in sheets if sheet for cell in cells_in(sheet, cells)))


def constants_behind(cells: list[Node], stop: set[Node]) -> list[Node]:
    """The typed cells among `cells`, and those that the formulas among them come from."""
    seen = dict.fromkeys(cells)
    waiting = list(seen)
    for cell in waiting:
        if "formula" in cell.fields and cell not in stop:
            fresh = [it for it in read_by(cell, cell.fields["formula"]) if it not in seen]
            seen |= dict.fromkeys(fresh)
            waiting += fresh
    return [cell for cell in seen if "formula" not in cell.fields and "value" in cell.fields and cell not in stop]


def as_written(cell: Node, value: Json) -> Json:
    """A value as `recalculate.py` takes it."""
    if cell.fields.get("type") == "time":
        hours, minutes, seconds = (*map(float, re.findall(r"[\d.]+", str(value))), 0, 0, 0)[:3]
        return (hours * 3600 + minutes * 60 + seconds) / 86_400
    return {"day": value} if cell.fields.get("type") == "date" else value


def nudged(cells: list[Node], bounds: list[float], chance: random.Random) -> list[Json]:
    """Other values for the cells of one column and one type, which stay among those that it could really have."""
    values, kind = [cell.fields["value"] for cell in cells], cells[0].fields.get("type")
    if kind == "date":
        days = [datetime.fromisoformat(it) for it in values]
        # Right formulas differ at the end of a month, so no day comes to be there unless the data has one.
        last = max(SHORTEST_MONTH, *(day.day for day in days))
        moved = (day + timedelta(chance.randint(-DAYS, DAYS)) for day in days)
        return [day.replace(day=min(day.day, last)).isoformat() for day in moved]
    if kind != "number":
        # Values that are all different may be keys, which must stay so.
        return (
            chance.sample(values, len(values))
            if len(set(values)) == len(values)
            else chance.choices(values, k=len(values))
        )
    decimals = max(len(f"{value:.6f}".rstrip("0").partition(".")[2]) for value in values)
    least, most = min(values), max(values)
    if least == most:
        least, most = sorted((least * 0.5, least * 1.5)) if least else (0, 5)
    edges = [bound for bound in bounds if least <= bound <= most]
    # Numbers that all differ may be keys or ranks, and rising ones a table of thresholds. They stay so.
    are_distinct = len(set(values)) == len(values) > 2
    drawn: list[float] = []
    seen = set()
    for _ in range(DRAWS * len(values)):
        is_edge = edges and chance.random() < 0.25
        value = round(chance.choice(edges) if is_edge else chance.uniform(least, most), decimals)
        if not are_distinct or value not in seen:
            drawn.append(value)
            seen.add(value)
        if len(drawn) == len(values):
            break
    else:
        return chance.sample(values, len(values))
    if are_distinct and values == sorted(values) and sorted(drawn) != values:
        return sorted(drawn)
    return list(drawn)


def other_inputs(inputs: list[Node], bounds: list[float], chance: random.Random) -> list[Json]:
    groups: dict[Json, list[Node]] = {}
    for cell in inputs:
        groups.setdefault(
            (cell.owner.owner, cell.number, cell.fields.get("type"), cell.fields.get("number_format")), []
        ).append(cell)
    drawn: dict[Node, Json] = {}
    for cells in groups.values():
        # A heading is left as it is.
        cells = [it for it in cells if it.owner.number > 1 or it.fields.get("type") != "text"]
        drawn |= zip(cells, nudged(cells, bounds, chance) if cells else [], strict=True)
    return [as_written(cell, drawn.get(cell, cell.fields["value"])) for cell in inputs]


def bounds_in(tried: Tried) -> list[float]:
    """The numbers in a goal's formulas and conditions, at which `>` and `>=` differ."""
    texts = [cell.fields.get("formula", "") for _, cell in tried.values]
    texts += [
        rule.fields.get("condition", "")
        for _, cell in tried.looks[:1]
        for rule in cell.owner.owner.lane("conditional_format")
    ]
    bounds = {float(it) for text in texts for it in re.findall(r"(?<![\w$.])\d+(?:\.\d+)?", text)}
    # A limit may also stand in a cell of its own.
    first = (tried.values or tried.looks)[0][1]
    for reference in {it[0] for text in texts for it in REFERENCE.finditer(text) if it[3] and it[3].count("$") == 2}:
        cells = read_by(first, reference) if ":" not in reference else []
        bounds.update(cell.fields["value"] for cell in cells if cell.fields.get("type") == "number")
    return sorted(bounds)


def route_in_seed(attempt: Attempt, cell: Node) -> list[Json] | None:
    """The route, in the goals' tree, of a cell of the demonstration."""
    row, sheet = cell.owner, cell.owner.owner
    pairing = next(it for it in attempt.pairings.values() if it.new is cell.tree)
    # Asking for a partner pairs the rows of a sheet that is unchanged.
    for own in pairing.old.root.lane("sheet") if row.partner is None else ():
        pairing.partner(own.line("row", 1))
    column = sheet.line("column", cell.number).partner
    if row.partner is None or column is None:
        return None
    if column.added_by:
        return attempt.route_in_new_column(row.partner, column)
    return [*row.partner.route(), ["cell", column.number]]


def learn_trials(attempt: Attempt) -> dict[str, Json]:
    """By goal: the `cells` that are written, their `values` in each trial, and the goal's `results` in each."""
    goals = tried_goals(attempt)
    answered = {cell: tried for tried in goals for _, cell in tried.values}
    plans: dict[str, list[Json]] = {}
    for tried in goals:
        own = {cell for _, cell in tried.values}
        listed = [cell for node in attempt.bound.anchors[tried.goal]["follows"] for cell in cells_named(attempt, node)]
        inputs = constants_behind(listed, own)
        # What other goals answer for is given the demonstration's results, so that a slip there costs only those.
        given = [cell for cell in dict.fromkeys([*listed, *answered]) if "formula" in cell.fields and cell not in own]
        chance, bounds = random.Random(0), bounds_in(tried)
        values = [[as_written(cell, cell.fields["value"]) for cell in inputs]]
        values += [other_inputs(inputs, bounds, chance) for _ in range(TRIALS if listed else 0)]
        steps = [
            {
                **opening(at),
                "write": [[*place_of(cell), value] for cell, value in zip(inputs, drawn, strict=True)],
                "read": [place_of(it) for it in [cell for _, cell in tried.values] + given],
                "look": [place_of(cell) for _, cell in tried.looks],
            }
            for at, drawn in enumerate(values)
        ]
        path = (tried.values or tried.looks)[0][1].tree.path
        plans.setdefault(path, []).append((tried, inputs + given, values, steps))
    learned = {}
    for path, jobs in plans.items():
        try:
            results = attempt.state.recalculate(
                path, attempt.state.home.read(path), [it for job in jobs for it in job[3]]
            )
        except Failed as why:
            raise Mistake(f"the demonstration's {path} cannot be recalculated: {why}") from None
        for tried, cells, values, steps in jobs:
            learned[tried.goal.key] = trials_of(attempt, tried, cells, values, results[: len(steps)])
            del results[: len(steps)]
    return learned


def cells_named(attempt: Attempt, node: Node) -> list[Node]:
    own = attempt.partner(node)
    if own is None or own.is_cell:
        return [own] if own else []
    return cells_of(own) if own.is_line else [cell for cell in own.below("cell") if not cell.is_blank]


def trials_of(attempt: Attempt, tried: Tried, cells: list[Node], values: list[Json], results: list[Json]) -> Json:
    count = len(tried.values)
    found = [
        it["read"][:count] + [shown(demand, look) for (demand, _), look in zip(tried.looks, it["look"], strict=True)]
        for it in results
    ]
    if "follows" in tried.goal.spec and all(trial == found[0] for trial in found):
        hint = "name the cells that the formulas read, or leave `follows` out"
        raise Mistake(
            "changing these cells changes none of the demonstration's results", hint, [*tried.goal.where, "follows"]
        )
    given = [
        [{"formula": "=NA()"} if isinstance(value, dict) else value for value in it["read"][count:]] for it in results
    ]
    return {
        "cells": [[route_in_seed(attempt, cell), *place_of(cell)] for cell in cells],
        "values": [drawn + more for drawn, more in zip(values, given, strict=True)],
        "results": found,
    }
