"""A text file and a workbook's sheet, seen in the same way: as numbered rows of cells."""

import io
from collections.abc import Iterator
from itertools import islice
from typing import Protocol

import numpy as np

from regression import limits
from regression.tables import cells
from regression.tables.rows import Row

HEAD = 300  # the header is looked for in this many rows


class Grid(Protocol):
    last_line: int
    blank_lines: list[int]  # those that may be empty, or hold only separators

    def rows(self, first: int, last: int) -> list[Row]:
        """The rows on these lines, up to `HEAD` of them."""

    def body(self, first: int, last: int, width: int) -> cells.Cells:
        """All the rows on these lines, as columns."""


class TextGrid:
    def __init__(self, data: bytes, mark: str) -> None:
        self._data, self._mark = data, mark
        raw = np.frombuffer(data, np.uint8)
        newlines = raw == ord("\n")
        limits.check_size(int(np.count_nonzero(newlines)) - HEAD, 0)  # before any slow work
        self._starts = np.concatenate([[0], np.flatnonzero(newlines[:-1]) + 1, [len(data)]])
        self.last_line = len(self._starts) - 1
        filler = np.zeros(256, bool)
        filler[list(f'\n\t "{mark}'.encode())] = True
        maybe = np.flatnonzero(filler[raw[self._starts[:-1]]]) if data else np.empty(0, np.intp)
        for back in (2, 3):  # a line of quoted cells has something else just inside its last quote
            maybe = maybe[
                filler[raw[np.maximum(self._starts[maybe + 1] - back, self._starts[maybe])]]
            ]
        self.blank_lines: list[int] = (maybe + 1).tolist()

    def rows(self, first: int, last: int) -> list[Row]:
        cells_on_a_line = max(line.count(self._mark) for line in islice(self._lines(first), 20))
        if cells_on_a_line > 100_000:  # too many to be worth cutting up
            limits.check_size(0, cells_on_a_line + 1)
        return list(islice(self._rows(first, last), HEAD))

    def body(self, first: int, last: int, width: int) -> cells.Cells:
        start, end = self._starts[first - 1], self._starts[last]
        return cells.from_regular(
            self._data, start, end, self._mark, range(first, last + 1), width
        ) or cells.from_rows(self._rows(first, last), self._mark, width)

    def _rows(self, first: int, last: int) -> Iterator[Row]:
        lines = islice(self._lines(first), last - first + 1)
        return cells.split_rows(lines, self._mark, first)

    def _lines(self, first: int) -> Iterator[str]:
        file = io.BytesIO(self._data or b"\n")
        file.seek(self._starts[first - 1])
        return map(bytes.decode, file)


class SheetGrid:
    def __init__(self, rows: list[list[str]]) -> None:
        self._rows = [Row(line, row) for line, row in enumerate(rows, 1)]
        self.last_line = len(rows)
        self.blank_lines = [row.line for row in self._rows if not any(row.cells)]

    def rows(self, first: int, last: int) -> list[Row]:
        return self._rows[first - 1 : min(last, first - 1 + HEAD)]

    def body(self, first: int, last: int, width: int) -> cells.Cells:
        return cells.from_rows(self._rows[first - 1 : last], None, width)
