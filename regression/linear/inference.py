"""What an exact fit says beyond its coefficients: R², standard errors, tests and intervals.

With σ² the residuals' variance, the coefficients' covariance is σ² (AᵀA)⁻¹ = σ² T⁻¹ T⁻ᵀ.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from regression.checks import Flags, Floats, check_share
from regression.formats import count, number
from regression.linear import factoring
from regression.linear.problem import LinearModel


@dataclass(frozen=True, eq=False, repr=False)
class LeastSquares(LinearModel):
    """The exact fit. A figure that the data cannot give (R² of a constant y, say) is NaN.

    So are the errors and intervals of a penalised fit, which is biased on purpose. Arrays with an
    entry for each estimate start with the intercept, if one was fitted.
    """

    cost: float  # with the penalty
    residual_squares: float
    dependent: dict[int, tuple[int, ...]]  # a term left out -> the terms that it follows from
    inverse: Floats  # T⁻¹, with rows of zeros for the terms left out
    robust: bool

    # How well it fits

    @property
    def rows(self) -> int:
        return self.problem.rows

    @property
    def total_squares(self) -> float:
        return float(self.rows * self.problem.deviations[-1] ** 2)

    @property
    def degrees_of_freedom(self) -> int:
        return self.rows - self.inverse.shape[1]

    @property
    def r_squared(self) -> float:
        return 1 - _ratio(self.residual_squares, self.total_squares)

    @property
    def adjusted_r_squared(self) -> float:
        total_variance = self.total_squares / (self.rows - self.problem.intercept)
        return 1 - _ratio(self.residual_standard_error**2, total_variance)

    @property
    def residual_standard_error(self) -> float:
        freedom = 0 if self.problem.penalty else self.degrees_of_freedom
        return float(np.sqrt(_ratio(self.residual_squares, freedom)))

    @cached_property
    def fitted(self) -> Floats:
        """For each training row, on the scale that was fitted (a log of y stays a log)."""
        problem = self.problem
        return np.concatenate([problem.A(problem.X[rows]) @ self.beta for rows in problem.chunks()])

    @cached_property
    def residuals(self) -> Floats:
        return self.problem.y - self.fitted if self.residual_squares else np.zeros(self.rows)

    @cached_property
    def leverages(self) -> Floats:
        """h = aᵀ (AᵀA)⁻¹ a for each training row: the weight of its own y in its fitted value."""
        whitened = (self._whitened(rows) for rows in self.problem.chunks())
        return np.concatenate([np.einsum("ij,ij->i", part, part) for part in whitened])

    # The coefficients

    @property
    def estimates(self) -> Floats:
        return self.theta if self.problem.intercept else self.coefficients

    @cached_property
    def standard_errors(self) -> Floats:
        errors = factoring.lengths((self.problem.to_theta @ self._covariance_root).T)
        errors[[j + self.problem.intercept for j in self.dependent]] = np.nan
        return errors

    @property
    def t_values(self) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.estimates / self.standard_errors

    @property
    def p_values(self) -> Floats:
        """Two-sided, against an estimate of zero."""
        return two_sided_p(self.t_values, self.degrees_of_freedom)

    def intervals(self, level: float = 0.95) -> Floats:
        """A row of (low, high) for each estimate."""
        return self._around(self.estimates, self.standard_errors, level)

    @property
    def f_statistic(self) -> float:
        """Against every coefficient being zero: βᵀ cov(β)⁻¹ β, for each coefficient tested."""
        root = self._covariance_root[self._slopes]
        if not np.isfinite(root).all() or not self.total_squares:
            return np.nan
        if not self.residual_squares:
            return np.inf
        with np.errstate(all="ignore"):
            scaled = np.linalg.solve(factoring.triangle(root.T).T, self.beta[self._slopes])
        return float(scaled @ scaled) / len(root)

    @property
    def f_p_value(self) -> float:
        from scipy.special import fdtrc  # slow to import, and a plain fit does not need it

        return float(fdtrc(len(self._slopes), self.degrees_of_freedom, self.f_statistic))

    @cached_property
    def vif(self) -> Floats:
        """For each term, how many times the other terms inflate its coefficient's variance."""
        problem, first = self.problem, int(self.problem.intercept)
        if problem.penalty:
            return np.full(len(self.terms), np.nan)
        columns = problem.R[:, :-1] @ np.linalg.inv(problem.to_theta)  # in the data's units
        spread = factoring.lengths((problem.to_theta @ self.inverse).T)
        with np.errstate(over="ignore"):
            vif = (spread * factoring.lengths(columns[first:]))[first:] ** 2
        vif[list(self.dependent)] = np.nan
        return vif

    # New rows

    def confidence_intervals(self, X: ArrayLike, level: float = 0.95) -> Floats:
        """Where the mean of y lies, at each row of X (with a log of y, the median)."""
        return self.band(self.problem.design.new_rows(X), level=level)

    def prediction_intervals(self, X: ArrayLike, level: float = 0.95) -> Floats:
        """Where one new y lies, at each row of X."""
        return self.band(self.problem.design.new_rows(X), for_one_row=True, level=level)

    def band(self, X: Floats, for_one_row: bool = False, level: float = 0.95) -> Floats:
        """Either interval, for rows that are already a checked matrix."""
        A = self.problem.A(X)
        spread = A @ self._covariance_root
        variance = np.einsum("ij,ij->i", spread, spread)
        variance += for_one_row * self.residual_standard_error**2
        error = np.where(self.breaks_dependence(X), np.nan, np.sqrt(variance))
        return self.problem.in_y_units(self._around(A @ self.beta, error, level))

    def contrast(self, before: Floats, after: Floats) -> Floats:
        """The change in the fitted value from one row to another, and its 95% interval."""
        change = np.diff(self.problem.A(np.array([before, after])), axis=0)
        error = np.linalg.norm(change @ self._covariance_root, axis=1)
        return np.append(change @ self.beta, self._around(change @ self.beta, error, 0.95))

    def breaks_dependence(self, X: Floats) -> Flags:
        """If b = 2a in all the data, the data say nothing about a row where it is not."""
        if not self.dependent:
            return np.zeros(len(X), bool)
        T, A = self.problem.R[:, :-1], self.problem.A(X)
        left_out = [j + self.problem.intercept for j in self.dependent]
        mixes = self.inverse @ ((T @ self.inverse).T @ T[:, left_out])  # each, from the kept terms
        size = np.abs(A) @ np.abs(mixes) + self.problem.deviations[list(self.dependent)]
        return np.any(np.abs(A[:, left_out] - A @ mixes) > 1e-6 * size, axis=1)

    @cached_property
    def _covariance_root(self) -> Floats:
        """L, with cov(β) = L Lᵀ."""
        sigma = self.residual_standard_error
        if not (self.robust and sigma > 0):
            return sigma * self.inverse
        # HC3 gives each row its own σ: the error that it would have if it were left out. A row
        # that alone fixes a coefficient has no such error, and keeps the common one.
        slack = 1 - self.leverages
        own = np.where(slack > 1e-9, self.residuals / np.maximum(slack, 1e-9), sigma)
        meat = factoring.condense(
            lambda rows: self._whitened(rows) * own[rows, None], self.rows, self.inverse.shape[1]
        )
        return self.inverse @ meat.T

    def _whitened(self, rows: slice) -> Floats:
        return self.problem.A(self.problem.X[rows]) @ self.inverse

    @property
    def _slopes(self) -> list[int]:
        first = int(self.problem.intercept)
        return [j + first for j in range(len(self.terms)) if j not in self.dependent]

    def _around(self, middle: Floats, error: Floats, level: float) -> Floats:
        from scipy.special import stdtrit

        check_share(level, "The level", 0.95)
        reach = stdtrit(self.degrees_of_freedom, (1 + level) / 2) * error
        return np.column_stack([middle - reach, middle + reach])

    def _summary(self) -> str:
        return f"{super()._summary()}; R² = {number(self.r_squared)} on {count(self.rows, 'row')}"


def two_sided_p(t: Floats, degrees_of_freedom: int) -> Floats:
    from scipy.special import stdtr

    return 2 * stdtr(degrees_of_freedom, -np.abs(t))


def _ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom > 0 else np.nan
