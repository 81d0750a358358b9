"""The changes to one file as lines for a person. Each address is the seed's, as a goal would have it."""

import json
from collections import Counter
from dataclasses import replace

from rea_goals.changes import Change
from rea_goals.fields import label_of
from rea_goals.goal import Words
from rea_goals.naming import address_of, part_step, quoted_name, shortened, singular
from rea_goals.node import Node
from rea_goals.pixels import differing, region_around, unpacked
from rea_goals.profile import MARGINS, UNSEEN_WHEN_EMPTY
from rea_goals.spans import MIXED, by_letter, places_of, text_in
from rea_goals.values import brief

from .wants import addresses
from .wording_grids import Line, cell_lines, line_at, sorted_run
from .wording_values import (
    MOST_LISTED,
    UNMODELLED,
    change_words,
    counted,
    listed,
    record_words,
    usual_fields,
    xml_words,
)

#: The kinds of record in a document whose place among their siblings is not what a person chooses.
UNPLACED = MARGINS | {"shape", "image", "chart"}


def changed_region(change: Change) -> str:
    """The step that names where two images of one size differ."""
    if change.before is None or change.after is None or unpacked(change.before)[:2] != unpacked(change.after)[:2]:
        return ""
    return part_step(region_around(change.old.fields, differing(change.before, change.after)))


def set_words(change: Change) -> str:
    field, reading = change.field, change.old.tree.reading
    if field == "pixels":
        return "its pixels are new" if change.before is None else "its pixels changed"
    if field == "appearance" and reading.format == "pdf":
        return "its appearance changed"
    if field == "sha256":
        return "its bytes changed, in a format that rea does not read"
    if reading.profile.is_document and field.rpartition("/")[2] in UNMODELLED:
        return xml_words(change.before, change.after)
    if reading.profile.is_document and isinstance(change.after or change.before, bool):
        return f"now {field}" if change.after else f"no longer {field}"
    # A field of the file itself is an address, and so has the colon after it.
    name = quoted_name(field) if change.old.parent else f"{quoted_name(field)}:"
    return f"{name} {change_words(change.before, change.after, field, reading)}"


def with_its_words(change: Change) -> Change:
    """Names the words that were formatted otherwise, in a text that now looks the same throughout."""
    text = text_in(change.old.fields)
    if change.before != MIXED or change.part or not change.letters or text != text_in(change.new.fields):
        return change
    before = by_letter(change.old.fields, change.field)
    if any(value != change.after for value in before[change.letters.stop :]):
        return change
    words = text[change.letters.start : change.letters.stop]
    places = places_of(words, text)
    nth = places.index(change.letters) + 1 if len(places) > 1 and change.letters in places else 0
    return replace(change, part=Words(words, nth), before=before[change.letters.start])


def set_lines(changes: list[Change]) -> list[Line]:
    """One line for each change of a field, with all the records that it happened to."""
    groups: dict[tuple[str, str, str], list[Change]] = {}
    for change in map(with_its_words, changes):
        step = changed_region(change) if change.field == "pixels" else part_step(change.part)
        groups.setdefault((change.old.kind, step, set_words(change)), []).append(change)
    lines = []
    for (_, step, words), group in groups.items():
        nodes = list(dict.fromkeys(change.old for change in group))
        places = [f"{address_of(node)} {step}".strip() for node in nodes] if step else addresses(nodes)
        lines.append(line_at(places, words, group[0]))
    return lines


def kept_neighbour(node: Node, step: int) -> Node | None:
    """The seed's record that is now nearest before (-1) or after (1) a record of the later state."""
    tree, parent = node.tree, node.owner
    is_in_flow = tree.reading.profile.is_document and node.kind in ("paragraph", "table", "contents")
    siblings = parent.children if is_in_flow else parent.lane(node.kind)
    if (parent, is_in_flow or node.kind, "positions") not in tree.counted:
        tree.counted[parent, is_in_flow or node.kind, "positions"] = {it: at for at, it in enumerate(siblings)}
    at = tree.counted[parent, is_in_flow or node.kind, "positions"][node] + step
    while 0 <= at < len(siblings):
        other: Node = siblings[at]
        if (
            other.partner
            and not other.is_blank
            and (not is_in_flow or other.kind in ("paragraph", "table", "contents"))
        ):
            return other.partner
        at += step
    return None


def anchor_of(node: Node) -> str:
    """A record's address, with its label even if it is the only one of its kind."""
    address, label = address_of(node), shortened(label_of(node))
    if label and address.rpartition(" ")[2] == singular(node.kind):
        return f"{address} {json.dumps(label, ensure_ascii=False)}"
    return address


def place_words(first: Node, last: Node) -> str:
    """Where a run of records of the later state stands, in the words of a goal's `place`."""
    reading, owner = first.tree.reading, first.owner
    is_placed = reading.is_ordered(first.kind) and not (reading.profile.is_document and first.kind in UNPLACED)
    if is_placed and owner.kind != "slide":
        if before := kept_neighbour(first, -1):
            return f" after {anchor_of(before)}"
        if after := kept_neighbour(last, 1):
            return f" before {anchor_of(after)}"
    if not owner.parent:
        return ""
    return f" in {address_of(owner.partner)}" if owner.partner else f" in final {address_of(owner)}"


def original_of(node: Node, parent: Node) -> Node | None:
    """The record in `parent`, of the seed, whose contents a new one has."""
    keys = [child.key for child in node.record.children if child.key]
    if not keys or node.is_line or not node.tree.reading.profile.is_document:
        return None
    others = parent.lane(node.kind)
    return next((it for it in others if [child.key for child in it.record.children if child.key] == keys), None)


def runs_of(changes: list[Change]) -> list[list[Change]]:
    """Changes to whole records, split where one record does not follow the last."""
    runs: list[list[Change]] = []
    for change in changes:
        last, node = runs[-1][-1].node if runs else None, change.node
        if last and last.parent is node.parent and last.kind == node.kind and node.number == last.number + 1:
            runs[-1].append(change)
        else:
            runs.append([change])
    return runs


def added_words(change: Change) -> str:
    node = change.new
    if original := original_of(node, change.old):
        name = f"name {brief(node.fields['name'])}, " if "name" in node.fields else ""
        return f"{name}a copy of {address_of(original)}"
    return record_words(node, change.old.tree) or "empty"


def added_lines(changes: list[Change]) -> list[Line]:
    lines = []
    # The cells of a new column are told with it.
    for run in runs_of([change for change in changes if not change.new.is_cell]):
        first, last = run[0].new, run[-1].new
        place = place_words(first, last)
        is_short = first.kind in ("paragraph", "line") or first.is_line
        for part in [run] if is_short or len(run) > MOST_LISTED else [[change] for change in run]:
            contents = listed([added_words(change) for change in part[:MOST_LISTED]], len(part))
            records = counted(len(part), singular(first.kind)).removeprefix("1 ")
            words = f"added {records}{place}: {contents}"
            lines.append(Line([f"final {it}" for it in addresses([change.new for change in part])], words, part[0]))
    return lines


def removed_lines(changes: list[Change]) -> list[Line]:
    lines = []
    for run in runs_of(changes):
        nodes = [change.old for change in run]
        places = addresses(nodes)
        words = f"removed {listed(places)}"
        # An address that is only a place says nothing of what was there.
        if nodes[0].is_line or not places[0].endswith(('"', "]")):
            contents = [record_words(node, node.tree) or "empty" for node in nodes[:MOST_LISTED]]
            words += f": {listed(contents, len(nodes))}"
        lines.append(Line(places, words, run[0]))
    return lines


def moved_lines(changes: list[Change]) -> list[Line]:
    lanes: dict[tuple[Node, str, bool], list[Change]] = {}
    for change in changes:
        is_at_home = change.new.parent is change.old.owner.partner
        lanes.setdefault((change.old.owner, change.old.kind, is_at_home), []).append(change)
    lines = []
    for (parent, kind, is_at_home), moves in lanes.items():
        kept = [
            it for it in parent.lane(kind) if it.partner and it.partner.parent is parent.partner and not it.is_blank
        ]
        if is_at_home and len(moves) > 1 and (found := sorted_run(kept)):
            lines.append(line_at(addresses(found[0]), f"sorted {found[1]}", moves[0]))
        elif is_at_home and len(moves) > 2 * MOST_LISTED and kept:
            now = sorted((it.partner for it in kept if it.partner), key=lambda node: node.number)
            labels = [brief(label_of(node)) for node in now[:MOST_LISTED]]
            lines.append(line_at(addresses(kept), f"now in the order {listed(labels, len(now))}", moves[0]))
        else:
            for change in moves:
                address = address_of(change.old)
                lines.append(Line([address], f"moved {address}{place_words(change.new, change.new)}", change))
    return lines


def looks_of_filled(change: Change) -> list[Change]:
    """The formatting that an empty cell got with its contents. The guard leaves it free, and a goal may ask for it."""
    old, new = change.old, change.new
    usual = usual_fields(old.tree, "cell")
    found = []
    for name, value in new.fields.items():
        if name in UNSEEN_WHEN_EMPTY and name != "type" and value not in (old.fields.get(name), usual.get(name)):
            found.append(Change("set", old, new, name, old.fields.get(name), value))
    return found


def lines_of(changes: list[Change]) -> list[Line]:
    """Records that went, came or moved, then the contents of cells, and then all other fields."""
    by_what: dict[str, list[Change]] = {"removed": [], "added": [], "moved": [], "set": []}
    contents = []
    changed_fields = Counter(change.old for change in changes if change.what == "set")
    for change in changes:
        is_worked_out = change.field == ("type" if change.old.is_cell else "appearance")
        if change.old.is_cell and change.field in ("value", "formula"):
            contents.append(change)
        elif not (is_worked_out and change.old.tree.reading.profile.is_document and changed_fields[change.old] > 1):
            by_what[change.what].append(change)
    filled = {change.old: change for change in contents if change.old.is_blank}
    looks = [look for change in filled.values() for look in looks_of_filled(change)]
    return [
        *removed_lines(by_what["removed"]),
        *added_lines(by_what["added"]),
        *moved_lines(by_what["moved"]),
        *cell_lines(contents),
        *set_lines(looks + by_what["set"]),
    ]
