"""What copied work scores on the detective exercises. `python -m tests.course.detectives` prints it."""

import re
from contextlib import redirect_stdout
from itertools import count, islice
from statistics import mean
from unittest.mock import Mock

import matplotlib.pyplot as plt
import pytest

import labkit as lk
from labkit.course.practice.answers import describe
from labkit.course.practice.judging import judge
from labkit.course.practice.keys import TOLERANCE, make_key
from labkit.teach import pairs
from labkit.teach.exercises import exercises, parse

NAMES = ["third-variable", "for-whom", "which-one-bends", "what-went-wrong"]


def run(name, draw, *, with_keys, decisions=None):
    """Run the solution, or only what a student can paste of it, with these decisions typed in."""
    source, keys, variables = pairs.read(exercises()[name]), {}, {}

    def key(question, value, points=1, kind=None, mistakes=None, among=None, tolerance=TOLERANCE):
        keys[question] = make_key(question, value, points, kind, mistakes or {}, among, tolerance)

    with pytest.MonkeyPatch.context() as patch, redirect_stdout(None):
        patch.setattr(lk, "key", key)
        patch.setattr(lk, "plot", Mock())  # No score depends on a picture.
        for cell, code in zip(source.cells, parse(source, name, draw).solution, strict=True):
            if cell.cell_type == "code" and (with_keys or "lk.key(" not in code):
                for question, decision in (decisions or {}).items():
                    code = re.sub(rf'(?m)^{question} = ".*"$', f'{question} = "{decision}"', code)
                exec(code, variables)
                plt.close("all")
    return keys, variables


def versions(name):
    for draw in count(20270):
        try:
            yield draw, run(name, draw, with_keys=True)[0]
        except AssertionError:
            continue


def decisions_in(keys):
    return {q: key["right"]["values"][0] for q, key in keys.items() if key["expects"].startswith("one of")}


def share(name, draw, keys, decisions=None):
    """The share of the automatic points that the pasted solution earns."""
    answers = run(name, draw, with_keys=False, decisions=decisions)[1]
    earned = [key["points"] for q, key in keys.items() if judge(key, describe(answers[q]))]
    return sum(earned) / sum(key["points"] for key in keys.values())


def copied(name, how_many):
    """Mean shares for the public solution, and for the notebook of the version before, on one's own data."""
    drawn = list(islice(versions(name), how_many))
    public = [share(name, draw, keys) for draw, keys in drawn]
    friends = [share(name, *own, decisions_in(drawn[i - 1][1])) for i, own in enumerate(drawn)]
    return mean(public), mean(friends)


if __name__ == "__main__":
    for exercise in NAMES:
        print("{}: public {:.0%}, a classmate's {:.0%}".format(exercise, *copied(exercise, 40)), flush=True)
