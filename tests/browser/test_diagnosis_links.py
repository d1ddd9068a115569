"""From a finding in the learner's own notebook to the lesson on it."""

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from labkit.display.plot.alternative_text import SHARPNESS

LESSON = "05-diagnostics/01-empirical-logits.ipynb"
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}


def test_a_finding_opens_its_lesson(lab):
    code = 'import labkit as lk\nlk.diagnose(lk.glm("HG ~ NV + PI + EH", lk.load("endometrial")))'
    for name, source in [("projects/first/mine.ipynb", code), (LESSON, "")]:
        path = lab.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(new_notebook(cells=[new_code_cell(source)], metadata=KERNEL), path)
    notebook = lab.open("projects/first/mine.ipynb")
    lab.run_all()
    expect(notebook.get_by_alt_text("Mean residual")).to_have_count(3)  # each plot is its own picture
    notebook.get_by_role("link", name="5.1 Is the line straight?").click()
    lab.current(LESSON)
    expect(lab.page.get_by_role("tab", name="01-empirical-logits.ipynb")).to_have_count(1)


def test_a_diagnosis_is_legible_in_a_narrow_window_beside_the_file_browser(lab, page):
    page.set_viewport_size({"width": 700, "height": 900})
    code = 'import labkit as lk\nlk.diagnose(lk.glm("switch ~ arsenic + distance", lk.load("wells")))'
    nbformat.write(new_notebook(cells=[new_code_cell(code)], metadata=KERNEL), lab.folder / "narrow.ipynb")
    notebook = lab.open("narrow.ipynb")
    lab.run_all()
    if not page.locator("#filebrowser").is_visible():
        lab.command("filebrowser:toggle-main")
    pictures = notebook.locator(".jp-OutputArea-output img")
    expect(pictures).to_have_count(4)
    for picture in pictures.all():
        assert picture.evaluate("async i => (await i.decode(), i.width / i.naturalWidth)") * SHARPNESS > 0.75
    findings = notebook.locator(".jp-OutputArea-output").last
    assert findings.evaluate("box => box.scrollWidth <= box.clientWidth")
    page.set_viewport_size({"width": 1280, "height": 900})
    first, second = (picture.element_handle() for picture in pictures.all()[:2])
    page.wait_for_function("([a, b]) => a.offsetTop === b.offsetTop", arg=[first, second])  # side by side
