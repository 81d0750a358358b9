"""Asking how close to the demonstration's a value must be, where the prompt does not spell it out."""

import re
from dataclasses import dataclass

from rea_goals.colors import color_of
from rea_goals.equality import members_of, number_in, plain, respelled, spelled
from rea_goals.number_formats import facts_of
from rea_views.base import Json

from .phrases import short
from .prompt import Prompt
from .proposal import Proposal
from .shapes import is_measure, is_moment

#: A place or a size in a document that was dragged may be off by this many centimetres, and elsewhere by this share.
DRAG, DRAG_SHARE = 1.5, 0.15
GEOMETRY = ("x", "y", "width", "height")
#: Numbers and capitalised words in a row, but for a sentence's first word.
NAME = re.compile(r"(?:(?<=\w )[A-Z]|\b\d)\w*(?: [A-Z\d]\w*)*")
CLOCK = re.compile(r"\d[T ]\d\d:?\d\d")
SPOKEN_TIME = re.compile(r"(?<!\d)\d{1,2}(?::\d\d| ?[ap]\.?m\b)|\b(?:noon|midnight)\b")


@dataclass
class Slot:
    """Where a goal wants one value. `name` says that in words."""

    goal: Json
    keys: list[Json]
    name: str
    before: Json
    after: Json

    @property
    def changed(self) -> Json:
        """The want that any edit of the value meets."""
        return "some" if self.before is None else {"all_of": ["some", {"not": "seed"}]}


def roughly(field: str, value: Json, is_document: bool) -> Json:
    """The want for a colour or a measure that is about like `value`. None for a value of any other kind."""
    if color_of(value):
        return {"shade": value}
    number = number_in(value)
    if number is not None and is_document and field in GEOMETRY:
        return {"near": number, "within": DRAG}
    if number is not None and is_measure(value):
        return {"near": round(number, 3), "within": round(abs(number) * DRAG_SHARE, 3)}
    return None


def ask_how_near(proposal: Proposal, slot: Slot, near: Json) -> None:
    loosest = slot.changed
    before, after = number_in(slot.before), number_in(slot.after)
    if before is not None and after is not None:
        loosest = {"at_least" if after > before else "at_most": "seed", "not": "seed"}
    # What is near the demonstration's value may be as near the seed's, which is no work at all.
    near = near if slot.before is None else near | {"not": "seed"}
    proposal.demand("exact", f"{slot.name} is about {short(slot.after)}", slot.goal, True, slot.keys, (near, loosest))
    if slot.goal not in proposal.spare:
        say = f"{slot.name} is exactly {short(slot.after)}"
        proposal.ask("exact", say, False, goal=slot.goal["id"], put=[[*slot.keys, slot.after]])


def key_phrases(prompt: Prompt, text: str) -> list[str]:
    """What any wording of a text must keep: its automatic fields, and the prompt's names, numbers and quotations."""
    fields = re.findall(r"\{\w+\}", text)
    quoted = [quote for quote in prompt.quotations() if quote.casefold() in text.casefold()]
    names = [word for word in NAME.findall(text) if word in prompt.text]
    return list(dict.fromkeys([*fields, *quoted, *(name for name in names if name not in " ".join(quoted))]))


def ask_about_words(proposal: Proposal, slot: Slot, want: Json, guess: bool = True) -> None:
    text = spelled(slot.after)
    phrases = key_phrases(proposal.prompt, text)
    # Around an automatic field, such as a page number, people write what they like.
    guess = guess and bool(re.sub(r"\{\w+\}|\W", "", text))
    say, loose = f"{slot.name} is just {short(text)}, and other words fail", slot.changed
    if phrases:
        say += f" (if not, it only has to contain {', '.join(map(short, phrases))})"
        loose = {"contains": phrases} if slot.before is None else {"contains": phrases, "not": "seed"}
    proposal.demand("exact", say, slot.goal, guess, slot.keys, (want, loose))


def ask_about_spelling(proposal: Proposal, slot: Slot, want: Json) -> Json:
    """Asks whether the days and numbers that come into a text must be written just so. Returns the guessed want."""
    old = set(plain(spelled(slot.before)).split())
    new = " ".join(word for word in plain(spelled(slot.after)).split() if word not in old)
    has_choice = respelled(new) != new or re.search(r"\d{4}-\d\d-\d\d|\b\d{5}", new)
    if not has_choice or respelled(slot.before) == respelled(slot.after):
        return want
    loose = {"like": want if isinstance(want, str) else "done"}
    guess = any(plain(spelled(slot.after)) in quote for quote in proposal.prompt.quotations())
    say = f"the days and numbers in {slot.name} are written just as in {short(new)}"
    proposal.demand("exact", say, slot.goal, guess, slot.keys, (want, loose))
    return want if guess else loose


def ask_about_time(proposal: Proposal, slot: Slot, day: Json) -> None:
    """A goal on a day takes any time of that day, unless the prompt gives a time too."""
    if is_moment(slot.after) or CLOCK.search(spelled(slot.after)):
        say = f"{slot.name} has just the time of day in {short(slot.after)}"
        guess = bool(SPOKEN_TIME.search(proposal.prompt.folded))
        proposal.demand("exact", say, slot.goal, guess, slot.keys, (slot.after, day))


def ask_about_members(proposal: Proposal, slot: Slot, want: Json) -> None:
    """A goal on a list takes its members in any order, unless the prompt may give one."""
    if proposal.prompt.may_give_place() and len(members_of(slot.after)) > 1:
        say = f"{slot.name} is in just this order: {short(members_of(slot.after), 120)}"
        proposal.demand("place", say, slot.goal, False, slot.keys, ({"in_order": members_of(slot.after)}, want))


def shown_facts(number_format: Json) -> list[tuple[str, Json, str]]:
    """What a format does to a number: each field, its value, and the words for that. Nothing for a date's format."""
    facts = facts_of(number_format)
    if not facts or facts["digits"] > 1:
        return []
    sayings = {
        "decimals": f"shows just {facts['decimals']} decimal places",
        "percent": "shows a percentage",
        "currency": f"shows the sign or unit {short(facts['currency'])}",
        "thousands": "separates thousands",
    }
    return [(fact, facts[fact], saying) for fact, saying in sayings.items() if facts[fact] or fact == "decimals"]


def ask_about_format(proposal: Proposal, slot: Slot) -> None:
    """Asks about each thing that a number format shows, since one look has many spellings."""
    facts = shown_facts(slot.after)
    if not facts:
        say = f"{slot.name} is {short(slot.after)}, in any spelling"
        proposal.demand("exact", say, slot.goal, True, slot.keys, (slot.after, slot.changed))
        return
    slot.goal["to"]["number_format"] = slot.changed
    for fact, want, saying in facts:
        guess = fact != "thousands" or proposal.prompt.naming(fact) > 0
        proposal.demand("exact", f"{slot.name} {saying}", slot.goal, guess, ["to", fact], (want, None))
