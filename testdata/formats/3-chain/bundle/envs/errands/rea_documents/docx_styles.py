"""The effective formatting of runs and paragraphs in a docx document, including what they inherit from styles."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from .common import Fields, pruned
from .drawingml import Theme
from .leftovers import Profile, as_xml
from .package import NOTHING, Package, at, first, has, val
from .spans import ALIGNMENTS, line_spacing, style_name
from .units import SIDES, from_twips, is_on, number, pattern_of, rgb, stroke, tidy, whole

HIGHLIGHTS = {"yellow": "ffff00", "green": "00ff00", "cyan": "00ffff", "magenta": "ff00ff", "blue": "0000ff"}
HIGHLIGHTS |= {"red": "ff0000", "darkBlue": "000080", "darkCyan": "008080", "darkGreen": "008000", "black": "000000"}
HIGHLIGHTS |= {"darkMagenta": "800080", "darkRed": "800000", "darkYellow": "808000", "darkGray": "808080"}
HIGHLIGHTS |= {"lightGray": "c0c0c0", "white": "ffffff"}
#: Elements that are inherited attribute by attribute: a style that sets one attribute keeps the others.
BY_ATTRIBUTE = ("spacing", "ind", "rFonts", "lang")
#: Elements that are inherited child by child: a style that sets one child keeps the others.
BY_CHILD = ("numPr", "pBdr", "tabs", "tblBorders", "tcBorders")
PROFILE = Profile("""
rPr pPr:
rStyle rFonts b bCs i iCs strike sz szCs color highlight shd vertAlign caps smallCaps vanish lang noProof kern ins del
  rPrChange webHidden ligatures pStyle jc pPr/spacing ind tabs numPr keepNext keepLines pageBreakBefore pBdr outlineLvl
  sectPr pPr/rPr pPrChange cnfStyle widowControl suppressAutoHyphens overflowPunct kinsoku autoSpaceDE autoSpaceDN
  adjustRightInd snapToGrid suppressLineNumbers contextualSpacing: -
u: =single|none|1 color=auto|000000
dstrike outline shadow emboss imprint rtl cs bidi rPr/spacing position mirrorIndents: =0
w: =100
em effect: =none
textAlignment: =auto|baseline
""")


def merged(layers: Iterable[Element]) -> Element:
    """Merges layers of properties into one element. A later layer overrides an earlier one."""
    found: dict[str, Element] = {}
    for setting in (setting for layer in layers for setting in layer):
        earlier = found.get(setting.tag, NOTHING)
        found[setting.tag] = own = Element(setting.tag, setting.attrib)
        own.extend([*(earlier if setting.tag in BY_CHILD else []), *setting])
        if setting.tag in BY_ATTRIBUTE:
            rivals = {"ascii": "asciiTheme", "firstLine": "hanging", "hanging": "firstLine", "line": "lineRule"}
            outdone = {rivals.get(key) for key in setting.attrib}
            own.attrib = {key: it for key, it in earlier.items() if key not in outdone} | setting.attrib
    whole_of = Element(next((layer.tag for layer in layers if layer is not NOTHING), ""))
    whole_of.extend(found.values())
    return whole_of


def last(parent: Element, *paths: str) -> Element:
    return first(*(it for path in paths for it in reversed(parent.findall(path))))


def switch(properties: Element, name: str) -> bool:
    return has(properties, name) and is_on(at(properties, name).get("val", "1"))


def border(side: Element) -> str | None:
    kind = side.get("val", "nil")
    return (
        None
        if kind in ("nil", "none")
        else stroke(number(side.get("sz")) / 8, pattern_of(kind), rgb(side.get("color")))
    )


def shading(properties: Element) -> str | None:
    return rgb(at(properties, "shd").get("color" if val(properties, "shd") == "solid" else "fill"))


class TextStyles:
    def __init__(self, package: Package, main: str) -> None:
        self.root = package.root(package.related(main, "styles") or "word/styles.xml")
        self.numbering = package.root(package.related(main, "numbering"))
        self.theme = Theme(package, main)
        self.by_id = {style.get("styleId"): style for style in reversed(self.root.findall("style"))}
        usual = (it for it in self.by_id.values() if it.get("type") == "paragraph" and is_on(it.get("default")))
        self.usual = first(*usual).get("styleId", "Normal")
        self.known: dict[str, Fields] = {}

    def chain(self, name: str | None) -> list[Element]:
        """The named style's inheritance chain, from its furthest ancestor to the style itself."""
        chain: list[Element] = []
        while name and name in self.by_id and self.by_id[name] not in chain:
            chain.insert(0, self.by_id[name])
            name = val(chain[0], "basedOn")
        return chain

    def level(self, properties: Element) -> Element:
        """The `lvl` element that defines a paragraph's list level, or NOTHING if there is none."""
        listed = last(properties, "numPr/numId").get("val")
        depth = last(properties, "numPr/ilvl").get("val", "0")
        instance = first(*(it for it in self.numbering.iterfind("num") if it.get("numId") == listed))
        abstract = (it for it in self.numbering if it.get("abstractNumId", "") == val(instance, "abstractNumId"))
        levels = [*instance.iterfind("lvlOverride/lvl"), *first(*abstract).iterfind("lvl")]
        return first(*(level for level in levels if level.get("ilvl") == depth))

    def run(self, direct: Element, style: str | None, table: list[Element]) -> Fields:
        owners = [*table, *self.chain(style or self.usual), *self.chain(val(direct, "rStyle"))]
        key = f"run {[id(owner) for owner in owners]} {as_xml(direct)}"
        if key not in self.known:
            defaults = at(self.root, "docDefaults/rPrDefault/rPr")
            self.known[key] = self.look(merged([defaults, *(at(owner, "rPr") for owner in owners), direct]))
        return self.known[key]

    def look(self, run: Element) -> Fields:
        fonts, position = at(run, "rFonts"), val(run, "vertAlign")
        themed = {"maj": "+mj", "min": "+mn"}.get(fonts.get("asciiTheme", "")[:3])
        scripts = [as_xml(it) for it in run if it.tag in ("bCs", "iCs", "szCs") and it.get("val") not in ("0", "false")]
        fields = {
            **{word: switch(run, name) for name, word in {"b": "bold", "i": "italic", "strike": "strike"}.items()},
            **{word: switch(run, name) for name, word in {"caps": "caps", "smallCaps": "small_caps"}.items()},
            "hidden": switch(run, "vanish"),
            "underline": has(run, "u") and val(run, "u") != "none",
            "size": tidy(number(val(run, "sz"), 20) / 2),
            "font": self.theme.font(themed) or fonts.get("ascii", "Times New Roman").split(";")[0],
            "color": rgb(val(run, "color")),
            "fill": rgb(HIGHLIGHTS.get(val(run, "highlight") or "")) or shading(run),
            "position": position != "baseline" and position,
            "other_scripts": scripts + [fonts.attrib[key] for key in ("eastAsia", "cs") if fonts.get(key)],
            "other": PROFILE.of(run),
        }
        return pruned(fields)

    def paragraph(self, direct: Element, table: list[Element]) -> Fields:
        key = f"paragraph {[id(owner) for owner in table]} {as_xml(direct)}"
        if key not in self.known:
            style = val(direct, "pStyle") or self.usual
            below = [at(self.root, "docDefaults/pPrDefault/pPr"), *(at(owner, "pPr") for owner in table)]
            styled = [at(owner, "pPr") for owner in self.chain(style)]
            level = self.level(merged([*styled, direct]))
            # A list's indents are overridden by the paragraph's style, if that style is what puts it in the list.
            lists = [at(level, "pPr")]
            layers = [*below, *(styled + lists if has(direct, "numPr") else styled[:-1] + lists + styled[-1:]), direct]
            name = style_name(val(self.by_id.get(style, NOTHING), "name") or style)
            self.known[key] = {"style": val(direct, "pStyle") or "Normal", "style_name": name}
            is_undefined = level is NOTHING and last(merged(layers), "numPr/numId").get("val", "0") != "0"
            self.known[key] |= layout(merged(layers)) | ({"list": True} if is_undefined else list_view(level))
        return self.known[key]

    def own_styles(self) -> Fields:
        """The formatting of each user-defined paragraph style, whether or not anything uses it."""
        made = (it for it in self.root.iterfind("style[@type='paragraph']") if is_on(it.get("customStyle")))
        return {
            val(it, "name") or "": self.run(NOTHING, it.get("styleId"), [])
            | layout(merged([at(owner, "pPr") for owner in self.chain(it.get("styleId"))]))
            for it in made
        }


def list_view(level: Element) -> Fields:
    marker = val(level, "numFmt") or "decimal"
    if level is NOTHING or marker == "none":
        return {}
    label = None if marker == "bullet" else val(level, "lvlText")
    start = whole(val(level, "start"), 1)
    fields = {"list_level": whole(level.get("ilvl")) + 1, "list_marker": marker, "list_label": label}
    return {"list": True, **pruned(fields | {"list_start": start != 1 and start})}


def layout(properties: Element) -> Fields:
    spacing, indent = at(properties, "spacing"), at(properties, "ind")
    line, rule = number(spacing.get("line"), 240), spacing.get("lineRule", "auto")
    height = {"exactly" if rule == "exact" else "at_least": tidy(line / 20, 1)}
    stops = {from_twips(tab.get("pos")): tab for tab in properties.iterfind("tabs/tab")}
    outline = whole(val(properties, "outlineLvl"), 9)
    fields = {
        "align": ALIGNMENTS.get(val(properties, "jc") or ""),
        "heading": outline < 9 and outline + 1,
        "line_spacing": line_spacing(line / 240) if rule == "auto" else line_spacing(**height),
        **{f"space_{side}": tidy(number(spacing.get(side)) / 20, 1) or None for side in ("before", "after")},
        "no_space_within_style": switch(properties, "contextualSpacing"),
        "indent_left": from_twips(indent.get("left", indent.get("start"))) or None,
        "indent_right": from_twips(indent.get("right", indent.get("end"))) or None,
        "indent_first": -from_twips(indent.get("hanging")) or from_twips(indent.get("firstLine")) or None,
        "tabs": [
            tab_view(place, tab) for place, tab in sorted(stops.items()) if tab.get("val") not in ("clear", "num")
        ],
        "page_break_before": switch(properties, "pageBreakBefore"),
        "keep_with_next": switch(properties, "keepNext"),
        "keep_together": switch(properties, "keepLines"),
        "fill": shading(properties),
        "borders": pruned({side: border(last(properties, f"pBdr/{side}")) for side in SIDES}),
        "other": PROFILE.of(properties),
    }
    return pruned(fields)


def tab_view(place: float, tab: Element) -> Fields:
    kind = tab.get("val", "left")
    leader = {"dot": ".", "hyphen": "-", "underscore": "_"}.get(tab.get("leader", ""))
    return pruned({"at": place, "align": {"start": "left", "end": "right"}.get(kind, kind), "leader": leader})
