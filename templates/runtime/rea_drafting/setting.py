"""Proposing goals for fields that get other values."""

from rea_goals.changes import Change
from rea_goals.equality import equals, spelled, switch_in
from rea_goals.fields import cells_of, label_of
from rea_goals.naming import address_of, part_step, singular
from rea_goals.node import Node
from rea_goals.profile import UNSEEN_WHEN_EMPTY
from rea_goals.values import OPERATORS
from rea_views.base import Json

from .loosening import (
    DRAG,
    GEOMETRY,
    Slot,
    ask_about_format,
    ask_about_members,
    ask_about_spelling,
    ask_about_time,
    ask_about_words,
    ask_how_near,
    roughly,
)
from .noise import reason_for
from .phrases import changing, short, some_of
from .proposer import Proposer
from .shapes import is_moment, is_wordy
from .ties import alias_of, new_words
from .wants import addresses, is_generic, one_or_list, replacement, want_for, with_fields

#: A field that more records than this change in is allowed for their whole kind.
MANY = 3
#: The fields whose value is a person's own words.
PROSE = ("text", "notes", "title", "comment", "description")


def is_stamped(change: Change) -> bool:
    """Whether a time is likely the clock's. One that was only shifted keeps its seconds."""
    is_shifted = spelled(change.before).rstrip("Z")[-2:] == spelled(change.after).rstrip("Z")[-2:]
    return is_moment(change.after) and reason_for(change) is not None and not is_shifted


def shared_want(proposer: Proposer, changes: list[Change]) -> Json:
    """The one want that the new values of some changes all fit."""
    first = changes[0]
    if len({repr(change.after) for change in changes}) > 1:
        want = replacement(first.before, first.after) if first.field in ("text", "value") else None
        is_shared = want and all(replacement(change.before, change.after) == want for change in changes)
        return want if is_shared else "done"
    if proposer.is_document and first.before is True and first.after is None:
        return False
    if is_stamped(first) and not proposer.prompt.gives(first.after):
        return "some" if first.before is None else {"not": "seed"}
    return want_for(proposer.prompt, first.old, first.before, first.after)


def ask_how_exact(proposer: Proposer, slot: Slot, change: Change, want: Json) -> None:
    proposal, prompt, field = proposer.proposal, proposer.prompt, change.field.rpartition("/")[2]
    is_length = proposer.reading.profile.is_length(change.field)
    if isinstance(want, dict) and "day" in want:
        ask_about_time(proposal, slot, want)
    elif isinstance(want, dict) and want.keys() & {"gains", "members"}:
        ask_about_members(proposal, slot, want)
    elif is_moment(change.after) and want in ("some", {"not": "seed"}):
        say = f"{slot.name} is just {short(change.after)}, and not whatever the time is"
        proposal.demand("exact", say, slot.goal, False, slot.keys, (change.after, want))
    elif proposer.is_document and change.field.startswith(("page/header", "page/footer")) and change.after:
        ask_about_words(proposal, slot, want, guess=prompt.gives(change.after))
    elif field in PROSE and proposer.is_document and isinstance(change.after, str) and not isinstance(want, dict):
        want = ask_about_spelling(proposal, slot, want)
        if want != "done" and not all(prompt.gives(word) or len(word) < 3 for word in new_words(change)):
            ask_about_words(proposal, slot, want)
    elif want in ("done", "some") or isinstance(want, dict) or change.after is None or prompt.gives(change.after):
        return
    elif field == "number_format" and proposer.is_document:
        ask_about_format(proposal, slot)
    elif near := roughly(field if is_length else change.field, change.after, proposer.is_document):
        ask_how_near(proposal, slot, near)
    elif field in PROSE and isinstance(change.after, str):
        if not all(prompt.gives(word) or len(word) < 3 for word in new_words(change)):
            ask_about_words(proposal, slot, want)
    elif proposer.is_document and switch_in(change.after) is None and not prompt.naming(spelled(change.after)):
        guess = not change.field.startswith("borders")
        say = f"{slot.name} is just {short(change.after)}"
        proposal.demand("exact", say, slot.goal, guess, slot.keys, (want, slot.changed))


def allowing(proposer: Proposer, changes: list[Change], places: list[str]) -> list[Json]:
    """The entries of `may_change` for changes that the prompt does not ask for."""
    first = changes[0]
    kind = singular(first.old.kind) if first.old.parent else ""
    if proposer.is_document:
        return [proposer.free(place, first.field) for place in places]
    if is_generic(first.field) and len(changes) > MANY:
        return [proposer.as_done(kind, first.field)]
    if not is_generic(first.field) and (reason_for(first) or len(changes) > MANY):
        return [proposer.free(kind, first.field)]
    # A preference that an app writes out unasked is still not the agent's to choose.
    if proposer.is_own and switch_in(first.after) is not None:
        return [proposer.as_done(place, first.field) for place in places]
    return [proposer.free(place, first.field) for place in places]


def allow_whole_lines(proposer: Proposer, cells: list[Node], field: str) -> None:
    """Formatting all that a row or a column holds is often done by selecting the whole of it."""
    grid, edited = cells[0].owner.owner, set(cells)
    rows = [row for row in dict.fromkeys(cell.owner for cell in cells) if edited.issuperset(cells_of(row))]
    columns = [grid.line("column", number) for number in dict.fromkeys(cell.number for cell in cells)]
    if field == "number_format":
        # A heading is text, so a number format does not show in it.
        lines = [column for column in columns if edited.issuperset(cells_of(column)[1:])]
    else:
        lines = rows if len(rows) <= MANY and field not in UNSEEN_WHEN_EMPTY else []
    if lines:
        places = addresses(lines)
        say = f"the rest of {some_of(places)} gets a {field} too"
        proposer.proposal.tolerate(say, True, [proposer.free(place, field) for place in places])


def propose_field(proposer: Proposer, changes: list[Change]) -> None:
    """One goal for changes to the same field of some records, which all get the same want."""
    first, nodes = changes[0], list(dict.fromkeys(change.old for change in changes))
    field, node, want = first.field, first.old, shared_want(proposer, changes)
    places = [f"{address_of(it.old)} {part_step(it.part)}" for it in changes] if first.part else addresses(nodes)
    if node.parent and field not in OPERATORS:
        spec, keys = {"set": one_or_list(places), "to": {field: want}}, ["to", field]
    else:
        spec, keys = {"set": one_or_list([with_fields(place, field) for place in places]), "to": want}, ["to"]
    leaf, label = field.rpartition("/")[2], label_of(node) if node.parent else None
    subject = f"{label} {leaf}" if is_wordy(label) and len(nodes) == 1 and len(spelled(label).split()) <= 2 else leaf
    members = want.get("by", want.get("gains", want.get("loses"))) if isinstance(want, dict) else None
    words = getattr(first.part, "text", None)
    alias = alias_of(proposer.prompt, node)
    goal = proposer.goal(spec, subject, first.after, words, label, first.before, field, members, alias)
    where = some_of(places)
    if alias and len(nodes) == 1 and spelled(alias)[:20] not in where:
        where += f" ({short(alias)})"
    say = f"{where}: {changing(first)}" if where else changing(first)
    proposer.doubt(goal, changes, say, allowing(proposer, changes, places))
    slot = Slot(goal, list(keys), f"the {field} of {where}" if where else field, first.before, first.after)
    ask_how_exact(proposer, slot, first, want)
    if node.is_cell and node.owner.owner.is_sheet and not first.part:
        allow_whole_lines(proposer, nodes, field)
    elif proposer.is_document and field in ("x", "y") and not proposer.prompt.gives(first.after):
        # A hand that drags something along one axis moves it a little along the other.
        drift = {"y" if field == "x" else "x": {"near": "seed", "within": DRAG}}
        proposer.proposal.allow(*({"set": proposer.free(place), "to": drift} for place in places))


def propose_alignment(proposer: Proposer, changes: list[Change]) -> bool:
    """One goal for shapes that come to share a place or a size with each other. Returns whether they do."""
    first, field = changes[0], changes[0].field
    if not proposer.is_document or first.old.kind not in ("shape", "image") or field not in GEOMETRY:
        return False
    siblings = (it for it in first.new.owner.lane(first.new.kind) if it.partner)
    level = [
        it.partner
        for it in siblings
        if it.partner and equals(first.after, it.fields.get(field), field, proposer.reading)
    ]
    if len(level) < 2 or not {it.old for it in changes} <= set(level) or proposer.prompt.gives(first.after):
        return False
    places = addresses(level)
    goal = proposer.goal({"set": one_or_list(places), "to": {field: "same"}}, field, "align line level same")
    proposer.proposal.doubt(goal, f"{some_of(places)} all get one {field}", True, allowing(proposer, changes, places))
    say = f"that {field} is just {short(first.after)}"
    proposer.proposal.demand("exact", say, goal, False, ["to", field], (first.after, "same"))
    return True


def propose_group(proposer: Proposer, changes: list[Change]) -> None:
    """One goal for a group of fields that the seed leaves unset, as when an app writes out its defaults."""
    node, group = changes[0].old, changes[0].field.partition("/")[0]
    place = with_fields(address_of(node), group)
    goal = proposer.goal({"set": place, "to": "done"}, group)
    names = some_of([change.field.partition("/")[2] for change in changes])
    proposer.doubt(goal, changes, f"{place} gets values for {names}", [proposer.as_done(address_of(node), group)])


def propose_cleared_group(proposer: Proposer, changes: list[Change]) -> None:
    """One goal for a group of fields that is gone, such as a section of an INI file."""
    node, group = changes[0].old, changes[0].field.rpartition("/")[0]
    place = with_fields(address_of(node), group)
    goal = proposer.goal({"set": place, "to": "none"}, group, *group.split(), "delete remove")
    guess = proposer.prompt.naming(group.rpartition("/")[2]) >= 0.5 or proposer.seems_asked(changes)
    proposer.proposal.doubt(goal, f"remove {place}", guess, [proposer.free(address_of(node), group)])
