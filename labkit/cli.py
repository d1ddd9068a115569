"""The ``labkit`` command. Each subcommand imports its work when it runs, so that ``--help`` is instant."""

import argparse
import io
import secrets
import sys
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

# What each command says when a package is missing.
_REINSTALL = (
    "The installation is incomplete. In the course's folder, start the command with `uv run`, or run "
    "`pip install .` once. If you installed a .whl file, put its name in place of the dot."
)
_INSTRUCTOR = (
    "This needs the `instructor` extra. In the course's folder, start the command with "
    '`uv run --extra instructor`, or run `pip install ".[instructor]"` once. '
    "If you installed a .whl file, put its name in place of the dot."
)
_BOOK = (
    "This needs the `book` extra. In a checkout, start the command with `uv run --extra book`, "
    'or run `pip install -e ".[book]"` once.'
)


def _start(args: argparse.Namespace) -> None:
    from .teach.warm_up import warm_up

    if not args.no_launch:
        warm_up()
    from .teach.workspace import start

    start(args.dir, solutions=args.solutions, only=args.chapters, launch=not args.no_launch)


def _fetch(args: argparse.Namespace) -> None:
    from .tables.downloads import fetch

    paths = fetch(args.dir)
    print(f"All {len(paths)} data files are in {paths[0].parent}")


def _assign(args: argparse.Namespace) -> None:
    from .teach.homework.assigning import assign

    assign(args.name, args.exercises, args.dir, args.seed, args.versions, args.force)


def _grade(args: argparse.Namespace) -> None:
    from .teach.homework.grading import Limits, Options, grade

    options = Options(
        limits=Limits(args.timeout, args.memory),
        jobs=args.jobs,
        level=args.level,
        roster=args.roster,
        column=args.column,
        due=args.due,
        match=args.match,
        drop=args.drop,
    )
    grade(args.name, args.submissions, args.dir, options)


def _mark(args: argparse.Namespace) -> None:
    from .teach.homework.marking import mark

    mark(args.name, args.dir)


def _quiz(args: argparse.Namespace) -> None:
    from .teach.quizzes.quiz import quiz

    quiz(args.name, args.topics, args.dir, args.format, args.seed, args.questions, args.variants, args.force)


def _exam(args: argparse.Namespace) -> None:
    from .teach.quizzes.exam import exam

    exam(args.name, args.topics, args.dir, args.seed, args.versions, args.minutes, args.force)


def _slides(args: argparse.Namespace) -> None:
    from .teach.slides.command import write_slides

    write_slides(args.week, args.dir, args.seed, args.force)


def _time(text: str) -> str:
    try:
        return f"{datetime.strptime(text, '%Y-%m-%d %H:%M'):%Y-%m-%d %H:%M}"
    except ValueError:
        raise argparse.ArgumentTypeError(f'{text!r} is not a time like "2027-01-05 23:59"') from None


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _build(args: argparse.Namespace) -> None:
    from .teach.build import build

    build(args.paths)


def _book(args: argparse.Namespace) -> None:
    from .teach.book.site import build_book

    print(f"The book is at {build_book(args.out, address=args.address, repository=args.repository)}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="labkit", description="A course in logistic regression.")
    parser.set_defaults(advice=_REINSTALL)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    start = commands.add_parser("start", help="copy the course to your own folder and open it in JupyterLab")
    start.add_argument("dir", nargs="?", type=Path, metavar="DIR", help="default: my-course")
    start.add_argument("--chapters", metavar="0-4", help="take only these, now and later; `all` undoes it")
    start.add_argument("--solutions", action="store_true", help="add the exercises' worked solutions")
    start.add_argument("--no-launch", action="store_true", help="copy only, without opening JupyterLab")
    start.set_defaults(run=_start)

    fetch = commands.add_parser("fetch", help="download every data set now, to work offline later")
    fetch.add_argument(
        "dir", nargs="?", type=Path, metavar="DIR", help="default: your cache, where lk.load looks"
    )
    fetch.set_defaults(run=_fetch)

    assign = commands.add_parser("assign", help="for instructors: make an assignment to hand out")
    grade = commands.add_parser("grade", help="for instructors: grade a folder or zip of submissions")
    mark = commands.add_parser("mark", help="for instructors: mark written answers in the browser")
    for command in (assign, grade, mark):
        command.add_argument("name", metavar="NAME", help="the assignment, such as hw1")
    assign.add_argument(
        "exercises", nargs="+", metavar="EXERCISE", help="a name, or your own notebook's path"
    )
    assign.add_argument("--seed", type=int, metavar="N", help="draw this class's own data, with its own keys")
    assign.add_argument(
        "--versions", type=_positive, default=1, metavar="K", help="draw K sets; a student's id picks one"
    )
    assign.add_argument("--force", action="store_true", help="replace an assignment of that name")
    assign.set_defaults(run=_assign)
    grade.add_argument(
        "submissions", nargs="?", type=Path, metavar="SUBMISSIONS", help="leave out to write the reports only"
    )
    grade.add_argument("--roster", type=Path, metavar="FILE", help="the class, as your LMS exports it")
    grade.add_argument("--column", metavar="TITLE", help="the roster's column for the grades; default: NAME")
    grade.add_argument("--due", type=_time, metavar="TIME", help='later work is late: "2027-01-05 23:59"')
    grade.add_argument(
        "--match", nargs=2, action="append", default=[], metavar=("STUDENT", "ID"), help="an id on the roster"
    )
    grade.add_argument("--drop", action="append", default=[], metavar="STUDENT", help="take a student out")
    grade.add_argument("--level", type=int, choices=range(6), help="which name in a path is the student's")
    grade.add_argument("--timeout", type=_positive, default=60, help="seconds for a cell; default: 60")
    grade.add_argument("--memory", type=_positive, default=2048, help="MB for a notebook; default: 2048")
    grade.add_argument("--jobs", type=_positive, help="notebooks at a time; default: one for each core")
    grade.set_defaults(run=_grade)
    mark.set_defaults(run=_mark)

    quiz = commands.add_parser("quiz", help="for instructors: write a quiz for Canvas or Moodle")
    exam = commands.add_parser("exam", help="for instructors: write exam papers and their keys, for Word")
    for command in (quiz, exam):
        command.add_argument("name", metavar="NAME", help="what to call it, such as q1 or mid")
        command.add_argument(
            "topics", nargs="+", metavar="TOPIC", help="3, 3.2, 1-4, a question's name, or your own .py file"
        )
        command.add_argument(
            "--seed", type=int, default=secrets.randbelow(10**9), metavar="N", help="default: a new one"
        )
        command.add_argument("--force", action="store_true", help="replace the files of that name")
    quiz.add_argument("--format", choices=["canvas", "moodle"], required=True)
    quiz.add_argument("--questions", type=_positive, default=10, metavar="N", help="default: 10")
    quiz.add_argument("--variants", type=_positive, default=5, metavar="K", help="of each; default: 5")
    quiz.set_defaults(run=_quiz)
    exam.add_argument("--versions", type=_positive, default=2, metavar="K", help="default: 2")
    exam.add_argument("--minutes", type=_positive, default=60, metavar="N", help="default: 60")
    exam.set_defaults(run=_exam)

    slides = commands.add_parser("slides", help="for instructors: write a week's lectures, with a PowerPoint")
    slides.add_argument("week", type=_positive, metavar="WEEK", help="1 to 12")
    slides.add_argument("--seed", type=int, default=0, metavar="N", help="draw other numbers for the votes")
    slides.add_argument("--force", action="store_true", help="replace that week's files")
    slides.set_defaults(run=_slides)

    for command in (assign, grade, mark, quiz, exam, slides):
        command.add_argument(
            "--dir", type=Path, default="my-class", metavar="CLASS", help="default: my-class"
        )
        command.set_defaults(advice=_INSTRUCTOR)

    build = commands.add_parser("build", help="for authors: turn scripts into executed notebooks")
    build.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="default: every chapter")
    build.set_defaults(run=_build)

    book = commands.add_parser("book", help="for authors: build the course as a static site")
    book.add_argument("out", nargs="?", type=Path, metavar="DIR", help="default: book/_build/html")
    book.add_argument("--address", metavar="URL", help="where the site will be served")
    book.add_argument("--repository", metavar="OWNER/NAME", help="on GitHub; adds Open in Colab")
    book.set_defaults(run=_book, advice=_BOOK)

    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, output is in an encoding that lacks most of the world's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    args = _parser().parse_args(argv)
    try:
        args.run(args)
    except (ValueError, OSError) as error:
        print(f"labkit: {error}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        print(f"labkit: {error}. {args.advice}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
