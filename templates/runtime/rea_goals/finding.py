"""Finding the records that an address names."""

import re
from dataclasses import dataclass

from rea_documents.cells import box_of, column_number
from rea_views.base import Json, decimal

from .address import RANGE, Address, Step
from .equality import equals, number_in, plain, spelled
from .fields import field_called, is_passed_down, kind_called, label_of, no_such_field, possible_fields, read, title_of
from .goal import Mistake, Part, Region, Words, nearest
from .naming import in_grid
from .node import Node
from .spans import places_of, text_in
from .values import is_literal

#: A range with more cells than this is surely meant as whole rows or columns.
MOST_CELLS = 2_000_000


@dataclass(frozen=True)
class Target:
    """A record, or a part or a field of one."""

    node: Node
    part: Part = None
    field: str = ""


class NoMatch(Mistake):
    """An address is well formed, and names nothing."""


def lines_in(grid: Node, kind: str, first: int, last: int) -> list[Node]:
    if not grid.is_sheet and last > len(grid.lane(kind)):
        raise NoMatch(f"the table has {len(grid.lane(kind))} {kind}s")
    lines = [grid.line(kind, number) for number in range(first, last + 1)]
    # A row that a goal adds takes the number that it has in the demonstration, unless the seed has a row there.
    added = {line.number: line for line in grid.new if line.kind == kind and line.added_by}
    return [added.get(line.number, line) if line.is_blank else line for line in lines]


def in_range(scope: Node, reference: str) -> list[Node]:
    """The cells, rows or columns of a grid, or the cells of a row."""
    left, top, right, bottom = box_of(reference)
    has_rows, has_columns = reference[-1].isdigit(), reference[0].isalpha()
    if (
        left > right
        or top > bottom
        or (has_rows and has_columns and (right - left + 1) * (bottom - top + 1) > MOST_CELLS)
    ):
        raise Mistake(
            f"{reference} is not a range that can be used", "write it from its top left, or name whole columns"
        )
    if scope.is_line:
        return [scope.cell(column) for column in range(left, right + 1)]
    if not has_columns:
        return lines_in(scope, "row", top, bottom)
    columns = lines_in(scope, "column", left, right)
    if not has_rows:
        return columns
    return [row.cell(column) for row in lines_in(scope, "row", top, bottom) for column in range(left, right + 1)]


def cells_called(scope: Node, name: str) -> list[Node] | None:
    """The cells that a name stands for in a grid or a row: a range, or in a row the heading of a column."""
    is_row = scope.is_line and scope.kind == "row"
    if is_row:
        first_row = next((row for row in scope.owner.lane("row") if not row.is_blank), scope)
        for cell in first_row.lane("cell"):
            if spelled(cell.fields.get("value")).strip() == name and not re.fullmatch("[A-Z]", name):
                return [scope.cell(cell.number)]
    is_range = RANGE.fullmatch(name) and (scope.is_grid or (is_row and not name[-1].isdigit()))
    return in_range(scope, name) if is_range and column_number(re.sub("[^A-Z].*", "", name)) <= 16_384 else None


def value_called(node: Node, name: str) -> Json:
    """What a condition's field is. For a record that a goal adds, that is what the goal wants."""
    if field := field_called(node, name):
        holder = node
    elif cells := cells_called(node, name):
        holder, field = cells[0], "value"
    elif is_passed_down(node, name):
        holder, field = node, name
    elif kind := kind_called(name.partition("/")[0], node.tree.reading):
        inner = name.partition("/")[2]
        return tuple(value_called(child, inner) if inner else label_of(child) for child in node.below(kind)) or None
    else:
        raise no_such_field(node, name)
    wants = [it.want for it in holder.demands if it.field == field and is_literal(it.want) and holder.adder()]
    return wants[0] if wants else read(holder, field)


def says(text: str, found: Json, node: Node) -> bool:
    """Whether a value is the one that an address spells. A text that ends in an ellipsis need only begin so."""
    if isinstance(found, tuple):
        return any(says(text, member, node) for member in found)
    if text.endswith(("…", "...")) and plain(spelled(found)).startswith(plain(text)[:-3]):
        return True
    if isinstance(found, str) or found is None:
        is_off = found is None and text == "false"
        return is_off or equals(text, found, "", node.tree.reading)
    return spelled(found) == text or (not isinstance(found, bool) and decimal(text) == found)


def meets(node: Node, name: str, test: str, text: str) -> bool:
    found = value_called(node, name)
    if test in ("=", "!="):
        return says(text, found, node) == (test == "=")
    if test == "~":
        try:
            return any(re.fullmatch(text, spelled(it), re.S) for it in (found if type(found) is tuple else [found]))
        except re.error as error:
            raise Mistake(f"{text} is not a regular expression: {error}") from None
    if not test:
        return found not in (None, False)
    one: Json = number_in(found)
    other: Json = decimal(text)
    if other is None:
        one, other = found if isinstance(found, str) else None, text
    return one is not None and bool((one == other and "=" in test) or (one < other if "<" in test else one > other))


def picked(step: Step, nodes: list[Node]) -> list[Node]:
    if step.label is not None:
        nodes = [node for node in nodes if says(step.label, label_of(node), node)]
    for condition in step.conditions:
        nodes = [node for node in nodes if meets(node, *condition)]
    return nodes if not step.nth else nodes[-1:] if step.nth < 0 else nodes[step.nth - 1 : step.nth]


def candidates(scope: Node, step: Step) -> list[Node] | None:
    """The records in `scope` that a step's word names, or None if that is no kind of record."""
    if step.word == "*":
        return list(scope.below())
    if step.is_bare and (cells := cells_called(scope, step.word)) is not None:
        return cells
    if scope.kind == "slide" and step.word in ("title", "subtitle", "content"):
        shapes = [shape for shape in scope.lane("shape") if shape.fields.get("placeholder") == step.word]
        return shapes or ([title] if step.word == "title" and (title := title_of(scope)) else [])
    kind = kind_called(step.word, scope.tree.reading)
    is_field_too = step.is_bare and step.word in possible_fields(scope) and not any(scope.below(kind))
    if kind is None or (is_field_too and scope.parent):
        return None
    found = list(scope.below(kind))
    return [node for node in found if not (node.is_line and node.owner.is_sheet and node.is_blank and step.nth < 0)]


def no_match(step: Step, among: list[Node]) -> NoMatch:
    if not among:
        return NoMatch(f"there is no {step.word} there")
    if step.label is not None:
        labels = {spelled(label_of(node)) for node in among[:5000]} - {""}
        return NoMatch(f'there is no {step.word} "{step.label}"', nearest(step.label, labels))
    for name, test, text in step.conditions:
        if not any(meets(node, name, test, text) for node in among):
            values = {spelled(value_called(node, name)) for node in among[:5000]} - {""}
            return NoMatch(f"no {step.word} has {name}{test}{text}", nearest(text, values))
    return NoMatch(f"no {step.word} there is so; there are {len(among)}")


def take_step(targets: list[Target], step: Step, prefers_new: bool | None) -> list[Target]:
    found: list[Target] = []
    among: list[Node] = []
    for target in targets:
        scope = target.node
        if target.field:
            raise Mistake(
                f"`{target.field}` is a field, so `{step.word}` cannot follow it", "put commas between fields"
            )
        if step.region:
            found.append(Target(scope, Region(*step.region)))
        elif step.word == "words" and step.label is not None:
            # A paragraph's words are its own, and not those of its footnotes or comments.
            holders = [scope] if scope.kind == "paragraph" else [scope, *scope.below()]
            texts = [it for it in holders if places_of(step.label, text_in(it.fields), max(step.nth, 0))]
            # Words that a goal puts into a text are not in the seed yet.
            texts = texts or ([scope] if scope.demands else [])
            found += [Target(text, Words(step.label, max(step.nth, 0))) for text in texts]
        elif not target.part and (nodes := candidates(scope, step)) is not None:
            among += nodes
            found += map(Target, picked(step, nodes) if prefers_new is None else preferred(step, nodes, prefers_new))
        elif isinstance(target.part, Region) and step.word in ("color", "pixels"):
            found.append(Target(scope, target.part, step.word))
        else:
            found.append(Target(scope, target.part, field_in(scope, step)))
    if not found:
        raise no_match(step, among)
    return list(dict.fromkeys(found))


def preferred(step: Step, nodes: list[Node], prefers_new: bool) -> list[Node]:
    """The seed's records that a step picks or, if there are none, those that goals add."""
    if not nodes or not nodes[0].tree.arrivals or RANGE.fullmatch(step.word):
        return picked(step, nodes)
    new, old = [node for node in nodes if node.adder()], [node for node in nodes if not node.adder()]
    return (picked(step, new) or picked(step, old)) if prefers_new else (picked(step, old) or picked(step, new))


def field_in(scope: Node, step: Step) -> str:
    if step.is_bare:
        if step.word == "order" or is_passed_down(scope, step.word):
            return step.word
        if field := field_called(scope, step.word, keeps_group=True):
            return field
    if RANGE.fullmatch(step.word) and (sheets := scope.lane("sheet")):
        raise Mistake(f"`{step.word}` needs its sheet", f"write such as `{in_grid(sheets[0], step.word)}`")
    kinds = scope.tree.reading.fields.keys() - {""}
    whose = f"a {scope.kind}" if scope.kind else scope.tree.path
    names = kinds | possible_fields(scope) if step.is_bare else kinds
    hint = nearest(step.word, names)
    if not scope.tree.reading.profile.is_document:
        hint += " (under `may_change`, a pattern such as `name*` allows a field that no state has yet)"
    raise Mistake(f"{whose} has no record or field called `{step.word}`", hint)


def find(root: Node, address: Address, with_new: bool = False) -> list[Target]:
    """Raises `NoMatch` if there is nothing. `with_new` finds the seed's records and those that goals add alike."""

    def walk(steps: list[Step]) -> list[Target]:
        targets = [Target(root)]
        for step in steps:
            targets = take_step(targets, step, None if with_new and not address.is_new else address.is_new)
        return targets

    found = walk(address.steps)
    if address.until is None:
        return found
    first, ends = found[0].node, walk(address.until)
    if len(found) > 1 or len(ends) > 1 or ends[0].node.parent is not first.parent or not first.parent:
        raise Mistake("each end of `A .. B` must be one record, and both in the same one")
    if found[0].field or found[0].part or ends[0].part:
        raise Mistake("each end of `A .. B` must be a whole record", "a field of them all goes after B")
    siblings = [
        it for it in first.parent.children if it.is_line == first.is_line and (it.kind == first.kind or not it.is_line)
    ]
    run = siblings[siblings.index(first) : siblings.index(ends[0].node) + 1]
    if not run:
        raise Mistake("in `A .. B`, A must come first")
    return [Target(node, field=ends[0].field) for node in run]
