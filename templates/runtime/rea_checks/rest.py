"""The `outline_unchanged` guard: compares one digest of everything that the task may not change."""

import functools
import hashlib
import re

from rea_views.base import Json

from .compare import brief, canonical
from .meaning import numeral
from .pointer import plain_text
from .records import Record
from .shapes import Finder, is_where, levels_apart

#: A check stores this many hex digits of each record's digest, for at most `MOST_MARKS`, to name a changed record.
MARK_DIGITS = 4
MOST_MARKS = 600
#: The tolerances for a check's `rough` fields: for a number, and for a cell of an image's grid.
ROUGH_NUMBER = 0.031
ROUGH_LEVELS = 2

#: A digest, and the values left out of it to be compared within a tolerance.
Summary = tuple[bytes, list[Json]]


class Listed(dict[str, bool]):
    """Maps a name to whether it matches one of `names`, in which a leading or trailing `*` is a wildcard."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(dict.fromkeys(names, True))
        self.starts = tuple(name[:-1] for name in names if name.endswith("*"))
        self.ends = tuple(name[1:] for name in names if name.startswith("*") and not name.endswith("*"))

    def __missing__(self, name: str) -> bool:
        self[name] = name.startswith(self.starts) or name.endswith(self.ends)
        return self[name]


@functools.lru_cache(1024)
def listed_names(*names: str) -> Listed:
    return Listed(list(names))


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
        self.only, self.rough = check.get("only", []), check.get("rough", [])
        #: Each record's digest prefix and its path from the root, until there are over `MOST_MARKS`.
        self.seen: list[tuple[str, list[Record]]] = []
        self.path: list[Record] = []

    def whole(self, outline: Record, allow: Json) -> tuple[str, list[Json]]:
        digest, values = self.digest(outline, (allow,), [])
        return f"sha256:{digest.hex()[:20]}", values

    def digest(self, record: Record, shapes: tuple[Json, ...], above: list[Json]) -> Summary:
        """Digests a record. `shapes` match it, and `above` are its ancestors' shapes that apply at any depth."""
        kept, values = {} if self.only and not record.kind else record.fields, []
        if shapes and (names := [name for shape in shapes for name in shape.get("free", [])]):
            is_free = listed_names(*names)
            kept = {name: value for name, value in kept.items() if not is_free[name]}
        if self.rough:
            rough = sorted(filter(listed_names(*self.rough).__getitem__, kept))
            values, kept = [kept[name] for name in rough], kept | dict.fromkeys(rough)
        own = hashlib.sha256(canonical([record.kind, kept]).encode()).digest()
        if len(self.seen) <= MOST_MARKS:
            self.seen.append((own.hex()[:MARK_DIGITS], [*self.path, record]))
        if not record.children:
            return own, values
        self.path.append(record)
        digest = self.with_children(own, values, record, shapes, above)
        self.path.pop()
        return digest, values

    def with_children(
        self, own: bytes, values: list[Json], record: Record, shapes: tuple[Json, ...], above: list[Json]
    ) -> bytes:
        """The digest of a record whose own fields have the digest `own`. Its children's rough values join `values`."""
        inner = [held for shape in shapes for held in shape.get("holds", [])]
        anywhere = above + [shape for shape in inner if shape.get("anywhere")]
        naming = shapes_by_place(record, [shape for shape in inner if not shape.get("anywhere")])
        whole, is_empty = hashlib.sha256(own.hex().encode()), True
        # Children that may move are digested last, in sorted order.
        floating: list[bytes] = []
        floating_values: list[Summary] = []
        for child, named_by in zip(record.children, naming, strict=True):
            for shape in anywhere:
                if listed_names(shape["is"])[child.kind] and is_where(shape, child):
                    named_by += (shape,)
            if (self.only and child.kind not in self.only) or (named_by and any(it.get("ignored") for it in named_by)):
                continue
            digest, rough = self.digest(child, named_by, anywhere)
            is_empty = False
            if named_by and any(shape.get("moves") for shape in named_by):
                floating.append(digest)
                floating_values += [(digest, rough)] if rough else []
            else:
                whole.update(digest.hex().encode())
                values += rough
        whole.update(b"|")
        for digest in sorted(floating):
            whole.update(digest.hex().encode())
        for _, rough in sorted(floating_values, key=lambda summary: (summary[0], "".join(map(plain_text, summary[1])))):
            values += rough
        return own if is_empty else whole.digest()


def shapes_by_place(record: Record, shapes: list[Json]) -> list[tuple[Json, ...]]:
    """For each child of a record, the shapes that name it. Children that are named alike share one tuple."""
    naming: list[tuple[Json, ...]] = [()] * len(record.children)
    finder = Finder(record, shapes)
    for shape in shapes:
        longer: dict[tuple[int, ...], tuple[Json, ...]] = {}
        for at in finder.named(shape):
            naming[at] = longer.setdefault(tuple(map(id, naming[at])), (*naming[at], shape))
    return naming


def record_title(record: Record) -> str:
    """Names a record for a message, by its longest texts."""
    if not record.kind:
        return "the file's own fields"
    if record.row:
        return f"row {record.row}"
    # An id in hexadecimal tells a reader nothing.
    texts = [it for _, it in sorted(record.fields.items()) if isinstance(it, str) and re.search(r"[^\W\d_a-fA-F]", it)]
    longest = sorted(texts, key=len, reverse=True)[:2]
    return f"`{record.kind}`" + (f" with {', '.join(map(brief, longest))}" if longest else "")


def first_change(marks: str, seen: list[tuple[str, list[Record]]]) -> str:
    """Says which record differs, given `marks`, the digest prefixes of the demonstration's records."""
    if not marks:
        return "a change"
    known = [marks[at : at + MARK_DIGITS] for at in range(0, len(marks), MARK_DIGITS)]
    for mark, path in seen:
        if mark not in known:
            return "a change in " + ", in its ".join(map(record_title, path[1:] or path))
    if len(seen) == len(known):
        return "records or their values in other places"
    return "fewer records" if len(seen) < len(known) else "a record repeated"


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
    for one, other in zip(wanted, values, strict=False) if digest == check["expect"] else []:
        if not is_roughly(one, other):
            is_picture = levels_apart(plain_text(one), plain_text(other)) is not None
            return "another picture" if is_picture else f"{brief(other)} in place of {brief(one)}"
    return first_change(check.get("marks", ""), digester.seen)


def seal_of(check: Json, outline: Record | None) -> Json:
    """What `check` would store if it were made from this outline, and the `start` with which it passes on it."""
    if outline is None:
        return {"expect": None, "values": [], "marks": "", "start": "absent"}
    digester = Digester(check)
    expect, values = digester.whole(outline, check.get("allow", {}))
    marks = "".join(mark for mark, _ in digester.seen) if len(digester.seen) <= MOST_MARKS else ""
    passes = rest_differs({key: value for key, value in check.items() if key != "start"}, outline) is None
    start = None if passes else Digester({}).whole(outline, {})[0]
    return {"expect": expect, "values": values, "marks": marks, "start": start}
