"""RFC 6901 pointers, in which a segment on an array may be a selector. rea has already refused malformed ones."""

import difflib
import json
import re
from collections.abc import Callable, Iterator

from rea_views.base import Json, decimal, is_element, text_of

from .meaning import same_text

#: Gives the value of a lookup by its name.
LookUp = Callable[[str], Json]


class Fails(Exception):
    """A check cannot hold, for the reason given."""


class NoValue(Fails):
    """A pointer leads to no value. A `value_absent` check passes on this."""


def unescape(text: str) -> str:
    return re.sub("~([0-3])", lambda match: "~/[]"[int(match[1])], text)


def plain_text(value: Json) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def is_scalar(value: Json) -> bool:
    return not isinstance(value, list | dict)


def array_index(text: str) -> int | None:
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,18}", text) else None


def step_into(value: Json, key: str) -> list[Json]:
    """The field or member that `key` names, or nothing."""
    if isinstance(value, dict):
        return [value[key]] if key in value else []
    at = array_index(key)
    return value[at : at + 1] if isinstance(value, list) and at is not None else []


def descend(value: Json, steps: list[str]) -> Iterator[Json]:
    if isinstance(value, list):
        for member in value:
            yield from descend(member, steps)
    elif not steps:
        yield value
    elif is_element(value):
        for child in value["children"]:
            if isinstance(child, dict) and child.get("name") == steps[0] and is_element(child):
                yield from descend(child, steps[1:])
    elif isinstance(value, dict) and steps[0] in value:
        yield from descend(value[steps[0]], steps[1:])


def spells(text: str, found: Json) -> bool:
    """Whether a selector's text stands for the scalar `found`."""
    if isinstance(found, str):
        return same_text(found, text)
    if found is None or isinstance(found, bool):
        return plain_text(found) == text
    if isinstance(found, int) and re.fullmatch("[+-]?[0-9]{1,19}", text):
        return int(text) == found
    return isinstance(found, int | float) and decimal(text) == float(found)


class Selector:
    """Conditions on a member of an array, all of which must hold."""

    def __init__(self, written: str, look_up: LookUp) -> None:
        self.written = written
        self.conditions = [
            (unescape(key), plain_text(look_up(value[2:-1])) if value.startswith("~{") else unescape(value))
            for key, _, value in (condition.partition("=") for condition in written[1:-1].split("]["))
        ]

    @staticmethod
    def values(member: Json, key: str) -> list[Json]:
        """Each value that a condition on `key` reads in `member`."""
        if key.startswith("@"):
            return step_into(member["attributes"], key[1:]) if is_element(member) else []
        if not key and is_element(member):
            return [text_of(member)]
        if not key.startswith(">"):
            return [member] if not key and is_scalar(member) else step_into(member, key)
        if not is_element(member):
            return list(descend(member, key[1:].split("/")))
        path, at, name = key[1:].rpartition("@")
        if at:
            return [it for child in descend(member, path.split("/")) for it in step_into(child["attributes"], name)]
        return [text_of(child) for child in descend(member, name.split("/"))]

    def matches(self, member: Json) -> bool:
        return all(any(spells(text, found) for found in self.values(member, key)) for key, text in self.conditions)

    def nearest(self, members: list[Json]) -> str:
        """Describe the member that comes closest, by what it has where the selector wants something else."""

        def compare(member: Json) -> tuple[float, list[str]]:
            score, differences = 0.0, []
            for key, text in self.conditions:
                found = self.values(member, key)
                if any(spells(text, value) for value in found):
                    score += 1
                    continue
                texts = [plain_text(value)[:80] for value in found]
                best = max(((difflib.SequenceMatcher(None, text, it).quick_ratio(), it) for it in texts), default=None)
                score += 0.1 + best[0] * 0.8 if best else 0
                differences.append(
                    f"{key.lstrip('>@')} {json.dumps(best[1], ensure_ascii=False)}".strip()
                    if best
                    else f"no {key.lstrip('>@')}"
                )
            return score, differences

        score, differences = max(map(compare, members), default=(0, []))
        return f"; the nearest has {', '.join(differences)}" if score and differences else ""


#: A pointer segment: its key, and the selector to use instead on an array.
Segment = tuple[str, Selector | None]


def segments_of(written: str, look_up: LookUp) -> list[Segment]:
    return [
        (unescape(part), Selector(part, look_up) if part.startswith("[") and "=" in part else None)
        for part in written.split("/")[1:]
    ]


def resolve(value: Json, segments: list[Segment]) -> Json:
    for at, (key, selector) in enumerate(segments, 1):
        if selector and isinstance(value, list):
            found = [member for member in value if selector.matches(member)]
            if len(found) > 1:
                raise Fails(f"{len(found)} members match {selector.written}, not one")
            if not found:
                why = f"nothing matches {selector.written}{selector.nearest(value)}"
                raise NoValue(why) if at == len(segments) else Fails(why)
        elif not (found := step_into(value, key)):
            raise NoValue(f"no value at {key!r}")
        value = found[0]
    return value
