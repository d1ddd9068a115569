"""The quick ways through a long file give what the slow ways give."""

import warnings
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import labkit as lk
from labkit.tables import bulk, columns, grid, parsing
from labkit.tables.spelling import tidy

STYLES = {
    "whole": lambda x: f"{x:.0f}",
    "decimal": lambda x: f"{x:.2f}",
    "grouped": lambda x: f"{x * 100:,.2f}",
    "money": lambda x: f"${abs(x):,.2f}",
    "brackets": lambda x: f"{x:.1f}" if x > 0 else f"({-x:.1f})",
    "percent": lambda x: f"{x:.1f}%",
    "unit": lambda x: f"{x:.1f} kg",
    "code": lambda x: f"P{abs(x):.0f}",
    "name": lambda x: f"Zoë Lee {abs(x):.0f}",
    "place": lambda x: f"Ward {abs(x):.0f}",
    "answer": lambda x: "yes" if x > 0 else "no",
    "comment": lambda x: "fine" if x > 0 else '"two\nlines"',
}
ODD = ["", "NA", " ", " NA", "None", "-", " 5", "x ", "1,5", "1.234", "0x1F", "+3", "1e3", "-99", "e\u0301"]
ODD += ["a  b", '"', '5"', ' "a,b"', '"a\n1,2\nb"', '"a\n"']


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("files") / "long.csv"


@st.composite
def files(draw, rows):
    sep, decimal = draw(st.sampled_from([",.", ";,", "\t."]))
    marks = str.maketrans(",.", ".," if decimal == "," else ",.")
    styles = draw(st.lists(st.sampled_from(list(STYLES)), min_size=2, max_size=3))
    numbers = np.random.default_rng(draw(st.integers(0, 99))).normal(0, 900, (rows, len(styles)))
    table = [
        [STYLES[style](x).translate(marks) for style, x in zip(styles, row, strict=True)] for row in numbers
    ]
    for _ in range(draw(st.integers(0, 2))):
        table[draw(st.integers(0, rows - 1))][draw(st.integers(0, len(styles) - 1))] = draw(
            st.sampled_from(ODD)
        )
    lines = [sep.join(f'"{x}"' if sep in x and '"' not in x else x for x in row) for row in table]
    if draw(st.booleans()):
        lines = [line if '"' in line else line.replace(sep, f"{sep} ") for line in lines]
    ending = draw(st.sampled_from(["", "\n", "\n\n", "\n\nSource: a survey\n", "\n1\n"]))
    return "\n".join([sep.join("abc"[: len(styles)]), *lines]) + ending


def assert_same_without(shortcut, path, text):
    def outcome():
        with warnings.catch_warnings(record=True, action="always") as notes:
            try:
                return lk.read(path), [str(note.message) for note in notes]
            except ValueError as error:
                return pd.DataFrame(), str(error).split()[:3]

    path.write_bytes(text.encode())
    with patch.object(grid, "_BLOCK", 200), patch.object(bulk, "_FEWEST", 50):
        quick, said = outcome()
    with patch.object(*shortcut, return_value=None):
        slow, expected = outcome()
    assert said == expected
    assert_frame_equal(quick, slow, rtol=1e-14, atol=0)


@settings(max_examples=100)
@given(files(rows=120))
def test_arrow_and_pandas_agree(path, text):
    assert_same_without((parsing, "read_grid"), path, text)


@settings(max_examples=60)
@given(files(rows=320))
def test_a_column_read_in_bulk_is_as_if_read_by_cell(path, text):
    assert_same_without((columns, "_in_bulk"), path, text)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.filterwarnings("ignore::labkit.tables.request.ReadWarning")
def test_an_ordinary_file_takes_both_quick_ways(path, style):
    values = np.random.default_rng(2).normal(0, 900, 5000)
    cells = [STYLES[style](x) if i % 50 else "n/a" for i, x in enumerate(values)]
    path.write_text("a;b\n" + "".join(f"{cell};0.5\n" for cell in cells) + "\nSource: a survey", "utf-8")
    with (
        patch.object(pd, "read_csv", side_effect=AssertionError),
        patch.object(columns, "tidy", wraps=columns.tidy) as looked_at,
    ):
        assert lk.read(path)["a"].count() == 4900
    assert looked_at.call_count < 1000


@pytest.mark.parametrize("block", range(5, 30))
def test_no_row_is_lost_where_a_quoted_line_break_meets_the_end_of_a_block(path, block):
    path.write_bytes(b'a,b\n1,5" nail\n2,"x\n3,y"\n4,z\n5,"v\nw"\n')
    with patch.object(grid, "_BLOCK", block):
        table = lk.read(path, sep=",")
    assert table.to_dict("list") == {"a": [1, 2, 4, 5], "b": ['5" nail', "x 3,y", "z", "v w"]}


def test_late_long_identifiers_stay_distinct(path):
    path.write_text("a,b\n" + "1,2\n" * 200 + "12345678901234567,2\n12345678901234568,2\n")
    assert lk.read(path)["a"].tail(2).tolist() == [12345678901234567, 12345678901234568]


@pytest.mark.filterwarnings("ignore::labkit.tables.request.ReadWarning")
def test_late_long_identifiers_stay_distinct_above_a_footnote(path):
    ids = [*map(str, range(5000)), "12345678901234567", "12345678901234568"]
    path.write_text("a,b\n" + "".join(f"{code},2\n" for code in ids) + "Source: a survey\n")
    assert lk.read(path)["a"].tolist() == ids


def test_no_letter_that_tidying_changes_passes_as_plain():
    cells = pd.Series([f"e{chr(code)}" for code in range(1, 0xD800)])
    plain = cells[bulk.plain_labels(cells)]
    assert len(plain) > 20_000
    assert plain.map(tidy).equals(plain)


def test_the_table_can_be_edited(path):
    path.write_text("a,b,c\n1,0.5,x\n2,1.5,y\n")
    table = lk.read(path)
    table.loc[0] = [3, 2.5, "z"]
    assert table.to_dict("list") == {"a": [3, 2], "b": [2.5, 1.5], "c": ["z", "y"]}
