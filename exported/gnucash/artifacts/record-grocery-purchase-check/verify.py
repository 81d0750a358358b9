"""Grades the task record-grocery-purchase of the gnucash environment. Made by rea; edit the task file and export again.

agent-env calls `verify`. To grade home folders on this machine instead: python3 verify.py HOME...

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
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any
from xml.parsers import expat

TASK = {
    "format": 1,
    "name": "record-grocery-purchase",
    "prompt": "In my household book (Documents/household.gnucash), record a grocery purchase: on November 3, 2026 I paid $63.48 from the Checking Account at Greenleaf Market. Enter it with the description Greenleaf Market and file it under Expenses:Groceries, then save the book.",
    "lookups": {
        "checking-account": {
            "file": "Documents/household.gnucash",
            "format": "xml",
            "pointer": "/root/children/[name=gnc:book]/children/[name=gnc:account][>act:name=Checking Account]/children/[name=act:id]",
        },
        "groceries": {
            "file": "Documents/household.gnucash",
            "format": "xml",
            "pointer": "/root/children/[name=gnc:book]/children/[name=gnc:account][>act:name=Groceries]/children/[name=act:id]",
        },
    },
    "checks": [
        {
            "id": "transaction-greenleaf-market-added",
            "description": "Documents/household.gnucash has exactly one transaction with description \"Greenleaf Market\".",
            "kind": "member_count",
            "file": "Documents/household.gnucash",
            "format": "xml",
            "pointer": "/root/children/[name=gnc:book]/children",
            "matching": "[name=gnc:transaction][>trn:description=Greenleaf Market]",
            "equals": 1,
        },
        {
            "id": "transaction-date-posted",
            "description": "The date posted of the transaction \"Greenleaf Market\" holds \"2026-11-03\".",
            "kind": "text_contains",
            "file": "Documents/household.gnucash",
            "format": "xml",
            "pointer": "/root/children/[name=gnc:book]/children/[name=gnc:transaction][>trn:description=Greenleaf Market]/children/[name=trn:date-posted]/children/[name=ts:date]",
            "value": "2026-11-03",
        },
        {
            "id": "split-groceries-added",
            "description": "The transaction \"Greenleaf Market\" has exactly one split with value 63.48 and account \"Groceries\".",
            "kind": "member_count",
            "file": "Documents/household.gnucash",
            "format": "xml",
            "pointer": "/root/children/[name=gnc:book]/children/[name=gnc:transaction][>trn:description=Greenleaf Market]/children/[name=trn:splits]/children",
            "matching": "[name=trn:split][>split:value=6348~1100][>split:account=~{groceries}]",
            "equals": 1,
        },
        {
            "id": "split-checking-account-added",
            "description": "The transaction \"Greenleaf Market\" has exactly one split with value -63.48 and account \"Checking Account\".",
            "kind": "member_count",
            "file": "Documents/household.gnucash",
            "format": "xml",
            "pointer": "/root/children/[name=gnc:book]/children/[name=gnc:transaction][>trn:description=Greenleaf Market]/children/[name=trn:splits]/children",
            "matching": "[name=trn:split][>split:value=-6348~1100][>split:account=~{checking-account}]",
            "equals": 1,
        },
        {
            "id": "rest-of-household-kept",
            "description": "Apart from the task, Documents/household.gnucash has its 2 commodities, 64 accounts and 4 transactions as before.",
            "kind": "unchanged",
            "file": "Documents/household.gnucash",
            "format": "xml",
            "pointer": "/root/children/[name=gnc:book]/children",
            "only": ["[name=gnc:account]", "[name=gnc:commodity]", "[name=gnc:transaction]"],
            "except": ["[name=gnc:transaction][>trn:description=Greenleaf Market]"],
            "expect": [
                "sha256:7799a326900aa9c3fee1",
                "sha256:b2c1592293bd493800e0",
                "sha256:bfacd6bebedee8b73a39",
                "sha256:f155055147ac124122d9",
                "sha256:0623aba9cf9ffd20c130",
                "sha256:7f310132e861cc6b4135",
                "sha256:b893f88fe0b0ab061829",
                "sha256:6bea1d7371811902ea97",
                "sha256:cc76c792a9e0ce0b1b23",
                "sha256:5bb90338e1b59be28e3a",
                "sha256:6fe2bd9fd5b6154d044f",
                "sha256:8dc786f7d2a3d1421818",
                "sha256:3ad8a616a2ba3727b553",
                "sha256:f7cdd8e2dfb8bc54eb1b",
                "sha256:08401fc3da09c9dff571",
                "sha256:ba4e559063a8e2461de3",
                "sha256:f64d7ed9316922ed7abc",
                "sha256:d893e4d8d9c588441b6e",
                "sha256:19d7feaba9d9c82f35ce",
                "sha256:6a4fb580f0b1ff3819d3",
                "sha256:3147e4d902c12caec896",
                "sha256:647335ccbdf1082103be",
                "sha256:06836a4e45497d4fa785",
                "sha256:53eeaa0275bf3aed4a1e",
                "sha256:87e2a8ee877301bc936c",
                "sha256:aebdc5bc87e7a5c531e4",
                "sha256:9c66f07779436a6927ad",
                "sha256:ad71697856e69810571e",
                "sha256:79823b379e3e9d42b3d3",
                "sha256:a15001921e01eb85639c",
                "sha256:e592fbe4c33383d34199",
                "sha256:957de3def42d8874f693",
                "sha256:e9193ab9aa08a32c13f0",
                "sha256:66dec0b2ff0adf8942d5",
                "sha256:16cfafd1b8f494abb5fc",
                "sha256:41417723eaaf123d9c0f",
                "sha256:78578d26352230cc256b",
                "sha256:aa85e05bcc079d5d3bc8",
                "sha256:24354e422b75319ab5f7",
                "sha256:1706e5033ecab59ceb35",
                "sha256:d74287dabdff691ab821",
                "sha256:abdc6b792b7ed98e36a3",
                "sha256:ee32f083b2f3e7ed3875",
                "sha256:4c6b5649a71857097f49",
                "sha256:85b6d853073c3cc30d05",
                "sha256:ab93f54549364e7b48e4",
                "sha256:e6104a3c479e20123350",
                "sha256:dfd679272a0716f3652a",
                "sha256:05ac0dabfd51482cf5d4",
                "sha256:7efe1607f493afdc4f9c",
                "sha256:1f0968ed8e56b9b4f7d2",
                "sha256:99aa09363bd112f47806",
                "sha256:5c9dec8ce039f513adf9",
                "sha256:46bd7cbf80041be38440",
                "sha256:b59de450d569cea3d5f1",
                "sha256:7c2bc925c4e9b96ce7d5",
                "sha256:265ef8660cf3d373051b",
                "sha256:89fba5358aba089c3a3f",
                "sha256:18a16e2b69f11e47e4e8",
                "sha256:ec376035f6d644efcda4",
                "sha256:00919dd4dd93f7b2ef3b",
                "sha256:f839ac72ffaa458c2d85",
                "sha256:9a5328cd7aa0248fbbe3",
                "sha256:9b3a783055de5f32c7ce",
                "sha256:2c25cbd41c05c8797b33",
                "sha256:6fe46611dbc4ce03d8f5",
                "sha256:9a2d7892d5d37c25c369",
                "sha256:2e76e69d5165b5441634",
                "sha256:992223c185f685e24730",
                "sha256:9aadae94f94ebb7b02a8",
            ],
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
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return lines if lines[-1] else lines[:-1]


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


def xml_view(budget: Budget, data: bytes) -> Json:
    source = with_entities_only(decode_xml(data).lstrip(BLANK))
    if not source.startswith("<"):
        raise Malformed("xml", "no root element")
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

    def open_doctype(*_: object) -> None:
        if not DOCTYPE.match(source):
            raise Malformed("xml", "a DOCTYPE that is damaged, or has an entity that is more than plain text")

    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = parser.specified_attributes = True
    parser.buffer_size = 1 << 20
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, characters
    parser.EntityDeclHandler, parser.StartDoctypeDeclHandler = declare, open_doctype
    try:
        parser.Parse(source.encode(), True)
    except (expat.ExpatError, UnicodeError) as error:
        raise Malformed("xml", error) from None
    root = children[0]
    if root["name"].rpartition(":")[2] == "svg":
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


def pillow_view(budget: Budget, data: bytes) -> Json:
    from PIL import Image, ImageOps, ImageSequence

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
# Importing the package of the formats that are written once from its source, where there may be no files of it.

class EmbeddedPackage(importlib.abc.Loader):
    def __init__(self, name: str, sources: dict[str, str]) -> None:
        self.name, self.sources = name, sources

    def find_spec(self, name: str, *_: object) -> importlib.machinery.ModuleSpec | None:
        if name.partition(".")[0] != self.name:
            return None
        return importlib.machinery.ModuleSpec(name, self, is_package=name == self.name)

    def exec_module(self, module: ModuleType) -> None:
        file = f"{module.__name__.partition('.')[2] or '__init__'}.py"
        exec(compile(self.sources[file], f"rea_documents/{file}", "exec"), vars(module))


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
    names = {entry["name"] for entry in archive["entries"]}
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
        self.nesting = 0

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

    def view_file(self, name: str, data: bytes, pinned: str | None) -> Json:
        if pinned in (None, "named") and (command := self.lens.command_for(name)):
            return self.document({"name": "named", "command": command}, name, data)[1]
        return self.view(name, data, pinned)[1]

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
            "xml": lambda: xml_view(self.budget, data),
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
        self.views: dict[tuple[str, str | None], Json] = {}

    @classmethod
    def of_folder(cls, home: Path, limits: dict[str, int], images: ImageReader, lens: Lens = FIRST_LENS) -> "Home":
        found = list_home(home, [spell_name(os.fsencode(name)) for name in os.listdir(home)], limits)
        entries = {name: describe_entry(on_disk(home, name), status) for name, status in found.items()}
        return cls(entries, lambda name: on_disk(home, name).read_bytes(), limits, images, lens)

    def view(self, name: str, pinned: str | None = None) -> Json:
        """The view of what is at `name`. A folder's is the digest of each file below it."""
        entry = self.entries[name]
        if entry["kind"] == "folder":
            below = sorted(path for path in self.entries if path.startswith(f"{name}/"))
            return {path[len(name) + 1 :]: self.summary(path) for path in below}
        if entry["kind"] != "file":
            raise NoView("it is not a regular file that can be read")
        if (name, pinned) not in self.views:
            data, journals = self.read_within_limit(name), {}
            for suffix in JOURNALS:
                if data.startswith(SQLITE_MAGIC) and self.entries.get(name + suffix, {}).get("kind") == "file":
                    journals[suffix] = self.read_within_limit(name + suffix)
            self.views[name, pinned] = Reader(self.limits, self.images, journals, self.lens).view_file(
                name, data, pinned
            )
        return self.views[name, pinned]

    def read_within_limit(self, name: str) -> bytes:
        Budget(self.limits).spend(self.entries[name]["size"])
        return self.read(name)

    def summary(self, name: str) -> str:
        entry = self.entries[name]
        if entry["kind"] == "file":
            return f"sha256:{entry['sha256'][:20]}"
        return f"link to {entry['target']}" if entry["kind"] == "link" else str(entry["kind"])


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
                differences.append(f"{key.lstrip('>@')} {best[1]!r}".strip() if best else f"no {key.lstrip('>@')}")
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


def canonical(value: Json) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False, check_circular=False)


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
    text = f"<{value['name']}> {text_of(value)}" if is_element(value) else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 160 else f"{text[:160]}…"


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
            return None if digest_of(found) == expected else f"{place}a change: {brief(found)}"
        if isinstance(expected, dict) and isinstance(found, dict):
            if self.tolerance is not None and (distance := image_distance(expected, found)) is not None:
                return None if distance <= self.tolerance else f"{place}an image that is {distance} levels off"
            return self.maps_differ(expected, found, path)
        if isinstance(expected, list) and isinstance(found, list):
            pairs = enumerate(zip(expected, found, strict=False))
            first = next(filter(None, (self.differs(a, b, f"{path}/{at}") for at, (a, b) in pairs)), None)
            if len(expected) == len(found):
                return first
            return f"{place}{len(found)} members, not {len(expected)}" + (f"; {first}" if first else "")
        return None if self.scalars_agree(expected, found) else f"{place}{brief(found)}, not {brief(expected)}"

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


class Grader:
    """Grades checks on one state. Each kind of check is the method of that name."""

    def __init__(self, task: Json, home: Home) -> None:
        self.task, self.home = task, home

    def verdict(self, check: Json) -> Verdict:
        try:
            verdict: Verdict = getattr(self, check["kind"])(check)
        except Fails as why:
            return False, str(why)
        except NoView as why:
            return False, f"a file with no view: {why}"
        return verdict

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
        missing = sorted(set(check["lines"]) - set(self.lines(check)))
        return not missing, f"no line {missing[0]!r}" if missing else "them all"

    def lines_absent(self, check: Json) -> Verdict:
        present = sorted(set(check["lines"]) & set(self.lines(check)))
        return not present, f"the line {present[0]!r}" if present else "none of them"

    def line_count(self, check: Json) -> Verdict:
        lines = self.lines(check)
        if "exact" in check:
            return counted(check, lines.count(check["exact"]))
        return counted(check, sum(check["contains"] in line for line in lines))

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
            return False, "no image of that size"
        return distance <= check["tolerance"], f"an image {distance} levels off"

    def any_of(self, check: Json) -> Verdict:
        failures = []
        for number, option in enumerate(check["options"], 1):
            failed = [found for passed, found in map(self.verdict, option) if not passed]
            if not failed:
                return True, f"option {number}"
            failures.append(f"for option {number}, {failed[0]}")
        return False, "; ".join(failures)


def grade_home(task: Json, home: Home) -> list[dict[str, Json]]:
    """One result for each check, in the shape that agent-env scores."""
    with room_for_views(home.limits):
        verdicts = list(map(Grader(task, home).verdict, task["checks"]))
    return [
        {"id": check["id"], "result": passed, "description": check.get("description", check["id"]), "found": found}
        for check, (passed, found) in zip(task["checks"], verdicts, strict=True)
    ]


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
        # The capture saw one save. A timer may bring another later than that, and right work must not fail for it.
        if not passed and still_s > min(given_s, read_s + SAVE_TO_READ_S):
            waits.append(settings["quiet_s"] - read_s)
    return float(max(waits))


# rea_checks/verifier.py
# Fetching the app's state once it holds still, and grading it.

DATA_OBJECTS = "urn:agentenv:data-objects/v1"
#: How often the files are asked for while a save is awaited, where only the checked ones are sent.
LOOK_AGAIN_S = 0.1


def skip_image(budget: Budget, data: bytes) -> Json:
    """Stands for the view of an image where no check looks at pixels."""
    return opaque(data)


def data_of(parts: list[Json]) -> Json:
    return next(part.data for part in parts if part.kind == "data")


def home_of_reply(parts: list[Json], task: Json, settings: Json) -> Home:
    """The state in an answer to data/get. Views are made here, from the bytes, so a check can pin a format."""
    data = data_of(parts)
    contents = {part.metadata[DATA_OBJECTS]["path"]: part.file.bytes for part in parts if part.kind == "file"}
    contents |= {path: entry["bytes"] for path, entry in data["files"].items() if "bytes" in entry}

    def read(path: str) -> bytes:
        if path not in contents:
            raise RuntimeError(f"the app listed {path} but did not send it")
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
    def of(checks: list[Json]) -> list[str]:
        inner = [file for check in checks for option in check.get("options", []) for file in of(option)]
        return inner + [check["file"] for check in checks if "file" in check]

    return sorted({*of(task["checks"]), *of(list(task.get("lookups", {}).values()))})


async def verify_app(task: Json, settings: Json, root: str) -> list[dict[str, Json]]:
    """Raise if the app cannot be reached: that is not a failed attempt."""
    from agentenv_protocol import client

    app = client.find_child(await client.get_card(root), settings["app"])
    if app is None:
        raise RuntimeError(f"there is no app {settings['app']!r} on the computer at {root}")
    began, files, graded = time.monotonic(), files_read(task), None
    # rea's own computer can send a part of the state, and tells of its last input. agentenv's does neither.
    wanted: dict[str, Json] = {"paths": files} if app.get("takes_paths") else {}
    # A save that the agent's last action asked for may not have begun yet, so without that the first wait is whole.
    pause = 0 if app.get("tells_last_input") else settings["quiet_s"]
    while True:
        await asyncio.sleep(min(pause, began + settings["give_up_s"] - time.monotonic()))
        waited = time.monotonic() - began
        reply = await client.get_data(root + app["url"].removesuffix("/agentenv"), timeout=300, **wanted)
        home, last_input = home_of_reply(reply.parts, task, settings), data_of(reply.parts).get("last_input")
        still_s, is_last = still_for(home.entries, files), waited >= settings["give_up_s"]
        if last_input is None:
            pause = settings["quiet_s"] - min(still_s, waited)
        else:
            pause = wait_after_input(settings, last_input, still_s, passed=True)
        contents = {path: {**entry, "still_s": 0} for path, entry in home.entries.items()}
        if pause <= 0 or is_last:
            if contents != graded:
                results, graded = await asyncio.to_thread(grade_home, task, home), contents
            if last_input is not None and not all(result["result"] for result in results):
                pause = wait_after_input(settings, last_input, still_s, passed=False)
        if pause <= 0 or is_last:
            return [{**result, "settled": pause <= 0 and not is_unread(last_input)} for result in results]
        pause = min(pause, LOOK_AGAIN_S) if wanted and graded is not None else pause


def verify_folders(task: Json, settings: Json, folders: list[str]) -> int:
    """Grade home folders on this machine, with a line of JSON for each. Returns the exit code."""
    passed = True
    for folder in folders:
        images, lens = (
            pillow_view if settings["images"] else skip_image,
            Lens(task.get("format", 1), task.get("readers")),
        )
        home = Home.of_folder(Path(folder), settings["limits"], images, lens)
        results = grade_home(task, home)
        print(json.dumps(results))
        passed &= all(result["result"] for result in results)
    return 0 if passed else 1


async def verify(mcp_url: str, env_url: str | None = None) -> list[dict[str, Json]]:
    return await verify_app(TASK, SETTINGS, (env_url or mcp_url.removesuffix("/mcp")).rstrip("/"))


if __name__ == "__main__":
    sys.exit(verify_folders(TASK, SETTINGS, sys.argv[1:]))
