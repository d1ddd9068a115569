"""Make the notebook that a class is given, and the worked solution that it may be given afterwards."""

import re
import textwrap
from collections.abc import Mapping, Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ...course.practice.answers import describe
from ...course.practice.judging import judge
from ...course.practice.keys import ONE_OF, Key
from ..exercises import parse
from ..markers import regions
from ..notebooks import notebook_of
from .folder import FORMAT

ID_CELL = "student-id"

_NOTICE = (
    "\n\n> **Assignment {}.** Here `lk.check` confirms only that an answer has the right form. The last "
    "answer that passes is the one graded; give numbers to at least three significant digits. "
    "Before you hand this file in, restart the kernel and run all."
)
_ASK_FOR_ID = """import labkit as lk

student_id = ""  # Type your student id between the quotation marks. It picks your own version of the data.
SEED = lk.my_seed(student_id, "{}", [
{}
])"""
_LESSON_LINK = re.compile(r"\[([^]]+)\]\([^):]+\.ipynb(#[^)]*)?\)")


def release(
    source: NotebookNode, name: str, assignment: str, draws: Sequence[int | None], keys: Mapping[str, Key]
) -> NotebookNode:
    """One notebook for all the versions, whose values of SEED are ``draws``."""
    draw = draws[0] if len(draws) == 1 else list(draws)
    exercise = parse(source, name, draws[0] if len(draws) == 1 else "SEED", keys)
    prose = [c for c in exercise.cells if c.cell_type == "markdown" and c.id.startswith("cell-")]
    for cell in prose:
        cell.source = _LESSON_LINK.sub(r"\1", cell.source)  # The lessons are not beside a release.
    if prose:
        prose[0].source += _NOTICE.format(assignment)
    for cell in exercise.cells:
        if cell.id.startswith(("check-", "answer-")):
            cell.metadata.update(deletable=False, editable=cell.cell_type == "markdown")
    if len(draws) > 1:
        seeds = textwrap.indent(textwrap.fill(", ".join(map(str, draws)), 100), "    ")
        first = [cell.cell_type for cell in exercise.cells].index("code")
        exercise.cells.insert(first, new_code_cell(_ASK_FOR_ID.format(assignment, seeds), id=ID_CELL))
    notebook = exercise.notebook()
    notebook.metadata["labkit"] = {"format": FORMAT, "assignment": assignment, "exercise": name, "draw": draw}
    return notebook


def worked_solution(
    filled: NotebookNode, ran: Sequence[NotebookNode], keys: Mapping[str, Key]
) -> NotebookNode:
    """A source's text, with its code as it ran on one draw, and without the cells that make keys."""

    def decided(line: re.Match[str]) -> str:
        """A decision that is typed in the source is that of the public data."""
        key = keys.get(line[1])
        is_other = key and key["expects"].startswith(ONE_OF) and not judge(key, describe(line[2]))
        return f'{line[1]} = "{keys[line[1]]["right"]["values"][0]}"' if is_other else line[0]

    cells = []
    for number, (cell, run) in enumerate(zip(filled.cells, ran, strict=True), 1):
        if cell.cell_type == "markdown":
            text = _LESSON_LINK.sub(r"\1", "\n\n".join(text for text, _ in regions(cell)))
            cells.append(
                new_markdown_cell(text, id=f"cell-{number}", attachments=cell.get("attachments", {}))
            )
        elif run.source and not re.search(r"\b(lk|labkit)\.key\(", run.source):
            code = re.sub(r'(?m)^(\w+) = "([^"\n]*)"$', decided, run.source)
            cells.append(new_code_cell(code, id=f"cell-{number}", outputs=run.outputs))
    return notebook_of(cells)
