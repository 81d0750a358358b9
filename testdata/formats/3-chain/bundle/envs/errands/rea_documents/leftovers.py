"""Collects the XML that a view does not model. It goes under `other`, so that an unforeseen feature still shows.

A profile has a line for each group of elements that the view knows: their names, a colon, and then any of these.

    -          The whole element, with its children, is modelled or ignored.
    *          All the element's attributes are modelled or ignored.
    name       The attribute `name` is modelled or ignored.
    name=a|b   These values of `name` are defaults, which some programs write out. `_` is a space.
    =a|b       The element is an on/off switch or has one `val`, and these values are defaults.

An indented line continues the line before. A rule for `parent/name` takes priority over one for `name`.
"""

import re
from collections.abc import Callable, Iterable
from html import escape
from xml.etree.ElementTree import Element

from .common import Fields
from .package import Package

TRUTHS = {"true": "1", "on": "1", "false": "0", "off": "0"}
#: Attributes to ignore on every element: revision ids, and those specific to the program that saved the file.
BOOKKEEPING = re.compile(r"rsid.*|.*-rsid|paraId|textId|anchorId|editId|uid|Ignorable|dyDescent")
#: Turns a relationship id into its target: a part's digest, or an external address.
Resolver = Callable[[str], str]


def spelled(attributes: Iterable[tuple[str, str]], resolve: Resolver) -> str:
    kept = sorted((key, value) for key, value in attributes if not BOOKKEEPING.fullmatch(key))
    return "".join(f' {key}="{escape(resolve(it) if key[:2] == "r:" else TRUTHS.get(it, it))}"' for key, it in kept)


def as_xml(element: Element, resolve: Resolver = str) -> str:
    def words(text: str | None) -> str:
        return escape(text, quote=False) if text and text.strip() else ""

    inside = words(element.text) + "".join(as_xml(child, resolve) + words(child.tail) for child in element)
    start = element.tag + spelled(element.items(), resolve)
    return f"<{start}>{inside}</{element.tag}>" if inside else f"<{start}/>"


class Profile:
    def __init__(self, table: str) -> None:
        self.rules: dict[str, dict[str, list[str]]] = {}
        for line in re.sub(r"\n +", " ", table).strip().splitlines():
            names, _, terms = f"{line} ".partition(": ")
            pairs = (term.partition("=") for term in terms.split())
            rule = {key: defaults.replace("_", " ").split("|") if equals else [] for key, equals, defaults in pairs}
            for name in names.split():
                self.rules[name] = self.rules.get(name, {}) | rule

    def of(self, element: Element, resolve: Resolver = str) -> list[str]:
        """The XML in `element` that the profile does not cover, each piece prefixed with the path of its parents."""
        found: list[str] = []
        self.gather(element, "", None, resolve, found)
        return sorted(set(found))

    def gather(self, element: Element, parent: str, path: str | None, resolve: Resolver, found: list[str]) -> None:
        rule = self.rules.get(f"{parent}/{element.tag}", self.rules.get(element.tag))
        if rule is None:
            found += [f"{path or ''}{as_xml(element, resolve)}"] if element.tag else []
            return
        if "-" in rule:
            return

        def is_left(key: str, value: str) -> bool:
            defaults = rule.get(key, rule.get("") if key == "val" else None)
            return "*" not in rule if defaults is None else bool(defaults) and TRUTHS.get(value, value) not in defaults

        attributes = {"val": "1", **element.attrib} if "" in rule else element.attrib
        if left := spelled((pair for pair in attributes.items() if is_left(*pair)), resolve):
            found.append(f"{path or ''}<{element.tag}{left}/>")
        for child in element:
            self.gather(child, element.tag, "" if path is None else f"{path}{element.tag}/", resolve, found)


def resolver(package: Package, part: str) -> Resolver:
    return lambda reference: package.content_of(package.target(part, reference))


def unread_parts(package: Package, noise: str) -> Fields:
    """The package's parts that nothing has read, except those whose names match `noise`."""
    left = sorted(name for name in package.names - package.used if not re.fullmatch(noise, name, re.IGNORECASE))
    with_content = [name for name in left if package.read(name)]
    return {
        name: as_xml(package.root(name)) if name.endswith(".xml") else package.content_of(name) for name in with_content
    }
