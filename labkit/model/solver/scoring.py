"""Fisher scoring: the one numerical routine behind every fit, profile limit and resample.

Arrays go in and arrays come out. Coefficients come in batches, one set to a row, so that thousands of
bootstrap refits cost a few large matrix products and not thousands of small ones.
"""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.special import xlogy
from threadpoolctl import ThreadpoolController

from ..families import Family

BLOCK = 4096  # rows at a time: the intermediate arrays stay in the processor's cache
FEW = 1000  # rows under which a likelihood that is not concave is searched for a second peak
BATCH_BLOCK = 32768  # the same for a batch, counted in rows times sets of coefficients


class Step(NamedTuple):
    """For each set of coefficients: the deviance (penalised under Firth), score and Fisher information."""

    deviance: np.ndarray
    score: np.ndarray
    information: np.ndarray


class Maximum(NamedTuple):
    coef: np.ndarray
    deviance: np.ndarray
    information: np.ndarray
    converged: np.ndarray
    steps: np.ndarray


@dataclass(frozen=True)
class Problem:
    """A model as arrays. For a batch, ``weights`` may have one row per set of coefficients."""

    X: np.ndarray
    y: np.ndarray
    weights: np.ndarray
    offset: np.ndarray
    family: Family
    firth: bool = False
    roughness = 0.0  # a fall in deviance that is too small for it to show, if it is computed only roughly

    def rows(self, keep: np.ndarray | slice) -> "Problem":
        return replace(
            self, X=self.X[keep], y=self.y[keep], weights=self.weights[keep], offset=self.offset[keep]
        )

    @cached_property
    def saturated(self) -> np.ndarray:
        """The binomial log-likelihood of a perfect fit, which is 0 for 0/1 data."""
        y = self.y
        if not ((y > 0) & (y < 1)).any():
            return np.zeros(())
        return (self.weights * (xlogy(y, y) + xlogy(1 - y, 1 - y))).sum(axis=-1)

    def other_starts(self, coef: np.ndarray) -> np.ndarray:
        """Where else to climb from: Firth's penalty is not concave, which tells in a small sample."""
        return np.outer([0, 2, 4] if self.firth and len(self.X) < FEW else [], coef)

    def step(self, coef: np.ndarray, members: Any = slice(None), curvature: bool = True) -> Step:
        """Evaluate a (k, p) batch of coefficients, and its information if the ``curvature`` is wanted.

        ``members`` picks their rows of a 2-D ``weights``.
        """
        (k, p), logit = coef.shape, self.family.link == "logit"
        deviance, score, information = np.zeros(k), np.zeros((k, p)), np.zeros((k, p, p))
        weights = self.weights if self.weights.ndim == 1 else self.weights[members]
        size = min(BLOCK, max(BATCH_BLOCK // k, 64))
        with np.errstate(all="ignore"):
            for first in range(0, len(self.X), size):
                block = slice(first, first + size)
                X, y, prior = self.X[block], self.y[block], weights[..., block]
                eta = coef @ X.T + self.offset[block]
                loss, residual, weight = logit_per_row(y, eta) if logit else self.family.per_row(y, eta)
                deviance += np.vecdot(loss, prior)
                score += (residual * prior) @ X
                if curvature or self.firth:
                    information += weighted_gram(X, weight * prior)
            if logit:
                deviance = 2 * (
                    deviance + (self.saturated[members] if self.saturated.ndim else self.saturated)
                )
            if self.firth:
                deviance -= np.linalg.slogdet(information).logabsdet
                score += _firth_score(self, coef, information, weights)
        return Step(deviance, score, information)


def logit_per_row(y: np.ndarray, eta: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Minus each row's log-likelihood, its score and its information, from a single exponential."""
    eta = eta.clip(-700, 700)
    against = np.exp(-eta)
    total = against + 1
    mu = 1 / total
    against *= mu
    against *= mu
    return np.log(total) + (1 - y) * eta, y - mu, against


def weighted_gram(X: np.ndarray, weight: np.ndarray) -> np.ndarray:
    """X'WX for each row of ``weight``."""
    k, p = len(weight), X.shape[1]
    if k < max(p / 2, 2) or p > 64:
        return np.stack([(X.T * w) @ X for w in weight])
    i, j, position = _pairs(p)  # a large batch shares the products of pairs of columns
    return (weight @ (X.T[i] * X.T[j]).T)[:, position]


@cache
def _pairs(p: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each pair of columns once, and where each entry of a symmetric matrix is in that list."""
    i, j = np.triu_indices(p)
    position = np.empty((p, p), dtype=int)
    position[i, j] = position[j, i] = np.arange(len(i))
    return i, j, position


def _firth_score(
    problem: Problem, coef: np.ndarray, information: np.ndarray, prior: np.ndarray
) -> np.ndarray:
    """The gradient of half the log-determinant of the information (Firth 1993), for the logit link."""
    X = problem.X
    eta = coef @ X.T + problem.offset
    inverses = solve(information, np.broadcast_to(np.eye(X.shape[1]), information.shape))
    hat = prior * problem.family.slope(eta) * np.stack([np.vecdot(X @ inverse, X) for inverse in inverses])
    return (hat * (0.5 - problem.family.mean(eta))) @ X


def solve(matrices: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Solve a batch of linear systems, with NaN for those that are singular."""
    try:
        return np.linalg.solve(matrices, right)
    except np.linalg.LinAlgError:
        solved = np.full(right.shape, np.nan)
        regular = np.linalg.slogdet(matrices).sign != 0
        solved[regular] = np.linalg.solve(matrices[regular], right[regular])
        return solved


def maximise(
    problem: Problem, start: np.ndarray, within: np.ndarray | None = None, steps: int = 500, enough: float = 0
) -> Maximum:
    """Climb the likelihood from ``start``, which is one set of coefficients or a (k, p) batch.

    The columns of the design should be well conditioned: ``Solution.working`` is such a problem. With
    ``within``, a (p, q) matrix of directions about a standard error long, the coefficients move only along
    those. Where only the deviance is wanted, stop when it has less than ``enough`` left to fall.

    Each round evaluates the sets that are still ``live``. One that did better takes Newton's step from
    there, and one that did worse takes back part of its last. A set has converged when the fall in deviance
    that its next step has ``promised`` is lost in rounding error.
    """
    coef = np.array(start, dtype=float, ndmin=2)
    (k, p), n = coef.shape, len(problem.X)
    best, information = np.full(k, np.inf), np.zeros((k, p, p))
    move, promised, failures = np.zeros((k, p)), np.zeros(k), np.zeros(k)
    converged, taken, live = np.zeros(k, dtype=bool), np.zeros(k, dtype=int), np.arange(k)
    counts = np.max(problem.weights.sum(axis=-1)) if problem.family.counts else 0  # trials or individuals
    with one_thread(problem.X.size * k), np.errstate(all="ignore"):
        for _ in range(steps):
            here = problem.step(coef[live], live if len(live) < k else slice(None))
            # Rounding error grows with this, so it sets how small a change can still be seen.
            size = counts + np.einsum("kp,kpq,kq->k", coef[live], information[live], coef[live])
            rounding = 1e-12 * (size + abs(best[live]))
            better = (here.deviance <= best[live] + rounding) | (promised[live] < problem.roughness)
            better &= np.isfinite(here.deviance)
            better &= np.vecdot(here.score, move[live]) >= -0.8 * promised[live]  # else it jumped the peak

            if not better.all():  # take back part of the last move, and more of it each time
                back = live[~better]
                failures[back] += 1
                kept = 0.5 ** failures[back]
                coef[back] -= move[back] * (1 - kept[:, None])
                move[back] *= kept[:, None]
                promised[back] *= kept
                here, size = Step(*(part[better] for part in here)), size[better]

            ahead = live[better]
            best[ahead], information[ahead], failures[ahead] = here.deviance, here.information, 0
            move[ahead] = _newton(here, within)
            promised[ahead] = np.vecdot(here.score, move[ahead])
            coef[ahead] += move[ahead]
            noise = enough + 1e-25 * size + 1e-31 * counts**2
            taken[ahead] += 1
            converged[ahead] = abs(promised[ahead]) <= 1e-16 * abs(here.deviance) / max(n, 1) + noise
            live = np.flatnonzero(~converged & (promised > 0) & np.isfinite(promised))
            if not len(live):
                break
    coef[live] -= move[live]  # out of steps: the last move is untried, and may leave the link's range
    found = Maximum(coef, best, information, converged, taken)
    return found if np.ndim(start) == 2 else Maximum(*(part[0] for part in found))


def _newton(here: Step, within: np.ndarray | None) -> np.ndarray:
    if within is None:
        return solve(here.information, here.score[..., None])[..., 0]
    # Far from the estimate the likelihood can be flat in some direction, and the ridge keeps that solvable.
    information = within.T @ here.information @ within + 1e-13 * np.eye(within.shape[1])
    return solve(information, (here.score @ within)[..., None])[..., 0] @ within.T


def one_thread(work: int) -> AbstractContextManager:
    """Keep BLAS to one thread: on blocks this small, threads gain little and stall when a core is busy."""
    return _threads().limit(limits=1, user_api="blas") if work > 10_000 else nullcontext()


_threads = cache(ThreadpoolController)
