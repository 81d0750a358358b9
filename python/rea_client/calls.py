"""Performing a model's tool calls in an episode, whichever API they came from."""

from dataclasses import dataclass

from .actions import Action, BadAction
from .client import Client, Step

#: A pool refuses an answer of more than 10,000 bytes, and a character takes at most four.
MOST_ANSWER_LETTERS = 2500
#: The actions whose only purpose is their picture.
LOOKS = ("screenshot", "zoom")


@dataclass(frozen=True)
class Result:
    """What a model is told of one call."""

    text: str
    is_error: bool = False
    #: A PNG file.
    image: bytes | None = None


def perform(computer: Client, step: Step, calls: list[Action | BadAction], thought: str) -> tuple[Step, list[Result]]:
    """Takes a step for each call of one reply, until one fails. Returns the last step, and a result for every call."""
    results: list[Result] = []
    for number, call in enumerate(calls, 1):
        if step.done or any(result.is_error for result in results):
            results.append(Result("Not done, since an earlier call failed or ended the episode.", is_error=True))
            continue
        if isinstance(call, BadAction):
            results.append(Result(str(call), is_error=True))
            continue
        try:
            step = computer.step(call, thought=thought if number == 1 else None)
        except BadAction as refusal:
            results.append(Result(str(refusal), is_error=True))
        else:
            results.append(result_of(step, shows_screen=number == len(calls) or call.get("action") in LOOKS))
    return step, results


def result_of(step: Step, shows_screen: bool) -> Result:
    if step.error:
        return Result(step.error, is_error=True)
    text = f"The pointer is at {step.cursor_position}." if step.cursor_position else "Done."
    return Result(text, image=(step.zoom or step.screenshot) if shows_screen else None)


def finish(computer: Client, last_words: str = "", thought: str = "") -> Step:
    """Ends an episode that the model has not ended itself. Its last words count as its answer."""
    answer = last_words.strip().encode(errors="replace").decode()[-MOST_ANSWER_LETTERS:]
    return computer.step({"action": "done", "answer": answer or None}, thought=thought)
