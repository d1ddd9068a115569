"""Numbers that stand for a gap, such as 999 among ages."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .numbers_and_gaps import numbers
from .request import Request, doubt

_ENDINGS = ["99", "98", "97", "96", "88", "77", "66", "995", "555", "99.9", "99.99"]  # and 999, 888 and so on
_CODES = [sign * float(end[0] * n + end) for end in _ENDINGS for n in range(8) for sign in (1, -1)]
_CODES += [-1, -2, -3, -7, -8, -9, 7, 8, 9]
_HEAP = 3  # rows
_STEPS = 3  # a heap is apart if it lies this many of the column's widest steps beyond the rest
_TIMES = 4  # a code on fewer rows must be this many times the size of any other value
_MINORITY = 0.2  # a one-digit value on more rows than this is a level, as in days 0, 1 and 7


def without_codes(column: pd.Series, request: Request, labelled: Sequence[float] = ()) -> pd.Series:
    """Blank the codes that the caller declared. Refuse any other that is ``labelled`` or looks like one."""
    name, declared = column.name, request.declared(column.name)
    column = column.mask(column.isin(numbers([str(gap) for gap in declared])["."]))
    if not request.is_literal(name) and (codes := [*labelled] or _suspects(column[np.isfinite(column)])):
        gaps = [*declared, *codes]
        raise doubt(
            column,
            codes[0],
            f"far from the rest, so it looks like a code for a gap. If it is, give missing={ {name: gaps} }, "
            f"or missing={gaps} if it is one in every column; if not, missing={ {name: []} }.",
        )
    return column


def _suspects(column: pd.Series) -> list[float]:
    values, counts = np.unique(column, return_counts=True)
    possible = np.flatnonzero(np.isin(values, _CODES))
    rest, suspects = np.delete(values, possible), []
    for i in sorted(possible, key=lambda i: abs(values[i])):
        if rest.size and _is_apart(values[i], counts[i], rest, len(column)):
            suspects.append(int(values[i]) if values[i] % 1 == 0 else float(values[i]))
        elif abs(values[i]) <= 9 or counts[i] >= _HEAP:  # a stray 88 must not lead up to a heap of 99s
            rest = np.sort(np.append(rest, values[i]))
    return suspects


def _is_apart(code: float, count: int, rest: np.ndarray, rows: int) -> bool:
    """Whether a value, found on ``count`` rows, is too far from the sorted ``rest`` to be one of them."""
    distance = max(rest[0] - code, code - rest[-1])
    if abs(code) >= 99 and (code < 0 <= rest[0] or (abs(code) > abs(rest).max() and distance > np.ptp(rest))):
        return True
    if rest.size < 2:
        return False
    if count < _HEAP:  # 88 on a scale of 1 to 5; or -9, or -1 among ages, where nothing else is negative
        is_far = abs(code) > _TIMES * abs(rest).max() or (code < 0 <= rest[0] and distance >= 7)
        return is_far and count < _MINORITY * rows
    if code >= 999 and distance > 0:  # the long tail of incomes has wide steps, but no heap at its end
        return True
    if code < 0 and (rest[0] > 1 or (rest[0] >= 0 and np.median(rest) > 100)):  # amounts are never negative
        return True
    widest = np.diff(rest).max()
    is_level = abs(code) <= 9 and count >= _MINORITY * rows and (code == 7 or widest != 1)
    return not is_level and distance >= _STEPS * widest
