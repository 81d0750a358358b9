"""From a file's bytes to its view, within the limits."""

import contextlib
import gc
import importlib
import io
import re
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from .base import BLANK, Budget, Json, Malformed, NoView, Unreadable, extension_of, opaque
from .files import SQLITE_MAGIC
from .image_view import pillow_view
from .lens import NEWEST_LENS, Lens, read_document, told_as, told_by, told_by_entries
from .nested import look_into
from .plain import ini_view, json_lines_view, json_view, looks_like_ini, toml_view
from .text import decode_name, decode_text, split_lines
from .xml_view import NO_FOLDING, xml_view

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
#: The first bytes of a password-protected OOXML file.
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
    """Decompresses every stream in `data`. The standard library's readers stop silently at a damaged later one."""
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


def detect_format(name: str, data: bytes) -> tuple[str, bool]:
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
    if extension in ("jsonl", "ndjson"):
        return "jsonl", True
    if looks_like_ini(text, extension):
        return "ini", True
    if start.startswith(("{", "[")):
        return "json", False
    return "xml" if extension in ("xml", "svg") else "text", True


def optional_view(kind: str) -> Any:
    """The function that reads a format which a verifier carries only if its checks read it."""
    try:
        return getattr(importlib.import_module(f".{kind}_view", __package__), f"{kind}_view")
    except ModuleNotFoundError:
        raise NoView(f"no check of this task expects {kind}") from None


def archive_entry(name: str, data: bytes, kind: str, view: Json) -> Json:
    return {"name": name, **opaque(data), "format": kind, "view": view}


class Reader:
    """Reads one file, and all that is packed inside it, against one budget."""

    #: Makes an image's view, if Pillow is installed.
    pillow: ImageReader = staticmethod(pillow_view)

    def __init__(
        self, limits: dict[str, int], images: ImageReader, journals: dict[str, bytes], lens: Lens = NEWEST_LENS
    ) -> None:
        self.budget, self.images, self.journals, self.lens = Budget(limits), images, journals, lens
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
        guess, sure = (pinned, True) if pinned else detect_format(name, data)
        if told := self.told(name, data, guess, pinned):
            if told.get("is_text") and (text := decode_text(data)) is None:
                raise Malformed(guess, "it is not text")
            return self.document(told, name, (text or "").encode() if told.get("is_text") else data)
        if pinned != "other" and data.startswith(LOCKED) and extension_of(name) in ("xlsx", "docx", "pptx"):
            raise Malformed("office document", "it is encrypted, or in the old binary format; save it with no password")
        kind, view = self.parse_or_fall_back(data, guess, sure, pinned)
        if kind in (*OFFICE, "zip") and pinned != "zip":
            kind, view = self.package(name, data, view)
        if pinned and kind != pinned:
            raise Malformed(pinned, "it is an archive of another kind")
        is_settings = kind in ("ini", "dconf", "sqlite", "json", "toml")
        return kind, look_into(self.budget, view) if is_settings else view

    def parse_or_fall_back(self, data: bytes, guess: str, sure: bool, pinned: str | None) -> tuple[str, Json]:
        try:
            return guess, self.parse(data, guess)
        except Malformed:
            if not sure:
                return "text", self.parse(data, "text")
            with contextlib.suppress(NoView):
                lines = self.parse(data, "jsonl") if (guess, pinned) == ("json", None) else None
                if lines and len(lines["records"]) > 1:
                    return "jsonl", lines
            raise

    def view_file(self, name: str, data: bytes, pinned: str | None) -> tuple[str, Json]:
        """The file's format and its view."""
        if pinned in (None, "named") and (command := self.lens.command_for(name)):
            return self.document({"name": "named", "command": command}, name, data)
        return self.view(name, data, pinned)

    def told(self, name: str, data: bytes, guess: str, pinned: str | None) -> Json:
        """The file's `rea_documents` format, if any. Inside an archive, formats that need packages are not detected."""
        found = told_by(name, data) if guess in ("text", "other", "ini", "json") and data and not pinned else None
        return told_as(guess) or (found if found and (self.nesting == 0 or "packages" not in found) else None)

    def document(self, told: Json, name: str, data: bytes) -> tuple[str, Json]:
        """Returns the format and view from a document reader. The format is empty if the file is of another kind."""
        room = self.budget.limits["view_bytes"] - self.budget.spent
        read = self.lens.run if {"packages", "command"} & set(told) else read_document
        source = {"name": name, "data": data, "room": room, "command": told.get("command", [])}
        answer = read(told["name"], source | {"version": self.lens.version})
        if "unable" in answer:
            raise Unreadable(f"{name} cannot be read: {answer['unable']}")
        if "damaged" in answer:
            raise Malformed(told["name"].replace("office", "office document"), answer["damaged"])
        self.budget.spend(room + 1 if "too_large" in answer else 0)
        return answer.get("format", ""), answer.get("view")

    def package(self, name: str, data: bytes, archive: Json) -> tuple[str, Json]:
        """An archive's format and view, plus the document's fields if the archive is a document."""
        kind, fields = self.document(told, name, data) if (told := told_by_entries(archive)) else ("", None)
        return (kind, archive | fields) if kind else ("zip", archive)

    def parse(self, data: bytes, kind: str) -> Json:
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
            "ini": lambda: ini_view(text()),
            "dconf": lambda: optional_view("dconf")(self.budget, data),
            "sqlite": lambda: optional_view("sqlite")(self.budget, data, self.journals),
            "text": lambda: {"lines": split_lines(text())},
            "image": lambda: self.images(self.budget, data),
            "other": lambda: opaque(data),
            "jsonl": lambda: json_lines_view(self.budget, text()),
        }
        parsers |= dict.fromkeys(OFFICE, parsers["zip"])
        if kind not in parsers:
            raise Malformed(kind, "the task cannot read that format, or names no reader for it")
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
