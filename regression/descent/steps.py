"""Steps of descent as matrices, so that many of them cost a few matrix products.

The cost is quadratic, so every update is an affine map of the error e. With the state z = (e, 1),
a step is the matrix D in

    z <- z + D z

Keeping D rather than I + D keeps the digits of very small steps.
"""

from collections.abc import Callable

import numpy as np

from regression.checks import Floats

DOUBLINGS = 40  # looks 2⁴⁰ iterations ahead: about a trillion


def then(first: Floats, second: Floats) -> Floats:
    """One step that does both: (I + second)(I + first) - I."""
    return first + second + second @ first


def compose(steps: Floats) -> Floats:
    """One step that does a whole stack of them, in order, by merging neighbours."""
    while len(steps) > 1:
        paired = len(steps) // 2 * 2
        steps = np.concatenate([then(steps[:paired:2], steps[1::2]), steps[paired:]])
    return steps[0]


def repeat(step: Floats, start: Floats, count: int) -> Floats:
    """The start and the `count` states after it. Each round doubles the known part of the path."""
    path = np.empty((count + 1, len(start)))
    path[0], known = start, 1
    while known <= count:
        early = path[: min(known, count + 1 - known)]
        path[known : known + len(early)] = early + early @ step.T
        step, known = then(step, step), 2 * known
    return path


def follow(steps: Floats, start: Floats) -> Floats:
    """The start and the state after each step: every second one first, then those in between."""
    if len(steps) == 0:
        return start[None]
    path = np.empty((len(steps) + 1, len(start)))
    path[::2] = follow(then(steps[:-1:2], steps[1::2]), start)
    before = path[:-1:2]
    path[1::2] = before + np.einsum("kij,kj->ki", steps[::2], before)
    return path


def is_stable(step: Floats) -> bool:
    """Whether repeating the step shrinks every error: |1 + μ| < 1 for each eigenvalue μ of D."""
    if not np.abs(step).max() < 1e150:
        return False
    mu = np.linalg.eigvals(step[:-1, :-1])
    mu = mu[np.abs(mu) > 1e-10 * np.abs(mu).max()]  # directions that no step moves in are harmless
    return bool((2 * mu.real + np.abs(mu) ** 2 < -1e-12 * np.abs(mu)).all())


class Forecast:
    """Where a stable step leads when it is repeated, found without walking there."""

    def __init__(self, step: Floats) -> None:
        self._leaps = [step]  # 1, 2, 4, 8, ... steps at once
        forgotten = -np.eye(len(step) - 1)  # a leap that leaves nothing of its start
        with np.errstate(all="ignore"):
            while len(self._leaps) <= DOUBLINGS:
                leap = self._leaps[-1]
                self._leaps.append(then(leap, leap))
                if np.abs(leap[:-1, :-1] - forgotten).max() < 1e-12:
                    break

    def end(self, start: Floats) -> Floats:
        return start + self._leaps[-1] @ start

    def steps_until(self, start: Floats, done: Callable[[Floats], bool]) -> int | None:
        """The number of steps after which `done` holds, by bisection; None if it never does."""
        if done(start):
            return 0
        with np.errstate(all="ignore"):
            enough = next((k for k, D in enumerate(self._leaps) if done(start + D @ start)), None)
        if enough is None:
            return None
        state, count = start, 0
        for k in reversed(range(enough)):
            if not done(ahead := state + self._leaps[k] @ state):
                state, count = ahead, count + 2**k
        return count + 1
