"""The cells, rows and columns of a sheet in an ods workbook."""

import re
from xml.etree.ElementTree import Element

from .cells import CELL_BYTES, LAST_COLUMN, LAST_ROW, Box, area, by_line, letters
from .common import Fields, Json, pruned
from .odf_chart import formula
from .odf_numbers import number_format
from .odf_styles import Style, Styles, borders
from .odf_text import Story, lines_of, plain_text, repeats
from .package import at, has, text_in
from .spans import ALIGNMENTS, text_of
from .units import BLACK, exact, length, number, points, rgb, tidy, whole
from .xlsx_cells import spread

#: The default width of a column, in centimetres.
USUAL_WIDTH = 2.26
#: An ods file repeats a style as far as this column or row only to say that it runs to the sheet's edge.
EDGE_COLUMN, EDGE_ROW = 1024, 65_536


def cell_look(styles: Styles, style: Style) -> Fields:
    own, paragraph = style.of("table-cell"), style.of("paragraph")
    align = paragraph.get("text-align", "") if own.get("text-align-source") != "value-type" else ""
    text = {key: it for key, it in styles.look(style).items() if key != "other_scripts"}
    fields = {
        "fill": rgb(own.get("background-color")),
        "align": ALIGNMENTS.get(align, align in ("start", "left") and "left"),
        "valign": own.get("vertical-align") in ("top", "middle") and own.get("vertical-align"),
        "wrap": own.get("wrap-option") == "wrap",
        "indent": round(points(paragraph.get("margin-left")) / 10) or None,
        "rotation": whole(own.get("rotation-angle")) or None,
        "borders": borders(own),
        "unlocked": own.get("cell-protect") == "none",
        "other": style.leftovers("text", "table-cell"),
    }
    return text | pruned(fields)


def duration(written: str) -> str:
    parts = re.fullmatch(r"PT(\d+)H(\d+)M([\d.]+)S", written)
    return f"{int(parts[1]):02}:{int(parts[2]):02}:{round(number(parts[3])):02}" if parts else written


class Sheet:
    """Reads one sheet's cells, and collects their merges, comments, links, validations and drawings."""

    def __init__(self, styles: Styles, table: Element, known: dict[str | None, Fields]) -> None:
        self.styles, self.known = styles, known
        self.cells: Fields = {}
        self.merges: list[str] = []
        self.comments: Fields = {}
        self.links: Fields = {}
        self.validated: dict[str, list[Box]] = {}
        self.drawn = [("A1", shape) for shape in at(table, "shapes")]
        self.breaks: dict[str, list[int]] = {"row": [], "column": []}
        columns, rows = self.runs(table, "column"), self.runs(table, "row")
        self.usual = [
            it.get("default-cell-style-name")
            for start, end, it, _ in columns
            for _ in range(start, min(end, LAST_COLUMN) + 1)
        ]
        # A column's style is that of its cell in the sheet's last row, and a row's style that of its last cell.
        foot = self.pieces(rows[-1][2]) if rows and rows[-1][1] >= EDGE_ROW else []
        self.of_column = [style for start, end, _, style in foot for _ in range(start, end + 1)]
        found = [
            (top, bottom, self.line(row, "row", level, top) | self.read_row(top, bottom, row))
            for top, bottom, row, level in rows
        ]
        self.rows = by_line(found, are_columns=False)
        sized = [
            (n, self.line(it, "column", level, n))
            for start, end, it, level in columns
            for n in range(start, min(end, LAST_COLUMN) + 1)
        ]
        self.columns = by_line(
            [(n, n, it | self.unless_plain(self.column_style(n))) for n, it in sized], are_columns=True
        )
        for address, cell in list(self.cells.items()):
            if "array" in cell:
                spread(styles.package.source, self.cells, address, cell["array"])

    def runs(self, table: Element, kind: str) -> list[tuple[int, int, Element, int]]:
        found, start = [], 1
        for line, level in lines_of(table, kind):
            found.append((start, min(start + repeats(line, f"{kind}s") - 1, LAST_ROW), line, level))
            start += repeats(line, f"{kind}s")
        return found

    def looks(self, name: str | None) -> Fields:
        if name not in self.known:
            style = self.styles.style(("table-cell", name or "Default"))
            look = dict(sorted(({"color": BLACK} | cell_look(self.styles, style)).items()))
            self.known[name] = {"format": number_format(self.styles, style.get("data-style-name")), "style": look}
        return self.known[name]

    def unless_plain(self, name: str | None) -> Fields:
        return {} if self.looks(name) == self.looks(None) else self.looks(name)

    def column_style(self, column: int) -> str | None:
        return self.of_column[column - 1] if column <= len(self.of_column) else None

    def line(self, line: Element, kind: str, level: int, place: int) -> Fields:
        own = self.styles.style((f"table-{kind}", line.get("style-name"))).of(f"table-{kind}")
        self.breaks[kind] += [place] * (own.get("break-before") == "page")
        width = tidy(length(own.get("column-width")))
        height = own.get("use-optimal-row-height") != "true" and tidy(length(own.get("row-height")))
        size = {"width": width != USUAL_WIDTH and (width or None), "height": height or None}
        return pruned(size | {"hidden": line.get("visibility", "visible") != "visible", "level": level or None})

    def pieces(self, row: Element) -> list[tuple[int, int, Element, str | None]]:
        """The runs of cells in a row, split wherever the style that they inherit from their columns changes."""
        found: list[tuple[int, int, Element, str | None]] = []
        left = 1
        for cell in row:
            right, own = (
                min(left + repeats(cell, "columns") - 1, LAST_COLUMN),
                cell.get("style-name", row.get("default-cell-style-name")),
            )
            usual = self.usual[left - 1 : right]
            if own or len(set(usual)) < 2:
                found.append((left, right, cell, own or next(iter(usual), None)))
            else:
                for column, style in enumerate(usual, left):
                    start = found.pop()[0] if column > left and found[-1][3] == style else column
                    found.append((start, column, cell, style))
            left = right + 1
        return found

    def read_row(self, top: int, bottom: int, row: Element) -> Fields:
        pieces = self.pieces(row)
        _, edge, _, far = pieces[-1] if pieces else (0, 0, row, None)
        is_styled = edge >= EDGE_COLUMN and self.looks(far) != self.looks(self.column_style(edge))
        for left, right, cell, style in pieces:
            own = self.content(cell, style, left, top)
            if name := cell.get("content-validation-name"):
                self.validated.setdefault(name, []).append((left, top, right, bottom))
            under = {far} if is_styled else set(self.of_column[left - 1 : right]) or {None}
            if own["type"] == "empty" and all(self.looks(it) == self.looks(style) for it in under):
                continue
            if right > left or bottom > top:
                self.styles.package.source.spend((right - left + 1) * (bottom - top + 1) * CELL_BYTES)
            for column in range(left, right + 1):
                if own["type"] != "empty" or self.looks(far if is_styled else self.column_style(column)) != self.looks(
                    style
                ):
                    self.cells.update({f"{letters(column)}{row}": own for row in range(top, bottom + 1)})
        return self.looks(far) if is_styled else {}

    def content(self, cell: Element, style: str | None, left: int, top: int) -> Fields:
        def reach(what: str) -> str:
            across, down = (whole(cell.get(f"number-{what}{it}-spanned"), 1) for it in ("columns", "rows"))
            return area(left, top, left + across - 1, top + down - 1)

        more: Fields = {}
        kind, value = self.value(cell, style, area(left, top), more)
        written = formula(cell.get("formula", "")) if "formula" in cell.attrib else None
        if "number-columns-spanned" in cell.attrib and ":" in reach(""):
            self.merges.append(reach(""))
        if "number-matrix-columns-spanned" in cell.attrib:
            more["array"] = reach("matrix-")
        for held in (it for it in cell if it.tag != "p"):
            if held.tag == "annotation":
                self.comments[area(left, top)] = plain_text(self.styles, held)
            else:
                self.drawn.append((area(left, top), held))
        if written in ("TRUE", "FALSE"):
            kind, value, written = "boolean", written == "TRUE", None
        kind = "empty" if value is None and not written else kind
        return {"type": kind, "value": value, "formula": written, **self.looks(style), **more}

    def value(self, cell: Element, style: str | None, address: str, more: Fields) -> tuple[str, Json]:
        match kind := cell.get("value-type"):
            case "float" | "percentage" | "currency":
                return "number", exact(number(cell.get("value")))
            case "date":
                return kind, cell.get("date-value", "").removesuffix("T00:00:00")
            case "time":
                return kind, duration(cell.get("time-value", ""))
            case "boolean":
                return kind, cell.get("boolean-value") == "true"
        lines = cell.findall("p")
        if not has(cell, "p/*"):
            return "error" if kind == "error" else "text", cell.get("string-value") or "\n".join(
                map(text_in, lines)
            ) or None
        holder = Element("cell")
        holder.extend(lines)
        paragraphs = Story(self.styles, (("table-cell", style or "Default"),)).read(holder, {})
        if has(cell, ".//a"):
            self.links[address] = at(cell, ".//a").get("href")
        if has(cell, ".//span"):
            more["spans"] = [span for paragraph in paragraphs for span in paragraph["spans"]]
        return "text", text_of(paragraphs)
