"""Find the table on a page of tidy cells: the header under any title, and the rows of data under that."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

import pandas as pd

from .numbers_and_gaps import DASHES, GAPS, is_number, mostly_numbers
from .request import Request
from .totals import without_totals

Rows = list[tuple[str, ...]]
SAMPLE = 100  # lines that show a file's layout
_TITLE_SHARE = 0.6  # a line with no more than this share of a row's cells is a title


def find_header(rows: Rows, request: Request) -> tuple[int, list[str]]:
    """The header's line (0 if there is none), and the names of the columns."""
    head = dict(enumerate(rows[: SAMPLE + (request.header or 0)], 1))
    if request.skip is None:  # Qualtrics puts the questions, and often its own codes, under the names
        if "".join(head.get(3, [])).startswith('{"ImportId"'):
            request.skip = [2, 3]
        elif "StartDate" in head.get(1, []) and "Start Date" in head.get(2, []):
            request.skip = [2]
    head = {line: row for line, row in head.items() if any(row) and line not in (request.skip or ())}
    if not head:
        raise ValueError("The file is empty.")
    if request.header and request.header not in head:
        raise ValueError(f"header={request.header}, but that line has no names. Lines count from 1.")
    if request.names is not None:
        return request.header or 0, list(request.names)
    line = request.header or _header_line(head)
    return line, list(head[line])


def _header_line(head: dict[int, tuple[str, ...]]) -> int:
    filled = {line: sum(map(bool, row)) for line, row in head.items()}
    width = max(list(filled.values())[len(filled) // 2 :])
    cornered = {line for line, row in head.items() if len(row) == width > 1 and all(row[1:])}
    header, *others = [line for line in head if filled[line] > _TITLE_SHARE * width or line in cornered]
    columns = list(zip_longest(*(head[line] for line in head if line > header), fillvalue=""))
    numeric = [i for i, cells in enumerate(columns) if mostly_numbers(cells)]

    def over_numbers(line: int) -> list[str]:
        return [cell for i, cell in enumerate(head[line]) if i in numeric and cell not in GAPS]

    # A title, or a row of group names, gives way to a line of words that fits better or is set apart.
    for line in others:
        if not over_numbers(line) or any(map(is_number, over_numbers(line))):
            break
        overhangs = filled[header] > filled[line] == len(head[line])
        if filled[line] > filled[header] or overhangs or line - 1 not in head:
            header = line
    below = zip_longest(*(head[line] for line in head if line > header))
    recurs = [name in GAPS or name in cells for name, cells in zip(head[header], below, strict=False)]
    if all(map(is_number, over_numbers(header))) and (over_numbers(header) or set(recurs) == {True}):
        raise ValueError(
            f'Line {header} looks like data. If the file has no header, give names=["first", "second", ...]. '
            f"If this is its header, give header={header}. If its columns are cut wrongly, give sep=."
        )
    return header


def under_header(rows: Rows, line: int, names: list[str], request: Request) -> pd.DataFrame:
    """The cells of data, under their names and indexed by line."""
    skipped = set(request.skip or ())
    # A rule of dashes is no row, unless the table has results of + and -.
    blank = {""} if any("+" in row for row in rows) else {"", *DASHES}
    lines = [n for n in range(line + 1, len(rows) + 1) if n not in skipped and set(rows[n - 1]) - blank]
    width = max(map(len, rows[line:]), default=0)
    if request.names is not None and len(names) > width:
        raise ValueError(f"names= has {len(names)} names, but the file has {width} columns.")
    body = pd.DataFrame(
        [rows[n - 1] + ("",) * (width - len(rows[n - 1])) for n in lines], lines, dtype=object
    )
    names = [*names, *[""] * width]
    kept = [i for i in body if names[i] or any(body[i])]
    body = body[kept].set_axis(_distinct([names[i] or f"column_{i + 1}" for i in kept], request), axis=1)
    if request.skip != [] and len(kept) > 1:
        body = without_totals(body, request)
        if request.skip is None:
            _refuse_second_header(body.head(SAMPLE))
    return body


def _distinct(names: list[str], request: Request) -> list[str]:
    for name, count in Counter(names).items():
        if count > 1:
            stem = f"{name}_"
            while any(f"{stem}{k + 1}" in names for k in range(count)):
                stem += "_"
            for k in range(count):
                names[names.index(name)] = f"{stem}{k + 1}"
            request.notes.append(f"The columns called `{name}` are now {stem}1 to {stem}{count}.")
    return names


def holds_data(cells: Sequence[str]) -> bool:
    """Whether a column has numbers or recurring answers, rather than names or prose."""
    filled = [cell for cell in cells if cell]
    return mostly_numbers(filled) or 0 < 3 * len(set(filled)) <= len(filled)


def _refuse_second_header(head: pd.DataFrame) -> None:
    """Refuse a first row of words that are found nowhere else in columns of data."""
    columns = [column.tolist() for _, column in head.items() if column.iloc[0] not in GAPS]
    unlike = not any(is_number(first) or first in rest for first, *rest in columns)
    if unlike and any(holds_data(rest) for _, *rest in columns):
        line = head.index[0]
        raise ValueError(
            f"Line {line} looks like units or a second header. Leave it out with skip=[{line}], or take the "
            f"names from it with header={line}. If it is data, give skip=[]."
        )
