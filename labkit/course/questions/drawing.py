"""The random parts of a question, rounded as they are drawn, so that a key uses only what is shown."""

import csv
import random
from collections.abc import Sequence
from functools import cache
from types import SimpleNamespace

from ...paths import QUESTIONS


class Shown(float):
    """A rounded number that prints with all its decimals. ``f"{x:+}"`` prints it as a term: "− 0.30"."""

    digits = 0

    def __format__(self, spec: str) -> str:
        size = f"{abs(self):.{self.digits}f}"
        if spec == "+":
            return f"− {size}" if self < 0 else f"+ {size}"
        if spec:
            return super().__format__(spec)
        return f"−{size}" if self < 0 else size

    def __str__(self) -> str:
        return format(self)


def fixed(value: float, digits: int = 2) -> Shown:
    """Round a number for showing. A half rounds away from zero, as it does on paper."""
    shown = Shown(round(value * (1 + 1e-12), digits))
    shown.digits = digits
    return shown


def table(header: Sequence[object], *rows: Sequence[object]) -> str:
    """A Markdown table, set apart from the text around it."""
    rule = [":--", *["--:"] * (len(header) - 1)]
    return "\n\n" + "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, rule, *rows)) + "\n\n"


class Setting(SimpleNamespace):
    """The words of an invented study: one row of ``settings.csv``."""


class Unsuitable(Exception):
    """These numbers make a poor question, so it is drawn again."""


class Draw(random.Random):
    """Python's generator, whose stream does not depend on the version of NumPy."""

    def number(self, low: float, high: float, digits: int = 2) -> Shown:
        return fixed(self.uniform(low, high), digits)

    def setting(self) -> Setting:
        return self.choice(_settings())

    def slope(self, setting: Setting, low: float = 0.08, high: float = 0.3, digits: int = 2) -> Shown:
        """A coefficient with the sign that makes sense in the setting."""
        return fixed(int(setting.sign) * self.uniform(low, high), digits)

    def require(self, condition: bool) -> None:
        if not condition:
            raise Unsuitable


@cache
def _settings() -> list[Setting]:
    with (QUESTIONS / "settings.csv").open(encoding="utf-8", newline="") as file:
        return [Setting(**row) for row in csv.DictReader(file)]
