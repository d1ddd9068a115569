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
from .roster import Roster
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
    files[grades := folder.path("grades", ".csv")] = _gradebook(results, asked, common, store.setting("due"))
    files[summary := folder.path("grades", "-summary.html")] = page(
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
        files[path := folder.path("grades", "-feedback.zip")] = _zipped(replies, pages, common)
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


def _gradebook(results: list[Result], asked: Document, common: Document, due: str | None) -> bytes:
    own = list({column: None for result in results for column in result.record["columns"]})
    rows: list[list] = [["student", "score", "max_score", "status", *asked]]
    rows[0] += ["id", "version", "submitted", "late", *own]
    for r in results:
        time = max([work["time"] for work in r.record["exercises"].values()], default="")
        is_late = any(work["late"] for work in r.record["exercises"].values()) or (due and time[:16] > due)
        by_moodle = re.search(r"[^-]* late\b", r.person.row.get("Status", "")) if r.person else None
        late = by_moodle[0].strip() if by_moodle else "late" if is_late else ""
        rows.append([r.student, r.score, common["out_of"], r.status, *(i.score for i in r.items.values())])
        rows[-1] += [r.person.id if r.person else r.record["id"], r.versions, time, late]
        rows[-1] += [r.record["columns"].get(column) for column in own]
    return sheet(rows)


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
    named = Counter(
        i.verdict.message for i in items if i.verdict is not None and i.verdict.status == "mistake"
    )
    statuses = Counter(item.verdict.status for item in items if item.verdict is not None)
    written = items[0].verdict is None
    return {
        "success": statistics.mean(scored) if len(scored) == len(items) else None,
        "waiting": len(items) - len(scored),
        "blank": sum(not item.text for item in items) if written else statuses["blank"],
        "mistakes": named.most_common(3),
        "others": statuses["wrong"] + statuses["form"],
    }
