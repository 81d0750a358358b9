"""The conditional formats, validations, filters and pivot tables of an xlsx sheet."""

from xml.etree.ElementTree import Element

from .cells import area, areas, box_of, letters, plain_formula, plain_rule, relative
from .common import Fields, Json, pruned
from .leftovers import as_xml
from .package import Package, at, has, text_in
from .units import is_on, whole
from .xlsx_styles import CellStyles

SIGNS = {"equal": "=", "notEqual": "!=", "greaterThan": ">", "lessThan": "<"}
SIGNS |= {"greaterThanOrEqual": ">=", "lessThanOrEqual": "<="}
TEXT_TESTS = {"containsText": "contains-text", "notContainsText": "not-contains-text"}
TEXT_TESTS |= {"beginsWith": "begins-with", "endsWith": "ends-with"}
PLAIN_TESTS = {"duplicateValues": "duplicate", "uniqueValues": "unique"}
PLAIN_TESTS |= {"containsErrors": "is-error", "notContainsErrors": "is-no-error"}
SCALES = {"colorScale": "color-scale", "dataBar": "data-bar", "iconSet": "icon-set"}


def comparison(operator: str, operands: list[str]) -> str:
    if operator in SIGNS:
        return SIGNS[operator] + "".join(operands[:1])
    return f"{'not-between' if operator == 'notBetween' else operator}({','.join(operands)})"


def range_of(owner: Element) -> str:
    return areas(map(box_of, (owner.get("sqref") or text_in(at(owner, "sqref"))).split()))


def condition(rule: Element) -> str:
    kind = rule.get("type", "")
    operands = [plain_formula(text_in(it)) for it in rule if it.tag in ("formula", "f")]
    if kind == "cellIs":
        return comparison(rule.get("operator", ""), operands)
    if kind in TEXT_TESTS:
        return f'{TEXT_TESTS[kind]}("{rule.get("text", "")}")'
    if kind == "top10":
        end, unit = (
            "bottom" if is_on(rule.get("bottom")) else "top",
            "percent" if is_on(rule.get("percent")) else "elements",
        )
        return f"{end}-{unit}({rule.get('rank')})"
    if kind == "aboveAverage":
        side = "above" if is_on(rule.get("aboveAverage", "1")) else "below"
        return f"{side}{'-equal' if is_on(rule.get('equalAverage')) else ''}-average"
    return (PLAIN_TESTS | SCALES).get(kind) or f"formula-is({','.join(operands)})"


def step(kind: str, value: str | None) -> str:
    """One threshold of a colour scale, a data bar or an icon set, as text."""
    end = next((end for end in ("min", "max") if end in kind.lower()), None)
    return end or f"{value}{'' if kind.startswith('num') else f' {kind}'}"


def conditional_formats(sheet: Element, styles: CellStyles) -> list[Fields]:
    found = []
    for group in sheet.iterfind("conditionalFormatting"):
        for rule in sorted(group.iterfind("cfRule"), key=lambda rule: whole(rule.get("priority"))):
            fields = {
                "range": range_of(group),
                "condition": condition(rule),
                "style": styles.differential(rule.get("dxfId")),
                "steps": [step(it.get("type", ""), it.get("val")) for it in rule.iterfind("*/cfvo")],
                "colors": [styles.color(color) for color in rule.iterfind("*/color")],
                "icons": at(rule, "iconSet").get("iconSet", "3TrafficLights1") if has(rule, "iconSet") else None,
            }
            found.append(plain_rule(pruned(fields)))
    return sorted(found, key=lambda rule: str(rule["range"]))


def validations(sheet: Element) -> list[Fields]:
    def read(rule: Element) -> Fields:
        kind = rule.get("type", "none")
        operands = [plain_formula(text_in(at(rule, name))) for name in ("formula1", "formula2")]
        test = operands[0] if kind in ("list", "custom") else comparison(rule.get("operator", "between"), operands)
        is_listed = kind == "list" and test.startswith('"')
        fields = {
            "range": range_of(rule),
            "type": {"textLength": "text-length", "none": "any"}.get(kind, kind),
            "condition": None if is_listed or kind == "none" else test,
            "choices": test[1:-1].replace('""', '"').split(",") if is_listed else None,
            "allow_empty": is_on(rule.get("allowBlank")),
            "on_error": rule.get("errorStyle", "stop") if is_on(rule.get("showErrorMessage")) else None,
            "error": pruned({"title": rule.get("errorTitle"), "text": rule.get("error")}),
            "help": pruned({"title": rule.get("promptTitle"), "text": rule.get("prompt")}),
            "no_list": kind == "list" and is_on(rule.get("showDropDown")),
        }
        return pruned(fields)

    return sorted(map(read, sheet.iterfind(".//dataValidation")), key=lambda rule: str(rule["range"]))


def filter_view(element: Element) -> Json:
    def tests(column: Element) -> list[str]:
        found = sorted(f"={it.get('val')}" for it in column.iterfind("filters/filter"))
        found += [comparison(it.get("operator", "equal"), [it.get("val", "")]) for it in column.iter("customFilter")]
        found += ["="] * is_on(at(column, "filters").get("blank"))
        rest = [*column.iterfind("filters/dateGroupItem"), *(it for it in column if "ilters" not in it.tag)]
        return found + [as_xml(test) for test in rest]

    if "ref" not in element.attrib:
        return None
    box = box_of(element.get("ref", ""))
    columns = {letters(box[0] + whole(it.get("colId"))): tests(it) for it in element.iterfind("filterColumn")}
    return pruned({"range": area(*box), "columns": pruned(columns)})


def pivot_view(package: Package, part: str) -> Fields:
    table, cache = package.needed(part), package.root(package.related(part, "pivotCacheDefinition"))
    cached, source = cache.findall("cacheFields/cacheField"), at(cache, "cacheSource/worksheetSource")
    names = {str(index): field.get("name") for index, field in enumerate(cached)}

    def fields(path: str, key: str) -> list[Json]:
        return [names[it.get(key, "")] for it in table.iterfind(path) if it.get(key) in names]

    def hidden(field: Element, values: Element) -> list[str]:
        items = {str(index): item.get("v", "") for index, item in enumerate(at(values, "sharedItems"))}
        return sorted(items.get(item.get("x", ""), "") for item in field.iter("item") if is_on(item.get("h")))

    sheet = source.get("sheet", "").replace("'", "''")
    pairs = zip(table.iterfind("pivotFields/pivotField"), cached, strict=False)
    view = {
        "source": source.get("name") or relative(f"'{sheet}'!{source.get('ref')}"),
        "at": at(table, "location").get("ref"),
        "rows": fields("rowFields/field", "x"),
        "columns": fields("colFields/field", "x"),
        "filters": fields("pageFields/pageField", "fld"),
        "values": [
            pruned({"field": names.get(it.get("fld", "")), "function": it.get("subtotal", "sum").lower()})
            | pruned({"shown_as": it.get("showDataAs") != "normal" and it.get("showDataAs")})
            for it in table.iterfind("dataFields/dataField")
        ],
        "hidden_items": pruned({values.get("name", ""): hidden(field, values) for field, values in pairs}),
        "no_totals": [axis for axis in ("row", "col") if not is_on(table.get(f"{axis}GrandTotals", "1"))],
    }
    return pruned(view)
