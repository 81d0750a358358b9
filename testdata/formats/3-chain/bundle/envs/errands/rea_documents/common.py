"""The input of every format's reader, and the exceptions that say why a file has no view."""

from dataclasses import dataclass, field
from typing import Any

Json = Any
Fields = dict[str, Json]


class Damaged(Exception):
    """The file is not what it seems to be. This is a fact about the file, so a check on it fails."""


class TooLarge(Exception):
    """The view would go past the limit view-bytes."""


class Unable(Exception):
    """The program that reads the file is missing or cannot run. The file is not at fault, so nothing is graded."""


class TimedOut(Exception):
    """A reader did not finish in its time."""


@dataclass
class Source:
    """A file to view."""

    name: str
    data: bytes
    #: The bytes that the view may still use before it passes the limit view-bytes.
    room: int
    #: Whether to run reader programs in a sandbox. Inside a computer they are sandboxed already.
    confine: bool = True
    #: The command of the reader that the task names for this file.
    command: list[str] = field(default_factory=list)
    #: The seed's version of the file, or empty. If a reader times out on that too, the machine is at fault.
    seed: bytes = b""
    #: The version of the views. From 3 on, a text's view says which paragraphs are in which cell or table of contents.
    version: int = 2

    def spend(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            raise TooLarge


def pruned(fields: Fields) -> Fields:
    """The fields without those that are None, false or empty. A zero is kept."""
    return {key: value for key, value in fields.items() if value or (value == 0 and value is not False)}
