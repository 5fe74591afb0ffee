"""Gradient descent for a linear model: the path that it takes, and how the run ended."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from regression.checks import Floats, InputError, as_numbers
from regression.descent import rules, steps
from regression.descent.settings import (
    Recipe,
    check_work,
    default_iterations,
    default_rate,
    steps_to_rest,
)
from regression.descent.surface import TOLERANCE, Landscape
from regression.linear.least_squares import LinearModel, as_problem, fit_least_squares

Status = Literal["converged", "unfinished", "settled", "diverged"]

OVERFLOW = 1e250  # a diverging path is cut off at this cost


@dataclass(frozen=True, eq=False)
class Descent(LinearModel):
    """A finished run. `path[k]` is θ after k iterations, in the data's units; it costs `costs[k]`.

    `status` is "converged" (at the exact fit), "unfinished" (more iterations will get closer),
    "settled" (they will not, but a lower rate would) or "diverged" (the rate is unstable).
    """

    path: Floats
    costs: Floats
    status: Status
    learning_rate: float
    recipe: Recipe
    landscape: Landscape
    step: Floats  # one iteration; for minibatch, the average one

    @property
    def iterations(self) -> int:
        return len(self.path) - 1

    @property
    def cost(self) -> float:
        return float(self.costs[-1])

    @cached_property
    def stable_below(self) -> float:
        limit = rules.stability_limit(self.landscape, self.recipe.rule, self.recipe.batch_size)
        return min(limit, self.learning_rate) if self.status == "diverged" else limit

    def iterations_to_converge(self) -> int | None:
        """Counted from the start. None if the run diverges, settles or needs over a trillion."""
        land = self.landscape
        if self.status == "diverged":
            return None
        return self._forecast.steps_until(self._start, lambda z: land.miss(z[:-1]) <= TOLERANCE)

    def iterations_to_cost(self, cost: float) -> int | None:
        land, allowed = self.landscape, cost - self.landscape.exact.cost
        if self.status == "diverged":
            return None
        return self._forecast.steps_until(
            self._start, lambda z: float(land.excess(z[:-1])) <= allowed
        )

    def iterations_to_settle(self) -> int | None:
        if self.status == "diverged":
            return None
        return steps_to_rest(self.landscape, self._forecast, self._start, TOLERANCE)

    @cached_property
    def _forecast(self) -> steps.Forecast:
        return steps.Forecast(self.step)

    @property
    def _start(self) -> Floats:
        return _state(self.landscape, self.path[0])


def fit_gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    *,
    learning_rate: float | None = None,
    iterations: int | None = None,
    rule: str = "batch",
    scale: bool = True,
    start: ArrayLike | None = None,
    batch_size: int = 8,
    seed: int = 0,
) -> Descent:
    """Fit y = θ₀ + X·θ by gradient descent. Check `.status` before trusting the line.

    >>> run = fit_gradient_descent([1, 2, 3], [3, 5, 7])
    >>> run.status, run.theta.round(9).tolist()
    ('converged', [1.0, 2.0])
    """
    first = None if start is None else tuple(as_numbers(start, "start").ravel())
    recipe = Recipe(learning_rate, iterations, rule, first, batch_size, seed)
    X, y = as_problem(X, y)
    return descend(Landscape(X, y, fit_least_squares(X, y), scale=scale), recipe)


def descend(land: Landscape, recipe: Recipe) -> Descent:
    """Run one recipe. A landscape serves any number of runs."""
    recipe = replace(recipe, batch_size=min(recipe.batch_size, land.rows))
    check_work(recipe, *land.X.shape)
    theta = np.zeros(land.size) if recipe.start is None else as_numbers(recipe.start, "The start")
    if len(theta) != land.size:
        raise InputError(
            f"The start has {len(theta)} values; give {land.size}: the intercept, then a "
            "coefficient for each predictor."
        )

    with np.errstate(all="ignore"):  # divergence overflows, and is reported as a status
        start = _state(land, theta)
        rate = float(recipe.learning_rate or default_rate(land, recipe, start))
        step = (rules.row_step if recipe.rule == "row" else rules.batch_step)(land, rate)
        count = recipe.iterations or default_iterations(land, recipe, step, start)
        if recipe.rule == "minibatch":
            states = rules.minibatch_path(land, rate, start, count, recipe.batch_size, recipe.seed)
        else:
            states = steps.repeat(step, start, count)
        costs = land.exact.cost + land.excess(states[:, :-1])
        if not costs[0] < OVERFLOW:
            raise InputError("The start is so far from the data that its cost overflows; use 0.")
        finite = count + 1 if (costs < OVERFLOW).all() else int((costs < OVERFLOW).argmin())
        if finite <= count:
            status: Status = "diverged"
        elif recipe.rule == "minibatch":
            risky = rate >= rules.stability_limit(land, recipe.rule, recipe.batch_size)
            status = _judge_minibatch(land, risky, step, states, costs)
        else:
            status = _judge(land, recipe.rule, step, states)

    path = land.to_data_units(states[:finite, :-1])
    path += land.exact.theta
    path[0] = theta
    return Descent(
        float(path[-1, 0]), path[-1, 1:], path, costs[:finite], status, rate, recipe, land, step
    )


def _state(land: Landscape, theta: Floats) -> Floats:
    return np.append(land.from_data_units(theta - land.exact.theta), 1)


def _judge(land: Landscape, rule: str, step: Floats, states: Floats) -> Status:
    """For `batch` and `row`, whose every iteration is the same step."""
    if not steps.is_stable(step):
        return "diverged"
    error = states[-1, :-1]
    if land.miss(error) <= TOLERANCE:
        return "converged"
    if rule == "row":
        end = steps.Forecast(step).end(states[0])[:-1]
        if land.miss(end) > TOLERANCE >= land.miss(error - end):
            return "settled"
    return "unfinished"


def _judge_minibatch(
    land: Landscape, risky: bool, step: Floats, states: Floats, costs: Floats
) -> Status:
    """By what the noisy path did. `step` is the average one, and `risky` is a high rate."""
    miss, late = land.miss(states[-1, :-1]), costs[len(costs) // 2 :].mean()
    if miss <= TOLERANCE:
        return "converged"
    if not steps.is_stable(step) or (risky and late > max(costs[0], 10 * land.exact.cost)):
        return "diverged"
    # It hovers once the noise is far larger than what a noiseless run would have left.
    calm = land.miss(steps.repeat(step, states[0], len(states) - 1)[-1, :-1])
    noise = np.sqrt(2 * max(late - land.exact.cost, 0)) / land.y_scale
    return "settled" if not land.perfect and calm < min(noise, miss) / 3 else "unfinished"
