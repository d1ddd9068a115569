"""What a call to ``read`` asked for, shared by the steps that answer it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd


class ReadWarning(UserWarning):
    """The file was read, but something in it was left out or changed that its owner should know of."""


@dataclass
class Request:
    """The keywords of ``read``, what is known of the file, and the notes to pass on as one warning."""

    suffix: str
    header: int | None
    names: Sequence[str] | None
    skip: Sequence[int] | None
    sep: str | None
    decimal: str | None
    encoding: str | None
    missing: Sequence[object] | Mapping[str, Sequence[object]] | None
    text: Sequence[str]
    sheet: str | None
    labels: bool
    likely_mark: str | None = None  # the decimal mark that the first rows show
    na_is_gap: bool = False  # whether the file itself shows that NA is no label
    stored: dict[str, object] = field(default_factory=dict)  # a sheet's fractions and dates, by their text
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.text = _listed(self.text)
        self.skip = None if self.skip is None else _listed(self.skip)
        if self.decimal not in (None, ".", ","):
            raise ValueError(f'decimal={self.decimal!r} is neither "." nor ",".')
        if self.sep is not None and len(self.sep) != 1:
            raise ValueError(f'sep={self.sep!r} is not one character. For any white space, give sep=" ".')
        if self.header is not None and (not isinstance(self.header, int) or self.header < 1):
            raise ValueError(f"header={self.header!r} is not a line number. Lines count from 1.")

    def declared(self, column: object) -> list[Any]:
        """The values that the caller has declared missing in a column."""
        values = self.missing.get(str(column)) if isinstance(self.missing, Mapping) else self.missing
        return [] if values is None else _listed(values)

    def is_literal(self, column: object) -> bool:
        """Whether the caller has said, with ``missing={column: []}``, that a column means what it says."""
        return isinstance(self.missing, Mapping) and column in self.missing and not self.declared(column)

    def choose(self, tables: list[str]) -> str:
        """The name of the sheet or data frame to read."""
        if self.sheet in tables or (self.sheet is None and len(tables) == 1):
            return self.sheet or tables[0]
        problem = f"It has no table called {self.sheet!r}" if self.sheet else "It holds several tables"
        raise ValueError(f"{problem}. Choose from {tables}, with sheet=.")


def doubt(column: pd.Series, cell: object, why: str) -> ValueError:
    """The error for a cell that could mean two things, which names the first line that has it."""
    place = f"{column.index.name or 'row'} {column.isin([cell]).idxmax()}"
    return ValueError(f"`{column.name}` has {cell!r} on {place}, {why}")


def _listed(values: Any) -> list[Any]:
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str) else [values]
