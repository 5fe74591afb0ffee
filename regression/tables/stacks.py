"""Which of a file's tables is meant: they may be stacked, or follow a cover."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from statistics import mode

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from regression.checks import InputError
from regression.tables.dates import is_date
from regression.tables.lines import Lines, Row
from regression.tables.numbers import as_float, is_gap, is_number

MOST_BREAKS = 500


def first_table(tables: Iterable[Lines]) -> Lines | None:
    """The first that holds data; failing that, the longest."""
    seen = []
    for table in tables:
        if holds_data(table):
            return table
        seen += [table] * any(row.filled for row in table.head)
    return max(seen, key=lambda table: sum(row.filled > 1 for row in table.head), default=None)


def holds_data(table: Lines) -> bool:
    """A cover has a few details, each under a name of its own: "Year, 2024", "Room, 12"."""
    full = [row for row in table.head if row.filled > 1 and not row.is_comment][-40:]
    rows = [row for row in full if _numbers(row)]
    if table.mark == " " and rows:  # prose has numbers too, but no usual number of cells
        usual = mode(row.extent for row in rows)
        rows = [row for row in rows if row.extent == usual]
    words = [[c for c in r.cells[:40] if c and not (is_number(c) or is_date(c))] for r in rows]
    several = sum(row.filled - len(own) > 1 for row, own in zip(rows, words, strict=True))
    regular = several > 1 or len(rows) > 1 + len(set(map(tuple, words)))
    return len(rows) >= 10 or (regular and 5 * len(rows) >= 2 * len(full))


def split(whole: Lines) -> list[Lines]:
    """A new table can only start among lines with no number, between two that have some."""
    starts = [1]
    for first, last in _runs_of_words(whole):
        with suppress(InputError):  # cut from within a quoted cell, the rows may make no sense
            start = first > 1 and last < whole.last and _new_table(whole, first, last)
            if start and not _inside_quotes(whole, starts[-1], start):
                starts.append(start)
    return [whole.between(a, b - 1) for a, b in pairwise([*starts, whole.last + 1])]


def _inside_quotes(whole: Lines, top: int, line: int) -> bool:
    return whole.data.count(b'"', whole.starts[top - 1], whole.starts[line - 1]) % 2 == 1


def _runs_of_words(whole: Lines) -> list[tuple[int, int]]:
    """The first and last line of each run of lines in which no cell looks like a number."""
    buffers = [None, pa.py_buffer(whole.starts), pa.py_buffer(whole.data)]
    lines = pa.Array.from_buffers(pa.large_binary(), whole.last, buffers)
    opening = np.frombuffer(whole.data, np.uint8)[whole.starts[:-1]]
    maybe = np.flatnonzero((opening < ord("-")) | (opening > ord("9")))
    mark = whole.mark.replace(" ", r" \t")
    number = rf"(^|[{mark}])[^a-zA-Z{mark}]*\d[^a-df-zA-DF-Z{mark}]*([{mark}]|$)"
    wordy = 1 + maybe[~np.array(pc.match_substring_regex(lines.take(maybe), number), bool)]
    firsts = wordy[np.diff(wordy, prepend=-1) > 1][:MOST_BREAKS]
    lasts = wordy[np.diff(wordy, append=whole.last + 2) > 1][:MOST_BREAKS]
    return list(zip(firsts.tolist(), lasts.tolist(), strict=True))


def _new_table(whole: Lines, first: int, last: int) -> int | None:
    """The line at which a new table starts, if one of these lines is its header."""
    run, below = whole.between(first, last).head, whole.between(last + 1, last + 5).head
    places = {j for row in below[:2] for j in _numbers(row)}

    def names(row: Row) -> set[str]:  # "Bo, absent, absent" has too few of them for a header
        return {cell for j, cell in enumerate(row.cells) if j in places and not is_gap(cell)}

    full = (row for row in run if row.filled > 1 and not row.is_comment and not _numbers(row))
    header = next((row for row in full if len(names(row)) >= min(len(places), 2)), None)
    if not header or not places:
        return None
    above = [row for row in whole.between(first - 5, first - 1).head if _numbers(row)]
    spaced = len(below) > 1 and not below[1].filled  # every row is followed by a blank line
    if gaps := [row.line for row in run if row.filled < 2 and row.line < header.line]:
        return None if spaced else gaps[0]
    if first < 3 or not above:  # numbers just above the first header name its groups
        return None
    # With nothing to set it apart, "Bo, absent, ill" is one more row of the same table.
    top = (row for row in whole.head[:30] if row.line < first and row.filled > 1)
    earlier = [row.cells for row in top if not _numbers(row)]
    like_a_header = (
        (len(places) == header.filled and _jumps(above, [row for row in below if _numbers(row)]))
        or header.extent == below[0].extent != above[-1].extent
        or any(cells[0] == header.cells[0] != "" for cells in earlier[:1])
    )
    titled = not whole.between(first - 2, first - 2).head[0].filled  # as by "Run 2"
    new = header.cells in earlier or titled or (len(places) > 1 and like_a_header)
    return header.line if new else None


def _jumps(above: list[Row], below: list[Row]) -> bool:
    """Whether a column's numbers move clear of those above, and not by climbing on steadily."""
    for cells in zip(*(row.cells for row in above + below), strict=False):
        old, new = np.split(values := np.array([*map(as_float, cells)]), [len(above)])
        steps = np.diff(values)
        steady = (steps >= 0).all() and steps.max() < 5 * np.median(steps)
        if (new.min() > old.max() or new.max() < old.min()) and not steady:
            return True
    return False


def _numbers(row: Row) -> list[int]:
    return [j for j, cell in enumerate(row.cells[:40]) if is_number(cell)]
