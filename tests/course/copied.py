"""The code that chapter 10 gives students to copy, run apart from its lesson."""

import ast
from functools import cache
from types import SimpleNamespace

from labkit.paths import CHAPTERS

CHAPTER = CHAPTERS / "10-going-further"


@cache
def source(number):
    (script,) = CHAPTER.glob(f"{number:02}-*.py")
    return script.read_text(encoding="utf-8")


def lesson(number, cell=None, **tables):
    """A lesson's functions, and what the cell that holds the text `cell` makes of other tables."""
    tree = ast.parse(source(number))
    tree.body = [
        node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef)
    ]
    names = {}
    exec(compile(tree, "lesson", "exec"), names)
    if cell:
        (code,) = [part for part in source(number).split("\n# %%\n") if cell in part.split("\n# %%")[0]]
        lines = code.split("\n# %%")[0].splitlines()
        names.update(tables)
        exec("\n".join(line for line in lines if not ("lk.load(" in line or "use_style" in line)), names)
    return SimpleNamespace(**names)
