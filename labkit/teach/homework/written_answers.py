"""Find a student's written answers in their notebook, with the work that leads up to each."""

import re
from dataclasses import dataclass, field

from ..exercises import PLACEHOLDER, cell_id
from .assignment import Document, digest, names
from .release import ID_CELL


@dataclass
class Found:
    answer: list[Document] = field(default_factory=list)  # Empty for a question that has a key.
    above: list[Document] = field(default_factory=list)  # The code since the last written question.

    @property
    def text(self) -> str:
        """The answer in words. A picture counts as a word that no other picture shares."""
        text = "\n\n".join(cell["source"] for cell in self.answer)
        return re.sub(r"data:image/[\w+]+;base64,[\w+/=]+", lambda data: digest(data[0])[:8], text)


def find_answers(cells: list[Document], released: Document) -> dict[str, Found]:
    """A written answer is what is in its cell, and in any cells of any kind that were added next to it."""
    originals = released["notebook"]["cells"]
    ids, sources = [cell["id"] for cell in originals], [cell["source"] for cell in originals]
    written = {ids.index(cell_id(name, True)): name for name in names(released, written=True)}
    checks = {ids.index(cell_id(name, False)): name for name in names(released, written=False)}
    headings = {sources[index].partition("\n")[0]: index for index in written}
    found = {name: Found() for name in [*written.values(), *checks.values()]}

    position = -1
    for cell in cells:
        text, first = cell["source"], cell["source"].partition("\n")[0]
        known = [index for index, name in written.items() if name == cell["question"]]
        known += [headings[first]] if first in headings else []
        known += [sources.index(text)] if sources.count(text) == 1 else []
        known += [ids.index(cell["id"])] if cell["id"] in ids else []
        position = known[0] if known else position
        name = written.get(position) or written.get(position + 1)
        if name and not (known and originals[position]["cell_type"] == "code"):
            if known:  # An answer may be typed under the question, in the question's own cell.
                original = set(sources[position].splitlines())
                text = "\n".join(line for line in text.splitlines() if not line or line not in original)
            text = text.replace(PLACEHOLDER, "").removeprefix(first if first in headings else "").strip()
            if text and text not in [one["source"] for one in found[name].answer]:
                found[name].answer.append(cell | {"source": text})
        elif _is_work(cell, is_new=not known):
            section_end = min([index for index in written if index > position], default=len(ids))
            for index, later in (written | checks).items():
                if position <= index <= section_end:
                    found[later].above.append(cell)
    return found


def _is_work(cell: Document, is_new: bool) -> bool:
    """The cell with the student's id is left out, since names may be hidden."""
    text = cell["source"].removeprefix("import labkit as lk").strip()
    is_given = cell["id"] == ID_CELL or "lk.my_seed(" in text or re.fullmatch(r"lk\.check\(.*\)", text)
    return bool(text) and not is_given and (cell["type"] == "code" or is_new)
