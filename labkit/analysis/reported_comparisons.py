"""Which comparisons to report for each predictor. `explain`, `report` and the forest plot follow these."""

from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from ..formula.design import Term
from ..formula.moving_predictors import Settings
from ..formula.predictor import Predictor, Step
from ..model.fit import Fit
from ..wording import quoted
from .contrasts import compare


@dataclass(frozen=True)
class Association:
    """A predictor, and the ``pairs`` of its values to compare in each of the ``contexts`` of its partners.

    Where a ``step`` has the same result wherever it starts, the one pair is the ends of its range.
    """

    predictor: Predictor
    partners: list[Predictor]
    step: Step | None
    pairs: list[tuple[Any, Any]]
    contexts: list[Settings] = field(default_factory=list)  # none, if there would be too many

    @property
    def is_curve(self) -> bool:
        return self.predictor.levels is None and self.step is None

    def table(self, fit: Fit, method: str | None, level: float) -> pd.DataFrame:
        """The comparisons as ``compare`` gives them, and whether each is ``extrapolated``."""
        share = self.step.share(*self.pairs[0]) if self.step else 1.0
        table = compare(fit, self.predictor, self.pairs, self.contexts, method, level, share=share)
        ends: list[list[Settings]] = [
            [{}] if self.step else [{self.predictor: x} for x in pair] for pair in self.pairs
        ]
        observed = fit.frame.predictors.were_observed
        return table.assign(
            extrapolated=[
                not all(observed({**context, **end}) for end in both)
                for context in self.contexts
                for both in ends
            ]
        )

    def crude(self, fit: Fit, method: str | None, level: float) -> pd.DataFrame | None:
        """The same pairs from a model of this predictor alone, in the same form and on the same rows."""
        predictor = self.predictor
        own = [variable for variable in predictor.variables if predictor.whole or len(variable.columns) == 1]
        if not own:
            return None
        alone = fit.with_design(fit.design.alone(own, fit.n_obs))
        same = replace(self, predictor=replace(predictor, variables=tuple(own)), partners=[], contexts=[{}])
        return same.table(alone, method, level)


def associations(fit: Fit, per: Any, times: Any, at: Any, most: int) -> list[Association]:
    """One for each predictor. Where partners would make over ``most`` comparisons, it has no contexts."""
    predictors = fit.frame.predictors
    steps, chosen = predictors.steps(per, times), predictors.keyed("at", at)
    # A step that is added to a term, as in per={"scale(age)": 1}, reports that term in its column's place.
    terms = {each.variables: each for each, step in steps.items() if each.whole and not step.multiplies}
    reported = [each if each in steps else terms.get(each.variables, each) for each in predictors]
    strays = [each for each in steps if each not in reported]
    strays += [each for each in chosen if each not in predictors]
    if strays:
        names = quoted(each.name for each in predictors)
        raise ValueError(f"`{strays[0].name}` is not a predictor of its own here. Choose from {names}.")
    stated = {each: each.stated for each in [*predictors, *reported]}
    stated |= {each: each.checked("at", given) for each, given in chosen.items()}
    found = []
    for predictor in reported:
        partners = predictors.partners(predictor)
        step, pairs = _pairs(fit, predictor, stated[predictor], steps.get(predictor))
        contexts: list[Settings] = []
        if pairs and (not partners or len(pairs) * prod(len(stated[each]) for each in partners) <= most):
            contexts = [
                dict(zip(partners, x, strict=True)) for x in product(*(stated[each] for each in partners))
            ]
        found.append(Association(predictor, partners, step, pairs, contexts))
    return found


def _pairs(fit: Fit, predictor: Predictor, stated: list[Any], asked: Step | None) -> tuple[Step | None, list]:
    predictors, first = fit.frame.predictors, predictor.baseline
    if predictor.levels is not None:
        others = [x for x in stated if x != first] or [x for x in predictor.levels if x != first]
        return None, [(first, each) for each in others]
    step = asked or predictors.natural_step(predictor)
    if step and (not asked or predictors.is_steady(predictor, step)):
        return step, [(predictor.values.min(), predictor.values.max())]
    if asked:
        return None, [(x, asked.after(x)) for x in sorted(stated)]
    first, *others = stated if len(stated) > 1 else predictor.stated
    return None, [(first, each) for each in others]


def term_tests(fit: Fit) -> dict[Term, pd.Series]:
    """Tests of the interactions, and of the terms of several columns, that lie inside no other term."""
    tests = {}
    for term in fit.design.outermost:
        # Where a term stands in for the intercept, dropping it would test the overall level too.
        is_level = not fit.design.intercept and np.allclose(fit.frame.X[:, term.columns].sum(axis=1), 1)
        if max(len(term.columns), len(term.variables)) > 1 and not is_level:
            test = fit.inference.compare([fit.without(term), fit]).iloc[-1]
            if np.isfinite(test["p_value"]):
                tests[term] = test
    return tests
