"""Finding those of an app's own files, the hidden ones, that a prompt is about. Goals read these, and no others."""

import contextlib
import re
from dataclasses import dataclass

from rea_goals.changes import Change
from rea_goals.equality import spelled
from rea_goals.goal import Mistake
from rea_goals.outline import text_of_file
from rea_goals.record import Outline
from rea_goals.side import is_hidden
from rea_views.base import NoView, Unreadable, extension_of

from .churn import Idle
from .contents import propose_contents
from .differences import Compared, FileChange
from .evidence import Takes
from .noise import BROAD, reason_for, suggestive_word
from .phrases import short
from .prompt import Prompt
from .proposal import Proposal
from .shapes import GENERATED
from .ties import GIVEN, tie

MOST_CHANGES = 300
#: A file other than the likeliest is taken for part of the task only if it has at most this many edits.
FEW = 5
#: How many of the other files are asked about, and how many changes in each.
MOST_OFFERED = 3
MOST_SIBLINGS = 20


@dataclass
class Candidate:
    change: FileChange
    compared: Compared
    #: How surely the prompt speaks of each edit in the file.
    ties: list[int]
    is_named: bool

    @property
    def score(self) -> float:
        return max(self.ties) + sum(self.ties) / (len(self.ties) + 1) + self.is_named

    @property
    def is_likely(self) -> bool:
        return max(self.ties) == GIVEN and self.score >= 2.5 and len(self.ties) <= FEW


def idles_of(takes: Takes, compared: Compared) -> list[Outline]:
    done = compared.pairing.new.outline
    return next(known[1]["idle"] for known in takes.files.values() if known[1]["done"][:1] == [done])


def is_about_a_file(change: Change, takes: Takes) -> bool:
    """An app remembers the files that it has opened, which says nothing of the task."""
    text = spelled([*change.new.fields.values()] if change.what == "added" else change.after)
    paths = re.findall(r"(?:/home/user|~|\$HOME)/([^\s'\"]+)", text)
    names = {path.rpartition("/")[2] for path in takes.done.home.entries if takes.done.is_file(path)}
    return text in names or any(takes.done.is_file(path) or takes.seed.is_file(path) for path in paths)


def candidates(prompt: Prompt, takes: Takes, changes: list[FileChange], has_goals: bool) -> list[Candidate]:
    """The files with edits, the likeliest first."""
    found = []
    for change in changes:
        if not change.compared or change.compared.reading.format == "other":
            continue
        edits, _ = Idle(change.compared, idles_of(takes, change.compared)).split(prompt)
        likely = [edit for edit in edits if not reason_for(edit) or (tie(prompt, edit) and not has_goals)]
        edits = likely if likely or has_goals else edits
        ties = [0 if has_goals and is_about_a_file(it, takes) else tie(prompt, it) for it in edits[:MOST_CHANGES]]
        if ties:
            is_named = prompt.naming(change.path.rpartition("/")[2].partition(".")[0]) == 1
            found.append(Candidate(change, change.compared, ties, is_named))
    return sorted(found, key=lambda it: (-it.score, len(it.ties)))


def offer(proposal: Proposal, takes: Takes, compared: Compared) -> None:
    """Asks about the likeliest edits in a file that is left unguarded unless one of them is ticked."""
    other = Proposal(proposal.prompt, clues=proposal.clues)
    propose_contents(other, compared, idles_of(takes, compared))
    goals = {goal["id"]: goal for goal in other.goals}
    likely = [option for option in other.options.get("asked", []) if option["guess"]]
    for option in likely[:MOST_OFFERED]:
        goal = goals[option["otherwise"]["drop"]]
        rest = [entry for it in likely if it is not option for entry in it["otherwise"].get("allow", [])]
        proposal.spare.append(goal)
        proposal.ask("asked", f"in {compared.name}, {option['say']}", False, adds=goal, allow=other.may_change + rest)


def propose_own(proposal: Proposal, takes: Takes, changes: list[FileChange]) -> None:
    has_goals, offered = bool(proposal.goals), 0
    found = candidates(proposal.prompt, takes, changes, has_goals)
    # Where the prompt has nothing of any file, the first is no likelier than the others.
    is_blind = not has_goals and all(candidate.score == 0 for candidate in found)
    for at, candidate in enumerate(found):
        is_possible = candidate.score >= 2 or (len(candidate.ties) <= FEW and (is_blind or candidate.score >= 1.5))
        is_possible |= candidate.is_named and len(candidate.ties) <= FEW
        if candidate.is_likely or (at == 0 and not has_goals):
            propose_contents(proposal, candidate.compared, idles_of(takes, candidate.compared))
        elif is_possible and offered < MOST_OFFERED:
            offer(proposal, takes, candidate.compared)
            offered += 1


def ask_about_deletions(proposal: Proposal, takes: Takes, changes: list[FileChange]) -> None:
    """An app may keep each note or profile in a file of its own, which it deletes or puts in a bin of its own."""
    paths = [
        change.source if change.what == "moved" else change.path
        for change in changes
        if change.what in ("moved", "deleted")
    ]
    gone = [it for it in paths if it and takes.seed.is_file(it) and all(idle.token(it) for idle in takes.idle)]
    for path in gone[:FEW]:
        name, text = path.rpartition("/")[2], ""
        with contextlib.suppress(NoView):
            text = " ".join(re.sub("<[^>]*>", " ", text_of_file(takes.seed.home, path) or "").split()[:FEW])
        goal = proposal.goal(None, {"remove": path}, name, text, "delete remove")
        guess = proposal.prompt.gives(name) or (bool(GENERATED.search(name)) and proposal.prompt.naming(text) > 0.5)
        proposal.doubt(goal, f"delete {path}" + (f", which begins {short(text)}" if text else ""), guess, [path])


def ask_about_siblings(proposal: Proposal, takes: Takes) -> None:
    """Where an app keeps a file for each note or profile, the others in that folder are a person's too."""
    edited = {goal["file"] for goal in proposal.goals if is_hidden(goal.get("file", ""))}
    named = edited | {goal["remove"] for goal in (*proposal.goals, *proposal.spare) if type(goal.get("remove")) is str}
    for path in sorted(edited):
        folder, seed = path.rpartition("/")[0], takes.seed
        alike = (
            it for it in seed.home.entries if it.rpartition("/")[0] == folder and extension_of(it) == extension_of(path)
        )
        others = [it for it in alike if it not in named and seed.is_file(it) and takes.done.is_file(it)]
        fields = fields_of(takes, path)
        others = [it for it in others[:MOST_SIBLINGS] if len(fields & fields_of(takes, it)) * 2 > len(fields)]
        if not others:
            continue
        named.update(others)
        goal = proposal.goal(None, {"holds": others}, "others", *proposal.clues[proposal.goals[0]["id"]])
        proposal.doubt(goal, f"the other files like it in {folder} keep their contents", True, [], "details")
        if words := sorted({word for field in fields if (word := suggestive_word(field, path)) and word not in BROAD}):
            proposal.allow({"named": words})


def fields_of(takes: Takes, path: str) -> set[str]:
    """The names of the fields in one of the seed's files, which show whether another is of the same kind."""
    with contextlib.suppress(Mistake, Unreadable):
        written = takes.learn_file(path, path, path)[0]
        return {name for names in written["fields"].values() for name in names} - {"text"}
    return set()
