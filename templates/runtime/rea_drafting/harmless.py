"""Proposing what other right routes may change, though the demonstration does not."""

from rea_goals.changes import Change
from rea_goals.naming import address_of, singular
from rea_goals.profile import PARAGRAPH_LOOKS, WORD_LOOKS
from rea_goals.sequences import lane_of

from .proposer import Proposer
from .shapes import is_rank
from .ties import tie
from .volatile import allow_churn, ask_about_fields

#: A margin moves by up to this many centimetres to make room for a header or a footer.
MARGIN = 1.5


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
        elif change.what in ("set", "moved") and lane_of(node) is not None and len(node.owner.lane(node.kind)) > 1:
            say = f"the {kind} records are stored in another order"
            proposer.proposal.tolerate(say, False, [proposer.free(kind, "order")])
        else:
            continue
        reordered.add(node.kind)


def allow_in_app_file(proposer: Proposer, churn: list[Change], edits: list[Change]) -> None:
    reading, proposal = proposer.reading, proposer.proposal
    ask_about_fields(proposer, edits, allow_churn(proposer, churn, edits))
    if not proposer.is_own:
        ask_about_order(proposer, edits)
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


def allow_in_document(proposer: Proposer, edits: list[Change]) -> None:
    proposal = proposer.proposal
    if proposer.reading.profile.is_typed:
        widths = {"set": proposer.free("column"), "to": {"width": {"at_least": 1}}}
        proposal.tolerate("columns are made wider or narrower", True, [widths])
    if any(it.field == "formula" for it in edits) and not any(it.node.kind == "name" for it in edits):
        names = {"add": "name", "count": "any", "file": proposer.file}
        proposal.tolerate("ranges are given new names for formulas to use", True, [names])
    reworded = [change for change in edits if change.what != "set" or change.field in ("text", "value")]
    for table in dict.fromkeys(it for change in reworded for it in change.old.lineage() if it.kind == "table"):
        # A table fits itself to its text.
        address = address_of(table)
        proposal.allow(proposer.free(f"{address} row", "height"), proposer.free(address, "height"))
        if not any(change.field == "width" for change in edits):
            proposal.allow(proposer.free(f"{address} column", "width"), proposer.free(address, "width"))
    has_styles = next(proposer.pairing.old.root.below("style"), None) is not None
    fields = {change.field for change in edits if change.old.kind == "paragraph"}
    if has_styles and fields & (WORD_LOOKS | PARAGRAPH_LOOKS) and not any(it.node.kind == "style" for it in edits):
        proposal.tolerate("styles are edited or made to give the text that look", True, [proposer.free("style")])
    if any(change.what != "set" and change.node.kind in ("header", "footer") for change in edits):
        near = {"near": "seed", "within": MARGIN}
        proposal.allow({"set": proposer.free("page"), "to": {"margins/top": near, "margins/bottom": near}})
