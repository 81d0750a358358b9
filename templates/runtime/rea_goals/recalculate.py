"""Has LibreOffice recalculate a workbook with other values in some cells. This runs by itself, in a sandbox.

    python3 recalculate.py WORKBOOK STEPS

STEPS is a JSON file with a list of steps. Each may `reopen` the workbook, then does its `write`, a list of
[sheet, column, row, value], and reads the cells in `read` and `look`. The last line printed has, for each step, the
values of the former and the fill, colour and boldness of the latter. It is null if the workbook cannot be opened.
"""

import contextlib
import importlib
import json
import os
import re
import subprocess
import sys
import time
from datetime import date, datetime
from pathlib import Path
from typing import Any

uno: Any = importlib.import_module("uno")
START_LIMIT_S = 60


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
    book.enableAutomaticCalculation(False)
    for sheet in book.Sheets:
        with contextlib.suppress(uno.getClass("com.sun.star.lang.IllegalArgumentException")):
            sheet.unprotect("")
    return book


def write(book: Any, cell: Any, value: Any) -> None:
    if isinstance(value, dict) and "day" in value:
        zero = date(book.NullDate.Year, book.NullDate.Month, book.NullDate.Day)
        moment = datetime.fromisoformat(value["day"])
        cell.setValue((moment - datetime.fromordinal(zero.toordinal())).total_seconds() / 86_400)
    elif isinstance(value, dict):
        marks = {",": ";", "!": "."}
        cell.setFormula(re.sub(r'("[^"]*")|[,!]', lambda found: found[1] or marks[found[0]], value["formula"]))
    elif isinstance(value, str) or value is None:
        cell.setString(value or "")
    else:
        cell.setValue(float(value))


def read(cell: Any) -> object:
    if cell.getError():
        return {"error": cell.getString()}
    value = cell.getDataArray()[0][0]
    return None if value == "" else value


def look(book: Any, cell: Any) -> dict[str, object]:
    """How a cell is shown, which only a copy of it tells, since no property has the effect of conditional formats."""
    cell.Rows.IsVisible = cell.Columns.IsVisible = True
    book.CurrentController.select(cell)
    copy = book.CurrentController.getTransferable()
    flavor = next(it for it in copy.getTransferDataFlavors() if it.MimeType.startswith("text/html"))
    html = copy.getTransferData(flavor).value.decode(errors="replace").rpartition("<td")[2]
    fill, color = (re.search(f' {name}="(#[0-9A-Fa-f]{{6}})"', html) for name in ("bgcolor", "color"))
    return {
        "shown_fill": fill[1].lower() if fill else None,
        "shown_color": color[1].lower() if color else "#000000",
        "shown_bold": "<b>" in html,
    }


def work(desktop: Any, file: Path, steps: list[Any]) -> list[object] | None:
    book, results = None, []
    for step in steps:
        if book is None or step.get("reopen"):
            if book is not None:
                book.close(True)
            if (book := open_workbook(desktop, file)) is None:
                return None
        sheets = {sheet.Name: sheet for sheet in book.Sheets}
        for name, column, row, value in step["write"]:
            write(book, sheets[name].getCellByPosition(column - 1, row - 1), value)
        book.calculateAll()
        values = [read(sheets[name].getCellByPosition(column - 1, row - 1)) for name, column, row in step["read"]]
        looks = [look(book, sheets[name].getCellByPosition(column - 1, row - 1)) for name, column, row in step["look"]]
        results.append({"read": values, "look": looks})
    return list(results)


def main(file: Path, steps: Path) -> None:
    pipe, profile = f"rea-{os.urandom(8).hex()}", Path("profile").resolve().as_uri()
    command = ["soffice", "--headless", "--norestore", "--nolockcheck", f"-env:UserInstallation={profile}"]
    office = subprocess.Popen([*command, f"--accept=pipe,name={pipe};urp;"], stdout=sys.stderr)
    desktop = connect(pipe)
    print(json.dumps(work(desktop, file, json.loads(steps.read_bytes()))), flush=True)
    with contextlib.suppress(Exception):
        desktop.terminate()
    office.wait()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
