"""The explorer of overdispersion."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from scipy import stats

from ...display.plot.style import BLUE, FAINT, GREY, INK, VERMILION
from ...model.fit import Fit
from ...model.fitting import glm
from ...tables.loading import load
from ...wording import fixed
from .controls import Slider
from .explorer import Explorer, Look, Scene, new_panels, padded
from .studies import correlated_counts, pooled_intervals
from .suitable_fits import require_binomial

STUDIES, DRAWN, MOST_GROUPS, MOST_CORRELATION = 1000, 40, 100, 0.4
USUAL: Look = {"color": BLUE, "linewidth": 1.3}
UNUSUAL: Look = {"color": VERMILION, "linewidth": 2.6}
BAND: Look = {"color": FAINT, "linewidth": 8}
TRUTH: Look = {"color": INK, "linewidth": 1}


def overdispersion(fit: Fit | None = None, correlation: float = 0.1, seed: int = 0) -> Explorer:
    """Make the trials in a group alike, and watch binomial intervals miss the truth while quasi ones widen.

    The studies are simulated with the group sizes and overall proportion of ``fit``, by default the herds of
    ``cbpp``. Of more than 100 groups, a sample is taken. Where the groups differ much in size, so that no one
    dispersion suits them all, the quasi-binomial interval still falls a little short of 95%.

    >>> lk.explore.overdispersion(correlation=0).caption
    'With correlation 0.00 the dispersion estimate averages 1.0...'
    """
    model = glm("incidence ~ 1", load("cbpp"), trials="size") if fit is None else fit
    require_binomial(model, "overdispersion")
    sizes = model.response.trials.round().astype(int)
    truth = float(np.average(model.response.y, weights=model.response.weights))
    if sizes.max() < 2 or len(sizes) < 5 or not 0 < truth < 1:
        raise ValueError(
            "explore.overdispersion needs at least five groups of several trials, with both outcomes among "
            f"them, as in 'cbind(yes, no) ~ 1'. `{model.formula}` does not have them."
        )
    sizes = np.random.default_rng(seed).permutation(sizes)[:MOST_GROUPS]
    spread = sizes + np.random.default_rng(seed).uniform(-0.25, 0.25, len(sizes))
    studies = np.arange(1, DRAWN + 1)
    fewest, most = stats.binom.interval(0.95, sizes, truth)

    def simulate(correlation: float) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        counts = correlated_counts(sizes, truth, correlation, STUDIES, seed)
        dispersion, plain, quasi = pooled_intervals(counts, sizes)
        typical = np.argsort(dispersion.round(9), kind="stable")[np.isfinite(dispersion).sum() // 2]
        return counts[typical], dispersion, plain, quasi

    widest = simulate(MOST_CORRELATION)[3]

    def backdrop() -> Sequence[Axes]:
        funnel, plain, quasi = panels = new_panels(3)
        n = np.unique(np.linspace(sizes.min(), sizes.max(), 200).round())
        edges = np.append(n, n[-1] + 1) - 0.5
        low, high = (
            np.append(count / n, count[-1] / n[-1]) for count in stats.binom.interval(0.95, n, truth)
        )
        funnel.fill_between(edges, low, high, step="post", color=FAINT, linewidth=0, zorder=1)
        funnel.axhline(truth, **TRUTH)
        funnel.set(
            title="A typical study's groups",
            xlabel="Trials in the group",
            ylabel="Proportion of successes",
        )
        funnel.set(xlim=padded(edges, 0.02), ylim=(-0.04, 1.04))
        funnel.xaxis.set_major_locator(MaxNLocator("auto", integer=True))
        for panel, title in ((plain, "Binomial intervals"), (quasi, "Quasi-binomial intervals")):
            panel.axvline(truth, **TRUTH)
            panel.set(title=title, xlabel="Overall proportion", ylabel="Simulated study", ylim=(0, DRAWN + 1))
            panel.set(xlim=padded(np.nanquantile(widest, [0.02, 0.98])))
            panel.grid(False, axis="y")
        return panels

    def overlay(panels: Sequence[Axes], correlation: float) -> str:
        counts, dispersion, *intervals = simulate(correlation)
        outside = (counts < fewest) | (counts > most)
        for rows, marker, colour in ((~outside, "o", GREY), (outside, "D", VERMILION)):
            panels[0].plot(spread[rows], (counts / sizes)[rows], marker, color=colour, markersize=4)
        coverage = []
        for panel, (low, high) in zip(panels[1:], intervals, strict=True):
            covers = (low <= truth) & (truth <= high)
            coverage.append(covers.mean())
            for rows, style in ((covers[:DRAWN], USUAL), (~covers[:DRAWN], UNUSUAL)):
                panel.hlines(studies[rows], low[:DRAWN][rows], high[:DRAWN][rows], **style)
        return (
            f"With correlation {fixed(correlation, 2)} the dispersion estimate averages "
            f"{fixed(np.nanmean(dispersion), 2)}. In {STUDIES:,} simulated studies ({DRAWN} are drawn), the "
            f"binomial 95% interval covers the true proportion in {coverage[0]:.0%} and the quasi-binomial "
            f"one in {coverage[1]:.0%}."
        )

    alt = (
        "First, simulated proportions of groups against their sizes, over the range that binomial variation "
        "allows. Second and third, binomial and quasi-binomial intervals from 40 simulated studies, with "
        "those that miss the true proportion marked."
    )
    controls = {"correlation": Slider("Correlation within a group", 0, MOST_CORRELATION, 0.01, correlation)}
    key = {"Binomial 95% range": BAND, "Truth": TRUTH, "Covers it": USUAL, "Misses it": UNUSUAL}
    return Explorer(Scene(alt, controls, backdrop, overlay, key))
