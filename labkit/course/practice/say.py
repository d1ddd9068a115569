"""Put a draw's results into the words of a model answer."""

from collections.abc import Iterable

import pandas as pd


def limits(interval: Iterable[float]) -> str:
    """Such as "1.19 to 2.29", from a pair of limits or from a row of a table that has them."""
    is_row = isinstance(interval, pd.Series) and "conf_low" in interval
    low, high = interval[["conf_low", "conf_high"]] if is_row else interval  # type: ignore[index]
    return f"{_number(low)} to {_number(high)}"


def ratio(row: pd.Series) -> str:
    """Such as "1.60 (1.19 to 2.29)", from a row of ``lk.odds_ratios`` or ``lk.contrasts``."""
    return f"{_number(row['odds_ratio' if 'odds_ratio' in row else 'ratio'])} ({limits(row)})"


def p(value: float) -> str:
    return "p < 0.0001" if value < 0.0001 else f"p = {value:#.2g}"


def evidence(p_value: float) -> str:
    for limit, word in (0.01, "strong"), (0.05, "moderate"), (0.1, "weak"):
        if p_value < limit:
            return word
    return "little"


def _number(value: float) -> str:
    size = abs(value)
    if 0 < size < 0.1:
        return f"{value:#.2g}"
    if size < 10:
        return f"{value:.2f}"
    return f"{value:.1f}" if size < 100 else f"{value:,.0f}"
