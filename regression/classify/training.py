"""A stack of training sets, and the sums over their rows that the methods need.

Sums are taken over the training rows alone. "All rows minus the test rows" would be quicker,
but then one huge test value would round away everything else in the sum.
"""

from dataclasses import dataclass

import numpy as np

from regression.checks import Flags, Floats
from regression.classify.labelled import Labelled
from regression.linear.products import weighted_products
from regression.validation.splits import Splits


@dataclass(frozen=True, eq=False)
class Training:
    data: Labelled  # all the rows, with a column for each term
    splits: Splits  # the rows that each set leaves out

    @classmethod
    def on_all(cls, data: Labelled) -> "Training":
        return cls(data, Splits.none(len(data.X)))

    def moments(self) -> "Moments":
        if self.splits.disjoint:
            return Moments(*_sums_by_fold(self.data, self.splits))
        return Moments(*_sums(self.data, self.splits.training))


class Moments:
    """Each training set's counts, means and covariances, measured from the data's centre."""

    def __init__(self, counts: Floats, sums: Floats, products: Floats) -> None:
        self.counts = counts  # (sets, classes)
        self.rows = rows = counts.sum(axis=1, keepdims=True)
        self.priors = counts / rows
        self.class_means = sums / np.maximum(counts, 1)[:, :, None]  # (sets, classes, terms)
        self.mean = np.einsum("skp->sp", sums) / rows
        self.products = products / rows[:, :, None]  # the mean of x xᵀ
        self.variance = variance(self.mean, np.einsum("spp->sp", self.products))


def variance(mean: Floats, mean_square: Floats) -> Floats:
    """Exactly 0 for a constant term, whatever rounding has left."""
    difference = mean_square - mean**2
    return np.where(difference > 1e-12 * mean_square, difference, 0)


def _sums(data: Labelled, train: Flags) -> tuple[Floats, Floats, Floats]:
    """The sums of 1 and of x in each class, and of x xᵀ, where `train` is (sets, rows)."""
    size = data.X.shape[1] + 1
    by_class = np.zeros((len(train), len(data.classes), size))
    products = np.zeros((len(train), size, size))
    for code, rows, A in data.blocks():
        part = weighted_products(train.take(rows, axis=1), A)
        by_class[:, code] += part[:, 0]
        products += part
    return by_class[:, :, 0], by_class[:, :, 1:], products[:, 1:, 1:]


def _sums_by_fold(data: Labelled, folds: Splits) -> tuple[Floats, Floats, Floats]:
    """The same, reading each row once: the folds before, the folds after, and the rows in none."""
    tests, shape = folds.tests, (len(folds), len(data.classes))
    A = data.with_ones(tests)
    A[tests < 0] = 0
    cell = (np.arange(len(folds))[:, None] * shape[1] + data.codes[tests]).ravel()
    sums = [np.bincount(cell, a.ravel(), shape[0] * shape[1]) for a in A.transpose(2, 0, 1)]
    by_class = _all_others(np.stack(sums, axis=-1).reshape(*shape, -1).astype(float, copy=False))
    products = _all_others(A.mT @ A)[:, 1:, 1:]
    elsewhere = np.ones((1, len(data.X)), bool)
    elsewhere[0, tests[tests >= 0]] = False
    rest = _sums(data, elsewhere) if elsewhere.any() else (0.0, 0.0, 0.0)
    return by_class[:, :, 0] + rest[0], by_class[:, :, 1:] + rest[1], products + rest[2]


def _all_others(parts: Floats) -> Floats:
    """For each part, the sum of those before it and those after it."""
    total = np.zeros_like(parts)
    total[1:] = parts[:-1].cumsum(axis=0)
    total[:-1] += parts[:0:-1].cumsum(axis=0)[::-1]
    return total
