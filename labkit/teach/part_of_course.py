"""A copy of the course with only some of its chapters, whose links to the others lead to one page."""

import json
import re

from nbformat.v4 import new_markdown_cell

from .notebooks import as_bytes, notebook_of

OTHERS = "other-chapters.ipynb"
# A link to a notebook, in Markdown or HTML, as it stands in the JSON of a notebook's file.
LINK = re.compile(r'(?P<opening>\]\(|href=\\")(?P<up>(?:\.\./)*)(?P<target>[^()"#\\]+\.ipynb)(?:#[^()"\\]*)?')


def chapter_of(name: str) -> int | None:
    """The number of the chapter that a file or folder belongs to, if any."""
    number = re.match(r"(\d+)-[^/.]*(/|$)", name)
    return int(number[1]) if number else None


def chosen_chapters(text: str, names: list[str]) -> list[int] | None:
    """The numbers in a choice such as "0-4,9", or None for "all"."""
    if text == "all":
        return None
    known = {number for name in names if (number := chapter_of(name)) is not None}
    chosen: set[int] = set()
    for part in text.split(","):
        ends = [int(end) if end.strip().isdecimal() else -1 for end in re.split("[-–]", part, maxsplit=1)]
        if not known.issuperset(ends) or ends[0] > ends[-1]:
            raise ValueError(
                f"--chapters takes numbers from {min(known)} to {max(known)}, as in 0-4 or 0-4,9, or the "
                f"word all. It cannot take {text!r}."
            )
        chosen.update(range(ends[0], ends[-1] + 1))
    return sorted(chosen)


def part_of_course(files: dict[str, bytes], chosen: list[int] | None) -> dict[str, bytes]:
    """The files of the chosen chapters and those of no chapter, with a page that stands for the rest."""
    left_out = {number for name in files if (number := chapter_of(name)) is not None} - set(chosen or [])
    if chosen is None or not left_out:
        return files

    def redirect(link: re.Match) -> str:
        return link["opening"] + link["up"] + OTHERS if chapter_of(link["target"]) in left_out else link[0]

    part = {name: content for name, content in files.items() if chapter_of(name) not in left_out}
    for name in [name for name in part if name.endswith(".ipynb")]:
        notebook = json.loads(part[name])
        # The contents have a cell for each chapter.
        notebook["cells"] = [
            cell
            for cell in notebook["cells"]
            if chapter_of(cell["metadata"].get("chapter", "")) not in left_out
        ]
        part[name] = LINK.sub(redirect, json.dumps(notebook, indent=1, ensure_ascii=False)).encode()
    noun = "chapter" if len(chosen) == 1 else "chapters"
    part[OTHERS] = signpost(
        "# That chapter is not in your copy\n\n"
        f"You have {noun} {', '.join(map(str, chosen))}. The link that you "
        "followed is to another. To get the whole course, with your work kept as it is, choose "
        "**File ▸ New ▸ Terminal** and run:\n\n```\nlabkit start --chapters all\n```\n\n"
        "[Back to the contents](contents.ipynb)"
    )
    return part


def signpost(text: str) -> bytes:
    """A notebook that only says where to go."""
    return as_bytes(notebook_of([new_markdown_cell(text, id="signpost")]))
