"""The copy of a lesson that a reader gets: blanks in its turns, and folds over what should wait."""

from copy import deepcopy
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_output

from .exercises import blanked

PREDICT = "**Predict.**"
_WAIT = "Predict first. Then run this cell, or click here for its stored result."


def lesson_name(path: Path) -> str:
    """A lesson's number, such as "2.3". No exercise has such a name."""
    return ".".join(part.partition("-")[0].lstrip("0") or "0" for part in (path.parent.name, path.stem))


def lesson_copy(source: NotebookNode, name: str) -> NotebookNode:
    """A lesson with its turns blank. The result that follows a prediction is tagged ``hide-output``."""
    copy = deepcopy(source)
    copy.cells = blanked(copy, name)
    waiting = folded = False
    for cell in copy.cells:
        if cell.cell_type == "markdown":
            waiting = PREDICT in cell.source or (waiting and not folded)
            folded = False
        elif waiting and cell.get("outputs"):
            cell.metadata.setdefault("tags", []).append("hide-output")
            folded = True
    return copy


def fold_for_jupyterlab(notebook: NotebookNode) -> None:
    """The book folds a cell by its tags, and JupyterLab by other metadata."""
    for cell in notebook.cells:
        tags = cell.metadata.get("tags", [])
        if "hide-input" in tags:
            cell.metadata.setdefault("jupyter", {})["source_hidden"] = True
        if "hide-output" in tags:
            cell.metadata.setdefault("jupyter", {})["outputs_hidden"] = cell.metadata["collapsed"] = True
            # A folded output still shows its first line. Running the cell replaces both and opens the fold.
            cell.outputs.insert(0, new_output("display_data", {"text/plain": _WAIT}))
            if "hide-input" in tags:  # With both folded, only the first line of the code shows.
                cell.source = f"# Predict first. Then run this cell to see the picture.\n{cell.source}"
