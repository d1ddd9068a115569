"""The fitted curve over the data."""

from collections.abc import Mapping
from contextlib import nullcontext
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...analysis import curves
from ...keywords import choose
from ...model.fit import Fit, check_fit
from ...wording import confidence, series
from . import canvas, marks
from .axis_words import number, short
from .style import INK

HELD_LETTERS = 90
LINK_NAMES = {
    "logit": "Log odds",
    "probit": "Probit",
    "cloglog": "Complementary log-log",
    "log": "Log probability",
}


def curve(
    fit: Fit,
    x: str | None = None,
    *,
    by: str | None = None,
    at: Mapping[str, Any] | None = None,
    scale: str = "response",
    xlim: tuple[float, float] | None = None,
    log_x: bool = False,
    average: bool = False,
    band: bool = True,
    points: bool | str = True,
    level: float = 0.95,
    label: str | None = None,
    ax: Axes | None = None,
    **lettering: Unpack[canvas.Lettering],
) -> Axes:
    """The fitted curve along the column ``x``, with its confidence band, over the data.

    ``by`` draws a curve for each level of a second column, or at the 10th, 50th and 90th percentiles of a
    numeric one. Other predictors are held at their median or commonest level. ``at`` chooses those values
    instead: ``at={"education": [0, 6, 12], "arsenic": 1}``. ``scale`` is ``"response"``, ``"odds"`` or
    ``"link"``. ``xlim`` extends the curve, and shades where there are no data. ``log_x`` spaces the
    x axis logarithmically. ``average=True`` holds nothing: it draws the risk averaged over the rows of the
    fit, as `labkit.risks` does.

    Single outcomes are jittered and groups of trials are sized by their number. Rows are pooled in bins
    where they are too many to see, or with ``points="binned"``. The points are not adjusted for the
    predictors held. To compare fits, draw them on one ``ax``, each with a ``label``.

    >>> fit = lk.glm("Status ~ Age + Sex", lk.load("donner"))
    >>> lk.plot.curve(fit, "Age", by="Sex").get_ylabel()
    'Probability of Status = Survived'
    """
    check_fit(fit)
    choose("`points`", points, (True, False, "binned"))
    fitted = curves.curve(
        fit, x, by=by, at=at, scale=scale, xlim=xlim, log_x=log_x, average=average, level=level
    )
    ax = canvas.axes(ax)
    if log_x:
        ax.set_xscale("log")
        canvas.ratio_ticks(ax.xaxis, *fitted.table["x"].agg(["min", "max"]))
    first, entries, said = marks.series_drawn(ax), [], []
    for index, part in fitted.table.groupby("group"):
        name = ", ".join(filter(None, [label, "" if fitted.by is None else short(fitted.groups[index])]))
        entries.append((_draw_series(ax, fitted, part, index, first, band), name))
        whose = f"where {fitted.by} is" if fitted.by and not label else "for"
        said.append(f"{whose} {name}, {_course(fitted, part)}" if name else _course(fitted, part))
        if 0 < part["fitted"].count() < len(part):
            said[-1] += " where it has a finite estimate"
    canvas.legend(ax, entries, fitted.by, "best" if fitted.levels is None else "beside")

    notes = []
    if band and fitted.table["conf_low"].notna().any():
        notes.append(f"{confidence(level)} confidence {'band' if fitted.levels is None else 'intervals'}.")
    if average:
        notes.append("Averaged over the rows of the fit.")
    notes.append(fit.predicts_for)
    if fitted.held:
        notes.append(_held_note(fitted.held))
    if points:
        notes.append(_draw_points(ax, fit, fitted, first, True if points == "binned" else None, xlim))
    if fit.separated and fitted.table["conf_low"].isna().any():
        notes.append("Separation leaves part of the fit without an interval.")
    if fitted.levels is not None:
        canvas.name_levels(ax, fitted.levels)
    elif xlim is not None:
        notes.append(_shade_outside(ax, fit.data[fitted.x], xlim, draw=not first))
    if scale == "odds":
        canvas.include(ax, y=(0, 1.3 * fitted.table["fitted"].max()))
    elif scale == "response" and fit.response.kind != "numeric":
        canvas.include(ax, y=canvas.probability_range(ax.dataLim.y1))
    what = _fitted_label(fit, scale)
    summary = f"{what}, as fitted, against {fitted.x}: {series(said, mark=';')}."
    return canvas.finish(ax, fitted.x, what, summary, " ".join(notes), **lettering)


def _held_note(held: dict[str, Any]) -> str:
    """As many of the values as leave room for the notes that follow."""
    said = [f"{short(name)} = {short(setting)}" for name, setting in held.items()]
    fit_in = (np.cumsum([len(each) for each in said]) <= HELD_LETTERS).sum()
    more = f" and {len(said) - fit_in} more held fixed" if fit_in < len(said) else ""
    return f"At {', '.join(said[:fit_in])}{more}."


def _fitted_label(fit: Fit, scale: str) -> str:
    if fit.response.kind != "numeric":
        names = {"response": "Probability", "odds": "Odds", "link": LINK_NAMES.get(fit.link, "Probability")}
        return f"{names[scale]} of {fit.response.event}"
    if scale == "link" and fit.link != "identity":
        return f"{fit.link.replace('_', ' ').capitalize()} of mean {fit.response.label}"
    return f"Mean {fit.response.label}"


def _draw_series(ax: Axes, fitted: curves.Curve, part: Any, index: int, first: int, band: bool) -> Any:
    low, high = (part.conf_low, part.conf_high) if band else (part.fitted, part.fitted)
    if fitted.levels is not None:
        x = part.x + marks.dodge(index, len(fitted.groups))
        point = marks.intervals(ax, x, part.fitted, low, high, first + index)
        point.set(markersize=8, markeredgecolor=INK)
        return point
    line = marks.line(ax, part.x, part.fitted, first + index)
    # In odds a band's upper edge grows exponentially, and would flatten the curve if it set the axis.
    with canvas.running_off(ax) if fitted.scale == "odds" else nullcontext():
        marks.band(ax, part.x, low, high, first + index)
    return line


def _draw_points(ax: Axes, fit: Fit, fitted: curves.Curve, first: int, pool: bool | None, xlim: Any) -> str:
    rows, pooled = curves.observations(fit, fitted, pool)
    rows = rows if xlim is None else rows[rows["x"].between(*xlim)]
    random, groups = np.random.default_rng(0), len(fitted.groups)
    binomial, jittered = fit.response.kind != "numeric", fit.response.kind == "binary" and not pooled
    sized = (pooled or binomial) and not jittered and rows["size"].nunique() > 1
    largest = 60 if pooled else 150  # the area of the point with most trials
    if len(rows) >= 200:
        largest = 40
    for index, mine in rows.groupby("group"):
        x, y = mine["x"], mine["y"]
        if jittered:  # Each group has its own lane, outside 0 to 1, where it hides no other and no curve.
            lane = (index + random.uniform(0.1, 0.9, len(y))) * min(0.025 + 0.03 / groups, 0.12 / groups)
            y = y + np.where(y > 0, lane, -lane)
        if fitted.levels is not None:
            jitter = 0 if pooled else random.uniform(-0.025, 0.025, len(x))
            x = x + marks.dodge(index, groups) + 0.1 + jitter
        area = np.maximum(largest * mine["size"] / rows["size"].max(), 14) if sized else None
        marks.dots(ax, x, y, first + index, area, hollow=pooled or fitted.levels is not None)
    if jittered:
        return "Outcomes are jittered."
    if binomial and fitted.scale != "response":
        return f"Points are {'binned data' if pooled else 'data'}, with ½ added to each count."
    if pooled:
        how = "unadjusted" if len(fit.predictors) > 1 + bool(fitted.by) else "observed"
        return f"Open points are {how} {'proportions' if binomial else 'means'}."
    if rows["y"].isna().any():
        return f"{rows['y'].isna().sum():,} zeros cannot be shown on this scale."
    if fit.design.offsets and fit.link == "log":
        return "Counts are scaled to that exposure."
    return "Point area shows the number of trials." if sized else ""


def _shade_outside(ax: Axes, values: pd.Series, xlim: tuple[float, float], draw: bool) -> str:
    sides = [(xlim[0], min(values.min(), xlim[1])), (max(values.max(), xlim[0]), xlim[1])]
    spans = [(start, end) for start, end in sides if start < end]
    for span in spans if draw else []:
        ax.axvspan(*span, **marks.SHADE | {"alpha": 0.09})
    ax.margins(x=0.015)
    return "Grey: beyond the data." if spans else ""


def _course(fitted: curves.Curve, part: pd.DataFrame) -> str:
    """How one series runs, in words."""
    part = part.dropna(subset="fitted")
    x, y = part["x"].to_numpy(), part["fitted"].to_numpy()
    if not len(y):
        return "it has no finite estimate"
    if fitted.levels is not None:
        return ", ".join(f"{number(y[i], 2)} for {short(fitted.levels[at])}" for i, at in enumerate(x[:12]))
    start, end = (f"{number(y[i], 2)} at {number(x[i])}" for i in (0, -1))
    slack = 0.01 * np.ptp(y)
    if np.isclose(y.min(), y.max(), atol=0):
        return f"it is level at {number(y[0], 2)}"
    for turn, way, sign in ((y.argmax(), "up", 1), (y.argmin(), "down", -1)):
        if sign * y[turn] > max(sign * y[0], sign * y[-1]) + slack:
            return f"it goes from {start} {way} to {number(y[turn], 2)} near {number(x[turn], 2)}, then {end}"
    return f"it {'rises' if y[-1] > y[0] else 'falls'} from {start} to {end}"
