"""A made-up class, from `labkit assign` to each system's import, with every score worked out apart.

python -m tests.benchmarks.grading_class [STUDENTS] [VERSIONS] [FOLDER]

Each notebook runs once. The other systems' downloads are then graded from those results.
"""

import csv
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import nbformat
import numpy as np
import statsmodels.formula.api as smf

import labkit as lk
from labkit.cli import main as labkit
from labkit.course.practice.versions import version_index
from labkit.teach.exercises import PLACEHOLDER
from labkit.teach.homework import running
from labkit.teach.homework.folder import Folder
from labkit.teach.homework.marking import respond
from tests.teach.homework.systems import OUT_OF, SYSTEMS, Student, download, export, imported, returned

SOURCE = """# %% [markdown]
# # Age and survival
#
# Model survival on age, as `fit`. Store the odds ratio for ten more years in `decade`.

# %%
import numpy as np

import labkit as lk

donner = lk.load("donner")
# WITH SEED: donner = lk.redraw(donner, seed=SEED)

# %%
### BEGIN SOLUTION
fit = lk.glm("Status ~ Age", donner)
decade = np.exp(10 * fit.coef["Age"])
### END SOLUTION

# %%
assert abs(decade - 1) > 0.1, "age must make a difference"
one_year = np.exp(fit.coef["Age"])
lk.key("fit", fit)
lk.key("decade", decade, points=2, kind="odds ratio", mistakes={"That is for one year.": one_year})

# %% [markdown]
# Did age cause the deaths?
#
# <!-- BEGIN SOLUTION: cause -->
# The odds of surviving `= "fall" if decade < 1 else "rise"` by a factor of `= decade:.2f` in ten years.
# But these data cannot say why: the older travellers differed in other ways too.
#
# **Rubric**
#
# - 2 points: names a possible confounder.
# <!-- END SOLUTION -->
"""
FIT = 'fit = lk.glm("Status ~ Age", donner)'
# What a student does, and the points that it earns for the fit, the ratio and the written answer.
KINDS = {
    "right": (1, 2, 2),
    "types the number": (1, 2, 2),
    "one year": (1, 0, 2),
    "public number": (1, 0, 2),
    "classmate's number": (1, 0, 2),
    "classmate's id": (1, 2, 2),
    "error": (0, 0, 2),
    "writes nothing": (1, 2, 0),
    "damaged": (0, 0, 0),
    "absent": None,
}


def ratio(seed):
    """By statsmodels, so that it owes nothing to the keys."""
    data = lk.load("donner") if seed is None else lk.redraw(lk.load("donner"), seed=seed)
    data["y"] = (data["Status"] == "Survived").astype(int)
    return float(np.exp(10 * smf.logit("y ~ Age", data).fit(disp=False).params["Age"]))


def hand_in(release, student, kind, own, classmate):
    notebook = nbformat.read(release, 4)
    entered = classmate[0].id if kind == "classmate's id" else student.id
    typed = {"types the number": own, "public number": ratio(None), "classmate's number": classmate[1]}
    decade = (
        f"{typed[kind]:.3g}"
        if kind in typed
        else f"np.exp({1 if kind == 'one year' else 10} * fit.coef['Age'])"
    )
    text = (
        ""
        if kind == "writes nothing"
        else f"The odds change by $e^{{10b}} = {typed.get(kind, own):.2f}$. Sex may confound it."
    )
    for cell in notebook.cells:
        cell.source = cell.source.replace('student_id = ""', f'student_id = "{entered}"').replace(
            PLACEHOLDER, text
        )
        if cell.source.startswith("fit = ..."):
            cell.source = f"1 / {kind != 'error'}\n{FIT}\ndecade = {decade}\nlk.odds_ratios(fit)"
    return {"age.ipynb": nbformat.writes(notebook)[: 200 if kind == "damaged" else None]}


def main(students="120", versions="20", home=None):
    home = Path(home or tempfile.mkdtemp())
    (home / "age.py").write_text(SOURCE, encoding="utf-8")
    start = time.perf_counter()
    options = ["--dir", str(home / "assigned"), "--seed", "2027", "--versions", versions]
    assert labkit(["assign", "hw1", str(home / "age.py"), *options]) == 0
    print(f"assign: {time.perf_counter() - start:.0f} s")

    draws = [one["draw"] for one in Folder(home / "assigned", "hw1").load()["exercises"]["age"]["versions"]]
    ratios, chance = [ratio(draw) for draw in draws], random.Random(1)
    firsts = ["Ann", "Bo", "Zoë", "José", "Wei", "Łucja", "Dev", "Mary Jo", "Ola", "Eve", "Cy"]
    lasts = ["Lee", "Ng", "O'Hara", "Müller", "Rao", "Smith-Jones", "Diaz", "Roy", "Kim", "Cole"]
    group = [Student(n, firsts[n % 11], lasts[n // 11 % 10], late=n % 13 == 0) for n in range(int(students))]
    own = {s: ratios[version_index(s.id, "hw1", len(draws))] for s in group}
    namesakes = {s for s in group if sum((s.first, s.last) == (o.first, o.last) for o in group) > 1}
    kinds = {s: "right" if s in namesakes else chance.choice(["right"] * 5 + list(KINDS)) for s in group}
    work = {}
    for s in (s for s in group if kinds[s] != "absent"):
        classmate = chance.choice([(o, own[o]) for o in group if abs(own[o] / own[s] - 1) > 0.05])
        work[s] = hand_in(home / "assigned/release/hw1/age.ipynb", s, kinds[s], own[s], classmate)
    expected = {s.number: sum(KINDS[kinds[s]]) / 5 * OUT_OF for s in work}

    ran, run = {}, running.run

    def run_once(code, *rest):
        return ran[tuple(code)] if tuple(code) in ran else ran.setdefault(tuple(code), run(code, *rest))

    for system in SYSTEMS:
        folder = Folder(Path(shutil.copytree(home / "assigned", home / system)), "hw1")
        download(system, work, home / f"{system}.zip")
        export(system, group, home / f"{system}.csv")
        options = [
            "--dir",
            str(folder.root),
            "--roster",
            str(home / f"{system}.csv"),
            "--column",
            "Homework 1",
        ]
        start = time.perf_counter()
        with patch.object(running, "run", run_once):
            assert (
                labkit(["grade", "hw1", str(home / f"{system}.zip"), *options, "--due", "2027-01-05 23:59"])
                == 0
            )
        took = time.perf_counter() - start
        answers = [one for one in respond(folder, "question", {})["answers"] if one["automatic"] is None]
        mark = {"score": 2, "ticks": [0], "marker": "", "seen": 0}
        changes = {
            a["key"]: mark | {"answer": a["digest"], "comment": f"For {a['student']}."} for a in answers
        }
        respond(folder, "save", {"changes": changes})
        respond(folder, "reports", {})

        assert imported(system, folder.path("grades", "-import.csv")) == expected
        with folder.path("grades", ".csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        late = sum(s.late for s in work)
        assert sum(bool(row["late"]) for row in rows) == late
        assert sum("not theirs" in row["status"] for row in rows) == list(kinds.values()).count(
            "classmate's id"
        )
        if system != "Blackboard":
            assert set(returned(system, folder.path("grades", "-feedback.zip"))) == set(expected)
        print(f"{system}: {took:.0f} s. All {len(expected)} scores are as expected; {late} late.\n")
    print(
        {kind: list(kinds.values()).count(kind) for kind in KINDS},
        f"{len(namesakes)} share a name; in {home}",
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
