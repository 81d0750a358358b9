"""The paragraphs in a pptx shape, with the formatting that they inherit from the layout, master and theme."""

from xml.etree.ElementTree import Element

from .common import Fields, Json, pruned
from .drawingml import FILLS, Theme, one_of
from .leftovers import Profile
from .package import NOTHING, at, first, has, text_in
from .spans import ALIGNMENTS, Paragraph, line_spacing
from .units import from_emu, is_on, number, tidy, whole

BULLETS = ("buNone", "buChar", "buAutoNum", "buBlip")
NUMBERINGS = {"arabic": "decimal", "alphaLc": "lowerLetter", "alphaUc": "upperLetter"}
NUMBERINGS |= {"romanLc": "lowerRoman", "romanUc": "upperRoman"}
PROFILE = Profile("""
rPr: * spc=0|-1
pPr: * rtl=0
solidFill noFill gradFill latin ea cs sym highlight hlinkClick uFillTx uLnTx uFill lnSpc spcBef spcAft buNone buChar
  buAutoNum buFont buFontTx buClr buClrTx buSzPct buSzTx defRPr extLst: -
effectLst tabLst ln:
tab: pos=0 algn
""")


class Layers:
    """Property elements in order of inheritance, highest priority first. A look-up returns the first match."""

    def __init__(self, elements: list[Element]) -> None:
        self.elements = [element for element in elements if element is not NOTHING]

    def get(self, name: str, default: str = "") -> str:
        return next((element.attrib[name] for element in self.elements if name in element.attrib), default)

    def child(self, *names: str) -> Element:
        return first(*(one_of(element, names) for element in self.elements))


def run_look(run: Element, inherited: list[Element], theme: Theme, part: str) -> Fields:
    layers = Layers([run, *inherited])
    rise, action = whole(layers.get("baseline")), at(run, "hlinkClick")
    fields = {
        "bold": is_on(layers.get("b")),
        "italic": is_on(layers.get("i")),
        "underline": layers.get("u", "none") != "none" or action is not NOTHING,
        "strike": layers.get("strike", "noStrike") != "noStrike",
        "caps": layers.get("cap") == "all",
        "small_caps": layers.get("cap") == "small",
        "size": tidy(number(layers.get("sz", "1800")) / 100),
        "font": theme.font(layers.child("latin").get("typeface", "+mn-lt")),
        "color": theme.named("hlink")
        if action is not NOTHING
        else theme.fill(layers.child(*FILLS), part) or theme.named("tx1"),
        "fill": theme.color(layers.child("highlight")),
        "position": rise != 0 and ("superscript" if rise > 0 else "subscript"),
        "link": theme.package.target(part, action.get("r:id")) or action.get("action"),
        "other_scripts": [font.get("typeface") for font in run if font.tag in ("ea", "cs")],
        "other": PROFILE.of(run),
    }
    return pruned(fields)


def spacing(element: Element, size: float) -> Json:
    """A paragraph's spacing in points. A percentage is relative to the font size, `size`."""
    share = number(at(element, "spcPct").get("val")) / 100_000
    return tidy(share * size or number(at(element, "spcPts").get("val")) / 100, 1) or None


def layout(own: Element, levels: list[Element], size: float) -> Fields:
    layers = Layers([own, *levels])
    bullet, line = layers.child(*BULLETS), layers.child("lnSpc")
    is_listed = bullet.tag not in ("", "buNone")
    numbering = next((word for start, word in NUMBERINGS.items() if bullet.get("type", "").startswith(start)), None)
    factor = number(at(line, "spcPct").get("val"), 100_000) / 100_000
    fields = {
        "align": ALIGNMENTS.get(layers.get("algn")),
        "list": is_listed,
        "list_level": (is_listed or whole(own.get("lvl")) > 0) and whole(own.get("lvl")) + 1,
        "list_marker": is_listed and (numbering or "bullet"),
        "list_label": bullet.get("char"),
        "line_spacing": line_spacing(exactly=spacing(line, size)) if has(line, "spcPts") else line_spacing(factor),
        "space_before": spacing(layers.child("spcBef"), size),
        "space_after": spacing(layers.child("spcAft"), size),
        "indent_left": from_emu(layers.get("marL")) or None,
        "indent_first": from_emu(layers.get("indent")) or None,
        "other": PROFILE.of(own),
    }
    return pruned(fields)


def paragraphs_of(body: Element, lists: list[Element], theme: Theme, part: str) -> list[Fields]:
    """The paragraphs of a text body, without trailing empty ones, which show nothing.

    `lists` hold the inherited formatting of each list level, highest priority first.
    """
    found = []
    for element in body.iterfind("p"):
        own, paragraph = at(element, "pPr"), Paragraph()
        levels = [at(styles, f"lvl{whole(own.get('lvl')) + 1}pPr") for styles in (at(body, "lstStyle"), *lists)]
        inherited = [at(own, "defRPr"), *(at(level, "defRPr") for level in levels)]
        for piece in (it for it in element if it.tag in ("r", "br", "fld")):
            look = run_look(at(piece, "rPr"), inherited, theme, part)
            if piece.tag == "fld":
                kind = piece.get("type", "")
                paragraph.field("date" if kind.startswith("datetime") else {"slidenum": "page"}.get(kind, kind), look)
            elif piece.tag == "br":
                paragraph.push("\n", paragraph.spans[-1][1] if paragraph.spans else look)
            else:
                paragraph.push(text_in(at(piece, "t")), look)
        found.append(paragraph.view(layout(own, levels, paragraph.spans[0][1]["size"]) if paragraph.spans else {}))
    while found and not found[-1]["text"]:
        found.pop()
    return found


def text_style(color: Element, is_bold: bool = False) -> Element:
    """Builds an `lstStyle` that gives every list level the text colour and boldness of a shape's or table's style."""
    styles = Element("lstStyle")
    for depth in range(1, 10):
        styles.append(level := Element(f"lvl{depth}pPr"))
        level.append(run := Element("defRPr", {"b": "1"} if is_bold else {}))
        if color is not NOTHING:
            run.append(fill := Element("solidFill"))
            fill.append(color)
    return styles
