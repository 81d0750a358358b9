"""What an attempt changed, in a form by which attempts that did the same can be told from those that did not.

`rea diff` cuts long values short and shows clock times, so its words cannot say whether two attempts are alike. Each
kind of change therefore gets a digest of its whole values, without ids, clock times and the results of formulas.
"""

import hashlib
import json

from rea_drafting.differences import Compared, FileChange, differences
from rea_drafting.evidence import Takes
from rea_drafting.explaining import Explainer, is_result
from rea_drafting.noise import full_name, suggestive_word, word_of
from rea_drafting.prompt import Prompt
from rea_drafting.shapes import is_generated, is_moment
from rea_drafting.ties import NONE, tie
from rea_drafting.volatile import FILE_PATH, is_preference
from rea_drafting.wording import lines_of, looks_of_filled, place_words
from rea_drafting.wording_values import MOST_LISTED, UNMODELLED
from rea_goals.changes import Change
from rea_goals.content import name_words
from rea_goals.equality import number_in
from rea_goals.naming import address_of
from rea_goals.node import Node
from rea_goals.side import is_hidden, is_within
from rea_views.base import Json

from .blanking import Blanks

#: The fields that are a cell's content, and not its look.
CONTENTS = ("value", "formula", "type")
#: The words by which a field's name says that its number is a time.
TIME_WORDS = frozenset(["time", "date", "ts", "at", "when", "since"])
#: How many lines are kept about one kind of change.
MOST_LINES = 12


def digest_of(value: Json) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:16]


def is_worked_out(node: Node, field: str) -> bool:
    return node.is_cell and "formula" in node.fields and field in ("value", "type")


def is_plain_number(field: str, value: Json) -> bool:
    """Whether it is a number that only its size makes look like a time, as a phone number does."""
    return number_in(value) is not None and not TIME_WORDS.intersection(name_words(field))


def is_incidental(node: Node, field: str, value: Json) -> bool:
    """Whether a field of a new record would differ if the same were done again."""
    reading = node.tree.reading
    if reading.is_noise(node.kind, field) or is_worked_out(node, field):
        return True
    if reading.profile.is_document:
        return field.rpartition("/")[2] in UNMODELLED
    if is_moment(value):
        # A day that a person chose is stored with a round time, and a clock shows one too, once in a minute.
        is_round = ":00 " in f"{value} " or str(value).endswith(("00", "00Z"))
        is_chosen = is_round or is_plain_number(field, value)
        return not is_chosen or bool(suggestive_word(full_name(node, field), node.tree.path))
    return is_generated(value)


def names_a_file(change: Change) -> bool:
    """Whether a change may be an app's note of a file that was opened, which has the prompt's words by that alone."""
    records = change.node.record.walk() if change.what != "set" else ()
    return bool(FILE_PATH.search(str([change.after, *(record.fields for record in records)])))


def letters_of(change: Change) -> list[int]:
    """Where the words begin and end that get another look, if that is not the whole text."""
    return [change.letters.start, change.letters.stop] if change.part else [0]


def topic_of(change: Change) -> str:
    """The kind of a change, such as `added row` or `cell fill`."""
    if change.what != "set":
        return f"{change.what} {change.node.kind}"
    field = "contents" if change.old.is_cell and change.field in CONTENTS else change.field
    return f"{change.old.kind} {field}".strip()


class Describer(Explainer):
    def __init__(self, takes: Takes, prompt: str, files: list[str], values: dict[str, Json]) -> None:
        """`files` are the paths that goals read. Of an app's other files, only what the prompt speaks of counts."""
        super().__init__(takes, Prompt(prompt), with_churn=False)
        self.files, self.blanks = files, Blanks(values)
        self.described: list[Json] = []
        #: The lines about whole files, and the changes in each file, with nothing put back.
        self.of_paths: list[str] = []
        self.in_files: dict[str, tuple[Compared, list[Change]]] = {}

    def is_watched(self, path: str) -> bool:
        return not is_hidden(path) or any(is_within(path, named) for named in self.files)

    def note(self, path: str, topic: str, lines: list[str], essence: Json) -> None:
        lines = [self.blanks.in_text(line) for line in lines]
        if len(lines) > MOST_LINES:
            lines[MOST_LINES:] = [f"and {len(lines) - MOST_LINES} more such changes"]
        file = self.blanks.in_text(path)
        self.described.append({"file": file, "topic": topic, "lines": lines, "digest": digest_of([file, essence])})

    def add(self, change: FileChange, what: str, churn: str | None) -> None:
        if churn or not (self.is_watched(change.path) or change.what == "deleted"):
            return
        is_opaque = not change.compared or change.compared.reading.format == "other"
        members = change.crowd or ([change] if is_opaque else [])
        tokens = [[self.blanks.in_text(it.path), self.takes.done.token(it.path)] for it in members]
        self.of_paths.append(f"{change.path}: {what}")
        self.note(change.path, f"{change.what} path", [what], [self.blanks.in_text(what), tokens])

    def churn_of(self, change: Change) -> str | None:
        reason = super().churn_of(change)
        # A switch whose name merely suggests view state is a preference, and the guard holds it.
        if not change.is_derived and change.what == "set" and is_preference(word_of(change), change.after):
            return None if self.is_watched(change.old.tree.path) else reason
        is_persons = not is_hidden(change.old.tree.path)
        return None if reason == "times" and is_persons and is_plain_number(change.field, change.after) else reason

    def explain_contents(self, path: str, compared: Compared, changes: list[Change]) -> None:
        changes = [change for change in changes if not self.churn_of(change)]
        if not self.is_watched(path):
            changes = [change for change in changes if tie(self.prompt, change) > NONE and not names_a_file(change)]
        topics: dict[str, list[Change]] = {}
        for change in changes:
            if not is_result(change):
                topics.setdefault(topic_of(change), []).append(change)
        if topics:
            self.in_files[path] = compared, changes
        for topic, own in topics.items():
            counted = [it for it in own if not (it.what == "set" and is_worked_out(it.new, it.field))]
            essence = sorted(digest_of(self.essence_of(change)) for change in counted)
            self.note(path, topic, [line.words for line in lines_of(own)], essence)

    def essence_of(self, change: Change) -> Json:
        essence = [change.what, self.blanks.in_address(address_of(change.old))]
        if change.what == "set":
            # The look that an empty cell got with its content is no change of its own.
            is_filled = change.old.is_cell and change.old.is_blank and change.field in CONTENTS
            looks = sorted((look.field, str(look.after)) for look in looks_of_filled(change)) if is_filled else []
            return [*essence, change.field, *letters_of(change), self.blanks.in_value(change.after), *looks]
        if change.what == "removed":
            return essence
        place = change.new.owner.number if change.new.is_cell else place_words(change.new, change.new)
        record = self.record_of(change.new) if change.what == "added" else None
        # Only its number tells where a record stands among other new ones.
        number = change.new.number if change.new.tree.reading.profile.is_document else 0
        return [*essence, self.blanks.in_address(str(place)), number, record]

    def record_of(self, node: Node) -> Json:
        fields = {name: it for name, it in node.fields.items() if not is_incidental(node, name, it)}
        blanked = {name: it if name == "column" else self.blanks.in_value(it) for name, it in fields.items()}
        return [node.kind, blanked, [self.record_of(child) for child in node.children]]

    def plain_diff(self) -> list[str]:
        """The changes as `rea diff` has them, with the instance's own values and the results of formulas."""
        found = list(self.of_paths)
        for path, (_, changes) in self.in_files.items():
            for line in lines_of(changes):
                every = f" (all of them: {'; '.join(line.addresses)})" if len(line.addresses) > MOST_LISTED + 1 else ""
                found.append(f"{path}: {line.words}{every}")
        return found


def described(takes: Takes, job: Json) -> Describer:
    describer = Describer(takes, job["prompt"], job["files"], job["values"])
    for change in differences(takes):
        describer.explain(change)
    if job["reply"].get("declined"):
        describer.note("", "reply", ["says that the task cannot be done"], "declined")
    elif "answer" in job["reply"]:
        answer = describer.blanks.in_text(job["reply"]["answer"].strip())
        describer.note("", "reply", [f"answers {json.dumps(answer[:300], ensure_ascii=False)}"], [answer])
    return describer
