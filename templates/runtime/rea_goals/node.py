"""A record in its place in an outline, with what the goals say of it."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, TypeAlias

from rea_views.base import Json

from .profile import LINE_FIELDS, MAY_BE_BLANK
from .record import BLANK, Outline, Reading, Record

#: Goals and demands refer to nodes, and so `goal.py` defines them after this module. A node only carries them.
Goal: TypeAlias = Any
Demand: TypeAlias = Any


class Node:
    """Nodes are made as they are needed, so most records of a large file never get one."""

    added_by: Goal | None = None
    removed_by: Goal | None = None
    moved_by: Goal | None = None
    ordered_by: Goal | None = None
    #: The goal that says that it is as in the seed, whatever `may_change` allows.
    held_by: Goal | None = None
    #: The goal or the entry of `may_change` that takes it out of the guard, with all that is in it.
    freed_by: Goal | None = None
    demands: tuple[Demand, ...] = ()
    #: The kinds of its children that a goal answers for.
    covered: frozenset[str] = frozenset()
    #: The records that goals add to it.
    new: tuple["Node", ...] = ()
    #: Whether `may_change` lets it be added though the demonstration has none like it, so its content is unknown.
    is_unseen = False
    #: Whether a goal changes it, or anything in it.
    is_touched = False
    #: The same record in the other state, and whether its children have got theirs.
    partner: "Node | None" = None
    is_paired = False
    _lanes: dict[str, list["Node"]] | None = None
    _filled: set[int] | None = None
    _children: list["Node"] | None = None

    def __init__(self, record: Record, parent: "Node | None", tree: "Tree", number: int = 0) -> None:
        self.record, self.kind, self.fields = record, record.kind, record.fields
        #: Its place among the siblings of its kind, from 1. For a cell, its column.
        self.parent, self.tree, self.number = parent, tree, number

    @property
    def children(self) -> list["Node"]:
        if self._children is None:
            self._children, self._lanes = [], {}
            for record in self.record.children:
                self.append(record)
        return self._children

    def append(self, record: Record) -> "Node":
        lane = self.lane(record.kind)
        is_cell = self.kind == "row" and self.tree.reading.profile.is_document and record.kind == "cell"
        child = Node(record, self, self.tree, record.fields["column"] if is_cell else len(lane) + 1)
        lane.append(child)
        self.children.append(child)
        return child

    def lane(self, kind: str) -> list["Node"]:
        """Its children of one kind."""
        _ = self.children
        assert self._lanes is not None
        return self._lanes.setdefault(kind, [])

    def drop(self, child: "Node") -> None:
        self.children.remove(child)
        self.lane(child.kind).remove(child)

    @property
    def is_blank(self) -> bool:
        if self.kind == "column" and self.is_line and self.parent:
            return self not in self.parent.new and self.number not in self.parent.filled_columns()
        return self.record.key == BLANK and self.kind in MAY_BE_BLANK

    def filled_columns(self) -> set[int]:
        """The numbers of a grid's columns that have something in them. Cells are kept in the rows."""
        if self._filled is None:
            rows = (row for row in self.record.children if row.kind == "row")
            self._filled = {cell.fields["column"] for row in rows for cell in row.children if cell.key}
        return self._filled

    @property
    def is_sheet(self) -> bool:
        """Whether it has rows and columns without end."""
        reading = self.tree.reading
        return reading.profile.is_document and self.kind == ("" if reading.format == "csv" else "sheet")

    @property
    def is_grid(self) -> bool:
        return self.is_sheet or (self.kind == "table" and self.tree.reading.profile.is_document)

    @property
    def is_line(self) -> bool:
        """Whether it is a row or a column of a grid."""
        return self.kind in ("row", "column") and self.tree.reading.profile.is_document

    @property
    def is_cell(self) -> bool:
        return self.kind == "cell" and self.tree.reading.profile.is_document

    @property
    def owner(self) -> "Node":
        assert self.parent is not None
        return self.parent

    def line(self, kind: str, number: int) -> "Node":
        """A grid's row or column. One past the end is like the last, which in a sheet stands for all the rest."""
        lane = self.lane(kind)
        while len(lane) < number:
            self.append(Record(kind, lane[-1].fields if lane and lane[-1].is_blank else {}))
        return lane[number - 1]

    def cell(self, column: int) -> "Node":
        """A row's cell. One that the file does not have is empty, and looks as its row and its column do."""
        for cell in self.lane("cell"):
            if cell.number == column:
                return cell
        looks = (self.owner.line("column", column).fields if self.owner.is_sheet else {}) | self.fields
        own = {name: value for name, value in looks.items() if name not in LINE_FIELDS}
        return self.append(Record("cell", own | {"column": column}))

    def lineage(self) -> Iterator["Node"]:
        """Itself, and then the records that hold it. A cell is held by its column as well as by its row."""
        node: Node | None = self
        while node:
            yield node
            if node.is_cell and node.number <= len(columns := node.owner.owner.lane("column")):
                yield columns[node.number - 1]
            node = node.parent

    def below(self, kind: str | None = None) -> Iterator["Node"]:
        """The records in it at any depth, in the file's order, and after them those that goals add."""
        waiting = [*reversed(self.new), *reversed(self.children)]
        while waiting:
            node = waiting.pop()
            if kind in (None, node.kind):
                yield node
            is_worth_it = not (node.is_line and kind in ("row", "column", "sheet"))
            if is_worth_it and (node.record.children or node.new or node._children):
                waiting += [*reversed(node.new), *reversed(node.children)]

    def adder(self) -> Goal | None:
        """The goal that adds it, or the record that it is in."""
        return next((node.added_by for node in self.lineage() if node.added_by), None)

    def touch(self) -> None:
        node: Node | None = self
        while node and not node.is_touched:
            node.is_touched, node = True, node.parent

    def route(self) -> list[Json]:
        """The way to it from the root, which `follow` takes in another tree of the same file."""
        if not self.parent:
            return []
        step = ["new", self.parent.new.index(self)] if self in self.parent.new else [self.kind, self.number]
        return [*self.parent.route(), step]

    def follow(self, route: list[Json]) -> "Node | None":
        node = self
        for kind, number in route:
            if node.is_line and kind == "cell":
                node = node.cell(number)
            elif node.is_sheet and kind in ("row", "column"):
                node = node.line(kind, number)
            else:
                lane = node.new[number : number + 1] if kind == "new" else node.lane(kind)
                # A record is at its own number, unless one before it was dropped.
                likeliest = chain(lane[number - 1 : number], lane)
                if not (found := next((it for it in likeliest if kind == "new" or it.number == number), None)):
                    return None
                node = found
        return node


class Tree:
    """The nodes of one file in one state."""

    def __init__(self, path: str, outline: Outline, reading: Reading) -> None:
        self.path, self.outline, self.reading = path, outline, reading
        self.root = Node(outline.root, None, self)
        #: The records that goals add or move, which may turn up anywhere in the attempt.
        self.arrivals: list[Node] = []
        #: In a chain, whether the demonstration has each new row below all others, in the place of a blank one.
        self.is_appended: dict[Node, bool] = {}
        #: Whether a goal adds, removes or moves a column. If none does, columns are paired by their place.
        self.moves_columns = False
        #: The labels that the other state has for the records that it has renamed.
        self.renamed: dict[Json, Json] = {}
        #: What `naming` has counted.
        self.counted: dict[Json, Json] = {}
