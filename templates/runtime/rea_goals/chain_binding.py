"""A chain's goals on the chain's own seed.

Each link's addresses were looked up in that link's seed. `rea_drafting/chain_marks.py` wrote down which records of the
chain's seed they come to, and this puts the same marks on those. So one pairing and one guard judge the whole chain.
"""

from dataclasses import dataclass

from rea_views.base import Json

from .address import Address, Step
from .basis import Basis
from .binding import Bound
from .files import NewPath
from .goal import Demand, Goal, Part, Region, Words
from .loose_cells import Cells
from .node import Node, Tree
from .record import frozen, record_of, sealed

#: The fields of a node that hold a goal.
MARKS = ("added_by", "removed_by", "moved_by", "ordered_by", "held_by", "freed_by")


@dataclass
class Link:
    name: str
    goals: list[Goal]


def is_in_new_column(route: list[Json]) -> bool:
    """The route of a cell in a column that a goal adds ends in that column's route, since the seed has no such cell."""
    return bool(route) and isinstance(route[-1][1], list)


def part_from(written: Json) -> Part:
    if written is None:
        return None
    return Words(**written) if "text" in written else Region(**written)


def address_from(written: Json) -> Address:
    def steps(all_steps: Json) -> list[Step]:
        return [Step(**step | {"region": tuple(step["region"])}) for step in all_steps]

    until = None if written["until"] is None else steps(written["until"])
    return Address(**written | {"steps": steps(written["steps"]), "until": until})


class ChainBound(Bound):
    def __init__(self, task: Json, basis: Basis) -> None:
        super().__init__(task | {"goals": [], "may_change": []}, basis)
        self.task = task
        self.goals = [Goal(spec, ["goals", at]) for at, spec in enumerate(task["goals"])]
        self.links: list[Link] = []
        #: By goal and entry of `may_change`, the index of its link.
        self.link_of: dict[Goal, int] = {}
        #: The value that a demand's field has in its link's seed, where the chain's seed has another.
        self.seeds: dict[Demand, Json] = {}
        #: What names cells in new columns, which only an attempt has: demands, and the inputs of formulas.
        self.late_demands: list[tuple[Goal, Json]] = []
        self.late_inputs: list[tuple[Goal, Json]] = []
        self.loosening: list[Cells] = []
        #: By the text of a `same_as`, the file and the address that it means.
        self.exports: dict[str, Json] = {}
        #: For each copy that a link makes, that link's index and the file that it is made from.
        self.copies: dict[str, tuple[int, str]] = {}
        for written in basis.recall("links"):
            self.add_link(written)

    def node_at(self, place: Json) -> Node:
        """`place` is a file's name and a route."""
        node = self.files.trees[place[0]].root.follow(place[1])
        assert node is not None
        return node

    def add_link(self, written: Json) -> None:
        first = sum(len(link.goals) for link in self.links)
        goals = self.goals[first : first + written["goals"]]
        leaves = [Goal(spec, ["may_change", at]) for at, spec in enumerate(written["leaves"], len(self.leaves))]
        entries = goals + leaves
        self.link_of |= dict.fromkeys(entries, len(self.links))
        self.links.append(Link(written["name"], goals))
        self.leaves += leaves
        for name, origin in written["trees"]:
            self.files.begin(name, origin)
        if "entries" in written:
            self.add_records(written, entries)
            self.add_paths(written, entries)
            for entry, own in zip(entries, written["entries"], strict=True):
                self.add_entry(entry, own)
            self.add_addresses(written, entries)

    def add_records(self, written: Json, entries: list[Goal]) -> None:
        for name in written["moves_columns"]:
            self.files.trees[name].moves_columns = True
        for place, record, number, is_appended in written["new"]:
            parent = self.node_at(place)
            node = Node(sealed(record_of(record), parent.tree.reading, {}), parent, parent.tree, number)
            parent.new += (node,)
            if node.is_line and node.kind == "row":
                parent.tree.is_appended[node] = is_appended
        for node in map(self.node_at, written["arrivals"]):
            if node not in node.tree.arrivals:
                node.tree.arrivals.append(node)
        for place, marks in written["marks"]:
            node = self.node_at(place)
            for mark in MARKS:
                if mark in marks:
                    setattr(node, mark, entries[marks[mark]])
            node.covered |= frozenset(marks.get("covered", ()))
            node.is_unseen |= "is_unseen" in marks
            if "is_touched" in marks:
                node.touch()
            for step in marks.get("dropped", ()):
                node.drop(self.node_at([place[0], [*place[1], step]]))

    def add_paths(self, written: Json, entries: list[Goal]) -> None:
        files = self.files
        earlier = {arrival.source or arrival.name for arrival in files.arrivals}
        for at, name, wants, is_folder, source in written["paths"]:
            arrival = NewPath(entries[at], name, wants, is_folder, source)
            (files.onward.setdefault(source, []) if source in earlier else files.arrivals).append(arrival)
        for path, at in written["removed"].items():
            files.removed[path] = entries[at]
            if path in earlier:
                files.onward.setdefault(path, []).append(NewPath(entries[at], path, {}))
        files.held |= {path: entries[at] for path, at in written["held"].items()}
        files.as_done |= {path: entries[at] for path, at in written["folders"].items()}
        files.freed += written["freed"]
        self.copies |= {name: (len(self.links) - 1, origin) for name, origin in written["copies"].items()}

    def add_entry(self, entry: Goal, written: Json) -> None:
        entry.file = written["file"]
        entry.nodes = [self.node_at(place) for place in written["nodes"]]
        anchors = self.anchors.setdefault(entry, {})
        for key, places in written["anchors"].items():
            anchors[key] = [self.node_at(place) for place in places if not is_in_new_column(place[1])]
            self.late_inputs += [(entry, place) for place in places if is_in_new_column(place[1])]
        for demand in written["demands"]:
            if is_in_new_column(demand["at"][1]):
                self.late_demands.append((entry, demand))
            else:
                self.add_demand(entry, self.node_at(demand["at"]), demand)

    def add_demand(self, entry: Goal, node: Node, written: Json) -> None:
        demand = Demand(entry, node, written["field"], written["want"], part_from(written.get("part")))
        demand.is_optional, demand.is_deep = "is_optional" in written, "is_deep" in written
        demand.option = written.get("option", 0)
        demand.done, demand.knows_done = frozen(written.get("done")), "done" in written
        if "seed" in written:
            self.seeds[demand] = frozen(written["seed"])
        entry.demands.append(demand)
        if entry.verb != "holds":
            node.demands += (demand,)
            if not demand.is_optional:
                node.touch()

    def add_addresses(self, written: Json, entries: list[Goal]) -> None:
        """Adds what is looked up only once there is an attempt."""
        trees = self.files.trees
        self.final += [(entries[at], trees[name], address_from(it)) for at, name, it in written["final"]]
        self.free += [(trees[name], address_from(it)) for name, it in written["free"]]
        self.as_done += [(trees[name], address_from(it)) for name, it in written["as_done"]]
        for key, found in (("loose", self.loose), ("loosening", self.loosening)):
            for at, sheet, spots in written[key]:
                found.append(Cells(entries[at], self.node_at(sheet), [(row, column) for row, column in spots]))
        self.exports |= written["exports"]

    def loosened(self) -> list[Cells]:
        return self.loosening

    def located(self, goal: Goal, text: str, default: str | None = None) -> tuple[Tree, Address]:
        name, address = self.exports[text]
        return self.files.trees[name], address_from(address)
