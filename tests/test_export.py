"""What export writes, and what it refuses."""

import ast
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

from support import REA, ROOT, TODO, rea, rea_json, scenario, tree, write_files

GNUCASH = ROOT / "captures/gnucash"
BOOK = "Documents/household.gnucash"
AWKWARD = "\"\"\" ''' \\n \\ $(touch x) `id` {{ 7*7 }} {% raw %} <b>|</b> é\u2028😀"


def task_file(folder, *checks, prompt="Record it."):
    numbered = [{"id": f"check-{number}", **check} for number, check in enumerate(checks, 1)]
    (folder / "task.json").write_text(
        json.dumps({"name": "record-grocery-purchase", "prompt": prompt, "checks": numbered})
    )
    return folder / "task.json"


def unwitnessed(bundle):
    files = {path: it for path, it in tree(bundle).items() if not path.startswith(("media/", "results.json", "report"))}
    return {**files, "README.md": re.sub(b"(?s)<!-- results -->.*<!-- end of results -->", b"", files["README.md"])}


@pytest.mark.parametrize("name", ["gnucash", "mypaint"])
def test_the_committed_captures_export_to_the_committed_bundles(tmp_path, name):
    warnings = rea("export", ROOT / "captures" / name, tmp_path / name).stderr
    assert unwitnessed(tmp_path / name) == unwitnessed(ROOT / "exported" / name), "run `cargo xtask examples`"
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
    # Joining the runtime's modules is sound only while no two define one name.
    body = ast.parse(verifier.read_text()).body
    names = [node.name for node in body if hasattr(node, "name")]
    targets = [node.targets[0] for node in body if isinstance(node, ast.Assign)]
    names += [node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)]
    assert len(names) == len(set(names))


@pytest.fixture(scope="module")
def takes(tmp_path_factory):
    """A capture with a near miss and a second right take."""

    def typed(*steps):
        return [*steps, {"key": "Control+s"}, {"wait_file": TODO}]

    folder, end = tmp_path_factory.mktemp("takes"), {"key": "Control+End"}
    task = {"name": "add-milk", "prompt": 'Add a line "buy milk".', "steps": typed(end, {"type": "buy milk\n"})}
    task["near_misses"] = {"silk": typed(end, {"type": "buy silk\n"})}
    task["other_routes"] = {"on-top": typed({"type": "buy milk\n"})}
    rea("capture", "--scenario", scenario(folder, tasks=[task]), "--out", folder / "capture")
    return folder / "capture"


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


@pytest.mark.parametrize(
    ("check", "take"),
    [
        ({"kind": "text_contains", "pointer": "/lines", "value": "ilk"}, "silk"),
        ({"kind": "value_equals", "pointer": "/lines/1", "value": "buy milk"}, "on-top"),
    ],
)
def test_a_near_miss_that_passes_or_a_right_take_that_fails_is_refused(takes, tmp_path, check, take):
    task = {"format": 2, "name": "add-milk", "prompt": "Add milk.", "checks": [{"id": "a", "file": TODO, **check}]}
    (tmp_path / "task.json").write_text(json.dumps(task))
    assert take in rea("export", takes, tmp_path / "out", "--task", tmp_path / "task.json", code=1).stderr
    assert not (tmp_path / "out").exists()


def test_a_dataset_is_written_into_a_mounted_volume(takes, tmp_path):
    (volume := tmp_path / "volume").mkdir()
    rea("draft", takes, "--no-experiments")
    export = [REA, "export", takes, volume, "--to", "trajectories"]
    own_mounts = ["unshare", "--mount", *(["--map-current-user", "--keep-caps"] if os.geteuid() else [])]
    mounted = [*own_mounts, "sh", "-c", 'mount --bind "$0" "$0" && exec "$@"', volume]
    subprocess.run([*mounted, *export], check=True)
    assert (volume / "add-milk/trajectory.json").exists()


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


def test_a_persons_text_stays_text_and_a_risk_in_the_seed_ships_only_by_name(tmp_path):
    name = 'Documents/it\'s $(a) "b" {{c}}.txt'
    write_files(tmp_path, {"answer.txt": "bread\nbuy milk\n", "login.ini": "[a]\npassword=hunter2hunter2\n"})
    files = {
        TODO: "todo.txt",
        name: "answer.txt",
        "Documents/login.ini": "login.ini",
        ".config/other/a.ini": "login.ini",
    }
    rea(
        "capture",
        "--scenario",
        scenario(tmp_path, command=["sh", "-c", f"exec mousepad {TODO}", AWKWARD], files=files),
        cwd=tmp_path,
    )
    checks = [{"id": AWKWARD, "description": AWKWARD, "kind": "lines_present", "file": TODO, "lines": ["buy milk"]}]
    checks += [{"id": "none", "kind": "lines_absent", "file": name, "lines": [AWKWARD]}]
    (tmp_path / "task.json").write_text(json.dumps({"name": "add-milk", "prompt": AWKWARD, "checks": checks}))
    export = ("export", "captures/notes", "--task", "task.json")
    said = rea(*export, cwd=tmp_path, code=2).stderr
    assert f"{name} is a copy of the answer" in said and "login.ini may hold a secret" in said
    assert "hunter2" not in said and not (tmp_path / "exported/notes").exists()
    safe = [f"--safe-to-ship={it}" for it in (name, "Documents/login.ini", ".config/other/a.ini")]
    warnings = "\n".join(rea_json(*export, *safe, cwd=tmp_path)["warnings"])
    assert "never opened .config/other/a.ini" in warnings

    def constant(file, name):
        assigned = (node for node in ast.parse(file.read_text()).body if isinstance(node, ast.Assign | ast.AnnAssign))
        return next(ast.literal_eval(node.value) for node in assigned if ast.unparse(node).startswith(name))

    bundle = tmp_path / "exported/notes"
    assert json.loads((bundle / "tasks/add-milk.json").read_text())[4]["prompt"].startswith(AWKWARD)
    assert constant(bundle / "artifacts/add-milk-check/verify.py", "TASK")["checks"] == checks
    assert constant(bundle / "envs/notes/notes_app.py", "COMMAND")[-1] == AWKWARD
    assert (bundle / "envs/notes/seed" / name).read_text() == "bread\nbuy milk\n"
    assert tomllib.loads((bundle / "evals/notes.toml").read_text()) == {"tasks": ["add-milk"]}
    assert "mousepad" in yaml.safe_load((bundle / "envs/notes/SKILL.md").read_text().split("---")[1])["description"]
    readme = (bundle / "README.md").read_text()
    assert "<b>" not in readme
    assert r"\`id\` {{ 7\*7 }} {% raw %} &lt;b&gt;\|" in readme


def test_grading_waits_longer_where_the_capture_saw_a_late_write(tmp_path):
    late = f"until grep -q milk {TODO}; do sleep 0.05; done; sleep 4; echo buy milk > late.txt"
    steps = [{"type": "buy milk"}, {"key": "Control+s"}, {"wait_file": "late.txt"}]
    command = ["sh", "-c", f"[ -e started ] && ({late}) & touch started; exec mousepad {TODO}"]
    rea("build", scenario(tmp_path, steps, command=command), "--no-experiments", cwd=tmp_path)
    verifier = {}
    exec(Path(tmp_path, "exported/notes/artifacts/add-milk-check/verify.py").read_text(), verifier)
    assert verifier["SETTINGS"]["quiet_s"] >= 6
    assert verifier["SETTINGS"]["give_up_s"] == verifier["SETTINGS"]["quiet_s"] * 5


def test_a_check_on_a_folder_that_no_state_has_is_warned_of(tmp_path):
    task = yaml.safe_load((GNUCASH / "tasks/record-grocery-purchase.yaml").read_bytes())
    task["checks"].append({"id": "no-copy", "kind": "file_absent", "file": "Document/copy.gnucash"})
    (file := tmp_path / "task.json").write_text(json.dumps(task))
    assert "has the folder Document." in rea("export", GNUCASH, tmp_path / "out", "--task", file).stderr
    file.write_text(file.read_text().replace("Document/copy", "Documents/copy?"))
    assert "literal: true" in rea("export", GNUCASH, tmp_path / "other", "--task", file, code=2).stderr
