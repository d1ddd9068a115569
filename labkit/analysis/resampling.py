"""Resampling. A resample or a training fold is the fit again, with other weights on its rows."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np
import pandas as pd
from tqdm import tqdm

from ..formula.columns import column_of, tally
from ..keywords import check_count
from ..model.fit import Fit, FitWarning, Refits, check_fit
from ..wording import rows
from .simulation import MOST_VALUES, Seed

BATCH = 2**20  # numbers in the largest array of a batch of refits, which bounds the memory used
FAULTS = {
    "separated": "had separation",
    "aliased": "lacked the rows to estimate some coefficient",
    "unconverged": "did not converge",
}


def bootstrap(fit: Fit, n: int = 2000, seed: Seed = None) -> pd.DataFrame:
    """Refit the model to ``n`` resamples, and return a row of coefficients for each.

    What is drawn, with replacement, is the fit's own unit: a cluster if it has them, else a row, a group of
    trials, or one of the individuals that a weighted 0/1 row stands for.

    No resample is left out. One that separates has infinite or NaN coefficients, as in ``glm``, and one that
    lacks a level has NaN for what depends on it. A warning counts these, and ``attrs`` lists their rows under
    "separated", "aliased" and "unconverged".

    >>> fit = lk.glm("Status ~ Age", lk.load("donner"))
    >>> lk.bootstrap(fit, seed=1)["Age"].quantile([0.025, 0.975]).round(2).tolist()
    [-0.15, -0.02]
    """
    check_fit(fit)
    fit.require("refits", "bootstrap")
    check_count("n", n, 1, MOST_VALUES // max(len(fit.coef), 1))
    batches = [(refits.coef, refits.faults) for _, refits in resamples(fit, n, seed)]
    coef, faults = (np.concatenate(part) for part in zip(*batches, strict=True))
    table = pd.DataFrame(coef, pd.RangeIndex(n, name="resample"), fit.design.labels)
    table.attrs.update({fault: np.flatnonzero(faults == fault).tolist() for fault in FAULTS})
    if note := _describe(list(faults), "resamples"):
        table.attrs["note"] = note
        note += " Their rows hold infinite or NaN coefficients."
        if "separated" in faults and fit.family == "binomial":
            note += " Use firth=True for finite estimates."
        warnings.warn(note, FitWarning, stacklevel=3)
    return table


def resamples(fit: Fit, n: int, seed: Seed) -> Iterator[tuple[np.ndarray, Refits]]:
    """Batches of resamples: the weight that each gives to every row, and the model refitted to it."""
    rng, (unit, copies), size = np.random.default_rng(seed), _units(fit), _batch_size(fit)
    each, total = fit.response.weights / copies[unit], copies.sum()

    def draw(k: int) -> np.ndarray:
        if total > len(copies):
            return rng.multinomial(total, copies / total, k)[:, unit] * each
        drawn = rng.integers(total, size=(k, total)) + total * np.arange(k)[:, None]
        return np.bincount(drawn.ravel(), minlength=k * total).reshape(k, total)[:, unit] * each

    return _refitted(fit, (draw(min(size, n - first)) for first in range(0, n, size)), n)


def _refitted(fit: Fit, batches: Iterable[np.ndarray], total: int) -> Iterator[tuple[np.ndarray, Refits]]:
    with tqdm(total=total, unit=" refits", delay=5, leave=False) as progress:  # shown after five seconds
        for weights in batches:
            yield weights, fit.reweighted(weights)
            progress.update(len(weights))


def cross_validate(fit: Fit, folds: int | str = 10, seed: Seed = None) -> pd.Series:
    """Predict each row from a fit to the other folds: out-of-fold probabilities, or means.

    The folds keep clusters and groups of trials whole, and share out the successes of 0/1 rows evenly. The
    individuals of a weighted 0/1 row are dealt separately, and the row gets the mean of their predictions.
    Only the coefficients are refitted: the knots of a spline or the breaks of ``cut`` stay as in ``fit``.

    Parameters
    ----------
    folds
        How many, up to one for each unit (leave one out); or a column, each of whose values is a fold.

    Examples
    --------
    >>> fit = lk.glm("Status ~ Age", lk.load("donner"))
    >>> lk.cross_validate(fit, folds=45).head(3).round(3).tolist()
    [0.593, 0.266, 0.266]
    """
    check_fit(fit)
    fit.require("refits", "cross-validation")
    if isinstance(folds, str):
        count, held_out = _named_folds(fit, folds)
    else:
        check_count("folds", folds, 2, _units(fit)[1].sum())
        count, held_out = folds, _random_folds(fit, folds, np.random.default_rng(seed))
    weights, size = fit.response.weights, _batch_size(fit)
    batches = (weights * (1 - np.array(list(islice(held_out, size)))) for _ in range(0, count, size))
    predicted, faults = np.zeros(fit.n_obs), []
    for training, refits in _refitted(fit, batches, count):
        shares = 1 - training / weights
        means = fit.distribution.mean(refits.linear_predictors())
        predicted += np.where(shares > 0, shares * means, 0).sum(axis=0)
        faults += refits.faults

    index = fit.index
    if note := _describe(faults, "training sets"):
        if "separated" in faults and fit.family == "binomial":
            note += " Separation can give probabilities of exactly 0 or 1, which firth=True avoids."
        if (unknown := np.isnan(predicted)).any():
            note += f" The other folds cannot predict {rows(index, unknown)}, left as NaN."
        warnings.warn(note, FitWarning, stacklevel=3)
    return pd.Series(predicted, index, name="fitted")


def _units(fit: Fit) -> tuple[np.ndarray, np.ndarray]:
    """Which independent unit each row belongs to, and how many copies of each unit the data stand for."""
    if fit.frame.clusters is not None:
        return fit.frame.clusters, np.ones(fit.frame.clusters.max() + 1, dtype=int)
    copies = fit.response.weights / fit.response.trials
    counted = fit.distribution.binomial and np.allclose(copies, copies.round(), rtol=1e-3, atol=0)
    return np.arange(fit.n_obs), copies.round().astype(int) if counted else np.ones(fit.n_obs, dtype=int)


def _random_folds(fit: Fit, count: int, rng: np.random.Generator) -> Iterator[np.ndarray]:
    """The share of each row that each fold holds. Units are dealt round the folds, failures first."""
    unit, copies = _units(fit)
    stratified = fit.response.kind == "binary" and fit.frame.clusters is None
    strata = [fit.response.y == outcome for outcome in (0, 1)] if stratified else [np.ones(len(copies), bool)]
    ends = np.cumsum([0] + [copies[stratum].sum() for stratum in strata])
    left = copies.copy()
    for fold in range(count):
        held = np.zeros_like(copies)
        for stratum, size in zip(strata, np.diff((ends - 1 - fold) // count), strict=True):
            held[stratum] = rng.multivariate_hypergeometric(left[stratum], size)
        left -= held
        yield (held / copies)[unit]


def _named_folds(fit: Fit, name: str) -> tuple[int, Iterator[np.ndarray]]:
    codes, labels = tally(column_of(fit.frame.data, name))
    if (codes < 0).any():
        raise ValueError(f"`{name}` is missing in {rows(fit.index, codes < 0)}. Give every row a fold.")
    if len(labels) < 2:
        raise ValueError(f"`{name}` makes one fold, which leaves no rows to fit. Choose another column.")
    if fit.frame.clusters is not None and pd.Series(codes).groupby(fit.frame.clusters).nunique().max() > 1:
        raise ValueError(
            f"The folds of `{name}` split the clusters of `{fit.cluster}`. Keep each cluster whole."
        )
    return len(labels), ((codes == code).astype(float) for code in range(len(labels)))


def _describe(faults: list[str], what: str) -> str:
    said = [
        f"{faults.count(fault):,} of {len(faults):,} {what} {text}."
        for fault, text in FAULTS.items()
        if fault in faults
    ]
    return " ".join(said)


def _batch_size(fit: Fit) -> int:
    return max(1, BATCH // max(fit.n_obs, fit.rank**2))
