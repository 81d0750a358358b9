"""CSV and TSV. Only the first row decides the delimiter, so editing another row cannot change how the file splits."""

import csv
import functools
import re

from .common import Fields, Source

#: The possible delimiters. If several are equally frequent in the first row, the earliest here wins.
DELIMITERS = "\t,;|"
LINE = re.compile(r"(?!\Z)[^\r\n]*(?:\r\n?|\n)?")


def delimiter_of(name: str, text: str) -> str:
    first_line = re.sub('"[^"]*"', "", text).lstrip("\r\n").partition("\n")[0]
    row = "".join(first_line.splitlines()[:1])
    # If the row has another delimiter too, a comma between digits or before a space is part of a value.
    plainly = re.sub(r"(?<=\d),(?=\d)|, ", "", row) if set(row) & set("\t;|") else row
    found = max(DELIMITERS, key=plainly.count)
    return "\t" if name.lower().endswith(".tsv") else found if found in row else ""


def rows_of(text: str, delimiter: str) -> list[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    # A short string takes ten times its length in memory, so equal cells share one string object.
    shared = functools.lru_cache(1 << 14)(str)
    try:
        rows = csv.reader((line[0] for line in LINE.finditer(text)), delimiter=delimiter, strict=True)
        return [[shared(cell) for cell in row] for row in rows]
    except csv.Error:
        # A quote that is never closed would swallow every row after it, so then each line is read by itself.
        lines = re.split(r"\r\n|\r|\n", text)
        return (
            [line.split(delimiter) for line in lines]
            if len(lines) == 1
            else [row for it in lines for row in rows_of(it, delimiter) or [[]]]
        )


def view(source: Source) -> Fields:
    text = source.data.decode()
    # Excel names the delimiter in a first line of this form.
    if named := re.match(rf"sep=([{DELIMITERS}])(\r\n|\r|\n)", text):
        text, delimiter = text[named.end() :], named[1]
    else:
        delimiter = delimiter_of(source.name, text)
    # A file with one column has no delimiter. NUL stands in for one, since text never contains it.
    rows = rows_of(text.strip("\r\n"), delimiter or "\0")
    return {"rows": [row or [""] for row in rows]}
