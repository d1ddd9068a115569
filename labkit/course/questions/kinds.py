"""The three kinds of question, as drawn: a choice, a number, or a written answer. All text is Markdown."""

import io
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

from ... import wording
from .drawing import Draw, fixed


class Option(NamedTuple):
    text: str
    right: bool
    feedback: str


@dataclass
class Picture:
    """A figure that is drawn only when needed. ``draw`` is given the axes of each panel."""

    draw: Callable[..., Any]
    alt: str
    panels: int = 1

    def png(self) -> bytes:
        from matplotlib import style
        from matplotlib.figure import Figure

        with style.context(["default", {"axes.spines.top": False, "axes.spines.right": False}]):
            figure = Figure((4.2 if self.panels == 1 else 6.2, 2.5), dpi=130, layout="constrained")
            self.draw(*figure.subplots(1, self.panels, squeeze=False, sharey=True)[0])
            figure.savefig(file := io.BytesIO(), format="png", metadata={"Software": None})
        return file.getvalue()


@dataclass
class Choice:
    """One ``right`` answer and ``why``, and each ``wrong`` one with the feedback that names its mistake."""

    text: str
    right: str
    why: str
    wrong: dict[str, str]
    picture: Picture | None = None
    shuffle: bool = True
    options: list[Option] = field(init=False)
    marks = 1

    def settle(self, draw: Draw) -> None:
        draw.require(self.right not in self.wrong)
        others = [Option(text, False, feedback) for text, feedback in self.wrong.items()]
        self.options = sorted([Option(self.right, True, self.why), *others])
        if self.shuffle:
            draw.shuffle(self.options)


@dataclass
class Number:
    """The ``right`` answer and each ``wrong`` one are arithmetic, such as ``"exp(0.3 * 5)"``.

    That gives both the value and the working. Where nothing can be typed, the values become ``options``.
    """

    text: str
    right: str
    why: str
    wrong: dict[str, str]
    digits: int = 2
    picture: Picture | None = None
    options: list[Option] = field(init=False)
    marks = 2

    @property
    def value(self) -> float:
        return fixed(evaluate(self.right), self.digits)

    @property
    def tolerance(self) -> float:
        """One in the last digit, for rounding along the way. A whole number must be exact."""
        return 10**-self.digits if self.digits else 0

    @property
    def instruction(self) -> str:
        places = wording.count(self.digits, "decimal place")
        return f"Round only at the end, to {places}." if self.digits else "Give a whole number."

    def settle(self, draw: Draw) -> None:
        draw.require(self.right not in self.wrong)
        sums = {self.right: self.why, **self.wrong}
        values = {one: fixed(evaluate(one), self.digits) for one in sums}
        draw.require(all(abs(a - b) > 2.5 * self.tolerance for a, b in combinations(values.values(), 2)))
        self.options = [
            Option(str(value), one == self.right, sums[one] + _working(one, value))
            for one, value in values.items()
        ]
        draw.shuffle(self.options)


@dataclass
class Written:
    """A question that a person marks, with a model ``answer`` and a mark for each point of the ``rubric``."""

    text: str
    answer: str
    rubric: list[str]
    picture: Picture | None = None

    @property
    def marks(self) -> int:
        return len(self.rubric)

    def settle(self, draw: Draw) -> None:
        """There is nothing to put in order."""


Drawn = Choice | Number | Written


def evaluate(arithmetic: str) -> float:
    names = {"__builtins__": {}, "exp": math.exp, "log": math.log, "sqrt": math.sqrt}
    return eval(re.sub(r"−([\d.]+)", r"(-\1)", arithmetic), names)


def _working(arithmetic: str, value: float) -> str:
    if re.fullmatch(r"[-−]?[\d.]+", arithmetic):
        return ""
    text = re.sub(r"(?<=[-+*/] )−[\d.]+|(?<=-)−[\d.]+|−[\d.]+(?=\*\*)", r"(\g<0>)", arithmetic)
    text = re.sub(r"\*\*2(?![\d.])", "²", text)
    for typed, printed in {"**": "^", "*": "×", "-": "−", "sqrt": "√"}.items():
        text = text.replace(typed, printed)
    return f" Here, {text} = {value}."
