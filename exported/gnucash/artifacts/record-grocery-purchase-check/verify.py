"""Grades the task record-grocery-purchase of the gnucash environment. Made by rea; edit the task file and export again.

agent-env calls `verify`. To grade home folders on this machine instead:

    python3 verify.py [--instance=N] [--answer=TEXT | --declined] HOME...

The task comes first. The rest is as much of rea's runtime (Apache-2.0) as the task uses, embedded because a verifier
can have no other files.
"""

TASK = {
    "format": 2,
    "name": "record-grocery-purchase",
    "prompt": "In my household book (Documents/household.gnucash), record a grocery purchase: on November 3, 2026 I paid $63.48 from the Checking Account at Greenleaf Market. Enter it with the description Greenleaf Market and file it under Expenses:Groceries, then save the book.",
    "checks": [
        {
            "id": "add-greenleaf-market",
            "role": "goal",
            "description": "In Documents/household.gnucash, added transaction: date posted \"2026-11-03 10:59:00 +0000\", description \"Greenleaf Market\", value gdate \"2026-11-03\", account \"Groceries\", quantity 63.48, account \"Checking Account\", quantity -63.48; added slot: key \"features\", value type \"frame\", slot key \"Register sort and filter settings stored in .gcm file\", slot value \"Store the register sort and filter settings in .gcm metadata file (requires at least GnuCash 3.3)\", value type \"string\".",
            "kind": "outline_has",
            "file": "Documents/household.gnucash",
            "format": "xml",
            "reading": {
                "records": [
                    "book:slots/slot",
                    "gnc:book/gnc:account",
                    "gnc:book/gnc:commodity",
                    "gnc:book/gnc:count-data",
                    "gnc:book/gnc:transaction",
                    "trn:splits/trn:split",
                ],
                "links": [
                    {
                        "from": "gnc:book/gnc:account",
                        "field": "act:parent",
                        "to": "gnc:book/gnc:account",
                        "key": "act:id",
                        "label": "act:name",
                    },
                    {
                        "from": "trn:splits/trn:split",
                        "field": "split:account",
                        "to": "gnc:book/gnc:account",
                        "key": "act:id",
                        "label": "act:name",
                    },
                ],
            },
            "find": {
                "holds": [
                    {
                        "is": "gnc:book/book:slots/slot",
                        "where": {"slot:key": "features"},
                        "of": 1,
                        "has": {
                            "slot:value/@type": "frame",
                            "slot:value/slot/slot:key": "Register sort and filter settings stored in .gcm file",
                            "slot:value/slot/slot:value": "Store the register sort and filter settings in .gcm metadata file (requires at least GnuCash 3.3)",
                            "slot:value/slot/slot:value/@type": "string",
                            "slot:value": None,
                        },
                    },
                    {
                        "is": "gnc:book/gnc:transaction",
                        "where": {"trn:description": "Greenleaf Market"},
                        "of": 1,
                        "has": {
                            "trn:currency/cmdty:id": "USD",
                            "trn:currency/cmdty:space": "CURRENCY",
                            "trn:date-posted/ts:date": {"matches": "2026-11-03([T ].*)?"},
                            "trn:id/@type": "guid",
                            "trn:slots/slot/slot:key": "date-posted",
                            "trn:slots/slot/slot:value/@type": "gdate",
                            "trn:slots/slot/slot:value/gdate": "2026-11-03",
                        },
                        "holds": [
                            {"is": "trn:splits/trn:split", "count": 2},
                            {
                                "is": "trn:splits/trn:split",
                                "where": {
                                    "split:account": "Groceries",
                                    "split:account/@type": "guid",
                                    "split:id/@type": "guid",
                                    "split:quantity": {"near": 63.48, "within": 1e-9},
                                    "split:reconciled-state": "n",
                                    "split:value": {"near": 63.48, "within": 1e-9},
                                },
                            },
                            {
                                "is": "trn:splits/trn:split",
                                "where": {
                                    "split:account": "Checking Account",
                                    "split:account/@type": "guid",
                                    "split:id/@type": "guid",
                                    "split:quantity": {"near": -63.48, "within": 1e-9},
                                    "split:reconciled-state": "n",
                                    "split:value": {"near": -63.48, "within": 1e-9},
                                },
                            },
                        ],
                    },
                ],
            },
        },
        {
            "id": "keep-household-gnucash",
            "role": "guard",
            "description": "All else in Documents/household.gnucash is as it was.",
            "kind": "outline_unchanged",
            "file": "Documents/household.gnucash",
            "format": "xml",
            "reading": {
                "records": [
                    "book:slots/slot",
                    "gnc:book/gnc:account",
                    "gnc:book/gnc:commodity",
                    "gnc:book/gnc:count-data",
                    "gnc:book/gnc:transaction",
                    "trn:splits/trn:split",
                ],
                "links": [
                    {
                        "from": "gnc:book/gnc:account",
                        "field": "act:parent",
                        "to": "gnc:book/gnc:account",
                        "key": "act:id",
                        "label": "act:name",
                    },
                    {
                        "from": "trn:splits/trn:split",
                        "field": "split:account",
                        "to": "gnc:book/gnc:account",
                        "key": "act:id",
                        "label": "act:name",
                    },
                ],
            },
            "allow": {
                "holds": [
                    {
                        "is": "gnc:book/book:slots/slot",
                        "where": {"slot:key": "features"},
                        "ignored": True,
                    },
                    {
                        "is": "gnc:book/gnc:transaction",
                        "where": {"trn:description": "Greenleaf Market"},
                        "ignored": True,
                    },
                    {"is": "gnc:book/gnc:count-data", "anywhere": True, "free": ["text"]},
                    {
                        "is": "gnc:book/gnc:transaction",
                        "anywhere": True,
                        "free": ["trn:date-entered/ts:date", "trn:id"],
                    },
                    {"is": "trn:splits/trn:split", "anywhere": True, "free": ["split:id"]},
                ],
            },
            "expect": "sha256:8c58675558c00bcb7e93",
            "marks": "16c3522b943cf1c4d1c14f972b7142b7800c1fc6a476fee9fb2213e164dd14ee1c9265ca88aed783ba8bf2df6a306fee3de5a871a48cf97db6e21d593016f127b2985f6f9dee0d8a4e5992f5c39a4fdab0614905ffcfcffcd1e0a9a198df684d422cba78d07426c982dd8bbdb7bbbbb042cc09779bac1cc7a39c3db06a3471abbb0769262c991949d1532d154dd911b53ba44c12d8392d86b62df5014b360296915d8c9c3e2f",
        },
    ],
}

SETTINGS = {
    "app": "gnucash",
    "delay_s": 0.1,
    "files": ["Documents/household.gnucash"],
    "give_up_s": 15,
    "images": False,
    "limits": {
        "archive_depth": 4,
        "archive_entries": 100000,
        "depth": 512,
        "state_files": 1000000,
        "view_bytes": 536870912,
    },
    "patience_s": 0,
    "quiet_s": 3,
    "read_by_app": [],
}

"""Importing rea's modules from their source text, where there are no files of them."""

import builtins
import hashlib
import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class EmbeddedModules:
    """Finds and loads the modules in `sources`, which has the text of each by its path, such as rea_views/base.py.

    Verifiers of several releases may share one process, so the modules live in a package named after their digest.
    """

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.root = f"rea_{hashlib.sha256(repr(sources).encode()).hexdigest()[:12]}"
        if self.root not in sys.modules:
            sys.meta_path.insert(0, self)

    def load(self, name: str) -> Any:
        return importlib.import_module(f"{self.root}.{name}")

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        root, _dot, inner = name.partition(".")
        if root != self.root:
            return None
        path = inner.replace(".", "/")
        is_package = not inner or f"{path}/__init__.py" in self.sources
        if not is_package and f"{path}.py" not in self.sources:
            return None
        loader: Any = self
        return ModuleSpec(
            name, loader, origin=f"{path}/__init__.py" if is_package else f"{path}.py", is_package=is_package
        )

    def create_module(self, spec: ModuleSpec) -> None:
        """Returns None, so that Python creates the module in the default way."""

    def exec_module(self, module: Any) -> None:
        path = module.__file__ = module.__spec__.origin
        module.__builtins__ = vars(builtins) | {"__import__": self.import_within_root}
        exec(compile(self.sources.get(path, ""), path, "exec"), vars(module))

    def get_data(self, path: str) -> bytes:
        return self.sources[path].encode()

    def import_within_root(self, name: str, *more: Any) -> ModuleType:
        return builtins.__import__(f"{self.root}.{name}" if name.startswith("rea_") else name, *more)


MODULES = EmbeddedModules({

"rea_checks/__init__.py": r'''"""rea's only grader: grades a state against a task, using only the standard library."""
''',

"rea_checks/compare.py": r'''"""Comparing what a check expects with what a view holds."""

import hashlib
import json
import re
from collections.abc import Iterator
from itertools import islice

from rea_views.base import Json, is_element, json_number

from .meaning import numeral, same_text
from .pointer import is_scalar, plain_text

#: How far compression alone moves the darkest or the lightest level in a cell of an image.
RINGING = 64

#: Encodes a value as the canonical JSON that digests are made of.
canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False, check_circular=False).encode
#: How much of a value a message shows.
MOST_LETTERS = 160


def digest_of(value: Json) -> str:
    return "sha256:" + hashlib.sha256(canonical(value).encode()).hexdigest()[:20]


def in_fixed_order(value: Json) -> Json:
    if isinstance(value, dict):
        return {key: in_fixed_order(field) for key, field in value.items()}
    if isinstance(value, list):
        members = [in_fixed_order(member) for member in value]
        return members if any(map(is_scalar, members)) else sorted(members, key=canonical)
    return value


def brief(value: Json) -> str:
    """A value in a few words, for a message."""
    if is_element(value):
        attributes = "".join(f" {key}={canonical(own)}" for key, own in value["attributes"].items())
        text = " ".join([f"<{value['name']}{attributes}>", *islice(texts_in(value), 40)]).replace("\n", " ")
    else:
        # Encode lazily, so that a large value is never serialised whole.
        pieces = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).iterencode(value)
        text = "".join(islice(pieces, MOST_LETTERS + 1))
    return text if len(text) <= MOST_LETTERS else f"{text[:MOST_LETTERS]}…"


def texts_in(element: Json) -> Iterator[str]:
    """The texts inside an element, but for ids in hexadecimal."""
    for child in element["children"]:
        if is_element(child):
            yield from texts_in(child)
        elif isinstance(child, str) and not re.fullmatch("[0-9a-fA-F-]{16,}", child):
            yield child


def image_levels(image: Json, part: str) -> bytes:
    rows = image.get(part) if isinstance(image, dict) and {"width", "height"} <= image.keys() else None
    cells = " ".join(rows) if isinstance(rows, list) and all(isinstance(row, str) for row in rows) else ""
    return bytes.fromhex(cells) if re.fullmatch("[0-9a-fA-F]{8}( [0-9a-fA-F]{8})*", cells) else b""


def image_distance(one: Json, other: Json) -> int | None:
    """The largest difference between the cells of two images, in levels of 255. None unless they are of one size."""

    def widest_gap(part: str) -> int | None:
        first, second = image_levels(one, part), image_levels(other, part)
        return (
            max(abs(a - b) for a, b in zip(first, second, strict=True)) if first and len(first) == len(second) else None
        )

    if (own := widest_gap("grid")) is None or any(one[it] != other[it] for it in ("width", "height")):
        return None
    more, others = one.get("more_pages", []), other.get("more_pages", [])
    gaps = [own, (widest_gap("extremes") or 0) - RINGING, *map(image_distance, more, others)]
    is_alike = None not in gaps and (len(more) == len(others) or "extremes" not in one)
    return max(gap or 0 for gap in gaps) if is_alike else None


def as_number(value: Json) -> float | None:
    if isinstance(value, str):
        return numeral(value)
    return float(value) if type(value) in (int, float) else None


class Comparison:
    def __init__(self, tolerance: float | None = None, partial: bool = False, digests: bool = False) -> None:
        self.tolerance, self.partial, self.digests = tolerance, partial, digests

    def differs(self, expected: Json, found: Json, path: str = "") -> str | None:
        """Describes the first difference between two values, or returns None."""
        place = f"at {path[1:]}: " if path else ""
        if self.digests and isinstance(expected, str) and expected.startswith("sha256:") and expected != found:
            what = "other content" if isinstance(found, str) and found.startswith("sha256:") else brief(found)
            return None if digest_of(found) == expected else f"{place}a change: {what}"
        if isinstance(expected, dict) and isinstance(found, dict):
            if self.tolerance is not None and (distance := image_distance(expected, found)) is not None:
                return None if distance <= self.tolerance else f"{place}an image that is {distance} levels off"
            return self.maps_differ(expected, found, path)
        if isinstance(expected, list) and isinstance(found, list):
            if len(expected) == len(found):
                return self.members_differ(expected, found, path)
            first = self.members_differ(expected, found, "")
            if not first and len(found) > len(expected):
                first = f"also {brief(found[len(expected)])}"
            return f"{place}{len(found)} members, not {len(expected)}" + (f"; {first}" if first else "")
        if self.scalars_agree(expected, found):
            return None
        if is_scalar(expected) and is_scalar(found) and plain_text(expected) == plain_text(found):
            sorts = ["text, in quotes" if isinstance(value, str) else "not text" for value in (found, expected)]
            return f"{place}{brief(found)} ({sorts[0]}), not {brief(expected)} ({sorts[1]})"
        return f"{place}{brief(found)}, not {brief(expected)}"

    def members_differ(self, expected: list[Json], found: list[Json], path: str) -> str | None:
        for at, (wanted, member) in enumerate(zip(expected, found, strict=False)):
            step = member.get("name", at) if isinstance(member, dict) and not is_element(member) else at
            if difference := self.differs(wanted, member, f"{path}/{step}"):
                return difference
        return None

    def maps_differ(self, expected: dict[str, Json], found: dict[str, Json], path: str) -> str | None:
        for key, wanted in expected.items():
            if key not in found:
                return f"at {f'{path}/{key}'[1:]}: no value"
            if difference := self.differs(wanted, found[key], f"{path}/{key}"):
                return difference
        extra = None if self.partial else next((key for key in found if key not in expected), None)
        return None if extra is None else f"at {f'{path}/{extra}'[1:]}: something new: {brief(found[extra])}"

    def scalars_agree(self, expected: Json, found: Json) -> bool:
        if self.tolerance is not None:
            a, b = as_number(expected), as_number(found)
            if a is not None and b is not None:
                # The last term forgives the rounding of the subtraction itself.
                return abs(a - b) <= self.tolerance + 1e-15 * max(abs(a), abs(b))
        if isinstance(expected, str) and isinstance(found, str):
            return same_text(expected, found)
        expected = json_number(expected) if isinstance(expected, float) else expected
        return type(expected) is type(found) and bool(expected == found)
''',

"rea_checks/grade.py": r'''"""Grading: a task and one state in, a verdict for each check out."""

import difflib
import re
from itertools import islice

from rea_views.base import Json, NoView, Unreadable, is_element, text_of
from rea_views.home import Home
from rea_views.reader import room_for_views

from .compare import Comparison, brief, canonical, image_distance, in_fixed_order
from .pattern import Patterns, trim
from .pointer import Fails, NoValue, Selector, is_scalar, plain_text, resolve, segments_of
from .records import Record
from .reply import Reply

#: Whether a check holds, and what was found.
Verdict = tuple[bool, str]
#: Unicode's white space. Python's own also takes in four control characters.
SPACES = re.compile(r"[^\S\x1c-\x1f]+")
TABLE_PARTS = ("columns", "rows")


def counted(check: Json, count: int) -> Verdict:
    within = check.get("at_least", count) <= count <= check.get("at_most", count)
    return within and count == check.get("equals", count), str(count)


def nearest_line(wanted: str, lines: list[str]) -> str:
    """A message suffix that names the line most like `wanted`."""
    short = islice((line for line in lines if 0 < len(line) < 500), 10_000)
    nearest = max(short, key=lambda line: difflib.SequenceMatcher(None, line, wanted).quick_ratio(), default=None)
    return "" if nearest is None else f"; the nearest is {brief(nearest)}"


def outline_key(check: Json) -> str:
    """The cache key of the outline that a check reads."""
    return canonical([check["file"], check.get("format"), check.get("reading", {})])


class Grader:
    """Grades checks on one state. Each kind of check is the method of that name.

    A verifier carries the modules for outlines and answers only if its task has such checks, so they are imported late.
    """

    def __init__(self, task: Json, home: Home, reply: Reply) -> None:
        self.task, self.home, self.reply = task, home, reply
        self.outlines: dict[str, Record] = {}

    def verdict(self, check: Json) -> Verdict:
        try:
            verdict: Verdict = getattr(self, check["kind"])(check)
        except Fails as why:
            return False, str(why)
        except NoView as why:
            return False, f"a file with no view: {why}"
        except (Unreadable, ImportError, OSError):
            raise
        except Exception as error:
            # The agent controls the files, so an error that they cause must fail the check, not abort grading.
            return False, f"a file that cannot be graded ({type(error).__name__}: {error})"
        return verdict

    def results(self) -> list[dict[str, Json]]:
        """One result for each check, in the shape that agent-env scores.

        The weighted average of `score` is the share of the goals that hold, or 0 if a guard breaks."""
        checks = self.task["checks"]
        with room_for_views(self.home.limits):
            verdicts = [(check, self.verdict(check)) for check in checks]
        if self.reply.declined and all(check["kind"] != "declined" for check in with_options(checks)):
            gave_up = (False, "that the agent declined")
            verdicts = [(check, verdict if is_guard(check) else gave_up) for check, verdict in verdicts]
        is_kept = all(passed for check, (passed, _) in verdicts if is_guard(check))
        has_goals = not all(map(is_guard, checks))
        return [
            {
                "id": check["id"],
                "result": passed,
                "description": check.get("description", check["id"]),
                "found": found,
                "role": "guard" if is_guard(check) else "goal",
                "weight": float(not has_goals) if is_guard(check) else float(check.get("weight", 1)),
                "score": float(passed and is_kept),
            }
            for check, (passed, found) in verdicts
        ]

    def look_up(self, name: str) -> Json:
        try:
            value = self.value(self.task["lookups"][name])
        except (Fails, NoView) as why:
            raise Fails(f"no value for the lookup `{name}`: {why}") from None
        if not is_scalar(value) and not is_element(value):
            raise Fails(f"no value for the lookup `{name}`: {brief(value)} is not a single value")
        return value if is_scalar(value) else text_of(value)

    def fill(self, value: Json) -> Json:
        """`value` with each {lookup: NAME} in it filled in."""
        if not isinstance(value, dict):
            return [self.fill(member) for member in value] if isinstance(value, list) else value
        if list(value) == ["lookup"] and isinstance(value["lookup"], str):
            return self.look_up(value["lookup"])
        return {key: self.fill(field) for key, field in value.items()}

    def is_absent(self, check: Json) -> bool:
        return check["file"] not in self.home.entries

    def value(self, check: Json) -> Json:
        segments = segments_of(check.get("pointer", ""), self.look_up)
        if self.is_absent(check):
            raise NoValue(f"no file {check['file']}")
        return resolve(self.home.view(check["file"], check.get("format")), segments)

    def lines(self, check: Json) -> list[str]:
        lines = [] if self.is_absent(check) else self.home.view(check["file"], "text").get("lines")
        if not isinstance(lines, list):
            raise Fails("a folder")
        return lines

    def file_present(self, check: Json) -> Verdict:
        return not self.is_absent(check), "no such file" if self.is_absent(check) else "it"

    def file_absent(self, check: Json) -> Verdict:
        present, found = self.file_present(check)
        return not present, found

    def lines_present(self, check: Json) -> Verdict:
        lines = self.lines(check)
        present = set(check["lines"]).intersection(lines)
        for line in check["lines"]:
            if line not in present:
                return False, f"no line {brief(line)}{nearest_line(line, lines)}"
        return True, "them all"

    def lines_absent(self, check: Json) -> Verdict:
        present = set(check["lines"]).intersection(self.lines(check))
        return not present, f"the line {brief(min(present))}" if present else "none of them"

    def line_count(self, check: Json) -> Verdict:
        lines, text = self.lines(check), check.get("exact", check.get("contains"))
        passed, found = counted(check, lines.count(text) if "exact" in check else sum(text in line for line in lines))
        return passed, found + (nearest_line(text, lines) if found == "0" and not passed else "")

    def value_equals(self, check: Json) -> Verdict:
        wanted, found = self.fill(check["value"]), self.value(check)
        difference = Comparison(check.get("tolerance"), check.get("partial", False)).differs(wanted, found)
        return difference is None, difference or brief(found)

    def value_absent(self, check: Json) -> Verdict:
        try:
            return False, brief(self.value(check))
        except NoValue:
            return True, "no value"

    def texts(self, check: Json) -> list[str]:
        """The text wanted and the text found."""
        wanted, found = plain_text(self.fill(check["value"])), self.value(check)
        text = text_of(found)
        if text is None:
            raise Fails(f"{brief(found)}, which is not text")
        return [SPACES.sub(" ", it).strip(" ") if check.get("normalize_whitespace") else it for it in (wanted, text)]

    def text_equals(self, check: Json) -> Verdict:
        wanted, found = self.texts(check)
        return wanted == found, brief(found)

    def text_contains(self, check: Json) -> Verdict:
        wanted, found = self.texts(check)
        return wanted in found, brief(found)

    def member_count(self, check: Json) -> Verdict:
        selector = Selector(check["matching"], self.look_up) if "matching" in check else None
        segments_of(check["pointer"], self.look_up)  # A lookup that has no value fails the check, file or no file.
        members = [] if self.is_absent(check) else self.value(check)
        if not isinstance(members, list):
            raise Fails(f"{brief(members)}, which is not an array")
        passed, found = counted(check, sum(map(selector.matches, members)) if selector else len(members))
        return passed, found + (selector.nearest(members) if selector and found == "0" and not passed else "")

    def row_count(self, check: Json) -> Verdict:
        wanted = {column: self.fill(value) for column, value in check.get("where", {}).items()}
        if self.is_absent(check):
            return counted(check, 0)
        view = self.home.view(check["file"], check.get("format"))
        table = resolve(view, [("tables", None), (check["table"], None)])
        parts = (table.get(key) if isinstance(table, dict) else None for key in TABLE_PARTS)
        columns, rows = (part if isinstance(part, list) else [] for part in parts)
        rows = [row if isinstance(row, dict) else {} for row in rows]
        if unknown := [column for column in wanted if column not in columns]:
            raise Fails(f"no column {unknown[0]} in {check['table']}")
        exactly = Comparison()
        agreeing = [sum(key in row and not exactly.differs(wanted[key], row[key]) for key in wanted) for row in rows]
        passed, found = counted(check, agreeing.count(len(wanted)))
        if found == "0" and not passed and any(agreeing):
            found += f"; the nearest is {brief(rows[agreeing.index(max(agreeing))])}"
        return passed, found

    def row_present(self, check: Json) -> Verdict:
        return self.row_count({**check, "at_least": 1})

    def row_absent(self, check: Json) -> Verdict:
        return self.row_count({**check, "equals": 0})

    def unchanged(self, check: Json) -> Verdict:
        def patterns(name: str) -> Patterns:
            return [tuple(segments_of("/" + it.removeprefix("/"), self.look_up)) for it in check.get(name, [])]

        found = trim(self.value(check), patterns("only") or None, patterns("except"))
        found = in_fixed_order(found) if check.get("any_order") else found
        comparison = Comparison(check.get("tolerance"), check.get("partial", False), digests=True)
        difference = comparison.differs(check["expect"], found)
        return difference is None, difference or "no change"

    def image_similar(self, check: Json) -> Verdict:
        found = self.value(check)
        found = found.get("view", found) if isinstance(found, dict) else found
        width, height = check["size"]
        distance = image_distance({"width": width, "height": height, "grid": check["grid"]}, found)
        if distance is None:
            has_size = isinstance(found, dict) and {"width", "height"} <= found.keys()
            return False, f"an image of {found['width']}x{found['height']}" if has_size else "no image"
        return distance <= check["tolerance"], f"an image {distance} levels off"

    def text_matches(self, check: Json) -> Verdict:
        found = self.value(check) if "pointer" in check else self.lines(check)
        if (text := text_of(found)) is None:
            raise Fails(f"{brief(found)}, which is not text")
        return re.search(check["pattern"], text, re.ASCII | re.MULTILINE) is not None, brief(text)

    def outline_has(self, check: Json) -> Verdict:
        from .outlined import outline_has

        return outline_has(check, self.outline(check))

    def outline_unchanged(self, check: Json) -> Verdict:
        from .outlined import outline_unchanged

        return outline_unchanged(check, self.outline(check))

    def outline(self, check: Json) -> Record | None:
        from .outlined import read_outline

        if self.is_absent(check):
            return None
        if (key := outline_key(check)) not in self.outlines:
            self.outlines[key] = read_outline(self.home, check["file"], check.get("format"), check.get("reading", {}))
        return self.outlines[key]

    def answer(self, check: Json) -> Verdict:
        from .answer import answer_flaw

        if self.reply.answer is None:
            return False, "no answer"
        flaw = answer_flaw(check, self.reply.answer, self.task["prompt"])
        return flaw is None, (f"{flaw}: " if flaw else "") + brief(self.reply.answer.strip())

    def declined(self, _: Json) -> Verdict:
        return (
            self.reply.declined,
            "that the agent declined" if self.reply.declined else "that the agent did not decline",
        )

    def all_of(self, check: Json) -> Verdict:
        failed = [found for passed, found in map(self.verdict, check["checks"]) if not passed]
        return not failed, failed[0] if failed else "them all"

    def any_of(self, check: Json) -> Verdict:
        failures = []
        for number, option in enumerate(check["options"], 1):
            failed = [found for passed, found in map(self.verdict, option) if not passed]
            if not failed:
                return True, f"option {number}"
            failures.append(f"for option {number}, {failed[0]}")
        return False, "; ".join(failures)


def is_guard(check: Json) -> bool:
    return bool(
        check.get("role", "guard" if check["kind"] in ("unchanged", "outline_unchanged") else "goal") == "guard"
    )


def with_options(checks: list[Json]) -> list[Json]:
    """The checks, and every check inside them."""
    options = (option for check in checks for option in check.get("options", [check.get("checks", [])]))
    return checks + [inner for option in options for inner in with_options(option)]


def grade_home(task: Json, home: Home, reply: Reply | None = None) -> list[dict[str, Json]]:
    return Grader(task, home, reply or Reply()).results()
''',

"rea_checks/instances.py": r'''"""The checks of one instance of a template."""

import json

from rea_views.base import Json


def task_of(template: Json, settings: Json, index: str) -> Json:
    """Returns the task of instance `index`, or the template itself if `index` is empty."""
    if not index:
        return template
    lines = (line.partition(" ") for line in settings.get("instances", "").split("\n"))
    patch = next((patch for number, _, patch in lines if number == index), None)
    if patch is None:
        raise RuntimeError(f"{template['name']} has no instance {index}")
    task = json.loads(json.dumps(template))
    for (*path, last), value in json.loads(patch):
        place = task
        for key in path:
            place = place[key]
        place[last] = value
    return task
''',

"rea_checks/meaning.py": r'''"""What a string means as a number or as a colour."""

import math
import re

from rea_views.base import BLANK, decimal

#: The named colours of CSS.
COLOR_TABLE = """
aliceblue=f0f8ff antiquewhite=faebd7 aqua=00ffff aquamarine=7fffd4 azure=f0ffff beige=f5f5dc bisque=ffe4c4
black=000000 blanchedalmond=ffebcd blue=0000ff blueviolet=8a2be2 brown=a52a2a burlywood=deb887 cadetblue=5f9ea0
chartreuse=7fff00 chocolate=d2691e coral=ff7f50 cornflowerblue=6495ed cornsilk=fff8dc crimson=dc143c cyan=00ffff
darkblue=00008b darkcyan=008b8b darkgoldenrod=b8860b darkgray=a9a9a9 darkgreen=006400 darkgrey=a9a9a9
darkkhaki=bdb76b darkmagenta=8b008b darkolivegreen=556b2f darkorange=ff8c00 darkorchid=9932cc darkred=8b0000
darksalmon=e9967a darkseagreen=8fbc8f darkslateblue=483d8b darkslategray=2f4f4f darkslategrey=2f4f4f
darkturquoise=00ced1 darkviolet=9400d3 deeppink=ff1493 deepskyblue=00bfff dimgray=696969 dimgrey=696969
dodgerblue=1e90ff firebrick=b22222 floralwhite=fffaf0 forestgreen=228b22 fuchsia=ff00ff gainsboro=dcdcdc
ghostwhite=f8f8ff gold=ffd700 goldenrod=daa520 gray=808080 green=008000 greenyellow=adff2f grey=808080
honeydew=f0fff0 hotpink=ff69b4 indianred=cd5c5c indigo=4b0082 ivory=fffff0 khaki=f0e68c lavender=e6e6fa
lavenderblush=fff0f5 lawngreen=7cfc00 lemonchiffon=fffacd lightblue=add8e6 lightcoral=f08080 lightcyan=e0ffff
lightgoldenrodyellow=fafad2 lightgray=d3d3d3 lightgreen=90ee90 lightgrey=d3d3d3 lightpink=ffb6c1 lightsalmon=ffa07a
lightseagreen=20b2aa lightskyblue=87cefa lightslategray=778899 lightslategrey=778899 lightsteelblue=b0c4de
lightyellow=ffffe0 lime=00ff00 limegreen=32cd32 linen=faf0e6 magenta=ff00ff maroon=800000 mediumaquamarine=66cdaa
mediumblue=0000cd mediumorchid=ba55d3 mediumpurple=9370db mediumseagreen=3cb371 mediumslateblue=7b68ee
mediumspringgreen=00fa9a mediumturquoise=48d1cc mediumvioletred=c71585 midnightblue=191970 mintcream=f5fffa
mistyrose=ffe4e1 moccasin=ffe4b5 navajowhite=ffdead navy=000080 oldlace=fdf5e6 olive=808000 olivedrab=6b8e23
orange=ffa500 orangered=ff4500 orchid=da70d6 palegoldenrod=eee8aa palegreen=98fb98 paleturquoise=afeeee
palevioletred=db7093 papayawhip=ffefd5 peachpuff=ffdab9 peru=cd853f pink=ffc0cb plum=dda0dd powderblue=b0e0e6
purple=800080 rebeccapurple=663399 red=ff0000 rosybrown=bc8f8f royalblue=4169e1 saddlebrown=8b4513 salmon=fa8072
sandybrown=f4a460 seagreen=2e8b57 seashell=fff5ee sienna=a0522d silver=c0c0c0 skyblue=87ceeb slateblue=6a5acd
slategray=708090 slategrey=708090 snow=fffafa springgreen=00ff7f steelblue=4682b4 tan=d2b48c teal=008080
thistle=d8bfd8 tomato=ff6347 turquoise=40e0d0 violet=ee82ee wheat=f5deb3 white=ffffff whitesmoke=f5f5f5
yellow=ffff00 yellowgreen=9acd32
"""
COLOR_NAMES = dict(entry.split("=") for entry in COLOR_TABLE.split())
#: GVariant text puts one of these before a number that is not a 32-bit integer.
NUMBER_TYPE = re.compile(r"\A(u?int(16|32|64)|double) ")
HEX_WIDTHS = {3: 1, 4: 1, 6: 2, 8: 2, 12: 4}


def numeral(text: str) -> float | None:
    """The number that a string spells: a decimal, a fraction such as 6348/100, or a typed GVariant number."""
    first, slash, second = NUMBER_TYPE.sub("", text.strip(BLANK)).partition("/")
    above, below = decimal(first), decimal(second) if slash else 1
    return above / below if above is not None and below and math.isfinite(above / below) else None


def hex_color(digits: str) -> list[int] | None:
    width = HEX_WIDTHS.get(len(digits))
    if not width or not re.fullmatch("[0-9a-fA-F]+", digits):
        return None
    levels = [int((digits[at : at + width] * 2)[:2], 16) for at in range(0, len(digits), width)]
    return [*levels, 255][:4]


def coded_color(text: str) -> list[int] | None:
    if text.startswith("#"):
        return hex_color(text[1:])
    call = re.fullmatch(r"rgba?\((.*)\)", text, re.IGNORECASE | re.ASCII) if text[:1] in "rR" else None
    levels = []
    for at, part in enumerate(re.findall("[^, /]+", call[1]) if call else []):
        number = decimal(part.removesuffix("%"))
        if number is None:
            return None
        level = number * 255 / 100 if part.endswith("%") else number * (255 if at == 3 else 1)
        levels.append(int(min(max(level, 0), 255) + 0.5))
    return [*levels, 255][:4] if len(levels) in (3, 4) else None


def same_text(one: str, other: str) -> bool:
    """Whether two strings are equal, or spell one colour. Two colour names compare as text: Red is not red."""
    if one == other:
        return True
    color, text = (coded, other) if (coded := coded_color(one)) else (coded_color(other), one)
    return color is not None and color == (coded_color(text) or hex_color(COLOR_NAMES.get(text.lower(), "")))
''',

"rea_checks/outline.py": r'''"""Outlines: any view as one tree of records with flat fields. Must match `rea-view`'s, and guesses nothing."""

import functools
import re
import sys
from array import array
from collections import Counter
from collections.abc import Callable

from rea_views.base import BLANK, Json, is_element, text_of
from rea_views.reader import OFFICE
from rea_views.xml_view import Folding

from .pointer import plain_text
from .records import PIXELS, LazyRecords, Record

#: SVG's default style values. Editors write these out when they change a shape.
STYLE_DEFAULTS = dict.fromkeys(("opacity", "fill-opacity", "stroke-opacity", "stop-opacity"), "1")
STYLE_DEFAULTS |= {"display": "inline", "stroke": "none", "stroke-dasharray": "none"}
#: `key=value`, `key: value`, `set key value` or `call("key", value);`, perhaps commented out.
SETTING = re.compile(
    r'[ \t]*(#?)(?:\w+\(|set +)?"?([A-Za-z_*][\w.*/-]*)"?(?: *[=,]|:[ \t]|[ \t])[ \t]*(.*?)(?:\);)?[ \t]*', re.ASCII
)


class FoldedTooSoon(Exception):
    """An element was made a record as it was read, and then turned out to be part of a text."""


def joined(path: str, name: str) -> str:
    """Joins a field's path. The result is interned, since records of one kind share field names."""
    return sys.intern(f"{path}/{name}" if path else name)


@functools.cache
def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def part_of(owner: Json, key: str) -> Json:
    return owner.get(key) if isinstance(owner, dict) else None


def members_of(value: Json) -> list[Json]:
    return value if isinstance(value, list) else []


def fields_of(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}


def setting_of(line: str) -> tuple[str, str] | None:
    """The key and the value that a line sets. A comment such as `#key=0` gives the default of a number or a switch."""
    if not (found := SETTING.fullmatch(line)):
        return None
    comment, key, value = found.groups()
    is_number = re.fullmatch("[+-]?[0-9]{1,10}", value) and -(2**31) <= int(value) < 2**31
    return (key, value) if not comment or ("=" in line and (is_number or value in ("true", "false"))) else None


def marked_runs(element: Json, mark: str, runs: list[list[str]]) -> list[list[str]]:
    """Appends a [markup, text] pair to `runs` for each run of text. The markup is its enclosing tags."""
    for child in element["children"]:
        if isinstance(child, Record):
            raise FoldedTooSoon
        if is_element(child):
            attributes = "".join(f" {key}={plain_text(value)}" for key, value in child["attributes"].items())
            inner = f"{mark}<{child['name']}{attributes}>"
            runs.extend([] if child["children"] else [[inner, ""]])
            marked_runs(child, inner, runs)
        elif runs and runs[-1][0] == mark:
            runs[-1][1] += plain_text(child)
        else:
            runs.append([mark, plain_text(child)])
    return runs


class Outliner:
    """From maps, lists and XML to records. A map's keys lengthen a field's name, and a list's members are records."""

    def __init__(self, reading: Json) -> None:
        self.reading, self.records = reading, set(reading.get("records", []))
        self.keyed: dict[str, str] = reading.get("keyed", {})
        #: True inside an office document, where a false field counts as absent.
        self.in_document = False

    def outline(self, kind: str, view: Json) -> Record:
        root = Record()
        self.file(root, kind, view)
        links = [(link, self.labels(link, root)) for link in self.reading.get("links", [])]
        for record in root.walk() if links else []:
            for link, labels in links:
                if link["from"] == record.kind and (held := record.fields.get(link["field"])) is not None:
                    record.fields[link["field"]] = labels.get(plain_text(held), held)
        return root

    def labels(self, link: Json, root: Record) -> dict[str, Json]:
        found: dict[str, Json] = {}
        among = link.get("among")
        for fields in (record.fields for record in root.walk() if record.kind == link["to"]):
            if (not among or fields.get(among[0]) == among[1]) and link["key"] in fields and link["label"] in fields:
                found.setdefault(plain_text(fields[link["key"]]), fields[link["label"]])
        return found

    def folding(self) -> Folding:
        """Has the XML parser make each record as its element ends. Its kind is its tag until a parent adopts it."""

        def fold(element: Json) -> Record:
            record = Record(element["name"])
            self.element(record, "", element, False)
            return record

        parents: dict[str, set[str]] = {}
        for parent, _, tag in (listed.partition("/") for listed in self.records):
            parents.setdefault(tag, set()).add(parent)
        return Folding(parents, fold)

    def lazily(self, record: Record, length: int, make: Callable[[int], Record]) -> None:
        """Give a record children that are made on demand, or stored if links have to change them."""
        children = LazyRecords(length, make)
        record.children = list(children) if self.reading.get("links") else children

    def field(self, record: Record, name: str, value: Json) -> None:
        if value is not None and value != "" and not (value is False and self.in_document):
            record.fields[name or "value"] = value

    def file(self, record: Record, kind: str, view: Json) -> None:
        """Fills `record` from the view of a file or an archive entry."""
        if kind in OFFICE:
            self.in_document = True
            self.fields(record, "", view, ("entries",))
            self.in_document = False
        elif kind in ("zip", "tar"):
            for entry in members_of(part_of(view, "entries")):
                child = record.child("entry")
                if "view" in entry and isinstance(entry.get("format"), str):
                    self.file(child, entry["format"], entry["view"])
                else:
                    self.fields(child, "", entry, ("name",))
                self.field(child, "path", entry.get("name"))
        elif kind == "image":
            self.image(record, view)
        elif kind == "sqlite":
            for name, table in fields_of(part_of(view, "tables")).items():
                self.field(record, joined("columns", name), ", ".join(members_of(part_of(table, "columns"))))
                for row in members_of(part_of(table, "rows")):
                    self.member(record, name, row)
        elif kind == "csv":
            self.rows(record, view["rows"])
        elif kind in ("ini", "dconf"):
            self.value(record, "", part_of(view, "groups"))
        elif kind in ("text", "named") and list(fields_of(view)) == ["lines"]:
            self.lines(record, members_of(view["lines"]))
        else:
            self.value(record, "", view)

    def image(self, record: Record, view: Json) -> None:
        self.fields(record, "", view, ("grid", "extremes", "more_pages"))
        parts = (" ".join(view[part]) for part in ("grid", "extremes") if part in fields_of(view))
        self.field(record, PIXELS, "|".join(parts))
        for page in members_of(part_of(view, "more_pages")):
            self.image(record.child("page"), page)

    def fields(self, record: Record, path: str, owner: Json, skipped: tuple[str, ...] = ()) -> None:
        kept = [item for item in fields_of(owner).items() if item[0] not in skipped][::-1]
        while kept:
            key, value = kept.pop()
            # For text that holds XML or JSON, use the parsed `KEY:view` field that follows it.
            if kept and kept[-1][0] == f"{key}:view":
                value = kept.pop()[1]
            self.value(record, joined(path, key), value)

    def value(self, record: Record, path: str, value: Json) -> None:
        if isinstance(value, list):
            if value and all(type(member) in (int, float) for member in value):
                self.field(record, path, ",".join(map(plain_text, value)))
            else:
                self.members(record, path, value)
        elif not isinstance(value, dict):
            self.field(record, path, value)
        elif len(value) == 1 and is_element(value.get("root")):
            self.element(record, path, value["root"], False)
        elif path in self.records:
            for key, entry in value.items():
                child = record.child(path or "item")
                self.value(child, "", entry)
                self.field(child, "key", key)
        else:
            self.fields(record, path, value)

    def members(self, owner: Record, kind: str, members: list[Json]) -> None:
        for member in members:
            self.member(owner, kind, member)

    def member(self, owner: Record, kind: str, member: Json) -> None:
        """Adds a list member as a record. A nested list becomes a row with fields A, B, C and so on."""
        record = owner.child(kind or "item")
        if isinstance(member, list):
            for at, cell in enumerate(member):
                self.value(record, column_letters(at), cell)
        elif isinstance(member, dict):
            self.fields(record, "", member)
        else:
            self.field(record, "", member)

    def rows(self, record: Record, rows: list[list[str]]) -> None:
        def make(at: int) -> Record:
            return Record("rows", {column_letters(column): cell for column, cell in enumerate(rows[at]) if cell})

        self.lazily(record, len(rows), make)

    def lines(self, record: Record, lines: list[Json]) -> None:
        """Adds a record per non-blank line, with the number of blank lines before it as `gap`."""
        if self.reading.get("settings"):
            lines = self.settings(record, lines)
        filled = array("I", (at for at, line in enumerate(lines) if not isinstance(line, str) or line.strip(" \t")))

        def make(at: int) -> Record:
            line = Record("line")
            self.field(line, "text", lines[filled[at]])
            if gap := filled[at] - (filled[at - 1] + 1 if at else 0):
                line.fields["gap"] = gap
            return line

        self.lazily(record, len(filled), make)

    def settings(self, record: Record, lines: list[str]) -> list[Json]:
        """Make fields of the lines that are settings. Returns the others, without comments."""
        group, rest, counts = "", [], Counter[str]()
        for line in lines:
            if line.startswith("[") and "]" in line:
                group = line[1 : line.index("]")]
            elif setting := setting_of(line):
                counts[name := joined(group, setting[0])] += 1
                self.field(record, f"{name}#{counts[name]}" if counts[name] > 1 else name, setting[1])
            elif line.lstrip(" \t")[:1] not in "#;/!":
                rest.append(line)
        return rest

    def element(self, record: Record, path: str, element: Json, is_keyed: bool) -> None:
        """Adds an element's attributes, text and children to `record`, under `path`."""
        children = element["children"]
        if element["attributes"]:
            self.attributes(record, path, element, is_keyed)
        elif not children and path:
            record.fields[path] = True
        if len(children) == 1 and type(text := children[0]) is str and text.strip(BLANK) == text:
            record.fields[path or "text"] = text
        elif str in map(type, children) and any(type(child) is str and child.strip(BLANK) for child in children):
            runs = marked_runs(element, "", [])
            self.field(record, path or "text", (text_of(element) or "").strip(BLANK))
            for name, is_bare in (("marks", False), ("wrapped", True)):
                own = (f'{mark} "{text.strip(BLANK)}"' for mark, text in runs if mark and ("=" in mark) != is_bare)
                self.field(record, joined(path, name), "; ".join(own))
        else:
            self.elements(record, path, element)

    def attributes(self, record: Record, path: str, element: Json, is_keyed: bool) -> None:
        said_otherwise = (
            self.keyed.get(element["name"]) if is_keyed else None,
            "style" if "style" in element else None,
        )
        for key, value in element["attributes"].items():
            if value and key not in said_otherwise and not key.startswith("xmlns"):
                record.fields[joined(path, f"@{key}")] = value
        for key, value in element.get("style", {}).items():
            if STYLE_DEFAULTS.get(key) != value:
                self.field(record, joined(path, f"@{key}"), value)

    def elements(self, record: Record, path: str, element: Json) -> None:
        counts: dict[str, int] = {}
        for child in element["children"]:
            if type(child) is str:
                continue
            if type(child) is Record:
                record.adopt(child).kind = joined(path, child.kind)
                continue
            tag = child["name"]
            if f"{element['name']}/{tag}" in self.records:
                self.element(record.child(joined(path, tag)), "", child, False)
                continue
            key = child["attributes"].get(self.keyed[tag]) if tag in self.keyed else None
            name = joined(path, tag if key is None else key)
            counts[name] = count = counts.get(name, 0) + 1
            self.element(record, f"{name}#{count}" if count > 1 else name, child, key is not None)
''',

"rea_checks/outline_documents.py": r'''"""From the sheets and paragraphs of office documents to records."""

import re

from rea_views.base import BLANK, Json

from .outline import Outliner, column_letters, fields_of, members_of, part_of
from .pointer import plain_text
from .records import Record

#: The fields that have no visible effect on an empty cell.
UNSEEN_WHEN_EMPTY = {"column", "font", "size", "color", "bold", "italic", "underline", "strike", "format"}
UNSEEN_WHEN_EMPTY |= {"align", "valign", "wrap"}
CELL_ADDRESS = re.compile("([A-Z]+)([0-9]+)")


def place_of(address: str) -> tuple[int, int] | None:
    """The column, counted from 0, and the row of an address such as B7."""
    if not (found := CELL_ADDRESS.fullmatch(address)):
        return None
    column = 0
    for letter in found[1][:3]:
        column = column * 26 + ord(letter) - 64
    return column - 1, int(found[2])


def areas_of(ranges: list[Json]) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """The places of the two ends of each range."""
    ends = (str(written).partition(":") for written in ranges)
    return [(a, b) for first, _, last in ends if (a := place_of(first)) and (b := place_of(last))]


def is_blank_part(part: Json) -> bool:
    """Whether `part` is an empty paragraph or an unfilled placeholder."""
    fields = fields_of(part)
    text = fields.get("text", "")
    if not fields.keys() & {"spans", "placeholder"} or not isinstance(text, str) or text.strip(BLANK):
        return False
    return not any(
        "break" in key
        or key in ("in_table", "picture", "table", "chart", "list", "borders")
        or (members_of(value) and key not in ("spans", "tabs", "paragraphs", "other"))
        for key, value in fields.items()
    )


def mixed_looks(runs: list[list[Json]]) -> str:
    """Describes mixed formatting, as in `false; true in "own gloves"`. Repeated words get an occurrence number."""
    lengths: dict[str, int] = {}
    for look, text in runs:
        lengths[plain_text(look)] = lengths.get(plain_text(look), 0) + len(text.strip(BLANK))
    main = max(lengths, key=lengths.__getitem__)
    told, before = main, ""
    for look, text in runs:
        if plain_text(look) != main:
            earlier = before.count(words := text.strip(BLANK))
            told += f'; {plain_text(look)} in "{words}"' + (f" ({earlier + 1})" if earlier else "")
        before += text
    return told


class DocumentOutliner(Outliner):
    """An outliner that also knows the lists in a document."""

    def members(self, owner: Record, kind: str, members: list[Json]) -> None:
        if not self.in_document:
            return super().members(owner, kind, members)
        gap = 0
        for member in members:
            if is_blank_part(member):
                gap += "spans" in member
            elif "spans" in fields_of(member):
                record = owner.child(kind)
                self.fields(record, "", member, ("spans", "style", "text"))
                self.field(record, "text", plain_text(member["text"]).strip(BLANK) if "text" in member else None)
                self.looks(record, member)
                self.field(record, "gap", gap or None)
                gap = 0
            elif kind == "sheets":
                self.sheet(owner.child(kind), member)
            elif kind == "tables":
                self.fields(owner.child(kind), "", member, ("after",))
            else:
                self.member(owner, kind, member)

    def looks(self, record: Record, owner: Json) -> None:
        """Adds a field per formatting property of the spans: its main value, and any words that differ."""
        spans = members_of(part_of(owner, "spans"))
        for name in sorted({name for span in spans for name in span} - {"text"}):
            runs: list[list[Json]] = []
            for span in spans:
                look, text = span.get(name), plain_text(span.get("text", ""))
                if runs and (runs[-1][0] == look or not text.strip(BLANK)):
                    runs[-1][1] += text
                elif text.strip(BLANK):
                    runs.append([look, text])
            if runs:
                self.value(record, name, runs[0][0] if len(runs) == 1 else mixed_looks(runs))

    def sheet(self, record: Record, sheet: Json) -> None:
        """Adds a record per row, with its non-formula values as fields, so that a moved row is the same record."""
        outputs = areas_of([part_of(pivot, "at") for pivot in members_of(part_of(sheet, "pivots"))])
        merged = areas_of(members_of(part_of(sheet, "merges")))
        cells: dict[int, dict[int, Json]] = {}
        settings: dict[int, Json] = {}
        for address, cell in fields_of(part_of(sheet, "cells")).items():
            if not (at := place_of(address)):
                continue
            # An empty cell under a merge is invisible, whatever its formatting.
            covers = [area for area in merged if area[0] != at] if cell.get("type") == "empty" else []
            if not any(a[0] <= at[0] <= b[0] and a[1] <= at[1] <= b[1] for a, b in outputs + covers):
                cells.setdefault(at[1], {})[at[0]] = cell
        for name, own in fields_of(part_of(sheet, "rows")).items():
            if name.isdecimal():
                settings[int(name)] = own
            else:
                self.value(record, f"rows/{name}", own)
        previous = 0
        for number in sorted(cells.keys() | settings.keys()):
            row = record.child("rows")
            row.row = number
            self.fields(row, "", settings.get(number))
            for column, cell in sorted(cells.get(number, {}).items()):
                self.cell(row, column_letters(column), cell)
            is_blank = all("blank" in cell.fields for cell in row.children)
            is_blank = is_blank and {name.removeprefix("style/") for name in row.fields} <= UNSEEN_WHEN_EMPTY
            self.field(row, "blank", is_blank)
            self.field(row, "gap", max(number - previous - 1, 0) or None)
            previous = previous if is_blank else number
        self.fields(record, "", sheet, ("cells", "rows"))

    def cell(self, row: Record, column: str, cell: Json) -> None:
        record = row.child("cells")
        self.fields(record, "", cell, ("type", "value", "format", "style", "spans"))
        self.fields(record, "", cell.get("style"))
        self.looks(record, cell)
        record.fields["column"] = column
        self.field(record, "result", cell.get("value"))
        if not isinstance(cell.get("formula"), str):
            self.field(row, column, cell.get("value"))
        # A number format does nothing to text.
        if cell.get("type") != "text" and cell.get("format") != "General":
            self.field(record, "format", cell.get("format"))
        self.field(record, "blank", record.fields.keys() <= UNSEEN_WHEN_EMPTY)
''',

"rea_checks/outlined.py": r'''"""The two kinds of check that read a file's outline. Each gives whether it holds, and what was found."""

import contextlib

from rea_views.base import Json
from rea_views.home import Home

from .outline import FoldedTooSoon
from .outline_documents import DocumentOutliner
from .records import Record
from .rest import rest_differs
from .shapes import lacks


def read_outline(home: Home, file: str, pinned: str | None, reading: Json) -> Record:
    outliner = DocumentOutliner(reading)
    if home.entries[file]["kind"] == "folder":
        return outliner.outline("zip", home.as_archive(file, reading.get("inside")))
    if pinned == "xml":
        with contextlib.suppress(FoldedTooSoon):
            return outliner.outline("xml", home.folded_xml(file, outliner.folding()))
    return outliner.outline(*home.viewed(file, pinned))


def outline_has(check: Json, outline: Record | None) -> tuple[bool, str]:
    flaw = lacks(check["find"], outline or Record())
    if flaw is None:
        return True, "it"
    return False, flaw if outline else f"no file {check['file']}"


def outline_unchanged(check: Json, outline: Record | None) -> tuple[bool, str]:
    difference = rest_differs(check, outline)
    return difference is None, difference or "no change"
''',

"rea_checks/pattern.py": r'''"""Patterns name any number of places below a value, to leave them out of a comparison or to keep only them."""

from rea_views.base import Json

from .pointer import Segment, array_index, is_scalar

#: What remains to be matched of each pattern.
Patterns = list[tuple[Segment, ...]]


def glob_fits(pattern: str, text: str) -> bool:
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    if not text.startswith(first) or not text[len(first) :].endswith(last):
        return False
    rest = text[len(first) : len(text) - len(last)]
    for part in filter(None, middle):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return True


def segment_fits(segment: Segment, step: str | int, child: Json) -> bool:
    key, selector = segment
    if isinstance(step, str):
        return glob_fits(key, step)
    if selector:
        return selector.matches(child)
    if "*" not in key:
        return array_index(key) == step
    return key == "*" or (isinstance(child, str) and glob_fits(key, child))


def advance(patterns: Patterns, step: str | int, child: Json) -> Patterns:
    remaining: Patterns = []
    for pattern in patterns:
        rest = pattern
        while rest and rest[0][0] == "**":
            rest = rest[1:]
        if (not rest or segment_fits(rest[0], step, child)) and rest[1:] not in remaining:
            remaining.append(rest[1:])
        if rest is not pattern and pattern not in remaining:
            remaining.append(pattern)
    return remaining


def trim(value: Json, only: Patterns | None, drop: Patterns) -> Json:
    """Returns `value` with just the places in `only` (all, if None), and without those in `drop`."""
    if is_scalar(value) or (only is None and not drop):
        return value
    kept = {}
    for step, child in value.items() if isinstance(value, dict) else enumerate(value):
        dropping = advance(drop, step, child)
        keeping = None if only is None else advance(only, step, child)
        if keeping and () in keeping:
            keeping = None
        if () not in dropping and (keeping is None or (keeping and not is_scalar(child))):
            kept[step] = trim(child, keeping, dropping)
    return kept if isinstance(value, dict) else list(kept.values())
''',

"rea_checks/pointer.py": r'''"""RFC 6901 pointers, in which a segment on an array may be a selector. rea has already refused malformed ones."""

import difflib
import json
import re
from collections.abc import Callable, Iterator

from rea_views.base import Json, decimal, is_element, text_of

from .meaning import same_text

#: Gives the value of a lookup by its name.
LookUp = Callable[[str], Json]


class Fails(Exception):
    """A check cannot hold, for the reason given."""


class NoValue(Fails):
    """A pointer leads to no value. A `value_absent` check passes on this."""


def unescape(text: str) -> str:
    return re.sub("~([0-3])", lambda match: "~/[]"[int(match[1])], text)


def plain_text(value: Json) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def is_scalar(value: Json) -> bool:
    return not isinstance(value, list | dict)


def array_index(text: str) -> int | None:
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,18}", text) else None


def step_into(value: Json, key: str) -> list[Json]:
    """The field or member that `key` names, or nothing."""
    if isinstance(value, dict):
        return [value[key]] if key in value else []
    at = array_index(key)
    return value[at : at + 1] if isinstance(value, list) and at is not None else []


def descend(value: Json, steps: list[str]) -> Iterator[Json]:
    if isinstance(value, list):
        for member in value:
            yield from descend(member, steps)
    elif not steps:
        yield value
    elif is_element(value):
        for child in value["children"]:
            if isinstance(child, dict) and child.get("name") == steps[0] and is_element(child):
                yield from descend(child, steps[1:])
    elif isinstance(value, dict) and steps[0] in value:
        yield from descend(value[steps[0]], steps[1:])


def spells(text: str, found: Json) -> bool:
    """Whether a selector's text stands for the scalar `found`."""
    if isinstance(found, str):
        return same_text(found, text)
    if found is None or isinstance(found, bool):
        return plain_text(found) == text
    if isinstance(found, int) and re.fullmatch("[+-]?[0-9]{1,19}", text):
        return int(text) == found
    return isinstance(found, int | float) and decimal(text) == float(found)


class Selector:
    """Conditions on a member of an array, all of which must hold."""

    def __init__(self, written: str, look_up: LookUp) -> None:
        self.written = written
        self.conditions = [
            (unescape(key), plain_text(look_up(value[2:-1])) if value.startswith("~{") else unescape(value))
            for key, _, value in (condition.partition("=") for condition in written[1:-1].split("]["))
        ]

    @staticmethod
    def values(member: Json, key: str) -> list[Json]:
        """Each value that a condition on `key` reads in `member`."""
        if key.startswith("@"):
            return step_into(member["attributes"], key[1:]) if is_element(member) else []
        if not key and is_element(member):
            return [text_of(member)]
        if not key.startswith(">"):
            return [member] if not key and is_scalar(member) else step_into(member, key)
        if not is_element(member):
            return list(descend(member, key[1:].split("/")))
        path, at, name = key[1:].rpartition("@")
        if at:
            return [it for child in descend(member, path.split("/")) for it in step_into(child["attributes"], name)]
        return [text_of(child) for child in descend(member, name.split("/"))]

    def matches(self, member: Json) -> bool:
        return all(any(spells(text, found) for found in self.values(member, key)) for key, text in self.conditions)

    def nearest(self, members: list[Json]) -> str:
        """Describe the member that comes closest, by what it has where the selector wants something else."""

        def compare(member: Json) -> tuple[float, list[str]]:
            score, differences = 0.0, []
            for key, text in self.conditions:
                found = self.values(member, key)
                if any(spells(text, value) for value in found):
                    score += 1
                    continue
                texts = [plain_text(value)[:80] for value in found]
                best = max(((difflib.SequenceMatcher(None, text, it).quick_ratio(), it) for it in texts), default=None)
                score += 0.1 + best[0] * 0.8 if best else 0
                differences.append(
                    f"{key.lstrip('>@')} {json.dumps(best[1], ensure_ascii=False)}".strip()
                    if best
                    else f"no {key.lstrip('>@')}"
                )
            return score, differences

        score, differences = max(map(compare, members), default=(0, []))
        return f"; the nearest has {', '.join(differences)}" if score and differences else ""


#: A pointer segment: its key, and the selector to use instead on an array.
Segment = tuple[str, Selector | None]


def segments_of(written: str, look_up: LookUp) -> list[Segment]:
    return [
        (unescape(part), Selector(part, look_up) if part.startswith("[") and "=" in part else None)
        for part in written.split("/")[1:]
    ]


def resolve(value: Json, segments: list[Segment]) -> Json:
    for at, (key, selector) in enumerate(segments, 1):
        if selector and isinstance(value, list):
            found = [member for member in value if selector.matches(member)]
            if len(found) > 1:
                raise Fails(f"{len(found)} members match {selector.written}, not one")
            if not found:
                why = f"nothing matches {selector.written}{selector.nearest(value)}"
                raise NoValue(why) if at == len(segments) else Fails(why)
        elif not (found := step_into(value, key)):
            raise NoValue(f"no value at {key!r}")
        value = found[0]
    return value
''',

"rea_checks/records.py": r'''"""What an outline is made of."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rea_views.base import Json

#: The field that holds an image's grid and, after a `|`, its extremes. It is compared within a tolerance.
PIXELS = "pixels"


class Record:
    """A row, a paragraph, an element, or a whole file."""

    __slots__ = ("children", "fields", "kind", "row")

    def __init__(self, kind: str = "", fields: dict[str, Json] | None = None) -> None:
        self.kind, self.fields = kind, fields or {}
        self.children: Sequence[Record] = ()
        self.row: int | None = None

    def adopt(self, child: "Record") -> "Record":
        if not isinstance(self.children, list):
            self.children = list(self.children)
        self.children.append(child)
        return child

    def child(self, kind: str) -> "Record":
        return self.adopt(Record(kind))

    def walk(self) -> Iterator["Record"]:
        waiting = [self]
        while waiting:
            record = waiting.pop()
            yield record
            waiting.extend(reversed(record.children))


class LazyRecords(Sequence[Record]):
    """Records made on demand. A stored record would take 50 times the memory of its line."""

    def __init__(self, length: int, make: Callable[[int], Record]) -> None:
        self.length, self.make = length, make

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, at: Any) -> Any:
        return self.make(range(self.length)[at])

    def __iter__(self) -> Iterator[Record]:
        return map(self.make, range(self.length))
''',

"rea_checks/reply.py": r'''"""What an agent says as it ends an attempt."""

import re
from typing import NamedTuple


class Reply(NamedTuple):
    """An agent's final answer, or its refusal of the task."""

    answer: str | None = None
    declined: bool = False


def reply_in(message: str) -> Reply:
    """Parses an agent's last message for the `INFEASIBLE` or `Answer:` that its prompt asked for."""
    if re.search(r"(?m)^[\W_]*INFEASIBLE[\W_]*$", message):
        return Reply(declined=True)
    marked = re.search(r"(?im)^[^\w\n]*?([*_]*)answer[*_]*:(?:[*_]+(?=\s))?", message)
    if not marked:
        return Reply(message)
    answer = message[marked.end() :].strip()
    # The whole line may be in bold.
    return Reply(answer if marked[0].count(marked[1]) > 1 else answer.removesuffix(marked[1]))
''',

"rea_checks/rest.py": r'''"""The `outline_unchanged` guard: compares one digest of everything that the task may not change."""

import functools
import hashlib
import re

from rea_views.base import Json

from .compare import brief, canonical
from .meaning import numeral
from .pointer import plain_text
from .records import Record
from .shapes import Finder, is_where, levels_apart

#: A check stores this many hex digits of each record's digest, for at most `MOST_MARKS`, to name a changed record.
MARK_DIGITS = 4
MOST_MARKS = 600
#: The tolerances for a check's `rough` fields: for a number, and for a cell of an image's grid.
ROUGH_NUMBER = 0.031
ROUGH_LEVELS = 2

#: A digest, and the values left out of it to be compared within a tolerance.
Summary = tuple[bytes, list[Json]]


class Listed(dict[str, bool]):
    """Maps a name to whether it matches one of `names`, in which a leading or trailing `*` is a wildcard."""

    def __init__(self, names: list[str]) -> None:
        super().__init__(dict.fromkeys(names, True))
        self.starts = tuple(name[:-1] for name in names if name.endswith("*"))
        self.ends = tuple(name[1:] for name in names if name.startswith("*") and not name.endswith("*"))

    def __missing__(self, name: str) -> bool:
        self[name] = name.startswith(self.starts) or name.endswith(self.ends)
        return self[name]


@functools.lru_cache(1024)
def listed_names(*names: str) -> Listed:
    return Listed(list(names))


def is_roughly(one: Json, other: Json) -> bool:
    """Whether two lengths, lists of lengths or grids of pixels differ by no more than saving makes them."""
    texts = [plain_text(one), plain_text(other)]
    if (levels := levels_apart(*texts)) is not None:
        return levels <= ROUGH_LEVELS
    these, those = ([numeral(part) for part in text.split(",")] for text in texts)
    gaps = [abs(a - b) for a, b in zip(these, those, strict=False) if a is not None and b is not None]
    return max(gaps) <= ROUGH_NUMBER if len(gaps) == len(these) == len(those) else texts[0] == texts[1]


class Digester:
    def __init__(self, check: Json) -> None:
        self.only, self.rough = check.get("only", []), check.get("rough", [])
        #: Each record's digest prefix and its path from the root, until there are over `MOST_MARKS`.
        self.seen: list[tuple[str, list[Record]]] = []
        self.path: list[Record] = []

    def whole(self, outline: Record, allow: Json) -> tuple[str, list[Json]]:
        digest, values = self.digest(outline, (allow,), [])
        return f"sha256:{digest.hex()[:20]}", values

    def digest(self, record: Record, shapes: tuple[Json, ...], above: list[Json]) -> Summary:
        """Digests a record. `shapes` match it, and `above` are its ancestors' shapes that apply at any depth."""
        kept, values = {} if self.only and not record.kind else record.fields, []
        if shapes and (names := [name for shape in shapes for name in shape.get("free", [])]):
            is_free = listed_names(*names)
            kept = {name: value for name, value in kept.items() if not is_free[name]}
        if self.rough:
            rough = sorted(filter(listed_names(*self.rough).__getitem__, kept))
            values, kept = [kept[name] for name in rough], kept | dict.fromkeys(rough)
        own = hashlib.sha256(canonical([record.kind, kept]).encode()).digest()
        if len(self.seen) <= MOST_MARKS:
            self.seen.append((own.hex()[:MARK_DIGITS], [*self.path, record]))
        if not record.children:
            return own, values
        self.path.append(record)
        digest = self.with_children(own, values, record, shapes, above)
        self.path.pop()
        return digest, values

    def with_children(
        self, own: bytes, values: list[Json], record: Record, shapes: tuple[Json, ...], above: list[Json]
    ) -> bytes:
        """The digest of a record whose own fields have the digest `own`. Its children's rough values join `values`."""
        inner = [held for shape in shapes for held in shape.get("holds", [])]
        anywhere = above + [shape for shape in inner if shape.get("anywhere")]
        naming = shapes_by_place(record, [shape for shape in inner if not shape.get("anywhere")])
        whole, is_empty = hashlib.sha256(own.hex().encode()), True
        # Children that may move are digested last, in sorted order.
        floating: list[bytes] = []
        floating_values: list[Summary] = []
        for child, named_by in zip(record.children, naming, strict=True):
            for shape in anywhere:
                if listed_names(shape["is"])[child.kind] and is_where(shape, child):
                    named_by += (shape,)
            if (self.only and child.kind not in self.only) or (named_by and any(it.get("ignored") for it in named_by)):
                continue
            digest, rough = self.digest(child, named_by, anywhere)
            is_empty = False
            if named_by and any(shape.get("moves") for shape in named_by):
                floating.append(digest)
                floating_values += [(digest, rough)] if rough else []
            else:
                whole.update(digest.hex().encode())
                values += rough
        whole.update(b"|")
        for digest in sorted(floating):
            whole.update(digest.hex().encode())
        for _, rough in sorted(floating_values, key=lambda summary: (summary[0], "".join(map(plain_text, summary[1])))):
            values += rough
        return own if is_empty else whole.digest()


def shapes_by_place(record: Record, shapes: list[Json]) -> list[tuple[Json, ...]]:
    """For each child of a record, the shapes that name it. Children that are named alike share one tuple."""
    naming: list[tuple[Json, ...]] = [()] * len(record.children)
    finder = Finder(record, shapes)
    for shape in shapes:
        longer: dict[tuple[int, ...], tuple[Json, ...]] = {}
        for at in finder.named(shape):
            naming[at] = longer.setdefault(tuple(map(id, naming[at])), (*naming[at], shape))
    return naming


def record_title(record: Record) -> str:
    """Names a record for a message, by its longest texts."""
    if not record.kind:
        return "the file's own fields"
    if record.row:
        return f"row {record.row}"
    # An id in hexadecimal tells a reader nothing.
    texts = [it for _, it in sorted(record.fields.items()) if isinstance(it, str) and re.search(r"[^\W\d_a-fA-F]", it)]
    longest = sorted(texts, key=len, reverse=True)[:2]
    return f"`{record.kind}`" + (f" with {', '.join(map(brief, longest))}" if longest else "")


def first_change(marks: str, seen: list[tuple[str, list[Record]]]) -> str:
    """Says which record differs, given `marks`, the digest prefixes of the demonstration's records."""
    if not marks:
        return "a change"
    known = [marks[at : at + MARK_DIGITS] for at in range(0, len(marks), MARK_DIGITS)]
    for mark, path in seen:
        if mark not in known:
            return "a change in " + ", in its ".join(map(record_title, path[1:] or path))
    if len(seen) == len(known):
        return "records or their values in other places"
    return "fewer records" if len(seen) < len(known) else "a record repeated"


def rest_differs(check: Json, outline: Record | None) -> str | None:
    """How an outline, or a file's absence, is not as an `outline_unchanged` check expects."""
    if outline is None:
        return None if check.get("start") == "absent" else "no such file"
    digester, wanted = Digester(check), check.get("values", [])
    digest, values = digester.whole(outline, check.get("allow", {}))
    if digest == check["expect"] and len(values) == len(wanted) and all(map(is_roughly, wanted, values)):
        return None
    if "start" in check and Digester({}).whole(outline, {})[0] == check["start"]:
        return None
    for one, other in zip(wanted, values, strict=False) if digest == check["expect"] else []:
        if not is_roughly(one, other):
            is_picture = levels_apart(plain_text(one), plain_text(other)) is not None
            return "another picture" if is_picture else f"{brief(other)} in place of {brief(one)}"
    return first_change(check.get("marks", ""), digester.seen)
''',

"rea_checks/settling.py": r'''"""How long a verdict has to wait for the files, since a save may not have begun or not have ended."""

from rea_views.base import Json
from rea_views.files import JOURNALS

#: How long the files must have held still once the app is known to have read its input. A half-written file fails its
#: checks and hardly ever passes them, so a failure waits longer.
PASS_STILL_S = 0.1
FAIL_STILL_S = 0.8
#: A write more than this long before the app read its last input cannot include that input.
SAVE_TO_READ_S = 0.5


def still_for(entries: dict[str, Json], files: list[str]) -> float:
    """Seconds since the last change to `files`, their contents, their journals, or a missing file's folder."""
    folders = {file.rpartition("/")[0] for file in files if file not in entries}
    prefixes = tuple(file + end for file in files for end in ("/", *JOURNALS))
    watched = (path for path in entries if path in files or path in folders or path.startswith(prefixes))
    return float(min((entries[path]["still_s"] for path in watched), default=float("inf")))


def is_unread(last_input: Json) -> bool:
    """Whether the app was sent input and had not read it when the wait ended."""
    return last_input is not None and last_input["given_s"] is not None and last_input["read_s"] is None


def wait_after_input(settings: Json, last_input: Json, still_s: float, passed: bool) -> float:
    """The seconds left to wait on a computer that says how long ago its last input was given and read."""
    waits = [(PASS_STILL_S if passed else FAIL_STILL_S) - still_s]
    given_s, read_s = last_input["given_s"], last_input["read_s"]
    if read_s is not None:
        waits.append(settings["delay_s"] - read_s)
        if not passed:
            waits.append(settings["patience_s"] - read_s)
        # A save may take longer than the recorded one did, so wait longer if none has followed the input.
        if not passed and still_s > min(given_s, read_s + SAVE_TO_READ_S):
            waits.append(settings["quiet_s"] - read_s)
    return float(max(waits))
''',

"rea_checks/shapes.py": r'''"""Finding the records of an outline that match a shape (a check's description of a record), in linear time."""

import heapq
import re
from array import array
from collections.abc import Sequence
from itertools import islice, pairwise

from rea_views.base import Json

from .compare import as_number, brief, canonical, image_distance
from .meaning import same_text
from .pointer import is_scalar, plain_text
from .records import PIXELS, Record

#: Going through no more records than this is quicker than indexing them.
SHORT_LIST = 16
#: The nearest miss is looked for among this many records.
MOST_COMPARED = 5_000


def listed_parts(text: str) -> list[str]:
    """The members of a list that is written as one value, such as `a;b;` or `['a', 'b']`, in a fixed order."""
    return sorted(filter(None, (part.strip(" []'\"") for part in re.split("[;,|]", text))))


def levels_apart(one: str, other: str) -> int | None:
    """The largest difference between two grids of pixels, in levels of 255, if they are of one size."""
    parts = (zip(("grid", "extremes"), text.split("|"), strict=False) for text in (one, other))
    return image_distance(*({"width": 0, "height": 0} | {name: [cells] for name, cells in own} for own in parts))


def admits(want: Json, found: Json) -> bool:
    """Whether the field value `found` meets the condition `want`. None is an absent field."""
    if not isinstance(want, dict):
        return type(want) is type(found) and bool(want == found)
    if "one_of" in want or "none_of" in want:
        return any(admits(it, found) for it in want["one_of" if "one_of" in want else "none_of"]) == ("one_of" in want)
    if "all_of" in want:
        return all(admits(it, found) for it in want["all_of"])
    if found is None:
        return False
    if "matches" in want:
        return re.fullmatch(want["matches"], plain_text(found), re.ASCII | re.DOTALL) is not None
    if "color" in want:
        return same_text(want["color"], plain_text(found))
    if "parts" in want:
        return listed_parts(want["parts"]) == listed_parts(plain_text(found))
    if "pixels" in want:
        levels = levels_apart(want["pixels"], plain_text(found))
        return levels is not None and bool(levels <= want["within"])
    number = as_number(found)
    return number is not None and bool(abs(number - want["near"]) <= want["within"])


def spoken_want(want: Json) -> str:
    """Describes a condition or a field's value, for a message."""
    if not isinstance(want, dict):
        return "nothing" if want is None else brief(want)
    key, own = next(item for item in want.items() if item[0] != "within")
    if key in ("one_of", "none_of"):
        return ("anything but " if key == "none_of" else "") + " or ".join(map(spoken_want, own))
    if key == "all_of":
        return " and ".join(map(spoken_want, own))
    if key == "pixels":
        return "the demonstration's picture"
    return f"text like {brief(own)}" if key == "matches" else brief(own)


def is_where(shape: Json, record: Record) -> bool:
    for name, want in shape.get("where", {}).items():
        if not admits(want, record.fields.get(name)):
            return False
    return "with" not in shape or all(
        any(child.kind == inner["is"] and is_where(inner, child) for child in record.children)
        for inner in shape["with"]
    )


def shape_title(shape: Json) -> str:
    number = f" number {shape['nth']}" if "nth" in shape else ""
    marks = [f"{name} {spoken_want(want)}" for name, want in shape.get("where", {}).items()]
    marks += map(shape_title, shape.get("with", ()))
    return f"`{shape['is']}`{number}" + (f" with {', '.join(marks)}" if marks else "")


def listed_values(shape: Json) -> list[tuple[str, list[Json]]]:
    """The fields of `where` that must equal one of a list of values, each with that list."""
    wants = shape.get("where", {}).items()
    listed = ((name, want.get("one_of", [want]) if isinstance(want, dict) else [want]) for name, want in wants)
    return [(name, values) for name, values in listed if all(map(is_scalar, values))]


class Finder:
    """Finds some shapes among the children of one record."""

    def __init__(self, owner: Record, shapes: list[Json]) -> None:
        self.children = owner.children
        self.classes: dict[str, Sequence[int]] = {}
        #: Child positions by kind, field and value, for only the values that the shapes list.
        self.index: dict[str, dict[str, dict[Json, array[int]]]] = {}
        for shape in shapes if len(self.children) > SHORT_LIST else []:
            for name, values in listed_values(shape):
                places = self.index.setdefault(shape["is"], {}).setdefault(name, {})
                places.update({value: array("I") for value in values})
        for at, child in enumerate(self.children if self.index else ()):
            for name, places in self.index.get(child.kind, {}).items():
                if (value := child.fields.get(name)) in places:
                    places[value].append(at)

    def candidates(self, shape: Json) -> Sequence[int]:
        """Sorted child positions that include every match of the shape."""
        options = [[self.index[shape["is"]][name][it] for it in set(values)] for name, values in listed_values(shape)]
        if not options:
            return range(len(self.children))
        return array("I", heapq.merge(*min(options, key=lambda lists: sum(map(len, lists)))))

    def fitting(self, shape: Json) -> Sequence[int]:
        """The positions of the children that match the shape's `is`, `where` and `with`."""

        def fits(at: int) -> bool:
            child = self.children[at]
            return child.kind == shape["is"] and is_where(shape, child)

        if len(self.children) <= SHORT_LIST:
            return list(filter(fits, range(len(self.children))))
        if (key := canonical([shape["is"], shape.get("where"), shape.get("with")])) not in self.classes:
            self.classes[key] = array("I", filter(fits, self.candidates(shape)))
        return self.classes[key]

    def named(self, shape: Json) -> Sequence[int]:
        """The positions of the children that match a shape, narrowed by its `nth` and `of`."""
        places = self.fitting(shape)
        if shape.get("of", len(places)) != len(places):
            return []
        return places[shape["nth"] - 1 : shape["nth"]] if "nth" in shape else places

    def miss(self, shape: Json) -> str | None:
        count, first_flaw, wanted = 0, None, shape.get("count", 1)
        for at in self.named(shape):
            flaw = lacks(shape, self.children[at])
            count += flaw is None
            first_flaw = first_flaw or flaw
        if count == wanted:
            return None
        if count < wanted and first_flaw:
            return f"in {shape_title(shape)}, {first_flaw}"
        if count:
            return f"{count} of {shape_title(shape)}, not {wanted}"
        return f"no {shape_title(shape)}{self.nearest(shape)}"

    def nearest(self, shape: Json) -> str:
        """A message suffix that describes the nearest miss of a shape that matches no record."""
        if "of" in shape and self.fitting(shape):
            return f"; there are {len(self.fitting(shape))} of those"
        where = shape.get("where", {})

        def wrong_fields(record: Record) -> list[str]:
            found = ((name, want, record.fields.get(name)) for name, want in where.items())
            return [f"{name} {spoken_want(value)}" for name, want, value in found if not admits(want, value)]

        kin = islice((child for child in self.children if child.kind == shape["is"]), MOST_COMPARED)
        fewest = min(map(wrong_fields, kin), key=len, default=[])
        return f"; the nearest has {', '.join(fewest)}" if 0 < len(fewest) < len(where) else ""

    def disorder(self, chain: list[Json]) -> str | None:
        places = [(found[0], shape) for shape in chain if (found := self.named(shape))]
        swapped = ((one, other) for one, other in pairwise(places) if one[0] >= other[0])
        return next((f"{shape_title(other[1])} before {shape_title(one[1])}" for one, other in swapped), None)


def lacks(shape: Json, record: Record) -> str | None:
    """The first way in which a record is not as a shape says, in words."""
    wanted = shape.get("has", {})
    for listed, want in wanted.items():
        names = [listed]
        # `prefix*` stands for each field with that prefix that is not listed by its own name.
        if listed.endswith("*") and not is_scalar(want):
            names = sorted(name for name in record.fields if name.startswith(listed[:-1]) and name not in wanted)
        for name in names:
            if not admits(want, found := record.fields.get(name)):
                if name == PIXELS and found is not None:
                    return "another picture"
                return f"{name} is {spoken_want(found)}, not {spoken_want(want)}"
    held, chains = shape.get("holds", []), shape.get("order", [])
    finder = Finder(record, held + [link for chain in chains for link in chain])
    missed = next(filter(None, map(finder.miss, held)), None)
    return missed or next(filter(None, map(finder.disorder, chains)), None)
''',

"rea_checks/verifier.py": r'''"""Fetching the app's state once it holds still, and grading it."""

import asyncio
import base64
import json
import os
import time
from pathlib import Path
from types import SimpleNamespace

from rea_views.base import Budget, Json, Malformed, Unreadable
from rea_views.home import Home, reader_for
from rea_views.image_view import skip_image
from rea_views.lens import Lens, image_key, key_of, not_watched

from .grade import grade_home, with_options
from .instances import task_of
from .reply import Reply, reply_in
from .settling import is_unread, still_for, wait_after_input

DATA_OBJECTS = "urn:agentenv:data-objects/v1"
#: The polling interval while awaiting a save, on a computer that can send just the checked files.
LOOK_AGAIN_S = 0.1


def data_of(parts: list[Json]) -> Json:
    return next(part.data for part in parts if part.kind == "data")


def home_of_reply(parts: list[Json], task: Json, settings: Json) -> Home:
    """The state in an answer to data/get. Views are made here, from the bytes, so a check can pin a format."""
    data = data_of(parts)
    contents = {part.metadata[DATA_OBJECTS]["path"]: part.file.bytes for part in parts if part.kind == "file"}
    contents |= {path: entry["bytes"] for path, entry in data["files"].items() if "bytes" in entry}

    def read(path: str) -> bytes:
        if path not in contents:
            raise Unreadable(f"the app listed {path} but did not send it")
        return base64.b64decode(contents[path])

    def sent_image(budget: Budget, image: bytes) -> Json:
        view = data["images"].get(image_key(lens, image))
        if view is None:
            raise Malformed("image", "the app could not decode it")
        budget.spend(view["width"] * view["height"] * 4)
        return view

    def sent_reading(kind: str, source: dict[str, Json]) -> Json:
        if kind not in settings["read_by_app"]:
            return not_watched(kind)
        return data["read"].get(key_of(kind, source), {"unable": "it changed while the app was reading it"})

    lens = Lens(task["format"], task.get("readers"), sent_reading)
    return Home(data["files"], read, settings["limits"], sent_image if settings["images"] else skip_image, lens)


def files_read(task: Json) -> list[str]:
    return sorted(
        {it["file"] for it in [*with_options(task["checks"]), *task.get("lookups", {}).values()] if "file" in it}
    )


def reply_of(task: Json, run: Json) -> Reply:
    """What the agent last said in agent-env's record of its run."""
    try:
        messages = [turn.reply.text for turn in (run.turns if run else ()) if turn.reply]
    except LookupError:
        # An unreadable conversation is an error, not a wrong answer.
        if any(check["kind"] in ("answer", "declined") for check in with_options(task["checks"])):
            raise
        return Reply()
    return reply_in(messages[-1]) if messages else Reply()


async def verify_app(task: Json, settings: Json, root: str, run: Json = None) -> list[dict[str, Json]]:
    """Grade the app's files once they settle. An unreachable app raises: that is not a failed attempt."""
    from agentenv_protocol import client

    app = client.find_child(await client.get_card(root), settings["app"])
    if app is None:
        raise RuntimeError(f"there is no app {settings['app']!r} on the computer at {root}")
    address, instance = root + app["url"].removesuffix("/agentenv"), os.environ.get("REA_INSTANCE")
    if instance is None and "instances" in settings:
        # agentenv tells only the app which instance a run is of.
        owner, _, index = data_of((await client.get_data(address, timeout=300)).parts)["start"].partition("/")
        instance = index if owner == task["name"] else ""
    task = task_of(task, settings, instance or "")
    began, files, graded = time.monotonic(), files_read(task), None
    # rea's own computer can send a part of the state, and tells of its last input. agentenv's does neither.
    wanted: dict[str, Json] = {"paths": files} if app.get("takes_paths") else {}
    # If the time of the last input is unknown, wait all of `quiet_s` first: a save may not have begun.
    pause = 0 if app.get("tells_last_input") else settings["quiet_s"]
    while True:
        await asyncio.sleep(min(pause, began + settings["give_up_s"] - time.monotonic()))
        waited = time.monotonic() - began
        reply = await client.get_data(address, timeout=300, **wanted)
        home, last_input = home_of_reply(reply.parts, task, settings), data_of(reply.parts).get("last_input")
        still_s, is_last = still_for(home.entries, files), waited >= settings["give_up_s"]
        if last_input is None:
            pause = settings["quiet_s"] - min(still_s, waited)
        else:
            pause = wait_after_input(settings, last_input, still_s, passed=True)
        contents = {path: {**entry, "still_s": 0} for path, entry in home.entries.items()}
        if pause <= 0 or is_last:
            if contents != graded:
                results, graded = await asyncio.to_thread(grade_home, task, home, reply_of(task, run)), contents
            has_failed = not all(result["result"] for result in results)
            if has_failed and last_input is not None:
                pause = wait_after_input(settings, last_input, still_s, passed=False)
            elif has_failed:
                pause = max(pause, min(settings["patience_s"] - waited, settings["quiet_s"]))
        if pause <= 0 or is_last:
            return [{**result, "settled": pause <= 0 and not is_unread(last_input)} for result in results]
        pause = min(pause, LOOK_AGAIN_S) if wanted and graded is not None else pause


def verify_kept(template: Json, settings: Json, index: str, kept: Json) -> list[dict[str, Json]]:
    """Grade what rea's own computer kept of an episode: the `parts` of its last data/get, and what the agent `said`."""
    task = task_of(template, settings, index)
    parts = [SimpleNamespace(**part | {"file": SimpleNamespace(**part.get("file", {}))}) for part in kept["parts"]]
    reply = reply_in(kept["said"][-1]) if kept["said"] else Reply()
    return grade_home(task, home_of_reply(parts, task, settings), reply)


def verify_folders(task: Json, settings: Json, arguments: list[str]) -> int:
    """Grade home folders on this machine, with a line of JSON for each. Returns the exit code."""
    passed, reply, template = True, Reply(), task
    for folder in arguments:
        if folder.startswith("--instance="):
            task = task_of(template, settings, folder.removeprefix("--instance="))
            continue
        if folder == "--declined" or folder.startswith("--answer="):
            reply = Reply(folder.removeprefix("--answer=")) if "=" in folder else Reply(declined=True)
            continue
        lens = Lens(task["format"], task.get("readers"))
        images = reader_for(lens).pillow if settings["images"] else skip_image
        home = Home.of_folder(Path(folder), settings["limits"], images, lens)
        results = grade_home(task, home, reply)
        print(json.dumps(results))
        passed &= all(result["result"] for result in results)
    return 0 if passed else 1
''',

"rea_documents/__init__.py": r'''"""Readers that exist only in Python. A bundle imports this package, and rea runs it in a separate Python."""
''',

"rea_documents/formats.json": r'''[
  {"name": "office", "entries": ["_rels/.rels", "xl/workbook.xml", "word/document.xml", "content.xml"]},
  {"name": "pdf", "starts": ["%PDF-"], "packages": ["poppler-utils"]},
  {
    "name": "media",
    "extensions": ["mp3", "flac", "ogg", "oga", "ogv", "opus", "wav", "m4a", "mp4", "m4v", "mov", "mkv", "webm", "avi"],
    "packages": ["ffmpeg"]
  },
  {"name": "yaml", "extensions": ["yaml", "yml"], "is_text": true, "packages": ["python3-yaml"]},
  {"name": "dxf", "extensions": ["dxf"], "is_text": true},
  {"name": "ical", "starts": ["BEGIN:VCALENDAR", "BEGIN:VCARD"], "is_text": true},
  {"name": "po", "extensions": ["po", "pot"], "is_text": true},
  {"name": "csv", "extensions": ["csv", "tsv"], "is_text": true}
]
''',

"rea_documents/formats.py": r'''"""How each format is recognised from a file's name and bytes. rea's Rust code reads the same table."""

import json
import pkgutil
from typing import Any

FORMATS: list[dict[str, Any]] = json.loads(pkgutil.get_data(__name__, "formats.json") or "")
''',

"rea_views/__init__.py": r'''"""Files read as typed JSON, with the standard library. The generic views must match the Rust ones in `rea-view`."""
''',

"rea_views/base.py": r'''"""What every view shares: its errors, its limits and its numbers."""

import hashlib
import math
import re
from typing import Any

Json = Any

#: The white space of XML, JSON and INI.
BLANK = " \t\r\n"
DEFAULT_LIMITS = {
    "view_bytes": 512 << 20,
    "depth": 512,
    "archive_depth": 4,
    "archive_entries": 100_000,
    "state_files": 1_000_000,
}
DECIMAL = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")


class NoView(Exception):
    """A file has no view."""


class Unreadable(RuntimeError):
    """This machine lacks what reads a file. That says nothing about the file, so there is no verdict."""


class Malformed(NoView):
    def __init__(self, kind: str, reason: object) -> None:
        super().__init__(f"it is not valid {kind}: {reason}")


class PastLimit(NoView):
    def __init__(self, name: str, limit: int) -> None:
        self.name, self.limit = name.replace("_", "-"), limit
        super().__init__(f"it goes past the limit {self.name} ({limit})")


class Budget:
    """The limits on one file and on all that is packed inside it."""

    def __init__(self, limits: dict[str, int]) -> None:
        self.limits = limits
        self.spent = 0

    def check(self, name: str, amount: int) -> None:
        if amount > self.limits[name]:
            raise PastLimit(name, self.limits[name])

    def spend(self, size: int) -> None:
        self.spent += size
        self.check("view_bytes", self.spent)

    def unpack(self, stream: Any) -> bytes:
        """Read a stream to its end, raising as soon as it exceeds the budget."""
        chunks = []
        while chunk := stream.read(1 << 20):
            self.spend(len(chunk))
            chunks.append(chunk)
        return b"".join(chunks)


def json_number(number: float) -> Json:
    """An int if there is no fraction, and text for what JSON cannot hold."""
    if not math.isfinite(number):
        return str(number)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


def decimal(text: str | None) -> float | None:
    """The value of a plain decimal such as -1.5e3."""
    return float(text) if text and DECIMAL.fullmatch(text) and math.isfinite(float(text)) else None


def opaque(data: bytes) -> Json:
    return {"size": len(data), "sha256": hashlib.sha256(data).hexdigest()}


def extension_of(name: str) -> str:
    _, dot, end = name.rpartition("/")[2].rpartition(".")
    return end.lower() if dot else ""


def is_element(value: Json) -> bool:
    return (
        isinstance(value, dict)
        and list(value)[:3] == ["name", "attributes", "children"]
        and isinstance(value["name"], str)
        and isinstance(value["attributes"], dict)
        and isinstance(value["children"], list)
    )


def text_of(value: Json) -> str | None:
    """A string, all the text inside an element, or the texts of a list with a line break between them."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        texts = [text for member in value if (text := text_of(member)) is not None]
        return "\n".join(texts) if len(texts) == len(value) else None
    if is_element(value):
        return "".join([text_of(child) or "" for child in value["children"] if not isinstance(child, list)])
    return None
''',

"rea_views/files.py": r'''"""The files of a home, named and listed."""

import hashlib
import itertools
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from .base import Json

#: A byte of a file name that is not UTF-8 is spelled as this code point plus the byte.
RAW_BYTE = 0x10FF00
SQLITE_MAGIC = b"SQLite format 3\0"
#: The suffixes of SQLite's journal files, which are read with their database.
JOURNALS = ("-wal", "-journal")


def spell_name(raw: bytes) -> str:
    """A file name as text that JSON can carry, reversibly."""

    def spell(letter: str) -> str:
        if 0xDC80 <= ord(letter) <= 0xDCFF or ord(letter) >= RAW_BYTE:
            return "".join(chr(RAW_BYTE + byte) for byte in letter.encode(errors="surrogateescape"))
        return letter

    return raw.decode() if raw.isascii() else "".join(map(spell, raw.decode(errors="surrogateescape")))


def raw_name(name: str) -> bytes:
    return b"".join(bytes([ord(it) - RAW_BYTE]) if ord(it) >= RAW_BYTE else it.encode() for it in name)


def on_disk(home: Path, name: str) -> Path:
    return home / os.fsdecode(raw_name(name))


def walk_home(home: Path, roots: Iterable[str]) -> Iterator[tuple[str, os.stat_result]]:
    """Each of `roots` and all below it. Links are never followed, not even on the way to a root."""
    waiting = [root for root in roots if not any(on_disk(home, str(up)).is_symlink() for up in Path(root).parents[:-1])]
    while waiting:
        name = waiting.pop()
        try:
            status = on_disk(home, name).lstat()
            yield name, status
            if stat.S_ISDIR(status.st_mode):
                waiting += [f"{name}/{spell_name(os.fsencode(it))}" for it in os.listdir(on_disk(home, name))]
        except OSError:
            continue


def list_home(home: Path, roots: Iterable[str], limits: dict[str, int]) -> dict[str, os.stat_result]:
    """All that `walk_home` finds. Past the file limit this raises, as a partial state is useless."""
    found = dict(itertools.islice(walk_home(home, roots), limits["state_files"] + 1))
    if len(found) > limits["state_files"]:
        raise RuntimeError(f"the home goes past the limit state-files ({limits['state_files']})")
    return found


def describe_entry(path: Path, status: os.stat_result) -> dict[str, Json]:
    try:
        if stat.S_ISREG(status.st_mode):
            with path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256").hexdigest()
            return {"kind": "file", "size": status.st_size, "sha256": digest}
        if stat.S_ISLNK(status.st_mode):
            return {"kind": "link", "target": spell_name(os.fsencode(path.readlink()))}
    except OSError:
        return {"kind": "other"}
    return {"kind": "folder" if stat.S_ISDIR(status.st_mode) else "other"}
''',

"rea_views/home.py": r'''"""A home as a state, whose files are viewed when they are asked for."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path

from .base import Budget, Json, NoView
from .files import JOURNALS, SQLITE_MAGIC, describe_entry, list_home, on_disk, spell_name
from .lens import NEWEST_LENS, Lens
from .reader import ImageReader, Reader
from .xml_view import Folding


def reader_for(lens: Lens) -> type[Reader]:
    if lens.version == 1:
        # Only a bundle with a task of format 1 has this module.
        from rea_format1 import FirstReader

        return FirstReader
    return Reader


class Home:
    """A state: what each path is, and a way to read the files."""

    def __init__(
        self,
        entries: dict[str, Json],
        read: Callable[[str], bytes],
        limits: dict[str, int],
        images: ImageReader,
        lens: Lens = NEWEST_LENS,
    ) -> None:
        self.entries, self.read, self.limits, self.images, self.lens = entries, read, limits, images, lens
        self.views: dict[tuple[str, str | None], tuple[str, Json]] = {}

    @classmethod
    def of_folder(cls, home: Path, limits: dict[str, int], images: ImageReader, lens: Lens = NEWEST_LENS) -> "Home":
        found = list_home(home, [spell_name(os.fsencode(name)) for name in os.listdir(home)], limits)
        entries = {name: describe_entry(on_disk(home, name), status) for name, status in found.items()}
        return cls(entries, lambda name: on_disk(home, name).read_bytes(), limits, images, lens)

    def view(self, name: str, pinned: str | None = None) -> Json:
        """The view of what is at `name`. A folder's is the digest of each file below it."""
        if self.entries[name]["kind"] == "folder":
            below = sorted(path for path in self.entries if path.startswith(f"{name}/"))
            return {path[len(name) + 1 :]: self.summary(path) for path in below}
        return self.viewed(name, pinned)[1]

    def as_archive(self, folder: str, inside: str | None) -> Json:
        """Views a folder as an archive: its own files that end with `inside`, or if None, all paths and digests."""
        entries = []
        for name, content in self.view(folder).items():
            if inside is None or (name.endswith(inside) and "/" not in name):
                entries.append({"name": name, "content": content})
                with contextlib.suppress(NoView):
                    if inside is not None:
                        kind, view = self.viewed(f"{folder}/{name}", None)
                        entries[-1] = {"name": name, "format": kind, "view": view}
        return {"entries": entries}

    def viewed(self, name: str, pinned: str | None) -> tuple[str, Json]:
        """A file's format and its view."""
        if (name, pinned) not in self.views:
            data, journals = self.read_within_limit(name), {}
            for suffix in JOURNALS:
                if data.startswith(SQLITE_MAGIC) and self.entries.get(name + suffix, {}).get("kind") == "file":
                    journals[suffix] = self.read_within_limit(name + suffix)
            reader = reader_for(self.lens)(self.limits, self.images, journals, self.lens)
            self.views[name, pinned] = reader.view_file(name, data, pinned)
        return self.views[name, pinned]

    def folded_xml(self, name: str, folding: Folding) -> Json:
        """The view of an XML file, with some of its elements replaced."""
        reader = reader_for(self.lens)(self.limits, self.images, {}, self.lens)
        reader.folding = folding
        return reader.view_file(name, self.read_within_limit(name), "xml")[1]

    def read_within_limit(self, name: str) -> bytes:
        entry = self.entries[name]
        if entry["kind"] == "link":
            raise NoView(f"it is a link to {entry['target']}, and links are not followed")
        if entry["kind"] != "file":
            raise NoView("it is not a regular file that can be read")
        Budget(self.limits).spend(entry["size"])
        return self.read(name)

    def summary(self, name: str) -> str:
        entry = self.entries[name]
        if entry["kind"] == "file":
            return f"sha256:{entry['sha256'][:20]}"
        return f"link to {entry['target']}" if entry["kind"] == "link" else str(entry["kind"])
''',

"rea_views/image_view.py": r'''"""Images, as a grid of mean colours. This is the one view that needs a library beyond the standard one."""

import contextlib
import io
import itertools
from collections.abc import Iterator
from typing import Any

from .base import Budget, Json, Malformed, NoView, Unreadable, opaque

#: Cells along each side, or fewer in an image with fewer pixels.
CELLS = 16


def page_view(budget: Budget, image: Any) -> Json:
    from PIL import ImageStat

    budget.spend(image.width * image.height * 4)
    if image.mode.startswith("I"):  # Sixteen bits of grey would be clipped, not scaled.
        image = image.convert("I").point(lambda level: level * (1 / 257) + 0.5)
    # Colours are weighted by alpha, so that what cannot be seen does not count.
    image = image.convert("RGBA").convert("RGBa")

    def edges(size: int) -> list[tuple[int, int]]:
        cells = min(CELLS, size)
        return list(itertools.pairwise(at * size // cells for at in range(cells + 1)))

    def mean(cell: Any) -> str:
        count = cell.width * cell.height
        return "".join(f"{(int(total) + count // 2) // count:02x}" for total in ImageStat.Stat(cell).sum)

    def extremes(cell: Any) -> str:
        return " ".join(bytes(levels).hex() for levels in zip(*cell.getextrema(), strict=True))

    def grid(of_cell: Any) -> list[str]:
        return [
            " ".join(of_cell(image.crop((left, top, right, bottom))) for left, right in edges(image.width))
            for top, bottom in edges(image.height)
        ]

    return {"width": image.width, "height": image.height, "grid": grid(mean), "extremes": grid(extremes)}


def skip_image(budget: Budget, data: bytes) -> Json:
    """Stands for the view of an image where no check looks at pixels."""
    return opaque(data)


@contextlib.contextmanager
def decoded(data: bytes) -> Iterator[Any]:
    """Open an image. Pillow decodes it only as it is used, so damage that shows inside the block is reported too."""
    try:
        from PIL import Image
    except ImportError:
        raise Unreadable("Pillow, which checks on images need, is missing; install the package python3-pil") from None
    Image.MAX_IMAGE_PIXELS = None  # The budget is the limit.
    try:
        yield Image.open(io.BytesIO(data))
    except NoView:
        raise
    except Exception as error:  # Pillow's decoders raise many kinds.
        raise Malformed("image", error) from None


def pillow_view(budget: Budget, data: bytes) -> Json:
    with decoded(data) as image:
        from PIL import ImageOps, ImageSequence

        if image.format != "TIFF":
            # Rotating an image decodes it, so its size is checked first.
            budget.check("view_bytes", budget.spent + image.width * image.height * 4)
            return page_view(budget, ImageOps.exif_transpose(image))
        # Pillow applies a TIFF's orientation itself.
        first, *more = (page_view(budget, page) for page in ImageSequence.Iterator(image))
    return first | {"more_pages": more} if more else first
''',

"rea_views/lens.py": r'''"""A task's settings for viewing files, and access to the Python-only formats in `rea_documents`."""

import hashlib
import json
from collections.abc import Callable

from rea_documents.formats import FORMATS

from .base import Json, extension_of

#: Runs a document reader, given the format's name and the fields of a `Source`.
ReaderRunner = Callable[[str, dict[str, Json]], Json]


def read_document(kind: str, source: dict[str, Json]) -> Json:
    try:
        from rea_documents.common import Source
        from rea_documents.views import answer
    except ModuleNotFoundError:
        return not_watched(kind)
    return answer(kind, Source(**source))


def told_as(kind: str) -> Json:
    return next((told for told in FORMATS if told["name"] == kind), None)


def told_by(name: str, data: bytes) -> Json:
    by_content = (told for told in FORMATS if any(data.startswith(start.encode()) for start in told.get("starts", [])))
    by_name = (told for told in FORMATS if extension_of(name) in told.get("extensions", []))
    return next(by_content, None) or next(by_name, None)


def told_by_entries(archive: Json) -> Json:
    names = {entry["name"].lower().replace("\\", "/") for entry in archive["entries"]}
    return next((told for told in FORMATS if names & set(told.get("entries", []))), None)


class Lens:
    """A task's format version and custom readers. Checks hold digests of views, so views keep to that version."""

    def __init__(self, version: int = 2, readers: list[Json] | None = None, run: ReaderRunner = read_document) -> None:
        self.version, self.readers, self.run = version, readers or [], run

    def command_for(self, name: str) -> list[str] | None:
        return next((it["command"] for it in self.readers if name.lower().endswith(it["suffix"].lower())), None)


NEWEST_LENS = Lens()


def key_of(kind: str, source: dict[str, Json]) -> str:
    """The key under which the app sends a reader's answer to a verifier."""
    return hashlib.sha256(json.dumps([kind, source["command"]]).encode() + source["data"]).hexdigest()


def image_key(lens: Lens, data: bytes) -> str:
    """The key under which the app sends an image's view to a verifier."""
    return f"{hashlib.sha256(data).hexdigest()}.{lens.version}"


def not_watched(kind: str) -> Json:
    """The answer for a format whose reader the bundle omits, because no check of the task expects it."""
    return {"damaged": f"no check of this task expects {kind}"}
''',

"rea_views/nested.py": r'''"""XML and JSON that a setting or a database cell holds as text."""

import contextlib
import re

from .base import Budget, Json, Malformed
from .plain import json_view
from .xml_view import xml_view

#: dconf puts quotes around text, and so do some writers of INI.
QUOTED_DOCUMENT = re.compile(r"""(['"])([<{\[].*)\1""", re.DOTALL)


def look_into(budget: Budget, value: Json) -> Json:
    """Beside each field KEY whose text is XML or JSON, add its view as KEY:view. The text stays where it is."""
    if isinstance(value, list):
        return [look_into(budget, member) for member in value]
    if not isinstance(value, dict):
        return value
    found = {}
    for key, field in value.items():
        found[key] = look_into(budget, field)
        if isinstance(field, str) and (quoted := QUOTED_DOCUMENT.fullmatch(field)):
            field = re.sub(r"""\\([nt'"\\])""", lambda it: {"n": "\n", "t": "\t"}.get(it[1], it[1]), quoted[2])
        if isinstance(field, str) and field.startswith(("<", "{", "[")):
            with contextlib.suppress(Malformed):
                found[f"{key}:view"] = xml_view(budget, field.encode()) if field[0] == "<" else json_view(budget, field)
    return found
''',

"rea_views/plain.py": r'''"""The formats of plain text: JSON, TOML and INI."""

import datetime
import json
import math
import re
import tomllib

from .base import BLANK, Budget, Json, Malformed, json_number
from .text import split_lines

JSON_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?\Z)'
JSON_COMMENT = re.compile(rf"({JSON_STRING})|//[^\r\n]*|/\*.*?\*/|(/\*.*)", re.DOTALL)
JSON_BRACKET = re.compile(rf"{JSON_STRING}|([\[{{])(?:[ \t\r\n]*,)?|(,[ \t\r\n]*)?([\]}}])", re.DOTALL)
TOML_GAP = r"(?:[ \t\n]|\r\n|#[^\0-\x08\n-\x1f\x7f]*+)"
TOML_TOKEN = re.compile(
    r'(?P<basic>"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+(?:"|.*))'
    r"|'{3}(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+(?:'|.*)"
    r"|(?P<minutes>(?<![0-9:+-])[0-9]{2}:[0-9]{2}(?![:.]))"
    rf"|(?P<comma>,(?={TOML_GAP}*+\}}))|(?P<gap>{TOML_GAP}++)|(?P<open>\[|\{{(?:{TOML_GAP}*+,)?)|(?P<close>[\]}}])",
    re.DOTALL,
)
#: A file with one of these extensions is prose or code, even if every line holds "=".
NOT_SETTINGS = {"txt", "md", "rst", "log", "tex", "py", "js", "sh"}


def strict_json(budget: Budget, text: str) -> str:
    """JSON without its comments and trailing commas. Its depth is checked on the way."""
    depth = 0

    def bracket(match: re.Match[str]) -> str:
        nonlocal depth
        depth = max(0, depth + bool(match[1]) - bool(match[3]))
        budget.check("depth", depth)
        return match[3] or match[0]

    return JSON_BRACKET.sub(bracket, JSON_COMMENT.sub(lambda match: match[1] or match[2] or " ", text))


def json_view(budget: Budget, text: str) -> Json:
    def finite(digits: str) -> Json:
        if not math.isfinite(float(digits)):
            raise ValueError(f"{digits[:20]} is not a number that JSON can hold")
        return json_number(float(digits))

    def integer(digits: str) -> Json:
        if len(digits) < 21 and -(2**63) <= int(digits) < 2**63:
            return int(digits)
        # Keep a huge integer as text: a float would lose digits.
        return digits

    strict = strict_json(budget, text)
    try:
        value = json.loads(strict, parse_float=finite, parse_constant=finite, parse_int=integer)
        if "\\u" in strict:
            json.dumps(value, ensure_ascii=False).encode()  # Refuses half a surrogate pair.
    except ValueError as error:
        raise Malformed("json", error) from None
    return value


def json_lines_view(budget: Budget, text: str) -> Json:
    return {"records": [json_view(budget, line) for line in split_lines(text) if line.strip(BLANK)]}


def as_toml_1_0(text: str) -> str:
    """Spell what TOML 1.1 added as tomllib reads it: inline tables over several lines, two escapes, short times."""
    brackets = [""]

    def escape(match: re.Match[str]) -> str:
        return {"e": r"\u001b", "x": r"\u00"}.get(match[1], match[0])

    def token(match: re.Match[str]) -> str:
        kind = match.lastgroup
        if kind == "open":
            brackets.append(match[0])
        elif kind == "close" and len(brackets) > 1:
            brackets.pop()
        elif kind in ("comma", "gap") and brackets[-1] == "{":
            return " "
        elif kind == "basic":
            return re.sub(r"\\(.)", escape, match[0])
        return f"{match[0]}:00" if kind == "minutes" else match[0]

    return TOML_TOKEN.sub(token, text)


def toml_view(budget: Budget, text: str) -> Json:
    def convert(value: Json, depth: int) -> Json:
        if isinstance(value, dict | list):
            budget.check("depth", depth)
        if isinstance(value, dict):
            return {key: convert(field, depth + 1) for key, field in value.items()}
        if isinstance(value, list):
            return [convert(member, depth + 1) for member in value]
        if isinstance(value, datetime.date | datetime.time):
            return value.isoformat()
        if isinstance(value, int) and not -(2**63) <= value < 2**63:
            raise ValueError("an integer of more than 64 bits")
        return json_number(value) if isinstance(value, float) else value

    try:
        return convert(tomllib.loads(as_toml_1_0(text)), 1)
    except (ValueError, RecursionError) as error:
        raise Malformed("toml", error) from None


def ini_lines(text: str) -> list[tuple[str | None, str | None]]:
    """(None, group), (key, value) or (bare key, None) for each line. A line that is indented further
    than the pair before it goes on with that pair's value."""
    found: list[tuple[str | None, str | None]] = []
    indent = 0
    for raw in split_lines(text):
        line, own = raw.strip(BLANK), len(raw) - len(raw.lstrip(BLANK))
        key, equals, value = line.partition("=")
        if not line or line[0] in "#;":
            continue
        if line.startswith("[") and line.endswith("]"):
            found.append((None, line[1:-1]))
        elif own > indent and found and None not in found[-1]:
            found[-1] = (found[-1][0], f"{found[-1][1]}\n{line}")
            continue
        else:
            found.append((key.strip(BLANK), value.strip(BLANK)) if key and equals else (line, None))
        indent = own
    return found


def looks_like_ini(text: str, extension: str) -> bool:
    if extension in NOT_SETTINGS:
        return False
    grouped = pairs = False
    for key, value in ini_lines(text):
        if key is None:
            grouped = True
        elif value is not None and (grouped or not set(key) & set(' \t"{[')):
            pairs = True
        else:
            return extension == "ini"
    return extension == "ini" or pairs


def ini_view(text: str) -> Json:
    return ini_groups(ini_lines(text))


def ini_groups(lines: list[tuple[str | None, str | None]]) -> Json:
    groups: dict[str, dict[str, list[str | None]]] = {}
    group = ""
    for key, value in lines:
        if key is None:
            group = value or ""
            groups.setdefault(group, {})
        else:
            groups.setdefault(group, {}).setdefault(key, []).append(value)
    return {
        "groups": {
            name: {key: values[0] if len(values) == 1 else values for key, values in keys.items()}
            for name, keys in groups.items()
        }
    }
''',

"rea_views/reader.py": r'''"""From a file's bytes to its view, within the limits."""

import contextlib
import gc
import importlib
import io
import re
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from typing import Any

from .base import BLANK, Budget, Json, Malformed, NoView, Unreadable, extension_of, opaque
from .files import SQLITE_MAGIC
from .image_view import pillow_view
from .lens import NEWEST_LENS, Lens, read_document, told_as, told_by, told_by_entries
from .nested import look_into
from .plain import ini_view, json_lines_view, json_view, looks_like_ini, toml_view
from .text import decode_name, decode_text, split_lines
from .xml_view import NO_FOLDING, xml_view

#: Reads an image's view from its bytes.
ImageReader = Callable[[Budget, bytes], Json]

CODECS = {"gzip": rb"\x1f\x8b\x08", "bzip2": rb"BZh[1-9](1AY&|\x17r)", "xz": rb"\xfd7zXZ\0"}
#: The zeros that may follow a stream.
PADDING = {"gzip": re.compile(rb"\0*+\Z"), "xz": re.compile(rb"(?:\0{4})*+")}
#: The memory that an xz stream may ask for: four times what `xz -9` needs.
XZ_MEMORY = 256 << 20
MAGIC = {
    "zip": rb"PK(\x03\x04|\x05\x06)",
    "sqlite": SQLITE_MAGIC,
    "dconf": rb"GVariant\0{4}",
    "tar": rb".{257}ustar(  )?\0",
    "image": rb"\x89PNG\r\n|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a|RIFF....WEBP|BM....\0{4}",
    "xml": rb"<\?xml",
}
BY_EXTENSION = {"json": "json", "jsonc": "json", "toml": "toml", "csv": "csv", "tsv": "csv"}
OFFICE = ("xlsx", "ods", "docx", "odt", "pptx", "odp")
#: The first bytes of a password-protected OOXML file.
LOCKED = b"\xd0\xcf\x11\xe0"


def decompressor(codec: str) -> Any:
    # Imported late, as some builds of Python lack one of them.
    if codec == "gzip":
        return importlib.import_module("zlib").decompressobj(31)
    if codec == "bzip2":
        return importlib.import_module("bz2").BZ2Decompressor()
    lzma = importlib.import_module("lzma")
    return lzma.LZMADecompressor(lzma.FORMAT_XZ, XZ_MEMORY)


def decompress(budget: Budget, codec: str, data: bytes) -> bytes:
    """Decompresses every stream in `data`. The standard library's readers stop silently at a damaged later one."""
    chunks, at = [], 0
    while at < len(data):
        stream = decompressor(codec)
        while not stream.eof:
            if not (piece := data[at : at + (1 << 16)]):
                raise Malformed(codec, "it ends too soon")
            chunks.append(stream.decompress(piece, min(budget.limits["view_bytes"] - budget.spent + 1, 1 << 62)))
            budget.spend(len(chunks[-1]))
            at += len(piece) - len(stream.unused_data)
        if codec in PADDING and (zeros := PADDING[codec].match(data, at)):
            at = zeros.end()
    return b"".join(chunks)


def detect_format(name: str, data: bytes) -> tuple[str, bool]:
    """The format of uncompressed bytes, and whether that is sure."""
    for kind, magic in MAGIC.items():
        if re.match(magic, data, re.DOTALL):
            return kind, True
    text = decode_text(data)
    if text is None:
        return "other", True
    start, extension = text.lstrip(BLANK), extension_of(name)
    if start.startswith("<") and extension not in ("csv", "tsv"):
        return "xml", start.startswith("<?xml") or extension in ("xml", "svg")
    if extension in BY_EXTENSION:
        return BY_EXTENSION[extension], True
    if extension in ("jsonl", "ndjson"):
        return "jsonl", True
    if looks_like_ini(text, extension):
        return "ini", True
    if start.startswith(("{", "[")):
        return "json", False
    return "xml" if extension in ("xml", "svg") else "text", True


def optional_view(kind: str) -> Any:
    """The function that reads a format which a verifier carries only if its checks read it."""
    try:
        return getattr(importlib.import_module(f".{kind}_view", __package__), f"{kind}_view")
    except ModuleNotFoundError:
        raise NoView(f"no check of this task expects {kind}") from None


def archive_entry(name: str, data: bytes, kind: str, view: Json) -> Json:
    return {"name": name, **opaque(data), "format": kind, "view": view}


class Reader:
    """Reads one file, and all that is packed inside it, against one budget."""

    #: Makes an image's view, if Pillow is installed.
    pillow = staticmethod(pillow_view)

    def __init__(
        self, limits: dict[str, int], images: ImageReader, journals: dict[str, bytes], lens: Lens = NEWEST_LENS
    ) -> None:
        self.budget, self.images, self.journals, self.lens = Budget(limits), images, journals, lens
        self.nesting, self.folding = 0, NO_FOLDING

    @contextlib.contextmanager
    def inside(self, kind: str) -> Iterator[None]:
        self.budget.check("archive_depth", self.nesting + 1)
        self.nesting += 1
        try:
            yield
        except (NoView, Unreadable, ImportError, MemoryError):
            raise
        except Exception as error:  # The standard library's unpackers raise many kinds on damaged input.
            raise Malformed(kind, error) from None
        finally:
            self.nesting -= 1

    def view(self, name: str, data: bytes, pinned: str | None = None) -> tuple[str, Json]:
        for codec, magic in CODECS.items():
            if re.match(magic, data):
                with self.inside(codec):
                    return self.view(re.sub(r"\.(gz|bz2|xz)\Z", "", name), decompress(self.budget, codec, data), pinned)
        guess, sure = (pinned, True) if pinned else detect_format(name, data)
        if told := self.told(name, data, guess, pinned):
            if told.get("is_text") and (text := decode_text(data)) is None:
                raise Malformed(guess, "it is not text")
            return self.document(told, name, (text or "").encode() if told.get("is_text") else data)
        if pinned != "other" and data.startswith(LOCKED) and extension_of(name) in ("xlsx", "docx", "pptx"):
            raise Malformed("office document", "it is encrypted, or in the old binary format; save it with no password")
        kind, view = self.parse_or_fall_back(data, guess, sure, pinned)
        if kind in (*OFFICE, "zip") and pinned != "zip":
            kind, view = self.package(name, data, view)
        if pinned and kind != pinned:
            raise Malformed(pinned, "it is an archive of another kind")
        is_settings = kind in ("ini", "dconf", "sqlite", "json", "toml")
        return kind, look_into(self.budget, view) if is_settings else view

    def parse_or_fall_back(self, data: bytes, guess: str, sure: bool, pinned: str | None) -> tuple[str, Json]:
        try:
            return guess, self.parse(data, guess)
        except Malformed:
            if not sure:
                return "text", self.parse(data, "text")
            with contextlib.suppress(NoView):
                lines = self.parse(data, "jsonl") if (guess, pinned) == ("json", None) else None
                if lines and len(lines["records"]) > 1:
                    return "jsonl", lines
            raise

    def view_file(self, name: str, data: bytes, pinned: str | None) -> tuple[str, Json]:
        """The file's format and its view."""
        if pinned in (None, "named") and (command := self.lens.command_for(name)):
            return self.document({"name": "named", "command": command}, name, data)
        return self.view(name, data, pinned)

    def told(self, name: str, data: bytes, guess: str, pinned: str | None) -> Json:
        """The file's `rea_documents` format, if any. Inside an archive, formats that need packages are not detected."""
        found = told_by(name, data) if guess in ("text", "other", "ini", "json") and data and not pinned else None
        return told_as(guess) or (found if found and (self.nesting == 0 or "packages" not in found) else None)

    def document(self, told: Json, name: str, data: bytes) -> tuple[str, Json]:
        """Returns the format and view from a document reader. The format is empty if the file is of another kind."""
        room = self.budget.limits["view_bytes"] - self.budget.spent
        read = self.lens.run if {"packages", "command"} & set(told) else read_document
        answer = read(told["name"], {"name": name, "data": data, "room": room, "command": told.get("command", [])})
        if "unable" in answer:
            raise Unreadable(f"{name} cannot be read: {answer['unable']}")
        if "damaged" in answer:
            raise Malformed(told["name"].replace("office", "office document"), answer["damaged"])
        self.budget.spend(room + 1 if "too_large" in answer else 0)
        return answer.get("format", ""), answer.get("view")

    def package(self, name: str, data: bytes, archive: Json) -> tuple[str, Json]:
        """An archive's format and view, plus the document's fields if the archive is a document."""
        kind, fields = self.document(told, name, data) if (told := told_by_entries(archive)) else ("", None)
        return (kind, archive | fields) if kind else ("zip", archive)

    def parse(self, data: bytes, kind: str) -> Json:
        def text() -> str:
            decoded = decode_text(data)
            if decoded is None:
                raise Malformed(kind, "it is not text")
            return decoded

        parsers: dict[str, Callable[[], Json]] = {
            "xml": lambda: xml_view(self.budget, data, self.folding),
            "zip": lambda: self.zip(data),
            "tar": lambda: self.tar(data),
            "json": lambda: json_view(self.budget, text()),
            "toml": lambda: toml_view(self.budget, text()),
            "ini": lambda: ini_view(text()),
            "dconf": lambda: optional_view("dconf")(self.budget, data),
            "sqlite": lambda: optional_view("sqlite")(self.budget, data, self.journals),
            "text": lambda: {"lines": split_lines(text())},
            "image": lambda: self.images(self.budget, data),
            "other": lambda: opaque(data),
            "jsonl": lambda: json_lines_view(self.budget, text()),
        }
        parsers |= dict.fromkeys(OFFICE, parsers["zip"])
        if kind not in parsers:
            raise Malformed(kind, "the task cannot read that format, or names no reader for it")
        return parsers[kind]()

    def entry(self, name: str, stream: object) -> Json:
        data = self.budget.unpack(stream)
        try:
            return archive_entry(name, data, *self.view(name, data))
        except Malformed:
            return archive_entry(name, data, "malformed", None)

    def zip(self, data: bytes) -> Json:
        entries = []
        with self.inside("zip"), zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = {member.orig_filename: member for member in archive.infolist()}
            self.budget.check("archive_entries", len(members))
            for spelled, member in members.items():
                name = decode_name(spelled.encode("utf-8" if member.flag_bits & 0x800 else "cp437"))
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Malformed("zip", "an entry is neither stored nor deflated")
                with archive.open(member) as stream:
                    folder = name.endswith("/")
                    entries.append(archive_entry(name, b"", "folder", None) if folder else self.entry(name, stream))
        return {"entries": entries}

    def tar(self, data: bytes) -> Json:
        def spelled(name: str) -> str:
            return decode_name(name.encode(errors="surrogateescape"))

        entries: list[Json] = []
        with self.inside("tar"), tarfile.open(fileobj=io.BytesIO(data), mode="r:", encoding="utf-8") as archive:
            for member in archive:
                self.budget.check("archive_entries", len(entries) + 1)
                name = spelled(member.name)
                if member.isdir():
                    entries.append(archive_entry(f"{name}/", b"", "folder", None))
                elif member.issym() or member.islnk():
                    entries.append(archive_entry(name, b"", "link", {"target": spelled(member.linkname)}))
                else:
                    entries.append(self.entry(name, archive.extractfile(member) or io.BytesIO()))
            # tarfile takes a damaged header for the end of the archive.
            if data[archive.offset : archive.offset + tarfile.BLOCKSIZE] not in (b"", bytes(tarfile.BLOCKSIZE)):
                raise Malformed("tar", "a header is damaged")
        return {"entries": entries}


@contextlib.contextmanager
def room_for_views(limits: dict[str, int]) -> Iterator[None]:
    """Allow the recursion that the depth limit implies, and pause the cycle collector: views hold no cycles, and
    it would walk them again and again as they grow."""
    recursion, collecting = sys.getrecursionlimit(), gc.isenabled()
    sys.setrecursionlimit(max(recursion, 1000 + 8 * min(limits["depth"], 100_000)))
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
''',

"rea_views/text.py": r'''"""Text, whatever its encoding and line ends."""

import codecs
import functools
import re

MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
NOT_IN_TEXT = re.compile(rb"[\x00-\x07\x0e-\x19\x1c-\x1f]")
LINE = re.compile(r"(?!\Z)([^\r\n]*)(?:\r\n?|\n)?")
#: Windows-1252 as browsers read it: its five unassigned bytes stand for themselves.
WINDOWS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)}


def marked_encoding(data: bytes) -> tuple[str, int] | None:
    """The encoding that a byte-order mark or UTF-16's zero bytes give away, and the length of the mark."""
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            return encoding, len(mark)
    head = data[:256]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if len(data) < 4 or len(data) % 2 or (even and odd) or (even + odd) * 4 < len(head):
        return None
    return "utf-16-le" if odd else "utf-16-be", 0


def decode_western(data: bytes) -> str:
    return data.decode("latin-1").translate(WINDOWS_1252)


def decode_name(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return decode_western(data)


def decode_text(data: bytes) -> str | None:
    """UTF-8, UTF-16 or else Windows-1252. None if the bytes are not text."""
    marked = marked_encoding(data)
    try:
        text = data[marked[1] :].decode(marked[0]) if marked else data.decode()
    except UnicodeDecodeError:
        if marked or NOT_IN_TEXT.search(data):
            return None
        text = decode_western(data)
    return None if "\0" in text else text.lstrip("\ufeff")  # Saving twice can leave two marks.


def split_lines(text: str) -> list[str]:
    """Split at LF, CRLF and CR. A final line end does not begin another line."""
    # Equal lines share one string, since a short line's object takes ten times its size.
    shared = functools.lru_cache(1 << 14)(str)
    return [shared(found[1]) for found in LINE.finditer(text)]
''',

"rea_views/xml_view.py": r'''"""XML, with namespace prefixes kept as written."""

import itertools
import re
from collections.abc import Callable
from typing import NamedTuple
from xml.parsers import expat

from .base import BLANK, Budget, Json, Malformed
from .text import decode_text, decode_western

DECLARED = re.compile(rb"""<\?xml[^>]*?encoding[^>"']*["']([^>"']*)""")
WESTERN = {"iso-8859-1", "iso8859-1", "latin1", "l1", "ascii", "us-ascii", "windows-1252", "cp1252"}
#: The other encodings that a declaration may name. The Rust view reads the same ones.
ENCODINGS = """
iso-8859-2 iso-8859-3 iso-8859-4 iso-8859-5 iso-8859-6 iso-8859-7 iso-8859-8 iso-8859-9 iso-8859-10 iso-8859-13
iso-8859-14 iso-8859-15 iso-8859-16 windows-1250 windows-1251 windows-1253 windows-1254 windows-1255 windows-1256
windows-1257 windows-1258 koi8-r koi8-u macintosh shift_jis euc-jp euc-kr gbk gb2312 gb18030 big5
"""
UNICODE = {"utf-8", "utf8", "utf-16", "utf-16le", "utf-16be"}
#: Encoding names that in practice mean a superset.
SUPERSETS = {"shift_jis": "cp932", "euc-kr": "cp949", "gb2312": "gb18030", "gbk": "gb18030", "iso-8859-9": "cp1254"}
XML_SPACE, XML_QUOTED = r"[ \t\r\n]", r"""(?:"[^"]*"|'[^']*')"""
XML_ASIDE = rf"{XML_SPACE}|<!--.*?-->|<\?.*?\?>"
#: One item between a DOCTYPE's brackets. The group holds it if it is to be kept.
DOCTYPE_ITEM = re.compile(
    rf"""({XML_ASIDE}|<!ENTITY(?:{XML_QUOTED}|[^"'>])*+>)"""
    rf"""|<!(?:ELEMENT|ATTLIST|NOTATION){XML_SPACE}(?:{XML_QUOTED}|[^"'>])*+>""",
    re.DOTALL,
)
DOCTYPE = re.compile(
    rf"""(?:{XML_ASIDE})*+(?P<head><!DOCTYPE{XML_SPACE}(?:{XML_QUOTED}|[^"'\[>])*+)"""
    rf"(?:\[(?P<items>(?:{DOCTYPE_ITEM.pattern})*+)\]{XML_SPACE}*)?>",
    re.DOTALL,
)
#: In these ODF elements a space between two children is part of the text.
PROSE = {"text:p", "text:h", "text:span", "text:a"}


class Folding(NamedTuple):
    """Replaces some elements as soon as they have been read, so that a large document is never in memory whole."""

    #: For each tag to replace, the tags of the parents in which that is done.
    parents: dict[str, set[str]]
    fold: Callable[[Json], object]


NO_FOLDING = Folding({}, dict)


def is_svg(root: Json) -> bool:
    return bool(root["name"].rpartition(":")[2] == "svg")


def decode_xml(data: bytes) -> str:
    """Decodes XML by its byte-order mark, else by its declaration, else as any text."""
    if declared := DECLARED.match(data):
        label = declared[1].decode("latin-1").lower()
        if label not in (*WESTERN, *UNICODE, *ENCODINGS.split()):
            raise Malformed("xml", f"the encoding {label} is unknown")
        # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
        codec = "utf-8" if label in UNICODE else SUPERSETS.get(label, label)
        try:
            return decode_western(data) if label in WESTERN else data.decode(codec)
        except (LookupError, ValueError):
            raise Malformed("xml", f"its bytes are not in {label}, as it declares") from None
    text = decode_text(data)
    if text is None:
        raise Malformed("xml", "it is not text")
    return text


def with_entities_only(source: str) -> str:
    """Leave only the entities in a DOCTYPE. With an outside DTD, expat drops unknown entities from attributes; with
    an ATTLIST, it trims them."""
    doctype = DOCTYPE.match(source)
    if not doctype:
        return source
    if re.search("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", doctype[0]):
        raise Malformed("xml", "a control character")
    kept = "".join(DOCTYPE_ITEM.findall(doctype["items"] or ""))
    return f"{source[: doctype.start('head')]}<!DOCTYPE root [{kept}]>{source[doctype.end() :]}"


def add_styles(element: Json) -> None:
    """Give each SVG element the properties in its style attribute."""
    if "style" in element["attributes"]:
        pairs = (part.partition(":") for part in element["attributes"]["style"].split(";"))
        element["style"] = {key.strip(BLANK): value.strip(BLANK) for key, colon, value in pairs if colon}
    for child in element["children"]:
        if not isinstance(child, str):
            add_styles(child)


def without_layout(name: str, children: list[Json]) -> list[Json]:
    """An element's children, without the white space between them unless it has text of its own."""
    kept = [child for child in children if type(child) is not str or child.strip(BLANK)]
    if kept and name not in PROSE and str not in map(type, kept):
        return kept
    # The parser hands a long text over in pieces.
    joined: list[Json] = []
    for kind, run in itertools.groupby(children, type):
        parts = list(run)
        joined += ["".join(parts)] if kind is str else parts
    return joined


def xml_view(budget: Budget, data: bytes, folding: Folding = NO_FOLDING) -> Json:
    source = with_entities_only(decode_xml(data).lstrip(BLANK))
    if not source.startswith("<"):
        raise Malformed("xml", "no root element")
    deepest = budget.limits["depth"]
    #: The elements that are open, each followed by its children so far, and where in that list each one is.
    pieces: list[Json] = []
    opened: list[int] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        opened.append(len(pieces))
        pieces.append({"name": name, "attributes": attributes, "children": None})
        if len(opened) > deepest:
            budget.check("depth", len(opened))

    def end(name: str) -> None:
        at = opened.pop()
        children = pieces[at + 1 :]
        del pieces[at + 1 :]
        pieces[at]["children"] = without_layout(name, children) if len(children) > 1 else children
        parents = folding.parents.get(name)
        if parents and opened and pieces[opened[-1]]["name"] in parents and not is_svg(pieces[0]):
            pieces[at] = folding.fold(pieces[at])

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        # Only entities of plain text are taken, so none can reach a file or multiply through others.
        if is_parameter or value is None or "&" in value or "<" in value:
            raise Malformed("xml", "an entity that is more than plain text, which is not expanded")
        budget.spend(len(value.encode()) * source.count(f"&{name};"))

    def open_doctype(*_: object) -> None:
        if not DOCTYPE.match(source):
            raise Malformed("xml", "a DOCTYPE that is damaged, or has an entity that is more than plain text")

    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = parser.specified_attributes = True
    parser.buffer_size = 1 << 20
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, pieces.append
    parser.EntityDeclHandler, parser.StartDoctypeDeclHandler = declare, open_doctype
    try:
        parser.Parse(source, True)
    except (expat.ExpatError, UnicodeError) as error:
        raise Malformed("xml", error) from None
    if is_svg(root := pieces[0]):
        add_styles(root)
    return {"root": root}
''',
})

GRADER = MODULES.load("rea_checks.verifier")


async def verify(mcp_url: str, env_url: str | None = None, run: Any = None) -> list[dict[str, Any]]:
    return await GRADER.verify_app(TASK, SETTINGS, (env_url or mcp_url.removesuffix("/mcp")).rstrip("/"), run)


if __name__ == "__main__":
    sys.exit(GRADER.verify_folders(TASK, SETTINGS, sys.argv[1:]))
