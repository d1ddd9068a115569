"""The marking page, as a marker uses it."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import expect

from labkit.cli import main
from labkit.teach.exercises import PLACEHOLDER
from tests.browser.conftest import PATIENCE

SOURCE = """# %% [markdown]
# # Odds

# %%
### BEGIN SOLUTION
odds = 4
### END SOLUTION

# %%
import labkit as lk

lk.key("odds", odds, points=2)

# %% [markdown]
# Why odds?
# <!-- BEGIN SOLUTION: why -->
# They multiply.
#
# **Rubric**
#
# - 1 point: says that they multiply
# - 2 points: gives an example
# <!-- END SOLUTION -->
"""
SCRIPT = (
    "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'><style>body{display:none}</style>"
)
ANSWERS = {"Ann": "As $e^{10*0.05}$ shows.", "Bo": "As $e^{10*0.05}$ shows.", "Cy": f"Because. {SCRIPT}"}


@pytest.fixture
def home(tmp_path):
    (tmp_path / "own.py").write_text(SOURCE, encoding="utf-8")
    assert main(["assign", "hw1", str(tmp_path / "own.py"), "--dir", str(tmp_path / "class")]) == 0
    (tmp_path / "in").mkdir()
    for student, answer in ANSWERS.items():
        notebook = nbformat.read(tmp_path / "class/release/hw1/own.ipynb", 4)
        notebook.cells[1].source = "odds = 5" if student == "Cy" else "odds = 4"
        notebook.cells[-1].source = notebook.cells[-1].source.replace(PLACEHOLDER, answer)
        notebook.cells.insert(
            2, new_code_cell(f"from IPython.display import HTML\nHTML({'<b>Shown</b>' + SCRIPT!r})")
        )
        nbformat.write(notebook, tmp_path / "in" / f"{student}.ipynb")
    assert main(["grade", "hw1", str(tmp_path / "in"), "--dir", str(tmp_path / "class")]) == 0
    return tmp_path


@contextmanager
def marking(home):
    """`labkit mark`, apart from the user's own Jupyter settings. It is killed, with no time to tidy up."""
    settings = {app: {"open_browser": False} for app in ("ServerApp", "LabApp")}
    (home / "jupyter_server_config.json").write_text(json.dumps(settings), encoding="utf-8")
    places = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"], str(home))
    command, log = [sys.executable, "-m", "labkit", "mark", "hw1", "--dir", "class"], home / "log.txt"
    with log.open("wb") as output:
        streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
        process = subprocess.Popen(command, cwd=home, env=os.environ | places, **streams)
    try:
        deadline = time.monotonic() + PATIENCE
        while not (
            found := re.search(
                rb"http://(localhost|127.0.0.1):\d+/labkit/mark\?token=\w+\s", log.read_bytes()
            )
        ):
            assert process.poll() is None and time.monotonic() < deadline, log.read_bytes()
            time.sleep(0.1)
        yield found[0].decode().strip(), process
    finally:
        process.kill()
        process.wait()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#saved")).to_have_text("Saved")


def test_marks_given_by_keyboard_outlast_a_restart_and_reach_the_feedback(page, home):
    who, points = page.locator("#who"), page.locator("#points")
    with marking(home) as (url, _):
        address = url.partition("?")[0]
        assert "/login" in page.request.get(address).url
        assert page.request.post(f"{address}/question", data={}).status == 403

        page.goto(url)
        expect(who).to_have_text("Answer 1 of 2 · 2 students · Ann; Bo")
        assert page.locator("#answer math msup").count() == 1
        expect(page.locator("#work b")).to_be_visible()
        press(page, "h", "1", "2", "u", "c")
        page.keyboard.type("Give an example.")
        press(page, "Escape")
        assert page.locator("#history li").count() == 3  # Two ticks and an undo, but not each letter.
        press(page, "n", "f", "0", "u", "u", "2", "Shift+Digit1")
        expect(who).to_have_text("Answer 2 of 2")
        expect(points).to_have_value("2")
        assert page.evaluate("window.ran") is None

        # A second marker, who has not seen the first one's next change.
        other = page.context.new_page()
        other.goto(url)
        expect(other.locator("#points")).to_have_value("1")
        press(other, "j")
        press(page, "1")
        press(other, "0")
        expect(other.get_by_role("alert")).to_contain_text("Someone else marked this first")
        expect(other.locator("#points")).to_have_value("3")
        expect(other.locator("#history li").first).to_contain_text(": 0. Give an example.")

    with marking(home) as (url, process):
        page.goto(url)
        expect(page.locator("#progress")).to_have_text("3 of 3 scored")
        expect(page.locator("#comment")).to_have_value("Give an example.")
        press(page, "[")
        expect(page.locator("#answer")).to_contain_text("That is not the answer")
        press(page, "p", "9")
        expect(page.get_by_role("alert")).to_contain_text("from 0 to 2")
        press(page, "Backspace", *"0,5", "Enter")
        if sys.platform == "win32":
            page.get_by_role("button", name="Write grades").click()
            expect(page.get_by_role("alert")).to_contain_text("Feedback:")
        else:
            process.send_signal(signal.SIGINT)
            assert process.wait(PATIENCE) == 0

    page.set_viewport_size({"width": 360, "height": 700})
    for student, score in {"Ann": 3, "Bo": 3, "Cy": 3.5}.items():
        page.set_content((home / f"class/feedback/hw1/{student}.html").read_text(encoding="utf-8"))
        expect(page.locator("body")).to_contain_text(f"{score} of 5 points")
        expect(page.get_by_text("Give an example.")).to_be_visible()
        assert page.evaluate("[window.ran, document.documentElement.scrollWidth]") == [None, 360]
