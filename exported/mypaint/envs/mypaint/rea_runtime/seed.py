"""Writing the seed into the home, with this computer's host name, user name and home path."""

import base64
import getpass
import hashlib
import json
import os
import shutil
import socket
import stat
from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from urllib.parse import quote

from rea_views.base import Json
from rea_views.files import on_disk, raw_name, spell_name, walk_home

from .bulk import bulk_of, give_one_time, is_leaf, lineage
from .dconf import load_dconf
from .starts import stored_path
from .xfconf import XFCONF_FOLDER, end_xfconf

#: The folders for apps' settings and data, which every recorded home has too.
APP_FOLDERS = (".config", ".local/share")
#: How a home's path can be written, by the name that the manifest gives that way.
HOME_SPELLINGS: dict[str, Callable[[str], str]] = {
    "home": str,
    "home_uri": quote,
    "home_percent": lambda home: quote(home, safe=""),
    "home_percent_lower": lambda home: quote(home, safe="").replace("%2F", "%2f"),
    "home_json": lambda home: home.replace("/", "\\/"),
}


def respell(data: bytes, places: list[Json]) -> bytes:
    """Replace the recorded host name, user name or home path at each of `places` with this computer's."""
    for offset, what in reversed(places):
        if what == "host":
            stored, own = "localhost", socket.gethostname()
        elif what == "user":
            stored, own = "user", getpass.getuser()
        else:
            stored, own = HOME_SPELLINGS[what]("/home/user"), HOME_SPELLINGS[what](str(Path.home()))
        data = data[:offset] + os.fsencode(own) + data[offset + len(stored) :]
    return data


def remove(path: Path) -> None:
    """Remove whatever is at `path`, even folders that were made read-only."""
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    path.chmod(stat.S_IRWXU)
    for parent, folders, _ in os.walk(path):
        for folder in folders:
            if not Path(parent, folder).is_symlink():
                Path(parent, folder).chmod(stat.S_IRWXU)
    shutil.rmtree(path)


def make_folders(home: Path, relative: Path) -> None:
    """Make the folders that lead to `relative`, replacing any link or file in their way."""
    for parent in reversed(relative.parents[:-1]):
        if (home / parent).is_symlink() or not (home / parent).is_dir():
            remove(home / parent)
            (home / parent).mkdir()


def owner_of(folder: Path, start: str) -> str:
    """Returns the task of `start` (a task or an instance) if that task has its own seed, or else an empty string."""
    task = start.partition("/")[0]
    return task if task and stored_path(folder, f"starts/{task}").is_dir() else ""


def manifest_of(folder: Path, start: str) -> Json:
    """Returns the `seed.json` of `start`'s task if that has its own seed, or else the shared one."""
    owner = owner_of(folder, start)
    return json.loads(stored_file(folder, f"starts/{owner}/seed.json" if owner else "seed.json"))


def instance_seed(folder: Path, start: str) -> Json:
    """How the seed of an instance differs from its template's, if it does."""
    task, _, index = start.partition("/")
    if not index or not stored_path(folder, f"instances/{task}.seeds").exists():
        return None
    for line in stored_file(folder, f"instances/{task}.seeds").split(b"\n"):
        if line.startswith(f"{index} ".encode()):
            return json.loads(line.partition(b" ")[2])
    raise ValueError(f"{task} has no instance {index}")


def owned_here(folder: Path, owned: list[str], start: str) -> list[str]:
    """`owned`, and the paths of the seed that lie outside it here because they hold this computer's name."""
    paths = list(owned)
    for entry in manifest_of(folder, start)["entries"]:
        if "path_places" in entry:
            path = spell_name(respell(raw_name(entry["path"]), entry["path_places"]))
            if not any(Path(path).is_relative_to(other) for other in paths):
                paths.append(path)
    return paths


def lay_seed(folder: Path, owned: list[str], start: str, has_run: bool, intact: set[str]) -> set[str]:
    """Replace the owned paths with the seed in the env's `folder`, and return its bulk.

    It is quicker if nothing `has_run` yet. The files in `intact` are known to be as an earlier call left them.
    """
    home, manifest, own = Path.home(), manifest_of(folder, start), instance_seed(folder, start)
    files = {name: base64.b64decode(content) for name, content in own["files"].items()} if own else {}
    own_manifest = json.loads(files["seed.json"]) if own else {"entries": []}
    removed = own["removed"] if own else []
    bulk = bulk_of(manifest["entries"], [*removed, *(it["path"] for it in own_manifest["entries"] if is_leaf(it))])
    intact = intact & bulk
    folders = {folder for name in {it.rpartition("/")[0] for it in bulk} for folder in lineage(name)}
    if any(name.startswith(XFCONF_FOLDER) for name in owned):
        end_xfconf()
    for name in APP_FOLDERS:
        make_folders(home, Path(name, "any"))
    for name in owned:
        make_folders(home, on_disk(Path(), name))
        remove_all_but(home, name, intact, folders if intact else set())
    lay_entries(manifest, partial(stored_file, folder), has_run, intact)
    for path in removed:
        remove(home / inside_home({"path": path}))
    lay_entries(own_manifest, files.__getitem__, has_run, set())
    give_one_time(home, (bulk - intact) | folders, next(iter(intact), None))
    return bulk


def remove_all_but(home: Path, name: str, files: set[str], folders: set[str]) -> None:
    """Remove `name` and what is below it, but for these `files` and `folders`."""
    path = on_disk(home, name)
    if name in folders and path.is_dir() and not path.is_symlink():
        path.chmod(stat.S_IRWXU)
        for inner in (f"{name}/{spell_name(it)}" for it in os.listdir(os.fsencode(path))):
            if inner not in files:
                remove_all_but(home, inner, files, folders)
    elif name not in files:
        remove(path)


def seeded_bytes(folder: Path, start: str, name: str) -> bytes:
    """Returns the seed's content for the file `name`, or empty bytes if there is none."""
    entries = manifest_of(folder, start)["entries"]
    return next((stored_file(folder, it["stored"]) for it in entries if it["path"] == name and "stored" in it), b"")


def respelling_of(folder: Path, start: str) -> Json:
    """This computer's names, and the digest that each file of the seed has once they are put into it."""
    seeds: list[tuple[Json, Callable[[str], bytes]]] = [(manifest_of(folder, start), partial(stored_file, folder))]
    if own := instance_seed(folder, start):
        files = {name: base64.b64decode(content) for name, content in own["files"].items()}
        seeds.append((json.loads(files["seed.json"]), files.__getitem__))
    digests: dict[str, str] = {}
    for manifest, read in seeds:
        for entry in manifest["entries"]:
            path = spell_name(os.fsencode(inside_home(entry))) if "path_places" in entry else entry["path"]
            digests.pop(path, None)
            if entry["kind"] == "file" and "places" in entry:
                digests[path] = hashlib.sha256(respell(read(entry["stored"]), entry["places"])).hexdigest()
    return {"names": {"host": socket.gethostname(), "home": str(Path.home())}, "digests": digests}


def remove_caches(owned: list[str]) -> None:
    """Remove the `.cache` entries named like the app's settings, which may hold its last page or its search index."""
    names = {Path(it).name.lstrip(".").lower() for it in owned if it.startswith(".")}
    caches = Path.home() / ".cache"
    if caches.is_dir() and not caches.is_symlink():
        for cache in [it for it in caches.iterdir() if it.name.lower() in names]:
            remove(cache)


def remove_locks(owned: list[str], patterns: list[str], seeded: set[str]) -> None:
    """Remove the lock files that an app leaves when stopped by a signal, or it would ask about them on restart."""
    home = Path.home()
    for name, status in list(walk_home(home, owned)):
        path = on_disk(home, name)
        is_named = any(fnmatchcase(path.name.lower(), pattern) for pattern in patterns)
        if not is_named or name in seeded or stat.S_ISDIR(status.st_mode):
            continue
        # Spare a user's file such as `poetry.lock`, which is neither hidden nor named after a file beside it.
        is_hidden = any(part.startswith((".", "~")) for part in name.split("/"))
        if is_hidden or any(other != path.name and other in path.name for other in os.listdir(path.parent)):
            path.unlink()


def inside_home(entry: Json) -> Path:
    relative = Path(os.fsdecode(respell(raw_name(entry["path"]), entry.get("path_places", []))))
    if relative.is_absolute() or ".." in relative.parts:
        raise ValueError(f"the seed names {entry['path']!r}, which is not inside the home")
    return relative


def lay_entries(manifest: Json, read: Callable[[str], bytes], has_run: bool, intact: set[str]) -> None:
    home, last_folder = Path.home(), None
    for entry in (it for it in manifest["entries"] if it["path"] not in intact):
        relative, places = inside_home(entry), entry.get("places", [])
        if relative.parent != last_folder:
            make_folders(home, relative)
        target, last_folder = home / relative, relative.parent
        if entry["kind"] == "folder" and target.is_dir() and not target.is_symlink():
            target.chmod(int(entry["mode"], 8))
            continue
        remove(target)
        if entry["kind"] == "link":
            target.symlink_to(os.fsdecode(respell(raw_name(entry["target"]), places)))
            continue
        if entry["kind"] == "folder":
            target.mkdir()
        else:
            target.write_bytes(respell(read(entry["stored"]), places))
        target.chmod(int(entry["mode"], 8))
    if dconf := manifest.get("dconf"):
        load_dconf(respell(read(dconf["stored"]), dconf.get("places", [])), has_run)


def stored_file(folder: Path, name: str) -> bytes:
    return stored_path(folder, name).read_bytes()
