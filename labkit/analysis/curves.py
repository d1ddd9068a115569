"""A fit along one predictor, with the observations beside it, as tables to draw."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from ..model.fit import Fit
from ..model.messages import choose
from .columns import as_floats, as_levels, is_factor
from .intervals import critical_value
from .observed import MOST_GROUPS
from .pooling import assign_bins, bin_means, empirical_logit, merge_slivers, quantiles

SCALES = ("response", "odds", "link")
STEPS = 240
MOST_ROWS_SHOWN = 4000


@dataclass(frozen=True)
class Curve:
    """Fitted values along `x`, one series for each of `groups`, with the other predictors at `held`.

    `table` has the columns group (a position in `groups`), x, fitted, conf_low and conf_high. Where `x` is a
    factor, the column holds positions in `levels`.
    """

    x: str
    levels: list | None
    by: str | None
    groups: list
    held: dict[str, Any]
    scale: str
    table: pd.DataFrame


def curve(
    fit: Fit,
    x: str | None = None,
    *,
    by: str | None = None,
    at: Mapping[str, Any] | None = None,
    scale: str = "response",
    xlim: tuple[float, float] | None = None,
    log_x: bool = False,
    level: float = 0.95,
) -> Curve:
    """Evaluate the fit on a grid. The band is a Wald interval on the link scale, carried to `scale`."""
    at, columns = dict(at or {}), list(fit.design.columns)
    _check_scale(fit, scale)
    if not columns:
        raise ValueError(f"`{fit.formula}` has no predictor to draw a curve along.")
    if x is None:
        free = [name for name in columns if name != by and name not in at] or columns
        x = next((name for name in free if not is_factor(fit, name)), free[0])
    for name in (x, *([] if by is None else [by]), *at):
        if name not in columns:
            raise ValueError(f"{name!r} is not a column that the model uses. Choose from {columns}.")
    if x == by or x in at:
        raise ValueError(f"`{x}` runs along the x axis, so it cannot also be in `by` or `at`.")
    by = by or next((name for name, value in at.items() if np.ndim(value)), None)
    groups = [None] if by is None else _groups(fit, by, at.pop(by, None))
    if several := [name for name, value in at.items() if np.ndim(value)]:
        raise ValueError(
            f"Only one predictor can take several values, and `{by}` does. Give `{several[0]}` one."
        )
    held = {name: at[name] if name in at else _typical(fit, name) for name in columns if name not in (x, by)}

    levels = as_levels(fit.data[x])[1] if is_factor(fit, x, indicators=xlim is None) else None
    if levels is not None and (xlim is not None or log_x):
        raise ValueError(f"`{x}` is a factor, so `xlim` and `log_x` do not apply.")
    along = _steps(fit, x, xlim, log_x) if levels is None else np.arange(len(levels))
    table = pd.DataFrame(
        {"group": np.repeat(range(len(groups)), len(along)), "x": np.tile(along, len(groups))}
    )
    grid = {x: table["x"] if levels is None else [levels[i] for i in table["x"]], **held}
    if by is not None:
        grid[by] = [groups[i] for i in table["group"]]
    X, offset = fit.design.matrix(pd.DataFrame(grid))
    eta, error = fit.linear(X)
    eta = eta + offset
    margin = error * critical_value(fit, level)
    ends = _rescale(fit, eta - margin, scale), _rescale(fit, eta + margin, scale)
    table = table.assign(
        fitted=_rescale(fit, eta, scale), conf_low=np.minimum(*ends), conf_high=np.maximum(*ends)
    )
    # The inverse links have a pole, and an interval that spans it does not hold its own estimate.
    broken = (table["fitted"] < table["conf_low"]) | (table["fitted"] > table["conf_high"])
    table.loc[broken, ["conf_low", "conf_high"]] = np.nan
    return Curve(x, levels, by, groups, held, scale, table)


def observations(fit: Fit, along: Curve, pool: bool | None = None) -> tuple[pd.DataFrame, bool]:
    """The data as group, x, y (on the curve's scale) and size, and whether rows were pooled to get them.

    By default rows are pooled where they could not be told apart, or have no value on this scale.
    """
    response, binomial = fit.response, fit.response.kind != "numeric"
    x = as_floats(fit.data[along.x]) if along.levels is None else as_levels(fit.data[along.x])[0]
    rows = pd.DataFrame(
        {"group": _group_of_rows(fit, along), "x": x, "y": response.y, "size": response.weights}
    )
    if fit.design.offsets and fit.link == "log":
        # Counts over different exposures are restated at the exposure that the curve is drawn for.
        exposure = np.exp(fit.problem.offset - fit.design.matrix(fit.data.assign(**along.held))[1])
        rows = rows.assign(y=rows["y"] / exposure, size=rows["size"] * exposure)
    rows = rows[(rows["group"] >= 0) & (rows["size"] > 0)]
    if pool is None:
        heaped = along.levels is not None or rows["x"].nunique() <= min(12, len(rows) / 10)
        jitter_serves = along.scale == "response" and not heaped and not np.ptp(response.weights)
        pool = len(rows) > MOST_ROWS_SHOWN or (response.kind == "binary" and not jitter_serves)
    if pool and len(rows):
        rows = pd.concat([_pooled(part, along) for _, part in rows.groupby("group")], ignore_index=True)
    if along.scale != "response":
        y, size = rows["y"].to_numpy(), rows["size"].to_numpy()
        if binomial:
            y = special.expit(empirical_logit(y * size, size))
        elif fit.link != "identity":
            y = np.where(y > 0, y, np.nan)
        rows = rows.assign(y=y / (1 - y) if along.scale == "odds" else fit.problem.family.sm.link(y))
    return rows, bool(pool)


def _pooled(rows: pd.DataFrame, along: Curve) -> pd.DataFrame:
    x, y, size = (rows[name].to_numpy() for name in ("x", "y", "size"))
    codes = assign_bins(x, size, None if along.levels is None else len(along.levels))
    if along.levels is None:  # a value that only a row or two have would show as a proportion of 0 or 1
        codes = np.unique(merge_slivers(codes, size, min(8, size.sum() / 40)), return_inverse=True)[1]
    means = {"x": bin_means(codes, x, size), "y": bin_means(codes, y, size), "size": np.bincount(codes, size)}
    return pd.DataFrame({"group": rows["group"].iloc[0], **means})


def _group_of_rows(fit: Fit, along: Curve) -> np.ndarray:
    """The curve that each row belongs with: that of its level, or of the nearest value. -1 if none."""
    if along.by is None:
        return np.zeros(len(fit.data), dtype=int)
    values = fit.data[along.by]
    if is_factor(fit, along.by):
        return pd.Index(along.groups).get_indexer(values)
    return np.abs(as_floats(values)[:, None] - np.array(along.groups, dtype=float)).argmin(axis=1)


def _check_scale(fit: Fit, scale: str) -> None:
    choose("`scale`", scale, SCALES)
    if scale == "odds" and fit.response.kind == "numeric":
        raise ValueError(f"A {fit.family} fit has no odds. Use scale='response' or scale='link'.")


def _rescale(fit: Fit, eta: np.ndarray, scale: str) -> np.ndarray:
    if scale == "link":
        return np.where(np.isinf(eta), np.nan, eta)
    if scale == "response":
        return np.where(np.isnan(eta), np.nan, fit.problem.family.mean(eta))
    odds = fit.problem.family.odds(eta)
    return np.where(np.isinf(odds) | (odds < 0), np.nan, odds)


def _typical(fit: Fit, column: str) -> Any:
    """The median or commonest value among individuals, so that grouped and expanded data agree."""
    values, weights = fit.data[column], fit.response.weights
    if is_factor(fit, column):
        codes, levels = as_levels(values)
        return levels[np.bincount(codes, weights).argmax()]
    return _quantiles(fit, column, [0.5])[0]


def _quantiles(fit: Fit, column: str, shares: list[float]) -> list[float]:
    return quantiles(as_floats(fit.data[column]), shares, fit.response.weights).tolist()


def _groups(fit: Fit, by: str, chosen: Any) -> list:
    if chosen is not None:
        groups = list(dict.fromkeys(chosen)) if np.ndim(chosen) else [chosen]
    elif is_factor(fit, by) or fit.data[by].nunique() <= 4:
        groups = as_levels(fit.data[by])[1]
    else:
        groups = sorted(set(_quantiles(fit, by, [0.1, 0.5, 0.9])))
    if not 0 < len(groups) <= MOST_GROUPS:
        raise ValueError(
            f"`{by}` gives {len(groups)} curves, and 1 to {MOST_GROUPS} can be told apart. "
            f"Choose some with at={{{by!r}: [...]}}."
        )
    return groups


def _steps(fit: Fit, x: str, xlim: tuple[float, float] | None, log_x: bool) -> np.ndarray:
    values = as_floats(fit.data[x])
    if xlim is not None and not (np.shape(xlim) == (2,) and -np.inf < xlim[0] < xlim[1] < np.inf):
        raise ValueError(f"xlim={xlim!r} must be two numbers, the smaller first.")
    low, high = (values.min(), values.max()) if xlim is None else xlim
    if log_x:
        if (least := min(low, values.min())) <= 0:
            raise ValueError(f"`{x}` goes down to {least:g}, and a logarithmic axis needs values above 0.")
        return np.geomspace(low, high, STEPS)
    # Extra steps go where the data are, since a skewed predictor's curve bends within a sliver of its range.
    sample = np.quantile(values[:: 1 + len(values) // 10_000], np.linspace(0, 1, 41))
    return np.union1d(np.linspace(low, high, STEPS), sample[(sample > low) & (sample < high)])
