"""Taking the value out of a plain frame, such as `The port is 8080.`

A frame has one place for a value, so no reply can pass for two answers. Its other words come from the prompt or are
listed here, so it cannot doubt or deny the value.
"""

import re
from collections.abc import Iterator

PRONOUNS = {"it", "that", "this", "there", "they", "those", "these"}
DETERMINERS = {"the", "my", "your", "our", "its", "their", "his", "her"}
PREPOSITIONS = {"of", "for", "in", "on", "at", "to", "from", "by", "with"}
NEUTRAL_WORDS = {
    "answer",
    "result",
    "value",
    "total",
    "number",
    "amount",
    "name",
    "final",
    "correct",
    "right",
    "i",
    "you",
}
#: As the subject of a frame, these say that the value is not the answer, or may not be.
DOUBTING_NOUNS = """guess estimate approximation assumption exception opposite alternative candidate possibility limit
minimum maximum min max least most other rest remainder mistake error loser runner-up latter former""".split()  # noqa: SIM905
VERB = re.compile(r" (?:is|are|was|were|equals|comes to):?\s|'s | ?[:=]\s", re.IGNORECASE)
#: What may stand between the verb and the value.
LINK = re.compile(r"(?:an?|the|called|named|set to|in|on|at) ", re.IGNORECASE)
#: A longer reply is tried only as a value by itself.
LONGEST_FRAME = 1000


def stems_of(text: str) -> list[str]:
    """The words of a text, in small letters and without the endings of plurals and of the past."""
    return [re.sub(r"(?<=\w\w\w)(?:'s|ed|es|e|s)\Z", "", word) for word in re.findall(r"[\w'-]+", text.lower())]


def is_plain_subject(subject: str, prompt: str, may_be_bare: bool) -> bool:
    """Whether some words only name what the prompt asks for, as `The closest lake` does."""
    words, stems = re.findall(r"[\w'-]+", subject.lower()), stems_of(subject)
    if not words or "or" in words or re.search(r"[,;?!]|\.(?: |\Z)", subject):
        return False
    if len(words) == 1 and words[0] in PRONOUNS | {"answer"}:
        return True
    known, unknown = set(stems_of(prompt)), []
    for at, word in enumerate(words):
        if word in ("is", "are", "was", "were") and words[at - 1] not in ("that", "which", "who"):
            return False
        if stems[at] not in known and word not in DETERMINERS | PREPOSITIONS | NEUTRAL_WORDS | {"that", "which", "who"}:
            unknown.append(at)
    if words[0] not in DETERMINERS:
        return not unknown and (may_be_bare or set(words) <= NEUTRAL_WORDS)
    # The noun after `The` may be the agent's own. Before another noun, as in `The old port`, it would be a rider.
    has_own_noun = unknown == [1] and words[1] not in DOUBTING_NOUNS and (len(words) == 2 or words[2] in PREPOSITIONS)
    return not unknown or has_own_noun


def question_endings(prompt: str) -> Iterator[str]:
    """What can follow the value in a reply that echoes the question, as `owes the most` can."""
    for question in re.findall(r"[^?]*\?", prompt):
        words = question.removesuffix("?").split()
        # After a choice or a list, the last words of a question may be another candidate.
        for at in range(1, len(words) - 1) if "or" not in words else []:
            is_after_joint = words[at - 1] == "and" or words[at - 1].endswith((",", ":"))
            ending = " ".join(words[at:])
            if words[at].islower() and not is_after_joint and not re.search(r"[,;:]|\band\b", ending):
                yield ending


def framed_values(reply: str, prompt: str, is_in_prompt: bool) -> Iterator[str]:
    """Each part of a reply that may be its value. `is_in_prompt` says that the prompt has the answer among others."""
    yield reply
    if len(reply) > LONGEST_FRAME:
        return
    for verb in VERB.finditer(reply):
        if is_plain_subject(reply[: verb.start()], prompt, not is_in_prompt):
            yield (value := reply[verb.end() :].strip())
            if link := LINK.match(value):
                yield value[link.end() :]
    sentence = reply.removesuffix(".")
    for ending in ["is the answer", *question_endings(prompt)]:
        if sentence.lower().endswith(f" {ending.lower()}"):
            yield sentence[: -len(ending) - 1]
