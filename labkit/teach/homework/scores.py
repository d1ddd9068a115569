"""Judge the collected answers against the keys of each student's version, and add the marks."""

from dataclasses import dataclass, field

from ...course.practice.answers import BLANK, Answer
from ...course.practice.judging import Verdict, judge
from ...course.practice.versions import version_index
from .assignment import Document, digest, questions
from .roster_and_import import Person
from .solving import PUBLIC
from .store import NO_MARK, Store
from .students import Students
from .written_answers import Found, find_answers

FAILED = [0, 0]  # the limits on record for a notebook that grading itself failed on: any others are higher
SHOWN_VALUES = 12  # A mark holds a digest of the answer as shown, so this must not change.


@dataclass
class Item:
    """One student's answer to one question."""

    exercise: str
    question: Document  # as it is in their version
    version: int  # from 1, or 0 where there is only one
    found: Found
    text: str
    verdict: Verdict | None  # None for a written answer.
    mark: Document = field(default_factory=NO_MARK.copy)

    @property
    def points(self) -> float:
        return float(self.question["points"])

    @property
    def automatic(self) -> float | None:
        """None for an answer that needs a marker."""
        if self.verdict is None:
            return None if self.text else 0.0
        return self.points * bool(self.verdict)

    @property
    def by_hand(self) -> bool:
        return self.mark["score"] is not None

    @property
    def score(self) -> float | None:
        """A question may have lost points since it was marked."""
        return min(self.mark["score"], self.points) if self.by_hand else self.automatic

    @property
    def outcome(self) -> str:
        """What the student is told, besides the marker's comment."""
        if self.verdict is None:
            if self.score is None:
                return "Not marked yet."
            return "" if self.by_hand else "No answer."
        judged = "Right." if self.verdict else self.verdict.message
        return f"{judged} Scored by hand." if self.by_hand else judged

    @property
    def changed(self) -> bool:
        return self.by_hand and self.mark["answer"] != digest(self.text)


@dataclass
class Result:
    student: str
    record: Document
    person: Person | None
    items: dict[str, Item]
    notes: list[str]  # for the student too
    doubts: list[str] = field(default_factory=list)  # for the instructor alone

    @property
    def score(self) -> float:
        return float(sum(item.score or 0 for item in self.items.values()))

    @property
    def notebooks(self) -> dict[str, Document]:
        """The work that has run, in the order of the assignment's exercises and not of their finishing."""
        ran = self.record["exercises"]
        return {item.exercise: ran[item.exercise] for item in self.items.values() if item.exercise in ran}

    @property
    def waiting(self) -> int:
        return sum(item.score is None for item in self.items.values())

    @property
    def is_final(self) -> bool:
        """Whether the score may go to the student. Where grading failed, a 0 is not of their making."""
        failed = [exercise for exercise, work in self.notebooks.items() if work["limits"] == FAILED]
        unjudged = [item for item in self.items.values() if item.exercise in failed]
        if any(item.verdict is not None and not item.by_hand for item in unjudged):
            return False
        return not self.waiting and not self.record["waiting"]

    @property
    def versions(self) -> str:
        return ", ".join(map(str, sorted({item.version for item in self.items.values()} - {0})))

    @property
    def status(self) -> str:
        to_mark = [f"{self.waiting} to mark"] if self.waiting else []
        return "; ".join(self.notes + self.doubts + to_mark) or "ok"


def score(name: str, assignment: Document, students: Students, store: Store) -> list[Result]:
    marks = {column: store.history(column) for column in questions(assignment)}
    results = []
    for record in students.records:
        key, items = record["key"], unmarked(name, assignment, record)
        for column, item in items.items():
            item.mark = marks[column].get(key, [NO_MARK])[-1]
        notes = _notes(record, assignment, items)
        results.append(Result(students.labels[key], record, students.people.get(key), items, notes))
    return sorted(results, key=lambda result: result.student.casefold())


def unmarked(name: str, assignment: Document, record: Document) -> dict[str, Item]:
    """The version is worked out here from the id, so changing the notebook's list of seeds gains nothing."""
    items = {}
    for exercise, released in assignment["exercises"].items():
        work, versions = record["exercises"].get(exercise), released["versions"]
        has_version = work and work["student_id"] and len(versions) > 1
        version = 1 + version_index(work["student_id"], name, len(versions)) if has_version else 0
        found = find_answers(work["cells"] if work else [], released)
        for question in versions[max(version - 1, 0)]["questions"]:
            own = found[question["name"]]
            text, verdict = (own.text, None) if "guide" in question else _judged(question, work)
            items[f"{exercise}/{question['name']}"] = Item(exercise, question, version, own, text, verdict)
    return items


def in_words(answer: Answer) -> str:
    if answer["form"] == "model":
        return f"a {answer['family']} model with {answer['size']} coefficients, on {answer['rows']} rows"
    values = [f"{value:.6g}" if isinstance(value, float) else value for value in answer.get("values", [])]
    if len(values) > SHOWN_VALUES:
        values[SHOWN_VALUES:] = ["..."]
    return ", ".join(values)


def _judged(question: Document, work: Document | None) -> tuple[str, Verdict]:
    answer = work["answers"].get(question["name"], BLANK) if work else BLANK
    try:
        verdict, text = judge(question, answer), in_words(answer)
        if "also" in question:  # See format_1_limits.py.
            verdict = judge(question | {"right": question["also"]}, answer) or verdict
    except Exception:  # The description came from a kernel that ran the student's code.
        verdict, text = Verdict("form", "The answer could not be read."), ""
    if verdict.status == "blank":
        why = f"nothing was stored in {question['name']}" if work else "no notebook was run for this exercise"
        verdict = Verdict("blank", f"No answer: {why}.")
    return text, verdict


def _notes(record: Document, assignment: Document, items: dict[str, Item]) -> list[str]:
    notes = list(record["notes"])
    for exercise, released in assignment["exercises"].items():
        work = record["exercises"].get(exercise)
        own = [item for item in items.values() if item.exercise == exercise]
        if exercise in record["waiting"]:
            notes.append(f"{exercise}: not run yet, since grading was interrupted")
        elif not work:
            notes.append(f"no notebook for {exercise}")
        if not work:
            continue
        if work["replaces"]:
            notes.append(f"{exercise}: replaces an earlier submission")
        if len(released["versions"]) > 1 and not work["student_id"]:
            notes.append(f"{exercise}: no student id was entered, so it was graded as version 1")
        notes += [f"{exercise}: {note}" for note in work["notes"]]
        verdicts = [item.verdict for item in own if item.verdict is not None]
        blank = [i.question["name"] for i in own if i.verdict is None and not i.text and not i.by_hand]
        if not any(item.text for item in own):
            notes.append(f"{exercise}: no question is answered")
            continue
        if sum(verdict.message == PUBLIC for verdict in verdicts) > 1:
            notes.append(f"{exercise}: answers are for the public data")
        elif verdicts and not any(verdicts):
            notes.append(f"{exercise}: no checked answer is right")
        if blank:
            notes.append(f"{exercise}: no written answer found for {', '.join(blank)}")
    for column, item in items.items():
        if item.changed:
            notes.append(f"{column} has changed since it was marked")
        elif item.by_hand and item.verdict is not None:
            notes.append(f"{column} was scored by hand")
    return notes
