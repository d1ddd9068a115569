"""In a detective exercise the truth differs between versions, and only the data show it."""

from itertools import islice

import pytest

import labkit as lk
from labkit.teach import pairs
from labkit.teach.exercises import exercises, parse
from labkit.teach.homework.release import worked_solution
from tests.course.detectives import NAMES, decisions_in, run, share, versions

each_detective = pytest.mark.parametrize("name", NAMES)


@each_detective
def test_the_decisions_typed_in_the_solution_are_right_for_the_public_data(name):
    assert share(name, None, run(name, None, with_keys=True)[0]) == 1


@each_detective
def test_where_the_culprit_is_another_only_ones_own_decisions_score(name):
    culprit, public = next(iter(decisions_in(run(name, None, with_keys=True)[0]).items()))
    draw, keys = next(one for one in islice(versions(name), 9) if decisions_in(one[1])[culprit] != public)
    assert share(name, draw, keys) < 0.5
    assert share(name, draw, keys, decisions_in(keys)) == 1

    source = pairs.read(exercises()[name])
    ran = [
        cell | {"source": code, "outputs": []}
        for cell, code in zip(source.cells, parse(source, name, draw).solution, strict=True)
    ]
    worked = worked_solution(source, list(map(type(source), ran)), keys)
    lines = [line for cell in worked.cells for line in cell.source.splitlines()]
    assert all(f'{question} = "{decision}"' in lines for question, decision in decisions_in(keys).items())


@pytest.mark.parametrize(
    "name, total", [("clinic", 92644659), ("reminders", 51247039), ("nests", 7186282), ("trays", 1136132)]
)
def test_a_seed_draws_the_same_study_in_every_release(name, total):
    """Students draw the data themselves, and must get those that the stored keys were computed on."""
    outcomes = [lk.mystery(name, seed).iloc[:, -1] for seed in range(20)]
    assert sum((outcome * outcome.index).sum() for outcome in outcomes) == total
