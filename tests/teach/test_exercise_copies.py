import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from labkit.teach import pairs, rubrics
from labkit.teach.build import build_pair
from labkit.teach.editions import reader_files
from labkit.teach.exercises import parse

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"
KEY = 'lk.key("x", x)'


def parsed(*cells, **keywords):
    made = [new_markdown_cell(c[3:]) if c.startswith("md:") else new_code_cell(c) for c in cells]
    return parse(new_notebook(cells=made), "own", **keywords)


def test_regions_become_stubs_and_keys_become_checks():
    exercise = parsed(
        "%matplotlib inline\nn = 5\n# WITH SEED: n = SEED",
        f"def f():\n    {BEGIN}\n    return 2\n    {END}\n{BEGIN}\nx, y = f(), 1\n{END}",
        f"secret = 3\n{KEY}",
    )
    assert [cell.source for cell in exercise.cells] == [
        "%matplotlib inline\nn = 5",
        "def f():\n    # Your code here\n    ...\nx = ...",
        'import labkit as lk\n\nlk.check("own/x", x)',  # No given cell imports it.
    ]


def test_a_seed_line_is_switched_on():
    exercise = parsed(f"# WITH SEED: n = SEED\n{BEGIN}\nx = n\n{END}", KEY, seed=12)
    assert exercise.cells[0].source.startswith("n = 12") and exercise.solution[0].startswith("n = 12")


@pytest.mark.parametrize(
    "cell",
    [
        f"{BEGIN}\ny = 1",
        f"y = 1\n{END}",
        f"{BEGIN}\n{BEGIN}\ny = 1\n{END}",
        f"### BEGIN SOLUTON\ny = 1\n{END}",
        "### BEGIN SOLUTON\ny = 1\n### END SOLUTON",
        "### begin solution\ny = 1\n### end solution",
        "### BEGIN_SOLUTION\ny = 1\n### END_SOLUTION",
        "### BEGIN SOULTION\ny = 1\n### END SOULTION",
        "# Begin slution\ny = 1\n# Edn solution",
        "### BEGIN ANSWER\ny = 1\n### END ANSWER",
        "md:Because.\n\n**Rubric:** 2 points for saying so",
        "md:Because.\n\n## RUBRIC\n- 1 point: says so",
        "y = 1  # SOLUTION",
        "### BEGIN HIDDEN TESTS\nassert x == 1\n### END HIDDEN TESTS",
        "x = 1",
        "#WITH SEED y = SEED",
        KEY,
        'lk.key("y", y)',
        "md:<!-- BEGIN SOLUTION: why -->\nBecause.\n\n**Rubric**\n- 1 point: says so",
        "md:Because.\n\n**Rubric**\n- 1 point: says so",
        "md:<!-- BEGIN SOLUTION: why -->\nNo rubric.\n<!-- END SOLUTION -->",
    ],
)
def test_whatever_might_leak_is_refused(cell):
    with pytest.raises(ValueError, match="own, cell 3"):
        parsed(f"{BEGIN}\nx = 1\n{END}", KEY, cell)


def test_a_cell_marked_as_a_solution_only_in_its_metadata_is_refused():
    for metadata in (
        {"nbgrader": {"solution": True}},
        {"nbgrader": {"grade": True}},
        {"tags": ["Solutions"]},
        {"tags": ["remove-cell"]},
        {"title": "BEGIN SOLUTION"},
    ):
        cells = [
            new_code_cell(f"{BEGIN}\nx = 1\n{END}"),
            new_code_cell(KEY),
            new_code_cell("y = 2", metadata=metadata),
        ]
        with pytest.raises(ValueError, match="cell 3"):
            parse(new_notebook(cells=cells), "own")


def test_markers_in_raw_cells_do_not_hide_the_cells_between():
    cells = [new_raw_cell(BEGIN), new_code_cell("y = 2"), new_raw_cell(END)]
    with pytest.raises(ValueError, match="cell 1"):
        parse(new_notebook(cells=cells), "own")


def test_a_written_question_counts_every_rubric_line_and_hides_its_picture():
    text = (
        "![](attachment:my-plot.png)\n<!-- BEGIN SOLUTION: why -->\n![](attachment:plot.png)\n\n**Rubric:**\n"
        "- 1 point: a\n+ **2 Points**: b\n1. 0.5 pts: c\n* 4 marks: d\n<!-- END SOLUTION -->"
    )
    pictures = {name: {"image/png": ""} for name in ("plot.png", "my-plot.png")}
    exercise = parse(new_notebook(cells=[new_markdown_cell(text, attachments=pictures)]), "own")
    assert list(exercise.cells[0].attachments) == ["my-plot.png"]
    assert exercise.questions["why"].points == 7.5


def written(name, text):
    return f"<!-- BEGIN SOLUTION: {name} -->\n{text}\n<!-- END SOLUTION -->"


@pytest.mark.parametrize(
    "lines",
    [
        "- Gives the interval (1 point).",
        "- 2 points: gives the interval\n  - 1 point if it is Wald's",
        "- 2 points if both\n- 1 point if only one",
        "- 1 point each for the estimate and the interval",
        "- one point: gives the interval",
    ],
)
def test_a_rubric_that_could_be_miscounted_is_refused(lines):
    with pytest.raises(ValueError, match="cannot be counted"):
        parsed("md:" + written("why", f"**Rubric**\n\n- 1 point: gives the estimate\n{lines}"))


def test_a_criterion_may_run_over_lines_and_have_details():
    guide = (
        "- 3 points lie outside.\n\n**Rubric**\n\n- 2 points: says\n  that 3 points do\n  - or 4\n\nBe kind."
    )
    assert rubrics.criteria(guide) == [(2, "says that 3 points do • or 4")]
    assert rubrics.without_criteria(guide).split() == ["-", "3", "points", "lie", "outside.", "Be", "kind."]


def test_two_written_questions_in_one_cell_each_have_their_own_prompt():
    rubric = "**Rubric**\n- 1 point: says so"
    exercise = parsed(f"md:Why?\n{written('why', rubric)}\nHow?\n{written('how', rubric)}")
    assert [cell.source[:4] for cell in exercise.cells] == ["Why?", "**Yo", "How?", "**Yo"]
    assert len({cell.id for cell in exercise.cells}) == 4


def test_the_public_worked_solution_has_its_computed_values(tmp_path):
    answer = "$e^{`= x:.2f`}$ `= 'rises' if x > 1\nelse \"falls\"`, `{'a': 1}`."
    answer += "\n\n**Rubric**\n- 1 point: `= x:.0%`"
    cells = [
        new_code_cell("x = 0.25"),
        new_markdown_cell(f"Use `= x:.2f`.\n{written('why', answer)}"),
        new_code_cell("x = 7"),
    ]
    script = tmp_path / "01-odds/exercises/01-own.py"
    script.parent.mkdir(parents=True)
    script.write_text(pairs.as_script(new_notebook(cells=cells)), encoding="utf-8")
    assert [build_pair(script), build_pair(script)] == ["built", "unchanged"]
    files = dict(reader_files(tmp_path, solutions=True))
    worked = nbformat.reads(files["01-odds/exercises/01-own-solution.ipynb"], 4).cells[1].source
    assert (
        worked.startswith("Use `= x:.2f`.") and "$e^{0.25}$ falls, `{'a': 1}`." in worked and "25%" in worked
    )
    assert b"falls" not in files["01-odds/exercises/01-own.ipynb"]


def test_a_key_cell_that_does_not_parse_is_not_handed_out():
    with pytest.raises(ValueError, match="cell 3"):
        parsed(f"{BEGIN}\nx = y = 1\n{END}", KEY, 'lk.key("y", y, mistakes={"No.": 2)')
