"""Outlines of workbooks, texts, slides and PDF, in the terms that their apps use."""

import itertools
import re

from rea_documents.cells import LAST_COLUMN, LAST_ROW, box_of, column_number
from rea_views.base import Json, Malformed

from .outline_xml import joined
from .profile import MARGINS, UNSEEN_WHEN_EMPTY
from .record import Fields, Record
from .spans import MIXED, text_fields

RENAMED = {"format": "number_format", "style_name": "style"}
KINDS = {"series": "series", "tracked": "tracked_change", "master_shapes": "master_shape"}
#: The lists of texts whose members are records.
NOTES = ("footnotes", "endnotes", "comments")
#: Each row of a sheet takes memory, so no more blank ones than this are read.
LONGEST_GAP = 50_000
SHIFT = re.compile(r'<position val="-?[1-9]\d*"/>')
#: The page number at the end of an entry in a table of contents.
PAGE_NUMBER = re.compile(r"\s*(\t\d+|\{page of bookmark\})$")


def fill(record: Record, path: str, value: Json, skipped: tuple[str, ...] = ()) -> Record:
    """Adds a part of a view to `record`: maps as fields, and lists of maps as records. What is false is left out."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key not in skipped:
                fill(record, joined(path, RENAMED.get(key, key)), inner)
    elif isinstance(value, list) and value:
        name = path.rpartition("/")[2]
        kind = KINDS.get(name, name.removesuffix("s"))
        if name == "tabs":
            record.fields[path] = tuple(" ".join(map(str, tab.values())) for tab in value)
        elif name == "paragraphs":
            add_paragraphs(record, "paragraph", value)
        elif name in NOTES or isinstance(value[0], dict):
            for member in value:
                add_part(record, kind, member if isinstance(member, dict) else {"text": member})
        else:
            record.fields[path] = tuple(map(str, value)) if isinstance(value[0], list) else tuple(value)
    elif value is not False and value not in (None, "", []):
        record.fields[path] = value
    return record


def add_part(owner: Record, kind: str, part: Fields) -> None:
    """Adds a shape, a chart or the like. A placeholder with nothing in it does not show, and is left out."""
    if "table" in part:
        add_table(fill(owner.add(Record("table")), "", part, ("table", "kind")), part["table"])
    elif "chart" in part:
        fill(fill(owner.add(Record("chart")), "", part, ("chart", "kind")), "", part["chart"])
    elif "picture" in part:
        image = owner.add(Record("image" if kind == "shape" else kind))
        fill(fill(image, "", part, ("kind", "picture")), "", part["picture"])
    elif "placeholder" not in part or part.get("text", "").strip():
        fill(owner.add(Record(kind)), "", part, ("text",) if "paragraphs" in part else ())


def runs_of(spans: list[Fields]) -> list[tuple[str, Fields]]:
    return [(span["text"], fill(Record(""), "", span, ("text", "other")).fields | other_of(span)) for span in spans]


def other_of(span: Fields) -> Fields:
    """Text that is raised or lowered by a distance reads as a superscript or a subscript."""
    shift = next(filter(SHIFT.fullmatch, span.get("other", ())), None)
    others = tuple(it for it in span.get("other", ()) if it != shift)
    position: Fields = {"position": "subscript" if "-" in shift else "superscript"} if shift else {}
    return position | ({"other_in_text": others} if others else {})


def paragraph_of(kind: str, paragraph: Fields) -> Record:
    record = Record(kind, text_fields(runs_of(paragraph["spans"])))
    has_text = bool(record.fields)
    fill(record, "", paragraph, ("text", "spans", "style", "in_table", "in_contents"))
    if not has_text and not record.children:
        record.fields = {name: it for name, it in record.fields.items() if "break" in name or "borders" in name}
    return record


def add_paragraphs(owner: Record, kind: str, paragraphs: list[Fields]) -> None:
    for paragraph in paragraphs:
        owner.add(paragraph_of(kind, paragraph))
    drop_last_blanks(owner)


def drop_last_blanks(owner: Record) -> None:
    children = list(owner.children)
    while children and not children[-1].fields and not children[-1].children:
        children.pop()
    owner.children = children


def table_cell(column: int, cell: Fields) -> Record:
    """A table's cell, with the text and formatting of its paragraphs as its own."""
    record, runs = fill(Record("cell", {"column": column}), "", cell, ("paragraphs",)), []
    layouts = []
    for paragraph in cell.get("paragraphs", []):
        runs += [*runs_of(paragraph["spans"]), ("\n", {})]
        layout = fill(Record(""), "", paragraph, ("text", "spans", "style", "in_table"))
        for child in layout.children:
            record.add(child)
        if paragraph["text"].strip():
            layouts.append(layout.fields)
    for name in {name for layout in layouts for name in layout}:
        values = {layout.get(name) for layout in layouts}
        record.fields[name] = values.pop() if len(values) == 1 else MIXED
    record.fields |= text_fields(runs, "value")
    return record


def add_table(record: Record, table: Fields) -> None:
    fill(record, "", table, ("rows", "cells", "widths", "heights", "after", "paragraphs_at"))
    widths = table.get("widths", [])
    for at in range(max(map(len, table["rows"]), default=0)):
        record.add(Record("column", {"width": widths[at]} if at < len(widths) else {}))
    rows = [
        fill(Record("row"), "height", table.get("heights", {}).get(str(number)) or None)
        for number in range(1, len(table["rows"]) + 1)
    ]
    for address, cell in table.get("cells", {}).items():
        column, number, _, _ = box_of(address)
        rows[number - 1].add(table_cell(column, cell))
    record.children = [*record.children, *rows]


def contents_of(paragraphs: list[Fields]) -> Record:
    """A table of contents as one record. Its page numbers are left out, since any edit moves them."""
    texts = [paragraph["text"].strip() for paragraph in paragraphs if paragraph["text"].strip()]
    entries = [PAGE_NUMBER.sub("", text).replace("\t", " ") for text in texts]
    has_title = len(texts) > 1 and entries[0] == texts[0] and entries[1] != texts[1]
    return fill(Record("contents"), "", {"title": has_title and entries[0], "entries": entries[has_title:]})


def aligned_by_tabs(paragraph: Fields) -> Fields:
    """A line whose only text stands at a centred or a right tab stop reads as aligned so."""
    text, stops = paragraph["text"].rstrip(), paragraph.get("tabs", [])
    count = len(text) - len(text.lstrip("\t"))
    if not 0 < count <= len(stops) or "\t" in text[count:] or paragraph.get("align", "left") != "left":
        return paragraph
    sides = [side for side in ("center", "right") if side in stops[count - 1].values()]
    if not sides:
        return paragraph
    spans = [span | {"text": span["text"].replace("\t", "")} for span in paragraph["spans"]]
    return paragraph | {"spans": spans, "align": sides[0]}


def add_text(root: Record, view: Fields) -> None:
    paragraphs, at = view["paragraphs"], 0
    # A table inside another is listed after it, and its text is part of the outer cell.
    tables = {table["paragraphs_at"][0]: table for table in reversed(view.get("tables", []))}
    while at < len(paragraphs):
        if table := tables.pop(at, None):
            add_table(root.add(Record("table")), table)
            at = table["paragraphs_at"][1]
        elif listed := list(itertools.takewhile(lambda it: "in_contents" in it, paragraphs[at : at + 10_000])):
            root.add(contents_of(listed))
            at += len(listed)
        else:
            root.add(paragraph_of("paragraph", paragraphs[at]))
            at += 1
    drop_last_blanks(root)
    for section in view.get("sections", []):
        page = fill(fill(root.add(Record("page")), "", section["page"]), "", section, ("page", *MARGINS))
        for margin in sorted(MARGINS & section.keys()):
            for paragraph in section[margin]:
                record = paragraph_of(margin, aligned_by_tabs(paragraph))
                # A table shows even if it has no text.
                if "in_table" in paragraph and not record.fields:
                    record.fields["in_table"] = True
                if record.fields or record.children:
                    page.add(record)
    for name, style in view.get("styles", {}).items():
        fill(root.add(Record("style", {"name": name})), "", style)
    fill(root, "", view, ("paragraphs", "tables", "sections", "styles", "entries"))


def sheet_cell(column: int, cell: Fields) -> Record:
    record = Record("cell", {"column": column})
    fill(record, "", cell, ("value", "style", "spans", "type", "format"))
    fill(record, "", cell.get("style", {}))
    if cell.get("spans"):
        record.fields |= text_fields(runs_of(cell["spans"]), "value")
    if cell.get("value") not in (None, ""):
        record.fields |= {"value": cell["value"], "type": cell["type"]}
    if cell.get("format", "General") != "General":
        record.fields["number_format"] = cell["format"]
    return record


def lines_of(kind: str, settings: Fields, used: int) -> list[Record]:
    """A sheet's rows or columns, up to one past all that have anything. That last one stands for all the rest."""
    runs, settings = [], dict(settings)
    # A sheet's own default width is that of each column that has none.
    usual = settings.pop("others", {})
    for name, own in settings.items():
        first, last = (int(end) if end.isdigit() else column_number(end) for end in (name.split(":") * 2)[:2])
        runs.append((first, last, fill(fill(Record(""), "", own, ("style",)), "", own.get("style", {})).fields))
    end = LAST_ROW if kind == "row" else LAST_COLUMN
    # LibreOffice gives the very last rows of a sheet a height of their own, far from anything that it holds.
    runs = [run for run in runs if run[0] <= used + LONGEST_GAP]
    # Older programs end a run at their own last row or column, which was a sixteenth as far.
    count = max([used, *(first - 1 if last >= end // 16 else last for first, last, _ in runs)]) + 1
    lines = [Record(kind, dict(usual)) for _ in range(count)]
    for first, last, fields in runs:
        for line in lines[first - 1 : last]:
            line.fields = usual | fields
    return lines


def output_of(pivot: Fields) -> list[tuple[int, int, int, int]]:
    """The boxes that a pivot table fills. Its filters stand above it, with a blank row between."""
    left, top, right, bottom = box_of(pivot["at"])
    return [(left, top, right, bottom), (left, top - 1 - len(pivot.get("filters", [])), left + 1, top - 2)]


def numbers_within(sheet: Fields, reference: str) -> tuple[float, ...]:
    """The numbers that a range shows, from the least."""
    left, top, right, bottom = box_of(reference)
    numbers = ((box_of(address), cell["value"]) for address, cell in sheet["cells"].items() if cell["type"] == "number")
    return tuple(sorted(value for box, value in numbers if left <= box[0] <= right and top <= box[1] <= bottom))


def add_sheet(root: Record, sheet: Fields) -> None:
    record = root.add(Record("sheet"))
    # A pivot table's output follows from its definition, and nothing shows in an empty cell under a merge.
    outputs = [box for pivot in sheet.get("pivots", []) if "at" in pivot for box in output_of(pivot)]
    merges = [box_of(merge) for merge in sheet.get("merges", [])]
    cells: dict[tuple[int, int], Record] = {}
    for address, cell in sheet["cells"].items():
        column, row, _, _ = box_of(address)
        covers = [box for box in merges if box[:2] != (column, row)] if cell["type"] == "empty" else []
        if not any(left <= column <= right and top <= row <= bottom for left, top, right, bottom in outputs + covers):
            cells[row, column] = sheet_cell(column, cell)
    for name in ("comment", "link"):
        for address, note in sheet.get(f"{name}s", {}).items():
            column, row, _, _ = box_of(address)
            fill(cells.setdefault((row, column), Record("cell", {"column": column})), name, note)
    seen = [place for place, cell in cells.items() if cell.fields.keys() - UNSEEN_WHEN_EMPTY - {"column"}]
    last_row = max((row for row, _ in seen), default=0)
    if last_row > len(seen) + LONGEST_GAP:
        raise Malformed("workbook", f"{sheet['name']} has a cell in row {last_row}, far below all others")
    rows = lines_of("row", sheet.get("rows", {}), last_row)
    columns = lines_of("column", sheet.get("columns", {}), max((column for _, column in cells), default=0))
    for (row, _), made in sorted(cells.items()):
        if row < len(rows):
            rows[row - 1].add(made)
    record.children = columns + rows
    for merge in sheet.get("merges", []):
        record.add(Record("merge", {"range": merge}))
    add_names(record, sheet)
    fill(record, "", sheet, ("cells", "rows", "columns", "comments", "links", "merges", "names"))
    for pivot in (child for child in record.children if child.kind == "pivot" and "at" in child.fields):
        pivot.fields["results"] = numbers_within(sheet, pivot.fields["at"])


def add_names(owner: Record, view: Fields) -> None:
    for name, reference in view.get("names", {}).items():
        owner.add(Record("name", {"name": name, "refers_to": reference}))


def add_document(root: Record, view: Fields) -> None:
    if "sheets" in view:
        for sheet in view["sheets"]:
            add_sheet(root, sheet)
        add_names(root, view)
        fill(root, "", view, ("sheets", "names", "entries"))
    elif "slides" in view:
        for slide in view["slides"]:
            fill(root.add(Record("slide")), "", slide, ("title",))
        fill(root, "", view, ("slides", "entries"))
    elif "pages" in view:
        pages = [page | {"text": " ".join(page["text"].split())} for page in view["pages"]]
        fill(root, "", view | {"pages": pages})
    else:
        add_text(root, view)
