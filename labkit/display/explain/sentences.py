"""The sentences about one predictor, in terms that suit the fit's link."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...analysis.reported_comparisons import Association
from ...formula.predictor import Predictor
from ...model.fit import Fit
from ...wording import confidence, p_clause, series, significant, value
from .. import phrases
from ..names import Names

MOST_COMPARISONS = 12

Comparison = Any  # a row of the table that `contrasts` is made from


@dataclass(frozen=True)
class Scale:
    """What a difference in the linear predictor is called, and the quantity that it tells about."""

    measure: str
    quantity: str
    is_ratio: bool = False
    sign: int = 1  # -1 where the quantity falls as the linear predictor rises

    @classmethod
    def of(cls, fit: Fit) -> "Scale":
        family = fit.distribution
        quantity = "probability" if family.binomial else "mean"
        if fit.link == "logit":
            return cls("odds ratio", "odds", is_ratio=True)
        if fit.link == "log" and family.poisson and fit.design.offsets:
            return cls("rate ratio", "rate", is_ratio=True)
        if fit.link == "log":
            return cls("risk ratio" if family.binomial else "ratio of means", quantity, is_ratio=True)
        if fit.link == "identity":
            return cls("difference in probability" if family.binomial else "difference in means", quantity)
        if family.decreasing:
            inverse = "1/mean" if fit.link == "inverse" else "1/mean²"
            return cls(f"difference in {inverse}", quantity, sign=-1)
        name = "complementary log-log" if fit.link == "cloglog" else fit.link
        return cls(f"difference on the {name} scale", quantity)

    def show(self, figure: float, row: Comparison) -> str:
        """An estimate or one of its limits, given on the link scale."""
        with np.errstate(over="ignore", invalid="ignore"):
            width = np.exp(row.conf_high) - np.exp(row.conf_low)
            number = float(np.exp(figure)) if self.is_ratio else figure
        if np.isinf(number):
            return "infinity" if number > 0 else "minus infinity"
        return phrases.ratio(number, width) if self.is_ratio else significant(number)


@dataclass(frozen=True)
class Wording:
    """The caller's words for the outcome and the predictors, and the sentences made from them."""

    scale: Scale
    outcome: str
    names: Names
    units: dict[str, str]
    level: float

    def name(self, predictor: Predictor) -> str:
        return self.names.variable(predictor.name)

    def setting(self, predictor: Predictor, level: Any) -> str:
        """``Sex = Male`` or ``Age = 30 years``."""
        name, text = self.name(predictor), self._measured(predictor, level)
        if text in ("True", "False") and re.search("[<>=]", name):
            return f"{name} being {text.lower()}"
        return f"{name} {'in' if isinstance(level, pd.Interval) else '='} {text}"

    def _measured(self, predictor: Predictor, amount: Any) -> str:
        unit = self.units.get(predictor.name, "")
        if amount == 1:  # years becomes year, and inches inch
            unit = re.sub(r"^([a-z]{2,}?)(?:(?<=ch)es|(?<![su])s)\b", r"\1", unit)
        number = self.names.level(predictor.name, amount)
        return f"{number}%" if unit == "%" else f"{number} {unit}".rstrip()

    def interval(self, row: Comparison) -> str:
        """``95% CI 0.20 to 0.87, p = 0.014``, or as much of that as exists."""
        parts = []
        if not np.isnan(row.conf_low):
            low, high = self.scale.show(row.conf_low, row), self.scale.show(row.conf_high, row)
            parts.append(f"{confidence(self.level)} CI {low} to {high}")
        if not np.isnan(row.p_value):
            parts.append(p_clause(row.p_value))
        return ", ".join(parts) or "no Wald interval exists"

    def figure(self, row: Comparison) -> str:
        """An estimate with its interval, or the reason that it has none."""
        if row.status == "fixed":
            return f"fixed at {int(self.scale.is_ratio)} by the formula"
        if row.status == "aliased":
            return "not estimable"
        if np.isnan(row.estimate):
            return "left undetermined by separation"
        shown = self.scale.show(row.estimate, row)
        if np.isinf(row.estimate):
            shown = f"driven to {shown} by separation"
        caution = "; extrapolated" if row.extrapolated else ""
        return f"{shown} ({self.interval(row)}{caution})"

    def _direction(self, row: Comparison) -> str:
        """``54% lower odds of survival``, with the figures in brackets."""
        scale, change = self.scale, row.estimate
        way, what = "higher" if change * scale.sign > 0 else "lower", f"{scale.quantity} of {self.outcome}"
        if scale.is_ratio and change >= np.log(2):
            return f"{scale.show(change, row)} times the {what} ({self.interval(row)})"
        if scale.is_ratio and change > np.log(0.005):
            way = f"{significant(100 * abs(np.expm1(change)), 2)}% {way}"
        said = f"{way} {what} ({scale.measure} {scale.show(change, row)}, {self.interval(row)})"
        return said if scale.quantity == "odds" else phrases.with_article(said)

    def _step(self, association: Association) -> str:
        """``each increase of 10 years in Age`` or ``each doubling of Area``."""
        assert association.step
        predictor, (size, multiplies) = association.predictor, association.step
        name, no_change = self.name(predictor), 1 if multiplies else 0
        way = "increase" if size > no_change else "decrease"
        if multiplies and size < 2:
            return f"each {value(round(100 * abs(size - 1), 9))}% {way} in {name}"
        if multiplies:
            return f"each doubling of {name}" if size == 2 else f"each {size:g}-fold increase in {name}"
        if predictor.name in self.units:
            return f"each {way} of {self._measured(predictor, abs(size))} in {name}"
        return f"each {abs(size):,.12g}-unit {way} in {name}"

    def _change(self, association: Association, row: Comparison) -> str:
        """What a row compares: a step, two values, or a level with the first."""
        predictor = association.predictor
        if association.step:
            return self._step(association)
        if association.is_curve:
            return f"{self.setting(predictor, row.end)} against {self._measured(predictor, row.start)}"
        return f"{self.setting(predictor, row.end)} compared with {self._baseline(association)}"

    def _baseline(self, association: Association) -> str:
        predictor = association.predictor
        reference = " (the reference level)" if predictor.reference is not None else ""
        return self.setting(predictor, association.pairs[0][0]) + reference

    def sentences(self, association: Association, rows: list[Comparison] | None) -> list[str]:
        """All that is said about one predictor. `rows` is None if its formula is undefined at them."""
        predictor, measure, name = association.predictor, self.scale.measure, self.name(association.predictor)
        if predictor.levels is not None and len(predictor.levels) < 2:
            return [f"The predictor {name} never varies in these rows, so nothing can be said about it."]
        if rows is None:
            return [f"To put {name} into words, choose values at which the formula is defined, with at=."]
        said = []
        if partners := series(map(self.name, association.partners)):
            said.append(f"The model lets the {measure} for {name} depend on {partners}.")
        if not rows:
            return [*said, f"There are too many comparisons to put {name} into words: choose some with at=."]
        if association.is_curve:
            terms = series(variable.label for variable in predictor.variables)
            terms = "a straight line" if terms == predictor.name else terms
            said.append(
                f"Because {name} enters as {terms}, its {measure} depends on the values that are compared."
            )
        if partners:
            pairs = len(association.pairs)
            return said + [self._in_strata(association, rows[first::pairs]) for first in range(pairs)]
        if association.is_curve:
            figures = [f"{self.figure(row)} for {self._change(association, row)}" for row in rows]
            return [*said, f"It was {series(figures, MOST_COMPARISONS)}."]
        if len(rows) == 1:
            return [self._single(association, rows[0])]
        figures = [f"{self.figure(row)} for {self.setting(predictor, row.end)}" for row in rows]
        listed = series(figures, MOST_COMPARISONS)
        return [f"Compared with {self._baseline(association)}, the {measure} was {listed}."]

    def _single(self, association: Association, row: Comparison) -> str:
        scale, change = self.scale, self._change(association, row)
        if np.isfinite(row.estimate) and (row.conf_low > 0 or row.conf_high < 0):
            if association.predictor.levels:
                level = self.setting(association.predictor, row.end)
                change = f"compared with {self._baseline(association)}, {level}"
            return f"{change[0].upper()}{change[1:]} was associated with {self._direction(row)}."
        sentence = f"For {change}, the {scale.measure} was {self.figure(row)}"
        if row.conf_low < 0 < row.conf_high:
            both = "lower and higher" if scale.quantity == "odds" else "a lower and a higher"
            sentence += f", so the data are compatible with both {both} {scale.quantity} of {self.outcome}"
        return sentence + "."

    def _in_strata(self, association: Association, rows: list[Comparison]) -> str:
        """One comparison, at each setting of the predictors that it interacts with."""
        places = [series(self.setting(*held) for held in row.context.items()) for row in rows]
        figures = [f"{self.figure(row)} where {place}" for row, place in zip(rows, places, strict=True)]
        listed = series(figures, MOST_COMPARISONS, ";" if len(association.partners) > 1 else ",")
        return f"For {self._change(association, rows[0])}, it was {listed}."
