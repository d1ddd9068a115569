import pickle
import subprocess
import sys

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from scipy import special

import labkit as lk
from labkit.display.plot import fonts
from labkit.display.plot.residual import KINDS

pytestmark = pytest.mark.filterwarnings("ignore::labkit.model.fit.FitWarning")

PLOTS = {
    "proportions": lambda fit, **k: lk.plot.proportions("Status ~ Sex", fit.data, **k),
    "empirical_logits": lambda fit, **k: lk.plot.empirical_logits("Status ~ Age + Sex", fit.data, **k),
    "curve": lambda fit, **k: lk.plot.curve(fit, by="Sex", **k),
    "profile": lambda fit, **k: lk.plot.profile(fit, "Age", **k),
    **{
        name: getattr(lk.plot, name)
        for name in ("residuals", "influence", "odds_ratios", "roc", "calibration")
    },
}


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="module")
def donner():
    return lk.glm("Status ~ Age + Sex", lk.load("donner"))


def blank():
    return Figure().add_subplot()


def series(ax):
    return [line for line in ax.lines if line.get_gid() == "series"]


def words(ax):
    return [text.get_text() for text in ax.figure.findobj(Text)]


@pytest.mark.parametrize("name", PLOTS)
def test_a_plot_is_labelled_and_described_and_leaves_settings_alone(name, donner):
    plt.figure()
    before = dict(mpl.rcParams)
    ax = PLOTS[name](donner)
    ax.figure.canvas.draw()
    assert ax.get_xlabel() and ax.get_ylabel()
    assert any(character.isdigit() for character in lk.plot.alt_text(ax))
    assert dict(mpl.rcParams) == before
    assert ax.figure.get_facecolor() == (1, 1, 1, 1)


@pytest.mark.parametrize("name", PLOTS)
def test_a_plot_uses_the_axes_and_the_words_that_it_is_given(name, donner):
    ax = blank()
    assert PLOTS[name](donner, ax=ax, xlabel="x", ylabel="y", title="t", alt="Mine.") is ax
    assert (ax.get_xlabel(), ax.get_ylabel(), ax.get_title(), lk.plot.alt_text(ax)) == (
        "x",
        "y",
        "t",
        "Mine.",
    )
    assert not plt.get_fignums()


FITS = {
    "grouped": lambda: lk.glm("damage ~ temp", lk.load("orings"), trials=6),
    "weighted": lambda: lk.glm("Admit ~ Dept + Gender", lk.load("berkeley"), weights="Freq"),
    "quasi": lambda: lk.glm("incidence/size ~ period", lk.load("cbpp"), family="quasibinomial"),
    "clustered": lambda: lk.glm("incidence/size ~ period", lk.load("cbpp"), cluster="herd"),
    "separated": lambda: lk.glm("HG ~ NV + PI + EH", lk.load("endometrial")),
    "firth": lambda: lk.glm("HG ~ NV + PI + EH", lk.load("endometrial"), firth=True),
    "aliased": lambda: lk.glm("Status ~ Age + I(2 * Age)", lk.load("donner")),
    "poisson": lambda: lk.glm("breaks ~ wool + tension", lk.load("warpbreaks"), family="poisson"),
    "gamma": lambda: lk.glm("bwt ~ lwt", lk.load("birthweight"), family="gamma"),
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("kind", FITS)
def test_every_kind_of_fit_is_drawn_or_refused_with_a_reason(kind):
    fit = FITS[kind]()
    term = fit.coef.index[1]
    calls = {
        **{name: PLOTS[name] for name in ("influence", "odds_ratios", "roc", "calibration")},
        **{k: lambda fit, ax, k=k: lk.plot.residuals(fit, kind=k, ax=ax) for k in KINDS},
        **{s: lambda fit, ax, s=s: lk.plot.curve(fit, scale=s, ax=ax) for s in ("link", "odds")},
        "curve": lk.plot.curve,
        "profile": lambda fit, ax: lk.plot.profile(fit, term, ax=ax),
    }
    refused = set()
    for name, call in calls.items():
        ax = blank()
        try:
            assert "nan" not in lk.plot.alt_text(call(fit, ax=ax))
        except ValueError:
            refused.add(name)
            assert not ax.has_data()
    no_distribution, no_odds = {"quantile", "qq"}, {"odds", "odds_ratios", "roc", "calibration"}
    assert refused == {
        "weighted": no_distribution,
        "quasi": no_distribution,
        "clustered": no_distribution | {"profile"},
        "poisson": no_odds,
        "gamma": no_odds,
    }.get(kind, set())


def test_the_curves_drawn_are_the_predictions_and_are_described_as_such(donner):
    ax = lk.plot.curve(donner, by="Sex", ax=blank())
    for line, sex in zip(series(ax), ["Female", "Male"], strict=True):
        expected = donner.predict(pd.DataFrame({"Age": line.get_xdata(), "Sex": sex}))
        np.testing.assert_allclose(line.get_ydata(), expected)
        assert f"where Sex is {sex}, it falls from {expected.iloc[0]:.2f} at 15" in lk.plot.alt_text(ax)


def test_a_logged_predictor_is_a_straight_line_on_a_logarithmic_axis():
    fit = lk.glm("switch ~ log(arsenic)", lk.load("wells"))
    ax = lk.plot.curve(fit, scale="link", log_x=True, xlim=(0.1, 20), ax=blank())
    np.testing.assert_allclose(np.diff(series(ax)[0].get_ydata(), 2), 0, atol=1e-12)
    assert ax.get_xscale() == "log"
    assert 0.09 < ax.get_xlim()[0] < 0.1


def test_a_curve_says_what_it_holds_fixed(donner):
    assert any("At Sex = Male" in text for text in words(lk.plot.curve(donner, ax=blank())))


@pytest.mark.parametrize(
    ("response", "label"),
    [
        ("cbind(Trials - Made, Made)", "Trials - Made"),
        ("Missed/Trials", "Missed"),
        ("I(Made > 62)", "Made > 62"),
    ],
)
def test_the_axis_names_the_outcome_that_is_counted(response, label):
    fit = lk.glm(f"{response} ~ Length", lk.load("putts"))
    assert lk.plot.curve(fit, ax=blank()).get_ylabel() == f"Probability of {label}"


def test_overlays_take_new_colours_and_share_a_legend(donner):
    ax = lk.plot.roc(donner, label="both", ax=blank())
    lk.plot.roc(donner.update("Status ~ Sex"), label="_sex", ax=ax)
    assert [text.get_text().split()[0] for text in ax.get_legend().get_texts()] == ["both", "_sex"]
    assert len({line.get_color() for line in series(ax)}) == 2


def test_a_threshold_is_marked_at_its_error_rates():
    ax = lk.plot.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9], thresholds=[0.4, 0.7], ax=blank())
    assert ax.lines[-1].get_xydata().tolist() == [[0.5, 1], [0, 0.5]]


def test_the_forest_draws_the_limits_of_the_table_and_an_arrow_for_an_open_one(donner):
    ax = lk.plot.odds_ratios(donner, per={"Age": 10}, terms=["Age"], ax=blank())
    expected = lk.odds_ratios(donner, per={"Age": 10}).loc["Age"]
    np.testing.assert_allclose(ax.lines[1].get_xdata(), expected[["conf_low", "conf_high"]])
    ax = lk.plot.odds_ratios(FITS["separated"](), terms=["NV"], ax=blank())
    assert [line.get_marker() for line in ax.lines[2:]] == [">"]


def test_the_profile_meets_the_cutoff_at_the_limits(donner):
    value, rise = lk.plot.profile(donner, "Age", level=0.9, ax=blank()).lines[0].get_data()
    crossings = np.interp(lk.confint(donner, level=0.9).loc["Age"], value, rise)
    np.testing.assert_allclose(crossings, 2.7055, rtol=1e-3)


def test_influential_cases_are_named_by_a_column_that_tells_rows_apart():
    data = lk.load("vasoconstriction").assign(case=[f"case {i + 1}" for i in range(39)])
    ax = lk.plot.influence(lk.glm("Y ~ log(Volume) + log(Rate)", data), n=2, ax=blank())
    assert [text.get_text() for text in ax.texts[:2]] == ["case 4", "case 18"]


def test_users_text_is_not_read_as_mathematics_or_hidden():
    odd = {"Female": "_$\\bad{$", "Male": "$5 to $10"}
    data = lk.load("donner").assign(**{"$\\x$": lambda d: d["Sex"].map(odd), "$\\y$": lambda d: d["Age"]})
    data["Status"] = data["Status"].map({"Died": "a", "Survived": "z $\\z$"})
    fit = lk.glm("Status ~ `$\\y$` + `$\\x$`", data)
    grouped = [lk.plot.curve(fit, by="$\\x$"), lk.plot.empirical_logits(fit.formula, data)]
    for ax in grouped:
        assert {text.get_text() for text in ax.get_legend().get_texts()} == set(odd.values())
    for ax in (
        *grouped,
        lk.plot.proportions("Status ~ `$\\x$`", data, title="$\\t$"),
        lk.plot.curve(fit),
        lk.plot.residuals(fit, "$\\x$"),
        lk.plot.influence(fit, names="$\\x$"),
        lk.plot.odds_ratios(fit),
        lk.plot.profile(fit, "$\\y$"),
    ):
        ax.figure.draw_without_rendering()  # Mathtext would raise on each of these.
        assert any("$" in text for text in words(ax))


def test_many_rows_are_summarised_rather_than_drawn_one_by_one():
    random = np.random.default_rng(0)
    x = random.normal(size=30_000)
    fit = lk.glm("y ~ x", pd.DataFrame({"x": x, "y": random.binomial(1, special.expit(x - 4))}))
    for ax in (
        lk.plot.curve(fit, ax=blank()),
        lk.plot.residuals(fit, kind="pearson", ax=blank()),
        lk.plot.influence(fit, ax=blank()),
        lk.plot.influence(fit, "cooks", ax=blank()),
    ):
        marks = [len(c.get_offsets()) for c in ax.collections] + [len(line.get_xdata()) for line in ax.lines]
        assert sum(marks) < 10_000


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda fit: lk.plot.residuals(fit, kind="raw"), "'deviance'"),
        (lambda fit: lk.plot.residuals(fit, "age"), "`Age`"),
        (lambda fit: lk.plot.influence(fit, names="who"), "not a column"),
        (lambda fit: lk.plot.odds_ratios(fit, terms=["Sex[Male]"]), r"Sex\[T.Male\]"),
        (lambda fit: lk.plot.profile(fit, "age"), "Age"),
        (lambda fit: lk.plot.roc(fit, thresholds=50), "from 0 to 1"),
        (lambda fit: lk.plot.curve(fit, ax=[1, 2]), "one matplotlib Axes"),
        (lambda fit: lk.plot.curve(fit.data), "lk.glm"),
        (lambda fit: lk.plot.residuals(fit.data), "lk.glm"),
        (lambda fit: lk.plot.proportions(fit, fit.data), "formula comes first"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_blank_figure(call, message, donner):
    with pytest.raises(ValueError, match=message):
        call(donner)
    assert not plt.get_fignums()


def test_a_figure_can_be_pickled_with_its_description(donner):
    ax = lk.plot.roc(donner, ax=blank())
    assert lk.plot.alt_text(pickle.loads(pickle.dumps(ax.figure))) == lk.plot.alt_text(ax)


def test_importing_the_plots_changes_no_setting():
    code = "import matplotlib as m; a = dict.copy(m.rcParams);"
    code += "import labkit.display.plot; assert a == dict.copy(m.rcParams)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_high_odds_stay_on_the_axis():
    rng = np.random.default_rng(0)
    x = rng.normal(size=4000)
    fit = lk.glm("y ~ x", pd.DataFrame({"x": x, "y": rng.binomial(1, special.expit(x**2))}))
    ax = lk.plot.curve(fit, scale="odds", ax=blank())
    heights = ax.collections[-1].get_offsets()[:, 1]
    assert 5 * series(ax)[0].get_ydata().max() < heights.max() < ax.get_ylim()[1]


def test_survey_length_names_stay_inside_the_figure():
    question = (
        "In the last twelve months, how often would you say that you have felt unable to cope with work?"
    )
    answers = ["Never, or hardly ever at all", "Sometimes, but not most weeks", "Most weeks or more often"]
    data = pd.DataFrame(
        {question: answers * 40, f"{question} (2)": np.resize([0, 1, 1, 0, 1], 120), "x": range(120)}
    )
    fit = lk.glm(f"`{question} (2)` ~ `{question}` + x", data)
    for ax in (lk.plot.curve(fit, question), lk.plot.curve(fit, "x", by=question), lk.plot.odds_ratios(fit)):
        ax.figure.draw_without_rendering()
        drawn, room = ax.figure.get_tightbbox(), ax.figure.get_size_inches()
        assert drawn.x0 >= 0 and drawn.y0 >= 0 and drawn.x1 <= room[0] and drawn.y1 <= room[1]


@pytest.mark.skipif(not fonts.family_with("男"), reason="No Chinese font is installed.")
@pytest.mark.filterwarnings("error")
def test_letters_that_the_usual_font_lacks_come_from_another():
    data = pd.DataFrame({"年龄": range(40), "性别": ["男", "女"] * 20, "y": np.resize([0, 1, 1], 40)})
    fit = lk.glm("y ~ 年龄 + 性别", data)
    for figure in (
        lk.plot.curve(fit, by="性别").figure,
        lk.plot.curve(fit, "性别").figure,
        lk.diagnose(fit).figure,
    ):
        figure.draw_without_rendering()  # which warns of each letter that it has no font for
        assert "性别" in lk.plot.alt_text(figure) or "年龄" in lk.plot.alt_text(figure)


def test_the_note_of_a_forest_plot_with_long_labels_stays_inside_the_figure():
    fit = lk.glm("incidence/size ~ period + (1 | herd)", lk.load("cbpp"))
    figure = lk.plot.odds_ratios(fit, labels={"period": "Quarter of the survey year"}, crude=True).figure
    figure.draw_without_rendering()
    (note,) = figure.findobj(lambda artist: artist.get_gid() == "note")
    assert "population" in note.get_text()
    assert 0 <= note.get_window_extent().x0 < note.get_window_extent().x1 <= figure.bbox.x1
