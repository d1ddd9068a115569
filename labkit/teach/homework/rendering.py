"""Show a notebook's cells as HTML, much as JupyterLab does, with nothing in them that runs or fetches."""

import base64
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from xml.etree import ElementTree

import nh3
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .assignment import Document
from .folder import file_name
from .running import KINDS

TEXT, FORMULA, OUTPUTS = 4000, 5000, 30  # The most that is shown: characters, and outputs of one cell.

_MACRO = re.compile(r"\\(def|newcommand|renewcommand|newenvironment)\b")  # It could expand for ever.
_MATHML = "math mi mn mo ms mtext mspace mrow mfrac msqrt mroot mstyle mpadded mphantom menclose msub msup"
_MATHML += " msubsup munder mover munderover mtable mtr mtd"
_LAYOUT = (
    "display displaystyle mathvariant stretchy fence accent linethickness form columnalign minsize maxsize"
)
_ATTRIBUTES = nh3.ALLOWED_ATTRIBUTES | dict.fromkeys(_MATHML.split(), {*_LAYOUT.split(), "width"})


def _keep(tag: str, attribute: str, value: str) -> str | None:
    """A picture must be in the page itself, and a link must lead to the web."""
    start = {"src": ("data:image/",), "href": ("https://", "http://")}.get(attribute, ("",))
    return value if value.startswith(start) else None


_SAFE = {"attribute_filter": _keep, "url_schemes": {"data", "http", "https"}}
_PROSE = nh3.Cleaner(tags=nh3.ALLOWED_TAGS | set(_MATHML.split()), attributes=_ATTRIBUTES, **_SAFE)  # type: ignore[arg-type]
_STYLED = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"style"},
    clean_content_tags={"script"},
    attributes=nh3.ALLOWED_ATTRIBUTES | {"*": {"id", "class", "style"}},
    **_SAFE,  # type: ignore[arg-type]
)
# An output keeps its styles, which a shadow root keeps from the rest of the page.
_SHADOW = Markup(
    '<div class="output"><div><template shadowrootmode="open"><style>table {{ border-collapse: collapse }} '
    "td, th {{ padding: .2em .6em; text-align: right; border-bottom: 1px solid #ddd }}</style>{}"
    "</template></div></div>"
)


def _math(tex: str, options: Mapping[str, bool] | None = None) -> str:
    """MathML needs no script and no network. What cannot be converted is shown as it was typed."""
    if "$$" in tex:  # A line that starts and ends with $$ may hold several formulas, with words between.
        return "".join(inline(part) if n % 2 else _math(part) for n, part in enumerate(tex.split("$$")))
    display = "block" if options is None or options["display_mode"] else "inline"
    if len(tex) <= FORMULA and not _MACRO.search(tex):
        with suppress(Exception):
            tree = convert_to_element(tex.replace("{aligned}", "{align*}"), display=display)
            # Its symbols are entities already. Its own way to write them out loses the text after a "<".
            return ElementTree.tostring(tree, "unicode").replace("&amp;#x", "&#x")
    return f"<code>{escape(f'${tex}$')}</code>"


_MARKDOWN = (
    MarkdownIt("js-default", {"html": True})
    .use(dollarmath_plugin, double_inline=True, allow_labels=False, renderer=_math)
    .use(amsmath_plugin, renderer=_math)
)


@lru_cache(maxsize=500)
def markdown(text: str) -> Markup:
    return Markup(_PROSE.clean(_MARKDOWN.render(text)))


def inline(text: str) -> Markup:
    return Markup(_PROSE.clean(_MARKDOWN.renderInline(text)))


def comment(text: str) -> Markup:
    """A marker's lines stay lines."""
    return Markup("<br>").join(map(inline, text.splitlines()))


def cells(shown: Iterable[Document]) -> Markup:
    return Markup().join(map(_cell, shown))


def _cell(cell: Document) -> Markup:
    if cell["type"] == "markdown":
        return Markup('<div class="prose">{}</div>').format(markdown(cell["source"]))
    code = Markup('<pre class="code">{}</pre>').format(cell["source"])
    return code + Markup().join(map(_output, cell["outputs"][:OUTPUTS]))


def _output(output: Document) -> Markup:
    if output["output_type"] == "error":
        return _text(f"{output['ename']}: {output['evalue']}", "error")
    data = output.get("data", {"text/plain": output.get("text", "")})
    kind = next((kind for kind in KINDS if kind in data), "text/plain")
    content = str(data.get(kind, ""))
    if kind == "image/svg+xml":  # As a picture, it can run no script.
        content = base64.b64encode(content.encode(errors="replace")).decode()
    if kind.startswith("image/"):
        return Markup('<img alt="A figure" src="data:{};base64,{}">').format(kind, content)
    if kind == "text/html":
        return _SHADOW.format(Markup(_STYLED.clean(content)))
    return _text(content, "output") if kind == "text/plain" else markdown(content)


def _text(text: str, kind: str) -> Markup:
    if len(text) > TEXT:
        text = text[:TEXT] + "\n[cut short]"
    return Markup('<pre class="{}">{}</pre>').format(kind, text)


_PAGES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)
_PAGES.filters.update(inline=inline, comment=comment, cells=cells, g="{:g}".format, file_name=file_name)


def page(template: str, **values: object) -> str:
    return _PAGES.get_template(template).render(**values)
