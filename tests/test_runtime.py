"""A bundle's app module and verifier with no desktop: on rea's own host, and on agentenv's SDK where that has apps."""

import importlib.metadata
import importlib.util
import json
import os
import shutil
import socket
import subprocess
import sys
import threading

import pytest

from support import ROOT, rea, wait_for, write_files

HOST = ROOT / "templates/host/rea_host.py"
BOOK = "Documents/household.gnucash"
VERIFIER = (ROOT / "exported/gnucash/artifacts/record-grocery-purchase-check/verify.py").read_text()


@pytest.fixture
def app(tmp_path):
    """The GnuCash env's folder. There is no bus and no display, as early in a boot, so GnuCash itself just exits."""
    folder = shutil.copytree(ROOT / "exported/gnucash/envs/gnucash", tmp_path / "app")
    (folder / ".agentenv").mkdir()
    (tmp_path / "home").mkdir()
    return folder


def environment(app):
    own = {"HOME": str(app.parent / "home"), "REA_HOST_SOCKET": ".agentenv/server.sock", "ENVIRONMENT_NAME": "gnucash"}
    return {**own, "PATH": "/usr/bin:/bin", "DBUS_SESSION_BUS_ADDRESS": f"unix:path={app}/no-bus"}


def host(app, *arguments):
    return ["/usr/bin/python3", "-B", HOST, *(arguments or ("serve", (app / "env.toml").read_text()))]


@pytest.fixture
def served(app):
    with subprocess.Popen(host(app), cwd=app, env=environment(app) | {"REA_HOST_HOLD": "1"}) as server:
        with socket.socket(socket.AF_UNIX) as greeting:
            wait_for(lambda: greeting.connect_ex(str(app / ".agentenv/server.sock")) == 0, "the host")
        yield app.parent / "home"
        server.terminate()


def verify(app, give_up_s=15):
    source = VERIFIER.replace('"give_up_s": 15', f'"give_up_s": {give_up_s}')
    return subprocess.run(
        host(app, "verify"), input=source, cwd=app, env=environment(app), capture_output=True, text=True
    )


def end_state(tmp_path):
    rea("show", ROOT / "captures/gnucash", "--unpack", tmp_path / "unpacked")
    return (tmp_path / "unpacked/homes/record-grocery-purchase" / BOOK).read_bytes()


def test_dconf_is_seeded_before_there_is_a_bus(served):
    command = ["dconf", "read", "/org/gnucash/GnuCash/history/file0"]
    assert (
        subprocess.check_output(command, env={"HOME": str(served), "PATH": os.environ["PATH"]}, text=True)
        == f"'{served}/{BOOK}'\n"
    )


def test_a_save_that_lands_after_grading_began_counts(tmp_path, app, served):
    saver = threading.Timer(1.5, (served / BOOK).write_bytes, [end_state(tmp_path)])
    saver.start()
    results = json.loads(verify(app).stdout)
    assert {(result["result"], result["settled"]) for result in results} == {(True, True)}


def test_grading_gives_up_on_a_file_that_never_holds_still(app, served):
    done = threading.Event()

    def fidget():
        while not done.wait(0.2):
            (served / BOOK).touch()

    threading.Thread(target=fidget).start()
    try:
        assert {result["settled"] for result in json.loads(verify(app, give_up_s=4).stdout)} == {False}
    finally:
        done.set()


def test_a_late_save_of_a_file_that_only_the_guard_covers_is_waited_for(tmp_path, app, served):
    (served / BOOK).write_bytes(end_state(tmp_path))
    stray, done = served / "Documents/stray.txt", threading.Event()
    stray.touch()

    def fidget():
        while not done.wait(0.2):
            stray.touch()

    threading.Thread(target=fidget).start()
    try:
        results = json.loads(verify(app, give_up_s=4).stdout)
    finally:
        done.set()
    assert [(result["result"], result["settled"]) for result in results] == [(True, False), (False, False)]


def test_a_wrecked_home_fails_its_checks_and_an_absent_app_raises(app, served):
    (served / BOOK).write_bytes(b"\x1f\x8b\x08 wrecked")
    (served / "Documents/loop").symlink_to("loop")
    (served / os.fsdecode(b"Documents/caf\xe9\n\\.txt")).write_text("x")
    os.mkfifo(served / "Documents/pipe")
    assert {result["result"] for result in json.loads(verify(app).stdout)} == {False}
    (app / ".agentenv/server.sock").unlink()
    assert verify(app).returncode != 0


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("env.toml", "driver =", "display = 1\ndriver =", "keys that are refused"),
        ("gnucash_app.py", "skill=", "skil=", "skil"),
        ("gnucash_app.py", '"Documents"]', '"Documents", "Documents/a"]', "is inside"),
        ("gnucash_app.py", '"dconf-cli"', '"dconf cli"', "not one word"),
        ("gnucash_app.py", "super().__init__()", "pass", "super().__init__()"),
        ("gnucash_app.py", ', "arch": ["amd64"]', "", "supports no base"),
        ("gnucash_app.py", "self, parts:", "self, files:", "its parameters"),
    ],
)
def test_the_host_refuses_what_the_sdk_would(app, file, old, new, said):
    (app / file).write_text((app / file).read_text().replace(old, new))
    done = subprocess.run(host(app), cwd=app, env=environment(app), capture_output=True, text=True, timeout=30)
    assert done.returncode != 0
    assert said in done.stderr


def test_the_module_runs_on_the_real_sdk_if_the_installed_release_has_one(tmp_path, app):
    if importlib.util.find_spec("agentenv_protocol.computer.serve_app") is None:
        release = tuple(map(int, importlib.metadata.version("agentenv-framework").split(".")))
        assert release < (0, 9, 1394), "this release has computer apps, so the SDK's module must have moved"
        return
    import httpx
    from agentenv_protocol.types import GetDataResponse

    verifier = {}
    exec(VERIFIER, verifier)

    def call(method):
        with httpx.Client(transport=httpx.HTTPTransport(uds=str(app / ".agentenv/server.sock")), timeout=60) as client:
            return client.post(
                "http://app/agentenv", json={"jsonrpc": "2.0", "id": 1, "method": method, "params": {}}
            ).json()["result"]

    def passes():
        grader, task, settings = verifier["GRADER"], verifier["TASK"], verifier["SETTINGS"]
        parts = GetDataResponse.model_validate(call("data/get")).parts
        home, respelling = grader.home_of_reply(parts, task, settings), grader.data_of(parts)["respelling"]
        return all(result["result"] for result in grader.grade_state(task, settings, home, grader.Reply(), respelling))

    command = [sys.executable, "-m", "agentenv_protocol.computer.serve_app", "gnucash_app.py:GnucashApp"]
    with subprocess.Popen(command, cwd=app, env=environment(app)) as server:
        try:
            wait_for((app / ".agentenv/server.sock").exists, "the SDK's server")
            verdicts = [passes()]
            (tmp_path / "home" / BOOK).write_bytes(end_state(tmp_path))
            verdicts.append(passes())
            call("data/reset")
            assert [*verdicts, passes()] == [False, True, False]
        finally:
            server.terminate()


def test_settling_reads_no_unchanged_file_again(tmp_path, app):
    script = """
import asyncio, sys; from pathlib import Path
from rea_runtime.data import AppData; from rea_views.base import DEFAULT_LIMITS
data, opened = AppData(Path(), ["Documents"], DEFAULT_LIMITS, [], [], {}, images=False), []
note = lambda path: "/Documents/" in path and opened.append(Path(path).name)
sys.addaudithook(lambda event, given: event == "open" and note(str(given[0])))
for change in ("", "", "b.txt"):
    change and (Path.home() / "Documents" / change).write_text("changed")
    opened.clear(); asyncio.run(data.get()); print(*sorted(set(opened)))"""
    write_files(tmp_path / "home", {"Documents/a.xml": "<a/>", "Documents/b.txt": "b"})
    variables = {**environment(app), "PYTHONPATH": str(HOST.parent)}
    said = subprocess.check_output(["/usr/bin/python3", "-B", "-c", script], cwd=app, env=variables, text=True)
    assert said.splitlines() == ["a.xml b.txt", "", "b.txt"]


def test_a_reset_removes_the_apps_own_caches_and_no_others(tmp_path, app):
    script = """
from pathlib import Path; from rea_runtime.data import AppData
AppData(Path.cwd(), ["Documents", ".config/Wiki", ".mail"], {}, [], [], {}, images=False).reset()"""
    names = ["wiki", "mail", "fontconfig", "documents"]
    write_files(tmp_path / "home", {f".cache/{name}/state": "page 2" for name in names})
    variables = {**environment(app), "PYTHONPATH": str(HOST.parent)}
    subprocess.run(["/usr/bin/python3", "-B", "-c", script], cwd=app, env=variables, check=True)
    assert [name for name in names if (tmp_path / "home/.cache" / name).exists()] == ["fontconfig", "documents"]
