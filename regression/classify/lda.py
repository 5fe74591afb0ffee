"""Linear discriminant analysis: each class is a normal cloud, with its own mean μ and prior, and
all have the same covariance S. A row goes to the likeliest cloud, which has the highest score:

    score(x) = μᵀS⁻¹x - ½ μᵀS⁻¹μ + log(prior)
"""

from dataclasses import dataclass

import numpy as np

from regression.checks import Floats
from regression.classify.model import Model, diagonal, solve
from regression.classify.training import Moments, Training

ROWS_FOR_A_TERM = 3


@dataclass(frozen=True, eq=False)
class Discriminant(Model):
    shrinkage: Floats  # from 0 to 1: the share of each correlation in S that was given up


def fit(train: Training, penalty: float, intercept: bool, start: Model | None) -> Discriminant:
    m = train.moments()
    mu = m.class_means - m.mean[:, None]  # the formula is applied around the overall mean
    S, shrinkage = pooled_covariance(m)
    if penalty:
        S += diagonal(penalty / m.rows * m.variance)

    w = solve(S, mu, m.variance, floor=1e-10)  # μᵀS⁻¹
    with np.errstate(divide="ignore"):  # an unseen class has prior 0, and can never win
        b = np.log(m.priors) - np.einsum("skp,skp->sk", w, mu / 2 + m.mean[:, None])
    return Discriminant(w, b, m.counts > 0, np.full(len(w), penalty), shrinkage)


def pooled_covariance(m: Moments) -> tuple[Floats, Floats]:
    """S, the mean scatter of the rows around their own class's mean, and how much it was shrunk.

    With too few rows for each term, its correlations are mostly noise, and are shrunk to 0.
    """
    S = m.products - (m.priors[:, :, None] * m.class_means).mT @ m.class_means
    freedom = m.rows[:, 0] - np.count_nonzero(m.counts, axis=1)
    terms = np.maximum(np.count_nonzero(m.variance, axis=1), 1)
    shrinkage = np.maximum(1 - freedom / (ROWS_FOR_A_TERM * terms), 0) ** 2
    if shrinkage.any():
        variances = np.where(freedom[:, None] > 0, np.einsum("spp->sp", S), m.variance)
        S += shrinkage[:, None, None] * (diagonal(variances) - S)
    return S, shrinkage
