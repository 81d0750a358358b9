"""An OOXML text document."""

from xml.etree.ElementTree import Element

from .common import Fields, Json, pruned
from .docx_styles import TextStyles, switch
from .docx_text import Story
from .leftovers import Profile, resolver
from .package import Package, at, has
from .units import SIDES, from_twips, is_on, rgb, whole

PROFILE = Profile("""
sectPr:
headerReference footerReference pgSz titlePg formProt docGrid footnotePr endnotePr: -
pgMar: * gutter=0
cols: * sep=0
type: =nextPage
pgNumType: fmt=decimal
textDirection: =lrTb
bidi rtlGutter: =0
""")


def margin_story(package: Package, main: str, styles: TextStyles, part: str) -> list[Fields]:
    """The paragraphs of a header or a footer, or an empty list if it shows nothing."""
    paragraphs = Story(package, main, part, styles).read(package.root(part), [], {})
    return paragraphs if any(it["text"] or {"images", "shapes", "in_table"} & set(it) for it in paragraphs) else []


def page_view(section: Element) -> Fields:
    size, margins = at(section, "pgSz"), at(section, "pgMar")
    width, height = from_twips(size.get("w", "12240")), from_twips(size.get("h", "15840"))
    view = {"width": width, "height": height, "landscape": width > height}
    columns = whole(at(section, "cols").get("num"), 1)
    sides = {side: from_twips(margins.get(side, "1440")) for side in SIDES}
    return pruned(view | {"margins": sides, "columns": columns > 1 and columns})


def view(package: Package, main: str) -> Json:
    document, styles = package.needed(main), TextStyles(package, main)
    settings = package.root(package.related(main, "settings"))
    # Notes and comments are read where the text refers to them. Mark their parts as read, since programs leave empty
    # ones behind.
    package.used.update(package.related(main, kind) for kind in ("footnotes", "endnotes", "comments"))
    body = Story(package, main, main, styles)
    body.read(at(document, "body"), [], {})
    if "page_break_before" in body.next_has:
        body.paragraphs.append({"text": "", "spans": [], "page_break_before": True})
    sections, margins = [], {}
    for section in (*body.sections, at(document, "body/sectPr")):
        for link in (it for it in section if it.tag in ("headerReference", "footerReference")):
            name = f"{link.get('type', 'default')}_{link.tag.removesuffix('Reference')}".removeprefix("default_")
            margins[name] = margin_story(package, main, styles, package.target(main, link.get("r:id")))
        apart = {"first": switch(section, "titlePg"), "even": switch(settings, "evenAndOddHeaders")}
        shown = {name: it for name, it in sorted(margins.items()) if apart.get(name.partition("_")[0], True)}
        different = [pages for pages, is_apart in apart.items() if is_apart]
        other = PROFILE.of(section, resolver(package, main))
        sections.append(pruned({"page": page_view(section), **shown, "different_on": different, "other": other}))
    rest = {
        "tables": body.tables,
        "sections": sections,
        "styles": styles.own_styles(),
        "background": has(settings, "displayBackgroundShape") and rgb(at(document, "background").get("color")),
        "tracking": switch(settings, "trackRevisions"),
        "protected": is_on(at(settings, "documentProtection").get("enforcement")),
    }
    return {"paragraphs": body.paragraphs, **pruned(rest)}
