"""From a file to its outline."""

import contextlib
import re
from collections import Counter

from rea_views.base import Json
from rea_views.home import Home
from rea_views.text import decode_text, marked_encoding

from .outline_plain import PlainOutliner, add_rows
from .outline_xml import FoldedTooSoon
from .record import Fields, Outline, Reading, Record, sealed

TEXT_FORMATS = ("text", "csv", "ini", "json", "jsonl", "toml", "yaml", "xml", "ical", "po")
LINE_ENDINGS = {"\r\n": "CRLF", "\n": "LF", "\r": "CR"}
#: A longer file has no `text`, which would double the memory that it takes.
LONGEST_TEXT = 4 << 20


def unlinked(home: Home, path: str, reading: Reading) -> Record:
    """The records of a file, with ids as the file has them."""
    root, outliner = Record(""), PlainOutliner(reading)
    if reading.format == "xml":
        with contextlib.suppress(FoldedTooSoon):
            outliner.value(root, "", home.folded_xml(path, outliner.markup.folding()))
            return root
        root = Record("")
    if reading.format in ("xlsx", "ods", "docx", "odt", "pptx", "odp"):
        view = home.office_view(path, reading.format)
    else:
        view = home.viewed(path, reading.format)[1]
        del home.views[path, reading.format]
    if reading.format == "csv":
        add_rows(root, view["rows"])
    elif reading.profile.is_document:
        from .outline_office import add_document

        add_document(root, view)
    else:
        outliner.file(root, reading.format, view)
    return root


def storage_of(path: str, data: bytes, text: str, reading: Reading) -> Fields:
    """How a file of lines is stored."""
    marked = marked_encoding(data)
    is_utf8 = data.decode(errors="replace").lstrip("\ufeff") == text
    fields = {"encoding": "utf-8" if is_utf8 else "utf-16" if marked else "windows-1252"}
    if ending := re.search("\r\n|\r|\n", text):
        fields["line_endings"] = LINE_ENDINGS[ending[0]]
    if reading.format == "csv":
        from rea_documents.csv import delimiter_of

        if delimiter := delimiter_of(path, text):
            fields["delimiter"] = delimiter
    return fields


def nest(root: Record, kind: str, field: str, key: str) -> None:
    """Makes a tree of records that are stored side by side, each with the ids of its children in `field`."""
    for owner in list(root.walk()):
        loose = {child.fields.get(key): child for child in owner.children if child.kind == kind}
        listed = {own for child in loose.values() for own in child.fields.get(field, ())}
        tops = [child for own, child in loose.items() if own not in listed]
        waiting, placed = list(tops), set()
        while waiting:
            parent = waiting.pop()
            ids = [own for own in parent.fields.pop(field, ()) if own in loose]
            for own in ids:
                # A record that is listed twice is shown once, which also keeps a circle from being followed.
                child = Record(kind, {"same_as": own}) if own in placed else loose[own]
                waiting.append(parent.add(child))
                placed.add(own)
        if placed:
            owner.children = [it for it in owner.children if it.kind != kind or it.fields.get(key) not in placed]


def labels_of(root: Record, links: list[Json]) -> dict[str, Json]:
    """The label of each record that can be referred to, by `KIND:ID`. A label that repeats gets a number."""
    targets = {link["to"]: link for link in links}
    labels: dict[str, Json] = {}
    seen = Counter[Json]()
    for record in root.walk() if links else ():
        link, fields = targets.get(record.kind), record.fields
        is_picked = link and ("among" not in link or fields.get(link["among"][0]) == link["among"][1])
        if link and is_picked and link["key"] in fields:
            label = fields.get(link["label"], record.kind)
            seen[record.kind, label] += 1
            count = seen[record.kind, label]
            labels.setdefault(f"{record.kind}:{fields[link['key']]}", label if count == 1 else f"{label} ({count})")
    return labels


def linked(root: Record, reading: Reading, shared: dict[int, Record]) -> Outline:
    """Finishes an outline: an id that refers to a record becomes that record's label."""
    for kind, field in reading.written.get("nests", {}).items():
        nest(root, kind, field, reading.ids[kind])
    labels = labels_of(root, reading.links)
    by_kind: dict[str, list[Json]] = {}
    for link in reading.links:
        by_kind.setdefault(link["from"], []).append(link)
    for record in root.walk() if labels else ():
        for link in by_kind.get(record.kind, ()):
            held = record.fields.get(link["field"])
            if isinstance(held, tuple):
                record.fields[link["field"]] = tuple(labels.get(f"{link['to']}:{own}", own) for own in held)
            elif held is not None:
                record.fields[link["field"]] = labels.get(f"{link['to']}:{held}", held)
    return Outline(sealed(root, reading, shared), labels)


def text_of_file(home: Home, path: str) -> str | None:
    if home.entries[path].get("size", 0) > LONGEST_TEXT:
        return None
    return decode_text(home.read_within_limit(path))


def finished(root: Record, home: Home, path: str, reading: Reading, shared: dict[int, Record]) -> Outline:
    """The outline of a file whose records are `root`. Those that are in `shared` are not kept twice."""
    text = text_of_file(home, path) if reading.format in TEXT_FORMATS else None
    if text is not None and reading.format in ("text", "csv"):
        root.fields |= storage_of(path, home.read(path), text, reading)
    outline = linked(root, reading, shared)
    outline.text = text
    return outline


def read_outline(home: Home, path: str, reading: Reading, shared: dict[int, Record]) -> Outline:
    """Raises `NoView` if the file is not in the reading's format."""
    return finished(unlinked(home, path, reading), home, path, reading, shared)
