"""Logistic regression: the log-odds of each class, against the first, are linear in the terms.

    P = sigmoid(θ·a) for two classes, and softmax(0, θ₁·a, θ₂·a, ...) for more
    loss     = -Σ log P(the row's own class) + λ/2 · Σ (standardised θ)²
    gradient = Aᵀ (P - Y)             + the penalty's
    Hessian  = Aᵀ diag(P (1 - P)) A   + the penalty's

A holds a 1 and the terms of each row, and Y a 1 for its class. Newton's method (newton.py) finds
the least loss, from the same derivatives that gradient descent uses (descent/costs.py).

If a plane separates the classes there is no least loss, as steeper is always better; λ is then 1.
"""

from dataclasses import dataclass

import numpy as np

from regression.checks import Flags, Floats, InputError, Ints
from regression.classify import newton
from regression.classify.model import Model
from regression.classify.stacked_loss import StackedLoss
from regression.classify.training import Training, variance
from regression.limits import in_parts
from regression.linear.products import weighted_products

PENALTY_IF_SEPARATED = 1.0


@dataclass(frozen=True, eq=False)
class Logistic(Model):
    dependent: Flags  # (terms,): constant or made of earlier terms, so its coefficient is 0


def fit(train: Training, penalty: float, intercept: bool, start: Model | None) -> Logistic:
    """`start` is a model of similar rows. It saves steps, and has no part in where they end."""
    data, rows = train.data, train.splits.training
    A, sets = data.with_ones(), len(rows)
    seen = np.stack([rows[:, members].any(axis=1) for members in data.members], axis=1)
    theta = np.zeros((sets, len(data.classes), A.shape[1]))
    used, free = np.full(sets, penalty), np.zeros((sets, A.shape[1]), bool)

    for classes in seen[:1] if seen.all() else np.unique(seen, axis=0):
        alike, codes = (seen == classes).all(axis=1), np.flatnonzero(classes)
        if len(codes) > 1:
            guess = None if start is None else _against_first(start, codes)
            found = _optimum(A, _one_hot(data.codes, codes), rows[alike], penalty, guess)
            theta[np.ix_(alike, codes[1:])], used[alike], free[alike] = found

    if len(data.classes) > 2:  # only differences matter, so no class need be the reference
        theta -= theta.sum(axis=1, keepdims=True) / seen.sum(axis=1)[:, None, None]
    theta[~seen] = np.r_[-np.inf, np.zeros(A.shape[1] - 1)]
    if len(data.classes) == 2:
        theta = theta[:, 1:] - theta[:, :1]
    return Logistic(theta[:, :, 1:], theta[:, :, 0], seen, used, ~free[:, 1:])


def _optimum(
    A: Floats, Y: Floats, train: Flags, penalty: float, guess: Floats | None
) -> tuple[Floats, Floats, Flags]:
    """For each set: θ of each class but the first, the λ used, and which terms are in use."""
    spread = _variances(A, train)
    free = spread > 0
    free[:, 0] = True
    if not penalty and (guess is None or not guess.any(axis=0).all()):
        free &= newton.independent(weighted_products(train, A))
    if guess is None and len(train) == 1 and len(A) > 50_000:
        start = _from_a_sample(A, Y, train)
    else:
        start = np.zeros(1) if guess is None else guess

    sets, scores = len(train), max(len(Y) - 1, 1)
    unit = np.sqrt(spread) * free
    unit[:, 0] = 1
    theta, converged = newton.minimise(
        StackedLoss(A, Y, train, penalty * spread),
        start.ravel() * np.tile(free, scores),
        np.tile(unit, scores),
    )
    theta, used = theta.reshape(sets, scores, -1), np.full(sets, penalty)
    if (failed := ~converged).any():
        if guess is None and penalty >= PENALTY_IF_SEPARATED:
            raise InputError("Newton's method finds no optimum; leave out the wildest values.")
        higher = max(penalty, PENALTY_IF_SEPARATED)
        theta[failed], used[failed], free[failed] = _optimum(A, Y, train[failed], higher, None)
    return theta, used, free


def _one_hot(codes: Ints, classes: Ints) -> Floats:
    """Y, as (scores, 1, rows). Of two classes, only the second has a score."""
    return (codes == classes[int(len(classes) == 2) :, None, None]).astype(float)


def _variances(A: Floats, train: Flags) -> Floats:
    """Of each column of A, over each set's rows."""
    sums = np.zeros((2, len(train), A.shape[1]))
    for rows in in_parts(len(A), 2048):
        weights = train[:, rows].astype(float)
        sums += weights @ A[rows], weights @ A[rows] ** 2
    return variance(*sums / sums[0, :, :1])


def _from_a_sample(A: Floats, Y: Floats, train: Flags) -> Floats:
    """A start for a large table: the fit to some of its rows, unless that is far off for others."""
    some = slice(None, None, len(A) // 10_000)
    Y, train = Y[..., some], train[:, some]
    counts = (Y * train).sum(axis=-1)
    if min(counts.min(), train.sum() - counts.max()) < 10:
        return np.zeros(1)
    theta = _optimum(A[some].copy(), Y, train, PENALTY_IF_SEPARATED, None)[0][0]
    return theta * (np.abs(theta @ A.T).max() < 100)


def covariance(train: Training, model: Model) -> Floats:
    """Of an unpenalised model's (bias, weights), as (scores, 1 + terms, scores, 1 + terms).

    It is the inverse of the Hessian at the optimum.
    """
    assert isinstance(model, Logistic)
    A, classes = train.data.with_ones(), len(model.seen)
    theta = _against_first(model, np.arange(classes))
    Y = _one_hot(train.data.codes, np.arange(classes))
    loss = StackedLoss(A, Y, np.ones((1, len(A)), bool), np.zeros((1, A.shape[1])))
    free = np.tile(np.r_[True, ~model.dependent], (1, classes - 1))
    inverse, _ = newton.invert(loss.hessian(theta.reshape(1, -1)), free)
    shown = np.eye(1) if classes == 2 else (np.eye(classes) - 1 / classes)[:, 1:]
    return np.einsum(
        "aj,jpkq,bk->apbq", shown, inverse.reshape(theta.shape * 2), shown, optimize=True
    )


def _against_first(model: Model, codes: Ints) -> Floats:
    theta = np.column_stack([model.bias, model.weights])
    return theta if len(theta) == 1 else theta[codes[1:]] - theta[codes[0]]
