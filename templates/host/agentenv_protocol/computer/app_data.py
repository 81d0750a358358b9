"""The helpers that an app's data hooks are built from."""

import base64
import mimetypes
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from ..types import DATA_OBJECTS, FilePart, FileWithBytes, Part
from . import is_relative, refuse_unless

Result = TypeVar("Result")


async def in_thread(work: Callable[..., Result], *arguments: Any) -> Result:
    import asyncio

    return await asyncio.to_thread(work, *arguments)


async def get(paths: list[str], write_namespace: object) -> list[Part]:
    """Returns a part for each regular file under `paths`. Skips missing files and links that leave the home."""
    refuse_unless(write_namespace is None, "this host has no object store to write to")
    home = Path.home()
    parts: list[Part] = []
    for file in (file for path in paths for file in [home / path, *sorted((home / path).rglob("*"))]):
        if file.is_file() and file.resolve().is_relative_to(home.resolve()):
            name = file.relative_to(home).as_posix()
            refuse_unless(is_relative(name), f"a file part cannot name {name!r}")
            try:
                encoded = base64.b64encode(file.read_bytes()).decode()
            except FileNotFoundError:
                continue
            media_type = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
            content = FileWithBytes(bytes=encoded, mimeType=media_type, name=file.name)
            parts.append(FilePart(file=content, metadata={DATA_OBJECTS: {"path": name}}))
    return parts


async def add(parts: list[Part], paths: list[str]) -> None:
    """Write file parts, or none of them if one falls outside `paths`."""
    home, files = Path.home().resolve(), {}
    for part in parts:
        name = part.metadata.get(DATA_OBJECTS, {}).get("path")
        if not isinstance(part, FilePart) or not isinstance(name, str) or not is_relative(name):
            raise ValueError("data/add takes file parts, each with a relative path in its metadata")
        inside = any(PurePosixPath((home / name).resolve()).is_relative_to(home / path) for path in paths)
        refuse_unless(inside, f"{name!r} is outside the app's paths ({', '.join(paths)})")
        files[home / name] = base64.b64decode(part.file.bytes, validate=True)
    for file, content in files.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
