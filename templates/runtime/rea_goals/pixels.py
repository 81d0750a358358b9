"""Comparing images and their regions. An outline has an image scaled down, as `WIDTHxHEIGHT:` and its packed RGBA."""

import base64
import functools
import itertools
import zlib
from collections.abc import Iterator

from rea_views.base import Json

from .goal import Region
from .record import Fields

#: Saving an image again moves the mean of a small block by up to this many levels of 255.
SAVE_NOISE = 6
#: Saving moves no pixel of a block of one colour by more than this many.
SPECK = 12
#: Scaling an image by another method moves the mean of a larger block by up to this many.
METHOD_NOISE = 16
#: How many blocks along a side the guard compares, and how many a goal does.
FINE, COARSE = 64, 24
#: A pixel this near to a region's mean has its colour, and a region may have this share of others.
SAME_COLOR, STRAY_SHARE = 32, 0.01

Box = tuple[int, int, int, int]


@functools.lru_cache(8)
def unpacked(pixels: str) -> tuple[int, int, bytes]:
    size, _, data = pixels.partition(":")
    width, _, height = size.partition("x")
    return int(width), int(height), zlib.decompress(base64.b64decode(data))


def packed(width: int, height: int, data: bytes) -> str:
    return f"{width}x{height}:{base64.b64encode(zlib.compress(data)).decode()}"


def box_of(fields: Fields, region: Region) -> Box:
    """The pixels of the scaled image that lie wholly in a region of the real one."""
    width, height, _ = unpacked(fields["pixels"])
    left, top = -(-region.left * width // fields["width"]), -(-region.top * height // fields["height"])
    right = (region.left + region.width) * width // fields["width"]
    bottom = (region.top + region.height) * height // fields["height"]
    return min(left, width), min(top, height), min(max(right, left + 1), width), min(max(bottom, top + 1), height)


def cut(pixels: str, box: Box) -> bytes:
    width, _, data = unpacked(pixels)
    left, top, right, bottom = box
    return b"".join(data[(y * width + left) * 4 : (y * width + right) * 4] for y in range(top, bottom))


def mean(data: bytes) -> list[int]:
    return [round(sum(data[channel::4]) * 4 / len(data)) for channel in range(4)]


def read_region(fields: Fields, region: Region, field: str) -> Json:
    """A region's `pixels`, or its `color`, which is `mixed` unless it has just one."""
    if "pixels" not in fields or not (data := cut(fields["pixels"], box := box_of(fields, region))):
        return None
    if field == "pixels":
        return packed(box[2] - box[0], box[3] - box[1], data)
    levels = mean(data)
    strays = sum(
        any(abs(data[at + channel] - levels[channel]) > SAME_COLOR for channel in range(4))
        for at in range(0, len(data), 4)
    )
    if strays > STRAY_SHARE * len(data) / 4:
        return "mixed"
    return "transparent" if levels[3] < SAME_COLOR else f"#{bytes(levels[:3]).hex()}"


def blocks(pixels: str, along: int) -> Iterator[Box]:
    width, height, _ = unpacked(pixels)
    edges = [sorted({at * size // along for at in range(along + 1)}) for size in (width, height)]
    for (top, bottom), (left, right) in itertools.product(itertools.pairwise(edges[1]), itertools.pairwise(edges[0])):
        yield left, top, right, bottom


def has_speck(old: bytes, new: bytes) -> bool:
    """Whether a block of one colour has got a mark that is too small to move its mean."""
    is_flat = old == old[:4] * (len(old) // 4)
    return is_flat and any(abs(a - b) > SPECK for a, b in zip(old, new, strict=True))


def differing(one: str, other: str, along: int = FINE, within: float = SAVE_NOISE) -> list[Box]:
    """The blocks in which two images differ."""
    if unpacked(one)[:2] != unpacked(other)[:2]:
        return [(0, 0, *unpacked(other)[:2])]
    found = []
    for box in blocks(one, along):
        old, new = cut(one, box), cut(other, box)
        if old == new:
            continue
        is_off = max(abs(a - b) for a, b in zip(mean(old), mean(new), strict=True)) > within
        if is_off or (along == FINE and has_speck(old, new)):
            found.append(box)
    return found


def are_alike(one: Json, other: Json, within: float = METHOD_NOISE) -> bool:
    return isinstance(one, str) and isinstance(other, str) and not differing(one, other, COARSE, within)


def touches(block: Box, box: Box) -> bool:
    """Whether a block has any of a region, or of the pixels at its edge that scaling has mixed with it."""
    return block[0] <= box[2] and box[0] <= block[2] and block[1] <= box[3] and box[1] <= block[3]


def region_around(fields: Fields, boxes: list[Box]) -> Region:
    width, height, _ = unpacked(fields["pixels"])
    left, top = (min(box[side] for box in boxes) for side in (0, 1))
    right, bottom = (max(box[side] for box in boxes) for side in (2, 3))
    across, down = fields["width"] / width, fields["height"] / height
    return Region(round(left * across), round(top * down), round((right - left) * across), round((bottom - top) * down))
