"""The paragraphs, lists and tables in any kind of ODF document."""

import re
from xml.etree.ElementTree import Element

from .cells import CELL_BYTES
from .common import Fields, pruned
from .drawingml import SHAPES as PRESETS
from .leftovers import as_xml
from .odf_chart import chart_view
from .odf_styles import Styles, borders, layout, outline
from .package import NOTHING, at, first, has, text_in
from .spans import Grid, Paragraph, style_name, text_of
from .units import is_on, length, rgb, tidy, whole

LIVE_FIELDS = {"page-number": "page", "page-count": "pages", "date": "date", "time": "time", "file-name": "file"}
LIVE_FIELDS |= {"author-name": "author", "initial-creator": "author", "title": "title", "word-count": "words"}
LIVE_FIELDS |= {"sheet-name": "sheet", "date-time": "date", "footer": "footer", "header": "header"}
MARKERS = {"1": "decimal", "a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}
#: Elements to skip, because they show nothing or are read elsewhere.
SILENT = """soft-page-break bookmark-end annotation-end change-end tracked-changes sequence-decls forms table-column
table-columns number creator date creator-initials sender-initials date-string"""
UNSEEN = frozenset(SILENT.split())
SHAPES = ("frame", "custom-shape", "rect", "ellipse", "circle", "line", "connector", "polygon", "polyline", "path", "g")
#: Styles as (family, name), lowest priority first.
Named = tuple[tuple[str, str | None], ...]


def collapsed(text: str | None) -> str:
    """Collapses each run of white space to one space. ODF writes significant white space as elements."""
    return re.sub("[ \t\r\n]+", " ", text or "")


def repeats(element: Element, what: str) -> int:
    return max(whole(element.get(f"number-{what}-repeated"), 1), 1)


def lines_of(table: Element, name: str, level: int = 0) -> list[tuple[Element, int]]:
    """The rows or the columns of a table, each with the number of groups that it is in."""
    found = []
    for child in table:
        if child.tag == f"table-{name}":
            found.append((child, level))
        elif child.tag in (f"table-header-{name}s", f"table-{name}s", f"table-{name}-group"):
            found += lines_of(child, name, level + child.tag.endswith("group"))
    return found


def picture(styles: Styles, frame: Element, drawn: Element) -> Fields:
    clip = drawn.get("clip", "")
    is_cut = any(length(edge.strip()) for edge in clip[5:-1].split(","))
    return pruned({"content": styles.package.content_of(at(frame, "image").get("href", "")), "crop": is_cut and clip})


class Story:
    """Reads one flow of text, such as the body, a header or a note, as if every tracked change were accepted."""

    def __init__(self, styles: Styles, base: Named = (), changes: Element = NOTHING) -> None:
        self.styles, self.base = styles, base
        self.changes = {region.get("id"): at(region, "*") for region in changes}
        self.paragraphs: list[Fields] = []
        self.tables: list[Fields] = []
        #: The master pages that paragraphs start, in order.
        self.pages: list[str] = []
        self.open = Paragraph()
        self.frames: list[Element] = []
        self.next_has: Fields = {}
        self.inserted: Fields | None = None
        self.is_placed = styles.package.source.version >= 3

    def read(self, parent: Element, within: Fields, listed: tuple[str | None, int] = (None, 0)) -> list[Fields]:
        start = len(self.paragraphs)
        for block in parent:
            if block.tag in ("p", "h"):
                self.paragraph(block, within, listed if parent.tag == "list-item" else (None, 0))
            elif block.tag == "list":
                for entry in block:
                    self.read(entry, within, (block.get("style-name", listed[0]), listed[1] + 1))
            elif block.tag == "table":
                self.tables.append(view := {"after": self.paragraphs[-1]["text"][:40]} if self.paragraphs else {})
                first_inside = len(self.paragraphs)
                view |= self.table(block)
                view |= pruned({"paragraphs_at": self.is_placed and [first_inside, len(self.paragraphs)]})
            elif block.tag in ("section", "index-body", "index-title") or has(block, "index-body"):
                columns = whole(
                    at(self.styles.style(("section", block.get("style-name"))).of("section"), "columns").get(
                        "column-count"
                    )
                )
                is_contents = self.is_placed and block.tag == "table-of-content"
                self.read(
                    at(block, "index-body") if has(block, "index-body") else block,
                    within | pruned({"columns": columns > 1 and columns, "in_contents": is_contents}),
                )
            elif block.tag not in UNSEEN and block.tag not in ("enhanced-geometry", "title", "desc", "glue-point"):
                self.piece(block, self.base, None)
        return self.paragraphs[start:]

    def named_for(self, depth: int) -> Named:
        return self.base

    def paragraph(self, element: Element, within: Fields, listed: tuple[str | None, int]) -> None:
        own = ("paragraph", element.get("style-name"))
        named = (*self.named_for(listed[1]), own)
        style = self.styles.style(*named)
        carried, self.next_has = self.next_has, {}
        self.inline(element, named, None)
        chain = [it for it in self.styles.chain(*own) if it not in self.styles.automatic]
        name = (chain[-1].get("display-name") or chain[-1].get("name")) if chain else None
        name = name or ("Heading" if element.tag == "h" else "Standard")
        heading = element.tag == "h" and whole(element.get("outline-level"), 1)
        fields = {"style": name, "style_name": style_name(name), "heading": heading} if not self.base else {}
        if page := self.styles.all.get(own, NOTHING).get("master-page-name"):
            fields["starts_section"] = bool(self.paragraphs)
            self.pages += [page] if self.pages or not self.paragraphs else ["", page]
        list_style = self.styles.by_name.get(listed[0] or style.get("list-style-name"), NOTHING)
        level = first(*(it for it in list_style if whole(it.get("level")) == listed[1]))
        indents = list_indents(level, style.of("paragraph"))
        self.paragraphs.append(self.open.view(fields | layout(style) | indents | list_view(level) | within | carried))
        self.next_has = pruned({"page_break_before": style.of("paragraph").get("break-after") == "page"})
        frames, self.frames, self.open = self.frames, [], Paragraph()
        for frame in frames:
            self.read(frame, {"in_frame": True})

    def push(self, text: str | None, named: Named, link: str | None) -> None:
        if text:
            look = self.styles.look(self.styles.style(*named)) if named else {}
            self.open.push(text, look | {"link": link} if link else look)
            if self.inserted is not None:
                self.inserted["text"] += text

    def inline(self, parent: Element, named: Named, link: str | None) -> None:
        self.push(collapsed(parent.text), named, link)
        for piece in parent:
            self.piece(piece, named, link)
            self.push(collapsed(piece.tail), named, link)

    def piece(self, piece: Element, named: Named, link: str | None) -> None:
        if piece.tag == "span":
            self.inline(piece, (*named, ("text", piece.get("style-name"))), link)
        elif piece.tag == "a":
            self.inline(piece, (*named, ("text", piece.get("style-name"))), piece.get("href"))
        elif piece.tag in ("s", "tab", "line-break"):
            self.styles.package.source.spend(count := max(whole(piece.get("c"), 1), 1))
            self.push({"s": " " * count, "tab": "\t", "line-break": "\n"}[piece.tag], named, link)
        elif piece.tag in LIVE_FIELDS and not is_on(piece.get("fixed")):
            self.open.field(LIVE_FIELDS[piece.tag], self.styles.look(self.styles.style(*named)) if named else {})
        elif piece.tag in ("note", "annotation"):
            group = "comments" if piece.tag == "annotation" else f"{piece.get('note-class', 'footnote')}s"
            self.open.anchor(group, plain_text(self.styles, first(at(piece, "note-body"), piece)).strip())
        elif piece.tag in ("change", "change-start", "change-end"):
            self.track(piece)
        elif piece.tag in ("bookmark", "bookmark-start"):
            if not piece.get("name", "_").startswith("_"):
                self.open.anchor("bookmarks", piece.get("name"))
        elif piece.tag in SHAPES:
            self.drawing(piece)
        elif piece.tag not in UNSEEN:
            self.push(text_in(piece), named, link)
            self.open.anchor("other", as_xml(Element(piece.tag, piece.attrib)) if len(piece) == 0 else as_xml(piece))

    def track(self, mark: Element) -> None:
        change, self.inserted = self.changes.get(mark.get("change-id"), NOTHING), None
        if mark.tag == "change-end":
            return
        if change.tag == "insertion":
            self.inserted = {"kind": "inserted", "text": ""}
        deleted = {
            "kind": "deleted",
            "text": "\n".join(text_in(it) for it in change if it.tag != "change-info").strip("\n"),
        }
        self.open.anchor("tracked", self.inserted or (deleted if change.tag == "deletion" else {"kind": "formatted"}))

    def drawing(self, shape: Element) -> None:
        styles = self.styles
        drawn = styles.style(("graphic", shape.get("style-name"))).of("graphic")
        place = {name: tidy(length(shape.get(name))) for name in ("width", "height")}
        if shape.get("anchor-type") != "as-char":
            place["wrap"] = {"none": "none", "run-through": "through"}.get(drawn.get("wrap", ""), "around")
            for axis, way in (("x", "horizontal"), ("y", "vertical")):
                kind = drawn.get(f"{way}-pos", "from")
                place[axis] = (
                    tidy(length(shape.get(axis))) if kind.startswith("from") else kind.replace("middle", "center")
                )
        place |= {"description": shape.findtext("desc"), "transform": shape.get("transform")}
        if has(shape, "object"):
            self.open.anchor("charts", pruned(chart_view(styles.package, shape, in_workbook=False) | place))
        elif has(shape, "image"):
            self.open.anchor("images", pruned(picture(styles, shape, drawn) | place))
        else:
            other = [as_xml(it) for it in shape] if shape.tag == "g" else []
            fields = {"kind": shape_kind(shape), "fill": styles.fill(drawn), "line": outline(drawn)}
            self.open.anchor("shapes", pruned(fields | place | {"other": other}))
            self.frames += [first(at(shape, "text-box"), shape)] if shape.tag != "g" else []

    def read_cell(self, cell: Element, row: Element) -> tuple[list[Fields], Fields]:
        style = self.styles.style(("table-cell", cell.get("style-name")))
        own = style.of("table-cell")
        behind = self.styles.style(("table-row", row.get("style-name"))).of("table-row")
        look = {
            "fill": rgb(own.get("background-color")) or rgb(behind.get("background-color")),
            "valign": own.get("vertical-align") in ("middle", "bottom") and own.get("vertical-align"),
            "borders": borders(own),
            "other": style.leftovers("table-cell"),
        }
        return self.read(cell, {"in_table": True}), look

    def table(self, table: Element) -> Fields:
        def size(line: Element, kind: str, *names: str) -> float:
            own = self.styles.style((f"table-{kind}", line.get("style-name"))).of(f"table-{kind}")
            return float(max(length(own.get(name)) for name in names))

        grid, heights, spend = Grid(keeps_paragraphs=self.is_placed), {}, self.styles.package.source.spend
        own = self.styles.style(("table", table.get("style-name"))).of("table")
        for row, _ in lines_of(table, "row"):
            spend(repeats(row, "rows") * (sum(repeats(cell, "columns") for cell in row) + 1) * CELL_BYTES)
            for _ in range(repeats(row, "rows")):
                grid.rows.append([])
                heights[str(len(grid.rows))] = tidy(size(row, "row", "row-height", "min-row-height")) or None
                for cell in (it for it in row for _ in range(repeats(it, "columns"))):
                    if cell.tag == "covered-table-cell":
                        grid.rows[-1].append(None)
                    elif cell.tag == "table-cell":
                        paragraphs, look = self.read_cell(cell, row)
                        look["fill"] = look.get("fill") or rgb(own.get("background-color"))
                        spans = (whole(cell.get(f"number-{what}-spanned"), 1) for what in ("columns", "rows"))
                        grid.add(paragraphs, look, *spans)
        columns = [it for it, _ in lines_of(table, "column") for _ in range(min(repeats(it, "columns"), 1024))]
        about = {
            "widths": [tidy(size(column, "column", "column-width")) for column in columns],
            "heights": pruned(heights),
            "header_rows": len(table.findall("table-header-rows/table-row")) or None,
            "align": own.get("align") in ("center", "right") and own.get("align"),
        }
        return grid.view(about)


def plain_text(styles: Styles, parent: Element) -> str:
    return text_of(Story(styles).read(parent, {}))


def shape_kind(shape: Element) -> str:
    if shape.tag == "custom-shape":
        kind = at(shape, "enhanced-geometry").get("type", "non-primitive").removeprefix("ooxml-")
        return "freeform" if kind == "non-primitive" else PRESETS.get(kind, kind)
    return {
        "frame": "text",
        "rect": "rectangle",
        "circle": "ellipse",
        "ellipse": "ellipse",
        "line": "line",
        "connector": "line",
    }.get(shape.tag, "freeform")


def list_view(level: Element) -> Fields:
    marker = (
        MARKERS.get(level.get("num-format", ""), level.get("num-format")) if level.tag.endswith("number") else "bullet"
    )
    if level is NOTHING or not marker or not whole(level.get("level")):
        return {}
    depth, start = whole(level.get("level")), whole(level.get("start-value"), 1)
    shown = ".".join(f"%{it}" for it in range(depth - min(whole(level.get("display-levels"), 1), 10) + 1, depth + 1))
    label = None if marker == "bullet" else level.get("num-prefix", "") + shown + level.get("num-suffix", "")
    return pruned(
        {
            "list": True,
            "list_level": depth,
            "list_marker": marker,
            "list_label": label,
            "list_start": start != 1 and start,
        }
    )


def list_indents(level: Element, own: Element) -> Fields:
    """The list level's indents, for those that the paragraph does not set itself."""
    given = at(level, "list-level-properties/list-level-label-alignment")
    names = {"margin-left": "indent_left", "text-indent": "indent_first"}
    return pruned(
        {word: tidy(length(given.get(name))) or None for name, word in names.items() if not length(own.get(name))}
    )
