"""SQLite, read from a copy so that recovering its journal changes nothing."""

import contextlib
import re
import tempfile
from pathlib import Path

from .base import Budget, Json, Malformed, json_number, opaque
from .files import SQLITE_MAGIC

#: A virtual table needs its module, and keeps its rows in ordinary tables anyway.
TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%' ORDER BY name"
COLLATION = re.compile(r"""COLLATE\s*["'`\[]?([\w-]+)""", re.IGNORECASE)


def sqlite_view(budget: Budget, data: bytes, journals: dict[str, bytes]) -> Json:
    import sqlite3  # Some builds of Python lack it, and most tasks never need it.

    def convert(value: Json) -> Json:
        budget.spend(len(value) if isinstance(value, str | bytes) else 8)
        if isinstance(value, bytes):
            return opaque(value)
        return json_number(value) if isinstance(value, float) else value

    def quoted(name: str) -> str:
        return '"{}"'.format(name.replace('"', '""'))

    def table(name: str) -> Json:
        # Skip virtual generated columns: they store nothing, and may call a function that only the app has.
        listed = database.execute("SELECT name, hidden = 2 FROM pragma_table_xinfo(?)", [name])
        # Without its table before it, a quoted name that matches no column would be taken as text.
        wanted = ", ".join(f"{quoted(name)}.{quoted(column)}" for column, is_computed in listed if not is_computed)
        # NOT INDEXED keeps the rows in the table's own order, whatever the planner would choose.
        rows = database.execute(f"SELECT {wanted} FROM {quoted(name)} NOT INDEXED")
        columns = [column[0] for column in rows.description]
        return {"columns": columns, "rows": [dict(zip(columns, map(convert, row), strict=True)) for row in rows]}

    if not data.startswith(SQLITE_MAGIC):
        raise Malformed("sqlite", "it does not start as a database does")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, content in {**journals, "": data}.items():
            Path(folder, f"copy{suffix}").write_bytes(content)
        try:
            with contextlib.closing(sqlite3.connect(Path(folder, "copy"))) as database:
                database.text_factory = lambda text: text.decode(errors="replace")
                # A table whose key has an app's own collation cannot be opened without one. No rows are compared here.
                schema = " ".join(sql or "" for (sql,) in database.execute("SELECT sql FROM sqlite_master"))
                for collation in COLLATION.findall(schema):
                    database.create_collation(collation, lambda one, other: (one > other) - (one < other))
                return {"tables": {name: table(name) for (name,) in database.execute(TABLES).fetchall()}}
        except (sqlite3.Error, UnicodeError) as error:
            raise Malformed("sqlite", error) from None
