"""An OOXML presentation."""

import re
from xml.etree.ElementTree import Element

from .common import Fields, Json, pruned
from .drawingml import FILLS, Theme, drawn_text, one_of
from .leftovers import Profile, as_xml, resolver
from .package import Package, at, first, has
from .pptx_shapes import Sheet, role_of
from .slides import slide_view
from .units import from_emu, is_on, number, tidy

PROFILE = Profile("""
presentation sld cSld: *
sldMasterIdLst notesMasterIdLst handoutMasterIdLst sldIdLst sldSz notesSz defaultTextStyle extLst bg spTree clrMapOvr
  transition timing: -
showPr: showNarration useTimings=1 loop=0
present sldAll penClr: -
""")


def transition(element: Element) -> Fields:
    effect = first(*(it for it in element if it.tag not in ("sndAc", "extLst")))
    variant = " ".join(value for _, value in sorted(effect.items()) if value not in ("0", "false"))
    seconds = number(element.get("dur"), {"slow": 1000, "med": 750}.get(element.get("spd", ""), 500)) / 1000
    after = "advTm" in element.attrib and tidy(number(element.get("advTm")) / 1000)
    return pruned(
        {"effect": effect.tag, "variant": variant, "seconds": bool(effect.tag) and tidy(seconds), "after": after}
    )


def animations(slide: Element) -> list[Fields]:
    """The slide's animation effects, each with its preset and the position of its shape in the slide's shape order."""
    places = {
        at(shape, "*/cNvPr").get("id"): n for n, shape in enumerate(slide.findall("cSld/spTree/*/*/cNvPr/../.."), 1)
    }

    def read(effect: Element) -> Fields:
        preset = " ".join(effect.get(key, "0") for key in ("presetClass", "presetID", "presetSubtype"))
        lasts = max((number(it.get("dur")) for it in effect.iter("cTn")), default=0)
        shape = places.get(at(effect, ".//spTgt").get("spid"))
        return pruned(
            {"shape": shape, "effect": preset, "start": effect.get("nodeType"), "seconds": tidy(lasts / 1000)}
        )

    return [read(effect) for effect in slide.iterfind("timing//cTn[@presetClass]")]


class Deck:
    def __init__(self, package: Package, main: str) -> None:
        self.package, self.defaults = package, at(package.needed(main), "defaultTextStyle")
        self.inherited: dict[tuple[str, str], list[Fields]] = {}

    def slide(self, part: str) -> Fields:
        package = self.package
        parts = [part, package.related(part, "slideLayout")]
        parts.append(package.related(parts[1], "slideMaster"))
        slide, layout, master = roots = [package.needed(part), *map(package.root, parts[1:])]
        mapping = first(*(at(it, "clrMapOvr/overrideClrMapping") for it in roots), at(master, "clrMap")).attrib
        theme = Theme(package, parts[2], mapping)
        behind: list[Fields] = []
        for shown_by, name in zip(roots, parts[1:], strict=False):
            if not is_on(shown_by.get("showMasterSp", "1")):
                break
            if (name, str(mapping)) not in self.inherited:
                shapes = Sheet(theme, name, [], self.defaults).shapes(at(package.root(name), "cSld/spTree"))
                self.inherited[name, str(mapping)] = [shape for shape in shapes if "placeholder" not in shape]
            behind = self.inherited[name, str(mapping)] + behind
        notes = package.root(package.related(part, "notesSlide")).iterfind("cSld/spTree/sp")
        comments = package.root(package.related(part, "comments"))
        fields = {
            "hidden": not is_on(slide.get("show", "1")),
            "notes": "\n".join(drawn_text(it) for it in notes if at(it, "*/nvPr/ph").get("type") == "body").strip("\n"),
            "background": background(theme, list(zip(parts, roots, strict=True))),
            "transition": transition(at(slide, "transition")),
            "animations": animations(slide),
            "comments": [it.findtext("text") or drawn_text(it) for it in comments],
            "master_shapes": behind,
            "other": PROFILE.of(slide, resolver(package, part)),
        }
        shapes = Sheet(theme, part, [layout, master], self.defaults).shapes(at(slide, "cSld/spTree"))
        # Free the slide's parsed XML, since a deck may have thousands of slides.
        del package.roots[part]
        return slide_view(shapes, [role_of(shape) for shape in layout.iterfind("cSld/spTree/*")], fields)


def background(theme: Theme, owners: list[tuple[str, Element]]) -> str:
    for part, root in owners:
        if has(root, "cSld/bg"):
            reference = at(root, "cSld/bg/bgRef")
            fill = first(one_of(at(root, "cSld/bg/bgPr"), FILLS), theme.styled(reference, "fillStyleLst"))
            return theme.fill(fill, part, theme.color(reference)) or "#ffffff"
    return "#ffffff"


def view(package: Package, main: str) -> Json:
    deck, root = Deck(package, main), package.needed(main)
    slides = [deck.slide(package.target(main, entry.get("r:id"))) for entry in root.iterfind("sldIdLst/sldId")]
    size = {"width": from_emu(at(root, "sldSz").get("cx")), "height": from_emu(at(root, "sldSz").get("cy"))}
    show = at(package.root(package.related(main, "presProps")), "showPr")
    sections = [re.sub(' id="[^"]*"', "", as_xml(it)) for it in root.iter("section")]
    return {"slides": slides, "page": size, **pruned({"other": PROFILE.of(root) + PROFILE.of(show) + sections})}
