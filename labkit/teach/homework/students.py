"""Who is who: the records in the store, the names that they go by, and their places on the roster."""

from collections import Counter

from .assignment import Document
from .handmade_file_names import simple
from .lms_file_names import CANVAS
from .roster_and_import import Person, Roster
from .store import Store, new_record
from .submissions import Submission
from .submitted_files import Owner


class Students:
    def __init__(self, store: Store) -> None:
        self.records = store.records()
        rows = store.setting("roster")
        self.roster = Roster(rows) if rows else None
        self.match()

    def match(self) -> None:
        """Set ``people`` and ``labels``, by key. Two records that lead to one person are both unmatched."""
        found = {r["key"]: self.roster.find(r) if self.roster else None for r in self.records}
        claims = Counter(found.values())
        self.people: dict[str, Person] = {k: p for k, p in found.items() if p and claims[p] == 1}
        names = {record["key"]: record["name"] for record in self.records}
        names |= {key: person.name for key, person in self.people.items() if person.name}
        namesakes = Counter(map(str.casefold, names.values()))
        self.labels = dict(names)
        for record in self.records:
            key = record["key"]
            if namesakes[names[key].casefold()] > 1:
                self.labels[key] += f" ({record['id'] or key})"

    def named(self, text: str) -> list[Document]:
        """The records that a name or an id, as a person would type it, may mean."""
        if labelled := [r for r in self.records if simple(self.labels[r["key"]]) == simple(text)]:
            return labelled
        if self.roster and (people := self.roster.named(text)):
            return [r for r in self.records if self.people.get(r["key"]) in people]
        *first, last = text.split() or [""]
        return [
            record
            for record in self.records
            if simple(text) in (simple(record["name"]), simple(record["id"] or record["name"]))
            or (record["lms"] == CANVAS and simple(last + "".join(first)) == simple(record["name"]))
        ]

    def is_known(self, text: str) -> bool:
        return bool(text and (self.named(text) or (self.roster and self.roster.named(text))))

    def only(self, text: str) -> Document:
        if len(found := self.named(text)) != 1:
            options = f" Say which: {'; '.join(self.labels[r['key']] for r in found)}." if found else ""
            raise ValueError(f"{len(found) or 'No'} students are called {text!r}.{options}")
        return found[0]

    def place(self, submissions: list[Submission]) -> list[Document]:
        """The record of each submission: the one that the student has already, or a new one."""
        names = Counter(simple(submission.owner.name) for submission in submissions)
        earlier = [self._earlier(one, names[simple(one.owner.name)] == 1) for one in submissions]
        placed: list[Document] = []
        for submission, record in zip(submissions, earlier, strict=True):
            owner = submission.owner
            if record in placed:
                other = submissions[placed.index(record)].owner
                raise ValueError(f"{other.name} and {owner.name} are one student. Give them one folder.")
            if not record:
                record = _new_record(owner)
                while record["key"] in {other["key"] for other in self.records}:
                    record["key"] += "+"
                self.records.append(record)
            # An anonymous download must not take away an id that is known by now.
            if owner.lms and (record["id"] in ("", owner.id) or not owner.id.startswith("anon_")):
                uploads = {*record["uploads"], *(file.owner.upload for file in submission.files)} - {0}
                record.update(name=owner.name, id=owner.id, lms=owner.lms, reply=owner.reply)
                record["uploads"] = sorted(uploads)
            placed.append(record)
        self.match()
        return placed

    def _earlier(self, submission: Submission, is_unique: bool) -> Document | None:
        owner = submission.owner
        if not owner.lms:
            on_roster = self.roster.named(owner.name) if self.roster else []
            found = self.named(owner.name)
            if len(on_roster) > 1 and found:
                raise ValueError(f"Several on the roster are called {owner.name}. Name the folder by an id.")
            return self.only(owner.name) if found else None
        # Canvas keeps the numbers of uploads when it ends anonymous grading, and changes all else.
        uploads = {file.owner.upload for file in submission.files}
        same = [r for r in self.records if r["id"] == owner.id and r["lms"] in (owner.lms, "")]
        same = same or [r for r in self.records if uploads & set(r["uploads"])]
        if same:
            return same[0]
        namesakes = self.named(owner.name) if is_unique else []
        if self.roster and (person := self.roster.find(_new_record(owner))):
            namesakes = [r for r in self.records if self.people.get(r["key"]) is person]
        by_hand = [record for record in namesakes if not record["id"]]
        return by_hand[0] if len(by_hand) == 1 else None


def _new_record(owner: Owner) -> Document:
    """The key stays when the student's name or id changes, since their marks are kept under it."""
    return new_record(f"{simple(owner.name)}#{owner.id}", owner.name, id=owner.id, lms=owner.lms)
