"""Rounded least squares: code the classes 0, 1, 2, ..., fit a line, and round its score to a code.

score(x) = b + w·x      cov(x, x) w = cov(x, code)      b = mean(code) - w·mean(x)
"""

from dataclasses import dataclass

import numpy as np

from regression.checks import Floats, InputError, Ints
from regression.classify.model import Model, diagonal, solve
from regression.classify.training import Training


def fit(train: Training, penalty: float, intercept: bool, start: Model | None) -> "Rounded":
    m = train.moments()
    codes = np.arange(len(train.data.classes))
    xx = m.products - _outer(m.mean)  # cov(x, x)
    xy = np.einsum("sk,skp->sp", m.priors * codes, m.class_means - m.mean[:, None])  # cov(x, code)
    x0, y0 = m.mean, m.priors @ codes[:, None]  # the line passes through the means

    size = m.variance
    if not intercept:  # then through x = 0, y = 0, and the same sums are taken around that point
        mean = m.mean + train.data.centre
        xx, xy, size = xx + _outer(mean), xy + mean * y0, size + mean**2
        x0, y0 = x0 - mean, 0 * y0

    if penalty:
        xx += diagonal(penalty / m.rows * m.variance)
    w = solve(xx, xy[:, None], size, floor=1e-13)
    b = y0 - np.einsum("skp,sp->sk", w, x0)
    return Rounded(w, b, m.counts > 0, np.full(len(w), penalty))


@dataclass(frozen=True, eq=False)
class Rounded(Model):
    @property
    def cuts(self) -> Floats:
        """Cut k parts the codes up to k from the rest, midway between the nearest that were seen.

        That is k + 0.5 if every class had a training row, and infinite if one side had none.
        """
        codes = np.arange(self.seen.shape[-1])
        below = np.maximum.accumulate(np.where(self.seen, codes, -np.inf), axis=-1)
        above = np.minimum.accumulate(np.where(self.seen, codes, np.inf)[..., ::-1], axis=-1)
        return (below[..., :-1] + above[..., -2::-1]) / 2

    def decide(self, scores: Floats, threshold: float) -> Ints:
        """The number of cuts reached. Halves go up, even one that rounding left a hair short."""
        return (scores >= self.cuts[..., None] - 1e-12).sum(axis=-2, dtype=np.int8)

    def shown(self, scores: Floats, codes: Ints) -> Floats:
        return scores[..., 0, :]

    def errors(self, scores: Floats, actual: Ints) -> Floats:
        return scores[..., 0, :] - actual

    def probabilities(self, scores: Floats) -> Floats:
        raise InputError("rounded gives a score, not probabilities; use lda or logistic for those.")


def _outer(v: Floats) -> Floats:
    return v[:, :, None] * v[:, None, :]
