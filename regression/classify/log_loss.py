"""The derivatives of logistic regression's loss, for a stack of training sets.

gradient = Aᵀ (P - Y) + the penalty's        Hessian = Aᵀ diag(P (1 - P)) A + the penalty's
"""

from dataclasses import dataclass, replace

import numpy as np

from regression.checks import Flags, Floats
from regression.classify.model import diagonal
from regression.classify.training import weighted_products
from regression.descent.costs import sigmoid, softmax


@dataclass(frozen=True, eq=False)
class LogLoss:
    """The loss of each training set. θ is (sets, classes - 1, 1 + terms)."""

    A: Floats  # (rows, 1 + terms)
    Y: Floats  # (classes - 1, rows)
    train: Floats  # (sets, rows): 1 for a training row, and 0 for a test row
    ridge: Floats  # (sets, 1 + terms): λ · variance, as standardised θ = θ · standard deviation

    def __getitem__(self, sets: Flags) -> "LogLoss":
        return replace(self, train=self.train[sets], ridge=self.ridge[sets])

    def probabilities(self, theta: Floats) -> Floats:
        """(sets, classes - 1, rows)"""
        shape = (*theta.shape[:2], len(self.A))
        if len(theta) > 1 and (theta == theta[0]).all():  # as when all start from one model
            return np.broadcast_to(self.probabilities(theta[:1]), shape)
        P = np.empty(shape)
        for rows in self._blocks:
            scores = _product(theta, self.A[rows].T)
            if len(self.Y) == 1:
                P[:, :, rows] = sigmoid(scores)
            else:
                with_first = np.concatenate([np.zeros_like(scores[:, :1]), scores], axis=1)
                P[:, :, rows] = softmax(with_first, axis=1)[:, 1:]
        return P

    def gradient(self, theta: Floats, P: Floats) -> Floats:
        gradient = self._penalised @ theta * self.ridge[:, None]
        for rows in self._blocks:
            errors = P[:, :, rows] - self.Y[:, rows]
            errors *= self.train[:, None, rows]
            gradient += _product(errors, self.A[rows])
        return gradient

    def hessian(self, P: Floats) -> Floats:
        """A block for each pair of classes: Aᵀ diag(Pⱼ (1 - Pⱼ)) A, or -Aᵀ diag(Pⱼ Pₖ) A.

        1 - Pⱼ is summed from the other classes' probabilities, so that rounding cannot lose it.
        """
        (sets, size), classes = self.ridge.shape, len(self.Y)
        H = np.einsum("jk,spq->sjpkq", self._penalised, diagonal(self.ridge))
        first = np.maximum(1 - P.sum(axis=1), 0)
        for j in range(classes):
            w = np.concatenate([first[:, None], P[:, j + 1 :]], axis=1)
            w *= (P[:, j] * self.train)[:, None]
            blocks = weighted_products(w.reshape(-1, len(self.A)), self.A)
            for k, block in enumerate(blocks.reshape(sets, -1, size, size).swapaxes(0, 1), j):
                H[:, j, :, j] += block
                if k > j:
                    H[:, k, :, k] += block
                    H[:, j, :, k] -= block
                    H[:, k, :, j] -= block
        return H.reshape(sets, classes * size, classes * size)

    def rough_hessian(self, P: Floats) -> Floats:
        """On a large table, from a sample of the rows, each drawn in proportion to P (1 - P)."""
        wanted = max(10_000, 300 * len(self.Y) * self.A.shape[1])
        if len(self.A) < 3 * wanted:
            return self.hessian(P)
        weights = (P[0] * (1 - P[0])).sum(axis=0) + 1e-12
        drawn = np.diff(np.floor(weights.cumsum() * (wanted / weights.sum())), prepend=0)
        rows = np.flatnonzero(drawn)
        chance = np.minimum(weights[rows] * (wanted / weights.sum()), 1)
        sample = replace(self, A=self.A[rows], train=self.train[:, rows] / chance)
        return sample.hessian(P[:, :, rows])

    def is_unbounded(self, P: Floats) -> Flags:
        """With every training row on its own class's side, doubling θ would lower the loss."""
        if self.ridge.any():
            return np.zeros(len(P), bool)
        for rows in slice(2000), slice(None):  # the first few rows usually settle it
            errors = P[:, :, rows] - self.Y[:, rows]
            wrong = (np.abs(errors).sum(axis=1) + np.abs(errors.sum(axis=1))) / 2  # P(not its own)
            if not (unbounded := (wrong * self.train[:, rows]).max(axis=1) < 0.45).any():
                break
        return unbounded

    @property
    def _blocks(self) -> list[slice]:
        """The rows, as many at a time as fit the processor's cache."""
        step = max(2048, 2**16 // (len(self.train) * len(self.Y)))
        return [slice(top, top + step) for top in range(0, len(self.A), step)]

    @property
    def _penalised(self) -> Floats:
        """Past two classes, each θ is penalised around the mean of all, the first's 0 included."""
        others = len(self.Y)
        return np.eye(others) - (others > 1) / (others + 1)


def _product(stack: Floats, matrix: Floats) -> Floats:
    """stack @ matrix, as one large product, which is much quicker than many small ones."""
    return (stack.reshape(-1, len(matrix)) @ matrix).reshape(*stack.shape[:-1], -1)
