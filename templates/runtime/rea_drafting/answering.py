"""Answering a proposal's questions. Each option of a question says what the other answer does to the task."""

import copy

from rea_goals.goal import Mistake, nearest
from rea_views.base import Json

from .quoting import uncovered

YES, NO = ("yes", "y", "all"), ("no", "n", "none", "")


def merge(goal: Json, keys: Json) -> None:
    """None takes a key out, a map is merged into `to` and `with`, and `gains` and `loses` change a list."""
    for key, value in keys.items():
        if value is None:
            goal.pop(key, None)
        elif key in ("to", "with") and isinstance(value, dict) and isinstance(goal.get(key), dict):
            goal[key] = {name: want for name, want in (goal[key] | value).items() if want is not None}
        elif key in ("by", "follows") and isinstance(value, dict):
            if key in goal:
                goal[key] = [it for it in [*goal[key], *value.get("gains", [])] if it not in value.get("loses", [])]
        else:
            goal[key] = copy.deepcopy(value)


def flip(task: Json, option: Json) -> None:
    """Makes the task follow the other answer to an option than the one that it follows."""
    edit = option["otherwise"]
    by_id = {goal.get("id"): goal for goal in task["goals"]}
    if keys := edit.get("goal"):
        if keys["id"] in by_id:
            merge(by_id[keys["id"]], keys)
        elif "says" in keys:
            task["goals"].append(copy.deepcopy(keys))
    task["goals"] = [goal for goal in task["goals"] if goal.get("id", "") != edit.get("drop")]
    kept = [entry for entry in task.get("may_change", []) if entry not in edit.get("forbid", [])]
    task["may_change"] = kept + [entry for entry in edit.get("allow", []) if entry not in kept]
    for entry in task["may_change"] if "unname" in edit or "name" in edit else ():
        if isinstance(entry, dict) and "named" in entry:
            entry["named"] = [it for it in [*entry["named"], *edit.get("name", [])] if it not in edit.get("unname", [])]
    task |= {key: edit[key] for key in ("defaults", "unfair") if key in edit}
    task["may_change"] = [it for it in task["may_change"] if not isinstance(it, dict) or it.get("named") != []]


def chosen(question: Json, choice: str) -> set[int]:
    """The numbers of the options that an answer ticks."""
    options, choice = question["options"], choice.strip().lower()
    numbers = set(range(1, len(options) + 1))
    if choice == "guess":
        return {number for number in numbers if options[number - 1]["guess"]}
    if choice in (*YES, *NO):
        return numbers if choice in YES else set()
    parts = choice.replace(",", " ").split()
    if not all(part.isdecimal() and int(part) in numbers for part in parts):
        hint = f"give the numbers of those that hold, from 1 to {len(options)}, as in 1,2; or all, none or guess"
        raise Mistake(f"`{choice}` does not answer the question {question['id']}", hint)
    return set(map(int, parts))


def answer(task: Json, answers: dict[str, str]) -> Json:
    """Returns the task with some questions answered and taken out."""
    task = copy.deepcopy(task)
    questions = {question["id"]: question for question in task.get("questions", [])}
    for own in answers.keys() - questions.keys():
        raise Mistake(f"there is no open question `{own}`", nearest(own, questions, "the open ones are"))
    was_uncovered = uncovered(task)
    for own, question in questions.items():
        if own in answers:
            ticked = chosen(question, answers[own])
            for number, option in enumerate(question["options"], 1):
                if (number in ticked) != option["guess"]:
                    flip(task, option)
            task["questions"].remove(question)
    # The sentence of a goal that is not asked for still has to stand somewhere.
    task["context"] = task.get("context", []) + [it for it in uncovered(task) if it not in was_uncovered]
    return task
