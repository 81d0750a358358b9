"""The outlines of format 2: any view as one tree of records with flat fields. Stored digests depend on every detail."""

import functools
import re
import sys
from array import array
from collections import Counter
from collections.abc import Callable

from rea_views.base import BLANK, Json, is_element, text_of
from rea_views.reader import OFFICE
from rea_views.xml_view import Folding

from .pointer import plain_text
from .records import PIXELS, LazyRecords, Record

#: SVG's default style values. Editors write these out when they change a shape.
STYLE_DEFAULTS = dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity", "stop-opacity"), "1")
STYLE_DEFAULTS |= {"display": "inline", "stroke": "none", "stroke-dasharray": "none"}
#: `key=value`, `key: value`, `set key value` or `call("key", value);`, perhaps commented out.
SETTING = re.compile(
    r'[ \t]*(#?)(?:\w+\(|set +)?"?([A-Za-z_*][\w.*/-]*)"?(?: *[=,]|:[ \t]|[ \t])[ \t]*(.*?)(?:\);)?[ \t]*', re.ASCII
)


class FoldedTooSoon(Exception):
    """An element was made a record as it was read, and then turned out to be part of a text."""


def joined(path: str, name: str) -> str:
    """Joins a field's path. The result is interned, since records of one kind share field names."""
    return sys.intern(f"{path}/{name}" if path else name)


@functools.cache
def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def part_of(owner: Json, key: str) -> Json:
    return owner.get(key) if isinstance(owner, dict) else None


def members_of(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []


def fields_of(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}


def setting_of(line: str) -> tuple[str, str] | None:
    """The key and the value that a line sets. A comment such as `#key=0` gives the default of a number or a switch."""
    if not (found := SETTING.fullmatch(line)):
        return None
    comment, key, value = found.groups()
    is_number = re.fullmatch("[+-]?[0-9]{1,10}", value) and -(2**31) <= int(value) < 2**31
    return (key, value) if not comment or ("=" in line and (is_number or value in ("true", "false"))) else None


def marked_runs(element: Json, mark: str, runs: list[list[str]]) -> list[list[str]]:
    """Appends a [markup, text] pair to `runs` for each run of text. The markup is its enclosing tags."""
    for child in element["children"]:
        if isinstance(child, Record):
            raise FoldedTooSoon
        if is_element(child):
            attributes = "".join(f" {key}={plain_text(value)}" for key, value in child["attributes"].items())
            inner = f"{mark}<{child['name']}{attributes}>"
            runs.extend([] if child["children"] else [[inner, ""]])
            marked_runs(child, inner, runs)
        elif runs and runs[-1][0] == mark:
            runs[-1][1] += plain_text(child)
        else:
            runs.append([mark, plain_text(child)])
    return runs


class Outliner:
    """From maps, lists and XML to records. A map's keys lengthen a field's name, and a list's members are records."""

    def __init__(self, reading: Json) -> None:
        self.reading, self.records = reading, set(reading.get("records", []))
        self.keyed: dict[str, str] = reading.get("keyed", {})
        #: True inside an office document, where a false field counts as absent.
        self.in_document = False

    def outline(self, kind: str, view: Json) -> Record:
        root = Record()
        self.file(root, kind, view)
        links = [(link, self.labels(link, root)) for link in self.reading.get("links", [])]
        for record in root.walk() if links else []:
            for link, labels in links:
                if link["from"] == record.kind and (held := record.fields.get(link["field"])) is not None:
                    record.fields[link["field"]] = labels.get(plain_text(held), held)
        return root

    def labels(self, link: Json, root: Record) -> dict[str, Json]:
        found: dict[str, Json] = {}
        among = link.get("among")
        for fields in (record.fields for record in root.walk() if record.kind == link["to"]):
            if (not among or fields.get(among[0]) == among[1]) and link["key"] in fields and link["label"] in fields:
                found.setdefault(plain_text(fields[link["key"]]), fields[link["label"]])
        return found

    def folding(self) -> Folding:
        """Has the XML parser make each record as its element ends. Its kind is its tag until a parent adopts it."""

        def fold(element: Json) -> Record:
            record = Record(element["name"])
            self.element(record, "", element, False)
            return record

        parents: dict[str, set[str]] = {}
        for parent, _, tag in (listed.partition("/") for listed in self.records):
            parents.setdefault(tag, set()).add(parent)
        return Folding(parents, fold)

    def lazily(self, record: Record, length: int, make: Callable[[int], Record]) -> None:
        """Give a record children that are made on demand, or stored if links have to change them."""
        children = LazyRecords(length, make)
        record.children = list(children) if self.reading.get("links") else children

    def field(self, record: Record, name: str, value: Json) -> None:
        if value is not None and value != "" and not (value is False and self.in_document):
            record.fields[name or "value"] = value

    def file(self, record: Record, kind: str, view: Json) -> None:
        """Fills `record` from the view of a file or an archive entry."""
        if kind in OFFICE:
            self.in_document = True
            self.fields(record, "", view, ("entries",))
            self.in_document = False
        elif kind in ("zip", "tar"):
            for entry in members_of(part_of(view, "entries")):
                child = record.child("entry")
                if "view" in entry and isinstance(entry.get("format"), str):
                    self.file(child, entry["format"], entry["view"])
                else:
                    self.fields(child, "", entry, ("name",))
                self.field(child, "path", entry.get("name"))
        elif kind == "image":
            self.image(record, view)
        elif kind == "sqlite":
            for name, table in fields_of(part_of(view, "tables")).items():
                self.field(record, joined("columns", name), ", ".join(members_of(part_of(table, "columns"))))
                for row in members_of(part_of(table, "rows")):
                    self.member(record, name, row)
        elif kind == "csv":
            self.rows(record, view["rows"])
        elif kind in ("ini", "dconf"):
            self.value(record, "", part_of(view, "groups"))
        elif kind in ("text", "named") and list(fields_of(view)) == ["lines"]:
            self.lines(record, members_of(view["lines"]))
        else:
            self.value(record, "", view)

    def image(self, record: Record, view: Json) -> None:
        self.fields(record, "", view, ("grid", "extremes", "more_pages"))
        parts = (" ".join(view[part]) for part in ("grid", "extremes") if part in fields_of(view))
        self.field(record, PIXELS, "|".join(parts))
        for page in members_of(part_of(view, "more_pages")):
            self.image(record.child("page"), page)

    def fields(self, record: Record, path: str, owner: Json, skipped: tuple[str, ...] = ()) -> None:
        kept = [item for item in fields_of(owner).items() if item[0] not in skipped][::-1]
        while kept:
            key, value = kept.pop()
            # For text that holds XML or JSON, use the parsed `KEY:view` field that follows it.
            if kept and kept[-1][0] == f"{key}:view":
                value = kept.pop()[1]
            self.value(record, joined(path, key), value)

    def value(self, record: Record, path: str, value: Json) -> None:
        if isinstance(value, list):
            if value and all(type(member) in (int, float) for member in value):
                self.field(record, path, ",".join(map(plain_text, value)))
            else:
                self.members(record, path, value)
        elif not isinstance(value, dict):
            self.field(record, path, value)
        elif len(value) == 1 and is_element(value.get("root")):
            self.element(record, path, value["root"], False)
        elif path in self.records:
            for key, entry in value.items():
                child = record.child(path or "item")
                self.value(child, "", entry)
                self.field(child, "key", key)
        else:
            self.fields(record, path, value)

    def members(self, owner: Record, kind: str, members: list[Json]) -> None:
        for member in members:
            self.member(owner, kind, member)

    def member(self, owner: Record, kind: str, member: Json) -> None:
        """Adds a list member as a record. A nested list becomes a row with fields A, B, C and so on."""
        record = owner.child(kind or "item")
        if isinstance(member, list):
            for at, cell in enumerate(member):
                self.value(record, column_letters(at), cell)
        elif isinstance(member, dict):
            self.fields(record, "", member)
        else:
            self.field(record, "", member)

    def rows(self, record: Record, rows: list[list[str]]) -> None:
        def make(at: int) -> Record:
            return Record("rows", {column_letters(column): cell for column, cell in enumerate(rows[at]) if cell})

        self.lazily(record, len(rows), make)

    def lines(self, record: Record, lines: list[Json]) -> None:
        """Adds a record per non-blank line, with the number of blank lines before it as `gap`."""
        if self.reading.get("settings"):
            lines = self.settings(record, lines)
        filled = array("I", (at for at, line in enumerate(lines) if not isinstance(line, str) or line.strip(" \t")))

        def make(at: int) -> Record:
            line = Record("line")
            self.field(line, "text", lines[filled[at]])
            if gap := filled[at] - (filled[at - 1] + 1 if at else 0):
                line.fields["gap"] = gap
            return line

        self.lazily(record, len(filled), make)

    def settings(self, record: Record, lines: list[str]) -> list[Json]:
        """Make fields of the lines that are settings. Returns the others, without comments."""
        group, rest, counts = "", [], Counter[str]()
        for line in lines:
            if line.startswith("[") and "]" in line:
                group = line[1 : line.index("]")]
            elif setting := setting_of(line):
                counts[name := joined(group, setting[0])] += 1
                self.field(record, f"{name}#{counts[name]}" if counts[name] > 1 else name, setting[1])
            elif line.lstrip(" \t")[:1] not in "#;/!":
                rest.append(line)
        return rest

    def element(self, record: Record, path: str, element: Json, is_keyed: bool) -> None:
        """Adds an element's attributes, text and children to `record`, under `path`."""
        children = element["children"]
        if element["attributes"]:
            self.attributes(record, path, element, is_keyed)
        elif not children and path:
            record.fields[path] = True
        if len(children) == 1 and type(text := children[0]) is str and text.strip(BLANK) == text:
            record.fields[path or "text"] = text
        elif str in map(type, children) and any(type(child) is str and child.strip(BLANK) for child in children):
            runs = marked_runs(element, "", [])
            self.field(record, path or "text", (text_of(element) or "").strip(BLANK))
            for name, is_bare in (("marks", False), ("wrapped", True)):
                own = (f'{mark} "{text.strip(BLANK)}"' for mark, text in runs if mark and ("=" in mark) != is_bare)
                self.field(record, joined(path, name), "; ".join(own))
        else:
            self.elements(record, path, element)

    def attributes(self, record: Record, path: str, element: Json, is_keyed: bool) -> None:
        said_otherwise = (
            self.keyed.get(element["name"]) if is_keyed else None,
            "style" if "style" in element else None,
        )
        for key, value in element["attributes"].items():
            if value and key not in said_otherwise and not key.startswith("xmlns"):
                record.fields[joined(path, f"@{key}")] = value
        for key, value in element.get("style", {}).items():
            if STYLE_DEFAULTS.get(key) != value:
                self.field(record, joined(path, f"@{key}"), value)

    def elements(self, record: Record, path: str, element: Json) -> None:
        counts: dict[str, int] = {}
        for child in element["children"]:
            if type(child) is str:
                continue
            if type(child) is Record:
                record.adopt(child).kind = joined(path, child.kind)
                continue
            tag = child["name"]
            if f"{element['name']}/{tag}" in self.records:
                self.element(record.child(joined(path, tag)), "", child, False)
                continue
            key = child["attributes"].get(self.keyed[tag]) if tag in self.keyed else None
            name = joined(path, tag if key is None else key)
            counts[name] = count = counts.get(name, 0) + 1
            self.element(record, f"{name}#{count}" if count > 1 else name, child, key is not None)
