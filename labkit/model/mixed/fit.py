"""A logistic regression in which each group has an intercept of its own, drawn from a normal distribution."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import block_diag
from scipy.optimize import brentq
from scipy.special import chdtrc, expit, fdtrc, stdtr

from ...formula.columns import as_table, tally
from ...keywords import choose
from ...wording import listing, quoted, rows, significant
from ..fit import Fit
from ..glm.fit import GlmFit
from ..inference import Inference
from ..solver.estimation import Solution
from ..solver.profiles import Profile
from ..solver.scoring import maximise, one_thread
from .quadrature import GroupedProblem, climb

ENOUGH = 30  # degrees of freedom between groups, from which z and chi-square hold their level


class MixedFit(Fit):
    @cached_property
    def _plain(self) -> GlmFit:
        """The same model with no variation between groups."""
        return GlmFit(self.frame, self.distribution)

    @property
    def _groups(self) -> np.ndarray:
        assert self.frame.clusters is not None
        return self.frame.clusters

    @cached_property
    def solution(self) -> Solution:
        self._refuse_unbounded()
        plain = self._plain.solution
        with one_thread(plain.working.X.size):
            problem, top = climb(GroupedProblem.of(plain.working, self._groups), plain.maximum.coef)
            at_zero = top.deviance > plain.deviance - 1e-7  # the groups add nothing to the plain fit
            if at_zero or top.coef[-1] < 0:  # the likelihood is the same for either sign of sd
                best = (
                    np.append(plain.maximum.coef, 0) if at_zero else np.append(top.coef[:-1], -top.coef[-1])
                )
                top = maximise(problem, best, steps=1)._replace(coef=best, converged=np.array(True))
        null = np.vstack([plain.null, np.zeros(plain.null.shape[1])])
        transform, aliased = block_diag(plain.transform, 1), np.append(plain.aliased, False)
        return Solution(plain.problem, problem, top, transform, aliased, null, plain.separated)

    def _refuse_unbounded(self) -> None:
        group, response = self.frame.group, self.response
        if separated := self._plain.separated:
            raise ValueError(
                f"There is separation, so {quoted(separated)} would have no finite estimate, and a random "
                "intercept cannot be fitted. Merge sparse levels, or leave out that predictor."
            )
        size = np.bincount(self._groups, response.weights)
        share = np.bincount(self._groups, response.weights * response.y) / size
        if size.max() <= 1:
            raise ValueError(
                f"Every `{group}` has a single 0/1 outcome, which cannot show how groups differ. "
                f"Leave out (1 | {group})."
            )
        if np.isin(share, (0, 1)).all():
            raise ValueError(
                f"Within each `{group}` every outcome is the same, so the groups' standard deviation "
                f"would be infinite. Use one row for each `{group}`, or cluster={group!r}."
            )

    @cached_property
    def inference(self) -> Inference:
        return Boundary(self)

    @property
    def lacks(self) -> dict[str, str]:
        reason = (
            "it has a random intercept. Look at lk.group_effects(fit) and lk.simulate(fit), or use "
            f"cluster={self.frame.group!r} in place of (1 | {self.frame.group})."
        )
        return dict.fromkeys(["residuals", "refits", "independent rows"], reason)

    @property
    def group_sd(self) -> float:
        """The standard deviation of the groups' intercepts, in log odds."""
        return float(self.solution.coef[-1])

    @cached_property
    def between(self) -> np.ndarray:
        """Which columns of the design are the same throughout each group."""
        X, first = self.frame.X, np.unique(self._groups, return_index=True)[1]
        return np.equal(X, X[first[self._groups]]).all(axis=0) & ~self._plain.solution.aliased

    @property
    def df_between(self) -> int:
        return max(int(self._groups.max() + 1 - self.between.sum()), 1)

    @property
    def extras(self) -> dict[str, float]:
        return {"group_sd": self.group_sd}

    @property
    def null_deviance(self) -> float:
        return self._plain.null_deviance

    @property
    def log_likelihood(self) -> float:
        return self._plain.log_likelihood + (self._plain.deviance - self.deviance) / 2

    def linearise(self, X: np.ndarray, offset: Any) -> tuple[np.ndarray, np.ndarray]:
        """For the population: the log odds of the probability averaged over all groups, seen or not."""
        eta, sd = self.combine(X) + offset, self.group_sd
        spacing = 1 / max(sd, 1.4)  # evenly spaced points integrate so smooth a curve to nine digits
        points = spacing * np.arange(-round((7 + sd) / spacing), round((7 + sd) / spacing) + 1)
        yes, no, slope, spread = np.zeros((4, len(eta)))
        for u in points:
            density, p, q = np.exp(-(u**2) / 2), expit(eta + sd * u), expit(-eta - sd * u)
            yes += density * p
            no += density * q
            slope += density * p * q
            spread += density * p * q * u
        with np.errstate(all="ignore"):
            gradient = np.column_stack([X * slope[:, None], spread]) * (1 / yes + 1 / no)[:, None]
            return np.log(yes) - np.log(no), gradient

    def draw(self, random: np.random.Generator, n: int) -> np.ndarray:
        effects = random.normal(0, self.group_sd, (n, self._groups.max() + 1))
        chance = expit(self.combine(self.frame.X) + self.frame.offset + effects[:, self._groups])
        return random.binomial(self.response.weights.round().astype(int), chance)

    def group_effects(self) -> pd.DataFrame:
        problem, (*coef, sd) = self.solution.working, self.solution.maximum.coef
        assert isinstance(problem, GroupedProblem)
        peaks = [block.peaks(block.problem.X @ coef + block.problem.offset, sd) for block in problem.blocks]
        effect, error = sd * np.hstack(peaks)
        size = np.bincount(self._groups, self.response.weights)
        labels = pd.Index(tally(self.frame.data[self.frame.group].array)[1], name=self.frame.group)
        return pd.DataFrame({"n": size, "effect": effect, "std_error": error}, labels)

    def predict(
        self, new: pd.DataFrame | None = None, scale: str = "response", target: str = "population"
    ) -> pd.Series:
        """Predict for the "population", for each row's own "group", or for a "typical" group, of effect 0."""
        choose("`target`", target, ["population", "group", "typical"])
        population = super().predict(new, scale)
        if target == "population":
            return population.rename(f"{population.name}_population")
        table = self.data if new is None else as_table(new, "The new data")
        X, offset = (self.frame.X, self.frame.offset) if new is None else self.design.matrix(table)
        eta = self.combine(X) + offset + (self._effects_in(table) if target == "group" else 0)
        return pd.Series(
            self.distribution.on_scale(eta, scale), table.index, name=f"{population.name}_{target}"
        )

    def _effects_in(self, table: pd.DataFrame) -> np.ndarray:
        group = self.frame.group
        if group not in table:
            raise ValueError(f"target='group' needs the column `{group}` in the new data.")
        effects = self.group_effects()["effect"].reindex(table[group].to_numpy()).to_numpy()
        if (unseen := np.isnan(effects) & table[group].notna().to_numpy()).any():
            raise ValueError(
                f"`{group}` has {listing(table[group][unseen].unique())} in {rows(table.index, unseen)}, "
                "which the fit never saw. For a new group, use target='population'."
            )
        return effects

    @property
    def predicts_for(self) -> str:
        return f"Probabilities are for the population, averaged over every {self.frame.group}."

    @property
    def compares_within(self) -> str:
        return f"Odds ratios are for a given {self.frame.group}, not for the population."


class Boundary(Inference):
    """The likelihood's inference, but for two things.

    A standard deviation of 0 is at the edge of what is possible. And with few groups, what is learnt only by
    comparing them gets t and F, because the standard deviation is then uncertain and runs low.
    """

    fit: MixedFit
    model_prefix = "random-intercept "

    def df(self, L: np.ndarray) -> Any:
        between = L[:, np.append(self.fit.between, True)[: L.shape[1]]].any(axis=1)
        return np.where(between & (self.fit.df_between < ENOUGH), self.fit.df_between, np.inf)

    def test(self, L: np.ndarray, method: str | None) -> tuple[np.ndarray, np.ndarray]:
        statistic, p_value = super().test(L, method)
        return statistic, p_value if method == "wald" else 2 * stdtr(self.df(L), -np.sqrt(statistic))

    @property
    def wald_name(self) -> str:
        df = self.fit.df_between
        return "z" if df >= ENOUGH else f"z within groups and t on {df} df between them"

    def compare(self, fits: Sequence[Fit], dispersion: float | None = None) -> pd.DataFrame:
        """Under the null hypothesis the best sd is 0 half the time (Self and Liang 1987)."""
        table = super().compare(fits)
        for i, (smaller, larger) in enumerate(pairwise(fits), 1):
            q, drop = table["df"][i], table["drop"][i]
            if isinstance(smaller, MixedFit) and isinstance(larger, MixedFit):
                if larger.df_between < min(smaller.df_between, ENOUGH):
                    table.loc[i, "p_value"] = fdtrc(q, larger.df_between, drop / q)
            elif isinstance(larger, MixedFit):
                at_zero = chdtrc(q - 1, drop) if q > 1 else drop < 1e-7
                table.loc[i, "p_value"] = (table["p_value"][i] + at_zero) / 2
                table.attrs["note"] = "The test of the random intercept allows for its boundary at 0."
        return table

    def extra_limits(self, method: str | None, level: float, cutoff: str = "t") -> np.ndarray:
        """By profile only: the likelihood of a standard deviation is nothing like Wald's parabola."""
        if self.method(method) == "wald":
            return np.full((1, 2), np.nan)
        solution, sd = self.fit.solution, self.fit.group_sd
        c = np.eye(len(solution.aliased))[-1]
        rise, curve = np.ravel(self.critical_value(c[None], level, cutoff))[0] ** 2, Profile(solution, c)
        high = curve.limit(1, rise)
        low = 0.0 if curve.rise(0) <= rise else brentq(lambda value: curve.rise(value) - rise, 0, sd)
        return np.array([[low, high]])

    @property
    def remarks(self) -> dict[str, str]:
        fit = self.fit
        return {
            "Groups": f"Each of the {len(np.bincount(fit._groups)):,} groups defined by "
            f"{fit.frame.group} has its "
            f"own intercept, with an estimated standard deviation of {significant(fit.group_sd)} in log odds "
            f"(by adaptive quadrature). {fit.compares_within}"
        }
