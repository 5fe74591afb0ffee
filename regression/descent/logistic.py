"""Logistic regression by gradient descent: the same loop, on the log-loss.

That cost is not quadratic, so there is no fast-forward. The run is judged against the optimum that
Newton's method found, which plays no part in the path.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regression import limits
from regression.checks import Floats, InputError, Ints
from regression.descent import costs, loop
from regression.descent.advice import size_of_change
from regression.descent.settings import ITERATIONS, Settings, ladder
from regression.descent.verdict import TOLERANCE, Status, before_overflow
from regression.formats import count
from regression.linear import factoring

RATES = ladder(-3, 2)
COUNTS = tuple(n for n in ITERATIONS if n <= 10_000)
MOST_COEFFICIENTS = 1000


class LogLoss:
    """The cost on one table. `Z` is the standardised terms, and `optimum` is θ on [1 | Z].

    The terms of a curve are too much alike for descent, so they are made uncorrelated first.
    `Y` and `optimum` have a column for each score; inside, as in `costs`, they have a row.
    """

    def __init__(
        self, Z: Floats, Y: Floats, penalty: float, optimum: Floats, curved: bool = False
    ) -> None:
        if optimum.size > MOST_COEFFICIENTS:
            raise InputError(
                f"Descent is shown for up to {MOST_COEFFICIENTS:,} coefficients, and this model "
                f"has {optimum.size:,}; use fewer terms."
            )
        self.m, self.Y = len(Z), Y.T.copy()
        A = np.column_stack([np.ones(self.m), Z])
        identity = np.eye(A.shape[1])
        ridge = np.sqrt(penalty) * identity[1:]
        T = identity
        if curved:  # the log-loss curves at most a quarter as much as squared error
            rows = np.vstack([A, 2 * ridge, 1e-7 * identity])
            T = factoring.triangle(rows) / np.sqrt(self.m)
        self.to_standard = np.linalg.inv(T)  # takes descent's θ to θ on [1 | Z]
        self.A, self.penalty_rows = A @ self.to_standard, ridge @ self.to_standard
        self.minimum = (T @ optimum).T.copy()
        self.best_cost = float(self.cost(self.minimum[None])[0])

    def cost(self, path: Floats) -> Floats:
        """At each θ of a path."""
        parts = np.array_split(path, len(path) * self.Y.size // 2**17 + 1)
        Y = self.Y[:, None]
        loss = [costs.log_loss(part.swapaxes(0, 1), self.A, Y, self.m) for part in parts]
        ridge = ((path @ self.penalty_rows.T) ** 2).sum(axis=(1, 2)) / (2 * self.m)
        return np.concatenate(loss) + ridge

    def gradient(self, theta: Floats, A: Floats, y: Floats, m: int) -> Floats:
        pull = costs.squared_error_gradient(theta.T, self.penalty_rows, np.zeros(1), self.m)
        return costs.log_loss_gradient(theta, A, y, m) + pull.T

    def take(self, rows: Ints) -> tuple[Floats, Floats, int]:
        if len(rows) == self.m:
            return self.A, self.Y, self.m
        return self.A[rows], self.Y[:, rows], len(rows)

    def distance(self, theta: Floats) -> float:
        """The largest difference between a row's probability here and at the optimum."""
        here, there = (costs.probabilities(t @ self.A.T) for t in (theta, self.minimum))
        return float(np.abs(here - there).max())

    @cached_property
    def curvatures(self) -> Floats:
        """At the optimum, largest first, without the directions that change no probability."""
        ridge = self.penalty_rows.T @ self.penalty_rows / self.m
        hessian = costs.log_loss_hessian(self.minimum, self.A, self.m)
        values = np.linalg.eigvalsh(hessian + np.kron(np.eye(len(self.Y)), ridge))[::-1]
        return values[values > 1e-11 * values[0]]

    @cached_property
    def safe_rate(self) -> float:
        """Up to this rate, every step without momentum lowers the cost."""
        bend = 1 / 4 if len(self.Y) == 1 else 1 / 2
        rows = np.vstack([np.sqrt(bend) * self.A, self.penalty_rows])
        return 2 * self.m / float(np.linalg.norm(rows, 2)) ** 2

    def stable_below(self, momentum: float) -> float:
        """Past this rate, a step from beside the optimum lands further away."""
        return 2 * (1 + momentum) / float(self.curvatures[0])

    def work(self, iterations: int) -> limits.Work:
        each = 3e-5 + self.Y.size * (6e-8 + 6e-10 * self.A.shape[1])
        return limits.Work(iterations * each, 16 * iterations * self.minimum.size)


@dataclass(frozen=True, eq=False, repr=False)
class LogisticDescent:
    surface: LogLoss
    settings: Settings
    path: Floats  # (iterations + 1, 1 + terms, scores): θ on [1 | Z]
    costs: Floats
    status: Status

    @property
    def iterations(self) -> int:
        return len(self.costs) - 1

    @property
    def cost(self) -> float:
        return float(self.costs[-1])


def run(surface: LogLoss, settings: Settings) -> LogisticDescent:
    """From θ = 0, where every class is as likely as any other."""
    surface.work(settings.iterations).check(
        f"{count(settings.iterations, 'iteration')} on {surface.m:,} rows", "lower the iterations"
    )
    # A high rate can trap the path in a cycle, which shows only if it runs on.
    risky = settings.learning_rate > surface.safe_rate * (1 - settings.momentum)
    end, start = settings.iterations + 1, np.zeros_like(surface.minimum)
    with np.errstate(all="ignore"):
        path = loop.descend(surface, start, settings, settings.iterations + 200 * risky)
        history = surface.cost(path)
    finite = before_overflow(history)

    status: Status = "unfinished"
    if finite < len(path) or settings.learning_rate >= surface.stable_below(settings.momentum):
        status = "diverged"
    elif surface.distance(path[end - 1]) <= TOLERANCE:
        status = "converged"
    elif risky and np.isclose(history[-100:].min(), history[-200:-100].min(), rtol=1e-9, atol=0):
        status = "settled" if np.ptp(history[-100:]) > 1e-6 * history[-1] else status
    end = min(end, finite)
    return LogisticDescent(
        surface, settings, surface.to_standard @ path[:end].mT, history[:end], status
    )


def converging(surface: LogLoss) -> Settings:
    """Settings to open on, which have been run; mended if they did not converge."""
    settings = promising(surface)
    return advise(run(surface, settings)) or settings


def promising(surface: LogLoss) -> Settings:
    """Without a run: a rate at which the cost only falls, with momentum if that is slow."""
    safe = [rate for rate in RATES if rate <= surface.safe_rate] or [RATES[0]]
    # Where it is quick, the lowest rate that will do is the easiest to watch.
    rate = next((rate for rate in safe if _estimate(surface, Settings(rate)) <= 90), safe[-1])
    for momentum in (0, 0.9, 0.99):
        settings = Settings(rate, momentum=momentum)
        if (needed := _estimate(surface, settings)) <= 1000:
            break
    return replace(settings, iterations=_enough(surface, max(needed, 100)))


def advise(descent: LogisticDescent) -> Settings | None:
    """A small change of settings that has been run and converged; None if none was found."""
    if descent.status == "converged":
        return None
    surface, own = descent.surface, descent.settings
    trials = [
        replace(own, learning_rate=rate, momentum=momentum)
        for momentum in {own.momentum, 0, 0.9, 0.99}
        for rate in {*RATES, own.learning_rate}
        if rate < 0.7 * surface.stable_below(momentum)
    ]
    needs = {trial: _estimate(surface, trial) for trial in trials}
    # The estimate holds only near the optimum, so a failure is followed by more generous ones.
    for margin in (1, 1.5, 3, 10):
        candidates = [
            replace(trial, iterations=max(own.iterations, _enough(surface, margin * needed)))
            for trial, needed in needs.items()
            if needed <= _enough(surface, needed)
            and (margin < 3 or trial.learning_rate <= surface.safe_rate)
        ]
        best = min(set(candidates) - {own}, key=lambda c: size_of_change(own, c), default=None)
        if best and run(surface, best).status == "converged":
            return best
    return None


def _estimate(surface: LogLoss, settings: Settings) -> float:
    """The iterations needed, were the cost as curved everywhere as it is at the optimum.

    Along a direction of curvature c, the error shrinks by a root of r² - (1 + β - α·c)·r + β.
    """
    beta = settings.momentum
    half = (1 + beta - settings.learning_rate * surface.curvatures[[0, -1]]) / 2
    shrink = (np.abs(half) + np.sqrt((half**2 - beta).clip(0))).clip(np.sqrt(beta) + 1e-9).max()
    return float(np.log(TOLERANCE) / np.log(shrink)) if shrink < 1 else np.inf


def _enough(surface: LogLoss, needed: float) -> int:
    """The first count on offer that is enough, or else the last that takes only a moment."""
    quick = [n for n in COUNTS if n <= 100 or surface.work(n).seconds < 2]
    return next((n for n in quick if n >= needed), quick[-1])
