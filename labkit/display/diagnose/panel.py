"""The panel of `lk.diagnose`: up to four of `lk.plot`'s figures, chosen to suit the fit and its findings."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from ...analysis.findings import Examination
from ...model.fit import Fit
from .. import plot
from ..plot import canvas
from ..plot.alternative_text import STACKING
from ..plot.style import VERMILION

# Each plot's size in inches. Its margins are set, since fitting them would take longer than all the rest.
WIDTH, HEIGHT = 3.75, 3.3
MARGINS = {"left": 0.21, "right": 0.96, "bottom": 0.24, "top": 0.78}
MOST_POINTS = 2000  # beyond this, averages show more than a cloud of residuals does

# A plot's title, which starts with "Alarm" if it shows one, and the call that draws it.
Part = tuple[str, Callable[..., Any]]


def panel(fit: Fit, examination: Examination, names: Any) -> Figure:
    parts = _parts(fit, examination, names)
    rows, columns = (2, 2) if len(parts) == 4 else (1, len(parts))
    figure = Figure((columns * WIDTH, rows * HEIGHT), facecolor="white", gid=STACKING)
    figure.set_layout_engine("none")
    for cell, (title, draw) in zip(figure.subfigures(rows, columns, squeeze=False).flat, parts, strict=True):
        ax = draw(ax=canvas.styled_axes(cell, **MARGINS), title=title)
        ax.locator_params(nbins=4)
        if title.startswith("Alarm"):
            ax.title.set(color=VERMILION, fontweight="bold", fontsize=10.5)
    return figure


def _parts(fit: Fit, examination: Examination, names: Any) -> list[Part]:
    binned = fit.response.single_trials or fit.n_obs > MOST_POINTS
    residuals = partial(plot.residuals, fit, kind="deviance")
    if binned:  # few bins, since a bend shows best in averages that are steady
        bins = int(np.clip(np.sqrt(fit.response.weights.sum()) / 2.5, 6, 20))
        residuals = partial(plot.residuals, fit, kind="binned", bins=bins, ylabel="Mean residual")

    # A row that stands for several cases has no one simulated residual, and its influence is no case's.
    family = fit.distribution
    unweighted = np.array_equal(fit.response.weights, fit.response.trials)
    simulated = unweighted and not binned and fit.has("distribution")
    scattered = "Alarm: overdispersion" if examination.alarms("overdispersion") else ""
    last: list[Part] = []
    if simulated:
        qq = partial(plot.residuals, fit, kind="qq", ylabel="Quantile residual")
        last.append((scattered or "Spread of the residuals", qq))
    measurable = "influence" not in examination.skipped and np.any((fit.hat > 0) & (fit.hat < 1))
    if measurable and (unweighted or not family.counts):
        title = "Alarm: influence" if examination.alarms("influence") else "Influence"
        last.append((title, partial(plot.influence, fit, names=names)))

    curved = [found.terms[0] for found in examination.alarms("nonlinearity")]
    along: list[Part] = []
    for label in list(dict.fromkeys([*curved, *examination.predictors]))[: 3 - len(last)]:
        x = pd.Series(examination.predictors[label], fit.frame.data.index, name=label)
        title = f"{'Alarm: nonlinearity' if label in curved else 'Linearity'} in {_brief(label)}"
        along.append((title, partial(residuals, x)))
    overall: Part = (scattered if scattered and not simulated else "Overall fit", residuals)
    if along and len(fit.design.columns) == 1 and overall[0] == "Overall fit":
        return [*along, *last]  # against the fitted values, a lone predictor's plot would only be repeated
    return [overall, *along, *last]


def _brief(label: str) -> str:
    return label if len(label) <= 12 else f"{label[:11]}…"
