"""When given values count as the wanted ones: alignment by label, spelling, rounding and tolerance."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import product

from .answers import Answer, Value
from .keys import TOLERANCE, Key

Test = Callable[[float, float], bool]  # of a given number and a wanted one

COARSEST = 0.15  # The share by which rounding to two decimals may change a number.


def matches(wanted: Answer, given: Answer, test: Test, unordered: bool) -> bool:
    if wanted["form"] != "values":
        return False
    if unordered:
        left, right = _sorted(wanted), _sorted(given)
    else:
        left, right = wanted["values"], _aligned(wanted, given)
    return len(left) == len(right) and all(same(a, b, test) for a, b in zip(right, left, strict=True))


def _sorted(answer: Answer) -> list[Value]:
    return sorted(set(answer["values"]), key=lambda value: (number(value) or 0, _joined(value)))


def _labels(answer: Answer) -> list[tuple[str, ...]]:
    """For each value, its label on every axis."""
    return list(product(*(map(_joined, axis) for axis in answer["axes"])))


def _aligned(wanted: Answer, given: Answer) -> list[Value]:
    """The given values in the key's order: by label if they carry the key's labels, else as they come."""
    if wanted["axes"] and given["axes"]:
        labels = _labels(wanted)
        entries = dict(zip(_labels(given), given["values"], strict=True))
        for order in (labels, [label[::-1] for label in labels]):
            if len(set(order)) == len(order) and all(label in entries for label in order):
                return [entries[label] for label in order]
    return given["values"]


def _joined(value: Value) -> str:
    """Words run together, since people join them as they please. In `p-q` the hyphen is a minus sign."""
    return re.sub(r"(?<=[^\W\d_]{2})[ _\N{HYPHEN}\N{EN DASH}-](?=[^\W\d_]{2})", "", str(value))


def number(value: Value) -> float | None:
    if not isinstance(value, str):
        return value
    text = value.replace("\N{MINUS SIGN}", "-").removesuffix("%")
    with suppress(ValueError, ArithmeticError):
        return float(Fraction(text.replace(" ", "")) if re.fullmatch(r"[-\d ]+/[\d ]+", text) else text)
    return None


def same(given: Value, wanted: Value, test: Test) -> bool:
    a, b = number(given), number(wanted)
    if a is None or b is None:
        return _joined(given) == _joined(wanted) or {given, wanted} in ({1, "yes"}, {0, "no"})
    return test(a, b) if math.isfinite(a) and math.isfinite(b) else str(a) == str(b)


def equal(given: float, wanted: float) -> bool:
    return math.isclose(given, wanted, rel_tol=1e-7) or (wanted == 0 and abs(given) < 1e-9)


def is_exact(key: Key) -> bool:
    """Whether the key is a count, or a collection of them."""
    values = key["right"]["values"]
    counts = len(values) > 1 and all(isinstance(value, str) or value % 1 == 0 for value in values)
    return not key["tolerance"] or (counts and key["tolerance"] <= TOLERANCE)


def rounded(key: Key) -> Test:
    """Two significant digits or two decimals will do. A tight tolerance asks for a third digit."""
    digits = 2 if key["tolerance"] >= TOLERANCE else 3

    def test(given: float, wanted: float) -> bool:
        if given == 0:
            return abs(wanted) < (5e-4 if key["kind"] == "p-value" else 1e-9)
        if key["kind"] != "p-value" and abs(given - wanted) > COARSEST * abs(wanted):
            return False  # Such as 0.01 for 0.007.
        first = _first_decimal(wanted)
        fewest = 2 if given == 1 else min(first + digits - 1, 2)  # For a ratio, 1.0 says "no effect".
        return any(_rounds_to(given, wanted, d) for d in range(fewest, max(first, 2) + 4))

    return test


def near(key: Key) -> Test:
    def test(given: float, wanted: float) -> bool:
        # Near 1, what matters in a ratio or a probability is its distance from 1.
        from_one = key["kind"] in ("odds ratio", "risk ratio", "probability")
        size = min(abs(wanted), abs(wanted - 1)) if from_one else abs(wanted)
        return abs(given - wanted) <= key["tolerance"] * size

    return test


def to_digits(fewest: int) -> Test:
    """A rounding to this many significant digits, or more."""

    def test(given: float, wanted: float) -> bool:
        first = _first_decimal(wanted)
        return any(_rounds_to(given, wanted, first + d) for d in range(fewest - 1, 10))

    return test


def _rounds_to(given: float, wanted: float, decimals: int) -> bool:
    """Whether rounding gives this, taking an exact half either way."""
    return equal(round(given, decimals), given) and abs(given - wanted) <= 0.500001 * 10.0**-decimals


def _first_decimal(value: float) -> int:
    return -math.floor(math.log10(abs(value))) if abs(value) > 1e-290 else 0
