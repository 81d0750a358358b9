"""Has LibreOffice recalculate a workbook with other values in some cells. This runs by itself, in a sandbox.

    python3 recalculate.py WORKBOOK STEPS

STEPS is a JSON file with a list of steps. Each may `reopen` the workbook, then does its `write`, a list of
[sheet, column, row, value], and reads the cells in `read` and `look`. The last line printed has, for each step, the
values of the former and the fill, colour and boldness of the latter. It is null if the workbook cannot be opened.
If the first step has a `today`, that is the date for all of them.
"""

import contextlib
import importlib
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import time
from collections.abc import Iterable
from datetime import UTC, datetime
from html.parser import HTMLParser
from itertools import product
from pathlib import Path
from typing import Any

uno: Any = importlib.import_module("uno")
START_LIMIT_S = 60
PLAIN: dict[str, object] = {"shown_fill": None, "shown_color": "#000000", "shown_bold": False}

#: A cell's sheet, column and row, from 1.
Place = tuple[str, int, int]


def properties(**values: object) -> tuple[object, ...]:
    return tuple(uno.createUnoStruct("com.sun.star.beans.PropertyValue", name, 0, it, 0) for name, it in values.items())


def connect(pipe: str) -> Any:
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    deadline = time.monotonic() + START_LIMIT_S
    while True:
        try:
            context = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except uno.getClass("com.sun.star.connection.NoConnectException"):
            if time.monotonic() > deadline:
                raise
            time.sleep(0.05)
        else:
            return context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)


def open_workbook(desktop: Any, file: Path) -> Any:
    # Mode 0 never runs a macro, and never updates a link.
    how = properties(Hidden=True, MacroExecutionMode=0, UpdateDocMode=0)
    book = desktop.loadComponentFromURL(file.resolve().as_uri(), "_blank", 0, how)
    if book is None or not book.supportsService("com.sun.star.sheet.SpreadsheetDocument"):
        return None
    # The formula of a conditional format is worked out only while this is on.
    book.enableAutomaticCalculation(True)
    for sheet in book.Sheets:
        with contextlib.suppress(uno.getClass("com.sun.star.lang.IllegalArgumentException")):
            sheet.unprotect("")
    return book


def as_data(book: Any, value: Any) -> str | float:
    if isinstance(value, dict):
        zero = datetime(book.NullDate.Year, book.NullDate.Month, book.NullDate.Day)
        return (datetime.fromisoformat(value["day"]) - zero).total_seconds() / 86_400
    if value is None:
        return ""
    return value if isinstance(value, str) else float(value)


def runs_of(places: Iterable[Place]) -> list[list[Place]]:
    """Cells in stretches down one column, since each call to LibreOffice takes time."""
    runs: list[list[Place]] = []
    for sheet, column, row in sorted(set(places)):
        if not runs or runs[-1][-1] != (sheet, column, row - 1):
            runs.append([])
        runs[-1].append((sheet, column, row))
    return runs


def cells_at(book: Any, run: list[Place]) -> Any:
    (sheet, column, top), bottom = run[0], run[-1][2]
    return book.Sheets.getByName(sheet).getCellRangeByPosition(column - 1, top - 1, column - 1, bottom - 1)


def write(book: Any, written: list[list[Any]]) -> None:
    values = {(sheet, column, row): value for sheet, column, row, value in written}
    formulas = {
        place: value["formula"] for place, value in values.items() if isinstance(value, dict) and "formula" in value
    }
    for run in runs_of(values.keys() - formulas.keys()):
        # Part of an array formula cannot be written to, and keeps its own result.
        with contextlib.suppress(uno.getClass("com.sun.star.uno.RuntimeException")):
            cells_at(book, run).setDataArray(tuple((as_data(book, values[place]),) for place in run))
    marks = {",": ";", "!": "."}
    for place, formula in formulas.items():
        spelled = re.sub(r'("[^"]*")|[,!]', lambda found: found[1] or marks[found[0]], formula)
        cells_at(book, [place]).getCellByPosition(0, 0).setFormula(spelled)


def read(book: Any, places: list[Place]) -> list[object]:
    found: dict[Place, object] = {}
    for run in runs_of(places):
        cells = cells_at(book, run)
        for at, (value,) in enumerate(cells.getDataArray()):
            if value is None:
                value = {"error": cells.getCellByPosition(0, at).getString()}
            found[run[at]] = None if value == "" else value
    return [found[place] for place in places]


class Page(HTMLParser):
    """A workbook as HTML: the look of each cell by its table, column and row there, and where the marks are."""

    def __init__(self) -> None:
        super().__init__()
        self.looks: dict[tuple[int, int, int], dict[str, object]] = {}
        self.marks: dict[str, tuple[int, int, int]] = {}
        self.table = self.column = self.row = 0
        self.look = dict(PLAIN)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        own = {name: (value or "").lower() for name, value in attrs}
        if tag == "table":
            self.table, self.row = self.table + 1, 0
        elif tag == "tr":
            self.column, self.row = 0, self.row + 1
        elif tag == "td":
            while (self.table, self.column, self.row) in self.looks:
                self.column += 1
            self.look = PLAIN | {"shown_fill": own.get("bgcolor")}
            for across, down in product(range(int(own.get("colspan", 1))), range(int(own.get("rowspan", 1)))):
                self.looks[self.table, self.column + across, self.row + down] = self.look
        elif tag == "font" and "color" in own:
            self.look["shown_color"] = own["color"]
        elif tag == "b":
            self.look["shown_bold"] = True

    def handle_data(self, data: str) -> None:
        self.marks[data.strip()] = self.table, self.column, self.row


def look(book: Any, places: list[Place]) -> list[object]:
    """How cells are shown. Only an export tells that, since no property has the effect of conditional formats."""
    if not places:
        return []
    # The export leaves out what is hidden or blank at the edges, so a comment marks one known cell of each sheet.
    marks = {sheet: (os.urandom(8).hex(), column, row) for sheet, column, row in reversed(places)}
    for name, (mark, column, row) in marks.items():
        sheet = book.Sheets.getByName(name)
        sheet.IsVisible = sheet.Rows.IsVisible = sheet.Columns.IsVisible = True
        sheet.Annotations.insertNew(sheet.getCellByPosition(column - 1, row - 1).CellAddress, mark)
    file, page = Path("shown.html").resolve(), Page()
    book.storeToURL(file.as_uri(), properties(FilterName="HTML (StarCalc)", FilterOptions="SkipImages"))
    page.feed(file.read_text(errors="replace"))
    found: list[object] = []
    for name, column, row in places:
        mark, marked_column, marked_row = marks[name]
        table, left, top = page.marks[mark]
        found.append(page.looks.get((table, left + column - marked_column, top + row - marked_row), PLAIN))
    return found


def work(desktop: Any, file: Path, steps: list[Any]) -> list[object] | None:
    book = None
    results: list[object] = []
    for step in steps:
        if book is None or step.get("reopen"):
            if book is not None:
                book.close(True)
            if (book := open_workbook(desktop, file)) is None:
                return None
        write(book, step["write"])
        book.calculateAll()
        to_read, to_look = ([tuple(place) for place in step[key]] for key in ("read", "look"))
        results.append({"read": read(book, to_read), "look": look(book, to_look)})
    return results


def new_profile() -> Path:
    """A profile that says which build made it. Without that, LibreOffice starts twice."""
    profile = Path("profile").resolve()
    (profile / "user/extensions").mkdir(parents=True)
    version = Path(shutil.which("soffice") or "soffice").resolve().with_name("versionrc")
    if version.is_file() and (build := re.search("^buildid=(.*)", version.read_text(), re.M)):
        (profile / "user/extensions/buildid").write_text(build[1])
    return profile


def set_date(today: str) -> None:
    """Has it be noon on `today` for the programs started from now on, by a time zone that may be years from UTC."""
    offset = int(datetime.fromisoformat(today).replace(hour=12, tzinfo=UTC).timestamp() - time.time())
    # A file of RFC 8536 with no transitions, one kind of local time, and a name of four bytes for it.
    zone = Path("zone").resolve()
    zone.write_bytes(b"TZif" + bytes(16) + struct.pack(">6LlBB", 0, 0, 0, 0, 1, 4, offset, 0, 0) + b"DAY\0")
    os.environ["TZ"] = str(zone)


def main(file: Path, steps: list[Any]) -> None:
    if steps and "today" in steps[0]:
        set_date(steps[0]["today"])
    pipe = f"rea-{os.urandom(8).hex()}"
    command = ["soffice", "--headless", "--norestore", "--nolockcheck", f"--accept=pipe,name={pipe};urp;"]
    command += [f"-env:UserInstallation={new_profile().as_uri()}", "-env:DISABLE_EXTENSION_SYNCHRONIZATION=1"]
    office = subprocess.Popen(command, stdout=sys.stderr)
    desktop = connect(pipe)
    try:
        print(json.dumps(work(desktop, file, steps)), flush=True)
    finally:
        with contextlib.suppress(Exception):
            desktop.terminate()
        office.wait()


if __name__ == "__main__":
    main(Path(sys.argv[1]), json.loads(Path(sys.argv[2]).read_bytes()))
