"""How two states differ: the paths that came, went or moved, and the changes in each file. It knows no prompt."""

import contextlib
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from rea_goals.changes import Change, Comparison
from rea_goals.goal import Mistake
from rea_goals.likeness import Tokens, tokens_of
from rea_goals.node import Tree
from rea_goals.pairing import Pairing, key_of
from rea_goals.record import Outline, Reading, Record
from rea_goals.side import SideFiles, folders_of, is_hidden
from rea_goals.state import FOLDER
from rea_views.base import Unreadable, extension_of

from .evidence import Takes

#: A new file is compared with this many of the seed's, to find the one that it was made from.
MOST_ORIGINS = 20
#: More new or edited files than this in one folder are told, and checked, together.
CROWD = 40


@dataclass
class Compared:
    """One file in two states. `name` is what goals call it."""

    name: str
    pairing: Pairing
    changes: list[Change]

    @property
    def reading(self) -> Reading:
        return self.pairing.old.reading


@dataclass
class FileChange:
    path: str
    what: Literal["created", "deleted", "moved", "edited"]
    is_folder: bool = False
    #: Where it was moved from, or the file of the seed that a new one was made from.
    source: str | None = None
    #: The kind of side file that it is, in the plural.
    side: str | None = None
    compared: Compared | None = None
    #: The changes that this one stands for, if it is a folder with too many to tell one by one.
    crowd: list["FileChange"] = field(default_factory=list)


def compare(takes: Takes, name: str, origin: str | None, shown: str) -> Compared:
    written, outlines, _ = takes.learn_file(name, origin, shown)
    reading = Reading(written | {"defaults": takes.defaults if written["format"] == "dconf" else {}})
    old, new = (Tree(name, (outlines[role] or [Outline(Record(""))])[0], reading) for role in ("seed", "done"))
    old.moves_columns = True
    pairing = Pairing(old, new)
    # Unless a column with something in it has come, gone or moved, goals will pair the columns by their place.
    columns = [
        column for tree in (old, new) for column in tree.root.below("column") if column.is_line and key_of(column)
    ]
    if columns and all(column.partner and column.partner.number == column.number for column in columns):
        pairing.old.moves_columns = False
    return Compared(name, pairing, list(Comparison(pairing).changes()))


def likeness_to(compared: Compared, usual: Tokens) -> float:
    old, new = (tokens_of(tree.root) - usual for tree in (compared.pairing.old, compared.pairing.new))
    return len(old & new) / max(len(old), len(new), 1)


def origin_of(takes: Takes, path: str, candidates: list[str]) -> Compared | None:
    """Compares a new file with the one of the seed that it is most like, if that has half of what it has."""
    same_kind = [it for it in candidates if extension_of(it) == extension_of(path) and not is_hidden(it)]
    tried = [compare(takes, path, other, path) for other in same_kind[:MOST_ORIGINS]]
    # What most files have, such as the lines that an app begins each with, is no sign of a copy.
    counts = Counter(token for it in tried for token in tokens_of(it.pairing.old.root))
    usual = {token for token, count in counts.items() if count > max(len(tried) / 2, 2)}
    scores = [
        (likeness_to(it, usual) if it.reading.format not in ("image", "other") else 0, -at)
        for at, it in enumerate(tried)
    ]
    return tried[-max(scores)[1]] if scores and max(scores)[0] >= 0.5 else None


def find_moves(takes: Takes, changes: list[FileChange]) -> None:
    """Makes one move of each file that went and another with the same bytes that came."""
    gone: dict[str | None, list[FileChange]] = {}
    for change in changes:
        if change.what == "deleted" and not change.is_folder:
            gone.setdefault(takes.seed.token(change.path), []).append(change)
    for change in changes:
        twins = gone.get(takes.done.token(change.path), []) if change.what == "created" else []
        twins = [it for it in twins if is_hidden(it.path) == is_hidden(change.path)]
        if twins:
            twin = min(twins, key=lambda it: it.path.rpartition("/")[2] != change.path.rpartition("/")[2])
            gone[takes.done.token(change.path)].remove(twin)
            change.what, change.source, change.side, twin.path = "moved", twin.path, None, ""
    changes[:] = [change for change in changes if change.path]


def gather_crowds(changes: list[FileChange]) -> None:
    by_folder: dict[str, list[FileChange]] = {}
    for change in changes:
        if not change.side and "/" in change.path:
            by_folder.setdefault(change.path.rpartition("/")[0], []).append(change)
    for folder, members in by_folder.items():
        if len(members) > CROWD:
            gathered = set(map(id, members))
            changes[:] = [it for it in changes if id(it) not in gathered and it.path != folder]
            changes.append(FileChange(folder, "edited", is_folder=True, crowd=members))


def look_inside(takes: Takes, change: FileChange, changes: list[FileChange]) -> None:
    path, seed = change.path, takes.seed
    if change.what == "edited" and seed.is_file(path):
        change.compared = compare(takes, path, path, path)
        return
    gone = {it.path: it for it in changes if it.what == "deleted" and seed.is_file(it.path)}
    others = [*gone, *(it for it in seed.home.entries if seed.is_file(it) and it not in gone)]
    if not is_hidden(path) and (compared := origin_of(takes, path, others)):
        origin = next(key[1] for key, it in takes.files.items() if it[1]["seed"][:1] == [compared.pairing.old.outline])
        change.source, change.compared = origin, compared
        if origin in gone:
            change.what, gone[origin].path, change.compared = "moved", "", compare(takes, origin, origin, path)
    else:
        change.compared = compare(takes, path, None, path)


def differences(takes: Takes) -> list[FileChange]:
    seed, done, side = takes.seed, takes.done, SideFiles(takes.side)
    paths = seed.home.entries | done.home.entries
    changes = []
    for path in sorted(paths):
        was, now = seed.token(path), done.token(path)
        if was != now or seed.token(f"{path}-wal") != done.token(f"{path}-wal"):
            what: Literal["created", "deleted", "edited"] = "created" if was is None else "edited" if now else "deleted"
            # A person's own log or backup is deleted on purpose.
            kind = side.kind_of(path, paths) if now or is_hidden(path) else None
            changes.append(FileChange(path, what, FOLDER in (was, now), side=kind))
    find_moves(takes, changes)
    gather_crowds(changes)
    for change in changes:
        if change.what in ("created", "edited") and not change.side and done.is_file(change.path):
            # An app's own file may need a reader that this machine lacks, and is then only said to differ.
            with contextlib.suppress(Mistake, *([Unreadable] if is_hidden(change.path) else [])):
                look_inside(takes, change, changes)
    removed = {it.path for it in changes if it.what == "deleted" and it.is_folder}
    return [
        it for it in changes if it.path and not (it.what == "deleted" and removed.intersection(folders_of(it.path)))
    ]
