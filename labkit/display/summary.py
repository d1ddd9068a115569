"""How a Fit shows itself, in a terminal and in a notebook."""

import html
import textwrap

import numpy as np
import pandas as pd

from ..model.fit import Fit
from ..wording import count, series
from . import digits, phrases
from .public_analysis import tidy
from .tables import NO_MATH

Lines = list[tuple[str, str]]
WIDTH = 100


def as_text(fit: Fit) -> str:
    """The summary as plain text.

    >>> lk.glm("Status ~ Age + Sex", lk.load("donner"))
    Logistic regression: Status ~ Age + Sex
    Outcome    Status = Survived rather than Died
    Data       45 observations, 20 with this outcome
    Reference  Sex = Female
    <BLANKLINE>
    term        estimate std_error statistic p_value
    Intercept     3.2304    1.3870      2.33  0.0199
    Age          -0.0782    0.0373     -2.10  0.0360
    Sex[T.Male]  -1.5973    0.7555     -2.11  0.0345
    <BLANKLINE>
    Scale      log odds, with Wald z tests
    Deviance   51.26 on 42 df (null model: 61.83 on 44 df); AIC 57.26
    """
    above, below = _above(fit), _below(fit)
    width = max(len(name) for name, _ in above + below) + 2

    def block(lines: Lines) -> str:
        return "\n".join(
            textwrap.fill(text, WIDTH, initial_indent=name.ljust(width), subsequent_indent=" " * width)
            for name, text in lines
        )

    with pd.option_context("display.min_rows", 40):
        return f"{_title(fit)}: {fit.formula}\n{block(above)}\n\n{tidy(fit)!r}\n\n{block(below)}"


def as_html(fit: Fit) -> str:
    """The summary as HTML. It sets no colours, and so suits any theme."""

    def block(lines: Lines) -> str:
        return "<br>\n".join(f"<b>{name}:</b> {html.escape(text, quote=False)}" for name, text in lines)

    with pd.option_context("display.min_rows", 40):
        table = tidy(fit)._repr_html_()
    return (
        f'<div class="{NO_MATH}">\n<p><b>{_title(fit)}:</b> <code>{html.escape(fit.formula)}</code><br>\n'
        f"{block(_above(fit))}</p>\n{table}\n<p>{block(_below(fit))}</p>\n</div>"
    )


def _title(fit: Fit) -> str:
    name = phrases.model_name(fit)
    return name[0].upper() + name[1:]


def _above(fit: Fit) -> Lines:
    lines = [
        ("Outcome", f"{fit.response.event} {phrases.alternative(fit)}".rstrip()),
        ("Data", phrases.sample(fit)),
    ]
    if fit.n_dropped:
        lines.append(("Dropped", f"{count(fit.n_dropped, 'row')} ({phrases.dropped(fit)})"))
    if references := phrases.references(fit):
        lines.append(("Reference", "; ".join(references)))
    if fit.design.offsets:
        lines.append(("Offset", series(offset.label for offset in fit.design.offsets)))
    return lines


def _below(fit: Fit) -> Lines:
    number, family = digits.number, fit.distribution
    mean = "probability" if family.binomial else "mean"
    scale = {"logit": "log odds", "identity": mean, "log": f"log of the {mean}"}
    tests = fit.inference.coefficient_test_name
    deviance = (
        f"{number(fit.deviance, 'deviance')} on {fit.df_resid} df "
        f"(null model: {number(fit.null_deviance, 'deviance')} on {fit.df_null} df)"
    )
    lines = [
        ("Scale", f"{scale.get(fit.link, fit.link.replace('_', ' '))}, with {tests}"),
        ("Deviance", deviance + (f"; AIC {number(fit.aic, 'aic')}" if np.isfinite(fit.aic) else "")),
    ]
    if family.estimates_dispersion:
        lines.append(("Dispersion", f"{number(fit.dispersion)}, estimated from the Pearson residuals"))
    lines += fit.inference.remarks.items()
    if fit.separated:
        remedy = "; firth=True gives finite estimates" if fit.family == "binomial" else ""
        lines.append(("Separation", f"no finite estimate or Wald test for {series(fit.separated)}{remedy}"))
    if fit.aliased:
        lines.append(("Aliased", f"no estimate for {series(fit.aliased)}: redundant given the other terms"))
    return lines
