"""Odds ratios: the coefficients, for the steps in their predictors that the user asks about."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ..formula.design import Term
from ..formula.predictor import Predictor, Step
from ..model.fit import Fit, check_fit
from ..wording import series
from .intervals import LIMITS, coefficient_limits


def odds_ratios(
    fit: Fit,
    per: Mapping[str, float] | None = None,
    times: Mapping[str, float] | None = None,
    method: str | None = None,
    level: float = 0.95,
    *,
    cutoff: str = "t",
) -> pd.DataFrame:
    """The coefficients as odds ratios, with their limits and the percent change in the odds.

    The intercept's row is not a ratio, and has no percent change: it is the odds when every predictor is 0
    or at its reference level. An interaction's row is a ratio of odds ratios, and has none either. A
    coefficient that gives no usable odds ratio is left empty, with a note: a column of a spline or
    polynomial, or a main effect inside an interaction. ``contrasts`` compares those.

    Parameters
    ----------
    per
        The step in a numeric predictor, if not 1: ``{"Age": 10}`` gives the odds ratio for ten years.
    times
        The factor by which to multiply a logged predictor: ``{"Area": 2}`` gives that for a doubling.
    method, level, cutoff
        As for ``confint``.

    Examples
    --------
    >>> fit = lk.glm("Status ~ Age", lk.load("donner"))
    >>> lk.odds_ratios(fit, per={"Age": 10}).loc["Age"].round(2).to_dict()
    {'odds_ratio': 0.51, 'conf_low': 0.25, 'conf_high': 0.9, 'change_pct': -48.56}
    """
    check_fit(fit)
    if fit.link != "logit":
        raise ValueError(
            f"Only the logit link gives odds ratios, and this {fit.family} fit has the {fit.link} link. "
            "Use tidy and confint for its coefficients, or contrasts, risks or marginal_effects."
        )
    steps = fit.frame.predictors.steps(per, times)
    sizes = {predictor.variables[0].label: _change(fit, predictor, step) for predictor, step in steps.items()}
    scale, is_product = np.ones(len(fit.coef)), np.zeros(len(fit.coef), dtype=bool)
    for term in fit.design.terms:
        scale[term.columns] = np.prod([sizes.get(label, 1.0) for label in term.variables])
        is_product[term.columns] = _is_interaction(fit, term)
    logs = np.column_stack([fit.coef, coefficient_limits(fit, method, level, cutoff)]) * scale[:, None]
    logs[scale < 0] = logs[scale < 0][:, [0, 2, 1]]
    table = pd.DataFrame(fit.distribution.as_measure(logs), fit.coef.index, ["odds_ratio", *LIMITS])
    table["change_pct"] = (100 * (table["odds_ratio"] - 1)).mask(is_product)
    table.iloc[: fit.design.intercept, -1] = np.nan

    notes = [f"Odds of {fit.response.event}.", fit.compares_within]
    if steps:
        said = [
            f"{each.name} {'×' if step.multiplies else '+'} {step.size:g}" for each, step in steps.items()
        ]
        notes.append(f"Steps: {series(said)}.")
    if unusable := [term for term in fit.design.terms if not _gives_ratios(fit, term)]:
        table.iloc[[j for term in unusable for j in term.columns]] = np.nan
        notes.append(f"No single odds ratio for {series(term.label for term in unusable)}: use lk.contrasts.")
    if table[is_product].notna().any(axis=None):
        notes.append("An interaction's row is a ratio of odds ratios.")
    table.attrs["note"] = " ".join(filter(None, notes))
    return table


def _is_interaction(fit: Fit, term: Term) -> bool:
    """Whether it modifies a slope or a difference, unlike the slopes within groups of ``group / x``."""
    terms = {frozenset(other.variables) for other in fit.design.terms}
    return len(term.variables) > 1 and all(frozenset(term.variables) - {v} in terms for v in term.variables)


def _gives_ratios(fit: Fit, term: Term) -> bool:
    """Whether each of a term's columns can move alone, from one level or value to another."""
    design, variables = fit.design, [fit.design.variables[label] for label in term.variables]
    if term not in design.outermost or any(len(variable.parts) > 1 for variable in variables):
        return False
    for variable in variables:
        others = [other for other in design.variables.values() if other is not variable]
        if any(set(other.columns) & set(variable.columns) for other in others):
            return False
    if not design.intercept and any(len(np.unique(fit.frame.X[:, j])) <= 2 for j in term.columns):
        return False  # with no intercept, an indicator's coefficient may be the log odds itself
    compares = [variable.levels is None or design.has_reference(term, variable) for variable in variables]
    # With `group / x`, every group has a slope of its own, and each of those is a ratio.
    return all(compares) or (any(compares) and not _is_interaction(fit, term))


def _change(fit: Fit, predictor: Predictor, step: Step) -> float:
    """How far a predictor's one variable moves in a step, which must be the same wherever it starts."""
    predictors, variables = fit.frame.predictors, predictor.variables
    if len(variables) != 1 or len(variables[0].parts) > 1:
        raise ValueError(
            f"`{predictor.name}` enters the model through several columns, or none, so its odds ratio "
            f"depends on where the step starts. Use lk.contrasts(fit, {predictor.name!r}, values=[...])."
        )
    if predictors.is_steady(predictor, step):
        ends = predictor.values.min(), predictor.values.max()
        low, high = (predictors.variables_at({predictor: end})[variables[0]] for end in ends)
        if np.allclose(high - low, (high - low)[0], rtol=1e-7, atol=0):
            return float(np.mean(high - low) * step.share(*ends))
    name, size = f"`{predictor.name}`", f"{step.size:g}"
    move = f"Multiplying {name} by {size}" if step.multiplies else f"Adding {size} to {name}"
    raise ValueError(
        f"{move} has no single odds ratio when the model uses `{variables[0].label}`. "
        "times= suits a logged predictor, and per= one that is not logged."
    )
