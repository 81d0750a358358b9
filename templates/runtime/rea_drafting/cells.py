"""Naming cells of the demonstration as goals can."""

from rea_goals.node import Node

from .proposer import Proposer
from .wants import addresses


def in_seed(proposer: Proposer, cell: Node) -> Node | None:
    grid = cell.owner.owner
    if grid.partner:
        # Asking for one row's partner pairs the rows of the grid, if nothing has yet.
        proposer.pairing.partner(grid.partner.line("row", 1))
    row, column = cell.owner.partner, grid.line("column", cell.number).partner
    return row.cell(column.number) if row and column else None


def was_filled(proposer: Proposer, cell: Node) -> bool:
    own = in_seed(proposer, cell)
    return own is not None and not own.is_blank


def cell_addresses(proposer: Proposer, cells: list[Node]) -> list[str]:
    """The seed's addresses where it has the cells, and else those of what is new."""
    own = [in_seed(proposer, cell) for cell in cells]
    if all(own):
        return addresses([cell for cell in own if cell])
    if any(cell.owner.owner.partner for cell in cells):
        lead = "final "
    else:
        lead = "" if cells[0].owner.owner.is_sheet else "new "
    return [lead + address for address in addresses(cells)]
