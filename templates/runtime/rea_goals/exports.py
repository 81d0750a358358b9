"""Whether an exported file has what the attempt's own document has."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from datetime import date

from rea_views.base import Json

from .days import MONTHS, days_in
from .equality import plain, spelled
from .fields import values_of
from .node import Node
from .profile import MARGINS

NUMBER = re.compile(r"\d+(?:[.,]\d+)*(?: ?%)?")
CLOCK = re.compile(r"(?<![\d:])(\d\d?):(\d\d)")
#: A number with spaces between its thousands.
SPACED_NUMBER = re.compile(r"\d{1,3}(?:[ \xa0\u202f]\d{3})+(?:[.,]\d+)?")


def words_in(text: str) -> list[str]:
    return re.findall(r"\w+", unicodedata.normalize("NFKC", re.sub(r"\{[a-z ]+\}", " ", plain(text))).casefold())


def has_same_words(source: Node, text: Json) -> bool:
    """The order is not compared, since a table's cells are read in any. Pages add numbers and repeat their margins."""
    body, repeated = Counter[str](), set()
    for node in (source, *source.below()):
        if any(it.fields.get("hidden") for it in node.lineage()):
            continue
        own = [node.fields.get(name) for name in ("text", "value", "entries") if node.kind != "tracked_change"]
        words = words_in(spelled(own))
        # An export may leave out notes and comments, and repeat a heading row.
        is_optional = (
            node.kind in MARGINS
            or node.kind in ("comment", "master_shape")
            or node.fields.get("type") not in (None, "text")
        )
        if is_optional or (node.is_cell and node.owner.number == 1):
            repeated.update(words)
        if not is_optional:
            body.update(words)
        repeated.update(words_in(spelled([node.fields.get(it) for it in ("title", "name", "notes", "list_label")])))
    found = Counter(words_in(spelled(text)))
    has_margins = any(node.kind == "sheet" for node in (source, *source.below("sheet")))
    extra = [word for word in found - body if word not in repeated and not word.isdigit() and len(word) > 1]
    if body - found or (extra and not (has_margins and len(extra) <= 2)):
        return False
    cells = [cell for cell in source.below("cell") if cell.owner.owner.is_sheet and is_seen(cell)]
    return not cells or (prints_its_numbers(source, cells, spelled(text)) and prints_its_times(cells, spelled(text)))


def is_seen(cell: Node) -> bool:
    column = cell.owner.owner.line("column", cell.number)
    return not any(it.fields.get("hidden") for it in (column, *cell.lineage()))


def prints_its_times(cells: list[Node], text: str) -> bool:
    """Whether an export shows each day and time of day."""
    days = days_in(text)
    days |= {date(day.year, day.day, day.month) for day in days if day.day <= 12}
    clocks = {(int(hour) % 12, minute) for hour, minute in CLOCK.findall(text)}
    for cell in cells:
        kind, value, shown = (spelled(cell.fields.get(name)).lower() for name in ("type", "value", "number_format"))
        is_whole_day = kind == "date" and re.search(r"^(?:y+[-/.]m+[-/.]d+|[dm]+([-/.])[dm]+\1y+)(?![a-z])", shown)
        if is_whole_day and not re.search("mmm|ddd", shown):
            if days.isdisjoint(days_in(value)):
                return False
        elif kind == "date" and not all(prints_day(day, shown, text) for day in days_in(value)):
            return False
        clock = CLOCK.search(value) if kind in ("time", "date") and "h:mm" in shown and "[" not in shown else None
        if clock and (int(clock[1]) % 12, clock[2]) not in clocks:
            return False
    return True


def prints_day(day: date, number_format: str, text: str) -> bool:
    """Whether a text has a day as a format with names, or with no year, shows it. Only English months are compared."""
    month = MONTHS[day.month - 1] if re.search(rf"\b(?:{'|'.join(MONTHS)})", text, re.I) else ""
    parts = {"d": f"0?{day.day}", "m": f"0?{day.month}", "y": f"(?:{day.year // 100})?{day.year % 100:02}"}
    codes = re.findall("d+|m+|y+", re.sub(r'"[^"]*"|\[[^]]*]|\\.|h.*|m+:s.*', " ", number_format))
    # The name of a weekday follows from the rest.
    shown = [rf"{month}[^\W\d]*" if it.startswith("mmm") else parts[it[0]] for it in codes if not it.startswith("ddd")]
    return bool(re.search(r"(?<!\d)" + r"\D{1,6}".join(shown) + r"(?!\d)", text, re.I))


def prints_its_numbers(source: Node, cells: list[Node], text: str) -> bool:
    """Whether a workbook's export shows each of its numbers, and no amount with decimals that it hides or lacks."""
    # A sign or a bracket may stand apart from its digits, so only sizes are compared.
    sizes = sorted({abs(cell.fields["value"]) for cell in cells if cell.fields.get("type") == "number"})
    printed = set(NUMBER.findall(text))
    shown = {it: shown_by(it, sizes) for it in printed | set(SPACED_NUMBER.findall(text))}
    if set(sizes).difference(*shown.values()):
        return False
    written = spelled([it.fields.get("value") for it in cells] + [list(it.fields.values()) for it in source.lineage()])
    amounts = (it for it in printed if re.fullmatch(r"\d+[.,]\d\d", it) and it not in written)
    spaced = " ".join(it for it in shown.keys() - printed if shown[it])
    return all(shown[it] or it in spaced for it in amounts)


def shows(value: Json, text: Json) -> bool:
    """Whether a cell's value can be shown as `text`, in some number format and locale."""
    shown = plain(spelled(text))
    if isinstance(value, bool) or value is None:
        return shown.lower() == spelled(value)
    if isinstance(value, str):
        days = days_in(value) if re.match(r"\d{4}-\d\d-\d\d", value) else set()
        swapped = {date(day.year, day.day, day.month) for day in days if day.day <= 12}
        return plain(value) == shown or bool((days | swapped) & days_in(shown))
    is_signed_alike = (value < 0) == bool(re.search(r"[-(]", shown))
    return is_signed_alike and any(least <= abs(value) <= most for least, most in sizes_behind(shown))


def sizes_behind(shown: str) -> Iterator[tuple[float, float]]:
    """The least and the most that a printed number can stand for, with a point and with a comma for decimals."""
    for point in ".,":
        digits = re.sub(rf"[^\d{re.escape(point)}]", "", shown).replace(point, ".").strip(".")
        if re.fullmatch(r"\d+(\.\d+)?", digits):
            half_a_digit, scale = 0.5000001 * 10 ** -len(digits.partition(".")[2]), 100 if "%" in shown else 1
            yield (float(digits) - half_a_digit) / scale, (float(digits) + half_a_digit) / scale


def shown_by(printed: str, sizes: list[float]) -> set[float]:
    """Those of some sorted sizes that a printed number can stand for."""
    spans = sizes_behind(plain(printed))
    return {size for least, most in spans for size in sizes[bisect_left(sizes, least) : bisect_right(sizes, most)]}


def has_same_rows(source: Node, rows: Json) -> bool:
    grid = source if source.is_grid else next(source.below("sheet"), source)
    own = [row for row in grid.lane("row") if not row.is_blank]
    # A filter's hidden rows may be exported or not.
    for wanted in (own, [row for row in own if not row.fields.get("hidden")]):
        pairs = list(zip(map(values_of, wanted), rows, strict=False))
        if len(wanted) == len(rows) and all(len(a) == len(b) and all(map(shows, a, b)) for a, b in pairs):
            return True
    return False


def is_export(source: Node, field: str, found: Json) -> bool:
    return has_same_rows(source, found or ()) if field == "rows" else has_same_words(source, found)
