"""Putting changes that belong together into groups."""

from collections.abc import Callable, Hashable

from rea_goals.changes import Change

from .wants import is_next


def grouped(changes: list[Change], key: Callable[[Change], Hashable]) -> list[list[Change]]:
    groups: dict[Hashable, list[Change]] = {}
    for change in changes:
        groups.setdefault(key(change), []).append(change)
    return list(groups.values())


def runs_of(changes: list[Change], *sides: str) -> list[list[Change]]:
    """The changes, split where the records of one of the `sides`, `old` or `new`, do not follow each other."""
    runs: list[list[Change]] = []
    for change in changes:
        if runs and all(is_next(getattr(runs[-1][-1], side), getattr(change, side)) for side in sides):
            runs[-1].append(change)
        else:
            runs.append([change])
    return runs
