"""One piece of a formula, such as ``log(stem.height)`` or ``I(x^2)``: reading it and computing it.

It is read here, before formulaic sees it, because Python would take R's ``^`` for XOR and would give
``&`` the wrong precedence.
"""

import ast
import re
from collections.abc import Callable, Mapping
from copy import copy, deepcopy
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import Any

import numpy as np
import pandas as pd

from ..wording import suggestion
from .columns import Rows
from .vocabulary import VOCABULARY, Counts, Factor, number

PIECES = re.compile(
    r"""`(?P<quoted>[^`]*)` | \bQ\(\s*(['"])(?P<q>.*?)\2\s*\) | (?P<text>'[^']*'|"[^"]*")
    | (?<![\w.])(?P<name>[^\W\d][\w.]*)(?=(?P<next>\s*\(|\s*=(?!=))?) | (?P<sign>\^|&&?|\|\|?|!(?!=)|%in%)""",
    re.VERBOSE,
)
BARE = re.compile(r"[^\W\d][\w.]*")  # a name that needs no back quotes
TEXT = re.compile(r"(_call\(\d+, c, |[\[(])?'")  # the start of 'a', ['a'] or, once rewritten, c('a')
SIGNS = {"^": "**", "&": " and ", "|": " or ", "!": " not ", "%": " in "}
ABOUT_GAPS = re.compile(
    r"\b(is\.na|fillna|[fb]fill|interpolate|combine_first|(is|not)(na|null)|isnan|nan_to_num)\(|np\.nan\b|fill_value"
)
HINTS = {
    r"\$": "Name columns alone, without the table.",
    r"%/?%": "Write Python's % for %%, and // for %/%.",
    r"\d:\d": "List the values, as in c(1, 2, 3).",
    r"^\.\w": "Put a chain of methods inside I().",
    r"": "Put back quotes around a column name that has spaces or signs in it.",
}


@dataclass(frozen=True)
class Expression:
    """``tree`` names the columns as they are; in ``source`` they are ``_0``, ``_1`` and so on."""

    label: str
    columns: tuple[str, ...]
    tree: ast.expr
    source: str

    @property
    def is_column(self) -> bool:
        return self.source == "_0"

    @property
    def function(self) -> str:
        """The name of its outermost call, such as "log", if it is one."""
        return ast.unparse(self.tree.func) if isinstance(self.tree, ast.Call) else ""

    @property
    def arguments(self) -> list["Expression"]:
        """The arguments of its outermost call, or the two sides of its outermost division."""
        match ast.parse(self.source, mode="eval").body:
            case ast.Call(_, arguments, keywords):
                nodes = arguments + [keyword.value for keyword in keywords]
            case ast.BinOp(top, ast.Div(), bottom):
                nodes = [top, bottom]
            case _:
                nodes = []
        return [read(_label(ast.unparse(node), self.columns, self.label), self.columns) for node in nodes]


@lru_cache(maxsize=4096)
def read(text: str, available: tuple[str, ...]) -> Expression:
    """Read a piece of a formula, given the names of the table's columns."""
    if ABOUT_GAPS.search(text):
        raise ValueError(
            f"`{text.strip()}` would see no missing values, because rows that have one are dropped first. "
            "Fill or flag them in the data, before the fit."
        )
    used: dict[str, str] = {}

    def translate(piece: re.Match) -> str:
        name, rest = piece["quoted"] or piece["q"], ""
        if piece["sign"]:
            return SIGNS[piece["sign"][0]]
        if word := piece["name"]:
            # The longest start of a dotted word that names a column: stem.height.mean() calls a method.
            starts = [word[: dot.start()] for dot in re.finditer(r"\.", word)]
            if not piece["next"]:  # else the whole word is a function or a keyword
                starts.append(word)
            name = next((start for start in reversed(starts) if start in available), None)
            if name is None:
                return (
                    word.replace(".", "_") if word.startswith("as.") or "=" in (piece["next"] or "") else word
                )
            rest = word[len(name) :]
        return piece[0] if name is None else used.setdefault(name, f"_{len(used)}") + rest

    source = PIECES.sub(translate, text).strip()
    try:
        tree = ast.parse(source, mode="eval").body
    except SyntaxError:
        hint = next(advice for pattern, advice in HINTS.items() if re.search(pattern, text))
        raise ValueError(f"Cannot read `{text.strip()}` in the formula. {hint}") from None

    source, names = ast.unparse(tree), {alias: name for name, alias in used.items()}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
    label = tree.id if isinstance(tree, ast.Name) else _label(source, tuple(used), text)
    return Expression(label, tuple(used), tree, source)


def _label(source: str, columns: tuple[str, ...], typed: str) -> str:
    """Python's source, with the columns' own names, and with R's signs where those were typed."""
    for sign, python in (("^", " ** "), ("&", " and "), ("|", " or ")):
        source = source.replace(python, f" {sign} ") if sign in typed else source
    written = {f"_{i}": as_typed(name) for i, name in enumerate(columns)}
    return re.sub(r"\b_\d+\b", lambda alias: written.get(alias[0], alias[0]), source)


def as_typed(column: str) -> str:
    """A column's name as it must be written in a formula."""
    return column if BARE.fullmatch(column) else f"`{column}`"


def outside_names(expression: Expression, scope: Mapping[str, Any], available: Any) -> dict[str, Any]:
    """The caller's functions and constants that an expression uses, as they are now."""
    _, values, functions = _compiled(expression.source)
    found = {}
    for name in values | functions:
        own = scope.get(name)
        # The caller's own function wins, but not math.log, which cannot take a column, nor a constant C.
        fits = (
            callable(own) and getattr(own, "__module__", "") != "math" if name in functions else name in scope
        )
        if fits and expression.columns and own is not VOCABULARY.get(name, ...):
            found[name] = copy(own) if isinstance(own, list | dict | np.ndarray) else own
        elif name not in VOCABULARY and name in functions:
            raise ValueError(
                f"The formula calls `{name}`, which is not defined. {suggestion(name, VOCABULARY)}"
            )
        elif name not in VOCABULARY or isinstance(expression.tree, ast.Name):
            typed = re.search(rf"{re.escape(name)}[\w.]*", expression.label)
            name = typed[0] if typed else name
            is_truth = name in ("T", "F") and "=" in expression.source
            advice = "Write TRUE or FALSE in full." if is_truth else suggestion(name, available)
            raise ValueError(f"The data have no column `{name}`. {advice}")
    return found


def compute(expression: Expression, table: Rows, outside: dict[str, Any], learnt: dict[int, Any]) -> Any:
    """The expression's value on these rows.

    The first use fills ``learnt`` with whatever was worked out from the data, such as a mean or the basis
    of a polynomial. Later uses apply that unchanged.
    """
    if expression.is_column:
        return table.columns[expression.columns[0]]
    first_use = not learnt

    def call(key: int, function: Callable, /, *arguments: Any, **keywords: Any) -> Any:
        if getattr(function, "__is_stateful_transform__", False):
            state = learnt.setdefault(key, {})
            return function(*arguments, **keywords, _state=state if first_use else deepcopy(state))
        if key in learnt:
            return learnt[key]
        if isinstance(function, np.ufunc):
            if len(arguments) > function.nin:  # NumPy would write its answer into the next one
                raise TypeError(f"{function.__name__} takes {function.nin}, not {len(arguments)} arguments")
            if "e->e" in function.types:  # it would work on truth values to three digits
                arguments = tuple(map(number, arguments))
        value = function(*arguments, **keywords)
        if _per_row(value, table):
            for argument in arguments:
                operand(argument)
        if first_use and not isinstance(value, Factor | Counts) and not _per_row(value, table):
            learnt[key] = value
        return value

    def operand(value: Any) -> Any:
        """Pandas would align another table's Series with these rows by label, and so pair the wrong ones."""
        if tables and isinstance(value, pd.Series) and not value.index.is_(index):
            raise TypeError("it uses a Series from outside the data. Add that to the data as a column")
        return value

    index = pd.RangeIndex(len(table))
    tables = any(isinstance(value, pd.DataFrame | pd.Series) for value in outside.values())
    names = {f"_{i}": pd.Series(table.columns[name], index) for i, name in enumerate(expression.columns)}
    names |= {"_call": call, "_number": lambda value: number(operand(value)), "__builtins__": {}}
    names |= {"_and": np.logical_and, "_or": np.logical_or, "_not": np.logical_not, "_in": np.isin}
    names["_text"] = _text
    try:
        if first_use and (stray := [name for name, value in outside.items() if _vector(value, table)]):
            raise TypeError(f"`{stray[0]}` is not in the data. Add it as a column")
        with np.errstate(all="ignore"):
            value = eval(_compiled(expression.source)[0], VOCABULARY | outside | names)
    except Exception as error:
        raise ValueError(f"Cannot compute `{expression.label}`: {str(error).rstrip('.')}.") from error
    learnt[-1] = True
    return value


def _text(value: Any) -> Any:
    if getattr(getattr(value, "dtype", None), "kind", "O") in "fb":
        raise TypeError("it compares numbers or truth values with text. Leave out the quotes")
    return value


def _per_row(value: Any, table: Rows) -> bool:
    if isinstance(value, list):
        return len(value) == len(table)
    return getattr(value, "shape", ())[:1] == (len(table),)


def _vector(value: Any, table: Rows) -> bool:
    return isinstance(value, pd.Series | np.ndarray) and _per_row(value, table)


@lru_cache(maxsize=4096)
def _compiled(source: str) -> tuple[Any, set[str], set[str]]:
    """The code, and the names other than columns that it uses as values and as functions."""
    tree = ast.parse(source, mode="eval")
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    names = [
        node for node in ast.walk(tree) if isinstance(node, ast.Name) and not re.fullmatch(r"_\d+", node.id)
    ]
    code = compile(ast.fix_missing_locations(_Vectorise().visit(tree)), "<formula>", "eval")
    return code, {n.id for n in names if n not in called}, {n.id for n in names if n in called}


def _apply(function: str, *arguments: ast.expr, keywords: Any = ()) -> ast.expr:
    return ast.Call(ast.Name(function, ast.Load()), list(arguments), list(keywords))


class _Vectorise(ast.NodeTransformer):
    """Make logic and arithmetic work row by row as in R, and send every call through ``compute``."""

    calls = 0

    def visit(self, node: ast.AST) -> Any:
        match self.generic_visit(node):
            case ast.Call(function, arguments, keywords):
                self.calls += 1
                return _apply("_call", ast.Constant(self.calls), function, *arguments, keywords=keywords)
            case ast.BinOp(left, operator, right):
                return ast.BinOp(_apply("_number", left), operator, _apply("_number", right))
            case ast.BoolOp(operator, values):
                return reduce(
                    lambda a, b: _apply("_and" if isinstance(operator, ast.And) else "_or", a, b), values
                )
            case ast.UnaryOp(ast.Not() | ast.Invert(), operand):
                return _apply("_not", operand)
            case ast.UnaryOp(operator, operand):
                return ast.UnaryOp(operator, _apply("_number", operand))
            case ast.Compare(left, [operator], [right]):
                if TEXT.match(ast.unparse(right)):
                    left = _apply("_text", left)
                if isinstance(operator, ast.In | ast.NotIn):
                    found = _apply("_in", left, right)
                    return found if isinstance(operator, ast.In) else _apply("_not", found)
                return ast.Compare(left, [operator], [right])
        return node
