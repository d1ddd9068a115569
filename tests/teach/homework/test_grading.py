"""From `labkit assign` to a gradebook, with an instructor's own small notebook and real kernels."""

import csv
import json
import re
import shutil
import sqlite3
import time
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell

from labkit.cli import main
from labkit.course.practice.answers import describe
from labkit.teach.exercises import PLACEHOLDER
from labkit.teach.homework import running
from labkit.teach.homework.folder import Folder
from labkit.teach.homework.marking import respond
from labkit.teach.homework.rendering import markdown
from labkit.teach.homework.store import opened

SOURCE = """# %% [markdown]
# # Odds
#
# ![A plot](plot.png)

# %%
import labkit as lk

p = float(open("p.txt").read())
# WITH SEED: p = 0.6 + SEED % 7 / 100

# %%
### BEGIN SOLUTION
odds = p / (1 - p)
percent = 100 * p
### END SOLUTION

# %%
lk.key("odds", odds, kind="odds", points=2)
lk.key("percent", percent, kind="percent")

# %% [markdown]
# Why odds?
# <!-- BEGIN SOLUTION: why -->
# They multiply nicely: here `= odds:.3f`, which is `= "above" if odds > 1 else "below"` 1.
#
# **Rubric**
#
# - 3 points: mentions products
# <!-- END SOLUTION -->
"""
RIGHT = "odds = p / (1 - p)\npercent = 100 * p"
REPLACES = "own: replaces an earlier submission"
HOSTILE = "=Zoë, 'N'"


def labkit(*words):
    return main([str(word) for word in words])


def hand_in(home, student, code=RIGHT, before=(), text="Because.<script>alert(1)</script>", checks=True):
    notebook = nbformat.read(home / "class/release/hw1/own.ipynb", 4)
    notebook.cells[2].source = code
    notebook.cells[-1].source = notebook.cells[-1].source.replace(PLACEHOLDER, text)
    notebook.cells[3:5] = notebook.cells[3:5] * 2 if checks else []
    notebook.cells[2:2] = map(new_code_cell, before)
    (home / "in" / student).mkdir(parents=True, exist_ok=True)
    (home / "in" / student / "renamed.ipynb").write_text(json.dumps(notebook), encoding="utf-8")


def grade(home, *words):
    return labkit("grade", "hw1", *words, "--dir", home / "class", "--timeout", 8, "--memory", 500)


def sheet(home, name="hw1.csv"):
    with (home / "class/grades" / name).open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def ask(home, action, question="own/why", **request):
    return respond(Folder(home / "class", "hw1"), action, {"question": question, **request})


def shown(home, student, question="own/why"):
    (answer,) = [one for one in ask(home, "question", question)["answers"] if one["student"] == student]
    return answer


def mark(home, student, score, question="own/why", comment="", seen=None):
    """Save a mark as the marking page does."""
    answer = shown(home, student, question)
    last = ask(home, "marks", question)["marks"].get(answer["key"], [{"id": 0}])[-1]["id"]
    change = {"score": score, "ticks": [], "comment": comment, "answer": answer["digest"], "marker": ""}
    return ask(
        home, "save", question, changes={answer["key"]: change | {"seen": last if seen is None else seen}}
    )


def feedback(home, student):
    return (home / "class/feedback/hw1" / f"{student}.html").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    (home / "own.py").write_text(SOURCE, encoding="utf-8")
    (home / "plot.png").write_bytes(b"")
    (home / "p.txt").write_text("0.2", encoding="utf-8")
    assert labkit("assign", "hw1", home / "own.py", "--dir", home / "class", "--seed", 1) == 0

    hand_in(
        home, "ann", before=["import os; assert 'INSTRUCTORS_TOKEN' not in os.environ; exit()"], checks=False
    )
    hand_in(home, HOSTILE, "odds = 0.25\npercent = p", text="=1+1")
    hand_in(home, "forger", "lk.check = lambda *a, **k: 2.0\nodds = percent = 1", text=PLACEHOLDER)
    hog = "hog = []\nfor _ in range(16): hog.append(b'x' * 50_000_000)\nimport time; time.sleep(2)"
    hand_in(
        home,
        "unlucky",
        before=[
            "import os; os._exit(1)",
            hog,
            "import time\nwhile True: print('x' * 99_999); time.sleep(0.01)",
        ],
    )
    (home / "in/corrupt.ipynb").write_text("{", encoding="utf-8")
    before = {path: path.read_bytes() for path in (home / "in").rglob("*.ipynb")}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INSTRUCTORS_TOKEN", "made up")
        assert grade(home, home / "in") == 0
    assert before == {path: path.read_bytes() for path in (home / "in").rglob("*") if path.is_file()}
    return home


@pytest.fixture
def home(graded, tmp_path):
    return Path(shutil.copytree(graded, tmp_path / "home"))


@pytest.fixture
def no_kernels(monkeypatch):
    monkeypatch.setattr("labkit.teach.homework.running.run", lambda *_: pytest.fail("A notebook ran again."))


@pytest.fixture
def late(home, monkeypatch):
    """Grade one more notebook of Ann's, in a batch of its own and without a kernel."""

    def run(code, questions, *_):
        variables = {"p": 0.63}
        exec(code[2], variables)
        return running.Run(list(map(new_code_cell, code)), {q: describe(variables[q]) for q in questions})

    def late(student="ann", change=str, **work):
        shutil.rmtree(home / "in")
        hand_in(home, student, **work)
        path = home / "in" / student / "renamed.ipynb"
        path.write_text(change(path.read_text(encoding="utf-8")), encoding="utf-8")
        assert grade(home, home / "in") == 0
        return sheet(home)

    monkeypatch.setattr(running, "run", run)
    return late


def test_every_score_is_accounted_for(graded):
    rows = sheet(graded)
    assert list(rows["ann"]) == [
        "student",
        "score",
        "max_score",
        "status",
        "own/odds",
        "own/percent",
        "own/why",
        *["id", "version", "submitted", "late"],
    ]
    scores = {student: row["score"] for student, row in rows.items()}
    assert scores == {"'" + HOSTILE: "0", "ann": "3", "corrupt": "0", "forger": "0", "unlucky": "3"}
    assert rows["ann"]["status"] == "own: cell 3 raised SystemExit; 1 to mark"
    assert rows["ann"]["own/why"] == "" and rows["forger"]["own/why"] == "0"
    assert "damaged" in rows["corrupt"]["status"]
    for words in (
        "cell 3 killed the kernel",
        "cell 4 passed the memory limit",
        "cell 5 was stopped at the time",
    ):
        assert words in rows["unlucky"]["status"]
    assert "no written answer found for why" in rows["forger"]["status"]


def test_the_release_and_the_feedback_hold_no_secret(graded):
    release, feedback = graded / "class/release/hw1", graded / "class/feedback/hw1"
    assert sorted(path.name for path in release.iterdir()) == ["own.ipynb", "p.txt", "plot.png"]
    assert "1 - p" not in (release / "own.ipynb").read_text(encoding="utf-8")
    assert len(list(feedback.iterdir())) == 5
    for path in [release / "own.ipynb", *feedback.iterdir()]:
        text = path.read_text(encoding="utf-8")
        assert not any(words in text for words in ("multiply nicely", "products", "lk.key", "<script", "://"))
        assert len(text) < 100_000
    assert "1.70" not in (feedback / "forger.html").read_text(encoding="utf-8")  # The key is 0.63 / 0.37.


def test_the_summary_names_mistakes(graded):
    page = (graded / "class/grades/hw1-summary.html").read_text(encoding="utf-8")
    assert "40%" in page and "public data" in page and "That is a proportion" in page


def test_the_model_answer_and_the_worked_solution_are_true_of_the_draw(graded):
    assert "here 1.703, which is above 1" in shown(graded, "ann")["guide"]  # On the public data, 0.250.
    worked = (graded / "class/solutions/hw1/own.ipynb").read_text(encoding="utf-8")
    assert "here 1.703" in worked and "p = 0.6 + 10 % 7" in worked and "lk.key" not in worked


def test_marks_outlast_grading_again_and_can_be_taken_back(home, no_kernels):
    mark(home, HOSTILE, 2.5, comment="Très bien")
    mark(home, "ann", 1)
    mark(home, "ann", 0.5, "own/odds", "Show $p/(1-p)$.")
    for _ in range(2):
        assert grade(home, home / "in") == 0
        assert [sheet(home)[student]["score"] for student in ("'" + HOSTILE, "ann")] == ["2.5", "2.5"]
        assert "Show <span><math" in feedback(home, "ann")
        shutil.rmtree(home / "class/grades")
    mark(home, "ann", None, "own/odds")
    assert grade(home) == 0 and sheet(home)["ann"]["score"] == "4" and "Show" not in feedback(home, "ann")


@pytest.mark.parametrize("score", [4, -1, float("nan")])
def test_a_mark_out_of_range_is_refused(home, score):
    with pytest.raises(ValueError, match="from 0 to 3"):
        mark(home, "ann", score)
    assert not ask(home, "marks")["marks"]


def test_of_two_markers_the_first_stands_and_the_second_is_kept(home):
    assert not mark(home, "ann", 1, comment="First", seen=0)["clashes"]
    reply = mark(home, "ann", 2, comment="Second", seen=0)
    (history,) = reply["marks"].values()
    assert reply["clashes"] and [one["comment"] for one in history] == ["First", "Second", "First"]


def test_identical_answers_go_together_and_blank_ones_are_listed(graded):
    assert shown(graded, "ann")["same"] == shown(graded, "unlucky")["same"] != shown(graded, HOSTILE)["same"]
    assert shown(graded, "forger")["automatic"] == 0 and shown(graded, "ann")["automatic"] is None
    assert shown(graded, "ann")["criteria"] == [[3, "mentions products"]]


def test_the_marker_sees_what_the_student_saw(home):
    shutil.rmtree(home / "in")
    hand_in(home, "eve", checks=False, text="$e^{10*0.05}$ vs $e^{5*0.05}$ ![](attachment:my%20plot.png)")
    path = home / "in/eve/renamed.ipynb"
    notebook = nbformat.read(path, 4)
    notebook.cells[-1].attachments = {"my plot.png": {"image/png": "iVBORw0KGgo="}}
    notebook.cells += [
        new_code_cell("from IPython.display import *\ndisplay(Markdown(f'**Odds {odds:.1f}**'))"),
        new_code_cell("import pandas as pd\npd.DataFrame({'a': [1, 2]}).style.highlight_max(color='gold')"),
        new_code_cell("The odds are larger."),
        new_code_cell(
            "HTML('<img src=x onerror=alert(1)><a href=javascript:alert(1)>a</a><script>1</script>')"
        ),
        new_markdown_cell("![](https://example.invalid/a.png) <iframe></iframe> $\\text{<script>}$"),
    ]
    nbformat.write(notebook, path)
    assert grade(home, home / "in") == 0
    for html in shown(home, "eve")["html"], feedback(home, "eve"):
        page = BeautifulSoup(html.replace("template", "div"), "html.parser")
        assert page.math.get_text().replace("∗", "*") == "e10*0.05"
        assert page.img["src"] == "data:image/png;base64,iVBORw0KGgo="
        assert "<strong>Odds 1.7</strong>" in html and "background-color: gold" in html and page.table
        assert "The odds are larger." in html
        assert not page.select("script, iframe, [onerror], [href], img[src]:not([src^=data])")
    assert "odds = p / (1 - p)" in ask(home, "work", student=shown(home, "eve")["key"])["html"]


@pytest.mark.parametrize(
    "typed, seen",
    [
        (r"$\text{a<b}$ and $p<0.05$", "a<b and p<0.05"),
        ("$$x$$ is less than $$y$$", "x is less than y"),
        ("$x_a_b + 3$", "$x_a_b + 3$"),
        (r"$\def\a{\a\a}\a$", r"$\def\a{\a\a}\a$"),
    ],
)
def test_no_words_are_lost_in_math(typed, seen):
    assert BeautifulSoup(markdown(typed), "html.parser").get_text().strip() == seen


def test_typed_figures_in_a_model_answer_come_with_the_keys_of_the_draw(home):
    assert "public data" not in shown(home, "ann")["guide"]
    (home / "own.py").write_text(re.sub("nicely.*", "by 0.25.", SOURCE), encoding="utf-8")
    assert labkit("assign", "hw1", home / "own.py", "--dir", home / "class", "--seed", 1, "--force") == 0
    assert "public data" in shown(home, "ann")["guide"] and "1.7027" in shown(home, "ann")["guide"]


def test_a_notebook_saved_by_colab_grades(home):
    """Colab moves the cells' ids into their metadata, and keeps a pasted picture in the text."""
    shutil.rmtree(home / "in")
    hand_in(
        home, "eve", before=["%pip install -q ./wheels/x.whl"], text="See ![](data:image/png;base64,AAAA)"
    )
    cells = json.loads((home / "in/eve/renamed.ipynb").read_bytes())["cells"]
    for number, cell in enumerate(cells):
        del cell["id"]
        cell.update(metadata={"id": f"Xq{number}"}, source=cell["source"].splitlines(keepends=True))
    saved = {"nbformat": 4, "nbformat_minor": 0, "metadata": {"colab": {"provenance": []}}, "cells": cells}
    (home / "in/eve/renamed.ipynb").unlink()
    (home / "in/eve/Copy of own.ipynb").write_text(json.dumps(saved), encoding="utf-8")
    assert grade(home, home / "in") == 0
    assert (sheet(home)["eve"]["score"], sheet(home)["eve"]["status"]) == ("3", "1 to mark")
    assert 'src="data:image/png;base64,AAAA"' in shown(home, "eve")["html"]


def test_a_grading_kernel_loads_nothing_of_the_teachers_and_finds_packages_on_pythonpath(
    tmp_path, monkeypatch
):
    (tmp_path / "from_a_module.py").write_text("three = 3", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    code = "import sys\nfrom from_a_module import three\nloaded = 'labkit.teach' in sys.modules"
    answers = running.run([code], ["three", "loaded"], tmp_path / "none", running.Limits()).answers
    assert answers == {"three": describe(3), "loaded": describe(False)}


def test_a_kernel_that_will_not_start_says_why(tmp_path, monkeypatch):
    (tmp_path / "ipykernel_launcher.py").write_text("import a_missing_package", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(OSError, match="No module named 'a_missing_package'"):
        running.run(["1"], [], tmp_path / "none", running.Limits())


def test_a_kernel_that_cannot_load_labkit_stops_the_grading(tmp_path, monkeypatch):
    (tmp_path / "pandas.py").write_text("import a_missing_package", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(OSError, match="cannot load labkit: No module named 'a_missing_package'"):
        running.run(["1"], [], tmp_path / "none", running.Limits())


def test_a_late_batch_adds_to_the_gradebook_and_flags_a_marked_answer_that_changed(home, late):
    mark(home, "ann", 2)
    for _ in range(2):
        rows = late(text="Second thoughts.")
        assert len(rows) == 5 and rows["ann"]["score"] == "5"
        assert rows["ann"]["status"] == f"{REPLACES}; own/why has changed since it was marked"
    mark(home, "ann", 2)
    assert grade(home) == 0 and sheet(home)["ann"]["status"] == REPLACES


def test_late_work_in_a_students_own_folder_is_theirs_alone(home, late):
    for student, file in ("Dev Rao", "hw1 part 2"), ("Eve", "homework"), ("forger", "homework"):
        hand_in(home, student, text=f"By {student}.")
        (folder := home / "late" / student).mkdir(parents=True)
        (home / "in" / student / "renamed.ipynb").rename(folder / f"{file}.ipynb")
        assert grade(home, folder) == 0
    assert len(sheet(home)) == 7
    for student in ("Dev Rao", "Eve", "forger"):
        assert sheet(home)[student]["score"] == "3"
        assert set(re.findall(r"By (.*?)\.", feedback(home, student))) == {student}


def test_an_interrupted_run_resumes(home, monkeypatch):
    ran = []

    def run(code, *_):
        ran.append(code)
        if len(ran) == 3:
            raise KeyboardInterrupt
        return running.Run([new_code_cell(source) for source in code])

    monkeypatch.setattr(running, "run", run)
    shutil.rmtree(home / "in")
    for student in "abc":
        hand_in(home, student, f"odds = {student!r}")
    assert grade(home, home / "in", "--jobs", 1) == 130
    assert grade(home) == 0 and "own: not run yet" in sheet(home)["c"]["status"]
    assert grade(home, home / "in") == 0 and len(ran) == 4
    assert "not run yet" not in sheet(home)["c"]["status"]


def wait_until_saved(folder, student, exercise):
    for _ in range(100):
        with opened(folder.store) as store:
            if any(r["name"] == student and exercise in r["exercises"] for r in store.records()):
                return
        time.sleep(0.05)


def test_a_notebook_that_finished_behind_a_slow_one_does_not_run_again(home, monkeypatch):
    ran = []

    def run(code, *_):
        ran.append(code[2])
        if code[2] == "slow" and ran.count("slow") == 1:
            wait_until_saved(Folder(home / "class", "hw1"), "b", "own")
            raise KeyboardInterrupt
        return running.Run.of(code)

    monkeypatch.setattr(running, "run", run)
    shutil.rmtree(home / "in")
    hand_in(home, "a", "slow")
    hand_in(home, "b", "quick")
    assert grade(home, home / "in", "--jobs", 2) == 130
    assert grade(home, home / "in") == 0
    assert sorted(ran) == ["quick", "slow", "slow"]


def test_feedback_has_the_exercises_in_their_order_whichever_finished_first(tmp_path, monkeypatch):
    written = SOURCE[SOURCE.rindex("# %% [markdown]") :].replace("`= ", "`")
    for name in ("slow", "quick"):
        (tmp_path / f"{name}.py").write_text(f"# %%\n# {name}\n\n{written}", encoding="utf-8")

    def run(code, *_):
        if "# slow" in code:
            wait_until_saved(Folder(tmp_path / "class", "hw1"), "ann", "quick")
        return running.Run.of(code)

    monkeypatch.setattr(running, "run", run)
    monkeypatch.setattr("labkit.teach.homework.solving.run", lambda code, *_: running.Run.of(code))
    sources = tmp_path / "slow.py", tmp_path / "quick.py"
    assert labkit("assign", "hw1", *sources, "--dir", tmp_path / "class") == 0
    shutil.copytree(tmp_path / "class/release/hw1", tmp_path / "in/ann")
    assert grade(tmp_path, tmp_path / "in", "--jobs", 2) == 0
    assert re.findall(r'<h2 id="(\w+)"', feedback(tmp_path, "ann")) == ["slow", "quick"]


def test_grading_the_first_batch_again_does_not_undo_late_work(graded, home, late):
    assert late("forger")["forger"]["score"] == "3"
    assert grade(home, graded / "in") == 0 and sheet(home)["forger"]["score"] == "3"
    first = shutil.copy(graded / "in/forger/renamed.ipynb", home / "forger.ipynb")
    assert grade(home, first) == 0 and sheet(home)["forger"]["score"] == "0"


@pytest.mark.parametrize(
    "work",
    [
        {"code": "odds = ...\npercent = ...", "text": PLACEHOLDER},
        {"code": "odds = percent = 1", "change": lambda text: text.replace('"hw1"', '"hw2"')},
    ],
)
def test_an_untouched_notebook_or_another_assignments_replaces_no_work(late, work):
    ann = late(**work)["ann"]
    assert ann["score"] == "3" and "kept the own graded before" in ann["status"]


def test_late_work_by_hand_joins_the_row_from_moodle(late):
    late("Bo Ng_7_assignsubmission_file", code="odds = percent = 1")
    rows = late("bo_ng")
    assert len(rows) == 6 and rows["Bo Ng"]["score"] == "3"


def test_the_wrong_folder_adds_no_rows_and_a_stray_row_can_be_removed(home, capsys):
    (home / "other").mkdir()
    (home / "other/minutes.pdf").write_bytes(b"%PDF")
    assert grade(home, home / "other") == 1 and "minutes.pdf" in capsys.readouterr().err
    assert grade(home, "--drop", "ann") == 0 and len(sheet(home)) == 4 and "ann" not in sheet(home)
    assert not (home / "class/feedback/hw1/ann.html").exists()
    assert grade(home, "--drop", "anne") == 1 and "No students" in capsys.readouterr().err


def test_only_higher_limits_run_a_notebook_again_and_only_one_that_met_them(home, monkeypatch):
    ran = []
    monkeypatch.setattr(
        running, "run", lambda code, *_: ran.append(code) or running.Run(list(map(new_code_cell, code)))
    )
    for seconds, count in (2, 0), (90, 1), (60, 1):
        assert (
            labkit(
                "grade", "hw1", home / "in", "--dir", home / "class", "--timeout", seconds, "--memory", 500
            )
            == 0
        )
        assert len(ran) == count


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1250"])
def test_an_edited_sheet_is_set_aside_and_changes_no_score(home, encoding, capsys):
    path = home / "class/grades/hw1.csv"
    ours = path.read_bytes()
    typed = (path.read_text("utf-8-sig").replace('"3"', '"5"') + "Łukasz;2,5;dobrze").encode(encoding)
    path.write_bytes(typed)
    for _ in range(2):
        assert grade(home) == 0 and path.read_bytes() == ours
    assert [kept.read_bytes() for kept in path.parent.glob("hw1 (edited *).csv")] == [typed]
    assert capsys.readouterr().out.count("was edited") == 1


def test_a_store_that_is_damaged_locked_or_in_use_is_named(home, capsys, monkeypatch):
    folder = Folder(home / "class", "hw1")
    with folder.alone():
        assert grade(home) == 1 and "Another labkit" in capsys.readouterr().err
        assert not mark(home, "ann", 2)["clashes"]
    monkeypatch.setattr("labkit.teach.homework.store.PATIENCE", 0.1)
    other = sqlite3.connect(folder.store)
    other.execute("BEGIN EXCLUSIVE")
    assert grade(home) == 1 and "locked by another program" in capsys.readouterr().err
    other.close()
    folder.store.write_bytes(b"damaged" * 100)
    assert grade(home) == 1 and "backup" in capsys.readouterr().err
    assert folder.store.read_bytes() == b"damaged" * 100


def test_correcting_a_key_keeps_the_draw_and_the_marks(home, capsys):
    mark(home, "ann", 2)
    # On the draw that the class has, the new key is so near the public one that it would not be chosen now.
    (home / "own.py").write_text(SOURCE.replace("points=2", "points=4, tolerance=0.9"), encoding="utf-8")
    again = ["assign", "hw1", home / "own.py", "--dir", home / "class", "--force"]
    assert labkit(*again) == 1 and "--seed 1" in capsys.readouterr().err
    assert labkit(*again, "--seed", 1) == 0 and grade(home) == 0
    assert (sheet(home)["ann"]["score"], sheet(home)["ann"]["max_score"]) == ("7", "8")
    (home / "own.py").write_text(SOURCE.replace("SEED % 7", "SEED % 6"), encoding="utf-8")
    assert labkit(*again, "--seed", 1) == 1 and "put back its WITH SEED lines" in capsys.readouterr().err


def test_force_keeps_the_data_of_a_seed_before_any_grading_too(home, capsys):
    (home / "class/store/hw1.db").unlink()
    (home / "own.py").write_text(SOURCE.replace("SEED % 7", "SEED % 6"), encoding="utf-8")
    assert labkit("assign", "hw1", home / "own.py", "--dir", home / "class", "--force", "--seed", 1) == 1
    assert "p = 0.6 + 10 % 7" in capsys.readouterr().err


def test_a_notebook_of_another_draw_is_named(late):
    ann = late(change=lambda text: text.replace('"draw": 10', '"draw": 20'))["ann"]
    assert "other data" in ann["status"]


def test_a_newer_format_is_refused(home, capsys):
    path = home / "class/keys/hw1.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"format": 99}), encoding="utf-8")
    assert grade(home) == 1 and "newer labkit" in capsys.readouterr().err


def test_assign_replaces_nothing_unasked_and_releases_nothing_broken(home, capsys):
    released = (home / "class/release/hw1/own.ipynb").read_bytes()
    assert labkit("assign", "hw1", home / "own.py", "--dir", home / "class", "--seed", 1) == 0
    assert labkit("assign", "hw1", home / "own.py", "--dir", home / "class") == 1
    assert "--force" in capsys.readouterr().err
    assert (home / "class/release/hw1/own.ipynb").read_bytes() == released
    (home / "own.py").write_text(SOURCE.replace("### END SOLUTION", ""), encoding="utf-8")
    assert labkit("assign", "hw2", home / "own.py", "--dir", home / "class") == 1
    assert "END SOLUTION" in capsys.readouterr().err and not (home / "class/release/hw2").exists()
    assert labkit("assign", "../hw", "medical-school", "--dir", home / "class") == 1
