"""Writing the address of a record: the shortest that names it alone."""

import json
import re
from collections import Counter

from rea_documents.cells import area, letters
from rea_views.base import Json

from .equality import spelled
from .fields import label_field, label_of, title_of
from .goal import Part, Region, Words
from .node import Node
from .record import WITHIN

#: A longer label is cut, and ends in an ellipsis.
LONGEST_LABEL = 48


def quoted_name(name: str) -> str:
    return name if re.fullmatch(r"[\w*#@./:-]+", name) else "'" + name.replace("'", "''") + "'"


def singular(kind: str) -> str:
    is_plural = len(kind) > 3 and re.search("[^isu]s$", kind) and kind not in ("series", "contents")
    return quoted_name(re.sub("ies$", "ys", kind)[:-1] if is_plural else kind)


def shortened(value: Json) -> str:
    text = spelled(value).strip()
    line = text.partition("\n")[0][:LONGEST_LABEL]
    return text if line == text else f"{line.rstrip()}…"


def condition(field: str, value: Json) -> str:
    text = shortened(value)
    is_plain = not re.search(r"""[\[\]"'\\\x00-\x1f]""", text)
    return f"[{quoted_name(field)}={text if is_plain else json.dumps(text, ensure_ascii=False)}]"


def of_kind(scope: Node, kind: str) -> list[Node]:
    counted = scope.tree.counted
    if (scope, kind) not in counted:
        counted[scope, kind] = [node for node in scope.below(kind) if node.adder() is scope.adder()]
    found: list[Node] = counted[scope, kind]
    return found


def is_alone(scope: Node, node: Node, fields: tuple[str | None, ...]) -> bool:
    """Whether no other record of its kind in `scope` has the same values. None stands for the label."""

    def values(node: Node) -> tuple[str, ...]:
        return tuple(shortened(node.fields.get(field) if field else label_of(node)) for field in fields)

    counted = scope.tree.counted
    if (scope, node.kind, fields) not in counted:
        counted[scope, node.kind, fields] = Counter(map(values, of_kind(scope, node.kind)))
    return all(values(node)) and counted[scope, node.kind, fields][values(node)] <= 1


def telling_fields(node: Node) -> list[str]:
    """The fields that may tell a record from the others, the best first."""
    reading, label = node.tree.reading, label_field(node)
    content = reading.content(node.kind, node.fields)
    others = [name for name, value in content.items() if name not in (label, WITHIN) and not isinstance(value, tuple)]
    others.sort(key=lambda name: (name.count("/"), len(spelled(content[name])) > LONGEST_LABEL))
    own_id = [name for name in [reading.ids.get(node.kind)] if name in node.fields]
    return [name for name in (label, *others[:8], *own_id) if name and name in node.fields]


def step_in(scope: Node, node: Node) -> str | None:
    """A step that names `node` alone in `scope` by what it is, and not by its place."""
    kind, is_document = singular(node.kind), node.tree.reading.profile.is_document
    if (
        node.kind == "shape"
        and is_document
        and scope is node.parent
        and scope.kind == "slide"
        and title_of(scope) is node
    ):
        return "title"
    is_only = of_kind(scope, node.kind) in ([node], [])
    if (
        (is_document or node.kind == "line")
        and (node.kind == "sheet" or not is_only)
        and is_alone(scope, node, (None,))
    ):
        return f"{kind} {json.dumps(shortened(label_of(node)), ensure_ascii=False)}"
    if is_only:
        return kind
    fields = [] if is_document else telling_fields(node)
    tried = [(field,) for field in fields[:3]] + [(a, b) for at, a in enumerate(fields[:4]) for b in fields[at + 1 : 6]]
    for chosen in [*tried, *((field,) for field in fields[3:])]:
        if is_alone(scope, node, chosen):
            return kind + "".join(condition(field, node.fields[field]) for field in chosen)
    return None


def in_grid(grid: Node, reference: str) -> str:
    if not grid.parent:
        return reference
    return f"{quoted_name(grid.fields['name'])}!{reference}" if grid.is_sheet else f"{address_of(grid)} {reference}"


def address_of(node: Node) -> str:
    if not node.parent:
        return ""
    if node.is_cell:
        return in_grid(node.owner.owner, area(node.number, node.owner.number))
    if node.is_line:
        name = str(node.number) if node.kind == "row" else letters(node.number)
        return in_grid(node.owner, f"{name}:{name}")
    # In a document, a shape or a chart is always named with its slide or its sheet.
    is_local = node.tree.reading.profile.is_document and node.owner.parent and node.owner.kind != "page"
    if not is_local and (step := step_in(node.tree.root, node)):
        return step
    step = step_in(node.owner, node)
    if step is None:
        counted, among = node.tree.counted, of_kind(node.owner, node.kind)
        places = counted.setdefault((node.owner, node.kind, "places"), {})
        places.update({} if places else {it: at for at, it in enumerate(among, 1)})
        step = f"{singular(node.kind)} {places.get(node, node.number)}"
    return f"{address_of(node.owner)} {step}".strip()


def part_step(part: Part) -> str:
    if isinstance(part, Region):
        return f"region {part.left},{part.top} {part.width}x{part.height}"
    if isinstance(part, Words):
        return f"words {json.dumps(part.text, ensure_ascii=False)} {part.nth or ''}".strip()
    return ""


def full_address(node: Node, part: Part = None, field: str = "") -> str:
    """The file, the record and the field, for a message."""
    pieces = (node.tree.path, address_of(node), part_step(part), field.removesuffix("[]"))
    return " ".join(piece for piece in pieces if piece)
