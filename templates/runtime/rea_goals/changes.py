"""How two paired outlines differ: fields that are set, and records that are added, removed or moved."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from rea_views.base import Json

from .equality import is_kept
from .goal import Part, Words
from .node import Node
from .pairing import Pairing, key_of
from .profile import UNSEEN_WHEN_EMPTY
from .record import SPANS
from .references import is_same_text
from .sequences import lane_of, longest_rising
from .spans import by_letter, mixed_looks, places_of, restyled, text_in

#: The fields of a workbook that hold text and never a reference.
WITHOUT_REFERENCES = ("value", "name", "text", "title", "comment", "number_format", "font")


@dataclass(eq=False)
class Change:
    what: Literal["set", "added", "removed", "moved"]
    #: The record before and after. For one that came or went, the other side is its parent there.
    old: Node
    new: Node
    field: str = ""
    before: Json = None
    after: Json = None
    #: The words whose formatting changed, and where they stand, if that is not the whole text.
    part: Part = None
    letters: range = range(0)
    #: Whether it only follows from other changes, as a formula's result or an id does.
    is_derived: bool = False

    @property
    def node(self) -> Node:
        return self.new if self.what == "added" else self.old


@dataclass
class Comparison:
    """Lists the changes between the two trees of a pairing."""

    pairing: Pairing
    #: Whether a record of the seed may be anywhere among its siblings.
    is_unordered: Callable[[Node], bool] = field(default=lambda _: False)

    def changes(self) -> Iterator[Change]:
        yield from self.inside(self.pairing.old.root, self.pairing.new.root)
        for arrival in self.pairing.old.arrivals:
            if arrival.added_by and arrival.partner and not arrival.is_unseen:
                yield from self.inside(arrival, arrival.partner)

    def inside(self, old: Node, new: Node) -> Iterator[Change]:
        if old.record.whole == new.record.whole:
            return
        yield from self.of_fields(old, new)
        if old.is_line:
            yield from self.of_cells(old, new)
            return
        for child in list(old.children):
            if child.partner is None:
                if not self.is_past_the_end(child):
                    yield Change("removed", child, new)
                continue
            if child.partner.parent is not new:
                yield Change("moved", child, child.partner)
            yield from self.inside(child, child.partner)
        for child in list(new.children):
            if child.partner is None and not self.is_past_the_end(child):
                yield Change("added", old, child)
        yield from self.of_order(old, new)

    def is_past_the_end(self, line: Node) -> bool:
        """Whether it is one of the blank rows or columns that a sheet ends in."""
        if not (line.is_line and line.owner.is_sheet):
            return False
        counted, lane = line.tree.counted, line.owner.lane(line.kind)
        if (line.owner, line.kind, "end") not in counted:
            used = (it.number for it in reversed(lane) if key_of(it) or it.is_touched)
            counted[line.owner, line.kind, "end"] = next(used, 0)
        return bool(line.number > counted[line.owner, line.kind, "end"])

    def of_cells(self, old: Node, new: Node) -> Iterator[Change]:
        grid, columns = old.owner, new.owner.lane("column")
        numbers = {cell.number for cell in old.lane("cell")}
        for cell in new.lane("cell"):
            column = columns[cell.number - 1].partner if cell.number <= len(columns) else None
            if column and column not in grid.new:
                numbers.add(column.number)
            elif column and not cell.is_blank:
                yield Change("added", column, cell)
        for number in sorted(numbers):
            cell = old.cell(number)
            partner = self.pairing.partner(cell)
            if partner and (cell.record.whole != partner.record.whole or not cell.record.whole):
                yield from self.of_fields(cell, partner)
                yield from self.of_anchored(cell, partner)

    def of_anchored(self, old: Node, new: Node) -> Iterator[Change]:
        """The changes to the images, notes and the like in a table's cell."""
        if old.record.children or new.record.children:
            self.pairing.join(old, new)
            yield from (it for it in self.inside(old, new) if it.what != "set" or it.old is not old)

    def of_fields(self, old: Node, new: Node) -> Iterator[Change]:
        reading, before, after = old.tree.reading, old.fields, new.fields
        mixed = mixed_looks(before) | mixed_looks(after)
        is_unseen = old.is_line or (old.is_cell and (old.is_blank or new.is_blank))
        for name in dict.fromkeys([*after, *before, *sorted(mixed)]):
            was, now = before.get(name), after.get(name)
            if name == SPANS or (name == "column" and old.is_cell) or (is_unseen and name in UNSEEN_WHEN_EMPTY):
                continue
            # A number format does not show in a cell of text, such as the heading of a column that got one.
            if name == "number_format" and before.get("type") == after.get("type") == "text":
                continue
            if name in mixed:
                yield from self.of_words(old, new, name)
            elif not is_kept(was, now, name, reading) and not self.has_followed(old, new, name):
                is_result = name in ("value", "type") and "formula" in before and "formula" in after
                is_derived = (is_result and reading.profile.is_document) or reading.is_noise(old.kind, name)
                yield Change("set", old, new, name, was, now, is_derived=is_derived)

    def of_words(self, old: Node, new: Node, look: str) -> Iterator[Change]:
        text, values = text_in(new.fields), by_letter(new.fields, look)
        for letters in restyled(old.fields, new.fields, look):
            words = text[letters.start : letters.stop]
            places = places_of(words, text)
            nth = places.index(letters) + 1 if len(places) > 1 and letters in places else 0
            part = Words(words, nth) if look in mixed_looks(new.fields) else None
            was = old.fields.get(look) if old.fields.get(look) != values[letters.start] else "mixed"
            yield Change("set", old, new, look, was, values[letters.start], part, letters)
            if part is None:
                return

    def has_followed(self, old: Node, new: Node, name: str) -> bool:
        """Whether a field differs only because what it refers to has been moved or renamed."""
        was, now, reading = old.fields.get(name), new.fields.get(name), old.tree.reading
        if any(link["from"] == old.kind and link["field"] == name for link in reading.links):
            renamed = self.pairing.renamed
            return bool(
                now == (tuple(renamed.get(it, it) for it in was) if type(was) is tuple else renamed.get(was, was))
            )
        if "sheet" in reading.profile.fields and type(was) is type(now) is str and name not in WITHOUT_REFERENCES:
            return is_same_text(self.pairing, old, new, was, now)
        return False

    def of_order(self, old: Node, new: Node) -> Iterator[Change]:
        places = {child: at for at, child in enumerate(new.children)}
        lanes: dict[str | None, list[tuple[Node, int]]] = {}
        for child in old.children:
            if child.partner in places:
                lanes.setdefault(lane_of(child), []).append((child, places[child.partner]))
        lanes.pop(None, None)
        for lane in lanes.values():
            if all(one[1] < other[1] for one, other in pairwise(lane)):
                continue
            lane = [pair for pair in lane if not (pair[0].moved_by or pair[0].added_by or self.is_unordered(pair[0]))]
            # Sorted records may swap their places, and must stay in those.
            slots = iter(sorted(place for child, place in lane if child.ordered_by))
            kept = longest_rising([next(slots) if child.ordered_by else place for child, place in lane])
            for at, (child, _) in enumerate(lane):
                if at not in kept and child.partner:
                    yield Change("moved", child, child.partner)
