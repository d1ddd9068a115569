"""Open a user's own file."""

import gzip
import os
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .formats import PACKAGES, read_package, read_r, read_workbook
from .request import ReadWarning, Request

MAX_BYTES = 500_000_000
_WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
_R = {".rds", ".rda", ".rdata"}
_TEXT = {".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".prn", ".gz", ""}


def read(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    header: int | None = None,
    names: Sequence[str] | None = None,
    skip: Sequence[int] | None = None,
    sep: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    missing: Sequence[object] | Mapping[str, Sequence[object]] | None = None,
    text: Sequence[str] = (),
    labels: bool = True,
) -> pd.DataFrame:
    """Read a table from a text, Excel, SPSS, Stata, SAS or R file, as people really save them.

    Titles, empty rows, stray spaces, decimal commas and the usual spellings of a gap need no keyword.
    Where a file could mean two things, the error names the line or column and the keyword that settles it.

    - ``sheet``: the name of the sheet, or of the data frame in an R file.
    - ``header``: the line with the column names. Lines count from 1, as in an editor or a spreadsheet.
    - ``names``: column names for a file without any or, with ``header``, to replace its own.
    - ``skip``: lines that are not data. Given this, even as ``[]``, totals and footnotes are not looked for.
    - ``sep``, ``decimal``, ``encoding``: what separates columns (``" "`` is any white space), the decimal
      mark, and the text's encoding.
    - ``missing``: values that mark a gap, as a list or as ``{column: list}``. No other label is then a gap.
    - ``text``: columns to keep as labels, though they look like numbers.
    - ``labels``: whether SPSS and Stata codes give way to their labels.

    >>> seeds = lk.read(lk.example_file())
    >>> seeds.columns.tolist()
    ['seed', 'site', 'mass_mg', 'depth_cm', 'treatment', 'germinated']
    """
    if "://" in str(path):
        raise ValueError("lk.read opens files on this computer. Download the file, then give its path.")
    file = Path(path).expanduser()
    if not file.is_file():
        raise ValueError(_not_found(file))
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal={decimal!r} is neither "." nor ",".')
    if sep is not None and len(sep) != 1:
        raise ValueError(f'sep={sep!r} is not one character. For any run of white space, give sep=" ".')
    if header is not None and (not isinstance(header, int) or header < 1):
        raise ValueError(f"header={header!r} is not a line number. Lines count from 1.")
    if isinstance(missing, Mapping):
        missing = {column: _listed(values) for column, values in missing.items()}
    elif missing is not None:
        missing = _listed(missing)
    skip = None if skip is None else _listed(skip)
    request = Request(header, names, skip, sep, decimal, encoding, missing, _listed(text), sheet, labels)

    try:
        table = _read(file, request)
        if table.empty:
            raise ValueError("It has column names but no rows of data.")
        for column in [*request.text, *(missing if isinstance(missing, Mapping) else ())]:
            if column not in table:
                raise ValueError(f"There is no column `{column}`. The columns are {table.columns.tolist()}.")
    except PermissionError as error:
        raise ValueError(f"{file.name}: Permission to open it was denied. Is it open in Excel?") from error
    except UnicodeDecodeError:
        raise ValueError(f'{file.name}: It is not UTF-8 throughout. Try encoding="cp1252".') from None
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None
    if request.notes:
        warnings.warn(f"{file.name}: " + "\n".join(request.notes), ReadWarning, stacklevel=2)
    return table


def _listed(values: Any) -> list[Any]:
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]


def _read(file: Path, request: Request) -> pd.DataFrame:
    suffix = file.suffix.lower()
    _check_size(file.stat().st_size)
    if not file.stat().st_size:
        raise ValueError("The file is empty.")
    if suffix in _WORKBOOKS:
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as archive:
                _check_size(sum(member.file_size for member in archive.infolist()))
        return read_workbook(file, request)
    if suffix in PACKAGES:
        return read_package(file, request)
    if suffix in _R:
        return read_r(file, request)
    if suffix not in _TEXT and not request.sep:
        known = ", ".join(sorted({*_TEXT, *_WORKBOOKS, *PACKAGES, *_R} - {""}))
        raise ValueError(
            f"lk.read opens {known}. Save the table as one of these or, if it is text, give sep=."
        )

    from .delimited import read_delimited

    if suffix != ".gz":
        return read_delimited(np.fromfile(file, np.uint8).data, request, file)
    try:
        with gzip.open(file) as stream:
            content = stream.read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"It cannot be unpacked ({error}).") from error
    _check_size(len(content))
    return read_delimited(memoryview(content), request)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"It holds more than {MAX_BYTES / 1e6:g} MB, the limit of lk.read. "
            "Read the columns that you need with pandas, as in pd.read_csv(path, usecols=[...])."
        )


def _not_found(file: Path) -> str:
    if file.is_dir():
        return f"{file} is a folder. Give the path of a file in it."
    beside = [other.name for other in file.parent.iterdir()] if file.parent.is_dir() else []
    close = get_close_matches(file.name, beside, n=1)
    hint = f"Did you mean {close[0]!r}?" if close else "Put it beside the notebook, or give its whole path."
    return f"There is no file {file.name!r} in {file.parent.absolute()}. {hint}"
