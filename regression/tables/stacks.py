"""Which of a file's tables is meant: they may be stacked, or follow a cover sheet."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from regression.checks import InputError
from regression.tables.grids import Grid
from regression.tables.numbers import is_gap, is_number
from regression.tables.rows import Row

MOST_BREAKS = 500
AROUND = 8  # the lines on either side of a break that show whether a new table starts there


@dataclass(frozen=True, eq=False)
class Block:
    """The lines of one table, with any titles above it."""

    grid: Grid
    first: int
    last: int

    @cached_property
    def head(self) -> list[Row]:
        return self.grid.rows(self.first, self.last)

    @cached_property
    def _numbers(self) -> list[int]:
        """How many numbers each of the first rows holds, titles aside."""
        return [_count_numbers(row) for row in self.head[:60] if row.filled > 1]

    @property
    def size(self) -> tuple[int, int]:
        return sum(map(bool, self._numbers)), len(self._numbers)

    @property
    def holds_data(self) -> bool:
        """A cover has a few details, one to a row: "Course, Statistics", "Year, 2024"."""
        with_numbers, rows = self.size
        return sum(n > 1 for n in self._numbers) > 1 or with_numbers >= max(6, 0.7 * rows)


def first_table(blocks: Iterable[Block]) -> Block | None:
    """The first that holds data; failing that, the largest."""
    seen = []
    for block in blocks:
        if block.holds_data:
            return block
        seen += [block] * any(row.filled for row in block.head)
    return max(seen, key=lambda block: block.size, default=None)


def split(whole: Block) -> list[Block]:
    """A new table starts with a header, after a blank line or a title, and below rows of data."""
    breaks = set(whole.grid.blank_lines[:MOST_BREAKS])
    if sum(not row.filled for row in whole.head[1::2]) == len(whole.head) // 2 > 2:
        breaks.clear()  # every row is followed by a blank line
    widest = 0
    for row in whole.head:
        if row.filled == 1 or row.extent > widest:  # an export's details are narrower, too
            breaks.add(row.line)
        widest = max(widest, row.extent)
    starts = {1}
    for line in sorted(breaks - {1}):
        with suppress(InputError):  # the line may lie inside a quoted cell
            above = whole.grid.rows(max(line - AROUND, 1), line - 1)
            below = whole.grid.rows(line, min(line + AROUND, whole.last))
            if start := _new_table(above, below):
                starts.add(start)
    return [Block(whole.grid, a, b - 1) for a, b in pairwise([*sorted(starts), whole.last + 1])]


def _new_table(above: list[Row], below: list[Row]) -> int | None:
    """The line after the last row of data, if a header and more data follow it."""
    data = [row for row in above if row.filled > 1 and not row.is_comment]
    rows = [row for row in below if row.filled > 1 and not row.is_comment]
    if not data or len(rows) < 2 or not _count_numbers(data[-1]) or _count_numbers(rows[0]):
        return None
    names = {j: cell for j, cell in enumerate(rows[0].cells) if not is_gap(cell)}
    over_numbers = {
        names.get(j) for row in rows[1:3] for j, cell in enumerate(row.cells) if is_number(cell)
    }
    named = over_numbers - {None}
    if len(set(names.values())) < 2 or not named:
        return None
    # "Bo, absent, absent" under "Ann, 3, 52" is one more row of the same table.
    numbers_below = max(map(_count_numbers, rows[1:3]))
    if len(named) == 1 < numbers_below and rows[0].extent == data[-1].extent:
        return None
    blank = next(
        (row.line for row in [*above, *below] if row.line > data[-1].line and not row.filled), None
    )
    return blank if blank and blank < rows[0].line else data[-1].line + 1


def _count_numbers(row: Row) -> int:
    return sum(map(is_number, row.cells[:40]))
