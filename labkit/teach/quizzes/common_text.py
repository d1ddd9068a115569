"""The Markdown that quizzes and exams share."""

from pathlib import Path

from ...course.questions.kinds import Drawn, Number, Written


def prompt(drawn: Drawn) -> str:
    """The question as it is put to someone who writes or types the answer."""
    return f"{drawn.text.strip()} {drawn.instruction}" if isinstance(drawn, Number) else drawn.text.strip()


def with_picture(drawn: Drawn, folder: Path) -> str:
    """The prompt and its picture, which is saved in ``folder`` under a name that gives nothing away."""
    if not drawn.picture:
        return prompt(drawn)
    path = folder / f"figure-{len(list(folder.iterdir())) + 1}.png"
    path.write_bytes(drawn.picture.png())
    alt = drawn.picture.alt.replace("[", "(").replace("]", ")")
    return f"{prompt(drawn)}\n\n![{alt}]({path.name})"


def solution(drawn: Drawn) -> str:
    """The right answer with its reason, then the rubric or the foreseen mistakes."""
    if isinstance(drawn, Written):
        return f"{drawn.answer}\n\nOne mark for each:\n\n" + "\n".join(f"- {point}" for point in drawn.rubric)
    (right,) = (option for option in drawn.options if option.right)
    slips = [f"- *{option.text}.* {option.feedback}" for option in drawn.options if not option.right]
    return f"**{right.text}.** {right.feedback}\n\nCommon mistakes:\n\n" + "\n".join(slips)


def typed(number: object) -> str:
    """A number as an LMS reads it."""
    return str(number).replace("−", "-")


def margin(drawn: Number) -> str:
    """The tolerance and a little more, so that an answer at its edge survives floating point."""
    return f"{drawn.tolerance * 1.2 or 0.001:.10f}".rstrip("0")
