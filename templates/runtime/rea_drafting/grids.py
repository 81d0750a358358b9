"""Proposing goals for the cells and rows of sheets, tables and CSV files."""

import re
from itertools import pairwise

from rea_documents.cells import letters
from rea_goals.changes import Change
from rea_goals.fields import label_of
from rea_goals.naming import address_of
from rea_goals.node import Node
from rea_goals.places import may_precede
from rea_goals.references import REFERENCE, sheet_called
from rea_goals.values import brief
from rea_views.base import Json

from .records import Proposer
from .trials import cells_in, read_by
from .wants import addresses, literal, one_or_list

#: A goal spells out the values of at most this many cells.
MOST_SPELLED = 6
MOST_SORT_KEYS = 3
LOOKUP = re.compile("LOOKUP|MATCH|INDEX")


class GridProposer(Proposer):
    def cell_addresses(self, cells: list[Node]) -> list[str]:
        """Addresses for cells of the demonstration: the seed's where it has them, and else those of what is new."""
        own = [self.in_seed(cell) for cell in cells]
        if all(own):
            return addresses([cell for cell in own if cell])
        is_in_new_grid = all(cell.owner.owner.partner is None for cell in cells)
        lead = "final " if not is_in_new_grid else "" if cells[0].owner.owner.is_sheet else "new "
        return [lead + text for text in addresses(cells)]

    def in_seed(self, cell: Node) -> Node | None:
        grid = cell.owner.owner
        if grid.partner:
            self.pairing.partner(grid.partner.line("row", 1))
        row, column = cell.owner.partner, grid.line("column", cell.number).partner
        return row.cell(column.number) if row and column else None

    def fill(self, cells: list[Node]) -> None:
        """Goals for cells of one grid that have new contents: one for each column, or for columns that go together."""
        columns: dict[tuple[bool, int], list[Node]] = {}
        for cell in sorted(cells, key=lambda cell: (cell.number, cell.owner.number)):
            columns.setdefault(("formula" in cell.fields, cell.number), []).append(cell)
        blocks: dict[Json, list[Node]] = {}
        for (is_formula, number), own in columns.items():
            rows = tuple(cell.owner.number for cell in own)
            blocks.setdefault((is_formula, rows, number if is_formula and len(rows) > 1 else 0), []).extend(own)
        for (is_formula, *_), block in sorted(blocks.items(), key=lambda item: item[0][0]):
            self.fill_block(sorted(block, key=lambda cell: (cell.owner.number, cell.number)), is_formula)

    def fill_block(self, cells: list[Node], is_formula: bool) -> None:
        texts, values = self.cell_addresses(cells), [cell.fields.get("value") for cell in cells]
        is_in_order = len(texts) == 1 and all(
            a.number < b.number for a, b in pairwise(it.owner.partner or it.owner for it in cells) if a is not b
        )
        if len(set(values)) == 1 and not is_formula:
            want = literal(values[0])
        else:
            want = (
                [literal(it) for it in values]
                if len(cells) <= MOST_SPELLED and is_in_order and not is_formula
                else "done"
            )
        column = cells[0].owner.owner.line("column", cells[0].number)
        clues = (
            label_of(column),
            values[0],
            *values[1:4],
            label_of(cells[0].owner),
            address_of(cells[0]).rpartition("!")[2],
            "formula" * is_formula,
        )
        goal = self.proposal.goal(self.file, {"set": one_or_list(texts), "to": {"value": want}}, *clues)
        is_sheet = self.reading.profile.is_typed and cells[0].owner.owner.is_sheet
        if is_formula and is_sheet:
            self.ask_about_formulas(goal, cells, texts[0])
        elif (
            len(cells) == 1
            and isinstance(values[0], str)
            and not self.prompt.gives(values[0])
            and not self.is_known(values[0])
        ):
            exact, loose = {"to": {"value": want}}, {"to": {"value": {"all_of": ["some", {"not": "seed"}]}}}
            self.proposal.choose("exact", f"the words in {texts[0]}: {brief(values[0])}", goal, True, exact, loose)
        if is_sheet and any(cell.fields.get("value") is not None for cell in cells):
            was_empty = not any((own := self.in_seed(cell)) and not own.is_blank for cell in cells)
            looks = ("fill", "borders") if was_empty else ("number_format", "align")
            if not texts[0].startswith("final") and cells[0].owner.owner.partner and len(texts) <= 3:
                self.proposal.allow(*(self.free(text, *looks) for text in texts))

    def is_known(self, text: str) -> bool:
        """Whether the seed has a text somewhere, in any case, so that an agent can know it."""
        values = (record.fields.get("value") for record in self.pairing.old.outline.root.walk())
        return any(isinstance(value, str) and text.strip().casefold() in value.casefold() for value in values)

    def inputs_of(self, cells: list[Node]) -> tuple[list[Node], list[Node]]:
        """The cells that some formulas read: their data, and the rates and tables that might as well be typed in."""
        data: dict[Node, None] = {}
        rates: dict[Node, None] = {}
        seen = set()
        for cell in cells:
            formula = cell.fields["formula"]
            for text, name, reference in REFERENCE.findall(formula):
                sheet = None if text else sheet_called(name or None, cell)
                if sheet and (sheet, reference) not in seen:
                    seen.add((sheet, reference))
                    is_fixed = bool(re.search(r"\$\d", reference)) or not reference[-1].isdigit()
                    is_table = ":" in reference and LOOKUP.search(formula) and (is_fixed or len(cells) == 1)
                    is_rate = is_table or (
                        ":" not in reference and (is_fixed or (len(cells) == 1 and sheet is not cell.owner.owner))
                    )
                    (rates if is_rate else data).update(dict.fromkeys(cells_in(sheet, reference)))
        for cell in read_by(cells[0], cells[0].fields["formula"]):
            if cell not in data:
                rates[cell] = None

        def is_input(cell: Node) -> bool:
            """A label that the task itself types beside a formula may as well be typed into it."""
            own = self.in_seed(cell)
            return cell not in own_cells and (cell.fields.get("type") != "text" or bool(own and not own.is_blank))

        own_cells = set(cells)
        found = (
            [cell for cell in data if is_input(cell)],
            [cell for cell in rates if is_input(cell) and cell not in data],
        )
        return found if found[0] else (found[1], [])

    def input_addresses(self, cells: list[Node]) -> list[str]:
        own = [
            it for cell in cells if (it := self.in_seed(cell) or (cell if cell.owner.owner.partner is None else None))
        ]
        return addresses(own)[:12] if own else []

    def ask_about_formulas(self, goal: Json, cells: list[Node], where: str) -> None:
        data, rates = (self.input_addresses(it) for it in self.inputs_of(cells))
        formula = f"={cells[0].fields['formula']}"
        tried = {"follows": data, "to": {"formula": None}} if data else {"to": {"formula": "some"}}
        was_formula = any((own := self.in_seed(cell)) and "formula" in own.fields for cell in cells[:5])
        say = f"{where} must hold formulas, such as {brief(formula)}, and typed results fail"
        guess = self.prompt.asks_for_formulas() or was_formula
        self.proposal.choose("formulas", say, goal, guess, tried, {"follows": None, "to": {"formula": "any"}})
        if data and rates:
            say = f"the formulas in {where} must refer to {', '.join(rates)}, and not have those values typed in"
            numbers = [it for it in self.inputs_of(cells)[1] if it.fields.get("type") == "number"]
            # Only the last column of a table is changed, since a lookup needs its keys as they are.
            last = max((it.number for it in numbers), default=0)
            if changed := self.input_addresses(
                [it for it in numbers if it.number == last or not LOOKUP.search(formula)]
            ):
                self.proposal.ask("formulas", say, False, goal={"id": goal["id"], "follows": {"gains": changed}})
        results = [cell.fields.get("value") for cell in cells]
        if "ROUND" in formula or any(
            isinstance(it, float) and abs(it - round(it, 2)) > 1e-9 and abs(it) > 1 for it in results
        ):
            say = f"the results in {where} may be rounded to two decimals, or not"
            self.proposal.choose(
                "formulas",
                say,
                goal,
                False,
                {"to": {"value": {"near": "done", "within": 0.005}}},
                {"to": {"value": "done"}},
            )

    def highlight(self, change: Change) -> None:
        """A goal for a new conditional format, which is judged by what it shows."""
        rule, sheet = change.new, change.new.owner
        cells = [cell for area in rule.fields["range"].split() for cell in cells_in(sheet, area)]
        looks = {f"shown_{name}": "done" for name in ("fill", "color", "bold") if f"style/{name}" in rule.fields}
        if not cells or not looks:
            self.add([change], set())
            return
        texts = self.cell_addresses(cells)
        goal = self.proposal.goal(
            self.file, {"set": one_or_list(texts), "to": {}}, "highlight", *rule.fields.values(), "conditional format"
        )
        colors = [value for name, value in rule.fields.items() if name in ("style/fill", "style/color")]
        say = f"the highlight in {texts[0]} is {', '.join(colors) or 'bold'}, and no other colour"
        exact, loose = looks | {"marked": None}, dict.fromkeys(looks) | {"marked": "done"}
        self.proposal.choose("exact", say, goal, any(map(self.prompt.gives, colors)), {"to": exact}, {"to": loose})
        read = read_by(rule, rule.fields.get("condition", ""))
        columns = {
            cell.number for cell in read if cell.owner.owner is sheet and cell.owner.number == cells[0].owner.number
        }
        inputs = [cell.owner.cell(column) for cell in cells for column in columns] or cells
        goal["follows"] = self.input_addresses(list(dict.fromkeys(inputs)))
        by_hand = [self.free(text, "fill", "color", "bold") for text in texts]
        say = f"the highlight in {texts[0]} must be a conditional format, and colouring by hand fails"
        self.proposal.ask("formulas", say, True, goal={"id": goal["id"], "follows": None}, allow=by_hand)

    def sort(self, changes: list[Change]) -> bool:
        """A goal for rows that were sorted. Returns whether they were."""
        grid, done = changes[0].old.owner, changes[0].new.owner
        rows = [row for row in grid.lane("row") if row.partner and not row.is_blank]
        moved = [change.old.number for change in changes] + [
            change.new.partner.number for change in changes if change.new.partner
        ]
        now = sorted(rows, key=lambda row: row.partner.number if row.partner else 0)
        differing = [at for at, (old, new) in enumerate(zip(rows, now, strict=True)) if old is not new]
        if not differing or not moved:
            return False
        start, end = differing[0], differing[-1] + 1
        keys = sort_keys([row.partner for row in now[start:end] if row.partner], len(done.lane("column")), self)
        if not keys:
            return False

        def is_in_order(at: int) -> bool:
            one, other = now[at].partner, now[at + 1].partner
            is_beside = rows[at + 1].number == rows[at].number + 1
            return bool(one and other and is_beside and may_precede(one, other, keys[:1]))

        # Rows at either end may have been in their place already. The first row is a heading.
        while start > 1 and is_in_order(start - 1):
            start -= 1
        while (
            end < len(rows)
            and is_in_order(end - 1)
            and label_of(rows[end]) is not None
            and len(rows[end].children) >= len(rows[start].children)
        ):
            end += 1
        keys = sort_keys([row.partner for row in now[start:end] if row.partner], len(done.lane("column")), self) or keys
        headers = [label_of(done.line("column", column_of(key))) for key in keys]
        spec = {"order": one_or_list(addresses(rows[start:end])), "by": keys[:1]}
        goal = self.proposal.goal(self.file, spec, headers[0], "sort", *headers[1:])
        for key, header in list(zip(keys, headers, strict=True))[1:]:
            guess = self.prompt.gives(header) or self.prompt.naming(str(header)) == 1
            goal["by"] += [key] * guess
            change = {"loses" if guess else "gains": [key]}
            self.proposal.ask(
                "place",
                f"ties are sorted by column {key} ({brief(header)})",
                guess,
                goal={"id": goal["id"], "by": change},
            )
        return True


def column_of(key: str) -> int:
    from rea_documents.cells import column_number

    return column_number(key.split()[0])


def sort_keys(rows: list[Node], columns: int, proposer: Proposer) -> list[str]:
    """The columns that some rows are sorted by. One that the seed had values in comes before one that was filled."""
    keys: list[str] = []
    pairs = list(pairwise(rows))
    while pairs and len(keys) < MOST_SORT_KEYS:
        ranked = []
        for number in range(1, min(columns, 60) + 1):
            for key in (letters(number), f"{letters(number)} descending"):
                if all(may_precede(one, other, [key]) for one, other in pairs):
                    ties = [(one, other) for one, other in pairs if may_precede(other, one, [key])]
                    own = proposer.in_seed(rows[0].cell(number)) if isinstance(proposer, GridProposer) else None
                    header = label_of(rows[0].owner.line("column", number))
                    if len(ties) < len(pairs) and own and not own.is_blank:
                        ranked.append(
                            (not proposer.prompt.gives(header), -len(ties) if not keys else 0, number, key, ties)
                        )
        if not ranked:
            break
        *_, key, pairs = min(ranked, key=lambda it: it[:4])
        keys.append(key)
    return keys
