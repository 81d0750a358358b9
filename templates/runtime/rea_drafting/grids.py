"""Proposing goals for the cells of sheets, tables and CSV files."""

import re
from collections import Counter
from itertools import islice, pairwise

from rea_goals.changes import Change
from rea_goals.equality import number_in
from rea_goals.fields import cells_of, label_of
from rea_goals.naming import address_of
from rea_goals.node import Node
from rea_goals.profile import UNSEEN_WHEN_EMPTY
from rea_views.base import Json

from .calculating import ask_about_formulas
from .cells import cell_addresses, in_seed
from .loose import ask_about_band, headings_in, loose_bands
from .loosening import Slot, ask_about_spelling, ask_about_words, roughly, shown_facts
from .phrases import having, short, some_of
from .proposer import Proposer
from .wants import literal, one_or_list

#: A goal spells out the values of at most this many cells, or of the larger number if the prompt gives some.
MOST_SPELLED, MOST_GIVEN = 6, 40
#: The formatting of new cells that a prompt may ask for.
ASKED_LOOKS = (
    "bold",
    "italic",
    "fill",
    "underline",
    "color",
    "size",
    "font",
    "number_format",
    "align",
    "wrap",
    "borders",
)
#: More blank rows than this that are filled in are one range of cells, and not new rows.
MOST_ROWS = 10
#: For each look, how many of its values are asked about, and how many ranges a goal lists.
MOST_VALUES, MOST_RANGES = 3, 8
#: The looks that all text has, so that only one which is unlike most of the seed's is worth a question.
ALWAYS_THERE = ("color", "size", "font")


def is_known(proposer: Proposer, text: str) -> bool:
    """Whether the seed has a text somewhere, in any case, so that an agent can know it."""
    records = proposer.pairing.old.outline.root.walk()
    values = (str(record.fields.get("value", record.fields.get("text", ""))) for record in records)
    return any(text.strip().casefold() in value.casefold() for value in values)


def want_of_block(proposer: Proposer, cells: list[Node], places: list[str]) -> Json:
    values = [cell.fields.get("value") for cell in cells]
    if "formula" in cells[0].fields:
        return "done"
    if len(set(values)) == 1:
        return literal(values[0])
    rows = [(cell.owner.partner or cell.owner).number for cell in cells]
    is_in_order = len(places) == 1 and all(one <= other for one, other in pairwise(rows))
    is_given = len(cells) <= MOST_GIVEN and any(map(proposer.prompt.spells_out, values))
    return [literal(value) for value in values] if is_in_order and (len(cells) <= MOST_SPELLED or is_given) else "done"


def ask_about_typed(proposer: Proposer, goal: Json, cells: list[Node], where: str) -> None:
    """Asks about cells that the demonstration typed."""
    value, olds = cells[0].fields.get("value"), [in_seed(proposer, cell) for cell in cells]
    is_worded = len(cells) == 1 and isinstance(value, str) and cells[0].fields.get("type", "text") == "text"
    if (
        is_worded
        and number_in(value) is None
        and not proposer.prompt.gives(value)
        and not is_known(proposer, str(value))
    ):
        slot = Slot(goal, ["to", "value"], where, olds[0].fields.get("value") if olds[0] else None, value)
        ask_about_words(proposer.proposal, slot, literal(value))
    elif not proposer.reading.profile.is_typed and proposer.reading.format != "csv":
        slot = Slot(
            goal, ["to", "value"], where, *(tuple(it.fields.get("value") for it in own if it) for own in (olds, cells))
        )
        ask_about_spelling(proposer.proposal, slot, goal["to"]["value"])
    was_formula = any(old and "formula" in old.fields for old in olds)
    may_be_meant = proposer.prompt.asks_for_formulas() and len(cells) > 2 and not proposer.prompt.gives(value)
    if value is not None and (was_formula or may_be_meant) and proposer.reading.profile.is_typed:
        say = f"{where} holds plain values, and formulas with the same results fail"
        proposer.proposal.demand("formulas", say, goal, was_formula, ["to", "formula"], ("none", None))


def propose_block(proposer: Proposer, cells: list[Node], is_label: bool = False) -> None:
    """`is_label` says that a lone text only names what stands beside it, so that other words may do."""
    first, places = cells[0], cell_addresses(proposer, cells)
    grid, is_formula = first.owner.owner, "formula" in first.fields
    reference, values = address_of(first).rpartition("!")[2], [cell.fields.get("value") for cell in cells[:4]]
    header = label_of(grid.line("column", first.number))
    spec = {"set": one_or_list(places), "to": {"value": want_of_block(proposer, cells, places)}}
    goal = proposer.goal(spec, header or reference, *values, label_of(first.owner), reference, "formula" * is_formula)
    is_sheet = proposer.reading.profile.is_typed and grid.is_sheet
    if is_formula and is_sheet:
        ask_about_formulas(proposer, goal, cells, some_of(places))
    elif is_label and len(cells) == 1 and first.fields.get("type") == "text":
        slot = Slot(goal, ["to", "value"], places[0], None, values[0])
        is_given = str(values[0]) in proposer.prompt.text
        proposer.proposal.demand(
            "exact",
            f"{slot.name} is just {short(values[0])}, and other words fail",
            goal,
            is_given,
            slot.keys,
            (literal(values[0]), "some"),
        )
    elif not is_formula:
        ask_about_typed(proposer, goal, cells, some_of(places))
    if grid.partner and not places[0].startswith("final") and not all(cell.is_blank for cell in cells):
        allow_looks(proposer, cells, places)


def allow_looks(proposer: Proposer, cells: list[Node], places: list[str]) -> None:
    """Allows the formatting that comes with typing into cells, and asks about what the guard cannot see of it."""
    pairs = [(in_seed(proposer, cell), cell) for cell in cells]
    fresh = [cell for old, cell in pairs if old is None or old.is_blank]
    is_sheet = proposer.reading.profile.is_typed
    if is_sheet and any(old and old.fields.get("type") not in (None, new.fields.get("type")) for old, new in pairs):
        proposer.proposal.allow(*(proposer.free(place, "number_format", "align") for place in places))
    # Filling an empty cell frees its font and its number format, so no change shows what the demonstration gave it.
    ask_about_looks(proposer, fresh, tuple(look for look in ASKED_LOOKS if look in UNSEEN_WHEN_EMPTY))


def shape_of(cell: Node) -> str:
    """A cell's formula without its references, texts and numbers, which copies of it differ in."""
    return re.sub(r'"[^"]*"|\$?[A-Z]{1,3}\$?\d+|[\d.]+', "_", cell.fields.get("formula", ""))


def propose_cells(proposer: Proposer, cells: list[Node]) -> None:
    """Goals for cells of one grid that have new contents: one for each column, or for columns that go together."""
    bands = loose_bands(proposer, cells)
    loose = {cell for band in bands for cell in band}
    propose_columns(proposer, [cell for cell in cells if cell not in loose])
    for band in bands:
        headings = headings_in(band)
        for heading in headings:
            propose_block(proposer, [heading], is_label=True)
        propose_columns(
            proposer, [cell for cell in band if cell not in headings], is_label=band[0].owner is band[-1].owner
        )
        ask_about_band(proposer, band)


def propose_columns(proposer: Proposer, cells: list[Node], is_label: bool = False) -> None:
    columns: dict[tuple[str, int], list[Node]] = {}
    for cell in sorted(cells, key=lambda cell: (cell.number, cell.owner.number)):
        columns.setdefault((shape_of(cell), cell.number), []).append(cell)
    blocks: dict[tuple[str, Json, int], list[Node]] = {}
    for (shape, number), column in columns.items():
        rows = tuple(cell.owner.number for cell in column)
        stands_alone = shape and len(rows) > 1
        blocks.setdefault((shape, rows, number if stands_alone else 0), []).extend(column)
    # What is typed comes first, since formulas may read it.
    for key in sorted(blocks, key=lambda key: bool(key[0])):
        propose_block(proposer, sorted(blocks[key], key=lambda cell: (cell.owner.number, cell.number)), is_label)


def wants_for_look(proposer: Proposer, field: str, value: Json) -> list[tuple[str, Json, str, bool]]:
    """Each thing that a prompt might ask of one look: a field, its want, the words for that, and the guess."""
    prompt = proposer.prompt
    if field == "borders":
        return [(field, "some", "has borders", prompt.has_word("border"))]
    facts = shown_facts(value) if field == "number_format" and not prompt.gives(value) else []
    if facts:
        return [(fact, want, saying, prompt.naming(fact) == 1) for fact, want, saying in facts]
    near = None if prompt.gives(value) else roughly(field, value, is_document=True)
    guess = prompt.gives(value) or (value is True and prompt.naming(field) == 1)
    return [(field, near or value, having(field, value) + (", or nearly" if near else ""), guess)]


def ask_about_look(proposer: Proposer, cells: list[Node], look: str, value: Json) -> None:
    """Asks whether some formatting of newly filled cells is wanted. They may have any, if it is not."""
    places = cell_addresses(proposer, cells)[:MOST_RANGES]
    for field, want, saying, guess in wants_for_look(proposer, look, value):
        goal = proposer.goal({"set": one_or_list(places), "to": {field: want}}, field, value)
        proposer.proposal.doubt(goal, f"{some_of(places)} {saying}", guess, [], "details")


def look_of(cell: Node, field: str) -> Json:
    if field == "borders":
        return any(name.startswith("borders") for name in cell.fields) or None
    return cell.fields.get(field)


def usual_look(proposer: Proposer, field: str) -> Json:
    records = islice(proposer.pairing.old.outline.root.walk(), 2000)
    counts = Counter(record.fields[field] for record in records if field in record.fields)
    return counts.most_common(1)[0][0] if counts else None


def ask_about_looks(proposer: Proposer, cells: list[Node], looks: tuple[str, ...] = ASKED_LOOKS) -> None:
    for field in looks:
        by_value: dict[Json, list[Node]] = {}
        for cell in cells:
            if field != "number_format" or cell.fields.get("type") != "text":
                by_value.setdefault(look_of(cell, field), []).append(cell)
        plain = by_value.pop(None, [])
        if field in ALWAYS_THERE:
            by_value.pop(usual_look(proposer, field), None)
        for value, own in list(by_value.items())[:MOST_VALUES]:
            ask_about_look(proposer, own, field, value)
        if True in by_value and plain and field != "borders":
            ask_about_look(proposer, plain, field, False)


def follows_the_data(row: Node, new: set[Node]) -> bool:
    """Whether a row that was blank is filled in as the one above it is, and so is one more record."""
    above = row.owner.line("row", max(row.number - 1, 1))
    cells, model = cells_of(row), cells_of(above)
    if any("formula" in cell.fields for cell in cells) or not len(cells) * 2 > len(model) > 0:
        return False
    pairs = [(cell, above.cell(cell.number)) for cell in cells]
    is_alike = all(other.is_blank or cell.fields.get("type") == other.fields.get("type") for cell, other in pairs)
    is_below_data = above in new or (above.partner is not None and not above.partner.is_blank)
    return is_below_data and (is_alike or above.number == 1)


def with_new_rows(changes: list[Change]) -> list[Change]:
    """The changes, with one new row in place of the cells of each blank row that became a record."""
    filled = [it for it in changes if it.what == "set" and it.old.is_cell and it.old.owner.is_blank]
    rows = list(dict.fromkeys(change.new.owner for change in filled))
    new: set[Node] = set()
    for row in rows:
        if row.owner.is_sheet and len(rows) <= MOST_ROWS and follows_the_data(row, new):
            new.add(row)
    kept = [it for it in changes if not (it.what == "set" and it.old.is_cell and it.new.owner in new)]
    return kept + [Change("added", row.owner.partner or row.owner, row) for row in rows if row in new]
