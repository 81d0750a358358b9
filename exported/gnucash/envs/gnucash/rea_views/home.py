"""A home as a state, whose files are viewed when they are asked for."""

import contextlib
import functools
import os
from collections.abc import Callable
from pathlib import Path

from .base import Budget, Json, NoView
from .files import JOURNALS, SQLITE_MAGIC, describe_entry, list_home, on_disk, spell_name
from .image_view import pillow_view
from .lens import NEWEST_LENS, Lens
from .reader import ImageReader, Reader
from .xml_view import Folding

#: The entry of a file that is known to be as it was seeded, and that was not looked at further.
AS_SEEDED: dict[str, Json] = {"kind": "file", "size": 0, "sha256": ""}


class GoalReader(Reader):
    """Reads files for a task of format 3, whose goals can look at any region of an image."""

    pillow = staticmethod(functools.partial(pillow_view, with_pixels=True))


def reader_for(lens: Lens) -> type[Reader]:
    if lens.version == 1:
        # Only a bundle with a task of format 1 has this module.
        from rea_format1 import FirstReader

        return FirstReader
    return Reader if lens.version == 2 else GoalReader


class Home:
    """A state: what each path is, and a way to read the files."""

    def __init__(
        self,
        entries: dict[str, Json],
        read: Callable[[str], bytes],
        limits: dict[str, int],
        images: ImageReader,
        lens: Lens = NEWEST_LENS,
    ) -> None:
        self.entries, self.read, self.limits, self.images, self.lens = entries, read, limits, images, lens
        self.views: dict[tuple[str, str | None], tuple[str, Json]] = {}

    @classmethod
    def of_folder(cls, home: Path, limits: dict[str, int], images: ImageReader, lens: Lens = NEWEST_LENS) -> "Home":
        found = list_home(home, [spell_name(os.fsencode(name)) for name in os.listdir(home)], limits)
        entries = {name: describe_entry(on_disk(home, name), status) for name, status in found.items()}
        return cls(entries, lambda name: on_disk(home, name).read_bytes(), limits, images, lens)

    def view(self, name: str, pinned: str | None = None) -> Json:
        """The view of what is at `name`. A folder's is the digest of each file below it."""
        if self.entries[name]["kind"] == "folder":
            below = sorted(path for path in self.entries if path.startswith(f"{name}/"))
            return {path[len(name) + 1 :]: self.summary(path) for path in below}
        return self.viewed(name, pinned)[1]

    def as_archive(self, folder: str, inside: str | None) -> Json:
        """Views a folder as an archive: its own files that end with `inside`, or if None, all paths and digests."""
        entries = []
        for name, content in self.view(folder).items():
            if inside is None or (name.endswith(inside) and "/" not in name):
                entries.append({"name": name, "content": content})
                with contextlib.suppress(NoView):
                    if inside is not None:
                        kind, view = self.viewed(f"{folder}/{name}", None)
                        entries[-1] = {"name": name, "format": kind, "view": view}
        return {"entries": entries}

    def viewed(self, name: str, pinned: str | None) -> tuple[str, Json]:
        """A file's format and its view."""
        if (name, pinned) not in self.views:
            data, journals = self.read_within_limit(name), {}
            for suffix in JOURNALS:
                if data.startswith(SQLITE_MAGIC) and self.entries.get(name + suffix, {}).get("kind") == "file":
                    journals[suffix] = self.read_within_limit(name + suffix)
            reader = reader_for(self.lens)(self.limits, self.images, journals, self.lens)
            self.views[name, pinned] = reader.view_file(name, data, pinned)
        return self.views[name, pinned]

    def office_view(self, name: str, kind: str) -> Json:
        """An office document's own fields. Its whole view also has every part as XML, which takes twice as long."""
        if (name, kind) not in self.views and (data := self.read_within_limit(name)).startswith(b"PK"):
            reader = reader_for(self.lens)(self.limits, self.images, {}, self.lens)
            # What is damaged or in another format gets its error from the whole view.
            with contextlib.suppress(NoView):
                found, view = reader.document({"name": "office"}, name, data)
                if found == kind:
                    return view
        view = self.viewed(name, kind)[1]
        del self.views[name, kind]
        return view

    def folded_xml(self, name: str, folding: Folding) -> Json:
        """The view of an XML file, with some of its elements replaced."""
        reader = reader_for(self.lens)(self.limits, self.images, {}, self.lens)
        reader.folding = folding
        return reader.view_file(name, self.read_within_limit(name), "xml")[1]

    def read_within_limit(self, name: str) -> bytes:
        entry = self.entries[name]
        if entry["kind"] == "link":
            raise NoView(f"it is a link to {entry['target']}, and links are not followed")
        if entry["kind"] != "file":
            raise NoView("it is not a regular file that can be read")
        Budget(self.limits).spend(entry["size"])
        return self.read(name)

    def summary(self, name: str) -> str:
        entry = self.entries[name]
        if entry["kind"] == "file":
            return f"sha256:{entry['sha256'][:20]}"
        return f"link to {entry['target']}" if entry["kind"] == "link" else str(entry["kind"])
