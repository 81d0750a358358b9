"""`rea studio` in a real browser, from an empty folder to a mended grader.

The tests share one folder and one page, and each goes on from where the one above it stopped.
"""

import html
import http.server
import json
import re
import threading

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from clients import agent_tools, running, serving
from studio import browser, open_place, open_tab, press, see
from support import rea, rea_json, write_files

MARKUP = "<img src=x onerror=document.title=1>"
LIST = f"Documents/{MARKUP}.txt"
#: The é comes as an input method gives it, and the rest as keys.
LINE = "Buy Café milk"
PROMPT = f'Add a line saying "{LINE}" to {LIST} and save it. <script>document.title=1</script>'
TASK = {"place": "captures/notes", "task": "add-milk"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("studio")


@pytest.fixture(scope="module")
def server(folder):
    with running("studio", folder, "--limit", "wait-seconds=60") as server:
        yield server


@pytest.fixture(scope="module")
def context(tmp_path_factory):
    with browser(tmp_path_factory.mktemp("browser")) as context:
        yield context


@pytest.fixture(scope="module")
def shared_page(context, server):
    page = context.new_page()
    page.goto(server["page_url"])
    return page


@pytest.fixture
def page(shared_page, server):
    """The page, on which no script may fail, run from a user's text, or ask another server."""
    faults, asked = [], []
    shared_page.on("pageerror", lambda error: faults.append(error))
    shared_page.on("request", lambda request: asked.append(request.url))
    yield shared_page
    assert not faults and shared_page.title() == "rea studio"
    assert not shared_page.locator("img[src=x], body script").count()
    assert all(url.removeprefix("blob:").startswith(server["url"]) for url in asked)


@pytest.fixture
def examine(tmp_path):
    """Has axe look at a page in light and in dark, and leaves a screenshot of each."""

    def examine(page, name):
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=tmp_path / f"{name}-{scheme}.png")
            found = Axe().run(page).response["violations"]
            serious = [it for it in found if it["impact"] in ("serious", "critical")]
            assert not [(it["id"], [node["html"] for node in it["nodes"]]) for it in serious]

    return examine


@pytest.fixture
def task_file(folder):
    return folder / "captures/notes/tasks/add-milk.yaml"


def call(server, name, /, **body):
    headers = {"Authorization": f"Bearer {server['token']}"}
    return httpx.post(f"{server['url']}/api/{name}", json=body, headers=headers, timeout=120)


def click_on_screen(page, x, y):
    """Clicks a point of the computer's screen, which the page shows smaller than it is."""
    screen = page.get_by_alt_text("The computer's screen")
    expect(screen).to_have_js_property("naturalWidth", 1280)
    scale = screen.bounding_box()["width"] / 1280
    screen.click(position={"x": x * scale, "y": y * scale})


def add_line(page, before="Buy Caf", after=" milk\n"):
    click_on_screen(page, 640, 400)
    page.keyboard.press("Control+End")
    page.keyboard.type(before)
    typist = page.context.new_cdp_session(page)
    typist.send("Input.imeSetComposition", {"text": "\u00b4", "selectionStart": 1, "selectionEnd": 1})
    typist.send("Input.insertText", {"text": "é"})
    page.keyboard.type(after)


def test_nothing_is_answered_without_the_token_or_to_another_site(server, context, folder, examine):
    address, token = f"{server['url']}/api/overview", {"Authorization": f"Bearer {server['token']}"}
    assert server["url"].startswith("http://127.0.0.1:")
    assert httpx.post(address, json={}, headers=token).json() == {"rows": []}
    assert httpx.post(address, json={}).status_code == 401
    assert httpx.post(address, json={}, headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert httpx.post(address, json={}, headers=token | {"Origin": "http://localhost:1"}).status_code == 403
    assert httpx.post(address, json={}, headers=token | {"Host": "elsewhere.invalid"}).status_code == 403
    assert "unsafe" not in httpx.get(server["url"]).headers["content-security-policy"]
    Image.new("RGB", (1, 1)).save(folder.parent / "outside.png")
    assert call(server, "picture", path="../outside.png").status_code == 404

    page = context.new_page()
    page.goto(server["url"])
    see(page, "This page needs its token")
    examine(page, "token")
    page.get_by_label("Token").fill(server["page_url"])
    page.keyboard.press("Enter")
    see(page, "Show a task once")

    # A page of another origin is refused, even if it has the token and need not read the reply.
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler) as other:
        threading.Thread(target=other.serve_forever).start()
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        other.shutdown()
    with page.expect_response(address) as refused:
        page.evaluate("address => { fetch(address, {method: 'POST', mode: 'no-cors', body: '{}'}) }", address)
    assert refused.value.status == 403
    page.close()


def test_a_newcomer_records_a_real_app(page, folder, server, examine, tmp_path):
    see(page, "Show a task once")
    assert server["token"] not in page.url
    page.get_by_role("link", name="Record a task").click()
    page.get_by_label("Name", exact=True).fill("notes")
    page.get_by_role("textbox", name="Command").fill("no-such-app")
    upload = {"name": f"{MARKUP}.txt", "mimeType": "text/plain", "buffer": b"bread\n"}
    page.get_by_label("Upload files").set_input_files(upload)
    expect(page.get_by_label("Path of file 1")).to_have_value(LIST)
    press(page, "Start the app")
    see(page, "`no-such-app`")
    page.reload()
    page.get_by_role("textbox", name="Command").fill(f"mousepad '{LIST}'")
    examine(page, "new")
    press(page, "Start the app")
    expect(page.locator("footer .bad")).to_have_count(0)
    see(page, "Set up the start")
    page.get_by_text("Add files, or change the command").click()
    press(page, "Write a text file")
    page.get_by_label("Text of file 1").fill("Süß\n")
    press(page, "Restart the app")
    expect(page.get_by_label("Text of file 1")).to_have_count(0)
    press(page, "Take the seed")

    page.get_by_label("Task name").fill("add-milk")
    page.get_by_label("Prompt").fill(PROMPT)
    press(page, "Start the take")
    see(page, "● Recording")
    add_line(page)
    press(page, "End the take")
    see(page, "nothing that looks like a task has reached the disk")
    press(page, "Dismiss: Waiting for the files to hold still")

    # Neither a reload nor a lost connection ends the take.
    page.reload()
    see(page, "● Recording")
    page.context.set_offline(True)
    see(page, "rea does not answer")
    page.context.set_offline(False)
    expect(page.get_by_text("rea does not answer")).to_have_count(0)
    page.get_by_label("The computer's keyboard").press("Control+s")
    page.keyboard.press("F8")
    expect(page.get_by_label("Keys to send")).to_be_focused()
    examine(page, "take")
    press(page, "End the take")
    see(page, "Is this what the prompt asks?")
    see(page, f'added line after line "bread": "{LINE}"')
    examine(page, "ended")
    press(page, "Keep the take")
    see(page, "1 right take")

    page.get_by_label("Task name").fill("first-item")
    page.get_by_label("Prompt").fill("What is the first item on my list?")
    examine(page, "between")
    press(page, "Start the take")
    page.get_by_role("combobox", name="The agent").select_option("answer")
    page.get_by_label("Right answer").fill("bread")
    press(page, "End the take")
    press(page, "Keep the take")
    press(page, "Finish and review")
    see(page, "The goals are proposed")

    manifest = json.loads((folder / "captures/notes/manifest.json").read_text())
    (steps,) = [it["steps"] for it in manifest["checkpoints"] if it["name"] == "add-milk"]
    click, *keys = [step for step in steps if not next(iter(step)).startswith("wait")]
    assert click["click"] == pytest.approx([640, 400], abs=2)
    assert keys == [{"key": "Control+End"}, {"type": LINE}, {"key": "Enter"}, {"key": "Control+s"}]
    assert manifest["complete"] and manifest["tasks"][0]["prompt"] == PROMPT
    rea("show", folder / "captures/notes", "--unpack", tmp_path / "unpacked")
    assert (tmp_path / "unpacked/homes/seed/Documents/notes.txt").read_text() == "Süß\n"
    assert manifest["expected"] == {"first-item": {"answer": ["bread"]}}


def answer_and_sign(page, server, task):
    """Confirms each guess and signs, with the keyboard alone."""
    for question in call(server, "task", **TASK | {"task": task}).json()["sheet"]["questions"]:
        see(page, question["text"])
        page.locator("main").focus()
        page.keyboard.press("Enter")
    see(page, "Not signed")
    page.keyboard.press("s")
    see(page, "Signed and ready")


def test_a_reviewer_answers_and_signs_by_keyboard(page, server, task_file, examine):
    see(page, "judged rightly")
    see(page, "rea made up these states")
    assert PROMPT.split(" to ")[0] in page.locator(".sentence").first.inner_text()
    expect(page.get_by_alt_text("The end")).to_have_js_property("naturalWidth", 1280)
    examine(page, "review")
    proposal = task_file.read_text()
    page.keyboard.press("1")
    expect(page.get_by_text("Not saved").or_(page.locator(".question .bad"))).to_be_visible()
    assert task_file.read_text() == proposal
    page.keyboard.press("1")
    answer_and_sign(page, server, "add-milk")
    assert rea_json("review", task_file, "--list")["status"] == "ready"
    page.keyboard.press("u")
    see(page, "Not signed")
    assert "signed" not in task_file.read_text()
    page.keyboard.press("s")
    see(page, "Signed and ready")

    open_place(page, "Overview")
    expect(page.locator("tbody th a")).to_have_text(["first-item", "add-milk"])
    see(page, PROMPT)
    press(page, "Review: first-item")
    answer_and_sign(page, server, "first-item")


def test_an_edit_is_graded_at_once_and_never_replaces_an_editors(page, server, task_file, examine):
    open_place(page, "Overview")
    page.get_by_role("link", name="add-milk").click()
    open_tab(page, "Review")
    see(page, "Signed and ready")
    signed = task_file.read_text()
    page.keyboard.press("e")
    text = page.get_by_label("The text of")
    text.fill(signed.replace("goals:", "gaols:"))
    see(page, "gaols`")
    mine = signed + "examples:\n  - {expect: pass, remove: line 1}\n"
    text.fill(mine)
    see(page, "Wrongly fails")
    examine(page, "edit")
    assert task_file.read_text() == signed

    seen = call(server, "version", **TASK).json()
    theirs = f"# Edited in a text editor.\n{signed}"
    task_file.write_text(theirs)
    page.reload()
    see(page, "The file was edited elsewhere")
    expect(text).to_have_value(mine)
    press(page, "Save")
    see(page, "so nothing was saved")
    assert call(server, "decide", **TASK, version=seen, change="afresh").status_code == 400
    assert task_file.read_text() == theirs
    press(page, "Drop my edit")
    expect(text).to_have_value(theirs)
    press(page, "Discard and close")


def test_an_attempt_by_hand_is_graded_and_kept_as_an_example(page, task_file, examine):
    open_tab(page, "Try it")
    press(page, "Start the computer")
    press(page, "It cannot be done")
    see(page, "Reward 0")
    add_line(page, after=" silk\n")
    page.keyboard.press("Control+s")
    press(page, "Grade")
    see(page, "Buy Café silk")
    page.get_by_label("Why").fill("Silk is no milk")
    press(page, "It should fail")
    see(page, "Kept as an example that must fail")
    examine(page, "try")
    sheet = rea_json("review", task_file, "--list")
    assert sheet["status"] == "ready" and sheet["trials"][-1]["state"] == "example 1" and sheet["trials"][-1]["failed"]
    assert "Silk is no milk" in task_file.read_text() and "# Edited in a text editor." in task_file.read_text()

    open_place(page, "Overview")
    page.get_by_role("link", name="first-item").click()
    open_tab(page, "Try it")
    press(page, "Start the computer")
    see(page, "What is the first item")
    page.get_by_label("Your answer").fill("bread")
    press(page, "Grade")
    see(page, "Reward 1")
    press(page, "Stop the computer")


def test_a_task_is_varied_and_witnessed_and_that_can_be_stopped(page, folder, examine):
    open_place(page, "Overview")
    press(page, "Vary: add-milk")
    press(page, "Propose params")
    page.get_by_label("How many").fill("1")
    press(page, "Make instances")
    see(page, "1 of 1 instances are proven")
    expect(page.locator("tbody tr")).to_have_count(1)
    examine(page, "instances")

    open_tab(page, "Witness")
    press(page, "Export and witness")
    see(page, "witnessing add-milk")
    press(page, "Stop: Witnessing add-milk")
    see(page, "Stopped.")
    assert not (folder / "exported/notes/report.html").exists()
    press(page, "Export and witness")
    see(page, "The witness passed")
    expect(page.get_by_text("Witnessed", exact=True)).to_be_visible()
    examine(page, "witness")

    with page.expect_download() as download:
        press(page, "Download the report")
    report = download.value.path().read_text()
    assert re.search(r'class="verdict doubt">\s*1 of 2 not witnessed', report) and MARKUP not in report
    assert "bread" in html.unescape(re.search('<pre class="document".*?</pre>', report, re.DOTALL)[0])
    assert '<li value="0">' in report

    # An export that changes nothing keeps the witness.
    press(page, "Export")
    see(page, "Exported to exported/notes")
    open_place(page, "Overview")
    expect(page.locator("tbody .badge")).to_have_text(["Needs a witness", "Witnessed"])


def test_an_episode_is_labelled_and_the_grader_mended(page, context, folder, task_file, examine):
    with serving(folder / "exported/notes", "--task", "add-milk", "--trajectories", folder / "runs") as served:
        with agent_tools(served["mcp_url"]) as tool:
            tool("computer_screenshot")
            tool("computer_click", x=640, y=400)
            tool("computer_key", keys=["Control", "End"])
            tool("computer_type", text=f"{LINE}\n{MARKUP}\n")
            tool("computer_key", keys=["Control", "s"])
        watch = context.new_page()
        watch.goto(served["watch_url"])
        press(watch, "Grade: add-milk")
        see(watch, "Reward 0")
        examine(watch, "watch")
        watch.close()

    open_place(page, "Episodes")
    see(page, "episodes in runs")
    examine(page, "episodes")
    page.get_by_role("link", name="Groups: add-milk").click()
    see(page, "only the guard broke")
    examine(page, "groups")
    page.get_by_role("link", name="Episode 1").click()
    see(page, "Step 1 of")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".drawn circle").first).to_have_attribute("cx", "640")
    examine(page, "episode")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".drawn figcaption")).to_contain_text(MARKUP)
    page.keyboard.press("p")
    see(page, "the task is open")

    open_place(page, "Overview")
    expect(page.locator("tbody .badge").first).to_have_text("Needs mending")
    examine(page, "overview")
    press(page, "Review: add-milk")
    press(page, "Show: example 2")
    see(page, "What example 2 changed")
    press(page, "Allow its other changes: example 2")
    see(page, "Not signed")
    page.keyboard.press("s")
    see(page, "Signed and ready")
    open_tab(page, "Instances")
    press(page, "Make instances")
    see(page, "1 of 1 instances are proven")
    open_tab(page, "Episodes")
    press(page, "Regrade")
    see(page, "Went up: 1.")
    assert rea_json("episodes", "stats", folder / "runs")["passed"] == 1


def test_a_near_miss_and_a_chain_are_added_to_the_capture(page, folder, examine):
    open_tab(page, "Review")
    press(page, "Record more")
    press(page, "Near miss: add-milk")
    see(page, "Recording a near miss")
    screen = page.get_by_alt_text("The computer's screen")
    click_on_screen(page, 640, 500)
    box = screen.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.wheel(0, 100)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 80, y, steps=4)
    page.mouse.up()
    page.mouse.click(x, y, button="right")
    page.keyboard.press("Escape")
    page.get_by_label("Keys to send").fill("ctrl+End")
    press(page, "Send keys")
    press(page, "End the take")
    press(page, "Keep the take")
    see(page, "1 right take, 1 wrong")

    page.get_by_label("Task name").fill("add-tea")
    page.get_by_label("Prompt").fill('Add a line saying "tea" to the list, and save it.')
    page.get_by_label("It starts from").select_option("first-item")
    press(page, "Start the take")
    see(page, "● Recording")
    page.keyboard.press("Control+End")
    page.keyboard.type("tea\n")
    page.keyboard.press("Control+s")
    press(page, "End the take")
    see(page, 'added line after line "bread": "tea"')
    press(page, "Keep the take")
    page.get_by_text("Join tasks into a chain").click()
    page.get_by_label("Chain's name").fill("both")
    press(page, "Record the chain")
    expect(page.get_by_role("button", name="Near miss: both")).to_be_visible()
    press(page, "Record anew: first-item")
    see(page, "came from the end of first-item")
    press(page, "Finish and review")
    expect(page.locator("footer .bad")).to_have_count(0)
    see(page, "The goals are proposed")
    open_place(page, "Overview")
    press(page, "Review: both")
    see(page, "Its link add-tea is open")
    examine(page, "chain")

    manifest = json.loads((folder / "captures/notes/manifest.json").read_text())
    (steps,) = [it["steps"] for it in manifest["checkpoints"] if it["name"] == "add-milk.near-miss"]
    inputs = [step for step in steps if not next(iter(step)).startswith("wait")]
    assert [next(iter(step)) for step in inputs] == ["click", "scroll", "drag", "right_click", "key", "key"]
    assert inputs[1]["scroll"]["direction"] == "down" and inputs[-1] == {"key": "Control+End"}


def test_a_change_is_freed_and_required_again(tmp_path):
    homes = {"seed": {"a.txt": "one\n", "b.txt": "two\n"}, "done": {"a.txt": "one\nfig\n", "b.txt": "two\nplum\n"}}
    homes["half"] = homes["seed"] | {"a.txt": "one\nfig\n"}
    seed, done, half = (write_files(tmp_path / name, files) for name, files in homes.items())
    task = tmp_path / "task.yaml"
    rea("draft", "--seed", seed, "--done", done, "--prompt", "Add fig to a.txt, and plum to b.txt.", "--out", task)
    rea("review", task, "--accept-all")
    (plum,) = [it["id"] for it in rea_json("review", task, "--list")["goals"] if "plum" in str(it["written"]["with"])]
    rea("review", task, "--discard", plum)
    rea("check", task, half)
    assert plum in rea("review", task, "--require", "nothing", code=2).stderr
    assert rea_json("review", task, "--require", plum)["open"] == ["no reviewer has signed it"]
    rea("check", task, half, code=1)
    rea("check", task, done)
    assert "as_done" not in task.read_text()
    assert "must fail" in rea("review", task, "--allow", "seed", code=2).stderr
