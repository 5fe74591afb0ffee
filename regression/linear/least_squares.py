"""The exact least-squares fit, by a stable solver, with its intervals.

Centre the columns and factor [1 | X | y] = QR. The triangle R is all that is kept of the rows:

    R = | T  z |      T β = z  gives the coefficients,  ρ² is the residual sum of squares,
        | 0  ρ |      and σ² (TᵀT)⁻¹ is the coefficients' covariance.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regression import limits
from regression.checks import (
    LARGEST,
    Flags,
    Floats,
    InputError,
    as_matrix,
    as_new_rows,
    as_numbers,
    one_per_row,
)
from regression.linear import factoring

ROUNDING = 16 * np.finfo(np.float64).eps  # a relative size that rounding alone can produce


@dataclass(frozen=True, eq=False)
class LinearModel:
    """y = intercept + X · coefficients, in the data's own units."""

    intercept: float
    coefficients: Floats

    @property
    def theta(self) -> Floats:
        return np.concatenate([[self.intercept], self.coefficients])

    def predict(self, X: ArrayLike) -> Floats:
        return self.intercept + as_new_rows(X, len(self.coefficients)) @ self.coefficients


@dataclass(frozen=True, eq=False)
class LeastSquares(LinearModel):
    """The exact fit. A figure that the data cannot give (R² of a constant y, say) is NaN.

    Arrays with an entry for each estimate start with the intercept, if one was fitted.
    """

    has_intercept: bool
    rows: int
    residual_squares: float
    total_squares: float
    dependent: dict[int, tuple[int, ...]]  # a column left out -> the columns that it follows from
    low: Floats  # each predictor's range
    high: Floats
    centre: Floats
    triangle: Floats  # T, for every column
    inverse: Floats  # T⁻¹, with rows of zeros for the columns left out

    @property
    def estimates(self) -> Floats:
        return self.theta if self.has_intercept else self.coefficients

    @property
    def cost(self) -> float:
        return self.residual_squares / (2 * self.rows)

    @property
    def degrees_of_freedom(self) -> int:
        return self.rows - self.inverse.shape[1]

    @property
    def r_squared(self) -> float:
        return 1 - _ratio(self.residual_squares, self.total_squares)

    @property
    def adjusted_r_squared(self) -> float:
        penalty = _ratio(self.rows - self.has_intercept, self.degrees_of_freedom)
        return 1 - (1 - self.r_squared) * penalty

    @property
    def residual_standard_error(self) -> float:
        return float(np.sqrt(_ratio(self.residual_squares, self.degrees_of_freedom)))

    @property
    def standard_errors(self) -> Floats:
        spread = np.hypot.reduce(self.inverse, axis=1, initial=0)
        spread[spread == 0] = np.nan
        if self.has_intercept:  # the intercept is the prediction at x = 0
            spread[0] = np.sqrt(self.leverage(np.zeros((1, len(self.centre))))[0])
        return self.residual_standard_error * spread

    @property
    def p_values(self) -> Floats:
        """Two-sided, against an estimate of zero."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return two_sided_p(self.estimates / self.standard_errors, self.degrees_of_freedom)

    def intervals(self, level: float = 0.95) -> Floats:
        """A row of (low, high) for each estimate."""
        return self._around(self.estimates, self.standard_errors, level)

    def confidence_intervals(self, X: ArrayLike, level: float = 0.95) -> Floats:
        """Where the mean of y lies, at each row of X."""
        error = self.residual_standard_error * np.sqrt(self.leverage(X))
        return self._around(self.predict(X), np.where(self._untied(X), np.nan, error), level)

    def prediction_intervals(self, X: ArrayLike, level: float = 0.95) -> Floats:
        """Where one new y lies, at each row of X."""
        error = self.residual_standard_error * np.sqrt(1 + self.leverage(X))
        return self._around(self.predict(X), np.where(self._untied(X), np.nan, error), level)

    def leverage(self, X: ArrayLike) -> Floats:
        """h = aᵀ (AᵀA)⁻¹ a for each row: how far it lies from the middle of the data."""
        X, parts = as_new_rows(X, len(self.centre)), []
        for rows in np.array_split(X, X.size // limits.CHUNK + 1):
            whitened = (rows - self.centre) @ self.inverse[int(self.has_intercept) :]
            whitened += self.inverse[0] * self.has_intercept
            parts.append(np.einsum("ij,ij->i", whitened, whitened))
        return np.concatenate(parts)

    def outside(self, X: ArrayLike) -> Flags:
        """Which rows lie beyond a column's range, or break a tie between dependent columns."""
        X = as_new_rows(X, len(self.centre))
        return np.any((self.low > X) | (self.high < X), axis=1) | self._untied(X)

    def _untied(self, X: ArrayLike) -> Flags:
        """If b = 2a in all the data, the data say nothing about a row where it is not."""
        X, first = as_new_rows(X, len(self.centre)), int(self.has_intercept)
        if not self.dependent:
            return np.zeros(len(X), bool)
        left_out = [j + first for j in self.dependent]
        basis = self.triangle @ self.inverse
        ties = self.inverse @ (basis.T @ self.triangle[:, left_out])  # each, from the kept columns
        A = np.column_stack([np.ones((len(X), first)), X - self.centre])
        size = np.abs(A) @ np.abs(ties) + (self.high - self.low)[list(self.dependent)]
        return np.any(np.abs(A[:, left_out] - A @ ties) > 1e-6 * size, axis=1)

    def _around(self, middle: Floats, error: Floats, level: float) -> Floats:
        from scipy.special import stdtrit  # slow to import, and a plain fit does not need it

        if not (isinstance(level, float) and 0 < level < 1):
            raise InputError(f"level must lie between 0 and 1, such as 0.95, not {level}.")
        reach = stdtrit(self.degrees_of_freedom, (1 + level) / 2) * error
        return np.column_stack([middle - reach, middle + reach])


def two_sided_p(t: Floats, degrees_of_freedom: int) -> Floats:
    from scipy.special import stdtr

    return 2 * stdtr(degrees_of_freedom, -np.abs(t))


def as_problem(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    X = as_matrix(X)
    limits.check_size(*X.shape)
    return X, one_per_row(as_numbers(y, "y"), len(X), "y")


def fit_least_squares(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> LeastSquares:
    """The coefficients with the least sum of squared errors.

    A column that follows from those before it gets a coefficient of 0 and is listed in
    `.dependent`; the fitted values are still right.

    >>> fit_least_squares([1, 2, 3], [3, 5, 7]).theta.round(9).tolist()
    [1.0, 2.0]
    """
    X, y = as_problem(X, y)
    intercept = bool(intercept)
    rows, first = len(y), int(intercept)
    table = np.empty((rows, first + X.shape[1] + 1), order="F")
    table[:, :first], table[:, first:-1], table[:, -1] = 1, X, y
    low, high = table.min(axis=0), table.max(axis=0)
    _check_spread(low[first:], high[first:], rows, intercept)

    centre = np.zeros_like(low)
    if intercept:  # the clip makes a constant column exactly zero
        centre[1:] = table[:, 1:].mean(axis=0).clip(low[1:], high[1:])
        table -= centre
    R = factoring.triangle(table)
    noise = ROUNDING * (np.abs(centre) * np.sqrt(rows) + np.linalg.norm(R, axis=0))

    kept, dependent = factoring.independent_columns(R[:, :-1], noise[:-1])
    solved = factoring.triangle(R[:, [*kept, -1]]) if dependent else R
    T, z, rho = solved[:-1, :-1], solved[:-1, -1], abs(solved[-1, -1])
    beta, inverse = np.zeros(len(R) - 1), np.zeros((len(R) - 1, len(kept)))
    beta[kept], inverse[kept] = np.linalg.solve(T, z), np.linalg.inv(T)

    # What rounding alone can produce is zero: a perfect line has no intercept of 4e-16.
    beta[np.abs(beta) * np.linalg.norm(R[:, :-1], axis=0) <= ROUNDING * np.abs(z).max()] = 0
    blur = noise[-1] + noise[:-1] @ np.abs(beta)
    height = centre[-1] + beta[0] - centre[:-1] @ beta if intercept else 0.0
    return LeastSquares(
        intercept=float(height) if abs(height) * np.sqrt(rows) > blur else 0.0,
        coefficients=beta[first:],
        has_intercept=intercept,
        rows=rows,
        residual_squares=float(rho**2) if rho > blur / 8 else 0.0,
        total_squares=float(R[first:, -1] @ R[first:, -1]),
        dependent={
            j - first: tuple(k - first for k in others if k >= first)
            for j, others in dependent.items()
        },
        low=low[first:-1],
        high=high[first:-1],
        centre=centre[first:-1],
        triangle=R[:-1, :-1],
        inverse=inverse,
    )


def _check_spread(low: Floats, high: Floats, rows: int, intercept: bool) -> None:
    """`low` and `high` cover the predictors, then y."""
    spread = high - low if intercept else np.maximum(np.abs(low), np.abs(high))
    if intercept and rows < 2:
        raise InputError("There is a single row, and a line needs at least 2; add more rows.")
    if not spread[:-1].any():
        raise InputError(
            f"x is the same in every row ({low[0]:g}), so no slope can be found; "
            "choose a column that varies."
        )
    if (tiny := spread[(spread > 0) & (spread < 1 / LARGEST)]).size:
        raise InputError(f"A column varies by only {tiny[0]:g}; express it in smaller units.")


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom > 0 else np.nan
