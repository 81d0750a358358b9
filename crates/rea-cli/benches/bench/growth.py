"""Writes a seed and two end states, one sorted and one with every row edited, for each format and each size."""

import csv
import json
import random
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import openpyxl

Rows = list[tuple[str, str, int]]
COLUMNS = ("name", "town", "cost")


def write_csv(folder: Path, rows: Rows) -> None:
    with (folder / "costs.csv").open("w", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *rows])


def write_xlsx(folder: Path, rows: Rows) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Costs")
    for row in [COLUMNS, *rows]:
        sheet.append(row)
    book.save(folder / "costs.xlsx")


def write_json(folder: Path, rows: Rows) -> None:
    (folder / "costs.json").write_text(json.dumps({"costs": [dict(zip(COLUMNS, row, strict=True)) for row in rows]}))


def write_sqlite(folder: Path, rows: Rows) -> None:
    """Writes the rows to a database. A table has no order of its own, so the `position` column holds it."""
    with closing(sqlite3.connect(folder / "costs.db")) as database, database:
        database.execute("create table costs (name text primary key, town text, cost integer, position integer)")
        database.executemany("insert into costs values (?, ?, ?, ?)", sorted((*row, at) for at, row in enumerate(rows)))


def write_folder(folder: Path, rows: Rows) -> None:
    """Writes one file per row, so that sorting renames every file and the edit changes every file's content."""
    for at, (name, town, cost) in enumerate(rows):
        (folder / f"{at:06} {name}.txt").write_text(f"{name}\n{town}\n{cost}\n")


def main(scratch: Path, sizes: list[int]) -> None:
    for size in sizes:
        costs = random.Random(size).sample(range(1000, size * 10), size)
        seed = [(f"Item {at}", f"Town {at % 50}", cost) for at, cost in enumerate(costs)]
        states = {
            "seed": seed,
            "sort": sorted(seed, key=lambda row: row[2]),
            "edit": [(name, town, cost * 11 // 10) for name, town, cost in seed],
        }
        for write in (write_csv, write_xlsx, write_json, write_sqlite, write_folder):
            for state, rows in states.items():
                folder = scratch / f"{write.__name__.removeprefix('write_')}-{size}" / state / "Documents"
                folder.mkdir(parents=True)
                write(folder, rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]), [int(size) for size in sys.argv[2:]])
