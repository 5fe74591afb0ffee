"""Condensing a tall table into a small triangle, and what that says about dependent columns.

If table = QR, then |table · v| = |R · v| for every v. So the few rows of R have the same sum of
squared errors as all the table's rows, whatever the coefficients.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np

from regression.checks import Floats
from regression.limits import in_parts
from regression.linear.products import gram

DEPENDENT = 1e-13  # a column with less than this share of its length to itself adds nothing


def triangle(table: Floats) -> Floats:
    """The square R of table = QR."""
    R: Any = np.linalg.qr(table, mode="r")
    return np.vstack([R, np.zeros((R.shape[1] - len(R), R.shape[1]))])


def condense(part: Callable[[slice], Floats], rows: int, width: int) -> Floats:
    """The triangle of a table whose rows are made a part at a time, to stay in the cache."""
    parts = in_parts(rows, max(2**16 // width, 4 * width))
    R: Any = np.empty((0, width))
    if len(parts) > 1:
        # RᵀR = tableᵀtable, so Cholesky finds the same R far sooner. But it loses digits unless
        # the columns point well apart.
        with suppress(np.linalg.LinAlgError), np.errstate(under="ignore"):
            quick: Any = np.linalg.cholesky(sum(gram(part(some)) for some in parts), upper=True)
            if quick.diagonal().min() > 1e-100 and np.linalg.cond(quick / lengths(quick)) < 100:
                return quick
    for some in map(part, parts):
        R = triangle(np.vstack([R, triangle(some)]) if len(R) else some)
    return R


def lengths(table: Floats) -> Floats:
    """Of each column, without the squares that could overflow."""
    return np.hypot.reduce(table, axis=0, initial=0)


def independent_columns(R: Floats, noise: Floats) -> tuple[list[int], dict[int, list[int]]]:
    """The columns that each add a direction; and for every other, those that it follows from.

    `noise` is the length by which the rounding of its values may have moved each column.
    """
    size = lengths(R)
    blur = DEPENDENT * size + noise
    if (np.abs(R.diagonal()) > blur + 1e-6 * size).all():
        return list(range(len(size))), {}

    kept: list[int] = []
    dependent = {}
    directions, inverse = np.zeros_like(R.T), np.zeros((len(size), len(size)))
    for j, column in enumerate(R.T):
        k = len(kept)
        along = np.zeros(k)
        for _ in range(2):  # Gram-Schmidt needs a second round to be accurate
            part = directions[:k] @ column
            column, along = column - part @ directions[:k], along + part
        weights = inverse[:k, :k] @ along  # the mix of the kept columns that comes nearest
        if (left := np.linalg.norm(column)) > blur[j] + np.abs(weights) @ blur[kept]:
            directions[k], inverse[: k + 1, k] = column / left, np.append(-weights, 1) / left
            kept.append(j)
        else:
            shares = np.abs(weights) * size[kept]
            dependent[j] = [kept[i] for i in np.flatnonzero(shares > 1e-6 * size[j])]
    return kept, dependent
