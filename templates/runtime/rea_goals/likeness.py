"""How alike two records are, by the values and words that they share."""

import re
from collections import Counter
from collections.abc import Iterable

from rea_views.base import Json

from .fields import cells_of, values_of
from .node import Node
from .record import Fields
from .values import is_literal

#: A large record is told by this many of the records in it.
MOST_RECORDS = 200
#: Where there are more pairs than this, only those that share something rare are compared.
MOST_PAIRS = 2500
RARE = 5
SAME_ID, SAME_HEADING = 0.2, 0.3
WORD = re.compile(r"\w+")

Tokens = set[Json]


def add_value(tokens: Tokens, name: Json, value: Json) -> None:
    text = str(value).removesuffix(".0")
    tokens.add((name, text))
    if isinstance(value, str) and len(words := WORD.findall(text[:2000])) > 1:
        tokens.update((name, "word", word) for word in words)


def references_now(node: Node, content: Fields) -> Fields:
    """The fields that refer to a renamed record, with its new label."""
    linked = (link["field"] for link in node.tree.reading.links if link["from"] == node.kind)
    return {name: node.tree.renamed.get(content[name], content[name]) for name in linked if name in content}


def tokens_of(node: Node, columns: dict[int, int] | None = None, as_wanted: bool = False) -> Tokens:
    """What tells a record from others. `columns` renumbers a row's cells, and `as_wanted` puts in the goals' values."""
    tokens: Tokens = set()
    if node.is_line and node.kind == "column":
        return {str(cell.fields.get("value")) for cell in cells_of(node)[:MOST_RECORDS]}
    waiting = [node]
    for current in waiting:
        content = node.tree.reading.content(current.kind, current.fields)
        if node.tree.renamed:
            content = content | references_now(current, content)
        for demand in current.demands:
            if demand.is_optional or demand.part or (demand.want == "any" and not as_wanted):
                continue
            is_known = is_literal(demand.want) or (demand.want == "done" and demand.knows_done)
            is_content = bool(node.tree.reading.content(current.kind, {demand.field: None}))
            if is_known and is_content and as_wanted:
                content = content | {demand.field: demand.done if demand.want == "done" else demand.want}
            elif demand.want in ("done", "any") and not is_known:
                content = {name: value for name, value in content.items() if name != demand.field}
        place = (columns.get(current.number) if columns else current.number) if current.is_cell else current.kind
        for name, value in content.items() if place is not None else ():
            if value is not None:
                add_value(tokens, (place, name), value)
            if current.kind == "line" and name != "text":
                tokens.add(name)
        if len(waiting) < MOST_RECORDS and (current.record.children or current.is_touched):
            waiting += [child for child in current.children if child.is_touched or child.record.key][:MOST_RECORDS]
    return tokens


class Likeness:
    """Scores records against some candidates, from 0 to 1. What many siblings share counts for little."""

    def __init__(self, candidates: list[Node], siblings: Iterable[Node], columns: dict[int, int] | None = None) -> None:
        self.tokens = {node: tokens_of(node, columns) for node in candidates}
        self.counts = Counter(token for tokens in self.tokens.values() for token in tokens)
        for sibling in siblings:
            self.counts.update(tokens_of(sibling, columns))
        self.weights = {node: self.weight(tokens) for node, tokens in self.tokens.items()}
        self.own: dict[Node, list[Tokens]] = {}
        self.holders: dict[Json, list[Node]] = {}

    def weight(self, tokens: Tokens) -> float:
        return sum(1 / self.counts.get(token, 1) for token in tokens)

    def forms(self, node: Node) -> list[Tokens]:
        """A record's tokens as the goals want it, and as the seed has it."""
        if node not in self.own:
            self.own[node] = (
                [tokens_of(node, as_wanted=True), tokens_of(node)] if node.is_touched else [tokens_of(node)]
            )
        return self.own[node]

    def score(self, node: Node, candidate: Node) -> float:
        best = 0.0
        for doubt, tokens in enumerate(self.forms(node)):
            if shared := self.weight(tokens & self.tokens[candidate]):
                share = 0.6 * shared / self.weight(tokens) + 0.4 * shared / self.weights[candidate]
                best = max(best, share * 0.9**doubt)
        own_id = node.tree.reading.ids.get(node.kind)
        has_same_id = own_id in node.fields and node.fields[own_id] == candidate.fields.get(own_id or "")
        return best + SAME_ID * has_same_id + SAME_HEADING * self.has_same_heading(node, candidate)

    def has_same_heading(self, row: Node, candidate: Node) -> bool:
        """Whether two rows begin with a text that no other does, as one of totals does whatever its numbers."""
        if not (row.is_line and row.kind == "row") or row.removed_by or row.added_by:
            return False
        heading = next(iter(values_of(row)), None)
        token = ((1, "value"), heading)
        return isinstance(heading, str) and self.counts[token] == 1 and token in self.tokens[candidate]

    def worth_scoring(self, node: Node, rivals: int) -> Iterable[Node]:
        if rivals * len(self.tokens) <= MOST_PAIRS:
            return self.tokens
        if not self.holders:
            for candidate, tokens in self.tokens.items():
                for token in tokens:
                    self.holders.setdefault(token, []).append(candidate)
        lists = (self.holders.get(token, []) for tokens in self.forms(node) for token in tokens)
        return {candidate for holders in lists if len(holders) <= RARE for candidate in holders}
