"""For a run that has not converged, the smallest change of settings that does.

Smallest means the fewest controls moved, and then the least movement. Every candidate is within
the controls' ranges, and the one that is offered has been run.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import compress, product
from math import floor, log10

import numpy as np

from regression.checks import Flags
from regression.descent import fast_forward, verdict
from regression.descent.rules import RULES
from regression.descent.run import Descent, most_iterations, run, start_of, work
from regression.descent.settings import ITERATIONS, Settings, ladder
from regression.descent.surface import Surface

CONTROLS = ("rule", "scale", "learning_rate", "iterations", "momentum")
_EFFORT = {"scale": 1, "momentum": 2, "rule": 3}  # as against 1 for a tenfold rate or count
_BUDGET = 0.1  # seconds of estimated work for each combination of rule, scale and momentum


def rates(surface: Surface, rule: str) -> tuple[float, ...]:
    """The rates on offer: from 1e-6, or lower if the surface needs it, to past divergence.

    The intercept's column of ones alone makes `batch` diverge from α = 2, and `row` from α = 2m.
    """
    low = min(-6, floor(log10(2 / surface.curvatures[0])) - 1)
    return ladder(low, floor(log10(2 * surface.m)) + 1 if RULES[rule].sweeps else 1)


def changes(before: Settings, after: Settings) -> dict[str, object]:
    pairs = {name: (getattr(before, name), getattr(after, name)) for name in CONTROLS}
    return {name: new for name, (old, new) in pairs.items() if new != old}


def size_of_change(before: Settings, after: Settings) -> tuple[int, float]:
    moved = changes(before, after)
    return len(moved), sum(
        _EFFORT.get(name) or abs(log10(getattr(after, name)) - log10(getattr(before, name)))
        for name in moved
    )


def advise(descent: Descent) -> Settings | None:
    """None if the run has converged, or if nothing within the ranges would."""
    if descent.status == "converged":
        return None
    own, best = descent.settings, None

    def size(settings: Settings) -> tuple[int, float]:
        return size_of_change(own, settings)

    for base in sorted(_combinations(descent), key=size):
        if best and size(base) >= size(best):
            break
        surface = descent.surface.rescaled(base.scale)
        for candidate in sorted(_promising(surface, base), key=size)[:3]:
            if best and size(candidate) >= size(best):
                break
            if run(surface, candidate).status == "converged":
                best = candidate
    return best


def _combinations(descent: Descent) -> set[Settings]:
    """Of rule, scale and momentum. Noise keeps a random rule from converging."""
    own, surface = descent.settings, descent.surface
    noisy = own.is_noisy(surface.m)
    momenta = {own.momentum, 0, *((0.5, 0.9, 0.99, 0.999) if surface.size <= 100 else ())}
    return {
        replace(own, rule=rule, scale=scale, momentum=momentum)
        for rule, scale, momentum in product(
            {"batch", "batch" if noisy else own.rule}, {own.scale, True}, momenta
        )
    }


def _promising(surface: Surface, base: Settings) -> Iterator[Settings]:
    """For each rate, the nearest count at which the forecast has converged for good."""
    most = most_iterations(surface, base)
    counts = tuple(sorted(n for n in {*ITERATIONS, base.iterations} if n <= most))
    trials = tuple(
        replace(base, learning_rate=rate, iterations=1)
        for rate in sorted(_rates_to_try(surface, base))
    )
    if not trials:
        return
    if (trials, counts) not in surface.forecasts:  # a dragged slider asks the same again and again
        if len(surface.forecasts) > 50:
            surface.forecasts.clear()
        surface.forecasts[trials, counts] = _stays_converged(surface, trials, counts)
    for trial, stays in zip(trials, surface.forecasts[trials, counts], strict=True):
        if enough := list(compress(counts, stays)):
            yield replace(trial, iterations=min(enough, key=lambda n: abs(n - base.iterations)))


def _stays_converged(surface: Surface, trials: Sequence[Settings], counts: Sequence[int]) -> Flags:
    """(trials, counts): whether the run has converged at that count and at all the higher ones."""
    z = fast_forward.state(start_of(surface, trials[0]), trials[0])
    with np.errstate(all="ignore"):
        stack = np.array([fast_forward.iteration(surface, trial) for trial in trials])
        forecast = fast_forward.Forecast(stack, z, counts[-1].bit_length())
        good = [verdict.has_converged(surface, forecast.after(n)) for n in reversed(counts)]
    return np.logical_and.accumulate(good)[::-1].T


def _rates_to_try(surface: Surface, base: Settings) -> list[float]:
    """Those that are stable and not hopelessly slow. On a large table, only the likeliest few."""
    steepest, flattest = surface.curvatures[[0, -1]]
    highest = 2 * (1 + base.momentum) / steepest
    useful = [
        rate
        for rate in {*rates(surface, base.rule), base.learning_rate}
        if rate < highest * (surface.m if RULES[base.rule].sweeps else 1)
        and rate * flattest * ITERATIONS[-1] > 1e-3 * (1 - base.momentum)
    ]
    useful.sort(key=lambda rate: (rate != base.learning_rate, abs(log10(rate * steepest))))
    seconds = work(surface, replace(base, iterations=1)).seconds + 2e-9 * surface.size**3
    return useful[: max(int(_BUDGET / seconds), 0 if RULES[base.rule].sweeps else 2)]


def nearly_dependent(surface: Surface) -> list[int]:
    """The terms that make the valley's floor, if the valley is narrow even with scaling."""
    surface = surface.rescaled(True)
    if surface.condition < 1000:
        return []
    floor_direction = np.linalg.svd(surface.root)[2][len(surface.curvatures) - 1]
    shares = np.abs(floor_direction[1:])
    return np.flatnonzero(shares > shares.max() / 5).tolist()
