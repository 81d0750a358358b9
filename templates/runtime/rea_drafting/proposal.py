"""A task file as it is being proposed: its goals, what may change, and the question behind each guess."""

import re
from dataclasses import dataclass, field

from rea_goals.equality import spelled
from rea_views.base import Json

from .editing import edit_goal
from .prompt import Prompt

#: The questions, by id, in the order in which they are asked.
QUESTIONS = {
    "asked": "The demonstration made these changes. Which does the prompt ask for, in whatever words?"
    " The others stay allowed.",
    "details": "Which of these must be so for the work to be right? Tick all that the prompt says or implies."
    " The others may be anything.",
    "place": "Which of these places and orders does the prompt demand? Tick all that it says or implies.",
    "formulas": "Which of these does the prompt demand of formulas?",
    "exact": "How exact must these be? Tick what the prompt or the files settle, and not what is the agent's choice.",
    "harmless": "Right work done another way might also change these. Which are harmless?"
    " Leave a person's content and preferences unticked.",
    "fair": "Can the prompt be graded fairly?",
}
#: A question lists at most this many options that are not ticked, so that an app's churn cannot bury the others.
MOST_UNTICKED = 36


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

    def goal(self, file: str | None, spec: Json, subject: Json, *clues: Json) -> Json:
        """Adds a goal, with an id made of its verb and the first words of its subject."""
        words = re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", spelled(subject)).lower())
        stem = "-".join([next(iter(spec)), *(word[:16] for word in words[:3])])
        name, number = stem, 1
        while name in self.clues:
            number += 1
            name = f"{stem}-{number}"
        self.clues[name] = [subject, *clues]
        self.goals.append({"id": name, "says": "", **({"file": file} if file else {}), **spec})
        return self.goals[-1]

    def allow(self, *entries: Json) -> None:
        for entry in entries:
            if entry not in self.may_change:
                self.may_change.append(entry)

    def ask(self, question: str, say: str, guess: bool, **otherwise: Json) -> None:
        """`otherwise` is what the other answer does to the task: see `editing.py`."""
        self.options.setdefault(question, []).append({"say": say, "guess": guess, "otherwise": otherwise})

    def choose(self, question: str, say: str, goal: Json, guess: bool, yes: Json, no: Json) -> None:
        """Makes one of two edits to a goal, and asks which. Nothing is asked about a goal that is itself unlikely."""
        edit_goal(goal, yes if guess else no)
        if goal not in self.spare:
            self.ask(question, say, guess, goal=goal["id"], **(no if guess else yes))

    def demand(self, question: str, say: str, goal: Json, guess: bool, keys: list[Json], wants: Json) -> None:
        """Asks which of two `wants` the goal has under some keys: the first for yes, and the second for no."""
        self.choose(question, say, goal, guess, {"put": [[*keys, wants[0]]]}, {"put": [[*keys, wants[1]]]})

    def include(self, question: str, say: str, goal: Json, guess: bool, keys: list[str], members: Json) -> None:
        """Asks whether the goal's list under some keys has these members."""
        edits = [[*keys, member] for member in members]
        self.choose(question, say, goal, guess, {"append": edits}, {"take": edits})

    def tolerate(self, say: str, guess: bool, entries: list[Json]) -> None:
        """Asks whether some entries belong in `may_change`."""
        entries = [entry for entry in entries if entry not in self.may_change]
        if entries and guess:
            self.allow(*entries)
            self.ask("harmless", say, True, forbid=entries)
        elif entries:
            self.ask("harmless", say, False, allow=entries)

    def doubt(self, goal: Json, say: str, guess: bool, instead: list[Json], question: str = "asked") -> None:
        """Asks whether a goal is wanted at all. If it is not, `instead` allows what it is about."""
        if guess:
            self.ask(question, say, True, drop=goal["id"], **({"allow": instead} if instead else {}))
            return
        self.goals.remove(goal)
        self.spare.append(goal)
        self.allow(*instead)
        self.ask(question, say, False, adds=goal, **({"forbid": instead} if instead else {}))

    def keep_shared_entries(self) -> None:
        """An entry that stands in for several goals must stay when only one of them is asked for."""
        edits = [option["otherwise"] for option in self.options.get("asked", [])]
        entries = [entry for edit in edits for entry in edit.get("forbid", [])]
        for edit in edits:
            if "forbid" in edit:
                edit["forbid"] = [entry for entry in edit["forbid"] if entries.count(entry) == 1]

    def questions(self) -> list[Json]:
        self.keep_shared_entries()
        found = []
        for name, ask in QUESTIONS.items():
            options, unticked = [], 0
            for option in self.options.get(name, []):
                unticked += not option["guess"]
                if option["guess"] or unticked <= MOST_UNTICKED:
                    options.append(option)
            if options:
                found.append({"id": name, "ask": ask, "options": options})
        return found
