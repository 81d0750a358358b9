"""Finding each record of the seed again in another state. It goes by content, since apps reuse and renumber ids."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property

from .fields import cells_of, is_frame
from .likeness import Likeness
from .node import Node, Tree
from .sequences import gaps

#: How alike two records must be to be paired wherever they stand; and if a goal removes the one, or adds the other.
ALIKE, VERY_ALIKE = 0.4, 0.8
#: How many paired siblings show what is usual.
SAMPLE = 50

#: The share of what a goal wants of a new record that a record of the attempt has.
Fit = Callable[["Pairing", Node, Node], float]


def unpaired(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if node.partner is None]


def key_of(node: Node) -> int:
    if node.is_line and node.kind == "column":
        values = sorted(str(cell.fields.get("value")) for cell in cells_of(node) if "formula" not in cell.fields)
        return hash(tuple(values)) if values else 0
    return node.record.key


class Pairing:
    """Gives the nodes of two trees their partners."""

    def __init__(self, old: Tree, new: Tree, fit: Fit = lambda *_: 0) -> None:
        self.old, self.new, self.fit = old, new, fit
        #: The attempt's records that have no partner yet, and the sheets whose blank rows are still to be paired.
        self.strangers: list[Node] = []
        self.sheets: list[Node] = []
        #: The new rows of a chain for which a blank row has made way.
        self.housed: set[Node] = set()
        #: The seed's records that have no partner.
        self.lost: list[Node] = []
        was, now = old.outline.labels, new.outline.labels
        gone, come = set(was.values()) - set(now.values()), set(now.values()) - set(was.values())
        #: The new label of each renamed record that others refer to.
        self.renamed = {label: now[own] for own, label in was.items() if label in gone and now.get(own) in come}
        old.renamed = self.renamed
        self.join(old.root, new.root)
        self.find_arrivals()
        self.find_moved()
        for sheet in self.sheets:
            self.settle(sheet, "row")

    def partner(self, node: Node) -> Node | None:
        """The record of the attempt that is this one of the seed."""
        if node.is_cell:
            row, column = self.partner(node.owner), self.column_of(node.owner.owner, node.number)
            return row.cell(column) if row and column else None
        parent = node.parent
        if node.partner is None and parent and not parent.is_paired and (other := self.partner(parent)):
            # Records that are equal as a whole have their children paired only now.
            parent.is_paired = True
            for child, twin in zip(parent.children, other.children, strict=False):
                if child.kind == twin.kind:
                    child.partner, twin.partner = twin, child
        if node.partner is None and node.is_line and node.is_blank and parent and parent.is_sheet and not node.added_by:
            self.settle(parent, node.kind)
        return node.partner

    def column_of(self, grid: Node, number: int) -> int | None:
        if not grid.is_sheet and number > len(grid.lane("column")):
            return number
        column = self.partner(grid.line("column", number))
        return column.number if column else None

    def join(self, old: Node, new: Node) -> None:
        old.partner, new.partner = new, old
        if old.is_line or (old.record.whole == new.record.whole and not old.is_touched):
            return
        old.is_paired = True
        kinds = dict.fromkeys(child.kind for child in (*old.children, *new.children))
        for kind in sorted(kinds, key=lambda kind: kind != "column"):
            self.pair_lane(old, new, kind)
        self.lost += unpaired(old.children)
        self.strangers += unpaired(new.children)

    def pair_lane(self, old: Node, new: Node, kind: str) -> None:
        before, after = old.lane(kind), new.lane(kind)
        if old.is_grid and kind == "column" and not self.old.moves_columns:
            for column in list(before) if old.is_sheet else before[: len(after)]:
                self.join(column, new.line(kind, column.number))
        elif len(before) == len(after) == 1 and not self.may_be_replaced(before[0], after[0]):
            self.join(before[0], after[0])
        elif before and after:
            self.pair_equal(before, after)
            self.pair_alike(old, before, after)
            if not (old.is_sheet and kind in ("row", "column")):
                self.pair_by_place(before, after)
        if old.is_sheet and kind == "column":
            self.settle(old, kind)
        elif old.is_sheet and kind == "row":
            self.sheets.append(old)

    def may_be_replaced(self, old: Node, new: Node) -> bool:
        if old.removed_by or old.moved_by or self.is_awaited(new):
            return True
        return old.record.key != new.record.key and self.is_elsewhere(old)

    def is_elsewhere(self, old: Node) -> bool:
        """Whether a named record that has no equal among its siblings is in another place, with nothing changed."""
        if old.is_touched or old.kind not in self.old.reading.labels or not old.owner.parent:
            return False
        before, after = self.key_counts
        return before[old.record.key] == after[old.record.key] == 1

    @cached_property
    def key_counts(self) -> list[Counter[int]]:
        return [Counter(record.key for record in tree.root.record.walk()) for tree in (self.old, self.new)]

    def is_awaited(self, new: Node) -> bool:
        """Whether a record is all that a goal wants of one that it adds."""
        # Blank lines are all alike, so the seed's own come first.
        return (new.is_line or not new.is_blank) and self.best_fit(new) == 1

    def best_fit(self, new: Node) -> float:
        waiting = (it for it in self.old.arrivals if it.added_by and it.kind == new.kind and it.partner is None)
        return max((self.fit(self, arrival, new) for arrival in waiting), default=0)

    def pair_equal(self, before: list[Node], after: list[Node]) -> None:
        """Pairs the records that have the same content: the unique ones first, and then twins by their neighbours."""
        old = {node: key for node in before if not node.is_touched and (key := key_of(node))}
        new = {node: key for node in after if (key := key_of(node))}
        counts, other_counts = Counter(old.values()), Counter(new.values())
        by_key = {key: node for node, key in new.items()}
        for node, key in old.items():
            if counts[key] == other_counts[key] == 1:
                self.join(node, by_key[key])
        for left, right, _ in list(gaps(before, after)):
            for direction in (1, -1):
                for one, other in zip(unpaired(left)[::direction], unpaired(right)[::direction], strict=False):
                    if old.get(one, 0) != new.get(other, 0) or one.is_touched:
                        break
                    if one in old:
                        self.join(one, other)
            self.pair_twins(left, right, old, new)
        self.pair_twins(before, after, old, new)

    def pair_twins(self, before: list[Node], after: list[Node], old: dict[Node, int], new: dict[Node, int]) -> None:
        twins: dict[int, list[Node]] = {}
        for node in reversed(unpaired(after)):
            twins.setdefault(new.get(node, 0), []).append(node)
        for node in unpaired(before):
            if node in old and twins.get(old[node]):
                self.join(node, twins[old[node]].pop())

    def pair_alike(self, parent: Node, before: list[Node], after: list[Node]) -> None:
        left = [node for node in unpaired(before) if key_of(node) or (node.kind == "column" and cells_of(node))]
        left = [node for node in left if not self.is_elsewhere(node)]
        right = [node for node in unpaired(after) if key_of(node) or (node.kind == "column" and cells_of(node))]
        if not left or not right:
            return
        columns = (
            {it.partner.number: it.number for it in parent.lane("column") if it.partner} if parent.is_grid else None
        )
        likeness = Likeness(right, [node for node in after if node.partner][:SAMPLE], columns)
        awaited = {node for node in right if self.is_awaited(node)}
        scored: list[tuple[bool, float, int, int, Node, Node]] = []
        for one in left:
            for other in likeness.worth_scoring(one, len(left)):
                score = round(likeness.score(one, other), 6)
                is_doubtful = one.removed_by or (other in awaited and not one.added_by)
                if score >= (VERY_ALIKE if is_doubtful else ALIKE):
                    scored.append(
                        (bool(one.removed_by), -score, abs(one.number - other.number), len(scored), one, other)
                    )
        for *_, one, other in sorted(scored):
            if one.partner is None and other.partner is None:
                self.join(one, other)

    def pair_by_place(self, before: list[Node], after: list[Node]) -> None:
        """Pairs what is left between the same neighbours."""
        for left, right, _ in list(gaps(before, after)):
            left = [node for node in unpaired(left) if not node.removed_by and not node.moved_by]
            left = [node for node in left if not self.is_elsewhere(node)]
            right = unpaired(right)
            if not any(node.added_by or node.is_touched for node in left) or len(right) > len(left):
                right = [node for node in right if not self.is_awaited(node)]
            wanted = [node for node in left if node.is_touched or not node.is_blank]
            filled = [node for node in right if not node.is_blank]
            if len(left) == len(right) and left and left[0].is_line:
                wanted, filled = left, right
            elif len(wanted) != len(filled):
                wanted = [node for node in wanted if node.is_touched]
            likeness = Likeness(filled, [])
            for one, other in zip(wanted, filled, strict=False):
                is_small = len(one.tree.reading.content(one.kind, one.fields)) <= 1 or one.is_line
                if one.is_touched or one.adder() or is_small or likeness.score(one, other) > 0:
                    self.join(one, other)
            blanks = [[node for node in unpaired(side) if node.is_blank] for side in (left, right)]
            for one, other in zip(*blanks, strict=False):
                self.join(one, other)

    def settle(self, sheet: Node, kind: str) -> None:
        """Pairs the rows or columns that are left by their place. A new row takes the place of a blank one."""
        other = self.partner(sheet)
        if other is None:
            return
        before, after = sheet.lane(kind), other.lane(kind)
        # Both sheets get blank lines at their ends, so that whatever either has there finds a partner.
        if not (before and after and before[-1].partner is after[-1] and before[-1].is_blank):
            spare = max(len(unpaired(before)), len(unpaired(after))) + 1
            sheet.line(kind, len(before) + spare)
            other.line(kind, len(after) + spare)
        for left, right, is_last in list(gaps(before, after)):
            left = [node for node in unpaired(left) if not node.removed_by and not node.moved_by]
            right = [node for node in right if node.partner is None or node.partner.added_by]
            taken = [node for node in right if node.partner or (kind == "column" and self.best_fit(node) > 0)]
            if not is_last and len(left) != len(right):
                right = [node for node in right if node not in taken]
            elif is_last and kind == "row" and self.old.is_appended:
                left, right = self.without_housing(sheet, left), [node for node in right if node not in taken]
            is_even = is_last or len(left) == len(right)
            for direction in (1,) if is_even else (1, -1):
                waiting = unpaired(left)[::-direction]
                for node in (right if is_even else unpaired(right))[::direction]:
                    if not waiting or not (
                        is_even or waiting[-1].is_touched or bool(key_of(waiting[-1])) == bool(key_of(node))
                    ):
                        break
                    if node not in taken:
                        self.join(waiting.pop(), node)
                    elif not key_of(waiting[-1]) and not waiting[-1].is_touched:
                        waiting.pop()

    def without_housing(self, sheet: Node, rows: list[Node]) -> list[Node]:
        """Drops a blank row for each that a link appends, so later links' rows stay put wherever an attempt adds it."""
        new = {row for row in sheet.new if row.partner and self.old.is_appended.get(row)} - self.housed
        self.housed |= new
        blank = [row for row in rows if row.is_blank and not row.is_touched][: len(new)]
        return [row for row in rows if row not in blank]

    def find_arrivals(self) -> None:
        """Finds the records that goals add or move. A near miss is taken too, so that it costs only its goal."""
        for takes_near_miss in (False, True):
            for arrival in sorted(self.old.arrivals, key=lambda it: bool(it.added_by and it.added_by.is_optional)):
                is_optional = bool(arrival.added_by and arrival.added_by.is_optional)
                # What a later link removes again need not be there, so nothing else is taken for it.
                if arrival.partner is None and not (takes_near_miss and (is_optional or arrival.removed_by)):
                    self.find_arrival(arrival, takes_near_miss)

    def find_arrival(self, arrival: Node, takes_near_miss: bool) -> None:
        pool = unpaired(self.strangers)
        if arrival.kind == "image":
            pool += [image for frame in pool if is_frame(frame) for image in unpaired(frame.children)]
        if arrival.moved_by:
            pool += [node for stranger in pool for node in stranger.below(arrival.kind) if node.partner is None]
        pool = [
            node
            for node in pool
            if node.kind == arrival.kind and (arrival.is_blank or not node.is_blank or node.kind == "column")
        ]
        home = self.partner(arrival.owner)
        if arrival.is_line:
            pool = [node for node in pool if node.parent is home and (not node.owner.is_sheet or key_of(node))]
        likeness = Likeness(pool, [])
        ranked: list[tuple[float, bool, bool, float, int, Node]] = []
        for node in pool:
            alike = likeness.score(arrival, node)
            fit = (
                self.fit(self, arrival, node)
                if arrival.added_by
                else float(alike >= ALIKE or (arrival.is_blank and node.is_blank))
            )
            # In a sheet, a row may be new because a goal sets its cells.
            has_rival = arrival.is_line and any(
                it.is_touched and it.is_blank for it in arrival.owner.lane(arrival.kind)
            )
            is_near = fit > 0 or (arrival.added_by and not has_rival and (alike > 0 or node.parent is home))
            if fit == 1 or (takes_near_miss and is_near):
                ranked.append((fit, node.is_blank == arrival.is_blank, node.parent is home, alike, -len(ranked), node))
        if ranked:
            self.join(arrival, max(ranked)[-1])

    def find_moved(self) -> None:
        """Pairs the records that went to another parent with nothing changed."""
        if not self.lost:
            return
        strangers = {
            node.record.key: node for node in unpaired(self.strangers) if not node.is_line and not node.is_blank
        }
        for node in unpaired(self.lost):
            if node.record.key in strangers and not node.removed_by:
                self.join(node, strangers.pop(node.record.key))
