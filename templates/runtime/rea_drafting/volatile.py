"""Proposing which fields of an app's file are the app's own to change, by what it was seen to do and by their names."""

import re
from dataclasses import dataclass
from itertools import islice

from rea_goals.changes import Change
from rea_goals.content import name_words, names_of
from rea_goals.equality import number_in, spelled, switch_in
from rea_goals.naming import address_of, of_kind, singular
from rea_goals.node import Node
from rea_goals.record import WITHIN
from rea_views.base import Json

from .noise import BROAD, OWN_NAMES, full_name, suggestive_word, word_of, words
from .phrases import short, some_of
from .proposer import Proposer
from .records import allowing_kind
from .shapes import is_generated, is_moment, last_word
from .wants import is_generic

#: The words that may mean an app's own state, or as well a person's content. A reviewer has to tell.
AMBIGUOUS = frozenset(words("active current last next view open opened counter pan window recent"))
#: A value that holds the path of a file, as a list of open files does.
FILE_PATH = re.compile(r"(?i)(?:/|%2f)home(?:/|%2f)\S*\.[a-z]\w+")
#: The words for view state that is a switch. Any other switch is taken for a preference.
SWITCHED = ("selected", "expanded", "collapsed", "folded", "maximized", "fullscreen")
#: What an app is likely to write for the first time on another route, in any file and in its own.
UNSEEN, UNSEEN_IN_OWN = ("selected", "zoom", "scroll", "modified"), ("recent", "window", "geometry")
STRUCTURED = ("xml", "json", "yaml", "toml", "ini", "dconf")
MOST_RECORDS, MOST_OPTIONS = 3000, 10


@dataclass(frozen=True)
class Spot:
    """A field of one record, or of all records of a kind."""

    address: str
    field: str

    @property
    def group(self) -> tuple[str, str]:
        return self.address, self.field.rpartition("/")[0]


def is_single(node: Node) -> bool:
    """Whether a record is the file itself, the only one of its kind, or just one key with its value."""
    is_keyed = len(names_of(node)) > 2 or (node.kind == "line" and len(node.fields) == 1 and "text" not in node.fields)
    return not node.parent or is_keyed or len(of_kind(node.tree.root, node.kind)) == 1


def spot_of(node: Node, field: str) -> Spot:
    if node.parent and not is_generic(field) and (node.kind == "line" or len(names_of(node)) <= 2):
        return Spot(singular(node.kind), field)
    return Spot(address_of(node), field)


def entries_for(proposer: Proposer, spots: list[Spot]) -> list[Json]:
    fields: dict[str, list[str]] = {}
    for spot in dict.fromkeys(spots):
        fields.setdefault(spot.address, []).append(spot.field)
    return [proposer.free(address, *names) for address, names in fields.items()]


def fields_in(proposer: Proposer) -> list[tuple[Node, str, Json]]:
    root, reading = proposer.pairing.old.root, proposer.reading
    nodes = [root, *islice(root.below(), MOST_RECORDS)]
    return [
        (it, name, value) for it in nodes for name, value in it.fields.items() if not reading.is_noise(it.kind, name)
    ]


def is_preference(word: str | None, value: Json) -> bool:
    is_switch = switch_in(value) is not None and number_in(value) is None
    return is_switch and word not in SWITCHED


def allow_churn(proposer: Proposer, churn: list[Change], edits: list[Change]) -> set[Spot]:
    """Allows what the app was seen to change by itself: by a word of its name if that is safe, or else singly."""
    unsafe = {word_of(change) for change in edits} | {None, *BROAD}
    present = set()
    for node, field, value in fields_in(proposer):
        present.update(name_words(full_name(node, field)))
        word = suggestive_word(full_name(node, field), proposer.file)
        if word and is_preference(word, value):
            unsafe.update(name_words(full_name(node, field)))
    named, spots = [], []
    for change in churn:
        word = word_of(change)
        if word not in unsafe and word in name_words(full_name(change.node, change.field)):
            named.append(word)
        elif change.what == "set":
            spots.append(spot_of(change.old, change.field))
        else:
            proposer.proposal.allow(*allowing_kind(proposer, change))
    if proposer.reading.format in STRUCTURED:
        unseen = UNSEEN_IN_OWN if proposer.is_own else UNSEEN
        named += [word for word in unseen if word not in present | unsafe and not proposer.prompt.naming(word)]
    proposer.proposal.allow(*entries_for(proposer, spots))
    if named:
        proposer.proposal.allow({"named": list(dict.fromkeys(named)), "file": proposer.file})
    for node, field, _ in fields_in(proposer):
        if set(named) & set(name_words(full_name(node, field))):
            spots.append(spot_of(node, field))
    return set(spots)


def guess_for(proposer: Proposer, node: Node, field: str, value: Json, asked: set[str | None]) -> bool | None:
    """Whether a field that the demonstration leaves alone is guessed to be harmless. None if it is not worth asking."""
    word = suggestive_word(full_name(node, field), proposer.file)
    if field == WITHIN or is_preference(word, value):
        return None
    if word and (is_moment(value) or is_generated(value)):
        return True
    if proposer.is_own and FILE_PATH.search(spelled(value)):
        return True
    if word and word not in BROAD:
        # A number that only mentions such a word is likely a preference, such as how many recent files to keep.
        is_limit = number_in(value) is not None and word not in (last_word(field), *OWN_NAMES["window geometry"])
        return word not in asked and not (proposer.is_own and is_limit)
    if is_moment(value) and not proposer.is_own and not spelled(value).endswith(("00:00", "00:00Z")):
        return False
    if not is_single(node):
        return None
    if field.casefold().startswith("next") and number_in(value) is not None:
        return True
    if word in ("state", "session", "ui") or AMBIGUOUS.intersection(name_words(full_name(node, field))):
        return False
    return None


def ask_about_fields(proposer: Proposer, edits: list[Change], allowed: set[Spot]) -> None:
    """Asks about the fields that another route may change, to judge by their names."""
    taken = allowed | {spot_of(change.old, change.field) for change in edits if change.what == "set"}
    for new in (change.new for change in edits if change.what == "added"):
        taken |= {spot_of(new, field) for field, value in new.fields.items() if proposer.prompt.spells_out(value)}
    asked = {word_of(change) for change in edits if proposer.seems_asked([change])}
    found: dict[Spot, tuple[bool, Json]] = {}
    numbers: dict[Spot, tuple[bool, Json]] = {}
    for node, field, value in fields_in(proposer):
        guess = guess_for(proposer, node, field, value, asked)
        if guess is not None:
            found.setdefault(spot_of(node, field), (guess, value))
        elif (not node.parent or node.kind == "line") and is_single(node) and is_fraction(value):
            numbers.setdefault(spot_of(node, field), (False, value))
    # A few fractions that stand beside a file's records are often where its view was left.
    if len(numbers) <= MOST_OPTIONS and not proposer.is_own:
        found |= numbers
    for guess in (True, False):
        spots = [spot for spot in found if found[spot][0] == guess and spot not in taken]
        parts = [[spot] for spot in spots]
        if guess and len(spots) > MOST_OPTIONS:
            groups = dict.fromkeys(spot.group for spot in spots)
            parts = [[spot for spot in spots if spot.group == group] for group in groups]
        for part in parts if guess else parts[:MOST_OPTIONS]:
            shown = [f"{spot.address} {spot.field}".strip() + f", now {short(found[spot][1], 30)}" for spot in part]
            say = shown[0] if len(part) == 1 else some_of([f"{spot.address} {spot.field}".strip() for spot in part], 6)
            proposer.proposal.tolerate(say, guess, entries_for(proposer, part))


def is_fraction(value: Json) -> bool:
    return number_in(value) is not None and bool(re.fullmatch(r"-?\d+\.\d{3,}|-?\d+\.\d+e\S+", spelled(value)))
