"""Explorers and tables as JupyterLab shows them."""

import re

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from labkit.display.plot.alternative_text import SHARPNESS
from labkit.teach.build import execute

KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}


def run(lab, name, source):
    cell = new_code_cell(f"import labkit as lk\n{source}")
    nbformat.write(new_notebook(cells=[cell], metadata=KERNEL), lab.folder / name)
    notebook = lab.open(name)
    lab.run_all()
    return notebook


def test_a_slider_changes_the_picture_and_a_reopened_notebook_shows_the_still(lab):
    notebook = run(lab, "odds.ipynb", "lk.explore.odds(0.75)")
    picture, caption = notebook.locator(".labkit-explorer img").first, notebook.get_by_role("status")
    expect(caption).to_contain_text("75/25 = 3.00")
    expect(notebook.locator(".labkit-still")).to_be_hidden()
    before = picture.screenshot()

    notebook.get_by_role("slider").press("ArrowRight")

    expect(caption).to_contain_text("76/24 = 3.17")
    picture.evaluate("image => image.decode()")
    assert picture.screenshot() != before

    lab.command("docmanager:save")
    lab.page.evaluate("window.jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    notebook = lab.open("odds.ipynb")

    error = notebook.get_by_text("Error displaying widget")
    expect(error).to_be_attached()
    expect(error).to_be_hidden()
    expect(notebook.get_by_alt_text("Three views of one probability")).to_be_visible()


def test_labels_stay_text(lab):
    notebook = run(
        lab,
        "labels.ipynb",
        "from IPython.display import Markdown\n"
        "party = lk.load('donner')\n"
        "party['Sex'] = party['Sex'].map({'Female': '$1 to $2', 'Male': '<b>$3</b> to $4'}).astype(str)\n"
        "fit = lk.glm('Status ~ Sex * Age', party)\n"
        "other = lk.glm('Status ~ Age * `$x$`', party.assign(**{'$x$': party.index}))\n"
        "display(fit, lk.tidy(fit), lk.explain(fit), lk.explore.interaction(other), Markdown('$y$'))",
    )
    outputs = notebook.locator(".jp-OutputArea-output")
    expect(outputs.last.locator("mjx-container")).to_be_attached()
    expect(notebook.locator(".labkit-explorer .widget-label").first).to_have_text("$x$")

    for output in outputs.all()[:3]:
        expect(output).to_contain_text("<b>$3</b> to $4")
    assert notebook.locator("mjx-container").count() == 1


def test_the_still_says_how_to_start_the_sliders_in_a_fresh_kernel(lab, page):
    cells = [new_code_cell("import labkit as lk"), new_code_cell("lk.explore.odds(0.75)")]
    nbformat.write(execute(new_notebook(cells=cells, metadata=KERNEL)), lab.folder / "stored.ipynb")
    notebook = lab.open("stored.ipynb")

    advice = notebook.get_by_text("To move the sliders").inner_text()
    for item in re.search(r"(\w+) ▸ ([\w ]+)", advice).groups():
        page.locator(".lm-MenuBar, .lm-Menu").get_by_text(item, exact=True).click()

    notebook.get_by_role("slider").press("ArrowRight")
    expect(notebook.get_by_role("status")).to_contain_text("76/24 = 3.17")


def test_explorers_are_legible_in_a_narrow_window_beside_the_file_browser(lab, page):
    page.set_viewport_size({"width": 700, "height": 900})
    notebook = run(lab, "narrow.ipynb", "display(lk.explore.overdispersion(), lk.explore.influence())")
    if not page.locator("#filebrowser").is_visible():
        lab.command("filebrowser:toggle-main")
    expect(page.locator("#filebrowser")).to_be_visible()
    expect(notebook.locator(".labkit-explorer img")).to_have_count(7)

    for explorer in notebook.locator(".labkit-explorer").all():
        box = explorer.bounding_box()
        assert box["width"] < 400
        for picture in explorer.locator("img").all():
            shrunk = picture.evaluate("async i => (await i.decode(), i.width / i.naturalWidth)") * SHARPNESS
            assert shrunk > 0.75  # The smallest type is then 10 px high.
        assert explorer.locator(".slider-container").bounding_box()["width"] > 100
        readout = explorer.locator(".widget-readout").bounding_box()
        assert readout["x"] + readout["width"] <= box["x"] + box["width"]
