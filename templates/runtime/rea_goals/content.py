"""Telling what a record holds from what an app only notes about it."""

import re

from .node import Node
from .record import WITHIN
from .side import is_hidden

HIDING = ("hidden", "visible", "visibility", "display")
#: What a new record of a program's own format holds, as against how it looks or when it was made.
HELD = ("text", "pixels", "sha256", WITHIN)


def name_words(name: str) -> list[str]:
    """The words of a name such as `lastWindowSize` or `recent-files`, in the singular."""
    return [word.lower().removesuffix("s") for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]


def names_of(node: Node) -> list[str]:
    """What a record is called. One that is only a key with a value is called by its key too."""
    keys = [node.fields.get(name) for name in ("key", "name", "id")] if len(node.fields) <= 5 else []
    is_setting = any(name.rpartition("/")[2] in ("value", "val") for name in node.fields) or is_hidden(node.tree.path)
    return [
        node.kind,
        str(node.fields.get(WITHIN, "")),
        *(it for it in keys if is_setting and type(it) is str and " " not in it),
    ]


def is_in_new_file(node: Node) -> bool:
    """Whether a record is part of a new file or of an archive's new entry, all of which is content."""
    is_file = (it.added_by and (not it.parent or it.tree.reading.is_entry(it.kind)) for it in node.lineage())
    return not node.tree.reading.profile.is_document and any(is_file)


def is_bookkeeping(node: Node) -> bool:
    """Whether a record inside a new one is only how that looks, or a key and a value that the app notes."""
    if node.tree.reading.profile.is_document:
        return node.is_blank or node.kind in ("master_shape", "style", "name")
    return any(
        "key" in it.fields or {"name", "value"} <= it.fields.keys()
        for it in node.lineage()
        if not it.added_by and it.adder()
    )


def is_content(node: Node, field: str) -> bool:
    """Whether `other_fields: any` leaves a field of a new record guarded."""
    reading = node.tree.reading
    if field.rpartition("/")[2] in HIDING or field.startswith("hidden_items/"):
        return True
    if reading.profile.is_document:
        return field in reading.profile.content and field not in ("name", "formula")
    is_label = not node.added_by and reading.labels.get(node.kind) == field
    is_size = reading.format == "image"
    return (field in HELD or is_label or is_size or not node.parent) and not is_bookkeeping(node)
