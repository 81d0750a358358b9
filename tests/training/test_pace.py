"""A pool gives input at the pace that a replay has proven."""

import json

import yaml

from pools import client_of, pooling, script
from support import ROOT, rea


def test_an_agent_types_a_row_with_an_empty_cell_as_a_replay_does(tmp_path):
    calc = yaml.safe_load((ROOT / "captures/calc.yaml").read_bytes())
    files = {path: str(ROOT / "captures" / source) for path, source in calc["files"].items()}
    (file := tmp_path / "calc.json").write_text(json.dumps(calc | {"files": files, "tasks": calc["tasks"][1:]}))
    rea("capture", "--scenario", file, cwd=tmp_path)
    rea("draft", "captures/calc", "--no-experiments", cwd=tmp_path)
    rea("export", "captures/calc", cwd=tmp_path)
    with pooling(tmp_path / "exported/calc", "--size", 1) as pool, client_of(pool) as client:
        client.reset("total-the-costs")
        assert client.step(script(calc["tasks"][1])).reward == 1
