"""An ODF workbook."""

from xml.etree.ElementTree import Element

from .cells import area, box_of, paper, plain_formula, relative, sheet_view
from .common import Fields, Json, pruned
from .leftovers import Profile
from .odf_chart import chart_view, formula, reference, references
from .odf_styles import Styles, outline, page_margins
from .odf_text import picture, plain_text, shape_kind
from .ods_cells import Sheet
from .ods_rules import conditional_formats, filter_view, pivot_view, validations
from .package import Package, at, first, has
from .units import is_on, length, rgb, tidy, whole

PROFILE = Profile("""
spreadsheet table: * print=1
spreadsheet/table named-expressions database-ranges data-pilot-tables content-validations table-column table-columns
  table-column-group table-header-columns table-row table-rows table-row-group table-header-rows shapes
  conditional-formats null-date: -
forms: *
calculation-settings: * precision-as-shown=0
iteration: * status=disable
table-protection: select-protected-cells=1 select-unprotected-cells=1
page-layout-properties: * table-centering=none print-page-order=ttb
background-image:
""")


def names_in(owner: Element) -> Fields:
    def meaning(named: Element) -> str:
        written = named.get("cell-range-address")
        return (
            plain_formula(reference(written))
            if written
            else formula(f"={named.get('expression', '').removeprefix('of:=')}")
        )

    own = (it for it in owner.iterfind("named-expressions/*") if not it.get("name", "").startswith("_xlnm"))
    return dict(sorted((it.get("name", ""), meaning(it)) for it in own))


def page_view(styles: Styles, table: Element, sheet: Sheet) -> Fields:
    page, layout = styles.master_page(styles.style(("table", table.get("style-name"))).get("master-page-name"))
    own = at(layout, "page-layout-properties")
    width, height = length(own.get("page-width", "21cm")), length(own.get("page-height", "29.7cm"))

    def margin_text(name: str) -> Fields:
        margin = at(page, name)
        parts = {side: plain_text(styles, at(margin, f"region-{side}")) for side in ("left", "center", "right")}
        return (
            pruned(parts if any(parts.values()) else {"center": plain_text(styles, margin)})
            if is_on(margin.get("display", "true"))
            else {}
        )

    def repeated(kind: str) -> str:
        inside = set(table.iterfind(f".//table-header-{kind}s/*"))
        found = [n for start, end, line, _ in sheet.runs(table, kind) if line in inside for n in (start, end)]
        ends = [area(n, 1)[:-1] if kind == "column" else str(n) for n in found[:1] + found[-1:]]
        return ":".join(ends)

    pages = whole(own.get("scale-to-pages"))
    fit = {"width": whole(own.get("scale-to-X"), pages), "height": whole(own.get("scale-to-Y"), pages)}
    view = {
        "paper": paper(width, height),
        "landscape": width > height,
        "margins": page_margins(page, layout),
        "scale": whole(own.get("scale-to"), 100) != 100 and whole(own.get("scale-to")),
        "fit": any(fit.values()) and fit,
        "header": margin_text("header"),
        "footer": margin_text("footer"),
        "print_area": " ".join(area(*box_of(it)) for it in references(table.get("print-ranges"))),
        "repeated": f"{repeated('row')} {repeated('column')}".strip(),
        **{f"{kind}_breaks": places for kind, places in sheet.breaks.items()},
        "other": PROFILE.of(own) + [f"print {it}" for it in ("grid", "headers") if it in own.get("print", "").split()],
    }
    return pruned(view)


def drawings(styles: Styles, sheet: Sheet) -> dict[str, list[Fields]]:
    found: dict[str, list[Fields]] = {"charts": [], "images": [], "shapes": []}
    for address, shape in sheet.drawn:
        drawn = styles.style(("graphic", shape.get("style-name"))).of("graphic")
        place = {"at": address, **{name: tidy(length(shape.get(name))) for name in ("x", "y", "width", "height")}}
        if has(shape, "object"):
            found["charts"].append(chart_view(styles.package, shape, in_workbook=True) | place)
        elif has(shape, "image"):
            found["images"].append(picture(styles, shape, drawn) | place)
        else:
            text = plain_text(styles, first(at(shape, "text-box"), shape))
            fields = {"kind": shape_kind(shape), "text": text, "fill": styles.fill(drawn), "line": outline(drawn)}
            found["shapes"].append(pruned(fields) | place)
    return found


def frozen(package: Package, name: str) -> str | None:
    entries = package.root("settings.xml").iterfind(".//config-item-map-named[@name='Tables']/*")
    own = {it.get("name"): whole(it.text) for it in first(*(it for it in entries if it.get("name") == name))}
    ends = [own.get(f"{way}SplitPosition", 0) * (own.get(f"{way}SplitMode") == 2) for way in ("Horizontal", "Vertical")]
    return area(ends[0] + 1, ends[1] + 1) if any(ends) else None


def read_sheet(styles: Styles, book: Element, table: Element, known: dict[str | None, Fields]) -> Fields:
    name, sheet = table.get("name", ""), Sheet(styles, table, known)
    own = styles.style(("table", table.get("style-name"))).of("table")
    start = relative("'{}'!".format(name.replace("'", "''")))

    def here(path: str) -> list[Element]:
        return [
            it for it in book.iterfind(path) if "".join(references(it.get("target-range-address"))).startswith(start)
        ]

    ranges = here("database-ranges/*")
    unnamed = [it for it in ranges if it.get("name", "").startswith("__Anonymous")]
    tables = [
        {
            "name": it.get("name"),
            "range": area(*box_of(references(it.get("target-range-address"))[0])),
            "filter": filter_view(it),
        }
        for it in ranges
        if it not in unnamed
    ]
    rest = {
        "hidden": own.get("display") == "false",
        "names": names_in(table),
        "tab_color": rgb(own.get("tab-color")),
        "rows": sheet.rows,
        "columns": sheet.columns,
        "merges": sorted(sheet.merges),
        "frozen": frozen(styles.package, name),
        "filter": unnamed and filter_view(unnamed[0]),
        "tables": [pruned(it) for it in tables],
        "conditional_formats": conditional_formats(styles, table),
        "validations": validations(styles, book, sheet.validated),
        **drawings(styles, sheet),
        "pivots": [pivot_view(pivot) for pivot in here("data-pilot-tables/*")],
        "comments": sheet.comments,
        "links": sheet.links,
        "page": page_view(styles, table, sheet),
        "protected": is_on(table.get("protected")),
        "password": "protection-key" in table.attrib,
        "other": PROFILE.of(table),
    }
    return sheet_view(name, sheet.cells, pruned(rest))


def view(package: Package, main: str) -> Json:
    book, styles = at(package.needed(main), "body/spreadsheet"), Styles(package, main)
    known: dict[str | None, Fields] = {}
    sheets = [read_sheet(styles, book, table, known) for table in book.iterfind("table")]
    rest = {"names": names_in(book), "protected": is_on(book.get("structure-protected")), "other": PROFILE.of(book)}
    return {"sheets": sheets, **pruned(rest)}
