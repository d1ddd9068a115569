import csv

import docx
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from numpy.testing import assert_allclose

import labkit as lk

BIRTHS = lk.load("birthweight")
FIT = lk.glm("low ~ ns(age, 2) + log(lwt) + smoke + factor(race)", BIRTHS)
HOSTILE = "=1+1 <b>&</b> $5 {50%} a_b \\input ~#"
LABELS = {
    "low": ("Birth weight", {0: "Normal", 1: "Low"}),
    "lwt": HOSTILE,
    "race": {1: "White"},
    "ftv": "Unused",
}


def test_counts_and_means_are_by_outcome():
    table = lk.report(FIT)
    counts = pd.crosstab(BIRTHS["race"], BIRTHS["low"])
    assert_allclose(table.loc["race", ["n_failure", "n_success"]], counts)
    weights = BIRTHS.groupby("low")["lwt"].agg(["mean", "std"])
    assert_allclose(table.loc["lwt"].filter(regex="mean|sd").iloc[0], weights[::-1].to_numpy().ravel())
    assert table.loc[("race", "1"), ["crude", "adjusted"]].tolist() == [1, 1]


def test_a_crude_model_keeps_the_transform_and_the_rows():
    data = BIRTHS.assign(smoke=BIRTHS["smoke"].mask(BIRTHS.index % 3 == 0))
    fit = FIT.update(data=data)
    table = lk.report(fit, at={"age": [20, 30]})
    curve = lk.contrasts(lk.glm("low ~ ns(age, 2)", fit.data), "age", values=[30], reference=20)
    assert_allclose(table.loc[("age", "30")].filter(like="crude")[:3], curve.iloc[0, :3], rtol=1e-6)
    doubling = lk.odds_ratios(lk.glm("low ~ log2(lwt)", fit.data))
    assert_allclose(table.loc[("lwt", "× 2")].filter(like="crude")[:3], doubling.iloc[1, :3], rtol=1e-6)
    assert "63 rows (smoke missing in 63)" in table.attrs["caption"]


def test_grouped_data_give_the_table_of_their_individuals():
    grouped = lk.load("berkeley")
    table = lk.report(lk.glm("Admit ~ Gender + Dept", grouped, weights="Freq"))
    expanded = lk.report(lk.glm("Admit ~ Gender + Dept", grouped.loc[grouped.index.repeat(grouped["Freq"])]))
    assert_allclose(table, expanded, rtol=1e-5, atol=1e-12)


def test_an_interaction_is_reported_in_strata():
    fit = lk.glm("low ~ smoke * ui", BIRTHS)
    table = lk.report(fit)
    assert table.loc["smoke", "adjusted"].isna().all() and "interacts with ui" in repr(table)
    within = lk.odds_ratios(lk.glm("low ~ smoke", BIRTHS.query("ui == 1")))
    assert_allclose(
        table.loc[("smoke, where ui = 1", "1")].filter(like="adjusted")[:3], within.iloc[1, :3], rtol=1e-6
    )


@pytest.mark.filterwarnings("ignore:There is separation")
def test_a_step_along_a_curve_is_reported_from_each_stated_value():
    table = lk.report(FIT, per={"age": 5}, at={"age": [20, 30]}).loc["age"]
    assert table.index.tolist() == ["mean (SD)", "25 vs 20", "35 vs 30"]
    odds = FIT.predict(BIRTHS.iloc[[0] * 4].assign(age=[20, 25, 30, 35]), "odds").to_numpy()
    assert_allclose(table["adjusted"].iloc[1:], odds[1::2] / odds[::2])


@pytest.mark.parametrize("term", ["scale(lwt)", "log(lwt)", "sqrt(lwt)", "I(lwt / 10)"])
def test_a_step_may_be_added_to_a_term(term):
    fit, per = lk.glm(f"low ~ {term} + smoke", BIRTHS), {term: 2}
    ratio = np.exp(2 * fit.coef[term])
    assert_allclose(lk.report(fit, per=per).loc[(term, "per 2"), "adjusted"], ratio)
    assert f"{term}, per 2: {ratio:.2g}" in lk.plot.alt_text(lk.plot.odds_ratios(fit, per=per))
    assert f"2-unit increase in {term}" in lk.explain(fit, per=per)
    for keywords in ({"times": per}, {"per": per | {"lwt": 10}}):
        with pytest.raises(ValueError, match="not a predictor of its own"):
            lk.report(fit, **keywords)


def test_a_separated_level_keeps_one_limit_and_gets_a_note():
    text = repr(lk.report(lk.glm("HG ~ NV + PI + EH", lk.load("endometrial"))))
    assert "∞ (3.61 to ∞)" in text and "separation" in text


def test_labels_stay_text_in_every_format(tmp_path):
    table = lk.report(FIT, LABELS)
    for ending in ("docx", "tex", "html", "csv"):
        table.save(tmp_path / f"table.{ending}")
    word = docx.Document(tmp_path / "table.docx")
    cells = [[cell.text.replace("\n", " ") for cell in row.cells] for row in word.tables[0].rows]
    cells = [row[:1] if len(set(row)) == 1 else row for row in cells]  # a variable's name spans its row
    assert (
        cells[0][1:3] == ["Low (n = 59)", "Normal (n = 130)"]
        and "Birth weight = Low" in word.paragraphs[0].text
    )
    assert cells[cells.index([HOSTILE]) + 1][:3] == ["× 2", "122.1 (26.6)", "133.3 (31.7)"]
    assert ["White", "23 (24%)", "73 (76%)", "1 (reference)"] in [row[:4] for row in cells]
    page = BeautifulSoup((tmp_path / "table.html").read_text("utf-8"), "html.parser")
    assert [[cell.text for cell in row.children] for row in page("tr")] == cells and not page("b")
    with (tmp_path / "table.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[: len(cells)] == [
            [f"'{x}" if x == HOSTILE else x for x in row] for row in cells
        ]
    assert r"\$5 \{50\%\} a\_b \textbackslash{}input" in (tmp_path / "table.tex").read_text("utf-8")


def test_the_sentences_and_the_forest_plot_take_the_same_labels():
    assert "race = White (the reference level)" in lk.explain(FIT, labels=LABELS)
    assert "Birth weight = Low (rather than Normal)" in lk.explain(FIT, labels=LABELS)
    ax = lk.plot.odds_ratios(FIT, labels=LABELS, crude=True, terms=["race"])
    assert [tick.get_text() for tick in ax.get_yticklabels()] == ["race: 2 vs White", "race: 3 vs White"]
    drawn = [line.get_xdata()[0] for line in ax.lines if line.get_marker() in "so" and line.get_marker()]
    assert_allclose(drawn, lk.report(FIT).loc["race", ["adjusted", "crude"]][1:].T.to_numpy().ravel())


def test_the_plots_draw_the_tables():
    ax = lk.plot.contrasts(FIT, "age", reference=20)
    x, y = ax.lines[-1].get_data()
    assert y[-1] == pytest.approx(lk.contrasts(FIT, "age", 20, values=[x[-1]]).iloc[0, 0])
    x, y = lk.plot.curve(FIT, "lwt", average=True).lines[0].get_data()
    assert y[5] == pytest.approx(FIT.predict(BIRTHS.assign(lwt=x[5])).mean())


def test_risks_within_groups_average_over_their_own_rows():
    table = lk.risks(FIT, "lwt", values=[100, 150], reference=150, by="smoke")
    smokers = BIRTHS.query("smoke == 1")
    low, high = (FIT.predict(smokers.assign(lwt=each)).mean() for each in (100, 150))
    assert_allclose(table.loc[(1, 100), ["risk", "difference", "ratio"]], [low, low - high, low / high])
    assert np.isnan(table.loc[(1, 150), "ratio_low"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lk.report(FIT, {"agee": "Age"}), "Did you mean `age`"),
        (lambda: lk.report(FIT, {"race": {"white": "White"}}), "which `race` lacks"),
        (lambda: lk.report(FIT.update(link="probit")), "logit or log link"),
        (lambda: lk.report(FIT).save("table.doc"), "'.docx'"),
        (lambda: lk.report(FIT).save("nowhere/table.csv"), "no folder"),
        (lambda: lk.risks(FIT, "race", reference=7), "no level 7"),
        (lambda: lk.risks(lk.glm("bwt ~ age", BIRTHS, "gaussian"), "age"), "no risks"),
        (lambda: lk.validate(FIT.update(cluster="ftv"), BIRTHS.drop(columns="ftv")), "`ftv`"),
        (lambda: lk.validate(FIT.update(". ~ . + I(ftv > 3)"), n=50, seed=1), "Merge rare levels"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()
