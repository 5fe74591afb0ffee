"""Logistic coefficients with their uncertainty, as log-odds and as odds ratios."""

from dataclasses import dataclass
from math import erfc
from statistics import NormalDist

import numpy as np

from regression.checks import Floats, check_share


@dataclass(frozen=True, eq=False)
class Estimates:
    """Wald's tests and intervals. Each array starts with the intercept.

    All but the odds ratios are NaN for a penalised fit, and for a dependent term.
    """

    log_odds: Floats
    standard_errors: Floats

    @property
    def z_values(self) -> Floats:
        return self.log_odds / self.standard_errors

    @property
    def p_values(self) -> Floats:
        return np.vectorize(erfc)(np.abs(self.z_values) / np.sqrt(2))

    def intervals(self, level: float = 0.95) -> Floats:
        """The low and the high end of each, along the last axis."""
        check_share(level, "The level", 0.95)
        reach = NormalDist().inv_cdf((1 + level) / 2) * self.standard_errors
        return np.stack([self.log_odds - reach, self.log_odds + reach], axis=-1)

    @property
    def odds_ratios(self) -> Floats:
        """What one more unit of each term multiplies the odds by."""
        with np.errstate(over="ignore"):
            return np.exp(self.log_odds)

    def odds_intervals(self, level: float = 0.95) -> Floats:
        with np.errstate(over="ignore"):
            return np.exp(self.intervals(level))
