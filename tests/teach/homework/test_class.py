"""A small class in three versions, from `assign` to the file that each system imports."""

import csv
import json
import shutil
import zipfile
from contextlib import suppress

import nbformat
import pytest

import labkit as lk
from labkit.cli import main
from labkit.course.practice import versions
from labkit.course.practice.answers import describe
from labkit.teach.exercises import PLACEHOLDER
from labkit.teach.homework import running
from labkit.teach.homework.folder import Folder
from labkit.teach.homework.marking import respond
from tests.teach.homework.systems import SYSTEMS, Student, download, export, imported, returned

SOURCE = """# %% [markdown]
# # Odds

# %%
import labkit as lk

p = 0.2
# WITH SEED: p = 0.51 + SEED % 7 / 17

# %%
### BEGIN SOLUTION
odds = p / (1 - p)
### END SOLUTION

# %%
assert p < 0.65, "too likely"
lk.key("odds", odds, points=3)

# %% [markdown]
# What does it mean?
# <!-- BEGIN SOLUTION: why -->
# A probability of `= p:.3f` gives odds of `= odds:.3f`.
#
# **Rubric**
#
# - 2 points: gives `= odds:.2f`
# <!-- END SOLUTION -->
"""
ESSAY = (
    "The odds compare how often it happens with how often it does not, so they can be as large as you like."
)
ANN, NAMESAKE, ZOE = Student(1, "Ann", "Lee"), Student(2, "Ann", "Lee"), Student(3, "Zoë", "O'Ng", late=True)
BORROWER, ABSENT, STRANGER = Student(4, "Bo", "Diaz"), Student(5, "Cy", "Roy"), Student(6, "Di", "Unlisted")
LISTED = [ANN, NAMESAKE, ZOE, BORROWER, ABSENT]


def labkit(*words):
    return main([str(word) for word in words])


def run_here(code, questions, *_):
    """In place of a kernel, which takes a second to start."""
    variables = {}
    versions.ENTERED.clear()
    for cell in code:
        with suppress(ValueError, NameError):
            exec(cell, variables)
    answers = {name: describe(variables.get(name)) for name in questions}
    return running.Run(running.Run.of(code).cells, answers, student_id="".join(versions.ENTERED))


def worked(home, student_id, answer="p / (1 - p)", text="It is likely."):
    notebook = (home / "class/release/hw1/own.ipynb").read_text(encoding="utf-8")
    notebook = notebook.replace(r"student_id = \"\"", rf"student_id = \"{student_id}\"")
    return {"own.ipynb": notebook.replace("odds = ...", f"odds = {answer}").replace(PLACEHOLDER, text)}


def chance(student):
    return 0.51 + [14, 15, 16][versions.version_index(student.id, "hw1", 3)] % 7 / 17


def grade(home, *words):
    assert labkit("grade", "hw1", *words, "--dir", home / "class") == 0
    with (home / "class/grades/hw1.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def mark_all(home, score):
    folder, mark = Folder(home / "class", "hw1"), {"score": score, "ticks": [], "marker": "", "seen": 0}
    answers = respond(folder, "question", {})["answers"]
    changes = {a["key"]: mark | {"answer": a["digest"], "comment": f"For {a['student']}."} for a in answers}
    respond(folder, "save", {"changes": changes})


@pytest.fixture(scope="module")
def assigned(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "own.py").write_text(SOURCE, encoding="utf-8")
    assert (
        labkit("assign", "hw1", home / "own.py", "--dir", home / "class", "--seed", 1, "--versions", 3) == 0
    )
    return home


@pytest.fixture
def home(assigned, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "run", run_here)
    monkeypatch.setattr("labkit.course.checks.GIVEN", {})
    monkeypatch.setattr("joblib.cpu_count", lambda: 1)
    return shutil.copytree(assigned, tmp_path / "home")


def test_one_file_holds_the_fit_draws_and_each_has_its_own_solution(assigned):
    (released,) = (assigned / "class/release/hw1").iterdir()
    assert "14, 15, 16" in released.read_text(encoding="utf-8")  # The assertion fails on 10 to 13.
    for version, p in enumerate(["0.510", "0.569", "0.628"], 1):
        solution = nbformat.read(assigned / f"class/solutions/hw1/own-version-{version}.ipynb", 4)
        nbformat.validate(solution)
        assert f"A probability of {p}" in solution.cells[-1].source


def test_an_id_picks_the_same_version_however_it_is_typed_and_in_every_release():
    for typed in ("00270001", 270001, " 270 001 ", "#00270001"):
        assert lk.my_seed(typed, "hw1", range(1000)) == 873
    with pytest.raises(ValueError, match="Type your student id"):
        lk.my_seed("", "hw1", [1, 2])


def test_a_kernel_reports_the_id_and_the_keys_are_that_versions(assigned, tmp_path):
    home = shutil.copytree(assigned, tmp_path / "home")
    download("Moodle", {ANN: worked(home, ANN.id)}, home / "in.zip")
    (ann,) = grade(home, home / "in.zip")
    assert ann["score"] == "3" and ann["version"] == str(1 + versions.version_index(ANN.id, "hw1", 3))


def test_a_failure_of_grading_is_not_imported_as_a_zero(home, monkeypatch):
    download("Canvas", {ANN: worked(home, ANN.id)}, home / "in.zip")
    export("Canvas", LISTED, home / "roster.csv")
    words, to_import = (
        [home / "in.zip", "--roster", home / "roster.csv"],
        home / "class/grades/hw1-import.csv",
    )
    monkeypatch.setattr(running, "run", lambda *_: 1 / 0)
    (ann,) = grade(home, *words, "--column", "homework 1")
    assert "could not be run" in ann["status"]
    mark_all(home, 2)
    grade(home)
    assert imported("Canvas", to_import) == {}
    monkeypatch.setattr(running, "run", run_here)
    grade(home, *words)
    assert imported("Canvas", to_import) == {1: 50}


def test_too_many_unfit_draws_are_refused(home, monkeypatch, capsys):
    monkeypatch.setattr("labkit.teach.homework.solving.UNFIT", 2)
    words = ["assign", "hw2", home / "own.py", "--dir", home / "class", "--versions", 2]
    assert labkit(*words) == 1 and "--seed" in capsys.readouterr().err
    assert labkit(*words, "--seed", 1) == 1
    message = capsys.readouterr().err
    assert "2 of 2 draws were unfit" in message and "too likely" in message
    assert not (home / "class/release/hw2").exists()


@pytest.mark.parametrize("system", SYSTEMS)
def test_from_a_download_to_the_file_to_import(home, system, capsys):
    work = {
        ANN: worked(home, ANN.id),
        NAMESAKE: worked(home, NAMESAKE.id, answer="0.25"),
        ZOE: worked(home, ZOE.id),
        BORROWER: worked(home, ZOE.id),
        STRANGER: worked(home, STRANGER.id),
    }
    download(system, work, home / "in.zip")
    export(system, LISTED, home / "roster.csv")
    options = ["--roster", home / "roster.csv", "--column", "homework 1", "--due", "2027-01-05 23:59"]
    rows = {row["student"]: row for row in grade(home, home / "in.zip", *options)}
    *_, absent, unmatched, _ = capsys.readouterr().out.splitlines()
    assert len(rows) == 5 and "Cy Roy" in absent and ";" not in absent and "unlisted" in unmatched.lower()
    assert [student for student, row in rows.items() if row["late"]] == ["Zoë O'Ng"]
    assert "270003, which is not theirs" in rows["Bo Diaz"]["status"]
    assert "id" not in rows["Zoë O'Ng"]["status"]
    if system != "Brightspace":
        assert imported(system, home / "class/grades/hw1-import.csv") == {}  # Nobody's marking is done.

    mark_all(home, 1.5)
    grade(home)
    assert imported(system, home / "class/grades/hw1-import.csv") == {1: 45, 2: 15, 3: 45, 4: 45}
    zipped = home / "class/grades/hw1-feedback.zip"
    assert zipped.exists() == (system != "Blackboard")
    if zipped.exists():
        feedback = returned(system, zipped)
        assert "You had version" in feedback[1]
        assert "For Bo Diaz." in feedback[4] and "not theirs" not in feedback[4] and "Zo" not in feedback[4]
        assert "public data" in feedback[2] and "public data" not in feedback[1]
    if system == "Canvas":
        nbformat.validate(nbformat.reads(feedback[1], 4))


def test_late_work_and_a_misspelt_name_find_their_place_on_the_roster(home, capsys):
    download("Brightspace", {Student(4, "Robert", "Diaz"): worked(home, BORROWER.id, "1")}, home / "in.zip")
    export("Brightspace", LISTED, home / "roster.csv")
    grade(home, home / "in.zip", "--roster", home / "roster.csv", "--column", "Homework 1")
    assert "Robert Diaz." in capsys.readouterr().out
    grade(home, "--match", "Robert Diaz", BORROWER.id)
    for name, student in ("Diaz, Bo", BORROWER), (ANN.user, ANN):
        (home / "late" / name).mkdir(parents=True)
        (home / "late" / name / "mine.ipynb").write_text(worked(home, student.id)["own.ipynb"], "utf-8")
    assert [row["student"] for row in grade(home, home / "late")] == ["Ann Lee", "Bo Diaz"]
    mark_all(home, 2)
    grade(home)
    assert imported("Brightspace", home / "class/grades/hw1-import.csv") == {1: 50, 4: 50}
    assert labkit("grade", "hw1", "--dir", home / "class", "--column", "Homework 2") == 1
    assert "Quiz, Homework 1" in capsys.readouterr().err


def test_a_student_number_in_brightspaces_folder_outranks_the_name_and_its_own_number_is_ignored(home):
    with zipfile.ZipFile(home / "in.zip", "w") as archive:
        for start in (f"{ANN.id}-31 - {NAMESAKE.id} Ann Lee", f"{ZOE.id}-31 - Bo Diaz"):
            archive.writestr(f"{start} - Jan 5, 2027 901 AM/own.ipynb", worked(home, "")["own.ipynb"])
    export("Brightspace", LISTED, home / "roster.csv")
    rows = grade(home, home / "in.zip", "--roster", home / "roster.csv")
    assert [row["id"] for row in rows] == [NAMESAKE.id, BORROWER.id]


def test_marks_given_anonymously_follow_the_student_when_canvas_names_them(home):
    with zipfile.ZipFile(home / "anonymous.zip", "w") as archive:
        archive.writestr("anon_aB3xZ_5010_own.ipynb", worked(home, ANN.id)["own.ipynb"])
    assert grade(home, home / "anonymous.zip")[0]["id"] == "anon_aB3xZ"
    mark_all(home, 2)
    download("Canvas", {ANN: worked(home, ANN.id)}, home / "named.zip")
    for batch in ("named.zip", "anonymous.zip"):
        assert [(row["id"], row["score"]) for row in grade(home, home / batch)] == [("901", "5")]


def test_work_filed_by_hand_joins_its_own_students_download_and_no_namesakes(home):
    export("Canvas", LISTED, home / "roster.csv")
    (home / ANN.id).mkdir()
    (home / ANN.id / "own.ipynb").write_text(worked(home, ANN.id)["own.ipynb"], encoding="utf-8")
    grade(home, home / ANN.id, "--roster", home / "roster.csv")
    for student in (NAMESAKE, ANN):
        download(
            "Canvas",
            {student: worked(home, student.id, "1" if student == NAMESAKE else "p / (1 - p)")},
            home / "in.zip",
        )
        assert {row["id"]: row["score"] for row in grade(home, home / "in.zip")} == {"901": "3", "902": "0"}


def test_a_moodle_teams_id_is_not_taken_for_a_students(home, capsys):
    download("Moodle", {Student(1, "Team", "Red"): worked(home, "red")}, home / "in.zip")
    export("Moodle", LISTED, home / "roster.csv")
    assert grade(home, home / "in.zip", "--roster", home / "roster.csv")[0]["student"] == "Team Red"
    assert "(see --match): Team Red." in capsys.readouterr().out


@pytest.mark.parametrize("encoding, delimiter", [("utf-8", ","), ("cp1252", ";")])
def test_any_list_with_ids_will_do_as_a_roster(home, encoding, delimiter):
    """Moodle's export of its whole gradebook is one: its ids are not those of the download."""
    lines = (
        "First name,Last name,ID number,Email address\nZoë,O'Ng,7,z@x.invalid\nRené,Müller,4003,r@x.invalid"
    )
    (home / "roster.csv").write_text(lines.replace(",", delimiter), encoding)
    download("Moodle", {ZOE: worked(home, "z", text=PLACEHOLDER)}, home / "in.zip")
    grade(home, home / "in.zip", "--roster", home / "roster.csv")
    rows = list(csv.reader((home / "class/grades/hw1-import.csv").read_text("utf-8-sig").splitlines()))
    assert rows[0][-1] == "hw1" and rows[1:] == [["Zoë", "O'Ng", "7", "z@x.invalid", "3"]]


def test_copying_is_pointed_out_and_changes_no_score(home):
    other = next(s for s in LISTED if chance(s) != chance(BORROWER))
    theirs, own = (f"With {p:.3f} the odds are {p / (1 - p):.2f}." for p in (chance(other), chance(ABSENT)))
    work = {
        ANN: worked(home, ANN.id, text=ESSAY),
        ZOE: worked(home, ZOE.id, text=ESSAY.replace("like.", "wish: 1.5!")),
        BORROWER: worked(home, BORROWER.id, text=theirs),
        ABSENT: worked(home, ABSENT.id, text=own),
        STRANGER: worked(home, ""),
    }
    download("Moodle", work, home / "in.zip")
    rows = grade(home, home / "in.zip")
    assert [row["score"] for row in rows] == ["3", "3", "3", "0", "3"] and "no student id" in rows[3][
        "status"
    ]
    summary = (home / "class/grades/hw1-summary.html").read_text(encoding="utf-8")
    alike, quoting = summary.partition("Something to look at")[2].partition("</ul>")[0].split("<li>")[1:]
    assert "Ann Lee" in alike and "Zoë" in alike and "nearly identical" in alike
    assert "Bo Diaz" in quoting and f"version {1 + versions.version_index(other.id, 'hw1', 3)}" in quoting


def test_another_versions_seed_under_ones_own_id_gains_nothing(home):
    seed = [15, 16, 14][versions.version_index(ANN.id, "hw1", 3)]
    notebook = json.loads(worked(home, ANN.id)["own.ipynb"])
    notebook["cells"][1]["source"].append(f"\nSEED = {seed}")
    download("Moodle", {ANN: {"own.ipynb": json.dumps(notebook)}}, home / "in.zip")
    assert grade(home, home / "in.zip")[0]["score"] == "0"
