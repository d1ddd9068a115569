"""The explorer of separation."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy.special import expit, log_expit

from ... import wording
from ...analysis.tidy_glance_augment import tidy
from ...display.plot.style import BLUE, GREEN, INK, VERMILION
from ...model.fit import Fit
from ...model.fitting import glm
from ...wording import fixed, significant
from .controls import Slider
from .explorer import Explorer, Look, Scene, new_panels
from .suitable_fits import expecting_separation

FAILURES = [0.5, 1.5, 2.5, 3.5, 4.5, 5.0]
SUCCESSES = [6.0, 6.5, 7.5, 8.5, 9.5]
SLOPES = np.linspace(0, 2.5, 26) ** 2
PLAIN: Look = {"color": BLUE}
FIRTH: Look = {"color": GREEN, "linestyle": "--"}
MOVED: Look = {"color": VERMILION, "marker": "D", "markersize": 8, "linestyle": ""}


def separation(position: float = 3.5) -> Explorer:
    """Slide one success past the last failure, and watch the likelihood lose its peak.

    The twelve cases are made up. The outcomes overlap while ``position`` is below 5.

    >>> print(lk.explore.separation(5.5).caption)
    The outcomes are completely separated. The likelihood rises for ever, so the slope is infinite...
    """
    grid = np.linspace(0, 10, 101)

    def backdrop() -> Sequence[Axes]:
        data, hill = panels = new_panels(2)
        data.plot(
            FAILURES + SUCCESSES, [0] * len(FAILURES) + [1] * len(SUCCESSES), "o", color=INK, markersize=5
        )
        data.set(title="Twelve cases and two fits", xlabel="x", ylabel="Outcome, and its probability")
        data.set(xlim=(0, 10), ylim=(-0.06, 1.06))
        hill.set(
            title="Does the likelihood have a peak?", xlabel="Slope", ylabel="Log-likelihood (best intercept)"
        )
        hill.set(xlim=(0, SLOPES[-1]), ylim=(-10, 0.4))
        return panels

    def overlay(panels: Sequence[Axes], position: float) -> str:
        data, hill = panels
        cases = pd.DataFrame({"x": [*FAILURES, position, *SUCCESSES], "y": np.repeat([0, 1], 6)})
        with expecting_separation():
            plain, firth = glm("y ~ x", cases), glm("y ~ x", cases, firth=True)
        (a, b), (firth_a, firth_b) = plain.coef.to_numpy(), firth.coef.to_numpy()
        data.plot(grid, expit(firth_a + firth_b * grid), **FIRTH)
        data.plot(position, 1, **MOVED, zorder=5)
        hill.plot(SLOPES, _profile(plain), **PLAIN)
        hill.axvline(firth_b, **FIRTH)
        remedy = f"Firth's slope is {significant(firth_b)}."
        if plain.separated:
            edge = (FAILURES[-1] + min(position, SUCCESSES[0])) / 2
            data.plot([0, edge, edge, 10], [0, 0, 1, 1], **PLAIN)
            how = "completely separated" if position > FAILURES[-1] else "separated but for a tie at x = 5"
            return (
                f"The outcomes are {how}. The likelihood rises for ever, so the slope is infinite and has no "
                f"Wald test. {remedy}"
            )
        data.plot(grid, expit(a + b * grid), **PLAIN)
        hill.plot(b, plain.log_likelihood, "o", color=BLUE)
        _, error, _, p_value = tidy(plain).to_numpy()[1]
        return (
            f"The outcomes overlap, so the likelihood has a peak: the slope is {significant(b)}, with "
            f"standard error {significant(error)}. Wald's test gives {wording.p_clause(p_value)}, while the "
            f"deviance drops by {fixed(plain.null_deviance - plain.deviance, 1)} on 1 df. {remedy}"
        )

    alt = (
        "First, six failures at low x and six successes at higher x, with the maximum-likelihood curve and "
        "Firth's gentler one. Second, the log-likelihood of the slope, which has a peak only while the two "
        "overlap."
    )
    controls = {"position": Slider("Position of one success", 1, 6, 0.05, position)}
    key = {"The case that you move": MOVED, "Maximum likelihood": PLAIN, "Firth": FIRTH}
    return Explorer(Scene(alt, controls, backdrop, overlay, key))


def _profile(fit: Fit) -> np.ndarray:
    """The log-likelihood at each slope, with the best intercept for it. Twelve rows allow a search."""
    x, sign = fit.frame.X[:, 1], 2 * fit.response.y - 1
    middles = np.linspace(0, 10, 401)[:, None, None]  # where the curve crosses one half
    return log_expit(sign * SLOPES[:, None] * (x - middles)).sum(axis=2).max(axis=0)
