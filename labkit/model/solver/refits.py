"""Many fits of one model, each with other weights on its rows. They are climbed together, as one batch."""

from dataclasses import dataclass, replace

import numpy as np

from .estimation import QUICK, ConvergenceError, Solution, estimate
from .scoring import maximise


@dataclass(frozen=True)
class Refits:
    """One row for each refit. Its fault is "separated", "aliased", "unconverged" or empty."""

    coef: np.ndarray
    deviance: np.ndarray
    faults: list[str]
    _original: Solution
    _irregular: dict[int, Solution]

    def linear_predictors(self) -> np.ndarray:
        """What each refit predicts for every row of the original fit, on the link scale."""
        problem, kept = self._original.problem, ~self._original.aliased
        X = problem.X[:, kept]
        eta = np.where(np.isfinite(self.coef), self.coef, np.nan)[:, kept] @ X.T
        for i, solution in self._irregular.items():
            eta[i] = solution.determined(X)
        return eta + problem.offset


def refit(original: Solution, weights: np.ndarray) -> Refits:
    kept = ~original.aliased
    coef, deviance = np.full((len(weights), len(kept)), np.nan), np.full(len(weights), np.nan)
    regular = np.zeros(len(weights), dtype=bool)
    if not original.cone:
        working, deviance, regular = _together(original, weights)
        coef[np.ix_(regular, kept)] = working[regular] @ original.transform[kept].T
    faults, irregular = [""] * len(weights), {}
    for i in np.flatnonzero(~regular).tolist():  # each of these is solved with care
        problem = replace(original.problem, X=original.problem.X[:, kept], weights=weights[i])
        try:
            found = estimate(problem.rows(weights[i] > 0))
        except ConvergenceError:
            faults[i], deviance[i] = "unconverged", np.nan
            continue
        coef[i, kept], deviance[i] = found.determined(np.eye(kept.sum())), found.deviance
        if found.cone:
            faults[i] = "separated"
        elif found.aliased.any():
            faults[i] = "aliased"
        irregular[i] = found
    return Refits(coef, deviance, faults, original, irregular)


def _together(original: Solution, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The working coefficients and the deviance of each refit, and whether it was an ordinary one."""
    problem, top, k = replace(original.working, weights=weights), original.maximum.coef, len(weights)
    starts = [top, *problem.other_starts(top)]
    climbs = [
        maximise(problem, np.tile(start, (k, 1)), steps=500 if problem.firth else QUICK) for start in starts
    ]
    best = np.argmin([np.where(climb.converged, climb.deviance.round(9), np.inf) for climb in climbs], axis=0)
    coef, deviance, information, regular, _ = (
        np.array(part)[best, range(k)] for part in zip(*climbs, strict=True)
    )
    # Separation or a lost level leaves some direction with almost none of the whole fit's information.
    retained = np.linalg.eigvalsh(original.root.T @ information[regular] @ original.root)
    regular[regular] = (retained > 1e-6).all(axis=1)
    if problem.firth:  # the climb's deviance is penalised
        eta = coef @ problem.X.T + problem.offset
        deviance = np.vecdot(problem.family.unit_deviance(problem.y, eta), weights)
    return coef, deviance, regular
