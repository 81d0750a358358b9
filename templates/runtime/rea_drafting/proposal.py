"""A task file as it is being proposed: its goals, what may change, and the question behind each guess."""

import re
from dataclasses import dataclass, field

from rea_goals.equality import spelled
from rea_views.base import Json

from .prompt import Prompt

#: The questions, by id, in the order in which they are asked.
QUESTIONS = {
    "asked": "Which of these does the prompt ask for? The others will be allowed, and not demanded.",
    "details": "Which of these details of what is new does the prompt ask for? The others may be anything.",
    "place": "Which of these places and orders does the prompt ask for? Otherwise any will do.",
    "formulas": "Which of these hold for formulas?",
    "exact": "Which of these must be exactly as in the demonstration? Otherwise the prompt leaves it open.",
    "harmless": "Which of these are harmless, so that an agent may change them?",
    "fair": "Is this so?",
}


@dataclass
class Proposal:
    prompt: Prompt
    goals: list[Json] = field(default_factory=list)
    may_change: list[Json] = field(default_factory=list)
    defaults: dict[str, Json] = field(default_factory=dict)
    options: dict[str, list[Json]] = field(default_factory=dict)
    #: By id, the words and values by which a goal is matched with a clause of the prompt.
    clues: dict[str, list[Json]] = field(default_factory=dict)
    #: The goals that an answer may add.
    spare: list[Json] = field(default_factory=list)

    def goal(self, file: str | None, spec: Json, *clues: Json) -> Json:
        """Adds a goal, with an id made of its verb and its first clues."""
        words = re.findall(r"[^\W_]+", " ".join(spelled(clue) for clue in clues[:2]).lower())
        stem = "-".join([next(iter(spec)), *words[:3]])[:36].strip("-")
        own = next(it for it in (stem, *(f"{stem}-{n}" for n in range(2, len(self.clues) + 3))) if it not in self.clues)
        self.clues[own] = list(clues)
        self.goals.append({"id": own, "says": "", **({"file": file} if file else {}), **spec})
        return self.goals[-1]

    def allow(self, *entries: Json) -> None:
        self.may_change += [entry for entry in entries if entry not in self.may_change]

    def ask(self, question: str, say: str, guess: bool, **otherwise: Json) -> None:
        """`otherwise` is what the other answer does to the task: see `answering.py`."""
        self.options.setdefault(question, []).append({"say": say, "guess": guess, "otherwise": otherwise})

    def choose(self, question: str, say: str, goal: Json, guess: bool, yes: Json, no: Json) -> None:
        """Gives a goal the keys of `yes` or of `no`, and asks which. None takes a key out."""
        from .answering import merge

        merge(goal, yes if guess else no)
        self.ask(question, say, guess, goal={"id": goal["id"], **(no if guess else yes)})

    def doubt(self, goal: Json, say: str, guess: bool, instead: list[Json]) -> None:
        """Asks whether a goal is wanted at all. If it is not, `instead` allows what it is about."""
        if guess:
            self.ask("asked", say, True, drop=goal["id"], allow=instead)
            return
        self.goals.remove(goal)
        self.spare.append(goal)
        self.allow(*instead)
        self.ask("asked", say, False, goal=goal, forbid=instead)
