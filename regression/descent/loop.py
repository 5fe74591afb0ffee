"""The loop of gradient descent, for any cost and any rule."""

from collections.abc import Iterator
from itertools import chain, islice, repeat
from typing import Protocol

import numpy as np

from regression.checks import Floats, Ints
from regression.descent.rules import RULES, update
from regression.descent.settings import Settings


class Cost(Protocol):
    """A cost on one table."""

    m: int

    def take(self, rows: Ints) -> tuple[Floats, Floats, int]:
        """A, y and m for these rows."""

    def gradient(self, theta: Floats, A: Floats, y: Floats, m: int) -> Floats: ...


def descend(cost: Cost, theta: Floats, settings: Settings, iterations: int) -> Floats:
    """The path: θ at the start, and after each iteration."""
    path, velocity = [theta], np.zeros_like(theta)
    for batches in islice(chain.from_iterable(epochs(cost.m, settings)), iterations):
        rate = settings.learning_rate / len(batches)
        for rows in batches:
            gradient = cost.gradient(theta, *cost.take(rows))
            theta, velocity = update(theta, velocity, gradient, rate, settings.momentum)
        path.append(theta)
    return np.array(path)


def epochs(m: int, settings: Settings) -> Iterator[Ints]:
    rule, rng = RULES[settings.rule], np.random.default_rng(settings.seed)
    while True:
        epoch = rule.epoch(m, min(settings.batch_size, m), rng)
        yield from [epoch] if rule.random else repeat(epoch)
