"""Sorting the changes in one file into the edits that a person made, and proposing a goal for each."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from rea_goals.changes import Change
from rea_goals.equality import is_kept, switch_in
from rea_goals.excuses import Precedent, name_words
from rea_goals.fields import cells_of
from rea_goals.naming import address_of, singular
from rea_goals.node import Node
from rea_goals.pairing import key_of
from rea_goals.profile import PARAGRAPH_LOOKS, WORD_LOOKS
from rea_goals.record import Outline

from .differences import Compared
from .grids import GridProposer
from .noise import names_for, reason_for, suggesting_word
from .pictures import propose_picture
from .proposal import Proposal
from .records import LONG_RUN
from .wants import is_next, replacement

#: More records than this that are removed, or set in one field, are one goal.
MANY = 3
#: The formatting of a new sheet or table that a prompt may ask for.
ASKED_LOOKS = ("bold", "italic", "fill", "number_format", "align")


def grouped(changes: list[Change], key: Callable[[Change], Hashable]) -> list[list[Change]]:
    groups: dict[Hashable, list[Change]] = {}
    for change in changes:
        groups.setdefault(key(change), []).append(change)
    return list(groups.values())


def runs_of(changes: list[Change], *sides: str) -> list[list[Change]]:
    """The changes, split where the records of one of the `sides` do not follow each other."""
    runs: list[list[Change]] = []
    for change in changes:
        pairs = [(getattr(runs[-1][-1], side), getattr(change, side)) for side in sides] if runs else []
        if pairs and all(a.parent is b.parent and a.kind == b.kind and is_next(a, b) for a, b in pairs):
            runs[-1].append(change)
        else:
            runs.append([change])
    return runs


def without_idle(compared: Compared, idles: list[Outline]) -> list[Change]:
    """The changes that a save with no edit does not make."""
    old = compared.pairing.old
    precedents = [Precedent(old, old.outline, idle) for idle in idles]

    def is_idle(change: Change) -> bool:
        others = [other for precedent in precedents for other in precedent.like(change)]
        if change.what == "set":
            return any(is_kept(other.after, change.after, change.field, old.reading) for other in others)
        return any(change.what != "added" or other.new.record.key == change.new.record.key for other in others)

    return [change for change in compared.changes if not is_idle(change)]


class FileProposer(GridProposer):
    def propose(self, changes: list[Change]) -> None:
        changes = [change for change in changes if not self.is_churn(change)]
        changes = self.as_new_rows(changes)
        added = [
            it
            for it in changes
            if it.what == "added"
            and (not it.new.is_blank or key_of(it.new) or (it.new.is_line and not it.new.owner.is_sheet))
        ]
        self.propose_removals(
            [
                it
                for it in changes
                if it.what == "removed" and (not it.old.is_blank or key_of(it.old) or self.is_lone_blank(it, changes))
            ]
        )
        changes += self.propose_additions(added)
        self.propose_moves([it for it in changes if it.what == "moved"])
        sets = [change for change in changes if change.what == "set"]
        filled = [it.new for it in sets if it.old.is_cell and it.field in ("value", "formula")]
        for grid in dict.fromkeys(cell.owner.owner for cell in filled):
            self.fill(list(dict.fromkeys(cell for cell in filled if cell.owner.owner is grid)))
        self.propose_fields(
            [it for it in sets if not (it.old.is_cell and it.field in ("value", "formula", "type", "fields"))]
        )
        for change in (it for it in added if it.new.kind == "conditional_format"):
            self.highlight(change)
        self.allow_the_usual(changes)

    def is_lone_blank(self, change: Change, changes: list[Change]) -> bool:
        """Whether a blank line was removed for its own sake, and not along with another edit beside it."""
        siblings = change.old.owner.children
        at = siblings.index(change.old)
        is_beside = any(it.partner is None and not it.is_blank for it in siblings[max(at - 1, 0) : at + 2])
        return not is_beside and not any(
            it.what in ("added", "moved") and it.new.kind == change.old.kind for it in changes
        )

    def is_churn(self, change: Change) -> bool:
        """Leaves out what looks like the app's own doing and has nothing of the prompt. It is allowed instead."""
        reason = reason_for(change)
        if reason is None or (reason != "derived values" and self.tie(change) == 2):
            return False
        if named := suggesting_word(change) if reason != "derived values" else None:
            return self.prompt.naming(named[0]) == 0 or self.tie(change) == 0
        if reason in ("times", "ids", "places in a list"):
            self.proposal.allow(self.free(singular(change.old.kind) if change.old.parent else "", change.field))
        return reason != "measures"

    def as_new_rows(self, changes: list[Change]) -> list[Change]:
        """Tells a blank row that was filled in as the row above it is as a new row, and its new formats as its own."""
        rows = dict.fromkeys(
            it.new.owner for it in changes if it.what == "set" and it.old.is_cell and it.old.owner.is_blank
        )
        new: set[Node] = set()
        for row in rows:
            above = row.owner.line("row", max(row.number - 1, 1))
            cells, model = cells_of(row), cells_of(above)
            is_typed = not any("formula" in cell.fields for cell in cells) and len(cells) * 2 > len(model) > 0
            is_alike = all(
                it.fields.get("type") == above.cell(it.number).fields.get("type")
                for it in cells
                if not above.cell(it.number).is_blank
            )
            follows = above in new or (above.partner and not above.partner.is_blank)
            if (
                row.owner.is_sheet
                and is_typed
                and follows
                and (is_alike or above.number == 1)
                and len(rows) <= 2 * LONG_RUN
            ):
                new.add(row)
        kept = [it for it in changes if not (it.what == "set" and it.old.is_cell and it.new.owner in new)]
        return kept + [Change("added", row.owner.partner or row.owner, row) for row in rows if row in new]

    def propose_removals(self, changes: list[Change]) -> None:
        gone = {
            (it.old.kind, label)
            for it in changes
            if (label := it.old.fields.get(self.reading.labels.get(it.old.kind, "")))
        }
        for group in grouped(changes, lambda change: change.old.kind):
            kind = group[0].old.kind
            links = [it for it in self.reading.links if it["from"] == kind and it["to"] != kind]
            if kind not in self.reading.labels:
                group = [
                    it
                    for it in group
                    if not any((link["to"], it.old.fields.get(link["field"])) in gone for link in links)
                ]
            for part in [group] if len(group) > MANY else runs_of(group, "old"):
                self.remove(part)

    def propose_additions(self, changes: list[Change]) -> list[Change]:
        """Returns the changes to cells that a new sheet, table, row or column brings."""
        inner: list[Change] = []
        arrivals = {change.new for change in changes}
        for run in runs_of([it for it in changes if it.new.kind != "conditional_format"], "new"):
            for part in [run] if len(run) > LONG_RUN else [[change] for change in run]:
                goal = self.add(part, arrivals)
                if len(part) == 1 and self.is_document and goal in self.proposal.goals:
                    inner += self.inside_of(part[0].new)
        return inner

    def inside_of(self, node: Node) -> list[Change]:
        if node.kind == "sheet" and any(
            sheet.record.children and key_of(sheet.line("row", 1)) == key_of(node.line("row", 1)) != 0
            for sheet in self.pairing.old.root.lane("sheet")
        ):
            return []
        cells = (
            cells_of(node)
            if node.is_line
            else [it for it in node.below("cell") if not it.is_blank]
            if node.is_grid
            else []
        )
        if node.kind == "column":
            cells = cells[1:]
        filled = [
            it for it in cells if node.kind in ("sheet", "column") or ("formula" in it.fields and node.kind == "row")
        ]
        if filled:
            self.fill(filled)
        for field in ASKED_LOOKS:
            styled = [Change("set", it, it, field, None, it.fields[field]) for it in cells if field in it.fields]
            for group in grouped(styled, lambda change: change.after)[:2]:
                self.ask_about_look(group)
        for child in (it for it in node.children if node.kind == "sheet" and not it.is_line):
            change = Change("added", node, child)
            self.highlight(change) if child.kind == "conditional_format" else self.add([change], set())
        return []

    def ask_about_look(self, changes: list[Change]) -> None:
        """Asks whether some formatting of new cells is wanted. They may have any, if it is not."""
        first = changes[0]
        texts = self.cell_addresses([change.new for change in changes])[:4]
        goal = self.proposal.goal(
            self.file,
            {"set": texts[0] if len(texts) == 1 else texts, "to": {first.field: first.after}},
            first.field,
            first.after,
        )
        is_spoken = self.prompt.gives(first.after) or (first.after is True and self.prompt.naming(first.field) == 1)
        say = f"{'; '.join(texts)} {first.field}: {first.after}"
        if not self.prompt.gives(first.after):
            self.loosen(goal, "to", first.field, first.after, say)
        self.proposal.doubt(goal, say, is_spoken, [])

    def propose_moves(self, changes: list[Change]) -> None:
        changes = [it for it in changes if not (self.is_own and it.new.owner.partner is it.old.owner and self.has_ties)]
        for group in grouped(
            changes, lambda change: (change.old.owner, change.new.owner, change.old.is_line and change.old.kind)
        ):
            first, runs = group[0], runs_of(group, "old", "new")
            if first.old.is_line and first.old.kind == "row" and len(group) > 1 and self.sort(group):
                continue
            if len(runs) > 2 and first.new.owner.partner is first.old.owner:
                self.reorder(group)
                continue
            for run in runs:
                self.move(run, {change.new for change in group})

    def propose_fields(self, changes: list[Change]) -> None:
        restyled = {change.old for change in changes if change.field == "style" and self.is_document}
        along = {
            (it.old, other)
            for it in changes
            for other in self.reading.profile.along.get(it.field, ())
            if it.field in ("rotation", "landscape", "link", "list_marker", "text")
        }
        looks = WORD_LOOKS | PARAGRAPH_LOOKS
        changes = [
            it
            for it in changes
            if not (it.old in restyled and it.field in looks - {"style"}) and (it.old, it.field) not in along
        ]
        if picture := [it for it in changes if it.field == "pixels"]:
            for change in picture:
                propose_picture(self, change)
            changes = [it for it in changes if it.old not in {change.old for change in picture}]
        for group in grouped(changes, lambda change: (change.old.kind, change.field, change.part is None)):
            is_text = group[0].field in ("text", "value")
            key = (
                (lambda it: repr(replacement(it.before, it.after) or id(it)))
                if is_text
                else (lambda it: repr(it.after))
            )
            parts = grouped(group, key)
            for part in [group] if len(parts) > 2 * MANY else parts:
                self.set_field(part)

    def allow_the_usual(self, changes: list[Change]) -> None:
        """Allows what other routes to the same edits are known to leave."""
        kinds = {it.node.kind for it in changes if it.what != "set"}
        if self.is_document and self.reading.profile.is_typed:
            self.proposal.allow({"set": self.free("column"), "to": {"width": {"at_least": 1}}})
        for node in dict.fromkeys(
            it for change in changes for it in change.old.lineage() if self.is_document and not it.adder()
        ):
            is_edited = any(
                node in change.old.lineage() and (change.what != "set" or change.field in ("text", "value"))
                for change in changes[:50]
            )
            if node.kind == "table" and is_edited:
                self.proposal.allow(
                    self.free(f"{address_of(node)} row", "height"),
                    self.free(f"{address_of(node)} column", "width"),
                    self.free(address_of(node), "height", "width"),
                )
        if self.is_document and kinds & {"header", "footer"}:
            near = {"near": "seed", "within": 1.5}
            self.proposal.allow({"set": self.free("page"), "to": {"margins/top": near, "margins/bottom": near}})
        if not self.is_document and self.reading.format not in ("image", "other"):
            self.allow_named(changes)

    def allow_named(self, changes: list[Change]) -> None:
        """Allows the fields whose names suggest churn, and asks about those among them that look like settings."""
        fields = [(kind, field) for kind, known in self.reading.written.get("fields", {}).items() for field in known]
        root, words = self.pairing.new.root, []
        for word in (word for listed in names_for(self.file).values() for word in listed):
            named = [
                f"{kind} {field}".strip()
                for kind, field in fields
                if word.removesuffix("s") in name_words(f"{kind} {field}")
            ]
            changed = [it for it in self.compared.changes if (suggesting_word(it) or [None])[0] == word]
            switches = [it for it in named if switch_in(root.fields.get(it)) is not None and self.is_own]
            if not (named or changed or self.is_own) or (self.prompt.naming(word) and not changed):
                continue
            guess = bool(changed) or not switches
            if switches:
                say = f"whatever has `{word}` in its name, such as {', '.join(switches[:3])}"
                self.proposal.ask("harmless", say, guess, **{"unname" if guess else "name": [word]})
            words += [word] * guess
        if words:
            self.proposal.allow({"named": words, "file": self.file})
        if (
            any(self.reading.fields.get(kind, set()) & {"text"} for kind in self.reading.fields)
            and self.reading.format == "xml"
            and any(
                it.field == "text" and it.old.kind in self.reading.written.get("prose", [it.old.kind]) for it in changes
            )
        ):
            self.proposal.allow(self.free("*", "tags*"))
        is_sparse = (
            self.is_own and any(it.what == "set" and it.before is None for it in changes) and not self.reading.defaults
        )
        if is_sparse:
            self.proposal.defaults = {"*": False}
            self.proposal.ask("harmless", "a setting that the seed leaves unset is written as off", True, defaults={})


def propose_contents(proposal: Proposal, compared: Compared, idles: list[Outline]) -> None:
    changes = without_idle(compared, idles)
    FileProposer(proposal, replace(compared, changes=changes)).propose(changes)
