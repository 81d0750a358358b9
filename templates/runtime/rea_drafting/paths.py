"""Proposing goals for files and folders that are made, moved or removed."""

import re

from rea_goals.exports import has_same_rows, has_same_words
from rea_goals.fields import read
from rea_goals.naming import address_of, singular
from rea_goals.node import Node
from rea_goals.side import USUAL_FOLDERS, is_hidden, is_within
from rea_views.base import Json

from .differences import FileChange
from .loosening import Slot, ask_about_spelling
from .noise import full_name, suggestive_word
from .phrases import having, some_of
from .proposal import Proposal
from .shapes import GENERATED, is_generated, is_moment
from .wants import in_file, literal, one_or_list, with_fields

#: A new text file of more lines than this must be just as in the demonstration.
MOST_LINES = 40
MOST_DETAILS = 12


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def propose_moves(proposal: Proposal, changes: list[FileChange]) -> None:
    """One goal for each file that gets a new name, and one for all that only go to the same folder."""
    groups: dict[tuple[str, str], list[str]] = {}
    for change in changes:
        folder, _, name = change.path.rpartition("/")
        source = change.source or ""
        groups.setdefault((folder, "seed" if name_of(source) == name else name), []).append(source)
    for (folder, name), sources in groups.items():
        spec = {"move": one_or_list(sources), "into": folder, "name": name}
        proposal.goal(None, spec, *map(name_of, sources), name, name_of(folder), "move" if name == "seed" else "rename")


def propose_removal(proposal: Proposal, changes: list[FileChange]) -> None:
    paths = [change.path for change in changes]
    goal = proposal.goal(None, {"remove": one_or_list(paths)}, *map(name_of, paths), "delete remove")
    if not any(proposal.prompt.gives(name_of(path)) for path in paths):
        proposal.doubt(goal, f"remove {some_of(paths)}", not changes[0].is_folder, list(paths))
    proposal.allow(".local/share/Trash")


def exported_from(root: Node, documents: list[Node]) -> Json:
    """The want for a new file that has what one of the demonstration's documents has."""
    for document in documents:
        sheets = document.lane("sheet")
        field, is_same = ("rows", has_same_rows) if root.is_sheet else ("words", has_same_words)
        for source in sheets if root.is_sheet else (document, *sheets):
            if is_same(source, read(root, field)):
                return {field: {"same_as": in_file(document.tree.path, address_of(source))}}
    return None


def describe_text(proposal: Proposal, goal: Json, root: Node) -> None:
    lines, name = read(root, "lines"), name_of(root.tree.path)
    if any(is_moment(line) or GENERATED.search(line) for line in lines):
        goal["with"]["lines"] = {"contains": [line for line in lines if proposal.prompt.gives(line)]}
        return
    goal["with"]["lines"] = literal(lines)
    if len(lines) > MOST_LINES:
        return
    if len(lines) > 1:
        say = f"the lines of {name} are in the demonstration's order"
        proposal.ask("place", say, True, goal=goal["id"], put=[["with", "lines", {"members": literal(lines)}]])
    if not all(map(proposal.prompt.gives, lines)):
        words = r"\W+".join(map(re.escape, re.findall(r"\w+", "\n".join(lines))))
        loose = [["with", "lines", None], ["with", "text", {"matches": rf"\W*{words}\W*"}]]
        say = f"{name} has just the punctuation and spacing of {lines[0][:60]!r}"
        proposal.ask("exact", say, True, goal=goal["id"], put=loose)


def describe_records(proposal: Proposal, goal: Json, root: Node) -> None:
    """A new file of an app's own format must be as in the demonstration, but for its times and ids."""
    path, stamps = root.tree.path, []
    for node in (root, *root.below()):
        for field, value in node.fields.items():
            is_stamp = is_moment(value) or is_generated(value) or suggestive_word(full_name(node, field), path)
            if is_stamp and field != "sha256" and not proposal.prompt.spells_out(value):
                stamps.append(in_file(path, with_fields(singular(node.kind) if node.parent else "", field)))
    proposal.allow(*stamps)
    say = f"every record of {name_of(path)} is as in the demonstration, in the same order, and not only its text"
    proposal.demand("details", say, goal, True, ["other_fields"], ("done", "any"))


def describe_file(proposal: Proposal, goal: Json, root: Node, documents: list[Node]) -> None:
    """Says what a file that is made from nothing must hold."""
    named, reading, name = goal["with"], root.tree.reading, name_of(root.tree.path)
    kind, details = reading.format, []
    goal["other_fields"] = "any"
    if kind in ("csv", "pdf", "text") and (export := exported_from(root, documents)):
        named |= export
        goal["needs"] = "above"
    elif kind == "image":
        named |= {"width": root.fields["width"], "height": root.fields["height"], "pixels": "done"}
    elif kind == "other":
        named["contents"] = "any"
    elif kind == "text":
        describe_text(proposal, goal, root)
    elif kind in ("csv", "pdf"):
        field = "rows" if kind == "csv" else "words"
        named[field] = literal(read(root, field))
    elif kind == "media":
        details = [field for field in root.fields if not reading.is_noise("", field)]
    elif not reading.profile.is_document:
        describe_records(proposal, goal, root)
    elif not reading.profile.is_typed:
        slot = Slot(goal, ["with", "lines"], name, None, read(root, "lines"))
        ask_about_spelling(proposal, slot, None)
    if kind == "csv":
        details = [field for field in ("delimiter", "encoding") if field in root.fields]
    for field in details[:MOST_DETAILS]:
        value = root.fields[field]
        guess = field != "encoding" or proposal.prompt.gives(value)
        wants = (literal(value), None if field == "encoding" else "any")
        proposal.demand("details", f"{name} {having(field, value)}", goal, guess, ["with", field], wants)


def ask_about_path(proposal: Proposal, goal: Json, path: str) -> None:
    prompt = proposal.prompt
    folder, _, name = path.rpartition("/")
    stem = name.rpartition(".")[0] or name
    if GENERATED.search(name) or not prompt.gives_file(name):
        pattern = f"{re.escape(path[: -len(name)])}[^/]*{re.escape(name[len(stem) :])}"
        guess = not GENERATED.search(name) and prompt.naming(stem) > 0
        say = f"the new {goal['add']} is called {name}"
        proposal.demand("place", say, goal, guess, ["with", "path"], (path, {"matches": pattern}))
    elif not prompt.gives(path) and not is_hidden(path):
        anywhere = [["with", "path", None], ["with", "name", name]]
        say = f"{name} is in {folder or 'the home'}, and any other folder fails"
        proposal.ask("place", say, True, goal=goal["id"], put=anywhere)


def propose_new(proposal: Proposal, change: FileChange, others: list[FileChange], documents: list[Node]) -> None:
    path, name, prompt = change.path, name_of(change.path), proposal.prompt
    is_implied = any(is_within(it.path, path) and it is not change for it in others) or path in USUAL_FOLDERS
    if change.is_folder and is_implied and not prompt.gives(name):
        return
    spec = {"add": "folder" if change.is_folder else "file", "with": {"path": path}}
    goal = proposal.goal(None, spec, name, path, "save export")
    has_edits = any(it.compared and it.what == "edited" and not is_hidden(it.path) for it in others)
    if has_edits and not prompt.gives(name) and not change.source:
        stem, _, extension = name.rpartition(".")
        is_another = prompt.gives_file(name) and not any(it is not change and stem in it.path for it in others)
        proposal.doubt(goal, f"make {path}", is_another or prompt.gives(extension), [path])
    if not change.is_folder:
        ask_about_path(proposal, goal, path)
    if change.source:
        goal["from"] = change.source
    elif change.compared:
        describe_file(proposal, goal, change.compared.pairing.new.root, documents)
