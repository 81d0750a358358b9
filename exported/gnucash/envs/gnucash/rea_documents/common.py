"""What every format is given, and how it says that there is no view."""

from dataclasses import dataclass, field
from typing import Any

Json = Any
Fields = dict[str, Json]


class Damaged(Exception):
    """The file is not what it seems to be. This is a fact about the file, so a check on it fails."""


class TooLarge(Exception):
    """The view would go past the limit view-bytes."""


class Unable(Exception):
    """This machine lacks what reads the file. That says nothing about the file, so nothing is graded."""


class TimedOut(Exception):
    """A reader did not finish in its time."""


@dataclass
class Source:
    """A file to view."""

    name: str
    data: bytes
    #: What is left of the limit view-bytes.
    room: int
    #: Whether a reader needs a sandbox of its own. In a computer it has one already.
    confine: bool = True
    #: The command of the reader that the task names for this file.
    command: list[str] = field(default_factory=list)
    #: The file as the seed has it, or nothing. If a reader times out on this too, the machine is at fault.
    seed: bytes = b""

    def spend(self, size: int) -> None:
        self.room -= size
        if self.room < 0:
            raise TooLarge


def pruned(fields: Fields) -> Fields:
    """Without what is unset, false or empty. A zero stays."""
    return {key: value for key, value in fields.items() if value or (value == 0 and value is not False)}
