"""Replacing the user's dconf database."""

import contextlib
import subprocess
import tempfile
from pathlib import Path

from rea_views.base import DEFAULT_LIMITS, Budget
from rea_views.dconf_view import dconf_view

DCONF_FILE = ".config/dconf/user"


def run_dconf(*arguments: str, keyfile: bytes = b"") -> None:
    done = subprocess.run(["dconf", *arguments], input=keyfile, capture_output=True, timeout=60, check=False)
    if done.returncode:
        raise RuntimeError(f"dconf {arguments[0]} failed: {done.stderr.decode(errors='replace').strip()}")


def load_dconf(keyfile: bytes, may_be_served: bool = True) -> None:
    """Make the database hold exactly the keys in `keyfile`."""
    database = Path.home() / DCONF_FILE
    database.unlink(missing_ok=True)
    # At boot D-Bus may not be up. Then no dconf service runs either, and the file is compiled directly below.
    with contextlib.suppress(RuntimeError):
        if may_be_served:
            # A running service keeps the keys in memory and would write the old ones back, so it has to do the writing.
            run_dconf("reset", "-f", "/")
            return run_dconf("load", "/", keyfile=keyfile)
    database.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "seed").write_bytes(keyfile)
        run_dconf("compile", str(database), folder)


def adopt_dconf() -> None:
    """Load a database file that was written directly into the running dconf service."""
    groups = dconf_view(Budget(DEFAULT_LIMITS), (Path.home() / DCONF_FILE).read_bytes())["groups"]
    lines = [line for name, keys in groups.items() for line in (f"[{name}]", *map("=".join, keys.items()))]
    load_dconf("\n".join(lines).encode())
