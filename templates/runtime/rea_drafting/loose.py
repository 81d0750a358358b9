"""Asking whether new cells, such as a summary or a total, must stand where the demonstration has them."""

import re

from rea_goals.fields import cells_of
from rea_goals.floating import BELOW
from rea_goals.loose_cells import MOST_CELLS
from rea_goals.naming import address_of
from rea_goals.node import Node

from .cells import in_seed
from .phrases import some_of
from .proposer import Proposer
from .wants import addresses

#: More rows than this right under the seed's are more of its records, and no totals.
MOST_TOTALS = 3


def stands_apart(proposer: Proposer, cell: Node, new: set[Node]) -> bool:
    """Whether nothing of the seed stands in a new cell's row, or else a blank column is between them."""
    own = in_seed(proposer, cell)
    if own and not own.is_blank:
        return False
    column = cell.number
    while column > 1 and cell.owner.cell(column - 1) in new:
        column -= 1
    olds = [it.number for it in cells_of(cell.owner) if it not in new]
    return not olds or max(olds) < column - 1


def bands_of(cells: list[Node]) -> list[list[Node]]:
    bands: list[list[Node]] = []
    for cell in sorted(cells, key=lambda cell: (cell.owner.number, cell.number)):
        if not bands or cell.owner.number > bands[-1][-1].owner.number + 1:
            bands.append([])
        bands[-1].append(cell)
    return bands


def is_under_data(cell: Node, top: int) -> bool:
    rows = cell.owner.owner.lane("row")[max(top - 1 - BELOW, 0) : top - 1]
    return any(row.partner and not row.partner.is_blank and not row.cell(cell.number).is_blank for row in rows)


def loose_bands(proposer: Proposer, cells: list[Node]) -> list[list[Node]]:
    """Of the cells of one grid that get contents, those that the seed gives no place, by neighbouring rows."""
    if not (cells and len(cells) <= MOST_CELLS and cells[0].owner.owner.is_sheet and proposer.reading.profile.is_typed):
        return []
    new = set(cells)
    apart = [cell for cell in cells if not cell.is_blank and stands_apart(proposer, cell, new)]
    found = []
    for band in bands_of(apart):
        top, bottom = band[0].owner.number, band[-1].owner.number
        is_in_place = all((own := in_seed(proposer, it)) is None or own.owner.number == it.owner.number for it in band)
        if is_in_place and (bottom - top < MOST_TOTALS or not any(is_under_data(cell, top) for cell in band)):
            found.append(band)
    return found


def headings_in(band: list[Node]) -> list[Node]:
    """The top row of a new table, if that is all text."""
    top = [cell for cell in band if cell.owner is band[0].owner]
    are_words = all(cell.fields.get("type") == "text" and "formula" not in cell.fields for cell in top)
    return top if are_words and len(top) < len(band) else []


def ask_about_band(proposer: Proposer, band: list[Node]) -> None:
    proposal, top = proposer.proposal, band[0].owner.number
    is_total = band[-1].owner.number - top < MOST_TOTALS
    totals = [it for it in band if is_total and "formula" in it.fields and is_under_data(it, top)]
    entries = []
    for place, cells in (("below", totals), ("any", [cell for cell in band if cell not in totals])):
        entries += [{"move": proposer.free(it), "place": place} for it in addresses(cells)] if cells else []
    spots = {address_of(cell).rpartition("!")[2] for cell in band}
    is_named = not spots.isdisjoint(re.findall(r"[A-Z]{1,3}\d+", proposer.prompt.text))
    where = some_of(addresses(band))
    looser = "in other rows of their own columns" if totals else "anywhere on the sheet, under a title or not"
    say = f"the new cells {where} stand just there (if not, {looser})"
    proposal.ask("place", say, is_named, **{"allow" if is_named else "forbid": entries})
    proposal.allow(*([] if is_named else entries))
    body = [cell for cell in band if cell not in headings_in(band)]
    if len({cell.owner for cell in body}) > 1 and len({cell.number for cell in body}) > 1:
        entries = [{"order": proposer.free(it)} for it in addresses(band)]
        proposal.ask("place", f"the rows and columns of {where} are in the demonstration's order", True, allow=entries)
