"""Which words of the prompt each goal answers for."""

from rea_goals.content import name_words
from rea_goals.equality import spelled
from rea_goals.side import is_hidden
from rea_goals.state import State
from rea_views.base import Json

from .prompt import Prompt, folded

#: A clause that no goal quotes is given to one that it overlaps with by this much: a value, and a word or two.
LEAST_OVERLAP = 14


def quotes_of(goal: Json) -> list[str]:
    says = goal.get("says", [])
    return [spelled(it) for it in (says if isinstance(says, list) else [says])]


def bare(text: str) -> str:
    return folded(text).strip(" .,;:")


def quoters(task: Json) -> list[tuple[str, list[Json], bool]]:
    """Each sentence of the prompt, the goals that quote some of it, and whether `context` does."""
    prompt = folded(task["prompt"])

    def reaches(quote: str, start: int, end: int) -> bool:
        at = prompt.find(bare(quote)) if bare(quote) else -1
        while at >= 0 and at + len(bare(quote)) <= start:
            at = prompt.find(bare(quote), at + 1)
        return 0 <= at < end

    found, end = [], 0
    for sentence in Prompt(task["prompt"]).sentences():
        start = max(prompt.find(folded(sentence), end), end)
        end = start + len(folded(sentence))
        goals = [goal for goal in task["goals"] if any(reaches(it, start, end) for it in quotes_of(goal))]
        found.append((sentence, goals, any(reaches(it, start, end) for it in task.get("context", []))))
    return found


def uncovered(task: Json) -> list[str]:
    return [sentence for sentence, goals, is_context in quoters(task) if not goals and not is_context]


def pointed_to(prompt: str, seed: State) -> list[str]:
    """The seed's files that a prompt names."""
    text = folded(prompt)
    paths = (path for path in seed.home.entries if not is_hidden(path) and seed.is_file(path))
    return [path for path in paths if folded(path.rpartition("/")[2]) in text]


def overlap(text: str, clues: list[Json]) -> float:
    """How much of a goal's values and names some words have. A value counts for more than a word of a name."""
    own = Prompt(text)
    values = sum(min(len(spelled(clue)), 20) + 5 for clue in clues if own.gives(clue))
    words = {word for clue in clues if isinstance(clue, str) for word in name_words(clue[:300])}
    return values + 3 * sum(map(own.naming, words))


def quote_prompt(prompt: Prompt, goals: list[Json], spare: list[Json], clues: dict[str, list[Json]]) -> None:
    """Gives each goal its `says`: the clause that is most like it, with the clauses that only say more of it."""
    clauses = prompt.clauses()

    def score(clause: str, goal: Json) -> float:
        return overlap(clause, clues[goal["id"]])

    quotes = {}
    for goal in (*goals, *spare):
        quotes[goal["id"]] = [max(clauses, key=lambda it: score(it, goal) + len(it) / 1000, default="")]
    taken = {quotes[goal["id"]][0] for goal in goals}
    for clause in clauses:
        best = max(goals, key=lambda goal: score(clause, goal))
        if clause not in taken and score(clause, best) >= LEAST_OVERLAP:
            quotes[best["id"]].append(clause)
    for goal in (*goals, *spare):
        own = [clause.rstrip(".,;:") for clause in clauses if clause in quotes[goal["id"]]] or [""]
        goal["says"] = own[0] if len(own) == 1 else own
