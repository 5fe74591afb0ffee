"""Rows of text, and what a table's body says about how its rows should look."""

import re
from collections import Counter
from typing import NamedTuple

from regression.tables.numbers import is_gap, is_number, mostly_numbers


class Row(NamedTuple):
    line: int  # in the file, from 1
    cells: list[str]
    quoted: bool = False  # whether it began with a quotation mark

    @property
    def filled(self) -> int:
        return sum(1 for cell in self.cells if cell.strip())

    @property
    def extent(self) -> int:
        """The number of cells, not counting empty ones at the end."""
        return max((i for i, cell in enumerate(self.cells, 1) if cell.strip()), default=0)

    @property
    def is_comment(self) -> bool:
        return self.cells[0] != "#" and re.match(r"#(\s|#|$)|//|%\s", self.cells[0]) is not None


class Guide:
    """The usual shape of a row of data, and which columns hold numbers."""

    def __init__(self, rows: list[Row]) -> None:
        body = [row for row in rows if not row.is_comment] or rows
        body = body[len(body) // 3 :]  # clear of any titles
        self.cells = _usual([len(row.cells) for row in body])
        self.extent = _usual([row.extent for row in body])
        self.filled = _usual([row.filled for row in body])
        self.numeric = [
            j
            for j in range(min(self.extent, 1000))
            if mostly_numbers([row.cells[j] for row in body[-30:] if j < len(row.cells)])
        ]

    def numbers(self, row: Row) -> int:
        return sum(map(is_number, self._in_number_columns(row)))

    def words(self, row: Row) -> int:
        """The words that the row has where numbers belong."""
        return sum(not (is_number(cell) or is_gap(cell)) for cell in self._in_number_columns(row))

    def is_data(self, row: Row) -> bool:
        full = 2 * row.filled > self.filled
        return full and not row.is_comment and self.numbers(row) > self.words(row)

    def could_name(self, row: Row) -> bool:
        return 2 * row.filled >= self.filled + (row.filled == 1) and self.words(row) > 0

    def _in_number_columns(self, row: Row) -> list[str]:
        return [row.cells[j] for j in self.numeric if j < len(row.cells)]


def _usual(values: list[int]) -> int:
    """The commonest value; of equals, the largest."""
    times = Counter(values)
    return max(times, key=lambda value: (times[value], value))
