"""CSV and TSV. The first row alone decides the delimiter, so that no edit to another row changes how all are read."""

import csv
import functools
import re

from .common import Fields, Source

#: In order of preference, where the first row has as many of one as of another.
DELIMITERS = "\t,;|"
LINE = re.compile(r"(?!\Z)[^\r\n]*(?:\r\n?|\n)?")


def delimiter_of(name: str, text: str) -> str:
    first_line = re.sub('"[^"]*"', "", text).lstrip("\r\n").partition("\n")[0]
    row = "".join(first_line.splitlines()[:1])
    # Beside another delimiter, a comma between digits or before a space is part of a value.
    plainly = re.sub(r"(?<=\d),(?=\d)|, ", "", row) if set(row) & set("\t;|") else row
    found = max(DELIMITERS, key=plainly.count)
    return "\t" if name.lower().endswith(".tsv") else found if found in row else ""


def rows_of(text: str, delimiter: str) -> list[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    # A short cell costs ten times its size as an object of its own, so equal ones share one.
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
    # With one column there is no delimiter, and text holds no NUL.
    rows = rows_of(text.strip("\r\n"), delimiter or "\0")
    return {"rows": [row or [""] for row in rows]}
