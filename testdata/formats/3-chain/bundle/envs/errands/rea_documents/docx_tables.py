"""A table in a docx document."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from .common import Fields, pruned
from .docx_styles import TextStyles, border, last, merged, shading, switch
from .leftovers import Profile
from .package import at, first, has, val
from .spans import ALIGNMENTS, Grid
from .units import SIDES, from_twips, is_on, whole

PROFILE = Profile("""
tblPr trPr tcPr:
tblStyle tblW jc tblInd tblLayout tblCellMar tblLook tblBorders shd trHeight tblHeader cnfStyle tcW gridSpan vMerge
  tcBorders vAlign tcMar hideMark noWrap: -
cantSplit bidiVisual gridBefore gridAfter: =0
""")
#: Reads the paragraphs of a cell, with the parts of the table's style that apply there.
CellReader = Callable[[Element, list[Element]], list[Fields]]


def members(parent: Element, name: str) -> list[Element]:
    """A table's rows or a row's cells, including those wrapped in content controls."""
    return [it for child in parent for it in ([child] if child.tag == name else child.findall(f"sdtContent/{name}"))]


def regions(look: Element, column: int, row: int, is_last_column: bool, is_last_row: bool) -> list[str]:
    """The names of the table style's regions that apply to a cell, lowest priority first."""

    def wants(name: str, bit: int) -> bool:
        return is_on(look.get(name)) if name in look.attrib else bool(int(look.get("val", "0"), 16) & bit)

    heading, side = wants("firstRow", 0x20), wants("firstColumn", 0x80)
    applies = {
        f"band{(column - side + 1) % 2 + 1}Vert": not wants("noVBand", 0x400) and column > side,
        f"band{(row - heading + 1) % 2 + 1}Horz": not wants("noHBand", 0x200) and row > heading,
        "firstCol": side and column == 1,
        "lastCol": wants("lastColumn", 0x100) and is_last_column,
        "firstRow": heading and row == 1,
        "lastRow": wants("lastRow", 0x40) and is_last_row,
    }
    return [name for name, holds in applies.items() if holds]


def table_view(table: Element, styles: TextStyles, grid: Grid, read_cell: CellReader) -> Fields:
    chain = styles.chain(val(table, "tblPr/tblStyle"))
    own = merged([*(at(style, "tblPr") for style in chain), at(table, "tblPr")])
    rows = [row for row in members(table, "tr") if not has(row, "trPr/del")]
    begun: dict[int, tuple[int, int]] = {}
    for row in rows:
        grid.rows.append([])
        for cell in (cells := members(row, "tc")):
            column, number = place = grid.next_place()
            across = min(max(whole(val(cell, "tcPr/gridSpan")), 1), 64)
            is_edge = {"left": column == 1, "right": cell is cells[-1], "top": number == 1, "bottom": row is rows[-1]}
            names = regions(at(own, "tblLook"), column, number, is_edge["right"], is_edge["bottom"])
            layers = chain + [it for name in names for style in chain for it in style if it.get("type") == name]
            if has(cell, "tcPr/vMerge") and val(cell, "tcPr/vMerge") != "restart" and column in begun:
                grid.merged[begun[column]] = (column + across - 1, number)
                grid.rows[-1].append(None)
            else:
                begun[column] = place
                properties = merged([*(at(layer, "tcPr") for layer in layers), at(cell, "tcPr")])
                grid.add(read_cell(cell, layers), cell_look(properties, own, is_edge), across)
            grid.rows[-1] += [None] * (across - 1)
    about = {
        "widths": [from_twips(column.get("w")) for column in table.iterfind("tblGrid/gridCol")],
        "heights": pruned({str(n): from_twips(val(row, "trPr/trHeight")) or None for n, row in enumerate(rows, 1)}),
        "header_rows": sum(switch(at(row, "trPr"), "tblHeader") for row in rows) or None,
        "align": ALIGNMENTS.get(val(own, "jc") or ""),
        "other": sorted({it for part in (at(table, "tblPr"), *table.iterfind("tr/trPr")) for it in PROFILE.of(part)}),
    }
    return grid.view(about)


def cell_look(cell: Element, table: Element, is_edge: dict[str, bool]) -> Fields:
    def side_of(side: str) -> Element:
        names = (side, {"left": "start", "right": "end"}.get(side, side))
        outer = names if is_edge[side] else ("insideH" if side in ("top", "bottom") else "insideV",)
        return first(
            last(cell, *(f"tcBorders/{it}" for it in names)), last(table, *(f"tblBorders/{it}" for it in outer))
        )

    return {
        "fill": shading(cell) or shading(table),
        "valign": {"center": "middle", "bottom": "bottom"}.get(val(cell, "vAlign") or ""),
        "borders": pruned({side: border(side_of(side)) for side in SIDES}),
        "other": PROFILE.of(cell),
    }
