"""Number formats by what they show, since one look has many spellings."""

import re

from rea_views.base import Json

#: What shows nothing: a colour, a locale, padding, quotes and escapes.
SILENT = re.compile(r'\[(?![$hms])[^\]]*\]|\[\$-[^\]]*\]|[_*].|["\\]')
#: The fields that say one thing about a cell's number format.
FACTS = ("decimals", "thousands", "percent", "currency")


def first_section(code: Json) -> str:
    plain = SILENT.sub("", str(code or "General"))
    return re.sub(r"\[\$([^\]-]*)[^\]]*\]", r"\1", plain).split(";")[0].strip()


def facts_of(code: Json) -> dict[str, Json]:
    """What a format does to a number. A format for dates, or the general one, has no such facts."""
    section = first_section(code)
    if not (digits := re.search(r"[#0?][#0?,]*(?:\.([0#?]*))?", section)) or re.search("(?i)yy|h:|m:s", section):
        return {}
    around = section.replace(digits[0], "", 1).replace(" ", "").replace("\xa0", "")
    return {
        "decimals": len(digits[1] or ""),
        "thousands": "," in digits[0],
        "percent": "%" in around,
        "currency": around.replace("%", "") or None,
        "digits": max(digits[0].partition(".")[0].count("0"), 1),
    }


def is_same_format(one: Json, other: Json) -> bool:
    return bool((facts_of(one) or first_section(one).lower()) == (facts_of(other) or first_section(other).lower()))
