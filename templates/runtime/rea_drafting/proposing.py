"""Proposing a task from its prompt and its takes. Nothing here decides: each guess is in the file, for a reviewer."""

import contextlib
import copy
from collections import Counter

from rea_goals.days import calendar
from rea_goals.goal import Mistake
from rea_goals.outline import text_of_file
from rea_goals.side import is_hidden, is_within
from rea_goals.state import State
from rea_views.base import Json, NoView

from .contents import propose_contents
from .differences import FileChange, differences
from .evidence import Takes
from .fitting import fit_to_takes
from .own_files import ask_about_deletions, ask_about_siblings, idles_of, propose_own
from .paths import name_of, propose_moves, propose_new, propose_removal
from .prompt import Prompt
from .proposal import Proposal
from .quoting import pointed_to, quote_prompt, uncovered
from .shapes import GENERATED
from .ties import GIVEN, tie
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


def is_edited_copy(change: FileChange) -> bool:
    """Whether the seed has an earlier form of the file, so that goals can name what changes in it."""
    return change.what != "created" or change.source is not None


def propose_seen(proposal: Proposal, takes: Takes, changes: list[FileChange]) -> None:
    """Goals for the files that a person sees. An export comes last, since it needs the edits."""
    documents = []
    for change in changes:
        if change.compared and change.compared.reading.profile.is_document and is_edited_copy(change):
            documents.append(change.compared.pairing.new.root)
    created = [change for change in changes if change.what == "created"]
    for change in created:
        if change.is_folder or change.source:
            propose_new(proposal, change, changes, documents)
    propose_moves(proposal, [change for change in changes if change.what == "moved"])
    for is_folder in (False, True):
        if gone := [change for change in changes if change.what == "deleted" and change.is_folder == is_folder]:
            propose_removal(proposal, gone)
    for change in changes:
        is_opaque = change.compared and change.compared.reading.format == "other" and change.what == "edited"
        if change.crowd or is_opaque:
            proposal.goal(None, {"set": change.path, "to": {"contents": "done"}}, change.path)
        elif change.compared and is_edited_copy(change):
            propose_contents(proposal, change.compared, idles_of(takes, change.compared))
    for change in created:
        if not change.is_folder and not change.source:
            propose_new(proposal, change, changes, documents)


def without_backups(proposal: Proposal, changes: list[FileChange]) -> list[FileChange]:
    """Leaves out the copies of edited files that are in a new folder, where the prompt names neither."""
    edited = {change.path for change in changes if change.what == "edited"}
    for folder in [change.path for change in changes if change.what == "created" and change.is_folder]:
        inside = [change for change in changes if is_within(change.path, folder)]
        are_copies = len(inside) > 1 and all(change.source in edited or change.is_folder for change in inside)
        if are_copies and not any(proposal.prompt.gives(name_of(change.path)) for change in inside):
            proposal.tolerate(f"copies of the edited files are kept in {folder}", True, [folder])
            changes = [change for change in changes if change not in inside]
    return changes


def propose_goals(proposal: Proposal, takes: Takes, has_reply: bool) -> None:
    own, seen = [], []
    for change in differences(takes):
        is_made_idly = change.what == "created" and any(idle.token(change.path) for idle in takes.idle)
        if not change.side and is_hidden(change.path):
            own.append(change)
        elif not change.side and not is_made_idly:
            seen.append(change)
    propose_seen(proposal, takes, without_backups(proposal, seen))
    if has_reply:
        return
    # An app that keeps each note in a file of its own gives it another name each time, so no goal can look into it.
    unnamed = [change for change in own if change.what == "created" and GENERATED.search(change.path)]
    for change in unnamed:
        edits = change.compared.changes if change.compared else []
        if not seen and any(tie(proposal.prompt, edit) == GIVEN for edit in edits):
            propose_new(proposal, change, own, [])
    named = [it for it in own if it.what == "created" and it.compared and proposal.prompt.spells_out(name_of(it.path))]
    named = [change for change in named if takes.seed.token(change.path.rpartition("/")[0])]
    propose_own(proposal, takes, [change for change in own if change not in unnamed + named])
    for change in named:
        propose_new(proposal, change, own, [])
    ask_about_deletions(proposal, takes, own)
    ask_about_siblings(proposal, takes)


def promote_a_spare_goal(proposal: Proposal) -> None:
    """Where no change seems to be asked for, the first is guessed to be."""
    option = next((it for it in proposal.options.get("asked", []) if "adds" in it["otherwise"]), None)
    if option is None:
        hint = "save the work before the take ends; `rea diff --all` shows all that changed"
        raise Mistake("the demonstration changes nothing that a goal could ask for", hint)
    edit = option["otherwise"]
    goal, instead = edit["adds"], edit.get("forbid", [])
    proposal.spare.remove(goal)
    proposal.goals.append(goal)
    proposal.may_change = [entry for entry in proposal.may_change if entry not in instead]
    proposal.allow(*edit.get("allow", []))
    option |= {"guess": True, "otherwise": {"drop": goal["id"], "allow": instead}}


def ask_about_fairness(proposal: Proposal) -> str | None:
    """Returns why the prompt is guessed to be unfair, if it is."""
    say = "yes: the prompt and the files give all that is demanded, and nothing depends on today's date or on taste"
    if today := calendar().today:
        say = f"yes: the prompt, the files and the date {today} give all that is demanded, and nothing depends on taste"
    if proposal.prompt.counts_from_today():
        proposal.ask("fair", say, False, unfair=None)
        return "the prompt counts from the day on which it is read, and the scenario sets no `today`"
    proposal.ask("fair", say, True, unfair="the reviewer says that the prompt cannot be graded fairly")
    return None


def shortened(value: Json, file: str) -> Json:
    """A task's goals or entries, without the name of the file that most are about."""
    if isinstance(value, list):
        return [shortened(member, file) for member in value]
    if isinstance(value, str):
        return value.removeprefix(f"{in_file(file, '')} ")
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, inner in value.items():
        if key in ("prompt", "says", "say", "to", "with", "put"):
            kept[key] = inner
        elif (key, inner) != ("file", file):
            kept[key] = shortened(inner, file)
    return kept


def propose(text: str, takes: Takes, right: list[State], wrong: list[State], reply: Json = None) -> Json:
    """`reply` is the goal on what the agent must say, if the task is a question or cannot be done."""
    proposal = Proposal(prompt_of(text, takes))
    if reply:
        proposal.goal(None, reply, "reply", "? what which how")
    propose_goals(proposal, takes, bool(reply))
    if not proposal.goals:
        promote_a_spare_goal(proposal)
    quote_prompt(proposal.prompt, proposal.goals, proposal.spare, proposal.clues)
    unfair = ask_about_fairness(proposal)
    task = {
        "prompt": text,
        "goals": proposal.goals,
        "may_change": proposal.may_change,
        "defaults": proposal.defaults,
        "questions": proposal.questions(),
    }
    task = fit_to_takes(copy.deepcopy(task), takes, right, wrong)
    files = Counter(goal["file"] for goal in task["goals"] if "file" in goal)
    if files:
        file = files.most_common(1)[0][0]
        task = {"file": file} | shortened(task, file)
    return task | {"context": uncovered(task), "unfair": unfair}
