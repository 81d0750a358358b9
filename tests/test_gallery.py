"""Four of the gallery's apps, from scenario to witnessed bundle, with the goals that their scenarios hold."""

import subprocess

import pytest
import yaml

from support import ROOT, rea_json, unpacked


def build(name, folder):
    """Require that every stage of every task is as expected, and return the packages that were found to be needed."""
    built = rea_json("build", ROOT / f"captures/{name}.yaml", "--out", folder)
    assert {draft["status"] for draft in built["drafts"]} == {"ready"}
    for task in built["witness"]["tasks"].values():
        assert [stage["outcome"] for stage in task["stages"]] == ["fails", "passes", "fails", "fails"]
    return [package for drafted in built["drafts"] for package in drafted["needed_packages"]]


def test_gnucash_is_built_from_its_scenario(tmp_path):
    assert build("gnucash", tmp_path) == []
    capture = tmp_path / "captures/gnucash"
    shown = rea_json("show", capture)
    assert shown["package"]["name"] == "gnucash"
    assert shown["package"]["version"] == subprocess.check_output(["dpkg-query", "-Wf${Version}", "gnucash"], text=True)
    before, seed, take = shown["checkpoints"][:3]
    assert (before["name"], seed["name"], take["name"]) == ("before", "seed", "record-grocery-purchase")
    assert shown["main_window"]["type"] == "normal"
    assert {(window["class"], window["type"]) for window in take["windows"]} >= {("Gnucash", "dialog")}
    assert not [window for window in seed["windows"] + take["windows"] if "Tip" in window["title"]]
    # The loader's cache is open for an instant only, so sampling would miss it.
    assert {"~/Documents/household.gnucash", "/etc/ld.so.cache", "/usr/bin/gnucash"} <= set(shown["opened"])
    changes = {change["key"]: change for change in seed["dconf"]}
    history = changes["/org/gnucash/GnuCash/history/file0"]
    assert history["value"] == "'/home/user/Documents/household.gnucash'"
    assert 0 < history["at_ms"] < seed["ready_ms"]
    assert [path.name for path in (unpacked(capture, "seed") / "Documents").iterdir()] == ["household.gnucash"]
    assert "show-at-startup=false" in (tmp_path / "exported/gnucash/envs/gnucash/seed.dconf").read_text()
    assert shown["evidence"] in (tmp_path / "exported/gnucash/README.md").read_text()
    assert capture.stat().st_mode & 0o077 == 0


def test_mypaint_is_built_from_its_scenario(tmp_path):
    # Where a faster linear algebra library is installed, NumPy loads that too.
    assert [it for it in build("mypaint", tmp_path) if "blas" not in it] == ["librsvg2-common"]
    drawing = unpacked(tmp_path / "captures/mypaint", "rename-sketch-layer") / "Documents/sunny-day.ora"
    layers = rea_json("view", drawing, "--pointer", "/entries/[name=stack.xml]/view/root/children/0/children")
    assert [layer["attributes"]["name"] for layer in layers] == [
        "Crescent Moon",
        "Sun",
        "Ground",
        "Night Sky",
        "background",
    ]
    assert '"librsvg2-common"' in (tmp_path / "exported/mypaint/envs/mypaint/mypaint_app.py").read_text()


@pytest.mark.parametrize("name", ["dia", "sqlitebrowser"])
def test_a_gtk_2_app_and_a_qt_app_are_built(tmp_path, name):
    assert build(name, tmp_path) == []


def test_the_table_in_the_docs_has_every_task():
    scenarios = [yaml.safe_load(file.read_text()) for file in (ROOT / "captures").glob("*.yaml")]
    rows = [f"| {scenario['name']} | {task['name']} |" for scenario in scenarios for task in scenario["tasks"]]
    assert len(rows) >= 15
    assert [row for row in rows if row not in (ROOT / "docs/gallery.md").read_text()] == []
