"""Alternative text for figures, carried into a notebook's output.

Neither JupyterLab nor myst-nb reads alternative text from the metadata of an image output, but both prefer
an HTML output to an image. So a described figure is shown as an ``<img alt=...>``, with the plain PNG beside
it for exporters that cannot use HTML.
"""

import base64
import contextlib
import html
import io
from functools import partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from PIL import Image

PIXELS_PER_INCH = 100
SHARPNESS = 1.6  # Image pixels to each pixel of the page, for high-resolution screens.
STACKING = "stacking"


class _Description(Artist):
    """Text kept as an invisible artist, so that it goes when its axes are cleared."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text
        self.set(visible=False, in_layout=False)


def describe(target: Any, text: str) -> None:
    """Say what a figure shows, for readers who cannot see it.

    ``target`` is an Axes, an array of them, a Figure or a seaborn grid. The text replaces any that the target
    had, and becomes the image's alternative text in the notebook and the book.

    >>> import seaborn as sns
    >>> ax = sns.histplot(lk.load("donner"), x="Age")
    >>> lk.plot.describe(ax, "Histogram of age: most of the party were under 35.")
    >>> lk.plot.alt_text(ax)
    'Histogram of age: most of the party were under 35.'
    """
    if not isinstance(text, str) or not text.strip():
        raise ValueError(f"A figure's description must be a sentence or two of text, not {text!r}.")
    owner = target if isinstance(target, Axes) else _figure_of(target)
    for old in _descriptions(owner):
        old.remove()
    add_description(owner, text)


def add_description(owner: Axes | Figure, text: str) -> None:
    """Add to what is already said of a panel or figure, as when a second curve is drawn over the first."""
    owner.add_artist(_Description(" ".join(text.split())))
    figure = _figure_of(owner)
    figure._ipython_display_ = partial(show, figure)  # type: ignore[attr-defined]
    if isinstance(owner, Axes):
        owner._ipython_display_ = partial(_show_unless_pending, figure)  # type: ignore[attr-defined]


def alt_text(target: Any) -> str:
    """The alternative text of a figure: its own description, or else those of its panels in turn.

    >>> ax = lk.plot.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
    >>> lk.plot.alt_text(ax)[:9]
    'ROC curve'
    """
    figure = _figure_of(target)
    return _said_of([figure]) or _said_of(figure.axes)


def _said_of(owners: list) -> str:
    return " ".join(each.text for owner in owners for each in _descriptions(owner))


def bundle(figure: Figure) -> tuple[dict[str, str], dict[str, Any]]:
    """The data and metadata of a notebook output that shows the figure with its alternative text.

    If its gid is STACKING, each subfigure is a picture of its own, so that they stack in a narrow window.
    """
    picture, text = _picture(figure), alt_text(figure)
    png, width = _png(picture), round(figure.get_figwidth() * PIXELS_PER_INCH)
    images = []
    for part in figure.subfigs if figure.get_gid() == STACKING else []:
        left, bottom, right, top = np.multiply(part.bbox.extents, picture.width / figure.bbox.width)
        piece = picture.crop((left, picture.height - top, right, picture.height - bottom))
        images.append(_image(_png(piece), _said_of(part.axes), round(piece.width / SHARPNESS)))
    # Outside a <div>, JupyterLab would give each picture a line of its own.
    page = f"<div>{''.join(images)}</div>" if images else _image(png, text, width)
    data = {"text/html": page, "image/png": png, "text/plain": f"<Figure: {text}>"}
    return data, {"image/png": {"width": width, "alt": text}}


def _image(png: str, text: str, width: int) -> str:
    # A dollar sign is escaped too, lest JupyterLab take the text between two of them for mathematics.
    alt = html.escape(text).replace("$", "&#36;")
    return f'<img src="data:image/png;base64,{png}" alt="{alt}" width="{width}">'


def _picture(figure: Figure) -> Image.Image:
    """The figure in 256 colours, which halves a notebook's size."""
    full = io.BytesIO()
    figure.savefig(
        full,
        format="tiff",  # uncompressed, since it is read back at once
        dpi=PIXELS_PER_INCH * SHARPNESS,
        bbox_inches=None if figure.get_constrained_layout() or figure.get_gid() == STACKING else "tight",
        facecolor=figure.get_facecolor() if to_rgba(figure.get_facecolor())[3] == 1 else "white",
    )
    return Image.open(full).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)


def _png(picture: Image.Image) -> str:
    file = io.BytesIO()
    picture.save(file, format="png")
    return base64.b64encode(file.getvalue()).decode("ascii")


def show(figure: Figure) -> None:
    """Display the figure now, with its alternative text."""
    from IPython.display import display

    data, metadata = bundle(figure)
    display(data, metadata=metadata, raw=True)


def _show_unless_pending(figure: Figure) -> None:
    """Show an Axes as its figure, unless pyplot is about to do so at the end of the cell."""
    import matplotlib.pyplot as plt

    manager = figure.canvas.manager
    if not (manager and plt.fignum_exists(manager.num) and plt.isinteractive()):
        show(figure)


def _descriptions(owner: Axes | Figure) -> list[_Description]:
    return [artist for artist in owner.artists if isinstance(artist, _Description)]


def _figure_of(target: Any) -> Figure:
    with contextlib.suppress(AttributeError, IndexError):
        return np.ravel(target)[0].figure.get_figure(root=True)
    raise ValueError(f"Expected an Axes, a Figure or a seaborn grid, not {type(target).__name__}.")
