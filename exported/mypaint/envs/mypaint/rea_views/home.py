"""The files of a home, listed and viewed."""

import hashlib
import itertools
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from .base import Budget, Json, NoView
from .reader import JOURNALS, ImageReader, Reader
from .sqlite_view import SQLITE_MAGIC

#: A byte of a file name that is not UTF-8 is spelled as this code point plus the byte.
RAW_BYTE = 0x10FF00


def spell_name(raw: bytes) -> str:
    """A file name as text that JSON can carry, reversibly."""

    def spell(letter: str) -> str:
        if 0xDC80 <= ord(letter) <= 0xDCFF or ord(letter) >= RAW_BYTE:
            return "".join(chr(RAW_BYTE + byte) for byte in letter.encode(errors="surrogateescape"))
        return letter

    return raw.decode() if raw.isascii() else "".join(map(spell, raw.decode(errors="surrogateescape")))


def raw_name(name: str) -> bytes:
    return b"".join(bytes([ord(it) - RAW_BYTE]) if ord(it) >= RAW_BYTE else it.encode() for it in name)


def on_disk(home: Path, name: str) -> Path:
    return home / os.fsdecode(raw_name(name))


def walk_home(home: Path, roots: Iterable[str]) -> Iterator[tuple[str, os.stat_result]]:
    """Each of `roots` and all below it. Links are never followed, not even on the way to a root."""
    waiting = [root for root in roots if not any(on_disk(home, str(up)).is_symlink() for up in Path(root).parents[:-1])]
    while waiting:
        name = waiting.pop()
        try:
            status = on_disk(home, name).lstat()
            yield name, status
            if stat.S_ISDIR(status.st_mode):
                waiting += [f"{name}/{spell_name(os.fsencode(it))}" for it in os.listdir(on_disk(home, name))]
        except OSError:
            continue


def list_home(home: Path, roots: Iterable[str], limits: dict[str, int]) -> dict[str, os.stat_result]:
    """All that `walk_home` finds. A state is whole or there is none, so past the limit this raises."""
    found = dict(itertools.islice(walk_home(home, roots), limits["state_files"] + 1))
    if len(found) > limits["state_files"]:
        raise RuntimeError(f"the home goes past the limit state-files ({limits['state_files']})")
    return found


def describe_entry(path: Path, status: os.stat_result) -> dict[str, Json]:
    try:
        if stat.S_ISREG(status.st_mode):
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            return {"kind": "file", "size": status.st_size, "sha256": digest}
        if stat.S_ISLNK(status.st_mode):
            return {"kind": "link", "target": spell_name(os.fsencode(path.readlink()))}
    except OSError:
        return {"kind": "other"}
    return {"kind": "folder" if stat.S_ISDIR(status.st_mode) else "other"}


class Home:
    """A state: what each path is, and a way to read the files."""

    def __init__(
        self, entries: dict[str, Json], read: Callable[[str], bytes], limits: dict[str, int], images: ImageReader
    ) -> None:
        self.entries, self.read, self.limits, self.images = entries, read, limits, images
        self.views: dict[tuple[str, str | None], Json] = {}

    @classmethod
    def of_folder(cls, home: Path, limits: dict[str, int], images: ImageReader) -> "Home":
        found = list_home(home, [spell_name(os.fsencode(name)) for name in os.listdir(home)], limits)
        entries = {name: describe_entry(on_disk(home, name), status) for name, status in found.items()}
        return cls(entries, lambda name: on_disk(home, name).read_bytes(), limits, images)

    def view(self, name: str, pinned: str | None = None) -> Json:
        """The view of what is at `name`. A folder's is the digest of each file below it."""
        entry = self.entries[name]
        if entry["kind"] == "folder":
            below = sorted(path for path in self.entries if path.startswith(f"{name}/"))
            return {path[len(name) + 1 :]: self.summary(path) for path in below}
        if entry["kind"] != "file":
            raise NoView("it is not a regular file that can be read")
        if (name, pinned) not in self.views:
            data, journals = self.read_within_limit(name), {}
            for suffix in JOURNALS:
                if data.startswith(SQLITE_MAGIC) and self.entries.get(name + suffix, {}).get("kind") == "file":
                    journals[suffix] = self.read_within_limit(name + suffix)
            self.views[name, pinned] = Reader(self.limits, self.images, journals).view(name, data, pinned)[1]
        return self.views[name, pinned]

    def read_within_limit(self, name: str) -> bytes:
        Budget(self.limits).spend(self.entries[name]["size"])
        return self.read(name)

    def summary(self, name: str) -> str:
        entry = self.entries[name]
        if entry["kind"] == "file":
            return f"sha256:{entry['sha256'][:20]}"
        return f"link to {entry['target']}" if entry["kind"] == "link" else str(entry["kind"])
