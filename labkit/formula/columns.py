"""A user's columns, whatever their dtypes, as plain numbers and labels."""

import unicodedata
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_hashable

from ..wording import suggestion

NUMERIC_OBJECTS = ("integer", "floating", "mixed-integer-float", "decimal", "empty")
COPIES_ON_WRITE = int(pd.__version__.split(".")[0]) >= 3  # so that even a shallow copy is safe from edits


class Rows:
    """The complete rows of a table, column by column."""

    def __init__(self, columns: dict[str, Any], index: pd.Index) -> None:
        self.columns = columns
        self.index = index  # the user's own, for messages

    @classmethod
    def complete(cls, data: pd.DataFrame, names: list[str]) -> tuple["Rows", np.ndarray, dict[str, int]]:
        """The rows that have all these columns, a mask of them, and how many each column lacks."""
        arrays = {name: column_of(data, name) for name in names}
        keep, missing = np.ones(len(data), dtype=bool), {}
        for name, array in arrays.items():
            if (absent := pd.isna(array)).any():
                keep &= ~absent
                missing[name] = int(absent.sum())
        table = cls(arrays, data.index).take(keep) if missing else cls(arrays, data.index)
        return (
            cls({name: plain(name, array) for name, array in table.columns.items()}, table.index),
            keep,
            missing,
        )

    def take(self, keep: Any) -> "Rows":
        return Rows({name: array[keep] for name, array in self.columns.items()}, self.index[keep])

    def __len__(self) -> int:
        return len(self.index)


def as_table(data: Any, what: str) -> pd.DataFrame:
    """A DataFrame whose column names are text, and which later edits by its owner cannot reach."""
    if isinstance(data, pd.Series) and data.index.inferred_type == "string":  # one row, as from .iloc[0]
        data = pd.DataFrame([data.to_dict()], [data.name or 0])
    if isinstance(data, dict):
        data = pd.DataFrame([data] if all(np.ndim(value) == 0 for value in data.values()) else data)
    if not isinstance(data, pd.DataFrame):
        raise ValueError(f"{what} must be a pandas DataFrame, not {type(data).__name__}.")
    if data.columns.inferred_type != "string":
        return data.rename(columns=str)
    return data.copy(deep=not COPIES_ON_WRITE)


def column_of(data: pd.DataFrame, name: Any) -> Any:
    """The values of the one column that has this name."""
    if not isinstance(name, str):
        raise ValueError(f"Give the name of a column, not a {type(name).__name__}.")
    if name not in data.columns:
        raise ValueError(f"The data have no column `{name}`. {suggestion(name, data.columns)}")
    column = data[name]
    if isinstance(column, pd.DataFrame):
        raise ValueError(f"The data have {column.shape[1]} columns named `{name}`. Rename all but one.")
    if column.dtype.kind == "f":  # a nullable or Arrow column can hold NaN beside its own NA
        return column.to_numpy(dtype=float)
    return column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array


def plain(name: str, array: Any) -> Any:
    """Numbers as float64 and truth values as bool. Labels and dates stay as they are."""
    kind = array.dtype.kind
    if kind == "O" and not isinstance(array.dtype, pd.CategoricalDtype | pd.StringDtype):
        array = np.asarray(array, dtype=object)
        inferred = pd.api.types.infer_dtype(array)
        if inferred in ("date", "datetime"):
            return pd.to_datetime(array, utc=True).tz_localize(None).array
        if inferred in NUMERIC_OBJECTS:
            kind = "f"
        elif inferred == "boolean":
            kind = "b"
        elif array.ndim == 1 and inferred != "string" and not all(map(is_hashable, array)):
            kind = "c"
    if kind == "c":
        raise ValueError(f"`{name}` holds lists or complex numbers. A model needs one number or label a row.")
    return np.asarray(array, dtype=bool if kind == "b" else float) if kind in "biuf" else array


def is_numeric(array: Any) -> bool:
    return isinstance(array, np.ndarray) and array.dtype.kind == "f"


def tally(array: Any) -> tuple[np.ndarray, list[Any]]:
    """A code for each row, and the labels that occur: in a categorical's own order, else in R's."""
    codes, found = pd.factorize(
        np.asarray(array) if isinstance(array, pd.arrays.NumpyExtensionArray) else array
    )
    labels = [int(x) if isinstance(x, float) and x.is_integer() else x for x in found.tolist()]
    keys = found.codes.tolist() if isinstance(found, pd.Categorical) else [_collation(x) for x in labels]
    order = sorted(range(len(labels)), key=keys.__getitem__)
    return np.append(np.argsort(order), -1)[codes], [labels[i] for i in order]


def _collation(label: Any) -> tuple:
    """R sorts text as a dictionary does: letter case and accents count only in a tie."""
    if isinstance(label, int | float):
        return (0, label)
    letters = unicodedata.normalize("NFKD", str(label))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return (1, [(letter.isalnum(), letter) for letter in bare.casefold()], letters.swapcase())


def numbers_or_levels(column: pd.Series) -> tuple[np.ndarray, list[Any] | None]:
    """A column as floats; or as each row's position among its levels, and those. A gap is NaN in both."""
    present = column.notna().to_numpy()
    array, values, levels = plain(str(column.name), column.array[present]), np.full(len(column), np.nan), None
    if not is_numeric(array):
        array, levels = tally(array)
    values[present] = array
    return values, levels


def labelled(positions: Any, levels: list[Any]) -> pd.Categorical:
    return pd.Categorical.from_codes(np.asarray(positions, dtype=int), pd.Index(levels, tupleize_cols=False))


def quantiles(x: np.ndarray, shares: ArrayLike, weights: np.ndarray) -> np.ndarray:
    """Values of x itself, among individuals, so that grouped and expanded data agree."""
    return np.quantile(
        x, np.asarray(shares), method="inverted_cdf", weights=weights if np.ptp(weights) else None
    )


def per_row(values: Any, index: pd.Index, name: str) -> pd.Series:
    """One value for each row: a Series is matched by its index, and anything else by position."""
    if isinstance(values, pd.Series):
        if values.index.equals(index):
            return values
        if values.index.is_unique and index.isin(values.index).all():
            return values.reindex(index)
        raise ValueError(
            f"`{name}` has {len(values):,} values whose index differs from that of the {len(index):,} rows. "
            "Take both from the same table or, if their order is the same, pass .to_numpy()."
        )
    if np.shape(values) != (len(index),):
        found = f"{len(values):,} values" if np.ndim(values) == 1 else f"the shape {np.shape(values)}"
        raise ValueError(f"`{name}` has {found}, but needs one value for each of {len(index):,} rows.")
    return pd.Series(values, index)
