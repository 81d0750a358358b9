"""Sorting the changes in one file into the edits that a person made, and proposing a goal for each."""

from dataclasses import replace

from rea_goals.changes import Change
from rea_goals.fields import cells_of, is_frame, read, text_above
from rea_goals.goal import Words
from rea_goals.naming import part_step
from rea_goals.node import Node
from rea_goals.pairing import key_of
from rea_goals.profile import PARAGRAPH_LOOKS, WORD_LOOKS
from rea_goals.record import SPANS, Outline
from rea_goals.spans import text_in

from .adding import propose_addition
from .calculating import propose_highlight
from .churn import Idle
from .differences import Compared
from .grids import ask_about_looks, propose_cells, with_new_rows
from .harmless import allow_in_app_file, allow_in_document
from .phrases import having, short
from .pictures import propose_picture
from .placing import anchor
from .proposal import Proposal
from .proposer import Proposer
from .records import propose_move, propose_order, propose_removal
from .runs import grouped, runs_of
from .setting import propose_alignment, propose_cleared_group, propose_field, propose_group
from .sorting import propose_sort
from .ties import tie
from .wants import replacement

#: More records than this that are removed are one goal, and so are twice as many that get values of their own.
MANY = 3
#: More new records than this, one after another, are one goal.
LONG_RUN = 5
CELL_CONTENT = ("value", "formula", "type", "fields")
#: The fields whose goal also takes the fields that change along with them.
LEADING = ("rotation", "landscape", "link", "list_marker", "text")
#: Either of these may bring the other, so a reviewer has to say which is asked for.
RIVALS = ("style", "list_marker")


def is_lone_blank(change: Change, changes: list[Change]) -> bool:
    """Whether a blank line was removed for its own sake, and not along with another edit beside it."""
    siblings = change.old.owner.children
    at = siblings.index(change.old)
    if any(node.partner is None and not node.is_blank for node in siblings[max(at - 1, 0) : at + 2]):
        return False
    return not any(other.what in ("added", "moved") and other.new.kind == change.old.kind for other in changes)


def propose_removals(proposer: Proposer, changes: list[Change]) -> None:
    reading = proposer.reading
    removed = [it for it in changes if it.what == "removed"]
    removed = [it for it in removed if not it.old.is_blank or key_of(it.old) or is_lone_blank(it, changes)]
    gone = {(it.old.kind, it.old.fields.get(reading.labels.get(it.old.kind, ""))) for it in removed}

    def goes_along(node: Node) -> bool:
        """Whether a record with no name of its own only refers to one that is removed."""
        links = [link for link in reading.links if link["from"] == node.kind != link["to"]]
        targets = {(link["to"], node.fields[link["field"]]) for link in links if link["field"] in node.fields}
        return node.kind not in reading.labels and bool(targets & gone)

    for group in grouped([it for it in removed if not goes_along(it.old)], lambda change: change.old.kind):
        for part in [group] if len(group) > MANY else runs_of(group, "old"):
            propose_removal(proposer, part)


def original_of(proposer: Proposer, sheet: Node) -> Node | None:
    """The sheet of the seed that a new one is a copy of: it has the same headings, and as many rows."""
    rows = [key_of(row) for row in sheet.lane("row") if key_of(row)]
    for other in proposer.pairing.old.root.lane("sheet"):
        others = [key_of(row) for row in other.lane("row") if key_of(row)]
        if rows and rows[:1] == others[:1] and len(rows) == len(others):
            return other
    return None


def ask_about_words_in(proposer: Proposer, paragraph: Node) -> None:
    """Asks about the words of a new paragraph that look unlike the rest of it."""
    for look, start, end, value in paragraph.fields.get(SPANS, ())[: 2 * MANY]:
        words = text_in(paragraph.fields)[start:end]
        spec = {"set": f"{anchor(paragraph)} {part_step(Words(words))}", "to": {look: value or False}}
        goal = proposer.goal(spec, f"{look} {words}", words, value)
        guess = proposer.prompt.gives(value) or (value is True and proposer.prompt.naming(look) == 1)
        proposer.proposal.doubt(goal, f"the new text {short(words)} {having(look, value)}", guess, [], "details")


def propose_inside(proposer: Proposer, node: Node) -> None:
    """Goals for what a new sheet, table, row, column or paragraph holds."""
    if node.kind == "paragraph":
        ask_about_words_in(proposer, node)
    if not (node.is_line or node.is_grid):
        return
    cells = cells_of(node) if node.is_line else [cell for cell in node.below("cell") if not cell.is_blank]
    formulas = [cell for cell in cells if "formula" in cell.fields]
    original = original_of(proposer, node) if node.kind == "sheet" else None
    # The goal that adds a row or a table names its typed values, and the one that adds a column its heading.
    filled = {"sheet": cells, "column": cells[1:], "row": formulas}.get(node.kind, [])
    if original is None:
        propose_cells(proposer, filled)
        ask_about_looks(proposer, cells)
    if node.kind == "sheet":
        copied = {child.kind for child in original.children} if original else set()
        inner = [child for child in node.children if not child.is_line and child.kind not in copied]
        propose_additions(proposer, [Change("added", node, child) for child in inner])


def unframed(change: Change) -> list[Change]:
    """A new paragraph that only holds pictures is no edit of its own: another route puts them in the one above."""
    if is_frame(change.new) and (above := text_above(change.new)) and above.partner:
        return [Change("added", above.partner, image) for image in change.new.children]
    return [change]


def is_worth_a_goal(new: Node) -> bool:
    return not new.is_blank or bool(key_of(new)) or (new.is_line and not new.owner.is_sheet)


def propose_additions(proposer: Proposer, changes: list[Change]) -> None:
    added = [it for it in changes if it.what == "added" and is_worth_a_goal(it.new)]
    added = [it for change in added for it in unframed(change)]
    arrivals = {change.new for change in added}
    for run in runs_of([change for change in added if change.new.kind != "conditional_format"], "new"):
        for part in [run] if len(run) > LONG_RUN else [[change] for change in run]:
            goal = propose_addition(proposer, part, arrivals)
            if len(part) == 1 and proposer.is_document and goal in proposer.proposal.goals:
                propose_inside(proposer, part[0].new)
            elif part[0].new.is_line and part[0].new.owner.is_sheet:
                formulas = [cell for it in part for cell in cells_of(it.new) if "formula" in cell.fields]
                propose_cells(proposer, formulas)
    for change in added:
        if change.new.kind == "conditional_format" and not propose_highlight(proposer, change.new):
            propose_addition(proposer, [change], set())


def propose_moves(proposer: Proposer, changes: list[Change]) -> None:
    moved = [change for change in changes if change.what == "moved"]
    for group in grouped(moved, lambda it: (it.old.owner, it.new.owner, it.old.is_line and it.old.kind)):
        first, runs = group[0], runs_of(group, "old", "new")
        stays_inside = first.new.owner.partner is first.old.owner
        # An app writes its own records in any order.
        if stays_inside and proposer.is_own and proposer.has_ties and not any(tie(proposer.prompt, it) for it in group):
            continue
        if first.old.is_line and first.old.kind == "row" and len(group) > 1 and propose_sort(proposer, first.old.owner):
            continue
        if len(runs) > 2 and stays_inside:
            propose_order(proposer, group)
            continue
        for run in runs:
            propose_move(proposer, run, {change.new for change in group})


def without_followers(proposer: Proposer, changes: list[Change]) -> list[Change]:
    """Leaves out the fields that only change along with another, as a style's own do."""
    along: set[tuple[Node, str]] = set()
    for change in changes:
        if change.field == "style" and proposer.is_document:
            along.update((change.old, field) for field in (WORD_LOOKS | PARAGRAPH_LOOKS) - set(RIVALS))
        elif change.field in LEADING:
            followers = proposer.reading.profile.along.get(change.field, frozenset())
            along.update((change.old, field) for field in followers - set(RIVALS))
    return [change for change in changes if (change.old, change.field) not in along]


def sameness(change: Change) -> object:
    """What the changes that one goal can want have in common."""
    if change.field in ("text", "value"):
        return repr(replacement(change.before, change.after) or id(change))
    # Sheets may share their page's style, so that setting one up sets them all.
    return repr(change.after), change.old if change.field.startswith("page/") else None


def propose_fields(proposer: Proposer, changes: list[Change]) -> None:
    pictures = {change.old: change for change in changes if change.field == "pixels"}
    for change in pictures.values():
        propose_picture(proposer, change)
    changes = [change for change in without_followers(proposer, changes) if change.old not in pictures]
    unset = [it for it in changes if it.before is None and "/" in it.field and not proposer.seems_asked([it])]
    for group in grouped(unset, lambda change: (change.old, change.field.partition("/")[0])):
        if len(group) > MANY and not proposer.is_own and not proposer.is_document:
            propose_group(proposer, group)
            changes = [change for change in changes if change not in group]
    cleared = [it for it in changes if it.after is None and "/" in it.field and not proposer.is_document]
    for group in grouped(cleared, lambda change: (change.old, change.field.rpartition("/")[0])):
        if len(group) > 1 and read(group[0].new, group[0].field.rpartition("/")[0]) is None:
            propose_cleared_group(proposer, group)
            changes = [change for change in changes if change not in group]
    for group in grouped(changes, lambda change: (change.old.kind, change.field, change.part is None)):
        parts = grouped(group, sameness)
        for part in [group] if len(parts) > 2 * MANY else parts:
            if not propose_alignment(proposer, part):
                propose_field(proposer, part)


def propose_sets(proposer: Proposer, changes: list[Change]) -> None:
    sets = [change for change in changes if change.what == "set"]
    filled = [change for change in sets if change.old.is_cell and change.field in ("value", "formula")]
    for group in grouped(filled, lambda change: change.new.owner.owner):
        propose_cells(proposer, list(dict.fromkeys(change.new for change in group)))
    propose_fields(proposer, [change for change in sets if not (change.old.is_cell and change.field in CELL_CONTENT)])


def propose_contents(proposal: Proposal, compared: Compared, idles: list[Outline]) -> None:
    edits, churn = Idle(compared, idles).split(proposal.prompt)
    proposer = Proposer(proposal, replace(compared, changes=edits))
    edits = with_new_rows(edits)
    propose_removals(proposer, edits)
    propose_additions(proposer, edits)
    propose_moves(proposer, edits)
    propose_sets(proposer, edits)
    if proposer.is_document:
        allow_in_document(proposer)
    elif compared.reading.format not in ("image", "other"):
        allow_in_app_file(proposer, churn, edits)
