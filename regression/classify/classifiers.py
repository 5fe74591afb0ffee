"""Two linear classifiers, each fitted to a whole stack of training sets at once.

rounded   Code the classes 0, 1, 2, ..., fit least squares, and round the score to a code.
lda       Give each class a normal cloud, all of the same shape S, and take the likeliest:
          score(x) = μᵀS⁻¹x - ½ μᵀS⁻¹μ + log(prior)
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regression.checks import Flags, Floats, InputError, Ints, as_new_rows, check_choice
from regression.classify import moments
from regression.classify.labelled import Labelled
from regression.classify.moments import Moments

METHODS = ("rounded", "lda")
# Added to a standardised covariance's eigenvalues, so that it can be inverted. lda's covariance is
# a difference of large sums, and needs more room for rounding.
FLOOR = {"rounded": 1e-13, "lda": 1e-10}


@dataclass(frozen=True, eq=False)
class Models:
    """A stack of fitted models. Scores are `weights @ z + bias`, with z = x - centre."""

    method: str
    weights: Floats  # (sets, scores, columns): rounded has one score, lda one for each class
    bias: Floats  # (sets, scores)
    seen: Flags  # (sets, classes): whether the class had a training row

    def __getitem__(self, sets: slice) -> "Models":
        return Models(self.method, self.weights[sets], self.bias[sets], self.seen[sets])

    def scores(self, z: Floats) -> Floats:
        """(sets, rows, columns) -> (sets, scores, rows)"""
        scores = self.weights @ z.transpose(0, 2, 1)
        scores += self.bias[:, :, None]
        return scores

    def decide(self, scores: Floats) -> Ints:
        """(sets, scores, rows) -> (sets, rows) of class codes. No model names an unseen class."""
        if self.method == "lda":
            return scores.argmax(axis=1)
        classes = self.seen.shape[1]
        codes = round_to_code(scores[:, 0], classes)
        for s in np.flatnonzero(~self.seen.all(axis=1)):
            known = np.flatnonzero(self.seen[s])
            codes[s] = known[np.searchsorted((known[:-1] + known[1:]) / 2, scores[s, 0], "right")]
        return codes

    def errors(self, scores: Floats, actual: Ints) -> Floats:
        """For rounded, score minus code. For lda, the probability given to the wrong classes."""
        if self.method == "rounded":
            return scores[:, 0] - actual
        return 1 - np.take_along_axis(softmax(scores), actual[:, None], axis=1)[:, 0]


@dataclass(frozen=True, eq=False)
class Classifier:
    """One fitted model, in the data's own units and class names."""

    classes: NDArray[Any]
    centre: Floats
    model: Models

    @property
    def method(self) -> str:
        return self.model.method

    @property
    def beta(self) -> Floats:
        """Intercept and coefficients: one row for each class, or for rounded a flat array."""
        weights, bias = self.model.weights[0], self.model.bias[0]
        beta = np.column_stack([bias - weights @ self.centre, weights])
        return beta[0] if self.method == "rounded" else beta

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self.classes[self.codes(X)]

    def codes(self, X: ArrayLike) -> Ints:
        return self.model.decide(self._scores(X))[0]

    def scores(self, X: ArrayLike) -> Floats:
        """For each row, rounded's score, or the probability of the class that lda names."""
        if self.method == "rounded":
            return self._scores(X)[0, 0]
        return self.probabilities(X).max(axis=1)

    def probabilities(self, X: ArrayLike) -> Floats:
        """(rows, classes)"""
        if self.method == "rounded":
            raise InputError("rounded gives a score, not probabilities; use lda for those.")
        return softmax(self._scores(X))[0].T

    def errors(self, X: ArrayLike, actual_codes: Ints) -> Floats:
        return self.model.errors(self._scores(X), actual_codes[None])[0]

    def _scores(self, X: ArrayLike) -> Floats:
        return self.model.scores((as_new_rows(X, len(self.centre)) - self.centre)[None])


def fit_classifier(
    X: ArrayLike,
    labels: ArrayLike,
    *,
    method: str = "lda",
    order: Sequence[Any] | None = None,
    intercept: bool = True,
) -> Classifier:
    """Fit on all rows. `order` (of the classes) and `intercept` matter only to "rounded".

    >>> fit_classifier([1, 2, 8, 9], ["low", "low", "high", "high"]).predict([3, 7]).tolist()
    ['low', 'high']
    """
    check_choice(method, "The method", METHODS)
    data = Labelled.of(X, labels).reordered(order)
    return train(data, moments.of_all(data), method, intercept)


def train(data: Labelled, sums: Moments, method: str, intercept: bool) -> Classifier:
    return Classifier(data.classes, data.centre, fit_stack(data, sums, method, intercept))


def fit_stack(data: Labelled, sums: Moments, method: str, intercept: bool) -> Models:
    origin = None if intercept else -data.centre
    weights, bias = _fit_lda(sums) if method == "lda" else _fit_rounded(sums, origin)
    return Models(method, weights, bias, sums.counts > 0)


def round_to_code(scores: Floats, classes: int) -> Ints:
    """Halves go up (even a half that rounding left a hair short), and the ends are clipped."""
    return np.floor(scores + (0.5 + 1e-12)).clip(0, classes - 1).astype(np.intp)


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def _fit_rounded(sums: Moments, origin: Floats | None) -> tuple[Floats, Floats]:
    """Least squares of the code on z: cov(z, z) w = cov(z, code)."""
    rows, mean, variance = _overall(sums)
    codes = np.arange(sums.counts.shape[1], dtype=float)
    mean_code = sums.counts @ codes / rows
    zz = sums.products / rows[:, None, None] - _outer(mean)
    zc = codes @ sums.sums / rows[:, None] - mean * mean_code[:, None]
    if origin is not None:  # no intercept: the same, around x = 0 instead of the mean
        offset = mean - origin
        zz, zc = zz + _outer(offset), zc + offset * mean_code[:, None]
        variance, mean, mean_code = variance + offset**2, mean - offset, 0 * mean_code
    weights = _solve(zz, zc[:, None], variance, FLOOR["rounded"])
    return weights, mean_code[:, None] - (weights @ mean[:, :, None])[:, :, 0]


def _fit_lda(sums: Moments) -> tuple[Floats, Floats]:
    rows, mean, variance = _overall(sums)
    apart = class_means(sums) - mean[:, None]
    weights = _solve(pooled_covariance(sums), apart, variance, FLOOR["lda"])
    with np.errstate(divide="ignore"):  # an unseen class has prior 0, and can never win
        log_prior = np.log(sums.counts / rows[:, None])
    return weights, log_prior - np.einsum("skp,skp->sk", weights, apart / 2 + mean[:, None])


def class_means(sums: Moments) -> Floats:
    return sums.sums / np.maximum(sums.counts, 1)[:, :, None]


def pooled_covariance(sums: Moments) -> Floats:
    """S: the mean scatter of the rows around their own class's mean.

    With under three rows for each column its correlations are mostly noise, so they are shrunk.
    """
    rows, _, variance = _overall(sums)
    freedom = rows - np.count_nonzero(sums.counts, axis=1)
    scatter = sums.products - sums.sums.transpose(0, 2, 1) @ class_means(sums)
    S = scatter / rows[:, None, None]
    varying = np.maximum(np.count_nonzero(variance, axis=1), 1)
    shrinkage = np.maximum(1 - freedom / (3 * varying), 0) ** 2
    if shrinkage.any():
        diagonal = np.where(freedom[:, None] > 0, np.einsum("spp->sp", S), variance)
        S += shrinkage[:, None, None] * (diagonal[:, None] * np.eye(S.shape[1]) - S)
    return S


def _overall(sums: Moments) -> tuple[Floats, Floats, Floats]:
    """Each set's number of rows, mean and variance. A constant column's variance is exactly 0."""
    rows = sums.counts.sum(axis=1)
    mean = np.einsum("skp->sp", sums.sums) / rows[:, None]
    square = np.einsum("spp->sp", sums.products) / rows[:, None]
    variance = square - mean**2
    return rows, mean, np.where(variance > 1e-12 * square, variance, 0)


def _solve(S: Floats, b: Floats, variance: Floats, floor: float) -> Floats:
    """w with w S = b, worked in standard deviations. A constant column gets no weight."""
    scale = (1 / np.sqrt(np.where(variance > 0, variance, np.inf)))[:, None]
    standard = S * scale * scale.transpose(0, 2, 1)
    floored, target = standard + floor * np.eye(S.shape[1]), (b * scale).transpose(0, 2, 1)
    w = np.linalg.solve(floored, target)
    w += np.linalg.solve(floored, target - standard @ w)  # takes back what the floor cost
    return w.transpose(0, 2, 1) * scale


def _outer(v: Floats) -> Floats:
    return v[:, :, None] * v[:, None, :]
