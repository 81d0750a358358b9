"""Outlines of XML. Names lose their prefixes, and an element that is no record becomes fields of the one above it."""

import functools
import re
import sys

from rea_views.base import BLANK, Json
from rea_views.xml_view import Folding

from .record import WITHIN, Fields, Reading, Record
from .spans import text_fields

#: An attribute that is a list of CSS declarations.
DECLARATIONS = re.compile(r"(?:\s*[a-zA-Z-]+ ?:[^;]*;)+(?:\s*[a-zA-Z-]+ ?:[^;]*)?\s*|[a-z]+-[a-z-]+:[^;/]*|fill:[^;]*")
#: SVG's default styles, which editors write out when they change a shape.
SVG_DEFAULTS = dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity", "stop-opacity"), "1")
SVG_DEFAULTS |= {"display": "inline", "stroke": "none", "stroke-dasharray": "none"}
#: What formats call a stretch of text, which says nothing by itself, and what they call its usual formatting.
RUNS = frozenset(["span", "tspan", "run", "r", "char", "c"])
MARKS = frozenset(["a", "b", "i", "u", "s", "em", "strong", "sub", "sup", "br", "font", "bold", "italic", "underline"])


class FoldedTooSoon(Exception):
    """An element was made a record as it was read, and then turned out to be part of a text."""


@functools.lru_cache(1 << 14)
def joined(path: str, name: str) -> str:
    return sys.intern(f"{path}/{name}" if path else name)


@functools.lru_cache(1 << 12)
def local(name: str) -> str:
    return sys.intern(name.rpartition(":")[2])


def attributes_of(element: Json) -> Fields:
    found: Fields = {}
    attributes = element["attributes"]
    for name, value in attributes.items():
        if not value or name.startswith("xmlns"):
            continue
        short = name if local(name) in attributes else local(name)
        if ":" in value and DECLARATIONS.fullmatch(value):
            parts = (part.partition(":") for part in value.split(";"))
            declared = {key.strip(): text.strip() for key, colon, text in parts if colon}
            path = "" if name == "style" else short
            found |= {joined(path, key): text for key, text in declared.items() if SVG_DEFAULTS.get(key) != text}
        else:
            found.setdefault(short, value)
    return found


def runs_of(element: Json, look: Fields) -> list[tuple[str, Fields]]:
    """The runs of an element's text. The attributes of the elements around a run are its formatting."""
    runs = []
    for child in element["children"]:
        if isinstance(child, Record):
            raise FoldedTooSoon
        if isinstance(child, str):
            runs.append((child, look))
            continue
        tag = local(child["name"])
        own = {joined(tag, name): value for name, value in attributes_of(child).items()}
        if not own and tag not in RUNS:
            own = {"tags": f"{look.get('tags', '')} {tag}".strip()}
        inner = look | own
        runs += runs_of(child, inner) if child["children"] or tag in RUNS else [(f"<{tag}/>", inner)]
    return runs


class Markup:
    """Turns elements into records and fields, as a reading says."""

    def __init__(self, reading: Reading) -> None:
        self.records = {tuple(pair.split("/")) for pair in reading.written.get("records", [])}
        #: The tags that only stand for a field, each with the attribute that names the field.
        self.keyed: dict[str, str] = reading.written.get("keyed", {})
        #: The tags whose elements are a text with formatting inside.
        self.prose = set(reading.written.get("prose", []))
        #: The tags whose elements have a text, such as a name, and then records.
        self.headed = set(reading.written.get("headed", []))

    def record(self, element: Json) -> Record:
        record = Record(local(element["name"]))
        self.element(record, "", element)
        return record

    def folding(self) -> Folding:
        """Has the parser make each record as its element ends, so that a large file is never in memory whole."""
        parents: dict[str, set[str]] = {}
        for parent, tag in self.records:
            parents.setdefault(tag, set()).add(parent)
        return Folding(parents, self.record)

    def element(self, record: Record, path: str, element: Json, key: str | None = None) -> None:
        """Adds an element's attributes, text and children to `record`, under `path`."""
        children, fields = element["children"], record.fields
        if element["attributes"]:
            for name, value in attributes_of(element).items():
                is_its_value = path and not children and name in ("value", "val")
                if name != key:
                    fields[path if is_its_value else joined(path, name)] = value
        elif not children and path:
            fields[path] = True
        if len(children) == 1 and type(children[0]) is str:
            if text := children[0].strip(BLANK):
                fields[path or "text"] = text
        elif element["name"] in self.headed:
            if text := "".join(child for child in children if type(child) is str).strip(BLANK):
                fields[path or "text"] = text
            self.children(record, path, element)
        elif element["name"] in self.prose or any(type(child) is str and child.strip(BLANK) for child in children):
            for name, value in text_fields(runs_of(element, {})).items():
                fields[path if path and name == "text" else joined(path, name)] = value
        elif children:
            self.children(record, path, element)

    def children(self, record: Record, path: str, element: Json) -> None:
        counts: dict[str, int] = {}
        for child in element["children"]:
            if type(child) is str:
                continue
            if type(child) is Record or (element["name"], child["name"]) in self.records:
                added = record.add(child if type(child) is Record else self.record(child))
                if path:
                    added.fields[WITHIN] = path
                continue
            key = self.keyed.get(child["name"])
            name = joined(path, child["attributes"].get(key) or local(child["name"]))
            counts[name] = count = counts.get(name, int(name in record.fields)) + 1
            self.element(record, f"{name}#{count}" if count > 1 else name, child, key)
