"""Read the files of spreadsheets and statistics packages."""

import datetime
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .columns import interpret, refuse_codes
from .layout import SAMPLE, find_layout, trim
from .request import Request
from .spelling import proven_marks, readings, sole_mark, tidy

PACKAGES = {
    ".sav": "sav",
    ".zsav": "sav",
    ".por": "por",
    ".dta": "dta",
    ".sas7bdat": "sas7bdat",
    ".xpt": "xport",
}


def read_workbook(path: Path, request: Request) -> pd.DataFrame:
    """The table on one sheet of an Excel or OpenDocument workbook."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            names = [
                s.name for s in book.sheets_metadata if request.sheet or s.visible == SheetVisibleEnum.Visible
            ]
            names = [_choose(names, request)] if request.sheet else names
            sheets = {name: _cells(book, name, merges=path.suffix.lower() != ".ods") for name in names}
    except CalamineError as error:
        raise ValueError(
            f"It cannot be opened as a workbook ({error}). Save it again, with no password."
        ) from error
    used = [name for name, rows in sheets.items() if rows] or names[:1]
    rows = sheets[_choose([name for name in used if _holds_data(sheets[name])] or used, request)]

    head = rows[: SAMPLE + (request.header or 0)]
    layout = find_layout({line: [_plain(cell) for cell in row] for line, row in enumerate(head, 1)}, request)
    body = pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1), dtype=object).iloc[layout.line :]
    cells = trim(body.mask(body == ""), layout, request)
    typed = [cell for row in cells.head(SAMPLE).to_numpy() for cell in row if isinstance(cell, str)]
    marks = proven_marks(readings(tidy(cell)) for cell in typed)
    cells = pd.DataFrame(
        {name: _sheet_column(column, name in request.text) for name, column in cells.items()}
    )
    return interpret(cells, sole_mark(marks), request)


def _cells(book: Any, name: str, merges: bool) -> list[list[Any]]:
    """A sheet's rows. A cell merged down several rows, as a group's name often is, belongs to each."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=merges)
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges if merges else []:
        if left == right and top < len(rows) and left < len(rows[top]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _holds_data(rows: list[list[Any]]) -> bool:
    """Whether several rows have a number and something beside it, as those of notes and codebooks do not."""
    filled = [[cell for cell in map(_plain, row) if cell] for row in rows[:SAMPLE]]
    return sum(len(row) > 1 and any(map(readings, row)) for row in filled) > 1


def _plain(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else tidy(cell)


def _sheet_column(column: pd.Series, as_text: bool) -> pd.Series:
    kinds = set(map(type, column.dropna().tolist()))
    if not as_text and kinds <= {int, float}:
        return column.astype("float64")
    if not as_text and kinds <= {datetime.date, datetime.datetime}:
        return pd.to_datetime(column)
    if kinds == {str}:
        return column
    # Among typed numbers, a stored 1.234 must not be mistaken for 1234: a fourth decimal settles it.
    cells = column.map(_plain, na_action="ignore")
    doubtful = column.map(lambda cell: isinstance(cell, float) and len(set(readings(str(cell)).values())) > 1)
    return cells if as_text else cells.mask(doubtful, cells + "0")


def read_package(path: Path, request: Request) -> pd.DataFrame:
    """The table in an SPSS, Stata or SAS file. A column whose codes all have labels is a categorical."""
    import pyreadstat

    reader = getattr(pyreadstat, f"read_{PACKAGES[path.suffix.lower()]}")
    options = {"encoding": request.encoding} if request.encoding else {}
    try:
        with path.open("rb") as file:
            table, about = reader(file, **options)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeDecodeError) as error:
        raise ValueError(f"It cannot be opened as a {path.suffix} file ({error}).") from error
    table = table.infer_objects()  # Stata's integers come as objects where one is missing
    for name, column in table.items():
        labels = about.variable_value_labels.get(name) if request.labels else None
        if column.dtype == "str":
            column = column.mask(column.str.strip() == "")
        column = _without_declared(column, request)
        codes = column.dropna().unique()
        if labels and set(codes) <= labels.keys():
            levels = dict.fromkeys(labels[code] for code in sorted(codes))
            column = pd.Series(pd.Categorical(column.map(labels), list(levels)))
        elif labels and (named := {code: labels[code] for code in sorted(labels.keys() & set(codes))}):
            request.notes.append(
                f"`{name}` keeps its codes, since only some have labels: {named}. If those mark gaps, give "
                f"missing={ {name: list(named)} }."
            )
        if column.dtype.kind in "if" and request.missing_in(name) is None:
            refuse_codes(column.set_axis(column.index + 1), "row")
        table[name] = column
    return table


def read_r(path: Path, request: Request) -> pd.DataFrame:
    """The data frame in a file from R's ``save`` or ``saveRDS``. Factors keep the order of their levels."""
    import rdata

    classes = {
        **rdata.conversion.DEFAULT_CLASS_MAP,
        "data.frame": lambda columns, about: rdata.conversion.DEFAULT_CLASS_MAP["data.frame"](
            {name: _flat(column) for name, column in columns.items()}, about
        ),
        "ts": lambda values, _: values,
        "Date": lambda days, _: pd.to_datetime(days, unit="D"),
        "POSIXct": lambda seconds, _: pd.to_datetime(seconds, unit="s"),
    }
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about classes such as tibble, which are data frames underneath
            found = rdata.read_rds(
                path, constructor_dict=classes, default_encoding=request.encoding or "utf-8"
            )
    except Exception as error:  # rdata has no error class of its own
        raise ValueError(f"It cannot be opened as R data ({error}).") from error
    objects = found if isinstance(found, Mapping) else {path.stem: found}
    tables = {str(name): value for name, value in objects.items() if isinstance(value, pd.DataFrame)}
    if not tables:
        raise ValueError("It holds no data frame. In R, save as.data.frame(x).")
    table = tables[_choose(list(tables), request)]
    columns = {str(name): _without_declared(_from_r(column), request) for name, column in table.items()}
    table = pd.DataFrame(columns)
    return table.reset_index(drop=True) if table.index.dtype.kind == "i" else table


def _flat(column: Any) -> Any:
    """R's ``scale`` leaves a column as a matrix."""
    return np.ravel(column) if np.shape(column)[1:] == (1,) else column


def _from_r(column: pd.Series) -> pd.Series:
    if pd.api.types.is_integer_dtype(column):
        return column.astype("float64" if column.hasnans else "int64")
    if isinstance(column.dtype, pd.StringDtype):
        return column.astype("str")
    return column.astype("bool") if column.dtype == "boolean" and not column.hasnans else column


def _without_declared(column: pd.Series, request: Request) -> pd.Series:
    declared = request.missing_in(str(column.name))
    if not declared:
        return column
    return column.mask(column.isin([*declared, *(readings(cell).get(".") for cell in declared)]))


def _choose(names: list[str], request: Request) -> str:
    if request.sheet in names or (request.sheet is None and len(names) == 1):
        return request.sheet or names[0]
    problem = (
        "It holds several tables" if request.sheet is None else f"It has no table called {request.sheet!r}"
    )
    raise ValueError(f"{problem}. Choose from {names}, as in sheet={names[0]!r}.")
