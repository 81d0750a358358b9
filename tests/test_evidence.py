"""A capture is sealed, and whatever stops rea, what it finished opens and no process is left."""

import hashlib
import json
import shutil
import signal
import subprocess

import pytest

from support import REA, ROOT, alive, descendants, rea, rea_json, scenario, wait_for

EXAMPLE = ROOT / "captures/gnucash"


def test_the_evidence_id_is_the_digest_of_the_canonical_manifest():
    # For ASCII keys and whole numbers, RFC 8785 is sorted keys and no spaces.
    manifest = json.loads((EXAMPLE / "manifest.json").read_text())
    canonical = json.dumps(manifest, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    assert rea_json("show", EXAMPLE)["evidence"] == f"ev_{hashlib.sha256(canonical.encode()).hexdigest()}"


def test_one_changed_byte_anywhere_is_refused_by_name(tmp_path):
    capture = shutil.copytree(EXAMPLE, tmp_path / "capture")
    sealed = [path for path in capture.rglob("*") if path.is_file() and path.parent.name != "tasks"]
    assert len(sealed) > 10
    for file in sealed:
        original = file.read_bytes()
        for at in {min(2, len(original)), len(original) // 2, max(len(original) - 1, 0)}:
            # A tab for a space or a line end changes the bytes of JSON and not its meaning.
            other = b"\t" if original[at : at + 1] in b" \n" else bytes([original[at] ^ 1])
            file.write_bytes(original[:at] + other + original[at + 1 :])
            assert str(file) in rea("show", capture, code=2).stderr
        assert str(file) in rea("export", capture, tmp_path / "bundle", code=2).stderr
        file.write_bytes(original)
    assert not (tmp_path / "bundle").exists()
    rea("show", capture)


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_nothing_outlives_rea_and_finished_checkpoints_open(tmp_path, stop, flags):
    file = scenario(tmp_path, goals=False)
    whole = json.loads(file.read_text())
    whole["tasks"][0]["near_misses"] = {"stuck": [{"wait_window": {"title": "never"}}]}
    file.write_text(json.dumps(whole))
    command = [REA, "capture", "--scenario", file, "--out", tmp_path / "out", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as running:
        assert any("add-milk.stuck" in line for line in running.stderr)
        processes = wait_for(lambda: len(found := descendants(running.pid)) > 4 and found, "the app to start again")
        running.send_signal(stop)
    wait_for(lambda: not alive(processes), "every process to end", seconds=15)
    shown = rea_json("show", tmp_path / "out")
    assert [checkpoint["name"] for checkpoint in shown["checkpoints"]] == ["before", "seed", "add-milk"]
    assert not shown["complete"]
    rea("draft", tmp_path / "out", "--no-experiments")
    rea("review", tmp_path / "out/tasks/add-milk.yaml", "--accept-all")
    assert "interrupted" in rea("export", tmp_path / "out", tmp_path / "bundle").stderr
