"""The predictions and turns of every lesson. Each student's copy runs once, in this process."""

import ast
import json
import re
import warnings
from contextlib import nullcontext
from copy import deepcopy
from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import labkit as lk
from labkit.course.ledger import rounds_to
from labkit.course.practice.answers import describe
from labkit.course.practice.judging import judge
from labkit.course.practice.keys import stored_keys
from labkit.tables.downloads import available
from labkit.teach import pairs
from labkit.teach.build import data_sets
from labkit.teach.lessons import PREDICT, lesson_copy, lesson_name
from labkit.teach.outputs import SHOWS_ERROR
from tests.course.lessons import BUILT, FENCE, FOLD, each, is_lesson, prose, shown_text
from tests.course.prose import numbers_in

LESSONS = [path for path in BUILT if is_lesson(path)]
WITH_TURNS = [path for path in LESSONS if b"labkit_key" in path.read_bytes()]
REGION = re.compile(r"(?s)### BEGIN SOLUTION.*?### END SOLUTION")
source = cache(pairs.read)
# Other quantities that happen to round to a turn's answer.
COINCIDENCES = {
    ("1.1/share_older", "0.2500"),  # the variance of a coin toss
    ("3.6/at_100", "3.1"),  # the odds ratio of a reminder letter
}


def copy_of(path):
    return lesson_copy(source(path), lesson_name(path))


def folded_answers(cell):
    bodies = [body for title, body in FOLD.findall(cell.source) if title == "Answer"]
    return [code for body in bodies for language, code in FENCE.findall(body) if language == "python"]


def snapshot(variables):
    changeable = pd.DataFrame | np.random.Generator
    return {name: deepcopy(v) if isinstance(v, changeable) else v for name, v in variables.items()}


def names(code, context):
    nodes = ast.walk(ast.parse(code))
    return {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, context)}


def test_no_two_lessons_share_a_number():
    assert len({lesson_name(path) for path in LESSONS}) == len(LESSONS)


@each(
    [path for path in LESSONS if re.fullmatch(r"[1-7]\.(?!99)[1-9]\d*", lesson_name(path))]
)  # 99 is a review
def test_the_student_predicts_and_takes_a_turn(path):
    assert any(PREDICT in text for text in prose(source(path))) and stored_keys(source(path))


@each(LESSONS)
def test_each_prediction_and_decision_has_exactly_one_yes(path):
    for text in prose(source(path)):
        for prediction in text.replace("**Decide.**", PREDICT).split(PREDICT)[1:]:
            choices = re.search(r"(?s)(?:<details>.*?</details>\s*(?:<!--.*?-->\s*)*)+", prediction)
            assert choices, f"No choices in the cell of: {prediction[:60]}"
            verdicts = [body.split()[0] for _, body in FOLD.findall(choices[0])]
            assert verdicts.count("**Yes.**") == 1 and set(verdicts) == {"**Yes.**", "**No.**"}, prediction[
                :60
            ]


@each(WITH_TURNS)
def test_the_untouched_copy_runs_and_each_folded_answer_is_right(path):
    if absent := [name for name in data_sets(source(path)) if not available(name)]:
        pytest.skip(f"No {absent[0]} data: run `labkit fetch`, or point LABKIT_DATA at the files.")
    questions, variables = list(stored_keys(source(path))), {"display": print}
    blank, answers, right = [], {}, {}
    with warnings.catch_warnings(), plt.rc_context():
        warnings.simplefilter("ignore")
        for cell in copy_of(path).cells:
            if cell.cell_type == "markdown":
                for code in folded_answers(cell):
                    pasted = snapshot(variables) | answers
                    exec(code, pasted)
                    for question in names(code, ast.Store) & set(questions):
                        answers[question] = pasted[question]
                        right[question] = lk.check(f"{lesson_name(path)}/{question}", pasted[question]).status
            elif cell.id.startswith("check-"):
                blank.append(eval(cell.source, variables).status)
            else:
                fails = SHOWS_ERROR in cell.metadata.get("tags", [])
                with pytest.raises(Exception) if fails else nullcontext():  # noqa: B017
                    exec(cell.source, variables)
            plt.close("all")
    assert blank == ["blank"] * len(questions)
    assert right == dict.fromkeys(questions, "right"), "Each turn needs a fold titled Answer, with its code."
    for question, key in stored_keys(source(path)).items():
        if key["right"]["form"] == "model":
            fitted = [name for name, value in variables.items() if judge(key, describe(value))]
            assert not fitted, f"The lesson itself fits the model that {question} asks for."


@each(WITH_TURNS)
def test_each_foreseen_mistake_is_named_without_giving_the_answer(path):
    for question, key in stored_keys(source(path)).items():
        numbers = {f"{v:.3g}" for v in key["right"].get("values", []) if isinstance(v, float) and v % 1}
        for message, wrong in key["mistakes"]:
            verdict = judge(key, wrong)
            assert (verdict.status, verdict.message) == ("mistake", message), question
            assert not set(re.findall(r"\d+\.\d+", message)) & numbers, f"{question}: {message}"


@each(WITH_TURNS)
def test_no_stored_result_rests_on_what_the_student_does_not_have(path):
    hidden = set()
    for cell in source(path).cells:
        if cell.cell_type != "code":
            continue
        if "lk.key(" in cell.source or REGION.search(cell.source):
            given = "" if "lk.key(" in cell.source else REGION.sub("pass", cell.source)
            hidden = (hidden | names(cell.source, ast.Store)) - names(given, ast.Store)
        else:
            hidden -= names(cell.source, ast.Store)
            assert not hidden & names(cell.source, ast.Load), cell.source


@each(WITH_TURNS)
def test_nothing_leaks_outside_a_folded_answer(path):
    copy = copy_of(path)
    text = json.dumps(copy, ensure_ascii=False)
    assert not re.search(r"SOLUTION|lk\.key|labkit_key|Question \w+: \d", text)
    for key in stored_keys(source(path)).values():
        assert not [message for message, _ in key["mistakes"] if message in text]
    given = {cell.id for cell in source(path).cells if not re.search(r"SOLUTION|lk\.key\(", cell.source)}
    made = [cell for cell in copy.cells if cell.id not in given]
    assert made and not any(cell.get("outputs") or cell.metadata for cell in made)
    for question in stored_keys(source(path)):
        for cell in copy.cells:
            shown = FOLD.sub(lambda fold: "" if fold[1] == "Answer" else fold[0], cell.source)
            assert not re.search(rf"(?m)^\s*{question} = (?!.*(\.\.\.|___))", shown), question


def in_outputs(cell):
    """What a cell's outputs say, the ledger's folded tables and the descriptions of figures included."""
    for output in cell.get("outputs", []):
        yield shown_text(output)
        yield output.get("metadata", {}).get("image/png", {}).get("alt", "")


def outside_turns_answers(text):
    return FOLD.sub(lambda fold: "" if fold[1] == "Answer" and FENCE.search(fold[2]) else fold[0], text)


@each(WITH_TURNS)
def test_no_number_on_the_page_is_a_turns_answer(path):
    """Short numbers agree by chance, so three digits count anywhere, and two only in a later output."""
    cells, leaks = copy_of(path).cells, set()
    for question, key in stored_keys(source(path)).items():
        name, fewest_in_output = f"{lesson_name(path)}/{question}", 3
        answers = [value for value in key["right"].get("values", []) if isinstance(value, float)]
        for cell in cells:
            if f'lk.check("{name}"' in cell.source:
                fewest_in_output = 2
            texts = [(text, fewest_in_output) for text in in_outputs(cell)]
            for text, fewest in [*texts, (outside_turns_answers(cell.source), 3)]:
                for written, scale in numbers_in(text):
                    digits = written.partition("e")[0].replace(".", "").strip("-0")
                    if len(digits) >= fewest and any(rounds_to(scale * value, written) for value in answers):
                        leaks.add((name, written))
    assert leaks == {pair for pair in COINCIDENCES if pair[0].startswith(f"{lesson_name(path)}/")}
