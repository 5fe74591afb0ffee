"""Telling copied rows from rows that are alike by chance.

In a table of few values, equal rows are common. But where chance makes equal rows, it also makes
rows that differ in just one column. So only repeats of a row with no such neighbours are counted.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from regression.checks import Floats, Ints

Hashes = NDArray[np.uint64]

HARMLESS = 0.01  # repeats for each different row that are put down to chance in any table
MOST_COUNTED = 5  # repeats of one row, so that a few large clumps decide nothing
SAMPLE = 5000  # different rows to judge by


def find_copies(columns: Sequence[Floats]) -> Ints | None:
    """A code for each row, shared by its copies; or None if chance can explain the equal rows."""
    if len(columns) < 3:  # an outcome and one input: copies look just like a rounded input
        return None
    rows = np.zeros(len(columns[0]), np.uint64)
    for j, column in enumerate(columns):
        rows += _hashed(column, j)
        if j in (2, len(columns) - 1) and _repeats(rows) <= 2 * HARMLESS * len(rows):
            return None
    _, first, codes, counts = np.unique(
        rows, return_index=True, return_inverse=True, return_counts=True
    )
    different = [column[first] for column in columns]
    if len(counts) <= 50 and len(rows) > 20 * len(counts):
        measured = sum(len(np.unique(column)) > max(0.8 * len(first), 7) for column in different)
        if measured < 3:  # a few kinds of row, not copies
            return None

    by_chance = _chance_of_repeat(rows[first], different)
    lonely = by_chance < 0.3
    repeats = np.minimum(counts[:SAMPLE][lonely] - 1, MOST_COUNTED)
    expected = (by_chance[lonely] + HARMLESS).sum()
    too_many = repeats.sum() > 2 * expected + 3 * np.sqrt(expected)
    return codes if too_many and np.count_nonzero(repeats) >= 4 else None


def count_among(rows: Floats, others: Floats) -> int:
    """How many of these rows are among the others; or 0, if chance could explain as many.

    A fresh row matches one of the others about as often as one of those has a twin.
    """
    own, theirs = (sum(_hashed(x, j) for j, x in enumerate(X.T)) for X in (rows, others))
    different, times = np.unique(theirs, return_counts=True)
    found, chance = int(np.isin(own, different).sum()), times[times > 1].sum() / len(others)
    luck = 4 * np.sqrt(chance * (1 - chance) * (1 / len(rows) + 2 / len(others)))
    return found if found / len(rows) > chance + max(luck, 0.2) else 0


def _chance_of_repeat(rows: Hashes, columns: list[Floats]) -> Floats:
    """For a sample of different rows, how many more of each chance would make.

    That is the more of two estimates: from independent columns, and from the row's neighbours.
    """
    near = np.zeros(len(rows[:SAMPLE]))
    independent = near + len(rows)
    for j, column in enumerate(columns):
        cells = _hashed(column, j)
        share, neighbours = _count_equal(cells) / len(rows), _count_equal(rows - cells) - 1
        independent *= share
        near = np.maximum(near, neighbours * share / np.maximum(1 - share, 1e-9))
    return np.maximum(independent, near)


def _count_equal(values: Hashes) -> Ints:
    ordered, some = np.sort(values), values[:SAMPLE]
    return ordered.searchsorted(some, "right") - ordered.searchsorted(some, "left")


def _repeats(rows: Hashes) -> int:
    return int(np.count_nonzero(np.diff(np.sort(rows)) == 0))


def _hashed(column: Floats, place: int) -> Hashes:
    """Each value's bits, well stirred, so that a sum over the columns identifies a row."""
    bits = (column + 0.0).view(np.uint64)  # adding 0 makes -0 into 0
    bits += np.uint64(place + 1)
    for odd in (0x9E3779B97F4A7C15 + 2 * place, 0xD6E8FEB86659FD93):
        bits ^= bits >> np.uint64(32)
        bits *= np.uint64(odd)
    return bits ^ (bits >> np.uint64(32))
