"""The course as its readers get it, in a workspace or in the book, made from the authors' files."""

from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from . import computed, glossary
from .exercises import student_copy
from .lessons import fold_for_jupyterlab, lesson_copy, lesson_name
from .notebooks import as_bytes


def reader_files(
    chapters: Path, *, solutions: bool = False, book: bool = False
) -> Iterator[tuple[str, bytes]]:
    """Yield the name, relative to ``chapters``, and the content of each file that a reader gets.

    Lessons and exercises come as the student's copies; with ``solutions`` a worked exercise stands beside
    each. The script twins stay behind: with one file to a lesson, nothing can fall out of step. The ``book``
    has its own glossary and its own way to fold a cell.
    """
    table = chapters.parent / "book" / "glossary.md"
    terms = table.read_text(encoding="utf-8") if table.exists() else ""
    if terms and not book:
        yield "glossary.ipynb", _unpaired(glossary.notebook(terms))
    for path in sorted(chapters.rglob("*")):
        name = path.relative_to(chapters)
        if path.is_dir() or any(part.startswith((".", "__")) for part in name.parts):
            continue
        if name.parts[0] in ("questions", "lectures"):  # the instructor's, with their answers
            continue
        is_exercise = "exercises" in name.parts
        if path.suffix != ".ipynb":
            is_twin = path.suffix == ".py" and path.with_suffix(".ipynb").exists()
            # Anything beside an exercise, even an editor's backup, may hold its solution.
            if not (is_twin or is_exercise):
                yield name.as_posix(), path.read_bytes()
        elif not is_exercise:
            lesson = lesson_copy(nbformat.read(path, 4), lesson_name(path))
            if not book:
                fold_for_jupyterlab(lesson)
                glossary.relink(lesson, terms)
            yield name.as_posix(), _unpaired(lesson)
        else:
            yield name.as_posix(), _unpaired(student_copy(path))
            if solutions:
                worked = computed.filled(nbformat.read(path, 4))
                yield name.with_stem(f"{name.stem}-solution").as_posix(), _unpaired(worked)


def _unpaired(notebook: NotebookNode) -> bytes:
    notebook.metadata.pop("jupytext", None)
    return as_bytes(notebook)
