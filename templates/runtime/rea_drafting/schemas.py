"""The defaults of an app's GSettings keys, which dconf does not store."""

import contextlib
import shutil
import subprocess

from rea_documents.readers import PATH
from rea_goals.outline_plain import variant_value
from rea_views.base import Json, NoView

from .evidence import Takes

DCONF_FILE = ".config/dconf/user"
#: An app's schemas share this many steps of their paths, as in org/gnome/gedit.
APP_STEPS = 3


def gsettings(schemas: str, *arguments: str) -> list[str]:
    environment = {"PATH": PATH, "LANG": "C.UTF-8", "GSETTINGS_BACKEND": "memory", "XDG_DATA_DIRS": schemas}
    done = subprocess.run(["gsettings", *arguments], env=environment, capture_output=True, text=True, check=False)
    return done.stdout.splitlines()


def defaults_of(takes: Takes, schemas: str) -> dict[str, Json]:
    """The defaults of each app whose keys the demonstration changes. `schemas` is the `share` folder of its system."""
    groups: list[Json] = [{}, {}]
    for at, state in enumerate((takes.seed, takes.done)):
        with contextlib.suppress(NoView):
            groups[at] = state.home.view(DCONF_FILE, "dconf")["groups"] if state.is_file(DCONF_FILE) else {}
    apps = {tuple(group.split("/")[:APP_STEPS]) for group, keys in groups[1].items() if groups[0].get(group) != keys}
    if not apps or not shutil.which("gsettings", path=PATH):
        return {}
    defaults: dict[str, Json] = {}
    for schema, _, path in (line.partition(" /") for line in gsettings(schemas, "list-schemas", "--print-paths")):
        if any(tuple(path.split("/")[: len(app)]) == app for app in apps):
            own = (line.split(" ", 2) for line in gsettings(schemas, "list-recursively", schema))
            defaults |= {f"{path}{key}": variant_value(value) for owner, key, value in own if owner == schema}
    return dict(sorted(defaults.items()))
