"""What a change's name or value suggests that an app did by itself. A reviewer sees each such guess."""

from rea_goals.changes import Change
from rea_goals.excuses import name_words, names_of
from rea_goals.side import is_hidden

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


def names_for(path: str) -> dict[str, list[str]]:
    return NAMES | OWN_NAMES if is_hidden(path) else NAMES


def words_of(change: Change) -> set[str]:
    records = (change.node, *change.old.lineage())
    return {
        word for name in (change.field, *(it for node in records for it in names_of(node))) for word in name_words(name)
    }


def suggesting_word(change: Change) -> tuple[str, str] | None:
    """A word in the change's names that suggests churn, and of what kind."""
    own = words_of(change)
    lists = names_for(change.old.tree.path).items()
    return next(((word, reason) for reason, listed in lists for word in listed if word.removesuffix("s") in own), None)


def shape_suggests(change: Change) -> str | None:
    if change.what != "set":
        return None
    value = change.before if change.after is None else change.after
    if is_moment(value) and not str(value).endswith(("00", "00Z")):
        return "times"
    if change.field == "sha256" or (GENERATED.search(str(value)) and len(str(value)) < 80):
        return "ids" if change.field != "sha256" else None
    if is_rank(change.field, value):
        return "places in a list"
    return "measures" if is_measure(value) and is_measure(change.before) else None


def reason_for(change: Change) -> str | None:
    """Why a change looks like the app's own doing, if it does."""
    if change.is_derived or f"{change.node.kind}:*" in change.old.tree.reading.profile.noise:
        return "derived values"
    if change.old.tree.reading.profile.is_document:
        return None
    named = suggesting_word(change)
    return named[1] if named else shape_suggests(change)
