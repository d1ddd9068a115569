"""Read every file in a folder or zip of submissions. Nothing is unpacked to disk, and nothing is changed."""

import io
import json
import time
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PureWindowsPath

from .assignment import Document

FILE_MB = 100
TOTAL_MB = 4000
FILES = 20_000
SOURCE_MB = 20  # Colab keeps a pasted picture in the text of its cell.
CELLS = 2000
_UTF8_NAME = 0x800  # The flag with which a zip says so.
_CLUTTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Owner:
    """What a file's path says of who handed it in, and when."""

    name: str = ""
    id: str = ""
    lms: str = ""
    time: str = ""  # as 2027-01-05 23:59
    late: bool = False
    upload: int = 0  # Canvas numbers its uploads in order.
    reply: str = ""  # The path that feedback must have in a zip for the system to return it to them.


@dataclass
class Upload:
    """One file: a notebook's cells without their outputs, or the reason why it has none."""

    parts: tuple[str, ...]
    saved: float = 0
    problem: str = ""
    cells: list[Document] = field(default_factory=list)
    label: Document = field(default_factory=dict)  # What `assign` wrote in its metadata.
    pictures: list[tuple[int, str, str]] = field(default_factory=list)  # Its cell, name and data address.
    receipt: str = ""  # The first line of a text file.
    exercise: str | None = None  # These two are worked out by `sort_uploads`.
    owner: Owner = Owner()


def read_uploads(path: Path) -> list[Upload]:
    if path.is_dir():
        return list(_on_disk(sorted(path.rglob("*")), path))
    if not path.is_file():
        raise ValueError(f"There is no folder or zip file {path}.")
    if path.suffix.lower() == ".ipynb":
        return list(_on_disk([path], path.parent))
    try:
        with zipfile.ZipFile(path) as archive:
            return list(_in_zip(archive, (), TOTAL_MB))
    except zipfile.BadZipFile:
        raise ValueError(f"{path} is not a zip file, or was cut short. Download it again.") from None
    except ValueError as error:
        raise ValueError(f"{path} {error}.") from None


def _on_disk(paths: list[Path], folder: Path) -> Iterator[Upload]:
    for path in filter(Path.is_file, paths):
        stat = path.stat()
        yield from _file(path.relative_to(folder).parts, stat.st_size, stat.st_mtime, path.read_bytes)


def _in_zip(archive: zipfile.ZipFile, within: tuple[str, ...], megabytes: int) -> Iterator[Upload]:
    # zipfile never returns more than a member's declared size, so the declared sizes can be trusted.
    members = [member for member in archive.infolist() if not member.is_dir()]
    sizes = [member.file_size for member in members if within or member.file_size <= FILE_MB * 2**20]
    if len(members) > FILES or sum(sizes) > megabytes * 2**20:
        raise ValueError(f"would unpack past the limit of {megabytes:,} MB or {FILES:,} files")
    for member in members:
        name = member.filename
        if not member.flag_bits & _UTF8_NAME:
            with suppress(UnicodeError):  # macOS writes UTF-8 names without saying so.
                name = name.encode("cp437").decode()
        path = PureWindowsPath(name)  # It splits on either slash.
        parts = (*within, *(part for part in path.parts if part not in ("..", path.anchor)))
        saved = time.mktime((*member.date_time, 0, 0, -1))
        yield from _file(parts, member.file_size, saved, partial(_member, archive, member))


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("Only these two methods unpack in bounded memory.")
    with archive.open(member) as file:
        return file.read(member.file_size)


def _file(parts: tuple[str, ...], size: int, saved: float, read: Callable[[], bytes]) -> Iterator[Upload]:
    parts = tuple(unicodedata.normalize("NFC", part.encode(errors="replace").decode()) for part in parts)
    if not parts or any(part.startswith(".") or part.casefold() in _CLUTTER for part in parts):
        return
    upload, ending = Upload(parts, saved), Path(parts[-1]).suffix.lower()
    if ending not in (".ipynb", ".zip", ".json", ".txt", ""):
        upload.problem = "is not a notebook"
    elif size > FILE_MB * 2**20:
        upload.problem = f"is larger than the limit of {FILE_MB} MB"
    elif ending == ".zip" and sum(part.lower().endswith(".zip") for part in parts) > 2:
        upload.problem = "is zipped too many times over"
    elif ending == ".zip":
        try:
            with zipfile.ZipFile(io.BytesIO(read())) as archive:
                yield from list(_in_zip(archive, parts, FILE_MB))  # All of it, or none.
            return
        except Exception as error:
            upload.problem = str(error) if "past the limit" in str(error) else "is a damaged zip file"
    else:
        try:
            content = read()
            upload.receipt = content[:300].decode(errors="replace").partition("\n")[0].strip()
            _read_notebook(upload, content)
        except Exception:  # Broken JSON, JSON of another shape, a failed checksum, a password.
            upload.problem = "is damaged, or is not a notebook" if ending == ".ipynb" else "is not a notebook"
    yield upload


def _read_notebook(upload: Upload, content: bytes) -> None:
    """Take only what grading needs, so that a flaw elsewhere in the file costs nothing."""
    notebook = json.loads(content)
    cells = [
        {
            "type": str(cell["cell_type"]),
            "source": "".join(cell["source"]).encode(errors="replace").decode(),
            "id": str(cell.get("id")),
            # Releases of format 1 name their answer cells so.
            "question": str(((cell.get("metadata") or {}).get("nbgrader") or {}).get("grade_id")),
        }
        for cell in notebook["cells"]
    ]
    if len(cells) > CELLS or sum(len(cell["source"]) for cell in cells) > SOURCE_MB * 2**20:
        upload.problem = f"is past the limit of {CELLS:,} cells or {SOURCE_MB} MB of text and code"
    else:
        upload.label, upload.cells = dict((notebook.get("metadata") or {}).get("labkit", {})), cells
        upload.pictures = [
            (index, name, f"data:{kind};base64,{''.join(''.join(data).split())}")
            for index, cell in enumerate(notebook["cells"])
            for name, kinds in (cell.get("attachments") or {}).items()
            for kind, data in kinds.items()
        ]
