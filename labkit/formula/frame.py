"""A model before it is fitted: which rows it uses, and what it makes of them."""

import inspect
from collections import ChainMap
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..wording import listing, rows, series
from .columns import Rows, as_table, column_of, tally
from .design import Design
from .expression import outside_names
from .misspellings import refuse_lookalikes
from .moving_predictors import Predictors
from .response import Response, ResponseType, numbers, read_response
from .terms import Formula, check_text, parse, sides
from .variable import Variable


@dataclass(frozen=True)
class Roles:
    """The keywords of ``glm`` that say how to read the table."""

    trials: Any = None
    weights: Any = None
    success: Any = None
    cluster: Any = None
    reserved: tuple[str, ...] = ()  # columns that earlier fits used so, and a dot still leaves out

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(name for name in (self.trials, self.weights, self.cluster) if isinstance(name, str))


@dataclass(frozen=True, eq=False, repr=False)
class Frame:
    """The rows of a model, their response, and their design."""

    formula: str
    roles: Roles
    source: pd.DataFrame  # the whole table, of which `used` marks the rows in the model
    used: np.ndarray
    dropped: dict[str, int]  # the rows lost for each column or reason; one row can have several
    outside: dict[str, Any]  # the caller's functions and constants that the formula uses
    outcome: Variable
    response: Response
    design: Design
    values: dict[Variable, np.ndarray]  # of each variable and offset, in the rows used
    group: str | None  # the column that has a random intercept
    clusters: np.ndarray | None  # each row's cluster or group, numbered from 0
    earlier: pd.DataFrame  # rows that were left out of the fit which this one updates

    @cached_property
    def data(self) -> pd.DataFrame:
        return self.source[self.used]

    @cached_property
    def table(self) -> Rows:
        return Rows.complete(self.data, self.design.columns)[0]

    @cached_property
    def X(self) -> np.ndarray:
        X = self.design.fill(self.values, len(self.response.y))
        X.flags.writeable = False
        return X

    @cached_property
    def offset(self) -> np.ndarray:
        return self.design.offset(self.values, len(self.response.y))

    @cached_property
    def predictors(self) -> Predictors:
        return Predictors(self.design, self.table, self.values, self.response.weights)

    def following(self, first: "Frame") -> "Frame":
        """This frame, made from the rows of another, with an account of those that the other left out."""
        earlier = first.source[~first.used]
        if len(first.earlier):
            earlier = pd.concat([first.earlier, earlier])
        names = [*self.outcome.columns, *self.design.columns, *self.roles.columns, self.group]
        lacking = Rows.complete(earlier, [name for name in names if name and name in earlier])[2]
        dropped = first.dropped | lacking
        dropped |= {reason: count + dropped.get(reason, 0) for reason, count in self.dropped.items()}
        return replace(self, earlier=earlier, dropped=dropped)

    def by_outcome(self) -> "Frame":
        """Counts as weighted 0/1 rows: one for the successes of each row, and one for its failures."""
        y, weights = self.response.y, self.response.weights
        counts = np.concatenate([weights * y, weights * (1 - y)]).round(6)
        outcomes, rows = np.divmod(np.flatnonzero(counts), len(y))
        response = replace(
            self.response,
            kind="binary",
            y=1.0 - outcomes,
            weights=counts[counts > 0],
            trials=np.ones(len(rows)),
            success=1,
        )
        values = {variable: own[rows] for variable, own in self.values.items()}
        return replace(
            self,
            source=self.data.iloc[rows],
            used=np.ones(len(rows), dtype=bool),
            response=response,
            values=values,
            clusters=None if self.clusters is None else self.clusters[rows],
        )

    def response_in(self, new: pd.DataFrame) -> "Frame":
        """A frame of other rows that has only this one's response and clusters, read in the same way."""
        known, roles = self.response, replace(self.roles, success=self.response.success, cluster=None)
        formula = f"{sides(self.formula)[0]} ~ 1"
        frame = prepare(formula, as_table(new, "The new data"), known.type, roles, self.outside, like=self)
        if known.failure is not None and frame.response.failure != known.failure:
            raise ValueError(
                f"In the new data `{known.label}` has values other than the fit's {known.success!r} and "
                f"{known.failure!r}. Correct them."
            )
        if name := self.group or self.roles.cluster:
            frame = replace(frame, clusters=cluster_codes(name, frame.data) if name in new else None)
        return frame


def prepare(
    text: str,
    data: pd.DataFrame,
    expected: ResponseType,
    roles: Roles,
    known: Mapping[str, Any] | None = None,
    like: Frame | None = None,
) -> Frame:
    """Read a formula and a table.

    The formula may use the ``known`` names, and those of the code that called labkit. With ``like``, the
    response keeps what it learnt in that frame, such as a median.
    """
    check_text(text)
    data, roles = _as_columns(as_table(data, "`data`"), roles)
    available = tuple(data.columns.tolist())
    formula = parse(text, available, roles.columns + roles.reserved)
    scope = ChainMap(dict(known or {}), *_callers_names())
    outcome, *others = (
        Variable(expression, outside_names(expression, scope, available))
        for expression in (formula.response, *formula.variables, *formula.offsets)
    )
    if like:
        outcome.learnt, outcome.categories = dict(like.outcome.learnt), like.outcome.categories
    variables, offsets = others[: len(formula.variables)], others[len(formula.variables) :]

    names = [name for variable in (outcome, *others) for name in variable.columns] + list(roles.columns)
    names += [formula.group] if formula.group else []
    table, used, dropped = Rows.complete(data, list(dict.fromkeys(names)))
    _refuse_too_few_rows(formula, len(data), len(table), dropped)
    trials, weights = _amount("trials", roles.trials, table), _amount("weights", roles.weights, table)
    response = read_response(outcome, table, expected, trials, weights, roles.success, dropped)
    if not (weighty := response.weights > 0).all():
        dropped["no trials or zero weight"] = int((~weighty).sum())
        used[used] = weighty
        table, response = table.take(weighty), response.take(weighty)

    values = {variable: variable.learn(table) for variable in others}
    _refuse_useless_factors(variables, offsets, response)
    design = Design(formula.terms, formula.intercept, variables, offsets, len(table))
    outside = {name: value for variable in (outcome, *others) for name, value in variable.outside.items()}
    grouping = formula.group or roles.cluster
    clusters = None if grouping is None else cluster_codes(grouping, data, used)
    return Frame(
        formula=text,
        roles=roles,
        source=data,
        used=used,
        dropped=dropped,
        outside=outside,
        outcome=outcome,
        response=response,
        design=design,
        values=values,
        group=formula.group,
        clusters=clusters,
        earlier=data.iloc[:0],
    )


def _callers_names() -> list[dict[str, Any]]:
    """What the code that called into labkit can see, since its formula may use its own functions."""
    frame = inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith("labkit."):
        frame = frame.f_back
    return [frame.f_locals, frame.f_globals] if frame else []


def _as_columns(data: pd.DataFrame, roles: Roles) -> tuple[pd.DataFrame, Roles]:
    """Turn a Series or an array given for trials, weights or cluster into a column, to follow its rows."""
    for keyword in ("trials", "weights", "cluster"):
        value = getattr(roles, keyword)
        if isinstance(value, str) and value == f"({keyword})" and value not in data.columns:
            raise ValueError(f"This fit's {keyword}= was not a column, so other rows need their own.")
        if np.ndim(value) == 0:
            continue
        if np.shape(value) != (len(data),):
            count = " × ".join(f"{size:,}" for size in np.shape(value))
            raise ValueError(
                f"{keyword}= has {count} values for {len(data):,} rows. Name one column instead."
            )
        if isinstance(value, pd.Series) and not value.index.equals(data.index):
            raise ValueError(
                f"{keyword}= has another index than the data, so its rows may not match. Name a column."
            )
        own = getattr(value, "name", None)
        name: Any = own if own in data.columns and data[own].equals(value) else f"({keyword})"
        data, roles = data.assign(**{name: copy(value)}), replace(roles, **{keyword: name})
    return data, roles


def _amount(keyword: str, given: Any, table: Rows) -> np.ndarray | None:
    if given is None:
        return None
    label, value = (given, table.columns[given]) if isinstance(given, str) else (keyword, given)
    amount = numbers(label, value, table.index, f"{keyword}= needs numbers.")
    if (amount < 0).any():
        raise ValueError(
            f"`{label}` is negative in {rows(table.index, amount < 0)}, which {keyword} cannot be."
        )
    return amount


def cluster_codes(name: Any, data: pd.DataFrame, used: Any = slice(None)) -> np.ndarray:
    """The cluster of each row that is used, numbered from 0."""
    index, (codes, labels) = data.index[used], tally(column_of(data, name)[used])
    if (codes < 0).any():
        raise ValueError(f"`{name}` is missing in {rows(index, codes < 0)}. Give every row its cluster.")
    refuse_lookalikes(name, codes, labels, index)
    if len(labels) < 2:
        raise ValueError(f"`{name}` makes one cluster, and it takes many to see how clusters vary.")
    return codes


def _refuse_too_few_rows(formula: Formula, total: int, complete: int, dropped: dict[str, int]) -> None:
    for name in formula.dotted:
        if dropped.get(name, 0) > total / 2:
            raise ValueError(
                f"The dot brings in `{name}`, which is missing in {dropped[name]:,} of {total:,} rows, and "
                f"all those rows would be dropped. Write . - `{name}`, or name the predictors."
            )
    if not complete:
        lacking = [f"`{name}` is missing in {count:,}" for name, count in dropped.items()]
        raise ValueError(f"There are no rows to fit: {series([f'the table has {total:,}', *lacking])}.")


def _refuse_useless_factors(variables: list[Variable], offsets: list[Variable], response: Response) -> None:
    for variable in offsets:
        if variable.levels is not None or len(variable.parts) > 1:
            raise ValueError(f"`{variable.label}` must be one column of numbers.")
    for variable in variables:
        count = len(variable.levels or [])
        if count == 1:
            raise ValueError(
                f"`{variable.label}` is {listing(variable.levels or [])} in every row used, so there is "
                "nothing to compare. Leave it out of the formula."
            )
        if response.kind == "binary" and count > max(30, 0.9 * response.weights.sum()):
            raise ValueError(
                f"`{variable.label}` has {count:,} levels in {len(response.y):,} rows, like an ID, and "
                "would get a coefficient for each. Leave it out of the formula."
            )
