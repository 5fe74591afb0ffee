"""Gradient descent for a linear model: the path that it takes, and how the run ended."""

from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from regression import limits, rules, steps
from regression.checks import Floats, InputError, as_numbers, check_choice, check_whole
from regression.landscape import TOLERANCE, Landscape
from regression.least_squares import LinearModel, as_problem, fit_least_squares

Status = Literal["converged", "unfinished", "settled", "diverged"]

AT_REST = 1e-9  # with no iteration count given, stop this close to where the path ends
OVERFLOW = 1e250  # a diverging path is cut off at this cost


@dataclass(frozen=True)
class Recipe:
    """How to descend. A rate or a count left as None is chosen from the data."""

    learning_rate: float | None = None
    iterations: int | None = None
    rule: str = "batch"
    start: tuple[float, ...] | None = None
    batch_size: int = 8
    seed: int = 0

    def __post_init__(self) -> None:
        rate = self.learning_rate
        if rate is not None and not (isinstance(rate, Real) and 0 < float(rate) < np.inf):
            raise InputError(f"The learning rate must be above 0, such as 0.1, not {rate}.")
        if self.iterations is not None:
            check_whole(self.iterations, "The number of iterations", 1, limits.ITERATIONS)
        check_choice(self.rule, "The rule", rules.RULES)
        check_whole(self.batch_size, "The batch size", 1, limits.ROWS)
        check_whole(self.seed, "The seed", 0, limits.SEED)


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
        return _steps_to_rest(self.landscape, self._forecast, self._start, TOLERANCE)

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
    _check_work(recipe, *land.X.shape)
    theta = np.zeros(land.size) if recipe.start is None else as_numbers(recipe.start, "The start")
    if len(theta) != land.size:
        raise InputError(
            f"The start has {len(theta)} values; give {land.size}: the intercept, then a "
            "coefficient for each predictor."
        )

    with np.errstate(all="ignore"):  # divergence overflows, and is reported as a status
        start = _state(land, theta)
        rate = float(recipe.learning_rate or _default_rate(land, recipe, start))
        step = (rules.row_step if recipe.rule == "row" else rules.batch_step)(land, rate)
        count = recipe.iterations or _default_iterations(land, recipe, step, start)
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


def _default_rate(land: Landscape, recipe: Recipe, start: Floats) -> float:
    """For batch, 1 / λmax: the rate that ends the steepest direction in one step."""
    rate = 1 / float(land.curvatures[0])
    if recipe.rule == "minibatch":
        return rules.stability_limit(land, "minibatch", recipe.batch_size) / 200
    if recipe.rule == "row":
        # A sweep stops beside the minimum, by a distance in proportion to the rate. Lower the
        # rate until that is close enough, but not so far that the iterations run out.
        slowest = 25 * rate * land.condition / (recipe.iterations or limits.ITERATIONS)
        while rate > slowest:
            miss = land.miss(steps.Forecast(rules.row_step(land, rate)).end(start)[:-1])
            if not miss > TOLERANCE / 2:
                break
            rate = max(rate * TOLERANCE / (4 * miss), slowest)
    return rate


def _default_iterations(land: Landscape, recipe: Recipe, step: Floats, start: Floats) -> int:
    if not steps.is_stable(step):
        return 100  # enough to show the growth
    needed = _steps_to_rest(land, steps.Forecast(step), start, AT_REST)
    most = most_iterations(recipe, *land.X.shape)
    return most if needed is None else min(max(needed, 1), most)


def _steps_to_rest(
    land: Landscape, forecast: steps.Forecast, start: Floats, within: float
) -> int | None:
    """The steps until the path is near its end: the minimum, or for `row` a point beside it."""
    origin = np.append(np.zeros(land.size), 1)
    end = forecast.end(origin)
    return forecast.steps_until(start, lambda z: land.miss((z - end)[:-1]) <= within)


def most_iterations(recipe: Recipe, rows: int, columns: int) -> int:
    """The longest run that the limits allow on a table of this size."""
    count = limits.ITERATIONS
    while count > 1 and not _work(recipe, count, rows, columns).allowed:
        count //= 2
    return count


def _work(recipe: Recipe, iterations: int, rows: int, columns: int) -> limits.Work:
    size = columns + 2
    drawn = min(recipe.batch_size, rows) if recipe.rule == "minibatch" else 0
    seconds = iterations * (2e-10 * size**2 + drawn * (4e-8 + 1e-8 * size))
    return limits.Work(seconds, 24 * iterations * size)


def _check_work(recipe: Recipe, rows: int, columns: int) -> None:
    count = recipe.iterations or 1
    _work(recipe, count, rows, columns).check(
        f"{count:,} iterations on {columns:,} predictors",
        "lower the iterations" + (" or the batch size" if recipe.rule == "minibatch" else ""),
    )
