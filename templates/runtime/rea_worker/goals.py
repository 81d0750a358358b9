"""The jobs on tasks of format 3. A job lists each state's entries, and a file is asked for by its digest."""

import json
import os
from collections.abc import Callable

from rea_checks.grade import Grader
from rea_checks.reply import Reply
from rea_drafting.chain import ChainBasis
from rea_drafting.evidence import LiveBasis, Takes
from rea_drafting.validating import validate
from rea_goals.days import by_calendar
from rea_goals.goal import Mistake, blaming
from rea_goals.grading import GradeCheck, judge, verdicts
from rea_goals.python_goals import UNDER_REA
from rea_goals.state import State
from rea_views.base import Json
from rea_views.home import Home, reader_for
from rea_views.lens import Lens
from rea_views.reader import room_for_views

#: How many sets of takes, and how many bound tasks, are kept for later jobs.
KEPT = 3
TAKES: dict[str, Takes] = {}
BASES: dict[str, LiveBasis] = {}


def kept(cache: dict[str, Json], key: str, make: Callable[[], Json]) -> Json:
    cache[key] = cache.pop(key, None) or make()
    while len(cache) > KEPT:
        del cache[next(iter(cache))]
    return cache[key]


class Job:
    """Each thing that rea can ask for is the method of that name."""

    def __init__(self, job: Json, read: Callable[[str], bytes]) -> None:
        self.job, self.read = job, read
        self.task: Json = job.get("task")

    def state_of(self, entries: Json) -> State:
        lens = Lens(3, self.job["readers"])
        home = Home(
            entries, lambda path: self.read(entries[path]["sha256"]), self.job["limits"], reader_for(lens).pillow, lens
        )
        return State(home)

    def takes_of(self, sent: Json) -> Takes:
        def make(sent: Json) -> Takes:
            seed, done, *idle = map(self.state_of, sent["states"])
            return Takes(seed, done, idle, self.job["side"], sent["defaults"], list(map(make, sent.get("links", []))))

        takes: Takes = kept(TAKES, sent["key"], lambda: make(sent))
        return takes

    def basis_of(self, task: Json, sent: Json, template: LiveBasis | None = None) -> LiveBasis:
        def make() -> LiveBasis:
            if "of" not in task:
                validate(task, self.takes_of(sent))
            basis = (ChainBasis if "of" in task else LiveBasis)(task, self.takes_of(sent), template)
            basis.read_demonstration()
            return basis

        basis: LiveBasis = kept(BASES, json.dumps([task, sent["key"], id(template) if template else None]), make)
        return basis

    @property
    def takes(self) -> Takes:
        return self.takes_of(self.job["takes"])

    @property
    def basis(self) -> LiveBasis:
        template = self.job.get("template")
        return self.basis_of(
            self.task, self.job["takes"], template and self.basis_of(template["task"], template["takes"])
        )

    def attempt(self, entries: Json) -> State:
        state = self.state_of(entries)
        state.known = self.takes.seed.known
        return state

    def checker(self, state: State, reply: Reply | None = None) -> GradeCheck:
        return Grader(self.task, state.home, reply or Reply()).verdict

    def bind(self) -> Json:
        from rea_drafting.summary import summarize

        basis = self.basis
        if isinstance(basis, ChainBasis):
            return basis.summary(self.checker)
        return summarize(self.task, basis, self.checker)

    def grade(self) -> Json:
        state = self.attempt(self.job["states"][0])
        if "example" in self.job:
            from rea_drafting.made_up import example_state

            with blaming("examples", self.job["example"]):
                state = example_state(self.basis.read_demonstration(), self.task["examples"][self.job["example"]])
        grader = Grader(self.task | {"checks": self.job["checks"]}, state.home, Reply(**self.job["reply"]))
        return grader.results(verdicts(self.task, self.basis, state, grader.verdict))

    def pack(self) -> Json:
        from rea_drafting.summary import pack

        # A basis of its own has only what this task needs, whatever was asked of the one that is kept.
        return pack(self.task, type(self.basis)(self.task, self.takes, self.basis.template), self.job["owned"])

    def borrowed(self) -> Json:
        from rea_drafting.borrowing import borrowed

        basis = self.basis
        if isinstance(basis, ChainBasis):
            return basis.borrowed(self.job["changed"], self.job["moved"])
        return borrowed(basis, self.job["changed"], self.job["moved"])

    def at_start(self) -> Json:
        from rea_drafting.starting import at_start

        return at_start(self.task, self.takes)

    def audit(self) -> Json:
        from rea_drafting.auditing import audit

        return audit(self.task, self.basis)

    def propose(self) -> Json:
        from rea_drafting.proposing import propose

        states, rights = list(map(self.attempt, self.job["states"])), self.job["rights"]
        return propose(self.job["prompt"], self.takes, states[:rights], states[rights:], self.job["reply"])

    def answer(self) -> Json:
        from rea_drafting.answering import answer
        from rea_drafting.fitting import allowing_the_demonstration

        answered = answer(self.task, self.job["answers"])
        # What only went along with a goal that is dropped is still in the demonstration.
        kept_ids = {goal.get("id") for goal in answered["goals"]}
        if any(goal.get("id") not in kept_ids for goal in self.task["goals"]):
            return allowing_the_demonstration(answered, self.takes)
        return answered

    def discard(self) -> Json:
        from rea_drafting.fitting import without_goals

        return without_goals(self.task, self.job["dropped"], self.takes)

    def allow(self) -> Json:
        """The entries of `may_change` that the first state lacks in order to keep the guard."""
        from rea_drafting.fitting import allow_damage

        allowing = self.task | {"may_change": list(self.task["may_change"])}
        judgement = judge(self.task, self.basis, self.attempt(self.job["states"][0]), lambda _: (True, ""))
        allow_damage(allowing, judgement, is_demonstration=False)
        return allowing["may_change"][len(self.task["may_change"]) :]

    def explain(self) -> Json:
        from rea_drafting.explaining import explain

        return explain(self.takes, self.job["prompt"], self.job["with_churn"])

    def describe(self) -> Json:
        from .describing import described

        return described(self.takes, self.job).described

    def excerpts(self) -> Json:
        from .describing import described
        from .excerpts import evidence_for_judging

        return evidence_for_judging(described(self.takes, self.job))

    def outline(self) -> Json:
        from rea_drafting.showing import outline_of

        return outline_of(self.takes, self.job["file"], self.job["address"])

    def defaults(self) -> Json:
        from rea_drafting.schemas import defaults_of

        return defaults_of(self.takes, self.job["schemas"])


def do_goals(job: Json, read: Callable[[str], bytes]) -> Json:
    os.environ[UNDER_REA] = "1"
    try:
        with room_for_views(job["limits"]), by_calendar(job.get("calendar")):
            return {"ok": getattr(Job(job, read), job["do"])()}
    except Mistake as mistake:
        return {"mistake": {"message": str(mistake), "hint": mistake.hint, "where": mistake.where}}
