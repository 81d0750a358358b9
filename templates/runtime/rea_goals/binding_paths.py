"""Binding the goals that are about files and folders as wholes."""

from .demands import Demander
from .equality import path_in
from .fields import kind_called
from .files import Files, NewPath
from .finding import Target
from .goal import Goal, Mistake, blaming, nearest, refuse
from .node import Node
from .record import Outline, record_of, sealed
from .state import FOLDER
from .values import is_literal

PATH_FIELDS = ("path", "name", "folder")


def adds_path(files: Files, goal: Goal) -> bool:
    """Whether a new `file` or `folder` is one of the home, and no record that the goal's file calls so."""
    kind = goal.spec["add"]
    wants = {key: want for key, want in goal.spec.get("with", {}).items() if key in PATH_FIELDS}
    if kind not in ("file", "folder") or not wants:
        return False
    is_shown = any(map(NewPath(goal, "", wants).allows, files.basis.recall("new_paths")))
    if is_shown or files.seed.get(goal.file, FOLDER) == FOLDER:
        return True
    return kind_called(kind, files.tree(goal.file).reading) is None


def add_path(files: Files, goal: Goal) -> None:
    spec, is_folder = goal.spec, goal.spec["add"] == "folder"
    wants = {key: want for key, want in spec["with"].items() if key in PATH_FIELDS}
    others = {key: want for key, want in spec["with"].items() if key not in PATH_FIELDS}
    refuse(goal, ["count", "blank_lines"], "write a goal for each new file")
    if goal.spec.get("place", "any") != "any":
        refuse(goal, ["place"], "a file's place is its `path` or its `folder`")
    arrival = NewPath(goal, "", wants, is_folder)
    arrival.name = path_for(files, arrival)
    if arrival.name in files.seed:
        raise Mistake(f"the seed has {arrival.name} already", "to have it written anew, `set` it")
    files.arrivals.append(arrival)
    origin = path_in(spec["from"]) if "from" in spec else None
    if origin is not None and origin not in files.seed:
        raise files.no_such_path(origin)
    if is_folder:
        if others == {"contents": "done"}:
            files.as_done[arrival.name] = goal
            files.basis.recall("folder", arrival.name)
        elif others:
            raise Mistake("a folder has only `path`, `name`, `folder` and `contents: done`", where=["..", "with"])
        return
    tree = files.begin(arrival.name, origin)
    if origin is None:
        shown = files.basis.additions(goal, tree, "", [])[0]
        tree.outline = Outline(sealed(record_of(shown["record"]), tree.reading, {}))
        tree.root = Node(tree.outline.root, None, tree)
        tree.root.added_by = goal
        for field in shown["stamps"] if spec.get("other_fields", "any") == "any" else ():
            leave = Demander(goal).add(Target(tree.root), field, "any")
            leave.is_deep = leave.is_optional = True
    goal.nodes.append(tree.root)
    with blaming("..", "with"):
        if others:
            Demander(goal).of_targets([Target(tree.root)], others)


def path_for(files: Files, arrival: NewPath) -> str:
    """The path that the goals call a new file by."""
    if is_literal(arrival.wants.get("path")):
        return path_in(arrival.wants["path"])
    taken = {it.name for it in files.arrivals}
    shown = [path for path in files.basis.recall("new_paths") if arrival.allows(path) and path not in taken]
    if not shown and not arrival.goal.is_optional:
        raise Mistake(f"the demonstration makes nothing with {arrival.wanted()}")
    return str(shown[0]) if shown else arrival.wanted()


def bind_path(files: Files, goal: Goal, text: str) -> bool:
    """Binds a goal that is about a file or a folder as a whole. Returns whether it is one."""
    path, rest = files.split(text)
    spec = goal.spec
    if path is None or rest:
        return False
    if goal.verb in ("remove", "move") and path not in files.seed:
        raise Mistake(f"the seed has no {path}", nearest(path, files.seed))
    if goal.verb in ("remove", "move"):
        refuse(goal, ["place", "blank_lines"], "a file has no place but its folder")
    if goal.verb == "remove":
        files.removed[path] = goal
    elif goal.verb == "move":
        folder, _, name = path.rpartition("/")
        wants = {
            "folder": spec.get("into", folder),
            "name": name if spec.get("name", "seed") == "seed" else spec["name"],
        }
        if all(map(is_literal, wants.values())):
            wants = {"path": f"{path_in(wants['folder'])}/{wants['name']}".lstrip("/")}
        arrival = NewPath(goal, "", wants, files.seed[path] == FOLDER, path)
        arrival.name = path_for(files, arrival)
        files.arrivals.append(arrival)
    elif goal.verb == "holds" and spec.get("is") == "seed":
        files.held[path] = goal
    elif goal.verb == "set" and spec["to"] in ("done", {"contents": "done"}) and files.basis.recall("folder", path):
        files.as_done[path] = goal
    else:
        return False
    return True
