"""`labkit build`: turn percent scripts into executed notebooks."""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path

import jupytext
import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from ..paths import CHAPTERS
from ..tables.catalogue import entries
from ..tables.downloads import data_folder, locate
from . import computed, contents, outputs, pairs
from .files import replace_file
from .kernels import start_kernel
from .notebooks import KERNEL

CELL_SECONDS = 300
_METADATA = {"kernelspec": KERNEL, "language_info": {"name": "python", "pygments_lexer": "ipython3"}}


def build(paths: Iterable[Path] = ()) -> None:
    """Build the pairs in `paths`, or the whole course, on all cores. One that fails stops no other."""
    scripts = pairs.find_scripts([Path(path) for path in paths] or [CHAPTERS])
    if not scripts:
        raise ValueError("There is no notebook or percent script there to build.")
    if CHAPTERS / "contents.py" in scripts:
        contents.relist()
    failed = 0
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        jobs = {pool.submit(build_pair, script): script for script in scripts}
        for job in as_completed(jobs):
            name = Path(jobs[job].parent.name, jobs[job].stem).as_posix()
            try:
                print(f"{name}: {job.result()}", flush=True)
            except (ValueError, OSError) as error:
                failed += 1
                print(f"{name}: FAILED\n{error}\n", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    if failed:
        raise ValueError(
            f"{failed} of {len(scripts)} notebooks could not be built, and are left as they were."
        )


def build_pair(script: Path) -> str:
    """Run whichever twin has the latest edits, bring both up to date, and say what was done."""
    notebook = script.with_suffix(".ipynb")
    before = _contents(script), _contents(notebook)
    source, script_is_behind = _latest(script, notebook)
    for name in data_sets(source):
        locate(name)  # so that no download's progress bar is stored
    built = execute(source)
    if faults := outputs.faults(built):
        raise ValueError("\n".join(faults))
    built.metadata.update(nbformat.from_dict({**_METADATA, pairs.BUILT_FROM: pairs.fingerprint(source)}))
    content = (nbformat.writes(built) + "\n").encode()

    if before != (_contents(script), _contents(notebook)):
        raise ValueError("It was edited while it ran. Build it again.")
    if script_is_behind:
        replace_file(script, pairs.as_script(source).encode())
    if content != before[1]:
        replace_file(notebook, content)
    if script_is_behind:
        return "built, and the notebook's edits copied to the script"
    return "unchanged" if content == before[1] else "built"


def _latest(script: Path, notebook: Path) -> tuple[NotebookNode, bool]:
    """What to build from, and whether the script lacks it. File times are no guide, since git resets them."""
    if not notebook.exists():
        return pairs.read(script), False
    stored = pairs.read(notebook)
    last_built = stored.metadata.get(pairs.BUILT_FROM)
    if script.exists():
        source = pairs.read(script)
        if pairs.fingerprint(stored) in (last_built, pairs.fingerprint(source)):
            return source, False
        if pairs.fingerprint(source) != last_built:
            raise ValueError(
                f"{script.name} and {notebook.name} differ, and both have been edited since the last build. "
                "Copy what you want to keep into one, delete the other, and build again."
            )
    if any(cell.get("attachments") for cell in stored.cells):
        raise ValueError(
            f"{notebook.name} has an attached image, which a script cannot hold. Draw it in code."
        )
    return jupytext.reads(pairs.as_script(stored), pairs.SCRIPT_FORMAT), True


def data_sets(notebook: NotebookNode) -> list[str]:
    """The course's data sets that a notebook loads."""
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    return [name for name in entries() if re.search(rf"""\bload\(\s*(name=)?["']{name}["']""", code)]


@contextmanager
def empty_folder() -> Iterator[tuple[Path, dict[str, str]]]:
    """Where a notebook runs, and the environment variables that keep personal settings out of its output."""
    with tempfile.TemporaryDirectory(prefix="labkit-run-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, "work")
        folder.mkdir()
        yield (
            folder,
            {
                "IPYTHONDIR": scratch,
                "LABKIT_DATA": str(data_folder()),  # once this is set, nothing is downloaded
                "MPLBACKEND": "module://matplotlib_inline.backend_inline",
                "PYTHONHASHSEED": "0",
                # Every core already has a notebook to run.
                "OMP_NUM_THREADS": "1",
                "OPENBLAS_NUM_THREADS": "1",
            },
        )


def execute(source: NotebookNode) -> NotebookNode:
    """Run a copy of a notebook in a fresh kernel of this Python, alone in an empty folder."""
    notebook = pairs.authored(source)
    cells = notebook.cells
    probes = [computed.probe(cell, number) for number, cell in enumerate(cells, 1)]
    notebook.cells = [new_code_cell(code) if code else cell for cell, code in zip(cells, probes, strict=True)]
    client = NotebookClient(
        notebook,
        timeout=CELL_SECONDS,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        shutdown_kernel="immediate",
    )
    with empty_folder() as (folder, variables):
        start_kernel(client, cwd=str(folder), env=os.environ | variables, stderr=subprocess.DEVNULL)
        try:
            client.execute(cleanup_kc=True)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            raise ValueError(re.sub(r"\x1b\[[\d;]*m", "", str(error)).strip()) from None
    if found := computed.values(notebook.cells):
        notebook.metadata[computed.STORED] = found
    notebook.cells = cells
    for cell in notebook.cells:
        if cell.cell_type == "code":
            outputs.tidy(cell)
    return notebook


def _contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
