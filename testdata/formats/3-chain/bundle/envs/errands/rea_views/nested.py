"""XML and JSON that a setting or a database cell holds as text."""

import contextlib
import re

from .base import Budget, Json, Malformed
from .plain import json_view
from .xml_view import xml_view

#: dconf puts quotes around text, and so do some writers of INI.
QUOTED_DOCUMENT = re.compile(r"""(['"])([<{\[].*)\1""", re.DOTALL)


def look_into(budget: Budget, value: Json) -> Json:
    """Beside each field KEY whose text is XML or JSON, add its view as KEY:view. The text stays where it is."""
    if isinstance(value, list):
        return [look_into(budget, member) for member in value]
    if not isinstance(value, dict):
        return value
    found = {}
    for key, field in value.items():
        found[key] = look_into(budget, field)
        if isinstance(field, str) and (quoted := QUOTED_DOCUMENT.fullmatch(field)):
            field = re.sub(r"""\\([nt'"\\])""", lambda it: {"n": "\n", "t": "\t"}.get(it[1], it[1]), quoted[2])
        if isinstance(field, str) and field.startswith(("<", "{", "[")):
            with contextlib.suppress(Malformed):
                found[f"{key}:view"] = xml_view(budget, field.encode()) if field[0] == "<" else json_view(budget, field)
    return found
