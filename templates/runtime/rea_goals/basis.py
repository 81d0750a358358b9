"""What grading knows of the seed, its idle saves and the demonstration."""

import base64
import json
import zlib

from rea_views.base import Json

from .goal import Goal
from .node import Node, Tree
from .record import Outline, Reading, Record, record_of, sealed


class Basis:
    """Answers from what an export has stored, by topic and key. rea itself has a subclass that looks at the states.

    Grading asks both the same questions, so a verifier gives the verdicts that were reviewed.
    """

    #: True while the demonstration is being read, when its values are not known yet.
    is_learning = False

    def __init__(self, stored: dict[str, str]) -> None:
        self.stored = stored
        self.known: dict[str, dict[str, Json]] = {}
        self.readings: dict[str, Reading] = {}
        self.outlines: dict[tuple[str, str], list[Outline]] = {}
        #: For each file, the records of the seed and the takes, which an attempt's outline can share.
        self.shared: dict[str, dict[int, Record]] = {}
        #: What the guard has worked out from the outlines, and need not work out for each attempt.
        self.precedents: dict[Json, Json] = {}

    def text_of(self, topic: str) -> str:
        """The JSON that is stored for a topic. It is packed, unless an instance has just edited it."""
        stored = self.stored[topic]
        return stored if stored.startswith("{") else zlib.decompress(base64.b64decode(stored)).decode()

    def recall(self, topic: str, key: str = "") -> Json:
        if topic not in self.known:
            self.known[topic] = json.loads(self.text_of(topic)) if topic in self.stored else {}
        return self.known[topic].get(key)

    def reading(self, path: str, origin: str | None) -> Reading:
        """How to read the file that goals call `path`, and that the seed has at `origin`."""
        if path not in self.readings:
            self.readings[path] = Reading(self.recall("reading", path))
        return self.readings[path]

    def outlines_of(self, role: str, path: str, origin: str | None) -> list[Outline]:
        """A file in the `seed`, in each `idle` save that changed it, or as it is when `done`."""
        if (role, path) not in self.outlines:
            reading, shared = self.reading(path, origin), self.shared.setdefault(path, {})
            stored = self.recall(role, path) or []
            self.outlines[role, path] = [
                Outline(sealed(record_of(it), reading, shared), labels) for it, labels in stored
            ]
        return self.outlines[role, path]

    def additions(self, goal: Goal, tree: Tree, kind: str, homes: list[Node]) -> list[Json]:
        """The demonstration's records that an `add` is about, each with the route to its place in `tree`."""
        return list(self.recall("additions", goal.key))
