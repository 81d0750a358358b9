"""Which files are an app's own, and which are locks, logs, backups and caches. `rea-evidence` has the lists."""

import fnmatch
import re
from collections.abc import Container

from rea_views.base import Json

#: The folders that a desktop or an app makes in a home by itself.
USUAL_FOLDERS = ("Desktop", "Documents", "Downloads", "Music", "Pictures", "Public", "Templates", "Videos")


def is_hidden(path: str) -> bool:
    return path.startswith(".") or "/." in path


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(f"{folder}/")


def folders_of(path: str) -> list[str]:
    return [path[: found.start()] for found in re.finditer("/", path)]


class SideFiles:
    def __init__(self, lists: Json) -> None:
        self.names, self.folders = (
            [(kind, re.compile("|".join(map(fnmatch.translate, patterns)))) for kind, patterns in lists[key]]
            for key in ("names", "folders")
        )

    def kind_of(self, path: str, paths: Container[str]) -> str | None:
        """The kind of side file that `path` is, in the plural. `paths` are the others in its home."""
        *folders, name = path.lower().split("/")
        first_hidden = next((at for at, folder in enumerate(folders) if folder.startswith(".")), len(folders))
        for folder in [*folders, name][first_hidden:] if first_hidden < len(folders) else ():
            if kind := next((kind for kind, pattern in self.folders if pattern.match(folder)), None):
                return kind
        kind = next((kind for kind, pattern in self.names if pattern.match(name)), None)
        if kind and name.endswith(("-wal", "-journal")):
            return kind if path.rpartition("-")[0] in paths else None
        # A copy is named after its original, as `book.xml.20261103120000.xml` is.
        start = len(path) - len(path.rpartition("/")[2])
        stamps = (found.start() for found in re.compile(r"[._-][\d~]").finditer(path, start))
        return kind or next(("backups" for at in stamps if "." in path[start:at] and path[:at] in paths), None)
