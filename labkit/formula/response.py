"""The response: every way of spelling it, brought to a value and a weight for each row."""

import ast
import re
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from .. import wording
from ..wording import listing, rows
from .columns import Rows, is_numeric, plain
from .expression import Expression, compute
from .variable import Variable
from .vocabulary import Counts, Factor

WAYS = "Give the number of trials: trials='n', or cbind(successes, failures) on the left of the ~."
SEVERAL = "lesson 10.5 (Ordered responses) or 10.6 (Several categories)"

# What says that something did not happen, in English and some other languages.
NEGATIVE = re.compile(
    r"^(0|n)$|\w ?[-−]$|n['’]t\b|\b(false|no|non|none|not|never|negative|neg|absent|without|free|"
    r"controls?|ctrl|healthy|unaffected|normal|benign|censored|rejected|denied|declined|"
    r"nein|nee|nei|nej|não|nie|ne|нет|否)\b"
)
OPPOSITES = re.compile(r"(.+)\|(un|non|in|dis)\W?\1|t\|f|(success|pass)\w*\|fail\w*")  # as "first|second"


class ResponseType(NamedTuple):
    """What a family asks of its response."""

    family: str
    values: Literal["successes", "counts", "positive numbers", "numbers"]
    whole: bool = False


BINOMIAL = ResponseType("binomial", "successes", whole=True)


@dataclass(frozen=True)
class Response:
    """What is modelled. ``kind`` is "binary" for 0/1 rows, "grouped" for counts of trials, else "numeric"."""

    expression: Expression
    type: ResponseType
    kind: str
    y: np.ndarray  # 0/1, a proportion or a measurement
    weights: np.ndarray  # R's prior weights: the trials, times how often the row occurs
    trials: np.ndarray
    success: Any = None
    failure: Any = None

    def __post_init__(self) -> None:
        for array in (self.y, self.weights, self.trials):
            array.flags.writeable = False

    @property
    def label(self) -> str:
        return self.expression.label

    @property
    def event(self) -> str:
        """What the model is of: ``Status = Survived``, ``chol > 250``, or a column of counts or numbers."""
        named = self.expression
        if named.function == "I":
            named = named.arguments[0]
        if self.kind == "numeric":
            return named.label
        if named.function == "cbind" or _is_ratio(named):
            return named.arguments[0].label
        is_condition = isinstance(named.tree, ast.Compare | ast.BoolOp) and self.success is True
        if self.kind == "grouped" or is_condition:
            return named.label
        return f"{named.label} = {wording.value(self.success)}"

    @property
    def single_trials(self) -> bool:
        """Whether each row is a 0/1 outcome, however it was spelt."""
        return self.kind != "numeric" and bool(np.all(self.trials <= 1))

    def take(self, keep: np.ndarray) -> "Response":
        return replace(self, y=self.y[keep], weights=self.weights[keep], trials=self.trials[keep])


def read_response(
    variable: Variable,
    table: Rows,
    expected: ResponseType,
    trials: np.ndarray | None,
    weights: np.ndarray | None,
    success: Any,
    dropped: dict[str, int],
) -> Response:
    """Work out the response, and refuse one that the family cannot have or that never varies."""
    if expected.values == "successes":
        response = _binomial(variable, table, expected, trials, weights, success)
    elif trials is not None or success is not None:
        raise ValueError(f"trials= and success= belong to binomial families, not to {expected.family}.")
    else:
        response = _numeric(variable, table, expected, weights)
    y = response.y[response.weights > 0]
    if not len(y):
        raise ValueError("There are no rows to fit: every one has no trials or zero weight.")
    at_an_end = y[0] == 0 or (y[0] == 1 and response.kind != "numeric")
    if y.min() == y.max() and (at_an_end or expected.values not in ("successes", "counts")):
        advice = "Check its spelling, and how the rows were chosen."
        if blanks := dropped.get(response.label):
            advice = (
                f"It is blank in the other {blanks:,}, which were dropped. If a blank means no, say so "
                f"first: data[{response.label!r}] = data[{response.label!r}].notna()."
            )
        raise ValueError(
            f"`{response.label}` has the same outcome in all {len(y):,} rows used, so there is nothing to "
            f"model. {advice}"
        )
    return response


def _numeric(variable: Variable, table: Rows, expected: ResponseType, weights: np.ndarray | None) -> Response:
    need, ones = f"The {expected.family} family needs one column of numbers.", np.ones(len(table))
    y = numbers(variable.label, variable.raw(table), table.index, need)
    _refuse_outside_range(variable.label, y, expected, table.index)
    return Response(variable.expression, expected, "numeric", y, ones if weights is None else weights, ones)


def _binomial(
    variable: Variable,
    table: Rows,
    expected: ResponseType,
    trials: np.ndarray | None,
    weights: np.ndarray | None,
    success: Any,
) -> Response:
    label, index, ones = variable.label, table.index, np.ones(len(table))
    frequency = ones if weights is None else weights
    match variable.tree:
        case ast.BinOp(op=ast.Add() | ast.Sub()) if len(variable.columns) > 1:
            raise ValueError(
                f"`{label}` is ambiguous. Write cbind(successes, failures), or I({label}) for arithmetic."
            )

    is_ratio = _is_ratio(variable.expression)
    if is_ratio and trials is None:  # R's idiom: any weights are the trials
        trials, weights, frequency = weights, None, ones
    value = _ratio(variable, table) if is_ratio and trials is None else variable.raw(table)
    counted = isinstance(value, Counts)
    if isinstance(value, Counts):
        failures = numbers(label, value.failures, index, "It needs counts.")
        value = numbers(label, value.successes, index, "It needs counts.")
        if trials is not None and not np.allclose(trials, value + failures):
            raise ValueError(f"`{label}` gives other numbers of trials than trials= does. Leave one out.")
        trials = value + failures
    elif not isinstance(value, Factor) and np.ndim(value) == 1:
        value = plain(label, value.array if isinstance(value, pd.Series) else value)

    if trials is None and (success is not None or not is_numeric(value)):
        y, success, failure = _labelled(variable, table, value, success)
        response = Response(variable.expression, expected, "binary", y, frequency, ones, success, failure)
    elif success is not None:
        raise ValueError(f"success= picks one of two labels, but `{label}` holds counts.")
    else:
        if is_numeric(value) and value.shape == ones.shape:  # 0/0 is no fault in a row that will be dropped
            value = np.where(np.isnan(value) & ((frequency if trials is None else trials) == 0), 0, value)
        y = numbers(label, value, index, "With trials=, it must count the successes.")
        proportions = is_ratio or (y.max() <= 1 and (y % 1).any())
        if trials is not None and not counted and proportions:
            y = y * trials
        response = _counted(variable, y, trials, weights, expected, index)
    if expected.whole:
        _refuse_fractions("`weights`", frequency, index, "Binomial weights count trials or individuals.")
    elif response.kind == "binary":
        raise ValueError(
            f"`{label}` has one trial in each row, and such data cannot show overdispersion. Use "
            "family='binomial', with cluster= if the rows come in groups."
        )
    return response


def _is_ratio(expression: Expression) -> bool:
    return isinstance(expression.tree, ast.BinOp) and isinstance(expression.tree.op, ast.Div)


def _ratio(variable: Variable, table: Rows) -> Counts:
    """The counts in ``yes/total``."""
    label, (top, bottom) = variable.label, variable.expression.arguments
    if bottom.label == "100":
        raise ValueError(f"`{label}` may be a percentage, which does not say of how many. {WAYS}")
    pair = (compute(side, table, variable.outside, {}) for side in (top, bottom))
    yes, total = (numbers(label, side, table.index, "It needs counts.") for side in pair)
    return Counts(yes, total - yes)


def _labelled(variable: Variable, table: Rows, value: Any, success: Any) -> tuple[np.ndarray, Any, Any]:
    codes = variable.learn(table, Factor(value) if is_numeric(value) else value)
    label, levels = variable.label, variable.levels or []
    if success is None and len(levels) > 2:
        _refuse_several_outcomes(label, levels, codes, table.index)
    if success is None and len(levels) == 2 and _denies(levels[1], levels[0]):
        raise ValueError(
            f"The second label of `{label}` is {levels[1]!r}, so by default that would be the event, and "
            f"every odds ratio would be upside down. Say which you mean: success={levels[0]!r}, or "
            f"success={levels[1]!r}."
        )
    success = levels[-1] if success is None else success
    if success not in levels:
        raise ValueError(f"success={success!r} is not a value of `{label}`, which has {listing(levels)}.")
    others = [level for level in levels if level != success]
    return (codes == levels.index(success)).astype(float), success, others[0] if len(others) == 1 else None


def _denies(label: Any, other: Any) -> bool:
    """Whether a label plainly says that the other did not happen: "No", "Control", "Unemployed"."""
    text, others = (str(each).casefold().replace("_", " ") for each in (label, other))
    return bool(
        OPPOSITES.fullmatch(f"{others}|{text}") or (NEGATIVE.search(text) and not NEGATIVE.search(others))
    )


def _refuse_several_outcomes(label: str, levels: list[Any], codes: np.ndarray, index: pd.Index) -> None:
    counts = np.bincount(codes)
    rarest = int(counts.argmin())
    usual = [level for level in levels if level != levels[rarest]][-1]
    advice = f"{levels[rarest]!r} occurs only in {rows(index, codes == rarest)}. Correct it, or model"
    if counts[rarest] > max(3, 0.02 * len(codes)):  # too common for a slip
        advice = f"To model them all, see {SEVERAL}. Otherwise keep the rows of two, or model"
    raise ValueError(
        f"`{label}` has {len(levels)} values ({listing(levels)}), but a binomial response needs 2. "
        f"{advice} one value against the rest, as with success={usual!r}."
    )


def _counted(
    variable: Variable,
    y: np.ndarray,
    trials: np.ndarray | None,
    weights: np.ndarray | None,
    expected: ResponseType,
    index: pd.Index,
) -> Response:
    """A response of numbers: 0/1, counts out of ``trials``, or proportions of ``trials`` or ``weights``."""
    label, ones = variable.label, np.ones(len(y))
    frequency = ones if weights is None else weights
    proportions = ((y > 0) & (y < 1)).any()
    if trials is None:
        if (outside := (y < 0) | (y > 1)).any():
            values = np.unique(y)
            advice = f"If it counts successes: {WAYS} If it is a grade or a category, see {SEVERAL}."
            if len(values) == 2:
                advice = f"Say which is the event: success={values[0]:g}, or success={values[1]:g}."
            raise ValueError(
                f"`{label}` has {listing(np.unique(y[outside]), 5)} in {rows(index, outside)}, but without "
                f"trials a binomial response must be 0/1 and cannot exceed 1. {advice}"
            )
        if not proportions:
            return Response(variable.expression, expected, "binary", y, frequency, ones, 1, 0)
        if weights is None:
            raise ValueError(f"`{label}` holds proportions, which do not say of how many. {WAYS}")
        trials, frequency = weights, ones
        y = y * trials

    successes = y
    if (wrong := (successes < 0) | (successes > trials)).any():
        i = int(wrong.argmax())
        raise ValueError(
            f"`{label}` has {successes[i]:g} successes in {trials[i]:g} trials at "
            f"{rows(index, np.array([i]))}"
            + (f", and is impossible in {rows(index, wrong)}" if wrong.sum() > 1 else "")
            + ". Successes cannot be negative or exceed the trials."
        )
    if expected.whole:
        _refuse_fractions(f"The number of trials of `{label}`", trials, index, "Give whole counts.")
        _refuse_fractions(
            f"The number of successes of `{label}`", successes, index, "Give counts, not rounded shares."
        )
    y = np.divide(successes, trials, out=np.zeros(len(y)), where=trials > 0)
    if trials.max() == 1 and np.isin(y, (0, 1)).all():
        return Response(variable.expression, expected, "binary", y, trials * frequency, trials, 1, 0)
    return Response(variable.expression, expected, "grouped", y, trials * frequency, trials)


def numbers(label: str, value: Any, index: pd.Index, need: str) -> np.ndarray:
    """One finite number for each row."""
    array = np.asarray(value)
    if array.dtype.kind not in "fiub" or array.shape not in ((), (len(index),)):
        text = pd.Series(array.ravel(), dtype=object)
        stray = pd.to_numeric(text, errors="coerce").isna().to_numpy()
        named = len(text) == len(index) and stray.any()
        found = (
            f"has {listing(text[stray].unique(), 3)} in {rows(index, stray)}" if named else "is not a number"
        )
        raise ValueError(f"`{label}` {found}. {need}")
    array = np.broadcast_to(array, len(index)).astype(float)
    if not (finite := np.isfinite(array)).all():
        raise ValueError(f"`{label}` is not finite in {rows(index, ~finite)}. Correct or remove them.")
    return array


def _refuse_fractions(what: str, values: np.ndarray, index: pd.Index, advice: str) -> None:
    whole = values.round()  # R's allowance is 1e-3, which would let tiny rates and shares pass as 0
    if (broken := abs(values - whole) > np.where(whole == 0, 1e-9, 1e-3)).any():
        raise ValueError(
            f"{what} is not whole in {rows(index, broken)}: {listing(values[broken], 3)}. {advice}"
        )


def _refuse_outside_range(label: str, y: np.ndarray, expected: ResponseType, index: pd.Index) -> None:
    counts = expected.values == "counts"
    if expected.values != "numbers" and (wrong := y < 0 if counts else y <= 0).any():
        raise ValueError(
            f"`{label}` has {listing(np.unique(y[wrong]), 3)} in {rows(index, wrong)}, but a "
            f"{expected.family} response must be {'0 or more' if counts else 'above 0'}."
        )
    if expected.whole:
        advice = "For a rate, model the count with offset(log(exposure)), or use family='quasipoisson'."
        _refuse_fractions(f"`{label}`", y, index, advice)
