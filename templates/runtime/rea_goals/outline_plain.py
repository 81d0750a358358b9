"""Outlines of maps, lists, lines, tables of text, images and archives."""

import ast
import contextlib
import re
import sys
from collections import Counter

from rea_views.base import Json, is_element

from .outline_xml import Markup, joined
from .record import WITHIN, Fields, Reading, Record, frozen

#: `key=value`, `key: value`, `set key value` or `call("key", value);`, perhaps commented out.
SETTING = re.compile(
    r'[ \t]*(#?)(?:\w+\(|set +)?"?([A-Za-z_*][\w.*/-]*)"?(?: *[=,]|:[ \t]|[ \t])[ \t]*(.*?)(?:\);)?[ \t]*', re.ASCII
)
PAIR = re.compile(r'([A-Za-z_][\w.-]*)=(?:"((?:[^"\\]|\\.)*)"|((?:(?! +[A-Za-z_][\w.-]*=).)*)) *')
#: What GVariant's text has beside Python's: the names of types, and its own true and false.
GVARIANT = re.compile(r"""('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|\b(true|false)\b|\b(?:u?int\d\d|byte|double) |@\S+ """)


def setting_of(line: str) -> tuple[str, str] | None:
    """The key and the value that a line sets. A comment such as `#key=0` gives the default of a number or a switch."""
    if not (found := SETTING.fullmatch(line)):
        return None
    comment, key, value = found.groups()
    is_default = "=" in line and re.fullmatch(r"[+-]?[0-9]{1,10}|true|false", value)
    return (key, value) if not comment or is_default else None


def pairs_of(line: str) -> Fields | None:
    """The fields of a line that is nothing but `key=value` pairs."""
    found = list(PAIR.finditer(line))
    if not found or sum(len(pair[0]) for pair in found) != len(line):
        return None
    return {pair[1]: pair[2] or pair[3] or "" for pair in found}


def variant_value(text: Json) -> Json:
    """A value in GVariant's text as a plain one. What Python cannot read stays text."""
    with contextlib.suppress(SyntaxError, ValueError, TypeError):
        value = ast.literal_eval(GVARIANT.sub(lambda found: found[1] or (found[2] or "").title(), text))
        members = value if isinstance(value, list | tuple) else [value]
        if all(isinstance(member, str | int | float) for member in members):
            return tuple(members) if members is value else value
    return text


class PlainOutliner:
    """A map's keys lengthen a field's name, and the members of a list are records unless all are plain values."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.markup = reading, Markup(reading)
        self.maps = set(reading.written.get("maps", []))

    def file(self, record: Record, kind: str, view: Json) -> None:
        """Fills `record` from the view of a file or of an archive's entry."""
        if kind in ("zip", "tar"):
            for entry in view["entries"]:
                self.entry(record, entry)
        elif kind == "image":
            record.fields |= {name: view[name] for name in ("width", "height", "pixels", "sha256") if name in view}
            for page in view.get("more_pages", []):
                self.file(record.add(Record("page")), kind, page)
        elif kind == "sqlite":
            for name, table in view["tables"].items():
                record.fields[f"columns/{name}"] = tuple(table["columns"])
                for row in table["rows"]:
                    self.value(record.add(Record(name)), "", row)
        elif kind == "dconf":
            for group, keys in view["groups"].items():
                settings = {key: variant_value(text) for key, text in keys.items() if not key.endswith(":view")}
                record.fields |= {joined(group, key): value for key, value in settings.items()}
        elif kind == "ini":
            self.value(record, "", view["groups"])
        elif kind in ("text", "named") and isinstance(view, dict) and list(view) == ["lines"]:
            self.lines(record, view["lines"])
        else:
            self.value(record, "", view)

    def entry(self, archive: Record, entry: Json) -> None:
        # Archivers differ in whether they list a folder that has files.
        if entry.get("format") == "folder":
            return
        record = archive.add(Record("entry", {"path": entry["name"]}))
        view = entry.get("view")
        if view is None or ("entries" in view and entry["format"] not in ("zip", "tar")):
            record.fields["sha256"] = entry["sha256"]
        else:
            self.file(record, entry["format"], view)
            record.fields["path"] = entry["name"]

    def value(self, record: Record, path: str, value: Json) -> None:
        if isinstance(value, list):
            self.members(record, path, value)
        elif not isinstance(value, dict):
            if value is not None and value != "":
                record.fields[path or "value"] = value
        elif len(value) == 1 and is_element(value.get("root")):
            self.markup.element(record, path, value["root"])
        elif path in self.maps:
            for key, entry in sorted(value.items()):
                child = self.child(record, path)
                self.value(child, "", entry)
                child.fields["key"] = key
        else:
            for key in sorted(value):
                # Text that holds XML or JSON has a parsed twin.
                if not (key.endswith(":view") and key.removesuffix(":view") in value):
                    self.value(record, joined(path, key), value.get(f"{key}:view", value[key]))

    def child(self, record: Record, path: str) -> Record:
        within, _, kind = path.rpartition("/")
        return record.add(Record(sys.intern(kind or "item"), {WITHIN: within} if within else {}))

    def members(self, record: Record, path: str, members: list[Json]) -> None:
        if not any(isinstance(member, dict | list) for member in members):
            if members:
                record.fields[path or "value"] = frozen(members)
            return
        for member in members:
            self.value(self.child(record, path), "", member)

    def lines(self, record: Record, lines: list[str]) -> None:
        shape = self.reading.written.get("lines")
        if shape == "settings":
            lines = self.settings(record, lines)
        last = max((at for at, line in enumerate(lines) if line.strip()), default=-1)
        made: dict[str, Record] = {}
        for line in lines[: last + 1]:
            if line not in made:
                text = line.rstrip()
                pairs = pairs_of(text.lstrip()) if shape == "pairs" else None
                made[line] = Record("line", pairs or ({"text": text} if text else {}))
            record.add(made[line])

    def settings(self, record: Record, lines: list[str]) -> list[str]:
        """Makes fields of the lines that are settings. Returns the others, without comments."""
        group, rest, counts = "", [], Counter[str]()
        for line in lines:
            if line.startswith("[") and "]" in line:
                group = line[1 : line.index("]")]
            elif setting := setting_of(line):
                counts[name := joined(group, setting[0])] += 1
                self.value(record, f"{name}#{counts[name]}" if counts[name] > 1 else name, setting[1].strip('"'))
            elif line.lstrip(" \t")[:1] not in "#;/!":
                rest.append(line)
        return rest


def add_rows(record: Record, rows: list[list[str]]) -> None:
    """Makes `record` the grid of a CSV file."""
    for _ in range(max(map(len, rows), default=0)):
        record.add(Record("column"))
    for row in rows:
        cells = [Record("cell", {"column": at, "value": text}) for at, text in enumerate(row, 1) if text.strip()]
        record.add(Record("row", {}, cells))
