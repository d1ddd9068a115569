"""Cut a text file into cells, with chardet for its encoding and ``csv`` for its separator and rows."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache
from inspect import signature
from itertools import chain, islice
from typing import Any

import chardet
import pandas as pd

from ...wording import count
from .column_types import typed
from .layout import SAMPLE, Rows, find_header, under_header
from .numbers_and_gaps import tidy
from .request import Request

_SEPARATORS = "\t;|,"  # in order of preference
_END = "\0"  # put after the last line
_QUOTED = re.compile(r'(?<![^\s,;|])"(?:[^"]|"")*"')
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "mac-roman", *(f"cp{n}" for n in range(1250, 1257))]
_TAKES_LIST = "include_encodings" in signature(chardet.detect).parameters  # Colab's chardet 5 does not
_AMONG: dict[str, Any] = {"include_encodings": _ENCODINGS} if _TAKES_LIST else {}
_ADVICE = 'Give its encoding, as in encoding="cp1252", or, if it is a workbook, end its name with .xlsx.'


def read_text(content: bytes, request: Request) -> pd.DataFrame:
    """The table in a file of values separated by commas, semicolons, tabs, bars or spaces."""
    text = _decode(content, request)
    lines = enumerate(islice(io.StringIO(text, newline=None), (request.header or 0) + 3 * SAMPLE), 1)
    head = "".join(line for n, line in lines if n >= (request.header or 1) and n not in (request.skip or ()))
    sep = request.sep = request.sep or _separator(head)
    rows = _split(text, sep)
    line, names = find_header(rows, request)
    # R quotes every label, so that a bare NA can only be a gap, and may start each row with its own name.
    quoted = all(f'"{name}"' in head for name in names if name)
    request.na_is_gap = quoted and '"NA"' not in text
    if (quoted or sep in " \t") and request.names is None and _has_row_names(rows[line:][:SAMPLE], names):
        names = ["", *names]
    cells = under_header(rows, line, names, request).rename_axis("line")
    _check_widths(rows, cells.index, names, sep)
    return typed(cells, request)


def _decode(content: bytes, request: Request) -> str:
    # chardet expects prose, so it is shown words. Version 5 must see six accents to believe in UTF-8.
    accented = b"".join(islice((line for line in io.BytesIO(content) if not line.isascii()), 2000))
    words = list(dict.fromkeys(re.findall(rb"[A-Za-z\x80-\xff]+", accented)))[:2000]
    encoding = request.encoding or chardet.detect(b" ".join(words * 6), **_AMONG)["encoding"] or "ascii"
    try:
        text = content.decode(encoding)
    except LookupError:
        raise ValueError(f'There is no encoding called {encoding!r}. Try "utf-8" or "cp1252".') from None
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        raise ValueError(f"Line {line} is not {encoding} text. {_ADVICE}") from None
    if re.search("[\1-\7]", text[:10_000]):
        raise ValueError(f"It is not text. {_ADVICE}")
    if not request.encoding and not re.match("(?i)utf|ascii", encoding):
        spelt = b" ".join([word for word in words if not word.isascii()][:5]).decode(encoding, "replace")
        request.notes.append(f"It was read as {encoding}. If {spelt!r} is misspelt, give encoding=.")
    return text.removeprefix("\ufeff").replace("\0", "")


def _separator(head: str) -> str:
    """Titles, footnotes and quoted text mislead the sniffer, so it is shown the bare lines in the middle."""
    bare = _QUOTED.sub("x", head)
    lines = [line for line in bare.split("\n") if line.strip()]
    middle = lines[len(lines) // 3 : len(lines) - len(lines) // 3]
    if not re.search(r",[^\d ]", bare) and all(re.search("[\t;| ]", line) for line in middle):
        middle = [re.sub(r"(?<=\d),(?=\d)", ".", line) for line in middle]  # decimals, as none parts names
    if 2 * sum(not set(line).isdisjoint(_SEPARATORS) for line in middle) <= len(middle):
        return " "  # columns set in line with spaces have no separator to find
    sniffer = csv.Sniffer()
    # Of two that suit every row, the true one is in the header too.
    sniffer.preferred = sorted(_SEPARATORS, key=lambda sep: sum(sep not in line for line in lines))
    try:
        return sniffer.sniff("\n".join(middle), _SEPARATORS).delimiter
    except csv.Error:
        raise ValueError('Its lines differ in width. Say what parts the columns, as in sep=",".') from None


def _split(text: str, sep: str) -> Rows:
    lines: Iterable[str] = io.StringIO(text, newline=None)
    if sep == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(chain(lines, ["\n", _END]), delimiter=sep, skipinitialspace=True)
    rows: Rows = []
    tidied = cache(tidy)  # most cells recur
    try:
        for row in reader:
            if reader.line_num > len(rows) + 1 and any(_ran_on(c, sep, len(row)) for c in row if "\n" in c):
                raise csv.Error
            rows.append(tuple(map(tidied, row)))
    except csv.Error:
        raise ValueError(
            f'A quotation mark (") on line {len(rows) + 1} takes in the lines below it. Close it or, if it '
            "stands for the value above, write that value."
        ) from None
    return rows[:-1]


def _ran_on(cell: str, sep: str, width: int) -> bool:
    """Whether a cell of several lines holds the file's end, whole rows, or what parts two ditto marks."""
    inner = [line.count(sep) for line in cell.split("\n")[1:-1] if line.strip()]
    dittos = {cell[0], cell[-1]} <= {sep, "\n"} and cell.count(sep) == width - 1
    return cell.endswith(_END) or (width > 1 and set(inner) == {width - 1}) or dittos


def _has_row_names(rows: Rows, names: list[str]) -> bool:
    rows = [row for row in rows if any(row)]
    one_more = {len(row) for row in rows} == {len(names) + 1} and any(row[-1] for row in rows)
    return one_more and len({row[0] for row in rows}) == len(rows)


def _check_widths(rows: Rows, lines: pd.Index, names: list[str], sep: str) -> None:
    """Refuse a line that stops before the last named column, or goes on past the header."""
    needed = max((i for i, name in enumerate(names, 1) if name), default=1)
    for line in lines:
        row = rows[line - 1]
        if len(row) < needed or any(row[len(names) :]):
            raise ValueError(
                f"Line {line} has {count(len(row), 'value')}, but the header has {len(names)}. "
                f"Write NA for each gap and quote any value that contains {sep!r}, or give skip=[{line}]. "
                "If the separator or the header is another, give sep= or header=."
            )
