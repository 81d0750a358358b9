"""Proposing what other right routes may change, though the demonstration does not."""

import re
from dataclasses import dataclass
from itertools import islice

from rea_goals.changes import Change
from rea_goals.equality import number_in, spelled, switch_in
from rea_goals.excuses import name_words, names_of
from rea_goals.naming import address_of, of_kind, singular
from rea_goals.node import Node
from rea_goals.profile import PARAGRAPH_LOOKS, WORD_LOOKS
from rea_goals.record import WITHIN
from rea_goals.sequences import lane_of
from rea_views.base import Json

from .noise import BROAD, OWN_NAMES, full_name, suggestive_word, word_of, words
from .phrases import short, some_of
from .proposer import Proposer
from .shapes import is_generated, is_moment, is_rank, last_word
from .ties import tie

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
#: A margin moves by up to this many centimetres to make room for a header or a footer.
MARGIN = 1.5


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
    if node.parent and (node.kind == "line" or len(names_of(node)) <= 2):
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
            proposer.proposal.allow(proposer.free(singular(change.node.kind)))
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
    return (
        False
        if AMBIGUOUS.intersection(name_words(full_name(node, field))) or word in ("state", "session", "ui")
        else None
    )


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


def ask_about_order(proposer: Proposer, edits: list[Change]) -> None:
    """A record that is made again, or cut and pasted, may land elsewhere among its siblings."""
    reordered = {it.old.kind for it in edits if it.what == "moved" and it.new.owner.partner is it.old.owner}
    reordered |= {it.old.kind for it in edits if is_rank(it.field, it.after) and proposer.seems_asked([it])}
    for change in edits:
        node, kind = change.node, singular(change.node.kind)
        if not node.parent or node.kind in (*reordered, "line") or not tie(proposer.prompt, change):
            continue
        ranks = [field for field, value in node.fields.items() if is_rank(field, value)]
        if ranks:
            say = f"the order of the {kind} records, which their {ranks[0]} gives"
            proposer.proposal.tolerate(say, not proposer.prompt.gives_place(), [proposer.free(kind, *ranks)])
        elif change.what in ("set", "moved") and lane_of(node) is not None and len(node.owner.lane(node.kind)) > 1:
            say = f"the {kind} records are stored in another order"
            proposer.proposal.tolerate(say, False, [proposer.free(kind, "order")])
        else:
            continue
        reordered.add(node.kind)


def allow_in_app_file(proposer: Proposer, churn: list[Change], edits: list[Change]) -> None:
    reading, proposal = proposer.reading, proposer.proposal
    ask_about_fields(proposer, edits, allow_churn(proposer, churn, edits))
    if not proposer.is_own:
        ask_about_order(proposer, edits)
    prose = reading.written.get("prose")
    if reading.format == "xml" and any(it.field == "text" and (prose is None or it.old.kind in prose) for it in edits):
        # Text that is typed again may be split into other runs.
        proposal.allow(proposer.free("*", "tags*"))
    is_sparse = proposer.is_own and any(change.what == "set" and change.before is None for change in edits)
    # A setting that must be cleared could not be told from one that is off.
    is_sparse &= not any(change.what == "set" and change.after is None for change in edits)
    if is_sparse and not reading.defaults and not proposal.defaults:
        proposal.defaults = {"*": False}
        proposal.ask("harmless", "a setting that was unset is written out as off", True, defaults={})


def allow_in_document(proposer: Proposer, edits: list[Change]) -> None:
    proposal = proposer.proposal
    if proposer.reading.profile.is_typed:
        widths = {"set": proposer.free("column"), "to": {"width": {"at_least": 1}}}
        proposal.tolerate("columns are made wider or narrower", True, [widths])
    reworded = [change for change in edits if change.what != "set" or change.field in ("text", "value")]
    for table in dict.fromkeys(it for change in reworded for it in change.old.lineage() if it.kind == "table"):
        # A table fits itself to its text.
        address = address_of(table)
        proposal.allow(proposer.free(f"{address} row", "height"), proposer.free(address, "height"))
        if not any(change.field == "width" for change in edits):
            proposal.allow(proposer.free(f"{address} column", "width"), proposer.free(address, "width"))
    has_styles = next(proposer.pairing.old.root.below("style"), None) is not None
    fields = {change.field for change in edits if change.old.kind == "paragraph"}
    if has_styles and fields & (WORD_LOOKS | PARAGRAPH_LOOKS) and not any(it.node.kind == "style" for it in edits):
        proposal.tolerate("styles are edited or made to give the text that look", True, [proposer.free("style")])
    if any(change.what != "set" and change.node.kind in ("header", "footer") for change in edits):
        near = {"near": "seed", "within": MARGIN}
        proposal.allow({"set": proposer.free("page"), "to": {"margins/top": near, "margins/bottom": near}})
