"""The app's data plane: its owned files, what each is, and their views.

The readers of formats are imported when a state is first asked for, so that the app's launch does not wait for them.
"""

import base64
import contextlib
import os
import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from agentenv_protocol.computer.app_data import add, get, in_thread
from agentenv_protocol.types import DataPart

from rea_views.base import Budget, Json, NoView, Unreadable
from rea_views.files import JOURNALS, describe_entry, list_home, on_disk, walk_home

from .dconf import DCONF_FILE, adopt_dconf
from .launch import Launcher
from .seed import lay_seed, manifest_of, owned_here, owner_of, remove_caches, remove_locks, seeded_bytes
from .starts import START_ARCHIVE, has_seed, keep_brought

if TYPE_CHECKING:
    from rea_views.lens import Lens

DATA_OBJECTS = "urn:agentenv:data-objects/v1"
#: A view past these limits is too much for one JSON reply, and is left out. The file itself is always sent.
SENT_VIEW_LIMITS = {"view_bytes": 2 << 20, "depth": 40}
#: Matches paths that the protocol's file parts cannot name. Such a file's bytes are sent in the listing.
AWKWARD_NAME = re.compile("[\\\\\x00-\x1f\x7f\U0010ff00-\U0010ffff]")

#: A file's inode, size and times, which change whenever its content may have changed.
Stamp = tuple[int, ...]


def stamp_of(status: os.stat_result | None) -> Stamp:
    return (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns) if status else ()


def status_of(name: str) -> os.stat_result | None:
    return next((status for _, status in walk_home(Path.home(), [name])), None)


def content_of(name: str) -> bytes:
    return on_disk(Path.home(), name).read_bytes()


class Reading:
    """Everything that data/get sends for one path, cached until the path changes."""

    def __init__(self, stamp: Stamp, entry: dict[str, Json]) -> None:
        self.stamp, self.entry = stamp, entry
        self.viewed = False
        self.view: Json = None
        self.problem: str | None = None
        self.images: dict[str, Json] = {}
        self.is_watched = False
        self.answers: dict[str, Json] = {}
        self.parts: list[Json] | None = None

    def keep_image(self, lens: "Lens", budget: Budget, data: bytes) -> Json:
        from rea_views.home import reader_for
        from rea_views.lens import image_key

        key = image_key(lens, data)
        if key not in self.images:
            self.images[key] = reader_for(lens).pillow(budget, data)
        return self.images[key]


class AppData:
    """The paths in the home that an env owns. `folder` is the env's own, with its module and its seed."""

    def __init__(
        self,
        folder: Path,
        owned: list[str],
        limits: dict[str, int],
        watched: list[Json],
        locks: list[str],
        own_seeds: dict[str, bool],
        images: bool,
    ) -> None:
        self.folder, self.owned, self.limits, self.watched, self.images = folder, owned, limits, watched, images
        self.locks, self.own_seeds = locks, own_seeds
        self.readings: dict[str, Reading] = {}
        #: `wanted` is the task or instance that the computer is for, and `start` the one whose seed it has. `start` is
        #: empty, for the shared seed, until data/add delivers the wanted seed.
        self.wanted = self.start = ""

    def boot(self, start: str = "") -> None:
        """Write the seed to the home, unless the server is only restarting in the middle of an attempt."""
        self.wanted = start
        self.choose_seed()
        if not (self.folder / ".agentenv" / "seed-laid").exists():
            # On rea's own computer nothing has run before this server. On agentenv's, the desktop may be up already.
            self.lay(has_run="REA_HOST_IS_FIRST" not in os.environ)

    def choose_seed(self) -> None:
        self.start = self.wanted if has_seed(self.folder, self.own_seeds, self.wanted) else ""
        self.owned = owned_here(self.folder, self.owned, self.start)

    def lay(self, has_run: bool) -> None:
        (self.folder / ".agentenv" / "seed-laid").write_text(owner_of(self.folder, self.start))
        if launcher := self.launcher():
            launcher.begin_again()
        lay_seed(self.folder, self.owned, self.start, has_run)

    def reset(self) -> None:
        remove_caches(self.owned)
        self.lay(has_run=True)

    def launcher(self) -> Launcher | None:
        return Launcher(self.folder) if (self.folder / "starts.json").exists() else None

    def now(self) -> float:
        """Returns the file system's time, since agentenv can give a computer's programs a different clock."""
        mark = self.folder / ".agentenv" / "now"
        mark.touch()
        return mark.stat().st_ctime

    async def add(self, parts: list[Json]) -> None:
        # A restored snapshot includes the data part from data/get, which is not a file to add.
        files, before = [part for part in parts if part.kind != "data"], stamp_of(status_of(DCONF_FILE))
        await add(files, [*self.owned, START_ARCHIVE] if self.own_seeds else self.owned)
        if (archive := Path.home() / START_ARCHIVE).exists() and self.start != self.wanted:
            await in_thread(keep_brought, self.folder, archive)
            self.choose_seed()
            await in_thread(self.reset)
        elif stamp_of(status_of(DCONF_FILE)) != before:
            await in_thread(adopt_dconf)
        seeded = {entry["path"] for entry in manifest_of(self.folder, self.start)["entries"]}
        await in_thread(remove_locks, self.owned, self.locks, seeded)

    async def get(self, write_namespace: object = None) -> list[Json]:
        return await self.send(self.owned, write_namespace, viewed=True)

    async def get_only(self, paths: list[str]) -> list[Json]:
        """Returns only `paths` and their journals. A verifier makes its own views, except those of images."""
        named = [path + suffix for path in paths for suffix in ("", *JOURNALS)]
        roots = [path for path in named if any(Path(path).is_relative_to(root) for root in self.owned)]
        return await self.send(roots, None, viewed=self.images)

    async def send(self, roots: list[str], write_namespace: object, viewed: bool) -> list[Json]:
        if self.start != self.wanted:
            raise RuntimeError(f"the seed of {self.wanted} was not loaded; its task needs its load_artifact steps")
        began = self.now()
        await in_thread(self.refresh, roots, viewed)
        sent = {name: it for name, it in self.readings.items() if self.fits(it.entry) and "bytes" not in it.entry}
        if write_namespace is None:
            # agentenv stops the app during each call, so one call's files are a consistent snapshot.
            unread = [name for name, reading in sent.items() if not reading.parts]
            for part in await get(unread, None) if unread else []:
                if reading := sent.get(part.metadata[DATA_OBJECTS]["path"]):
                    reading.parts = [part]
            parts = [part for reading in sent.values() for part in reading.parts or []]
        else:
            parts = await get(list(sent), write_namespace)
        return [DataPart(data=await in_thread(self.describe, began)), *parts]

    def fits(self, entry: Json) -> bool:
        return bool(entry["kind"] == "file" and entry["size"] <= self.limits["view_bytes"])

    def refresh(self, roots: list[str], viewed: bool) -> None:
        home = Path.home()
        found, known, self.readings = list_home(home, roots, self.limits), self.readings, {}
        if roots is not self.owned:
            # List the parent folders too: only a folder's timestamp shows when a file was deleted.
            folders = {root.rpartition("/")[0] for root in roots} - {""}
            found |= {folder: status for folder in folders if (status := status_of(folder))}
        for name in sorted(found):
            stamp = sum((stamp_of(found.get(name + suffix)) for suffix in ("", *JOURNALS)), ())
            unchanged = name in known and known[name].stamp == stamp
            self.readings[name] = known[name] if unchanged else Reading(stamp, self.entry_of(name, found[name]))
        if viewed:
            self.make_views()
        if watched := [task for task in self.watched if self.images or task["formats"]]:
            self.read_watched(watched)

    def entry_of(self, name: str, status: os.stat_result) -> dict[str, Json]:
        entry = describe_entry(on_disk(Path.home(), name), status)
        if self.fits(entry) and AWKWARD_NAME.search(name):
            with contextlib.suppress(OSError):
                entry["bytes"] = base64.b64encode(on_disk(Path.home(), name).read_bytes()).decode()
        return entry

    def make_views(self) -> None:
        from rea_views.reader import room_for_views

        entries = {name: reading.entry for name, reading in self.readings.items()}
        with room_for_views(self.limits):
            for name, reading in self.readings.items():
                if reading.entry["kind"] == "file" and not reading.viewed:
                    self.read(name, reading, entries)

    def home_for(self, reading: Reading, entries: dict[str, Json], limits: dict[str, int], lens: "Lens") -> Json:
        """Returns a `Home` that stores each image's view in `reading`, since the verifier has no Pillow."""
        from rea_views.home import Home
        from rea_views.image_view import skip_image

        return Home(entries, content_of, limits, partial(reading.keep_image, lens) if self.images else skip_image, lens)

    def read(self, name: str, reading: Reading, entries: dict[str, Json]) -> None:
        from rea_views.lens import Lens, not_watched

        def without_readers(kind: str, _source: dict[str, Json]) -> Json:
            return not_watched(kind)

        reading.viewed = True
        # A verifier needs every image, whatever the size of the file.
        for version in {task["version"] for task in self.watched if self.images}:
            with contextlib.suppress(NoView, OSError):
                self.home_for(reading, entries, self.limits, Lens(version, run=without_readers)).view(name)
        try:
            reading.view = self.home_for(
                reading, entries, self.limits | SENT_VIEW_LIMITS, Lens(run=without_readers)
            ).view(name)
        except (NoView, OSError) as why:
            reading.problem = str(why)

    def read_watched(self, tasks: list[Json]) -> None:
        """Cache the image views and the document readers' output for the files that the tasks check."""
        from rea_views.lens import Lens, key_of, not_watched, read_document
        from rea_views.reader import room_for_views

        def read(task: Json, name: str, pinned: str | None, reading: Reading) -> None:
            def run(kind: str, source: dict[str, Json]) -> Json:
                # The reader needs no confinement, since the computer is already a sandbox.
                more = {"confine": False, "seed": seeded_bytes(self.folder, self.start, name)}
                answer = read_document(kind, source | more) if kind in task["formats"] else None
                if answer:
                    reading.answers[key_of(kind, source)] = answer
                return answer or not_watched(kind)

            home = self.home_for(reading, entries, self.limits, Lens(task["version"], task["readers"], run))
            # Ignore errors here: the verifier meets the same error, and reports it.
            with contextlib.suppress(NoView, Unreadable, OSError), room_for_views(self.limits):
                home.view(name, pinned)

        entries = {name: reading.entry for name, reading in self.readings.items()}
        fresh = {name: reading for name, reading in self.readings.items() if not reading.is_watched}
        for task in tasks:
            for name, pinned in task["files"]:
                if name in fresh:
                    read(task, name, pinned, fresh[name])
                    # If a reader could not run because of a fault of the machine, retry on the next call.
                    fresh[name].is_watched = not any("unable" in it for it in fresh[name].answers.values())

    def describe(self, began: float) -> dict[str, Json]:
        """Returns the data part. Change times are read last, so a file changed after `began` has `still_s` 0."""
        changed = {name: status.st_ctime for name in self.readings if (status := status_of(name))}
        readings = self.readings.items()
        return {
            "state": {name: it.view for name, it in readings if it.viewed and it.problem is None},
            "start": self.start,
            "no_view": {name: it.problem for name, it in readings if it.problem},
            "files": {name: {**it.entry, "still_s": max(began - changed.get(name, began), 0)} for name, it in readings},
            "images": {digest: view for _, it in readings for digest, view in it.images.items()},
            "read": {key: answer for _, it in readings for key, answer in it.answers.items()},
        }
