"""The styles of an ODF document, and the effective formatting that they produce."""

import re
from xml.etree.ElementTree import Element

from .common import Fields, pruned
from .drawingml import gradient, with_opacity
from .leftovers import Profile, as_xml
from .package import NOTHING, Package, at, first
from .spans import ALIGNMENTS, line_spacing
from .units import POINTS_PER_CM, SIDES, is_on, length, number, pattern_of, points, rgb, stroke, tidy

#: For each group of properties: the attributes that the view reads or ignores, and the defaults of the others.
PROFILE = Profile("""
text-properties: font-name font-family font-family-generic font-pitch font-style-name font-charset font-size font-style
  font-weight color use-window-font-color background-color text-position language country script rfc-language-tag
  text-underline-style=none|solid text-underline-width=auto text-underline-color=font-color text-underline-type=single
  text-underline-mode text-line-through-style text-line-through-type=none|single text-line-through-mode text-transform
  font-variant display letter-kerning letter-spacing=normal text-outline=0 text-shadow=none font-relief=none
  text-emphasize=none text-overline-style=none text-overline-color text-overline-mode text-overline-width hyphenate=0
  hyphenation-remain-char-count hyphenation-push-char-count hyphenation-no-caps hyphenation-no-last-word
  hyphenation-word-char-count hyphenation-zone opacity=0%|100% text-blinking=0 text-scale=100% theme-color color-lum-mod
  color-lum-off
paragraph-properties: text-align justify-single-word line-height line-height-at-least margin margin-top margin-bottom
  margin-left margin-right text-indent auto-text-indent contextual-spacing break-before break-after keep-with-next
  keep-together background-color border border-left border-right border-top border-bottom padding padding-left
  padding-right padding-top padding-bottom orphans widows hyphenation-ladder-count number-lines line-number
  writing-mode=lr-tb|page page-number=auto text-autospace punctuation-wrap line-break font-independent-line-spacing
  tab-stop-distance shadow=none join-border enable-numbering vertical-align=auto snap-to-layout-grid
table-cell-properties: background-color border border-left border-right border-top border-bottom vertical-align
  wrap-option rotation-angle rotation-align cell-protect=none|protected print-content=1 text-align-source
  repeat-content=0 shrink-to-fit=0 direction=ltr diagonal-bl-tr=none diagonal-tl-br=none vertical-justify=auto padding
  padding-left padding-right padding-top padding-bottom writing-mode=lr-tb|page border-line-width border-line-width-left
  border-line-width-right border-line-width-top border-line-width-bottom shadow=none
graphic-properties drawing-page-properties: * marker-start= marker-end= color-mode=standard
  luminance=0% contrast=0% image-opacity=100% mirror=none
tab-stops list-style: -
background-image: href
""")
FOR_OTHER_SCRIPTS = re.compile(".*-(asian|complex)")


def length_or_share(written: str, earlier: str) -> str:
    """Resolves a size written as a percentage against the inherited size, `earlier`."""
    return f"{length(earlier) * number(written) / 100}cm" if written.endswith("%") and length(earlier) else written


class Style:
    """The merged properties of one or more styles, by group. A later style overrides an earlier one."""

    def __init__(self, layers: list[Element]) -> None:
        self.layers = layers
        self.groups: dict[str, Element] = {}
        for given in (group for layer in layers for group in layer if group.tag.endswith("-properties")):
            group = self.groups.setdefault(given.tag, Element(given.tag))
            own = dict(given.attrib)
            for name in ("border", "margin"):
                own = ({f"{name}-{side}": own[name] for side in SIDES} if name in own else {}) | own
            for name in {"font-size", *(f"margin-{side}" for side in SIDES)} & set(own):
                own[name] = length_or_share(own[name], group.get(name, ""))
            for name, rival in RIVALS:
                if name in own and rival not in own:
                    group.attrib.pop(rival, None)
            group.attrib |= own
            group[:] = [*(it for it in group if given.find(it.tag) is None), *given]

    def of(self, group: str) -> Element:
        return self.groups.get(f"{group}-properties", NOTHING)

    def get(self, name: str) -> str | None:
        """An attribute of the styles themselves, such as the name of a number format."""
        return next((layer.attrib[name] for layer in reversed(self.layers) if name in layer.attrib), None)

    def leftovers(self, *groups: str) -> list[str]:
        def latin(group: Element) -> Element:
            own = Element(group.tag, {key: it for key, it in group.items() if not FOR_OTHER_SCRIPTS.fullmatch(key)})
            own.extend(group)
            return own

        return [left for group in groups for left in PROFILE.of(latin(self.of(group)))]


#: Pairs of conflicting attributes: a style that sets the first cancels an inherited second.
RIVALS = [("font-family", "font-name"), ("color", "use-window-font-color"), ("line-height", "line-height-at-least")]
RIVALS += [("line-height-at-least", "line-height"), ("break-before", "break-after")]


class Styles:
    """The styles that one part can refer to: the document's shared styles, and that part's automatic styles."""

    def __init__(self, package: Package, part: str) -> None:
        self.package, self.folder = package, part.removesuffix(part.rpartition("/")[2])
        self.shared, root = package.root(f"{self.folder}styles.xml"), package.root(part)
        self.automatic = set(at(root, "automatic-styles"))
        listed = [*at(self.shared, "styles"), *at(root, "automatic-styles")]
        self.all = {(it.get("family", it.tag), it.get("name")): it for it in listed}
        self.by_name = {it.get("name"): it for it in listed if it.tag != "style"}
        faces = [*self.shared.iter("font-face"), *root.iterfind("font-face-decls/font-face")]
        self.fonts = {face.get("name"): face.get("font-family") for face in faces}
        self.known: dict[tuple[tuple[str, str | None], ...], Style] = {}

    def chain(self, family: str, name: str | None) -> list[Element]:
        """The named style's inheritance chain, from its furthest ancestor to the style itself."""
        chain: list[Element] = []
        # A style with no family matches every family.
        while name and (style := self.all.get((family, name), self.all.get(("style", name)))) not in (None, *chain):
            chain.insert(0, NOTHING if style is None else style)
            name = chain[0].get("parent-style-name")
        return chain

    def style(self, *named: tuple[str, str | None]) -> Style:
        """Merges the styles given as (family, name), on top of the default style of the first one's family."""
        if named not in self.known:
            family = named[0][0].replace("presentation", "graphic")
            layers = [layer for family, name in named for layer in self.chain(family, name)]
            self.known[named] = Style([self.all.get((family, None), NOTHING), *layers])
        return self.known[named]

    def look(self, style: Style) -> Fields:
        text = style.of("text")
        weight, rise = text.get("font-weight", ""), "".join(text.get("text-position", "").split()[:1])
        font = self.fonts.get(text.get("font-name")) or text.get("font-name") or text.get("font-family", "")
        fields = {
            "bold": weight == "bold" or number(weight) >= 600,
            "italic": text.get("font-style", "normal") != "normal",
            "underline": text.get("text-underline-style", "none") != "none",
            "strike": text.get("text-line-through-style", "none") != "none",
            "caps": text.get("text-transform") == "uppercase",
            "small_caps": text.get("font-variant") == "small-caps",
            "hidden": text.get("display") == "none",
            "size": points(text.get("font-size")) or None,
            "font": font.split(",")[0].strip("'\" "),
            "color": None if is_on(text.get("use-window-font-color")) else rgb(text.get("color")),
            "fill": rgb(text.get("background-color")),
            "position": "superscript"
            if rise == "super" or number(rise) > 0
            else (rise == "sub" or number(rise) < 0) and "subscript",
            "other_scripts": [
                f"{key}={it}"
                for key, it in sorted(text.items())
                if re.fullmatch("font-(name|size|weight|style)-(asian|complex)", key)
            ],
            "other": style.leftovers("text"),
        }
        return pruned(fields)

    def fill(self, drawn: Element) -> str | None:
        def named(attribute: str) -> Element:
            found: Element = self.by_name.get(drawn.get(attribute), NOTHING)
            return found

        match drawn.get("fill"):
            case "solid":
                return with_opacity(rgb(drawn.get("fill-color")) or "#729fcf", number(drawn.get("opacity"), 100) / 100)
            case "gradient":
                return gradient(*(rgb(named("fill-gradient-name").get(f"{end}-color")) for end in ("start", "end")))
            case "bitmap":
                return f"picture {self.package.content_of(named('fill-image-name').get('href', ''))}"
            case "hatch":
                return f"pattern {as_xml(named('fill-hatch-name'))}"
        return None

    def master_page(self, name: str | None) -> tuple[Element, Element]:
        """The master page called `name`, or the first if there is no such page, and its page layout."""
        pages = self.shared.findall("master-styles/master-page")
        page = first(*(it for it in pages if it.get("name") == name), *pages)
        layouts = self.shared.iterfind("automatic-styles/page-layout")
        return page, first(*(it for it in layouts if it.get("name") == page.get("page-layout-name")))


def borders(group: Element) -> Fields:
    def read(written: str) -> str | None:
        width, pattern, color = (*written.split(), "", "")[:3]
        return (
            None
            if "none" in (width, pattern)
            else stroke(length(width) * POINTS_PER_CM, pattern_of(pattern), rgb(color))
        )

    return pruned({side: read(group.get(f"border-{side}") or "none") for side in SIDES})


def outline(drawn: Element) -> str | None:
    kind, width = drawn.get("stroke", "none"), length(drawn.get("stroke-width")) * POINTS_PER_CM
    return None if kind == "none" else stroke(width, pattern_of(kind), rgb(drawn.get("stroke-color")))


def layout(style: Style) -> Fields:
    own = style.of("paragraph")
    line, left = own.get("line-height", ""), length(own.get("margin-left"))
    height = line_spacing(exactly=points(line), at_least=points(own.get("line-height-at-least")))

    def tab(stop: Element) -> Fields:
        # ODF measures a tab stop from the paragraph's indent, and OOXML from the page's margin.
        kind = stop.get("type", "left").replace("char", "decimal")
        return pruned(
            {
                "at": tidy(length(stop.get("position")) + left),
                "align": kind,
                "leader": stop.get("leader-text", "").strip(),
            }
        )

    fields = {
        "align": ALIGNMENTS.get(own.get("text-align", "")),
        "line_spacing": line_spacing(number(line) / 100) if line.endswith("%") else height,
        "space_before": points(own.get("margin-top")) or None,
        "space_after": points(own.get("margin-bottom")) or None,
        "no_space_within_style": is_on(own.get("contextual-spacing")),
        "indent_left": tidy(left) or None,
        "indent_right": tidy(length(own.get("margin-right"))) or None,
        "indent_first": tidy(length(own.get("text-indent"))) or None,
        "tabs": [tab(stop) for stop in own.iterfind("tab-stops/tab-stop")],
        "page_break_before": own.get("break-before") == "page",
        "column_break_before": own.get("break-before") == "column",
        "keep_with_next": own.get("keep-with-next") == "always",
        "keep_together": own.get("keep-together") == "always",
        "fill": rgb(own.get("background-color")),
        "borders": borders(own),
        "other": style.leftovers("paragraph"),
    }
    return pruned(fields)


def page_margins(page: Element, page_layout: Element) -> Fields:
    """The margins from the paper's edge to the body.

    ODF's margins end at the header or footer, so their heights are added.
    """
    own = Style([page_layout]).of("page-layout")
    margins = {side: length(own.get(f"margin-{side}")) for side in SIDES}
    for name, side in (("header", "top"), ("footer", "bottom")):
        box = at(page_layout, f"{name}-style/*")
        if is_on(at(page, name).get("display", "true")) and at(page, name) is not NOTHING:
            margins[side] += length(box.get("height") or box.get("min-height"))
    return {side: tidy(margin) for side, margin in margins.items()}
