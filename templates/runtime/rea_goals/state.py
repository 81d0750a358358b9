"""A home as goals see it: what is at each path, and the outlines of its files."""

from collections.abc import Callable

from rea_views.base import Json
from rea_views.home import AS_SEEDED, Home

from .outline import read_outline
from .record import Outline, Reading, Record

FOLDER = "folder"
#: Has LibreOffice work through some steps on a workbook, given its path and its bytes. See `recalculate.py`.
Recalculate = Callable[[str, bytes, list[Json]], list[Json]]


def recalculate_here(path: str, data: bytes, steps: list[Json]) -> list[Json]:
    from .office import recalculate

    return recalculate(path, data, steps)


class State:
    def __init__(self, home: Home, recalculate: Recalculate = recalculate_here) -> None:
        self.home, self.recalculate = home, recalculate
        #: The outlines that are known already, by `key_of`. States may share them.
        self.known: dict[Json, Outline] = {}
        #: In a made-up state, the outlines that stand for its files, and the cells that were typed into its workbooks.
        self.made_up: dict[str, Outline] = {}
        self.typed: dict[str, list[Json]] = {}
        #: What the seed has at each path, for a home that only names its untouched files.
        self.seed: dict[str, str] = {}

    def token(self, path: str) -> str | None:
        """What is at a path: the digest of a file, `folder`, or where a link leads."""
        entry = self.home.entries.get(path)
        if entry is AS_SEEDED:
            return self.seed.get(path)
        return self.home.summary(path) if entry else None

    def is_file(self, path: str) -> bool:
        return bool(self.home.entries.get(path, {}).get("kind") == "file")

    def key_of(self, path: str, reading: Reading) -> Json:
        return path, self.token(path), self.token(f"{path}-wal"), reading.key

    def outline(self, path: str, reading: Reading, shared: dict[int, Record]) -> Outline:
        """Raises `NoView` if the file cannot be read so."""
        known = self.made_up.get(path) or self.known.get(self.key_of(path, reading))
        return known or read_outline(self.home, path, reading, shared)
