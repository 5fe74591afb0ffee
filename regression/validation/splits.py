"""Which rows train and which test. A split depends on the seed, never on the method or values."""

from collections.abc import Iterator
from fractions import Fraction
from numbers import Real

import numpy as np

from regression.checks import Flags, InputError, Ints
from regression.classify.labelled import Labelled


def training_rows(split: float, rows: int) -> int:
    """floor(split · rows), in decimals: in binary, 0.82 · 150 falls just short of 123."""
    if not (isinstance(split, Real) and 0 < float(split) < 1):
        raise InputError(
            f"The split is the share of rows to train on, and must leave rows to test: give a "
            f"number between 0 and 1, such as 0.72, not {split}."
        )
    count = int(Fraction(str(split)) * rows)
    if count < 2:
        raise InputError(
            f"A split of {split} trains on {count} of {rows} rows, which is too few; "
            "raise the split or add rows."
        )
    return count


def share_out(total: int, sizes: Ints) -> Ints:
    """Share `total` among groups in proportion, by largest remainder, with at least one each."""
    if total < len(sizes):
        raise InputError(
            f"{total} training rows are too few for {len(sizes)} classes; "
            "raise the split or add rows."
        )
    due = sizes.astype(np.int64) * total  # in units of 1 / sum(sizes), to stay exact
    shares = np.maximum(due // sizes.sum(), 1)
    while (spare := total - shares.sum()) != 0:
        owed = due - shares * sizes.sum()
        if spare > 0:
            shares[owed.argmax()] += 1
        else:
            shares[np.where(shares > 1, owed, owed.max() + 1).argmin()] -= 1
    return shares


def shuffles(
    data: Labelled, passes: int, split: float, stratify: bool, seed: int, chunk: int
) -> Iterator[Flags]:
    """Training masks, (at most `chunk` passes, rows) at a time.

    Every row draws a random number and the lowest draws train, which is a shuffle without the
    sorting. Pass k takes the k-th run of draws, however many passes follow it.
    """
    rows = len(data.X)
    groups = _groups(data, stratify)
    quotas = share_out(training_rows(split, rows), np.array([len(group) for group in groups]))
    rng = np.random.default_rng(seed)
    for done in range(0, passes, chunk):
        draws = rng.random((min(chunk, passes - done), rows))
        train = np.empty(draws.shape, bool)
        for group, quota in zip(groups, quotas, strict=True):
            where = group if stratify else slice(None)
            train[:, where] = _lowest(draws[:, where], quota)
        yield train


def _lowest(draws: np.ndarray, count: int) -> Flags:
    """Marks the `count` lowest draws of each pass."""
    lowest = draws <= np.partition(draws, count - 1, axis=1)[:, count - 1, None]
    if np.count_nonzero(lowest) != count * len(draws):  # a tie: once in a billion large passes
        lowest = draws.argsort(axis=1).argsort(axis=1) < count
    return lowest


def folds(data: Labelled, count: int, stratify: bool, seed: int) -> Ints:
    """Each fold's test rows, padded with -1: shuffle, class by class, and deal like cards."""
    rows = len(data.X)
    if count == rows:
        return np.arange(rows)[:, None]
    rng = np.random.default_rng(seed)
    deck = [rng.permutation(group) for group in _groups(data, stratify)]
    dealt = np.concatenate([*deck, np.full(-rows % count, rows)]).reshape(-1, count).T
    dealt = np.sort(dealt, axis=1)
    return np.where(dealt < rows, dealt, -1)


def _groups(data: Labelled, stratify: bool) -> list[Ints]:
    """Classes come in order of their first row, so that coding them anew changes no split."""
    return sorted(data.members, key=lambda rows: rows[0]) if stratify else [np.arange(len(data.X))]
