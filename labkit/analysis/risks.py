"""Adjusted risks, and their differences and ratios, by standardising over the rows of a fit."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from ..model.fit import Fit, check_fit
from ..wording import value
from .averages import Average, Averager, Difference
from .contrasts import contexts_for, held_at


def risks(
    fit: Fit,
    predictor: str,
    values: Any = None,
    reference: Any = None,
    by: str | None = None,
    *,
    at: Mapping[str, Any] | None = None,
    level: float = 0.95,
    symmetric: bool = False,
) -> pd.DataFrame:
    """The risk if everyone had each level or value of a predictor, and how those risks compare.

    Every row keeps its other predictors, and its predicted probabilities are averaged. So the ``difference``
    and ``ratio`` against the reference are adjusted, and come from any binomial fit, whatever its link.
    The limits are by the delta method: a ratio's on the log scale, and the others carried through the link.

    Parameters
    ----------
    values, reference
        By default every level against the reference level, or round numbers near the 10th, 50th and 90th
        percentiles against the first of them.
    by
        A column: average within each of its levels. A numeric predictor is set to stated values instead.
    at
        Values to give everyone for other predictors, such as ``{"age": 50}``; a list for the one in ``by``.
    symmetric
        Make the limits of a risk and a difference plus and minus a margin, as R's are. In a small sample
        those cover too seldom.

    Examples
    --------
    >>> fit = lk.glm("low ~ smoke + age + lwt", lk.load("birthweight"))
    >>> lk.risks(fit, "smoke")[["risk", "difference", "ratio"]].round(2).to_numpy().tolist()
    [[0.26, 0.0, 1.0], [0.4, 0.14, 1.55]]
    """
    check_fit(fit)
    if not fit.distribution.binomial:
        raise ValueError(f"A {fit.family} fit predicts no risks. Use marginal_effects or contrasts.")
    predictors = fit.frame.predictors
    moved = predictors.named(predictor)
    shown, first = moved.compared(values, reference)
    # Rows are averaged within a column's own groups, but a number is set to stated values.
    is_set = by in fit.design.columns and (
        by in (at or {}) or by == moved.name or not predictors.named(by).levels
    )
    stratifier, strata = contexts_for(fit, moved, by if is_set else None, at)
    averager, pieces = Averager(fit, [] if by is None or is_set else [by]), []
    for stratum in strata:
        baseline = {**stratum, moved: first}
        base = averager.at(baseline)
        for each in shown:
            settings = {**stratum, moved: each}
            own, change = averager.at(settings), averager.difference(settings, baseline, level, symmetric)
            piece = pd.DataFrame(
                risk_with_limits(fit, own, level, symmetric) | _against(fit, own, base, change, level)
            )
            if each == first:  # which is 0 and 1 by definition
                piece[["difference_low", "difference_high", "ratio_low", "ratio_high"]] = np.nan
            pieces.append(piece.assign(_stratum=strata.index(stratum) + piece.index))
    table = pd.concat(pieces).sort_values("_stratum", kind="stable").drop(columns="_stratum")
    if by is None:
        table.index = pd.Index(shown, name=moved.name)
    else:
        outer = [stratum[stratifier] for stratum in strata] if stratifier else list(averager.groups[by])
        table.index = pd.MultiIndex.from_product([outer, shown], names=[by, moved.name])
    table.attrs["note"] = (
        f"Risk of {fit.response.event}, averaged over the rows of the fit{held_at(strata[0], stratifier)}. "
        f"Differences and ratios are against {moved.name} = {value(first)}. {fit.predicts_for}"
    ).strip()
    return table


def risk_with_limits(fit: Fit, average: Average, level: float, symmetric: bool = False) -> dict[str, Any]:
    """An average probability and its limits. One of exactly 0 or 1, from separation, has none."""
    risk = average.mean
    inside = np.where((risk > 1e-12) & (risk < 1 - 1e-12), risk, np.nan)
    margin = np.outer([-1, 1], fit.inference.margin(average.gradient, level))
    low, high = inside + margin if symmetric else expit(logit(inside) + margin / (inside * (1 - inside)))
    return {"risk": risk, "conf_low": low, "conf_high": high}


def _against(fit: Fit, own: Average, base: Average, change: Difference, level: float) -> dict[str, Any]:
    with np.errstate(all="ignore"):
        ratio = own.mean / base.mean
        of_log = own.gradient / own.mean[:, None] - base.gradient / base.mean[:, None]
        factor = np.exp(np.where(np.isnan(change.low), np.nan, fit.inference.margin(of_log, level)))
    return {
        "difference": change.estimate,
        "difference_low": change.low,
        "difference_high": change.high,
        "ratio": ratio,
        "ratio_low": ratio / factor,
        "ratio_high": ratio * factor,
    }
