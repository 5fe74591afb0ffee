"""The costs that descent lowers, each beside its gradient.

A is the design matrix, with a row for each of m observations, and θ is the coefficients.
"""

import numpy as np

from regression.checks import Flags, Floats
from regression.linear.products import weighted_products

Weights = Floats | Flags | int

# Linear regression


def squared_error(theta: Floats, A: Floats, y: Floats, m: int) -> Floats:
    """J(θ) = Σ (prediction - y)² / 2m"""
    return ((A @ theta - y) ** 2).sum(axis=0) / (2 * m)


def squared_error_gradient(theta: Floats, A: Floats, y: Floats, m: int) -> Floats:
    return A.mT @ (A @ theta - y) / m


# Logistic regression. θ and Y have a row for each class, or with two classes just one row, for the
# positive class. Y is 1 where an observation is of that class, and 0 elsewhere. For a stack of
# models, θ is (classes, models, terms), and `weights` says how much each counts each observation.


def sigmoid(score: Floats) -> Floats:
    with np.errstate(over="ignore"):  # 1 / ∞ is the right answer
        return 1 / (1 + np.exp(-score))


def softmax(scores: Floats, axis: int = 0) -> Floats:
    """eˢ / Σ eˢ. Taking away the highest score changes nothing, and stops an overflow."""
    odds = scores - scores.max(axis, keepdims=True)
    np.exp(odds, out=odds)
    odds /= odds.sum(axis, keepdims=True)
    return odds


def probabilities(scores: Floats) -> Floats:
    return sigmoid(scores) if len(scores) == 1 else softmax(scores)


def log_loss(theta: Floats, A: Floats, Y: Floats, m: int) -> Floats:
    """J(θ) = -Σ log(probability of the right class) / m

    That log is (its score) - log Σ eˢ. With two classes, the negative one has a score of 0.
    """
    scores = theta @ A.T
    log_total = np.logaddexp.reduce(scores, initial=0 if len(Y) == 1 else -np.inf)
    return (log_total - (Y * scores).sum(axis=0)).sum(axis=-1) / m


def log_loss_gradient(theta: Floats, A: Floats, Y: Floats, m: int, weights: Weights = 1) -> Floats:
    """As for squared error: each observation's error, times its row of A, averaged."""
    errors = probabilities(theta @ A.T) - Y
    return (errors * weights) @ A / m


def log_loss_hessian(theta: Floats, A: Floats, m: int, weights: Weights = 1) -> Floats:
    """The curvature. With two classes it is Aᵀ diag(P (1 - P)) A / m.

    With more, classes c and d have the block -Aᵀ diag(P_c P_d) A / m. A class's own block makes
    its row of blocks sum to 0, since raising every score alike changes nothing.
    """
    P = probabilities(theta @ A.T)
    if len(P) == 1:
        return weighted_products(P[0] * (1 - P[0]) * weights, A) / m
    pairs = [weighted_products(P[c] * weights * P[c + 1 :], A) / m for c in range(len(P) - 1)]
    blocks = np.zeros((len(P), len(P), *pairs[0].shape[1:]))
    for c, later in enumerate(pairs):
        blocks[c, c + 1 :] = blocks[c + 1 :, c] = -later
    blocks[np.diag_indices(len(P))] = -blocks.sum(axis=1)
    H = np.einsum("cd...pq->...cpdq", blocks)
    return H.reshape(*H.shape[:-4], len(P) * A.shape[1], -1)
