"""The parts of the book that are made from the chapters, the docstrings and the catalogue, as Markdown."""

import inspect
import re
from pathlib import Path

import labkit

from ...tables.catalogue import Entry, entries
from ...tables.downloads import address
from ..contents import introductions
from .links import Index
from .notebooks import Page

_LAYERS = {
    "tables": "Data",
    "model": "Fitting",
    "analysis": "Tables from a fit",
    "display": "Words and diagnosis",
    "course": "Lessons and exercises",
}
_MODULES = {"plot": "Plots", "explore": "Explorers"}
_FIT_METHODS = ["predict", "residuals", "update", "linear", "statsmodels"]  # models.md lists the attributes


def chapter_pages(chapters: Path, course: dict[str, Page]) -> dict[str, str]:
    """The opening page of each chapter, by the name of its folder."""
    pages = {}
    for folder, (title, introduction) in introductions(chapters).items():
        own = [page for page in course.values() if page.name.startswith(f"{folder}/")]
        listed = [page.name.partition("/")[2] for page in sorted(own, key=lambda page: page.is_exercise)]
        contents = _directive("toctree", ":titlesonly:", *listed) if listed else ""
        pages[folder] = "\n\n".join([f"# {title}", introduction, contents])
    return pages


def reference(index: Index) -> str:
    """Every public function and class, under the layer that it belongs to."""
    sections: dict[str, list[str]] = {title: [] for title in [*_LAYERS.values(), *_MODULES.values()]}
    for name in sorted(dir(labkit), key=lambda name: (name[0].isupper(), name)):  # classes come last
        public = getattr(labkit, name)
        if name in _MODULES:
            functions = (member for member in public.__all__ if callable(getattr(public, member)))
            sections[_MODULES[name]] = [
                f".. autofunction:: labkit::{name}.{member}{_taught(f'{name}.{member}', index)}"
                for member in functions
            ]
        else:
            # A class is shown without its constructor, which only labkit calls.
            entry = (
                f"autoclass:: labkit.{name}()" if inspect.isclass(public) else f"autofunction:: labkit.{name}"
            )
            if public is labkit.Fit:
                entry += f"\n   :members: {', '.join(_FIT_METHODS)}"
            sections[_LAYERS[public.__module__.split(".")[1]]].append(f".. {entry}{_taught(name, index)}")
    return "\n\n".join(f"## {title}\n\n{_directive('eval-rst', *lines)}" for title, lines in sections.items())


def _taught(name: str, index: Index) -> str:
    """The first sections that call a function, as the end of its entry."""
    sections = index.using(rf"\blk\.{name}\(")[:3]
    links = "; ".join(f":ref:`{section.name} <{section.label}>`" for section in sections)
    return f"\n\n   **See it used:** {links}.\n" if links else "\n"


def data_sets(index: Index) -> str:
    """A table of all data sets, then the columns, credit and licence of each."""
    sets = sorted(entries().values(), key=lambda entry: entry.name)
    rows = [
        [f"[{e.name}](#{e.name})", _plain(e.title), f"{e.rows:,}", "downloaded" if e.origin else "bundled"]
        for e in sets
    ]
    overview = _table(["Name", "Subject", "Rows", "Source"], rows)
    return "\n\n".join([overview, *(_data_set(entry, index) for entry in sets)])


def _data_set(entry: Entry, index: Index) -> str:
    columns = [
        [f"`{name}`", _plain(column["meaning"]), _plain(column.get("unit", ""))]
        for name, column in entry.columns.items()
    ]
    sections = index.using(rf"""\bload\(\s*["']{entry.name}["']""")
    uses = "; ".join(f"[{_plain(section.page.title)}](#{section.label})" for section in sections)
    download = f" Downloaded from [{_plain(entry.file)}]({address(entry)})." if entry.origin else ""
    return "\n\n".join(
        [
            f"## {entry.name}",
            _plain(f"{entry.title}: {entry.rows:,} rows. {entry.note}"),
            *(f'`part="{part}"` gives {_plain(what)}.' for part, what in entry.parts.items()),
            _table(["Column", "Meaning", "Unit"], columns),
            _plain(f"Credit: {entry.credit}. Licence: {entry.licence}.") + download,
            f"**Used in:** {uses}." if uses else "",
        ]
    )


def _directive(name: str, *lines: str) -> str:
    return "\n".join([f"```{{{name}}}", *lines, "```"])


def _table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _plain(text: str) -> str:
    """Text that Markdown will show as it is."""
    return re.sub(r"[\\`*_$|<\[]", r"\\\g<0>", text)
