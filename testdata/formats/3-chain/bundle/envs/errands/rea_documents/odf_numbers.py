"""Converts ODF number formats to OOXML format codes."""

from xml.etree.ElementTree import Element

from .cells import plain_format
from .odf_styles import Styles
from .package import NOTHING, at, text_in
from .units import is_on, whole

#: The long and the short code of each part of a date or a time.
DATE_CODES = {"year": ("yyyy", "yy"), "month": ("mm", "m"), "day": ("dd", "d"), "day-of-week": ("dddd", "ddd")}
DATE_CODES |= {"hours": ("hh", "h"), "minutes": ("mm", "m"), "seconds": ("ss", "s")}
COLORS = {"#ff0000": "[Red]", "#0000ff": "[Blue]", "#00ff00": "[Green]"}


def count(part: Element, name: str, default: int = 0) -> int:
    return min(max(whole(part.get(name), default), 0), 30)


def digits(part: Element) -> str:
    integer = "0" * count(part, "min-integer-digits")
    if is_on(part.get("grouping")):
        integer = f"{integer:#>4}"
        integer = f"{integer[:-3]},{integer[-3:]}"
    places = count(part, "decimal-places")
    decimals = ("0" * count(part, "min-decimal-places", places)).ljust(places, "#")
    return (integer or "#") + (f".{decimals}" if places else "")


def code_of(part: Element, owner: Element) -> str:
    is_short = part.get("style") != "long"
    match part.tag:
        case "number":
            return digits(part) if "decimal-places" in part.attrib else "General"
        case "scientific-number":
            return f"{digits(part)}E+{'0' * count(part, 'min-exponent-digits')}"
        case "fraction":
            return "# " + "/".join("?" * count(part, f"min-{it}-digits", 1) for it in ("numerator", "denominator"))
        case "text" | "currency-symbol":
            is_percent = owner.tag == "percentage-style"
            return "".join(it if it == "%" and is_percent else f"\\{it}" for it in text_in(part))
        case "month" if is_on(part.get("textual")):
            return ("mmmm", "mmm")[is_short]
        case "hours" if owner.get("truncate-on-overflow") == "false":
            return f"[{DATE_CODES['hours'][is_short]}]"
        case "text-properties":
            return COLORS.get(part.get("color", ""), f"[{part.get('color')}]")
        case "fill-character":
            return f"*{text_in(part)}"
    fixed = {"text-content": "@", "am-pm": "AM/PM", "boolean": '"TRUE";"TRUE";"FALSE"'}
    return DATE_CODES[part.tag][is_short] if part.tag in DATE_CODES else fixed.get(part.tag, "")


def number_format(styles: Styles, name: str | None) -> str:
    own = styles.by_name.get(name, NOTHING) if name else NOTHING
    sections = [*(styles.by_name.get(it.get("apply-style-name"), NOTHING) for it in own.iterfind("map")), own]
    codes = ["".join(code_of(part, section) for part in section) for section in sections]
    test = at(own, "map").get("condition", "value()>=0").removeprefix("value()")
    return plain_format(("" if test in (">=0", ">0") else f"[{test}]") + ";".join(codes)) or "General"
