"""Values and whole records in a few words, under the names that goals give their fields."""

import re
from collections import Counter
from collections.abc import Sequence

from rea_goals.equality import spelled
from rea_goals.fields import read, values_of
from rea_goals.naming import quoted_name
from rea_goals.node import Node, Tree
from rea_goals.profile import MARGINS
from rea_goals.record import SPANS, WITHIN, Reading
from rea_goals.spans import MIXED, aligned
from rea_goals.values import brief
from rea_views.base import Json

#: A line shows this many values of a list, and this many letters about one record.
MOST_LISTED, LONGEST_RECORD = 4, 600
#: Two texts that are no longer than this are shown whole. Longer ones are compared by words, up to the second limit.
SHORT_TEXT, LONG_TEXT = 40, 4000
#: The fields of a document that are in points.
POINTS = ("size", "space_before", "space_after")
#: The fields in which a document's view keeps the XML that it has no terms for.
UNMODELLED = ("other", "other_in_text")
#: The formatting that is not worth telling of a new record, if most of its kind have the same.
PLAIN_LOOKS = ("font", "size", "color", "style")
#: The formatting that is told of a new table's first rows, where all of a row has it.
ROW_LOOKS = ("bold", "italic", "fill")
GUID = re.compile(r"\{?[0-9a-f-]{32,36}\}?", re.IGNORECASE)


def listed(texts: Sequence[str], total: int = 0) -> str:
    """The first few of some texts, and how many of the `total` are left out."""
    left_out = (total or len(texts)) - len(texts[:MOST_LISTED])
    return "; ".join(texts[:MOST_LISTED]) + (f"; and {left_out} more" if left_out else "")


def counted(count: int, noun: str) -> str:
    if count == 1:
        return f"1 {noun}"
    return f"{count} {noun}" if noun.endswith("s") else f"{count} {noun}s"


def value_words(value: Json, field: str, reading: Reading) -> str:
    name = field.rpartition("/")[2]
    if field == "formula" and value is not None and reading.profile.is_document:
        return f"={value}"
    if type(value) in (int, float) and reading.profile.is_length(field):
        return f"{brief(value)} cm"
    if type(value) in (int, float) and name in POINTS and reading.profile.is_document:
        return f"{brief(value)} pt"
    return brief(value)


def shared_length(one: str, other: str) -> int:
    """How many letters two texts begin with in common."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def replaced_words(before: str, after: str) -> list[str]:
    """Each different replacement that turns one text into the other."""
    if max(len(before), len(after)) > LONG_TEXT:
        start = shared_length(before, after)
        end = shared_length(before[start:][::-1], after[start:][::-1])
        return [f"{brief(before[start : len(before) - end])} → {brief(after[start : len(after) - end])}"]
    stretches: list[list[int]] = []
    for is_same, was, now in aligned(before, after):
        if is_same:
            continue
        # Words that are replaced one after another are one replacement.
        if stretches and not before[stretches[-1][1] : was.start].strip():
            stretches[-1][1], stretches[-1][3] = was.stop, now.stop
        else:
            stretches.append([was.start, was.stop, now.start, now.stop])
    found = []
    for start, stop, new_start, new_stop in stretches:
        old, new = before[start:stop], after[new_start:new_stop]
        if old and new:
            found.append(f"{brief(old)} → {brief(new)}")
        else:
            found.append(f"{brief(new)} is added" if new else f"{brief(old)} is removed")
    return list(dict.fromkeys(found))


def change_words(before: Json, after: Json, field: str, reading: Reading) -> str:
    """How a value changed. Of a long text or list, only the part that did."""
    if isinstance(before, str) and isinstance(after, str) and max(len(before), len(after)) > SHORT_TEXT:
        edits = replaced_words(before, after)
        if len(edits) <= MOST_LISTED and field != "formula":
            return f"edited: {listed(edits)}"
    if isinstance(before, tuple) and isinstance(after, tuple) and len(spelled(before + after)) > 2 * SHORT_TEXT:
        was, now = set(before), set(after)
        members = {"gains": [it for it in after if it not in was], "loses": [it for it in before if it not in now]}
        if any(members.values()):
            return " and ".join(f"{verb} {brief(own)}" for verb, own in members.items() if own)
    return f"{value_words(before, field, reading)} → {value_words(after, field, reading)}"


def xml_words(before: Json, after: Json) -> str:
    """How the XML that a view has no terms for changed."""
    was, now = (it if isinstance(it, tuple) else () if it is None else (it,) for it in (before, after))
    members = {"now has": [it for it in now if it not in was], "no longer has": [it for it in was if it not in now]}
    parts = [f"{verb} {listed([str(it)[:200] for it in own])}" for verb, own in members.items() if own]
    return f"its XML {', and '.join(parts) or 'is in another order'}"


def usual_fields(tree: Tree, kind: str) -> dict[str, Json]:
    """The values that go without saying in a record of this kind, since the file's others have them too."""
    if (kind, "usual") not in tree.counted:
        records = [it for it in tree.outline.root.walk() if it.kind == kind and it.key]
        counts = Counter(field for record in records for field in record.fields.items())
        if tree.reading.profile.is_document:
            usual = [field for field, count in counts.items() if field[0] in PLAIN_LOOKS and count * 2 > len(records)]
        else:
            usual = [field for field, count in counts.items() if count == len(records) > 3]
        tree.counted[kind, "usual"] = dict(usual)
    found: dict[str, Json] = tree.counted[kind, "usual"]
    return found


def row_words(row: Node) -> str:
    formulas = {cell.number: cell.fields["formula"] for cell in row.lane("cell") if "formula" in cell.fields}
    values = enumerate(values_of(row), 1)
    return " | ".join(f"={formulas[at]}" if at in formulas else spelled(value)[:SHORT_TEXT] for at, value in values)


def grid_words(grid: Node) -> str:
    rows = [row for row in grid.lane("row") if not row.is_blank or not grid.is_sheet]
    columns = max((len(values_of(row)) for row in rows), default=0) if grid.is_sheet else len(grid.lane("column"))
    size = f"{counted(len(rows), 'row')} of {counted(columns, 'column')}"
    return f"{size}: {listed([row_words(row) for row in rows[:MOST_LISTED]], len(rows))}" if rows else ""


def field_words(node: Node, seed: Tree) -> list[str]:
    reading = node.tree.reading
    usual = usual_fields(seed, "paragraph" if node.kind in MARGINS else node.kind)
    found = []
    for name, value in sorted(node.fields.items(), key=lambda field: field[0] not in ("name", "title", "text")):
        is_id = reading.is_noise(node.kind, name) or (isinstance(value, str) and GUID.fullmatch(value))
        is_xml = reading.profile.is_document and name.rpartition("/")[2] in UNMODELLED
        if is_id or is_xml or name.rpartition("/")[2] in (SPANS, WITHIN) or usual.get(name) == value or value == "":
            continue
        if name == "text":
            found.append(brief(value))
        elif value is True and reading.profile.is_document:
            found.append(name)
        else:
            found.append(f"{quoted_name(name)} {value_words(value, name, reading)}")
    return found


def record_words(node: Node, seed: Tree) -> str:
    """What a record has, with the records in it in brackets."""
    if node.is_line and node.kind == "row":
        return row_words(node)
    if node.is_line:
        cells = [cell for row in node.owner.lane("row") for cell in row.lane("cell") if cell.number == node.number]
        return listed([brief(cell.fields.get("value")) for cell in cells[:MOST_LISTED]], len(cells))
    parts, inside = field_words(node, seed), [it for it in node.children if not it.is_line and not it.is_blank]
    if node.kind == "slide" and node.tree.reading.profile.is_document:
        texts = {name: read(node, name) for name in ("title", "body")}
        parts = [f"{name} {brief(text)}" for name, text in texts.items() if text] + parts
        inside = [child for child in inside if "placeholder" not in child.fields or child.kind != "shape"]
    # Every new sheet has a page set-up, which says little.
    page = [part for part in parts if node.is_sheet and part.startswith("page/")]
    parts = [part for part in parts if part not in page]
    if node.is_grid and (grid := grid_words(node)):
        parts.append(grid)
        for row in node.lane("row")[:MOST_LISTED]:
            if looks := [look for look in ROW_LOOKS if not row.is_blank and read(row, look) not in (None, MIXED)]:
                parts.append(f"row {row.number} has {' and '.join(looks)}")
    for child in inside[: 2 * MOST_LISTED]:
        parts.append(f"{child.kind} ({record_words(child, seed)})")
    if len(inside) > 2 * MOST_LISTED:
        parts.append(f"and {len(inside) - 2 * MOST_LISTED} more")
    text = ", ".join(parts + page)
    return text if len(text) <= LONGEST_RECORD else f"{text[:LONGEST_RECORD]}…"
