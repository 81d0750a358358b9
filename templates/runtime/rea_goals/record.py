"""An outline: a file as a tree of records with flat fields."""

import hashlib
import json
from collections.abc import Iterator, Sequence

from rea_views.base import Json

from .profile import MAY_BE_BLANK, PROFILES, STORAGE, Profile

#: A record's fields. A value is text, a number, true, false or a tuple of those.
Fields = dict[str, Json]
#: The key of every blank record.
BLANK = 0
#: The field that lists where the formatting of a text differs from that of most of it.
SPANS = "spans"
#: The field that says through which wrappers a record hangs from its parent.
WITHIN = "within"


class Record:
    """A row, a paragraph, an element or a whole file. It does not change once it is sealed."""

    __slots__ = ("children", "fields", "key", "kind", "whole")

    def __init__(self, kind: str, fields: Fields | None = None, children: Sequence["Record"] = ()) -> None:
        self.kind, self.fields, self.children = kind, fields or {}, children
        #: A hash of the content, without ids and formatting, and a hash of everything.
        self.key = self.whole = BLANK

    def add(self, child: "Record") -> "Record":
        if not isinstance(self.children, list):
            self.children = list(self.children)
        self.children.append(child)
        return child

    def walk(self) -> Iterator["Record"]:
        waiting = [self]
        while waiting:
            record = waiting.pop()
            yield record
            waiting.extend(reversed(record.children))

    def written(self) -> Json:
        return [self.kind, self.fields, *(child.written() for child in self.children)]


class Reading:
    """How one file becomes an outline. It is worked out from the seed and the takes, so grading guesses nothing."""

    def __init__(self, written: Json) -> None:
        self.written = written
        self.format: str = written["format"]
        #: The same for two readings that give the same outlines.
        self.key = json.dumps({name: it for name, it in written.items() if name != "defaults"}, sort_keys=True)
        self.profile = PROFILES.get(self.format, Profile())
        #: By kind, the field that holds a record's own id, and the field that names it best.
        self.ids: dict[str, str] = written.get("ids", {})
        self.labels: dict[str, str] = written.get("labels", {}) | self.profile.labels
        #: The fields that hold another record's id, which an outline replaces by that record's label.
        self.links: list[Json] = written.get("links", [])
        #: The value of a setting that is not set, by its field, or under `*` for all.
        self.defaults: Fields = {name: frozen(value) for name, value in written.get("defaults", {}).items()}
        self.fields: dict[str, set[str]] = {kind: set(known.split()) for kind, known in self.profile.fields.items()}
        for kind, seen in written.get("fields", {}).items():
            self.fields.setdefault(kind, set()).update(seen)
        self.fields.setdefault("", set()).update(self.defaults.keys() - {"*"}, STORAGE, ["format"])

    def is_noise(self, kind: str, field: str) -> bool:
        """Whether a field says nothing about what a person did."""
        noise = self.profile.noise
        is_storage = not kind and field in STORAGE
        return is_storage or self.ids.get(kind) == field or f"{kind}:{field}" in noise or f"{kind}:*" in noise

    def content(self, kind: str, fields: Fields) -> Fields:
        """The fields by which a record is told from the others."""
        if not self.profile.is_document:
            if self.profile.noise or not kind or kind in self.ids or SPANS in fields:
                return {name: it for name, it in fields.items() if name != SPANS and not self.is_noise(kind, name)}
            return fields
        # A formula's text and result both change when its row moves.
        if "formula" in fields:
            return {"formula": True}
        return {name: value for name, value in fields.items() if name in self.profile.content}

    def is_ordered(self, kind: str) -> bool:
        is_keyed = (kind == "cell" and self.profile.is_document) or self.is_entry(kind)
        return not is_keyed and (self.profile.ordered is None or kind in self.profile.ordered)

    def is_entry(self, kind: str) -> bool:
        """Whether a kind is that of an archive's files. Other formats may have an `entry` of their own."""
        return kind == "entry" and self.format in ("zip", "tar")


class Outline:
    """The records of one file in one state."""

    def __init__(self, root: Record, labels: dict[str, Json] | None = None) -> None:
        self.root = root
        #: The label of each record that others refer to, by its kind and id.
        self.labels = labels or {}
        #: The file's own text, if it is at hand.
        self.text: str | None = None


def sealed(record: Record, reading: Reading, shared: dict[int, Record]) -> Record:
    """Gives a tree its hashes. Equal records become one, so that several states of a large file fit in memory."""
    if record.whole:
        return record
    children = record.children = tuple([sealed(child, reading, shared) for child in record.children])
    # The hash of a number is not its own: -1 and -2 have the same. That of its text is.
    spelled = repr(sorted(record.fields.items()))
    record.whole = hash((record.kind, spelled, *[child.whole for child in children])) or 1
    if twin := shared.get(record.whole):
        # A text's equal lines are one record, which comes here again.
        record.key = twin.key
        return twin
    content = reading.content(record.kind, record.fields)
    keys = [child.key for child in children if child.key]
    if content or keys or record.kind not in MAY_BE_BLANK:
        spelled = spelled if content is record.fields else repr(sorted(content.items()))
        column = record.fields.get("column") if record.kind == "cell" else 0
        record.key = hash((record.kind, spelled, column, *keys)) or 1
    return shared.setdefault(record.whole, record)


def frozen(value: Json) -> Json:
    """`value` with tuples in place of the lists that JSON made of them."""
    return tuple(map(frozen, value)) if isinstance(value, list) else value


def record_of(written: Json) -> Record:
    kind, fields, *children = written
    return Record(kind, {name: frozen(value) for name, value in fields.items()}, [record_of(it) for it in children])


def digest_of(record: Record, reading: Reading, with_looks: bool, with_own_fields: bool = True) -> str:
    """A digest of a tree that is the same in every process. It leaves out ids, and formatting unless `with_looks`."""

    def fields_of(record: Record) -> Fields:
        if with_looks:
            return {name: it for name, it in record.fields.items() if not reading.is_noise(record.kind, name)}
        content = reading.content(record.kind, record.fields)
        is_cell = record.kind == "cell" and reading.profile.is_document
        return {name: record.fields.get(name) for name in ("column", "value")} if is_cell else content

    def inside(record: Record) -> Json:
        return [[it.kind, fields_of(it), *inside(it)] for it in record.children if with_looks or it.key]

    plain = [fields_of(record) if with_own_fields else {}, inside(record)]
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:20]
