"""How surely a prompt speaks of a change."""

from itertools import islice

from rea_goals.changes import Change
from rea_goals.equality import spelled
from rea_goals.fields import label_of
from rea_goals.node import Node
from rea_goals.record import WITHIN
from rea_views.base import Json

from .noise import reason_for
from .prompt import Prompt
from .shapes import is_id, is_wordy
from .wants import want_for

#: The prompt has nothing of the change; it names its field or its record; it gives its value.
NONE, NAMED, GIVEN = 0, 1, 2


def alias_of(prompt: Prompt, node: Node) -> Json:
    """A value of a record by which the prompt names it, if it does."""
    if not node.parent:
        return None
    values = [label_of(node), *(value for name, value in node.fields.items() if name != WITHIN)]
    return next((value for value in values if is_wordy(value) and prompt.gives(value)), None)


def is_shared(node: Node, value: Json) -> bool:
    return any(it is not node and value in it.fields.values() for it in islice(node.owner.lane(node.kind), 50))


def has_quotation(prompt: Prompt, value: Json) -> bool:
    return isinstance(value, str) and any(len(quote) > 3 and quote in value for quote in prompt.quotations())


def key_of(change: Change) -> str:
    """What a changed value is called. In a record that is only a key with a value, that is the record's name."""
    if change.old.parent and change.field in ("value", "text"):
        label = label_of(change.old)
        return spelled(label) if label != change.before else change.old.kind
    return change.field.rpartition("/")[2]


def new_words(change: Change) -> list[str]:
    """The words that a change puts into a text."""
    old = set(spelled(change.before).split())
    return [word for word in spelled(change.after).split() if word not in old]


def is_mostly_given(prompt: Prompt, words: list[str]) -> bool:
    return sum(map(prompt.spells_out, words[:50])) * 2 > len(words[:50])


def tie(prompt: Prompt, change: Change) -> int:
    node = change.node
    if change.what == "added":
        fields = (field for record in islice(node.record.walk(), 50) for field in record.fields.items())
        values = [value for name, value in fields if not is_id(name, value)]
        return GIVEN if any(prompt.spells_out(value) or has_quotation(prompt, value) for value in values) else NONE
    alias = alias_of(prompt, node)
    # A save may sort records, and a value that the others have too does not say that this one is to move.
    is_named = alias is not None and not (change.what == "moved" and is_shared(change.new, alias))
    if change.what != "set":
        return GIVEN if is_named else NAMED if prompt.naming(spelled(label_of(node))) >= 0.5 else NONE
    naming = prompt.naming(key_of(change))
    want = want_for(prompt, node, change.before, change.after)
    members = [*want.get("gains", []), *want.get("loses", [])] if isinstance(want, dict) else []
    # A file that holds its own name says nothing of the task by that.
    is_own_name = spelled(change.after).endswith(node.tree.path.rpartition("/")[2])
    if (prompt.spells_out(change.after) and not is_own_name) or any(prompt.naming(spelled(it)) for it in members):
        return GIVEN
    is_prose = isinstance(change.before, str) and " " in change.before and not reason_for(change)
    if is_prose and is_mostly_given(prompt, new_words(change)):
        return GIVEN
    if prompt.gives(change.after) and (is_named or naming >= 0.5):
        return GIVEN
    if node.parent and len(node.owner.lane(node.kind)) > 1 and is_wordy(label_of(node)):
        is_named = is_named or prompt.naming(label_of(node)) >= 0.5
    return NAMED if naming >= 0.5 or (is_named and not reason_for(change)) else NONE
