"""Whether records are where a goal wants them, and in the order that it wants."""

import re
import unicodedata
from itertools import pairwise, takewhile

from rea_views.base import Json

from .equality import number_in, spelled
from .fields import is_frame, label_of, text_above
from .finding import says, value_called
from .goal import Goal
from .naming import address_of
from .node import Node
from .pairing import Pairing
from .sequences import in_order, lane_of
from .values import brief

SORT_KEY = re.compile(r"(.*?)(?: (ascending|descending))?")


def is_passed_over(node: Node) -> bool:
    """Whether a record does not count as standing between two others: one that a goal puts there, or blank space."""
    if node.partner and (node.partner.added_by or node.partner.moved_by):
        return True
    return node.is_blank and not node.is_line


def between(siblings: list[Node], start: int, end: int, kinds: set[str]) -> list[Node]:
    is_document = siblings[0].tree.reading.profile.is_document
    return [it for it in siblings[start + 1 : end] if not is_passed_over(it) and (is_document or it.kind in kinds)]


def is_beside(key: str, first: Node, last: Node, anchor: Node) -> bool:
    if anchor.parent is not first.parent:
        return False
    siblings = [it for it in first.owner.children if lane_of(it) in (lane_of(first), lane_of(anchor))]
    start, end, at = (siblings.index(node) for node in (first, last, anchor))
    kinds = {first.kind, anchor.kind}
    is_after, is_before = at < start, end < at
    follows = is_after and not between(siblings, at, start, kinds)
    leads = is_before and not between(siblings, end, at, kinds)
    sides = {"after": follows, "before": leads, "next_to": follows or leads}
    return sides.get(key, is_after if key == "anywhere_after" else is_before)


def is_at_end(place: str, first: Node, last: Node) -> bool:
    siblings = in_order(first.owner, lane_of(first)) if lane_of(first) is not None else first.owner.lane(first.kind)
    start, end = siblings.index(first), siblings.index(last)
    earlier, later = between(siblings, -1, start, {first.kind}), between(siblings, end, len(siblings), {first.kind})
    if place == "first":
        return not earlier
    # In a sheet, the last row follows the seed's with no blank row between, and cells that goals set may follow it.
    is_apart = first.is_line and first.kind == "row" and bool(earlier) and earlier[-1].is_blank
    return not is_apart and all(it.is_line and (it.partner or it).is_blank for it in later)


def is_in(node: Node, homes: list[Node], may_be_deep: bool) -> bool:
    """Whether a record is in one of `homes`. It may be in a part of one, but not in another of either's kind."""
    kinds = {node.kind, *(home.kind for home in homes)}
    outer = node.parent
    if outer and is_frame(outer) and text_above(outer) in homes:
        return True
    while may_be_deep and outer and outer.kind not in kinds:
        outer = outer.parent
    return outer in homes


def place_flaw(goal: Goal, nodes: list[Node], anchors: dict[str, list[Node]], pairing: Pairing) -> str | None:
    """`nodes` are a goal's records in the seed's tree, and all have partners."""
    flaw = flaw_as_paired(goal, nodes, anchors, pairing)
    new = nodes[0].partner
    if flaw and new and new.record.key and new.kind != "column" and len(nodes) == 1 and nodes[0].added_by:
        # Of equal records that stand together, any may be taken for the new one.
        for twin in twins_beside(new):
            swap_partners(new, twin)
            if not flaw_as_paired(goal, nodes, anchors, pairing):
                return None
            swap_partners(new, twin)
    return flaw


def twins_beside(node: Node) -> list[Node]:
    """The records next to one that are equal to it in every field, and that are the seed's, with no goal on them."""

    def is_twin(other: Node) -> bool:
        old = other.partner
        return bool(other.record.whole == node.record.whole and old and not old.is_touched and not old.is_paired)

    lane = node.owner.lane(node.kind)
    return [*takewhile(is_twin, reversed(lane[: node.number - 1])), *takewhile(is_twin, lane[node.number :])]


def swap_partners(one: Node, other: Node) -> None:
    one.partner, other.partner = other.partner, one.partner
    for node in (one, other):
        assert node.partner is not None
        node.partner.partner = node


def flaw_as_paired(goal: Goal, nodes: list[Node], anchors: dict[str, list[Node]], pairing: Pairing) -> str | None:
    place = goal.spec.get("place", "any")
    found = [partner for node in nodes if (partner := pairing.partner(node))]
    named = {
        key: [it for node in anchors[key] if (it := pairing.partner(node))] for key in anchors.keys() - {"follows"}
    }
    homes = named.pop("in", None)
    # A name may be the workbook's or a sheet's.
    is_anywhere = nodes[0].is_unseen or (nodes[0].kind == "name" and nodes[0].tree.reading.profile.is_document)
    if homes is None and not named and not is_anywhere:
        homes = [home for node in nodes if (home := pairing.partner(node.owner))]
    if homes is not None:
        for node in found:
            is_allowed = goal.is_optional and not set(node.lineage()).isdisjoint(homes)
            if not is_allowed and not is_in(node, homes, may_be_deep="in" in anchors):
                holder = address_of(node.owner) or "the file itself"
                wanted = " or ".join(address_of(it) or "the file itself" for it in homes[:3])
                return f"{address_of(node)} is in {holder}, and not in {wanted or 'its place'}"
    end = place.get("at", "any") if isinstance(place, dict) else place
    if not named and end == "any":
        return None
    # Blank lines are all alike, so those among other records have no order of their own.
    found = [node for node in found if node.is_line or not node.is_blank] or found
    for one, other in pairwise(found):
        if not is_beside("after", other, other, one):
            return f"{address_of(other)} does not follow {address_of(one)}"
    if end != "any" and not is_at_end(end, found[0], found[-1]):
        return f"{address_of(found[0])} is not the {end}"
    for key, others in named.items():
        if not any(is_beside(key, found[0], found[-1], anchor) for anchor in others):
            return f"{address_of(found[0])} is not {key.replace('_', ' ')} {place[key]}"
    return None


def sort_forms(value: Json) -> list[Json]:
    """How programs may sort a value: numbers come first, and accents, case and punctuation count last."""
    if (number := number_in(value)) is not None:
        return [(0, number)] * 2
    letters = unicodedata.normalize("NFKD", spelled(value)).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return [(1, bare), (1, "".join(filter(str.isalnum, bare)))]


def may_precede(one: Node, other: Node, keys: list[str]) -> bool:
    for key in keys:
        written = SORT_KEY.fullmatch(key)
        assert written is not None
        values = [value_called(node, written[1]) for node in (one, other)]
        forms = list(zip(*map(sort_forms, values), strict=True))
        if None in values and values[0] != values[1]:
            return values[1] is None
        if forms[0][0] != forms[0][1]:
            return any(a > b if written[2] == "descending" else a < b for a, b in forms)
    return True


def ranks_of(nodes: list[Node], pairing: Pairing) -> list[int]:
    """The indexes of `nodes`, in the order that the attempt has them in."""
    places: dict[Node | None, int] = {}
    for parent in {partner.owner for node in nodes if (partner := pairing.partner(node))}:
        places |= {child: at for at, child in enumerate(parent.children)}
    return sorted(range(len(nodes)), key=lambda at: places.get(nodes[at].partner, -1))


def order_flaw(goal: Goal, pairing: Pairing, as_done: list[int] | None) -> str | None:
    nodes = [node for node in goal.nodes if not node.removed_by]
    missing = [node for node in nodes if pairing.partner(node) is None]
    if gone := next((node for node in missing if not node.is_blank and not node.added_by), None):
        return f"{address_of(gone)} is gone"
    ranks = ranks_of(nodes, pairing)
    found = [partner for at in ranks if (partner := nodes[at].partner) and not partner.is_blank]
    if "by" in goal.spec:
        keys = goal.addresses("by")
        for one, other in pairwise(found):
            if not may_precede(one, other, keys):
                return f"{address_of(one)} comes before {address_of(other)}, which is not by {', '.join(keys)}"
        return None
    wanted = goal.spec["as"]
    # A list may leave out the records that goals add.
    if isinstance(wanted, list) and len(wanted) < len(found):
        found = [node for node in found if not (node.partner and node.partner.added_by)]
    labels = [label_of(node) for node in found]
    if wanted == "done":
        keys_as_done = [nodes[at].record.key for at in as_done or []]
        is_right = keys_as_done == [nodes[at].record.key for at in ranks]
    else:
        is_right = len(wanted) == len(found) and all(
            says(spelled(it), *pair) for it, *pair in zip(wanted, labels, found, strict=True)
        )
    if is_right:
        return None
    return f"wanted the order {'of the demonstration' if wanted == 'done' else brief(wanted)}, found {brief(labels)}"
