"""The day that a value stands for, in any common encoding, by the calendar of the task's computer."""

import contextlib
import re
from collections.abc import Iterator
from contextvars import ContextVar
from datetime import UTC, date, datetime, tzinfo
from typing import NamedTuple

from rea_views.base import Json, decimal

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)|(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?:T|\b)")
YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)")
DAY_FIRST = re.compile(r"(?<!\d)(\d\d?)(?:st|nd|rd|th|\.)?[ -](?:of )?([a-z]{3})[a-z]*\.?,?[ -](\d{4})")
MONTH_FIRST = re.compile(r"\b([a-z]{3})[a-z]*\.? +(\d\d?)(?:st|nd|rd|th)?,? (?:[\d:]{8} )?(\d{4})")
WEEKDAY = r"(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? (?:the )?)?"
WRITTEN_DAY = [
    re.compile(WEEKDAY + f"(?:{it.pattern})", re.I) for it in (YEAR_FIRST, YEAR_LAST, DAY_FIRST, MONTH_FIRST)
]
#: A time with its offset from UTC, as ISO 8601 and as mail write it.
ISO_INSTANT = re.compile(
    r"(?<!\d)(\d{4}-?\d\d-?\d\d[T ]\d\d:?\d\d(?::?\d\d(?:[.,]\d+)?)?) ?(Z\b|UTC\b|(?:[+-]\d\d(?:\d\d|:\d\d)?)(?![\d:]))"
)
MAIL_INSTANT = re.compile(r"(?<!\d)(\d\d? [A-Z][a-z]{2} \d{4} \d\d:\d\d:\d\d) (GMT\b|UTC\b|[+-]\d{4}\b)")
#: The days that programs count from: the year 1, the astronomers' epoch, spreadsheets' 1899, and 1970.
ZEROS = (0, -1_721_425, date(1899, 12, 30).toordinal(), date(1970, 1, 1).toordinal())
#: A number is taken for a day only if it comes to one in these years.
FIRST, LAST = date(1971, 1, 1).toordinal(), date(2100, 1, 1).toordinal()


class Calendar(NamedTuple):
    """What a task's computer is set to."""

    today: date | None = None
    zone: tzinfo | None = None


CALENDAR: ContextVar[Calendar] = ContextVar("calendar")


def calendar() -> Calendar:
    return CALENDAR.get(Calendar())


@contextlib.contextmanager
def by_calendar(written: Json) -> Iterator[None]:
    """Reads days by the `today` and the `timezone` in `written`. With None, the calendar stays as it is."""
    today, zone = calendar() if written is None else Calendar()
    if written and "today" in written:
        today = date.fromisoformat(written["today"])
    if written and "timezone" in written:
        from zoneinfo import ZoneInfo

        zone = ZoneInfo(written["timezone"])
    before = CALENDAR.set(Calendar(today, zone))
    try:
        yield
    finally:
        CALENDAR.reset(before)


def with_local_days(text: str, zone: tzinfo) -> str:
    """A text with each time that has an offset replaced by its day in `zone`."""

    def local_day(found: re.Match[str]) -> str:
        time, offset = found[1], found[2] if found[2][0] in "+-" else "+0000"
        try:
            if found.re is MAIL_INSTANT:
                day, month, year, clock = time.split()
                time = f"{year}-{MONTHS.index(month.lower()) + 1:02}-{int(day):02} {clock}"
            return datetime.fromisoformat(time + offset).astimezone(zone).date().isoformat()
        except (ValueError, OverflowError):
            return found[0]

    return MAIL_INSTANT.sub(local_day, ISO_INSTANT.sub(local_day, text))


def counted_days(number: float) -> set[date]:
    found = {date.fromordinal(zero + int(number)) for zero in ZEROS if FIRST <= zero + int(number) < LAST}
    for seconds in (number, number / 1e3, number / 1e6, number / 1e9):
        if 1e8 < seconds < 4.1e9:
            found.add(datetime.fromtimestamp(seconds, calendar().zone or UTC).date())
    return found


def days_in(value: Json) -> set[date]:
    """With slashes the month comes first, unless that cannot be. With dots or hyphens the day does."""
    if zone := calendar().zone:
        value = with_local_days(str(value), zone)
    text = str(value).lower().replace("t", "T", 1) if re.match(r"\d{8}[tT]", str(value)) else str(value).lower()
    spelled: list[tuple[Json, Json, Json]] = []
    for found in YEAR_FIRST.finditer(text):
        spelled.append((found[1] or found[4], found[2] or found[5], found[3] or found[6]))
    for first, mark, second, year in YEAR_LAST.findall(text):
        month, day = (first, second) if mark == "/" and int(first) <= 12 else (second, first)
        spelled.append((year if len(year) == 4 else f"20{year}", month, day))
    named = DAY_FIRST.findall(text) + [(day, month, year) for month, day, year in MONTH_FIRST.findall(text)]
    spelled += [(year, MONTHS.index(month) + 1, day) for day, month, year in named if month in MONTHS]
    days = set()
    for parts in spelled:
        with contextlib.suppress(ValueError):
            days.add(date(*map(int, parts)))
    number = None if days else decimal(text)
    return days if number is None else counted_days(number)


def with_plain_days(text: str) -> str:
    """A text with each day that it spells out written as in 2026-11-03."""

    def plain_day(found: re.Match[str]) -> str:
        days = days_in(found[0])
        return min(days).isoformat() if days and not found[0].isdigit() else found[0]

    for pattern in WRITTEN_DAY:
        text = pattern.sub(plain_day, text)
    return text
