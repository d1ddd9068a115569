"""The explorer of the likelihood."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from ... import wording
from ...analysis.bins import assign_bins, bin_means
from ...display.plot.style import BLUE, GREY, INK, VERMILION
from ...model.fit import Fit
from ...model.fitting import glm
from ...tables.loading import load
from ...wording import fixed, significant
from .controls import Slider
from .explorer import Explorer, Look, Scene, new_panels, padded
from .suitable_fits import require_binomial, require_finite

REACH = 3.5  # standard errors on each side of the estimate
MOST_POINTS, BINS = 12, 8  # With more distinct values of x, the data are shown in bins.
AT_THE_TOP, FAR_BELOW = 0.01, 20  # in log-likelihood
CONTOURS = [-32, -16, -8, -4, -2, -0.5]
GUESS: Look = {"color": VERMILION, "marker": "D", "markersize": 6}
SEEN: Look = {"color": BLUE, "marker": "o", "markersize": 9, "linestyle": ""}
BEST: Look = {"color": INK, "marker": "+", "markersize": 10, "linestyle": ""}


def likelihood(
    fit: Fit | None = None,
    intercept: float | None = None,
    slope: float | None = None,
    xlabel: str | None = None,
) -> Explorer:
    """Guess an intercept and a slope, and climb the log-likelihood to its maximum.

    The log-likelihood is on the scale of ``glance``: for counts it includes the binomial coefficients.
    ``fit`` has an intercept and one other coefficient. The default is the goalkeepers of ``soccer``.

    >>> lk.explore.likelihood(intercept=1.3, slope=1.1).caption
    'With intercept 1.3 and slope 1.1 the log-likelihood is ... That is the top of the hill, near enough.'
    """
    model = (
        glm("cbind(scores, saves) ~ relevel(keeper, 'Not Behind')", load("soccer")) if fit is None else fit
    )
    xlabel = xlabel or ("Goalkeeper's team" if fit is None else None)
    _check(model)
    outcome = "a goal" if fit is None else model.response.event
    response, coef, family = model.response, model.coef.to_numpy(), model.distribution
    x, label = model.frame.X[:, 1], model.design.labels[1]
    errors = model.update(cluster=None).std_errors
    controls = {}
    for name, best, error, given, away in zip(
        ("intercept", "slope"), coef, errors, (intercept, slope), (-2, -1), strict=True
    ):
        start = best + away * error if given is None else given
        low, high = min(best - REACH * error, start), max(best + REACH * error, start)
        controls[name] = Slider.over(name.capitalize(), low, high, start, steps=250).starting(given)

    # Rows with the same x share a probability, so the surface costs one term for each distinct x.
    distinct, codes = np.unique(x, return_inverse=True)
    size, share = np.bincount(codes, response.weights), bin_means(codes, response.y, response.weights)

    def below_top(a: float, b: float) -> float:
        """The log-likelihood less its maximum, which is minus half the rise in deviance."""
        return float(least - size @ family.unit_deviance(share, a + b * distinct)) / 2

    least = size @ family.unit_deviance(share, coef[0] + coef[1] * distinct)
    bins = codes if len(distinct) <= MOST_POINTS else assign_bins(x, response.weights, BINS)
    seen_x, seen_y = bin_means(bins, x, response.weights), bin_means(bins, response.y, response.weights)
    groups = len(distinct) == 2
    along = distinct if groups else np.linspace(x.min(), x.max(), 100)
    guess: Look = GUESS | ({"linestyle": ""} if groups else {"marker": ""})

    a, b = (np.linspace(each.low, each.high, 45) for each in controls.values())
    heights = [[below_top(i, j) for i in a] for j in b]

    def backdrop() -> Sequence[Axes]:
        data, hill = panels = new_panels(2)
        data.plot(seen_x, seen_y, **SEEN)
        data.set(
            title="The guess against the data",
            xlabel=xlabel or label,
            xlim=padded(x, 0.5 if groups else 0.05),
        )
        data.set(ylabel=f"Probability of {outcome}", ylim=(-0.04, 1.04))
        if groups:
            variable, *more = model.design.variables.values()
            columns = variable.columns
            if not more and len(columns) == 1 and model.data[columns[0]].nunique() == 2:
                levels = model.data[columns[0]].iloc[[x.argmin(), x.argmax()]]
                data.set_xticks(distinct, [wording.value(level) for level in levels])
                data.set_xlabel(xlabel or columns[0])
        hill.contourf(
            a, b, heights, [*CONTOURS, 0], colors=[f"{BLUE}{alpha:02x}" for alpha in range(10, 130, 20)]
        )
        lines = hill.contour(a, b, heights, CONTOURS, colors=GREY, linewidths=0.6, linestyles="solid")
        hill.clabel(lines, fmt="%g", fontsize=9, colors=INK)
        hill.plot(*coef, **BEST)
        hill.set(title="Log-likelihood, from its maximum", xlabel="Intercept", ylabel="Slope")
        hill.grid(False)
        return panels

    def overlay(panels: Sequence[Axes], intercept: float, slope: float) -> str:
        data, hill = panels
        guessed = family.mean(intercept + slope * seen_x)
        data.vlines(seen_x, seen_y, guessed, color=VERMILION, linewidth=1, linestyle=":")
        data.plot(along, family.mean(intercept + slope * along), **guess)
        hill.plot(intercept, slope, **GUESS, markeredgecolor="white", clip_on=False)
        gap = -below_top(intercept, slope)
        verdict = "That is the top of the hill, near enough."
        if gap > AT_THE_TOP:
            factor = significant(np.exp(gap)) if gap < FAR_BELOW else "over 100 million"
            verdict = f"The estimates make the data {factor} times as probable as this guess does."
        return (
            f"With intercept {wording.value(intercept)} and slope {wording.value(slope)} the log-likelihood "
            f"is {fixed(model.log_likelihood - gap, 2)}, against a maximum of "
            f"{fixed(model.log_likelihood, 2)}. {verdict}"
        )

    alt = (
        "First, the observed proportions beside the probabilities that a guessed intercept and slope give. "
        "Second, a contour map of the log-likelihood with a single peak, on which the guess is marked."
    )
    key = {"Observed proportion": SEEN, "Your guess": guess | GUESS, "Maximum": BEST}
    return Explorer(Scene(alt, controls, backdrop, overlay, key))


def _check(fit: Fit) -> None:
    require_binomial(fit, "likelihood")
    if not fit.design.intercept or len(fit.coef) != 2 or fit.design.offsets:
        raise ValueError(
            f"explore.likelihood maps an intercept and one slope, with no offset, but `{fit.formula}` has "
            f"{wording.series(fit.design.labels)}. Fit a model with one predictor."
        )
    if (
        not all(map(fit.has, ["maximum", "residuals"]))
        or fit.family != "binomial"
        or fit.link in ("log", "identity")
    ):
        raise ValueError(
            "explore.likelihood needs a plain binomial likelihood. Refit without firth=True, (1 | …) "
            "or a quasi family, and with the logit, probit or cloglog link."
        )
    require_finite(fit, "likelihood")
