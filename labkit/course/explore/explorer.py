"""What every explorer shares: its controls, its quick repainting, and its still picture.

Each panel is a picture of its own, so that panels stand side by side in a wide window, and one under another
in a narrow one, where a single wide picture would shrink past reading.
"""

import base64
import html
import io
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import ipywidgets as widgets
import matplotlib as mpl
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from ...display.plot.alternative_text import PIXELS_PER_INCH, SHARPNESS
from ...display.plot.style import STYLE
from ...display.tables import NO_MATH
from .controls import Choice, Slider

Look = dict[str, Any]  # the keywords of a matplotlib line

ROW_INCHES, WIDEST_INCHES, HEIGHT_INCHES = 8.1, 3.5, 3.0
DPI = PIXELS_PER_INCH * SHARPNESS
# Labels hold users' column names, in which a dollar sign is not the start of a formula.
SETTINGS: dict[Any, Any] = STYLE | {"text.parse_math": False}

# The explorer's cell needs the cells above it, so running it alone is not enough.
HOW_TO_START = "To move the sliders, run the notebook from the top: in JupyterLab, Run ▸ Run All Cells."
# A widget lives only as long as its kernel, so the still is an output of its own. The live widget hides the
# still. Without a kernel, the still hides the error that JupyterLab puts in the widget's place.
HIDE_STILL = "<style>.jp-OutputArea-child:has(+ * .labkit-explorer) .labkit-still {display: none}</style>"
HIDE_ERROR = (
    "<style>.jp-OutputArea-child:has(.labkit-still) + :not(:has(.labkit-explorer)) {display: none}</style>"
)


@dataclass(frozen=True)
class Scene:
    """One explorer's picture, in two layers.

    ``backdrop()`` draws what never moves on some ``new_panels``, fixes their limits and returns them.
    ``overlay(panels, **values)`` draws the rest for one setting of the controls, and returns a caption.
    """

    alt: str
    controls: Mapping[str, Slider | Choice]
    backdrop: Callable[[], Sequence[Axes]]
    overlay: Callable[..., str]
    key: Mapping[str, Look] = field(default_factory=dict)


def new_panels(count: int, first_rows: int = 1) -> list[Axes]:
    """The axes of ``count`` pictures, of which the first may be split into rows."""
    size = min(ROW_INCHES / count, WIDEST_INCHES), HEIGHT_INCHES
    figures = [Figure(size, dpi=DPI, layout="constrained") for _ in range(count)]
    return [*figures[0].subplots(first_rows, squeeze=False).flat, *(each.subplots() for each in figures[1:])]


class Explorer:
    """A picture with sliders. It shows when it is the last expression of a notebook's cell.

    >>> explorer = lk.explore.odds().set(probability=0.2)
    >>> explorer.values
    {'probability': 0.2}
    >>> explorer.caption[:38]
    'Of 100 tries, 20 succeed and 80 fail. '
    """

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.values = {name: control.checked(control.start) for name, control in scene.controls.items()}
        with mpl.rc_context(SETTINGS):
            self._panels = scene.backdrop()
            figures: list[Any] = list(dict.fromkeys(panel.figure for panel in self._panels))
            self._canvases = [FigureCanvasAgg(figure) for figure in figures]
            for canvas in self._canvases:
                canvas.draw()
            self.key = [_key(scene.key)] if scene.key else []
        for panel in self._panels:
            panel.set_autoscale_on(False)
        # Redrawing axes and labels on each move would make a slider lag, so their pixels are kept.
        self._backdrops = [canvas.copy_from_bbox(canvas.figure.bbox) for canvas in self._canvases]

    def set(self, **values: Any) -> "Explorer":
        """Move the controls from code."""
        controls = self.scene.controls
        if unknown := [name for name in values if name not in controls]:
            raise ValueError(f"There is no control `{unknown[0]}`. The controls are: {', '.join(controls)}.")
        values = {name: controls[name].checked(value) for name, value in values.items()}
        self.values.update(values)
        if "_inputs" in vars(self):
            for name, value in values.items():
                self._inputs[name].value = value
        return self

    @property
    def caption(self) -> str:
        """The numbers of the present picture, in words."""
        return self.frame()[1]

    def frame(self) -> tuple[list[Image.Image], str]:
        """The present pictures, without the key, and their caption."""
        for canvas, backdrop in zip(self._canvases, self._backdrops, strict=True):
            canvas.restore_region(backdrop)
        fixed = {artist for panel in self._panels for artist in panel.get_children()}
        with mpl.rc_context(SETTINGS):
            try:
                caption = self.scene.overlay(self._panels, **self.values)
            finally:
                for panel in self._panels:
                    moving = [artist for artist in panel.get_children() if artist not in fixed]
                    for artist in sorted(moving, key=Artist.get_zorder):
                        panel.draw_artist(artist)
                        artist.remove()
        return [_picture(canvas) for canvas in self._canvases], caption

    @cached_property
    def widget(self) -> widgets.VBox:
        """The controls, pictures and caption, as one ipywidgets box."""
        images = [_image_widget(picture) for picture in self.frame()[0]]
        words = widgets.HTML()

        def repaint(_: Any = None) -> None:
            self.values.update({name: control.value for name, control in self._inputs.items()})
            pictures, caption = self.frame()
            for image, picture in zip(images, pictures, strict=True):
                image.value = _jpeg(picture)
            words.value = f'<p role="status" style="line-height: 1.5; margin: 0">{html.escape(caption)}</p>'

        for control in self._inputs.values():
            control.observe(repaint, "value")
        repaint()
        rows = [list(self._inputs.values()), images, [_image_widget(picture) for picture in self.key]]
        wrapping = {"flex_flow": "row wrap", "align_items": "flex-start"}
        # An Image widget has no alternative text of its own.
        alt = f'<span role="img" aria-label="{html.escape(self.scene.alt)}"></span>'
        unseen = widgets.HTML(alt + HIDE_STILL, layout={"height": "0", "margin": "0"})
        parts = [*(widgets.Box(row, layout=wrapping) for row in rows), unseen, words]
        return widgets.VBox(parts, layout={"max_width": "840px"}).add_class("labkit-explorer")

    @cached_property
    def _inputs(self) -> dict[str, Any]:
        return {name: control.widget(self.values[name]) for name, control in self.scene.controls.items()}

    def still(self) -> tuple[dict[str, str], dict[str, Any]]:
        """The data and metadata of a notebook output that needs no kernel."""
        pictures, caption = self.frame()
        alts = [self.scene.alt, *(f"Panel {n} of the same picture." for n in range(2, len(pictures) + 1))]
        panels = "".join(_image_tag(picture, alt) for picture, alt in zip(pictures, alts, strict=True))
        key = "".join(_image_tag(picture, f"Key: {'; '.join(self.scene.key)}.") for picture in self.key)
        page = (
            f'<div class="labkit-still {NO_MATH}"><div>{panels}</div>{key}\n<p>{html.escape(caption)}</p>\n'
            f"<p><em>{HOW_TO_START}</em></p>{HIDE_ERROR}</div>"
        )
        whole = _joined(pictures, self.key)  # for exporters that cannot use HTML
        data = {"text/html": page, "image/png": _base64_png(whole), "text/plain": repr(self)}
        return data, {"image/png": {"width": _page_width(whole), "alt": self.scene.alt}}

    def __repr__(self) -> str:
        return f"<Explorer: {self.scene.alt} {self.caption}>"

    def _ipython_display_(self) -> None:
        from IPython.display import display

        data, metadata = self.still()
        display(data, metadata=metadata, raw=True)
        # The message that shows a widget, with nothing to see wherever widgets are not drawn.
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        blank = {"text/plain": "", "text/html": "<span></span>"}
        display({"application/vnd.jupyter.widget-view+json": view} | blank, raw=True)


def _key(entries: Mapping[str, Look]) -> Image.Image:
    """A legend as a picture of its own, where no moving line can cross it."""
    canvas = FigureCanvasAgg(Figure((WIDEST_INCHES, 0.22 * len(entries) + 0.05), dpi=DPI))
    handles = [Line2D([], [], **look) for look in entries.values()]
    canvas.figure.legend(handles, list(entries), loc="center left", frameon=False, fontsize=10)
    canvas.draw()
    return _picture(canvas)


def _picture(canvas: FigureCanvasAgg) -> Image.Image:
    return Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert("RGB")


def _joined(pictures: list[Image.Image], key: list[Image.Image]) -> Image.Image:
    """The panels in a row, over their key."""
    width, height = pictures[0].size
    whole = Image.new("RGB", (width * len(pictures), height + sum(each.height for each in key)), "white")
    for place, picture in enumerate(pictures):
        whole.paste(picture, (place * width, 0))
    for picture in key:
        whole.paste(picture, (0, height))
    return whole


def _page_width(picture: Image.Image) -> int:
    return round(picture.width / SHARPNESS)


def _image_widget(picture: Image.Image) -> widgets.Image:
    layout = {"width": f"{_page_width(picture)}px", "max_width": "100%", "margin": "0"}
    return widgets.Image(value=_jpeg(picture), format="jpeg", layout=layout)


def _image_tag(picture: Image.Image, alt: str) -> str:
    source = f"data:image/png;base64,{_base64_png(picture)}"
    # A dollar sign is escaped too, lest JupyterLab take the text between two of them for mathematics.
    alt = html.escape(alt).replace("$", "&#36;")
    return f'<img src="{source}" alt="{alt}" width="{_page_width(picture)}">'


def _jpeg(picture: Image.Image) -> bytes:
    """Encoding a PNG would take longer than all the rest of a move. At this quality the two look alike."""
    file = io.BytesIO()
    picture.save(file, format="jpeg", quality=90, subsampling=0)
    return file.getvalue()


def _base64_png(picture: Image.Image) -> str:
    """In 256 colours, which halves a notebook's size."""
    file = io.BytesIO()
    picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(file, format="png")
    return base64.b64encode(file.getvalue()).decode("ascii")


def padded(values: np.ndarray, share: float = 0.05) -> tuple[float, float]:
    """Limits for an axis, a little beyond these values."""
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) or 0.5
    return low - margin, high + margin
