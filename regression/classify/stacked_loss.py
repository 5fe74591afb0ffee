"""The penalised log-loss of a stack of training sets, in the form that Newton's method needs.

The derivatives are those in descent/costs.py. This adds the penalty's, holds the first class's
coefficients at 0, and gives each set its own rows by weighting the others 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regression.checks import Flags, Floats
from regression.classify.model import diagonal
from regression.descent.costs import log_loss_gradient, log_loss_hessian, probabilities
from regression.limits import in_parts


@dataclass(frozen=True, eq=False)
class StackedLoss:
    """A sum over the rows, not a mean. A set's θ is one line, class after class, less the first."""

    A: Floats  # (rows, 1 + terms)
    Y: Floats  # (scores, 1, rows)
    train: Flags  # (sets, rows)
    ridge: Floats  # (sets, 1 + terms): λ · variance, as standardised θ = θ · standard deviation

    def __getitem__(self, sets: Flags) -> "StackedLoss":
        return replace(self, train=self.train[sets], ridge=self.ridge[sets])

    def gradient(self, theta: Floats) -> Floats:
        by_class = self._by_class(theta)
        gradient = self.ridge * np.einsum("cd,dsp->csp", self._penalised, by_class)
        for A, Y, train in self._parts():
            gradient += log_loss_gradient(by_class, A, Y, 1, train)
        return gradient[self._first :].swapaxes(0, 1).reshape(theta.shape)

    def hessian(self, theta: Floats, rough: bool = False) -> Floats:
        """A rough one is from a sample of a large table's rows."""
        by_class, later = self._by_class(theta), slice(self._first, None)
        sampled = rough and self.is_large
        A, weights = self._sample(by_class[:, 0]) if sampled else (self.A, self.train)
        skipped = self._first * A.shape[1]
        H = log_loss_hessian(by_class, A, 1, weights)[:, skipped:, skipped:]
        if not self.ridge.any():
            return H
        ridge = self._penalised[later, None, later, None] * diagonal(self.ridge)[:, None, :, None]
        return H + ridge.reshape(H.shape)

    def is_unbounded(self, theta: Floats) -> Flags:
        """With every training row on its own class's side, doubling θ would lower the loss."""
        unbounded = np.asarray(~self.ridge.any(axis=1))
        for A, Y, train in self._parts():
            if not unbounded.any():  # the first rows usually settle it
                break
            P = probabilities(self._by_class(theta) @ A.T)
            wrong = np.abs(P - Y).max(axis=0)  # 1 - P(the row's own class)
            unbounded &= (wrong * train).max(axis=1) < 0.45
        return unbounded

    @property
    def is_large(self) -> bool:
        return len(self.A) >= 3 * self._sample_size

    @property
    def _sample_size(self) -> int:
        return max(10_000, 300 * (len(self.Y) - self._first) * self.A.shape[1])

    def _parts(self) -> Iterator[tuple[Floats, Floats, Flags]]:
        """A, Y and the training flags, for as many rows at a time as fit the processor's cache."""
        for rows in in_parts(len(self.A), max(512, 2**15 // (len(self.train) * len(self.Y)))):
            yield self.A[rows], self.Y[..., rows], self.train[:, rows]

    def _sample(self, by_class: Floats) -> tuple[Floats, Floats | Flags]:
        """Rows drawn in proportion to P (1 - P), each weighted to stand for those not drawn."""
        P = probabilities(by_class @ self.A.T)
        chance = (P * (1 - P)).sum(axis=0) + 1e-12
        chance *= self._sample_size / chance.sum()
        rows = np.flatnonzero(np.diff(np.floor(chance.cumsum()), prepend=0))
        return self.A[rows], self.train[:, rows] / np.minimum(chance[rows], 1)

    def _by_class(self, theta: Floats) -> Floats:
        """θ as (scores, sets, 1 + terms). Sets that all start from one θ share one line of it."""
        lines = theta[:1] if len(theta) > 1 and (theta == theta[0]).all() else theta
        later = lines.reshape(len(lines), -1, self.A.shape[1]).swapaxes(0, 1)
        return np.concatenate([np.zeros((self._first, *later.shape[1:])), later])

    @property
    def _first(self) -> int:
        """1 if the first class has a score, as it does past two classes; else 0."""
        return int(len(self.Y) > 1)

    @cached_property
    def _penalised(self) -> Floats:
        """Past two classes, each θ is penalised around the mean of all, so none is favoured."""
        return np.eye(len(self.Y)) - self._first / len(self.Y)
