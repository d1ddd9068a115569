"""Profile likelihood: how far the deviance rises when one coefficient is held away from its estimate."""

from dataclasses import replace

import numpy as np
from scipy.linalg import null_space
from scipy.optimize import brentq

from ..model.estimation import ConvergenceError, estimate
from ..model.fit import Fit
from ..model.peaks import has_several_peaks, highest
from ..model.scoring import maximise, one_thread, solve, step


def refuse_clusters(fit: Fit, what: str, instead: str) -> None:
    if fit.cluster:
        raise ValueError(
            f"{what} rest on the likelihood, which treats rows as independent, but this fit is clustered by "
            f"`{fit.cluster}`. {instead}"
        )


class Profile:
    """The profile of one coefficient, given by position, or of any combination ``c @ coef``."""

    def __init__(self, fit: Fit, which: int | np.ndarray) -> None:
        self.fit, solution = fit, fit.solution
        if fit.estimates_dispersion and np.ptp(fit.response.y - fit.mu) < 1e-12 * np.ptp(fit.mu):
            raise ValueError(f"`{fit.formula}` fits every row exactly, so there is no likelihood to profile.")
        self.c = (
            np.eye(len(solution.aliased))[which] if np.ndim(which) == 0 else np.asarray(which, dtype=float)
        )
        self.estimate = float(solution.limit(self.c[None])[0])
        if solution.cone:
            self._hold_at_zero()
        else:
            self._problem, self._c = solution.working, self.c @ solution.transform
            self._ridge = solution.root @ (self._c @ solution.root)
            self._free = solution.root @ null_space((self._c @ solution.root)[None])
            self._visited = {self.estimate: solution.maximum.coef}

    def _hold_at_zero(self) -> None:
        """Under separation, start from the fit without this direction, less the rows that still separate."""
        problem, kept = self.fit.problem, ~self.fit.solution.aliased
        X, c = problem.X[:, kept], self.c[kept]
        j = int(abs(c).argmax())
        base = estimate(replace(problem, X=np.delete(X - np.outer(X[:, j], c / c[j]), j, axis=1)))
        others, held = base.working.X, X[~base.separated, j] / c[j]
        self._problem = replace(base.working, X=np.column_stack([others, held]))
        self._c = np.append(np.zeros(others.shape[1]), 1)
        self._ridge = np.append(-np.linalg.lstsq(others, held)[0], 1)
        self._free = np.vstack([base.root, np.zeros(len(base.root))])
        self._visited = {0.0: np.append(base.maximum.coef, 0)}

    def rise(self, value: float) -> float:
        """The rise in (penalised) deviance at the best fit with this value, over the dispersion."""
        return max(self._slide(value) - float(self.fit.solution.maximum.deviance), 0.0) / self.fit.dispersion

    def _slide(self, value: float, tries: int = 10) -> float:
        """Move along the ridge from the nearest value visited, by halves if the leap is too long."""
        visited, c = self._visited, self._c
        near = sorted(visited, key=lambda seen: abs(seen - value))
        starts = [visited[near[0]]]
        if len(near) > 1:  # far out, the ridge bends away from its direction at the estimate
            slope = (visited[near[0]] - visited[near[1]]) / (near[0] - near[1])
            starts.append(starts[0] + slope * (value - near[0]))
        if has_several_peaks(self._problem):
            top = visited[self.estimate]
            starts += [scale * top for scale in (0, 1, 2, 4)]
            starts += [start + c * (value - c @ start) / (c @ c) for start in starts]
        start = np.array(starts)
        start += np.outer(value - start @ c, self._ridge / (c @ self._ridge))
        found = highest(
            maximise(self._problem, start, self._free, steps=200, enough=1e-12 * self.fit.dispersion)
        )
        if found.converged:
            visited[value] = found.coef
            return float(found.deviance)
        if not tries:
            raise ConvergenceError(f"The fit with a coefficient held at {value:g} did not converge.")
        self._slide((near[0] + value) / 2, tries - 1)
        return self._slide(value, tries - 1)

    def limit(self, side: int, cutoff: float) -> float:
        """Where the rise reaches the cutoff, below (-1) or above (+1): bracket it, then find the root."""
        if np.isnan(self.estimate) or self.estimate == side * np.inf:
            return side * np.inf  # along a separating direction the likelihood never falls
        if np.isfinite(self.estimate):
            inside, stride = self.estimate, float(np.linalg.norm(self.c @ self.fit.root))
        else:
            X = self.fit.problem.X
            spread = np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
            inside, stride = 0.0, float(abs(self.c) @ (1 / spread))
            while self.rise(inside) >= cutoff:
                inside, stride = inside - side * stride, 2 * stride
            stride = abs(inside) / 2 or stride
        for _ in range(60):
            outside = inside + side * stride
            try:
                beyond = self.rise(outside) > cutoff
            except ConvergenceError:  # past the edge of what the link allows
                stride /= 4
                if stride < 1e-4 * abs(inside - self.estimate):
                    break
                continue
            if beyond:
                return brentq(lambda value: self.rise(value) - cutoff, inside, outside, xtol=1e-11 * stride)
            inside, stride = outside, 1.5 * stride
        raise ConvergenceError(
            "A profile limit is never reached within the range of the link. Use method='wald'."
        )


def profile_limits(fit: Fit, L: np.ndarray, cutoff: float) -> np.ndarray:
    """Both limits of each row of ``L @ coef``: where the scaled deviance rises by ``cutoff``."""
    refuse_clusters(fit, "Profile limits", "Use method='wald'.")
    C, sides = np.repeat(L, 2, axis=0), np.tile([-1, 1], len(L))
    limits = np.full(len(C), np.nan)
    if not fit.solution.cone:
        batches = [slice(first, first + 64) for first in range(0, len(C), 64)]
        with one_thread(fit.problem.X.size * len(C)), np.errstate(all="ignore"):
            for batch in batches:
                limits[batch] = _venzon_moolgavkar(
                    fit, C[batch] @ fit.solution.transform, sides[batch], cutoff
                )
    for i in np.flatnonzero(np.isnan(limits) | has_several_peaks(fit.problem)):
        curve = Profile(fit, C[i])
        if np.isnan(limits[i]) or abs(curve.rise(limits[i]) - cutoff) > 1e-6:  # another peak may be higher
            limits[i] = curve.limit(sides[i], cutoff)
    return limits.reshape(-1, 2)


def _venzon_moolgavkar(fit: Fit, C: np.ndarray, sides: np.ndarray, cutoff: float) -> np.ndarray:
    """Step to where the local quadratic puts each limit, all at once (Venzon and Moolgavkar 1988).

    It takes a few steps on a regular likelihood. A limit that it does not reach is left as NaN.
    """
    solution = fit.solution
    top, rise = solution.maximum, cutoff * fit.dispersion
    ridge = C @ solution.root @ solution.root.T
    error = np.sqrt(np.vecdot(ridge, C) * fit.dispersion)
    coef = top.coef + ridge * (sides * np.sqrt(rise / np.vecdot(ridge, C)))[:, None]
    limits, live = np.full(len(C), np.nan), np.arange(len(C))
    for _ in range(40):
        here, c = step(solution.working, coef[live]), C[live]
        uphill, along = np.moveaxis(solve(here.information, np.stack([here.score, c], axis=-1)), -1, 0)
        room = top.deviance + rise - here.deviance + np.vecdot(here.score, uphill)
        move = uphill + along * (sides[live] * np.sqrt(room / np.vecdot(c, along)))[:, None]
        coef[live] += move
        # The limit's error is of the order of the square of the move, measured in standard errors.
        size = np.einsum("kp,kpq,kq->k", move, here.information, move) / fit.dispersion
        value = np.vecdot(coef[live], c)
        exact = fit.link == "logit" and not fit.firth  # else the information is not quite the curvature
        done = size < (1e-9 if exact else 1e-15) * np.minimum(1, abs(value) / error[live] + 1e-3)
        done &= abs(here.deviance - top.deviance - rise) < 1e-3 * rise  # and not just on flat ground
        limits[live[done]] = value[done]
        live = live[~done & np.isfinite(size)]
        if not len(live):
            break
    return limits
