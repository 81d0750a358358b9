"""The order of paired records."""

import bisect
from collections.abc import Iterator

from .node import Node


def longest_rising(numbers: list[int]) -> set[int]:
    """The indexes of the most numbers that are in rising order."""
    tails: list[int] = []
    ends: list[int] = []
    before = [-1] * len(numbers)
    for at, number in enumerate(numbers):
        length = bisect.bisect_left(tails, number)
        before[at] = ends[length - 1] if length else -1
        tails[length : length + 1], ends[length : length + 1] = [number], [at]
    kept, at = set(), ends[-1] if ends else -1
    while at >= 0:
        kept.add(at)
        at = before[at]
    return kept


def gaps(old: list[Node], new: list[Node]) -> Iterator[tuple[list[Node], list[Node], bool]]:
    """The stretches of two lists between the pairs that kept their order, each with whether it is the last."""
    places = {node: at for at, node in enumerate(new)}
    pairs = [(at, places[node.partner]) for at, node in enumerate(old) if node.partner in places and not node.moved_by]
    anchors = [pairs[at] for at in sorted(longest_rising([place for _, place in pairs]))]
    start = other_start = 0
    for end, other_end in [*anchors, (len(old), len(new))]:
        if start < end or other_start < other_end:
            yield old[start:end], new[other_start:other_end], end == len(old)
        start, other_start = end + 1, other_end + 1


def lane_of(node: Node) -> str | None:
    """Names the siblings that a record has an order with. None if its order means nothing."""
    reading = node.tree.reading
    if not reading.is_ordered(node.kind):
        return None
    if reading.profile.is_document:
        return node.kind if node.is_line or node.kind in ("page", "sheet", "slide") or node.owner.kind == "page" else ""
    return "" if reading.format == "xml" else node.kind


def in_order(parent: Node, lane: str | None) -> list[Node]:
    return [child for child in parent.children if lane_of(child) == lane]
