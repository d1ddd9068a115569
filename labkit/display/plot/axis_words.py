"""The words and numbers of a plot's labels and description."""

import re
from typing import Any

from ... import wording

LONGEST_LABEL = 40


def number(value: float, digits: int = 3) -> str:
    """So many significant digits, without final zeros."""
    if 0.99 < value < 0.99995:
        digits = max(digits, 3 if value < 0.999 else 4)  # A probability short of 1 should not read as 1.
    text = re.sub(r"\.0+(?!\d)|(\.\d*?[1-9])0+(?!\d)", r"\1", wording.significant(value, digits))
    return text.replace("-", "−").replace("inf", "∞")


def short(level: Any) -> str:
    """A level, a setting or a case's name, at a length that leaves room for the plot."""
    text = number(level, 4) if isinstance(level, float) else str(level)
    half = LONGEST_LABEL // 2  # Long answers often differ only at their ends.
    return text if len(text) <= LONGEST_LABEL else f"{text[: half - 1]}…{text[-half:]}"
