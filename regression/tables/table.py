"""A table as read: its columns, the line of each row, and how the file was understood."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression import limits
from regression.checks import Flags, Floats, InputError, Ints
from regression.concerns import Concern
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


def find_name(name: str, names: list[str]) -> int | None:
    """Exactly, else in any case or spacing, else where only one side gives a unit."""
    if names.count(name) == 1:
        return names.index(name)
    key, bare = fold(name), fold(without_unit(name))
    for fits in (
        [fold(own) == key for own in names],
        [fold(without_unit(own)) == key or fold(own) == bare for own in names],
    ):
        if sum(fits) == 1:
            return fits.index(True)
    return None


@dataclass(frozen=True)
class Reading:
    """How to read a file, where None means "find out"; or how it was read."""

    separator: str | None = None  # comma, semicolon, tab, space or bar
    decimal: str | None = None  # point or comma
    header_row: int | None = None  # a line number, or 0 for no header
    encoding: str | None = None
    sheet: str | None = None  # of a workbook, or one of several tables stacked in a file
    date_order: str | None = None  # dmy or mdy
    keep_lines: tuple[int, ...] = ()  # rows to use, though they look like totals or hold a code
    drop_lines: tuple[int, ...] = ()
    not_missing: tuple[str, ...] = ()  # such as NA or -999, where that is a real value

    @property
    def parsing(self) -> "Reading":
        """The part that cannot change without parsing the file again."""
        return replace(self, keep_lines=(), drop_lines=(), not_missing=())

    def putting_back(self, *lines: int) -> dict[str, tuple[int, ...]]:
        """The settings that bring these lines back."""
        if set(lines) <= set(self.drop_lines):
            return {"drop_lines": tuple(n for n in self.drop_lines if n not in lines)}
        return {"keep_lines": tuple(sorted({*self.keep_lines, *lines}))}

    def leaving_out(self, *lines: int) -> dict[str, tuple[int, ...]]:
        """The settings that leave these lines out."""
        return {"drop_lines": tuple(sorted({*self.drop_lines, *lines}))}


@dataclass(frozen=True)
class Form:
    """How a column's values are written, so that new rows can be read in the same way."""

    decimal: str = "point"
    unit: str = ""  # written after each number
    clock: int = 0  # for times, the seconds in one unit of h:mm:ss; else 0
    date_order: str | None = None


class Categories(NamedTuple):
    codes: Ints  # for each row, a position in `names`; -1 for a gap
    names: list[str]
    spellings: dict[str, list[str]]  # a name -> the other ways that it was written


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    named: bool  # False if the name is only "column 3"
    kind: Kind
    cells: pa.ChunkedArray  # as typed
    values: Floats  # numbers, or days since 1970, with NaN for gaps; empty for text
    form: Form = Form()
    heading: str = ""  # the cell above its name, in a header of two rows
    missing_codes: tuple[float, ...] = ()  # such as -999
    not_missing: tuple[str, ...] = ()
    doubt: Concern | None = None  # if the cells could be read in another way
    remark: str | None = None  # anything else that a user of this column should know

    def cell(self, row: int) -> str:
        return self.cells[int(row)].as_py().strip()

    @cached_property
    def gaps(self) -> Flags:
        return np.isnan(self.values) if len(self.values) else self.categories.codes < 0

    @cached_property
    def constant(self) -> bool:
        if not len(self.values):
            return self.distinct < 2
        return not np.fmin.reduce(self.values) < np.fmax.reduce(self.values)

    @cached_property
    def distinct(self) -> int:
        """The number of different values. Well past the limit on classes, it is only rough."""
        for cells in (self.cells[:2000], self.cells):
            if (roughly := pc.count_distinct(cells).as_py()) > 4 * limits.CLASSES:
                return roughly
        return len(self.categories.names)

    @cached_property
    def words(self) -> str:
        """Of the name: "SepalLengthCm" and "sepal_length_cm" are both "sepal length cm"."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", without_unit(self.name))
        return " ".join(re.findall(r"[^\W_]+", spaced.casefold())) if self.named else ""

    @cached_property
    def categories(self) -> Categories:
        """The cells as classes: numbers by value, text by `fold`, under the commonest spelling."""
        encoded = self.cells.combine_chunks().dictionary_encode()
        if len(encoded.dictionary) > 100 * limits.CLASSES:  # too many for spellings to explain
            limits.check_classes(len(encoded.dictionary))
        indices, written = encoded.indices.to_numpy(), encoded.dictionary.to_pylist()
        value = np.full(len(written), np.nan)
        if self.kind == "numbers":
            known = ~np.isnan(self.values)
            value[indices[known]] = self.values[known]
        kept = {fold(text) for text in self.not_missing}
        groups: dict[object, Counter[str]] = {}
        keys = []
        for text, number, times in zip(written, value.tolist(), np.bincount(indices), strict=True):
            key = fold(text) if np.isnan(number) else number
            spelling = " ".join(unicodedata.normalize("NFC", text).split())
            if key in kept or not _NO_LABEL.fullmatch(str(key)):
                groups.setdefault(key, Counter())[spelling] += times
            keys.append(key)
        code_of = {key: code for code, key in enumerate(groups)}
        ranked = [[text for text, _ in group.most_common()] for group in groups.values()]
        names = [re.sub(r"^(-?\d+)\.0+$", r"\1", spellings[0]) for spellings in ranked]
        codes = np.array([code_of.get(key, -1) for key in keys], np.intp)[indices]
        if self.missing_codes:
            coded = pc.match_substring_regex(self.cells, r"^\W*\d[\d.,]*\s*$")
            codes[np.array(coded) & np.isnan(self.values)] = -1
        pairs = zip(names, ranked, strict=True)
        others = {
            name: [text for text in forms if text != name] for name, forms in pairs if forms[1:]
        }
        return Categories(codes, names, others)


@dataclass(frozen=True, eq=False)
class Table:
    columns: list[Column]
    lines: Ints  # each row's line in the file
    skipped: dict[int, str]  # a line that is left out (a total, a misfit, by choice) -> why
    reading: Reading
    titles: int = 0  # the lines of text above the table
    notes: list[str] = field(default_factory=list)  # on how the header was found
    sheets: list[str] = field(default_factory=list)
    concerns: list[Concern] = field(default_factory=list)  # about the file as a whole
    summaries: tuple[int, ...] = ()  # the lines that hold totals, means and the like
    whole: "Table | None" = None  # the same table, before any row was left out

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def row_on(self, line: int) -> int:
        """The position of the row on this line of the file."""
        row = int(self.lines.searchsorted(line))
        if line not in self.lines[row : row + 1]:
            raise InputError(
                f"Line {line} is not a row of the table, whose rows run from line "
                f"{self.lines[0]} to line {self.lines[-1]}; choose one of those."
            )
        return row

    def find(self, name: str) -> Column | None:
        place = find_name(name, self.names)
        return None if place is None else self.columns[place]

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
