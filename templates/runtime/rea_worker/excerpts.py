"""The parts of files that someone needs in order to judge an attempt: what it touched, and what its formulas read."""

import contextlib
import json
import re
from collections.abc import Iterator

from rea_documents.cells import REFERENCE, box_of, letters
from rea_drafting.differences import compare
from rea_drafting.shapes import is_generated
from rea_drafting.wording_values import UNMODELLED, usual_fields
from rea_goals.changes import Change
from rea_goals.goal import Mistake
from rea_goals.naming import address_of
from rea_goals.node import Node, Tree
from rea_goals.record import SPANS, WITHIN
from rea_goals.side import SideFiles, is_hidden
from rea_views.base import Json, Unreadable

from .describing import Describer

#: The letters that are shown of the seed in all, of the attempt in all, and of one record.
SEED_ROOM, ATTEMPT_ROOM, LONGEST_LINE = 24_000, 12_000, 2_000
#: How many files are shown that the attempt did not change.
MOST_UNCHANGED = 6
#: How badly a record is needed. The lowest are shown first.
TOUCHED, READ, NEAR, OTHER = range(4)
#: The sheet's name that may stand before a reference.
SHEET = re.compile(r"(?:'((?:[^']|'')*)'|([\w.]+))!$")


def spelled(value: Json) -> str:
    plain = float(f"{value:.12g}") if isinstance(value, float) else value
    return json.dumps(plain, ensure_ascii=False, default=lambda it: getattr(it, "fields", str(it)))


def row_line(row: Node) -> str:
    cells = []
    for cell in sorted(row.lane("cell"), key=lambda cell: cell.number):
        name, value = f"{letters(cell.number)}{row.number}", cell.fields.get("value")
        if "formula" in cell.fields:
            cells.append(f"{name} ={cell.fields['formula']} which gives {spelled(value)}")
        elif value is not None:
            cells.append(f"{name} {spelled(value)}")
    return "; ".join(cells)


def record_line(node: Node) -> str:
    if node.is_line:
        return row_line(node) if node.kind == "row" else ""
    fields, usual = [], usual_fields(node.tree, node.kind)
    for name, value in node.fields.items():
        is_unreadable = name.rpartition("/")[2] in (SPANS, WITHIN, "pixels", *UNMODELLED) or is_generated(value)
        if not is_unreadable and usual.get(name) != value and not node.tree.reading.is_noise(node.kind, name):
            fields.append(f"{name} {spelled(value)}")
    if not node.parent:
        return "\n".join(fields)
    return f"{address_of(node) if node.is_grid else node.kind}: {', '.join(fields)}"[:LONGEST_LINE]


def records_in(node: Node, depth: int = 0) -> Iterator[tuple[Node, int]]:
    yield node, depth
    for child in () if node.is_line else node.children:
        yield from records_in(child, depth + bool(node.parent))


def rows_read(cell: Node, tree: Tree) -> Iterator[Node]:
    """The rows of `tree` that a cell's formula refers to."""
    formula = cell.fields["formula"]
    sheets = {sheet.fields.get("name"): sheet for sheet in tree.root.lane("sheet")}
    for found in REFERENCE.finditer(formula):
        if not found[2] or formula[: found.start()].endswith(":"):
            continue
        named = SHEET.search(formula[: found.start()])
        name = (named[2] or named[1].replace("''", "'")) if named else cell.owner.owner.fields.get("name")
        end = re.match(r":\$?[A-Z]{1,3}\$?\d+", formula[found.end() :])
        _, top, _, bottom = box_of(found[2] + (end[0] if end else ""))
        if name in sheets:
            yield from sheets[name].lane("row")[top - 1 : bottom]


def needs_of(tree: Tree, changes: list[Change], is_seed: bool) -> dict[Node, int]:
    needs: dict[Node, int] = {}

    def need(node: Node, how: int) -> None:
        for above in node.lineage():
            needs[above] = min(how, needs.get(above, OTHER))

    # More than this could not be shown, and a formula that is filled down may refer to every row.
    for change in changes[:500]:
        node = change.old if is_seed else change.new
        is_parent = change.what == ("added" if is_seed else "removed")
        for inner, _ in [(node, 0)] if is_parent or change.what == "set" else records_in(node):
            need(inner, TOUCHED)
        record = node.owner if node.is_cell else node
        siblings = record.owner.lane(record.kind) if record.parent else []
        for near in [*siblings[:1], *siblings[max(record.number - 2, 0) : record.number + 1]]:
            need(near, NEAR)
        if is_seed and change.what != "removed":
            for cell in [change.new] if change.what == "set" else [change.new, *change.new.below("cell")]:
                for row in rows_read(cell, tree) if cell.is_cell and "formula" in cell.fields else ():
                    if needs.get(row, OTHER) > READ:
                        need(row, READ)
    return needs


def excerpt(tree: Tree, needs: dict[Node, int], room: int, least_needed: int) -> list[str]:
    """The records that fit in `room`, in the file's order, with `…` where some are left out."""
    records = [(node, depth) for node, depth in records_in(tree.root) if not (node.is_line and node.is_blank)]
    lines = {}
    for node, depth in sorted(records, key=lambda record: needs.get(record[0], OTHER)):
        if room <= 0 or needs.get(node, OTHER) > least_needed:
            break
        lines[node] = ["  " * depth + line for line in record_line(node)[:room].split("\n") if line]
        room -= sum(map(len, lines[node]))
    shown: list[str] = []
    for node, _ in records:
        if node in lines:
            shown += lines[node]
        elif shown[-1:] != ["…"] and node.kind != "column":
            shown.append("…")
    return shown


def unchanged_files(describer: Describer) -> list[str]:
    """The files of the seed that the task is about, though the attempt left them alone. With none, the person's."""
    seed, side = describer.takes.seed, SideFiles(describer.takes.side)
    files = [it for it in seed.home.entries if seed.is_file(it) and not side.kind_of(it, seed.home.entries)]
    named = [it for it in files if it in describer.files or describer.prompt.gives(it.rpartition("/")[2])]
    if not named and not describer.in_files:
        named = [it for it in files if not is_hidden(it)]
    return [it for it in named if it not in describer.in_files][:MOST_UNCHANGED]


def evidence_for_judging(describer: Describer) -> Json:
    takes, changed = describer.takes, describer.in_files
    unchanged = unchanged_files(describer)
    seed, attempt = {}, {}
    room = SEED_ROOM // max(len(changed) + len(unchanged), 1)
    for path, (compared, changes) in changed.items():
        old, new = compared.pairing.old, compared.pairing.new
        # An app's own file is long, and mostly about other things.
        before = excerpt(old, needs_of(old, changes, is_seed=True), room, TOUCHED if is_hidden(path) else OTHER)
        if before and takes.seed.is_file(path):
            seed[path] = before
        if not is_hidden(path):
            attempt[path] = excerpt(new, needs_of(new, changes, is_seed=False), ATTEMPT_ROOM // len(changed), NEAR)
    for path in unchanged:
        with contextlib.suppress(Mistake, Unreadable):
            seed[path] = excerpt(compare(takes, path, path, path).pairing.old, {}, room, OTHER)
    paths = [it + "/" * (not takes.seed.is_file(it)) for it in takes.seed.home.entries if not is_hidden(it)]
    return {"diff": describer.plain_diff(), "paths": paths, "seed": seed, "attempt": attempt}
