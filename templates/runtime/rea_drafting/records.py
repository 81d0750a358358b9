"""Proposing goals for records that are removed, moved or put in another order."""

from itertools import islice

from rea_goals.changes import Change
from rea_goals.fields import label_of
from rea_goals.naming import address_of, singular
from rea_goals.node import Node
from rea_goals.sequences import in_order, lane_of
from rea_views.base import Json

from .noise import full_name, reason_for, suggestive_word
from .phrases import some_of
from .placing import anchor, place_of, worded_place
from .proposer import Proposer
from .shapes import is_moment
from .wants import addresses, one_or_list

#: How many of the seed's records show what their kind is like.
MOST_PEERS = 200


def is_the_apps(node: Node) -> bool:
    """Whether a record looks like an entry of a log, a history or a list of recent files."""
    is_dated = not node.children and any(is_moment(value) for value in node.fields.values())
    return is_dated or suggestive_word(full_name(node, ""), node.tree.path) is not None


def allowing_kind(proposer: Proposer, change: Change) -> list[Json]:
    """The entries of `may_change` for a record that comes or goes unasked."""
    node, kind = change.node, singular(change.node.kind)
    if proposer.is_document:
        return [proposer.as_done(kind)]
    peers = list(islice(proposer.pairing.old.root.below(node.kind), MOST_PEERS))
    is_content = node.kind in proposer.named_kinds and not reason_for(change)
    if all(map(is_the_apps, peers)) and (peers or not node.children) and not is_content:
        return [proposer.free(kind)]
    address = address_of(node)
    if (proposer.is_own or is_the_apps(node)) and address.endswith("]") and not node.children:
        return [proposer.free(address), proposer.as_done(kind)]
    return [proposer.as_done(kind)]


def allowing_order(proposer: Proposer, node: Node) -> list[Json]:
    """An app may keep its records in any order, but the order of a person's text means something."""
    is_text = proposer.is_document or node.kind == "line"
    return [(proposer.as_done if is_text else proposer.free)(singular(node.kind), "order")]


def propose_removal(proposer: Proposer, changes: list[Change]) -> None:
    node = changes[0].old
    places = addresses([change.old for change in changes])
    goal = proposer.goal({"remove": one_or_list(places)}, label_of(node) or node.kind, node.kind, "delete remove")
    proposer.doubt(goal, changes, f"remove {some_of(places)}", allowing_kind(proposer, changes[0]))


def propose_move(proposer: Proposer, changes: list[Change], moved: set[Node]) -> None:
    """One goal for records that stood together and were moved together."""
    first, last = changes[0], changes[-1]
    places, home = addresses([change.old for change in changes]), first.new.owner
    goal = proposer.goal({"move": one_or_list(places)}, label_of(first.old) or first.old.kind, first.old.kind, "move")
    arrivals = {child for child in home.children if child.partner is None}
    key, value = place_of(first.new, last.new, moved | arrivals)
    where = worded_place(key, value)
    if home.partner is first.old.owner:
        goal["place"] = value if key == "at" else {key: value}
        proposer.doubt(goal, changes, f"{some_of(places)} comes to stand {where}", allowing_order(proposer, first.old))
        return
    goal |= {"into": anchor(home) or proposer.file, "place": "any"}
    proposer.doubt(
        goal, changes, f"move {some_of(places)} into {goal['into']}", [proposer.as_done(singular(first.old.kind))]
    )
    say = f"in its new place, {places[0]} goes {where}"
    proposer.proposal.demand("place", say, goal, proposer.is_document, ["place", key], (value, None))


def propose_order(proposer: Proposer, changes: list[Change]) -> None:
    node = changes[0].old
    siblings = in_order(node.owner, lane_of(node))
    places = addresses([it for it in siblings if (it.partner and not it.is_blank) or (it.is_line and label_of(it))])
    goal = proposer.goal({"order": one_or_list(places), "as": "done"}, node.kind, "order sort move")
    say = f"put {some_of(places)} in the demonstration's order"
    proposer.doubt(goal, changes, say, allowing_order(proposer, node))
