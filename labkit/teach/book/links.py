"""Links to and from the sections of lessons.

The manual's pages name a section as JupyterLab does: its heading, with hyphens for spaces.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field

import labkit

from .. import glossary
from ..build import data_sets
from .notebooks import Page

_TO_NOTEBOOK = re.compile(r"\[([^\]]+)\]\(\.\./chapters/([^)#]+\.ipynb)(?:#([^)]+))?\)")
_BEFORE_HEADING = re.compile(r"(?m)^(?=###? )")
FUNCTION = re.compile(r"\blk\.((?:plot\.|explore\.)?\w+)")


@dataclass
class Section:
    """A page's opening, or what stands under one of its headings."""

    page: Page
    heading: str
    label: str
    prose: str = ""
    code: str = ""
    topics: list[str] = field(default_factory=list)  # A search for one of these puts this section first.

    @property
    def name(self) -> str:
        return re.sub(r"[`$*\\]", "", f"{self.page.title} › {self.heading}".removesuffix(" › "))


def is_public(name: str) -> bool:
    """Whether the reference has an entry for ``lk.name``."""
    module, _, function = name.rpartition(".")
    owner = getattr(labkit, module) if module else labkit
    return function in owner.__all__ and callable(getattr(owner, function))


class Index:
    """The sections of every page, and what has been linked to them."""

    def __init__(self, course: dict[str, Page]) -> None:
        self.sections = {name: _sections(page) for name, page in course.items()}
        self._back: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))

    def glossary(self, table: str) -> str:
        """Lead each term to the section that it names, or else has it in bold, a heading or prose."""
        anchors = {term: anchor for anchor, term in glossary.terms(table).items()}

        def link(found: re.Match) -> str:
            term, name, anchor = found.groups()
            if term not in anchors or name not in self.sections:
                return found[0]
            plain = re.sub(r"\(\w+\) ", "", term.lower())  # Only brackets at the end hold another name.
            forms = [form.strip() for form in re.split(r"[,()]", plain) if form.strip()]
            words = "|".join(re.escape(form).replace(r"\ ", r"\s") for form in forms)
            bold = rf"\*\*\]\(\S+#{anchors[term]}\)|\*\*(an? )?({words})"
            patterns = [bold, rf"^#+ .*\b({words})", rf"\b({words})"]
            sections = self.sections[name]
            having = (s for p in patterns for s in sections if re.search(p, s.prose, re.IGNORECASE))
            section = self.section(name, anchor) if anchor else next(having, sections[0])
            section.topics += forms
            self._back[name]["Terms"][f"[{term}](/book/glossary.md#{anchors[term]})"] = None
            return f"[{term}](#{section.label})"

        return _TO_NOTEBOOK.sub(link, table)

    def table_of_links(self, text: str, kind: str) -> str:
        """Lead each link to the section that it names, and note which text the lesson should link back to."""
        lines, back = [], ""
        for line in text.splitlines():
            if line.startswith("## "):
                label = _label(kind, line)
                back = "" if line == "## Beyond the texts" else f"[{line[3:]}](#{label})"
                lines.append(f"({label})=")
            for link in _TO_NOTEBOOK.finditer(line):
                line = line.replace(link[0], f"[{link[1]}](#{self.section(link[2], link[3]).label})")
                if back and link[2] != "contents.ipynb":
                    self._back[link[2]][kind][back] = None
            lines.append(line)
        return "\n".join(lines)

    def section(self, name: str, anchor: str | None) -> Section:
        """The section of a notebook that a link names. With no anchor, its opening."""
        known = {section.heading.replace(" ", "-"): section for section in self.sections[name]}
        if (anchor or "") not in known:
            raise ValueError(f"A link leads to {name}#{anchor}, but it has only{' #'.join(known)}")
        return known[anchor or ""]

    def using(self, pattern: str) -> list[Section]:
        """The first section of each page whose code has this pattern, lessons before exercises."""
        firsts = (
            next((s for s in page if re.search(pattern, s.code)), None) for page in self.sections.values()
        )
        return sorted(filter(None, firsts), key=lambda section: section.page.is_exercise)

    def mark(self, page: Page) -> None:
        """Put each section's label, and its entries for the search, before its heading."""
        top, *rest = self.sections[page.name]
        if page.is_lesson:
            top.topics.append(page.subject.lower())
        waiting = iter(rest)
        for cell in page.notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = _BEFORE_HEADING.sub(lambda _: _marks(next(waiting)), cell.source)
        page.notebook.cells[0].source = _marks(top) + page.notebook.cells[0].source

    def footer(self, page: Page) -> str:
        """Where to look up what a page teaches and uses, as Markdown."""
        code = "".join(section.code for section in self.sections[page.name])
        functions = sorted(set(filter(is_public, FUNCTION.findall(code))) - {"check", "published"})
        lists = {
            "Functions": [f"`lk.{name}`" for name in functions],
            "Data": [f"[{name}](/book/data-sets.md#{name})" for name in data_sets(page.notebook)],
            **self._back[page.name],
        }
        lines = [f"**{kind}:** {', '.join(found)}" for kind, found in lists.items() if found]
        return "```{container} look-up\n" + "\n\n".join(lines) + "\n```" if lines else ""


def _sections(page: Page) -> list[Section]:
    stem = re.sub(r"(?<=\d)-[^/]*|\.ipynb", "", page.name)
    sections = [Section(page, "", _label("page", stem))]
    for cell in page.notebook.cells:
        if cell.cell_type == "markdown":
            before, *headed = _BEFORE_HEADING.split(cell.source)
            sections[-1].prose += f"\n{before}"
            for text in headed:
                heading = text.partition("\n")[0].lstrip("# ")
                label = _label(stem, heading)
                label += "-again" * sum(section.heading == heading for section in sections)
                sections.append(Section(page, heading, label, text))
        elif cell.cell_type == "code":
            sections[-1].code += f"\n{cell.source}"
    return sections


def _label(*words: str) -> str:
    """An id must begin with a letter."""
    return re.sub(r"^(?=\d)", "s", "-".join(re.findall(r"[a-z0-9]+", " ".join(words).lower())))


def _marks(section: Section) -> str:
    entries = "".join(f"   ! single: {topic}\n" for topic in dict.fromkeys(section.topics))
    index = f"```{{eval-rst}}\n.. index::\n{entries}```\n\n" if entries else ""
    return f"\n{index}({section.label})=\n"
