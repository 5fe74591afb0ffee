"""All that a classifier needs of its training rows: counts, sums and cross-products.

They are summed over the training rows alone. "All rows minus the test rows" would be quicker,
but then one huge test value would round away everything else in the sum.
"""

from dataclasses import dataclass

import numpy as np

from regression.checks import Flags, Floats, Ints
from regression.classify.labelled import Labelled


@dataclass(frozen=True, eq=False)
class Moments:
    """For a stack of training sets, with z a row's distance from the data's centre."""

    counts: Floats  # (sets, classes)
    sums: Floats  # (sets, classes, columns): the sum of z in each class
    products: Floats  # (sets, columns, columns): the sum of z zᵀ


def of_all(data: Labelled) -> Moments:
    return of_masks(data, np.ones((1, len(data.X)), bool))


def of_masks(data: Labelled, train: Flags) -> Moments:
    """`train` is (sets, rows). Row i of the data trains set s where `train[s, i]`."""
    sets, columns = len(train), data.X.shape[1]
    counts = np.zeros((sets, len(data.classes)))
    sums = np.zeros((*counts.shape, columns))
    products = np.zeros((sets, columns, columns))
    # Many sets share the work: each row's products are formed once, then weighted by 0 or 1.
    shared = sets > columns / 4
    block = max(256, 2**18 // (columns**2 + sets)) if shared else 4096
    for code, members in enumerate(data.members):
        for rows in np.split(members, range(block, len(members), block)):
            z, chosen = data.centred(rows), train.take(rows, axis=1)
            weights = chosen.astype(np.float64)
            counts[:, code] += weights.sum(axis=1)
            sums[:, code] += weights @ z
            if shared:
                zT = z.T.copy()
                for j in range(columns):
                    products[:, j, j:] += weights @ (zT[j] * zT[j:]).T
            else:
                for total, mask in zip(products, chosen, strict=True):
                    part = z[mask]
                    total += part.T @ part
    upper = np.triu(products, 1)
    return Moments(counts, sums, np.triu(products) + upper.transpose(0, 2, 1))


def of_folds(data: Labelled, tests: Ints) -> Moments:
    """Set s trains on every row but those of `tests[s]`, which are disjoint and padded with -1.

    That is the folds before it, plus the folds after it, plus the rows in none of these folds.
    """
    real = tests >= 0
    z = data.centred(tests)
    z[~real] = 0
    shape = (len(tests), len(data.classes))
    cell = (np.arange(len(tests))[:, None] * shape[1] + data.codes[tests]).ravel()

    def by_class(values: Floats | Flags) -> Floats:
        return np.bincount(cell, values.ravel(), shape[0] * shape[1]).reshape(shape).astype(float)

    elsewhere = np.ones((1, len(data.X)), bool)
    elsewhere[0, tests[real]] = False
    rest = of_masks(data, elsewhere)
    sums = np.stack([by_class(column) for column in z.transpose(2, 0, 1)], axis=-1)
    return Moments(
        rest.counts + _all_others(by_class(real)),
        rest.sums + _all_others(sums),
        rest.products + _all_others(z.transpose(0, 2, 1) @ z),
    )


def _all_others(parts: Floats) -> Floats:
    """For each part, the sum of those before it and those after it."""
    total = np.zeros_like(parts)
    total[1:] = parts[:-1].cumsum(axis=0)
    total[:-1] += parts[:0:-1].cumsum(axis=0)[::-1]
    return total
