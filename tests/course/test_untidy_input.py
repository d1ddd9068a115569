"""Students copy chapter 10's code onto their own tables. Given an untidy one, it is right or says why not.

The ledger holds the tidy fits to R, so most tests here compare an untidy table with the tidy one.
"""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import labkit as lk
from tests.course.copied import lesson


def with_gaps(table, column):
    return table.assign(**{column: table[column].mask(np.arange(len(table)) % 9 == 2)})


def shuffled(table):
    return table.sample(frac=1, random_state=1)


def beta_binomial(herds, predictors="period"):
    return lesson(1).fit_beta_binomial(herds["incidence"], herds["size"], predictors, herds)[0]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda herds: with_gaps(herds, "incidence"), "gaps"),
        (lambda herds: with_gaps(herds, "size"), "gaps"),
        (lambda herds: with_gaps(herds, "period"), "gaps"),
        (lambda herds: herds.assign(incidence=herds["incidence"] / herds["size"]), "not shares"),
        (lambda herds: herds.assign(incidence=herds["size"] + 1), "out of several trials"),
        (lambda herds: herds.assign(incidence=herds["incidence"].clip(upper=1), size=1), "0/1 rows"),
        (lambda herds: herds[herds["period"] != 4], "level with no rows"),
        (lambda herds: herds.assign(incidence=herds["size"] // 4), "fit a binomial model"),
    ],
)
def test_beta_binomial_says_why_it_stops(spoil, reason):
    with pytest.raises(ValueError, match=reason):
        beta_binomial(spoil(lk.load("cbpp")))


def test_beta_binomial_does_not_depend_on_the_order_of_rows_or_a_predictors_origin():
    herds = lk.load("cbpp").astype({"period": int})
    years = shuffled(herds.assign(period=herds["period"] + 2015))
    assert_allclose(beta_binomial(years).loc["period"], beta_binomial(herds).loc["period"], rtol=1e-4)


def test_herds_are_compared_on_the_rows_that_have_a_herd():
    taught = lesson(2, "plain = lk.glm", cbpp=with_gaps(lk.load("cbpp"), "herd"))
    mixed = lk.glm("incidence ~ period + (1 | herd)", taught.cbpp, trials="size")
    assert taught.plain.n_obs == mixed.n_obs == 50


def with_unused_level(table, column):
    return table.assign(**{column: pd.Categorical(table[column], ["unused", *table[column].unique()])})


def gee(bacteria):
    taught = lesson(3, "visits = bacteria.assign", bacteria=bacteria)
    fit = taught.fit_gee("infected ~ drug + week", taught.visits, "ID")
    return [fit.params, fit.bse]


@pytest.mark.parametrize("column", ["y", "ap"])
def test_a_blank_is_a_missed_visit_and_not_a_no(column):
    blanks = with_gaps(lk.load("bacteria"), column)
    assert_allclose(gee(shuffled(blanks)), gee(blanks.dropna()), rtol=1e-6)


def test_a_misspelt_label_is_not_taken_for_a_missed_visit():
    bacteria = lk.load("bacteria")
    bacteria.loc[1, "y"] = "Y"
    with pytest.raises(ValueError, match=r"other labels.*'Y'"):
        gee(bacteria)


def test_gee_refuses_a_level_with_no_rows():
    visits = with_unused_level(lk.load("bacteria"), "hilo").assign(found=lambda table: table["y"] == "y")
    with pytest.raises(ValueError, match="level with no rows"):
        lesson(3).fit_gee("found ~ hilo", visits, "ID")


def test_gee_refuses_labels_and_takes_true_for_one():
    wheeze, fit_gee = lk.load("wheeze"), lesson(3).fit_gee
    with pytest.raises(ValueError, match="Code resp as 0 and 1"):
        fit_gee("resp ~ age", wheeze.assign(resp=wheeze["resp"].map({0: "no", 1: "yes"})), "id")
    truths = fit_gee("resp ~ age", wheeze.astype({"resp": bool}), "id")
    assert_allclose(truths.params, fit_gee("resp ~ age", wheeze, "id").params)


@pytest.mark.filterwarnings("ignore:Dropped .* groups")  # A set that has lost its case tells us nothing.
@pytest.mark.parametrize("column", ["case", "spontaneous", "stratum"])
def test_matched_sets_drop_rows_with_gaps(column):
    blanks = with_gaps(lk.load("infert"), column)
    untidy, tidy = (
        lesson(4, "conditional = ", infert=table).conditional for table in [shuffled(blanks), blanks.dropna()]
    )
    assert_allclose(untidy.params, tidy.params, rtol=1e-6)


def matched(infert):
    return lesson(4, "conditional = ", infert=infert).conditional


def test_matched_sets_refuse_what_was_matched_on():
    infert = lk.load("infert")
    with pytest.raises(ValueError, match="never varies within a set"):
        matched(infert.assign(induced=infert["age"] / 10))


def test_matched_sets_do_not_depend_on_a_predictors_origin():
    infert = lk.load("infert")
    moved = matched(infert.assign(induced=infert["induced"] + 2000))
    assert_allclose([moved.params, moved.bse], [matched(infert).params, matched(infert).bse])


def tenants(*order):
    housing = lk.load("housing")
    return housing.assign(
        Sat=pd.Categorical(housing["Sat"], order or ["Low", "Medium", "High"], ordered=True)
    )


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        (lambda: tenants().astype({"Sat": str}), "their order"),
        (lambda: tenants().assign(Sat=lambda table: table["Sat"].cat.as_unordered()), "their order"),
        (lambda: with_gaps(tenants(), "Sat"), "gaps"),
        (lambda: with_gaps(tenants(), "Cont"), "gaps"),
        (lambda: tenants("Low", "Fair", "Medium", "High"), "Nobody gave"),
        (lambda: with_unused_level(tenants(), "Cont"), "level with no rows"),
        (lambda: tenants().assign(Cont=lambda table: 50.0 * table.index), "larger units"),
    ],
)
def test_ordered_model_says_why_it_stops(table, reason):
    housing = table()
    with pytest.raises(ValueError, match=reason):
        lesson(5).fit_ordered(housing["Sat"], "Cont", housing)


def multinomial(voters):
    return lesson(6, "MNLogit(vote, X).fit", voters=voters).coef


def test_multinomial_keeps_its_reference_when_the_response_is_already_a_category():
    voters = lk.load("british-vote")
    assert_allclose(
        multinomial(shuffled(voters.astype({"vote": "category"}))), multinomial(voters), rtol=1e-6
    )


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda voters: with_gaps(voters, "vote"), "missing"),
        (lambda voters: voters.replace({"vote": {"Labour": "labour"}}), "not in the list"),
        (lambda voters: with_gaps(voters, "age"), "`age` contains null"),
        (lambda voters: with_unused_level(voters, "gender"), "level with no rows"),
        (lambda voters: voters[voters["vote"] != "Labour"], "Nobody chose"),
    ],
)
def test_multinomial_says_why_it_stops(spoil, reason):
    with pytest.raises(ValueError, match=reason):
        multinomial(spoil(lk.load("british-vote")))


def test_a_blank_diagnosis_is_not_taken_for_a_no():
    with pytest.raises(ValueError, match="NA"):
        lesson(7, "diabetic = ", pima=with_gaps(lk.load("pima"), "type"))


def test_stepwise_refuses_candidates_with_gaps():
    women = lk.load("pima-gaps")
    with pytest.raises(ValueError, match="same rows"):
        lesson(7).stepwise(women[["glu", "skin"]], women["type"])


def test_imputation_fills_only_the_gaps_of_an_unsorted_table():
    titanic = shuffled(lk.load("titanic"))
    filled = lesson(8).impute(titanic, "age", "survived + sex", np.random.default_rng(1))
    assert filled["age"].notna().all()
    pd.testing.assert_frame_equal(filled[titanic["age"].notna()], titanic.dropna(subset="age"))


def test_imputation_refuses_predictors_with_gaps():
    with pytest.raises(ValueError, match="`sex` contains null"):
        lesson(8).impute(with_gaps(lk.load("titanic"), "sex"), "age", "sex", np.random.default_rng(1))


def with_rare_group(*values):
    common = pd.DataFrame({"group": "common", "value": np.random.default_rng(1).normal(size=100)})
    return pd.concat([common, pd.DataFrame({"group": "rare", "value": values})])


def test_imputation_never_forgets_a_rare_group():
    impute, table, rng = lesson(8).impute, with_rare_group(49.5, 50.5, np.nan), np.random.default_rng(1)
    guesses = [impute(table, "value", "group", rng)["value"].iloc[-1] for _ in range(40)]
    assert_allclose(guesses, 50, atol=5)


def test_imputation_refuses_a_group_that_has_only_gaps():
    with pytest.raises(ValueError, match="no known value"):
        lesson(8).impute(with_rare_group(np.nan), "value", "group", np.random.default_rng(1))


@pytest.mark.parametrize("plan", [(30, 20), (0.3, 0.2, 80), (0.3, 0.3)])
def test_sample_size_asks_for_different_proportions(plan):
    with pytest.raises(ValueError, match="different risks and the power as proportions"):
        lesson(9).per_arm(*plan)


def test_no_size_is_given_for_predictors_that_explain_nothing():
    earlier = lk.glm("case ~ age", lk.load("infert"))
    with pytest.raises(ValueError, match="no better than luck"):
        lesson(9, "needed = k", earlier=earlier)


def labour():
    voters = lk.load("british-vote")
    return voters[["age", "Europe"]].assign(Intercept=1), (voters["vote"] == "Labour").astype(int)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda X, y: (X, y + 1), "0 and 1"),
        (lambda X, y: (X, y.map({0: "no", 1: "yes"})), "0 and 1"),
        (lambda X, y: (with_gaps(X, "age"), y), "gaps"),
        (lambda X, y: (shuffled(X), y), "same order"),
    ],
)
def test_the_walk_says_why_it_stops(spoil, reason):
    with pytest.raises(ValueError, match=reason):
        lesson(10).draw_posterior(*spoil(*labour()), 1.5, np.random.default_rng(1))


def test_the_walk_covers_the_posterior_when_predictors_are_not_scaled():
    """With 1,525 rows the prior hardly counts, so the posterior's spread is the standard error."""
    X, y = labour()
    draws = lesson(10).draw_posterior(X, y, 1.5, np.random.default_rng(1), n=5000)
    errors = lk.tidy(lk.glm("y ~ age + Europe", X.assign(y=y)))["std_error"]
    assert_allclose(draws.std(), errors[X.columns], rtol=0.15)
