"""What a change's name or value suggests that an app did by itself. A reviewer sees each such guess."""

from functools import lru_cache

from rea_goals.changes import Change
from rea_goals.content import name_words, names_of
from rea_goals.node import Node, Tree
from rea_goals.side import is_hidden
from rea_views.base import Json

from .shapes import GENERATED, is_measure, is_moment, is_rank


def words(listed: str) -> list[str]:
    return listed.split()


#: What programmers at large call things in files, whatever language a prompt is in.
NAMES = {
    "view state": words(
        "selected selection cursor caret scroll zoom expanded collapsed folded focus viewport thumbnail ui"
    ),
    "bookkeeping": words("""modified modification mtime updated accessed edited saved lastsave created creation entered
        timestamp stamp revision version generator checksum etag statistic metadata meta history"""),
}
#: The same for an app's own files, where these are not content.
OWN_NAMES = {
    "recent items": words("recent recently last mru session recovery"),
    "window geometry": words("window geometry maximized fullscreen splitter sash dock pane state"),
}
#: The words under which apps keep a person's content and preferences too.
BROAD = words("metadata meta history version state session ui")
#: A word of this many letters is also found at the end of another, as in `mainwindow`.
LONG_WORD = 6


def names_for(path: str) -> dict[str, list[str]]:
    return NAMES | OWN_NAMES if is_hidden(path) else NAMES


@lru_cache(maxsize=4096)
def suggestive_word(name: str, path: str) -> str | None:
    """A word of a name that suggests churn in the file at `path`. A broad one counts only where there is no other."""
    own = name_words(name)
    found = []
    for word in (word for listed in names_for(path).values() for word in listed):
        if word.removesuffix("s") in own or (len(word) >= LONG_WORD and any(it.endswith(word) for it in own)):
            found.append(word)
    return min(found, key=lambda word: word in BROAD, default=None)


def full_name(node: Node, field: str) -> str:
    """A field's name, with those of its record and of the records above that."""
    return " ".join([field, *(name for record in node.lineage() for name in names_of(record))])


def word_of(change: Change) -> str | None:
    return suggestive_word(full_name(change.node, change.field), change.old.tree.path)


def shape_suggests(change: Change) -> str | None:
    if change.what != "set" or change.field == "sha256":
        return None
    value = change.before if change.after is None else change.after
    if is_moment(value) and not str(value).endswith(("00", "00Z")):
        return "times"
    if GENERATED.search(str(value)) and len(str(value)) < 80:
        return "ids"
    if is_rank(change.field, value):
        return "places in a list"
    return "measures" if is_measure(value) and is_measure(change.before) else None


def reason_for(change: Change) -> str | None:
    """Why a change looks like the app's own doing, if it does."""
    tree = change.old.tree
    if change.is_derived or f"{change.node.kind}:*" in tree.reading.profile.noise:
        return "derived values"
    if tree.reading.profile.is_document:
        return None
    word = word_of(change)
    named = (reason for reason, listed in names_for(tree.path).items() if word in listed)
    return next(named, None) or shape_suggests(change)


def values_in(tree: Tree) -> set[Json]:
    """The values of all the fields of a file."""
    if "values" not in tree.counted:
        tree.counted["values"] = {value for record in tree.outline.root.walk() for value in record.fields.values()}
    values: set[Json] = tree.counted["values"]
    return values
