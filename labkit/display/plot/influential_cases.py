"""Leverage and influence, with the cases named."""

from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...analysis.tidy_glance_augment import augment
from ...formula.columns import per_row
from ...keywords import choose
from ...model.fit import Fit, check_fit
from ...wording import row_noun, series, suggestion
from . import canvas, marks
from .axis_words import number, short
from .style import VERMILION


def influence(
    fit: Fit,
    kind: str = "bubble",
    *,
    names: Any = None,
    n: int = 3,
    ax: Axes | None = None,
    **lettering: Unpack[canvas.Lettering],
) -> Axes:
    """Which rows the fit depends on most, with the top ``n`` named.

    ``kind="bubble"`` sets standardised residuals against leverage, with Cook's distance as each point's area.
    ``"cooks"`` and ``"leverage"`` show that one measure, row by row. ``names`` is a column, or a name for
    each row. By default it is a text column that tells all rows apart if there is one, and else the index.

    >>> fit = lk.glm("Y ~ log(Volume) + log(Rate)", lk.load("vasoconstriction"))
    >>> [text.get_text() for text in lk.plot.influence(fit, n=2).texts][:2]
    ['row 3', 'row 17']
    """
    check_fit(fit)
    fit.require("residuals", "leverage or influence")
    choose("`kind`", kind, ("bubble", "cooks", "leverage"))
    if not isinstance(n, int | np.integer) or not 0 <= n <= 50:
        raise ValueError(f"n={n!r} must be a number of cases to name, from 0 to 50.")
    cases = augment(fit)
    hat, residual, cooks = (cases[name].to_numpy(dtype=float) for name in ("hat", "std_resid", "cooks_d"))
    measure, what = (hat, "Leverage") if kind == "leverage" else (cooks, "Cook's distance")
    known = np.isfinite(measure)
    if not (measure[known] > 0).any():
        raise ValueError(f"{what} is undefined, because the model fits every row exactly.")
    # Rounded, so that rows which tie are named in their own order on every machine.
    ranked = -np.where(known, measure / measure[known].max(), -1).round(9)
    top = np.argsort(ranked, kind="stable")[: min(n, known.sum())]
    labels = case_names(fit, names, top)
    ax = canvas.axes(ax)
    x, y, area = np.arange(len(hat)), measure, np.full(len(hat), 24)
    across, up, note = "Position of the row in the data", what, ""
    if kind == "bubble":
        x, y, area = hat, residual, (18 if len(hat) < 300 else 8) * (1 + 16 * cooks / np.nanmax(cooks))
        across, up = "Leverage", "Standardised residual"
        note = f"Area shows Cook's distance (largest {number(np.nanmax(cooks), 2)})."
    rest = known & ~np.isin(np.arange(len(hat)), top)
    note = marks.cloud(ax, x[rest], y[rest], area[rest]) or note
    ax.scatter(x[top], y[top], area[top], VERMILION, alpha=0.75, linewidths=0, zorder=3)
    ax.axhline(0, **marks.GUIDE)
    if kind != "cooks":
        (ax.axvline if kind == "bubble" else ax.axhline)(2 * np.nanmean(hat), **marks.DOTTED)
        note += " Dotted line: twice the mean leverage."
    if not known.all():
        note += f" Not shown: {(~known).sum():,} fitted exactly."
    ax.margins(0.09)
    canvas.include(ax, x=[0], y=[0])
    marks.name_points(ax, x[top], y[top], labels)
    largest = [f"{short(name)}, {number(measure[row], 2)}" for name, row in zip(labels, top, strict=True)]
    summary = f"{up} against {across.lower()}, for {known.sum():,} rows."
    summary += f" {what} is largest for {series(largest, mark=';')}." if largest else ""
    return canvas.finish(ax, across, up, summary, note, **lettering)


def case_names(fit: Fit, names: Any, rows: np.ndarray) -> list:
    """What to call the rows at these positions."""
    data = fit.frame.data
    if names is None and pd.api.types.is_integer_dtype(data.index):
        text = (data[name] for name in data.select_dtypes(["string", "object", "category"]))
        names = next((column for column in text if column.head(100).is_unique and column.is_unique), None)
        if names is None:
            return [f"{row_noun(data.index)} {label}" for label in data.index[rows]]
    if names is None:
        return list(data.index[rows])
    if isinstance(names, str):
        if names not in data.columns:
            raise ValueError(f"names={names!r} is not a column. {suggestion(names, data.columns)}")
        names = data[names]
    return list(per_row(names, data.index, "names").iloc[rows])
