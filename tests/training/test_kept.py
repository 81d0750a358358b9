"""What `rea pool` and `rea serve` keep of an episode, a new export under a running pool, and sampling by pass rate."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx
import pytest

from clients import agent_tools, serving
from pools import DONE, adding_line, client_of, key, pooling, typing
from rea_client import Client, PoolError, Step
from support import ROOT, TODO, rea, tree, wait_for

Pool = dict[str, Any]
FORMATS = ROOT / "testdata/formats"
BUNDLE = FORMATS / "3/bundle"
#: These solve instance 1 of add-item.
MILK = adding_line("buy milk")


@pytest.fixture(scope="module")
def pool(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Pool]:
    kept = tmp_path_factory.mktemp("pool") / "episodes"
    with pooling(BUNDLE, "--size", 1, "--trajectories", kept) as pool:
        yield pool | {"kept": kept}


def read(episode: Path, name: str) -> Any:
    return json.loads((episode / f"{name}.json").read_text())


def kept_file(episode: Path, path: str) -> bytes:
    """The content of a file that an episode changed."""

    def stored(digest: str) -> bytes:
        return (episode.parent / "_store/objects" / digest[:2] / digest[2:]).read_bytes()

    return stored(json.loads(stored(read(episode, "episode")["end"]))["changed"][path]["sha256"])


def test_an_episode_is_kept_by_the_time_of_its_reward(pool: Pool) -> None:
    with client_of(pool) as client:
        first = client.reset("add-item", index=1, episode_id="run-7.a", policy="step 40", group="g1")
        middle = client.step(MILK, thought='Add "it" \ud800')
        last = client.step(DONE, thought="x" * (2 << 20))
        episode = pool["kept"] / "run-7.a"
        record, trajectory = read(episode, "episode"), read(episode, "trajectory")
    assert {first.episode_id, middle.episode_id, last.episode_id} == {"run-7.a"} and last.reward == 1
    assert (record["task"], record["index"], record["policy"], record["group"]) == ("add-item", 1, "step 40", "g1")
    assert last.grader and (record["grade"]["grader"], record["grade"]["reward"]) == (last.grader, 1)
    assert [(it["id"], it["result"]) for it in record["grade"]["checks"]] == [(it["id"], True) for it in last.checks]
    assert kept_file(episode, TODO).endswith(b"buy milk\n")
    assert trajectory["agent"]["model_name"] == "step 40"
    assert [step["reasoning_content"][:10] for step in trajectory["steps"][1:]] == ['Add "it" ?', "x" * 10]


def test_an_id_can_neither_leave_the_folder_nor_replace_an_episode(pool: Pool) -> None:
    with client_of(pool) as client:
        client.reset("port", episode_id="taken")
        client.step(DONE)
        before = tree(pool["kept"].parent)
        for name in ("taken", "../out", str(pool["kept"].parent / "out"), "_store", "", "a" * 300):
            with pytest.raises(PoolError, match="episode_id") as refusal:
                client.reset("port", episode_id=name)
            assert refusal.value.code == "VALIDATION_ERROR"
        assert tree(pool["kept"].parent) == before
        left = client.reset("port").episode_id
        client.reset("port")
        assert read(pool["kept"] / left, "episode")["ended"] == "abandoned"


def test_a_task_with_no_goals_keeps_the_files_that_it_does_not_check(tmp_path: Path) -> None:
    saving_as = [key("ctrl+shift+s"), key("ctrl+a"), typing("/home/user/Documents/copy.txt\n")]
    with pooling(FORMATS / "2/bundle", "--size", 1, "--trajectories", tmp_path) as pool, client_of(pool) as client:
        client.reset("change-the-port", episode_id="old")
        client.step(saving_as)
        assert client.step(DONE).reward == 0
    assert kept_file(tmp_path / "old", "Documents/copy.txt")


def test_serve_keeps_each_grade_with_the_steps_so_far(tmp_path: Path) -> None:
    with serving(BUNDLE, "--no-token", "--trajectories", tmp_path) as server, agent_tools(server["mcp_url"]) as call:

        def post(route: str, **body: str) -> Any:
            return httpx.post(f"{server['url']}/watch/{route}", json=body, timeout=120).json()

        call("computer_type", text="of an earlier episode")
        assert post("reset", episode_id="mine", policy="me") == {"episode_id": "mine"}
        call("computer_screenshot")
        call("computer_click", x=640, y=400)
        call("computer_type", text="buy silk\n")
        call("computer_key", keys=["Control", "s"])
        first = post("grade", task="add-item")
        call("task_answer", answer="8080")
        second = post("grade", task="port")
        assert "kept already" in post("reset", episode_id="mine")["error"]["message"]
    assert [(it["episode_id"], it["not_kept"]) for it in (first, second)] == [("mine", None), ("mine.2", None)]
    record = read(tmp_path / "mine", "episode")
    assert (record["task"], record["policy"], record["grade"]["grader"]) == ("add-item", "me", first["grader"])
    assert b"buy silk\n" in kept_file(tmp_path / "mine", TODO)
    opening, *steps = read(tmp_path / "mine.2", "trajectory")["steps"]
    assert opening["message"][0]["text"].startswith("Which port")
    assert [step["tool_calls"][0]["arguments"] for step in steps] == [
        {"action": "screenshot"},
        {"action": "left_click", "coordinate": [640, 400]},
        typing("buy silk\n"),
        key("ctrl+s"),
        DONE | {"answer": "8080"},
    ]
    assert len(list((tmp_path / "mine.2/images").iterdir())) == 6


def answer(client: Client, text: str) -> Step:
    return client.step(DONE | {"answer": text})


def test_a_new_export_is_taken_up_between_episodes_and_only_when_it_is_whole(tmp_path: Path) -> None:
    capture, bundle = shutil.copytree(FORMATS / "3/capture", tmp_path / "capture"), tmp_path / "bundle"
    task = capture / "tasks/port.yaml"
    export = ("export", capture, bundle, "--task", task, "--unreviewed", "--force")
    rea(*export)
    first_export = shutil.copytree(bundle, tmp_path / "first")
    with pooling(bundle, "--size", 1) as pool, client_of(pool) as client:
        client.reset("port")
        task.write_text(task.read_text().replace("8080", "9090"))
        rea(*export)
        old = answer(client, "8080")
        client.reset("port")
        new = answer(client, "9090")
        assert (old.reward, new.reward) == (1, 1) and old.grader != new.grader
        assert [it["grader"] for it in client.tasks()] == [new.grader]

        # A copy of the first export over the second has got only as far as its list of files.
        shutil.copy(first_export / "rea.json", bundle)
        (bundle / "artifacts/port-check/verify.py").write_text("TASK = {")
        client.reset("port")
        assert answer(client, "9090").grader == new.grader
        shutil.copytree(first_export, bundle, ignore=shutil.ignore_patterns("rea.json"), dirs_exist_ok=True)
        wait_for(lambda: client.tasks()[0]["grader"] == old.grader, "the whole copy to be taken up")
        client.reset("port")
        assert answer(client, "8080").reward == 1


def test_a_reset_gets_a_task_within_a_range_of_pass_rates() -> None:
    with pooling(BUNDLE, "--size", 1, "--test", "add-item", "--test", "port") as pool, client_of(pool) as client:
        # The tasks have no rates yet, so the seed alone chooses.
        assert client.reset(split="test", pass_rate=(0, 0.5), seed=2, group="early").task == "port"
        for _ in range(4):
            assert client.reset("port").pass_rate is None
            answer(client, "8080")
        assert client.reset(split="test", pass_rate=(0, 0.5), seed=2).task == "add-item"
        again = client.reset(split="test", pass_rate=(0, 0.5), seed=2, group="early")
        assert (again.task, again.pass_rate) == ("port", 1)
        for _ in range(4):
            client.reset("add-item")
            client.step(DONE)
        nearest = [client.reset(split="test", pass_rate=wanted, seed=0).task for wanted in [(0.6, 0.9), (0.1, 0.4)]]
        assert nearest == ["port", "add-item"]
        with pytest.raises(PoolError, match="from 0 to 1"):
            client.reset(split="test", pass_rate=(20, 80))
        with pytest.raises(PoolError, match="leave out `task`"):
            client.reset("port", pass_rate=(0, 1))
