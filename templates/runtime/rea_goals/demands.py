"""Turning the fields that a goal names into demands on single fields of single records."""

import re

from rea_views.base import Json

from .equality import path_in
from .fields import (
    ALL,
    field_called,
    is_passed_down,
    kind_called,
    no_such_field,
    possible_fields,
    texts_in,
    title_of,
    worked_out,
)
from .finding import Target, cells_called
from .goal import Demand, Goal, Mistake, Region
from .node import Node
from .outline_xml import joined
from .profile import SHOWN
from .values import is_operator


def is_map(want: Json) -> bool:
    return isinstance(want, dict) and not is_operator(want)


def names_fields(want: Json, target: Target) -> bool:
    """Whether a map is one of fields. A record's own `path` or `day` outranks the operator of that name."""
    if not isinstance(want, dict) or is_map(want):
        return isinstance(want, dict)
    if "one_of" in want:
        return any(names_fields(option, target) for option in want["one_of"])
    if target.field or target.part:
        return False
    own = {field.rpartition("/")[2] for field in possible_fields(target.node)}
    return all(key in own or key in target.node.tree.reading.fields for key in want)


def is_recalculated(demand: Demand) -> bool:
    """Whether only LibreOffice can tell if a demand is met."""
    return demand.field in SHOWN or (demand.field == "value" and "follows" in demand.goal.spec and demand.node.is_cell)


def flattened(want: list[Json]) -> list[Json]:
    return [member for row in want for member in row] if all(isinstance(row, list) for row in want) else want


def width_of(rows: Json) -> Json:
    """What a table's `columns` must be, if a goal lists its rows."""
    if isinstance(rows, list) and rows and all(isinstance(row, list) for row in rows):
        return max(map(len, rows))
    return rows if rows in ("done", "seed") else None


def nth_of(wants: dict[str, Json], at: int, count: Json) -> dict[str, Json]:
    """What a goal that adds `count` records wants of one. A list with a plain value for each is dealt out."""

    def is_dealt(name: str, want: Json) -> bool:
        is_list = isinstance(want, list) and len(want) == count > 1
        return is_list and name not in ("values", "one_of") and not any(map(is_map, want))

    return {name: want[at] if is_dealt(name, want) else want for name, want in wants.items()}


def main_fields(target: Target, want: Json) -> list[str]:
    """The fields that a bare value is for."""
    node = target.node
    if target.field:
        return [""]
    if isinstance(target.part, Region):
        return ["color"]
    if node.is_line and (want == "done" or isinstance(want, list)):
        return ["header", "values"] if node.kind == "column" and want == "done" else ["values"]
    if want == "done" and node.record.children:
        return ["contents"]
    if node.is_cell or ("value" in node.fields and "text" not in node.fields):
        return ["value"]
    return ["text" if node.kind else "contents"]


class Demander:
    """Makes the demands of one goal."""

    def __init__(self, goal: Goal) -> None:
        self.goal, self.option = goal, 0

    def of_targets(self, targets: list[Target], wants: Json) -> None:
        """`wants` is a map of fields, or one value. A list with a member for each of several targets is dealt out."""
        if targets and names_fields(wants, targets[0]):
            for name, want in wants.items():
                if name == "one_of":
                    self.of_options(targets, want)
                else:
                    for target, own in self.dealt(targets, want):
                        self.of_name(target, str(name), own)
        else:
            for target, own in self.dealt(targets, wants):
                if names_fields(own, target):
                    self.of_targets([target], own)
                else:
                    for name in main_fields(target, own):
                        self.of_name(target, name, own)

    def of_options(self, targets: list[Target], options: list[Json]) -> None:
        if self.option:
            raise Mistake("one `one_of` of fields cannot stand in another")
        for number, wants in enumerate(options, 1):
            self.option = number
            self.of_targets(targets, wants)
        self.option = 0

    def dealt(self, targets: list[Target], want: Json) -> list[tuple[Target, Json]]:
        if len(targets) == 1 or not isinstance(want, list):
            return [(target, want) for target in targets]
        members = want if len(want) == len(targets) and not targets[0].node.is_cell else flattened(want)
        if len(members) != len(targets):
            raise Mistake(f"the list has {len(members)} values, and the address names {len(targets)}")
        return list(zip(targets, members, strict=True))

    def of_name(self, target: Target, name: str, want: Json) -> None:
        node, name = target.node, joined(target.field, name).rstrip("/")
        if target.part:
            known = ("color", "pixels") if isinstance(target.part, Region) else ()
            if not (field := name if name in known else None if known else field_called(node, name)):
                raise no_such_field(node, name)
            self.add(target, field, want)
        elif name == "title" and node.kind == "slide" and not node.added_by and (title := title_of(node)):
            self.of_targets([Target(title)], want)
        elif is_passed_down(node, name) and not cells_called(node, name):
            self.pass_down(node, name, want)
        elif field := field_called(node, name, keeps_group=is_map(want) or want == "any"):
            self.of_field(node, field, want)
        elif (cells := cells_called(node, name)) is not None:
            self.of_targets(list(map(Target, cells)), want)
        elif kind := kind_called(name, node.tree.reading):
            self.add(target, f"{kind}[]", [want] if is_map(want) else want)
            self.cover(node, frozenset([kind]))
        else:
            raise no_such_field(node, name)

    def of_field(self, node: Node, field: str, want: Json) -> None:
        texts = texts_in(node) if field == "text" and node.kind == "shape" and not node.adder() else []
        if is_map(want) and field not in worked_out(node):
            self.of_targets([Target(node, field=field)], want)
        elif len(texts) == 1 and "\n" not in str(want):
            self.add(Target(texts[0]), field, want)
        elif field == "values" and node.is_line and node.kind == "row" and isinstance(want, list):
            self.of_targets([Target(node.cell(at + 1)) for at in range(len(want))], want if len(want) > 1 else want[0])
        else:
            self.add(Target(node), field, want)
            # A day that was typed as text reads the same, but does not sort or add up as one.
            if field == "value" and node.is_cell and node.tree.reading.profile.is_typed and self.may_be_a_day(want):
                self.add(Target(node), "type", "done")
            elif field == "title" and node.kind == "slide" and (title := title_of(node)):
                title.freed_by = self.goal
            elif field in worked_out(node) and not (type(want) is int and field == "rows"):
                self.cover(node, ALL if field == "values" else worked_out(node)[field])
            # The rows' values do not show an empty column at the end.
            if field == "rows" and node.kind == "table" and (width := width_of(want)):
                self.add(Target(node), "columns", width)

    def may_be_a_day(self, want: Json) -> bool:
        is_day = (isinstance(want, dict) and "day" in want) or bool(re.match(r"\d{4}-\d\d-\d\d", str(want)))
        return (is_day or want == "done") and "follows" not in self.goal.spec and not self.goal.is_optional

    def pass_down(self, node: Node, name: str, want: Json) -> None:
        texts = texts_in(node)
        sample = texts[0] if texts else node.cell(1) if node.kind == "row" else node
        field = field_called(sample, name) or (name if sample is node else None)
        if field is None:
            raise no_such_field(sample, name)
        if want == "any" or self.goal.is_optional or not texts:
            self.add(Target(node), field, want).is_deep = True
            return
        self.of_targets(list(map(Target, texts)), {name: want})
        # The empty cells may get the same formatting.
        if field != "value":
            leave = self.add(Target(node), field, "any")
            leave.is_deep = leave.is_optional = True

    def cover(self, node: Node, kinds: frozenset[str]) -> None:
        if self.goal.verb != "holds":
            node.covered |= kinds

    def add(self, target: Target, field: str, want: Json) -> Demand:
        if isinstance(want, dict) and "same_as" in want:
            want = want | {"same_as": path_in(want["same_as"])}
        demand = Demand(self.goal, target.node, field, want, target.part, self.goal.is_optional, option=self.option)
        # What is inside a record that may be added must still be as the entry says.
        demand.is_optional &= self.goal.verb != "add"
        self.goal.demands.append(demand)
        if self.goal.verb != "holds":
            target.node.demands += (demand,)
            if not demand.is_optional:
                target.node.touch()
        return demand
