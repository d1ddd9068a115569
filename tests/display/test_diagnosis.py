"""`lk.diagnose` as a learner sees it."""

import re

import matplotlib as mpl
import matplotlib.pyplot as plt
import pandas as pd
import pytest

import labkit as lk
from labkit.display.diagnose import lesson_links as lessons
from labkit.display.diagnose.advice import ADVICE
from labkit.display.plot.alternative_text import bundle
from labkit.paths import CHAPTERS

pytestmark = [
    pytest.mark.filterwarnings("error::RuntimeWarning"),
    pytest.mark.filterwarnings("ignore::labkit.model.fit.FitWarning"),
]
LESSON = "05-diagnostics/03-influence"


@pytest.mark.parametrize(
    ("name", "formula", "keywords", "expected"),
    [
        ("donner", "Status ~ 1", {}, None),
        ("donner", "Age > 30 ~ Age", {}, "separation"),
        ("donner", "Status ~ Age + I(2 * Age)", {}, "collinearity"),
        ("donner", "Status ~ 0 + Sex + Sex:Age", {"link": "cloglog"}, "few events"),
        ("endometrial", "HG ~ NV + PI + EH", {}, "separation"),
        ("endometrial", "HG ~ NV + PI + EH", {"firth": True}, "influence"),
        ("berkeley", "Admit ~ Gender + Dept", {"weights": "Freq"}, None),
        ("soccer", "cbind(scores, saves) ~ behind", {}, None),
        ("cbpp", "incidence/size ~ period", {"family": "quasibinomial"}, "overdispersion"),
        ("cbpp", "incidence/size ~ period + size", {"cluster": "herd"}, "few clusters"),
        ("cbpp", "incidence ~ period + offset(log(size))", {"family": "poisson"}, "overdispersion"),
        ("menarche", "Menarche/Total ~ Age", {"link": "cloglog"}, "nonlinearity"),
        ("menarche", "I(Menarche/Total) ~ Age", {"family": "gaussian", "weights": "Total"}, "nonlinearity"),
        ("warpbreaks", "breaks ~ wool + tension", {"family": "inverse_gaussian"}, None),
    ],
)
def test_every_kind_of_fit_gets_a_described_panel_and_a_table(name, formula, keywords, expected):
    diagnosis = lk.diagnose(lk.glm(formula, lk.load(name), **keywords))
    assert expected in list(diagnosis.findings["check"]) if expected else diagnosis.findings.empty
    assert "residual" in lk.plot.alt_text(diagnosis.figure)
    assert all(ax.get_xlabel() and ax.get_ylabel() for ax in diagnosis.figure.axes)
    assert not re.search(r"\b(nan|inf)\b", repr(diagnosis) + diagnosis._repr_html_())


def test_a_notebook_gets_the_panel_then_the_table_and_keeps_its_settings(monkeypatch):
    shown, settings = [], dict(mpl.rcParams)
    monkeypatch.setattr("IPython.display.display", lambda data, **_: shown.append(data))
    diagnosis = lk.diagnose(lk.glm("switch ~ arsenic + distance", lk.load("wells")))
    diagnosis._ipython_display_()
    assert 'alt="Mean residual' in shown[0]["text/html"]
    assert "Try log(arsenic)" in shown[1]["text/html"]
    assert "Alarm: nonlinearity in arsenic" in [ax.get_title() for ax in diagnosis.figure.axes]
    assert {**mpl.rcParams, "backend": None} == {**settings, "backend": None}
    assert not plt.get_fignums()


def test_names_stay_text():
    nasty = r"<b>$\bad{$</b>"
    orings = lk.load("orings").rename(columns={"temp": nasty})
    orings["flight"] = [f"{nasty} {number}" for number in range(23)]
    diagnosis = lk.diagnose(lk.glm(f"damage ~ `{nasty}`", orings, trials=6), names="flight")
    assert diagnosis.findings["where"].tolist() == [f"{nasty} 0"]
    assert "<b>" not in diagnosis._repr_html_() + bundle(diagnosis.figure)[0]["text/html"]


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="lk.glm"):
        lk.diagnose(pd.DataFrame())
    with pytest.raises(ValueError, match="'Name' is not a column"):
        lk.diagnose(lk.glm("Status ~ Age", lk.load("donner")), names="Name")


@pytest.mark.parametrize(
    ("folder", "prefix"),
    [
        ("home/my-course", ""),
        ("home/my-course/08-case-studies", "../"),
        ("home/my-course/03-interpretation/exercises", "../../"),
        ("home/thesis", "../my-course/"),
        ("elsewhere", None),
    ],
)
def test_links_lead_from_the_notebook_to_the_learner_s_own_lesson(tmp_path, monkeypatch, folder, prefix):
    for path in (tmp_path / "home/my-course" / f"{LESSON}.ipynb", tmp_path / folder / "mine.ipynb"):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    monkeypatch.chdir(tmp_path / folder)
    page = lk.diagnose(lk.glm("damage ~ temp", lk.load("orings"), trials=6))._repr_html_()
    assert re.findall('href="(.*?)"', page) == ([] if prefix is None else [f"{prefix}{LESSON}.ipynb"])
    assert "5.3 Influence" in page


def test_a_lesson_being_built_links_as_from_its_chapter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert lessons.address(LESSON) == f"../{LESSON}.ipynb"


def test_every_finding_has_its_lesson():
    written = {path.parent.name + "/" + path.stem for path in CHAPTERS.glob("*/*.py")}
    missing = {lesson for _, lesson in ADVICE.values()} - written
    assert not missing


def test_a_factor_is_advised_of_the_column_and_not_of_its_log():
    doses = pd.DataFrame({"dose": [1, 2, 4, 8, 16], "dead": [10, 60, 80, 60, 30], "n": 100})
    assert "factor(dose)" in repr(lk.diagnose(lk.glm("dead ~ log(dose)", doses, trials="n")))


def test_each_lesson_is_called_by_its_own_title():
    for _, lesson in ADVICE.values():
        words = lessons.title(lesson).split(" ", 1)[1]
        assert f"\n# # {words}\n" in (CHAPTERS / f"{lesson}.py").read_text(encoding="utf-8")
