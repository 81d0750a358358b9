"""Judging a chain at the end of each of its links, to learn how its goals bear on each other.

A chain is refused unless stopping after any link pays for the links so far, and for no other.
"""

from rea_checks.grade import Grader
from rea_checks.reply import Reply
from rea_goals.basis import Basis
from rea_goals.chain_attempt import ChainAttempt, counted, key_of_change
from rea_goals.changes import Change
from rea_goals.demands import is_recalculated
from rea_goals.fields import read, worked_out
from rea_goals.formulas import tried_goals
from rea_goals.goal import Demand, Goal, Mistake
from rea_goals.grading import Judgement, guard, judge_goals, summed_up
from rea_goals.state import State
from rea_views.base import Json

from .chain_marks import is_plain

APART = "leave one of the two links out of the chain, or make one task of both"


class Stop(ChainAttempt):
    """The end of a link's own demonstration, which its own goals have passed. Link -1 is the chain's seed."""

    def __init__(self, task: Json, basis: Basis, state: State, link: int, earning: set[int]) -> None:
        super().__init__(task, basis, state)
        self.link = link
        #: By file, the changes that no goal of the chain explains.
        self.leftovers: dict[str, list[str]] = {}
        checker = Grader(task, state.home, Reply()).verdict
        is_answered = any("answer" in goal.spec for own in self.bound.links[: link + 1] for goal in own.goals)
        judge_goals(self, lambda check: (is_answered, "no answer") if check["kind"] == "answer" else checker(check))
        # Formulas that a link has yet to write are not tried, which would take LibreOffice.
        for at, goal in enumerate(self.bound.goals):
            if self.bound.link_of[goal] > link and at in earning and any(map(is_recalculated, goal.demands)):
                goal.flaws.append("its link is yet to come")
        self.tried = tried_goals(self)
        self.judgement = Judgement(self, [], [])
        guard(self.judgement)
        self.apply_needs()

    def unexcused(self, name: str, changes: list[Change]) -> list[Change]:
        self.leftovers[name] = list(map(key_of_change, changes))
        return []

    def earlier_goals(self) -> list[tuple[int, Goal]]:
        return [(at, goal) for at, goal in enumerate(self.bound.goals) if self.bound.link_of[goal] < self.link]

    def overwriters(self, goal: Goal) -> list[Demand]:
        """The demands of this link on the cells whose formulas `goal` tries."""
        cells = (demand.node for demand in goal.demands if is_recalculated(demand) and demand.field == "value")
        own = (it for cell in cells for it in cell.demands if it.goal in self.bound.links[self.link].goals)
        return [demand for demand in own if demand.field in ("value", "formula") and not demand.is_optional]


class Stops:
    def __init__(self, task: Json, basis: Basis, ids: list[str], earning: set[int]) -> None:
        """`earning` are the goals that do not hold at the start of their own links."""
        self.task, self.basis, self.ids, self.earning = task, basis, ids, earning
        self.rules: Json = basis.recall("rules")
        self.names = [link["name"] for link in basis.recall("links")]
        self.link_of = [at for at, link in enumerate(basis.recall("links")) for _ in range(link["goals"])]
        #: Each goal that a later link undoes, for a reviewer.
        self.undone: list[Json] = []
        self.stops: list[Stop] = []

    def learn(self, seed: State, ends: list[State]) -> None:
        for link, state in enumerate(ends):
            self.learn_undoing(link, state)
        # A goal's giving way can change how an earlier state is judged, so all are judged again.
        self.stops = [self.stop(link, state) for link, state in enumerate([seed, *ends], -1)]
        leftovers = self.basis.known["leftovers"]
        for stop in self.stops[1:]:
            self.check_holds(stop)
            for name, keys in stop.leftovers.items():
                known = leftovers.setdefault(name, [])
                known += [key for key in keys if key not in known]
            for tried in stop.tried:
                goal = tried.goal
                if stop.link == stop.bound.link_of[goal] or stop.link in stop.later_edits(goal):
                    self.basis.known["formulas"][f"{goal.key}@{stop.link}"] = tried.signature()
        for at in range(len(self.ids)):
            self.learn_needs(at)
        for stop in self.stops:
            self.check_share(stop)

    def stop(self, link: int, state: State) -> Stop:
        return Stop(self.task, self.basis, state, link, self.earning)

    def learn_undoing(self, link: int, state: State) -> None:
        if link == 0:
            return
        stop = self.stop(link, state)
        for at, goal in stop.earlier_goals():
            is_known = any(own == at for own, _ in self.rules["undone"])
            overwriters = stop.overwriters(goal)
            if any(map(is_recalculated, overwriters)):
                raise self.clash(at, link, "both want formulas in the same cells")
            if not (goal.flaws or overwriters or (goal in stop.survey.overtaken and not is_known)):
                continue
            self.rules["undone"].append([at, link])
            found = summed_up(goal.flaws) or ("its cells are written anew" if overwriters else "its file goes on")
            self.undone.append({"goal": self.ids[at], "by": self.names[link], "found": found})
        if any(own == link for _, own in self.rules["undone"]):
            self.learn_values_left(link, state)

    def learn_values_left(self, link: int, state: State) -> None:
        # The goals of this attempt keep all their demands, by whose places the values are known.
        whole = ChainAttempt(self.task, self.basis, state)
        stop = self.stop(link, state)
        for at, goal in stop.earlier_goals():
            if goal.flaws:
                for place, value in values_left(whole, whole.bound.goals[at], link):
                    known = [it[2] for it in self.rules["left_as"] if it[:2] == [at, place]]
                    if known and known != [value]:
                        raise self.clash(at, link, "two later links each change its result")
                    self.rules["left_as"] += [] if known else [[at, place, value]]

    def clash(self, at: int, link: int, why: str) -> Mistake:
        problem = f"the link {self.names[link]} undoes the goal {self.ids[at]} in a way that cannot be graded: {why}"
        return Mistake(problem, f"name less in that goal, or give its formulas `follows`; or {APART}")

    def check_holds(self, stop: Stop) -> None:
        """Refuses a chain in which the links that have been done do not pass."""
        name = self.names[stop.link]
        for at, goal in enumerate(stop.bound.goals):
            if goal.flaws and self.link_of[at] < stop.link:
                raise self.clash(at, stop.link, summed_up(goal.flaws))
            if goal.flaws and self.link_of[at] == stop.link:
                problem = f"the goal {self.ids[at]} fails at the end of its own link: {summed_up(goal.flaws)}"
                raise Mistake(
                    problem, f"review {name} first; if that is ready, its goals cannot be joined to the others"
                )
        if damage := stop.judgement.damage():
            problem = f"stopping after the link {name} would count as damage: {summed_up(damage).strip()}"
            raise Mistake(problem, f"review {name} first; if that is ready, list the change under its `may_change`")

    def holds(self, at: int, link: int) -> bool:
        return not self.stops[link + 1].bound.goals[at].flaws

    def has_given_way(self, at: int, link: int) -> bool:
        stop = self.stops[link + 1]
        return stop.bound.goals[at] in stop.given_way

    def is_early(self, at: int) -> bool:
        return any(self.holds(at, link) for link in range(-1, self.link_of[at]))

    def sound_goals(self, *spans: tuple[int, int]) -> list[int]:
        """The goals that hold only once they are worked for, of the first span of links that has any."""
        sound = [at for at in sorted(self.earning) if not self.is_early(at)]
        found = ([at for at in sound if first <= self.link_of[at] <= last] for first, last in spans)
        return next(filter(None, found), [])

    def learn_needs(self, at: int) -> None:
        own, end = self.link_of[at], len(self.names)
        before = range(-1, own)
        if at not in self.earning:
            if failing := [link for link in before if not self.holds(at, link)]:
                maker = failing[-1] + 1
                self.rules["made_by"].append([at, self.sound_goals((maker, maker))])
            return
        if as_written := [link for link in before if self.holds(at, link) and not self.has_given_way(at, link)]:
            spoiler = as_written[-1] + 1
            if spoiler < own:
                self.rules["needs"].append([at, self.sound_goals((spoiler, spoiler), (spoiler, own), (spoiler, end))])
        if any(self.holds(at, link) and self.has_given_way(at, link) for link in before):
            last = max((link for goal, link in self.rules["undone"] if goal == at), default=own)
            self.rules["needs_to_give_way"].append([at, self.sound_goals((own, last), (own, end))])

    def check_share(self, stop: Stop) -> None:
        goals = stop.bound.goals
        given_way = {at for at, goal in enumerate(goals) if goal in stop.given_way}
        when = f"stopping after the link {self.names[stop.link]}" if stop.link >= 0 else "doing nothing"
        for at, counts in enumerate(counted([not goal.flaws for goal in goals], given_way, self.rules)):
            if counts and at in self.earning and self.link_of[at] > stop.link:
                problem = f"{when} would earn the goal {self.ids[at]} too, since the end state cannot show its work"
                raise Mistake(problem, "leave out the links that cancel each other, or add one after them")
            if not counts and at not in self.earning:
                problem = f"{when} would earn nothing, since it breaks {self.ids[at]}: {summed_up(goals[at].flaws)}"
                raise Mistake(problem, f"take that goal out of its link, or {APART}")


def values_left(attempt: ChainAttempt, goal: Goal, link: int) -> list[tuple[int, Json]]:
    """The values that a link leaves in an earlier goal's fields in passing, as an edit does in a formula's result."""
    own = attempt.bound.links[link].goals
    adds_anywhere = any(it.verb in ("add", "move") and it.nodes and it.spec.get("place", "any") == "any" for it in own)
    left = []
    for at, demand in enumerate(goal.demands):
        node = attempt.partner(demand.node)
        if node and not demand.is_optional and not is_recalculated(demand):
            found = read(node, demand.field, demand.part)
            # All that a record holds has no one right value once something may be put anywhere in it.
            is_open = adds_anywhere and demand.field in worked_out(node)
            if is_plain(found) and not is_open and not attempt.is_met(demand, found):
                left.append((at, found))
    return left
