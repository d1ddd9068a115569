"""What must hold of every exercise. Cells run in this process, since a kernel for each would take minutes."""

import json
import re
import warnings
from functools import cache

import matplotlib.pyplot as plt
import numpy as np
import pytest

import labkit as lk
from labkit.course import checks
from labkit.course.ledger import ANSWERS, ledger
from labkit.course.practice.answers import describe
from labkit.course.practice.judging import foreseen, judge
from labkit.course.practice.keys import stored_keys
from labkit.paths import CHAPTERS
from labkit.tables.downloads import available
from labkit.teach import pairs
from labkit.teach.build import data_sets
from labkit.teach.exercises import exercise_name, exercises, parse, student_copy
from tests.course.lessons import is_ledger_report, outputs, prose

each_exercise = pytest.mark.parametrize("name", exercises())
# Figures in model answers that hold for every draw: they come from the question, or from data that stay.
FIXED = {
    "day-care": "1.89 1.34 2.67 1.55 1.07 1.61 0.371 0.038 2.25",
    "medical-school": "0.1",
    "three-tests": "3.84",
    "sparse-cells": "0.0001",
    "priors": "1.5 0.82",
}


@cache
def source(name):
    return pairs.read(exercises()[name])


def run(name, code):
    """Run cells. Return each lk.key call's value and mistakes, and the verdict of each lk.check call."""
    if absent := [one for one in data_sets(source(name)) if not available(one)]:
        pytest.skip(f"No {absent[0]} data: run `labkit fetch`, or point LABKIT_DATA at the files.")
    keys, verdicts, variables = {}, [], {}
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(), plt.rc_context():
        warnings.simplefilter("ignore")
        patch.setattr(
            lk, "key", lambda q, value, mistakes=None, **_: keys.update({q: (value, mistakes or {})})
        )
        patch.setattr(lk, "check", lambda *args, **kwargs: verdicts.append(checks.check(*args, **kwargs)))
        for cell in code:
            exec(cell, variables)
            plt.close("all")
    return keys, verdicts


def code_of(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


@cache
def solved(name):
    return run(name, parse(source(name), name).solution)[0]


def released(name, draw=None):
    from labkit.teach.homework.release import release

    return release(source(name), name, "hw", [draw], stored_keys(source(name)))


@each_exercise
def test_right_answers_are_right_and_have_the_right_form(name):
    keys = stored_keys(source(name))
    assert list(keys) == list(solved(name))
    for question, (value, _) in solved(name).items():
        assert lk.check(f"{name}/{question}", value).status == "right", question
        assert lk.check(question, value, expects=keys[question]["expects"]).status == "noted", question
        if isinstance(value, float) and np.isfinite(value):
            assert lk.check(f"{name}/{question}", float(f"{value:.4g}")).status == "right", question


@each_exercise
def test_each_foreseen_mistake_is_named(name):
    for question, (_, mistakes) in solved(name).items():
        for message, wrong in mistakes.items():
            verdict = lk.check(f"{name}/{question}", wrong)
            assert (verdict.status, verdict.message) == ("mistake", message), question
        key = stored_keys(source(name))[question]
        for message, wrong in foreseen(key):
            # The complement of a probability of one half, say, is no mistake.
            if wrong["form"] == "values" and wrong["values"] != pytest.approx(key["right"]["values"]):
                assert judge(key, wrong).status == "mistake", f"{question}: {message}"


@each_exercise
def test_no_message_gives_the_answer(name):
    for question, key in stored_keys(source(name)).items():
        numbers = [f"{v:.3g}" for v in key["right"].get("values", []) if isinstance(v, float) and v % 1]
        for message, _ in key["mistakes"]:
            assert not set(re.findall(r"\d+\.\d+", message)) & set(numbers), f"{question}: {message}"


@each_exercise
def test_the_untouched_copy_runs_and_has_no_answers(name):
    _, verdicts = run(name, code_of(student_copy(exercises()[name])))
    assert [verdict.status for verdict in verdicts] == ["blank"] * len(stored_keys(source(name)))


@each_exercise
def test_a_seed_changes_the_keys_and_fills_the_model_answers(name):
    keys = stored_keys(source(name))
    if not parse(source(name), name).redraws:
        assert not data_sets(source(name)), "It loads data, so give it a `# WITH SEED:` line."
        return
    for draw in range(10):  # `assign` also passes over a sample that the solution cannot use.
        try:
            drawn, _ = run(name, parse(source(name), name, draw).solution)
            break
        except (ValueError, AssertionError):
            if draw == 9:
                raise
    assert not keys or not all(judge(keys[question], describe(drawn[question][0])) for question in keys)


@each_exercise
def test_a_model_answer_types_no_figure_that_a_seed_would_change(name):
    if parse(source(name), name).redraws:
        text = "\n".join(prose(source(name)))
        answers = " ".join(re.findall(r"(?s)BEGIN SOLUTION.*?END SOLUTION", text))
        typed = set(re.findall(r"\d+\.\d+", re.sub(r"`[^`]*`|<!--.*?-->", "", answers)))
        assert typed <= set(FIXED.get(name, "").split()), "Compute these, as in `= ratio:.2f`."


@each_exercise
def test_nothing_leaks_into_a_copy_or_a_release(name):
    """The secrets are found here without the parser that is meant to remove them."""
    secret, public = set(), ""
    for cell in source(name).cells:
        hidden = re.findall(r"(?s)BEGIN SOLUTION.*?END SOLUTION", cell.source)
        if cell.cell_type == "code" and re.search(r"lk\.(key|published)\(", cell.source):
            hidden = [cell.source]
        secret |= {line.strip() for text in hidden for line in text.splitlines() if len(line.strip()) > 12}
        public += re.sub("|".join(map(re.escape, hidden)), "", cell.source) + "\n"
    secret = {line for line in secret if line not in public}
    keys = stored_keys(source(name)).values()
    values = [v for key in keys for v in key["right"].get("values", []) if isinstance(v, float)]
    secret |= {repr(value)[:-1] for value in values if len(repr(value).strip("-0.")) > 7}
    assert secret

    for notebook in student_copy(exercises()[name]), released(name), released(name, draw=1):
        assert not outputs(notebook)
        text = json.dumps(notebook, ensure_ascii=False)
        # A check and a stub name their question, as does a line of a key that ruff has wrapped.
        for question in stored_keys(source(name)):
            opening = rf'lk\.check\(\\"({name}/)?{question}\\", {question}(, (?=expects=)|\))'
            text = re.sub(rf"{opening}|\b{question} = \.\.\.", "", text)
        assert not [line for line in secret if json.dumps(line, ensure_ascii=False)[1:-1] in text]
        assert not re.search(r"SOLUTION|WITH SEED|lk\.key|lk\.published|labkit_key|\*\*Rubric", text)
    assert f'"{name}/' not in "".join(code_of(released(name))), "A release must not reach the practice keys."


@each_exercise
def test_it_ends_in_a_conclusion_with_a_rubric(name):
    assert list(parse(source(name), name).questions.values())[-1] is not None


def test_names_are_unique():
    assert len(exercises()) == len([exercise_name(path) for path in CHAPTERS.glob("*/exercises/*.ipynb")])


def test_every_answer_from_r_is_checked_in_an_exercise():
    """A report covers its whole case, and nbval shows that the solutions still give these reports."""
    reports = [out for name in exercises() for out in outputs(source(name)) if is_ledger_report(out)]
    checked = {re.search(r'data-case="(.*?)"', report.data["text/html"])[1] for report in reports}
    assert not {case for case, rows in ledger().items() if rows[0].text == ANSWERS} - checked
