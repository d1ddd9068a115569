"""Run an exercise's solution, on the public data or on draws of a class's own, for keys and model answers."""

from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from pathlib import Path

from nbformat import NotebookNode

from ...course.practice.judging import judge
from ...course.practice.keys import Key, stored_keys
from .. import computed
from ..exercises import parse
from .assignment import Document
from .release import worked_solution
from .running import Limits, Run, run

PUBLIC = "That is the answer for the public data, not for this class's own."
SPARE = 9  # Fit draws to try beyond those needed, for keys that are further from the public ones.
UNFIT, UNFIT_PER_FIT = 20, 5  # The search ends at so many unfit draws, and so many more for each fit one.


@dataclass
class Solved:
    draw: int | None  # The value of SEED.
    keys: dict[str, Key]
    questions: list[Document]  # The keys and the written questions, in their order.
    notebook: NotebookNode
    warnings: int


def solve(source: NotebookNode, name: str, draw: int | None, data: Path) -> Solved:
    """Run a solution as students' work will be run."""
    code = parse(source, name, draw).solution
    result = run(code, [], data, Limits(seconds=300, megabytes=8192)) if any(code) else Run.of(code)
    for index, cell in enumerate(result.cells):
        errors = [f"raised {out.ename}: {out.evalue}" for out in cell.outputs if out.output_type == "error"]
        if fault := result.troubles.get(index) or "".join(errors):
            raise ValueError(
                f"{name}: the solution does not run. Cell {index + 1} {fault}\n\n{source.cells[index].source}"
            )
    filled = computed.filled(source, computed.values(result.cells))
    asked, keys = parse(filled, name).questions, stored_keys({"cells": result.cells})
    if odd := set(keys) ^ {question for question, written in asked.items() if not written}:
        raise ValueError(
            f'{name}: call lk.key("{min(odd)}", ...) once, spelt just so, at the top level of a cell.'
        )
    questions = [{"name": q, **asdict(written)} if written else keys[q] for q, written in asked.items()]
    warnings = sum(any(out.get("name") == "stderr" for out in cell.outputs) for cell in result.cells)
    return Solved(draw, keys, questions, worked_solution(filled, result.cells, keys), warnings)


def draw_versions(
    source: NotebookNode, name: str, seed: int, count: int, data: Path, public: Solved, pool: Executor
) -> list[Solved]:
    """Find draws on which the solution runs cleanly, and whose keys are far from the public ones."""

    def attempt(number: int) -> Solved | str:
        block, step = divmod(number, 10)  # No two seeds below 100,000 try the same draws.
        try:
            solved = solve(source, name, (seed * 10 + step + block * 1_000_000) % 2**32, data)
        except ValueError as error:
            return str(error)
        if solved.warnings > public.warnings or _form(solved) != _form(public):
            return "it warns, or its answers change their form or their points."
        return solved

    def near(solved: Solved) -> int:
        """A count or a choice may well be the same in every sample. Near misses are worth another draw."""
        others = [q for q, key in solved.keys.items() if key["right"] != public.keys[q]["right"]]
        return sum(_copy_scores(public.keys[q], solved.keys[q]) for q in others)

    fit: list[Solved] = []
    faults: list[str] = []
    while len(faults) < UNFIT + UNFIT_PER_FIT * len(fit):
        far_enough = sum(not near(one) for one in fit)
        wanted = min(count - far_enough, count + SPARE - len(fit), UNFIT)
        if not wanted:
            break
        tried = len(fit) + len(faults)
        for outcome in pool.map(attempt, range(tried, tried + wanted)):
            if isinstance(outcome, str):
                faults.append(outcome)
            else:
                fit.append(outcome)
    if len(fit) < count:
        raise ValueError(
            f"{name}: {len(faults)} of {len(fit) + len(faults)} draws were unfit, which is too many to find "
            f"{count}. Loosen the solution's conditions, or change how it draws. On the last, {faults[-1]}"
        )
    return sorted(fit, key=near)[:count]


def unchanged(public: Solved, versions: Sequence[Solved]) -> list[str]:
    """The questions whose public answers are right in every version."""
    return [q for q, key in public.keys.items() if all(_copy_scores(key, one.keys[q]) for one in versions)]


def _form(solved: Solved) -> list[tuple[str | None, float]]:
    return [(question.get("expects"), question["points"]) for question in solved.questions]


def _copy_scores(public: Key, key: Key) -> bool:
    """Whether the public answer, whole or rounded as people do, is right for this key."""
    copies = [public["right"]]
    for digits in (".3g", ".2g", ".2f"):
        values = [
            float(format(v, digits)) if isinstance(v, float) else v for v in copies[0].get("values", [])
        ]
        if values and 0 not in values:
            copies.append(copies[0] | {"values": values})
    return any(judge(key, copy) for copy in copies)
