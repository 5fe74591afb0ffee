"""The cost as a surface over θ, in the coordinates that descent moves in.

With A = [1 | X] (X standardised, if scaling is on), m rows and the error e = θ - θ*:

    J(θ) = sum((A θ - y)²) / 2m = J* + ½ eᵀ H e,     H = AᵀA / m

So once the exact fit has read the rows, no cost and no batch gradient needs them again.
"""

from functools import cached_property

import numpy as np

from regression.checks import Floats
from regression.linear.least_squares import LeastSquares

TOLERANCE = 1e-3  # converged: within this share of y's standard deviation of the exact fit


class Landscape:
    def __init__(self, X: Floats, y: Floats, exact: LeastSquares, *, scale: bool) -> None:
        self.X, self.y, self.exact, self.scale = X, y, exact, scale
        self.rows, self.size = len(y), X.shape[1] + 1
        centred = exact.triangle / np.sqrt(self.rows)
        self.deviations = np.linalg.norm(centred[1:, 1:], axis=0)
        self.deviations[self.deviations == 0] = 1
        # Descent sees (X - shift) / unit.
        self.shift = exact.centre if scale else np.zeros_like(exact.centre)
        self.unit = self.deviations if scale else np.ones_like(exact.centre)

        self.root = centred + np.outer(centred[:, 0], [0, *(exact.centre - self.shift)])
        self.root[:, 1:] /= self.unit
        self.H = self.root.T @ self.root
        self.minimum = self.from_data_units(exact.theta)
        self.y_scale = float(np.sqrt(exact.total_squares / self.rows) or abs(y[0]) or 1)

    def design(self, X: Floats) -> Floats:
        """The rows of A for these rows of X."""
        A = np.ones((*X.shape[:-1], self.size))
        A[..., 1:] = (X - self.shift) / self.unit
        return A

    def from_data_units(self, theta: Floats) -> Floats:
        result = theta * np.concatenate([[1], self.unit])
        result[..., 0] += theta[..., 1:] @ self.shift
        return result

    def to_data_units(self, theta: Floats) -> Floats:
        result = theta / np.concatenate([[1], self.unit])
        result[..., 0] -= result[..., 1:] @ self.shift
        return result

    def excess(self, error: Floats) -> Floats:
        """J - J* = ½ |root · e|²: a sum of squares, so nothing cancels."""
        image = error @ self.root.T
        return np.einsum("...j,...j->...", image, image) / 2

    def miss(self, error: Floats) -> float:
        """The largest error in a fitted value or a standardised coefficient, over y's spread.

        Dependent columns have no one right set of coefficients, so only fitted values count.
        """
        misses = [np.sqrt(2 * self.excess(error)), np.abs(self._rim @ error).max()]
        if not self.exact.dependent:
            misses.append(np.abs(error[1:] / self.unit * self.deviations).max())
        return float(np.max(misses)) / self.y_scale

    @cached_property
    def curvatures(self) -> Floats:
        """H's eigenvalues, largest first, without the zeros that dependent columns add."""
        singular = np.linalg.svd(self.root, compute_uv=False)
        return singular[: self.size - len(self.exact.dependent)] ** 2

    @property
    def condition(self) -> float:
        """How many times steeper the valley's walls are than its floor."""
        return float(self.curvatures[0] / max(self.curvatures[-1], self.curvatures[0] * 1e-100))

    @property
    def perfect(self) -> bool:
        """Whether the best cost is about zero, so that a percentage of it means nothing."""
        return self.exact.cost <= 1e-10 * self.y_scale**2

    @cached_property
    def augmented(self) -> Floats:
        """[A | -r], with r the exact fit's residuals: a row's error is this row · (e, 1)."""
        table = np.empty((self.rows, self.size + 1), order="F")
        table[:, 0], table[:, -1] = 1, self.exact.predict(self.X) - self.y
        np.subtract(self.X, self.shift, out=table[:, 1:-1])
        table[:, 1:-1] /= self.unit
        return table

    @cached_property
    def longest_row(self) -> float:
        """The largest |a|²: the curvature that a single row can show."""
        A = self.augmented[:, :-1]
        return float(np.einsum("ij,ij->i", A, A).max())

    @cached_property
    def _rim(self) -> Floats:
        """The rows where a wrong line is most wrong: all of a small table, else the extremes."""
        if self.X.size <= 10_000:
            return self.design(self.X)
        return self.design(self.X[[f(x) for x in self.X.T for f in (np.argmin, np.argmax)]])
