"""`labkit assign`: compute the keys, keep them in the class folder, and write a release without them."""

import difflib
import re
import shutil
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import joblib
from nbformat import NotebookNode

from ...tables.downloads import locate
from .. import pairs
from ..build import data_sets
from ..exercises import Exercise, exercise_name, exercises, parse
from ..notebooks import as_bytes
from .assignment import Document, digest, has_typed_figures, questions
from .folder import Folder, write
from .release import release
from .solving import PUBLIC, Solved, draw_versions, solve, unchanged
from .store import opened

MAX_VERSIONS = 200


def assign(
    name: str,
    wanted: Sequence[str],
    root: Path,
    seed: int | None = None,
    versions: int = 1,
    force: bool = False,
) -> None:
    """Write ``root/release/name``, or nothing at all if any source is at fault."""
    folder = Folder(root, name)
    paths = {exercise_name(path): path for path in map(_find, wanted)}
    if len({one.casefold() for one in paths}) < len(wanted):
        raise ValueError(f"Two of the exercises have the same name: {', '.join(wanted)}.")
    if any(folder.release.resolve() in path.resolve().parents for path in paths.values()):
        raise ValueError(f"Keep your sources outside {folder.release}, which students are given.")
    if (versions > 1 and seed is None) or versions > MAX_VERSIONS:
        raise ValueError(f"--versions needs --seed N as well, and can be at most {MAX_VERSIONS}.")
    sources = {one: pairs.read(path) for one, path in paths.items()}
    parsed = {one: parse(source, one) for one, source in sources.items()}

    old = folder.load() if folder.keys.exists() else None
    assignment: Document = {"seed": seed, "versions": versions, "exercises": {}}
    solutions = {}
    with TemporaryDirectory() as scratch, ThreadPoolExecutor(joblib.cpu_count()) as pool:
        data = Path(scratch)
        for one, path in paths.items():
            _gather_data(path, parsed[one], data)
        for one, source in sources.items():
            held = _held_draws(old, assignment, source, one)
            public, solved = _solve_all(source, one, assignment, held, data, pool)
            assignment["exercises"][one] = _released(source, one, name, public, solved)
            for number, version in enumerate(solved, 1):
                solutions[f"{one}-version-{number}" if len(solved) > 1 else one] = version.notebook
        files = {p.relative_to(data).as_posix(): p.read_bytes() for p in data.rglob("*") if p.is_file()}
    assignment["data"] = digest({file: content.hex() for file, content in files.items()})
    with folder.alone():
        _refuse_to_lose(folder, old, assignment, force)
        _write(folder, old, assignment, files, solutions)

    points = sum(question["points"] for question in questions(assignment).values())
    print(f"{name} is ready to hand out, for {points:g} points: {folder.release}")
    if files:
        print(f"It includes these files, which the questions name: {', '.join(files)}.")
    print(f"Hand out that folder alone. The rest of {root} holds the keys.")
    print(f"Worked solutions, to give out afterwards: {folder.path('solutions')}")
    for one, path in paths.items():
        is_public = path.resolve().with_suffix(".ipynb") in exercises().values()
        released = assignment["exercises"][one]
        if caveat := _caveat(released, seed, is_public):
            print(f"{one}: {caveat}")
        asked = released["versions"][0]["questions"]
        if typed := [question["name"] for question in asked if has_typed_figures(question, released)]:
            print(f"{one}: the figures in these model answers do not follow the draw: {', '.join(typed)}.")


def _find(wanted: str) -> Path:
    if wanted in exercises():
        return exercises()[wanted]
    if Path(wanted).is_file() and Path(wanted).suffix in (".ipynb", ".py"):
        return Path(wanted)
    near = difflib.get_close_matches(wanted, exercises(), n=1)
    advice = f"Did you mean {near[0]}?" if near else f"The exercises are {', '.join(exercises())}."
    raise ValueError(f"{wanted!r} is neither an exercise of the course nor an .ipynb or .py file. {advice}")


def _gather_data(path: Path, exercise: Exercise, data: Path) -> None:
    """Copy the files beside a source that the students' cells name."""
    given = "\n".join(cell.source for cell in exercise.cells)
    for text in re.findall(r"""(?:["'`]|]\()([^"'`\n]{1,150}?\.\w{1,8})["'`)]""", given):
        file, inside = path.parent / text, not Path(text).anchor and ".." not in Path(text).parts
        if inside and file.suffix not in (".py", ".ipynb") and file.is_file():
            if (data / text).exists() and (data / text).read_bytes() != file.read_bytes():
                raise ValueError(f"Two exercises read different files called {text}. Rename one.")
            write(data / text, file.read_bytes())


def _held_draws(old: Document | None, assignment: Document, source: NotebookNode, name: str) -> list[int]:
    """The draws that students may hold already. A corrected key must be computed on the same data."""
    if (
        not old
        or old["seed"] is None
        or _options(old) != _options(assignment)
        or name not in old["exercises"]
    ):
        return []
    released = old["exercises"][name]
    draws = [version["draw"] for version in released["versions"] if version["draw"] is not None]
    before = _drawing(released["notebook"]["cells"])
    if before != _drawing(parse(source, name, draws[0] if len(draws) == 1 else "SEED").cells):
        raise ValueError(
            f"{name} now draws its data in another way, so new keys would not fit the notebooks that "
            "students may hold. Grade it as it is, choose another name or --seed, or put back its "
            "WITH SEED lines, which gave:\n" + "\n".join(before)
        )
    return draws


def _drawing(cells: Sequence[Document]) -> list[str]:
    """The lines of a student's notebook that draw its data."""
    return re.findall(r"(?m)^(.*)  # .* own data: keep", "\n".join(cell["source"] for cell in cells))


def _solve_all(
    source: NotebookNode, name: str, assignment: Document, held: list[int], data: Path, pool: Executor
) -> tuple[Solved, list[Solved]]:
    """The solution on the public data, and on each version."""
    for loaded in data_sets(source):
        locate(loaded)  # Any download happens here, in sight, and not in a kernel.
    public = pool.submit(solve, source, name, None, data).result()  # A kernel takes its thread's event loop.
    if assignment["seed"] is None or not parse(source, name).redraws:
        return public, [public]
    if not held:
        print(f"{name}: solving it on each draw...", flush=True)
        solved = draw_versions(source, name, assignment["seed"], assignment["versions"], data, public, pool)
    else:
        try:
            solved = list(pool.map(lambda draw: solve(source, name, draw, data), held))
        except ValueError as error:
            raise ValueError(f"Students may hold the data drawn before, and on those, {error}") from None
    for version in solved:
        for question, key in version.keys.items():
            key["mistakes"].append([PUBLIC, public.keys[question]["right"]])
    return public, solved


def _released(
    source: NotebookNode, name: str, assignment: str, public: Solved, solved: list[Solved]
) -> Document:
    return {
        "notebook": release(source, name, assignment, [version.draw for version in solved], public.keys),
        "versions": [{"draw": version.draw, "questions": version.questions} for version in solved],
        "public": public.questions,
        "unchanged": unchanged(public, solved),
        "loads": data_sets(source),
    }


def _options(assignment: Document) -> str:
    versions = f" --versions {assignment['versions']}" if assignment["versions"] > 1 else ""
    return "no --seed" if assignment["seed"] is None else f"--seed {assignment['seed']}{versions}"


def _refuse_to_lose(folder: Folder, old: Document | None, assignment: Document, force: bool) -> None:
    if not old:
        if folder.release.exists() and any(folder.release.iterdir()):
            raise ValueError(f"{folder.release} holds files that labkit did not put there. Move them first.")
        return
    if old != assignment and not force:
        raise ValueError(
            f"{folder.name} is already assigned, with other questions or data, and students may hold that "
            "release. Choose another name, or replace it and its keys with --force."
        )
    if not _is_graded(folder):
        return
    graded = f"{folder.name} has been graded, so"
    if questions(old).keys() != questions(assignment).keys():
        raise ValueError(f"{graded} its questions must keep their names. Choose another name.")
    if _options(old) != _options(assignment):
        raise ValueError(f"{graded} its data must stay the same. Give {_options(old)}.")


def _is_graded(folder: Folder) -> bool:
    if not folder.store.exists():
        return folder.path("autograded").exists()
    with opened(folder.store) as store:
        return bool(store.records())


def _write(
    folder: Folder,
    old: Document | None,
    assignment: Document,
    files: dict[str, bytes],
    solutions: dict[str, NotebookNode],
) -> None:
    worked = folder.path("solutions")
    if old:
        for name, released in old["exercises"].items():
            (folder.release / f"{name}.ipynb").unlink(missing_ok=True)
            for ending in ["", *(f"-version-{n + 1}" for n in range(len(released["versions"])))]:
                (worked / f"{name}{ending}.ipynb").unlink(missing_ok=True)
        for file in filter(Path.is_file, folder.data.rglob("*")):
            (folder.release / file.relative_to(folder.data)).unlink(missing_ok=True)
        shutil.rmtree(folder.data, ignore_errors=True)
    folder.save(assignment)
    for name, content in files.items():
        for place in (folder.data, folder.release, worked):
            write(place / name, content)
    notebooks = {name: released["notebook"] for name, released in assignment["exercises"].items()}
    for place, named in (folder.release, notebooks), (worked, solutions):
        for name, notebook in named.items():
            write(place / f"{name}.ipynb", as_bytes(notebook))


def _caveat(released: Document, seed: int | None, public: bool) -> str:
    """What a student could copy."""
    start = "its worked solution is public. " if public else ""
    if seed is None:
        return f"{start}Add --seed N to give this class its own data and keys." if public else ""
    if released["versions"][0]["draw"] is None:
        return (
            f"{start}It has no data to draw again (no WITH SEED line), so --seed changes none of its answers."
        )
    same = f" These stay the same: `{'`, `'.join(released['unchanged'])}`." if released["unchanged"] else ""
    count = len(released["versions"])
    own = f"{count} versions of the data, each" if count > 1 else "its own data,"
    return f"{start}The class has {own} with its own answers.{same} Copied code still runs."
