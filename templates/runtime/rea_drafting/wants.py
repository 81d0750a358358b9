"""What a proposed goal wants of one value, and how it names records."""

import difflib
import json
import re

from rea_documents.cells import areas
from rea_goals.equality import HOME, members_of, number_in, spelled
from rea_goals.naming import address_of, in_grid, quoted_name
from rea_goals.node import Node
from rea_goals.side import is_hidden
from rea_goals.spans import WORD
from rea_goals.values import KEYWORDS
from rea_views.base import Json

from .prompt import Prompt

#: A longer text is left to `done`, so that the task file stays short.
LONGEST_LITERAL = 160
LONGEST_DAY = 40
JOINED_LIST = re.compile(r"(?:[^\s;,]+[;,])+[^\s;,]*")


def literal(value: Json) -> Json:
    if value is None:
        return "none"
    if isinstance(value, tuple):
        return [literal(member) for member in value] if len(str(value)) < 2 * LONGEST_LITERAL else "done"
    if isinstance(value, str) and (value in KEYWORDS or "{{" in value):
        return {"exactly": value}
    return "done" if len(spelled(value)) > LONGEST_LITERAL else value


def replacement(before: Json, after: Json) -> Json:
    """The want that turns one text into the other by replacing some words wherever they stand, if that does it."""
    if not isinstance(before, str) or not isinstance(after, str):
        return None
    old, new = WORD.findall(before), WORD.findall(after)
    edits = [it for it in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if it[0] != "equal"]
    if not edits:
        return None
    _, start, end, new_start, new_end = edits[0]
    words, by = "".join(old[start:end]), "".join(new[new_start:new_end])
    pattern = r"\b" * words[:1].isalnum() + re.escape(words).replace("\\ ", " ") + r"\b" * words[-1:].isalnum()
    want = {"replace": pattern, "by": by.replace("\\", "\\\\")}
    return want if words.strip() and re.sub(pattern, want["by"], before) == after else None


def want_for_list(prompt: Prompt, path: str, before: Json, after: Json) -> Json:
    was, now = members_of(before), members_of(after)
    gains, loses = [it for it in now if it not in was], [it for it in was if it not in now]
    if not was and is_hidden(path):
        # Where the seed leaves a list unset, the app's defaults are in it too.
        named = [it for it in gains if prompt.gives(it) or prompt.gives_run_together(spelled(it))]
        return {"gains": named} if named else {"members": now}
    if not was:
        return {"members": now}
    changed = {key: members for key, members in (("gains", gains), ("loses", loses)) if members}
    return changed or literal(after)


def want_for(prompt: Prompt, node: Node, before: Json, after: Json) -> Json:
    """A want that the value `after` fits, in any spelling that the app may give it."""
    profile, text = node.tree.reading.profile, spelled(after)
    if isinstance(after, str) and HOME.match(after) and " " not in after:
        return {"path": after}
    if len(text) > LONGEST_LITERAL and (replaced := replacement(before, after)):
        return replaced
    if profile.is_document:
        return literal(after)
    if len(text) < LONGEST_DAY and not re.search(r"[^\W\d_]{5}", text) and (day := prompt.gives_day(after)):
        return {"day": day}
    is_list = isinstance(after, tuple) or (isinstance(after, str) and JOINED_LIST.fullmatch(after))
    if is_list and after and number_in(members_of(after)[0]) is None:
        return want_for_list(prompt, node.tree.path, before, after)
    number = number_in(after, profile.is_typed)
    if number is not None and isinstance(after, str) and not re.match(r"0\d|\d{16}", after):
        return int(number) if number.is_integer() else float(f"{number:.12g}")
    return literal(after)


def addresses(nodes: list[Node]) -> list[str]:
    """Addresses that name just these records. Cells, rows and neighbours are joined into ranges."""
    first = nodes[0]
    if first.is_cell:
        grids = dict.fromkeys(cell.owner.owner for cell in nodes)
        boxes = {grid: [(it.number, it.owner.number) * 2 for it in nodes if it.owner.owner is grid] for grid in grids}
        return [in_grid(grid, area) for grid in grids for area in areas(boxes[grid]).split()]
    runs: list[list[Node]] = []
    for node in nodes:
        last = runs[-1][-1] if runs else None
        if last and is_next(last, node):
            runs[-1].append(node)
        else:
            runs.append([node])
    found = []
    for run in runs:
        start, end = address_of(run[0]), address_of(run[-1])
        if first.is_line:
            found.append(f"{start.rpartition(':')[0]}:{end.rpartition(':')[2]}")
        else:
            found += [f"{start} .. {end}"] if len(run) > 2 else map(address_of, run)
    return found


def is_next(one: Node, other: Node) -> bool:
    """Whether `other` is of the same kind, and stands right after `one`."""
    if one.parent is not other.parent or one.kind != other.kind or one is other:
        return False
    counted = one.tree.counted
    if (one.owner, None, "positions") not in counted:
        counted[one.owner, None, "positions"] = {child: at for at, child in enumerate(one.owner.children)}
    places = counted[one.owner, None, "positions"]
    return other.number == one.number + 1 and (one.is_line or places[other] == places[one] + 1)


def is_generic(field: str) -> bool:
    """Whether a field's name says nothing, so that it may hold unlike things in the records of one kind."""
    return field.rpartition("/")[2] in ("text", "value", "val")


def one_or_list(texts: list[str]) -> Json:
    return texts[0] if len(texts) == 1 else texts


def with_fields(address: str, *fields: str) -> str:
    return f"{address} {', '.join(map(quoted_name, fields))}".strip()


def in_file(path: str, address: str) -> str:
    return f"{json.dumps(path, ensure_ascii=False) if ' ' in path else path} {address}".strip()
