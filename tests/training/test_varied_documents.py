"""Templates whose documents differ from one instance to the next, in real apps."""

import csv
import io
import json
import sqlite3
import subprocess
from contextlib import closing
from xml.etree import ElementTree

import openpyxl
import pytest
import yaml

from clients import build_tools
from pools import DONE, client_of, inputs, key, play, pooling, rows, script, typing
from support import ROOT, TODO, rea, scenario, unpacked, write_files
from test_families import SAVE, adding, drafted, edit_goal, kept, vary

FAMILIES = ROOT / "captures/families"
BOOK, CHASE = "Documents/customers.xlsx", "chase-the-largest-debt"
PEOPLE = {"rows": {"min": 3, "max": 6}, "columns": {"name": {"fake": "name"}, "owed": {"min": 1, "max": 4}}}
LIST = "{% for it in people %}{{ it.name }} {{ it.owed }}\n{% endfor %}"
#: Writes a workbook with no styles, as a library may, so that Calc's first save changes every cell.
BARE_WORKBOOK = """
import json, sys, zipfile
from xml.sax.saxutils import escape

def cell(place, value):
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c r="{place}"><v>{value}</v></c>'

rows = [["Customer", "City", "Owed", "Action"]]
rows += [[it["name"], it["city"], it["owed"]] for it in json.load(sys.stdin)["customers"]]
data = "".join(
    f'<row r="{at}">' + "".join(cell(f"{column}{at}", it) for column, it in zip("ABCD", row)) + "</row>"
    for at, row in enumerate(rows, 1)
)
BASE, KIND = "http://schemas.openxmlformats.org", "application/vnd.openxmlformats"
MAIN, LINKS = f"{BASE}/spreadsheetml/2006/main", f"{BASE}/officeDocument/2006/relationships"
link = f'<Relationships xmlns="{BASE}/package/2006/relationships"><Relationship Id="a" Type="{LINKS}/%s" Target="%s"/>'
link += "</Relationships>"
part = f'<Override PartName="/xl/%s.xml" ContentType="{KIND}-officedocument.spreadsheetml.%s+xml"/>'
with zipfile.ZipFile("customers.xlsx", "w") as book:
    types = f'<Default Extension="rels" ContentType="{KIND}-package.relationships+xml"/>'
    types += part % ("workbook", "sheet.main") + part % ("sheet", "worksheet")
    book.writestr("[Content_Types].xml", f'<Types xmlns="{BASE}/package/2006/content-types">{types}</Types>')
    book.writestr("_rels/.rels", link % ("officeDocument", "xl/workbook.xml"))
    book.writestr("xl/_rels/workbook.xml.rels", link % ("worksheet", "sheet.xml"))
    sheets = '<sheets><sheet name="Customers" sheetId="1" r:id="a"/></sheets>'
    book.writestr("xl/workbook.xml", f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}">{sheets}</workbook>')
    book.writestr("xl/sheet.xml", f'<worksheet xmlns="{MAIN}"><sheetData>{data}</sheetData></worksheet>')
"""


def own_file(capture, task, row, path):
    return (capture / f"families/{task}/seeds" / row["start"]["files"][path]).read_bytes()


def question(**fields):
    answer = "{{ top.name }}"
    params = {"people": PEOPLE, "top": {"expr": "people | highest(by='owed')"}}
    goals = [{"says": "Who owes the most?", "answer": answer}]
    return {"name": "ask", "prompt": "Who owes the most?", "params": params, "answer": answer, "goals": goals} | fields


def test_each_instance_has_its_own_workbook_and_is_paid_for_just_its_own_work(tmp_path):
    written = yaml.safe_load((FAMILIES / "sheets.yaml").read_text())
    task = next(it for it in written["tasks"] if it["name"] == CHASE)
    task["make"] = {BOOK: {"from": ["book.py"], "params": ["customers"], "run": ["python3", "book.py"]}}
    task["recorded"] = {
        "customers": [{"name": f"Firm {at}", "city": f"Ward {at}", "owed": at * 7 % 5} for at in range(4)]
    }
    files = {path: str(FAMILIES / source) for path, source in written["files"].items()}
    write_files(tmp_path, {"book.py": BARE_WORKBOOK, "s.json": json.dumps(written | {"files": files, "tasks": [task]})})
    capture, bundle, runs = (tmp_path / name for name in ("capture", "bundle", "runs"))
    rea("capture", "--scenario", tmp_path / "s.json", "--out", capture)
    rea("draft", capture)
    varied = vary(capture, 2, "--near-misses", 1)
    assert (varied["proven"], varied["other_routes"], varied["near_misses"], varied["dropped"]) == (2, 1, 1, [])
    for row in kept(capture, CHASE):
        _, *cells = openpyxl.load_workbook(io.BytesIO(own_file(capture, CHASE, row, BOOK))).active.values
        assert max(cells, key=lambda it: it[2])[0] == row["values"]["top"]["name"] and row["idle"]

    edit_goal(capture, CHASE, weight=2)
    varied = vary(capture, 2, "--near-misses", 1)
    assert (varied["tried"], varied["regraded"], varied["proven"]) == (0, 2, 2)

    rea("export", capture, bundle)
    other, own = rows(bundle, CHASE)
    *edit, save, confirm = inputs(own)
    attempts = {
        "own": script(own),
        "other": script(other),
        "damage": [*edit, key("ctrl+Home"), key("Down"), typing("Zed\n"), save, confirm, DONE],
    }
    with pooling(bundle, "--size", 1, "--trajectories", runs) as pool, client_of(pool) as client:
        rewards = {name: play(client, CHASE, own["index"], actions).reward for name, actions in attempts.items()}
    assert rewards == {"own": 1, "other": 0, "damage": 0}
    episodes = [it.parent for it in runs.glob("*/episode.json")]
    codes = [rea("check", capture / f"tasks/{CHASE}.yaml", it, code=None).returncode for it in episodes]
    assert sorted(codes) == [0, 1, 1]


def test_values_stay_text_in_every_file_and_no_tie_becomes_an_instance(tmp_path):
    odd = ["O'Hara & <Sons>", 'say "a, b"', "$(touch x); `id` \\"]
    sources = {
        "list.tera": LIST,
        "a.csv.tera": "word,more\n{{ word }},and {{ word }}\n",
        "a.xml.tera": '<a word="{{ word }}">{{ word | escape_xml }}</a>',
        "a.sql.tera": "CREATE TABLE t AS SELECT '{{ word }}' AS a, {{ word }} AS b;",
        "a.sh.tera": "printf '%s\\n' {{ word }} '{{ word }}' \"{{ word }}\" > said.txt",
    }
    write_files(tmp_path, sources)
    run_sql = "import sqlite3; sqlite3.connect('a.db').executescript(open('a.sql').read())"
    task = question(
        files={TODO: "list.tera", "a.csv": "a.csv.tera", "a.xml": "a.xml.tera"},
        make={
            "a.db": {"from": ["a.sql.tera"], "run": ["python3", "-c", run_sql]},
            "said.txt": {"from": ["a.sh.tera"], "run": ["sh", "a.sh"]},
        },
    )
    task["params"]["word"] = odd
    capture = drafted(tmp_path, task)
    assert not list(unpacked(capture, "ask.seed").rglob("a.s*"))
    assert vary(capture, 6)["proven"] == 6
    assert len({row["values"]["word"] for row in kept(capture, "ask")}) > 1
    for row in kept(capture, "ask"):
        word = row["values"]["word"]
        home = unpacked(capture, "ask.seed")
        texts = {path: (home / path).read_bytes() for path in (TODO, "a.csv", "a.xml", "a.db", "said.txt")}
        texts |= {path: own_file(capture, "ask", row, path) for path in row["start"]["files"]}
        assert list(csv.reader(io.StringIO(texts["a.csv"].decode())))[1] == [word, f"and {word}"]
        element = ElementTree.fromstring(texts["a.xml"])
        assert (element.get("word"), element.text) == (word, word)
        assert texts["said.txt"].decode() == f"{word}\n" * 3
        with closing(sqlite3.connect(write_files(tmp_path, {"own.db": texts["a.db"]}) / "own.db")) as database:
            assert database.execute("SELECT * FROM t").fetchall() == [(word, word)]
        *others, top = sorted((line.rsplit(" ", 1) for line in texts[TODO].decode().splitlines()), key=lambda it: it[1])
        assert row["reply"] == {"answer": top[0]} and others[-1][1] < top[1]


def test_a_goal_that_holds_at_the_start_is_drawn_again_and_costs_no_replay(tmp_path):
    write_files(tmp_path, {"port.tera": "[server]\nname = {{ name }}\nport = {{ old }}\n"})
    params = {"name": {"fake": "last_name"}, "old": [80, 81], "new": [80, 81]}
    steps = [{"key": "Control+End"}, {"key": "ArrowLeft"}, {"key": "Control+Backspace"}, {"type": "{{ new }}"}]
    steps += [{"key": "Control+s"}, {"wait_file": "server.ini"}]
    task = {"name": "add", "params": params, "recorded": {"old": 80, "new": 81}, "prompt": "Use port {{ new }}."}
    task |= {"files": {"server.ini": "port.tera"}, "command": ["mousepad", "server.ini"], "steps": steps}
    task |= {"file": "server.ini", "goals": [{"says": "Use port {{ new }}", "set": "server/port", "to": "{{ new }}"}]}
    capture = drafted(tmp_path, task)
    first, second = vary(capture, 2), vary(capture, 4)
    assert (second["proven"], first["tried"], second["tried"], second["dropped"]) == (4, 2, 2, [])
    assert second["redrawn"] > 0

    bundle = tmp_path / "bundle"
    rea("export", capture, bundle)
    row = kept(capture)[3]
    done = (
        own_file(capture, "add", row, "server.ini").decode().replace(*(str(row["values"][it]) for it in ("old", "new")))
    )
    home = write_files(unpacked(capture, "add.seed"), {"server.ini": done})
    verifier = ["python3", bundle / "artifacts/add-check/verify.py"]
    codes = [subprocess.run([*verifier, f"--instance={at}", home], capture_output=True).returncode for at in range(4)]
    assert codes == [1, 1, 1, 0]


def test_a_text_that_the_seed_has_is_drawn_last_and_a_near_miss_that_passes_drops_its_instance(tmp_path):
    task = adding(params={"item": ["bread", "rice", "oats"]}, recorded={"item": "rice"})
    task["near_misses"] = {"upper": [{"key": "Control+End"}, {"type": "{{ item | replace(from='r', to='R') }}"}, *SAVE]}
    capture = drafted(tmp_path, task)
    varied = vary(capture, 3, "--near-misses", 2)
    assert kept(capture)[2]["values"] == {"item": "bread"}
    dropped = varied["dropped"][0]
    assert (dropped["values"], dropped["reason"]) == ({"item": "oats"}, "the near miss `upper` passes it")


def test_a_coding_agent_varies_a_document_with_the_tools(tmp_path):
    people = [{"name": "Ann", "owed": 1}, {"name": "Bo", "owed": 3}]
    with build_tools(tmp_path) as call:
        call(
            "start_computer", name="notes", command=["mousepad", TODO], files=[{"path": TODO, "text": "Ann 1\nBo 3\n"}]
        )
        call("take_seed")
        call("start_take", task="add", prompt=adding("Bo pays")["prompt"])
        call("computer_steps", steps=adding("Bo pays")["steps"])
        call("end_take")
        call("draft", no_experiments=True)
        file = tmp_path / "captures/notes/tasks/add.yaml"
        goals = {key: adding("Bo pays")[key] for key in ("prompt", "file", "goals")}
        file.write_text(json.dumps(goals | {"format": 3, "signed": True}))
        template = {key: adding("{{ one.name }} pays")[key] for key in ("prompt", "steps")}
        template |= {"params": {"people": PEOPLE, "one": {"row_of": "people"}}, "files": {TODO: LIST}}
        template["recorded"] = {"people": people, "one": {"position": 2}}
        assert call("vary", task="add", template=template, count=1)["proven"] == 1
    (row,) = kept(tmp_path / "captures/notes")
    assert row["values"]["one"]["name"] in own_file(tmp_path / "captures/notes", "add", row, TODO).decode()


@pytest.mark.parametrize(
    ("run", "cause"),
    [
        (["python3", "-c", "raise SystemExit('no such town')"], "no such town"),
        (["touch", "other.db"], "left no a.db in its folder"),
        (["ln", "-s", "/etc/passwd", "a.db"], "left no a.db in its folder"),
        (["no-such-program"], "is not installed"),
        (["echo", "{{ top.name }}"], "takes no blanks"),
    ],
)
def test_a_program_that_makes_no_file_is_a_clear_error(tmp_path, run, cause):
    task = question(make={"a.db": {"run": run, "params": ["people"]}})
    said = rea("capture", "--scenario", scenario(tmp_path, tasks=[task]), "--out", tmp_path / "out", code=2).stderr
    assert cause in said and "a.db" in said and "the task `ask`" in said


@pytest.mark.parametrize(
    ("params", "cause"),
    [
        ({"people": PEOPLE | {"columns": {"name": {"fake": "name"}, "owed": [5]}}}, "two rows tie in `owed`"),
        ({"people": PEOPLE | {"distinct": ["owed"]}}, "too few for 6 distinct rows"),
        ({"people": PEOPLE | {"rows": 0}}, "`rows` must be a number"),
        ({"top": {"row_of": "persons"}}, "no table `persons`"),
        ({"top": {"row_of": "people"}}, "fit another row than `top`"),
        ({"top": {"expr": "people | highest(by='debt')"}}, "no column `debt`"),
    ],
)
def test_a_table_that_gives_no_clear_instance_is_refused_before_any_app_starts(tmp_path, params, cause):
    task = question()
    task["params"] |= params
    said = rea("capture", "--scenario", scenario(tmp_path, tasks=[task]), "--out", tmp_path / "out", code=2).stderr
    assert cause in said and not (tmp_path / "out").exists()
