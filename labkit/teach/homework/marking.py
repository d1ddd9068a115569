"""`labkit mark`: the marking page, served by JupyterLab behind its token. Every change goes to the store."""

import json
import secrets
from itertools import takewhile
from pathlib import Path

from jupyter_server.base.handlers import JupyterHandler
from markupsafe import Markup
from tornado import web

from .. import rubrics
from ..exercises import cell_id
from ..lab import server_for
from . import rendering, reports
from .assignment import Document, digest, has_typed_figures, questions
from .folder import Folder
from .format_1 import migrate
from .scores import Item, in_words, score, unmarked
from .store import NO_MARK, Store, opened
from .students import Students

PAGE = "labkit/mark"
_POLICY = (
    "default-src 'none'; script-src 'nonce-{}'; connect-src 'self'; img-src data:; "
    "style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
)


def mark(name: str, root: Path) -> None:
    """Serve the page until stopped. Then write the reports."""
    folder = Folder(root.resolve(), name)
    assignment = folder.load()
    if folder.path("autograded").exists():
        with folder.alone():
            migrate(folder, assignment)
    if not folder.store.exists():
        raise ValueError(f"Nothing has been graded for {name} yet. Run `labkit grade` first.")
    with opened(folder.store):  # So that a damaged store is named here.
        pass
    server = server_for(folder.root, PAGE)
    server.web_app.add_handlers(".*", [(rf"{server.base_url}{PAGE}/?(\w*)", _Handler, {"folder": folder})])
    server.start()
    print(*_write_reports(folder), sep="\n")


class _Handler(JupyterHandler):
    def initialize(self, folder: Folder) -> None:
        self.folder = folder

    @web.authenticated
    def get(self, _: str) -> None:
        nonce = secrets.token_urlsafe()
        self.set_header("Content-Security-Policy", _POLICY.format(nonce))
        self.set_header("Cache-Control", "no-store")
        address = {"base": self.base_url, "api": f"{self.base_url}{PAGE}/", "xsrf": self.xsrf_token.decode()}
        self.finish(rendering.page("marking.html", name=self.folder.name, nonce=nonce, address=address))

    @web.authenticated
    def post(self, action: str) -> None:
        try:
            self.finish(respond(self.folder, action, json.loads(self.request.body)))
        except (ValueError, OSError) as error:
            self.set_status(400)
            self.finish({"error": str(error)})


def respond(folder: Folder, action: str, request: Document) -> Document:
    """What the page asks for. Nothing is held between requests, so others may mark and grade meanwhile."""
    if action == "reports":
        return {"lines": _write_reports(folder)}
    assignment = folder.load()
    asked = questions(assignment)
    column = request.get("question") or min(asked, key=lambda column: "guide" not in asked[column])
    if column not in asked:
        raise ValueError(f"{folder.name} has no question {column}.")
    with opened(folder.store) as store:
        if action == "question":
            return _question(folder, assignment, store, column)
        if action == "work":
            items = [unmarked(folder.name, assignment, r)[column] for r in store.records(request["student"])]
            return {"html": "".join(rendering.cells(item.found.above) for item in items)}
        clashes = _save(store, column, asked[column]["points"], request) if action == "save" else []
        return {"marks": store.history(column), "clashes": clashes}


def _write_reports(folder: Folder) -> list[str]:
    with folder.alone(), opened(folder.store) as store:
        return reports.write_all(folder, folder.load(), store)


def _question(folder: Folder, assignment: Document, store: Store, column: str) -> Document:
    results = score(folder.name, assignment, Students(store), store)
    asked = questions(assignment)
    released = assignment["exercises"][column.rpartition("/")[0]]
    waiting = {c: sum(r.items[c].score is None or r.items[c].changed for r in results) for c in asked}
    return {
        "name": column,
        "points": asked[column]["points"],
        "prompt": rendering.markdown(_prompt(assignment, column)),
        "questions": [{"name": c, "written": "guide" in asked[c], "waiting": waiting[c]} for c in asked],
        "answers": [
            _answer(r.items[column], released) | {"key": r.record["key"], "student": r.student}
            for r in results
        ],
        "marks": store.history(column),
    }


def _prompt(assignment: Document, column: str) -> str:
    """The last text above a question's own cell."""
    exercise, _, name = column.rpartition("/")
    cells = assignment["exercises"][exercise]["notebook"]["cells"]
    above = takewhile(lambda cell: cell["id"] not in (cell_id(name, True), cell_id(name, False)), cells)
    return "".join([cell["source"] for cell in above if cell["cell_type"] == "markdown"][-1:])


def _answer(item: Item, released: Document) -> Document:
    """Answers with equal ``same`` are marked together: the same words, held to the same model answer."""
    if item.verdict is None:
        guide, criteria = _rubric(item)
        guide = _caution(item, released) + guide
        html, order = rendering.cells(item.found.answer), [not item.text, item.version, item.text]
        same = (
            digest(" ".join(item.text.split()), guide, criteria, _outputs(item)) if item.text else digest("")
        )
    else:
        guide, criteria = f"The key: `{in_words(item.question['right'])}`", []
        verdict = "Right." if item.verdict else item.verdict.message
        html = Markup("<pre>{}</pre><p>{}</p>").format(item.text, rendering.inline(verdict))
        order, same = [bool(item.verdict), not item.text, verdict], digest(item.text, verdict, guide)
    return {
        "html": html,
        "guide": rendering.markdown(guide),
        "criteria": [[points, rendering.inline(text)] for points, text in criteria],
        "automatic": item.automatic,
        "version": item.version,
        "digest": digest(item.text),
        "same": same,
        "order": json.dumps(order).casefold()[:300],
    }


def _caution(item: Item, released: Document) -> str:
    if not has_typed_figures(item.question, released):
        return ""
    version = released["versions"][max(item.version - 1, 0)]
    keys = [f"`{q['name']}`: {in_words(q['right'])}" for q in version["questions"] if "right" in q]
    return f"*Its figures may be those of the public data. This student's keys are* {'; '.join(keys)}.\n\n"


def _outputs(item: Item) -> list:
    return [output for cell in item.found.answer for output in cell["outputs"]]


def _rubric(item: Item) -> tuple[str, list[tuple[float, str]]]:
    """A rubric of format 1 may be one that is now refused. It is then shown whole, with a single box."""
    guide = item.question["guide"]
    try:
        return rubrics.without_criteria(guide), rubrics.criteria(guide)
    except ValueError:
        return guide, [(item.points, "all of the rubric")]


def _save(store: Store, column: str, points: float, request: Document) -> list[str]:
    """Return the students whom another marker got to first. That mark stands, and this joins the history."""
    clashes = []
    with store.at_once():
        history = store.history(column)
        for student, change in request["changes"].items():
            given = {part: change[part] for part in NO_MARK}
            if given["score"] is not None and not 0 <= given["score"] <= points:
                raise ValueError(f"A mark must be from 0 to {points:g}.")
            store.add_mark(student, column, given)
            last = history.get(student, [{"id": 0}])[-1]
            if last["id"] != change["seen"]:
                store.add_mark(student, column, last)
                clashes.append(student)
            elif change.get("typing"):  # A comment is saved letter by letter, and is one step of the history.
                store.forget_mark(last)
    return clashes
