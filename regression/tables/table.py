"""A table as read: its columns, the line of each row, and how the file was understood."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

import numpy as np
import pyarrow as pa

from regression import limits
from regression.checks import Floats, InputError, Ints
from regression.formats import quoted
from regression.tables.numbers import NO_LABEL

if TYPE_CHECKING:
    import pandas as pd

Kind = Literal["numbers", "dates", "text", "nothing"]

_NO_LABEL = re.compile(NO_LABEL)
_UNIT = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")


def fold(text: str) -> str:
    """What is left when case, spacing and Unicode form are set aside."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def without_unit(name: str) -> str:
    return _UNIT.sub("", name) or name


@dataclass(frozen=True)
class Reading:
    """How to read a file, where None means "find out"; or how it was read."""

    separator: str | None = None  # comma, semicolon, tab, space or bar
    decimal: str | None = None  # point or comma
    header_row: int | None = None  # a line number, or 0 for no header
    encoding: str | None = None
    sheet: str | None = None


@dataclass(frozen=True)
class Doubt:
    """A column's numbers could be read in two ways."""

    sentence: str  # says which was taken
    other_decimal: str


@dataclass(frozen=True, eq=False)
class Categories:
    codes: Ints  # for each row, a position in `names`; -1 for a gap
    names: list[str]
    spellings: dict[str, list[str]]  # a name -> the other ways that it was written


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    named: bool  # False if the name is only "column 3"
    kind: Kind
    cells: pa.ChunkedArray  # as typed
    values: Floats  # NaN where a cell is no number; empty unless the column holds numbers
    doubt: Doubt | None = None
    remark: str | None = None  # anything else that a user of this column should know

    def cell(self, row: int) -> str:
        return self.cells[int(row)].as_py().strip()

    @cached_property
    def constant(self) -> bool:
        return not np.fmin.reduce(self.values) < np.fmax.reduce(self.values)

    @cached_property
    def categories(self) -> Categories:
        """The cells as classes: numbers by value, text by `fold`, under the commonest spelling."""
        encoded = self.cells.combine_chunks().dictionary_encode()
        if len(encoded.dictionary) > 100 * limits.CLASSES:  # too many for spellings to explain
            limits.check_classes(len(encoded.dictionary))
        indices, written = encoded.indices.to_numpy(), encoded.dictionary.to_pylist()
        value = np.full(len(written), np.nan)
        if self.kind == "numbers":
            value[indices] = self.values
        groups: dict[object, Counter[str]] = {}
        keys = []
        for text, number, times in zip(written, value.tolist(), np.bincount(indices), strict=True):
            key = fold(text) if np.isnan(number) else number
            spelling = " ".join(unicodedata.normalize("NFC", text).split())
            if not _NO_LABEL.fullmatch(str(key)):
                groups.setdefault(key, Counter())[spelling] += times
            keys.append(key)
        code_of = {key: code for code, key in enumerate(groups)}
        ranked = [[text for text, _ in group.most_common()] for group in groups.values()]
        names = [re.sub(r"^(-?\d+)\.0+$", r"\1", spellings[0]) for spellings in ranked]
        return Categories(
            np.array([code_of.get(key, -1) for key in keys])[indices],
            names,
            {
                name: [text for text in spellings if text != name]
                for name, spellings in zip(names, ranked, strict=True)
                if len(spellings) > 1
            },
        )


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    lines: Ints  # each row's line in the file
    skipped: dict[int, str]  # a line that is no row of data (a total, a misfit) -> why
    reading: Reading
    titles: int  # the lines of text above the table
    notes: list[str]  # on how the header was found
    sheets: list[str]

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def find(self, name: str) -> Column | None:
        """By name: exactly, else in any case or spacing, else where only one side gives a unit."""
        tests: list[Callable[[str], bool]] = [
            lambda own: own == name,
            lambda own: fold(own) == fold(name),
            lambda own: (
                fold(without_unit(own)) == fold(name) or fold(own) == fold(without_unit(name))
            ),
        ]
        for test in tests:
            if len(found := [column for column in self.columns if test(column.name)]) == 1:
                return found[0]
        return None

    def column(self, key: str | int) -> Column:
        """By name, or else by position from 1."""
        if isinstance(key, str) and (found := self.find(key)):
            return found
        if re.fullmatch("[0-9]{1,4}", str(key)) and 1 <= int(key) <= len(self.columns):
            return self.columns[int(key) - 1]
        raise InputError(
            f"There is no column “{key}”; choose from {quoted(self.names, 12)}, "
            f"or give a position from 1 to {len(self.columns)}."
        )

    def __getitem__(self, key: str | int) -> np.ndarray:
        """A column's numbers, with NaN for gaps; or its text."""
        column = self.column(key)
        return column.values if column.kind == "numbers" else column.cells.to_numpy()

    def to_frame(self) -> "pd.DataFrame":
        """The table as a pandas DataFrame, indexed by line."""
        import pandas as pd

        return pd.DataFrame({name: self[name] for name in self.names}, index=self.lines)
