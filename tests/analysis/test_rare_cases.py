"""Answers and refusals that no lesson or stored answer of R's reaches."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import optimize, stats

import labkit as lk


def simulated(n=300):
    random = np.random.default_rng(1)
    x, z, m = random.uniform(1, 9, n), random.normal(size=n), random.integers(3, 9, n)
    table = pd.DataFrame(
        {"x": x, "z": z, "m": m, "g": random.choice(list("abc"), n), "id": np.arange(n) // 10}
    )
    return table.assign(
        y=random.binomial(1, stats.logistic.cdf(0.4 * (x - 5) + z)),
        k=random.binomial(m, 0.4),
        t=random.gamma(5, (1 + 0.3 * x) / 5),
    )


DATA = simulated()
FIT = lk.glm("y ~ x + z + g", DATA)


def test_a_combination_of_coefficients():
    L = np.array([0, 0, 0, 1, -1])
    assert_allclose(np.ravel(FIT.linear(L)), [L @ FIT.coef, np.sqrt(L @ FIT.cov @ L)])


def test_a_coding_may_be_a_matrix():
    own, named = (lk.glm(f"y ~ C(g, {coding})", DATA) for coding in ("[[1, 0], [0, 1], [-1, -1]]", "Sum"))
    assert_allclose(own.coef, named.coef)


def test_copies_within_a_cluster_do_not_narrow_a_validation():
    singles = DATA.assign(id=DATA.index)
    fit = lk.glm("y ~ x", singles, cluster="id")
    once, thrice = (lk.validate(fit, pd.concat([singles] * copies)) for copies in (1, 3))
    assert_allclose(thrice, once, atol=2e-3)
    assert_allclose(once, lk.validate(fit.update(cluster=None), singles), atol=0.03)


@pytest.mark.parametrize("copies", [1, 4])  # a long table is searched from fewer starts
def test_an_inverse_link_finds_the_least_squares(copies):
    fit = lk.glm("t ~ x", pd.concat([DATA] * copies), "gaussian", "inverse")
    best = optimize.least_squares(lambda b: DATA["t"] - 1 / (b[0] + b[1] * DATA["x"]), [0.5, 0], ftol=1e-14)
    assert_allclose(fit.coef, best.x, rtol=1e-5)


def test_a_profile_that_leaves_the_link_s_range_is_refused_and_explained_by_wald():
    counts = pd.DataFrame({"x": range(12), "y": [0, 1, 1, 2, 1, 2, 2, 0, 1, 2, 5, 3]})
    fit = lk.glm("y ~ x", counts, "poisson", "identity")
    with pytest.raises(ValueError, match="never reached"):
        lk.confint(fit)
    assert lk.explain(fit) == lk.explain(fit, method="wald")


@pytest.mark.parametrize(
    ("formula", "keywords", "message"),
    [
        ("y ~ I(data$x)", {}, "Name columns alone"),
        ("y ~ I(x %% 2)", {}, "Write Python's %"),
        ("y ~ I(m %in% 1:3)", {}, "List the values"),
        ("y ~ x + I(3)", {}, "uses no column"),
        ("y ~ x + offset(g)", {}, "one column of numbers"),
        ("y ~ ns(x, 2.5)", {}, "df must be a whole number"),
        ("y ~ ns(m, 9)", {}, "knots must all differ"),
        ("y ~ C(g, [[1, 0], [0, 1]])", {}, "Cannot code"),
        ("cbind(k, m, y) ~ x", {}, "takes two columns"),
        ("cbind(k, m - k) ~ x", {"trials": 20}, "other numbers of trials"),
        ("k ~ x", {"family": "poisson", "trials": "m"}, "belong to binomial"),
        ("y ~ x", {"weights": 0}, "no rows to fit"),
        ("y ~ x", {"weights": DATA["m"][::-1]}, "another index"),
        ("y ~ x", {"cluster": np.ones(len(DATA))}, "makes one cluster"),
    ],
)
def test_a_model_is_refused(formula, keywords, message):
    with pytest.raises(ValueError, match=message):
        lk.glm(formula, DATA, **keywords)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: FIT.predict({"x": "3", "z": 0, "g": "a"}), "must hold numbers"),
        (lambda: lk.odds_ratios(FIT, times={"z": 2}), "Multiplying `z` by 2 has no single"),
        (lambda: lk.contrasts(FIT, "x", values=["a"]), "one or more numbers"),
        (lambda: lk.contrasts(FIT, "x", reference=[1, 2]), "needs one value"),
        (lambda: lk.contrasts(FIT.update("~ . + log(x)"), "log(x)"), "move together"),
        (lambda: lk.group_effects(FIT), r"no \(1 \| group\)"),
        (lambda: lk.validate(FIT, DATA.head(2)), "at least two successes"),
        (lambda: lk.empirical_logits("y ~ z + x", DATA), "at most 16 groups"),
        (lambda: lk.plot.roc(DATA["y"], FIT.predict()[5:]), "index differs"),
        (lambda: lk.plot.roc(DATA["y"], DATA["g"]), "must be numbers"),
        (lambda: lk.plot.curve(FIT, "z", log_x=True), "needs values above 0"),
        (lambda: lk.plot.curve(FIT, "g", xlim=(0, 1)), "is a factor"),
        (lambda: lk.plot.curve(FIT, "x", at={"z": [0, 1], "g": ["a", "b"]}), "Only one predictor"),
    ],
)
def test_a_question_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
