"""One attempt at a chain: how a goal gives way to a later link, and when it counts."""

import json
from collections.abc import Iterator
from dataclasses import replace

from rea_views.base import Json, NoView

from .attempt import Attempt
from .basis import Basis
from .chain_binding import ChainBound, is_in_new_column
from .changes import Change
from .demands import is_recalculated
from .fields import cells_of, read
from .files import Files, NewPath, Survey, above
from .goal import Demand, Goal
from .naming import address_of
from .node import Node, Tree
from .precedent import Precedent
from .record import digest_of, frozen
from .state import FOLDER, State
from .values import Context, fits, mentions

#: The operators that describe an edit of the seed's value. It can be made before an earlier link's edit too.
EDITS = ("replace", "gains", "loses")


class ChainSurvey(Survey):
    """Follows a file that one link makes or moves, and a later one moves on or removes."""

    def __init__(self, files: Files, state: State) -> None:
        #: The goals whose file has gone on from where they want it.
        self.overtaken: set[Goal] = set()
        super().__init__(files, state)
        for path, goal in files.removed.items():
            if not goal.flaws and not goal.is_optional and (now := self.place_of(path)) != path and state.token(now):
                goal.flaws.append(f"{now} is still there")

    def find(self, arrival: NewPath) -> None:
        stages = [arrival, *self.files.onward.get(arrival.source or arrival.name, [])]
        if len(stages) == 1:
            super().find(arrival)
            return
        pool = [it for it in self.state.home.entries if it not in self.seed or it == arrival.source]
        pool = [it for it in pool if (self.state.token(it) == FOLDER) == arrival.is_folder]
        reached = [at for at, stage in enumerate(stages) if stage.wants and any(map(stage.allows, pool))]
        # A stage that wants nothing is the file's removal.
        if not reached and not stages[-1].wants and not self.state.token(arrival.source or arrival.name):
            self.overtaken.update(stage.goal for stage in stages[:-1])
            return
        at = max(reached, default=0)
        stage = replace(stages[at], name=arrival.name, source=arrival.source)
        if at == len(stages) - 1 and stages[at].name == arrival.source:
            # The file is back where the seed has it, which is all that can be seen of either move.
            self.overtaken.update(it.goal for it in stages[:at])
            return
        super().find(stage)
        for earlier in stages[:at]:
            earlier.goal.flaws += stage.goal.flaws
            self.overtaken.add(earlier.goal)
        for later in stages[at + 1 :]:
            where = self.place_of(arrival.source or arrival.name)
            later.goal.flaws.append(f"wanted {where} with {later.wanted()}" if later.wants else f"{where} is there")


def counted(holds: list[bool], given_way: set[int], rules: Json) -> list[bool]:
    """Whether each goal counts as met, given whether it holds and which goals have given way to a later link.

    A goal that holds before its turn, as a sort does before a row is added, counts only once those that it `needs`
    hold. A guard on what an earlier link makes is kept only once that is `made_by` those goals.
    """
    found = list(holds)
    for at, needed in rules["needs"]:
        found[at] &= all(holds[it] for it in needed)
    for at, needed in rules["needs_to_give_way"]:
        found[at] &= at not in given_way or all(holds[it] for it in needed)
    for at, needed in rules["made_by"]:
        found[at] |= not all(holds[it] for it in needed)
    return found


def key_of_change(change: Change) -> str:
    content = digest_of(change.new.record, change.new.tree.reading, True) if change.what == "added" else change.after
    return json.dumps([change.what, change.old.route(), change.field, content])


class ChainAttempt(Attempt):
    bound: ChainBound
    survey: ChainSurvey
    surveyor = ChainSurvey

    def __init__(self, task: Json, basis: Basis, state: State) -> None:
        bound = ChainBound(task, basis)
        self.rules: Json = basis.recall("rules")
        #: For each goal, the goals of the later links that undo some of it.
        self.undoers: dict[Goal, list[Goal]] = {}
        for at, link in self.rules["undone"]:
            self.undoers.setdefault(bound.goals[at], []).extend(bound.links[link].goals)
        # A record that is to be removed is paired only if it is nearly as it was, which an edited one need not be.
        edited = {node: node.removed_by for goal in bound.goals for node in goal.nodes if is_edited_and_removed(node)}
        for node in edited:
            node.removed_by = None
        # A record that one link writes and a later one sorts is found as a new one is, by what it is to hold.
        self.written = written_and_sorted(bound)
        for node, writer in self.written.items():
            node.added_by = writer
            node.tree.arrivals.append(node)
        super().__init__(bound, state)
        for node in self.written:
            node.added_by = None
            node.tree.arrivals.pop()
        for node, remover in edited.items():
            node.removed_by = remover
        self.given_way: set[Goal] = set(self.survey.overtaken)
        self.bind_new_columns()

    def bind_new_columns(self) -> None:
        bound = self.bound
        for goal, written in bound.late_demands:
            name, route = written["at"]
            if cell := self.cell_at(bound.files.trees[name], route):
                bound.add_demand(goal, cell, written)
            elif not goal.flaws and "is_optional" not in written and not self.is_removed(goal, name, route):
                goal.flaws.append(f"{name} lacks the new column, or its cell in {self.row_at(name, route)}")
        for goal, (name, route) in bound.late_inputs:
            bound.anchors[goal]["follows"] += filter(None, [self.cell_at(bound.files.trees[name], route)])

    def row_at(self, name: str, route: list[Json]) -> str:
        return address_of(self.bound.node_at([name, route[:-1]]))

    def is_removed(self, goal: Goal, name: str, route: list[Json]) -> bool:
        """Whether a later link has removed the row or the new column of a goal's cell."""
        lines = (self.bound.node_at([name, it]) for it in (route[:-1], route[-1][1]))
        if not any(self.is_taken_out(goal, line) for line in lines):
            return False
        self.given_way.add(goal)
        return True

    def cell_at(self, tree: Tree, route: list[Json]) -> Node | None:
        if not is_in_new_column(route):
            return super().cell_at(tree, route)
        row, column = (super(ChainAttempt, self).cell_at(tree, it) for it in (route[:-1], route[-1][1]))
        return row.cell(column.number) if row and column else None

    def route_in_new_column(self, row: Node, column: Node) -> list[Json] | None:
        return [*row.route(), ["cell", column.route()]]

    def context(self, demand: Demand) -> Context:
        context = super().context(demand)
        return replace(context, seed=self.bound.seeds[demand]) if demand in self.bound.seeds else context

    def is_own_want_met(self, demand: Demand, found: Json) -> bool:
        if super().is_met(demand, found):
            return True
        is_edit = demand in self.bound.seeds and any(mentions(demand.want, word) for word in EDITS)
        return is_edit and fits(demand.want, found, super().context(demand))

    def is_overruled(self, demand: Demand, found: Json) -> bool:
        """Whether a field is as a later link that undoes this demand wants it."""
        undoers = self.undoers.get(demand.goal, ())
        later = (it for it in demand.node.demands if it.goal in undoers and not it.is_optional)
        alike = (it for it in later if (it.field, it.part) == (demand.field, demand.part) and not is_recalculated(it))
        return any(Attempt.is_met(self, it, found) for it in alike)

    def is_met(self, demand: Demand, found: Json) -> bool:
        return self.is_own_want_met(demand, found) or self.is_overruled(demand, found)

    def is_taken_out(self, goal: Goal, node: Node) -> bool:
        """Whether a later link that undoes `goal` removes a record, or one that holds it, and that is gone."""
        undoers = self.undoers.get(goal, ())
        return any(it.removed_by in undoers and not self.partner(it) for it in node.lineage())

    def goals_in_turn(self) -> Iterator[Goal]:
        # Whether a goal gives way depends on the verdicts of the later ones.
        for goal in reversed(self.bound.goals):
            if goal in self.undoers:
                self.give_way(goal)
            for row in (node for node, writer in self.written.items() if writer is goal and is_misplaced(node)):
                if all(sorter.flaws for sorter in filter(None, (row.ordered_by, row.moved_by))):
                    goal.flaws.append(f"{row.tree.path} has what belongs in {address_of(row)} elsewhere")
            yield goal

    def give_way(self, goal: Goal) -> None:
        """Takes from a goal what a later link has undone in this attempt. All the rest of it still stands."""
        before = len(goal.demands), len(goal.nodes), len(goal.flaws)
        if self.has_lost_its_file(goal):
            goal.demands, goal.nodes, goal.flaws = [], [], []
        left = {at: frozen(value) for own, at, value in self.rules["left_as"] if own == goal.where[1]}
        goal.demands = [it for at, it in enumerate(goal.demands) if self.stands(it, [left[at]] if at in left else [])]
        placed = self.placed_anew(goal)
        goal.nodes = [
            node
            for node in goal.nodes
            if not self.is_taken_out(goal, node) and not (node in placed and self.partner(node))
        ]
        if before != (len(goal.demands), len(goal.nodes), len(goal.flaws)):
            self.given_way.add(goal)

    def has_lost_its_file(self, goal: Goal) -> bool:
        files = self.bound.files
        names = {node.tree.path for node in goal.nodes if self.pairing_of(node)} or {goal.file} & files.trees.keys()
        removed = (name for name in names if above(name, files.removed) in self.undoers[goal])
        return any(not self.state.token(self.survey.place_of(name)) for name in removed)

    def stands(self, demand: Demand, left_as: list[Json]) -> bool:
        """`left_as` has the value that a later link leaves in the field in passing, if one does."""
        node = self.partner(demand.node)
        if node is None:
            return not self.is_taken_out(demand.goal, demand.node)
        if demand.is_optional or is_recalculated(demand):
            return True
        found = read(node, demand.field, demand.part)
        return self.is_own_want_met(demand, found) or not (self.is_overruled(demand, found) or found in left_as)

    def placed_anew(self, goal: Goal) -> set[Node]:
        """The records whose place is a later link's concern, now that it has sorted, moved or edited them."""
        placed: set[Node] = set()
        for later in self.undoers[goal]:
            if not later.flaws and later.verb in ("order", "move"):
                placed.update(later.nodes)
            elif not later.flaws and later.verb == "set" and goal.verb == "order":
                placed.update(holder for node in later.nodes for holder in node.lineage())
        return placed if goal.verb in ("add", "move", "order") else set()

    def order_as_done(self, goal: Goal) -> list[int]:
        # The goal's records were written down in the demonstration's order.
        return list(range(sum(not node.removed_by for node in goal.nodes)))

    def later_edits(self, goal: Goal) -> dict[int, list[Goal]]:
        """By later link, its goals that edit the workbook of a goal's formulas, and have no formulas to try."""
        bound, edits = self.bound, dict[int, list[Goal]]()
        paths = {self.trees[name].path for name in self.names_in(goal)}
        for later in bound.goals:
            is_edit = later.verb != "holds" and not any(map(is_recalculated, later.demands))
            is_later = bound.link_of[later] > bound.link_of[goal]
            if is_later and is_edit and any(self.trees[name].path in paths for name in self.names_in(later)):
                edits.setdefault(bound.link_of[later], []).append(later)
        return edits

    def names_in(self, goal: Goal) -> set[str]:
        """The files whose records a goal names."""
        trees = {node.tree for node in goal.nodes} | {demand.node.tree for demand in goal.demands}
        return {name for name, tree in self.bound.files.trees.items() if trees & {tree, self.trees[name]}}

    def stop_for(self, goal: Goal) -> int:
        """The link whose end shows what a goal's formulas must give: the last to have edited its workbook in turn."""
        stop = self.bound.link_of[goal]
        for link, edits in self.later_edits(goal).items():
            if any(edit.flaws for edit in edits):
                break
            stop = link
        return stop

    def formulas_key(self, goal: Goal) -> str:
        return f"{goal.key}@{self.stop_for(goal)}"

    def cells_to_empty(self, goal: Goal) -> list[Node]:
        stop = self.stop_for(goal)
        added = (it for link, edits in self.later_edits(goal).items() if link > stop for it in edits)
        rows = (node.partner for edit in added if edit.verb == "add" for node in edit.nodes if node.kind == "row")
        return [cell for row in rows if row and row.is_line and row.owner.is_sheet for cell in cells_of(row)]

    def unexcused(self, name: str, changes: list[Change]) -> list[Change]:
        # What a link's own guard let pass in its demonstration, such as the app's churn, is no damage in the chain.
        allowed = list(self.bound.basis.recall("leftovers", name) or []) + self.changes_to_original(name)
        found = []
        for change in changes:
            if allowed and (key := key_of_change(change)) in allowed:
                allowed.remove(key)
            else:
                found.append(change)
        return found

    def changes_to_original(self, name: str) -> list[str]:
        """A copy may differ from the demonstration's as its original does, once the links are done with that."""
        bound = self.bound
        link, origin = bound.copies.get(name, (0, ""))
        editors = (goal for goal in bound.goals if origin in self.names_in(goal))
        if origin not in self.trees or any(bound.link_of[goal] >= link for goal in editors):
            return []
        copy, path = bound.files.trees[name], self.trees[origin].path
        if not self.state.is_file(path):
            return []
        try:
            precedent = Precedent(copy, copy.outline, self.state.outline(path, copy.reading, {}))
        except NoView:
            return []
        return [key_of_change(change) for alike in precedent.changes.values() for change in alike]

    def apply_needs(self) -> None:
        for link in self.bound.links:
            self.apply_needs_among(link.goals)

    def settle(self) -> None:
        self.apply_needs()
        goals = self.bound.goals
        given_way = {at for at, goal in enumerate(goals) if goal in self.given_way}
        for goal, counts in zip(goals, counted([not it.flaws for it in goals], given_way, self.rules), strict=True):
            if counts:
                goal.flaws = []
            elif not goal.flaws:
                goal.flaws.append("it is so before its turn too, and counts once the links that lead to it are done")


def is_edited_and_removed(node: Node) -> bool:
    return bool(node.removed_by and node.is_touched and not node.added_by and node.demands)


def written_and_sorted(bound: ChainBound) -> dict[Node, Goal]:
    """The seed's records that a later link sorts or moves, each with the first goal that sets something in it."""
    found: dict[Node, Goal] = {}
    for goal in (it for it in bound.goals if it.verb == "set"):
        for node in (holder for demand in goal.demands if not demand.is_optional for holder in demand.node.lineage()):
            sorter = node.ordered_by or node.moved_by
            if sorter and not sorter.is_optional and bound.link_of[sorter] > bound.link_of[goal] and not node.adder():
                found.setdefault(node, goal)
    return found


def is_misplaced(row: Node) -> bool:
    """Whether the attempt has filled another row than this blank one of the seed."""
    if not (row.is_line and row.is_blank and row.partner):
        return False
    own, found = (it.owner.lane(it.kind)[: it.number - 1] for it in (row, row.partner))
    return sum(bool(it.partner) for it in own) != sum(not (it.partner and it.partner.added_by) for it in found)
