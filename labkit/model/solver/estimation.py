"""From arrays to estimates: the maximum of the likelihood, or its limit where there is no maximum."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .basis import basis_of, beyond_rounding
from .peaks import highest, search
from .scoring import Maximum, Problem, maximise, one_thread, solve, weighted_gram
from .separation import Cone, separated_rows

QUICK = 15  # an ordinary fit converges within this many steps; a slower one is checked for separation
NEARLY_PERFECT = {"logit": 12, "probit": 4.5, "cloglog": 2.5}  # the linear predictor at about p = 0.99999


class ConvergenceError(ValueError):
    """The likelihood has no maximum that Fisher scoring can find."""


@dataclass(frozen=True)
class Solution:
    """The estimates for a problem.

    They are found for ``working``, the same model with well-conditioned columns and without any separated
    rows. Its coefficients are ``maximum.coef``, and ``transform`` turns them into the original ones.
    Where other parameters follow the coefficients, a combination ``L`` may leave those out.
    """

    problem: Problem
    working: Problem
    maximum: Maximum
    transform: np.ndarray
    aliased: np.ndarray  # a mask over the columns
    null: np.ndarray  # for each aliased column, how it repeats the others
    separated: np.ndarray  # a mask over the rows
    cone: Cone | None = None

    @property
    def rank(self) -> int:
        return int((~self.aliased).sum())

    @cached_property
    def coef(self) -> np.ndarray:
        return np.where(self.aliased, np.nan, self.limit(np.eye(len(self.aliased))))

    @cached_property
    def root(self) -> np.ndarray:
        """A square root of the working covariance, before any dispersion: ``root @ root.T``."""
        return np.linalg.inv(np.linalg.cholesky(self.maximum.information)).T

    @cached_property
    def eta(self) -> np.ndarray:
        eta = np.empty(len(self.separated))
        eta[~self.separated] = self.working.X @ self.maximum.coef + self.working.offset
        eta[self.separated] = self.problem.family.escapes(self.problem.y[self.separated]) * np.inf
        return eta

    @cached_property
    def deviance(self) -> float:
        if self.problem.firth:  # the maximum holds the penalised deviance
            return float(self.problem.weights @ self.problem.family.unit_deviance(self.problem.y, self.eta))
        return max(float(self.maximum.deviance), 0.0)

    def limit(self, L: np.ndarray) -> np.ndarray:
        """``L @ coef`` with aliased coefficients at zero: infinite or NaN where separation makes it so."""
        value = L @ (self.transform @ self.maximum.coef)[: L.shape[1]]
        return value + self.cone.drift(L) if self.cone else value

    def estimable(self, L: np.ndarray) -> np.ndarray:
        """Whether each row of ``L @ coef`` is the same whichever of the aliased columns is left out."""
        return np.count_nonzero(beyond_rounding(L, self.null[: L.shape[1]]), axis=1) == 0

    def determined(self, L: np.ndarray) -> np.ndarray:
        """``L @ coef``, with NaN in each row that is not estimable."""
        return np.where(self.estimable(L), self.limit(L), np.nan)


def estimate(problem: Problem) -> Solution:
    """Maximise the likelihood, allowing for aliased columns and separation."""
    with one_thread(problem.X.size):
        basis = basis_of(problem.X)
        working = replace(problem, X=basis.Z)
        found = maximise(working, _start(working), steps=QUICK)
        nowhere = np.zeros(len(problem.X), dtype=bool)
        solution = Solution(problem, working, found, basis.transform, basis.aliased, basis.null, nowhere)
        if not problem.firth and (limiting := _limiting(solution)):
            return limiting
        if not found.converged:
            found = maximise(working, found.coef)
        if len(others := working.other_starts(found.coef)):
            found = highest(maximise(working, np.array([found.coef, *others])))
        elif not problem.family.concave and found.coef.size:
            found = search(working, found.coef, _start(working, flat=True))
        solution = replace(solution, maximum=found)
    if not found.converged or _on_the_edge(solution):
        family = problem.family
        advice = "Look for extreme values in the data, or try a simpler model."
        if family.link in ("identity", "log") and family.name != "gaussian":
            advice = (
                "The link pushes fitted means to the edge of their range: use the family's default link, "
                "and for risk ratios or differences, lk.risks."
            )
        raise ConvergenceError(
            f"The {family.name} fit with the {family.link} link did not converge, so it has no estimates. "
            f"{advice}"
        )
    return solution


def _start(problem: Problem, flat: bool = False) -> np.ndarray:
    """Least squares on the link of the data, as in R, or of their average if ``flat``."""
    X, y, prior, family = problem.X, problem.y, problem.weights, problem.family
    if not X.size or (family.link == "logit" and not problem.offset.any()):  # even odds do as well
        return np.zeros(X.shape[1])
    with np.errstate(all="ignore"):
        average = np.full(len(y), prior @ y / prior.sum())
        own = (prior * y + 0.5) / (prior + 1) if family.binomial else y + 0.1 * family.poisson
        for mu in [average] if flat else [own, average]:  # some links can leave their range from `own`
            eta = family.link_of(mu)
            weight = prior * family.slope(eta) ** 2 / family.variance(mu)
            right = weight * (eta - problem.offset) @ X
            start = solve(weighted_gram(X, weight[None]), right[None, :, None])[0, :, 0]
            if family.link == "logit" or family.allows(family.mean(problem.X @ start + problem.offset)).all():
                break
    return start


def _limiting(solution: Solution) -> Solution | None:
    """The limit of a separated fit: that of the rows which are not separated. None if there is no need."""
    problem = solution.problem
    escapes = problem.family.escapes(problem.y)
    if solution.maximum.converged:  # which proves that a row fitted less than perfectly is not separated
        reach = NEARLY_PERFECT.get(problem.family.link, NEARLY_PERFECT["logit"])
        escapes = np.where(escapes * solution.eta > reach, escapes, 0)
    if not escapes.any():
        return None
    kept = ~solution.aliased
    X = problem.X if kept.all() else problem.X[:, kept]
    if solution.maximum.converged and not basis_of(X[escapes == 0]).aliased.any():
        return None
    # A climb that has put every row on its own side has found the separating direction itself.
    complete = (escapes * (solution.eta - problem.offset) > 1).all()
    separated = np.ones(len(X), dtype=bool) if complete else separated_rows(X, escapes)
    if not separated.any():
        return None
    rest = estimate(replace(problem, X=X).rows(~separated))
    if not rest.aliased.any():  # the other rows fix every coefficient, so the fit is only steep
        return None
    embed = np.eye(len(kept))[:, kept]
    cone = Cone.of(problem.X[separated] * escapes[separated, None], embed @ rest.null)
    return replace(
        solution,
        working=rest.working,
        maximum=rest.maximum,
        transform=embed @ rest.transform,
        separated=separated,
        cone=cone,
    )


def _on_the_edge(solution: Solution) -> bool:
    """Whether the best fit lies on the boundary of what the link allows, where standard errors fail."""
    family = solution.problem.family
    if family.link not in ("identity", "log") or not family.counts:
        return False
    mu = family.mean(solution.eta)
    return bool(((family.binomial & (mu > 1 - 1e-9)) | ((family.link == "identity") & (mu < 1e-9))).any())
