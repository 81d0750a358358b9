"""Has LibreOffice make the documents that the tests look at. It runs in the system's Python, which has UNO.

    libreoffice.py FOLDER

FOLDER/again/in holds files to open and save with no edit, into FOLDER/again/out. FOLDER/edits gets a small document of
each kind in both its formats, and a copy with each edit of `edits.py`. FOLDER/reported.json is what LibreOffice itself
reads in the files of FOLDER/again/in.
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException

import edits

FILTERS = {"xlsx": "Calc MS Excel 2007 XML", "docx": "MS Word 2007 XML", "pptx": "Impress MS PowerPoint 2007 XML"}
FILTERS |= {"ods": "calc8", "odt": "writer8", "odp": "impress8"}


def options(**named):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in named.items())


def connect(pipe):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", local)
    deadline = time.monotonic() + 120
    while True:
        try:
            return resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


def save(document, file):
    file.parent.mkdir(parents=True, exist_ok=True)
    document.storeToURL(file.as_uri(), options(FilterName=FILTERS[file.suffix[1:]]))


def members(container):
    each = container.createEnumeration()
    while each.hasMoreElements():
        yield each.nextElement()


def report(document, kind):
    if kind in ("xlsx", "ods"):
        return {
            sheet.Name: {
                cell.AbsoluteName.rpartition(".")[2].replace("$", ""): {
                    "formula": cell.Formula if cell.Formula.startswith(("=", "{=")) else None,
                    "value": cell.String if cell.Type.value == "TEXT" else cell.Value,
                    "bold": cell.CharWeight >= 110,
                    "fill": None if cell.IsCellBackgroundTransparent else f"#{cell.CellBackColor:06x}",
                }
                for cell in list(members(sheet.queryContentCells(1 | 2 | 4 | 16).Cells))[:60]
            }
            for sheet in document.Sheets
        }
    if kind in ("docx", "odt"):
        paragraphs = (it for it in members(document.Text) if it.supportsService("com.sun.star.text.Paragraph"))
        return [[it.String, next(members(it)).CharHeight, next(members(it)).CharWeight >= 110] for it in paragraphs]
    return [[getattr(shape, "String", "") for shape in page] for page in document.DrawPages]


def work(context, folder):
    desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
    edits.CONTEXT, edits.PICTURE = context, (folder / "picture.png").as_uri()

    def load(address):
        return desktop.loadComponentFromURL(address, "_blank", 0, ())

    reported = {}
    for file in sorted((folder / "again/in").iterdir()):
        document = load(file.as_uri())
        reported[file.name] = report(document, file.suffix[1:])
        save(document, folder / "again/out" / file.name)
        document.close(True)
    (folder / "reported.json").write_text(json.dumps(reported))
    for (factory, *formats), (fill, listed) in edits.KINDS.items():
        for name, edit in {"plain": lambda _: None, **{name: edit for name, (edit, _) in listed.items()}}.items():
            document = load(f"private:factory/{factory}")
            fill(document)
            edit(document)
            for kind in formats:
                save(document, folder / "edits" / kind / name / f"a.{kind}")
            document.close(True)
    desktop.terminate()


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    pipe = f"rea-{abs(hash(folder))}"
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    with subprocess.Popen(
        ["soffice", "--headless", "--norestore", profile, f"--accept=pipe,name={pipe};urp;"]
    ) as office:
        context = connect(pipe)
        try:
            work(context, folder)
        except BaseException:
            context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context).terminate()
            raise
