"""A file's outline as `rea view --outline` prints it."""

from collections import Counter

from rea_goals.address import parse
from rea_goals.fields import possible_fields, read
from rea_goals.finding import NoMatch, Target, find
from rea_goals.goal import Region
from rea_goals.naming import address_of, part_step
from rea_goals.node import Node, Tree
from rea_goals.profile import WORD_LOOKS
from rea_goals.record import Fields, Reading
from rea_views.base import Json

from .evidence import Takes


def usual_looks(root: Node) -> dict[str, Json]:
    """By kind, the formatting that every record of a document has and most agree on. It is shown only once."""
    reading, totals, counts = root.tree.reading, Counter[str](), Counter[Json]()
    for record in root.record.walk() if reading.profile.is_document else ():
        if record.key:
            totals[record.kind] += 1
            counts.update((record.kind, name, record.fields.get(name)) for name in ("font", "size", "color", "style"))
    usual: dict[str, Json] = {}
    for (kind, name, value), count in counts.items():
        if value is not None and count * 2 > totals[kind] > 3:
            usual.setdefault(kind, {})[name] = value
    return usual


def readable(fields: Fields) -> Fields:
    """An image's packed pixels are of no use to a reader."""
    return fields | {"pixels": "an image"} if "pixels" in fields else fields


def shown(node: Node, usual: dict[str, Json]) -> Json:
    left_out = usual.get(node.kind, {}) | ({"column": node.number} if node.is_cell else {})
    record: Json = {"at": address_of(node), "is": node.kind} if node.parent else {}
    record["has"] = readable({name: value for name, value in node.fields.items() if left_out.get(name) != value})
    inside = [child for child in node.children if child.fields or child.record.children or not child.is_line]
    if inside:
        record["holds"] = [shown(child, usual) for child in inside]
    return record


def fields_of(target: Target) -> list[str]:
    """All the fields that a goal could name of a record, or of some words or a region in it."""
    if target.part is None:
        return sorted(possible_fields(target.node))
    return ["color", "pixels"] if isinstance(target.part, Region) else sorted(WORD_LOOKS)


def shown_target(target: Target) -> Json:
    if not target.part and not target.field:
        return shown(target.node, {})
    values = {name: read(target.node, name, target.part) for name in [target.field] if name}
    if not values:
        values = {name: it for name in fields_of(target) if (it := read(target.node, name, target.part)) is not None}
    return {"at": f"{address_of(target.node)} {part_step(target.part)}".strip(), "has": readable(values)}


def outline_of(takes: Takes, path: str, address: str | None) -> Json:
    """With an address: the records that it names, and all the fields that a goal could name of the first."""
    written, outlines, _ = takes.learn_file(path, None, path)
    root = Tree(path, outlines["done"][0], Reading(written)).root
    reading = {key: written[key] for key in ("format", "ids", "links") if written.get(key)}
    if address is None:
        usual = usual_looks(root)
        return {"reading": reading | ({"usual": usual} if usual else {}), "outline": shown(root, usual)}
    try:
        targets = find(root, parse(address))
    except NoMatch as why:
        return {"reading": reading, "no_match": str(why), "hint": why.hint}
    found = {"has": {}, "holds": [shown_target(target) for target in targets]}
    return {"reading": reading, "fields": fields_of(targets[0]), "outline": found}
