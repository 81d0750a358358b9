"""The edit that the other answer to a question's option makes to a task. It is kept under the option's `otherwise`.

`goal` is the id of the goal that `put`, `append` and `take` change. Each of those lists keys that lead into the goal,
and then a value. `adds` is a whole goal, and `drop` the id of one. `allow` and `forbid` are entries of `may_change`.
"""

import copy

from rea_views.base import Json


def holder_of(goal: Json, keys: list[Json]) -> Json:
    """The map or list that some keys lead to. Maps are made on the way."""
    for key in keys:
        goal = goal[key] if isinstance(goal, list) else goal.setdefault(key, {})
    return goal


def drop_empty(holder: Json) -> None:
    for key, inner in list(holder.items()):
        if isinstance(inner, dict):
            drop_empty(inner)
        if inner in ({}, []):
            del holder[key]


def edit_goal(goal: Json, edit: Json) -> None:
    """Putting None takes a key out."""
    has_place = "place" in goal
    if isinstance(goal.get("place"), str):
        goal["place"] = {} if goal["place"] == "any" else {"at": goal["place"]}
    for *keys, last, value in edit.get("put", []):
        if value is None:
            holder_of(goal, keys).pop(last, None)
        else:
            holder_of(goal, keys)[last] = copy.deepcopy(value)
    for *keys, last, member in edit.get("append", []):
        holder_of(goal, keys).setdefault(last, []).append(member)
    for *keys, last, member in edit.get("take", []):
        holder = holder_of(goal, keys)
        holder[last] = [other for other in holder.get(last, []) if other != member]
    if has_place and goal["place"].keys() <= {"at"}:
        goal["place"] = goal["place"].get("at", "any")
    drop_empty(goal)


def flip(task: Json, option: Json) -> None:
    """Makes the task follow the other answer to an option than the one that it follows."""
    edit = option["otherwise"]
    for goal in task["goals"]:
        if "goal" in edit and goal.get("id") == edit["goal"]:
            edit_goal(goal, edit)
    if "adds" in edit:
        # A goal that needs those above it stays below the new one.
        needy = [at for at, goal in enumerate(task["goals"]) if "needs" in goal]
        task["goals"].insert(min(needy, default=len(task["goals"])), copy.deepcopy(edit["adds"]))
    if "drop" in edit:
        task["goals"] = [goal for goal in task["goals"] if goal.get("id") != edit["drop"]]
    kept = [entry for entry in task.get("may_change", []) if entry not in edit.get("forbid", [])]
    task["may_change"] = kept + [entry for entry in edit.get("allow", []) if entry not in kept]
    for key in ("defaults", "unfair"):
        if key in edit:
            task[key] = edit[key]
