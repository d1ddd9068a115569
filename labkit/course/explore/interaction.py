"""The explorer of an interaction."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from ... import wording
from ...analysis.contrasts import compare
from ...display.explain.sentences import Scale, Wording
from ...display.names import Names
from ...display.plot.style import BLUE, GREY, VERMILION
from ...formula.predictor import Predictor
from ...model.fit import Fit
from ...model.fitting import glm
from ...tables.loading import load
from .controls import Choice, Slider
from .explorer import Explorer, Look, Scene, new_panels, padded
from .suitable_fits import require_binomial, require_finite

MOST_LABELS = 4
CHOSEN: Look = {"color": BLUE, "linewidth": 2.2}
OTHERS: Look = {"color": GREY, "linewidth": 0.9, "linestyle": "--"}
STEP: Look = {"color": VERMILION, "marker": "o", "markersize": 5}


def interaction(
    fit: Fit | None = None,
    x: str | None = None,
    by: str | None = None,
    per: float | None = None,
    at: Any = None,
    xlabel: str | None = None,
) -> Explorer:
    """Move one predictor, ``by``, and watch the slope of another, ``x``, on two scales.

    ``per`` is the step in ``x`` that is marked, and ``at`` is where ``by`` starts. Without an interaction in
    ``fit`` the log odds stay parallel, though the probabilities do not. The default is
    ``switch ~ distance * education`` in ``wells``.

    >>> lk.explore.interaction(at=0).caption
    'Where education = 0, the odds ratio for distance = 112 against 12 is 0.3...'
    """
    model = glm("switch ~ distance * education", load("wells")) if fit is None else fit
    if fit is None and x is None and by != "distance":
        per, xlabel = 100 if per is None else per, xlabel or "Distance to a safe well (metres)"
    along, moved, held = _roles(model, x, by)
    low, high = along.values.min(), np.quantile(along.values, 0.995, method="higher")
    step = along.readable_step(coarse=True) if per is None else per
    if not 0 < step <= np.ptp(along.values):
        raise ValueError(f"per= must be above 0 and within the range of `{along.name}`, not {per!r}.")
    first = min(along.stated[0], along.values.max() - step)
    grid = np.linspace(low, max(high, first + step), 80)
    stated = moved.stated
    control: Slider | Choice
    if moved.levels is None:
        ends = [moved.values.min(), moved.values.max()]
        control = Slider.within(moved.name, moved.values, stated[len(stated) // 2]).starting(at)
    else:
        ends, control = moved.levels, Choice(moved.name, tuple(moved.levels), stated[0] if at is None else at)
    mean = model.distribution.mean
    words = Wording(Scale.of(model), model.response.event, Names(model, None), {}, 0.95)

    def line(xs: Any, value: Any) -> np.ndarray:
        settings = [held | {moved: value, along: each} for each in xs]
        return model.linearise(*model.frame.predictors.cases(settings))[0]

    def backdrop() -> Sequence[Axes]:
        link, chance = panels = new_panels(2)
        lines = np.array([line(grid, value) for value in ends])
        link.plot(grid, lines.T, **OTHERS)
        chance.plot(grid, mean(lines.T), **OTHERS)
        if len(ends) <= MOST_LABELS:
            for value, own in zip(ends, lines, strict=True):
                link.annotate(wording.value(value), (grid[-1], own[-1]), (3, -3), textcoords="offset points")
        highest = mean(lines).max()
        scale = "Log odds" if model.link == "logit" else f"Linear predictor ({model.link})"
        between = [line(grid, value) for value in stated]
        link.set(
            title=scale, ylabel=f"{scale} of {words.outcome}", ylim=padded(np.vstack([lines, between]), 0.1)
        )
        chance.set(
            title="Probability",
            ylabel=f"Probability of {words.outcome}",
            ylim=(0, 1 if highest > 0.5 else 1.5 * highest),
        )
        for panel in panels:
            panel.set(xlabel=xlabel or along.name, xlim=(grid[0], grid[-1]))
        return panels

    def overlay(panels: Sequence[Axes], at: Any) -> str:
        eta = line([*grid, first, first + step], at)
        for panel, heights in zip(panels, (eta, mean(eta)), strict=True):
            panel.plot(grid, heights[:-2], **CHOSEN)
            corners = [first, first + step, first + step], heights[[-2, -2, -1]]
            panel.plot(*corners, **STEP, markevery=[0, 2], clip_on=False)
        table = compare(model, along, [(first, first + step)], [held | {moved: at}], "wald", 0.95)
        estimate = table.assign(extrapolated=False).iloc[0]
        before, after = mean(eta[-2:])
        where = wording.series(words.setting(*each) for each in ({moved: at} | held).items())
        return (
            f"Where {where}, the {words.scale.measure} for {words.setting(along, first + step)} against "
            f"{wording.value(first)} is {words.figure(estimate).replace('CI', 'Wald CI')}. Over that step "
            f"the probability goes from {before:.3f} to {after:.3f}, a change of {after - before:+z.3f}."
        )

    alt = (
        f"The fitted relation of {words.outcome} to {along.name} at a chosen {moved.name}, on the scale of "
        f"the linear predictor and as a probability, beside the lines for other values of {moved.name}."
    )
    others = f"Each {moved.name}" if moved.levels else f"Lowest and highest {moved.name}"
    key = {f"Chosen {moved.name}": CHOSEN, others: OTHERS, f"A step of {step:g} in {along.name}": STEP}
    return Explorer(Scene(alt, {"at": control}, backdrop, overlay, key))


def _roles(fit: Fit, x: str | None, by: str | None) -> tuple[Predictor, Predictor, dict[Predictor, Any]]:
    """The predictor along the axis, the one that moves, and where the rest are held."""
    require_binomial(fit, "interaction")
    require_finite(fit, "interaction")
    fit.require("residuals", "single line to explore")
    predictors = fit.frame.predictors
    among = list(predictors)
    along, moved = (None if name is None else predictors.named(name) for name in (x, by))
    numbers = [each for each in among if each.levels is None and each is not moved]
    along = along or max(numbers, key=lambda each: bool(predictors.partners(each)), default=None)
    if along is None or along.levels is not None or along is moved or len(among) < 2 or fit.design.offsets:
        raise ValueError(
            "explore.interaction needs a numeric predictor for x=, another predictor for by=, and no "
            f"offset, as in 'y ~ x * group'. The fit is `{fit.formula}`."
        )
    moved = moved or next(each for each in predictors.partners(along) + among if each is not along)
    rest = [each for each in among if each not in (along, moved)]
    return along, moved, {each: each.baseline if each.levels else each.typical for each in rest}
