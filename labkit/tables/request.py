"""What a call to ``read`` asked for, shared by the steps that answer it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


class ReadWarning(UserWarning):
    """The file was read, but something in it was left out or changed that its owner should know of."""


@dataclass
class Request:
    """The keywords of ``read``, and the notes that it will pass on as one warning."""

    header: int | None = None
    names: Sequence[str] | None = None
    skip: Sequence[int] | None = None
    sep: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    missing: Sequence[object] | Mapping[str, Sequence[object]] | None = None
    text: Sequence[str] = ()
    sheet: str | None = None
    labels: bool = True
    na_is_gap: bool = False  # set once the file itself shows that NA is no label
    plain_mark: str | None = None  # the decimal mark that a bare 1.234 or 1,234 has in a file of this dialect
    notes: list[str] = field(default_factory=list)

    def missing_in(self, column: str) -> set[str] | None:
        """The values declared missing in a column, or None if the caller has not said."""
        values = self.missing.get(column) if isinstance(self.missing, Mapping) else self.missing
        return None if values is None else {str(value) for value in values}
