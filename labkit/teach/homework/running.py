"""Run a notebook's code in a fresh kernel: in a scratch folder and a bare environment, under limits."""

import asyncio
import json
import logging
import os
import shutil
import site
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import matplotlib
import psutil
from jupyter_core.utils import ensure_event_loop
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from ...course.practice.answers import Answer
from ...tables.downloads import data_folder
from ..kernels import start_kernel

RESTARTS = 3
CELLS_OF_TIME = 5  # A notebook has this many times the limit of one cell.
GRACE = 30  # seconds for a cell to stop when it is interrupted, and at least that to collect the answers
OUTPUT_CHARACTERS = 4_000_000
ERROR_CHARACTERS = 50_000  # An error up to this size is kept even when there is no room left.
KINDS = ("image/png", "image/jpeg", "image/svg+xml", "text/html", "text/markdown", "text/latex", "text/plain")
ANSWER_BYTES = 20_000_000
_INSIDE = "__import__('labkit.course.practice.collecting', fromlist=['_'])"
_SETTINGS: dict[str, Any] = {
    "timeout": 120,
    "allow_errors": True,
    "interrupt_on_timeout": True,
    "error_on_timeout": {"ename": "CellTimeoutError", "evalue": "", "traceback": []},
    "raise_on_iopub_timeout": True,
    "record_timing": False,
    "shutdown_kernel": "immediate",
}
_QUIET = logging.Logger("labkit.grading", logging.CRITICAL)

stopping = threading.Event()  # Set it to end every running kernel.


@dataclass(frozen=True)
class Limits:
    seconds: int = 60  # for each cell
    megabytes: int = 2048


@dataclass
class Run:
    cells: list[NotebookNode]
    answers: dict[str, Answer] = field(default_factory=dict)
    troubles: dict[int, str] = field(default_factory=dict)  # by position among the cells
    student_id: str = ""  # as given to `lk.my_seed`

    @classmethod
    def of(cls, code: Sequence[str]) -> "Run":
        return cls([new_code_cell(source) for source in code])


class _Crash(Exception):
    """The kernel was lost. The arguments are the cell's position, and what it did."""


def run(code: Sequence[str], questions: Sequence[str], data: Path, limits: Limits) -> Run:
    """Run cells and collect the answers. If one brings the kernel down, start again without it."""
    skipped: dict[int, str] = {}
    end = len(code)
    for attempt in range(RESTARTS + 2):
        result = Run.of(code)
        result.troubles.update(skipped)
        try:
            with asyncio.Runner(loop_factory=ensure_event_loop):  # Close the loop that nbclient opens.
                _attempt(result, end, questions, data, limits)
            break
        except _Crash as crash:
            position, what = crash.args
            if stopping.is_set():
                raise InterruptedError from None
            skipped[position] = result.troubles[position] = f"{what}, and was left out"
            if attempt == RESTARTS - 1:
                skipped[position] += " with all that follow"
                end = position
    return result


def _attempt(result: Run, end: int, questions: Sequence[str], data: Path, limits: Limits) -> None:
    with tempfile.TemporaryDirectory(prefix="labkit-grade-", ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        answers = scratch / "answers.json"
        closing = new_code_cell(f"{_INSIDE}.collect({list(questions)!r}, {str(answers)!r})")
        with (
            _kernel(scratch, data, [*result.cells, closing]) as executor,
            _watched(executor, limits) as watch,
        ):
            executor.timeout = limits.seconds
            position, deadline = 0, time.monotonic() + CELLS_OF_TIME * limits.seconds
            try:
                for index, cell in enumerate(result.cells[:end]):
                    if index in result.troubles or not cell.source.strip():
                        continue
                    if time.monotonic() > deadline:
                        result.troubles[index] = "and all after it were not run: the notebook's time was up"
                        break
                    position, watch.cell_started = index, time.monotonic()
                    executor.execute_cell(cell, index)
                    if time.monotonic() - watch.cell_started >= limits.seconds:
                        result.troubles[index] = f"was stopped at the time limit of {limits.seconds} s"
                watch.cell_started = time.monotonic()
                executor.timeout = max(limits.seconds, GRACE)
                executor.execute_cell(closing, len(result.cells))
                with answers.open("rb") as file:
                    given, student_id = json.loads(file.read(ANSWER_BYTES))
                result.answers = dict(given)
                result.student_id = str(student_id)[:100].encode(errors="replace").decode()
            except CellTimeoutError:
                raise _Crash(position, f"would not stop at the time limit of {limits.seconds} s") from None
            except DeadKernelError:
                raise _Crash(position, watch.killed_because or "killed the kernel") from None
            except (OSError, ValueError, TypeError):
                raise _Crash(position, "kept the answers from being collected") from None


class _Executor(NotebookClient):
    """Keeps the kinds of output that a marker can be shown, up to a total size."""

    room = OUTPUT_CHARACTERS

    def output(self, outs: list, msg: dict[str, Any], display_id: str | None, cell_index: int) -> Any:
        content = msg["content"]
        if "data" in content:
            content["data"] = {kind: data for kind, data in content["data"].items() if kind in KINDS}
        if "traceback" in content:  # It would name paths of this machine.
            content["traceback"] = [f"{content['ename']}: {content['evalue']}"]
        size = 200 + len(str(content))  # Even an empty output takes room.
        if size > self.room and (msg["msg_type"] != "error" or size > ERROR_CHARACTERS):
            return None
        self.room -= size
        return super().output(outs, msg, None, cell_index)


@contextmanager
def _kernel(scratch: Path, data: Path, cells: list[NotebookNode]) -> Iterator[_Executor]:
    """A kernel of this Python, ready for the first cell."""
    work, log = scratch / "work", scratch / "kernel.log"
    if data.is_dir():
        shutil.copytree(data, work)
    else:
        work.mkdir()
    for fonts in Path(matplotlib.get_cachedir()).glob("fontlist*.json"):  # Listing them again takes seconds.
        shutil.copy(fonts, scratch)
    opening = new_code_cell(f"{_INSIDE}.prepare()")
    executor = _Executor(new_notebook(cells=[*cells, opening]), log=_QUIET, **_SETTINGS)
    with log.open("wb") as errors:
        try:
            start_kernel(
                executor, cwd=str(work), env=_environment(scratch), stdout=subprocess.DEVNULL, stderr=errors
            )
        except OSError as error:
            logged = log.read_text(encoding="utf-8", errors="replace").strip()
            last_line = logged.rpartition("\n")[2]
            raise OSError(f"{error} {last_line}") from None
    with executor.setup_kernel(cleanup_kc=True):
        executor.execute_cell(opening, len(cells))
        for output in opening.outputs:
            if output.output_type == "error":
                raise OSError(f"A kernel of {sys.executable} cannot load labkit: {output.evalue}")
        yield executor


def _environment(scratch: Path) -> dict[str, str]:
    homes = ("HOME", "USERPROFILE", "APPDATA", "TMPDIR", "TEMP", "TMP", "IPYTHONDIR", "MPLCONFIGDIR")
    programs = [Path(sys.executable).parent, Path(sys.prefix, "Library", "bin"), os.defpath]
    variables = dict.fromkeys(homes, str(scratch)) | {
        "PATH": os.pathsep.join(map(str, programs)),
        "PYTHONUSERBASE": site.getuserbase(),  # Where `pip install --user` put labkit, if it did.
        "LABKIT_DATA": str(data_folder()),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
        "PIP_NO_INDEX": "1",  # A forgotten `!pip install` must not change the instructor's packages.
        "PIP_DRY_RUN": "1",
        "OMP_NUM_THREADS": "1",  # Every core already has a notebook to run.
        "OPENBLAS_NUM_THREADS": "1",
    }
    for name in ("PYTHONPATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH"):  # as a cluster's modules set them
        if paths := os.environ.get(name):
            variables[name] = os.pathsep.join(str(Path(path).absolute()) for path in paths.split(os.pathsep))
    if sys.platform == "win32":  # Python cannot open a socket there without it.
        variables["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
    return variables


@dataclass
class _Watch:
    cell_started: float = field(default_factory=time.monotonic)
    killed_because: str = ""


@contextmanager
def _watched(executor: _Executor, limits: Limits) -> Iterator[_Watch]:
    """Kill the kernel and its children when they pass a limit, and at the end."""
    watch, done = _Watch(), threading.Event()
    kernel = psutil.Process(executor.km.provisioner.pid)  # type: ignore[union-attr]
    family = {kernel}

    def each(action: str) -> list:
        results = []
        for process in list(family):
            with suppress(psutil.Error):
                results.append(getattr(process, action)())
        return results

    def patrol() -> None:
        ticks = 0
        while not done.wait(0.05):
            if ticks % 10 == 0:  # Finding children reads the whole table of processes.
                with suppress(psutil.Error):
                    family.update(kernel.children(recursive=True))
            ticks += 1
            if sum(memory.rss for memory in each("memory_info")) > limits.megabytes * 2**20:
                watch.killed_because = f"passed the memory limit of {limits.megabytes} MB"
            elif time.monotonic() - watch.cell_started > limits.seconds + GRACE:
                watch.killed_because = f"would not stop at the time limit of {limits.seconds} s"
            if watch.killed_because or stopping.is_set():
                each("kill")

    thread = threading.Thread(target=patrol, daemon=True)
    thread.start()
    try:
        yield watch
    finally:
        done.set()
        thread.join()
        each("kill")
