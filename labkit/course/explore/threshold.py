"""The explorer of a classifier's threshold."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ... import wording
from ...analysis.roc_and_calibration import roc, scored
from ...display.plot.style import BLUE, GREY, INK, ORANGE, VERMILION
from ...model.fit import Fit
from ...model.fitting import glm
from ...tables.loading import load
from .controls import Slider
from .explorer import Explorer, Scene, new_panels
from .suitable_fits import require_binomial

BACKING = {"facecolor": "white", "linewidth": 0, "pad": 1.5}  # so that the threshold strikes out no count


def threshold(fit: Fit | None = None, probabilities: Any = None, threshold: float | None = None) -> Explorer:
    """Move the threshold for flagging a case, and trade misses for false alarms along the ROC curve.

    ``probabilities`` replace the fitted values: pass those of ``cross_validate`` for an honest picture. The
    default fit is of heart disease in ``wcgs``, and the default threshold is the overall proportion.

    >>> lk.explore.threshold(threshold=0).caption
    'Flagging at 0 or more catches 257 of the 257 cases with chd69 = Yes (sensitivity 100%)...'
    """
    model = glm("chd69 ~ age + chol + sdp + smoke + typeA", load("wcgs")) if fit is None else fit
    require_binomial(model, "threshold")
    scores, event = scored(model, probabilities), model.response.event
    p, yes, no = scores.probability, scores.weights * scores.y, scores.weights * (1 - scores.y)
    if not (yes.any() and no.any()):
        raise ValueError("explore.threshold needs cases of both outcomes, and these rows have only one.")
    curve, area = roc(scores)
    start = Slider("Threshold", 0, 1, 0.01, yes.sum() / scores.weights.sum()).starting(threshold).start
    top = min(1.0, max(1.1 * np.quantile(p, 0.999), 1.1 * start))
    control = Slider.over("Threshold", 0, top, start).starting(threshold)

    def backdrop() -> Sequence[Axes]:
        upper, lower, plane = panels = new_panels(2, first_rows=2)
        edges = np.linspace(0, control.high, 41)
        for panel, weights, colour, title in (
            (upper, yes, BLUE, event),
            (lower, no, ORANGE, "The other cases"),
        ):
            counts = np.histogram(np.minimum(p, control.high), edges, weights=weights)[0]
            panel.stairs(counts, edges, fill=True, color=colour, alpha=0.75)
            panel.set(title=title, ylabel="Cases", xlim=(0, control.high), ylim=(0, 1.35 * counts.max()))
        upper.tick_params(labelbottom=False)
        lower.set_xlabel("Predicted probability")
        plane.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1)
        plane.plot(curve["false_positive_rate"], curve["true_positive_rate"], color=INK, linewidth=1.4)
        plane.set(title=f"ROC curve (area {area:.2f})", xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
        plane.set(xlabel="False-alarm rate (1 − specificity)", ylabel="Share caught (sensitivity)")
        return panels

    def overlay(panels: Sequence[Axes], threshold: float) -> str:
        flagged = p >= threshold
        caught, alarms, missed, cleared = yes @ flagged, no @ flagged, yes @ ~flagged, no @ ~flagged
        number, percent = "{:,.0f}".format, wording.percent
        counts = [(missed, "missed", caught, "caught"), (cleared, "cleared", alarms, "falsely flagged")]
        for panel, (below, left, above, right) in zip(panels, counts, strict=False):
            panel.axvspan(threshold, control.high, color=VERMILION, alpha=0.07, linewidth=0)
            panel.axvline(threshold, color=VERMILION)
            words = f"{number(below)} {left}, {number(above)} {right}"
            panel.text(0.98, 0.94, words, transform=panel.transAxes, ha="right", va="top", bbox=BACKING)
        panels[2].plot(
            alarms / no.sum(), caught / yes.sum(), "D", color=VERMILION, markersize=8, clip_on=False
        )
        caption = (
            f"Flagging at {wording.value(threshold)} or more catches {number(caught)} of the "
            f"{number(yes.sum())} cases with {event} (sensitivity {percent(caught / yes.sum())}) and clears "
            f"{number(cleared)} of the other {number(no.sum())} (specificity {percent(cleared / no.sum())}). "
            f"Accuracy is {percent((caught + cleared) / scores.weights.sum())}."
        )
        if flagged.any():
            caption += f" Of those flagged, {percent(caught / (caught + alarms))} have the outcome."
        if scores.in_sample:
            caption += " These are the rows that the model was fitted to."
        return caption

    alt = (
        f"First, histograms of the predicted probabilities for cases with {event} and for the others, both "
        f"cut by the threshold. Second, the ROC curve, with area {area:.2f}, and the threshold's point on it."
    )
    return Explorer(Scene(alt, {"threshold": control}, backdrop, overlay))
