"""Goals on workbooks, texts, slides and images that libraries wrote."""

import io

import docx
import pptx
from openpyxl.styles import Font
from PIL import Image
from pptx.util import Cm, Pt

from made_up_tasks import Task, saved, workbook

HEAD, OAK, ELM, ASH = ["Item", "Count"], ["Oak", 3], ["Elm", 8], ["Ash", 3]


def text(*paragraphs, edit=lambda document: None):
    document = docx.Document()
    for runs in paragraphs:
        paragraph = document.add_paragraph()
        # What stands between stars is bold.
        for at, run in enumerate(runs.split("*")):
            paragraph.add_run(run).bold = at % 2 == 1
    edit(document)
    return saved(document)


def test_rows_are_sorted_whole_with_ties_in_any_order(tmp_path):
    goals = "{file: a.xlsx, goals: [{order: 'S!2:4', by: [Count descending]}]}"
    task = Task(tmp_path, goals, workbook([HEAD, OAK, ELM, ASH]), workbook([HEAD, ELM, OAK, ASH]))
    assert task.flaws(workbook([HEAD, ELM, ASH, OAK])) == ""
    assert task.flaws(workbook([HEAD, ["Oak", 8], ["Elm", 3], ASH]))


def test_a_cell_follows_its_row_past_an_inserted_one(tmp_path):
    goals = """
    file: a.xlsx
    goals:
      - {add: row, with: {Item: Ash, Count: 3}, place: {anywhere_after: "S!1:1"}}
      - {set: "S!row[Item=Elm]", to: {Count: 9}}
    """
    task = Task(tmp_path, goals, workbook([HEAD, OAK, ELM]), workbook([HEAD, OAK, ["Elm", 9], ASH]))
    assert task.flaws(workbook([HEAD, ASH, OAK, ["Elm", 9]])) == ""
    assert 'S!B4 value: wanted 9, found "9"' in task.flaws(workbook([HEAD, ASH, OAK, ["Elm", "9"]]))


def test_new_names_cells_where_they_are_after_an_insertion(tmp_path):
    goals = """
    file: a.xlsx
    goals:
      - {add: column, with: {header: Size}, place: {after: "S!A:A"}}
      - {set: "new S!B2:B3", to: [10, 20]}
    """
    done = [["Item", "Size", "Count"], ["Oak", 10, 3], ["Elm", 20, 8]]
    task = Task(tmp_path, goals, workbook([HEAD, OAK, ELM]), workbook(done))
    assert task.flaws(workbook([*done[:2], ["Elm", 2, 8]])) == "a.xlsx S!B3 value: wanted 20, found 2"
    assert "wanted 8, found 9" in task.flaws(workbook([*done[:2], ["Elm", 20, 9]]))


def test_a_removed_column_takes_its_cells_along(tmp_path):
    goals = """{file: a.xlsx, goals: [{remove: 'S!column "Item"'}]}"""
    task = Task(tmp_path, goals, workbook([HEAD, OAK, ELM]), workbook([["Count"], [3], [8]]))
    assert task.flaws(workbook([[None, "Count"], [None, 3], [None, 8]]))


def test_a_number_format_goes_by_what_it_shows_and_other_formatting_is_guarded(tmp_path):
    def shown(code, font=None):
        def edit(sheet):
            sheet["B1"].number_format = sheet["B2"].number_format = code
            if font:
                sheet["A2"].font = font

        return workbook([HEAD, OAK], edit)

    task = Task(tmp_path, "{file: a.xlsx, goals: [{set: S!B2, to: {decimals: 2}}]}", shown("General"), shown("0.00"))
    assert task.flaws(shown("#,##0.00")) == ""
    assert "decimals: wanted 2, found 1" in task.flaws(shown("0.0"))
    assert "S!A2" in task.flaws(shown("0.00", Font(bold=True)))


def test_an_export_is_compared_with_the_attempts_own_sheet(tmp_path):
    goals = """
    file: a.xlsx
    goals: [{add: file, with: {path: a.csv, delimiter: ";", rows: {same_as: sheet "S"}}}]
    """
    seed = {"a.xlsx": workbook([HEAD, OAK])}
    task = Task(tmp_path, goals, seed, seed | {"a.csv": "Item;Count\nOak;3\n"})
    assert task.flaws(seed | {"a.csv": '"Item";"Count"\r\n"Oak";3.0\r\n'}) == ""
    assert "delimiter" in task.flaws(seed | {"a.csv": "Item,Count\nOak,3\n"})
    assert "rows" in task.flaws(seed | {"a.csv": "Item;Count\nOak;4\n"})


def test_words_are_formatted_and_no_others(tmp_path):
    goals = """{file: a.docx, goals: [{set: paragraph 1 words "own gloves", to: {bold: true}}]}"""
    task = Task(tmp_path, goals, text("Bring your own gloves."), text("Bring your *own gloves*."))
    assert task.flaws(text("Bring your *own* *gloves*.")) == ""
    assert task.flaws(text("Bring *your own gloves*."))
    assert task.flaws(text("Bring your *own* gloves."))


def test_a_replacement_keeps_the_formatting_around_it(tmp_path):
    goals = "{file: a.docx, goals: [{set: paragraph 1, to: {text: {replace: Tenant, by: Hirer}}}]}"
    task = Task(tmp_path, goals, text("The Tenant then *must* pay."), text("The Hirer then *must* pay."))
    assert "bold" in task.flaws(text("The Hirer then must pay."))


def test_a_table_has_just_the_columns_of_its_rows(tmp_path):
    def table(columns):
        def edit(document):
            for cell, words in zip(document.add_table(1, columns).rows[0].cells, "ab", strict=False):
                cell.text = words

        return text("Fees", edit=edit)

    goals = "{file: a.docx, goals: [{add: table, with: {rows: [[a, b]]}, place: last}]}"
    assert "columns: wanted 2, found 3" in Task(tmp_path, goals, text("Fees"), table(2)).flaws(table(3))


def test_a_footer_may_be_centred_by_its_tab(tmp_path):
    def footer(words, alignment=None):
        def edit(document):
            paragraph = document.sections[0].footer.paragraphs[0]
            paragraph.text, paragraph.alignment = words, alignment

        return text("Body", edit=edit)

    goals = "{file: a.docx, goals: [{add: footer, with: {text: Draft, align: center}}]}"
    task = Task(tmp_path, goals, text("Body"), footer("Draft", docx.enum.text.WD_ALIGN_PARAGRAPH.CENTER))
    assert task.flaws(footer("\tDraft")) == ""
    assert 'found "right"' in task.flaws(footer("\t\tDraft"))


def test_a_box_may_grow_with_its_text_and_not_move(tmp_path):
    def deck(size, top=2, height=1):
        slides = pptx.Presentation()
        box = slides.slides.add_slide(slides.slide_layouts[6]).shapes.add_textbox(Cm(1), Cm(top), Cm(9), Cm(height))
        box.text = "Rides"
        box.text_frame.paragraphs[0].runs[0].font.size = Pt(size)
        return saved(slides)

    task = Task(tmp_path, "{file: a.pptx, goals: [{set: slide 1 title, to: {size: 36}}]}", deck(18), deck(36))
    assert task.flaws(deck(36, height=2)) == ""
    assert " y: wanted 2" in task.flaws(deck(36, top=5))


def test_a_region_of_an_image(tmp_path):
    def image(*patches):
        picture = Image.new("RGB", (64, 64), "white")
        for color, left in patches:
            picture.paste(color, (left, 8, left + 16, 24))
        picture.save(data := io.BytesIO(), "png")
        return data.getvalue()

    goals = "{file: a.png, goals: [{set: 'region 8,8 16x16', to: {color: red}}]}"
    task = Task(tmp_path, goals, image(), image(("red", 8)))
    assert "color" in task.flaws(image(("blue", 8)))
    assert "pixels" in task.flaws(image(("red", 8), ("red", 40)))


def test_a_new_column_has_its_place_and_takes_no_other_columns(tmp_path):
    def sheet(*columns):
        return workbook([[row[at] for at in columns] for row in ([*HEAD, "Size"], [*OAK, 10], [*ELM, 20])])

    goals = "{file: a.xlsx, goals: [{add: column, with: {header: Size}, place: last}]}"
    task = Task(tmp_path, goals, sheet(0, 1), sheet(0, 1, 2))
    assert "is not the last" in task.flaws(sheet(0, 2, 1))
    assert task.flaws(sheet(0, 2))
    assert "values" in task.flaws(workbook([[*HEAD, "Size"], [*OAK, 10], [*ELM, 2]]))


def test_a_goal_on_all_rows_leaves_their_look_guarded(tmp_path):
    def hide(sheet):
        sheet.row_dimensions[2].hidden = True

    goals = """{file: a.xlsx, goals: [{set: sheet "S", to: {rows: done}}]}"""
    task = Task(tmp_path, goals, workbook([HEAD, OAK]), workbook([HEAD, OAK, ELM]))
    assert "hidden" in task.flaws(workbook([HEAD, OAK, ELM], hide))


def test_what_is_at_the_far_end_of_a_sheet_takes_no_row_for_each_before_it(tmp_path):
    def last_height(sheet):
        sheet.row_dimensions[1_048_576].height = 12.8

    def last_cell(sheet):
        sheet["A1048576"] = "x"

    task = Task(tmp_path, "{file: a.xlsx, goals: [{set: S!A2, to: Oak}]}", workbook([HEAD]), workbook([HEAD, ["Oak"]]))
    assert task.flaws(workbook([HEAD, ["Oak"]], last_height)) == ""
    assert "a cell in row 1048576" in task.flaws(workbook([HEAD, ["Oak"]], last_cell))


def test_new_paragraphs_with_blank_ones_between(tmp_path):
    goals = "{file: a.docx, goals: [{add: paragraph, count: 3, place: first, blank_lines: none}]}"
    task = Task(tmp_path, goals, text("Body", "", "End"), text("One", "", "Two", "Body", "", "End"))
    assert task.flaws(text("One", "Two", "Body", "", "End"))


def test_a_speck_on_a_large_image_is_damage(tmp_path):
    def image(*boxes):
        picture = Image.new("RGB", (1600, 1200), "white")
        for box in boxes:
            picture.paste("black", box)
        picture.save(data := io.BytesIO(), "png")
        return data.getvalue()

    goals = "{file: a.png, goals: [{set: 'region 0,0 200x200', to: {color: black}}]}"
    task = Task(tmp_path, goals, image(), image((0, 0, 200, 200)))
    assert "pixels" in task.flaws(image((0, 0, 200, 200), (900, 700, 903, 703)))


def test_spaces_that_were_to_be_trimmed_are_not_forgiven(tmp_path):
    goals = "{file: a.xlsx, goals: [{set: 'S!A1:A2', to: {value: done}}]}"
    task = Task(tmp_path, goals, workbook([[" Oak"], ["elm "]]), workbook([["oak"], ["elm"]]))
    assert "A1" in task.flaws(workbook([[" oak"], ["elm"]]))
    assert "A2" in task.flaws(workbook([["oak"], ["elm "]]))
    assert task.flaws(workbook([["oak "], ["elm"]])) == ""


def test_a_field_after_a_run_of_records_frees_only_that_field(tmp_path):
    goals = """
    file: a.docx
    goals: [{set: paragraph 3, to: {text: Six}}]
    may_change: [paragraph "One" .. paragraph "Two" bold]
    """
    task = Task(tmp_path, goals, text("One", "Two", "Three"), text("One", "Two", "Six"))
    assert task.flaws(text("*One*", "*Two*", "Six")) == ""
    assert task.flaws(text("One", "Ten", "Six"))


def test_everything_in_a_file_takes_in_its_formatting(tmp_path):
    goals = "{file: a.docx, goals: [{set: a.docx, to: {everything: done}}]}"
    task = Task(tmp_path, goals, text("One two", "Three"), text("One *two*", "Four"))
    assert task.flaws(text("One two", "Four"))


def test_the_words_of_an_export_take_in_its_numbers(tmp_path):
    goals = """{file: a.xlsx, goals: [{add: file, with: {path: a.txt, words: {same_as: sheet "S"}}}]}"""
    seed = {"a.xlsx": workbook([HEAD, ["Oak", 1250.5], ELM])}
    task = Task(tmp_path, goals, seed, seed | {"a.txt": "Item Count\nOak 1,250.50\nElm 8\nPage 1\n"})
    assert task.flaws(seed | {"a.txt": "Item Count\nOak 1 250,50\nElm 8\n"}) == ""
    assert task.flaws(seed | {"a.txt": "Item Count\nOak\nElm 8\n"})
    assert task.flaws(seed | {"a.txt": "Item Count\nOak 1,250.50 12.40\nElm 8\n"})


def test_a_new_picture_must_be_the_demonstrations(tmp_path):
    def with_picture(color, width):
        Image.new("RGB", (8, 8), color).save(data := io.BytesIO(), "PNG")
        return text("One", edit=lambda document: document.add_picture(data, width=Cm(width)))

    goals = "{file: a.docx, goals: [{add: paragraph, place: last}]}"
    task = Task(tmp_path, goals, text("One"), with_picture("red", 4))
    assert task.flaws(with_picture("red", 5)) == ""
    assert "content" in task.flaws(with_picture("blue", 4))
