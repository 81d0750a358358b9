"""Answering a proposal's questions."""

import copy

from rea_goals.goal import Mistake, nearest
from rea_goals.side import is_hidden
from rea_views.base import Json

from .editing import flip
from .quoting import uncovered

YES, NO = ("yes", "y", "all"), ("no", "n", "none", "")


def chosen(question: Json, choice: str) -> set[int]:
    """The numbers of the options that an answer ticks."""
    options, choice = question["options"], choice.strip().lower()
    numbers = set(range(1, len(options) + 1))
    if choice == "guess":
        return {number for number in numbers if options[number - 1]["guess"]}
    if choice in YES:
        return numbers
    if choice in NO:
        return set()
    parts = choice.replace(",", " ").split()
    if not all(part.isdecimal() and int(part) in numbers for part in parts):
        hint = f"give the numbers of those that hold, from 1 to {len(options)}, as in 1,2; or all, none or guess"
        raise Mistake(f"`{choice}` does not answer the question {question['id']}", hint)
    return set(map(int, parts))


def own_files_read(task: Json) -> set[str]:
    files = {goal.get("file", task.get("file") or "") for goal in task["goals"]}
    return {path for path in files if is_hidden(path)}


def answer(task: Json, answers: dict[str, str]) -> Json:
    """Returns the task with some questions answered and taken out."""
    questions = {question["id"]: question for question in task.get("questions", [])}
    for name in answers:
        if name not in questions:
            raise Mistake(f"there is no open question `{name}`", nearest(name, questions, "the open ones are"))
    answered = copy.deepcopy(task)
    answered["questions"] = [it for it in answered.get("questions", []) if it["id"] not in answers]
    for name, question in questions.items():
        ticked = chosen(question, answers.get(name, "guess"))
        for number, option in enumerate(question["options"], 1):
            if (number in ticked) != option["guess"]:
                flip(answered, option)
    if not answered["goals"]:
        raise Mistake("with those answers the task has no goal", "tick at least one change that the prompt asks for")
    # An app's own file is guarded only for the sake of a goal that reads it.
    for path in sorted(own_files_read(task) - own_files_read(answered)):
        answered.setdefault("may_change", []).append(path)
    # The sentence of a goal that was dropped still has to stand somewhere.
    orphans = [sentence for sentence in uncovered(answered) if sentence not in uncovered(task)]
    answered["context"] = [*answered.get("context", []), *orphans]
    return answered
