"""Grades the states of a corpus task twice: as rea does, and packed, from what an app's data plane sends.

    python3 data_plane.py GOALS STATES

It prints each state's verdicts as JSON. It lays the states in $HOME, and needs rea's host and runtime on PYTHONPATH.
"""

import asyncio
import json
import re
import shutil
import sys
from pathlib import Path

import yaml

from rea_checks.reply import Reply
from rea_checks.verifier import WHOLE_HOME, data_of, grade_state, home_of_reply
from rea_drafting.evidence import LiveBasis, Takes
from rea_drafting.summary import pack, summarize
from rea_goals.grading import verdicts
from rea_goals.state import State
from rea_runtime.data import AppData
from rea_views.base import DEFAULT_LIMITS
from rea_views.home import Home, reader_for
from rea_views.lens import Lens

#: A stand-in for the lists of side files, which are in rea's Rust. Both sides get the same.
SIDE = {"names": [["side files", ["*.lck", ".~lock.*", "*.log", "*~", "*.bak"]]], "folders": [["caches", ["*cache"]]]}


class Loader(yaml.SafeLoader):
    """Reads a day as text, as rea does."""


Loader.add_constructor("tag:yaml.org,2002:timestamp", Loader.construct_scalar)


def state_of(folder):
    lens = Lens(3)
    return State(Home.of_folder(folder, DEFAULT_LIMITS, reader_for(lens).pillow, lens))


def no_checks(_check):
    raise AssertionError("the sample has no goal of an older kind")


def become(folder):
    """Changes only those paths of the home that differ from `folder`, as an app would."""
    home = Path.home()
    for path in sorted(home.rglob("*"), reverse=True):
        if not (folder / path.relative_to(home)).exists():
            path.rmdir() if path.is_dir() else path.unlink()
    for source in sorted(folder.rglob("*")):
        target = home / source.relative_to(folder)
        if source.is_dir():
            target.mkdir(exist_ok=True)
        elif not target.exists() or target.read_bytes() != source.read_bytes():
            shutil.copyfile(source, target)


def app_for(seed, owned, summary, settings):
    """An app whose env has `seed`, as export would write it."""
    folder = Path.cwd() / "env"
    shutil.copytree(seed, folder / "seed")
    (folder / ".agentenv").mkdir()
    entries = []
    for path in sorted(seed.rglob("*")):
        name = str(path.relative_to(seed))
        kind = {"kind": "folder"} if path.is_dir() else {"kind": "file", "stored": f"seed/{name}"}
        entries.append({"path": name, "mode": "755", **kind})
    (folder / "seed.json").write_text(json.dumps({"entries": entries}))
    watched = {"version": 3, "readers": [], "files": [*summary["formats"].items()], "formats": settings["read_by_app"]}
    return AppData(folder, owned, DEFAULT_LIMITS, [watched], [], {}, settings["images"])


def main(goals, states):
    written = yaml.load(goals.read_text(), Loader)
    idle = [state_of(folder) for folder in states.glob("idle*")]
    takes = Takes(state_of(states / "seed"), state_of(states / "done"), idle, SIDE)
    basis = LiveBasis(written, takes)
    summary = summarize(written, basis, lambda _: no_checks)
    owned = sorted({path.name for name in ("seed", "done") for path in (states / name).iterdir()})
    packed = pack(written, LiveBasis(written, takes), owned)
    formats = {*summary["formats"].values(), *packed["other_formats"]}
    settings = {"limits": DEFAULT_LIMITS, "images": bool(formats & {"image", "zip", "tar"}), "read_by_app": ["pdf"]}
    checks = [{"id": str(at), "kind": "goal"} for at in range(len(written["goals"]) + 1)]
    task = {"format": 3, "checks": checks, "bound": {"task": written, "basis": packed["basis"]}}
    app, found = app_for(states / "seed", owned, summary, settings), {}
    for folder in sorted(it for it in states.iterdir() if re.match("seed|done|idle|pass|fail", it.name)):
        become(states / "seed")
        app.lay(has_run=False)
        become(folder)
        found[folder.name] = {"live": [passed for passed, _ in verdicts(written, basis, state_of(folder), no_checks)]}
        for route, call in (("rea", app.get_only([WHOLE_HOME, *summary["paths"]])), ("agentenv", app.get())):
            parts = asyncio.run(call)
            home = home_of_reply(parts, task, settings)
            results = grade_state(task, settings, home, Reply(), data_of(parts)["respelling"])
            found[folder.name][route] = [result["result"] for result in results]
    print(json.dumps(found))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
