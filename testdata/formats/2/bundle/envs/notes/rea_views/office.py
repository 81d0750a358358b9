"""What office documents share: finding things in their XML views, and the shapes of cells and paragraphs."""

import re
from collections.abc import Collection, Iterator

from .base import Json, decimal, is_element, json_number

Look = dict[str, Json]
ALIGNMENTS = {"center": "center", "right": "right", "end": "right", "both": "justify", "justify": "justify"}
OOXML_SWITCHES = {"b": "bold", "i": "italic", "u": "underline", "strike": "strike"}


def part_view(entries: list[Json], name: str) -> dict[str, Json]:
    view = next((entry["view"] for entry in entries if entry["name"] == name), None)
    return view if isinstance(view, dict) else {}


def part_root(entries: list[Json], name: str) -> Json:
    root = part_view(entries, name).get("root")
    return root if is_element(root) else None


def local_name(node: Json) -> str:
    """An element's name without its prefix, which a writer is free to choose. Empty for text."""
    return "" if isinstance(node, str) else str(node["name"]).rpartition(":")[2]


def attribute(element: Json, name: str) -> str | None:
    """An empty attribute counts as a missing one."""
    pairs = element["attributes"].items() if isinstance(element, dict) else ()
    return next((value for key, value in pairs if key.rpartition(":")[2] == name), None) or None


def small_number(text: str | None, default: int = -1) -> int:
    return int(text) if text and re.fullmatch("[0-9]{1,9}", text) else default


def number_in(text: str | None, scale: float = 1) -> Json:
    number = decimal(text)
    return None if number is None else json_number(number * scale)


def item_at(items: list[Json], at: int) -> Json:
    return items[at] if 0 <= at < len(items) else None


def children_of(parent: Json, name: str | None = None) -> list[Json]:
    children = parent["children"] if isinstance(parent, dict) else []
    return [child for child in children if name is None or local_name(child) == name]


def child_of(parent: Json, name: str) -> Json:
    return item_at(children_of(parent, name), 0)


def elements_below(parent: Json, names: Collection[str], skip: Collection[str] = ()) -> Iterator[Json]:
    for child in children_of(parent):
        if local_name(child) in names:
            yield child
        if local_name(child) not in skip:
            yield from elements_below(child, names, skip)


def cell_address(column: int, row: int) -> str:
    letters = ""
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def set_look(look: Look, name: str, value: Json) -> None:
    if value is None or value is False:
        look.pop(name, None)
    else:
        look[name] = value


def hex_rgb(digits: str | None) -> str | None:
    return f"#{digits[-6:].lower()}" if digits and re.fullmatch("[0-9a-fA-F]{6}", digits[-6:]) else None


def switched_on(element: Json) -> bool:
    return attribute(element, "val") not in ("0", "false", "off", "none")


def make_cell(kind: str, value: Json, formula: str | None, number_format: str, look: Look) -> Json:
    style = dict(sorted(look.items()))
    return {"type": kind, "value": value, "formula": formula, "format": number_format, "style": style}


class Spans:
    """A paragraph's text, merged wherever the formatting stays the same."""

    def __init__(self) -> None:
        self.spans: list[tuple[str, Look]] = []

    def push(self, text: str, look: Look) -> None:
        if text:
            before = self.spans.pop()[0] if self.spans and self.spans[-1][1] == look else ""
            self.spans.append((before + text, dict(look)))

    def text(self) -> str:
        return "".join(text for text, _ in self.spans)

    def paragraph(self, style: str, align: str | None, listed: bool) -> Json:
        plain = dict.fromkeys(OOXML_SWITCHES.values(), False)
        spans = [{"text": text, **dict(sorted((plain | look).items()))} for text, look in self.spans]
        paragraph: Look = {"text": self.text(), "style": style, "spans": spans}
        set_look(paragraph, "align", align)
        set_look(paragraph, "list", listed)
        return paragraph
