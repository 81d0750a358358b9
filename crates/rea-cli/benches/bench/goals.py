"""Writes a workbook's task and a text's, each with its seed, its demonstration and ten kept states."""

import json
import sys
from pathlib import Path

import docx
import openpyxl

ROWS, PARAGRAPHS = 200, 100
#: Half of the kept states are right, each stored a little otherwise, and half have a slip.
KEPT = 5


def write_workbook(file: Path, is_done: bool, slip: int, author: str) -> None:
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title, book.properties.creator = "Costs", author
    rows = [[f"Item {at}", f"Town {at % 12}", at * 7919 % 1000, at % 9, "open", at + 0.5] for at in range(ROWS)]
    if is_done:
        rows[40][4] = "paid"
        rows.sort(key=lambda row: row[2])
    if slip:
        rows[slip * 30][3] = 99
    for row in [["Name", "Town", "Cost", "Count", "Status", "Weight"], *rows]:
        sheet.append(row)
    book.save(file)


def write_text(file: Path, is_done: bool, slip: int, author: str) -> None:
    text = docx.Document()
    text.core_properties.author = author
    for at in range(PARAGRAPHS):
        day = "Friday" if (is_done and at == 40) or (slip and at == slip * 15) else "Monday"
        text.add_paragraph(f"Rule {at}: room {at * 7 % 31} is swept on {day}, and its key goes back to the office.")
    if is_done:
        text.add_paragraph("Ask at the desk.")
    text.save(file)


GOALS = {
    "xlsx": [
        {"says": "Mark Item 40 as paid.", "set": "row[A=Item 40] E", "to": {"value": "paid"}},
        {"says": "Sort the rows by cost.", "order": f"Costs!2:{ROWS + 1}", "by": ["C"]},
    ],
    "docx": [
        {
            "says": "Move rule 40 to Friday.",
            "set": 'paragraph "Rule 40:…"',
            "to": {"text": {"replace": "Monday", "by": "Friday"}},
        },
        {
            "says": "End with: Ask at the desk.",
            "add": "paragraph",
            "with": {"text": "Ask at the desk."},
            "place": "last",
        },
    ],
}


def main(scratch: Path) -> None:
    states = {"seed": (False, 0), "done": (True, 0)}
    for number in range(1, KEPT + 1):
        states |= {f"pass-{number}": (True, 0), f"fail-{number}": (True, number)}
    for kind, write in (("xlsx", write_workbook), ("docx", write_text)):
        path = f"Documents/file.{kind}"
        for name, (is_done, slip) in states.items():
            file = scratch / kind / "states" / name / path
            file.parent.mkdir(parents=True)
            write(file, is_done, slip, name)
        prompt = " ".join(str(goal["says"]) for goal in GOALS[kind])
        task = {"format": 3, "name": kind, "prompt": prompt, "states": "states", "file": path, "goals": GOALS[kind]}
        (scratch / kind / "task.json").write_text(json.dumps(task))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
