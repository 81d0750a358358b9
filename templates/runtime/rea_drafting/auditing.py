"""The audit: it spoils the demonstration in many small ways, varies it harmlessly, and says how each is judged.

It never edits a goal.
"""

import contextlib
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from rea_goals.attempt import Attempt
from rea_goals.changes import Change, Comparison
from rea_goals.colors import color_of
from rea_goals.equality import switch_in
from rea_goals.fields import texts_in
from rea_goals.grading import judge
from rea_goals.naming import address_of, full_address
from rea_goals.node import Node, Tree
from rea_goals.pairing import Pairing
from rea_goals.profile import OFFICE, WORKBOOK
from rea_goals.record import SPANS, WITHIN, Record
from rea_goals.sequences import lane_of
from rea_goals.side import is_hidden
from rea_goals.state import State
from rea_goals.values import brief
from rea_views.base import Json

from .evidence import LiveBasis
from .made_up import Edit, with_edits, with_entries, with_fields
from .runs import grouped
from .shapes import is_wordy

#: How many states of each group are tried, in a file of up to `ORDINARY` records. A larger one gets fewer.
MOST, ORDINARY = 24, 2000
#: A file of more records than this is not looked into, and the damage is sought in only so many.
LARGEST, MOST_SAMPLED = 25 * ORDINARY, 5 * ORDINARY
JUNK = "asdf"
#: A column's width in centimetres.
WIDE = 9
STRAY = "Documents/stray.txt"

#: What was done, and the edits that do it.
Variation = tuple[str, dict[Node, Edit]]


class NeedsLibreOffice(OSError):
    """A made-up state has no bytes to recalculate."""


def slipped(value: Json) -> Json:
    """A value that is a little wrong."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int | float):
        return value + 1
    if isinstance(value, tuple):
        return value[:-1] or None
    if (switch := switch_in(value)) is not None:
        return str(int(not switch)) if value.isdigit() else str(not switch).lower()
    if color_of(value) and value.startswith("#"):
        return "#123456"
    # The tens of a date's day, or else the first digit of a number.
    digit = re.match(r"\d{4}-\d\d-\d|-?\d", value)
    if digit is None:
        return f"{value}x"
    at = digit.end() - 1
    return f"{value[:at]}{2 if value[at] == '1' else 1}{value[at + 1 :]}"


def samples_of(changes: list[Change]) -> list[Change]:
    """The first and the last change to each field of each kind."""
    real = [it for it in changes if not it.is_derived and (it.what == "set" or not it.node.is_blank)]
    groups = grouped(real, lambda change: (change.what, change.node.kind, change.field))
    return [change for group in groups for change in dict.fromkeys([group[0], group[-1]])]


def set_to(node: Node, field: str, value: Json) -> Variation:
    return f"{full_address(node, None, field)} is {brief(value)}", {node: with_fields({field: value})}


def taken_out(_: Record) -> list[Record]:
    return []


def doubled(record: Record) -> list[Record]:
    return [record, record]


def put_before(moved: Record) -> Edit:
    return lambda record: [moved, record]


def put_back(old: Node) -> Edit:
    """The edit of a parent that gives it a child of the seed's again, in its old place."""

    def edit(parent: Record) -> list[Record]:
        at = old.owner.children.index(old)
        return [Record(parent.kind, parent.fields, [*parent.children[:at], old.record, *parent.children[at:]])]

    return edit


def undone(changes: list[Change]) -> Iterator[Variation]:
    for change in changes:
        old, new = change.old, change.new
        if change.what == "set" and change.field != "type":
            names = [change.field, SPANS]
            if old.is_cell and change.field in ("value", "formula"):
                names += ["value", "type", "formula"]
            edit = with_fields({name: old.fields.get(name) for name in names})
            yield f"{full_address(new, None, change.field)} stays {brief(change.before)}", {new: edit}
        elif change.what == "added":
            yield f"{full_address(new)} is not added", {new: taken_out}
        elif change.what == "removed":
            yield f"{full_address(old)} is not removed", {new: put_back(old)}
        elif change.what == "moved" and old.owner.partner:
            yield f"{full_address(old)} is not moved", {new: taken_out, old.owner.partner: put_back(old)}


def plain_fields(node: Node) -> list[str]:
    """The fields of a record that can be given another value by hand."""
    reading, skipped = node.tree.reading, {SPANS, WITHIN, "pixels", "sha256"}
    if reading.profile.is_document:
        skipped |= {"type", "column"}
    if node.is_cell and "formula" in node.fields:
        skipped |= {"value", "formula"}
    return [name for name in node.fields if name not in skipped and not reading.is_noise(node.kind, name)]


def slips(changes: list[Change]) -> Iterator[Variation]:
    for change in changes:
        new = change.new
        if change.what == "set" and new.is_cell and change.field == "formula":
            yield f"{full_address(new)} has its result typed in", {new: with_fields({"formula": None})}
        elif change.what == "set" and change.field in plain_fields(new):
            yield set_to(new, change.field, slipped(new.fields[change.field]))
        elif change.what == "added" and not (new.is_line and new.kind == "column"):
            yield f"{full_address(new)} is added twice", {new: doubled}
            for node in one_of_each_kind([new, *islice(new.below(), ORDINARY)]):
                numbers = [name for name in chosen_fields(node) if not is_wordy(node.fields[name])]
                yield from (set_to(node, name, slipped(node.fields[name])) for name in numbers)


def one_of_each_kind(nodes: Iterable[Node]) -> list[Node]:
    """The last record of each kind, which is least likely to be a heading."""
    return list({node.kind: node for node in nodes if not node.is_blank}.values())


def peers_of(node: Node) -> list[Node]:
    return list(islice(node.tree.root.below(node.kind), MOST))


def chosen_fields(node: Node) -> list[str]:
    """A record's content, but for the nested fields that all of its kind have alike, which only the format chose."""
    content, peers = node.tree.reading.content(node.kind, node.fields), peers_of(node)

    def is_structure(name: str) -> bool:
        return "/" in name and len(peers) > 2 and all(peer.fields.get(name) == node.fields[name] for peer in peers)

    return [name for name in plain_fields(node) if name in content and not is_structure(name)]


def junk(changes: list[Change]) -> Iterator[Variation]:
    """Junk in each field of text that a new record has, or that it lacks and others of its kind have."""
    for new in (change.new for change in changes if change.what == "added"):
        for node in one_of_each_kind([new, *islice(new.below(), ORDINARY)]):
            names: dict[str, None] = {}
            for peer in (node, *peers_of(node)):
                names |= dict.fromkeys(name for name in chosen_fields(peer) if is_wordy(peer.fields[name]))
            yield from (set_to(node, name, JUNK) for name in names)
        if new.tree.reading.profile.is_document:
            yield from (set_to(text, "color", "#ffffff") for text in texts_in(new)[:1])


def damage(tree: Tree, changes: list[Change]) -> Iterator[Variation]:
    """One edit to each kind of record and each field that the demonstration leaves alone, content first."""
    edited = {change.new for change in changes}
    for change in changes:
        if change.what == "added":
            edited.update(change.new.below())
    holding = {outer for node in edited for outer in node.lineage()}
    samples = one_of_each_kind(node for node in islice(tree.root.below(), MOST_SAMPLED) if node not in edited)
    for node in samples:
        if not node.is_cell and node not in holding:
            yield f"{full_address(node)} is removed", {node: taken_out}
    changed = {(change.new, change.field) for change in changes}
    fields = [(node, name) for node in (*samples, tree.root) for name in plain_fields(node)]
    fields.sort(key=lambda pair: pair[1] not in tree.reading.content(pair[0].kind, pair[0].fields))
    for node, name in fields:
        if (node, name) not in changed:
            yield set_to(node, name, slipped(node.fields[name]))


def harmless(changes: list[Change]) -> Iterator[Variation]:
    for change in changes:
        new = change.new
        if change.field in ("text", "value") and isinstance(change.after, str) and "'" in change.after:
            yield set_to(new, change.field, change.after.replace("'", "\u2019"))
        if change.field in ("text", "value") and new.tree.reading.profile in OFFICE and "bold" not in new.fields:
            yield set_to(new, "bold", True)
        if change.field == "value" and new.is_cell and new.tree.reading.profile is WORKBOOK:
            yield set_to(new.owner.owner.line("column", new.number), "width", WIDE)
        if change.what != "added":
            continue
        first = new.owner.lane(new.kind)[0]
        if first is not new and lane_of(new) is not None and not new.is_line:
            edits = {new: taken_out, first: put_before(new.record)}
            yield f"{full_address(new)} comes before {address_of(first)}", edits
        if id_field := new.tree.reading.ids.get(new.kind):
            yield f"{full_address(new)} has another id", {new: with_fields({id_field: "98765"})}


def variations_of(demonstration: Attempt, name: str) -> Iterator[tuple[str, Variation]]:
    """The variations of one file that goals look into, each with its group."""
    files, done = demonstration.bound.files, demonstration.trees[name]
    size = sum(1 for _ in done.outline.root.walk())
    if size > LARGEST:
        return
    reading = files.trees[name].reading
    new, changes = Tree(done.path, done.outline, reading), []
    for seed in demonstration.bound.basis.outlines_of("seed", name, files.origins[name])[:1]:
        changes = list(Comparison(Pairing(Tree(done.path, seed, reading), new)).changes())
    samples = samples_of(changes)
    groups = {
        "undone": undone(samples),
        "slip": slips(samples),
        "junk": junk(samples),
        "damage": damage(new, changes),
        "harmless": harmless(samples),
    }
    most = max(MOST * ORDINARY // max(size, ORDINARY), 1)
    for group, variations in groups.items():
        yield from ((group, variation) for variation in islice(variations, most))


def states_of(demonstration: Attempt) -> Iterator[tuple[str, str, State]]:
    """Each made-up state, with its group and what was done."""
    done, files = demonstration.state, demonstration.bound.files
    # A made-up state has other records and the same bytes, so it says nothing of Python that reads those.
    reads_bytes = any(".data" in goal.spec.get("python", "") for goal in demonstration.bound.goals)
    for name in () if reads_bytes else files.trees:
        for group, (what, edits) in variations_of(demonstration, name):
            yield group, what, with_edits(done, edits)
    for arrival in files.arrivals:
        if done.is_file(arrival.name):
            yield "undone", f"{arrival.name} is missing", with_entries(done, {arrival.name: None})
    others = [path for path in files.seed if not is_hidden(path) and done.is_file(path) and path not in files.trees]
    for path in others[:1]:
        yield "damage", f"{path} is removed", with_entries(done, {path: None})
    yield "damage", f"{STRAY} is new", with_entries(done, {STRAY: {"kind": "file", "size": 1, "sha256": "0" * 64}})


def refuse_to_recalculate(*_: Json) -> list[Json]:
    raise NeedsLibreOffice


def failed_checks(task: Json, basis: LiveBasis, state: State) -> list[int]:
    """The indexes of the goals that a state fails. The guard's comes after the last."""
    judgement = judge(task, basis, state, lambda _: (True, ""))
    failed = [at for at, goal in enumerate(judgement.goals) if goal.flaws]
    return [*failed, len(task["goals"])] if judgement.damage() else failed


def audit(task: Json, basis: LiveBasis) -> list[Json]:
    """What each made-up state is, and what it fails. A state that only LibreOffice could judge is left out."""
    findings = []
    for group, what, state in states_of(basis.read_demonstration()):
        state.recalculate = refuse_to_recalculate
        with contextlib.suppress(NeedsLibreOffice):
            findings.append({"group": group, "what": what, "failed": failed_checks(task, basis, state)})
    return findings
