"""One edit of each kind that a view shows, as LibreOffice's own calls, with the words that `rea diff` must have for it.

Only `libreoffice.py` runs the edits. The tests read the words, so UNO is imported late.
"""

CONTEXT = PICTURE = None


def struct(name, **fields):
    import uno

    made = uno.createUnoStruct(f"com.sun.star.{name}")
    return put(made, **fields)


def enum(name, value):
    import uno

    return uno.Enum(f"com.sun.star.{name}", value)


def put(thing, **fields):
    for name, value in fields.items():
        setattr(thing, name, value)
    return thing


def graphic():
    provider = CONTEXT.ServiceManager.createInstance("com.sun.star.graphic.GraphicProvider")
    return provider.queryGraphic((struct("beans.PropertyValue", Name="URL", Value=PICTURE),))


def cells(book, name):
    return book.Sheets[0].getCellRangeByName(name)


def fill_book(book):
    rows = (("Town", "Bread", "Cake"), ("Ely", 3, 9), ("Rye", 5, 7), ("Ely", 8, 2))
    cells(book, "A1:C4").DataArray = rows
    book.Sheets.insertNewByName("Notes", 1)
    book.Sheets[1].getCellRangeByName("A1").String = "Kept"


def chart(book):
    area = struct("awt.Rectangle", X=9000, Y=500, Width=12000, Height=7000)
    book.Sheets[0].Charts.addNewByName("chart", area, (cells(book, "A1:C4").RangeAddress,), True, True)
    made = book.Sheets[0].Charts[0].EmbeddedObject
    made.Diagram = made.createInstance("com.sun.star.chart.LineDiagram")
    made.HasLegend = made.HasMainTitle = made.Diagram.HasYAxisTitle = True
    made.Title.String, made.Diagram.YAxisTitle.String = "Sales", "Units"
    put(made.Diagram.YAxis, AutoMax=False, Max=20.0)
    made.Legend.Alignment = enum("chart.ChartLegendPosition", "BOTTOM")


def conditional(operator, one, two=""):
    def edit(book):
        named = {"Operator": enum("sheet.ConditionOperator", operator), "Formula1": one, "Formula2": two}
        named |= {"StyleName": "Bad", "SourcePosition": cells(book, "B2").getCellByPosition(0, 0).CellAddress}
        rules = cells(book, "B2:B4").ConditionalFormat
        rules.addNew(tuple(struct("beans.PropertyValue", Name=name, Value=it) for name, it in named.items()))
        cells(book, "B2:B4").ConditionalFormat = rules

    return edit


def validation(kind, operator, one, two=""):
    def edit(book):
        rule = put(cells(book, "B2:B4").Validation, Type=enum("sheet.ValidationType", kind), ShowErrorMessage=True)
        put(rule, Operator=enum("sheet.ConditionOperator", operator), Formula1=one, Formula2=two)
        cells(book, "B2:B4").Validation = rule

    return edit


def auto_filter(book):
    unnamed = book.getPropertyValue("UnnamedDatabaseRanges")
    unnamed.setByTable(cells(book, "A1:C4").RangeAddress)
    data = put(unnamed.getByTable(0), AutoFilter=True)
    wanted = put(data.getFilterDescriptor(), ContainsHeader=True)
    wanted.setFilterFields(
        (struct("sheet.TableFilterField", Operator=enum("sheet.FilterOperator", "EQUAL"), StringValue="Ely"),)
    )
    data.refresh()


def pivot(book):
    tables = book.Sheets[1].DataPilotTables
    wanted = put(tables.createDataPilotDescriptor(), SourceRange=cells(book, "A1:C4").RangeAddress)
    wanted.DataPilotFields[0].Orientation = enum("sheet.DataPilotFieldOrientation", "ROW")
    put(wanted.DataPilotFields[1], Orientation=enum("sheet.DataPilotFieldOrientation", "DATA"))
    wanted.DataPilotFields[1].Function = enum("sheet.GeneralFunction", "AVERAGE")
    tables.insertNewByName("pivot", struct("table.CellAddress", Sheet=1, Column=2, Row=2), wanted)


def link_in_cell(book):
    field = put(
        book.createInstance("com.sun.star.text.TextField.URL"), URL="https://example.org/", Representation="Map"
    )
    cells(book, "E1").Text.insertTextContent(cells(book, "E1").Text.createTextCursor(), field, False)


def date(book):
    put(
        cells(book, "E2"),
        Value=46000,
        NumberFormat=book.NumberFormats.queryKey("YYYY-MM-DD", struct("lang.Locale"), False),
    )


def page_style(document):
    styles = document.StyleFamilies["PageStyles"]
    return styles["Default" if "Default" in styles.ElementNames else "Standard"]


def landscape(document):
    page = page_style(document)
    put(page, IsLandscape=True, Width=page.Height, Height=page.Width)


WORKBOOK = {
    "order": (lambda book: book.Sheets.moveByName("Notes", 0), ["moved sheet"]),
    "hidden-sheet": (lambda book: put(book.Sheets[1], IsVisible=False), ['"Notes": now hidden']),
    "chart": (
        chart,
        [
            'added chart in sheet "Sheet1": title "Sales", type "line"',
            'values "Sheet1!C2:C4"',
            'title "Units"',
            "max 20",
            'legend "bottom"',
        ],
    ),
    "conditional": (
        conditional("GREATER", "4"),
        ['range "B2:B4", condition ">4", style/color "#cc0000", style/fill "#ffcccc"'],
    ),
    "conditional-formula": (conditional("FORMULA", "B2>4"), ['condition ">4"']),
    "conditional-range": (conditional("BETWEEN", "1", "4"), ['condition "between(1,4)"']),
    "validation": (
        validation("WHOLE", "BETWEEN", "1", "10"),
        ['range "B2:B4", type "whole", condition "between(1,10)"'],
    ),
    "choices": (validation("LIST", "EQUAL", '"a";"b"'), ['type "list", choices ["a", "b"]']),
    "filter": (
        auto_filter,
        ['filter/range nothing → "A1:C4"', 'filter/columns/A nothing → ["=Ely"]', "Sheet1!3:3: now hidden"],
    ),
    "hidden-row": (lambda book: put(book.Sheets[0].Rows[2], IsVisible=False), ["Sheet1!3:3: now hidden"]),
    "hidden-column": (lambda book: put(book.Sheets[0].Columns[1], IsVisible=False), ["Sheet1!B:B: now hidden"]),
    "row-height": (lambda book: put(book.Sheets[0].Rows[1], Height=1500), ["Sheet1!2:2: height nothing → 1.5 cm"]),
    "column-width": (lambda book: put(book.Sheets[0].Columns[1], Width=5000), ["Sheet1!B:B: width nothing → "]),
    "frozen": (
        lambda book: book.CurrentController.freezeAtPosition(1, 1),
        ['frozen nothing → "B2"'],
    ),
    "merge": (lambda book: cells(book, "A6:C6").merge(True), ['added merge in sheet "Sheet1": range "A6:C6"']),
    "pivot": (
        pivot,
        [
            'added pivot in sheet "Notes": source "Sheet1!A1:C4", at "C',
            'rows ["Town"], value (field "Bread", function "average")',
        ],
    ),
    "name": (
        lambda book: book.NamedRanges.addNewByName("Bread", "$Sheet1.$B$2:$B$4", struct("table.CellAddress"), 0),
        ['added name: name "Bread", refers_to "Sheet1!$B$2:$B$4"'],
    ),
    "comment": (
        lambda book: book.Sheets[0].Annotations.insertNew(cells(book, "B2").CellAddress, "Low"),
        ['B2: comment nothing → "Low"'],
    ),
    "link": (link_in_cell, ['E1: link nothing → "https://example.org/"']),
    "border": (
        lambda book: put(cells(book, "E5"), TopBorder=struct("table.BorderLine2", LineWidth=26, Color=0xFF0000)),
        ['E5: borders/top nothing → "0.75pt solid #ff0000"'],
    ),
    "fill": (lambda book: put(cells(book, "E5:F6"), CellBackColor=0xFFFF00), ['E5:F6: fill nothing → "#ffff00"']),
    "column-fill": (
        lambda book: put(book.Sheets[0].Columns[4], CellBackColor=0xFFFF00),
        ['Sheet1!E:E: fill nothing → "#ffff00"'],
    ),
    "align": (
        lambda book: put(cells(book, "A2"), HoriJustify=enum("table.CellHoriJustify", "CENTER")),
        ['A2: align nothing → "center"'],
    ),
    "date": (date, ['E2: nothing → "2025-12-09"', '"yyyy-mm-dd"']),
    "landscape": (landscape, ["now page/landscape"]),
    "protection": (lambda book: book.Sheets[0].protect(""), ["now protected"]),
    "unmodelled": (lambda book: put(cells(book, "A2"), ShrinkToFit=True), ["A2: its XML now has", "hrink"]),
}


def fill_text(document):
    document.Text.String = "First line.\rSecond line.\rThird line."


def paragraph(document, number):
    each = document.Text.createEnumeration()
    return [each.nextElement() for _ in range(number)][-1]


def insert(document, service, **fields):
    made = put(document.createInstance(f"com.sun.star.text.{service}"), **fields)
    document.Text.insertTextContent(paragraph(document, 2).End, made, False)
    return made


def table(document):
    made = document.createInstance("com.sun.star.text.TextTable")
    made.initialize(2, 2)
    document.Text.insertTextContent(paragraph(document, 3).Start, made, False)
    made.DataArray = (("Class", "Fee"), ("Junior", "ten"))
    return made


def header(document):
    put(page_style(document), HeaderIsOn=True).HeaderText.String = "Report"


def footer(document):
    text = put(page_style(document), FooterIsOn=True).FooterText
    field = put(document.createInstance("com.sun.star.text.TextField.PageNumber"), NumberingType=4)
    text.insertTextContent(text.End, put(field, SubType=enum("text.PageNumberType", "CURRENT")), False)


def tracked(document):
    document.RecordChanges = True
    paragraph(document, 2).End.String = " More."


def image(document):
    insert(
        document,
        "TextGraphicObject",
        Graphic=graphic(),
        Width=3000,
        Height=2000,
        AnchorType=enum("text.TextContentAnchorType", "AS_CHARACTER"),
    )


def second(**fields):
    return lambda document: put(paragraph(document, 2), **fields)


TEXT = {
    "table": (table, ['added table after paragraph "Second line.": 2 rows of 2 columns: Class | Fee; Junior | ten']),
    "row-fill": (lambda it: put(table(it).Rows[0], BackColor=0xDEE6EF, BackTransparent=False), ["added table"]),
    "header": (header, ['added header in page: "Report"']),
    "footer": (footer, ['added footer in page: "{page}"']),
    "footnote": (
        lambda it: put(insert(it, "Footnote"), String="A source."),
        ['added footnote in paragraph "Second line.": "A source."'],
    ),
    "field": (lambda it: insert(it, "TextField.PageCount", NumberingType=4), ["{pages}", 'fields nothing → ["pages"]']),
    "spacing": (second(ParaTopMargin=423), ["space_before nothing → 12 pt"]),
    "line-spacing": (
        lambda it: second(ParaLineSpacing=struct("style.LineSpacing", Height=200))(it),
        ["line_spacing nothing → 2"],
    ),
    "indent": (
        second(ParaLeftMargin=2000, ParaFirstLineIndent=-500),
        ["indent_left nothing → 2 cm", "indent_first nothing → -0.5 cm"],
    ),
    "tab": (
        lambda it: second(
            ParaTabStops=(
                struct("style.TabStop", Position=5000, Alignment=enum("style.TabAlign", "RIGHT"), FillChar="."),
            )
        )(it),
        ['tabs nothing → ["5 right ."]'],
    ),
    "break": (
        lambda it: second(BreakType=enum("style.BreakType", "PAGE_BEFORE"))(it),
        ['"Second line.": now page_break_before'],
    ),
    "bullets": (second(NumberingStyleName="List 1"), ["now list", 'list_marker nothing → "bullet"']),
    "numbers": (
        second(NumberingStyleName="Numbering 123"),
        ['list_marker nothing → "decimal"', 'list_label nothing → "%1."'],
    ),
    "image": (image, ['added image in paragraph "Second line.": content "sha256:', "width 3 cm, height 2 cm"]),
    "link": (
        lambda it: put(it.Text.createTextCursorByRange(paragraph(it, 2)), HyperLinkURL="https://example.org/"),
        ['link nothing → "https://example.org/"'],
    ),
    "comment": (
        lambda it: insert(it, "TextField.Annotation", Content="Why?"),
        ['added comment in paragraph "Second line.": "Why?"'],
    ),
    "tracked": (tracked, ['added tracked_change in paragraph "Second line.": "More.", kind "inserted"']),
    "landscape": (landscape, ["page: now landscape"]),
    "style": (second(ParaStyleName="Heading 1"), ['style "Normal" → "Heading 1"', "now bold", "heading nothing → 1"]),
    "passed-down": (
        lambda it: put(it.StyleFamilies["ParagraphStyles"]["Standard"], CharHeight=15),
        ['"First line." .. paragraph "Third line.": size 12 pt → 15 pt'],
    ),
    "unmodelled": (second(CharContoured=True), ["its XML now has", "outline"]),
}


def fill_deck(deck):
    for number, title in enumerate(("One", "Two", "Three")):
        page = put(deck.DrawPages.insertNewByIndex(number - 1) if number else deck.DrawPages[0], Layout=1)
        page[0].String, page[1].String = title, f"All about {title.lower()}"


def shape(deck, service, **fields):
    made = deck.createInstance(f"com.sun.star.drawing.{service}")
    deck.DrawPages[1].add(made)
    return put(
        made, Position=struct("awt.Point", X=2000, Y=3000), Size=struct("awt.Size", Width=6000, Height=4000), **fields
    )


def move_slide(deck):
    copy = deck.duplicate(deck.DrawPages[2])
    copy[0].String, copy[1].String = "One", "All about one"
    deck.DrawPages.remove(deck.DrawPages[0])


def background(deck):
    fill = deck.createInstance("com.sun.star.drawing.Background")
    deck.DrawPages[1].Background = put(fill, FillStyle=enum("drawing.FillStyle", "SOLID"), FillColor=0xFFF2CC)


def slide_table(deck):
    model = shape(deck, "TableShape").Model
    model.Columns.insertByIndex(0, 1)
    model.getCellByPosition(0, 0).String, model.getCellByPosition(1, 0).String = "Class", "Fee"


def slide_chart(deck):
    dispatcher = CONTEXT.ServiceManager.createInstance("com.sun.star.frame.DispatchHelper")
    dispatcher.executeDispatch(deck.CurrentController.Frame, ".uno:InsertObjectChart", "", 0, ())


def notes(deck):
    page = deck.DrawPages[1].NotesPage
    next(it for it in page if it.ShapeType.endswith("NotesShape")).String = "Slowly."


SLIDES = {
    "order": (move_slide, ['moved slide "One" after slide "Three"']),
    "layout": (lambda deck: put(deck.DrawPages[1], Layout=3), ['layout "title, content" → "title, content, content"']),
    "background": (background, ['background "#ffffff" → "#fff2cc"']),
    "hidden": (lambda deck: put(deck.DrawPages[1], Visible=False), ['slide "Two": now hidden']),
    "transition": (
        lambda deck: put(deck.DrawPages[1], TransitionType=37, TransitionSubtype=101),
        ['transition/effect nothing → "fade"'],
    ),
    "notes": (notes, ['notes nothing → "Slowly."']),
    "shape": (
        lambda deck: shape(deck, "EllipseShape", FillColor=0xFF0000),
        ['added shape in slide "Two": kind "ellipse", x 2 cm, y 3 cm, width 6 cm, height 4 cm', 'fill "#ff0000"'],
    ),
    "place": (
        lambda deck: put(deck.DrawPages[1][0], Position=struct("awt.Point", X=3000, Y=9000)),
        ["title: x ", "→ 3 cm", "→ 9 cm"],
    ),
    "size": (
        lambda deck: put(deck.DrawPages[1][1], Size=struct("awt.Size", Width=12000, Height=5000)),
        [": width ", "→ 12 cm", "→ 5 cm"],
    ),
    "paragraph": (
        lambda deck: put(deck.DrawPages[1][1].Text.createEnumeration().nextElement(), ParaAdjust=1, CharWeight=150),
        ['align nothing → "right"', "now bold"],
    ),
    "table": (slide_table, ['added table in slide "Two"', "1 row of 2 columns: Class | Fee"]),
    "chart": (slide_chart, ["added chart", 'type "column"', "values [9.1, 2.4, 3.1, 4.3]"]),
    "picture": (
        lambda deck: shape(deck, "GraphicObjectShape", Graphic=graphic()),
        ['added image in slide "Two": x 2 cm, y 3 cm', 'content "sha256:'],
    ),
    "unmodelled": (
        lambda deck: put(deck.DrawPages[1][0].Text.createEnumeration().nextElement(), CharKerning=200),
        ["its XML now has", "sp"],
    ),
}

KINDS = {
    ("scalc", "xlsx", "ods"): (fill_book, WORKBOOK),
    ("swriter", "docx", "odt"): (fill_text, TEXT),
    ("simpress", "pptx", "odp"): (fill_deck, SLIDES),
}
