"""Which rows train and which test. A split is made of indices, and depends on the seed alone.

`strata` give each row a code, such as its class, whose share is kept in every training set.
`groups` give each row a code, such as its patient, whose rows all train or all test.

>>> for train, test in k_fold(5, 2):
...     print(train, test)
[0 4] [1 2 3]
[1 2 3] [0 4]
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from regression import limits
from regression.checks import Flags, Floats, InputError, Ints, check_share, one_per_row
from regression.inputs import factorise


@dataclass(frozen=True, eq=False)
class Splits:
    """A stack of passes or folds. Each trains on all the rows that it does not test."""

    rows: int
    tests: Ints  # (passes, most test rows), ascending; a pass with fewer ends in -1
    disjoint: bool = False  # no row is tested twice, as in k-fold

    @classmethod
    def none(cls, rows: int) -> "Splits":
        """One pass that trains on every row."""
        return cls(rows, np.empty((1, 0), np.int32))

    def __len__(self) -> int:
        return len(self.tests)

    def __getitem__(self, passes: slice | Ints) -> "Splits":
        return Splits(self.rows, self.tests[passes], self.disjoint)

    def __iter__(self) -> Iterator[tuple[Ints, Ints]]:
        """Each pass's training rows and test rows."""
        for test in self.tests:
            yield np.delete(np.arange(self.rows), test[test >= 0]), test[test >= 0]

    @property
    def test_counts(self) -> Ints:
        return np.count_nonzero(self.tests >= 0, axis=1)

    @property
    def is_partition(self) -> bool:
        """Whether each row is tested exactly once."""
        return self.disjoint and bool(self.test_counts.sum() == self.rows)

    @property
    def training(self) -> Flags:
        """(passes, rows): whether the row trains that pass."""
        train = np.ones((len(self), self.rows + 1), bool)  # -1 lands in a spare column
        train.ravel()[self.tests + (self.rows + 1) * np.arange(len(self))[:, None]] = False
        return train[:, :-1]


def shuffled(
    rows: int,
    passes: int,
    split: float,
    *,
    strata: Ints | None = None,
    groups: Ints | None = None,
    seed: int = 0,
) -> Splits:
    """Each pass trains on a random share `split` of the rows, or of the groups.

    Every row draws a random number and the lowest draws train, which is a shuffle without the
    sorting. Pass k takes the k-th run of draws, however many passes follow it.
    """
    unit, stratum = _units(rows, strata, groups)
    members = _members(stratum)
    sizes, noun = np.array([len(m) for m in members]), "rows" if unit is None else "groups"
    quotas = share_out(training_rows(split, int(sizes.sum()), noun), sizes, noun)
    rng, step, parts = np.random.default_rng(seed), max(1, limits.CHUNK // (4 * rows)), []
    for done in range(0, passes, step):
        draws = rng.random((min(step, passes - done), len(stratum)))
        train = _lowest(draws, stratum, members, quotas)
        parts.append(_positions(~(train if unit is None else train.take(unit, axis=1))))
    width = max(part.shape[1] for part in parts)
    tests = np.full((passes, width), -1, np.int32)
    for done, part in zip(range(0, passes, step), parts, strict=True):
        tests[done : done + step, : part.shape[1]] = part
    return Splits(rows, tests)


def k_fold(
    rows: int, folds: int, *, strata: Ints | None = None, groups: Ints | None = None, seed: int = 0
) -> Splits:
    """Shuffle the rows or groups, stratum by stratum, and deal them into folds like cards.

    `folds=rows` leaves out one row, or one group, at a time.
    """
    unit, stratum = _units(rows, strata, groups)
    units, noun = len(stratum), "rows" if unit is None else "groups"
    if units < (3 if unit is None else 2) or (folds > units and folds != rows):
        raise InputError(
            f"{units:,} {noun} are too few for {folds:,} folds; use fewer folds or more {noun}."
        )
    fold = np.arange(units)
    if folds < units:
        rng = np.random.default_rng(seed)
        deck = [rng.permutation(members) for members in _members(stratum)]
        if unit is not None:  # the largest groups first, so that the folds come out alike
            size = np.bincount(unit)
            deck = [cards[np.argsort(-size[cards], kind="stable")] for cards in deck]
        fold[np.concatenate(deck)] = np.arange(units) % folds
    fold = fold if unit is None else fold[unit]
    order = fold.astype(np.min_scalar_type(folds)).argsort(kind="stable")  # small types sort faster
    return Splits(rows, _padded(order, np.bincount(fold)), disjoint=True)


def as_groups(groups: ArrayLike | None, rows: int) -> Ints | None:
    """A user's groups, which may be numbers or text, as codes from 0."""
    if groups is None:
        return None
    try:
        return factorise(one_per_row(np.asarray(groups), rows, "groups"), "The group")[0]
    except TypeError:
        raise InputError("groups must be numbers or text, one for each row.") from None


def training_rows(split: float, rows: int, noun: str = "rows") -> int:
    """floor(split · rows), in decimals: in binary, 0.82 · 150 falls just short of 123."""
    check_share(split, "To leave rows to test, the share that trains (the split)", 0.72)
    count = int(Fraction(str(split)) * rows)
    if count < 2:
        raise InputError(
            f"A split of {split} trains on {count} of {rows} {noun}, which is too few; "
            f"raise the split or add {noun}."
        )
    return count


def share_out(total: int, sizes: Ints, noun: str = "rows") -> Ints:
    """Share `total` among strata in proportion, by largest remainder, with at least one each."""
    if total < len(sizes):
        raise InputError(
            f"{total} training {noun} are too few for {len(sizes)} classes; "
            f"raise the split or add {noun}."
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


def _units(rows: int, strata: Ints | None, groups: Ints | None) -> tuple[Ints | None, Ints]:
    """What is shuffled: each row's group (None if rows go singly), and the stratum of each.

    Groups are numbered by their first row, so that coding them anew changes no split.
    """
    strata = np.zeros(rows, np.intp) if strata is None else strata
    if groups is None:
        return None, strata
    _, first, unit = np.unique(groups, return_index=True, return_inverse=True)
    unit, stratum = first.argsort().argsort()[unit], np.empty(len(first), np.intp)
    for code, some in enumerate(sorted(_members(strata), key=len, reverse=True)):
        stratum[unit[some]] = code  # a mixed group goes with its rarest stratum
    return unit, stratum


def _members(stratum: Ints) -> list[Ints]:
    """Of each stratum. The strata go by their first member, so that their codes do not matter."""
    found = (np.flatnonzero(stratum == code) for code in range(stratum.max() + 1))
    return sorted(filter(len, found), key=lambda members: members[0])


def _lowest(draws: Floats, stratum: Ints, members: list[Ints], quotas: Ints) -> Flags:
    """Marks each stratum's quota of its lowest draws, in each pass."""
    cuts = np.empty((len(draws), stratum.max() + 1))
    for some, quota in zip(members, quotas, strict=True):
        own = draws.take(some, axis=1)
        own.partition(quota - 1, axis=1)
        cuts[:, stratum[some[0]]] = own[:, quota - 1]
    lowest = draws <= (cuts.take(stratum, axis=1) if cuts.shape[1] > 1 else cuts)
    if np.count_nonzero(lowest) == quotas.sum() * len(draws):
        return lowest
    ranks = draws.argsort(kind="stable").argsort()  # a tie: once in a billion large passes
    return _lowest(ranks.astype(float), stratum, members, quotas)


def _positions(chosen: Flags) -> Ints:
    """The chosen rows of each pass."""
    passes, rows = chosen.shape
    places = np.flatnonzero(chosen)
    counts = np.diff(places.searchsorted(rows * np.arange(passes + 1)))
    return _padded(places - np.repeat(rows * np.arange(passes), counts), counts)


def _padded(rows: Ints, counts: Ints) -> Ints:
    """Runs of these lengths, one to a line, with -1 after the shorter ones."""
    if counts.min() == counts.max():
        return rows.astype(np.int32).reshape(len(counts), -1)
    lines = np.full((len(counts), counts.max()), -1, np.int32)
    lines[np.arange(counts.max()) < counts[:, None]] = rows
    return lines
