"""What grading hands back, all made from the store: gradebooks, feedback and the class summary."""

import hashlib
import io
import json
import re
import statistics
import zipfile
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from . import copying
from .assignment import Document, questions
from .folder import Folder, file_name, write
from .rendering import page
from .roster_and_import import Roster
from .scores import Item, Result, score
from .sheets import sheet
from .store import Store
from .students import Students


def write_all(folder: Folder, assignment: Document, store: Store) -> list[str]:
    """Write every report, and return the lines that say what is where."""
    students = Students(store)
    results = score(folder.name, assignment, students, store)
    copying.doubt_ids(results)
    asked = questions(assignment)
    common: Document = {"name": folder.name, "out_of": float(sum(q["points"] for q in asked.values()))}
    gaps = dict(_gaps(students.roster, results)) if students.roster else {}

    pages = {r.student: page("feedback.html", result=r, **common).encode(errors="replace") for r in results}
    files = {folder.path("feedback") / f"{file_name(name)}.html": html for name, html in pages.items()}
    grades, summary = folder.path("grades", ".csv"), folder.path("grades", "-summary.html")
    files[grades] = _gradebook(results, asked, common["out_of"], store.setting("due"))
    files[summary] = page(
        "summary.html",
        rows={column: _tally([result.items[column] for result in results]) for column in asked if results},
        results=results,
        median=statistics.median([result.score for result in results] or [0]),
        alike=list(copying.alike(assignment, results)),
        misquoted=list(copying.misquoted(assignment, results)),
        gaps=gaps,
        **common,
    ).encode(errors="replace")
    noted = sum(bool(result.notes or result.doubts) for result in results)
    lines = [
        f"Grades:   {grades} ({len(results)} students, {noted} with a note in `status`)",
        f"Summary:  {summary}",
        f"Feedback: {folder.path('feedback')}",
    ]

    final = [result for result in results if result.is_final]
    if students.roster:
        title, path = store.setting("column") or folder.name, folder.path("grades", "-import.csv")
        scores = {result.person: result.score for result in final if result.person}
        files[path] = students.roster.to_import(title, scores, common["out_of"])
        lines.append(f"Import:   {path} ({len(scores)} students, {_destination(students.roster, title)})")
    if replies := [result for result in final if result.record["reply"]]:
        path = folder.path("grades", "-feedback.zip")
        files[path] = _zipped(replies, pages, common)
        lines.append(f"Upload:   {path} (feedback for {len(replies)} students)")
    lines += [f"{gap}: {'; '.join(names)}." for gap, names in gaps.items() if names]
    if waiting := sum(result.waiting for result in results):
        lines.append(
            f'Written answers to mark: {waiting}. Run `labkit mark "{folder.name}" --dir "{folder.root}"`. '
            "Until then, those students are left out of any file to import or upload."
        )
    return [*_publish(folder, store, files), *lines]


def _publish(folder: Folder, store: Store, files: dict[Path, bytes]) -> list[str]:
    """Replace the last reports. Any that someone has changed is set aside, and never read."""
    before, lines = store.setting("reports") or {}, []
    after = {path.relative_to(folder.root).as_posix(): _hash(content) for path, content in files.items()}
    for name in sorted({*before, *after}):
        path = folder.root / name
        present = _hash(path.read_bytes()) if path.exists() else None
        if present not in (None, before.get(name), after.get(name)):
            aside = path.with_stem(f"{path.stem} (edited {datetime.now():%Y-%m-%d} {present[:4]})")
            path.replace(aside)
            lines.append(f"{path.name} was edited, so it is kept as {aside}. Edits there change no score.")
        if name not in after:
            path.unlink(missing_ok=True)
        elif present != after[name]:
            write(path, files[path])
    store.remember("reports", after)
    return lines


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _gradebook(results: list[Result], asked: Document, out_of: float, due: str | None) -> bytes:
    own = list(dict.fromkeys(column for result in results for column in result.record["columns"]))
    rows: list[list] = [
        ["student", "score", "max_score", "status", *asked, "id", "version", "submitted", "late", *own]
    ]
    for result in results:
        time = max([work["time"] for work in result.notebooks.values()], default="")
        student_id = result.person.id if result.person else result.record["id"]
        row: list = [result.student, result.score, out_of, result.status]
        row += [item.score for item in result.items.values()]
        row += [student_id, result.versions, time, _lateness(result, time, due)]
        row += [result.record["columns"].get(column) for column in own]
        rows.append(row)
    return sheet(rows)


def _lateness(result: Result, time: str, due: str | None) -> str:
    if result.person and (by_moodle := re.search(r"[^-]* late\b", result.person.row.get("Status", ""))):
        return by_moodle[0].strip()
    is_past_due = due and time[: len(due)] > due  # to the minute
    return "late" if is_past_due or any(work["late"] for work in result.notebooks.values()) else ""


def _gaps(roster: Roster, results: list[Result]) -> Iterator[tuple[str, list[str]]]:
    present = {result.person for result in results}
    absent = [f"{person.name} ({person.id})".strip() for person in roster.people if person not in present]
    yield "On the roster, with no work matched to them", absent
    yield "Matched to nobody on the roster (see --match)", [r.student for r in results if not r.person]


def _destination(roster: Roster, title: str) -> str:
    if column := roster.grade_column(title):
        return f"into {column[0]!r}" + (f", out of {column[1]:g}" if column[1] else "")
    return f"as a NEW column {title!r}. With --column, they can go into one of: {roster.titles()}"


def _zipped(results: list[Result], pages: dict[str, bytes], common: Document) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for result in results:
            name = result.record["reply"]
            feedback = pages[result.student] if name.endswith(".html") else _as_notebook(result, common)
            archive.writestr(zipfile.ZipInfo(name), feedback, zipfile.ZIP_DEFLATED)
    return content.getvalue()


def _as_notebook(result: Result, common: Document) -> bytes:
    """The points and comments, and then the student's cells as they ran."""
    cells: list[Document] = [
        {"cell_type": "markdown", "source": page("feedback.md", result=result, **common), "metadata": {}}
    ]
    for work in result.notebooks.values():
        for cell in work["cells"]:
            is_code = cell["type"] == "code"
            ran = {"outputs": cell["outputs"], "execution_count": None} if is_code else {}
            kind = "code" if is_code else "markdown"
            cells.append({"cell_type": kind, "source": cell["source"], "metadata": {}, **ran})
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}).encode()


def _tally(items: list[Item]) -> Document:
    scored = [item.score / item.points for item in items if item.score is not None]
    verdicts = [item.verdict for item in items if item.verdict is not None]
    named = Counter(verdict.message for verdict in verdicts if verdict.status == "mistake")
    statuses = Counter(verdict.status for verdict in verdicts)
    written = items[0].verdict is None
    return {
        "success": statistics.mean(scored) if len(scored) == len(items) else None,
        "waiting": len(items) - len(scored),
        "blank": sum(not item.text for item in items) if written else statuses["blank"],
        "mistakes": named.most_common(3),
        "others": statuses["wrong"] + statuses["form"],
    }
