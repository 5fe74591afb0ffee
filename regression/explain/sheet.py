"""A table of results, which can go to a page, a report, a terminal or a CSV file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from regression.checks import Flags


@dataclass(frozen=True, eq=False)
class Field:
    """A column of a `Sheet`: raw values for a download, and how each is shown."""

    name: str
    values: Any  # a list, or a NumPy or Arrow array
    show: Callable[[Any], str] = str

    def items(self, most: int | None = None) -> list[Any]:
        values = self.values[:most]
        if isinstance(values, list):
            return values
        return values.tolist() if isinstance(values, np.ndarray) else values.to_pylist()

    def texts(self, most: int | None) -> list[str]:
        return ["" if item is None else self.show(item) for item in self.items(most)]

    @property
    def is_text(self) -> bool:
        return self.show is str


@dataclass(frozen=True, eq=False)
class Sheet:
    """A titled table, for the page, the report, the terminal or a CSV file."""

    title: str
    fields: Sequence[Field]
    marked: Flags | None = None  # rows to draw the eye to

    def __len__(self) -> int:
        return len(self.fields[0].values)

    def rows(self, most: int | None = None) -> list[tuple[str, ...]]:
        return list(zip(*(field.texts(most) for field in self.fields), strict=True))
