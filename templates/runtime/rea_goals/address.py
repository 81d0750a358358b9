"""Reading an address, such as `Loans!G2:G15`, `slide "Club rides" table` or `transaction[description=Rent]`."""

import json
import re
from dataclasses import dataclass, field

from .goal import Mistake

TEXT = r'"(?:[^"\\]|\\.)*"'
NAME = r"'(?:[^']|'')*'"
#: Cells, whole columns or whole rows.
RANGE = re.compile(r"[A-Z]{1,3}[1-9]\d*(?::[A-Z]{1,3}[1-9]\d*)?|[A-Z]{1,3}(?::[A-Z]{1,3})?|[1-9]\d*:[1-9]\d*")
SHEET = re.compile(rf"""({NAME}|[^'"\[!]+)!""")
CONDITION = re.compile(
    rf"""\[\s*({NAME}|[^\]=~<>!]+?)\s*(?:(=|!=|~|<=?|>=?)\s*({TEXT}|{NAME}|(?:[^\[\]]|\[[^\]]*\])*?)\s*)?\]"""
)
WORD = re.compile(rf"""{NAME}|[^\s"\[,]+""")
REGION = re.compile(r"region (\d+), ?(\d+) (\d+)x(\d+)")
NTH = re.compile(r"([1-9]\d*|last)(?![^\s,])")


@dataclass
class Step:
    """A kind of record and what tells some of them apart. The last step of an address may be a field instead."""

    word: str
    label: str | None = None
    conditions: list[tuple[str, str, str]] = field(default_factory=list)
    #: From 1, or -1 for the last. 0 is all.
    nth: int = 0
    region: tuple[int, ...] = ()

    @property
    def is_bare(self) -> bool:
        return self.label is None and not self.conditions and not self.nth and not self.region


@dataclass
class Address:
    steps: list[Step]
    #: Whether it is looked up in the attempt, or among the records that goals add, and not in the seed.
    is_final: bool = False
    is_new: bool = False
    #: In `A .. B`, the steps of B.
    until: list[Step] | None = None
    #: The fields that follow the first one, after commas.
    more_fields: list[str] = field(default_factory=list)


def unquoted(text: str) -> str:
    if re.fullmatch(TEXT, text):
        try:
            return str(json.loads(text, strict=False))
        except ValueError:
            return text[1:-1]
    return text[1:-1].replace("''", "'") if re.fullmatch(NAME, text) else text


def take_steps(text: str) -> tuple[list[Step], str]:
    """The steps at the start of `text`, and what is left at a comma or at `..`."""
    steps = []
    if sheet := SHEET.match(text):
        steps.append(Step("sheet", unquoted(sheet[1].strip())))
        text = re.sub(r"^\S+", lambda cells: cells[0].replace("$", ""), text[sheet.end() :])
    while (text := text.lstrip()) and not text.startswith((",", ".. ")):
        if region := REGION.match(text):
            steps.append(Step("region", region=tuple(map(int, region.groups()))))
            text = text[region.end() :]
            continue
        if not (word := WORD.match(text)):
            raise Mistake(
                f"this part of the address cannot be read: {text}", 'a step is like `slide "Title"` or `row[A=1]`'
            )
        step, text = Step(unquoted(word[0])), text[word.end() :].lstrip()
        if label := re.match(TEXT, text):
            step.label, text = unquoted(label[0]), text[label.end() :].lstrip()
        while condition := CONDITION.match(text):
            step.conditions.append((unquoted(condition[1]), condition[2] or "", unquoted(condition[3] or "")))
            text = text[condition.end() :].lstrip()
        if nth := NTH.match(text):
            step.nth, text = -1 if nth[1] == "last" else int(nth[1]), text[nth.end() :]
        steps.append(step)
    return steps, text


def parse(text: str) -> Address:
    lead, _, rest = text.strip().partition(" ")
    has_lead = bool(rest) and lead in ("final", "new")
    steps, rest = take_steps(rest.strip() if has_lead else text.strip())
    address = Address(steps, is_final=has_lead and lead == "final", is_new=has_lead and lead == "new")
    if rest.startswith(".. "):
        address.until, rest = take_steps(rest[3:])
    address.more_fields = [unquoted(name.strip()) for name in re.findall(rf",\s*({NAME}|[^,]+)", rest)]
    return address
