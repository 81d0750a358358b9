"""Proposing a task from its prompt and its takes. Nothing here decides: each guess is in the file, for a reviewer."""

import contextlib
import copy
import re
from collections import Counter

from rea_goals.equality import spelled
from rea_goals.goal import Mistake
from rea_goals.outline import text_of_file
from rea_goals.side import is_hidden
from rea_goals.state import State
from rea_views.base import Json, NoView

from .contents import FileProposer, propose_contents, without_idle
from .differences import FileChange, differences
from .evidence import Takes
from .fitting import fit_to_takes
from .noise import reason_for
from .paths import propose_moves, propose_new, propose_removal
from .prompt import Prompt
from .proposal import QUESTIONS, Proposal
from .quoting import best_clause, pointed_to, uncovered
from .shapes import GENERATED
from .wants import in_file

#: A file that the prompt points to is read as part of it only if it is this short, and the task leaves it alone.
LONGEST_REQUEST = 5000


def prompt_of(text: str, takes: Takes) -> Prompt:
    more = []
    for path in pointed_to(text, takes.seed):
        with contextlib.suppress(NoView):
            request = text_of_file(takes.seed.home, path) or ""
            if len(request) <= LONGEST_REQUEST and takes.seed.token(path) == takes.done.token(path):
                more.append(request)
    return Prompt(text, "\n".join(more))


def idles_of(takes: Takes, change: FileChange) -> Json:
    assert change.compared is not None
    return next(
        it[1]["idle"] for it in takes.files.values() if it[1]["done"][:1] == [change.compared.pairing.new.outline]
    )


def own_files_of_the_task(
    proposal: Proposal, takes: Takes, changes: list[FileChange], has_other_goals: bool
) -> list[FileChange]:
    """Those of the app's own files that the prompt seems to be about. Goals read these, and no others."""
    scores: list[tuple[float, int, FileChange]] = []
    for change in changes:
        if change.compared and change.compared.reading.format != "other":
            proposer = FileProposer(proposal, change.compared)
            real = [it for it in without_idle(change.compared, idles_of(takes, change)) if not reason_for(it)]
            # An app remembers the files that it has opened, which says nothing of the task.
            ties = [proposer.tie(it) for it in real[:300] if not (has_other_goals and is_about_a_file(it, takes))]
            if real:
                scores.append((max(ties, default=0) + sum(ties) / (len(real) + 1), -len(real), change))
    best = max(scores, key=lambda it: it[:2], default=None)
    if has_other_goals:
        return [change for score, count, change in scores if score >= 2.5 and count >= -5]
    return [change for score, count, change in scores if best and (change is best[2] or (score >= 2.5 and count >= -5))]


def is_about_a_file(change: Json, takes: Takes) -> bool:
    text = spelled([change.after, *change.new.fields.values()] if change.what == "added" else change.after)
    return any(
        takes.done.is_file(found) or takes.seed.is_file(found) for found in re.findall(r"/home/user/([^\s'\"]+)", text)
    )


def propose_goals(proposal: Proposal, takes: Takes, has_reply: bool) -> None:
    changes = [change for change in differences(takes) if not change.side]
    own = [it for it in changes if is_hidden(it.path)]
    seen = [
        it
        for it in changes
        if not is_hidden(it.path) and not (it.what == "created" and any(idle.token(it.path) for idle in takes.idle))
    ]
    documents = [
        it.compared.pairing.new.root
        for it in seen
        if it.compared and it.compared.reading.profile.is_document and (it.what != "created" or it.source)
    ]
    for change in seen:
        if change.what == "created" and (change.is_folder or change.source):
            propose_new(proposal, change, seen, documents)
    propose_moves(proposal, [it for it in seen if it.what == "moved"])
    for is_folder in (False, True):
        if gone := [it for it in seen if it.what == "deleted" and it.is_folder == is_folder]:
            propose_removal(proposal, gone)
    for change in seen:
        if change.crowd or (change.compared and change.compared.reading.format == "other" and change.what == "edited"):
            proposal.goal(None, {"set": change.path, "to": {"contents": "done"}}, change.path)
        elif change.compared and (change.what != "created" or change.source):
            propose_contents(proposal, change.compared, idles_of(takes, change))
    for change in seen:
        if change.what == "created" and not change.is_folder and not change.source:
            propose_new(proposal, change, seen, documents)
    for change in own_files_of_the_task(proposal, takes, own, bool(proposal.goals)) if not has_reply else ():
        assert change.compared is not None
        if change.what == "created" and GENERATED.search(change.path):
            propose_new(proposal, change, own, [])
        else:
            propose_contents(proposal, change.compared, idles_of(takes, change))


def shortened(value: Json, file: str) -> Json:
    """A task's goals or entries, without the name of the file that most are about."""
    if isinstance(value, dict):
        return {
            key: it if key in ("to", "with") else shortened(it, file)
            for key, it in value.items()
            if (key, it) != ("file", file)
        }
    if isinstance(value, list):
        return [shortened(member, file) for member in value]
    lead = f"{in_file(file, '')} "
    return value.removeprefix(lead) if isinstance(value, str) else value


def propose(text: str, takes: Takes, right: list[State], wrong: list[State], reply: Json = None) -> Json:
    """`reply` is the goal on what the agent must say, if the task is a question or cannot be done."""
    proposal = Proposal(prompt_of(text, takes))
    if reply:
        proposal.goal(None, reply, "reply", "? what which how")
    propose_goals(proposal, takes, bool(reply))
    if not proposal.goals and proposal.spare:
        option = next(it for it in proposal.options["asked"] if not it["guess"])
        proposal.options["asked"].remove(option)
        proposal.goals.append(option["otherwise"]["goal"])
        proposal.may_change = [it for it in proposal.may_change if it not in option["otherwise"]["forbid"]]
    if not proposal.goals:
        hint = "save the work before the take ends; `rea diff --all` shows all that changed"
        raise Mistake("the demonstration changes nothing that a goal could ask for", hint)
    for goal in (*proposal.goals, *proposal.spare):
        goal["says"] = best_clause(proposal.prompt, proposal.clues[goal["id"]])
        if goal.get("with") == {}:
            del goal["with"]
    say = "the prompt can be graded fairly: it gives all that the goals demand, and does not depend on the day or on taste"
    if proposal.prompt.counts_from_today():
        proposal.ask("fair", say, False, unfair=None)
    else:
        proposal.ask("fair", say, True, unfair="the reviewer says that the prompt cannot be graded fairly")
    questions = [
        {"id": own, "ask": ask, "options": proposal.options[own]}
        for own, ask in QUESTIONS.items()
        if proposal.options.get(own)
    ]
    task = {"prompt": text, "goals": proposal.goals, "may_change": proposal.may_change, "defaults": proposal.defaults}
    task = fit_to_takes(copy.deepcopy(task | {"questions": questions}), takes, right, wrong)
    files = Counter(goal["file"] for goal in (*task["goals"], *proposal.spare) if "file" in goal)
    if files:
        file = files.most_common(1)[0][0]
        task = {"file": file} | shortened(task, file) | {"prompt": text}
    unfair = "the prompt counts from the day on which it is read" if proposal.prompt.counts_from_today() else None
    return task | {"context": uncovered(task), "unfair": unfair}
