"""`rea-play`: has a model play a pool's episodes, and prints a line of JSON for each."""

import argparse
import json
import os
import sys
from collections.abc import Callable
from functools import partial

from .client import Client, PoolError, Step

PRINTED = ("episode_id", "task", "index", "reward", "passed", "grader", "error", "flag")

Loop = Callable[[Client, Step], Step]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="rea-play",
        description="Have a model play episodes of a pool. The pool's token is $REA_TOKEN.",
        epilog="Each SDK reads its own key and address: $ANTHROPIC_API_KEY and $ANTHROPIC_BASE_URL, "
        "or $OPENAI_API_KEY and $OPENAI_BASE_URL.",
    )
    add = parser.add_argument
    add("api", choices=["anthropic", "openai"], help="Anthropic's API, or any that has OpenAI's Chat Completions")
    add("--pool", action="append", metavar="URL", help="a pool's address; may be repeated (default: $REA_POOL)")
    add("--model", default=os.environ.get("REA_MODEL"), help="also kept as the policy (default: $REA_MODEL)")
    add("--task", default=os.environ.get("REA_TASK"), help="default: $REA_TASK, or else any of the split")
    add("--split", choices=["train", "test"], help="default: train")
    add("--pass-rate", nargs=2, type=float, metavar=("LOW", "HIGH"), help="only tasks that are passed so often")
    add("-n", "--episodes", type=int, default=1, metavar="N", help="how many to play (default: 1)")
    add("--max-turns", type=int, default=50, metavar="N", help="grade after this many replies (default: 50)")
    add("--thousandths", action="store_true", help="openai: the model's coordinates go from 0 to 999")
    add("--tool", choices=["computer_20251124", "computer_20250124"], help="anthropic: the tool of an older model")
    given = parser.parse_args()
    given.pool = given.pool or os.environ.get("REA_POOL")
    if not given.pool or not given.model:
        parser.error("give --pool and --model, or set $REA_POOL and $REA_MODEL")
    if given.thousandths if given.api == "anthropic" else given.tool:
        parser.error("--thousandths goes only with openai, and --tool only with anthropic")
    return given


def load_loop(given: argparse.Namespace) -> tuple[Loop, type[Exception]]:
    """Returns the loop that was asked for, and the class of its SDK's errors. Only that SDK need be installed."""
    shared = {"model": given.model, "max_turns": given.max_turns}
    if given.api == "anthropic":
        import anthropic

        from . import anthropic_loop

        tool = given.tool or anthropic_loop.TOOLSET
        return partial(anthropic_loop.play, api=anthropic.Anthropic(), tool=tool, **shared), anthropic.AnthropicError
    import openai

    from . import openai_loop

    return partial(openai_loop.play, api=openai.OpenAI(), thousandths=given.thousandths, **shared), openai.OpenAIError


def check_key(api: str) -> None:
    names = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"] if api == "anthropic" else ["OPENAI_API_KEY"]
    if not any(os.environ.get(name) for name in names):
        sys.exit(f"rea-play: set ${names[0]}; any text will do for a server that asks for no key")


def main() -> None:
    given = parse_arguments()
    check_key(given.api)
    try:
        loop, api_error = load_loop(given)
    except ModuleNotFoundError as missing:
        sys.exit(f"rea-play: {missing}; run `pip install {given.api}`")
    try:
        with Client(given.pool) as computer:
            for _ in range(given.episodes):
                first = computer.reset(given.task, split=given.split, pass_rate=given.pass_rate, policy=given.model)
                last = loop(computer, first)
                print(json.dumps({name: getattr(last, name) for name in PRINTED}), flush=True)
    except PoolError as trouble:
        sys.exit(f"rea-play: {trouble}")
    except api_error as trouble:
        sys.exit(f"rea-play: the model's API failed, so the episode has no reward: {trouble}")


if __name__ == "__main__":
    main()
