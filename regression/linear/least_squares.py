"""The exact least-squares fit, by a stable solver.

Factor [A | y] = QR. The triangle R is all that is needed of the rows:

    R = | T  z |      T β = z  gives the coefficients, and ρ² is the residual sum of squares.
        | 0  ρ |

Ridge regression is the same, with a few more rows that pull each coefficient towards 0.
"""

import numpy as np
from numpy.typing import ArrayLike

from regression.checks import Floats, InputError
from regression.linear import factoring
from regression.linear.inference import LeastSquares
from regression.linear.problem import ROUNDING, Problem
from regression.linear.terms import Terms


def fit_least_squares(
    X: ArrayLike,
    y: ArrayLike,
    *,
    intercept: bool = True,
    terms: Terms | None = None,
    penalty: float = 0,
    robust: bool = False,
) -> LeastSquares:
    """The coefficients with the least sum of squared errors, plus any ridge `penalty`.

    A term that is linearly dependent on those before it gets a coefficient of 0 and is listed in
    `.dependent`; the fitted values are still right. `robust` gives HC3 standard errors.

    >>> fit_least_squares([1, 2, 3], [3, 5, 7])
    LeastSquares(y = 1 + 2 × x1; R² = 1 on 3 rows)
    """
    return solve(Problem.of(X, y, terms, penalty, intercept), robust)


def solve(problem: Problem, robust: bool = False) -> LeastSquares:
    R = problem.R
    if problem.penalty:
        R = factoring.triangle(np.vstack([R, problem.penalty_rows]))
    kept, dependent = factoring.independent_columns(R[:, :-1], _noise(problem))
    _check_degree(problem, dependent)

    solved = factoring.triangle(R[:, [*kept, -1]]) if dependent else R
    T, z, rho = solved[:-1, :-1], solved[:-1, -1], abs(solved[-1, -1])
    beta, inverse = np.zeros(problem.size), np.zeros((problem.size, len(kept)))
    beta[kept], inverse[kept] = np.linalg.solve(T, z), np.linalg.inv(T)

    # What rounding alone can produce is zero: a perfect line has no residuals of 4e-16.
    parts = np.abs(beta) * factoring.lengths(R[:, :-1])
    beta[parts <= ROUNDING * np.abs(z).max()] = 0
    least = rho**2 if rho > ROUNDING * parts.sum() / 4 else 0.0
    residuals = problem.R @ np.append(beta, -1)
    beta[0] += problem.y_centre
    first = int(problem.intercept)
    return LeastSquares(
        problem,
        beta,
        cost=float(least) / (2 * problem.rows),
        residual_squares=float(residuals @ residuals if problem.penalty else least),
        dependent={
            j - first: tuple(k - first for k in others if k >= first)
            for j, others in dependent.items()
        },
        inverse=inverse,
        robust=bool(robust),
    )


def _noise(problem: Problem) -> Floats:
    """How far each column of A may be from what was meant. Only whole numbers are held exactly."""
    some = problem.design(problem.X[:200])
    inexact = (some % 1 != 0).any(axis=0) | (np.abs(problem.centre) > 2**53)
    noise = inexact * np.spacing(np.abs(problem.centre)) * np.sqrt(problem.rows) / 2
    return np.append(np.zeros(int(problem.intercept)), noise)


def _check_degree(problem: Problem, dependent: dict[int, list[int]]) -> None:
    """Refuses a degree at which the terms first stop being independent."""
    degrees = [problem.design.degrees[j - problem.intercept] for j in dependent]
    if degrees and (lowest := min(degrees)) > 1:
        cause = (
            f"it has {problem.size:,} coefficients, and there are {problem.rows:,} rows"
            if problem.size > problem.rows
            else f"from degree {lowest}, the rows cannot tell its terms apart"
        )
        raise InputError(
            f"The rows cannot support degree {problem.terms.degree}: {cause}; "
            f"use at most {lowest - 1}, or add a penalty."
        )
