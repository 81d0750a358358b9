"""What an agent says as it ends an attempt."""

import re
from typing import NamedTuple


class Reply(NamedTuple):
    """An agent's final answer, or its refusal of the task."""

    answer: str | None = None
    declined: bool = False


def reply_in(message: str) -> Reply:
    """Parses an agent's last message for the `INFEASIBLE` or `Answer:` that its prompt asked for."""
    if re.search(r"(?m)^[\W_]*INFEASIBLE[\W_]*$", message):
        return Reply(declined=True)
    marked = re.search(r"(?im)^[^\w\n]*?([*_]*)answer[*_]*:(?:[*_]+(?=\s))?", message)
    if not marked:
        return Reply(message)
    answer = message[marked.end() :].strip()
    # The whole line may be in bold.
    return Reply(answer if marked[0].count(marked[1]) > 1 else answer.removesuffix(marked[1]))
