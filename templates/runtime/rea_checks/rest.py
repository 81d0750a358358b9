"""The guard on an outline: all but what the task may change has one digest."""

import hashlib

from rea_views.base import Json

from .compare import brief, canonical
from .meaning import numeral
from .outline import Record
from .pointer import plain_text
from .shapes import Finder, is_where, levels_apart

#: How much of each record's digest a check keeps to tell which one changed, and for how many records at most.
MARK_DIGITS = 4
MOST_MARKS = 600
#: How far a rough value may stray: a number by this much, and a cell of an image's grid by so many levels.
ROUGH_NUMBER = 0.031
ROUGH_LEVELS = 2

#: A digest, and the rough values that go with it.
Summary = tuple[str, list[Json]]


class Listed:
    """Names of fields. A `*` at either end of one is any text."""

    def __init__(self, names: list[str]) -> None:
        self.exact = set(names)
        self.starts = tuple(name[:-1] for name in names if name.endswith("*"))
        self.ends = tuple(name[1:] for name in names if name.startswith("*") and not name.endswith("*"))

    def __contains__(self, name: str) -> bool:
        return name in self.exact or name.startswith(self.starts) or name.endswith(self.ends)


def is_of_kind(record: Record, kind: str) -> bool:
    return record.kind == kind or ("*" in kind and record.kind in Listed([kind]))


def is_roughly(one: Json, other: Json) -> bool:
    """Whether two lengths, lists of lengths or grids of pixels differ by no more than saving makes them."""
    texts = [plain_text(one), plain_text(other)]
    if (levels := levels_apart(*texts)) is not None:
        return levels <= ROUGH_LEVELS
    these, those = ([numeral(part) for part in text.split(",")] for text in texts)
    gaps = [abs(a - b) for a, b in zip(these, those, strict=False) if a is not None and b is not None]
    return max(gaps) <= ROUGH_NUMBER if len(gaps) == len(these) == len(those) else texts[0] == texts[1]


class Digester:
    def __init__(self, check: Json) -> None:
        self.only, self.rough = check.get("only", []), Listed(check.get("rough", []))
        #: Each record's own digest, for as long as there are few.
        self.seen: list[tuple[str, Record]] = []

    def whole(self, outline: Record, allow: Json) -> Summary:
        digest, values = self.digest(outline, [allow], [])
        return f"sha256:{digest[:20]}", values

    def digest(self, record: Record, shapes: list[Json], above: list[Json]) -> Summary:
        """`shapes` are those that name the record, and `above` those that reach down to any depth."""
        kept = {} if self.only and not record.kind else record.fields
        if names := [name for shape in shapes for name in shape.get("free", [])]:
            free = Listed(names)
            kept = {name: value for name, value in kept.items() if name not in free}
        rough = sorted(name for name in kept if name in self.rough) if self.rough.exact else []
        values, kept = [kept[name] for name in rough], kept | dict.fromkeys(rough)
        own = hashlib.sha256(canonical([record.kind, kept]).encode()).hexdigest()
        if len(self.seen) <= MOST_MARKS:
            self.seen.append((own[:MARK_DIGITS], record))
        placed, floating = self.children(record, shapes, above) if record.children else ([], [])
        if not placed and not floating:
            return own, values
        floating.sort(key=lambda summary: (summary[0], "".join(map(plain_text, summary[1]))))
        first, second = ("".join(digest for digest, _ in part) for part in (placed, floating))
        values += [value for _, inner in placed + floating for value in inner]
        return hashlib.sha256(f"{own}{first}|{second}".encode()).hexdigest(), values

    def children(self, record: Record, shapes: list[Json], above: list[Json]) -> tuple[list[Summary], list[Summary]]:
        """The digests of those that must keep their order, and of those that need not."""
        inner = [held for shape in shapes for held in shape.get("holds", [])]
        anywhere, finder = above + [shape for shape in inner if shape.get("anywhere")], Finder(record)
        named: dict[int, list[Json]] = {}
        for shape in inner:
            for at in [] if shape.get("anywhere") else finder.named(shape):
                named.setdefault(at, []).append(shape)
        placed: list[Summary] = []
        floating: list[Summary] = []
        for at, child in enumerate(record.children):
            own = named.get(at, []) + [
                shape for shape in anywhere if is_of_kind(child, shape["is"]) and is_where(shape, child)
            ]
            if (not self.only or child.kind in self.only) and not any(shape.get("ignored") for shape in own):
                moves = any(shape.get("moves") for shape in own)
                (floating if moves else placed).append(self.digest(child, own, anywhere))
        return placed, floating


def rest_differs(check: Json, outline: Record | None) -> str | None:
    """How an outline, or a file's absence, is not as an `outline_unchanged` check expects."""
    if outline is None:
        return None if check.get("start") == "absent" else "no such file"
    digester, wanted = Digester(check), check.get("values", [])
    digest, values = digester.whole(outline, check.get("allow", {}))
    if digest == check["expect"] and len(values) == len(wanted) and all(map(is_roughly, wanted, values)):
        return None
    if "start" in check and Digester({}).whole(outline, {})[0] == check["start"]:
        return None
    if digest == check["expect"]:
        return "another size, place or picture"
    written = check.get("marks", "")
    marks = {written[at : at + MARK_DIGITS] for at in range(0, len(written), MARK_DIGITS)}
    changed = next((record for mark, record in digester.seen if marks and mark not in marks), None)
    if changed is None:
        return "a change"
    name = f"row {changed.row}" if changed.row else f"`{changed.kind}`" if changed.kind else "the file's own fields"
    return f"a change in {name}: {brief(changed.fields)}"
