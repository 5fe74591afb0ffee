"""What every method fits: linear scores, `weights @ x + bias`, from which a class is chosen.

Every array may have a leading axis, with an entry for each training set of a stack.
"""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from regression.checks import Flags, Floats, Ints
from regression.descent.costs import sigmoid, softmax


@dataclass(frozen=True, eq=False)
class Model:
    """Its scores are log-odds: one for each class, or just one for the second of two."""

    weights: Floats  # (scores, terms), for terms measured from the data's centre
    bias: Floats  # (scores,)
    seen: Flags  # (classes,): whether the class had a training row; no other is ever named
    penalty: Floats  # the λ that was used

    def __getitem__(self, sets: int | slice) -> Self:
        return type(self)(*(getattr(self, field.name)[sets] for field in fields(self)))

    def __setitem__(self, sets: Ints, models: "Model") -> None:
        for field in fields(self):
            getattr(self, field.name)[sets] = getattr(models, field.name)

    def transformed(self, T: Floats) -> Self:
        """With (bias, weights) multiplied by a matrix whose first column is (1, 0, 0, ...)."""
        moved = self.weights @ T[:, 1:].T
        return replace(self, weights=moved[..., 1:], bias=self.bias + moved[..., 0])

    def scores(self, x: Floats) -> Floats:
        """(rows, terms) -> (scores, rows)"""
        # Where a stack's models share their rows, one large product serves them all.
        scores = np.tensordot(self.weights, x.T, 1) if x.ndim == 2 else self.weights @ x.mT
        scores += self.bias[..., None]
        return scores

    def probabilities(self, scores: Floats) -> Floats:
        """(scores, rows) -> (classes, rows)"""
        if self.seen.shape[-1] == 2:
            return sigmoid(np.stack([-_lead(scores), _lead(scores)], axis=-2))
        return softmax(scores, axis=-2)

    def positive(self, scores: Floats) -> Floats:
        """The probability of the second of two classes."""
        return sigmoid(_lead(scores))

    def decide(self, scores: Floats, threshold: float) -> Ints:
        """The likeliest class; or of two, the second if its probability is above the threshold."""
        if self.seen.shape[-1] == 2:
            return (self.positive(scores) > threshold).astype(np.int8)
        return _highest(scores)

    def shown(self, scores: Floats, codes: Ints) -> Floats:
        """The figure to show beside each of these classes: its probability."""
        if self.seen.shape[-1] == 2:
            return sigmoid(_lead(scores) * (2 * codes - 1))
        chances = self.probabilities(scores)
        return np.take_along_axis(chances, codes[..., None, :], axis=-2)[..., 0, :]

    def errors(self, scores: Floats, actual: Ints) -> Floats:
        """The probability given to the wrong classes."""
        return 1 - self.shown(scores, actual)


def _highest(scores: Floats) -> Ints:
    """`scores.argmax(axis=-2)`, ten times sooner: it counts the classes before the highest."""
    top = scores.max(axis=-2)
    codes, before = np.zeros(top.shape, np.int8), np.ones(top.shape, bool)
    for score in np.moveaxis(scores, -2, 0)[:-1]:
        before &= score != top
        codes += before
    return codes


def _lead(scores: Floats) -> Floats:
    """The log-odds of the second of two classes."""
    return scores[..., 0, :] if scores.shape[-2] == 1 else scores[..., 1, :] - scores[..., 0, :]


def solve(S: Floats, b: Floats, variance: Floats, floor: float) -> Floats:
    """w with w S = b, for a covariance S that may be singular. A constant term gets no weight.

    It is worked in standard deviations, with `floor` added to each eigenvalue.
    """
    scale = (1 / np.sqrt(np.where(variance > 0, variance, np.inf)))[:, None]
    standard, target = S * scale * scale.mT, (b * scale).mT
    floored = standard + floor * np.eye(S.shape[1])
    w = np.linalg.solve(floored, target)
    w += np.linalg.solve(floored, target - standard @ w)  # takes back what the floor cost
    return w.mT * scale


def diagonal(values: Floats) -> Floats:
    """A diagonal matrix for each row of values."""
    return values[..., None] * np.eye(values.shape[-1])
