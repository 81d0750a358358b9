"""Finding the records of an outline that match a shape (a check's description of a record), in linear time."""

import heapq
import re
from array import array
from collections.abc import Sequence
from itertools import islice, pairwise

from rea_views.base import Json

from .compare import as_number, brief, canonical, image_distance
from .meaning import same_text
from .pointer import is_scalar, plain_text
from .records import PIXELS, Record

#: Going through no more records than this is quicker than indexing them.
SHORT_LIST = 16
#: The nearest miss is looked for among this many records.
MOST_COMPARED = 5_000


def listed_parts(text: str) -> list[str]:
    """The members of a list that is written as one value, such as `a;b;` or `['a', 'b']`, in a fixed order."""
    return sorted(filter(None, (part.strip(" []'\"") for part in re.split("[;,|]", text))))


def levels_apart(one: str, other: str) -> int | None:
    """The largest difference between two grids of pixels, in levels of 255, if they are of one size."""
    parts = (zip(("grid", "extremes"), text.split("|"), strict=False) for text in (one, other))
    return image_distance(*({"width": 0, "height": 0} | {name: [cells] for name, cells in own} for own in parts))


def admits(want: Json, found: Json) -> bool:
    """Whether the field value `found` meets the condition `want`. None is an absent field."""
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


def spoken_want(want: Json) -> str:
    """Describes a condition or a field's value, for a message."""
    if not isinstance(want, dict):
        return "nothing" if want is None else brief(want)
    key, own = next(item for item in want.items() if item[0] != "within")
    if key in ("one_of", "none_of"):
        return ("anything but " if key == "none_of" else "") + " or ".join(map(spoken_want, own))
    if key == "all_of":
        return " and ".join(map(spoken_want, own))
    if key == "pixels":
        return "the demonstration's picture"
    return f"text like {brief(own)}" if key == "matches" else brief(own)


def is_where(shape: Json, record: Record) -> bool:
    for name, want in shape.get("where", {}).items():
        if not admits(want, record.fields.get(name)):
            return False
    return "with" not in shape or all(
        any(child.kind == inner["is"] and is_where(inner, child) for child in record.children)
        for inner in shape["with"]
    )


def shape_title(shape: Json) -> str:
    number = f" number {shape['nth']}" if "nth" in shape else ""
    marks = [f"{name} {spoken_want(want)}" for name, want in shape.get("where", {}).items()]
    marks += map(shape_title, shape.get("with", ()))
    return f"`{shape['is']}`{number}" + (f" with {', '.join(marks)}" if marks else "")


def listed_values(shape: Json) -> list[tuple[str, list[Json]]]:
    """The fields of `where` that must equal one of a list of values, each with that list."""
    wants = shape.get("where", {}).items()
    listed = ((name, want.get("one_of", [want]) if isinstance(want, dict) else [want]) for name, want in wants)
    return [(name, values) for name, values in listed if all(map(is_scalar, values))]


class Finder:
    """Finds some shapes among the children of one record."""

    def __init__(self, owner: Record, shapes: list[Json]) -> None:
        self.children = owner.children
        self.classes: dict[str, Sequence[int]] = {}
        #: Child positions by kind, field and value, for only the values that the shapes list.
        self.index: dict[str, dict[str, dict[Json, array[int]]]] = {}
        for shape in shapes if len(self.children) > SHORT_LIST else []:
            for name, values in listed_values(shape):
                places = self.index.setdefault(shape["is"], {}).setdefault(name, {})
                places.update({value: array("I") for value in values})
        for at, child in enumerate(self.children if self.index else ()):
            for name, places in self.index.get(child.kind, {}).items():
                if (value := child.fields.get(name)) in places:
                    places[value].append(at)

    def candidates(self, shape: Json) -> Sequence[int]:
        """Sorted child positions that include every match of the shape."""
        options = [[self.index[shape["is"]][name][it] for it in set(values)] for name, values in listed_values(shape)]
        if not options:
            return range(len(self.children))
        return array("I", heapq.merge(*min(options, key=lambda lists: sum(map(len, lists)))))

    def fitting(self, shape: Json) -> Sequence[int]:
        """The positions of the children that match the shape's `is`, `where` and `with`."""

        def fits(at: int) -> bool:
            child = self.children[at]
            return child.kind == shape["is"] and is_where(shape, child)

        if len(self.children) <= SHORT_LIST:
            return list(filter(fits, range(len(self.children))))
        if (key := canonical([shape["is"], shape.get("where"), shape.get("with")])) not in self.classes:
            self.classes[key] = array("I", filter(fits, self.candidates(shape)))
        return self.classes[key]

    def named(self, shape: Json) -> Sequence[int]:
        """The positions of the children that match a shape, narrowed by its `nth` and `of`."""
        places = self.fitting(shape)
        if shape.get("of", len(places)) != len(places):
            return []
        return places[shape["nth"] - 1 : shape["nth"]] if "nth" in shape else places

    def miss(self, shape: Json) -> str | None:
        count, first_flaw, wanted = 0, None, shape.get("count", 1)
        for at in self.named(shape):
            flaw = lacks(shape, self.children[at])
            count += flaw is None
            first_flaw = first_flaw or flaw
        if count == wanted:
            return None
        if count < wanted and first_flaw:
            return f"in {shape_title(shape)}, {first_flaw}"
        if count:
            return f"{count} of {shape_title(shape)}, not {wanted}"
        return f"no {shape_title(shape)}{self.nearest(shape)}"

    def nearest(self, shape: Json) -> str:
        """A message suffix that describes the nearest miss of a shape that matches no record."""
        if "of" in shape and self.fitting(shape):
            return f"; there are {len(self.fitting(shape))} of those"
        where = shape.get("where", {})

        def wrong_fields(record: Record) -> list[str]:
            found = ((name, want, record.fields.get(name)) for name, want in where.items())
            return [f"{name} {spoken_want(value)}" for name, want, value in found if not admits(want, value)]

        kin = islice((child for child in self.children if child.kind == shape["is"]), MOST_COMPARED)
        fewest = min(map(wrong_fields, kin), key=len, default=[])
        return f"; the nearest has {', '.join(fewest)}" if 0 < len(fewest) < len(where) else ""

    def disorder(self, chain: list[Json]) -> str | None:
        places = [(found[0], shape) for shape in chain if (found := self.named(shape))]
        swapped = ((one, other) for one, other in pairwise(places) if one[0] >= other[0])
        return next((f"{shape_title(other[1])} before {shape_title(one[1])}" for one, other in swapped), None)


def lacks(shape: Json, record: Record) -> str | None:
    """The first way in which a record is not as a shape says, in words."""
    wanted = shape.get("has", {})
    for listed, want in wanted.items():
        names = [listed]
        # `prefix*` stands for each field with that prefix that is not listed by its own name.
        if listed.endswith("*") and not is_scalar(want):
            names = sorted(name for name in record.fields if name.startswith(listed[:-1]) and name not in wanted)
        for name in names:
            if not admits(want, found := record.fields.get(name)):
                if name == PIXELS and found is not None:
                    return "another picture"
                return f"{name} is {spoken_want(found)}, not {spoken_want(want)}"
    held, chains = shape.get("holds", []), shape.get("order", [])
    finder = Finder(record, held + [link for chain in chains for link in chain])
    missed = next(filter(None, map(finder.miss, held)), None)
    return missed or next(filter(None, map(finder.disorder, chains)), None)
