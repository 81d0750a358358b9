"""Finding new cells that `may_change` lets stand elsewhere than in the demonstration, by the values that they hold."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from rea_views.base import Json

from .equality import plain
from .node import Node
from .record import Record

#: Results that differ by this much may be the same but for rounding.
HALF_A_CENT = 0.0051
#: How many rows above a block may hold a title and headings, and how far below it its totals may be.
ABOVE, BELOW = 3, 2

#: A row and a column.
Spot = tuple[int, int]


@dataclass
class Block:
    """Cells of the demonstration in neighbouring rows. Each row stays a row, and each column a column."""

    values: dict[Spot, Json] = field(default_factory=dict)
    #: For each cell that may move, `any` or `below`.
    places: dict[Spot, str] = field(default_factory=dict)
    is_unordered: bool = False


def is_number(value: Json) -> bool:
    return type(value) in (int, float)


def is_same(one: Json, other: Json) -> bool:
    if is_number(one) and is_number(other):
        return bool(abs(one - other) <= HALF_A_CENT)
    return one is not None and plain(str(one)).casefold() == plain(str(other)).casefold()


def fresh_cells(sheet: Node) -> dict[Spot, Node]:
    """The cells of an attempt's sheet that show something where the seed has nothing."""
    seed = sheet.partner if sheet.partner and not sheet.partner.adder() else None
    found = {}
    for cell in sheet.below("cell") if not seed or seed.record.whole != sheet.record.whole else ():
        row, column = cell.owner.partner, sheet.line("column", cell.number).partner
        is_old = seed and row and column and not row.cell(column.number).is_blank
        if not (cell.is_blank or is_old or any(it.fields.get("hidden") for it in cell.lineage())):
            found[cell.owner.number, cell.number] = cell
    return found


def best_matches(scores: Counter[Spot], taken: dict[int, int]) -> dict[int, int]:
    """Gives each line of the demonstration the attempt's line that shares most with it, and of those the nearest."""
    found = dict(taken)
    for own, other in sorted(scores, key=lambda pair: (-scores[pair], abs(pair[0] - pair[1]), pair)):
        if own not in found and other not in found.values():
            found[own] = other
    return found


def expected(line: int, found: dict[int, int]) -> int:
    """Where a line with no match would be, going by those that have one."""
    if not found:
        return line
    if line < min(found):
        return min(found.values()) - (min(found) - line)
    if line > max(found):
        return max(found.values()) + line - max(found)
    free = set(range(min(found.values()), max(found.values()))) - set(found.values())
    return min(free, key=lambda other: abs(other - line), default=0)


def locate(block: Block, fresh: dict[Spot, Node]) -> dict[Spot, Spot]:
    """Where each cell of a block is in the attempt."""
    own_rows, own_columns = (sorted({spot[axis] for spot in block.values}) for axis in (0, 1))
    if not block.places:
        fresh = {spot: cell for spot, cell in fresh.items() if spot in block.values}
    twins = [
        (spot, other)
        for spot, value in block.values.items()
        for other, cell in fresh.items()
        if is_same(value, cell.fields.get("value")) and (spot[1] == other[1] or block.places.get(spot) == "any")
    ]
    rows = best_matches(Counter((spot[0], row) for spot, row in {(spot, other[0]) for spot, other in twins}), {})
    for row in own_rows:
        rows.setdefault(row, expected(row, rows))
    fixed = {spot[1]: spot[1] for spot in block.values if block.places.get(spot) != "any"}
    columns = best_matches(Counter((spot[1], other[1]) for spot, other in twins if rows[spot[0]] == other[0]), fixed)
    for column in own_columns:
        free, near = (
            {it for row, it in fresh if row in rows.values()} - set(columns.values()),
            expected(column, columns),
        )
        columns.setdefault(column, min(sorted(free), key=lambda other: abs(other - near), default=near))
    return {spot: (rows[spot[0]], columns[spot[1]]) for spot in block.values}


def blanks_along(spots: set[Spot], found: dict[Spot, Spot]) -> dict[Spot, Spot]:
    """Where the empty cells are that the demonstration has in the rows of a block."""
    rows, columns = ({spot[axis]: other[axis] for spot, other in found.items()} for axis in (0, 1))
    shift = columns[max(columns)] - max(columns)
    places = {spot: (rows.get(spot[0], 0), columns.get(spot[1], spot[1] + shift)) for spot in spots}
    return {spot: other for spot, other in places.items() if min(other) > 0}


def flaw_in(block: Block, found: dict[Spot, Spot], sheet: Node, fresh: dict[Spot, Node]) -> str | None:
    for axis, lines in enumerate(("rows", "columns")):
        order = [other for _, other in sorted({(spot[axis], other[axis]) for spot, other in found.items()})]
        if not block.is_unordered and any(one >= other for one, other in pairwise(order)):
            return f"its {lines} are in another order than the demonstration's"
    for spot, (row, column) in found.items():
        if spot not in block.places and (row, column) not in block.values:
            return "its cells are not where the demonstration has them"
        between = sheet.lane("row")[min(spot[0], row) : max(spot[0], row) - 1]
        passed = (it for it in between if (it.number, column) not in fresh and not it.cell(column).is_blank)
        if block.places.get(spot) == "below" and any(passed):
            return "it is not below the same cells as in the demonstration"
    return None


def trimmings(found: set[Spot], fresh: dict[Spot, Node], seed: Record) -> list[Node]:
    """The title and headings above a block, and a row below it that only adds its columns up."""
    top, bottom = min(row for row, _ in found), max(row for row, _ in found)
    above = [it for (row, _), it in fresh.items() if top - ABOVE <= row < top and it.fields.get("type") == "text"]
    # Headings may be the seed's own. A second row of the seed's words is one more record, and a wrong one.
    known = {record.fields.get("value") for record in seed.walk()} if above else set()
    if len({cell.owner for cell in above if cell.fields["value"] in known}) > 1:
        above = []
    last = min((row for row, _ in fresh if bottom < row <= bottom + BELOW), default=0)
    below = [cell for (row, _), cell in fresh.items() if row == last]

    def is_total(cell: Node) -> bool:
        values = [fresh[it].fields.get("value") for it in found & fresh.keys() if it[1] == cell.number]
        return is_same(sum(filter(is_number, values)), cell.fields["value"])

    numbers = [cell for cell in below if is_number(cell.fields.get("value"))]
    return above + (below if numbers and top < bottom and all(map(is_total, numbers)) else [])
