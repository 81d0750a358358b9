"""Which version of the views a file is seen in, and the way to the formats that are written once."""

import functools
import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .base import Budget, Json, extension_of
from .embedded import embedded

#: The files of `rea_documents`. A verifier, which is one file, carries them here.
DOCUMENT_SOURCES: dict[str, str] = {}
#: Has a reader read a file. It is given the format's name and the fields of a `Source`.
ReaderRunner = Callable[[str, dict[str, Json]], Json]


@functools.cache
def documents() -> tuple[Any, list[Json]]:
    """The package's way in, and its table of formats."""
    if not DOCUMENT_SOURCES:
        files = (Path(__file__).parent.parent / "rea_documents").glob("*.*")
        DOCUMENT_SOURCES.update({file.name: file.read_text("utf-8") for file in files})
    return embedded(DOCUMENT_SOURCES), json.loads(DOCUMENT_SOURCES["formats.json"])


def read_document(kind: str, source: dict[str, Json]) -> Json:
    return documents()[0].answer(kind, documents()[0].Source(**source))


def told_as(kind: str) -> Json:
    return next((told for told in documents()[1] if told["name"] == kind), None)


def told_by(name: str, data: bytes) -> Json:
    by_content = (told for told in documents()[1] if any(data.startswith(it.encode()) for it in told.get("starts", [])))
    by_name = (told for told in documents()[1] if extension_of(name) in told.get("extensions", []))
    return next(by_content, None) or next(by_name, None)


def told_by_entries(archive: Json) -> Json:
    names = {entry["name"].lower().replace("\\", "/") for entry in archive["entries"]}
    return next((told for told in documents()[1] if names & set(told.get("entries", []))), None)


class Lens:
    """How files are seen. Stored checks hold digests of views, so a task is graded on the version of its format."""

    def __init__(self, version: int = 1, readers: list[Json] | None = None, run: ReaderRunner = read_document) -> None:
        self.version, self.readers, self.run = version, readers or [], run

    def command_for(self, name: str) -> list[str] | None:
        return next((it["command"] for it in self.readers if name.lower().endswith(it["suffix"].lower())), None)


FIRST_LENS = Lens()


def key_of(kind: str, source: dict[str, Json]) -> str:
    """What a reader's answer is sent under, from the app to a verifier."""
    return hashlib.sha256(json.dumps([kind, source["command"]]).encode() + source["data"]).hexdigest()


def image_key(budget: Budget, data: bytes) -> str:
    return hashlib.sha256(data).hexdigest() + ("" if budget.version == 1 else f".{budget.version}")


def not_watched(kind: str) -> Json:
    """Stands for a reader that the bundle has not installed, as none of the task's files should be in its format."""
    return {"damaged": f"no check of this task expects {kind}"}
