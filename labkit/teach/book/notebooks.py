"""A student's notebook as a page to read: numbered, captioned, and with its machinery folded away."""

import re
from dataclasses import dataclass
from html import escape
from itertools import count
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from ..exercises import PLACEHOLDER
from ..lessons import lesson_name

_TITLE = re.compile(r"(?m)^# (.+)")
_SUBHEADING = re.compile(r"(?m)^(###?) (?:\d+\. )?")  # A case study's own step number gives way.
_AFTER_OPENING = re.compile(r"(?<=.{15})(?:[.:]|, at) ")
_SET_UP = re.compile(r"(?:(?:import .*|from \S+ import [^(\n]*|lk\.plot\.use_style\(\))(?:\n+|$))+")


@dataclass
class Page:
    """A notebook, and its path from ``chapters``."""

    name: str
    notebook: NotebookNode

    @staticmethod
    def is_one(name: str) -> bool:
        return bool(re.fullmatch(r"contents\.ipynb|\d[^/]*/(exercises/)?\d[^/]*\.ipynb", name))

    def __post_init__(self) -> None:
        heading = _TITLE.search(self.notebook.cells[0].source)
        if heading is None:
            raise ValueError(f"{self.name} has no title. Begin it with a cell that has a `# ` heading.")
        self.subject = heading[1]

    @property
    def is_exercise(self) -> bool:
        return "/exercises/" in self.name

    @property
    def is_lesson(self) -> bool:
        """A chapter's overview is number 00, and its review 99."""
        return bool(re.fullmatch(r"[^/]+/(?!00|99)[^/]+", self.name))

    @property
    def title(self) -> str:
        if self.is_lesson:
            return f"{lesson_name(Path(self.name))} {self.subject}"
        if self.is_exercise:
            return f"Exercise: {self.subject}"
        return self.subject if "/" in self.name else "Contents"

    @property
    def root(self) -> str:
        """The way from this page to the top of the site."""
        return "../" * (self.name.count("/") + 1)


def for_reading(page: Page, buttons: str, footer: str) -> NotebookNode:
    """The page's notebook, with ``buttons`` under its title and ``footer`` at its end."""
    cells, figures = [], count(1)
    for cell in page.notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = cell.source.replace(f"\n\n{PLACEHOLDER}", " goes in the notebook.")
        elif cell.id.startswith("check-"):  # With no kernel there is nothing to check.
            continue
        elif "lk.published(" in cell.source:
            _fold(cell, "check against the published results")
        elif "lk.review(" in cell.source:
            cell.metadata.setdefault("tags", []).append("remove-input")
        elif "hide-output" in cell.metadata.get("tags", []):
            cell.metadata.mystnb = {"code_prompt_show": "Predict first, then show the {type}"}
        elif "hide-input" in cell.metadata.get("tags", []):
            _fold(cell, "drawing code")
        elif set_up := _SET_UP.match(cell.source):
            cells.append(_fold(new_code_cell(set_up[0].strip()), "set-up"))
            cell.source = cell.source[set_up.end() :]
        if cell.cell_type == "code" and not page.is_exercise:  # There, to read a figure is the task.
            cell.outputs = [shown for out in cell.outputs for shown in _captioned(out, figures)]
        if cell.source.strip():
            cells.append(cell)
    if page.is_lesson:
        _number_headings(cells, lesson_name(Path(page.name)))
    cells[0].source = _TITLE.sub(lambda _: f"# {page.title}\n\n{buttons}\n", cells[0].source, count=1)
    page.notebook.cells = [*cells, new_markdown_cell(footer)]
    return page.notebook


def _number_headings(cells: list[NotebookNode], lesson: str) -> None:
    section = part = 0

    def numbered(heading: re.Match) -> str:
        nonlocal section, part
        if heading[1] == "##":
            section, part = section + 1, 0
            return f"## {lesson}.{section} "
        part += 1
        return f"### {lesson}.{section}.{part} "

    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = _SUBHEADING.sub(numbered, cell.source)


def _fold(cell: NotebookNode, what: str) -> NotebookNode:
    cell.metadata.tags = sorted({*cell.metadata.get("tags", []), "hide-input"})
    cell.metadata.mystnb = {"code_prompt_show": f"Show the {what}", "code_prompt_hide": f"Hide the {what}"}
    return cell


def _captioned(output: NotebookNode, figures: count) -> list[NotebookNode]:
    """The opening of a figure's alternative text is its caption, hidden from screen readers."""
    alt = output.get("metadata", {}).get("image/png", {}).get("alt")
    if not alt or output.data["text/html"].count("<img ") > 1:  # `diagnose` titles its own panels
        return [output]
    opening = _AFTER_OPENING.split(alt)[0].removesuffix(".")
    caption = f"<b>Figure {next(figures)}.</b> {escape(opening)}."
    html = f'<div class="figure-caption mathjax_ignore" aria-hidden="true">{caption}</div>'
    return [output, new_output("display_data", {"text/html": html})]
