"""The views of office documents, held against what LibreOffice and three libraries write and read."""

import datetime
import json
import shutil
import subprocess
from pathlib import Path

import docx
import openpyxl
import pptx
import pytest
from PIL import Image

from edits import KINDS
from libraries import WRITERS
from support import ROOT, rea, rea_json

KINDS_OF_FILE = [kind for _, *kinds in KINDS for kind in kinds]
EDITS = [
    pytest.param(kind, name, words, id=f"{kind}-{name}")
    for (_, *kinds), (_, listed) in KINDS.items()
    for name, (_, words) in listed.items()
    for kind in kinds
]
#: What LibreOffice 7.4 itself changes in these files as it saves them. Each is in the XML that it writes.
LOST = {
    "python-pptx.pptx": [
        'layout "title, content" → "blank"',
        'shape "A box": x 1 cm → ',
        'line "0.75pt solid #4a7ebb" → "0.5pt solid #4a7ebb"',
        "table A1: no longer bold",
    ]
}


@pytest.fixture(scope="module")
def made(tmp_path_factory, corpus):
    folder = tmp_path_factory.mktemp("libreoffice")
    (folder / "again/in").mkdir(parents=True)
    Image.new("RGB", (30, 20), "red").save(folder / "picture.png")
    for name, write in WRITERS.items():
        write(folder / "again/in" / name, folder / "picture.png")
    for archive in (ROOT / "testdata/corpus/office").glob("*.tar.gz"):
        task = corpus / archive.name.removesuffix(".tar.gz")
        # A task with an idle save has what a save changes in its seed on record, and its goals are tested on that.
        if not (task / "idle").exists():
            shutil.copytree(task / "seed/Documents", folder / "again/in", dirs_exist_ok=True)
    script = Path(__file__).with_name("libreoffice.py")
    subprocess.run(["/usr/bin/python3", "-B", script, folder], check=True, timeout=900)
    return folder


def changes(old, new):
    return [f"{change['file']}: {change['what']}" for change in rea_json("diff", old, new)["changes"]]


def view(file):
    return json.loads(rea("view", file).stdout)


@pytest.mark.parametrize(("kind", "name", "words"), EDITS)
def test_an_edit_shows_as_that_edit(made, kind, name, words):
    said = "\n".join(changes(made / "edits" / kind / "plain", made / "edits" / kind / name))
    assert [it for it in words if it not in said] == [], said
    assert ("its XML" in said) == (name == "unmodelled"), said


@pytest.mark.parametrize("kind", ["docx", "odt"])
def test_the_fill_of_a_row_is_that_of_its_cells(made, kind):
    (file,) = (made / "edits" / kind / "row-fill").rglob(f"*.{kind}")
    cells = view(file)["tables"][0]["cells"]
    assert [name for name, look in cells.items() if look.get("fill") == "#dee6ef"] == ["A1", "B1"]


def test_a_save_with_no_edit_changes_only_what_libreoffice_loses(made):
    assert len(list((made / "again/out").iterdir())) >= 12 + len(WRITERS)
    said = changes(made / "again/in", made / "again/out")
    lost = [(file, words) for file, listed in LOST.items() for words in listed]
    assert [it for it in said if not any(it.startswith(file) and words in it for file, words in lost)] == []


@pytest.mark.parametrize(("ooxml", "odf"), [kinds for _, *kinds in KINDS])
def test_both_standards_show_the_same_content(made, ooxml, odf):
    def content(kind):
        whole = view(made / "edits" / kind / "plain" / f"a.{kind}")
        paragraphs = whole.get("paragraphs", [])
        paragraphs += [
            it for slide in whole.get("slides", []) for shape in slide["shapes"] for it in shape["paragraphs"]
        ]
        return [sheet["cells"] for sheet in whole.get("sheets", [])] + [it["spans"] for it in paragraphs]

    assert content(ooxml) == content(odf) != []


def test_a_view_says_what_libreoffice_reads(made):
    reported = json.loads((made / "reported.json").read_text())
    assert {name.rpartition(".")[2] for name in reported} == set(KINDS_OF_FILE)
    for name, theirs in reported.items():
        ours = view(made / "again/out" / name)
        if "sheets" in ours:
            assert [sheet["name"] for sheet in ours["sheets"]] == list(theirs), name
            for sheet in ours["sheets"]:
                for address, cell in theirs[sheet["name"]].items():
                    own = sheet["cells"][address]
                    assert (own["style"].get("bold", False), own["style"].get("fill")) == (cell["bold"], cell["fill"])
                    value = own["value"]
                    if own["type"] == "date":
                        value = (datetime.date.fromisoformat(value) - datetime.date(1899, 12, 30)).days
                    assert bool(own["formula"]) == bool(cell["formula"]) or own["type"] == "boolean", (name, address)
                    assert value == pytest.approx(cell["value"]) or own["formula"], (name, address)
        elif "paragraphs" in ours:
            spans = [(it["text"], it["spans"][0]) for it in ours["paragraphs"] if it["text"] and "in_table" not in it]
            assert [[text, it["size"], it["bold"]] for text, it in spans] == [it for it in theirs if it[0]], name
        else:
            texts = [[shape["text"] for shape in slide["shapes"] if "text" in shape] for slide in ours["slides"]]
            assert texts == [[text for text in slide if text] for slide in theirs], name


def test_a_view_says_what_the_libraries_read(made):
    files = [*made.glob("again/*/*.*x"), *made.glob("edits/*x/plain/a.*")]
    assert {file.suffix for file in files} == {".xlsx", ".docx", ".pptx"}
    for file in files:
        ours = view(file)
        if file.suffix == ".xlsx":
            for sheet, theirs in zip(ours["sheets"], openpyxl.load_workbook(file), strict=True):
                assert (sheet["name"], sheet["hidden"]) == (theirs.title, theirs.sheet_state != "visible")
                assert sheet.get("merges", []) == sorted(map(str, theirs.merged_cells.ranges))
                filled = {it.coordinate: it.value for row in theirs for it in row if it.value is not None}
                dates = {at: it.date().isoformat() for at, it in filled.items() if isinstance(it, datetime.datetime)}
                truths = {at: it == "=TRUE()" for at, it in filled.items() if it in ("=TRUE()", "=FALSE()")}
                typed = {at: f"={it['formula']}" if it["formula"] else it["value"] for at, it in sheet["cells"].items()}
                assert {at: it for at, it in typed.items() if it is not None} == filled | dates | truths, file
        elif file.suffix == ".docx":
            theirs = docx.Document(file)
            texts = [it["text"] for it in ours["paragraphs"] if it["text"] and "in_table" not in it]
            assert texts == [it.text for it in theirs.paragraphs if it.text.strip()], file
            grids = [[[cell.text for cell in row.cells] for row in table.rows] for table in theirs.tables]
            assert [table["rows"] for table in ours.get("tables", [])] == grids, file
        else:
            for slide, theirs in zip(ours["slides"], pptx.Presentation(file).slides, strict=True):
                places = [place for shape in slide["shapes"] for place in (shape["x"], shape["y"])]
                assert places == pytest.approx(
                    [it.cm for shape in theirs.shapes for it in (shape.left, shape.top)], abs=0.01
                )
