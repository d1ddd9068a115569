"""Ways to draw points, bands and guides that stay legible however many there are."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from matplotlib.transforms import Bbox
from numpy.typing import ArrayLike

from .axis_words import short
from .style import BLUE, COLOURS, DASHES, GREY, INK, MARKERS, SKY

GUIDE: dict[str, Any] = {"color": GREY, "linewidth": 0.9, "linestyle": (0, (4, 3)), "zorder": 1.5}
DOTTED: dict[str, Any] = GUIDE | {"linestyle": ":"}
SHADE: dict[str, Any] = {"color": GREY, "alpha": 0.16, "linewidth": 0, "zorder": 1}
DENSITY = LinearSegmentedColormap.from_list("density", ["#BFDCEE", SKY, BLUE])
MOST_POINTS = 5000
LETTER, LINE, GAP = 5.5, 11, 14  # of a point's name, and from the point to it, in typographic points


def look(index: int) -> tuple[str, str, Any]:
    """The colour, marker and dash of the series with this index."""
    lap = index // len(COLOURS)
    return COLOURS[index % len(COLOURS)], MARKERS[(index + lap) % len(MARKERS)], DASHES[(index + lap) % 4]


def series_drawn(ax: Axes) -> int:
    """How many series earlier calls drew here, so that an overlay takes the next colour."""
    return sum(line.get_gid() == "series" for line in ax.lines)


def dodge(index: int, count: int) -> float:
    """The sideways shift that keeps one of several series clear of the others at a factor's level."""
    return (index - (count - 1) / 2) * min(0.24, 0.8 / count)


def line(ax: Axes, x: Any, y: Any, series: int) -> Line2D:
    colour, _, dash = look(series)
    return ax.plot(x, y, color=colour, linestyle=dash, linewidth=2, zorder=3, gid="series")[0]


def band(ax: Axes, x: Any, low: Any, high: Any, series: int) -> None:
    ax.fill_between(x, low, high, color=look(series)[0], alpha=0.16, linewidth=0)


def intervals(ax: Axes, x: Any, y: Any, low: Any, high: Any, series: int) -> Line2D:
    """Points on vertical intervals. Returns the points, for a legend."""
    colour, marker, _ = look(series)
    ax.vlines(x, low, high, color=colour, linewidth=1.3, alpha=0.7, zorder=2)
    return ax.plot(x, y, marker, markersize=6 if len(x) <= 25 else 4, color=colour, zorder=3, gid="series")[0]


def arrowheads(ax: Axes, x: Any, below: Any, above: Any, series: int) -> int:
    """Mark at the edge the points that lie beyond it, and return their number."""
    style: dict[str, Any] = {"color": look(series)[0], "fillstyle": "none"}
    for beyond, edge, head in ((below, 0.02, "v"), (above, 0.98, "^")):
        for place in x[beyond]:
            ax.plot(place, edge, head, transform=ax.get_xaxis_transform(), **style)
    return int(sum(below | above))


def dots(ax: Axes, x: Any, y: Any, series: int = 0, area: Any = None, hollow: bool = False) -> None:
    """Points that grow smaller and fainter as they grow in number."""
    crowd = np.log10(max(len(x), 30) / 30)
    colour, marker, _ = look(series)
    size = max(30 - 12 * crowd, 6) if area is None else area
    if hollow:
        ax.scatter(x, y, size, marker=marker, facecolors="none", edgecolors=colour, linewidths=1, zorder=2)
    else:
        ax.scatter(x, y, size, colour, marker=marker, alpha=max(0.7 - 0.23 * crowd, 0.2), lw=0, zorder=2)


def cloud(ax: Axes, x: np.ndarray, y: np.ndarray, area: np.ndarray | None = None) -> str:
    """A scatter plot or, of very many points, their density. Returns a note if the picture needs one."""
    if len(x) <= MOST_POINTS:
        dots(ax, x, y, area=area)
        return ""
    ax.hexbin(x, y, gridsize=70, mincnt=1, bins="log", cmap=DENSITY, linewidths=0.2, zorder=1)
    return "Darker cells hold more rows."


def name_points(ax: Axes, x: ArrayLike, y: ArrayLike, names: Sequence[object]) -> None:
    """Write names beside points, towards the middle. A name moves a line at a time to clear the others."""
    ax.autoscale_view()
    points = np.column_stack([x, y])
    spots = ax.transData.transform(points) * 72 / ax.figure.dpi
    taken = [Bbox([spot - 8, spot + 8]) for spot in spots]  # no name goes over a named point, either
    for point, spot, name in zip(points, spots, map(short, names), strict=True):
        side, way = np.where(ax.transLimits.transform(point) < 0.5, 1, -1)
        room, lift = Bbox(spot + [(side * GAP, -5), (side * (GAP + LETTER * len(name)), 5)]), 0
        while room.translated(0, lift).count_overlaps(taken):
            lift += way * LINE
        taken.append(room.translated(0, lift))
        leader = {"arrowstyle": "-", "linewidth": 0.5, "shrinkA": 0, "relpos": (side < 0, 0.5)}
        text = ax.annotate(name, point, (GAP * side, lift), textcoords="offset points", arrowprops=leader)
        text.set(ha="left" if side > 0 else "right", va="center", fontsize=8.5, color=INK)
        text.set(
            parse_math=False,
            in_layout=False,
            zorder=5,
            path_effects=[withStroke(linewidth=2, foreground="white")],
        )
