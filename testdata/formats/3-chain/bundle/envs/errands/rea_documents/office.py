"""Detects which office format a zip archive is in, and reads what the formats have in common."""

import importlib
import re

from .common import Damaged, Fields, Source, pruned
from .leftovers import unread_parts
from .package import Package, at, has, text_in

OOXML = {"workbook": "xlsx", "document": "docx", "presentation": "pptx"}
ODF = {"spreadsheet": "ods", "text": "odt", "presentation": "odp"}
#: The usual paths of the main part, tried when a package does not name it.
USUAL_PARTS = ("xl/workbook.xml", "word/document.xml", "ppt/presentation.xml")
#: Parts never shown as unread: bookkeeping, view state, caches, previews, and those that matter only where another part
#: uses them.
OOXML_NOISE = r"""(?x) \[Content_Types\]\.xml | (.*/)?_rels/.* | docProps/(app\.xml|thumbnail.*) | customXml/.*
    | .*/(calcChain|fontTable|webSettings|viewProps|presProps|tableStyles|stylesWithEffects|people|commentAuthors)\.xml
    | .*/(theme|printerSettings|pivotCache|slideLayouts|slideMasters|notesMasters|handoutMasters|media)/.*
    | .*\.vml | .*/charts/(style|colors)\d*\.xml | .*/comments(Extended|Ids|Extensible)\.xml
    | .*/(header|footer)\d*\.xml"""
ODF_NOISE = r"""(?x) mimetype | (.*/)?(manifest\.rdf|settings\.xml|meta\.xml|layout-cache) | .+/styles\.xml
    | (META-INF|Thumbnails|Configurations2|ObjectReplacements|Pictures)/.*"""
#: The document properties that a user sets. The author and the dates are left out, since saving rewrites them.
PROPERTIES = ("title", "subject", "description", "keywords", "keyword")
STAMPS = ("AppVersion", "PresentationFormat")


def properties(package: Package, parts: list[str]) -> Fields:
    found: dict[str, list[str]] = {}
    for element in (element for part in parts for element in package.root(part).iter()):
        if element.tag in PROPERTIES:
            found.setdefault(element.tag.replace("keywords", "keyword"), []).append(text_in(element))
        elif element.tag in ("property", "user-defined") and element.get("name") not in STAMPS:
            found[element.get("name", "")] = [text_in(element)]
    return pruned({name: " ".join(texts).strip() for name, texts in sorted(found.items())})


def view(source: Source) -> tuple[str, Fields] | None:
    """The office format's name, and the fields that it adds to the archive's view. None for any other archive."""
    package = Package(source)
    main = package.related("", "officeDocument") or next(filter(None, map(package.find, USUAL_PARTS)), "")
    odf = re.match(rb"application/vnd\.oasis\.opendocument\.([a-z]+)", package.read("mimetype"))
    if main and (kind := OOXML.get(package.needed(main).tag)):
        noise, described = OOXML_NOISE, [package.related("", f"{it}-properties") for it in ("core", "custom")]
    elif odf and (kind := ODF.get(odf[1].decode())):
        if b"encryption-data" in package.read("META-INF/manifest.xml"):
            raise Damaged("it is encrypted; save it with no password")
        main, noise, described = "content.xml", ODF_NOISE, ["meta.xml"]
        if not has(at(package.needed(main), "body"), odf[1].decode()):
            raise Damaged("its content.xml holds no document")
    else:
        return None
    fields = importlib.import_module(f".{kind}", __package__).view(package, main)
    return kind, fields | pruned({"properties": properties(package, described)}) | pruned(
        {"parts": unread_parts(package, noise)}
    )
