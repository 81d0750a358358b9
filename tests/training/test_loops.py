"""The loops of `rea_client`, with the real SDKs and a real pool. The model is a stand-in on a local server."""

import base64
import inspect
import io
import json
import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import anthropic
import openai
import pytest
from anthropic.types import MessageParam, ToolUnionParam
from openai.types.chat import ChatCompletionMessageParam, ChatCompletionToolParam
from PIL import Image
from pydantic import TypeAdapter

from pools import adding_line, client_of, health, pooling
from rea_client import anthropic_loop, openai_loop
from rea_client.history import images_in
from rea_client.trl_env import TrlDesktop
from stand_in import MODEL, StandIn, Turn, standing_in
from support import ROOT, rea, rea_json

Pool = dict[str, Any]
BUNDLE = ROOT / "testdata/formats/3/bundle"
#: These solve instance 1 of add-item.
MILK = adding_line("buy milk")
ANSWERING = Turn(calls=[("done", {"answer": "8080"})])


@pytest.fixture(scope="module")
def pool(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Pool]:
    kept = tmp_path_factory.mktemp("episodes")
    with pooling(BUNDLE, "--size", 1, "--trajectories", kept) as pool:
        yield pool | {"kept": kept}


def steps_of(pool: Pool, episode_id: str | None) -> list[dict[str, Any]]:
    return list(json.loads((pool["kept"] / episode_id / "trajectory.json").read_text())["steps"][1:])


def size_of(encoded: str) -> tuple[int, int]:
    return Image.open(io.BytesIO(base64.b64decode(encoded))).size


def check_types(values: list[Any], kind: Any) -> None:
    """Requires that `values` fit an SDK's own type, which the SDK does not check as it sends them."""

    def read_through(value: object) -> None:
        # Pydantic checks the members of an `Iterable` only as they are read.
        if isinstance(value, dict | list | Iterator):
            for member in value.values() if isinstance(value, dict) else value:
                read_through(member)

    adapter = TypeAdapter(list[kind])
    read_through(adapter.validate_python(values))


def anthropic_api(model: StandIn) -> anthropic.Anthropic:
    return anthropic.Anthropic(base_url=model.url, api_key="none")


def openai_api(model: StandIn) -> openai.OpenAI:
    return openai.OpenAI(base_url=f"{model.url}/v1", api_key="none")


def test_anthropics_toolset_plays_and_a_batch_stops_at_its_first_failure(pool: Pool) -> None:
    script = [
        Turn("I will look.", [("zoom", {"region": [0, 0, 100, 50]}), ("cursor_position", {})], "Where is it?"),
        Turn(calls=[("key", {"text": "ctrl+nope"}), ("type", {"text": "junk"})]),
        Turn(calls=[(action["action"], {"text": action["text"]}) for action in MILK]),
        Turn("It is saved."),
    ]
    with standing_in(*script) as model, client_of(pool) as computer:
        first = computer.reset("add-item", index=1)
        last = anthropic_loop.play(computer, first, anthropic_api(model), MODEL)
    assert (last.done, last.reward) == (True, 1)
    request = model.requests[-1]
    check_types(request["messages"], MessageParam)
    check_types(request["tools"], ToolUnionParam)
    assert request["tools"][-1] == {"type": "computer_toolset_20260801"} and model.betas[-1] is None
    opening, looking, looked, _, refused, _, worked = (message["content"] for message in request["messages"])
    assert opening[0]["text"] == first.instruction and size_of(opening[1]["source"]["data"]) == (1280, 800)
    assert looking[0] == {"type": "thinking", "thinking": "Where is it?", "signature": "signed"}
    assert [(it["tool_use_id"], it["toolset_name"]) for it in looked] == [(it["id"], "computer") for it in looking[2:]]
    assert size_of(looked[0]["content"][1]["source"]["data"]) == (1280, 640)
    assert "The pointer is at" in looked[1]["content"][0]["text"]
    assert [it["is_error"] for it in refused] == [True, True] and "`nope`" in refused[0]["content"][0]["text"]
    assert [len(list(images_in([it]))) for it in worked] == [0, 0, 1]
    assert steps_of(pool, last.episode_id)[0]["reasoning_content"] == "Where is it?\nI will look."


def test_an_older_tool_is_sent_with_its_beta_and_last_words_are_the_answer(pool: Pool) -> None:
    script = [Turn(calls=[("computer", {"action": "screenshot"})]), Turn("8080")]
    with standing_in(*script) as model, client_of(pool) as computer:
        first = computer.reset("port")
        assert anthropic_loop.play(computer, first, anthropic_api(model), MODEL, tool="computer_20251124").reward == 1
    assert model.betas == ["computer-use-2025-11-24"] * 2 and model.requests[0]["tools"][-1]["display_width_px"] == 1280
    assert "toolset_name" not in model.requests[1]["messages"][-1]["content"][0]


def test_an_openai_compatible_model_plays_and_is_told_of_its_bad_calls(pool: Pool) -> None:
    script = [
        *(Turn(calls=[call]) for call in [("computer", '{"action": '), ("computer", "[]"), ("shell", {})]),
        Turn("Focus.", [("computer", {"action": "left_click", "coordinate": [500, 500]})], "The middle."),
        Turn(calls=[("computer", action) for action in MILK]),
        Turn(calls=[("done", "")]),
    ]
    with standing_in(*script) as model, client_of(pool) as computer:
        first = computer.reset("add-item", index=1)
        last = openai_loop.play(computer, first, openai_api(model), MODEL, thousandths=True, temperature=0.5)
    assert last.reward == 1
    request = model.requests[-1]
    check_types(request["messages"], ChatCompletionMessageParam)
    check_types(request["tools"], ChatCompletionToolParam)
    assert request["temperature"] == 0.5 and "0 to 999" in request["tools"][0]["function"]["description"]
    told = [message["content"] for message in request["messages"] if message["role"] == "tool"]
    assert "cannot be used" in told[0] and "not a JSON object" in told[1] and "no tool 'shell'" in told[2]
    assert [message["role"] for message in request["messages"][-5:]] == ["assistant", "tool", "tool", "tool", "user"]
    assert size_of(request["messages"][-1]["content"][0]["image_url"]["url"].partition(",")[2]) == (1280, 800)
    click = steps_of(pool, last.episode_id)[0]
    assert click["tool_calls"][0]["arguments"]["coordinate"] == [640, 400]
    assert click["reasoning_content"] == "The middle.\nFocus."


def test_a_model_that_never_ends_is_graded_and_its_old_screenshots_are_dropped(pool: Pool) -> None:
    with standing_in(*[Turn(calls=[("screenshot", {})])] * 13) as model, client_of(pool) as computer:
        last = anthropic_loop.play(computer, computer.reset("port"), anthropic_api(model), MODEL, max_turns=12)
    assert (last.done, last.reward) == (True, 0)
    assert [len(list(images_in(request["messages"]))) for request in model.requests] == [*range(1, 11), 3, 4]
    check_types(model.requests[-1]["messages"], MessageParam)


def test_trls_class_gives_images_and_grades_a_rollout_that_did_not_end(pool: Pool) -> None:
    # TRL takes every other public function for a tool.
    public = [name for name, _ in inspect.getmembers(TrlDesktop, inspect.isfunction) if not name.startswith("_")]
    assert public == ["computer", "decline", "done", "get_reward", "reset"]
    desktop = TrlDesktop(pool["url"], pool["token"], policy="step-1")
    row = {"prompt": [{"role": "user", "content": ""}], "task": "add-item", "index": 1, "seed": None}
    text, image = desktop.reset(**row)
    assert '"buy milk"' in text["text"] and (image["type"], image["image"].size) == ("image", (1280, 800))
    assert "fly" in desktop.computer("fly")[0]["text"]
    shown = [desktop.computer(**action)[1]["image"] for action in MILK]
    assert shown[-1].tobytes() != image["image"].tobytes()
    assert desktop.get_reward() == 1

    desktop.reset(task="port", index=0)
    assert desktop.done("80") == desktop.done("8080") and desktop.get_reward() == 0
    with pytest.raises(ValueError, match="different tasks"):
        desktop.reset(split="train")
    assert health(pool)["episodes"]["ungraded"] == 0


def measuring(folder: Path, model: StandIn, loop: str) -> tuple[list[Any], dict[str, Any]]:
    """Returns the arguments of `rea measure` on a copy of the bundle, and its options. Its PATH has no agent-env."""
    bundle = shutil.copytree(BUNDLE, folder / "bundle", dirs_exist_ok=True)
    own = {"PATH": "/usr/bin:/bin", "ANTHROPIC_BASE_URL": model.url, "OPENAI_BASE_URL": f"{model.url}/v1"}
    own |= {"ANTHROPIC_API_KEY": "none", "OPENAI_API_KEY": "none", "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
    return ["measure", bundle, "--task", "port", "--agent", "loop", "--model", MODEL, "--loop", loop], {"env": own}


PLAY = shlex.join([sys.executable, "-m", "rea_client.play"])


def test_measure_plays_in_a_pool_and_records_what_the_pool_says(tmp_path: Path) -> None:
    with standing_in(ANSWERING, Turn(calls=[("decline", {})])) as model:
        arguments, options = measuring(tmp_path, model, f"{PLAY} openai")
        measured = rea_json(*arguments, "-k", 2, "--trajectories", tmp_path / "kept", **options)
    assert [run["outcome"] for run in measured["runs"]] == ["solved", "not solved"]
    assert (measured["rate"]["rate"], model.requests[0]["model"]) == (0.5, MODEL)
    assert json.loads((tmp_path / "bundle/results.json").read_text())["runs"][-2:] == measured["runs"]
    record = json.loads((tmp_path / "kept" / measured["runs"][0]["instance"] / "episode.json").read_text())
    assert (record["policy"], record["reply"]) == (MODEL, {"answer": "8080"})


def test_a_loop_that_fails_is_no_failed_attempt(tmp_path: Path) -> None:
    # Only the first run loads the SDK, which is slow.
    loop = f"if mkdir once; then {PLAY} anthropic; else echo out of credit >&2; exit 3; fi"
    with standing_in() as model:
        arguments, options = measuring(tmp_path, model, loop)
        said = rea(*arguments, code=2, cwd=tmp_path, **options).stderr
    assert "3 runs in a row did not finish" in said and "out of credit" in said
    results = json.loads((tmp_path / "bundle/results.json").read_text())
    assert "the model's API failed" in results["runs"][0]["summary"]
    assert [(rate["finished"], rate["unfinished"]) for rate in results["rates"]] == [(0, 3)]
    assert "was not found" in rea(*arguments[:-1], "no-such-loop", code=2, **options).stderr
