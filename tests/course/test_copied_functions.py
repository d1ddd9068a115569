"""Chapter 10's functions, as students copy them.

An exercise holds one to R on other data, so its copy must be exact.
"""

import ast

import numpy as np
import pandas as pd
import pytest

import labkit as lk
from tests.course.copied import CHAPTER, lesson


def functions(folder):
    for script in sorted(folder.glob("*.py")):
        for node in ast.parse(script.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.FunctionDef):
                yield node.name, ast.unparse(node)


def test_exercises_use_the_lessons_functions_unchanged():
    taught, copied = dict(functions(CHAPTER)), list(functions(CHAPTER / "exercises"))
    assert copied
    for name, code in copied:
        assert code == taught[name]


def herds(load):
    cbpp = load("cbpp", period="quarter {}".format)
    return lesson(1).fit_beta_binomial(cbpp["incidence"], cbpp["size"], "period + size", cbpp)[0]


def visits(load):
    taught = lesson(3)
    bacteria = load("bacteria", gaps=["y", "hilo", "week"], ID=str, ap=lambda arm: arm == "a", hilo=str)
    bacteria["infected"] = taught.zero_one(bacteria["y"], "n", "y")
    fit = taught.fit_gee("infected ~ ap + hilo + C(week)", bacteria, "ID")
    return pd.concat([fit.params, fit.bse], axis=1)


def matched_sets(load):
    infert = load("infert", gaps=["spontaneous"], induced="{} abortions".format)
    return lesson(4, "conditional = ", infert=infert).ratios


def answers(load):
    survey = load("poverty", gender=str, religion=str).head(600)
    response = survey["poverty"].astype(pd.CategoricalDtype(["Too Little", "About Right", "Too Much"], True))
    fit = lesson(5).fit_ordered(response, "gender * religion + age", survey)
    return pd.concat([fit.params, fit.bse], axis=1)


def votes(load):
    taught = lesson(6, "MNLogit(vote, X).fit", voters=load("british-vote", gender=str))
    return taught.coef.assign(**taught.shares_at(3))


def selection(load):
    taught = lesson(7, "diabetic = ", pima=load("pima", type=str))
    X, y = taught.X[["glu", "bmi", "npreg"]], taught.y
    ridge, lasso = (taught.tuned(kind, X, y).best_estimator_[-1].coef_[0] for kind in ["ridge", "lasso"])
    return pd.DataFrame({"ridge": ridge, "lasso": lasso}, X.columns).assign(step=taught.stepwise(X, y).coef)


def imputation(load):
    taught, titanic, rng = lesson(8), load("titanic", survived=str, sex=str), np.random.default_rng(1)
    copies = [taught.impute(titanic, "age", "survived * sex", rng) for _ in range(3)]
    return taught.pool([lk.glm("survived ~ age + sex", copy) for copy in copies])


def posterior(load):
    patients = load("endometrial", HG=bool)
    X = patients[["NV", "EH"]].assign(Intercept=1)
    return lesson(10).draw_posterior(X, patients["HG"], 1.5, np.random.default_rng(1), n=200)


def plain(name, gaps=(), **recodings):
    """A table with text and truth values among its columns, as a student's own would have."""
    table = lk.load(name)
    for column, recode in recodings.items():
        table[column] = [recode(value) for value in table[column]]
    for start, column in enumerate(gaps):
        table[column] = table[column].mask(np.arange(len(table)) % 20 == start)
    return table


def nullable(name, **changes):
    return plain(name, **changes).convert_dtypes()


@pytest.mark.filterwarnings("ignore:Dropped .* groups")  # A set that has lost its case tells us nothing.
@pytest.mark.parametrize(
    "analysis", [herds, visits, matched_sets, answers, votes, selection, imputation, posterior]
)
def test_nullable_dtypes_give_the_same_answer(analysis):
    pd.testing.assert_frame_equal(analysis(nullable), analysis(plain), rtol=1e-6)
