"""Time labkit beside R, statsmodels and glum, in one run.

    uv run --group benchmark python tests/benchmarks/fitting.py [--busy] [--huge] [--seed N]

Each time is the best of several, from formula and DataFrame to result. The last column is the largest
relative difference between our numbers and the peer's. R must be on the PATH.
"""

import argparse
import subprocess
import sys
import tempfile
import timeit
import tracemalloc
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from glum import GeneralizedLinearRegressor
from gpboost import GPModel
from scipy.special import expit

import labkit as lk
from labkit.display.plot.alternative_text import bundle


def table(n, p, seed):
    """Correlated and skewed predictors in mixed units, one factor, and p coefficients in all."""
    rng = np.random.default_rng([seed, n])
    levels = min(p - 1, 4)
    z = rng.normal(size=(n, p - levels)) + 0.5 * rng.normal(size=(n, 1))
    z[:, 1::3] = np.exp(z[:, 1::3] / 2)
    group = rng.integers(levels, size=n)
    eta = z @ rng.normal(0, 0.3, z.shape[1]) + 0.2 * group
    data = pd.DataFrame(z * rng.choice([1, 10, 50], z.shape[1])).add_prefix("x")
    data["group"] = np.array(list("abcd"))[group]
    formula = "y ~ " + " + ".join(data.columns)
    return formula, data.assign(y=rng.binomial(1, 1 / (1 + np.exp(eta.mean() + 0.5 - eta))))


def timed(work, repeats):
    result = work()
    return min(timeit.repeat(work, number=1, repeat=repeats)), result


def in_r(task, formula, data, repeats):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        data.to_csv(path, index=False)
        command = ["Rscript", Path(__file__).with_suffix(".R"), task, path, formula, str(repeats)]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    seconds, *values = map(float, printed.split())
    return seconds, values


def with_labkit(formula, data):
    return lk.tidy(lk.glm(formula, data)).to_numpy()[:, :2]


def with_statsmodels(formula, data):
    results = smf.glm(formula, data, family=sm.families.Binomial()).fit()
    return [results.params, results.bse]


def with_glum(formula, data):
    """At glum's default tolerance: a tighter one only slows it. It scales the covariance by n / (n - p)."""
    model = GeneralizedLinearRegressor(family="binomial", alpha=0, formula=formula, drop_first=True)
    model.set_params(robust=False, expected_information=True).fit(data)
    errors = model.std_errors(data, data["y"], dispersion=1)
    return [np.r_[model.intercept_, model.coef_], errors * np.sqrt(1 - len(errors) / len(data))]


def report(work, ours, peer, theirs):
    gap = ""
    if ours[1] is not None:
        gap = f"{np.abs(np.sort(theirs[1], axis=None) / np.sort(ours[1], axis=None) - 1).max():.0e}"
    times = f"{1000 * ours[0]:,.1f} | {peer} | {1000 * theirs[0]:,.1f}"
    print(f"| {work} | {times} | {theirs[0] / ours[0]:.1f} | {gap} |", flush=True)


def fits(n, p, repeats, seed):
    model, work = table(n, p, seed), f"Fit, {n:,} × {p}"
    ours = timed(lambda: with_labkit(*model), repeats)
    report(work, ours, "glum", timed(lambda: with_glum(*model), repeats))
    report(work, ours, "R", in_r("fit", *model, repeats))
    report(work, ours, "statsmodels", timed(lambda: with_statsmodels(*model), repeats))


def after_the_fit(task, n, p, seed):
    model = table(n, p, seed)
    fit = lk.glm(*model)
    work = {
        "confint": lambda: lk.confint(fit),
        "drop1": lambda: lk.drop1(fit)["drop"],
        "bootstrap": lambda: lk.bootstrap(fit, 2000, seed=1).pipe(lambda _: None),
        "validate": lambda: lk.validate(fit, seed=1).pipe(lambda _: None),
    }[task]
    report(f"{task}, {n:,} × {p}", timed(work, 3), "R", in_r(task, *model, 2))


def all_pairs(seed):
    formula, data = table(5000, 5, seed)
    fit = lk.glm(
        formula, data.assign(group=np.random.default_rng(seed).choice([f"g{i}" for i in range(40)], 5000))
    )
    print(
        "| contrasts, 40 levels, 5,000 rows | "
        f"{1000 * timed(lambda: lk.contrasts(fit, 'group'), 2)[0]:,.0f} |"
    )


def random_intercept(n, groups, seed):
    """GPBoost and glmer use Laplace's approximation. GPBoost is handed its design ready made."""
    formula, data = table(n, 7, seed)
    rng, plain = np.random.default_rng(seed), lk.glm(formula, data)
    ids = rng.integers(groups, size=n)
    data = data.assign(id=ids, y=rng.binomial(1, expit(plain.eta + rng.normal(0, 0.9, groups)[ids])))
    formula, work = f"{formula} + (1 | id)", f"Random intercept, {n:,} in {groups:,}"

    def with_gpboost():
        GPModel(group_data=ids, likelihood="bernoulli_logit").fit(data["y"].to_numpy(), plain.frame.X)

    ours = timed(lambda: lk.tidy(lk.glm(formula, data)).pipe(lambda _: None), 3 if n < 10**5 else 1)
    report(work, ours, "GPBoost", timed(with_gpboost, 3 if n < 10**5 else 1))
    if n < 10_000:
        report(work, ours, "glmer", in_r("mixed", formula, data, 1))


def diagnosis(seed):
    model = table(40_000, 12, seed)
    ours = timed(lambda: bundle(lk.diagnose(lk.glm(*model)).figure), 3)[0]
    theirs = 10 * timed(lambda: with_statsmodels(*model), 3)[0]
    report("diagnose, drawn, 40,000 × 12", (ours, None), "ten statsmodels fits", (theirs, None))


def first_fit():
    scripts = [
        "import labkit as lk; lk.glm('Status ~ Age', lk.load('donner'))",
        "import statsmodels.formula.api",
    ]
    ours, theirs = (
        timed(lambda s=s: subprocess.run([sys.executable, "-c", s], check=True), 5)[0] for s in scripts
    )
    report("Import, load and fit", (ours, None), "importing statsmodels", (theirs, None))


def growth(n, seed):
    model = table(n, 20, seed)
    seconds = timed(lambda: with_labkit(*model), 2)[0]
    tracemalloc.start()
    with_labkit(*model)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    print(f"{n:,} × 20: {seconds:.2f} s, peak memory {peak / (8 * 20 * n):.2f} times the design matrix")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--busy", action="store_true", help="keep one core busy meanwhile")
    parser.add_argument("--huge", action="store_true", help="also fit ten million rows (needs 8 GB)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    spinner = subprocess.Popen([sys.executable, "-c", "while True: pass" if options.busy else ""])
    try:
        print("| Work | labkit (ms) | Peer | Peer (ms) | Times as fast | Difference |")
        print("|---|--:|---|--:|--:|--:|")
        for n, p, repeats in [(45, 3, 30), (3000, 9, 20), (40_000, 12, 7), (1_000_000, 20, 2)]:
            fits(n, p, repeats, options.seed)
        for task, n, p in [
            ("confint", 3000, 9),
            ("confint", 40_000, 12),
            ("bootstrap", 45, 3),
            ("bootstrap", 3000, 9),
            ("drop1", 40_000, 12),
            ("validate", 7500, 7),
        ]:
            after_the_fit(task, n, p, options.seed)
        all_pairs(options.seed)
        for n, groups in [(300, 50), (7500, 300), (40_000, 4000), (1_000_000, 100_000)]:
            random_intercept(n, groups, options.seed)
        diagnosis(options.seed)
        first_fit()
        for n in [1_000_000] + [10_000_000] * options.huge:
            growth(n, options.seed)
    finally:
        spinner.kill()


if __name__ == "__main__":
    main()
