"""The bulk of a large seed: the person's files that are the same on every computer and in every instance.

A reset writes only those of them that were touched, and a grade reads only those.
"""

import os
import time
from pathlib import Path

from rea_views.base import Json
from rea_views.files import JOURNALS, on_disk

#: A seed with fewer such files has no bulk, since writing them all costs next to nothing.
LEAST_FILES = 500
#: The list of the bulk, below the env's folder. rea's own computer hands the untouched ones on to a later boot.
BULK_LIST = ".agentenv/bulk.json"


def is_leaf(entry: Json) -> bool:
    return bool(entry["kind"] != "folder")


def lineage(name: str) -> list[str]:
    """A path and the folders above it."""
    parts = name.split("/") if name else []
    return ["/".join(parts[: at + 1]) for at in range(len(parts))]


def bulk_of(entries: list[Json], replaced: list[str]) -> set[str]:
    """`entries` are those of a `seed.json`. An instance has something else at the `replaced` paths."""
    plain = (it["path"] for it in entries if it["kind"] == "file" and "places" not in it and "path_places" not in it)
    below = tuple(f"{name}/" for name in replaced)
    bulk = {it for it in plain if "/." not in f"/{it}" and not it.endswith(JOURNALS) and not it.startswith(below)}
    bulk.difference_update(replaced)
    return bulk if len(bulk) >= LEAST_FILES else set()


def give_one_time(home: Path, names: set[str], like: str | None) -> None:
    """Gives `names` the time of the file `like`, or a list by date would show what the last agent changed."""
    when = on_disk(home, like).lstat().st_mtime_ns if like else time.time_ns()
    for name in names:
        os.utime(on_disk(home, name), ns=(when, when), follow_symlinks=False)
