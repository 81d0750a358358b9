"""Charts in ODF workbooks, text documents and slides, and ODF's cell references and formulas."""

import posixpath
import re
from xml.etree.ElementTree import Element

from .cells import box_of, plain_formula, relative
from .common import Fields, Json, pruned
from .leftovers import Profile, as_xml
from .odf_styles import Styles
from .package import NOTHING, Package, at, first, has, text_in
from .units import exact, is_on, number, rgb

SHEET = r"(?:'(?:[^']|'')*'|[^.:'\s]*)"
END = re.compile(rf"\$?({SHEET})\.([^:\s]*)")
TYPES = {"circle": "pie", "ring": "doughnut", "filled-radar": "radar"}
PROFILE = Profile("""
chart legend plot-area axis series title subtitle: *
p grid categories domain table coordinate-region wall floor light date-scale symbol-image: -
data-point: repeated style-name
chart-properties: * interpolation=none pie-offset=0 angle-offset=90|0 gap-width=100|150 interval-major=0
text-properties: * font-size=9pt|10pt|11pt|13pt|18pt font-weight=normal font-style=normal color=#000000
graphic-properties paragraph-properties: -
""")


def reference(written: str) -> str:
    """`$Other.A1:.B2` becomes `Other!A1:B2`."""
    ends = END.findall(written)
    sheets = [f"{sheet}!" if sheet and (n == 0 or sheet != ends[0][0]) else "" for n, (sheet, _) in enumerate(ends)]
    cells = [sheet + cell for sheet, (_, cell) in zip(sheets, ends, strict=True)]
    is_one_cell = len(ends) == 2 and cells[1] == ends[0][1] and re.search(r"[A-Z]\$?\d", cells[1])
    return ":".join(cells[: 1 if is_one_cell else None]) if ends else written


def references(written: str | None) -> list[str]:
    return [relative(reference(it)) for it in re.findall(r"(?:'(?:[^']|'')*'|\S)+", written or "")]


def formula(written: str) -> str:
    """`of:=SUM([.C2:.C6];[$Other.A1])` becomes `SUM(C2:C6,Other!A1)`."""

    def token(match: re.Match[str]) -> str:
        return match[1] or ({"|": ";"}.get(match[0], ",") if match[2] is None else reference(match[2]))

    return plain_formula(re.sub(r'("[^"]*"?)|\[([^\]]*)\]|[;|]', token, re.sub(r"^\w*:?=", "", written)))


def title_of(owner: Element, name: str = "title") -> str:
    return "\n".join(text_in(line) for line in owner.iterfind(f"{name}/p"))


def chart_view(package: Package, frame: Element, in_workbook: bool) -> Fields:
    """The view of the chart in `frame`. An embedded object that is not a chart is shown as its XML."""
    part = posixpath.normpath(f"{at(frame, 'object').get('href', '')}/content.xml")
    chart, styles = at(package.root(part), "body/chart/chart"), Styles(package, part)
    if chart is NOTHING:
        return {"type": "object", "other": [as_xml(package.root(part))]}

    def settings(element: Element, group: str = "chart") -> Element:
        return styles.style(("chart", element.get("style-name"))).of(group)

    plot = at(chart, "plot-area")
    stored = [list(row) for row in at(chart, "table").iter("table-row")]

    def data(written: str | None) -> Json:
        if in_workbook and "local-table" not in (written or ""):
            return ",".join(references(written))
        boxes = map(box_of, references(written))
        cells = [
            it for left, top, right, bottom in boxes for row in stored[top - 1 : bottom] for it in row[left - 1 : right]
        ]
        return [exact(number(it.get("value"))) if "value" in it.attrib else text_in(at(it, "p")) for it in cells]

    def kind_of(element: Element) -> str:
        kind = element.get("class", chart.get("class", "")).rpartition(":")[2]
        return "column" if kind == "bar" and not is_on(settings(plot).get("vertical")) else TYPES.get(kind, kind)

    def series(element: Element) -> Fields:
        name, own = data(element.get("label-cell-address")), settings(element)
        paint = "stroke-color" if kind_of(element) in ("line", "scatter", "radar") else "fill-color"
        labels = own.get("data-label-number", "none").replace("percentage", "percent").split("-and-")
        domain = first(at(element, "domain"), at(plot, "series/domain"), at(plot, "axis/categories"))
        fields = {
            "name": (name if isinstance(name, str) else " ".join(map(str, name))) or element.get("label-string"),
            "type": kind_of(element) if kind_of(element) != kind_of(chart) else None,
            "categories": data(domain.get("cell-range-address")),
            "values": data(element.get("values-cell-range-address")),
            "color": None if kind_of(element) in ("pie", "doughnut") else rgb(settings(element, "graphic").get(paint)),
            "labels": [it for it in labels if it != "none"] + ["category"] * is_on(own.get("data-label-text")),
        }
        return pruned(fields)

    def axis(element: Element) -> Fields:
        own = settings(element)
        bounds = {name[:3]: exact(number(own.get(name))) for name in ("minimum", "maximum") if name in own.attrib}
        shown = {"title": title_of(element), "hidden": own.get("visible") == "false", "grid": has(element, "grid")}
        return pruned(
            {**shown, **bounds, "log": is_on(own.get("logarithmic")), "reversed": is_on(own.get("reverse-direction"))}
        )

    axes = {
        it.get("dimension", "") + "2" * it.get("name", "").startswith("sec"): axis(it) for it in plot.iterfind("axis")
    }
    legend = at(chart, "legend").get("legend-position", "end") if has(chart, "legend") else None
    styled = {it.get("style-name"): it for it in chart.iter() if "style-name" in it.attrib}.values()
    other = [
        f"{it.tag}/{left}" for it in styled for group in ("chart", "text") for left in PROFILE.of(settings(it, group))
    ]
    painted = [it for it in styled if it.tag in ("chart", "wall", "data-point")]
    other += [
        f"{it.tag}/{fill}"
        for it in painted
        if (fill := styles.fill(settings(it, "graphic"))) not in (None, "#ffffff", "#d9d9d9")
    ]
    view = {
        "type": kind_of(chart),
        "stacking": "percent"
        if is_on(settings(plot).get("percentage"))
        else is_on(settings(plot).get("stacked")) and "stacked",
        "three_d": is_on(settings(plot).get("three-dimensional")),
        "title": title_of(chart),
        "subtitle": title_of(chart, "subtitle"),
        "series": [series(element) for element in plot.iterfind("series")],
        "axes": {} if kind_of(chart) in ("pie", "doughnut") else pruned(axes),
        "legend": {"end": "right", "start": "left"}.get(legend or "", legend),
        "other": sorted({*other, *PROFILE.of(chart)}),
    }
    return pruned(view)
