"""Slides as PowerPoint. Pandoc writes the words, tables and notes; here they are sized and given pictures."""

import io
import re
from pathlib import Path
from textwrap import wrap
from typing import Any

import pptx
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.util import Pt

from ..pandoc import pandoc
from .deck import TALL, WIDE, Figure, Slide, figures

# Left, top, width and height, in points on pandoc's page of 720 by 405.
Box = tuple[float, float, float, float]
TITLE: Box = (24, 10, 672, 50)
COVER: Box = (48, 60, 624, 110)
UNDER_COVER: Box = (48, 180, 624, 200)
WHOLE: Box = (24, 68, 672, 325)
BLUE, PALE_BLUE = RGBColor(0, 84, 140), RGBColor(228, 240, 248)
# Lengths of a slide's text, in letters.
ONE_LINE, TWO_LINES, CROWDS_TABLE, CROWDS_PICTURE = 60, 110, 140, 220
FAIRLY_WIDE = 1.6  # an aspect between TALL and WIDE
_TABLE = re.compile(r"(?m)(?:^\|.*\n?)+")


def powerpoint(slides: list[Slide]) -> bytes:
    markdown = "\n\n".join(map(_markdown, slides))
    show = pptx.Presentation(io.BytesIO(pandoc(markdown, "pptx", Path.cwd(), "--slide-level=2")))
    for slide, page in zip(slides, show.slides, strict=True):
        _arrange(slide, page)
    show.save(file := io.BytesIO())
    return file.getvalue()


def _figure(slide: Slide) -> Figure | None:
    """An explorer is shown by its still picture."""
    return next(figures(slide.code), slide.figure) if slide.code else slide.figure


def _markdown(slide: Slide) -> str:
    body = slide.text
    if slide.code and not _figure(slide):
        shown = [output.get("text") or output.data["text/plain"] for output in slide.code.outputs]
        body += "".join(f"\n\n```\n{block.rstrip()}\n```" for block in [slide.code.source, *shown])
    if table := _TABLE.search(body):  # Outside a column, pandoc would give it a slide of its own.
        columns = (f"::: column\n{part}\n:::\n" for part in (body.replace(table[0], ""), table[0]))
        body = f":::: columns\n{''.join(columns)}::::"
    return f"## {slide.title}\n\n{body}\n\n::: notes\n{slide.timed_notes}\n:::"


def _arrange(slide: Slide, page: Any) -> None:
    title, words, *tables = page.shapes
    heading, box = (COVER, UNDER_COVER) if slide.opens_lecture else (TITLE, WHOLE)
    if figure := _figure(slide):
        heading, box = _add_picture(page, figure, words.text)
    for table in tables:
        box = _set_table(table, len(words.text))
    _place(words, box)
    _set_type(words.text_frame, _fitting_size(words.text_frame, box))
    _place(title, heading)
    title.text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    for paragraph in title.text_frame.paragraphs:
        paragraph.alignment = PP_ALIGN.LEFT
        for run in paragraph.runs:
            run.font.size = Pt(36 if slide.opens_lecture else 26)
            run.font.bold, run.font.color.rgb = True, BLUE
    if slide.opens_lecture or (slide.title == "Vote" and not figure):
        page.background.fill.solid()
        page.background.fill.fore_color.rgb = PALE_BLUE


def _add_picture(page: Any, figure: Figure, text: str) -> tuple[Box, Box]:
    """Make it as large as its shape allows, and return the boxes left for the title and the words."""
    top: float
    boxes: tuple[Box, Box]
    if figure.aspect > WIDE:
        strip = _height_of_words(text)
        width = min(690, (338 - strip) * figure.aspect)
        left, top, boxes = 360 - width / 2, 60 + strip, (TITLE, (24, 56, 672, strip))
    elif figure.aspect > TALL:
        width = min(_room_beside(text, figure), 335 * figure.aspect)
        left, top, boxes = 712 - width, 62, (TITLE, (24, 68, 686 - width, 325))
    else:  # The title stands aside too, so that the picture has the page's whole height.
        width = min(420, 395 * figure.aspect)
        left, top = 712 - width, (405 - width / figure.aspect) / 2
        boxes = (24, 10, 686 - width, 100), (24, 112, 686 - width, 283)
    picture = page.shapes.add_picture(io.BytesIO(figure.png), Pt(left), Pt(top), Pt(width))
    picture.element.xpath(".//p:cNvPr")[0].set("descr", figure.alt)
    return boxes


def _height_of_words(text: str) -> int:
    """The strip that they need above a wide picture."""
    if len(text) >= TWO_LINES:
        return 110
    if "\n" in text:
        return 90
    return 66 if len(text) >= ONE_LINE else 40


def _room_beside(text: str, figure: Figure) -> int:
    """The width that the words leave for a picture."""
    if len(text) > CROWDS_PICTURE:
        return 340
    return 480 if len(text) < TWO_LINES and figure.aspect >= FAIRLY_WIDE else 450


def _set_table(table: Any, letters: int) -> Box:
    """Put it above the words, or if it is narrow and they are many, beside them. Return their box."""
    columns, rows = table.table.columns, table.table.rows
    needs = [3 + max(len(row.cells[place].text) for row in rows) for place in range(len(columns))]
    crowded = letters > CROWDS_TABLE
    beside = crowded and len(columns) == 2
    type_size, row_height = (18, 30) if crowded else (20, 34)
    across = 250 if beside else min(660, 14 * sum(needs))
    table.left, table.top = Pt(450 if beside else 30), Pt(68)
    for column, need in zip(columns, needs, strict=True):
        column.width = Pt(across * need // sum(needs))
    for cell in table.table.iter_cells():
        _set_type(cell.text_frame, type_size)
    down = len(rows) * row_height
    return (24, 68, 414, 325) if beside else (24, 72 + down, 672, 325 - down)


def _place(shape: Any, box: Box) -> None:
    shape.left, shape.top, shape.width, shape.height = map(Pt, box)


def _fitting_size(frame: Any, box: Box) -> int:
    """The largest type that fits, taking a letter to be a little over half as wide as it is high."""
    lines = [line for paragraph in frame.paragraphs for line in paragraph.text.splitlines()]
    _, _, width, height = box
    largest = 24 if width > 500 else 20
    for size in range(largest, 14, -1):
        rows = sum(len(line) * size * 0.56 // (width - 20) + 1 for line in lines)
        if size * (1.2 * rows + 0.5 * len(frame.paragraphs)) < height:
            return size
    return 14


def _set_type(frame: Any, size: int) -> None:
    for paragraph in frame.paragraphs:
        paragraph.space_before, paragraph.font.size = Pt(size // 2), Pt(size)
        if paragraph.runs and all(run.font.name == "Courier" for run in paragraph.runs):
            lines = [part for line in paragraph.text.splitlines() for part in wrap(line, 76) or [""]]
            paragraph.text = "\v".join(lines)  # Pandoc leaves newlines, where PowerPoint needs line breaks.
            paragraph.font.size = Pt(min(size, 20, 1020 // max(map(len, lines))))
            for run in paragraph.runs:
                run.font.name = "Courier New"
        for run in paragraph.runs:
            run.font.size = paragraph.font.size
