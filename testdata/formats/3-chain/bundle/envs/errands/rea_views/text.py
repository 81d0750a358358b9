"""Text, whatever its encoding and line ends."""

import codecs
import functools
import re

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
    # Equal lines share one string, since a short line's object takes ten times its size.
    shared = functools.lru_cache(1 << 14)(str)
    return [shared(found[1]) for found in LINE.finditer(text)]
