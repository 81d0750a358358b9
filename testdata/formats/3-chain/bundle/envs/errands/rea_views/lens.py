"""A task's settings for viewing files, and access to the Python-only formats in `rea_documents`."""

import hashlib
import json
from collections.abc import Callable

from rea_documents.formats import FORMATS

from .base import Json, extension_of

#: Runs a document reader, given the format's name and the fields of a `Source`.
ReaderRunner = Callable[[str, dict[str, Json]], Json]


def read_document(kind: str, source: dict[str, Json]) -> Json:
    try:
        from rea_documents.common import Source
        from rea_documents.views import answer
    except ModuleNotFoundError:
        return not_watched(kind)
    return answer(kind, Source(**source))


def told_as(kind: str) -> Json:
    return next((told for told in FORMATS if told["name"] == kind), None)


def told_by(name: str, data: bytes) -> Json:
    by_content = (told for told in FORMATS if any(data.startswith(start.encode()) for start in told.get("starts", [])))
    by_name = (told for told in FORMATS if extension_of(name) in told.get("extensions", []))
    return next(by_content, None) or next(by_name, None)


def told_by_entries(archive: Json) -> Json:
    names = {entry["name"].lower().replace("\\", "/") for entry in archive["entries"]}
    return next((told for told in FORMATS if names & set(told.get("entries", []))), None)


class Lens:
    """A task's format version and custom readers. Checks hold digests of views, so views keep to that version."""

    def __init__(self, version: int = 2, readers: list[Json] | None = None, run: ReaderRunner = read_document) -> None:
        self.version, self.readers, self.run = version, readers or [], run

    def command_for(self, name: str) -> list[str] | None:
        return next((it["command"] for it in self.readers if name.lower().endswith(it["suffix"].lower())), None)


NEWEST_LENS = Lens()


def key_of(kind: str, source: dict[str, Json]) -> str:
    """The key under which the app sends a reader's answer to a verifier."""
    return hashlib.sha256(json.dumps([kind, source["command"]]).encode() + source["data"]).hexdigest()


def image_key(lens: Lens, data: bytes) -> str:
    """The key under which the app sends an image's view to a verifier."""
    return f"{hashlib.sha256(data).hexdigest()}.{lens.version}"


def not_watched(kind: str) -> Json:
    """The answer for a format whose reader the bundle omits, because no check of the task expects it."""
    return {"damaged": f"no check of this task expects {kind}"}
