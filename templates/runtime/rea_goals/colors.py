"""Colours: when two are near, when they go by the same name, and when one can be read on the other."""

import colorsys

from rea_checks.meaning import COLOR_NAMES, coded_color
from rea_views.base import Json

#: The degrees by which two shades of one colour may differ in hue.
HUES = 20
#: A colour whose channels differ by less than this share is a grey.
GREY = 0.08
#: The share of the way from black to white that text must differ from its background by.
CONTRAST = 0.35


def color_of(value: Json) -> list[int] | None:
    if not isinstance(value, str):
        return None
    return coded_color(f"#{COLOR_NAMES[value.lower()]}" if value.lower() in COLOR_NAMES else value)


def is_near_color(want: Json, found: Json, levels: float) -> bool:
    one, other = color_of(want), color_of(found)
    return bool(one and other and all(abs(a - b) <= levels for a, b in zip(one, other, strict=True)))


def lightness(color: list[int]) -> float:
    return colorsys.rgb_to_yiq(*(level / 255 for level in color[:3]))[0]


def is_shade(want: Json, found: Json) -> bool:
    """Whether two colours have one hue, however light. Of greys, black and white are no shades."""
    one, other = color_of(want), color_of(found)
    if not one or not other:
        return False
    are_grey = [max(it[:3]) - min(it[:3]) < GREY * 255 for it in (one, other)]
    if any(are_grey):
        kinds = [(lightness(it) > 0.1) + (lightness(it) > 0.98) for it in (one, other)]
        return all(are_grey) and kinds[0] == kinds[1]
    apart = abs(colorsys.rgb_to_hsv(*one[:3])[0] - colorsys.rgb_to_hsv(*other[:3])[0]) * 360
    return min(apart, 360 - apart) <= HUES


def is_legible(text: Json, background: Json) -> bool:
    one, other = color_of(text), color_of(background)
    return bool(one and other and abs(lightness(one) - lightness(other)) >= CONTRAST)
