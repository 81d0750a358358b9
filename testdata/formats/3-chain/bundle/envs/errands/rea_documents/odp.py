"""An ODF presentation."""

import math
import re
from xml.etree.ElementTree import Element

from .common import Fields, Json, pruned
from .drawingml import with_opacity
from .leftovers import Profile
from .odf_chart import chart_view
from .odf_styles import Styles, borders, outline
from .odf_text import SHAPES, Named, Story, picture, plain_text, shape_kind
from .package import NOTHING, Package, at, first, has
from .slides import MARGINAL, joined_up, shape_view, slide_view
from .units import is_on, length, number, tidy

ROLES = {"title": "title", "subtitle": "subtitle", "date-time": "date", "footer": "footer", "page-number": "page"}
#: The OOXML name of each ODF slide transition that both standards have.
EFFECTS = {"barWipe": "wipe", "pushWipe": "push", "slideWipe": "cover", "checkerBoardWipe": "checker"}
EFFECTS |= {"blindsWipe": "blinds", "barnDoorWipe": "split", "pinWheelWipe": "wheel", "randomBarWipe": "randomBar"}
PROFILE = Profile(f"""
presentation page {" ".join(SHAPES)} forms: *
presentation/page {" ".join(f"page/{it}" for it in SHAPES)} notes par annotation text-box image table object p list
  title desc enhanced-geometry glue-point footer-decl date-time-decl header-decl: -
settings: mouse-visible stay-on-top endless=0 pause
""")


class ShapeText(Story):
    """The text in a shape, where each level of an outline has a style of its own."""

    def named_for(self, depth: int) -> Named:
        family, name = self.base[0]
        outline_style = next(
            (it.get("name", "") for it in self.styles.chain(family, name) if it.get("name", "").endswith("outline1")),
            None,
        )
        return (*self.base, (family, f"{outline_style[:-1]}{depth}")) if outline_style and depth > 1 else self.base

    def read_cell(self, cell: Element, row: Element) -> tuple[list[Fields], Fields]:
        named = ("table-cell", cell.get("style-name", row.get("default-cell-style-name")))
        style = self.styles.style(named)
        paragraphs = trimmed(ShapeText(self.styles, (("graphic", "standard"), named)).read(cell, {}))
        look = {"fill": self.styles.fill(style.of("graphic")), "borders": borders(style.of("paragraph"))}
        return paragraphs, look | {"valign": valign(style.of("graphic")), "paragraphs": paragraphs}


def valign(drawn: Element) -> str | None:
    return {"middle": "middle", "bottom": "bottom"}.get(drawn.get("textarea-vertical-align", ""))


def trimmed(paragraphs: list[Fields]) -> list[Fields]:
    """Drops the formatting of empty paragraphs, and drops trailing empty paragraphs, since neither shows."""
    found = [it if it["text"] else {"text": "", "spans": []} for it in paragraphs]
    while found and not found[-1]["text"]:
        found.pop()
    return found


def place_of(shape: Element) -> tuple[list[float], int]:
    """A shape's [x, y, width, height] before rotation, and its clockwise rotation in degrees."""
    x, y, width, height = (length(shape.get(name)) for name in ("x", "y", "width", "height"))
    if "x1" in shape.attrib:
        across, down = (sorted(length(shape.get(f"{axis}{end}")) for end in "12") for axis in "xy")
        return [across[0], down[0], across[1] - across[0], down[1] - down[0]], 0
    steps = {name: given.split() for name, given in re.findall(r"(\w+) ?\(([^)]*)\)", shape.get("transform", ""))}
    turn = -number("".join(steps.get("rotate", [])))
    if len(steps.get("translate", [])) == 2:
        # ODF rotates a shape about its corner, but the view rotates it about its centre.
        x, y = map(length, steps["translate"])
        x += (width * math.cos(turn) - height * math.sin(turn) - width) / 2
        y += (width * math.sin(turn) + height * math.cos(turn) - height) / 2
    return [x, y, width, height], round(math.degrees(turn)) % 360


def shadow_of(drawn: Element) -> str | None:
    color = with_opacity(drawn.get("shadow-color", "#808080"), number(drawn.get("shadow-opacity"), 100) / 100)
    distance = math.hypot(length(drawn.get("shadow-offset-x")), length(drawn.get("shadow-offset-y")))
    return f"{color} at {tidy(distance, 1)} cm" if drawn.get("shadow") == "visible" else None


def role_of(kind: str | None) -> str | None:
    return kind and ROLES.get(kind, "content")


def shapes_of(styles: Styles, parent: Element) -> list[Fields]:
    own = [shape for shape in parent if shape.tag in SHAPES]
    return joined_up([(it.get("id"), [it.get("start-shape"), it.get("end-shape")], shape_of(styles, it)) for it in own])


def shape_of(styles: Styles, shape: Element) -> Fields:
    if shape.tag == "g":
        return {"kind": "group", "shapes": shapes_of(styles, shape)}
    name = shape.get("style-name")
    named = ("presentation" if ("presentation", name) in styles.all else "graphic", name)
    style, story = styles.style(named), ShapeText(styles, (named,))
    drawn, (place, turn) = style.of("graphic"), place_of(shape)
    fields: Fields
    if has(shape, "table"):
        fields = {"kind": "table", "table": story.table(at(shape, "table"))}
    elif has(shape, "object"):
        fields = {"kind": "chart", "chart": chart_view(styles.package, shape, in_workbook=False)}
    elif has(shape, "image"):
        fields = {"kind": "picture", "picture": picture(styles, shape, drawn), "line": outline(drawn)}
    else:
        kind, paragraphs = shape_kind(shape), trimmed(story.read(first(at(shape, "text-box"), shape), {}))
        fields = {
            "kind": kind,
            "fill": kind != "line" and styles.fill(drawn),
            "line": outline(drawn),
            "paragraphs": paragraphs,
        }
    geometry = at(shape, "enhanced-geometry")
    ways = (("across", "horizontal"), ("down", "vertical"))
    outlined = (
        [shape.get("d", shape.get("points", geometry.get("enhanced-path")))] if fields["kind"] == "freeform" else []
    )
    fields |= {
        "placeholder": role_of(shape.get("class")),
        "rotation": turn or None,
        "flipped": [way for way, word in ways if is_on(geometry.get(f"mirror-{word}"))],
        "valign": valign(drawn),
        "shadow": shadow_of(drawn),
        "description": shape.findtext("desc"),
        "other": PROFILE.of(shape) + style.leftovers("graphic") + outlined,
    }
    grows = [has(shape, "text-box") or shape.tag == "custom-shape", not shape.get("class")]
    down, across = (all(grows) and is_on(drawn.get(f"auto-grow-{it}")) for it in ("height", "width"))
    return shape_view(place, fields, down, across)


def transition(page: Element, own: Element) -> Fields:
    effect = own.get("type", "")
    seconds = number(at(page, ".//transitionFilter").get("dur", "").removesuffix("s"), 2)
    waits = re.fullmatch(r"PT(?:(\d+)H)?(?:(\d+)M)?([\d.]+)S", own.get("duration", ""))
    after = (
        waits
        and own.get("transition-type") == "automatic"
        and tidy(sum(number(it) * 60**n for n, it in enumerate(reversed(waits.groups()))))
    )
    variant = (
        f"{own.get('subtype', '').replace('crossfade', '')} {own.get('direction', '').replace('forward', '')}".strip()
    )
    return pruned(
        {
            "effect": EFFECTS.get(effect, effect),
            "variant": variant,
            "seconds": bool(effect) and tidy(seconds),
            "after": after,
        }
    )


def animations(page: Element) -> list[Fields]:
    places = {shape.get("id"): n for n, shape in enumerate((it for it in page if it.tag in SHAPES), 1)}

    def read(effect: Element) -> Fields:
        shape = places.get(at(effect, ".//*[@targetElement]").get("targetElement", ""))
        lasts = max(number(it.get("dur", "").removesuffix("s")) for it in effect.iter())
        preset = f"{effect.get('preset-id')} {effect.get('preset-sub-type', '')}".strip()
        return pruned({"shape": shape, "effect": preset, "start": effect.get("node-type"), "seconds": tidy(lasts)})

    return [read(effect) for effect in page.iterfind(".//*[@preset-class]")]


def slide_of(styles: Styles, of_masters: Styles, page: Element, declared: dict[str | None, str | None]) -> Fields:
    master, _ = styles.master_page(page.get("master-page-name"))
    own = styles.style(("drawing-page", page.get("style-name"))).of("drawing-page")
    inherited = of_masters.style(("drawing-page", master.get("style-name"))).of("drawing-page")
    behind = shapes_of(of_masters, master) if is_on(own.get("background-objects-visible", "true")) else []
    notes = (plain_text(styles, at(it, "text-box")) for it in page.iterfind("notes/frame[@class='notes']"))
    margins = {
        role: declared.get(page.get(f"use-{word}-name"), role == "page")
        for word, role in ROLES.items()
        if role in MARGINAL and is_on(own.get(f"display-{word}"))
    }
    fields = {
        "hidden": own.get("visibility") == "hidden",
        "notes": "\n".join(notes).strip("\n"),
        "background": styles.fill(own) or of_masters.fill(inherited) or "#ffffff",
        "transition": transition(page, own),
        "animations": animations(page),
        "comments": [plain_text(styles, it) for it in page.iterfind("annotation")],
        "margins": pruned(margins),
        "name": not re.fullmatch(r"page\d+", page.get("name", "")) and page.get("name"),
        "master_shapes": [shape for shape in behind if "placeholder" not in shape],
        "other": PROFILE.of(page),
    }
    layout = styles.by_name.get(page.get("presentation-page-layout-name", ""), NOTHING)
    return slide_view(shapes_of(styles, page), [role_of(it.get("object")) for it in layout], fields)


def view(package: Package, main: str) -> Json:
    deck, styles = at(package.needed(main), "body/presentation"), Styles(package, main)
    of_masters = Styles(package, "styles.xml")
    declared = {it.get("name"): it.text or it.get("source") for it in deck if it.tag.endswith("-decl")}
    slides = [slide_of(styles, of_masters, page, declared) for page in deck.iterfind("page")]
    paper = at(styles.master_page(at(deck, "page").get("master-page-name"))[1], "page-layout-properties")
    size = {name: tidy(length(paper.get(f"page-{name}"))) for name in ("width", "height")}
    return {"slides": slides, "page": size, **pruned({"other": PROFILE.of(deck)})}
