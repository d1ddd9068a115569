"""Which fits an explorer can show."""

import warnings
from typing import Any

from ...model.fit import Fit, FitWarning


def require_binomial(fit: Any, explorer: str) -> None:
    if not isinstance(fit, Fit):
        raise ValueError(f"explore.{explorer} takes a fit from glm, or nothing, not a {type(fit).__name__}.")
    if not fit.distribution.binomial:
        raise ValueError(f"explore.{explorer} needs a binomial fit, and this one is {fit.family}.")


def require_finite(fit: Fit, explorer: str) -> None:
    if lacking := fit.separated + fit.aliased:
        raise ValueError(
            f"explore.{explorer} needs finite estimates, and `{lacking[0]}` has none. Use a simpler model."
        )


def expecting_separation() -> warnings.catch_warnings:
    """A slider may separate the data. The caption says so, and a warning on each move would only pile up."""
    return warnings.catch_warnings(action="ignore", category=FitWarning)
