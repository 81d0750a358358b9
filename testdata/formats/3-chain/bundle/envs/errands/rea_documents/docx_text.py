"""The paragraphs of a docx document's body, headers, footers and notes."""

import re
import shlex
from xml.etree.ElementTree import Element

from .common import Fields, pruned
from .docx_styles import TextStyles
from .docx_tables import table_view
from .drawingml import FILLS, one_of, shape_kind
from .leftovers import as_xml, resolver
from .ooxml_chart import chart_view
from .package import NOTHING, Package, at, first, has, text_in, val
from .spans import Grid, Paragraph, text_of
from .units import from_emu

CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "\u2011", "softHyphen": "\u00ad"}
#: The fields whose text is recomputed whenever the document is laid out.
LIVE_FIELDS = {"PAGE": "page", "NUMPAGES": "pages", "DATE": "date", "TIME": "time", "FILENAME": "file"}
LIVE_FIELDS |= {"AUTHOR": "author", "TITLE": "title", "PAGEREF": "page of bookmark", "NUMWORDS": "words"}
WRAPPERS = ("sdt", "sdtContent", "smartTag", "customXml", "dir", "bdo")
#: Elements to skip, because they show nothing or are read elsewhere.
SILENT = """pPr rPr sdtPr sdtEndPr smartTagPr proofErr bookmarkEnd commentRangeStart commentRangeEnd
lastRenderedPageBreak footnoteRef endnoteRef annotationRef tcPr sectPr moveFromRangeStart moveFromRangeEnd
moveToRangeStart moveToRangeEnd"""
UNSEEN = frozenset(SILENT.split())
TRACKED = {"ins": "inserted", "moveTo": "inserted", "del": "deleted", "moveFrom": "deleted"}
WRAPS = {"wrapNone": "through", "wrapTopAndBottom": "none"}


class Story:
    """Reads one flow of text, such as the body, a header or a note, as if every tracked change were accepted."""

    def __init__(self, package: Package, main: str, part: str, styles: TextStyles) -> None:
        self.package, self.main, self.part, self.styles = package, main, part, styles
        self.paragraphs: list[Fields] = []
        self.tables: list[Fields] = []
        self.sections: list[Element] = []
        #: The fields that are open, each with its instruction and whether its result has begun.
        self.fields: list[tuple[str, bool]] = []
        self.open = Paragraph()
        self.frames: list[Element] = []
        self.next_has: Fields = {}
        self.style: str | None = None
        self.table: list[Element] = []
        self.is_placed = package.source.version >= 3

    def read(self, parent: Element, table: list[Element], within: Fields) -> list[Fields]:
        start = len(self.paragraphs)
        for block in parent:
            if block.tag == "p":
                self.paragraph(block, table, within)
            elif block.tag == "tbl":
                self.tables.append(view := {"after": self.paragraphs[-1]["text"][:40]} if self.paragraphs else {})
                view |= self.table_of(block)
            elif block.tag in WRAPPERS:
                is_contents = self.is_placed and val(block, "sdtPr/docPartObj/docPartGallery") == "Table of Contents"
                self.read(block, table, within | pruned({"in_contents": is_contents}))
            else:
                self.inline([block], None)
        return self.paragraphs[start:]

    def table_of(self, table: Element) -> Fields:
        start = len(self.paragraphs)
        grid = Grid(keeps_paragraphs=self.is_placed)
        view = table_view(table, self.styles, grid, lambda cell, layers: self.read(cell, layers, {"in_table": True}))
        return view | pruned({"paragraphs_at": self.is_placed and [start, len(self.paragraphs)]})

    def is_in_contents(self) -> bool:
        return self.is_placed and any(instruction.split()[:1] == ["TOC"] for instruction, _ in self.fields)

    def paragraph(self, element: Element, table: list[Element], within: Fields) -> None:
        direct = at(element, "pPr")
        self.style, self.table = val(direct, "pStyle"), table
        carried, self.next_has = self.next_has, {}
        self.inline(list(element), None)
        within = within | pruned({"in_contents": self.is_in_contents()})
        if has(element, ".//pPrChange") or has(element, ".//rPrChange"):
            self.open.anchor("tracked", {"kind": "formatted"})
        if has(direct, "rPr/del") or has(direct, "rPr/moveFrom"):
            self.next_has |= carried
            return
        # A paragraph with only a page break is left out, and becomes `page_break_before` on the next paragraph.
        if self.open.spans or self.open.anchored or carried or "page_break_before" not in self.next_has:
            self.paragraphs.append(self.open.view(self.styles.paragraph(direct, table) | within | carried))
        frames, self.frames, self.open = self.frames, [], Paragraph()
        if has(direct, "sectPr"):
            self.sections.append(at(direct, "sectPr"))
            self.next_has["starts_section"] = True
        waiting, self.next_has = self.next_has, {}
        for frame in frames:
            self.read(frame, [], {"in_frame": True})
        self.next_has = waiting

    def inline(self, pieces: list[Element], link: str | None) -> None:
        for piece in pieces:
            if piece.tag == "r":
                self.run(piece, link)
            elif piece.tag == "hyperlink":
                place = f"#{piece.get('anchor')}" if piece.get("anchor") else ""
                self.inline(list(piece), self.package.target(self.part, piece.get("r:id")) + place)
            elif piece.tag == "fldSimple":
                self.fields.append((piece.get("instr", ""), False))
                self.mark_field("separate", self.styles.run(at(piece, "r/rPr"), self.style, self.table))
                self.inline(list(piece), link)
                self.fields = self.fields[:-1]
            elif piece.tag in TRACKED:
                self.track(
                    TRACKED[piece.tag], "".join(text_in(it) for it in piece.iter() if it.tag in ("t", "delText"))
                )
                self.inline(list(piece) if TRACKED[piece.tag] == "inserted" else [], link)
            elif piece.tag in WRAPPERS:
                self.inline(list(piece), link)
            elif piece.tag == "bookmarkStart":
                if not piece.get("name", "_").startswith("_"):
                    self.open.anchor("bookmarks", piece.get("name"))
            elif piece.tag not in UNSEEN:
                self.open.anchor("other", as_xml(piece, resolver(self.package, self.part)))

    def track(self, kind: str, text: str) -> None:
        earlier = self.open.anchored.get("tracked", [{}])[-1]
        if earlier.get("kind") == kind:
            earlier["text"] += text
        elif text:
            self.open.anchor("tracked", {"kind": kind, "text": text})

    def mark_field(self, mark: str, look: Fields) -> None:
        if mark == "begin":
            self.fields.append(("", False))
        elif self.fields:
            instruction, has_begun = self.fields.pop()
            name = "".join(instruction.split()[:1]).upper()
            if not has_begun and name in LIVE_FIELDS:
                self.open.field(LIVE_FIELDS[name], look)
            elif not has_begun and name != "HYPERLINK":
                self.open.anchor("fields", " ".join(instruction.replace("\\* MERGEFORMAT", "").split()))
            self.fields += [(instruction, True)] * (mark == "separate")

    def run(self, run: Element, link: str | None) -> None:
        look = self.styles.run(at(run, "rPr"), self.style, self.table)
        for piece in run:
            names = ["".join(instruction.split()[:1]).upper() for instruction, _ in self.fields]
            if "HYPERLINK" in names and self.fields[names.index("HYPERLINK")][1]:
                link = self.link_of(self.fields[names.index("HYPERLINK")][0])
            if piece.tag == "fldChar":
                self.mark_field(piece.get("fldCharType", ""), look)
            elif piece.tag == "instrText" and self.fields:
                self.fields[-1] = (self.fields[-1][0] + text_in(piece), False)
            elif not any(name in LIVE_FIELDS for name in names):
                self.piece(piece, look | {"link": link} if link else look)

    def link_of(self, instruction: str) -> str:
        """Where a HYPERLINK field leads. Stored checks hold digests of version 2, which loses a place after `\\l`."""
        if not self.is_placed:
            return "".join(shlex.split(instruction.replace("\\l", "#"))[1:3])
        address = re.match(r'\s*\S+\s+(?:"([^"]*)"|([^\s\\]\S*))', instruction)
        place = re.search(r'\s\\l\s+"?([^"]*)', instruction)
        return ((address[1] or address[2] or "") if address else "") + (f"#{place[1].strip()}" if place else "")

    def piece(self, piece: Element, look: Fields) -> None:
        if piece.tag == "t":
            self.break_within(look)
            self.open.push(text_in(piece), look)
        elif piece.tag == "br" and piece.get("type") in ("page", "column"):
            self.next_has[f"{piece.get('type')}_break_before"] = True
        elif piece.tag in CHARACTERS:
            self.open.push(CHARACTERS[piece.tag], look)
        elif piece.tag in ("footnoteReference", "endnoteReference", "commentReference"):
            group = f"{piece.tag.removesuffix('Reference')}s"
            part = self.package.related(self.main, group)
            note = first(*(it for it in self.package.root(part) if it.get("id") == piece.get("id")))
            self.open.anchor(
                group, text_of(Story(self.package, self.main, part, self.styles).read(note, [], {})).strip()
            )
        elif piece.tag == "drawing":
            self.drawing(at(piece, "*"))
        elif piece.tag not in UNSEEN:
            self.open.anchor("other", as_xml(piece, resolver(self.package, self.part)))

    def break_within(self, look: Fields) -> None:
        """Writes a pending page or column break as a form feed, since text follows it in the same paragraph."""
        if self.next_has.pop("page_break_before", None) or self.next_has.pop("column_break_before", None):
            self.open.push("\f", look)

    def drawing(self, frame: Element) -> None:
        theme, content = self.styles.theme, at(frame, "graphic/graphicData/*")
        wrap = next((it.tag for it in frame if it.tag.startswith("wrap")), None)
        place = {
            "width": from_emu(at(frame, "extent").get("cx")),
            "height": from_emu(at(frame, "extent").get("cy")),
            "wrap": wrap and WRAPS.get(wrap, "around"),
            **{axis: position(at(frame, f"position{way}")) for axis, way in (("x", "H"), ("y", "V"))},
            "description": at(frame, "docPr").get("descr"),
        }
        if content.tag == "pic":
            turn = at(content, "spPr/xfrm").get("rot", "0")
            picture = theme.picture(at(content, "blipFill"), self.part)
            self.open.anchor("images", pruned(picture | place | {"rotation": int(turn) // 60_000 or None}))
        elif content.tag == "chart":
            chart = chart_view(theme, self.package.target(self.part, content.get("r:id")), in_workbook=False)
            self.open.anchor("charts", pruned(chart | place))
        else:
            drawn = at(content, "spPr")
            other = [as_xml(it) for it in content.iter("spPr")] if content.tag != "wsp" else []
            shape = {"kind": shape_kind(drawn), "fill": theme.fill(one_of(drawn, FILLS), self.part)}
            line = theme.outline([at(drawn, "ln")], self.part)
            self.open.anchor("shapes", pruned(shape | {"line": line} | place | {"other": other}))
            self.frames += content.iter("txbxContent")


def position(element: Element) -> object:
    return None if element is NOTHING else text_in(at(element, "align")) or from_emu(text_in(at(element, "posOffset")))
