"""CSV and TSV. The first row alone decides the delimiter, so that no edit to another row changes how all are read."""

import csv
import io
import re

from .common import Fields, Source

#: In order of preference, where the first row has as many of one as of another.
DELIMITERS = "\t,;|"


def delimiter_of(name: str, text: str) -> str:
    first_row = re.sub('"[^"]*"', "", text).lstrip("\r\n").splitlines()[:1]
    row = "".join(first_row)
    # Beside another delimiter, a comma between digits or before a space is part of a value.
    plainly = re.sub(r"(?<=\d),(?=\d)|, ", "", row) if set(row) & set("\t;|") else row
    found = max(DELIMITERS, key=plainly.count)
    return "\t" if name.lower().endswith(".tsv") else found if found in row else ""


def rows_of(text: str, delimiter: str) -> list[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text) + 1))
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True))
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
