"""A run of gradient descent on a linear model: its path, its costs, and how it ended."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from regression import limits
from regression.checks import Flags, Floats, InputError, as_numbers
from regression.descent import fast_forward, verdict
from regression.descent.fast_forward import Forecast
from regression.descent.rules import RULES
from regression.descent.settings import Settings
from regression.descent.surface import Surface
from regression.descent.verdict import Status
from regression.formats import count
from regression.linear.problem import LinearModel

LOOK_AHEAD = 2000  # a random rule is judged by what it does in this many more iterations


@dataclass(frozen=True, eq=False, repr=False)
class Descent(LinearModel):
    """`path[k]` is θ after k iterations, in the data's units, and it costs `costs[k]`."""

    surface: Surface
    settings: Settings
    scaled_path: Floats  # as descent saw it
    costs: Floats
    later_costs: Floats  # for a random rule, had it run on
    forecast: Forecast | None  # None if it is unstable; for a random rule, without the noise
    status: Status

    @cached_property
    def path(self) -> Floats:
        path = self.scaled_path @ self.surface.to_data_units.T
        path[0] = self.settings.start or 0
        return path

    @cached_property
    def theta(self) -> Floats:
        return self.path[-1]

    @property
    def learning_rate(self) -> float:
        return self.settings.learning_rate

    @property
    def iterations(self) -> int:
        """Fewer than were asked for, if the cost overflowed."""
        return len(self.costs) - 1

    @property
    def cost(self) -> float:
        return float(self.costs[-1])

    @cached_property
    def stable_below(self) -> float:
        limit = verdict.stable_below(self.surface, self.settings)
        return min(limit, self.learning_rate) if self.status == "diverged" else limit

    def iterations_to_converge(self) -> int | None:
        """From the start, and to stay there. None if it never does, or needs over a billion."""
        return self._from_when(lambda states: verdict.has_converged(self.surface, states))

    def iterations_to_cost(self, cost: float) -> int | None:
        """The same, for the cost to stay at or below this."""
        allowed = cost - self.surface.exact.cost
        return self._from_when(lambda states: verdict.excess(self.surface, states) <= allowed)

    def _from_when(self, good: Callable[[Floats], Flags]) -> int | None:
        with np.errstate(all="ignore"):
            return self.forecast.from_when(good) if self.forecast else None

    def _summary(self) -> str:
        return f"{super()._summary()}; {self.status} after {count(self.iterations, 'iteration')}"


def run(surface: Surface, settings: Settings) -> Descent:
    """A surface serves any number of runs."""
    surface = surface.rescaled(settings.scale)
    work(surface, settings).check(
        f"{count(settings.iterations, 'iteration')} of this rule on {surface.m:,} rows and "
        f"{count(surface.size - 1, 'term')}",
        "lower the iterations or the batch size, or step on all rows at once",
    )
    start = start_of(surface, settings)
    noisy = settings.is_noisy(surface.m)
    with np.errstate(all="ignore"):  # divergence overflows, and is reported as a status
        M, z = fast_forward.iteration(surface, settings), fast_forward.state(start, settings)
        forecast = Forecast(M, z) if is_stable(surface, settings, M) else None
        if noisy:
            length = settings.iterations + LOOK_AHEAD
            path = fast_forward.descend_at_random(surface, start, settings, length)
        else:
            path = fast_forward.repeat(M, z, settings.iterations)[:, : surface.size]
        costs = surface.cost(path)
        if not (finite := verdict.before_overflow(costs)):
            raise InputError("The start is so far from the data that its cost overflows; use 0.")
        end = min(finite, settings.iterations + 1)
        theta, later = path[end - 1], costs[end:finite]

        if finite < len(costs):
            status: Status = "diverged"
        elif noisy:
            calm = forecast.after(settings.iterations) if forecast else surface.minimum
            status = verdict.judge_random(surface, theta, calm, costs[0], later)
        elif forecast:
            status = verdict.judge_steady(surface, theta, forecast, RULES[settings.rule].sweeps)
        else:
            status = "diverged"
        beta = surface.to_beta @ theta
    forecast = None if status == "diverged" else forecast
    return Descent(
        surface.problem, beta, surface, settings, path[:end], costs[:end], later, forecast, status
    )


def start_of(surface: Surface, settings: Settings) -> Floats:
    if settings.start is None:
        return np.zeros(surface.size)
    if len(settings.start) != surface.size:
        raise InputError(
            f"The start has {count(len(settings.start), 'value')}; give {surface.size}: the "
            "intercept, then a coefficient for each term."
        )
    return surface.from_data_units(as_numbers(settings.start, "The start"))


def is_stable(surface: Surface, settings: Settings, M: Floats) -> bool:
    """For a random rule, whether its average iteration is."""
    if RULES[settings.rule].sweeps:
        return fast_forward.is_stable(M)
    limit = verdict.stable_below(surface, replace(settings, rule="batch"))
    return settings.learning_rate < limit * (1 - 1e-12)


def work(surface: Surface, settings: Settings) -> limits.Work:
    rule, width = RULES[settings.rule], surface.size * (1 + bool(settings.momentum)) + 1
    each = 2e-10 * width**2
    if rule.random:
        each += min(settings.batch_size, surface.m) * (4e-8 + 1e-8 * width)
    blocks = fast_forward.in_blocks(surface, settings)
    for_a_row = width * (6e-8 + 2e-10 * width if blocks else 3e-9 * surface.size)
    sweep = rule.sweeps * surface.m * for_a_row
    return limits.Work(sweep + settings.iterations * each, 24 * settings.iterations * width)


def most_iterations(surface: Surface, settings: Settings) -> int:
    """The longest run that the limits allow."""
    most = limits.ITERATIONS
    while most > 1 and not work(surface, replace(settings, iterations=most)).allowed:
        most //= 2
    return most
