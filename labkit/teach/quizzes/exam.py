"""``labkit exam``: papers that ask the same questions with other numbers, and a worked key for each."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from string import ascii_uppercase as LETTERS
from tempfile import TemporaryDirectory

from ...course.questions.bank import Question
from ...course.questions.kinds import Choice, Drawn, Number, Written
from ...course.questions.topics import in_course_order
from ...wording import count
from ..files import replace_file
from .choosing import candidates, check_new, variants
from .common_text import solution, with_picture
from .formula_sheet import formula_sheet
from .word import word

MINUTES_PER_MARK = 1.5
# Each part's title, and the share of the marks that is reached once it has been filled.
PARTS = {
    Written: ("Written answers", 0.3),
    Number: ("Calculations", 0.7),
    Choice: ("Multiple choice", 1.0),
}

Paper = list[tuple[Question, Drawn]]


def exam(
    name: str, topics: Sequence[str], folder: Path, seed: int, versions: int, minutes: int, force: bool
) -> None:
    """Write the papers to one folder, and their keys to another."""
    if versions > len(LETTERS):
        raise ValueError(f"Versions are lettered, so there can be at most {len(LETTERS)}.")
    papers, keys = folder / "exams" / name / "papers", folder / "exams" / name / "keys"
    paths = {one: (papers / f"{name}-{one}.docx", keys / f"{name}-{one}-key.docx") for one in LETTERS}
    earlier = [path for pair in paths.values() for path in pair]
    check_new(name, earlier, force)

    chosen = _fill(*candidates(topics, seed), int(minutes / MINUTES_PER_MARK), seed)
    drawn = {one: variants(one, versions, seed) for one in chosen}
    marks = sum(each[0].marks for each in drawn.values())
    if not marks:
        raise ValueError(f"No question fits in {minutes} minutes. Allow more with --minutes.")
    if abs(marks * MINUTES_PER_MARK - minutes) > MINUTES_PER_MARK:
        minutes = round(marks * MINUTES_PER_MARK)
        print(f"The questions on these topics make a paper of {minutes} minutes.")

    files, formulas = {}, formula_sheet(max(one.chapter for one in chosen))
    for version, letter in enumerate(LETTERS[:versions]):
        paper = _in_order([(one, each[version]) for one, each in drawn.items()], f"{seed}/{letter}")
        title, key_title = f"{name}, version {letter}", f"KEY to {name}, version {letter}"
        with TemporaryDirectory() as temporary:
            pictures = Path(temporary)
            text = _front(marks, minutes) + _questions(paper, pictures, key=False) + formulas
            files[paths[letter][0]] = word(title, text, pictures)
            text = _key_front(paper, seed) + _questions(paper, pictures, key=True)
            files[paths[letter][1]] = word(key_title, text, pictures)
    for path, content in files.items():
        replace_file(path, content)
    for path in set(earlier) - set(files):
        path.unlink(missing_ok=True)
    print(f"{len(chosen)} questions, {marks} marks, {minutes} minutes, from --seed {seed}.")
    print(f"The papers are in {papers}\nThe keys are in {keys}")


def _fill(required: list[Question], pool: list[Question], marks: int, seed: int) -> list[Question]:
    """Add questions of each kind up to its share of the marks, and then any that still fit."""
    sample = {one: variants(one, 1, seed)[0] for one in required + pool}
    chosen = list(required)
    shares = [(kind, share) for kind, (_, share) in PARTS.items()]
    for kind, share in [*shares, (object, 1.0)]:
        while fitting := [
            one
            for one in pool
            if one not in chosen
            and isinstance(sample[one], kind)
            and sum(sample[each].marks for each in [*chosen, one]) <= share * marks
        ]:
            # Take from the chapter, and then the lesson, that has had least so far.
            chapters, lessons = [one.chapter for one in chosen], [one.lesson for one in chosen]
            used = {one: (chapters.count(one.chapter), lessons.count(one.lesson)) for one in fitting}
            chosen.append(min(fitting, key=used.__getitem__))
    return in_course_order(chosen)


def _in_order(paper: Paper, seed: str) -> Paper:
    """Multiple choice first, in this version's own order. The other parts follow the course."""
    written, numbers, choices = ([row for row in paper if isinstance(row[1], kind)] for kind in PARTS)
    Random(seed).shuffle(choices)
    return choices + numbers + written


def _front(marks: int, minutes: int) -> str:
    blank = r"\_" * 28
    return (
        f"Name: {blank} Student id: {blank}\n\n"
        f"You have **{minutes} minutes** for **{marks} marks**. You may use a calculator, and the formula "
        "sheet at the end. Logarithms are natural. For multiple choice, circle one letter. For calculations, "
        "show your working.\n\n"
    )


def _key_front(paper: Paper, seed: int) -> str:
    letters = [f"{n}\N{NBSP}{_letter(one)}" for n, (_, one) in enumerate(paper, 1) if isinstance(one, Choice)]
    return (
        f"Drawn from seed {seed}. A calculation earns one mark for its method and one for its value, which "
        f"may be out by 1 in the last decimal place.\n\n**{' · '.join(letters) or 'No multiple choice'}**\n\n"
    )


def _letter(drawn: Choice) -> str:
    return LETTERS[[option.right for option in drawn.options].index(True)]


def _questions(paper: Paper, pictures: Path, key: bool) -> str:
    blocks = []
    for number, (question, drawn) in enumerate(paper, 1):
        if (part := f"## {PARTS[type(drawn)][0]}") not in blocks:
            blocks.append(part)
        heading = f"### Question {number} ({count(drawn.marks, 'mark')})"
        if key:
            heading += f": lesson {question.lesson}, `{question.name}`"
        blocks += [heading, with_picture(drawn, pictures)]
        if key:
            answer = f"Answer {_letter(drawn)}" if isinstance(drawn, Choice) else "Answer"
            blocks.append(f"**{answer}:** {solution(drawn)}")
        elif isinstance(drawn, Choice):
            blocks.append("\n".join(f"({a}) {b.text}" for a, b in zip(LETTERS, drawn.options, strict=False)))
        elif isinstance(drawn, Number):
            blocks += ["&nbsp;"] * 5 + ["Answer: " + r"\_" * 16]
        else:
            blocks += ["&nbsp;"] * (4 * drawn.marks)
    return "\n\n".join(blocks) + "\n\n"
