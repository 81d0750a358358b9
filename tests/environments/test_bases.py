"""Real roots, built from Debian's mirror into a cache of the tests' own."""

import functools
import http.server
import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
from pathlib import Path

import pytest

from clients import serving
from desks import check_menu, desk, outcomes, run_in
from support import REA, ROOT, alive, descendants, line_goals, rea, rea_json, scenario, wait_for, write_files

AS_EXPECTED = ["fails", "passes", "fails", "fails"]


def installed_here():
    return subprocess.check_output(["dpkg-query", "--show", "--showformat=${db:Status-Abbrev}${Package}\n"], text=True)


def roots():
    return rea_json("base", "list")["roots"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    file = desk(folder, base="debian:13", extra_packages=["mousepad"])
    return folder, rea_json("build", file, "--out", folder, "--no-experiments")


def test_it_is_recorded_and_witnessed_in_the_base(built):
    folder, results = built
    assert list(outcomes(results["witness"]).values()) == [AS_EXPECTED] * 4
    manifest = json.loads((folder / "captures/desk/manifest.json").read_text())
    assert manifest["distribution"]["version"] == "13" and manifest["origins"]["mousepad"] == "Debian"
    assert {"mousepad", "libc6", "xfwm4"} <= set(manifest["versions"])
    assert "xfwm4" in json.dumps(results["witness"]["tasks"]["port"]["window_manager"])
    with serving(folder / "exported/desk", "--no-token", "--allow-exec") as server:
        assert run_in(server, "xdg-user-dir", "DOWNLOAD") == "/home/user/Downloads\n"
        assert "trixie" in run_in(server, "cat", "/etc/os-release")
        assert run_in(server, "sh", "-c", "unshare --user true || echo refused") == "refused\n"
        used = [it["id"] for it in roots() if it["packages"] == ["mousepad"]]
        assert "in use" in rea("base", "remove", *used, code=2).stderr


def test_a_chain_closes_its_apps_and_starts_the_next_from_the_panel(built, tmp_path):
    write_files(tmp_path, {"todo.txt": "bread\n"})
    tasks = []
    for name, file in (("second", "Documents/b.txt"), ("first", "Documents/a.txt")):
        steps = [{"type": "milk\n"}, {"key": "Control+s"}, {"wait_file": file}]
        own = {"files": {file: "todo.txt"}, "command": ["mousepad", file]}
        tasks.append(
            {"name": name, "prompt": 'Add a line saying "milk".', "steps": steps} | own | line_goals("milk", file)
        )
    tasks[1]["after"] = "second"
    # The panel lists the apps by name, and so not in the order of the links.
    chains = [{"name": "both", "of": ["second", "first"]}]
    file = scenario(tmp_path, base="debian:13", extra_packages=["mousepad"], tasks=tasks, chains=chains)
    rea("capture", "--scenario", file, "--out", capture := tmp_path / "capture")
    rea("check", capture / "tasks/both.yaml", f"{capture}@both")


def test_a_base_keeps_its_caches_fresh_and_has_one_workspace(built):
    with serving(built[0] / "exported/desk", "--no-token", "--allow-exec") as server:
        # GTK ignores the cache of a theme whose folder is newer.
        theme = "/usr/share/icons/Adwaita"
        folder, cache = run_in(server, "stat", "--format=%Y", theme, f"{theme}/icon-theme.cache").split()
        assert int(folder) <= int(cache)
        assert run_in(server, "xprop", "-root", "_NET_NUMBER_OF_DESKTOPS").split()[-1] == "1"


def test_an_app_is_started_from_the_panel(built):
    def open_menu(call, name):
        call("computer_wait", ms=300, screenshot=True)
        call("computer_click", x=50, y=12)
        call("computer_wait", ms=1000, screenshot=True)
        # Its entries are in the order of their names.
        for key in ["Home" if name == "Mousepad" else "End", "Enter"]:
            call("computer_key", keys=[key])

    check_menu(built[0] / "exported/desk", open_menu)


def test_a_bundle_of_another_system_is_tried_and_what_breaks_is_named(tmp_path):
    bundle = shutil.copytree(ROOT / "exported/gnucash", tmp_path / "gnucash")
    witnessed = rea_json("witness", bundle, "--base", "debian:13")
    assert list(outcomes(witnessed).values()) == [AS_EXPECTED]
    (task,) = witnessed["tasks"].values()
    assert task["app"].startswith("gnucash 1:5.") and "4.13" in task["recorded_with"]
    (steps,) = (bundle / "witness").glob("*.yaml")
    steps.write_text(steps.read_text().replace("63.48", "63.49", 1))
    said = rea("witness", bundle, "--base", "debian:13", code=1)
    assert "after_edit" in said.stdout + said.stderr


def test_an_ordinary_user_builds_with_an_app_that_the_machine_lacks():
    with tempfile.TemporaryDirectory() as name:
        folder, before = Path(name), installed_here()
        assert not shutil.which("l3afpad")
        scenario(folder, base="debian:13", command=["l3afpad", "Documents/todo.txt"])
        ordinary = ["setpriv", "--reuid=4321", "--regid=4321", "--clear-groups"] if os.geteuid() == 0 else []
        ordinary and os.chown(folder, 4321, 4321)
        command = [*ordinary, shutil.copy(REA, folder), "--json", "build", "scenario.json", "--no-experiments"]
        variables = {name: it for name, it in os.environ.items() if name not in ("REA_BASES", "XDG_CACHE_HOME")}
        done = subprocess.run(command, cwd=folder, env=variables | {"HOME": name}, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        assert json.loads(done.stdout)["witness"]["tasks"]["add-milk"]["passed"]
        assert len(list(folder.glob(".cache/rea/bases/*/root"))) == 2 and installed_here() == before


class Vendor:
    """A signed repository on loopback with an editor in it, and a plug-in for that as a file."""

    def __init__(self, folder):
        self.folder, self.site = folder, folder / "site"
        self.site.mkdir()
        editor = {"usr/bin/vendor-edit": '#!/bin/sh\ntest -e /opt/vendor/plug-in && exec mousepad "$@"\n'}
        self.package("vendor-edit", "mousepad", editor, self.site)
        self.package("vendor-plug-in", "xdg-utils", {"opt/vendor/plug-in": ""}, folder)
        self.run("apt-ftparchive packages . > Packages && apt-ftparchive release . > ../Release && mv ../Release .")
        for key in ("stranger", "vendor"):
            self.run(f"gpg --batch --passphrase '' --quick-generate-key {key}@example.org ed25519 sign never")
            self.run(f"gpg --export {key}@example.org > ../{key}.gpg")
        self.run("gpg --local-user vendor@example.org --clearsign --output InRelease Release && gpgconf --kill all")

    def run(self, script):
        with_keys = {"PATH": os.environ["PATH"], "GNUPGHOME": str(self.folder)}
        subprocess.run(script, shell=True, cwd=self.site, env=with_keys, capture_output=True, check=True)

    def package(self, name, depends, files, out):
        control = (
            f"Package: {name}\nVersion: 1.0\nArchitecture: all\nMaintainer: none\nDepends: {depends}\nDescription: a\n"
        )
        tree = write_files(self.folder / name, {"DEBIAN/control": control, **files})
        for path in [tree, *tree.rglob("*")]:
            path.chmod(0o755)
        self.run(f"dpkg-deb --root-owner-group --build {tree} {out}/{name}.deb")


def test_a_vendors_source_and_file_are_in_the_base_and_in_the_bundle(tmp_path, built):
    vendor = Vendor(tmp_path)
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=vendor.site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"

        def build(key, code):
            fields = {"sources": [{"apt": address, "suite": "./", "key": key}], "debs": ["vendor-plug-in.deb"]}
            fields |= {"extra_packages": ["mousepad", "vendor-edit"], "command": ["vendor-edit", "Documents/todo.txt"]}
            file = scenario(tmp_path, base="debian:13", **fields)
            return rea("build", file, "--no-experiments", cwd=tmp_path, code=code).stderr

        try:
            said = build("stranger.gpg", 2)
            assert address in said and "`key`" in said
            said = build("vendor.gpg", 0)
        finally:
            server.shutdown()
    assert "the desktop" not in said and "cannot build" not in said
    env = tmp_path / "exported/notes/envs/notes"
    module = (env / "notes_app.py").read_text()
    assert f'AptSource(apt="{address}"' in module and "RunScript" in module and '"xdg-utils"' in module
    assert "BEGIN PGP PUBLIC KEY" in (env / "vendor/key-0.asc").read_text()
    assert [it.read_bytes() for it in env.glob("vendor/*.deb")] == [(tmp_path / "vendor-plug-in.deb").read_bytes()]


@pytest.fixture
def own_cache(monkeypatch):
    """One with only the desktop of Debian 13, in which no other test builds."""
    desktop = Path(rea_json("base", "build", "debian:13")["root"]).parent
    with tempfile.TemporaryDirectory(dir=desktop.parents[1]) as cache:
        os.chmod(cache, 0o755)
        subprocess.run(["cp", "--archive", "--link", desktop, cache], check=True)
        monkeypatch.setenv("REA_BASES", cache)
        yield Path(cache)


def test_an_unknown_package_or_a_dead_mirror_is_named_and_leaves_nothing(own_cache):
    before = roots()
    said = rea("base", "build", "debian:13", "no-such-package", code=2).stderr
    assert "no package `no-such-package`" in said and "hint:" in said
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        mirror = f"http://127.0.0.1:{unused.getsockname()[1]}/debian"
        said = rea("base", "build", "debian:12", "--mirror", mirror, code=2).stderr
    assert mirror in said and "--mirror" in said
    assert [it["id"] for it in roots()] == [it["id"] for it in before]


def test_a_killed_build_is_not_used_and_removing_follows_no_link_or_mount(tmp_path, own_cache):
    with subprocess.Popen([REA, "base", "build", "debian:13", "hello"], stderr=subprocess.DEVNULL) as build:
        wait_for((own_cache / ".unfinished/root/etc/locale.gen").exists, "the build")
        tools = wait_for(lambda: descendants(build.pid), "apt")
        build.send_signal(signal.SIGKILL)
    wait_for(lambda: not alive(tools), "apt to end")
    assert ["hello"] not in [it["packages"] for it in roots()]
    root = Path(rea_json("base", "build", "debian:13", "hello")["root"])
    assert (root / "usr/bin/hello").exists() and not (own_cache / ".unfinished").exists()

    # A folder is a base too.
    copied = Path(rea_json("base", "build", root)["root"])
    assert (copied / "usr/bin/hello").exists() and rea_json("base", "remove", root)["removed"] == [copied.parent.name]

    yours = write_files(tmp_path / "yours", {"keep.txt": "mine"})
    (root / "link").symlink_to(yours)
    mounted = ["bwrap", "--dev-bind", "/", "/", "--bind", yours, root / "mnt", REA, "base", "remove", root.parent.name]
    assert "is mounted on" in subprocess.run(mounted, capture_output=True, text=True).stderr
    rea("base", "remove", root.parent.name)
    assert not root.parent.exists() and (yours / "keep.txt").read_text() == "mine"
