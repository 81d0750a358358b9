"""How long a verdict has to wait for the files, since a save may not have begun or not have ended."""

from rea_views.base import Json
from rea_views.files import JOURNALS

#: How long the files must have held still once the app is known to have read its input. A half-written file fails its
#: checks and hardly ever passes them, so a failure waits longer.
PASS_STILL_S = 0.1
FAIL_STILL_S = 0.8
#: A write more than this long before the app read its last input cannot include that input.
SAVE_TO_READ_S = 0.5


def still_for(entries: dict[str, Json], files: list[str]) -> float:
    """Seconds since the last change to `files`, their contents, their journals, or a missing file's folder."""
    folders = {file.rpartition("/")[0] for file in files if file not in entries}
    prefixes = tuple(file + end for file in files for end in ("/", *JOURNALS))
    watched = (path for path in entries if path in files or path in folders or path.startswith(prefixes))
    return float(min((entries[path]["still_s"] for path in watched), default=float("inf")))


def is_unread(last_input: Json) -> bool:
    """Whether the app was sent input and had not read it when the wait ended."""
    return last_input is not None and last_input["given_s"] is not None and last_input["read_s"] is None


def wait_after_input(settings: Json, last_input: Json, still_s: float, passed: bool) -> float:
    """The seconds left to wait on a computer that says how long ago its last input was given and read."""
    waits = [(PASS_STILL_S if passed else FAIL_STILL_S) - still_s]
    given_s, read_s = last_input["given_s"], last_input["read_s"]
    if read_s is not None:
        waits.append(settings["delay_s"] - read_s)
        if not passed:
            waits.append(settings["patience_s"] - read_s)
        # A save may take longer than the recorded one did, so wait longer if none has followed the input.
        if not passed and still_s > min(given_s, read_s + SAVE_TO_READ_S):
            waits.append(settings["quiet_s"] - read_s)
    return float(max(waits))
