"""The cells of an xlsx workbook and the paragraphs of a docx document."""

import re

from .base import Json, text_of
from .office import (
    ALIGNMENTS,
    OOXML_SWITCHES,
    Look,
    Spans,
    attribute,
    cell_address,
    child_of,
    children_of,
    elements_below,
    hex_rgb,
    item_at,
    local_name,
    make_cell,
    number_in,
    part_root,
    set_look,
    small_number,
    switched_on,
)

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
