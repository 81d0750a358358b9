"""The cells, rows and columns of a sheet in an xlsx workbook."""

import contextlib
import datetime
import re
from xml.etree.ElementTree import Element

from .cells import CELL_BYTES, LAST_COLUMN, area, box_of, by_line, column_number, letters, moved, plain_formula
from .common import Damaged, Fields, Json, Source, pruned
from .leftovers import as_xml
from .package import at, has
from .spans import Paragraph
from .units import POINTS_PER_CM, exact, is_on, number, tidy, whole
from .xlsx_styles import CellStyles

#: The width of a digit in the usual default fonts, in centimetres. Column widths are stored in such digits.
DIGIT_CM = 0.196
#: The smallest and the largest default column width that programs use, in digits.
USUAL_DIGITS = (8, 12)
ESCAPE = re.compile("_x((?![dD][89a-fA-F])[0-9a-fA-F]{4})_")


def unescaped(text: str) -> str:
    return ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text


def string_of(item: Element) -> str:
    if len(item) == 1 and item[0].tag == "t":
        return unescaped(item[0].text or "")
    return unescaped("".join(piece.text or "" for piece in (*item.findall("t"), *item.findall("r/t"))))


def moment(days: float, kind: str, from_1904: bool) -> Json:
    """A serial date or time as ISO 8601.

    Before March 1900 the serial is off by one, as Excel takes 1900 for a leap year.
    """
    seconds = round(days * 86_400)
    if kind == "time" and 0 <= days < 366:
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    start = datetime.datetime(1904, 1, 1) if from_1904 else datetime.datetime(1899, 12, 31 if 0 < days < 60 else 30)
    with contextlib.suppress(OverflowError):
        return (start + datetime.timedelta(seconds=seconds)).isoformat().removesuffix("T00:00:00")
    return None


class Cells:
    """Reads the sheets of one workbook."""

    def __init__(self, source: Source, styles: CellStyles, strings: Element, from_1904: bool) -> None:
        self.source, self.styles, self.from_1904 = source, styles, from_1904
        self.strings = {str(index): (string_of(item), item) for index, item in enumerate(strings.findall("si"))}

    def line_style(self, index: str | None) -> Fields:
        code, _, look = found = self.styles.all.get(index or "0", self.styles.all["0"])
        return {} if found == self.styles.all["0"] else {"format": code, "style": look}

    def line(self, element: Element, size: Fields, style: str | None) -> Fields:
        state = {"hidden": is_on(element.get("hidden")), "level": whole(element.get("outlineLevel")) or None}
        return pruned(size | state) | self.line_style(style)

    def columns(self, sheet: Element) -> Fields:
        def run(column: Element) -> tuple[int, int, Fields]:
            width = tidy(number(column.get("width")) * DIGIT_CM) if is_on(column.get("customWidth")) else None
            return (
                whole(column.get("min")),
                whole(column.get("max")),
                self.line(column, {"width": width}, column.get("style")),
            )

        usual = number(at(sheet, "sheetFormatPr").get("defaultColWidth"), USUAL_DIGITS[0])
        rest = {} if USUAL_DIGITS[0] <= usual <= USUAL_DIGITS[1] else {"others": {"width": tidy(usual * DIGIT_CM)}}
        return by_line(map(run, sheet.iterfind("cols/col")), are_columns=True) | rest

    def read(self, sheet: Element) -> tuple[Fields, Fields]:
        """The sheet's cells and rows.

        An empty cell is included only if its style differs from its row's or column's.
        """
        of_column = {
            column: style.get("style", "0")
            for style in sheet.iterfind("cols/col")
            for column in range(whole(style.get("min")), min(whole(style.get("max")), LAST_COLUMN) + 1)
        }
        cells: Fields = {}
        rows: list[tuple[int, int, Fields]] = []
        formulas: list[tuple[str, Element]] = []
        styles, plain, row_number = self.styles.all, self.styles.all["0"], 0
        for row in at(sheet, "sheetData"):
            row_number, address = whole(row.get("r"), row_number + 1), ""
            of_row = row.get("s") if is_on(row.get("customFormat")) else None
            if len(row.attrib) > 1:
                height = tidy(number(row.get("ht")) / POINTS_PER_CM) if is_on(row.get("customHeight")) else None
                rows.append((row_number, row_number, self.line(row, {"height": height}, of_row)))
            for cell in row:
                address = cell.get("r") or f"{letters(column_number(address.rstrip('0123456789')) + 1)}{row_number}"
                code, shown_as, look = style = styles.get(cell.get("s", "0"), plain)
                kind, value, rich = self.value(cell, shown_as)
                if (formula := cell.find("f")) is not None:
                    formulas.append((address, formula))
                elif value is None:
                    kind, column = "empty", column_number(address.rstrip("0123456789"))
                    if style == styles.get(of_row or of_column.get(column, "0"), plain):
                        continue
                cells[address] = {"type": kind, "value": value, "formula": None, "format": code, "style": look}
                if rich is not None and len(spans := self.spans(rich, look)) > 0:
                    cells[address]["spans"] = spans
        self.add_formulas(cells, formulas)
        return cells, by_line(rows, are_columns=False)

    def value(self, cell: Element, shown_as: str) -> tuple[str, Json, Element | None]:
        """The cell's type, its value, and its string's element if that is rich text."""
        kind, stored = cell.get("t", "n"), cell.findtext("v")
        if kind == "n":
            if not stored:
                return "number", None, None
            if shown_as != "number" and (when := moment(number(stored), shown_as, self.from_1904)):
                return "date" if "-" in when else "time", when, None
            return "number", int(stored) if len(stored) < 16 and stored.isdecimal() else exact(number(stored)), None
        if kind == "s" and stored and stored not in self.strings:
            raise Damaged(f"the cell {cell.get('r')} names a string that the workbook does not have")
        if kind in ("s", "inlineStr"):
            text, item = self.strings[stored] if kind == "s" and stored else (string_of(at(cell, "is")), at(cell, "is"))
            return "text", text or None, item if has(item, "r") else None
        if kind == "b":
            return "boolean", is_on(stored) if stored else None, None
        value = unescaped(stored).removesuffix("T00:00:00" if kind == "d" else "") if stored else None
        return {"e": "error", "d": "date"}.get(kind, "text"), value, None

    def spans(self, item: Element, look: Fields) -> Json:
        """The spans of a rich text, or an empty list if all of them are formatted like the cell."""
        own = {key: look[key] for key in FONT_KEYS if key in look}
        paragraph = Paragraph()
        for run in item.iterfind("r"):
            given = self.styles.font(at(run, "rPr"))
            inherited = {key: own[key] for key in ("size", "font", "color") if key in own}
            paragraph.push(string_of(run), inherited | given if has(run, "rPr") else own)
        return paragraph.view({})["spans"] if any(it != own for _, it in paragraph.spans) else []

    def add_formulas(self, cells: Fields, formulas: list[tuple[str, Element]]) -> None:
        shared = {it.get("si"): (box_of(address), it.text) for address, it in formulas if it.text and "si" in it.attrib}
        for address, formula in formulas:
            text = formula.text or ""
            if not text and formula.get("si") in shared:
                (left, top, *_), written = shared[formula.get("si")]
                column, row, *_ = box_of(address)
                text = moved(written, column - left, row - top)
            text = plain_formula(text) or as_xml(formula)
            # Some programs store a boolean constant as a formula.
            if text in ("TRUE", "FALSE"):
                cells[address] |= {"type": "boolean", "value": text == "TRUE"}
            else:
                cells[address]["formula"] = text
            if formula.get("t") == "array":
                spread(self.source, cells, address, formula.get("ref", address))


FONT_KEYS = ("bold", "italic", "underline", "strike", "size", "font", "color", "position")


def spread(source: Source, cells: Fields, first: str, reference: str) -> None:
    """Gives each cell of an array the formula that its first cell holds."""
    left, top, right, bottom = box = box_of(reference)
    source.spend((right - left + 1) * (bottom - top + 1) * CELL_BYTES)
    own = cells[first]
    for address in (area(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)):
        cells[address] = cells.get(address, own | {"value": None}) | {"formula": own["formula"], "array": area(*box)}
