"""What all the steps that propose goals for one file share."""

from rea_goals.changes import Change
from rea_goals.side import is_hidden
from rea_views.base import Json

from .differences import Compared
from .noise import reason_for, word_of
from .proposal import Proposal
from .ties import GIVEN, NONE, key_of, tie
from .wants import in_file, with_fields

#: The fields of a document that an app adjusts by itself to fit other changes.
FITTED = ("x", "y", "width", "height", "at", "layout", "margins", "indent_left", "indent_first", "list_label", "tabs")
#: How many of a goal's changes are compared with the prompt.
SAMPLE = 20


def is_fitted(field: str) -> bool:
    return field.partition("/")[0] in (*FITTED, "other")


class Proposer:
    def __init__(self, proposal: Proposal, compared: Compared) -> None:
        self.proposal, self.prompt, self.file = proposal, proposal.prompt, compared.name
        self.reading, self.pairing = compared.reading, compared.pairing
        self.is_document, self.is_own = self.reading.profile.is_document, is_hidden(compared.name)
        real = [change for change in compared.changes if not change.is_derived]
        tied = [change for change in real if not self.is_document and tie(self.prompt, change)]
        #: Whether the prompt accounts for some change, so that one which it does not may be the app's own.
        self.has_ties = bool(tied)
        #: The kinds of record that the prompt speaks of, which are a person's content.
        self.named_kinds = {change.node.kind for change in tied}
        self.has_unfitted = any(not is_fitted(change.field) for change in real)

    def goal(self, spec: Json, subject: Json, *clues: Json) -> Json:
        return self.proposal.goal(self.file, spec, subject, *clues)

    def free(self, address: str, *fields: str) -> str:
        """The entry of `may_change` for a record of this file, or for some of its fields."""
        return in_file(self.file, with_fields(address, *fields))

    def as_done(self, address: str, *fields: str) -> Json:
        return {"as_done": self.free(address, *fields)}

    def seems_asked_in_document(self, change: Change, strength: int) -> bool:
        if change.field.startswith("properties/"):
            return strength > NONE
        if strength == GIVEN or not is_fitted(change.field) or not self.has_unfitted:
            return True
        if change.field in ("x", "y"):
            return change.old.kind in ("image", "chart") or (change.old.kind == "shape" and strength > NONE)
        return change.field in ("width", "height") and self.prompt.speaks_of_sizes()

    def seems_asked(self, changes: list[Change]) -> bool:
        first = changes[0]
        strongest = max(tie(self.prompt, change) for change in changes[:SAMPLE])
        if self.is_document:
            return self.seems_asked_in_document(first, strongest)
        if reason_for(first):
            is_named = self.prompt.naming(key_of(first) or first.node.kind) == 1
            is_named = is_named and reason_for(first) != "bookkeeping"
            return (
                is_named
                or self.prompt.has_word(word_of(first))
                or (strongest == GIVEN and not (self.is_own and word_of(first)))
            )
        is_tidying = first.what == "removed" and not self.is_own
        return strongest > NONE or is_tidying or not self.has_ties

    def doubt(self, goal: Json, changes: list[Change], say: str, instead: list[Json]) -> None:
        """Asks whether a goal is wanted, unless it is about a document's content or a value that the prompt gives."""
        first = changes[0]
        if self.is_document and first.node.kind not in ("master_shape", "style", "name"):
            is_content = first.what != "set" or first.field in self.reading.profile.content
            if is_content or (tie(self.prompt, first) == GIVEN and not is_fitted(first.field)):
                return
        self.proposal.doubt(goal, say, self.seems_asked(changes), instead)
