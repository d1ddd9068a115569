"""Fonts for the letters that matplotlib's own lacks, such as Chinese ones."""

from contextlib import suppress
from functools import cache

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.text import Text


def cover_letters(ax: Axes) -> None:
    """Let the text of these axes fall back on installed fonts that have its letters."""
    texts = ax.findobj(Text)
    letters = {letter for text in texts for letter in text.get_text() if not letter.isascii()}
    if extra := sorted(set(filter(None, map(family_with, letters)))):
        families = [*mpl.rcParams["font.family"], *extra]
        ax.tick_params(labelfontfamily=families)
        for text in texts:
            text.set_fontfamily(families)


@cache
def family_with(letter: str) -> str | None:
    usual = font_manager.findfont(font_manager.FontProperties())
    plain_first = sorted(font_manager.findSystemFonts(), key=lambda path: ("Regular" not in path, path))
    for path in [usual, *plain_first]:
        with suppress(RuntimeError, OSError):  # a font that matplotlib cannot read
            font = font_manager.get_font(path)
            if font.get_char_index(ord(letter)):
                if path is usual:
                    return None
                font_manager.fontManager.addfont(path)  # it may be newer than matplotlib's list
                return font.family_name
    return None
