"""Extracting the value from a frame: a simple sentence around it, such as `The port is 8080.`

A frame has one place for a value, so no reply can pass for two answers. Its other words come from the prompt or are
listed here, so it cannot doubt or deny the value.
"""

import re
from collections.abc import Callable, Iterator

from .echoes import PLACING_WORDS, VERBS_OF_STATE, echoed_values
from .topics import (
    DETERMINERS,
    FORMS_OF_BE,
    NEUTRAL_WORDS,
    PREPOSITIONS,
    PRONOUNS,
    is_about_something_else,
    stem_of,
    words_of,
)

#: As a sentence's subject, these nouns say that the value is not the answer, or may not be.
DOUBTING_NOUNS = """guess estimate approximation assumption exception opposite alternative candidate possibility limit
minimum maximum min max least most other rest remainder mistake error loser runner-up latter former""".split()  # noqa: SIM905
VERB = re.compile(r" (?:is|are|was|were|equals|comes to):?\s|'s | ?[:=]\s", re.IGNORECASE)
#: Matches questions that name no noun, so that a reply has to supply one.
HAS_NO_NOUN = re.compile(r"(?:^|[.,] )(?:who|when|where|how many|how much)\b", re.IGNORECASE)
#: What may stand between the verb and the value.
LINK = re.compile(r"(?:an?|the|called|named|titled|set to|in|on|at) ", re.IGNORECASE)
QUESTION = re.compile(r"(?:\S|(?<![.?!]) )+\?")
#: A clause that only repeats a yes or a no, as in `No, it does not`.
TAG = r"[,.] (?:it|there|they|he|she|that) (?:is|are|was|were|does|do|did|has|have|had|can|will)"
TAGGED = re.compile(rf"(yes){TAG}|(no){TAG}(?: not|n't)", re.IGNORECASE)
#: A longer reply is tried only as a value by itself.
LONGEST_FRAME = 1000


def is_plain_subject(subject: str, prompt: str, may_be_bare: bool) -> bool:
    """Whether some words only name what the prompt asks for, as `The closest lake` does."""
    words = words_of(subject)
    if not words or "or" in words or re.search(r"[,;?!]|\.(?: |\Z)", subject):
        return False
    # Compare a direction as a phrase: `from bottom to top` is not `from top to bottom`.
    if (way := re.search(r"from \w+ to \w+", subject.lower())) and way[0] not in prompt.lower():
        return False
    if len(words) == 1 and words[0] in PRONOUNS | {"answer"}:
        return True
    if is_about_something_else(subject, prompt):
        return False
    known, unknown = set(map(stem_of, words_of(prompt))), []
    small_words = DETERMINERS | PREPOSITIONS | NEUTRAL_WORDS | {"that", "which", "who"}
    for at, word in enumerate(words):
        if word in FORMS_OF_BE and words[at - 1] not in ("that", "which", "who"):
            return False
        if stem_of(word) not in known and word not in small_words:
            unknown.append(at)
    if words[0] not in DETERMINERS:
        return not unknown and (may_be_bare or set(words) <= NEUTRAL_WORDS)
    # If the question has no noun, the reply may supply one after `The`. An unknown word before another noun, as in `The
    # old port`, changes the meaning and is refused.
    has_own_noun = unknown == [1] and words[1] not in DOUBTING_NOUNS and (len(words) == 2 or words[2] in PREPOSITIONS)
    return not unknown or (has_own_noun and HAS_NO_NOUN.search(prompt) is not None)


def question_endings(prompt: str) -> Iterator[str]:
    """What can follow the value in a reply that echoes the question, as `owes the most` can."""
    for question in QUESTION.findall(prompt):
        clauses = re.split(r"[,;:] ", question.removesuffix("?"))
        # After a choice or a list, the last words of a question may be another candidate.
        has_choices = re.search(r": | or ", question)
        for clause in (it for it in clauses if re.search(r"(?i)\b(wh\w+|how)\b", it) or not has_choices):
            words = clause.split() if " or " not in clause else []
            for at in range(1, len(words) - 1):
                is_after_joint = words[at - 1] in {"and", "a", "an"} | DETERMINERS | PREPOSITIONS | VERBS_OF_STATE
                if words[at].islower() and not is_after_joint and "and" not in words[at:]:
                    ends = (end for end in range(at + 2, len(words)) if words[end] in PLACING_WORDS)
                    yield from (" ".join(words[at:end]) for end in [*ends, len(words)])


def framed_values(reply: str, prompt: str, is_in: Callable[[str], bool]) -> Iterator[str]:
    """Each part of a reply that may be its value. `is_in` says whether a text has the answer, or another choice."""
    yield reply
    if len(reply) > LONGEST_FRAME:
        return
    for verb in VERB.finditer(reply):
        if is_plain_subject(reply[: verb.start()], prompt, not is_in(prompt)):
            yield (value := reply[verb.end() :].strip())
            if link := LINK.match(value):
                yield value[link.end() :]
    sentence = reply.removesuffix(".")
    for ending in ["is the answer", *question_endings(prompt)]:
        if sentence.lower().endswith(f" {ending.lower()}"):
            yield sentence[: -len(ending) - 1]
    if tagged := TAGGED.fullmatch(sentence):
        yield tagged[1] or tagged[2]
    # Drop the choices after a question's colon: a reply may not use them as filler words.
    for question in QUESTION.findall(prompt) or [prompt]:
        if not is_in(asked := question.partition(": ")[0]):
            yield from echoed_values(sentence, asked)
