"""Run the course's notebooks in this Python, whatever its libraries' versions. `.ci/colab` calls this.

    python tests/install/run_notebooks.py [PART-OF-A-NAME ...]

A notebook passes if no cell gives a stray error or warning, its ledger checks hold, `lk.check` accepts each
answer that its solution computes, and its sliders move. For speed, one kernel on each core runs them all.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

from labkit.paths import CHAPTERS
from labkit.tables.downloads import available
from labkit.teach import outputs, pairs
from labkit.teach.build import data_sets, empty_folder
from labkit.teach.exercises import exercise_name
from labkit.teach.kernels import start_kernel
from labkit.teach.lessons import lesson_name

# Once in each kernel: every key is put to `lk.check`, and every explorer that is shown is also moved.
SET_UP = """
def set_up():
    import os, warnings, labkit as lk
    from labkit.course.explore.explorer import Explorer

    def key(question, value, **_):
        verdict = lk.check(f"{os.environ['NOTEBOOK']}/{question}", value)
        assert verdict.status == "right", f"{question}: {verdict}"

    def show_and_move(explorer, show=Explorer._ipython_display_):
        show(explorer)
        start, (controls, *_, caption) = dict(explorer.values), explorer.widget.children
        for control in controls.children:
            captions = set()
            for value in (control.min, control.max) if hasattr(control, "min") else control.options:
                control.value = value[1] if isinstance(value, tuple) else value
                captions.add(caption.value)
            assert len(captions) > 1, f"{control.description} changes nothing"
            explorer.set(**start)

    lk.key, Explorer._ipython_display_ = key, show_and_move
    get_ipython().first_filters = list(warnings.filters)

set_up()
"""
BEFORE_EACH = """
import os, warnings, matplotlib
warnings.filters[:] = get_ipython().first_filters
with warnings.catch_warnings():  # forgets which warnings were already shown
    pass
matplotlib.rcdefaults()
os.environ["NOTEBOOK"] = {name!r}
os.chdir({folder!r})
%reset -f
"""


def faults(path, kernel, folder):
    """What goes wrong in one notebook."""
    notebook = pairs.authored(nbformat.read(path, 4))
    name = exercise_name(path) if path.parent.name == "exercises" else lesson_name(path)
    before = BEFORE_EACH.format(name=name, folder=tempfile.mkdtemp(dir=folder))
    notebook.cells.insert(0, new_code_cell(before))
    kernel.nb = notebook
    try:
        for index, cell in enumerate(notebook.cells):
            kernel.execute_cell(cell, index, execution_count=index + 1)
    except CellExecutionError as error:
        return [re.sub(r"\x1b\[[\d;]*m", "", str(error))]
    for cell in notebook.cells:
        if cell.cell_type == "code":
            outputs.tidy(cell)
    return outputs.faults(notebook)


def run(paths):
    """Run notebooks one after another in a new kernel, and return how many failed."""
    first = new_notebook(cells=[new_code_cell(SET_UP)])
    kernel = NotebookClient(first, timeout=600, store_widget_state=False)
    kernel.reset_execution_trackers()
    failed = 0
    with empty_folder() as (folder, variables):
        start_kernel(kernel, cwd=str(folder), env=os.environ | variables, stderr=subprocess.DEVNULL)
        with kernel.setup_kernel(cleanup_kc=True):
            kernel.execute_cell(first.cells[0], 0)
            for path in paths:
                found = faults(path, kernel, folder)
                failed += bool(found)
                print(path.relative_to(CHAPTERS), "FAILED" if found else "ok", flush=True)
                print(*(f"{fault}\n" for fault in found), sep="", end="", flush=True)
    return failed


def main(names):
    paths = sorted(CHAPTERS.glob("[0-9]*/[0-9]*.ipynb")) + sorted(CHAPTERS.glob("*/exercises/*.ipynb"))
    paths = [path for path in paths if not names or any(name in path.as_posix() for name in names)]
    if not paths:
        sys.exit(f"No notebook's path contains {' or '.join(names)}.")
    if absent := {one for path in paths for one in data_sets(nbformat.read(path, 4)) if not available(one)}:
        sys.exit(f"No {', '.join(sorted(absent))} data: run `labkit fetch`, or set LABKIT_DATA.")
    cores = min(os.cpu_count(), 1 + len(paths) // 10)
    with ProcessPoolExecutor(cores) as pool:
        failed = sum(pool.map(run, [paths[first::cores] for first in range(cores)]))
    print(f"{len(paths) - failed} of {len(paths)} notebooks passed.")
    sys.exit(failed > 0)


if __name__ == "__main__":
    main(sys.argv[1:])
