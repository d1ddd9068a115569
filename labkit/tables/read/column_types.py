"""Decide what each column of a text file or a sheet holds: numbers, dates, truth values or labels."""

import datetime
import re

import numpy as np
import pandas as pd

from .gap_codes import without_codes
from .layout import SAMPLE
from .numbers_and_gaps import DOUBTFUL, GAPS, NEVER_LABELS, NIL, Readings, is_number, numbers
from .request import Request, doubt

_ANSWERS = {"yes", "no", "y", "n", "true", "false", "male", "female"}
_CODE = re.compile(r"[A-Z]{2,5}")
_TOP_GRADE = re.compile(r"[0-9]+ ?(\+|or more)")
_MEASURED = re.compile(r"(.*[0-9]) ?([^\W0-9]+\.?)")
_TICKED = re.compile(r"[1-9](,[1-9])*")
_PADDED = re.compile(r"0+([0-9].*)|([0-9]+[.,][0-9]+)0")
_FEW = 10  # so few distinct values, such as doses, may as well be labels
_STRAY_SHARE, _STRAY_WORDS = 0.1, 3  # words this rare, or of so few kinds, are slips among numbers


def typed(cells: pd.DataFrame, request: Request) -> pd.DataFrame:
    """Turn cells into values, and leave out the rows that hold none."""
    written = [cell for cell in cells.head(SAMPLE).to_numpy().flat if cell not in request.stored]
    mark = _proven_mark(numbers(written))
    request.likely_mark = None if mark == request.sep else mark  # a quoted "1,2" may be a list of answers
    table = pd.DataFrame({name: _values(column, request) for name, column in cells.items()})
    table = table.dropna(how="all")
    for name, column in table.items():
        if column.dtype == float and ((column % 1 == 0) & (column.abs() < 2**53)).all():
            table[name] = column.astype("int64")
        elif column.dtype == "boolean" and not column.hasnans:
            table[name] = column.astype(bool)
    return table


def _values(column: pd.Series, request: Request) -> pd.Series:
    column = column.mask(column.isin([str(gap) for gap in request.declared(column.name)]), "")
    cells = [cell for cell in column.unique() if cell not in GAPS]  # each is judged once
    if column.name in request.text or not cells:
        return _labels(column, request)
    if all(isinstance(request.stored.get(cell), datetime.date) for cell in cells):
        return column.map(request.stored.get).astype("datetime64[us]")
    if all(cell.lower() in ("true", "false") for cell in cells):
        return column.map({cell: cell.lower() == "true" for cell in cells}).astype("boolean")
    if (readings := _readings(column, cells, request)) is None:
        return _labels(column, request)
    found = column.map(pd.Series(_settled(column, cells, readings, request), cells))
    return without_codes(_with_nils(column, found, request), request)


def _readings(column: pd.Series, cells: list[str], request: Request) -> Readings | None:
    """Each cell's number with a decimal point and with a decimal comma, or None if they are labels."""
    as_text = f"text={[column.name]}"
    sample = cells[:: len(cells) // SAMPLE + 1]
    unit = _unit(sample) if len(cells) > _FEW else ""
    if not (unit or any(map(is_number, sample))) or any(len(c) > 15 and c.isdigit() for c in cells):
        return None  # floats would merge long codes
    point, comma = numbers([cell.removesuffix(unit).rstrip() for cell in cells] if unit else cells).values()
    if words := [cells[i] for i in np.flatnonzero(np.isnan(point) & np.isnan(comma))]:
        share = column.isin(words).sum() / column.isin(cells).sum()
        stray = share <= _STRAY_SHARE or (len(words) <= _STRAY_WORDS and (share < 0.5 or len(cells) > _FEW))
        signed = all(re.fullmatch("[0-9]+-", word) for word in words)  # negative numbers, or bands?
        if not (stray or signed) or all(map(_TOP_GRADE.fullmatch, words)):
            return None
        cure = f"missing={words[:3]} for a gap, {as_text} for labels, or skip= for a line that is not data"
        raise doubt(column, words[0], f"among numbers. Correct the file, or give {cure}.")
    sign = unit or ("%" if "%" in "".join(cells) else "")
    if sign and (bare := [cell for cell in cells if sign not in cell and cell.strip("0.,")]):
        raise doubt(column, bare[0], f"among values in {sign}. Correct the file, or give {as_text}.")
    if unit:
        request.notes.append(f"`{column.name}` was read as numbers, in {unit}. {as_text} keeps it.")
    return {".": point, ",": np.where([cell in request.stored for cell in cells], point, comma)}


def _unit(cells: list[str]) -> str:
    """The one unit that follows most numbers, as in ``60 kg``."""
    found = [_MEASURED.fullmatch(cell) for cell in cells if not is_number(cell)]
    units = {parts[2] if parts and is_number(parts[1]) else "" for parts in found}
    return units.pop() if len(units) == 1 and 2 * len(found) >= len(cells) else ""


def _proven_mark(readings: Readings) -> str | None:
    """The decimal mark without which some cell would be no number, unless there are two such."""
    point, comma = ~np.isnan(readings["."]), ~np.isnan(readings[","])
    needed = [mark for mark, only in ((".", point & ~comma), (",", comma & ~point)) if only.any()]
    return needed[0] if len(needed) == 1 else None


def _settled(column: pd.Series, cells: list[str], readings: Readings, request: Request) -> np.ndarray:
    """Each cell's one number. Unless ``decimal=`` was given, a cell that could mean two things is refused."""
    point, comma = readings["."], readings[","]
    doubtful = _padded(cells) + (_ticked(cells) if request.likely_mark != "," else [])
    mark = request.decimal or _proven_mark(readings) or request.likely_mark
    if not mark:  # 1,234 has a decimal comma between semicolons, and 1.234 a point in other text files
        mark = "," if request.sep == ";" else "."
        either = [cells[i] for i in np.flatnonzero((point < comma) | (point > comma))]
        doubtful += [c for c in either if not (request.sep and re.fullmatch(f"[-+]?[0-9]+[{mark}][0-9]+", c))]
    if doubtful and not request.decimal:
        raise doubt(
            column,
            doubtful[0],
            'which can be read in two ways. For numbers, give the decimal mark: decimal="." or decimal=",". '
            f"For codes or lists of answers, give text={[column.name]}.",
        )
    return np.where(np.isnan(readings[mark]), np.fmin(point, comma), readings[mark])  # else its only reading


def _padded(cells: list[str]) -> list[str]:
    """The cells that only a zero tells from another, as it tells the codes 250.10 and 250.1 apart."""
    known, padded = set(cells), filter(None, map(_PADDED.fullmatch, cells))
    return [parts[0] for parts in padded if (parts[1] or parts[2]) in known]


def _ticked(cells: list[str]) -> list[str]:
    """The cells that may list the answers ticked, as 1,3 does among single digits."""
    lists = [cell for cell in cells if "," in cell] if all(map(_TICKED.fullmatch, cells)) else []
    return lists if len(lists) < len(cells) and all(cell[0] < cell[2] for cell in lists) else []


def _with_nils(column: pd.Series, found: pd.Series, request: Request) -> pd.Series:
    """A dash or "none" is a gap only if it cannot well be 0, which is written out or far off."""
    name, nils, rest = column.name, column.isin(NIL), found[np.isfinite(found)].drop_duplicates()
    if request.is_literal(name):
        return found.mask(nils, 0)
    counts = (rest % 1 == 0).all() and rest.min() <= _FEW
    if nils.any() and (rest != 0).all() and (counts or rest.min() <= rest.std(ddof=0) / 2):
        nil = column[nils].iloc[0]
        cure = f"Give missing={ {name: [nil]} } for a gap, or missing={ {name: []} } for 0."
        raise doubt(column, nil, f"which may be a gap or 0. {cure}")
    return found


def _labels(column: pd.Series, request: Request) -> pd.Series:
    name, cells = column.name, set(column)
    labels = cells - NEVER_LABELS - DOUBTFUL
    gaps = cells - labels - ({"-", "--"} if "+" in labels else set())
    if request.is_literal(name):
        gaps = {""}
    doubtful = (gaps & DOUBTFUL) - ({"NA"} if request.na_is_gap else set())
    if doubtful and not all(label.lower() in _ANSWERS for label in labels):
        keep = f"missing={ {name: []} } keeps every label"
        if "NA" in doubtful and 2 * len(list(filter(_CODE.fullmatch, labels))) > len(labels):
            cure = f"{keep}, and missing={ {name: ['NA']} } makes it a gap."
            raise doubt(column, "NA", f"which may be a code, as for North America. {cure}")
        request.notes.append(f"In `{name}`, {', '.join(map(repr, sorted(doubtful)))} became missing. {keep}.")
    return column.map(lambda cell: np.nan if cell in gaps else cell)
