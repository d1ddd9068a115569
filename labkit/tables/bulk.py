"""Settle, all at once, the cells of a long column that are written in the usual way."""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .spelling import FIXED, GAPS, MONEY

Item = TypeVar("Item")
Result = TypeVar("Result")
_FEWEST = 100_000  # cells that are worth a thread
_WORD = "[!-~¡-˿ΆΈ-҂一-鿿]+"  # letters that tidying leaves alone


def plain_labels(column: pd.Series) -> np.ndarray:
    """Which cells need no tidying, and have no part in deciding what is a gap."""
    special = pa.array([*GAPS, "+"], pa.large_string())

    def judge(block: pa.ChunkedArray) -> pa.Array:
        cells = block.combine_chunks()
        plain = pc.invert(pc.is_in(cells, special))
        letters = np.frombuffer(cells.buffers()[2], np.uint8)
        spaces = letters == ord(" ")
        if letters.min(initial=32) < 32 or letters.max(initial=0) > 127 or (spaces[1:] & spaces[:-1]).any():
            plain = pc.and_(plain, pc.match_substring_regex(cells, f"^{_WORD}( {_WORD})*$"))
        elif spaces.any():
            plain = pc.and_not(plain, pc.or_(pc.starts_with(cells, " "), pc.ends_with(cells, " ")))
        return plain.fill_null(True)

    return _by_block(judge, column.array).to_numpy()


def usual_numbers(column: pd.Series, mark: str | None, suffix: str) -> np.ndarray:
    """The number before ``suffix`` (a unit, ``%`` or nothing) in each cell; NaN if it is written otherwise.

    With no decimal mark, only unbroken digits are usual.
    """
    number = f"(?:{FIXED[mark]})".replace(" '", " '\xa0\u202f") if mark else "[0-9]+"
    if not suffix:
        number = f"(?:[{MONEY}] ?)?{number}(?:[eE][-+]?[0-9]+)?(?:[ \xa0]?[{MONEY}])?"
    signed = f"-?{number}" if suffix else rf"(?:-?{number}|\({number}\))"
    pattern = f"^ *{signed}[ \xa0]?{re.escape(suffix)}$"
    dropped = [suffix, *f") '\xa0\u202f{MONEY}", "." if mark == "," else ","]
    changes = dict.fromkeys(dropped, "") | {"(": "-"} | ({",": "."} if mark == "," else {})

    def convert(block: pa.ChunkedArray) -> pa.Array:
        cells = block.combine_chunks()
        usual = pc.match_substring_regex(cells, pattern)
        cells = cells if pc.all(usual).as_py() else pc.if_else(usual, cells, None)
        letters = cells.buffers()[2].to_pybytes()
        for old, new in changes.items():
            if old and old.encode()[0] in letters:
                cells = pc.replace_substring(cells, old, new)
        return cells.cast(pa.float64())

    return _by_block(convert, column.array).to_numpy() / (100 if suffix == "%" else 1)


def factorize(column: pd.Series) -> tuple[np.ndarray, list[str]]:
    """Each cell's place among the distinct cells, or -1 for a gap; and those cells, as they first appear."""
    if column.empty:
        return np.empty(0, int), []
    coded = _by_block(lambda block: block.dictionary_encode().combine_chunks(), column.array).combine_chunks()
    return coded.indices.fill_null(-1).to_numpy(), coded.dictionary.to_pylist()


def spread(labels: list[str | None], codes: np.ndarray) -> pa.ChunkedArray:
    """The label that each code stands for. Code -1 is a gap."""
    distinct = pa.array(labels, pa.large_string())
    return _by_block(distinct.take, pa.array(codes, mask=codes < 0))


def _by_block(work: Callable[[pa.ChunkedArray], Any], cells: Any) -> pa.ChunkedArray:
    whole = pa.table({"cells": cells})[0]
    step = max(len(whole) // pa.cpu_count() + 1, _FEWEST)
    blocks = [whole[start : start + step] for start in range(0, len(whole), step)]
    return pa.concat_tables(on_every_core(lambda block: pa.table({"done": work(block)}), blocks))[0]


def on_every_core(work: Callable[[Item], Result], items: list[Item]) -> list[Result]:
    """Share work among threads. It may call only Arrow and numpy: pandas swaps the warning filters."""
    if len(items) < 2:
        return [*map(work, items)]
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return list(pool.map(work, items))
