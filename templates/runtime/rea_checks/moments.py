"""Reading a text that is one day or one time of day, and nothing else."""

import datetime
import re

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
NAMED_DAY, NAMED_MONTH = r"(?:the )?(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<month>[a-z]{3,9})\.?"
DAY_FORMS = [
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    # Month first, as in the computer's locale, unless the first number is over 12.
    r"(?P<month>0?[1-9]|1[0-2])/(?P<day>\d\d?)/(?P<year>\d{4})",
    r"(?P<day>\d\d?)[/.](?P<month>\d\d?)[/.](?P<year>\d{4})",
    rf"{NAMED_DAY}[ -](?:of )?{NAMED_MONTH}(?:,?[ -](?P<year>\d{{4}}))?",
    rf"{NAMED_MONTH} {NAMED_DAY}(?:,? (?P<year>\d{{4}}))?",
]
TIME_OF_DAY = re.compile(r"(\d\d?)(?::([0-5]\d)(?::([0-5]\d))?)? ?(?:([ap])\.?m\.?)?")
#: The year of a date that gives none. A leap year, so that 29 February is valid.
NO_YEAR = 4


def place_among(names: list[str], start: str) -> int | None:
    return next((at for at, name in enumerate(names) if len(start) >= 3 and name.startswith(start)), None)


def day_of(written: str) -> datetime.date | None:
    text = written.lower()
    first, _, rest = text.partition(" ")
    weekday = place_among(WEEKDAYS, first.rstrip(".,"))
    found = next(filter(None, (re.fullmatch(form, text if weekday is None else rest) for form in DAY_FORMS)), None)
    if found is None:
        return None
    named = place_among(MONTHS, found["month"])
    try:
        month = int(found["month"]) if named is None else named + 1
        day = datetime.date(int(found["year"] or NO_YEAR), month, int(found["day"]))
    except ValueError:
        return None
    return day if weekday in (None, day.weekday()) or day.year == NO_YEAR else None


def time_of(written: str) -> datetime.time | None:
    found = TIME_OF_DAY.fullmatch({"noon": "12:00", "midnight": "0:00"}.get(written.lower(), written.lower()))
    if found is None or not (found[2] or found[4]):
        return None
    hour, minute, second = (int(part or 0) for part in found.group(1, 2, 3))
    if hour > (12 if found[4] else 23):
        return None
    return datetime.time(hour % 12 + 12 * (found[4] == "p") if found[4] else hour, minute, second)
