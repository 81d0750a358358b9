"""What a value or a field's name looks like, whatever program wrote it."""

import re

from rea_goals.content import name_words
from rea_goals.days import days_in
from rea_goals.equality import number_in
from rea_views.base import Json

#: Names of a field that holds its record's own id, its place among its siblings, or its name, the most telling first.
IDS = ("id", "guid", "uuid", "uid", "xid", "rowid", "key", "handle")
RANKS = ("position", "po", "sequence", "seq", "order", "index", "sort", "rank")
LABELS = ("name", "url", "path", "title", "label", "summary", "subject", "description", "caption", "text", "content")
#: Something like a GUID, and the host name of one of rea's computers.
GENERATED = re.compile(r"(?=[0-9a-fA-F-]*\d)(?=[0-9a-fA-F-]*[a-fA-F])[0-9a-fA-F][0-9a-fA-F-]{15,}|rea-[a-z]{10}")
CLOCK = re.compile(r"\d\d:\d\d:\d\d|\dT\d{6}")
#: Seconds since 1970 from 2014 to 2103, and from 1601, where Windows counts from, to 1970.
THIS_AGE, WINDOWS_EPOCH = (1.4e9, 4.2e9), 11_644_473_600
#: Text with no space that is longer than this is encoded data.
LONGEST_WORD = 120


def last_word(field: str) -> str:
    return "".join(name_words(field)[-1:])


def is_generated(value: Json) -> bool:
    return isinstance(value, str) and any(len(found) * 2 > len(value) for found in GENERATED.findall(value))


def is_id(field: str, value: Json) -> bool:
    """An id that a person chose, such as `sun`, is a name and no id."""
    if field in ("sha256", "pixels"):
        return False
    is_coded = number_in(value) is not None or (
        last_word(field) != "key" and bool(re.fullmatch(r"\S*\d\S*", str(value)))
    )
    return is_generated(value) or (last_word(field) in IDS and is_coded)


def is_rank(field: str, value: Json) -> bool:
    return last_word(field) in RANKS and bool(re.fullmatch(r"-?\d+", str(value)))


def is_wordy(value: Json) -> bool:
    if not isinstance(value, str) or is_generated(value) or (len(value) > LONGEST_WORD and " " not in value):
        return False
    return sum(map(str.isalpha, value)) >= 2 and value.lower() not in ("true", "false", "yes", "no")


def label_rank(field: str, value: Json) -> int | None:
    """How well a field names its record: the lower the better. None if it is no text that a person would write."""
    if not is_wordy(value) or is_id(field, value) or field in ("within", "pixels", "sha256"):
        return None
    own = field.rpartition("/")[2]
    by_word = LABELS.index(last_word(own)) * 2 + (len(name_words(own)) > 1) if last_word(own) in LABELS else 50
    return by_word + 25 * field.count("/")


def is_moment(value: Json) -> bool:
    """Whether a value is a day with a time to the second, as a clock gives one."""
    if (number := number_in(value)) is not None:
        seconds = [number / scale for scale in (1, 1e3, 1e6, 1e9)] + [number / 1e6 - WINDOWS_EPOCH]
        return any(THIS_AGE[0] < it < THIS_AGE[1] for it in seconds)
    return isinstance(value, str) and len(value) < 50 and bool(CLOCK.search(value) and days_in(value))


def is_measure(value: Json) -> bool:
    """Whether a value looks dragged and not typed: a number with many decimals, or several with decimals."""
    if (number := number_in(value)) is not None:
        return abs(number * 100 - round(number * 100)) > 1e-6
    text = str(value)
    return bool(re.search(r"\d\.\d+[ ,;]+-?\d|\d[ ,;]+-?\d+\.\d", text)) and sum(map(str.isalpha, text)) * 2 < len(text)
