"""A file's outline as `rea view --outline` prints it."""

from collections import Counter

from rea_goals.address import parse
from rea_goals.fields import possible_fields, read
from rea_goals.finding import find
from rea_goals.naming import address_of
from rea_goals.node import Node, Tree
from rea_goals.record import Reading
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


def shown(node: Node, usual: dict[str, Json]) -> Json:
    own = usual.get(node.kind, {})
    fields = {
        name: it for name, it in node.fields.items() if own.get(name) != it and not (node.is_cell and name == "column")
    }
    if "pixels" in fields:
        fields["pixels"] = "an image"
    head = {"at": address_of(node), "is": node.kind} if node.parent else {}
    inside = [
        shown(child, usual) for child in node.children if child.fields or child.record.children or not child.is_line
    ]
    return head | {"has": fields} | ({"holds": inside} if inside else {})


def outline_of(takes: Takes, path: str, address: str | None) -> Json:
    """With an address: the records that it names, and all the fields that a goal could name of the first."""
    written, outlines, _ = takes.learn_file(path, None, path)
    root = Tree(path, outlines["done"][0], Reading(written)).root
    if address is None:
        usual = usual_looks(root)
        reading = {key: written[key] for key in ("format", "ids", "links") if written.get(key)}
        return {"reading": reading | ({"usual": usual} if usual else {}), "outline": shown(root, usual)}
    targets = find(root, parse(address))
    found = [{"value": read(it.node, it.field, it.part)} if it.field else shown(it.node, {}) for it in targets]
    return {"fields": sorted(possible_fields(targets[0].node)), "outline": {"has": {}, "holds": found}}
