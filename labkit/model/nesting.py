"""A smaller model inside a larger one: whether it is, and where it lies among that one's coefficients."""

import numpy as np
from scipy.linalg import null_space

from .fit import Fit
from .solver.basis import basis_of, orthonormal
from .solver.estimation import ConvergenceError
from .solver.peaks import highest
from .solver.scoring import maximise


def refuse_incomparable(smaller: Fit, larger: Fit) -> None:
    """Refuse two fits unless they are of one kind, on the same rows, and nested."""
    pair = f"`{smaller.formula}` and `{larger.formula}`"
    if _kind(smaller) != _kind(larger):
        raise ValueError(
            f"{pair} are different kinds of model ({_kind(smaller)}; {_kind(larger)}), so they are not "
            "nested."
        )
    common = "Fit both to the same rows, for instance by giving the smaller model the larger fit's .data."
    if smaller.n_obs != larger.n_obs:
        raise ValueError(f"{pair} use different rows, {smaller.n_obs:,} and {larger.n_obs:,}. {common}")
    small, large, order = smaller.frame, larger.frame, _order(smaller, larger)
    same_outcomes = np.allclose(small.response.y[order], large.response.y, rtol=1e-12, atol=0)
    if not (same_outcomes and np.allclose(small.response.weights[order], large.response.weights)):
        if small.data.index.equals(large.data.index):
            raise ValueError(f"{pair} have different responses, trials or weights, so they do not compare.")
        raise ValueError(
            f"{pair} use different rows or responses, though each has {larger.n_obs:,} rows. {common}"
        )
    if small.source.index.equals(large.source.index) and not np.array_equal(small.used, large.used):
        raise ValueError(f"{pair} use different rows, though each has {larger.n_obs:,}. {common}")
    together = np.column_stack([large.X, small.X[order], small.offset[order] - large.offset])
    if small.group not in (None, large.group) or not orthonormal(together).aliased[large.X.shape[1] :].all():
        raise ValueError(
            f"{pair} are not nested: neither is a special case of the other, so the difference in deviance "
            "is not a test. Compare their AIC from glance."
        )


def _kind(fit: Fit) -> str:
    clustered = f", clustered by {fit.cluster} ({fit.correction})" if fit.cluster else ""
    penalised = " and firth=True" if fit.firth else ""
    return f"{fit.family} with the {fit.link} link{penalised}{clustered}"


def _order(fit: Fit, other: Fit) -> np.ndarray:
    """The positions that put a fit's rows in the order of another's."""
    own, wanted = fit.index, other.frame.data.index
    if own.equals(wanted) or not own.is_unique or not wanted.is_unique or not wanted.isin(own).all():
        return np.arange(len(own))
    return own.get_indexer(wanted)


def _subspace(smaller: Fit, larger: Fit) -> tuple[np.ndarray, np.ndarray]:
    """A point of the smaller model and orthonormal directions along it, in the larger's standard errors."""
    solution = larger.solution
    rows = _order(smaller, larger)[~solution.separated]
    X = solution.working.X @ solution.root
    point = np.linalg.lstsq(X, smaller.frame.offset[rows] - solution.working.offset)[0]
    return point, np.linalg.qr(np.linalg.lstsq(X, basis_of(smaller.frame.X[rows]).Z)[0]).Q


def restriction(smaller: Fit, larger: Fit) -> tuple[np.ndarray, np.ndarray]:
    """The directions that the smaller model rules out, and how far the larger's estimate is along each."""
    solution, (point, along) = larger.solution, _subspace(smaller, larger)
    across = null_space(along.T).T if along.size else np.eye(len(point))
    return across, across @ (np.linalg.solve(solution.root, solution.maximum.coef) - point)


def penalised_deviance(smaller: Fit, larger: Fit) -> float:
    """The best that the smaller model can do under the larger one's penalty, counted from its deviance."""
    solution, (point, along) = larger.solution, _subspace(smaller, larger)
    top, point, along = solution.maximum, solution.root @ point, solution.root @ along
    starts = np.array([top.coef, *solution.working.other_starts(top.coef)])
    nearest = point + (starts - point) @ top.information @ along @ along.T
    found = highest(maximise(solution.working, np.array([point, *nearest]), along))
    if not found.converged:
        raise ConvergenceError("The penalised fit of the smaller model did not converge.")
    return solution.deviance + float(found.deviance - top.deviance)
