"""The files of a home that goals look into, add, move or remove, and the guard on all the others."""

import contextlib
import fnmatch
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rea_views.base import Json, NoView, extension_of
from rea_views.home import AS_SEEDED

from .address import TEXT, unquoted
from .basis import Basis
from .equality import path_in
from .goal import Goal, Mistake, nearest
from .node import Tree
from .record import Outline, Reading, Record, digest_of
from .side import USUAL_FOLDERS, SideFiles, folders_of, is_hidden, is_within
from .state import FOLDER, State
from .values import Context, fits, is_literal, worded

NAMES = Context("path", Reading({"format": "text"}))


@dataclass
class NewPath:
    """Where a goal wants a file or a folder."""

    goal: Goal
    #: What the goals call it. That is its path in the demonstration, where the goal leaves a choice.
    name: str
    wants: dict[str, Json]
    is_folder: bool = False
    #: For one that is moved, its path in the seed.
    source: str | None = None

    def allows(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        found = {"path": path, "name": name, "folder": folder}
        return all(
            path_in(want) == found[key] if is_literal(want) else fits(want, found[key], NAMES)
            for key, want in self.wants.items()
        )

    def wanted(self) -> str:
        return " and ".join(f"the {key} {worded(want, NAMES)}" for key, want in self.wants.items())


@dataclass
class Files:
    basis: Basis
    #: The files that goals look into, by the name that they use, and where the seed has what each begins as.
    trees: dict[str, Tree] = field(default_factory=dict)
    origins: dict[str, str | None] = field(default_factory=dict)
    arrivals: list[NewPath] = field(default_factory=list)
    #: In a chain, where later links move a new or moved file on to.
    onward: dict[str, list[NewPath]] = field(default_factory=dict)
    #: Paths, each standing for all below it too.
    removed: dict[str, Goal] = field(default_factory=dict)
    held: dict[str, Goal] = field(default_factory=dict)
    #: The folders that must be as in the demonstration.
    as_done: dict[str, Goal] = field(default_factory=dict)
    #: The paths and patterns that are out of the guard.
    freed: list[str] = field(default_factory=list)

    @property
    def seed(self) -> dict[str, str]:
        listing: dict[str, str] = self.basis.recall("listing")
        return listing

    def is_known(self, path: str) -> bool:
        return (
            path in self.seed
            or any(it.name == path for it in self.arrivals)
            or bool(self.basis.recall("is_path", path))
        )

    def split(self, text: str, may_be_unknown: bool = False) -> tuple[str | None, str]:
        """The path that an address begins with, if it does, and the rest."""
        if quoted := re.match(TEXT, text):
            return path_in(unquoted(quoted[0])), text[quoted.end() :].strip()
        for end in reversed([found.start() for found in re.finditer(r"\s|$", text)]):
            if self.is_known(path := path_in(text[:end])):
                return path, text[end:].strip()
        is_like_path = text.startswith((".", "~/", "*.", "*/", "/home/")) or (
            "/" in text and self.seed.get(text.partition("/")[0]) == FOLDER
        )
        if is_like_path and not may_be_unknown:
            raise self.no_such_path(text)
        return (path_in(text), "") if is_like_path else (None, text)

    def no_such_path(self, path: str) -> Mistake:
        known = [it for it in self.seed if is_hidden(it) == is_hidden(path)][:5000]
        return Mistake(f"neither the seed nor the demonstration has {path}", nearest(path, known))

    def tree(self, path: str) -> Tree:
        """The records that a file begins with. An app's own file may be missing from the seed, and begin empty."""
        path = next((it.source for it in self.arrivals if it.name == path and it.source), path)
        if path not in self.trees:
            if not self.is_known(path):
                raise self.no_such_path(path)
            if self.seed.get(path) == FOLDER:
                raise Mistake(
                    f"{path} is a folder, and has no records",
                    "name a file in it, or to guard them all write `{holds: FOLDER, is: seed}`",
                )
            if path not in self.seed and not is_hidden(path):
                raise Mistake(f"the seed has no {path}", "put a goal with `add: file` before this one")
            self.begin(path, path if path in self.seed else None)
        return self.trees[path]

    def begin(self, path: str, origin: str | None) -> Tree:
        reading = self.basis.reading(path, origin)
        outlines = self.basis.outlines_of("seed", path, origin) or [Outline(Record(""))]
        self.trees[path], self.origins[path] = Tree(path, outlines[0], reading), origin
        return self.trees[path]

    def is_freed(self, path: str) -> bool:
        return any(is_within(path, it) or ("*" in it and fnmatch.fnmatchcase(path, it)) for it in self.freed)


def above(path: str, marks: dict[str, Goal]) -> Goal | None:
    """The goal that names a path or a folder above it."""
    return next((marks[it] for it in (path, *folders_of(path)) if it in marks), None) if marks else None


def content_digest(state: State, path: str, kind: str) -> str | None:
    """A digest of what a file holds, which saving it again leaves as it is."""
    reading = Reading({"format": kind})
    with contextlib.suppress(NoView):
        return digest_of(state.outline(path, reading, {}).root, reading, with_looks=True)
    return None


class Survey:
    """Where the files that the goals speak of are in one attempt, and what is wrong with the others."""

    def __init__(self, files: Files, state: State) -> None:
        self.files, self.state, self.seed = files, state, files.seed
        self.side = SideFiles(files.basis.recall("side"))
        self.idle: dict[str, list[str | None]] = files.basis.recall("idle_listing")
        #: The attempt's path for each that is new or moved, by the name that the goals use.
        self.found: dict[str, str] = {}
        listed = (it for it in state.home.entries.items() if it[1] is not AS_SEEDED)
        self.strangers = [path for path, entry in listed if path not in self.seed and entry["kind"] != "other"]
        for arrival in sorted(files.arrivals, key=lambda it: not is_literal(it.wants.get("path"))):
            self.find(arrival)
        for path, goal in files.removed.items():
            if state.token(path) and path not in self.found.values() and not goal.is_optional:
                goal.flaws.append(f"{path} is still there")
        for folder, goal in files.as_done.items():
            goal.flaws += self.differences_from_done(folder, goal)

    def find(self, arrival: NewPath) -> None:
        state, source, taken = self.state, arrival.source, set(self.found.values())
        pool = [*self.strangers, *([arrival.name] if arrival.name in self.seed else [])]
        pool = [
            it
            for it in pool
            if it not in taken and state.token(it) and (state.token(it) == FOLDER) == arrival.is_folder
        ]
        fitting = [path for path in pool if arrival.allows(path)]
        fitting.sort(key=lambda path: (state.token(path) != self.seed.get(source or ""), path != arrival.name))
        is_refilled = any(it.name == source for it in self.files.arrivals)
        if source and state.token(source) and (not is_refilled or state.token(source) == self.seed[source] != FOLDER):
            arrival.goal.flaws.append(f"{source} is still where it was")
        elif fitting:
            self.found[source or arrival.name] = fitting[0]
        else:
            # A file that is only misplaced or misnamed costs its goal, and is no damage.
            near = (it for it in pool if not is_hidden(it) and not self.side.kind_of(it, state.home.entries))
            if source:
                miss = next((it for it in near if state.token(it) == self.seed[source]), None)
            else:
                miss = next((it for it in near if extension_of(it) == extension_of(arrival.name)), None)
            arrival.goal.flaws.append(
                f"wanted {source or 'something new'} with {arrival.wanted()}, found {miss or 'nothing'}"
            )
            if miss and not arrival.goal.is_optional:
                self.found[source or arrival.name] = miss

    def place_of(self, path: str) -> str:
        """Where the attempt has, or should have, what the goals call `path`."""
        moved = (
            next((it for it in (path, *reversed(folders_of(path))) if it in self.found), None) if self.found else None
        )
        return path if moved is None else self.found[moved] + path[len(moved) :]

    def differences_from_done(self, folder: str, goal: Goal) -> list[str]:
        wanted = self.files.basis.recall("folder", folder)
        found = (it for it in self.state.home.entries if is_within(it, folder) and it not in wanted)
        extra = [
            it
            for it in found
            if not is_hidden(it[len(folder) :]) and not self.side.kind_of(it, self.state.home.entries)
        ]
        wrong = [path for path, (token, content) in wanted.items() if not self.is_same(path, [token], content)]
        return [f"{path} is not as in the demonstration" for path in (wrong + extra)[:1]]

    def is_same(self, path: str, tokens: list[str | None], content: Json) -> bool:
        if self.state.token(path) in tokens and path not in self.state.made_up:
            return True
        return bool(
            content and self.state.is_file(path) and content_digest(self.state, path, content[0]) in content[1:]
        )

    def is_taken(self, path: str) -> bool:
        files = self.files
        is_freed = files.is_freed(path) and not above(path, files.held)
        return is_freed or bool(above(path, files.as_done))

    def flaws(self) -> Iterator[tuple[str, str]]:
        """Each path that differs from the seed for no reason that the task gives, and how."""
        files, state = self.files, self.state
        touched = [path for path in self.seed if state.home.entries.get(path) is not AS_SEEDED]
        for path in touched:
            token, now = self.seed[path], self.place_of(path)
            found = state.token(now)
            if (
                (found == token and now not in state.made_up)
                or self.is_taken(path)
                or (found is None and above(path, files.removed))
            ):
                continue
            allowed = [token, *self.idle.get(path, [])]
            if found is None and None not in allowed:
                yield path, "is gone"
            is_guarded = path not in files.trees and (not is_hidden(path) or above(path, files.held))
            if found is not None and is_guarded and not self.is_same(now, allowed, files.basis.recall("content", path)):
                yield path, "is not as in the seed"
        expected = {self.place_of(path) for path in (*touched, *files.trees)} | set(self.found.values())
        expected |= {folder for path in self.found.values() for folder in folders_of(path)}
        for path in self.strangers:
            is_own = is_hidden(path) and not above(path, files.held)
            if is_own or path in expected or path in self.idle or self.is_taken(path):
                continue
            is_implied = state.token(path) == FOLDER and (path in USUAL_FOLDERS or self.holds_freed(path))
            if not is_implied and not self.side.kind_of(path, state.home.entries):
                yield path, "is new"

    def holds_freed(self, folder: str) -> bool:
        return any(is_within(path, folder) and self.is_taken(path) for path in self.strangers)
