"""Finding the records of an outline that a shape names, in time that grows with the list and not with its square."""

import re
from itertools import pairwise

from rea_views.base import Json

from .compare import as_number, brief, canonical, image_distance
from .meaning import same_text
from .outline import PIXELS, Record
from .pointer import is_scalar, plain_text

#: Going through no more records than this is quicker than indexing them.
SHORT_LIST = 16


def listed_parts(text: str) -> list[str]:
    """The members of a list that is written as one value, such as `a;b;` or `['a', 'b']`, in a fixed order."""
    return sorted(filter(None, (part.strip(" []'\"") for part in re.split("[;,|]", text))))


def levels_apart(one: str, other: str) -> int | None:
    """The largest difference between two grids of pixels, in levels of 255, if they are of one size."""
    parts = (zip(("grid", "extremes"), text.split("|"), strict=False) for text in (one, other))
    return image_distance(*({"width": 0, "height": 0} | {name: [cells] for name, cells in own} for own in parts))


def admits(want: Json, found: Json) -> bool:
    """Whether a field is as wanted. None stands for its absence."""
    if not isinstance(want, dict):
        return type(want) is type(found) and bool(want == found)
    if "one_of" in want or "none_of" in want:
        return any(admits(it, found) for it in want["one_of" if "one_of" in want else "none_of"]) == ("one_of" in want)
    if "all_of" in want:
        return all(admits(it, found) for it in want["all_of"])
    if found is None:
        return False
    if "matches" in want:
        return re.fullmatch(want["matches"], plain_text(found), re.ASCII | re.DOTALL) is not None
    if "color" in want:
        return same_text(want["color"], plain_text(found))
    if "parts" in want:
        return listed_parts(want["parts"]) == listed_parts(plain_text(found))
    if "pixels" in want:
        levels = levels_apart(want["pixels"], plain_text(found))
        return levels is not None and bool(levels <= want["within"])
    number = as_number(found)
    return number is not None and bool(abs(number - want["near"]) <= want["within"])


def is_where(shape: Json, record: Record) -> bool:
    return all(admits(want, record.fields.get(name)) for name, want in shape.get("where", {}).items()) and all(
        any(child.kind == inner["is"] and is_where(inner, child) for child in record.children)
        for inner in shape.get("with", ())
    )


def shape_title(shape: Json) -> str:
    number = f" number {shape['nth']}" if "nth" in shape else ""
    marks = [brief(shape["where"])] if "where" in shape else []
    marks += map(shape_title, shape.get("with", ()))
    return f"`{shape['is']}`{number}" + (f" with {', '.join(marks)}" if marks else "")


class Finder:
    """The children of one record, indexed as they are asked for."""

    def __init__(self, owner: Record) -> None:
        self.children = owner.children
        self.values: dict[tuple[str, str], dict[Json, list[int]]] = {}
        self.classes: dict[tuple[str, str], list[int]] = {}

    def indexed(self, kind: str, name: str, want: Json) -> list[list[int]] | None:
        """The places of the records whose field has one of the values that `want` lists, if it only lists values."""
        listed = want.get("one_of", [want]) if isinstance(want, dict) else [want]
        if not all(map(is_scalar, listed)):
            return None
        if (index := self.values.get((kind, name))) is None:
            index = self.values[kind, name] = {}
            for at in self.fitting({"is": kind}):
                index.setdefault(self.children[at].fields.get(name), []).append(at)
        return [index.get(value, []) for value in listed]

    def fitting(self, shape: Json) -> list[int]:
        """The places of all that fit `is`, `where` and `with`."""
        kind, where, children = shape["is"], shape.get("where", {}), self.children
        if len(children) <= SHORT_LIST:
            return [at for at, child in enumerate(children) if child.kind == kind and is_where(shape, child)]
        if (key := (kind, canonical([where, shape.get("with")]))) not in self.classes:
            options = [found for name, want in where.items() if (found := self.indexed(kind, name, want)) is not None]
            fewest = min(options, key=lambda buckets: sum(map(len, buckets)), default=None)
            places = range(len(children)) if fewest is None else sorted({at for bucket in fewest for at in bucket})
            self.classes[key] = [at for at in places if children[at].kind == kind and is_where(shape, children[at])]
        return self.classes[key]

    def named(self, shape: Json) -> list[int]:
        """The same, as far as `nth` and `of` leave them."""
        places = self.fitting(shape)
        if shape.get("of", len(places)) != len(places):
            return []
        return places[shape["nth"] - 1 : shape["nth"]] if "nth" in shape else places

    def miss(self, shape: Json) -> str | None:
        flaws = [lacks(shape, self.children[at]) for at in self.named(shape)]
        count, wanted = flaws.count(None), shape.get("count", 1)
        if count < wanted and (flaw := next(filter(None, flaws), None)):
            return f"in {shape_title(shape)}, {flaw}"
        if count == wanted:
            return None
        return f"{count} of {shape_title(shape)}, not {wanted}" if count else f"no {shape_title(shape)}"

    def disorder(self, chain: list[Json]) -> str | None:
        places = [(found[0], shape) for shape in chain if (found := self.named(shape))]
        swapped = ((one, other) for one, other in pairwise(places) if one[0] >= other[0])
        return next((f"{shape_title(other[1])} before {shape_title(one[1])}" for one, other in swapped), None)


def lacks(shape: Json, record: Record) -> str | None:
    """The first way in which a record is not as a shape says, in words."""
    wanted = shape.get("has", {})
    for listed, want in wanted.items():
        names = [listed]
        # It stands for each field that begins so and is not listed by its own name.
        if listed.endswith("*") and not is_scalar(want):
            names = sorted(name for name in record.fields if name.startswith(listed[:-1]) and name not in wanted)
        for name in names:
            if not admits(want, found := record.fields.get(name)):
                return "another picture" if name == PIXELS else f"{name} is {brief(found)}, not {brief(want)}"
    finder = Finder(record)
    missed = next(filter(None, map(finder.miss, shape.get("holds", []))), None)
    return missed or next(filter(None, map(finder.disorder, shape.get("order", []))), None)
