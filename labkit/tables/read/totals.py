"""Leave out the footnotes and summaries under a table, and refuse totals within it."""

import re
from collections.abc import Iterator
from itertools import takewhile

import numpy as np
import pandas as pd

from .numbers_and_gaps import GAPS, is_number, mostly_numbers, numbers
from .request import Request

_TOTAL = r"(grand |sub[ -]?)?total(s|e)?|totaal|sum|summe|somme|suma|gesamt"
_SURE = re.compile(rf"(?i)({_TOTAL}|mean|average|avg|mittelwert|moyenne|median)\W*")
_ALSO_NAMES = re.compile(r"(?i)(all|overall|combined|s\.?d|std|st.*dev.*|min(imum)?|max(imum)?|n|count)\W*")
_ANY_TOTAL = re.compile(rf"(?i)\b({_TOTAL})\b|^(all|overall|combined)$")
_NOTE = re.compile(r"^\W|:| .+ ")  # starts with a mark, has a colon, or runs to three words
_SUMMARIES = ["sum", "mean", "median"]
_LONGEST_FOOTER = 100
_FEW_ROWS = 3  # so few may add up to the next by chance


def without_totals(body: pd.DataFrame, request: Request) -> pd.DataFrame:
    """The rows above any footer: last lines that are notes, or summaries of which one can be checked."""
    footer = list(takewhile(lambda line: _is_aside(body.loc[:line]), body.index[:0:-1][:_LONGEST_FOOTER]))
    figures = [line for line in footer if any(map(is_number, body.loc[line]))]
    sure = any(map(_SURE.fullmatch, body.loc[figures].to_numpy().flat))  # then one number is proof enough
    shares = [_share(body.loc[line], body.drop(footer), _SUMMARIES) for line in figures]
    if figures and max(shares) <= (0 if sure else 0.5):
        if sure and request.skip is None:
            raise _doubt(footer + _inner_totals(body.drop(footer)))
        footer = [line for line in footer if line > max(figures)]  # Max is a person
    for line in reversed(footer):
        label = next(filter(None, body.loc[line]))
        request.notes.append(f"Line {line} ({label!r}) was left out, as a total or a note. skip=[] keeps it.")
    body = body.drop(footer)
    if totals := _inner_totals(body):
        raise _doubt([*totals, *footer, *(request.skip or ())])
    return body


def _doubt(lines: list[int]) -> ValueError:
    return ValueError(
        f"Line {lines[0]} seems to be a total of other lines. Leave out every such line, as with "
        f"skip={sorted(lines)}; if it is data, give skip=[]."
    )


def _is_aside(rows: pd.DataFrame) -> bool:
    """Whether the last of these rows has the form of a note or a summary."""
    row = rows.iloc[-1]
    words = row[[cell not in GAPS and not is_number(cell) for cell in row]]
    several = len(rows) - 1 > _FEW_ROWS and sum(is_number(cell) and cell != "0" for cell in row) > 1
    statistics = _SUMMARIES if words.empty and not all(row) else ["sum"]
    if several and all(_agreements(row, rows.iloc[:-1], statistics)):
        return True  # whatever it is called, in whatever language
    if len(words) != 1:
        return False
    word, above = words.iloc[0], rows[words.index[0]].tolist()[:-1]
    if word in above:
        return False
    if any(row.iloc[1:]):
        return bool(_SURE.fullmatch(word) or _ALSO_NAMES.fullmatch(word))
    return bool(_NOTE.search(word)) or mostly_numbers(above[:100])


def _inner_totals(body: pd.DataFrame) -> list[int]:
    """The lines labelled as totals, if the first is the sum of those above it, below it, or of all."""
    labelled = np.zeros(len(body), bool)
    for _, column in body.items():
        if not mostly_numbers(column.head(100)):  # among numbers, any word will be refused
            labelled |= column.isin(list(filter(_ANY_TOTAL.search, column.unique()))).to_numpy()
    if not (lines := body.index[labelled].tolist()):
        return []
    first, second = [*lines, body.index[-1] + 1][:2]
    groups = [body.loc[: first - 1], body.loc[first + 1 : second - 1], body.drop(first), body[~labelled]]
    return lines if any(_share(body.loc[first], group, ["sum"]) > 0.5 for group in groups) else []


def _share(row: pd.Series, rows: pd.DataFrame, statistics: list[str]) -> float:
    found = list(_agreements(row, rows, statistics))
    return sum(found) / max(len(found), 1)


def _agreements(row: pd.Series, rows: pd.DataFrame, statistics: list[str]) -> Iterator[bool]:
    """For each number in a row, whether it is a statistic of its column, and not just one more value."""
    named_mean = "mean" in statistics and any(map(_SURE.fullmatch, row))
    for name, cell in row.items():
        if is_number(cell) and cell != "0":
            readings = numbers([cell, *rows[name].tolist()]).values()
            values = pd.Series(max(readings, key=lambda found: np.isfinite(found).sum()))
            rest = values[1:].dropna()
            close = np.isclose(values[0], rest.agg(statistics), rtol=1e-4, atol=0.006).any()
            yield len(rest) > 1 and close and (named_mean or values[0] not in rest.to_numpy())
