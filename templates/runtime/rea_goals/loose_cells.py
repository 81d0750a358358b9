"""Binding the goals on new cells that `may_change` lets move or change their order, as for a summary or a total."""

import contextlib
import re
from dataclasses import dataclass

from rea_documents.cells import box_of
from rea_views.base import Json

from .address import Address
from .finding import NoMatch, find
from .floating import Block, Spot, blanks_along, flaw_in, fresh_cells, locate, trimmings
from .goal import Goal
from .naming import address_of
from .node import Node, Tree

CELLS = re.compile(r"[A-Z]{1,3}\d+(?::[A-Z]{1,3}\d+)?")
#: Each of these cells is compared with each new one of an attempt.
MOST_CELLS = 2000


@dataclass
class Cells:
    """A range of a sheet, numbered as in the demonstration, with the goal or the entry that names it."""

    goal: Goal
    sheet: Node
    spots: list[Spot]


def cells_named(goal: Goal, tree: Tree, address: Address) -> Cells | None:
    if not address.steps or not address.steps[-1].is_bare or not CELLS.fullmatch(address.steps[-1].word):
        return None
    left, top, right, bottom = box_of(address.steps[-1].word)
    with contextlib.suppress(NoMatch):
        sheet = find(tree.root, Address(address.steps[:-1]))[0].node
        if sheet.is_sheet and (right - left + 1) * (bottom - top + 1) <= MOST_CELLS:
            spots = [(row, column) for row in range(top, bottom + 1) for column in range(left, right + 1)]
            return Cells(goal, sheet, spots)
    return None


def loose_spots(cells: Cells, leaves: list[Cells]) -> list[Spot]:
    """Those of a goal's cells that may move. The rest of a row that the seed leaves blank goes along with them."""
    loose = {spot for leave in leaves if leave.sheet is cells.sheet for spot in leave.spots}
    rows = {row for row, _ in loose if cells.sheet.line("row", row).is_blank}
    return [spot for spot in cells.spots if spot in loose or spot[0] in rows]


def blocks_of(values: dict[Spot, Json], leaves: list[Cells]) -> list[Block]:
    places = {spot: it.goal.spec["place"] for it in leaves if it.goal.verb == "move" for spot in it.spots}
    unordered = {spot for it in leaves if it.goal.verb == "order" for spot in it.spots}
    blocks: list[Block] = []
    last = -1
    for spot in sorted(it for it in values if values[it] is not None):
        if spot[0] > last + 1:
            blocks.append(Block())
        blocks[-1].values[spot], last = values[spot], spot[0]
        blocks[-1].places |= {spot: places[spot]} if spot in places else {}
        blocks[-1].is_unordered |= spot in unordered
    return blocks


def find_cells(sheet: Node, values: dict[Spot, Json], named: list[Cells], leaves: list[Cells]) -> dict[Spot, Node]:
    """The cells of the attempt's `sheet` for those that have these `values` in the demonstration."""
    fresh = fresh_cells(sheet)
    cells: dict[Spot, Node] = {}
    for block in blocks_of(values, leaves):
        found = locate(block, fresh)
        goals = [it.goal for it in named if not block.values.keys().isdisjoint(it.spots)]
        if flaw := flaw_in(block, found, sheet, fresh):
            goals[0].flaws.append(f"{sheet.tree.path} {', '.join(goals[0].addresses())}: {flaw}")
        for trimming in trimmings(set(found.values()), fresh, named[0].sheet.tree.root.record) if block.places else ():
            trimming.freed_by = leaves[0].goal
        cells |= {spot: fresh[other] for spot, other in found.items() if other in fresh}
        for spot, other in blanks_along(values.keys() - block.values.keys(), found).items():
            if (cell := sheet.line("row", other[0]).cell(other[1])).is_blank or other in fresh:
                cells[spot] = cell
        fresh = {spot: cell for spot, cell in fresh.items() if spot not in found.values()}
    return cells


def stray_cell(sheet: Node, answered: set[Node | None]) -> str | None:
    """On a new sheet the guard cannot tell what has moved from what is new, so all that nothing answers for is."""
    strays = (it for it in sheet.below("cell") if not (it.is_blank or it.freed_by or it in answered))
    return next((f"{sheet.tree.path} {address_of(cell)} is new" for cell in strays), None)
