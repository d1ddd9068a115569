"""The class list that a learning management system exports, and the file of grades that it imports."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ...course.practice.versions import plain_id
from .assignment import Document
from .handmade_file_names import simple
from .lms_file_names import BLACKBOARD, BRIGHTSPACE, CANVAS, MOODLE
from .sheets import Row, read_sheet, sheet

# The columns that tell each system's export, and the one with the id that its download of files has too.
_SYSTEMS = {
    BRIGHTSPACE: ({"End-of-Line Indicator"}, ""),
    CANVAS: ({"ID", "Section"}, "ID"),
    MOODLE: ({"Identifier", "Grade"}, "Identifier"),
    BLACKBOARD: ({"Username", "Last Name", "First Name"}, "Username"),
}
# How each titles a column of grades.
_GRADES = {
    BRIGHTSPACE: r"(?P<title>.+?) Points Grade(?:.*MaxPoints:(?P<out_of>[\d.,]+))?.*",
    CANVAS: r"(?P<title>.+) \(\d+\)",
    BLACKBOARD: r"(?P<title>.+?) \[Total Pts: (?P<out_of>[\d.,]+).*",
}
_CANVAS_OWN = "Student|LastName|FirstName|ID|SIS User ID|SIS Login ID|Integration ID|Root Account|Section"
_IDS = re.compile(
    r"(?i)(sis (user|login)|integration|student|user|login)?[ _]?id|id ?number|student[ _]?(number|no\.?)"
    r"|org ?defined ?id|user ?name|e-?mail( address)?|identifier"
)
_NAMES = re.compile(r"(?i)(student|full)?[ _]?name|student")
_FIRST, _LAST = re.compile(r"(?i)(first|given)[ _]?name"), re.compile(r"(?i)(last|family|sur)[ _]?name")


@dataclass(frozen=True, eq=False)
class Person:
    row: Row
    name: str
    id: str
    ids: frozenset[str]  # Every id of theirs, made plain.
    spellings: frozenset[str]  # of their name, made simple


class Roster:
    """``lms`` is "" for any other list with ids, such as the export of Moodle's whole gradebook."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows, self.columns = rows, list(rows[0])
        self.lms = next((lms for lms, (needed, _) in _SYSTEMS.items() if needed <= set(self.columns)), "")
        self.id_columns = list(filter(_IDS.fullmatch, self.columns))
        headings = (re.fullmatch(_GRADES[self.lms], c) for c in self.columns if self.lms in _GRADES)
        self._grades = list(filter(None, headings))
        self.people = [self._person(row) for row in rows if any(row[c] for c in self.id_columns)]

    @classmethod
    def read(cls, path: Path) -> "Roster":
        if not path.is_file() or path.suffix.lower() in (".xlsx", ".ods", ".zip"):
            raise ValueError(f"The roster {path} must be a CSV file, as the system exports it.")
        rows = read_sheet(path)
        if not rows or not cls(rows).people:
            raise ValueError(
                f"{path} has no column of ids, such as ID, Username, Identifier or Email address. Give the "
                "gradebook as Canvas, Blackboard or Brightspace exports it in English, or Moodle's grading "
                "worksheet."
            )
        return cls(rows)

    def named(self, text: str) -> list[Person]:
        """Those who have this id, or a student number that stands in this text, or else this name."""
        ids = {plain_id(one) for one in [text, *re.findall(r"[^\W_]*\d{5,}", text)]}
        by_id = [person for person in self.people if ids & person.ids]
        return by_id or [person for person in self.people if simple(text) in person.spellings]

    def find(self, record: Document) -> Person | None:
        """By id where the download and the roster share one. A name counts only if one student has it."""
        if record["match"]:
            found = self.named(record["match"])
        elif record["id"] and self.lms in (CANVAS, MOODLE, BLACKBOARD) and record["lms"] in (self.lms, ""):
            found = [person for person in self.people if plain_id(person.id) == plain_id(record["id"])]
            if self.lms == MOODLE:  # It names a team's folder by the team's id, which is some student's too.
                found = [person for person in found if _could_be(record["name"], person)]
        else:
            found = self.named(record["id"] if record["lms"] == BLACKBOARD else record["name"])
        if len(found) > 1:
            entered = {work["student_id"] for work in record["exercises"].values()}
            found = [person for person in found if entered & person.ids]
        return found[0] if len(found) == 1 else None

    def grade_column(self, wanted: str) -> tuple[str, float | None] | None:
        """The heading of the column with this title, and what it is out of."""
        if self.lms == MOODLE:
            maxima = [value for c, value in self.rows[0].items() if c.casefold() == "maximum grade"]
            return "Grade", _number("".join(maxima))
        possible = next((row for row in self.rows if "Points Possible" in row.values()), {})  # Canvas's
        for match in self._grades:
            column = match[0]
            if simple(wanted) in (simple(match["title"]), simple(column)):
                return column, _number(match.groupdict().get("out_of") or possible.get(column, ""))
        return None

    def titles(self) -> str:
        """What --column could name."""
        return ", ".join(match["title"] for match in self._grades) or "none"

    def to_import(self, title: str, scores: Mapping[Person, float], out_of: float) -> bytes:
        """Only these students and this column, so that importing changes no other grade."""
        new = f"{title} Points Grade" if self.lms == BRIGHTSPACE else title
        column, maximum = self.grade_column(title) or (new, None)
        if self.lms == MOODLE:
            header = [c for c in self.columns if c != "Feedback comments"]  # Blanks would erase them.
        elif self.lms == CANVAS:
            header = [*(c for c in self.columns if re.fullmatch(_CANVAS_OWN, c)), column]
        elif self.lms == BRIGHTSPACE:
            header = [*(c for c in self.id_columns if "mail" not in c), column, "End-of-Line Indicator"]
        else:
            header = [c for c in self.columns if any(p.fullmatch(c) for p in (_IDS, _NAMES, _FIRST, _LAST))]
            header.append(column)
        rows: list[Mapping[str, str | float]] = [
            {**person.row, column: round(score * (maximum or out_of) / out_of, 2)}
            for person, score in scores.items()
        ]
        if self.lms == CANVAS:
            rows.insert(0, {header[0]: "Points Possible", column: maximum or out_of})
        return sheet([header, *([row.get(c, "") for c in header] for row in rows)])

    def _person(self, row: Row) -> Person:
        whole, first, last = (
            next((row[c] for c in row if pattern.fullmatch(c)), "") for pattern in (_NAMES, _FIRST, _LAST)
        )
        if "," in whole:
            last, _, first = whole.partition(",")
        name = f"{first.strip()} {last.strip()}".strip() or whole
        values = [row[c].lstrip("#") for c in self.id_columns if row[c]]
        own = row.get(_SYSTEMS[self.lms][1] if self.lms else "") or values[0]
        if self.lms == MOODLE:
            own = own.rpartition(" ")[2]  # from "Participant 4715"
        ids = frozenset(map(plain_id, [own, *values, *(value.partition("@")[0] for value in values)]))
        return Person(row, name, own, ids, frozenset(map(simple, {name, last + first} - {""})))


def _could_be(name: str, person: Person) -> bool:
    """Under Moodle's blind marking, the name is the first word of the identifier."""
    words = f"{person.name} {person.row['Identifier']}".split()
    return not person.name or bool(set(map(simple, name.split())) & set(map(simple, words)))


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", text) else None
