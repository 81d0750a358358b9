"""Proposing a goal for rows that were sorted, by finding the columns that they are sorted by."""

from itertools import pairwise

from rea_documents.cells import column_number, letters
from rea_goals.fields import label_of
from rea_goals.node import Node
from rea_goals.places import may_precede

from .cells import was_filled
from .phrases import short
from .proposer import Proposer
from .wants import addresses, one_or_list

MOST_KEYS, MOST_COLUMNS = 3, 60


def sort_keys(proposer: Proposer, rows: list[Node]) -> list[str]:
    """The keys that some rows of the demonstration are sorted by. A column that the prompt names comes first."""
    grid, pairs = rows[0].owner, list(pairwise(rows))
    numbers = range(1, min(len(grid.lane("column")), MOST_COLUMNS) + 1)
    # A column that the task itself fills, such as a ranking, is no key.
    columns = [number for number in numbers if any(was_filled(proposer, row.cell(number)) for row in rows[:3])]
    keys: list[str] = []
    while pairs and len(keys) < MOST_KEYS:
        ranked = []
        for number in columns:
            is_named = proposer.prompt.gives(label_of(grid.line("column", number)))
            for key in (letters(number), f"{letters(number)} descending"):
                if all(may_precede(one, other, [key]) for one, other in pairs):
                    ties = [(one, other) for one, other in pairs if may_precede(other, one, [key])]
                    if len(ties) < len(pairs):
                        ranked.append(((not is_named, -len(ties), number), key, ties))
        if not ranked:
            break
        _, key, pairs = min(ranked, key=lambda it: it[0])
        keys.append(key)
    return keys


def propose_sort(proposer: Proposer, grid: Node) -> bool:
    """Returns whether the rows of one of the seed's grids were sorted."""
    rows = [row for row in grid.lane("row") if row.partner and not row.is_blank]
    now = sorted((row.partner for row in rows if row.partner), key=lambda row: row.number)
    differing = [at for at, row in enumerate(rows) if row.partner is not now[at]]
    if not differing:
        return False
    start, end = differing[0], differing[-1] + 1
    keys = sort_keys(proposer, now[start:end])
    if not keys:
        return False

    def is_in_order(at: int) -> bool:
        return rows[at + 1].number == rows[at].number + 1 and may_precede(now[at], now[at + 1], keys[:1])

    def is_full(row: Node) -> bool:
        return label_of(row) is not None and len(row.children) >= len(rows[start].children)

    # Rows at either end may have been in their place already. The first row is a heading.
    while start > 1 and is_in_order(start - 1) and is_full(rows[start - 1]):
        start -= 1
    while end < len(rows) and is_in_order(end - 1) and is_full(rows[end]):
        end += 1
    keys = sort_keys(proposer, now[start:end]) or keys
    headers = [label_of(now[0].owner.line("column", column_number(key.split()[0]))) for key in keys]
    spec = {"order": one_or_list(addresses(rows[start:end])), "by": keys[:1]}
    goal = proposer.goal(spec, headers[0], "sort", *headers[1:])
    for at in range(1, len(keys)):
        say = f"rows that tie are sorted by {short(headers[at])} (column {keys[at]})"
        # The demonstration is sorted by a later key only among the rows that tie in this one.
        guess = any(map(proposer.prompt.gives, headers[at:]))
        proposer.proposal.include("place", say, goal, guess, ["by"], [keys[at]])
    return True
