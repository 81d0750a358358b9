"""Finding, in the demonstration, the record that a goal adds."""

import re

from rea_goals.attempt import record_fits
from rea_goals.content import HELD
from rea_goals.demands import Demander, nth_of
from rea_goals.equality import number_in
from rea_goals.fields import is_frame, read, text_above
from rea_goals.finding import Target
from rea_goals.goal import Goal, Mistake
from rea_goals.node import Node, Tree
from rea_goals.pairing import Pairing, key_of
from rea_goals.record import Outline
from rea_goals.values import Context, fits, mentions
from rea_views.base import Json

from .shapes import is_generated, is_moment

#: How many records an entry of `may_change` allows with `count: any`.
ANY_COUNT = 25
CLOCK_WORDS = re.compile("(?i)time|date|stamp|creat|modif")


class Shown:
    """One file of the demonstration, paired with the seed's with no goal in view."""

    def __init__(self, tree: Tree, seed: Outline, done: Outline) -> None:
        self.seed, self.done = Tree(tree.path, seed, tree.reading), Tree(tree.path, done, tree.reading)
        self.seed.moves_columns = True
        self.pairing = Pairing(self.seed, self.done)
        #: The route in the goals' tree of each record that a goal has taken.
        self.routes: dict[Node, list[Json]] = {}

    def changed(self, kind: str) -> list[Node]:
        """The demonstration's records of a kind that the seed does not have as they are."""
        found, waiting = [], [self.done.root]
        while waiting:
            node = waiting.pop()
            is_same = node.partner is not None and node.partner.record.key == node.record.key and not node.is_line
            if node.kind == kind and node not in self.routes and not is_same:
                found.append(node)
            if not (node.partner and node.partner.record.whole == node.record.whole):
                waiting += reversed(node.children)
        return [it for it in found if not it.partner or key_of(it.partner) != key_of(it)]

    def route_of(self, node: Node) -> list[Json] | None:
        """The route in the goals' tree of a record of the demonstration."""
        if node in self.routes:
            return self.routes[node]
        outer = self.route_of(node.parent) if node.parent and any(it in self.routes for it in node.lineage()) else None
        if outer is not None:
            return [*outer, [node.kind, node.number]]
        return node.partner.route() if node.partner else None


def holder_of_new(node: Node) -> Node:
    """The record that a new one counts as being in. A picture in a new paragraph of its own goes with the one above."""
    is_framed = is_frame(node.owner) and not (node.owner.partner and not node.owner.partner.is_blank)
    return (is_framed and text_above(node.owner)) or node.owner


def share_met(goal: Goal, node: Node) -> float:
    """How much of what a goal wants of any of its new records `node` has."""
    wants, count = goal.spec.get("with", {}), goal.spec.get("count", 1)
    each = [nth_of(wants, at, count) for at in range(count)] if type(count) is int else [wants]
    distinct = {repr(own): own for own in each}
    return max((share_of(own, goal, node) for own in distinct.values()), default=0)


def share_of(wants: Json, goal: Goal, node: Node) -> float:
    trial = Goal(goal.spec | {"holds": ""}, goal.where)
    trial.verb = "holds"
    try:
        Demander(trial).of_targets([Target(node)], wants)
    except Mistake as mistake:
        raise Mistake(str(mistake), mistake.hint, ["..", "with"]) from None
    met = []
    for demand in trial.demands:
        context = Context(demand.field, node.tree.reading, record_fits=record_fits)
        is_unknown = mentions(demand.want, "done") or mentions(demand.want, "same_as")
        met.append(is_unknown or fits(demand.want, read(demand.node, demand.field, demand.part), context))
    return sum(met) / len(met) if met else 1.0


def stamps_in(tree: Tree) -> list[str]:
    """The fields of a new file that hold a generated id or a clock's time, which no other take would repeat."""
    if tree.reading.profile.is_document:
        return []
    stamps = set()
    for record in tree.root.record.walk():
        for name, value in record.fields.items():
            # A person's own times end in whole minutes, and a long number may be anything.
            is_clock = is_moment(value) and not re.search(r"00(Z|\.0+Z?| ?[+-][\d:]+)?$", str(value))
            is_clock = is_clock and (number_in(value) is None or bool(CLOCK_WORDS.search(name)))
            if name not in HELD and (is_clock or is_generated(value)):
                stamps.add(name)
    return sorted(stamps)


def most_of(count: Json) -> int:
    if isinstance(count, dict):
        return int(count["between"][1] if "between" in count else count.get("at_most", ANY_COUNT))
    return ANY_COUNT if count == "any" else int(count)


def learn_additions(shown: Shown, goal: Goal, tree: Tree, kind: str, homes: list[Node]) -> list[Json]:
    if not kind:
        shown.routes[shown.done.root] = []
        return [{"record": shown.done.root.record.written(), "stamps": stamps_in(shown.done)}]
    wanted_homes = [home.route() for home in homes]
    ranked = []
    for at, node in enumerate(shown.changed(kind)):
        is_new = node.partner is None or not key_of(node.partner)
        is_home = not homes or shown.route_of(holder_of_new(node)) in wanted_homes
        share = share_met(goal, node)
        if share == 1 or not goal.is_optional:
            ranked.append((-share, node.is_blank, not is_home, not is_new, at, node))
    count = most_of(goal.spec.get("count", 1))
    if len(ranked) < count and not goal.is_optional:
        raise Mistake(
            f"the demonstration adds {len(ranked) or 'no'} {kind} that no goal above adds",
            "`rea diff` shows what it does",
        )
    found: list[Json] = []
    for *_, node in sorted(sorted(ranked)[:count], key=lambda it: it[-2]):
        if any(it in shown.routes for it in node.lineage()):
            found.append({"route": shown.route_of(node)})
            shown.routes[node] = found[-1]["route"]
            continue
        parent = shown.route_of(holder_of_new(node))
        if parent is None:
            hint = "add that in a goal above" + (", or `set` the slide's `body`" if node.owner.kind == "shape" else "")
            raise Mistake(f"the demonstration has that {kind} in a new {node.owner.kind}", hint)
        home = tree.root.follow(parent)
        earlier = len(home.new if home else ()) + sum(it["route"] == parent for it in found)
        shown.routes[node] = [*parent, ["new", earlier]]
        found.append({"route": parent, "record": node.record.written(), "number": node.number})
    # What may be added need not be in the demonstration.
    while len(found) < count:
        home = homes[0] if homes else next((it.owner for it in tree.root.below(kind)), tree.root)
        found.append({"route": home.route(), "record": [kind, {}], "number": 0, "is_unseen": True})
    return found
