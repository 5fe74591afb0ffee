"""The QR factorisation of a tall table, and what it says about dependent columns."""

import numpy as np

from regression.checks import Floats

DEPENDENT = 1e-11  # a column with less than this share of its length to itself adds nothing


def triangle(table: Floats) -> Floats:
    """The square R of table = QR.

    Stacking the triangles of blocks of rows, and factoring again, gives the same R as one big
    factorisation, and each block fits in the processor's cache.
    """
    width = table.shape[1]
    block = max(8192 // width, 16 * width)
    while len(table) > block:
        whole = len(table) // block * block
        step = block * max(1, 2**17 // (block * width))
        stacks = (table[i : min(i + step, whole)] for i in range(0, whole, step))
        triangles = (np.linalg.qr(rows.reshape(-1, block, width), mode="r") for rows in stacks)
        table = np.vstack([*(np.reshape(R, (-1, width)) for R in triangles), table[whole:]])
    R = np.linalg.qr(table, mode="r")
    return np.vstack([R, np.zeros((width - len(R), width))])


def independent_columns(R: Floats, noise: Floats) -> tuple[list[int], dict[int, list[int]]]:
    """The columns that each add a direction; and for every other, those that it follows from."""
    lengths = np.linalg.norm(R, axis=0)
    floor = DEPENDENT * lengths + noise
    if (np.abs(np.diag(R)) > floor).all():
        return list(range(len(lengths))), {}

    kept: list[int] = []
    directions = np.zeros_like(R.T)
    for j, column in enumerate(R.T):
        basis = directions[: len(kept)]
        for _ in range(2):  # Gram-Schmidt needs a second round to be accurate
            column = column - (basis @ column) @ basis
        if (length := np.linalg.norm(column)) > floor[j]:
            directions[len(kept)] = column / length
            kept.append(j)

    inside = directions[: len(kept)] @ R
    shares = np.abs(np.linalg.solve(inside[:, kept], inside)) * lengths[kept, None]
    return kept, {
        j: [k for k, share in zip(kept, shares[:, j], strict=True) if share > 1e-6 * lengths[j]]
        for j in sorted(set(range(len(lengths))) - set(kept))
    }
