"""dconf's database, a GVDB file of serialised GVariant values, in the spelling of `dconf dump`."""

import struct

from .base import Budget, Json, Malformed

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
        """Formats a value as GVariant text. `typed` adds the annotations needed to read it back as this type."""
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
    """Formats a variant, which is stored as a value, a zero byte, and the value's type."""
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
