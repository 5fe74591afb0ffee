"""Terms that are nearly dependent, such as the start and end times of short events.

Every method works from sums of products, which hold only half of a column's digits, so the small
difference between two such terms would be lost. Fitting to (start, end - start) keeps it; and with
no penalty that is the same model, whose weights are easily put back.
"""

import numpy as np

from regression.checks import Floats
from regression.linear import factoring

FAINT = 1e-4  # a term with less than this share of its length to itself is nearly dependent


def differences(X: Floats) -> Floats | None:
    """U, such that X·U has only the new part of each nearly dependent term; None if none is."""
    some = X[:: len(X) // max(500, 4 * X.shape[1]) + 1]
    R = factoring.triangle(np.column_stack([np.ones(len(some)), some - some[0]]))[1:, 1:]
    if (np.abs(R.diagonal()) > FAINT * factoring.lengths(R)).all():
        return None
    kept, _ = factoring.independent_columns(R, _rounding(some) * np.sqrt(len(some)))
    T, U = factoring.triangle(R[:, kept]), np.eye(len(R))
    faint = np.flatnonzero(np.abs(T.diagonal()) <= FAINT * factoring.lengths(T))
    for k in faint:  # take away the mix of earlier terms that comes nearest
        U[kept[:k], kept[k]] = -np.linalg.solve(T[:k, :k], T[:k, k])
    return U if len(faint) else None


def _rounding(X: Floats) -> Floats:
    """Half of each column's last decimal. Inches beside centimetres differ by no more than that."""
    halves = [(X.round(d) == X).all(axis=0) * 0.5 * 10.0**-d for d in range(16)]
    return np.max([*halves, np.spacing(np.abs(X).max(axis=0))], axis=0)
