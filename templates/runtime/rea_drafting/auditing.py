"""The audit: it spoils the demonstration in many small ways, and varies it harmlessly, and says what the goals make of each.

It never edits a goal.
"""

import re
from collections.abc import Iterator
from itertools import islice

from rea_goals.attempt import Attempt
from rea_goals.changes import Change, Comparison
from rea_goals.equality import color_of, number_in, switch_in
from rea_goals.fields import texts_in
from rea_goals.grading import judge
from rea_goals.naming import address_of, full_address
from rea_goals.node import Node, Tree
from rea_goals.pairing import Pairing
from rea_goals.record import SPANS, WITHIN, Record
from rea_goals.sequences import lane_of
from rea_goals.side import is_hidden
from rea_goals.state import State
from rea_goals.values import brief
from rea_views.base import Json

from .evidence import LiveBasis
from .made_up import Edit, with_edits, with_entries, with_fields

#: How many states of each group are tried, in a file of up to `ORDINARY` records. A larger one gets fewer.
MOST, ORDINARY = 24, 2000
JUNK = "asdf"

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
    if (
        digit := re.match(r"\d{4}-\d\d-(\d)|.*?(\d)", value)
        if number_in(value) is not None or value[:1].isdigit()
        else None
    ):
        at = digit.end() - 1
        return (
            f"{value[:at]}{(int(value[at]) + 1) % 3}{value[at + 1 :]}"
            if int(value[at]) < 2
            else f"{value[:at]}1{value[at + 1 :]}"
        )
    return f"{value}x"


def one_of_each(changes: Iterator[Change]) -> list[Change]:
    """The first and the last change to each field of each kind."""
    groups: dict[Json, list[Change]] = {}
    for change in changes:
        if (not change.is_derived and not change.node.is_blank) or (change.what == "set" and not change.is_derived):
            groups.setdefault((change.what, change.node.kind, change.field), []).append(change)
    return [it for group in groups.values() for it in dict.fromkeys([group[0], group[-1]])]


def set_to(node: Node, field: str, value: Json) -> Variation:
    return f"{full_address(node, None, field)} is {brief(value)}", {node: with_fields({field: value})}


def undone(changes: list[Change]) -> Iterator[Variation]:
    for change in changes:
        old, new = change.old, change.new
        if change.what == "set" and change.field != "type":
            fields = old.fields | {name: None for name in new.fields if name not in old.fields}
            own = {
                name: fields.get(name)
                for name in (
                    change.field,
                    SPANS,
                    *(("value", "type", "formula") if old.is_cell and change.field in ("value", "formula") else ()),
                )
            }
            yield f"{full_address(new, None, change.field)} stays {brief(change.before)}", {new: with_fields(own)}
        elif change.what == "added" and not new.is_line:
            yield f"{full_address(new)} is not added", {new: lambda _: []}
        elif change.what == "removed" and not old.is_line:
            yield f"{full_address(old)} is not removed", {new: restoring(old)}


def restoring(old: Node) -> Edit:
    def edit(parent: Record) -> list[Record]:
        at = old.owner.children.index(old)
        return [Record(parent.kind, parent.fields, [*parent.children[:at], old.record, *parent.children[at:]])]

    return edit


def plain_fields(node: Node) -> list[str]:
    reading = node.tree.reading
    skipped = (
        (SPANS, WITHIN, "pixels", "sha256", "type", "column")
        if reading.profile.is_document
        else (SPANS, WITHIN, "pixels", "sha256")
    )
    fields = [name for name in node.fields if name not in skipped and not reading.is_noise(node.kind, name)]
    return [name for name in fields if not (node.is_cell and "formula" in node.fields and name in ("value", "formula"))]


def slips(changes: list[Change]) -> Iterator[Variation]:
    for change in changes:
        new = change.new
        if change.what == "set" and new.is_cell and change.field == "formula":
            yield f"{full_address(new)} has its result typed in", {new: with_fields({"formula": None})}
        elif change.what == "set" and change.field in plain_fields(new):
            yield set_to(new, change.field, slipped(new.fields[change.field]))
        elif change.what == "added" and not new.is_line:
            yield f"{full_address(new)} is added twice", {new: lambda record: [record, record]}


def junk(changes: list[Change]) -> Iterator[Variation]:
    for new in (change.new for change in changes if change.what == "added"):
        inside = {node.kind: node for node in reversed([new, *islice(new.below(), 200)]) if not node.is_blank}
        for node in reversed(inside.values()):
            content = node.tree.reading.content(node.kind, node.fields)
            yield from (
                set_to(node, name, slipped(node.fields[name])) for name in plain_fields(node) if name in content
            )
        if texts := texts_in(new) if new.tree.reading.profile.is_document else []:
            yield set_to(texts[0], "color", "#ffffff")


def damage(tree: Tree, changes: list[Change]) -> Iterator[Variation]:
    """One edit to each kind of record and each field that the demonstration leaves alone, content first."""
    edited = {
        node for change in changes for node in (change.new, *islice(change.new.below(), 500 * (change.what == "added")))
    }
    samples = {
        node.kind: node for node in islice(tree.root.below(), 5 * ORDINARY) if node not in edited and not node.is_blank
    }
    for node in samples.values():
        if not node.is_cell and not edited.intersection(islice(node.below(), 5 * ORDINARY)):
            yield f"{full_address(node)} is removed", {node: lambda _: []}
    fields = [(node, name) for node in (*samples.values(), tree.root) for name in plain_fields(node)]
    fields = [
        pair for pair in fields if not any(change.new is pair[0] and change.field == pair[1] for change in changes)
    ]
    for node, name in sorted(
        fields, key=lambda pair: pair[1] not in tree.reading.content(pair[0].kind, pair[0].fields)
    ):
        yield set_to(node, name, slipped(node.fields[name]))


def harmless(changes: list[Change]) -> Iterator[Variation]:
    for change in changes:
        new, reading = change.new, change.new.tree.reading
        if (
            change.what == "set"
            and isinstance(change.after, str)
            and "'" in change.after
            and change.field in ("text", "value")
        ):
            yield set_to(new, change.field, change.after.replace("'", "\u2019"))
        if change.what != "added":
            continue
        first = next(it for it in new.owner.children if it.kind == new.kind)
        if first is not new and lane_of(new) is not None and not new.is_line:
            yield (
                f"{full_address(new)} comes before {address_of(first)}",
                {new: lambda _: [], first: before(new.record)},
            )
        if own_id := reading.ids.get(new.kind):
            yield f"{full_address(new)} has another id", {new: with_fields({own_id: "98765"})}


def before(moved: Record) -> Edit:
    return lambda record: [moved, record]


def states_of(demonstration: Attempt) -> Iterator[tuple[str, str, State]]:
    """Each made-up state, with its group and what was done."""
    done, files = demonstration.state, demonstration.bound.files
    for name, wanted in files.trees.items():
        own = demonstration.trees[name]
        seed = demonstration.bound.basis.outlines_of("seed", name, files.origins[name])
        old, new = (
            Tree(own.path, seed[0], wanted.reading) if seed else None,
            Tree(own.path, own.outline, wanted.reading),
        )
        every = list(Comparison(Pairing(old, new)).changes()) if old else []
        changes = one_of_each(iter(every))
        size = sum(1 for _ in own.outline.root.walk())
        groups = {
            "undone": undone(changes),
            "slip": slips(changes),
            "junk": junk(changes),
            "damage": damage(new, every),
            "harmless": harmless(changes),
        }
        for group, variations in groups.items() if size < 25 * ORDINARY else ():
            for what, edits in islice(variations, max(MOST * ORDINARY // max(size, ORDINARY), 1)):
                yield group, what, with_edits(done, edits)
    others = [path for path in files.seed if not is_hidden(path) and done.is_file(path) and path not in files.trees]
    for path in others[:1]:
        yield "damage", f"{path} is removed", with_entries(done, {path: None})
    yield (
        "damage",
        "Documents/stray.txt is new",
        with_entries(done, {"Documents/stray.txt": {"kind": "file", "size": 1, "sha256": "0" * 64}}),
    )


def audit(task: Json, basis: LiveBasis) -> list[Json]:
    """What each made-up state is, and the indexes of the goals that it fails. The guard's comes after the last."""

    def refuse(*_: Json) -> list[Json]:
        raise NeedsLibreOffice

    findings = []
    for group, what, state in states_of(basis.read_demonstration()):
        state.recalculate = refuse
        try:
            judgement = judge(task, basis, state, lambda _: (True, ""))
        except NeedsLibreOffice:
            continue
        failed = [at for at, goal in enumerate(judgement.goals) if goal.flaws]
        findings.append(
            {"group": group, "what": what, "failed": failed + [len(task["goals"])] * bool(judgement.damage())}
        )
    return findings
