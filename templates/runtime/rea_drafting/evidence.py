"""The basis of a task as rea has it: it looks at the seed and the takes when grading first asks about them."""

import base64
import json
import zlib
from dataclasses import dataclass, field

from rea_goals.attempt import Attempt
from rea_goals.basis import Basis
from rea_goals.equality import path_in
from rea_goals.files import content_digest
from rea_goals.formulas import tried_goals
from rea_goals.goal import Goal, Mistake
from rea_goals.node import Node, Tree
from rea_goals.outline import finished
from rea_goals.profile import PROFILES, Profile
from rea_goals.python_goals import sent_files
from rea_goals.record import Outline, Reading, Record
from rea_goals.side import SideFiles, is_hidden, is_within
from rea_goals.state import FOLDER, State
from rea_views.base import Json, Unreadable
from rea_views.lens import told_as

from .additions import Shown, learn_additions
from .demonstration import learn_values
from .readings import Copy, format_of, learn_reading
from .trials import learn_trials

#: A larger file that no goal looks into is guarded by its bytes alone.
LARGEST_CONTENT = 8 << 20


@dataclass
class Takes:
    """The states that a task's goals are bound to."""

    seed: State
    done: State
    idle: list[State]
    #: The names of side files, from `rea-evidence`.
    side: Json
    #: The defaults of dconf's keys, as the app's schemas give them.
    defaults: dict[str, Json] = field(default_factory=dict)
    #: For a chain, the takes of each link.
    links: list["Takes"] = field(default_factory=list)
    #: What is known of each file, whatever the goals are.
    files: dict[tuple[str, str | None, str], tuple[Json, dict[str, list[Outline]], Json]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for state in (self.done, *self.idle):
            state.known = self.seed.known

    def read_copies(self, path: str, copies: list[Copy]) -> tuple[Json, list[Record | None]]:
        return learn_reading(copies)

    def learn_file(self, path: str, origin: str | None, shown: str) -> tuple[Json, dict[str, list[Outline]], Json]:
        """The reading of a file, its outlines by role, and their records. The demonstration has it at `shown`."""
        if (path, origin, shown) not in self.files:
            start = origin or path
            copies = [("seed", self.seed, start)] if origin else []
            saved = (
                state
                for state in self.idle
                if state.token(start) != self.seed.token(start) or has_journal(state, start)
            )
            copies += [("idle", state, start) for state in saved] + [("done", self.done, shown)]
            copies = [(role, state, own) for role, state, own in copies if state.is_file(own)]
            if not copies:
                raise Mistake(f"the demonstration has no file {path}")
            written, roots = self.read_copies(path, [(state, own) for _, state, own in copies])
            reading = Reading(written)
            shared: dict[int, Record] = {}
            outlines: dict[str, list[Outline]] = {"seed": [], "idle": [], "done": []}
            for role, state, own in copies:
                if root := roots.pop(0):
                    outlines[role].append(finished(root, state.home, own, reading, shared))
                    self.seed.known[state.key_of(own, reading)] = outlines[role][-1]
            self.files[path, origin, shown] = written, outlines, shared
        return self.files[path, origin, shown]


def has_journal(state: State, path: str) -> bool:
    return f"{path}-wal" in state.home.entries


def plain_content(state: State, path: str, others: list[State]) -> Json:
    """A file's format and the digests of its content here and in `others`, if a verifier can read it by itself."""
    if not state.is_file(path) or state.home.entries[path]["size"] > LARGEST_CONTENT:
        return None
    is_heavy = state.home.lens.command_for(path) or path.lower().endswith((".png", ".jpg", ".jpeg", ".pdf"))
    kind = "other" if is_heavy else None
    try:
        kind = kind or format_of(state, path)
    except Unreadable:
        return None
    if kind in ("other", "image", "named") or "packages" in (told_as(kind) or {}):
        return None
    digests = {content_digest(it, path, kind) for it in (state, *others) if it.is_file(path)}
    state.home.views.clear()
    return [kind, *sorted(filter(None, digests))]


class LiveBasis(Basis):
    def __init__(self, task: Json, takes: Takes, template: "LiveBasis | None" = None) -> None:
        """An instance has the `template` that it was made from, and its own seed and end state."""
        super().__init__({})
        self.task, self.takes, self.template = task, takes, template
        #: Where the seed has each file that goals look into, and where the demonstration has those that it moves.
        self.origins: dict[str, str | None] = {}
        self.moved: dict[str, str] = {}
        self.shown: dict[str, Shown] = {}
        self.demonstration: Attempt | None = None

    def recall(self, topic: str, key: str = "") -> Json:
        known = self.known.setdefault(topic, {})
        if key not in known:
            learned = getattr(self, f"learn_{topic}")(key)
            known.setdefault(key, learned)
        return known[key]

    def learn_side(self, _: str) -> Json:
        return self.takes.side

    def learn_listing(self, _: str) -> Json:
        """The seed's paths, without the side files that come and go."""
        seed, side = self.takes.seed, SideFiles(self.takes.side)

        def is_passing(path: str) -> bool:
            if seed.home.entries[path]["kind"] == "other":
                return True
            if is_hidden(path):
                return bool(side.kind_of(path, seed.home.entries))
            differs = any(state.token(path) != seed.token(path) for state in self.takes.idle)
            differs |= self.takes.done.token(path) not in (seed.token(path), None)
            return differs and bool(side.kind_of(path, seed.home.entries))

        return {path: seed.token(path) for path in seed.home.entries if not is_passing(path)}

    def learn_idle_listing(self, _: str) -> Json:
        listing = self.recall("listing")
        found: dict[str, list[str | None]] = {}
        for state in self.takes.idle:
            for path in dict.fromkeys([*listing, *(it for it in state.home.entries if not is_hidden(it))]):
                if state.token(path) != listing.get(path) and (not is_hidden(path) or not state.token(path)):
                    found.setdefault(path, []).append(state.token(path))
        return found

    def learn_is_path(self, path: str) -> bool:
        return any(path in state.home.entries for state in (self.takes.seed, self.takes.done))

    def learn_new_paths(self, _: str) -> Json:
        return [path for path in self.takes.done.home.entries if path not in self.takes.seed.home.entries]

    def learn_content(self, path: str) -> Json:
        return plain_content(self.takes.seed, path, self.takes.idle)

    def learn_folder(self, folder: str) -> Json:
        done, side = self.takes.done, SideFiles(self.takes.side)
        if done.token(folder) != FOLDER:
            return None
        paths = [it for it in done.home.entries if is_within(it, folder) and not is_hidden(it[len(folder) :])]
        return {
            it: [done.token(it), plain_content(done, it, [])] for it in paths if not side.kind_of(it, done.home.entries)
        }

    def file(self, path: str, origin: str | None) -> tuple[Json, dict[str, list[Outline]], Json]:
        self.origins[path] = origin
        return self.takes.learn_file(path, origin, self.shown_at(path))

    def shown_at(self, path: str) -> str:
        """Where the demonstration has a file that a goal may have moved."""
        for goal in self.task["goals"]:
            moved = goal.get("move", [])
            for source in map(path_in, moved if isinstance(moved, list) else [moved]):
                if is_within(path, source):
                    folder, _, name = source.rpartition("/")
                    name = name if goal.get("name", "seed") == "seed" else goal["name"]
                    return f"{path_in(goal.get('into', folder))}/{name}{path[len(source) :]}".lstrip("/")
        return path

    def reading(self, path: str, origin: str | None) -> Reading:
        if path not in self.readings:
            written, _, shared = self.file(path, origin)
            defaults = self.defaults_for(path, written["format"])
            self.known.setdefault("reading", {})[path] = written | {"defaults": defaults}
            self.shared[path] = shared
        return super().reading(path, origin)

    def defaults_for(self, path: str, kind: str) -> dict[str, Json]:
        if PROFILES.get(kind, Profile()).is_document:
            return {}
        defaults = (self.takes.defaults if kind == "dconf" else {}) | self.task.get("defaults", {})
        # `*` is meant for settings, so it does not reach a person's file that some goal happens to read too.
        is_meant = is_hidden(path) or path == self.task.get("file")
        return {name: value for name, value in defaults.items() if name != "*" or is_meant}

    def outlines_of(self, role: str, path: str, origin: str | None) -> list[Outline]:
        self.outlines[role, path] = self.file(path, origin)[1][role]
        return self.outlines[role, path]

    def additions(self, goal: Goal, tree: Tree, kind: str, homes: list[Node]) -> list[Json]:
        known = self.known.setdefault("additions", {})
        if goal.key not in known:
            if tree.path not in self.shown:
                outlines = self.file(tree.path, self.origins[tree.path])[1]
                seed, done = (next(iter(outlines[role]), Outline(Record(""))) for role in ("seed", "done"))
                self.shown[tree.path] = Shown(tree, seed, done)
            known[goal.key] = learn_additions(self.shown[tree.path], goal, tree, kind, homes)
            if self.template:
                known[goal.key] = as_in_template(known[goal.key], self.template.known["additions"][goal.key])
        return list(known[goal.key])

    def read_demonstration(self) -> Attempt:
        """The demonstration paired with the seed, which gives all the values that goals take from it."""
        if self.demonstration is None:
            self.is_learning = True
            try:
                self.demonstration = learn_values(self.task, self, self.takes.done, self.template)
            finally:
                self.is_learning = False
        return self.demonstration

    def learned(self, topic: str, key: str) -> Json:
        self.read_demonstration()
        return self.known[topic].get(key)

    def learn_values(self, key: str) -> Json:
        return self.learned("values", key)

    def learn_order(self, key: str) -> Json:
        return self.learned("order", key)

    def learn_loose(self, key: str) -> Json:
        return self.learned("loose", key)

    def learn_formulas(self, key: str) -> Json:
        return self.learned("formulas", key)

    def formulas_keys(self) -> list[str]:
        """The keys of all the trials that grading may ask for."""
        return [tried.goal.key for tried in tried_goals(self.read_demonstration())]

    def learn_trials(self, key: str) -> Json:
        self.known["trials"] |= learn_trials(self.read_demonstration())
        return self.known["trials"][key]

    def learn_python(self, key: str) -> Json:
        paths, states = json.loads(key)[1], (self.takes.seed, self.takes.done)
        files = {it for state in states for it in state.home.entries if state.is_file(it) and it in paths}
        written = {it: self.takes.learn_file(it, it if states[0].is_file(it) else None, it)[0] for it in sorted(files)}
        readings = {path: Reading(it) for path, it in written.items()}
        return {"readings": written, "states": [sent_files(state, paths, readings) for state in states]}

    def packed(self, instead: dict[str, Json]) -> dict[str, str]:
        """All that has been learned, for a verifier, with `instead` in place of some topics."""
        topics = self.known | instead
        for (role, path), outlines in self.outlines.items():
            topics.setdefault(role, {})[path] = [[it.root.written(), it.labels] for it in outlines]
        texts = {
            topic: json.dumps(known, sort_keys=True, separators=(",", ":")) for topic, known in sorted(topics.items())
        }
        return {topic: base64.b64encode(zlib.compress(text.encode(), 9)).decode() for topic, text in texts.items()}


def as_in_template(own: list[Json], recorded: list[Json]) -> list[Json]:
    """An instance's new records, where its own replay put them, with what the reviewed demonstration had in them."""
    # An instance may add more records than the recording did.
    recorded = recorded + recorded[-1:] * (len(own) - len(recorded))
    return [
        it | ({"record": other["record"]} if "record" in it and "record" in other else {})
        for it, other in zip(own, recorded, strict=False)
    ]
