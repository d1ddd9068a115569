"""The user's own words for variables and levels, and what a comparison is called in a table or a plot."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from ..analysis.reported_comparisons import Association
from ..formula.moving_predictors import Settings
from ..model.fit import Fit
from ..wording import series, suggestion, value

MOST_IN_STRATA = 24  # rows of a table or a forest plot, for one predictor inside an interaction


class Names:
    """Reads ``labels=``: a name maps to its new name, to a dictionary of its levels' names, or to both.

    Columns that this fit does not use are passed over, so that one dictionary serves every model of a paper.
    """

    def __init__(
        self, fit: Fit, labels: Mapping[str, Any] | None, names: Mapping[str, str] | None = None
    ) -> None:
        if not isinstance(labels or {}, Mapping):
            raise ValueError("labels= takes a dictionary, such as {'sex': ('Sex', {1: 'Male'})}.")
        self._response = response = fit.response
        levels = {each.name: each.levels or [] for each in fit.frame.predictors}
        levels[response.label] = fit.frame.outcome.levels or [0, 1]
        self._variables: dict[str, str] = {}
        self._levels: dict[tuple[str, str], str] = {}
        for key, given in (labels or {}).items():
            is_name = key in levels or key in fit.frame.data.columns
            name = key if is_name else fit.frame.predictors.named(key).name
            for part in given if isinstance(given, tuple | list) else [given]:
                if not isinstance(part, Mapping):
                    self._variables[name] = str(part)
                elif name in levels:
                    self._name_levels(name, part, [value(level) for level in levels[name]])
        self._variables |= names or {}

    def _name_levels(self, name: str, words: Mapping[Any, Any], levels: list[str]) -> None:
        if words and not any(value(level) in levels for level in words):  # some may not occur in these rows
            first = next(iter(words))
            hint = suggestion(first, levels) if levels else "It is a number in this fit."
            raise ValueError(f"labels= names the level {first!r}, which `{name}` lacks. {hint}")
        self._levels |= {(name, value(level)): str(text) for level, text in words.items()}

    def variable(self, name: str) -> str:
        return self._variables.get(name, name)

    def level(self, name: str, level: Any) -> str:
        return self._levels.get((name, value(level)), value(level))

    @property
    def event(self) -> str:
        """What the model is of, such as ``Status = Survived``."""
        response, name = self._response, self._response.label
        if (name, value(response.success)) in self._levels:
            return f"{self.variable(name)} = {self.level(name, response.success)}"
        if name in self._variables and str(response.success).casefold() not in ("none", "1", "true", "yes"):
            return f"{self.variable(name)} = {value(response.success)}"
        return self._variables.get(name) or self.variable(response.event)

    @property
    def outcomes(self) -> tuple[str, str]:
        """Headings for the successes and for the failures."""
        response, name = self._response, self._response.label
        if isinstance(response.success, str) or (name, value(response.success)) in self._levels:
            failure = "Other" if response.failure is None else self.level(name, response.failure)
            return self.level(name, response.success), failure
        return "With outcome", "Without"

    def where(self, context: Settings) -> str:
        return series(
            f"{self.variable(each.name)} = {self.level(each.name, x)}" for each, x in context.items()
        )

    def change(self, association: Association, row: pd.Series, against: bool) -> str:
        """A row's move in its predictor: ``per 10``, ``× 2``, ``Male``; perhaps ``against`` its start."""
        predictor = association.predictor
        if step := association.step:
            return f"× {step.size:g}" if step.multiplies else f"per {step.size:,.12g}"
        end, start = (self.level(predictor.name, row[side]) for side in ("end", "start"))
        return f"{end} vs {start}" if against else end
