"""Instances whose clicked target varies, and the accessibility tree in a pool."""

import json

import pytest

from pools import client_of, inputs, play, pooling, rows, script
from support import TODO, rea
from targets import SAVE, orders


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("orders")
    says = 'Replace the line of order {{ number }} with "done"'
    task = {
        "name": "close",
        "params": {"number": [3, 90, 140]},
        "recorded": {"number": 90},
        "prompt": f"{says}.",
        "file": TODO,
        "goals": [{"says": says, "set": 'line "😀 order {{ number }} open"', "to": {"text": "done"}}],
        "steps": [{"triple_click": {"text": "order {{ number }}", "role": "text"}}, {"type": "done"}, *SAVE],
    }
    rea("capture", "--scenario", orders(folder, None, tasks=[task]), "--out", folder / "capture")
    rea("draft", folder / "capture", "--no-experiments")
    rea("vary", folder / "capture", "-n", 2, "--near-misses", 0)
    rea("export", folder / "capture", folder / "bundle")
    return folder


def test_an_instance_is_done_by_its_own_pixels_and_not_by_anothers(folder):
    first, second = rows(folder / "bundle", "close")
    with pooling(folder / "bundle", "--size", 1) as pool, client_of(pool) as client:
        assert play(client, "close", first["index"], script(first)).reward == 1
        assert play(client, "close", second["index"], script(second)).reward == 1
        assert play(client, "close", second["index"], script(first)).reward == 0

        menu = next(it for it in client.reset("close", tree=True).tree if it.get("name") == "File")
        left, top, width, height = menu["box"]
        step = client.step({"action": "left_click", "coordinate": [left + width // 2, top + height // 2]})
        assert ("menu item", "Save As...") in [(it["role"], it.get("name")) for it in step.tree]
        assert not step.tree_is_partial and client.reset("close").tree is None


def test_a_trajectory_has_the_scrolling_and_the_pixel_of_its_instance(folder):
    rea("export", folder / "capture", folder / "dataset", "--to", "trajectories")
    listed = [json.loads(line) for line in (folder / "dataset/metadata.jsonl").read_text().splitlines()]
    for row in rows(folder / "bundle", "close"):
        own = [it for it in listed if it["instruction"].startswith(row["prompt"])]
        pointing = [action for it in own for action in json.loads(it["actions"]) if "coordinate" in action]
        assert pointing[-1] == next(action for action in inputs(row) if action["action"] == "triple_click")
        assert (len(pointing) > 1) == (row["values"]["number"] > 3)
