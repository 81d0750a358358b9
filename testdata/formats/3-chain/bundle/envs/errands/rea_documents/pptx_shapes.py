"""The shapes on a slide of a pptx presentation."""

from xml.etree.ElementTree import Element, fromstring

from .common import Fields, pruned
from .drawingml import COLORS, DRAWN, FILLS, Theme, one_of, shape_kind
from .leftovers import Profile, resolver
from .ooxml_chart import chart_view
from .package import NOTHING, at, first, has
from .pptx_text import Layers, paragraphs_of, text_style
from .slides import joined_up, shape_view
from .spans import Grid
from .units import EMU_PER_CM, SIDES, from_emu, is_on, number, tidy, whole

SHAPES = ("sp", "pic", "cxnSp", "grpSp", "graphicFrame")
ROLES = {"ctrTitle": "title", "title": "title", "subTitle": "subtitle", "dt": "date", "ftr": "footer", "sldNum": "page"}
PROFILE = Profile(f"""{DRAWN}
sp pic cxnSp graphicFrame nvSpPr nvPicPr nvCxnSpPr nvGraphicFramePr txBody graphic: useBgFill macro
cNvPr: id name descr title hidden=0
nvPr graphicData: *
cNvSpPr cNvPicPr cNvCxnSpPr cNvGraphicFramePr ph p lstStyle tbl chart noAutofit normAutofit spAutoFit custDash: -
bodyPr: * rot=0 vert=horz numCol=1
""")
WHITE_LINES = "".join(f'<{it}><ln w="12700"><solidFill><schemeClr val="lt1"/></solidFill></ln></{it}>' for it in SIDES)
ACCENT = '<fill><solidFill><schemeClr val="accent1">{}</schemeClr></solidFill></fill>'
#: The default style of a new table. Files may refer to it by id without defining it.
USUAL_TABLE = fromstring(f"""<tblStyle styleId="{{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}}">
<wholeTbl><tcStyle><tcBdr>{WHITE_LINES}</tcBdr>{ACCENT.format('<tint val="20000"/>')}</tcStyle></wholeTbl>
<band1H><tcStyle>{ACCENT.format('<tint val="40000"/>')}</tcStyle></band1H>
<firstRow><tcTxStyle b="on"><schemeClr val="lt1"/></tcTxStyle><tcStyle>{ACCENT.format("")}</tcStyle></firstRow>
</tblStyle>""")


def role_of(shape: Element) -> str | None:
    holder = at(shape, "*/nvPr/ph")
    return None if holder is NOTHING else ROLES.get(holder.get("type", ""), "content")


class Sheet:
    """Reads the shapes of a slide, a layout or a master. `above` holds the layout and master that it inherits from."""

    def __init__(self, theme: Theme, part: str, above: list[Element], defaults: Element) -> None:
        self.theme, self.part, self.above, self.defaults = theme, part, above, defaults

    def ancestors(self, shape: Element) -> list[Element]:
        """The placeholders that `shape` inherits from, matched by index on the layout and by kind on the master."""
        found, role, index = [], role_of(shape), at(shape, "*/nvPr/ph").get("idx", "0")
        for owner in self.above if role else []:
            holders = [it for it in owner.iterfind("cSld/spTree/*") if role_of(it)]
            by_index = [
                it for it in holders if at(it, "*/nvPr/ph").get("idx", "0") == index and owner.tag == "sldLayout"
            ]
            by_role = [it for it in holders if role_of(it) == role or (role, role_of(it)) == ("subtitle", "content")]
            found.append(first(*(it for it in by_index if it in by_role), *by_role, *by_index))
        return found

    def shapes(self, tree: Element, scale: tuple[float, ...] = (1, 0, 1, 0)) -> list[Fields]:
        own = [shape for shape in tree if shape.tag in SHAPES]
        ends = ([at(it, f"*/cNvCxnSpPr/{end}").get("id") for end in ("stCxn", "endCxn")] for it in own)
        ids = (at(it, "*/cNvPr").get("id") for it in own)
        return joined_up(list(zip(ids, ends, (self.shape(it, scale) for it in own), strict=True)))

    def shape(self, shape: Element, scale: tuple[float, ...]) -> Fields:
        family = [shape, *self.ancestors(shape)]
        frame = first(*(at(it, path) for it in family for path in ("spPr/xfrm", "grpSpPr/xfrm", "xfrm")))
        x, y, width, height = box(frame, "off", "ext")
        place = [x * scale[0] + scale[1], y * scale[2] + scale[3], width * scale[0], height * scale[2]]
        if shape.tag == "grpSp":
            left, top, across, down = box(frame, "chOff", "chExt")
            wider, taller = place[2] / (across or 1), place[3] / (down or 1)
            return {
                "kind": "group",
                "shapes": self.shapes(shape, (wider, place[0] - left * wider, taller, place[1] - top * taller)),
            }
        body = Layers([at(it, "txBody/bodyPr") for it in family])
        fields = self.content(shape, family) | {
            "placeholder": role_of(shape),
            "rotation": round(number(frame.get("rot")) / 60_000) % 360 or None,
            "flipped": [way for way, key in (("across", "flipH"), ("down", "flipV")) if is_on(frame.get(key))],
            "valign": {"ctr": "middle", "b": "bottom"}.get(body.get("anchor")),
            "description": at(shape, "*/cNvPr").get("descr"),
            "other": PROFILE.of(shape, resolver(self.theme.package, self.part)),
        }
        grows = body.child("noAutofit", "normAutofit", "spAutoFit").tag == "spAutoFit"
        return shape_view([it / EMU_PER_CM for it in place], fields, grows, grows and body.get("wrap") == "none")

    def content(self, shape: Element, family: list[Element]) -> Fields:
        theme, part, held = self.theme, self.part, at(shape, "graphic/graphicData/*")
        if held.tag == "tbl":
            return {"kind": "table", "table": self.table(held)}
        if held.tag == "chart":
            return {"kind": "chart", "chart": chart_view(theme, theme.package.target(part, held.get("r:id")), False)}
        drawn = Layers([at(it, "spPr") for it in family])
        fill_style, line_style = at(shape, "style/fillRef"), at(shape, "style/lnRef")
        lines = [*(at(it, "ln") for it in drawn.elements), theme.styled(line_style, "lnStyleLst")]
        line = theme.outline(lines, part, theme.color(line_style))
        effects = first(
            drawn.child("effectLst"), at(theme.styled(at(shape, "style/effectRef"), "effectStyleLst"), "effectLst")
        )
        cast = at(effects, "outerShdw")
        shadow = (
            has(effects, "outerShdw") and f"{theme.color(cast)} at {tidy(number(cast.get('dist')) / EMU_PER_CM, 1)} cm"
        )
        if shape.tag == "pic":
            return {
                "kind": "picture",
                "picture": theme.picture(at(shape, "blipFill"), part),
                "line": line,
                "shadow": shadow,
            }
        role = role_of(shape)
        usual = {"title": "titleStyle", "content": "bodyStyle", "subtitle": "bodyStyle"}.get(role or "", "otherStyle")
        lists = [at(it, "txBody/lstStyle") for it in family[1:]] + [
            text_style(one_of(at(shape, "style/fontRef"), COLORS))
        ]
        lists += [at(owner, f"txStyles/{usual}") for owner in self.above if role] + [self.defaults]
        kind = shape_kind(at(shape, "spPr"))
        fill = first(drawn.child(*FILLS), theme.styled(fill_style, "fillStyleLst"))
        return {
            "kind": "text" if role or is_on(at(shape, "*/cNvSpPr").get("txBox")) else kind,
            "fill": None if kind == "line" else theme.fill(fill, part, theme.color(fill_style)),
            "line": line,
            "shadow": shadow,
            "paragraphs": paragraphs_of(at(shape, "txBody"), lists, theme, part),
        }

    def table(self, table: Element) -> Fields:
        grid, rows = Grid(keeps_paragraphs=True), table.findall("tr")
        for row in rows:
            grid.rows.append([])
            for cell in row.iterfind("tc"):
                if is_on(cell.get("hMerge")) or is_on(cell.get("vMerge")):
                    grid.rows[-1].append(None)
                    continue
                parts = self.table_style(at(table, "tblPr"), len(grid.rows), row is rows[-1], grid.next_place()[0])
                text = Layers([at(it, "tcTxStyle") for it in parts])
                lists = [text_style(text.child(*COLORS), is_on(text.get("b"))), self.defaults]
                paragraphs = paragraphs_of(at(cell, "txBody"), lists, self.theme, self.part)
                fill = Layers([at(cell, "tcPr"), *(at(it, "tcStyle/fill") for it in parts)]).child(*FILLS)
                sides = {"left": "lnL", "right": "lnR", "top": "lnT", "bottom": "lnB"}
                lines = {
                    side: [at(cell, f"tcPr/{name}"), *(at(it, f"tcStyle/tcBdr/{side}/ln") for it in parts)]
                    for side, name in sides.items()
                }
                look = {
                    "fill": self.theme.fill(fill, self.part),
                    "borders": pruned({side: self.theme.outline(it, self.part) for side, it in lines.items()}),
                    "valign": {"ctr": "middle", "b": "bottom"}.get(at(cell, "tcPr").get("anchor", "")),
                }
                grid.add(paragraphs, look, whole(cell.get("gridSpan"), 1), whole(cell.get("rowSpan"), 1))
        widths = [from_emu(column.get("w")) for column in table.iterfind("tblGrid/gridCol")]
        return grid.view(
            {"widths": widths, "heights": {str(n): from_emu(row.get("h")) for n, row in enumerate(rows, 1)}}
        )

    def table_style(self, wanted: Element, row: int, is_last: bool, column: int) -> list[Element]:
        """The parts of a table's style that apply to a cell, highest priority first."""
        package = self.theme.package
        styles = package.root(package.related(package.related("", "officeDocument"), "tableStyles"))
        style = first(*(it for it in (*styles, USUAL_TABLE) if it.get("styleId") == wanted.findtext("tableStyleId")))
        heading = is_on(wanted.get("firstRow"))
        applies = {
            "firstRow": heading and row == 1,
            "lastRow": is_on(wanted.get("lastRow")) and is_last,
            "firstCol": is_on(wanted.get("firstCol")) and column == 1,
            f"band{(row - heading + 1) % 2 + 1}H": is_on(wanted.get("bandRow")),
            "wholeTbl": True,
        }
        return [at(style, name) for name, holds in applies.items() if holds and has(style, name)]


def box(frame: Element, offset: str, extent: str) -> list[float]:
    return [
        number(at(frame, name).get(key)) for name, keys in ((offset, "x y"), (extent, "cx cy")) for key in keys.split()
    ]
