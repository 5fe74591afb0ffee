"""Logistic regression: the log-odds of each class, against the first, are linear in the terms.

    P = sigmoid(θ·a) for two classes, and softmax(0, θ₁·a, θ₂·a, ...) for more
    loss     = -Σ log P(the row's own class) + λ/2 · Σ (standardised θ)²
    gradient = Aᵀ (P - Y)             + the penalty's
    Hessian  = Aᵀ diag(P (1 - P)) A   + the penalty's

A holds a 1 and the terms of each row, and Y a 1 for its class. Newton's method (newton.py) finds
the least loss, from the derivatives in log_loss.py.

If a plane separates the classes there is no least loss, as steeper is always better; λ is then 1.
"""

from dataclasses import dataclass

import numpy as np

from regression.checks import Flags, Floats, InputError
from regression.classify import newton
from regression.classify.log_loss import LogLoss
from regression.classify.model import Model
from regression.classify.training import Training, variance, weighted_products

PENALTY_IF_SEPARATED = 1.0


@dataclass(frozen=True, eq=False)
class Logistic(Model):
    separated: Flags  # the λ asked for had no finite optimum, so a higher one was used
    dependent: Flags  # (terms,): constant or made of earlier terms, so its coefficient is 0


def fit(train: Training, penalty: float, intercept: bool, start: Model | None) -> Logistic:
    """`start` is a model of similar rows. It saves steps, and has no part in where they end."""
    data, rows = train.data, train.splits.training
    A, sets = data.with_ones(), len(rows)
    seen = np.stack([rows[:, members].any(axis=1) for members in data.members], axis=1)
    theta = np.zeros((sets, len(data.classes), A.shape[1]))
    separated, free = np.zeros(sets, bool), np.zeros((sets, A.shape[1]), bool)

    for classes in seen[:1] if seen.all() else np.unique(seen, axis=0):
        alike, codes = (seen == classes).all(axis=1), np.flatnonzero(classes)
        if len(codes) > 1:
            Y = (data.codes == codes[1:, None]).astype(float)
            guess = None if start is None else _against_first(start, codes)
            found = _optimum(A, Y, rows[alike].astype(float), penalty, guess)
            theta[np.ix_(alike, codes[1:])], separated[alike], free[alike] = found

    if len(data.classes) > 2:  # only differences matter, so no class need be the reference
        theta -= theta.sum(axis=1, keepdims=True) / seen.sum(axis=1)[:, None, None]
    theta[~seen] = np.r_[-np.inf, np.zeros(A.shape[1] - 1)]
    if len(data.classes) == 2:
        theta = theta[:, 1:] - theta[:, :1]
    used = np.where(separated, PENALTY_IF_SEPARATED, penalty)
    return Logistic(theta[:, :, 1:], theta[:, :, 0], seen, used, separated, ~free[:, 1:])


def _optimum(
    A: Floats, Y: Floats, train: Floats, penalty: float, guess: Floats | None
) -> tuple[Floats, Flags, Flags]:
    """For each set: θ, whether its classes are separated, and which terms have a coefficient."""
    rows = train.sum(axis=1, keepdims=True)
    spread = variance(train @ A / rows, train @ A**2 / rows)
    free = spread > 0
    free[:, 0] = True
    if not penalty and (guess is None or not guess.any(axis=0).all()):
        free &= newton.independent(weighted_products(train, A))

    loss = LogLoss(A, Y, train, penalty * spread)
    theta = np.zeros((len(train), len(Y), A.shape[1]))
    if guess is not None:
        theta += guess * free[:, None]
    elif len(train) == 1 and len(A) > 50_000:
        theta += _from_a_sample(loss) * free[:, None]
    unit = np.sqrt(spread)
    unit[:, 0] = 1
    theta, converged = newton.minimise(loss, theta, unit * free)

    separated = ~converged & (penalty < PENALTY_IF_SEPARATED)
    if (failed := ~converged).any():
        if guess is None and penalty >= PENALTY_IF_SEPARATED:
            raise InputError("Newton's method finds no optimum; leave out the wildest values.")
        higher = max(penalty, PENALTY_IF_SEPARATED)
        theta[failed], _, free[failed] = _optimum(A, Y, train[failed], higher, None)
    return theta, separated, free


def _from_a_sample(loss: LogLoss) -> Floats:
    """A start for a large table: the fit to some of its rows, unless that is far off for others."""
    some = slice(None, None, len(loss.A) // 10_000)
    A, Y, train = loss.A[some].copy(), loss.Y[:, some], loss.train[:, some]
    if (Y * train).sum(axis=1).min() < 10 or ((1 - Y.sum(axis=0)) * train).sum() < 10:
        return np.zeros(1)
    theta = _optimum(A, Y, train, PENALTY_IF_SEPARATED, None)[0]
    return theta * (np.abs(loss.A @ theta[0].T).max() < 100)


def covariance(train: Training, model: Model) -> Floats:
    """Of an unpenalised model's (bias, weights), as (scores, 1 + terms, scores, 1 + terms).

    It is the inverse of the Hessian at the optimum.
    """
    assert isinstance(model, Logistic)
    A, classes = train.data.with_ones(), len(model.seen)
    theta = _against_first(model, np.arange(classes))
    Y = (train.data.codes == np.arange(1, classes)[:, None]).astype(float)
    loss = LogLoss(A, Y, np.ones((1, len(A))), np.zeros((1, A.shape[1])))
    free = np.tile(np.r_[True, ~model.dependent], (1, classes - 1))
    inverse, _ = newton.invert(loss.hessian(loss.probabilities(theta[None])), free)
    shown = np.eye(1) if classes == 2 else (np.eye(classes) - 1 / classes)[:, 1:]
    return np.einsum(
        "aj,jpkq,bk->apbq", shown, inverse.reshape(theta.shape * 2), shown, optimize=True
    )


def _against_first(model: Model, codes: np.ndarray) -> Floats:
    theta = np.column_stack([model.bias, model.weights])
    return theta if len(theta) == 1 else theta[codes[1:]] - theta[codes[0]]
