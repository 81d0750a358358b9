"""Why a change to a file that goals look into is no damage."""

import contextlib
from functools import cached_property

from rea_views.base import Json

from .address import Step
from .attempt import Attempt
from .binding import free
from .changes import Change, Comparison
from .content import is_bookkeeping, is_content, is_in_new_file, name_words, names_of
from .equality import ROUNDING, is_kept
from .fields import cells_of, covers, is_frame, read, title_of
from .finding import NoMatch, field_in, find
from .goal import Demand, Goal, Region, Words
from .node import Node, Tree
from .pairing import Pairing
from .pixels import box_of, differing, touches
from .polish import Polish
from .precedent import Precedent
from .profile import SHOWN
from .record import Outline
from .sequences import in_order, lane_of
from .side import is_hidden
from .spans import places_of, text_in

#: The fields of a document that come along with what is typed.
WITH_CONTENT = frozenset(["type", "fields", "number_format", "appearance"])


def is_answered_for(change: Change, scope: Node) -> bool:
    """A goal on all that a record of a document holds answers for the contents, and not for how they look."""
    node, profile = change.old, scope.tree.reading.profile
    if not profile.is_document or any(demand.field == "everything" for demand in scope.demands):
        return True
    if (
        scope.kind == "slide"
        and "*" not in scope.covered
        and title_of(scope) in set(node.lineage())
        and not scope.adder()
    ):
        return False
    if change.what != "set" or scope.adder() or change.field in profile.content | WITH_CONTENT:
        return True
    return not ("*" in scope.covered or node.is_cell or node.is_line or node.kind == "shape")


def has_grown_to_fit(change: Change) -> bool:
    """Whether a slide's shape, table or row changed its height along with what goals do to the text in it."""
    node = change.old
    if change.field not in ("height", "y") or "slide" not in node.tree.reading.profile.fields:
        return False
    box = node.owner if node.is_line else node
    is_rewritten = box.covered or (box.parent and "shape" in box.parent.covered)
    is_edited = is_rewritten or box.new or any(child.is_touched for child in box.children)
    if box.kind not in ("shape", "table") or not is_edited:
        return False
    if change.field == "height":
        return True
    # A box that is anchored at its middle or its bottom grows upwards too.
    growth = change.new.fields.get("height", 0) - node.fields.get("height", 0)
    rise = (change.before or 0) - (change.after or 0)
    return any(abs(rise - growth * share) <= ROUNDING for share in (0.5, 1))


def has_made_room(change: Change) -> bool:
    """Whether a table or its column changed its width as a goal adds or removes another column."""
    table = change.old.owner if change.old.is_line else change.old
    if change.field != "width" or not table.is_grid or table.is_sheet:
        return False
    columns = (it for it in (*table.children, *table.new) if it.kind == "column")
    return any((it.added_by and it.partner) or (it.removed_by and not it.partner) for it in columns)


class Excuses:
    """Judges the changes to one file."""

    def __init__(self, attempt: Attempt, name: str) -> None:
        self.attempt, self.bound, self.name = attempt, attempt.bound, name
        self.pairing = attempt.pairings[name]
        self.reading = self.pairing.old.reading
        named = (leave for leave in self.bound.leaves if leave.verb == "named")
        self.words = {
            tuple(name_words(word))
            for leave in named
            for word in leave.addresses()
            if leave.file == name or "file" not in leave.spec
        }
        #: The records of other takes that have already excused one of the attempt's.
        self.used: set[Node] = set()
        self.polish = Polish(attempt, name, self.result_when_done) if self.bound.is_polished(name) else None

    def damage(self) -> list[Change]:
        changes = Comparison(self.pairing, self.is_unordered).changes()
        return [change for change in changes if not self.is_excused(change)]

    def is_unordered(self, node: Node) -> bool:
        if node.freed_by:
            return True
        deep = (demand for scope in node.lineage() for demand in scope.demands if demand.is_deep or scope is node)
        return any(demand.field == "order" for demand in deep)

    def holder_of(self, change: Change) -> Goal | None:
        """The goal that says that what has changed is as in the seed."""
        for scope in change.old.lineage():
            demands = scope.held_by.demands if scope.held_by else []
            if any(it.node is scope and (it.field == "*" or covers(it.field, change.field)) for it in demands):
                return scope.held_by
        return None

    def is_excused(self, change: Change) -> bool:
        adder = change.old.adder()
        is_loose = adder is not None and adder.spec.get("other_fields", "any") == "any"
        is_loose = is_loose and not is_in_new_file(change.old)
        if change.is_derived and not (is_loose and change.field == "value"):
            return True
        is_held = self.holder_of(change) is not None
        if self.is_covered(change, is_held) or (not is_held and self.is_named(change)):
            return True
        if self.polish and not is_held and self.polish.allows(change):
            return True
        if change.what == "set":
            if not is_held and (has_grown_to_fit(change) or has_made_room(change)):
                return True
            if self.is_demanded(change, is_held) or (is_loose and not is_content(change.old, change.field)):
                return True
        elif self.is_expected(change, is_held) or (is_loose and self.is_incidental(change)):
            return True
        return not adder and self.has_precedent(change, is_held)

    def is_covered(self, change: Change, is_held: bool) -> bool:
        """Whether the change is inside something that a goal answers for, or that may change as a whole."""
        # Goals name a new table's rows by where they stand, so those must stay there whatever else is free.
        if change.what == "moved" and change.old.is_line and change.old.is_touched and change.old.adder():
            return False
        inner = change.new.kind if change.what == "added" else None
        for scope in change.old.lineage():
            if scope.removed_by or (scope.freed_by and not (is_held and scope.freed_by.is_optional)):
                return change.what != "set" or not scope.removed_by or not scope.removed_by.is_optional
            if inner and scope.covered & {inner, "*"} and is_answered_for(change, scope):
                return True
            inner = scope.kind if not (scope.kind == "column" and scope.is_line and change.old.is_cell) else inner
        is_text = change.field == "contents" or (
            change.what == "set" and "*" in change.old.covered and not change.old.parent
        )
        return is_text or any(scope.freed_by for scope in change.new.lineage())

    def is_named(self, change: Change) -> bool:
        """Whether the field, its record or one above that has a name that `may_change` lists."""
        if not self.words or self.reading.profile.is_document:
            return False
        records = [change.node, *change.old.lineage()]
        for name in (change.field, *(name for record in records for name in names_of(record))):
            words = name_words(name)
            if any(tuple(words[at : at + len(it)]) == it for it in self.words for at in range(len(words))):
                return True
        return False

    def is_demanded(self, change: Change, is_held: bool) -> bool:
        """Whether a goal takes a field out of the guard, or an entry of `may_change` allows its new value."""
        demands = [*change.old.demands, *change.new.demands]
        demands += [
            it for side in (change.old, change.new) for scope in side.lineage() for it in scope.demands if it.is_deep
        ]
        demands = [it for it in demands if not (is_held and it.goal.is_optional)]
        if change.field == "pixels" and (regions := [it.part for it in demands if isinstance(it.part, Region)]):
            boxes = [box_of(change.old.fields, region) for region in regions]
            return all(any(touches(block, box) for box in boxes) for block in differing(change.before, change.after))
        return any(self.takes(demand, change) for demand in demands)

    def takes(self, demand: Demand, change: Change) -> bool:
        field = change.field
        if demand.field == "**":
            as_done = dict(demand.done or ()).get(field)
            is_alike = (
                demand.want == "any" or as_done == change.after or is_kept(as_done, change.after, field, self.reading)
            )
            return (
                is_alike
                and not is_content(change.old, field)
                and not (demand.want == "any" and self.reading.labels.get(change.old.kind) == field)
            )
        if isinstance(demand.part, Words):
            places = places_of(demand.part.text, text := text_in(change.new.fields), demand.part.nth)
            letters = change.letters or range(len(text))
            if not all(text[at].isspace() or any(at in place for place in places) for at in letters):
                return False
        is_along = field in self.reading.profile.along.get(demand.field, ()) or self.is_fact_of(demand.field, field)
        # The text of a line of `key=value` pairs is all of them.
        is_along |= demand.field == "text" and demand.node is change.old and change.old.kind == "line"
        if not is_along and not covers(demand.field, field):
            return False
        if not demand.is_optional or demand.want == "any":
            return True
        found = change.after if demand.field == field else read(change.new, demand.field, demand.part)
        return self.attempt.is_met(demand, found)

    def is_fact_of(self, named: str, field: str) -> bool:
        """Whether `named` is worked out from `field`."""
        if field == "number_format":
            return named in ("decimals", "thousands", "percent", "currency")
        return field.startswith("transition/") and named == "transition/effect"

    def is_expected(self, change: Change, is_held: bool) -> bool:
        """Whether a record that came, went or moved does so along with what a goal does."""
        node = change.node
        if f"{node.kind}:*" in self.reading.profile.noise or (change.what == "moved" and node.moved_by):
            return True
        if change.what == "moved":
            return False
        if node.is_blank and self.is_beside_an_edit(node, change.what):
            return True
        if change.what == "removed":
            return self.refers_to_removed(node)
        if is_frame(node) and all(image.partner and image.partner.added_by for image in node.children):
            return True
        if node.is_cell:
            return any(demand.field in ("value", "formula") for demand in node.demands) or self.is_heading(change)
        if node.kind == "conditional_format" and self.has_shown_goal(change.old):
            return True
        return not is_held and any(scope.freed_by for scope in self.echo(node).lineage())

    def is_heading(self, change: Change) -> bool:
        """Whether a cell is the top one of a new column whose goal names its `header`."""
        is_named = any(demand.field == "header" for demand in change.old.demands)
        return is_named and cells_of(change.new.owner.owner.lane("column")[change.new.number - 1])[0] is change.new

    def has_shown_goal(self, sheet: Node) -> bool:
        demands = (demand for goal in self.bound.goals for demand in goal.demands if demand.field in SHOWN)
        return any(it.node.owner.owner in (sheet, sheet.partner) for it in demands)

    def is_beside_an_edit(self, blank: Node, what: str) -> bool:
        """A blank line may come or go beside a record that a goal puts there, and go with one that it removes."""
        if blank.is_line and blank.owner.is_sheet:
            return what == "removed" and any(it.kind == blank.kind and it.partner for it in blank.owner.new)
        siblings = in_order(blank.owner, lane_of(blank))
        at = siblings.index(blank)
        for neighbour in siblings[max(at - 1, 0) : at + 2] if not blank.is_line else ():
            own = neighbour if what == "removed" else neighbour.partner
            goal = own and (own.added_by or own.moved_by or (own.removed_by if what == "removed" else None))
            if goal and goal.spec.get("blank_lines", "any") == "any":
                return True
        # Text may be typed into a blank line.
        return (
            what == "removed"
            and not blank.is_line
            and any(it.partner and self.follows(it.partner, siblings[at - 1]) for it in blank.owner.new)
        )

    def follows(self, node: Node, earlier: Node) -> bool:
        siblings = in_order(node.owner, lane_of(node))
        return earlier.partner in siblings[max(siblings.index(node) - 2, 0) : siblings.index(node)]

    def refers_to_removed(self, node: Node) -> bool:
        """Whether a record with no name of its own only ties others together, of which a goal removes one."""
        links = [link for link in self.reading.links if link["from"] == node.kind]
        if self.reading.labels.get(node.kind) in node.fields.keys() - {link["field"] for link in links}:
            return False
        removed = [it for goal in self.bound.goals if goal.verb == "remove" for it in goal.nodes]
        return any(
            it.kind == link["to"] and it.fields.get(link["label"]) == node.fields.get(link["field"])
            for link in links
            for it in removed
        )

    def is_incidental(self, change: Change) -> bool:
        """Whether `other_fields: any` frees a record that came, went or moved inside a new one."""
        if change.what == "moved":
            return change.old.kind not in ("paragraph", "line", "row", "column", "slide", "page")
        node = change.node
        if change.what == "added" and not self.reading.profile.is_document:
            return is_bookkeeping(change.old) or "key" in node.fields or {"name", "value"} <= node.fields.keys()
        return is_bookkeeping(node) and not (node.is_line and node.owner.kind == "table")

    @cached_property
    def freed_in_attempt(self) -> Tree:
        """A copy of the attempt's tree that `may_change` is bound to, to find the new records that it names."""
        tree = Tree(self.name, self.pairing.new.outline, self.reading)
        for own, address in self.bound.free:
            with contextlib.suppress(NoMatch):
                if own is self.pairing.old:
                    free(Goal("", ["may_change"]), tree, address)
        return tree

    def echo(self, node: Node) -> Node:
        return self.freed_in_attempt.root.follow(node.route()) or node

    def precedents(self, role: str) -> list[Precedent]:
        origin, basis = self.bound.files.origins[self.name], self.bound.basis
        key = (role, self.name, self.pairing.old.moves_columns)
        if key not in basis.precedents:
            outlines = basis.outlines_of(role, self.name, origin)
            basis.precedents[key] = [Precedent(self.pairing.old, self.pairing.old.outline, it) for it in outlines]
        found: list[Precedent] = basis.precedents[key]
        return found

    def result_when_done(self, cell: Node) -> Json:
        shown = (
            it for precedent in self.precedents("done") for it in precedent.like(Change("set", cell, cell, "value"))
        )
        return next((change.after for change in shown), cell.fields.get("value"))

    def has_precedent(self, change: Change, is_held: bool) -> bool:
        """Whether an idle save makes the same change, or the demonstration does where `as_done` allows that."""
        others = [other for precedent in self.precedents("idle") for other in precedent.like(change)]
        if not is_held and any(tree is self.pairing.old for tree, _ in self.bound.as_done):
            others += [
                it for precedent in self.precedents("done") for it in precedent.like(change) if self.may_be_as_done(it)
            ]
        return any(self.is_same(change, other) for other in others)

    def may_be_as_done(self, change: Change) -> bool:
        node = change.node
        for tree, address in self.bound.as_done:
            key = (node.tree, repr(address))
            if tree is self.pairing.old and key not in node.tree.counted:
                node.tree.counted[key] = {}
                with contextlib.suppress(NoMatch):
                    for target in find(node.tree.root, address):
                        more = [field_in(target.node, Step(name)) for name in address.more_fields]
                        node.tree.counted[key].setdefault(target.node, []).extend([target.field, *more])
            fields = [it for scope in node.lineage() for it in node.tree.counted.get(key, {}).get(scope, [])]
            if tree is self.pairing.old and any(
                not it or covers(it, change.field or "order" * (change.what == "moved")) for it in fields
            ):
                return True
        return False

    def is_same(self, change: Change, other: Change) -> bool:
        if change.what == "set":
            return change.after == other.after or is_kept(other.after, change.after, change.field, self.reading)
        if change.what != "added":
            return True
        if other.new in self.used:
            return False
        one, two = (Tree(self.name, Outline(it.new.record), self.reading) for it in (other, change))
        for inner in Comparison(Pairing(one, two), lambda _: is_hidden(self.name)).changes():
            echo = self.echo(change.new).follow(inner.new.route()) or inner.new
            twin = Change(inner.what, echo, echo, inner.field, inner.before, inner.after)
            if not (
                inner.is_derived or self.is_named(inner) or (inner.what == "set" and self.is_demanded(twin, False))
            ):
                return False
        self.used.add(other.new)
        return True
