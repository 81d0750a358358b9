"""Laying the seed in the home, spelled for this computer."""

import getpass
import json
import os
import shutil
import socket
import stat
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from rea_views.base import Json
from rea_views.files import on_disk, raw_name, spell_name

from .dconf import load_dconf
from .xfconf import XFCONF_FOLDER, end_xfconf

#: How a home's path can be written, by the name that the manifest gives that way.
HOME_SPELLINGS: dict[str, Callable[[str], str]] = {
    "home": str,
    "home_uri": quote,
    "home_percent": lambda home: quote(home, safe=""),
    "home_percent_lower": lambda home: quote(home, safe="").replace("%2F", "%2f"),
    "home_json": lambda home: home.replace("/", "\\/"),
}


def respell(data: bytes, places: list[Json]) -> bytes:
    """Put this computer's names at exactly the places where the capture had its own."""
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


def manifest_of(folder: Path, start: str) -> Json:
    """The `seed.json` of a task's own start, or with none the shared one."""
    return json.loads(stored_file(folder, f"starts/{start}/seed.json" if start else "seed.json"))


def owned_here(folder: Path, owned: list[str], start: str) -> list[str]:
    """`owned`, and the paths of the seed that lie outside it here because they hold this computer's name."""
    paths = list(owned)
    for entry in manifest_of(folder, start)["entries"]:
        path = spell_name(respell(raw_name(entry["path"]), entry.get("path_places", [])))
        if "path_places" in entry and not any(Path(path).is_relative_to(other) for other in paths):
            paths.append(path)
    return paths


def lay_seed(folder: Path, owned: list[str], start: str) -> None:
    """Replace the owned paths with the seed of the app in `folder`."""
    home, manifest = Path.home(), manifest_of(folder, start)
    if any(name.startswith(XFCONF_FOLDER) for name in owned):
        end_xfconf()
    for name in owned:
        make_folders(home, on_disk(Path(), name))
        remove(on_disk(home, name))
    for entry in manifest["entries"]:
        relative = Path(os.fsdecode(respell(raw_name(entry["path"]), entry.get("path_places", []))))
        if relative.is_absolute() or ".." in relative.parts:
            raise ValueError(f"seed.json names {entry['path']!r}, which is not inside the home")
        make_folders(home, relative)
        target, places = home / relative, entry.get("places", [])
        remove(target)
        if entry["kind"] == "link":
            target.symlink_to(os.fsdecode(respell(raw_name(entry["target"]), places)))
            continue
        if entry["kind"] == "folder":
            target.mkdir()
        else:
            target.write_bytes(respell(stored_file(folder, entry["stored"]), places))
        target.chmod(int(entry["mode"], 8))
    if dconf := manifest.get("dconf"):
        load_dconf(respell(stored_file(folder, dconf["stored"]), dconf.get("places", [])))


def stored_file(folder: Path, name: str) -> bytes:
    if not (folder / name).resolve().is_relative_to(folder):
        raise ValueError(f"seed.json names {name!r}, which is not inside the app's folder")
    return (folder / name).read_bytes()
