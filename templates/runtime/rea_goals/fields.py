"""Reading a field of a record: one that it has, one that is worked out, or its children of one kind."""

import fnmatch
import itertools
import re

from rea_documents.cells import box_of
from rea_views.base import Json

from .goal import Mistake, Part, Region, Words, nearest
from .node import Node
from .number_formats import facts_of
from .pixels import read_region
from .profile import LINE_FIELDS, MARGINS, PARAGRAPH_LOOKS, WORD_LOOKS
from .record import SPANS, Reading, digest_of
from .spans import MIXED, look_at, mixed_looks, places_of, text_in

ALL = frozenset(["*"])
#: The kind of a chart's trend line, in OOXML and in OpenDocument.
TREND = re.compile(r'(?:trendlineType val|regression-type)="(?!none)([\w-]+)"')
#: By kind, the fields of a document that are worked out, each with the kinds of children that it answers for.
WORKED_OUT: dict[str, dict[str, frozenset[str]]] = {
    "slide": {"title": frozenset(), "body": frozenset(["shape"])},
    "shape": {"text": frozenset(["paragraph"])},
    "row": {"values": frozenset()},
    "column": {"header": frozenset(), "values": frozenset()},
    "table": {"rows": frozenset(["row", "column"]), "columns": frozenset()},
    "sheet": {"rows": frozenset(["row", "column"])},
    "chart": {"data": frozenset(["series"]), "trend": frozenset()},
    "image": {"aspect": frozenset()},
    "cell": dict.fromkeys(("decimals", "thousands", "percent", "currency"), frozenset()),
}
#: The fields that any file has.
OF_FILES = {"text": ALL, "lines": ALL, "words": ALL}
ALIASES = {"cell": {"result": "value", "text": "value", "format": "number_format"}}


def worked_out(node: Node) -> dict[str, frozenset[str]]:
    reading = node.tree.reading
    own = WORKED_OUT.get("sheet" if node.is_sheet else node.kind, {}) if reading.profile.is_document else {}
    named = own | (OF_FILES if node.kind == "" or reading.is_entry(node.kind) else {}) | {"contents": ALL}
    named |= {} if node.parent else {"everything": ALL}
    return {name: kinds for name, kinds in named.items() if name not in reading.fields.get(node.kind, ())}


def kind_called(word: str, reading: Reading) -> str | None:
    """The kind of record that a word names, in the singular or the plural."""
    spellings = (word, f"{word}s", word.removesuffix("s"), f"{word[:-1]}ies", f"{word}es")
    return next((kind for kind in spellings if kind and kind in reading.fields), None)


def possible_fields(node: Node) -> set[str]:
    known = node.tree.reading.fields.get(node.kind, set()) | node.fields.keys() | worked_out(node).keys()
    return known - {SPANS, "column"} if node.is_cell else known - {SPANS}


def field_called(node: Node, name: str, keeps_group: bool = False) -> str | None:
    """The field or the group of fields that a name means. The end of a long name will do.

    A group with one member stands for that member, unless `keeps_group`.
    """
    is_document = node.tree.reading.profile.is_document
    known = possible_fields(node)
    name = ALIASES.get(node.kind, {}).get(name, name) if is_document else name
    if name in known or "*" in name:
        return name
    members = [field for field in known if field.startswith(f"{name}/")]
    if members:
        return members[0] if len(members) == 1 and not is_document and not keeps_group else name
    if is_document:
        return name if any(name.startswith(f"{field}/") for field in known) else None
    ends = {field[: at + len(name) + 1] for field in known if (at := f"{field}/".find(f"/{name}/")) >= 0}
    if len(ends) > 1:
        raise Mistake(f"`{name}` is the end of several fields", nearest("", ends, "write one of"))
    return field_called(node, ends.pop(), keeps_group) if ends else None


def no_such_field(node: Node, name: str) -> Mistake:
    whose = f"a {node.kind}" if node.kind else node.tree.path
    kinds = {child.kind for child in node.record.children}
    return Mistake(f"{whose} has no field `{name}`", nearest(name, possible_fields(node) | kinds, "it has"))


def covers(named: str, field: str) -> bool:
    """Whether naming a field, a group of them or a pattern names `field`."""
    return field == named or field.startswith(f"{named}/") or ("*" in named and fnmatch.fnmatchcase(field, named))


def is_passed_down(node: Node, field: str) -> bool:
    """Whether `field` of a record means that of the paragraphs or cells in it."""
    if not node.tree.reading.profile.is_document or node.kind in MARGINS or node.is_cell:
        return False
    if node.is_line:
        return field not in LINE_FIELDS and field != "contents"
    is_of_text = field in WORD_LOOKS or field in PARAGRAPH_LOOKS
    return is_of_text and node.kind in ("shape", "table", "slide") and (node.kind, field) != ("table", "align")


def cells_of(line: Node) -> list[Node]:
    """The cells of a row or a column that have something in them."""
    rows = [line] if line.kind == "row" else line.owner.lane("row")
    cells = (cell for row in rows for cell in row.lane("cell") if line.kind == "row" or cell.number == line.number)
    return sorted((cell for cell in cells if not cell.is_blank), key=lambda cell: cell.number)


def texts_in(node: Node) -> list[Node]:
    """The paragraphs or cells that a field of `node` is passed down to."""
    if node.is_line:
        return cells_of(node)
    return [it for it in node.below() if it.kind in ("paragraph", "cell") and not it.is_blank]


def title_of(slide: Node) -> Node | None:
    """A slide's title: its placeholder, or where it has none, its topmost text."""
    shapes = [shape for shape in slide.lane("shape") if shape.lane("paragraph")]
    titles = [shape for shape in shapes if shape.fields.get("placeholder") == "title"]
    boxes = [shape for shape in shapes if "placeholder" not in shape.fields]
    return min(titles or boxes, key=lambda shape: shape.fields.get("y", 0), default=None)


def values_of(row: Node) -> tuple[Json, ...]:
    by_column = {cell.fields["column"]: cell.fields.get("value") for cell in row.record.children if cell.key}
    return tuple(by_column.get(column) for column in range(1, max(by_column, default=0) + 1))


def is_frame(node: Node) -> bool:
    """Whether it is a paragraph that is there only to hold pictures."""
    kinds = {child.kind for child in node.record.children}
    return node.kind == "paragraph" and "text" not in node.fields and kinds == {"image"}


def text_above(frame: Node) -> Node | None:
    """The paragraph that a picture goes with, where that has a paragraph of its own."""
    earlier = frame.owner.children[: frame.owner.children.index(frame)]
    above = next((it for it in reversed(earlier) if not it.is_blank), None)
    return above if above and above.kind == "paragraph" else None


def values_at(node: Node, reference: Json) -> tuple[Json, ...]:
    """The values in the cells that a record refers to, by a range or by its name. It may also hold them itself."""
    if not isinstance(reference, str):
        return tuple(reference or ())
    root = node.tree.root
    owners = (root, *root.lane("sheet"))
    named = (it.fields["refers_to"] for own in owners for it in own.lane("name") if it.fields["name"] == reference)
    name, _, cells = next(named, reference).replace("$", "").rpartition("!")
    name = name.strip("'").replace("''", "'")
    sheets = [it for it in (root.lane("sheet") if name else node.lineage()) if it.is_sheet]
    sheet = next((it for it in sheets if name in ("", it.fields.get("name"))), None)
    if sheet is None or not re.fullmatch(r"[A-Z\d]+(:[A-Z\d]+)?", cells):
        return ()
    left, top, right, bottom = box_of(cells)
    rows = (values_of(row) for row in sheet.lane("row")[top - 1 : bottom])
    return tuple(value for row in rows for value in (*row, *[None] * left)[left - 1 : max(min(right, len(row)), left)])


def data_of(chart: Node) -> tuple[Json, ...]:
    """What a chart draws, wherever that stands: each category with its value in each series."""
    series = chart.lane("series")
    ranges = [it.fields.get("categories") for it in series[:1]] + [it.fields.get("values") for it in series]
    points = itertools.zip_longest(*(values_at(chart, reference) for reference in ranges))
    return tuple(point for point in points if any(value is not None for value in point))


def text_of(node: Node) -> str:
    if not node.parent and node.tree.outline.text is not None and node.tree.reading.format != "text":
        return node.tree.outline.text.strip()
    pieces = (record.fields.get("text", record.fields.get("value")) for record in node.record.walk())
    lines = node.lane("line")
    if lines:
        return "\n".join(line_text(line) for line in lines)
    return "\n".join(str(piece) for piece in pieces if piece is not None)


def line_text(line: Node) -> str:
    return str(line.fields.get("text", " ".join(f"{key}={value}" for key, value in line.fields.items())))


def work_out(node: Node, field: str) -> Json:
    match field:
        case "contents":
            return digest_of(node.record, node.tree.reading, with_looks=False, with_own_fields=not node.parent)
        case "everything":
            return digest_of(node.record, node.tree.reading, with_looks=True)
        case "title":
            return text_of(title) if (title := title_of(node)) else None
        case "body":
            shapes = [it for it in node.lane("shape") if it is not title_of(node) and is_body(it)]
            return tuple(paragraph for shape in shapes for paragraph in texts_in(shape))
        case "text":
            return text_of(node) or None
        case "lines":
            return tuple(line.rstrip() for line in text_of(node).splitlines() if line.strip())
        case "words":
            return " ".join(text_of(node).split()) or None
        case "rows":
            rows = [values_of(row) for row in node.lane("row")]
            return tuple(row for row in rows if row) if node.is_sheet else tuple(rows)
        case "data":
            return data_of(node)
        case "trend":
            return next(iter(TREND.findall(" ".join(node.fields.get("other", ())))), None)
        case "aspect":
            return round(node.fields.get("width", 0) / (node.fields.get("height") or 1), 3)
        case "columns":
            return len(node.lane("column"))
        case "values" if node.kind == "row":
            return values_of(node)
        case "values" | "header":
            values = tuple(cell.fields.get("value") for cell in cells_of(node))
            return values[1:] if field == "values" else next(iter(values), None)
    return facts_of(node.fields.get("number_format")).get(field)


def is_body(shape: Node) -> bool:
    return shape.fields.get("placeholder") not in ("date", "footer", "page")


def read(node: Node, field: str, part: Part = None) -> Json:
    fields, reading = node.fields, node.tree.reading
    if isinstance(part, Region):
        return read_region(fields, part, field)
    if isinstance(part, Words):
        places = places_of(part.text, text_in(fields), part.nth)
        return look_at(fields, field, places) if places else "no such words"
    if SPANS in fields and field in mixed_looks(fields):
        return MIXED
    if field in fields:
        return fields[field]
    if field in worked_out(node):
        return work_out(node, field)
    if (node.kind, field) == ("validation", "choices") and reading.profile.is_document:
        return tuple(str(it) for it in values_at(node, fields.get("condition")) if it is not None) or None
    if field == "bullet" and reading.profile.is_document:
        return fields.get("list_marker") == "bullet"
    if field == "format" and not node.parent:
        return reading.format
    if field == "text" and node.kind == "line":
        return line_text(node) or None
    if field.endswith("[]"):
        return tuple(child for child in node.lane(field[:-2]) if not child.is_blank)
    if is_passed_down(node, field):
        values = {read(text, field) for text in texts_in(node)}
        return values.pop() if len(values) == 1 else MIXED if values else None
    group = tuple(sorted((name, value) for name, value in fields.items() if name.startswith(f"{field}/")))
    return group or reading.defaults.get(field, None if node.parent else reading.defaults.get("*"))


def label_field(node: Node) -> str | None:
    """The field that names a record."""
    reading = node.tree.reading
    if not reading.profile.is_document:
        return reading.labels.get(node.kind, "text" if node.kind == "line" else None)
    by_kind = {"slide": "title", "chart": "title", "shape": "text", "column": "header", "cell": "value"}
    return by_kind.get(node.kind) or next((it for it in ("name", "text", "range") if it in node.fields), None)


def label_of(node: Node) -> Json:
    if node.is_line and node.kind == "row":
        return next((value for value in values_of(node) if value is not None), None)
    return read(node, field) if (field := label_field(node)) else None
