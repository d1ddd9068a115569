"""Read who handed in a file from the name that a learning management system gave it in its download."""

import os
import re
from collections.abc import Sequence

import pandas as pd

from .submitted_files import Owner, Upload

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"

# Canvas's is the least distinctive, so it comes last.
_PATTERNS = {
    # moodle/moodle, mod/assign/classes/downloader.php. Under blind marking the name is "Participant".
    MOODLE: r"(?P<start>(?P<name>.*?)_(?P<id>\d+)_assignsubmission_).*",
    # The assignment's title and the username, either of which may hold underscores.
    BLACKBOARD: r"(?P<who>.+?)_attempt_(?P<time>\d{4}(-\d\d){5})(?P<file>_.+|\.txt)",
    # A folder for each upload, or the same words before the name of each file.
    BRIGHTSPACE: r"(?P<start>(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<time>(?:(?! - ).)*20\d\d.*?))( - .+)?",
    # instructure/canvas-lms, lib/content_zipper.rb. Anonymous grading has anon_ID for the name and the id.
    CANVAS: r"(?P<start>(?:(?P<name>\w*?)_)??(?P<late>(?i:late)_)?(?P<id>anon_[^\W_]+|(?<=_)\d+)"
    r"_(?:(?P<upload>\d{3,})_|(?=(text|link)\.html)))(?P<file>.+)",
}


def owners(uploads: Sequence[Upload], origin: str) -> list[Owner]:
    """One system is recognised for the whole batch. A file that someone added by hand gets a blank owner."""
    for lms, pattern in _PATTERNS.items():
        matches = [_first_match(pattern, [origin, *upload.parts]) for upload in uploads]
        notebooks = [bool(match) for match, upload in zip(matches, uploads, strict=True) if upload.cells]
        if not any(matches) or (lms == CANVAS and 2 * sum(notebooks) < len(notebooks)):
            continue
        if lms == BLACKBOARD:
            return _from_blackboard(matches, uploads)
        read = {MOODLE: _from_moodle, BRIGHTSPACE: _from_brightspace, CANVAS: _from_canvas}[lms]
        return [read(match) if match else Owner() for match in matches]
    return [Owner()] * len(uploads)


def is_receipt(upload: Upload) -> bool:
    """Blackboard adds a text file to each attempt."""
    match = re.fullmatch(_PATTERNS[BLACKBOARD], upload.parts[-1])
    return match is not None and match["file"] == ".txt"


def _first_match(pattern: str, parts: Sequence[str]) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(pattern, part) for part in parts)), None)


def _from_moodle(match: re.Match[str]) -> Owner:
    return Owner(match["name"], match["id"], MOODLE, reply=f"{match['start']}file/feedback.html")


def _from_canvas(match: re.Match[str]) -> Owner:
    """Canvas returns a file under the name of the one that it answers, so a notebook gets a notebook."""
    returned = match["file"] if match["file"].lower().endswith(".ipynb") else "feedback.html"
    return Owner(
        name=match["name"] or match["id"],
        id=match["id"],
        lms=CANVAS,
        late=bool(match["late"]),
        upload=int(match["upload"] or 0),
        reply=match["start"] + returned if match["upload"] else "",
    )


def _from_brightspace(match: re.Match[str]) -> Owner:
    # A file's name cannot hold the colon of 11:59 PM. A date in another language is left unread.
    when = pd.to_datetime(re.sub(r"(\d\d)( [AP]M)?$", r":\1\2", match["time"]), errors="coerce")
    time = "" if pd.isna(when) else f"{when:%Y-%m-%d %H:%M}"
    reply = match["start"] + ("/" if match["start"] == match[0] else " - ") + "feedback.html"
    return Owner(match["name"], match["id"], BRIGHTSPACE, time, reply=reply)


def _from_blackboard(matches: list[re.Match[str] | None], uploads: Sequence[Upload]) -> list[Owner]:
    """Each attempt's receipt gives the name and username. Failing that, the title is what all files share."""
    shared = os.path.commonprefix([match["who"] for match in matches if match])
    named = {}
    for match, upload in zip(matches, uploads, strict=True):
        receipt = re.fullmatch(r"[^:]+: (.+) \((.+)\)", upload.receipt)
        if match and receipt and is_receipt(upload) and match["who"].endswith(f"_{receipt[2]}"):
            named[match["who"]] = receipt[1], receipt[2]
            shared = match["who"].removesuffix(receipt[2])

    def owner(match: re.Match[str]) -> Owner:
        username = match["who"].removeprefix(shared[: shared.rfind("_") + 1])
        day, clock = match["time"][:10], match["time"][11:].replace("-", ":")
        name, username = named.get(match["who"], (username, username))
        return Owner(name, username, BLACKBOARD, f"{day} {clock}")

    return [owner(match) if match else Owner() for match in matches]
