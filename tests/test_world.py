"""A computer's date, time zone and screen, from the capture to each place where a task is run."""

import json
import shutil
import struct
import subprocess
import sys
import time

import httpx
import pytest
import yaml

from clients import agent_tools, build_tools, serving
from reminders import WORLD, build_reminders
from support import REA, ROOT, TODO, Terminal, rea, rea_json, scenario, unpacked


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build_reminders(tmp_path_factory.mktemp("world"))


def test_a_recording_and_its_experiments_have_the_date_the_zone_and_the_screen(built):
    capture = built / "captures/notes"
    assert rea_json("show", capture).items() >= WORLD.items()
    for checkpoint in ("seed", "rent", "rent.auto.replay"):
        assert (unpacked(capture, checkpoint) / "Documents/seen.txt").read_text() == "2026-11-02 EST\n"
    folder = built / "captures/notes-unpacked"
    assert yaml.safe_load((folder / "scenario.yaml").read_text()).items() >= WORLD.items()
    assert rea_json("view", folder / "screenshots/rent.auto.replay.png")["width"] == 1920


def test_a_prompt_may_count_from_the_date_and_a_stored_time_is_read_in_the_zone(built, tmp_path):
    capture = shutil.copytree(built / "captures/notes", tmp_path / "capture")
    task = capture / "tasks/rent.yaml"
    rea("check", task, f"{capture}@rent.today", code=1)
    task.unlink()
    rea("draft", capture, "--no-experiments")
    assert "day: " in task.read_text() and "2026-11-03" in task.read_text()
    assert "set to Monday, November 2, 2026" in rea("review", task, "--list").stdout
    rea("review", task, "--accept-all")


def test_agentenv_is_refused_a_date_and_is_told_the_zone_and_the_screen(built, tmp_path):
    said = rea("export", built / "captures/notes", tmp_path / "bundle", code=2).stderr
    assert "2026-11-02, which agentenv cannot set" in said and "--to pool" in said
    assert not (tmp_path / "bundle").exists()
    rea("export", built / "captures/notes", tmp_path / "bundle", "--to", "pool")
    assert "agent-env run" not in (tmp_path / "bundle/README.md").read_text()
    for task in ("rent", "smoke"):
        boot = json.loads((tmp_path / f"bundle/tasks/{task}.json").read_text())[0]
        assert boot["env_params"] == {"computer_settings": {"resolution": "1920x1080", "timezone": "America/New_York"}}


def test_a_served_computer_has_the_date_after_a_reset(built):
    with serving(built / "exported/notes", "--no-token", "--allow-exec") as server:

        def now(request_id):
            body = {"argv": ["date", "+%F %Z %H:%M:%S"], "request_id": request_id}
            return httpx.post(f"{server['url']}/agentenv/ext/computer-exec/run", json=body, timeout=60).json()["stdout"]

        assert now("first").startswith("2026-11-02 EST 09:")
        reset = {"jsonrpc": "2.0", "id": 1, "method": "data/reset", "params": {}}
        assert httpx.post(f"{server['url']}/svc/notes/agentenv", json=reset, timeout=120).json()["result"] == {}
        assert now("second").startswith("2026-11-02 EST 09:")
        assert httpx.get(f"{server['url']}/agentenv/ext/computer-display/get").json()["width"] == 1920
        with agent_tools(server["mcp_url"]) as call:
            assert call("computer_screenshot")["display"]["height"] == 1080 and call.picture().size == (1920, 1080)


def test_a_bundle_is_witnessed_on_another_screen(built, tmp_path):
    bundle = shutil.copytree(built / "exported/notes", tmp_path / "bundle")
    witnessed = rea_json("witness", bundle, "--screen", "801x601")["tasks"]["rent"]
    assert "a screen of 801x601" in " ".join(witnessed["differences"])
    assert rea_json("view", bundle / "media/rent/seed.png")["width"] == 801
    assert json.loads((bundle / "results.json").read_text()).get("no_video") is None


def test_a_program_that_would_see_the_real_date_is_refused(tmp_path):
    source = "#include <unistd.h>\nint main(void) { return pause(); }"
    subprocess.run(["gcc", "-static", "-xc", "-", "-o", tmp_path / "idle"], input=source, text=True, check=True)
    file = scenario(tmp_path, services=[["./idle"]], files={TODO: "todo.txt", "idle": "idle"}, today="2026-11-02")
    said = rea("capture", "--scenario", file, cwd=tmp_path, code=2).stderr
    assert "/home/user/idle would see the real date" in said


def test_the_clock_stays_within_its_day_and_timed_waits_end(tmp_path):
    library = tmp_path / "clock.so"
    subprocess.run(["gcc", "-shared", "-fPIC", ROOT / "crates/rea-computer/src/clock.c", "-o", library], check=True)
    program = """
import ctypes, threading, time
libc, semaphore = ctypes.CDLL(None), ctypes.create_string_buffer(32)
libc.sem_timedwait(semaphore, (ctypes.c_long * 2)(int(time.time()) + 1, 0))
time.sleep(0.01), threading.Event().wait(0.01)
print(time.strftime("%F %H", time.gmtime()))
"""
    # 06:00 on a day long before the real one, and on one long after.
    for dawn, day in [(946_706_400, "2000-01-01"), (3_471_228_000, "2079-12-31")]:
        for hours, shown in [(3, "09"), (19, "09"), (16 * 90 + 15, "21")]:
            shift = dawn + hours * 3600 + 60 - int(time.time())
            (tmp_path / "clock").write_bytes(struct.pack("qqq", shift, dawn, 16 * 3600))
            environment = {"LD_PRELOAD": str(library), "REA_CLOCK": str(tmp_path / "clock")}
            said = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True, timeout=60)
            assert said == f"{day} {shown}\n"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"today": "tomorrow"}, "write it as in 2026-11-02"),
        ({"timezone": "Europe/Pariss"}, "did you mean `Europe/Paris`"),
        ({"screen": "1920"}, "write it as in 1920x1080"),
        ({"screen": "800x600", "steps": [{"click": [900, 10]}]}, "off the 800x600 screen"),
    ],
)
def test_what_cannot_be_set_is_refused(tmp_path, fields, said):
    assert said in rea("capture", "--scenario", scenario(tmp_path, **fields), cwd=tmp_path, code=2).stderr
    assert not (tmp_path / "captures/notes").exists()


NOTING_THE_DATE = ["sh", "-c", "date '+%F %Z' > seen.txt; exec mousepad"]


def test_an_agent_sets_the_world_through_mcp(tmp_path):
    with build_tools(tmp_path) as call:
        assert call("start_computer", name="notes", command=NOTING_THE_DATE, **WORLD).items() >= WORLD.items()
        assert call.picture().size == (1920, 1080)
        call("computer_steps", steps=[{"move": [1900, 1000]}])
        call("take_seed")
        call("stop")
    assert (unpacked(tmp_path / "captures/notes", "seed") / "seen.txt").read_text() == "2026-11-02 EST\n"


def test_a_person_sets_the_world_with_flags(tmp_path):
    flags = [f"--{name}={value}" for name, value in WORLD.items()]
    with Terminal(tmp_path, [REA, "capture", "notes", *flags, "--", *NOTING_THE_DATE]) as terminal:
        terminal.answer("Then press Enter.")
        terminal.expect("Name the task")
        terminal.press("\x04")
        terminal.expect("exited with")
    assert rea_json("show", tmp_path / "captures/notes").items() >= WORLD.items()
    assert (unpacked(tmp_path / "captures/notes", "seed") / "seen.txt").read_text() == "2026-11-02 EST\n"
