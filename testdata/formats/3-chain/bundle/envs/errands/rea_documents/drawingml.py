"""The DrawingML that docx, xlsx and pptx share: themes, colours, fills, outlines and pictures."""

import colorsys
from xml.etree.ElementTree import Element

from .common import Fields, Json, pruned
from .leftovers import as_xml
from .package import NOTHING, Package, at, first, has, text_in
from .units import number, pattern_of, rgb, stroke, tidy, whole

COLORS = ("srgbClr", "schemeClr", "sysClr", "prstClr", "scrgbClr", "hslClr")
FILLS = ("noFill", "solidFill", "gradFill", "blipFill", "pattFill", "grpFill")
USUAL_MAP = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}
#: The default theme colours, for a file that has no theme.
USUAL_COLORS = {"lt1": "ffffff", "dk1": "000000", "lt2": "eeece1", "dk2": "1f497d", "accent1": "4f81bd"}
USUAL_COLORS |= {
    "accent2": "c0504d",
    "accent3": "9bbb59",
    "accent4": "8064a2",
    "accent5": "4bacc6",
    "accent6": "f79646",
}
NAMED = {"black": "#000000", "white": "#ffffff", "red": "#ff0000", "green": "#008000", "blue": "#0000ff"}
SHAPES = {"rect": "rectangle", "roundRect": "round-rectangle", "straightConnector1": "line"}
SHAPES |= {"triangle": "isosceles-triangle", "rtTriangle": "right-triangle", "rightArrow": "right-arrow"}
#: The gamma used to compute DrawingML's shades and tints.
GAMMA = 2.3
#: The rules of a `leftovers.Profile` for the elements that this module reads.
DRAWN = """
xfrm solidFill noFill gradFill blipFill pattFill grpFill prstDash style outerShdw extLst round miter bevel: -
spPr grpSpPr: bwMode
ln: w cap=flat cmpd=sng algn=ctr
prstGeom: prst
avLst effectLst:
headEnd tailEnd: type=none w len
"""


def channels(color: str) -> list[float]:
    return [int(color[start : start + 2], 16) / 255 for start in (1, 3, 5)]


def from_channels(levels: list[float]) -> str:
    return "#" + "".join(f"{int(min(max(level, 0), 1) * 255 + 0.5):02x}" for level in levels)


def relit(color: str, factor: float, offset: float = 0, saturation: float = 1) -> str:
    hue, light, saturated = colorsys.rgb_to_hls(*channels(color))
    light = min(max(light * factor + offset, 0), 1)
    return from_channels(list(colorsys.hls_to_rgb(hue, light, min(saturated * saturation, 1))))


def one_of(parent: Element, names: tuple[str, ...]) -> Element:
    return first(*(child for child in parent if child.tag in names))


class Theme:
    def __init__(self, package: Package, owner: str, mapping: dict[str, str] | None = None) -> None:
        self.package, self.mapping = package, USUAL_MAP | (mapping or {})
        self.root = at(package.root(package.related(owner, "theme")), "themeElements")

    def named(self, name: str) -> str | None:
        color = at(self.root, f"clrScheme/{self.mapping.get(name, name)}/*") if name.isalnum() else NOTHING
        return rgb(color.get("lastClr") or color.get("val") or USUAL_COLORS.get(self.mapping.get(name, name)))

    def font(self, name: str | None) -> str | None:
        if name and name[:3] in ("+mj", "+mn"):
            return at(self.root, f"fontScheme/{'major' if name[2] == 'j' else 'minor'}Font/latin").get("typeface")
        return name

    def color(self, parent: Element, given: str | None = None) -> str | None:
        """The colour that `parent` holds. `given` replaces the placeholder colour `phClr` in a theme's fill or line."""
        element = one_of(parent, COLORS)
        name = element.get("val", "")
        if element.tag == "schemeClr":
            color = given if name == "phClr" else self.named(name)
        else:
            color = rgb(element.get("lastClr", name)) or NAMED.get(name)
        if color is None:
            return as_xml(element) if element is not NOTHING else None
        if not color.startswith("#"):
            return color
        changes = {change.tag: number(change.get("val")) / 100_000 for change in element}
        for kind in ("shade", "tint"):
            if kind in changes:
                white = 1 - changes[kind] if kind == "tint" else 0
                mixed = [(it**GAMMA * changes[kind] + white) ** (1 / GAMMA) for it in channels(color)]
                color = from_channels([int(level * 255 + 1e-6) / 255 for level in mixed])
        color = relit(color, changes.get("lumMod", 1), changes.get("lumOff", 0), changes.get("satMod", 1))
        return with_opacity(color, changes.get("alpha", 1))

    def fill(self, fill: Element, part: str, given: str | None = None) -> str | None:
        match fill.tag:
            case "solidFill":
                return self.color(fill, given)
            case "gradFill":
                stops = sorted(fill.iter("gs"), key=lambda stop: number(stop.get("pos"))) or [NOTHING]
                return gradient(self.color(stops[0], given), self.color(stops[-1], given))
            case "blipFill":
                return f"picture {self.picture(fill, part).get('content')}"
            case "pattFill":
                return f"pattern {fill.get('prst')} {self.color(at(fill, 'fgClr'))} {self.color(at(fill, 'bgClr'))}"
        return None

    def styled(self, reference: Element, group: str) -> Element:
        """The theme's fill or line that a shape's style points to. Indices from 1001 on are background fills."""
        index = whole(reference.get("idx"))
        listed = at(self.root, f"fmtScheme/{'bgFillStyleLst' if index > 1000 else group}")
        return listed[index % 1000 - 1] if 0 < index % 1000 <= len(listed) else NOTHING

    def outline(self, lines: list[Element], part: str, given: str | None = None) -> str | None:
        """A shape's outline as text, from the `ln` elements that apply to it, highest priority first."""
        color = self.fill(first(*(one_of(line, FILLS) for line in lines)), part, given)
        width = next((number(line.get("w")) for line in lines if "w" in line.attrib), 0)
        dashes = first(*(at(line, "prstDash") for line in lines)).get("val", "")
        is_dashed = pattern_of(dashes) != "solid" or any(has(line, "custDash") for line in lines)
        return color and stroke(width / 12_700, "dashed" if is_dashed else "solid", color)

    def picture(self, fill: Element, part: str) -> Fields:
        blip = at(fill, "blip")
        content = self.package.content_of(self.package.target(part, blip.get("r:embed") or blip.get("r:link")))
        crop = {side: tidy(number(amount) / 1000, 0) or None for side, amount in at(fill, "srcRect").items()}
        effects = [as_xml(effect) for effect in blip if effect.tag != "extLst"]
        return pruned({"content": content, "crop": pruned(crop), "other": effects})


def gradient(start: str | None, end: str | None) -> str:
    """A gradient as text. Its two colours are sorted, since programs disagree on which end is the start."""
    return "gradient {} {}".format(*sorted((start or "", end or "")))


def with_opacity(color: str, opacity: float) -> str:
    return color if round(opacity, 2) >= 1 else f"{color} {round(opacity * 100)}% opaque"


def shape_kind(properties: Element) -> str:
    preset = at(properties, "prstGeom").get("prst", "rect")
    return "freeform" if has(properties, "custGeom") else SHAPES.get(preset, preset)


def drawn_text(body: Element) -> Json:
    return "\n".join("".join(text_in(run) for run in line.iter("t")) for line in body.iter("p"))
