"""Explorers of the three scales: probability, odds and log odds."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from scipy.special import expit, logit

from ...display.plot.style import BLUE, GREY, VERMILION
from ...wording import fixed, significant
from .controls import Slider
from .explorer import Explorer, Scene, new_panels

MOST_ODDS = 10


def odds(probability: float = 0.75) -> Explorer:
    """One chance on three scales. Probability is boxed in, odds are lopsided, and log odds are symmetric.

    >>> print(lk.explore.odds(0.8).caption)
    Of 100 tries, 80 succeed and 20 fail. The odds of success are 80/20 = 4.00, and the log odds 1.39.
    For failure (the hollow marks) the odds are the reciprocal, 0.250, and the log odds only change
    sign: -1.39.
    """
    across, down = (grid.ravel() for grid in np.meshgrid(range(10), range(10)))

    def backdrop() -> Sequence[Axes]:
        tries, ratio, log = panels = new_panels(3)
        tries.plot(across, down, "o", color=GREY, markerfacecolor="white", markersize=10, markeredgewidth=0.8)
        tries.set(title="100 tries, successes filled", xlim=(-0.6, 9.6), ylim=(-0.6, 9.6), aspect="equal")
        tries.set_anchor("N")
        tries.set_axis_off()
        grid = np.linspace(0.004, 0.996, 250)
        for panel, heights, even in ((ratio, grid / (1 - grid), 1), (log, logit(grid), 0)):
            panel.plot(grid, heights, color=GREY, linewidth=1.2)
            panel.axhline(even, color=GREY, linestyle=":", linewidth=1)
            panel.set(xlim=(0, 1), xlabel="Probability p", xticks=np.linspace(0, 1, 5))
        ratio.set(title="Odds: from 0 upward", ylabel="p / (1 − p)", ylim=(0, 20), yticks=[1, 5, 10, 15, 20])
        log.set(title="Log odds: any number", ylabel="log(odds)", ylim=(-5, 5))
        return panels

    def overlay(panels: Sequence[Axes], probability: float) -> str:
        tries, ratio, log = panels
        p, wins = probability, round(100 * probability)
        tries.plot(across[:wins], down[:wins], "o", color=BLUE, markersize=10)
        for panel, mine, other in ((ratio, p / (1 - p), (1 - p) / p), (log, logit(p), -logit(p))):
            floor, ceiling = panel.get_ylim()
            panel.plot([p, p, 0], [floor, mine, mine], color=BLUE, linewidth=1)
            for at, height, face, edge in ((1 - p, other, "white", GREY), (p, mine, BLUE, BLUE)):
                marker = "^" if height > ceiling else "o"
                panel.plot(at, min(height, ceiling), marker, color=edge, mfc=face, ms=8, clip_on=False)
        yes, no = f"{100 * p:.4g}", f"{100 * (1 - p):.4g}"
        succeed = "succeeds" if yes == "1" else "succeed"
        fail = "fails" if no == "1" else "fail"
        return (
            f"Of 100 tries, {yes} {succeed} and {no} {fail}. The odds of success are {yes}/{no} = "
            f"{significant(p / (1 - p))}, and the log odds {fixed(logit(p), 2)}. For failure (the hollow "
            f"marks) the odds are the reciprocal, {significant((1 - p) / p)}, and the log odds "
            f"only change sign: {fixed(-logit(p), 2)}."
        )

    alt = (
        "Three views of one probability: a grid of 100 dots with the successes filled, its place on the "
        "curve of odds, which shoots up near 1, and its place on the symmetric curve of log odds."
    )
    controls = {"probability": Slider("Probability", 0.01, 0.99, 0.01, probability)}
    return Explorer(Scene(alt, controls, backdrop, overlay))


def logistic_curve(intercept: float = -1, slope: float = 0.8, x: float = 2) -> Explorer:
    """The model in its three forms, and what a step from ``x`` to ``x + 1`` does to each.

    >>> lk.explore.logistic_curve(intercept=0, slope=1, x=0).caption[:78]
    'From x = 0 to 1, the log odds change by 1.00 and the odds are multiplied by 2.'
    """
    grid = np.linspace(-6, 6, 121)

    def backdrop() -> Sequence[Axes]:
        log, ratio, chance = panels = new_panels(3)
        log.set(title="A step adds", ylabel="Log odds = intercept + slope × x", ylim=(-8, 8))
        ratio.set(title="A step multiplies", ylabel="Odds", ylim=(0, MOST_ODDS))
        chance.set(title="It depends on the start", ylabel="Probability", ylim=(-0.02, 1.02))
        for panel, even in zip(panels, (0, 1, 0.5), strict=True):
            panel.axhline(even, color=GREY, linestyle=":", linewidth=1)
            panel.set(xlim=(-6, 6), xlabel="x", xticks=range(-6, 7, 3))
        return panels

    def overlay(panels: Sequence[Axes], intercept: float, slope: float, x: float) -> str:
        ends = intercept + slope * np.array([x, x + 1])
        for panel, scale in zip(panels, (np.positive, np.exp, expit), strict=True):
            # Far outside the panel a line is slow to draw, and is not seen.
            panel.plot(grid, np.minimum(scale(intercept + slope * grid), 100 * MOST_ODDS), color=BLUE)
            before, after = np.minimum(scale(ends), 100 * MOST_ODDS)
            panel.plot(
                [x, x + 1, x + 1], [before, before, after], "o-", color=VERMILION, markevery=[0, 2], ms=5
            )
            floor, ceiling = panel.get_ylim()
            for at, height in ((x, before), (x + 1, after)):
                if not floor <= height <= ceiling:  # point to where the step has gone
                    edge, marker = (ceiling, "^") if height > ceiling else (floor, "v")
                    panel.plot(at, edge, marker, color=VERMILION, ms=6, clip_on=False)
        before, after = expit(ends)
        middle = (
            f"The curve passes 0.5 at x = {fixed(-intercept / slope, 2)}." if slope else "The curve is flat."
        )
        return (
            f"From x = {x:zg} to {x + 1:zg}, the log odds change by {fixed(slope, 2)} and the odds are "
            f"multiplied by {significant(np.exp(slope))}, as they would from any x. The probability goes "
            f"from {before:.3f} to {after:.3f}, a change of {after - before:+z.3f}. {middle}"
        )

    alt = (
        "One logistic model on three scales: a straight line of log odds, an exponential curve of odds and "
        "an S-shaped curve of probability. A step of one unit in x is marked on each."
    )
    controls = {
        "intercept": Slider("Intercept", -5, 5, 0.1, intercept),
        "slope": Slider("Slope", -3, 3, 0.1, slope),
        "x": Slider("Step from x", -6, 5, 0.1, x),
    }
    return Explorer(Scene(alt, controls, backdrop, overlay))
