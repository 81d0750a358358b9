"""What the open formats say about their records and fields. Nothing here is about one app."""

from dataclasses import dataclass, field


def names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


#: The formatting that single words can have.
WORD_LOOKS = names("font size color bold italic underline strike highlight position link caps other_scripts")
#: The formatting of a whole paragraph.
PARAGRAPH_LOOKS = names("""style heading align line_spacing space_before space_after indent_left indent_right
    indent_first keep_with_next keep_together no_space_within_style page_break_before tabs list list_level list_marker
    list_label bullet""")
#: The fields that do not show in an empty cell.
UNSEEN_WHEN_EMPTY = WORD_LOOKS - {"link"} | PARAGRAPH_LOOKS | names("number_format valign wrap type")
#: The fields that a row or a column has for itself. Any other field of one means that of its cells.
LINE_FIELDS = names("height width hidden level header values order")
#: The fields of a cell that only LibreOffice can tell, since conditional formats take part.
SHOWN = names("shown_fill shown_color shown_bold marked")
#: How a file is stored. These are not guarded, since editors change them and the content stays.
STORAGE = names("encoding line_endings")
#: The kinds whose records are blank if they have no content.
MAY_BE_BLANK = names("paragraph line row column cell")
MARGINS = names("header footer first_header first_footer even_header even_footer")

_TEXT = " ".join(sorted(WORD_LOOKS | PARAGRAPH_LOOKS))
_PLACE = "x y width height at rotation description wrap"
_SHARED = {
    "": "protected properties/title properties/subject properties/description properties/keyword",
    "paragraph": f"text {_TEXT} fill borders fields bookmarks columns",
    "cell": f"value formula type number_format {_TEXT} fill borders valign wrap comment",
    "row": "height hidden level",
    "column": "width hidden level",
    "table": f"{_PLACE} align header_rows merges",
    "chart": f"{_PLACE} type title legend stacked labels axes/x/title axes/y/title",
    "series": "name categories values color",
    "image": f"{_PLACE} content",
    "shape": f"{_PLACE} kind placeholder fill line valign",
    "comment": "text",
}
_SHEETS = {
    "sheet": """name hidden tab_color protected frozen filter page/paper page/landscape page/margins page/header
        page/footer page/print_area page/repeated page/fit page/scale page/other""",
    "name": "name refers_to",
    "merge": "range",
    "conditional_format": "range condition style",
    "validation": "range type condition choices allow_empty on_error error help",
    "pivot": "source at rows columns filters results",
    "cell": f"{_SHARED['cell']} array unlocked {' '.join(sorted(SHOWN))}",
}
_TEXTS = dict.fromkeys(MARGINS, _SHARED["paragraph"]) | {
    "": f"{_SHARED['']} tracking background",
    "page": "width height landscape margins columns different_on background",
    "contents": "title entries",
    "footnote": "text",
    "endnote": "text",
    "tracked_change": "kind text",
    "style": f"name {_TEXT}",
}
_SLIDES = {"slide": "layout hidden notes background transition/effect transition/seconds"}
_LIST = names("list list_level list_marker list_label indent_left indent_first tabs style")
_LIST |= names("space_before space_after no_space_within_style")


@dataclass(frozen=True)
class Profile:
    """What is known of a family of formats."""

    #: Whether the outline has only a person's content, in terms that rea chose, with nothing of an app's beside it.
    is_document: bool = False
    #: Whether numbers and text are different things, so that "8" is not 8.
    is_typed: bool = False
    #: The fields that each kind can have, whether or not a given file has them.
    fields: dict[str, str] = field(default_factory=dict)
    #: In a document, the fields that are content. All others are formatting.
    content: frozenset[str] = frozenset()
    #: The kinds whose order means something. None stands for all.
    ordered: frozenset[str] | None = None
    #: What is worked out from the rest or stamped by any save, as `KIND:FIELD`, or `KIND:*` for whole records.
    noise: frozenset[str] = frozenset()
    #: The fields that are in centimetres, which a save rounds.
    lengths: frozenset[str] = frozenset()
    #: For a field, the others that change with it.
    along: dict[str, frozenset[str]] = field(default_factory=dict)
    #: By kind, the field that names a record.
    labels: dict[str, str] = field(default_factory=dict)

    def is_length(self, name: str) -> bool:
        """The width and height that a sheet is fitted to are counts of pages."""
        return name.rpartition("/")[2] in self.lengths and "fit/" not in name


def office(kinds: dict[str, str]) -> Profile:
    return Profile(
        is_document=True,
        is_typed=kinds is _SHEETS,
        # `other` holds what the view has no name for. A failure can name it, so `may_change` must be able to.
        fields={kind: f"{listed} other other_in_text" for kind, listed in (_SHARED | kinds).items()},
        content=names("text value formula name notes content comment range condition values source entries refers_to"),
        ordered=names("sheet row column paragraph table contents slide shape image chart page") | MARGINS,
        noise=names("paragraph:footnotes_at paragraph:endnotes_at cell:footnotes_at cell:endnotes_at pivot:results"),
        lengths=names("x y width height left right top bottom indent_left indent_right indent_first"),
        along={
            "value": names("formula type fields"),
            "formula": names("value type"),
            "number_format": names("type"),
            "text": names("fields"),
            "style": names("heading font size bold italic space_before space_after keep_with_next keep_together"),
            "heading": names("style font size bold italic space_before space_after keep_with_next keep_together"),
            "bullet": _LIST,
            "list": _LIST,
            "list_marker": _LIST,
            "list_level": _LIST | names("size space_before"),
            "choices": names("condition"),
            "link": names("color underline"),
            "landscape": names("width height"),
            "transition/effect": names("transition"),
        },
    )


WORKBOOK, TEXT, DECK = office(_SHEETS), office(_TEXTS), office(_SLIDES)
OFFICE = (WORKBOOK, TEXT, DECK)
CALENDAR_STAMPS = "vtimezone:* vcalendar:prodid vcard:prodid vcard:rev " + " ".join(
    f"{kind}:{stamp}" for kind in ("vevent", "vtodo", "vjournal") for stamp in ("dtstamp", "last-modified", "sequence")
)
TYPED = Profile(is_typed=True)
PROFILES = {
    **dict.fromkeys(("xlsx", "ods"), WORKBOOK),
    **dict.fromkeys(("docx", "odt"), TEXT),
    **dict.fromkeys(("pptx", "odp"), DECK),
    **dict.fromkeys(("json", "jsonl", "toml", "yaml"), TYPED),
    "pdf": Profile(
        is_document=True,
        fields={"page": "text width height rotation appearance"},
        content=names("text"),
        lengths=names("width height"),
        along={"rotation": names("appearance width height"), "text": names("appearance")},
    ),
    "csv": Profile(
        is_document=True, fields={"": "delimiter", "row": "", "column": "", "cell": "value"}, content=names("value")
    ),
    "text": Profile(fields={"line": "text"}),
    "image": Profile(along={"width": names("height"), "height": names("width")}),
    "sqlite": Profile(ordered=frozenset(), noise=names("sqlite_sequence:* sqlite_stat1:*")),
    "ical": Profile(ordered=frozenset(), noise=names(CALENDAR_STAMPS)),
    "po": Profile(
        fields={"messages": "source translation flags"},
        labels={"messages": "source"},
        noise=names(":header/PO-Revision-Date :header/X-Generator messages:previous"),
    ),
    "media": Profile(noise=names(":tags/encoder")),
}
