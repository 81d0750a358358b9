"""What `rea diff` says of documents, and of how a text file is stored. None of this needs LibreOffice."""

import io
import json
import re
import zipfile

import docx
import openpyxl
import pptx
import pytest
from PIL import Image

from engines import home_of
from rea_documents.csv import delimiter_of
from rea_drafting.differences import differences
from rea_drafting.evidence import Takes
from rea_drafting.explaining import explain
from rea_goals.address import parse
from rea_goals.finding import find
from rea_goals.state import State
from support import rea, rea_json, write_files

ASKED = {
    "calc-chart-bakery": [
        'added chart in sheet "Sales": title "Bread and Pastry Trend", type "line"',
        '"Sales!A2:A37"',
        'axes/y/title "Units sold"',
    ],
    "calc-conditional-fridges": [
        'added conditional_format in sheet "June": range "D2:D91", condition ">7.5"',
        'fill "#ffcccc"',
    ],
    "calc-formula-margin": ['Prices!E1: nothing → "Margin"', "Prices!E2:E81: nothing → =(D2-C2)/D2", '→ "0.0%"'],
    "calc-pivot-tickets": [
        'added sheet after sheet "Bookings": name "Revenue by show"',
        'rows ["Show"], columns ["Channel"], value (field "Revenue"',
    ],
    "calc-sheets-allotment": [
        '"Sheet1" → "Plots"',
        'moved sheet "Overview" before sheet "Sheet1"',
        'name "Plots 2027", a copy of sheet "Sheet1"',
    ],
    "calc-sort-orders": ['Orders!2:121: sorted by D ("Region") ascending, then by E ("Amount") descending'],
    "impress-notes-orchard": [
        'slide "The trees": notes nothing → "Mention that',
        'slide "The site": transition/effect nothing → "fade", and likewise in slide "Pressing day"',
    ],
    "impress-slides-ferry": [
        'removed slide "Old timetable"',
        'a copy of slide "Traffic"',
        'moved slide "Questions" after slide "Fleet"',
    ],
    "impress-style-library": ['background "#ffffff" → "#fff2cc"', "size 44 pt → 36 pt", '"#000000" → "#1f6f43"'],
    "writer-header-minutes": [
        'added header in page: "Thornwick Hall - Report 2026"',
        'added footer in page: "{page}"',
        'align "center"',
    ],
    "writer-replace-lease": ['"tenant" → "occupier"', "line_spacing 1.15 → 1.5", " .. paragraph "],
    "writer-table-regatta": [
        'added table after paragraph "The fees',
        "4 rows of 3 columns: Class | Start | Fee",
        "bold",
    ],
    "pdfarranger-pages": ['removed page "DRAFT', "rotation 0 → 90", 'moved page "Appendix'],
}


def changes(old, new):
    return [it["what"] for it in rea_json("diff", old, new)["changes"] if it["file"].startswith("Documents/")]


@pytest.mark.parametrize("task", ASKED)
def test_the_diff_says_what_was_asked_and_sees_every_near_miss(corpus, task):
    said = "\n".join(changes(corpus / task / "seed", corpus / task / "done"))
    assert [words for words in ASKED[task] if words not in said] == [], said
    misses = sorted((corpus / task).glob("fail-*"))
    assert misses and [miss.name for miss in misses if not changes(corpus / task / "done", miss)] == []


@pytest.mark.parametrize("task", [*ASKED, "gnucash-grocery", "cherrytree-notes"])
def test_every_address_that_the_diff_prints_is_found_by_a_goal(corpus, task):
    seed, done = (State(home_of(corpus / task / state, version=3)) for state in ("seed", "done"))
    takes = Takes(seed, done, [], {"names": [], "folders": []})
    pairings = {change.path: change.compared.pairing for change in differences(takes) if change.compared}
    printed = [it for it in explain(takes, "", with_churn=True)["changes"] if it["address"]]
    assert printed
    for change in printed:
        for text in [change["address"], *change["also"]]:
            address, pairing = parse(text), pairings[change["file"]]
            found = find((pairing.new if address.is_final else pairing.old).root, address)
            assert len(found) == 1 or re.search(r" \.\. |\w:\w+$", text), text


def diff(folder, name, old, new):
    return rea_json("diff", write_files(folder / "old", {name: old}), write_files(folder / "new", {name: new}))


def said(folder, name, old, new):
    return [change["what"] for change in diff(folder, name, old, new)["changes"]]


def saved(document):
    document.save(data := io.BytesIO())
    return data.getvalue()


def workbook(rows, results=()):
    """An xlsx file with these rows, whose formulas have these stored results, in order."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    left, data = list(results), io.BytesIO()

    def with_result(found):
        return b"</f><v>%d</v>" % left.pop(0) if left else found[0]

    with zipfile.ZipFile(io.BytesIO(saved(book))) as old, zipfile.ZipFile(data, "w") as new:
        for name in old.namelist():
            new.writestr(name, re.sub(rb"</f><v ?(/>|></v>)", with_result, old.read(name)))
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("a.csv", "a,b\n1,2\n", "a;b\n1;2\n", ['delimiter: "," → ";"']),
        ("a.csv", '"a,b,c",d\n1,2\n', '"a,b,c"\td\n1\t2\n', ['delimiter: "," → "\\t"']),
        ("a.csv", "a,b\n1,2\n", "sep=|\na|b\n1|2\n", ['delimiter: "," → "|"']),
        ("a.csv", "a,b\n".encode("utf-16"), "a;b\n".encode("utf-16"), ['delimiter: "," → ";"']),
        ("a.csv", "a,b\n1,2\n", "a,b\r\n1,2\r\n", ['line_endings: "LF" → "CRLF"']),
        ("a.txt", "one\r\ntwo\r\n", "one\r\ntwo\n", ['line_endings: "CRLF" → "CRLF" and "LF"']),
        ("a.txt", "café\n".encode("cp1252"), "café\n", ['encoding: "windows-1252" → "utf-8"']),
        ("a.txt", "café\n", "café\n".encode("utf-8-sig"), ["encoding: now with a byte-order mark"]),
        ("a.txt", "café\n", "café\n".encode("utf-16"), ['encoding: "utf-8" → "utf-16"']),
    ],
)
def test_a_new_delimiter_encoding_or_line_ending_is_the_task(tmp_path, name, old, new, words):
    found = diff(tmp_path, name, old, new)
    assert [(change["what"], change["task"]) for change in found["changes"]] == [(line, True) for line in words]
    assert found["churn"] == {}


@pytest.mark.parametrize("heading", ["a, b, c;d", "1,5;2,5", "a,b;c", "a;b|c", '"a;b;c"|d', "\n\na|b"])
def test_the_delimiter_that_is_named_is_the_one_that_the_view_uses(tmp_path, heading):
    delimiter = delimiter_of("a.csv", heading)
    assert f'delimiter: "\\t" → "{delimiter}"' in said(tmp_path, "a.csv", "a\tb\n", heading + "\n")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("a.csv", "a;b\n", '"a,,";b\n'),
        ("a.csv", "a\n1\n", "a,b\n1,2\n"),
        ("a.csv", "a,b\r\n", 'a,"b\nc"\r\n'),
        ("a.txt", "cafe\n", "café\n"),
        ("a.txt", "one", "one\ntwo\n"),
        (".app/notes.txt", "one\n", "one\r\n"),
    ],
)
def test_other_edits_are_not_taken_for_a_new_delimiter_encoding_or_line_ending(tmp_path, name, old, new):
    assert [line for line in said(tmp_path, name, old, new) if re.match("delimiter|encoding|line_endings", line)] == []


def test_a_formulas_new_result_is_shown_beside_the_edit_that_explains_it(tmp_path):
    found = diff(tmp_path, "a.xlsx", workbook([["Ely", 3, "=B1*2"]], [6]), workbook([["Ely", 4, "=B1*2"]], [8]))
    assert [(change["what"], change["task"]) for change in found["changes"]] == [
        ("Sheet!B1: 3 → 4", True),
        ("Sheet!C1: the formula's result 6 → 8", False),
    ]


def test_new_results_that_nothing_explains_are_the_task(tmp_path):
    rows = [[f"Town {name}", "=RAND()"] for name in "abcde"]
    (change,) = diff(tmp_path, "a.xlsx", workbook(rows, range(5)), workbook(rows, range(10, 15)))["changes"]
    assert change["task"] and change["what"].endswith(
        "B1:B5: the formulas' results 0 → 10; 1 → 11; 2 → 12; 3 → 13; and 1 more"
    )


def test_a_formula_filled_down_is_told_once_with_what_it_gives(tmp_path):
    old, new = workbook([["Ely", 3], ["Rye", 5]]), workbook([["Ely", 3, "=B1*2"], ["Rye", 5, "=B2*2"]], [6, 10])
    assert said(tmp_path, "a.xlsx", old, new) == [
        "Sheet!C1:C2: nothing → =B1*2, filled through the range, which gives 6; 10"
    ]


def test_an_inserted_row_is_told_once_though_it_moves_the_formulas_below(tmp_path):
    old = workbook([["Ely", 3, "=B1*2"], ["Rye", 5, "=B2*2"]], [6, 10])
    new = workbook([["Ely", 3, "=B1*2"], ["Diss", 4], ["Rye", 5, "=B3*2"]], [6, 10])
    assert said(tmp_path, "a.xlsx", old, new) == ["added row after Sheet!1:1: Diss | 4"]
    assert said(tmp_path, "a.xlsx", new, old) == ["removed Sheet!2:2: Diss | 4"]


def test_a_sort_of_many_rows_with_formulas_is_one_line(tmp_path):
    def sheet(amounts):
        rows = [[f"Order {amount}", amount, f"=B{at}*2"] for at, amount in enumerate(amounts, 2)]
        return workbook([["Order", "Amount"], *rows])

    amounts = [number * 7919 % 20_000 for number in range(20_000)]
    assert said(tmp_path, "a.xlsx", sheet(amounts), sheet(sorted(amounts, reverse=True))) == [
        'Sheet!2:20001: sorted by B ("Amount") descending'
    ]


def test_the_words_that_became_bold_are_named(tmp_path):
    def text(is_bold):
        document = docx.Document()
        document.add_paragraph("Please bring ").add_run("gloves").bold = is_bold
        return saved(document)

    place = 'paragraph words "gloves"'
    assert said(tmp_path, "a.docx", text(False), text(True)) == [f"{place}: now bold"]
    assert said(tmp_path, "a.docx", text(True), text(False)) == [f"{place}: no longer bold"]


def test_a_length_that_moves_no_more_than_a_guard_allows_is_churn(tmp_path):
    def deck(x):
        made = pptx.Presentation()
        made.slides.add_slide(made.slide_layouts[6]).shapes.add_shape(1, pptx.util.Cm(x), 0, 360_000, 360_000)
        return saved(made)

    assert diff(tmp_path, "a.pptx", deck(2), deck(2.03)) == {"changes": [], "churn": {"files saved again": 1}}
    (line,) = said(tmp_path, "a.pptx", deck(2), deck(2.04))
    assert line.endswith("x 2 cm → 2.04 cm")


def test_a_document_that_was_in_another_format_or_unreadable_says_so(tmp_path):
    book = workbook([["Ely"]])
    assert said(tmp_path, "a.file", saved(docx.Document()), book)[0] == "is now xlsx, and was docx"
    assert said(tmp_path, "a.file", book[:200], book)[0] == "is now xlsx, and was a file with no view"


def test_an_outline_has_each_record_at_its_address(tmp_path):
    file = write_files(tmp_path, {"a.xlsx": workbook([["Ely", 3], ["Rye", 5]])}) / "a.xlsx"
    (sheet,) = json.loads(rea("view", file, "--outline").stdout)["outline"]["holds"]
    cells = [cell for line in sheet["holds"] for cell in line.get("holds", [])]
    assert [cell["at"] for cell in cells] == ["Sheet!A1", "Sheet!B1", "Sheet!A2", "Sheet!B2"]
    found = json.loads(rea("view", file, "--at", "row[A=Rye] B").stdout)
    assert [(cell["at"], cell["has"]["value"]) for cell in found["outline"]["holds"]] == [("Sheet!B2", 5)]
    assert {"formula", "bold"} <= set(found["fields"])


def test_an_address_of_nothing_and_a_damaged_file_are_findings(tmp_path):
    write_files(tmp_path, {"a.xlsx": workbook([["Ely"]]), "a.xml": "<a"})
    assert "did you mean `Sheet`" in rea("view", tmp_path / "a.xlsx", "--at", "Shet!A1", code=1).stderr
    assert "not valid xml" in rea("view", tmp_path / "a.xml", "--outline", code=1).stderr


def test_a_region_of_an_image_has_its_colour_and_is_where_the_diff_says(tmp_path):
    image, before, after = Image.new("RGB", (128, 128), "white"), io.BytesIO(), io.BytesIO()
    image.save(before, "PNG")
    image.paste("red", (32, 64, 64, 96))
    image.save(after, "PNG")
    assert said(tmp_path, "a.png", before.getvalue(), after.getvalue()) == ["region 32,64 32x32: its pixels changed"]
    (region,) = json.loads(rea("view", tmp_path / "new/a.png", "--at", "region 32,64 32x32").stdout)["outline"]["holds"]
    assert region["has"]["color"] == "#ff0000"


def test_results_that_a_first_save_works_out_are_churn(tmp_path):
    found = diff(tmp_path, "a.xlsx", workbook([["Ely", 3, "=B1*2"]]), workbook([["Ely", 3, "=B1*2"]], [6]))
    assert found["changes"] == [] and list(found["churn"]) == ["results worked out for the first time"]
