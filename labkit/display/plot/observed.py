"""Plots of the data before any model is fitted."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from pandas.api.types import is_numeric_dtype

from ...analysis.bins import Bins
from ...analysis.empirical_logits import logits_of, proportions_of
from ...analysis.observed import Observed, observe
from ...formula.frame import Roles
from ...wording import confidence, series
from . import canvas, marks
from .axis_words import number, short
from .style import GREY

MOST_COUNTS = 8  # points that have room for their counts


def proportions(
    formula: str,
    data: pd.DataFrame,
    bins: Bins = None,
    *,
    level: float = 0.95,
    trials: Any = None,
    weights: Any = None,
    success: Any = None,
    cluster: Any = None,
    ax: Axes | None = None,
    **lettering: Unpack[canvas.Lettering],
) -> Axes:
    """The observed proportion of successes in each group, with Wilson intervals.

    ``formula`` is ``"y ~ x"``, or ``"y ~ x + group"`` for one colour to each group. The response and
    the bins of a numeric ``x`` are as in `empirical_logits`. The intervals honour ``cluster``.

    >>> lk.plot.proportions("Status ~ Sex", lk.load("donner")).get_ylabel()
    'Proportion with Status = Survived'
    """
    observed = observe(formula, data, Roles(trials, weights, success, cluster))
    if is_numeric_dtype(observed.x) and bins is None and observed.x.nunique() <= 2:
        observed = replace(observed, x=observed.x.astype("category"))
    table = proportions_of(observed, bins, level)
    ax = canvas.axes(ax)
    entries, said = [], []
    for index, group, cells in _series(ax, observed, table):
        points = marks.intervals(ax, cells.x, cells.proportion, cells.conf_low, cells.conf_high, index)
        entries.append((points, group))
        if is_numeric_dtype(observed.x):
            points.set(linestyle="-", linewidth=0.8)
        whose = "" if observed.group is None else f"{observed.group.name} {group}, "
        for cell in cells.itertuples():
            said.append(f"{whose}{observed.x.name} {short(cell.key)}: {number(cell.proportion, 2)}")
            if len(table) <= MOST_COUNTS and not is_numeric_dtype(observed.x):
                count = f"{cell.successes:,.0f}/{cell.trials:,.0f}"
                end, lift = (cell.conf_low, -9) if index % 2 else (cell.conf_high, 3)  # neighbours take turns
                text = ax.annotate(count, (cell.x, end), (0, lift), textcoords="offset points")
                text.set(ha="center", fontsize=8, color=GREY)
    canvas.include(ax, y=canvas.probability_range(1.05 * table["conf_high"].max()))
    what = f"Proportion {'with' if observed.response.kind == 'binary' else 'of'} {observed.response.event}"
    summary = f"{what} by {_names(observed)}, at {series(said, 12, ';')}."
    if len(table) > 12:
        summary += (
            f" They run from {number(table.proportion.min(), 2)} to {number(table.proportion.max(), 2)}."
        )
    _legend(ax, observed, entries)
    note = f"Bars are {confidence(level)} intervals."
    return canvas.finish(ax, str(observed.x.name), what, summary, note, **lettering)


def empirical_logits(
    formula: str,
    data: pd.DataFrame,
    bins: Bins = None,
    *,
    correction: float = 0.5,
    split_ties: bool = False,
    line: bool = True,
    level: float = 0.95,
    trials: Any = None,
    weights: Any = None,
    success: Any = None,
    cluster: Any = None,
    ax: Axes | None = None,
    **lettering: Unpack[canvas.Lettering],
) -> Axes:
    """Observed log odds against a predictor, to see whether they follow a straight line.

    The arguments are those of `labkit.empirical_logits`. ``line`` adds the weighted least-squares line
    through each group's points. An infinite logit, from ``correction=0``, is an arrowhead at the edge.

    >>> lk.plot.empirical_logits("switch ~ log(arsenic)", lk.load("wells")).get_xlabel()
    'log(arsenic)'
    """
    observed = observe(formula, data, Roles(trials, weights, success, cluster))
    table = logits_of(observed, bins, correction, split_ties, level)
    ax = canvas.axes(ax)
    entries, said, lined = [], [], False
    for index, group, cells in _series(ax, observed, table):
        seen, (colour, _, dash) = cells[np.isfinite(cells.logit)], marks.look(index)
        entries.append((marks.intervals(ax, seen.x, seen.logit, seen.conf_low, seen.conf_high, index), group))
        marks.arrowheads(ax, cells.x, cells.logit == -np.inf, cells.logit == np.inf, index)
        first, last = (f"{number(cells.logit.iloc[i], 2)} at {short(cells.key.iloc[i])}" for i in (0, -1))
        said.append(f"{group}{': ' if group else ''}from {first} to {last}")
        if line and is_numeric_dtype(observed.x) and seen.x.nunique() > 1:
            straight = np.polynomial.Polynomial.fit(seen.x, seen.logit, 1, w=1 / seen.std_error)
            ax.plot(*straight.linspace(2), color=colour, linestyle=dash, linewidth=1.3)
            misses = (straight(seen.x) < seen.conf_low) | (straight(seen.x) > seen.conf_high)
            said[-1] += f", and a straight line misses {misses.sum()} of the {len(seen)} intervals"
            lined = True
    _legend(ax, observed, entries)
    what = f"Empirical log odds of {observed.response.event}"
    note = f"Bars are {confidence(level)} intervals."
    note += " Lines are fitted by weighted least squares." if lined else ""
    note += " Open arrowheads are infinite." if np.isinf(table["logit"]).any() else ""
    summary = f"{what} against {_names(observed)}: {series(said, mark=';')}."
    return canvas.finish(ax, str(observed.x.name), what, summary, note, **lettering)


def _series(ax: Axes, observed: Observed, table: pd.DataFrame) -> Iterator[tuple[int, str, Any]]:
    """Each group's index, name and rows of the table, with the predictor as `key` and its place as `x`."""
    keys = table.iloc[:, 0 if observed.group is None else 1]
    groups = pd.Categorical([""] * len(table) if observed.group is None else table.iloc[:, 0])
    shifts = np.array([marks.dodge(code, len(groups.categories)) for code in groups.codes])
    if is_numeric_dtype(keys):
        # Groups that share their values of x are nudged apart, so that one bar does not hide another.
        x = keys + (shifts * np.ptp(keys) / 25 if keys.duplicated().any() else 0)
    else:
        x = keys.cat.codes + shifts
        canvas.name_levels(ax, list(keys.cat.categories))
    cells = table.loc[:, "successes":].assign(key=keys, x=x)
    for index, group in enumerate(groups.categories):
        yield index, short(group), cells[groups.codes == index]


def _legend(ax: Axes, observed: Observed, entries: list) -> None:
    if observed.group is not None:
        canvas.legend(ax, entries, str(observed.group.name), "beside")


def _names(observed: Observed) -> str:
    return str(observed.x.name) + ("" if observed.group is None else f" and {observed.group.name}")
