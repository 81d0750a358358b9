"""Grading: a task and one state in, a verdict for each check out."""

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

    def verdicts(self) -> list[Verdict]:
        """The verdict of each check. Those of a task of format 3 are its goals and then its guard."""
        if "bound" not in self.task:
            return [self.verdict(check) for check in self.task["checks"]]
        from rea_goals.basis import Basis
        from rea_goals.grading import verdicts
        from rea_goals.state import State

        bound = self.task["bound"]
        return verdicts(bound["task"], Basis(bound["basis"]), State(self.home), self.verdict)

    def results(self, found: list[Verdict] | None = None) -> list[dict[str, Json]]:
        """One result for each check, in the shape that agent-env scores. `found` are the verdicts, if they are known.

        The weighted average of `score` is the share of the goals that hold, or 0 if a guard breaks."""
        checks = self.task["checks"]
        with room_for_views(self.home.limits):
            verdicts = list(zip(checks, found or self.verdicts(), strict=True))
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
