"""The log of a pool that runs for days."""

import json

import httpx

from clients import running
from pools import DONE, adding_line, client_of
from support import ROOT


def test_a_pool_logs_each_episode_as_json_lines_with_no_token_and_no_typed_text(tmp_path, monkeypatch):
    log = tmp_path / "pool.jsonl"
    monkeypatch.setenv("REA_LOG", "trace")
    with running("pool", ROOT / "testdata/formats/1/bundle", "--size", 1, "--log-file", log) as pool:
        httpx.get(f"{pool['url']}/status?token={pool['token']}")
        with client_of(pool) as client:
            client.reset("add-milk")
            client.step([{"action": "key", "text": "hunter2"}])
            assert client.step([*adding_line("buy milk"), DONE | {"answer": "hunter2"}]).reward == 1
    text = log.read_text()
    (ended,) = [event for event in map(json.loads, text.splitlines()) if event.get("message") == "episode ended"]
    assert (ended["task"], ended["reward"], ended["steps"]) == ("add-milk", 1, 2)
    assert [secret for secret in (pool["token"], "buy milk", "hunter2") if secret in text] == []
