"""Charts in OOXML workbooks, text documents and slides."""

from xml.etree.ElementTree import Element

from .cells import relative
from .common import Fields, Json, pruned
from .drawingml import FILLS, Theme, drawn_text, one_of
from .leftovers import Profile, resolver
from .package import NOTHING, at, first, has, text_in, val
from .units import exact, is_on, number, whole

LEGENDS = {"r": "right", "l": "left", "t": "top", "b": "bottom", "tr": "right"}
LABELS = {"showVal": "value", "showPercent": "percent", "showCatName": "category", "showSerName": "series"}
STACKING = {"stacked": "stacked", "percentStacked": "percent"}
#: The chart XML that the view reads or ignores. The defaults for text and lines are the values that programs write for
#: a chart that sets none.
PROFILE = Profile("""
chartSpace chart plotArea title tx rich p r legend ser scaling txPr lstStyle dLbls dLbl dPt marker majorGridlines
  barChart bar3DChart lineChart line3DChart pieChart pie3DChart doughnutChart areaChart area3DChart scatterChart
  radarChart bubbleChart catAx valAx dateAx serAx layout solidFill floor sideWall backWall:
t strRef numRef v cat val xVal yVal bubbleSize idx order axId crossAx axPos barDir grouping legendPos delete min max
  logBase orientation autoTitleDeleted date1904 lang roundedCorners style externalData printSettings extLst
  showVal showPercent showCatName showSerName varyColors invertIfNegative endParaRPr noFill round ea cs effectLst
  scatterStyle auto lblAlgn lblOffset noMultiLvlLbl crossBetween ser/spPr marker/spPr dLbl/txPr separator
  plotVisOnly dispBlanksAs showDLblsOverMax showLeaderLines leaderLines hiLowLines lineChart/marker bubble3D
  catAx/numFmt clrMapOvr size baseTimeUnit: -
overlay showLegendKey showBubbleSize explosion firstSliceAng: =0
smooth: =0|1
gapWidth: =150|100
overlap: =0|100
holeSize: =10|50
symbol: =none|square|auto
dLblPos: =outEnd|r|bestFit|ctr
majorTickMark: =none|out|cross
minorTickMark: =none|cross
tickLblPos: =nextTo
crosses: =autoZero
numFmt: formatCode=General sourceLinked
bodyPr: rot=0|-5400000|-60000000 wrap vert=horz anchor anchorCtr spcFirstLastPara vertOverflow
pPr spPr:
defRPr rPr: b i=0 u=none strike=noStrike spc=-1|0 lang baseline=0 kern sz=900|1000|1300|1800|2160
latin: typeface=Arial|Calibri|+mn-lt|DejaVu_Sans|Liberation_Sans
ln: w=0|9360|9525|6480|12600
srgbClr: =000000|ffffff|b3b3b3|878787|d9d9d9|8b8b8b
""")


def points_of(data: Element) -> list[Json]:
    is_text = not has(data, ".//numCache") and not has(data, "numLit")
    found = sorted(data.iter("pt"), key=lambda point: whole(point.get("idx")))
    return [text_in(at(it, "v")) if is_text else exact(number(text_in(at(it, "v")))) for it in found]


def title_of(owner: Element) -> str | None:
    text = at(owner, "title/tx")
    return drawn_text(text) or " ".join(points_of(text)) or None


def axis_view(axis: Element) -> Fields:
    def bound(name: str) -> Json:
        return exact(number(val(axis, f"scaling/{name}"))) if has(axis, f"scaling/{name}") else None

    shown = {"title": title_of(axis), "hidden": is_on(val(axis, "delete")), "grid": has(axis, "majorGridlines")}
    scale = {"log": has(axis, "scaling/logBase"), "reversed": val(axis, "scaling/orientation") == "maxMin"}
    return pruned({**shown, "min": bound("min"), "max": bound("max"), **scale})


def kind_of(plot: Element) -> str:
    kind = plot.tag.removesuffix("Chart").removesuffix("3D")
    return "column" if kind == "bar" and val(plot, "barDir") != "bar" else kind


def chart_view(theme: Theme, part: str, in_workbook: bool) -> Fields:
    """The view of a chart.

    In a workbook, a series shows its cell ranges. Elsewhere it shows its values, since the embedded workbook only
    stores them.
    """
    space = theme.package.needed(part)
    theme.package.used.update(link.target for link in theme.package.links(part).values() if link.kind == "package")
    area = at(space, "chart/plotArea")
    plots = [plot for plot in area if plot.tag.endswith("Chart")] or [NOTHING]

    def data(element: Element) -> Json:
        return relative(text_in(at(element, ".//f"))) if in_workbook and has(element, ".//f") else points_of(element)

    def series(plot: Element, element: Element) -> Fields:
        name, labels = data(at(element, "tx")), first(at(element, "dLbls"), at(plot, "dLbls"))
        paint = at(element, "spPr/ln" if kind_of(plot) in ("line", "scatter", "radar") else "spPr")
        color = theme.fill(one_of(paint, FILLS), part) or theme.named(f"accent{whole(val(element, 'idx')) % 6 + 1}")
        fields = {
            "name": name if isinstance(name, str) else " ".join(map(str, name)) or text_in(at(element, "tx/v")),
            "type": kind_of(plot) if kind_of(plot) != kind_of(plots[0]) else None,
            "categories": data(first(at(element, "cat"), at(element, "xVal"))),
            "values": data(first(at(element, "val"), at(element, "yVal"))),
            "sizes": data(at(element, "bubbleSize")),
            "color": None if kind_of(plot) in ("pie", "doughnut") else color,
            "labels": [word for flag, word in LABELS.items() if is_on(val(labels, flag))],
        }
        return pruned(fields)

    axes = {val(axis, "axId"): axis for axis in area if axis.tag.endswith("Ax")}
    used = dict.fromkeys(it.get("val") for plot in plots for it in plot.findall("axId")[:2] if it.get("val") in axes)
    legend = LEGENDS.get(val(space, "chart/legend/legendPos") or "r") if has(space, "chart/legend") else None
    # A chart with one series takes that series' name as its title, unless the title was set or deleted.
    is_automatic = len(area.findall("*/ser")) == 1 and (
        has(space, "chart/title") or val(space, "chart/autoTitleDeleted") == "0"
    )
    automatic = " ".join(map(str, points_of(at(area, "*/ser/tx")))) if is_automatic else None
    view = {
        "type": kind_of(plots[0]),
        "stacking": STACKING.get(val(plots[0], "grouping") or ""),
        "three_d": "3D" in plots[0].tag,
        "title": title_of(at(space, "chart")) or automatic,
        "series": [series(plot, element) for plot in plots for element in plot.findall("ser")],
        "axes": pruned({name: axis_view(axes[key]) for name, key in zip(("x", "y", "x2", "y2"), used, strict=False)}),
        "legend": legend,
        "other": PROFILE.of(space, resolver(theme.package, part)),
    }
    return pruned(view)
