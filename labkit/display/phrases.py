"""Small pieces of English about a fit, which the summary, the sentences and the report share."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from ..model.fit import Fit
from ..wording import count, decimals_for, fixed, series, settle, significant, value


def ratio(number: float, width: float = np.inf) -> str:
    """Three significant digits; but more for a narrow interval, or to show which side of 1 it lies on."""
    gap = abs(settle(number) - 1)
    if gap < 0.5 and 1e-9 < width < 0.1:
        return fixed(number, decimals_for(width, 2))
    if 1e-6 < gap < 0.005:
        return fixed(number, decimals_for(gap, 1))
    return significant(number)


def alternative(fit: Fit, name: Callable[[str, Any], str] = lambda _, level: value(level)) -> str:
    """``rather than Died``, where the other outcome has a label of its own."""
    failure = fit.response.failure
    text = name(fit.response.label, failure)
    return "" if failure is None or text in ("0", "False") else f"rather than {text}"


def model_name(fit: Fit) -> str:
    """``logistic regression``, ``Poisson regression with the identity link`` and so on."""
    link = {"cloglog": "complementary log-log", "inverse_squared": "inverse-square"}.get(fit.link, fit.link)
    if fit.distribution.binomial and fit.link in ("logit", "probit", "cloglog"):
        quasi = "quasi-binomial " if fit.distribution.quasi else ""
        return f"{fit.inference.model_prefix}{quasi}{'logistic' if link == 'logit' else link} regression"
    if (fit.family, link) == ("gaussian", "identity"):
        return "linear regression"
    family = fit.family.replace("quasi", "quasi-").replace("_", " ")
    return f"{family.replace('poisson', 'Poisson').replace('gaussian', 'Gaussian')} regression ({link} link)"


def with_article(phrase: str) -> str:
    return f"{'an' if re.match(r'[aeiou8]|1[18](?![0-9])', phrase) else 'a'} {phrase}"


def sample(fit: Fit) -> str:
    """The rows used and, for a binomial fit, the trials and successes in them."""
    response, rows = fit.response, count(fit.n_obs, "row")
    if response.kind == "numeric":
        return rows
    total, successes = response.weights.sum(), response.weights @ response.y
    if response.kind == "grouped":
        return f"{count(total, 'trial')} in {rows}, {round(successes, 2):,.12g} with this outcome"
    cases = count(total, "observation") + (f" in {rows}" if total != fit.n_obs else "")
    return f"{cases}, {round(successes, 2):,.12g} with this outcome"


def dropped(fit: Fit, name: Callable[[str], str] = str) -> str:
    """Why rows were left out: ``chol missing in 12``."""
    return series(
        f"{name(reason)} missing in {rows:,}"
        if reason in fit.frame.source.columns
        else f"{reason} in {rows:,}"
        for reason, rows in fit.dropped.items()
    )


def references(fit: Fit) -> list[str]:
    """``Sex = Female``, for each factor that has a level without a coefficient of its own."""
    return [
        f"{variable.plain_name} = {value(variable.reference)}"
        for variable in fit.design.variables.values()
        if variable.reference is not None and any(f"{variable.label}[T." in x for x in fit.design.labels)
    ]
