"""How people write numbers and gaps."""

import re
import unicodedata
from collections.abc import Iterable

_ERRORS = ["#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"]
_ERRORS += ["#WERT!", "#VALEUR!", "#¡VALOR!", "#VALOR!", "#VALORE!", "#WAARDE!", "#¡DIV/0!", "#N/D", "#N/B"]
# Nobody names a category with one of these...
NEVER_LABELS = {"", "NaN", "nan", "<NA>", *_ERRORS}
# ...these usually mark a gap, but might be names...
DOUBTFUL = {"NA", "na", "NULL", "null", "missing", "Missing", "MISSING", ".", "..", "?", "-", "--", "–", "—"}
DOUBTFUL |= {"N/A", "n/a", "N/a", "n.a.", "N.A."}
# ...and these are gaps only among numbers, where "none" may also mean 0.
NONE = {"None", "none", "NONE"}
GAPS = NEVER_LABELS | DOUBTFUL | NONE | {"Null", "Na", "Nan", "NAN", "unknown", "Unknown"}

_ASCII = str.maketrans("−–０１２３４５６７８９．，’", "--0123456789.,'")
MONEY = "$€£¥₹₩₽₺"
_SIGNED = re.compile(rf"(?:[{MONEY}] ?)?\((?P<brackets>.+)\)|(?P<trailing>.+)-")
_DASH = re.compile(rf"[{MONEY}] ?-|- ?[{MONEY}]")  # how Excel's accounting format writes 0
_UNIT = re.compile(rf"(?P<sign>[-+]?)(?:[{MONEY}] ?)?(?P<digits>.+?)(?: ?(?P<after>[%{MONEY}]))?")
FIXED = {  # the last way to group is India's: 1,20,000
    mark: rf"(?:[1-9][0-9]{{0,2}}(?:[{group} '][0-9]{{3}})+|[0-9]+|[1-9][0-9]?(?:[{group}][0-9]{{2}})+"
    rf"[{group}][0-9]{{3}})(?:[{mark}][0-9]*)?|[{mark}][0-9]+"
    for mark, group in [(".", ","), (",", ".")]
}
_DIGITS = {
    mark: re.compile(rf"(?i)(?:{fixed})(?:e[-+]?[0-9]+)?|inf(?:inity)?") for mark, fixed in FIXED.items()
}
PLAIN = {mark: re.compile(rf"(?i)[-+]?[0-9]{{0,15}}([{mark}][0-9]*)?(e[-+]?[0-9]+)?") for mark in ".,"}
_UNGROUP = {".": str.maketrans("", "", f", '{MONEY}"), ",": str.maketrans(",", ".", f". '{MONEY}")}


def tidy(cell: object) -> str:
    """A cell as text, with single plain spaces inside, none outside, and accents stored one way."""
    return unicodedata.normalize("NFC", " ".join(str(cell).replace("\u200b", "").split()))


def readings(cell: str) -> dict[str, float]:
    """The number that a cell means under each decimal mark that fits it. Empty if it is no number.

    >>> readings("12,5"), readings("1,250"), readings("15%"), readings("twelve")
    ({',': 12.5}, {'.': 1250.0, ',': 1.25}, {'.': 0.15, ',': 0.15}, {})
    """
    cell = cell.translate(_ASCII)
    if _DASH.fullmatch(cell):
        cell = "0"
    if signed := _SIGNED.fullmatch(cell):
        cell = "-" + (signed["brackets"] or signed["trailing"])
    parts = _UNIT.fullmatch(cell)
    if parts is None:
        return {}
    scale = 100 if parts["after"] == "%" else 1
    return {
        mark: float(parts["sign"] + parts["digits"].translate(_UNGROUP[mark])) / scale
        for mark, digits in _DIGITS.items()
        if digits.fullmatch(parts["digits"])
    }


def proven_marks(found: Iterable[dict[str, float]]) -> set[str]:
    """The decimal marks without which some cell, given as its readings, would be no number."""
    return {mark for numbers in found if len(numbers) == 1 for mark in numbers}


def sole_mark(marks: set[str]) -> str | None:
    """The decimal mark that the evidence settles on: None if it proves neither, or both."""
    return next(iter(marks)) if len(marks) == 1 else None
