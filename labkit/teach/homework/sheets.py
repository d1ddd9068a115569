"""Read a CSV file however a spreadsheet has saved it, and write one that is safe to open."""

import csv
import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import chardet

Row = dict[str, str]

LONGEST_CELL = 30_000  # Excel holds little more.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251"]


def read_sheet(path: Path) -> list[Row]:
    content = path.read_bytes()
    encoding = chardet.detect(content, include_encodings=_ENCODINGS)["encoding"]
    text = content.decode(encoding or "utf-8", errors="replace")
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    try:
        rows = list(csv.DictReader(io.StringIO(text, newline=""), delimiter=delimiter, restval=""))
    except csv.Error as error:
        raise ValueError(f"{path} cannot be read as a CSV file: {error}.") from None
    return [{c.strip(): value.strip() for c, value in row.items() if c is not None} for row in rows]


def sheet(rows: Iterable[Sequence[str | float | None]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(cell, row) for row in rows)  # as Blackboard asks
    return text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the mark to show accents.


def cell(value: str | float | None) -> str:
    """A spreadsheet would run text that starts like a formula."""
    if isinstance(value, str):
        is_formula = value.lstrip()[:1] in ("=", "+", "-", "@", "'") and value != "-"
        text = value.replace("\0", "")[:LONGEST_CELL]
        return f"'{text}" if is_formula else text
    return "" if value is None else f"{value:g}"
