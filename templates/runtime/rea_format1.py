"""The views that tasks of format 1 read. Their checks hold digests of these, so no result of this file may change.

Only such a task uses it, and only its bundle carries it. Formats whose view is the same today come from `rea_views`.
"""

import contextlib
import csv
import io
import itertools
import json
import math
import re
import tempfile
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from rea_views.base import (
    BLANK,
    Budget,
    Json,
    Malformed,
    decimal,
    extension_of,
    is_element,
    json_number,
    opaque,
    text_of,
)
from rea_views.files import SQLITE_MAGIC
from rea_views.image_view import decoded, page_view
from rea_views.plain import NOT_SETTINGS, ini_groups, strict_json
from rea_views.reader import BY_EXTENSION, CODECS, MAGIC, Reader, decompress
from rea_views.text import decode_text, split_lines

# ---- Plain formats

#: In order of preference: a file with semicolons often has commas inside its numbers.
DELIMITERS = "\t;,|"


def json_view(budget: Budget, text: str) -> Json:
    """An integer of more than 64 bits is a float."""

    def finite(digits: str) -> Json:
        if not math.isfinite(float(digits)):
            raise ValueError(f"{digits[:20]} is not a number that JSON can hold")
        return json_number(float(digits))

    def integer(digits: str) -> Json:
        return int(digits) if len(digits) < 21 and -(2**63) <= int(digits) < 2**63 else finite(digits)

    strict = strict_json(budget, text)
    try:
        value = json.loads(strict, parse_float=finite, parse_constant=finite, parse_int=integer)
        json.dumps(value, ensure_ascii=False).encode()  # Refuses half a surrogate pair.
    except ValueError as error:
        raise Malformed("json", error) from None
    return value


def ini_lines(text: str) -> list[tuple[str | None, str | None]]:
    """(None, group), (key, value) or (bare key, None) for each line. Every line stands alone."""
    found: list[tuple[str | None, str | None]] = []
    for line in (raw.strip(BLANK) for raw in split_lines(text)):
        key, equals, value = line.partition("=")
        if not line or line[0] in "#;":
            continue
        if line.startswith("[") and line.endswith("]"):
            found.append((None, line[1:-1]))
        else:
            found.append((key.strip(BLANK), value.strip(BLANK)) if key and equals else (line, None))
    return found


def looks_like_ini(text: str, extension: str) -> bool:
    grouped = pairs = False
    for key, value in ini_lines(text):
        if key is None:
            grouped = True
        elif value is not None and (grouped or not set(key) & set(' \t"{[')):
            pairs = True
        else:
            return extension == "ini"
    return extension == "ini" or (pairs and (grouped or extension not in NOT_SETTINGS))


def csv_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    return filter(None, csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def csv_view(name: str, text: str) -> Json:
    def steadiness(delimiter: str) -> tuple[int, int]:
        widths = Counter(map(len, itertools.islice(csv_rows(text, delimiter), 100)))
        best = max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))
        return best if best[0] * 2 >= widths.total() else (0, 0)

    if named := re.match(rf"sep=([{DELIMITERS}])[\r\n]", text):
        text, delimiter = text[6:], named[1]
    elif extension_of(name) == "tsv":
        delimiter = "\t"
    else:
        delimiter = max(DELIMITERS, key=steadiness)
        delimiter = delimiter if steadiness(delimiter) > (0, 0) else ","
    return {"rows": list(csv_rows(text, delimiter))}


def sqlite_view(budget: Budget, data: bytes, journals: dict[str, bytes]) -> Json:
    """Generated columns are read, and a table with an app's own collation cannot be."""
    import sqlite3

    def convert(value: Json) -> Json:
        budget.spend(len(value) if isinstance(value, str | bytes) else 8)
        if isinstance(value, bytes):
            return opaque(value)
        return json_number(value) if isinstance(value, float) else value

    def table(name: str) -> Json:
        quoted = name.replace('"', '""')
        rows = database.execute(f'SELECT * FROM "{quoted}" NOT INDEXED')
        columns = [column[0] for column in rows.description]
        return {"columns": columns, "rows": [dict(zip(columns, map(convert, row), strict=True)) for row in rows]}

    if not data.startswith(SQLITE_MAGIC):
        raise Malformed("sqlite", "it does not start as a database does")
    tables = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%' ORDER BY name"
    with tempfile.TemporaryDirectory() as folder:
        for suffix, content in {**journals, "": data}.items():
            Path(folder, f"copy{suffix}").write_bytes(content)
        try:
            with contextlib.closing(sqlite3.connect(Path(folder, "copy"))) as database:
                database.text_factory = lambda text: text.decode(errors="replace")
                return {"tables": {name: table(name) for (name,) in database.execute(tables).fetchall()}}
        except (sqlite3.Error, UnicodeError) as error:
            raise Malformed("sqlite", error) from None


def image_view(budget: Budget, data: bytes) -> Json:
    """Only the first page's grid, with no regard to EXIF."""
    with decoded(data) as image:
        view = page_view(budget, image)
    del view["extremes"]
    return view


# ---- What office documents share

Look = dict[str, Json]
ALIGNMENTS = {"center": "center", "right": "right", "end": "right", "both": "justify", "justify": "justify"}
OOXML_SWITCHES = {"b": "bold", "i": "italic", "u": "underline", "strike": "strike"}


def part_view(entries: list[Json], name: str) -> dict[str, Json]:
    view = next((entry["view"] for entry in entries if entry["name"] == name), None)
    return view if isinstance(view, dict) else {}


def part_root(entries: list[Json], name: str) -> Json:
    root = part_view(entries, name).get("root")
    return root if is_element(root) else None


def local_name(node: Json) -> str:
    """An element's name without its prefix, which a writer is free to choose. Empty for text."""
    return "" if isinstance(node, str) else str(node["name"]).rpartition(":")[2]


def attribute(element: Json, name: str) -> str | None:
    """An empty attribute counts as a missing one."""
    pairs = element["attributes"].items() if isinstance(element, dict) else ()
    return next((value for key, value in pairs if key.rpartition(":")[2] == name), None) or None


def small_number(text: str | None, default: int = -1) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,9}", text) else default


def number_in(text: str | None, scale: float = 1) -> Json:
    number = decimal(text)
    return None if number is None else json_number(number * scale)


def item_at(items: list[Json], at: int) -> Json:
    return items[at] if 0 <= at < len(items) else None


def children_of(parent: Json, name: str | None = None) -> list[Json]:
    children = parent["children"] if isinstance(parent, dict) else []
    return [child for child in children if name is None or local_name(child) == name]


def child_of(parent: Json, name: str) -> Json:
    return item_at(children_of(parent, name), 0)


def elements_below(parent: Json, names: Collection[str], skip: Collection[str] = ()) -> Iterator[Json]:
    for child in children_of(parent):
        if local_name(child) in names:
            yield child
        if local_name(child) not in skip:
            yield from elements_below(child, names, skip)


def cell_address(column: int, row: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def set_look(look: Look, name: str, value: Json) -> None:
    if value is None or value is False:
        look.pop(name, None)
    else:
        look[name] = value


def hex_rgb(digits: str | None) -> str | None:
    return f"#{digits[-6:].lower()}" if digits and re.fullmatch("[0-9a-fA-F]{6}", digits[-6:]) else None


def switched_on(element: Json) -> bool:
    return attribute(element, "val") not in ("0", "false", "off", "none")


def make_cell(kind: str, value: Json, formula: str | None, number_format: str, look: Look) -> Json:
    style = dict(sorted(look.items()))
    return {"type": kind, "value": value, "formula": formula, "format": number_format, "style": style}


class Spans:
    """A paragraph's text, merged wherever the formatting stays the same."""

    def __init__(self) -> None:
        self.spans: list[tuple[str, Look]] = []

    def push(self, text: str, look: Look) -> None:
        if text:
            before = self.spans.pop()[0] if self.spans and self.spans[-1][1] == look else ""
            self.spans.append((before + text, dict(look)))

    def text(self) -> str:
        return "".join(text for text, _ in self.spans)

    def paragraph(self, style: str, align: str | None, listed: bool) -> Json:
        plain = dict.fromkeys(OOXML_SWITCHES.values(), False)
        spans = [{"text": text, **dict(sorted((plain | look).items()))} for text, look in self.spans]
        paragraph: Look = {"text": self.text(), "style": style, "spans": spans}
        set_look(paragraph, "align", align)
        set_look(paragraph, "list", listed)
        return paragraph


# ---- xlsx and docx

#: The number formats that ECMA-376 fixes, and that workbooks therefore do not spell out.
BUILT_IN_FORMATS = {"0": "General", "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
BUILT_IN_FORMATS |= {"11": "0.00E+00", "14": "mm-dd-yy", "15": "d-mmm-yy", "16": "d-mmm", "17": "mmm-yy", "49": "@"}
BUILT_IN_FORMATS |= {"18": "h:mm AM/PM", "19": "h:mm:ss AM/PM", "20": "h:mm", "21": "h:mm:ss", "22": "m/d/yy h:mm"}
#: Deleted text, and the second copy of a drawing that is kept for older readers.
UNSEEN = ("del", "moveFrom", "Fallback")


def rich_text(item: Json) -> str:
    return "".join(text_of(text) or "" for text in elements_below(item, ["t"], ["rPh"]))


def xlsx_styles(root: Json) -> list[tuple[str, Look]]:
    formats = children_of(child_of(root, "numFmts"), "numFmt")
    codes = {attribute(entry, "numFmtId"): attribute(entry, "formatCode") for entry in reversed(formats)}
    fonts, fills = children_of(child_of(root, "fonts"), "font"), children_of(child_of(root, "fills"), "fill")

    def read(style: Json) -> tuple[str, Look]:
        look: Look = {}
        for setting in children_of(item_at(fonts, small_number(attribute(style, "fontId")))):
            name, value = local_name(setting), attribute(setting, "val")
            if name in OOXML_SWITCHES:
                set_look(look, OOXML_SWITCHES[name], switched_on(setting))
            elif name == "sz":
                set_look(look, "size", number_in(value))
            elif name == "name":
                set_look(look, "font", value)
            elif name == "color":
                set_look(look, "color", hex_rgb(attribute(setting, "rgb")))
        fill = child_of(item_at(fills, small_number(attribute(style, "fillId"))), "patternFill")
        if attribute(fill, "patternType") == "solid":
            set_look(look, "fill", hex_rgb(attribute(child_of(fill, "fgColor"), "rgb")))
        set_look(look, "align", ALIGNMENTS.get(attribute(child_of(style, "alignment"), "horizontal") or ""))
        number = attribute(style, "numFmtId") or "0"
        code = codes.get(number)
        return BUILT_IN_FORMATS.get(number, f"built-in {number}") if code is None else code, look

    return [read(style) for style in children_of(child_of(root, "cellXfs"), "xf")]


def xlsx_value(cell: Json, strings: list[str]) -> tuple[str, Json]:
    stored = text_of(child_of(cell, "v")) or None
    match attribute(cell, "t"):
        case "s":
            return "text", item_at(strings, small_number(stored))
        case "inlineStr":
            return "text", child_of(cell, "is") and rich_text(child_of(cell, "is"))
        case "b":
            return "boolean", stored and stored == "1"
        case "str" | "e" | "d" as code:
            return {"str": "text", "e": "error", "d": "date"}[code], stored
    return "number", number_in(stored)


def xlsx_cells(data: Json, strings: list[str], styles: list[tuple[str, Look]]) -> Json:
    cells, row_number = {}, 0
    shared: dict[str | None, str] = {}
    for row in children_of(data, "row"):
        row_number, column = small_number(attribute(row, "r"), row_number + 1), 0
        for cell in children_of(row, "c"):
            letters = re.split("[^A-Z]", attribute(cell, "r") or "")[0][:3]
            column = sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters))) or column + 1
            address = cell_address(column, row_number)
            formula, group = text_of(child_of(cell, "f")), attribute(child_of(cell, "f"), "si")
            if formula:
                shared[group] = address
            elif formula is not None:
                formula = f"as in {shared.get(group, '?')}"
            kind, value = xlsx_value(cell, strings)
            if value is not None or formula is not None:
                number_format, look = item_at(styles, small_number(attribute(cell, "s"), 0)) or ("General", {})
                cells[address] = make_cell(kind, value, formula, number_format, look)
    return cells


def xlsx_sheets(entries: list[Json], workbook: Json) -> Json:
    strings = [rich_text(item) for item in children_of(part_root(entries, "xl/sharedStrings.xml"), "si")]
    styles = xlsx_styles(part_root(entries, "xl/styles.xml"))
    links = children_of(part_root(entries, "xl/_rels/workbook.xml.rels"), "Relationship")
    targets = {attribute(link, "Id"): attribute(link, "Target") for link in reversed(links)}

    def read(sheet: Json) -> Json:
        target = targets.get(attribute(sheet, "id") or "") or ""
        data = child_of(part_root(entries, target[1:] if target.startswith("/") else f"xl/{target}"), "sheetData")
        return {"name": attribute(sheet, "name") or "", "cells": xlsx_cells(data, strings, styles)}

    return [read(sheet) for sheet in children_of(child_of(workbook, "sheets"), "sheet")]


def docx_setting(parent: Json, name: str) -> str | None:
    return attribute(child_of(parent, name), "val")


def apply_docx(look: Look, properties: Json) -> None:
    for setting in children_of(properties):
        name, value = local_name(setting), attribute(setting, "val")
        if name in OOXML_SWITCHES:
            set_look(look, OOXML_SWITCHES[name], switched_on(setting))
        elif name == "sz":
            set_look(look, "size", number_in(value, 0.5))
        elif name == "rFonts":
            set_look(look, "font", attribute(setting, "ascii"))
        elif name == "color":
            set_look(look, "color", hex_rgb(value))
        elif name == "highlight":
            set_look(look, "fill", None if value == "none" else value)
        elif name == "shd":
            set_look(look, "fill", hex_rgb(attribute(setting, "fill")) or look.get("fill"))
        elif name == "vertAlign":
            set_look(look, "position", None if value == "baseline" else value)


def docx_paragraphs(entries: list[Json], document: Json) -> Json:
    declared = children_of(part_root(entries, "word/styles.xml"), "style")
    styles = {name: style for style in reversed(declared) if (name := attribute(style, "styleId")) is not None}

    def read(paragraph: Json) -> Json:
        spans = Spans()
        for run in elements_below(paragraph, ["r"], (*UNSEEN, "r")):
            look: Look = {}
            direct = child_of(run, "rPr")
            apply_docx(look, child_of(styles.get(docx_setting(direct, "rStyle") or ""), "rPr"))
            apply_docx(look, direct)
            for piece in children_of(run):
                name = local_name(piece)
                text = text_of(piece) if name == "t" else {"tab": "\t", "br": "\n", "cr": "\n"}.get(name)
                spans.push(text or "", look)
        properties = child_of(paragraph, "pPr")
        listed = docx_setting(child_of(properties, "numPr"), "numId") not in (None, "0")
        align = ALIGNMENTS.get(docx_setting(properties, "jc") or "")
        return spans.paragraph(docx_setting(properties, "pStyle") or "Normal", align, listed)

    return [read(paragraph) for paragraph in elements_below(document, ["p"], UNSEEN)]


# ---- ods and odt

#: Comments, notes and frames: their paragraphs are not part of the paragraph that anchors them.
ASIDES = ("annotation", "note", "frame", "custom-shape")
#: Each switch's name in a look, and the value that turns it off.
ODF_SWITCHES = {"font-weight": ("bold", "normal"), "font-style": ("italic", "normal")}
ODF_SWITCHES |= {"text-underline-style": ("underline", "none"), "text-line-through-style": ("strike", "none")}
#: The long and the short code of each part of a date or a time.
DATE_CODES = {"year": ("yyyy", "yy"), "month": ("mm", "m"), "day": ("dd", "d"), "day-of-week": ("dddd", "ddd")}
DATE_CODES |= {"hours": ("hh", "h"), "minutes": ("mm", "m"), "seconds": ("ss", "s")}
#: What one cell is charged against the size limit: a repeated cell costs nothing in the file.
CELL_BYTES = 256


def apply_odf(look: Look, style: Json) -> None:
    for group in children_of(style):
        for key, value in group["attributes"].items() if isinstance(group, dict) else ():
            name = key.rpartition(":")[2]
            if name in ODF_SWITCHES:
                set_look(look, ODF_SWITCHES[name][0], value != ODF_SWITCHES[name][1])
            elif name == "font-size":
                set_look(look, "size", number_in(value[:-2]) if value.endswith("pt") else None)
            elif name == "font-name":
                set_look(look, "font", value)
            elif name in ("color", "background-color"):
                set_look(look, "color" if name == "color" else "fill", hex_rgb(value))
            elif name == "text-align":
                set_look(look, "align", ALIGNMENTS.get(value))
            elif name == "text-position":
                position = re.match("super|sub", value)
                set_look(look, "position", position and f"{position[0]}script")


class OdfStyles:
    """A document's styles by name. The automatic ones stand for direct formatting."""

    def __init__(self, budget: Budget, entries: list[Json], content: Json) -> None:
        def named(group: Json) -> dict[str | None, Json]:
            return {name: style for style in children_of(group) if (name := attribute(style, "name")) is not None}

        self.budget = budget
        self.automatic = named(child_of(content, "automatic-styles"))
        self.all = named(child_of(part_root(entries, "styles.xml"), "styles")) | self.automatic

    def chain(self, name: str | None) -> list[Json]:
        """A style's ancestors and then itself. Longer chains are taken for loops."""
        chain: list[Json] = []
        while name in self.all and len(chain) < 16:
            chain.insert(0, self.all[name])
            name = attribute(chain[0], "parent-style-name")
        return chain

    def look(self, name: str | None, base: Look) -> Look:
        look = dict(base)
        for style in self.chain(name):
            apply_odf(look, style)
        return look

    def read(self, element: Json, look: Look, spans: Spans) -> Spans:
        for piece in children_of(element):
            name = local_name(piece)
            if name == "s":
                spaces = small_number(attribute(piece, "c"), 1)
                self.budget.spend(spaces)
                spans.push(" " * spaces, look)
            elif name in ("", "tab", "line-break"):
                spans.push({"tab": "\t", "line-break": "\n"}[name] if name else piece, look)
            elif name not in ASIDES:
                self.read(piece, self.look(attribute(piece, "style-name"), look) if name == "span" else look, spans)
        return spans


def odt_paragraphs(styles: OdfStyles, content: Json) -> Json:
    body = child_of(content, "body")
    listed = {id(child) for item in elements_below(body, ["list-item"]) for child in children_of(item)}

    def read(paragraph: Json) -> Json:
        look: Look = {}
        name = attribute(paragraph, "style-name")
        if name in styles.automatic:
            apply_odf(look, styles.automatic[name])
            name = attribute(styles.automatic[name], "parent-style-name")
        align = look.pop("align", None)
        unnamed = "Heading" if local_name(paragraph) == "h" else "Standard"
        shown = attribute(styles.all.get(name), "display-name") or name or unnamed
        return styles.read(paragraph, look, Spans()).paragraph(shown, align, id(paragraph) in listed)

    return [read(paragraph) for paragraph in elements_below(body, ["p", "h"], ["tracked-changes"])]


def ods_formula(written: str) -> str:
    """of:=SUM([.C2:.C6];[$Other.A1]) becomes SUM(C2:C6,Other!A1)."""

    def end(text: str) -> str:
        sheet, _, cell = text.rpartition(".")
        return f"{sheet.lstrip('$')}!{cell}" if sheet else cell

    def plain(match: re.Match[str]) -> str:
        return match[1] or ("," if match[2] is None else ":".join(map(end, match[2].split(":"))))

    return re.sub(r'("[^"]*"?)|\[([^\]]*)\]|;', plain, written.split("=", 1)[-1])


def ods_format_part(part: Json) -> str:
    name, short = local_name(part), attribute(part, "style") != "long"
    if name == "number":
        places = small_number(attribute(part, "decimal-places"))
        whole = "#,##0" if attribute(part, "grouping") == "true" else "0"
        return "General" if places < 0 else whole + ("." if places else "") + "0" * min(places, 30)
    if name in ("text", "currency-symbol"):
        return text_of(part) or ""
    if name == "month" and attribute(part, "textual") == "true":
        return ("mmmm", "mmm")[short]
    if name in DATE_CODES:
        return DATE_CODES[name][short]
    return {"scientific-number": "0.00E+00", "text-content": "@", "am-pm": "AM/PM"}.get(name, "")


def ods_cell(styles: OdfStyles, cell: Json, style: str | None) -> Json:
    kind = attribute(cell, "value-type")
    if kind in ("float", "percentage", "currency"):
        kind, value = "number", number_in(attribute(cell, "value"))
    elif kind in ("date", "time"):
        value = attribute(cell, f"{kind}-value")
    elif kind == "boolean":
        value = attribute(cell, "boolean-value") == "true"
    else:
        kind, value = "text", "\n".join(styles.read(line, {}, Spans()).text() for line in children_of(cell, "p"))
    names = (attribute(ancestor, "data-style-name") for ancestor in reversed(styles.chain(style)))
    number_format = "".join(map(ods_format_part, children_of(styles.all.get(next(filter(None, names), None)))))
    formula = attribute(cell, "formula")
    return make_cell(kind, value, formula and ods_formula(formula), number_format or "General", styles.look(style, {}))


def ods_cells(styles: OdfStyles, table: Json) -> Json:
    def repeats(element: Json, what: str) -> int:
        return small_number(attribute(element, f"number-{what}-repeated"), 1)

    def column_style(number: int) -> str | None:
        for column in columns:
            number -= repeats(column, "columns")
            if number <= 0:
                return attribute(column, "default-cell-style-name")
        return None

    columns = list(elements_below(table, ["table-column"], ["table-row"]))
    cells, top = {}, 1
    for row in elements_below(table, ["table-row"], ["table-row"]):
        height, left = repeats(row, "rows"), 1
        for cell in children_of(row):
            width = repeats(cell, "columns") if local_name(cell) in ("table-cell", "covered-table-cell") else 0
            if attribute(cell, "value-type") is not None or attribute(cell, "formula") is not None:
                styles.budget.spend(height * width * CELL_BYTES)
                for column in range(left, left + width):
                    value = ods_cell(styles, cell, attribute(cell, "style-name") or column_style(column))
                    cells.update({cell_address(column, at): value for at in range(top, top + height)})
            left += width
        top += height
    return cells


def ods_sheets(styles: OdfStyles, content: Json) -> Json:
    tables = children_of(child_of(child_of(content, "body"), "spreadsheet"), "table")
    return [{"name": attribute(table, "name") or "", "cells": ods_cells(styles, table)} for table in tables]


# ---- Telling a file's format


def detect_format(name: str, data: bytes) -> tuple[str, bool]:
    """The format of uncompressed bytes, and whether that is sure."""
    for kind, magic in MAGIC.items():
        if re.match(magic, data, re.DOTALL):
            return kind, True
    text = decode_text(data)
    if text is None:
        return "other", True
    start, extension = text.lstrip(BLANK), extension_of(name)
    if start.startswith("<") and extension not in ("csv", "tsv"):
        return "xml", start.startswith("<?xml") or extension in ("xml", "svg")
    if extension in BY_EXTENSION:
        return BY_EXTENSION[extension], True
    if looks_like_ini(text, extension):
        return "ini", True
    if start.startswith(("{", "[")):
        return "json", False
    return "xml" if extension in ("xml", "svg") else "text", True


class FirstReader(Reader):
    """Reads one file as a task of format 1 sees it."""

    pillow = staticmethod(image_view)

    def view(self, name: str, data: bytes, pinned: str | None = None) -> tuple[str, Json]:
        for codec, magic in CODECS.items():
            if re.match(magic, data):
                with self.inside(codec):
                    return self.view(re.sub(r"\.(gz|bz2|xz)\Z", "", name), decompress(self.budget, codec, data), pinned)
        kind, sure = (pinned, True) if pinned else detect_format(name, data)
        try:
            view = self.parse_named(name, data, kind)
        except Malformed:
            if sure:
                raise
            kind, view = "text", self.parse(data, "text")
        if kind in ("zip", "xlsx", "ods", "docx", "odt", "pptx", "odp") and pinned != "zip":
            kind, view = self.office(view)
        if pinned and kind != pinned:
            raise Malformed(pinned, "it is an archive of another kind")
        return kind, view

    def parse_named(self, name: str, data: bytes, kind: str) -> Json:
        if kind == "sqlite":
            return sqlite_view(self.budget, data, self.journals)
        if kind not in ("json", "ini", "csv"):
            return self.parse(data, kind)
        text = decode_text(data)
        if text is None:
            raise Malformed(kind, "it is not text")
        if kind == "json":
            return json_view(self.budget, text)
        return ini_groups(ini_lines(text)) if kind == "ini" else csv_view(name, text)

    def office(self, archive: Json) -> tuple[str, Json]:
        """Add sheets or paragraphs to the view of an office document."""
        entries = archive["entries"]
        if workbook := part_root(entries, "xl/workbook.xml"):
            return "xlsx", {**archive, "sheets": xlsx_sheets(entries, workbook)}
        if document := part_root(entries, "word/document.xml"):
            return "docx", {**archive, "paragraphs": docx_paragraphs(entries, document)}
        mimetype = text_of(part_view(entries, "mimetype").get("lines")) or ""
        if content := part_root(entries, "content.xml"):
            styles = OdfStyles(self.budget, entries, content)
            if mimetype.startswith("application/vnd.oasis.opendocument.spreadsheet"):
                return "ods", {**archive, "sheets": ods_sheets(styles, content)}
            if mimetype.startswith("application/vnd.oasis.opendocument.text"):
                return "odt", {**archive, "paragraphs": odt_paragraphs(styles, content)}
        return "zip", archive
