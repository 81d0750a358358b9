"""An ODF text document."""

from .common import Fields, Json, pruned
from .leftovers import Profile
from .odf_styles import Styles, layout, page_margins
from .odf_text import Story
from .package import NOTHING, Package, at, has
from .units import is_on, length, rgb, tidy, whole

MARGINS = {"header": "header", "footer": "footer", "header-first": "first_header", "footer-first": "first_footer"}
MARGINS |= {"header-left": "even_header", "footer-left": "even_footer"}
PROFILE = Profile("""
page-layout-properties: * num-format=1 border=none
footnote-sep columns: -
background-image:
""")


def section_view(styles: Styles, name: str) -> Fields:
    page, page_layout = styles.master_page(name or "Standard")
    own = at(page_layout, "page-layout-properties")
    width, height = (tidy(length(own.get(f"page-{it}"))) for it in ("width", "height"))
    columns = whole(at(own, "columns").get("column-count"))
    size = {"width": width, "height": height, "landscape": width > height}
    shown = {word: at(page, tag) for tag, word in MARGINS.items() if has(page, tag)}
    shown = {word: margin for word, margin in shown.items() if is_on(margin.get("display", "true"))}
    stories = {word: Story(styles).read(margin, {}) for word, margin in sorted(shown.items())}
    fields = {
        "page": pruned(size | {"margins": page_margins(page, page_layout), "columns": columns > 1 and columns}),
        **{
            word: it
            for word, it in stories.items()
            if any(p["text"] or {"images", "shapes", "in_table"} & set(p) for p in it)
        },
        "different_on": [pages for pages in ("first", "even") if any(word.startswith(pages) for word in shown)],
        "background": rgb(own.get("background-color")),
        "other": PROFILE.of(own),
    }
    return pruned(fields)


def own_styles(styles: Styles) -> Fields:
    """The formatting of each user-defined paragraph style. Built-in styles have a `class` attribute."""
    made = (it for it in styles.shared.iterfind("styles/style[@family='paragraph']") if "class" not in it.attrib)
    found = {it.get("display-name", it.get("name", "")): styles.style(("paragraph", it.get("name"))) for it in made}
    return {name: styles.look(style) | layout(style) for name, style in found.items()}


def view(package: Package, main: str) -> Json:
    text, styles = at(package.needed(main), "body/text"), Styles(package, main)
    changes, of_pages = at(text, "tracked-changes"), Styles(package, "styles.xml")
    body = Story(styles, changes=changes)
    body.read(text, {})
    names = body.pages or [""]
    # A page style may name a different style for the next page, as a first page's style does.
    names += {of_pages.master_page(it or "Standard")[0].get("next-style-name") or it for it in names[-1:]} - {names[-1]}
    rest = {
        "tables": body.tables,
        "sections": [section_view(of_pages, name) for name in names],
        "styles": own_styles(styles),
        "tracking": changes is not NOTHING and is_on(changes.get("track-changes", "true")),
    }
    return {"paragraphs": body.paragraphs, **pruned(rest)}
