"""The look of the course's figures."""

from typing import Any

import matplotlib as mpl
from cycler import cycler

# Okabe and Ito's palette, which stays distinct under the common forms of colour blindness.
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"
INK, GREY, FAINT = "#222222", "#6B6B6B", "#E6E6E6"
COLOURS = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, INK, "#999999")

# Groups differ in shape and dash as well as in colour, so that a figure survives a grey printer.
MARKERS = ("o", "^", "s", "D", "v", "P", "X", "*")
DASHES = ("-", "--", "-.", ":")

SIZE = (6.4, 4.0)

STYLE: dict[Any, Any] = {
    "figure.figsize": SIZE,
    "figure.facecolor": "white",  # Opaque, so that dark lettering can be read on a dark theme.
    "axes.facecolor": "white",
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.edgecolor": GREY,
    "axes.labelcolor": INK,
    "axes.labelsize": 10.5,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": FAINT,
    "grid.linewidth": 0.6,
    "font.size": 10,
    "text.color": INK,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "xtick.labelsize": 9.5,
    "ytick.labelsize": 9.5,
    "legend.fontsize": 9,
    "legend.title_fontsize": 9,
    "legend.edgecolor": FAINT,
    "legend.framealpha": 0.9,
    "lines.linewidth": 1.8,
    "image.cmap": "cividis",
}


def use_style() -> None:
    """Give your own matplotlib and seaborn figures the course's colour-blind-safe look.

    Nothing else in labkit changes matplotlib's settings. ``matplotlib.rcdefaults()`` undoes it.

    >>> import matplotlib
    >>> with matplotlib.rc_context():
    ...     lk.plot.use_style()
    ...     matplotlib.rcParams["axes.spines.top"]
    False
    """
    mpl.rcParams.update(STYLE)
