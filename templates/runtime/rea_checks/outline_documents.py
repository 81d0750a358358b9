"""From the sheets and paragraphs of office documents to records."""

import re

from rea_views.base import BLANK, Json

from .outline import Outliner, column_letters, fields_of, members_of, part_of
from .pointer import plain_text
from .records import Record

#: The fields that have no visible effect on an empty cell.
UNSEEN_WHEN_EMPTY = {"column", "font", "size", "color", "bold", "italic", "underline", "strike", "format"}
UNSEEN_WHEN_EMPTY |= {"align", "valign", "wrap"}
CELL_ADDRESS = re.compile("([A-Z]+)([0-9]+)")


def place_of(address: str) -> tuple[int, int] | None:
    """The column, counted from 0, and the row of an address such as B7."""
    if not (found := CELL_ADDRESS.fullmatch(address)):
        return None
    column = 0
    for letter in found[1][:3]:
        column = column * 26 + ord(letter) - 64
    return column - 1, int(found[2])


def areas_of(ranges: list[Json]) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """The places of the two ends of each range."""
    ends = (str(written).partition(":") for written in ranges)
    return [(a, b) for first, _, last in ends if (a := place_of(first)) and (b := place_of(last))]


def is_blank_part(part: Json) -> bool:
    """Whether `part` is an empty paragraph or an unfilled placeholder."""
    fields = fields_of(part)
    text = fields.get("text", "")
    if not fields.keys() & {"spans", "placeholder"} or not isinstance(text, str) or text.strip(BLANK):
        return False
    return not any(
        "break" in key
        or key in ("in_table", "picture", "table", "chart", "list", "borders")
        or (members_of(value) and key not in ("spans", "tabs", "paragraphs", "other"))
        for key, value in fields.items()
    )


def mixed_looks(runs: list[list[Json]]) -> str:
    """Describes mixed formatting, as in `false; true in "own gloves"`. Repeated words get an occurrence number."""
    lengths: dict[str, int] = {}
    for look, text in runs:
        lengths[plain_text(look)] = lengths.get(plain_text(look), 0) + len(text.strip(BLANK))
    main = max(lengths, key=lengths.__getitem__)
    told, before = main, ""
    for look, text in runs:
        if plain_text(look) != main:
            earlier = before.count(words := text.strip(BLANK))
            told += f'; {plain_text(look)} in "{words}"' + (f" ({earlier + 1})" if earlier else "")
        before += text
    return told


class DocumentOutliner(Outliner):
    """An outliner that also knows the lists in a document."""

    def members(self, owner: Record, kind: str, members: list[Json]) -> None:
        if not self.in_document:
            return super().members(owner, kind, members)
        gap = 0
        for member in members:
            if is_blank_part(member):
                gap += "spans" in member
            elif "spans" in fields_of(member):
                record = owner.child(kind)
                self.fields(record, "", member, ("spans", "style", "text"))
                self.field(record, "text", plain_text(member["text"]).strip(BLANK) if "text" in member else None)
                self.looks(record, member)
                self.field(record, "gap", gap or None)
                gap = 0
            elif kind == "sheets":
                self.sheet(owner.child(kind), member)
            elif kind == "tables":
                self.fields(owner.child(kind), "", member, ("after",))
            else:
                self.member(owner, kind, member)

    def looks(self, record: Record, owner: Json) -> None:
        """Adds a field per formatting property of the spans: its main value, and any words that differ."""
        spans = members_of(part_of(owner, "spans"))
        for name in sorted({name for span in spans for name in span} - {"text"}):
            runs: list[list[Json]] = []
            for span in spans:
                look, text = span.get(name), plain_text(span.get("text", ""))
                if runs and (runs[-1][0] == look or not text.strip(BLANK)):
                    runs[-1][1] += text
                elif text.strip(BLANK):
                    runs.append([look, text])
            if runs:
                self.value(record, name, runs[0][0] if len(runs) == 1 else mixed_looks(runs))

    def sheet(self, record: Record, sheet: Json) -> None:
        """Adds a record per row, with its non-formula values as fields, so that a moved row is the same record."""
        outputs = areas_of([part_of(pivot, "at") for pivot in members_of(part_of(sheet, "pivots"))])
        merged = areas_of(members_of(part_of(sheet, "merges")))
        cells: dict[int, dict[int, Json]] = {}
        settings: dict[int, Json] = {}
        for address, cell in fields_of(part_of(sheet, "cells")).items():
            if not (at := place_of(address)):
                continue
            # An empty cell under a merge is invisible, whatever its formatting.
            covers = [area for area in merged if area[0] != at] if cell.get("type") == "empty" else []
            if not any(a[0] <= at[0] <= b[0] and a[1] <= at[1] <= b[1] for a, b in outputs + covers):
                cells.setdefault(at[1], {})[at[0]] = cell
        for name, own in fields_of(part_of(sheet, "rows")).items():
            if name.isdecimal():
                settings[int(name)] = own
            else:
                self.value(record, f"rows/{name}", own)
        previous = 0
        for number in sorted(cells.keys() | settings.keys()):
            row = record.child("rows")
            row.row = number
            self.fields(row, "", settings.get(number))
            for column, cell in sorted(cells.get(number, {}).items()):
                self.cell(row, column_letters(column), cell)
            is_blank = all("blank" in cell.fields for cell in row.children)
            is_blank = is_blank and {name.removeprefix("style/") for name in row.fields} <= UNSEEN_WHEN_EMPTY
            self.field(row, "blank", is_blank)
            self.field(row, "gap", max(number - previous - 1, 0) or None)
            previous = previous if is_blank else number
        self.fields(record, "", sheet, ("cells", "rows"))

    def cell(self, row: Record, column: str, cell: Json) -> None:
        record = row.child("cells")
        self.fields(record, "", cell, ("type", "value", "format", "style", "spans"))
        self.fields(record, "", cell.get("style"))
        self.looks(record, cell)
        record.fields["column"] = column
        self.field(record, "result", cell.get("value"))
        if not isinstance(cell.get("formula"), str):
            self.field(row, column, cell.get("value"))
        # A number format does nothing to text.
        if cell.get("type") != "text" and cell.get("format") != "General":
            self.field(record, "format", cell.get("format"))
        self.field(record, "blank", record.fields.keys() <= UNSEEN_WHEN_EMPTY)
