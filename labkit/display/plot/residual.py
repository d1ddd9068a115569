"""Residual plots."""

from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...analysis.bins import Bins, assign_bins
from ...analysis.quantile_residuals import against_uniform, quantile_residuals
from ...analysis.residual_bins import Against, against, binned_residuals
from ...keywords import choose
from ...model.fit import Fit, check_fit
from ...wording import confidence
from . import canvas, marks
from .axis_words import number, short
from .style import BLUE, INK, VERMILION

KINDS = ("binned", "deviance", "pearson", "response", "working", "quantile", "qq")
QUARTILES = [0.25, 0.5, 0.75]

# A drawing's y label, its description, and its note.
Drawn = tuple[str, str, str]


def residuals(
    fit: Fit,
    x: Any = None,
    *,
    kind: str | None = None,
    bins: Bins = None,
    level: float = 0.95,
    seed: int | None = 0,
    ax: Axes | None = None,
    **lettering: Unpack[canvas.Lettering],
) -> Axes:
    """Residuals against the fitted values, or against ``x`` as in `binned_residuals`.

    ``kind`` is one of:

    - ``"binned"``, the default for 0/1 outcomes: averages, with the band that chance alone would fill;
    - ``"deviance"`` (the default otherwise), ``"pearson"``, ``"response"`` or ``"working"``: row by row;
    - ``"quantile"``: `quantile_residuals`, whose quartiles should be level at 0.25, 0.5 and 0.75;
    - ``"qq"``: the same residuals in order, against the uniform distribution that they should follow.

    >>> fit = lk.glm("switch ~ arsenic + distance", lk.load("wells"))
    >>> lk.plot.residuals(fit, "arsenic").get_ylabel()
    'Mean residual (observed − expected)'
    """
    check_fit(fit)
    kind = kind or ("binned" if fit.response.kind == "binary" else "deviance")
    choose("`kind`", kind, KINDS)
    if kind == "qq" and x is not None:
        raise ValueError("A Q-Q plot has no `x`. Use kind='quantile' to set these residuals against one.")
    if isinstance(x, str) and x in fit.design.columns:
        column = fit.frame.predictors.column(x)
        if column.levels and any(each.levels for each in column.variables):  # such as codes in factor()
            x = fit.frame.data[x].astype("category")
    along = against(fit, x)
    fitted = "Fitted mean" if fit.response.kind == "numeric" else "Fitted probability"
    across = {"fitted": fitted, "linear_predictor": "Linear predictor"}.get(along.name, along.name)
    across = fitted if x is None else across
    if kind == "binned":
        table = binned_residuals(fit, x, bins, level=level)
        what, summary, note = _binned(ax := canvas.axes(ax), table, level)
    elif kind == "qq":
        across, ranks = "Uniform quantile", quantile_residuals(fit, seed=seed).dropna().to_numpy()
        what, summary, note = _qq(ax := canvas.axes(ax, (4.6, 4.4)), ranks, level)
    elif kind == "quantile":
        ranks = quantile_residuals(fit, seed=seed).to_numpy()
        what, summary, note = _quantile(ax := canvas.axes(ax), along, ranks, bins)
    else:
        values = np.where(fit.response.weights > 0, fit.residuals(kind), np.nan)
        what, summary, note = _raw(ax := canvas.axes(ax), fit, along, values, kind)
    if along.levels is not None:
        canvas.name_levels(ax, along.levels)
    summary = f"{what} against {across if across == along.name else across.lower()}. {summary}"
    return canvas.finish(ax, across, what, summary, note, **lettering)


def _binned(ax: Axes, table: pd.DataFrame, level: float) -> Drawn:
    keys, outside = table.iloc[:, 0], table["outside"]
    factor = isinstance(keys.dtype, pd.CategoricalDtype)
    x = keys.cat.codes if factor else keys
    if factor or len(table) == 1:
        ax.bar(x, 2 * table["band_high"], 0.5, table["band_low"], **marks.SHADE)
        ax.use_sticky_edges = False
    else:
        ax.fill_between(x, table["band_low"], table["band_high"], **marks.SHADE)
    ax.axhline(0, **marks.GUIDE)
    ax.plot(x[~outside], table["residual"][~outside], "o", color=BLUE, markersize=5)
    ax.plot(x[outside], table["residual"][outside], "D", color=VERMILION, markersize=5.5)
    reach = table["residual"].abs().max()
    canvas.include(ax, y=(-reach, reach))
    worst = table["residual"].abs().round(9).idxmax()
    place = short(keys[worst]) if factor else number(keys[worst], 2)
    banded = np.isfinite(table["band_high"]).sum()
    by_chance = (1 - level) * banded
    expected = f"; about {by_chance:.0f} expected by chance" if by_chance > 0.6 else ""
    note = (
        f"{outside.sum()} of {banded} bins outside the {confidence(level)} band{expected}." if banded else ""
    )
    if banded < len(table):
        note += " A bin of one cluster has no band."
    summary = f"The furthest from zero is {number(round(table['residual'][worst], 8), 2)}, at {place}."
    return "Mean residual (observed − expected)", summary, note


def _raw(ax: Axes, fit: Fit, along: Against, values: np.ndarray, kind: str) -> Drawn:
    rows, note = _scatter(ax, along, values)
    ax.axhline(0, **marks.GUIDE)
    if kind in ("deviance", "pearson") and not fit.distribution.estimates_dispersion:
        for bound in (-2, 2):
            ax.axhline(bound, **marks.DOTTED)
        note += " Dotted lines at ±2."
    # The deviance residuals of 0/1 outcomes do not average zero, so a trend through them would mislead.
    trend_means_something = kind != "deviance" or fit.response.kind != "binary"
    if along.levels is None and len(rows) >= 40 and np.ptp(rows["x"]) and trend_means_something:
        means = _in_bins(rows, int(np.clip(len(rows) // 15, 3, 15))).mean()
        ax.plot(means["x"], means["y"], color=VERMILION, linewidth=1.6)
        note += " The line joins binned means."
    low, high = (number(round(end, 8), 2) for end in rows["y"].agg(["min", "max"]))
    summary = f"The {len(rows):,} residuals run from {low} to {high}." if len(rows) else "None is finite."
    return f"{kind.capitalize()} residual", summary, note


def _quantile(ax: Axes, along: Against, ranks: np.ndarray, bins: Bins) -> Drawn:
    rows, note = _scatter(ax, along, ranks)
    for quartile in QUARTILES:
        ax.axhline(quartile, **marks.GUIDE).set(zorder=2.5, color=INK)
    summary = (
        f"{1 - rows['y'].between(0.25, 0.75).mean():.0%} lie outside 0.25 to 0.75, where half are expected."
    )
    if len(rows) >= 30:
        count = len(along.levels) if along.levels else bins or int(np.clip(np.sqrt(len(rows)) / 5, 2, 20))
        binned = _in_bins(rows, count)
        quartiles = binned["y"].quantile(QUARTILES).unstack()
        ax.plot(binned["x"].mean(), quartiles, "o-", color=VERMILION, markersize=3, linewidth=1.6, zorder=3)
        summary += f" The binned medians run from {quartiles[0.5].min():.2f} to {quartiles[0.5].max():.2f}."
        note = f"Binned quartiles should follow the dashed lines. {note}"
    ax.set_yticks([0, *QUARTILES, 1])
    canvas.include(ax, y=(0, 1))
    return "Simulated quantile residual", summary, note


def _qq(ax: Axes, ranks: np.ndarray, level: float) -> Drawn:
    expected, observed, low, high = against_uniform(ranks, level)
    ax.fill_between(expected, low, high, **marks.SHADE)
    ax.plot([0, 1], [0, 1], **marks.GUIDE)
    ax.plot(expected, observed, "o", color=BLUE, markersize=5 if len(ranks) < 60 else 2.5)
    return (
        "Simulated quantile residual",
        f"The largest gap from the diagonal is {number(np.abs(observed - expected).max(), 2)}.",
        f"Grey: the {confidence(level)} range for each point if the model is right.",
    )


def _scatter(ax: Axes, along: Against, values: np.ndarray) -> tuple[pd.DataFrame, str]:
    """Draw the finite residuals, jittered along a factor. Returns them as x and y, and any note."""
    rows = pd.DataFrame({"x": along.values, "y": values})[np.isfinite(along.values + values)]
    jitter = np.random.default_rng(0).uniform(-0.2, 0.2, len(rows)) if along.levels else 0
    return rows, marks.cloud(ax, rows["x"].to_numpy() + jitter, rows["y"].to_numpy())


def _in_bins(rows: pd.DataFrame, bins: Bins) -> Any:
    return rows.groupby(assign_bins(rows["x"].to_numpy(), np.ones(len(rows)), bins))
