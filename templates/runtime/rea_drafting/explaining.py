"""What `rea diff` says: each change between two states, and whether it looks like the task or like churn."""

import re
from collections import Counter
from dataclasses import asdict, dataclass, field

from rea_goals.changes import Change
from rea_goals.naming import part_step, quoted_name
from rea_goals.pixels import METHOD_NOISE, region_around, unpacked
from rea_goals.profile import STORAGE
from rea_goals.record import Fields
from rea_goals.side import is_hidden
from rea_views.base import Json
from rea_views.text import decode_text, marked_encoding

from .differences import Compared, FileChange, differences
from .evidence import Takes
from .noise import reason_for
from .prompt import Prompt
from .readings import format_of
from .ties import GIVEN, NONE, tie
from .wording import lines_of
from .wording_values import counted, listed

SAVED_AGAIN = "files saved again"
LINE_ENDINGS = {"\r\n": "CRLF", "\n": "LF", "\r": "CR"}


@dataclass
class Difference:
    """One line of the diff. `rea-draft` says what each field means."""

    file: str
    what: str
    address: str = ""
    also: list[str] = field(default_factory=list)
    churn: str | None = None
    task: bool = False
    asked: bool = False
    adds: bool = False


def path_words(change: FileChange) -> str:
    if change.crowd:
        counts = Counter(member.what for member in change.crowd)
        names = listed([member.path.rpartition("/")[2] for member in change.crowd])
        return ", ".join(f"{counted(count, 'file')} {what}" for what, count in counts.items()) + f": {names}"
    if change.what == "moved":
        return f"moved here from {change.source}"
    return f"created, made from {change.source}" if change.what == "created" and change.source else change.what


def storage_words(takes: Takes, path: str, compared: Compared) -> list[str]:
    """How a text file is now stored otherwise. Text that is all ASCII has no encoding, and one line no line ending."""
    old, new = (state.home.read(path) for state in (takes.seed, takes.done))
    was, now = compared.pairing.old.root.fields, compared.pairing.new.root.fields
    if "encoding" not in was or "encoding" not in now:
        return []
    found = []
    had_mark, has_mark = (bool((marked_encoding(data) or ("", 0))[1]) for data in (old, new))
    if was["encoding"] != now["encoding"]:
        if not (old.isascii() and now["encoding"] == "windows-1252") and not (new.isascii() and not had_mark):
            found.append(f'encoding: "{was["encoding"]}" → "{now["encoding"]}"')
    elif had_mark != has_mark:
        found.append(f"encoding: {'now with' if has_mark else 'no longer with'} a byte-order mark")

    def endings(data: bytes) -> str:
        text = decode_text(data) or ""
        # In a CSV file, a line break between quotes is part of a value.
        text = re.sub('"[^"]*"', "", text) if compared.reading.format == "csv" else text
        used = set(re.findall("\r\n|\r|\n", text))
        return " and ".join(f'"{name}"' for ending, name in LINE_ENDINGS.items() if ending in used)

    before, after = endings(old), endings(new)
    if before and after and before != after:
        found.append(f"line_endings: {before} → {after}")
    return found


def faint_words(was: Fields, now: Fields) -> str:
    """What happened to an image in which no block of pixels changed by more than saving it may."""
    (width, _, old), (_, _, new) = unpacked(was["pixels"]), unpacked(now["pixels"])
    marked = [at // 4 for at, (a, b) in enumerate(zip(old, new, strict=False)) if abs(a - b) > METHOD_NOISE]
    if not marked:
        return "some pixels may have changed slightly, as saving it again or a faint mark would make them"
    boxes = [(at % width, at // width, at % width + 1, at // width + 1) for at in marked]
    return f"{part_step(region_around(was, boxes))}: a few of its pixels changed"


def file_words(takes: Takes, change: FileChange, compared: Compared) -> list[str]:
    """What happened to an edited file that its records do not show."""
    path, kind = change.path, compared.reading.format
    if change.what != "edited" or not takes.seed.is_file(path):
        return []
    if not takes.learn_file(path, path, path)[1]["seed"]:
        was = format_of(takes.seed, path)
        return [f"is now {kind}, and was {'a file with no view' if was == 'other' else was}"]
    if is_hidden(path):
        return []
    if kind == "image" and not compared.changes and "pixels" in compared.pairing.old.root.fields:
        return [faint_words(compared.pairing.old.root.fields, compared.pairing.new.root.fields)]
    return storage_words(takes, path, compared) if kind in ("text", "csv") else []


def is_result(change: Change) -> bool:
    return change.is_derived and change.old.is_cell and change.field in ("value", "type")


def is_storage(change: Change) -> bool:
    """Whether it is told by `storage_words`, or is only that a table with one column has no delimiter."""
    if change.what != "set" or change.old.parent or change.old.tree.reading.format not in ("text", "csv"):
        return False
    had_one_column = change.before is None and bool(change.old.fields)
    return change.field in STORAGE or (change.field == "delimiter" and (had_one_column or change.after is None))


class Explainer:
    def __init__(self, takes: Takes, prompt: Prompt, with_churn: bool) -> None:
        self.takes, self.prompt, self.with_churn = takes, prompt, with_churn
        self.found: list[Difference] = []
        self.churn = Counter[str]()

    def add(self, change: FileChange, what: str, churn: str | None) -> None:
        """Adds a line about a path or a whole file."""
        if churn:
            self.churn[churn] += 1
        if self.with_churn or not churn:
            is_task = not churn and not is_hidden(change.path)
            is_asked = is_task and self.prompt.gives(change.path.rpartition("/")[2])
            self.found.append(Difference(change.path, what, churn=churn, task=is_task, asked=is_asked))

    def explain(self, change: FileChange) -> None:
        # The folders that an app makes for its own files go without saying.
        if change.is_folder and change.what == "created" and is_hidden(change.path) and not change.side:
            return
        if change.what != "edited" or not change.compared:
            self.add(change, path_words(change), change.side)
        if not change.compared:
            return
        whole = file_words(self.takes, change, change.compared)
        for what in whole:
            self.add(change, what, None)
        changes = [it for it in change.compared.changes if not is_storage(it)]
        if change.compared.reading.format == "other":
            # Such a file has only its size and its digest.
            changes = [it for it in changes if it.field == "sha256" and change.what != "created"]
        elif change.what == "edited" and not changes and not whole:
            self.add(change, "saved again, with the same content", SAVED_AGAIN)
        self.explain_contents(change.path, change.compared, changes)

    def churn_of(self, change: Change) -> str | None:
        reason = None if is_result(change) else reason_for(change)
        # The order of a list in a person's own file is the person's doing.
        if reason == "places in a list" and not is_hidden(change.old.tree.path):
            return None
        # A setting such as the zoom is no churn if the prompt names it and gives its value.
        is_named = reason and change.what == "set" and self.prompt.naming(change.field.rpartition("/")[2]) >= 0.5
        return None if is_named and not change.is_derived and tie(self.prompt, change) == GIVEN else reason

    def explain_contents(self, path: str, compared: Compared, changes: list[Change]) -> None:
        by_churn: dict[str | None, list[Change]] = {}
        # A library stores no results, and any save by an app then adds them.
        if changes and all(is_result(change) and change.before is None for change in changes):
            by_churn["results worked out for the first time"], changes = changes, []
        for change in changes:
            by_churn.setdefault(self.churn_of(change), []).append(change)
        # New results follow from the other edits, if there are any.
        has_edits = any(not is_result(change) for change in by_churn.get(None, []))
        is_named = compared.reading.profile.is_document and self.prompt.gives(path.rpartition("/")[2])
        for churn, own in by_churn.items():
            if churn:
                self.churn[churn] += len(own)
            for line in lines_of(own) if self.with_churn or not churn else ():
                is_tied = not churn and bool(self.prompt.text) and tie(self.prompt, line.change) > NONE
                is_task = not churn and (is_tied or not is_hidden(path)) and not (has_edits and is_result(line.change))
                is_asked, adds = is_task and (is_tied or is_named), line.change.what == "added"
                address, *also = line.addresses
                if not address and line.change.field != "sha256":
                    address = quoted_name(line.change.field)
                self.found.append(Difference(path, line.words, address, also, churn, is_task, is_asked, adds))


def explain(takes: Takes, text: str, with_churn: bool) -> Json:
    explainer = Explainer(takes, Prompt(text), with_churn)
    for change in differences(takes):
        explainer.explain(change)
    found = explainer.found
    # With no prompt to go by, an app's own files are the task if nothing else changed.
    if not text and not any(it.task for it in found):
        for difference in found:
            difference.task = not difference.churn
    found.sort(key=lambda it: (not it.task, bool(it.churn), it.file))
    return {"changes": [asdict(it) for it in found], "churn": explainer.churn}
