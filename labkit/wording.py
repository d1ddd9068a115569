"""How a list, a number and a p-value are written, in every message, table, sentence and plot.

The text that comes out is the same on every platform.
"""

import math
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd


def series(items: Iterable[str], most: int = 8, mark: str = ",") -> str:
    """A list in words. Items that have commas of their own take ``mark=";"``.

    >>> series("abc"), series("abcdef", most=2), series("abc", mark=";")
    ('a, b and c', 'a, b and 4 more', 'a; b; and c')
    """
    items = list(items)
    if len(items) > most:
        items[most:] = [f"{len(items) - most:,} more"]
    if len(items) < 2:
        return "".join(items)
    last_join = " and " if mark == "," else f"{mark} and "
    return f"{mark} ".join(items[:-1]) + last_join + items[-1]


def listing(values: Iterable[Any], most: int = 8) -> str:
    """Values as they would be typed in code: ``'a', 'b' and 3``."""
    return series((repr(str(item)) if isinstance(item, str) else value(item) for item in values), most)


def quoted(names: Iterable[str], most: int = 8) -> str:
    """Names of columns or terms, in back quotes."""
    return series((f"`{name}`" for name in names), most)


def rows(index: pd.Index, at_fault: np.ndarray) -> str:
    """``row 6`` or ``2 rows (6 and 41)``, by the labels of the user's own index."""
    labels, noun = index[at_fault], row_noun(index)
    if len(labels) == 1:
        return f"{noun} {listing(labels)}"
    return f"{count(len(labels), noun)} ({listing(labels, 5)})"


def row_noun(index: pd.Index) -> str:
    """A table from ``read`` is indexed by its file's own rows or lines, and says which."""
    return "line" if index.name == "line" else "row"


def suggestion(name: object, choices: Iterable[Any]) -> str:
    """The choice that was probably meant, or else all of them."""
    known = {str(choice).casefold(): str(choice) for choice in choices}
    if not known:
        return "There is none to choose."
    close = get_close_matches(str(name).casefold(), known, n=1)
    return f"Did you mean `{known[close[0]]}`?" if close else f"Choose from {quoted(known.values(), 12)}."


def count(number: float, noun: str) -> str:
    """``1 row`` or ``3,020 rows``."""
    return f"{round(number, 2):,.12g} {noun}{'' if round(number, 2) == 1 else 's'}"


def value(item: Any) -> str:
    """A level or a stated number, as the user would write it."""
    return f"{item:z.12g}" if isinstance(item, float | np.floating) else str(item)


def settle(number: float) -> float:
    """Drop the last digits, which differ between platforms and would decide ties in rounding."""
    return float(f"{number:.10g}")


def fixed(number: float, decimals: int) -> str:
    """A number with so many decimals, and never a negative zero."""
    if math.isnan(number):
        return "NaN"
    return f"{settle(number) if abs(number) < 1e6 else number:z.{decimals}f}"


def decimals_for(number: float, figures: int) -> int:
    """The decimals that show so many significant digits of a number that is not zero."""
    return max(0, figures - 1 - math.floor(math.log10(abs(settle(number)))))


def significant(number: float, figures: int = 3) -> str:
    """A number with so many significant digits, but every digit before the decimal point.

    >>> significant(0.20243), significant(4.0), significant(1234.5), significant(2.5e-9)
    ('0.202', '4.00', '1,234', '2.50e-09')
    """
    if number == 0 or not math.isfinite(number):
        return f"{number:zg}"
    if not 1e-5 <= abs(number) < 1e9:
        return f"{settle(number):.{figures - 1}e}"
    rounded = float(f"{settle(number):.{figures}g}")
    return f"{settle(number):,.{decimals_for(rounded, figures)}f}"


def interval(estimate: float, low: float, high: float, decimals: int = 2) -> str:
    """An estimate and its limits, with more decimals if they are too small or too close to tell apart.

    >>> interval(1.5, 0.912, 2.471), interval(1.0031, 1.0012, 1.005), interval(np.inf, 3.61, np.inf)
    ('1.50 (0.91 to 2.47)', '1.0031 (1.0012 to 1.0050)', '∞ (3.61 to ∞)')
    """
    if 0 < high - low < np.inf:
        decimals = max(decimals, decimals_for(high - low, 2))

    def text(number: float) -> str:
        if np.isinf(number):
            return "∞"
        return fixed(number, decimals) if 0.1 <= number < 100 else significant(number, 2)

    return text(estimate) if np.isnan(low + high) else f"{text(estimate)} ({text(low)} to {text(high)})"


def percent(share: float) -> str:
    """A whole percentage, but never 0% or 100% for a share that is only near them."""
    gap = min(share, 1 - share)
    return f"{share:.{decimals_for(100 * gap, 1) if 1e-9 < gap < 0.01 else 0}%}"


def confidence(level: float) -> str:
    """A confidence level: ``95%`` or ``99.9%``."""
    return f"{100 * level:g}%"


def p_value(p: float, decimals: int = 4) -> str:
    """A p-value. It is never rounded to 0, nor to three decimals that would hide its side of 0.05.

    >>> p_value(0.03589), p_value(3e-12), p_value(0.0496, decimals=3)
    ('0.0359', '<0.0001', '0.0496')
    """
    if settle(p) < 10**-decimals:
        return f"<{10**-decimals:.{decimals}f}"
    return fixed(p, 4 if fixed(p, decimals) == "0.050" else decimals)


def p_clause(p: float) -> str:
    """``p = 0.014`` or ``p < 0.001``."""
    text = p_value(p, decimals=3)
    return f"p < {text[1:]}" if text.startswith("<") else f"p = {text}"
