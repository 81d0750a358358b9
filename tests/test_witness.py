"""The witness on a sound bundle and on four kinds of unsound one, and its report."""

import html
import json
import re
import shutil
import subprocess

import pytest
from PIL import Image

from clients import chromium
from support import REA, rea, rea_json, scenario, unpacked

MARKUP = '<img src=x onerror="document.title=1">'
LIST = f"Documents/{MARKUP}.txt"
PROMPT = 'Add the line "buy milk", save, and turn on word wrap. <script>document.title=2</script> &amp; {{ 7*7 }}'
#: The editor, behind a launcher that notes when it ran and refuses a damaged list.
LAUNCHER = 'grep -q damaged "$0" && { echo cannot read the list; exit 1; }; date +%N > stamp.txt; exec mousepad "$0"'
MILK = {"id": "milk", "kind": "lines_present", "file": LIST, "lines": ["buy milk"], "description": MARKUP}


def adding(line):
    return [{"key": "Alt+d"}, {"key": "w"}, {"key": "Control+End"}, {"type": line}, {"key": "Control+s"}]


@pytest.fixture(scope="module")
def capture(tmp_path_factory):
    folder = tmp_path_factory.mktemp("witness")
    task = {
        "name": "add-milk",
        "prompt": PROMPT,
        "steps": adding("buy milk"),
        "near_misses": {"silk": adding("buy silk")},
    }
    file = scenario(folder, command=["sh", "-c", LAUNCHER, LIST], files={LIST: "todo.txt"}, tasks=[task])
    rea("capture", "--scenario", file, cwd=folder)
    return folder / "captures/notes"


def export(capture, folder, *checks):
    (folder / "task.json").write_text(json.dumps({"name": "add-milk", "prompt": PROMPT, "checks": checks}))
    rea("export", capture, folder / "bundle", "--task", folder / "task.json")
    return folder / "bundle"


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def first_failure(bundle, *flags):
    """Require that the witness fails, and return what it says from its first error on."""
    said = rea("witness", bundle, *flags, code=1).stderr
    assert not json.loads((bundle / "results.json").read_text())["witness"]["add-milk"]["passed"]
    assert "FAILED" in (bundle / "README.md").read_text()
    first_screen = (bundle / "report.html").read_text().split("<body>")[1].split("<section")[0]
    assert 'class="verdict bad">1 of 1 failed.' in first_screen and 'class="good"' not in first_screen
    return said.split("error: add-milk, ", 1)[1]


def test_a_sound_bundle_gets_results_a_film_and_a_report_in_which_text_stays_text(capture, tmp_path):
    bundle = export(capture, tmp_path, MILK)
    task = rea_json("witness", bundle)["tasks"]["add-milk"]
    assert json.loads((bundle / "results.json").read_text())["witness"]["add-milk"] == task
    seen = {
        stage["stage"]: [check["result"] for it in stage["states"] for check in it["checks"]]
        for stage in task["stages"]
    }
    assert seen == {"seed": [False], "after_edit": [True], "near_miss": [False], "after_reset": [False]}
    readme = (bundle / "README.md").read_text()
    assert "| after_edit | passes | passes |" in readme and "<img" not in readme
    assert all(words in readme for words in [task["distribution"].split(" (")[0], "mousepad ", "openbox ", "xfwm4"])
    probe = ["ffprobe", "-v", "error", "-show_entries", "stream=r_frame_rate,width", "-of", "csv=p=0"]
    assert subprocess.check_output([*probe, bundle / "media/witness.mp4"], text=True).strip() == "1280,10/1"
    assert Image.open(bundle / "media/witness.gif").n_frames > 2

    # By itself in a folder, to show that it needs no other file.
    page = chromium(tmp_path, f"file://{shutil.copy(bundle / 'report.html', tmp_path)}")
    assert "<title>notes: witness report</title>" in page and "<script" not in page
    sources = re.findall('<img [^>]*?src="(.{22})', page)
    assert len(sources) == page.count("<img") > 4 and set(sources) == {"data:image/png;base64,"}
    text = html.unescape(re.sub("<[^>]*>", "", page))
    assert PROMPT in text and f'{LIST}: added line after line "bread": "buy milk"' in text
    assert f"milk{MARKUP}" in text
    assert "onerror=" in text.split("wait_focus")[1].split("key:")[0], "the window's title is a part of a step"
    colours = {colour for _, colour in Image.open(tmp_path / "page.png").convert("RGB").getcolors(1 << 24)}
    assert {(0x1A, 0x7F, 0x37), (0, 0, 0)} <= colours, "the stages' green and the screenshots' black are drawn"


def test_the_report_shows_goals_beside_their_words_and_marks_an_unreviewed_task(capture, tmp_path):
    goal = {
        "id": "milk",
        "says": 'Add the line "buy milk"',
        "add": "line",
        "with": {"text": "buy milk"},
        "place": "any",
    }
    task = {
        "format": 3,
        "name": "add-milk",
        "prompt": PROMPT,
        "file": LIST,
        "goals": [goal],
        "may_change": ["stamp.txt"],
    }
    (tmp_path / "task.json").write_text(json.dumps(task))
    rea("export", capture, bundle := tmp_path / "bundle", "--task", tmp_path / "task.json", "--unreviewed")
    rea("witness", bundle)
    assert json.loads((bundle / "results.json").read_text())["unreviewed"] == ["add-milk"]
    assert "as expected (unreviewed)" in (bundle / "README.md").read_text()
    page = (bundle / "report.html").read_text()
    assert "<script" not in page and MARKUP not in page and "Unreviewed" in page
    table = page.split('<table class="goals">')[1].split("</table>")[0]
    heading, first, *_, guard = (html.unescape(re.sub("<[^>]*>", " ", row)) for row in table.split("<tr>")[1:])
    assert LIST in heading and goal["says"] in first and "add: line" in first and "stamp.txt" in guard


def test_a_check_too_loose_for_the_near_miss(capture, tmp_path):
    loose = {"id": "loose", "kind": "line_count", "file": LIST, "contains": "buy", "equals": 1}
    # Export refuses such a check, so it is loosened afterwards.
    bundle = export(capture, tmp_path, loose | {"contains": "buy mil"})
    edit(bundle / "artifacts/add-milk-check/verify.py", '"buy mil"', '"buy"')
    assert first_failure(bundle).startswith("stage near_miss: in silk, every check passes")


def test_a_check_that_only_the_original_take_passes(capture, tmp_path):
    stamp = (unpacked(capture, "add-milk") / "stamp.txt").read_text().split()
    tight = {"id": "tight", "kind": "lines_present", "file": "stamp.txt", "lines": stamp}
    assert first_failure(export(capture, tmp_path, MILK, tight)).startswith("stage after_edit: the check tight")


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("notes_app.py", "DATA.reset()", "pass", ".txt is not as in the seed"),
        ("rea_runtime/dconf.py", 'run_dconf("reset", "-f", "/")', "pass", "leaks: dconf /org/xfce/mousepad/"),
    ],
)
def test_a_reset_that_leaks(capture, tmp_path, file, old, new, said):
    bundle = export(capture, tmp_path, MILK)
    edit(bundle / "envs/notes" / file, old, new)
    error = first_failure(bundle, "--task", "add-milk")
    assert "stage after_reset: the reset leaks" in error and said in error


def test_a_seed_that_blocks_the_start(capture, tmp_path):
    bundle = export(capture, tmp_path, MILK)
    edit(bundle / "envs/notes/seed" / LIST, "bread", "damaged")
    error = first_failure(bundle, "--limit", "wait-seconds=3")
    assert error.startswith("stage seed: ") and "cannot read the list" in error


def test_a_step_that_no_longer_works_is_named_and_a_missing_ffmpeg_is_told(capture, tmp_path):
    bundle = export(capture, tmp_path, MILK)
    # A stand-in for an upgrade after which the key that saves does something else.
    edit(bundle / "witness/add-milk.yaml", "Control+s", "Control+Home")
    hidden = ["bwrap", "--dev-bind", "/", "/", "--ro-bind", "/dev/null", shutil.which("ffmpeg")]
    command = [*hidden, REA, "witness", bundle, "--no-sandbox", "--limit", "wait-seconds=5"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 1 and re.search(r"stage after_edit: step \d+ \(wait_", done.stderr), done.stderr
    assert "There is no video: ffmpeg is not installed" in done.stderr
    assert (bundle / "media/add-milk/after_edit.png").exists()
