"""Gather the book's pages, and have Sphinx build them.

Sphinx reads a scratch copy that holds only what readers get, so no solution can reach a page or the search.
"""

import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import nbformat

from ...paths import ROOT
from .. import glossary
from ..editions import reader_files
from ..files import replace_file
from . import handouts, links, pages, running
from .handouts import Hosting
from .notebooks import Page, for_reading

_NEEDED = ["hatchling", "myst_nb", "sphinx_book_theme", "sphinx_copybutton", "sphinx-mathjax-offline"]
_FRONT_DOOR = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Open the book</title>
<meta http-equiv="refresh" content="0; url=book/index.html"><a href="book/index.html">Open the book</a></html>
"""


def build_book(
    out: Path | None = None, *, address: str | None = None, repository: str | None = None, root: Path = ROOT
) -> Path:
    """Build the site in ``out`` and return its front page. Any warning fails, leaving ``out`` as it was."""
    hosting = Hosting(address, repository)
    if not (root / "book/conf.py").is_file():
        raise ValueError("The book is built from a checkout of the course, and this is an installed copy.")
    for name in _NEEDED:  # Other processes import these, and only after minutes of work.
        if not find_spec(name):
            raise ModuleNotFoundError(f"No module named {name!r}")
    if out is not None and out.exists() and any(out.iterdir()) and not (out / ".buildinfo").exists():
        raise ValueError(f"{out} holds files other than a built book. Name a new or empty folder.")

    print("Running the explorers and exercises, then writing the pages. This takes some minutes.", flush=True)
    with tempfile.TemporaryDirectory(prefix="labkit-book-") as scratch:
        source, site = Path(scratch, "source").resolve(), Path(scratch, "site").resolve()
        gather(root, source, site, hosting)
        run_sphinx(root, source, site)
        if out is None:
            out = root / "book/_build/html"
            shutil.rmtree(out, ignore_errors=True)
        shutil.copytree(site, out, dirs_exist_ok=True)
    return out.resolve() / "index.html"


def gather(root: Path, source: Path, site: Path, hosting: Hosting) -> None:
    """Put what Sphinx reads in ``source``, and what needs no Sphinx straight into ``site``."""
    shutil.copytree(root / "book", source / "book", ignore=shutil.ignore_patterns("_build", ".*"))
    course = {}
    for name, content in reader_files(root / "chapters", book=True):
        if not name.endswith(".ipynb"):
            replace_file(source / "chapters" / name, content)
        elif Page.is_one(name):
            course[name] = Page(name, nbformat.reads(content.decode(), 4))
    wheel = handouts.wheel(root, site)
    handouts.notebooks(root / "chapters", list(course), site, hosting, wheel)
    curve = running.run(list(course.values()), root / "book/home_curve.py", site)

    def read(name: str) -> str:
        return (root / "book" / name).read_text(encoding="utf-8")

    index = links.Index(course)
    written = {
        "glossary.md": glossary.page(index.glossary(read("glossary.md"))).replace("[Lesson](#", "See [](#"),
        "texts.md": index.table_of_links(read("texts.md"), "In the texts"),
        "errata.md": index.table_of_links(read("errata.md"), "Errata"),
        "_generated/curve.md": curve,
        "_generated/install.md": handouts.instructions(hosting, wheel),
        "_generated/reference.md": pages.reference(index),
        "_generated/data-sets.md": pages.data_sets(index),
    }
    for name, text in written.items():
        replace_file(source / "book" / name, text.encode())
    for name, text in pages.chapter_pages(root / "chapters", course).items():
        replace_file(source / "chapters" / name / "index.md", text.encode())
    for name, page in course.items():
        index.mark(page)
        notebook = for_reading(page, handouts.buttons(page, hosting), index.footer(page))
        replace_file(source / "chapters" / name, nbformat.v4.writes(notebook).encode())


def run_sphinx(root: Path, source: Path, site: Path) -> None:
    command = [sys.executable, "-X", "utf8", "-m", "sphinx", "--quiet", "--fail-on-warning", "--no-color"]
    folders = [f"--conf-dir={source / 'book'}", f"--doctree-dir={source}-trees", str(source), str(site)]
    sphinx = subprocess.run(command + folders, capture_output=True, encoding="utf-8", errors="replace")
    if sphinx.returncode:
        raise ValueError(f"The book has faults.\n{sphinx.stderr.replace(str(source), str(root)).strip()}")
    (site / "index.html").write_text(_FRONT_DOOR, encoding="utf-8")
    for bundle in (site / "_static/mathjax").glob("*.js"):  # MathJax comes in a dozen builds, of 1 to 2 MB.
        if bundle.name != "tex-chtml.js":
            bundle.unlink()
