"""Turn a text file's bytes into UTF-8, and look through them without making a copy."""

import codecs
import io
import re
from itertools import islice, pairwise

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .request import Request

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "mac-roman"]
_ENCODINGS += [f"cp{page}" for page in range(1250, 1257)]
_STRETCH = 50_000  # bytes
_LINE_END = re.compile(rb"\r\n?|\n")
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")


def as_utf8(content: memoryview, request: Request) -> memoryview:
    """The same text in UTF-8, with no byte-order mark and no NUL."""
    encoding = request.encoding or _detect(content, request)
    if request.encoding or not encoding.lower().startswith(("ascii", "utf-8")):
        try:
            content = memoryview(str(content, encoding).encode())
        except LookupError:
            raise ValueError(f'There is no encoding called {encoding!r}. Try "utf-8" or "cp1252".') from None
        except UnicodeDecodeError as error:
            line = bytes(content[: error.start]).count(b"\n") + 1
            raise ValueError(f'Line {line} is not {encoding} text. Give the right encoding="...".') from None
    if content[:3] == codecs.BOM_UTF8:
        content = content[3:]
    if holds(content, r"\x00"):
        content = memoryview(bytes(content).replace(b"\0", b""))
    return content


def _detect(content: memoryview, request: Request) -> str:
    encoding = chardet.detect(_sample(content), include_encodings=_ENCODINGS)["encoding"]
    if encoding is None:
        raise ValueError('This is not a text file in a usual encoding. If it is text, give encoding="...".')
    if not encoding.lower().startswith(("ascii", "utf", "windows-1252")):
        request.notes.append(
            f'The encoding seems to be {encoding}. If letters look wrong, give encoding="...".'
        )
    return encoding


def _sample(content: memoryview) -> bytes:
    """The distinct words in the first few stretches that have accents.

    chardet expects prose. Shown digits and the same few labels, it often takes España for Espańa.
    """
    if b"\0" in (start := bytes(content[:_STRETCH])):  # UTF-16, or no text at all
        return start
    stretches = (content[a:b] for a, b in pairwise(cuts(content, _STRETCH)))
    accented = (part for part in stretches if np.frombuffer(part, np.uint8).max() > 127)
    return b" ".join(dict.fromkeys(_WORD.findall(b"".join(islice(accented, 4)) or start)))


def cuts(content: memoryview, size: int) -> list[int]:
    """Where to cut text into runs of whole lines, each of about ``size`` bytes. Both ends are included."""
    places = [0]
    while places[-1] < len(content):
        end = _LINE_END.search(content, places[-1] + size)
        places.append(end.end() if end else len(content))
    return places


def lines_of(content: memoryview) -> io.TextIOWrapper:
    """The text, to be read line by line."""
    return io.TextIOWrapper(pa.BufferReader(content), encoding="utf-8")


def holds(content: memoryview, pattern: str) -> bool:
    """Whether a regular expression is found in the text."""
    buffers = [None, pa.py_buffer(np.array([0, len(content)], np.int64)), pa.py_buffer(content)]
    return pc.match_substring_regex(pa.Array.from_buffers(pa.large_binary(), 1, buffers), pattern)[0].as_py()


def pads(sep: str) -> str:
    """A pattern for ``holds``: a space at the start of a cell."""
    return "(^|\n|" + "".join(rf"\x{byte:02x}" for byte in sep.encode()) + ") "
