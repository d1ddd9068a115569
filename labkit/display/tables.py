"""The tables that labkit returns: ordinary pandas objects with unrounded values and a tidier display.

Only the display differs from pandas. ``pd.DataFrame(table)`` shows pandas' own digits, and so does setting
``display.float_format``. Text in ``table.attrs["note"]`` is shown under the table.
"""

import html
from typing import Any

import pandas as pd

from . import digits

# MathJax skips these classes, so that two dollar signs in a user's labels do not start a formula.
NO_MATH = "tex2jax_ignore mathjax_ignore"
MOST_COLUMNS = 40


class Table(pd.DataFrame):
    """A DataFrame that shows sensible digits.

    >>> Table({"estimate": [22 / 7, -1 / 13], "p_value": [0.0198, 2e-9]}, index=["Intercept", "Age"])
               estimate  p_value
    Intercept    3.1429   0.0198
    Age         -0.0769  <0.0001
    """

    @property
    def _constructor(self) -> type["Table"]:
        return Table

    @property
    def _constructor_sliced(self) -> type["Record"]:
        return Record

    def __repr__(self) -> str:
        return repr(pd.DataFrame(self)) if _left_to_pandas(self) else _text(self)

    def _repr_html_(self) -> str | None:
        return pd.DataFrame(self)._repr_html_() if _left_to_pandas(self) else _html(self)


class Record(pd.Series):
    """A Series that shows sensible digits.

    >>> Record({"n_obs": 45, "deviance": 51.2562843, "p_value": 0.155})
    n_obs         45
    deviance   51.26
    p_value   0.1550
    """

    @property
    def _constructor(self) -> type["Record"]:
        return Record

    @property
    def _constructor_expanddim(self) -> type[Table]:
        return Table

    def __repr__(self) -> str:
        return repr(pd.Series(self)) if _left_to_pandas(self) else _text(self)

    def _repr_html_(self) -> str | None:
        return None if _left_to_pandas(self) else _html(self)


def _left_to_pandas(table: Table | Record) -> bool:
    return table.empty or pd.get_option("display.float_format") is not None


def _text(table: Table | Record) -> str:
    cells, keywords, below = _laid_out(table)
    if isinstance(table, Table):  # pandas sets headings only one space apart, which is hard to read
        cells = cells.rename(columns=" {}".format)
    return "\n".join([*(line.rstrip() for line in cells.to_string(**keywords).splitlines()), *below])


def _html(table: Table | Record) -> str:
    cells, keywords, below = _laid_out(table)
    notes = "".join(f"\n<p>{html.escape(line, quote=False)}</p>" for line in below)
    return f'<div class="{NO_MATH}">\n{cells.to_html(border=0, **keywords)}{notes}\n</div>'


def _laid_out(table: Table | Record) -> tuple[pd.DataFrame, dict[str, Any], list[str]]:
    """The cells that show, pandas' keywords to write them, and the lines under them."""
    frame, below = pd.DataFrame(table), []
    header = isinstance(table, Table) or table.name is not None
    keywords: dict[str, Any] = {"header": header, "index_names": header, "max_cols": MOST_COLUMNS}
    if len(frame) > (most := pd.get_option("display.max_rows") or len(frame)):
        half = max(1, min(pd.get_option("display.min_rows") or most, most) // 2)
        frame = frame.iloc[[*range(half + 1), *range(-half, 0)]]  # pandas puts dots for the middle one
        keywords["max_rows"] = 2 * half
        below.append(f"{len(table):,} rows")
    if (
        isinstance(table, Record)
        and table.index.inferred_type == "string"
        and not digits.is_statistic(table.name)
    ):
        # Named entries are different quantities, each with its own digits.
        cells = _cells(frame.T.infer_objects()).T.rename_axis(index=None)
    else:
        cells = _cells(frame)
    if cells.index.nlevels == cells.columns.nlevels == 1 and cells.columns.name is None:
        # The index's name goes in the corner, not on a row of its own.
        cells = cells.rename_axis(index=None, columns=cells.index.name)
    if note := table.attrs.get("note"):
        below.append(str(note))
    return cells, keywords, below


def _cells(frame: pd.DataFrame) -> pd.DataFrame:
    """The same table with text in every cell."""
    floats = [at for at, dtype in enumerate(frame.dtypes) if pd.api.types.is_float_dtype(dtype)]
    text = dict(zip(floats, digits.columns(frame.iloc[:, floats]), strict=True))
    cells = [
        text.get(at) or [_cell(x, name) for x in column] for at, (name, column) in enumerate(frame.items())
    ]
    return pd.DataFrame(cells, frame.columns, frame.index, dtype=object).T


def _cell(value: Any, name: Any) -> str:
    if isinstance(value, float) or value is pd.NA:
        return digits.number(value, name)
    return str(value)
