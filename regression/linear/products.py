"""Sums of products over a table's rows: AᵀA, with or without weights."""

import numpy as np

from regression.checks import Flags, Floats
from regression.limits import in_parts

NARROW = 6  # for so few columns, each stored whole, dot products are quicker than a matrix product


def gram(A: Floats) -> Floats:
    """AᵀA"""
    return np.vecdot(A.T[:, None], A.T) if _is_narrow(A) else A.T @ A


def weighted_products(weights: Floats | Flags, A: Floats) -> Floats:
    """Aᵀ diag(w) A for each w along the last axis of `weights`, none of them negative."""
    if weights.ndim != 2:
        products = weighted_products(weights.reshape(-1, len(A)), A)
        return products.reshape(*weights.shape[:-1], *products.shape[1:])
    sets, size = len(weights), A.shape[1]
    if sets <= size and _is_narrow(A):
        return np.array([np.vecdot((A.T * w)[:, None], A.T) for w in weights.astype(float)])
    if sets <= size / 4:
        scaled = (A[w] if w.dtype == bool else A * np.sqrt(w)[:, None] for w in weights)
        return np.array([gram(rows) for rows in scaled])

    # Many sets share the work: each row's products are formed once, a block of rows at a time.
    starts = np.r_[0, np.arange(size, 0, -1).cumsum()]
    totals = np.zeros((sets, starts[-1]))
    for rows in in_parts(len(A), max(64, 2**18 // (starts[-1] + sets))):
        a = A[rows].T.copy()
        products = np.empty((starts[-1], a.shape[1]))
        for j in range(size):
            np.multiply(a[j], a[j:], out=products[starts[j] : starts[j + 1]])
        totals += np.asarray(weights[:, rows], float) @ products.T
    row, column = np.indices((size, size))
    return totals.take(starts[np.minimum(row, column)] + abs(row - column), axis=1)


def _is_narrow(A: Floats) -> bool:
    return A.shape[1] <= NARROW and A.flags.f_contiguous
