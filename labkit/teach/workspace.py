"""The learner's own copy of the course, which an upgrade refreshes without costing them any work.

A manifest in the folder lists the fingerprint of every edition of every file that was ever handed out
there. A file that matches one of them holds nothing of the learner's, and only such a file is replaced
or removed. The manifest is written first and each file is swapped in whole, so a run may be cut off
at any point.
"""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

import nbformat
from ipykernel.ipkernel import IPythonKernel
from nbformat.sign import NotebookNotary

from ..paths import CHAPTERS
from .editions import reader_files
from .files import replace_file
from .notebooks import KERNEL
from .part_of_course import LINK, chosen_chapters, part_of_course, signpost

DEFAULT = Path("my-course")
MANIFEST = ".labkit-workspace.json"
# Raise this if `issued` or `_fingerprint` changes its meaning, and keep reading the earlier ones.
VERSION = 1

# Metadata that JupyterLab writes by itself when a notebook is opened, looked at or run.
_INCIDENTAL = {"kernelspec", "language_info", "widgets", "trusted", "collapsed", "scrolled", "execution"}
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError)


@dataclass
class Changes:
    """The names of the files added, refreshed, kept although there is a newer edition, and removed."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)


def start(
    folder: Path | None = None, *, solutions: bool = False, only: str | None = None, launch: bool = True
) -> None:
    """Bring the learner's folder up to date, say what changed, and open it in JupyterLab."""
    folder = (folder or _workspace_around(Path.cwd()) or DEFAULT).expanduser().resolve()
    changes = update(folder, solutions=solutions, only=only)
    _trust([folder / name for name in changes.added + changes.refreshed if name.endswith(".ipynb")])
    print(_report(folder, changes), flush=True)
    if launch:
        from .lab import open_lab

        open_lab(folder)


def update(
    folder: Path, *, solutions: bool = False, only: str | None = None, chapters: Path = CHAPTERS
) -> Changes:
    """Add what ``folder`` lacks. Refresh the files that hold no work, or remove them if superseded.

    ``only`` is a choice of chapters, such as "0-4". It holds until another is given.
    """
    _check_place(folder, chapters)
    issued, chosen = _read_manifest(folder / MANIFEST)
    # All the slow work comes first, so that a file is replaced just after it was found untouched.
    had_solutions = any(name.endswith("-solution.ipynb") for name in issued)
    course = {
        name: content
        for name, content in reader_files(chapters, solutions=solutions or had_solutions)
        if solutions or not name.endswith("-solution.ipynb") or (name in issued and (folder / name).exists())
    }
    if only is not None:
        chosen = chosen_chapters(only, list(course))
    wanted = part_of_course(course, chosen)

    changes, pending = Changes(), {}
    # Files other than notebooks always stay, since the learner's code may read them.
    unwanted = [name for name in issued if name not in wanted and name.endswith(".ipynb")]
    spare = [name for name in unwanted if _untouched(folder, name, issued)]
    linked = _linked_from_work(folder, issued) if spare else set()
    for name in spare:
        if (folder / name).resolve() in linked:
            wanted[name] = course.get(name) or _moved(name)
        else:
            changes.removed.append(name)

    for name, content in wanted.items():
        path, edition, known = folder / name, _fingerprint(name, content), issued.setdefault(name, [])
        if not os.path.lexists(path):
            changes.added.append(name)
            pending[path] = content
        elif path.is_file() and _fingerprint(name, path.read_bytes()) == edition:
            pass  # It is up to date.
        elif _untouched(folder, name, issued):
            changes.refreshed.append(name)
            pending[path] = content
        else:
            if edition not in known:
                changes.kept.append(name)
            continue
        if edition not in known:
            known.append(edition)

    manifest = {"version": VERSION, "chapters": chosen, "issued": issued}
    replace_file(folder / MANIFEST, json.dumps(manifest, indent=1).encode())
    for name in changes.removed:
        _remove(folder, name)
    for path, content in pending.items():
        replace_file(path, _as_opened(content) if path.suffix == ".ipynb" else content)
    return changes


def _workspace_around(folder: Path) -> Path | None:
    return next((place for place in (folder, *folder.parents) if (place / MANIFEST).is_file()), None)


def _check_place(folder: Path, chapters: Path) -> None:
    folder = folder.resolve()
    if folder.is_relative_to(chapters.resolve()):
        raise ValueError(f"{folder} holds the course's own files. Choose another folder for your copy.")
    if folder.is_file():
        raise ValueError(f"{folder} is a file. Name a folder for your copy of the course.")
    if (outer := _workspace_around(folder)) not in (None, folder):
        raise ValueError(
            f"{folder} is inside your copy of the course, {outer}. Name that folder to bring it up to date, "
            "or one outside it for a second copy."
        )


def _read_manifest(path: Path) -> tuple[dict[str, list[str]], list[int] | None]:
    """The editions handed out, and the chapters chosen."""
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["version"] <= VERSION:
            issued = {name: list(editions) for name, editions in manifest["issued"].items()}
            return issued, [int(number) for number in manifest.get("chapters") or []] or None
    except (FileNotFoundError, *_MALFORMED):
        # With no usable record, every file that differs from the course counts as the learner's.
        return {}, None
    raise ValueError(
        f"{path.parent} was set up by a newer labkit (workspace format {manifest['version']}; this one "
        f"reads up to {VERSION}). Upgrade the course, or name another folder. Nothing was changed."
    )


def _untouched(folder: Path, name: str, issued: dict[str, list[str]]) -> bool:
    path = folder / name
    return (
        path.is_file()
        and _fingerprint(name, path.read_bytes()) in issued.get(name, [])
        and not _has_twin(path)
    )


def _linked_from_work(folder: Path, issued: dict[str, list[str]]) -> set[Path]:
    """The notebooks to which the learner's own, or those that they have worked in, have a link."""
    linked = set()
    for path in folder.rglob("*.ipynb"):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and ".ipynb_checkpoints" not in name and not _untouched(folder, name, issued):
            for link in LINK.finditer(path.read_text(encoding="utf-8", errors="replace")):
                linked.add((path.parent / unquote(link["up"] + link["target"])).resolve())
    return linked


def _moved(name: str) -> bytes:
    return signpost(
        "# This page has moved\n\nOne of your notebooks links here. "
        f"[The contents]({'../' * name.count('/')}contents.ipynb) list the course as it is now."
    )


def _remove(folder: Path, name: str) -> None:
    """Remove a file, and the folders that it leaves empty."""
    (folder / name).unlink()
    with suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _as_opened(content: bytes) -> bytes:
    """A notebook with what JupyterLab records of its kernel. Else merely opening it marks it as changed."""
    notebook = json.loads(content)
    notebook["metadata"] |= {"kernelspec": KERNEL, "language_info": IPythonKernel.language_info}
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"


def _fingerprint(name: str, content: bytes) -> str:
    """Hash what a learner could have put in a file, so that merely saving a notebook does not change it."""
    if name.endswith(".ipynb"):
        # A damaged notebook is hashed as it is, so it matches no edition and is kept.
        with suppress(*_MALFORMED):
            content = json.dumps(_substance(content), sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()


def _substance(content: bytes) -> list[dict]:
    """A notebook's text, outputs, attachments and deliberate metadata."""
    notebook = nbformat.v4.reads(content.decode())
    parts = [{"metadata": notebook.metadata}, *notebook.cells]
    for part in parts:
        part["metadata"] = {key: value for key, value in part["metadata"].items() if key not in _INCIDENTAL}
        for holder in (part, *part.get("outputs", [])):
            holder.pop("id", None)
            holder.pop("execution_count", None)
    return parts


def _has_twin(path: Path) -> bool:
    """Whether the learner has paired this notebook with a script, which a refresh would put out of step."""
    return path.suffix == ".ipynb" and any(path.with_suffix(suffix).exists() for suffix in (".py", ".md"))


def _trust(notebooks: list[Path]) -> None:
    """Sign the notebooks just written, or JupyterLab would strip the styles from their stored outputs."""
    if notebooks:
        notary = NotebookNotary()
        for path in notebooks:
            notary.sign(nbformat.v4.reads(path.read_text(encoding="utf-8")))
        notary.store.close()


def _report(folder: Path, changes: Changes) -> str:
    counts = {
        "added": len(changes.added),
        "refreshed": len(changes.refreshed),
        "removed that held no work of yours": len(changes.removed),
    }
    done = [f"{count} {'file' if count == 1 else 'files'} {verb}" for verb, count in counts.items() if count]
    lines = [f"Your course is in {folder} ({', '.join(done) or 'nothing to add'})."]
    if changes.kept:
        lines += [
            "These hold your work, so they stay as they are, although the course has a newer edition:",
            *(f"  {name}" for name in changes.kept),
            "To get a newer edition as well, rename your file and run this command again.",
        ]
    return "\n".join(lines)
