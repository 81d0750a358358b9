"""Whether a formula or a range is the same, once the rows, columns and sheets that it refers to have been followed."""

import re

from rea_documents.cells import column_number

from .node import Node
from .pairing import Pairing, key_of

END = r"\$?[A-Z]{1,3}\$?\d+"
#: A text in quotes, or a reference with its sheet.
REFERENCE = re.compile(
    rf"""("(?:[^"]|"")*")|(?<![\w.$])(?:('(?:[^']|'')+'|[^\W\d][\w.]*)!)?"""
    rf"({END}(?::{END})?|\$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}}|\$?\d+:\$?\d+)(?![\w(!])"
)


def sheet_called(name: str | None, here: Node) -> Node | None:
    if name is None:
        return next((node for node in here.lineage() if node.is_sheet), None)
    name = name[1:-1].replace("''", "'") if name.startswith("'") else name
    return next((sheet for sheet in here.tree.root.lane("sheet") if sheet.fields["name"] == name), None)


def coordinates(reference: str) -> list[tuple[str, int]]:
    """The columns and rows that a reference spells, in its order."""
    parts = re.findall(r"[A-Z]+|\d+", reference)
    return [("row", int(part)) if part.isdigit() else ("column", column_number(part)) for part in parts]


def has_followed(pairing: Pairing, sheet: Node, kind: str, was: int, now: int, is_range_end: bool) -> bool:
    """Whether line `was` of the seed is now `now`. A range may also have grown over lines that are new."""
    lane, other = sheet.lane(kind), pairing.partner(sheet)
    if was > len(lane) or other is None:
        return now > len(lane) - 1
    line = pairing.partner(lane[was - 1])
    if line is None or line.number == now:
        return True
    grown = other.lane(kind)[line.number : now]
    return (
        is_range_end
        and bool(grown)
        and all(it.partner is None or it.partner.added_by or not key_of(it.partner) for it in grown)
    )


def is_same_text(pairing: Pairing, old: Node, new: Node, before: str, after: str) -> bool:
    """`before` is a field of the record `old`, and `after` the same field of its partner."""
    if REFERENCE.sub(r"\1", before) != REFERENCE.sub(r"\1", after):
        return False
    shifts = {"row": new.owner.number - old.owner.number, "column": new.number - old.number} if old.is_cell else {}
    pairs = list(zip(REFERENCE.findall(before), REFERENCE.findall(after), strict=False))
    for (text, name, reference), (_, new_name, new_reference) in pairs:
        if text:
            continue
        sheet = sheet_called(name or None, old)
        if sheet is None or pairing.partner(sheet) is not sheet_called(new_name or None, new):
            return False
        if re.sub(r"[A-Z]+|\d+", "0", reference) != re.sub(r"[A-Z]+|\d+", "0", new_reference):
            return False
        ends = list(zip(coordinates(reference), coordinates(new_reference), strict=True))
        for at, ((kind, was), (_, now)) in enumerate(ends):
            is_range_end = ":" in reference and at >= len(ends) / 2
            is_shifted = now in (was, was + shifts.get(kind, 0))
            if not is_shifted and not has_followed(pairing, sheet, kind, was, now, is_range_end):
                return False
    return True
