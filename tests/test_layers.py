"""Imports point one way, and fitting a model loads nothing that draws or runs notebooks."""

import ast
import re
import subprocess
import sys
from importlib.util import resolve_name

import pytest

import labkit as lk
from labkit.paths import ROOT

PACKAGE = ROOT / "labkit"
SHARED = {"wording", "keywords"}
LIBRARY = ["formula", "model", "analysis", "display"]  # each may import those before it
MAY_IMPORT = {
    "paths": set(),
    "wording": set(),
    "keywords": {"wording"},
    **{layer: {*LIBRARY[:position], *SHARED} for position, layer in enumerate(LIBRARY)},
    "tables": {"paths", *SHARED},
    "course": {*LIBRARY, *SHARED, "tables", "paths"},
    "teach": {*LIBRARY, *SHARED, "tables", "paths", "course"},
    "cli": {"teach", "tables"},
    "__main__": {"cli"},
    "__init__": set(),
}
# A Fit shows itself, so its two repr methods import its summary when they are called.
EXCEPTIONS = {("model/fit.py", "labkit.display.summary")}
# All of model/ that the rest may import, and the attributes that would let it see past the interface.
MODEL_INTERFACE = {"fit", "fitting", "nesting", "calibration_line"}
BEHIND_THE_INTERFACE = {"solution", "problem", "root", "sm", "correction"}
FOR_DISPLAY = {"matplotlib", "seaborn", "PIL", "sklearn"}
FOR_NOTEBOOKS = {"IPython", "ipywidgets", "ipykernel", "jupyter_client", "jupytext", "nbformat", "nbclient"}


def imports(path):
    """Each (module, name) that a file imports from labkit, at its top or inside a function."""
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        found = []
        if isinstance(node, ast.Import):
            found = [(alias.name, "") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            found = [(module, alias.name) for alias in node.names]
        yield from ((module, name) for module, name in found if module.split(".")[0] == "labkit")


def every_import():
    return [
        (path.relative_to(PACKAGE).as_posix(), *found)
        for path in sorted(PACKAGE.rglob("*.py"))
        for found in imports(path)
    ]


def test_imports_point_one_way():
    wrong = []
    for file, module, name in every_import():
        own, target = file.split("/")[0].removesuffix(".py"), f"{module}.{name}".split(".")[1]
        if target not in MAY_IMPORT:  # the flat list of public names, which reaches every layer
            target = "course"
        if target not in {own, *MAY_IMPORT[own]} and (file, module) not in EXCEPTIONS:
            wrong.append(f"{file} imports {module} {name}")
    assert not wrong


def nodes_in(*folders):
    for folder in folders:
        for path in sorted((PACKAGE / folder).rglob("*.py")):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                yield path.relative_to(PACKAGE).as_posix(), node


def test_only_the_model_knows_its_solver():
    reached = {
        (file, module)
        for file, module, _ in every_import()
        if module.startswith("labkit.model") and not file.startswith("model/")
    }
    assert {module.removeprefix("labkit.model.") for _, module in reached} <= MODEL_INTERFACE
    attributes = [
        (file, node.attr)
        for file, node in nodes_in("analysis", "display", "course")
        if isinstance(node, ast.Attribute)
    ]
    assert not [found for found in attributes if found[1] in BEHIND_THE_INTERFACE]


def test_only_the_model_branches_on_the_kind_of_fit():
    """Elsewhere a function asks for what it needs, with `has` or `require`, or asks `inference`."""
    branches = [
        (file, node.test)
        for file, node in nodes_in("analysis", "display", "course")
        if isinstance(node, ast.If | ast.IfExp)
    ]
    asked = [
        (file, node.attr)
        for file, test in branches
        for node in ast.walk(test)
        if isinstance(node, ast.Attribute)
    ]
    assert not [found for found in asked if found[1] in ("firth", "cluster", "group_sd")]


def test_no_private_attribute_of_another_library_is_used():
    """Each private name that labkit reads is one that labkit defines, or a documented hook."""
    defined, used = {"_repr_html_", "_replace", "_asdict", "_fields"}, set()
    for file, node in nodes_in("."):
        if isinstance(node, ast.FunctionDef):
            defined.add(node.name)
        elif isinstance(node, ast.AnnAssign) and isinstance(node.target, ast.Name):
            defined.add(node.target.id)
        elif isinstance(node, ast.Attribute) and re.fullmatch(r"_[a-z]\w*[a-z]", node.attr):
            if isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self":
                defined.add(node.attr)
            used.add((file, node.attr))
    assert not [found for found in used if found[1] not in defined]


def test_notebooks_use_only_the_names_that_the_manual_gives():
    manual = (ROOT / "book" / "models.md").read_text(encoding="utf-8")
    undocumented = {
        name
        for name in dir(lk.Fit)
        if not name.startswith("_") and not re.search(rf"`(fit\.)?{name}\b", manual)
    }
    undocumented |= {"frame", "distribution", "problem"}
    found, authors = [], (ROOT / "book" / "grading.md").read_text(encoding="utf-8")
    for path in (ROOT / "chapters").rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        if path.with_suffix(".ipynb").exists():
            fits = set(re.findall(r"(\w+) = (?:lk\.glm|\w+\.update)\(", text))
            used = [
                name
                for fit, name in re.findall(r"\b(\w+)\.(\w+)", text)
                if fit in fits and name in undocumented
            ]
            found += [
                (path.name, name)
                for name in used
                + [x for x in re.findall(r"(?m)^from labkit[\w. ,]*\w", text) if x not in authors]
            ]
    assert not found


def test_no_module_imports_another_s_private_names():
    assert not [found for found in every_import() if found[2].startswith("_")]


def loaded_by(code):
    script = f"import sys, labkit as lk\n{code}\nprint(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "labkit" in loaded.split()
    return set(loaded.split())


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        ("", {"numpy", "pandas"}),
        ("fit = lk.glm('Status ~ Age', lk.load('donner')); repr(fit); lk.odds_ratios(fit)", set()),
    ],
    ids=["import", "fit"],
)
def test_fitting_loads_no_plotting_or_notebook_library(code, unwanted):
    assert not loaded_by(code) & (FOR_DISPLAY | FOR_NOTEBOOKS | unwanted)


def test_a_lesson_s_first_cell_does_not_wait_for_the_model():
    loaded = loaded_by("lk.plot.use_style(); lk.load('donner')")
    assert not loaded & {"scipy.stats", "statsmodels", "formulaic", "matplotlib.axes"}
