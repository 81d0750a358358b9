"""The parts of an office file, as XML whose names have no prefix."""

import hashlib
import io
import posixpath
import zipfile
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element, ParseError, fromstring

from .common import Damaged, Source

#: Stands for an element that is not there, so that a path through missing elements needs no test at each step.
NOTHING = Element("")


def at(parent: Element, path: str) -> Element:
    found = parent.find(path)
    return NOTHING if found is None else found


def val(parent: Element, path: str) -> str | None:
    return at(parent, path).get("val")


def has(parent: Element, path: str) -> bool:
    return parent.find(path) is not None


def first(*elements: Element) -> Element:
    return next((element for element in elements if element is not NOTHING), NOTHING)


def text_in(element: Element) -> str:
    return "".join(element.itertext())


class LocalNames(dict[str, str]):
    """Maps XML names to their local names, since a program may choose any prefixes.

    References to other parts keep `r:`, since an element may have both `r:id` and `id`.
    """

    def __missing__(self, name: str) -> str:
        space, _, local = name.rpartition("}")
        self[name] = f"r:{local}" if space.endswith("/relationships") and local[0].islower() else local
        return self[name]


def parse(data: bytes) -> Element:
    root, names, has_choices = fromstring(data), LocalNames(), b"AlternateContent" in data
    for element in root.iter():
        element.tag = names[element.tag]
        for key in element.keys():  # noqa: SIM118 - An element is no dict.
            if key[0] == "{":
                element.attrib = {names[key]: value for key, value in element.items()}
                break
    # Keep only the first choice of each AlternateContent. The others repeat it for older programs.
    for parent in reversed(root.findall(".//AlternateContent/..") if has_choices else []):
        parent[:] = [it for child in parent for it in (at(child, "*") if child.tag == "AlternateContent" else [child])]
    return root


class Link(NamedTuple):
    """An OOXML relationship."""

    kind: str
    target: str


class Package:
    """An office file's zip archive. It records which parts were read, so that the unread ones can be shown raw."""

    def __init__(self, source: Source) -> None:
        self.source, self.archive = source, zipfile.ZipFile(io.BytesIO(source.data))
        #: Each part's name as stored in the archive, where some programs separate folders with backslashes.
        self.stored = {name.replace("\\", "/"): name for name in self.archive.namelist() if name[-1:] not in "/\\"}
        self.names = set(self.stored)
        self.by_lower_case = {name.lower(): name for name in self.stored}
        self.used: set[str] = set()
        self.roots: dict[str, Element] = {}
        self.linked: dict[str, dict[str, Link]] = {}

    def find(self, name: str) -> str:
        """The name of the part that `name` refers to, whatever its case. Empty if there is none."""
        return name if name in self.names else self.by_lower_case.get(name.lower(), "")

    def read(self, name: str) -> bytes:
        self.used.add(part := self.find(name))
        return self.archive.read(self.stored[part]) if part else b""

    def root(self, name: str) -> Element:
        if name not in self.roots:
            try:
                self.roots[name] = parse(self.read(name)) if self.find(name) else NOTHING
            except ParseError as error:
                raise Damaged(f"its part {name} is damaged or encrypted: {error}") from None
        return self.roots[name]

    def needed(self, name: str) -> Element:
        if not self.find(name):
            raise Damaged(f"its part {name or 'with the content'} is missing")
        return self.root(name)

    def content_of(self, target: str) -> str:
        """Identifies a part by its digest, since programs name parts arbitrarily.

        An external address is returned unchanged.
        """
        return f"sha256:{hashlib.sha256(self.read(target)).hexdigest()[:20]}" if self.find(target) else target

    def links(self, part: str) -> dict[str, Link]:
        folder, name = posixpath.split(part)

        def link(element: Element) -> Link:
            target = element.get("Target", "")
            if element.get("TargetMode") != "External":
                target = posixpath.normpath(posixpath.join("/", folder, target.replace("\\", "/"))).lstrip("/")
                target = self.find(target) or self.find(unquote(target)) or unquote(target)
            return Link(element.get("Type", "").rpartition("/")[2], target)

        if part not in self.linked:
            listed = self.root(posixpath.join(folder, "_rels", f"{name}.rels"))
            self.linked[part] = {element.get("Id", ""): link(element) for element in listed}
        return self.linked[part]

    def target(self, part: str, reference: str | None) -> str:
        return self.links(part).get(reference or "", Link("", "")).target

    def all_related(self, part: str, kind: str) -> list[str]:
        return [link.target for link in self.links(part).values() if link.kind == kind]

    def related(self, part: str, kind: str) -> str:
        return next(iter(self.all_related(part, kind)), "")
