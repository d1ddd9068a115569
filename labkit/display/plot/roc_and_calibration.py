"""Plots that judge predicted probabilities."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...analysis import roc_and_calibration
from ...analysis.bins import Bins
from ...wording import confidence
from . import canvas, marks
from .axis_words import number

IN_SAMPLE = "Judged on the rows that were fitted."


def roc(
    outcomes: Any,
    probabilities: Any = None,
    *,
    new: pd.DataFrame | None = None,
    trials: Any = None,
    weights: Any = None,
    success: Any = None,
    thresholds: Sequence[float] | float = (),
    label: str | None = None,
    ax: Axes | None = None,
    **lettering: Unpack[canvas.Lettering],
) -> Axes:
    """The ROC curve and the area under it (AUC).

    Call it as ``roc(fit)``, ``roc(fit, new=test)``, ``roc(fit, held_out_probabilities)`` or
    ``roc(outcomes, probabilities)``. In the last, ``trials``, ``weights`` and ``success`` are as in
    `glm`. ``thresholds`` marks the rules that call a success at or above those probabilities. To compare
    models, draw them on one ``ax``, each with a ``label``.

    >>> ax = lk.plot.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
    >>> ax.get_legend().get_texts()[0].get_text()
    'AUC 0.750'
    """
    scores = roc_and_calibration.scored(
        outcomes, probabilities, new=new, trials=trials, weights=weights, success=success
    )
    table, area = roc_and_calibration.roc(scores)
    cuts = np.atleast_1d(np.asarray(thresholds, dtype=float))
    if not ((cuts >= 0) & (cuts <= 1)).all():
        raise ValueError(f"thresholds={thresholds!r} must be probabilities, from 0 to 1.")
    false, true = table["false_positive_rate"].to_numpy(), table["true_positive_rate"].to_numpy()
    ax, series = _square(ax, (0, 1))
    line = marks.line(ax, false, true, series)
    summary = f"ROC curve{f' of {label}' if label else ''}, with an area under it of {area:.2f}."
    rows = np.searchsorted(-table["threshold"].to_numpy(), -cuts, side="right") - 1
    ax.plot(false[rows], true[rows], "o", color=line.get_color(), markersize=7)
    marks.name_points(ax, false[rows], true[rows], [f"p ≥ {number(cut)}" for cut in cuts])
    for cut, row in zip(cuts, rows, strict=True):
        summary += f" At {number(cut)}, sensitivity is {true[row]:.2f} and specificity {1 - false[row]:.2f}."
    canvas.legend(ax, [(line, _entry(label, f"AUC {area:.3f}"))], None, "lower right")
    across, up = "False positive rate (1 − specificity)", "True positive rate (sensitivity)"
    note = IN_SAMPLE if scores.in_sample and not label else ""
    return canvas.finish(ax, across, up, summary, note, **lettering)


def calibration(
    outcomes: Any,
    probabilities: Any = None,
    *,
    new: pd.DataFrame | None = None,
    trials: Any = None,
    weights: Any = None,
    success: Any = None,
    cluster: Any = None,
    bins: Bins = None,
    level: float = 0.95,
    label: str | None = None,
    ax: Axes | None = None,
    **lettering: Unpack[canvas.Lettering],
) -> Axes:
    """Observed proportions against predicted probabilities, which agree where points lie on the diagonal.

    Call it in any of the ways that `roc` takes. ``bins`` is a number of bins of about equal size, or a list
    of edges. The bars are Wilson intervals, which honour a fit's clusters, or ``cluster``.

    >>> fit = lk.glm("chd69 ~ age + smoke", lk.load("wcgs"))
    >>> lk.plot.calibration(fit, lk.cross_validate(fit, 5, seed=1)).get_xlabel()
    'Predicted probability'
    """
    scores = roc_and_calibration.scored(
        outcomes, probabilities, new=new, trials=trials, weights=weights, success=success, cluster=cluster
    )
    table, brier = roc_and_calibration.calibration(scores, bins, level)
    predicted, observed, low, high = (table[x] for x in ("predicted", "observed", "conf_low", "conf_high"))
    drawn = table[["predicted", "observed", "conf_low", "conf_high"]]
    least, most = drawn.min(axis=None), drawn.max(axis=None)
    ax, series = _square(ax, (least, 1) if least > 0.7 else canvas.probability_range(most))
    points = marks.intervals(ax, predicted, observed, low, high, series)
    points.set(linestyle="-", linewidth=1)
    canvas.legend(ax, [(points, _entry(label, f"Brier score {number(brier)}"))], None, "upper left")
    misses = (predicted < low - 1e-9) | (predicted > high + 1e-9)
    worst = (observed - predicted).abs().round(9).idxmax()
    summary = (
        f"Calibration plot{f' of {label}' if label else ''}. The diagonal misses {misses.sum()} of the "
        f"{len(table)} intervals. The largest gap is {number(observed[worst], 2)} observed where "
        f"{number(predicted[worst], 2)} was predicted."
    )
    note = f"Bars are {confidence(level)} intervals. {IN_SAMPLE if scores.in_sample and not label else ''}"
    return canvas.finish(ax, "Predicted probability", "Observed proportion", summary, note, **lettering)


def _square(ax: Axes | None, reach: tuple[float, float]) -> tuple[Axes, int]:
    """Square axes with a diagonal, and the index of the series to come."""
    ax = canvas.axes(ax, (4.8, 4.7))
    if not (series := marks.series_drawn(ax)):
        ax.axline((reach[0], reach[0]), slope=1, **marks.GUIDE)
        ax.set_box_aspect(1)
    canvas.include(ax, reach, reach)
    return ax, series


def _entry(label: str | None, score: str) -> str:
    return f"{label} ({score})" if label else score
