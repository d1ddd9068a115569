"""What every plot shares: its axes, lettering, legend and alternative text.

Matplotlib chooses the limits of the axes, so that overlays and shared axes hide nothing. A plot only says
what else to `include`, and which of its bands may run off.
"""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypedDict

import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FixedLocator, LogLocator, MaxNLocator, NullLocator, ScalarFormatter

from ...wording import value
from .alternative_text import add_description, describe
from .axis_words import number, short
from .fonts import cover_letters
from .style import GREY, SIZE, STYLE


class Lettering(TypedDict, total=False):
    """The user's own words for a plot."""

    xlabel: str | None
    ylabel: str | None
    title: str | None
    alt: str | None


def axes(ax: Axes | None, size: tuple[float, float] = SIZE) -> Axes:
    """The caller's axes as they are, or new ones in the course's style."""
    if ax is None:
        import matplotlib.pyplot as plt

        return styled_axes(plt.figure(figsize=size, layout="constrained", facecolor="white", gid="labkit"))
    if not isinstance(ax, Axes):
        raise ValueError(f"`ax` must be one matplotlib Axes, such as axes[0], not {type(ax).__name__}.")
    return ax


def styled_axes(figure: Any, **margins: float) -> Axes:
    with mpl.rc_context(STYLE):
        ax = figure.subplots(gridspec_kw=margins)
    # Ticks are made when first drawn, so their look is stated now.
    ax.tick_params(color=GREY, labelcolor=STYLE["text.color"], labelsize=STYLE["xtick.labelsize"])
    ax.grid(color=STYLE["grid.color"], linewidth=STYLE["grid.linewidth"])
    return ax


def finish(
    ax: Axes,
    across: str,
    up: str,
    summary: str,
    note: str,
    xlabel: str | None = None,
    ylabel: str | None = None,
    title: str | None = None,
    alt: str | None = None,
) -> Axes:
    """Letter the axes and describe them. The plot's own `across`, `up` and `summary` yield to the user's."""
    width, height = _inches(ax)
    ax.set_xlabel(wrapped(across, 11 * width) if xlabel is None else xlabel)
    if ax.figure.get_gid() == "labkit" and (depth := _depth(ax)) > 0.6:  # long labels would squash the axes
        ax.figure.set(figheight=SIZE[1] + depth)
    ax.set_ylabel(wrapped(up, 12.5 * height, lines=4) if ylabel is None else ylabel)
    # Even an empty title is set, so that one added later sits above the note.
    title, pad = ax.get_title() if title is None else title, 6 + 10 * _write_note(ax, note)
    ax.set_title(title, y=1, pad=pad, fontsize=11, color=ax.xaxis.label.get_color())
    for text in (ax.xaxis.label, ax.yaxis.label, ax.title):
        text.set_parse_math("$" not in text.get_text())  # The user's dollar signs start no mathematics.
    if isinstance(ax.yaxis.get_major_formatter(), ScalarFormatter):
        ax.ticklabel_format(axis="y", style="plain", useOffset=False)  # A factor would sit on the note.
    cover_letters(ax)
    if alt is None:
        add_description(ax, f"{summary} {note}")
    else:
        describe(ax, alt)
    return ax


def note_of(ax: Axes) -> Any:
    """The small print above the axes, which overlaid plots share."""
    text = next((text for text in ax.texts if text.get_gid() == "note"), None)
    if text is None:
        text = ax.annotate("", (0, 1), (0, 4), xycoords="axes fraction", textcoords="offset points")
        text.set(va="bottom", fontsize=8, color=GREY, gid="note", parse_math=False)
    return text


def _write_note(ax: Axes, note: str) -> int:
    """Replace any note that an earlier plot left, and return the number of lines."""
    text = note_of(ax)
    if words := " ".join(note.split()):
        text.set_text(textwrap.fill(words, max(int(17 * _inches(ax)[0]), 20), max_lines=3, placeholder=" …"))
    return len(text.get_text().splitlines())


def _inches(ax: Axes) -> np.ndarray:
    return np.divide(ax.bbox.size, ax.figure.dpi)


def _depth(ax: Axes) -> float:
    """About how many inches the words under the axes take, beyond the usual two lines."""
    ticks = ax.get_xticklabels() if isinstance(ax.xaxis.get_major_locator(), FixedLocator) else []
    lines = [0.4 * _breadth(x.get_text()) if x.get_rotation() else x.get_text().count("\n") for x in ticks]
    return 0.17 * (max(lines, default=0) + ax.get_xlabel().count("\n"))


def wrapped(text: str, letters: float, lines: int = 3) -> str:
    """A label on lines of about so many letters. One too long even for those loses its middle."""
    width = max(int(letters * len(text) / max(_breadth(text), 1)), 12)
    pieces = textwrap.wrap(text, width)
    if len(pieces) > lines:  # the end of a survey question is what tells it from the next
        pieces[lines - 1 :] = ["… " + text[1 - width :].split(" ", 1)[-1]]
    return "\n".join(pieces)


def _breadth(text: str) -> int:
    """A Chinese, Japanese or Korean letter is as broad as two of ours."""
    return sum(2 if unicodedata.east_asian_width(letter) == "W" else 1 for letter in text)


def legend(ax: Axes, entries: Sequence[tuple[Artist, str]], title: str | None, loc: Any = "best") -> None:
    """Add the entries that have a label to those already in the legend. A long one goes beside the plot."""
    entries = [(handle, label) for handle, label in entries if label]
    if not entries:
        return
    for handle, label in entries:  # for the user's own ax.legend(), which would read $ as mathematics
        handle.set_label(label.replace("$", r"\$"))
    handles, labels = [handle for handle, _ in entries], [wrapped(label, 32) for _, label in entries]
    if old := ax.get_legend():
        handles = [handle for handle in old.legend_handles if handle] + handles
        labels = [text.get_text() for text in old.get_texts()] + labels
        title = title or old.get_title().get_text()
    place: dict[str, Any] = {"loc": loc}
    title = wrapped(title or "", 28)
    if len(labels) + "".join([title, *labels]).count("\n") > 5 or loc == "beside":
        place = {"loc": "upper left", "bbox_to_anchor": (1.01, 1)}
    with mpl.rc_context({key: setting for key, setting in STYLE.items() if key.startswith("legend.")}):
        box = ax.legend(handles, labels, title=title or None, **place)
    for text in (*box.get_texts(), box.get_title()):
        text.set(parse_math=False, color=ax.xaxis.label.get_color())
    box.get_frame().set_facecolor(ax.get_facecolor())


def include(ax: Axes, x: Any = (), y: Any = ()) -> None:
    """Make room for these values, as well as for all that is drawn."""
    ax.update_datalim([(each, 1) for each in x], updatey=False)
    ax.update_datalim([(1, each) for each in y], updatex=False)
    ax.autoscale_view()


def probability_range(highest: float) -> tuple[float, float]:
    """From 0 to 1, unless the outcome is so rare that it would huddle at the foot of that range."""
    return 0, 1 if highest > 0.6 else highest


@contextmanager
def running_off(ax: Axes) -> Iterator[None]:
    """What is drawn within does not stretch the axes. It is for intervals, and never for points."""
    before = ax.dataLim.get_points().copy()
    yield
    ax.dataLim.set_points(before)


def name_ticks(axis: Axis, labels: Sequence[str], **look: Any) -> None:
    """Name the places 0, 1, 2 and so on, unless that would put wrong names on what is already drawn."""
    named = isinstance(axis.get_major_locator(), FixedLocator)
    earlier = axis.get_major_formatter().format_ticks(list(axis.get_ticklocs())) if named else []
    for old, new in zip(earlier, labels, strict=False):
        if old != new:
            raise ValueError(
                f"This plot has {new!r} where an earlier one on the same axis has {old!r}. "
                f"Give it axes of its own, without share{axis.axis_name}=True."  # type: ignore[attr-defined]
            )
    labels = [*labels, *earlier[len(labels) :]]
    axis.set_ticks(range(len(labels)), labels, parse_math=False, **look)
    axis.grid(False)


def name_levels(ax: Axes, levels: Sequence[object]) -> None:
    """Put the levels of a factor along the x axis: wrapped if each has the room, and else upright."""
    labels, letters = [value(level) for level in levels], 12 * _inches(ax)[0] / len(levels) - 1
    lines = [wrapped(label, letters, lines=5) for label in labels]
    if max(_breadth(line) for label in lines for line in label.split("\n")) <= letters:
        name_ticks(ax.xaxis, lines)
    else:
        name_ticks(ax.xaxis, list(map(short, labels)), rotation=90, fontsize=min(9, 6 * (letters + 1)))
    include(ax, x=(-0.45, len(levels) - 0.55))


def ratio_ticks(axis: Axis, low: float, high: float) -> None:
    """Mark a logarithmic axis with plain numbers, such as 0.5, 1 and 2."""
    decades = np.log10(high / low)
    if decades < 0.8:
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    else:
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if decades < 2.8 else (1,), numticks=8))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(lambda tick, _: number(tick, 4))
