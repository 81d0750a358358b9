"""Telling a file's changes that may be a person's edits from those that the app made by itself."""

from rea_goals.changes import Change
from rea_goals.equality import is_kept, switch_in
from rea_goals.precedent import Precedent
from rea_goals.record import Outline

from .differences import Compared
from .noise import BROAD, reason_for, suggestive_word, values_in, word_of
from .prompt import Prompt
from .shapes import is_moment
from .ties import GIVEN, NONE, key_of, tie
from .volatile import is_single


class Idle:
    """What the saves with no edit show of one file."""

    def __init__(self, compared: Compared, idles: list[Outline]) -> None:
        self.compared, old = compared, compared.pairing.old
        self.precedents = [Precedent(old, old.outline, idle) for idle in idles]

    def like(self, change: Change) -> list[Change]:
        return [other for precedent in self.precedents for other in precedent.like(change)]

    def makes(self, change: Change) -> bool:
        """Whether an idle save makes just this change, so that the guard allows it."""
        others = self.like(change)
        if change.what == "set":
            return any(is_kept(other.after, change.after, change.field, self.compared.reading) for other in others)
        return any(change.what != "added" or other.new.record.key == change.new.record.key for other in others)

    def moving(self) -> list[Change]:
        """Its changes to what any save is likely to change again, such as a time or a count of saves."""
        found = []
        for precedent in self.precedents:
            for change in (change for alike in precedent.changes.values() for change in alike):
                is_value = change.what == "set" and None not in (change.before, change.after)
                is_counter = is_value and is_single(change.old) and switch_in(change.after) is None
                is_stamp = reason_for(change) in ("times", "bookkeeping", "recent items")
                if (is_counter or (is_stamp and change.what == "set")) and not change.is_derived:
                    found.append(change)
        return found

    def is_churn(self, prompt: Prompt, change: Change) -> bool:
        """Whether a change is so surely the app's own that it is allowed with no question."""
        reason, strength = reason_for(change), tie(prompt, change)
        if strength == GIVEN:
            return False
        if reason == "ids":
            # An id that the seed has elsewhere is a reference, which a person may have changed.
            return change.after not in values_in(self.compared.pairing.old)
        if reason == "times" and self.like(change):
            return True
        if strength == NONE and change.what == "set" and change.before is not None and self.like(change):
            return True
        word = word_of(change)
        if word is None or prompt.has_word(word):
            return False
        if change.what != "set" or is_moment(change.after):
            return True
        # A field that only stands under such a name, or a switch that has one, may well be a preference.
        is_own_word = word not in BROAD and word == suggestive_word(key_of(change), change.old.tree.path)
        return is_own_word and switch_in(change.after) is None and prompt.naming(key_of(change)) < 1

    def split(self, prompt: Prompt) -> tuple[list[Change], list[Change]]:
        """The changes that may be edits, and the churn."""
        real = [it for it in self.compared.changes if reason_for(it) != "derived values" and not self.makes(it)]
        if self.compared.reading.profile.is_document:
            return real, []
        churn = [change for change in real if self.is_churn(prompt, change)]
        known = set(churn)
        edits = [change for change in real if change not in known]
        edited = {(change.old.kind, change.field) for change in edits}
        return edits, churn + [it for it in self.moving() if (it.old.kind, it.field) not in edited]
