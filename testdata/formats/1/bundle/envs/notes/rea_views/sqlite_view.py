"""SQLite, read from a copy so that recovering its journal changes nothing."""

import contextlib
import tempfile
from pathlib import Path

from .base import Budget, Json, Malformed, json_number, opaque

SQLITE_MAGIC = b"SQLite format 3\0"
#: A virtual table needs its module, and keeps its rows in ordinary tables anyway.
TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%' ORDER BY name"


def sqlite_view(budget: Budget, data: bytes, journals: dict[str, bytes]) -> Json:
    import sqlite3  # Some builds of Python lack it, and most tasks never need it.

    def convert(value: Json) -> Json:
        budget.spend(len(value) if isinstance(value, str | bytes) else 8)
        if isinstance(value, bytes):
            return opaque(value)
        return json_number(value) if isinstance(value, float) else value

    def table(name: str) -> Json:
        # NOT INDEXED keeps the rows in the table's own order, whatever the planner would choose.
        rows = database.execute('SELECT * FROM "{}" NOT INDEXED'.format(name.replace('"', '""')))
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
                return {"tables": {name: table(name) for (name,) in database.execute(TABLES).fetchall()}}
        except (sqlite3.Error, UnicodeError) as error:
            raise Malformed("sqlite", error) from None
