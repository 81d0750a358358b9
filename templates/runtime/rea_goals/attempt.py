"""One attempt, paired with a task's seed."""

import contextlib
from collections.abc import Iterator

from rea_views.base import Json, NoView

from .address import Address, Step
from .binding import Bound, demand_results, follow_from, free, is_several, needs_done
from .changes import Change
from .demands import Demander, is_map
from .fields import field_called, is_passed_down, kind_called, label_field, no_such_field, read
from .files import Survey
from .finding import NoMatch, Target, cells_called, find
from .floating import Spot, fresh_cells
from .goal import Demand, Goal, Mistake, allows_count, blaming
from .loose_cells import find_cells, stray_cell
from .naming import address_of
from .node import Node, Tree
from .outline import text_of_file
from .pairing import Pairing
from .record import Outline, Record
from .state import State
from .values import Context, fits, worded


def record_fits(wants: dict[str, Json], node: Json) -> bool:
    """Whether a member of a list of records has the fields that a goal gives for it."""
    if not isinstance(node, Node):
        return False
    for name, want in wants.items():
        holder, is_group = node, is_map(want)
        field = field_called(node, name, keeps_group=is_group) if name else label_field(node) or "value"
        if field is None and is_passed_down(node, name) and not cells_called(node, name):
            field = name
        elif field is None and (cells := cells_called(node, name)):
            holder, field = cells[0], "value"
        elif field is None and (kind := kind_called(name, node.tree.reading)):
            field = f"{kind}[]"
        if field is None:
            raise no_such_field(node, name)
        context = Context(field, node.tree.reading, record_fits=record_fits)
        is_group = is_group and not field.endswith("[]")
        if is_group and not record_fits({f"{field}/{key}": inner for key, inner in want.items()}, holder):
            return False
        if not is_group and not fits(want, read(holder, field), context):
            return False
    return True


class Attempt:
    surveyor = Survey

    def __init__(self, bound: Bound, state: State) -> None:
        self.bound, self.state = bound, state
        self.survey = self.surveyor(bound.files, state)
        #: Why each file that cannot be read cannot.
        self.unreadable: dict[str, str] = {}
        self.trees = {name: self.tree_of(tree) for name, tree in bound.files.trees.items()}
        for goal, tree, address in bound.final:
            with blaming(*goal.where, goal.verb):
                self.bind_final(goal, self.trees[tree.path], address)
        self.pairings = {name: Pairing(tree, self.trees[name], self.fit) for name, tree in bound.files.trees.items()}
        #: By sheet of the goals' tree, and row and column in the demonstration, the cells that may stand elsewhere.
        self.loose: dict[Node, dict[Spot, Node]] = {}
        if bound.loose:
            self.bind_loose()

    def bind_loose(self) -> None:
        bound = self.bound
        for sheet in dict.fromkeys(cells.sheet for cells in bound.loose):
            self.loose[sheet] = self.cells_of(sheet)
        for goal in dict.fromkeys(cells.goal for cells in bound.loose):
            found = [self.loose[it.sheet].get(spot) for it in bound.loose if it.goal is goal for spot in it.spots]
            if all(found):
                with blaming(*goal.where, "to"):
                    self.demand_of(goal, [Target(cell) for cell in found if cell], goal.spec["to"])
            elif not goal.flaws:
                goal.flaws.append(f"{goal.file} has nothing new for some of {', '.join(goal.addresses())}")
        answered = {self.partner(demand.node) for goal in bound.goals for demand in goal.demands}
        for sheet, cells in self.loose.items():
            if sheet.added_by and sheet.partner and "*" not in sheet.covered:
                sheet.added_by.flaws += filter(None, [stray_cell(sheet.partner, answered | set(cells.values()))])

    def cells_of(self, sheet: Node) -> dict[Spot, Node]:
        """The attempt's cells for those of a sheet that may stand elsewhere. The demonstration shows what they hold."""
        basis, own = self.bound.basis, self.partner(sheet)
        named, key = [it for it in self.bound.loose if it.sheet is sheet], f"{sheet.tree.path} {sheet.route()}"
        if own is None:
            return {}
        if basis.is_learning:
            cells = {spot: own.line("row", spot[0]).cell(spot[1]) for it in named for spot in it.spots}
            fresh = fresh_cells(own)
            if old := next((cell for spot, cell in cells.items() if spot not in fresh and not cell.is_blank), None):
                hint = "name only the cells that it fills, of those that were empty"
                raise Mistake(f"the demonstration puts nothing new in {address_of(old)}", hint, named[0].goal.where)
            basis.known.setdefault("loose", {})[key] = [[*at, it.fields.get("value")] for at, it in cells.items()]
            return cells
        values = {(row, column): value for row, column, value in basis.recall("loose", key)}
        return find_cells(own, values, named, [it for it in self.bound.loosened() if it.sheet is sheet])

    def tree_of(self, wanted: Tree) -> Tree:
        """The attempt's file. One that is missing, or in another format, has no records."""
        path, outline = self.survey.place_of(wanted.path), Outline(Record(""))
        if path in self.state.home.entries:
            try:
                # The attempt's records are not kept, or a verifier that runs for days would grow.
                shared = dict(self.bound.basis.shared.get(wanted.path, {}))
                outline = self.state.outline(path, wanted.reading, shared)
            except NoView as why:
                self.unreadable[wanted.path] = f"{path} cannot be read: {why}"
                with contextlib.suppress(NoView):
                    outline.text = text_of_file(self.state.home, path)
        return Tree(path, outline, wanted.reading)

    def bind_final(self, goal: Goal, tree: Tree, address: Address) -> None:
        """Binds an address that is looked up in the attempt."""
        try:
            if goal.verb in ("set", "holds"):
                self.demand_of_final(goal, tree, address)
            else:
                with contextlib.suppress(NoMatch):
                    free(goal, tree, address)
        except Mistake as mistake:
            # The same goal was bound in the demonstration, so it is this attempt that does not fit it.
            if self.bound.basis.is_learning:
                raise
            if not goal.is_optional:
                goal.flaws.append(f"{tree.path}: {mistake}")

    def demand_of_final(self, goal: Goal, tree: Tree, address: Address) -> None:
        targets = []
        if address.steps or tree.path in self.state.home.entries:
            with contextlib.suppress(NoMatch):
                targets = find(tree.root, address)
        if goal.verb == "holds" and "is" not in goal.spec:
            targets = [it for it in targets if not it.field or read(it.node, it.field) is not None]
            usual: Json = {"at_least": 1}
        else:
            usual = {"at_least": 1} if is_several(address) else 1
        count = goal.spec.get("count", usual)
        if not allows_count(count, len(targets)) and not goal.is_optional:
            wanted = worded(count, Context("", tree.reading))
            goal.flaws.append(f"{tree.path} {', '.join(goal.addresses())}: wanted {wanted}, found {len(targets)}")
        wants = goal.spec.get("to" if goal.verb == "set" else "is")
        if targets and wants is not None:
            self.demand_of(goal, targets, wants)

    def demand_of(self, goal: Goal, targets: list[Target], wants: Json) -> None:
        nodes = [target.node for target in targets]
        goal.nodes += nodes
        Demander(goal).of_targets(targets, wants)
        demand_results(goal, targets)
        follow_from(goal, nodes)
        self.bound.give_done_values(goal)

    def pairing_of(self, node: Node) -> Pairing | None:
        """The pairing that has `node` on the seed's side. None for a node of the attempt."""
        pairing = self.pairings.get(node.tree.path)
        return pairing if pairing and pairing.old is node.tree else None

    def partner(self, node: Node) -> Node | None:
        pairing = self.pairing_of(node)
        return pairing.partner(node) if pairing else node

    def context(self, demand: Demand) -> Context:
        node = demand.node
        is_of_seed = node.tree in self.bound.files.trees.values() and not node.adder()
        seed = read(node, demand.field, demand.part) if is_of_seed and demand.field != "**" else None
        return Context(demand.field, node.tree.reading, seed, demand.done, record_fits, self.is_export_of)

    def is_met(self, demand: Demand, found: Json) -> bool:
        if demand.want == "any" or (self.bound.basis.is_learning and needs_done(demand.want)):
            return True
        return fits(demand.want, found, self.context(demand))

    def is_export_of(self, text: str, field: str, found: Json) -> bool:
        # A verifier has this module only if its task needs it.
        from .exports import is_export

        tree, address = self.bound.located(self.bound.goals[0], text, self.bound.task.get("file", ""))
        root = self.trees[tree.path].root
        is_sheet = any(sheet.fields["name"] == text for sheet in root.lane("sheet"))
        with contextlib.suppress(NoMatch):
            return is_export(find(root, Address([Step("sheet", text)]) if is_sheet else address)[0].node, field, found)
        return False

    def fit(self, pairing: Pairing, new: Node, candidate: Node) -> float:
        """The share of what a goal wants of a new record that `candidate` has."""

        def counterpart(node: Node) -> Node | None:
            if node is new:
                return candidate
            parent = counterpart(node.owner)
            if parent and node.is_cell:
                column = node.owner.owner.line("column", node.number).partner if new.is_line else None
                return parent.cell(column.number if column else node.number)
            return next((it for it in parent.lane(node.kind) if it.number == node.number), None) if parent else None

        assert new.added_by is not None
        own = [it for it in new.added_by.demands if not it.is_optional and not it.option and new in it.node.lineage()]
        met = [(node := counterpart(it.node)) and self.is_met(it, read(node, it.field, it.part)) for it in own]
        return sum(map(bool, met)) / len(met) if met else 1.0

    # The attempt at a chain has its own versions of the methods below.

    def goals_in_turn(self) -> Iterator[Goal]:
        """The goals, in the order in which they are judged."""
        return iter(self.bound.goals)

    def order_as_done(self, goal: Goal) -> list[int]:
        """The indexes of the records that a goal sorts, in the demonstration's order."""
        return list(self.bound.basis.recall("order", goal.key))

    def formulas_key(self, goal: Goal) -> str:
        """The key under which the basis has the formulas and the trials that a goal's are compared with."""
        return goal.key

    def cell_at(self, tree: Tree, route: list[Json]) -> Node | None:
        """The attempt's record for the one at a route in a tree of the seed."""
        node = tree.root.follow(route)
        return node and self.partner(node)

    def route_in_new_column(self, row: Node, column: Node) -> list[Json] | None:
        """The route by which `cell_at` finds a cell of a column that a goal adds. None if it goes by its place."""
        return None

    def cells_to_empty(self, goal: Goal) -> list[Node]:
        """The attempt's cells that are emptied while a goal's formulas are tried."""
        return []

    def unexcused(self, name: str, changes: list[Change]) -> list[Change]:
        """Those of the guard's findings in a file that count."""
        return changes

    def apply_needs_among(self, goals: list[Goal]) -> None:
        for at, goal in enumerate(goals):
            if goal.spec.get("needs") == "above" and not goal.flaws and any(it.flaws for it in goals[:at]):
                goal.flaws.append("a goal above it fails")

    def settle(self) -> None:
        """Gives each goal its last verdict, which may depend on those of the others."""
        self.apply_needs_among(self.bound.goals)
