"""Binding a task to its seed: marking the records that each goal changes, and those that may change."""

import contextlib
import re

from rea_documents.cells import box_of
from rea_views.base import Json

from .address import RANGE, Address, Step, parse
from .basis import Basis
from .binding_paths import add_path, adds_path, bind_path
from .demands import Demander, is_recalculated, nth_of
from .equality import path_in
from .fields import is_passed_down, kind_called, label_of, worked_out
from .files import Files
from .finding import NoMatch, Target, field_in, find
from .floating import Spot
from .goal import Goal, Mistake, allows_count, blaming, nearest, refuse
from .loose_cells import CELLS, Cells, cells_named, loose_spots
from .naming import address_of
from .node import Node, Tree
from .profile import OFFICE
from .record import frozen, record_of, sealed
from .values import mentions

ANCHORS = ("in", "after", "before", "next_to", "anywhere_after", "anywhere_before")
#: The kinds whose place a person sees, so that a goal which adds one must say where it goes.
PLACED = ("paragraph", "line", "row", "column", "slide", "sheet", "contents")


def is_several(address: Address) -> bool:
    """Whether an address names several records by its form, as a range does."""
    return address.until is not None or any(re.fullmatch(r"[A-Z\d]+:[A-Z\d]+", step.word) for step in address.steps)


def too_many(text: str, targets: list[Target]) -> Mistake:
    some = ", ".join(address_of(target.node) for target in targets[:4])
    return Mistake(f"`{text}` names {len(targets)} records: {some}", f"change it, or write `count: {len(targets)}`")


def names_new_cells(tree: Tree, address: Address) -> bool:
    """Whether an address names cells of the seed's sheet by where they are once goals have put in rows or columns."""
    if not address.steps or not tree.arrivals:
        return False
    *outer, last = address.steps
    if not last.is_bare or not RANGE.fullmatch(last.word):
        return False
    sheets = [target.node for target in find(tree.root, Address(outer))]
    if not all(sheet.is_sheet and not sheet.adder() for sheet in sheets):
        return False
    left, _, right, _ = box_of(last.word)
    for line in (line for sheet in sheets for line in sheet.new if line.is_line):
        is_in_new_column = line.kind == "column" and left == right == line.number
        if address.is_new or (is_in_new_column and line.owner.line("column", left).is_blank):
            return True
    return False


def demand_results(goal: Goal, targets: list[Target]) -> None:
    """Makes sure that a goal with `follows` has something to try: the demonstration's results, if it names no other."""
    if "follows" not in goal.spec:
        return
    if not all(target.node.tree.reading.format in ("xlsx", "ods") for target in targets):
        raise Mistake(
            "`follows` needs a workbook in xlsx or ods", "look at the formula's text instead", ["..", "follows"]
        )
    nodes = {target.node for target in targets}
    if not any(is_recalculated(demand) for demand in goal.demands if not nodes.isdisjoint(demand.node.lineage())):
        Demander(goal).of_targets(targets, {"value": "done"})


def follow_from(goal: Goal, nodes: list[Node]) -> None:
    """Lets the other fields of the records that a goal sets be as its `other_fields` says, or as a style does."""
    restyling = (demand for demand in goal.demands if demand.field in ("style", "heading"))
    styled = [demand.node for demand in restyling if demand.node.tree.reading.profile.is_document]
    want = goal.spec.get("other_fields", "done" if styled else "seed")
    if goal.verb != "set" or want == "seed":
        return
    for node in dict.fromkeys(styled or nodes):
        leave = Demander(goal).add(Target(node), "**", want)
        leave.is_optional = True
        # The formatting of a row, a shape or a table is that of the text in it.
        leave.is_deep = want == "any" and is_passed_down(node, "bold")


class Bound:
    """A task's goals on fresh trees of its seed. Judging an attempt marks them, so each attempt needs its own."""

    def __init__(self, task: Json, basis: Basis) -> None:
        self.task, self.basis, self.files = task, basis, Files(basis)
        self.goals = [Goal(spec, ["goals", at]) for at, spec in enumerate(task["goals"])]
        self.leaves = [Goal(spec, ["may_change", at]) for at, spec in enumerate(task.get("may_change", []))]
        #: The addresses that are looked up in the attempt.
        self.final: list[tuple[Goal, Tree, Address]] = []
        #: The addresses under which anything may be as in the demonstration, and those that may change freely.
        self.as_done: list[tuple[Tree, Address]] = []
        self.free: list[tuple[Tree, Address]] = []
        #: By goal and key of its `place`, the records that the place goes by.
        self.anchors: dict[Goal, dict[str, list[Node]]] = {}
        #: The new cells that goals set, and that `may_change` lets stand elsewhere.
        self.loose: list[Cells] = []
        for goal in (*self.goals, *self.leaves):
            goal.file = path_in(goal.spec.get("file", task.get("file", "")))
        for goal in (*self.goals, *self.leaves):
            with blaming(*goal.where):
                self.bind(goal)
        for goal in (*self.goals, *self.leaves):
            if goal.verb == "add":
                self.fill_columns(goal)
            self.give_done_values(goal)
            if goal.verb == "named":
                self.check_named(goal)

    def fill_columns(self, goal: Goal) -> None:
        """A new column's cells are in the seed's rows. If no goal names them, they are as in the demonstration."""
        for column in goal.nodes:
            if column.kind != "column" or not column.is_line or column.covered or goal.is_optional:
                continue
            if not any(tree is column.tree and other.verb == "set" for other, tree, _ in self.final):
                named = {demand.field for demand in column.demands}
                Demander(goal).of_targets(
                    [Target(column)], {it: "done" for it in ("header", "values") if it not in named}
                )

    def check_named(self, leave: Goal) -> None:
        trees = [tree for name, tree in self.files.trees.items() if name == leave.file or "file" not in leave.spec]
        if trees and all(tree.reading.profile.is_document for tree in trees):
            hint = "name its records and fields, as in `* width`"
            raise Mistake(f"`named` does not reach into a document such as {trees[0].path}", hint, leave.where)

    def bind(self, goal: Goal) -> None:
        with blaming(*([] if goal.verb == "free" else [goal.verb])):
            if goal.verb == "add":
                self.add(goal)
            elif goal.verb in ("set", "holds", "remove", "move", "order", "free", "as_done"):
                self.bind_addresses(goal)
            elif goal.verb == "polish":
                self.bind_polish(goal)
        with blaming("answers_for"):
            for text in goal.addresses("answers_for"):
                self.set_free(goal, text)
        with blaming("follows"):
            self.anchors.setdefault(goal, {})["follows"] = [
                target.node for text in goal.addresses("follows") for target in self.anchor(goal, text)
            ]
        for demand in goal.demands:
            if isinstance(demand.want, dict) and "same_as" in demand.want:
                self.located(goal, demand.want["same_as"], self.task.get("file", ""))

    def located(self, goal: Goal, text: str, default: str | None = None) -> tuple[Tree, Address]:
        lead = re.match(r"(final|new) |", text.strip())
        assert lead is not None
        path, rest = self.files.split(text.strip()[lead.end() :])
        if not (path := path or path_in(default or goal.file)):
            raise Mistake(f"`{text}` is no path of the seed, and no `file` is given", nearest(text, self.files.seed))
        address = parse(rest)
        address.is_final, address.is_new = lead[1] == "final", lead[1] == "new"
        return self.files.tree(path), address

    def anchor(self, goal: Goal, text: str) -> list[Target]:
        tree, address = self.located(goal, text)
        return find(tree.root, address)

    def bind_polish(self, leave: Goal) -> None:
        for text in leave.addresses():
            leave.nodes += [] if text == "edited" else [target.node for target in self.anchor(leave, text)]
        if not any(self.is_polished(name, leave) for name in self.files.trees):
            raise Mistake("`polish` is for workbooks, texts and slides that goals look into", "name the fields instead")

    def is_polished(self, name: str, *leaves: Goal) -> bool:
        is_meant = (it.verb == "polish" and (it.file == name or "file" not in it.spec) for it in leaves or self.leaves)
        return any(is_meant) and self.files.trees[name].reading.profile in OFFICE

    def loosened(self) -> list[Cells]:
        """The ranges of cells that `may_change` lets move or change their order."""
        found = []
        for leave in (it for it in self.leaves if it.verb in ("move", "order")):
            for text in leave.addresses():
                # A mistake in the entry is raised once its own turn comes.
                with contextlib.suppress(Mistake):
                    if "!" in text or CELLS.fullmatch(text.split()[-1]):
                        found.append(cells_named(leave, *self.located(leave, text)))
        return list(filter(None, found))

    def check_loosening(self, leave: Goal, cells: Cells) -> None:
        if leave.verb == "move" and leave.spec.get("place") not in ("any", "below"):
            raise Mistake("cells move to the `place` `any`, or `below` in their own columns", where=["..", "place"])
        if not any(it.sheet is cells.sheet and set(it.spots) & set(cells.spots) for it in self.loose):
            raise Mistake("no goal sets these cells", "name them as the goals do, where the demonstration has them")

    def put_aside(self, cells: Cells, loose: list[Spot]) -> list[Target]:
        """Leaves the cells that may stand elsewhere to be found in the attempt. Returns the others."""
        self.loose.append(Cells(cells.goal, cells.sheet, loose))
        if cells.sheet.added_by:
            cells.sheet.covered |= {"row", "column", "merge"}
        fixed = [spot for spot in cells.spots if spot not in loose]
        return [Target(cells.sheet.line("row", row).cell(column)) for row, column in fixed]

    def bind_addresses(self, goal: Goal) -> None:
        targets: list[Target] = []
        for text in goal.addresses():
            if goal.verb == "free":
                self.set_free(goal, text)
            elif not bind_path(self.files, goal, text):
                targets += self.bind_records(goal, text)
        if targets and not allows_count(goal.spec.get("count", "any"), len(targets)) and goal.spec["count"] != 1:
            raise too_many(", ".join(goal.addresses()), targets)
        if targets:
            self.mark(goal, targets)

    def bind_records(self, goal: Goal, text: str) -> list[Target]:
        """What an address names in the seed. One that is looked up later is put aside, and names nothing yet."""
        tree, address = self.located(goal, text)
        if goal.verb == "as_done":
            self.as_done.append((tree, address))
            return []
        if address.more_fields:
            raise Mistake(f"`{text}` has a comma", "write several addresses as a list, and quote a text that has one")
        cells = cells_named(goal, tree, address)
        if cells and goal.is_optional and goal.verb in ("move", "order"):
            self.check_loosening(goal, cells)
            return []
        if cells and not goal.is_optional and goal.verb == "set" and (loose := loose_spots(cells, self.loosened())):
            return self.put_aside(cells, loose)
        if goal.spec.get("place") == "below":
            raise Mistake("only new cells can move `below`", "write such as `{anywhere_after: ADDRESS}`")
        if goal.verb == "move":
            refuse(goal, ["name"], "only a file is renamed by `move`; `set` a record's name")
        if goal.verb == "set" and not goal.is_optional and names_new_cells(tree, address):
            address.is_final = True
        if address.is_final and goal.verb not in ("set", "holds"):
            raise Mistake(f"`{goal.verb}` takes records of the seed, and no `final` ones")
        wants = goal.spec.get("to", goal.spec.get("is"))
        if address.is_final and any(mentions(wants, word) for word in ("seed", "replace", "gains", "loses")):
            raise Mistake("only a record of the seed can be compared with the seed", "leave `final` out")
        if address.is_final or (goal.verb == "holds" and "is" not in goal.spec):
            self.final.append((goal, tree, address))
            return []
        targets = find(tree.root, address, with_new=goal.is_optional or goal.verb == "order")
        may_be_several = is_several(address) or goal.is_optional or goal.verb == "order"
        if len(targets) > 1 and goal.spec.get("count", "any" if may_be_several else 1) == 1:
            raise too_many(text, targets)
        return targets

    def mark(self, goal: Goal, targets: list[Target]) -> None:
        spec, nodes = goal.spec, list(dict.fromkeys(target.node for target in targets))
        goal.nodes += nodes
        if goal.verb == "holds" and spec["is"] == "seed":
            for target in targets:
                Demander(goal).add(target, target.field or "*", "any")
                target.node.held_by = goal
        elif goal.verb in ("set", "holds"):
            key = "to" if goal.verb == "set" else "is"
            with blaming("..", key):
                Demander(goal).of_targets(targets, spec[key])
            if len(targets) == 1 and mentions(spec[key], "same"):
                raise Mistake("`same` needs several records", "to mean the word, write {exactly: same}", ["..", key])
            demand_results(goal, targets)
            follow_from(goal, nodes)
        elif any(target.field or target.part or target.node.is_cell or not target.node.parent for target in targets):
            raise Mistake(f"`{goal.verb}` takes whole records", "to empty a field or a cell, `set` it to `none`")
        else:
            for node in nodes:
                setattr(node, {"remove": "removed_by", "move": "moved_by", "order": "ordered_by"}[goal.verb], goal)
                node.tree.moves_columns |= node.is_line and node.kind == "column"
                (node if goal.verb == "remove" and not goal.is_optional else node.owner).touch()
            if goal.verb == "move":
                self.move(goal, nodes)

    def move(self, goal: Goal, nodes: list[Node]) -> None:
        homes = self.bind_place(goal)
        nodes[0].tree.arrivals += nodes
        # A record that goals add is copied from the demonstration, where it already holds what is moved into it.
        for home in (home for home in homes if home.adder()):
            for node in nodes:
                twins = (
                    it
                    for it in home.lane(node.kind)
                    if it.record.key == node.record.key or label_of(it) == label_of(node)
                )
                if twin := next(twins, None):
                    home.drop(twin)

    def bind_place(self, goal: Goal) -> list[Node]:
        """Binds the records that a goal's place goes by. Returns the records that it may be in."""
        place = goal.spec.get("place")
        named = {key: text for key, text in place.items() if key in ANCHORS} if isinstance(place, dict) else {}
        anchors = self.anchors.setdefault(goal, {})
        for key, text in (named | ({"in": goal.spec["into"]} if "into" in goal.spec else {})).items():
            with blaming("..", "place" if key in named else "into"):
                anchors[key] = [target.node for target in self.anchor(goal, str(text))]
        return anchors.get("in") or [node.owner for nodes in anchors.values() for node in nodes if node.parent]

    def add(self, goal: Goal) -> None:
        spec = goal.spec
        if adds_path(self.files, goal):
            add_path(self.files, goal)
            return
        refuse(goal, ["from"], "a new file needs its `path` or its `name` under `with`")
        homes = self.bind_place(goal)
        tree = homes[0].tree if homes else self.located(goal, "")[0]
        if (kind := kind_called(spec["add"], tree.reading)) is None:
            kinds = tree.reading.fields.keys() - {""}
            raise Mistake(f"{tree.path} has no kind of record called `{spec['add']}`", nearest(spec["add"], kinds))
        is_seen = tree.reading.profile.is_document or kind == "line"
        if kind in PLACED and is_seen and "place" not in spec and not goal.is_optional:
            raise Mistake(
                f"a new {kind} needs a `place`", "write `any`, `first`, `last`, or such as `{after: ADDRESS}`"
            )
        tree.moves_columns |= kind == "column"
        for at, addition in enumerate(self.basis.additions(goal, tree, kind, homes)):
            node = tree.root.follow(addition["route"])
            if node is None:
                raise Mistake(f"the seed lacks the record that the demonstration adds its {kind} to")
            if "record" in addition:
                record = sealed(record_of(addition["record"]), tree.reading, {})
                parent, node = node, Node(record, node, tree, addition["number"])
                parent.new += (node,)
                tree.arrivals.append(node)
            node.added_by, node.is_unseen = goal, "is_unseen" in addition
            node.touch()
            goal.nodes.append(node)
            with blaming("..", "with"):
                Demander(goal).of_targets([Target(node)], nth_of(spec.get("with", {}), at, spec.get("count", 1)))

    def set_free(self, goal: Goal, text: str) -> None:
        """Takes a path, some records, or some of their fields out of the guard."""
        path, rest = self.files.split(text, may_be_unknown=True)
        if path is not None and not rest:
            self.files.freed.append(path)
            return
        tree, address = self.located(goal, text)
        if address.is_final:
            self.final.append((goal, tree, address))
            return
        self.free.append((tree, address))
        try:
            free(goal, tree, address)
        except NoMatch:
            # It may name records that an attempt adds, but no attempt adds a sheet or a slide just for that.
            if len(address.steps) > 1 and address.steps[0].word in ("sheet", "slide") and address.steps[0].label:
                find(tree.root, Address(address.steps[:1]), with_new=True)

    def give_done_values(self, goal: Goal) -> None:
        """Gives the demands that refer to the demonstration its values, in the order in which they were learned."""
        needy = [demand for demand in goal.demands if needs_done(demand.want)]
        values = self.basis.recall("values", goal.key) if needy and not self.basis.is_learning else None
        for demand, value in zip(needy, values or [], strict=False):
            demand.done, demand.knows_done = frozen(value), True


def needs_done(want: Json) -> bool:
    return mentions(want, "done") or mentions(want, "gains") or mentions(want, "loses")


def free(goal: Goal, tree: Tree, address: Address) -> None:
    """Marks what a plain entry of `may_change` names. `* FIELD` is that field of every record."""
    if len(address.steps) == 2 and address.steps[0] == Step("*"):
        for name in (address.steps[1].word, *address.more_fields):
            for field in fields_called(tree, name):
                Demander(goal).add(Target(tree.root), field, "any").is_deep = True
        return
    for target in find(tree.root, address, with_new=True):
        if not target.field and not target.part:
            target.node.freed_by = goal
            continue
        more = [field_in(target.node, Step(name)) for name in address.more_fields]
        for field in (target.field or "*", *more):
            demand = Demander(goal).add(Target(target.node, target.part), field, "any")
            demand.is_deep = is_passed_down(target.node, field)
            if field in worked_out(target.node):
                Demander(goal).of_name(Target(target.node), field, "any")


def fields_called(tree: Tree, name: str) -> set[str]:
    """Patterns for the fields of any kind of record that a name means."""
    known = {field for fields in tree.reading.fields.values() for field in fields} | {"order"}
    if "*" not in name and not any(f"/{name}/" in f"/{field}/" for field in known):
        raise Mistake(f"no record of {tree.path} has a field `{name}`", nearest(name, known))
    # In a document, `width` is not `page/width`.
    if tree.reading.profile.is_document and name in known:
        return {name}
    return {name, f"*/{name}", f"*/{name}/*"}
