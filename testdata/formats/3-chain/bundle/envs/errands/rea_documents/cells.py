"""Cell addresses, formulas and number formats, normalised so that OOXML and ODF give the same text."""

import functools
import re
from collections.abc import Iterable

from .common import Fields

LAST_COLUMN, LAST_ROW = 16_384, 1_048_576
#: The bytes that each cell counts against the view's size limit, when a file says that a cell repeats.
CELL_BYTES = 256
#: A run of equal rows or columns longer than this is shown as one range.
LONG_RUN = 64
QUOTED = r"""("(?:[^"]|"")*"|'(?:[^']|'')*'|\[[^\]]*\])"""
REFERENCE = re.compile(
    rf"{QUOTED}|(?<![\w.$])(\$?[A-Z]{{1,3}}\$?\d+|\$?[A-Z]{{1,3}}:\$?[A-Z]{{1,3}}|\$?\d+:\$?\d+)(?![\w(!.])"
)
DIALECT = re.compile(
    rf"{QUOTED}|(?:_xl(?:fn|ws|pm)\.|COM\.MICROSOFT\.|LEGACY\.)|\b(TRUE|FALSE)\(\)|(?<![\w.])([a-z][\w.]*\()"
)
FORMAT_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|(\[[^\]]*\]|General|AM/PM|[_*].|.)', re.I | re.S)
#: The characters that are literal in a number format even without quotes.
PLAIN_IN_FORMATS = " -+/:()$€£¥"

#: A range of cells: its left, top, right and bottom, counted from 1.
Box = tuple[int, int, int, int]


@functools.cache
def letters(column: int) -> str:
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column > 0 else ""


@functools.cache
def column_number(name: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(name)))


def area(left: int, top: int, right: int = 0, bottom: int = 0) -> str:
    is_one = (right or left, bottom or top) == (left, top)
    return f"{letters(left)}{top}" + ("" if is_one else f":{letters(right)}{bottom}")


def box_of(reference: str) -> Box:
    ends = [end.rpartition("!")[2].replace("$", "") for end in reference.split(":")]
    columns = [column_number(re.sub("[^A-Z]", "", end)[:3]) for end in ends]
    rows = [int(re.sub("[^0-9]", "", end) or 0) for end in ends]
    return columns[0] or 1, rows[0] or 1, columns[-1] or LAST_COLUMN, rows[-1] or LAST_ROW


def areas(boxes: Iterable[Box]) -> str:
    """The boxes as A1-style ranges. Adjacent boxes are joined, since programs split a range differently."""
    strips: list[list[int]] = []
    for left, top, right, bottom in sorted(boxes, key=lambda box: (box[0], box[2], box[1])):
        if strips and (strips[-1][0], strips[-1][2], strips[-1][3]) == (left, right, top - 1):
            strips[-1][3] = bottom
        else:
            strips.append([left, top, right, bottom])
    joined: list[list[int]] = []
    for left, top, right, bottom in sorted(strips, key=lambda box: (box[1], box[3], box[0])):
        if joined and joined[-1][1:] == [top, left - 1, bottom]:
            joined[-1][2] = right
        else:
            joined.append([left, top, right, bottom])
    return " ".join(area(*box) for box in joined)


def by_line(runs: Iterable[tuple[int, int, Fields]], are_columns: bool) -> Fields:
    """The settings of rows or columns, by number or letter. Each run is (first, last, settings)."""
    name = letters if are_columns else str
    joined: list[tuple[int, int, Fields]] = []
    for start, end, settings in runs:
        follows = joined and joined[-1][1:] == (start - 1, settings)
        joined.append((joined.pop()[0] if follows else start, end, settings))
    found: Fields = {}
    for start, end, settings in joined:
        if settings and end - start >= LONG_RUN:
            found[f"{name(start)}:{name(end)}"] = settings
        elif settings:
            found |= {name(line): settings for line in range(start, end + 1)}
    return found


def moved(formula: str, across: int, down: int) -> str:
    """The formula with its relative references shifted by `across` columns and `down` rows, as a fill does."""

    def part(match: re.Match[str]) -> str:
        if match[1]:
            return match[0]
        return str(int(match[2]) + down) if match[2].isdigit() else letters(column_number(match[2]) + across)

    return REFERENCE.sub(lambda match: match[1] or re.sub(r"(\$?)([A-Z]+|\d+)", part, match[2]), formula)


def plain_formula(formula: str) -> str:
    """The formula without program-specific syntax, and with quotes only around sheet names that need them."""

    def token(match: re.Match[str]) -> str:
        quoted = match[1] or ""
        is_needless = re.fullmatch(r"'(?![A-Za-z]{1,3}\d+')[^\W\d]\w*'", quoted)
        return quoted[1:-1] if is_needless else quoted or match[2] or (match[3] or "").upper()

    return DIALECT.sub(token, formula)


def relative(reference: str) -> str:
    """The reference without `$` signs, for a range that is never filled or copied, where they mean nothing."""
    return re.sub(rf"{QUOTED}|\$", lambda match: match[1] or "", plain_formula(reference))


def format_kind(code: str) -> str:
    """Whether a number in this format is a `date`, a `time` or a `number`."""
    marks = "".join(match[4] or "" for match in FORMAT_TOKEN.finditer(code.split(";")[0]))
    marks = re.sub(r"\[(?![hms]+\])[^\]]*\]|general|am/pm|[_*].", "", marks.lower())
    if re.search("[dy]", marks) or ("m" in marks and not re.search("[hs]", marks)):
        return "date"
    return "time" if re.search("[hs]", marks) else "number"


def plain_format(code: str) -> str:
    """Normalises a number format, since programs quote, escape and capitalise the same format differently."""
    is_number = format_kind(code) == "number"
    plain = PLAIN_IN_FORMATS + ("" if is_number else ",.")

    def token(match: re.Match[str]) -> str:
        if (mark := match[4]) is None:
            return "".join(it if it in plain else f'"{it}"' for it in match[1] or match[2] or match[3] or "")
        if mark.lower() == "general" or (mark[0] == "[" and is_number):
            return mark.title()
        return mark.upper() if is_number or mark.lower() == "am/pm" else mark.lower()

    spelled = FORMAT_TOKEN.sub(token, code).replace('""', "").removesuffix(";@")
    positive, _, negative = spelled.partition(";")
    return positive if negative == f"-{positive}" else spelled


def sheet_view(name: str, cells: Fields, rest: Fields) -> Fields:
    return {"name": name, "cells": cells, "hidden": False, **rest}


def paper(width: float, height: float) -> str:
    """The name of a paper size, in portrait or landscape."""
    sizes = {"A3": (29.7, 42), "A4": (21, 29.7), "A5": (14.8, 21), "Letter": (21.6, 27.9), "Legal": (21.6, 35.6)}
    short, long = sorted((round(width, 1), round(height, 1)))
    return next((name for name, size in sizes.items() if size == (short, long)), f"{short} x {long} cm")


def plain_rule(rule: Fields) -> Fields:
    """Turns a conditional format whose formula only compares each cell with a constant into that plain comparison."""
    own = re.fullmatch(r'formula-is\((\$?)([A-Z]+\d+) *([<>=]+) *(-?[\d.]+|"[^"]*")\)', str(rule.get("condition")))
    if not own or " " in str(rule.get("range", " ")):
        return rule
    left, top, right, _ = box_of(rule["range"])
    is_plain = own[2] == area(left, top) and (not own[1] or left == right)
    return rule | {"condition": own[3].replace("<>", "!=") + own[4]} if is_plain else rule
