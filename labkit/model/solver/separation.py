"""Separation: when the likelihood rises for ever along some direction, and no finite estimate exists.

Such a direction moves no success's linear predictor down and no failure's up (Albert and Anderson 1984).
Whether there is one is a linear programme (Konis 2007).
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linprog, nnls

from .basis import beyond_rounding, orthonormal

MARGIN = 1e-9  # of a unit row along a direction in the unit box; the solver works to a tenth of this


def separated_rows(X: np.ndarray, escapes: np.ndarray) -> np.ndarray:
    """A mask of the rows that can be fitted perfectly at no cost to the others.

    ``escapes`` is the sign in which each row's linear predictor may run off, or 0 where it may not.
    """
    separated = np.zeros(len(X), dtype=bool)
    free = np.flatnonzero(escapes)
    directions = orthonormal(X[escapes == 0]).null
    if not directions.size or not len(free):
        return separated
    moved = beyond_rounding(X[free], directions)
    free, moved = free[moved.any(axis=1)], moved[moved.any(axis=1)]
    A = _unit(orthonormal(moved).Z) * escapes[free, None]
    # One direction may leave some separable rows on its boundary, so set its rows aside and look again.
    while A.size and (found := A @ _furthest(A) > 10 * MARGIN).any():
        separated[free[found]] = True
        free, A = free[~found], A[~found]
    return separated


def _furthest(A: np.ndarray) -> np.ndarray:
    """Maximise the sum of ``A @ d`` with none of it negative. Few rows bind, so add them as needed."""
    gain, batch = A.mean(axis=0), 500 + 10 * A.shape[1]
    used = np.zeros(len(A), dtype=bool)
    used[:: len(A) // batch + 1] = True
    tolerances = {"primal_feasibility_tolerance": MARGIN / 10, "dual_feasibility_tolerance": MARGIN / 10}
    while True:
        result = linprog(-gain, -A[used], np.zeros(used.sum()), bounds=(-1, 1), options=tolerances)
        if not result.success:
            raise ValueError(f"The check for separation failed ({result.message}). Try a simpler model.")
        margin = np.where(used, 0, A @ result.x)
        worst = np.argsort(margin)[:batch]
        if margin[worst[0]] > -MARGIN:
            return result.x
        used[worst] = True


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@dataclass(frozen=True)
class Cone:
    """All the directions in which the coefficients of a separated fit can run off."""

    directions: np.ndarray  # (p, q): those that leave the other rows as they are
    transform: np.ndarray  # from these to well-scaled coordinates
    walls: np.ndarray  # the separated rows in those coordinates: the cone is where all are positive

    @classmethod
    def of(cls, signed_rows: np.ndarray, directions: np.ndarray) -> "Cone":
        basis = orthonormal(beyond_rounding(signed_rows, directions))
        return cls(directions, basis.transform, np.unique(_unit(basis.Z[basis.Z.any(axis=1)]), axis=0))

    def drift(self, L: np.ndarray) -> np.ndarray:
        """Where each row of ``L @ coef`` goes: 0 if it stays, ±inf if the data force a sign, else NaN."""
        moved = beyond_rounding(L, self.directions) @ self.transform
        moving = moved.any(axis=1) & np.isfinite(moved).all(axis=1)
        distinct, which = np.unique(_unit(moved[moving]), axis=0, return_inverse=True)
        drift = np.zeros(len(L))
        drift[moving] = np.array([self._limit(c) for c in distinct])[which]
        return drift

    def _limit(self, c: np.ndarray) -> float:
        if self._forces(c):
            return np.inf
        return -np.inf if self._forces(-c) else np.nan

    def _forces(self, c: np.ndarray) -> bool:
        """Farkas' lemma: c is positive all through the cone just when it is a positive mix of the walls."""
        mix = nnls(self.walls.T, c)[0]  # the residual that SciPy 1.17 reports can be 0 when it is not
        return bool(np.linalg.norm(mix @ self.walls - c) < 10 * MARGIN)
