"""Short words for records, values and changes, as a question shows them."""

from rea_goals.changes import Change
from rea_goals.fields import label_of
from rea_goals.naming import singular
from rea_goals.node import Node
from rea_goals.values import brief
from rea_views.base import Json

LONGEST_VALUE, LONGEST_NAME = 70, 30
#: How many letters are shown before the first that differs in two long texts.
LEAD = 12


def short(value: Json, longest: int = LONGEST_VALUE) -> str:
    text = brief(value)
    if len(text) <= longest:
        return text
    return f'{text[: longest - 2]}…"' if isinstance(value, str) else f"{text[: longest - 1]}…"


def some_of(names: list[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if len(names) > most else "")


def name_of_new(node: Node, arrivals: set[Node]) -> str:
    """Names a new record by its label, or by its number where another new one has the same."""
    label = label_of(node)
    if any(other is not node and other.kind == node.kind and label_of(other) == label for other in arrivals):
        return f"the new {singular(node.kind)} number {node.number}"
    return f"the new {singular(node.kind)} {short(label, LONGEST_NAME) if label else ''}".strip()


def having(field: str, value: Json) -> str:
    if value is None:
        return f"has no {field}"
    if isinstance(value, bool):
        return f"has {field} {'on' if value else 'off'}"
    return f"has {field} {short(value)}"


def changing(change: Change) -> str:
    before, after = change.before, change.after
    if before is None:
        return f"{change.field} is set to {short(after)}"
    if after is None:
        return f"{change.field} is no longer {short(before)}"
    if isinstance(before, str) and isinstance(after, str) and len(after) > LONGEST_VALUE:
        differing = (at for at, (old, new) in enumerate(zip(before, after, strict=False)) if old != new)
        start = next(differing, min(len(before), len(after))) - LEAD
        if start > 0:
            before, after = f"…{before[start:]}", f"…{after[start:]}"
    return f"{change.field} changes from {short(before)} to {short(after)}"
