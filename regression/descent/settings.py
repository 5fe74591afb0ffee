"""How to descend: the settings, those chosen when none are given, and the limits on them."""

from dataclasses import dataclass
from numbers import Real

import numpy as np

from regression import limits
from regression.checks import Floats, InputError, check_choice, check_whole
from regression.descent import rules, steps
from regression.descent.surface import TOLERANCE, Landscape

AT_REST = 1e-9  # with no iteration count given, stop this close to where the path ends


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


def default_rate(land: Landscape, recipe: Recipe, start: Floats) -> float:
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


def default_iterations(land: Landscape, recipe: Recipe, step: Floats, start: Floats) -> int:
    if not steps.is_stable(step):
        return 100  # enough to show the growth
    needed = steps_to_rest(land, steps.Forecast(step), start, AT_REST)
    most = most_iterations(recipe, *land.X.shape)
    return most if needed is None else min(max(needed, 1), most)


def steps_to_rest(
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


def check_work(recipe: Recipe, rows: int, columns: int) -> None:
    count = recipe.iterations or 1
    _work(recipe, count, rows, columns).check(
        f"{count:,} iterations on {columns:,} predictors",
        "lower the iterations" + (" or the batch size" if recipe.rule == "minibatch" else ""),
    )
