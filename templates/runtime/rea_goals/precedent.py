"""The changes that another take makes to the seed, which an attempt may make too."""

from rea_views.base import Json

from .changes import Change, Comparison
from .node import Tree
from .pairing import Pairing
from .record import Outline


class Precedent:
    def __init__(self, seed: Tree, origin: Outline, outline: Outline) -> None:
        self.tree = Tree(seed.path, outline, seed.reading)
        self.seed = Tree(seed.path, origin, seed.reading)
        self.seed.moves_columns = seed.moves_columns
        self.changes: dict[Json, list[Change]] = {}
        for change in Comparison(Pairing(self.seed, self.tree)).changes():
            self.changes.setdefault(self.key_of(change), []).append(change)

    def key_of(self, change: Change) -> Json:
        # Which records count as moved depends on what else did, so any new order of the same siblings will do.
        node = (
            change.old.owner if change.what == "moved" and change.old.owner.partner is change.new.parent else change.old
        )
        return change.what, str(node.route()), change.field or change.node.kind

    def like(self, change: Change) -> list[Change]:
        return self.changes.get(self.key_of(change), [])
