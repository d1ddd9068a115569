"""Text files as people save and type them give the clean table, or an error that says how to."""

import csv
import gzip
import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import labkit as lk
from labkit.tables import read as reading
from labkit.tables.read.numbers_and_gaps import numbers
from labkit.tables.read.request import ReadWarning

NAN = float("nan")
LONG_IDS = ["12345678901234567", "12345678901234568"]
QUALTRICS = 'Q1,Q2\n"Your age,\nin years?",Smoke?\n"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"\n'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("files") / "my data.csv"

    def read(content, **keywords):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return lk.read(path, **keywords).reset_index(drop=True)

    return read


ROWS = st.lists(
    st.tuples(
        st.integers(-50, 5000),
        st.none() | st.integers(-9000, 900000).map(lambda n: n / 100),
        st.sampled_from(["None", "Müller", "New York", "Smith, Jo", "a;b", "O'Neil", '5" nail', "=1+1"]),
        st.sampled_from(["yes", "no"]),
    ),
    min_size=6,
    max_size=15,
)


@settings(max_examples=150)
@given(
    rows=ROWS,
    dialect=st.sampled_from([",.", ";,", ";.", "\t.", "\t,", " .", "|.", ",,"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    gap=st.sampled_from(["NA", "n/a", ".", "-", "?", "#N/A", "NULL"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    title=st.sampled_from([[], [["Survey"]], [["My survey of 2024"], []]]),
    pad=st.sampled_from(["", " "]),
    empty=st.booleans(),
)
@pytest.mark.filterwarnings("error")
def test_any_way_of_saving_gives_the_same_table(
    read, rows, dialect, encoding, newline, gap, quoting, title, pad, empty
):
    # With 0 written out, a dash is a gap; and between these extremes, 999 is no code.
    rows = [(5000, 9000.5, "first", "no"), (-50, -90.5, "first", "no"), (2, 0, "first", "no"), *rows]
    sep, decimal = dialect
    lines = [
        [f"{n}{pad}", gap if x is None else f"{x:.2f}".replace(".", decimal), pad + label, y + pad]
        for n, x, label, y in rows
    ]
    if empty:
        lines.insert(3, [] if sep == " " else [""] * 4)
    file = io.StringIO()
    writer = csv.writer(file, delimiter=sep, lineterminator=newline, quoting=quoting)
    writer.writerows([*title, ["n", "x" + pad, "label", "y"], *lines])
    clean = pd.DataFrame(rows, columns=["n", "x", "label", "y"])
    assert_frame_equal(read(file.getvalue().encode(encoding)), clean)


@pytest.mark.filterwarnings("ignore::labkit.tables.read.request.ReadWarning")
@settings(max_examples=200)
@given(st.text('ab1 ,;."\n\t-', max_size=40))
def test_any_text_gives_a_table_or_our_own_message(read, text):
    try:
        assert not read(text).empty
    except ValueError as error:
        assert re.match(r"my data\.csv: (Line|It|The|This|A quot|`)", str(error))


@given(st.integers(-(10**12), 10**12), st.sampled_from([",.", ".,", " ,", "'."]))
def test_grouped_numbers_are_read_exactly(cents, marks):
    written = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert numbers([written])[marks[1]] == [cents / 100]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("a   b\n 1  2.5\n10\t3.5  \n", {"a": [1, 10], "b": [2.5, 3.5]}),
        ('"a" "b"\n"p" 2 "x y"\n"q" 3 "z"\n', {"column_1": ["p", "q"], "a": [2, 3], "b": ["x y", "z"]}),
        ("A title of rather many words\na b\n1 0\n2 1\n3 1\n", {"a": [1, 2, 3], "b": [0, 1, 1]}),
        ("Survey, spring\n\na,b\n1,0\n2,1\n3,1\n", {"a": [1, 2, 3], "b": [0, 1, 1]}),
        ("First,,Second\na,b,c\n1,2,3\n4,5,6\n", {"a": [1, 4], "b": [2, 5], "c": [3, 6]}),
        ("sep=;\na;b\n1,5;2\n2,5;3\n", {"a": [1.5, 2.5], "b": [2, 3]}),
        ("a;b\n1.234;0,5\n2.345;1,5\n", {"a": [1234, 2345], "b": [0.5, 1.5]}),
        ('a,b\n5%,$3\n10%,"$1,200.50"\n', {"a": [0.05, 0.1], "b": [3, 1200.5]}),
        ("a,b\n−1.5,(2)\n2.5,3.0-\n", {"a": [-1.5, 2.5], "b": [-2, -3]}),
        ("a,b,\nTRUE,1,\n,,\nfalse ,0,\n", {"a": [True, False], "b": [1, 0]}),
        ('a,b\n1,"x\ny"\n2,\n', {"a": [1, 2], "b": ["x y", NAN]}),
        ("a,b\n0,+\n1,-\n2,+\n3+,-\n", {"a": ["0", "1", "2", "3+"], "b": ["+", "-", "+", "-"]}),
        ("a,b\nNone,null\nMild,2\n#N/A,3\n", {"a": ["None", "Mild", NAN], "b": [NAN, 2, 3]}),
        ("a,b\nYES,1\nNA,2\nNO,3\n", {"a": ["YES", NAN, "NO"], "b": [1, 2, 3]}),
        ('"a","b"\n"EU",1\nNA,2\n"AS",3\n', {"a": ["EU", NAN, "AS"], "b": [1, 2, 3]}),
        ('"a\r\n(kg)",b\r\n1,2\r\n3,4\r\n', {"a (kg)": [1, 3], "b": [2, 4]}),
        ('a,b\n$ (1.50) ,"₹1,20,000"\n$ -  ,#WERT!\n', {"a": [-1.5, 0], "b": [120000, NAN]}),
        ("a,b\n12345678901234567,x\n\n12345678901234568,x\u200b\n", {"a": LONG_IDS, "b": ["x", "x"]}),
        (",a\np,1\nq,2\n", {"column_1": ["p", "q"], "a": [1, 2]}),
        ('"a","b"\n"p",2,1\n"q",3,0\n', {"column_1": ["p", "q"], "a": [2, 3], "b": [1, 0]}),
        (QUALTRICS + "20,Yes\n21,No\n", {"Q1": [20, 21], "Q2": ["Yes", "No"]}),
        ("a,b\nND,0\nMN,1\nSD,1\n", {"a": ["ND", "MN", "SD"], "b": [0, 1, 1]}),
        ("a,b\nAnn,2\nBo,3\nMax,3\n", {"a": ["Ann", "Bo", "Max"], "b": [2, 3, 3]}),
        ("a, b\n50, Y\n61, N\n45, Y\n70, N\n4, N\n", {"a": [50, 61, 45, 70, 4], "b": [*"YNYNN"]}),
        ("a,b\n5,mean \n6,low\n4,mean \n", {"a": [5, 6, 4], "b": ["mean", "low", "mean"]}),
        ("a,,b\n1,,2, \n3, ,4, \n", {"a": [1, 3], "b": [2, 4]}),
        ('a,b\n1,"ok\nred, blue"\n2,x\n', {"a": [1, 2], "b": ["ok red, blue", "x"]}),
        ("Plots, spring\n\na;b\n1;0,5\n2;1,5\n3;2,5\n", {"a": [1, 2, 3], "b": [0.5, 1.5, 2.5]}),
        ("Plots, spring\n\na b\nx 0,5\ny 1,5\nx 2,5\n", {"a": [*"xyx"], "b": [0.5, 1.5, 2.5]}),
        ("a,b\n1,x;\n2,x;y;\n3,y;\n4,y;z;\n", {"a": [1, 2, 3, 4], "b": ["x;", "x;y;", "y;", "y;z;"]}),
        ("a,b\n-,-\n1,2\n3,4\n", {"a": [1, 3], "b": [2, 4]}),
        ("a,b\n+,+\n-,-\n+,-\n", {"a": [*"+-+"], "b": [*"+--"]}),
        ("a\n1\n2\n", {"a": [1, 2]}),
        ("a,b\nx,1\nz,\n", {"a": ["x", "z"], "b": [1, NAN]}),
    ],
)
@pytest.mark.filterwarnings("error")
def test_read_without_a_keyword(read, text, columns):
    assert_frame_equal(read(text), pd.DataFrame(columns))


@pytest.mark.parametrize(
    ("text", "message", "keywords", "first"),
    [
        ("a;b\n1.234;1\n2.345;0\n", "`a`.*line 2.*decimal=", {"decimal": ","}, [1234, 2345]),
        ('a,b\n"1,234",1\n"2,345",0\n', "`a`.*line 2.*decimal=", {"decimal": "."}, [1234, 2345]),
        ("a,b\nEU,1\nNA,0\n", "`a`.*North America.*missing=", {"missing": {"a": []}}, ["EU", "NA"]),
        ("a,b\n-99,1\n3,0\n", r"line 2.*missing=\[-99\]", {"missing": -99}, [NAN, 3]),
        ("a,b\n1,1\n\n2x,0\n3,1\n", r"'2x' on line 4.*missing=\['2x'\]", {"missing": ["2x"]}, [1, NAN, 3]),
        ("a,b\n01,1\n2x,0\n03,1\n", r"text=\['a'\]", {"text": "a"}, ["01", "2x", "03"]),
        ("a,b\nkg,cm\n1,0\n2,1\n3,1\n", r"Line 2 .*units.*skip=\[2\]", {"skip": [2]}, [1, 2, 3]),
        ("1,2\n3,4\n", "Line 1 looks like data.*names=", {"names": ["a", "b"]}, [1, 3]),
        ("a,2019\nx,1\ny,2\n", "header=1", {"header": 1}, ["x", "y"]),
        ("a,b\n1,2\n3,4\n6,7,8\n", r"Line 4 has 3 values.*skip=\[4\]", {"skip": [4]}, [1, 3]),
        ("a,b\n1,2\n3,4,5\n6,7\n", "differ in width.*sep=", {"skip": [3]}, [1, 6]),
        ("a b c\n1 2 3\n4 5\n6 7 8\n", r"Line 3 has 2 values.*skip=\[3\]", {"skip": [3]}, [1, 6]),
        ("a,b\nNil,4\nPart,5\nTotal,2\n", r"Line 4.*skip=\[\]", {"skip": []}, ["Nil", "Part", "Total"]),
        ("a,b\nTotal,9\nx,4\ny,5\n", r"Line 2.*skip=\[2\]", {"skip": [2]}, ["x", "y"]),
        ("a,b\n" + "x,4\nx,5\nx total,9\n" * 2, r"skip=\[4, 7\]", {"skip": [4, 7]}, ["x"] * 4),
        ('a,b\n1,0\n"1,3",1\n3,1\n', "line 3.*lists of answers", {"text": "a"}, ["1", "1,3", "3"]),
        ('a,b\n1,0\n"1,3",1\n3,1\n', 'decimal=","', {"decimal": ","}, [1, 1.3, 3]),
        ("a,b,c\nTotal,9,\nx,4,total\ny,5,part\n", r"Line 2.*skip=", {"skip": [2]}, ["x", "y"]),
        ("M,no\nF,yes\nM,no\n", "Line 1 looks like data.*names=", {"names": ["a", "b"]}, ["M", "F", "M"]),
    ],
)
def test_doubt_is_refused_and_the_named_keyword_settles_it(read, text, message, keywords, first):
    with pytest.raises(ValueError, match=message):
        read(text)
    pd.testing.assert_series_equal(read(text, **keywords)["a"], pd.Series(first, name="a"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("a,b\n", "no rows"),
        ('a,b\n1,"x\n2,y\n', "line 2 takes in"),
        ('a,b\n1,"x\n2,y\n3,"z\n4,w\n', "line 2 takes in"),
        ('a,b,c\n1,north,0\n2,",1\n3,",0\n4,south,1\n', "line 3 takes in.*value above"),
        ('a,b\r\n1,north\r\n2,"\r\n3,"\r\n4,south\r\n', "line 3 takes in.*value above"),
        ("a,b\n1,5,0\n2,5,1\n", "Line 2 has 3 values"),
        ("a,b\n5%,1\n7,0\n", "line 3, among values in %"),
        ("a,b\n" + "1,2\n" * 300 + "1,2,3\n", "Line 302 has 3 values"),
        ("a,b\n" + "1,2\n" * 300 + "1\n1,2\n", "Line 302 has 1 value"),
        ("Title\na,b\n" + "1,2\n" * 300 + "1,2,3,4\n", "Line 303 has 4 values"),
        ("a,b\n" + "1,2\n" * 300 + "1,l\n", "'l' on line 302"),
        ("a,b\n" + "1,2\n" * 300 + "1,0x1\n", "'0x1' on line 302"),
        ("a,b\n" + "".join(f"{i} kg,1\n" for i in range(20)) + "7,1\n", "'7' on line 22, among values in kg"),
        ("a,b\n" + "".join(f"{i}{'k' * (i % 2)},1\n" for i in range(20)), "'2' on line 4, among values in k"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_broken_file_is_refused(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize(
    ("text", "note", "first"),
    [
        ("a,b\nAsia,1\nNA,0\n", "'NA' became missing", ["Asia", NAN]),
        ("a,b\n1,2\n2,3\nTotal,5\n\nSource: me\n", "Line 4 .'Total'. was left out", [1, 2]),
        ("a;b\n" + "x;\n" * 110 + "x;2,5\n" * 90 + "Total;225\n", "'Total'", ["x"] * 200),
        ("a,b\nx,2\ny,3\nz,4\nMean,3\n", "'Mean'", [*"xyz"]),
        ("a,b\nx,2\ny,3\nMean,2.5\n", "'Mean'", ["x", "y"]),
        ("a,b,c\n" + "x,2,3\n" * 6 + ",12,18\n", "Line 8", ["x"] * 6),
        ("a,b,c\n" + "x,2,0\nx,3,1\n" * 3 + ",2.5,0.5\n", "Line 8", ["x"] * 6),
        ("a,b\nx,2\ny,4\n\nMean,3\nMax,4\nSD,1.41\nn,2\n", "Line 8 .'n'.", ["x", "y"]),
        ("a,b,c\nw,3,10\nx,5,11\ny,6,9\nz,7,10\nInsgesamt,21,40\n", "'Insgesamt'", [*"wxyz"]),
        ("a,b\nx,2\ny,4\nAll,6\n", "'All'", ["x", "y"]),
        ("a,b\n" + "".join(f"{i} kg,1\n" for i in range(150)), "numbers, in kg", range(150)),
        ("a,b\n" + "".join(f"{i} kg,1\n" for i in range(150)) + "None,1\n", "in kg", [*range(150), NAN]),
        ("a,b\n1.234,1\n2.345,0\nSource: me\n", "Line 4", [1.234, 2.345]),
        ("a,b,b\n1,2,3\n", "now b_1 to b_2", [1]),
    ],
)
def test_nothing_is_lost_without_a_word(read, text, note, first):
    with pytest.warns(ReadWarning, match=note):
        pd.testing.assert_series_equal(read(text)["a"], pd.Series(first, name="a"))


@pytest.mark.parametrize("sep", ", ")
def test_text_keeps_leading_zeros(read, sep):
    assert read("a,b\n01,1\n02,0\n".replace(",", sep), text="a")["a"].tolist() == ["01", "02"]


@pytest.mark.parametrize("line", [2, 4])
def test_skipping_a_line_with_an_open_quotation_loses_no_others(read, line):
    lines = ["a,b", "1,2", "3,4", "5,6", "7,8", "Source: me"]
    lines.insert(line - 1, '"oops,5')
    with pytest.raises(ValueError, match=f"line {line} takes in"):
        read("\n".join(lines), sep=",", header=1, skip=[line])


def test_a_long_column_of_names_is_tidied_too(read):
    names = [f"P{i}" for i in range(300)]
    for last in ("P300", "P300 "):
        table = read("a,b\n" + "".join(f"{name},1\n" for name in [*names, last]))
        assert table["a"].tolist() == [*names, "P300"]


@pytest.mark.parametrize("marks", [",.", ".,", "\xa0,"])
def test_a_long_column_of_grouped_numbers_is_read_and_checked(read, marks):
    values = np.random.default_rng(1).normal(0, 1e5, 500).round(2)
    text = "a;b\n" + "".join(f"{x:,.2f} €;1\n" for x in values).translate(str.maketrans(",.", marks))
    np.testing.assert_array_equal(read(text + "n/a;1\n;1\n")["a"], [*values, NAN, NAN])
    with pytest.raises(ValueError, match="line 502"):
        read(text + "1,2,3;1\n")


@pytest.mark.filterwarnings("ignore:.*It was read as")
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_first_accent_far_down_the_file(read, encoding):
    text = "a,b\n" + "x,1\n" * 100_000 + "São Paulo,1\n"
    assert read(text.encode(encoding))["a"].iloc[-1] == "São Paulo"


@pytest.mark.filterwarnings("ignore:.*It was read as")
def test_an_early_apostrophe_does_not_settle_the_encoding(read):
    text = "a,b\nit’s,1\n" + "x,1\n" * 100_000 + "Łódź,1\nKraków,0\n"
    assert read(text.encode("cp1250"))["a"].iloc[-2] == "Łódź"


def test_a_file_in_two_encodings_or_none_is_refused(read):
    with pytest.raises(ValueError, match='encoding="cp1252"'):
        read(("a,b\n" + "é,1\n" * 100_000).encode() + "é,1\n".encode("cp1252"))
    for content in (np.random.default_rng(0).bytes(5000), ("a,b\n" + "1,Łódź\n" * 500).encode("utf-16-le")):
        with pytest.raises(ValueError, match="not.* text.*encoding="):
            read(content)


def test_labels_survive_in_a_column_that_begins_with_numbers(read):
    assert read("a,b\n" + "1,1\n" * 150 + "None,1\nx,0\ny,1\nz,0\nw,1\n" * 100)["a"][150] == "None"


@pytest.mark.filterwarnings("ignore:.*It was read as")
@pytest.mark.parametrize(
    ("encoding", "labels"),
    [
        ("cp1252", ["São Paulo"]),
        ("cp1252", ["España", "Málaga"]),
        ("cp1252", ["Très élevé", "Non"]),
        ("cp1251", ["мужской"]),
        ("cp1250", ["Łódź Kraków"]),
        ("cp1253", ["Άνδρας", "Γυναίκα"]),
        ("cp1254", ["Kadın", "Erkek", "Muğla"]),
        ("cp1252", ["Tromsø", "north"]),
    ],
)
def test_windows_encodings(read, encoding, labels):
    lines = "".join(f"{label};{i}\n" for i in range(30) for label in labels)
    assert set(read(f"a;b\n{lines}".encode(encoding))["a"]) == set(labels)


def test_a_guessed_encoding_shows_its_spelling(read):
    with pytest.warns(ReadWarning, match="'Málaga' is misspelt, give encoding="):
        read("a,b\nMálaga,1\n".encode("cp1252"))


def test_a_stated_encoding_is_used_and_checked(read):
    content = "a,b\n男性,1\n".encode("cp932")
    assert read(content, encoding="cp932")["a"][0] == "男性"
    with pytest.raises(ValueError, match="Line 2 is not utf-8"):
        read(content, encoding="utf-8")


def test_the_limit_counts_unpacked_bytes(read, tmp_path, monkeypatch):
    text = "a,b\n" + "1,2\n" * 1000
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress(text.encode()))
    assert len(lk.read(tmp_path / "a.csv.gz")) == 1000
    monkeypatch.setattr(reading, "MAX_BYTES", 1000)
    for action in (lambda: read(text), lambda: lk.read(tmp_path / "a.csv.gz")):
        with pytest.raises(ValueError, match="the limit"):
            action()


def test_a_mistyped_path_or_column_gets_a_hint(read):
    with pytest.raises(ValueError, match="Did you mean '.*germination.csv'"):
        lk.read(lk.example_file().with_name("germinaton.csv"))
    with pytest.raises(ValueError, match="no column `c`"):
        read("a,b\n1,2\n", text=["c"])


@pytest.mark.filterwarnings("error")
def test_the_example_file_fits_as_its_clean_twin():
    gaps = ["", "n/a", "-", "?", "NA", "#N/A"]
    clean = pd.read_csv(
        lk.example_file(), sep=";", decimal=",", skiprows=3, na_values=gaps, keep_default_na=False
    )
    clean = clean.rename(columns=str.strip).dropna().map(lambda v: v.strip() if isinstance(v, str) else v)
    formula = "germinated ~ site + mass_mg + depth_cm + treatment"
    fit = lk.glm(formula, lk.read(lk.example_file()))
    assert (fit.n_obs, fit.n_dropped) == (233, 7)
    np.testing.assert_allclose(fit.coef, lk.glm(formula, clean).coef)


@pytest.mark.parametrize(
    "values",
    [
        [*range(1000, 90_000, 777), *[-9] * 20],
        [0, 1] * 35 + [9] * 30,
        [1, 2, 3, 4, 5] * 20 + [8, 9] * 4,
        [*range(18, 80), *[-1, -2, -3] * 3],
        [*range(18, 80), 88, *[99] * 20],
    ],
)
def test_more_heaps_of_codes_are_named(tmp_path, values):
    pd.DataFrame({"x": values, "g": "a"}).to_csv(tmp_path / "a.csv", index=False)
    with pytest.raises(ValueError, match="code for a gap"):
        lk.read(tmp_path / "a.csv")


@pytest.mark.parametrize(
    "values", [range(-3, 4), range(-9, 25), range(11), [-1, 1], [0, 1, 7], range(60, 101)]
)
def test_a_scale_that_passes_through_a_code_is_kept(tmp_path, values):
    pd.DataFrame({"x": list(values) * 5, "g": "a"}).to_csv(tmp_path / "a.csv", index=False)
    assert lk.read(tmp_path / "a.csv")["x"].tolist() == list(values) * 5
