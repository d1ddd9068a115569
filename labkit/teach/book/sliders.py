"""An explorer for a page with no kernel: its own code draws a frame for each setting on a coarser grid.

A frame holds only the pixels that differ from the backdrop. ``book/_static/course.js`` swaps the frames.
"""

import json
from dataclasses import replace
from html import escape
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import HTML
from matplotlib.ticker import MaxNLocator
from PIL import Image

from ... import wording
from ...course.explore.controls import Choice, Slider
from ...course.explore.explorer import Explorer
from ...display.plot.alternative_text import SHARPNESS

MOST_STEPS = {1: 60, 2: 16, 3: 6}  # on each slider, by the number of sliders


def record(explorer: Explorer, folder: str, address: str) -> HTML:
    """Write the frames to ``folder``, which the page reaches as ``address``, and return the page's part."""
    scene, start = explorer.scene, dict(explorer.values)
    sliders = sum(isinstance(control, Slider) for control in scene.controls.values())
    grids = {name: _stops(control, start[name], sliders) for name, control in scene.controls.items()}
    Path(folder).mkdir(parents=True)

    panels, _ = Explorer(replace(scene, overlay=lambda *_, **__: "")).frame()
    backdrop = _in_a_row(panels)
    _save(backdrop, folder, "backdrop")
    settings, captions = list(product(*grids.values())), []
    for number, setting in enumerate(settings):
        pictures, caption = explorer.set(**dict(zip(grids, setting, strict=True))).frame()
        frame = _in_a_row(pictures)
        _save(np.where(frame == backdrop, 0, frame), folder, number)
        captions.append(caption)

    first, (width, height) = settings.index(tuple(start.values())), panels[0].size
    alts = [scene.alt, *(f"Panel {n} of the same picture." for n in range(2, len(panels) + 1))]
    images = [
        f'<img src="{address}/{first}.webp" alt="{escape(alt)}" loading="lazy" style="'
        f"width: {width / SHARPNESS:g}px; aspect-ratio: {width} / {height}; "
        f'--place: {n / max(len(panels) - 1, 1):.0%}; background-image: url({address}/backdrop.webp)">'
        for n, alt in enumerate(alts)
    ]
    for key in explorer.key:
        key.save(Path(folder, "key.png"))
        alt, size = escape(f"Key: {'; '.join(scene.key)}."), round(key.width / SHARPNESS)
        images.append(f'<img class="key" src="{address}/key.png" alt="{alt}" width="{size}">')
    controls = [_control(scene.controls[name].label, stops, start[name]) for name, stops in grids.items()]
    return HTML(
        f'<div class="explorer mathjax_ignore" data-frames="{address}">'
        f'<div class="controls">{"".join(controls)}</div><div class="panels">{"".join(images)}</div>'
        f'<p role="status">{escape(captions[first])}</p>'
        f'<script type="application/json">{_json(captions)}</script></div>'
    )


def _stops(control: Slider | Choice, start: Any, sliders: int) -> list[Any]:
    """Round values, the start, and the middle, which is where the likelihood has its top."""
    if isinstance(control, Choice):
        return list(control.options)
    ticks = MaxNLocator(MOST_STEPS[sliders], steps=[1, 2, 5, 10]).tick_values(control.low, control.high)
    middle = (control.low + control.high) / 2
    stops = {wording.settle(round(at / control.step) * control.step) for at in [*ticks, middle]}
    return sorted({start, *(at for at in stops if control.low <= at <= control.high)})


def _control(label: str, stops: list[Any], start: Any) -> str:
    shown = [wording.value(stop) for stop in stops]
    at = stops.index(start)
    return (
        f'<label><span>{escape(label)}</span><input type="range" max="{len(stops) - 1}" value="{at}" '
        f'autocomplete="off" aria-valuetext="{escape(shown[at])}" data-stops="{escape(json.dumps(shown))}">'
        f'<b aria-hidden="true">{escape(shown[at])}</b></label>'
    )


def _in_a_row(pictures: list[Image.Image]) -> np.ndarray:
    """The panels side by side, with each pixel as one number. Zero is transparent."""
    return np.hstack([np.asarray(picture.convert("RGBA")) for picture in pictures]).view(np.uint32)


def _save(pixels: np.ndarray, folder: str, name: int | str) -> None:
    picture = Image.fromarray(pixels.view(np.uint8))
    picture.save(Path(folder, f"{name}.webp"), lossless=True, method=1, quality=0)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False).replace("<", r"\u003c")
