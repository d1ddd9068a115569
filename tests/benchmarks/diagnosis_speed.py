"""The time that `lk.diagnose` takes, drawing included, in statsmodels fits of the same model."""

import time

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy.special import expit

import labkit as lk
from labkit.display.plot.alternative_text import bundle


def best(action, *arguments, repeats=5):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action(*arguments)
        times.append(time.perf_counter() - start)
    return min(times)


def show(fit):
    diagnosis = lk.diagnose(fit)
    return bundle(diagnosis.figure), diagnosis._repr_html_()


def statsmodels(formula, data):
    return smf.glm(formula, data, family=sm.families.Binomial()).fit().bse


def cases():
    rng = np.random.default_rng(0)
    for n, k in [(40_000, 1), (40_000, 4), (40_000, 11), (40_000, 30), (1_000_000, 4)]:
        data = pd.DataFrame(rng.normal(size=(n, k))).add_prefix("x")
        formula = "y ~ " + " + ".join(data)
        yield "Simulated", formula, data.assign(y=rng.binomial(1, expit(data.sum(axis=1) / np.sqrt(k))))
    election = lk.load("election").drop(columns="state")
    yield "Election", "votetrump ~ " + " + ".join(election.columns.drop("votetrump")), election


if __name__ == "__main__":
    print("| Data | Rows | Predictors | Checks | With the panel | In statsmodels fits |\n" + "|---" * 6 + "|")
    for name, formula, data in cases():
        fit = lk.glm(formula, data)
        checks, whole, rival = best(lk.diagnose, fit), best(show, fit), best(statsmodels, formula, data)
        size = f"{name} | {fit.n_obs:,} | {len(fit.design.terms)}"
        print(f"| {size} | {checks:.2f} s | {whole:.2f} s | {whole / rival:.1f} |", flush=True)
