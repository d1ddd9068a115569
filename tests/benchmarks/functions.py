"""Time every public function and command, on a small and a large input.

    python tests/benchmarks/functions.py [--rows N] [--seed N] [--commands] [NAME ...]

Times are of the processor, best of three, so a busy machine changes them little. A figure or a table is timed
to the point where a notebook could show it. The last column counts statsmodels fits of the large model.
The commands take minutes, and run with --commands. Only Linux and macOS report their processor time.
"""

import argparse
import contextlib
import io
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
import warnings
from functools import partial
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import psutil
import statsmodels.api as sm
import statsmodels.formula.api as smf
from matplotlib.axes import Axes
from scipy.special import expit

import labkit as lk
from labkit.display.plot.alternative_text import bundle
from labkit.paths import CHAPTERS

SMALL = 200
FORMULA = "y ~ age + log(dose) + score + site"
UNTIMED = {"Fit", "plot", "explore", "plot.COLOURS", "my_seed"}  # not functions, or only for an assignment


def study(n, seed):
    rng = np.random.default_rng([seed, n])
    data = pd.DataFrame(
        {
            "age": rng.integers(18, 90, n),
            "dose": rng.lognormal(size=n),
            "score": rng.normal(size=n),
            "site": rng.choice(list("abcd"), n),
            "trials": rng.integers(5, 40, n),
        }
    )
    p = expit((data["age"] - 55) / 30 + np.log(data["dose"]) / 2 + 0.4 * (data["site"] == "b"))
    return data.assign(y=rng.binomial(1, p), events=rng.binomial(data["trials"], p))


def calls(data, folder):
    """Each public name, and a typical call. Those that take no data get the same call at both sizes."""
    fit, smaller, single = (lk.glm(formula, data) for formula in (FORMULA, "y ~ age + site", "y ~ age"))
    crossed = lk.glm("y ~ age * site", data)
    counts = lk.glm(FORMULA.replace("y ~", "events / trials ~"), data)
    groups = lk.glm("events / trials ~ 1", data)
    donner, large = lk.glm("Status ~ Age", lk.load("donner")), len(data) > SMALL
    data.to_csv(path := Path(folder, f"{len(data)}.csv"), index=False)
    ax = plt.Figure().add_subplot()
    return {
        "datasets": lk.datasets,
        "example_file": lk.example_file,
        "load": partial(lk.load, "wcgs" if large else "donner"),
        "read": partial(lk.read, path),
        "glm": partial(lk.glm, FORMULA, data),
        "Fit.predict": partial(fit.predict, data),
        "Fit.residuals": fit.residuals,
        "Fit.update": partial(fit.update, ". ~ . - score"),
        "Fit.statsmodels": lambda: fit.update().statsmodels.bse,
        "anova": partial(lk.anova, smaller, fit),
        "contrasts": partial(lk.contrasts, fit, "site"),
        "goodness_of_fit": partial(lk.goodness_of_fit, counts),
        "empirical_logits": partial(lk.empirical_logits, "y ~ dose + site", data),
        "bootstrap": partial(lk.bootstrap, fit, 200, seed=1),
        "validate": partial(lk.validate, fit, n=20, seed=1),
        "risks": partial(lk.risks, fit, "site"),
        "report": partial(lk.report, fit),
        "group_effects": lambda: lk.group_effects(lk.glm(f"{FORMULA} + (1 | trials)", data)),
        "plot.contrasts": partial(lk.plot.contrasts, fit, "dose"),
        "review": partial(lk.review, 3),
        "simulate": partial(lk.simulate, fit, 100, seed=1),
        **{
            name: partial(getattr(lk, name), fit)
            for name in ("tidy", "glance", "augment", "confint", "odds_ratios", "drop1", "marginal_effects")
            + ("vif", "binned_residuals", "quantile_residuals", "cross_validate", "diagnose", "explain")
        },
        **{
            f"plot.{name}": partial(getattr(lk.plot, name), fit)
            for name in ("curve", "residuals", "influence", "odds_ratios", "roc", "calibration")
        },
        "plot.profile": partial(lk.plot.profile, fit, "age"),
        "plot.proportions": partial(lk.plot.proportions, "y ~ age + site", data),
        "plot.empirical_logits": partial(lk.plot.empirical_logits, "y ~ dose", data),
        "plot.describe": partial(lk.plot.describe, ax, "An empty plot."),
        "plot.alt_text": partial(lk.plot.alt_text, ax),
        "plot.use_style": plt.rc_context()(lk.plot.use_style),
        "explore.odds": lk.explore.odds,
        "explore.logistic_curve": lk.explore.logistic_curve,
        "explore.separation": lk.explore.separation,
        "explore.likelihood": partial(lk.explore.likelihood, single),
        "explore.influence": partial(lk.explore.influence, single),
        "explore.interaction": partial(lk.explore.interaction, crossed),
        "explore.overdispersion": partial(lk.explore.overdispersion, groups),
        "explore.threshold": partial(lk.explore.threshold, fit),
        "published": partial(lk.published, "donner-age", donner),
        "check": partial(lk.check, "medical-school/base_fit", fit),
        "key": partial(lk.key, "fit", fit),
        "mystery": partial(lk.mystery, "clinic", 1),
        "redraw": partial(lk.redraw, data, 1, by="site"),
    }


def shown(call):
    result = call()
    if isinstance(result, Axes):
        bundle(result.figure)
        plt.close(result.figure)
    elif hasattr(result, "findings"):
        bundle(result.figure)
    elif hasattr(result, "still"):
        result.still(), result.frame()
    return repr(result), getattr(result, "_repr_html_", str)()


def seconds(call):
    """NaN if the input is refused, as an explorer refuses more rows than it can redraw at once."""
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            return min(timeit.repeat(partial(shown, call), timer=time.process_time, number=1, repeat=3))
    except ValueError as refusal:
        print(refusal, file=sys.stderr)
        return np.nan


def functions(rows, seed, only, folder):
    data = study(rows, seed)
    small, large = calls(study(SMALL, seed), folder), calls(data, folder)
    public = {f"{part}.{name}" for part in ("plot", "explore") for name in getattr(lk, part).__all__}
    if missing := {*lk.__all__, *public} - UNTIMED - set(small):
        raise SystemExit(f"Add a call for {', '.join(sorted(missing))}.")
    rival = partial(smf.glm, FORMULA.replace("log", "np.log"), data, family=sm.families.Binomial())
    unit = seconds(lambda: rival().fit().bse.to_numpy())
    print(f"| Function | {SMALL} rows (ms) | {rows:,} rows (ms) | In statsmodels fits |\n|---|--:|--:|--:|")
    for name in only or small:
        a, b = seconds(small[name]), seconds(large[name])
        print(f"| {name} | {1000 * a:,.1f} | {1000 * b:,.1f} | {b / unit:.1f} |", flush=True)


def command(label, folder, *arguments):
    """The processor time includes the command's kernels and workers."""
    before, start = psutil.Process().cpu_times(), time.perf_counter()
    subprocess.run([sys.executable, "-m", "labkit", *arguments], cwd=folder, check=True, capture_output=True)
    after, clock = psutil.Process().cpu_times(), time.perf_counter() - start
    used = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"| {label} | {used:.2f} | {clock:.2f} |", flush=True)


def commands(folder):
    print("\n| Command | Processor (s) | Clock (s) |\n|---|--:|--:|")
    command("--help", folder, "--help")
    command("fetch", folder, "fetch")
    command("start, a new folder", folder, "start", "--no-launch")
    command("start, again", folder, "start", "--no-launch")
    command("assign, 1 exercise", folder, "assign", "one", "medical-school")
    command(
        "assign, 3 with a seed", folder, "assign", "three", "medical-school", "arsenic", "moths", "--seed=1"
    )
    for students in (1, 10):
        for student in range(students):
            shutil.copytree(
                Path(folder, "my-class/release/one"), Path(folder, f"in{students}/s{students}{student}")
            )
        command(f"grade, {students} blank", folder, "grade", "one", f"in{students}")
    lessons = sorted((CHAPTERS / "04-inference").glob("*.py"))
    for label, scripts in (("lesson", lessons[:1]), ("chapter", lessons)):
        Path(folder, label).mkdir()
        for script in scripts:
            shutil.copy(script, Path(folder, label))
        command(f"build, a {label}", folder, "build", label)
    command("book", folder, "book", "site")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help="such as plot.roc; default: all")
    parser.add_argument("--rows", type=int, default=100_000, help="of the large input")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--commands", action="store_true", help="time the commands instead")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    plt.switch_backend("agg")
    with tempfile.TemporaryDirectory() as folder:
        if options.commands:
            commands(folder)
        else:
            functions(options.rows, options.seed, options.names, folder)


if __name__ == "__main__":
    main()
