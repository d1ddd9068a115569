"""Read whose each file is from folders and names that people made. Where that is unclear, stop and show."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ... import wording
from .submitted_files import Upload

_NOBODY = (
    r"\(\d+\)|copy(?: of)? ?\d*|v\d+|final|late|submissions?|submitted|downloads|desktop|documents"
    r"|(?:homework|assignment|hw|notebook|untitled|solutions?|answers)(?:[ _-]?\d\d?)?"
    r"|(?:part|week)[ _-]?\d\d?"
)
_SECTION = re.compile(r"(?i)(section|sec|class|cohort|period|lab|tutorial|seminar|group|team)([\W_]+\w+|\d+)")


@dataclass
class Layout:
    """How to read the paths in one batch. Level 0 of a path is ``origin``, the folder or zip given."""

    origin: str
    titles: Sequence[str]  # of the assignment and its exercises
    is_known: Callable[[str], bool]  # Whether a name is on the roster, or was graded before.
    is_first: bool  # Whether nobody has been graded yet.
    level: int | None = None

    def students(self, files: Sequence[Upload]) -> list[str]:
        """A name for each file, or "" for one that is nobody's."""
        notebooks = [file for file in files if file.exercise]
        if self.level is not None:
            return [self._at(file, self.level) for file in files]
        origin = self._name_in(self.origin)
        could_be_one = len(notebooks) == len({file.exercise for file in notebooks})
        if self.is_known(origin) or (could_be_one and not any(self._names(f.parts) for f in notebooks)):
            return [origin] * len(files)

        wrappers = self._wrappers(notebooks)
        strangers = [file for file in notebooks if not self.is_known(self._student(file, wrappers))]
        # `Dev Rao`, holding `mine.ipynb`, looks just like `extra`, holding `Dev Rao.ipynb`.
        is_loose = origin and strangers == notebooks and not any(map(self._folders, notebooks))
        is_class = self.is_first and (len(notebooks) == 1 or not could_be_one)
        if (
            (is_loose and not is_class)
            or self._may_merge(notebooks, strangers, wrappers)
            or self._may_split(strangers, wrappers)
        ):
            raise self._refusal(notebooks, 0 if is_loose else 1)
        return [self._student(file, wrappers) for file in files]

    def _student(self, file: Upload, wrappers: set[str]) -> str:
        return next((name for name in self._names(file.parts) if name not in wrappers), "")

    def _wrappers(self, notebooks: list[Upload]) -> set[str]:
        """The folders that hold several students: sections, one around all, and any of known names."""
        found = {n for file in notebooks for n in self._names(file.parts)[:-1] if _SECTION.fullmatch(n)}
        below: dict[str, set[tuple[str, bool]]] = defaultdict(set)
        for file in notebooks:
            top, *rest = [name for name in self._names(file.parts) if name not in found] or [""]
            below[top] |= {(name, name in self._folders(file)) for name in rest[:1]}
        for top, inside in below.items():
            are_folders = all(is_folder for _, is_folder in inside)
            is_all = len(below) == 1 and (are_folders or top == self._name_in(self.origin))
            known = sum(self.is_known(name) for name, _ in inside)
            # One file with a known name may be a classmate's, handed in by a newcomer.
            holds_known = known >= 2 or (known == 1 and are_folders)
            if not self.is_known(top) and ((is_all and len(inside) > 1) or holds_known):
                found.add(top)
        return found

    def _may_merge(self, notebooks: list[Upload], strangers: list[Upload], wrappers: set[str]) -> bool:
        """Whether a folder that this reading takes for a new student might hold other students' work."""
        paths = [self._names(file.parts) for file in notebooks]
        above_wrappers = [path[:at] for path in paths for at, name in enumerate(path) if name in wrappers]
        copies: dict[tuple[str, str | None], set[tuple[str, ...]]] = defaultdict(set)
        for file in strangers:
            path, student = self._names(file.parts), self._student(file, wrappers)
            others = tuple(name for name in path if name != student)
            # `Tuesday/Bo.ipynb` looks like `Ann/mine.ipynb`, but beside a section it may well be another.
            beside_section = student in path[:-1] and path[: path.index(student)] in above_wrappers
            if beside_section or any(map(self.is_known, others)):
                return True
            if others:
                copies[simple(student), file.exercise].add(others)
        nested = [len(set(self._folders(file)) - wrappers) > 1 for file in strangers]
        return (bool(nested) and all(nested)) or any(len(found) > 1 for found in copies.values())

    def _may_split(self, strangers: list[Upload], wrappers: set[str]) -> bool:
        """Whether two new students may be one, as when `Ann` and `Ann extra` answer different exercises."""
        answered = defaultdict(set)
        for file in strangers:
            answered[self._student(file, wrappers).casefold()].add(file.exercise)
        return any(
            re.match(rf"{re.escape(short)}[\W_]", long) and not answered[short] & answered[long]
            for short in answered
            for long in answered
        )

    def _refusal(self, notebooks: list[Upload], first: int) -> ValueError:
        lines = ["It is not clear whose these files are, so nothing was changed. They could be read as:"]
        for level in range(first, max(len(self._names(file.parts)) for file in notebooks) + 1):
            lines.append(f"  --level {level}   {reading([self._at(file, level) for file in notebooks])}")
        lines.append(
            "Give the --level that is right, or --roster, or put each student's files in one folder."
        )
        return ValueError("\n".join(lines))

    def _at(self, file: Upload, level: int) -> str:
        """The name at a level of a file's path, or its last name if it has fewer."""
        if level == 0:
            return self._name_in(self.origin)
        names = self._names(file.parts)[:level]
        return names[-1] if names else ""

    def _folders(self, file: Upload) -> list[str]:
        return self._names(file.parts[:-1])

    def _names(self, parts: Sequence[str]) -> list[str]:
        """The parts of a path that could be somebody's name."""
        names: dict[str, str] = {}
        for name in filter(None, map(self._name_in, parts)):
            names.setdefault(simple(name), name)
        return list(names.values())

    def _name_in(self, part: str) -> str:
        """What is left of a file's or folder's name without the assignment's title and marks of a version."""
        stem = re.sub(r"(?i)(\.(ipynb|zip|txt|json|pdf|docx?|html|py))+$", "", part).strip()
        titles = sorted(self.titles, key=len, reverse=True)
        words = "|".join(r"[\W_]*".join(re.findall(r"[^\W_]+", title)) for title in titles)
        left = re.sub(rf"(?i)(?<![^\W_])(?:{words}|{_NOBODY})(?![^\W_])|\(\d+\)", "", stem)
        return stem if left == stem or self.is_known(stem) else left.strip(" _-.")


def simple(name: str) -> str:
    """A name without what varies when people or systems write it."""
    return re.sub(r"[\W_]", "", name.casefold()) or name


def reading(names: Sequence[str]) -> str:
    """The students that a reading makes, from the name that it gives each notebook."""
    counts = Counter(name or "nobody" for name in names)
    shown = [name if count == 1 else f"{name} ({count} notebooks)" for name, count in counts.most_common()]
    return f"{wording.count(len(counts), 'student')}: {wording.series(shown, most=6)}"
