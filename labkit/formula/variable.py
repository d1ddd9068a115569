"""A variable of a formula, with what the data taught it: its levels, its coding, its learnt constants."""

import ast
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from formulaic.transforms.contrasts import Contrasts, TreatmentContrasts

from ..wording import listing, rows
from .columns import Rows, is_numeric, plain, tally
from .expression import Expression, compute
from .misspellings import refuse_lookalikes, refuse_numbers_as_text, refuse_respellings
from .vocabulary import Factor


class Undefined(ValueError):
    """A formula has no value for some row, as for the logarithm of 0."""


class Variable:
    """``learn`` computes it on the rows of the fit; ``apply`` repeats exactly that on new rows.

    Both return numbers (one column or several), or for a factor each row's position in ``levels``.
    """

    def __init__(self, expression: Expression, outside: Mapping[str, Any]) -> None:
        self.expression, self.outside = expression, dict(outside)
        self.label, self.columns, self.tree = expression.label, expression.columns, expression.tree
        self.levels: list[Any] | None = None
        self.contrasts: Contrasts = TreatmentContrasts()
        self.parts: list[Any] = []  # the names of its columns, where it has several
        self.learnt: dict[int, Any] = {}
        self.categories: dict[str, pd.CategoricalDtype | None] = {}  # how its columns were, in the fit
        self._spellings: dict[str, list[Any]] = {}  # the labels that each column of text had
        self._witnesses: list[tuple[Rows, Any]] = []

    @property
    def plain_name(self) -> str:
        """Its name without the calls that only mark or bin it: `rank` for `factor(rank)`."""
        expression = self.expression
        while expression.function in ("I", "C", "factor", "as_factor", "relevel", "cut"):
            expression = expression.arguments[0]
        return expression.label

    @property
    def reference(self) -> Any:
        """The level that the others are compared with, under treatment coding."""
        if self.levels is None or not isinstance(self.contrasts, TreatmentContrasts):
            return None
        return self.contrasts.get_drop_field(self.levels, reduced_rank=False)

    @property
    def opaque(self) -> bool:
        """Whether it runs code that we cannot see into, which may clean labels or look at other rows."""
        methods = (n for n in ast.walk(self.tree) if isinstance(n, ast.Attribute | ast.Subscript))
        return any(map(callable, self.outside.values())) or any(
            ast.unparse(n.value) != "contr" for n in methods
        )

    def raw(self, table: Rows) -> Any:
        """Its value on the rows of the fit, once the columns that go into it have been checked."""
        if not self.columns:
            raise ValueError(f"`{self.label}` uses no column of the data.")
        source = self.expression.source
        if not self.expression.is_column and not self.opaque and "levels=" not in source:
            for name in self.columns:
                if not is_numeric(column := table.columns[name]) and column.dtype.kind not in "bmM":
                    found = (name, *tally(column), table.index)
                    if "'" not in source and not any(
                        call in source for call in ("factor(", "C(", "relevel(")
                    ):
                        refuse_numbers_as_text(*found)
                    refuse_lookalikes(*found)
                    self._spellings[name] = found[2]
                    typed = [node.value for node in ast.walk(self.tree) if isinstance(node, ast.Constant)]
                    if len(self.columns) == 1 and self.expression.function != "ifelse":
                        refuse_respellings(name, typed, found[2])
        return self._compute(table)

    def _compute(self, table: Rows) -> Any:
        """New rows take the fit's categories and their order, on which a comparison of labels depends."""
        columns = dict(table.columns)
        for name in () if self.expression.is_column else self.columns:
            column = columns[name]
            own = column.dtype if isinstance(column, pd.Categorical) else None
            wanted = self.categories.setdefault(name, own)
            if wanted is None and own is not None:
                columns[name] = plain(name, np.asarray(column))
            elif wanted is not None and wanted is not own:
                positions = wanted.categories.get_indexer(pd.Index(np.asarray(column)))
                if (unknown := positions < 0).any():
                    raise ValueError(
                        f"`{name}` has {listing(pd.unique(column[unknown]))} in "
                        f"{rows(table.index, unknown)}, which the fit never saw. Its levels are "
                        f"{listing(wanted.categories)}."
                    )
                columns[name] = pd.Categorical.from_codes(positions, dtype=wanted)
        return compute(self.expression, Rows(columns, table.index), self.outside, self.learnt)

    def learn(self, table: Rows, value: Any = None) -> np.ndarray:
        value = self.raw(table) if value is None else value
        array = self._array(value, table)
        if isinstance(value, Factor) or not is_numeric(array):
            array = self._learn_levels(value if isinstance(value, Factor) else None, array, table)
        elif (size := max(array.max(), -array.min())) and not 1e-100 < size < 1e100:  # too extreme to square
            raise ValueError(f"`{self.label}` has values of size {size:.0e}. Rescale it, or take logs.")
        if self.opaque:
            ends = array.reshape(len(array), -1)[:, 0]
            self._witnesses = [
                (table.take([i]), array[[i]]) for i in {0, int(ends.argmin()), int(ends.argmax())}
            ]
        return array

    def apply(self, table: Rows) -> np.ndarray:
        for name, known in self._spellings.items():
            refuse_respellings(name, pd.unique(table.columns[name]), known)
        for row, expected in self._witnesses:
            try:
                same = np.allclose(self._apply(row), expected, rtol=1e-9, atol=0)
            except ValueError:
                same = False
            if not same:
                raise ValueError(
                    f"`{self.label}` gives a row a different value when the other rows change, so it cannot "
                    "be applied to new rows. Compute it as a column, or use scale(), center() or cut()."
                )
        return self._apply(table)

    def _apply(self, table: Rows) -> np.ndarray:
        array = self._array(self._compute(table), table)
        if self.levels is not None:
            return self._recode(*tally(array), table, "which the fit never saw")
        if array.dtype.kind not in "fb":
            raise ValueError(
                f"`{self.label}` must hold numbers, as it did in the fit, not {listing(array[:3])}."
            )
        return array

    def _array(self, value: Any, table: Rows) -> Any:
        value = value.values if isinstance(value, Factor) else value
        names = getattr(getattr(value, "__formulaic_metadata__", None), "column_names", None)
        if isinstance(value, dict | pd.DataFrame):
            names = [name for name in value if not str(name).startswith("__")]
            value = np.column_stack([value[name] for name in names])
        array = value.array if isinstance(value, pd.Series) else value
        array = plain(
            self.label,
            array if isinstance(array, pd.api.extensions.ExtensionArray) else np.asarray(array),
        )
        if array.shape[:1] != (len(table),) or array.ndim > 2:
            raise ValueError(f"`{self.label}` must give one value for each row of the data.")
        if array.ndim == 2:
            self.parts = list(names or range(array.shape[1]))
        if array.dtype.kind in "mM" and "factor(" not in self.expression.source:
            raise ValueError(
                f"`{self.label}` holds dates or durations. Turn it into a number of days or years, "
                "such as (dates - dates.min()).dt.days."
            )
        if is_numeric(array) and not (finite := np.isfinite(array)).all():
            at_fault = ~finite.reshape(len(array), -1).all(axis=1)
            raise Undefined(
                f"`{self.label}` is not finite in {rows(table.index, at_fault)}, where `{self.columns[0]}` "
                f"is {listing(pd.unique(table.columns[self.columns[0]][at_fault]), 3)}. "
                "Correct or remove those rows, or change the formula."
            )
        return array

    def _learn_levels(self, wishes: Factor | None, array: Any, table: Rows) -> np.ndarray:
        codes, labels = tally(array)
        if (codes < 0).any():
            raise ValueError(f"`{self.label}` gives no label to {rows(table.index, codes < 0)}.")
        # A categorical is taken at its word, unless it looks like measurements with a stray cell.
        declared = isinstance(array, pd.Categorical) and (
            len(labels) <= 12 or array.categories.dtype.kind != "O"
        )
        if wishes is None and not declared:
            refuse_numbers_as_text(self.label, codes, labels, table.index)
        wishes = wishes or Factor(array)
        if wishes.levels is None:
            refuse_lookalikes(self.label, codes, labels, table.index)
        levels = labels if wishes.levels is None else [x for x in dict.fromkeys(wishes.levels) if x in labels]

        self.contrasts = wishes.contrasts or self.contrasts
        if wishes.reference is not None:  # R users write relevel(factor(rank), "4")
            first = [x for x in levels if x == wishes.reference or str(x) == str(wishes.reference)]
            if isinstance(wishes.reference, int) and 1 <= wishes.reference <= len(levels):
                counted = [levels[wishes.reference - 1]]
                if first and first != counted and wishes.reference is not True:
                    raise ValueError(
                        f"`{self.label}` is ambiguous: R would count along the levels to {counted[0]!r}. "
                        f"Put the level in quotes, as in ref='{first[0]}'."
                    )
                first = first or counted
            if not first:
                raise ValueError(f"`{self.label}` has no level {wishes.reference!r}, only {listing(levels)}.")
            levels = list(dict.fromkeys(first + levels))
        self.levels = levels
        return self._recode(codes, labels, table, "which is not among its levels")

    def _recode(self, codes: np.ndarray, labels: list[Any], table: Rows, fault: str) -> np.ndarray:
        position = {level: i for i, level in enumerate(self.levels or [])}
        recoded = np.array([position.get(label, -1) for label in labels] + [-1])[codes]
        if (recoded < 0).any():
            unknown = listing(label for label in labels if label not in position) or "no label"
            raise ValueError(
                f"`{self.label}` has {unknown} in {rows(table.index, recoded < 0)}, {fault}. "
                f"Its levels are {listing(position)}."
            )
        return recoded

    def coding(self, reduced: bool) -> tuple[list[str], np.ndarray | None]:
        """The labels of its columns and, for a factor, the row of values that each level gets."""
        if self.levels is None:
            return [f"{self.label}[{part}]" for part in self.parts] or [self.label], None
        contrasts = self.contrasts if reduced else TreatmentContrasts()
        try:
            names = contrasts.get_coding_column_names(self.levels, reduced_rank=reduced)
            if isinstance(contrasts, TreatmentContrasts):  # each column marks the level that names it
                matrix = np.eye(len(self.levels))[:, [self.levels.index(name) for name in names]]
            else:
                matrix = np.asarray(contrasts.get_coding_matrix(self.levels, reduced_rank=reduced), float)
        except ValueError as error:
            raise ValueError(
                f"Cannot code `{self.label}`, with levels {listing(self.levels)}: {error}"
            ) from None
        pattern = contrasts.get_factor_format(self.levels, reduced_rank=reduced)
        return [pattern.format(name=self.label, field=name) for name in names], matrix
