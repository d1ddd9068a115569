"""The predictors of a model: what they are, and the one way to move them."""

from collections.abc import Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..wording import listing, quoted, series, suggestion
from .columns import Rows, is_numeric, tally
from .design import Design
from .predictor import Predictor, Step
from .variable import Undefined, Variable

LOG_BASES = {"log": np.e, "log2": 2.0, "log10": 10.0}
PROBES = 500  # the rows on which the shape of the design is tried

# For each predictor, one value for all rows or a value for each.
Settings = Mapping[Predictor, Any]


class Predictors:
    """The predictors in the order of the formula."""

    def __init__(
        self, design: Design, table: Rows, values: dict[Variable, np.ndarray], weights: np.ndarray
    ) -> None:
        self._design, self._table, self._values, self._weights = design, table, values, weights
        self._columns: dict[str, Predictor] = {}
        self._probes = np.unique(np.linspace(0, len(table) - 1, PROBES).astype(int))
        found = []
        for variable in design.variables.values():
            of_one_number = len(variable.columns) == 1 and is_numeric(table.columns[variable.columns[0]])
            measures_a_column = variable.levels is None and (of_one_number or variable.parts)
            if len(self._sharing(variable)) == 1 and not measures_a_column:
                found.append(self._whole(variable))
            else:
                found += [self.column(name) for name in variable.columns]
        self._all = list(dict.fromkeys(found))

    def __iter__(self) -> Iterator[Predictor]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def _sharing(self, variable: Variable) -> list[Variable]:
        return [v for v in self._design.variables.values() if set(v.columns) & set(variable.columns)]

    def _whole(self, variable: Variable) -> Predictor:
        values, levels, base = self._values[variable].ravel(), variable.levels, None
        name, expression = variable.plain_name, variable.expression
        if levels is None and len(pd.unique(values)) <= 2:
            values, levels = tally(values)
        elif levels is None and len(expression.arguments) == 1 and not variable.outside:
            base = LOG_BASES.get(expression.function.removeprefix("np."))
        if base:
            name, values = expression.arguments[0].label, base**values
        return Predictor(name, (variable,), True, levels, values, self._weights, base)

    def column(self, name: str) -> Predictor:
        """A column of the data as a predictor, followed through every variable and offset that uses it."""
        if name not in self._design.columns:
            hint = suggestion(name, self._design.columns)
            raise ValueError(f"`{name}` is not a predictor in this fit. {hint}")
        if name not in self._columns:
            values, levels = self._table.columns[name], None
            uses = tuple(v for v in self._design.variables.values() if name in v.columns)
            distinct = len(pd.unique(values))
            coded = [use for use in uses if len(use.levels or []) == distinct]
            if coded or not is_numeric(values) or (distinct <= 2 and uses):
                values, levels = tally(values)
                if coded and set(coded[0].levels or []) == set(levels):  # in the formula's order
                    values, levels = self._values[coded[0]], coded[0].levels
            self._columns[name] = Predictor(name, uses, False, levels, values, self._weights)
        return self._columns[name]

    def named(self, name: str) -> Predictor:
        """The predictor of this name; or else a column, or a variable as the formula has it."""
        bare = str(name).replace(" ", "")
        for predictor in self._all:
            spellings = {predictor.name, *predictor.labels} if predictor.whole else {predictor.name}
            if bare in {spelling.replace(" ", "") for spelling in spellings}:
                return predictor
        for variable in self._design.variables.values():
            if variable.label.replace(" ", "") == bare and name not in self._design.columns:
                if len(sharing := self._sharing(variable)) > 1 or len(variable.parts) > 1:
                    raise ValueError(
                        f"`{variable.columns[0]}` enters the model through several columns, of "
                        f"{quoted(each.label for each in sharing)}, which move together. Name the column."
                    )
                own = self._values[variable].ravel()
                return Predictor(variable.label, (variable,), True, None, own, self._weights)
        return self.column(name)

    def keyed(self, keyword: str, given: Any) -> dict[Predictor, Any]:
        """A keyword's dictionary, with each name resolved to its predictor."""
        if not isinstance(given or {}, Mapping):
            raise ValueError(f"{keyword}= takes a dictionary that maps a predictor to its value.")
        return {self.named(name): value for name, value in (given or {}).items()}

    def steps(self, per: Any, times: Any) -> dict[Predictor, Step]:
        """The steps that ``per=`` and ``times=`` ask for."""
        steps: dict[Predictor, Step] = {}
        for keyword, given in (("per", per), ("times", times)):
            for predictor, size in self.keyed(keyword, given).items():
                if predictor.levels is not None:
                    raise ValueError(
                        f"`{predictor.name}` has only the levels {listing(predictor.levels)}, like a factor, "
                        f"so {keyword}= does not apply to it. Compare its levels with contrasts."
                    )
                number = float(size) if isinstance(size, Real) else np.nan
                if not np.isfinite(number) or (
                    number == 0 if keyword == "per" else number <= 0 or number == 1
                ):
                    raise ValueError(
                        f"{keyword}= cannot use {size!r} for `{predictor.name}`. Give a number above 0 that "
                        "changes it."
                    )
                if any(predictor.name == other.name for other in steps):
                    raise ValueError(f"`{predictor.name}` is given twice. Use either per= or times=.")
                steps[predictor] = Step(number, multiplies=keyword == "times")
        return steps

    def variables_at(self, settings: Settings, rows: Any = slice(None)) -> dict[Variable, np.ndarray]:
        """The value of every variable in these rows of the fit, had the predictors been as set."""
        table = self._table.take(rows)
        values = {variable: own[rows] for variable, own in self._values.items()}
        moved = set()
        for predictor, setting in settings.items():
            if predictor.whole:
                values[predictor.variables[0]] = self._as_variable(predictor, setting, len(table))
            else:
                table.columns[predictor.name] = self._as_column(predictor, setting, len(table))
                moved.add(predictor.name)
        return values | {
            variable: variable.apply(table) for variable in values if moved & {*variable.columns}
        }

    def _as_variable(self, predictor: Predictor, setting: Any, n: int) -> np.ndarray:
        if levels := predictor.variables[0].levels:
            return _positions(levels, setting, n)
        numbers = np.full(n, setting, dtype=float)
        return np.log(numbers) / np.log(predictor.log_base) if predictor.log_base else numbers

    def _as_column(self, predictor: Predictor, setting: Any, n: int) -> Any:
        column = self._table.columns[predictor.name]
        if is_numeric(column):
            return np.full(n, setting, dtype=float)
        examples = np.unique(predictor.values, return_index=True)[1]  # a row of each level, with its dtype
        return column[examples[_positions(predictor.levels or [], setting, n)]]

    def design_at(self, settings: Settings, rows: Any = slice(None)) -> tuple[np.ndarray, np.ndarray]:
        """X and the offset for these rows of the fit, had the predictors been as set."""
        values, n = self.variables_at(settings, rows), len(self._weights[rows])
        return self._design.fill(values, n), self._design.offset(values, n)

    def cases(self, settings: Sequence[Settings]) -> tuple[np.ndarray, np.ndarray]:
        """X and the offset for one case under each of several settings of the same predictors."""
        columns = {predictor: [each[predictor] for each in settings] for predictor in settings[0]}
        try:
            return self.design_at(columns, np.zeros(len(settings), dtype=int))
        except Undefined:  # whose message would blame rows of the data
            tried = series(f"`{each.name}` at {listing(dict.fromkeys(x), 4)}" for each, x in columns.items())
            raise Undefined(
                f"The formula has no value with {tried}. Choose values at which it is defined."
            ) from None

    def partners(self, predictor: Predictor) -> list[Predictor]:
        """The other predictors that modify this one's association."""
        terms = [term.variables for term in self._design.terms if predictor.labels & set(term.variables)]
        found = []
        for other in self._all:
            shared = [term for term in terms if other.labels & set(term)]
            if other.labels == predictor.labels and (other.whole or predictor.whole) or other is predictor:
                continue  # two views of one thing
            if shared and (max(map(len, shared)) > 1 or not self._add_up(predictor, other)):
                found.append(other)
        return found

    def _add_up(self, one: Predictor, other: Predictor) -> bool:
        """Whether two predictors in one expression only add, as in ``I(a - b)`` or ``log(a / b)``."""

        def shuffled(*predictors: Predictor) -> np.ndarray:
            picked = {each: each.values[self._probes[::-1]] for each in predictors}
            settings = {p: [p.levels[i] for i in x] if p.levels else x for p, x in picked.items()}
            return self.design_at(settings, self._probes)[0]

        try:
            apart, together = shuffled(one) + shuffled(other), shuffled() + shuffled(one, other)
        except ValueError:  # the expression has no value for some new pair
            return False
        return bool((abs(apart - together) <= 1e-9 * abs(together).max(axis=0)).all())

    def is_steady(self, predictor: Predictor, step: Step) -> bool:
        """Whether a step does the same wherever it starts: a line's if added, and a log's if multiplied.

        It is judged from the design itself, so that any spelling and any function of the user's is covered.
        """
        distinct = np.unique(predictor.values)
        if step.multiplies and distinct[0] <= 0:
            return False
        x = distinct[np.linspace(0, len(distinct) - 1, PROBES).round().astype(int)]
        rows = np.resize(self._probes, PROBES)
        try:
            low, here, high = (self.design_at({predictor: at}, rows)[0] for at in (x[0], x, x[-1]))
        except ValueError:  # as log(a - b) has no value for some pairs, it is no line
            return False
        along = np.log(x) if step.multiplies else x
        straight = (high - low) * ((along - along[0]) / (along[-1] - along[0]))[:, None]
        return bool((abs(here - low - straight) <= 1e-7 * abs(here - low).max(axis=0)).all())

    def natural_step(self, predictor: Predictor) -> Step | None:
        """A readable step for a line, a doubling for a log, and None for any other curve."""
        steps = [Step(predictor.readable_step()), Step(2, multiplies=True)]
        return next((step for step in steps if self.is_steady(predictor, step)), None)

    def were_observed(self, settings: Settings) -> bool:
        """Whether some rows have these levels, and each number lies within its range in those rows."""
        rows = np.ones(len(self._table), dtype=bool)
        for predictor, value in settings.items():
            if predictor.levels is not None:
                rows &= predictor.rows_at(value)
        numbers = [(each.values[rows], value) for each, value in settings.items() if each.levels is None]
        return bool(rows.any()) and all(seen.min() <= value <= seen.max() for seen, value in numbers)


def _positions(levels: list[Any], setting: Any, n: int) -> np.ndarray:
    if isinstance(setting, list):
        position = {level: i for i, level in enumerate(levels)}
        return np.array([position[level] for level in setting])
    return np.full(n, levels.index(setting))
