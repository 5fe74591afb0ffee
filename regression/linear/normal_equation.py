"""The textbook normal equation, kept step by step so that it can be shown.

    β = (AᵀA)⁻¹ AᵀY,  with A = [1 | X]

Forming AᵀA squares the data's condition number, so everything else uses `least_squares`.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from regression.checks import Floats, InputError
from regression.limits import Work
from regression.linear import matrix
from regression.linear.least_squares import LinearModel, as_problem, fit_least_squares

MOST_COEFFICIENTS = 8


@dataclass(frozen=True, eq=False)
class NormalEquation(LinearModel):
    gram: Floats  # AᵀA
    determinant: float
    cofactors: Floats
    inverse: Floats  # (AᵀA)⁻¹
    moment: Floats  # AᵀY
    beta: Floats


def fit_normal_equation(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> NormalEquation:
    """Least squares by determinant and cofactors, for up to 8 coefficients.

    >>> fit_normal_equation([1, 2, 3], [3, 5, 7]).gram.tolist()
    [[3.0, 6.0], [6.0, 14.0]]
    """
    (X, y), intercept = as_problem(X, y), bool(intercept)
    size = X.shape[1] + intercept
    if size > MOST_COEFFICIENTS:
        raise InputError(
            f"The cofactor inverse is limited to {MOST_COEFFICIENTS} coefficients and this needs "
            f"{size}; use fewer columns, or the stable solver."
        )
    Work(len(y) * size**2 * 1e-7, len(y) * size * 100).check(
        f"The normal equation on {len(y):,} rows", "use fewer rows, or the stable solver"
    )
    stable = fit_least_squares(X, y, intercept=intercept)
    if stable.dependent:
        raise InputError(
            "AᵀA is singular: a column is constant or follows from the others, or the rows are "
            "too few; leave a column out, or use the stable solver."
        )

    A = (np.column_stack([np.ones(len(y)), X]) if intercept else X).tolist()
    At = matrix.transpose(A)
    # Cofactor expansion cancels badly in floats, so from here on the arithmetic is exact.
    gram = _exact(matrix.dot(At, A))
    moment = _exact(matrix.dot(At, y[:, None].tolist()))
    inverse = matrix.inverse(gram)
    try:
        beta = np.array(matrix.dot(inverse, moment), float).ravel()
        fit = NormalEquation(
            intercept=float(beta[0]) if intercept else 0.0,
            coefficients=beta[int(intercept) :],
            gram=np.array(gram, float),
            determinant=float(matrix.determinant(gram)),
            cofactors=np.array(matrix.cofactors(gram), float),
            inverse=np.array(inverse, float),
            moment=np.array(moment, float).ravel(),
            beta=beta,
        )
    except OverflowError:
        raise InputError("The determinant of AᵀA overflows; use smaller units.") from None
    if np.abs(fit.predict(X) - stable.predict(X)).max() > 1e-6 * (y.std() or np.abs(y).max()):
        raise InputError(
            "AᵀA is so close to singular that rounding spoils the answer; use the stable solver."
        )
    return fit


def _exact(A: list[list[float]]) -> list[list[Fraction]]:
    return [[Fraction(entry) for entry in row] for row in A]
