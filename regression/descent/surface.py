"""The squared error of one problem, as a surface over the θ that descent moves in.

With scaling off, that θ is in the data's own units. With it on, each term is standardised. The
terms of a curve are also made uncorrelated, since x², x³, ... are too much alike for descent.
"""

from functools import cached_property

import numpy as np

from regression import limits
from regression.checks import Flags, Floats, InputError, Ints
from regression.descent.costs import squared_error, squared_error_gradient
from regression.linear import factoring
from regression.linear.inference import LeastSquares
from regression.linear.least_squares import solve
from regression.linear.problem import Problem


class Surface:
    def __init__(self, problem: Problem, scale: bool) -> None:
        self.problem, self.scale = problem, scale
        self.m, self.size = problem.rows, problem.size
        self.forecasts: dict[object, Flags] = {}  # kept for `advice`
        self.stable_rates: dict[tuple[str, float], float] = {}  # and for `verdict`
        self.to_beta = _scaling(problem) if scale else np.linalg.inv(problem.to_theta)
        self.to_data_units = problem.to_theta @ self.to_beta if scale else np.eye(self.size)

        # The few rows of R stand in for all m: they have the same cost at every θ.
        R = problem.R
        self.A, self.y = R[:, :-1] @ self.to_beta, R[:, -1] + problem.y_centre * R[:, 0]
        self.penalty_rows = problem.penalty_rows[:, :-1] @ self.to_beta
        self.root = np.vstack([self.A, self.penalty_rows]) / np.sqrt(self.m)  # Hessian = rootᵀroot
        if not np.abs(self.root).max() < 1e140:
            raise InputError("Unscaled, these powers overflow; turn scaling on.")

    def cost(self, path: Floats) -> Floats:
        """At each θ of a path."""
        error = squared_error(path.T, self.A, self.y[:, None], self.m)
        return error + squared_error(path.T, self.penalty_rows, np.zeros(1), self.m)

    def gradient(self, theta: Floats, A: Floats, y: Floats, m: int) -> Floats:
        gradient = squared_error_gradient(theta, A, y, m)
        if self.problem.penalty:
            gradient += squared_error_gradient(theta, self.penalty_rows, np.zeros(1), self.m)
        return gradient

    def take(self, rows: Ints) -> tuple[Floats, Floats, int]:
        """A, y and m for a batch of rows, or for a stack of batches."""
        if rows.shape[-1] == self.m:
            return self.A, self.y, self.m
        return self.design(rows), self.problem.y.take(rows), rows.shape[-1]

    def design(self, rows: Ints) -> Floats:
        """These rows of the design matrix, as descent sees them."""
        flat = rows.ravel("F")  # this order keeps a stack's matrices side by side in memory
        small = self.m * self.size <= limits.CHUNK
        columns = self._every_row.take(flat, axis=1) if small else self._columns(flat)
        return columns.T.reshape((*rows.shape, self.size), order="F")

    def _columns(self, rows: Ints | slice) -> Floats:
        return self.to_beta.T @ self.problem.A(self.problem.X[rows]).T

    @cached_property
    def _every_row(self) -> Floats:
        return self._columns(slice(None))

    def from_data_units(self, theta: Floats) -> Floats:
        return np.linalg.solve(self.to_data_units, theta).astype(float)

    def rescaled(self, scale: bool) -> "Surface":
        return self if scale == self.scale else self._other

    @cached_property
    def _other(self) -> "Surface":
        return Surface(self.problem, not self.scale)

    @cached_property
    def exact(self) -> LeastSquares:
        """The minimum. A run is judged against it, but never steered by it."""
        return solve(self.problem)

    @cached_property
    def minimum(self) -> Floats:
        return np.linalg.solve(self.to_beta, self.exact.beta)

    @cached_property
    def curvatures(self) -> Floats:
        """The Hessian's eigenvalues, largest first, without the zeros that dependent terms add."""
        singular = np.linalg.svd(self.root, compute_uv=False)
        return singular[: self.size - len(self.exact.dependent)] ** 2

    @property
    def condition(self) -> float:
        """The condition number: how many times steeper the valley's walls are than its floor."""
        return float(self.curvatures[0] / max(self.curvatures[-1], self.curvatures[0] * 1e-100))

    @cached_property
    def longest_row(self) -> float:
        """The largest |a|²: the curvature that a single row can show."""
        longest = max(
            (self._columns(rows) ** 2).sum(axis=0).max() for rows in self.problem.chunks()
        )
        return float(longest + (self.penalty_rows**2).sum() / self.m)

    @cached_property
    def outermost(self) -> Floats:
        """The rows where a wrong fit is most wrong: all of a small table, else the extremes."""
        X = self.problem.X
        if self.m * self.size <= 20_000:
            return self.design(np.arange(self.m))
        return self.design(np.array([end(x) for x in X.T for end in (np.argmin, np.argmax)]))

    @property
    def y_scale(self) -> float:
        """y's standard deviation, unless it has none."""
        return float(self.problem.deviations[-1] or abs(self.problem.y[0]) or 1)

    @property
    def perfect(self) -> bool:
        """Whether the best cost is about zero, so that a percentage of it means nothing."""
        return self.exact.cost <= 1e-10 * self.y_scale**2


def _scaling(problem: Problem) -> Floats:
    """The matrix S for which the columns of A·S are the scaled terms."""
    T = problem.R[:-1, :-1] / np.sqrt(problem.rows)
    deviations = np.append(1, problem.deviations[:-1])
    deviations[deviations == 0] = 1
    if not problem.design.curved:  # term = mean + deviation · z
        T = np.vstack([T[0] / T[0, 0], np.diag(deviations)[1:]])
    else:  # A = QT, where Q's columns are uncorrelated
        T = factoring.triangle(np.vstack([T, problem.penalty_rows[:, :-1] / np.sqrt(problem.rows)]))
        own = T.diagonal().copy()
        np.fill_diagonal(T, np.where(np.abs(own) > 1e-12 * deviations, own, deviations))
        T *= np.sign(T.diagonal())[:, None]
    return np.linalg.inv(T)
