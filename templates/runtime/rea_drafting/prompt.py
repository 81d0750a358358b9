"""What a prompt gives and names. This only makes guesses, each of which a reviewer sees."""

import re

from rea_goals.days import days_in
from rea_goals.equality import color_of, number_in, path_in, plain, spelled
from rea_goals.excuses import name_words
from rea_views.base import Json

#: Where a sentence ends, and where a clause does. Nothing ends between quotes.
QUOTED = r'"[^"\n]*"|\u201e[^\u201c\n]*\u201c|\u201c[^\u201d\n]*\u201d|\xab[^\xbb\n]*\xbb|\([^)\n]*\)'
SENTENCE_END = re.compile(rf"{QUOTED}|(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(\s+)(?![a-z])|(\n+)|(?<=\u3002)()")
CLAUSE_END = re.compile(rf"{QUOTED}|([;:,] +(?:and |then |but )?| and (?:then )?)")
NUMBER = re.compile(r"\d+(?:[.,\u202f\xa0 ]\d{3})*(?:[.,]\d+)?")
#: The words by which an English prompt says where something goes, and how most languages begin the word for a formula.
PLACES = re.compile(
    r"\b(end|last|final|bottom|top|first|front|beginning|start|after|before|below|above|under|between|append)\b"
)
FORMULA = re.compile(r"f[oó]rm[ue]l|function|\u6570\u5f0f")
RELATIVE_DAY = re.compile(r"\b(today|tomorrow|yesterday)\b")
#: Words in a setting's key that a request would not repeat.
FILLERS = {"org", "com", "show", "enable", "enabled", "use", "pref", "preference", "value", "default", "main", "the"}
#: Two words are taken for one if they begin with so many letters in common.
STEM = 4


def split(text: str, end: re.Pattern[str]) -> list[str]:
    cuts = [found.span() for found in end.finditer(text) if found.lastindex]
    starts, ends = [0] + [cut[1] for cut in cuts], [cut[0] for cut in cuts] + [len(text)]
    return [piece for start, stop in zip(starts, ends, strict=True) if (piece := text[start:stop].strip())]


def folded(text: Json) -> str:
    return " ".join(plain(spelled(text)).casefold().split())


def numbers_in(text: str) -> set[float]:
    found = set()
    for written in [*NUMBER.findall(text), *re.findall(r"\d+(?:\.\d+)?", text), re.sub(r"\D", "", text)[:15]]:
        for point in ".,":
            digits = re.sub(rf"[^\d{point}]", "", written).replace(point, ".")
            found.update([float(digits)] if digits and digits.count(".") < 2 else [])
    return found


class Prompt:
    def __init__(self, text: str, more: str = "") -> None:
        """`more` is the text of the seed's files that the prompt points to."""
        self.text, self.folded = text, folded(f"{text}\n{more}")
        self.numbers = numbers_in(self.folded) | {
            float(re.sub(r"\D", "", it)) for it in re.findall(r"\d[\d-]{6,14}\d", text)
        }
        self.days = days_in(self.folded)
        self.stems = {word[:STEM] for word in name_words(self.folded)}

    def sentences(self) -> list[str]:
        return split(self.text, SENTENCE_END)

    def clauses(self) -> list[str]:
        return [clause for sentence in self.sentences() for clause in split(sentence, CLAUSE_END)]

    def gives_day(self, value: Json) -> str | None:
        shared = self.days & days_in(value) if self.days and not isinstance(value, bool | tuple) else ()
        return min(shared).isoformat() if shared else None

    def gives(self, value: Json) -> bool:
        """Whether the prompt has a value, in any common spelling."""
        if value is None or isinstance(value, bool):
            return False
        if isinstance(value, tuple):
            return bool(value) and all(map(self.gives, value))
        if self.gives_day(value):
            return True
        if (number := number_in(value)) is not None:
            return any(round(abs(number) * scale, 6) in self.numbers for scale in (1, 100, 0.01))
        if (color := color_of(value)) and bytes(color[:3]).hex() in self.folded:
            return True
        text = folded(path_in(value)).strip("#\"'*-. ")
        return len(text) > 1 and bool(re.search(rf"(?<![a-z0-9]){re.escape(text)}(?![a-z0-9])", self.folded))

    def naming(self, name: str) -> float:
        """The share of a name's words that the prompt has."""
        words = [word for word in name_words(name) if len(word) > 2 and word not in FILLERS]
        return sum(word[:STEM] in self.stems for word in words) / len(words) if words else 0

    def gives_place(self) -> bool:
        return bool(PLACES.search(self.folded))

    def counts_from_today(self) -> bool:
        """Whether the prompt speaks of a day by today, outside quotes, and gives no day to count from."""
        return not self.days and bool(RELATIVE_DAY.search(re.sub(QUOTED, "", self.folded)))

    def asks_for_formulas(self) -> bool:
        return bool(FORMULA.search(self.folded))
