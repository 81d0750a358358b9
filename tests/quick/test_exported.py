"""What export writes and refuses, for the captures in the repository."""

import hashlib
import json
import re
import shutil
import subprocess
import sys

import pytest
import yaml

from engines import Python
from support import ROOT, rea, rea_json, tree, write_files

GNUCASH = ROOT / "captures/gnucash"
BOOK = "Documents/household.gnucash"
GOALS = "tasks/record-grocery-purchase.yaml"
CHECKS = ROOT / "testdata/gnucash-checks.yaml"
VERIFIER = "artifacts/record-grocery-purchase-check/verify.py"


def task_file(folder, *checks, prompt="Record it."):
    numbered = [{"id": f"check-{number}", **check} for number, check in enumerate(checks, 1)]
    (folder / "task.json").write_text(
        json.dumps({"name": "record-grocery-purchase", "prompt": prompt, "checks": numbered})
    )
    return folder / "task.json"


@pytest.mark.parametrize("name", ["gnucash", "mypaint"])
def test_the_committed_captures_export_to_the_committed_bundles(tmp_path, name):
    warnings = rea("export", ROOT / "captures" / name, tmp_path / name).stderr
    assert tree(tmp_path / name) == tree(ROOT / "exported" / name), "run `cargo xtask examples`"
    assert "Ubuntu 24.04" in warnings


@pytest.mark.parametrize("name", ["gnucash", "mypaint"])
def test_a_bundle_is_sound_and_its_env_gives_no_answer_away(name):
    from agent_env.bundle.authoring import entry_files
    from agent_env.bundle.parse import parse_bundle

    folder = ROOT / "exported" / name
    bundle = parse_bundle(str(folder))
    (env,) = [entry for entry in bundle.entries if entry.type == "computer_app"]
    assert sorted(entry.kind.value.rstrip("s") for entry in bundle.entries) == [
        "artifact",
        "env",
        "eval",
        "task",
        "task",
    ]
    files = tree(folder / "envs" / name)
    assert set(dict(entry_files(bundle, env))) == set(files) - {"env.toml"}, "packing must lose nothing"
    assert not [path for path, content in files.items() if b"Greenleaf" in content or b"Crescent Moon" in content]
    assert not [path for path in files if path.lower().endswith((".lck", ".log", "~"))]
    (verifier,) = folder.glob("artifacts/*/*")
    lint = [
        sys.executable,
        "-m",
        "ruff",
        "check",
        "--isolated",
        "--no-cache",
        "--select",
        "F",
        "--target-version",
        "py311",
    ]
    subprocess.run([*lint, verifier, folder / f"envs/{name}/{name}_app.py"], check=True)


def test_a_task_that_misjudges_its_capture_is_refused(tmp_path):
    present = {"kind": "file_present", "file": BOOK}
    count = {
        "kind": "member_count",
        "file": BOOK,
        "pointer": "/root/children/[name=gnc:book]/children",
        "matching": "[name=gnc:transaction]",
    }
    for checks, said in (
        ([present], "already passes on the seed:\n  check-1: expected Documents/household.gnucash; found it"),
        (
            [present, {**count, "equals": 6}],
            "own end state:\n  check-2: expected exactly 6 matching [name=gnc:transaction]; found 5",
        ),
    ):
        assert said in rea("export", GNUCASH, tmp_path / "out", "--task", task_file(tmp_path, *checks), code=1).stderr
        assert [path.name for path in tmp_path.iterdir()] == ["task.json"]


def test_only_a_bundle_is_replaced_and_only_with_force(tmp_path):
    out = tmp_path / "out"
    rea("export", GNUCASH, out)
    (out / "README.md").write_text("mine")
    assert "--force" in rea("export", GNUCASH, out, code=2).stderr
    assert (out / "README.md").read_text() == "mine"
    rea("export", GNUCASH, out, "--force", "--extra-package", "gnucash-docs")
    assert '"gnucash", "gnucash-docs"' in (out / "envs/gnucash/gnucash_app.py").read_text()
    mine = write_files(tmp_path / "mine", {"thesis.txt": "years of work"})
    assert "already in use" in rea("export", GNUCASH, mine, "--force", code=2).stderr
    assert tree(mine) == {"thesis.txt": b"years of work"}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine", "out"]


def test_a_version_is_pinned_only_on_the_bundles_own_distribution(tmp_path):
    assert "capture on Ubuntu 24.04" in rea("export", GNUCASH, tmp_path / "out", "--pin", code=2).stderr
    # A stand-in for a capture made on Ubuntu: the example, relabelled and sealed again.
    capture = shutil.copytree(GNUCASH, tmp_path / "capture")
    manifest = json.loads((capture / "manifest.json").read_text())
    manifest["distribution"] = {"id": "ubuntu", "version": "24.04", "name": "Ubuntu 24.04 LTS"}
    (capture / "manifest.json").write_text(json.dumps(manifest, indent=2, ensure_ascii=False) + "\n")
    canonical = json.dumps(manifest, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    (capture / "evidence-id").write_text(f"ev_{hashlib.sha256(canonical.encode()).hexdigest()}\n")
    assert rea_json("export", capture, tmp_path / "out", "--pin")["warnings"] == []
    assert f'"gnucash={manifest["package"]["version"]}"' in (tmp_path / "out/envs/gnucash/gnucash_app.py").read_text()


def test_a_check_on_a_folder_that_no_state_has_is_warned_of(tmp_path):
    task = yaml.safe_load(CHECKS.read_bytes())
    task["checks"].append({"id": "no-copy", "kind": "file_absent", "file": "Document/copy.gnucash"})
    (file := tmp_path / "task.json").write_text(json.dumps(task))
    assert "has the folder Document." in rea("export", GNUCASH, tmp_path / "out", "--task", file).stderr
    file.write_text(file.read_text().replace("Document/copy", "Documents/copy?"))
    assert "literal: true" in rea("export", GNUCASH, tmp_path / "other", "--task", file, code=2).stderr


def test_a_verifier_carries_only_what_its_task_uses():
    source = (ROOT / "exported/gnucash" / VERIFIER).read_text()
    carried = re.findall(r'^"(rea_\S+)": r', source, re.MULTILINE)
    assert {"rea_views/xml_view.py", "rea_goals/pairing.py"} <= set(carried)
    unused = "xlsx|docx|sqlite|answer|format1|formulas|recalculate|office|python_|exports|drafting"
    assert [path for path in carried if re.search(unused, path)] == []


def test_a_verifier_of_checks_carries_nothing_of_goals(tmp_path):
    rea("export", GNUCASH, tmp_path / "out", "--task", CHECKS)
    source = (tmp_path / "out" / VERIFIER).read_text()
    carried = re.findall(r'^"(rea_\S+)": r', source, re.MULTILINE)
    assert len(source.encode()) < 150_000 and "rea_views/xml_view.py" in carried
    assert [path for path in carried if re.search("xlsx|docx|sqlite|answer|format1|goals", path)] == []


@pytest.mark.parametrize("name", ["gnucash", "mypaint"])
def test_a_committed_capture_has_the_goals_of_its_scenario(name):
    (held,) = yaml.safe_load((ROOT / f"captures/{name}.yaml").read_bytes())["tasks"]
    kept = yaml.safe_load((ROOT / f"captures/{name}/tasks/{held['name']}.yaml").read_bytes())
    assert [kept[key] for key in ("file", "goals", "may_change")] == [
        held[key] for key in ("file", "goals", "may_change")
    ]
    assert held["goals"][0]["id"] in (ROOT / f"exported/{name}/README.md").read_text()


def test_a_task_that_is_not_ready_ships_only_with_its_mark(tmp_path):
    capture, out = shutil.copytree(GNUCASH, tmp_path / "capture"), tmp_path / "out"
    (capture / GOALS).write_text((capture / GOALS).read_text().replace("signed: true\n", ""))
    for command in (["export", capture, out], ["image", capture, "--out", tmp_path / "image.tar"]):
        said = rea(*command, code=1).stderr
        assert f"rea review {capture / GOALS}" in said and "--unreviewed" in said
    assert [path.name for path in tmp_path.iterdir()] == ["capture"]
    rea("export", capture, out, "--unreviewed")
    assert json.loads((out / "rea.json").read_text())["unreviewed"] == ["record-grocery-purchase"]
    assert "Unreviewed" in (out / "README.md").read_text()
    assert "nreviewed" not in (ROOT / "exported/gnucash/README.md").read_text()


ODD = ROOT / "testdata/odd-files"
SAMPLES = {
    "xlsx": (ODD / "theme.xlsx", "/sheets"),
    "ods": (ODD / "cells.ods", "/sheets"),
    "docx": (ODD / "hyphen.docx", "/paragraphs"),
    "odt": (ODD / "text.odt", "/paragraphs"),
    "pptx": (ROOT / "tests/documents/office/review.pptx", "/slides"),
    "csv": (ODD / "prices.csv", "/rows"),
    "sqlite": (ODD / "collation.db", "/tables"),
    "dconf": (ROOT / "testdata/vectors/dconf/user", "/groups"),
    "zip": (ODD / "theme.xlsx", "/entries"),
    None: (ODD / "theme.xlsx", "/sheets"),
}


@pytest.mark.parametrize(("pinned", "task_format"), [*((name, 2) for name in SAMPLES), ("xlsx", 1), ("sqlite", 1)])
def test_a_verifier_gives_the_whole_graders_verdicts_whatever_format_an_agent_leaves(tmp_path, pinned, task_format):
    task = yaml.safe_load(CHECKS.read_bytes()) | {"format": task_format}
    pointer, name = SAMPLES[pinned][1], "Documents/other.csv" if pinned == "csv" else "Documents/other"
    # Its `found` is the start of the view, or else why there is none.
    absent = {"id": "other", "kind": "value_absent", "file": name, "pointer": pointer}
    task["checks"].append(absent | ({"format": pinned} if pinned else {}))
    file = write_files(tmp_path, {"task.json": json.dumps(task)}) / "task.json"
    rea("export", GNUCASH, tmp_path / "out", "--task", file)
    homes = [write_files(tmp_path / f"{kind}", {name: sample.read_bytes()}) for kind, (sample, _) in SAMPLES.items()]
    verifier = tmp_path / "out/artifacts/record-grocery-purchase-check/verify.py"
    done = subprocess.run([sys.executable, "-I", verifier, *homes], capture_output=True, text=True, check=False)
    assert done.stderr == ""
    shipped = {kind: json.loads(line)[-1] for kind, line in zip(SAMPLES, done.stdout.splitlines(), strict=True)}
    whole = {kind: Python.verdicts(task, tmp_path / f"{kind}")["other"] for kind in SAMPLES}
    assert {kind: verdict["result"] for kind, verdict in shipped.items()} == whole
    assert shipped[pinned]["found"] == rea_json("check", file, tmp_path / f"{pinned}", code=1)["checks"][-1]["found"]


def test_only_a_task_of_format_1_brings_the_first_views(tmp_path):
    def has_first_views(bundle):
        return [path for path, content in tree(bundle).items() if b"class FirstReader" in content] != []

    rea("export", ROOT / "testdata/formats/1/capture", tmp_path / "first", "--unreviewed")
    assert has_first_views(tmp_path / "first") and not has_first_views(ROOT / "exported")
