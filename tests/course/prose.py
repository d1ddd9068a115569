"""Hold the decimals and percentages in a notebook's text to the numbers that its cells show."""

import math
import re

from labkit.course.ledger import rounds_to
from labkit.course.practice.keys import stored_keys
from tests.course.lessons import FENCE, is_ledger_report, outputs, prose, shown_text

NUMBER = re.compile(
    r"(?P<minus>(?<![\w)}\]%-])-)?(?<![\d.])(?P<digits>\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?|(?<!\w)\.\d+)"
    r"(?!\d|\.\d)(?P<power>e[-+]?\d+)?(?P<percent> ?(?:%|per ?cent(?!ile)))?"
)
MARKER = re.compile(r"<!--\s*(constant|quoted|computed):(.*?)-->", re.DOTALL)
NOT_CLAIMS = re.compile(
    r"<!--.*?-->|\]\([^)]*\)|https?://\S+"
    r"|`[^`\n]*[A-Za-z][^`\n]*`"  # code, unless it is a bare number
    r"|(?:\b(?:lessons?|sections?|tables?|figures?|exercises?|examples?)|§)\s*"
    r"\d+(?:\.\d+)+(?:(?:, | and | to |–)\d+(?:\.\d+)+)*"
    r"|\b95%(?=(?:\s+[\w*-]+){0,2}?\s+\**(?:confidence|intervals?|limits?|bands?|CI)\b)",
    re.DOTALL | re.IGNORECASE,
)
# Words that can stand for a minus sign, as in "falls by 0.07".
DOWNWARD = re.compile(
    r"fall|fell|drop|low|decreas|declin|reduc|less|fewer|down|los[est]|cut|shrink|smaller|minus|subtract"
    r"|negative|takes?\b.*\b(?:off|away)|size|either|within|±|\\pm",
    re.IGNORECASE | re.DOTALL,
)
FUNCTIONS = {
    "exp": math.exp,
    "log": math.log,
    "sqrt": math.sqrt,
    "logit": lambda p: math.log(p / (1 - p)),
    "expit": lambda x: 1 / (1 + math.exp(-x)),
}


def _plain(text):
    text = text.replace("−", "-").replace(r"\%", "%").replace("{,}", ",")
    text = re.sub(r"10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", lambda m: "10^" + m[1].translate(_SUPERSCRIPTS), text)
    return re.sub(r"\s*(?:\\times|×)\s*10\^\{?(-?\d+)\}?", r"e\1", text)


_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")


def _written(match):
    return (match["minus"] or "") + match["digits"].replace(",", "") + (match["power"] or "")


def _name(match):
    return _written(match).lstrip("-") + "%" * bool(match["percent"])


def numbers_in(text):
    """Each number as it is written, with the factor of 100 that a percentage carries, or else 1."""
    return [(_written(match), 100 if match["percent"] else 1) for match in NUMBER.finditer(_plain(text))]


def _supported(claim, values):
    text = claim.string
    sentence = (
        re.split(r"\.\s|\n\n", text[: claim.start()])[-1] + re.split(r"\.\s|\n\n", text[claim.end() :])[0]
    )
    subtracted = not claim["minus"] and text[: claim.start()].rstrip().endswith("-")
    signs = (1, -1) if subtracted or (not claim["minus"] and DOWNWARD.search(sentence)) else (1,)
    scales = (
        (1, 100)
        if claim["percent"] or re.match(r"\**\s+(percentage\s+)?point", text[claim.end() :])
        else (1,)
    )
    written = _written(claim)
    return any(
        rounds_to(sign * scale * value, written) for value in values for sign in signs for scale in scales
    )


def unsupported_numbers(notebook, also_shown=""):
    """Each number of the prose that nothing backs, and each marker that marks nothing."""
    # The ledger's folded tables are left out, since they hold the texts' mistakes too.
    seen = " ".join(shown_text(output) for output in outputs(notebook) if not is_ledger_report(output))
    shown = {float(_written(match)) for match in NUMBER.finditer(_plain(f"{seen} {also_shown}"))}
    # A turn shows no output, and its folded answer quotes the key.
    answers = [key["right"].get("values", []) for key in stored_keys(notebook).values()]
    shown |= {value for values in answers for value in values if isinstance(value, float)}
    faults = []
    for source in prose(notebook):
        marked, computed = set(), set()
        for kind, body in MARKER.findall(source):
            if kind == "computed":
                computed |= {eval(sum_.strip(), dict(FUNCTIONS)) for sum_ in body.split(";") if sum_.strip()}
            else:
                marked |= {_name(match) for match in NUMBER.finditer(_plain(body))}
        text = _plain(NOT_CLAIMS.sub(" ", FENCE.sub("", source).replace(r"\%", "%")))
        numbers = list(NUMBER.finditer(text))
        for claim in numbers:
            is_claim = "." in claim["digits"] or claim["percent"]
            if is_claim and _name(claim) not in marked and not _supported(claim, shown | computed):
                around = " ".join(text[max(claim.start() - 40, 0) : claim.end() + 30].split())
                faults.append(f"No output rounds to {claim[0]} in: ...{around}...")
        faults += [
            f"{name} is marked, but is not in that cell." for name in marked - set(map(_name, numbers))
        ]
    return faults
