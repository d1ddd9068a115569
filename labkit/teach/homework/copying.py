"""Signs that work may not be the student's own. They are for a person to look at, and change no score."""

import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from scipy.cluster.hierarchy import DisjointSet

from .. import rubrics
from .assignment import Document, questions
from .scores import Result

MIN_WORDS = 15  # Shorter answers are alike by chance.
ALIKE = 0.7  # The share of their runs of three words that two answers must have in common.
QUOTED = 2  # How many numbers of another version it takes.
MODEL = "the model answer"

_DECIMAL = re.compile(r"(?<![\w.])\d*\.\d+")


def doubt_ids(results: list[Result]) -> None:
    """Note each id that is not the student's, or that another student entered too."""
    entered = {r.student: {w["student_id"] for w in r.record["exercises"].values()} - {""} for r in results}
    confirmed = [r for r in results if r.person and entered[r.student] & r.person.ids]
    # A roster may lack the kind of id that the class was told to enter.
    roster_has_them = 2 * len(confirmed) >= sum(map(bool, entered.values()))
    for result in results:
        for one in sorted(entered[result.student] - (result.person.ids if result.person else set())):
            others = [r.student for r in results if r is not result and one in entered[r.student]]
            if result.person and roster_has_them:
                result.doubts.append(f"entered the id {one}, which is not theirs on the roster")
            if others:
                result.doubts.append(f"entered the same id, {one}, as {', '.join(others[:5])}")


def alike(assignment: Document, results: list[Result]) -> Iterator[tuple[str, list[str]]]:
    """Each written question, with each group of students whose answers are the same but for their numbers."""
    for column, question in questions(assignment).items():
        if "guide" not in question:
            continue
        texts = [(result.student, result.items[column].text) for result in results]
        texts += [(MODEL, rubrics.without_criteria(q["guide"])) for _, q, _ in _editions(assignment, column)]
        runs = [(name, found) for name, text in texts if (found := _runs(text))]
        groups = DisjointSet(name for name, _ in runs)
        for (one, first), (other, second) in combinations(runs, 2):
            if len(first & second) >= ALIKE * max(len(first), len(second)):
                groups.merge(one, other)
        yield from ((column, sorted(group)) for group in groups.subsets() if len(group) > 1)


def misquoted(assignment: Document, results: list[Result]) -> Iterator[tuple[str, str, str, list[str]]]:
    """Each answer with numbers of another version: its question and student, the version, the numbers."""
    for result in results:
        for column, item in result.items.items():
            # One significant digit, as in 0.05, could be anybody's.
            quoted = {n for n in _DECIMAL.findall(item.text) if len(n.lstrip("0.").replace(".", "")) > 1}
            if item.verdict is not None or len(quoted) < QUOTED:
                continue
            with_zeros = {f"0{n}" if n.startswith(".") else n for n in quoted}
            strange = with_zeros - _own_numbers(result, column)
            matches = [
                (sorted(strange & _roundings(_figures([question, *keys]))), label)
                for label, question, keys in _editions(assignment, column)
            ]
            numbers, label = max(matches, key=lambda match: len(match[0]))
            if len(numbers) >= QUOTED:
                yield column, result.student, label, numbers


def _editions(assignment: Document, column: str) -> Iterator[tuple[str, Document, list[Document]]]:
    """The name of each version, this question in it, and the keys in it."""
    exercise, _, name = column.rpartition("/")
    released = assignment["exercises"][exercise]
    editions = {f"version {n}": one["questions"] for n, one in enumerate(released["versions"], 1)}
    for label, asked in {"the public solution": released["public"], **editions}.items():
        for question in asked:
            if question["name"] == name:
                yield label, question, [key for key in asked if "right" in key]


def _own_numbers(result: Result, column: str) -> set[str]:
    """What a student could honestly quote: their version's answers, and whatever their notebook shows."""
    exercise = column.rpartition("/")[0]
    asked = [item.question for other, item in result.items.items() if other.startswith(f"{exercise}/")]
    outputs = [output for cell in result.record["exercises"][exercise]["cells"] for output in cell["outputs"]]
    shown = [output.get("text") or output.get("data", {}).get("text/plain", "") for output in outputs]
    return _roundings([*_figures(asked), *map(float, _DECIMAL.findall(" ".join(map(str, shown))))])


def _figures(asked: list[Document]) -> Iterator[float]:
    """The numbers in these questions' model answers and keys."""
    for question in asked:
        if "guide" in question:
            yield from map(float, _DECIMAL.findall(question["guide"]))
        else:
            yield from (abs(v) for v in question["right"].get("values", []) if isinstance(v, float))


def _roundings(numbers: Iterable[float]) -> set[str]:
    return {f"{number:.{digits}f}" for number in set(numbers) for digits in range(1, 7)}


def _runs(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[^\W\d_]+", text.casefold())
    return set(zip(words, words[1:], words[2:], strict=False)) if len(words) >= MIN_WORDS else set()
