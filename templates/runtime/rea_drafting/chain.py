"""The basis of a chain: each link is bound to its own takes, and then carried over to the chain's seed."""

import contextlib
import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from rea_checks.grade import Grader
from rea_checks.reply import Reply
from rea_goals.attempt import Attempt
from rea_goals.basis import Basis
from rea_goals.chain_attempt import ChainAttempt, ChainSurvey
from rea_goals.chain_binding import ChainBound
from rea_goals.goal import Mistake
from rea_goals.outline import unlinked
from rea_goals.record import Outline, Reading, Record
from rea_goals.side import is_hidden, is_within
from rea_views.base import Json, NoView

from .borrowing import Changed, Moved, borrowed
from .chain_marks import Marks
from .chain_stops import APART, Stops
from .evidence import LiveBasis, Takes, plain_content
from .prompt import Prompt
from .readings import Copy, learn_reading
from .summary import CheckerOf, holding_at_the_start, ids_of, sentences_of, summarize
from .trials import learn_trials
from .validating import validate

RULES = ("undone", "left_as", "needs", "needs_to_give_way", "made_by")


@contextlib.contextmanager
def in_link(name: str) -> Iterator[None]:
    """Says which link a mistake is in. It has no line in the chain's own file."""
    try:
        yield
    except Mistake as mistake:
        entry = ""
        if len(mistake.where) > 1 and isinstance(at := mistake.where[1], int):
            entry = (
                f"in goal {at + 1}, " if mistake.where[0] == "goals" else f"in entry {at + 1} of `{mistake.where[0]}`, "
            )
        raise Mistake(f"in the link {name}, {entry}{mistake}", mistake.hint) from None


@dataclass
class LinkTakes(Takes):
    """A link's takes, whose files are read as the whole chain reads them."""

    reading_of: Callable[[str], Json] = field(kw_only=True)

    def read_copies(self, path: str, copies: list[Copy]) -> tuple[Json, list[Record | None]]:
        written, roots = self.reading_of(path), list[Record | None]()
        for state, own in copies:
            try:
                roots.append(unlinked(state.home, own, Reading(written)))
            except NoView:
                roots.append(None)
        return written, roots


class ChainBasis(LiveBasis):
    def __init__(self, task: Json, takes: Takes, template: LiveBasis | None = None) -> None:
        super().__init__(task, takes, template)
        self.links: list[LiveBasis] = []
        self.ids = [f"{link['name']}.{own}" for link in task["links"] for own in ids_of(link["goals"])]
        #: The goals that do not hold at the start of their own links.
        self.earning: set[int] = set()
        #: By the chain's name for a file: how it is read, and by role its outlines.
        self.written: dict[str, Json] = {}
        self.copies: dict[tuple[str, str], list[Outline]] = {}
        self.known |= {"links": {"": []}, "rules": {"": {rule: [] for rule in RULES}}}
        self.known |= {topic: {} for topic in ("values", "loose", "formulas", "leftovers", "folder", "reading")}
        for link in takes.links:
            for state in (link.seed, link.done, *link.idle):
                state.known = takes.seed.known

    def read_demonstration(self) -> Attempt:
        if self.demonstration is None:
            for at, link in enumerate(self.task["links"]):
                with in_link(link["name"]):
                    self.add_link(at)
            self.stops = Stops(self.task, self, self.ids, self.earning)
            self.stops.learn(self.takes.seed, [link.done for link in self.takes.links])
            self.demonstration = ChainAttempt(self.task, self, self.takes.done)
        return self.demonstration

    def task_of(self, at: int) -> Json:
        """A link's task. What the chain's own file lets change is looked up in its seed, which is the first link's."""
        link: Json = self.task["links"][at] | {"examples": []}
        if at == 0:
            link |= {"may_change": link["may_change"] + self.task["may_change"], "examples": self.task["examples"]}
        return link

    def add_link(self, at: int) -> None:
        task, takes = self.task_of(at), self.takes.links[at]
        before = ChainBound(self.task, self).files
        found = sorted(ChainSurvey(before, takes.seed).found.items(), key=lambda pair: -len(pair[1]))

        def name_of(path: str) -> str:
            """What the chain calls a path of this link's seed: where the chain's seed has it, or where it was made."""
            is_new = path not in takes.seed.home.entries
            return next((name + path[len(now) :] for name, now in found if is_within(path, now) and not is_new), path)

        def reading_of(path: str) -> Json:
            return self.written_for(name_of(path), path)

        own = LinkTakes(takes.seed, takes.done, takes.idle, takes.side, takes.defaults, reading_of=reading_of)
        template = self.template.links[at] if isinstance(self.template, ChainBasis) else None
        if template is None:
            validate(task, own)
        basis = LiveBasis(task, own, template)
        shown = basis.read_demonstration()
        first = sum(len(link.task["goals"]) for link in self.links)
        holding = holding_at_the_start(task, basis, lambda state: Grader(task, state.home, Reply()).verdict)
        self.earning |= {first + goal for goal in range(len(task["goals"])) if goal not in holding}
        self.links.append(basis)

        fresh = {arrival.name for arrival in shown.bound.files.arrivals if not arrival.source}
        taken = before.seed.keys() | before.trees.keys() | {it.source or it.name for it in before.arrivals}
        if again := sorted(fresh & taken):
            raise Mistake(
                f"it makes {again[0]}, which an earlier link has moved or removed", f"name it otherwise, or {APART}"
            )
        trees = []
        for path in shown.bound.files.trees:
            name = name_of(path)
            if name not in before.trees:
                self.begin_file(basis, path, name, name in fresh)
                trees.append([name, name if name in before.seed else None])
            self.add_takes_of_file(basis, path, name)
        written = {"name": task["name"], "goals": len(task["goals"]), "leaves": [], "trees": trees}
        self.known["links"][""].append(written)
        marks = Marks(shown, ChainAttempt(self.task, self, takes.seed), name_of, fresh)
        written |= marks.written()
        self.add_known(basis, marks, written.pop("keys"))

    def written_for(self, name: str, path: str) -> Json:
        """One reading for a file in all the links, since a record is followed from each to the next."""
        if name not in self.written:
            paths = {name, path}
            for link, takes in zip(self.task["links"], self.takes.links, strict=True):
                paths |= set(map(LiveBasis(link, takes).shown_at, paths))
            copies: dict[Json, Copy] = {}
            for takes in self.takes.links:
                for state in (takes.seed, *takes.idle, takes.done):
                    for own in filter(state.is_file, sorted(paths)):
                        copies.setdefault((state.token(own), state.token(f"{own}-wal")), (state, own))
            self.written[name] = learn_reading(list(copies.values()))[0]
        return self.written[name]

    def begin_file(self, basis: LiveBasis, path: str, name: str, is_fresh: bool) -> None:
        """Finds what a file holds as the chain begins. One that a link makes begins as it does in that link."""
        own, seed = basis.read_demonstration().bound.files.trees[path], self.takes.seed
        self.copies["seed", name] = []
        if is_fresh or seed.token(name) == basis.takes.seed.token(path):
            self.copies["seed", name] = [own.outline]
        elif seed.is_file(name):
            with contextlib.suppress(NoView):
                self.copies["seed", name] = [seed.outline(name, own.reading, {})]
        elif not is_hidden(name):
            problem = f"its goals read {path}, which an earlier link leaves with no goal that adds it"
            raise Mistake(problem, "give the earlier link an `add: file` goal for it")

    def add_takes_of_file(self, basis: LiveBasis, path: str, name: str) -> None:
        files = basis.read_demonstration().bound.files
        known = self.known["reading"]
        defaults = known.get(name, {}).get("defaults", {}) | basis.known["reading"][path]["defaults"]
        known[name] = self.written[name] | {"defaults": defaults}
        self.readings.pop(name, None)
        self.copies["done", name] = basis.outlines_of("done", path, files.origins[path])
        # An idle save shows the app's churn only beside the file that it began with.
        if [it.root.whole for it in self.copies["seed", name]] == [files.trees[path].outline.root.whole]:
            self.copies.setdefault(("idle", name), []).extend(basis.outlines_of("idle", path, files.origins[path]))

    def add_known(self, basis: LiveBasis, marks: Marks, keys: list[str]) -> None:
        """Carries over what a link has learned from its demonstration. `keys` are its own for its entries."""
        bound = ChainBound(self.task, self)
        entries = [entry for entry, link in bound.link_of.items() if link == len(self.links) - 1]
        for entry, key in zip(entries, keys, strict=True):
            self.known["values"][entry.key] = basis.recall("values", key)
        for folder in marks.own.files.as_done:
            self.known["folder"][folder] = basis.recall("folder", folder)
        for sheet in dict.fromkeys(cells.sheet for cells in marks.own.loose):
            name, route = marks.place_of(sheet)
            known = self.known["loose"].setdefault(f"{name} {route}", [])
            known += basis.recall("loose", f"{sheet.tree.path} {sheet.route()}")

    def reading(self, path: str, origin: str | None) -> Reading:
        if path not in self.known["reading"]:
            raise Mistake(f"no goal of the chain reads {path}")
        return Basis.reading(self, path, origin)

    def outlines_of(self, role: str, path: str, origin: str | None) -> list[Outline]:
        self.outlines[role, path] = self.copies.get((role, path), [])
        return self.outlines[role, path]

    def learn_leftovers(self, _: str) -> Json:
        return []

    def learn_idle_listing(self, _: str) -> Json:
        found: dict[str, list[str | None]] = {}
        for link, takes in zip(self.task["links"], self.takes.links, strict=True):
            for path, tokens in LiveBasis(link, takes).recall("idle_listing").items():
                found.setdefault(path, []).extend(tokens)
        return found

    def learn_is_path(self, path: str) -> bool:
        return any(path in state.home.entries for link in self.takes.links for state in (link.seed, link.done))

    def learn_content(self, path: str) -> Json:
        seed = self.takes.seed
        links = (link for link in self.takes.links if link.seed.token(path) == seed.token(path))
        return plain_content(seed, path, [state for link in links for state in link.idle])

    def learn_python(self, key: str) -> Json:
        at = int(json.loads(key)[0].partition("/")[2])
        link_of = [link for link in self.links for _ in link.task["goals"]]
        return link_of[at].recall("python", key)

    def formulas_keys(self) -> list[str]:
        return list(self.known["formulas"])

    def learn_trials(self, key: str) -> Json:
        link = key.partition("@")[2]
        learned = learn_trials(self.stops.stops[int(link) + 1])
        self.known["trials"] |= {f"{own}@{link}": trials for own, trials in learned.items()}
        return self.known["trials"][key]

    def summary(self, checker: CheckerOf) -> Json:
        """What `summarize` says of any task, with the goals that later links undo. Goals quote their own links."""
        goals = [goal | {"id": own} for goal, own in zip(self.task["goals"], self.ids, strict=True)]
        summary = summarize(self.task | {"goals": goals}, self, checker)
        for at, goal in enumerate(summary["goals"]):
            if goal["earns"] != (at in self.earning):
                raise Mistake(f"at the chain's start, the goal {goal['id']} is not judged as at its link's", APART)
        sentences, ids = [], iter(self.ids)
        if any(link["prompt"].strip() not in self.task["prompt"] for link in self.task["links"]) and not self.template:
            sentences = [
                {"text": it, "goals": [], "is_context": True} for it in Prompt(self.task["prompt"]).sentences()
            ]
        for link in self.task["links"]:
            sentences += sentences_of(link, [next(ids) for _ in link["goals"]])
        return summary | {"sentences": sentences, "undone": self.stops.undone}

    def borrowed(self, changed: Changed, moved: Moved) -> Json:
        """What each link of an instance takes from its demonstration."""
        faults, in_formulas, first = [], set(), 0
        for link in self.links:
            own = borrowed(link, changed, moved)
            for fault in own["faults"]:
                goal = None if fault["goal"] is None else first + fault["goal"]
                faults.append(fault | {"goal": goal, "problem": f"in the link {link.task['name']}, {fault['problem']}"})
            in_formulas.update(own["in_formulas"])
            first += len(link.task["goals"])
        return {"faults": faults, "in_formulas": sorted(in_formulas)}
