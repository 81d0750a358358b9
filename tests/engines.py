"""The Rust and Python views behind one interface, and grading through `rea check` or directly."""

import json
import re

from rea_checks.grade import grade_home
from rea_views.base import DEFAULT_LIMITS, Malformed, PastLimit
from rea_views.home import Home, reader_for
from rea_views.lens import Lens
from rea_views.reader import room_for_views
from support import rea


def spelled(value):
    """`value` as JSON text, so that 0, 0.0 and false compare as different, which they do not under ==."""
    return json.dumps(value, sort_keys=True)


def past_limit(message):
    return {"past": re.search(r"past the limit ([a-z-]+)", message)[1]}


class Rust:
    @staticmethod
    def view(home, name, pinned=None, limits=None, version=2):
        """{"view": VIEW}, {"malformed": True} or {"past": LIMIT}."""
        options = [f"--limit={limit}={size}" for limit, size in (limits or {}).items()]
        done = rea(
            "view",
            home / name,
            f"--task-format={version}",
            *options,
            *(["--format", pinned] if pinned else []),
            code=None,
        )
        if done.returncode == 0:
            with room_for_views(DEFAULT_LIMITS):
                return {"view": json.loads(done.stdout)}
        if done.returncode == 2:
            return past_limit(done.stderr)
        assert done.returncode == 1 and "not valid" in done.stderr, done.stderr
        return {"malformed": True}

    @staticmethod
    def verdicts(task, home):
        """Whether each check passes, by id, from `rea check`, which reads the task and has its worker grade it."""
        file = home.with_name(f"{home.name}-task.json")
        file.write_text(json.dumps(task))
        done = rea("--json", "check", file, home, code=None)
        assert done.returncode in (0, 1), done.stdout + done.stderr
        return {check["id"]: check["passed"] for check in json.loads(done.stdout)["checks"]}


def home_of(folder, limits=DEFAULT_LIMITS, version=2, readers=None):
    lens = Lens(version, readers)
    return Home.of_folder(folder, limits, reader_for(lens).pillow, lens)


class Python:
    @staticmethod
    def view(home, name, pinned=None, limits=None, version=2):
        limits = DEFAULT_LIMITS | {limit.replace("-", "_"): size for limit, size in (limits or {}).items()}
        try:
            with room_for_views(limits):
                return {"view": home_of(home, limits, version).view(name, pinned)}
        except Malformed:
            return {"malformed": True}
        except PastLimit as error:
            return past_limit(str(error))

    @staticmethod
    def verdicts(task, home):
        results = grade_home(task, home_of(home, version=task["format"], readers=task.get("readers")))
        return {result["id"]: result["result"] for result in results}


def task_of(checks, lookups=None):
    """A task with these checks, each with an id made from its position: c0, c1 and so on."""

    def named(check, name):
        options = [
            [named(inner, f"{name}-{number}-{at}") for at, inner in enumerate(option)]
            for number, option in enumerate(check.get("options", []))
        ]
        return {"id": name, **check, **({"options": options} if options else {})}

    checks = [named(check, f"c{at}") for at, check in enumerate(checks)]
    return {"format": 2, "name": "parity", "prompt": "Nothing.", "lookups": lookups or {}, "checks": checks}
