"""``glm``: from a formula and a table to the right kind of ``Fit``, or to a refusal."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from ..formula.frame import Frame, Roles, prepare
from ..keywords import choose
from ..wording import quoted
from .families import Family, family_of
from .fit import Fit, FitWarning
from .glm.fit import GlmFit
from .mixed.fit import MixedFit

KEYWORDS = ["family", "link", "trials", "weights", "success", "firth", "cluster", "correction"]
FEW_PER_LEVEL = 8  # with m individuals to a level, the other coefficients are inflated by about 1/(m - 1)
MANY_LEVELS = 8


def glm(
    formula: str,
    data: pd.DataFrame,
    family: str = "binomial",
    link: str | None = None,
    *,
    trials: Any = None,
    weights: Any = None,
    success: Any = None,
    firth: bool = False,
    cluster: Any = None,
    correction: str = "CR2",
) -> Fit:
    """Fit a logistic regression, or another generalised linear model.

    Parameters
    ----------
    formula
        As in R or statsmodels, such as ``"Status ~ Age * Sex"``. A binomial response may be 0/1, true or
        false, two labels, a comparison, ``cbind(yes, no)`` or ``yes/total``. ``+ (1 | id)`` adds a random
        intercept for each value of ``id``.
    data
        The table. Rows that lack a variable of the model are dropped, and counted in ``fit.dropped``.
    family
        "binomial", "quasibinomial", "poisson", "quasipoisson", "gaussian", "gamma" or "inverse_gaussian".
    link
        "logit", "probit", "cloglog", "log", "identity", "inverse" or "inverse_squared". The default is R's.
    trials
        A column or a number: the response counts successes out of this many.
    weights
        A column, as in R: the trials behind a proportion, or the individuals that a 0/1 row stands for.
    success
        The label to model. The default is the second, in a categorical's order or else alphabetically. If
        that is plainly negative, as "No" and "control" are, you are asked to choose.
    firth
        Use Firth's penalised likelihood, whose estimates are finite even under separation.
    cluster
        A column that groups dependent rows, for cluster-robust standard errors.
    correction
        Their form: "CR2", which holds its level with few clusters, or "HC0", R's plainest.

    Examples
    --------
    >>> fit = lk.glm("Status ~ Age + Sex", lk.load("donner"))
    >>> fit.coef.round(3).to_dict()
    {'Intercept': 3.23, 'Age': -0.078, 'Sex[T.Male]': -1.597}
    """
    distribution = family_of(family, link)
    frame = prepare(formula, data, distribution.expects, Roles(trials, weights, success, cluster))
    return fit_frame(frame, distribution, firth, correction)


def fit_frame(frame: Frame, distribution: Family, firth: bool, correction: str) -> Fit:
    choose("`firth`", firth or False, [True, False])
    choose("`correction`", correction, ["CR2", "HC0"])
    logistic = distribution.name == "binomial" and distribution.link == "logit"
    plain_logistic = logistic and frame.roles.cluster is None
    if firth and not plain_logistic:
        raise ValueError("firth=True needs the binomial family and the logit link, and cannot take cluster=.")
    if frame.group and (firth or not plain_logistic):
        raise ValueError(
            f"(1 | {frame.group}) needs the binomial family and the logit link, and cannot take firth= or "
            f"cluster=. For other families, leave it out and use cluster={frame.group!r}."
        )
    if distribution.binomial and not firth:
        _refuse_matched_sets(frame)
    fit = (MixedFit if frame.group else GlmFit)(frame, distribution, bool(firth), correction)
    if fit.df_resid < 1 and distribution.estimates_dispersion:
        raise ValueError(
            f"With {fit.n_obs} rows and as many coefficients, none is left to estimate the dispersion."
        )
    for message in filter(None, [_of_aliasing(fit), _of_separation(fit), fit.inference.caution()]):
        warnings.warn(message, FitWarning, stacklevel=3)
    return fit


def _refuse_matched_sets(frame: Frame) -> None:
    """A coefficient for each of many small sets biases the others, however many sets there are."""
    design, y, weights = frame.design, frame.response.y, frame.response.weights
    for term in design.terms:
        variables = [design.variables[label] for label in term.variables]
        has_others = any(not set(other.variables) <= set(term.variables) for other in design.terms)
        if not (has_others and all(each.levels for each in variables)):
            continue
        cells = np.ravel_multi_index(
            [frame.values[each] for each in variables], [len(each.levels or []) for each in variables]
        )
        sizes, successes = np.bincount(cells, weights), np.bincount(cells, weights * y)
        sizes = sizes[(successes > 0) & (successes < sizes - 1e-9)]  # only a level with both outcomes informs
        if len(sizes) >= MANY_LEVELS and sizes.mean() < FEW_PER_LEVEL:
            raise ValueError(
                f"`{term.label}` has {len(np.unique(cells)):,} levels, most with only a few outcomes. "
                "A coefficient for each level would exaggerate the other odds ratios, and square them "
                "for pairs. For matched sets use conditional logistic regression: see lesson 10.4 "
                "(Matched sets). For repeated measurements use (1 | id) or cluster=. Otherwise merge levels."
            )


def _of_aliasing(fit: Fit) -> str:
    labels, said = np.array(fit.design.labels), []
    for label, direction in zip(fit.aliased[:3], fit.solution.null[: len(labels)].T, strict=False):
        others = [other for other in labels[direction != 0] if other != label]
        cause = "is 0 in every row" if not others else f"is redundant given {quoted(others)}"
        said.append(f"`{label}` {cause}, so its coefficient cannot be estimated and is NaN.")
    if fit.aliased[3:]:
        said.append(f"The same goes for {quoted(fit.aliased[3:])}.")
    return " ".join(said)


def _of_separation(fit: Fit) -> str:
    if not fit.separated:
        return ""
    named = [label for label in fit.separated if label != "Intercept"] or fit.separated
    remedy = "Use firth=True for finite estimates" if fit.family == "binomial" else "Merge sparse levels"
    return (
        f"There is separation: {fit.solution.separated.sum():,} of {fit.n_obs:,} rows are predicted "
        f"perfectly, so {quoted(named)} {'has' if len(named) == 1 else 'have'} no finite estimate "
        f"and no Wald test. {remedy}, or use likelihood-ratio tests and profile limits."
    )
