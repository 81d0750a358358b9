"""Made-up states: the demonstration with an edit to one of its outlines, or to its list of files."""

import copy
from collections.abc import Callable

from rea_goals.address import parse
from rea_goals.attempt import Attempt
from rea_goals.demands import Demander
from rea_goals.finding import Target, find
from rea_goals.formulas import place_of
from rea_goals.goal import Goal, Mistake
from rea_goals.node import Node, Tree
from rea_goals.record import Fields, Outline, Record, frozen, sealed
from rea_goals.state import State
from rea_views.base import Json

#: Makes the records that stand in place of one.
Edit = Callable[[Record], list[Record]]


def rebuilt(node: Node, edits: dict[Node, Edit], touched: set[Node]) -> list[Record]:
    record = node.record
    if node in touched:
        children = [it for child in node.children for it in rebuilt(child, edits, touched)]
        if node.is_line:
            children.sort(key=lambda cell: cell.fields["column"])
        record = Record(node.kind, record.fields, children)
    return edits[node](record) if node in edits else [record]


def with_edits(state: State, edits: dict[Node, Edit]) -> State:
    """A copy of `state` in which some records of one of its files are edited."""
    tree = next(iter(edits)).tree
    touched = {outer for node in edits for outer in node.lineage() if outer is not node}
    root = sealed(rebuilt(tree.root, edits, touched)[0], tree.reading, {})
    other = copy.copy(state)
    other.made_up = state.made_up | {tree.path: Outline(root, tree.outline.labels)}
    other.made_up[tree.path].text = tree.outline.text
    return other


def with_fields(fields: Fields) -> Edit:
    """None takes a field out."""

    def edit(record: Record) -> list[Record]:
        kept = {name: value for name, value in (record.fields | fields).items() if value is not None}
        return [Record(record.kind, kept, record.children)]

    return edit


def with_entries(state: State, entries: dict[str, Json]) -> State:
    """A copy of `state` with other things at some paths. None takes a path out."""
    other = copy.copy(state)
    other.home = copy.copy(state.home)
    other.home.entries = {path: entry for path, entry in (state.home.entries | entries).items() if entry}
    other.home.views = {}
    return other


def typed_into(cell: Node, value: Json) -> Fields:
    if isinstance(value, str) and value.startswith("="):
        return {"formula": value[1:]}
    fields: Fields = {"value": value, "formula": None}
    if "type" in cell.fields or cell.owner.owner.kind == "sheet":
        fields["type"] = None if value is None else "text" if isinstance(value, str) else "number"
    return fields


def with_typing(state: State, cell: Node, value: Json) -> State:
    """A copy of `state` in which LibreOffice types a value into a cell before it recalculates."""
    path, other = cell.tree.path, copy.copy(state)
    written = {"formula": value} if str(value).startswith("=") else value
    other.typed = state.typed | {path: [*state.typed.get(path, []), [*place_of(cell), written]]}
    return other


def with_values(state: State, targets: list[Target], wants: Json) -> State:
    goal = Goal({"holds": ""}, ["examples"])
    Demander(goal).of_targets(targets, wants)
    fields: dict[Node, Fields] = {}
    for demand in goal.demands:
        if (demand.field, demand.want) == ("type", "done"):
            continue
        node, value = demand.node, None if demand.want == "none" else frozen(demand.want)
        if isinstance(value, dict) or demand.part:
            raise Mistake("an example sets whole fields to plain values")
        is_typed = node.is_cell and demand.field == "value"
        if is_typed and node.owner.owner.kind == "sheet":
            state = with_typing(state, node, value)
        fields.setdefault(node, {}).update(typed_into(node, value) if is_typed else {demand.field: value})
    return with_edits(state, {node: with_fields(own) for node, own in fields.items()})


def example_state(demonstration: Attempt, example: Json) -> State:
    """The demonstration with what an example sets or removes. Its addresses are looked up in the demonstration."""
    state, bound = demonstration.state, demonstration.bound
    removed = example.get("remove", [])
    edits = example.get("set", {}) | dict.fromkeys([removed] if isinstance(removed, str) else removed)
    for text, wants in edits.items():
        path, rest = bound.files.split(text)
        if wants is None and path and not rest:
            state = with_entries(state, {path: None})
            continue
        own = demonstration.trees[bound.files.tree(path or bound.task.get("file", "")).path]
        targets = find(Tree(own.path, state.made_up.get(own.path, own.outline), own.reading).root, parse(rest))
        if wants is None:
            state = with_edits(state, {target.node: lambda _: [] for target in targets})
        else:
            state = with_values(state, targets, wants)
    return state
