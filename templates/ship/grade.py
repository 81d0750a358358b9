"""Harbor's verifier: grades the state that the desktop left with the bundle's own checks.

If grading fails, no reward is written. Harbor counts that as an error, and not as a 0.
"""

import json
import os
import runpy
import shutil
import sys
from pathlib import Path
from typing import Any

HERE, LOGS = Path(__file__).parent, Path("/logs/verifier")


def grade(name: str) -> list[dict[str, Any]]:
    """Returns the verdicts on the saved state. `name` is a task, or an instance such as add-item/17."""
    file = HERE / "state.json"
    state: dict[str, Any] = json.loads(file.read_bytes()) if file.exists() else {"error": "the desktop left no state"}
    if "error" in state:
        sys.exit(f"could not grade: {state['error']}")
    template, _, index = name.partition("/")
    verifier = runpy.run_path(str(HERE / f"bundle/artifacts/{template}-check/verify.py"))
    return list(verifier["GRADER"].verify_kept(verifier["TASK"], verifier["SETTINGS"], index, state))


def rewards(checks: list[dict[str, Any]]) -> dict[str, float]:
    passed, whole = all(it["result"] for it in checks), sum(it.get("weight", 0) for it in checks)
    earned = sum(it.get("weight", 0) * it.get("score", 0) for it in checks)
    return {"reward": earned / whole if whole else float(passed), "passed": float(passed)}


def leave_episode(checks: list[dict[str, Any]]) -> None:
    """Copies the episode that the desktop kept into the job's folder, with the grade that Harbor was given."""
    shutil.copytree(HERE / "episodes", LOGS / "episodes", dirs_exist_ok=True)
    earned = rewards(checks)
    found = {check["id"]: {"result": check["result"], "found": check["found"]} for check in checks}
    for file in LOGS.glob("episodes/*/episode.json"):
        record = json.loads(file.read_bytes())
        grade = record["grade"]
        grade |= {"reward": earned["reward"], "passed": bool(earned["passed"])}
        grade["checks"] = [check | found.get(check["id"], {}) for check in grade["checks"]]
        file.write_text(json.dumps(record, indent=2) + "\n")


if __name__ == "__main__":
    # This container is the sandbox. In it, LibreOffice and a goal in Python run as a user who cannot read the checks.
    os.environ |= {"REA_SANDBOX_GOALS": "1", "REA_IS_CONTAINED": "1"}
    results = grade(sys.argv[1])
    (LOGS / "checks.json").write_text(json.dumps(results, indent=2))
    (LOGS / "reward.json").write_text(json.dumps(rewards(results)))
    try:
        leave_episode(results)
    except OSError as trouble:
        print(f"the reward counts, but the episode is not kept: {trouble}", file=sys.stderr)
