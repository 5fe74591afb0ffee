"""Gradient descent for a caller, with a rate and a count chosen from the data if none is given."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from regression import limits
from regression.checks import as_numbers
from regression.descent import verdict
from regression.descent.rules import RULES
from regression.descent.run import Descent, most_iterations, run
from regression.descent.settings import Settings
from regression.descent.surface import Surface
from regression.linear.problem import Problem
from regression.linear.terms import Terms

AT_REST = 1e-9  # with no count given, stop this close to where the path ends


def fit_gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    *,
    learning_rate: float | None = None,
    iterations: int | None = None,
    rule: str = "batch",
    scale: bool = True,
    momentum: float = 0,
    start: ArrayLike | None = None,
    batch_size: int = 8,
    seed: int = 0,
    terms: Terms | None = None,
    penalty: float = 0,
) -> Descent:
    """Fit y = θ₀ + X·θ by gradient descent. Check `.status` before trusting the line.

    >>> fit_gradient_descent([1, 2, 3], [3, 5, 7], learning_rate=0.5, iterations=50)
    Descent(y = 1 + 2 × x1; converged after 50 iterations)
    """
    first = None if start is None else tuple(as_numbers(start, "start").ravel().tolist())
    others = Settings(1, 1, rule, bool(scale), momentum, first, batch_size, seed)
    surface = Surface(Problem.of(X, y, terms, penalty), others.scale)
    return run(surface, completed(surface, others, learning_rate, iterations))


def completed(
    surface: Surface, others: Settings, learning_rate: float | None, iterations: int | None
) -> Settings:
    """`others` with this rate and count, or where they are None, with ones that suit."""
    surface = surface.rescaled(others.scale)
    settings = replace(others, iterations=limits.ITERATIONS if iterations is None else iterations)
    rate = _rate(surface, settings) if learning_rate is None else learning_rate
    settings = replace(settings, learning_rate=rate)
    if iterations is None:
        return replace(settings, iterations=_iterations(surface, settings))
    return settings


def _rate(surface: Surface, settings: Settings) -> float:
    """For batch, 1 / (the largest curvature): that ends the steepest direction in one step."""
    rule, rate = RULES[settings.rule], 1 / float(surface.curvatures[0])
    if rule.random:
        return verdict.stable_below(surface, settings) / 200
    if rule.sweeps:
        # A sweep ends beside the minimum, by a distance in proportion to the rate. Lower the
        # rate until that is close enough, but not so far that the iterations run out.
        rate *= (1 - settings.momentum) ** 2
        slowest = 25 * rate * surface.condition / settings.iterations
        while rate > slowest:
            forecast = run(surface, replace(settings, learning_rate=rate, iterations=1)).forecast
            end = forecast.end[: surface.size] if forecast else surface.minimum
            miss = float(verdict.distance(surface, end - surface.minimum))
            if not miss > verdict.TOLERANCE / 2:
                break
            rate = max(rate * verdict.TOLERANCE / (4 * miss), slowest)
    return rate


def _iterations(surface: Surface, settings: Settings) -> int:
    forecast = run(surface, replace(settings, iterations=1)).forecast
    if forecast is None:
        return 100  # enough to show the growth
    end, k = forecast.end, surface.size
    with np.errstate(all="ignore"):
        needed = forecast.from_when(
            lambda z: verdict.distance(surface, (z - end)[:, :k]) <= AT_REST
        )
    most = most_iterations(surface, settings)
    return most if needed is None else min(max(needed, 1), most)
