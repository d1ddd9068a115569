"""Gather each student's files, and work out which exercise each answers and which copy to grade."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from . import lms_file_names
from .assignment import Document, names
from .handmade_file_names import Layout, reading, simple
from .submitted_files import Owner, Upload

MOST_NOTES = 8
ALIKE = 0.5  # The likeness at which a notebook is taken for an exercise, whatever its file's name.
WORKED_ON, OF_THIS_ASSIGNMENT = 2, 1  # What each adds to a copy's merit.


@dataclass
class Submission:
    """One student's files."""

    files: list[Upload]
    chosen: dict[str, Upload] = field(default_factory=dict)  # by exercise
    notes: list[str] = field(default_factory=list)

    @property
    def owner(self) -> Owner:
        """As the system named the last file that is graded, if a system named any."""
        files = [*self.chosen.values(), *self.files]
        return next((file.owner for file in files if file.owner.lms), self.files[0].owner)


def sort_uploads(
    uploads: list[Upload], name: str, exercises: Document, layout: Layout
) -> tuple[list[Submission], list[str]]:
    """The submissions, and the files that are nobody's."""
    for upload in uploads:
        upload.exercise = _exercise_of(upload, exercises)
    _find_owners(uploads, layout)
    by_student = defaultdict(list)
    for upload in uploads:
        by_student[upload.owner.id, "" if upload.owner.id else simple(upload.owner.name)].append(upload)

    left_out = []
    for student in [student for number, student in by_student if not number]:
        own = by_student["", student]
        meant = any(file.exercise or file.parts[-1].lower().endswith((".ipynb", ".zip")) for file in own)
        namesakes = [k for k, other in by_student.items() if k[0] and simple(other[0].owner.name) == student]
        if len(namesakes) == 1:  # Someone added a file to the download.
            by_student[namesakes[0]] += by_student.pop(("", student))
        elif not (student and (meant or layout.is_known(own[0].owner.name))):
            left_out += ["/".join(file.parts) for file in by_student.pop(("", student))]
    return [_choose(own, name, exercises) for own in by_student.values()], left_out


def _find_owners(uploads: list[Upload], layout: Layout) -> None:
    if layout.level is None:
        for upload, owner in zip(uploads, lms_file_names.owners(uploads, layout.origin), strict=True):
            upload.owner = owner
        _refuse_false_canvas(uploads)
    by_hand = [upload for upload in uploads if not upload.owner.lms]
    for upload, student in zip(by_hand, layout.students(by_hand), strict=True):
        path = "/".join(upload.parts)
        if upload.exercise and not student:
            raise ValueError(
                f"{path} is under nobody's name. Put it in a folder with the student's name. "
                "Nothing was changed."
            )
        upload.owner = Owner(student, late="late" in re.split(r"[\W_]", f"{layout.origin}/{path}".lower()))


def _refuse_false_canvas(uploads: list[Upload]) -> None:
    """People make names of Canvas's shape too, such as hw_1_20271001_moths, and all would be one student."""
    files = [file for file in uploads if file.exercise and file.owner.lms == lms_file_names.CANVAS]
    copies = Counter((file.owner.id, file.exercise) for file in files)
    if files and len(files) >= 2 * len(copies):
        raise ValueError(
            f"These files have names like Canvas's, but would make {reading([f.owner.name for f in files])}. "
            "Nothing was changed. If each file has a student's name, give --level 1. If they are copies of "
            "one student's work, give the path of the one to grade."
        )


def _exercise_of(upload: Upload, exercises: Document) -> str | None:
    """Go by what the notebook holds, since files get renamed."""
    if not upload.cells:
        return None
    if "exercise" in upload.label:
        return upload.label["exercise"] if str(upload.label["exercise"]) in exercises else None
    text = "\n".join(cell["source"] for cell in upload.cells)
    words = set(re.findall(r"\w+", text))

    def likeness(exercise: str) -> float:
        """1 for having its title, and up to 1 for having the names of its questions."""
        released = exercises[exercise]
        asked = names(released, written=False) or names(released, written=True)
        title = "".join(released["notebook"]["cells"][0]["source"]).partition("\n")[0]
        return (title in text) + len(words & set(asked)) / len(asked)

    best = max(exercises, key=likeness)
    is_named_for_it = likeness(best) > 0 and best in upload.parts[-1]
    return best if likeness(best) >= ALIKE or is_named_for_it else None


def _choose(files: list[Upload], name: str, exercises: Document) -> Submission:
    submission = Submission(files)
    for exercise, released in exercises.items():
        if copies := [file for file in files if file.exercise == exercise]:
            best = max(copies, key=lambda file: (merit(file, name, released), _age(file)))
            submission.chosen[exercise] = best
            if others := [_shown(file) for file in copies if file.cells != best.cells]:
                note = f"several files for {exercise}: graded {_shown(best)}, not {', '.join(others)}"
                submission.notes.append(note)
    for file in files:
        harmless = file.problem == "is not a notebook" and len(submission.chosen) == len(exercises)
        if not (file.exercise or harmless or lms_file_names.is_receipt(file)):
            problem = file.problem or "is not a notebook of this assignment"
            submission.notes.append(f"{_shown(file)} {problem}")
    del submission.notes[MOST_NOTES:]
    return submission


def merit(upload: Upload, name: str, released: Document) -> int:
    """Before its date, what counts is that a copy has been worked on, then that it is of this assignment."""
    blank = {cell["source"] for cell in released["notebook"]["cells"]}
    worked = any(cell["source"].strip() and cell["source"] not in blank for cell in upload.cells)
    is_of_this = upload.label.get("assignment", name) == name
    return WORKED_ON * worked + OF_THIS_ASSIGNMENT * is_of_this


def _age(file: Upload) -> tuple[object, ...]:
    """Greater for a later copy. The dates in a system's zip may be those of the download."""
    numbers = [int(n) for n in re.findall(r"\d+", file.parts[-1])]
    saved = file.saved // 2  # A zip keeps times to two seconds.
    return not file.owner.lms, file.owner.time, file.owner.upload, saved, numbers, file.parts


def _shown(file: Upload) -> str:
    name = "/".join(file.parts[1:] or file.parts)
    return (
        f"{name} of {file.owner.time}"
        if file.owner.lms == lms_file_names.BRIGHTSPACE and file.owner.time
        else name
    )
