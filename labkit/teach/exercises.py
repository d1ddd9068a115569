"""Read an exercise's source, and make from it the notebook that a student gets.

The format is set out in ``book/grading.md``. Whatever might let a solution through is refused.
"""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from ..paths import CHAPTERS
from . import computed, rubrics
from .markers import regions
from .notebooks import notebook_of

_SEED_LINE = re.compile(r"(\s*)# WITH SEED: (.+)")

Parts = list[tuple[str, str | None]]
Seed = int | str | None  # What stands for SEED: a number, or the name of a variable.

PLACEHOLDER = "*Double-click here and write your answer.*"


@dataclass
class Written:
    """A question that a person marks."""

    points: float
    guide: str  # The model answer and the rubric.


@dataclass
class Exercise:
    """A source taken apart. A student cell that is a question has its name as its id's suffix."""

    cells: list[NotebookNode] = field(default_factory=list)
    solution: list[str] = field(default_factory=list)  # The code to run for each cell of the source.
    questions: dict[str, Written | None] = field(default_factory=dict)  # None: it has a key.
    redraws: bool = False

    def notebook(self) -> NotebookNode:
        return notebook_of(self.cells)


def exercises() -> dict[str, Path]:
    """The course's exercises, by name."""
    return {exercise_name(path): path for path in sorted(CHAPTERS.glob("*/exercises/*.ipynb"))}


def exercise_name(path: Path) -> str:
    return re.sub(r"^\d+-", "", path.stem)


def student_copy(path: Path) -> NotebookNode:
    """The practice copy of one of the course's exercises."""
    return parse(nbformat.read(path, as_version=4), exercise_name(path)).notebook()


def parse(
    source: NotebookNode, name: str, seed: Seed = None, keys: Mapping[str, dict] | None = None
) -> Exercise:
    """Take a source apart. Given ``keys``, check cells confirm only the form of an answer, as in a release.

    Student cells are built afresh from text, so no output or metadata of the source can reach them.
    """
    exercise = _taken_apart(source, name, seed, keys)
    if not exercise.questions:
        raise ValueError(f"{name} has no questions: neither a call of lk.key nor a named solution region.")
    return exercise


def blanked(lesson: NotebookNode, name: str) -> list[NotebookNode]:
    """A lesson's cells, with its turns as in an exercise. Every other cell keeps its outputs and metadata."""
    made = _taken_apart(lesson, name, None, None).cells
    cells = []
    for number, cell in enumerate(lesson.cells, 1):
        if questions := _keys_in(cell):
            cells += [new for new in made if new.id in [cell_id(q, written=False) for q in questions]]
        elif any(region is not None for _, region in regions(cell)):
            names = [cell_id(region, written=True) for _, region in regions(cell) if region]
            cells += [new for new in made if new.id in names or new.id.partition("_")[0] == f"cell-{number}"]
        else:
            cells.append(cell)
    return cells


def _taken_apart(source: NotebookNode, name: str, seed: Seed, keys: Mapping[str, dict] | None) -> Exercise:
    exercise = Exercise()
    keyed = [question for cell in source.cells for question in _keys_in(cell)]
    solved: set[str] = set()
    for number, cell in enumerate(source.cells, 1):
        try:
            parts = list(regions(cell))
            exercise.solution.append(computed.probe(cell, number))
            if cell.cell_type == "markdown":
                _add_markdown(exercise, cell, parts, f"cell-{number}")
            elif cell.cell_type == "code":
                _add_code(exercise, cell, parts, f"cell-{number}", seed, keyed, solved)
            for question in _keys_in(cell):
                if question not in solved:
                    raise ValueError(f"`{question}` has a key, but no solution region above assigns it.")
                _add_question(exercise, question, None)
                check = f'lk.check("{name}/{question}", {question})'
                if keys is not None:
                    expects = json.dumps(keys[question]["expects"], ensure_ascii=False)
                    check = f'lk.check("{question}", {question}, expects={expects})'
                if not any(c.cell_type == "code" and "labkit as lk" in c.source for c in exercise.cells):
                    check = f"import labkit as lk\n\n{check}"
                exercise.cells.append(new_code_cell(check, id=cell_id(question, written=False)))
        except ValueError as error:
            raise ValueError(f"{name}, cell {number}: {error}") from None
    return exercise


def cell_id(question: str, written: bool) -> str:
    return f"{'answer' if written else 'check'}-{question}"


def _add_question(exercise: Exercise, name: str, written: Written | None) -> None:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]{0,49}", name):
        raise ValueError(f"name the question {name!r} with up to 50 letters A to Z, digits and underscores.")
    if name in exercise.questions:
        raise ValueError(f"two questions are called `{name}`.")
    exercise.questions[name] = written


def _add_markdown(exercise: Exercise, cell: NotebookNode, parts: Parts, id: str) -> None:
    """Each written question's cell comes straight after its own prompt."""
    shown: list[str] = []
    for text, name in parts:
        if not name and rubrics.HEADING.search(text):
            raise ValueError(
                "a rubric is outside any solution region, where students would see it."
                if name is None
                else "a region with a rubric needs a name: <!-- BEGIN SOLUTION: name -->."
            )
        if name is None:
            shown.append(text)
        elif name:
            _add_prose(exercise, cell, shown, id)
            _add_written(exercise, name, text)
            shown, id = [], f"{id.partition('_')[0]}_{len(exercise.questions)}"
    _add_prose(exercise, cell, shown, id)


def _add_prose(exercise: Exercise, cell: NotebookNode, texts: list[str], id: str) -> None:
    if shown := "\n".join(texts).strip():
        exercise.cells.append(new_markdown_cell(shown, id=id))
        if used := {f: data for f, data in cell.get("attachments", {}).items() if f"attachment:{f}" in shown}:
            exercise.cells[-1].attachments = used


def _add_written(exercise: Exercise, name: str, guide: str) -> None:
    points = sum(points for points, _ in rubrics.criteria(guide))
    if not points:
        raise ValueError(f"`{name}` needs a rubric, with lines such as '- 2 points: gives the units'.")
    _add_question(exercise, name, Written(points, guide.strip()))
    worth = "1 point" if points == 1 else f"{points:g} points"
    heading = f"**Your answer** (`{name}`, {worth})"
    exercise.cells.append(new_markdown_cell(f"{heading}\n\n{PLACEHOLDER}", id=cell_id(name, written=True)))


def _add_code(
    exercise: Exercise,
    cell: NotebookNode,
    parts: Parts,
    id: str,
    seed: Seed,
    keyed: list[str],
    solved: set[str],
) -> None:
    if _calls(cell.source, "published"):
        if _keys_in(cell) or len(parts) > 1:
            raise ValueError("give lk.published a cell of its own.")
        return
    if _keys_in(cell):
        if len(parts) > 1:
            raise ValueError("give lk.key a cell of its own, after the solution's.")
        exercise.solution[-1] = cell.source
        return
    shown, whole = [], []
    for text, region in parts:
        if region is None:
            lines = list(_seeded(text, seed))
            exercise.redraws |= bool(_SEED_LINE.search(text))
            shown += lines
            whole += lines
            continue
        if "WITH SEED" in text:
            raise ValueError("a WITH SEED line is inside a solution region, where students would not get it.")
        indent = re.match(r"(?:\s*\n)?([ \t]*)", text)[1]  # type: ignore[index]
        assigned = _assigned(text)
        asked = [name for name in keyed if name in assigned]
        solved.update(asked)
        stub = [f"{name} = ..." for name in asked] or ["# Your code here"]
        if indent and not asked:
            stub.append("...")  # A block needs a statement.
        shown += [indent + line for line in stub]
        whole.append(text)
    exercise.solution[-1] = "\n".join(whole)
    if code := "\n".join(shown).strip():
        if re.search(r"\b(lk|labkit)\.(key|published)\(", code):
            raise ValueError(
                "it names lk.key or lk.published, but in a comment or in code that does not parse."
            )
        given = "\n".join(line for line in shown if not line.endswith(" = ..."))
        if leaked := sorted(_assigned(given) & set(keyed)):
            raise ValueError(
                f"`{leaked[0]}` is assigned outside a solution region, where students would see it."
            )
        exercise.cells.append(new_code_cell(code, id=id))


def _seeded(text: str, seed: Seed) -> Iterator[str]:
    for line in text.split("\n"):
        if match := _SEED_LINE.fullmatch(line):
            if seed is not None:
                code = re.sub(r"\bSEED\b", str(seed), match[2])
                yield f"{match[1]}{code}  # Your own data: keep this line."
        elif re.match(r"\W*with[ _]seed", line, re.IGNORECASE):
            raise ValueError(f"{line.strip()!r} should read '# WITH SEED: ' and then one line of Python.")
        else:
            yield line


def _tree(code: str) -> ast.Module:
    """Parse code that may hold IPython's magics. What does not parse is reported when it is run."""
    code = re.sub(r"(?m)^([ \t]*)(%%?[a-z]|!\w).*", r"\1pass", code)
    for text in (code, f"if True:\n{code}"):  # A region may be indented.
        try:
            return ast.parse(text)
        except SyntaxError:
            continue
    return ast.Module([], [])


def _calls(code: str, function: str) -> list[ast.Call]:
    if function not in code:
        return []
    calls = [node for node in ast.walk(_tree(code)) if isinstance(node, ast.Call)]
    return [call for call in calls if ast.unparse(call.func) in (f"lk.{function}", f"labkit.{function}")]


def _keys_in(cell: NotebookNode) -> list[str]:
    calls = _calls(cell.source, "key") if cell.cell_type == "code" else []
    names = [call.args[0] if call.args else call for call in sorted(calls, key=lambda call: call.lineno)]
    return [str(name.value) if isinstance(name, ast.Constant) else ast.unparse(name) for name in names]


def _assigned(code: str) -> set[str]:
    """The variables that code assigns with =, outside any function."""
    names, pending = set(), list[ast.AST](_tree(code).body)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Assign | ast.AnnAssign):
            names |= {
                n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
            }
        elif not isinstance(node, ast.FunctionDef):
            pending += ast.iter_child_nodes(node)
    return names
