import base64
import io
import os
from html.parser import HTMLParser

import nbformat
import numpy as np
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient
from PIL import Image

import labkit as lk
from labkit.display.plot.alternative_text import PIXELS_PER_INCH, SHARPNESS, bundle
from labkit.teach.kernels import start_kernel


def tags(markup):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markup)
    return found


def test_the_description_stays_text_in_html():
    ax = Figure().add_subplot()
    text = '"><script>alert(1)</script> costs $5 & $6'
    lk.plot.describe(ax, text)
    ((tag, attributes),) = tags(bundle(ax.figure)[0]["text/html"])
    assert (tag, attributes["alt"]) == ("img", text)


def test_panels_are_described_in_turn_until_the_figure_is_described_whole():
    axes = Figure().subplots(1, 2)
    lk.plot.describe(axes[1], "Old.")
    lk.plot.describe(axes[1], "Right.")
    lk.plot.describe(axes[0], "Left.")
    assert lk.plot.alt_text(axes) == "Left. Right."
    axes[0].clear()
    assert lk.plot.alt_text(axes) == "Right."
    lk.plot.describe(axes, "Both.")
    assert lk.plot.alt_text(axes[0]) == "Both."


def test_the_stored_picture_is_opaque_and_keeps_its_pale_colours():
    fit = lk.glm("switch ~ distance * education", lk.load("wells"))
    figure = lk.plot.curve(fit, by="education", ax=Figure().add_subplot()).figure
    stored = Image.open(io.BytesIO(base64.b64decode(bundle(figure)[0]["image/png"])))
    figure.savefig(exact := io.BytesIO(), dpi=160, bbox_inches="tight")
    error = np.asarray(stored.convert("RGBA"), dtype=int) - np.asarray(Image.open(exact))
    assert np.abs(error).max() < 20
    assert stored.convert("RGBA").getpixel((0, 0)) == (255, 255, 255, 255)


@pytest.mark.parametrize(("target", "text"), [("ax", "Words."), ([], "Words."), (Figure(), " ")])
def test_describe_refuses_what_it_cannot_use(target, text):
    with pytest.raises(ValueError, match="not"):
        lk.plot.describe(target, text)


def test_each_cell_of_a_notebook_shows_one_described_figure_and_nothing_else():
    cells = {
        "import labkit as lk\nfit = lk.glm('Status ~ Age', lk.load('donner'))\nlk.plot.curve(fit)": "falls",
        "lk.plot.roc(fit);": "ROC",
        "ax = lk.plot.residuals(fit)": "residual",
        "ax": "residual",
        "import matplotlib.pyplot as plt\nplt.plot([1])\nlk.plot.describe(plt.gca(), 'A dot.')": "A dot.",
        "lk.plot.influence(fit)\nplt.show()": "Cook",
    }
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in cells])
    inline = {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    client = NotebookClient(notebook, timeout=120)
    start_kernel(client, env=os.environ | inline)
    client.execute(cleanup_kc=True)
    for cell, word in zip(notebook.cells, cells.values(), strict=True):
        (output,) = [output for output in cell.outputs if output.output_type != "stream"]
        assert word in tags(output.data["text/html"])[0][1]["alt"]
        assert "image/png" in output.data


def test_the_palette_keeps_the_picture():
    figure = lk.plot.curve(lk.glm("Status ~ Age + Sex", lk.load("donner")), by="Sex").figure
    stored = Image.open(io.BytesIO(base64.b64decode(bundle(figure)[0]["image/png"])))
    figure.savefig(full := io.BytesIO(), format="png", dpi=PIXELS_PER_INCH * SHARPNESS)
    ours, true = (np.asarray(image.convert("RGB"), dtype=int) for image in (stored, Image.open(full)))
    assert abs(ours - true).max() <= 12
    assert (ours[(true == 255).all(axis=2)] == 255).all()
