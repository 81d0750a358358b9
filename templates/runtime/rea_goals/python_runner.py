"""Runs a goal that is written in Python. This runs by itself, in a sandbox where there is one.

    python3 python_runner.py JOB

JOB is a JSON file with the goal's `source`, and its `states`. The last line printed is null if the goal holds, and
otherwise the reason why it does not.
"""

import base64
import contextlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any


class Record:
    """A record of an outline. `record["name"]` is a field, or None."""

    def __init__(self, written: list[Any], parent: "Record | None" = None) -> None:
        self.kind: str = written[0]
        self.fields: dict[str, Any] = written[1]
        self.parent, self.children = parent, [Record(child, self) for child in written[2:]]

    def __getitem__(self, field: str) -> Any:
        return self.fields.get(field)

    def __repr__(self) -> str:
        return f"{self.kind}{self.fields}"

    def walk(self) -> Iterator["Record"]:
        for child in self.children:
            yield child
            yield from child.walk()

    def find(self, kind: str, /, **fields: Any) -> list["Record"]:
        """The records of a kind in this one, at any depth, that have these fields."""
        of_kind = (it for it in self.walk() if it.kind in (kind, f"{kind}s"))
        return [it for it in of_kind if all(it[name] == value for name, value in fields.items())]

    def cell(self, address: str) -> "Record":
        """A cell of this sheet, table or CSV file, such as B7. One that is not there has no fields."""
        letters = address.rstrip("0123456789")
        column = sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters)))
        rows = [it for it in self.children if it.kind == "row"][int(address[len(letters) :]) - 1 :][:1]
        return next((it for row in rows for it in row.find("cell", column=column)), Record(["cell", {}]))


class File(Record):
    """A file's outline, with its `data` as bytes and its `text`."""

    def __init__(self, sent: dict[str, Any]) -> None:
        super().__init__(sent["outline"])
        self.data = base64.b64decode(sent["data"])
        self.text = self.data.decode(errors="replace")


def reason_against(job: dict[str, Any]) -> str | None:
    names: dict[str, Any] = {}
    exec(compile(job["source"], "the goal", "exec"), names)
    states = ({path: File(sent) for path, sent in state.items()} for state in job["states"])
    result = names["check"](*states)
    return None if result is True else result if isinstance(result, str) and result else f"`check` returned {result!r}"


if __name__ == "__main__":
    with contextlib.redirect_stdout(sys.stderr):
        reason = reason_against(json.loads(Path(sys.argv[1]).read_bytes()))
    print(json.dumps(reason))
