"""Writing down which records of a chain's seed one link's goals are about. `rea_goals/chain_binding.py` reads it."""

from collections.abc import Callable
from dataclasses import asdict

from rea_goals.attempt import Attempt
from rea_goals.chain_binding import MARKS, is_in_new_column
from rea_goals.fields import read
from rea_goals.goal import Demand, Goal, Mistake
from rea_goals.loose_cells import Cells
from rea_goals.naming import full_address
from rea_goals.node import Node
from rea_goals.pairing import Pairing
from rea_views.base import Json

Route = list[Json]


def in_seed(pairing: Pairing, node: Node) -> Node | None:
    """The record on the seed's side of a pairing that `node` is. A cell in a new column has none."""
    if node.partner or not node.parent:
        return node.partner
    parent = in_seed(pairing, node.parent)
    if parent is None:
        return None
    if node.is_cell:
        column = column_in_seed(pairing, node)
        return parent.cell(column) if isinstance(column, int) else None
    if parent.is_cell and not parent.is_paired:
        pairing.join(parent, node.parent)
    # Records that are equal as a whole have their children paired only when one is asked for.
    if parent.children:
        pairing.partner(parent.children[0])
    if node.partner is None and node.is_line and node.is_blank and parent.is_sheet:
        pairing.settle(parent, node.kind)
    return node.partner


def column_in_seed(pairing: Pairing, cell: Node) -> Node | int | None:
    """The number that a cell's column has in the seed, or that column itself if a goal adds it."""
    grid = cell.owner.owner
    if not grid.is_sheet and cell.number > len(grid.lane("column")):
        return cell.number
    column = in_seed(pairing, grid.line("column", cell.number))
    return column if column is None or column in column.owner.new else column.number


def is_plain(value: Json) -> bool:
    return not (isinstance(value, tuple) and any(isinstance(member, Node) for member in value))


def is_appended(row: Node) -> bool:
    """Whether the demonstration has a new row below all of the seed's, where it takes the place of a blank one."""
    last = next((it.partner for it in reversed(row.owner.lane("row")) if it.partner and not it.is_blank), None)
    return last is None or last.number < row.number


class Marks:
    """`shown` is the link's demonstration on its own seed, and `start` that seed as an attempt at the links before."""

    def __init__(self, shown: Attempt, start: Attempt, name_of: Callable[[str], str], fresh: set[str]) -> None:
        """`name_of` gives the chain's name for a path of the link. The link itself makes the `fresh` files."""
        self.shown, self.start, self.name_of, self.fresh = shown, start, name_of, fresh
        self.own = shown.bound
        self.names = {tree: name_of(path) for path, tree in self.own.files.trees.items()}
        self.routes: dict[Node, Route | None] = {}

    def route_of(self, node: Node) -> Route | None:
        """The route in the chain's tree of a record of the link's, if there is one."""
        if node not in self.routes:
            self.routes[node] = self.find_route(node)
        return self.routes[node]

    def find_route(self, node: Node) -> Route | None:
        name = self.names[node.tree]
        if not node.parent or name in self.fresh:
            return node.route()
        if node.is_cell and not node.owner.owner.adder():
            grid = node.owner.owner
            is_outside = not grid.is_sheet and node.number > len(grid.lane("column"))
            return self.cell_route(node.owner, node.number if is_outside else grid.line("column", node.number))
        if not node.adder():
            twin = self.start.trees[name].root.follow(node.route())
            found = twin and in_seed(self.start.pairings[name], twin)
            return found.route() if found else None
        outer = self.route_of(node.parent)
        if outer is None or is_in_new_column(outer):
            return None
        if node not in node.parent.new:
            return [*outer, [node.kind, node.number]]
        home = None if node.parent.adder() else self.start.bound.files.trees[name].root.follow(outer)
        return [*outer, ["new", len(home.new if home else ()) + node.parent.new.index(node)]]

    def cell_route(self, row: Node, column: Node | int) -> Route | None:
        outer = self.route_of(row)
        if isinstance(column, int):
            return outer and [*outer, ["cell", column]]
        across = self.route_of(column)
        if outer is None or across is None:
            return None
        return [*outer, ["cell", across if across[-1][0] == "new" else across[-1][1]]]

    def place_of(self, node: Node) -> Json:
        """A record's file and route in the chain. It may be one of the demonstration's, as `new C2:C9` names."""
        if node.tree in self.names:
            name, route = self.names[node.tree], self.route_of(node)
        else:
            pairing = next(it for it in self.shown.pairings.values() if it.new is node.tree)
            name, route = self.names[pairing.old], None
            if own := in_seed(pairing, node):
                route = self.route_of(own)
            elif node.is_cell and (row := in_seed(pairing, node.owner)) and (column := column_in_seed(pairing, node)):
                route = self.cell_route(row, column)
        return None if route is None else [name, route]

    def needed(self, entry: Goal, node: Node) -> Json:
        """The place of a record that an entry names. Only an entry of `may_change` can do without."""
        place = self.place_of(node)
        if place is None and not entry.is_optional:
            problem = f"it names {full_address(node)}, which an earlier link leaves with no goal that adds it"
            raise Mistake(problem, "give the earlier link an `add` goal for that record", entry.where)
        if place and not entry.is_optional and self.is_loose(place):
            problem = f"it names {full_address(node)}, which an earlier link lets stand elsewhere"
            raise Mistake(problem, "fix the place of those cells in the earlier link's prompt and goals", entry.where)
        return place

    def is_loose(self, place: Json) -> bool:
        name, route = place
        spot = tuple(step[1] for step in route[-2:])
        is_cell = [step[0] for step in route[-2:]] == ["row", "cell"]
        loose = (cells for cells in self.start.bound.loose if cells.sheet.tree.path == name)
        return is_cell and any(cells.sheet.route() == route[:-2] and spot in cells.spots for cells in loose)

    def is_bound_now(self, entry: Goal) -> bool:
        """Whether a goal's `new` cells can be tied to their rows and columns, and so follow a later sort."""
        is_loose = any(cells.goal is entry for cells in self.own.loose)
        is_final = any(text.strip().startswith("final ") for text in entry.addresses())
        return entry.verb == "set" and not entry.is_optional and not is_loose and not is_final

    def demand(self, demand: Demand, place: Json) -> Json:
        written = {"at": place, "field": demand.field, "want": demand.want}
        if demand.part:
            written["part"] = asdict(demand.part)
        for key in ("is_optional", "is_deep", "option"):
            if getattr(demand, key):
                written[key] = getattr(demand, key)
        if demand.knows_done:
            written["done"] = demand.done
        seed = self.shown.context(demand).seed
        if is_plain(seed) and seed != self.value_in_chain(demand, place):
            written["seed"] = seed
        return written

    def value_in_chain(self, demand: Demand, place: Json) -> Json:
        name, route = place
        if is_in_new_column(route) or demand.field == "**" or any(step[0] == "new" for step in route):
            return None
        node = self.start.bound.files.trees[name].root.follow(route)
        return read(node, demand.field, demand.part) if node and not node.adder() else None

    def entry(self, entry: Goal, file: str) -> Json:
        self.own.give_done_values(entry)
        is_bound_now = self.is_bound_now(entry)
        nodes = [node for node in entry.nodes if is_bound_now or node.tree in self.names]
        if entry.spec.get("as") == "done":
            nodes = [node for node in nodes if not node.removed_by]
            nodes = [nodes[at] for at in self.own.basis.recall("order", entry.key)]
        demands = []
        for demand in entry.demands:
            if is_bound_now or demand.node.tree in self.names:
                place = self.place_of(demand.node) if demand.is_optional else self.needed(entry, demand.node)
                demands += [self.demand(demand, place)] if place else []
        anchors = {}
        for key, named in self.own.anchors.get(entry, {}).items():
            places = (self.place_of(node) if key == "follows" else self.needed(entry, node) for node in named)
            anchors[key] = [it for it in places if it and (key == "follows" or not is_in_new_column(it[1]))]
        places = (self.needed(entry, node) for node in nodes)
        own_places = [place for place in places if place and not is_in_new_column(place[1])]
        return {"file": file, "nodes": own_places, "anchors": anchors, "demands": demands}

    def record_of(self, node: Node) -> Json:
        """A new record. A new row's cells get the numbers that their columns have in the chain's seed."""
        if not node.is_line or node.kind != "row" or node.owner.adder():
            return node.record.written()
        cells = []
        for record in node.record.children:
            route = self.route_of(node.cell(record.fields["column"])) if record.kind == "cell" else None
            if route and not is_in_new_column(route):
                kind, fields, *inside = record.written()
                cells.append([kind, fields | {"column": route[-1][1]}, *inside])
        return [node.kind, node.fields, *cells]

    def marks_on(self, node: Node, index: dict[Goal, int]) -> Json:
        marks: dict[str, Json] = {mark: index[getattr(node, mark)] for mark in MARKS if getattr(node, mark)}
        if node.covered:
            marks["covered"] = sorted(node.covered)
        marks |= {flag: True for flag in ("is_unseen", "is_touched") if getattr(node, flag)}
        # A move into a new record drops the copy that the demonstration has there.
        if not node.is_line and len(node.children) < len(node.record.children):
            kept = {(child.kind, child.number) for child in node.children}
            whole = Node(node.record, None, node.tree).children
            marks["dropped"] = [[it.kind, it.number] for it in whole if (it.kind, it.number) not in kept]
        return marks

    def records(self, index: dict[Goal, int]) -> Json:
        """The link's new records, and what its goals have marked."""
        new, marks = [], []
        arrivals: list[Json] = []
        for tree in self.names:
            for node in (tree.root, *tree.root.below()):
                own = self.marks_on(node, index)
                is_new = bool(node.parent and node in node.parent.new)
                place = self.place_of(node) if own or is_new else None
                if place is None or is_in_new_column(place[1]):
                    continue
                if is_new:
                    is_row = node.is_line and node.kind == "row"
                    home = [place[0], place[1][:-1]]
                    new.append([home, self.record_of(node), node.number, is_row and is_appended(node)])
                marks.append([place, own])
            arrivals += filter(None, map(self.place_of, tree.arrivals))
        moves_columns = [name for tree, name in self.names.items() if tree.moves_columns]
        return {"new": new, "arrivals": arrivals, "marks": marks, "moves_columns": moves_columns}

    def cells(self, named: list[Cells], index: dict[Goal, int]) -> Json:
        return [[index[it.goal], self.needed(it.goal, it.sheet), it.spots] for it in named if self.place_of(it.sheet)]

    def addresses(self, index: dict[Goal, int]) -> Json:
        """What is looked up in each attempt."""
        own, names = self.own, self.names
        final = ((entry, tree, address) for entry, tree, address in own.final if not self.is_bound_now(entry))
        exports = {}
        for want in (demand.want for entry in index for demand in entry.demands):
            if isinstance(want, dict) and "same_as" in want:
                tree, address = own.located(own.goals[0], want["same_as"], own.task.get("file", ""))
                exports[want["same_as"]] = [names[tree], asdict(address)]
        return {
            "final": [[index[entry], names[tree], asdict(address)] for entry, tree, address in final],
            "free": [[names[tree], asdict(address)] for tree, address in own.free],
            "as_done": [[names[tree], asdict(address)] for tree, address in own.as_done],
            "loose": self.cells(own.loose, index),
            "loosening": self.cells(own.loosened(), index),
            "exports": exports,
        }

    def paths(self, index: dict[Goal, int]) -> Json:
        files, chain = self.own.files, self.start.bound.files
        known = chain.seed.keys() | {arrival.name for arrival in chain.arrivals if not arrival.source}
        paths = []
        for arrival in files.arrivals:
            source = arrival.source and self.name_of(arrival.source)
            if source and source not in known:
                problem = f"it moves {arrival.source}, which an earlier link leaves with no goal that adds it"
                raise Mistake(problem, "give the earlier link an `add: file` goal for it", arrival.goal.where)
            paths.append([index[arrival.goal], arrival.name, arrival.wants, arrival.is_folder, source])

        def by_name(marked: dict[str, Goal]) -> dict[str, int]:
            return {self.name_of(path): index[entry] for path, entry in marked.items()}

        return {
            "paths": paths,
            "copies": {name: self.name_of(it) for name, it in files.origins.items() if it and name in self.fresh},
            "removed": by_name(files.removed),
            "held": by_name(files.held),
            "folders": {path: index[entry] for path, entry in files.as_done.items()},
            "freed": sorted({name for path in files.freed for name in (path, self.name_of(path))}),
        }

    def written(self) -> Json:
        """All of it. An entry of `may_change` that reaches every file of its link becomes one for each."""
        entries = [(entry, self.name_of(entry.file)) for entry in self.own.goals]
        leaves = []
        for leave in self.own.leaves:
            is_for_all = leave.verb in ("named", "polish") and "file" not in leave.spec
            for name in list(self.names.values()) if is_for_all else [self.name_of(leave.file)]:
                entries.append((leave, name))
                leaves.append(leave.spec | {"file": name})
        index = {entry: at for at, (entry, _) in enumerate(entries)}
        # A function in Python knows its files by the link's own names.
        own = [self.entry(entry, entry.file if entry.verb == "python" else name) for entry, name in entries]
        written = {"leaves": leaves, "entries": own, "keys": [entry.key for entry, _ in entries]}
        return written | self.records(index) | self.paths(index) | self.addresses(index)
