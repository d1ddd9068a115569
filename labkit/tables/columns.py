"""Decide what each column of a text file or a sheet holds: numbers, truth values or labels."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd

from .bulk import factorize, plain_labels, spread, usual_numbers
from .request import Request
from .spelling import DOUBTFUL, GAPS, NEVER_LABELS, NONE, PLAIN, proven_marks, readings, sole_mark, tidy

_ANSWERS = {"yes", "no", "y", "n", "true", "false", "male", "female"}
_CODE = re.compile(r"[A-Z]{2,5}")
_TOP_GRADE = re.compile(r"[0-9]+ ?(\+|or more)")
_MEASURED = re.compile(r"(.*[0-9]) ?([^\W0-9]+\.?)")
_TICKED = re.compile(r"[1-9](,[1-9])*")
_LONG_ID = re.compile(r"[0-9]{16,}")  # a float would merge these
_SENTINELS = (-99, -999, -9999)


def interpret(cells: pd.DataFrame, mark: str | None, request: Request) -> pd.DataFrame:
    """Type the cells, indexed by line. ``mark`` is the decimal mark that the rest of the file suggests."""
    table = pd.DataFrame({name: _column(column, mark, request) for name, column in cells.items()}, copy=False)
    if (empty := _empty_rows(table)).size:
        at_end = empty[0] + len(empty) == len(table)
        table = table.iloc[: empty[0]] if at_end else table.drop(table.index[empty])
    # Empty rows leave floats, and objects, where the same file without them has integers and booleans.
    whole = [name for name, column in table.items() if _whole(column)]
    truths = [name for name, column in table.items() if column.dtype == "boolean" and not column.hasnans]
    return table.astype(dict.fromkeys(whole, "int64") | dict.fromkeys(truths, "bool")).reset_index(drop=True)


def _empty_rows(table: pd.DataFrame) -> np.ndarray:
    """The positions of the rows in which every cell is a gap."""
    rows = None
    for _, column in table.items():
        rows = np.flatnonzero(column.isna()) if rows is None else rows[column.array[rows].isna()]
    return np.array([], int) if rows is None else rows


def _whole(column: pd.Series) -> bool:
    if column.dtype != "float64":
        return False
    values = column.to_numpy()
    return all(((part == part.round()) & (abs(part) < 2**53)).all() for part in (values[:100], values))


def _column(column: pd.Series, mark: str | None, request: Request) -> pd.Series:
    if column.dtype.kind in "bM":
        return column
    if column.dtype.kind not in "iuf":
        column = column.astype("str")
        settled = _in_bulk(column, mark, request)
        column = _by_cell(column, mark, request) if settled is None else settled
    return _without_codes(column, request) if column.dtype.kind in "iuf" else column


def _by_cell(column: pd.Series, mark: str | None, request: Request) -> pd.Series:
    """Look at each distinct cell once."""
    name = str(column.name)
    codes, distinct = factorize(column)
    # A gap has code -1, and so takes the "" at the end.
    declared = request.missing_in(name) or set()
    cells = ["" if cell in declared else cell for cell in [*map(tidy, distinct), ""]]
    if name not in request.text and (numbers := _numbers(cells, codes, column, mark, request)) is not None:
        return pd.Series(numbers[codes], column.index, name=name, copy=False)
    labels = _labels(cells, name, request)
    if name not in request.text and {label.lower() for label in labels if label} <= {"true", "false"}:
        truths = pd.array([label and label.lower() == "true" for label in labels], dtype="boolean")
        return pd.Series(truths[codes], column.index, name=name)
    if labels[:-1] == distinct:
        return column
    return pd.Series(spread(labels, codes), column.index, "str", name, copy=False)


def _in_bulk(column: pd.Series, mark: str | None, request: Request) -> pd.Series | None:
    """A long, varied column. Only a sample of its cells, and the unusual ones, are looked at one by one."""
    name, step = str(column.name), len(column) // 2000 + 1
    sample = column.reset_index(drop=True).iloc[::step].dropna().drop_duplicates()
    if len(sample) < 100:
        return None
    sample = sample.iloc[:: len(sample) // 100]
    cells = [cell for cell in map(tidy, sample) if cell not in GAPS]
    unit = _shared_unit(cells)

    def marks_in(cells: Iterable[str]) -> set[str]:
        return proven_marks(readings(tidy(cell).removesuffix(unit).rstrip()) for cell in cells)

    numbers = None
    if name in request.text or not (unit or any(map(readings, cells))):
        unusual = ~plain_labels(column)
    else:
        usual = request.decimal or min(marks_in(cells), default=mark)
        numbers = usual_numbers(column, usual, unit or "%" * cells[0].endswith("%"))
        unusual = ~(abs(numbers) < 1e15) & column.notna().to_numpy()
    if declared := request.missing_in(name):
        unusual |= column.isin(declared).to_numpy()
    unusual[[0, *sample.index]] = True

    trial = replace(request, notes=[])
    rest = column.iloc[np.flatnonzero(unusual)]
    if numbers is not None and usual and marks_in(rest.dropna().unique()) - {usual}:
        return None
    settled = _by_cell(rest, mark, trial)
    if settled.dtype != ("str" if numbers is None else "float64"):
        return None
    request.notes += trial.notes
    if numbers is None:
        return column if settled.equals(rest) else column.mask(unusual, settled)
    numbers[unusual] = settled
    return pd.Series(numbers, column.index, name=name, copy=False)


def _numbers(
    cells: list[str], codes: np.ndarray, column: pd.Series, mark: str | None, request: Request
) -> np.ndarray | None:
    """The number in each distinct cell, or None if the column holds labels."""

    def where(i: int) -> str:
        return f"`{column.name}` has {cells[i]!r} on line {column.index[np.argmax(codes == i)]}"

    present = [i for i, cell in enumerate(cells) if cell not in GAPS]
    if not present:
        return np.full(len(cells), np.nan) if set(cells) <= NEVER_LABELS | {"NA", "."} else None
    sample = [cells[i] for i in present[:: len(present) // 1000 + 1]]
    unit = _shared_unit(sample)
    if unit and all(cells[i].endswith(unit) for i in present):
        request.notes.append(
            f"`{column.name}` was read as numbers, in {unit}. text={[column.name]} keeps it."
        )
        cells = [cell if cell in GAPS else cell.removesuffix(unit).rstrip() for cell in cells]
    elif unit and len(others := [i for i in present if not cells[i].endswith(unit)]) < len(present) / 2:
        raise ValueError(
            f"{where(others[0])}, among values in {unit}. Correct the file, or give "
            f"missing={[cells[i] for i in others[:3]]} for a gap or text={[column.name]} for labels."
        )
    elif not any(map(readings, sample)) or any(map(_LONG_ID.fullmatch, cells)):
        return None
    found = {i: readings(cells[i]) for i in present}
    if words := [i for i in present if not found[i]]:
        counts = np.bincount(codes[codes >= 0])
        share = counts[words].sum() / counts[present].sum()
        slips = unit or share <= 0.1 or (len(words) <= 3 and (share < 0.5 or len(present) > 10))
        if not slips or all(_TOP_GRADE.fullmatch(cells[i]) for i in words):
            return None
        line = column.index[np.argmax(codes == words[0])]
        raise ValueError(
            f"{where(words[0])}, among numbers. Correct the file, or say what it is: "
            f"missing={[cells[i] for i in words[:3]]} for a gap, skip=[{line}] for a line that is not data, "
            f"or text={[column.name]} for a column of labels."
            + (f" If that line has the column names, give header={line}." if line == column.index[0] else "")
        )
    bare = [i for i in present if "%" not in cells[i] and any(found[i].values())]
    if bare and any("%" in cell for cell in cells):
        raise ValueError(f"{where(bare[0])}, among percentages. Write all of them with % or none.")
    if not request.decimal and mark != "," and _are_ticks(sample):
        raise ValueError(
            f"{where(next(i for i in present if ',' in cells[i]))}, which may be a number or a list of "
            f'answers. Give decimal="," for a number, or text={[column.name]} for a list.'
        )
    if nones := sorted(NONE.intersection(cells)):
        request.notes.append(
            f"In `{column.name}`, {nones[0]!r} became missing. If it means 0, correct the file; if not, "
            f"missing={ {column.name: nones} } says so."
        )

    marks = proven_marks(found.values())
    if request.decimal or marks:
        mark = request.decimal or sole_mark(marks)
    elif (plain := request.plain_mark) and not (mark or unit):
        doubtful = (cells[i] for i in present if len(set(found[i].values())) > 1)
        mark = plain if all(map(PLAIN[plain].fullmatch, doubtful)) else None
    numbers = np.full(len(cells), np.nan)
    for i, options in found.items():
        if len(set(options.values())) == 1:
            numbers[i] = next(iter(options.values()))
        elif mark:
            numbers[i] = options[mark]
        else:
            raise ValueError(
                f"{where(i)}, which is {options['.']:g} with a decimal point and {options[',']:g} with a "
                'decimal comma. Say which the file uses: decimal="." or decimal=",".'
            )
    return numbers


def _shared_unit(cells: list[str]) -> str:
    """The unit after many different numbers, as in ``60 kg``. A few, such as doses, are as well labels."""
    found = [_MEASURED.fullmatch(cell) for cell in cells if not readings(cell)]
    units = {parts[2] if parts and readings(parts[1]) else "" for parts in found}
    return units.pop() if len(units) == 1 and len(cells) > 10 else ""


def _are_ticks(cells: list[str]) -> bool:
    """Whether cells such as ``1``, ``3`` and ``1,3`` could be the answers to "tick all that apply"."""
    if not all(map(_TICKED.fullmatch, cells)):
        return False
    lists = [cell.split(",") for cell in cells if "," in cell]
    return 0 < len(lists) < len(cells) and all(first < second for first, second, *_ in lists)


def _without_codes(column: pd.Series, request: Request) -> pd.Series:
    """Blank the numbers that stand for a gap."""
    declared = request.missing_in(str(column.name))
    if declared is not None:
        codes = [number for cell in declared for number in list(readings(cell).values())[:1]]
        return column.mask(column.isin(codes))
    refuse_codes(column)
    return column


def refuse_codes(column: pd.Series, place: str = "line") -> None:
    """Refuse a column of numbers that seems to mark its gaps with one, such as -99."""
    lowest = np.fmin.reduce(column.to_numpy(float), initial=0)
    if lowest in _SENTINELS and column[column < 0].isin(_SENTINELS).all():
        raise ValueError(
            f"`{column.name}` has {lowest:g} on {place} {column.idxmin()} and no other negative number, so "
            f"it looks like a code for a gap. If it is, give missing=[{lowest:g}]; if not, missing=[]."
        )


def _labels(cells: list[str], name: str, request: Request) -> list[str | None]:
    """The label in each distinct cell, or None for a gap."""
    gaps = {""}
    kept = set(cells) - NEVER_LABELS - DOUBTFUL
    if request.missing_in(name) is None:
        doubtful = DOUBTFUL.intersection(cells) - ({"-", "--"} if "+" in kept else set())
        gaps = NEVER_LABELS | doubtful
        doubtful -= {"NA"} if request.na_is_gap else set()
        if doubtful and not (kept and {label.lower() for label in kept} <= _ANSWERS):
            if "NA" in doubtful and 2 * sum(bool(_CODE.fullmatch(label)) for label in kept) > len(kept):
                raise ValueError(
                    f"`{name}` has 'NA' among codes such as {min(kept)!r}. If it is one (North America, "
                    f"say), give missing={ {name: []} }; if it marks a gap, missing={ {name: ['NA']} }."
                )
            request.notes.append(
                f"In `{name}`, {' and '.join(map(repr, sorted(doubtful)))} became missing. "
                f"missing={ {name: []} } keeps every label."
            )
    if len(kept) <= 50 and name not in request.text:
        spellings = Counter(label.lower() for label in kept)
        twins = sorted(label for label in kept if spellings[label.lower()] > 1)
        if twins and not set(spellings) <= {"true", "false"}:
            request.notes.append(
                f"`{name}` has labels that differ only in capitals, and so count as different: {twins}. "
                f"If that is meant, text={[name]} says so."
            )
    return [None if cell in gaps else cell for cell in cells]
