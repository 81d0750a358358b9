"""The two kinds of check that read a file's outline. Each gives whether it holds, and what was found."""

import contextlib

from rea_views.base import Json
from rea_views.home import Home

from .outline import FoldedTooSoon
from .outline_documents import DocumentOutliner
from .records import Record
from .rest import rest_differs
from .shapes import lacks


def read_outline(home: Home, file: str, pinned: str | None, reading: Json) -> Record:
    outliner = DocumentOutliner(reading)
    if home.entries[file]["kind"] == "folder":
        return outliner.outline("zip", home.as_archive(file, reading.get("inside")))
    if pinned == "xml":
        with contextlib.suppress(FoldedTooSoon):
            return outliner.outline("xml", home.folded_xml(file, outliner.folding()))
    return outliner.outline(*home.viewed(file, pinned))


def outline_has(check: Json, outline: Record | None) -> tuple[bool, str]:
    flaw = lacks(check["find"], outline or Record())
    if flaw is None:
        return True, "it"
    return False, flaw if outline else f"no file {check['file']}"


def outline_unchanged(check: Json, outline: Record | None) -> tuple[bool, str]:
    difference = rest_differs(check, outline)
    return difference is None, difference or "no change"
