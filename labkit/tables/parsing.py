"""Cut the lines under a text file's header into cells, and refuse lines that do not fit the header.

Arrow parses a grid, in which each line is one full row, on every core. It refuses anything else, and so
vouches for the width of each line. pandas takes the rest, and its lines have to be checked afterwards.
"""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from .decoding import holds, lines_of, pads
from .grid import read_grid, swallows
from .layout import Layout
from .request import Request
from .spelling import GAPS, NONE, PLAIN

Rows = Iterable[tuple[int, list[str]]]  # each with its line
_ENDING = 20_000  # bytes in which to look for footnotes


def split(lines: Iterable[str], sep: str) -> Iterator[list[str]]:
    """The cells in each of a few lines."""
    if sep == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error:
        raise ValueError(f'A quotation mark (") by line {reader.line_num} is never closed.') from None


@dataclass
class Body:
    """The text under the header, and its first rows.

    ``file`` is given if it holds one line and then just this text, since pandas reads a path on every core.
    """

    content: memoryview
    above: int  # lines
    sample: list[list[str]]
    sep: str
    decimal: str
    layout: Layout
    file: Path | None = None

    def parse(self, request: Request) -> tuple[pd.DataFrame, Rows]:
        """All cells, indexed by line, with clean numbers converted; and the rows that are still to check."""
        types = [self._type(i, request) for i in range(self._widest)]
        return self._parse_grid(types) or self._parse_ragged(types, request)

    def _type(self, i: int, request: Request) -> str:
        """Arrow's name for what a column's first cells hold."""
        if i not in self.layout.numeric or set(self.layout.names[i : i + 1]) & set(request.text):
            return "large_string"
        seen = {row[i] for row in self.sample if i < len(row)} - GAPS
        if any(self.sep in cell or not PLAIN[self.decimal].fullmatch(cell) for cell in seen):
            return "large_string"
        return "int64" if all(cell.removeprefix("-").isdigit() for cell in seen) else "double"

    def _parse_grid(self, types: list[str]) -> tuple[pd.DataFrame, Rows] | None:
        ending = bytes(self.content[-_ENDING:]).splitlines(keepends=True)
        if len(self.content) > _ENDING:
            del ending[0]  # it may be part of a line
        if self.sep == " " or not self.sep.isascii() or not ending:
            return None
        # Footnotes and short totals get the separators that they lack. The last line gets its end.
        lines = [line.rstrip(b"\r\n") for line in ending]
        closed = takewhile(lambda line: line.count(b'"') % 2 == 0, reversed(lines))
        rows = (next(split([line.decode()], self.sep)) or [""] for line in closed)
        short = list(takewhile(lambda row: len(row) < len(types), rows))[::-1]
        for i, row in enumerate(short, -len(short)):
            lines[i] += self.sep.encode() * (len(types) - len(row))
        parts = [self.content]
        if mended := len(short) or int(not ending[-1].endswith(b"\n")):
            rest = self.content[: -sum(map(len, ending[-mended:]))]
            parts = [rest, memoryview(b"\n".join([*lines[-mended:], b""]))]
        if (cells := read_grid(parts, self.sep, self.decimal, types)) is None:
            return None
        cells.index += self.above + 1
        return cells, enumerate(short, cells.index[-1] + 1 - len(short))

    def _parse_ragged(self, types: list[str], request: Request) -> tuple[pd.DataFrame, Rows]:
        above = self.above
        numeric = {i for i, kind in enumerate(types) if kind != "large_string"}
        skipped = sorted({line for line in request.skip or () if line > above})
        file = None if skipped else self.file
        padded = self.sep != " " and holds(self.content, pads(self.sep))
        # pandas lets a long line pass at the start of each block that it reads, so a spare column catches it.
        columns = range(len(types) + 1)

        def parse(gaps: Any, as_text: Iterable[int]) -> pd.DataFrame:
            return pd.read_csv(
                file or pa.BufferReader(self.content),
                compression=None,
                sep=r"\s+" if self.sep == " " else self.sep,
                decimal=self.decimal,
                names=columns,
                dtype=dict.fromkeys(as_text, "str"),
                na_values=gaps,
                keep_default_na=False,
                skip_blank_lines=False,
                # Either of these two slows pandas by a third, so they are asked for only when needed.
                skiprows=1 if file else [line - above - 1 for line in skipped] or None,
                skipinitialspace=padded,
            )

        gaps = {i: GAPS - NONE if i in numeric else {""} for i in columns}
        try:
            with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
                cells = parse(gaps, set(columns[:-1]) - numeric)
                # A column that only began with numbers is needed as it was typed, "None" and "NA" included.
                if mixed := [i for i in numeric if cells[i].dtype.kind not in "iuf"]:
                    cells[mixed] = parse([""], mixed)[mixed]
        except pd.errors.ParserError as error:
            above -= bool(file)  # pandas then counts the line that it skipped
            if extra := re.search(r"in line (\d+), saw (\d+)", str(error)):
                raise self._wrong_width(above + int(extra[1]), int(extra[2])) from None
            if opened := re.search(r"starting at row (\d+)", str(error)):
                line = above + int(opened[1]) + 1
                raise ValueError(f'The quotation mark (") on line {line} is never closed.') from None
            raise
        lines = pd.RangeIndex(1, len(cells) + len(skipped) + 1) + above
        cells.index = lines.difference(skipped)[: len(cells)]
        return cells, self._doubtful(cells)

    def _doubtful(self, cells: pd.DataFrame) -> Rows:
        """The rows that pandas may have padded with gaps, or joined in a stray quotation."""
        suspects = cells.index[cells[self._needed - 1].isna()]
        if not (len(suspects) or holds(self.content, '"')):
            return []
        first = self.above + 1
        breaks = np.flatnonzero(np.frombuffer(self.content, np.uint8)[:-1] == ord("\n")) + 1
        if cells.empty or first + len(breaks) != cells.index[-1]:
            return enumerate(split(lines_of(self.content), self.sep), first)
        starts = np.concatenate([[0], breaks, [len(self.content)]])
        spans = zip(starts[suspects - first], starts[suspects - first + 1], strict=True)
        return zip(
            suspects, split((str(self.content[a:b], "utf-8") for a, b in spans), self.sep), strict=False
        )

    @cached_property
    def _widest(self) -> int:
        return max(map(len, [self.layout.names, *self.sample]))

    @cached_property
    def _needed(self) -> int:
        """How many values a line needs, to reach the last column that has a name."""
        return max((i + 1 for i, name in enumerate(self.layout.names) if name), default=1)

    def check(self, cells: pd.DataFrame, doubtful: Rows, kept: pd.Index) -> None:
        """Refuse a kept line with too many or too few values, and any line that took in those below it."""
        beyond = cells.iloc[:, len(self.layout.names) :].notna().to_numpy().any(axis=1)
        if beyond.any() and len(long := cells.index[beyond].intersection(kept)):
            raise self._wrong_width(long[0], int(cells.loc[long[0]].last_valid_index()) + 1)
        width, last = self._needed, 0 if cells.empty else cells.index[-1]
        for line, row in doubtful if width > 1 else []:
            if len(row) < width and any(map(str.strip, row)) and line in kept:
                raise self._wrong_width(line, len(row))
            if any(self._hides_rows(cell, line > last) for cell in row if "\n" in cell):
                raise ValueError(
                    f'A quotation mark (") on line {line} takes in the lines below it. Close it or, if it '
                    "stands for the value above, write that value."
                )

    def _hides_rows(self, cell: str, skipped_to_the_end: bool) -> bool:
        widths = {self._needed, self._widest}
        if skipped_to_the_end:  # pandas does not complain of a quotation left open on a line that it skips
            return any(line.count(self.sep) + 1 in widths for line in cell.split("\n")[1:])
        return any(swallows(cell, self.sep, width) for width in widths)

    def _wrong_width(self, line: int, values: int) -> ValueError:
        width, sep = len(self.layout.names), self.sep
        cure = (
            f"Put quotes round any value that contains {sep!r}" if values > width else "Write NA for each gap"
        )
        names = f"line {self.layout.line} names" if self.layout.line else "names= has"
        return ValueError(
            f"Line {line} has {values} value{'s' * (values != 1)} (split at {sep!r}), but {names} {width} "
            f"columns. {cure}, or leave the line out with skip=[{line}]. "
            "If the separator or the header is another, give sep= or header=."
        )
