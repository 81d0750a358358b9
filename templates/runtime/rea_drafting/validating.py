"""Refusing a task file that has a key, a value or a quotation that would be ignored or misread."""

import ast
import contextlib
import difflib
import re
from datetime import date

from rea_goals.binding import ANCHORS
from rea_goals.colors import color_of
from rea_goals.fields import text_of
from rea_goals.goal import LEAVES, VERBS, Mistake, blaming, nearest
from rea_goals.node import Tree
from rea_goals.record import Reading
from rea_goals.values import is_operator
from rea_views.base import Json

from .evidence import Takes
from .prompt import Prompt, folded
from .quoting import bare, pointed_to, quotes_of

#: By verb, the keys that it needs, and those that it may have.
KEYS = {
    "set": ("to", "count follows other_fields"),
    "add": ("", "with place other_fields count from blank_lines"),
    "remove": ("", "count blank_lines"),
    "move": ("", "into name place count blank_lines"),
    "order": ("", "by as count"),
    "holds": ("", "is count"),
    "answer": ("", "check"),
    "decline": ("", "check"),
    "python": ("", "answers_for"),
    "check": ("", "answers_for"),
    "as_done": ("", ""),
    "named": ("", ""),
    "polish": ("", ""),
}
OF_GOALS = ("id", "says", "file", "weight", "needs", "accepted")
IN_MAY_CHANGE = ("set", "add", "remove", "move", "order", *LEAVES)
CHOICES = {
    "needs": ("above",),
    "blank_lines": ("any", "none"),
    "other_fields": ("any", "done", "seed"),
    "decline": (True,),
}
TEXT_KEYS = (*VERBS[:6], *LEAVES, "by", "follows", "answers_for", "file", "from", "into", "id")
PLACES = ("any", "first", "last")
PAIRED = {"near": "within", "replace": "by"}
#: The operators whose names a record's own fields often have.
LIKE_FIELDS = {"day", "path", "members"}


def is_number(value: Json) -> bool:
    return type(value) in (int, float)


def check_operator(operator: str, want: Json) -> None:
    given = want[operator]
    if operator in PAIRED and PAIRED[operator] not in want:
        raise Mistake(f"`{operator}` needs `{PAIRED[operator]}` beside it")
    if operator in ("matches", "replace"):
        try:
            re.compile(given).sub(str(want.get("by", "")), "")
        except (re.error, TypeError) as error:
            raise Mistake(f"`{operator}` needs a regular expression: {error}") from None
    elif operator == "between" and not (isinstance(given, list) and len(given) == 2 and all(map(is_number, given))):
        raise Mistake("`between` needs two numbers, as in [2.5, 3.6]")
    elif operator in ("within", "at_least", "at_most") and not is_number(given) and given not in ("seed", "done"):
        raise Mistake(f"`{operator}` needs a number")
    elif operator == "day" and given not in ("seed", "done"):
        try:
            date.fromisoformat(str(given))
        except ValueError:
            raise Mistake(f"{given} is no day", "write it as in 2026-11-03") from None
    elif operator == "shade" and given not in ("seed", "done") and not color_of(given):
        raise Mistake(f"{given} is no colour", 'write its name, or such as "#ff0000"')
    elif operator in ("one_of", "all_of", "in_order") and not (isinstance(given, list) and given):
        raise Mistake(f"`{operator}` needs a list")
    elif operator in ("contains", "gains", "loses") and given in ("seed", "done"):
        raise Mistake(
            f"`{operator}` takes text, and `{given}` would be taken for that word", f"to mean it, write [{given}]"
        )
    if operator in ("one_of", "all_of", "in_order", "not", "members"):
        check_want(given)


def check_want(want: Json, may_be_record: bool = False) -> None:
    """A map that is no want names fields, which binding looks up."""
    if want is None:
        raise Mistake("a value is missing", "write `none` for no value, or `any` for any")
    if isinstance(want, list):
        for at, member in enumerate(want):
            if member is not None:
                with blaming(at):
                    check_want(member, may_be_record=True)
    elif isinstance(want, dict):
        is_want = is_operator(want) and not (may_be_record and want.keys() <= LIKE_FIELDS)
        for key, inner in want.items():
            with blaming(key):
                if is_want:
                    check_operator(key, want)
                else:
                    check_want(inner)


def check_place(place: Json) -> None:
    if not isinstance(place, dict):
        place = {"at": place}
    for key, value in place.items():
        if key not in (*ANCHORS, "at"):
            raise Mistake(f"a place has no `{key}`", nearest(key, (*ANCHORS, "at"), "it may have"))
        if key == "at" and value not in PLACES:
            raise Mistake(f"`{value}` is no place", f"write {', '.join(PLACES)}, or such as {{after: ADDRESS}}")
        if not isinstance(value, str):
            raise Mistake(f"`{key}` needs one address", "put quotes around an address that has brackets or a colon")


def check_count(count: Json) -> None:
    bounds = (
        list(count.values())
        if isinstance(count, dict) and count.keys() <= {"between", "at_least", "at_most"}
        else [count]
    )
    numbers = [it for bound in bounds for it in (bound if isinstance(bound, list) and len(bound) == 2 else [bound])]
    if count != "any" and not (numbers and all(type(it) is int and it >= 0 for it in numbers)):
        raise Mistake("`count` is a whole number, `any`, or such as {between: [0, 1]} or {at_least: 1}")


def check_python(source: Json) -> None:
    try:
        tree = ast.parse(source)
    except (SyntaxError, TypeError, ValueError) as error:
        raise Mistake(f"its Python cannot be read: {error}") from None
    if not any(isinstance(it, ast.FunctionDef) and it.name == "check" for it in tree.body):
        raise Mistake("its Python has no function `check`", "begin with `def check(seed, done, attempt):`")


def check_value(key: str, value: Json, verb: str) -> None:
    texts = value if isinstance(value, list) and key not in ("add", "file", "into", "from", "id") else [value]
    if key in CHOICES and (value not in CHOICES[key] or (key, value, verb) == ("other_fields", "seed", "add")):
        raise Mistake(f"`{key}` cannot be `{value}`", nearest(str(value), map(str, CHOICES[key]), "it may be"))
    if key in ("to", "with", "is", "name"):
        check_want(value, may_be_record=key != "name")
        if value == {} or (key == "with" and not isinstance(value, dict)):
            raise Mistake(f"`{key}` needs fields with their values")
    elif key == "place" and (verb, value) != ("move", "below"):
        check_place(value)
    elif key == "count":
        check_count(value)
    elif key == "python":
        check_python(value)
    elif key == "weight" and not (is_number(value) and value > 0):
        raise Mistake("`weight` must be a number above 0")
    elif key == "as" and value != "done" and not isinstance(value, list):
        raise Mistake("`as` is `done`, or a list of the records' names")
    elif key in TEXT_KEYS and not (texts and all(isinstance(text, str) for text in texts)):
        raise Mistake(f"`{key}` needs text", "put quotes around an address that has brackets, a colon or a comma")


def check_keys(spec: Json, is_goal: bool) -> None:
    verbs = [verb for verb in KEYS if verb in spec and (verb != "check" or not spec.keys() & {"answer", "decline"})]
    allowed = VERBS if is_goal else IN_MAY_CHANGE
    if len(verbs) != 1 or verbs[0] not in allowed:
        unknown = next((key for key in spec if key not in OF_GOALS and difflib.get_close_matches(key, allowed)), None)
        problem = (
            f"it has both `{verbs[0]}` and `{verbs[1]}`" if len(verbs) > 1 else "it has no verb that can stand here"
        )
        raise Mistake(problem, nearest(unknown or "", allowed, "give it one of"), [unknown] if unknown else [])
    verb = verbs[0]
    needed, optional = (keys.split() for keys in KEYS[verb])
    known = [verb, *needed, *optional, *(OF_GOALS if is_goal else ["file"])]
    for key, value in spec.items():
        if key not in known:
            raise Mistake(f"`{verb}` takes no `{key}`", nearest(key, known, "it takes"), [key])
        with blaming(key):
            check_value(key, value, verb)
    for key in (*needed, *["says"] * is_goal):
        if key not in spec:
            raise Mistake(f"it needs `{key}`")
    if verb == "order" and is_goal and ("by" in spec) == ("as" in spec):
        raise Mistake("`order` needs either `by` or `as`")
    if verb == "move" and not spec.keys() & {"into", "name", "place"}:
        raise Mistake("`move` needs `into`, `place` or `name`")
    if verb == "add" and is_goal and type(spec.get("count", 1)) is not int:
        raise Mistake("a goal adds an exact number of records", "allow more under `may_change`", ["count"])
    if verb == "order" and not is_goal and spec.keys() & {"by", "as"}:
        raise Mistake("under `may_change`, `order` allows any order", "leave `by` and `as` out")
    if "follows" in spec and not is_goal:
        raise Mistake("only a goal's formulas are tried", "leave `follows` out", ["follows"])
    if "from" in spec and spec["add"] != "file":
        raise Mistake("only a new file can be made `from` another", where=["from"])


def pointed_text(prompt: str, takes: Takes) -> str:
    """The text of the seed's files that a prompt names."""
    texts = []
    for path in pointed_to(prompt, takes.seed):
        with contextlib.suppress(Mistake):
            written, outlines, _ = takes.learn_file(path, path, path)
            texts += [text_of(Tree(path, outline, Reading(written)).root) for outline in outlines["seed"]]
    return folded("\n".join(texts))


def check_quote(quote: str, task: Json, takes: Takes) -> None:
    if bare(quote) and (bare(quote) in folded(task["prompt"]) or bare(quote) in pointed_text(task["prompt"], takes)):
        return
    prompt = Prompt(task["prompt"])
    close = difflib.get_close_matches(quote, [*prompt.clauses(), *prompt.sentences()], 1, 0.3)
    raise Mistake(f"the prompt does not say `{quote}`", f"quote it exactly{f', as in `{close[0]}`' if close else ''}")


def check_example(example: Json) -> None:
    known = ("expect", "state", "set", "remove", "answer", "why")
    for key in example if isinstance(example, dict) else ():
        if key not in known:
            raise Mistake(f"an example has no `{key}`", nearest(key, known, "it may have"), [key])
    if not isinstance(example, dict) or example.get("expect") not in ("pass", "fail"):
        raise Mistake("an example needs `expect: pass` or `expect: fail`")
    if not example.keys() & {"state", "set", "remove", "answer"} or (
        "state" in example and example.keys() & {"set", "remove"}
    ):
        raise Mistake("an example needs a `state`, or what to `set` or `remove` in the demonstration")
    if not isinstance(example.get("set", {}), dict):
        raise Mistake("an example's `set` is a map from addresses to values", where=["set"])


def validate(task: Json, takes: Takes) -> None:
    if not task["goals"]:
        raise Mistake("it has no goals, so nothing could fail", where=["goals"])
    ids = set()
    for at, goal in enumerate(task["goals"]):
        with blaming("goals", at):
            if not isinstance(goal, dict):
                raise Mistake("a goal is a map with `says` and a verb")
            check_keys(goal, is_goal=True)
            if "id" in goal and goal["id"] in ids:
                raise Mistake(f"two goals have the id `{goal['id']}`", where=["id"])
            ids.add(goal.get("id"))
            for quote in quotes_of(goal):
                with blaming("says"):
                    check_quote(quote, task, takes)
    for at, entry in enumerate(task.get("may_change", [])):
        with blaming("may_change", at):
            if isinstance(entry, dict):
                check_keys(entry, is_goal=False)
            elif not isinstance(entry, str) or not entry.strip():
                raise Mistake("an entry of `may_change` is an address, or a map that is written like a goal")
    for name, value in task.get("defaults", {}).items():
        if value is None or isinstance(value, dict):
            hint = "write each setting's whole name with its value, as in {view/toolbar: true}"
            raise Mistake(f"the default of `{name}` is no value", hint, ["defaults", name])
    for at, quote in enumerate(task.get("context", [])):
        with blaming("context", at):
            check_quote(quote, task, takes)
    for at, example in enumerate(task.get("examples", [])):
        with blaming("examples", at):
            check_example(example)
