"""The update, and the rules that say which rows each update sees."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from regression.checks import Floats, Ints


def update(
    theta: Floats, velocity: Floats, gradient: Floats, learning_rate: float, momentum: float
) -> tuple[Floats, Floats]:
    """A step downhill. With a momentum of 0 it is θ = θ - α · gradient."""
    velocity = momentum * velocity - learning_rate * gradient
    return theta + velocity, velocity


# A rule shares out the m rows once (an epoch), as row numbers: (iterations, updates, rows).


def batch(m: int, size: int, rng: np.random.Generator) -> Ints:
    """One iteration is one update, on all the rows."""
    return np.arange(m).reshape(1, 1, m)


def row(m: int, size: int, rng: np.random.Generator) -> Ints:
    """One iteration is a sweep: an update after each row in turn, each by 1/m of a step."""
    return np.arange(m).reshape(1, m, 1)


def minibatch(m: int, size: int, rng: np.random.Generator) -> Ints:
    """One iteration is one update, on the next few rows of a shuffle."""
    return rng.permutation(m)[: m // size * size].reshape(-1, 1, size)


class Rule(NamedTuple):
    title: str
    epoch: Callable[[int, int, np.random.Generator], Ints]
    random: bool = False  # each epoch is different, and the size of a batch matters
    sweeps: bool = False  # an iteration is many updates


RULES = {
    "batch": Rule("All rows", batch),
    "row": Rule("Row by row", row, sweeps=True),
    "minibatch": Rule("Mini-batch", minibatch, random=True),
}
