"""``explain``: a fit as the paragraphs of a results section."""

import html
import textwrap
from collections.abc import Mapping
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from ...analysis.reported_comparisons import Association, associations, term_tests
from ...formula.design import Term
from ...formula.variable import Undefined
from ...keywords import check_level
from ...model.fit import ConvergenceError, Fit, check_fit
from ...wording import confidence, p_clause, series, significant
from .. import phrases
from ..names import Names
from ..tables import NO_MATH
from .sentences import MOST_COMPARISONS, Comparison, Scale, Wording


class Explanation(str):
    """Ordinary text that shows as paragraphs."""

    def __repr__(self) -> str:
        return "\n\n".join(textwrap.fill(part, 100, break_on_hyphens=False) for part in self.split("\n\n"))

    def _repr_html_(self) -> str:
        paragraphs = "\n".join(f"<p>{html.escape(part, quote=False)}</p>" for part in self.split("\n\n"))
        return f'<div class="{NO_MATH}">\n{paragraphs}\n</div>'


def explain(
    fit: Fit,
    *,
    labels: Mapping[str, Any] | None = None,
    outcome: str | None = None,
    names: Mapping[str, str] | None = None,
    units: Mapping[str, str] | None = None,
    per: Mapping[str, float] | None = None,
    times: Mapping[str, float] | None = None,
    at: Mapping[str, Any] | None = None,
    method: str | None = None,
    level: float = 0.95,
) -> Explanation:
    """Put a fit into sentences for a results section: the model, each predictor, and the cautions.

    A logged predictor is reported per doubling, and a curved one between stated values. A predictor inside an
    interaction is reported at stated values of the others. Each p-value comes from the same method as its
    interval, so by default it is a likelihood-ratio test's, and differs from the Wald test in ``tidy``.

    Parameters
    ----------
    labels
        Your words for variables and levels, as for ``report``.
    outcome
        A phrase for what is modelled, to follow "the odds of": ``"survival"``.
    names, units
        Words for the predictors, and their units in the plural: ``{"Age": "age"}``, ``{"Age": "years"}``.
    per, times
        The step to report, added or multiplied: ``{"Age": 10}``, ``{"Area": 10}``.
    at
        The stated values: ``{"education": [0, 6, 12]}``. By default they are every level of a factor, and
        round numbers near the 10th, 50th and 90th percentiles of a number. A curve is compared with the
        first.
    method, level
        As for ``confint``.

    Examples
    --------
    >>> fit = lk.glm("Status ~ Age", lk.load("donner"))
    >>> lk.explain(fit, outcome="survival", units={"Age": "years"}, per={"Age": 10})
    We fitted a logistic regression of survival (Status = Survived rather than Died) on Age...
    Each increase of 10 years in Age was associated with 49% lower odds of survival (odds ratio 0.514,
    95% CI 0.247 to 0.903, p = 0.019)...
    """
    check_fit(fit)
    check_level(level)
    used, found = fit.inference.method(method), associations(fit, per, times, at, MOST_COMPARISONS)
    try:
        compared = [_comparisons(fit, each, used, level, forgiving=not at) for each in found]
    except ConvergenceError:  # the log and identity links can reach their edge before the profile's limit
        if method is not None:
            raise
        used = "wald"
        compared = [_comparisons(fit, each, used, level, forgiving=not at) for each in found]

    called, measured = (
        {predictor.name: str(text) for predictor, text in fit.frame.predictors.keyed(keyword, given).items()}
        for keyword, given in (("names", names), ("units", units))
    )
    own = Names(fit, labels, called)
    words = Wording(Scale.of(fit), outcome or own.event, own, measured, level)
    paragraphs = [
        _model(fit, found, words) + _methods(fit, found, words, used),
        *(_results(fit, found, compared, words) if found else [_overall(fit, words, used)]),
        _cautions(fit, [rows or [] for rows in compared], words),
    ]
    return Explanation("\n\n".join(" ".join(sentences) for sentences in paragraphs if sentences))


def _comparisons(
    fit: Fit, association: Association, method: str, level: float, forgiving: bool
) -> list[Comparison] | None:
    """The rows to word: none if they are too many, and None if the formula is undefined at them."""
    if not 0 < len(association.pairs) * len(association.contexts) <= MOST_COMPARISONS:
        return []
    try:
        return list(association.table(fit, method, level).itertuples())
    except Undefined:
        if not forgiving:
            raise
        return None


def _model(fit: Fit, found: list[Association], words: Wording) -> list[str]:
    event = words.names.event if words.outcome != words.names.event else ""
    other = phrases.alternative(fit, words.names.level) if "=" in words.names.event else ""
    gloss = f"{event} {other}".strip()
    subject = f"{words.outcome} ({gloss})" if gloss else words.outcome
    listed = []
    for each in found:
        name = words.name(each.predictor)
        listed.append(f"{name} (logged)" if each.step and each.step.multiplies else name)
    on = f"on {series(listed, 12)}" if found else "with no predictors"
    model = phrases.with_article(phrases.model_name(fit))
    said = [f"We fitted {model} of {subject} {on}, using {phrases.sample(fit)}."]
    if fit.n_dropped:
        rows = f"{fit.n_dropped:,} of the {fit.n_obs + fit.n_dropped:,} rows"
        said.append(f"We dropped {rows} ({phrases.dropped(fit, words.names.variable)}).")
    if fit.response.kind == "numeric" and (fit.response.weights != 1).any():
        weights = fit.frame.roles.weights
        said.append(f"Rows were weighted{f' by {weights}' if isinstance(weights, str) else ''}.")
    if not fit.design.intercept:
        said.append("The model has no intercept.")
    if offsets := [offset.label for offset in fit.design.offsets]:
        said.append(f"It includes {series(offsets)} as a known part of the linear predictor.")
        inside = {column for offset in fit.design.offsets for column in offset.columns}
        if shared := [words.name(each.predictor) for each in found if each.predictor.name in inside]:
            said.append(f"The figures for {series(shared)} leave out the offset's share.")
    return said


def _methods(fit: Fit, found: list[Association], words: Wording, method: str) -> list[str]:
    said, family = [], fit.distribution
    if fit.family == "gaussian":
        weighted = " at unit weight" if (fit.response.weights != 1).any() else ""
        said.append(f"The residual standard deviation was {significant(np.sqrt(fit.dispersion))}{weighted}.")
    elif family.estimates_dispersion:
        said.append(
            f"The dispersion was estimated at {significant(fit.dispersion)} from the Pearson residuals."
        )
    elif fit.response.kind != "binary" and fit.has("independent rows"):
        assumed = "binomial" if family.binomial else "Poisson"
        said.append(f"The dispersion was fixed at 1, which assumes no more than {assumed} variation.")
    said += [*fit.inference.remarks.values(), fit.inference.describe(method)]
    fixed_parts = ["the other predictors"] if len(found) > 1 else []
    if fit.design.offsets:
        fixed_parts.append("the offset")
    if found and fixed_parts:
        said.append(f"Each comparison holds {series(fixed_parts)} fixed.")
    if found and not words.scale.is_ratio and fit.link != "identity":
        way = "higher" if words.scale.sign > 0 else "lower"
        said.append(f"A positive {words.scale.measure} means a {way} {words.scale.quantity}.")
    return said


def _results(fit: Fit, found: list[Association], compared: list, words: Wording) -> list[list[str]]:
    """Predictors that take one sentence share a paragraph. A term's test follows its last predictor."""
    blocks = [words.sentences(*pair) for pair in zip(found, compared, strict=True)]
    for term, test in term_tests(fit).items():
        owners = [at for at, each in enumerate(found) if each.predictor.labels & set(term.variables)]
        blocks[owners[-1]].append(_test(fit, term, test, [found[at] for at in owners], words))
    paragraphs: list[list[str]] = []
    for are_short, run in groupby(blocks, lambda block: len(block) == 1):
        own = list(run)
        paragraphs += [[block[0] for block in own]] if are_short else own
    return paragraphs


def _test(fit: Fit, term: Term, test: pd.Series, owners: list[Association], words: Wording) -> str:
    listed = series(words.name(association.predictor) for association in owners)
    terms = {each.variables for each in fit.design.terms}
    lower = [tuple(label for label in term.variables if label != left) for left in term.variables]
    # The test is of all that the names suggest only if no other term carries a part of it.
    simple = len(owners) == len(term.variables) and all(len(each.predictor.variables) == 1 for each in owners)
    if simple and len(owners) == 1:
        what = f"{listed} as a whole"
    elif simple and terms.issuperset(lower):
        what = f"the interaction of {listed}"
    else:
        what = f"the term {':'.join(term.variables)}"
    result = f"{fit.inference.describe_test(test)}, {p_clause(test['p_value'])}"
    return f"The {fit.inference.test_name} test of {what} gave {result}."


def _overall(fit: Fit, words: Wording, method: str) -> list[str]:
    """The one estimate of a model without predictors."""
    if not fit.design.intercept:
        return ["It has nothing to estimate."]
    eta, ends = fit.coef.iloc[0], fit.inference.limits(np.ones((1, 1)), method, words.level)[0]
    value = float(fit.distribution.mean(eta))
    low, high = map(float, fit.distribution.limits_on_scale(eta, ends[0], ends[1], "response"))
    quantity = "probability" if fit.distribution.binomial else words.scale.quantity
    said = f"The estimated {quantity} of {words.outcome}"
    if fit.design.offsets:
        said += " where the offset is 0"
    if fit.has("random intercept"):
        said += " in a typical group"
    said += f" was {significant(value)}"
    if low <= high:
        said += f" ({confidence(words.level)} CI {significant(low)} to {significant(high)})"
    return [f"{said}."]


def _cautions(fit: Fit, compared: list[list[Comparison]], words: Wording) -> list[str]:
    said = []
    if fit.separated:
        remedy = " Refitting with firth=True gives finite estimates." if fit.family == "binomial" else ""
        said.append(
            f"There is separation: {np.isinf(fit.eta).sum():,} of the {fit.n_obs:,} rows are predicted "
            f"perfectly, so there is no finite estimate for {series(fit.separated)}.{remedy}"
        )
    if fit.aliased:
        said.append(
            f"There is no estimate for {series(fit.aliased)}, which the other terms make redundant in "
            "these rows (aliasing)."
        )
    if any(len(rows) > 1 for rows in compared):
        said.append("Intervals and p-values are not adjusted for the number of comparisons.")
    if any(row.conf_low < 0 < row.conf_high for rows in compared for row in rows):
        said.append(
            f"An interval that includes {int(words.scale.is_ratio)} leaves the direction open; it does not "
            "show that an association is absent."
        )
    if compared:
        said.append(
            "These are associations: the model alone cannot say what would happen if a predictor were "
            "changed."
        )
    return said
