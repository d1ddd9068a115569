"""The two calls behind a question: ``key`` in its solution, and ``check`` in the student's copy."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache

from ..paths import CHAPTERS
from .practice.answers import Answer, describe
from .practice.judging import Verdict, judge, judge_form
from .practice.keys import TOLERANCE, Key, make_key, stored_keys

# The latest well-formed answer to each question of an assignment. Grading judges these elsewhere.
GIVEN: dict[str, Answer] = {}


def check(question: str, answer: object = None, *, expects: str | None = None) -> Verdict:
    """Check your answer to a question of an exercise or a lesson. A wrong one is never an error.

    Any right form will do: a rounded number, a NumPy or pandas value, a model with its terms in another
    order. The reply names the mistake if it can, and never gives the answer. In an assignment, where the call
    has ``expects``, it confirms only that the answer has the right form.

    >>> medgpa = lk.load("medgpa")
    >>> lk.check("medical-school/base_fit", lk.glm("Acceptance ~ GPA + MCAT", medgpa))
    Right.
    >>> lk.check("medical-school/gpa_tenth", 0.468)
    Not yet. That is on the scale of log odds. Exponentiate it to get an odds ratio.
    """
    exercise, _, name = str(question).rpartition("/")
    given = describe(answer)
    if expects is not None:
        verdict = judge_form(str(expects), given)
        if verdict.status == "noted":
            GIVEN[name] = given
        return verdict
    if name not in _course_keys(exercise):
        return Verdict("form", f"There is no question called {question!r}. Leave the check cell as it came.")
    return judge(_course_keys(exercise)[name], given)


def key(
    question: str,
    value: object,
    *,
    points: float = 1,
    kind: str | None = None,
    mistakes: Mapping[str, object] | None = None,
    among: Sequence[str] | None = None,
    tolerance: float = TOLERANCE,
) -> None:
    """For authors of exercises: make ``value`` the key of a question. Students get ``check`` in its place.

    ``question`` is the name of the variable that holds the answer. ``kind``, such as ``"odds ratio"``, adds
    the usual mistakes with that quantity, and ``mistakes`` maps your own messages to the wrong answers that
    earn them. ``among`` lists the options of a choice. ``tolerance`` is relative, and applies besides
    ordinary rounding.

    >>> lk.key("odds", 0.2 / 0.8, kind="odds", points=2)  # doctest: +ELLIPSIS
    {...Question odds: 2 points...}
    """
    from IPython.display import display

    made = make_key(question, value, points, kind, mistakes or {}, among, tolerance)
    text = f"Question {question}: {points:g} {'point' if points == 1 else 'points'}"
    display({"text/plain": text}, raw=True, metadata={"labkit_key": made})


@cache
def _course_keys(exercise: str) -> dict[str, Key]:
    """An exercise goes by its name, and a lesson by its number, such as "2.3"."""
    if lesson := re.fullmatch(r"(\d+)\.(\d+)", exercise):
        paths = list(CHAPTERS.glob(f"{lesson[1]:0>2}-*/{lesson[2]:0>2}-*.ipynb"))
    else:
        paths = [p for p in CHAPTERS.glob("*/exercises/*.ipynb") if p.stem.partition("-")[2] == exercise]
    return stored_keys(json.loads(paths[0].read_bytes())) if paths else {}
