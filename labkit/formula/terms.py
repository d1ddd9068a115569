"""From the text of a formula to its response, terms and offsets. formulaic does the algebra of terms."""

import ast
import re
from dataclasses import dataclass
from functools import lru_cache

from formulaic import Formula as Terms
from formulaic.errors import FormulaicError
from formulaic.parser.algos import tokenize
from formulaic.parser.types import Token

from ..wording import suggestion
from .expression import Expression, read

QUOTED = r"""(`[^`]*`|'[^']*'|"[^"]*")"""
RANDOM_INTERCEPT = r"\(\s*1\s*\|\s*(`[^`]*`|[\w.]+)\s*\)"
ELSEWHERE = "R's lme4 and glmmTMB have them, as does Bambi in Python."


@dataclass(frozen=True)
class Formula:
    response: Expression
    variables: tuple[Expression, ...]  # in the order of their first mention
    terms: tuple[tuple[int, ...], ...]  # positions in `variables`; main effects first, as in R
    offsets: tuple[Expression, ...]
    intercept: bool
    group: str | None  # the column in (1 | group)
    dotted: tuple[str, ...]  # the columns that only a dot brought in


@lru_cache(maxsize=1024)
def parse(text: str, available: tuple[str, ...], reserved: tuple[str, ...]) -> Formula:
    """Read a formula. The dot is the ``available`` columns, less the response and the ``reserved``."""
    left, right = sides(text)
    if not left or not right:
        raise ValueError(f"The formula {text!r} needs a response, a ~ and predictors, such as 'y ~ x + z'.")
    response = read(" ".join(left.splitlines()), available)
    reserved += tuple(name.strip("`") for name in re.findall(RANDOM_INTERCEPT, right))
    others = [name for name in available if name not in response.columns + reserved]

    try:
        pieces, expressions = _with_aliases(right, available, others)
        _refuse_misreadings(pieces, right)
        parsed = list(Terms(" ".join(pieces)))
    except FormulaicError:
        raise ValueError(
            f"Cannot read `{right}` in the formula. Join terms with +, close every bracket, and put "
            "back quotes around a column name that has spaces or signs in it."
        ) from None

    terms = [tuple(int(factor.expr[1:]) for factor in term.factors) for term in parsed if term.degree]
    used = sorted({i for term in terms for i in term})
    for i, expression in enumerate(expressions):
        if i not in used and expression.is_column and expression.label not in available:
            raise ValueError(
                f"The data have no column `{expression.label}`. {suggestion(expression.label, available)}"
            )
        if i not in used and len(re.findall(rf"\bv{i}\b", " ".join(pieces))) == 1:
            raise ValueError(
                f"The formula removes `{expression.label}`, which is not in it. For a difference, write "
                "I(a - b); for a column name with a hyphen, use back quotes."
            )
        if i in used and expression.label == response.label:
            raise ValueError(f"`{response.label}` is the response, so it cannot also be a predictor.")
    offsets = [i for i in used if expressions[i].function == "offset"]
    groups = [i for i in used if expressions[i].source == "_group"]
    if any(len(term) > 1 and set(term) & {*offsets, *groups} for term in terms):
        raise ValueError("An offset or a random intercept cannot be part of an interaction. Add it with +.")
    if len(groups) > 1:
        raise ValueError(f"labkit fits one random intercept, and not several groupings. {ELSEWHERE}")
    used = [i for i in used if i not in offsets + groups]
    return Formula(
        response,
        tuple(expressions[i] for i in used),
        tuple(tuple(used.index(i) for i in term) for term in terms if term[0] in used),
        tuple(expressions[i] for i in offsets),
        intercept=len(terms) < len(parsed),
        group=expressions[groups[0]].columns[0] if groups else None,
        dotted=tuple(name for name in others if name not in right),
    )


def _with_aliases(
    terms: str, available: tuple[str, ...], dot: list[str]
) -> tuple[list[str], list[Expression]]:
    """The terms with v0, v1 and so on for their variables, which formulaic cannot misread; and those."""
    seen: dict[str, Expression] = {}

    def alias(expression: Expression) -> str:
        seen.setdefault(expression.label, expression)
        return f"v{list(seen).index(expression.label)}"

    pieces = []
    for token in tokenize(_for_formulaic(terms)):
        if token.kind is Token.Kind.NAME:
            pieces.append(alias(_column(token.token)))
        elif token.token.startswith("_group("):
            name = token.token.removeprefix("_group(").removesuffix(")").strip("`")
            pieces.append(alias(Expression(f"(1 | {name})", (name,), ast.Name(name), "_group")))
        elif token.kind is Token.Kind.PYTHON:
            pieces.append(alias(read(token.token, available)))
        elif token.token == ".":
            pieces.append(f"({' + '.join(alias(_column(name)) for name in dot) or 1})")
        else:
            pieces.append(token.token)
    return pieces, list(seen.values())


def _for_formulaic(terms: str) -> str:
    """Write a random intercept as a call, and close up R's space between a function and its bracket."""
    terms = re.sub(QUOTED + r"|(?<=\w)\s+(?=\()", lambda found: found[1] or "", terms.replace("\n", " "))
    return re.sub(f"{QUOTED}|{RANDOM_INTERCEPT}", lambda found: found[1] or f"_group({found[2]})", terms)


def revise(old: str, new: str) -> str:
    """``new``, in which a dot stands for that side of ``old``."""
    (response, terms), (left, right) = sides(old), sides(new)

    def fill(found: re.Match) -> str:
        leads = not found.start() and right[1:].lstrip()[:1] in "+-"
        return found[1] or (terms if leads else f"({terms})")

    filled = re.sub(QUOTED + r"|(?<![\w.)\]])\.(?!\w)", fill, right)
    if right and (left in ("", ".") or filled != right):
        return f"{response if left in ('', '.') else left} ~ {filled}"
    return new


def check_text(text: object) -> None:
    if not isinstance(text, str):
        raise ValueError(f"The formula comes first and is text, such as 'y ~ x', not {type(text).__name__}.")


def sides(text: str) -> tuple[str, str]:
    """What is typed to the left and to the right of the ~."""
    check_text(text)
    at = re.sub(QUOTED, lambda quoted: "_" * len(quoted[0]), text).find("~")
    return (text[:at].strip(), text[at + 1 :].strip()) if at >= 0 else ("", "")


def _column(name: str) -> Expression:
    return Expression(name, (name,), ast.Name(name), "_0")


# What formulaic, and often R, would accept while fitting something other than was meant.
MISREADINGS = {
    r"\|": f"labkit fits (1 | group), but no random slopes or nested groupings. {ELSEWHERE}",
    r"\bin\b": "Write nesting as a/b, and membership inside I(), as in I(x %in% c(1, 2)).",
    r"\$": "Name columns alone, without the table.",
    r"[<>=!&]": "A comparison goes inside I(), as in I(x > 5).",
    r"- ?-": "Write one minus sign, or +.",
    r"(\b0|- 1) [^(]*\)|\( (0|- 1)\b": "Put arithmetic inside I(), or - 1 for no intercept outside brackets.",
    r"~": "A formula has only one ~.",
    r"(v\d+|(?<!\S)\( ?v\d+ ?\)) (\*\*|\^)|\b(v\d+)( [*:] v\d+)* [*:] \3\b": "Write a power as I(x^2).",
    r"(?<!\^ )(?<!\*\* )(?<!\S)(?![01](?: [-+)]|$))[\d.'\"]": "Arithmetic goes inside I(), as in I(x + 2).",
    r"[*/:](?<!\*\*) \d": "Arithmetic goes inside I(), as in I(x / 10).",
}


def _refuse_misreadings(pieces: list[str], typed: str) -> None:
    for pattern, advice in MISREADINGS.items():
        if re.search(pattern, " ".join(pieces)):
            raise ValueError(f"`{typed}` would not mean what it seems to. {advice}")
