"""Find a cell's solution regions, and refuse whatever an author may have meant as one."""

import difflib
import re
from collections.abc import Iterator

from nbformat import NotebookNode

_MARKER = re.compile(r"\s*(?:#+|<!--)\s*(BEGIN|END) SOLUTION(?::\s*(\w+))?\s*(?:-->)?\s*")
_LIKE_A_MARKER = re.compile(
    r"SOLUTION|HIDDEN TEST|MARK SCHEME|^\s*(?:#+|<!--)\s*(?:BEGIN|END) [A-Z]"
    r"|(?i:^\W*(?:begin|start|end)[\W_]*(?:sol\w*|hidden\W*tests?)\W*(?::.*)?$)"
)
_LONGEST_MISSPELLING = len("beginsolution") + 2
_HIDING_TAG = re.compile(r"(?i)solutions?|hidden|remove.(cell|input)")
_ADVICE = (
    "Markers are '### BEGIN SOLUTION' and '### END SOLUTION', each on a line of its own within one cell, "
    "and hidden tests are calls of lk.key."
)


def regions(cell: NotebookNode) -> Iterator[tuple[str, str | None]]:
    """A cell's text in runs, each with the name of its solution region: "" if unnamed, None if outside."""
    _refuse_metadata(cell)
    lines: list[str] = []
    region = None
    for line in cell.source.splitlines():
        marker = _MARKER.fullmatch(line)
        if not marker:
            if _like_a_marker(line):
                raise ValueError(f"{line.strip()!r} looks like a broken solution marker. {_ADVICE}")
            lines.append(line)
            continue
        if (marker[1] == "BEGIN") != (region is None):
            other = "END" if marker[1] == "BEGIN" else "BEGIN"
            raise ValueError(f"the solution marker {line.strip()!r} has no {other} SOLUTION before it.")
        if lines or region is not None:
            yield "\n".join(lines), region
        lines, region = [], (marker[2] or "") if marker[1] == "BEGIN" else None
    if region is not None:
        raise ValueError("a BEGIN SOLUTION marker has no END SOLUTION in its cell.")
    yield "\n".join(lines), None


def _like_a_marker(line: str) -> bool:
    letters = re.sub(r"[\W_]", "", line.partition(":")[0].casefold())
    misspelt = len(letters) <= _LONGEST_MISSPELLING and difflib.get_close_matches(
        letters, ["beginsolution", "endsolution"], cutoff=0.85
    )
    return bool(misspelt or _LIKE_A_MARKER.search(line))


def _refuse_metadata(cell: NotebookNode) -> None:
    """Other tools hide cells by their metadata, and an author may expect the same here."""
    nbgrader = cell.metadata.get("nbgrader", {})
    on_cell_line = [*cell.metadata, str(cell.metadata.get("title", ""))]  # what follows a script's `# %%`
    marked = (
        nbgrader.get("solution")
        or nbgrader.get("grade")
        or any(map(_HIDING_TAG.fullmatch, cell.metadata.get("tags", [])))
        or any(map(_like_a_marker, on_cell_line))
    )
    if marked and not re.search(r"BEGIN SOLUTION|\.key\(", cell.source):
        raise ValueError(f"its metadata marks it as a solution or a test, which hides nothing. {_ADVICE}")
