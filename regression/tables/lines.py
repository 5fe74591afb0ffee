"""Delimited text, cut into rows or into columns that remember their lines."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from regression import limits
from regression.checks import Flags, InputError, Ints

HEAD = 300  # the header is looked for in this many rows
LARGE = 50_000  # bytes: past this, it pays to try Arrow's parser first
PIECE = 2**20  # bytes: few enough to stay in the processor's cache


class Row(NamedTuple):
    line: int  # in the file, from 1
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())

    @property
    def extent(self) -> int:
        """The number of cells, not counting empty ones at the end."""
        return next((j for j in range(len(self.cells), 0, -1) if self.cells[j - 1].strip()), 0)

    @property
    def is_comment(self) -> bool:
        return self.cells[0].startswith(("# ", "##", "//", "% "))


class Cells(NamedTuple):
    columns: list[pa.ChunkedArray]
    lines: Ints
    misfits: dict[int, str]  # a line that had to be cut or padded to fit the columns -> why


@dataclass(frozen=True, eq=False)
class Lines:
    """The lines of a text from `first` to `last`."""

    data: bytes
    mark: str  # the separator
    starts: Ints  # where each line of the text starts, and where the last one ends
    first: int
    last: int

    @classmethod
    def of(cls, text: str, mark: str) -> "Lines":
        data = text.encode() or b"\n"
        raw, starts = np.frombuffer(data, np.uint8)[:-1], [np.array([0])]
        for at in range(0, len(raw), PIECE):
            starts.append(at + 1 + np.flatnonzero(raw[at : at + PIECE] == ord("\n")))
            limits.check_size(sum(map(len, starts)) - HEAD, 0)  # before any slow work
        every = np.concatenate([*starts, [len(data)]])
        return cls(data, mark, every, 1, len(every) - 1)

    def between(self, first: int, last: int) -> "Lines":
        return replace(self, first=max(first, 1), last=min(last, len(self.starts) - 1))

    @cached_property
    def head(self) -> list[Row]:
        return list(islice(self._rows(), HEAD))

    def columns(self, width: int) -> Cells:
        """Every row that is not blank."""
        columns, lines, misfits = self._regular_columns(width) or self._any_columns(width)
        blank = np.ones(len(lines), bool)
        for column in columns:
            blank &= _blanks(column)
            if not blank.any():
                return Cells(columns, lines, misfits)
        blank[np.searchsorted(lines, list(misfits))] = False
        return Cells([column.filter(~blank) for column in columns], lines[~blank], misfits)

    def _rows(self) -> Iterator[Row]:
        file, number, taken = io.BytesIO(self.data), self.first, list[str]()
        file.seek(self.starts[self.first - 1])

        def feed() -> Iterator[str]:
            for line in map(bytes.decode, islice(file, max(self.last - self.first + 1, 0))):
                if self.mark == " ":  # columns lined up with any mix of spaces and tabs
                    line = line.replace("\t", " ").strip() + "\n"
                elif len(line) > 100_000 < line.count(self.mark):  # too many to be worth cutting
                    limits.check_size(0, line.count(self.mark) + 1)
                if line.startswith("# ") and not taken and line.count('"') % 2:
                    line = line.replace('"', "")  # a quote in a comment opens nothing
                taken.append(line)
                yield line

        try:
            for cells in csv.reader(feed(), delimiter=self.mark, skipinitialspace=True):
                if len(taken) > 1:  # a line break in a cell, or a stray quote that swallows rows
                    list(csv.reader(taken, delimiter=self.mark, skipinitialspace=True, strict=True))
                yield Row(number, cells)
                number += len(taken)
                taken.clear()
        except csv.Error:
            raise InputError(
                f"Line {number} opens a quotation mark that is never closed, or has a cell of over "
                f"{csv.field_size_limit():,} characters; mend that line."
            ) from None

    def _any_columns(self, width: int) -> Cells:
        lines, misfits = [], {}

        def fitted(row: Row) -> list[str]:
            lines.append(row.line)
            if len(row.cells) == width:
                return row.cells
            if self.mark == "\t" and row.extent > width == row.filled:  # doubled tabs
                return [cell for cell in row.cells if cell.strip()]
            # Between spaces a gap leaves no trace, so a short row cannot be lined up.
            if row.extent > width or (self.mark == " " and 0 < row.extent < width):
                misfits[row.line] = f"it has {row.extent} cells, not {width}"
            return (row.cells + [""] * width)[:width]

        parts: list[list[pa.Array]] = [[] for _ in range(width)]
        rows = map(fitted, self._rows())
        while batch := list(islice(rows, 1 + 50_000 // width)):  # Python's strings are bulky
            for part, column in zip(parts, zip(*batch, strict=True), strict=True):
                part.append(pa.array(column, pa.string()))
        columns = [pa.chunked_array(part, pa.string()) for part in parts]
        return Cells(columns, np.array(lines, np.intp), misfits)

    def _regular_columns(self, width: int) -> Cells | None:
        """The same cells, far sooner, when each line is one row of `width` cells."""
        start, end = self.starts[self.first - 1], self.starts[self.last]
        quoted = self.data.find(b'"', start, end) >= 0
        padding = [b"\t", b"  ", b"\n ", b" \n"] if self.mark == " " else []
        padding += [f'{self.mark} "'.encode()] * quoted
        if end - start < LARGE or any(self.data.find(run, start, end) >= 0 for run in padding):
            return None
        types = {str(j): pa.string() for j in range(width)}
        with suppress(pa.ArrowInvalid):
            table = pyarrow.csv.read_csv(
                pa.BufferReader(pa.py_buffer(self.data)[start:end]),
                pyarrow.csv.ReadOptions(column_names=list(types)),
                pyarrow.csv.ParseOptions(
                    delimiter=self.mark, newlines_in_values=quoted, ignore_empty_lines=False
                ),
                pyarrow.csv.ConvertOptions(check_utf8=False, column_types=types),
            )
            if len(table) == self.last - self.first + 1:
                return Cells(table.columns, np.arange(self.first, self.last + 1), {})
        return None


def is_blank(column: pa.ChunkedArray) -> bool:
    return not any(cell.strip() for cell in column[:5].to_pylist()) and bool(_blanks(column).all())


def _blanks(column: pa.ChunkedArray) -> Flags:
    return np.array(pc.or_(pc.equal(column, ""), pc.utf8_is_space(column)), dtype=bool)
