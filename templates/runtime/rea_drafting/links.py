"""Working out which field of each kind of record is its id, which names it, and which refer to other records."""

from collections import Counter

from rea_goals.content import name_words
from rea_goals.equality import number_in
from rea_goals.record import SPANS, Record
from rea_goals.spans import mixed_looks
from rea_views.base import Json

from .shapes import IDS, LABELS, RANKS, is_generated, is_id, is_wordy, label_rank, last_word
from .survey import sample

#: What stands for "none" where an id is expected.
NO_ID = {"0", "-1"}
#: A field is named after a kind if they begin with so many letters in common, as `payee` and `pay` do.
SHARED_LETTERS = 3

#: An outline's records, by kind.
Kinds = dict[str, list[Record]]


def by_kind(root: Record) -> Kinds:
    kinds: Kinds = {}
    for record in root.walk():
        kinds.setdefault(record.kind, []).append(record)
    return kinds


def values(records: list[Record], field: str) -> list[str]:
    held = (record.fields[field] for record in records if field in record.fields)
    return [str(member) for value in held for member in (value if isinstance(value, tuple) else [value])]


def is_named_after(field: str, kind: str) -> bool:
    def begins(short: str, long: str) -> bool:
        return len(short) >= SHARED_LETTERS and long.startswith(short.rstrip("ys"))

    words = [word for word in name_words(field) if word not in IDS]
    return any(begins(word, noun) or begins(noun, word) for noun in name_words(kind) for word in words)


class Linker:
    """Looks at one file in several states, of which the first is the seed."""

    def __init__(self, roots: list[Record]) -> None:
        self.states = [by_kind(root) for root in roots]
        self.kinds = list(dict.fromkeys(kind for state in self.states for kind in state))
        self.samples = {kind: [sample(state.get(kind, [])) for state in self.states] for kind in self.kinds}
        self.fields = {kind: self.names(kind) for kind in self.kinds}
        self.labels = {kind: label for kind in self.kinds if kind and (label := self.label_of(kind))}
        self.ids = {kind: own for kind in self.kinds if kind and (own := self.id_of(kind))}
        self.held: dict[str, list[set[str]]] = {}

    def names(self, kind: str) -> list[str]:
        shapes = {tuple(record.fields) for state in self.states for record in state.get(kind, [])}
        names = {name for shape in shapes for name in shape}
        if SPANS in names:
            names |= {look for state in self.states for it in state.get(kind, []) for look in mixed_looks(it.fields)}
        return sorted(names - {SPANS})

    def all_of(self, kind: str) -> list[Record]:
        return [record for records in self.samples[kind] for record in records]

    def label_of(self, kind: str) -> str | None:
        records, ranked = max(self.samples[kind], key=len), []
        for field in self.fields[kind]:
            held = [record.fields[field] for record in records if field in record.fields]
            ranks = [rank for value in held if (rank := label_rank(field, value)) is not None]
            if ranks:
                is_distinct = len(set(held)) * 2 > len(records)
                ranked.append((ranks[0] + 60 * (not is_distinct), -len(set(held)), field))
        return min(ranked)[2] if ranked else None

    def id_of(self, kind: str) -> str | None:
        def is_own(field: str) -> bool:
            held = [[record.fields.get(field) for record in records] for records in self.samples[kind]]
            known = [value for state in held for value in state if value is not None]
            counts = (Counter(value for value in state if value is not None) for state in held)
            is_unique = all(max(count.values(), default=1) == 1 for count in counts)
            # A field such as `node_id` in a table of children refers to a node, even if no two rows share it.
            refers = any(other != kind and is_named_after(field, other) for other in self.kinds if other)
            is_foreign = refers and not is_named_after(field, kind)
            return (
                bool(known) and is_unique and not is_foreign and sum(is_id(field, it) for it in known) * 2 > len(known)
            )

        own = [field for field in self.fields[kind] if is_own(field)]
        return min(own, key=lambda field: (last_word(field) not in IDS, len(field)), default=None)

    def ids_held(self, kind: str) -> list[set[str]]:
        if kind not in self.held:
            self.held[kind] = [set(values(state.get(kind, []), self.ids[kind])) for state in self.states]
        return self.held[kind]

    def target_of(self, kind: str, field: str) -> str | None:
        ids = set(values(self.all_of(kind), field)) - NO_ID
        if not ids or field == self.ids.get(kind):
            return None
        possible = [it for it in self.ids if all(any(own in held for held in self.ids_held(it)) for own in ids)]
        words = [word for word in name_words(field) if word not in IDS]
        is_coded = all(any(map(str.isdigit, own)) and number_in(own) is None for own in ids)
        is_lone_id = len(possible) == 1 and last_word(field) in IDS and bool(words)
        fresh = ids - set(values(self.samples[kind][0], field))

        def is_fresh(target: str) -> bool:
            """Whether the field came to hold the id of a record that came with it."""
            seed, *later = self.ids_held(target)
            return bool(seed and any(fresh & (held - seed) for held in later))

        for fits in (
            lambda it: is_named_after(field, it) or (it == kind and words in (["parent"], ["children"])),
            lambda it: is_coded or is_lone_id,
            lambda it: bool(words) and last_word(field) not in RANKS and it != kind and is_fresh(it),
        ):
            if target := next(filter(fits, possible), None):
                return target
        return None

    def among_its_own(self, kind: str, field: str) -> Json:
        """In a table of owner, property and value, links the owner's id to the value of the property that names it."""
        rows, others = max(self.samples[kind], key=len), [name for name in self.fields[kind] if name != field]
        owners = set(values(rows, field))
        if len(others) != 2 or not owners or len(rows) < len(owners) * 2 or not all(map(is_generated, owners)):
            return None
        key, value = sorted(others, key=lambda name: len(set(values(rows, name))))
        ranked = []
        for name in set(values(rows, key)):
            texts = set(values([row for row in rows if str(row.fields.get(key)) == name], value))
            if len(texts) == len(owners) and all(is_wordy(text) and "\n" not in text for text in texts):
                ranked.append((last_word(name) in LABELS, sum(map(len, texts)), name))
        return ranked and {
            "from": kind,
            "field": field,
            "to": kind,
            "key": field,
            "label": value,
            "among": [key, max(ranked)[2]],
        }

    def reading(self) -> Json:
        links, nests = [], {}
        for kind in self.kinds:
            for field in self.fields[kind]:
                target = self.target_of(kind, field)
                is_list = any(isinstance(record.fields.get(field), tuple) for record in self.all_of(kind))
                if target == kind and is_list and kind not in nests:
                    nests[kind] = field
                elif target:
                    label = self.labels.get(target, "")
                    links.append({"from": kind, "field": field, "to": target, "key": self.ids[target], "label": label})
                elif link := self.among_its_own(kind, field):
                    links.append(link)
        return {"ids": self.ids, "labels": self.labels, "links": links, "nests": nests}
