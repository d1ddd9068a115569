"""How people write numbers and gaps."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

Readings = dict[str, np.ndarray]  # by decimal mark

_ERRORS = ["#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"]
_ERRORS += ["#WERT!", "#VALEUR!", "#¡VALOR!", "#VALOR!", "#VALORE!", "#WAARDE!", "#¡DIV/0!", "#N/D", "#N/B"]
DASHES = {"-", "--", "–", "—"}
# Nobody names a category with one of these...
NEVER_LABELS = {"", "NaN", "nan", "<NA>", *_ERRORS}
# ...these usually mark a gap, but might be names...
DOUBTFUL = {"NA", "na", "NULL", "null", "missing", "Missing", "MISSING", ".", "..", "?", *DASHES}
DOUBTFUL |= {"N/A", "n/a", "N/a", "n.a.", "N.A."}
# ...and among numbers, these may mean 0.
NIL = {"None", "none", "NONE", *DASHES}
GAPS = NEVER_LABELS | DOUBTFUL | NIL | {"Null", "Na", "Nan", "NAN", "unknown", "Unknown"}

_MONEY = "$€£¥₹₩₽₺"
_ASCII = str.maketrans("−–０１２３４５６７８９．，’", "--0123456789.,'")


def _number(mark: str, group: str) -> str:
    """The pattern of a number with this decimal mark."""
    thousands = rf"[1-9][0-9]{{0,2}}(?:[{group} '][0-9]{{3}})+"
    lakhs = rf"[1-9][0-9]?(?:[{group}][0-9]{{2}})+[{group}][0-9]{{3}}"
    whole, fraction, money = f"(?:[0-9]+|{thousands}|{lakhs})", f"[{mark}][0-9]+", f"(?:[{_MONEY}] ?)?"
    amount = f"(?:{whole}(?:[{mark}][0-9]*)?|{fraction})(?: ?[%{_MONEY}])?"
    ways = [
        f"[-+]?(?:[0-9]+(?:[{mark}][0-9]*)?|{fraction})(?:[eE][-+]?[0-9]+)?",
        f"(?:[-+]?{money}|{money}-){amount}",
        rf"{money}\({money}{amount}\)",
        f"{money}{whole}{fraction}-",  # without a fraction, 18- may be an age band and 2- a grade
        f"[{_MONEY}] ?-|- ?[{_MONEY}]",  # how Excel's accounting format writes 0
        "[-+]?(?i:inf|infinity)",
    ]
    return "|".join(ways)


_GROUPING = {".": ",", ",": "."}
_NUMBER = {mark: re.compile(_number(mark, group)) for mark, group in _GROUPING.items()}
_SHAPE = str.maketrans("23456789", "11111111")


def numbers(cells: Sequence[str]) -> Readings:
    """The number in each tidy cell under each decimal mark, or NaN where there is none.

    >>> numbers(["12,5", "1.250", "(15%)", "twelve"])[","].tolist()
    [12.5, 1250.0, -0.15, nan]
    """
    lines = "\n".join([*cells, ""]).translate(_ASCII)
    # 23.5 is a number if 11.1 is, so only a few shapes need matching.
    shape_of, shapes = pd.factorize(_cells(lines.translate(_SHAPE)))
    sign = np.array([-1 if shape.endswith("-") else 1 for shape in shapes])[shape_of]
    found = {}
    for mark, group in _GROUPING.items():
        fits = np.array([bool(_NUMBER[mark].fullmatch(shape)) for shape in shapes], bool)[shape_of]
        to_python = {mark: ".", "(": "-"} | dict.fromkeys(f"{group}{_MONEY} ')")
        plain = lines.translate(str.maketrans(to_python)).replace("%", "e-2").replace("-\n", "0\n")
        found[mark] = np.full(len(cells), np.nan)
        found[mark][fits] = _cells(plain)[fits].astype(float) * sign[fits]
    return found


def _cells(lines: str) -> np.ndarray:
    return np.array(lines.split("\n")[:-1], object)


def is_number(cell: str) -> bool:
    """Whether a tidy cell is a number under either decimal mark."""
    return any(pattern.fullmatch(cell.translate(_ASCII)) for pattern in _NUMBER.values())


def mostly_numbers(cells: Iterable[str]) -> bool:
    """Whether at least half of the cells that are no gaps, if there are any, are numbers."""
    found = [is_number(cell) for cell in cells if cell not in GAPS]
    return 2 * sum(found) >= len(found) > 0


def tidy(cell: str) -> str:
    """A cell with single plain spaces inside, none outside, and accents stored one way."""
    return unicodedata.normalize("NFC", " ".join(cell.replace("\u200b", "").split()))
