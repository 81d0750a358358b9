"""An OOXML workbook."""

import re
from xml.etree.ElementTree import Element

from .cells import area, box_of, plain_formula, relative, sheet_view
from .common import Fields, Json, pruned
from .drawingml import Theme, drawn_text, shape_kind
from .leftovers import Profile, as_xml, resolver
from .ooxml_chart import chart_view
from .package import NOTHING, Package, at, has, text_in
from .units import SIDES, from_emu, is_on, number, tidy, whole
from .xlsx_cells import Cells, string_of
from .xlsx_rules import conditional_formats, filter_view, pivot_view, validations
from .xlsx_styles import CellStyles

PAPERS = {"1": "Letter", "5": "Legal", "8": "A3", "9": "A4", "11": "A5"}
HEADER_CODES = {"P": "{page}", "N": "{pages}", "D": "{date}", "T": "{time}", "A": "{sheet}", "F": "{file}", "&": "&"}
PROFILE = Profile("""
workbook worksheet chartsheet sheetViews extLst:
ext: uri
fileVersion bookViews sheets definedNames pivotCaches workbookProtection extCalcPr absPath revisionPtr fileRecoveryPr
  ext/workbookPr calcFeatures dimension cols sheetData mergeCells conditionalFormatting dataValidations autoFilter
  hyperlinks pageMargins drawing legacyDrawing tableParts tabColor selection pane rowBreaks colBreaks phoneticPr
  sortState ignoredErrors oddHeader oddFooter pageSetUpPr conditionalFormattings: -
workbookPr: * date1904 showObjects=all
calcPr: * iterate=0 refMode=A1 fullPrecision=1 calcMode=auto
sheetPr: filterMode codeName
outlinePr: summaryBelow=1 summaryRight=1
sheetFormatPr: * zeroHeight=0
sheetView: * showFormulas=0 showGridLines=1 showRowColHeaders=1 showZeros=1 rightToLeft=0
sheetProtection: * formatCells=1 formatColumns=1 formatRows=1 insertColumns=1 insertRows=1 deleteColumns=1 deleteRows=1
  selectLockedCells=0 selectUnlockedCells=0
printOptions: headings=0 gridLines=0 gridLinesSet horizontalCentered=0 verticalCentered=0
pageSetup: * pageOrder=downThenOver blackAndWhite=0 draft=0 cellComments=none firstPageNumber=0|1
headerFooter: differentFirst=0 differentOddEven=0 alignWithMargins scaleWithDoc
""")


def margin_text(code: str) -> Fields:
    """The left, centre and right text of a header or a footer, without the codes that only choose a font."""
    parts, side = {"left": "", "center": "", "right": ""}, "center"
    for mark, text in re.findall(r'&("[^"]*"|\d+|K.{6}|.)|([^&]+)', code, re.S):
        side = {"L": "left", "C": "center", "R": "right"}.get(mark, side)
        parts[side] += text or HEADER_CODES.get(mark, "")
    return pruned(parts)


def page_view(sheet: Element, own_names: dict[str, str]) -> Fields:
    setup, margins = at(sheet, "pageSetup"), at(sheet, "pageMargins")
    fits = is_on(at(sheet, "sheetPr/pageSetUpPr").get("fitToPage"))
    usual = {"left": 0.75, "right": 0.75, "top": 1, "bottom": 1}
    view = {
        "paper": PAPERS.get(setup.get("paperSize", "9"), f"size {setup.get('paperSize')}"),
        "landscape": setup.get("orientation") == "landscape",
        "margins": {side: tidy(number(margins.get(side), usual[side]) * 2.54) for side in SIDES},
        "scale": None if fits or setup.get("scale", "100") == "100" else whole(setup.get("scale")),
        "fit": fits and {side.lower(): whole(setup.get(f"fitTo{side}"), 1) for side in ("Width", "Height")},
        "header": margin_text(text_in(at(sheet, "headerFooter/oddHeader"))),
        "footer": margin_text(text_in(at(sheet, "headerFooter/oddFooter"))),
        "print_area": " ".join(area(*box_of(it)) for it in re.findall(r"!([$\w:]+)", own_names.get("Print_Area", ""))),
        "repeated": " ".join(sorted(re.findall(r"!([\w:]+)", relative(own_names.get("Print_Titles", ""))))),
        "row_breaks": [whole(it.get("id")) + 1 for it in sheet.iterfind("rowBreaks/brk")],
        "column_breaks": [whole(it.get("id")) + 1 for it in sheet.iterfind("colBreaks/brk")],
    }
    return pruned(view)


def drawings(theme: Theme, part: str) -> dict[str, list[Fields]]:
    found: dict[str, list[Fields]] = {"charts": [], "images": [], "shapes": []}
    for anchor in theme.package.root(part):
        place = {"at": area(*(whole(text_in(at(anchor, f"from/{axis}"))) + 1 for axis in ("col", "row")))}
        extent = at(anchor, ".//xfrm/ext") if has(anchor, ".//xfrm/ext") else at(anchor, "ext")
        size = {"width": from_emu(extent.get("cx")), "height": from_emu(extent.get("cy"))}
        if has(anchor, ".//graphicData/chart"):
            chart = theme.package.target(part, at(anchor, ".//graphicData/chart").get("r:id"))
            found["charts"].append(chart_view(theme, chart, in_workbook=True) | place | size)
        elif has(anchor, "pic"):
            found["images"].append(theme.picture(at(anchor, "pic/blipFill"), part) | place | size)
        else:
            drawn = [as_xml(it, resolver(theme.package, part)) for it in anchor.iter("spPr")]
            shape = {"kind": shape_kind(at(anchor, "*/spPr")), "text": drawn_text(anchor), "other": drawn}
            found["shapes"].append(pruned(shape) | place | size)
    return found


def table_view(table: Element) -> Fields:
    return pruned(
        {"name": table.get("displayName"), "range": table.get("ref"), "filter": filter_view(at(table, "autoFilter"))}
    )


def read_sheet(package: Package, part: str, cells: Cells, own_names: dict[str, str]) -> tuple[Fields, Fields]:
    sheet, styles = package.needed(part), cells.styles
    found, rows = cells.read(sheet)
    pane, protection = at(sheet, "sheetViews/sheetView/pane"), at(sheet, "sheetProtection")
    is_frozen = pane.get("state", "").startswith("frozen")

    def link(element: Element) -> str:
        place = element.get("location")
        return package.target(part, element.get("r:id")) + (f"#{place}" if place else "")

    comments = package.root(package.related(part, "comments")).iterfind("commentList/comment")
    rest = {
        "tab_color": styles.color(at(sheet, "sheetPr/tabColor")),
        "rows": rows,
        "columns": cells.columns(sheet),
        "merges": sorted(area(*box_of(it.get("ref", ""))) for it in sheet.iterfind("mergeCells/mergeCell")),
        "frozen": is_frozen and area(whole(pane.get("xSplit")) + 1, whole(pane.get("ySplit")) + 1),
        "filter": filter_view(at(sheet, "autoFilter")),
        "tables": [table_view(package.root(table)) for table in package.all_related(part, "table")],
        "conditional_formats": conditional_formats(sheet, styles),
        "validations": validations(sheet),
        **drawings(styles.theme, package.related(part, "drawing")),
        "pivots": [pivot_view(package, pivot) for pivot in package.all_related(part, "pivotTable")],
        "comments": {it.get("ref"): string_of(at(it, "text")) for it in comments},
        "links": {it.get("ref"): link(it) for it in sheet.iterfind("hyperlinks/hyperlink")},
        "page": page_view(sheet, own_names),
        "protected": is_on(protection.get("sheet")),
        "password": protection is not NOTHING and bool({"password", "hashValue"} & set(protection.keys())),
        "other": PROFILE.of(sheet, resolver(package, part)) + extended_rules(sheet),
    }
    return found, pruned(rest)


def extended_rules(sheet: Element) -> list[str]:
    """The XML of the conditional formats stored in extensions, except data bars, which repeat an ordinary rule."""
    groups = sheet.iterfind("extLst/ext/conditionalFormattings/*")
    return [re.sub(' id="[^"]*"', "", as_xml(it)) for it in groups if at(it, "cfRule").get("type") != "dataBar"]


def view(package: Package, main: str) -> Json:
    workbook = package.needed(main)

    def part(kind: str, usual: str) -> Element:
        return package.root(package.related(main, kind) or usual)

    styles = CellStyles(part("styles", "xl/styles.xml"), Theme(package, main))
    from_1904 = is_on(at(workbook, "workbookPr").get("date1904"))
    cells = Cells(package.source, styles, part("sharedStrings", "xl/sharedStrings.xml"), from_1904)
    scopes: dict[str | None, dict[str, str]] = {}
    for name in workbook.iterfind("definedNames/definedName"):
        scopes.setdefault(name.get("localSheetId"), {})[name.get("name", "")] = plain_formula(text_in(name))

    def users_names(scope: str | None) -> Fields:
        return {name: it for name, it in sorted(scopes.get(scope, {}).items()) if not name.startswith("_xlnm.")}

    sheets = []
    for index, entry in enumerate(workbook.iterfind("sheets/sheet")):
        own = {name.removeprefix("_xlnm."): it for name, it in scopes.get(str(index), {}).items()}
        found, rest = read_sheet(package, package.target(main, entry.get("r:id") or entry.get("id")), cells, own)
        listed = {"hidden": entry.get("state", "visible") != "visible", "names": users_names(str(index))}
        sheets.append(sheet_view(entry.get("name", ""), found, pruned(listed) | rest))
    is_locked = is_on(at(workbook, "workbookProtection").get("lockStructure"))
    rest = {"names": users_names(None), "protected": is_locked, "other": PROFILE.of(workbook, resolver(package, main))}
    return {"sheets": sheets, **pruned(rest)}
