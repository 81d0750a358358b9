"""XML, with namespace prefixes kept as written."""

import itertools
import re
from collections.abc import Callable
from typing import NamedTuple
from xml.parsers import expat

from .base import BLANK, Budget, Json, Malformed
from .text import decode_text, decode_western

DECLARED = re.compile(rb"""<\?xml[^>]*?encoding[^>"']*["']([^>"']*)""")
WESTERN = {"iso-8859-1", "iso8859-1", "latin1", "l1", "ascii", "us-ascii", "windows-1252", "cp1252"}
#: The other encodings that a declaration may name. The Rust view reads the same ones.
ENCODINGS = """
iso-8859-2 iso-8859-3 iso-8859-4 iso-8859-5 iso-8859-6 iso-8859-7 iso-8859-8 iso-8859-9 iso-8859-10 iso-8859-13
iso-8859-14 iso-8859-15 iso-8859-16 windows-1250 windows-1251 windows-1253 windows-1254 windows-1255 windows-1256
windows-1257 windows-1258 koi8-r koi8-u macintosh shift_jis euc-jp euc-kr gbk gb2312 gb18030 big5
"""
UNICODE = {"utf-8", "utf8", "utf-16", "utf-16le", "utf-16be"}
#: Encoding names that in practice mean a superset.
SUPERSETS = {"shift_jis": "cp932", "euc-kr": "cp949", "gb2312": "gb18030", "gbk": "gb18030", "iso-8859-9": "cp1254"}
XML_SPACE, XML_QUOTED = r"[ \t\r\n]", r"""(?:"[^"]*"|'[^']*')"""
XML_ASIDE = rf"{XML_SPACE}|<!--.*?-->|<\?.*?\?>"
#: One item between a DOCTYPE's brackets. The group holds it if it is to be kept.
DOCTYPE_ITEM = re.compile(
    rf"""({XML_ASIDE}|<!ENTITY(?:{XML_QUOTED}|[^"'>])*+>)"""
    rf"""|<!(?:ELEMENT|ATTLIST|NOTATION){XML_SPACE}(?:{XML_QUOTED}|[^"'>])*+>""",
    re.DOTALL,
)
DOCTYPE = re.compile(
    rf"""(?:{XML_ASIDE})*+(?P<head><!DOCTYPE{XML_SPACE}(?:{XML_QUOTED}|[^"'\[>])*+)"""
    rf"(?:\[(?P<items>(?:{DOCTYPE_ITEM.pattern})*+)\]{XML_SPACE}*)?>",
    re.DOTALL,
)
#: In these ODF elements a space between two children is part of the text.
PROSE = {"text:p", "text:h", "text:span", "text:a"}


class Folding(NamedTuple):
    """Replaces some elements as soon as they have been read, so that a large document is never in memory whole."""

    #: For each tag to replace, the tags of the parents in which that is done.
    parents: dict[str, set[str]]
    fold: Callable[[Json], object]
    #: If it is given, only so many characters are read, and the elements that are open there end there.
    length: int | None = None


NO_FOLDING = Folding({}, dict)


def is_svg(root: Json) -> bool:
    return bool(root["name"].rpartition(":")[2] == "svg")


def decode_xml(data: bytes) -> str:
    """Decodes XML by its byte-order mark, else by its declaration, else as any text."""
    if declared := DECLARED.match(data):
        label = declared[1].decode("latin-1").lower()
        if label not in (*WESTERN, *UNICODE, *ENCODINGS.split()):
            raise Malformed("xml", f"the encoding {label} is unknown")
        # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        codec = "utf-8" if label in UNICODE else SUPERSETS.get(label, label)
        try:
            return decode_western(data) if label in WESTERN else data.decode(codec)
        except (LookupError, ValueError):
            raise Malformed("xml", f"its bytes are not in {label}, as it declares") from None
    text = decode_text(data)
    if text is None:
        raise Malformed("xml", "it is not text")
    return text


def with_entities_only(source: str) -> str:
    """Leave only the entities in a DOCTYPE. With an outside DTD, expat drops unknown entities from attributes; with
    an ATTLIST, it trims them."""
    doctype = DOCTYPE.match(source)
    if not doctype:
        return source
    if re.search("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", doctype[0]):
        raise Malformed("xml", "a control character")
    kept = "".join(DOCTYPE_ITEM.findall(doctype["items"] or ""))
    return f"{source[: doctype.start('head')]}<!DOCTYPE root [{kept}]>{source[doctype.end() :]}"


def add_styles(element: Json) -> None:
    """Give each SVG element the properties in its style attribute."""
    if "style" in element["attributes"]:
        pairs = (part.partition(":") for part in element["attributes"]["style"].split(";"))
        element["style"] = {key.strip(BLANK): value.strip(BLANK) for key, colon, value in pairs if colon}
    for child in element["children"]:
        if not isinstance(child, str):
            add_styles(child)


def without_layout(name: str, children: list[Json]) -> list[Json]:
    """An element's children, without the white space between them unless it has text of its own."""
    kept = [child for child in children if type(child) is not str or child.strip(BLANK)]
    if kept and name not in PROSE and str not in map(type, kept):
        return kept
    # The parser hands a long text over in pieces.
    joined: list[Json] = []
    for kind, run in itertools.groupby(children, type):
        parts = list(run)
        joined += ["".join(parts)] if kind is str else parts
    return joined


def xml_view(budget: Budget, data: bytes, folding: Folding = NO_FOLDING) -> Json:
    source = with_entities_only(decode_xml(data).lstrip(BLANK))
    if not source.startswith("<"):
        raise Malformed("xml", "no root element")
    deepest = budget.limits["depth"]
    #: The elements that are open, each followed by its children so far, and where in that list each one is.
    pieces: list[Json] = []
    opened: list[int] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        opened.append(len(pieces))
        pieces.append({"name": name, "attributes": attributes, "children": None})
        if len(opened) > deepest:
            budget.check("depth", len(opened))

    def end(name: str) -> None:
        at = opened.pop()
        children = pieces[at + 1 :]
        del pieces[at + 1 :]
        pieces[at]["children"] = without_layout(name, children) if len(children) > 1 else children
        parents = folding.parents.get(name)
        if parents and opened and pieces[opened[-1]]["name"] in parents and not is_svg(pieces[0]):
            pieces[at] = folding.fold(pieces[at])

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        # Only entities of plain text are taken, so none can reach a file or multiply through others.
        if is_parameter or value is None or "&" in value or "<" in value:
            raise Malformed("xml", "an entity that is more than plain text, which is not expanded")
        budget.spend(len(value.encode()) * source.count(f"&{name};"))

    def open_doctype(*_: object) -> None:
        if not DOCTYPE.match(source):
            raise Malformed("xml", "a DOCTYPE that is damaged, or has an entity that is more than plain text")

    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = parser.specified_attributes = True
    parser.buffer_size = 1 << 20
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, pieces.append
    parser.EntityDeclHandler, parser.StartDoctypeDeclHandler = declare, open_doctype
    try:
        parser.Parse(source[: folding.length], folding.length is None)
        while opened:
            end(pieces[opened[-1]]["name"])
    except (expat.ExpatError, UnicodeError) as error:
        raise Malformed("xml", error) from None
    if is_svg(root := pieces[0]):
        add_styles(root)
    return {"root": root}
