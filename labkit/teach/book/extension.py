"""The Sphinx extension that `book/conf.py` loads: links to the reference, and formulas that can wrap."""

import re
from html import escape, unescape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from .links import FUNCTION, is_public

_FORMULA = re.compile(
    r'(<(?:div|span) class="math[^>]*>\s*)\\([\[(])(.*?)\\[\])](?=\s*</(?:div|span)>)', re.S
)
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.S)
_OPENS, _CLOSES = {"(", "{", r"\left", r"\begin"}, {")", "}", r"\right", r"\end"}
_BREAKS = {"=", "+", r"\approx", r"\times", r"\pm"}
_SHORT = 40  # characters of TeX, which fit any line


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("doctree-resolved", _link_functions)
    app.connect("html-page-context", _finish_page)
    return {"parallel_read_safe": True}


def _link_functions(app: Sphinx, tree: nodes.document, name: str) -> None:
    """Link each `lk.name` in prose to its entry."""
    reference = app.builder.get_relative_uri(name, "book/reference")
    for code in list(tree.findall(nodes.literal)):
        found = FUNCTION.match(code.astext())
        if found and is_public(found[1]) and isinstance(code.parent, nodes.paragraph):
            link = nodes.reference(
                "", "", code.deepcopy(), refuri=f"{reference}#labkit.{found[1]}", internal=True
            )
            code.parent.replace(code, link)


def _finish_page(app: Sphinx, name: str, template: str, context: dict[str, Any], tree: object) -> None:
    if "body" in context:
        # Outputs link to lessons in raw HTML, which Sphinx passes on as it is.
        body = re.sub(
            r'(?<=class="lesson" href=")(?:\.\./)*([^"]+)\.ipynb',
            lambda link: context["pathto"](f"chapters/{link[1]}"),
            context["body"],
        )
        context["body"] = _FORMULA.sub(_wrappable, body)


def _wrappable(formula: re.Match) -> str:
    """MathJax 3 breaks no lines, so a long formula is set as a row of short ones."""
    opening, bracket, tex = formula[1], formula[2], unescape(formula[3])
    parts = pieces(tex)
    if len(tex) <= _SHORT or len(parts) == 1:
        return formula[0]
    style = r"\displaystyle " if bracket == "[" else ""
    return opening + "<wbr>".join(rf"\({style}{escape(part)}\)" for part in parts)


def pieces(tex: str) -> list[str]:
    """Cut TeX before each sign, and after each wide space, that is outside all groups and brackets."""
    parts, depth, before = [""], 0, ""
    for token in _TOKEN.findall(tex):
        if token in _OPENS:
            depth += 1
        elif token in _CLOSES:
            depth -= 1
        if depth == 0 and token in _BREAKS and before not in ("", "^", "_", r"\qquad", *_BREAKS):
            parts.append("{}")  # keeps the space that a sign has between two terms
        parts[-1] += token
        if depth == 0 and token == r"\qquad":
            parts.append("")
        before = token.strip() or before
    return parts
