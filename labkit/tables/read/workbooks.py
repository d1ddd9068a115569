"""Read Excel and OpenDocument workbooks."""

import io
from typing import Any

import pandas as pd

from .column_types import typed
from .layout import SAMPLE, Rows, find_header, holds_data, under_header
from .numbers_and_gaps import tidy
from .request import Request


def read_workbook(content: bytes, request: Request) -> pd.DataFrame:
    """The table on one sheet."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            shown = [
                sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
            ]
            wanted = [request.choose(book.sheet_names)] if request.sheet else shown
            sheets = {name: _rows(book, name, request) for name in wanted}
    except CalamineError as error:
        raise ValueError(
            "It cannot be opened as a workbook: it is damaged, has a password, or is another kind of file. "
            "Open it in a spreadsheet and save it as .xlsx, or, if it is plain text, end its name with .csv."
        ) from error
    used = [name for name, rows in sheets.items() if rows] or wanted[:1]
    rows = sheets[request.choose([name for name in used if _holds_table(sheets[name])] or used)]
    line, names = find_header(rows, request)
    return typed(under_header(rows, line, names, request).rename_axis("row"), request)


def _rows(book: Any, name: str, request: Request) -> Rows:
    """A sheet's rows. A cell merged down several rows, as a group's name often is, belongs to each."""
    merges = request.suffix != ".ods"
    sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if merges else []:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return [tuple(_as_text(cell, request) for cell in row) for row in rows]


def _as_text(cell: object, request: Request) -> str:
    if isinstance(cell, str):
        return tidy(cell)
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return str(int(cell))
    request.stored[str(cell)] = cell
    return str(cell)


def _holds_table(rows: Rows) -> bool:
    """Whether a sheet has columns of data side by side, as notes and codebooks do not."""
    wide = [row for row in rows[:SAMPLE] if sum(map(bool, row)) > 1]
    return len(wide) > 1 and any(map(holds_data, zip(*wide, strict=True)))
