"""`rea measure` on the real agent-env. The agent is a stand-in that follows a script, and no model runs."""

import json

import pytest

from clients import AgentEnv, serving
from support import ROOT, rea, rea_json

GNUCASH = ROOT / "exported/gnucash"
TASK = "record-grocery-purchase"
FLAGS = ["--task", TASK, "--agent", "claude-code", "--model", "no|model"]


@pytest.fixture(scope="module")
def url():
    with serving(GNUCASH, "--no-token") as server:
        yield server["url"]


def scripted(folder, url, *script):
    """agent-env, with each run's agent doing the next thing in `script`."""
    agent_env = AgentEnv(folder, GNUCASH, TASK, url)
    # --agent needs some task of the bundle to deploy one, so the real task stays under another name.
    task = agent_env.bundle / f"tasks/{TASK}.json"
    task.rename(task.with_stem("with-a-real-agent"))
    boot, grade = json.loads(task.with_stem("grade-only").read_text())
    task.write_text(json.dumps([boot, {"id": "attempt", "type": "scripted_agent"}, grade]))
    rea("show", ROOT / "captures/gnucash", "--unpack", folder / "unpacked")
    (folder / "script.json").write_text(json.dumps(script))
    more = {"STAND_IN_SCRIPT": folder / "script.json", "STAND_IN_SOLUTION": folder / "unpacked/homes" / TASK}
    return agent_env, {"cwd": folder, "env": {**agent_env.environment, **more}}


def test_a_run_that_fails_is_run_again_and_every_run_is_recorded(tmp_path, url):
    agent_env, options = scripted(tmp_path, url, "solve", "fail", "give up", "solve")
    measured = rea_json("measure", "bundle", *FLAGS, "-k", "2", **options)
    assert [run["outcome"] for run in measured["runs"]] == ["solved", "did not finish", "not solved"]
    solved, failed, unsolved = measured["runs"]
    assert "the stand-in failed, 1.0s, on purpose" in failed["summary"] and failed["checks"] == []
    assert all(check["result"] for check in solved["checks"]) and len(unsolved["checks"]) == len(solved["checks"]) > 1
    assert (solved["turns"], solved["tool_calls"], solved["cost_usd"]) == (1, 7, None)
    assert solved["seconds"] > 0 and solved["video"] == "stand-in-video" and solved["instance"] != unsolved["instance"]
    assert (measured["rate"]["rate"], measured["rate"]["interval"]) == (0.5, [0.095, 0.905])

    assert "2 of 3 solved: 67% (95% interval 21% to 94%)" in rea("measure", "bundle", *FLAGS, "-k1", **options).stdout
    results = json.loads((agent_env.bundle / "results.json").read_text())
    assert results["runs"][:3] == measured["runs"]
    assert results["witness"] == {}, "the stand-in's task is not the one that was witnessed"
    assert (results["rates"][0]["solved"], results["rates"][0]["unfinished"]) == (2, 1)
    readme = (agent_env.bundle / "README.md").read_text()
    assert "2 of 3 solved: 67%" in readme and readme.count("| solved |") == 2 and r"no\|model" in readme


def test_runs_that_keep_failing_end_it(tmp_path, url):
    agent_env, options = scripted(tmp_path, url, *["fail"] * 9)
    assert "3 runs in a row did not finish" in rea("measure", "bundle", *FLAGS, code=2, **options).stderr
    (rate,) = json.loads((agent_env.bundle / "results.json").read_text())["rates"]
    assert (rate["unfinished"], rate["rate"]) == (3, None)


def test_what_agent_env_refuses_is_passed_on_and_is_no_run(tmp_path, url):
    agent_env = AgentEnv(tmp_path, GNUCASH, TASK, url)
    assert (
        "no model endpoint" in rea("measure", "bundle", *FLAGS, code=2, cwd=tmp_path, env=agent_env.environment).stderr
    )
    assert "pip install" in rea("measure", "bundle", *FLAGS, code=2, cwd=tmp_path, env={"PATH": str(tmp_path)}).stderr
    assert not (agent_env.bundle / "results.json").exists()
