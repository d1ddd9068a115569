"""The table of a paper: its rows, its rounding, its caption and its notes."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ... import wording
from ...analysis.report import COUNTS, RATIOS, report_rows
from ...analysis.reported_comparisons import Association, associations
from ...keywords import check_level
from ...model.fit import Fit, check_fit
from .. import phrases
from ..names import MOST_IN_STRATA, Names
from ..tables import Table
from .documents import Document, as_html, as_text, write


def report(
    fit: Fit,
    labels: Mapping[str, Any] | None = None,
    per: Mapping[str, float] | None = None,
    times: Mapping[str, float] | None = None,
    *,
    at: Mapping[str, Any] | None = None,
    method: str | None = None,
    level: float = 0.95,
) -> "Report":
    """The table that a journal wants: counts by outcome, then crude and adjusted odds ratios.

    A crude ratio is from that predictor alone, in the same form and on the same rows. A curved predictor is
    compared at stated values, and one inside an interaction within each stratum. The result is a DataFrame
    whose columns ``crude`` and ``adjusted``, each with ``_low``, ``_high`` and ``_p``, are unrounded.
    Its ``save("table.docx")`` writes the rounded table with its caption and notes, as does ``.tex``,
    ``.html`` or ``.csv``. The log link gives risk ratios.

    Parameters
    ----------
    labels
        Your words for a variable, for its levels, or both:
        ``{"age": "Age (years)", "smoke": {0: "No", 1: "Yes"}, "race": ("Race", {1: "White"})}``.
    per, times
        The step to report, added or multiplied. By default it is one unit, or a doubling if logged.
    at
        The stated values, with the reference first: ``{"age": [25, 35, 60]}``.
    method, level
        As for ``confint``.

    Examples
    --------
    >>> table = lk.report(lk.glm("Status ~ Age + Sex", lk.load("donner")), per={"Age": 10})
    >>> table.loc[("Sex", "Male"), ["crude", "adjusted"]].round(2).tolist()
    [0.25, 0.2]
    """
    check_fit(fit)
    check_level(level)
    if not fit.distribution.binomial or fit.distribution.measure == "difference":
        raise ValueError(
            f"report needs a binomial fit with the logit or log link, not {fit.family} with the {fit.link} "
            "link. Use contrasts, risks or explain."
        )
    names, found = Names(fit, labels), associations(fit, per, times, at, MOST_IN_STRATA)
    if not found:
        raise ValueError(f"`{fit.formula}` has no predictors to report.")
    blocks = [report_rows(fit, association, method, level) for association in found]
    headings = [_headings(names, *pair) for pair in zip(found, blocks, strict=True)]
    rows = pd.concat(blocks, ignore_index=True)
    table = Report(rows[COUNTS + RATIOS].set_axis(pd.MultiIndex.from_frame(pd.concat(headings))))
    response, measure = fit.response, "odds ratio" if fit.link == "logit" else "risk ratio"
    totals = response.weights @ response.y, response.weights @ (1 - response.y)
    table.attrs = {
        "caption": _caption(fit, names, measure),
        "outcomes": [f"{name} (n = {n:,.0f})" for name, n in zip(names.outcomes, totals, strict=True)],
        "ratio": f"{measure} ({wording.confidence(level)} CI)",
        "notes": [*_method_notes(fit, method), *_row_notes(names, found, blocks)],
    }
    return table


def _headings(names: Names, association: Association, rows: pd.DataFrame) -> pd.DataFrame:
    name, has_reference = names.variable(association.predictor.name), (rows["start"] == rows["end"]).any()
    variables = [f"{name}, where {names.where(each)}" if each else name for each in rows["context"]]
    levels = [  # a curve's row of means has no start
        names.change(association, row, against=not has_reference and row["start"] != "")
        for _, row in rows.iterrows()
    ]
    return pd.DataFrame({"variable": variables, "level": levels})


def _caption(fit: Fit, names: Names, measure: str) -> str:
    model = phrases.with_article(phrases.model_name(fit))
    caption = f"Crude and adjusted {measure}s for {names.event}, from {model} of {phrases.sample(fit)}."
    if fit.n_dropped:
        caption += (
            f" Left out of every column: {wording.count(fit.n_dropped, 'row')} "
            f"({phrases.dropped(fit, names.variable)})."
        )
    return caption


def _method_notes(fit: Fit, method: str | None) -> list[str]:
    notes = [
        "Cells by outcome are n (% of the row), or mean (SD). Adjusted ratios hold all the other variables "
        f"in the table fixed. {fit.inference.describe(method)}",
        *fit.inference.remarks.values(),
    ]
    if fit.distribution.quasi:
        notes.append(
            f"Each model estimates its own dispersion: {wording.significant(fit.dispersion)} when adjusted."
        )
    if offsets := [offset.label for offset in fit.design.offsets]:
        notes.append(f"Every model includes {wording.series(offsets)}.")
    return notes


def _row_notes(names: Names, found: list[Association], blocks: list[pd.DataFrame]) -> list[str]:
    notes = []
    for association, rows in zip(found, blocks, strict=True):
        name, said = names.variable(association.predictor.name), []
        if association.is_curve:
            said.append("is not taken to have a constant ratio, so it is compared at stated values")
        if association.partners:
            partners = wording.series(names.variable(each.name) for each in association.partners)
            where = "is given in strata" if association.contexts else "is left empty, having too many strata"
            said.append(f"interacts with {partners}, so its adjusted ratio {where}")
        rows = rows[rows["start"] != ""]
        overall = rows["context"].map(len) == 0
        expected = pd.concat(
            [rows["crude"][overall], rows["adjusted"][overall != bool(association.partners)]]
        )
        if expected.isin([0, np.inf]).any():
            said.append(
                "predicts some outcomes perfectly (separation), which leaves only a one-sided interval"
            )
        if expected.isna().any():
            said.append("has a ratio that these data cannot determine, left empty")
        if rows["extrapolated"].eq(True).any():
            said.append("is compared in part beyond the range of the data")
        if said:
            notes.append(f"{name} {wording.series(said, mark=';')}.")
    return notes


class Report(Table):
    """Unrounded numbers that show, and save, as the table of a paper."""

    def save(self, path: str | Path) -> None:
        """Write the rounded table, with its caption and notes, as .docx, .tex, .html or .csv."""
        write(self._document(), Path(path).expanduser())

    def _document(self) -> Document:
        ratio, rows, previous = self.attrs["ratio"], [], None
        for (variable, level), row in zip(self.index, self.to_dict("records"), strict=True):
            if variable != previous:
                rows.append([variable])
            rows.append([level, *_described(row), *_ratio(row, "crude"), *_ratio(row, "adjusted")])
            previous = variable
        headings = ["", *self.attrs["outcomes"], f"Crude {ratio}", "p", f"Adjusted {ratio}", "p"]
        return Document(self.attrs["caption"], headings, rows, self.attrs["notes"])

    def __repr__(self) -> str:
        return as_text(self._document())

    def _repr_html_(self) -> str:
        return as_html(self._document())


def _described(row: dict[Any, float]) -> list[str]:
    outcomes = ("success", "failure")
    if (total := row["n_success"] + row["n_failure"]) > 0:
        return [f"{row[f'n_{each}']:,.0f} ({wording.percent(row[f'n_{each}'] / total)})" for each in outcomes]
    spread = min((row[f"sd_{each}"] for each in outcomes if row[f"sd_{each}"] > 0), default=1)
    decimals = max(wording.decimals_for(spread, 2), 1) if spread < 100 else 0
    return [_mean_and_sd(row[f"mean_{each}"], row[f"sd_{each}"], decimals) for each in outcomes]


def _mean_and_sd(mean: float, sd: float, decimals: int) -> str:
    if np.isnan(mean):
        return ""
    text = wording.fixed(mean, decimals)
    return text if np.isnan(sd) else f"{text} ({wording.fixed(sd, decimals)})"


def _ratio(row: dict[Any, float], model: str) -> list[str]:
    ratio, low, high, p = (row[f"{model}{part}"] for part in ("", "_low", "_high", "_p"))
    if np.isnan(ratio):
        return ["", ""]
    if ratio == 1 and np.isnan(low):
        return ["1 (reference)", ""]
    return [wording.interval(ratio, low, high), "" if np.isnan(p) else wording.p_value(p, decimals=3)]
