"""Whether the subject of a reply is what the prompt asks about, and not something that it only mentions.

`What is the status of ticket 884 in the help desk?` asks about the status and the ticket. So `The help desk is open`
does not say that the answer is Open.
"""

import re

IRREGULAR_FORMS = """spent=spend paid=pay sent=send wrote=write written=write got=get took=take made=make ran=run
sold=sell bought=buy won=win rose=rise fell=fall began=begin had=have has=have width=wide depth=deep length=long
height=high tall=high age=old big=size large=size""".split()  # noqa: SIM905
PLAIN_FORMS = {pair.partition("=")[0]: pair.partition("=")[2] for pair in IRREGULAR_FORMS}
PRONOUNS = {"it", "that", "this", "there", "they", "those", "these"}
DETERMINERS = {"the", "my", "your", "our", "its", "their", "his", "her"}
PREPOSITIONS = {"of", "for", "in", "on", "at", "to", "from", "by", "with"}
FORMS_OF_BE = {"is", "are", "was", "were"}
#: Words allowed in a reply's subject, whatever the question.
NEUTRAL_WORDS = set("answer result value total sum number amount name final correct i you".split())  # noqa: SIM905
#: Words that start a request. Anything before them is only context.
ASKING_WORDS = set("what what's which who whose when where how tell report give find".split())  # noqa: SIM905
EMPTY_WORDS = PRONOUNS | DETERMINERS | FORMS_OF_BE | NEUTRAL_WORDS | ASKING_WORDS | {"a", "an", "me", "out", "s"}


def stem_of(word: str) -> str:
    """Returns `word` in lower case, without punctuation or a plural or past-tense ending."""
    word = word.lower().strip("'\".,:;?()")
    return re.sub(r"(?<=\w\w)(?:'s|ed|es|e|s)\Z", "", PLAIN_FORMS.get(word, word))


def words_of(text: str) -> list[str]:
    return re.findall(r"[\w'-]+", text.lower())


def topic_of(prompt: str) -> set[str]:
    """The stems of what the prompt asks for and of its owner (`status of ticket`), but not of its location."""
    sentences = [words_of(sentence) for sentence in re.split(r"(?<=[.?!;]) ", prompt)]
    requests = [words for words in sentences if ASKING_WORDS.intersection(words)] or sentences
    topic: set[str] = set()
    for words in requests:
        start = next((at for at, word in enumerate(words) if word in ASKING_WORDS), 0)
        named: list[str] = []
        has_owner = False
        for word in words[start:]:
            if word in PREPOSITIONS:
                # In `What is in cell B2?` the place is the topic.
                if named and (has_owner or word not in ("of", "for")):
                    break
                has_owner = bool(named)
            elif word not in EMPTY_WORDS:
                named.append(word)
        topic.update(map(stem_of, named))
    return topic


def is_about_something_else(subject: str, prompt: str) -> bool:
    """Whether the subject's own nouns are all the prompt's, and none of them is its topic."""
    head = []
    for word in words_of(subject):
        if word in PREPOSITIONS or word in ("that", "which", "who"):
            break
        head.append(word)
    if head and head[-1] in NEUTRAL_WORDS:
        return False
    nouns = {stem_of(word) for word in head if word not in EMPTY_WORDS}
    return bool(nouns) and nouns <= set(map(stem_of, words_of(prompt))) and nouns.isdisjoint(topic_of(prompt))
