"""Settings worth trying: round values for the sliders, a run that converges, rates to compare."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import floor, log10

from regression import limits
from regression.descent import rules
from regression.descent.run import Descent, descend
from regression.descent.settings import Recipe, most_iterations
from regression.descent.surface import Landscape

CLASSIC = Recipe(learning_rate=0.0001, iterations=100, rule="row")  # and no scaling


@cache
def ladder(low: int, high: int) -> tuple[float, ...]:
    """Round values from 10^low to 10^high, about evenly spaced on a log scale."""
    rungs = (
        f"{digits}e{power}" for power in range(low, high) for digits in (1, 1.5, 2, 3, 4, 5, 7)
    )
    return (*map(float, rungs), float(f"1e{high}"))


ITERATIONS = tuple(sorted({*range(1, 10), *map(int, ladder(1, 5))}))
PASSES = tuple(count for count in ITERATIONS if count <= 1000)


def rates(unscaled: Landscape, rule: str) -> tuple[float, ...]:
    """From 1e-6, or lower if unscaled data need it, to past divergence.

    The intercept's column of ones alone makes `batch` diverge from α = 2, and `row` from α = 2m.
    """
    low = min(-6, floor(log10(rules.stability_limit(unscaled, "batch"))) - 1)
    return ladder(low, floor(log10(2 * unscaled.rows)) + 1 if rule == "row" else 1)


def converging(scaled: Landscape) -> tuple[float, int]:
    """A rate and a count for `batch`: 0.1 and 100 where they will do, being easy to watch."""
    fast = max(rate for rate in ladder(-6, 0) if rate <= 1 / scaled.curvatures[0])
    most = most_iterations(Recipe(), *scaled.X.shape)
    for rate in (min(0.1, fast), fast):
        needed = descend(scaled, Recipe(rate, 1)).iterations_to_converge() or limits.ITERATIONS
        if needed <= 1000:
            break
    return rate, _at_least(max(needed + 1, 100), [count for count in ITERATIONS if count <= most])


def _at_least(count: int, choices: Sequence[int]) -> int:
    return next((choice for choice in choices if choice >= count), choices[-1])


def compare_rates(run: Descent) -> dict[str, Descent]:
    """Batch descent from the same start at three shares of its stability limit, and the run."""
    land = run.landscape
    limit = rules.stability_limit(land, "batch")
    batch = replace(run.recipe, rule="batch", iterations=1)
    trials = {
        name: replace(batch, learning_rate=float(f"{share * limit:.2g}"))
        for name, share in (("Slow", 0.01), ("Good", 0.35), ("Diverging", 1.1))
    }
    slow = descend(land, trials["Slow"]).iterations_to_converge() or limits.ITERATIONS
    count = min(max(slow, run.iterations), most_iterations(batch, *land.X.shape) // 4 * 4)
    runs = {name: descend(land, replace(trial, iterations=count)) for name, trial in trials.items()}
    return runs | {"Yours": run}
