"""The explorer of influence."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...analysis.tidy_glance_augment import augment
from ...display.plot.style import BLUE, GREY, VERMILION
from ...model.fit import Fit
from ...model.fitting import glm
from ...tables.loading import load
from ...wording import fixed, significant
from .controls import Choice, Slider
from .explorer import Explorer, Look, Scene, new_panels, padded
from .suitable_fits import expecting_separation, require_binomial, require_finite

MOST_ROWS = 5000
WITH: Look = {"color": BLUE}
WITHOUT: Look = {"color": GREY, "linestyle": "--", "linewidth": 1.3}
ADDED: Look = {"color": VERMILION, "marker": "D", "markersize": 8, "linestyle": ""}
DOTS: Look = {"color": GREY, "marker": "o", "markersize": 4, "alpha": 0.6, "linestyle": ""}


def influence(
    fit: Fit | None = None, position: float | None = None, outcome: int = 0, xlabel: str | None = None
) -> Explorer:
    """Add one case and move it. It pulls the curve only where it is both unusual in x and surprising in y.

    ``fit`` has 0/1 rows and one numeric predictor. The default is ``Y ~ Volume`` in ``vasoconstriction``.

    >>> print(lk.explore.influence(position=3.5, outcome=0).caption)
    The added case has leverage 0.141... It moves the slope from 1.34 to 0.784.
    """
    model = glm("Y ~ Volume", load("vasoconstriction")) if fit is None else fit
    name = _predictor(model)
    xlabel = xlabel or ("Volume of air (litres)" if fit is None else name)
    x, y = model.data[name].to_numpy(dtype=float), model.response.y
    control = Slider.within(f"{name} of the added case", x, x.max()).starting(position)
    grid = np.linspace(x.min(), x.max(), 100)
    # The refits take the design's own column, so that a transform learnt from the data stays as it was.
    curve, column, mean = _design(model, name, grid), model.frame.X[:, 1], model.distribution.mean

    def refit(position: float, outcome: int) -> Fit:
        cases = {"x": [*column, _design(model, name, [position])[0, 1]], "y": [*y, outcome]}
        with expecting_separation():
            return glm("y ~ x", pd.DataFrame(cases), link=model.link, firth=model.firth)

    extremes = pd.concat([augment(refit(at, end)) for at in grid[[0, 33, 66, -1]] for end in (0, 1)])
    top = 1.15 * extremes["std_resid"].abs().max()

    def backdrop() -> Sequence[Axes]:
        data, plane = panels = new_panels(2)
        data.plot(x, y, **DOTS)
        data.plot(grid, mean(curve @ model.coef.to_numpy()), **WITHOUT)
        data.set(title="The curve", xlabel=xlabel, ylabel=f"Probability of {model.response.event}")
        data.set(xlim=padded(x), ylim=(-0.06, 1.06))
        plane.locator_params("x", nbins=5)
        plane.axhline(0, color=GREY, linewidth=0.8)
        plane.set(title="Every case, after the refit", xlabel="Leverage", ylabel="Standardised residual")
        plane.set(xlim=(0, 1.15 * extremes["hat"].max()), ylim=(-top, top))
        return panels

    def overlay(panels: Sequence[Axes], position: float, outcome: int) -> str:
        data, plane = panels
        new = refit(position, outcome)
        hat, residual, cooks = augment(new)[["hat", "std_resid", "cooks_d"]].to_numpy().T
        data.plot(grid, mean(curve @ new.coef.to_numpy()), **WITH)
        data.plot(position, outcome, **ADDED)
        plane.plot(hat[:-1], residual[:-1], **DOTS)
        plane.plot(hat[-1], residual[-1], **ADDED, clip_on=False)
        return (
            f"The added case has leverage {fixed(hat[-1], 3)} (the average is {fixed(hat.mean(), 3)}), "
            f"standardised residual {fixed(residual[-1], 2)} and Cook's distance {fixed(cooks[-1], 3)} (the "
            f"largest of the others is {fixed(cooks[:-1].max(), 3)}). It moves the slope from "
            f"{significant(model.coef.to_numpy()[1])} to {significant(new.coef.to_numpy()[1])}."
        )

    alt = (
        f"First, the outcomes against {name} with one added case, and the fitted curves with and without it. "
        "Second, each case's standardised residual against its leverage, with the added case marked."
    )
    controls: dict[str, Slider | Choice] = {
        "position": control,
        "outcome": Choice("Its outcome", (0, 1), outcome),
    }
    key = {"The added case": ADDED, "Fit with it": WITH, "Fit without it": WITHOUT}
    return Explorer(Scene(alt, controls, backdrop, overlay, key))


def _design(fit: Fit, name: str, values: Sequence[float] | np.ndarray) -> np.ndarray:
    return fit.design.matrix(pd.DataFrame({name: values}))[0]


def _predictor(fit: Fit) -> str:
    require_binomial(fit, "influence")
    fit.require("residuals", "leverage or influence")
    design = fit.design
    one_slope = (
        design.intercept and len(design.labels) == 2 and len(design.columns) == 1 and not design.offsets
    )
    if (
        not one_slope
        or fit.frame.predictors.column(design.columns[0]).levels is not None
        or (fit.response.weights != 1).any()
    ):
        raise ValueError(
            f"explore.influence needs unweighted 0/1 rows and one numeric predictor, as in 'y ~ x', not "
            f"`{fit.formula}`. For any other fit, use lk.plot.influence."
        )
    if fit.n_obs > MOST_ROWS:
        raise ValueError(
            f"explore.influence refits on every move, and takes at most {MOST_ROWS:,} rows, not "
            f"{fit.n_obs:,}. Fit a sample."
        )
    require_finite(fit, "influence")
    return design.columns[0]
