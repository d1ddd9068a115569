"""Plots of odds ratios and their uncertainty."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...analysis.contrasts import FIGURES, compare, contexts_for, require_partners
from ...analysis.intervals import profile as profile_table
from ...analysis.reported_comparisons import Association, associations
from ...model.fit import Fit, check_fit
from ...wording import confidence, interval, series, suggestion
from ..names import MOST_IN_STRATA, Names
from . import canvas, marks
from .axis_words import number, short
from .style import BLUE, GREY, INK

MOST_ROWS = 120
FAR = 1e6  # A ratio beyond this, or beyond its inverse, runs off the axis.


def odds_ratios(
    fit: Fit,
    *,
    per: Mapping[str, float] | None = None,
    times: Mapping[str, float] | None = None,
    at: Mapping[str, Any] | None = None,
    method: str | None = None,
    level: float = 0.95,
    labels: Mapping[str, Any] | None = None,
    crude: bool = False,
    terms: Sequence[str] | None = None,
    names: Mapping[str, str] | None = None,
    ax: Axes | None = None,
    **lettering: Unpack[canvas.Lettering],
) -> Axes:
    """A forest plot: each odds ratio and its interval, on a logarithmic axis.

    The comparisons, and the keywords up to ``labels``, are those of `labkit.report`. ``crude=True`` sets the
    crude ratios beside them. ``terms`` picks and orders the rows, by predictor or by coefficient, and
    ``names`` gives the whole label of a coefficient's row. An arrowhead marks an interval that runs off.

    >>> fit = lk.glm("Status ~ Age + Sex", lk.load("donner"))
    >>> [label.get_text() for label in lk.plot.odds_ratios(fit, per={"Age": 10}).get_yticklabels()]
    ['Age, per 10', 'Sex: Male vs Female']
    """
    check_fit(fit)
    if fit.link != "logit":
        raise ValueError(f"Only the logit link gives odds ratios, and this fit has the {fit.link} link.")
    words, found = Names(fit, labels), associations(fit, per, times, at, MOST_IN_STRATA)
    blocks = [_rows(fit, association, words, method, level, crude) for association in found]
    table = _chosen(fit, blocks, [terms] if isinstance(terms, str) else terms, names or {})
    adjusted = np.exp(table[FIGURES].to_numpy(float))
    alone = np.exp(table.reindex(columns=[f"crude_{name}" for name in FIGURES]).to_numpy(float))
    paired = ~np.isnan(alone[:, 0])

    ticks = [canvas.wrapped(label, 36, lines=6) for label in table["label"]]
    lines = max(1 + crude, *(tick.count("\n") + 1 for tick in ticks))
    ax = canvas.axes(ax, (7.2, max(2.0, 1.3 + len(table) * (0.17 * lines + 0.14))))
    canvas.name_ticks(ax.yaxis, ticks)
    canvas.include(ax, y=(-0.5, len(table) - 0.5))
    ax.yaxis.set_inverted(True)
    ax.tick_params(axis="y", length=0)
    _ratio_axis(ax, "x", np.vstack([adjusted, alone]))
    figures = _forest(ax, np.arange(len(table)) + 0.19 * paired, adjusted, BLUE, marker="s")
    _forest(ax, np.flatnonzero(paired) - 0.19, alone[paired], GREY, marker="o", markerfacecolor="white")

    what = f"Odds ratio for {words.event}"
    said = [f"{label}: {figure}" for label, figure in zip(table["label"], figures, strict=True)]
    key = " Open circles are crude, and squares adjusted." if crude else ""
    note = f"{_intervals_note(fit, method, level)}{key} {fit.compares_within}"
    summary = f"{what}. {series(said, 12, ';')}."
    canvas.note_of(ax).xycoords = (ax.yaxis.label, "axes fraction")  # long labels leave the axes too narrow
    return canvas.finish(ax, f"{what} (log scale)", "Predictor", summary, note, **lettering)


def _rows(fit: Fit, each: Association, words: Names, method: str | None, level: float, crude: bool) -> Any:
    """One predictor's comparisons, with their labels and perhaps their crude figures."""
    if not each.contexts:
        raise ValueError(f"`{each.predictor.name}` has too many strata to draw. Choose some with at=.")
    name = canvas.wrapped(words.variable(each.predictor.name), 34, lines=2).replace("\n", " ")
    joint = ": "
    if each.step:
        joint = " " if each.step.multiplies else ", "

    def label(row: pd.Series) -> str:
        change = f"{joint}{words.change(each, row, against=True)}".removesuffix(", per 1")
        return name + change + (f", where {words.where(row['context'])}" if row["context"] else "")

    rows = each.table(fit, method, level).assign(predictor=each.predictor.name)
    if crude and not each.partners and (alone := each.crude(fit, method, level)) is not None:
        rows = rows.join(alone[FIGURES].add_prefix("crude_"))
    return rows.assign(label=rows.apply(label, axis=1))


def _chosen(fit: Fit, blocks: list, terms: Sequence[str] | None, names: Mapping[str, str]) -> pd.DataFrame:
    if not blocks:
        raise ValueError(f"`{fit.formula}` has no odds ratios to draw.")
    table = pd.concat(blocks, ignore_index=True)
    keys = [[*row["terms"], row["predictor"]] for _, row in table.iterrows()]
    known = [key for own in keys for key in own]
    for term in (*(terms or ()), *names):
        if term not in known:
            raise ValueError(f"{term!r} is not a term of the fit. {suggestion(term, known)}")
    for i, coefficients in table["terms"].items():
        if len(coefficients) == 1 and coefficients[0] in names:
            table.loc[i, "label"] = names[coefficients[0]]
    if terms:
        table = table.iloc[list(dict.fromkeys(i for x in terms for i, own in enumerate(keys) if x in own))]
    if len(table) > MOST_ROWS:
        raise ValueError(f"The fit has {len(table)} odds ratios, and a plot holds {MOST_ROWS}. See `terms`.")
    return table


def _intervals_note(fit: Fit, method: str | None, level: float) -> str:
    kind = "Wald" if fit.inference.method(method) == "wald" else fit.inference.interval_name
    return f"{confidence(level)} {kind} intervals."


def _ratio_axis(ax: Axes, name: str, ratios: np.ndarray) -> None:
    """Make an axis logarithmic, with room for 1 and for all that is finite."""
    shown = np.append(ratios[(ratios > 0) & (ratios < np.inf)].clip(1 / FAR, FAR), 1)
    is_open = np.isin(ratios, [0, np.inf]).any()
    ax.set(**{f"{name}scale": "log", f"{name}margin": 0.25 if is_open else 0.06})
    (ax.axvline if name == "x" else ax.axhline)(1, **marks.GUIDE)
    canvas.include(ax, **{name: shown})
    axis = ax.xaxis if name == "x" else ax.yaxis
    canvas.ratio_ticks(axis, *axis.get_view_interval())


def _forest(ax: Axes, places: np.ndarray, ratios: np.ndarray, colour: str, **marker: Any) -> list[str]:
    """Draw the rows, and return the figures written beside them."""
    (left, right), edges, figures = ax.get_xlim(), ax.get_yaxis_transform(), []
    for y, (ratio, low, high) in zip(places, ratios, strict=True):
        with canvas.running_off(ax):
            ax.plot(np.clip([low, high], 1e-30, 1e30), [y, y], color=colour, lw=1.8, solid_capstyle="butt")
            if left < ratio < right:
                ax.plot(ratio, y, color=colour, markersize=6, **marker)
        for beyond, edge, head in ((low < left, 0, "<"), (high > right, 1, ">")):
            if beyond:
                ax.plot(edge, y, head, color=colour, markersize=6, clip_on=False, transform=edges)
        figures.append("not estimable" if np.isnan(ratio) else interval(ratio, low, high))
        text = ax.annotate(figures[-1], (1, y), (9, 0), edges, "offset points", va="center", fontsize=9)
        text.set_color(INK if colour == BLUE else GREY)
    return figures


def contrasts(
    fit: Fit,
    x: str,
    reference: Any = None,
    *,
    values: Any = None,
    by: str | None = None,
    at: Mapping[str, Any] | None = None,
    method: str | None = None,
    level: float = 0.95,
    labels: Mapping[str, Any] | None = None,
    ax: Axes | None = None,
    **lettering: Unpack[canvas.Lettering],
) -> Axes:
    """The odds ratio of each value of a predictor against a reference, as in `labkit.contrasts`.

    A number gives a curve over its range, against its median unless you choose a ``reference``. A factor, or
    a list of ``values``, gives points. ``by`` draws one series for each stratum.

    >>> fit = lk.glm("switch ~ ns(arsenic, 3) + distance", lk.load("wells"))
    >>> lk.plot.contrasts(fit, "arsenic", reference=1).get_ylabel()
    'Odds ratio against arsenic = 1'
    """
    check_fit(fit)
    predictor, words = fit.frame.predictors.named(x), Names(fit, labels)
    is_curve = predictor.levels is None and values is None
    if is_curve:
        reference = predictor.typical if reference is None else reference
        spread = np.quantile(predictor.values, np.linspace(0, 1, 21))
        values = np.union1d(spread, np.linspace(spread[0], spread[-1], 30))
    shown, first = predictor.compared(values, reference)
    shown = shown if predictor.levels else sorted(shown)
    stratifier, contexts = contexts_for(fit, predictor, by, at)
    require_partners(fit, predictor, contexts[0])
    table = compare(fit, predictor, [(first, each) for each in shown], contexts, method, level)
    table.loc[table["status"] == "fixed", FIGURES] = 0
    figures = fit.distribution.as_measure(table[FIGURES].to_numpy(float))

    ax = canvas.axes(ax)
    if fit.distribution.measure == "difference":
        ax.axhline(0, **marks.GUIDE)
        canvas.include(ax, y=figures.ravel())
    else:
        _ratio_axis(ax, "y", figures)
    entries, said, off, name = [], [], 0, words.variable(predictor.name)
    names = [words.level(predictor.name, each) if predictor.levels else number(each) for each in shown]
    for i, (context, part) in enumerate(zip(contexts, np.split(figures, len(contexts)), strict=True)):
        middle, (low, high) = part[:, 0], part[:, 1:].clip(-1e30, 1e30).T
        places = np.array(shown) if is_curve else np.arange(len(shown)) + marks.dodge(i, len(contexts))
        with canvas.running_off(ax):
            if is_curve:
                marks.band(ax, places, low, high, i)
                drawn = marks.line(ax, places, middle, i)
            else:
                drawn = marks.intervals(ax, places, middle, low, high, i)
        off += marks.arrowheads(ax, places, middle < ax.get_ylim()[0], middle > ax.get_ylim()[1], i)
        stratum = words.level(stratifier.name, context[stratifier]) if stratifier else ""
        entries.append((drawn, stratum))
        ends = f"{number(middle[0], 2)} at {names[0]} to {number(middle[-1], 2)} at {names[-1]}"
        said.append(f"for {stratum}, it runs from {ends}" if stratum else f"it runs from {ends}")
    if is_curve:
        canvas.include(ax, x=shown)
    else:
        canvas.name_levels(ax, names)
    if stratifier:
        canvas.legend(ax, entries, words.variable(stratifier.name), "best" if is_curve else "beside")
    start = words.level(predictor.name, first) if predictor.levels else short(first)
    what = f"{fit.distribution.measure.replace('_', ' ').capitalize()} against {name} = {start}"
    held = words.where({each: setting for each, setting in contexts[0].items() if each is not stratifier})
    note = f"Outcome: {words.event}. {_intervals_note(fit, method, level)}"
    if off:
        note += " Open arrowheads are estimates beyond the axis."
    if held:
        note += f" At {held}."
    note += f" {fit.compares_within}"
    return canvas.finish(ax, name, what, f"{what}: {series(said, mark=';')}.", note, **lettering)


def profile(
    fit: Fit,
    term: str,
    *,
    level: float = 0.95,
    wald: bool = True,
    ax: Axes | None = None,
    **lettering: Unpack[canvas.Lettering],
) -> Axes:
    """How much the deviance rises as one coefficient is moved from its estimate and the others are refitted.

    The profile-likelihood interval is where the curve lies below the cutoff. ``wald`` adds the parabola that
    the Wald interval takes the curve to be.

    >>> fit = lk.glm("Status ~ Age + Sex", lk.load("donner"))
    >>> lk.plot.profile(fit, "Age").get_xlabel()
    'Coefficient of Age'
    """
    check_fit(fit)
    table, low, high, cutoff = profile_table(fit, term, level)
    estimate, error = fit.coef[term], np.sqrt(fit.cov.loc[term, term])
    ax = canvas.axes(ax)
    line = marks.line(ax, table["value"], table["deviance_rise"], 0)
    if wald and np.isfinite(estimate + error):
        steps = np.linspace(-1.5, 1.5, 121) * np.sqrt(cutoff)
        parabola = marks.line(ax, estimate + steps * error, steps**2, 1)
        canvas.legend(ax, [(line, "Profile"), (parabola, "Wald approximation")], None, "upper center")
    ax.axhline(cutoff, **marks.GUIDE)
    for limit in filter(np.isfinite, (low, high)):
        ax.plot([limit, limit], [0, cutoff], "o:", color=BLUE, linewidth=1, markevery=[1])
    ax.set_ylim(0, 2 * cutoff)
    what = f"Rise in {fit.inference.deviance_name}"
    least = f"is least at {number(estimate)}" if np.isfinite(estimate) else "has no minimum"
    summary = f"{what} against the coefficient of {term}. The profile {least}."
    limits = f"{number(low)} to {number(high)}"
    note = f"Below the cutoff of {cutoff:.2f} is the {confidence(level)} interval, {limits}."
    return canvas.finish(ax, f"Coefficient of {term}", what, summary, note, **lettering)
