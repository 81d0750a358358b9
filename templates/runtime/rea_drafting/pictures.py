"""Proposing goals for an image that was edited."""

from dataclasses import replace

from rea_goals.changes import Change
from rea_goals.goal import Region
from rea_goals.naming import address_of, part_step
from rea_goals.pixels import differing, read_region, region_around

from .proposer import Proposer

#: A hand puts the edge of a box within this share of the image's size, or within 4 pixels.
SLACK = 0.02


def grown(region: Region, by: int) -> Region:
    left, top = max(region.left - by, 0), max(region.top - by, 0)
    right, bottom = region.left + region.width + by, region.top + region.height + by
    return replace(region, left=left, top=top, width=max(right - left, 1), height=max(bottom - top, 1))


def propose_picture(proposer: Proposer, change: Change) -> None:
    """A goal on the region that differs, where that is under half of the image, or else on all of it."""
    old, new, where = change.old.fields, change.new.fields, address_of(change.old)
    size = {name: new.get(name) for name in ("width", "height")}
    is_same_size = change.before and change.after and all(old[name] == value for name, value in size.items())
    region = region_around(new, differing(change.before, change.after)) if is_same_size else None
    if region is None or region.width * region.height * 2 > new["width"] * new["height"]:
        proposer.goal({"set": where or proposer.file, "to": size | {"pixels": "done"}}, "image", *size.values())
        return
    slack = max(round(SLACK * max(new["width"], new["height"])), 4)
    inner = grown(region, -min(slack, region.width // 4, region.height // 4))
    color = read_region(new, inner, "color")
    if color == "mixed":
        proposer.goal({"set": f"{where} {part_step(region)}".strip(), "to": {"pixels": "done"}}, "region")
    else:
        proposer.goal({"set": f"{where} {part_step(inner)}".strip(), "to": {"color": color}}, "region", color)
    proposer.proposal.allow(proposer.free(f"{where} {part_step(grown(region, slack))}".strip()))
