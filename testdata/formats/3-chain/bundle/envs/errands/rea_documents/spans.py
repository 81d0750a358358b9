"""The views of paragraphs and tables, shared by text documents and slides."""

import re

from .cells import area
from .common import Fields, Json, pruned
from .units import BLACK, tidy

SWITCHES = ("bold", "italic", "underline", "strike")
ALIGNMENTS = {"center": "center", "ctr": "center", "right": "right", "end": "right", "r": "right"}
ALIGNMENTS |= dict.fromkeys(("both", "justify", "just", "distribute", "dist"), "justify")
#: Letters of the Asian and complex scripts, whose font, size and weight are set apart from those of Latin text.
OTHER_SCRIPTS = re.compile("[\u0590-\u109f\u1100-\u11ff\u1780-\u17ff\u2e80-\ud7af\uf900-\ufdff\ufe70-\uffef]")


class Paragraph:
    """A paragraph's text, in spans of equal formatting, and what is anchored in it, such as notes and images."""

    def __init__(self) -> None:
        self.spans: list[tuple[list[str], Fields]] = []
        self.anchored: dict[str, list[Json]] = {}

    def push(self, text: str, look: Fields) -> None:
        if "other_scripts" in look and not OTHER_SCRIPTS.search(text):
            look = {key: value for key, value in look.items() if key != "other_scripts"}
        if text and self.spans and self.spans[-1][1] == look:
            self.spans[-1][0].append(text)
        elif text:
            self.spans.append(([text], look))

    def field(self, kind: str, look: Fields) -> None:
        """Adds a field as a placeholder such as `{page}`, since its text depends on the last program to save it."""
        self.push(f"{{{kind}}}", look)
        self.anchor("fields", kind)

    def anchor(self, group: str, thing: Json) -> None:
        self.anchored.setdefault(group, []).append(thing)
        if group in ("footnotes", "endnotes"):
            self.anchored.setdefault(f"{group}_at", []).append(len(self.text()))

    def text(self) -> str:
        return "".join(piece for pieces, _ in self.spans for piece in pieces)

    def view(self, layout: Fields) -> Fields:
        plain = {**dict.fromkeys(SWITCHES, False), "color": BLACK}
        spans = [{"text": "".join(pieces), **dict(sorted((plain | look).items()))} for pieces, look in self.spans]
        # Strip tracked text: whether it includes the space before or after it depends on how it was selected.
        tracked = (it | pruned({"text": it.get("text", "").strip()}) for it in self.anchored.get("tracked", []))
        self.anchored["tracked"] = [it for it in tracked if it.get("text") or it["kind"] != "inserted"]
        other = sorted({*layout.get("other", []), *self.anchored.get("other", [])})
        return {"text": self.text(), "spans": spans, **pruned(layout | self.anchored | {"other": other})}


def text_of(paragraphs: list[Fields]) -> str:
    return "\n".join(paragraph["text"] for paragraph in paragraphs)


def line_spacing(factor: float = 1, exactly: Json = None, at_least: Json = None) -> Json:
    """Line spacing as text if it is in points, otherwise as a multiple of single spacing. None for single spacing."""
    if exactly or at_least:
        return f"exactly {exactly}pt" if exactly else f"at least {at_least}pt"
    return None if tidy(factor) == 1 else tidy(factor)


class Grid:
    """A table. A merged cell has its text at its top left, and null in the places that it covers."""

    def __init__(self, keeps_paragraphs: bool) -> None:
        self.keeps_paragraphs = keeps_paragraphs
        self.rows: list[list[str | None]] = []
        self.cells: dict[str, Fields] = {}
        self.merged: dict[tuple[int, int], tuple[int, int]] = {}

    def next_place(self) -> tuple[int, int]:
        return len(self.rows[-1]) + 1, len(self.rows)

    def add(self, paragraphs: list[Fields], look: Fields, across: int = 1, down: int = 1) -> None:
        column, row = self.next_place()
        self.rows[-1].append(text_of(paragraphs))
        self.cells[area(column, row)] = pruned(look | {"paragraphs": paragraphs} if self.keeps_paragraphs else look)
        if across > 1 or down > 1:
            self.merged[column, row] = (column + across - 1, row + down - 1)

    def view(self, about: Fields) -> Fields:
        merges = [area(*start, *end) for start, end in self.merged.items()]
        return {"rows": self.rows, **pruned({"merges": merges, "cells": pruned(self.cells), **about})}


def style_name(name: str) -> str:
    """Gives one name to each built-in style that OOXML and ODF name differently."""
    return {"Standard": "Normal", "Text body": "Body Text", "Text Body": "Body Text"}.get(
        name, name[:1].upper() + name[1:]
    )
