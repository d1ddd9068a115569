"""Slides as a notebook that jupyterlab-slideshow presents. It holds its own pictures."""

import base64
import html

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from ..notebooks import KERNEL, as_bytes
from .deck import TALL, WIDE, Slide

_METADATA = {
    "kernelspec": KERNEL,
    # Type that can be read across a room. jupyterlab-slideshow brings the extension that applies it.
    "@deathbeds/jupyterlab-fonts": {
        "styles": {
            ".jp-RenderedMarkdown": {"font-size": "24px"},
            ".jp-RenderedMarkdown p": {"margin-bottom": "14px"},
            ".jp-RenderedMarkdown img": {"margin-left": "12px"},
            ".jp-RenderedHTMLCommon table": {"font-size": "22px"},
            ".jp-CodeCell .cm-content": {"font-size": "18px"},
            ".jp-RenderedHTMLCommon h1": {"font-size": "44px", "color": "#0072B2"},
            ".jp-RenderedHTMLCommon h2": {"font-size": "32px", "color": "#0072B2"},
        }
    },
}


def live_notebook(slides: list[Slide]) -> bytes:
    cells = []
    for slide in slides:
        cells.append(_as("slide", _face(slide)))
        if slide.code:
            cells.append(slide.code)
        cells.append(_as("notes", new_markdown_cell(slide.timed_notes)))
    return as_bytes(new_notebook(cells=cells, metadata=_METADATA))


def _face(slide: Slide) -> NotebookNode:
    heading, text = f"{'#' if slide.opens_lecture else '##'} **{slide.title}**", slide.text
    if not slide.figure:
        return new_markdown_cell(f"{heading}\n\n{text}")
    picture = f'<img src="attachment:figure.png" alt="{html.escape(slide.figure.alt)}"'
    aspect = slide.figure.aspect
    if aspect > WIDE:
        parts = [heading, text, f'{picture} width="{min(100, round(29 * aspect))}%">']
    elif aspect > TALL:
        parts = [heading, f'{picture} width="{min(66, round(46 * aspect))}%" align="right">', text]
    else:
        parts = [f'{picture} width="{round(54 * aspect)}%" align="right">', heading, text]
    attached = {"figure.png": {"image/png": base64.b64encode(slide.figure.png).decode()}}
    return new_markdown_cell("\n\n".join(parts), attachments=attached)


def _as(kind: str, cell: NotebookNode) -> NotebookNode:
    cell.metadata["slideshow"] = {"slide_type": kind}
    return cell
