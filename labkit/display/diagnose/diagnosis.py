"""`lk.diagnose`: one panel of plots and a short list of findings."""

import html
import textwrap
from collections import namedtuple
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ...analysis.findings import Finding, examine
from ...model.fit import Fit, check_fit
from ...wording import count, series
from ..plot.alternative_text import show
from ..plot.influential_cases import case_names
from ..tables import NO_MATH, Table
from . import lesson_links as lessons
from .advice import ADVICE
from .panel import panel

Row = namedtuple("Row", "check severity where statistic p_value finding advice lesson")


def diagnose(fit: Fit, *, names: Any = None) -> "Diagnosis":
    """Check a fit for nonlinearity, overdispersion, influential rows, separation and thin data.

    In a notebook the result shows as a panel of plots and a list, in which each finding names the term or
    row, what to try, and the lesson that explains it. Only the checks that are valid for this fit are run.
    An *alarm* is evidence against the model; a *note* is worth knowing even if the model is right.
    ``names`` is a column that names the rows, as in ``lk.plot.influence``.

    >>> fit = lk.glm("switch ~ arsenic + distance + education", lk.load("wells"))
    >>> lk.diagnose(fit).findings[["check", "where", "advice"]].iloc[0].tolist()
    ['nonlinearity', 'arsenic', 'Try log(arsenic) in its place.']
    """
    check_fit(fit)
    return Diagnosis(fit, names)


class Diagnosis:
    """``findings`` is the table, ``figure`` the panel, and ``skipped`` says why a check was not run."""

    def __init__(self, fit: Fit, names: Any = None) -> None:
        self._fit, self._names, self._examination = fit, names, examine(fit)
        case_names(fit, names, np.array([], dtype=int))  # which refuses wrong names now, not when drawn
        self._rows = [self._row(found) for found in self._examination.findings]
        self.findings = Table(self._rows, columns=Row._fields)
        self.skipped = self._examination.skipped

    def _row(self, found: Finding) -> Row:
        words, lesson = ADVICE[found.check]
        finding, advice = words(self._fit, found)
        where = series(found.terms)
        if found.check == "influence":
            where = str(*case_names(self._fit, self._names, np.array([found.facts["position"]])))
        if found.check == "nonlinearity" and self._examination.alarms("influence"):
            advice += " One influential row can also look like a curve."
        statistic, p_value = float(found.statistic), float(found.p_value)
        return Row(found.check, found.severity, where, statistic, p_value, finding, advice, lesson)

    @cached_property
    def figure(self) -> Figure:
        """The panel, drawn on first use."""
        return panel(self._fit, self._examination, self._names)

    def _headline(self) -> str:
        alarms, notes = ((self.findings["severity"] == severity).sum() for severity in ("alarm", "note"))
        text = count(alarms, "alarm") if alarms else "No alarms"
        return f"{text} and {count(notes, 'note')}." if notes else f"{text}."

    def _footer(self) -> str:
        shown = ("nonlinearity", "overdispersion", "influence")
        left = [f"{check} ({self.skipped[check]})" for check in shown if check in self.skipped]
        unit = "rows" if self._fit.has("independent rows") else "clusters"
        return f"Not checked: {'; '.join([*left, f'whether the {unit} are independent'])}."

    def __repr__(self) -> str:
        blocks = [self._headline()]
        for row in self._rows:
            heading = f"{row.severity.capitalize()}: {row.check}{row.where and f', {row.where}'}"
            text = f"{row.finding} {row.advice} (Lesson {lessons.title(row.lesson)})"
            blocks.append(f"{heading}\n{textwrap.indent(textwrap.fill(text, 86), '  ')}")
        return "\n\n".join([*blocks, textwrap.fill(self._footer(), 88)])

    def _repr_html_(self) -> str:
        lines = [f'<div class="{NO_MATH}">', f"<p><strong>{self._headline()}</strong></p>"]
        lines += [_paragraph(row) for row in self._rows]
        return "\n".join([*lines, f"<p><small>{html.escape(self._footer())}</small></p>", "</div>"])

    def _ipython_display_(self) -> None:
        from IPython.display import display

        show(self.figure)
        display({"text/html": self._repr_html_(), "text/plain": repr(self)}, raw=True)


def _paragraph(row: Row) -> str:
    heading = f"{row.severity.capitalize()}: {row.check}"
    heading = f"<strong>{heading}</strong>" if row.severity == "alarm" else f"<em>{heading}</em>"
    lesson = lessons.title(row.lesson)
    if address := lessons.address(row.lesson):
        lesson = f'<a class="lesson" href="{html.escape(address)}">{lesson}</a>'
    where, finding, advice = (html.escape(text, quote=False) for text in (row.where, row.finding, row.advice))
    return f"<p>{heading}{where and f' ({where})'}<br>{finding} {advice} (Lesson {lesson})</p>"
