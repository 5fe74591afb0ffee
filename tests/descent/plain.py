"""Gradient descent as a textbook gives it, sharing no code with the package."""

import numpy as np

from regression.descent.settings import Settings


def problem(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(1, 1, (rows, columns)) * rng.uniform(0.5, 2, columns)
    return X, X @ rng.normal(size=columns) + rng.normal(3, 1, rows)


def plain_loop(X, y, settings: Settings, iterations=None, penalty=0):
    """The path in the data's units, and its costs."""
    X, m = X.reshape(len(y), -1), len(y)
    shift, unit = (X.mean(axis=0), X.std(axis=0)) if settings.scale else (0 * X[0], 1)
    A = np.column_stack([np.ones(m), (X - shift) / unit])
    weights = penalty / m * np.r_[0, (X.std(axis=0) / unit) ** 2]
    start = np.array(settings.start or np.zeros(A.shape[1]))
    theta, velocity = np.r_[start[0] + start[1:] @ shift, start[1:] * unit], 0
    rng, deck, size = np.random.default_rng(settings.seed), [], min(settings.batch_size, m)
    rate, path = settings.learning_rate, [theta]
    with np.errstate(all="ignore"):
        for _ in range(iterations or settings.iterations):
            if settings.rule == "row":
                for a, target in zip(A, y, strict=True):
                    gradient = (a @ theta - target) * a + weights * theta
                    velocity = settings.momentum * velocity - rate / m * gradient
                    theta = theta + velocity
            else:
                rows = slice(None)
                if settings.rule == "minibatch":
                    deck = deck if len(deck) >= size else rng.permutation(m)
                    rows, deck = deck[:size], deck[size:]
                gradient = (A[rows] @ theta - y[rows]) @ A[rows] / len(y[rows]) + weights * theta
                velocity = settings.momentum * velocity - rate * gradient
                theta = theta + velocity
            path.append(theta)
        path = np.array(path)
        costs = ((path @ A.T - y) ** 2).mean(axis=1) / 2 + path**2 @ weights / 2
        return np.c_[path[:, 0] - path[:, 1:] / unit @ shift, path[:, 1:] / unit], costs


def misses(X, y, path):
    """For each θ, its worst fitted value or standardised coefficient, in y's deviations."""
    A = np.column_stack([np.ones(len(y)), X])
    with np.errstate(all="ignore"):
        errors = path - np.linalg.lstsq(A, y)[0]
        worst = np.abs(np.c_[errors @ A.T, errors[:, 1:] * A[:, 1:].std(axis=0)]).max(axis=1)
    return worst / y.std()
