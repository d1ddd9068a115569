"""How many digits each column of a table gets.

Numbers that were counted, typed or rounded show as they are, and familiar statistics have set decimals. Other
columns show three digits of their smallest number, or smallest standard error. A number too small for its
column has digits of its own.
"""

from collections.abc import Hashable

import numpy as np
import pandas as pd

from ..wording import decimals_for, fixed, p_value, settle, significant

# An estimate and its uncertainty are read together, so they count as one column.
RATIOS = {"odds_ratio", "rate_ratio", "ratio"}
COMPARED = {"difference_low", "difference_high", "ratio_low", "ratio_high"}
ESTIMATES = (
    {"estimate", "std_error", "fitted", "risk", "difference", "conf_low", "conf_high"} | RATIOS | COMPARED
)
DECIMALS = dict.fromkeys(["deviance", "null_deviance", "drop", "pearson", "log_likelihood", "aic", "bic"], 2)
DECIMALS |= {"statistic": 2, "vif": 2, "change_pct": 1, "std_resid": 3, "hat": 3, "cooks_d": 3}
# These have nothing to say of a reference row, or of the first model in a table of tests.
OPTIONAL = {"df", "drop", "statistic", "aic", "change_pct"} | COMPARED


def is_p_value(name: Hashable) -> bool:
    return isinstance(name, str) and (name.startswith(("p_value", "p_adj")) or name.endswith("p_value"))


def is_statistic(name: Hashable) -> bool:
    """Whether this is one of the column names that labkit's tables share."""
    return is_p_value(name) or name in ESTIMATES or name in DECIMALS


def number(value: float, name: Hashable = None) -> str:
    """One number, as it would show in a column of this name.

    >>> number(51.2562843), number(-0.0782041), number(42.0), number(-3e-17), number(3e-7, "p_value")
    ('51.26', '-0.0782', '42', '0', '<0.0001')
    """
    return columns(pd.DataFrame({name: [value]}, dtype="Float64"))[0][0]


def columns(table: pd.DataFrame) -> list[list[str]]:
    """The text of each column of a table of floats."""
    names, values = list(table.columns), table.to_numpy(dtype=float, na_value=np.nan, copy=True)
    named = dict(zip(names, values.T, strict=True))
    for name, column in zip(names, values.T, strict=True):
        column[np.abs(column) < _noise(name, named)] = 0
    together, rounded = values[:, [name in ESTIMATES for name in names]], _exact_decimals(values)
    text = []
    for name, column in zip(names, values.T, strict=True):
        alike = together if name in ESTIMATES else column
        if is_p_value(name):  # After ``table.round(2)``, one of 0.00 is not known to be below 0.0001.
            cells = [fixed(p, rounded) if rounded and rounded < 4 else p_value(p) for p in column]
        elif (exact := _exact_decimals(alike)) is not None:
            cells = [fixed(value, exact) for value in column]
        elif name in DECIMALS:
            decimals = min(max(DECIMALS[name], decimals_for(max(_sizes(column)), 2)), 6)
            cells = [fixed(value, decimals) for value in column]
            if name == "change_pct":  # 0.0 would deny a change, such as per dollar, whose limits exclude none
                sure = (named.get("conf_low", 1) > 1) | (named.get("conf_high", 1) < 1)
                for row in np.flatnonzero(sure & (np.abs(column) < 0.5 / 10**decimals)):
                    cells[row] = significant(column[row], 2)
        else:
            decimals = _of_estimates(alike, named) if name in ESTIMATES else _three_digits(column, most=4)
            cells = [_in_column(value, decimals) for value in column]
        gap = "" if name in OPTIONAL or is_p_value(name) else "NaN"
        text.append(np.where(np.isnan(column), gap, cells).tolist())
    return text


def _noise(name: Hashable, named: dict[Hashable, np.ndarray]) -> np.ndarray | float:
    """The size below which a number is zero but for rounding. A slope or its limits may be truly tiny."""
    if name == "estimate" and "std_error" in named:
        return 1e-7 * np.nan_to_num(named["std_error"], nan=0.001, posinf=0.001)
    if name in RATIOS or name in ("std_error", "conf_low", "conf_high"):
        return 0
    return 1e-9 if name in DECIMALS else 1e-12


def _in_column(value: float, decimals: int) -> str:
    fits = value == 0 or 10.0 ** (1 - decimals) <= abs(value) < 1e9
    return fixed(value, decimals) if fits else significant(value)


def _three_digits(values: np.ndarray, most: int) -> int:
    return min(max(2, decimals_for(min(_sizes(values), default=1), 3)), most)


def _of_estimates(values: np.ndarray, named: dict[Hashable, np.ndarray]) -> int:
    """Three digits; and more if needed to tell close limits apart, or a ratio such as 1.0003 from 1."""
    if "std_error" in named:
        return _three_digits(named["std_error"], most=6)
    ratios = np.array([named[name] for name in RATIOS & named.keys()])
    low, high = (np.nan_to_num(named.get(name, 0), posinf=0, neginf=0) for name in ("conf_low", "conf_high"))
    needed = [decimals_for(width, 2) for width in _sizes((high - low) * (high - low < np.abs(low)))]
    needed += [decimals_for(gap, 1) for gap in _sizes(ratios - 1)]
    return max([_three_digits(values, most=3 if len(ratios) else 4), *(each for each in needed if each <= 8)])


def _exact_decimals(values: np.ndarray) -> int | None:
    """The decimals that these numbers were typed or rounded to, if they were."""
    sizes = _sizes(values)
    for decimals in range(7):
        largest = 1e8 / 10**decimals if decimals else 1e15  # above it, `settle` has done the rounding
        if all(round(size, decimals) == size and size < largest for size in sizes):
            return decimals
    return None


def _sizes(values: np.ndarray) -> list[float]:
    return [abs(settle(value)) for value in np.ravel(values) if np.isfinite(value) and value != 0]
