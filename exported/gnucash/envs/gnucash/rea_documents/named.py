"""A file for which a task names a reader of its own."""

import contextlib

from .common import Json, Source
from .readers import from_json, run_reader


def view(source: Source) -> Json:
    """What the reader prints, as JSON if it is an object or an array, and else as lines."""
    printed = run_reader(source, source.command)
    with contextlib.suppress(ValueError):
        if printed.lstrip().startswith(("{", "[")):
            return from_json(printed)
    return {"lines": printed.splitlines()}
