"""The leeway that goals can give right work in office files, and the wrong work that each kind still fails."""

import datetime
import io

import docx
import pptx
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.datavalidation import DataValidation
from PIL import Image
from pptx.util import Cm

from made_up_tasks import Task, saved, workbook
from rea_goals.colors import is_shade
from rea_goals.equality import respelled
from rea_goals.exports import prints_day
from rea_goals.goal import Mistake

TREES = [["Item", "Count"], ["Oak", 3], ["Elm", 8], ["Ash", 4], ["Fir", 1]]


def trees(**cells):
    """The workbook, with values or looks for some cells."""

    def edit(sheet):
        for name, things in cells.items():
            for thing in things if isinstance(things, list) else [things]:
                look = {Font: "font", PatternFill: "fill", Alignment: "alignment"}.get(type(thing), "value")
                setattr(sheet[name], look, thing)

    return workbook(TREES, edit)


def font(**looks):
    return Font(**{"name": "Calibri", "size": 11, "color": "000000"} | looks)


def text(*paragraphs, edit=lambda document: None):
    document = docx.Document()
    for runs in paragraphs:
        paragraph = document.add_paragraph()
        for at, run in enumerate(runs.split("*")):
            paragraph.add_run(run).bold = at % 2 == 1
    edit(document)
    return saved(document)


def test_polish_dresses_up_what_is_edited_and_nothing_else(tmp_path):
    goals = "{file: a.xlsx, goals: [{set: S!B3, to: 9}], may_change: [{polish: edited}]}"
    task = Task(tmp_path, goals, trees(), trees(B3=9))
    assert task.flaws(trees(B3=[9, font(bold=True), Alignment("center")], A3=font(bold=True))) == ""
    assert "S!B2 bold" in task.flaws(trees(B3=9, B2=font(bold=True)))
    assert "S!B3 color" in task.flaws(trees(B3=[9, font(color="FEFEFE")]))
    assert "S!B3 fill" in task.flaws(trees(B3=[9, PatternFill("solid", start_color="101010")]))


def test_polish_takes_no_look_away_and_does_not_spread_one_that_is_asked_for(tmp_path):
    goals = "{file: a.xlsx, goals: [{set: S!B3, to: 9}, {set: S!A1, to: {bold: true}}], may_change: [{polish: edited}]}"
    italic, bold = font(italic=True), font(bold=True)
    task = Task(tmp_path, goals, trees(B3=italic), trees(B3=[9, italic], A1=bold))
    assert "S!B3 italic" in task.flaws(trees(B3=[9, font()], A1=bold))
    assert "S!B3 bold" in task.flaws(trees(B3=[9, font(italic=True, bold=True)], A1=bold))


@pytest.mark.parametrize(("width", "is_harmless"), [(30, True), (0.5, False)])
def test_polish_resizes_a_column_so_long_as_it_shows(tmp_path, width, is_harmless):
    def resized(sheet):
        sheet["B3"], sheet.column_dimensions["A"].width = 9, width

    goals = "{file: a.xlsx, goals: [{set: S!B3, to: 9}], may_change: [{polish: edited}]}"
    assert (Task(tmp_path, goals, trees(), trees(B3=9)).flaws(workbook(TREES, resized)) == "") == is_harmless


def test_polish_of_a_paragraph_is_only_for_its_new_words(tmp_path):
    goals = "{file: a.docx, goals: [{set: paragraph, to: Meet on Friday}], may_change: [{polish: edited}]}"
    task = Task(tmp_path, goals, text("Meet on Monday"), text("Meet on Friday"))
    assert task.flaws(text("Meet on *Friday*")) == ""
    assert "bold" in task.flaws(text("*Meet on Friday*"))


def test_polish_is_refused_where_it_would_do_nothing(tmp_path):
    goals = "{file: a.json, goals: [{set: count, to: 2}], may_change: [{polish: edited}]}"
    with pytest.raises(Mistake, match="`polish` is for workbooks"):
        Task(tmp_path, goals, '{"count": 1}', '{"count": 2}')


@pytest.fixture
def summary(tmp_path):
    def make(*entries):
        goals = f"{{file: a.xlsx, goals: [{{set: 'S!D2:E3', to: done}}], may_change: [{', '.join(entries)}]}}"
        return Task(tmp_path, goals, trees(), trees(D2="Elm", E2=8, D3="Ash", E3=4))

    return make


def test_new_cells_may_stand_elsewhere_under_headings_and_over_their_total(summary):
    task = summary("{move: 'S!D2:E3', place: any}")
    table = {"A9": "Elm", "B9": 8, "A10": "Ash", "B10": 4}
    assert task.flaws(trees(**table)) == ""
    assert task.flaws(trees(**table, A7="The largest", A8="Item", B8="How many", A11="All", B11=12)) == ""
    assert "wanted 4" in task.flaws(trees(**table | {"B10": 5}))
    assert "another order" in task.flaws(trees(A9="Ash", B9=4, A10="Elm", B10=8))
    assert "A11" in task.flaws(trees(**table, A11="Oak", B11=3))
    assert "A8" in task.flaws(trees(**table, A7="Item", A8="Oak"))
    # The seed has these very values, which are no work.
    assert "nothing new" in task.flaws(trees())


def test_new_cells_may_be_in_any_order_where_they_are(summary):
    task = summary("{order: 'S!D2:E3'}")
    assert task.flaws(trees(D2="Ash", E2=4, D3="Elm", E3=8)) == ""
    assert task.flaws(trees(D2="Ash", E2=8, D3="Elm", E3=4))
    assert task.flaws(trees(D3="Elm", E3=8, D4="Ash", E4=4))


def test_a_total_stays_in_its_column_and_takes_its_look_along(tmp_path):
    goals = """
    file: a.xlsx
    goals: [{set: S!A6, to: Total}, {set: S!B6, to: 16}, {set: "S!B5:B6", to: {italic: true}}]
    may_change: [{move: S!A6, place: any}, {move: S!B6, place: below}]
    """
    italic = font(italic=True)
    task = Task(tmp_path, goals, trees(), trees(A6="Total", B6=[16, italic], B5=italic))
    assert task.flaws(trees(A7="Total", B7=[16, italic], B5=italic)) == ""
    assert "S!B7 italic" in task.flaws(trees(A7="Total", B7=16, B5=italic))
    assert task.flaws(trees(A7="Total", C7=[16, italic], B5=italic))


def test_a_chart_is_judged_by_what_it_draws(tmp_path):
    def charted(column, last=5):
        def edit(sheet):
            for row, (_, count) in enumerate(TREES, 1):
                sheet.cell(row, 3, count)
            if column:
                chart = BarChart()
                chart.add_data(Reference(sheet, column, 2, column, last))
                chart.set_categories(Reference(sheet, 1, 2, 1, last))
                sheet.add_chart(chart, "E2")

        return workbook(TREES, edit)

    task = Task(tmp_path, "{file: a.xlsx, goals: [{add: chart, with: {data: done}}]}", charted(None), charted(2))
    assert task.flaws(charted(3)) == ""
    assert "data" in task.flaws(charted(2, last=4))


def test_a_list_may_reach_further_down_and_take_its_choices_from_cells(tmp_path):
    def listed(cells, source):
        def edit(sheet):
            sheet.add_data_validation(DataValidation(type="list", formula1=source, sqref=cells))

        return workbook(TREES, edit)

    wants = "{range: {covers: 'C2:C5'}, choices: {members: [Oak, Elm]}}"
    goals = f"{{file: a.xlsx, goals: [{{add: validation, with: {wants}}}]}}"
    task = Task(tmp_path, goals, trees(), listed("C2:C5", '"Elm,Oak"'))
    assert task.flaws(listed("C2:C99", "$A$2:$A$3")) == ""
    assert "choices" in task.flaws(listed("C2:C5", "$A$2:$A$4"))
    assert "range" in task.flaws(listed("C3:C99", '"Elm,Oak"'))


def test_a_picture_may_have_a_paragraph_of_its_own_and_keeps_its_proportions(tmp_path):
    def pictured(at, is_apart, height=2):
        def edit(document):
            Image.new("RGB", (8, 4), "red").save(data := io.BytesIO(), "PNG")
            holder = document.paragraphs[at + 1].insert_paragraph_before() if is_apart else document.paragraphs[at]
            holder.add_run().add_picture(data, Cm(4), Cm(height))

        return text("One", "Two", "Three", edit=edit)

    goal = "{add: image, with: {aspect: {near: 2, within: 0.05}}, place: {in: paragraph 1}}"
    for name, is_apart in (("apart", True), ("within", False)):
        task = Task(
            tmp_path / name, f"{{file: a.docx, goals: [{goal}]}}", text("One", "Two", "Three"), pictured(0, is_apart)
        )
        assert task.flaws(pictured(0, not is_apart)) == ""
        assert "aspect" in task.flaws(pictured(0, is_apart, height=3))
        assert task.flaws(pictured(1, is_apart))


def test_shapes_may_line_up_anywhere(tmp_path):
    def deck(*tops):
        deck = pptx.Presentation()
        slide = deck.slides.add_slide(deck.slide_layouts[6])
        for at, top in enumerate(tops):
            slide.shapes.add_textbox(Cm(5 * at), Cm(top), Cm(4), Cm(2)).text = f"Step {at}"
        return saved(deck)

    goals = "{file: a.pptx, goals: [{set: shape, count: 3, to: {y: same}}]}"
    task = Task(tmp_path, goals, deck(2, 3, 4), deck(2, 2, 2))
    assert task.flaws(deck(4, 4, 4)) == ""
    assert "as the first has" in task.flaws(deck(4, 4, 3))


@pytest.mark.parametrize(
    ("one", "other", "are_alike"),
    [
        ("From 16 June 2025.", "From Monday, June 16th, 2025.", True),
        ("From 16 June 2025.", "From 2025-06-17.", False),
        ("£38,750 a year", "£38750.00 a year", True),
        ("£38,750 a year", "£38,570 a year", False),
        ("2.50 or 100", "2.5 or 1", False),
        ("version 1.10.2", "version 1.1.2", False),
    ],
)
def test_days_and_numbers_in_a_text_have_many_spellings(one, other, are_alike):
    assert (respelled(one) == respelled(other)) == are_alike


def test_shades_share_a_hue():
    assert all(is_shade("red", it) for it in ("#ffcccc", "#c9211e", "#800000"))
    assert not any(is_shade("red", it) for it in ("#ff8000", "#ffffff", "#808080", None))
    assert is_shade("#dddddd", "#808080")
    assert not is_shade("#dddddd", "#ffffff")


def test_the_words_of_an_export_take_in_its_days_and_times(tmp_path):
    goals = """{file: a.xlsx, goals: [{add: file, with: {path: a.txt, words: {same_as: sheet "S"}}}]}"""
    seed = {"a.xlsx": workbook([["Day", "From"], [datetime.date(2026, 3, 14), datetime.time(9, 30)]])}
    task = Task(tmp_path, goals, seed, seed | {"a.txt": "Day From\n2026-03-14 9:30:00\n"})
    assert task.flaws(seed | {"a.txt": "Day From\n2026-03-15 9:30:00\n"})
    assert task.flaws(seed | {"a.txt": "Day From\n2026-03-14 9:45:00\n"})


@pytest.mark.parametrize(
    ("number_format", "right", "wrong"),
    [
        ("d mmm yyyy", "14 Mar 2026", "14 Apr 2026"),
        ("dddd, mmmm d", "Saturday, March 14", "Sunday, March 15"),
        ("dd/mm", "14/03", "04/03"),
        ("mmm-yy", "Mar-26", "Mar-25"),
    ],
)
def test_an_export_shows_each_day_in_its_format(number_format, right, wrong):
    day = datetime.date(2026, 3, 14)
    assert prints_day(day, number_format, f"Due\n{right}\n")
    assert not prints_day(day, number_format, f"Due\n{wrong}\n")


@pytest.mark.parametrize("path", [".config/app/list.xml", "Documents/list.xml"])
def test_the_order_of_records_is_guarded_whatever_they_are_called_and_wherever_they_are(tmp_path, path):
    def listed(title, *names):
        return f"<list title='{title}'>{''.join(f'<cell name={name!r} size={name!r}/>' for name in names)}</list>"

    goals = f"{{file: {path}, goals: [{{set: title, to: New}}]}}"
    task = Task(tmp_path, goals, listed("Old", "Oak", "Elm"), listed("New", "Oak", "Elm"))
    assert "has moved" in task.flaws(listed("New", "Elm", "Oak"))
