"""The parts that data calls carry."""

from dataclasses import dataclass, field
from typing import Any

DATA_OBJECTS = "urn:agentenv:data-objects/v1"


@dataclass(kw_only=True)
class TextPart:
    text: str
    kind: str = "text"
    metadata: dict[str, Any] = field(default_factory=dict)


@dataclass(kw_only=True)
class DataPart:
    data: dict[str, Any]
    kind: str = "data"
    metadata: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not isinstance(self.data, dict):
            raise TypeError("a data part holds a JSON object")


@dataclass(kw_only=True)
class FileWithBytes:
    bytes: str
    mimeType: str | None = None
    name: str | None = None


@dataclass(kw_only=True)
class FilePart:
    file: FileWithBytes
    kind: str = "file"
    metadata: dict[str, Any] = field(default_factory=dict)


Part = TextPart | DataPart | FilePart


def part_from_wire(wire: dict[str, Any]) -> Part:
    if wire["kind"] == "file":
        return FilePart(**{**wire, "file": FileWithBytes(**wire["file"])})
    return DataPart(**wire) if wire["kind"] == "data" else TextPart(**wire)


def part_to_wire(part: Part) -> dict[str, Any]:
    if not isinstance(part, Part):
        raise TypeError(f"data/get returns parts, not {type(part).__name__}")
    return {**vars(part), "file": vars(part.file)} if isinstance(part, FilePart) else vars(part)


@dataclass(kw_only=True)
class IntakeFormat:
    part: str
    format: str
    load: str | None = None


@dataclass(kw_only=True)
class IntakeDeclaration:
    add: list[IntakeFormat]


def intake_extension(declaration: IntakeDeclaration) -> dict[str, Any]:
    return {"uri": "urn:agentenv:intake/v1", "params": {"add": [vars(it) for it in declaration.add]}}
