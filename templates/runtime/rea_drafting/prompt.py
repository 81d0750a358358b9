"""What a prompt gives and names. This only makes guesses, each of which a reviewer sees."""

import re
from datetime import timedelta
from urllib.parse import unquote

from rea_goals.colors import color_of
from rea_goals.content import name_words
from rea_goals.days import calendar, days_in
from rea_goals.equality import number_in, path_in, plain, spelled, switch_in
from rea_views.base import Json

#: Where a sentence ends, and where a clause does. Nothing ends between quotes.
QUOTED = r'"[^"\n]*"|\u201e[^\u201c\n]*\u201c|\u201c[^\u201d\n]*\u201d|\xab[^\xbb\n]*\xbb|\([^)\n]*\)'
#: A full stop ends no sentence in an abbreviation, or after the number of an item in a list.
NO_END = r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!^\d\.)(?<!^\d\d\.)"
SENTENCE_END = re.compile(rf"{QUOTED}|(?<=[.!?]){NO_END}(\s+)(?![a-z])|(\n+)|(?<=\u3002)()", re.MULTILINE)
CLAUSE_END = re.compile(rf"{QUOTED}|(; +(?:and |then )?|: +|, +(?:and then |and |then |but )|(?:,| and) (?=[a-z]+ ))")
#: A shorter piece of a sentence is no clause, and stays with its neighbour.
FEWEST_WORDS = 4
FILE_NAME = re.compile(r"[\w.~-]*/[\w./-]*\.[a-z]\w+")
#: A colour's code or a file's name, whose digits are no number.
CODE = re.compile(rf"#[0-9a-f]{{3,8}}\b|\b(?=[0-9a-f]*[a-f])[0-9a-f]{{6}}\b|{FILE_NAME.pattern}")
NUMBER = re.compile(r"\d+(?:[.,\u202f\xa0 ]\d{3})*(?:[.,]\d+)?")
#: The words by which an English prompt says where something goes, and how most languages begin the word for a formula.
PLACES = re.compile(
    r"\b(end|last|final|bottom|top|first|front|beginning|start|after|before|below|above|under|between|append\w*"
    r"|beneath|underneath|next to|second|third|order|position|follow\w*)\b"
)
SIZES = re.compile(r"\b(?:wid(?:e|th)\w*|narrow\w*|height|tall\w*|resiz\w+|enlarge|shrink|fits?)\b")
BLANKS = re.compile(r"\b(?:blank|empty) (?:line|paragraph)")
FORMULA = re.compile(r"f[oó]rm[ue]l|function|\u6570\u5f0f")
DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tomorrow": 1}
RELATIVE_DAY = re.compile(rf"\b({'|'.join(DAYS_FROM_TODAY)})\b")
#: Words in a setting's key that a request would not repeat.
FILLERS = {"org", "com", "show", "enable", "enabled", "use", "pref", "preference", "value", "default", "main", "the"}
#: Two words are taken for one if they begin with so many letters in common.
STEM = 4


def split(text: str, end: re.Pattern[str]) -> list[str]:
    cuts = [found.span() for found in end.finditer(text) if found.lastindex]
    starts, ends = [0] + [cut[1] for cut in cuts], [cut[0] for cut in cuts] + [len(text)]
    return [piece for start, stop in zip(starts, ends, strict=True) if (piece := text[start:stop].strip())]


def clauses_of(sentence: str) -> list[str]:
    clauses, start = [], 0
    for found in CLAUSE_END.finditer(sentence):
        before, after = sentence[start : found.start()], sentence[found.end() :]
        if found.lastindex and min(len(before.split()), len(after.split())) >= FEWEST_WORDS:
            clauses.append(before)
            start = found.end()
    return [*clauses, sentence[start:]]


def folded(text: Json) -> str:
    return " ".join(plain(spelled(text)).casefold().split())


def numbers_in(text: str) -> set[float]:
    """The numbers of a text, read with a point and with a comma for decimals. A phone number is one too."""
    found = {float(written.replace("-", "")) for written in re.findall(r"\d[\d-]{6,14}\d", text)}
    for written in [*NUMBER.findall(text), *re.findall(r"\d+(?:\.\d+)?", text)]:
        for point in ".,":
            digits = re.sub(rf"[^\d{point}](?=\d{{3}}(?!\d))", "", written).replace(point, ".")
            if re.fullmatch(r"\d+(?:\.\d+)?", digits):
                found.add(float(digits))
    return found


class Prompt:
    def __init__(self, text: str, more: str = "") -> None:
        """`more` is the text of the seed's files that the prompt points to."""
        self.text, self.folded = text, folded(f"{text}\n{more}")
        self.numbers = numbers_in(CODE.sub(" ", self.folded))
        self.words = set(re.findall(r"\w+", text))
        self.days = days_in(self.folded)
        if today := calendar().today:
            self.days |= {today + timedelta(DAYS_FROM_TODAY[word]) for word in self.relative_days()}
        #: Its words but for the names of files, which would seem to name whatever the file is about.
        self.prose = FILE_NAME.sub(" ", self.folded)
        self.known = set(name_words(self.prose))
        self.stems = {word[:STEM] for word in self.known}

    def sentences(self) -> list[str]:
        return split(self.text, SENTENCE_END)

    def clauses(self) -> list[str]:
        return [clause for sentence in self.sentences() for clause in clauses_of(sentence)]

    def quotations(self) -> list[str]:
        return [quoted[1:-1] for quoted in re.findall(QUOTED, self.text) if quoted[0] != "(" and len(quoted) > 2]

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
            # A file may keep a percentage as a fraction, and money in cents.
            scale = 100 if not number.is_integer() else 0.01 if abs(number) >= 100 else 1
            return any(round(abs(number) * it, 6) in self.numbers for it in (1, scale))
        if (color := color_of(value)) and bytes(color[:3]).hex() in self.folded:
            return True
        text = folded(unquote(path_in(value))).strip("#\"'*-. ")
        searched = self.folded if "." in text or "/" in text else self.prose
        return len(text) > 1 and bool(re.search(rf"(?<![a-z0-9]){re.escape(text)}(?![a-z0-9])", searched))

    def has_word(self, word: str | None) -> bool:
        return word is not None and word.removesuffix("s") in self.known

    def gives_file(self, name: str) -> bool:
        """Whether the prompt has a file's name, with or without its extension."""
        return any(folded(it) in self.folded for it in (name, name.rpartition(".")[0] or name))

    def spells_out(self, value: Json) -> bool:
        """Whether the prompt has a value that is unlikely to be there by chance, as a digit or a switch is."""
        number = number_in(value)
        if number is None or self.gives_day(value):
            return switch_in(value) is None and len(spelled(value)) > 2 and self.gives(value)
        is_digit = abs(number) < 10 and number.is_integer()
        return not is_digit and round(abs(number), 6) in self.numbers

    def gives_run_together(self, name: str) -> bool:
        """Whether the prompt has a name such as `quickhighlight`, as one word or as several."""
        return len(name) > 2 and re.sub(r"[\W_]", "", name.casefold()) in re.sub(r"[\W_]", "", self.folded)

    def naming(self, name: str) -> float:
        """The share of a name's words that the prompt has."""
        words = [word for word in name_words(name) if len(word) > 2 and word not in FILLERS]
        return sum(word[:STEM] in self.stems for word in words) / len(words) if words else 0

    def gives_place(self) -> bool:
        return bool(PLACES.search(self.folded))

    def gives_place_of(self, label: Json) -> bool:
        """Whether a word for a place stands in a clause that names a record."""
        return any(folded(label) in folded(it) and PLACES.search(folded(it)) for it in self.clauses())

    def may_give_place(self) -> bool:
        """The words for places are known only in English, so a prompt in another language always may."""
        return self.gives_place() or not self.words & {"the", "to", "with"}

    def speaks_of_blanks(self) -> bool:
        return bool(BLANKS.search(self.folded))

    def speaks_of_copying(self) -> bool:
        return self.has_word("copy") or self.has_word("duplicate")

    def speaks_of_sizes(self) -> bool:
        return bool(SIZES.search(self.prose))

    def relative_days(self) -> list[str]:
        """The words such as "tomorrow" that the prompt has outside quotes."""
        return RELATIVE_DAY.findall(re.sub(QUOTED, "", self.folded))

    def counts_from_today(self) -> bool:
        """Whether the prompt speaks of a day by today, and neither it nor the computer has a day to count from."""
        return not self.days and bool(self.relative_days())

    def asks_for_formulas(self) -> bool:
        return bool(FORMULA.search(self.folded))
