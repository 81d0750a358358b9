"""Which files are an app's own, and which are locks, logs, backups and caches. `rea-evidence` has the lists."""

import fnmatch
import re
from collections.abc import Container

from rea_views.base import Json

#: The folders that a desktop or an app makes in a home by itself.
USUAL_FOLDERS = ("Desktop", "Documents", "Downloads", "Music", "Pictures", "Public", "Templates", "Videos")
#: The start of what an app adds to the name of a backup.
STAMP = re.compile(r"[._-][\d~]")


def is_hidden(path: str) -> bool:
    return path.startswith(".") or "/." in path


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(f"{folder}/")


def folders_of(path: str) -> list[str]:
    return [path[: found.start()] for found in re.finditer("/", path)]


def compiled(lists: Json) -> list[tuple[str, re.Pattern[str]]]:
    """Each kind of side file, with one pattern for all its names."""
    return [(kind, re.compile("|".join(map(fnmatch.translate, patterns)))) for kind, patterns in lists]


def kind_called(name: str, kinds: list[tuple[str, re.Pattern[str]]]) -> str | None:
    return next((kind for kind, pattern in kinds if pattern.match(name)), None)


def is_stamped_copy(path: str, paths: Container[str]) -> bool:
    """Whether a file is named after another with a number added, as `book.xml.20261103120000.xml` is."""
    start = path.rfind("/") + 1
    for stamp in STAMP.finditer(path, start):
        if "." in path[start : stamp.start()] and path[: stamp.start()] in paths:
            return True
    return False


class SideFiles:
    def __init__(self, lists: Json) -> None:
        self.names, self.folders = compiled(lists["names"]), compiled(lists["folders"])

    def kind_of(self, path: str, paths: Container[str]) -> str | None:
        """The kind of side file that `path` is, in the plural. `paths` are the others in its home."""
        parts = path.lower().split("/")
        # A folder's name counts only from the first hidden folder on, since a person may have one called `logs`.
        hidden = [at for at, folder in enumerate(parts[:-1]) if folder.startswith(".")]
        for part in parts[hidden[0] :] if hidden else []:
            if kind := kind_called(part, self.folders):
                return kind
        kind = kind_called(parts[-1], self.names)
        if kind and parts[-1].endswith(("-wal", "-journal")):
            return kind if path.rpartition("-")[0] in paths else None
        if not kind and is_stamped_copy(path, paths):
            return "backups"
        return kind
