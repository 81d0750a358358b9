"""The conditional formats, validations, filters and pivot tables of an ods sheet."""

import re
from xml.etree.ElementTree import Element

from .cells import Box, area, areas, box_of, letters, plain_rule
from .common import Fields, pruned
from .odf_chart import formula, references
from .odf_numbers import number_format
from .odf_styles import Style, Styles
from .odf_text import plain_text
from .ods_cells import cell_look
from .package import NOTHING, at, first
from .units import is_on, rgb, whole
from .xlsx_rules import step
from .xlsx_styles import overlay

KINDS = {"is-whole-number": "whole", "is-decimal-number": "decimal", "is-date": "date", "is-time": "time"}
KINDS |= {"is-in-list": "list", "text-length": "text-length", "is-true-formula": "custom"}


def condition(written: str) -> str:
    """Normalises a comparison or a test such as `between(1,5)`.

    A test is not a function, so its name stays lower case.
    """
    return re.sub(r"^[A-Za-z-]+", lambda name: name[0].lower(), formula(f"={written}") or "")


def conditional_formats(styles: Styles, table: Element) -> list[Fields]:
    def laid_over(name: str | None) -> Fields:
        named = (it for it in styles.all.values() if name in (it.get("display-name"), it.get("name")))
        chain = styles.chain("table-cell", first(*named).get("name")) if name else []
        style = Style([layer for layer in chain if layer.get("name") != "Default"])
        code = number_format(styles, style.get("data-style-name"))
        return overlay(cell_look(styles, style) | {"format": code != "General" and code})

    def read(group: Element, rule: Element) -> Fields:
        colors = [rule.get("positive-color"), *(entry.get("color") for entry in rule)]
        fields = {
            "range": areas(map(box_of, references(group.get("target-range-address")))),
            "condition": condition(rule.get("value", "")) if rule.tag == "condition" else rule.get("date", rule.tag),
            "style": laid_over(rule.get("apply-style-name", rule.get("style"))),
            "steps": [step(entry.get("type", ""), entry.get("value")) for entry in rule],
            "colors": [rgb(color) for color in colors if color],
            "icons": rule.get("icon-set-type"),
        }
        return plain_rule(pruned(fields))

    found = [read(group, rule) for group in table.iterfind("conditional-formats/*") for rule in group]
    return sorted(found, key=lambda rule: str(rule["range"]))


def validations(styles: Styles, book: Element, validated: dict[str, list[Box]]) -> list[Fields]:
    def message(element: Element) -> Fields:
        return pruned({"title": element.get("title"), "text": plain_text(styles, element)})

    def read(rule: Element) -> Fields:
        written = rule.get("condition", "").partition(":")[2]
        kind = next((kind for mark, kind in KINDS.items() if mark in written.partition("(")[0]), "any")
        test = formula(f"={re.sub(r'^[a-z-]+[(][)] and ', '', written)}".replace("cell-content", "CELL"))
        test = re.sub(r"^CELL(-text-length)?(\(\)|-is-)", "", test, flags=re.I)
        test = re.sub(r"^(?:in-list|is-true-formula)\((.*)\)$", r"\1", test, flags=re.I | re.S)
        test = re.sub(r"^(not-)?between", lambda it: it[0].lower(), test, flags=re.I)
        is_listed, error = kind == "list" and test.startswith('"'), at(rule, "error-message")
        fields = {
            "range": areas(validated[rule.get("name", "")]),
            "type": kind,
            "condition": None if is_listed else test,
            "choices": [it.replace('""', '"') for it in re.findall('"((?:[^"]|"")*)"', test)] if is_listed else None,
            "allow_empty": is_on(rule.get("allow-empty-cell", "true")),
            "on_error": error.get("message-type", "stop") if is_on(error.get("display")) else None,
            "error": message(error),
            "help": message(at(rule, "help-message")),
            "no_list": kind == "list" and rule.get("display-list") in ("none", "no"),
        }
        return pruned(fields)

    rules = (rule for rule in book.iterfind("content-validations/*") if rule.get("name") in validated)
    return sorted(map(read, rules), key=lambda rule: str(rule["range"]))


def filter_view(database: Element) -> Fields:
    box = box_of("".join(references(database.get("target-range-address"))[:1]))
    columns: dict[str, list[str]] = {}
    for test in database.iter("filter-condition"):
        values = sorted(item.get("value", "") for item in test) or [test.get("value", "")]
        column = letters(box[0] + whole(test.get("field-number")))
        columns.setdefault(column, []).extend(f"{test.get('operator')}{value}" for value in values)
    is_filtered = columns or is_on(database.get("display-filter-buttons"))
    return pruned({"range": area(*box), "columns": columns}) if is_filtered else {}


def pivot_view(pivot: Element) -> Fields:
    def fields(orientation: str) -> list[Element]:
        found = pivot.iterfind(f"data-pilot-field[@orientation='{orientation}']")
        return [field for field in found if not is_on(field.get("is-data-layout-field"))]

    def name(field: Element) -> str:
        return field.get("source-field-name", "")

    def hidden(field: Element) -> list[str]:
        return sorted(it.get("name", "") for it in field.iter("data-pilot-member") if it.get("display") == "false")

    source, totals = at(pivot, "source-cell-range"), pivot.get("grand-total", "both")
    view = {
        "source": source.get("name") or "".join(references(source.get("cell-range-address"))),
        "at": areas(map(box_of, references(pivot.get("target-range-address")))),
        **{
            word: [name(it) for it in fields(way)]
            for word, way in (("rows", "row"), ("columns", "column"), ("filters", "page"))
        },
        "values": [
            pruned({"field": name(it), "function": it.get("function", "sum").replace("auto", "sum")})
            | pruned({"shown_as": at(it, "data-pilot-field-reference").get("type")})
            for it in fields("data")
        ],
        "hidden_items": pruned({name(field): hidden(field) for field in pivot if field is not NOTHING}),
        "no_totals": [axis[:3] for axis in ("row", "column") if totals not in ("both", axis)],
    }
    return pruned(view)
