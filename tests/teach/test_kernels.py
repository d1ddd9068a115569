"""A kernel's ports are chosen before it starts, and something else may take one meanwhile."""

import socket

import pytest
from jupyter_client.connect import LocalPortCache
from nbformat.v4 import new_code_cell, new_notebook

from labkit.course.practice.answers import describe
from labkit.teach import build
from labkit.teach.homework import running


@pytest.fixture
def one_port_taken(monkeypatch):
    find = LocalPortCache.find_available_port
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = [other.getsockname()[1]]
        monkeypatch.setattr(
            LocalPortCache, "find_available_port", lambda *given: taken.pop() if taken else find(*given)
        )
        yield
    assert not taken


def test_a_lost_port_fails_no_build(one_port_taken):
    built = build.execute(new_notebook(cells=[new_code_cell("print(3)")]))
    assert built.cells[0].outputs[0].text == "3\n"


def test_a_lost_port_costs_a_student_nothing(one_port_taken, tmp_path):
    result = running.run(["three = 3"], ["three"], tmp_path / "none", running.Limits())
    assert (result.answers, result.troubles) == ({"three": describe(3)}, {})
