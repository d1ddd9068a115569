"""Read text whose values are separated by commas, semicolons, tabs, bars or spaces."""

from itertools import islice
from pathlib import Path

import clevercsv
import pandas as pd

from .columns import interpret
from .decoding import as_utf8, holds, lines_of
from .layout import SAMPLE, Layout, find_layout, trim
from .parsing import Body, split
from .request import Request
from .spelling import proven_marks, readings, sole_mark, tidy

_SEPARATORS = [",", ";", "\t", "|", " "]


def read_delimited(saved: memoryview, request: Request, file: Path | None = None) -> pd.DataFrame:
    """The table in a text file's bytes. ``file`` is where they lie, unless they had to be unpacked."""
    content = as_utf8(saved, request)
    text = lines_of(content)
    head = list(islice(text, SAMPLE + (request.header or 0)))
    if text.newlines == "\r" or (isinstance(text.newlines, tuple) and "\r" in text.newlines):
        content = memoryview(b"\n".join(bytes(content).splitlines()))
    sep = request.sep or _separator(head[(request.header or 1) - 1 :])
    records = list(split(head, sep))
    rows = {line: [tidy(cell) for cell in row] for line, row in enumerate(records, 1)}
    layout = find_layout(rows, request)
    data = [row for line, row in rows.items() if line > layout.line and line not in (request.skip or ())]
    # R and others quote every label, the header's among them, so that a bare NA can only be a gap.
    quoted = all(f'"{name}"' in head[layout.line - 1] for name in layout.names if name)
    request.na_is_gap = quoted and not (holds(content, 'NA"') and holds(content, '"NA"'))  # the rarer, first
    if (quoted or sep in " \t") and request.names is None and _has_row_names(layout, data):
        layout = Layout(layout.line, ["", *layout.names], layout.numeric)

    marks = proven_marks(map(readings, {row[i] for row in data for i in layout.numeric if i < len(row)}))
    mark = request.decimal or sole_mark(marks)
    # In doubt, parse with the mark that leaves the doubtful cells as text: they are then judged one by one.
    decimal = mark or ("," if sep == ";" else ".")
    request.plain_mark = decimal if decimal != sep else None
    if mark == sep and not request.decimal:
        mark = None  # a quoted "1,2" may be a list of answers, so it says too little about other columns
    above = layout.line
    # A row of units would turn every column into text, so skipped lines under the header stay above the body.
    while above + 1 in (request.skip or ()) and above < len(records) and "\n" not in "".join(records[above]):
        above += 1
    typed = above + sum(cell.count("\n") for row in records[:above] for cell in row)
    start = bytes(content[: sum(len(line.encode()) + 1 for line in head[:typed])])
    below = content[sum(map(len, start.splitlines(keepends=True)[:typed])) :]
    body = Body(below, above, data, sep, decimal, layout, file if typed == 1 and content is saved else None)
    cells, doubtful = body.parse(request)
    table = trim(cells, layout, request)
    body.check(cells, doubtful, table.index)
    return interpret(table, mark, request)


def _separator(head: list[str]) -> str:
    sample = "".join(line for line in head if line.strip())
    if not sample:
        raise ValueError("The file is empty.")
    dialect = clevercsv.Detector().detect(sample, delimiters=_SEPARATORS)
    if dialect is None:
        raise ValueError('It is not clear what separates the columns. Give sep=",", ";", "\\t" or " ".')
    return dialect.delimiter or ","


def _has_row_names(layout: Layout, data: list[list[str]]) -> bool:
    """R's ``write.table`` starts each row with its name, and gives that column no heading."""
    data = [row for row in data if any(row)]
    one_more = {len(row) for row in data} == {len(layout.names) + 1} and any(row[-1] for row in data)
    return one_more and len({row[0] for row in data}) == len(data)
