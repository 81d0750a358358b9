"""What `rea diff` says of documents, and of how a text file is stored. None of this needs LibreOffice."""

import io
import re
import zipfile

import docx
import openpyxl
import pptx
import pytest

from rea_documents.csv import delimiter_of
from support import rea_json, write_files

ASKED = {
    "calc-chart-bakery": ['added chart "Bread and Pastry Trend": type "line"', '"Sales!A2:A37"', 'title "Units sold"'],
    "calc-conditional-fridges": ['added conditional format: range "D2:D91", condition ">7.5"', "fill #ffcccc"],
    "calc-formula-margin": ['E1: nothing → "Margin"', "E2:E81: nothing → =(D2-C2)/D2", '→ "0.0%"'],
    "calc-pivot-tickets": [
        'added sheet "Revenue by show"',
        'rows ("Show"), columns ("Channel"), values (field "Revenue"',
    ],
    "calc-sheets-allotment": ['"Sheet1" → "Plots"', 'moved sheet "Overview" to place 1', 'a copy of sheet "Plots"'],
    "calc-sort-orders": [
        'sorted, each kept whole, by column D ("Region") ascending, then column E ("Amount") descending'
    ],
    "impress-notes-orchard": ['slide 3 "The trees": notes: "" → "Mention that', 'day": transition: effect "fade"'],
    "impress-slides-ferry": [
        'removed slide 5 "Old timetable"',
        'a copy of slide 3 "Traffic"',
        '"Questions" to place 8',
    ],
    "impress-style-library": ["background: #ffffff → #fff2cc", "title: size: 44 pt → 36 pt", "#000000 → #1f6f43"],
    "writer-header-minutes": ['added header: "Thornwick Hall - Report 2026"', 'footer: "{page}"', 'align "center"'],
    "writer-replace-lease": ['"tenant" → "occupier"', "line spacing: 1.15 → 1.5"],
    "writer-table-regatta": ['added table: 4 rows of 3 columns after "The fees', "Class | Start | Fee", '"Fee" bold'],
    "pdfarranger-pages": ['removed page 4 "DRAFT"', '"Site plan": rotation: 0 → 90', '"Appendix" to place 5 of 5'],
}


def changes(old, new):
    return [it["what"] for it in rea_json("diff", old, new)["changes"] if it["file"].startswith("Documents/")]


@pytest.mark.parametrize("task", ASKED)
def test_the_diff_says_what_was_asked_and_sees_every_near_miss(corpus, task):
    said = "\n".join(changes(corpus / task / "seed", corpus / task / "done"))
    assert [words for words in ASKED[task] if words not in said] == [], said
    misses = sorted((corpus / task).glob("fail-*"))
    assert misses and [miss.name for miss in misses if not changes(corpus / task / "done", miss)] == []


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
        ("a.csv", "a,b\n1,2\n", "a,b\r\n1,2\r\n", ["line endings: LF → CRLF"]),
        ("a.txt", "one\r\ntwo\r\n", "one\r\ntwo\n", ["line endings: CRLF → CRLF and LF"]),
        ("a.txt", "café\n".encode("cp1252"), "café\n", ["encoding: Windows-1252 → UTF-8"]),
        ("a.txt", "café\n", "café\n".encode("utf-8-sig"), ["encoding: UTF-8 → UTF-8 with a byte-order mark"]),
        ("a.txt", "café\n", "café\n".encode("utf-16"), ["encoding: UTF-8 → UTF-16LE with a byte-order mark"]),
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
    assert [line for line in said(tmp_path, name, old, new) if re.match("delimiter|encoding|line endings", line)] == []


def test_a_formulas_new_result_is_shown_beside_the_edit_that_explains_it(tmp_path):
    found = diff(tmp_path, "a.xlsx", workbook([["Ely", 3, "=B1*2"]], [6]), workbook([["Ely", 4, "=B1*2"]], [8]))
    assert [(change["what"], change["task"]) for change in found["changes"]] == [
        ('sheet "Sheet", B1: 3 → 4', True),
        ('sheet "Sheet", C1: the formula\'s result: 6 → 8', False),
    ]


def test_new_results_that_nothing_explains_are_the_task(tmp_path):
    rows = [[f"Town {name}", "=RAND()"] for name in "abcde"]
    (change,) = diff(tmp_path, "a.xlsx", workbook(rows, range(5)), workbook(rows, range(10, 15)))["changes"]
    assert change["task"] and change["what"].endswith(
        "B1:B5: the formulas' results: 0 → 10; 1 → 11; 2 → 12; and 2 more"
    )


def test_a_formula_filled_down_is_told_once_with_what_it_gives(tmp_path):
    old, new = workbook([["Ely", 3], ["Rye", 5]]), workbook([["Ely", 3, "=B1*2"], ["Rye", 5, "=B2*2"]], [6, 10])
    assert said(tmp_path, "a.xlsx", old, new) == [
        'sheet "Sheet", C1:C2: nothing → =B1*2, and likewise for each row, which gives 6; 10'
    ]


def test_an_inserted_row_is_told_once_though_it_moves_the_formulas_below(tmp_path):
    old = workbook([["Ely", 3, "=B1*2"], ["Rye", 5, "=B2*2"]], [6, 10])
    new = workbook([["Ely", 3, "=B1*2"], ["Diss", 4], ["Rye", 5, "=B3*2"]], [6, 10])
    assert said(tmp_path, "a.xlsx", old, new) == ['sheet "Sheet": added row 2: A "Diss", B 4']
    assert said(tmp_path, "a.xlsx", new, old) == ['sheet "Sheet": removed row 2: A "Diss", B 4']


def test_a_sort_of_many_rows_with_formulas_is_one_line(tmp_path):
    def sheet(amounts):
        rows = [[f"Order {amount}", amount, f"=B{at}*2"] for at, amount in enumerate(amounts, 2)]
        return workbook([["Order", "Amount"], *rows])

    amounts = [number * 7919 % 20_000 for number in range(20_000)]
    assert said(tmp_path, "a.xlsx", sheet(amounts), sheet(sorted(amounts, reverse=True))) == [
        'sheet "Sheet": rows 2 to 20001 are sorted, each kept whole, by column B ("Amount") descending'
    ]


def test_the_words_that_became_bold_are_named(tmp_path):
    def text(is_bold):
        document = docx.Document()
        document.add_paragraph("Please bring ").add_run("gloves").bold = is_bold
        return saved(document)

    place = 'paragraph "Please bring gloves", "gloves"'
    assert said(tmp_path, "a.docx", text(False), text(True)) == [f"{place}: now bold"]
    assert said(tmp_path, "a.docx", text(True), text(False)) == [f"{place}: no longer bold"]


def test_a_length_that_moves_no_more_than_a_guard_allows_is_churn(tmp_path):
    def deck(x):
        made = pptx.Presentation()
        made.slides.add_slide(made.slide_layouts[6]).shapes.add_shape(1, pptx.util.Cm(x), 0, 360_000, 360_000)
        return saved(made)

    assert diff(tmp_path, "a.pptx", deck(2), deck(2.03)) == {"changes": [], "churn": {"rounding": 1}}
    (line,) = said(tmp_path, "a.pptx", deck(2), deck(2.04))
    assert line.endswith("x: 2 cm → 2.04 cm")


def test_a_document_that_was_in_another_format_or_unreadable_says_so(tmp_path):
    book = workbook([["Ely"]])
    assert said(tmp_path, "a.file", saved(docx.Document()), book)[0] == "is now xlsx, and was docx"
    assert said(tmp_path, "a.file", book[:200], book)[0] == "is now xlsx, and was a file with no view"
