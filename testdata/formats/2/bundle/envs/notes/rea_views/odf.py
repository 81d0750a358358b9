"""The cells of an ods spreadsheet and the paragraphs of an odt text."""

import re

from .base import Budget, Json, text_of
from .office import (
    ALIGNMENTS,
    Look,
    Spans,
    attribute,
    cell_address,
    child_of,
    children_of,
    elements_below,
    hex_rgb,
    local_name,
    make_cell,
    number_in,
    part_root,
    set_look,
    small_number,
)

#: Comments, notes and frames: their paragraphs are not part of the paragraph that anchors them.
ASIDES = ("annotation", "note", "frame", "custom-shape")
#: Each switch's name in a look, and the value that turns it off.
ODF_SWITCHES = {"font-weight": ("bold", "normal"), "font-style": ("italic", "normal")}
ODF_SWITCHES |= {"text-underline-style": ("underline", "none"), "text-line-through-style": ("strike", "none")}
#: The long and the short code of each part of a date or a time.
DATE_CODES = {"year": ("yyyy", "yy"), "month": ("mm", "m"), "day": ("dd", "d"), "day-of-week": ("dddd", "ddd")}
DATE_CODES |= {"hours": ("hh", "h"), "minutes": ("mm", "m"), "seconds": ("ss", "s")}
#: What one cell is charged against the size limit: a repeated cell costs nothing in the file.
CELL_BYTES = 256


def apply_odf(look: Look, style: Json) -> None:
    for group in children_of(style):
        for key, value in group["attributes"].items() if isinstance(group, dict) else ():
            name = key.rpartition(":")[2]
            if name in ODF_SWITCHES:
                set_look(look, ODF_SWITCHES[name][0], value != ODF_SWITCHES[name][1])
            elif name == "font-size":
                set_look(look, "size", number_in(value[:-2]) if value.endswith("pt") else None)
            elif name == "font-name":
                set_look(look, "font", value)
            elif name in ("color", "background-color"):
                set_look(look, "color" if name == "color" else "fill", hex_rgb(value))
            elif name == "text-align":
                set_look(look, "align", ALIGNMENTS.get(value))
            elif name == "text-position":
                position = re.match("super|sub", value)
                set_look(look, "position", position and f"{position[0]}script")


class OdfStyles:
    """A document's styles by name. The automatic ones stand for direct formatting."""

    def __init__(self, budget: Budget, entries: list[Json], content: Json) -> None:
        def named(group: Json) -> dict[str | None, Json]:
            return {name: style for style in children_of(group) if (name := attribute(style, "name")) is not None}

        self.budget = budget
        self.automatic = named(child_of(content, "automatic-styles"))
        self.all = named(child_of(part_root(entries, "styles.xml"), "styles")) | self.automatic

    def chain(self, name: str | None) -> list[Json]:
        """A style's ancestors and then itself. Longer chains are taken for loops."""
        chain: list[Json] = []
        while name in self.all and len(chain) < 16:
            chain.insert(0, self.all[name])
            name = attribute(chain[0], "parent-style-name")
        return chain

    def look(self, name: str | None, base: Look) -> Look:
        look = dict(base)
        for style in self.chain(name):
            apply_odf(look, style)
        return look

    def read(self, element: Json, look: Look, spans: Spans) -> Spans:
        for piece in children_of(element):
            name = local_name(piece)
            if name == "s":
                spaces = small_number(attribute(piece, "c"), 1)
                self.budget.spend(spaces)
                spans.push(" " * spaces, look)
            elif name in ("", "tab", "line-break"):
                spans.push({"tab": "\t", "line-break": "\n"}[name] if name else piece, look)
            elif name not in ASIDES:
                self.read(piece, self.look(attribute(piece, "style-name"), look) if name == "span" else look, spans)
        return spans


def odt_paragraphs(styles: OdfStyles, content: Json) -> Json:
    body = child_of(content, "body")
    listed = {id(child) for item in elements_below(body, ["list-item"]) for child in children_of(item)}

    def read(paragraph: Json) -> Json:
        look: Look = {}
        name = attribute(paragraph, "style-name")
        if name in styles.automatic:
            apply_odf(look, styles.automatic[name])
            name = attribute(styles.automatic[name], "parent-style-name")
        align = look.pop("align", None)
        unnamed = "Heading" if local_name(paragraph) == "h" else "Standard"
        shown = attribute(styles.all.get(name), "display-name") or name or unnamed
        return styles.read(paragraph, look, Spans()).paragraph(shown, align, id(paragraph) in listed)

    return [read(paragraph) for paragraph in elements_below(body, ["p", "h"], ["tracked-changes"])]


def ods_formula(written: str) -> str:
    """of:=SUM([.C2:.C6];[$Other.A1]) becomes SUM(C2:C6,Other!A1)."""

    def end(text: str) -> str:
        sheet, _, cell = text.rpartition(".")
        return f"{sheet.lstrip('$')}!{cell}" if sheet else cell

    def plain(match: re.Match[str]) -> str:
        return match[1] or ("," if match[2] is None else ":".join(map(end, match[2].split(":"))))

    return re.sub(r'("[^"]*"?)|\[([^\]]*)\]|;', plain, written.split("=", 1)[-1])


def ods_format_part(part: Json) -> str:
    name, short = local_name(part), attribute(part, "style") != "long"
    if name == "number":
        places = small_number(attribute(part, "decimal-places"))
        whole = "#,##0" if attribute(part, "grouping") == "true" else "0"
        return "General" if places < 0 else whole + ("." if places else "") + "0" * min(places, 30)
    if name in ("text", "currency-symbol"):
        return text_of(part) or ""
    if name == "month" and attribute(part, "textual") == "true":
        return ("mmmm", "mmm")[short]
    if name in DATE_CODES:
        return DATE_CODES[name][short]
    return {"scientific-number": "0.00E+00", "text-content": "@", "am-pm": "AM/PM"}.get(name, "")


def ods_cell(styles: OdfStyles, cell: Json, style: str | None) -> Json:
    kind = attribute(cell, "value-type")
    if kind in ("float", "percentage", "currency"):
        kind, value = "number", number_in(attribute(cell, "value"))
    elif kind in ("date", "time"):
        value = attribute(cell, f"{kind}-value")
    elif kind == "boolean":
        value = attribute(cell, "boolean-value") == "true"
    else:
        kind, value = "text", "\n".join(styles.read(line, {}, Spans()).text() for line in children_of(cell, "p"))
    names = (attribute(ancestor, "data-style-name") for ancestor in reversed(styles.chain(style)))
    number_format = "".join(map(ods_format_part, children_of(styles.all.get(next(filter(None, names), None)))))
    formula = attribute(cell, "formula")
    return make_cell(kind, value, formula and ods_formula(formula), number_format or "General", styles.look(style, {}))


def ods_cells(styles: OdfStyles, table: Json) -> Json:
    def repeats(element: Json, what: str) -> int:
        return small_number(attribute(element, f"number-{what}-repeated"), 1)

    def column_style(number: int) -> str | None:
        for column in columns:
            number -= repeats(column, "columns")
            if number <= 0:
                return attribute(column, "default-cell-style-name")
        return None

    columns = list(elements_below(table, ["table-column"], ["table-row"]))
    cells, top = {}, 1
    for row in elements_below(table, ["table-row"], ["table-row"]):
        height, left = repeats(row, "rows"), 1
        for cell in children_of(row):
            width = repeats(cell, "columns") if local_name(cell) in ("table-cell", "covered-table-cell") else 0
            if attribute(cell, "value-type") is not None or attribute(cell, "formula") is not None:
                styles.budget.spend(height * width * CELL_BYTES)
                for column in range(left, left + width):
                    value = ods_cell(styles, cell, attribute(cell, "style-name") or column_style(column))
                    cells.update({cell_address(column, at): value for at in range(top, top + height)})
            left += width
        top += height
    return cells


def ods_sheets(styles: OdfStyles, content: Json) -> Json:
    tables = children_of(child_of(child_of(content, "body"), "spreadsheet"), "table")
    return [{"name": attribute(table, "name") or "", "cells": ods_cells(styles, table)} for table in tables]
