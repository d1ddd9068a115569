"""Comparing the levels or values of a predictor, with the others held fixed.

Each comparison is the difference between two rows of the design, which is right however the predictor is
coded or transformed. Inside an interaction it cannot be made without saying where the other predictors are.
"""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from statsmodels.stats.multitest import multipletests

from ..formula.moving_predictors import Settings
from ..formula.predictor import Predictor
from ..keywords import choose
from ..model.fit import Fit, check_fit
from ..wording import listing, quoted, series, value

# R's names for the corrections, and statsmodels'.
ADJUSTMENTS = {
    "holm": "holm",
    "bonferroni": "bonferroni",
    "hochberg": "simes-hochberg",
    "hommel": "hommel",
    "fdr": "fdr_bh",
    "BH": "fdr_bh",
    "BY": "fdr_by",
    "none": None,
}
FIGURES = ["estimate", "conf_low", "conf_high"]


def contrasts(
    fit: Fit,
    factor: str,
    reference: Any = None,
    adjust: str | None = "holm",
    *,
    values: Any = None,
    by: str | None = None,
    at: Mapping[str, Any] | None = None,
    method: str | None = None,
    level: float = 0.95,
    cutoff: str = "t",
) -> pd.DataFrame:
    """Compare the levels of a factor, or values of a number, holding the other predictors fixed.

    The first column is the ``odds_ratio``. With the log link it is a ``ratio`` of means instead, and with any
    other a ``difference`` on the link scale. The answer is the same however the predictor enters the model.

    Parameters
    ----------
    factor
        The predictor: a column, such as ``"rank"`` or ``"age"``, or a term, such as ``"factor(rank)"``.
    reference
        Compare each other level or value with this one. The default is all pairs of a factor's levels, and
        the first of a number's values.
    adjust
        How ``p_adjusted`` allows for the number of rows: "holm", "bonferroni", "hochberg", "hommel", "fdr",
        "BY" or "none". The limits are not adjusted.
    values
        Which to compare. By default every level, or round numbers near the 10th, 50th and 90th percentiles.
    by
        Another predictor: compare within each of its levels, or at such percentiles of it.
    at
        A value for each other predictor that this one interacts with, such as ``{"Age": 30}``. The one in
        ``by`` may have a list.
    method, level, cutoff
        As for ``confint``. Profile limits come with likelihood-ratio tests (F where the dispersion is
        estimated), and Wald limits with z or t.

    Examples
    --------
    >>> fit = lk.glm("low ~ factor(race) + smoke", lk.load("birthweight"))
    >>> lk.contrasts(fit, "race", reference=1)[["odds_ratio", "p_value", "p_adjusted"]]
    race   odds_ratio p_value p_adjusted
    2 vs 1       2.96  0.0280     0.0280
    3 vs 1       3.03  0.0044     0.0089
    Odds of low = 1.
    """
    check_fit(fit)
    choose("`adjust`", adjust or "none", ADJUSTMENTS)
    predictor = fit.frame.predictors.named(factor)
    shown, first = predictor.compared(values, reference)
    if predictor.levels is not None and reference is None:
        pairs = list(combinations(shown, 2))
    else:
        pairs = [(first, each) for each in shown if each != first]
    if not pairs:
        raise ValueError(f"There is only one value of `{predictor.name}` to compare. Give others in values=.")
    stratifier, contexts = contexts_for(fit, predictor, by, at)
    require_partners(fit, predictor, contexts[0])
    found = compare(fit, predictor, pairs, contexts, method, level, cutoff)

    measure = fit.distribution.measure
    table = found[FIGURES].apply(fit.distribution.as_measure).rename(columns={"estimate": measure})
    table = table.assign(**found[["statistic", "p_value"]], p_adjusted=_adjusted(found["p_value"], adjust))
    names = [f"{value(end)} vs {value(start)}" for start, end in pairs]
    table.index = pd.Index(names * len(contexts), name=factor)
    if stratifier:
        strata = [context[stratifier] for context in contexts]
        table.index = pd.MultiIndex.from_product([strata, names], names=[by, factor])
    what = f"Odds of {fit.response.event}" if measure == "odds_ratio" else f"Outcome: {fit.response.event}"
    table.attrs["note"] = f"{what}{held_at(contexts[0], stratifier)}. {fit.compares_within}".strip()
    return table


def contexts_for(
    fit: Fit, predictor: Predictor, by: str | None, at: Any
) -> tuple[Predictor | None, list[Settings]]:
    """The predictor that ``by`` names, and for each of its strata where the others are held."""
    predictors = fit.frame.predictors
    stated = {each: each.checked("at", given) for each, given in predictors.keyed("at", at).items()}
    stratifier = None if by is None else predictors.named(by)
    if predictor is stratifier or predictor in stated:
        raise ValueError(f"`{predictor.name}` is what is compared, so it cannot also be in by= or at=.")
    strata = [{stratifier: x} for x in stated.pop(stratifier, stratifier.stated)] if stratifier else [{}]
    if several := [each.name for each, given in stated.items() if len(given) > 1]:
        raise ValueError(f"at= needs one value for `{several[0]}`, unless it is also in by=.")
    return stratifier, [stratum | {each: given[0] for each, given in stated.items()} for stratum in strata]


def held_at(context: Settings, stratifier: Predictor | None) -> str:
    """``, at Age = 30``, for what is held at one value in every stratum."""
    held = [f"{each.name} = {value(x)}" for each, x in context.items() if each is not stratifier]
    return f", at {series(held)}" if held else ""


def require_partners(fit: Fit, predictor: Predictor, context: Settings) -> None:
    if lacking := [each for each in fit.frame.predictors.partners(predictor) if each not in context]:
        example = ", ".join(f"{each.name!r}: {listing([each.typical])}" for each in lacking)
        raise ValueError(
            f"`{predictor.name}` interacts with {quoted(each.name for each in lacking)}, so it has no single "
            f"comparison. Say where to compare, as in by={lacking[0].name!r} or at={{{example}}}, or average "
            "with risks or marginal_effects."
        )


def compare(
    fit: Fit,
    predictor: Predictor,
    pairs: list[tuple[Any, Any]],
    contexts: list[Settings],
    method: str | None,
    level: float,
    cutoff: str = "t",
    share: float = 1.0,
) -> pd.DataFrame:
    """In each context, each pair's ``end`` against its ``start``, or a ``share`` of that, on the link scale.

    A row's ``status`` is "known", "aliased", or "fixed" at zero by the formula.
    """
    cases = [(start, end, context) for context in contexts for start, end in pairs]
    before, after = (
        fit.frame.predictors.cases([{**case[2], predictor: case[side]} for case in cases])[0]
        for side in (0, 1)
    )
    L = share * (after - before)
    moves = L.any(axis=1)
    known = moves & fit.is_estimable(L)
    figures = np.full((len(L), 4), np.nan)
    figures[known, :2] = fit.inference.limits(L[known], method, level, cutoff)
    figures[known, 2:] = np.column_stack(fit.inference.test(L[known], method))
    table = pd.DataFrame(cases, columns=["start", "end", "context"], dtype=object)
    table["status"] = np.where(known, "known", np.where(moves, "aliased", "fixed"))
    table["terms"] = [[fit.design.labels[j] for j in np.flatnonzero(row)] for row in L]
    table["estimate"] = fit.combine(L)
    table[["conf_low", "conf_high", "statistic", "p_value"]] = figures
    return table


def _adjusted(p_value: pd.Series, adjust: str | None) -> pd.Series:
    """As in R, a pair that has no test does not count against the others."""
    adjusted, tested = p_value.copy(), p_value.notna()
    if (method := ADJUSTMENTS[adjust or "none"]) and tested.any():
        adjusted[tested] = multipletests(p_value[tested], method=method)[1]
    return adjusted
