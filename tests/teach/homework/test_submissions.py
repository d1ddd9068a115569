import io
import json
import tempfile
import unicodedata
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from labkit.course.practice.keys import stored_keys
from labkit.teach import pairs
from labkit.teach.exercises import PLACEHOLDER, exercises, parse
from labkit.teach.homework import submitted_files
from labkit.teach.homework.folder import file_name
from labkit.teach.homework.handmade_file_names import Layout
from labkit.teach.homework.release import release
from labkit.teach.homework.submissions import sort_uploads
from labkit.teach.homework.written_answers import find_answers
from tests.teach.homework.systems import SYSTEMS, Student, download

SOURCE = pairs.read(exercises()["medical-school"])
ASKED = [{"name": q, **({"guide": ""} if w else {})} for q, w in parse(SOURCE, "").questions.items()]
RELEASED = {
    "notebook": release(SOURCE, "medical-school", "hw1", [None], stored_keys(SOURCE)),
    "versions": [{"questions": ASKED}],
}
EXERCISES = {"medical-school": RELEASED}
BLANK = json.dumps(RELEASED["notebook"])
WORKED = BLANK.replace("base_fit = ...", "base_fit = 1")


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def sort(found, origin="in.zip", known=(), level=None):
    layout = Layout(origin, ["hw1", *EXERCISES], lambda name: name in known, not known, level)
    return sort_uploads(found, "hw1", EXERCISES, layout)[0]


def students(tmp_path, files, origin="submissions.zip", **options):
    (tmp_path / "in.zip").write_bytes(zipped(files))
    return sort(submitted_files.read_uploads(tmp_path / "in.zip"), origin, **options)


@pytest.mark.parametrize(
    "paths, names",
    [
        (["leeann_12_3456_medical-school.ipynb", "ngbo_LATE_13_3457_x-1.ipynb"], ["leeann", "ngbo"]),
        (
            ["Ann Lee_7_assignsubmission_file_/a.ipynb", "Zoë Ng_8_assignsubmission_file/a.ipynb"],
            ["Ann Lee", "Zoë Ng"],
        ),
        (["Ann Lee_7_assignsubmission_file_a.ipynb"], ["Ann Lee"]),
        (["ann/medical-school.ipynb"], ["ann"]),
        (["ann/hw1/Untitled.ipynb", "ann/.ipynb_checkpoints/x.ipynb", "__MACOSX/ann/x.ipynb"], ["ann"]),
        (["week 3/ann/x.ipynb", "week 3/bo/x.ipynb", "week 3/README.txt"], ["ann", "bo"]),
        (["hw1/ann.ipynb"], ["ann"]),
        (["Ann Lee - medical_school.ipynb", "hw1_bo.ipynb", "hw1_bo (1).ipynb"], ["Ann Lee", "bo"]),
        (["student-1.ipynb", "student-2.ipynb"], ["student-1", "student-2"]),
        ([unicodedata.normalize("NFD", "José/x.ipynb"), "bo\\x.ipynb"], ["José", "bo"]),
        (["leeann_12_3456_a.ipynb", "leeann_99_3457_a.ipynb"], ["leeann", "leeann"]),
        (["lee_ann_12_3456_a.ipynb", "lee_ann_12_3457_b.ipynb", "_13_3458_a.ipynb"], ["lee_ann", "13"]),
        (
            ["leeann_12_3456_a_1_2027_b.ipynb", "LATE_anon_aB3xZ_3457_a_1_234_b.ipynb"],
            ["leeann", "anon_aB3xZ"],
        ),
        (["anon_12345_3457_a.ipynb", "anon_aB3xZ_3458_a.ipynb"], ["anon_12345", "anon_aB3xZ"]),
        (
            [f"Hw_1_{who}_attempt_2027-01-05-10-11-12_a.ipynb" for who in ("a_lee", "b_lee")],
            ["a_lee", "b_lee"],
        ),
        (
            [
                "101-77 - Ann Lee - Jan 5, 2027 901 AM/a.ipynb",
                "101-77 - Ann Lee - Jan 6, 2027 1159 PM/b.ipynb",
                "102-77 - Ann Lee - 5 January 2027 2359 - a - b.ipynb",
                "103-77 - Anonymous User 3 - Jan 5, 2027 901 AM/a.ipynb",
                "index.html",
            ],
            ["Ann Lee", "Ann Lee", "Anonymous User 3"],
        ),
        (["Group A/Ann/x.ipynb", "Group A/Bo/x.ipynb", "Group B/Cy/x.ipynb"], ["Ann", "Bo", "Cy"]),
        (["Group A/homework.ipynb", "Group B/homework.ipynb"], ["Group A", "Group B"]),
        (["STAT 301/ann/x.ipynb", "STAT 301/bo/x.ipynb", "STAT 301/marks.pdf"], ["ann", "bo"]),
        (["late/Dev Rao/hw1 part 2.ipynb"], ["Dev Rao"]),
        (["week 3/ann/x.ipynb", "week 3/bo/x.ipynb", "README.txt"], ["ann", "bo"]),
        (["late/ann.ipynb"], ["ann"]),
        (["ann/lab 3/x.ipynb", "bo/x.ipynb"], ["ann", "bo"]),
        (["Section A/ann/x.ipynb", "Section A/bo/x.ipynb", "lab2/cy.ipynb"], ["ann", "bo", "cy"]),
        (["medical-school/ann.ipynb", "late/bo.ipynb", "hw1/"], ["ann", "bo"]),
        (["submissions/ann_1_345_a.ipynb", "submissions (1)/bo_2_346_a.ipynb"], ["ann", "bo"]),
        (["A/Ann_1_assignsubmission_file/a.ipynb", "B/Bo_2_assignsubmission_file/a.ipynb"], ["Ann", "Bo"]),
        (["Ann Lee - hw1.ipynb", "ann_lee_hw1_late.ipynb"], ["Ann Lee"]),
        (["Ann Lee_7_assignsubmission_file/a.ipynb", "Ann Lee.ipynb"], ["Ann Lee"]),
        (["../../ann/x.ipynb", "/bo/x.ipynb"], ["ann", "bo"]),
    ],
)
def test_students_are_told_apart(tmp_path, paths, names):
    found = students(tmp_path, {path: WORKED if path.endswith("ipynb") else "Text." for path in paths})
    assert [(one.owner.name, list(one.chosen)) for one in found] == [
        (name, ["medical-school"]) for name in names
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["in.zip"]


@pytest.mark.parametrize(
    "paths, shown",
    [
        (
            ["Tuesday/Ann/x.ipynb", "Tuesday/Bo/x.ipynb", "Friday/Cy/x.ipynb"],
            "2   3 students: Ann, Bo and Cy",
        ),
        (["Tuesday/Ann/x.ipynb", "Friday/Cy/x.ipynb"], "1   2 students: Tuesday and Friday"),
        (["ann/x.ipynb", "stragglers/bo.ipynb", "stragglers/cy.ipynb"], r"stragglers \(2 notebooks"),
        (["ann/draft.ipynb", "ann/mine.ipynb"], "2 students: draft and mine"),
        (["Group A/report.ipynb", "Group B/report.ipynb"], "2 students: Group A and Group B"),
        (["Section A/Ann/x.ipynb", "Section B/Ann/x.ipynb"], r"Ann \(2 notebooks"),
        (["hw_1_20271001_x.ipynb", "hw_1_20271002_x.ipynb"], "like Canvas's"),
        (["ann.ipynb", "homework.ipynb"], "homework.ipynb is under nobody's name"),
    ],
)
def test_an_unclear_layout_is_shown_and_not_guessed(tmp_path, paths, shown):
    with pytest.raises(ValueError, match=shown):
        students(tmp_path, dict.fromkeys(paths, WORKED))


@pytest.mark.parametrize(
    "paths, options, names",
    [
        (
            ["Tuesday/Ann/x.ipynb", "Tuesday/Bo/x.ipynb", "Friday/Cy/x.ipynb"],
            {"level": 2},
            ["Ann", "Bo", "Cy"],
        ),
        (["Tuesday/Ann/x.ipynb", "Friday/Cy/x.ipynb"], {"known": ["Ann", "Cy"]}, ["Ann", "Cy"]),
        (
            ["ann/x.ipynb", "more/bo.ipynb", "more/cy.ipynb"],
            {"known": ["ann", "bo", "cy"]},
            ["ann", "bo", "cy"],
        ),
        (["ann.ipynb", "more/bo.ipynb", "more/cy.ipynb"], {"known": ["bo", "cy"]}, ["ann", "bo", "cy"]),
        (["ann/draft.ipynb", "ann/mine.ipynb"], {"known": ["ann"]}, ["ann"]),
        (["hw1/medical-school.ipynb"], {"origin": "Cy.zip"}, ["Cy"]),
        (["mine.ipynb"], {"origin": "Cy", "level": 0}, ["Cy"]),
        (["Cy.ipynb"], {"origin": "Friday", "known": ["Cy"]}, ["Cy"]),
        (["Cy.ipynb"], {"origin": "trial"}, ["Cy"]),
        (["a.ipynb"], {"origin": "Cy_7_assignsubmission_file"}, ["Cy"]),
        (["stats/ann.ipynb", "stats/bo.ipynb"], {"origin": "stats.zip"}, ["ann", "bo"]),
    ],
)
def test_a_level_or_known_names_settle_a_layout(tmp_path, paths, options, names):
    assert [one.owner.name for one in students(tmp_path, dict.fromkeys(paths, WORKED), **options)] == names


@pytest.mark.parametrize(
    "paths, known",
    [
        (["Monday/Al.ipynb", "Monday/Cy.ipynb"], []),
        (["Monday/Al.ipynb", "Monday/Cy.ipynb"], ["Al", "Cy"]),
        (["Monday/Al/x.ipynb", "Monday/Cy/x.ipynb"], ["Al"]),
        (["Section A/Al.ipynb", "Section A/Cy.ipynb"], []),
    ],
)
def test_a_folder_beside_a_section_is_not_taken_for_a_student(tmp_path, paths, known):
    files = dict.fromkeys([*paths, "Tuesday/Bo.ipynb"], WORKED)
    with pytest.raises(ValueError, match="--level 2   3 students: Al, Cy and Bo"):
        students(tmp_path, files, known=known)
    assert [one.owner.name for one in students(tmp_path, files, known=known, level=2)] == ["Al", "Cy", "Bo"]


@pytest.mark.parametrize("path, origin", [("mine.ipynb", "Cy"), ("Bo/Ann.ipynb", "late")])
def test_one_file_under_two_names_is_not_guessed(tmp_path, path, origin):
    with pytest.raises(ValueError, match="not clear whose"):
        students(tmp_path, {path: WORKED}, origin, known=["Ann"])


def test_the_last_attempt_counts_and_a_receipt_gives_the_username(tmp_path):
    stem = "Hw_1_a_lee_attempt_2027-01-05-10-11-12"
    (ann,) = students(tmp_path, {f"{stem}.txt": "Name: Ann Lee (a_lee)\r\n", f"{stem}_a.ipynb": WORKED})
    assert (ann.owner.name, ann.owner.id, ann.owner.time) == ("Ann Lee", "a_lee", "2027-01-05 10:11:12")
    (ann,) = students(tmp_path, {f"{stem}.txt": "Name: Ann Lee (a_lee)", f"{stem}_a.pdf": "%PDF"})
    assert ann.notes == [f"{stem}_a.pdf is not a notebook"]
    times = ["Jan 5, 2027 101 PM", "Jan 5, 2027 1159 AM", "Dec 30, 2026 1159 PM"]
    (ann,) = students(tmp_path, {f"1-7 - Ann - {time}/a.ipynb": WORKED for time in times})
    assert ann.owner.time == "2027-01-05 13:01"


NAMES = st.text(st.sampled_from("abZé李 -'.1"), min_size=1, max_size=8).map(lambda text: f"A{text}a")


@given(
    system=st.sampled_from(SYSTEMS),
    people=st.lists(st.tuples(NAMES, NAMES, st.booleans()), min_size=1, max_size=4),
    file=st.from_regex(r"(late|\d{4}|anon|hw1|[ _-]){0,5}x\.ipynb", fullmatch=True),
)
def test_each_student_of_a_download_is_one_student_whatever_the_names(system, people, file):
    notebook = json.dumps(
        {"metadata": {"labkit": {"exercise": "medical-school"}}, "cells": [new_code_cell("1")]}
    )
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "in.zip")
        download(system, {Student(n, *person): {file: notebook} for n, person in enumerate(people)}, path)
        found = sort(submitted_files.read_uploads(path))
    start = {"Canvas": "90", "Moodle": "400", "Blackboard": "s_", "Brightspace": "70"}[system]
    assert [(one.owner.id, len(one.chosen)) for one in found] == [
        (f"{start}{n}", 1) for n in range(len(people))
    ]


def test_of_two_files_the_worked_one_is_graded_and_the_other_is_named(tmp_path):
    (ann,) = students(tmp_path, {"ann/medical-school.ipynb": WORKED, "ann/medical-school (1).ipynb": BLANK})
    assert ann.chosen["medical-school"].parts[-1] == "medical-school.ipynb"
    assert "not medical-school (1).ipynb" in ann.notes[0]


def test_canvas_numbers_its_uploads_in_order_whatever_their_dates():
    found = [
        submitted_files.Upload(
            (f"ann_12_{number}_x.ipynb",),
            saved,
            "",
            [{"source": str(number)}],
            {"exercise": "medical-school"},
        )
        for number, saved in ((3457, 100), (3456, 200))
    ]
    found.append(replace(found[0], parts=("bo_13_3458_x.ipynb",)))
    ann, _ = sort(found)
    assert "3457" in ann.chosen["medical-school"].parts[0]


def test_each_bad_file_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(submitted_files, "FILE_MB", 1)
    files = {
        "ann.ipynb": WORKED[:500],
        "bo.pdf": "%PDF",
        "cy.ipynb": json.dumps({"cells": [{"cell_type": "code", "source": "1"}]}),
        "di.zip": zipped({"big": "0" * 2**21}),
        "ed.zip": zipped({"hw1/x.ipynb": "\ufeff" + WORKED}),
        "fay.ipynb": " " * 2**21,
    }
    notes = {one.owner.name: "".join(one.notes) for one in students(tmp_path, files, known=["bo"])}
    wanted = {
        "ann": "damaged",
        "bo": "not a notebook",
        "cy": "this assignment",
        "di": "limit",
        "fay": "limit",
    }
    assert notes.pop("ed") == "" and all(wanted[name] in notes[name] for name in wanted)


def test_a_zip_that_would_unpack_too_far_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(submitted_files, "TOTAL_MB", 1)
    with pytest.raises(ValueError, match="past the limit of 1 MB"):
        students(tmp_path, {"ann.ipynb": " " * 2**21})


def test_written_answers_are_found_wherever_they_were_typed(tmp_path):
    notebook = json.loads(BLANK)
    cells = notebook["cells"]
    at = [index for index, cell in enumerate(cells) if PLACEHOLDER in cell["source"]]
    cells[at[3]] = new_markdown_cell("In a cell of my own.")
    cells.insert(at[2] + 1, new_markdown_cell("Below."))
    cells.insert(at[1] + 1, new_code_cell("# As a comment."))
    cells[at[0]]["source"] = cells[at[0]]["source"].replace(PLACEHOLDER, "In place.")
    for stripped in (False, True):
        if stripped:
            notebook = {"cells": [{"cell_type": c["cell_type"], "source": c["source"]} for c in cells]}
        (ann,) = students(tmp_path, {"ann.ipynb": json.dumps(notebook)})
        found = find_answers(ann.chosen["medical-school"].cells, RELEASED)
        assert [one.text for one in found.values() if one.answer] == [
            "In place.",
            "# As a comment.",
            "Below.",
            "In a cell of my own.",
        ]


def test_file_names_are_safe_and_distinct():
    names = [file_name(name) for name in ("a/b", "a_b", "..", "CON", "Zoë")]
    assert len(set(names)) == 5 and names[-1] == "Zoë" and not {"..", "CON", "a/b"} & set(names)
