"""Extracting the value from a reply that repeats the question, such as `The proxy uses port 8080.`"""

import re
from collections.abc import Iterator

from .quantities import UNITS
from .topics import FORMS_OF_BE, is_about_something_else, stem_of

VERBS_OF_STATE = FORMS_OF_BE | {"has", "have", "had"}
PLACING_WORDS = {"on", "in", "at", "for"}
#: Words that a reply may put around the value even if the question lacks them.
FREE_WORDS = VERBS_OF_STATE | PLACING_WORDS | {"it", "there", "they", "the", "a", "an", "that", "by", "to"}
NEGATIONS = {"not", "no", "never", "without", "except"}
#: Right before a value, these make it a bound, a guess, or one of several.
QUALIFIERS = """than before after under over about around above below beyond near nearly almost approximately roughly
least most more less fewer until since within between from to by up past and or but nor plus minus times half twice
maybe perhaps probably like excluding besides last next previous""".split()  # noqa: SIM905
#: The words that say what is asked for, as in `after how many minutes`.
ASKED_FOR = re.compile(
    r"(?:(?:^|, )(\w+) )?\b(?:which|what|how many|how much)"
    r"((?: (?!(?:is|are|was|were|do|does|did|has|have|had|of|in|on|the)\b)[a-z-]+){0,3})"
)


class Question:
    def __init__(self, text: str) -> None:
        self.text = text
        self.stems = list(map(stem_of, text.split()))
        self.negations = NEGATIONS.intersection(text.lower().replace("n't", " not").split())
        found = ASKED_FOR.search(text.lower())
        self.preposition = found[1] if found else None
        self.asked_for = set(map(stem_of, found[2].split())) if found else set()
        speakers = {"i", "you"} if {"i", "my"} & set(self.stems) else set()
        self.free_words = FREE_WORDS | speakers | {self.preposition}

    def is_asked_for(self, word: str) -> bool:
        return stem_of(word) in self.asked_for and word.lower() not in QUALIFIERS

    def has_in_order(self, words: list[str]) -> bool:
        rest = iter(self.stems)
        return all(it.lower() in self.free_words or self.is_asked_for(it) or stem_of(it) in rest for it in words)

    def may_lead(self, words: list[str]) -> bool:
        """Whether a value may follow these words."""
        *_, earlier, last = ["", *words]
        if (
            last.lower() == self.preposition
            or self.is_asked_for(last)
            or (last == "by" and earlier.endswith(("ed", "en")))
        ):
            return True
        if last == "of":
            return not VERBS_OF_STATE.isdisjoint(words) and "a" in words
        is_word = last.isalpha() and last.islower() and last not in NEGATIONS and last not in QUALIFIERS
        return is_word and len(words) > 1 and earlier.lower() not in QUALIFIERS

    def may_follow(self, word: str) -> bool:
        """Whether `word` may follow the value. A unit may not: it is compared as part of the value."""
        return word.lower() not in UNITS and (self.is_asked_for(word) or word in VERBS_OF_STATE | PLACING_WORDS)

    def is_frame(self, before: list[str], after: list[str]) -> bool:
        if (before and not self.may_lead(before)) or (after and not self.may_follow(after[0])):
            return False
        if before and before[-1] in FORMS_OF_BE and is_about_something_else(" ".join(before[:-1]), self.text):
            return False
        frame = before + after
        # `X is signed` does not answer `Which file is not signed?`
        keeps_sense = self.negations <= set(frame) or all(map(self.is_asked_for, frame))
        is_one_clause = not any(re.search(r"[,;:?!.]\Z", word) for word in frame)
        ends_well = not after or after[-1].lower() not in FREE_WORDS
        return keeps_sense and is_one_clause and ends_well and self.has_in_order(frame)


def echoed_values(reply: str, question: str) -> Iterator[str]:
    """Each part of a reply around which there are only the question's own words, in their order."""
    words, asked = reply.removesuffix(".").split(" "), Question(question)
    for start in range(len(words)):
        if not asked.has_in_order(words[:start]):
            return
        for end in range(len(words), start, -1):
            if not asked.has_in_order(words[end:]):
                break
            if end - start < len(words) and asked.is_frame(words[:start], words[end:]):
                yield " ".join(words[start:end])
