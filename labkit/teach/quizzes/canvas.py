"""A quiz as Canvas imports it: a QTI 1.2 package, which text2qti writes from its own kind of Markdown."""

from contextlib import chdir
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory
from textwrap import indent

from text2qti.config import Config
from text2qti.err import Text2qtiError
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from ...course.questions.bank import Question
from ...course.questions.kinds import Choice, Drawn, Number
from .common_text import margin, solution, typed, with_picture


def canvas(name: str, questions: dict[Question, list[Drawn]]) -> bytes:
    """Each question is a group, from which Canvas gives every student one variant."""
    with TemporaryDirectory() as folder, chdir(folder):
        lines = [f"Quiz title: {name}"]
        for question, variants in questions.items():
            if any(isinstance(drawn, Number) and drawn.digits > 4 for drawn in variants):
                raise ValueError(
                    f"Canvas's file keeps four decimal places, and {question.name} asks for more. "
                    "Lower its digits, or ask in other units."
                )
            lines += ["GROUP", "pick: 1", f"points per question: {variants[0].marks}"]
            for drawn in variants:
                lines += [f"Title: {question.lesson} {question.name}", f"Points: {drawn.marks}"]
                lines += _item(drawn, len(lines), Path(folder))
            lines.append("END_GROUP")
        try:
            return QTI(Quiz("\n".join(lines), config=Config())).zip_bytes()
        except Text2qtiError as error:
            raise ValueError(f"text2qti cannot write this quiz for Canvas: {error}") from error


def _item(drawn: Drawn, serial: int, folder: Path) -> list[str]:
    # text2qti tells questions apart by their text, and two variants may differ only in their choices.
    lines = [_entry("1.", f'{with_picture(drawn, folder)}\n\n<span id="variant-{serial}"></span>')]
    if isinstance(drawn, Choice):
        for letter, (text, right, feedback) in zip(ascii_lowercase, drawn.options, strict=False):
            mark = f"*{letter})" if right else f"{letter})"
            lines += [_entry(mark, text), _entry("...", feedback)]
        return lines
    response = f"= {typed(drawn.value)} +- {margin(drawn)}" if isinstance(drawn, Number) else "____"
    return [*lines, _entry("...", solution(drawn)), response]


def _entry(mark: str, text: str) -> str:
    return f"{mark:4}{indent(text, '    ').lstrip()}"
