"""Patterns name any number of places below a value, to leave them out of a comparison or to keep only them."""

from rea_views.base import Json

from .pointer import Segment, array_index, is_scalar

#: What remains to be matched of each pattern.
Patterns = list[tuple[Segment, ...]]


def glob_fits(pattern: str, text: str) -> bool:
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    if not text.startswith(first) or not text[len(first) :].endswith(last):
        return False
    rest = text[len(first) : len(text) - len(last)]
    for part in filter(None, middle):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return True


def segment_fits(segment: Segment, step: str | int, child: Json) -> bool:
    key, selector = segment
    if isinstance(step, str):
        return glob_fits(key, step)
    if selector:
        return selector.matches(child)
    if "*" not in key:
        return array_index(key) == step
    return key == "*" or (isinstance(child, str) and glob_fits(key, child))


def advance(patterns: Patterns, step: str | int, child: Json) -> Patterns:
    remaining: Patterns = []
    for pattern in patterns:
        rest = pattern
        while rest and rest[0][0] == "**":
            rest = rest[1:]
        if (not rest or segment_fits(rest[0], step, child)) and rest[1:] not in remaining:
            remaining.append(rest[1:])
        if rest is not pattern and pattern not in remaining:
            remaining.append(pattern)
    return remaining


def trim(value: Json, only: Patterns | None, drop: Patterns) -> Json:
    """Returns `value` with just the places in `only` (all, if None), and without those in `drop`."""
    if is_scalar(value) or (only is None and not drop):
        return value
    kept = {}
    for step, child in value.items() if isinstance(value, dict) else enumerate(value):
        dropping = advance(drop, step, child)
        keeping = None if only is None else advance(only, step, child)
        if keeping and () in keeping:
            keeping = None
        if () not in dropping and (keeping is None or (keeping and not is_scalar(child))):
            kept[step] = trim(child, keeping, dropping)
    return kept if isinstance(value, dict) else list(kept.values())
