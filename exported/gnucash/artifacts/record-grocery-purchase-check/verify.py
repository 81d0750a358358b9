"""Grades the task record-grocery-purchase of the gnucash environment. Made by rea; edit the task file and export again.

agent-env calls `verify`. To grade home folders on this machine instead:

    python3 verify.py [--instance=N] [--answer=TEXT | --declined] HOME...

The task comes first. The rest is rea's runtime (Apache-2.0), joined into one file because a verifier has no others.
"""

import asyncio
import base64
import codecs
import contextlib
import csv
import datetime
import difflib
import functools
import gc
import hashlib
import heapq
import importlib
import importlib.abc
import importlib.machinery
import io
import itertools
import json
import math
import os
import re
import stat
import struct
import sys
import tarfile
import tempfile
import time
import tomllib
import unicodedata
import zipfile
from array import array
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import islice, pairwise, product
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple
from xml.parsers import expat

TASK = {
    "format": 2,
    "name": "record-grocery-purchase",
    "prompt": "In my household book (Documents/household.gnucash), record a grocery purchase: on November 3, 2026 I paid $63.48 from the Checking Account at Greenleaf Market. Enter it with the description Greenleaf Market and file it under Expenses:Groceries, then save the book.",
    "checks": [
        {
            "id": "add-greenleaf-market",
            "role": "goal",
            "description": "In Documents/household.gnucash, added transaction: date posted \"2026-11-03 10:59:00 +0000\", description \"Greenleaf Market\", value gdate \"2026-11-03\", account \"Groceries\", quantity 63.48, account \"Checking Account\", quantity -63.48; added slot: key \"features\", value type \"frame\", slot key \"Register sort and filter settings stored in .gcm file\", slot value \"Store the register sort and filter settings in .gcm metadata file (requires at least GnuCash 3.3)\", value type \"string\".",
            "kind": "outline_has",
            "file": "Documents/household.gnucash",
            "format": "xml",
            "reading": {
                "records": [
                    "book:slots/slot",
                    "gnc:book/gnc:account",
                    "gnc:book/gnc:commodity",
                    "gnc:book/gnc:count-data",
                    "gnc:book/gnc:transaction",
                    "trn:splits/trn:split",
                ],
                "links": [
                    {
                        "from": "gnc:book/gnc:account",
                        "field": "act:parent",
                        "to": "gnc:book/gnc:account",
                        "key": "act:id",
                        "label": "act:name",
                    },
                    {
                        "from": "trn:splits/trn:split",
                        "field": "split:account",
                        "to": "gnc:book/gnc:account",
                        "key": "act:id",
                        "label": "act:name",
                    },
                ],
            },
            "find": {
                "holds": [
                    {
                        "is": "gnc:book/book:slots/slot",
                        "where": {"slot:key": "features"},
                        "of": 1,
                        "has": {
                            "slot:value/@type": "frame",
                            "slot:value/slot/slot:key": "Register sort and filter settings stored in .gcm file",
                            "slot:value/slot/slot:value": "Store the register sort and filter settings in .gcm metadata file (requires at least GnuCash 3.3)",
                            "slot:value/slot/slot:value/@type": "string",
                            "slot:value": None,
                        },
                    },
                    {
                        "is": "gnc:book/gnc:transaction",
                        "where": {"trn:description": "Greenleaf Market"},
                        "of": 1,
                        "has": {
                            "trn:currency/cmdty:id": "USD",
                            "trn:currency/cmdty:space": "CURRENCY",
                            "trn:date-posted/ts:date": {"matches": "2026-11-03([T ].*)?"},
                            "trn:id/@type": "guid",
                            "trn:slots/slot/slot:key": "date-posted",
                            "trn:slots/slot/slot:value/@type": "gdate",
                            "trn:slots/slot/slot:value/gdate": "2026-11-03",
                        },
                        "holds": [
                            {"is": "trn:splits/trn:split", "count": 2},
                            {
                                "is": "trn:splits/trn:split",
                                "where": {
                                    "split:account": "Groceries",
                                    "split:account/@type": "guid",
                                    "split:id/@type": "guid",
                                    "split:quantity": {"near": 63.48, "within": 1e-9},
                                    "split:reconciled-state": "n",
                                    "split:value": {"near": 63.48, "within": 1e-9},
                                },
                            },
                            {
                                "is": "trn:splits/trn:split",
                                "where": {
                                    "split:account": "Checking Account",
                                    "split:account/@type": "guid",
                                    "split:id/@type": "guid",
                                    "split:quantity": {"near": -63.48, "within": 1e-9},
                                    "split:reconciled-state": "n",
                                    "split:value": {"near": -63.48, "within": 1e-9},
                                },
                            },
                        ],
                    },
                ],
            },
        },
        {
            "id": "keep-household-gnucash",
            "role": "guard",
            "description": "All else in Documents/household.gnucash is as it was.",
            "kind": "outline_unchanged",
            "file": "Documents/household.gnucash",
            "format": "xml",
            "reading": {
                "records": [
                    "book:slots/slot",
                    "gnc:book/gnc:account",
                    "gnc:book/gnc:commodity",
                    "gnc:book/gnc:count-data",
                    "gnc:book/gnc:transaction",
                    "trn:splits/trn:split",
                ],
                "links": [
                    {
                        "from": "gnc:book/gnc:account",
                        "field": "act:parent",
                        "to": "gnc:book/gnc:account",
                        "key": "act:id",
                        "label": "act:name",
                    },
                    {
                        "from": "trn:splits/trn:split",
                        "field": "split:account",
                        "to": "gnc:book/gnc:account",
                        "key": "act:id",
                        "label": "act:name",
                    },
                ],
            },
            "allow": {
                "holds": [
                    {
                        "is": "gnc:book/book:slots/slot",
                        "where": {"slot:key": "features"},
                        "ignored": True,
                    },
                    {
                        "is": "gnc:book/gnc:transaction",
                        "where": {"trn:description": "Greenleaf Market"},
                        "ignored": True,
                    },
                    {"is": "gnc:book/gnc:count-data", "anywhere": True, "free": ["text"]},
                    {
                        "is": "gnc:book/gnc:transaction",
                        "anywhere": True,
                        "free": ["trn:date-entered/ts:date", "trn:id"],
                    },
                    {"is": "trn:splits/trn:split", "anywhere": True, "free": ["split:id"]},
                ],
            },
            "expect": "sha256:8c58675558c00bcb7e93",
            "marks": "16c3522b943cf1c4d1c14f972b7142b7800c1fc6a476fee9fb2213e164dd14ee1c9265ca88aed783ba8bf2df6a306fee3de5a871a48cf97db6e21d593016f127b2985f6f9dee0d8a4e5992f5c39a4fdab0614905ffcfcffcd1e0a9a198df684d422cba78d07426c982dd8bbdb7bbbbb042cc09779bac1cc7a39c3db06a3471abbb0769262c991949d1532d154dd911b53ba44c12d8392d86b62df5014b360296915d8c9c3e2f",
        },
    ],
}

SETTINGS = {
    "app": "gnucash",
    "delay_s": 0.1,
    "files": ["Documents/household.gnucash"],
    "give_up_s": 15,
    "images": False,
    "limits": {
        "archive_depth": 4,
        "archive_entries": 100000,
        "depth": 512,
        "state_files": 1000000,
        "view_bytes": 536870912,
    },
    "patience_s": 0,
    "quiet_s": 3,
    "read_by_app": [],
}


# rea_views/base.py
# What every view shares: its errors, its limits and its numbers.

Json = Any

#: The white space of XML, JSON and INI.
BLANK = " \t\r\n"
DEFAULT_LIMITS = {
    "view_bytes": 512 << 20,
    "depth": 512,
    "archive_depth": 4,
    "archive_entries": 100_000,
    "state_files": 1_000_000,
}
DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")


class NoView(Exception):
    """A file has no view."""


class Unreadable(RuntimeError):
    """This machine lacks what reads a file. That says nothing about the file, so there is no verdict."""


class Malformed(NoView):
    def __init__(self, kind: str, reason: object) -> None:
        super().__init__(f"it is not valid {kind}: {reason}")


class PastLimit(NoView):
    def __init__(self, name: str, limit: int) -> None:
        super().__init__(f"it goes past the limit {name.replace('_', '-')} ({limit})")


class Budget:
    """The limits on one file and on all that is packed inside it, and the version of the views that it is read for."""

    def __init__(self, limits: dict[str, int], version: int = 1) -> None:
        self.limits, self.version = limits, version
        self.spent = 0

    def check(self, name: str, amount: int) -> None:
        if amount > self.limits[name]:
            raise PastLimit(name, self.limits[name])

    def spend(self, size: int) -> None:
        self.spent += size
        self.check("view_bytes", self.spent)

    def unpack(self, stream: Any) -> bytes:
        """Read a stream to its end, or just past what is left."""
        chunks = []
        while chunk := stream.read(1 << 20):
            self.spend(len(chunk))
            chunks.append(chunk)
        return b"".join(chunks)


def json_number(number: float) -> Json:
    """An int if there is no fraction, and text for what JSON cannot hold."""
    if not math.isfinite(number):
        return str(number)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def decimal(text: str | None) -> float | None:
    """The value of a plain decimal such as -1.5e3."""
    return float(text) if text and DECIMAL.fullmatch(text) and math.isfinite(float(text)) else None


def opaque(data: bytes) -> Json:
    return {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}


def extension_of(name: str) -> str:
    _, dot, end = name.rpartition("/")[2].rpartition(".")
    return end.lower() if dot else ""


def is_element(value: Json) -> bool:
    return (
        isinstance(value, dict)
        and list(value)[:3] == ["name", "attributes", "children"]
        and isinstance(value["name"], str)
        and isinstance(value["attributes"], dict)
        and isinstance(value["children"], list)
    )


def text_of(value: Json) -> str | None:
    """A string, all the text inside an element, or the texts of a list with a line break between them."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        texts = [text for member in value if (text := text_of(member)) is not None]
        return "\n".join(texts) if len(texts) == len(value) else None
    if is_element(value):
        return "".join([text_of(child) or "" for child in value["children"] if not isinstance(child, list)])
    return None


# rea_views/text.py
# Text, whatever its encoding and line ends.

MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
NOT_IN_TEXT = re.compile(rb"[\x00-\x07\x0e-\x19\x1c-\x1f]")
LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n)?")
#: Windows-1252 as browsers read it: its five unassigned bytes stand for themselves.
WINDOWS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)}


def marked_encoding(data: bytes) -> tuple[str, int] | None:
    """The encoding that a byte-order mark or UTF-16's zero bytes give away, and the length of the mark."""
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding, len(mark)
    head = data[:256]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if len(data) < 4 or len(data) % 2 or (even and odd) or (even + odd) * 4 < len(head):
        return None
    return "utf-16-le" if odd else "utf-16-be", 0


def decode_western(data: bytes) -> str:
    return data.decode("latin-1").translate(WINDOWS_1252)


def decode_name(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return decode_western(data)


def decode_text(data: bytes) -> str | None:
    """UTF-8, UTF-16 or else Windows-1252. None if the bytes are not text."""
    marked = marked_encoding(data)
    try:
        text = data[marked[1] :].decode(marked[0]) if marked else data.decode()
    except UnicodeDecodeError:
        if marked or NOT_IN_TEXT.search(data):
            return None
        text = decode_western(data)
    return None if "\0" in text else text.lstrip("\ufeff")  # Saving twice can leave two marks.


def split_lines(text: str) -> list[str]:
    """Split at LF, CRLF and CR. A final line end does not begin another line."""
    # A short line costs ten times its size as an object of its own, so equal ones share one.
    shared = functools.lru_cache(1 << 14)(str)
    return [shared(found[1]) for found in LINE.finditer(text)]


# rea_views/xml_view.py
# XML, with names as spelled.

DECLARED = re.compile(rb"""<\?xml[^>]*?encoding[^>"']*["']([^>"']*)""")
WESTERN = {"iso-8859-1", "iso8859-1", "latin1", "l1", "ascii", "us-ascii", "windows-1252", "cp1252"}
#: The other encodings that a declaration may name: those that rea reads too.
ENCODINGS = """
iso-8859-2 iso-8859-3 iso-8859-4 iso-8859-5 iso-8859-6 iso-8859-7 iso-8859-8 iso-8859-9 iso-8859-10 iso-8859-13
iso-8859-14 iso-8859-15 iso-8859-16 windows-1250 windows-1251 windows-1253 windows-1254 windows-1255 windows-1256
windows-1257 windows-1258 koi8-r koi8-u macintosh shift_jis euc-jp euc-kr gbk gb2312 gb18030 big5
"""
UNICODE = {"utf-8", "utf8", "utf-16", "utf-16le", "utf-16be"}
#: Encodings whose names have come to mean a larger one.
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


NO_FOLDING = Folding({}, dict)


def is_svg(root: Json) -> bool:
    return bool(root["name"].rpartition(":")[2] == "svg")


def decode_xml(data: bytes) -> str:
    """By its byte-order mark, then by its declaration, then as any text."""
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
        parser.Parse(source, True)
    except (expat.ExpatError, UnicodeError) as error:
        raise Malformed("xml", error) from None
    if is_svg(root := pieces[0]):
        add_styles(root)
    return {"root": root}


# rea_views/plain.py
# The formats of plain text: JSON, TOML, INI and CSV.

JSON_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?\Z)'
JSON_COMMENT = re.compile(rf"({JSON_STRING})|//[^\r\n]*|/\*.*?\*/|(/\*.*)", re.DOTALL)
JSON_BRACKET = re.compile(rf"{JSON_STRING}|([\[{{])(?:[ \t\r\n]*,)?|(,[ \t\r\n]*)?([\]}}])", re.DOTALL)
TOML_GAP = r"(?:[ \t\n]|\r\n|#[^\0-\x08\n-\x1f\x7f]*+)"
TOML_TOKEN = re.compile(
    r'(?P<basic>"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+(?:"|.*))'
    r"|'{3}(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+(?:'|.*)"
    r"|(?P<minutes>(?<![0-9:+-])[0-9]{2}:[0-9]{2}(?![:.]))"
    rf"|(?P<comma>,(?={TOML_GAP}*+\}}))|(?P<gap>{TOML_GAP}++)|(?P<open>\[|\{{(?:{TOML_GAP}*+,)?)|(?P<close>[\]}}])",
    re.DOTALL,
)
#: A file with one of these extensions is prose or code, even if every line holds "=".
NOT_SETTINGS = {"txt", "md", "rst", "log", "tex", "py", "js", "sh"}
#: In order of preference: a file with semicolons often has commas inside its numbers.
DELIMITERS = "\t;,|"


def json_view(budget: Budget, text: str) -> Json:
    depth = 0

    def bracket(match: re.Match[str]) -> str:
        nonlocal depth
        depth = max(0, depth + bool(match[1]) - bool(match[3]))
        budget.check("depth", depth)
        return match[3] or match[0]

    def finite(digits: str) -> Json:
        if not math.isfinite(float(digits)):
            raise ValueError(f"{digits[:20]} is not a number that JSON can hold")
        return json_number(float(digits))

    def integer(digits: str) -> Json:
        if len(digits) < 21 and -(2**63) <= int(digits) < 2**63:
            return int(digits)
        # As a float it would be equal to its neighbours.
        return digits if budget.version > 1 else finite(digits)

    strict = JSON_BRACKET.sub(bracket, JSON_COMMENT.sub(lambda match: match[1] or match[2] or " ", text))
    try:
        value = json.loads(strict, parse_float=finite, parse_constant=finite, parse_int=integer)
        if "\\u" in strict:
            json.dumps(value, ensure_ascii=False).encode()  # Refuses half a surrogate pair.
    except ValueError as error:
        raise Malformed("json", error) from None
    return value


def json_lines_view(budget: Budget, text: str) -> Json:
    return {"records": [json_view(budget, line) for line in split_lines(text) if line.strip(BLANK)]}


def as_toml_1_0(text: str) -> str:
    """Spell what TOML 1.1 added as tomllib reads it: inline tables over several lines, two escapes, short times."""
    brackets = [""]

    def escape(match: re.Match[str]) -> str:
        return {"e": r"\u001b", "x": r"\u00"}.get(match[1], match[0])

    def token(match: re.Match[str]) -> str:
        kind = match.lastgroup
        if kind == "open":
            brackets.append(match[0])
        elif kind == "close" and len(brackets) > 1:
            brackets.pop()
        elif kind in ("comma", "gap") and brackets[-1] == "{":
            return " "
        elif kind == "basic":
            return re.sub(r"\\(.)", escape, match[0])
        return f"{match[0]}:00" if kind == "minutes" else match[0]

    return TOML_TOKEN.sub(token, text)


def toml_view(budget: Budget, text: str) -> Json:
    def convert(value: Json, depth: int) -> Json:
        if isinstance(value, dict | list):
            budget.check("depth", depth)
        if isinstance(value, dict):
            return {key: convert(field, depth + 1) for key, field in value.items()}
        if isinstance(value, list):
            return [convert(member, depth + 1) for member in value]
        if isinstance(value, datetime.date | datetime.time):
            return value.isoformat()
        if isinstance(value, int) and not -(2**63) <= value < 2**63:
            raise ValueError("an integer of more than 64 bits")
        return json_number(value) if isinstance(value, float) else value

    try:
        return convert(tomllib.loads(as_toml_1_0(text)), 1)
    except (ValueError, RecursionError) as error:
        raise Malformed("toml", error) from None


def ini_lines(text: str, version: int) -> list[tuple[str | None, str | None]]:
    """(None, group), (key, value) or (bare key, None) for each line. From version 2, a line that is indented further
    than the pair before it goes on with that pair's value."""
    found: list[tuple[str | None, str | None]] = []
    indent = 0
    for raw in split_lines(text):
        line, own = raw.strip(BLANK), len(raw) - len(raw.lstrip(BLANK))
        key, equals, value = line.partition("=")
        if not line or line[0] in "#;":
            continue
        if line.startswith("[") and line.endswith("]"):
            found.append((None, line[1:-1]))
        elif version > 1 and own > indent and found and None not in found[-1]:
            found[-1] = (found[-1][0], f"{found[-1][1]}\n{line}")
            continue
        else:
            found.append((key.strip(BLANK), value.strip(BLANK)) if key and equals else (line, None))
        indent = own
    return found


def looks_like_ini(text: str, extension: str, version: int) -> bool:
    if version > 1 and extension in NOT_SETTINGS:
        return False
    grouped = pairs = False
    for key, value in ini_lines(text, version):
        if key is None:
            grouped = True
        elif value is not None and (grouped or not set(key) & set(' \t"{[')):
            pairs = True
        else:
            return extension == "ini"
    return extension == "ini" or (pairs and (grouped or extension not in NOT_SETTINGS))


def ini_view(text: str, version: int) -> Json:
    groups: dict[str, dict[str, list[str | None]]] = {}
    group = ""
    for key, value in ini_lines(text, version):
        if key is None:
            group = value or ""
            groups.setdefault(group, {})
        else:
            groups.setdefault(group, {}).setdefault(key, []).append(value)
    return {
        "groups": {
            name: {key: values[0] if len(values) == 1 else values for key, values in keys.items()}
            for name, keys in groups.items()
        }
    }


def csv_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    return filter(None, csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


def csv_view(name: str, text: str) -> Json:
    def steadiness(delimiter: str) -> tuple[int, int]:
        widths = Counter(map(len, itertools.islice(csv_rows(text, delimiter), 100)))
        best = max(((count, width) for width, count in widths.items() if width > 1), default=(0, 0))
        return best if best[0] * 2 >= widths.total() else (0, 0)

    if named := re.match(rf"sep=([{DELIMITERS}])[\r\n]", text):
        text, delimiter = text[6:], named[1]
    elif extension_of(name) == "tsv":
        delimiter = "\t"
    else:
        delimiter = max(DELIMITERS, key=steadiness)
        delimiter = delimiter if steadiness(delimiter) > (0, 0) else ","
    return {"rows": list(csv_rows(text, delimiter))}


# rea_views/sqlite_view.py
# SQLite, read from a copy so that recovering its journal changes nothing.

SQLITE_MAGIC = b"SQLite format 3\0"
#: A virtual table needs its module, and keeps its rows in ordinary tables anyway.
TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE 'CREATE VIRTUAL%' ORDER BY name"
COLLATION = re.compile(r"""COLLATE\s*["'`\[]?([\w-]+)""", re.IGNORECASE)


def sqlite_view(budget: Budget, data: bytes, journals: dict[str, bytes]) -> Json:
    import sqlite3  # Some builds of Python lack it, and most tasks never need it.

    def convert(value: Json) -> Json:
        budget.spend(len(value) if isinstance(value, str | bytes) else 8)
        if isinstance(value, bytes):
            return opaque(value)
        return json_number(value) if isinstance(value, float) else value

    def quoted(name: str) -> str:
        return '"{}"'.format(name.replace('"', '""'))

    def table(name: str) -> Json:
        # A column that is computed as it is read holds nothing, and may call a function that only its app has.
        listed = database.execute("SELECT name, hidden = 2 FROM pragma_table_xinfo(?)", [name])
        wanted = ", ".join(quoted(column) for column, is_computed in listed if not is_computed)
        # NOT INDEXED keeps the rows in the table's own order, whatever the planner would choose.
        rows = database.execute(f"SELECT {'*' if budget.version == 1 else wanted} FROM {quoted(name)} NOT INDEXED")
        columns = [column[0] for column in rows.description]
        return {"columns": columns, "rows": [dict(zip(columns, map(convert, row), strict=True)) for row in rows]}

    if not data.startswith(SQLITE_MAGIC):
        raise Malformed("sqlite", "it does not start as a database does")
    with tempfile.TemporaryDirectory() as folder:
        for suffix, content in {**journals, "": data}.items():
            Path(folder, f"copy{suffix}").write_bytes(content)
        try:
            with contextlib.closing(sqlite3.connect(Path(folder, "copy"))) as database:
                database.text_factory = lambda text: text.decode(errors="replace")
                # A table whose key has an app's own collation cannot be opened without one. No rows are compared here.
                schema = " ".join(sql or "" for (sql,) in database.execute("SELECT sql FROM sqlite_master"))
                for collation in COLLATION.findall(schema) if budget.version > 1 else []:
                    database.create_collation(collation, lambda one, other: (one > other) - (one < other))
                return {"tables": {name: table(name) for (name,) in database.execute(TABLES).fetchall()}}
        except (sqlite3.Error, UnicodeError) as error:
            raise Malformed("sqlite", error) from None


# rea_views/image_view.py
# Images, as a grid of mean colours. This is the one view that needs a library beyond the standard one.

#: Cells along each side, or fewer in an image with fewer pixels.
CELLS = 16


def page_view(image: Any, with_extremes: bool) -> Json:
    from PIL import ImageStat

    def edges(size: int) -> list[tuple[int, int]]:
        cells = min(CELLS, size)
        return list(itertools.pairwise(at * size // cells for at in range(cells + 1)))

    def mean(cell: Any) -> str:
        count = cell.width * cell.height
        return "".join(f"{(int(total) + count // 2) // count:02x}" for total in ImageStat.Stat(cell).sum)

    def extremes(cell: Any) -> str:
        return " ".join(bytes(levels).hex() for levels in zip(*cell.getextrema(), strict=True))

    def grid(of_cell: Any) -> list[str]:
        return [
            " ".join(of_cell(image.crop((left, top, right, bottom))) for left, right in edges(image.width))
            for top, bottom in edges(image.height)
        ]

    view = {"width": image.width, "height": image.height, "grid": grid(mean)}
    return view | {"extremes": grid(extremes)} if with_extremes else view


def skip_image(budget: Budget, data: bytes) -> Json:
    """Stands for the view of an image where no check looks at pixels."""
    return opaque(data)


def pillow_view(budget: Budget, data: bytes) -> Json:
    try:
        from PIL import Image, ImageOps, ImageSequence
    except ImportError:
        raise Unreadable("Pillow, which checks on images need, is missing; install the package python3-pil") from None

    def read(image: Any) -> Json:
        budget.spend(image.width * image.height * 4)
        if budget.version > 1 and not is_tiff:  # Pillow turns a TIFF by itself.
            image = ImageOps.exif_transpose(image)
        if image.mode.startswith("I"):  # Sixteen bits of grey would be clipped, not scaled.
            image = image.convert("I").point(lambda level: level * (1 / 257) + 0.5)
        # Colours are weighted by alpha, so that what cannot be seen does not count.
        return page_view(image.convert("RGBA").convert("RGBa"), budget.version > 1)

    Image.MAX_IMAGE_PIXELS = None  # The budget is the limit.
    try:
        opened = Image.open(io.BytesIO(data))
        is_tiff = opened.format == "TIFF"
        first, *more = map(read, ImageSequence.Iterator(opened) if is_tiff and budget.version > 1 else [opened])
    except NoView:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise Malformed("image", error) from None
    return first | {"more_pages": more} if more else first


# rea_views/dconf_view.py
# dconf's database, a GVDB file of serialised GVariant values, in the spelling of `dconf dump`.

#: Size in bytes, and the word that GLib puts before such a number.
NUMBERS = {"n": (2, "int16"), "q": (2, "uint16"), "i": (4, ""), "u": (4, "uint32"), "h": (4, "handle")}
NUMBERS |= {"x": (8, "int64"), "t": (8, "uint64"), "y": (1, "byte"), "b": (1, ""), "d": (8, "")}
STRINGS = {"s": "", "o": "objectpath", "g": "signature"}
#: Control characters, format characters and non-characters, which GLib writes as escapes.
UNPRINTABLE = [(0x0, 0x1F), (0x7F, 0x9F), (0xAD, 0xAD), (0x600, 0x605), (0x61C, 0x61C), (0x6DD, 0x6DD)]
UNPRINTABLE += [(0x70F, 0x70F), (0x890, 0x891), (0x8E2, 0x8E2), (0x180E, 0x180E), (0x200B, 0x200F), (0x202A, 0x202E)]
UNPRINTABLE += [(0x2060, 0x206F), (0xFDD0, 0xFDEF), (0xFEFF, 0xFEFF), (0xFFF0, 0xFFFB), (0xFFFE, 0xFFFF)]
UNPRINTABLE += [(0x110BD, 0x110BD), (0x110CD, 0x110CD), (0x13430, 0x1343F)]
UNPRINTABLE += [(0x1BCA0, 0x1BCA3), (0x1D173, 0x1D17A), (0xE0000, 0xE00FF)]
#: GLib's own bound on nesting.
DEEPEST = 128


def require(condition: bool) -> None:
    if not condition:
        raise ValueError


def cut(data: bytes, start: int, end: int) -> bytes:
    require(0 <= start <= end <= len(data))
    return data[start:end]


def aligned(offset: int, to: int) -> int:
    return -(-offset // to) * to


class VariantType:
    """The type at the start of a signature."""

    def __init__(self, text: str, depth: int = 0) -> None:
        require(depth < DEEPEST)
        self.code, length = text[0], 1
        self.members: list[VariantType] = []
        self.size: int | None = None
        self.align: int = 8 if self.code == "v" else 1
        if self.code in NUMBERS:
            self.align = self.size = NUMBERS[self.code][0]
        elif self.code in "am":
            self.members = [VariantType(text[1:], depth + 1)]
            self.align, length = self.members[0].align, 1 + len(self.members[0].signature)
        elif self.code in "({":
            while text[length] != (")" if self.code == "(" else "}"):
                self.members.append(VariantType(text[length:], depth + 1))
                length += len(self.members[-1].signature)
            require(self.code == "(" or len(self.members) == 2)
            self.align, length, end = max((member.align for member in self.members), default=1), length + 1, 0
            for member in self.members:
                end = aligned(end, member.align) + (member.size or 0)
            if all(member.size for member in self.members):
                self.size = max(aligned(end, self.align), 1)
        else:
            require(self.code in "sogv")
        self.signature: str = text[:length]

    def split(self, data: bytes) -> list[bytes]:
        """The bytes of each item of an array, or each member of a tuple."""
        width = next(width for width in (1, 2, 4) if len(data) < 1 << 8 * width)
        parts, end, frame = [], 0, len(data)

        def offset(at: int) -> int:
            return int.from_bytes(cut(data, at, at + width), "little")

        if self.code == "a":
            item = self.members[0]
            if size := item.size or int(not data):
                return [cut(data, at, at + size) for at in range(0, len(data), size)]
            for at in range(offset(len(data) - width), len(data), width):
                parts.append(cut(data, aligned(end, item.align), offset(at)))
                end = offset(at)
            return parts
        for member in self.members:
            start = aligned(end, member.align)
            if member.size:
                end = start + member.size
            elif member is self.members[-1]:
                end = frame
            else:
                frame -= width
                end = offset(frame)
            parts.append(cut(data, start, end))
        return parts

    def show_members(self, data: bytes, typed: bool, depth: int) -> list[str]:
        return [kind.show(part, typed, depth + 1) for kind, part in zip(self.members, self.split(data), strict=True)]

    def show(self, data: bytes, typed: bool, depth: int) -> str:
        """`typed` asks for the annotations without which the text would be read back as another type."""
        require(depth < DEEPEST and self.size in (None, len(data)))
        note, text = f"@{self.signature}", "nothing"
        if self.code in NUMBERS:
            note, text = NUMBERS[self.code][1], show_number(self.code, data)
        elif self.code in STRINGS:
            require(data.endswith(b"\0"))
            note, text = STRINGS[self.code], show_string(data[:-1].decode())
        elif self.code == "v":
            return f"<{show_variant(data, depth + 1)}>"
        elif self.code == "a":
            item = self.members[0]
            if item.code == "y" and data and data.find(0) == len(data) - 1:
                return show_bytes(data[:-1])
            items = [
                ": ".join(item.show_members(part, typed and at == 0, depth + 1))
                if item.code == "{"
                else item.show(part, typed and at == 0, depth + 1)
                for at, part in enumerate(self.split(data))
            ]
            note, text = "" if items else note, ("{%s}" if item.code == "{" else "[%s]") % ", ".join(items)
        elif self.code in "({":
            inside = ", ".join(self.show_members(data, typed, depth)) + ("," if len(self.members) == 1 else "")
            return f"({inside})" if self.code == "(" else f"{{{inside}}}"
        elif data:
            text = self.members[0].show(data if self.members[0].size else data[:-1], False, depth + 1)
            text = f"just {text}" if text.endswith("nothing") else text
        return f"{note} {text}" if typed and note else text


def show_number(code: str, data: bytes) -> str:
    number = int.from_bytes(data, "little", signed=code in "nihx")
    if code == "d":
        text = f"{struct.unpack('<d', data)[0]:.17g}"
        return text if set(text) & set(".en") else f"{text}.0"
    return {"b": "true" if number else "false", "y": f"0x{number:02x}"}.get(code, str(number))


def show_string(text: str) -> str:
    quote = '"' if "'" in text else "'"

    def spell(letter: str) -> str:
        code = ord(letter)
        if letter in (quote, "\\") or 7 <= code <= 13:
            return "\\" + ("abtnvfr"[code - 7] if code <= 13 else letter)
        if any(low <= code <= high for low, high in UNPRINTABLE):
            return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"
        return letter

    return quote + "".join(map(spell, text)) + quote


def show_bytes(data: bytes) -> str:
    quote = '"' if b"'" in data else "'"

    def spell(byte: int) -> str:
        if byte in b'"\\' or 8 <= byte <= 13:
            return "\\" + ("btnvfr"[byte - 8] if byte <= 13 else chr(byte))
        return chr(byte) if 0x20 <= byte < 0x7F else f"\\{byte:03o}"

    return f"b{quote}{''.join(map(spell, data))}{quote}"


def show_variant(data: bytes, depth: int) -> str:
    """A value, a zero byte, and the value's type."""
    value, zero, signature = data.rpartition(b"\0")
    kind = VariantType(signature.decode())
    require(bool(zero) and kind.signature == signature.decode())
    return kind.show(value, True, depth)


def dconf_items(data: bytes) -> dict[str, bytes]:
    require(data.startswith(b"GVariant"))
    table = cut(data, *struct.unpack_from("<II", data, 16))
    bloom, buckets = struct.unpack_from("<II", table)
    body = cut(table, 8 + 4 * (bloom & (1 << 27) - 1) + 4 * buckets, len(table))
    items = list(struct.iter_unpack("<IIIHcxII", body[: len(body) // 24 * 24]))

    def full_key(at: int, depth: int) -> bytes:
        require(depth < 256)
        _, parent, start, length, *_ = items[at]
        return (b"" if parent == 0xFFFFFFFF else full_key(parent, depth + 1)) + cut(data, start, start + length)

    return {full_key(at, 0).decode(): cut(data, *item[5:]) for at, item in enumerate(items) if item[4] == b"v"}


def dconf_view(budget: Budget, data: bytes) -> Json:
    groups: dict[str, dict[str, str]] = {}
    try:
        for path, value in sorted(dconf_items(data).items()):
            budget.spend(len(value))
            group, _, key = path.rpartition("/")
            groups.setdefault(group.removeprefix("/") if group else "/", {})[key] = show_variant(value, 0)
    except (ValueError, IndexError, struct.error):
        raise Malformed("dconf", "it is damaged") from None
    return {"groups": dict(sorted(groups.items()))}


# rea_views/office.py
# What office documents share: finding things in their XML views, and the shapes of cells and paragraphs.

Look = dict[str, Json]
ALIGNMENTS = {"center": "center", "right": "right", "end": "right", "both": "justify", "justify": "justify"}
OOXML_SWITCHES = {"b": "bold", "i": "italic", "u": "underline", "strike": "strike"}


def part_view(entries: list[Json], name: str) -> dict[str, Json]:
    view = next((entry["view"] for entry in entries if entry["name"] == name), None)
    return view if isinstance(view, dict) else {}


def part_root(entries: list[Json], name: str) -> Json:
    root = part_view(entries, name).get("root")
    return root if is_element(root) else None


def local_name(node: Json) -> str:
    """An element's name without its prefix, which a writer is free to choose. Empty for text."""
    return "" if isinstance(node, str) else str(node["name"]).rpartition(":")[2]


def attribute(element: Json, name: str) -> str | None:
    """An empty attribute counts as a missing one."""
    pairs = element["attributes"].items() if isinstance(element, dict) else ()
    return next((value for key, value in pairs if key.rpartition(":")[2] == name), None) or None


def small_number(text: str | None, default: int = -1) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,9}", text) else default


def number_in(text: str | None, scale: float = 1) -> Json:
    number = decimal(text)
    return None if number is None else json_number(number * scale)


def item_at(items: list[Json], at: int) -> Json:
    return items[at] if 0 <= at < len(items) else None


def children_of(parent: Json, name: str | None = None) -> list[Json]:
    children = parent["children"] if isinstance(parent, dict) else []
    return [child for child in children if name is None or local_name(child) == name]


def child_of(parent: Json, name: str) -> Json:
    return item_at(children_of(parent, name), 0)


def elements_below(parent: Json, names: Collection[str], skip: Collection[str] = ()) -> Iterator[Json]:
    for child in children_of(parent):
        if local_name(child) in names:
            yield child
        if local_name(child) not in skip:
            yield from elements_below(child, names, skip)


def cell_address(column: int, row: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def set_look(look: Look, name: str, value: Json) -> None:
    if value is None or value is False:
        look.pop(name, None)
    else:
        look[name] = value


def hex_rgb(digits: str | None) -> str | None:
    return f"#{digits[-6:].lower()}" if digits and re.fullmatch("[0-9a-fA-F]{6}", digits[-6:]) else None


def switched_on(element: Json) -> bool:
    return attribute(element, "val") not in ("0", "false", "off", "none")


def make_cell(kind: str, value: Json, formula: str | None, number_format: str, look: Look) -> Json:
    style = dict(sorted(look.items()))
    return {"type": kind, "value": value, "formula": formula, "format": number_format, "style": style}


class Spans:
    """A paragraph's text, merged wherever the formatting stays the same."""

    def __init__(self) -> None:
        self.spans: list[tuple[str, Look]] = []

    def push(self, text: str, look: Look) -> None:
        if text:
            before = self.spans.pop()[0] if self.spans and self.spans[-1][1] == look else ""
            self.spans.append((before + text, dict(look)))

    def text(self) -> str:
        return "".join(text for text, _ in self.spans)

    def paragraph(self, style: str, align: str | None, listed: bool) -> Json:
        plain = dict.fromkeys(OOXML_SWITCHES.values(), False)
        spans = [{"text": text, **dict(sorted((plain | look).items()))} for text, look in self.spans]
        paragraph: Look = {"text": self.text(), "style": style, "spans": spans}
        set_look(paragraph, "align", align)
        set_look(paragraph, "list", listed)
        return paragraph


# rea_views/ooxml.py
# The cells of an xlsx workbook and the paragraphs of a docx document.

#: The number formats that ECMA-376 fixes, and that workbooks therefore do not spell out.
BUILT_IN_FORMATS = {"0": "General", "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
BUILT_IN_FORMATS |= {"11": "0.00E+00", "14": "mm-dd-yy", "15": "d-mmm-yy", "16": "d-mmm", "17": "mmm-yy", "49": "@"}
BUILT_IN_FORMATS |= {"18": "h:mm AM/PM", "19": "h:mm:ss AM/PM", "20": "h:mm", "21": "h:mm:ss", "22": "m/d/yy h:mm"}
#: Deleted text, and the second copy of a drawing that is kept for older readers.
UNSEEN = ("del", "moveFrom", "Fallback")


def rich_text(item: Json) -> str:
    return "".join(text_of(text) or "" for text in elements_below(item, ["t"], ["rPh"]))


def xlsx_styles(root: Json) -> list[tuple[str, Look]]:
    formats = children_of(child_of(root, "numFmts"), "numFmt")
    codes = {attribute(entry, "numFmtId"): attribute(entry, "formatCode") for entry in reversed(formats)}
    fonts, fills = children_of(child_of(root, "fonts"), "font"), children_of(child_of(root, "fills"), "fill")

    def read(style: Json) -> tuple[str, Look]:
        look: Look = {}
        for setting in children_of(item_at(fonts, small_number(attribute(style, "fontId")))):
            name, value = local_name(setting), attribute(setting, "val")
            if name in OOXML_SWITCHES:
                set_look(look, OOXML_SWITCHES[name], switched_on(setting))
            elif name == "sz":
                set_look(look, "size", number_in(value))
            elif name == "name":
                set_look(look, "font", value)
            elif name == "color":
                set_look(look, "color", hex_rgb(attribute(setting, "rgb")))
        fill = child_of(item_at(fills, small_number(attribute(style, "fillId"))), "patternFill")
        if attribute(fill, "patternType") == "solid":
            set_look(look, "fill", hex_rgb(attribute(child_of(fill, "fgColor"), "rgb")))
        set_look(look, "align", ALIGNMENTS.get(attribute(child_of(style, "alignment"), "horizontal") or ""))
        number = attribute(style, "numFmtId") or "0"
        code = codes.get(number)
        return BUILT_IN_FORMATS.get(number, f"built-in {number}") if code is None else code, look

    return [read(style) for style in children_of(child_of(root, "cellXfs"), "xf")]


def xlsx_value(cell: Json, strings: list[str]) -> tuple[str, Json]:
    stored = text_of(child_of(cell, "v")) or None
    match attribute(cell, "t"):
        case "s":
            return "text", item_at(strings, small_number(stored))
        case "inlineStr":
            return "text", child_of(cell, "is") and rich_text(child_of(cell, "is"))
        case "b":
            return "boolean", stored and stored == "1"
        case "str" | "e" | "d" as code:
            return {"str": "text", "e": "error", "d": "date"}[code], stored
    return "number", number_in(stored)


def xlsx_cells(data: Json, strings: list[str], styles: list[tuple[str, Look]]) -> Json:
    cells, row_number = {}, 0
    shared: dict[str | None, str] = {}
    for row in children_of(data, "row"):
        row_number, column = small_number(attribute(row, "r"), row_number + 1), 0
        for cell in children_of(row, "c"):
            letters = re.split("[^A-Z]", attribute(cell, "r") or "")[0][:3]
            column = sum((ord(letter) - 64) * 26**at for at, letter in enumerate(reversed(letters))) or column + 1
            address = cell_address(column, row_number)
            formula, group = text_of(child_of(cell, "f")), attribute(child_of(cell, "f"), "si")
            if formula:
                shared[group] = address
            elif formula is not None:
                formula = f"as in {shared.get(group, '?')}"
            kind, value = xlsx_value(cell, strings)
            if value is not None or formula is not None:
                number_format, look = item_at(styles, small_number(attribute(cell, "s"), 0)) or ("General", {})
                cells[address] = make_cell(kind, value, formula, number_format, look)
    return cells


def xlsx_sheets(entries: list[Json], workbook: Json) -> Json:
    strings = [rich_text(item) for item in children_of(part_root(entries, "xl/sharedStrings.xml"), "si")]
    styles = xlsx_styles(part_root(entries, "xl/styles.xml"))
    links = children_of(part_root(entries, "xl/_rels/workbook.xml.rels"), "Relationship")
    targets = {attribute(link, "Id"): attribute(link, "Target") for link in reversed(links)}

    def read(sheet: Json) -> Json:
        target = targets.get(attribute(sheet, "id") or "") or ""
        data = child_of(part_root(entries, target[1:] if target.startswith("/") else f"xl/{target}"), "sheetData")
        return {"name": attribute(sheet, "name") or "", "cells": xlsx_cells(data, strings, styles)}

    return [read(sheet) for sheet in children_of(child_of(workbook, "sheets"), "sheet")]


def docx_setting(parent: Json, name: str) -> str | None:
    return attribute(child_of(parent, name), "val")


def apply_docx(look: Look, properties: Json) -> None:
    for setting in children_of(properties):
        name, value = local_name(setting), attribute(setting, "val")
        if name in OOXML_SWITCHES:
            set_look(look, OOXML_SWITCHES[name], switched_on(setting))
        elif name == "sz":
            set_look(look, "size", number_in(value, 0.5))
        elif name == "rFonts":
            set_look(look, "font", attribute(setting, "ascii"))
        elif name == "color":
            set_look(look, "color", hex_rgb(value))
        elif name == "highlight":
            set_look(look, "fill", None if value == "none" else value)
        elif name == "shd":
            set_look(look, "fill", hex_rgb(attribute(setting, "fill")) or look.get("fill"))
        elif name == "vertAlign":
            set_look(look, "position", None if value == "baseline" else value)


def docx_paragraphs(entries: list[Json], document: Json) -> Json:
    declared = children_of(part_root(entries, "word/styles.xml"), "style")
    styles = {name: style for style in reversed(declared) if (name := attribute(style, "styleId")) is not None}

    def read(paragraph: Json) -> Json:
        spans = Spans()
        for run in elements_below(paragraph, ["r"], (*UNSEEN, "r")):
            look: Look = {}
            direct = child_of(run, "rPr")
            apply_docx(look, child_of(styles.get(docx_setting(direct, "rStyle") or ""), "rPr"))
            apply_docx(look, direct)
            for piece in children_of(run):
                name = local_name(piece)
                text = text_of(piece) if name == "t" else {"tab": "\t", "br": "\n", "cr": "\n"}.get(name)
                spans.push(text or "", look)
        properties = child_of(paragraph, "pPr")
        listed = docx_setting(child_of(properties, "numPr"), "numId") not in (None, "0")
        align = ALIGNMENTS.get(docx_setting(properties, "jc") or "")
        return spans.paragraph(docx_setting(properties, "pStyle") or "Normal", align, listed)

    return [read(paragraph) for paragraph in elements_below(document, ["p"], UNSEEN)]


# rea_views/odf.py
# The cells of an ods spreadsheet and the paragraphs of an odt text.

#: Comments, notes and frames: their paragraphs are not part of the paragraph that anchors them.
ASIDES = ("annotation", "note", "frame", "custom-shape")
#: Each switch's name in a look, and the value that turns it off.
ODF_SWITCHES = {"font-weight": ("bold", "normal"), "font-style": ("italic", "normal")}
ODF_SWITCHES |= {"text-underline-style": ("underline", "none"), "text-line-through-style": ("strike", "none")}
#: The long and the short code of each part of a date or a time.
DATE_CODES = {"year": ("yyyy", "yy"), "month": ("mm", "m"), "day": ("dd", "d"), "day-of-week": ("dddd", "ddd")}
DATE_CODES |= {"hours": ("hh", "h"), "minutes": ("mm", "m"), "seconds": ("ss", "s")}
#: What one cell is charged against the size limit: a repeated cell costs nothing in the file.
CELL_BYTES = 256


def apply_odf(look: Look, style: Json) -> None:
    for group in children_of(style):
        for key, value in group["attributes"].items() if isinstance(group, dict) else ():
            name = key.rpartition(":")[2]
            if name in ODF_SWITCHES:
                set_look(look, ODF_SWITCHES[name][0], value != ODF_SWITCHES[name][1])
            elif name == "font-size":
                set_look(look, "size", number_in(value[:-2]) if value.endswith("pt") else None)
            elif name == "font-name":
                set_look(look, "font", value)
            elif name in ("color", "background-color"):
                set_look(look, "color" if name == "color" else "fill", hex_rgb(value))
            elif name == "text-align":
                set_look(look, "align", ALIGNMENTS.get(value))
            elif name == "text-position":
                position = re.match("super|sub", value)
                set_look(look, "position", position and f"{position[0]}script")


class OdfStyles:
    """A document's styles by name. The automatic ones stand for direct formatting."""

    def __init__(self, budget: Budget, entries: list[Json], content: Json) -> None:
        def named(group: Json) -> dict[str | None, Json]:
            return {name: style for style in children_of(group) if (name := attribute(style, "name")) is not None}

        self.budget = budget
        self.automatic = named(child_of(content, "automatic-styles"))
        self.all = named(child_of(part_root(entries, "styles.xml"), "styles")) | self.automatic

    def chain(self, name: str | None) -> list[Json]:
        """A style's ancestors and then itself. Longer chains are taken for loops."""
        chain: list[Json] = []
        while name in self.all and len(chain) < 16:
            chain.insert(0, self.all[name])
            name = attribute(chain[0], "parent-style-name")
        return chain

    def look(self, name: str | None, base: Look) -> Look:
        look = dict(base)
        for style in self.chain(name):
            apply_odf(look, style)
        return look

    def read(self, element: Json, look: Look, spans: Spans) -> Spans:
        for piece in children_of(element):
            name = local_name(piece)
            if name == "s":
                spaces = small_number(attribute(piece, "c"), 1)
                self.budget.spend(spaces)
                spans.push(" " * spaces, look)
            elif name in ("", "tab", "line-break"):
                spans.push({"tab": "\t", "line-break": "\n"}[name] if name else piece, look)
            elif name not in ASIDES:
                self.read(piece, self.look(attribute(piece, "style-name"), look) if name == "span" else look, spans)
        return spans


def odt_paragraphs(styles: OdfStyles, content: Json) -> Json:
    body = child_of(content, "body")
    listed = {id(child) for item in elements_below(body, ["list-item"]) for child in children_of(item)}

    def read(paragraph: Json) -> Json:
        look: Look = {}
        name = attribute(paragraph, "style-name")
        if name in styles.automatic:
            apply_odf(look, styles.automatic[name])
            name = attribute(styles.automatic[name], "parent-style-name")
        align = look.pop("align", None)
        unnamed = "Heading" if local_name(paragraph) == "h" else "Standard"
        shown = attribute(styles.all.get(name), "display-name") or name or unnamed
        return styles.read(paragraph, look, Spans()).paragraph(shown, align, id(paragraph) in listed)

    return [read(paragraph) for paragraph in elements_below(body, ["p", "h"], ["tracked-changes"])]


def ods_formula(written: str) -> str:
    """of:=SUM([.C2:.C6];[$Other.A1]) becomes SUM(C2:C6,Other!A1)."""

    def end(text: str) -> str:
        sheet, _, cell = text.rpartition(".")
        return f"{sheet.lstrip('$')}!{cell}" if sheet else cell

    def plain(match: re.Match[str]) -> str:
        return match[1] or ("," if match[2] is None else ":".join(map(end, match[2].split(":"))))

    return re.sub(r'("[^"]*"?)|\[([^\]]*)\]|;', plain, written.split("=", 1)[-1])


def ods_format_part(part: Json) -> str:
    name, short = local_name(part), attribute(part, "style") != "long"
    if name == "number":
        places = small_number(attribute(part, "decimal-places"))
        whole = "#,##0" if attribute(part, "grouping") == "true" else "0"
        return "General" if places < 0 else whole + ("." if places else "") + "0" * min(places, 30)
    if name in ("text", "currency-symbol"):
        return text_of(part) or ""
    if name == "month" and attribute(part, "textual") == "true":
        return ("mmmm", "mmm")[short]
    if name in DATE_CODES:
        return DATE_CODES[name][short]
    return {"scientific-number": "0.00E+00", "text-content": "@", "am-pm": "AM/PM"}.get(name, "")


def ods_cell(styles: OdfStyles, cell: Json, style: str | None) -> Json:
    kind = attribute(cell, "value-type")
    if kind in ("float", "percentage", "currency"):
        kind, value = "number", number_in(attribute(cell, "value"))
    elif kind in ("date", "time"):
        value = attribute(cell, f"{kind}-value")
    elif kind == "boolean":
        value = attribute(cell, "boolean-value") == "true"
    else:
        kind, value = "text", "\n".join(styles.read(line, {}, Spans()).text() for line in children_of(cell, "p"))
    names = (attribute(ancestor, "data-style-name") for ancestor in reversed(styles.chain(style)))
    number_format = "".join(map(ods_format_part, children_of(styles.all.get(next(filter(None, names), None)))))
    formula = attribute(cell, "formula")
    return make_cell(kind, value, formula and ods_formula(formula), number_format or "General", styles.look(style, {}))


def ods_cells(styles: OdfStyles, table: Json) -> Json:
    def repeats(element: Json, what: str) -> int:
        return small_number(attribute(element, f"number-{what}-repeated"), 1)

    def column_style(number: int) -> str | None:
        for column in columns:
            number -= repeats(column, "columns")
            if number <= 0:
                return attribute(column, "default-cell-style-name")
        return None

    columns = list(elements_below(table, ["table-column"], ["table-row"]))
    cells, top = {}, 1
    for row in elements_below(table, ["table-row"], ["table-row"]):
        height, left = repeats(row, "rows"), 1
        for cell in children_of(row):
            width = repeats(cell, "columns") if local_name(cell) in ("table-cell", "covered-table-cell") else 0
            if attribute(cell, "value-type") is not None or attribute(cell, "formula") is not None:
                styles.budget.spend(height * width * CELL_BYTES)
                for column in range(left, left + width):
                    value = ods_cell(styles, cell, attribute(cell, "style-name") or column_style(column))
                    cells.update({cell_address(column, at): value for at in range(top, top + height)})
            left += width
        top += height
    return cells


def ods_sheets(styles: OdfStyles, content: Json) -> Json:
    tables = children_of(child_of(child_of(content, "body"), "spreadsheet"), "table")
    return [{"name": attribute(table, "name") or "", "cells": ods_cells(styles, table)} for table in tables]


# rea_views/nested.py
# XML and JSON that a setting or a database cell holds as text.

#: dconf puts quotes around text, and so do some writers of INI.
QUOTED_DOCUMENT = re.compile(r"""(['"])([<{\[].*)\1""", re.DOTALL)


def look_into(budget: Budget, value: Json) -> Json:
    """Beside each field KEY whose text is XML or JSON, add its view as KEY:view. The text stays where it is."""
    if isinstance(value, list):
        return [look_into(budget, member) for member in value]
    if not isinstance(value, dict):
        return value
    found = {}
    for key, field in value.items():
        found[key] = look_into(budget, field)
        if isinstance(field, str) and (quoted := QUOTED_DOCUMENT.fullmatch(field)):
            field = re.sub(r"""\\([nt'"\\])""", lambda it: {"n": "\n", "t": "\t"}.get(it[1], it[1]), quoted[2])
        if isinstance(field, str) and field.startswith(("<", "{", "[")):
            with contextlib.suppress(Malformed):
                found[f"{key}:view"] = xml_view(budget, field.encode()) if field[0] == "<" else json_view(budget, field)
    return found


# rea_views/embedded.py
# Importing a package from its source, where there may be no files of it.

class EmbeddedPackage(importlib.abc.Loader):
    def __init__(self, name: str, sources: dict[str, str]) -> None:
        self.name, self.sources = name, sources

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        if name.partition(".")[0] != self.name:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=name == self.name)

    def exec_module(self, module: ModuleType) -> None:
        file = f"{module.__name__.partition('.')[2] or '__init__'}.py"
        exec(compile(self.sources[file], f"{self.name}/{file}", "exec"), vars(module))


def embedded(sources: dict[str, str]) -> ModuleType:
    """The package's way in. It is named by its content, as verifiers of several releases may share one process."""
    name = f"rea_documents_{hashlib.sha256(repr(sources).encode()).hexdigest()[:12]}"
    if name not in sys.modules:
        sys.meta_path.insert(0, EmbeddedPackage(name, sources))
    return importlib.import_module(f"{name}.views")


# rea_views/lens.py
# Which version of the views a file is seen in, and the way to the formats that are written once.

#: The files of `rea_documents`. A verifier, which is one file, carries them here.
DOCUMENT_SOURCES: dict[str, str] = {}
#: Has a reader read a file. It is given the format's name and the fields of a `Source`.
ReaderRunner = Callable[[str, dict[str, Json]], Json]


@functools.cache
def documents() -> tuple[Any, list[Json]]:
    """The package's way in, and its table of formats."""
    if not DOCUMENT_SOURCES:
        files = (Path(__file__).parent.parent / "rea_documents").glob("*.*")
        DOCUMENT_SOURCES.update({file.name: file.read_text("utf-8") for file in files})
    return embedded(DOCUMENT_SOURCES), json.loads(DOCUMENT_SOURCES["formats.json"])


def read_document(kind: str, source: dict[str, Json]) -> Json:
    return documents()[0].answer(kind, documents()[0].Source(**source))


def told_as(kind: str) -> Json:
    return next((told for told in documents()[1] if told["name"] == kind), None)


def told_by(name: str, data: bytes) -> Json:
    by_content = (told for told in documents()[1] if any(data.startswith(it.encode()) for it in told.get("starts", [])))
    by_name = (told for told in documents()[1] if extension_of(name) in told.get("extensions", []))
    return next(by_content, None) or next(by_name, None)


def told_by_entries(archive: Json) -> Json:
    names = {entry["name"].lower().replace("\\", "/") for entry in archive["entries"]}
    return next((told for told in documents()[1] if names & set(told.get("entries", []))), None)


class Lens:
    """How files are seen. Stored checks hold digests of views, so a task is graded on the version of its format."""

    def __init__(self, version: int = 1, readers: list[Json] | None = None, run: ReaderRunner = read_document) -> None:
        self.version, self.readers, self.run = version, readers or [], run

    def command_for(self, name: str) -> list[str] | None:
        return next((it["command"] for it in self.readers if name.lower().endswith(it["suffix"].lower())), None)


FIRST_LENS = Lens()


def key_of(kind: str, source: dict[str, Json]) -> str:
    """What a reader's answer is sent under, from the app to a verifier."""
    return hashlib.sha256(json.dumps([kind, source["command"]]).encode() + source["data"]).hexdigest()


def image_key(budget: Budget, data: bytes) -> str:
    return hashlib.sha256(data).hexdigest() + ("" if budget.version == 1 else f".{budget.version}")


def not_watched(kind: str) -> Json:
    """Stands for a reader that the bundle has not installed, as none of the task's files should be in its format."""
    return {"damaged": f"no check of this task expects {kind}"}


# rea_views/reader.py
# From a file's bytes to its view, within the limits.

#: Reads an image's view from its bytes.
ImageReader = Callable[[Budget, bytes], Json]

CODECS = {"gzip": rb"\x1f\x8b\x08", "bzip2": rb"BZh[1-9](1AY&|\x17r)", "xz": rb"\xfd7zXZ\0"}
#: The zeros that may follow a stream.
PADDING = {"gzip": re.compile(rb"\0*+\Z"), "xz": re.compile(rb"(?:\0{4})*+")}
#: The memory that an xz stream may ask for: four times what `xz -9` needs.
XZ_MEMORY = 256 << 20
MAGIC = {
    "zip": rb"PK(\x03\x04|\x05\x06)",
    "sqlite": SQLITE_MAGIC,
    "dconf": rb"GVariant\0{4}",
    "tar": rb".{257}ustar(  )?\0",
    "image": rb"\x89PNG\r\n|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|RIFF....WEBP|BM....\0{4}",
    "xml": rb"<\?xml",
}
BY_EXTENSION = {"json": "json", "jsonc": "json", "toml": "toml", "csv": "csv", "tsv": "csv"}
OFFICE = ("xlsx", "ods", "docx", "odt", "pptx", "odp")
#: How the container starts that a password puts an OOXML file in.
LOCKED = b"\xd0\xcf\x11\xe0"


def decompressor(codec: str) -> Any:
    # Imported late, as some builds of Python lack one of them.
    if codec == "gzip":
        return importlib.import_module("zlib").decompressobj(31)
    if codec == "bzip2":
        return importlib.import_module("bz2").BZ2Decompressor()
    lzma = importlib.import_module("lzma")
    return lzma.LZMADecompressor(lzma.FORMAT_XZ, XZ_MEMORY)


def decompress(budget: Budget, codec: str, data: bytes) -> bytes:
    """Every stream in `data`. The standard library's readers would stop at a damaged later one without a word."""
    chunks, at = [], 0
    while at < len(data):
        stream = decompressor(codec)
        while not stream.eof:
            if not (piece := data[at : at + (1 << 16)]):
                raise Malformed(codec, "it ends too soon")
            chunks.append(stream.decompress(piece, min(budget.limits["view_bytes"] - budget.spent + 1, 1 << 62)))
            budget.spend(len(chunks[-1]))
            at += len(piece) - len(stream.unused_data)
        if codec in PADDING and (zeros := PADDING[codec].match(data, at)):
            at = zeros.end()
    return b"".join(chunks)


def detect_format(name: str, data: bytes, version: int = 1) -> tuple[str, bool]:
    """The format of uncompressed bytes, and whether that is sure."""
    for kind, magic in MAGIC.items():
        if re.match(magic, data, re.DOTALL):
            return kind, True
    text = decode_text(data)
    if text is None:
        return "other", True
    start, extension = text.lstrip(BLANK), extension_of(name)
    if start.startswith("<") and extension not in ("csv", "tsv"):
        return "xml", start.startswith("<?xml") or extension in ("xml", "svg")
    if extension in BY_EXTENSION:
        return BY_EXTENSION[extension], True
    if version > 1 and extension in ("jsonl", "ndjson"):
        return "jsonl", True
    if looks_like_ini(text, extension, version):
        return "ini", True
    if start.startswith(("{", "[")):
        return "json", False
    return "xml" if extension in ("xml", "svg") else "text", True


def archive_entry(name: str, data: bytes, kind: str, view: Json) -> Json:
    return {"name": name, **opaque(data), "format": kind, "view": view}


class Reader:
    """Reads one file, and all that is packed inside it, against one budget."""

    def __init__(
        self, limits: dict[str, int], images: ImageReader, journals: dict[str, bytes], lens: Lens = FIRST_LENS
    ) -> None:
        self.budget, self.images, self.journals, self.lens = Budget(limits, lens.version), images, journals, lens
        self.nesting, self.folding = 0, NO_FOLDING

    @contextlib.contextmanager
    def inside(self, kind: str) -> Iterator[None]:
        self.budget.check("archive_depth", self.nesting + 1)
        self.nesting += 1
        try:
            yield
        except (NoView, Unreadable, ImportError, MemoryError):
            raise
        except Exception as error:  # The standard library's unpackers raise many kinds on damaged input.
            raise Malformed(kind, error) from None
        finally:
            self.nesting -= 1

    def view(self, name: str, data: bytes, pinned: str | None = None) -> tuple[str, Json]:
        for codec, magic in CODECS.items():
            if re.match(magic, data):
                with self.inside(codec):
                    return self.view(re.sub(r"\.(gz|bz2|xz)\Z", "", name), decompress(self.budget, codec, data), pinned)
        guess, sure = (pinned, True) if pinned else detect_format(name, data, self.lens.version)
        is_newer = self.lens.version > 1
        if is_newer and (told := self.told(name, data, guess, pinned)):
            if told.get("is_text") and (text := decode_text(data)) is None:
                raise Malformed(guess, "it is not text")
            return self.document(told, name, (text or "").encode() if told.get("is_text") else data)
        if (
            is_newer
            and pinned != "other"
            and data.startswith(LOCKED)
            and extension_of(name) in ("xlsx", "docx", "pptx")
        ):
            raise Malformed("office document", "it is encrypted, or in the old binary format; save it with no password")
        kind, view = self.parse_or_fall_back(name, data, guess, sure, pinned)
        if kind in (*OFFICE, "zip") and pinned != "zip":
            kind, view = self.package(name, data, view) if is_newer else self.office(view)
        if pinned and kind != pinned:
            raise Malformed(pinned, "it is an archive of another kind")
        is_settings = kind in ("ini", "dconf", "sqlite", "json", "toml")
        return kind, look_into(self.budget, view) if is_newer and is_settings else view

    def parse_or_fall_back(
        self, name: str, data: bytes, guess: str, sure: bool, pinned: str | None
    ) -> tuple[str, Json]:
        try:
            return guess, self.parse(name, data, guess)
        except Malformed:
            if not sure:
                return "text", self.parse(name, data, "text")
            with contextlib.suppress(NoView):
                lines = (
                    self.parse(name, data, "jsonl")
                    if (guess, pinned) == ("json", None) and self.lens.version > 1
                    else None
                )
                if lines and len(lines["records"]) > 1:
                    return "jsonl", lines
            raise

    def view_file(self, name: str, data: bytes, pinned: str | None) -> tuple[str, Json]:
        """The file's format and its view."""
        if pinned in (None, "named") and (command := self.lens.command_for(name)):
            return self.document({"name": "named", "command": command}, name, data)
        return self.view(name, data, pinned)

    def told(self, name: str, data: bytes, guess: str, pinned: str | None) -> Json:
        """The format that is written once, if the file is in one. No reader is started for each entry of an archive."""
        found = told_by(name, data) if guess in ("text", "other", "ini", "json") and data and not pinned else None
        return told_as(guess) or (found if found and (self.nesting == 0 or "packages" not in found) else None)

    def document(self, told: Json, name: str, data: bytes) -> tuple[str, Json]:
        """The format is empty if the file turns out to be of another kind."""
        room = self.budget.limits["view_bytes"] - self.budget.spent
        read = self.lens.run if {"packages", "command"} & set(told) else read_document
        answer = read(told["name"], {"name": name, "data": data, "room": room, "command": told.get("command", [])})
        if "unable" in answer:
            raise Unreadable(f"{name} cannot be read: {answer['unable']}")
        if "damaged" in answer:
            raise Malformed(told["name"].replace("office", "office document"), answer["damaged"])
        self.budget.spend(room + 1 if "too_large" in answer else 0)
        return answer.get("format", ""), answer.get("view")

    def package(self, name: str, data: bytes, archive: Json) -> tuple[str, Json]:
        """The view of an archive, with the fields of the document that it is, if it is one."""
        kind, fields = self.document(told, name, data) if (told := told_by_entries(archive)) else ("", None)
        return (kind, archive | fields) if kind else ("zip", archive)

    def parse(self, name: str, data: bytes, kind: str) -> Json:
        def text() -> str:
            decoded = decode_text(data)
            if decoded is None:
                raise Malformed(kind, "it is not text")
            return decoded

        parsers: dict[str, Callable[[], Json]] = {
            "xml": lambda: xml_view(self.budget, data, self.folding),
            "zip": lambda: self.zip(data),
            "tar": lambda: self.tar(data),
            "json": lambda: json_view(self.budget, text()),
            "toml": lambda: toml_view(self.budget, text()),
            "ini": lambda: ini_view(text(), self.lens.version),
            "dconf": lambda: dconf_view(self.budget, data),
            "sqlite": lambda: sqlite_view(self.budget, data, self.journals),
            "csv": lambda: csv_view(name, text()),
            "text": lambda: {"lines": split_lines(text())},
            "image": lambda: self.images(self.budget, data),
            "other": lambda: opaque(data),
            "jsonl": lambda: json_lines_view(self.budget, text()),
        }
        parsers |= dict.fromkeys(OFFICE, parsers["zip"])
        if kind not in parsers:
            raise Malformed(kind, "the task's format is 1, or it names no reader for the file")
        return parsers[kind]()

    def entry(self, name: str, stream: object) -> Json:
        data = self.budget.unpack(stream)
        try:
            return archive_entry(name, data, *self.view(name, data))
        except Malformed:
            return archive_entry(name, data, "malformed", None)

    def zip(self, data: bytes) -> Json:
        entries = []
        with self.inside("zip"), zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {member.orig_filename: member for member in archive.infolist()}
            self.budget.check("archive_entries", len(members))
            for spelled, member in members.items():
                name = decode_name(spelled.encode("utf-8" if member.flag_bits & 0x800 else "cp437"))
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Malformed("zip", "an entry is neither stored nor deflated")
                with archive.open(member) as stream:
                    folder = name.endswith("/")
                    entries.append(archive_entry(name, b"", "folder", None) if folder else self.entry(name, stream))
        return {"entries": entries}

    def tar(self, data: bytes) -> Json:
        def spelled(name: str) -> str:
            return decode_name(name.encode(errors="surrogateescape"))

        entries: list[Json] = []
        with self.inside("tar"), tarfile.open(fileobj=io.BytesIO(data), mode="r:", encoding="utf-8") as archive:
            for member in archive:
                self.budget.check("archive_entries", len(entries) + 1)
                name = spelled(member.name)
                if member.isdir():
                    entries.append(archive_entry(f"{name}/", b"", "folder", None))
                elif member.issym() or member.islnk():
                    entries.append(archive_entry(name, b"", "link", {"target": spelled(member.linkname)}))
                else:
                    entries.append(self.entry(name, archive.extractfile(member) or io.BytesIO()))
            # tarfile takes a damaged header for the end of the archive.
            if data[archive.offset : archive.offset + tarfile.BLOCKSIZE] not in (b"", bytes(tarfile.BLOCKSIZE)):
                raise Malformed("tar", "a header is damaged")
        return {"entries": entries}

    def office(self, archive: Json) -> tuple[str, Json]:
        """Add sheets or paragraphs to the view of an office document, in the first version of the views."""
        entries = archive["entries"]
        if workbook := part_root(entries, "xl/workbook.xml"):
            return "xlsx", {**archive, "sheets": xlsx_sheets(entries, workbook)}
        if document := part_root(entries, "word/document.xml"):
            return "docx", {**archive, "paragraphs": docx_paragraphs(entries, document)}
        mimetype = text_of(part_view(entries, "mimetype").get("lines")) or ""
        if content := part_root(entries, "content.xml"):
            styles = OdfStyles(self.budget, entries, content)
            if mimetype.startswith("application/vnd.oasis.opendocument.spreadsheet"):
                return "ods", {**archive, "sheets": ods_sheets(styles, content)}
            if mimetype.startswith("application/vnd.oasis.opendocument.text"):
                return "odt", {**archive, "paragraphs": odt_paragraphs(styles, content)}
        return "zip", archive


@contextlib.contextmanager
def room_for_views(limits: dict[str, int]) -> Iterator[None]:
    """Allow the recursion that the depth limit implies, and pause the cycle collector: views hold no cycles, and
    it would walk them again and again as they grow."""
    recursion, collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(recursion, 1000 + 8 * min(limits["depth"], 100_000)))
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


# rea_views/files.py
# The files of a home, named and listed.

#: A byte of a file name that is not UTF-8 is spelled as this code point plus the byte.
RAW_BYTE = 0x10FF00
#: What follows a database's name in the names of the files that are read together with it.
JOURNALS = ("-wal", "-journal")


def spell_name(raw: bytes) -> str:
    """A file name as text that JSON can carry, reversibly."""

    def spell(letter: str) -> str:
        if 0xDC80 <= ord(letter) <= 0xDCFF or ord(letter) >= RAW_BYTE:
            return "".join(chr(RAW_BYTE + byte) for byte in letter.encode(errors="surrogateescape"))
        return letter

    return raw.decode() if raw.isascii() else "".join(map(spell, raw.decode(errors="surrogateescape")))


def raw_name(name: str) -> bytes:
    return b"".join(bytes([ord(it) - RAW_BYTE]) if ord(it) >= RAW_BYTE else it.encode() for it in name)


def on_disk(home: Path, name: str) -> Path:
    return home / os.fsdecode(raw_name(name))


def walk_home(home: Path, roots: Iterable[str]) -> Iterator[tuple[str, os.stat_result]]:
    """Each of `roots` and all below it. Links are never followed, not even on the way to a root."""
    waiting = [root for root in roots if not any(on_disk(home, str(up)).is_symlink() for up in Path(root).parents[:-1])]
    while waiting:
        name = waiting.pop()
        try:
            status = on_disk(home, name).lstat()
            yield name, status
            if stat.S_ISDIR(status.st_mode):
                waiting += [f"{name}/{spell_name(os.fsencode(it))}" for it in os.listdir(on_disk(home, name))]
        except OSError:
            continue


def list_home(home: Path, roots: Iterable[str], limits: dict[str, int]) -> dict[str, os.stat_result]:
    """All that `walk_home` finds. A state is whole or there is none, so past the limit this raises."""
    found = dict(itertools.islice(walk_home(home, roots), limits["state_files"] + 1))
    if len(found) > limits["state_files"]:
        raise RuntimeError(f"the home goes past the limit state-files ({limits['state_files']})")
    return found


def describe_entry(path: Path, status: os.stat_result) -> dict[str, Json]:
    try:
        if stat.S_ISREG(status.st_mode):
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            return {"kind": "file", "size": status.st_size, "sha256": digest}
        if stat.S_ISLNK(status.st_mode):
            return {"kind": "link", "target": spell_name(os.fsencode(path.readlink()))}
    except OSError:
        return {"kind": "other"}
    return {"kind": "folder" if stat.S_ISDIR(status.st_mode) else "other"}


# rea_views/home.py
# A home as a state, whose files are viewed when they are asked for.

class Home:
    """A state: what each path is, and a way to read the files."""

    def __init__(
        self,
        entries: dict[str, Json],
        read: Callable[[str], bytes],
        limits: dict[str, int],
        images: ImageReader,
        lens: Lens = FIRST_LENS,
    ) -> None:
        self.entries, self.read, self.limits, self.images, self.lens = entries, read, limits, images, lens
        self.views: dict[tuple[str, str | None], tuple[str, Json]] = {}

    @classmethod
    def of_folder(cls, home: Path, limits: dict[str, int], images: ImageReader, lens: Lens = FIRST_LENS) -> "Home":
        found = list_home(home, [spell_name(os.fsencode(name)) for name in os.listdir(home)], limits)
        entries = {name: describe_entry(on_disk(home, name), status) for name, status in found.items()}
        return cls(entries, lambda name: on_disk(home, name).read_bytes(), limits, images, lens)

    def view(self, name: str, pinned: str | None = None) -> Json:
        """The view of what is at `name`. A folder's is the digest of each file below it."""
        if self.entries[name]["kind"] == "folder":
            below = sorted(path for path in self.entries if path.startswith(f"{name}/"))
            return {path[len(name) + 1 :]: self.summary(path) for path in below}
        return self.viewed(name, pinned)[1]

    def as_archive(self, folder: str, inside: str | None) -> Json:
        """A folder as an archive: of the views of its own files that end with `inside`, or of all paths and digests."""
        entries = []
        for name, content in self.view(folder).items():
            if inside is None or (name.endswith(inside) and "/" not in name):
                entries.append({"name": name, "content": content})
                with contextlib.suppress(NoView):
                    if inside is not None:
                        kind, view = self.viewed(f"{folder}/{name}", None)
                        entries[-1] = {"name": name, "format": kind, "view": view}
        return {"entries": entries}

    def viewed(self, name: str, pinned: str | None) -> tuple[str, Json]:
        """A file's format and its view."""
        if (name, pinned) not in self.views:
            data, journals = self.read_within_limit(name), {}
            for suffix in JOURNALS:
                if data.startswith(SQLITE_MAGIC) and self.entries.get(name + suffix, {}).get("kind") == "file":
                    journals[suffix] = self.read_within_limit(name + suffix)
            reader = Reader(self.limits, self.images, journals, self.lens)
            self.views[name, pinned] = reader.view_file(name, data, pinned)
        return self.views[name, pinned]

    def folded_xml(self, name: str, folding: Folding) -> Json:
        """The view of an XML file, with some of its elements replaced."""
        reader = Reader(self.limits, self.images, {}, self.lens)
        reader.folding = folding
        return reader.view_file(name, self.read_within_limit(name), "xml")[1]

    def read_within_limit(self, name: str) -> bytes:
        entry = self.entries[name]
        if entry["kind"] == "link":
            raise NoView(f"it is a link to {entry['target']}, and links are not followed")
        if entry["kind"] != "file":
            raise NoView("it is not a regular file that can be read")
        Budget(self.limits).spend(entry["size"])
        return self.read(name)

    def summary(self, name: str) -> str:
        entry = self.entries[name]
        if entry["kind"] == "file":
            return f"sha256:{entry['sha256'][:20]}"
        return f"link to {entry['target']}" if entry["kind"] == "link" else str(entry["kind"])


# rea_checks/quantities.py
# Reading a text that is one number, with or without a unit, and nothing else.

#: Each line has the spellings of one unit, the first of which is its name.
UNIT_SPELLINGS = """
$ us$ usd dollar dollars
€ eur euro euros
£ gbp pound pounds
¥ jpy yen
₹ inr rupee rupees
% percent percentage pct
inch inches in "
foot feet ft '
mile miles mi
mm millimeter millimeters millimetre millimetres
cm centimeter centimeters centimetre centimetres
m meter meters metre metres
km kilometer kilometers kilometre kilometres
g gram grams
kg kilogram kilograms kilo kilos
lb lbs
oz ounce ounces
ml milliliter milliliters millilitre millilitres
l liter liters litre litres
byte bytes
kb kilobyte kilobytes
mb megabyte megabytes
gb gigabyte gigabytes
px pixel pixels
pt point points
° degree degrees
°c celsius
°f fahrenheit
ms millisecond milliseconds
second seconds sec secs s
minute minutes min mins
hour hours h hr hrs
day days d
week weeks
month months
year years
"""
UNITS = {word: line.split()[0] for line in UNIT_SPELLINGS.strip().splitlines() for word in line.split()}
CURRENCIES = {"$", "€", "£", "¥", "₹"}
SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
SMALL_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen""".split()  # noqa: SIM905
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
NUMBER_WORDS = {word: value for value, word in enumerate(SMALL_NUMBERS)}
NUMBER_WORDS |= {ten: 20 + 10 * at for at, ten in enumerate(TENS)}
NUMBER_WORDS |= {f"{ten}{joint}{SMALL_NUMBERS[one]}": 20 + 10 * at + one
                 for at, ten in enumerate(TENS) for one in range(1, 10) for joint in " -"}  # fmt: skip

SIGN = r"(?:[-+]|minus |negative )"
QUANTITY = re.compile(
    rf"(?P<sign>{SIGN})?(?:(?P<currency>us\$|[$€£¥₹]|usd|eur|gbp|jpy|inr) ?(?P<late_sign>-)?|#)?"
    rf"(?P<digits>\.?\d(?:[\d.,' ]*\d)?|(?:{'|'.join(sorted(NUMBER_WORDS, key=len, reverse=True))})\b)"
    r" ?(?P<unit>[^\d\s.,][^\d.,]*)?"
)
DURATION_PART = re.compile(r"(\d+(?:\.\d+)?) ?([a-z]+)(?:,? and |,? |(?=\d)|\Z)")
MONEY_WORDS = re.compile(
    r"\b(spen[dt]|costs?|prices?|owe[sd]?|pay|paid|balance|fees?|charged?|revenue|salary|earn(ed)?|budget|money)\b"
)


class Quantity(NamedTuple):
    amount: Decimal
    #: Empty if none was given.
    unit: str

    def in_seconds(self) -> Decimal | None:
        return self.amount * SECONDS_IN[self.unit] if self.unit in SECONDS_IN else None


def unit_of(written: str) -> str:
    """One name for all spellings of a unit. Of a unit that is not known, that is its singular."""
    word = written.strip().lower().replace("per cent", "percent").removeprefix("degrees ").replace("° ", "°")
    return UNITS.get(word) or re.sub(r"(?<=[sxh])es\Z|s\Z", "", re.sub(r"ies\Z", "y", word))


def amount_of(digits: str) -> Decimal | None:
    """A comma before three digits groups thousands, as it does in the computer's locale. Any other is a point."""
    if digits in NUMBER_WORDS:
        return Decimal(NUMBER_WORDS[digits])
    if re.fullmatch(r"[1-9]\d{0,2}([,' ])\d{3}(\1\d{3})*(\.\d+)?", digits):
        return Decimal(re.sub("[,' ]", "", digits))
    if re.fullmatch(r"[1-9]\d{0,2}([.' ])\d{3}(\1\d{3})*,\d+", digits):
        return Decimal(re.sub("[.' ]", "", digits).replace(",", "."))
    return Decimal(digits.replace(",", ".")) if re.fullmatch(r"\d*\.?\d+|\d+,\d+", digits) else None


def duration_of(text: str) -> Quantity | None:
    """A length of time in two or more parts, such as `1 hour 20 minutes` or `1h20m`."""
    parts = DURATION_PART.findall(text)
    sizes = [SECONDS_IN.get("minute" if unit == "m" else unit_of(unit), 0) for _, unit in parts]
    if len(parts) < 2 or DURATION_PART.sub("", text) or 0 in sizes or sizes != sorted(set(sizes), reverse=True):
        return None
    return Quantity(Decimal(sum(Decimal(part[0]) * size for part, size in zip(parts, sizes, strict=True))), "second")


def quantity_of(written: str) -> Quantity | None:
    text = written.lower().removesuffix(".")
    if not (found := QUANTITY.fullmatch(text)):
        return duration_of(text)
    amount, units = amount_of(found["digits"]), {unit_of(it) for it in found.group("currency", "unit") if it}
    if amount is None or len(units) > 1 or (found["sign"] and found["late_sign"]):
        return None
    is_negative = (found["sign"] or found["late_sign"]) not in (None, "+")
    return Quantity(amount.copy_negate() if is_negative else amount, units.pop() if units else "")


def units_asked(prompt: str, accepted: str) -> set[str]:
    """The units that a prompt asks for: `in inches`, `how many orders`, or a currency that it speaks of."""
    text = prompt.lower()
    named = {UNITS[word] for word in re.findall(r"\b(?:in|what|as a) ([^\s.,;:?)]+)", text) if word in UNITS}
    counted = re.search(r"\b(?:how many|number of) (?:\w+ ){0,2}?(\w+s|people|children)\b", text)
    if counted or named:
        return {unit_of(counted[1])} if counted else named
    if re.search(r"\b(how many|which|when|number)\b", text):
        return set()
    # With no other currency in sight, money is in that of the computer's locale.
    has_cents = re.search(r"\.\d\d\Z", accepted) and re.search(r"\b(total|amount|sum|how much)\b", text)
    return {it for it in CURRENCIES if it in text} or ({"$"} if has_cents or MONEY_WORDS.search(text) else set())


def same_quantity(accepted: str, said: str, unit: str, prompt: str) -> bool:
    """A reply may leave the unit out. One that it gives must be the answer's, or else the one that was asked for."""
    wanted, found = quantity_of(accepted), quantity_of(said)
    if wanted is None or found is None:
        return False
    if not wanted.unit and unit:
        wanted = Quantity(wanted.amount, unit_of(unit))
    if wanted.in_seconds() is not None and (found.in_seconds() is not None or duration_of(accepted.lower())):
        return wanted.in_seconds() == found.in_seconds()
    allowed = {wanted.unit} if wanted.unit else units_asked(prompt, accepted)
    return wanted.amount == found.amount and found.unit in {"", *allowed}


def is_quantity(accepted: str, prompt: str) -> bool:
    """Whether an accepted answer is a number, and not a name or a code such as `10 Downing Street`, `4K` or `007`."""
    found = quantity_of(accepted)
    if found is None or re.match(r"0\d|\+\d|\d+ \d", accepted) or re.search(r"\bversion\b", prompt, re.IGNORECASE):
        return False
    if re.fullmatch(r"\d+ ?[A-Z]|\d+[sd]", accepted):
        return False
    return not found.unit or found.unit in UNITS or found.unit in units_asked(prompt, accepted)


# rea_checks/moments.py
# Reading a text that is one day or one time of day, and nothing else.

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
NAMED_DAY, NAMED_MONTH = r"(?:the )?(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<month>[a-z]{3,9})\.?"
DAY_FORMS = [
    r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
    # The month is first, as in the computer's locale, unless that cannot be.
    r"(?P<month>0?[1-9]|1[0-2])/(?P<day>\d\d?)/(?P<year>\d{4})",
    r"(?P<day>\d\d?)[/.](?P<month>\d\d?)[/.](?P<year>\d{4})",
    rf"{NAMED_DAY}[ -](?:of )?{NAMED_MONTH}(?:,?[ -](?P<year>\d{{4}}))?",
    rf"{NAMED_MONTH} {NAMED_DAY}(?:,? (?P<year>\d{{4}}))?",
]
TIME_OF_DAY = re.compile(r"(\d\d?)(?::([0-5]\d)(?::([0-5]\d))?)? ?(?:([ap])\.?m\.?)?")
#: Stands for a year that is not given. It is a leap year, so that it has every day.
NO_YEAR = 4


def place_among(names: list[str], start: str) -> int | None:
    return next((at for at, name in enumerate(names) if len(start) >= 3 and name.startswith(start)), None)


def day_of(written: str) -> datetime.date | None:
    text = written.lower()
    first, _, rest = text.partition(" ")
    weekday = place_among(WEEKDAYS, first.rstrip(".,"))
    found = next(filter(None, (re.fullmatch(form, text if weekday is None else rest) for form in DAY_FORMS)), None)
    if found is None:
        return None
    named = place_among(MONTHS, found["month"])
    try:
        month = int(found["month"]) if named is None else named + 1
        day = datetime.date(int(found["year"] or NO_YEAR), month, int(found["day"]))
    except ValueError:
        return None
    return day if weekday in (None, day.weekday()) or day.year == NO_YEAR else None


def time_of(written: str) -> datetime.time | None:
    found = TIME_OF_DAY.fullmatch({"noon": "12:00", "midnight": "0:00"}.get(written.lower(), written.lower()))
    if found is None or not (found[2] or found[4]):
        return None
    hour, minute, second = (int(part or 0) for part in found.group(1, 2, 3))
    if hour > (12 if found[4] else 23):
        return None
    return datetime.time(hour % 12 + 12 * (found[4] == "p") if found[4] else hour, minute, second)


# rea_checks/echoes.py
# Taking the value out of a frame that says the question again, such as `The proxy uses port 8080.`

VERBS_OF_STATE = {"is", "are", "was", "were", "has", "have", "had"}
PLACING_WORDS = {"on", "in", "at", "for"}
#: A frame may have these though the question does not.
FREE_WORDS = VERBS_OF_STATE | PLACING_WORDS | {"it", "there", "they", "the", "a", "an", "that", "by", "to"}
NEGATIONS = {"not", "no", "never", "without", "except"}
#: Right before a value, these make it a bound, a guess, or one of several.
QUALIFIERS = """than before after under over about around above below beyond near nearly almost approximately roughly
least most more less fewer until since within between from to by up past and or but nor plus minus times half twice
maybe perhaps probably like excluding besides last next previous""".split()  # noqa: SIM905
IRREGULAR_FORMS = """spent=spend paid=pay sent=send wrote=write written=write got=get took=take made=make ran=run
sold=sell bought=buy won=win rose=rise fell=fall began=begin had=have has=have width=wide depth=deep length=long
height=high tall=high age=old big=size large=size""".split()  # noqa: SIM905
PLAIN_FORMS = {pair.partition("=")[0]: pair.partition("=")[2] for pair in IRREGULAR_FORMS}
#: The words that say what is asked for, as in `after how many minutes`.
ASKED_FOR = re.compile(
    r"(?:(?:^|, )(\w+) )?\b(?:which|what|how many|how much)"
    r"((?: (?!(?:is|are|was|were|do|does|did|has|have|had|of|in|on|the)\b)[a-z-]+){0,3})"
)


def stem_of(word: str) -> str:
    """In small letters, and without its marks and the ending of a plural or of the past."""
    word = word.lower().strip("'\".,:;?()")
    return re.sub(r"(?<=\w\w)(?:'s|ed|es|e|s)\Z", "", PLAIN_FORMS.get(word, word))


class Question:
    def __init__(self, text: str) -> None:
        self.stems = list(map(stem_of, text.split()))
        self.negations = NEGATIONS.intersection(text.lower().replace("n't", " not").split())
        found = ASKED_FOR.search(text.lower())
        self.preposition = found[1] if found else None
        self.asked_for = set(map(stem_of, found[2].split())) if found else set()
        speakers = {"i", "you"} if {"i", "my"} & set(self.stems) else set()
        self.free_words = FREE_WORDS | speakers | {self.preposition}

    def is_asked_for(self, word: str) -> bool:
        return stem_of(word) in self.asked_for and word.lower() not in QUALIFIERS

    def has_in_order(self, words: list[str]) -> bool:
        rest = iter(self.stems)
        return all(it.lower() in self.free_words or self.is_asked_for(it) or stem_of(it) in rest for it in words)

    def may_lead(self, words: list[str]) -> bool:
        """Whether a value may follow these words."""
        *_, earlier, last = ["", *words]
        if (
            last.lower() == self.preposition
            or self.is_asked_for(last)
            or (last == "by" and earlier.endswith(("ed", "en")))
        ):
            return True
        if last == "of":
            return not VERBS_OF_STATE.isdisjoint(words) and "a" in words
        is_word = last.isalpha() and last.islower() and last not in NEGATIONS and last not in QUALIFIERS
        return is_word and len(words) > 1 and earlier.lower() not in QUALIFIERS

    def may_follow(self, word: str) -> bool:
        """A unit is part of the value, where it is compared."""
        return word.lower() not in UNITS and (self.is_asked_for(word) or word in VERBS_OF_STATE | PLACING_WORDS)

    def is_frame(self, before: list[str], after: list[str]) -> bool:
        if (before and not self.may_lead(before)) or (after and not self.may_follow(after[0])):
            return False
        frame = before + after
        # `X is signed` does not answer `Which file is not signed?`
        keeps_sense = self.negations <= set(frame) or all(map(self.is_asked_for, frame))
        is_one_clause = not any(re.search(r"[,;:?!.]\Z", word) for word in frame)
        ends_well = not after or after[-1].lower() not in FREE_WORDS
        return keeps_sense and is_one_clause and ends_well and self.has_in_order(frame)


def echoed_values(reply: str, question: str) -> Iterator[str]:
    """Each part of a reply around which there are only the question's own words, in their order."""
    words, asked = reply.removesuffix(".").split(" "), Question(question)
    for start in range(len(words)):
        if not asked.has_in_order(words[:start]):
            return
        for end in range(len(words), start, -1):
            if not asked.has_in_order(words[end:]):
                break
            if end - start < len(words) and asked.is_frame(words[:start], words[end:]):
                yield " ".join(words[start:end])


# rea_checks/frames.py
# Taking the value out of a plain frame, such as `The port is 8080.`
# 
# A frame has one place for a value, so no reply can pass for two answers. Its other words come from the prompt or are
# listed here, so it cannot doubt or deny the value.

PRONOUNS = {"it", "that", "this", "there", "they", "those", "these"}
DETERMINERS = {"the", "my", "your", "our", "its", "their", "his", "her"}
PREPOSITIONS = {"of", "for", "in", "on", "at", "to", "from", "by", "with"}
NEUTRAL_WORDS = {
    "answer",
    "result",
    "value",
    "total",
    "sum",
    "number",
    "amount",
    "name",
    "final",
    "correct",
    "i",
    "you",
}
#: As the subject of a frame, these say that the value is not the answer, or may not be.
DOUBTING_NOUNS = """guess estimate approximation assumption exception opposite alternative candidate possibility limit
minimum maximum min max least most other rest remainder mistake error loser runner-up latter former""".split()  # noqa: SIM905
VERB = re.compile(r" (?:is|are|was|were|equals|comes to):?\s|'s | ?[:=]\s", re.IGNORECASE)
#: These ask with no noun, so a reply has to bring its own.
HAS_NO_NOUN = re.compile(r"(?:^|[.,] )(?:who|when|where|how many|how much)\b", re.IGNORECASE)
#: What may stand between the verb and the value.
LINK = re.compile(r"(?:an?|the|called|named|titled|set to|in|on|at) ", re.IGNORECASE)
QUESTION = re.compile(r"(?:\S|(?<![.?!]) )+\?")
#: A yes or a no that is only said again, as in `No, it does not`.
TAG = r"[,.] (?:it|there|they|he|she|that) (?:is|are|was|were|does|do|did|has|have|had|can|will)"
TAGGED = re.compile(rf"(yes){TAG}|(no){TAG}(?: not|n't)", re.IGNORECASE)
#: A longer reply is tried only as a value by itself.
LONGEST_FRAME = 1000


def stems_of(text: str) -> list[str]:
    return list(map(stem_of, re.findall(r"[\w'-]+", text)))


def is_plain_subject(subject: str, prompt: str, may_be_bare: bool) -> bool:
    """Whether some words only name what the prompt asks for, as `The closest lake` does."""
    words, stems = re.findall(r"[\w'-]+", subject.lower()), stems_of(subject)
    if not words or "or" in words or re.search(r"[,;?!]|\.(?: |\Z)", subject):
        return False
    # `From bottom to top` has the words of `from top to bottom`.
    if (way := re.search(r"from \w+ to \w+", subject.lower())) and way[0] not in prompt.lower():
        return False
    if len(words) == 1 and words[0] in PRONOUNS | {"answer"}:
        return True
    known, unknown = set(stems_of(prompt)), []
    for at, word in enumerate(words):
        if word in ("is", "are", "was", "were") and words[at - 1] not in ("that", "which", "who"):
            return False
        if stems[at] not in known and word not in DETERMINERS | PREPOSITIONS | NEUTRAL_WORDS | {"that", "which", "who"}:
            unknown.append(at)
    if words[0] not in DETERMINERS:
        return not unknown and (may_be_bare or set(words) <= NEUTRAL_WORDS)
    # Where the question has no noun for it, the one after `The` may be the agent's own. Before another noun, as in
    # `The old port`, it would be a rider.
    has_own_noun = unknown == [1] and words[1] not in DOUBTING_NOUNS and (len(words) == 2 or words[2] in PREPOSITIONS)
    return not unknown or (has_own_noun and HAS_NO_NOUN.search(prompt) is not None)


def question_endings(prompt: str) -> Iterator[str]:
    """What can follow the value in a reply that echoes the question, as `owes the most` can."""
    for question in QUESTION.findall(prompt):
        clauses = re.split(r"[,;:] ", question.removesuffix("?"))
        # After a choice or a list, the last words of a question may be another candidate.
        has_choices = re.search(r": | or ", question)
        for clause in (it for it in clauses if re.search(r"(?i)\b(wh\w+|how)\b", it) or not has_choices):
            words = clause.split() if " or " not in clause else []
            for at in range(1, len(words) - 1):
                is_after_joint = words[at - 1] in {"and", "a", "an"} | DETERMINERS | PREPOSITIONS | VERBS_OF_STATE
                if words[at].islower() and not is_after_joint and "and" not in words[at:]:
                    ends = (end for end in range(at + 2, len(words)) if words[end] in PLACING_WORDS)
                    yield from (" ".join(words[at:end]) for end in [*ends, len(words)])


def framed_values(reply: str, prompt: str, is_in: Callable[[str], bool]) -> Iterator[str]:
    """Each part of a reply that may be its value. `is_in` says whether a text has the answer, or another choice."""
    yield reply
    if len(reply) > LONGEST_FRAME:
        return
    for verb in VERB.finditer(reply):
        if is_plain_subject(reply[: verb.start()], prompt, not is_in(prompt)):
            yield (value := reply[verb.end() :].strip())
            if link := LINK.match(value):
                yield value[link.end() :]
    sentence = reply.removesuffix(".")
    for ending in ["is the answer", *question_endings(prompt)]:
        if sentence.lower().endswith(f" {ending.lower()}"):
            yield sentence[: -len(ending) - 1]
    if tagged := TAGGED.fullmatch(sentence):
        yield tagged[1] or tagged[2]
    # Choices come after a colon, and a frame must not be made of them.
    for question in QUESTION.findall(prompt) or [prompt]:
        if not is_in(asked := question.partition(": ")[0]):
            yield from echoed_values(sentence, asked)


# rea_checks/answer.py
# Whether a reply is the answer: that one value, alone or in a plain frame.

TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2033\u2032\u2212\u2013\u2014\u2011", "''\"\"\"'----")
#: Markdown's marks or quotes around a whole value.
WRAPPED = re.compile(r"""(\*\*|__|[*_`"'])(.+)\1|<(\S+@\S+)>""", re.DOTALL)
BULLET = re.compile(r"(?:[-*\u2022]|\d+[.)]) ")
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
ASKS_FOR_MEMBERS = re.compile(r"\b(which|who|list|name|what are|all|every)\b", re.IGNORECASE)
ASKS_FOR_SEVERAL = re.compile(r"\b(two|three|four|five|both|all)\b", re.IGNORECASE)
ASKS_FOR_ORDER = re.compile(
    r"\b(in (\w+ ){0,2}order|order of|ordered|sort\w*|sequence|rank\w*|first|last|then|top|followed|respectively"
    r"|\w+scending|alphabetical\w*|chronological\w*|\w+est|and (which|who|what|when|where|how|its?|the))\b",
    re.IGNORECASE,
)


class Reply(NamedTuple):
    """An agent's last word."""

    answer: str | None = None
    declined: bool = False


def reply_in(message: str) -> Reply:
    """What an agent's last message comes to, by the rule that its prompt gave."""
    if re.search(r"(?m)^[\W_]*INFEASIBLE[\W_]*$", message):
        return Reply(declined=True)
    marked = re.search(r"(?im)^[^\w\n]*?([*_]*)answer[*_]*:(?:[*_]+(?=\s))?", message)
    if not marked:
        return Reply(message)
    answer = message[marked.end() :].strip()
    # The whole line may be in bold.
    return Reply(answer if marked[0].count(marked[1]) > 1 else answer.removesuffix(marked[1]))


def tidied(text: str) -> str:
    """With plain quotes and dashes, single spaces, and no blank lines."""
    lines = unicodedata.normalize("NFC", text).translate(TYPOGRAPHY).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def bare_forms(value: str) -> Iterator[str]:
    """A value, and what is left as a closing full stop, quotes and Markdown's marks come off it."""
    yield value
    for _ in range(4):
        if wrapped := WRAPPED.fullmatch(value):
            yield (value := (wrapped[2] or wrapped[3]).strip())
        elif value.endswith((".", "!", "\u3002")) and not value.endswith("..."):
            yield (value := value[:-1])


def as_words(text: str) -> str:
    """Text without its case, its leading article, and the commas, full stops and hyphens between its words."""
    spaced = re.sub(r"[,.](?=\s|\Z)|(?<=[^\W\d])-(?=[^\W\d])", " ", text.casefold())
    # Nor do the spaces in `44.1 kHz`, `Ctrl + E` and `800 x 600` count.
    spaced = re.sub(r"(?<=\d) (?=[a-z\xd7])|(?<=\w) (?=\+ \w)|(?<=\w \+) |(?<=\d [x\xd7]) ", "", spaced)
    return " ".join(spaced.replace("\xd7", "x").split()).removeprefix("the ")


def splits_of(text: str) -> list[list[str]]:
    """The members of a list. Its last `and` may part two of them or be in a name, and a comma may be in a number."""
    lines = text.split("\n")
    if len(lines) > 1:
        lines = [line[bullet.end() :] if (bullet := BULLET.match(line)) else line for line in lines]
    joined = "\n".join(lines)
    *items, last = re.split(r"[,;]?\n|[,;] (?:and |& )?|;|,(?!\d{3}\b)|(?<!\d),", joined.rstrip(",;"))
    at_every_comma = [] if " " in joined else [joined.split(",")]
    return [[*items, last], [*items, *re.split(" (?:and|&) ", last)], *at_every_comma]


def single_type_of(accepted: str, prompt: str) -> str:
    if accepted.lower().removesuffix(".") in TRUTHS:
        return "yes_no"
    if day_of(accepted):
        return "day"
    if time_of(accepted):
        return "time"
    return "number" if is_quantity(accepted, prompt) else "text"


def type_of(accepted: str, prompt: str) -> str:
    """The type of an answer that names none. Its order counts unless the prompt plainly asks only for members."""
    single = single_type_of(accepted, prompt)
    is_listed = re.search(r"[,;] |\n", accepted) or (" and " in accepted and ASKS_FOR_SEVERAL.search(prompt))
    if single != "text" or not is_listed:
        return single
    return "set" if ASKS_FOR_MEMBERS.search(prompt) and not ASKS_FOR_ORDER.search(prompt) else "list"


def same_items(wanted: list[str], said: list[str], is_ordered: bool, check: Json, prompt: str) -> bool:
    if len(found := list(said)) != len(wanted):
        return False
    for item in wanted:
        kind = single_type_of(item, prompt)
        for at, other in enumerate(found[:1] if is_ordered else found):
            if any(same_value(kind, item, form, check, prompt) for form in bare_forms(other)):
                del found[at]
                break
        else:
            return False
    return True


def same_value(kind: str, accepted: str, said: str, check: Json, prompt: str) -> bool:
    if kind in ("list", "set"):
        pairs = product(splits_of(accepted)[:2], splits_of(said))
        return any(same_items(wanted, found, kind == "list", check, prompt) for wanted, found in pairs)
    if check.get("exactly") or said == accepted:
        return said == accepted
    if kind == "number":
        return same_quantity(accepted, said, check.get("unit", ""), prompt)
    if kind == "day":
        return day_of(said) is not None and day_of(said) == day_of(accepted)
    if kind == "time":
        return time_of(said) is not None and time_of(said) == time_of(accepted)
    if kind == "yes_no":
        return said.lower() in TRUTHS and TRUTHS[said.lower()] == TRUTHS.get(as_words(accepted))
    # With a comma more, `North East` would be two answers.
    return as_words(said) == as_words(accepted) and said.count(",") <= accepted.count(",") and not said.endswith("..")


def has_any(values: list[str], text: str) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(as_words(it))}(?!\w)", as_words(text)) for it in values)


def answer_flaw(check: Json, reply: str, prompt: str) -> str | None:
    """Why a reply does not pass an `answer` check, if it does not."""
    prompt = " ".join(tidied(prompt).split())
    if check.get("exactly"):
        answers, reply = [it.strip() for it in check["accept"]], reply.strip()
    else:
        answers, reply = list(map(tidied, check["accept"])), tidied(reply)
    for accepted in answers:
        kind = check.get("type") or ("number" if "unit" in check else type_of(accepted, prompt))
        is_in = partial(has_any, check.get("choices", [accepted]))
        for sentence in [reply] if check.get("exactly") else bare_forms(reply):
            for value in framed_values(sentence, prompt, is_in):
                forms = [value] if check.get("exactly") and value == reply else bare_forms(value)
                if any(same_value(kind, accepted, form, check, prompt) for form in forms):
                    return None
    return "another answer, or more than the value alone"


# rea_checks/meaning.py
# What a string means as a number or as a colour.

#: The named colours of CSS.
COLOR_TABLE = """
aliceblue=f0f8ff antiquewhite=faebd7 aqua=00ffff aquamarine=7fffd4 azure=f0ffff beige=f5f5dc bisque=ffe4c4
black=000000 blanchedalmond=ffebcd blue=0000ff blueviolet=8a2be2 brown=a52a2a burlywood=deb887 cadetblue=5f9ea0
chartreuse=7fff00 chocolate=d2691e coral=ff7f50 cornflowerblue=6495ed cornsilk=fff8dc crimson=dc143c cyan=00ffff
darkblue=00008b darkcyan=008b8b darkgoldenrod=b8860b darkgray=a9a9a9 darkgreen=006400 darkgrey=a9a9a9
darkkhaki=bdb76b darkmagenta=8b008b darkolivegreen=556b2f darkorange=ff8c00 darkorchid=9932cc darkred=8b0000
darksalmon=e9967a darkseagreen=8fbc8f darkslateblue=483d8b darkslategray=2f4f4f darkslategrey=2f4f4f
darkturquoise=00ced1 darkviolet=9400d3 deeppink=ff1493 deepskyblue=00bfff dimgray=696969 dimgrey=696969
dodgerblue=1e90ff firebrick=b22222 floralwhite=fffaf0 forestgreen=228b22 fuchsia=ff00ff gainsboro=dcdcdc
ghostwhite=f8f8ff gold=ffd700 goldenrod=daa520 gray=808080 green=008000 greenyellow=adff2f grey=808080
honeydew=f0fff0 hotpink=ff69b4 indianred=cd5c5c indigo=4b0082 ivory=fffff0 khaki=f0e68c lavender=e6e6fa
lavenderblush=fff0f5 lawngreen=7cfc00 lemonchiffon=fffacd lightblue=add8e6 lightcoral=f08080 lightcyan=e0ffff
lightgoldenrodyellow=fafad2 lightgray=d3d3d3 lightgreen=90ee90 lightgrey=d3d3d3 lightpink=ffb6c1 lightsalmon=ffa07a
lightseagreen=20b2aa lightskyblue=87cefa lightslategray=778899 lightslategrey=778899 lightsteelblue=b0c4de
lightyellow=ffffe0 lime=00ff00 limegreen=32cd32 linen=faf0e6 magenta=ff00ff maroon=800000 mediumaquamarine=66cdaa
mediumblue=0000cd mediumorchid=ba55d3 mediumpurple=9370db mediumseagreen=3cb371 mediumslateblue=7b68ee
mediumspringgreen=00fa9a mediumturquoise=48d1cc mediumvioletred=c71585 midnightblue=191970 mintcream=f5fffa
mistyrose=ffe4e1 moccasin=ffe4b5 navajowhite=ffdead navy=000080 oldlace=fdf5e6 olive=808000 olivedrab=6b8e23
orange=ffa500 orangered=ff4500 orchid=da70d6 palegoldenrod=eee8aa palegreen=98fb98 paleturquoise=afeeee
palevioletred=db7093 papayawhip=ffefd5 peachpuff=ffdab9 peru=cd853f pink=ffc0cb plum=dda0dd powderblue=b0e0e6
purple=800080 rebeccapurple=663399 red=ff0000 rosybrown=bc8f8f royalblue=4169e1 saddlebrown=8b4513 salmon=fa8072
sandybrown=f4a460 seagreen=2e8b57 seashell=fff5ee sienna=a0522d silver=c0c0c0 skyblue=87ceeb slateblue=6a5acd
slategray=708090 slategrey=708090 snow=fffafa springgreen=00ff7f steelblue=4682b4 tan=d2b48c teal=008080
thistle=d8bfd8 tomato=ff6347 turquoise=40e0d0 violet=ee82ee wheat=f5deb3 white=ffffff whitesmoke=f5f5f5
yellow=ffff00 yellowgreen=9acd32
"""
COLOR_NAMES = dict(entry.split("=") for entry in COLOR_TABLE.split())
#: GVariant text puts one of these before a number that is not a 32-bit integer.
NUMBER_TYPE = re.compile(r"\A(u?int(16|32|64)|double) ")
HEX_WIDTHS = {3: 1, 4: 1, 6: 2, 8: 2, 12: 4}


def numeral(text: str) -> float | None:
    """The number that a string spells: a decimal, a fraction such as 6348/100, or a typed GVariant number."""
    first, slash, second = NUMBER_TYPE.sub("", text.strip(BLANK)).partition("/")
    above, below = decimal(first), decimal(second) if slash else 1
    return above / below if above is not None and below and math.isfinite(above / below) else None


def hex_color(digits: str) -> list[int] | None:
    width = HEX_WIDTHS.get(len(digits))
    if not width or not re.fullmatch("[0-9a-fA-F]+", digits):
        return None
    levels = [int((digits[at : at + width] * 2)[:2], 16) for at in range(0, len(digits), width)]
    return [*levels, 255][:4]


def coded_color(text: str) -> list[int] | None:
    if text.startswith("#"):
        return hex_color(text[1:])
    call = re.fullmatch(r"rgba?\((.*)\)", text, re.IGNORECASE | re.ASCII) if text[:1] in "rR" else None
    levels = []
    for at, part in enumerate(re.findall("[^, /]+", call[1]) if call else []):
        number = decimal(part.removesuffix("%"))
        if number is None:
            return None
        level = number * 255 / 100 if part.endswith("%") else number * (255 if at == 3 else 1)
        levels.append(int(min(max(level, 0), 255) + 0.5))
    return [*levels, 255][:4] if len(levels) in (3, 4) else None


def same_text(one: str, other: str) -> bool:
    """Whether two strings are equal, or spell one colour. Two names are just words: Red is not red."""
    if one == other:
        return True
    color, text = (coded, other) if (coded := coded_color(one)) else (coded_color(other), one)
    return color is not None and color == (coded_color(text) or hex_color(COLOR_NAMES.get(text.lower(), "")))


# rea_checks/pointer.py
# RFC 6901 pointers, in which a segment on an array may be a selector. rea has already refused malformed ones.

#: Gives the value of a lookup by its name.
LookUp = Callable[[str], Json]


class Fails(Exception):
    """A check cannot hold, for the reason given."""


class NoValue(Fails):
    """There is no value at a pointer, which is a fact that a check may ask for."""


def unescape(text: str) -> str:
    return re.sub("~([0-3])", lambda match: "~/[]"[int(match[1])], text)


def plain_text(value: Json) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def is_scalar(value: Json) -> bool:
    return not isinstance(value, list | dict)


def array_index(text: str) -> int | None:
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,18}", text) else None


def step_into(value: Json, key: str) -> list[Json]:
    """The field or member that `key` names, or nothing."""
    if isinstance(value, dict):
        return [value[key]] if key in value else []
    at = array_index(key)
    return value[at : at + 1] if isinstance(value, list) and at is not None else []


def descend(value: Json, steps: list[str]) -> Iterator[Json]:
    if isinstance(value, list):
        for member in value:
            yield from descend(member, steps)
    elif not steps:
        yield value
    elif is_element(value):
        for child in value["children"]:
            if isinstance(child, dict) and child.get("name") == steps[0] and is_element(child):
                yield from descend(child, steps[1:])
    elif isinstance(value, dict) and steps[0] in value:
        yield from descend(value[steps[0]], steps[1:])


def spells(text: str, found: Json) -> bool:
    """Whether a selector's text stands for the scalar `found`."""
    if isinstance(found, str):
        return same_text(found, text)
    if found is None or isinstance(found, bool):
        return plain_text(found) == text
    if isinstance(found, int) and re.fullmatch("[+-]?[0-9]{1,19}", text):
        return int(text) == found
    return isinstance(found, int | float) and decimal(text) == float(found)


class Selector:
    """Conditions on a member of an array, all of which must hold."""

    def __init__(self, written: str, look_up: LookUp) -> None:
        self.written = written
        self.conditions = [
            (unescape(key), plain_text(look_up(value[2:-1])) if value.startswith("~{") else unescape(value))
            for key, _, value in (condition.partition("=") for condition in written[1:-1].split("]["))
        ]

    @staticmethod
    def values(member: Json, key: str) -> list[Json]:
        """Each value that a condition on `key` reads in `member`."""
        if key.startswith("@"):
            return step_into(member["attributes"], key[1:]) if is_element(member) else []
        if not key and is_element(member):
            return [text_of(member)]
        if not key.startswith(">"):
            return [member] if not key and is_scalar(member) else step_into(member, key)
        if not is_element(member):
            return list(descend(member, key[1:].split("/")))
        path, at, name = key[1:].rpartition("@")
        if at:
            return [it for child in descend(member, path.split("/")) for it in step_into(child["attributes"], name)]
        return [text_of(child) for child in descend(member, name.split("/"))]

    def matches(self, member: Json) -> bool:
        return all(any(spells(text, found) for found in self.values(member, key)) for key, text in self.conditions)

    def nearest(self, members: list[Json]) -> str:
        """Describe the member that comes closest, by what it has where the selector wants something else."""

        def compare(member: Json) -> tuple[float, list[str]]:
            score, differences = 0.0, []
            for key, text in self.conditions:
                found = self.values(member, key)
                if any(spells(text, value) for value in found):
                    score += 1
                    continue
                texts = [plain_text(value)[:80] for value in found]
                best = max(((difflib.SequenceMatcher(None, text, it).quick_ratio(), it) for it in texts), default=None)
                score += 0.1 + best[0] * 0.8 if best else 0
                differences.append(
                    f"{key.lstrip('>@')} {json.dumps(best[1], ensure_ascii=False)}".strip()
                    if best
                    else f"no {key.lstrip('>@')}"
                )
            return score, differences

        score, differences = max(map(compare, members), default=(0, []))
        return f"; the nearest has {', '.join(differences)}" if score and differences else ""


#: A key, and the selector that it is if it meets an array.
Segment = tuple[str, Selector | None]


def segments_of(written: str, look_up: LookUp) -> list[Segment]:
    return [
        (unescape(part), Selector(part, look_up) if part.startswith("[") and "=" in part else None)
        for part in written.split("/")[1:]
    ]


def resolve(value: Json, segments: list[Segment]) -> Json:
    for at, (key, selector) in enumerate(segments, 1):
        if selector and isinstance(value, list):
            found = [member for member in value if selector.matches(member)]
            if len(found) > 1:
                raise Fails(f"{len(found)} members match {selector.written}, not one")
            if not found:
                why = f"nothing matches {selector.written}{selector.nearest(value)}"
                raise NoValue(why) if at == len(segments) else Fails(why)
        elif not (found := step_into(value, key)):
            raise NoValue(f"no value at {key!r}")
        value = found[0]
    return value


# rea_checks/pattern.py
# Patterns name any number of places below a value, to leave them out of a comparison or to keep only them.

#: What remains to be matched of each pattern.
Patterns = list[tuple[Segment, ...]]


def glob_fits(pattern: str, text: str) -> bool:
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    if not text.startswith(first) or not text[len(first) :].endswith(last):
        return False
    rest = text[len(first) : len(text) - len(last)]
    for part in filter(None, middle):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return True


def segment_fits(segment: Segment, step: str | int, child: Json) -> bool:
    key, selector = segment
    if isinstance(step, str):
        return glob_fits(key, step)
    if selector:
        return selector.matches(child)
    if "*" not in key:
        return array_index(key) == step
    return key == "*" or (isinstance(child, str) and glob_fits(key, child))


def advance(patterns: Patterns, step: str | int, child: Json) -> Patterns:
    remaining: Patterns = []
    for pattern in patterns:
        rest = pattern
        while rest and rest[0][0] == "**":
            rest = rest[1:]
        if (not rest or segment_fits(rest[0], step, child)) and rest[1:] not in remaining:
            remaining.append(rest[1:])
        if rest is not pattern and pattern not in remaining:
            remaining.append(pattern)
    return remaining


def trim(value: Json, only: Patterns | None, drop: Patterns) -> Json:
    """What is left of `value`. `only` is None inside a place that is kept whole."""
    if is_scalar(value) or (only is None and not drop):
        return value
    kept = {}
    for step, child in value.items() if isinstance(value, dict) else enumerate(value):
        dropping = advance(drop, step, child)
        keeping = None if only is None else advance(only, step, child)
        if keeping and () in keeping:
            keeping = None
        if () not in dropping and (keeping is None or (keeping and not is_scalar(child))):
            kept[step] = trim(child, keeping, dropping)
    return kept if isinstance(value, dict) else list(kept.values())


# rea_checks/compare.py
# Comparing what a check expects with what a view holds.

#: How far compression alone moves the darkest or the lightest level in a cell of an image.
RINGING = 64

#: A value as the JSON that digests are made of.
canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, check_circular=False).encode
#: How much of a value a message shows.
MOST_LETTERS = 160


def digest_of(value: Json) -> str:
    return "sha256:" + hashlib.sha256(canonical(value).encode()).hexdigest()[:20]


def in_fixed_order(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: in_fixed_order(field) for key, field in value.items()}
    if isinstance(value, list):
        members = [in_fixed_order(member) for member in value]
        return members if any(map(is_scalar, members)) else sorted(members, key=canonical)
    return value


def brief(value: Json) -> str:
    """A value in a few words, for a message."""
    if is_element(value):
        attributes = "".join(f" {key}={canonical(own)}" for key, own in value["attributes"].items())
        text = " ".join([f"<{value['name']}{attributes}>", *islice(texts_in(value), 40)]).replace("\n", " ")
    else:
        # In pieces, so that a large value is not spelled out whole.
        pieces = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).iterencode(value)
        text = "".join(islice(pieces, MOST_LETTERS + 1))
    return text if len(text) <= MOST_LETTERS else f"{text[:MOST_LETTERS]}…"


def texts_in(element: Json) -> Iterator[str]:
    """The texts inside an element, but for ids in hexadecimal."""
    for child in element["children"]:
        if is_element(child):
            yield from texts_in(child)
        elif isinstance(child, str) and not re.fullmatch("[0-9a-fA-F-]{16,}", child):
            yield child


def image_levels(image: Json, part: str) -> bytes:
    rows = image.get(part) if isinstance(image, dict) and {"width", "height"} <= image.keys() else None
    cells = " ".join(rows) if isinstance(rows, list) and all(isinstance(row, str) for row in rows) else ""
    return bytes.fromhex(cells) if re.fullmatch("[0-9a-fA-F]{8}( [0-9a-fA-F]{8})*", cells) else b""


def image_distance(one: Json, other: Json) -> int | None:
    """The largest difference between the cells of two images, in levels of 255. None unless they are of one size."""

    def widest_gap(part: str) -> int | None:
        first, second = image_levels(one, part), image_levels(other, part)
        return (
            max(abs(a - b) for a, b in zip(first, second, strict=True)) if first and len(first) == len(second) else None
        )

    if (own := widest_gap("grid")) is None or any(one[it] != other[it] for it in ("width", "height")):
        return None
    more, others = one.get("more_pages", []), other.get("more_pages", [])
    gaps = [own, (widest_gap("extremes") or 0) - RINGING, *map(image_distance, more, others)]
    is_alike = None not in gaps and (len(more) == len(others) or "extremes" not in one)
    return max(gap or 0 for gap in gaps) if is_alike else None


def as_number(value: Json) -> float | None:
    if isinstance(value, str):
        return numeral(value)
    return float(value) if type(value) in (int, float) else None


class Comparison:
    def __init__(self, tolerance: float | None = None, partial: bool = False, digests: bool = False) -> None:
        self.tolerance, self.partial, self.digests = tolerance, partial, digests

    def differs(self, expected: Json, found: Json, path: str = "") -> str | None:
        """The first place where two values part, in words."""
        place = f"at {path[1:]}: " if path else ""
        if self.digests and isinstance(expected, str) and expected.startswith("sha256:") and expected != found:
            what = "other content" if isinstance(found, str) and found.startswith("sha256:") else brief(found)
            return None if digest_of(found) == expected else f"{place}a change: {what}"
        if isinstance(expected, dict) and isinstance(found, dict):
            if self.tolerance is not None and (distance := image_distance(expected, found)) is not None:
                return None if distance <= self.tolerance else f"{place}an image that is {distance} levels off"
            return self.maps_differ(expected, found, path)
        if isinstance(expected, list) and isinstance(found, list):
            if len(expected) == len(found):
                return self.members_differ(expected, found, path)
            first = self.members_differ(expected, found, "")
            if not first and len(found) > len(expected):
                first = f"also {brief(found[len(expected)])}"
            return f"{place}{len(found)} members, not {len(expected)}" + (f"; {first}" if first else "")
        if self.scalars_agree(expected, found):
            return None
        if is_scalar(expected) and is_scalar(found) and plain_text(expected) == plain_text(found):
            sorts = ["text, in quotes" if isinstance(value, str) else "not text" for value in (found, expected)]
            return f"{place}{brief(found)} ({sorts[0]}), not {brief(expected)} ({sorts[1]})"
        return f"{place}{brief(found)}, not {brief(expected)}"

    def members_differ(self, expected: list[Json], found: list[Json], path: str) -> str | None:
        for at, (wanted, member) in enumerate(zip(expected, found, strict=False)):
            step = member.get("name", at) if isinstance(member, dict) and not is_element(member) else at
            if difference := self.differs(wanted, member, f"{path}/{step}"):
                return difference
        return None

    def maps_differ(self, expected: dict[str, Json], found: dict[str, Json], path: str) -> str | None:
        for key, wanted in expected.items():
            if key not in found:
                return f"at {f'{path}/{key}'[1:]}: no value"
            if difference := self.differs(wanted, found[key], f"{path}/{key}"):
                return difference
        extra = None if self.partial else next((key for key in found if key not in expected), None)
        return None if extra is None else f"at {f'{path}/{extra}'[1:]}: something new: {brief(found[extra])}"

    def scalars_agree(self, expected: Json, found: Json) -> bool:
        if self.tolerance is not None:
            a, b = as_number(expected), as_number(found)
            if a is not None and b is not None:
                # The last term forgives the rounding of the subtraction itself.
                return abs(a - b) <= self.tolerance + 1e-15 * max(abs(a), abs(b))
        if isinstance(expected, str) and isinstance(found, str):
            return same_text(expected, found)
        expected = json_number(expected) if isinstance(expected, float) else expected
        return type(expected) is type(found) and bool(expected == found)


# rea_checks/records.py
# What an outline is made of.

#: The field that holds an image's grid and, after a `|`, its extremes. It is compared within a tolerance.
PIXELS = "pixels"


class Record:
    """A row, a paragraph, an element, or a whole file."""

    __slots__ = ("children", "fields", "kind", "row")

    def __init__(self, kind: str = "", fields: dict[str, Json] | None = None) -> None:
        self.kind, self.fields = kind, fields or {}
        self.children: Sequence[Record] = ()
        self.row: int | None = None

    def adopt(self, child: "Record") -> "Record":
        if not isinstance(self.children, list):
            self.children = list(self.children)
        self.children.append(child)
        return child

    def child(self, kind: str) -> "Record":
        return self.adopt(Record(kind))

    def walk(self) -> Iterator["Record"]:
        waiting = [self]
        while waiting:
            record = waiting.pop()
            yield record
            waiting.extend(reversed(record.children))


class LazyRecords(Sequence[Record]):
    """Records that are made whenever one is asked for. Kept, a line's record would take 50 times the line's size."""

    def __init__(self, length: int, make: Callable[[int], Record]) -> None:
        self.length, self.make = length, make

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, at: Any) -> Any:
        return self.make(range(self.length)[at])

    def __iter__(self) -> Iterator[Record]:
        return map(self.make, range(self.length))


# rea_checks/outline.py
# Outlines: any view as one tree of records with flat fields. This mirrors rea's own, and guesses nothing.

#: What SVG takes where a style is silent. Editors write these out as they touch a shape.
STYLE_DEFAULTS = dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity", "stop-opacity"), "1")
STYLE_DEFAULTS |= {"display": "inline", "stroke": "none", "stroke-dasharray": "none"}
#: `key=value`, `key: value`, `set key value` or `call("key", value);`, perhaps made a comment.
SETTING = re.compile(
    r'[ \t]*(#?)(?:\w+\(|set +)?"?([A-Za-z_*][\w.*/-]*)"?(?: *[=,]|:[ \t]|[ \t])[ \t]*(.*?)(?:\);)?[ \t]*', re.ASCII
)


class FoldedTooSoon(Exception):
    """An element was made a record as it was read, and then turned out to be part of a text."""


def joined(path: str, name: str) -> str:
    """Interned, since every record of a kind has fields of the same names."""
    return sys.intern(f"{path}/{name}" if path else name)


@functools.cache
def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def part_of(owner: Json, key: str) -> Json:
    return owner.get(key) if isinstance(owner, dict) else None


def members_of(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []


def fields_of(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}


def setting_of(line: str) -> tuple[str, str] | None:
    """The key and the value that a line sets. A comment such as `#key=0` gives the default of a number or a switch."""
    if not (found := SETTING.fullmatch(line)):
        return None
    comment, key, value = found.groups()
    is_number = re.fullmatch("[+-]?[0-9]{1,10}", value) and -(2**31) <= int(value) < 2**31
    return (key, value) if not comment or ("=" in line and (is_number or value in ("true", "false"))) else None


def marked_runs(element: Json, mark: str, runs: list[list[str]]) -> list[list[str]]:
    """Each run of text, after the elements that it is in."""
    for child in element["children"]:
        if isinstance(child, Record):
            raise FoldedTooSoon
        if is_element(child):
            attributes = "".join(f" {key}={plain_text(value)}" for key, value in child["attributes"].items())
            inner = f"{mark}<{child['name']}{attributes}>"
            runs.extend([] if child["children"] else [[inner, ""]])
            marked_runs(child, inner, runs)
        elif runs and runs[-1][0] == mark:
            runs[-1][1] += plain_text(child)
        else:
            runs.append([mark, plain_text(child)])
    return runs


class Outliner:
    """From maps, lists and XML to records. A map's keys lengthen a field's name, and a list's members are records."""

    def __init__(self, reading: Json) -> None:
        self.reading, self.records = reading, set(reading.get("records", []))
        self.keyed: dict[str, str] = reading.get("keyed", {})
        #: Whether this is in a workbook, a text or a slide deck, where a switch that is off is as good as none.
        self.in_document = False

    def outline(self, kind: str, view: Json) -> Record:
        root = Record()
        self.file(root, kind, view)
        links = [(link, self.labels(link, root)) for link in self.reading.get("links", [])]
        for record in root.walk() if links else []:
            for link, labels in links:
                if link["from"] == record.kind and (held := record.fields.get(link["field"])) is not None:
                    record.fields[link["field"]] = labels.get(plain_text(held), held)
        return root

    def labels(self, link: Json, root: Record) -> dict[str, Json]:
        found: dict[str, Json] = {}
        among = link.get("among")
        for fields in (record.fields for record in root.walk() if record.kind == link["to"]):
            if (not among or fields.get(among[0]) == among[1]) and link["key"] in fields and link["label"] in fields:
                found.setdefault(plain_text(fields[link["key"]]), fields[link["label"]])
        return found

    def folding(self) -> Folding:
        """Has the XML parser make each record as soon as its element ends. Until it is placed, its kind is its tag."""

        def fold(element: Json) -> Record:
            record = Record(element["name"])
            self.element(record, "", element, False)
            return record

        parents: dict[str, set[str]] = {}
        for parent, _, tag in (listed.partition("/") for listed in self.records):
            parents.setdefault(tag, set()).add(parent)
        return Folding(parents, fold)

    def lazily(self, record: Record, length: int, make: Callable[[int], Record]) -> None:
        """Give a record its children. They are kept only where a link has to change them."""
        children = LazyRecords(length, make)
        record.children = list(children) if self.reading.get("links") else children

    def field(self, record: Record, name: str, value: Json) -> None:
        if value is not None and value != "" and not (value is False and self.in_document):
            record.fields[name or "value"] = value

    def file(self, record: Record, kind: str, view: Json) -> None:
        """A whole file, or a whole entry of an archive."""
        if kind in OFFICE:
            self.in_document = True
            self.fields(record, "", view, ("entries",))
            self.in_document = False
        elif kind in ("zip", "tar"):
            for entry in members_of(part_of(view, "entries")):
                child = record.child("entry")
                if "view" in entry and isinstance(entry.get("format"), str):
                    self.file(child, entry["format"], entry["view"])
                else:
                    self.fields(child, "", entry, ("name",))
                self.field(child, "path", entry.get("name"))
        elif kind == "image":
            self.image(record, view)
        elif kind == "sqlite":
            for name, table in fields_of(part_of(view, "tables")).items():
                self.field(record, joined("columns", name), ", ".join(members_of(part_of(table, "columns"))))
                for row in members_of(part_of(table, "rows")):
                    self.member(record, name, row)
        elif kind == "csv":
            self.rows(record, view["rows"])
        elif kind in ("ini", "dconf"):
            self.value(record, "", part_of(view, "groups"))
        elif kind in ("text", "named") and list(fields_of(view)) == ["lines"]:
            self.lines(record, members_of(view["lines"]))
        else:
            self.value(record, "", view)

    def image(self, record: Record, view: Json) -> None:
        self.fields(record, "", view, ("grid", "extremes", "more_pages"))
        parts = (" ".join(view[part]) for part in ("grid", "extremes") if part in fields_of(view))
        self.field(record, PIXELS, "|".join(parts))
        for page in members_of(part_of(view, "more_pages")):
            self.image(record.child("page"), page)

    def fields(self, record: Record, path: str, owner: Json, skipped: tuple[str, ...] = ()) -> None:
        kept = [item for item in fields_of(owner).items() if item[0] not in skipped][::-1]
        while kept:
            key, value = kept.pop()
            # Text that holds XML or JSON is followed by its view, which says the same in parts.
            if kept and kept[-1][0] == f"{key}:view":
                value = kept.pop()[1]
            self.value(record, joined(path, key), value)

    def value(self, record: Record, path: str, value: Json) -> None:
        if isinstance(value, list):
            if value and all(type(member) in (int, float) for member in value):
                self.field(record, path, ",".join(map(plain_text, value)))
            else:
                self.members(record, path, value)
        elif not isinstance(value, dict):
            self.field(record, path, value)
        elif len(value) == 1 and is_element(value.get("root")):
            self.element(record, path, value["root"], False)
        elif path in self.records:
            for key, entry in value.items():
                child = record.child(path or "item")
                self.value(child, "", entry)
                self.field(child, "key", key)
        else:
            self.fields(record, path, value)

    def members(self, owner: Record, kind: str, members: list[Json]) -> None:
        for member in members:
            self.member(owner, kind, member)

    def member(self, owner: Record, kind: str, member: Json) -> None:
        """A list within a list is a row, whose fields are named as a sheet's columns are."""
        record = owner.child(kind or "item")
        if isinstance(member, list):
            for at, cell in enumerate(member):
                self.value(record, column_letters(at), cell)
        elif isinstance(member, dict):
            self.fields(record, "", member)
        else:
            self.field(record, "", member)

    def rows(self, record: Record, rows: list[list[str]]) -> None:
        def make(at: int) -> Record:
            return Record("rows", {column_letters(column): cell for column, cell in enumerate(rows[at]) if cell})

        self.lazily(record, len(rows), make)

    def lines(self, record: Record, lines: list[Json]) -> None:
        """Blank lines are no records. Each line has the number of them before it as its `gap`."""
        if self.reading.get("settings"):
            lines = self.settings(record, lines)
        filled = array("I", (at for at, line in enumerate(lines) if not isinstance(line, str) or line.strip(" \t")))

        def make(at: int) -> Record:
            line = Record("line")
            self.field(line, "text", lines[filled[at]])
            if gap := filled[at] - (filled[at - 1] + 1 if at else 0):
                line.fields["gap"] = gap
            return line

        self.lazily(record, len(filled), make)

    def settings(self, record: Record, lines: list[str]) -> list[Json]:
        """Make fields of the lines that are settings. Returns the others, without comments."""
        group, rest, counts = "", [], Counter[str]()
        for line in lines:
            if line.startswith("[") and "]" in line:
                group = line[1 : line.index("]")]
            elif setting := setting_of(line):
                counts[name := joined(group, setting[0])] += 1
                self.field(record, f"{name}#{counts[name]}" if counts[name] > 1 else name, setting[1])
            elif line.lstrip(" \t")[:1] not in "#;/!":
                rest.append(line)
        return rest

    def element(self, record: Record, path: str, element: Json, is_keyed: bool) -> None:
        """An element that is no record lends its attributes and its text to the record around it."""
        children = element["children"]
        if element["attributes"]:
            self.attributes(record, path, element, is_keyed)
        elif not children and path:
            record.fields[path] = True
        if len(children) == 1 and type(text := children[0]) is str and text.strip(BLANK) == text:
            record.fields[path or "text"] = text
        elif str in map(type, children) and any(type(child) is str and child.strip(BLANK) for child in children):
            runs = marked_runs(element, "", [])
            self.field(record, path or "text", (text_of(element) or "").strip(BLANK))
            for name, is_bare in (("marks", False), ("wrapped", True)):
                own = (f'{mark} "{text.strip(BLANK)}"' for mark, text in runs if mark and ("=" in mark) != is_bare)
                self.field(record, joined(path, name), "; ".join(own))
        else:
            self.elements(record, path, element)

    def attributes(self, record: Record, path: str, element: Json, is_keyed: bool) -> None:
        said_otherwise = (
            self.keyed.get(element["name"]) if is_keyed else None,
            "style" if "style" in element else None,
        )
        for key, value in element["attributes"].items():
            if value and key not in said_otherwise and not key.startswith("xmlns"):
                record.fields[joined(path, f"@{key}")] = value
        for key, value in element.get("style", {}).items():
            if STYLE_DEFAULTS.get(key) != value:
                self.field(record, joined(path, f"@{key}"), value)

    def elements(self, record: Record, path: str, element: Json) -> None:
        counts: dict[str, int] = {}
        for child in element["children"]:
            if type(child) is str:
                continue
            if type(child) is Record:
                record.adopt(child).kind = joined(path, child.kind)
                continue
            tag = child["name"]
            if f"{element['name']}/{tag}" in self.records:
                self.element(record.child(joined(path, tag)), "", child, False)
                continue
            key = child["attributes"].get(self.keyed[tag]) if tag in self.keyed else None
            name = joined(path, tag if key is None else key)
            counts[name] = count = counts.get(name, 0) + 1
            self.element(record, f"{name}#{count}" if count > 1 else name, child, key is not None)


# rea_checks/outline_documents.py
# From the sheets and paragraphs of office documents to records.

#: The fields of a cell that show nothing while it is empty.
UNSEEN_WHEN_EMPTY = {"column", "font", "size", "color", "bold", "italic", "underline", "strike", "format"}
UNSEEN_WHEN_EMPTY |= {"align", "valign", "wrap"}
CELL_ADDRESS = re.compile("([A-Z]+)([0-9]+)")


def place_of(address: str) -> tuple[int, int] | None:
    """The column, counted from 0, and the row of an address such as B7."""
    if not (found := CELL_ADDRESS.fullmatch(address)):
        return None
    column = 0
    for letter in found[1][:3]:
        column = column * 26 + ord(letter) - 64
    return column - 1, int(found[2])


def areas_of(ranges: list[Json]) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """The places of the two ends of each range."""
    ends = (str(written).partition(":") for written in ranges)
    return [(a, b) for first, _, last in ends if (a := place_of(first)) and (b := place_of(last))]


def is_blank_part(part: Json) -> bool:
    """Whether a paragraph only makes room, or a placeholder only waits to be filled."""
    fields = fields_of(part)
    text = fields.get("text", "")
    if not fields.keys() & {"spans", "placeholder"} or not isinstance(text, str) or text.strip(BLANK):
        return False
    return not any(
        "break" in key
        or key in ("in_table", "picture", "table", "chart", "list", "borders")
        or (members_of(value) and key not in ("spans", "tabs", "paragraphs", "other"))
        for key, value in fields.items()
    )


def mixed_looks(runs: list[list[Json]]) -> str:
    """As in `false; true in "your own gloves"`. Words that the text has had before say which time is meant."""
    lengths: dict[str, int] = {}
    for look, text in runs:
        lengths[plain_text(look)] = lengths.get(plain_text(look), 0) + len(text.strip(BLANK))
    main = max(lengths, key=lengths.__getitem__)
    told, before = main, ""
    for look, text in runs:
        if plain_text(look) != main:
            earlier = before.count(words := text.strip(BLANK))
            told += f'; {plain_text(look)} in "{words}"' + (f" ({earlier + 1})" if earlier else "")
        before += text
    return told


class DocumentOutliner(Outliner):
    """An outliner that also knows the lists in a document."""

    def members(self, owner: Record, kind: str, members: list[Json]) -> None:
        if not self.in_document:
            return super().members(owner, kind, members)
        gap = 0
        for member in members:
            if is_blank_part(member):
                gap += "spans" in member
            elif "spans" in fields_of(member):
                record = owner.child(kind)
                self.fields(record, "", member, ("spans", "style", "text"))
                self.field(record, "text", plain_text(member["text"]).strip(BLANK) if "text" in member else None)
                self.looks(record, member)
                self.field(record, "gap", gap or None)
                gap = 0
            elif kind == "sheets":
                self.sheet(owner.child(kind), member)
            elif kind == "tables":
                self.fields(owner.child(kind), "", member, ("after",))
            else:
                self.member(owner, kind, member)

    def looks(self, record: Record, owner: Json) -> None:
        """A field for each look of the spans: its value, or its main value and the words that have others."""
        spans = members_of(part_of(owner, "spans"))
        for name in sorted({name for span in spans for name in span} - {"text"}):
            runs: list[list[Json]] = []
            for span in spans:
                look, text = span.get(name), plain_text(span.get("text", ""))
                if runs and (runs[-1][0] == look or not text.strip(BLANK)):
                    runs[-1][1] += text
                elif text.strip(BLANK):
                    runs.append([look, text])
            if runs:
                self.value(record, name, runs[0][0] if len(runs) == 1 else mixed_looks(runs))

    def sheet(self, record: Record, sheet: Json) -> None:
        """Each row is a record with its constants as fields, so that it is the same record wherever it is moved."""
        outputs = areas_of([part_of(pivot, "at") for pivot in members_of(part_of(sheet, "pivots"))])
        merged = areas_of(members_of(part_of(sheet, "merges")))
        cells: dict[int, dict[int, Json]] = {}
        settings: dict[int, Json] = {}
        for address, cell in fields_of(part_of(sheet, "cells")).items():
            if not (at := place_of(address)):
                continue
            # An empty cell that a merge covers shows nothing, however it looks.
            covers = [area for area in merged if area[0] != at] if cell.get("type") == "empty" else []
            if not any(a[0] <= at[0] <= b[0] and a[1] <= at[1] <= b[1] for a, b in outputs + covers):
                cells.setdefault(at[1], {})[at[0]] = cell
        for name, own in fields_of(part_of(sheet, "rows")).items():
            if name.isdecimal():
                settings[int(name)] = own
            else:
                self.value(record, f"rows/{name}", own)
        previous = 0
        for number in sorted(cells.keys() | settings.keys()):
            row = record.child("rows")
            row.row = number
            self.fields(row, "", settings.get(number))
            for column, cell in sorted(cells.get(number, {}).items()):
                self.cell(row, column_letters(column), cell)
            is_blank = all("blank" in cell.fields for cell in row.children)
            is_blank = is_blank and {name.removeprefix("style/") for name in row.fields} <= UNSEEN_WHEN_EMPTY
            self.field(row, "blank", is_blank)
            self.field(row, "gap", max(number - previous - 1, 0) or None)
            previous = previous if is_blank else number
        self.fields(record, "", sheet, ("cells", "rows"))

    def cell(self, row: Record, column: str, cell: Json) -> None:
        record = row.child("cells")
        self.fields(record, "", cell, ("type", "value", "format", "style", "spans"))
        self.fields(record, "", cell.get("style"))
        self.looks(record, cell)
        record.fields["column"] = column
        self.field(record, "result", cell.get("value"))
        if not isinstance(cell.get("formula"), str):
            self.field(row, column, cell.get("value"))
        # A number format does nothing to text.
        if cell.get("type") != "text" and cell.get("format") != "General":
            self.field(record, "format", cell.get("format"))
        self.field(record, "blank", record.fields.keys() <= UNSEEN_WHEN_EMPTY)


# rea_checks/shapes.py
# Finding the records of an outline that a shape names, in time that grows with the list and not with its square.

#: Going through no more records than this is quicker than indexing them.
SHORT_LIST = 16
#: The nearest miss is looked for among this many records.
MOST_COMPARED = 5_000


def listed_parts(text: str) -> list[str]:
    """The members of a list that is written as one value, such as `a;b;` or `['a', 'b']`, in a fixed order."""
    return sorted(filter(None, (part.strip(" []'\"") for part in re.split("[;,|]", text))))


def levels_apart(one: str, other: str) -> int | None:
    """The largest difference between two grids of pixels, in levels of 255, if they are of one size."""
    parts = (zip(("grid", "extremes"), text.split("|"), strict=False) for text in (one, other))
    return image_distance(*({"width": 0, "height": 0} | {name: [cells] for name, cells in own} for own in parts))


def admits(want: Json, found: Json) -> bool:
    """Whether a field is as wanted. None stands for its absence."""
    if not isinstance(want, dict):
        return type(want) is type(found) and bool(want == found)
    if "one_of" in want or "none_of" in want:
        return any(admits(it, found) for it in want["one_of" if "one_of" in want else "none_of"]) == ("one_of" in want)
    if "all_of" in want:
        return all(admits(it, found) for it in want["all_of"])
    if found is None:
        return False
    if "matches" in want:
        return re.fullmatch(want["matches"], plain_text(found), re.ASCII | re.DOTALL) is not None
    if "color" in want:
        return same_text(want["color"], plain_text(found))
    if "parts" in want:
        return listed_parts(want["parts"]) == listed_parts(plain_text(found))
    if "pixels" in want:
        levels = levels_apart(want["pixels"], plain_text(found))
        return levels is not None and bool(levels <= want["within"])
    number = as_number(found)
    return number is not None and bool(abs(number - want["near"]) <= want["within"])


def spoken_want(want: Json) -> str:
    """A want, or a field's value, in a few words."""
    if not isinstance(want, dict):
        return "nothing" if want is None else brief(want)
    key, own = next(item for item in want.items() if item[0] != "within")
    if key in ("one_of", "none_of"):
        return ("anything but " if key == "none_of" else "") + " or ".join(map(spoken_want, own))
    if key == "all_of":
        return " and ".join(map(spoken_want, own))
    if key == "pixels":
        return "the demonstration's picture"
    return f"text like {brief(own)}" if key == "matches" else brief(own)


def is_where(shape: Json, record: Record) -> bool:
    for name, want in shape.get("where", {}).items():
        if not admits(want, record.fields.get(name)):
            return False
    return "with" not in shape or all(
        any(child.kind == inner["is"] and is_where(inner, child) for child in record.children)
        for inner in shape["with"]
    )


def shape_title(shape: Json) -> str:
    number = f" number {shape['nth']}" if "nth" in shape else ""
    marks = [f"{name} {spoken_want(want)}" for name, want in shape.get("where", {}).items()]
    marks += map(shape_title, shape.get("with", ()))
    return f"`{shape['is']}`{number}" + (f" with {', '.join(marks)}" if marks else "")


def listed_values(shape: Json) -> list[tuple[str, list[Json]]]:
    """The fields of `where` whose wants only list values, each with those values."""
    wants = shape.get("where", {}).items()
    listed = ((name, want.get("one_of", [want]) if isinstance(want, dict) else [want]) for name, want in wants)
    return [(name, values) for name, values in listed if all(map(is_scalar, values))]


class Finder:
    """Finds some shapes among the children of one record."""

    def __init__(self, owner: Record, shapes: list[Json]) -> None:
        self.children = owner.children
        self.classes: dict[str, Sequence[int]] = {}
        #: The places of the records by kind, field and value. It has only the values that the shapes list.
        self.index: dict[str, dict[str, dict[Json, array[int]]]] = {}
        for shape in shapes if len(self.children) > SHORT_LIST else []:
            for name, values in listed_values(shape):
                places = self.index.setdefault(shape["is"], {}).setdefault(name, {})
                places.update({value: array("I") for value in values})
        for at, child in enumerate(self.children if self.index else ()):
            for name, places in self.index.get(child.kind, {}).items():
                if (value := child.fields.get(name)) in places:
                    places[value].append(at)

    def candidates(self, shape: Json) -> Sequence[int]:
        """Places in order, among which are all that fit the shape."""
        options = [[self.index[shape["is"]][name][it] for it in set(values)] for name, values in listed_values(shape)]
        if not options:
            return range(len(self.children))
        return array("I", heapq.merge(*min(options, key=lambda lists: sum(map(len, lists)))))

    def fitting(self, shape: Json) -> Sequence[int]:
        """The places of all that fit `is`, `where` and `with`."""

        def fits(at: int) -> bool:
            child = self.children[at]
            return child.kind == shape["is"] and is_where(shape, child)

        if len(self.children) <= SHORT_LIST:
            return list(filter(fits, range(len(self.children))))
        if (key := canonical([shape["is"], shape.get("where"), shape.get("with")])) not in self.classes:
            self.classes[key] = array("I", filter(fits, self.candidates(shape)))
        return self.classes[key]

    def named(self, shape: Json) -> Sequence[int]:
        """The places of the records that fit a shape, as far as its `nth` and `of` leave them."""
        places = self.fitting(shape)
        if shape.get("of", len(places)) != len(places):
            return []
        return places[shape["nth"] - 1 : shape["nth"]] if "nth" in shape else places

    def miss(self, shape: Json) -> str | None:
        count, first_flaw, wanted = 0, None, shape.get("count", 1)
        for at in self.named(shape):
            flaw = lacks(shape, self.children[at])
            count += flaw is None
            first_flaw = first_flaw or flaw
        if count == wanted:
            return None
        if count < wanted and first_flaw:
            return f"in {shape_title(shape)}, {first_flaw}"
        if count:
            return f"{count} of {shape_title(shape)}, not {wanted}"
        return f"no {shape_title(shape)}{self.nearest(shape)}"

    def nearest(self, shape: Json) -> str:
        """What comes closest to a shape that names no record, as the end of a sentence."""
        if "of" in shape and self.fitting(shape):
            return f"; there are {len(self.fitting(shape))} of those"
        where = shape.get("where", {})

        def wrong_fields(record: Record) -> list[str]:
            found = ((name, want, record.fields.get(name)) for name, want in where.items())
            return [f"{name} {spoken_want(value)}" for name, want, value in found if not admits(want, value)]

        kin = islice((child for child in self.children if child.kind == shape["is"]), MOST_COMPARED)
        fewest = min(map(wrong_fields, kin), key=len, default=[])
        return f"; the nearest has {', '.join(fewest)}" if 0 < len(fewest) < len(where) else ""

    def disorder(self, chain: list[Json]) -> str | None:
        places = [(found[0], shape) for shape in chain if (found := self.named(shape))]
        swapped = ((one, other) for one, other in pairwise(places) if one[0] >= other[0])
        return next((f"{shape_title(other[1])} before {shape_title(one[1])}" for one, other in swapped), None)


def lacks(shape: Json, record: Record) -> str | None:
    """The first way in which a record is not as a shape says, in words."""
    wanted = shape.get("has", {})
    for listed, want in wanted.items():
        names = [listed]
        # It stands for each field that begins so and is not listed by its own name.
        if listed.endswith("*") and not is_scalar(want):
            names = sorted(name for name in record.fields if name.startswith(listed[:-1]) and name not in wanted)
        for name in names:
            if not admits(want, found := record.fields.get(name)):
                if name == PIXELS and found is not None:
                    return "another picture"
                return f"{name} is {spoken_want(found)}, not {spoken_want(want)}"
    held, chains = shape.get("holds", []), shape.get("order", [])
    finder = Finder(record, held + [link for chain in chains for link in chain])
    missed = next(filter(None, map(finder.miss, held)), None)
    return missed or next(filter(None, map(finder.disorder, chains)), None)


# rea_checks/rest.py
# The guard on an outline: all but what the task may change has one digest.

#: How much of each record's digest a check keeps to tell which one changed, and for how many records at most.
MARK_DIGITS = 4
MOST_MARKS = 600
#: How far a rough value may stray: a number by this much, and a cell of an image's grid by so many levels.
ROUGH_NUMBER = 0.031
ROUGH_LEVELS = 2

#: A digest, and the rough values that go with it.
Summary = tuple[bytes, list[Json]]


class Listed(dict[str, bool]):
    """Says whether a name is among some names. A `*` at either end of one of those is any text."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(dict.fromkeys(names, True))
        self.starts = tuple(name[:-1] for name in names if name.endswith("*"))
        self.ends = tuple(name[1:] for name in names if name.startswith("*") and not name.endswith("*"))

    def __missing__(self, name: str) -> bool:
        self[name] = name.startswith(self.starts) or name.endswith(self.ends)
        return self[name]


@functools.lru_cache(1024)
def listed_names(*names: str) -> Listed:
    return Listed(list(names))


def is_roughly(one: Json, other: Json) -> bool:
    """Whether two lengths, lists of lengths or grids of pixels differ by no more than saving makes them."""
    texts = [plain_text(one), plain_text(other)]
    if (levels := levels_apart(*texts)) is not None:
        return levels <= ROUGH_LEVELS
    these, those = ([numeral(part) for part in text.split(",")] for text in texts)
    gaps = [abs(a - b) for a, b in zip(these, those, strict=False) if a is not None and b is not None]
    return max(gaps) <= ROUGH_NUMBER if len(gaps) == len(these) == len(those) else texts[0] == texts[1]


class Digester:
    def __init__(self, check: Json) -> None:
        self.only, self.rough = check.get("only", []), check.get("rough", [])
        #: The start of each record's own digest, with the records that lead to it, for as long as there are few.
        self.seen: list[tuple[str, list[Record]]] = []
        self.path: list[Record] = []

    def whole(self, outline: Record, allow: Json) -> tuple[str, list[Json]]:
        digest, values = self.digest(outline, (allow,), [])
        return f"sha256:{digest.hex()[:20]}", values

    def digest(self, record: Record, shapes: tuple[Json, ...], above: list[Json]) -> Summary:
        """`shapes` are those that name the record, and `above` those that reach down to any depth."""
        kept, values = {} if self.only and not record.kind else record.fields, []
        if shapes and (names := [name for shape in shapes for name in shape.get("free", [])]):
            is_free = listed_names(*names)
            kept = {name: value for name, value in kept.items() if not is_free[name]}
        if self.rough:
            rough = sorted(filter(listed_names(*self.rough).__getitem__, kept))
            values, kept = [kept[name] for name in rough], kept | dict.fromkeys(rough)
        own = hashlib.sha256(canonical([record.kind, kept]).encode()).digest()
        if len(self.seen) <= MOST_MARKS:
            self.seen.append((own.hex()[:MARK_DIGITS], [*self.path, record]))
        if not record.children:
            return own, values
        self.path.append(record)
        digest = self.with_children(own, values, record, shapes, above)
        self.path.pop()
        return digest, values

    def with_children(
        self, own: bytes, values: list[Json], record: Record, shapes: tuple[Json, ...], above: list[Json]
    ) -> bytes:
        """The digest of a record whose own fields have the digest `own`. Its children's rough values join `values`."""
        inner = [held for shape in shapes for held in shape.get("holds", [])]
        anywhere = above + [shape for shape in inner if shape.get("anywhere")]
        naming = shapes_by_place(record, [shape for shape in inner if not shape.get("anywhere")])
        whole, is_empty = hashlib.sha256(own.hex().encode()), True
        # Those that may stand anywhere are digested last, in sorted order.
        floating: list[bytes] = []
        floating_values: list[Summary] = []
        for child, named_by in zip(record.children, naming, strict=True):
            for shape in anywhere:
                if listed_names(shape["is"])[child.kind] and is_where(shape, child):
                    named_by += (shape,)
            if (self.only and child.kind not in self.only) or (named_by and any(it.get("ignored") for it in named_by)):
                continue
            digest, rough = self.digest(child, named_by, anywhere)
            is_empty = False
            if named_by and any(shape.get("moves") for shape in named_by):
                floating.append(digest)
                floating_values += [(digest, rough)] if rough else []
            else:
                whole.update(digest.hex().encode())
                values += rough
        whole.update(b"|")
        for digest in sorted(floating):
            whole.update(digest.hex().encode())
        for _, rough in sorted(floating_values, key=lambda summary: (summary[0], "".join(map(plain_text, summary[1])))):
            values += rough
        return own if is_empty else whole.digest()


def shapes_by_place(record: Record, shapes: list[Json]) -> list[tuple[Json, ...]]:
    """For each child of a record, the shapes that name it. Children that are named alike share one tuple."""
    naming: list[tuple[Json, ...]] = [()] * len(record.children)
    finder = Finder(record, shapes)
    for shape in shapes:
        longer: dict[tuple[int, ...], tuple[Json, ...]] = {}
        for at in finder.named(shape):
            naming[at] = longer.setdefault(tuple(map(id, naming[at])), (*naming[at], shape))
    return naming


def record_title(record: Record) -> str:
    """A record, by the longest of its texts."""
    if not record.kind:
        return "the file's own fields"
    if record.row:
        return f"row {record.row}"
    # An id in hexadecimal tells a reader nothing.
    texts = [it for _, it in sorted(record.fields.items()) if isinstance(it, str) and re.search(r"[^\W\d_a-fA-F]", it)]
    longest = sorted(texts, key=len, reverse=True)[:2]
    return f"`{record.kind}`" + (f" with {', '.join(map(brief, longest))}" if longest else "")


def first_change(marks: str, seen: list[tuple[str, list[Record]]]) -> str:
    """Which record differs, going by the start of each record's digest in the demonstration."""
    if not marks:
        return "a change"
    known = [marks[at : at + MARK_DIGITS] for at in range(0, len(marks), MARK_DIGITS)]
    for mark, path in seen:
        if mark not in known:
            return "a change in " + ", in its ".join(map(record_title, path[1:] or path))
    if len(seen) == len(known):
        return "records or their values in other places"
    return "fewer records" if len(seen) < len(known) else "a record repeated"


def rest_differs(check: Json, outline: Record | None) -> str | None:
    """How an outline, or a file's absence, is not as an `outline_unchanged` check expects."""
    if outline is None:
        return None if check.get("start") == "absent" else "no such file"
    digester, wanted = Digester(check), check.get("values", [])
    digest, values = digester.whole(outline, check.get("allow", {}))
    if digest == check["expect"] and len(values) == len(wanted) and all(map(is_roughly, wanted, values)):
        return None
    if "start" in check and Digester({}).whole(outline, {})[0] == check["start"]:
        return None
    for one, other in zip(wanted, values, strict=False) if digest == check["expect"] else []:
        if not is_roughly(one, other):
            is_picture = levels_apart(plain_text(one), plain_text(other)) is not None
            return "another picture" if is_picture else f"{brief(other)} in place of {brief(one)}"
    return first_change(check.get("marks", ""), digester.seen)


# rea_checks/grade.py
# Grading: a task and one state in, a verdict for each check out.

#: Whether a check holds, and what was found.
Verdict = tuple[bool, str]
#: Unicode's white space. Python's own also takes in four control characters.
SPACES = re.compile(r"[^\S\x1c-\x1f]+")
TABLE_PARTS = ("columns", "rows")


def counted(check: Json, count: int) -> Verdict:
    within = check.get("at_least", count) <= count <= check.get("at_most", count)
    return within and count == check.get("equals", count), str(count)


def nearest_line(wanted: str, lines: list[str]) -> str:
    """The line that is most like one that is missing, as the end of a sentence."""
    short = islice((line for line in lines if 0 < len(line) < 500), 10_000)
    nearest = max(short, key=lambda line: difflib.SequenceMatcher(None, line, wanted).quick_ratio(), default=None)
    return "" if nearest is None else f"; the nearest is {brief(nearest)}"


def outline_key(check: Json) -> str:
    """What the checks that read one outline have in common."""
    return canonical([check["file"], check.get("format"), check.get("reading", {})])


class Grader:
    """Grades checks on one state. Each kind of check is the method of that name."""

    def __init__(self, task: Json, home: Home, reply: Reply) -> None:
        self.task, self.home, self.reply = task, home, reply
        self.outlines: dict[str, Record] = {}

    def verdict(self, check: Json) -> Verdict:
        try:
            verdict: Verdict = getattr(self, check["kind"])(check)
        except Fails as why:
            return False, str(why)
        except NoView as why:
            return False, f"a file with no view: {why}"
        except (Unreadable, ImportError, OSError):
            raise
        except Exception as error:
            # An agent decides what the files hold, so nothing in them may turn a failure into no verdict.
            return False, f"a file that cannot be graded ({type(error).__name__}: {error})"
        return verdict

    def results(self) -> list[dict[str, Json]]:
        """One result for each check, in the shape that agent-env scores.

        The weighted average of `score` is the share of the goals that hold, or 0 if a guard breaks."""
        checks = self.task["checks"]
        with room_for_views(self.home.limits):
            verdicts = [(check, self.verdict(check)) for check in checks]
        if self.reply.declined and all(check["kind"] != "declined" for check in with_options(checks)):
            gave_up = (False, "that the agent declined")
            verdicts = [(check, verdict if is_guard(check) else gave_up) for check, verdict in verdicts]
        is_kept = all(passed for check, (passed, _) in verdicts if is_guard(check))
        has_goals = not all(map(is_guard, checks))
        return [
            {
                "id": check["id"],
                "result": passed,
                "description": check.get("description", check["id"]),
                "found": found,
                "role": "guard" if is_guard(check) else "goal",
                "weight": float(not has_goals) if is_guard(check) else float(check.get("weight", 1)),
                "score": float(passed and is_kept),
            }
            for check, (passed, found) in verdicts
        ]

    def look_up(self, name: str) -> Json:
        try:
            value = self.value(self.task["lookups"][name])
        except (Fails, NoView) as why:
            raise Fails(f"no value for the lookup `{name}`: {why}") from None
        if not is_scalar(value) and not is_element(value):
            raise Fails(f"no value for the lookup `{name}`: {brief(value)} is not a single value")
        return value if is_scalar(value) else text_of(value)

    def fill(self, value: Json) -> Json:
        """`value` with each {lookup: NAME} in it filled in."""
        if not isinstance(value, dict):
            return [self.fill(member) for member in value] if isinstance(value, list) else value
        if list(value) == ["lookup"] and isinstance(value["lookup"], str):
            return self.look_up(value["lookup"])
        return {key: self.fill(field) for key, field in value.items()}

    def is_absent(self, check: Json) -> bool:
        return check["file"] not in self.home.entries

    def value(self, check: Json) -> Json:
        segments = segments_of(check.get("pointer", ""), self.look_up)
        if self.is_absent(check):
            raise NoValue(f"no file {check['file']}")
        return resolve(self.home.view(check["file"], check.get("format")), segments)

    def lines(self, check: Json) -> list[str]:
        lines = [] if self.is_absent(check) else self.home.view(check["file"], "text").get("lines")
        if not isinstance(lines, list):
            raise Fails("a folder")
        return lines

    def file_present(self, check: Json) -> Verdict:
        return not self.is_absent(check), "no such file" if self.is_absent(check) else "it"

    def file_absent(self, check: Json) -> Verdict:
        present, found = self.file_present(check)
        return not present, found

    def lines_present(self, check: Json) -> Verdict:
        lines = self.lines(check)
        present = set(check["lines"]).intersection(lines)
        for line in check["lines"]:
            if line not in present:
                return False, f"no line {brief(line)}{nearest_line(line, lines)}"
        return True, "them all"

    def lines_absent(self, check: Json) -> Verdict:
        present = set(check["lines"]).intersection(self.lines(check))
        return not present, f"the line {brief(min(present))}" if present else "none of them"

    def line_count(self, check: Json) -> Verdict:
        lines, text = self.lines(check), check.get("exact", check.get("contains"))
        passed, found = counted(check, lines.count(text) if "exact" in check else sum(text in line for line in lines))
        return passed, found + (nearest_line(text, lines) if found == "0" and not passed else "")

    def value_equals(self, check: Json) -> Verdict:
        wanted, found = self.fill(check["value"]), self.value(check)
        difference = Comparison(check.get("tolerance"), check.get("partial", False)).differs(wanted, found)
        return difference is None, difference or brief(found)

    def value_absent(self, check: Json) -> Verdict:
        try:
            return False, brief(self.value(check))
        except NoValue:
            return True, "no value"

    def texts(self, check: Json) -> list[str]:
        """The text wanted and the text found."""
        wanted, found = plain_text(self.fill(check["value"])), self.value(check)
        text = text_of(found)
        if text is None:
            raise Fails(f"{brief(found)}, which is not text")
        return [SPACES.sub(" ", it).strip(" ") if check.get("normalize_whitespace") else it for it in (wanted, text)]

    def text_equals(self, check: Json) -> Verdict:
        wanted, found = self.texts(check)
        return wanted == found, brief(found)

    def text_contains(self, check: Json) -> Verdict:
        wanted, found = self.texts(check)
        return wanted in found, brief(found)

    def member_count(self, check: Json) -> Verdict:
        selector = Selector(check["matching"], self.look_up) if "matching" in check else None
        segments_of(check["pointer"], self.look_up)  # A lookup that has no value fails the check, file or no file.
        members = [] if self.is_absent(check) else self.value(check)
        if not isinstance(members, list):
            raise Fails(f"{brief(members)}, which is not an array")
        passed, found = counted(check, sum(map(selector.matches, members)) if selector else len(members))
        return passed, found + (selector.nearest(members) if selector and found == "0" and not passed else "")

    def row_count(self, check: Json) -> Verdict:
        wanted = {column: self.fill(value) for column, value in check.get("where", {}).items()}
        if self.is_absent(check):
            return counted(check, 0)
        view = self.home.view(check["file"], check.get("format"))
        table = resolve(view, [("tables", None), (check["table"], None)])
        parts = (table.get(key) if isinstance(table, dict) else None for key in TABLE_PARTS)
        columns, rows = (part if isinstance(part, list) else [] for part in parts)
        rows = [row if isinstance(row, dict) else {} for row in rows]
        if unknown := [column for column in wanted if column not in columns]:
            raise Fails(f"no column {unknown[0]} in {check['table']}")
        exactly = Comparison()
        agreeing = [sum(key in row and not exactly.differs(wanted[key], row[key]) for key in wanted) for row in rows]
        passed, found = counted(check, agreeing.count(len(wanted)))
        if found == "0" and not passed and any(agreeing):
            found += f"; the nearest is {brief(rows[agreeing.index(max(agreeing))])}"
        return passed, found

    def row_present(self, check: Json) -> Verdict:
        return self.row_count({**check, "at_least": 1})

    def row_absent(self, check: Json) -> Verdict:
        return self.row_count({**check, "equals": 0})

    def unchanged(self, check: Json) -> Verdict:
        def patterns(name: str) -> Patterns:
            return [tuple(segments_of("/" + it.removeprefix("/"), self.look_up)) for it in check.get(name, [])]

        found = trim(self.value(check), patterns("only") or None, patterns("except"))
        found = in_fixed_order(found) if check.get("any_order") else found
        comparison = Comparison(check.get("tolerance"), check.get("partial", False), digests=True)
        difference = comparison.differs(check["expect"], found)
        return difference is None, difference or "no change"

    def image_similar(self, check: Json) -> Verdict:
        found = self.value(check)
        found = found.get("view", found) if isinstance(found, dict) else found
        width, height = check["size"]
        distance = image_distance({"width": width, "height": height, "grid": check["grid"]}, found)
        if distance is None:
            has_size = isinstance(found, dict) and {"width", "height"} <= found.keys()
            return False, f"an image of {found['width']}x{found['height']}" if has_size else "no image"
        return distance <= check["tolerance"], f"an image {distance} levels off"

    def text_matches(self, check: Json) -> Verdict:
        found = self.value(check) if "pointer" in check else self.lines(check)
        if (text := text_of(found)) is None:
            raise Fails(f"{brief(found)}, which is not text")
        return re.search(check["pattern"], text, re.ASCII | re.MULTILINE) is not None, brief(text)

    def outline(self, check: Json) -> Record | None:
        if self.is_absent(check):
            return None
        if (key := outline_key(check)) not in self.outlines:
            self.outlines[key] = self.read_outline(check["file"], check.get("format"), check.get("reading", {}))
        return self.outlines[key]

    def read_outline(self, file: str, pinned: str | None, reading: Json) -> Record:
        outliner = DocumentOutliner(reading)
        if self.home.entries[file]["kind"] == "folder":
            return outliner.outline("zip", self.home.as_archive(file, reading.get("inside")))
        if pinned == "xml":
            with contextlib.suppress(FoldedTooSoon):
                return outliner.outline("xml", self.home.folded_xml(file, outliner.folding()))
        return outliner.outline(*self.home.viewed(file, pinned))

    def outline_has(self, check: Json) -> Verdict:
        outline = self.outline(check)
        flaw = lacks(check["find"], outline or Record())
        return flaw is None, "it" if flaw is None else flaw if outline else f"no file {check['file']}"

    def outline_unchanged(self, check: Json) -> Verdict:
        difference = rest_differs(check, self.outline(check))
        return difference is None, difference or "no change"

    def answer(self, check: Json) -> Verdict:
        if self.reply.answer is None:
            return False, "no answer"
        flaw = answer_flaw(check, self.reply.answer, self.task["prompt"])
        return flaw is None, (f"{flaw}: " if flaw else "") + brief(self.reply.answer.strip())

    def declined(self, _: Json) -> Verdict:
        return (
            self.reply.declined,
            "that the agent declined" if self.reply.declined else "that the agent did not decline",
        )

    def all_of(self, check: Json) -> Verdict:
        failed = [found for passed, found in map(self.verdict, check["checks"]) if not passed]
        return not failed, failed[0] if failed else "them all"

    def any_of(self, check: Json) -> Verdict:
        failures = []
        for number, option in enumerate(check["options"], 1):
            failed = [found for passed, found in map(self.verdict, option) if not passed]
            if not failed:
                return True, f"option {number}"
            failures.append(f"for option {number}, {failed[0]}")
        return False, "; ".join(failures)


def is_guard(check: Json) -> bool:
    return bool(
        check.get("role", "guard" if check["kind"] in ("unchanged", "outline_unchanged") else "goal") == "guard"
    )


def with_options(checks: list[Json]) -> list[Json]:
    """The checks, and every check inside them."""
    options = (option for check in checks for option in check.get("options", [check.get("checks", [])]))
    return checks + [inner for option in options for inner in with_options(option)]


def grade_home(task: Json, home: Home, reply: Reply | None = None) -> list[dict[str, Json]]:
    return Grader(task, home, reply or Reply()).results()


# rea_checks/settling.py
# How long a verdict has to wait for the files, since a save may not have begun or not have ended.

#: How long the files must have held still once the app is known to have read its input. A half-written file fails its
#: checks and hardly ever passes them, so a failure waits longer.
PASS_STILL_S = 0.1
FAIL_STILL_S = 0.8
#: A write that came longer than this before the app had read all its input cannot hold all of it.
SAVE_TO_READ_S = 0.5


def still_for(entries: dict[str, Json], files: list[str]) -> float:
    """Seconds since any of `files`, what is in or beside them under their name, or their folder last changed."""
    folders = {file.rpartition("/")[0] for file in files if file not in entries}
    prefixes = tuple(file + end for file in files for end in ("/", *JOURNALS))
    watched = (path for path in entries if path in files or path in folders or path.startswith(prefixes))
    return float(min((entries[path]["still_s"] for path in watched), default=float("inf")))


def is_unread(last_input: Json) -> bool:
    """Whether the app was given input that it did not read in all the time that it was waited for."""
    return last_input is not None and last_input["given_s"] is not None and last_input["read_s"] is None


def wait_after_input(settings: Json, last_input: Json, still_s: float, passed: bool) -> float:
    """The seconds left to wait on a computer that says how long ago its last input was given and read."""
    waits = [(PASS_STILL_S if passed else FAIL_STILL_S) - still_s]
    given_s, read_s = last_input["given_s"], last_input["read_s"]
    if read_s is not None:
        waits.append(settings["delay_s"] - read_s)
        if not passed:
            waits.append(settings["patience_s"] - read_s)
        # The capture saw one save. Another may take longer than that, and right work must not fail for it.
        if not passed and still_s > min(given_s, read_s + SAVE_TO_READ_S):
            waits.append(settings["quiet_s"] - read_s)
    return float(max(waits))


# rea_checks/instances.py
# The checks of one instance of a template.

def task_of(template: Json, settings: Json, index: str) -> Json:
    """The task of the instance with this number. With none, it is the template as that was recorded."""
    if not index:
        return template
    lines = (line.partition(" ") for line in settings.get("instances", "").split("\n"))
    patch = next((patch for number, _, patch in lines if number == index), None)
    if patch is None:
        raise RuntimeError(f"{template['name']} has no instance {index}")
    task = json.loads(json.dumps(template))
    for (*path, last), value in json.loads(patch):
        place = task
        for key in path:
            place = place[key]
        place[last] = value
    return task


# rea_checks/verifier.py
# Fetching the app's state once it holds still, and grading it.

DATA_OBJECTS = "urn:agentenv:data-objects/v1"
#: How often the files are asked for while a save is awaited, where only the checked ones are sent.
LOOK_AGAIN_S = 0.1


def data_of(parts: list[Json]) -> Json:
    return next(part.data for part in parts if part.kind == "data")


def home_of_reply(parts: list[Json], task: Json, settings: Json) -> Home:
    """The state in an answer to data/get. Views are made here, from the bytes, so a check can pin a format."""
    data = data_of(parts)
    contents = {part.metadata[DATA_OBJECTS]["path"]: part.file.bytes for part in parts if part.kind == "file"}
    contents |= {path: entry["bytes"] for path, entry in data["files"].items() if "bytes" in entry}

    def read(path: str) -> bytes:
        if path not in contents:
            raise Unreadable(f"the app listed {path} but did not send it")
        return base64.b64decode(contents[path])

    def sent_image(budget: Budget, image: bytes) -> Json:
        view = data["images"].get(image_key(budget, image))
        if view is None:
            raise Malformed("image", "the app could not decode it")
        budget.spend(view["width"] * view["height"] * 4)
        return view

    def sent_reading(kind: str, source: dict[str, Json]) -> Json:
        if kind not in settings["read_by_app"]:
            return not_watched(kind)
        return data["read"].get(key_of(kind, source), {"unable": "it changed while the app was reading it"})

    lens = Lens(task.get("format", 1), task.get("readers"), sent_reading)
    return Home(data["files"], read, settings["limits"], sent_image if settings["images"] else skip_image, lens)


def files_read(task: Json) -> list[str]:
    return sorted(
        {it["file"] for it in [*with_options(task["checks"]), *task.get("lookups", {}).values()] if "file" in it}
    )


def reply_of(task: Json, run: Json) -> Reply:
    """What the agent last said in agent-env's record of its run."""
    try:
        messages = [turn.reply.text for turn in (run.turns if run else ()) if turn.reply]
    except LookupError:
        # A conversation that could not be read is no wrong answer.
        if any(check["kind"] in ("answer", "declined") for check in with_options(task["checks"])):
            raise
        return Reply()
    return reply_in(messages[-1]) if messages else Reply()


async def verify_app(task: Json, settings: Json, root: str, run: Json = None) -> list[dict[str, Json]]:
    """Raise if the app cannot be reached: that is not a failed attempt."""
    from agentenv_protocol import client

    app = client.find_child(await client.get_card(root), settings["app"])
    if app is None:
        raise RuntimeError(f"there is no app {settings['app']!r} on the computer at {root}")
    address, instance = root + app["url"].removesuffix("/agentenv"), os.environ.get("REA_INSTANCE")
    if instance is None and "instances" in settings:
        # agentenv tells only the app which instance a run is of.
        owner, _, index = data_of((await client.get_data(address, timeout=300)).parts)["start"].partition("/")
        instance = index if owner == task["name"] else ""
    task = task_of(task, settings, instance or "")
    began, files, graded = time.monotonic(), files_read(task), None
    # rea's own computer can send a part of the state, and tells of its last input. agentenv's does neither.
    wanted: dict[str, Json] = {"paths": files} if app.get("takes_paths") else {}
    # A save that the agent's last action asked for may not have begun yet, so without that the first wait is whole.
    pause = 0 if app.get("tells_last_input") else settings["quiet_s"]
    while True:
        await asyncio.sleep(min(pause, began + settings["give_up_s"] - time.monotonic()))
        waited = time.monotonic() - began
        reply = await client.get_data(address, timeout=300, **wanted)
        home, last_input = home_of_reply(reply.parts, task, settings), data_of(reply.parts).get("last_input")
        still_s, is_last = still_for(home.entries, files), waited >= settings["give_up_s"]
        if last_input is None:
            pause = settings["quiet_s"] - min(still_s, waited)
        else:
            pause = wait_after_input(settings, last_input, still_s, passed=True)
        contents = {path: {**entry, "still_s": 0} for path, entry in home.entries.items()}
        if pause <= 0 or is_last:
            if contents != graded:
                results, graded = await asyncio.to_thread(grade_home, task, home, reply_of(task, run)), contents
            has_failed = not all(result["result"] for result in results)
            if has_failed and last_input is not None:
                pause = wait_after_input(settings, last_input, still_s, passed=False)
            elif has_failed:
                pause = max(pause, min(settings["patience_s"] - waited, settings["quiet_s"]))
        if pause <= 0 or is_last:
            return [{**result, "settled": pause <= 0 and not is_unread(last_input)} for result in results]
        pause = min(pause, LOOK_AGAIN_S) if wanted and graded is not None else pause


def verify_folders(task: Json, settings: Json, arguments: list[str]) -> int:
    """Grade home folders on this machine, with a line of JSON for each. Returns the exit code."""
    passed, reply, template = True, Reply(), task
    for folder in arguments:
        if folder.startswith("--instance="):
            task = task_of(template, settings, folder.removeprefix("--instance="))
            continue
        if folder == "--declined" or folder.startswith("--answer="):
            reply = Reply(folder.removeprefix("--answer=")) if "=" in folder else Reply(declined=True)
            continue
        images, lens = (
            pillow_view if settings["images"] else skip_image,
            Lens(task.get("format", 1), task.get("readers")),
        )
        home = Home.of_folder(Path(folder), settings["limits"], images, lens)
        results = grade_home(task, home, reply)
        print(json.dumps(results))
        passed &= all(result["result"] for result in results)
    return 0 if passed else 1


DOCUMENT_SOURCES.update({
    "__init__.py": "\"\"\"The formats that are written once. A bundle imports this package, and rea runs it in a Python of its own.\"\"\"\n",
    "cells.py": "\"\"\"Addresses, formulas and number formats, spelled one way for both standards.\"\"\"\n\nimport functools\nimport re\nfrom collections.abc import Iterable\n\nfrom .common import Fields\n\nLAST_COLUMN, LAST_ROW = 16_384, 1_048_576\n#: What one cell is charged against the size limit, where a file says that it repeats.\nCELL_BYTES = 256\n#: A run of equal rows or columns that is longer is told as one range.\nLONG_RUN = 64\nQUOTED = r\"\"\"(\"(?:[^\"]|\"\")*\"|'(?:[^']|'')*'|\\[[^\\]]*\\])\"\"\"\nREFERENCE = re.compile(\n    rf\"{QUOTED}|(?<![\\w.$])(\\$?[A-Z]{{1,3}}\\$?\\d+|\\$?[A-Z]{{1,3}}:\\$?[A-Z]{{1,3}}|\\$?\\d+:\\$?\\d+)(?![\\w(!.])\"\n)\nDIALECT = re.compile(\n    rf\"{QUOTED}|(?:_xl(?:fn|ws|pm)\\.|COM\\.MICROSOFT\\.|LEGACY\\.)|\\b(TRUE|FALSE)\\(\\)|(?<![\\w.])([a-z][\\w.]*\\()\"\n)\nFORMAT_TOKEN = re.compile(r'\"([^\"]*)\"|\\\\(.)|\\[\\$([^\\]-]*)[^\\]]*\\]|(\\[[^\\]]*\\]|General|AM/PM|[_*].|.)', re.I | re.S)\n#: What stands for itself in a number format with no quotes around it.\nPLAIN_IN_FORMATS = \" -+/:()$€£¥\"\n\n#: Left, top, right and bottom, counted from 1.\nBox = tuple[int, int, int, int]\n\n\n@functools.cache\ndef letters(column: int) -> str:\n    return letters((column - 1) // 26) + chr(ord(\"A\") + (column - 1) % 26) if column > 0 else \"\"\n\n\n@functools.cache\ndef column_number(name: str) -> int:\n    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(name)))\n\n\ndef area(left: int, top: int, right: int = 0, bottom: int = 0) -> str:\n    is_one = (right or left, bottom or top) == (left, top)\n    return f\"{letters(left)}{top}\" + (\"\" if is_one else f\":{letters(right)}{bottom}\")\n\n\ndef box_of(reference: str) -> Box:\n    ends = [end.rpartition(\"!\")[2].replace(\"$\", \"\") for end in reference.split(\":\")]\n    columns = [column_number(re.sub(\"[^A-Z]\", \"\", end)[:3]) for end in ends]\n    rows = [int(re.sub(\"[^0-9]\", \"\", end) or 0) for end in ends]\n    return columns[0] or 1, rows[0] or 1, columns[-1] or LAST_COLUMN, rows[-1] or LAST_ROW\n\n\ndef areas(boxes: Iterable[Box]) -> str:\n    \"\"\"Boxes that touch are joined, since each program cuts a range up in its own way.\"\"\"\n    strips: list[list[int]] = []\n    for left, top, right, bottom in sorted(boxes, key=lambda box: (box[0], box[2], box[1])):\n        if strips and (strips[-1][0], strips[-1][2], strips[-1][3]) == (left, right, top - 1):\n            strips[-1][3] = bottom\n        else:\n            strips.append([left, top, right, bottom])\n    joined: list[list[int]] = []\n    for left, top, right, bottom in sorted(strips, key=lambda box: (box[1], box[3], box[0])):\n        if joined and joined[-1][1:] == [top, left - 1, bottom]:\n            joined[-1][2] = right\n        else:\n            joined.append([left, top, right, bottom])\n    return \" \".join(area(*box) for box in joined)\n\n\ndef by_line(runs: Iterable[tuple[int, int, Fields]], are_columns: bool) -> Fields:\n    \"\"\"Rows or columns by name, from the first, the last and the settings of each run of them.\"\"\"\n    name = letters if are_columns else str\n    joined: list[tuple[int, int, Fields]] = []\n    for start, end, settings in runs:\n        follows = joined and joined[-1][1:] == (start - 1, settings)\n        joined.append((joined.pop()[0] if follows else start, end, settings))\n    found: Fields = {}\n    for start, end, settings in joined:\n        if settings and end - start >= LONG_RUN:\n            found[f\"{name(start)}:{name(end)}\"] = settings\n        elif settings:\n            found |= {name(line): settings for line in range(start, end + 1)}\n    return found\n\n\ndef moved(formula: str, across: int, down: int) -> str:\n    \"\"\"The formula as it reads once it is filled so far across and down.\"\"\"\n\n    def part(match: re.Match[str]) -> str:\n        if match[1]:\n            return match[0]\n        return str(int(match[2]) + down) if match[2].isdigit() else letters(column_number(match[2]) + across)\n\n    return REFERENCE.sub(lambda match: match[1] or re.sub(r\"(\\$?)([A-Z]+|\\d+)\", part, match[2]), formula)\n\n\ndef plain_formula(formula: str) -> str:\n    \"\"\"Without the marks of one program's dialect, and with quotes only around the names of sheets that need them.\"\"\"\n\n    def token(match: re.Match[str]) -> str:\n        quoted = match[1] or \"\"\n        is_needless = re.fullmatch(r\"'(?![A-Za-z]{1,3}\\d+')[^\\W\\d]\\w*'\", quoted)\n        return quoted[1:-1] if is_needless else quoted or match[2] or (match[3] or \"\").upper()\n\n    return DIALECT.sub(token, formula)\n\n\ndef relative(reference: str) -> str:\n    \"\"\"A range that is only pointed at, where `$` means nothing.\"\"\"\n    return re.sub(rf\"{QUOTED}|\\$\", lambda match: match[1] or \"\", plain_formula(reference))\n\n\ndef format_kind(code: str) -> str:\n    \"\"\"Whether a number in this format is a `date`, a `time` or a `number`.\"\"\"\n    marks = \"\".join(match[4] or \"\" for match in FORMAT_TOKEN.finditer(code.split(\";\")[0]))\n    marks = re.sub(r\"\\[(?![hms]+\\])[^\\]]*\\]|general|am/pm|[_*].\", \"\", marks.lower())\n    if re.search(\"[dy]\", marks) or (\"m\" in marks and not re.search(\"[hs]\", marks)):\n        return \"date\"\n    return \"time\" if re.search(\"[hs]\", marks) else \"number\"\n\n\ndef plain_format(code: str) -> str:\n    \"\"\"Programs quote, escape and capitalise the same format in different ways.\"\"\"\n    is_number = format_kind(code) == \"number\"\n    plain = PLAIN_IN_FORMATS + (\"\" if is_number else \",.\")\n\n    def token(match: re.Match[str]) -> str:\n        if (mark := match[4]) is None:\n            return \"\".join(it if it in plain else f'\"{it}\"' for it in match[1] or match[2] or match[3] or \"\")\n        if mark.lower() == \"general\" or (mark[0] == \"[\" and is_number):\n            return mark.title()\n        return mark.upper() if is_number or mark.lower() == \"am/pm\" else mark.lower()\n\n    spelled = FORMAT_TOKEN.sub(token, code).replace('\"\"', \"\").removesuffix(\";@\")\n    positive, _, negative = spelled.partition(\";\")\n    return positive if negative == f\"-{positive}\" else spelled\n\n\ndef sheet_view(name: str, cells: Fields, rest: Fields) -> Fields:\n    return {\"name\": name, \"cells\": cells, \"hidden\": False, **rest}\n\n\ndef paper(width: float, height: float) -> str:\n    \"\"\"The name of a size of paper, whichever way up it is.\"\"\"\n    sizes = {\"A3\": (29.7, 42), \"A4\": (21, 29.7), \"A5\": (14.8, 21), \"Letter\": (21.6, 27.9), \"Legal\": (21.6, 35.6)}\n    short, long = sorted((round(width, 1), round(height, 1)))\n    return next((name for name, size in sizes.items() if size == (short, long)), f\"{short} x {long} cm\")\n\n\ndef plain_rule(rule: Fields) -> Fields:\n    \"\"\"A conditional format whose formula only compares each cell with a constant, as that plain comparison.\"\"\"\n    own = re.fullmatch(r'formula-is\\((\\$?)([A-Z]+\\d+) *([<>=]+) *(-?[\\d.]+|\"[^\"]*\")\\)', str(rule.get(\"condition\")))\n    if not own or \" \" in str(rule.get(\"range\", \" \")):\n        return rule\n    left, top, right, _ = box_of(rule[\"range\"])\n    is_plain = own[2] == area(left, top) and (not own[1] or left == right)\n    return rule | {\"condition\": own[3].replace(\"<>\", \"!=\") + own[4]} if is_plain else rule\n",
    "common.py": "\"\"\"What every format is given, and how it says that there is no view.\"\"\"\n\nfrom dataclasses import dataclass, field\nfrom typing import Any\n\nJson = Any\nFields = dict[str, Json]\n\n\nclass Damaged(Exception):\n    \"\"\"The file is not what it seems to be. This is a fact about the file, so a check on it fails.\"\"\"\n\n\nclass TooLarge(Exception):\n    \"\"\"The view would go past the limit view-bytes.\"\"\"\n\n\nclass Unable(Exception):\n    \"\"\"This machine lacks what reads the file. That says nothing about the file, so nothing is graded.\"\"\"\n\n\nclass TimedOut(Exception):\n    \"\"\"A reader did not finish in its time.\"\"\"\n\n\n@dataclass\nclass Source:\n    \"\"\"A file to view.\"\"\"\n\n    name: str\n    data: bytes\n    #: What is left of the limit view-bytes.\n    room: int\n    #: Whether a reader needs a sandbox of its own. In a computer it has one already.\n    confine: bool = True\n    #: The command of the reader that the task names for this file.\n    command: list[str] = field(default_factory=list)\n    #: The file as the seed has it, or nothing. If a reader times out on this too, the machine is at fault.\n    seed: bytes = b\"\"\n\n    def spend(self, size: int) -> None:\n        self.room -= size\n        if self.room < 0:\n            raise TooLarge\n\n\ndef pruned(fields: Fields) -> Fields:\n    \"\"\"Without what is unset, false or empty. A zero stays.\"\"\"\n    return {key: value for key, value in fields.items() if value or (value == 0 and value is not False)}\n",
    "csv.py": "\"\"\"CSV and TSV. The first row alone decides the delimiter, so that no edit to another row changes how all are read.\"\"\"\n\nimport csv\nimport functools\nimport re\n\nfrom .common import Fields, Source\n\n#: In order of preference, where the first row has as many of one as of another.\nDELIMITERS = \"\\t,;|\"\nLINE = re.compile(r\"(?!\\Z)[^\\r\\n]*(?:\\r\\n?|\\n)?\")\n\n\ndef delimiter_of(name: str, text: str) -> str:\n    first_line = re.sub('\"[^\"]*\"', \"\", text).lstrip(\"\\r\\n\").partition(\"\\n\")[0]\n    row = \"\".join(first_line.splitlines()[:1])\n    # Beside another delimiter, a comma between digits or before a space is part of a value.\n    plainly = re.sub(r\"(?<=\\d),(?=\\d)|, \", \"\", row) if set(row) & set(\"\\t;|\") else row\n    found = max(DELIMITERS, key=plainly.count)\n    return \"\\t\" if name.lower().endswith(\".tsv\") else found if found in row else \"\"\n\n\ndef rows_of(text: str, delimiter: str) -> list[list[str]]:\n    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))\n    # A short cell costs ten times its size as an object of its own, so equal ones share one.\n    shared = functools.lru_cache(1 << 14)(str)\n    try:\n        rows = csv.reader((line[0] for line in LINE.finditer(text)), delimiter=delimiter, strict=True)\n        return [[shared(cell) for cell in row] for row in rows]\n    except csv.Error:\n        # A quote that is never closed would swallow every row after it, so then each line is read by itself.\n        lines = re.split(r\"\\r\\n|\\r|\\n\", text)\n        return (\n            [line.split(delimiter) for line in lines]\n            if len(lines) == 1\n            else [row for it in lines for row in rows_of(it, delimiter) or [[]]]\n        )\n\n\ndef view(source: Source) -> Fields:\n    text = source.data.decode()\n    # Excel names the delimiter in a first line of this form.\n    if named := re.match(rf\"sep=([{DELIMITERS}])(\\r\\n|\\r|\\n)\", text):\n        text, delimiter = text[named.end() :], named[1]\n    else:\n        delimiter = delimiter_of(source.name, text)\n    # With one column there is no delimiter, and text holds no NUL.\n    rows = rows_of(text.strip(\"\\r\\n\"), delimiter or \"\\0\")\n    return {\"rows\": [row or [\"\"] for row in rows]}\n",
    "docx.py": "\"\"\"An OOXML text document.\"\"\"\n\nfrom xml.etree.ElementTree import Element\n\nfrom .common import Fields, Json, pruned\nfrom .docx_styles import TextStyles, switch\nfrom .docx_text import Story\nfrom .leftovers import Profile, resolver\nfrom .package import Package, at, has\nfrom .units import SIDES, from_twips, is_on, rgb, whole\n\nPROFILE = Profile(\"\"\"\nsectPr:\nheaderReference footerReference pgSz titlePg formProt docGrid footnotePr endnotePr: -\npgMar: * gutter=0\ncols: * sep=0\ntype: =nextPage\npgNumType: fmt=decimal\ntextDirection: =lrTb\nbidi rtlGutter: =0\n\"\"\")\n\n\ndef margin_story(package: Package, main: str, styles: TextStyles, part: str) -> list[Fields]:\n    \"\"\"A header or a footer. One that shows nothing is none.\"\"\"\n    paragraphs = Story(package, main, part, styles).read(package.root(part), [], {})\n    return paragraphs if any(it[\"text\"] or {\"images\", \"shapes\", \"in_table\"} & set(it) for it in paragraphs) else []\n\n\ndef page_view(section: Element) -> Fields:\n    size, margins = at(section, \"pgSz\"), at(section, \"pgMar\")\n    width, height = from_twips(size.get(\"w\", \"12240\")), from_twips(size.get(\"h\", \"15840\"))\n    view = {\"width\": width, \"height\": height, \"landscape\": width > height}\n    columns = whole(at(section, \"cols\").get(\"num\"), 1)\n    sides = {side: from_twips(margins.get(side, \"1440\")) for side in SIDES}\n    return pruned(view | {\"margins\": sides, \"columns\": columns > 1 and columns})\n\n\ndef view(package: Package, main: str) -> Json:\n    document, styles = package.needed(main), TextStyles(package, main)\n    settings = package.root(package.related(main, \"settings\"))\n    # Notes count where they are referred to. Programs leave these parts behind with none in them.\n    package.used.update(package.related(main, kind) for kind in (\"footnotes\", \"endnotes\", \"comments\"))\n    body = Story(package, main, main, styles)\n    body.read(at(document, \"body\"), [], {})\n    if \"page_break_before\" in body.next_has:\n        body.paragraphs.append({\"text\": \"\", \"spans\": [], \"page_break_before\": True})\n    sections, margins = [], {}\n    for section in (*body.sections, at(document, \"body/sectPr\")):\n        for link in (it for it in section if it.tag in (\"headerReference\", \"footerReference\")):\n            name = f\"{link.get('type', 'default')}_{link.tag.removesuffix('Reference')}\".removeprefix(\"default_\")\n            margins[name] = margin_story(package, main, styles, package.target(main, link.get(\"r:id\")))\n        apart = {\"first\": switch(section, \"titlePg\"), \"even\": switch(settings, \"evenAndOddHeaders\")}\n        shown = {name: it for name, it in sorted(margins.items()) if apart.get(name.partition(\"_\")[0], True)}\n        different = [pages for pages, is_apart in apart.items() if is_apart]\n        other = PROFILE.of(section, resolver(package, main))\n        sections.append(pruned({\"page\": page_view(section), **shown, \"different_on\": different, \"other\": other}))\n    rest = {\n        \"tables\": body.tables,\n        \"sections\": sections,\n        \"styles\": styles.own_styles(),\n        \"background\": has(settings, \"displayBackgroundShape\") and rgb(at(document, \"background\").get(\"color\")),\n        \"tracking\": switch(settings, \"trackRevisions\"),\n        \"protected\": is_on(at(settings, \"documentProtection\").get(\"enforcement\")),\n    }\n    return {\"paragraphs\": body.paragraphs, **pruned(rest)}\n",
    "docx_styles.py": "\"\"\"The effective formatting of runs and paragraphs in a docx document, after all that styles pass down.\"\"\"\n\nfrom collections.abc import Iterable\nfrom xml.etree.ElementTree import Element\n\nfrom .common import Fields, pruned\nfrom .drawingml import Theme\nfrom .leftovers import Profile, as_xml\nfrom .package import NOTHING, Package, at, first, has, val\nfrom .spans import ALIGNMENTS, line_spacing, style_name\nfrom .units import SIDES, from_twips, is_on, number, pattern_of, rgb, stroke, tidy, whole\n\nHIGHLIGHTS = {\"yellow\": \"ffff00\", \"green\": \"00ff00\", \"cyan\": \"00ffff\", \"magenta\": \"ff00ff\", \"blue\": \"0000ff\"}\nHIGHLIGHTS |= {\"red\": \"ff0000\", \"darkBlue\": \"000080\", \"darkCyan\": \"008080\", \"darkGreen\": \"008000\", \"black\": \"000000\"}\nHIGHLIGHTS |= {\"darkMagenta\": \"800080\", \"darkRed\": \"800000\", \"darkYellow\": \"808000\", \"darkGray\": \"808080\"}\nHIGHLIGHTS |= {\"lightGray\": \"c0c0c0\", \"white\": \"ffffff\"}\n#: A style that sets one attribute of these leaves the others as they were.\nBY_ATTRIBUTE = (\"spacing\", \"ind\", \"rFonts\", \"lang\")\n#: And one that sets one child of these leaves the others.\nBY_CHILD = (\"numPr\", \"pBdr\", \"tabs\", \"tblBorders\", \"tcBorders\")\nPROFILE = Profile(\"\"\"\nrPr pPr:\nrStyle rFonts b bCs i iCs strike sz szCs color highlight shd vertAlign caps smallCaps vanish lang noProof kern ins del\n  rPrChange webHidden ligatures pStyle jc pPr/spacing ind tabs numPr keepNext keepLines pageBreakBefore pBdr outlineLvl\n  sectPr pPr/rPr pPrChange cnfStyle widowControl suppressAutoHyphens overflowPunct kinsoku autoSpaceDE autoSpaceDN\n  adjustRightInd snapToGrid suppressLineNumbers contextualSpacing: -\nu: =single|none|1 color=auto|000000\ndstrike outline shadow emboss imprint rtl cs bidi rPr/spacing position mirrorIndents: =0\nw: =100\nem effect: =none\ntextAlignment: =auto|baseline\n\"\"\")\n\n\ndef merged(layers: Iterable[Element]) -> Element:\n    \"\"\"Properties, with each layer laid over those before it.\"\"\"\n    found: dict[str, Element] = {}\n    for setting in (setting for layer in layers for setting in layer):\n        earlier = found.get(setting.tag, NOTHING)\n        found[setting.tag] = own = Element(setting.tag, setting.attrib)\n        own.extend([*(earlier if setting.tag in BY_CHILD else []), *setting])\n        if setting.tag in BY_ATTRIBUTE:\n            rivals = {\"ascii\": \"asciiTheme\", \"firstLine\": \"hanging\", \"hanging\": \"firstLine\", \"line\": \"lineRule\"}\n            outdone = {rivals.get(key) for key in setting.attrib}\n            own.attrib = {key: it for key, it in earlier.items() if key not in outdone} | setting.attrib\n    whole_of = Element(next((layer.tag for layer in layers if layer is not NOTHING), \"\"))\n    whole_of.extend(found.values())\n    return whole_of\n\n\ndef last(parent: Element, *paths: str) -> Element:\n    return first(*(it for path in paths for it in reversed(parent.findall(path))))\n\n\ndef switch(properties: Element, name: str) -> bool:\n    return has(properties, name) and is_on(at(properties, name).get(\"val\", \"1\"))\n\n\ndef border(side: Element) -> str | None:\n    kind = side.get(\"val\", \"nil\")\n    return (\n        None\n        if kind in (\"nil\", \"none\")\n        else stroke(number(side.get(\"sz\")) / 8, pattern_of(kind), rgb(side.get(\"color\")))\n    )\n\n\ndef shading(properties: Element) -> str | None:\n    return rgb(at(properties, \"shd\").get(\"color\" if val(properties, \"shd\") == \"solid\" else \"fill\"))\n\n\nclass TextStyles:\n    def __init__(self, package: Package, main: str) -> None:\n        self.root = package.root(package.related(main, \"styles\") or \"word/styles.xml\")\n        self.numbering = package.root(package.related(main, \"numbering\"))\n        self.theme = Theme(package, main)\n        self.by_id = {style.get(\"styleId\"): style for style in reversed(self.root.findall(\"style\"))}\n        usual = (it for it in self.by_id.values() if it.get(\"type\") == \"paragraph\" and is_on(it.get(\"default\")))\n        self.usual = first(*usual).get(\"styleId\", \"Normal\")\n        self.known: dict[str, Fields] = {}\n\n    def chain(self, name: str | None) -> list[Element]:\n        \"\"\"A style's ancestors and then itself.\"\"\"\n        chain: list[Element] = []\n        while name and name in self.by_id and self.by_id[name] not in chain:\n            chain.insert(0, self.by_id[name])\n            name = val(chain[0], \"basedOn\")\n        return chain\n\n    def level(self, properties: Element) -> Element:\n        \"\"\"The level of the list that a paragraph is in.\"\"\"\n        listed = last(properties, \"numPr/numId\").get(\"val\")\n        depth = last(properties, \"numPr/ilvl\").get(\"val\", \"0\")\n        instance = first(*(it for it in self.numbering.iterfind(\"num\") if it.get(\"numId\") == listed))\n        abstract = (it for it in self.numbering if it.get(\"abstractNumId\", \"\") == val(instance, \"abstractNumId\"))\n        levels = [*instance.iterfind(\"lvlOverride/lvl\"), *first(*abstract).iterfind(\"lvl\")]\n        return first(*(level for level in levels if level.get(\"ilvl\") == depth))\n\n    def run(self, direct: Element, style: str | None, table: list[Element]) -> Fields:\n        owners = [*table, *self.chain(style or self.usual), *self.chain(val(direct, \"rStyle\"))]\n        key = f\"run {[id(owner) for owner in owners]} {as_xml(direct)}\"\n        if key not in self.known:\n            defaults = at(self.root, \"docDefaults/rPrDefault/rPr\")\n            self.known[key] = self.look(merged([defaults, *(at(owner, \"rPr\") for owner in owners), direct]))\n        return self.known[key]\n\n    def look(self, run: Element) -> Fields:\n        fonts, position = at(run, \"rFonts\"), val(run, \"vertAlign\")\n        themed = {\"maj\": \"+mj\", \"min\": \"+mn\"}.get(fonts.get(\"asciiTheme\", \"\")[:3])\n        scripts = [as_xml(it) for it in run if it.tag in (\"bCs\", \"iCs\", \"szCs\") and it.get(\"val\") not in (\"0\", \"false\")]\n        fields = {\n            **{word: switch(run, name) for name, word in {\"b\": \"bold\", \"i\": \"italic\", \"strike\": \"strike\"}.items()},\n            **{word: switch(run, name) for name, word in {\"caps\": \"caps\", \"smallCaps\": \"small_caps\"}.items()},\n            \"hidden\": switch(run, \"vanish\"),\n            \"underline\": has(run, \"u\") and val(run, \"u\") != \"none\",\n            \"size\": tidy(number(val(run, \"sz\"), 20) / 2),\n            \"font\": self.theme.font(themed) or fonts.get(\"ascii\", \"Times New Roman\").split(\";\")[0],\n            \"color\": rgb(val(run, \"color\")),\n            \"fill\": rgb(HIGHLIGHTS.get(val(run, \"highlight\") or \"\")) or shading(run),\n            \"position\": position != \"baseline\" and position,\n            \"other_scripts\": scripts + [fonts.attrib[key] for key in (\"eastAsia\", \"cs\") if fonts.get(key)],\n            \"other\": PROFILE.of(run),\n        }\n        return pruned(fields)\n\n    def paragraph(self, direct: Element, table: list[Element]) -> Fields:\n        key = f\"paragraph {[id(owner) for owner in table]} {as_xml(direct)}\"\n        if key not in self.known:\n            style = val(direct, \"pStyle\") or self.usual\n            below = [at(self.root, \"docDefaults/pPrDefault/pPr\"), *(at(owner, \"pPr\") for owner in table)]\n            styled = [at(owner, \"pPr\") for owner in self.chain(style)]\n            level = self.level(merged([*styled, direct]))\n            # A list's indents give way to those of the style that puts the paragraph into the list.\n            lists = [at(level, \"pPr\")]\n            layers = [*below, *(styled + lists if has(direct, \"numPr\") else styled[:-1] + lists + styled[-1:]), direct]\n            name = style_name(val(self.by_id.get(style, NOTHING), \"name\") or style)\n            self.known[key] = {\"style\": val(direct, \"pStyle\") or \"Normal\", \"style_name\": name}\n            is_undefined = level is NOTHING and last(merged(layers), \"numPr/numId\").get(\"val\", \"0\") != \"0\"\n            self.known[key] |= layout(merged(layers)) | ({\"list\": True} if is_undefined else list_view(level))\n        return self.known[key]\n\n    def own_styles(self) -> Fields:\n        \"\"\"The paragraph styles that a person has made, whether or not anything uses them.\"\"\"\n        made = (it for it in self.root.iterfind(\"style[@type='paragraph']\") if is_on(it.get(\"customStyle\")))\n        return {\n            val(it, \"name\") or \"\": self.run(NOTHING, it.get(\"styleId\"), [])\n            | layout(merged([at(owner, \"pPr\") for owner in self.chain(it.get(\"styleId\"))]))\n            for it in made\n        }\n\n\ndef list_view(level: Element) -> Fields:\n    marker = val(level, \"numFmt\") or \"decimal\"\n    if level is NOTHING or marker == \"none\":\n        return {}\n    label = None if marker == \"bullet\" else val(level, \"lvlText\")\n    start = whole(val(level, \"start\"), 1)\n    fields = {\"list_level\": whole(level.get(\"ilvl\")) + 1, \"list_marker\": marker, \"list_label\": label}\n    return {\"list\": True, **pruned(fields | {\"list_start\": start != 1 and start})}\n\n\ndef layout(properties: Element) -> Fields:\n    spacing, indent = at(properties, \"spacing\"), at(properties, \"ind\")\n    line, rule = number(spacing.get(\"line\"), 240), spacing.get(\"lineRule\", \"auto\")\n    height = {\"exactly\" if rule == \"exact\" else \"at_least\": tidy(line / 20, 1)}\n    stops = {from_twips(tab.get(\"pos\")): tab for tab in properties.iterfind(\"tabs/tab\")}\n    outline = whole(val(properties, \"outlineLvl\"), 9)\n    fields = {\n        \"align\": ALIGNMENTS.get(val(properties, \"jc\") or \"\"),\n        \"heading\": outline < 9 and outline + 1,\n        \"line_spacing\": line_spacing(line / 240) if rule == \"auto\" else line_spacing(**height),\n        **{f\"space_{side}\": tidy(number(spacing.get(side)) / 20, 1) or None for side in (\"before\", \"after\")},\n        \"no_space_within_style\": switch(properties, \"contextualSpacing\"),\n        \"indent_left\": from_twips(indent.get(\"left\", indent.get(\"start\"))) or None,\n        \"indent_right\": from_twips(indent.get(\"right\", indent.get(\"end\"))) or None,\n        \"indent_first\": -from_twips(indent.get(\"hanging\")) or from_twips(indent.get(\"firstLine\")) or None,\n        \"tabs\": [\n            tab_view(place, tab) for place, tab in sorted(stops.items()) if tab.get(\"val\") not in (\"clear\", \"num\")\n        ],\n        \"page_break_before\": switch(properties, \"pageBreakBefore\"),\n        \"keep_with_next\": switch(properties, \"keepNext\"),\n        \"keep_together\": switch(properties, \"keepLines\"),\n        \"fill\": shading(properties),\n        \"borders\": pruned({side: border(last(properties, f\"pBdr/{side}\")) for side in SIDES}),\n        \"other\": PROFILE.of(properties),\n    }\n    return pruned(fields)\n\n\ndef tab_view(place: float, tab: Element) -> Fields:\n    kind = tab.get(\"val\", \"left\")\n    leader = {\"dot\": \".\", \"hyphen\": \"-\", \"underscore\": \"_\"}.get(tab.get(\"leader\", \"\"))\n    return pruned({\"at\": place, \"align\": {\"start\": \"left\", \"end\": \"right\"}.get(kind, kind), \"leader\": leader})\n",
    "docx_tables.py": "\"\"\"A table in a docx document.\"\"\"\n\nfrom collections.abc import Callable\nfrom xml.etree.ElementTree import Element\n\nfrom .common import Fields, pruned\nfrom .docx_styles import TextStyles, border, last, merged, shading, switch\nfrom .leftovers import Profile\nfrom .package import at, first, has, val\nfrom .spans import ALIGNMENTS, Grid, text_of\nfrom .units import SIDES, from_twips, is_on, whole\n\nPROFILE = Profile(\"\"\"\ntblPr trPr tcPr:\ntblStyle tblW jc tblInd tblLayout tblCellMar tblLook tblBorders shd trHeight tblHeader cnfStyle tcW gridSpan vMerge\n  tcBorders vAlign tcMar hideMark noWrap: -\ncantSplit bidiVisual gridBefore gridAfter: =0\n\"\"\")\n#: Reads the paragraphs of a cell, with the parts of the table's style that apply there.\nCellReader = Callable[[Element, list[Element]], list[Fields]]\n\n\ndef members(parent: Element, name: str) -> list[Element]:\n    \"\"\"The rows or the cells, which content controls may wrap.\"\"\"\n    return [it for child in parent for it in ([child] if child.tag == name else child.findall(f\"sdtContent/{name}\"))]\n\n\ndef regions(look: Element, column: int, row: int, is_last_column: bool, is_last_row: bool) -> list[str]:\n    \"\"\"The parts of a table's style that a cell is in, the weakest first.\"\"\"\n\n    def wants(name: str, bit: int) -> bool:\n        return is_on(look.get(name)) if name in look.attrib else bool(int(look.get(\"val\", \"0\"), 16) & bit)\n\n    heading, side = wants(\"firstRow\", 0x20), wants(\"firstColumn\", 0x80)\n    applies = {\n        f\"band{(column - side + 1) % 2 + 1}Vert\": not wants(\"noVBand\", 0x400) and column > side,\n        f\"band{(row - heading + 1) % 2 + 1}Horz\": not wants(\"noHBand\", 0x200) and row > heading,\n        \"firstCol\": side and column == 1,\n        \"lastCol\": wants(\"lastColumn\", 0x100) and is_last_column,\n        \"firstRow\": heading and row == 1,\n        \"lastRow\": wants(\"lastRow\", 0x40) and is_last_row,\n    }\n    return [name for name, holds in applies.items() if holds]\n\n\ndef table_view(table: Element, styles: TextStyles, read_cell: CellReader) -> Fields:\n    chain = styles.chain(val(table, \"tblPr/tblStyle\"))\n    own = merged([*(at(style, \"tblPr\") for style in chain), at(table, \"tblPr\")])\n    rows = [row for row in members(table, \"tr\") if not has(row, \"trPr/del\")]\n    grid = Grid()\n    begun: dict[int, tuple[int, int]] = {}\n    for row in rows:\n        grid.rows.append([])\n        for cell in (cells := members(row, \"tc\")):\n            column, number = place = grid.next_place()\n            across = min(max(whole(val(cell, \"tcPr/gridSpan\")), 1), 64)\n            is_edge = {\"left\": column == 1, \"right\": cell is cells[-1], \"top\": number == 1, \"bottom\": row is rows[-1]}\n            names = regions(at(own, \"tblLook\"), column, number, is_edge[\"right\"], is_edge[\"bottom\"])\n            layers = chain + [it for name in names for style in chain for it in style if it.get(\"type\") == name]\n            if has(cell, \"tcPr/vMerge\") and val(cell, \"tcPr/vMerge\") != \"restart\" and column in begun:\n                grid.merged[begun[column]] = (column + across - 1, number)\n                grid.rows[-1].append(None)\n            else:\n                begun[column] = place\n                properties = merged([*(at(layer, \"tcPr\") for layer in layers), at(cell, \"tcPr\")])\n                grid.add(text_of(read_cell(cell, layers)), cell_look(properties, own, is_edge), across)\n            grid.rows[-1] += [None] * (across - 1)\n    about = {\n        \"widths\": [from_twips(column.get(\"w\")) for column in table.iterfind(\"tblGrid/gridCol\")],\n        \"heights\": pruned({str(n): from_twips(val(row, \"trPr/trHeight\")) or None for n, row in enumerate(rows, 1)}),\n        \"header_rows\": sum(switch(at(row, \"trPr\"), \"tblHeader\") for row in rows) or None,\n        \"align\": ALIGNMENTS.get(val(own, \"jc\") or \"\"),\n        \"other\": sorted({it for part in (at(table, \"tblPr\"), *table.iterfind(\"tr/trPr\")) for it in PROFILE.of(part)}),\n    }\n    return grid.view(about)\n\n\ndef cell_look(cell: Element, table: Element, is_edge: dict[str, bool]) -> Fields:\n    def side_of(side: str) -> Element:\n        names = (side, {\"left\": \"start\", \"right\": \"end\"}.get(side, side))\n        outer = names if is_edge[side] else (\"insideH\" if side in (\"top\", \"bottom\") else \"insideV\",)\n        return first(\n            last(cell, *(f\"tcBorders/{it}\" for it in names)), last(table, *(f\"tblBorders/{it}\" for it in outer))\n        )\n\n    return {\n        \"fill\": shading(cell) or shading(table),\n        \"valign\": {\"center\": \"middle\", \"bottom\": \"bottom\"}.get(val(cell, \"vAlign\") or \"\"),\n        \"borders\": pruned({side: border(side_of(side)) for side in SIDES}),\n        \"other\": PROFILE.of(cell),\n    }\n",
    "docx_text.py": "\"\"\"The paragraphs of a docx document's body, headers, footers and notes.\"\"\"\n\nimport shlex\nfrom xml.etree.ElementTree import Element\n\nfrom .common import Fields, pruned\nfrom .docx_styles import TextStyles\nfrom .docx_tables import table_view\nfrom .drawingml import FILLS, one_of, shape_kind\nfrom .leftovers import as_xml, resolver\nfrom .ooxml_chart import chart_view\nfrom .package import NOTHING, Package, at, first, has, text_in, val\nfrom .spans import Paragraph, text_of\nfrom .units import from_emu\n\nCHARACTERS = {\"tab\": \"\\t\", \"ptab\": \"\\t\", \"br\": \"\\n\", \"cr\": \"\\n\", \"noBreakHyphen\": \"\\u2011\", \"softHyphen\": \"\\u00ad\"}\n#: The fields whose text is made anew whenever the document is laid out.\nLIVE_FIELDS = {\"PAGE\": \"page\", \"NUMPAGES\": \"pages\", \"DATE\": \"date\", \"TIME\": \"time\", \"FILENAME\": \"file\"}\nLIVE_FIELDS |= {\"AUTHOR\": \"author\", \"TITLE\": \"title\", \"PAGEREF\": \"page of bookmark\", \"NUMWORDS\": \"words\"}\nWRAPPERS = (\"sdt\", \"sdtContent\", \"smartTag\", \"customXml\", \"dir\", \"bdo\")\n#: Marks that show nothing, or whose meaning is read elsewhere.\nSILENT = \"\"\"pPr rPr sdtPr sdtEndPr smartTagPr proofErr bookmarkEnd commentRangeStart commentRangeEnd\nlastRenderedPageBreak footnoteRef endnoteRef annotationRef tcPr sectPr moveFromRangeStart moveFromRangeEnd\nmoveToRangeStart moveToRangeEnd\"\"\"\nUNSEEN = frozenset(SILENT.split())\nTRACKED = {\"ins\": \"inserted\", \"moveTo\": \"inserted\", \"del\": \"deleted\", \"moveFrom\": \"deleted\"}\nWRAPS = {\"wrapNone\": \"through\", \"wrapTopAndBottom\": \"none\"}\n\n\nclass Story:\n    \"\"\"One flow of text, as it reads with every tracked change accepted.\"\"\"\n\n    def __init__(self, package: Package, main: str, part: str, styles: TextStyles) -> None:\n        self.package, self.main, self.part, self.styles = package, main, part, styles\n        self.paragraphs: list[Fields] = []\n        self.tables: list[Fields] = []\n        self.sections: list[Element] = []\n        #: The fields that are open, each with its instruction and whether its result has begun.\n        self.fields: list[tuple[str, bool]] = []\n        self.open = Paragraph()\n        self.frames: list[Element] = []\n        self.next_has: Fields = {}\n        self.style: str | None = None\n        self.table: list[Element] = []\n\n    def read(self, parent: Element, table: list[Element], within: Fields) -> list[Fields]:\n        start = len(self.paragraphs)\n        for block in parent:\n            if block.tag == \"p\":\n                self.paragraph(block, table, within)\n            elif block.tag == \"tbl\":\n                self.tables.append(view := {\"after\": self.paragraphs[-1][\"text\"][:40]} if self.paragraphs else {})\n                view |= table_view(block, self.styles, lambda cell, layers: self.read(cell, layers, {\"in_table\": True}))\n            elif block.tag in WRAPPERS:\n                self.read(block, table, within)\n            else:\n                self.inline([block], None)\n        return self.paragraphs[start:]\n\n    def paragraph(self, element: Element, table: list[Element], within: Fields) -> None:\n        direct = at(element, \"pPr\")\n        self.style, self.table = val(direct, \"pStyle\"), table\n        carried, self.next_has = self.next_has, {}\n        self.inline(list(element), None)\n        if has(element, \".//pPrChange\") or has(element, \".//rPrChange\"):\n            self.open.anchor(\"tracked\", {\"kind\": \"formatted\"})\n        if has(direct, \"rPr/del\") or has(direct, \"rPr/moveFrom\"):\n            self.next_has |= carried\n            return\n        # A paragraph that holds only a page break is the break before the next one.\n        if self.open.spans or self.open.anchored or carried or \"page_break_before\" not in self.next_has:\n            self.paragraphs.append(self.open.view(self.styles.paragraph(direct, table) | within | carried))\n        frames, self.frames, self.open = self.frames, [], Paragraph()\n        if has(direct, \"sectPr\"):\n            self.sections.append(at(direct, \"sectPr\"))\n            self.next_has[\"starts_section\"] = True\n        waiting, self.next_has = self.next_has, {}\n        for frame in frames:\n            self.read(frame, [], {\"in_frame\": True})\n        self.next_has = waiting\n\n    def inline(self, pieces: list[Element], link: str | None) -> None:\n        for piece in pieces:\n            if piece.tag == \"r\":\n                self.run(piece, link)\n            elif piece.tag == \"hyperlink\":\n                place = f\"#{piece.get('anchor')}\" if piece.get(\"anchor\") else \"\"\n                self.inline(list(piece), self.package.target(self.part, piece.get(\"r:id\")) + place)\n            elif piece.tag == \"fldSimple\":\n                self.fields.append((piece.get(\"instr\", \"\"), False))\n                self.mark_field(\"separate\", self.styles.run(at(piece, \"r/rPr\"), self.style, self.table))\n                self.inline(list(piece), link)\n                self.fields = self.fields[:-1]\n            elif piece.tag in TRACKED:\n                self.track(\n                    TRACKED[piece.tag], \"\".join(text_in(it) for it in piece.iter() if it.tag in (\"t\", \"delText\"))\n                )\n                self.inline(list(piece) if TRACKED[piece.tag] == \"inserted\" else [], link)\n            elif piece.tag in WRAPPERS:\n                self.inline(list(piece), link)\n            elif piece.tag == \"bookmarkStart\":\n                if not piece.get(\"name\", \"_\").startswith(\"_\"):\n                    self.open.anchor(\"bookmarks\", piece.get(\"name\"))\n            elif piece.tag not in UNSEEN:\n                self.open.anchor(\"other\", as_xml(piece, resolver(self.package, self.part)))\n\n    def track(self, kind: str, text: str) -> None:\n        earlier = self.open.anchored.get(\"tracked\", [{}])[-1]\n        if earlier.get(\"kind\") == kind:\n            earlier[\"text\"] += text\n        elif text:\n            self.open.anchor(\"tracked\", {\"kind\": kind, \"text\": text})\n\n    def mark_field(self, mark: str, look: Fields) -> None:\n        if mark == \"begin\":\n            self.fields.append((\"\", False))\n        elif self.fields:\n            instruction, has_begun = self.fields.pop()\n            name = \"\".join(instruction.split()[:1]).upper()\n            if not has_begun and name in LIVE_FIELDS:\n                self.open.field(LIVE_FIELDS[name], look)\n            elif not has_begun and name != \"HYPERLINK\":\n                self.open.anchor(\"fields\", \" \".join(instruction.replace(\"\\\\* MERGEFORMAT\", \"\").split()))\n            self.fields += [(instruction, True)] * (mark == \"separate\")\n\n    def run(self, run: Element, link: str | None) -> None:\n        look = self.styles.run(at(run, \"rPr\"), self.style, self.table)\n        for piece in run:\n            names = [\"\".join(instruction.split()[:1]).upper() for instruction, _ in self.fields]\n            if \"HYPERLINK\" in names and self.fields[names.index(\"HYPERLINK\")][1]:\n                link = \"\".join(shlex.split(self.fields[names.index(\"HYPERLINK\")][0].replace(\"\\\\l\", \"#\"))[1:3])\n            if piece.tag == \"fldChar\":\n                self.mark_field(piece.get(\"fldCharType\", \"\"), look)\n            elif piece.tag == \"instrText\" and self.fields:\n                self.fields[-1] = (self.fields[-1][0] + text_in(piece), False)\n            elif not any(name in LIVE_FIELDS for name in names):\n                self.piece(piece, look | {\"link\": link} if link else look)\n\n    def piece(self, piece: Element, look: Fields) -> None:\n        if piece.tag == \"t\":\n            self.break_within(look)\n            self.open.push(text_in(piece), look)\n        elif piece.tag == \"br\" and piece.get(\"type\") in (\"page\", \"column\"):\n            self.next_has[f\"{piece.get('type')}_break_before\"] = True\n        elif piece.tag in CHARACTERS:\n            self.open.push(CHARACTERS[piece.tag], look)\n        elif piece.tag in (\"footnoteReference\", \"endnoteReference\", \"commentReference\"):\n            group = f\"{piece.tag.removesuffix('Reference')}s\"\n            part = self.package.related(self.main, group)\n            note = first(*(it for it in self.package.root(part) if it.get(\"id\") == piece.get(\"id\")))\n            self.open.anchor(\n                group, text_of(Story(self.package, self.main, part, self.styles).read(note, [], {})).strip()\n            )\n        elif piece.tag == \"drawing\":\n            self.drawing(at(piece, \"*\"))\n        elif piece.tag not in UNSEEN:\n            self.open.anchor(\"other\", as_xml(piece, resolver(self.package, self.part)))\n\n    def break_within(self, look: Fields) -> None:\n        \"\"\"A break that text follows in the same paragraph is a form feed in that text.\"\"\"\n        if self.next_has.pop(\"page_break_before\", None) or self.next_has.pop(\"column_break_before\", None):\n            self.open.push(\"\\f\", look)\n\n    def drawing(self, frame: Element) -> None:\n        theme, content = self.styles.theme, at(frame, \"graphic/graphicData/*\")\n        wrap = next((it.tag for it in frame if it.tag.startswith(\"wrap\")), None)\n        place = {\n            \"width\": from_emu(at(frame, \"extent\").get(\"cx\")),\n            \"height\": from_emu(at(frame, \"extent\").get(\"cy\")),\n            \"wrap\": wrap and WRAPS.get(wrap, \"around\"),\n            **{axis: position(at(frame, f\"position{way}\")) for axis, way in ((\"x\", \"H\"), (\"y\", \"V\"))},\n            \"description\": at(frame, \"docPr\").get(\"descr\"),\n        }\n        if content.tag == \"pic\":\n            turn = at(content, \"spPr/xfrm\").get(\"rot\", \"0\")\n            picture = theme.picture(at(content, \"blipFill\"), self.part)\n            self.open.anchor(\"images\", pruned(picture | place | {\"rotation\": int(turn) // 60_000 or None}))\n        elif content.tag == \"chart\":\n            chart = chart_view(theme, self.package.target(self.part, content.get(\"r:id\")), in_workbook=False)\n            self.open.anchor(\"charts\", pruned(chart | place))\n        else:\n            drawn = at(content, \"spPr\")\n            other = [as_xml(it) for it in content.iter(\"spPr\")] if content.tag != \"wsp\" else []\n            shape = {\"kind\": shape_kind(drawn), \"fill\": theme.fill(one_of(drawn, FILLS), self.part)}\n            line = theme.outline([at(drawn, \"ln\")], self.part)\n            self.open.anchor(\"shapes\", pruned(shape | {\"line\": line} | place | {\"other\": other}))\n            self.frames += content.iter(\"txbxContent\")\n\n\ndef position(element: Element) -> object:\n    return None if element is NOTHING else text_in(at(element, \"align\")) or from_emu(text_in(at(element, \"posOffset\")))\n",
    "drawingml.py": "\"\"\"What the three OOXML formats draw alike: themes, colours, fills, outlines and pictures.\"\"\"\n\nimport colorsys\nfrom xml.etree.ElementTree import Element\n\nfrom .common import Fields, Json, pruned\nfrom .leftovers import as_xml\nfrom .package import NOTHING, Package, at, first, has, text_in\nfrom .units import number, pattern_of, rgb, stroke, tidy, whole\n\nCOLORS = (\"srgbClr\", \"schemeClr\", \"sysClr\", \"prstClr\", \"scrgbClr\", \"hslClr\")\nFILLS = (\"noFill\", \"solidFill\", \"gradFill\", \"blipFill\", \"pattFill\", \"grpFill\")\nUSUAL_MAP = {\"bg1\": \"lt1\", \"tx1\": \"dk1\", \"bg2\": \"lt2\", \"tx2\": \"dk2\"}\n#: The colours of a file that brings no theme.\nUSUAL_COLORS = {\"lt1\": \"ffffff\", \"dk1\": \"000000\", \"lt2\": \"eeece1\", \"dk2\": \"1f497d\", \"accent1\": \"4f81bd\"}\nUSUAL_COLORS |= {\n    \"accent2\": \"c0504d\",\n    \"accent3\": \"9bbb59\",\n    \"accent4\": \"8064a2\",\n    \"accent5\": \"4bacc6\",\n    \"accent6\": \"f79646\",\n}\nNAMED = {\"black\": \"#000000\", \"white\": \"#ffffff\", \"red\": \"#ff0000\", \"green\": \"#008000\", \"blue\": \"#0000ff\"}\nSHAPES = {\"rect\": \"rectangle\", \"roundRect\": \"round-rectangle\", \"straightConnector1\": \"line\"}\nSHAPES |= {\"triangle\": \"isosceles-triangle\", \"rtTriangle\": \"right-triangle\", \"rightArrow\": \"right-arrow\"}\n#: The gamma with which the standard's shades and tints are mixed.\nGAMMA = 2.3\n#: The profile of what this module models.\nDRAWN = \"\"\"\nxfrm solidFill noFill gradFill blipFill pattFill grpFill prstDash style outerShdw extLst round miter bevel: -\nspPr grpSpPr: bwMode\nln: w cap=flat cmpd=sng algn=ctr\nprstGeom: prst\navLst effectLst:\nheadEnd tailEnd: type=none w len\n\"\"\"\n\n\ndef channels(color: str) -> list[float]:\n    return [int(color[start : start + 2], 16) / 255 for start in (1, 3, 5)]\n\n\ndef from_channels(levels: list[float]) -> str:\n    return \"#\" + \"\".join(f\"{int(min(max(level, 0), 1) * 255 + 0.5):02x}\" for level in levels)\n\n\ndef relit(color: str, factor: float, offset: float = 0, saturation: float = 1) -> str:\n    hue, light, saturated = colorsys.rgb_to_hls(*channels(color))\n    light = min(max(light * factor + offset, 0), 1)\n    return from_channels(list(colorsys.hls_to_rgb(hue, light, min(saturated * saturation, 1))))\n\n\ndef one_of(parent: Element, names: tuple[str, ...]) -> Element:\n    return first(*(child for child in parent if child.tag in names))\n\n\nclass Theme:\n    def __init__(self, package: Package, owner: str, mapping: dict[str, str] | None = None) -> None:\n        self.package, self.mapping = package, USUAL_MAP | (mapping or {})\n        self.root = at(package.root(package.related(owner, \"theme\")), \"themeElements\")\n\n    def named(self, name: str) -> str | None:\n        color = at(self.root, f\"clrScheme/{self.mapping.get(name, name)}/*\") if name.isalnum() else NOTHING\n        return rgb(color.get(\"lastClr\") or color.get(\"val\") or USUAL_COLORS.get(self.mapping.get(name, name)))\n\n    def font(self, name: str | None) -> str | None:\n        if name and name[:3] in (\"+mj\", \"+mn\"):\n            return at(self.root, f\"fontScheme/{'major' if name[2] == 'j' else 'minor'}Font/latin\").get(\"typeface\")\n        return name\n\n    def color(self, parent: Element, given: str | None = None) -> str | None:\n        \"\"\"The colour that `parent` holds. `given` is what a theme's fill or line is to be made of.\"\"\"\n        element = one_of(parent, COLORS)\n        name = element.get(\"val\", \"\")\n        if element.tag == \"schemeClr\":\n            color = given if name == \"phClr\" else self.named(name)\n        else:\n            color = rgb(element.get(\"lastClr\", name)) or NAMED.get(name)\n        if color is None:\n            return as_xml(element) if element is not NOTHING else None\n        if not color.startswith(\"#\"):\n            return color\n        changes = {change.tag: number(change.get(\"val\")) / 100_000 for change in element}\n        for kind in (\"shade\", \"tint\"):\n            if kind in changes:\n                white = 1 - changes[kind] if kind == \"tint\" else 0\n                mixed = [(it**GAMMA * changes[kind] + white) ** (1 / GAMMA) for it in channels(color)]\n                color = from_channels([int(level * 255 + 1e-6) / 255 for level in mixed])\n        color = relit(color, changes.get(\"lumMod\", 1), changes.get(\"lumOff\", 0), changes.get(\"satMod\", 1))\n        return with_opacity(color, changes.get(\"alpha\", 1))\n\n    def fill(self, fill: Element, part: str, given: str | None = None) -> str | None:\n        match fill.tag:\n            case \"solidFill\":\n                return self.color(fill, given)\n            case \"gradFill\":\n                stops = sorted(fill.iter(\"gs\"), key=lambda stop: number(stop.get(\"pos\"))) or [NOTHING]\n                return gradient(self.color(stops[0], given), self.color(stops[-1], given))\n            case \"blipFill\":\n                return f\"picture {self.picture(fill, part).get('content')}\"\n            case \"pattFill\":\n                return f\"pattern {fill.get('prst')} {self.color(at(fill, 'fgClr'))} {self.color(at(fill, 'bgClr'))}\"\n        return None\n\n    def styled(self, reference: Element, group: str) -> Element:\n        \"\"\"The theme's fill or line that a shape's style points to. From 1001 on they are those for backgrounds.\"\"\"\n        index = whole(reference.get(\"idx\"))\n        listed = at(self.root, f\"fmtScheme/{'bgFillStyleLst' if index > 1000 else group}\")\n        return listed[index % 1000 - 1] if 0 < index % 1000 <= len(listed) else NOTHING\n\n    def outline(self, lines: list[Element], part: str, given: str | None = None) -> str | None:\n        \"\"\"From the `ln` elements that apply, the nearest first.\"\"\"\n        color = self.fill(first(*(one_of(line, FILLS) for line in lines)), part, given)\n        width = next((number(line.get(\"w\")) for line in lines if \"w\" in line.attrib), 0)\n        dashes = first(*(at(line, \"prstDash\") for line in lines)).get(\"val\", \"\")\n        is_dashed = pattern_of(dashes) != \"solid\" or any(has(line, \"custDash\") for line in lines)\n        return color and stroke(width / 12_700, \"dashed\" if is_dashed else \"solid\", color)\n\n    def picture(self, fill: Element, part: str) -> Fields:\n        blip = at(fill, \"blip\")\n        content = self.package.content_of(self.package.target(part, blip.get(\"r:embed\") or blip.get(\"r:link\")))\n        crop = {side: tidy(number(amount) / 1000, 0) or None for side, amount in at(fill, \"srcRect\").items()}\n        effects = [as_xml(effect) for effect in blip if effect.tag != \"extLst\"]\n        return pruned({\"content\": content, \"crop\": pruned(crop), \"other\": effects})\n\n\ndef gradient(start: str | None, end: str | None) -> str:\n    \"\"\"Programs disagree on which end is the start, so the ends are told in the order of their spelling.\"\"\"\n    return \"gradient {} {}\".format(*sorted((start or \"\", end or \"\")))\n\n\ndef with_opacity(color: str, opacity: float) -> str:\n    return color if round(opacity, 2) >= 1 else f\"{color} {round(opacity * 100)}% opaque\"\n\n\ndef shape_kind(properties: Element) -> str:\n    preset = at(properties, \"prstGeom\").get(\"prst\", \"rect\")\n    return \"freeform\" if has(properties, \"custGeom\") else SHAPES.get(preset, preset)\n\n\ndef drawn_text(body: Element) -> Json:\n    return \"\\n\".join(\"\".join(text_in(run) for run in line.iter(\"t\")) for line in body.iter(\"p\"))\n",
    "dxf.py": "\"\"\"DXF drawings, in their text form: layers, blocks and entities, without handles, views and defaults.\"\"\"\n\nfrom .common import Damaged, Fields, Json, Source, pruned\n\n#: The group codes that mean the same in every entity. Any other is shown under its number.\nNAMES = {1: \"text\", 2: \"name\", 6: \"linetype\", 7: \"style\", 8: \"layer\", 10: \"x\", 20: \"y\", 30: \"z\", 11: \"x2\", 21: \"y2\"}\nNAMES |= {31: \"z2\", 50: \"angle\", 51: \"end_angle\", 62: \"color\", 70: \"flags\", 370: \"weight\"}\n#: Handles, the marks of classes, and the data that programs attach for themselves.\nNOISE = {5, 100, 102, 105, *range(320, 370), *range(390, 400), 999, *range(1000, 1072)}\nDEFAULTS = {6: \"bylayer\", 30: 0, 31: 0, 39: 0, 48: 1, 62: 256, 67: 0, 70: 0, 210: 0, 220: 0, 230: 1, 370: -1}\nTEXT_CODES = {*range(10), *range(300, 310), *range(410, 420), *range(430, 440)}\n\n\ndef value_of(code: int, text: str) -> Json:\n    if code in TEXT_CODES:\n        return text.strip().lower() if code == 6 else text\n    try:\n        number = round(float(text), 6)\n    except ValueError:\n        return text\n    return int(number) if number.is_integer() and abs(number) < 2**53 else number\n\n\ndef objects_of(text: str) -> list[tuple[str, dict[int, list[Json]]]]:\n    lines = text.splitlines()\n    found: list[tuple[str, dict[int, list[Json]]]] = []\n    for written, value in zip(lines[::2], lines[1::2], strict=False):\n        if not written.strip().lstrip(\"-\").isdigit():\n            raise Damaged(f\"{written.strip()[:40]!r} is no group code\")\n        code = int(written)\n        if code == 0:\n            found.append((value.strip(), {}))\n        elif found and code not in NOISE:\n            found[-1][1].setdefault(code, []).append(value_of(code, value))\n    return found\n\n\ndef fields_of(kind: str, groups: dict[int, list[Json]]) -> Fields:\n    names = NAMES | ({40: \"radius\"} if kind in (\"CIRCLE\", \"ARC\") else {})\n    return {\n        names.get(code, str(code)): values[0] if len(values) == 1 else values\n        for code, values in groups.items()\n        if values != [DEFAULTS.get(code)]\n    }\n\n\ndef view(source: Source) -> Fields:\n    layers, blocks, entities = [], [], []\n    section = \"\"\n    inside: list[Fields] = []\n    for kind, groups in objects_of(source.data.decode()):\n        if kind == \"SECTION\":\n            section = groups.get(2, [\"\"])[0]\n        elif kind == \"LAYER\" and section == \"TABLES\":\n            layers.append(fields_of(kind, groups))\n        elif kind == \"BLOCK\":\n            inside = []\n            blocks.append({\"name\": groups.get(2, [\"\"])[0], \"entities\": inside})\n        elif section in (\"BLOCKS\", \"ENTITIES\") and kind not in (\"ENDBLK\", \"ENDSEC\", \"EOF\"):\n            entity = {\"kind\": kind.lower(), **fields_of(kind, groups)}\n            inside.append(entity) if section == \"BLOCKS\" else entities.append(entity)\n    return {\"layers\": layers, \"entities\": entities} | pruned({\"blocks\": [it for it in blocks if it[\"entities\"]]})\n",
    "formats.json": "[\n  {\"name\": \"office\", \"entries\": [\"_rels/.rels\", \"xl/workbook.xml\", \"word/document.xml\", \"content.xml\"]},\n  {\"name\": \"pdf\", \"starts\": [\"%PDF-\"], \"packages\": [\"poppler-utils\"]},\n  {\n    \"name\": \"media\",\n    \"extensions\": [\"mp3\", \"flac\", \"ogg\", \"oga\", \"ogv\", \"opus\", \"wav\", \"m4a\", \"mp4\", \"m4v\", \"mov\", \"mkv\", \"webm\", \"avi\"],\n    \"packages\": [\"ffmpeg\"]\n  },\n  {\"name\": \"yaml\", \"extensions\": [\"yaml\", \"yml\"], \"is_text\": true, \"packages\": [\"python3-yaml\"]},\n  {\"name\": \"dxf\", \"extensions\": [\"dxf\"], \"is_text\": true},\n  {\"name\": \"ical\", \"starts\": [\"BEGIN:VCALENDAR\", \"BEGIN:VCARD\"], \"is_text\": true},\n  {\"name\": \"po\", \"extensions\": [\"po\", \"pot\"], \"is_text\": true},\n  {\"name\": \"csv\", \"extensions\": [\"csv\", \"tsv\"], \"is_text\": true}\n]\n",
    "ical.py": "\"\"\"iCalendar and vCard, which share one syntax: components of properties, in lines that may be folded.\"\"\"\n\nimport re\n\nfrom .common import Damaged, Fields, Source\n\nPROPERTY = re.compile(r'([\\w.-]+)((?:;(?:\"[^\"]*\"|[^:\";])*)*):(.*)')\n\n\ndef unescaped(text: str) -> str:\n    return re.sub(r\"\\\\([\\\\,;nN])\", lambda match: \"\\n\" if match[1] in \"nN\" else match[1], text)\n\n\ndef view(source: Source) -> Fields:\n    \"\"\"A list for each kind of component. A property's parameters are beside it, and one that repeats is a list.\"\"\"\n    opened: list[Fields] = [{}]\n    for line in re.sub(r\"\\r?\\n[ \\t]\", \"\", source.data.decode()).splitlines():\n        if not (found := PROPERTY.fullmatch(line)):\n            continue\n        name, parameters, value = found[1].lower(), found[2][1:], unescaped(found[3])\n        if name == \"begin\":\n            opened.append({})\n            opened[-2].setdefault(value.lower(), []).append(opened[-1])\n        elif name == \"end\" and len(opened) > 1:\n            opened.pop()\n        else:\n            opened[-1].setdefault(name, []).append((value, parameters))\n    if len(opened) > 1:\n        raise Damaged(\"a component has no END\")\n    return settled(opened[0])\n\n\ndef settled(component: Fields) -> Fields:\n    found: Fields = {}\n    for name, members in component.items():\n        if isinstance(members[0], dict):\n            found[name] = [settled(member) for member in members]\n        elif len(members) > 1:\n            found[name] = [{\"value\": value, \"parameters\": parameters} for value, parameters in members]\n        else:\n            found[name], parameters = members[0]\n            found |= {f\"{name}_parameters\": parameters} if parameters else {}\n    return found\n",
    "leftovers.py": "\"\"\"What a view does not model, as the package's own XML. It goes under `other`, so a feature that nobody thought of\nis still seen.\n\nA profile has a line for each group of elements that the view knows: their names, a colon, and then any of these.\n\n    -          All of it, with what it holds, is modelled or is noise.\n    *          All its attributes are.\n    name       That attribute is.\n    name=a|b   These values of that attribute are defaults, which some programs write out. `_` is a space.\n    =a|b       It is a switch or has one `val`, and these values are defaults.\n\nA line that is indented continues the one before. `parent/name` counts before `name`.\n\"\"\"\n\nimport re\nfrom collections.abc import Callable, Iterable\nfrom html import escape\nfrom xml.etree.ElementTree import Element\n\nfrom .common import Fields\nfrom .package import Package\n\nTRUTHS = {\"true\": \"1\", \"on\": \"1\", \"false\": \"0\", \"off\": \"0\"}\n#: Marks of editing sessions and of the writer's own dialect, on whatever element.\nBOOKKEEPING = re.compile(r\"rsid.*|.*-rsid|paraId|textId|anchorId|editId|uid|Ignorable|dyDescent\")\n#: Gives what a reference to another part stands for.\nResolver = Callable[[str], str]\n\n\ndef spelled(attributes: Iterable[tuple[str, str]], resolve: Resolver) -> str:\n    kept = sorted((key, value) for key, value in attributes if not BOOKKEEPING.fullmatch(key))\n    return \"\".join(f' {key}=\"{escape(resolve(it) if key[:2] == \"r:\" else TRUTHS.get(it, it))}\"' for key, it in kept)\n\n\ndef as_xml(element: Element, resolve: Resolver = str) -> str:\n    def words(text: str | None) -> str:\n        return escape(text, quote=False) if text and text.strip() else \"\"\n\n    inside = words(element.text) + \"\".join(as_xml(child, resolve) + words(child.tail) for child in element)\n    start = element.tag + spelled(element.items(), resolve)\n    return f\"<{start}>{inside}</{element.tag}>\" if inside else f\"<{start}/>\"\n\n\nclass Profile:\n    def __init__(self, table: str) -> None:\n        self.rules: dict[str, dict[str, list[str]]] = {}\n        for line in re.sub(r\"\\n +\", \" \", table).strip().splitlines():\n            names, _, terms = f\"{line} \".partition(\": \")\n            pairs = (term.partition(\"=\") for term in terms.split())\n            rule = {key: defaults.replace(\"_\", \" \").split(\"|\") if equals else [] for key, equals, defaults in pairs}\n            for name in names.split():\n                self.rules[name] = self.rules.get(name, {}) | rule\n\n    def of(self, element: Element, resolve: Resolver = str) -> list[str]:\n        \"\"\"What is left of `element`, each piece after the names of the elements that lead to it.\"\"\"\n        found: list[str] = []\n        self.gather(element, \"\", None, resolve, found)\n        return sorted(set(found))\n\n    def gather(self, element: Element, parent: str, path: str | None, resolve: Resolver, found: list[str]) -> None:\n        rule = self.rules.get(f\"{parent}/{element.tag}\", self.rules.get(element.tag))\n        if rule is None:\n            found += [f\"{path or ''}{as_xml(element, resolve)}\"] if element.tag else []\n            return\n        if \"-\" in rule:\n            return\n\n        def is_left(key: str, value: str) -> bool:\n            defaults = rule.get(key, rule.get(\"\") if key == \"val\" else None)\n            return \"*\" not in rule if defaults is None else bool(defaults) and TRUTHS.get(value, value) not in defaults\n\n        attributes = {\"val\": \"1\", **element.attrib} if \"\" in rule else element.attrib\n        if left := spelled((pair for pair in attributes.items() if is_left(*pair)), resolve):\n            found.append(f\"{path or ''}<{element.tag}{left}/>\")\n        for child in element:\n            self.gather(child, element.tag, \"\" if path is None else f\"{path}{element.tag}/\", resolve, found)\n\n\ndef resolver(package: Package, part: str) -> Resolver:\n    return lambda reference: package.content_of(package.target(part, reference))\n\n\ndef unread_parts(package: Package, noise: str) -> Fields:\n    \"\"\"The parts that nothing has read, but for those whose names match `noise`.\"\"\"\n    left = sorted(name for name in package.names - package.used if not re.fullmatch(noise, name, re.IGNORECASE))\n    with_content = [name for name in left if package.read(name)]\n    return {\n        name: as_xml(package.root(name)) if name.endswith(\".xml\") else package.content_of(name) for name in with_content\n    }\n",
    "media.py": "\"\"\"The tags and streams of sound and video, through FFmpeg.\"\"\"\n\nimport json\n\nfrom .common import Fields, Source, pruned\nfrom .readers import FILE, run_reader\nfrom .units import number, tidy, whole\n\n#: The tags that a program stamps on whatever it writes.\nSTAMPS = (\"encoder\", \"major_brand\", \"minor_version\", \"compatible_brands\", \"handler_name\", \"vendor_id\", \"duration\")\n\n\ndef tags_of(owner: Fields) -> Fields:\n    return dict(sorted((key.lower(), it) for key, it in owner.get(\"tags\", {}).items() if key.lower() not in STAMPS))\n\n\ndef view(source: Source) -> Fields:\n    local = [\"-v\", \"error\", \"-protocol_whitelist\", \"file\"]\n    shown = [\"-show_format\", \"-show_streams\", \"-show_chapters\"]\n    probed = json.loads(run_reader(source, [\"ffprobe\", *local, \"-of\", \"json\", *shown, FILE], \"ffmpeg\"))\n    hashing = [\"ffmpeg\", *local, \"-i\", FILE, \"-map\", \"0\", \"-c\", \"copy\", \"-f\", \"streamhash\", \"-\"]\n    digests = run_reader(source, hashing, \"ffmpeg\").splitlines()\n    tags, streams = tags_of(probed[\"format\"]), []\n    for stream, digest in zip(probed[\"streams\"], digests, strict=False):\n        # Some containers keep a track's tags with its one stream.\n        own = {} if len(probed[\"streams\"]) == 1 else tags_of(stream)\n        tags |= {} if own else tags_of(stream)\n        numbers = {\n            name: whole(str(stream.get(name))) or None for name in (\"width\", \"height\", \"channels\", \"sample_rate\")\n        }\n        named = {\"kind\": stream.get(\"codec_type\"), \"codec\": stream.get(\"codec_name\")}\n        streams.append(pruned({**named, **numbers, \"tags\": own, \"content\": f\"sha256:{digest.partition('=')[2][:20]}\"}))\n    chapters = [{\"start\": tidy(number(it.get(\"start_time\"))), **tags_of(it)} for it in probed[\"chapters\"]]\n    seconds = tidy(number(probed[\"format\"].get(\"duration\")))\n    return {\"tags\": tags, \"seconds\": seconds, \"streams\": streams, **pruned({\"chapters\": chapters})}\n",
    "named.py": "\"\"\"A file for which a task names a reader of its own.\"\"\"\n\nimport contextlib\n\nfrom .common import Json, Source\nfrom .readers import from_json, run_reader\n\n\ndef view(source: Source) -> Json:\n    \"\"\"What the reader prints, as JSON if it is an object or an array, and else as lines.\"\"\"\n    printed = run_reader(source, source.command)\n    with contextlib.suppress(ValueError):\n        if printed.lstrip().startswith((\"{\", \"[\")):\n            return from_json(printed)\n    return {\"lines\": printed.splitlines()}\n",
    "odf_chart.py": "\"\"\"A chart in a workbook, a text or a slide of ODF, and the ranges that such things point at.\"\"\"\n\nimport posixpath\nimport re\nfrom xml.etree.ElementTree import Element\n\nfrom .cells import box_of, plain_formula, relative\nfrom .common import Fields, Json, pruned\nfrom .leftovers import Profile, as_xml\nfrom .odf_styles import Styles\nfrom .package import NOTHING, Package, at, first, has, text_in\nfrom .units import exact, is_on, number, rgb\n\nSHEET = r\"(?:'(?:[^']|'')*'|[^.:'\\s]*)\"\nEND = re.compile(rf\"\\$?({SHEET})\\.([^:\\s]*)\")\nTYPES = {\"circle\": \"pie\", \"ring\": \"doughnut\", \"filled-radar\": \"radar\"}\nPROFILE = Profile(\"\"\"\nchart legend plot-area axis series title subtitle: *\np grid categories domain table coordinate-region wall floor light date-scale symbol-image: -\ndata-point: repeated style-name\nchart-properties: * interpolation=none pie-offset=0 angle-offset=90|0 gap-width=100|150 interval-major=0\ntext-properties: * font-size=9pt|10pt|11pt|13pt|18pt font-weight=normal font-style=normal color=#000000\ngraphic-properties paragraph-properties: -\n\"\"\")\n\n\ndef reference(written: str) -> str:\n    \"\"\"`$Other.A1:.B2` becomes `Other!A1:B2`.\"\"\"\n    ends = END.findall(written)\n    sheets = [f\"{sheet}!\" if sheet and (n == 0 or sheet != ends[0][0]) else \"\" for n, (sheet, _) in enumerate(ends)]\n    cells = [sheet + cell for sheet, (_, cell) in zip(sheets, ends, strict=True)]\n    is_one_cell = len(ends) == 2 and cells[1] == ends[0][1] and re.search(r\"[A-Z]\\$?\\d\", cells[1])\n    return \":\".join(cells[: 1 if is_one_cell else None]) if ends else written\n\n\ndef references(written: str | None) -> list[str]:\n    return [relative(reference(it)) for it in re.findall(r\"(?:'(?:[^']|'')*'|\\S)+\", written or \"\")]\n\n\ndef formula(written: str) -> str:\n    \"\"\"`of:=SUM([.C2:.C6];[$Other.A1])` becomes `SUM(C2:C6,Other!A1)`.\"\"\"\n\n    def token(match: re.Match[str]) -> str:\n        return match[1] or ({\"|\": \";\"}.get(match[0], \",\") if match[2] is None else reference(match[2]))\n\n    return plain_formula(re.sub(r'(\"[^\"]*\"?)|\\[([^\\]]*)\\]|[;|]', token, re.sub(r\"^\\w*:?=\", \"\", written)))\n\n\ndef title_of(owner: Element, name: str = \"title\") -> str:\n    return \"\\n\".join(text_in(line) for line in owner.iterfind(f\"{name}/p\"))\n\n\ndef chart_view(package: Package, frame: Element, in_workbook: bool) -> Fields:\n    \"\"\"Of an embedded object that is no chart, its XML.\"\"\"\n    part = posixpath.normpath(f\"{at(frame, 'object').get('href', '')}/content.xml\")\n    chart, styles = at(package.root(part), \"body/chart/chart\"), Styles(package, part)\n    if chart is NOTHING:\n        return {\"type\": \"object\", \"other\": [as_xml(package.root(part))]}\n\n    def settings(element: Element, group: str = \"chart\") -> Element:\n        return styles.style((\"chart\", element.get(\"style-name\"))).of(group)\n\n    plot = at(chart, \"plot-area\")\n    stored = [list(row) for row in at(chart, \"table\").iter(\"table-row\")]\n\n    def data(written: str | None) -> Json:\n        if in_workbook and \"local-table\" not in (written or \"\"):\n            return \",\".join(references(written))\n        boxes = map(box_of, references(written))\n        cells = [\n            it for left, top, right, bottom in boxes for row in stored[top - 1 : bottom] for it in row[left - 1 : right]\n        ]\n        return [exact(number(it.get(\"value\"))) if \"value\" in it.attrib else text_in(at(it, \"p\")) for it in cells]\n\n    def kind_of(element: Element) -> str:\n        kind = element.get(\"class\", chart.get(\"class\", \"\")).rpartition(\":\")[2]\n        return \"column\" if kind == \"bar\" and not is_on(settings(plot).get(\"vertical\")) else TYPES.get(kind, kind)\n\n    def series(element: Element) -> Fields:\n        name, own = data(element.get(\"label-cell-address\")), settings(element)\n        paint = \"stroke-color\" if kind_of(element) in (\"line\", \"scatter\", \"radar\") else \"fill-color\"\n        labels = own.get(\"data-label-number\", \"none\").replace(\"percentage\", \"percent\").split(\"-and-\")\n        domain = first(at(element, \"domain\"), at(plot, \"series/domain\"), at(plot, \"axis/categories\"))\n        fields = {\n            \"name\": (name if isinstance(name, str) else \" \".join(map(str, name))) or element.get(\"label-string\"),\n            \"type\": kind_of(element) if kind_of(element) != kind_of(chart) else None,\n            \"categories\": data(domain.get(\"cell-range-address\")),\n            \"values\": data(element.get(\"values-cell-range-address\")),\n            \"color\": None if kind_of(element) in (\"pie\", \"doughnut\") else rgb(settings(element, \"graphic\").get(paint)),\n            \"labels\": [it for it in labels if it != \"none\"] + [\"category\"] * is_on(own.get(\"data-label-text\")),\n        }\n        return pruned(fields)\n\n    def axis(element: Element) -> Fields:\n        own = settings(element)\n        bounds = {name[:3]: exact(number(own.get(name))) for name in (\"minimum\", \"maximum\") if name in own.attrib}\n        shown = {\"title\": title_of(element), \"hidden\": own.get(\"visible\") == \"false\", \"grid\": has(element, \"grid\")}\n        return pruned(\n            {**shown, **bounds, \"log\": is_on(own.get(\"logarithmic\")), \"reversed\": is_on(own.get(\"reverse-direction\"))}\n        )\n\n    axes = {\n        it.get(\"dimension\", \"\") + \"2\" * it.get(\"name\", \"\").startswith(\"sec\"): axis(it) for it in plot.iterfind(\"axis\")\n    }\n    legend = at(chart, \"legend\").get(\"legend-position\", \"end\") if has(chart, \"legend\") else None\n    styled = {it.get(\"style-name\"): it for it in chart.iter() if \"style-name\" in it.attrib}.values()\n    other = [\n        f\"{it.tag}/{left}\" for it in styled for group in (\"chart\", \"text\") for left in PROFILE.of(settings(it, group))\n    ]\n    painted = [it for it in styled if it.tag in (\"chart\", \"wall\", \"data-point\")]\n    other += [\n        f\"{it.tag}/{fill}\"\n        for it in painted\n        if (fill := styles.fill(settings(it, \"graphic\"))) not in (None, \"#ffffff\", \"#d9d9d9\")\n    ]\n    view = {\n        \"type\": kind_of(chart),\n        \"stacking\": \"percent\"\n        if is_on(settings(plot).get(\"percentage\"))\n        else is_on(settings(plot).get(\"stacked\")) and \"stacked\",\n        \"three_d\": is_on(settings(plot).get(\"three-dimensional\")),\n        \"title\": title_of(chart),\n        \"subtitle\": title_of(chart, \"subtitle\"),\n        \"series\": [series(element) for element in plot.iterfind(\"series\")],\n        \"axes\": {} if kind_of(chart) in (\"pie\", \"doughnut\") else pruned(axes),\n        \"legend\": {\"end\": \"right\", \"start\": \"left\"}.get(legend or \"\", legend),\n        \"other\": sorted({*other, *PROFILE.of(chart)}),\n    }\n    return pruned(view)\n",
    "odf_numbers.py": "\"\"\"ODF's number formats, as the codes that OOXML has.\"\"\"\n\nfrom xml.etree.ElementTree import Element\n\nfrom .cells import plain_format\nfrom .odf_styles import Styles\nfrom .package import NOTHING, at, text_in\nfrom .units import is_on, whole\n\n#: The long and the short code of each part of a date or a time.\nDATE_CODES = {\"year\": (\"yyyy\", \"yy\"), \"month\": (\"mm\", \"m\"), \"day\": (\"dd\", \"d\"), \"day-of-week\": (\"dddd\", \"ddd\")}\nDATE_CODES |= {\"hours\": (\"hh\", \"h\"), \"minutes\": (\"mm\", \"m\"), \"seconds\": (\"ss\", \"s\")}\nCOLORS = {\"#ff0000\": \"[Red]\", \"#0000ff\": \"[Blue]\", \"#00ff00\": \"[Green]\"}\n\n\ndef count(part: Element, name: str, default: int = 0) -> int:\n    return min(max(whole(part.get(name), default), 0), 30)\n\n\ndef digits(part: Element) -> str:\n    integer = \"0\" * count(part, \"min-integer-digits\")\n    if is_on(part.get(\"grouping\")):\n        integer = f\"{integer:#>4}\"\n        integer = f\"{integer[:-3]},{integer[-3:]}\"\n    places = count(part, \"decimal-places\")\n    decimals = (\"0\" * count(part, \"min-decimal-places\", places)).ljust(places, \"#\")\n    return (integer or \"#\") + (f\".{decimals}\" if places else \"\")\n\n\ndef code_of(part: Element, owner: Element) -> str:\n    is_short = part.get(\"style\") != \"long\"\n    match part.tag:\n        case \"number\":\n            return digits(part) if \"decimal-places\" in part.attrib else \"General\"\n        case \"scientific-number\":\n            return f\"{digits(part)}E+{'0' * count(part, 'min-exponent-digits')}\"\n        case \"fraction\":\n            return \"# \" + \"/\".join(\"?\" * count(part, f\"min-{it}-digits\", 1) for it in (\"numerator\", \"denominator\"))\n        case \"text\" | \"currency-symbol\":\n            is_percent = owner.tag == \"percentage-style\"\n            return \"\".join(it if it == \"%\" and is_percent else f\"\\\\{it}\" for it in text_in(part))\n        case \"month\" if is_on(part.get(\"textual\")):\n            return (\"mmmm\", \"mmm\")[is_short]\n        case \"hours\" if owner.get(\"truncate-on-overflow\") == \"false\":\n            return f\"[{DATE_CODES['hours'][is_short]}]\"\n        case \"text-properties\":\n            return COLORS.get(part.get(\"color\", \"\"), f\"[{part.get('color')}]\")\n        case \"fill-character\":\n            return f\"*{text_in(part)}\"\n    fixed = {\"text-content\": \"@\", \"am-pm\": \"AM/PM\", \"boolean\": '\"TRUE\";\"TRUE\";\"FALSE\"'}\n    return DATE_CODES[part.tag][is_short] if part.tag in DATE_CODES else fixed.get(part.tag, \"\")\n\n\ndef number_format(styles: Styles, name: str | None) -> str:\n    own = styles.by_name.get(name, NOTHING) if name else NOTHING\n    sections = [*(styles.by_name.get(it.get(\"apply-style-name\"), NOTHING) for it in own.iterfind(\"map\")), own]\n    codes = [\"\".join(code_of(part, section) for part in section) for section in sections]\n    test = at(own, \"map\").get(\"condition\", \"value()>=0\").removeprefix(\"value()\")\n    return plain_format((\"\" if test in (\">=0\", \">0\") else f\"[{test}]\") + \";\".join(codes)) or \"General\"\n",
    "odf_styles.py": "\"\"\"The styles of an ODF document, and the effective formatting that comes of them.\"\"\"\n\nimport re\nfrom xml.etree.ElementTree import Element\n\nfrom .common import Fields, pruned\nfrom .drawingml import gradient, with_opacity\nfrom .leftovers import Profile, as_xml\nfrom .package import NOTHING, Package, at, first\nfrom .spans import ALIGNMENTS, line_spacing\nfrom .units import POINTS_PER_CM, SIDES, is_on, length, number, pattern_of, points, rgb, stroke, tidy\n\n#: The attributes that are modelled or are noise, and the defaults of others, in each group of properties.\nPROFILE = Profile(\"\"\"\ntext-properties: font-name font-family font-family-generic font-pitch font-style-name font-charset font-size font-style\n  font-weight color use-window-font-color background-color text-position language country script rfc-language-tag\n  text-underline-style=none|solid text-underline-width=auto text-underline-color=font-color text-underline-type=single\n  text-underline-mode text-line-through-style text-line-through-type=none|single text-line-through-mode text-transform\n  font-variant display letter-kerning letter-spacing=normal text-outline=0 text-shadow=none font-relief=none\n  text-emphasize=none text-overline-style=none text-overline-color text-overline-mode text-overline-width hyphenate=0\n  hyphenation-remain-char-count hyphenation-push-char-count hyphenation-no-caps hyphenation-no-last-word\n  hyphenation-word-char-count hyphenation-zone opacity=0%|100% text-blinking=0 text-scale=100% theme-color color-lum-mod\n  color-lum-off\nparagraph-properties: text-align justify-single-word line-height line-height-at-least margin margin-top margin-bottom\n  margin-left margin-right text-indent auto-text-indent contextual-spacing break-before break-after keep-with-next\n  keep-together background-color border border-left border-right border-top border-bottom padding padding-left\n  padding-right padding-top padding-bottom orphans widows hyphenation-ladder-count number-lines line-number\n  writing-mode=lr-tb|page page-number=auto text-autospace punctuation-wrap line-break font-independent-line-spacing\n  tab-stop-distance shadow=none join-border enable-numbering vertical-align=auto snap-to-layout-grid\ntable-cell-properties: background-color border border-left border-right border-top border-bottom vertical-align\n  wrap-option rotation-angle rotation-align cell-protect=none|protected print-content=1 text-align-source\n  repeat-content=0 shrink-to-fit=0 direction=ltr diagonal-bl-tr=none diagonal-tl-br=none vertical-justify=auto padding\n  padding-left padding-right padding-top padding-bottom writing-mode=lr-tb|page border-line-width border-line-width-left\n  border-line-width-right border-line-width-top border-line-width-bottom shadow=none\ngraphic-properties drawing-page-properties: * marker-start= marker-end= color-mode=standard\n  luminance=0% contrast=0% image-opacity=100% mirror=none\ntab-stops list-style: -\nbackground-image: href\n\"\"\")\nFOR_OTHER_SCRIPTS = re.compile(\".*-(asian|complex)\")\n\n\ndef length_or_share(written: str, earlier: str) -> str:\n    \"\"\"A size may be given as a share of the one that it inherits.\"\"\"\n    return f\"{length(earlier) * number(written) / 100}cm\" if written.endswith(\"%\") and length(earlier) else written\n\n\nclass Style:\n    \"\"\"The properties of one or more styles, by group, with each laid over those before it.\"\"\"\n\n    def __init__(self, layers: list[Element]) -> None:\n        self.layers = layers\n        self.groups: dict[str, Element] = {}\n        for given in (group for layer in layers for group in layer if group.tag.endswith(\"-properties\")):\n            group = self.groups.setdefault(given.tag, Element(given.tag))\n            own = dict(given.attrib)\n            for name in (\"border\", \"margin\"):\n                own = ({f\"{name}-{side}\": own[name] for side in SIDES} if name in own else {}) | own\n            for name in {\"font-size\", *(f\"margin-{side}\" for side in SIDES)} & set(own):\n                own[name] = length_or_share(own[name], group.get(name, \"\"))\n            for name, rival in RIVALS:\n                if name in own and rival not in own:\n                    group.attrib.pop(rival, None)\n            group.attrib |= own\n            group[:] = [*(it for it in group if given.find(it.tag) is None), *given]\n\n    def of(self, group: str) -> Element:\n        return self.groups.get(f\"{group}-properties\", NOTHING)\n\n    def get(self, name: str) -> str | None:\n        \"\"\"An attribute of the styles themselves, such as the name of a number format.\"\"\"\n        return next((layer.attrib[name] for layer in reversed(self.layers) if name in layer.attrib), None)\n\n    def leftovers(self, *groups: str) -> list[str]:\n        def latin(group: Element) -> Element:\n            own = Element(group.tag, {key: it for key, it in group.items() if not FOR_OTHER_SCRIPTS.fullmatch(key)})\n            own.extend(group)\n            return own\n\n        return [left for group in groups for left in PROFILE.of(latin(self.of(group)))]\n\n\n#: A style that sets the first of a pair does away with the second.\nRIVALS = [(\"font-family\", \"font-name\"), (\"color\", \"use-window-font-color\"), (\"line-height\", \"line-height-at-least\")]\nRIVALS += [(\"line-height-at-least\", \"line-height\"), (\"break-before\", \"break-after\")]\n\n\nclass Styles:\n    \"\"\"The styles that one part can name: the document's own, and the automatic ones of that part.\"\"\"\n\n    def __init__(self, package: Package, part: str) -> None:\n        self.package, self.folder = package, part.removesuffix(part.rpartition(\"/\")[2])\n        self.shared, root = package.root(f\"{self.folder}styles.xml\"), package.root(part)\n        self.automatic = set(at(root, \"automatic-styles\"))\n        listed = [*at(self.shared, \"styles\"), *at(root, \"automatic-styles\")]\n        self.all = {(it.get(\"family\", it.tag), it.get(\"name\")): it for it in listed}\n        self.by_name = {it.get(\"name\"): it for it in listed if it.tag != \"style\"}\n        faces = [*self.shared.iter(\"font-face\"), *root.iterfind(\"font-face-decls/font-face\")]\n        self.fonts = {face.get(\"name\"): face.get(\"font-family\") for face in faces}\n        self.known: dict[tuple[tuple[str, str | None], ...], Style] = {}\n\n    def chain(self, family: str, name: str | None) -> list[Element]:\n        \"\"\"A style's ancestors and then itself.\"\"\"\n        chain: list[Element] = []\n        # A style that names no family is of any.\n        while name and (style := self.all.get((family, name), self.all.get((\"style\", name)))) not in (None, *chain):\n            chain.insert(0, NOTHING if style is None else style)\n            name = chain[0].get(\"parent-style-name\")\n        return chain\n\n    def style(self, *named: tuple[str, str | None]) -> Style:\n        \"\"\"Styles by family and name, over the defaults of the first.\"\"\"\n        if named not in self.known:\n            family = named[0][0].replace(\"presentation\", \"graphic\")\n            layers = [layer for family, name in named for layer in self.chain(family, name)]\n            self.known[named] = Style([self.all.get((family, None), NOTHING), *layers])\n        return self.known[named]\n\n    def look(self, style: Style) -> Fields:\n        text = style.of(\"text\")\n        weight, rise = text.get(\"font-weight\", \"\"), \"\".join(text.get(\"text-position\", \"\").split()[:1])\n        font = self.fonts.get(text.get(\"font-name\")) or text.get(\"font-name\") or text.get(\"font-family\", \"\")\n        fields = {\n            \"bold\": weight == \"bold\" or number(weight) >= 600,\n            \"italic\": text.get(\"font-style\", \"normal\") != \"normal\",\n            \"underline\": text.get(\"text-underline-style\", \"none\") != \"none\",\n            \"strike\": text.get(\"text-line-through-style\", \"none\") != \"none\",\n            \"caps\": text.get(\"text-transform\") == \"uppercase\",\n            \"small_caps\": text.get(\"font-variant\") == \"small-caps\",\n            \"hidden\": text.get(\"display\") == \"none\",\n            \"size\": points(text.get(\"font-size\")) or None,\n            \"font\": font.split(\",\")[0].strip(\"'\\\" \"),\n            \"color\": None if is_on(text.get(\"use-window-font-color\")) else rgb(text.get(\"color\")),\n            \"fill\": rgb(text.get(\"background-color\")),\n            \"position\": \"superscript\"\n            if rise == \"super\" or number(rise) > 0\n            else (rise == \"sub\" or number(rise) < 0) and \"subscript\",\n            \"other_scripts\": [\n                f\"{key}={it}\"\n                for key, it in sorted(text.items())\n                if re.fullmatch(\"font-(name|size|weight|style)-(asian|complex)\", key)\n            ],\n            \"other\": style.leftovers(\"text\"),\n        }\n        return pruned(fields)\n\n    def fill(self, drawn: Element) -> str | None:\n        def named(attribute: str) -> Element:\n            found: Element = self.by_name.get(drawn.get(attribute), NOTHING)\n            return found\n\n        match drawn.get(\"fill\"):\n            case \"solid\":\n                return with_opacity(rgb(drawn.get(\"fill-color\")) or \"#729fcf\", number(drawn.get(\"opacity\"), 100) / 100)\n            case \"gradient\":\n                return gradient(*(rgb(named(\"fill-gradient-name\").get(f\"{end}-color\")) for end in (\"start\", \"end\")))\n            case \"bitmap\":\n                return f\"picture {self.package.content_of(named('fill-image-name').get('href', ''))}\"\n            case \"hatch\":\n                return f\"pattern {as_xml(named('fill-hatch-name'))}\"\n        return None\n\n    def master_page(self, name: str | None) -> tuple[Element, Element]:\n        \"\"\"A master page, or else the first, and its layout.\"\"\"\n        pages = self.shared.findall(\"master-styles/master-page\")\n        page = first(*(it for it in pages if it.get(\"name\") == name), *pages)\n        layouts = self.shared.iterfind(\"automatic-styles/page-layout\")\n        return page, first(*(it for it in layouts if it.get(\"name\") == page.get(\"page-layout-name\")))\n\n\ndef borders(group: Element) -> Fields:\n    def read(written: str) -> str | None:\n        width, pattern, color = (*written.split(), \"\", \"\")[:3]\n        return (\n            None\n            if \"none\" in (width, pattern)\n            else stroke(length(width) * POINTS_PER_CM, pattern_of(pattern), rgb(color))\n        )\n\n    return pruned({side: read(group.get(f\"border-{side}\") or \"none\") for side in SIDES})\n\n\ndef outline(drawn: Element) -> str | None:\n    kind, width = drawn.get(\"stroke\", \"none\"), length(drawn.get(\"stroke-width\")) * POINTS_PER_CM\n    return None if kind == \"none\" else stroke(width, pattern_of(kind), rgb(drawn.get(\"stroke-color\")))\n\n\ndef layout(style: Style) -> Fields:\n    own = style.of(\"paragraph\")\n    line, left = own.get(\"line-height\", \"\"), length(own.get(\"margin-left\"))\n    height = line_spacing(exactly=points(line), at_least=points(own.get(\"line-height-at-least\")))\n\n    def tab(stop: Element) -> Fields:\n        # ODF counts from the paragraph's indent, and OOXML from the page's margin.\n        kind = stop.get(\"type\", \"left\").replace(\"char\", \"decimal\")\n        return pruned(\n            {\n                \"at\": tidy(length(stop.get(\"position\")) + left),\n                \"align\": kind,\n                \"leader\": stop.get(\"leader-text\", \"\").strip(),\n            }\n        )\n\n    fields = {\n        \"align\": ALIGNMENTS.get(own.get(\"text-align\", \"\")),\n        \"line_spacing\": line_spacing(number(line) / 100) if line.endswith(\"%\") else height,\n        \"space_before\": points(own.get(\"margin-top\")) or None,\n        \"space_after\": points(own.get(\"margin-bottom\")) or None,\n        \"no_space_within_style\": is_on(own.get(\"contextual-spacing\")),\n        \"indent_left\": tidy(left) or None,\n        \"indent_right\": tidy(length(own.get(\"margin-right\"))) or None,\n        \"indent_first\": tidy(length(own.get(\"text-indent\"))) or None,\n        \"tabs\": [tab(stop) for stop in own.iterfind(\"tab-stops/tab-stop\")],\n        \"page_break_before\": own.get(\"break-before\") == \"page\",\n        \"column_break_before\": own.get(\"break-before\") == \"column\",\n        \"keep_with_next\": own.get(\"keep-with-next\") == \"always\",\n        \"keep_together\": own.get(\"keep-together\") == \"always\",\n        \"fill\": rgb(own.get(\"background-color\")),\n        \"borders\": borders(own),\n        \"other\": style.leftovers(\"paragraph\"),\n    }\n    return pruned(fields)\n\n\ndef page_margins(page: Element, page_layout: Element) -> Fields:\n    \"\"\"From the paper's edge to the body. ODF counts only as far as a header or a footer.\"\"\"\n    own = Style([page_layout]).of(\"page-layout\")\n    margins = {side: length(own.get(f\"margin-{side}\")) for side in SIDES}\n    for name, side in ((\"header\", \"top\"), (\"footer\", \"bottom\")):\n        box = at(page_layout, f\"{name}-style/*\")\n        if is_on(at(page, name).get(\"display\", \"true\")) and at(page, name) is not NOTHING:\n            margins[side] += length(box.get(\"height\") or box.get(\"min-height\"))\n    return {side: tidy(margin) for side, margin in margins.items()}\n",
    "odf_text.py": "\"\"\"The paragraphs, lists and tables of ODF, wherever they stand.\"\"\"\n\nimport re\nfrom xml.etree.ElementTree import Element\n\nfrom .cells import CELL_BYTES\nfrom .common import Fields, pruned\nfrom .drawingml import SHAPES as PRESETS\nfrom .leftovers import as_xml\nfrom .odf_chart import chart_view\nfrom .odf_styles import Styles, borders, layout, outline\nfrom .package import NOTHING, at, first, has, text_in\nfrom .spans import Grid, Paragraph, style_name, text_of\nfrom .units import is_on, length, rgb, tidy, whole\n\nLIVE_FIELDS = {\"page-number\": \"page\", \"page-count\": \"pages\", \"date\": \"date\", \"time\": \"time\", \"file-name\": \"file\"}\nLIVE_FIELDS |= {\"author-name\": \"author\", \"initial-creator\": \"author\", \"title\": \"title\", \"word-count\": \"words\"}\nLIVE_FIELDS |= {\"sheet-name\": \"sheet\", \"date-time\": \"date\", \"footer\": \"footer\", \"header\": \"header\"}\nMARKERS = {\"1\": \"decimal\", \"a\": \"lowerLetter\", \"A\": \"upperLetter\", \"i\": \"lowerRoman\", \"I\": \"upperRoman\"}\n#: Marks that show nothing, or whose meaning is read elsewhere.\nSILENT = \"\"\"soft-page-break bookmark-end annotation-end change-end tracked-changes sequence-decls forms table-column\ntable-columns number creator date creator-initials sender-initials date-string\"\"\"\nUNSEEN = frozenset(SILENT.split())\nSHAPES = (\"frame\", \"custom-shape\", \"rect\", \"ellipse\", \"circle\", \"line\", \"connector\", \"polygon\", \"polyline\", \"path\", \"g\")\n#: Styles by family and name, the weakest first.\nNamed = tuple[tuple[str, str | None], ...]\n\n\ndef collapsed(text: str | None) -> str:\n    \"\"\"White space that is meant is spelled with elements, so any run of it in the XML is one space.\"\"\"\n    return re.sub(\"[ \\t\\r\\n]+\", \" \", text or \"\")\n\n\ndef repeats(element: Element, what: str) -> int:\n    return max(whole(element.get(f\"number-{what}-repeated\"), 1), 1)\n\n\ndef lines_of(table: Element, name: str, level: int = 0) -> list[tuple[Element, int]]:\n    \"\"\"The rows or the columns of a table, each with the number of groups that it is in.\"\"\"\n    found = []\n    for child in table:\n        if child.tag == f\"table-{name}\":\n            found.append((child, level))\n        elif child.tag in (f\"table-header-{name}s\", f\"table-{name}s\", f\"table-{name}-group\"):\n            found += lines_of(child, name, level + child.tag.endswith(\"group\"))\n    return found\n\n\ndef picture(styles: Styles, frame: Element, drawn: Element) -> Fields:\n    clip = drawn.get(\"clip\", \"\")\n    is_cut = any(length(edge.strip()) for edge in clip[5:-1].split(\",\"))\n    return pruned({\"content\": styles.package.content_of(at(frame, \"image\").get(\"href\", \"\")), \"crop\": is_cut and clip})\n\n\nclass Story:\n    \"\"\"One flow of text, as it reads with every tracked change accepted.\"\"\"\n\n    def __init__(self, styles: Styles, base: Named = (), changes: Element = NOTHING) -> None:\n        self.styles, self.base = styles, base\n        self.changes = {region.get(\"id\"): at(region, \"*\") for region in changes}\n        self.paragraphs: list[Fields] = []\n        self.tables: list[Fields] = []\n        #: The master pages that paragraphs start, in order.\n        self.pages: list[str] = []\n        self.open = Paragraph()\n        self.frames: list[Element] = []\n        self.next_has: Fields = {}\n        self.inserted: Fields | None = None\n\n    def read(self, parent: Element, within: Fields, listed: tuple[str | None, int] = (None, 0)) -> list[Fields]:\n        start = len(self.paragraphs)\n        for block in parent:\n            if block.tag in (\"p\", \"h\"):\n                self.paragraph(block, within, listed if parent.tag == \"list-item\" else (None, 0))\n            elif block.tag == \"list\":\n                for entry in block:\n                    self.read(entry, within, (block.get(\"style-name\", listed[0]), listed[1] + 1))\n            elif block.tag == \"table\":\n                self.tables.append(view := {\"after\": self.paragraphs[-1][\"text\"][:40]} if self.paragraphs else {})\n                view |= self.table(block)\n            elif block.tag in (\"section\", \"index-body\", \"index-title\") or has(block, \"index-body\"):\n                columns = whole(\n                    at(self.styles.style((\"section\", block.get(\"style-name\"))).of(\"section\"), \"columns\").get(\n                        \"column-count\"\n                    )\n                )\n                self.read(\n                    at(block, \"index-body\") if has(block, \"index-body\") else block,\n                    within | pruned({\"columns\": columns > 1 and columns}),\n                )\n            elif block.tag not in UNSEEN and block.tag not in (\"enhanced-geometry\", \"title\", \"desc\", \"glue-point\"):\n                self.piece(block, self.base, None)\n        return self.paragraphs[start:]\n\n    def named_for(self, depth: int) -> Named:\n        return self.base\n\n    def paragraph(self, element: Element, within: Fields, listed: tuple[str | None, int]) -> None:\n        own = (\"paragraph\", element.get(\"style-name\"))\n        named = (*self.named_for(listed[1]), own)\n        style = self.styles.style(*named)\n        carried, self.next_has = self.next_has, {}\n        self.inline(element, named, None)\n        chain = [it for it in self.styles.chain(*own) if it not in self.styles.automatic]\n        name = (chain[-1].get(\"display-name\") or chain[-1].get(\"name\")) if chain else None\n        name = name or (\"Heading\" if element.tag == \"h\" else \"Standard\")\n        heading = element.tag == \"h\" and whole(element.get(\"outline-level\"), 1)\n        fields = {\"style\": name, \"style_name\": style_name(name), \"heading\": heading} if not self.base else {}\n        if page := self.styles.all.get(own, NOTHING).get(\"master-page-name\"):\n            fields[\"starts_section\"] = bool(self.paragraphs)\n            self.pages += [page] if self.pages or not self.paragraphs else [\"\", page]\n        list_style = self.styles.by_name.get(listed[0] or style.get(\"list-style-name\"), NOTHING)\n        level = first(*(it for it in list_style if whole(it.get(\"level\")) == listed[1]))\n        indents = list_indents(level, style.of(\"paragraph\"))\n        self.paragraphs.append(self.open.view(fields | layout(style) | indents | list_view(level) | within | carried))\n        self.next_has = pruned({\"page_break_before\": style.of(\"paragraph\").get(\"break-after\") == \"page\"})\n        frames, self.frames, self.open = self.frames, [], Paragraph()\n        for frame in frames:\n            self.read(frame, {\"in_frame\": True})\n\n    def push(self, text: str | None, named: Named, link: str | None) -> None:\n        if text:\n            look = self.styles.look(self.styles.style(*named)) if named else {}\n            self.open.push(text, look | {\"link\": link} if link else look)\n            if self.inserted is not None:\n                self.inserted[\"text\"] += text\n\n    def inline(self, parent: Element, named: Named, link: str | None) -> None:\n        self.push(collapsed(parent.text), named, link)\n        for piece in parent:\n            self.piece(piece, named, link)\n            self.push(collapsed(piece.tail), named, link)\n\n    def piece(self, piece: Element, named: Named, link: str | None) -> None:\n        if piece.tag == \"span\":\n            self.inline(piece, (*named, (\"text\", piece.get(\"style-name\"))), link)\n        elif piece.tag == \"a\":\n            self.inline(piece, (*named, (\"text\", piece.get(\"style-name\"))), piece.get(\"href\"))\n        elif piece.tag in (\"s\", \"tab\", \"line-break\"):\n            self.styles.package.source.spend(count := max(whole(piece.get(\"c\"), 1), 1))\n            self.push({\"s\": \" \" * count, \"tab\": \"\\t\", \"line-break\": \"\\n\"}[piece.tag], named, link)\n        elif piece.tag in LIVE_FIELDS and not is_on(piece.get(\"fixed\")):\n            self.open.field(LIVE_FIELDS[piece.tag], self.styles.look(self.styles.style(*named)) if named else {})\n        elif piece.tag in (\"note\", \"annotation\"):\n            group = \"comments\" if piece.tag == \"annotation\" else f\"{piece.get('note-class', 'footnote')}s\"\n            self.open.anchor(group, plain_text(self.styles, first(at(piece, \"note-body\"), piece)).strip())\n        elif piece.tag in (\"change\", \"change-start\", \"change-end\"):\n            self.track(piece)\n        elif piece.tag in (\"bookmark\", \"bookmark-start\"):\n            if not piece.get(\"name\", \"_\").startswith(\"_\"):\n                self.open.anchor(\"bookmarks\", piece.get(\"name\"))\n        elif piece.tag in SHAPES:\n            self.drawing(piece)\n        elif piece.tag not in UNSEEN:\n            self.push(text_in(piece), named, link)\n            self.open.anchor(\"other\", as_xml(Element(piece.tag, piece.attrib)) if len(piece) == 0 else as_xml(piece))\n\n    def track(self, mark: Element) -> None:\n        change, self.inserted = self.changes.get(mark.get(\"change-id\"), NOTHING), None\n        if mark.tag == \"change-end\":\n            return\n        if change.tag == \"insertion\":\n            self.inserted = {\"kind\": \"inserted\", \"text\": \"\"}\n        deleted = {\n            \"kind\": \"deleted\",\n            \"text\": \"\\n\".join(text_in(it) for it in change if it.tag != \"change-info\").strip(\"\\n\"),\n        }\n        self.open.anchor(\"tracked\", self.inserted or (deleted if change.tag == \"deletion\" else {\"kind\": \"formatted\"}))\n\n    def drawing(self, shape: Element) -> None:\n        styles = self.styles\n        drawn = styles.style((\"graphic\", shape.get(\"style-name\"))).of(\"graphic\")\n        place = {name: tidy(length(shape.get(name))) for name in (\"width\", \"height\")}\n        if shape.get(\"anchor-type\") != \"as-char\":\n            place[\"wrap\"] = {\"none\": \"none\", \"run-through\": \"through\"}.get(drawn.get(\"wrap\", \"\"), \"around\")\n            for axis, way in ((\"x\", \"horizontal\"), (\"y\", \"vertical\")):\n                kind = drawn.get(f\"{way}-pos\", \"from\")\n                place[axis] = (\n                    tidy(length(shape.get(axis))) if kind.startswith(\"from\") else kind.replace(\"middle\", \"center\")\n                )\n        place |= {\"description\": shape.findtext(\"desc\"), \"transform\": shape.get(\"transform\")}\n        if has(shape, \"object\"):\n            self.open.anchor(\"charts\", pruned(chart_view(styles.package, shape, in_workbook=False) | place))\n        elif has(shape, \"image\"):\n            self.open.anchor(\"images\", pruned(picture(styles, shape, drawn) | place))\n        else:\n            other = [as_xml(it) for it in shape] if shape.tag == \"g\" else []\n            fields = {\"kind\": shape_kind(shape), \"fill\": styles.fill(drawn), \"line\": outline(drawn)}\n            self.open.anchor(\"shapes\", pruned(fields | place | {\"other\": other}))\n            self.frames += [first(at(shape, \"text-box\"), shape)] if shape.tag != \"g\" else []\n\n    def read_cell(self, cell: Element, row: Element) -> tuple[list[Fields], Fields]:\n        style = self.styles.style((\"table-cell\", cell.get(\"style-name\")))\n        own = style.of(\"table-cell\")\n        behind = self.styles.style((\"table-row\", row.get(\"style-name\"))).of(\"table-row\")\n        look = {\n            \"fill\": rgb(own.get(\"background-color\")) or rgb(behind.get(\"background-color\")),\n            \"valign\": own.get(\"vertical-align\") in (\"middle\", \"bottom\") and own.get(\"vertical-align\"),\n            \"borders\": borders(own),\n            \"other\": style.leftovers(\"table-cell\"),\n        }\n        return self.read(cell, {\"in_table\": True}), look\n\n    def table(self, table: Element) -> Fields:\n        def size(line: Element, kind: str, *names: str) -> float:\n            own = self.styles.style((f\"table-{kind}\", line.get(\"style-name\"))).of(f\"table-{kind}\")\n            return float(max(length(own.get(name)) for name in names))\n\n        grid, heights, spend = Grid(), {}, self.styles.package.source.spend\n        own = self.styles.style((\"table\", table.get(\"style-name\"))).of(\"table\")\n        for row, _ in lines_of(table, \"row\"):\n            spend(repeats(row, \"rows\") * (sum(repeats(cell, \"columns\") for cell in row) + 1) * CELL_BYTES)\n            for _ in range(repeats(row, \"rows\")):\n                grid.rows.append([])\n                heights[str(len(grid.rows))] = tidy(size(row, \"row\", \"row-height\", \"min-row-height\")) or None\n                for cell in (it for it in row for _ in range(repeats(it, \"columns\"))):\n                    if cell.tag == \"covered-table-cell\":\n                        grid.rows[-1].append(None)\n                    elif cell.tag == \"table-cell\":\n                        paragraphs, look = self.read_cell(cell, row)\n                        look[\"fill\"] = look.get(\"fill\") or rgb(own.get(\"background-color\"))\n                        spans = (whole(cell.get(f\"number-{what}-spanned\"), 1) for what in (\"columns\", \"rows\"))\n                        grid.add(text_of(paragraphs), look, *spans)\n        columns = [it for it, _ in lines_of(table, \"column\") for _ in range(min(repeats(it, \"columns\"), 1024))]\n        about = {\n            \"widths\": [tidy(size(column, \"column\", \"column-width\")) for column in columns],\n            \"heights\": pruned(heights),\n            \"header_rows\": len(table.findall(\"table-header-rows/table-row\")) or None,\n            \"align\": own.get(\"align\") in (\"center\", \"right\") and own.get(\"align\"),\n        }\n        return grid.view(about)\n\n\ndef plain_text(styles: Styles, parent: Element) -> str:\n    return text_of(Story(styles).read(parent, {}))\n\n\ndef shape_kind(shape: Element) -> str:\n    if shape.tag == \"custom-shape\":\n        kind = at(shape, \"enhanced-geometry\").get(\"type\", \"non-primitive\").removeprefix(\"ooxml-\")\n        return \"freeform\" if kind == \"non-primitive\" else PRESETS.get(kind, kind)\n    return {\n        \"frame\": \"text\",\n        \"rect\": \"rectangle\",\n        \"circle\": \"ellipse\",\n        \"ellipse\": \"ellipse\",\n        \"line\": \"line\",\n        \"connector\": \"line\",\n    }.get(shape.tag, \"freeform\")\n\n\ndef list_view(level: Element) -> Fields:\n    marker = (\n        MARKERS.get(level.get(\"num-format\", \"\"), level.get(\"num-format\")) if level.tag.endswith(\"number\") else \"bullet\"\n    )\n    if level is NOTHING or not marker or not whole(level.get(\"level\")):\n        return {}\n    depth, start = whole(level.get(\"level\")), whole(level.get(\"start-value\"), 1)\n    shown = \".\".join(f\"%{it}\" for it in range(depth - min(whole(level.get(\"display-levels\"), 1), 10) + 1, depth + 1))\n    label = None if marker == \"bullet\" else level.get(\"num-prefix\", \"\") + shown + level.get(\"num-suffix\", \"\")\n    return pruned(\n        {\n            \"list\": True,\n            \"list_level\": depth,\n            \"list_marker\": marker,\n            \"list_label\": label,\n            \"list_start\": start != 1 and start,\n        }\n    )\n\n\ndef list_indents(level: Element, own: Element) -> Fields:\n    \"\"\"A list's indents hold where the paragraph sets none.\"\"\"\n    given = at(level, \"list-level-properties/list-level-label-alignment\")\n    names = {\"margin-left\": \"indent_left\", \"text-indent\": \"indent_first\"}\n    return pruned(\n        {word: tidy(length(given.get(name))) or None for name, word in names.items() if not length(own.get(name))}\n    )\n",
    "odp.py": "\"\"\"An ODF presentation.\"\"\"\n\nimport math\nimport re\nfrom xml.etree.ElementTree import Element\n\nfrom .common import Fields, Json, pruned\nfrom .drawingml import with_opacity\nfrom .leftovers import Profile\nfrom .odf_chart import chart_view\nfrom .odf_styles import Styles, borders, outline\nfrom .odf_text import SHAPES, Named, Story, picture, plain_text, shape_kind\nfrom .package import NOTHING, Package, at, first, has\nfrom .slides import MARGINAL, joined_up, shape_view, slide_view\nfrom .units import is_on, length, number, tidy\n\nROLES = {\"title\": \"title\", \"subtitle\": \"subtitle\", \"date-time\": \"date\", \"footer\": \"footer\", \"page-number\": \"page\"}\n#: ODF's names for the transitions that OOXML has too.\nEFFECTS = {\"barWipe\": \"wipe\", \"pushWipe\": \"push\", \"slideWipe\": \"cover\", \"checkerBoardWipe\": \"checker\"}\nEFFECTS |= {\"blindsWipe\": \"blinds\", \"barnDoorWipe\": \"split\", \"pinWheelWipe\": \"wheel\", \"randomBarWipe\": \"randomBar\"}\nPROFILE = Profile(f\"\"\"\npresentation page {\" \".join(SHAPES)} forms: *\npresentation/page {\" \".join(f\"page/{it}\" for it in SHAPES)} notes par annotation text-box image table object p list\n  title desc enhanced-geometry glue-point footer-decl date-time-decl header-decl: -\nsettings: mouse-visible stay-on-top endless=0 pause\n\"\"\")\n\n\nclass ShapeText(Story):\n    \"\"\"The text in a shape, where each level of an outline has a style of its own.\"\"\"\n\n    def named_for(self, depth: int) -> Named:\n        family, name = self.base[0]\n        outline_style = next(\n            (it.get(\"name\", \"\") for it in self.styles.chain(family, name) if it.get(\"name\", \"\").endswith(\"outline1\")),\n            None,\n        )\n        return (*self.base, (family, f\"{outline_style[:-1]}{depth}\")) if outline_style and depth > 1 else self.base\n\n    def read_cell(self, cell: Element, row: Element) -> tuple[list[Fields], Fields]:\n        named = (\"table-cell\", cell.get(\"style-name\", row.get(\"default-cell-style-name\")))\n        style = self.styles.style(named)\n        paragraphs = trimmed(ShapeText(self.styles, ((\"graphic\", \"standard\"), named)).read(cell, {}))\n        look = {\"fill\": self.styles.fill(style.of(\"graphic\")), \"borders\": borders(style.of(\"paragraph\"))}\n        return paragraphs, look | {\"valign\": valign(style.of(\"graphic\")), \"paragraphs\": paragraphs}\n\n\ndef valign(drawn: Element) -> str | None:\n    return {\"middle\": \"middle\", \"bottom\": \"bottom\"}.get(drawn.get(\"textarea-vertical-align\", \"\"))\n\n\ndef trimmed(paragraphs: list[Fields]) -> list[Fields]:\n    \"\"\"An empty paragraph has no formatting that shows, and those at the end show nothing at all.\"\"\"\n    found = [it if it[\"text\"] else {\"text\": \"\", \"spans\": []} for it in paragraphs]\n    while found and not found[-1][\"text\"]:\n        found.pop()\n    return found\n\n\ndef place_of(shape: Element) -> tuple[list[float], int]:\n    \"\"\"The box before it is turned, and the turn in degrees, clockwise.\"\"\"\n    x, y, width, height = (length(shape.get(name)) for name in (\"x\", \"y\", \"width\", \"height\"))\n    if \"x1\" in shape.attrib:\n        across, down = (sorted(length(shape.get(f\"{axis}{end}\")) for end in \"12\") for axis in \"xy\")\n        return [across[0], down[0], across[1] - across[0], down[1] - down[0]], 0\n    steps = {name: given.split() for name, given in re.findall(r\"(\\w+) ?\\(([^)]*)\\)\", shape.get(\"transform\", \"\"))}\n    turn = -number(\"\".join(steps.get(\"rotate\", [])))\n    if len(steps.get(\"translate\", [])) == 2:\n        # ODF turns a shape about its corner, and the view about its middle.\n        x, y = map(length, steps[\"translate\"])\n        x += (width * math.cos(turn) - height * math.sin(turn) - width) / 2\n        y += (width * math.sin(turn) + height * math.cos(turn) - height) / 2\n    return [x, y, width, height], round(math.degrees(turn)) % 360\n\n\ndef shadow_of(drawn: Element) -> str | None:\n    color = with_opacity(drawn.get(\"shadow-color\", \"#808080\"), number(drawn.get(\"shadow-opacity\"), 100) / 100)\n    distance = math.hypot(length(drawn.get(\"shadow-offset-x\")), length(drawn.get(\"shadow-offset-y\")))\n    return f\"{color} at {tidy(distance, 1)} cm\" if drawn.get(\"shadow\") == \"visible\" else None\n\n\ndef role_of(kind: str | None) -> str | None:\n    return kind and ROLES.get(kind, \"content\")\n\n\ndef shapes_of(styles: Styles, parent: Element) -> list[Fields]:\n    own = [shape for shape in parent if shape.tag in SHAPES]\n    return joined_up([(it.get(\"id\"), [it.get(\"start-shape\"), it.get(\"end-shape\")], shape_of(styles, it)) for it in own])\n\n\ndef shape_of(styles: Styles, shape: Element) -> Fields:\n    if shape.tag == \"g\":\n        return {\"kind\": \"group\", \"shapes\": shapes_of(styles, shape)}\n    name = shape.get(\"style-name\")\n    named = (\"presentation\" if (\"presentation\", name) in styles.all else \"graphic\", name)\n    style, story = styles.style(named), ShapeText(styles, (named,))\n    drawn, (place, turn) = style.of(\"graphic\"), place_of(shape)\n    fields: Fields\n    if has(shape, \"table\"):\n        fields = {\"kind\": \"table\", \"table\": story.table(at(shape, \"table\"))}\n    elif has(shape, \"object\"):\n        fields = {\"kind\": \"chart\", \"chart\": chart_view(styles.package, shape, in_workbook=False)}\n    elif has(shape, \"image\"):\n        fields = {\"kind\": \"picture\", \"picture\": picture(styles, shape, drawn), \"line\": outline(drawn)}\n    else:\n        kind, paragraphs = shape_kind(shape), trimmed(story.read(first(at(shape, \"text-box\"), shape), {}))\n        fields = {\n            \"kind\": kind,\n            \"fill\": kind != \"line\" and styles.fill(drawn),\n            \"line\": outline(drawn),\n            \"paragraphs\": paragraphs,\n        }\n    geometry = at(shape, \"enhanced-geometry\")\n    ways = ((\"across\", \"horizontal\"), (\"down\", \"vertical\"))\n    outlined = (\n        [shape.get(\"d\", shape.get(\"points\", geometry.get(\"enhanced-path\")))] if fields[\"kind\"] == \"freeform\" else []\n    )\n    fields |= {\n        \"placeholder\": role_of(shape.get(\"class\")),\n        \"rotation\": turn or None,\n        \"flipped\": [way for way, word in ways if is_on(geometry.get(f\"mirror-{word}\"))],\n        \"valign\": valign(drawn),\n        \"shadow\": shadow_of(drawn),\n        \"description\": shape.findtext(\"desc\"),\n        \"other\": PROFILE.of(shape) + style.leftovers(\"graphic\") + outlined,\n    }\n    grows = [has(shape, \"text-box\") or shape.tag == \"custom-shape\", not shape.get(\"class\")]\n    down, across = (all(grows) and is_on(drawn.get(f\"auto-grow-{it}\")) for it in (\"height\", \"width\"))\n    return shape_view(place, fields, down, across)\n\n\ndef transition(page: Element, own: Element) -> Fields:\n    effect = own.get(\"type\", \"\")\n    seconds = number(at(page, \".//transitionFilter\").get(\"dur\", \"\").removesuffix(\"s\"), 2)\n    waits = re.fullmatch(r\"PT(?:(\\d+)H)?(?:(\\d+)M)?([\\d.]+)S\", own.get(\"duration\", \"\"))\n    after = (\n        waits\n        and own.get(\"transition-type\") == \"automatic\"\n        and tidy(sum(number(it) * 60**n for n, it in enumerate(reversed(waits.groups()))))\n    )\n    variant = (\n        f\"{own.get('subtype', '').replace('crossfade', '')} {own.get('direction', '').replace('forward', '')}\".strip()\n    )\n    return pruned(\n        {\n            \"effect\": EFFECTS.get(effect, effect),\n            \"variant\": variant,\n            \"seconds\": bool(effect) and tidy(seconds),\n            \"after\": after,\n        }\n    )\n\n\ndef animations(page: Element) -> list[Fields]:\n    places = {shape.get(\"id\"): n for n, shape in enumerate((it for it in page if it.tag in SHAPES), 1)}\n\n    def read(effect: Element) -> Fields:\n        shape = places.get(at(effect, \".//*[@targetElement]\").get(\"targetElement\", \"\"))\n        lasts = max(number(it.get(\"dur\", \"\").removesuffix(\"s\")) for it in effect.iter())\n        preset = f\"{effect.get('preset-id')} {effect.get('preset-sub-type', '')}\".strip()\n        return pruned({\"shape\": shape, \"effect\": preset, \"start\": effect.get(\"node-type\"), \"seconds\": tidy(lasts)})\n\n    return [read(effect) for effect in page.iterfind(\".//*[@preset-class]\")]\n\n\ndef slide_of(styles: Styles, of_masters: Styles, page: Element, declared: dict[str | None, str | None]) -> Fields:\n    master, _ = styles.master_page(page.get(\"master-page-name\"))\n    own = styles.style((\"drawing-page\", page.get(\"style-name\"))).of(\"drawing-page\")\n    inherited = of_masters.style((\"drawing-page\", master.get(\"style-name\"))).of(\"drawing-page\")\n    behind = shapes_of(of_masters, master) if is_on(own.get(\"background-objects-visible\", \"true\")) else []\n    notes = (plain_text(styles, at(it, \"text-box\")) for it in page.iterfind(\"notes/frame[@class='notes']\"))\n    margins = {\n        role: declared.get(page.get(f\"use-{word}-name\"), role == \"page\")\n        for word, role in ROLES.items()\n        if role in MARGINAL and is_on(own.get(f\"display-{word}\"))\n    }\n    fields = {\n        \"hidden\": own.get(\"visibility\") == \"hidden\",\n        \"notes\": \"\\n\".join(notes).strip(\"\\n\"),\n        \"background\": styles.fill(own) or of_masters.fill(inherited) or \"#ffffff\",\n        \"transition\": transition(page, own),\n        \"animations\": animations(page),\n        \"comments\": [plain_text(styles, it) for it in page.iterfind(\"annotation\")],\n        \"margins\": pruned(margins),\n        \"name\": not re.fullmatch(r\"page\\d+\", page.get(\"name\", \"\")) and page.get(\"name\"),\n        \"master_shapes\": [shape for shape in behind if \"placeholder\" not in shape],\n        \"other\": PROFILE.of(page),\n    }\n    layout = styles.by_name.get(page.get(\"presentation-page-layout-name\", \"\"), NOTHING)\n    return slide_view(shapes_of(styles, page), [role_of(it.get(\"object\")) for it in layout], fields)\n\n\ndef view(package: Package, main: str) -> Json:\n    deck, styles = at(package.needed(main), \"body/presentation\"), Styles(package, main)\n    of_masters = Styles(package, \"styles.xml\")\n    declared = {it.get(\"name\"): it.text or it.get(\"source\") for it in deck if it.tag.endswith(\"-decl\")}\n    slides = [slide_of(styles, of_masters, page, declared) for page in deck.iterfind(\"page\")]\n    paper = at(styles.master_page(at(deck, \"page\").get(\"master-page-name\"))[1], \"page-layout-properties\")\n    size = {name: tidy(length(paper.get(f\"page-{name}\"))) for name in (\"width\", \"height\")}\n    return {\"slides\": slides, \"page\": size, **pruned({\"other\": PROFILE.of(deck)})}\n",
    "ods.py": "\"\"\"An ODF workbook.\"\"\"\n\nfrom xml.etree.ElementTree import Element\n\nfrom .cells import area, box_of, paper, plain_formula, relative, sheet_view\nfrom .common import Fields, Json, pruned\nfrom .leftovers import Profile\nfrom .odf_chart import chart_view, formula, reference, references\nfrom .odf_styles import Styles, outline, page_margins\nfrom .odf_text import picture, plain_text, shape_kind\nfrom .ods_cells import Sheet\nfrom .ods_rules import conditional_formats, filter_view, pivot_view, validations\nfrom .package import Package, at, first, has\nfrom .units import is_on, length, rgb, tidy, whole\n\nPROFILE = Profile(\"\"\"\nspreadsheet table: * print=1\nspreadsheet/table named-expressions database-ranges data-pilot-tables content-validations table-column table-columns\n  table-column-group table-header-columns table-row table-rows table-row-group table-header-rows shapes\n  conditional-formats null-date: -\nforms: *\ncalculation-settings: * precision-as-shown=0\niteration: * status=disable\ntable-protection: select-protected-cells=1 select-unprotected-cells=1\npage-layout-properties: * table-centering=none print-page-order=ttb\nbackground-image:\n\"\"\")\n\n\ndef names_in(owner: Element) -> Fields:\n    def meaning(named: Element) -> str:\n        written = named.get(\"cell-range-address\")\n        return (\n            plain_formula(reference(written))\n            if written\n            else formula(f\"={named.get('expression', '').removeprefix('of:=')}\")\n        )\n\n    own = (it for it in owner.iterfind(\"named-expressions/*\") if not it.get(\"name\", \"\").startswith(\"_xlnm\"))\n    return dict(sorted((it.get(\"name\", \"\"), meaning(it)) for it in own))\n\n\ndef page_view(styles: Styles, table: Element, sheet: Sheet) -> Fields:\n    page, layout = styles.master_page(styles.style((\"table\", table.get(\"style-name\"))).get(\"master-page-name\"))\n    own = at(layout, \"page-layout-properties\")\n    width, height = length(own.get(\"page-width\", \"21cm\")), length(own.get(\"page-height\", \"29.7cm\"))\n\n    def margin_text(name: str) -> Fields:\n        margin = at(page, name)\n        parts = {side: plain_text(styles, at(margin, f\"region-{side}\")) for side in (\"left\", \"center\", \"right\")}\n        return (\n            pruned(parts if any(parts.values()) else {\"center\": plain_text(styles, margin)})\n            if is_on(margin.get(\"display\", \"true\"))\n            else {}\n        )\n\n    def repeated(kind: str) -> str:\n        inside = set(table.iterfind(f\".//table-header-{kind}s/*\"))\n        found = [n for start, end, line, _ in sheet.runs(table, kind) if line in inside for n in (start, end)]\n        ends = [area(n, 1)[:-1] if kind == \"column\" else str(n) for n in found[:1] + found[-1:]]\n        return \":\".join(ends)\n\n    pages = whole(own.get(\"scale-to-pages\"))\n    fit = {\"width\": whole(own.get(\"scale-to-X\"), pages), \"height\": whole(own.get(\"scale-to-Y\"), pages)}\n    view = {\n        \"paper\": paper(width, height),\n        \"landscape\": width > height,\n        \"margins\": page_margins(page, layout),\n        \"scale\": whole(own.get(\"scale-to\"), 100) != 100 and whole(own.get(\"scale-to\")),\n        \"fit\": any(fit.values()) and fit,\n        \"header\": margin_text(\"header\"),\n        \"footer\": margin_text(\"footer\"),\n        \"print_area\": \" \".join(area(*box_of(it)) for it in references(table.get(\"print-ranges\"))),\n        \"repeated\": f\"{repeated('row')} {repeated('column')}\".strip(),\n        **{f\"{kind}_breaks\": places for kind, places in sheet.breaks.items()},\n        \"other\": PROFILE.of(own) + [f\"print {it}\" for it in (\"grid\", \"headers\") if it in own.get(\"print\", \"\").split()],\n    }\n    return pruned(view)\n\n\ndef drawings(styles: Styles, sheet: Sheet) -> dict[str, list[Fields]]:\n    found: dict[str, list[Fields]] = {\"charts\": [], \"images\": [], \"shapes\": []}\n    for address, shape in sheet.drawn:\n        drawn = styles.style((\"graphic\", shape.get(\"style-name\"))).of(\"graphic\")\n        place = {\"at\": address, **{name: tidy(length(shape.get(name))) for name in (\"x\", \"y\", \"width\", \"height\")}}\n        if has(shape, \"object\"):\n            found[\"charts\"].append(chart_view(styles.package, shape, in_workbook=True) | place)\n        elif has(shape, \"image\"):\n            found[\"images\"].append(picture(styles, shape, drawn) | place)\n        else:\n            text = plain_text(styles, first(at(shape, \"text-box\"), shape))\n            fields = {\"kind\": shape_kind(shape), \"text\": text, \"fill\": styles.fill(drawn), \"line\": outline(drawn)}\n            found[\"shapes\"].append(pruned(fields) | place)\n    return found\n\n\ndef frozen(package: Package, name: str) -> str | None:\n    entries = package.root(\"settings.xml\").iterfind(\".//config-item-map-named[@name='Tables']/*\")\n    own = {it.get(\"name\"): whole(it.text) for it in first(*(it for it in entries if it.get(\"name\") == name))}\n    ends = [own.get(f\"{way}SplitPosition\", 0) * (own.get(f\"{way}SplitMode\") == 2) for way in (\"Horizontal\", \"Vertical\")]\n    return area(ends[0] + 1, ends[1] + 1) if any(ends) else None\n\n\ndef read_sheet(styles: Styles, book: Element, table: Element, known: dict[str | None, Fields]) -> Fields:\n    name, sheet = table.get(\"name\", \"\"), Sheet(styles, table, known)\n    own = styles.style((\"table\", table.get(\"style-name\"))).of(\"table\")\n    start = relative(\"'{}'!\".format(name.replace(\"'\", \"''\")))\n\n    def here(path: str) -> list[Element]:\n        return [\n            it for it in book.iterfind(path) if \"\".join(references(it.get(\"target-range-address\"))).startswith(start)\n        ]\n\n    ranges = here(\"database-ranges/*\")\n    unnamed = [it for it in ranges if it.get(\"name\", \"\").startswith(\"__Anonymous\")]\n    tables = [\n        {\n            \"name\": it.get(\"name\"),\n            \"range\": area(*box_of(references(it.get(\"target-range-address\"))[0])),\n            \"filter\": filter_view(it),\n        }\n        for it in ranges\n        if it not in unnamed\n    ]\n    rest = {\n        \"hidden\": own.get(\"display\") == \"false\",\n        \"names\": names_in(table),\n        \"tab_color\": rgb(own.get(\"tab-color\")),\n        \"rows\": sheet.rows,\n        \"columns\": sheet.columns,\n        \"merges\": sorted(sheet.merges),\n        \"frozen\": frozen(styles.package, name),\n        \"filter\": unnamed and filter_view(unnamed[0]),\n        \"tables\": [pruned(it) for it in tables],\n        \"conditional_formats\": conditional_formats(styles, table),\n        \"validations\": validations(styles, book, sheet.validated),\n        **drawings(styles, sheet),\n        \"pivots\": [pivot_view(pivot) for pivot in here(\"data-pilot-tables/*\")],\n        \"comments\": sheet.comments,\n        \"links\": sheet.links,\n        \"page\": page_view(styles, table, sheet),\n        \"protected\": is_on(table.get(\"protected\")),\n        \"password\": \"protection-key\" in table.attrib,\n        \"other\": PROFILE.of(table),\n    }\n    return sheet_view(name, sheet.cells, pruned(rest))\n\n\ndef view(package: Package, main: str) -> Json:\n    book, styles = at(package.needed(main), \"body/spreadsheet\"), Styles(package, main)\n    known: dict[str | None, Fields] = {}\n    sheets = [read_sheet(styles, book, table, known) for table in book.iterfind(\"table\")]\n    rest = {\"names\": names_in(book), \"protected\": is_on(book.get(\"structure-protected\")), \"other\": PROFILE.of(book)}\n    return {\"sheets\": sheets, **pruned(rest)}\n",
    "ods_cells.py": "\"\"\"The cells, rows and columns of a sheet in an ods workbook.\"\"\"\n\nimport re\nfrom xml.etree.ElementTree import Element\n\nfrom .cells import CELL_BYTES, LAST_COLUMN, LAST_ROW, Box, area, by_line, letters\nfrom .common import Fields, Json, pruned\nfrom .odf_chart import formula\nfrom .odf_numbers import number_format\nfrom .odf_styles import Style, Styles, borders\nfrom .odf_text import Story, lines_of, plain_text, repeats\nfrom .package import at, has, text_in\nfrom .spans import ALIGNMENTS, text_of\nfrom .units import BLACK, exact, length, number, points, rgb, tidy, whole\nfrom .xlsx_cells import spread\n\n#: The width of a column that nobody has sized.\nUSUAL_WIDTH = 2.26\n#: A sheet that spells out this many columns or rows does so because a style reaches to its edge.\nEDGE_COLUMN, EDGE_ROW = 1024, 65_536\n\n\ndef cell_look(styles: Styles, style: Style) -> Fields:\n    own, paragraph = style.of(\"table-cell\"), style.of(\"paragraph\")\n    align = paragraph.get(\"text-align\", \"\") if own.get(\"text-align-source\") != \"value-type\" else \"\"\n    text = {key: it for key, it in styles.look(style).items() if key != \"other_scripts\"}\n    fields = {\n        \"fill\": rgb(own.get(\"background-color\")),\n        \"align\": ALIGNMENTS.get(align, align in (\"start\", \"left\") and \"left\"),\n        \"valign\": own.get(\"vertical-align\") in (\"top\", \"middle\") and own.get(\"vertical-align\"),\n        \"wrap\": own.get(\"wrap-option\") == \"wrap\",\n        \"indent\": round(points(paragraph.get(\"margin-left\")) / 10) or None,\n        \"rotation\": whole(own.get(\"rotation-angle\")) or None,\n        \"borders\": borders(own),\n        \"unlocked\": own.get(\"cell-protect\") == \"none\",\n        \"other\": style.leftovers(\"text\", \"table-cell\"),\n    }\n    return text | pruned(fields)\n\n\ndef duration(written: str) -> str:\n    parts = re.fullmatch(r\"PT(\\d+)H(\\d+)M([\\d.]+)S\", written)\n    return f\"{int(parts[1]):02}:{int(parts[2]):02}:{round(number(parts[3])):02}\" if parts else written\n\n\nclass Sheet:\n    \"\"\"Reads one sheet. What hangs on its cells is gathered on the way.\"\"\"\n\n    def __init__(self, styles: Styles, table: Element, known: dict[str | None, Fields]) -> None:\n        self.styles, self.known = styles, known\n        self.cells: Fields = {}\n        self.merges: list[str] = []\n        self.comments: Fields = {}\n        self.links: Fields = {}\n        self.validated: dict[str, list[Box]] = {}\n        self.drawn = [(\"A1\", shape) for shape in at(table, \"shapes\")]\n        self.breaks: dict[str, list[int]] = {\"row\": [], \"column\": []}\n        columns, rows = self.runs(table, \"column\"), self.runs(table, \"row\")\n        self.usual = [\n            it.get(\"default-cell-style-name\")\n            for start, end, it, _ in columns\n            for _ in range(start, min(end, LAST_COLUMN) + 1)\n        ]\n        # A column's own style is the one that it has at the foot of the sheet, and a row's the one at its far end.\n        foot = self.pieces(rows[-1][2]) if rows and rows[-1][1] >= EDGE_ROW else []\n        self.of_column = [style for start, end, _, style in foot for _ in range(start, end + 1)]\n        found = [\n            (top, bottom, self.line(row, \"row\", level, top) | self.read_row(top, bottom, row))\n            for top, bottom, row, level in rows\n        ]\n        self.rows = by_line(found, are_columns=False)\n        sized = [\n            (n, self.line(it, \"column\", level, n))\n            for start, end, it, level in columns\n            for n in range(start, min(end, LAST_COLUMN) + 1)\n        ]\n        self.columns = by_line(\n            [(n, n, it | self.unless_plain(self.column_style(n))) for n, it in sized], are_columns=True\n        )\n        for address, cell in list(self.cells.items()):\n            if \"array\" in cell:\n                spread(styles.package.source, self.cells, address, cell[\"array\"])\n\n    def runs(self, table: Element, kind: str) -> list[tuple[int, int, Element, int]]:\n        found, start = [], 1\n        for line, level in lines_of(table, kind):\n            found.append((start, min(start + repeats(line, f\"{kind}s\") - 1, LAST_ROW), line, level))\n            start += repeats(line, f\"{kind}s\")\n        return found\n\n    def looks(self, name: str | None) -> Fields:\n        if name not in self.known:\n            style = self.styles.style((\"table-cell\", name or \"Default\"))\n            look = dict(sorted(({\"color\": BLACK} | cell_look(self.styles, style)).items()))\n            self.known[name] = {\"format\": number_format(self.styles, style.get(\"data-style-name\")), \"style\": look}\n        return self.known[name]\n\n    def unless_plain(self, name: str | None) -> Fields:\n        return {} if self.looks(name) == self.looks(None) else self.looks(name)\n\n    def column_style(self, column: int) -> str | None:\n        return self.of_column[column - 1] if column <= len(self.of_column) else None\n\n    def line(self, line: Element, kind: str, level: int, place: int) -> Fields:\n        own = self.styles.style((f\"table-{kind}\", line.get(\"style-name\"))).of(f\"table-{kind}\")\n        self.breaks[kind] += [place] * (own.get(\"break-before\") == \"page\")\n        width = tidy(length(own.get(\"column-width\")))\n        height = own.get(\"use-optimal-row-height\") != \"true\" and tidy(length(own.get(\"row-height\")))\n        size = {\"width\": width != USUAL_WIDTH and (width or None), \"height\": height or None}\n        return pruned(size | {\"hidden\": line.get(\"visibility\", \"visible\") != \"visible\", \"level\": level or None})\n\n    def pieces(self, row: Element) -> list[tuple[int, int, Element, str | None]]:\n        \"\"\"The runs of cells in a row, cut where the style that they take from their columns changes.\"\"\"\n        found: list[tuple[int, int, Element, str | None]] = []\n        left = 1\n        for cell in row:\n            right, own = (\n                min(left + repeats(cell, \"columns\") - 1, LAST_COLUMN),\n                cell.get(\"style-name\", row.get(\"default-cell-style-name\")),\n            )\n            usual = self.usual[left - 1 : right]\n            if own or len(set(usual)) < 2:\n                found.append((left, right, cell, own or next(iter(usual), None)))\n            else:\n                for column, style in enumerate(usual, left):\n                    start = found.pop()[0] if column > left and found[-1][3] == style else column\n                    found.append((start, column, cell, style))\n            left = right + 1\n        return found\n\n    def read_row(self, top: int, bottom: int, row: Element) -> Fields:\n        pieces = self.pieces(row)\n        _, edge, _, far = pieces[-1] if pieces else (0, 0, row, None)\n        is_styled = edge >= EDGE_COLUMN and self.looks(far) != self.looks(self.column_style(edge))\n        for left, right, cell, style in pieces:\n            own = self.content(cell, style, left, top)\n            if name := cell.get(\"content-validation-name\"):\n                self.validated.setdefault(name, []).append((left, top, right, bottom))\n            under = {far} if is_styled else set(self.of_column[left - 1 : right]) or {None}\n            if own[\"type\"] == \"empty\" and all(self.looks(it) == self.looks(style) for it in under):\n                continue\n            if right > left or bottom > top:\n                self.styles.package.source.spend((right - left + 1) * (bottom - top + 1) * CELL_BYTES)\n            for column in range(left, right + 1):\n                if own[\"type\"] != \"empty\" or self.looks(far if is_styled else self.column_style(column)) != self.looks(\n                    style\n                ):\n                    self.cells.update({f\"{letters(column)}{row}\": own for row in range(top, bottom + 1)})\n        return self.looks(far) if is_styled else {}\n\n    def content(self, cell: Element, style: str | None, left: int, top: int) -> Fields:\n        def reach(what: str) -> str:\n            across, down = (whole(cell.get(f\"number-{what}{it}-spanned\"), 1) for it in (\"columns\", \"rows\"))\n            return area(left, top, left + across - 1, top + down - 1)\n\n        more: Fields = {}\n        kind, value = self.value(cell, style, area(left, top), more)\n        written = formula(cell.get(\"formula\", \"\")) if \"formula\" in cell.attrib else None\n        if \"number-columns-spanned\" in cell.attrib and \":\" in reach(\"\"):\n            self.merges.append(reach(\"\"))\n        if \"number-matrix-columns-spanned\" in cell.attrib:\n            more[\"array\"] = reach(\"matrix-\")\n        for held in (it for it in cell if it.tag != \"p\"):\n            if held.tag == \"annotation\":\n                self.comments[area(left, top)] = plain_text(self.styles, held)\n            else:\n                self.drawn.append((area(left, top), held))\n        if written in (\"TRUE\", \"FALSE\"):\n            kind, value, written = \"boolean\", written == \"TRUE\", None\n        kind = \"empty\" if value is None and not written else kind\n        return {\"type\": kind, \"value\": value, \"formula\": written, **self.looks(style), **more}\n\n    def value(self, cell: Element, style: str | None, address: str, more: Fields) -> tuple[str, Json]:\n        match kind := cell.get(\"value-type\"):\n            case \"float\" | \"percentage\" | \"currency\":\n                return \"number\", exact(number(cell.get(\"value\")))\n            case \"date\":\n                return kind, cell.get(\"date-value\", \"\").removesuffix(\"T00:00:00\")\n            case \"time\":\n                return kind, duration(cell.get(\"time-value\", \"\"))\n            case \"boolean\":\n                return kind, cell.get(\"boolean-value\") == \"true\"\n        lines = cell.findall(\"p\")\n        if not has(cell, \"p/*\"):\n            return \"error\" if kind == \"error\" else \"text\", cell.get(\"string-value\") or \"\\n\".join(\n                map(text_in, lines)\n            ) or None\n        holder = Element(\"cell\")\n        holder.extend(lines)\n        paragraphs = Story(self.styles, ((\"table-cell\", style or \"Default\"),)).read(holder, {})\n        if has(cell, \".//a\"):\n            self.links[address] = at(cell, \".//a\").get(\"href\")\n        if has(cell, \".//span\"):\n            more[\"spans\"] = [span for paragraph in paragraphs for span in paragraph[\"spans\"]]\n        return \"text\", text_of(paragraphs)\n",
    "ods_rules.py": "\"\"\"What is laid over the cells of an ods sheet: conditional formats, validation, the filter and pivot tables.\"\"\"\n\nimport re\nfrom xml.etree.ElementTree import Element\n\nfrom .cells import Box, area, areas, box_of, letters, plain_rule\nfrom .common import Fields, pruned\nfrom .odf_chart import formula, references\nfrom .odf_numbers import number_format\nfrom .odf_styles import Style, Styles\nfrom .odf_text import plain_text\nfrom .ods_cells import cell_look\nfrom .package import NOTHING, at, first\nfrom .units import is_on, rgb, whole\nfrom .xlsx_rules import step\nfrom .xlsx_styles import overlay\n\nKINDS = {\"is-whole-number\": \"whole\", \"is-decimal-number\": \"decimal\", \"is-date\": \"date\", \"is-time\": \"time\"}\nKINDS |= {\"is-in-list\": \"list\", \"text-length\": \"text-length\", \"is-true-formula\": \"custom\"}\n\n\ndef condition(written: str) -> str:\n    \"\"\"A comparison, or a test such as `between(1,5)`, whose name is no function and so keeps its small letters.\"\"\"\n    return re.sub(r\"^[A-Za-z-]+\", lambda name: name[0].lower(), formula(f\"={written}\") or \"\")\n\n\ndef conditional_formats(styles: Styles, table: Element) -> list[Fields]:\n    def laid_over(name: str | None) -> Fields:\n        named = (it for it in styles.all.values() if name in (it.get(\"display-name\"), it.get(\"name\")))\n        chain = styles.chain(\"table-cell\", first(*named).get(\"name\")) if name else []\n        style = Style([layer for layer in chain if layer.get(\"name\") != \"Default\"])\n        code = number_format(styles, style.get(\"data-style-name\"))\n        return overlay(cell_look(styles, style) | {\"format\": code != \"General\" and code})\n\n    def read(group: Element, rule: Element) -> Fields:\n        colors = [rule.get(\"positive-color\"), *(entry.get(\"color\") for entry in rule)]\n        fields = {\n            \"range\": areas(map(box_of, references(group.get(\"target-range-address\")))),\n            \"condition\": condition(rule.get(\"value\", \"\")) if rule.tag == \"condition\" else rule.get(\"date\", rule.tag),\n            \"style\": laid_over(rule.get(\"apply-style-name\", rule.get(\"style\"))),\n            \"steps\": [step(entry.get(\"type\", \"\"), entry.get(\"value\")) for entry in rule],\n            \"colors\": [rgb(color) for color in colors if color],\n            \"icons\": rule.get(\"icon-set-type\"),\n        }\n        return plain_rule(pruned(fields))\n\n    found = [read(group, rule) for group in table.iterfind(\"conditional-formats/*\") for rule in group]\n    return sorted(found, key=lambda rule: str(rule[\"range\"]))\n\n\ndef validations(styles: Styles, book: Element, validated: dict[str, list[Box]]) -> list[Fields]:\n    def message(element: Element) -> Fields:\n        return pruned({\"title\": element.get(\"title\"), \"text\": plain_text(styles, element)})\n\n    def read(rule: Element) -> Fields:\n        written = rule.get(\"condition\", \"\").partition(\":\")[2]\n        kind = next((kind for mark, kind in KINDS.items() if mark in written.partition(\"(\")[0]), \"any\")\n        test = formula(f\"={re.sub(r'^[a-z-]+[(][)] and ', '', written)}\".replace(\"cell-content\", \"CELL\"))\n        test = re.sub(r\"^CELL(-text-length)?(\\(\\)|-is-)\", \"\", test, flags=re.I)\n        test = re.sub(r\"^(?:in-list|is-true-formula)\\((.*)\\)$\", r\"\\1\", test, flags=re.I | re.S)\n        test = re.sub(r\"^(not-)?between\", lambda it: it[0].lower(), test, flags=re.I)\n        is_listed, error = kind == \"list\" and test.startswith('\"'), at(rule, \"error-message\")\n        fields = {\n            \"range\": areas(validated[rule.get(\"name\", \"\")]),\n            \"type\": kind,\n            \"condition\": None if is_listed else test,\n            \"choices\": [it.replace('\"\"', '\"') for it in re.findall('\"((?:[^\"]|\"\")*)\"', test)] if is_listed else None,\n            \"allow_empty\": is_on(rule.get(\"allow-empty-cell\", \"true\")),\n            \"on_error\": error.get(\"message-type\", \"stop\") if is_on(error.get(\"display\")) else None,\n            \"error\": message(error),\n            \"help\": message(at(rule, \"help-message\")),\n            \"no_list\": kind == \"list\" and rule.get(\"display-list\") in (\"none\", \"no\"),\n        }\n        return pruned(fields)\n\n    rules = (rule for rule in book.iterfind(\"content-validations/*\") if rule.get(\"name\") in validated)\n    return sorted(map(read, rules), key=lambda rule: str(rule[\"range\"]))\n\n\ndef filter_view(database: Element) -> Fields:\n    box = box_of(\"\".join(references(database.get(\"target-range-address\"))[:1]))\n    columns: dict[str, list[str]] = {}\n    for test in database.iter(\"filter-condition\"):\n        values = sorted(item.get(\"value\", \"\") for item in test) or [test.get(\"value\", \"\")]\n        column = letters(box[0] + whole(test.get(\"field-number\")))\n        columns.setdefault(column, []).extend(f\"{test.get('operator')}{value}\" for value in values)\n    is_filtered = columns or is_on(database.get(\"display-filter-buttons\"))\n    return pruned({\"range\": area(*box), \"columns\": columns}) if is_filtered else {}\n\n\ndef pivot_view(pivot: Element) -> Fields:\n    def fields(orientation: str) -> list[Element]:\n        found = pivot.iterfind(f\"data-pilot-field[@orientation='{orientation}']\")\n        return [field for field in found if not is_on(field.get(\"is-data-layout-field\"))]\n\n    def name(field: Element) -> str:\n        return field.get(\"source-field-name\", \"\")\n\n    def hidden(field: Element) -> list[str]:\n        return sorted(it.get(\"name\", \"\") for it in field.iter(\"data-pilot-member\") if it.get(\"display\") == \"false\")\n\n    source, totals = at(pivot, \"source-cell-range\"), pivot.get(\"grand-total\", \"both\")\n    view = {\n        \"source\": source.get(\"name\") or \"\".join(references(source.get(\"cell-range-address\"))),\n        \"at\": areas(map(box_of, references(pivot.get(\"target-range-address\")))),\n        **{\n            word: [name(it) for it in fields(way)]\n            for word, way in ((\"rows\", \"row\"), (\"columns\", \"column\"), (\"filters\", \"page\"))\n        },\n        \"values\": [\n            pruned({\"field\": name(it), \"function\": it.get(\"function\", \"sum\").replace(\"auto\", \"sum\")})\n            | pruned({\"shown_as\": at(it, \"data-pilot-field-reference\").get(\"type\")})\n            for it in fields(\"data\")\n        ],\n        \"hidden_items\": pruned({name(field): hidden(field) for field in pivot if field is not NOTHING}),\n        \"no_totals\": [axis[:3] for axis in (\"row\", \"column\") if totals not in (\"both\", axis)],\n    }\n    return pruned(view)\n",
    "odt.py": "\"\"\"An ODF text document.\"\"\"\n\nfrom .common import Fields, Json, pruned\nfrom .leftovers import Profile\nfrom .odf_styles import Styles, layout, page_margins\nfrom .odf_text import Story\nfrom .package import NOTHING, Package, at, has\nfrom .units import is_on, length, rgb, tidy, whole\n\nMARGINS = {\"header\": \"header\", \"footer\": \"footer\", \"header-first\": \"first_header\", \"footer-first\": \"first_footer\"}\nMARGINS |= {\"header-left\": \"even_header\", \"footer-left\": \"even_footer\"}\nPROFILE = Profile(\"\"\"\npage-layout-properties: * num-format=1 border=none\nfootnote-sep columns: -\nbackground-image:\n\"\"\")\n\n\ndef section_view(styles: Styles, name: str) -> Fields:\n    page, page_layout = styles.master_page(name or \"Standard\")\n    own = at(page_layout, \"page-layout-properties\")\n    width, height = (tidy(length(own.get(f\"page-{it}\"))) for it in (\"width\", \"height\"))\n    columns = whole(at(own, \"columns\").get(\"column-count\"))\n    size = {\"width\": width, \"height\": height, \"landscape\": width > height}\n    shown = {word: at(page, tag) for tag, word in MARGINS.items() if has(page, tag)}\n    shown = {word: margin for word, margin in shown.items() if is_on(margin.get(\"display\", \"true\"))}\n    stories = {word: Story(styles).read(margin, {}) for word, margin in sorted(shown.items())}\n    fields = {\n        \"page\": pruned(size | {\"margins\": page_margins(page, page_layout), \"columns\": columns > 1 and columns}),\n        **{\n            word: it\n            for word, it in stories.items()\n            if any(p[\"text\"] or {\"images\", \"shapes\", \"in_table\"} & set(p) for p in it)\n        },\n        \"different_on\": [pages for pages in (\"first\", \"even\") if any(word.startswith(pages) for word in shown)],\n        \"background\": rgb(own.get(\"background-color\")),\n        \"other\": PROFILE.of(own),\n    }\n    return pruned(fields)\n\n\ndef own_styles(styles: Styles) -> Fields:\n    \"\"\"The paragraph styles that a person has made. The built-in ones have a class.\"\"\"\n    made = (it for it in styles.shared.iterfind(\"styles/style[@family='paragraph']\") if \"class\" not in it.attrib)\n    found = {it.get(\"display-name\", it.get(\"name\", \"\")): styles.style((\"paragraph\", it.get(\"name\"))) for it in made}\n    return {name: styles.look(style) | layout(style) for name, style in found.items()}\n\n\ndef view(package: Package, main: str) -> Json:\n    text, styles = at(package.needed(main), \"body/text\"), Styles(package, main)\n    changes, of_pages = at(text, \"tracked-changes\"), Styles(package, \"styles.xml\")\n    body = Story(styles, changes=changes)\n    body.read(text, {})\n    names = body.pages or [\"\"]\n    # A page style may hand on to another, as a first page does.\n    names += {of_pages.master_page(it or \"Standard\")[0].get(\"next-style-name\") or it for it in names[-1:]} - {names[-1]}\n    rest = {\n        \"tables\": body.tables,\n        \"sections\": [section_view(of_pages, name) for name in names],\n        \"styles\": own_styles(styles),\n        \"tracking\": changes is not NOTHING and is_on(changes.get(\"track-changes\", \"true\")),\n    }\n    return {\"paragraphs\": body.paragraphs, **pruned(rest)}\n",
    "office.py": "\"\"\"Telling which office format a zip archive is in, and what the formats have in common.\"\"\"\n\nimport importlib\nimport re\n\nfrom .common import Damaged, Fields, Source, pruned\nfrom .leftovers import unread_parts\nfrom .package import Package, at, has, text_in\n\nOOXML = {\"workbook\": \"xlsx\", \"document\": \"docx\", \"presentation\": \"pptx\"}\nODF = {\"spreadsheet\": \"ods\", \"text\": \"odt\", \"presentation\": \"odp\"}\n#: Where the main part is, in a package that does not say.\nUSUAL_PARTS = (\"xl/workbook.xml\", \"word/document.xml\", \"ppt/presentation.xml\")\n#: Parts that are bookkeeping, view state, caches and previews, or that count only through what uses them.\nOOXML_NOISE = r\"\"\"(?x) \\[Content_Types\\]\\.xml | (.*/)?_rels/.* | docProps/(app\\.xml|thumbnail.*) | customXml/.*\n    | .*/(calcChain|fontTable|webSettings|viewProps|presProps|tableStyles|stylesWithEffects|people|commentAuthors)\\.xml\n    | .*/(theme|printerSettings|pivotCache|slideLayouts|slideMasters|notesMasters|handoutMasters|media)/.*\n    | .*\\.vml | .*/charts/(style|colors)\\d*\\.xml | .*/comments(Extended|Ids|Extensible)\\.xml\n    | .*/(header|footer)\\d*\\.xml\"\"\"\nODF_NOISE = r\"\"\"(?x) mimetype | (.*/)?(manifest\\.rdf|settings\\.xml|meta\\.xml|layout-cache) | .+/styles\\.xml\n    | (META-INF|Thumbnails|Configurations2|ObjectReplacements|Pictures)/.*\"\"\"\n#: The properties that a person gives a document. Its author and its dates are stamped by whatever saves it.\nPROPERTIES = (\"title\", \"subject\", \"description\", \"keywords\", \"keyword\")\nSTAMPS = (\"AppVersion\", \"PresentationFormat\")\n\n\ndef properties(package: Package, parts: list[str]) -> Fields:\n    found: dict[str, list[str]] = {}\n    for element in (element for part in parts for element in package.root(part).iter()):\n        if element.tag in PROPERTIES:\n            found.setdefault(element.tag.replace(\"keywords\", \"keyword\"), []).append(text_in(element))\n        elif element.tag in (\"property\", \"user-defined\") and element.get(\"name\") not in STAMPS:\n            found[element.get(\"name\", \"\")] = [text_in(element)]\n    return pruned({name: \" \".join(texts).strip() for name, texts in sorted(found.items())})\n\n\ndef view(source: Source) -> tuple[str, Fields] | None:\n    \"\"\"The format and the fields that it adds to the archive's view. None for any other archive.\"\"\"\n    package = Package(source)\n    main = package.related(\"\", \"officeDocument\") or next(filter(None, map(package.find, USUAL_PARTS)), \"\")\n    odf = re.match(rb\"application/vnd\\.oasis\\.opendocument\\.([a-z]+)\", package.read(\"mimetype\"))\n    if main and (kind := OOXML.get(package.needed(main).tag)):\n        noise, described = OOXML_NOISE, [package.related(\"\", f\"{it}-properties\") for it in (\"core\", \"custom\")]\n    elif odf and (kind := ODF.get(odf[1].decode())):\n        if b\"encryption-data\" in package.read(\"META-INF/manifest.xml\"):\n            raise Damaged(\"it is encrypted; save it with no password\")\n        main, noise, described = \"content.xml\", ODF_NOISE, [\"meta.xml\"]\n        if not has(at(package.needed(main), \"body\"), odf[1].decode()):\n            raise Damaged(\"its content.xml holds no document\")\n    else:\n        return None\n    fields = importlib.import_module(f\".{kind}\", __package__).view(package, main)\n    return kind, fields | pruned({\"properties\": properties(package, described)}) | pruned(\n        {\"parts\": unread_parts(package, noise)}\n    )\n",
    "ooxml_chart.py": "\"\"\"A chart in a workbook, a text or a slide of OOXML.\"\"\"\n\nfrom xml.etree.ElementTree import Element\n\nfrom .cells import relative\nfrom .common import Fields, Json, pruned\nfrom .drawingml import FILLS, Theme, drawn_text, one_of\nfrom .leftovers import Profile, resolver\nfrom .package import NOTHING, at, first, has, text_in, val\nfrom .units import exact, is_on, number, whole\n\nLEGENDS = {\"r\": \"right\", \"l\": \"left\", \"t\": \"top\", \"b\": \"bottom\", \"tr\": \"right\"}\nLABELS = {\"showVal\": \"value\", \"showPercent\": \"percent\", \"showCatName\": \"category\", \"showSerName\": \"series\"}\nSTACKING = {\"stacked\": \"stacked\", \"percentStacked\": \"percent\"}\n#: The defaults of text and lines are those that programs write out for a chart that sets none.\nPROFILE = Profile(\"\"\"\nchartSpace chart plotArea title tx rich p r legend ser scaling txPr lstStyle dLbls dLbl dPt marker majorGridlines\n  barChart bar3DChart lineChart line3DChart pieChart pie3DChart doughnutChart areaChart area3DChart scatterChart\n  radarChart bubbleChart catAx valAx dateAx serAx layout solidFill floor sideWall backWall:\nt strRef numRef v cat val xVal yVal bubbleSize idx order axId crossAx axPos barDir grouping legendPos delete min max\n  logBase orientation autoTitleDeleted date1904 lang roundedCorners style externalData printSettings extLst\n  showVal showPercent showCatName showSerName varyColors invertIfNegative endParaRPr noFill round ea cs effectLst\n  scatterStyle auto lblAlgn lblOffset noMultiLvlLbl crossBetween ser/spPr marker/spPr dLbl/txPr separator\n  plotVisOnly dispBlanksAs showDLblsOverMax showLeaderLines leaderLines hiLowLines lineChart/marker bubble3D\n  catAx/numFmt clrMapOvr size baseTimeUnit: -\noverlay showLegendKey showBubbleSize explosion firstSliceAng: =0\nsmooth: =0|1\ngapWidth: =150|100\noverlap: =0|100\nholeSize: =10|50\nsymbol: =none|square|auto\ndLblPos: =outEnd|r|bestFit|ctr\nmajorTickMark: =none|out|cross\nminorTickMark: =none|cross\ntickLblPos: =nextTo\ncrosses: =autoZero\nnumFmt: formatCode=General sourceLinked\nbodyPr: rot=0|-5400000|-60000000 wrap vert=horz anchor anchorCtr spcFirstLastPara vertOverflow\npPr spPr:\ndefRPr rPr: b i=0 u=none strike=noStrike spc=-1|0 lang baseline=0 kern sz=900|1000|1300|1800|2160\nlatin: typeface=Arial|Calibri|+mn-lt|DejaVu_Sans|Liberation_Sans\nln: w=0|9360|9525|6480|12600\nsrgbClr: =000000|ffffff|b3b3b3|878787|d9d9d9|8b8b8b\n\"\"\")\n\n\ndef points_of(data: Element) -> list[Json]:\n    is_text = not has(data, \".//numCache\") and not has(data, \"numLit\")\n    found = sorted(data.iter(\"pt\"), key=lambda point: whole(point.get(\"idx\")))\n    return [text_in(at(it, \"v\")) if is_text else exact(number(text_in(at(it, \"v\")))) for it in found]\n\n\ndef title_of(owner: Element) -> str | None:\n    text = at(owner, \"title/tx\")\n    return drawn_text(text) or \" \".join(points_of(text)) or None\n\n\ndef axis_view(axis: Element) -> Fields:\n    def bound(name: str) -> Json:\n        return exact(number(val(axis, f\"scaling/{name}\"))) if has(axis, f\"scaling/{name}\") else None\n\n    shown = {\"title\": title_of(axis), \"hidden\": is_on(val(axis, \"delete\")), \"grid\": has(axis, \"majorGridlines\")}\n    scale = {\"log\": has(axis, \"scaling/logBase\"), \"reversed\": val(axis, \"scaling/orientation\") == \"maxMin\"}\n    return pruned({**shown, \"min\": bound(\"min\"), \"max\": bound(\"max\"), **scale})\n\n\ndef kind_of(plot: Element) -> str:\n    kind = plot.tag.removesuffix(\"Chart\").removesuffix(\"3D\")\n    return \"column\" if kind == \"bar\" and val(plot, \"barDir\") != \"bar\" else kind\n\n\ndef chart_view(theme: Theme, part: str, in_workbook: bool) -> Fields:\n    \"\"\"In a workbook a series is its ranges. Elsewhere it is its numbers, as the workbook inside is only their store.\"\"\"\n    space = theme.package.needed(part)\n    theme.package.used.update(link.target for link in theme.package.links(part).values() if link.kind == \"package\")\n    area = at(space, \"chart/plotArea\")\n    plots = [plot for plot in area if plot.tag.endswith(\"Chart\")] or [NOTHING]\n\n    def data(element: Element) -> Json:\n        return relative(text_in(at(element, \".//f\"))) if in_workbook and has(element, \".//f\") else points_of(element)\n\n    def series(plot: Element, element: Element) -> Fields:\n        name, labels = data(at(element, \"tx\")), first(at(element, \"dLbls\"), at(plot, \"dLbls\"))\n        paint = at(element, \"spPr/ln\" if kind_of(plot) in (\"line\", \"scatter\", \"radar\") else \"spPr\")\n        color = theme.fill(one_of(paint, FILLS), part) or theme.named(f\"accent{whole(val(element, 'idx')) % 6 + 1}\")\n        fields = {\n            \"name\": name if isinstance(name, str) else \" \".join(map(str, name)) or text_in(at(element, \"tx/v\")),\n            \"type\": kind_of(plot) if kind_of(plot) != kind_of(plots[0]) else None,\n            \"categories\": data(first(at(element, \"cat\"), at(element, \"xVal\"))),\n            \"values\": data(first(at(element, \"val\"), at(element, \"yVal\"))),\n            \"sizes\": data(at(element, \"bubbleSize\")),\n            \"color\": None if kind_of(plot) in (\"pie\", \"doughnut\") else color,\n            \"labels\": [word for flag, word in LABELS.items() if is_on(val(labels, flag))],\n        }\n        return pruned(fields)\n\n    axes = {val(axis, \"axId\"): axis for axis in area if axis.tag.endswith(\"Ax\")}\n    used = dict.fromkeys(it.get(\"val\") for plot in plots for it in plot.findall(\"axId\")[:2] if it.get(\"val\") in axes)\n    legend = LEGENDS.get(val(space, \"chart/legend/legendPos\") or \"r\") if has(space, \"chart/legend\") else None\n    # The title of a chart with one series is that one's name, unless it has been given one or deleted.\n    is_automatic = len(area.findall(\"*/ser\")) == 1 and (\n        has(space, \"chart/title\") or val(space, \"chart/autoTitleDeleted\") == \"0\"\n    )\n    automatic = \" \".join(map(str, points_of(at(area, \"*/ser/tx\")))) if is_automatic else None\n    view = {\n        \"type\": kind_of(plots[0]),\n        \"stacking\": STACKING.get(val(plots[0], \"grouping\") or \"\"),\n        \"three_d\": \"3D\" in plots[0].tag,\n        \"title\": title_of(at(space, \"chart\")) or automatic,\n        \"series\": [series(plot, element) for plot in plots for element in plot.findall(\"ser\")],\n        \"axes\": pruned({name: axis_view(axes[key]) for name, key in zip((\"x\", \"y\", \"x2\", \"y2\"), used, strict=False)}),\n        \"legend\": legend,\n        \"other\": PROFILE.of(space, resolver(theme.package, part)),\n    }\n    return pruned(view)\n",
    "package.py": "\"\"\"The parts of an office file, as XML whose names have no prefix.\"\"\"\n\nimport hashlib\nimport io\nimport posixpath\nimport zipfile\nfrom typing import NamedTuple\nfrom urllib.parse import unquote\nfrom xml.etree.ElementTree import Element, ParseError, fromstring\n\nfrom .common import Damaged, Source\n\n#: Stands for an element that is not there, so that a path through missing elements needs no test at each step.\nNOTHING = Element(\"\")\n\n\ndef at(parent: Element, path: str) -> Element:\n    found = parent.find(path)\n    return NOTHING if found is None else found\n\n\ndef val(parent: Element, path: str) -> str | None:\n    return at(parent, path).get(\"val\")\n\n\ndef has(parent: Element, path: str) -> bool:\n    return parent.find(path) is not None\n\n\ndef first(*elements: Element) -> Element:\n    return next((element for element in elements if element is not NOTHING), NOTHING)\n\n\ndef text_in(element: Element) -> str:\n    return \"\".join(element.itertext())\n\n\nclass LocalNames(dict[str, str]):\n    \"\"\"A writer is free to choose prefixes. Only references to other parts keep one, as `r:id` may stand beside `id`.\"\"\"\n\n    def __missing__(self, name: str) -> str:\n        space, _, local = name.rpartition(\"}\")\n        self[name] = f\"r:{local}\" if space.endswith(\"/relationships\") and local[0].islower() else local\n        return self[name]\n\n\ndef parse(data: bytes) -> Element:\n    root, names, has_choices = fromstring(data), LocalNames(), b\"AlternateContent\" in data\n    for element in root.iter():\n        element.tag = names[element.tag]\n        for key in element.keys():  # noqa: SIM118 - An element is no dict.\n            if key[0] == \"{\":\n                element.attrib = {names[key]: value for key, value in element.items()}\n                break\n    # The other choices say the same again for older programs.\n    for parent in reversed(root.findall(\".//AlternateContent/..\") if has_choices else []):\n        parent[:] = [it for child in parent for it in (at(child, \"*\") if child.tag == \"AlternateContent\" else [child])]\n    return root\n\n\nclass Link(NamedTuple):\n    \"\"\"An OOXML relationship.\"\"\"\n\n    kind: str\n    target: str\n\n\nclass Package:\n    \"\"\"It remembers which parts were asked for, so that the others can be shown as they are.\"\"\"\n\n    def __init__(self, source: Source) -> None:\n        self.source, self.archive = source, zipfile.ZipFile(io.BytesIO(source.data))\n        #: Each part's name in the archive. Some writers put backslashes between its folders.\n        self.stored = {name.replace(\"\\\\\", \"/\"): name for name in self.archive.namelist() if name[-1:] not in \"/\\\\\"}\n        self.names = set(self.stored)\n        self.by_lower_case = {name.lower(): name for name in self.stored}\n        self.used: set[str] = set()\n        self.roots: dict[str, Element] = {}\n        self.linked: dict[str, dict[str, Link]] = {}\n\n    def find(self, name: str) -> str:\n        \"\"\"The name of the part that `name` refers to, whatever its case. Empty if there is none.\"\"\"\n        return name if name in self.names else self.by_lower_case.get(name.lower(), \"\")\n\n    def read(self, name: str) -> bytes:\n        self.used.add(part := self.find(name))\n        return self.archive.read(self.stored[part]) if part else b\"\"\n\n    def root(self, name: str) -> Element:\n        if name not in self.roots:\n            try:\n                self.roots[name] = parse(self.read(name)) if self.find(name) else NOTHING\n            except ParseError as error:\n                raise Damaged(f\"its part {name} is damaged or encrypted: {error}\") from None\n        return self.roots[name]\n\n    def needed(self, name: str) -> Element:\n        if not self.find(name):\n            raise Damaged(f\"its part {name or 'with the content'} is missing\")\n        return self.root(name)\n\n    def content_of(self, target: str) -> str:\n        \"\"\"A part's name is made up by the writer, so it is told by its digest. An outside address is itself.\"\"\"\n        return f\"sha256:{hashlib.sha256(self.read(target)).hexdigest()[:20]}\" if self.find(target) else target\n\n    def links(self, part: str) -> dict[str, Link]:\n        folder, name = posixpath.split(part)\n\n        def link(element: Element) -> Link:\n            target = element.get(\"Target\", \"\")\n            if element.get(\"TargetMode\") != \"External\":\n                target = posixpath.normpath(posixpath.join(\"/\", folder, target.replace(\"\\\\\", \"/\"))).lstrip(\"/\")\n                target = self.find(target) or self.find(unquote(target)) or unquote(target)\n            return Link(element.get(\"Type\", \"\").rpartition(\"/\")[2], target)\n\n        if part not in self.linked:\n            listed = self.root(posixpath.join(folder, \"_rels\", f\"{name}.rels\"))\n            self.linked[part] = {element.get(\"Id\", \"\"): link(element) for element in listed}\n        return self.linked[part]\n\n    def target(self, part: str, reference: str | None) -> str:\n        return self.links(part).get(reference or \"\", Link(\"\", \"\")).target\n\n    def all_related(self, part: str, kind: str) -> list[str]:\n        return [link.target for link in self.links(part).values() if link.kind == kind]\n\n    def related(self, part: str, kind: str) -> str:\n        return next(iter(self.all_related(part, kind)), \"\")\n",
    "pdf.py": "\"\"\"PDF, through Poppler.\"\"\"\n\nimport re\n\nfrom .common import Fields, Source, pruned\nfrom .readers import FILE, run_reader\nfrom .units import POINTS_PER_CM, number, tidy, whole\n\nPACKAGE = \"poppler-utils\"\n#: Enough dots to the inch that a mark of a millimetre changes some of them.\nDOTS = 24\n\n\ndef view(source: Source) -> Fields:\n    facts = run_reader(source, [\"pdfinfo\", \"-l\", \"1000000\", FILE], PACKAGE)\n    texts = run_reader(source, [\"pdftotext\", FILE, \"-\"], PACKAGE).split(\"\\f\")\n    drawing = f'pdftoppm -r {DOTS} \"$0\" page && sha256sum page-*'\n    looks = run_reader(source, [\"sh\", \"-c\", drawing, FILE]).splitlines()\n    sizes = re.findall(r\"^Page +\\d+ size: +(\\S+) x (\\S+).*\\nPage +\\d+ rot: +(\\d+)\", facts, re.M)\n    pages = [\n        {\n            \"text\": text.strip(),\n            \"width\": tidy(number(width) / POINTS_PER_CM),\n            \"height\": tidy(number(height) / POINTS_PER_CM),\n            \"rotation\": whole(turn),\n            \"appearance\": f\"sha256:{look[:20]}\",\n        }\n        for (width, height, turn), text, look in zip(sizes, texts, looks, strict=False)\n    ]\n    named = re.findall(r\"^(Title|Subject|Keywords|Author): +(.*)\", facts, re.M)\n    return {\"pages\": pages, **pruned({\"properties\": pruned({name.lower(): value for name, value in named})})}\n",
    "po.py": "\"\"\"Gettext catalogues: the header, and each message whole, however its lines are wrapped.\"\"\"\n\nimport re\n\nfrom .common import Fields, Source, pruned\n\nKEYWORDS = {\"msgctxt\": \"context\", \"msgid\": \"source\", \"msgid_plural\": \"plural\", \"msgstr\": \"translation\"}\nCOMMENTS = {\"#,\": \"flags\", \"#:\": \"references\", \"#.\": \"hint\", \"#|\": \"previous\", \"#~\": \"obsolete\"}\nSTRING = re.compile(r'(?:(\\w+)(?:\\[(\\d+)\\])? +)?\"(.*)\"')\n\n\ndef message_of(block: str) -> Fields:\n    found: Fields = {}\n    name = \"\"\n    for line in map(str.strip, block.splitlines()):\n        if line.startswith(\"#\"):\n            kind = COMMENTS.get(line[:2], \"comment\")\n            found[kind] = f\"{found.get(kind, '')} {line[2:].strip()}\".strip()\n        elif string := STRING.fullmatch(line):\n            name = KEYWORDS.get(string[1], string[1]) + (string[2] or \"\") if string[1] else name\n            text = re.sub(r\"\\\\(.)\", lambda match: {\"n\": \"\\n\", \"t\": \"\\t\"}.get(match[1], match[1]), string[3])\n            found[name] = found.get(name, \"\") + text\n    return pruned(found)\n\n\ndef view(source: Source) -> Fields:\n    messages = [it for it in map(message_of, re.split(r\"\\n\\s*\\n\", source.data.decode())) if it]\n    header = messages.pop(0) if messages and \"source\" not in messages[0] else {}\n    lines = (line.partition(\":\") for line in header.pop(\"translation\", \"\").splitlines())\n    return {\"header\": header | {name: value.strip() for name, _, value in lines}, \"messages\": messages}\n",
    "pptx.py": "\"\"\"An OOXML presentation.\"\"\"\n\nimport re\nfrom xml.etree.ElementTree import Element\n\nfrom .common import Fields, Json, pruned\nfrom .drawingml import FILLS, Theme, drawn_text, one_of\nfrom .leftovers import Profile, as_xml, resolver\nfrom .package import Package, at, first, has\nfrom .pptx_shapes import Sheet, role_of\nfrom .slides import slide_view\nfrom .units import from_emu, is_on, number, tidy\n\nPROFILE = Profile(\"\"\"\npresentation sld cSld: *\nsldMasterIdLst notesMasterIdLst handoutMasterIdLst sldIdLst sldSz notesSz defaultTextStyle extLst bg spTree clrMapOvr\n  transition timing: -\nshowPr: showNarration useTimings=1 loop=0\npresent sldAll penClr: -\n\"\"\")\n\n\ndef transition(element: Element) -> Fields:\n    effect = first(*(it for it in element if it.tag not in (\"sndAc\", \"extLst\")))\n    variant = \" \".join(value for _, value in sorted(effect.items()) if value not in (\"0\", \"false\"))\n    seconds = number(element.get(\"dur\"), {\"slow\": 1000, \"med\": 750}.get(element.get(\"spd\", \"\"), 500)) / 1000\n    after = \"advTm\" in element.attrib and tidy(number(element.get(\"advTm\")) / 1000)\n    return pruned(\n        {\"effect\": effect.tag, \"variant\": variant, \"seconds\": bool(effect.tag) and tidy(seconds), \"after\": after}\n    )\n\n\ndef animations(slide: Element) -> list[Fields]:\n    \"\"\"Each effect by its preset, with the place of its shape among those of the slide.\"\"\"\n    places = {\n        at(shape, \"*/cNvPr\").get(\"id\"): n for n, shape in enumerate(slide.findall(\"cSld/spTree/*/*/cNvPr/../..\"), 1)\n    }\n\n    def read(effect: Element) -> Fields:\n        preset = \" \".join(effect.get(key, \"0\") for key in (\"presetClass\", \"presetID\", \"presetSubtype\"))\n        lasts = max((number(it.get(\"dur\")) for it in effect.iter(\"cTn\")), default=0)\n        shape = places.get(at(effect, \".//spTgt\").get(\"spid\"))\n        return pruned(\n            {\"shape\": shape, \"effect\": preset, \"start\": effect.get(\"nodeType\"), \"seconds\": tidy(lasts / 1000)}\n        )\n\n    return [read(effect) for effect in slide.iterfind(\"timing//cTn[@presetClass]\")]\n\n\nclass Deck:\n    def __init__(self, package: Package, main: str) -> None:\n        self.package, self.defaults = package, at(package.needed(main), \"defaultTextStyle\")\n        self.inherited: dict[tuple[str, str], list[Fields]] = {}\n\n    def slide(self, part: str) -> Fields:\n        package = self.package\n        parts = [part, package.related(part, \"slideLayout\")]\n        parts.append(package.related(parts[1], \"slideMaster\"))\n        slide, layout, master = roots = [package.needed(part), *map(package.root, parts[1:])]\n        mapping = first(*(at(it, \"clrMapOvr/overrideClrMapping\") for it in roots), at(master, \"clrMap\")).attrib\n        theme = Theme(package, parts[2], mapping)\n        behind: list[Fields] = []\n        for shown_by, name in zip(roots, parts[1:], strict=False):\n            if not is_on(shown_by.get(\"showMasterSp\", \"1\")):\n                break\n            if (name, str(mapping)) not in self.inherited:\n                shapes = Sheet(theme, name, [], self.defaults).shapes(at(package.root(name), \"cSld/spTree\"))\n                self.inherited[name, str(mapping)] = [shape for shape in shapes if \"placeholder\" not in shape]\n            behind = self.inherited[name, str(mapping)] + behind\n        notes = package.root(package.related(part, \"notesSlide\")).iterfind(\"cSld/spTree/sp\")\n        comments = package.root(package.related(part, \"comments\"))\n        fields = {\n            \"hidden\": not is_on(slide.get(\"show\", \"1\")),\n            \"notes\": \"\\n\".join(drawn_text(it) for it in notes if at(it, \"*/nvPr/ph\").get(\"type\") == \"body\").strip(\"\\n\"),\n            \"background\": background(theme, list(zip(parts, roots, strict=True))),\n            \"transition\": transition(at(slide, \"transition\")),\n            \"animations\": animations(slide),\n            \"comments\": [it.findtext(\"text\") or drawn_text(it) for it in comments],\n            \"master_shapes\": behind,\n            \"other\": PROFILE.of(slide, resolver(package, part)),\n        }\n        shapes = Sheet(theme, part, [layout, master], self.defaults).shapes(at(slide, \"cSld/spTree\"))\n        # The slide is done with, and a deck may have thousands.\n        del package.roots[part]\n        return slide_view(shapes, [role_of(shape) for shape in layout.iterfind(\"cSld/spTree/*\")], fields)\n\n\ndef background(theme: Theme, owners: list[tuple[str, Element]]) -> str:\n    for part, root in owners:\n        if has(root, \"cSld/bg\"):\n            reference = at(root, \"cSld/bg/bgRef\")\n            fill = first(one_of(at(root, \"cSld/bg/bgPr\"), FILLS), theme.styled(reference, \"fillStyleLst\"))\n            return theme.fill(fill, part, theme.color(reference)) or \"#ffffff\"\n    return \"#ffffff\"\n\n\ndef view(package: Package, main: str) -> Json:\n    deck, root = Deck(package, main), package.needed(main)\n    slides = [deck.slide(package.target(main, entry.get(\"r:id\"))) for entry in root.iterfind(\"sldIdLst/sldId\")]\n    size = {\"width\": from_emu(at(root, \"sldSz\").get(\"cx\")), \"height\": from_emu(at(root, \"sldSz\").get(\"cy\"))}\n    show = at(package.root(package.related(main, \"presProps\")), \"showPr\")\n    sections = [re.sub(' id=\"[^\"]*\"', \"\", as_xml(it)) for it in root.iter(\"section\")]\n    return {\"slides\": slides, \"page\": size, **pruned({\"other\": PROFILE.of(root) + PROFILE.of(show) + sections})}\n",
    "pptx_shapes.py": "\"\"\"The shapes on a slide of a pptx presentation.\"\"\"\n\nfrom xml.etree.ElementTree import Element, fromstring\n\nfrom .common import Fields, pruned\nfrom .drawingml import COLORS, DRAWN, FILLS, Theme, one_of, shape_kind\nfrom .leftovers import Profile, resolver\nfrom .ooxml_chart import chart_view\nfrom .package import NOTHING, at, first, has\nfrom .pptx_text import Layers, paragraphs_of, text_style\nfrom .slides import joined_up, shape_view\nfrom .spans import Grid, text_of\nfrom .units import EMU_PER_CM, SIDES, from_emu, is_on, number, tidy, whole\n\nSHAPES = (\"sp\", \"pic\", \"cxnSp\", \"grpSp\", \"graphicFrame\")\nROLES = {\"ctrTitle\": \"title\", \"title\": \"title\", \"subTitle\": \"subtitle\", \"dt\": \"date\", \"ftr\": \"footer\", \"sldNum\": \"page\"}\nPROFILE = Profile(f\"\"\"{DRAWN}\nsp pic cxnSp graphicFrame nvSpPr nvPicPr nvCxnSpPr nvGraphicFramePr txBody graphic: useBgFill macro\ncNvPr: id name descr title hidden=0\nnvPr graphicData: *\ncNvSpPr cNvPicPr cNvCxnSpPr cNvGraphicFramePr ph p lstStyle tbl chart noAutofit normAutofit spAutoFit custDash: -\nbodyPr: * rot=0 vert=horz numCol=1\n\"\"\")\nWHITE_LINES = \"\".join(f'<{it}><ln w=\"12700\"><solidFill><schemeClr val=\"lt1\"/></solidFill></ln></{it}>' for it in SIDES)\nACCENT = '<fill><solidFill><schemeClr val=\"accent1\">{}</schemeClr></solidFill></fill>'\n#: The style that a new table has. Files name it and need not spell it out.\nUSUAL_TABLE = fromstring(f\"\"\"<tblStyle styleId=\"{{5C22544A-7EE6-4342-B048-85BDC9FD1C3A}}\">\n<wholeTbl><tcStyle><tcBdr>{WHITE_LINES}</tcBdr>{ACCENT.format('<tint val=\"20000\"/>')}</tcStyle></wholeTbl>\n<band1H><tcStyle>{ACCENT.format('<tint val=\"40000\"/>')}</tcStyle></band1H>\n<firstRow><tcTxStyle b=\"on\"><schemeClr val=\"lt1\"/></tcTxStyle><tcStyle>{ACCENT.format(\"\")}</tcStyle></firstRow>\n</tblStyle>\"\"\")\n\n\ndef role_of(shape: Element) -> str | None:\n    holder = at(shape, \"*/nvPr/ph\")\n    return None if holder is NOTHING else ROLES.get(holder.get(\"type\", \"\"), \"content\")\n\n\nclass Sheet:\n    \"\"\"A slide, a layout or a master, with those that it inherits from.\"\"\"\n\n    def __init__(self, theme: Theme, part: str, above: list[Element], defaults: Element) -> None:\n        self.theme, self.part, self.above, self.defaults = theme, part, above, defaults\n\n    def ancestors(self, shape: Element) -> list[Element]:\n        \"\"\"The placeholders that it fills: on the layout by their index, and on the master by their kind.\"\"\"\n        found, role, index = [], role_of(shape), at(shape, \"*/nvPr/ph\").get(\"idx\", \"0\")\n        for owner in self.above if role else []:\n            holders = [it for it in owner.iterfind(\"cSld/spTree/*\") if role_of(it)]\n            by_index = [\n                it for it in holders if at(it, \"*/nvPr/ph\").get(\"idx\", \"0\") == index and owner.tag == \"sldLayout\"\n            ]\n            by_role = [it for it in holders if role_of(it) == role or (role, role_of(it)) == (\"subtitle\", \"content\")]\n            found.append(first(*(it for it in by_index if it in by_role), *by_role, *by_index))\n        return found\n\n    def shapes(self, tree: Element, scale: tuple[float, ...] = (1, 0, 1, 0)) -> list[Fields]:\n        own = [shape for shape in tree if shape.tag in SHAPES]\n        ends = ([at(it, f\"*/cNvCxnSpPr/{end}\").get(\"id\") for end in (\"stCxn\", \"endCxn\")] for it in own)\n        ids = (at(it, \"*/cNvPr\").get(\"id\") for it in own)\n        return joined_up(list(zip(ids, ends, (self.shape(it, scale) for it in own), strict=True)))\n\n    def shape(self, shape: Element, scale: tuple[float, ...]) -> Fields:\n        family = [shape, *self.ancestors(shape)]\n        frame = first(*(at(it, path) for it in family for path in (\"spPr/xfrm\", \"grpSpPr/xfrm\", \"xfrm\")))\n        x, y, width, height = box(frame, \"off\", \"ext\")\n        place = [x * scale[0] + scale[1], y * scale[2] + scale[3], width * scale[0], height * scale[2]]\n        if shape.tag == \"grpSp\":\n            left, top, across, down = box(frame, \"chOff\", \"chExt\")\n            wider, taller = place[2] / (across or 1), place[3] / (down or 1)\n            return {\n                \"kind\": \"group\",\n                \"shapes\": self.shapes(shape, (wider, place[0] - left * wider, taller, place[1] - top * taller)),\n            }\n        body = Layers([at(it, \"txBody/bodyPr\") for it in family])\n        fields = self.content(shape, family) | {\n            \"placeholder\": role_of(shape),\n            \"rotation\": round(number(frame.get(\"rot\")) / 60_000) % 360 or None,\n            \"flipped\": [way for way, key in ((\"across\", \"flipH\"), (\"down\", \"flipV\")) if is_on(frame.get(key))],\n            \"valign\": {\"ctr\": \"middle\", \"b\": \"bottom\"}.get(body.get(\"anchor\")),\n            \"description\": at(shape, \"*/cNvPr\").get(\"descr\"),\n            \"other\": PROFILE.of(shape, resolver(self.theme.package, self.part)),\n        }\n        grows = body.child(\"noAutofit\", \"normAutofit\", \"spAutoFit\").tag == \"spAutoFit\"\n        return shape_view([it / EMU_PER_CM for it in place], fields, grows, grows and body.get(\"wrap\") == \"none\")\n\n    def content(self, shape: Element, family: list[Element]) -> Fields:\n        theme, part, held = self.theme, self.part, at(shape, \"graphic/graphicData/*\")\n        if held.tag == \"tbl\":\n            return {\"kind\": \"table\", \"table\": self.table(held)}\n        if held.tag == \"chart\":\n            return {\"kind\": \"chart\", \"chart\": chart_view(theme, theme.package.target(part, held.get(\"r:id\")), False)}\n        drawn = Layers([at(it, \"spPr\") for it in family])\n        fill_style, line_style = at(shape, \"style/fillRef\"), at(shape, \"style/lnRef\")\n        lines = [*(at(it, \"ln\") for it in drawn.elements), theme.styled(line_style, \"lnStyleLst\")]\n        line = theme.outline(lines, part, theme.color(line_style))\n        effects = first(\n            drawn.child(\"effectLst\"), at(theme.styled(at(shape, \"style/effectRef\"), \"effectStyleLst\"), \"effectLst\")\n        )\n        cast = at(effects, \"outerShdw\")\n        shadow = (\n            has(effects, \"outerShdw\") and f\"{theme.color(cast)} at {tidy(number(cast.get('dist')) / EMU_PER_CM, 1)} cm\"\n        )\n        if shape.tag == \"pic\":\n            return {\n                \"kind\": \"picture\",\n                \"picture\": theme.picture(at(shape, \"blipFill\"), part),\n                \"line\": line,\n                \"shadow\": shadow,\n            }\n        role = role_of(shape)\n        usual = {\"title\": \"titleStyle\", \"content\": \"bodyStyle\", \"subtitle\": \"bodyStyle\"}.get(role or \"\", \"otherStyle\")\n        lists = [at(it, \"txBody/lstStyle\") for it in family[1:]] + [\n            text_style(one_of(at(shape, \"style/fontRef\"), COLORS))\n        ]\n        lists += [at(owner, f\"txStyles/{usual}\") for owner in self.above if role] + [self.defaults]\n        kind = shape_kind(at(shape, \"spPr\"))\n        fill = first(drawn.child(*FILLS), theme.styled(fill_style, \"fillStyleLst\"))\n        return {\n            \"kind\": \"text\" if role or is_on(at(shape, \"*/cNvSpPr\").get(\"txBox\")) else kind,\n            \"fill\": None if kind == \"line\" else theme.fill(fill, part, theme.color(fill_style)),\n            \"line\": line,\n            \"shadow\": shadow,\n            \"paragraphs\": paragraphs_of(at(shape, \"txBody\"), lists, theme, part),\n        }\n\n    def table(self, table: Element) -> Fields:\n        grid, rows = Grid(), table.findall(\"tr\")\n        for row in rows:\n            grid.rows.append([])\n            for cell in row.iterfind(\"tc\"):\n                if is_on(cell.get(\"hMerge\")) or is_on(cell.get(\"vMerge\")):\n                    grid.rows[-1].append(None)\n                    continue\n                parts = self.table_style(at(table, \"tblPr\"), len(grid.rows), row is rows[-1], grid.next_place()[0])\n                text = Layers([at(it, \"tcTxStyle\") for it in parts])\n                lists = [text_style(text.child(*COLORS), is_on(text.get(\"b\"))), self.defaults]\n                paragraphs = paragraphs_of(at(cell, \"txBody\"), lists, self.theme, self.part)\n                fill = Layers([at(cell, \"tcPr\"), *(at(it, \"tcStyle/fill\") for it in parts)]).child(*FILLS)\n                sides = {\"left\": \"lnL\", \"right\": \"lnR\", \"top\": \"lnT\", \"bottom\": \"lnB\"}\n                lines = {\n                    side: [at(cell, f\"tcPr/{name}\"), *(at(it, f\"tcStyle/tcBdr/{side}/ln\") for it in parts)]\n                    for side, name in sides.items()\n                }\n                look = {\n                    \"fill\": self.theme.fill(fill, self.part),\n                    \"borders\": pruned({side: self.theme.outline(it, self.part) for side, it in lines.items()}),\n                    \"valign\": {\"ctr\": \"middle\", \"b\": \"bottom\"}.get(at(cell, \"tcPr\").get(\"anchor\", \"\")),\n                    \"paragraphs\": paragraphs,\n                }\n                grid.add(text_of(paragraphs), look, whole(cell.get(\"gridSpan\"), 1), whole(cell.get(\"rowSpan\"), 1))\n        widths = [from_emu(column.get(\"w\")) for column in table.iterfind(\"tblGrid/gridCol\")]\n        return grid.view(\n            {\"widths\": widths, \"heights\": {str(n): from_emu(row.get(\"h\")) for n, row in enumerate(rows, 1)}}\n        )\n\n    def table_style(self, wanted: Element, row: int, is_last: bool, column: int) -> list[Element]:\n        \"\"\"The parts of a table's style that apply to a cell, the nearest first.\"\"\"\n        package = self.theme.package\n        styles = package.root(package.related(package.related(\"\", \"officeDocument\"), \"tableStyles\"))\n        style = first(*(it for it in (*styles, USUAL_TABLE) if it.get(\"styleId\") == wanted.findtext(\"tableStyleId\")))\n        heading = is_on(wanted.get(\"firstRow\"))\n        applies = {\n            \"firstRow\": heading and row == 1,\n            \"lastRow\": is_on(wanted.get(\"lastRow\")) and is_last,\n            \"firstCol\": is_on(wanted.get(\"firstCol\")) and column == 1,\n            f\"band{(row - heading + 1) % 2 + 1}H\": is_on(wanted.get(\"bandRow\")),\n            \"wholeTbl\": True,\n        }\n        return [at(style, name) for name, holds in applies.items() if holds and has(style, name)]\n\n\ndef box(frame: Element, offset: str, extent: str) -> list[float]:\n    return [\n        number(at(frame, name).get(key)) for name, keys in ((offset, \"x y\"), (extent, \"cx cy\")) for key in keys.split()\n    ]\n",
    "pptx_text.py": "\"\"\"The paragraphs in a shape of a pptx presentation, with what its layout, its master and its theme pass down.\"\"\"\n\nfrom xml.etree.ElementTree import Element\n\nfrom .common import Fields, Json, pruned\nfrom .drawingml import FILLS, Theme, one_of\nfrom .leftovers import Profile\nfrom .package import NOTHING, at, first, has, text_in\nfrom .spans import ALIGNMENTS, Paragraph, line_spacing\nfrom .units import from_emu, is_on, number, tidy, whole\n\nBULLETS = (\"buNone\", \"buChar\", \"buAutoNum\", \"buBlip\")\nNUMBERINGS = {\"arabic\": \"decimal\", \"alphaLc\": \"lowerLetter\", \"alphaUc\": \"upperLetter\"}\nNUMBERINGS |= {\"romanLc\": \"lowerRoman\", \"romanUc\": \"upperRoman\"}\nPROFILE = Profile(\"\"\"\nrPr: * spc=0|-1\npPr: * rtl=0\nsolidFill noFill gradFill latin ea cs sym highlight hlinkClick uFillTx uLnTx uFill lnSpc spcBef spcAft buNone buChar\n  buAutoNum buFont buFontTx buClr buClrTx buSzPct buSzTx defRPr extLst: -\neffectLst tabLst ln:\ntab: pos=0 algn\n\"\"\")\n\n\nclass Layers:\n    \"\"\"Elements that say the same kind of thing, the nearest first.\"\"\"\n\n    def __init__(self, elements: list[Element]) -> None:\n        self.elements = [element for element in elements if element is not NOTHING]\n\n    def get(self, name: str, default: str = \"\") -> str:\n        return next((element.attrib[name] for element in self.elements if name in element.attrib), default)\n\n    def child(self, *names: str) -> Element:\n        return first(*(one_of(element, names) for element in self.elements))\n\n\ndef run_look(run: Element, inherited: list[Element], theme: Theme, part: str) -> Fields:\n    layers = Layers([run, *inherited])\n    rise, action = whole(layers.get(\"baseline\")), at(run, \"hlinkClick\")\n    fields = {\n        \"bold\": is_on(layers.get(\"b\")),\n        \"italic\": is_on(layers.get(\"i\")),\n        \"underline\": layers.get(\"u\", \"none\") != \"none\" or action is not NOTHING,\n        \"strike\": layers.get(\"strike\", \"noStrike\") != \"noStrike\",\n        \"caps\": layers.get(\"cap\") == \"all\",\n        \"small_caps\": layers.get(\"cap\") == \"small\",\n        \"size\": tidy(number(layers.get(\"sz\", \"1800\")) / 100),\n        \"font\": theme.font(layers.child(\"latin\").get(\"typeface\", \"+mn-lt\")),\n        \"color\": theme.named(\"hlink\")\n        if action is not NOTHING\n        else theme.fill(layers.child(*FILLS), part) or theme.named(\"tx1\"),\n        \"fill\": theme.color(layers.child(\"highlight\")),\n        \"position\": rise != 0 and (\"superscript\" if rise > 0 else \"subscript\"),\n        \"link\": theme.package.target(part, action.get(\"r:id\")) or action.get(\"action\"),\n        \"other_scripts\": [font.get(\"typeface\") for font in run if font.tag in (\"ea\", \"cs\")],\n        \"other\": PROFILE.of(run),\n    }\n    return pruned(fields)\n\n\ndef spacing(element: Element, size: float) -> Json:\n    \"\"\"In points. A share is of a line of the paragraph's text.\"\"\"\n    share = number(at(element, \"spcPct\").get(\"val\")) / 100_000\n    return tidy(share * size or number(at(element, \"spcPts\").get(\"val\")) / 100, 1) or None\n\n\ndef layout(own: Element, levels: list[Element], size: float) -> Fields:\n    layers = Layers([own, *levels])\n    bullet, line = layers.child(*BULLETS), layers.child(\"lnSpc\")\n    is_listed = bullet.tag not in (\"\", \"buNone\")\n    numbering = next((word for start, word in NUMBERINGS.items() if bullet.get(\"type\", \"\").startswith(start)), None)\n    factor = number(at(line, \"spcPct\").get(\"val\"), 100_000) / 100_000\n    fields = {\n        \"align\": ALIGNMENTS.get(layers.get(\"algn\")),\n        \"list\": is_listed,\n        \"list_level\": (is_listed or whole(own.get(\"lvl\")) > 0) and whole(own.get(\"lvl\")) + 1,\n        \"list_marker\": is_listed and (numbering or \"bullet\"),\n        \"list_label\": bullet.get(\"char\"),\n        \"line_spacing\": line_spacing(exactly=spacing(line, size)) if has(line, \"spcPts\") else line_spacing(factor),\n        \"space_before\": spacing(layers.child(\"spcBef\"), size),\n        \"space_after\": spacing(layers.child(\"spcAft\"), size),\n        \"indent_left\": from_emu(layers.get(\"marL\")) or None,\n        \"indent_first\": from_emu(layers.get(\"indent\")) or None,\n        \"other\": PROFILE.of(own),\n    }\n    return pruned(fields)\n\n\ndef paragraphs_of(body: Element, lists: list[Element], theme: Theme, part: str) -> list[Fields]:\n    \"\"\"`lists` hold the formatting of each level, the nearest first. Empty paragraphs at the end show nothing.\"\"\"\n    found = []\n    for element in body.iterfind(\"p\"):\n        own, paragraph = at(element, \"pPr\"), Paragraph()\n        levels = [at(styles, f\"lvl{whole(own.get('lvl')) + 1}pPr\") for styles in (at(body, \"lstStyle\"), *lists)]\n        inherited = [at(own, \"defRPr\"), *(at(level, \"defRPr\") for level in levels)]\n        for piece in (it for it in element if it.tag in (\"r\", \"br\", \"fld\")):\n            look = run_look(at(piece, \"rPr\"), inherited, theme, part)\n            if piece.tag == \"fld\":\n                kind = piece.get(\"type\", \"\")\n                paragraph.field(\"date\" if kind.startswith(\"datetime\") else {\"slidenum\": \"page\"}.get(kind, kind), look)\n            elif piece.tag == \"br\":\n                paragraph.push(\"\\n\", paragraph.spans[-1][1] if paragraph.spans else look)\n            else:\n                paragraph.push(text_in(at(piece, \"t\")), look)\n        found.append(paragraph.view(layout(own, levels, paragraph.spans[0][1][\"size\"]) if paragraph.spans else {}))\n    while found and not found[-1][\"text\"]:\n        found.pop()\n    return found\n\n\ndef text_style(color: Element, is_bold: bool = False) -> Element:\n    \"\"\"What a shape's or a table's style says of text, in the form of the formatting of each level.\"\"\"\n    styles = Element(\"lstStyle\")\n    for depth in range(1, 10):\n        styles.append(level := Element(f\"lvl{depth}pPr\"))\n        level.append(run := Element(\"defRPr\", {\"b\": \"1\"} if is_bold else {}))\n        if color is not NOTHING:\n            run.append(fill := Element(\"solidFill\"))\n            fill.append(color)\n    return styles\n",
    "readers.py": "\"\"\"Running a reader: a program that turns a file into text. It gets a copy, a sandbox and a time limit.\"\"\"\n\nimport json\nimport os\nimport shutil\nimport subprocess\nimport tempfile\nfrom pathlib import Path\n\nfrom .common import Damaged, Json, Source, TimedOut, TooLarge, Unable\nfrom .units import exact\n\nLIMIT_S = 30\nSYSTEM = (\"/usr\", \"/bin\", \"/sbin\", \"/lib\", \"/lib64\", \"/etc\", \"/opt\", \"/var/cache/fontconfig\")\nPATH = \"/usr/local/bin:/usr/bin:/bin\"\n#: In a reader's command, this stands for the path of the copy.\nFILE = \"{file}\"\n\n\ndef from_json(printed: str) -> Json:\n    \"\"\"With numbers as every view has them: an int where there is no fraction, and text for what 64 bits cannot hold.\"\"\"\n\n    def integer(digits: str) -> Json:\n        return int(digits) if len(digits) < 21 and -(2**63) <= int(digits) < 2**63 else digits\n\n    return json.loads(printed, parse_float=lambda digits: exact(float(digits)), parse_int=integer, parse_constant=str)\n\n\ndef sandbox(folder: str) -> list[str]:\n    \"\"\"No network, no home and nothing to write to but the folder with the copy.\"\"\"\n    if not (bwrap := shutil.which(\"bwrap\")):\n        raise Unable(\"readers run in a sandbox, and bwrap is missing; install the package bubblewrap\")\n    system = [word for path in SYSTEM for word in (\"--ro-bind-try\", path, path)]\n    own = [\"--dev\", \"/dev\", \"--proc\", \"/proc\", \"--tmpfs\", \"/tmp\", \"--bind\", folder, folder, \"--chdir\", folder]\n    return [bwrap, \"--unshare-all\", \"--die-with-parent\", \"--new-session\", *system, *own, \"--\"]\n\n\ndef run_reader(source: Source, command: list[str], package: str = \"\") -> str:\n    \"\"\"What the reader prints. `package` is the one that brings it.\"\"\"\n    program = command[0]\n    if not shutil.which(program, path=PATH):\n        raise Unable(f\"its reader {program} is missing; install {f'the package {package}' if package else 'it'}\")\n    with tempfile.TemporaryDirectory(prefix=\"rea-reader-\") as folder, tempfile.TemporaryFile() as output:\n        copy = Path(folder, f\"file{Path(source.name).suffix if Path(source.name).suffix[1:].isalnum() else ''}\")\n        copy.write_bytes(source.data)\n        # `timeout` ends the reader's children too, and `prlimit` keeps its output within the limit.\n        bounds = [\"prlimit\", f\"--fsize={source.room + 1}\", \"timeout\", \"--signal=KILL\", str(LIMIT_S)]\n        words = [\n            *(sandbox(folder) if source.confine else []),\n            *bounds,\n            *(it.replace(FILE, str(copy)) for it in command),\n        ]\n        environment = {\"PATH\": PATH, \"HOME\": folder, \"LANG\": \"C.UTF-8\"}\n        done = subprocess.run(\n            words,\n            cwd=folder,\n            env=environment,\n            stdin=subprocess.DEVNULL,\n            stdout=output,\n            stderr=subprocess.PIPE,\n            check=False,\n        )\n        said = \" \".join(done.stderr.decode(errors=\"replace\").replace(str(copy), \"the file\").strip().splitlines()[-2:])\n        if os.fstat(output.fileno()).st_size > source.room:\n            raise TooLarge\n        if said.startswith(\"bwrap: \"):\n            raise Unable(f\"the sandbox for its reader {program} does not start ({said}); `rea doctor` says why\")\n        if done.returncode in (-9, 137):\n            raise TimedOut(f\"its reader {program} did not finish within {LIMIT_S} s\")\n        if done.returncode != 0:\n            raise Damaged(\n                f\"its reader {program} failed with status {done.returncode}: {said or 'it printed no reason'}\"\n            )\n        output.seek(0)\n        return output.read().decode(errors=\"replace\")\n",
    "slides.py": "\"\"\"Slides and their shapes, in the form that both standards share.\"\"\"\n\nfrom .common import Fields, pruned\nfrom .spans import text_of\nfrom .units import tidy\n\n#: The placeholders that every layout has, and that say nothing of which layout it is.\nMARGINAL = (\"date\", \"footer\", \"page\")\n\n\ndef shape_view(place: list[float], fields: Fields, grows_down: bool, grows_across: bool) -> Fields:\n    \"\"\"Empty for a marginal placeholder with nothing in it. A box that grows with its text has no size of its own, as\n    each program measures the text anew.\"\"\"\n    paragraphs = fields.get(\"paragraphs\", [])\n    if fields.get(\"placeholder\") in MARGINAL and not paragraphs:\n        return {}\n    x, y, width, height = map(tidy, place)\n    # With no text, nothing shows how the text would be placed, and a line has no inside.\n    unseen = {} if paragraphs else {\"valign\": None}\n    is_box = fields[\"kind\"] in (\"text\", \"rectangle\")\n    kind = (\n        \"text\"\n        if is_box and not fields.get(\"fill\") and not fields.get(\"line\")\n        else \"rectangle\"\n        if is_box\n        else fields[\"kind\"]\n    )\n    sized = {\"width\": not grows_across and width, \"height\": not grows_down and fields[\"kind\"] != \"table\" and height}\n    head = {\"kind\": kind, \"placeholder\": fields.get(\"placeholder\"), \"text\": text_of(paragraphs), \"x\": x, \"y\": y}\n    return pruned(head | sized | fields | unseen | {\"kind\": kind})\n\n\ndef joined_up(shapes: list[tuple[str | None, list[str | None], Fields]]) -> list[Fields]:\n    \"\"\"Shapes, each after its id and the ids that its ends are glued to. A connector `joins` the texts of those.\"\"\"\n    names = {own: view.get(\"text\") or view.get(\"kind\") for own, _, view in shapes if own}\n    joins = (\"; \".join(sorted(filter(None, map(names.get, filter(None, ends))))) for _, ends, _ in shapes)\n    return [view | pruned({\"joins\": it}) for (_, _, view), it in zip(shapes, joins, strict=True) if view]\n\n\ndef slide_view(shapes: list[Fields], roles: list[str | None], fields: Fields) -> Fields:\n    \"\"\"A layout is told by its placeholders, since programs rename layouts as they save.\"\"\"\n    title = next((shape.get(\"text\", \"\") for shape in shapes if shape.get(\"placeholder\") == \"title\"), \"\")\n    held = sorted((role for role in roles if role and role not in MARGINAL), key=lambda role: role != \"title\")\n    head = {\"title\": title, \"layout\": \", \".join(held) or \"blank\", \"hidden\": False, \"notes\": \"\", \"shapes\": shapes}\n    return head | pruned(fields)\n",
    "spans.py": "\"\"\"Paragraphs and tables, in the shape that text documents and slides share.\"\"\"\n\nimport re\n\nfrom .cells import area\nfrom .common import Fields, Json, pruned\nfrom .units import BLACK, tidy\n\nSWITCHES = (\"bold\", \"italic\", \"underline\", \"strike\")\nALIGNMENTS = {\"center\": \"center\", \"ctr\": \"center\", \"right\": \"right\", \"end\": \"right\", \"r\": \"right\"}\nALIGNMENTS |= dict.fromkeys((\"both\", \"justify\", \"just\", \"distribute\", \"dist\"), \"justify\")\n#: Letters of the scripts that have a font, a size and a weight of their own beside those of Latin text.\nOTHER_SCRIPTS = re.compile(\"[\\u0590-\\u109f\\u1100-\\u11ff\\u1780-\\u17ff\\u2e80-\\ud7af\\uf900-\\ufdff\\ufe70-\\uffef]\")\n\n\nclass Paragraph:\n    \"\"\"Text, merged into spans wherever the formatting stays the same, and all that is anchored in it.\"\"\"\n\n    def __init__(self) -> None:\n        self.spans: list[tuple[list[str], Fields]] = []\n        self.anchored: dict[str, list[Json]] = {}\n\n    def push(self, text: str, look: Fields) -> None:\n        if \"other_scripts\" in look and not OTHER_SCRIPTS.search(text):\n            look = {key: value for key, value in look.items() if key != \"other_scripts\"}\n        if text and self.spans and self.spans[-1][1] == look:\n            self.spans[-1][0].append(text)\n        elif text:\n            self.spans.append(([text], look))\n\n    def field(self, kind: str, look: Fields) -> None:\n        \"\"\"The text of a page number or a date is whatever the last program to save it saw, so its kind stands in.\"\"\"\n        self.push(f\"{{{kind}}}\", look)\n        self.anchor(\"fields\", kind)\n\n    def anchor(self, group: str, thing: Json) -> None:\n        self.anchored.setdefault(group, []).append(thing)\n        if group in (\"footnotes\", \"endnotes\"):\n            self.anchored.setdefault(f\"{group}_at\", []).append(len(self.text()))\n\n    def text(self) -> str:\n        return \"\".join(piece for pieces, _ in self.spans for piece in pieces)\n\n    def view(self, layout: Fields) -> Fields:\n        plain = {**dict.fromkeys(SWITCHES, False), \"color\": BLACK}\n        spans = [{\"text\": \"\".join(pieces), **dict(sorted((plain | look).items()))} for pieces, look in self.spans]\n        # Whether a tracked sentence has the space before it or the one after depends on how it was selected.\n        tracked = (it | pruned({\"text\": it.get(\"text\", \"\").strip()}) for it in self.anchored.get(\"tracked\", []))\n        self.anchored[\"tracked\"] = [it for it in tracked if it.get(\"text\") or it[\"kind\"] != \"inserted\"]\n        other = sorted({*layout.get(\"other\", []), *self.anchored.get(\"other\", [])})\n        return {\"text\": self.text(), \"spans\": spans, **pruned(layout | self.anchored | {\"other\": other})}\n\n\ndef text_of(paragraphs: list[Fields]) -> str:\n    return \"\\n\".join(paragraph[\"text\"] for paragraph in paragraphs)\n\n\ndef line_spacing(factor: float = 1, exactly: Json = None, at_least: Json = None) -> Json:\n    \"\"\"A number is a multiple of single spacing, which is left out.\"\"\"\n    if exactly or at_least:\n        return f\"exactly {exactly}pt\" if exactly else f\"at least {at_least}pt\"\n    return None if tidy(factor) == 1 else tidy(factor)\n\n\nclass Grid:\n    \"\"\"A table. A merged cell has its text at its top left, and null in the places that it covers.\"\"\"\n\n    def __init__(self) -> None:\n        self.rows: list[list[str | None]] = []\n        self.cells: dict[str, Fields] = {}\n        self.merged: dict[tuple[int, int], tuple[int, int]] = {}\n\n    def next_place(self) -> tuple[int, int]:\n        return len(self.rows[-1]) + 1, len(self.rows)\n\n    def add(self, text: str, look: Fields, across: int = 1, down: int = 1) -> None:\n        column, row = self.next_place()\n        self.rows[-1].append(text)\n        self.cells[area(column, row)] = pruned(look)\n        if across > 1 or down > 1:\n            self.merged[column, row] = (column + across - 1, row + down - 1)\n\n    def view(self, about: Fields) -> Fields:\n        merges = [area(*start, *end) for start, end in self.merged.items()]\n        return {\"rows\": self.rows, **pruned({\"merges\": merges, \"cells\": pruned(self.cells), **about})}\n\n\ndef style_name(name: str) -> str:\n    \"\"\"One spelling for the built-in styles that the two standards name differently.\"\"\"\n    return {\"Standard\": \"Normal\", \"Text body\": \"Body Text\", \"Text Body\": \"Body Text\"}.get(\n        name, name[:1].upper() + name[1:]\n    )\n",
    "units.py": "\"\"\"One spelling for each unit and colour: centimetres for places and sizes, points for type, lines and spacing.\"\"\"\n\nimport math\nimport re\n\nfrom .common import Json\n\nEMU_PER_CM, POINTS_PER_CM, TWIPS_PER_CM = 360_000, 72 / 2.54, 1440 / 2.54\nCM_PER_UNIT = {\"cm\": 1, \"mm\": 0.1, \"in\": 2.54, \"pt\": 2.54 / 72, \"pc\": 2.54 / 6, \"px\": 2.54 / 96}\nBLACK = \"#000000\"\nSIDES = (\"left\", \"right\", \"top\", \"bottom\")\n\n\ndef number(text: str | None, default: float = 0) -> float:\n    try:\n        found = float((text or \"\").removesuffix(\"%\"))\n    except ValueError:\n        return default\n    return found if math.isfinite(found) else default\n\n\ndef whole(text: str | None, default: int = 0) -> int:\n    return int(number(text, default))\n\n\ndef exact(value: float) -> Json:\n    \"\"\"An int where there is no fraction, as in every other view.\"\"\"\n    return int(value) if value == int(value) and abs(value) <= 2**53 else value\n\n\ndef tidy(value: float, places: int = 2) -> Json:\n    return exact(round(value, places))\n\n\ndef length(text: str | None) -> float:\n    \"\"\"An ODF length, in centimetres.\"\"\"\n    return number((text or \"\")[:-2]) * CM_PER_UNIT.get((text or \"\")[-2:], 0)\n\n\ndef points(text: str | None) -> Json:\n    return tidy(length(text) * POINTS_PER_CM, 1)\n\n\ndef from_emu(text: str | None) -> Json:\n    return tidy(number(text) / EMU_PER_CM)\n\n\ndef from_twips(text: str | None) -> Json:\n    return tidy(length(text) or number(text) / TWIPS_PER_CM)\n\n\ndef is_on(text: str | None) -> bool:\n    return text in (\"1\", \"true\", \"on\")\n\n\ndef rgb(digits: str | None) -> str | None:\n    \"\"\"From six hex digits, or eight that start with alpha.\"\"\"\n    return f\"#{digits[-6:].lower()}\" if digits and re.fullmatch(\"#?([0-9a-fA-F]{2}){3,4}\", digits) else None\n\n\ndef stroke(width_pt: float, pattern: str, color: str | None) -> str:\n    \"\"\"A border or an outline. Programs store widths in steps of their own, so they are told to a quarter point.\"\"\"\n    return f\"{exact(round(width_pt * 4) / 4)}pt {pattern} {color or BLACK}\"\n\n\ndef pattern_of(name: str) -> str:\n    \"\"\"The few patterns of a line that both standards have.\"\"\"\n    spelled = name.lower()\n    kinds = {\"double\": \"double\", \"dash\": \"dashed\", \"dot\": \"dotted\"}\n    return next((kind for mark, kind in kinds.items() if mark in spelled), \"solid\")\n",
    "views.py": "\"\"\"The way in: a file and the name of its format, to a view or to why there is none.\n\n`formats.json` says how each format is told, and the module of the same name reads it.\n\"\"\"\n\nimport contextlib\nimport dataclasses\nimport importlib\n\nfrom .common import Damaged, Fields, Json, Source, TimedOut, TooLarge, Unable\n\n\ndef view_of(kind: str, source: Source) -> Json:\n    \"\"\"A timeout may come of the file or of a busy machine. It is the file's fault only if the seed's can be read.\"\"\"\n    read = importlib.import_module(f\".{kind}\", __package__).view\n    with contextlib.suppress(TimedOut):\n        return read(source)\n    try:\n        return read(source)\n    except TimedOut as why:\n        with contextlib.suppress(Damaged, TooLarge):\n            read(dataclasses.replace(source, data=source.seed))\n        raise Damaged(why) from None\n\n\ndef answer(kind: str, source: Source) -> Fields:\n    \"\"\"One of `view` with its `format`, `damaged`, `too_large` and `unable`. Empty if the file is of another kind.\"\"\"\n    try:\n        view = view_of(kind, source)\n    except Damaged as why:\n        return {\"damaged\": str(why)}\n    except TooLarge:\n        return {\"too_large\": True}\n    except TimedOut as why:\n        return {\"unable\": f\"{why}, whatever file it was given\"}\n    except (Unable, OSError, MemoryError) as why:\n        return {\"unable\": str(why) or \"there is not enough memory to read it\"}\n    except Exception as error:  # A part that breaks its standard can trip any line that reads it.\n        return {\"damaged\": f\"it holds what its standard does not allow ({type(error).__name__}: {error})\"}\n    if kind == \"office\":\n        return {\"format\": view[0], \"view\": view[1]} if view else {}\n    return {\"format\": kind, \"view\": view}\n",
    "xlsx.py": "\"\"\"An OOXML workbook.\"\"\"\n\nimport re\nfrom xml.etree.ElementTree import Element\n\nfrom .cells import area, box_of, plain_formula, relative, sheet_view\nfrom .common import Fields, Json, pruned\nfrom .drawingml import Theme, drawn_text, shape_kind\nfrom .leftovers import Profile, as_xml, resolver\nfrom .ooxml_chart import chart_view\nfrom .package import NOTHING, Package, at, has, text_in\nfrom .units import SIDES, from_emu, is_on, number, tidy, whole\nfrom .xlsx_cells import Cells, string_of\nfrom .xlsx_rules import conditional_formats, filter_view, pivot_view, validations\nfrom .xlsx_styles import CellStyles\n\nPAPERS = {\"1\": \"Letter\", \"5\": \"Legal\", \"8\": \"A3\", \"9\": \"A4\", \"11\": \"A5\"}\nHEADER_CODES = {\"P\": \"{page}\", \"N\": \"{pages}\", \"D\": \"{date}\", \"T\": \"{time}\", \"A\": \"{sheet}\", \"F\": \"{file}\", \"&\": \"&\"}\nPROFILE = Profile(\"\"\"\nworkbook worksheet chartsheet sheetViews extLst:\next: uri\nfileVersion bookViews sheets definedNames pivotCaches workbookProtection extCalcPr absPath revisionPtr fileRecoveryPr\n  ext/workbookPr calcFeatures dimension cols sheetData mergeCells conditionalFormatting dataValidations autoFilter\n  hyperlinks pageMargins drawing legacyDrawing tableParts tabColor selection pane rowBreaks colBreaks phoneticPr\n  sortState ignoredErrors oddHeader oddFooter pageSetUpPr conditionalFormattings: -\nworkbookPr: * date1904 showObjects=all\ncalcPr: * iterate=0 refMode=A1 fullPrecision=1 calcMode=auto\nsheetPr: filterMode codeName\noutlinePr: summaryBelow=1 summaryRight=1\nsheetFormatPr: * zeroHeight=0\nsheetView: * showFormulas=0 showGridLines=1 showRowColHeaders=1 showZeros=1 rightToLeft=0\nsheetProtection: * formatCells=1 formatColumns=1 formatRows=1 insertColumns=1 insertRows=1 deleteColumns=1 deleteRows=1\n  selectLockedCells=0 selectUnlockedCells=0\nprintOptions: headings=0 gridLines=0 gridLinesSet horizontalCentered=0 verticalCentered=0\npageSetup: * pageOrder=downThenOver blackAndWhite=0 draft=0 cellComments=none firstPageNumber=0|1\nheaderFooter: differentFirst=0 differentOddEven=0 alignWithMargins scaleWithDoc\n\"\"\")\n\n\ndef margin_text(code: str) -> Fields:\n    \"\"\"A header or a footer by its three parts, without the codes that only choose a font.\"\"\"\n    parts, side = {\"left\": \"\", \"center\": \"\", \"right\": \"\"}, \"center\"\n    for mark, text in re.findall(r'&(\"[^\"]*\"|\\d+|K.{6}|.)|([^&]+)', code, re.S):\n        side = {\"L\": \"left\", \"C\": \"center\", \"R\": \"right\"}.get(mark, side)\n        parts[side] += text or HEADER_CODES.get(mark, \"\")\n    return pruned(parts)\n\n\ndef page_view(sheet: Element, own_names: dict[str, str]) -> Fields:\n    setup, margins = at(sheet, \"pageSetup\"), at(sheet, \"pageMargins\")\n    fits = is_on(at(sheet, \"sheetPr/pageSetUpPr\").get(\"fitToPage\"))\n    usual = {\"left\": 0.75, \"right\": 0.75, \"top\": 1, \"bottom\": 1}\n    view = {\n        \"paper\": PAPERS.get(setup.get(\"paperSize\", \"9\"), f\"size {setup.get('paperSize')}\"),\n        \"landscape\": setup.get(\"orientation\") == \"landscape\",\n        \"margins\": {side: tidy(number(margins.get(side), usual[side]) * 2.54) for side in SIDES},\n        \"scale\": None if fits or setup.get(\"scale\", \"100\") == \"100\" else whole(setup.get(\"scale\")),\n        \"fit\": fits and {side.lower(): whole(setup.get(f\"fitTo{side}\"), 1) for side in (\"Width\", \"Height\")},\n        \"header\": margin_text(text_in(at(sheet, \"headerFooter/oddHeader\"))),\n        \"footer\": margin_text(text_in(at(sheet, \"headerFooter/oddFooter\"))),\n        \"print_area\": \" \".join(area(*box_of(it)) for it in re.findall(r\"!([$\\w:]+)\", own_names.get(\"Print_Area\", \"\"))),\n        \"repeated\": \" \".join(sorted(re.findall(r\"!([\\w:]+)\", relative(own_names.get(\"Print_Titles\", \"\"))))),\n        \"row_breaks\": [whole(it.get(\"id\")) + 1 for it in sheet.iterfind(\"rowBreaks/brk\")],\n        \"column_breaks\": [whole(it.get(\"id\")) + 1 for it in sheet.iterfind(\"colBreaks/brk\")],\n    }\n    return pruned(view)\n\n\ndef drawings(theme: Theme, part: str) -> dict[str, list[Fields]]:\n    found: dict[str, list[Fields]] = {\"charts\": [], \"images\": [], \"shapes\": []}\n    for anchor in theme.package.root(part):\n        place = {\"at\": area(*(whole(text_in(at(anchor, f\"from/{axis}\"))) + 1 for axis in (\"col\", \"row\")))}\n        extent = at(anchor, \".//xfrm/ext\") if has(anchor, \".//xfrm/ext\") else at(anchor, \"ext\")\n        size = {\"width\": from_emu(extent.get(\"cx\")), \"height\": from_emu(extent.get(\"cy\"))}\n        if has(anchor, \".//graphicData/chart\"):\n            chart = theme.package.target(part, at(anchor, \".//graphicData/chart\").get(\"r:id\"))\n            found[\"charts\"].append(chart_view(theme, chart, in_workbook=True) | place | size)\n        elif has(anchor, \"pic\"):\n            found[\"images\"].append(theme.picture(at(anchor, \"pic/blipFill\"), part) | place | size)\n        else:\n            drawn = [as_xml(it, resolver(theme.package, part)) for it in anchor.iter(\"spPr\")]\n            shape = {\"kind\": shape_kind(at(anchor, \"*/spPr\")), \"text\": drawn_text(anchor), \"other\": drawn}\n            found[\"shapes\"].append(pruned(shape) | place | size)\n    return found\n\n\ndef table_view(table: Element) -> Fields:\n    return pruned(\n        {\"name\": table.get(\"displayName\"), \"range\": table.get(\"ref\"), \"filter\": filter_view(at(table, \"autoFilter\"))}\n    )\n\n\ndef read_sheet(package: Package, part: str, cells: Cells, own_names: dict[str, str]) -> tuple[Fields, Fields]:\n    sheet, styles = package.needed(part), cells.styles\n    found, rows = cells.read(sheet)\n    pane, protection = at(sheet, \"sheetViews/sheetView/pane\"), at(sheet, \"sheetProtection\")\n    is_frozen = pane.get(\"state\", \"\").startswith(\"frozen\")\n\n    def link(element: Element) -> str:\n        place = element.get(\"location\")\n        return package.target(part, element.get(\"r:id\")) + (f\"#{place}\" if place else \"\")\n\n    comments = package.root(package.related(part, \"comments\")).iterfind(\"commentList/comment\")\n    rest = {\n        \"tab_color\": styles.color(at(sheet, \"sheetPr/tabColor\")),\n        \"rows\": rows,\n        \"columns\": cells.columns(sheet),\n        \"merges\": sorted(area(*box_of(it.get(\"ref\", \"\"))) for it in sheet.iterfind(\"mergeCells/mergeCell\")),\n        \"frozen\": is_frozen and area(whole(pane.get(\"xSplit\")) + 1, whole(pane.get(\"ySplit\")) + 1),\n        \"filter\": filter_view(at(sheet, \"autoFilter\")),\n        \"tables\": [table_view(package.root(table)) for table in package.all_related(part, \"table\")],\n        \"conditional_formats\": conditional_formats(sheet, styles),\n        \"validations\": validations(sheet),\n        **drawings(styles.theme, package.related(part, \"drawing\")),\n        \"pivots\": [pivot_view(package, pivot) for pivot in package.all_related(part, \"pivotTable\")],\n        \"comments\": {it.get(\"ref\"): string_of(at(it, \"text\")) for it in comments},\n        \"links\": {it.get(\"ref\"): link(it) for it in sheet.iterfind(\"hyperlinks/hyperlink\")},\n        \"page\": page_view(sheet, own_names),\n        \"protected\": is_on(protection.get(\"sheet\")),\n        \"password\": protection is not NOTHING and bool({\"password\", \"hashValue\"} & set(protection.keys())),\n        \"other\": PROFILE.of(sheet, resolver(package, part)) + extended_rules(sheet),\n    }\n    return found, pruned(rest)\n\n\ndef extended_rules(sheet: Element) -> list[str]:\n    \"\"\"The conditional formats that only an extension can hold. Those of bars there repeat one that is modelled.\"\"\"\n    groups = sheet.iterfind(\"extLst/ext/conditionalFormattings/*\")\n    return [re.sub(' id=\"[^\"]*\"', \"\", as_xml(it)) for it in groups if at(it, \"cfRule\").get(\"type\") != \"dataBar\"]\n\n\ndef view(package: Package, main: str) -> Json:\n    workbook = package.needed(main)\n\n    def part(kind: str, usual: str) -> Element:\n        return package.root(package.related(main, kind) or usual)\n\n    styles = CellStyles(part(\"styles\", \"xl/styles.xml\"), Theme(package, main))\n    from_1904 = is_on(at(workbook, \"workbookPr\").get(\"date1904\"))\n    cells = Cells(package.source, styles, part(\"sharedStrings\", \"xl/sharedStrings.xml\"), from_1904)\n    scopes: dict[str | None, dict[str, str]] = {}\n    for name in workbook.iterfind(\"definedNames/definedName\"):\n        scopes.setdefault(name.get(\"localSheetId\"), {})[name.get(\"name\", \"\")] = plain_formula(text_in(name))\n\n    def users_names(scope: str | None) -> Fields:\n        return {name: it for name, it in sorted(scopes.get(scope, {}).items()) if not name.startswith(\"_xlnm.\")}\n\n    sheets = []\n    for index, entry in enumerate(workbook.iterfind(\"sheets/sheet\")):\n        own = {name.removeprefix(\"_xlnm.\"): it for name, it in scopes.get(str(index), {}).items()}\n        found, rest = read_sheet(package, package.target(main, entry.get(\"r:id\") or entry.get(\"id\")), cells, own)\n        listed = {\"hidden\": entry.get(\"state\", \"visible\") != \"visible\", \"names\": users_names(str(index))}\n        sheets.append(sheet_view(entry.get(\"name\", \"\"), found, pruned(listed) | rest))\n    is_locked = is_on(at(workbook, \"workbookProtection\").get(\"lockStructure\"))\n    rest = {\"names\": users_names(None), \"protected\": is_locked, \"other\": PROFILE.of(workbook, resolver(package, main))}\n    return {\"sheets\": sheets, **pruned(rest)}\n",
    "xlsx_cells.py": "\"\"\"The cells, rows and columns of a sheet in an xlsx workbook.\"\"\"\n\nimport contextlib\nimport datetime\nimport re\nfrom xml.etree.ElementTree import Element\n\nfrom .cells import CELL_BYTES, LAST_COLUMN, area, box_of, by_line, column_number, letters, moved, plain_formula\nfrom .common import Damaged, Fields, Json, Source, pruned\nfrom .leftovers import as_xml\nfrom .package import at, has\nfrom .spans import Paragraph\nfrom .units import POINTS_PER_CM, exact, is_on, number, tidy, whole\nfrom .xlsx_styles import CellStyles\n\n#: A column's width is stored in digits of the default font. This is a digit of the usual ones, in centimetres.\nDIGIT_CM = 0.196\n#: The least and the most that programs make a column that nobody has sized.\nUSUAL_DIGITS = (8, 12)\nESCAPE = re.compile(\"_x((?![dD][89a-fA-F])[0-9a-fA-F]{4})_\")\n\n\ndef unescaped(text: str) -> str:\n    return ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if \"_x\" in text else text\n\n\ndef string_of(item: Element) -> str:\n    if len(item) == 1 and item[0].tag == \"t\":\n        return unescaped(item[0].text or \"\")\n    return unescaped(\"\".join(piece.text or \"\" for piece in (*item.findall(\"t\"), *item.findall(\"r/t\"))))\n\n\ndef moment(days: float, kind: str, from_1904: bool) -> Json:\n    \"\"\"ISO 8601. Before March 1900 the count is one off, as it takes that year for a leap year.\"\"\"\n    seconds = round(days * 86_400)\n    if kind == \"time\" and 0 <= days < 366:\n        return f\"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}\"\n    start = datetime.datetime(1904, 1, 1) if from_1904 else datetime.datetime(1899, 12, 31 if 0 < days < 60 else 30)\n    with contextlib.suppress(OverflowError):\n        return (start + datetime.timedelta(seconds=seconds)).isoformat().removesuffix(\"T00:00:00\")\n    return None\n\n\nclass Cells:\n    \"\"\"Reads the sheets of one workbook.\"\"\"\n\n    def __init__(self, source: Source, styles: CellStyles, strings: Element, from_1904: bool) -> None:\n        self.source, self.styles, self.from_1904 = source, styles, from_1904\n        self.strings = {str(index): (string_of(item), item) for index, item in enumerate(strings.findall(\"si\"))}\n\n    def line_style(self, index: str | None) -> Fields:\n        code, _, look = found = self.styles.all.get(index or \"0\", self.styles.all[\"0\"])\n        return {} if found == self.styles.all[\"0\"] else {\"format\": code, \"style\": look}\n\n    def line(self, element: Element, size: Fields, style: str | None) -> Fields:\n        state = {\"hidden\": is_on(element.get(\"hidden\")), \"level\": whole(element.get(\"outlineLevel\")) or None}\n        return pruned(size | state) | self.line_style(style)\n\n    def columns(self, sheet: Element) -> Fields:\n        def run(column: Element) -> tuple[int, int, Fields]:\n            width = tidy(number(column.get(\"width\")) * DIGIT_CM) if is_on(column.get(\"customWidth\")) else None\n            return (\n                whole(column.get(\"min\")),\n                whole(column.get(\"max\")),\n                self.line(column, {\"width\": width}, column.get(\"style\")),\n            )\n\n        usual = number(at(sheet, \"sheetFormatPr\").get(\"defaultColWidth\"), USUAL_DIGITS[0])\n        rest = {} if USUAL_DIGITS[0] <= usual <= USUAL_DIGITS[1] else {\"others\": {\"width\": tidy(usual * DIGIT_CM)}}\n        return by_line(map(run, sheet.iterfind(\"cols/col\")), are_columns=True) | rest\n\n    def read(self, sheet: Element) -> tuple[Fields, Fields]:\n        \"\"\"The cells and the rows. An empty cell is there only if it looks other than its row and its column do.\"\"\"\n        of_column = {\n            column: style.get(\"style\", \"0\")\n            for style in sheet.iterfind(\"cols/col\")\n            for column in range(whole(style.get(\"min\")), min(whole(style.get(\"max\")), LAST_COLUMN) + 1)\n        }\n        cells: Fields = {}\n        rows: list[tuple[int, int, Fields]] = []\n        formulas: list[tuple[str, Element]] = []\n        styles, plain, row_number = self.styles.all, self.styles.all[\"0\"], 0\n        for row in at(sheet, \"sheetData\"):\n            row_number, address = whole(row.get(\"r\"), row_number + 1), \"\"\n            of_row = row.get(\"s\") if is_on(row.get(\"customFormat\")) else None\n            if len(row.attrib) > 1:\n                height = tidy(number(row.get(\"ht\")) / POINTS_PER_CM) if is_on(row.get(\"customHeight\")) else None\n                rows.append((row_number, row_number, self.line(row, {\"height\": height}, of_row)))\n            for cell in row:\n                address = cell.get(\"r\") or f\"{letters(column_number(address.rstrip('0123456789')) + 1)}{row_number}\"\n                code, shown_as, look = style = styles.get(cell.get(\"s\", \"0\"), plain)\n                kind, value, rich = self.value(cell, shown_as)\n                if (formula := cell.find(\"f\")) is not None:\n                    formulas.append((address, formula))\n                elif value is None:\n                    kind, column = \"empty\", column_number(address.rstrip(\"0123456789\"))\n                    if style == styles.get(of_row or of_column.get(column, \"0\"), plain):\n                        continue\n                cells[address] = {\"type\": kind, \"value\": value, \"formula\": None, \"format\": code, \"style\": look}\n                if rich is not None and len(spans := self.spans(rich, look)) > 0:\n                    cells[address][\"spans\"] = spans\n        self.add_formulas(cells, formulas)\n        return cells, by_line(rows, are_columns=False)\n\n    def value(self, cell: Element, shown_as: str) -> tuple[str, Json, Element | None]:\n        \"\"\"The type, the value, and the element of a text that has runs.\"\"\"\n        kind, stored = cell.get(\"t\", \"n\"), cell.findtext(\"v\")\n        if kind == \"n\":\n            if not stored:\n                return \"number\", None, None\n            if shown_as != \"number\" and (when := moment(number(stored), shown_as, self.from_1904)):\n                return \"date\" if \"-\" in when else \"time\", when, None\n            return \"number\", int(stored) if len(stored) < 16 and stored.isdecimal() else exact(number(stored)), None\n        if kind == \"s\" and stored and stored not in self.strings:\n            raise Damaged(f\"the cell {cell.get('r')} names a string that the workbook does not have\")\n        if kind in (\"s\", \"inlineStr\"):\n            text, item = self.strings[stored] if kind == \"s\" and stored else (string_of(at(cell, \"is\")), at(cell, \"is\"))\n            return \"text\", text or None, item if has(item, \"r\") else None\n        if kind == \"b\":\n            return \"boolean\", is_on(stored) if stored else None, None\n        value = unescaped(stored).removesuffix(\"T00:00:00\" if kind == \"d\" else \"\") if stored else None\n        return {\"e\": \"error\", \"d\": \"date\"}.get(kind, \"text\"), value, None\n\n    def spans(self, item: Element, look: Fields) -> Json:\n        \"\"\"The runs of a text, if any of them looks other than the cell does.\"\"\"\n        own = {key: look[key] for key in FONT_KEYS if key in look}\n        paragraph = Paragraph()\n        for run in item.iterfind(\"r\"):\n            given = self.styles.font(at(run, \"rPr\"))\n            inherited = {key: own[key] for key in (\"size\", \"font\", \"color\") if key in own}\n            paragraph.push(string_of(run), inherited | given if has(run, \"rPr\") else own)\n        return paragraph.view({})[\"spans\"] if any(it != own for _, it in paragraph.spans) else []\n\n    def add_formulas(self, cells: Fields, formulas: list[tuple[str, Element]]) -> None:\n        shared = {it.get(\"si\"): (box_of(address), it.text) for address, it in formulas if it.text and \"si\" in it.attrib}\n        for address, formula in formulas:\n            text = formula.text or \"\"\n            if not text and formula.get(\"si\") in shared:\n                (left, top, *_), written = shared[formula.get(\"si\")]\n                column, row, *_ = box_of(address)\n                text = moved(written, column - left, row - top)\n            text = plain_formula(text) or as_xml(formula)\n            # A constant truth is stored as a formula by some programs.\n            if text in (\"TRUE\", \"FALSE\"):\n                cells[address] |= {\"type\": \"boolean\", \"value\": text == \"TRUE\"}\n            else:\n                cells[address][\"formula\"] = text\n            if formula.get(\"t\") == \"array\":\n                spread(self.source, cells, address, formula.get(\"ref\", address))\n\n\nFONT_KEYS = (\"bold\", \"italic\", \"underline\", \"strike\", \"size\", \"font\", \"color\", \"position\")\n\n\ndef spread(source: Source, cells: Fields, first: str, reference: str) -> None:\n    \"\"\"Gives each cell of an array the formula that its first cell holds.\"\"\"\n    left, top, right, bottom = box = box_of(reference)\n    source.spend((right - left + 1) * (bottom - top + 1) * CELL_BYTES)\n    own = cells[first]\n    for address in (area(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)):\n        cells[address] = cells.get(address, own | {\"value\": None}) | {\"formula\": own[\"formula\"], \"array\": area(*box)}\n",
    "xlsx_rules.py": "\"\"\"What is laid over the cells of an xlsx sheet: conditional formats, validation, the filter and pivot tables.\"\"\"\n\nfrom xml.etree.ElementTree import Element\n\nfrom .cells import area, areas, box_of, letters, plain_formula, plain_rule, relative\nfrom .common import Fields, Json, pruned\nfrom .leftovers import as_xml\nfrom .package import Package, at, has, text_in\nfrom .units import is_on, whole\nfrom .xlsx_styles import CellStyles\n\nSIGNS = {\"equal\": \"=\", \"notEqual\": \"!=\", \"greaterThan\": \">\", \"lessThan\": \"<\"}\nSIGNS |= {\"greaterThanOrEqual\": \">=\", \"lessThanOrEqual\": \"<=\"}\nTEXT_TESTS = {\"containsText\": \"contains-text\", \"notContainsText\": \"not-contains-text\"}\nTEXT_TESTS |= {\"beginsWith\": \"begins-with\", \"endsWith\": \"ends-with\"}\nPLAIN_TESTS = {\"duplicateValues\": \"duplicate\", \"uniqueValues\": \"unique\"}\nPLAIN_TESTS |= {\"containsErrors\": \"is-error\", \"notContainsErrors\": \"is-no-error\"}\nSCALES = {\"colorScale\": \"color-scale\", \"dataBar\": \"data-bar\", \"iconSet\": \"icon-set\"}\n\n\ndef comparison(operator: str, operands: list[str]) -> str:\n    if operator in SIGNS:\n        return SIGNS[operator] + \"\".join(operands[:1])\n    return f\"{'not-between' if operator == 'notBetween' else operator}({','.join(operands)})\"\n\n\ndef range_of(owner: Element) -> str:\n    return areas(map(box_of, (owner.get(\"sqref\") or text_in(at(owner, \"sqref\"))).split()))\n\n\ndef condition(rule: Element) -> str:\n    kind = rule.get(\"type\", \"\")\n    operands = [plain_formula(text_in(it)) for it in rule if it.tag in (\"formula\", \"f\")]\n    if kind == \"cellIs\":\n        return comparison(rule.get(\"operator\", \"\"), operands)\n    if kind in TEXT_TESTS:\n        return f'{TEXT_TESTS[kind]}(\"{rule.get(\"text\", \"\")}\")'\n    if kind == \"top10\":\n        end, unit = (\n            \"bottom\" if is_on(rule.get(\"bottom\")) else \"top\",\n            \"percent\" if is_on(rule.get(\"percent\")) else \"elements\",\n        )\n        return f\"{end}-{unit}({rule.get('rank')})\"\n    if kind == \"aboveAverage\":\n        side = \"above\" if is_on(rule.get(\"aboveAverage\", \"1\")) else \"below\"\n        return f\"{side}{'-equal' if is_on(rule.get('equalAverage')) else ''}-average\"\n    return (PLAIN_TESTS | SCALES).get(kind) or f\"formula-is({','.join(operands)})\"\n\n\ndef step(kind: str, value: str | None) -> str:\n    \"\"\"A point of a colour scale, a bar or a set of icons.\"\"\"\n    end = next((end for end in (\"min\", \"max\") if end in kind.lower()), None)\n    return end or f\"{value}{'' if kind.startswith('num') else f' {kind}'}\"\n\n\ndef conditional_formats(sheet: Element, styles: CellStyles) -> list[Fields]:\n    found = []\n    for group in sheet.iterfind(\"conditionalFormatting\"):\n        for rule in sorted(group.iterfind(\"cfRule\"), key=lambda rule: whole(rule.get(\"priority\"))):\n            fields = {\n                \"range\": range_of(group),\n                \"condition\": condition(rule),\n                \"style\": styles.differential(rule.get(\"dxfId\")),\n                \"steps\": [step(it.get(\"type\", \"\"), it.get(\"val\")) for it in rule.iterfind(\"*/cfvo\")],\n                \"colors\": [styles.color(color) for color in rule.iterfind(\"*/color\")],\n                \"icons\": at(rule, \"iconSet\").get(\"iconSet\", \"3TrafficLights1\") if has(rule, \"iconSet\") else None,\n            }\n            found.append(plain_rule(pruned(fields)))\n    return sorted(found, key=lambda rule: str(rule[\"range\"]))\n\n\ndef validations(sheet: Element) -> list[Fields]:\n    def read(rule: Element) -> Fields:\n        kind = rule.get(\"type\", \"none\")\n        operands = [plain_formula(text_in(at(rule, name))) for name in (\"formula1\", \"formula2\")]\n        test = operands[0] if kind in (\"list\", \"custom\") else comparison(rule.get(\"operator\", \"between\"), operands)\n        is_listed = kind == \"list\" and test.startswith('\"')\n        fields = {\n            \"range\": range_of(rule),\n            \"type\": {\"textLength\": \"text-length\", \"none\": \"any\"}.get(kind, kind),\n            \"condition\": None if is_listed or kind == \"none\" else test,\n            \"choices\": test[1:-1].replace('\"\"', '\"').split(\",\") if is_listed else None,\n            \"allow_empty\": is_on(rule.get(\"allowBlank\")),\n            \"on_error\": rule.get(\"errorStyle\", \"stop\") if is_on(rule.get(\"showErrorMessage\")) else None,\n            \"error\": pruned({\"title\": rule.get(\"errorTitle\"), \"text\": rule.get(\"error\")}),\n            \"help\": pruned({\"title\": rule.get(\"promptTitle\"), \"text\": rule.get(\"prompt\")}),\n            \"no_list\": kind == \"list\" and is_on(rule.get(\"showDropDown\")),\n        }\n        return pruned(fields)\n\n    return sorted(map(read, sheet.iterfind(\".//dataValidation\")), key=lambda rule: str(rule[\"range\"]))\n\n\ndef filter_view(element: Element) -> Json:\n    def tests(column: Element) -> list[str]:\n        found = sorted(f\"={it.get('val')}\" for it in column.iterfind(\"filters/filter\"))\n        found += [comparison(it.get(\"operator\", \"equal\"), [it.get(\"val\", \"\")]) for it in column.iter(\"customFilter\")]\n        found += [\"=\"] * is_on(at(column, \"filters\").get(\"blank\"))\n        rest = [*column.iterfind(\"filters/dateGroupItem\"), *(it for it in column if \"ilters\" not in it.tag)]\n        return found + [as_xml(test) for test in rest]\n\n    if \"ref\" not in element.attrib:\n        return None\n    box = box_of(element.get(\"ref\", \"\"))\n    columns = {letters(box[0] + whole(it.get(\"colId\"))): tests(it) for it in element.iterfind(\"filterColumn\")}\n    return pruned({\"range\": area(*box), \"columns\": pruned(columns)})\n\n\ndef pivot_view(package: Package, part: str) -> Fields:\n    table, cache = package.needed(part), package.root(package.related(part, \"pivotCacheDefinition\"))\n    cached, source = cache.findall(\"cacheFields/cacheField\"), at(cache, \"cacheSource/worksheetSource\")\n    names = {str(index): field.get(\"name\") for index, field in enumerate(cached)}\n\n    def fields(path: str, key: str) -> list[Json]:\n        return [names[it.get(key, \"\")] for it in table.iterfind(path) if it.get(key) in names]\n\n    def hidden(field: Element, values: Element) -> list[str]:\n        items = {str(index): item.get(\"v\", \"\") for index, item in enumerate(at(values, \"sharedItems\"))}\n        return sorted(items.get(item.get(\"x\", \"\"), \"\") for item in field.iter(\"item\") if is_on(item.get(\"h\")))\n\n    sheet = source.get(\"sheet\", \"\").replace(\"'\", \"''\")\n    pairs = zip(table.iterfind(\"pivotFields/pivotField\"), cached, strict=False)\n    view = {\n        \"source\": source.get(\"name\") or relative(f\"'{sheet}'!{source.get('ref')}\"),\n        \"at\": at(table, \"location\").get(\"ref\"),\n        \"rows\": fields(\"rowFields/field\", \"x\"),\n        \"columns\": fields(\"colFields/field\", \"x\"),\n        \"filters\": fields(\"pageFields/pageField\", \"fld\"),\n        \"values\": [\n            pruned({\"field\": names.get(it.get(\"fld\", \"\")), \"function\": it.get(\"subtotal\", \"sum\").lower()})\n            | pruned({\"shown_as\": it.get(\"showDataAs\") != \"normal\" and it.get(\"showDataAs\")})\n            for it in table.iterfind(\"dataFields/dataField\")\n        ],\n        \"hidden_items\": pruned({values.get(\"name\", \"\"): hidden(field, values) for field, values in pairs}),\n        \"no_totals\": [axis for axis in (\"row\", \"col\") if not is_on(table.get(f\"{axis}GrandTotals\", \"1\"))],\n    }\n    return pruned(view)\n",
    "xlsx_styles.py": "\"\"\"How the cells of an xlsx workbook look.\"\"\"\n\nfrom xml.etree.ElementTree import Element\n\nfrom .cells import format_kind, plain_format\nfrom .common import Fields, Json, pruned\nfrom .drawingml import Theme, relit\nfrom .leftovers import Profile\nfrom .package import NOTHING, at, has, val\nfrom .spans import ALIGNMENTS\nfrom .units import BLACK, SIDES, exact, is_on, number, pattern_of, rgb, stroke, whole\n\n#: The number formats that ECMA-376 fixes, and that workbooks therefore do not spell out.\nBUILT_IN = {0: \"General\", 1: \"0\", 2: \"0.00\", 3: \"#,##0\", 4: \"#,##0.00\", 9: \"0%\", 10: \"0.00%\", 11: \"0.00E+00\"}\nBUILT_IN |= {12: \"# ?/?\", 13: \"# ??/??\", 14: \"m/d/yyyy\", 15: \"d-mmm-yy\", 16: \"d-mmm\", 17: \"mmm-yy\", 18: \"h:mm AM/PM\"}\nBUILT_IN |= {19: \"h:mm:ss AM/PM\", 20: \"h:mm\", 21: \"h:mm:ss\", 22: \"m/d/yyyy h:mm\", 45: \"mm:ss\", 46: \"[h]:mm:ss\"}\nBUILT_IN |= {37: \"#,##0_);(#,##0)\", 38: \"#,##0_);[Red](#,##0)\", 39: \"#,##0.00_);(#,##0.00)\", 47: \"mm:ss.0\"}\nBUILT_IN |= {40: \"#,##0.00_);[Red](#,##0.00)\", 48: \"##0.0E+0\", 49: \"@\"}\n#: The palette of a workbook that brings none.\nINDEXED = \"\"\"000000 ffffff ff0000 00ff00 0000ff ffff00 ff00ff 00ffff 000000 ffffff ff0000 00ff00 0000ff ffff00 ff00ff\n00ffff 800000 008000 000080 808000 800080 008080 c0c0c0 808080 9999ff 993366 ffffcc ccffff 660066 ff8080 0066cc ccccff\n000080 ff00ff ffff00 00ffff 800080 800000 008080 0000ff 00ccff ccffff ccffcc ffff99 99ccff ff99cc cc99ff ffcc99 3366ff\n33cccc 99cc00 ffcc00 ff9900 ff6600 666699 969696 003366 339966 003300 333300 993300 993366 333399 333333\n000000 ffffff\"\"\"\nTHEME_ORDER = (\"lt1\", \"dk1\", \"lt2\", \"dk2\", *(f\"accent{n}\" for n in range(1, 7)), \"hlink\", \"folHlink\")\nPROFILE = Profile(\"\"\"\nxf: *\nfont dxf fill:\nb i strike sz name rFont color family charset scheme vertAlign left right top bottom start end numFmt fgColor bgColor: -\nu: =1|single|none\noutline shadow condense extend: =0\nborder: diagonalUp=0 diagonalDown=0 outline\ndiagonal vertical horizontal:\npatternFill: patternType=none|solid\nalignment: horizontal=general|left|center|right|justify vertical textRotation wrapText indent shrinkToFit=0\n  readingOrder=0|1 relativeIndent=0 justifyLastLine=0\nprotection: locked hidden=0\n\"\"\")\n\n\ndef item(items: list[Element], index: str | None) -> Element:\n    return items[whole(index)] if 0 <= whole(index) < len(items) else NOTHING\n\n\nclass CellStyles:\n    def __init__(self, root: Element, theme: Theme) -> None:\n        self.root, self.theme = root, theme\n        self.palette = [color.get(\"rgb\", \"\") for color in root.iter(\"rgbColor\")] or INDEXED.split()\n        self.codes = BUILT_IN | {whole(it.get(\"numFmtId\")): it.get(\"formatCode\", \"\") for it in at(root, \"numFmts\")}\n        self.parts = {name: list(at(root, f\"{name}s\")) for name in (\"font\", \"fill\", \"border\", \"dxf\")}\n        #: The number format, its kind and the look of each style, by the index that cells give.\n        self.all = {str(index): self.style(style) for index, style in enumerate(list(at(root, \"cellXfs\")) or [NOTHING])}\n\n    def color(self, element: Element) -> str | None:\n        if \"theme\" in element.attrib:\n            found = self.theme.named(THEME_ORDER[whole(element.get(\"theme\")) % len(THEME_ORDER)])\n        else:\n            index = whole(element.get(\"indexed\"), -1)\n            found = rgb(self.palette[index] if 0 <= index < len(self.palette) else element.get(\"rgb\"))\n        tint = number(element.get(\"tint\"))\n        return relit(found, 1 - abs(tint), max(tint, 0)) if found and tint else found\n\n    def font(self, font: Element) -> Fields:\n        def switch(name: str) -> bool:\n            return has(font, name) and val(font, name) not in (\"0\", \"false\", \"none\")\n\n        look: Fields = {\n            \"bold\": switch(\"b\"),\n            \"italic\": switch(\"i\"),\n            \"underline\": switch(\"u\"),\n            \"strike\": switch(\"strike\"),\n        }\n        look |= {\"size\": exact(number(val(font, \"sz\"))) or None, \"font\": val(font, \"name\") or val(font, \"rFont\")}\n        position = val(font, \"vertAlign\")\n        return pruned(look | {\"color\": self.color(at(font, \"color\")), \"position\": position != \"baseline\" and position})\n\n    def border(self, side: Element) -> str | None:\n        name = side.get(\"style\", \"none\")\n        width = 1.75 if name.startswith((\"medium\", \"double\", \"slant\")) else {\"thick\": 2.5, \"hair\": 0}.get(name, 0.75)\n        return None if name == \"none\" else stroke(width, pattern_of(name), self.color(at(side, \"color\")))\n\n    def look(self, owner: Element, font: Element, fill: str | None, border: Element) -> Fields:\n        aligned = at(owner, \"alignment\")\n        turn = whole(aligned.get(\"textRotation\"))\n        fields = {\n            \"fill\": fill,\n            \"align\": ALIGNMENTS.get(aligned.get(\"horizontal\", \"\"), aligned.get(\"horizontal\") == \"left\" and \"left\"),\n            \"valign\": {\"top\": \"top\", \"center\": \"middle\"}.get(aligned.get(\"vertical\", \"\")),\n            \"wrap\": is_on(aligned.get(\"wrapText\")),\n            \"indent\": whole(aligned.get(\"indent\")) or None,\n            \"rotation\": (450 - turn if 90 < turn <= 180 else turn) or None,\n            \"borders\": pruned({side: self.border(at(border, side)) for side in SIDES}),\n            \"unlocked\": not is_on(at(owner, \"protection\").get(\"locked\", \"1\")),\n        }\n        return self.font(font) | pruned(fields)\n\n    def style(self, style: Element) -> tuple[str, str, Fields]:\n        font, fill, border = (item(self.parts[name], style.get(f\"{name}Id\")) for name in (\"font\", \"fill\", \"border\"))\n        pattern = at(fill, \"patternFill\")\n        color = None if pattern.get(\"patternType\", \"none\") == \"none\" else self.color(at(pattern, \"fgColor\"))\n        other = [left for part in (style, font, fill, border) for left in PROFILE.of(part)]\n        look = {\"color\": BLACK} | self.look(style, font, color, border) | pruned({\"other\": other})\n        code = self.codes.get(whole(style.get(\"numFmtId\")), f'\"built-in {style.get(\"numFmtId\")}\"')\n        return plain_format(code), format_kind(code), dict(sorted(look.items()))\n\n    def differential(self, index: str | None) -> Json:\n        \"\"\"What a conditional format lays over a cell. Its font's name and size cannot differ, and are left out.\"\"\"\n        style = item(self.parts[\"dxf\"], index or \"-1\")\n        pattern = at(style, \"fill/patternFill\")\n        fill = self.color(at(pattern, \"bgColor\")) or self.color(at(pattern, \"fgColor\"))\n        look = self.look(style, at(style, \"font\"), fill, at(style, \"border\"))\n        code = plain_format(at(style, \"numFmt\").get(\"formatCode\", \"General\"))\n        return overlay(look | {\"format\": code != \"General\" and code, \"other\": PROFILE.of(style)})\n\n\ndef overlay(look: Fields) -> Fields:\n    return pruned({key: it for key, it in sorted(look.items()) if key not in (\"font\", \"size\") and it != BLACK})\n",
    "yaml.py": "\"\"\"YAML, through PyYAML, which the standard library lacks.\"\"\"\n\nfrom .common import Json, Source, Unable\nfrom .readers import FILE, from_json, run_reader\n\n#: Scalars are typed as YAML 1.2 has it, so `no`, `12:30` and a date stay text. Keys are always text.\nSCRIPT = r\"\"\"\nimport json, re, sys\ntry:\n    import yaml\nexcept ImportError:\n    sys.exit()\n\ndef plain(node):\n    if node.id == \"mapping\":\n        return {key.value if key.id == \"scalar\" else json.dumps(plain(key)): plain(it) for key, it in node.value}\n    if node.id == \"sequence\":\n        return [plain(it) for it in node.value]\n    if node.style or node.tag.endswith(\":str\") and node.end_mark.index - node.start_mark.index > len(node.value):\n        return node.value\n    if re.fullmatch(r\"|~|null|Null|NULL\", node.value):\n        return None\n    if re.fullmatch(r\"true|True|TRUE|false|False|FALSE\", node.value):\n        return node.value.lower() == \"true\"\n    if re.fullmatch(r\"-?(0|[1-9][0-9]{0,17})(\\.[0-9]+)?([eE][-+]?[0-9]{1,2})?\", node.value):\n        return json.loads(node.value)\n    return node.value\n\ntry:\n    documents = [plain(it) for it in yaml.compose_all(open(sys.argv[1], \"rb\"), yaml.BaseLoader)]\nexcept (yaml.YAMLError, RecursionError) as error:\n    sys.exit(\" \".join(str(error).split()))\njson.dump(documents, sys.stdout)\n\"\"\"\n\n\ndef view(source: Source) -> Json:\n    \"\"\"The value itself, or `documents` for a file with several.\"\"\"\n    printed = run_reader(source, [\"/usr/bin/python3\", \"-I\", \"-c\", SCRIPT, FILE], \"python3-yaml\")\n    if not printed:\n        raise Unable(\"its reader is missing; install the package python3-yaml\")\n    documents = from_json(printed)\n    return {\"documents\": documents} if len(documents) > 1 else next(iter(documents), None)\n",
})


async def verify(mcp_url: str, env_url: str | None = None, run: Json = None) -> list[dict[str, Json]]:
    return await verify_app(TASK, SETTINGS, (env_url or mcp_url.removesuffix("/mcp")).rstrip("/"), run)


if __name__ == "__main__":
    sys.exit(verify_folders(TASK, SETTINGS, sys.argv[1:]))
