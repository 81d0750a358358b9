"""XML, with names as spelled."""

import re
from xml.parsers import expat

from .base import BLANK, Budget, Json, Malformed
from .text import decode_text, decode_western

DECLARED = re.compile(rb"""<\?xml[^>]*?encoding[^>"']*["']([^>"']*)""")
WESTERN = {"iso-8859-1", "iso8859-1", "latin1", "l1", "ascii", "us-ascii", "windows-1252", "cp1252"}
#: In these ODF elements a space between two children is part of the text.
PROSE = {"text:p", "text:h", "text:span", "text:a"}


def decode_xml(data: bytes) -> str:
    """By its byte-order mark, then by its declaration, then as any text."""
    if declared := DECLARED.match(data):
        label = declared[1].decode("latin-1").lower()
        try:
            # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
            return decode_western(data) if label in WESTERN else data.decode("utf-8" if "utf-16" in label else label)
        except (LookupError, ValueError):
            raise Malformed("xml", f"its bytes are not in {label}, as it declares") from None
    text = decode_text(data)
    if text is None:
        raise Malformed("xml", "it is not text")
    return text


def add_styles(element: Json) -> None:
    """Give each SVG element the properties in its style attribute."""
    if "style" in element["attributes"]:
        pairs = (part.partition(":") for part in element["attributes"]["style"].split(";"))
        element["style"] = {key.strip(BLANK): value.strip(BLANK) for key, colon, value in pairs if colon}
    for child in element["children"]:
        if not isinstance(child, str):
            add_styles(child)


def xml_view(budget: Budget, data: bytes) -> Json:
    source = decode_xml(data).lstrip(BLANK)
    deepest = budget.limits["depth"]
    children: list[Json] = []
    parents: list[list[Json]] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal children
        own: list[Json] = []
        children.append({"name": name, "attributes": attributes, "children": own})
        parents.append(children)
        children = own
        if len(parents) > deepest:
            budget.check("depth", len(parents))

    def end(name: str) -> None:
        nonlocal children
        if len(children) > 1 and name not in PROSE:
            kept = [child for child in children if type(child) is dict or child.strip(BLANK)]
            if str not in map(type, kept):
                children[:] = kept
        children = parents.pop()

    def characters(text: str) -> None:
        if children and type(children[-1]) is str:
            children[-1] += text
        else:
            children.append(text)

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        # Only entities of plain text are taken, so none can reach a file or multiply through others.
        if is_parameter or value is None or "&" in value or "<" in value:
            raise Malformed("xml", "an entity that is more than plain text, which is not expanded")
        budget.spend(len(value.encode()) * source.count(f"&{name};"))

    def skip(name: str, _: bool) -> None:
        raise Malformed("xml", f"`&{name};` stands for nothing")

    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = parser.specified_attributes = True
    parser.buffer_size = 1 << 20
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, characters
    parser.EntityDeclHandler, parser.SkippedEntityHandler = declare, skip
    try:
        parser.Parse(source.encode(), True)
    except (expat.ExpatError, UnicodeError) as error:
        raise Malformed("xml", error) from None
    root = children[0]
    if root["name"].rpartition(":")[2] == "svg":
        add_styles(root)
    return {"root": root}
