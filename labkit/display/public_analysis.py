"""The functions of analysis/ as users get them: the same numbers, in tables that show sensible digits."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

import pandas as pd

from ..analysis import (
    collinearity,
    effects,
    goodness,
    intervals,
    nested_tests,
    ratios,
    resampling,
    residual_bins,
    simulation,
    tidy_glance_augment,
    validation,
)
from ..analysis import contrasts as _contrasts
from ..analysis import empirical_logits as _empirical_logits
from ..analysis import risks as _risks
from .tables import Record, Table

P = ParamSpec("P")


def shown(function: Callable[P, pd.DataFrame | pd.Series]) -> Callable[P, Table | Record]:
    @wraps(function)
    def with_digits(*arguments: P.args, **keywords: P.kwargs) -> Table | Record:
        plain = function(*arguments, **keywords)
        table = Table(plain) if isinstance(plain, pd.DataFrame) else Record(plain)
        table.attrs = {name: value for name, value in plain.attrs.items() if value != ""}
        return table

    return with_digits


anova = shown(nested_tests.anova)
augment = shown(tidy_glance_augment.augment)
binned_residuals = shown(residual_bins.binned_residuals)
bootstrap = shown(resampling.bootstrap)
confint = shown(intervals.confint)
contrasts = shown(_contrasts.contrasts)
cross_validate = shown(resampling.cross_validate)
drop1 = shown(nested_tests.drop1)
empirical_logits = shown(_empirical_logits.empirical_logits)
glance = shown(tidy_glance_augment.glance)
goodness_of_fit = shown(goodness.goodness_of_fit)
group_effects = shown(tidy_glance_augment.group_effects)
marginal_effects = shown(effects.marginal_effects)
odds_ratios = shown(ratios.odds_ratios)
risks = shown(_risks.risks)
simulate = shown(simulation.simulate)
tidy = shown(tidy_glance_augment.tidy)
validate = shown(validation.validate)
vif = shown(collinearity.vif)
