"""The book, built once, read as files and then in a browser."""

import io
import re
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit
from urllib.request import ProxyHandler, build_opener

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import labkit as lk
from labkit.paths import CHAPTERS, ROOT
from labkit.tables.downloads import available
from labkit.teach.book.extension import pieces
from labkit.teach.book.handouts import Hosting, buttons, instructions
from labkit.teach.book.notebooks import Page
from labkit.teach.book.site import build_book
from labkit.teach.build import data_sets, execute
from labkit.teach.exercises import exercises, student_copy

NOTEBOOKS = sorted([*CHAPTERS.glob("*/[0-9]*.ipynb"), *CHAPTERS.glob("*/exercises/*.ipynb")])
LESSON = "chapters/01-odds/03-odds-ratios.html"
EXERCISE = "chapters/03-interpretation/exercises/01-medical-school.html"
PHONE = {"width": 390, "height": 760}
SEARCHES = {
    "odds ratio": "01-odds/03-odds-ratios",
    "Odds ratios": "01-odds/03-odds-ratios",
    "log odds": "01-odds/02-probability-odds-log-odds",
    "likelihood": "02-model/02-likelihood",
    "standard error": "02-model/05-standard-errors",
    "confounding": "03-interpretation/04-confounding",
    "interaction": "03-interpretation/06-interactions",
    "deviance": "04-inference/03-deviance",
    "separation": "04-inference/04-separation",
    "AIC": "04-inference/05-comparing-models",
    "leverage": "05-diagnostics/03-influence",
    "overdispersion": "06-extensions/02-overdispersion",
    "ROC curve": "07-prediction/02-thresholds-and-roc",
    "calibration": "07-prediction/03-calibration",
    "lk.drop1": "reference.html#labkit.drop1",
    "lk.glm": "reference.html#labkit.glm",
    "odds_ratios": "reference.html#labkit.odds_ratios",
    "lk.contrasts": "reference.html#labkit.contrasts",
    "lk.plot.curve": "reference.html#labkit.plot.curve",
    "cross_validate": "reference.html#labkit.cross_validate",
}
# The formulas are set, whatever scrolls has been given to the keyboard, and no colour is still changing.
SETTLED = """() => !document.querySelector("article .math:not(:has(mjx-container))")
    && [...document.querySelectorAll("article table")].every(table => table.closest(".table-box"))
    && [...document.querySelectorAll("article :is(pre, div.math, .table-box)")]
        .every(box => box.scrollWidth <= box.clientWidth + 1 || box.tabIndex === 0)
    && document.getAnimations().every(each => each.playState !== "running")"""
TEX = re.compile(r"\\[a-zA-Z]{2,}|\$[^\s\d$][^$\n]*\$|\\[(\[]")


def letters(text):
    return re.sub("[^a-z]", "", text)


def page_of(notebook):
    return f"chapters/{notebook.relative_to(CHAPTERS).with_suffix('.html').as_posix()}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("book")


@pytest.fixture(scope="module")
def site(folder, url):
    if not all(available(name) for path in exercises().values() for name in data_sets(student_copy(path))):
        pytest.skip("the exercises' data are not here: run `labkit fetch`")
    return build_book(folder, address=url, repository="someone/course").parent


@pytest.fixture(scope="module")
def pages(site):
    paths = (path for path in site.rglob("*.html") if "_static" not in path.parts)
    return {path: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser") for path in paths}


@pytest.fixture(scope="module")
def url(folder):
    class Quiet(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_the_navigation_reaches_every_notebook_and_manual_page(site, pages):
    front = site / "book/index.html"
    linked = {(front.parent / a["href"]).resolve() for a in pages[front].select(".bd-sidenav a")}
    manual = [f"book/{path.stem}.html" for path in (ROOT / "book").glob("*.md") if path.stem != "index"]
    assert NOTEBOOKS
    assert {site / name for name in [*manual, *map(page_of, NOTEBOOKS)]} <= linked


def test_no_link_is_broken_and_nothing_is_loaded_from_elsewhere(pages):
    ids = {path: {tag["id"] for tag in html.find_all(id=True)} for path, html in pages.items()}
    faults = []
    for path, html in pages.items():
        for tag, address in {(t.name, a) for t in html.find_all() if (a := t.get("href") or t.get("src"))}:
            link = urlsplit(address)
            if link.scheme or link.netloc:
                sound = tag == "a" or link.scheme == "data"
            else:
                target = (path.parent / unquote(link.path)).resolve() if link.path else path
                sound = target.is_file() and unquote(link.fragment) in {"", *ids.get(target, ())}
            if not sound:
                faults.append((path.name, address))
    assert not faults


def test_every_figure_is_there_with_its_alternative_text(site, pages):
    for notebook in (path for path in NOTEBOOKS if path.parent.name != "exercises"):
        outputs = [out for cell in nbformat.read(notebook, 4).cells for out in cell.get("outputs", [])]
        figures = pages[site / page_of(notebook)].select(".cell_output img")
        stored = [out.data for out in outputs if "data" in out]
        expected = sum(
            d["text/html"].count("<img ") if "text/html" in d else "image/png" in d for d in stored
        )
        assert len(figures) == expected, notebook
        assert all(" " in figure.get("alt", "") for figure in figures), notebook
    assert pages[site / LESSON].select(".figure-caption")[1].text.startswith("Figure 2. With the odds ratio")


def test_no_tex_is_left_outside_a_formula(pages):
    def is_prose(text):
        return not any(
            parent.name in ("code", "pre", "script", "style") or "math" in parent.get("class", [])
            for parent in text.parents
        )

    assert not [
        (path.name, str(text))
        for path, html in pages.items()
        for article in html.select("article")
        for text in article.find_all(string=TEX)
        if is_prose(text)
    ]


def test_no_solution_is_on_a_page_or_in_a_notebook(site, pages):
    assert not list(site.rglob("*.py"))
    for path in site.rglob("*.ipynb"):
        assert not re.search(r"BEGIN SOLUTION|lk\.key\(", path.read_text(encoding="utf-8")), path
    assert exercises()
    for notebook in exercises().values():
        html = pages[site / page_of(notebook)]
        for cell in html.select(".cell:has(.cell_output)"):
            assert not re.search(r"= \.\.\.$|Ellipsis|Traceback", cell.text, re.MULTILINE), notebook
        assert html.select("article h1")[0].text.startswith("Exercise: ")
        for marker in ["BEGIN SOLUTION", "lk.key(", "lk.published(", "Double-click"]:
            assert marker not in html.text and marker not in str(html), notebook
        answers = [c.source for c in nbformat.read(notebook, 4).cells if "<!-- BEGIN SOLUTION:" in c.source]
        assert answers, notebook
        for answer in answers:
            assert letters(answer.partition("-->")[2])[:100] not in letters(html.text), notebook


def test_a_warning_fails_the_build_and_other_files_are_safe(tmp_path, monkeypatch):
    def gather(root, source, site, hosting):
        (source / "book").mkdir(parents=True)
        (source / "book/conf.py").write_text("root_doc = 'book/index'", encoding="utf-8")
        (source / "book/index.rst").write_text(":doc:`nowhere`", encoding="utf-8")

    monkeypatch.setattr("labkit.teach.book.site.gather", gather)
    with pytest.raises(ValueError, match="WARNING.*nowhere"):
        build_book(tmp_path / "site")
    assert not (tmp_path / "site").exists()
    (tmp_path / "notes.txt").write_text("Mine", encoding="utf-8")
    with pytest.raises(ValueError, match="new or empty folder"):
        build_book(tmp_path)


def test_the_site_is_small_and_each_page_has_its_own_title(site, pages):
    assert sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) < 80e6
    titles = [html.title.text for html in pages.values()]
    assert len(set(titles)) == len(titles)
    assert pages[site / LESSON].title.text.startswith("1.3 Odds ratios")
    assert "MIT licence" in pages[site / LESSON].select_one(".bd-footer-content").text


def test_an_exercise_shows_what_its_student_is_given(site, pages):
    assert "MCAT" in pages[site / EXERCISE].select_one(".cell_output table").text
    assert any(html.select(".cell_output img") for path, html in pages.items() if "exercises" in path.parts)


def test_with_no_address_no_button_is_dead():
    page = Page("01-odds/03-odds-ratios.ipynb", nbformat.read(CHAPTERS / "01-odds/03-odds-ratios.ipynb", 4))
    assert "Download" in buttons(page, Hosting())
    assert not re.search("Colab|http", buttons(page, Hosting()) + instructions(Hosting(), "labkit.whl"))
    with pytest.raises(ValueError, match="needs --address"):
        Hosting(repository="someone/course")


def test_the_copy_for_colab_runs_on_the_sites_wheel_and_links_to_the_book(site, pages, url, tmp_path):
    button = pages[site / LESSON].select_one(".run-it a")["href"]
    start, _, name = button.partition("/blob/colab-notebooks/")
    assert start == "https://colab.research.google.com/github/someone/course"
    copy = nbformat.read(site / "colab" / name, 4)
    address = copy.cells[0].source.rpartition("%pip install --quiet ")[2]
    assert address.startswith(url)
    with build_opener(ProxyHandler({})).open(address) as wheel:
        zipfile.ZipFile(io.BytesIO(wheel.read())).extractall(tmp_path)
    copy.cells[0].source = f"import sys\nsys.path.insert(0, {str(tmp_path)!r})"
    copy.cells.append(nbformat.v4.new_code_cell("print(lk.__file__)"))
    assert execute(copy).cells[-1].outputs[0].text.startswith(str(tmp_path))

    for path in (site / "colab").rglob("*.ipynb"):
        prose = "".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")
        for link in re.findall(r"\]\(([^)#]+)", prose):
            assert link.startswith("https://") or (site / link.removeprefix(f"{url}/")).is_file(), path


def test_terms_functions_data_and_texts_link_both_ways(site, pages):
    def links(name, selector):
        return " ".join(a["href"] for a in pages[site / name].select(f"{selector} a"))

    assert "03-odds-ratios.html#s01-03-" in links("book/glossary.html", "#odds-ratio")
    assert "03-odds-ratios.html#s01-03-three-ways-to-compare" in links("book/texts.html", "article")
    assert "03-odds-ratios.html#" in links("book/data-sets.html", "#soccer")
    assert "chapters/" in links("book/reference.html", "dt[id='labkit.drop1'] + dd")
    for back in ["glossary.html#odds-ratio", "#labkit.load", "data-sets.html#soccer", "texts.html#"]:
        assert back in links(LESSON, ".look-up")


def test_a_formula_is_cut_only_outside_its_groups():
    assert pieces(r"a = \frac{b + c}{d} + f(x + y), \qquad e^+") == [
        "a ",
        r"{}= \frac{b + c}{d} ",
        r"{}+ f(x + y), \qquad",
        " e^+",
    ]


def test_the_reference_and_the_data_sets_are_complete(site, pages):
    documented = {tag["id"] for tag in pages[site / "book/reference.html"].select("dt[id]")}
    names = {*lk.__all__, "Fit.predict", "plot.curve", "explore.odds"} - {"plot", "explore"}
    assert {f"labkit.{name}" for name in names} <= documented
    for name, row in lk.datasets().iterrows():
        assert row["credit"][:6] in pages[site / "book/data-sets.html"].find("section", id=name).text


def test_a_search_puts_the_lesson_or_the_function_first(page, url, site):
    page.goto(url)
    page.wait_for_url("**/book/index.html")
    page.locator(".search-button__button:visible").first.click()
    page.locator("input[type=search]:visible").fill("odds ratio")
    page.keyboard.press("Enter")
    expect(page.locator("ul.search li").first.locator(".context")).to_contain_text("odds")
    expect(page.locator("ul.search").get_by_role("link", name="1.3 Odds ratios", exact=True)).to_have_count(1)
    wrong = {}
    for query, expected in SEARCHES.items():
        page.goto(f"{url}/search.html?q={query}")
        if expected not in (first := page.locator("ul.search a").first.get_attribute("href")):
            wrong[query] = first
    assert not wrong


def test_every_slider_moves_by_keyboard_from_a_memory_stick(page, site, pages):
    assert not [path for path, html in pages.items() if html.select(".labkit-still")]
    loaded = []
    page.on("request", lambda request: request.url.endswith(".webp") and loaded.append(request.url))
    for path in (path for path, html in pages.items() if html.select(".explorer")):
        loaded.clear()
        page.goto(path.as_uri())
        assert len(set(loaded)) <= 2 * len(pages[path].select(".explorer"))  # a backdrop and one frame
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        for box in page.locator(".explorer").all():
            for slider in box.locator("input").all():
                seen = set()
                for key in ["Home", "End"]:
                    slider.press(key)
                    box.locator("img").first.evaluate("img => { img.loading = 'eager'; return img.decode() }")
                    seen.add(box.get_by_role("status").inner_text())
                assert len(seen) == 2, path


def test_a_frame_says_what_the_explorer_does(page, site, pages):
    page.goto((site / "chapters/02-model/01-logistic-curve.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
    for slider in page.locator(".explorer input").all():
        slider.press("End")
    page.locator(".explorer input").nth(1).press("Home")
    values = [float(text.replace("−", "-")) for text in page.locator(".explorer label b").all_inner_texts()]
    assert page.locator(".explorer p").inner_text() == lk.explore.logistic_curve(*values).caption
    for lesson in ["02-likelihood", "03-fitting"]:
        assert (
            "top of the hill"
            in pages[site / f"chapters/02-model/{lesson}.html"].select_one(".explorer script").string
        )


def test_a_prediction_responds_and_a_figure_enlarges(page, url, site):
    page.set_viewport_size(PHONE)
    page.goto(f"{url}/{LESSON}")
    page.locator(".choice.right summary").first.press("Enter")
    expect(page.locator(".choice.right p").first).to_be_visible()
    expect(page.locator(".choice.wrong p").first).to_be_hidden()
    page.locator(".enlarge:visible").first.click()
    assert page.locator("dialog.enlarged img").bounding_box()["width"] > 700
    page.keyboard.press("Escape")
    expect(page.locator("dialog.enlarged")).to_have_count(0)
    expect(page.locator(".cell_input .copybtn").first).to_be_attached()


def test_a_dark_phone_prints_dark_on_white_with_its_answers_open(page, url, site):
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    page.goto(f"{url}/chapters/08-case-studies/04-alabama.html")
    answer = page.locator("details:has(> summary:text-is('Answer')) > p").first
    expect(page.locator("table.stacked").first).to_be_visible()
    for event, printing in [("beforeprint", True), ("afterprint", False)]:
        page.emulate_media(media="print" if printing else "screen")
        expect(page.locator("table.stacked thead").first).to_be_visible(visible=printing)
        page.evaluate("name => dispatchEvent(new Event(name))", event)
        expect(page.locator("html")).to_have_attribute("data-theme", "light" if printing else "dark")
        expect(answer).to_be_visible(visible=printing)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_pages_pass_an_accessibility_check(page, url, site, scheme):
    page.emulate_media(color_scheme=scheme)
    rules = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
    faults = []
    for name in ["book/index.html", "chapters/02-model/03-fitting.html", EXERCISE, "book/reference.html"]:
        page.goto(f"{url}/{name}")
        page.evaluate("document.querySelectorAll('article details').forEach(fold => fold.open = true)")
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        page.wait_for_function(SETTLED)
        found = Axe().run(page, options=rules).response["violations"]
        faults += [(name, fault["id"], fault["nodes"][0]["html"]) for fault in found]
    assert not faults


def test_the_theme_follows_the_readers_setting(page, url, site):
    colours = set()
    for scheme in ["light", "dark"]:
        page.emulate_media(color_scheme=scheme)
        page.goto(f"{url}/book/index.html")
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        colours.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(colours) == 2


def test_on_a_phone_the_menu_opens(page, url, site):
    page.set_viewport_size(PHONE)
    page.goto(f"{url}/book/index.html")
    page.locator(".primary-toggle:visible").click()
    page.locator(".bd-sidenav").get_by_role("link", name="Getting started").click()
    page.wait_for_url("**/getting-started.html")


def test_on_a_phone_every_page_fits_with_its_formulas_and_figures_drawn(page, url, site, pages):
    page.set_viewport_size(PHONE)
    faults = []
    page.on("response", lambda response: response.status >= 400 and faults.append(response.url))
    page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
    for path in sorted(
        path for path, html in pages.items() if html.select("article .math, article img, table")
    ):
        page.goto(f"{url}/{path.relative_to(site).as_posix()}")
        found = page.evaluate(
            """async () => {
                await window.MathJax?.startup?.promise;
                const all = selector => [...document.querySelectorAll(selector)];
                all("article details").forEach(fold => fold.open = true);
                for (const _ of [1, 2, 3, 4]) await new Promise(requestAnimationFrame);
                const cut = box => box.scrollWidth > box.clientWidth + 1;
                const bad = "mjx-merror, mjx-mtext[style*='red'], .math:not(:has(mjx-container))";
                return [
                    ...all(bad).map(node => node.textContent),
                    ...all("div.math, .table-box:has(thead), .cell_input pre")
                        .filter(cut).map(box => `cut off: ${box.textContent.slice(0, 60)}`),
                    ...all("article img:not([loading])").filter(img => !img.naturalWidth).map(img => img.alt),
                    ...(document.documentElement.scrollWidth > innerWidth ? ["wider than the screen"] : []),
                ];
            }"""
        )
        faults += [f"{path.name}: {fault}" for fault in found]
    assert not faults
