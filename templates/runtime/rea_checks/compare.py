"""Comparing what a check expects with what a view holds."""

import hashlib
import json
import re
from collections.abc import Iterator
from itertools import islice

from rea_views.base import Json, is_element, json_number

from .meaning import numeral, same_text
from .pointer import is_scalar, plain_text

#: How far compression alone moves the darkest or the lightest level in a cell of an image.
RINGING = 64

#: Encodes a value as the canonical JSON that digests are made of.
canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, check_circular=False).encode
#: How much of a value a message shows.
MOST_LETTERS = 160


def digest_of(value: Json) -> str:
    return "sha256:" + hashlib.sha256(canonical(value).encode()).hexdigest()[:20]


def in_fixed_order(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: in_fixed_order(field) for key, field in value.items()}
    if isinstance(value, list):
        members = [in_fixed_order(member) for member in value]
        return members if any(map(is_scalar, members)) else sorted(members, key=canonical)
    return value


def brief(value: Json) -> str:
    """A value in a few words, for a message."""
    if is_element(value):
        attributes = "".join(f" {key}={canonical(own)}" for key, own in value["attributes"].items())
        text = " ".join([f"<{value['name']}{attributes}>", *islice(texts_in(value), 40)]).replace("\n", " ")
    else:
        # Encode lazily, so that a large value is never serialised whole.
        pieces = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).iterencode(value)
        text = "".join(islice(pieces, MOST_LETTERS + 1))
    return text if len(text) <= MOST_LETTERS else f"{text[:MOST_LETTERS]}…"


def texts_in(element: Json) -> Iterator[str]:
    """The texts inside an element, but for ids in hexadecimal."""
    for child in element["children"]:
        if is_element(child):
            yield from texts_in(child)
        elif isinstance(child, str) and not re.fullmatch("[0-9a-fA-F-]{16,}", child):
            yield child


def image_levels(image: Json, part: str) -> bytes:
    rows = image.get(part) if isinstance(image, dict) and {"width", "height"} <= image.keys() else None
    cells = " ".join(rows) if isinstance(rows, list) and all(isinstance(row, str) for row in rows) else ""
    return bytes.fromhex(cells) if re.fullmatch("[0-9a-fA-F]{8}( [0-9a-fA-F]{8})*", cells) else b""


def image_distance(one: Json, other: Json) -> int | None:
    """The largest difference between the cells of two images, in levels of 255. None unless they are of one size."""

    def widest_gap(part: str) -> int | None:
        first, second = image_levels(one, part), image_levels(other, part)
        return (
            max(abs(a - b) for a, b in zip(first, second, strict=True)) if first and len(first) == len(second) else None
        )

    if (own := widest_gap("grid")) is None or any(one[it] != other[it] for it in ("width", "height")):
        return None
    more, others = one.get("more_pages", []), other.get("more_pages", [])
    gaps = [own, (widest_gap("extremes") or 0) - RINGING, *map(image_distance, more, others)]
    is_alike = None not in gaps and (len(more) == len(others) or "extremes" not in one)
    return max(gap or 0 for gap in gaps) if is_alike else None


def as_number(value: Json) -> float | None:
    if isinstance(value, str):
        return numeral(value)
    return float(value) if type(value) in (int, float) else None


class Comparison:
    def __init__(self, tolerance: float | None = None, partial: bool = False, digests: bool = False) -> None:
        self.tolerance, self.partial, self.digests = tolerance, partial, digests

    def differs(self, expected: Json, found: Json, path: str = "") -> str | None:
        """Describes the first difference between two values, or returns None."""
        place = f"at {path[1:]}: " if path else ""
        if self.digests and isinstance(expected, str) and expected.startswith("sha256:") and expected != found:
            what = "other content" if isinstance(found, str) and found.startswith("sha256:") else brief(found)
            return None if digest_of(found) == expected else f"{place}a change: {what}"
        if isinstance(expected, dict) and isinstance(found, dict):
            if self.tolerance is not None and (distance := image_distance(expected, found)) is not None:
                return None if distance <= self.tolerance else f"{place}an image that is {distance} levels off"
            return self.maps_differ(expected, found, path)
        if isinstance(expected, list) and isinstance(found, list):
            if len(expected) == len(found):
                return self.members_differ(expected, found, path)
            first = self.members_differ(expected, found, "")
            if not first and len(found) > len(expected):
                first = f"also {brief(found[len(expected)])}"
            return f"{place}{len(found)} members, not {len(expected)}" + (f"; {first}" if first else "")
        if self.scalars_agree(expected, found):
            return None
        if is_scalar(expected) and is_scalar(found) and plain_text(expected) == plain_text(found):
            sorts = ["text, in quotes" if isinstance(value, str) else "not text" for value in (found, expected)]
            return f"{place}{brief(found)} ({sorts[0]}), not {brief(expected)} ({sorts[1]})"
        return f"{place}{brief(found)}, not {brief(expected)}"

    def members_differ(self, expected: list[Json], found: list[Json], path: str) -> str | None:
        for at, (wanted, member) in enumerate(zip(expected, found, strict=False)):
            step = member.get("name", at) if isinstance(member, dict) and not is_element(member) else at
            if difference := self.differs(wanted, member, f"{path}/{step}"):
                return difference
        return None

    def maps_differ(self, expected: dict[str, Json], found: dict[str, Json], path: str) -> str | None:
        for key, wanted in expected.items():
            if key not in found:
                return f"at {f'{path}/{key}'[1:]}: no value"
            if difference := self.differs(wanted, found[key], f"{path}/{key}"):
                return difference
        extra = None if self.partial else next((key for key in found if key not in expected), None)
        return None if extra is None else f"at {f'{path}/{extra}'[1:]}: something new: {brief(found[extra])}"

    def scalars_agree(self, expected: Json, found: Json) -> bool:
        if self.tolerance is not None:
            a, b = as_number(expected), as_number(found)
            if a is not None and b is not None:
                # The last term forgives the rounding of the subtraction itself.
                return abs(a - b) <= self.tolerance + 1e-15 * max(abs(a), abs(b))
        if isinstance(expected, str) and isinstance(found, str):
            return same_text(expected, found)
        expected = json_number(expected) if isinstance(expected, float) else expected
        return type(expected) is type(found) and bool(expected == found)
