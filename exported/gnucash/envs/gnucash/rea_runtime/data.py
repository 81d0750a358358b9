"""The app's data plane: its owned files, what each is, and their views.

The readers of formats are imported when a state is first asked for, so that the app's launch does not wait for them.
"""

import base64
import contextlib
import json
import os
import re
import stat
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from agentenv_protocol.computer.app_data import add, get, in_thread
from agentenv_protocol.types import DataPart

from rea_views.base import Budget, Json, NoView, Unreadable, extension_of
from rea_views.files import JOURNALS, describe_entry, list_home, on_disk, spell_name, walk_home

from .bulk import BULK_LIST
from .dconf import DCONF_FILE, adopt_dconf
from .launch import Launcher
from .recalculation import answer_to
from .seed import lay_seed, manifest_of, owned_here, owner_of, remove_caches, remove_locks, respelling_of, seeded_bytes
from .starts import START_ARCHIVE, has_seed, keep_brought

if TYPE_CHECKING:
    from rea_views.lens import Lens

DATA_OBJECTS = "urn:agentenv:data-objects/v1"
#: A view past these limits is too much for one JSON reply, and is left out. The file itself is always sent.
SENT_VIEW_LIMITS = {"view_bytes": 2 << 20, "depth": 40}
#: Matches paths that the protocol's file parts cannot name. Such a file's bytes are sent in the listing.
AWKWARD_NAME = re.compile("[\\\\\x00-\x1f\x7f\U0010ff00-\U0010ffff]")
#: Among the `paths` of a data/get, this asks for the whole listing, and for each changed file that goals may read.
WHOLE_HOME = ""

#: A file's inode, size and times, which change whenever its content may have changed.
Stamp = tuple[int, ...]


def stamp_of(status: os.stat_result | None) -> Stamp:
    return (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns) if status else ()


def status_of(name: str) -> os.stat_result | None:
    return next((status for _, status in walk_home(Path.home(), [name])), None)


def content_of(name: str) -> bytes:
    return on_disk(Path.home(), name).read_bytes()


def is_hidden(name: str) -> bool:
    return name.startswith(".") or "/." in name


def is_below(name: str, roots: set[str]) -> bool:
    return name in roots or any(name[: slash.start()] in roots for slash in re.finditer("/", name))


def may_stand_for(name: str, named: str) -> bool:
    """Whether a new or changed file may be the one that goals call `named`, which they can leave an agent to name."""
    if not is_hidden(name) or name.rpartition("/")[0] == named.rpartition("/")[0]:
        return True
    return not is_hidden(named) and extension_of(name) == extension_of(named)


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
        #: Each listed path as it was once the seed had been laid.
        self.laid: dict[str, Stamp] = {}
        #: The bulk of the seed, and those of its files that the last listing left out as untouched.
        self.bulk: set[str] = set()
        self.as_seeded: list[str] = []
        self.respelling: Json = None
        #: The answer to a verifier's last request to recalculate, by that request's key.
        self.recalculated: dict[str, Json] = {}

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
        self.respelling, self.bulk = None, set()

    def lay(self, has_run: bool) -> None:
        (self.folder / ".agentenv" / "seed-laid").write_text(owner_of(self.folder, self.start))
        if launcher := self.launcher():
            launcher.begin_again()
        found = self.stamps()
        # Before anything has run, the only files in the home are those that rea has kept of this seed, untouched.
        intact = {name for name in self.bulk if found.get(name) == self.laid[name]} if has_run else set(found)
        self.bulk = lay_seed(self.folder, self.owned, self.start, has_run, intact)
        self.laid, self.recalculated = self.stamps(), {}
        if self.bulk and not has_run:
            (self.folder / BULK_LIST).write_text(json.dumps(list(self.bulk)))
            # No episode waits for a boot's last steps as it does for its grade.
            self.respelling = respelling_of(self.folder, self.start)

    def stamps(self) -> dict[str, Stamp]:
        return {name: stamp_of(status) for name, status in walk_home(Path.home(), self.all_roots())}

    def all_roots(self) -> list[str]:
        """The owned paths, and all else that a person would see in the home."""
        visible = [spell_name(os.fsencode(name)) for name in os.listdir(Path.home()) if not name.startswith(".")]
        return sorted({*self.owned, *visible})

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
        for part in parts:
            if part.kind == "data" and (request := part.data.get("recalculate")):
                self.recalculated = {request["key"]: await in_thread(answer_to, request)}
        # A restored snapshot includes the data part from data/get, which is not a file to add.
        files, before = [part for part in parts if part.kind != "data"], stamp_of(status_of(DCONF_FILE))
        if files:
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
        return await self.send(None, write_namespace, viewed=True)

    async def get_only(self, paths: list[str]) -> list[Json]:
        """Returns only `paths` and their journals. A verifier makes its own views, except those of images."""
        return await self.send(paths, None, viewed=self.images)

    async def send(self, paths: list[str] | None, write_namespace: object, viewed: bool) -> list[Json]:
        if self.start != self.wanted:
            raise RuntimeError(f"the seed of {self.wanted} was not loaded; its task needs its load_artifact steps")
        began = self.now()
        chosen = await in_thread(self.refresh, paths, viewed)
        sent = {name: it for name, it in chosen.items() if self.fits(it.entry) and "bytes" not in it.entry}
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

    def with_journals(self, paths: list[str]) -> set[str]:
        return {path + suffix for path in paths if path != WHOLE_HOME for suffix in ("", *JOURNALS)}

    def list_all(self, paths: list[str] | None) -> dict[str, os.stat_result]:
        """All that is owned, and what is new or changed beside it. The rest is the base's, or an earlier episode's."""
        owned, found = set(self.owned), {}
        listed = list_home(Path.home(), self.all_roots(), self.limits)
        unread = self.bulk - self.read_with(paths, listed) if paths else set()
        for name, status in listed.items():
            laid = self.laid.get(name)
            is_as_laid = laid == stamp_of(status)
            if is_as_laid and name in unread:
                self.as_seeded.append(name)
            elif is_below(name, owned) or not (is_as_laid or (laid and stat.S_ISDIR(status.st_mode))):
                found[name] = status
        return found

    def read_with(self, paths: list[str], listed: dict[str, os.stat_result]) -> set[str]:
        """The files that goals on `paths` may read though they are untouched: those, and databases with a journal."""
        databases = {name.rpartition("-")[0] for name in listed.keys() - self.bulk if name.endswith(JOURNALS)}
        folders = tuple(f"{path}/" for path in paths if path in listed and stat.S_ISDIR(listed[path].st_mode))
        below = [name for name in self.bulk if name.startswith(folders)] if folders else []
        return {*paths, *databases, *below}

    def list_only(self, paths: list[str]) -> dict[str, os.stat_result]:
        roots = [path for path in self.with_journals(paths) if is_below(path, set(self.owned))]
        found = list_home(Path.home(), roots, self.limits)
        # List the parent folders too: only a folder's timestamp shows when a file was deleted.
        folders = {root.rpartition("/")[0] for root in roots} - {""}
        return found | {folder: status for folder in folders if (status := status_of(folder))}

    def refresh(self, paths: list[str] | None, viewed: bool) -> dict[str, Reading]:
        """Lists the home again, and returns the paths whose contents are to be sent."""
        is_whole = paths is None or WHOLE_HOME in paths
        self.as_seeded = []
        found = self.list_all(paths) if is_whole else self.list_only(paths or [])
        known, self.readings = self.readings, {}
        for name in sorted(found):
            stamp = sum((stamp_of(found.get(name + suffix)) for suffix in ("", *JOURNALS)), ())
            unchanged = name in known and known[name].stamp == stamp
            self.readings[name] = known[name] if unchanged else Reading(stamp, self.entry_of(name, found[name]))
        chosen = self.needed_for(paths) if is_whole and paths else self.readings
        if viewed:
            self.make_views(chosen)
        if watched := [task for task in self.watched if self.images or task["formats"]]:
            self.read_watched(watched, chosen)
        return chosen

    def needed_for(self, paths: list[str]) -> dict[str, Reading]:
        """The files that goals on `paths` and their guard may read. Of any other, its digest says enough."""
        changed = [name for name, reading in self.readings.items() if reading.stamp != self.laid.get(name)]
        named = [path for path in paths if path != WHOLE_HOME]
        others = [name for name in changed if not is_hidden(name) or any(may_stand_for(name, it) for it in named)]
        roots, files = self.with_journals(named), self.with_journals(others)
        return {name: it for name, it in self.readings.items() if name in files or is_below(name, roots)}

    def entry_of(self, name: str, status: os.stat_result) -> dict[str, Json]:
        entry = describe_entry(on_disk(Path.home(), name), status)
        # agentenv's file parts are only for owned paths, and data/add would refuse any other.
        if self.fits(entry) and (AWKWARD_NAME.search(name) or not is_below(name, set(self.owned))):
            with contextlib.suppress(OSError):
                entry["bytes"] = base64.b64encode(on_disk(Path.home(), name).read_bytes()).decode()
        return entry

    def make_views(self, chosen: dict[str, Reading]) -> None:
        from rea_views.reader import room_for_views

        entries = {name: reading.entry for name, reading in self.readings.items()}
        with room_for_views(self.limits):
            for name, reading in chosen.items():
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

    def read_watched(self, tasks: list[Json], chosen: dict[str, Reading]) -> None:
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
        fresh = {name: reading for name, reading in chosen.items() if not reading.is_watched}
        changed = [name for name, it in fresh.items() if it.entry["kind"] == "file" and it.stamp != self.laid.get(name)]
        for task in tasks:
            for named, pinned in task["files"]:
                names = {named} & fresh.keys()
                if task["version"] >= 3:
                    names |= {name for name in changed if may_stand_for(name, named)}
                for name in names:
                    read(task, name, pinned, fresh[name])
                    # If a reader could not run because of a fault of the machine, retry on the next call.
                    fresh[name].is_watched = not any("unable" in it for it in fresh[name].answers.values())

    def describe(self, began: float) -> dict[str, Json]:
        """Returns the data part. Change times are read last, so a file changed after `began` has `still_s` 0."""
        changed = {name: status.st_ctime for name in self.readings if (status := status_of(name))}
        readings = self.readings.items()
        self.respelling = self.respelling or respelling_of(self.folder, self.start)
        return {
            "state": {name: it.view for name, it in readings if it.viewed and it.problem is None},
            "start": self.start,
            "respelling": self.respelling,
            "recalculated": self.recalculated,
            "no_view": {name: it.problem for name, it in readings if it.problem},
            "files": {name: {**it.entry, "still_s": max(began - changed.get(name, began), 0)} for name, it in readings},
            "as_seeded": self.as_seeded,
            "images": {digest: view for _, it in readings for digest, view in it.images.items()},
            "read": {key: answer for _, it in readings for key, answer in it.answers.items()},
        }
