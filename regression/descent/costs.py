"""The costs that descent lowers, each beside its gradient.

A is the design matrix, with a row for each of m observations, and θ is the coefficients.
"""

import numpy as np

from regression.checks import Floats

# Linear regression


def squared_error(theta: Floats, A: Floats, y: Floats, m: int) -> Floats:
    """J(θ) = Σ (prediction - y)² / 2m"""
    return ((A @ theta - y) ** 2).sum(axis=0) / (2 * m)


def squared_error_gradient(theta: Floats, A: Floats, y: Floats, m: int) -> Floats:
    return A.mT @ (A @ theta - y) / m


# Logistic regression. θ and Y have a column for each class, or with two classes just one column,
# for the positive class. Y is 1 where a row is of that class, and 0 elsewhere.


def sigmoid(score: Floats) -> Floats:
    with np.errstate(over="ignore"):  # 1 / ∞ is the right answer
        return 1 / (1 + np.exp(-score))


def softmax(scores: Floats, axis: int = -1) -> Floats:
    """eˢ / Σ eˢ. Taking away the highest score changes nothing, and stops an overflow."""
    odds = np.exp(scores - scores.max(axis, keepdims=True))
    odds /= odds.sum(axis, keepdims=True)
    return odds


def probabilities(scores: Floats) -> Floats:
    return sigmoid(scores) if scores.shape[-1] == 1 else softmax(scores)


def log_loss(theta: Floats, A: Floats, Y: Floats, m: int) -> Floats:
    """J(θ) = -Σ log(probability of the right class) / m

    That log is (its score) - log Σ eˢ. With two classes, the negative one has a score of 0.
    """
    scores = A @ theta
    log_total = np.logaddexp.reduce(scores, axis=-1, initial=0 if Y.shape[-1] == 1 else -np.inf)
    return (log_total - (Y * scores).sum(axis=-1)).sum(axis=-1) / m


def log_loss_gradient(theta: Floats, A: Floats, Y: Floats, m: int) -> Floats:
    """The same form as for squared error: each row's error, times the row, averaged."""
    return A.mT @ (probabilities(A @ theta) - Y) / m


def log_loss_hessian(theta: Floats, A: Floats, m: int) -> Floats:
    """The curvature: for classes c and d, the block Aᵀ diag(p_c · ([c = d] - p_d)) A / m."""
    p = probabilities(A @ theta).T
    blocks = [
        [A.T * (p_c * ((c == d) - p_d)) @ A / m for d, p_d in enumerate(p)]
        for c, p_c in enumerate(p)
    ]
    return np.block(blocks)
