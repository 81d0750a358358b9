"""Whether a reply gives the accepted answer, alone or in a simple sentence."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from itertools import product

from rea_views.base import Json

from .frames import framed_values
from .moments import day_of, time_of
from .quantities import is_quantity, same_quantity

TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2033\u2032\u2212\u2013\u2014\u2011", "''\"\"\"'----")
#: Markdown's marks or quotes around a whole value.
WRAPPED = re.compile(r"""(\*\*|__|[*_`"'])(.+)\1|<(\S+@\S+)>""", re.DOTALL)
BULLET = re.compile(r"(?:[-*\u2022]|\d+[.)]) ")
TRUTHS = {"yes": True, "true": True, "no": False, "false": False}
ASKS_FOR_MEMBERS = re.compile(r"\b(which|who|list|name|what are|all|every)\b", re.IGNORECASE)
ASKS_FOR_SEVERAL = re.compile(r"\b(two|three|four|five|both|all)\b", re.IGNORECASE)
ASKS_FOR_ORDER = re.compile(
    r"\b(in (\w+ ){0,2}order|order of|ordered|sort\w*|sequence|rank\w*|first|last|then|top|followed|respectively"
    r"|\w+scending|alphabetical\w*|chronological\w*|\w+est|and (which|who|what|when|where|how|its?|the))\b",
    re.IGNORECASE,
)


def tidied(text: str) -> str:
    """Returns `text` with plain quotes and dashes, single spaces, and no blank lines."""
    lines = unicodedata.normalize("NFC", text).translate(TYPOGRAPHY).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def bare_forms(value: str) -> Iterator[str]:
    """Yields `value`, then each form left as a final full stop, quotes or Markdown marks are stripped."""
    yield value
    for _ in range(4):
        if wrapped := WRAPPED.fullmatch(value):
            yield (value := (wrapped[2] or wrapped[3]).strip())
        elif value.endswith((".", "!", "\u3002")) and not value.endswith("..."):
            yield (value := value[:-1])


def as_words(text: str) -> str:
    """Text without its case, its leading article, and the commas, full stops and hyphens between its words."""
    spaced = re.sub(r"[,.](?=\s|\Z)|(?<=[^\W\d])-(?=[^\W\d])", " ", text.casefold())
    # Drop the spaces in `44.1 kHz`, `Ctrl + E` and `800 x 600`.
    spaced = re.sub(r"(?<=\d) (?=[a-z\xd7])|(?<=\w) (?=\+ \w)|(?<=\w \+) |(?<=\d [x\xd7]) ", "", spaced)
    return " ".join(spaced.replace("\xd7", "x").split()).removeprefix("the ")


def splits_of(text: str) -> list[list[str]]:
    """The ways to split a list: its last `and` may be part of a name, and a comma part of a number."""
    lines = text.split("\n")
    if len(lines) > 1:
        lines = [line[bullet.end() :] if (bullet := BULLET.match(line)) else line for line in lines]
    joined = "\n".join(lines)
    *items, last = re.split(r"[,;]?\n|[,;] (?:and |& )?|;|,(?!\d{3}\b)|(?<!\d),", joined.rstrip(",;"))
    at_every_comma = [] if " " in joined else [joined.split(",")]
    return [[*items, last], [*items, *re.split(" (?:and|&) ", last)], *at_every_comma]


def single_type_of(accepted: str, prompt: str) -> str:
    if accepted.lower().removesuffix(".") in TRUTHS:
        return "yes_no"
    if day_of(accepted):
        return "day"
    if time_of(accepted):
        return "time"
    return "number" if is_quantity(accepted, prompt) else "text"


def type_of(accepted: str, prompt: str) -> str:
    """Infers an answer's type. A list is ordered unless the prompt clearly asks only for its members."""
    single = single_type_of(accepted, prompt)
    is_listed = re.search(r"[,;] |\n", accepted) or (" and " in accepted and ASKS_FOR_SEVERAL.search(prompt))
    if single != "text" or not is_listed:
        return single
    return "set" if ASKS_FOR_MEMBERS.search(prompt) and not ASKS_FOR_ORDER.search(prompt) else "list"


def same_items(wanted: list[str], said: list[str], is_ordered: bool, check: Json, prompt: str) -> bool:
    if len(found := list(said)) != len(wanted):
        return False
    for item in wanted:
        kind = single_type_of(item, prompt)
        for at, other in enumerate(found[:1] if is_ordered else found):
            if any(same_value(kind, item, form, check, prompt) for form in bare_forms(other)):
                del found[at]
                break
        else:
            return False
    return True


def same_value(kind: str, accepted: str, said: str, check: Json, prompt: str) -> bool:
    if kind in ("list", "set"):
        pairs = product(splits_of(accepted)[:2], splits_of(said))
        return any(same_items(wanted, found, kind == "list", check, prompt) for wanted, found in pairs)
    if check.get("exactly") or said == accepted:
        return said == accepted
    if kind == "number":
        return same_quantity(accepted, said, check.get("unit", ""), prompt)
    if kind == "day":
        return day_of(said) is not None and day_of(said) == day_of(accepted)
    if kind == "time":
        return time_of(said) is not None and time_of(said) == time_of(accepted)
    if kind == "yes_no":
        return said.lower() in TRUTHS and TRUTHS[said.lower()] == TRUTHS.get(as_words(accepted))
    # Refuse extra commas: `North, East` is two answers, not `North East`.
    return as_words(said) == as_words(accepted) and said.count(",") <= accepted.count(",") and not said.endswith("..")


def has_any(values: list[str], text: str) -> bool:
    words = as_words(text)
    return any(re.search(rf"(?<!\w){re.escape(as_words(value))}(?!\w)", words) for value in values)


def answer_flaw(check: Json, reply: str, prompt: str) -> str | None:
    """Why a reply does not pass an `answer` check, if it does not."""
    prompt = " ".join(tidied(prompt).split())
    if check.get("exactly"):
        answers, reply = [it.strip() for it in check["accept"]], reply.strip()
    else:
        answers, reply = list(map(tidied, check["accept"])), tidied(reply)
    for accepted in answers:
        kind = check.get("type") or ("number" if "unit" in check else type_of(accepted, prompt))
        is_in = partial(has_any, check.get("choices", [accepted]))
        for sentence in [reply] if check.get("exactly") else bare_forms(reply):
            for value in framed_values(sentence, prompt, is_in):
                forms = [value] if check.get("exactly") and value == reply else bare_forms(value)
                if any(same_value(kind, accepted, form, check, prompt) for form in forms):
                    return None
    return "another answer, or more than the value alone"
