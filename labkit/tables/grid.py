"""Parse text in which every row is full, with Arrow, on every core."""

import re
from functools import partial
from itertools import accumulate, pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from .bulk import on_every_core
from .decoding import cuts, holds, pads
from .spelling import GAPS, NONE

_BLOCK = 2**21  # bytes that stay in one core's cache
_TRIES = 5


def read_grid(parts: list[memoryview], sep: str, decimal: str, types: list[str]) -> pd.DataFrame | None:
    """The cells in some runs of whole lines; or None, unless each row has one cell for each of ``types``.

    These are ``int64``, ``double`` or ``large_string``. A column that only began with numbers comes back as
    it was typed. An empty cell is a gap.
    """
    blocks = [block for part in parts for block in _blocks(part)]
    for _ in range(_TRIES):
        try:
            # Backwards, since a word among numbers is most often in a last line, such as "Total".
            tables = on_every_core(partial(_read_block, sep=sep, decimal=decimal, types=types), blocks[::-1])
        except pa.ArrowInvalid as error:
            if "conversion error to int64" in str(error):
                types = ["double" if kind == "int64" else kind for kind in types]
            elif mixed := re.match(r"In CSV column #(\d+): .*?conversion error to double", str(error)):
                types = ["large_string" if i == int(mixed[1]) else kind for i, kind in enumerate(types)]
            else:
                return None
        else:
            table = pa.concat_tables(tables[::-1])
            cells = pa.table(on_every_core(_with_gaps, table.columns), table.column_names).to_pandas()
            largest = np.fmax.reduce(cells.select_dtypes("float64").to_numpy(), axis=None, initial=0)
            # Floats would merge long identifiers.
            return cells.set_axis(range(len(types)), axis=1) if largest < 2**53 else None
    return None


def _blocks(text: memoryview) -> list[memoryview]:
    """Cut at line ends that are outside quotations."""
    places = cuts(text, _BLOCK)
    if holds(text, '"'):
        quotes = on_every_core(partial(_count, '"'), [text[start:stop] for start, stop in pairwise(places)])
        even = [
            place for place, count in zip(places[1:-1], accumulate(quotes), strict=False) if count % 2 == 0
        ]
        places = [0, *even, len(text)]
    return [text[start:stop] for start, stop in pairwise(places)]


def _count(letter: str, text: memoryview) -> int:
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord(letter)))


def _read_block(block: memoryview, sep: str, decimal: str, types: list[str]) -> pa.Table:
    if "int64" in types and any(holds(block, x) and holds(block, f"0{x}") for x in "xX"):
        raise pa.ArrowInvalid("A possible conversion error to int64: Arrow would take 0x1 for a number.")
    named = {str(i): kind for i, kind in enumerate(types)}
    table = pyarrow.csv.read_csv(
        pa.BufferReader(block),
        # Left to cut its own blocks, Arrow can drop a row where a quoted line break meets the end of one.
        pyarrow.csv.ReadOptions(column_names=list(named), use_threads=False, block_size=len(block) + 1),
        pyarrow.csv.ParseOptions(delimiter=sep, ignore_empty_lines=False),
        pyarrow.csv.ConvertOptions(column_types=named, null_values=GAPS - NONE, decimal_point=decimal),
    )
    if holds(block, '"') and _misquoted(table, block, sep):
        raise pa.ArrowInvalid("A quotation mark may be astray.")
    return table


def _misquoted(table: pa.Table, block: memoryview, sep: str) -> bool:
    """Whether a quotation starts after a space (Arrow misses it), is left open, or takes in other rows."""
    if holds(block, ' "') and holds(block, pads(sep) + '+"'):
        return True
    if str(table[-1][-1]).endswith("\n"):
        return True
    if not (breaks := _count("\n", block) - len(table)):
        return False
    for text in (column for column in table.columns if column.type == pa.large_string()):
        within = pc.count_substring(text, "\n").to_numpy()
        breaks -= within.sum()
        wide = pc.count_substring(text, sep).to_numpy() > 0
        if any(
            swallows(cell, sep, table.num_columns) for cell in text.filter(wide & (within > 0)).to_pylist()
        ):
            return True
    return breaks != 0


def swallows(cell: str, sep: str, width: int) -> bool:
    """Whether a cell is what lay between two stray quotation marks: whole rows, or what parts two dittos."""
    if "\n" not in cell:
        return False
    if inner := [line for line in cell.split("\n")[1:-1] if line.strip()]:
        return all(line.count(sep) == width - 1 for line in inner)
    return {cell[0], cell[-1]} <= {sep, "\r", "\n"} and cell.count(sep) == width - 1


def _with_gaps(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Drop the spaces that follow a separator, and make a gap of each cell that is then empty."""
    if column.type != pa.large_string():
        return column
    if pc.any(pc.starts_with(column, " ")).as_py():
        column = pc.ascii_ltrim(column, " ")
    blank = pc.equal(column, "")
    return pc.if_else(blank, None, column) if pc.any(blank).as_py() else column
