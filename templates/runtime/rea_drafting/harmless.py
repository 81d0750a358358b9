"""Proposing what other right routes may change, though the demonstration does not."""

from rea_goals.changes import Change
from rea_goals.equality import spelled
from rea_goals.naming import singular
from rea_goals.profile import OFFICE
from rea_goals.sequences import lane_of

from .phrases import some_of
from .proposer import Proposer
from .shapes import is_rank, last_word
from .ties import tie
from .volatile import allow_churn, ask_about_fields


def ask_about_order(proposer: Proposer, edits: list[Change]) -> None:
    """A record that is made again, or cut and pasted, may land elsewhere among its siblings."""
    reordered = {it.old.kind for it in edits if it.what == "moved" and it.new.owner.partner is it.old.owner}
    reordered |= {it.old.kind for it in edits if is_rank(it.field, it.after) and proposer.seems_asked([it])}
    for change in edits:
        node, kind = change.node, singular(change.node.kind)
        if not node.parent or node.kind in (*reordered, "line") or not tie(proposer.prompt, change):
            continue
        ranks = [field for field, value in node.fields.items() if is_rank(field, value)]
        if ranks:
            say = f"the order of the {kind} records, which their {ranks[0]} gives"
            proposer.proposal.tolerate(say, not proposer.prompt.gives_place(), [proposer.free(kind, *ranks)])
        elif change.what != "removed" and lane_of(node) is not None and len(node.owner.lane(node.kind)) > 1:
            say = f"the {kind} records are stored in another order"
            proposer.proposal.tolerate(say, proposer.is_own, [proposer.free(kind, "order")])
        else:
            continue
        reordered.add(node.kind)


def ask_about_numbering(proposer: Proposer, edits: list[Change]) -> None:
    """Where records come or go, a field that counts them off may end up with other numbers."""
    lanes = {
        (it.old if it.what == "added" else it.old.owner, it.node.kind)
        for it in edits
        if it.what in ("added", "removed")
    }
    for owner, kind in sorted(lanes, key=lambda lane: lane[1]):
        peers = owner.lane(kind)
        for field in peers[0].fields if len(peers) > 2 else ():
            numbers = [spelled(peer.fields.get(field)) for peer in peers]
            is_counted = any(numbers == [str(at + start) for at in range(len(peers))] for start in (0, 1))
            if is_counted and not proposer.reading.is_noise(kind, field):
                say = f"the {singular(kind)} records are numbered otherwise in {field}"
                proposer.proposal.tolerate(
                    say, not proposer.prompt.naming(field), [proposer.free(singular(kind), field)]
                )


def ask_about_dragging(proposer: Proposer) -> None:
    for kind, fields in proposer.reading.fields.items():
        places = sorted(field for field in fields if last_word(field) in ("x", "y"))
        if kind and len(places) > 1:
            say = f"{singular(kind)} records are dragged elsewhere, which changes {some_of(places)}"
            proposer.proposal.tolerate(say, False, [proposer.free(singular(kind), *places)])


def allow_in_app_file(proposer: Proposer, churn: list[Change], edits: list[Change]) -> None:
    reading, proposal = proposer.reading, proposer.proposal
    ask_about_fields(proposer, edits, allow_churn(proposer, churn, edits))
    ask_about_order(proposer, edits)
    ask_about_numbering(proposer, edits)
    ask_about_dragging(proposer)
    prose = reading.written.get("prose")
    if reading.format == "xml" and any(it.field == "text" and (prose is None or it.old.kind in prose) for it in edits):
        # Text that is typed again may be split into other runs.
        proposal.allow(proposer.free("*", "tags*"))
    is_sparse = proposer.is_own and any(change.what == "set" and change.before is None for change in edits)
    # A setting that must be cleared could not be told from one that is off.
    is_sparse &= not any(change.what == "set" and change.after is None for change in edits)
    if is_sparse and not reading.defaults and not proposal.defaults:
        proposal.defaults = {"*": False}
        proposal.ask("harmless", "a setting that was unset is written out as off", True, defaults={})


def allow_in_document(proposer: Proposer) -> None:
    if proposer.reading.profile in OFFICE:
        say = "finishing touches that lose nothing, such as wider columns, a new filter, or bold on what is edited"
        proposer.proposal.tolerate(say, True, [{"polish": "edited"}])
