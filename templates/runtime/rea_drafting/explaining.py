"""What changed between two states, in the addresses that goals use."""

from collections import Counter

from rea_goals.changes import Change
from rea_goals.naming import address_of, part_step
from rea_goals.side import is_hidden
from rea_goals.values import brief
from rea_views.base import Json

from .contents import grouped
from .differences import Compared, FileChange, differences
from .evidence import Takes
from .noise import reason_for
from .prompt import Prompt
from .proposal import Proposal
from .records import Proposer
from .wants import addresses


def worded(changes: list[Change]) -> tuple[str, str]:
    """The address of like changes, and what happened there."""
    first = changes[0]
    if first.what != "set":
        node = first.node
        details = f": {brief(node.fields)}" if first.what == "added" and node.fields else ""
        return address_of(node), f"{first.what} {address_of(node)}{details}"
    where = " ".join(addresses([change.old for change in changes])) if first.old.parent else ""
    where = f"{where} {part_step(first.part)}".strip()
    return where, f"{where} {first.field}: {brief(first.before)} → {brief(first.after)}".strip()


def of_contents(path: str, compared: Compared, prompt: Prompt) -> list[Json]:
    proposer, found = Proposer(Proposal(prompt), compared), []
    for group in grouped(
        compared.changes,
        lambda it: (it.field, repr(it.before), repr(it.after)) if it.what == "set" and it.old.is_cell else id(it),
    ):
        tie, churn = proposer.tie(group[0]), reason_for(group[0])
        address, what = worded(group)
        is_task = not churn and (tie > 0 or not is_hidden(path))
        found.append(
            {
                "file": path,
                "address": address,
                "what": what,
                "churn": churn,
                "task": is_task,
                "asked": is_task and tie > 0,
                "adds": group[0].what == "added",
            }
        )
    return found


def of_path(change: FileChange, prompt: Prompt) -> Json:
    what = f"moved here from {change.source}" if change.what == "moved" else change.what
    what += f", made from {change.source}" if change.what == "created" and change.source else ""
    is_task = not change.side and not is_hidden(change.path)
    asked = is_task and prompt.gives(change.path.rpartition("/")[2])
    return {
        "file": change.path,
        "address": "",
        "what": what,
        "churn": change.side,
        "task": is_task,
        "asked": asked,
        "adds": False,
    }


def explain(takes: Takes, text: str, with_churn: bool) -> Json:
    prompt, changes = Prompt(text), []
    for change in differences(takes):
        if change.what != "edited" or not change.compared:
            changes.append(of_path(change, prompt))
        if change.compared:
            changes += of_contents(change.path, change.compared, prompt)
    churn = Counter(it["churn"] for it in changes if it["churn"])
    shown = [it for it in changes if with_churn or not it["churn"]]
    return {"changes": sorted(shown, key=lambda it: (not it["task"], bool(it["churn"]), it["file"])), "churn": churn}
