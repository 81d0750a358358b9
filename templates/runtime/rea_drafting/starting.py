"""How an instance's goals stand in its seed, before it has a replay."""

from rea_goals.goal import Mistake
from rea_goals.grading import judge
from rea_goals.values import mentions
from rea_views.base import Json

from .evidence import LiveBasis, Takes

#: The verbs that can be judged from the seed alone. What a goal adds is new, and so never holds there.
VERBS = ("set", "remove", "move", "order", "holds")


def standing(goal: Json, task: Json, takes: Takes) -> str:
    """One of `held`, `open`, `unbound` and `unknown`. In `takes` the seed stands for the demonstration too."""
    if not any(verb in goal for verb in VERBS) or "follows" in goal or mentions(goal, "done"):
        return "unknown"
    alone = task | {"goals": [goal]}
    try:
        (judged,) = judge(alone, LiveBasis(alone, takes), takes.seed, lambda _: (False, "")).goals
    except Mistake:
        return "unbound"
    return "open" if judged.flaws else "held"


def at_start(task: Json, takes: Takes) -> list[str]:
    return [standing(goal, task, takes) for goal in task["goals"]]
