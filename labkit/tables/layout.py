"""Find the table on a page of cells: the header under any title, and the rows above any total or footnote."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

import pandas as pd

from .request import Request
from .spelling import GAPS, readings, tidy

SAMPLE = 100  # lines that show a file's layout
_TOTAL = r"(grand |sub[ -]?)?total(s|e)?|totaal|sum|summe|somme|suma|gesamt"
_MEAN = "mean|average|avg|mittelwert|moyenne"
_ANY_TOTAL = re.compile(rf"(?i)\b({_TOTAL})\b|^(all|overall|combined)$")
_SURELY = re.compile(rf"(?i)({_TOTAL}|{_MEAN}|median)\W*")  # the rest, such as SD and Max, are also names
_STATISTICS = {
    "sum": f"{_TOTAL}|all|overall|combined",
    "mean": f"{_MEAN}|all|overall",
    "median": "median",
    "std": r"s\.?d|std|st(an)?d?(ard)?\.? ?dev(iation)?",
    "min": "min(imum)?",
    "max": "max(imum)?",
    "count": "n|count",
}
_NOTE = re.compile(r"^\W|:| .+ ")  # starts with a mark, has a colon, or runs to three words


@dataclass(frozen=True)
class Layout:
    """The header's line (0 if there is none), its names, and the positions of the columns of numbers."""

    line: int
    names: list[str]
    numeric: list[int]


def find_layout(rows: Mapping[int, list[str]], request: Request) -> Layout:
    """Find the header among a file's first rows, given by line number."""
    if request.skip is None and "".join(rows.get(3, [])).startswith('{"ImportId"'):
        request.skip = [2, 3]  # Qualtrics puts the questions, then its own codes, under the names
    filled = {line: sum(map(bool, row)) for line, row in rows.items() if line not in (request.skip or ())}
    counts = [count for count in filled.values() if count]
    if not counts:
        raise ValueError("The file is empty.")
    fullest = max(counts[len(counts) // 2 :])
    wide = [
        line for line, count in filled.items() if count > 0.6 * fullest or _lacks_corner(rows[line], fullest)
    ]
    if request.header is not None:
        if not filled.get(request.header):
            raise ValueError(f"header={request.header}, but that line has no names. Lines count from 1.")
        wide = [request.header, *(line for line in wide if line > request.header)]
    numeric = _numeric_columns([rows[line] for line in filled if line > wide[0]])
    among_numbers = {line: [cell for i, cell in enumerate(rows[line]) if i in numeric] for line in wide}

    if request.names is not None:
        return Layout(request.header or 0, list(request.names), numeric)
    header = wide[0]
    if request.header is None:
        # A title, or a row of group names, gives way to a line of words that fits better or is set apart.
        for line in wide[1:]:
            if any(map(readings, among_numbers[line])) or set(among_numbers[line]) <= GAPS:
                break
            overhangs = filled[header] > filled[line] == len(rows[line])
            if filled[line] > filled[header] or overhangs or not filled.get(line - 1, 1):
                header = line
        named = [cell for cell in among_numbers[header] if cell not in GAPS]
        below = [rows[line] for line in filled if line > header]
        recurs = all(
            name in GAPS or any(row[i : i + 1] == [name] for row in below)
            for i, name in enumerate(rows[header])
        )
        if all(map(readings, named)) and (named or recurs):
            raise ValueError(
                f"Line {header} holds {'numbers' if named else 'values that recur below,'} where the column "
                'names should be. If the file has no header, give names=["first", "second", ...]. If it has '
                f"one, give its line, as in header={header}{'' if named else ', and any repeats in skip='}."
            )
    return Layout(header, rows[header], numeric)


def _lacks_corner(row: list[str], width: int) -> bool:
    """Whether a row is full but for its first cell, as the header over a column of row names is."""
    return len(row) == width > 1 and all(row[1:])


def _numeric_columns(rows: list[list[str]]) -> list[int]:
    balance: Counter[int] = Counter()
    for row in rows:
        for position, cell in enumerate(row):
            if cell not in GAPS:
                balance[position] += 1 if readings(cell) else -1
    return sorted(position for position, lead in balance.items() if lead >= 0)


def trim(body: pd.DataFrame, layout: Layout, request: Request) -> pd.DataFrame:
    """Name the cells under the header, indexed by line, and leave out whatever is not data."""
    if request.skip:
        body = body.drop(index=list(request.skip), errors="ignore")
    names = [*layout.names, *[""] * (body.shape[1] - len(layout.names))]
    if request.names is not None and len(names) > body.shape[1]:
        raise ValueError(f"names= has {len(names)} names, but the file has {body.shape[1]} columns.")
    kept = [i for i in body.columns if names[i] or body[i].notna().any()]
    body = body[kept].set_axis(_distinct([names[i] or f"column_{i + 1}" for i in kept], request), axis=1)
    if request.skip is None and body.shape[1] > 1:
        _refuse_inner_totals(body)
        body = _without_footer(body, request)
    return body


def _distinct(names: list[str], request: Request) -> list[str]:
    distinct = list(names)
    for name, count in Counter(names).items():
        if count > 1:
            stem = f"{name}_"
            while any(f"{stem}{k + 1}" in distinct for k in range(count)):
                stem += "_"
            for k in range(count):
                distinct[distinct.index(name)] = f"{stem}{k + 1}"
            request.notes.append(
                f"{count} columns are called `{name}`: they are now {stem}1 to {stem}{count}."
            )
    return distinct


def _statistics(label: str) -> list[str]:
    """What a line with this label might hold, by pandas' names."""
    return [name for name, words in _STATISTICS.items() if re.fullmatch(rf"(?i)({words})\W*", label)]


def _summarises(cell: object, column: pd.Series, statistics: list[str]) -> bool:
    numbers = pd.to_numeric(
        column.str.replace(",", ".") if column.dtype == "str" else column, errors="coerce"
    ).astype(float)
    return numbers.count() > 1 and any(
        math.isclose(value, numbers.agg(statistic), rel_tol=1e-4, abs_tol=0.006)
        for value in readings(tidy(cell)).values()
        for statistic in statistics
    )


def _refuse_inner_totals(body: pd.DataFrame) -> None:
    """Refuse a total at the top, or subtotals, which would count each case twice."""
    labels = body.head(SAMPLE).iloc[:, :3].astype(str).fillna("")
    lines = [line for line, *row in labels.itertuples() if any(map(_ANY_TOTAL.search, row))]
    if not lines:
        return
    above, below = body.loc[: lines[0] - 1].dropna(how="all"), body.loc[lines[0] + 1 :]
    if len(above) and len(lines) == 1:  # a footer, if anything
        return
    group = above if len(above) else below.drop(index=lines[1:])
    numbers = {name: cell for name, cell in body.loc[lines[0]].items() if any(readings(str(cell)).values())}
    if sum(_summarises(cell, group[name], ["sum"]) for name, cell in numbers.items()) > len(numbers) / 2:
        raise ValueError(
            f"Line {lines[0]} seems to be a total of other lines. Leave out every such line, as with "
            f"skip={lines}; if it is data, give skip=[]."
        )


def _without_footer(body: pd.DataFrame, request: Request) -> pd.DataFrame:
    tail = body.tail(SAMPLE)
    for line, row in zip(tail.index[::-1], tail.to_numpy(object)[::-1], strict=True):
        cells = {i: tidy(cell) for i, cell in enumerate(row) if pd.notna(cell) and tidy(cell)}
        if not cells:
            continue
        if not _is_footer(cells, body.loc[: line - 1], line):
            break
        first = next(iter(cells.values()))
        request.notes.append(f"Line {line} ({first!r}) was left out, as a total or a note. skip=[] keeps it.")
        body = body.loc[: line - 1]
    return body


def _is_footer(cells: dict[int, str], above: pd.DataFrame, line: int) -> bool:
    """Whether the filled cells of a table's last line are a note, or a summary of the lines above."""
    words = [i for i, cell in cells.items() if cell not in GAPS and not readings(cell)]
    numbers = [i for i, cell in cells.items() if readings(cell)]

    def summarises(i: int) -> bool:
        """Whether a cell is its column's sum or mean, and none of its values."""
        column = above.iloc[:, i]
        usual = column.isin([cells[i], *readings(cells[i]).values()]).any()
        return not usual and _summarises(cells[i], column, ["sum", "mean"])

    if not words:
        return 1 < len(numbers) < above.shape[1] and len(above) > 5 and all(map(summarises, numbers))
    word, column = cells[words[0]], above.iloc[:, words[0]]
    statistics = _statistics(word)
    if (
        len(words) > 1
        or not (list(cells) == [0] or statistics)
        or (column.astype(str).str.strip() == word).any()
    ):
        return False
    if not numbers:
        return bool(_NOTE.search(word) or _numeric_columns([[tidy(cell)] for cell in column.head(SAMPLE)]))
    others = list(takewhile(lambda at: _statistics(tidy(column[at])), column.dropna().index[::-1]))
    if not others and not _SURELY.fullmatch(word):
        return sum(map(summarises, numbers)) > len(numbers) / 2
    if any(_summarises(cells[i], above.iloc[:, i].drop(others), statistics) for i in numbers):
        return True
    raise ValueError(
        f"Line {line} is labelled {word!r}. If it sums up the lines above, leave it out with "
        f"skip={sorted([*others, line])}; if it is data, give skip=[]."
    )
