"""Compare a described answer with a key. Practice and grading both come here."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from typing import Literal

from .answers import Answer, plain
from .keys import ANY_OF, MODEL, NUMBER, ONE_OF, SEPARATOR, TEXT, Key
from .matching import equal, is_exact, matches, near, number, rounded, same, to_digits
from .mistakes import BY_KIND, model_mistake

Status = Literal["right", "mistake", "wrong", "form", "blank", "noted"]

_MORE_DIGITS = "That is rounded too far to tell. Give three significant digits or more."
_HEADINGS = {
    "right": ("Right.", "#009e73"),
    "mistake": ("Not yet.", "#e69f00"),
    "wrong": ("Not yet.", "#e69f00"),
    "form": ("Check the form.", "#e69f00"),
    "blank": ("No answer yet.", "#999999"),
    "noted": ("The form is fine.", "#56b4e9"),
}


@dataclass(frozen=True, repr=False)
class Verdict:
    """What became of an answer. It is true only if the answer is right."""

    status: Status
    message: str = ""

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return f"{_HEADINGS[self.status][0]} {self.message}".strip()

    def _repr_html_(self) -> str:
        heading, colour = _HEADINGS[self.status]
        message = re.sub("`(.+?)`", r"<code>\1</code>", escape(self.message))
        style = f"border-left: 4px solid {colour}; padding: 0.3em 0.8em"
        return f'<div style="{style}"><b>{heading}</b> {message}</div>'


def judge_form(expects: str, given: Answer) -> Verdict:
    """Say whether an answer has the expected form, which takes no key."""
    if given["form"] == "blank":
        return Verdict("blank", "Put your answer in place of the dots, run that cell, then check again.")
    given = _listed(expects, given)
    values, wanted = given.get("values", []), expects
    if expects.startswith((ONE_OF, ANY_OF)):
        strangers = [v for v in values if not any(same(v, option, equal) for option in _options(expects))]
        fits = not strangers and (len(values) == 1 or (len(values) > 1 and expects.startswith(ANY_OF)))
        wanted = f"a list of {expects}" if expects.startswith(ANY_OF) else expects
        if strangers:
            given = given | {"values": strangers[:1]}
    elif expects == MODEL:
        fits = given["form"] == "model"
    elif expects == NUMBER:
        fits = len(values) == 1 and number(values[0]) is not None
    elif expects == TEXT:
        fits = len(values) == 1
    elif count := re.fullmatch(r"(\d+) values", expects):
        # A labelled table may hold more than is asked for.
        fits = len(values) >= int(count[1]) if given.get("axes") else len(values) == int(count[1])
        wanted = f"{expects}, in a list or a table"
    else:
        fits = bool(values)
    if fits:
        return Verdict("noted", "Whether it is right is decided when the assignment is graded.")
    return Verdict("form", f"This question expects {wanted}. You gave {_form_in_words(given)}.")


def judge(key: Key, given: Answer) -> Verdict:
    """Say whether an answer is right and, if it is not, name the mistake where that is possible."""
    form = judge_form(key["expects"], given)
    if form.status != "noted":
        return form
    if given["form"] == "model":
        return _judge_model(key, given)

    given, right, unordered = _listed(key["expects"], given), key["right"], key["unordered"]
    mistakes = [(text, wrong) for text, wrong in foreseen(key) if not matches(wrong, right, equal, unordered)]
    tests = [equal] if is_exact(key) else [equal, rounded(key), near(key)]
    # A true rounding of a mistake is that mistake, even where it lies within the tolerance of the key.
    for test in tests:
        named = [message for message, wrong in mistakes if matches(wrong, given, test, unordered)]
        if matches(right, given, test, unordered):
            precise = any(matches(right, given, t, unordered) for t in (equal, near(key), to_digits(3)))
            return Verdict("mistake", _MORE_DIGITS) if named and not precise else Verdict("right")
        if named:
            return Verdict("mistake", named[0])
    if any(matches(right, given, test, unordered=True) for test in tests):
        return Verdict(
            "mistake", "The values are right, but not in the order, or with the labels, asked for."
        )
    for side, line in _lines(given):
        if any(matches(right, line, test, unordered) for test in tests):
            return Verdict("mistake", f"One {side} of that table is what is asked for. Give it alone.")
    if not is_exact(key) and matches(right, given, to_digits(1), unordered):
        return Verdict("mistake", _MORE_DIGITS)
    return Verdict(
        "wrong", "That is not the answer. Read the question again, and try its hint if it has one."
    )


def foreseen(key: Key) -> Iterator[tuple[str, Answer]]:
    """The author's wrong answers, then the standard ones for this kind of quantity."""
    yield from key["mistakes"]
    for message, distort in BY_KIND.get(key["kind"], {}).items():
        try:
            values = [plain(distort(float(value))) for value in key["right"]["values"]]
        except (ArithmeticError, ValueError):  # Such as the odds of a probability of 1.
            continue
        yield message, key["right"] | {"values": values}
        if len(values) == 2:  # Turning an interval over swaps its limits.
            yield message, key["right"] | {"values": values[::-1]}


def _judge_model(key: Key, given: Answer) -> Verdict:
    general = model_mistake(key["right"], given, key["kind"] == "same rows")
    if general is None:
        return Verdict("right")
    for message, wrong in key["mistakes"]:
        if wrong["form"] == "model" and model_mistake(wrong, given, key["kind"] == "same rows") is None:
            return Verdict("mistake", message)
    return Verdict("mistake", general)


def _options(expects: str) -> list:
    return [plain(option) for option in expects.partition(": ")[2].split(SEPARATOR)]


def _listed(expects: str, given: Answer) -> Answer:
    """Where several values are expected, read the text "b, e" or "b and e" as a list."""
    values = given.get("values", [])
    single = expects in (NUMBER, TEXT, MODEL) or expects.startswith(ONE_OF)
    if single or len(values) != 1 or not isinstance(values[0], str) or values[0] in _options(expects):
        return given
    parts = re.split(r",? and |[,;]", values[0].strip("[](){}"))
    return given | {"values": [plain(part.strip(" '\"")) for part in parts if part.strip()], "axes": []}


def _lines(given: Answer) -> Iterator[tuple[str, Answer]]:
    """Each column and each row of a table."""
    if len(given["axes"]) == 2:
        (rows, columns), values = given["axes"], given["values"]
        width = len(columns)
        for start in range(width):
            yield "column", given | {"values": values[start::width], "axes": [rows]}
        for start in range(0, len(values), width):
            yield "row", given | {"values": values[start : start + width], "axes": [columns]}


def _form_in_words(given: Answer) -> str:
    if given["form"] != "values":
        return MODEL if given["form"] == "model" else f"a {given['type']}"
    if len(given["values"]) != 1:
        return f"{len(given['values'])} values"
    value = given["values"][0]
    return f"the text {value!r}" if isinstance(value, str) else f"the number {value:g}"
