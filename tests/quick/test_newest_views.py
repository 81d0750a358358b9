"""The views that tasks of format 2 read. Every view here is taken from both implementations, which must agree."""

import contextlib
import io
import json
import shutil
import sqlite3
import subprocess
import zipfile

import docx
import openpyxl
import pytest
import yaml
from PIL import Image, ImageDraw

from engines import Python, Rust, spelled, task_of
from rea_documents import readers
from rea_documents.common import Source
from rea_documents.views import answer
from support import ROOT, rea, rea_json, write_files

ODD = ROOT / "testdata/odd-files"


def view(home, name, version=2):
    ours = Rust.view(home, name, version=version)
    assert spelled(ours) == spelled(Python.view(home, name, version=version))
    return ours["view"]


def at(value, path):
    for step in filter(None, path.split("/")):
        value = value[int(step) if isinstance(value, list) else step]
    return value


def said(old, new):
    return [change["what"] for change in rea_json("diff", old, new)["changes"]]


def homes(folder, name, old, new):
    return write_files(folder / "old", {name: old}), write_files(folder / "new", {name: new})


def saved(image, kind, **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def with_part(file, name, change):
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(data := io.BytesIO(), "w") as new:
        for part in dict.fromkeys([*old.namelist(), name]):
            content = old.read(part) if part in old.namelist() else b""
            new.writestr(part, change(content) if part == name else content)
    return data.getvalue()


RIGHT = [
    ("blank.csv", "rows", [["name"], ["Ada"], [""], ["Bob"]]),
    ("prices.csv", "rows", [["price"], ["1,50"], ["2,75"]]),
    ("quote.tsv", "rows", [["item", "note"], ['"12 inch', "x"], ["next", "y"]]),
    ("tags.csv", "rows/1", ["Ada", "a;b"]),
    ("dup.json", "", {"a": 2, "big": "18446744073709551615", "big2": "18446744073709551614"}),
    ("lines.json", "records", [{"a": 1}, {"a": 2}]),
    ("notes.txt", "lines", ["[Shopping]", "milk=2"]),
    ("multi.ini", "groups/g", {"k": "one\ntwo\nx=3"}),
    ("collation.db", "tables/tags/columns", ["k", "v"]),
    ("generated.db", "tables/g/columns", ["a"]),
    ("shared-formula.xlsx", "sheets/0/cells/B2/formula", "A2*2"),
    ("excel-style-shared.xlsx", "sheets/0/cells/B2/formula", "A2*2"),
    ("array-formula.xlsx", "sheets/0/cells/B2/formula", "A1:A2*2"),
    ("array-formula.xlsx", "sheets/0/cells/B2/array", "B1:B2"),
    ("theme.xlsx", "sheets/0/cells/A1/style", {"color": "#c0504d", "fill": "#4f81bd"}),
    ("theme.xlsx", "sheets/0/cells/B1/style/color", "#ff0000"),
    ("theme.xlsx", "sheets/0/cells/D1/style/fill", "#ffff00"),
    ("date1900.xlsx", "sheets/0/cells/A1/value", "2026-11-03"),
    ("date1904.xlsx", "sheets/0/cells/A1/value", "2030-11-04"),
    ("escape.xlsx", "sheets/0/cells/A1/value", "a\r\nb"),
    ("escape.xlsx", "sheets/0/cells/B1/value", "id_x0041_"),
    ("cells.ods", "sheets/0/cells/B1/value", "stored"),
    ("cells.ods", "sheets/0/cells/D1/style", {"color": "#000000"}),
    ("cells.ods", "sheets/0/cells/E1/format", "00000"),
    ("cells.ods", "sheets/0/cells/F1/style/fill", "#ffff00"),
    ("cells.ods", "sheets/0/cells/A2/style/fill", "#ffff00"),
    ("text.odt", "paragraphs/0/text", "one two"),
    ("text.odt", "paragraphs/1/spans/0/bold", False),
    ("text.odt", "paragraphs/1/spans/1/position", "superscript"),
    ("hyphen.docx", "paragraphs/0/text", "555\u20110199"),
    ("parastyle.docx", "paragraphs/0/align", "center"),
    ("parastyle.docx", "paragraphs/1/list", True),
    ("parastyle.docx", "paragraphs/2/spans/0/bold", True),
    ("document2.docx", "paragraphs/0/text", "hello"),
]


@pytest.mark.parametrize(("name", "path", "right"), RIGHT)
def test_an_odd_file_reads_rightly(name, path, right):
    assert at(view(ODD, name), path) == right


def test_odd_files_that_are_alike_read_alike_and_no_others():
    texts = [[it["spans"] for it in view(ODD, name)["paragraphs"]] for name in ("tracked.docx", "accepted.docx")]
    assert texts[0] == texts[1] and any("tracked" in it for it in view(ODD, "tracked.docx")["paragraphs"])
    for engine in (Rust, Python):
        plain, turned, one, two = (
            engine.view(ODD, it, version=2)["view"] for it in ("plain.jpg", "rotated.jpg", "one.tiff", "two.tiff")
        )
        assert (turned["width"], turned["height"]) == (plain["height"], plain["width"]) and turned != plain
        assert "more_pages" not in one and len(two["more_pages"]) == 1


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("mode", "turn"), [("P", 1), ("LA", 1), ("RGB", 6), ("P", 8)])
def test_every_kind_of_tiff_has_one_view(tmp_path, mode, turn, version):
    image = Image.merge("RGB", [Image.linear_gradient("L").rotate(it) for it in (0, 90, 180)]).resize((40, 20))
    write_files(tmp_path, {"a.tiff": saved(image.convert(mode), "TIFF", tiffinfo={274: turn})})
    assert view(tmp_path, "a.tiff", version)["width"] == (40 if turn == 1 else 20)


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("column", ["b AS (a * 2)", "b AS (a * 2) STORED", "b AS (sqrt(a))", "b REAL AS (a * 2)"])
def test_a_generated_column_has_one_view(tmp_path, column, version):
    with sqlite3.connect(tmp_path / "a.db") as database:
        database.executescript(f"CREATE TABLE t(a, {column}); INSERT INTO t VALUES (4)")
    assert view(tmp_path, "a.db", version)["tables"]["t"]["rows"][0]["a"] == 4


@pytest.mark.parametrize(("kind", "color"), [("PNG", "black"), ("JPEG", "black"), ("PNG", "#fefefe")])
def test_a_small_mark_on_a_large_image_shows(tmp_path, kind, color):
    image = Image.new("RGB", (1600, 1200), "white")
    before = saved(image, kind)
    ImageDraw.Draw(image).rectangle((700, 500, 702, 502), color)
    (change,) = said(*homes(tmp_path, "a.img", before, saved(image, kind)))
    assert "pixels" in change and ("slightly" in change) == (color != "black")


def test_xml_and_json_in_a_cell_or_a_setting_are_looked_into(tmp_path):
    with sqlite3.connect(tmp_path / "a.db") as database:
        database.executescript("""CREATE TABLE t(a); INSERT INTO t VALUES ('<note done="1"/>'), ('<no')""")
    rows = view(tmp_path, "a.db")["tables"]["t"]["rows"]
    assert rows[0]["a:view"]["root"]["attributes"] == {"done": "1"} and rows[1] == {"a": "<no"}
    old, new = homes(
        tmp_path, "a.ini", '[g]\nk="{\\"rate\\": 1, \\"x\\": 1}"\n', '[g]\nk="{\\"rate\\": 2, \\"x\\": 1}"\n'
    )
    assert view(new, "a.ini")["groups"]["g"]["k:view"] == {"rate": 2, "x": 1}
    assert said(old, new) == ["g/k/rate: 1 → 2"]


def test_yaml_is_typed_as_its_standard_says(tmp_path):
    text = "a: &one {on: no, at: 12:30, n: 1.0, q: '1', t: true, z: ~}\r\nb: [*one]\r\n"
    own = {"on": "no", "at": "12:30", "n": 1, "q": "1", "t": True, "z": None}
    write_files(tmp_path, {"a.yml": text.encode("utf-16"), "two.yaml": "1\n---\n2\n", "bad.yaml": "a: [\n"})
    assert view(tmp_path, "a.yml") == {"a": own, "b": [own]} and view(tmp_path, "two.yaml") == {"documents": [1, 2]}
    assert "line 2" in rea("view", tmp_path / "bad.yaml", code=1).stderr


def test_media_tags_are_read(tmp_path):
    for home, title in (("old", "One"), ("new", "Two")):
        (tmp_path / home).mkdir()
        tone = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=0.2", "-metadata", f"title={title}"]
        subprocess.run([*tone, tmp_path / home / "a.flac"], check=True)
    assert view(tmp_path / "new", "a.flac")["tags"] == {"title": "Two"}
    assert said(tmp_path / "old", tmp_path / "new") == ['tags/title: "One" → "Two"']


def test_what_no_view_models_still_shows(tmp_path, corpus):
    book = corpus / "calc-sort-orders/seed/Documents/spring-orders.xlsx"
    changed = with_part(
        book, "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b"</worksheet>", b'<novel a="7"/></worksheet>')
    )
    assert said(*homes(tmp_path, "a.xlsx", book.read_bytes(), changed)) == [
        'sheet "Orders": its XML now has <novel a="7"/>'
    ]
    (change,) = said(
        *homes(tmp_path, "a.xlsx", book.read_bytes(), with_part(book, "xl/novel.xml", lambda _: b"<novel/>"))
    )
    assert "xl/novel.xml" in change and "<novel/>" in change


def test_a_file_with_no_view_names_the_cause(tmp_path, corpus):
    book = corpus / "calc-sort-orders/seed/Documents/spring-orders.xlsx"
    sheet = corpus / "calc-sheets-allotment/seed/Documents/allotment.ods"
    files = {
        "cut.xlsx": (with_part(book, "xl/worksheets/sheet1.xml", lambda xml: xml[:900]), "sheet1.xml is damaged"),
        "locked.xlsx": (b"\xd0\xcf\x11\xe0" + bytes(600), "encrypted"),
        "locked.ods": (with_part(sheet, "META-INF/manifest.xml", lambda _: b"<encryption-data/>"), "it is encrypted"),
        "cut.pdf": (b"%PDF-1.4\n", "its reader pdfinfo failed"),
    }
    for name, (content, cause) in files.items():
        write_files(tmp_path, {name: content})
        assert cause in rea("view", tmp_path / name, code=1).stderr
        assert Python.view(tmp_path, name, version=2) == {"malformed": True}
    repeated = (
        b'<table:table-row table:number-rows-repeated="999999"><table:table-cell table:number-columns-repeated="999" '
    )
    huge = repeated + b'office:value-type="float" office:value="1"/></table:table-row></table:table>'
    write_files(
        tmp_path, {"huge.ods": with_part(sheet, "content.xml", lambda xml: xml.replace(b"</table:table>", huge, 1))}
    )
    assert [it.view(tmp_path, "huge.ods", version=2) for it in (Rust, Python)] == [{"past": "view-bytes"}] * 2


def test_a_named_reader_sees_only_a_copy_and_its_trouble_is_told(tmp_path):
    def task(*command):
        checks = [{"kind": "value_equals", "file": "a.own", "pointer": "/lines", "value": ["cba"]}]
        return {**task_of(checks), "format": 2, "readers": [{"suffix": ".own", "command": command}]}

    def found(*command, code):
        (tmp_path / "task.json").write_text(json.dumps(task(*command)))
        done = rea("check", tmp_path / "task.json", home, code=code)
        return done.stdout + done.stderr

    home = write_files(tmp_path / "home", {"a.own": "abc\n"})
    assert [engine.verdicts(task("rev", "{file}"), home) for engine in (Rust, Python)] == [{"c0": True}] * 2
    assert "No such file" in found("cat", "{file}", str(home / "a.own"), code=1)
    assert "no-such-reader is missing" in found("no-such-reader", "{file}", code=2)
    assert '"{file}"' in found("rev", code=2)


@pytest.mark.parametrize(
    ("script", "outcome"),
    [
        ("[ -e $1 ] || { touch $1; sleep 9; }", "view"),
        ("grep -q seed $0 || sleep 9", "damaged"),
        ("sleep 9", "unable"),
    ],
    ids=["slow once", "slow on the agent's file", "slow on the seed too"],
)
def test_a_timeout_is_the_files_fault_only_if_it_comes_again_and_the_seed_is_read(
    tmp_path, monkeypatch, script, outcome
):
    monkeypatch.setattr(readers, "LIMIT_S", 1)
    command = ["sh", "-c", script, "{file}", str(tmp_path / "tried")]
    assert outcome in answer("named", Source("a.own", b"a", 1000, confine=False, command=command, seed=b"seed"))


@pytest.mark.parametrize("spell", [str.upper, lambda name: name.replace("/", "\\")], ids=["capitals", "backslashes"])
@pytest.mark.parametrize("extension", ["xlsx", "docx", "pptx", "ods", "odt"])
def test_a_parts_name_may_be_spelled_otherwise(tmp_path, corpus, extension, spell):
    clean = min(corpus.glob(f"*/done/**/*.{extension}"))
    with zipfile.ZipFile(clean) as old, zipfile.ZipFile(tmp_path / clean.name, "w") as new:
        for name in old.namelist():
            new.writestr(name if name == "mimetype" else spell(name), old.read(name))
    found, wanted = view(tmp_path, clean.name), view(clean.parent, clean.name)
    (part,) = {"sheets", "paragraphs", "slides"} & wanted.keys()
    assert found[part] == wanted[part] != []


def test_a_task_reads_the_views_of_its_own_format(tmp_path, corpus):
    home = shutil.copytree(corpus / "impress-slides-ferry/done", tmp_path / "home")
    check = {
        "kind": "value_equals",
        "file": "Documents/ferry-review.pptx",
        "pointer": "/slides/7/title",
        "value": "Questions",
    }
    for engine in (Rust, Python):
        assert [engine.verdicts(task_of([check]) | {"format": it}, home)["c0"] for it in (1, 2)] == [False, True]


def test_a_task_with_no_format_is_not_graded_on_views_in_which_it_can_find_nothing(tmp_path, corpus):
    home, deck = shutil.copytree(corpus / "impress-slides-ferry/done", tmp_path / "home"), "Documents/ferry-review.pptx"
    for title, passes in [("Questions", False), ("Prices", True)]:
        gone = {"kind": "value_absent", "file": deck, "pointer": f"/slides/[title={title}]"}
        task = {name: it for name, it in task_of([gone]).items() if name != "format"}
        assert Rust.verdicts(task, home) == {"c0": passes}


def test_a_draft_reads_what_is_not_unicode_and_leaves_a_persons_checks_in_their_format(tmp_path):
    seed, done = homes(tmp_path, "a.txt", "tea\n", "tea\ncafé\n".encode("cp1252"))
    task = tmp_path / "t.yaml"
    draft = ("draft", "--seed", seed, "--done", done, "--prompt", "Add café.", "--out", task)
    rea(*draft)
    assert "format: 3" in task.read_text()
    rea("check", task, write_files(tmp_path / "unicode", {"a.txt": "tea\ncafé\n"}))
    task.write_text("format: 1\nname: t\nprompt: p\nchecks: [{id: mine, kind: file_present, file: a.txt}]\n")
    rea(*draft, code=None)
    assert task.read_text().startswith("format: 1") and "id: mine" in task.read_text()
    rea("check", task, done)


def long_text():
    book = openpyxl.Workbook()
    book.active["A1"] = "x" * 300
    return book


@pytest.mark.parametrize(
    ("make", "edit", "words"),
    [
        (long_text, lambda book: book.active.cell(1, 1, "x" * 301), "A1: "),
        (long_text, lambda book: setattr(book.active.sheet_format, "defaultColWidth", 30), "width"),
        (docx.Document, lambda text: text.add_page_break(), "page_break_before"),
        (docx.Document, lambda text: text.sections[0].header.add_table(1, 2, 100_000), "header"),
    ],
)
def test_an_edit_that_is_easily_overlooked_is_no_churn(tmp_path, make, edit, words):
    document, before, after = make(), io.BytesIO(), io.BytesIO()
    document.save(before)
    edit(document)
    document.save(after)
    assert words in " ".join(said(*homes(tmp_path, "a.file", before.getvalue(), after.getvalue())))


SAME_CONTENT = {
    "a.ics": (
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Tea\\, then cake\nEND:VEVENT\nEND:VCALENDAR\n",
        "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nSUMMARY:Tea\\, th\r\n en cake\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n",
        {"vcalendar": [{"vevent": [{"summary": "Tea, then cake"}]}]},
    ),
    "a.po": (
        '#, fuzzy\nmsgid "Save as"\nmsgstr "Speichern unter"\n',
        '#, fuzzy\r\nmsgid "Save as"\r\nmsgstr ""\r\n"Speichern "\r\n"unter"\r\n',
        {"header": {}, "messages": [{"flags": "fuzzy", "source": "Save as", "translation": "Speichern unter"}]},
    ),
    "a.dxf": (
        "0\nSECTION\n2\nENTITIES\n0\nCIRCLE\n5\n4A\n10\n3\n40\n2.5\n0\nENDSEC\n0\nEOF\n",
        "  0\nSECTION\n  2\nENTITIES\n  0\nCIRCLE\n  5\n7F\n 62\n256\n 10\n3.0\n 40\n2.50\n  0\nENDSEC\n  0\nEOF\n",
        {"layers": [], "entities": [{"kind": "circle", "x": 3, "radius": 2.5}]},
    ),
}


@pytest.mark.parametrize("name", SAME_CONTENT)
def test_calendars_catalogues_and_drawings_read_the_same_however_they_are_laid_out(tmp_path, name):
    plain, other, expected = SAME_CONTENT[name]
    assert [view(home, name) for home in homes(tmp_path, name, plain, other)] == [expected, expected]


def test_the_tables_that_an_app_sets_up_for_a_first_record_are_no_goal(tmp_path):
    for state in ("seed", "done"):
        write_files(tmp_path / state, {".app/other.txt": "x"})
    with contextlib.closing(sqlite3.connect(tmp_path / "done/.app/book.sqlite")) as book, book:
        book.execute("CREATE TABLE lists (uid, title)")
        book.execute("CREATE TABLE properties (card, name, value)")
        book.executemany("INSERT INTO properties VALUES ('c1', ?, ?)", [("First", "Priya"), ("Last", "Nair")])
    states = ("--seed", tmp_path / "seed", "--done", tmp_path / "done")
    rea("draft", *states, "--prompt", 'Add "Priya Nair".', "--out", tmp_path / "task.yaml")
    goals = json.dumps(yaml.safe_load((tmp_path / "task.yaml").read_text())["goals"])
    assert "Priya" in goals and "columns" not in goals
    rea("check", tmp_path / "task.yaml", tmp_path / "done")
