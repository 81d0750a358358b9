"""Chains in real apps: recorded from a scenario, over MCP and by a person, and then graded, varied and served."""

import gzip
import json
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from clients import build_tools
from pools import DONE, adding_line, client_of, play, pooling
from support import ROOT, TODO, rea, rea_json, unpacked, write_files

LOG = "Documents/log.txt"
#: The first covers the desktop, and so the place where a click would open the menu.
TWO_APPS = [{"command": ["xev", "-geometry", "1280x800+0+0"]}, {"command": ["mousepad", LOG]}]
WAITS = ["--limit", "wait-seconds=90"]


def adding(name, line, file=TODO, **more):
    goal = {"id": "add", "says": f'Add the line "{line}"', "add": "line", "with": {"text": line}, "place": "any"}
    steps = [{"key": "Control+End"}, {"type": f"{line}\n"}, {"key": "Control+s"}, {"wait_file": file}]
    prompt = f'Add the line "{line}" to {file} and save it.'
    return {"name": name, "prompt": prompt, "file": file, "goals": [goal], "steps": steps, **more}


SCENARIO = {
    "name": "shop",
    "command": ["mousepad", TODO],
    "files": {TODO: "todo.txt"},
    "tasks": [
        # A task may stand above the one that it follows.
        adding("log", "ordered {{ item }}", LOG, after="buy", files={LOG: "log.txt"}, apps=TWO_APPS),
        adding("buy", "buy {{ item }}", params={"item": ["milk", "rice", "soap"]}, recorded={"item": "milk"})
        | {"near_misses": {"silk": [{"key": "Control+End"}, {"type": "buy silk\n"}, {"key": "Control+s"}]}},
        {
            "name": "count",
            "after": "log",
            "params": {"count": {"min": 11, "max": 99}},
            "recorded": {"count": 12},
            "prompt": f"In {LOG}, put ' x{{{{ count }}}}' at the end of the line about {{{{ item }}}} and save it.",
            "file": LOG,
            "goals": [
                {
                    "says": "at the end of the line",
                    "set": 'line "ordered {{ item }}"',
                    "to": "ordered {{ item }} x{{ count }}",
                }
            ],
            "steps": [
                *({"key": key} for key in ("Control+End", "ArrowLeft")),
                {"type": " x{{ count }}"},
                {"key": "Control+s"},
                {"wait_file": LOG},
            ],
        },
    ],
    "chains": [{"name": "all", "of": ["buy", "log", "count"]}],
}


def score(capture, task, state, *flags):
    return rea_json("check", capture / f"tasks/{task}.yaml", state, *flags, code=None)["score"]


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    write_files(folder, {"todo.txt": "bread\n", "log.txt": "opened\n", "shop.json": json.dumps(SCENARIO)})
    rea(*WAITS, "capture", "--scenario", folder / "shop.json", "--out", folder / "shop")
    return folder / "shop"


@pytest.fixture
def capture(recorded, tmp_path):
    return shutil.copytree(recorded, tmp_path / "shop")


def test_a_link_starts_from_the_end_of_the_one_before(capture):
    assert (unpacked(capture, "log.seed") / TODO).read_text() == "bread\nbuy milk\n"
    assert (unpacked(capture, "count.seed") / LOG).read_text() == "opened\nordered milk\n"
    start = unpacked(capture, "all.seed")
    assert [(start / path).read_text() for path in (TODO, LOG)] == ["bread\n", "opened\n"]
    assert score(capture, "log", f"{capture}@log") == 1 and score(capture, "log", f"{capture}@log.seed") == 0
    again = yaml.safe_load((capture.with_name("shop-unpacked") / "scenario.yaml").read_text())
    assert [task.get("after") for task in again["tasks"]] == [None, "buy", "log"]
    assert again["chains"] == SCENARIO["chains"]


def test_each_stop_earns_its_share_and_damage_nothing(capture, tmp_path):
    stops = ["all.seed", "log.seed", "log", "count", "all"]
    assert [score(capture, "all", f"{capture}@{stop}") for stop in stops] == pytest.approx([0, 1 / 3, 2 / 3, 1, 1])
    home = shutil.copytree(unpacked(capture, "all.seed"), tmp_path / "home")
    write_files(home, {LOG: "ordered milk x12\nopened\n"})
    assert score(capture, "all", home) == pytest.approx(2 / 3)
    write_files(home, {TODO: ""})
    assert score(capture, "all", home) == 0


def test_review_asks_which_stands_and_follows_a_links_edits(capture):
    file, link = capture / "tasks/all.yaml", capture / "tasks/buy.yaml"
    sheet = rea_json("review", file, "--list")
    assert [goal["id"] for goal in sheet["goals"]] == ["buy.add", "log.add", "count.at-the-end-of"]
    (question,) = sheet["questions"]
    assert sheet["status"] == "open" and "The link count undoes the goal log.add" in question["text"]
    assert "not ready" in rea("export", capture, capture.with_name("bundle"), code=1).stderr
    assert "end the chain before count" in rea("review", file, "--answer", "undone-log.add=earlier", code=2).stderr
    assert "review the link" in rea("review", file, "--discard", "buy.add", code=2).stderr
    rea("review", file, "--answer", "undone-log.add=later", "--sign")
    written = {"format": 3, "name": "all", "of": ["buy", "log", "count"], "undone": ["log.add"], "signed": True}
    assert yaml.safe_load(file.read_text()) == written

    edited = yaml.safe_load(link.read_text())
    edited["goals"][0]["weight"] = 2
    link.write_text(yaml.safe_dump(edited | {"signed": False}))
    assert score(capture, "all", f"{capture}@log.seed") == 0.5
    assert rea_json("review", file, "--list")["open"] == ["its link buy is open: no reviewer has signed it"]
    rea("draft", capture, "--no-experiments")
    assert yaml.safe_load(file.read_text()) == written


def test_a_chain_is_varied_witnessed_and_served(capture, tmp_path):
    bundle = tmp_path / "bundle"
    rea("review", capture / "tasks/all.yaml", "--accept-all")
    assert "nothing to vary" in rea("vary", capture, "--task", "log", "-n", "1", code=2).stderr
    varied = rea_json(*WAITS, "vary", capture, "--task", "all", "-n", "1", "--near-misses", "0")
    assert (varied["proven"], varied["dropped"]) == (1, [])
    rea("export", capture, bundle)
    (row,) = map(json.loads, (bundle / "instances/all.jsonl").read_text().splitlines())
    item, count = row["values"]["item"], row["values"]["count"]
    assert row["prompt"].count(item) == 3 and (item, count) != ("milk", 12)

    home = shutil.copytree(unpacked(capture, "all.seed"), tmp_path / "home")
    write_files(home, {TODO: f"buy {item}\nbread\n", LOG: f"opened\nordered {item} x{count}\n"})
    verifier = bundle / "artifacts/all-check/verify.py"
    for flags, code in (([f"--instance={row['index']}"], 0), ([], 1)):
        assert subprocess.run([sys.executable, verifier, *flags, home], check=False).returncode == code

    stages = rea_json(*WAITS, "witness", bundle, "--task", "all")["tasks"]["all"]["stages"]
    assert [stage["outcome"] for stage in stages] == ["fails", "passes", "fails", "fails"]
    assert "stop-after-buy" in json.dumps(stages[2])

    refused = rea("pool", bundle, "--test", "log", code=2).stderr
    assert "the chain all would bring the held-out task log into training" in refused
    with pooling(bundle, *WAITS, "--size", "1", "--spares", "0", "--test", "all") as pool, client_of(pool) as client:
        assert {task["task"] for task in client.tasks("test")} == {"all", "buy", "log", "count"}
        step = play(client, "all", row["index"], [*adding_line(f"buy {item}"), DONE])
        assert (step.reward, step.passed) == (pytest.approx(1 / 3), False)


def test_an_agent_records_a_chain_that_ends_in_a_question(tmp_path):
    with build_tools(tmp_path, *WAITS) as call:
        call("start_computer", name="notes", command=["mousepad", TODO], files=[{"path": TODO, "text": "bread 7\n"}])
        call("take_seed")
        milk = adding("milk", "milk 35")
        call("start_take", task="milk", prompt=milk["prompt"])
        call("computer_steps", steps=milk["steps"], screenshot=False)
        call("end_take")
        ask = {"task": "sum", "prompt": f"What do the numbers in {TODO} add up to?", "answer": ["42"]}
        assert "did you mean `milk`" in call.refused("start_take", "invalid_argument", after="mlik", **ask)
        call("start_take", after="milk", **ask)
        call("end_take")
        assert "does not follow" in call.refused("chain", "invalid_argument", name="both", of=["sum", "milk"])
        call("chain", name="both", of=["milk", "sum"])
        assert "sum, both came from the end" in call.refused(
            "start_take", "invalid_argument", task="milk", replace=True
        )
        assert [task["status"] for task in call("draft", no_experiments=True)["tasks"]] == ["open"] * 3
    capture = tmp_path / "captures/notes"
    for link in ("milk", "sum"):
        rea("review", capture / f"tasks/{link}.yaml", "--accept-all")
    assert rea_json("review", capture / "tasks/both.yaml", "--list")["status"] == "ready"
    assert [score(capture, "both", f"{capture}@both", "--answer", it) for it in ("42", "7")] == [1, 0.5]


def test_a_chain_crosses_from_gnucash_to_mousepad(tmp_path):
    capture, chain = tmp_path / "receipts", "enter-the-receipts"
    rea(*WAITS, "capture", "--scenario", ROOT / "captures/receipts.yaml", "--out", capture)
    assert score(capture, chain, f"{capture}@{chain}") == 1
    home = shutil.copytree(unpacked(capture, f"{chain}.seed"), tmp_path / "home")
    book = "Documents/household.gnucash"
    for link, share in (("enter-the-market", 1 / 3), ("enter-the-bakery", 2 / 3)):
        shutil.copy(unpacked(capture, link) / book, home / book)
        assert score(capture, chain, home) == pytest.approx(share)

    both = gzip.decompress((home / book).read_bytes()).decode()
    (market,) = (it for it in re.findall(r"(?s)<gnc:transaction .*?</gnc:transaction>", both) if "Greenleaf" in it)
    for text, share in ((both.replace(market, ""), 1 / 3), (both.replace(">Bonus<", ">Bones<"), 0)):
        write_files(home, {book: gzip.compress(text.encode())})
        assert score(capture, chain, home) == pytest.approx(share)
