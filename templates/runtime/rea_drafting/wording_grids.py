"""The contents of cells, and rows that were sorted, in words."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from rea_documents.cells import LAST_COLUMN, LAST_ROW, areas, box_of, letters, moved
from rea_goals.changes import Change
from rea_goals.fields import values_of
from rea_goals.naming import in_grid, quoted_name
from rea_goals.node import Node
from rea_goals.places import sort_forms
from rea_goals.values import brief
from rea_views.base import Json

from .wording_values import MOST_LISTED, change_words, listed

MOST_SORT_KEYS = 3
#: A line shows this many cells of a row.
MOST_IN_ROW = 12


@dataclass
class Line:
    """One thing that happened, at one address or likewise at several."""

    addresses: list[str]
    #: The whole line, which names the addresses.
    words: str
    #: The first of the changes that it tells.
    change: Change


def line_at(addresses: list[str], words: str, change: Change) -> Line:
    text = f"{addresses[0]}: {words}" if addresses[0] else words
    if len(addresses) > 1:
        text += f", and likewise in {listed(addresses[1:])}"
    return Line(addresses, text, change)


def by_area(changes: list[Change]) -> dict[str, list[Change]]:
    """Changes to cells of one grid, one for each cell, by the ranges that they fill."""
    by_place = {(change.old.number, change.old.owner.number): change for change in changes}
    grid, found = changes[0].old.owner.owner, {}
    for area in areas((column, row, column, row) for column, row in by_place).split():
        left, top, right, bottom = box_of(area)
        places = ((column, row) for row in range(top, bottom + 1) for column in range(left, right + 1))
        found[in_grid(grid, area)] = [by_place[place] for place in places]
    return found


def content_of(cell: Node) -> str:
    return f"={cell.fields['formula']}" if "formula" in cell.fields else brief(cell.fields.get("value"))


def typed_words(changes: list[Change]) -> str:
    """What some cells held and hold, none of which has a formula now."""
    first, shown = changes[0], changes[:MOST_LISTED]
    befores, afters = ({content_of(getattr(change, side)) for change in changes} for side in ("old", "new"))
    if len(changes) == 1 and "formula" not in first.old.fields:
        return change_words(first.before, first.after, "value", first.old.tree.reading)
    if len(befores) == len(afters) == 1:
        return f"{content_of(first.old)} → {content_of(first.new)}"
    if len(befores) == 1:
        width = sum(change.old.parent is first.old.parent for change in changes)
        rows = [changes[at : at + width] for at in range(0, len(changes), width)]
        texts = [" | ".join(content_of(change.new) for change in row[:MOST_IN_ROW]) for row in rows[:MOST_LISTED]]
        cut = " | …" if width > MOST_IN_ROW else ""
        return f"{content_of(first.old)} → {listed([text + cut for text in texts], len(rows))}"
    return listed([f"{content_of(change.old)} → {content_of(change.new)}" for change in shown], len(changes))


def formula_words(changes: list[Change]) -> str:
    """A formula that fills a range, and its results."""
    first = changes[0]
    words = f"{content_of(first.old)} → {content_of(first.new)}"
    if len(changes) > 1:
        words += ", filled through the range"
    results = [change.new.fields.get("value") for change in changes[:MOST_LISTED]]
    if any(result is not None for result in results):
        words += f", which gives {listed([brief(result) for result in results], len(changes))}"
    return words


def result_words(changes: list[Change]) -> str:
    pairs = [f"{brief(change.before)} → {brief(change.after)}" for change in changes[:MOST_LISTED]]
    whose = "formula's result" if len(changes) == 1 else "formulas' results"
    return f"the {whose} {listed(pairs, len(changes))}"


def filled_form(cell: Node) -> str:
    """A text that is the same for all the cells that one formula was filled into."""
    return moved(cell.fields["formula"], LAST_COLUMN - cell.number, LAST_ROW - cell.owner.number)


def cell_lines(changes: list[Change]) -> list[Line]:
    """The lines for changes to the `value` and the `formula` of cells."""
    by_cell: dict[Node, Change] = {}
    for change in changes:
        if change.old not in by_cell or change.field == "formula":
            by_cell[change.old] = change
    groups: dict[tuple[Node, Callable[[list[Change]], str], str], list[Change]] = {}
    for change in by_cell.values():
        grid = change.old.owner.owner
        if change.is_derived:
            groups.setdefault((grid, result_words, ""), []).append(change)
        elif "formula" in change.new.fields:
            groups.setdefault((grid, formula_words, filled_form(change.new)), []).append(change)
        else:
            groups.setdefault((grid, typed_words, ""), []).append(change)
    alike: dict[str, tuple[list[str], Change]] = {}
    for (_, words_for, _), group in groups.items():
        for address, own in by_area(group).items():
            alike.setdefault(words_for(own), ([], own[0]))[0].append(address)
    return [line_at(addresses, words, change) for words, (addresses, change) in alike.items()]


def comparison(one: Json, other: Json, is_descending: bool) -> int:
    """1 if two values are in order, 0 if they tie, and -1 if they are not. Empty ones come last either way."""
    if one is None or other is None:
        return (other is None) - (one is None)
    forms = list(zip(sort_forms(one), sort_forms(other), strict=True))
    if forms[0][0] == forms[0][1]:
        return 0
    return 1 if any(a > b if is_descending else a < b for a, b in forms) else -1


def value_at(values: tuple[Json, ...], column: int) -> Json:
    return values[column] if column < len(values) else None


def sort_keys(rows: list[tuple[Json, ...]], ranks: list[int]) -> list[tuple[int, bool]]:
    """The columns that `rows` are sorted by, each with whether it descends. `ranks` is the order that they were in."""
    keys: list[tuple[int, bool]] = []
    pairs = list(pairwise(range(len(rows))))
    # Ties that kept their order need no further key.
    while len(keys) < MOST_SORT_KEYS and any(ranks[one] > ranks[other] for one, other in pairs):
        fitting = []
        for column in range(max(map(len, rows))):
            for is_descending in (False, True):
                ties = []
                for one, other in pairs:
                    order = comparison(value_at(rows[one], column), value_at(rows[other], column), is_descending)
                    if order < 0:
                        break
                    if order == 0:
                        ties.append((one, other))
                else:
                    fitting.append((len(ties), column, is_descending, ties))
        if not fitting or min(fitting)[0] == len(pairs):
            break
        _, column, is_descending, pairs = min(fitting)
        keys.append((column, is_descending))
    return keys


def sorted_run(old: list[Node]) -> tuple[list[Node], str] | None:
    """If some siblings, which all have partners, were sorted: those that were, and by what."""
    pairs = sorted(((node, node.partner) for node in old if node.partner), key=lambda pair: pair[1].number)
    differing = [at for at, (node, _) in enumerate(pairs) if node is not old[at]]
    if len(differing) < 3:
        return None
    is_row = old[0].is_line and old[0].kind == "row"
    names = [] if is_row else list(old[0].tree.reading.content(old[0].kind, old[0].fields))
    rows = [values_of(new) if is_row else tuple(map(new.fields.get, names)) for _, new in pairs]
    start, end = differing[0], differing[-1] + 1
    keys = sort_keys(rows[start:end], [node.number for node, _ in pairs[start:end]])
    if not keys:
        return None

    def is_in_order(at: int) -> bool:
        column, is_descending = keys[0]
        one, other = value_at(rows[at], column), value_at(rows[at + 1], column)
        is_beside = old[at + 1].number == old[at].number + 1
        return (
            is_beside and isinstance(one, str) == isinstance(other, str) and comparison(one, other, is_descending) >= 0
        )

    # Those at either end may have been in their place already. A first row is taken for a heading.
    while start > int(is_row) and is_in_order(start - 1):
        start -= 1
    while end < len(old) and is_in_order(end - 1):
        end += 1
    named = []
    for column, is_descending in keys:
        heading = f" ({brief(value_at(rows[0], column))})" if start > 0 else ""
        name = f"{letters(column + 1)}{heading}" if is_row else quoted_name(names[column])
        named.append(f"by {name} {'descending' if is_descending else 'ascending'}")
    return old[start:end], ", then ".join(named)
