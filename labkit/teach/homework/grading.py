"""`labkit grade`: run what is new among the submissions on every core, then score all and report."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import astuple, dataclass
from pathlib import Path
from queue import Queue
from typing import NamedTuple
from urllib.parse import quote

import joblib
from tqdm import tqdm

from ... import wording
from ...tables.downloads import locate
from . import reports, running
from .assignment import Document, digest, names
from .folder import Folder
from .format_1 import migrate
from .handmade_file_names import Layout
from .roster_and_import import Roster
from .running import Limits
from .scores import FAILED
from .store import Store, opened
from .students import Students
from .submissions import MOST_NOTES, WORKED_ON, Submission, merit, sort_uploads
from .submitted_files import Upload, read_uploads


class Job(NamedTuple):
    """A notebook to run."""

    record: Document  # the student's
    exercise: str
    upload: Upload
    copy: Document  # What to note of the notebook, besides how it ran.


@dataclass
class Options:
    """The command's options. The store remembers the roster, the column, the due time and the matches."""

    limits: Limits = Limits()
    jobs: int | None = None
    level: int | None = None
    roster: Path | None = None
    column: str | None = None
    due: str | None = None
    match: Sequence[Sequence[str]] = ()
    drop: Sequence[str] = ()


def grade(name: str, submitted: Path | None, root: Path, options: Options) -> None:
    """Grade a folder or zip. Students graded before stay, and with none given only reports are written."""
    folder = Folder(root, name)
    assignment = folder.load()
    if submitted and root.resolve().is_relative_to(submitted.resolve()):
        raise ValueError(f"The class folder {root} is inside {submitted}. Give the submissions their own.")
    with folder.alone():
        migrate(folder, assignment)
        uploads = read_uploads(submitted) if submitted else []
        with opened(folder.store) as store:
            with store.at_once():
                _remember(store, options)
                students = Students(store)
                pending = []
                if submitted:
                    pending = _take_in(folder, assignment, submitted, uploads, students, options)
                if not students.records:
                    raise ValueError(f"Nothing has been graded for {name} yet. Give the submissions.")
                _correct(store, students, options)
            _run_all(folder, assignment, store, pending, options)
            print(*reports.write_all(folder, assignment, store), sep="\n")


def _remember(store: Store, options: Options) -> None:
    if options.roster:
        store.remember("roster", Roster.read(options.roster).rows)
    if options.due:
        store.remember("due", options.due)
    if options.column:
        roster = Roster(rows) if (rows := store.setting("roster")) else None
        if not roster or (roster.lms and not roster.grade_column(options.column)):
            titles = roster.titles() if roster else "none"
            raise ValueError(f"--column must name a column of grades in the --roster. It has: {titles}.")
        store.remember("column", options.column)


def _correct(store: Store, students: Students, options: Options) -> None:
    """Save the records, with the instructor's word on who is who."""
    for student, number in options.match:
        if not students.roster or len(students.roster.named(number)) != 1:
            raise ValueError(f"--match: {number!r} is not the id of one student on the --roster.")
        students.only(student)["match"] = number
    for record in students.records:
        store.save(record)
    for student in options.drop:
        store.drop(students.only(student))


def _take_in(
    folder: Folder,
    assignment: Document,
    submitted: Path,
    uploads: list[Upload],
    students: Students,
    options: Options,
) -> list[Job]:
    """Give every student a record, and list the notebooks to run. One given alone overrules any objection."""
    alone, before = submitted.suffix.lower() == ".ipynb", len(students.records)
    origin = (submitted.resolve().parent if alone else submitted.resolve()).name
    titles = [folder.name, *assignment["exercises"]]
    layout = Layout(origin, titles, students.is_known, not before, options.level)
    submissions, left_out = sort_uploads(uploads, folder.name, assignment["exercises"], layout)
    if not any(submission.chosen for submission in submissions):
        notes = [*(note for submission in submissions for note in submission.notes), *left_out]
        listed = "".join(f"\n  {note}" for note in notes[:MOST_NOTES])
        raise ValueError(f"{submitted} holds no notebook of {folder.name}. Nothing was changed.{listed}")
    pending = []
    for submission, record in zip(submissions, students.place(submissions), strict=True):
        if students.labels[record["key"]] not in options.drop:
            pending += _plan(folder, assignment, submission, record, options.limits, alone)

    system = "".join({submission.owner.lms for submission in submissions})
    total = sum(len(submission.chosen) for submission in submissions)
    print(f"Students: {len(submissions)}, going by {system or 'their folders and names'}.")
    if (new := students.records[before:]) and (before or not system):
        print(f"New in the gradebook: {'; '.join(students.labels[record['key']] for record in new)}.")
    print(f"Notebooks: {total}, with {len(pending)} to run.")
    if left_out := [name for name in left_out if not name.endswith("index.html")]:  # Brightspace adds it.
        print(f"Left out, as nobody's: {wording.series(left_out, mark=';')}")
    return pending


def _plan(
    folder: Folder,
    assignment: Document,
    submission: Submission,
    record: Document,
    limits: Limits,
    insist: bool,
) -> list[Job]:
    pending = []
    record["notes"] = submission.notes
    for exercise, upload in submission.chosen.items():
        held = record["exercises"].get(exercise)
        copy = {
            "version": digest(upload.cells, upload.label),
            "pictures": digest(upload.pictures),
            "merit": merit(upload, folder.name, assignment["exercises"][exercise]),
            "data": assignment["data"],
            "time": upload.owner.time,
            "late": upload.owner.late,
        }
        if held and not insist and (why := _objection(held, copy)):
            record["notes"].append(f"kept the {exercise} graded before: {upload.parts[-1]} {why}")
        elif not held or _is_due(held, copy, limits):
            earlier = {*held["replaces"], held["version"]} - {copy["version"]} if held else set()
            pending.append(Job(record, exercise, upload, copy | {"replaces": sorted(earlier)}))
            record["waiting"] = sorted({*record["waiting"], exercise})
        elif upload.owner.lms:  # The same work, of which the system may now say more.
            held.update(time=copy["time"], late=copy["late"], file=upload.parts[-1])
    return pending


def _objection(held: Document, copy: Document) -> str:
    """Why a copy should not replace the one on record. File dates say nothing: unzipping changes them."""
    if copy["merit"] < held["merit"]:
        return "is untouched" if copy["merit"] < WORKED_ON else "is of another assignment"
    is_older = copy["time"] and copy["time"] < held["time"] and copy["merit"] == held["merit"]
    return "is an earlier version" if is_older or copy["version"] in held["replaces"] else ""


def _is_due(held: Document, copy: Document, limits: Limits) -> bool:
    """Whether a notebook must run again: it has changed, or it met limits that have since been raised."""
    if held["limits"]:
        seconds, megabytes = held["limits"]
        if limits.seconds > seconds or limits.megabytes > megabytes:
            return True
    return any(copy[part] != held[part] for part in ("version", "pictures", "data"))


def _run_all(
    folder: Folder, assignment: Document, store: Store, pending: list[Job], options: Options
) -> None:
    """Each notebook is saved as soon as it has run, so an interrupted run resumes."""
    exercises = assignment["exercises"]
    for loaded in {loaded for job in pending for loaded in exercises[job.exercise]["loads"]}:
        locate(loaded)  # Data missing from this machine must not cost the students their points.
    pool = ThreadPoolExecutor(options.jobs or joblib.cpu_count())
    finished: Queue[Future] = Queue()  # in order, so that one that fails hides none that came before it
    jobs = {}
    try:
        for job in pending:
            run = pool.submit(_run_one, folder, exercises[job.exercise], job.upload, options.limits)
            run.add_done_callback(finished.put)
            jobs[run] = job
        for _ in tqdm(pending, unit="notebook", disable=not pending):
            run = finished.get()
            job = jobs[run]
            job.record["exercises"][job.exercise] = job.copy | run.result()
            job.record["waiting"].remove(job.exercise)
            store.save(job.record)
    except KeyboardInterrupt:
        print("\nStopped. Run the same command to go on from here.")
        raise
    finally:
        running.stopping.set()
        pool.shutdown(cancel_futures=True)
        running.stopping.clear()


def _run_one(folder: Folder, released: Document, upload: Upload, limits: Limits) -> Document:
    code = [cell["source"] if cell["type"] == "code" else "" for cell in upload.cells]
    try:
        result = running.run(code, names(released, written=False), folder.data, limits)
        notes, met = _troubles(result), list(astuple(limits)) if result.troubles else None
    except OSError:  # A fault of this machine, which would befall every student.
        raise
    except Exception as error:
        result, met = running.Run.of(code), FAILED
        notes = [f"could not be run ({type(error).__name__}), and will be tried again next time"]

    file = upload.parts[-1]
    if any("BEGIN SOLUTION" in source for source in code):
        notes.append(f"{file} has the markers of a worked solution")
    elif upload.label and upload.label.get("assignment") != folder.name:  # Colab may drop the label.
        notes.append(f"{file} is not from the {folder.name} release")
    elif upload.label and upload.label.get("draw") != released["notebook"]["metadata"]["labkit"]["draw"]:
        notes.append(f"{file} is from a release of {folder.name} with other data")
    cells = [cell | {"outputs": ran.outputs} for cell, ran in zip(upload.cells, result.cells, strict=True)]
    for index, name, data in upload.pictures:
        for written in (name, quote(name)):
            cells[index]["source"] = cells[index]["source"].replace(f"attachment:{written}", data, 1)
    found = {"answers": result.answers, "student_id": result.student_id}
    return {"file": file, "limits": met, "cells": cells, "notes": notes, **found}


def _troubles(result: running.Run) -> list[str]:
    notes = [f"cell {index + 1} {trouble}" for index, trouble in sorted(result.troubles.items())]
    errors = [
        f"cell {index + 1} raised {output.ename[:40]}"
        for index, cell in enumerate(result.cells)
        for output in cell.outputs
        if output.output_type == "error" and index not in result.troubles
    ]
    if len(errors) > 1:
        return [*notes, f"{errors[0]}, and {len(errors) - 1} more failed after it"]
    return notes + errors
