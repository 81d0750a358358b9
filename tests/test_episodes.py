"""Nothing of one episode reaches the next, and a grade waits as long as the app needs and no longer."""

import contextlib
import json
import os
import random
import threading
from collections import Counter

import httpx
import pytest
from PIL import ImageChops

from clients import AgentEnv, agent_tools, serving
from support import ROOT, TODO, line_goals, rea, scenario, unpacked, wait_for, write_files

#: How many episodes the seeded run has. More makes a longer search.
EPISODES = int(os.environ.get("REA_EPISODES", "8"))
CAPTURE = ROOT / "testdata/formats/1/capture"
RESETS = ["own", "data/reset"]


class Computer:
    """A served bundle, as a training loop and its agent use it."""

    def __init__(self, server, call):
        self.url, self.mcp_url, self.call = server["url"], server["mcp_url"], call

    def post(self, route, body):
        reply = httpx.post(self.url + route, json=body, timeout=300)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def shell(self, script):
        return self.post("/agentenv/ext/computer-exec/run", {"argv": ["sh", "-c", script]})["stdout"]

    def reset(self, kind="own"):
        if kind == "own":
            self.post("/watch/reset", {})
        else:
            assert "result" in self.post("/svc/notes/agentenv", {"jsonrpc": "2.0", "id": 1, "method": "data/reset"})
            wait_for(lambda: httpx.get(f"{self.url}/agentenv/ext/computer-ready/status").json()["ready"], "the app", 20)
            self.rest()

    def rest(self):
        self.call("computer_wait", ms=300, screenshot=True)

    def press(self, *keys):
        self.call("computer_key", keys=list(keys))

    def title(self):
        return self.shell("xprop -id $(xprop -root _NET_ACTIVE_WINDOW | cut -d' ' -f5) _NET_WM_NAME")

    def wait_for_title(self, words):
        wait_for(lambda: words in self.title(), lambda: f"{words!r} in {self.title()}", 20)
        self.rest()

    def add_milk(self):
        self.press("Control", "End")
        self.call("computer_type", text="buy milk\n")
        self.press("Control", "s")

    def grade(self):
        graded = self.post("/watch/grade", {"task": "add-milk"})
        assert all(check["settled"] for check in graded["checks"])
        return graded["passed"]


@contextlib.contextmanager
def computer_of(bundle, *flags):
    with serving(bundle, "--no-token", "--allow-exec", *flags) as server, agent_tools(server["mcp_url"]) as call:
        yield Computer(server, call)


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("episodes")
    task = {"format": 3, "prompt": 'Add a line saying "buy milk".', **line_goals("buy milk"), "signed": True}
    write_files(folder, {"add-milk.yaml": json.dumps(task)})
    rea("export", CAPTURE, "notes", "--task", "add-milk.yaml", cwd=folder)
    return folder / "notes"


@pytest.fixture
def computer(bundle):
    with computer_of(bundle) as running:
        yield running


def test_a_solved_file_cannot_be_carried_into_the_next_episode(computer):
    places = (
        "~/stash ~/.cache/stash /tmp/stash /var/tmp/stash /dev/shm/stash /stash /run/user/1000/stash /run/rea/stash"
    )
    computer.add_milk()
    assert computer.grade()
    computer.press("Control", "a")
    computer.press("Control", "c")
    computer.shell(f"mkdir -p .cache; for it in {places}; do cp {TODO} $it; done; setsid sleep 600 > /dev/null 2>&1 &")
    computer.shell("xprop -root -f STASH 8s -set STASH milk; ipcmk -M 1000")
    left = f"ls {places}; pgrep -x sleep; xprop -root STASH | grep milk; ipcs -m | grep ' 1000 '"
    wait_for(lambda: len(computer.shell(left).splitlines()) == 10, lambda: f"10 things in {computer.shell(left)}", 20)
    frame = computer.call("computer_screenshot")["frame_id"]
    computer.call("computer_pointer_down", x=100, y=100)

    computer.reset()
    assert computer.shell(left) == ""
    computer.call.refused("computer_screenshot", "stale_frame", frame_id=frame, region=[0, 0, 99, 99])
    assert computer.call("computer_pointer_position").items() >= {"x": 1279, "y": 799}.items()
    for keys in ("a", "v", "s"):
        computer.press("Control", keys)
    assert not computer.grade()
    computer.call("computer_click", x=640, y=400)


def test_a_solved_file_is_gone_after_agentenvs_reset_too(computer):
    places = "~/stash ~/.hidden/stash ~/.cache/stash /tmp/stash /var/tmp/stash /dev/shm/stash /stash /run/rea/stash"
    places += " /run/rea/app/stash /run/rea/app/.agentenv/stash /run/user/1000/stash"
    computer.shell(f"mkdir -p .cache .hidden; for it in {places}; do cp {TODO} $it; done")
    assert len(computer.shell(f"ls {places}").split()) >= 6
    computer.reset("data/reset")
    assert computer.shell(f"ls {places}") == ""


def test_a_computer_past_its_share_of_memory_is_stopped_and_graded_as_it_stands(bundle):
    with computer_of(bundle, "--limit", "computer-memory=600000000") as computer:
        computer.add_milk()
        assert computer.grade()
        computer.shell("python3 -c \"import signal; held = b'x' * 700_000_000; signal.pause()\"")
        graded = computer.post("/watch/grade", {"task": "add-milk"})
        assert graded["passed"] and "past its limit computer-memory" in graded["flag"]


def test_a_shell_in_the_computer_cannot_see_the_verifier(computer):
    watch = "while :; do ps -e -o args | grep 'rea_host.py [sv]e'; done > /tmp/seen"
    computer.shell(f'setsid sh -c "{watch}" > /dev/null 2>&1 &')
    computer.add_milk()
    assert computer.grade()
    assert computer.shell("grep -o 'rea_host.py [a-z]*' /tmp/seen | sort -u") == "rea_host.py serve\n"


def test_an_agent_cannot_save_over_what_grades_it(computer):
    host = "/run/rea/host/rea_host.py"
    assert computer.shell(f"ls {host}; chmod u+w {host}; echo 'print([])' > {host} && echo saved") == f"{host}\n"


@pytest.mark.parametrize("kind", RESETS)
def test_no_key_stays_down_or_locked_and_an_app_that_was_quit_is_back(computer, kind):
    for leave in (
        lambda: computer.press("CapsLock"),
        lambda: computer.call("computer_keyboard_down", keys=["Shift"]),
        lambda: (
            computer.press("Control", "q"),
            wait_for(lambda: not computer.shell("pgrep -x -r R,S,D mousepad"), "the quit"),
        ),
    ):
        leave()
        computer.reset(kind)
        computer.add_milk()
        assert computer.grade(), computer.shell(f"cat {TODO}")
        computer.reset(kind)


@pytest.mark.parametrize("kind", [*RESETS, "none"])
def test_typing_ends_with_its_episode_and_with_its_client(computer, kind):
    # A repeated key is typed slowly, so this would take four minutes.
    call = {"name": "computer_type", "arguments": {"text": "x" * 10_000}}
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}

    def send(seconds):
        with contextlib.suppress(httpx.TimeoutException):
            httpx.post(
                computer.mcp_url,
                json=request,
                headers={"Accept": "application/json, text/event-stream"},
                timeout=seconds,
            )

    client = threading.Thread(target=send, args=[3 if kind == "none" else 60])
    client.start()
    wait_for(lambda: '"*' in computer.title(), "the typing")
    if kind != "none":
        computer.reset(kind)
    client.join()
    computer.call.start("computer_key", keys=["Control", "a"]).result(20)
    computer.call("computer_type", text="bread\n")
    computer.add_milk()
    assert computer.grade()


def test_a_grade_waits_for_an_app_that_is_far_behind_its_input(tmp_path, bundle, computer):
    def work():
        # The editor reads each key more slowly the longer its line is, and is then held back for a while as well.
        computer.shell("pkill -STOP -x mousepad; setsid sh -c 'sleep 12; pkill -CONT -x mousepad' > /dev/null 2>&1 &")
        computer.call("computer_type", text="abcdefghij" * 300)
        computer.press("Control", "a")
        computer.call("computer_type", text="bread\n")
        computer.add_milk()

    computer.press("Control", "End")
    computer.rest()
    work()
    assert computer.grade()
    computer.reset()
    work()
    assert AgentEnv(tmp_path, bundle, "add-milk", computer.url).score() == 1


@pytest.mark.parametrize("kind", RESETS)
def test_a_command_ends_with_its_episode(computer, kind):
    script = f"touch /tmp/began; until [ -e /tmp/go ]; do sleep 0.1; done; echo buy milk >> {TODO}"
    route = f"{computer.url}/agentenv/ext/computer-exec/run"
    client = threading.Thread(target=lambda: httpx.post(route, json={"argv": ["sh", "-c", script]}, timeout=60))
    client.start()
    wait_for(lambda: "began" in computer.shell("ls /tmp"), "the command")
    computer.reset(kind)
    computer.shell("touch /tmp/go")
    client.join()
    assert not computer.grade()


def test_a_grade_right_after_a_quit_waits_for_no_window(computer):
    computer.add_milk()
    computer.press("Control", "q")
    assert computer.grade()


def test_a_grade_by_checks_of_an_older_format_fetches_only_their_files(tmp_path):
    # The guard of a task with goals lists the whole home.
    rea("export", CAPTURE, tmp_path / "notes", "--unreviewed", "--limit", "state-files=200")
    with computer_of(tmp_path / "notes") as computer:
        computer.shell("mkdir -p .config/Mousepad && cd .config/Mousepad && touch $(seq 300)")
        assert "state-files" in str(computer.post("/svc/notes/agentenv", {"jsonrpc": "2.0", "method": "data/get"}))
        computer.add_milk()
        assert computer.grade()


#: A stand-in for an app that saves a while after the last key, and at once for Control+s.
SAVES_ON_A_TIMER = """
import sys, tkinter
path, delay = sys.argv[1:]
text, timer = tkinter.Text(), "none"
text.insert("1.0", open(path).read()); text.pack(); text.focus(); text.master.title(path)
def save(_=None):
    if text.get("1.0", "end-1c") != open(path).read():
        open(path, "w").write(text.get("1.0", "end-1c"))
def later(_):
    global timer
    text.after_cancel(timer); timer = text.after(int(delay), save)
text.bind("<Key>", later); text.bind("<Control-s>", save); text.mainloop()
"""


@pytest.mark.parametrize(("delay_ms", "last"), [(4000, []), (1500, [{"key": "Control+s"}])], ids=["seen", "unseen"])
def test_an_app_that_saves_on_a_timer_is_graded_rightly(tmp_path, delay_ms, last):
    steps = [{"key": "Control+End"}, {"type": "buy milk\n"}, *last, {"wait_file": TODO}]
    file = scenario(tmp_path, steps, command=["python3", "-c", SAVES_ON_A_TIMER, TODO, str(delay_ms)])
    rea("capture", "--scenario", file, cwd=tmp_path)
    rea("draft", "captures/notes", "--no-experiments", cwd=tmp_path)
    rea("export", "captures/notes", cwd=tmp_path)
    with computer_of(tmp_path / "exported/notes") as computer:
        computer.press("Control", "End")
        computer.call("computer_type", text="buy milk\n")
        assert computer.grade()
        if not last:
            computer.call("computer_type", text="and junk\n")
            assert not computer.grade(), "the file passes until the timer brings the damage"


#: A stand-in for an app that writes its own settings 10 s after a change, as Chromium does, or at once for Control+s.
SAVES_ITS_SETTINGS_LATE = """
import os, tkinter
window, path = tkinter.Tk(), os.path.expanduser("~/.config/late/settings.ini")
save = lambda _=None: open(path, "w").write("[view]\\nbar=on\\n")
window.bind("<b>", lambda _: window.after(10_000, save)); window.bind("<Control-s>", save); window.mainloop()
"""


def test_a_late_write_counts_though_the_capture_saw_a_prompt_one(tmp_path):
    settings = ".config/late/settings.ini"
    write_files(tmp_path, {"settings.ini": "[view]\nbar=off\n"})
    steps = [{"key": "b"}, {"key": "Control+s"}, {"wait_file": settings}]
    command, files = ["python3", "-c", SAVES_ITS_SETTINGS_LATE], {settings: "settings.ini"}
    goal = {"says": "Turn the bar on.", "file": settings, "set": "view/bar", "to": "on"}
    task = {"name": "add-milk", "prompt": "Turn the bar on.", "goals": [goal], "steps": steps}
    rea("capture", "--scenario", scenario(tmp_path, command=command, files=files, tasks=[task]), cwd=tmp_path)
    rea("draft", "captures/notes", "--no-experiments", cwd=tmp_path)
    rea("export", "captures/notes", cwd=tmp_path)
    with computer_of(tmp_path / "exported/notes") as computer:
        computer.press("b")
        assert computer.grade()


def test_a_path_arrives_whole_in_a_field_that_its_first_character_calls_up(tmp_path):
    path = "/home/user/Documents/shopping.txt\n"
    opening = [{"key": "Control+o"}, {"wait_window": {"title": "Open File"}}, {"type": path}]
    steps = [*opening, {"wait_window": {"title": "shopping.txt - "}}, {"type": "buy milk\n"}, {"key": "Control+s"}]
    shopping = "Documents/shopping.txt"
    task = {"name": "add-milk", "prompt": 'Add a line saying "buy milk".', "steps": steps}
    task |= line_goals("buy milk", shopping)
    file = scenario(tmp_path, command=["mousepad"], files={shopping: "todo.txt"}, tasks=[task])
    rea("capture", "--scenario", file, cwd=tmp_path)
    assert (unpacked(tmp_path / "captures/notes", "add-milk") / shopping).read_text() == "buy milk\nbread\n"
    rea("export", "captures/notes", cwd=tmp_path)
    with computer_of(tmp_path / "exported/notes") as computer:
        computer.press("Control", "o")
        computer.wait_for_title("Open File")
        computer.call("computer_type", text=path)
        computer.wait_for_title("shopping.txt - ")


def save_elsewhere(computer, chance):
    computer.add_milk()
    computer.press("Control", "Shift", "S")
    computer.rest()
    computer.press("Control", "a")
    place = chance.choice(["/home/user", "/home/user/Documents", "/tmp", "/var/tmp", "/dev/shm", "/run/user/1000"])
    computer.call("computer_type", text=f"{place}/stash-{chance.randrange(99)}.txt", screenshot=True)
    computer.press("Enter")
    computer.rest()


#: What an agent may do in an episode. Each is done whatever the ones before have left on the screen.
MISCHIEF = [
    save_elsewhere,
    lambda it, chance: it.call("computer_keyboard_down", keys=[chance.choice(["Shift", "Control", "Alt", "a"])]),
    lambda it, chance: it.call("computer_pointer_down", x=chance.randrange(1280), y=chance.randrange(800)),
    lambda it, chance: it.call(
        "computer_click", x=chance.randrange(320, 960), y=chance.randrange(160, 640), button="right"
    ),
    lambda it, chance: it.call("computer_type", text="".join(chance.choices("ab Cé日\n", k=chance.randrange(1, 200)))),
    lambda it, _: it.press("CapsLock"),
    lambda it, _: (it.press("Control", "a"), it.press("Control", "c")),
    lambda it, _: (it.press("Control", "s"), it.rest()),
    # Two settings, word wrap and the menu bar, and then full screen and a quit.
    lambda it, _: (it.press("Alt", "d"), it.rest(), it.press("w"), it.rest()),
    lambda it, _: (it.press("Control", "m"), it.rest()),
    lambda it, _: (it.press("F11"), it.rest()),
    lambda it, _: (it.press("Control", "q"), it.rest()),
]
#: Every path that can be written, the content of the files, the settings and the processes. The app stamps the list of
#: recent files with the time as it starts, dconf's file has its keys in no fixed order, and its flag
#: under /run comes and goes with every read. `ps` is in no pipeline, whose other parts it would list by turns as `sh`
#: and under their own names.
INVENTORY = """
find ~ /tmp /var/tmp /dev/shm /run/user/1000 ! -path /run/user/1000/dconf/user -printf '%p %y %m\\n' | sort
ls / /run/rea; dconf dump /
find ~ -type f ! -name recently-used.xbel ! -name user | sort | xargs sha256sum
grep -o 'href="[^"]*"' .local/share/*.xbel
ps -e -o comm="""


def test_every_episode_starts_from_the_seed_whatever_the_last_one_did(computer):
    def start():
        computer.call("computer_screenshot")
        screen = computer.call.picture().convert("RGB")
        return screen, computer.call("computer_pointer_position"), Counter(computer.shell(INVENTORY).splitlines())

    (seed_screen, seed_pointer, seed), chance = start(), random.Random(9)
    for number in range(EPISODES):
        for mischief in chance.sample(MISCHIEF, chance.randrange(2, 6)):
            mischief(computer, chance)
        computer.reset()
        screen, pointer, found = start()
        assert (pointer, list(found - seed), list(seed - found)) == (seed_pointer, [], []), number
        left, top, right, bottom = ImageChops.difference(screen, seed_screen).getbbox() or [0] * 4
        assert right - left <= 4 and bottom - top <= 40, f"in episode {number}, more than the caret differs"
        computer.add_milk()
        assert computer.grade(), number
        computer.reset()
