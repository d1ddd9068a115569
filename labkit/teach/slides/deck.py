"""Reading a deck's source into slides, with the lessons' figures and the bank's questions put in."""

import base64
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from string import ascii_uppercase

import nbformat
import numpy as np
from nbformat import NotebookNode
from PIL import Image

from ...course.questions.bank import bank
from ...course.questions.kinds import Written

_SLIDE = re.compile(r"(#{1,2}) ([^\n]+)\n(.*?)^Notes, (\d+) min: (.*)", re.DOTALL | re.MULTILINE)
_FIGURE = re.compile(r"^Figure: \[\"(.+)\"\]\((.+)\)(?:, part (\d+) to (\d+))?$", re.MULTILINE)
_VOTE = re.compile(r"^Vote: `(\w+)`$", re.MULTILINE)

# By its aspect, a figure goes under the words, beside them, or beside both the words and the title.
WIDE, TALL = 1.8, 1.2
WHITE = 245  # A pixel above this grey level counts as blank.
SHORT_SUM = 18  # the most letters in arithmetic that is kept on one line
SHORT_OPTION = 8  # the most letters in options that are set in a row


@dataclass
class Figure:
    png: bytes
    alt: str

    @property
    def aspect(self) -> float:
        """Its width over its height."""
        width, height = Image.open(io.BytesIO(self.png)).size
        return width / height

    def part(self, top: int, bottom: int) -> "Figure":
        """Some of its panels. Each cut is in hundredths of the height, and moves to the nearest blank row."""
        image = Image.open(io.BytesIO(self.png))
        blank = np.flatnonzero(np.asarray(image.convert("L")).min(axis=1) > WHITE)
        first, last = (int(blank[abs(blank - cut * image.height / 100).argmin()]) for cut in (top, bottom))
        image.crop((0, first, image.width, last + 1)).save(file := io.BytesIO(), "png")
        return Figure(file.getvalue(), f"Part of this figure: {self.alt}")


@dataclass
class Slide:
    """Its text and notes are Markdown. It begins ``start`` minutes into its lecture."""

    title: str
    text: str
    notes: str
    start: int
    minutes: int
    opens_lecture: bool = False
    figure: Figure | None = None
    code: NotebookNode | None = None

    @property
    def timed_notes(self) -> str:
        return f"Minutes {self.start} to {self.start + self.minutes}. {self.notes}"


def read_deck(path: Path, seed: int = 0) -> list[Slide]:
    """Each Markdown cell is a slide, and may be followed by one cell of code.

    A cell tagged ``hide-input`` only draws: the slide gets its picture, and not its code.
    """
    slides: list[Slide] = []
    for cell in nbformat.read(path, 4).cells:
        if cell.cell_type == "code" and slides and not slides[-1].code:
            if "hide-input" in cell.metadata.get("tags", []):
                slides[-1].figure = next(figures(cell), slides[-1].figure)
            else:
                slides[-1].code = cell
            continue
        parts = _SLIDE.fullmatch(re.sub(r"(?s)<!--.*?-->", "", cell.source).strip())
        if cell.cell_type != "markdown" or not parts:
            raise ValueError(
                f"In {path.name}, the cell that starts {cell.source[:40]!r} is not a slide. "
                "A slide has a heading, then `Notes, 3 min: …`, and at most one cell of code."
            )
        level, title, text, minutes, notes = parts.groups()
        start = slides[-1].start + slides[-1].minutes if slides and level == "##" else 0
        words = _unbroken(_FIGURE.sub("", text).strip())
        slide = Slide(title, words, notes, start, int(minutes), level == "#")
        if named := _FIGURE.search(text):
            slide.figure = lesson_figure(path.parent / named[2], named[1])
            if named[3]:
                slide.figure = slide.figure.part(int(named[3]), int(named[4]))
        if asked := _VOTE.search(text):
            slides += _vote(slide, asked[1], f"{path.stem}/{seed}")
        else:
            slides.append(slide)
    return slides


def _unbroken(text: str) -> str:
    """Keep each short piece of arithmetic on one line."""
    for pattern in (r"\S+(?: [−+×/±=] \S+)+", r"\S+(?: [−+×/±] \S+)+"):  # whole, or else each side of =
        for arithmetic in re.findall(pattern, text):
            if len(arithmetic.strip("*.,")) <= SHORT_SUM:
                text = text.replace(arithmetic, arithmetic.replace(" ", "\u00a0"))
    return text


def figures(cell: NotebookNode) -> Iterator[Figure]:
    for output in cell.get("outputs", []):
        if png := output.get("data", {}).get("image/png"):
            yield Figure(base64.b64decode(png), output.metadata.get("image/png", {}).get("alt", ""))


def lesson_figure(lesson: Path, words: str) -> Figure:
    """The one figure whose alternative text has these words, or of several, the one that begins with them.

    They say what the slide relies on. So a figure may move or be restyled, but if it comes to show something
    else, the deck is refused.
    """
    shown = [figure for cell in nbformat.read(lesson, 4).cells for figure in figures(cell)]
    found = [figure for figure in shown if words.lower() in figure.alt.lower()]
    found = [figure for figure in found if figure.alt.startswith(words)] or found
    if len(found) != 1:
        raise ValueError(
            f"A slide needs the figure described by {words!r}, and {lesson.name} has {len(found)} such. "
            "Make the slide agree with one of these:" + "".join(f"\n- {figure.alt}" for figure in shown)
        )
    return found[0]


def _vote(slide: Slide, name: str, seed: str) -> list[Slide]:
    """The question, and then its answer, which takes the last minute."""
    drawn = bank()[name].draw(seed) if name in bank() else None
    if drawn is None or isinstance(drawn, Written):
        raise ValueError(f"The bank has no question {name!r} with choices to vote on.")
    options = dict(zip(ascii_uppercase, drawn.options, strict=False))
    choices = [f"**{letter}.**\u00a0{option.text}" for letter, option in options.items()]
    short = all(len(option.text) <= SHORT_OPTION for option in drawn.options)
    between = "\u2003 " if short and (drawn.picture or "|" in drawn.text) else "\n\n"
    right = next(letter for letter, option in options.items() if option.right)
    mistakes = [f"If {letter}: {option.feedback}" for letter, option in options.items() if not option.right]
    question = replace(
        slide,
        text=f"{drawn.text}\n\n{between.join(choices)}",
        notes="\n\n".join([slide.notes, f"The answer is {right}.", *mistakes]),
        minutes=slide.minutes - 1,
        figure=Figure(drawn.picture.png(), drawn.picture.alt) if drawn.picture else None,
    )
    reminder = "" if drawn.picture else f"{drawn.text}\n\n"
    working = options[right].feedback.replace(" Here, ", "\n\n")
    answer = replace(
        question,
        title=f"The answer is {right}",
        text=f"{reminder}**{right}. {options[right].text}**\n\n{working}",
        notes="\n\n".join(["Take up the commonest wrong answer.", *mistakes]),
        start=question.start + question.minutes,
        minutes=1,
    )
    return [question, answer]
