"""A file for which a task names a reader of its own."""

import contextlib

from .common import Json, Source
from .readers import from_json, run_reader


def view(source: Source) -> Json:
    """The reader's output: parsed if it is a JSON object or array, otherwise as lines."""
    printed = run_reader(source, source.command)
    with contextlib.suppress(ValueError):
        if printed.lstrip().startswith(("{", "[")):
            return from_json(printed)
    return {"lines": printed.splitlines()}
