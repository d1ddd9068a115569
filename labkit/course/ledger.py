"""Check a lesson's numbers against the ledger of results that the five texts print."""

import csv
import difflib
import math
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from html import escape
from typing import Any

from .. import wording
from ..paths import DATA
from .quantities import DERIVED, Quantities

TOLERANCE = 1e-6
TEXTS = {
    "roback-legler": "Roback and Legler",
    "stclair": "St. Clair",
    "woo": "Woo",
    "curtin": "Curtin",
    "ubc-notes": "the UBC notes",
}
ANSWERS = "exercise-answers"
RECOMPUTED = "recomputed"
_SOURCES = {**TEXTS, ANSWERS: "R", RECOMPUTED: "our recomputation in R"}


@dataclass(frozen=True)
class Result:
    """One row of the ledger, which `data/published/README.md` describes."""

    text: str
    case: str
    quantity: str
    term: str
    value: str
    printed: str = ""
    status: str = ""
    section: str = ""
    note: str = ""
    within: str = ""

    @property
    def label(self) -> str:
        return f"{self.quantity} of {self.term}" if self.term else self.quantity

    def disagreement(self, computed: float) -> str | None:
        """Say how `computed` fails to reproduce this result, if it does."""
        value = float(self.value)
        within = float(self.within or (0 if value else 1e-12))
        if not math.isclose(computed, value, rel_tol=TOLERANCE, abs_tol=within):
            printed = f" and the text prints {self.printed}" if self.printed else ""
            return f"{self.label}: computed {computed:.10g}, but R gives {self.value}{printed}"
        if self.status == "ok" and not rounds_to(computed, self.printed):
            return f"{self.label}: computed {computed:.10g}, but the text prints {self.printed}"
        return None


def rounds_to(value: float, printed: str) -> bool:
    """Whether `value` has the digits of `printed`, or lies within it if it is a bound such as ``<.001``."""
    if printed[0] in "<>":
        return value < float(printed[1:]) if printed[0] == "<" else value > float(printed[1:])
    half_unit = 0.5 * 10.0 ** int(Decimal(printed).as_tuple().exponent)
    return abs(value - float(printed)) <= half_unit * (1 + 1e-9)  # an exact half may round either way


@cache
def ledger() -> dict[str, list[Result]]:
    """All published results, exercise answers and recomputed results, by case."""
    cases: dict[str, list[Result]] = {}
    for text in _SOURCES:
        with (DATA / "published" / f"{text}.csv").open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                cases.setdefault(row["case"], []).append(Result(text, **row))
    return cases


@dataclass(frozen=True, repr=False)
class Report:
    """A case that has been reproduced: one line, which unfolds to printed against computed."""

    case: str
    rows: list[tuple[Result, float]]

    def __repr__(self) -> str:
        statuses = [result.status for result, _ in self.rows]
        errata = statuses.count("erratum")
        rounded = statuses.count("r-approx") + statuses.count("rounded-input")
        line = f"Reproduced {wording.count(len(statuses), 'result')}"
        line += f" from {_SOURCES[self.rows[0][0].text]} ({self.case})"
        if rounded:
            line += f"; {rounded} printed with other rounding"
        if errata:
            line += f"; {errata} corrected"
        return line + "."

    def _repr_html_(self) -> str:
        rows = [_table_row("th", ["Quantity", "Term", "Printed", "Computed", "Section", "Note"])]
        for result, computed in self.rows:
            shown = f"{computed:.7g}" if float(result.value) else "0"
            note = "" if result.status == "ok" else result.note
            if result.within:  # The last digits of a search or a simulation depend on the machine.
                shown, note = f"{float(result.value):.5g} ± {result.within}", f"{note}: R's value is shown"
            rows.append(
                _table_row("td", [result.quantity, result.term, result.printed, shown, result.section, note])
            )
        return (
            f'<details class="labkit-published" data-case="{escape(self.case)}" style="font-size: 0.9em">'
            f'<summary style="cursor: pointer; opacity: 0.75">✓ {escape(repr(self))}</summary>'
            f'<div style="overflow-x: auto"><table class="dataframe"><thead>{rows[0]}</thead>'
            f"<tbody>{''.join(rows[1:])}</tbody></table></div></details>"
        )


def _table_row(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def reproduce(case: str, /, *sources: Any, **named: Any) -> Report:
    """Compare every result of `case` with what the arguments supply; see `published`."""
    if case not in ledger():
        nearest = ", ".join(difflib.get_close_matches(str(case), ledger(), n=5, cutoff=0))
        raise ValueError(f"The ledger has no case {case!r}. The nearest are {nearest}.")
    results = ledger()[case]
    _refuse_unknown_names(named, results)
    quantities = Quantities(sources, named)
    offers = [(result, quantities.find(result.quantity, result.term)) for result in results]

    faults = []
    disagreements = (result.disagreement(value) for result, values in offers for value in values)
    if wrong := list(dict.fromkeys(filter(None, disagreements))):
        faults.append("These differ from the published results:\n  " + "\n  ".join(wrong))
    if missing := [result for result, values in offers if not values]:
        faults.append(
            "Nothing supplies these, so pass them by name:\n  " + "\n  ".join(_as_keywords(missing))
        )
    if faults:
        raise ValueError(f"`{case}` is not reproduced.\n" + "\n".join(faults))
    return Report(case, [(result, values[0]) for result, values in offers])


def _refuse_unknown_names(names: Iterable[str], results: list[Result]) -> None:
    known = [result.quantity for result in results]
    for quantity in known:  # The list grows as it is read, so a base that is itself derived gets its turn.
        if quantity in DERIVED:
            known.append(DERIVED[quantity][0])
    for name in names:
        if name not in known:
            raise ValueError(
                f"`{results[0].case}` has no quantity `{name}`. It has {', '.join(dict.fromkeys(known))}."
            )


def _as_keywords(results: list[Result]) -> list[str]:
    terms: dict[str, list[str]] = {}
    for result in results:
        terms.setdefault(result.quantity, []).append(f"{result.term!r}: ..." if result.term else "")
    return [f"{name}={{{', '.join(each)}}}" if any(each) else f"{name}=..." for name, each in terms.items()]


def published(case: str, /, *sources: Any, **named: Any) -> None:
    """Check your own numbers against all that a text prints for one case, and show a one-line report.

    Each must equal R's value to a relative 1e-6 and, unless the ledger records why the text differs, round
    to the printed digits. A mismatch raises a ValueError with both numbers, and so does a result of the case
    that nothing supplies. A result that R found by a search or by simulation states its own tolerance.

    Parameters
    ----------
    case
        A name from ``data/published/cases.csv`` or ``recomputed.csv``.
    *sources
        One fit, which supplies its coefficients, limits, odds ratios, residuals and predictions; two fits
        or an `anova` table, which supply their comparison; or tables whose labels name the quantities,
        such as ``data.describe()``.
    **named
        Other quantities, each a number, a Series, table or dict labelled by term, or a list of these.

    Examples
    --------
    >>> fit = lk.glm("Status ~ Age", lk.load("donner"))
    >>> lk.published("donner-age", fit)
    Reproduced 40 results from St. Clair (donner-age); 13 printed with other rounding.
    """
    from IPython.display import display

    # Displayed, not returned, so that one cell can check several cases.
    display(reproduce(case, *sources, **named))
