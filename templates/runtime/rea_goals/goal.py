"""A goal or an entry of `may_change`, and what it asks of the records that it is bound to."""

import contextlib
import difflib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rea_views.base import Json

from .node import Node

VERBS = ("set", "add", "remove", "move", "order", "holds", "answer", "decline", "python", "check")
#: The verbs that only an entry of `may_change` can have.
LEAVES = ("as_done", "named", "polish")


class Mistake(Exception):
    """Something in a task file makes no sense. `where` is the path of keys and indexes that leads to it."""

    def __init__(self, message: str, hint: str = "", where: Iterable[str | int] = ()) -> None:
        super().__init__(message)
        self.hint, self.where = hint, list(where)


@contextlib.contextmanager
def blaming(*where: str | int) -> Iterator[None]:
    """Says where in the task file a mistake is."""
    try:
        yield
    except Mistake as mistake:
        # `..` leaves the key that an outer block named, for another key of the same goal.
        is_beside = mistake.where[:1] == [".."]
        mistake.where = (
            [*where[:-1], *mistake.where[1:]] if is_beside and where[:1] != ("..",) else [*where, *mistake.where]
        )
        raise


def nearest(name: str, known: Iterable[str], lead: str = "there is") -> str:
    """A hint that names what is most like `name`, or else some of what there is."""
    names = sorted(set(known))
    by_lower = {it.lower(): it for it in names}
    close = [by_lower[it] for it in difflib.get_close_matches(name.lower(), by_lower, 3, 0.6)]
    close += [it for it in names if name and name.lower() in it.lower() and it not in close][:3]
    if close:
        return f"did you mean {' or '.join(f'`{it}`' for it in close)}?"
    return f"{lead} {', '.join(names[:40])}" + (", and more" if len(names) > 40 else "") if names else ""


@dataclass(frozen=True)
class Words:
    """Some words of a text: each time that they occur, or only the `nth`."""

    text: str
    nth: int = 0


@dataclass(frozen=True)
class Region:
    """A rectangle of an image, in pixels."""

    left: int
    top: int
    width: int
    height: int


#: Less than a whole record.
Part = Words | Region | None


@dataclass(eq=False)
class Demand:
    """What one field of one record must be, or, if it is optional, may be."""

    goal: "Goal"
    node: Node
    field: str
    want: Json
    part: Part = None
    is_optional: bool = False
    #: Whether it reaches the records inside `node` too.
    is_deep: bool = False
    #: Which of a `one_of`'s alternatives it belongs to, from 1.
    option: int = 0
    #: The demonstration's value, once that is known.
    done: Json = None
    knows_done: bool = False


class Goal:
    """One entry of `goals`, or of `may_change`, which allows an edit and does not demand it."""

    def __init__(self, spec: Json, where: list[str | int]) -> None:
        self.spec: dict[str, Json] = {"free": spec} if isinstance(spec, str) else spec
        self.where, self.key = where, "/".join(map(str, where))
        self.is_optional = where[0] == "may_change"
        self.verb = next((verb for verb in VERBS + LEAVES if verb in self.spec), "free")
        self.demands: list[Demand] = []
        #: The records that it names, and the file that they are in.
        self.nodes: list[Node] = []
        self.file = ""
        #: What is wrong with the attempt, as far as this goal goes.
        self.flaws: list[str] = []

    def addresses(self, key: str = "") -> list[str]:
        named = self.spec.get(key or self.verb, [])
        return [str(it) for it in (named if isinstance(named, list) else [named])]


def refuse(goal: Goal, keys: list[str], why: str) -> None:
    """Raises a mistake if a goal has a key that would be ignored."""
    for key in keys:
        if key in goal.spec:
            raise Mistake(f"`{key}` has no meaning here", why, ["..", key])


def allows_count(count: Json, found: int) -> bool:
    if isinstance(count, dict):
        least, most = count.get("between") or (count.get("at_least", 0), count.get("at_most", found))
        return bool(least <= found <= most)
    return bool(count in ("any", found))
