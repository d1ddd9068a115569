"""Parse text in which each line is one full row, with Arrow, on every core."""

import re
from functools import partial
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from .bulk import on_every_core
from .decoding import holds, pads
from .spelling import GAPS, NONE

_BLOCK = 2**21  # bytes that stay in one core's cache
_TRIES = 4
_LINE_END = re.compile(b"\n")


def read_grid(
    parts: list[memoryview], sep: str, decimal: str, width: int, numeric: set[int]
) -> pd.DataFrame | None:
    """The cells in some runs of whole lines; or None, unless each line is one row of ``width`` cells.

    A ``numeric`` column that only began with numbers comes back as it was typed. An empty cell is a gap.
    """
    blocks = [block for part in parts for block in _blocks(part)]
    types = {str(i): pa.float64() if i in numeric else pa.large_string() for i in range(width)}
    for _ in range(_TRIES):
        try:
            # Backwards, since a word among numbers is most often in a last line, such as "Total".
            tables = on_every_core(partial(_read_block, sep=sep, decimal=decimal, types=types), blocks[::-1])
        except pa.ArrowInvalid as error:
            if not (mixed := re.match(r"In CSV column #(\d+): .*?conversion error to double", str(error))):
                return None
            types[mixed[1]] = pa.large_string()
        else:
            columns = on_every_core(_with_gaps, pa.concat_tables(tables[::-1]).columns)
            cells = pa.table(columns, list(types)).to_pandas().set_axis(range(width), axis=1)
            largest = np.fmax.reduce(cells.select_dtypes("float64").to_numpy(), axis=None, initial=0)
            return cells if largest < 2**53 else None  # floats would merge long identifiers
    return None


def _blocks(text: memoryview) -> list[memoryview]:
    ends = (_LINE_END.search(text, start) for start in range(_BLOCK, len(text), _BLOCK))
    cuts = sorted({0, *(end.end() for end in ends if end), len(text)})
    return [text[start:stop] for start, stop in pairwise(cuts)]


def _read_block(block: memoryview, sep: str, decimal: str, types: dict[str, pa.DataType]) -> pa.Table:
    table = pyarrow.csv.read_csv(
        pa.BufferReader(block),
        # Left to cut its own blocks, Arrow can drop a row where a quoted line break meets the end of one.
        pyarrow.csv.ReadOptions(column_names=list(types), use_threads=False, block_size=len(block) + 1),
        pyarrow.csv.ParseOptions(delimiter=sep, ignore_empty_lines=False),
        pyarrow.csv.ConvertOptions(column_types=types, null_values=GAPS - NONE, decimal_point=decimal),
    )
    if holds(block, '"'):
        if len(table) != np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")) or "\n" in str(
            table[-1][-1]
        ):
            raise pa.ArrowInvalid("A quotation runs past the end of its line.")
        if holds(block, ' "') and holds(block, pads(sep) + '+"'):
            raise pa.ArrowInvalid("Arrow does not see a quotation that starts after a space.")
    return table


def _with_gaps(column: pa.ChunkedArray) -> pa.ChunkedArray:
    if column.type == pa.float64() or not pc.any(blank := pc.equal(column, "")).as_py():
        return column
    return pc.if_else(blank, None, column)
