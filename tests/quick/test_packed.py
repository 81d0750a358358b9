"""What is proven is what pays: a verifier, with only its packed basis and the data plane, gives rea's own verdicts."""

import json
import os
import subprocess
import sys

import pytest

from support import ROOT

#: One task for each way of reading: XML, SQLite, settings, office files, an archive, an image, a PDF, and whole files.
SAMPLE = [
    "gnucash-grocery",
    "sqlitebrowser-row",
    "mousepad-prefs",
    "writer-docx",
    "calc-sort-regatta",
    "impress-notes-orchard",
    "mypaint-rename",
    "gimp-export",
    "pdfarranger-pages",
    "pcmanfm-receipts",
    "folder-unstated",
    "unrelated-damage",
]


@pytest.mark.parametrize("name", SAMPLE)
def test_packed_verdicts_are_the_live_ones(corpus, tmp_path, name):
    (tmp_path / "home").mkdir()
    modules = os.pathsep.join(str(ROOT / "templates" / folder) for folder in ("host", "runtime"))
    variables = os.environ | {"HOME": str(tmp_path / "home"), "PYTHONPATH": modules}
    command = [sys.executable, ROOT / "tests/data_plane.py", ROOT / f"testdata/corpus/goals/{name}.yaml", corpus / name]
    found = json.loads(subprocess.check_output(command, cwd=tmp_path, env=variables))
    live = {state: verdicts["live"] for state, verdicts in found.items()}
    assert all(live["done"]) and not all(live["seed"]) and len(live) > 3
    for route in ("rea", "agentenv"):
        assert {state: verdicts[route] for state, verdicts in found.items()} == live, route
