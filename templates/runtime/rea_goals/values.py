"""What a goal can want of a value, and the words for that."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from rea_documents.cells import box_of
from rea_views.base import Json

from .colors import color_of, is_near_color, is_shade
from .days import days_in
from .equality import equals, members_of, number_in, path_in, plain, respelled, separator_in, spelled
from .pixels import are_alike
from .record import Reading

#: The words that stand for a value, and are not one.
KEYWORDS = ("done", "seed", "any", "some", "none", "same")
OPERATORS: tuple[str, ...] = (
    "exactly",
    "one_of",
    "all_of",
    "not",
    "matches",
    "contains",
    "between",
    "at_least",
    "at_most",
    "near",
)
OPERATORS += ("within", "day", "path", "members", "in_order", "gains", "loses", "replace", "by", "same_as")
OPERATORS += ("like", "shade", "covers")
#: The operators that combine other wants, which may be of records too.
LOGIC = ("one_of", "all_of", "not")
#: The operators that mean something only beside another.
FOLLOWERS = {"within": "near", "by": "replace"}
BRIEF = 120


@dataclass
class Context:
    """What a want may refer to."""

    field: str
    reading: Reading
    seed: Json = None
    done: Json = None
    #: Whether a record has the fields that a map names, and whether a value is an export of what an address names.
    record_fits: Callable[[Json, Json], bool] = lambda _want, _found: False
    is_export_of: Callable[[str, str, Json], bool] = lambda _address, _field, _found: False


def is_operator(want: Json) -> bool:
    if not isinstance(want, dict) or not want or not want.keys() <= set(OPERATORS):
        return False
    return all(leader in want for follower, leader in FOLLOWERS.items() if follower in want)


def mentions(want: Json, word: str) -> bool:
    if isinstance(want, dict):
        if word in want and word in OPERATORS:
            return True
        return any(mentions(inner, word) for key, inner in want.items() if key != "exactly")
    return any(mentions(inner, word) for inner in want) if isinstance(want, list) else bool(want == word)


def is_literal(want: Json) -> bool:
    return want is not None and not isinstance(want, dict | list) and want not in KEYWORDS


def is_wanted(want: Json, found: Json, context: Context) -> bool:
    """Whether a value is the one wanted. Outer spaces and curly quotes are forgiven, unless they were to be mended."""
    if all(isinstance(text, str) for text in (want, found, context.seed)) and found != want:
        if found == context.seed and plain(found) == plain(want):
            return False
        kept = zip(outer_spaces(want), outer_spaces(found), outer_spaces(context.seed), strict=True)
        if any(now and now == before != wanted for wanted, now, before in kept):
            return False
    return equals(want, found, context.field, context.reading)


def outer_spaces(text: str) -> tuple[str, str]:
    return text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]


def has_each(wants: list[Json], members: list[Json], context: Context) -> bool:
    """Whether each want has a member of its own."""
    taken: dict[int, int] = {}

    def place(want: int, tried: set[int]) -> bool:
        for at, member in enumerate(members):
            if at not in tried and fits(wants[want], member, context):
                tried.add(at)
                if at not in taken or place(taken[at], tried):
                    taken[at] = want
                    return True
        return False

    return all(place(want, set()) for want in range(len(wants)))


def are_in_order(wants: list[Json], found: Json, context: Context) -> bool:
    members = members_of(found)
    done = members_of(context.done) if context.done is not None else []
    # A row's values end with its last cell that has one.
    if context.field == "rows":
        members += [None] * (len(wants) - len(members))
    return len(wants) == len(members) and all(
        fits(want, member, replace(context, done=done[at] if at < len(done) else None))
        for at, (want, member) in enumerate(zip(wants, members, strict=True))
    )


def as_list(want: Json) -> list[Json]:
    return list(want) if isinstance(want, list | tuple) else [want]


def has_changed_members(want: Json, found: Json, context: Context) -> bool:
    """`gains` and `loses`. Where the seed leaves a list unset, the demonstration shows its other members."""
    gained, lost = ({spelled(it) for it in as_list(want.get(key, []))} for key in ("gains", "loses"))
    is_unset = context.seed is None or context.seed is False
    start = context.done if is_unset else context.seed
    # A list of one member does not show what separates them.
    mark = separator_in(f"{spelled(start)}{spelled(context.done)}")
    before = {spelled(it) for it in members_of(start, mark)}
    after = [] if found is False else [spelled(it) for it in members_of(found, mark)]
    return set(after) == (before | gained) - lost


def covers_range(wanted: str, found: str) -> bool:
    """Whether a range is the wanted one, or that with its heading or with more rows below."""
    (sheet, _, cells), (other_sheet, _, other_cells) = (it.replace("$", "").rpartition("!") for it in (wanted, found))
    if sheet != other_sheet or not all(re.fullmatch(r"[A-Z\d]+(:[A-Z\d]+)?", it) for it in (cells, other_cells)):
        return wanted == found
    (left, top, right, bottom), other = box_of(cells), box_of(other_cells)
    is_whole = other_cells[-1].isalpha()
    return (left, right) == (other[0], other[2]) and (is_whole or top - 1 <= other[1] <= top) and other[3] >= bottom


def meets(operator: str, want: Json, found: Json, context: Context) -> bool:
    given = want[operator]
    value = context.done if given == "done" else context.seed if given == "seed" else given
    number = number_in(found, context.reading.profile.is_typed)
    match operator:
        case "exactly":
            return bool(found == given or (not context.reading.profile.is_typed and spelled(found) == spelled(given)))
        case "one_of":
            return any(fits(option, found, context) for option in given)
        case "all_of":
            return all(fits(option, found, context) for option in given)
        case "not":
            return not fits(given, found, context)
        case "matches":
            text = spelled(found)
            lead = outer_spaces(text)[0] if context.field == "value" else ""
            return any(re.fullmatch(given, it, re.S) for it in (text, lead + plain(text)))
        case "contains":
            text = plain(spelled(found)).casefold()
            return all(plain(spelled(part)).casefold() in text for part in as_list(given))
        case "between":
            return number is not None and given[0] - 1e-9 <= number <= given[1] + 1e-9
        case "at_least" | "at_most":
            count = len(found) if isinstance(found, tuple) else number
            bound = number_in(value)
            if count is None or bound is None:
                return False
            return count >= bound if operator == "at_least" else count <= bound
        case "near" if context.field == "pixels":
            return are_alike(value, found, want["within"])
        case "near" if color_of(value) and color_of(found):
            return is_near_color(value, found, want["within"])
        case "near":
            middle = number_in(value)
            if number is None or middle is None:
                return equals(value, found, context.field, context.reading)
            return bool(abs(number - middle) <= want["within"] + 1e-9)
        case "day":
            return found is not None and bool(days_in(value) & days_in(found))
        case "like":
            return found is not None and respelled(value) == respelled(found)
        case "shade":
            return is_shade(value, found) or value is found is None
        case "covers":
            return covers_range(spelled(value), spelled(found))
        case "path":
            return found is not None and path_in(value) == path_in(found)
        case "members":
            wanted, members = members_of(value), members_of(found)
            return len(wanted) == len(members) and has_each(wanted, members, context)
        case "in_order":
            return are_in_order(members_of(value), found, context)
        case "gains" | "loses":
            return has_changed_members(want, found, context)
        case "replace":
            replaced = re.sub(given, spelled(want["by"]), spelled(context.seed))
            return is_wanted(replaced, spelled(found), context)
        case "same_as":
            return context.is_export_of(given, context.field, found)
    # `within` and `by` belong to another operator.
    return True


def is_in_any_order(found: Json, reading: Reading) -> bool:
    """Programs keep the parts of a record in any order. A document's parts and a file's own records have one."""
    first = found[0] if isinstance(found, tuple) and found else None
    if first is None or not hasattr(first, "record") or reading.profile.is_document:
        return False
    return first.owner.parent is not None or not reading.is_ordered(first.kind)


def fits(want: Json, found: Json, context: Context) -> bool:
    is_record = hasattr(found, "record")
    if isinstance(want, dict) and (not is_operator(want) or (is_record and not want.keys() <= set(LOGIC))):
        return context.record_fits(want, found)
    if isinstance(want, dict):
        return all(meets(operator, want, found, context) for operator in want)
    if want == "any":
        return True
    if is_record:
        return context.record_fits({"": want}, found)
    is_counted = context.field.endswith("[]") or context.field == "lines" or context.reading.profile.is_document
    if is_counted and isinstance(found, tuple) and type(want) is int:
        return len(found) == want
    if isinstance(want, list):
        if is_in_any_order(found, context.reading):
            return meets("members", {"members": want}, found, context)
        return are_in_order(want, found, context)
    if want == "none" and str(found).lower() == "none":
        return True
    if want in ("some", "same"):
        return found not in (None, False, ()) or (found == 0 and found is not False)
    if want in ("done", "seed"):
        known = context.done if want == "done" else context.seed
        return bool(known == found and type(known) is type(found)) or is_wanted(known, found, context)
    # An author who spells a text out may leave off a space that the demonstration keeps. In a cell that space is data.
    if context.field == "value":
        return is_wanted(None if want == "none" else want, found, context)
    return equals(None if want == "none" else want, found, context.field, context.reading)


def brief(value: Json) -> str:
    """A value for a message."""

    def shown(value: Json) -> Json:
        return getattr(value, "fields", value)

    if value is None:
        return "nothing"
    if isinstance(value, str) and re.match(r"\d+x\d+:eJ", value):
        return "an image"
    text = json.dumps(float(f"{value:.12g}") if isinstance(value, float) else value, ensure_ascii=False, default=shown)
    return text if len(text) <= BRIEF else f"{text[: BRIEF - 1]}…"


def worded(want: Json, context: Context) -> str:
    if want in ("done", "seed"):
        known = context.done if want == "done" else context.seed
        return f"{brief(known)}, as in the {'demonstration' if want == 'done' else 'seed'}"
    if want in ("some", "same", "none"):
        return "nothing" if want == "none" else "something"
    if isinstance(want, dict) and want.keys() == {"exactly"}:
        return f"just the text {brief(want['exactly'])}"
    if is_operator(want):
        return ", ".join(f"{operator.replace('_', ' ')} {worded(inner, context)}" for operator, inner in want.items())
    return brief(want)
