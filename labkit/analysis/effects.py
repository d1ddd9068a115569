"""Average marginal effects: change one predictor for every case, and average the change in the mean."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..formula.moving_predictors import Settings
from ..formula.predictor import Predictor
from ..model.fit import Fit, check_fit
from ..wording import value
from .averages import Averager

STEP = 5e-4  # of a column's scale, at which a central difference is right to about seven digits


class Change(NamedTuple):
    """Every row after and before a change, and what to multiply its difference by."""

    contrast: str
    after: Settings
    before: Settings
    times: Any = 1.0


def marginal_effects(
    fit: Fit, by: str | list[str] | None = None, level: float = 0.95, *, symmetric: bool = False
) -> pd.DataFrame:
    """The average change in probability (or in the mean) for each predictor, with delta-method limits.

    A predictor is a column of the data, followed through every log, square and interaction that uses it.
    ``contrast`` says what changes: a number has a "slope", per unit of the column; a factor, or a column with
    two values, has a row for each level against its reference; a number that the model makes jump is raised
    by "+1". The average is over individuals, so rows count by their trials or weights.

    Parameters
    ----------
    by
        A column, or several: average within each of its groups. The index is then (variable, group).
    symmetric
        Make the limits plus and minus a margin, as R's are. By default they follow the bend of the link,
        and so cover more nearly as often as they claim.

    Examples
    --------
    >>> fit = lk.glm("Status ~ Age + Sex", lk.load("donner"))
    >>> lk.marginal_effects(fit)[["contrast", "estimate", "conf_low", "conf_high"]]
    variable        contrast estimate conf_low conf_high
    Age                slope  -0.0153  -0.0248   -0.0015
    Sex       Male vs Female  -0.3258  -0.5578   -0.0356
    """
    check_fit(fit)
    if not fit.design.terms:
        raise ValueError(f"`{fit.formula}` has no predictors, so there are no effects to average.")
    by = [] if by is None else by
    averager = Averager(fit, list(by) if isinstance(by, list | tuple) else [by])
    names, pieces = [], []
    for name, predictor in _named(fit).items():
        for change in _between_levels(predictor) if predictor.levels else [_slope(fit, predictor)]:
            names.append(name)
            pieces.append(_effect(averager, change, level, symmetric))
    index = pd.DataFrame({"variable": names}).merge(averager.groups, how="cross", suffixes=("", "_data"))
    table = pd.concat(pieces).set_axis(index.set_index(list(index.columns)).index)
    table.attrs["note"] = fit.predicts_for
    return table


def _effect(averager: Averager, change: Change, level: float, symmetric: bool) -> pd.DataFrame:
    """A row for each group."""
    inference, (contrast, after, before, times) = averager.fit.inference, change
    estimate, L, *ends = averager.difference(after, before, level, symmetric, times)
    if contrast == "slope":
        estimate[np.isnan(L).any(axis=1)] = np.nan  # a cliff has none
    statistic, p_value = inference.wald_test(estimate, L)
    columns = {"contrast": contrast, "estimate": estimate, "std_error": inference.std_error(L)}
    return pd.DataFrame(
        columns | {"statistic": statistic, "p_value": p_value, "conf_low": ends[0], "conf_high": ends[1]}
    )


def _named(fit: Fit) -> dict[str, Predictor]:
    """Slopes are per unit of a column, so a number made of several columns gives way to those."""
    found: dict[str, Predictor] = {}
    for predictor in fit.frame.predictors:
        variable = predictor.variables[0]
        if predictor.whole and variable.levels is None:
            found |= {name: fit.frame.predictors.column(name) for name in variable.columns}
        elif predictor.whole and fit.frame.predictors.column(variable.columns[0]).levels is None:
            found[variable.label] = predictor  # it bins a number
        else:
            found[predictor.name] = predictor
    return found


def _between_levels(predictor: Predictor) -> list[Change]:
    first = predictor.baseline
    return [
        Change(f"{value(level)} vs {value(first)}", {predictor: level}, {predictor: first})
        for level in predictor.stated
        if level != first
    ]


def _slope(fit: Fit, predictor: Predictor) -> Change:
    """A small step each way; or, where the model jumps or has no slope, one unit more."""
    x, scale = predictor.values, predictor.values.std()
    if x.min() >= 0:  # logs and roots bend fastest near zero
        scale = np.minimum(scale, np.maximum(x, x[x > 0].min()))
    h = STEP * scale * np.ones(len(x))
    if _is_smooth(fit, predictor, h):
        if fit.distribution.binomial:  # a steep curve needs a shorter step
            X = fit.frame.predictors.design_at({predictor: x + h})[0]
            h /= np.fmax(np.nan_to_num(abs(fit.combine(X - fit.frame.X)), posinf=0) / STEP, 1)
        return Change("slope", {predictor: x + h}, {predictor: x - h}, times=1 / (2 * h))
    try:
        fit.frame.predictors.variables_at({predictor: x + 1})
    except ValueError:  # the step leaves the range on which the model is defined
        return Change("undefined", {}, {}, times=np.nan)
    return Change("+1", {predictor: x + 1}, {})


def _is_smooth(fit: Fit, predictor: Predictor, h: np.ndarray) -> bool:
    """Whether each of the predictor's variables is defined on both sides, and is neither flat nor jumps."""
    if any(variable.levels for variable in predictor.variables):
        return False
    try:
        wide_up, wide_down, up, down = (
            fit.frame.predictors.variables_at({predictor: predictor.values + share * h})
            for share in (1, -1, 0.01, -0.01)
        )
    except ValueError:
        return False
    return all(
        0 < abs(up[each] - down[each]).max() < 0.1 * abs(wide_up[each] - wide_down[each]).max()
        for each in predictor.variables
    )
