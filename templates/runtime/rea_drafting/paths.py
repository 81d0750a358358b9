"""Proposing goals for files and folders that are made, moved or removed."""

import re

from rea_goals.exports import has_same_rows, has_same_words
from rea_goals.fields import read
from rea_goals.naming import address_of
from rea_goals.node import Node
from rea_goals.side import USUAL_FOLDERS, is_hidden, is_within
from rea_views.base import Json

from .differences import FileChange
from .proposal import Proposal
from .shapes import GENERATED, is_moment
from .wants import in_file, literal, one_or_list


def propose_moves(proposal: Proposal, changes: list[FileChange]) -> None:
    """One goal for each file that gets a new name, and one for all that only go to the same folder."""
    groups: dict[tuple[str, str], list[str]] = {}
    for change in changes:
        folder, _, name = change.path.rpartition("/")
        source = change.source or ""
        groups.setdefault((folder, "seed" if source.rpartition("/")[2] == name else name), []).append(source)
    for (folder, name), sources in groups.items():
        spec = {"move": one_or_list(sources), "into": folder, "name": name}
        names = [source.rpartition("/")[2] for source in sources]
        proposal.goal(None, spec, *names, name, folder.rpartition("/")[2], "move" if name == "seed" else "rename")


def propose_removal(proposal: Proposal, changes: list[FileChange]) -> None:
    paths = [change.path for change in changes]
    names = [path.rpartition("/")[2] for path in paths]
    goal = proposal.goal(None, {"remove": one_or_list(paths)}, *names, "delete remove")
    if all(change.is_folder for change in changes) and not any(map(proposal.prompt.gives, names)):
        proposal.doubt(goal, f"remove the folder {', '.join(paths)}", False, list(paths))


def exported_from(root: Node, documents: list[Node]) -> Json:
    """The want for a new file that has what one of the demonstration's documents has."""
    for document in documents:
        for sheet in document.lane("sheet") if root.is_sheet else ():
            if has_same_rows(sheet, read(root, "rows")):
                return {"rows": {"same_as": in_file(document.tree.path, address_of(sheet))}}
        for source in (document, *document.lane("sheet")) if not root.is_sheet else ():
            if has_same_words(source, read(root, "words")):
                return {"words": {"same_as": in_file(document.tree.path, address_of(source))}}
    return None


def contents_of(proposal: Proposal, goal: Json, root: Node, documents: list[Node]) -> None:
    """Says what a file that is made from nothing must hold."""
    named, kind, name = goal["with"], root.tree.reading.format, root.tree.path
    if kind in ("csv", "pdf", "text") and (export := exported_from(root, documents)):
        named |= export
        goal["needs"] = "above"
    elif kind == "image":
        named |= {"width": root.fields["width"], "height": root.fields["height"], "pixels": "done"}
    elif kind == "other":
        named["contents"] = "any"
    elif field := {"csv": "rows", "pdf": "words", "text": "lines"}.get(kind):
        value = read(root, field)
        is_dated = kind == "text" and any(is_moment(line) or GENERATED.search(line) for line in value)
        named[field] = {"contains": [it for it in value if proposal.prompt.gives(it)]} if is_dated else literal(value)
        if kind == "text" and not all(map(proposal.prompt.gives, value)) and not is_dated and len(value) <= 40:
            words = r"\W+".join(map(re.escape, re.findall(r"\w+", "\n".join(value))))
            loose = {"with": {"lines": None, "text": {"matches": rf"\W*{words}\W*"}}}
            proposal.choose(
                "exact",
                f"the punctuation and spacing in {name}",
                goal,
                False,
                {"with": {"lines": named[field], "text": None}},
                loose,
            )
    for field in ("delimiter", "encoding") if kind == "csv" else ():
        if field in root.fields:
            guess = field == "delimiter" or proposal.prompt.gives(root.fields[field])
            say = f"{name} has the {field} {root.fields[field]!r}"
            proposal.choose("details", say, goal, guess, {"with": {field: root.fields[field]}}, {"with": {field: None}})


def propose_new(proposal: Proposal, change: FileChange, others: list[FileChange], documents: list[Node]) -> None:
    path, prompt = change.path, proposal.prompt
    folder, _, name = path.rpartition("/")
    is_implied = any(is_within(it.path, path) and it is not change for it in others) or path in USUAL_FOLDERS
    if change.is_folder and is_implied and not prompt.gives(name):
        return
    goal = proposal.goal(
        None, {"add": "folder" if change.is_folder else "file", "with": {"path": path}}, name, path, "save export"
    )
    stem = name.rpartition(".")[0] or name
    if GENERATED.search(name) or not prompt.gives(stem):
        any_name = {"path": {"matches": f"{re.escape(folder + '/' * bool(folder))}[^/]*{re.escape(name[len(stem) :])}"}}
        guess = not GENERATED.search(name) and prompt.naming(stem) > 0
        proposal.choose(
            "place", f"the new file is called {name}", goal, guess, {"with": {"path": path}}, {"with": any_name}
        )
    elif not prompt.gives(path) and not is_hidden(path):
        anywhere = {"with": {"path": None, "name": name}}
        proposal.choose(
            "place",
            f"{name} is in {folder or 'the home'}",
            goal,
            True,
            {"with": {"path": path, "name": None}},
            anywhere,
        )
    if change.source:
        goal["from"] = change.source
    elif change.compared:
        contents_of(proposal, goal, change.compared.pairing.new.root, documents)
        goal["other_fields"] = "any"
    is_made = any(it.compared and it.what == "edited" and not is_hidden(it.path) for it in others)
    if not prompt.gives(stem) and is_made and not goal.get("needs"):
        proposal.doubt(goal, f"make {path}", False, [path])
