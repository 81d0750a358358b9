"""Whether a reply gives an answer, and no other beside it."""

import re
from typing import NamedTuple

MONTH_STARTS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH_NAME = (
    "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    "|nov(?:ember)?|dec(?:ember)?)"
)
NUMBER_WORDS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen twenty""".split()  # noqa: SIM905
#: With one of these, a reply does not stand by its answer.
HEDGES = ["or", "either", "not", "isn", "maybe", "perhaps", "possibly", "neither", "nor", "except"]
#: These can stand around an answer without being one.
FILLERS = """a an the is are was were be it its s i we that this there in on at of to for by from with as and answer
value name named called set found says shows file document""".split()  # noqa: SIM905
#: Dates with the groups that hold their year, month and day.
SPOKEN_DATES = [
    (r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)\b", (1, 2, 3)),
    (r"(\d\d?)/(\d\d?)/(\d{4})\b", (3, 1, 2)),
    (r"(\d\d?)\.(\d\d?)\.(\d{4})\b", (3, 2, 1)),
    (rf"(\d\d?)(?:st|nd|rd|th|\.)?[ -](?:of )?{MONTH_NAME}\.?,?[ -](\d{{4}})\b", (3, 2, 1)),
    (rf"{MONTH_NAME}\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{{4}})\b", (3, 1, 2)),
]
#: A version or an address, a number in thousands, and any other number.
SPOKEN_NUMBER = r"(\d+(?:\.\d+){2,}|\d+(?::\d\d)+)|(\d{1,3}(?:,\d{3})+(?:\.\d+)?)\b|(\d+(?:[.,]\d+)?|\.\d+)"
SPOKEN_DASHES = "-\u2212\u2013"


class Reply(NamedTuple):
    """An agent's last word."""

    answer: str | None = None
    declined: bool = False


class Token(NamedTuple):
    sort: str
    #: In one spelling.
    text: str
    #: Whether it has a capital that no sentence's start explains.
    is_name: bool
    #: How many commas, full stops and the like are before it.
    clause: int


def reply_in(message: str) -> Reply:
    """What an agent's last message comes to, by the rule that its prompt gave."""
    marked = re.split(r"(?im)^[\W_]*answer[*_]*:", message, maxsplit=1)
    return Reply(declined=True) if re.search(r"(?m)^[\W_]*INFEASIBLE[\W_]*$", message) else Reply(marked[-1])


def spoken_number(digits: str, is_negative: bool) -> str:
    whole, _, part = digits.partition(".")
    return f"{'-' * is_negative}{whole.lstrip('0')}.{part.rstrip('0')}"


def is_negative_after(before: str) -> bool:
    """Whether a number that follows `before` is below zero. The dash of a range, as in 2-3, is no sign."""
    end = before.rstrip("$€£")[-16:]
    is_signed = end.endswith(tuple(SPOKEN_DASHES)) and not end[-2:-1].isalnum()
    return is_signed or bool(re.search(r"\b(?:minus|negative) \Z", end, re.I | re.A))


def signs_of(word: str, after: str) -> str:
    """The signs that make another word of `word`, as in C++, F# and B-. After a longer word a dash is punctuation."""
    rest = after.lstrip("+#" + SPOKEN_DASHES * (len(word) <= 2))
    return "" if rest[:1].isalnum() else re.sub(f"[{SPOKEN_DASHES}]", "-", after.removesuffix(rest))


def next_token(text: str, at: int) -> tuple[str, str, int] | None:
    """The sort and the spelling of the token that begins at `at`, and where it ends."""
    for pattern, groups in SPOKEN_DATES:
        if found := re.compile(pattern, re.I | re.A).match(text, at):
            parts = found.group(*groups)
            year, month, day = (int(it) if it.isdigit() else MONTH_STARTS.index(it[:3].lower()) + 1 for it in parts)
            return "date", f"{year}-{day}-{month}" if month > 12 else f"{year}-{month}-{day}", found.end()
    found = re.compile(SPOKEN_NUMBER, re.A).match(text, at)
    if found and not (text[at] == "." and text[at - 1 : at].isalnum()):
        if found[1]:
            return "code", found[0].lstrip("0"), found.end()
        digits = found[0].replace(",", "" if found[2] else ".")
        return "number", spoken_number(digits, is_negative_after(text[:at])), found.end()
    if not text[at].isalpha():
        return None
    # Scripts with no spaces between their words are read sign by sign.
    ends = (end for end in range(at, len(text)) if not text[end].isalpha() or text[end] >= "\u2e80")
    end = max(next(ends, len(text)), at + 1)
    if (word := text[at:end].lower()) in NUMBER_WORDS:
        return "number", spoken_number(str(NUMBER_WORDS.index(word)), is_negative_after(text[:at])), end
    signs = signs_of(text[at:end], text[end:])
    return "word", word + signs, end + len(signs)


def tokens_of(written: str) -> list[Token]:
    text = "\n".join(" ".join(line.split()) for line in written.split("\n"))
    found, at, clause, opens = [], 0, 0, True
    while at < len(text):
        if token := next_token(text, at):
            found.append(Token(token[0], token[1], text[at].isupper() and not opens, clause))
            at, opens = token[2], False
        else:
            clause, opens = clause + (text[at] in ".,;!?/|\n、。"), opens or text[at] in ".!?\n"
            at += 1
    return found


def answer_flaw(accepted: list[str], reply: str, prompt: str) -> str | None:
    """Why `reply` does not give one of the `accepted` answers to `prompt`, if it does not."""
    said, asked = tokens_of(reply), [token.text for token in tokens_of(prompt)]
    answers, texts = [it for it in map(tokens_of, accepted) if it], [token.text for token in said]
    marked = {
        at + step
        for answer in answers
        for at in range(len(said))
        if texts[at : at + len(answer)] == [token.text for token in answer]
        for step in range(len(answer))
    }
    if not marked:
        return "another answer"
    first = min(marked)

    def is_rival(at: int, token: Token) -> bool:
        in_prompt = [place for place, text in enumerate(asked) if text == token.text]
        if token.text in HEDGES:
            return True
        if token.text in FILLERS or all(it.sort != token.sort for answer in answers for it in answer):
            return False
        # What the prompt has may be repeated, unless it is one of the choices there.
        if in_prompt and "or" not in asked:
            return False
        is_choice = any("or" in asked[max(place - 3, 0) : place + 4] for place in in_prompt)
        stands_out = (token.sort != "word" or token.is_name) and (is_choice or not in_prompt)
        is_beside = any(at + way in marked or (at + way * 2 in marked and texts[at + way] == "and") for way in (-1, 1))
        is_last = at + 1 == len(said) or said[at + 1].clause != token.clause
        ends_another = is_last and token.clause != said[first].clause
        is_led_alike = at > 0 and first > 0 and texts[at - 1] == texts[first - 1]
        is_in_words = any(all(it.sort == "word" for it in answer) for answer in answers)
        return (is_in_words or token.sort != "word") and (stands_out or is_beside or ends_another or is_led_alike)

    rivals = (is_rival(at, token) for at, token in enumerate(said) if at not in marked)
    return "more than one answer" if any(rivals) else None
