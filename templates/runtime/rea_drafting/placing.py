"""Saying where a new or moved record stands, and asking how much of that the prompt demands."""

import unicodedata

from rea_documents.cells import letters
from rea_goals.equality import spelled
from rea_goals.fields import cells_of, label_of
from rea_goals.naming import address_of, condition
from rea_goals.node import Node
from rea_goals.sequences import in_order, lane_of
from rea_views.base import Json

from .additions import holder_of_new
from .editing import edit_goal
from .proposer import Proposer
from .wants import literal

#: The kinds that stand in a text or a deck, where a place is always meant, whether or not the prompt spells it out.
FLOWING = ("paragraph", "slide", "table", "contents")


def anchor(node: Node) -> str:
    """The address of a record of the demonstration, as a goal can name it."""
    if node.partner and (node.is_blank or not node.partner.is_blank):
        return address_of(node.partner)
    return address_of(node) if node.is_line else f"new {address_of(node)}"


def new_row(row: Node) -> str:
    """The address of a row that a goal adds, by its first value, since its number may be another in an attempt."""
    cell = cells_of(row)[0]
    step = f"row{condition(letters(cell.number), cell.fields.get('value'))}"
    return " ".join(filter(None, ["new", address_of(row.owner), step]))


def is_old(node: Node) -> bool:
    return node.partner is not None and not node.partner.is_blank


def siblings_of(node: Node) -> list[Node]:
    reading = node.tree.reading
    if reading.profile.is_document:
        return in_order(node.owner, lane_of(node))
    own = node.owner.lane(node.kind)
    return node.owner.children if reading.format == "xml" and len(own) == 1 else own


def neighbours(first: Node, last: Node, skipped: set[Node]) -> tuple[list[Node], list[Node]]:
    """The records before and after a run that a goal can go by."""
    siblings = siblings_of(first)

    def is_firm(node: Node) -> bool:
        return node not in skipped and (not node.is_blank or (node.kind == "column" and bool(label_of(node))))

    earlier = [node for node in siblings[: siblings.index(first)] if is_firm(node)]
    later = [node for node in siblings[siblings.index(last) + 1 :] if is_firm(node) and is_old(node)]
    return earlier, later


def place_of(first: Node, last: Node, skipped: set[Node]) -> tuple[str, str]:
    """The key of a goal's `place` and its value, for just where some records of the demonstration stand."""
    earlier, later = neighbours(first, last, skipped)
    if not earlier:
        return "at", "first" if later else "last"
    if not later and is_old(earlier[-1]) and first.kind != "column":
        return "at", "last"
    return "after", anchor(earlier[-1])


def worded_place(key: str, value: str) -> str:
    return value if key == "at" else f"right after {value}"


def home_of(node: Node) -> Json:
    """The `place` that only says which record something new is in."""
    home = holder_of_new(node)
    has_choice = home.parent and len(list(node.tree.root.below(home.kind))) > 1
    return {"in": anchor(home)} if has_choice else "any"


def look_of(line: Node) -> tuple[str, bool, bool]:
    """What sets a heading apart from the line below it: how it begins and ends, and capitals."""
    text = spelled(label_of(line)).rstrip()
    return unicodedata.category(text[:1] or " "), text.endswith(":"), text.isupper()


def headings_among(node: Node, siblings: list[Node]) -> set[Node]:
    """The siblings that begin a section. In plain text, those are the first lines of blocks that look unlike `node`."""
    if node.kind == "paragraph":
        return {it for it in siblings if it.fields.get("heading")}
    mark = spelled(label_of(node)).strip()[:1]
    starts = [it for at, it in enumerate(siblings) if not it.is_blank and (at == 0 or siblings[at - 1].is_blank)]
    # The first line of a plain list is one of its items.
    if len(starts) == 1 and look_of(starts[0]) in map(look_of, siblings[starts[0].number :][:1]):
        starts = []
    starts += [it for it in siblings if spelled(label_of(it))[:1] in ("#", "[")]
    return {it for it in starts if spelled(label_of(it)).strip()[:1] != mark}


def section_of(first: Node, last: Node, skipped: set[Node]) -> tuple[str, list[Json]] | None:
    """The words and the edits of `place` for the part of a text or a table that some new records are in."""
    earlier, later = neighbours(first, last, skipped)
    if first.is_line and first.kind == "row" and earlier and is_old(earlier[0]):
        return "", [["place", "anywhere_after", anchor(earlier[0])]]
    if first.kind not in ("paragraph", "line") or first.fields.get("heading"):
        return None
    headings = headings_among(first, siblings_of(first))
    start = next((node for node in reversed(earlier) if node in headings), None)
    end = next((node for node in later if node in headings), None)
    if start is None or not is_old(start):
        return None
    edits = [["place", "anywhere_after", anchor(start)]]
    if end:
        edits.append(["place", "anywhere_before", anchor(end)])
    return f"somewhere in the section under {anchor(start)}", edits


def has_place(proposer: Proposer, node: Node) -> bool:
    """Whether a new record has an order with its siblings that a person sees."""
    is_floating = node.kind in ("shape", "image", "chart") or (node.kind == "table" and node.owner.parent)
    if lane_of(node) is None or (proposer.is_document and (is_floating or node.owner.kind == "page")):
        return False
    return not proposer.is_own or node.kind == "line"


def ask_about_place(proposer: Proposer, goal: Json, name: str, run: list[Node], arrivals: set[Node]) -> None:
    first, last, proposal = run[0], run[-1], proposer.proposal
    if first.kind == "comment" and first.owner.kind == "paragraph" and first.owner.partner:
        ask_about_anchor(proposer, goal, name, first.owner)
    if not has_place(proposer, first):
        return
    # New rows and lines may come in any order among themselves, and new paragraphs and slides may not.
    skipped = set() if first.kind in FLOWING else arrivals
    key, value = place_of(first, last, skipped)
    is_seen, is_last = proposer.is_document or first.kind == "line", (key, value) == ("at", "last")
    if not is_seen and is_last and not proposer.prompt.may_give_place():
        return
    section = section_of(first, last, skipped)
    if section and section[0]:
        undone = [[*edit[:-1], None] for edit in section[1]]
        proposal.choose("place", f"{name} goes {section[0]}", goal, True, {"put": section[1]}, {"put": undone})
    elif section:
        # No prompt means a new row to stand above the headings.
        edit_goal(goal, {"put": section[1]})
    if first.is_line and first.kind == "row" and (later := neighbours(first, last, skipped)[1]):
        # A lone row that stays below the new one is often that of the totals.
        say, keys = f"{name} goes somewhere above {anchor(later[-1])}", ["place", "anywhere_before"]
        proposal.demand("place", say, goal, len(later) == 1, keys, (anchor(later[-1]), None))
    is_meant = proposer.prompt.gives_place_of(label_of(first)) if first.is_sheet else proposer.prompt.gives_place()
    is_meant |= proposer.is_document and first.kind in FLOWING
    guess = is_seen and not proposer.is_own and (is_meant or (first.kind == "line" and not is_last and not section))
    proposal.demand("place", f"{name} goes {worded_place(key, value)}", goal, guess, ["place", key], (value, None))
    if first.kind != "column" and goal not in proposal.spare:
        ask_about_sequence(proposer, goal, name, first, skipped)


def ask_about_anchor(proposer: Proposer, goal: Json, name: str, paragraph: Node) -> None:
    """Asks whether a comment may as well be on the heading right above its paragraph."""
    earlier, _ = neighbours(paragraph, paragraph, set())
    above = earlier[-1] if earlier and is_old(earlier[-1]) else None
    if above and above.kind == "paragraph" and (above.fields.get("heading") or above.fields.get("bold")):
        say, homes = f"{name} is on just that paragraph, and not its heading", anchor(paragraph)
        proposer.proposal.demand("place", say, goal, False, ["place", "in"], (homes, f"{anchor(above)} .. {homes}"))


def ask_about_sequence(proposer: Proposer, goal: Json, name: str, node: Node, arrivals: set[Node]) -> None:
    """Asks whether a new record must come after the new one that stands before it."""
    earlier, _ = neighbours(node, node, set())
    label = literal(label_of(earlier[-1])) if earlier else None
    is_wanted = any(label in other.get("with", {}).values() for other in proposer.proposal.goals if other is not goal)
    if earlier and earlier[-1] in arrivals and is_wanted:
        other = new_row(earlier[-1]) if node.is_line else anchor(earlier[-1])
        say = f"{name} comes after {other}, and the other order fails"
        proposer.proposal.ask("place", say, False, goal=goal["id"], put=[["place", "anywhere_after", other]])
