"""Formatting within a text. A field has the value of most of the text, and `spans` says where it is otherwise."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator

from rea_views.base import Json

from .record import SPANS, Fields

#: What a field reads as where the text has several values of it.
MIXED = "mixed"
WORD = re.compile(r"\w+|\s+|.")


def text_fields(runs: list[tuple[str, Fields]], name: str = "text") -> Fields:
    """The fields of a text that is made of `runs`, each with its formatting. White space has none that shows."""
    whole = "".join(text for text, _ in runs)
    if not whole.strip():
        return {}
    # A leading tab or indent is kept, since it places the text.
    fields: Fields = {name: whole.rstrip()}
    placed, start = [], 0
    for text, look in runs:
        if text.strip():
            placed.append((start + len(text) - len(text.lstrip()), start + len(text.rstrip()), look))
        start += len(text)
    spans: list[tuple[str, int, int, Json]] = []
    for look_name in sorted({key for _, _, look in placed for key in look}):
        lengths = Counter[Json]()
        for start, end, look in placed:
            lengths[look.get(look_name)] += end - start
        main = lengths.most_common(1)[0][0]
        if main is not None:
            fields[look_name] = main
        spans += [(look_name, start, end, look.get(look_name)) for start, end, look in placed]
        spans = [span for span in spans if span[0] != look_name or span[3] != main]
    return fields | {SPANS: tuple(spans)} if spans else fields


def text_in(fields: Fields) -> str:
    return str(fields.get("text", fields.get("value", "")))


def mixed_looks(fields: Fields) -> set[str]:
    return {span[0] for span in fields.get(SPANS, ())}


def by_letter(fields: Fields, look: str) -> list[Json]:
    values = [fields.get(look)] * len(text_in(fields))
    for name, start, end, value in fields.get(SPANS, ()):
        if name == look:
            values[start:end] = [value] * (end - start)
    return values


def places_of(words: str, text: str, nth: int = 0) -> list[range]:
    """Where `words` stand in `text`: each time, or only the `nth`."""
    found = [range(*match.span()) for match in re.finditer(re.escape(words), text)]
    return found[nth - 1 : nth] if nth else found


def look_at(fields: Fields, look: str, places: list[range]) -> Json:
    text, values = text_in(fields), by_letter(fields, look)
    found = {values[at] for place in places for at in place if not text[at].isspace()}
    return found.pop() if len(found) == 1 else MIXED


def aligned(old: str, new: str) -> Iterator[tuple[bool, range, range]]:
    """The stretches of two texts, by whole words, each with whether it is the same in both."""
    words = [WORD.findall(text) for text in (old, new)]
    starts = [[match.start() for match in WORD.finditer(text)] + [len(text)] for text in (old, new)]
    for tag, a, b, c, d in difflib.SequenceMatcher(None, words[0], words[1], autojunk=False).get_opcodes():
        yield tag == "equal", range(starts[0][a], starts[0][b]), range(starts[1][c], starts[1][d])


def restyled(old: Fields, new: Fields, look: str) -> list[range]:
    """The stretches of the new text that have another value of `look`. New words may look like any that they touch."""
    before, after, text = by_letter(old, look), by_letter(new, look), text_in(new)
    letters = []
    for is_same, was, now in aligned(text_in(old), text):
        around = set(before[max(was.start - 2, 0) : was.stop + 2])
        for step, at in enumerate(now):
            is_kept = after[at] == before[was.start + step] if is_same else after[at] in around
            if not is_kept and not text[at].isspace():
                letters.append(at)
    stretches: list[range] = []
    for at in letters:
        if stretches and not text[stretches[-1].stop : at].strip() and after[at] == after[stretches[-1].start]:
            stretches[-1] = range(stretches[-1].start, at + 1)
        else:
            stretches.append(range(at, at + 1))
    return stretches
