"""A scenario's `after` and `chains` are refused before any app starts, with the cause and the next step."""

import json

import pytest

from support import rea

STEPS = [{"key": "Control+s"}]
AB = {"name": "both", "of": ["enter-order", "send-invoice"]}


@pytest.mark.parametrize(
    ("first", "second", "chains", "said"),
    [
        ({}, {"after": "enter-ordr"}, [], "did you mean `enter-order`?"),
        ({}, {"after": "both"}, [AB], "write `after: send-invoice`"),
        ({"after": "send-invoice"}, {}, [], "cycle: `enter-order` after `send-invoice`, `send-invoice` after"),
        ({}, {"after": "send-invoice"}, [], "cycle: `send-invoice` after `send-invoice`"),
        ({}, {}, [AB | {"of": ["enter-order", "send-invoce"]}], "did you mean `send-invoice`?"),
        ({}, {}, [AB | {"of": ["send-invoice", "enter-order"]}], "`enter-order` does not follow `send-invoice`"),
        ({}, {}, [AB | {"of": ["enter-order"]}], "at least two"),
        ({}, {}, [AB | {"of": ["enter-order", "enter-order"]}], "names `enter-order` twice"),
        ({}, {}, [AB, AB], "two tasks or chains are named `both`"),
        ({}, {}, [AB | {"name": "enter-order"}], "two tasks or chains are named `enter-order`"),
        ({}, {}, [AB | {"prompt": " "}], "`prompt` cannot be empty"),
        ({}, {"setup": STEPS}, [AB], "`send-invoice` has its own `setup`, which cannot happen in the middle"),
        ({}, {"dconf": {"/a/b": "1"}}, [AB], "`send-invoice` has its own `dconf`"),
        ({"answer": "1"}, {"answer": "2"}, [AB], "both questions"),
        ({}, {"infeasible": True}, [AB], "`send-invoice` cannot be done"),
    ],
)
def test_a_scenario_is_refused(tmp_path, first, second, chains, said):
    tasks = [
        {"name": "enter-order", "prompt": "Enter it.", "steps": STEPS} | first,
        {"name": "send-invoice", "after": "enter-order", "prompt": "Send it.", "steps": STEPS} | second,
    ]
    file = tmp_path / "scenario.json"
    file.write_text(json.dumps({"name": "shop", "command": ["mousepad"], "tasks": tasks, "chains": chains}))
    assert said in rea("capture", "--scenario", file, "--out", tmp_path / "out", code=2).stderr
    assert not (tmp_path / "out").exists()
