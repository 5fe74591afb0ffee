"""The textbook normal equation, kept step by step so that it can be shown.

    θ = (AᵀA)⁻¹ AᵀY,  with A = [1 | X]

Forming AᵀA squares the data's condition number, so everything else uses `least_squares`.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from regression.checks import Floats, InputError
from regression.limits import Work
from regression.linear import matrix
from regression.linear.least_squares import solve
from regression.linear.problem import LinearModel, Problem

MOST_COEFFICIENTS = 8


@dataclass(frozen=True, eq=False, repr=False)
class NormalEquation(LinearModel):
    gram: Floats  # AᵀA
    determinant: float
    cofactors: Floats
    inverse: Floats  # (AᵀA)⁻¹
    moment: Floats  # AᵀY


def fit_normal_equation(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> NormalEquation:
    """Least squares by determinant and cofactors, for up to 8 coefficients.

    >>> fit_normal_equation([1, 2, 3], [3, 5, 7]).gram.tolist()
    [[3.0, 6.0], [6.0, 14.0]]
    """
    problem = Problem.of(X, y, intercept=intercept)
    size, y = problem.size, problem.y
    if size > MOST_COEFFICIENTS:
        raise InputError(
            f"The cofactor inverse is limited to {MOST_COEFFICIENTS} coefficients and this needs "
            f"{size}; use fewer columns, or the stable solver."
        )
    Work(len(y) * size**2 * 1e-7, len(y) * size * 100).check(
        f"The normal equation on {len(y):,} rows", "use fewer rows, or the stable solver"
    )
    stable = solve(problem)
    if stable.dependent:
        raise InputError(
            "AᵀA is singular: a column is constant or follows from the others, or the rows are "
            "too few; leave a column out, or use the stable solver."
        )

    X = problem.design(problem.X)
    A = (np.column_stack([np.ones(len(y)), X]) if intercept else X).tolist()
    At = matrix.transpose(A)
    # Cofactor expansion cancels badly in floats, so from here on the arithmetic is exact.
    gram = _exact(matrix.dot(At, A))
    moment = _exact(matrix.dot(At, y[:, None].tolist()))
    inverse = matrix.inverse(gram)
    try:
        theta = np.array(matrix.dot(inverse, moment), float).ravel()
        fit = NormalEquation(
            problem,
            np.linalg.solve(problem.to_theta, theta),
            gram=np.array(gram, float),
            determinant=float(matrix.determinant(gram)),
            cofactors=np.array(matrix.cofactors(gram), float),
            inverse=np.array(inverse, float),
            moment=np.array(moment, float).ravel(),
        )
    except OverflowError:
        raise InputError("The determinant of AᵀA overflows; use smaller units.") from None
    if np.abs(fit.at(problem.X) - stable.fitted).max() > 1e-6 * (y.std() or np.abs(y).max()):
        raise InputError(
            "AᵀA is so close to singular that rounding spoils the answer; use the stable solver."
        )
    return fit


def _exact(A: list[list[float]]) -> list[list[Fraction]]:
    return [[Fraction(entry) for entry in row] for row in A]
