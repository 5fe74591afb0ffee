"""What each row does to a fit: its studentised residual, its influence, and the normal Q-Q plot."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from regression.checks import Flags, Floats, Ints
from regression.linear.inference import LeastSquares


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """With e a row's residual and h its leverage. Under a penalty, h is the ridge fit's own."""

    exact: LeastSquares

    @cached_property
    def alone(self) -> Flags:
        """Whether the row alone fixes a coefficient, so that the fit passes through it."""
        return self.exact.leverages > 1 - 1e-9

    @cached_property
    def studentised(self) -> Floats:
        """t = e / (s·√(1 - h)), with s from the fit to all the other rows. NaN if there is none."""
        freedom, r = self._freedom, self._standardised
        if freedom <= 1:
            return np.full(len(r), np.nan)
        with np.errstate(divide="ignore"):
            return r * np.sqrt((freedom - 1) / np.maximum(freedom - r**2, 0))

    @cached_property
    def cooks_distances(self) -> Floats:
        """D = r²·h / ((1 - h) · coefficients): how far the fit moves when the row is left out."""
        h = self.exact.leverages
        return np.where(self.alone, np.inf, self._standardised**2 * h / (self._slack * h.sum()))

    @cached_property
    def most_influential(self) -> Ints:
        """Up to five rows, the strongest first."""
        distances = self.cooks_distances
        top = np.sort(np.argpartition(-distances, min(4, len(distances) - 1))[:5])
        top = top[np.argsort(-distances[top], kind="stable")]
        return top[distances[top] > 0]

    def normal_qq(self, most: int = 1000) -> tuple[Floats, Floats]:
        """The normal quantiles, and the standardised residuals in order, which should match them.

        Of more than `most` points, the outermost are all kept and the rest are thinned.
        """
        from scipy.special import ndtri  # slow to import, and a plain fit does not need it

        ordered = np.sort(self._standardised[~self.alone & (self.exact.residual_squares > 0)])
        ranks, rows = np.arange(len(ordered)), len(ordered)
        if rows > most:
            tail = np.geomspace(most // 10, rows / 2, most // 2 - most // 10).astype(np.intp)
            lower = np.append(np.arange(most // 10), tail)
            ranks = np.union1d(lower, rows - 1 - lower)
        return ndtri((ranks + 0.5) / max(rows, 1)), ordered[ranks]

    @cached_property
    def _standardised(self) -> Floats:
        """r = e / (s·√(1 - h))"""
        squares = self.exact.residual_squares
        if not squares:
            return np.zeros(self.exact.rows)
        r = self.exact.residuals / np.sqrt(self._slack * squares / max(self._freedom, 1e-9))
        return np.where(self.alone, np.nan, r)

    @cached_property
    def _slack(self) -> Floats:
        return np.where(self.alone, 1, 1 - self.exact.leverages)

    @cached_property
    def _freedom(self) -> float:
        exact = self.exact
        return (
            exact.rows - exact.leverages.sum()
            if exact.problem.penalty
            else exact.degrees_of_freedom
        )
