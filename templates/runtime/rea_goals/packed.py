"""Grading from what an export has packed into a verifier, with none of the takes at hand."""

import re
from collections.abc import Container

from rea_views.base import Json
from rea_views.home import Home
from rea_views.reader import room_for_views

from .basis import Basis
from .goal import Mistake
from .grading import GradeCheck, verdicts
from .side import SideFiles, is_hidden
from .state import Recalculate, State, recalculate_here


class RespelledBasis(Basis):
    """The basis for one computer. Its seed was laid with its own host name and home, and not with the capture's."""

    def __init__(self, stored: dict[str, str], captured: dict[str, str], computer: Json) -> None:
        """`captured` has the capture's `host` and `home`. `computer` has its own, and the files that those changed."""
        super().__init__(stored)
        names = {captured[kind]: own for kind, own in computer.get("names", {}).items() if kind in captured}
        self.names = {old: new for old, new in names.items() if old != new}
        self.digests: dict[str, str] = computer.get("digests", {})

    def text_of(self, topic: str) -> str:
        text = super().text_of(topic)
        for old, new in (names for names in self.names.items() if names[0] in text):
            # A name that rea made at random is never part of another word. A real machine's may be.
            pattern = re.escape(old) if old.startswith("rea-") else rf"(?<!\w){re.escape(old)}(?!\w)"
            text = new.join(re.split(pattern, text))
        return text

    def recall(self, topic: str, key: str = "") -> Json:
        is_first = topic not in self.known
        found = super().recall(topic, key)
        if topic == "listing" and is_first:
            found.update({path: f"sha256:{digest[:20]}" for path, digest in self.digests.items() if path in found})
        return found


def packed_verdicts(
    bound: Json, settings: Json, respelling: Json, home: Home, recalculate: Recalculate | None, grade_check: GradeCheck
) -> list[tuple[bool, str]]:
    basis = RespelledBasis(bound["basis"], settings.get("captured", {}), respelling or {})
    try:
        with room_for_views(home.limits):
            state = State(home, recalculate or recalculate_here)
            state.seed = basis.recall("listing")
            return verdicts(bound["task"], basis, state, grade_check)
    except Mistake as mistake:
        # The goals made sense in the seed and in the demonstration, so it is the attempt that they cannot be held to.
        return [(False, f"files that the goals do not fit ({mistake})")] * (len(bound["task"]["goals"]) + 1)


def stillness_of_guarded(bound: Json, listed: dict[str, Json], paths: Container[str]) -> list[float]:
    """How long each of the person's `listed` files has held still, but for side files and those the app rewrites."""
    basis = Basis(bound["basis"])
    side, restless = SideFiles(basis.recall("side")), basis.recall("idle_listing")
    visible = (path for path, entry in listed.items() if entry["kind"] == "file" and not is_hidden(path))
    return [listed[path]["still_s"] for path in visible if path not in restless and not side.kind_of(path, paths)]
