"""Normalises colours and units: centimetres for positions and sizes, points for fonts, lines and spacing."""

import math
import re

from .common import Json

EMU_PER_CM, POINTS_PER_CM, TWIPS_PER_CM = 360_000, 72 / 2.54, 1440 / 2.54
CM_PER_UNIT = {"cm": 1, "mm": 0.1, "in": 2.54, "pt": 2.54 / 72, "pc": 2.54 / 6, "px": 2.54 / 96}
BLACK = "#000000"
SIDES = ("left", "right", "top", "bottom")


def number(text: str | None, default: float = 0) -> float:
    try:
        found = float((text or "").removesuffix("%"))
    except ValueError:
        return default
    return found if math.isfinite(found) else default


def whole(text: str | None, default: int = 0) -> int:
    return int(number(text, default))


def exact(value: float) -> Json:
    """`value` as an int if it has no fraction, as numbers are in every other view."""
    return int(value) if value == int(value) and abs(value) <= 2**53 else value


def tidy(value: float, places: int = 2) -> Json:
    return exact(round(value, places))


def length(text: str | None) -> float:
    """An ODF length, in centimetres."""
    return number((text or "")[:-2]) * CM_PER_UNIT.get((text or "")[-2:], 0)


def points(text: str | None) -> Json:
    return tidy(length(text) * POINTS_PER_CM, 1)


def from_emu(text: str | None) -> Json:
    return tidy(number(text) / EMU_PER_CM)


def from_twips(text: str | None) -> Json:
    return tidy(length(text) or number(text) / TWIPS_PER_CM)


def is_on(text: str | None) -> bool:
    return text in ("1", "true", "on")


def rgb(digits: str | None) -> str | None:
    """A colour as `#rrggbb`, from six hex digits, or from eight that start with alpha."""
    return f"#{digits[-6:].lower()}" if digits and re.fullmatch("#?([0-9a-fA-F]{2}){3,4}", digits) else None


def stroke(width_pt: float, pattern: str, color: str | None) -> str:
    """A border or an outline as text. The width is rounded to a quarter point, since programs round it differently."""
    return f"{exact(round(width_pt * 4) / 4)}pt {pattern} {color or BLACK}"


def pattern_of(name: str) -> str:
    """Reduces a line style's name to one that OOXML and ODF both have: double, dashed, dotted or solid."""
    spelled = name.lower()
    kinds = {"double": "double", "dash": "dashed", "dot": "dotted"}
    return next((kind for mark, kind in kinds.items() if mark in spelled), "solid")
