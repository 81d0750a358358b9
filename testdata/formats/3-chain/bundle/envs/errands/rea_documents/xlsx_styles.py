"""How the cells of an xlsx workbook look."""

from xml.etree.ElementTree import Element

from .cells import format_kind, plain_format
from .common import Fields, Json, pruned
from .drawingml import Theme, relit
from .leftovers import Profile
from .package import NOTHING, at, has, val
from .spans import ALIGNMENTS
from .units import BLACK, SIDES, exact, is_on, number, pattern_of, rgb, stroke, whole

#: The number formats that ECMA-376 fixes, and that workbooks therefore do not spell out.
BUILT_IN = {0: "General", 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00"}
BUILT_IN |= {12: "# ?/?", 13: "# ??/??", 14: "m/d/yyyy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM"}
BUILT_IN |= {19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "m/d/yyyy h:mm", 45: "mm:ss", 46: "[h]:mm:ss"}
BUILT_IN |= {37: "#,##0_);(#,##0)", 38: "#,##0_);[Red](#,##0)", 39: "#,##0.00_);(#,##0.00)", 47: "mm:ss.0"}
BUILT_IN |= {40: "#,##0.00_);[Red](#,##0.00)", 48: "##0.0E+0", 49: "@"}
#: The default palette of indexed colours, for a workbook that defines none.
INDEXED = """000000 ffffff ff0000 00ff00 0000ff ffff00 ff00ff 00ffff 000000 ffffff ff0000 00ff00 0000ff ffff00 ff00ff
00ffff 800000 008000 000080 808000 800080 008080 c0c0c0 808080 9999ff 993366 ffffcc ccffff 660066 ff8080 0066cc ccccff
000080 ff00ff ffff00 00ffff 800080 800000 008080 0000ff 00ccff ccffff ccffcc ffff99 99ccff ff99cc cc99ff ffcc99 3366ff
33cccc 99cc00 ffcc00 ff9900 ff6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333
000000 ffffff"""
THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")
PROFILE = Profile("""
xf: *
font dxf fill:
b i strike sz name rFont color family charset scheme vertAlign left right top bottom start end numFmt fgColor bgColor: -
u: =1|single|none
outline shadow condense extend: =0
border: diagonalUp=0 diagonalDown=0 outline
diagonal vertical horizontal:
patternFill: patternType=none|solid
alignment: horizontal=general|left|center|right|justify vertical textRotation wrapText indent shrinkToFit=0
  readingOrder=0|1 relativeIndent=0 justifyLastLine=0
protection: locked hidden=0
""")


def item(items: list[Element], index: str | None) -> Element:
    return items[whole(index)] if 0 <= whole(index) < len(items) else NOTHING


class CellStyles:
    def __init__(self, root: Element, theme: Theme) -> None:
        self.root, self.theme = root, theme
        self.palette = [color.get("rgb", "") for color in root.iter("rgbColor")] or INDEXED.split()
        self.codes = BUILT_IN | {whole(it.get("numFmtId")): it.get("formatCode", "") for it in at(root, "numFmts")}
        self.parts = {name: list(at(root, f"{name}s")) for name in ("font", "fill", "border", "dxf")}
        #: Each cell style's number format, kind of format and formatting, by the index that cells refer to.
        self.all = {str(index): self.style(style) for index, style in enumerate(list(at(root, "cellXfs")) or [NOTHING])}

    def color(self, element: Element) -> str | None:
        if "theme" in element.attrib:
            found = self.theme.named(THEME_ORDER[whole(element.get("theme")) % len(THEME_ORDER)])
        else:
            index = whole(element.get("indexed"), -1)
            found = rgb(self.palette[index] if 0 <= index < len(self.palette) else element.get("rgb"))
        tint = number(element.get("tint"))
        return relit(found, 1 - abs(tint), max(tint, 0)) if found and tint else found

    def font(self, font: Element) -> Fields:
        def switch(name: str) -> bool:
            return has(font, name) and val(font, name) not in ("0", "false", "none")

        look: Fields = {
            "bold": switch("b"),
            "italic": switch("i"),
            "underline": switch("u"),
            "strike": switch("strike"),
        }
        look |= {"size": exact(number(val(font, "sz"))) or None, "font": val(font, "name") or val(font, "rFont")}
        position = val(font, "vertAlign")
        return pruned(look | {"color": self.color(at(font, "color")), "position": position != "baseline" and position})

    def border(self, side: Element) -> str | None:
        name = side.get("style", "none")
        width = 1.75 if name.startswith(("medium", "double", "slant")) else {"thick": 2.5, "hair": 0}.get(name, 0.75)
        return None if name == "none" else stroke(width, pattern_of(name), self.color(at(side, "color")))

    def look(self, owner: Element, font: Element, fill: str | None, border: Element) -> Fields:
        aligned = at(owner, "alignment")
        turn = whole(aligned.get("textRotation"))
        fields = {
            "fill": fill,
            "align": ALIGNMENTS.get(aligned.get("horizontal", ""), aligned.get("horizontal") == "left" and "left"),
            "valign": {"top": "top", "center": "middle"}.get(aligned.get("vertical", "")),
            "wrap": is_on(aligned.get("wrapText")),
            "indent": whole(aligned.get("indent")) or None,
            "rotation": (450 - turn if 90 < turn <= 180 else turn) or None,
            "borders": pruned({side: self.border(at(border, side)) for side in SIDES}),
            "unlocked": not is_on(at(owner, "protection").get("locked", "1")),
        }
        return self.font(font) | pruned(fields)

    def style(self, style: Element) -> tuple[str, str, Fields]:
        font, fill, border = (item(self.parts[name], style.get(f"{name}Id")) for name in ("font", "fill", "border"))
        pattern = at(fill, "patternFill")
        color = None if pattern.get("patternType", "none") == "none" else self.color(at(pattern, "fgColor"))
        other = [left for part in (style, font, fill, border) for left in PROFILE.of(part)]
        look = {"color": BLACK} | self.look(style, font, color, border) | pruned({"other": other})
        code = self.codes.get(whole(style.get("numFmtId")), f'"built-in {style.get("numFmtId")}"')
        return plain_format(code), format_kind(code), dict(sorted(look.items()))

    def differential(self, index: str | None) -> Json:
        """The formatting that a conditional format applies.

        It cannot change the font's name or size, so those are left out.
        """
        style = item(self.parts["dxf"], index or "-1")
        pattern = at(style, "fill/patternFill")
        fill = self.color(at(pattern, "bgColor")) or self.color(at(pattern, "fgColor"))
        look = self.look(style, at(style, "font"), fill, at(style, "border"))
        code = plain_format(at(style, "numFmt").get("formatCode", "General"))
        return overlay(look | {"format": code != "General" and code, "other": PROFILE.of(style)})


def overlay(look: Fields) -> Fields:
    return pruned({key: it for key, it in sorted(look.items()) if key not in ("font", "size") and it != BLACK})
