"""What every view shares: its errors, its limits and its numbers."""

import hashlib
import math
import re
from typing import Any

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
        self.name, self.limit = name.replace("_", "-"), limit
        super().__init__(f"it goes past the limit {self.name} ({limit})")


class Budget:
    """The limits on one file and on all that is packed inside it."""

    def __init__(self, limits: dict[str, int]) -> None:
        self.limits = limits
        self.spent = 0

    def check(self, name: str, amount: int) -> None:
        if amount > self.limits[name]:
            raise PastLimit(name, self.limits[name])

    def spend(self, size: int) -> None:
        self.spent += size
        self.check("view_bytes", self.spent)

    def unpack(self, stream: Any) -> bytes:
        """Read a stream to its end, raising as soon as it exceeds the budget."""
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
