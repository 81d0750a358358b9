"""What `polish` in `may_change` allows: finishing touches that a careful person adds unasked, and that lose nothing."""

from collections.abc import Callable
from functools import cached_property

from rea_documents.cells import box_of
from rea_views.base import Json

from .attempt import Attempt
from .changes import Change
from .colors import is_legible
from .goal import Demand, Words
from .node import Node
from .profile import MARGINS, PARAGRAPH_LOOKS, SHOWN, WORD_LOOKS, names
from .references import REFERENCE
from .spans import text_in

#: The looks that an edited record may get where it had none, and those that may change either way.
GAINED = names("bold italic underline wrap fill color borders keep_with_next description")
ADJUSTED = names("align valign space_before space_after")
#: What an app or a person gives a cell along with its value.
WITH_A_VALUE = names("number_format link")
#: By field that goals name, the looks that it is about.
ABOUT = dict.fromkeys(SHOWN, ("fill", "color", "bold")) | dict.fromkeys(
    ("decimals", "thousands", "percent", "currency"), ("number_format",)
)
#: In centimetres: the least width of a column and height of a row, and how far a margin and a picture may move.
NARROWEST, LOWEST, MARGIN, NUDGE = 1, 0.3, 1.5, 0.1
#: A grid with more edited rows than this has a column edited, and not a row of totals.
FEW_ROWS = 2


def subject_of(node: Node, field: str) -> tuple[str, str]:
    """A look is the same thing in a cell, a row or a paragraph. A size or a place is one of its own kind."""
    is_look = field in WORD_LOOKS | PARAGRAPH_LOOKS or not (node.is_line or node.kind in ("image", "chart", "shape"))
    return "" if is_look else node.kind, "borders" if field.startswith("borders") else field


def is_within(change: Change, distance: float) -> bool:
    are_numbers = all(type(it) in (int, float) for it in (change.before, change.after))
    return are_numbers and abs(change.after - change.before) <= distance


def prints_all(sheet: Node, area: Json) -> bool:
    left, top, right, bottom = box_of(str(area).split()[0])
    seen = (
        it for it in sheet.below("cell") if not it.is_blank and not any(x.fields.get("hidden") for x in it.lineage())
    )
    return all(left <= cell.number <= right and top <= cell.owner.number <= bottom for cell in seen)


class Polish:
    """Judges the changes to one document. A look that a goal names is no polish anywhere, since it may have spread."""

    def __init__(self, attempt: Attempt, name: str, shown: Callable[[Node], Json]) -> None:
        """`shown` gives the demonstration's value for a cell of the seed."""
        self.shown, self.trees = shown, (attempt.pairings[name].old, attempt.trees[name])
        self.demands: list[Demand] = [
            demand
            for goal in attempt.bound.goals
            for demand in goal.demands
            if goal.verb != "holds" and not demand.is_optional and demand.node.tree in self.trees
        ]
        self.edited = {demand.node for demand in self.demands}
        self.added = {node.kind for node in self.trees[0].arrivals}
        self.listed = {node for leave in attempt.bound.leaves if leave.verb == "polish" for node in leave.nodes}
        own = (demand for demand in self.demands if not demand.node.adder())
        self.asked = {subject_of(it.node, field) for it in own for field in ABOUT.get(it.field, (it.field,))}

    @cached_property
    def cells(self) -> list[Node]:
        """The attempt's cells that goals fill."""
        filled = (it.node for it in self.demands if it.node.is_cell and it.field in ("value", "formula"))
        places = ((it, it.owner if it.tree is self.trees[1] else it.owner.partner) for it in filled)
        return [row.cell(cell.number) for cell, row in places if row]

    @cached_property
    def beside(self) -> set[Node]:
        """The attempt's rows of totals, and the headings of its edited columns."""
        found: set[Node] = set()
        for grid in {cell.owner.owner for cell in self.cells}:
            own = [cell for cell in self.cells if cell.owner.owner is grid]
            top = next((row for row in grid.lane("row") if not row.is_blank), own[0].owner)
            rows = {cell.owner for cell in own}
            found |= rows if len(rows) <= FEW_ROWS else {top.cell(number) for number in {it.number for it in own}}
        return found

    def allows(self, change: Change) -> bool:
        node = change.node
        if node.kind == "style":
            # A style's effect is guarded in the text that has it.
            return not any(it.kind == "style" for it in self.edited)
        if change.what == "added":
            # A filter may be stored as a table over its range.
            return node.kind == "name" or (node.kind == "table" and change.old.is_sheet and "table" not in self.added)
        if change.what != "set":
            is_remade = change.what == "moved" and node in self.edited and node.kind in ("image", "chart", "shape")
            return is_remade and node.owner.partner is change.new.parent
        if change.old.is_cell and change.field == "formula":
            return self.is_filled_again(change)
        if change.old.is_cell and change.field == "value":
            return self.is_title(change)
        if subject_of(node, change.field) in self.asked:
            return False
        return self.is_resized(change) or self.is_set_up(change) or self.is_dressed_up(change)

    def is_filled_again(self, change: Change) -> bool:
        """Whether a formula in line with an edited one is now another, with the demonstration's result."""
        cell = change.new
        is_in_line = (
            it.owner is cell.owner or (it.number, it.owner.owner) == (cell.number, cell.owner.owner)
            for it in self.cells
            if "formula" in it.fields
        )
        reads_cells = any(cells for _, _, cells in REFERENCE.findall(change.after or ""))
        if not (change.before and reads_cells and any(is_in_line)):
            return False
        wanted, found = self.shown(change.old), cell.fields.get("value")
        are_numbers = all(type(it) in (int, float) for it in (wanted, found))
        return bool(abs(wanted - found) < 1e-9 if are_numbers else wanted == found)

    def is_title(self, change: Change) -> bool:
        """Whether it is text at the top of a new sheet that has only a chart or a pivot table."""
        sheet = change.old.owner.owner
        is_bare = sheet.is_sheet and sheet.added_by and not sheet.filled_columns()
        return bool(is_bare) and change.new.fields.get("type") == "text" and change.new.owner.number <= FEW_ROWS

    def is_resized(self, change: Change) -> bool:
        node = change.old
        if node.kind in ("image", "chart", "shape"):
            return node in self.edited and change.field in ("x", "y", "width", "height") and is_within(change, NUDGE)
        grid = node.owner if node.is_line else node
        if change.field not in ("width", "height") or not grid.is_grid or not (grid.is_sheet or grid.is_touched):
            return False
        least = min(NARROWEST if change.field == "width" else LOWEST, change.before or NARROWEST)
        return change.after is None or change.after >= least

    def is_set_up(self, change: Change) -> bool:
        """Whether it is a sheet's new filter or frozen heading, or fits a page that goals set up."""
        node, field = change.old, change.field
        if node.is_sheet and field.partition("/")[0] in ("filter", "frozen"):
            is_asked = any(it.field.partition("/")[0] == field.partition("/")[0] for it in self.demands)
            return change.before is None and not is_asked
        if node.kind == "page":
            is_edited = node in self.edited or any(it.kind in MARGINS for it in node.new)
        else:
            is_edited = any(it.node is node and it.field.startswith("page") for it in self.demands)
        if not is_edited:
            return False
        if field == "page/print_area":
            return change.before is None and prints_all(change.new, change.after)
        if "margins/" in field:
            return is_within(change, MARGIN) and not any(it.field.endswith("margins") for it in self.demands)
        return node.is_sheet and field == "other" and all("printOptions" in it for it in change.after or ["none"])

    def is_on_an_edit(self, change: Change) -> bool:
        """Of a paragraph, only new words may be dressed up, and what a goal gives another look."""
        looks = [it for it in change.old.demands if it.field in WORD_LOOKS | PARAGRAPH_LOOKS and not it.is_optional]
        if isinstance(change.part, Words):
            return change.part.text not in text_in(change.old.fields) or any(it.part == change.part for it in looks)
        return any(it.part is None for it in looks)

    def is_dressed_up(self, change: Change) -> bool:
        # A goal on a whole slide or sheet does not make all that is on it edited.
        scopes = [it for side in (change.old, change.new) for it in side.lineage() if it.kind not in ("slide", "sheet")]
        is_edited = not self.edited.isdisjoint(it for it in scopes if it.parent and it.kind != "column")
        is_listed = not self.listed.isdisjoint(change.old.lineage())
        if not (is_edited or is_listed or not self.beside.isdisjoint(scopes)):
            return False
        if change.old.kind == "paragraph" and not is_listed and not self.is_on_an_edit(change):
            return False
        field, fields = change.field.partition("/")[0], change.new.fields
        if field in ("color", "fill"):
            looks = {"color": "#000000", "fill": "#ffffff"} | fields | {field: change.after}
            if not is_legible(looks["color"], looks["fill"]):
                return False
        if field == "size":
            return all(type(it) in (int, float) for it in (change.before, change.after)) and (
                0.5 <= change.after / change.before <= 2
            )
        # A style is often given after the formatting by hand has been cleared.
        if any(it.field in ("style", "heading") for it in change.old.demands):
            return field in GAINED | ADJUSTED | {"font", "line_spacing"}
        is_gained = change.after is not None and change.before in (None, "#000000")
        return field in ADJUSTED or (is_gained and (field in GAINED or (is_edited and field in WITH_A_VALUE)))
