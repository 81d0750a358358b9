"""When two values are the same, however each is spelled."""

import math
import re
import unicodedata
from urllib.parse import unquote

from rea_checks.meaning import numeral, same_text
from rea_views.base import Json

from .colors import color_of, is_near_color
from .days import with_plain_days
from .number_formats import is_same_format
from .pixels import are_alike, differing
from .profile import OFFICE
from .record import Reading

#: A save moves a length by up to this many centimetres.
ROUNDING = 0.035
#: The levels of 255 by which the colour of an image's region may be off.
REGION_LEVELS = 24
SWITCHES = dict.fromkeys(("true", "t", "yes", "on", "1"), True) | dict.fromkeys(("false", "f", "no", "off", "0"), False)
#: What an app puts in as one types: curly quotes, long dashes, an ellipsis and spaces that do not break.
TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u201c\u201d\u201e\xab\xbb", '"')
    | dict.fromkeys("\u2011\u2013\u2014", "-")
    | dict.fromkeys("\xa0\u202f", " ")
    | {"\u2026": "...", "\xad": ""}
)
HOME = re.compile(r"^(?:file://)?(?:/home/user|~|\$HOME)(?:/|$)")


def plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(TYPOGRAPHY).replace("\r\n", "\n").strip()


def spelled(value: Json) -> str:
    """A value as text, for a pattern to match."""
    if isinstance(value, tuple | list):
        return "\n".join(map(spelled, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def respelled(value: Json) -> str:
    """A text with each day and each number in one spelling."""
    text = re.sub(r"(?<=\d)[, ](?=\d{3}(?!\d))", "", with_plain_days(plain(spelled(value))))
    return re.sub(r"(?<=\d)(?:\.0+|(\.\d*[1-9])0+)(?!\.?\d)", r"\1", text)


def number_in(value: Json, is_typed: bool = False) -> float | None:
    if isinstance(value, str):
        return None if is_typed else numeral(value)
    return float(value) if type(value) in (int, float) else None


def switch_in(value: Json) -> bool | None:
    return value if isinstance(value, bool) else SWITCHES.get(str(value).lower())


def path_in(value: Json) -> str:
    """A path from the home, however it is written."""
    text = str(value)
    return HOME.sub("", unquote(text) if text.startswith("file://") else text).rstrip("/")


def separator_in(text: str) -> str | None:
    """What separates the members of a list in one text. None stands for white space."""
    return next((mark for mark in "\n;,|:" if mark in text), None)


def members_of(value: Json, mark: str | None = None) -> list[Json]:
    """The members of a list, or of a text that is one."""
    if isinstance(value, tuple | list):
        return list(value)
    text = spelled(value).strip().removeprefix("[").removesuffix("]")
    mark = separator_in(text) or mark
    return [member for part in text.split(mark) if (member := part.strip().strip("'\""))]


def are_close(one: float, other: float, field: str, reading: Reading) -> bool:
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=ROUNDING if reading.profile.is_length(field) else 1e-12)


def is_kept(old: Json, new: Json, field: str, reading: Reading) -> bool:
    """Whether a field that nobody was to touch is as it was. A save may write a number or a colour anew."""
    if old == new:
        return isinstance(old, bool) == isinstance(new, bool)
    if old is None or new is None:
        default = reading.defaults.get(field, reading.defaults.get("*"))
        return default is not None and equals(default, new if old is None else old, field, reading)
    if field == "pixels":
        return not differing(old, new)
    if isinstance(old, tuple) and isinstance(new, tuple):
        return len(old) == len(new) and all(is_kept(*pair, field, reading) for pair in zip(old, new, strict=True))
    if field == "number_format" and reading.profile.is_document:
        return False
    # A space at the end of a line does not show in a document, and some programs drop it.
    if reading.profile.is_document and isinstance(old, str) and isinstance(new, str) and "\n" in old:
        return [line.rstrip() for line in old.split("\n")] == [line.rstrip() for line in new.split("\n")]
    # In a text, 1952.240 is other words than 1952.24.
    if field in ("text", "value") and type(old) is type(new) is str and reading.profile in OFFICE:
        return False
    # 007 is another text than 7, but 7.0 is the same number.
    are_whole = all(re.fullmatch(r"\d+", str(value)) for value in (old, new))
    one, other = (number_in(value, reading.profile.is_typed) for value in (old, new))
    if one is not None and other is not None:
        return (not are_whole and are_close(one, other, field, reading)) or (
            one == other and type(old) is not type(new)
        )
    return isinstance(old, str) and isinstance(new, str) and (same_text(old, new) or have_same_numbers(old, new))


def have_same_numbers(old: str, new: str) -> bool:
    """Whether two lists of numbers in one value, such as the points of a path, differ only in how they are written."""
    one, other = ([numeral(part) for part in re.split(r"[ ,;]+", text.strip())] for text in (old, new))
    if len(one) != len(other) or len(one) < 2 or "." not in old + new:
        return False
    pairs = zip(one, other, strict=True)
    return all(a is not None and b is not None and math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-6) for a, b in pairs)


def plain_formula(formula: Json) -> str:
    return re.sub(r"[\s$]", "", str(formula)).removeprefix("=").replace(";", ",").lower()


def indent_of(line: str) -> int:
    spaced = line.expandtabs(4)
    return len(spaced) - len(spaced.lstrip(" "))


def equals(want: Json, found: Json, field: str, reading: Reading) -> bool:
    """Whether a field has the value that a goal names."""
    profile = reading.profile
    if profile.is_document and field == "number_format":
        return is_same_format(want, found)
    if found is None:
        return want in (None, "", ()) or (want is False and profile.is_document)
    if want is None:
        return found is False and profile.is_document
    if field == "pixels":
        return are_alike(want, found)
    if isinstance(want, bool):
        return (found if profile.is_typed else switch_in(found)) is want
    if (number := number_in(want, is_typed=True)) is not None:
        other = number_in(found, profile.is_typed)
        return other is not None and are_close(number, other, field, reading)
    if isinstance(want, tuple | list):
        members = members_of(found)
        return len(want) == len(members) and all(equals(*it, field, reading) for it in zip(want, members, strict=True))
    if isinstance(found, tuple):
        return len(found) == 1 and equals(want, found[0], field, reading)
    if not isinstance(found, str):
        return not profile.is_typed and (spelled(found) == want or is_kept(want, found, field, reading))
    if profile.is_document and field == "formula":
        return plain_formula(want) == plain_formula(found)
    if reading.format == "image" and color_of(found):
        return is_near_color(want, found, REGION_LEVELS)
    if reading.format == "text" and field in ("text", "lines") and indent_of(want) != indent_of(found):
        return False
    # A space before a cell's text shows, and sorts and looks up as another text.
    if (
        field == "value"
        and profile.is_document
        and want[:1].isspace() != found[:1].isspace()
        and reading.format != "csv"
    ):
        return False
    is_same = plain(want) == plain(found) or is_kept(want, found, field, reading)
    return is_same or (bool(HOME.match(want)) and path_in(want) == path_in(found))
