import dataclasses
import os
import shutil
import subprocess
import sys

import nbformat
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbclient import NotebookClient

import labkit as lk
from labkit.course.labelled_numbers import key, labelled_numbers
from labkit.course.ledger import TEXTS, Report, ledger, reproduce, rounds_to
from labkit.paths import CHAPTERS, ROOT
from labkit.teach.kernels import start_kernel

PUBLISHED = [row for rows in ledger().values() for row in rows if row.text in TEXTS]


@pytest.fixture(scope="module")
def donner():
    return lk.load("donner")


def test_the_ledger_is_whole_and_agrees_with_itself():
    assert len(PUBLISHED) == 1374
    assert len({(row.case, key(row.quantity, row.term)) for row in PUBLISHED}) == 1374
    # R's values are kept to ten digits, and one p-value is printed to eleven.
    assert [row.printed for row in PUBLISHED if row.disagreement(float(row.value))] == ["0.86328440028"]
    assert [row for row in PUBLISHED if row.status != "ok" and not row.note] == []


@given(st.sampled_from([row for row in PUBLISHED if float(row.value)]), st.sampled_from([-2e-6, 2e-6]))
def test_two_parts_in_a_million_are_a_mismatch(row, error):
    assert row.value in row.disagreement(float(row.value) * (1 + error))


def test_a_missing_number_and_a_misprint_are_mismatches():
    row = ledger()["soccer-behind"][0]
    assert row.disagreement(float("nan"))
    assert "prints 1.2853" in dataclasses.replace(row, printed="1.2853").disagreement(float(row.value))


@given(st.floats(-1e6, 1e6), st.integers(0, 6), st.sampled_from("fe"))
def test_a_number_rounds_to_its_own_digits(value, decimals, style):
    assert rounds_to(value, f"{value:.{decimals}{style}}")
    assert not rounds_to(value + 2 * 10**-decimals, f"{value:.{decimals}f}")


def test_bounds():
    assert rounds_to(1e-4, "<.001") and not rounds_to(0.002, "<.001")
    assert rounds_to(58, ">55") and not rounds_to(55, ">55")


def test_a_table_supplies_the_same_numbers_however_it_is_laid_out(donner):
    table = pd.crosstab(donner["Sex"], donner["Status"])
    found = dict(labelled_numbers(table))
    assert found[key("Sex=Male:Died")] == 20
    assert found == dict(labelled_numbers(table.T)) == dict(labelled_numbers(table.stack()))


def test_summaries_reproduce_a_case(donner):
    report = reproduce(
        "donner-eda",
        donner.describe(),
        donner.groupby("Status")[["Age"]].describe(),
        count=[donner["Sex"].value_counts(), donner["Status"].value_counts()],
        survived_proportion=(donner["Status"] == "Survived").groupby(donner["Sex"]).mean(),
    )
    assert repr(report) == "Reproduced 18 results from St. Clair (donner-eda)."


def test_results_left_out_are_an_error_that_names_them(donner):
    with pytest.raises(ValueError, match=r"count=\{'Female': \.\.\., 'Male'"):
        reproduce("donner-eda", donner.describe())


def test_a_wrong_fit_is_an_error_with_both_numbers(donner):
    with pytest.raises(ValueError, match="estimate of Age: computed 0.06647.*but R gives -0.06647"):
        reproduce("donner-age", lk.glm("Status ~ Age", donner, success="Died"))


def test_two_fits_and_their_anova_table_are_the_same_comparison():
    fits = [lk.glm(formula, lk.load("nes")) for formula in ("dem ~ region + year", "dem ~ region * year")]
    case = "nes-additive-vs-interaction"
    assert reproduce(case, *fits) == reproduce(case, *fits[::-1]) == reproduce(case, lk.anova(*fits))


def test_mistyped_names_get_the_choices():
    with pytest.raises(ValueError, match="nearest are donner-age,"):
        reproduce("doner-age")
    with pytest.raises(ValueError, match="no quantity `estimates`. It has estimate, odds_ratio"):
        reproduce("soccer-behind", estimates=1)


def test_the_report_gives_notes_as_text():
    row = dataclasses.replace(PUBLISHED[0], printed="<.001", status="erratum", note="<b>a & b</b>")
    page = Report(row.case, [(row, 2)])._repr_html_()
    assert "&lt;.001" in page and "&lt;b&gt;a &amp; b" in page and "1 corrected" in page


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [("donner.csv", "\n23,", "\n24,"), ("published/stclair.csv", ",56.29", ",56.28")],
    ids=["one traveller's age", "one ledger value"],
)
def test_a_change_fails_the_lesson_even_with_outputs_stored_afresh(tmp_path, file, old, new):
    for folder in ("labkit", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    changed = tmp_path / "data" / file
    head, found, tail = changed.read_text(encoding="utf-8").rpartition(old)
    assert found
    changed.write_text(head + new + tail, encoding="utf-8")
    environment = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    environment["PYTHONPATH"] = os.pathsep.join([str(tmp_path), str(ROOT)])

    # `labkit build` refuses to store an error, so store it as JupyterLab would.
    lesson = nbformat.read(CHAPTERS / "03-interpretation" / "01-one-predictor.ipynb", 4)
    client = NotebookClient(lesson, allow_errors=True)
    start_kernel(client, cwd=tmp_path, env=environment)
    client.execute(cleanup_kc=True)
    (tmp_path / "chapters").mkdir()
    nbformat.write(lesson, tmp_path / "chapters" / "lesson.ipynb")

    command = [sys.executable, "-m", "pytest", "-p", "tests.course.validation", "chapters"]
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)
    assert result.returncode == 1
    assert b"`donner-age` is not reproduced" in result.stdout
