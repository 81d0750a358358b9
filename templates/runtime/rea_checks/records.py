"""What an outline is made of."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rea_views.base import Json

#: The field that holds an image's grid and, after a `|`, its extremes. It is compared within a tolerance.
PIXELS = "pixels"


class Record:
    """A row, a paragraph, an element, or a whole file."""

    __slots__ = ("children", "fields", "kind", "row")

    def __init__(self, kind: str = "", fields: dict[str, Json] | None = None) -> None:
        self.kind, self.fields = kind, fields or {}
        self.children: Sequence[Record] = ()
        self.row: int | None = None

    def adopt(self, child: "Record") -> "Record":
        if not isinstance(self.children, list):
            self.children = list(self.children)
        self.children.append(child)
        return child

    def child(self, kind: str) -> "Record":
        return self.adopt(Record(kind))

    def walk(self) -> Iterator["Record"]:
        waiting = [self]
        while waiting:
            record = waiting.pop()
            yield record
            waiting.extend(reversed(record.children))


class LazyRecords(Sequence[Record]):
    """Records made on demand. A stored record would take 50 times the memory of its line."""

    def __init__(self, length: int, make: Callable[[int], Record]) -> None:
        self.length, self.make = length, make

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, at: Any) -> Any:
        return self.make(range(self.length)[at])

    def __iter__(self) -> Iterator[Record]:
        return map(self.make, range(self.length))
