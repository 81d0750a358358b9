"""Working out how to read a file, from the states that have it."""

import contextlib
import zlib

from rea_goals.outline import unlinked
from rea_goals.profile import PROFILES, Profile
from rea_goals.record import Reading, Record
from rea_goals.side import is_hidden
from rea_goals.state import State
from rea_views.base import Json, NoView

from .links import Linker, by_kind
from .survey import Survey

#: A larger file is surveyed only at its start, if it is XML. Packed XML is taken to grow twentyfold.
LARGE = 2 << 20
#: A file in one state.
Copy = tuple[State, str]


def is_large_xml(state: State, path: str) -> bool:
    size = state.home.entries[path]["size"]
    if size * 20 < LARGE:
        return False
    start = state.home.read_within_limit(path)[:4096]
    if start.startswith(b"\x1f\x8b"):
        with contextlib.suppress(zlib.error):
            start, size = zlib.decompressobj(31).decompress(start, 64), size * 20
    return size >= LARGE and start.startswith(b"<?xml")


def format_of(state: State, path: str) -> str:
    """A file's format. What cannot be read is opaque."""
    with contextlib.suppress(NoView):
        if is_large_xml(state, path):
            return "xml"
        kind, view = state.home.viewed(path, None)
        # The view is the same with its format named, so it need not be made again.
        state.home.views[path, kind] = state.home.views.pop((path, None))
        return kind if view is not None else "other"
    return "other"


def learn_reading(copies: list[Copy]) -> tuple[Json, list[Record | None]]:
    """The reading of a file whose last copy is the demonstration's, and each copy's records, not yet linked."""
    kind = format_of(*copies[-1])
    written: Json = {"format": kind}
    is_document = PROFILES.get(kind, Profile()).is_document
    if not is_document:
        survey, views = Survey(), 0
        for state, path in copies:
            with contextlib.suppress(NoView):
                if kind == "xml" and is_large_xml(state, path):
                    survey.large_xml(state.home, path)
                else:
                    survey.file(kind, state.home.viewed(path, kind)[1])
                views += 1
        written |= survey.reading(is_hidden(copies[-1][1]), views)
    roots: list[Record | None] = []
    for state, path in copies:
        try:
            roots.append(unlinked(state.home, path, Reading(written)))
        except NoView:
            roots.append(None)
    readable = [root for root in roots if root]
    if is_document or kind == "text":
        fields: dict[str, set[str]] = {}
        for own, records in (item for root in readable for item in by_kind(root).items()):
            fields.setdefault(own, set()).update(
                name for shape in {tuple(it.fields) for it in records} for name in shape
            )
        return written | {"fields": {own: sorted(names) for own, names in fields.items()}}, roots
    linker = Linker(readable)
    return written | linker.reading() | {"fields": linker.fields}, roots
