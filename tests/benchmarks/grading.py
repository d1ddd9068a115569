"""Time `labkit grade` beside plain `nbgrader autograde`, on the same submissions, and compare their scores.

python tests/benchmarks/grading.py [EXERCISE] [STUDENTS]
"""

import copy
import csv
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
import psutil
from nbgrader.api import Gradebook

from labkit.course.practice.keys import stored_keys
from labkit.teach import pairs
from labkit.teach.exercises import exercises

TEST = {"schema_version": 3, "grade": True, "solution": False, "locked": True, "task": False}


def timed(folder, *command):
    """Seconds on the clock, and of CPU in the command and its kernels (which only Linux and macOS report)."""
    before, start = psutil.Process().cpu_times(), time.perf_counter()
    subprocess.run([sys.executable, "-m", *command], cwd=folder, check=True, capture_output=True)
    after = psutil.Process().cpu_times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - start, cpu


def write(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, path)


def worked(blank, source, student):
    """The solution typed into a release, with the last few cells left undone."""
    notebook = copy.deepcopy(blank)
    done = len(source.cells) * random.Random(student).uniform(0.7, 1.2)
    for cell in notebook.cells:
        if cell.cell_type == "code" and cell.id.startswith("cell-") and (number := int(cell.id[5:])) < done:
            cell.source = re.sub(r"### \w+ SOLUTION", "", source.cells[number - 1].source)
    return notebook


def main(name="medical-school", students="30"):
    source = pairs.read(exercises()[name])
    keys = stored_keys(source)
    with tempfile.TemporaryDirectory() as scratch:
        ours, plain = Path(scratch, "ours"), Path(scratch, "plain")
        timed(scratch, "labkit", "assign", "hw", name, "--dir", "ours")
        released = nbformat.read(ours / "release/hw" / f"{name}.ipynb", 4)

        # The same assignment as an nbgrader user would write it: each test asserts the right answer.
        tests = copy.deepcopy(released)
        for cell in tests.cells:
            if cell.id.startswith("check-"):
                cell.source = f'assert lk.check("{name}/{cell.id[6:]}", {cell.id[6:]})'
                cell.metadata["nbgrader"] = TEST | {
                    "grade_id": cell.id,
                    "points": keys[cell.id[6:]]["points"],
                }
        write(tests, plain / "source/hw" / f"{name}.ipynb")
        timed(plain, "nbgrader", "generate_assignment", "hw")
        theirs = nbformat.read(plain / "release/hw" / f"{name}.ipynb", 4)
        for student in (f"s{number}" for number in range(int(students))):
            write(worked(released, source, student), Path(scratch, "in", student, f"{name}.ipynb"))
            write(worked(theirs, source, student), plain / "submitted" / student / "hw" / f"{name}.ipynb")

        times = {
            "nbgrader autograde": timed(plain, "nbgrader", "autograde", "hw"),
            "labkit grade": timed(scratch, "labkit", "grade", "hw", "in", "--dir", "ours"),
        }
        with (ours / "grades/hw.csv").open(encoding="utf-8-sig", newline="") as file:
            scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
        with Gradebook(f"sqlite:///{plain / 'gradebook.db'}") as gradebook:
            assert scores == {one.student.id: one.score for one in gradebook.assignment_submissions("hw")}

    print(f"{students} submissions of {name} on {psutil.cpu_count()} cores; the scores agree")
    for command, (clock, cpu) in times.items():
        print(f"{command:20}{clock:7.1f} s on the clock{cpu:7.1f} s of CPU")
    print(f"labkit is {times['nbgrader autograde'][0] / times['labkit grade'][0]:.2f} times as fast")


if __name__ == "__main__":
    main(*sys.argv[1:])
