"""Documents as openpyxl, python-docx and python-pptx write them."""

import datetime

import docx
import openpyxl
import pptx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Cm, Pt, RGBColor
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE


def workbook(file, picture):
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.append(["Town", "Bread", "Day", "Share", "Open"])
    for row in range(2, 6):
        sheet.append([f"Town {row}", row * 1.5, datetime.date(2026, row, 1), f"=B{row}/SUM($B$2:$B$5)", row > 3])
        sheet[f"D{row}"].number_format = "0.0%"
    sheet["A1"].font, sheet["A1"].fill = Font(name="Arial", size=12, bold=True), PatternFill("solid", fgColor="DDE6F0")
    sheet["G7"].border, sheet["B1"].alignment = Border(top=Side("thin")), Alignment(horizontal="center", wrap_text=True)
    sheet["B2"].comment, sheet["B3"].number_format = Comment("Low", "Author"), '"$"#,##0.00'
    sheet.column_dimensions["A"].width, sheet.row_dimensions[1].height = 20, 30
    sheet.freeze_panes, sheet.auto_filter.ref = "A2", "A1:E5"
    sheet.merge_cells("A8:C8")
    sheet.conditional_formatting.add("B2:B5", CellIsRule("greaterThan", ["4"], fill=PatternFill(bgColor="FFCCCC")))
    sheet.add_data_validation(DataValidation(type="list", formula1='"a,b"', sqref="F2:F5"))
    book.defined_names["Bread"] = DefinedName("Bread", attr_text="Sheet!$B$2:$B$5")
    chart = BarChart()
    chart.title = "Sales"
    chart.add_data(Reference(sheet, 2, 1, 2, 5), titles_from_data=True)
    chart.set_categories(Reference(sheet, 1, 2, 1, 5))
    sheet.add_chart(chart, "H2")
    book.create_sheet("Old notes").sheet_state = "hidden"
    book.save(file)


def text(file, picture):
    document = docx.Document()
    document.add_heading("Report", 0)
    document.add_heading("Summary", 1)
    paragraph = document.add_paragraph("Plain, then ")
    run = paragraph.add_run("bold and red")
    run.bold, run.font.size, run.font.color.rgb = True, Pt(14), RGBColor(255, 0, 0)
    paragraph.alignment, paragraph.paragraph_format.left_indent = WD_ALIGN_PARAGRAPH.CENTER, Cm(2)
    document.add_paragraph("A point", "List Bullet")
    document.add_paragraph("A step", "List Number")
    table = document.add_table(2, 2, "Table Grid")
    for at, cell in enumerate(cell for row in table.rows for cell in row.cells):
        cell.text = f"Cell {at}"
    document.add_picture(str(picture), Cm(3))
    document.add_page_break()
    document.add_paragraph("The end.")
    document.sections[0].header.paragraphs[0].text = "Draft"
    document.save(file)


def slides(file, picture):
    deck = pptx.Presentation()
    for layout, title in ((0, "Review"), (1, "Points"), (5, "Figures")):
        slide = deck.slides.add_slide(deck.slide_layouts[layout])
        slide.shapes.title.text = title
        if layout < 2:
            slide.placeholders[1].text = "One\nTwo"
    slide.notes_slide.notes_text_frame.text = "Slowly."
    slide.shapes.add_textbox(Cm(1), Cm(4), Cm(6), Cm(1)).text_frame.text = "A box"
    slide.shapes.add_picture(str(picture), Cm(1), Cm(6), Cm(3))
    oval = slide.shapes.add_shape(9, Cm(1), Cm(10), Cm(3), Cm(2))
    oval.fill.solid()
    oval.fill.fore_color.rgb = pptx.dml.color.RGBColor(255, 0, 0)
    slide.shapes.add_table(1, 2, Cm(8), Cm(4), Cm(8), Cm(2)).table.cell(0, 0).text = "Class"
    data = CategoryChartData()
    data.categories = ["Ely", "Rye"]
    data.add_series("Bread", (3, 5))
    slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, Cm(8), Cm(8), Cm(10), Cm(8), data)
    deck.save(file)


WRITERS = {"openpyxl.xlsx": workbook, "python-docx.docx": text, "python-pptx.pptx": slides}
