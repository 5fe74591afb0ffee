"""How a run on a linear model ended, judged against the exact fit."""

from dataclasses import replace
from typing import Literal

import numpy as np

from regression.checks import Flags, Floats
from regression.descent import fast_forward
from regression.descent.fast_forward import Forecast
from regression.descent.rules import RULES
from regression.descent.settings import Settings
from regression.descent.surface import Surface

# converged: at the exact fit.   unfinished: more iterations will get closer.
# settled: they will not.        diverged: the rate is unstable.
Status = Literal["converged", "unfinished", "settled", "diverged"]

TOLERANCE = 1e-3  # as a share of y's standard deviation
OVERFLOW = 1e250  # a diverging path is cut off at this cost


def before_overflow(costs: Floats) -> int:
    """How many of a path's costs come before it overflows."""
    return int(np.append(costs < OVERFLOW, False).argmin())


def distance(surface: Surface, difference: Floats) -> Floats:
    """Between two θ: the largest change in a fitted value or a standardised coefficient.

    Dependent terms have no one right set of coefficients, and those of a curve nearly so. Then
    only the fitted values count.
    """
    problem = surface.problem
    measures = [surface.outermost, surface.root]
    if not (surface.exact.dependent or problem.design.curved):
        measures.append(surface.to_beta[1:] * problem.deviations[:-1, None])
    return np.abs(difference @ np.vstack(measures).T).max(axis=-1) / surface.y_scale


def has_converged(surface: Surface, states: Floats) -> Flags:
    return distance(surface, states[..., : surface.size] - surface.minimum) <= TOLERANCE


def excess(surface: Surface, states: Floats) -> Floats:
    """The cost, less the best cost. As a sum of squares, it loses nothing to rounding."""
    return (((states[..., : surface.size] - surface.minimum) @ surface.root.T) ** 2).sum(-1) / 2


def judge_steady(surface: Surface, theta: Floats, forecast: Forecast, sweeps: bool) -> Status:
    """For a stable rule whose every iteration is the same. `theta` is where it stopped."""
    if has_converged(surface, theta):
        return "converged"
    end = forecast.end[: surface.size]
    if not sweeps or has_converged(surface, end):
        return "unfinished"
    # A sweep ends beside the minimum, since its last rows have the last word.
    there = distance(surface, theta - end) <= TOLERANCE
    return "settled" if there or excess(surface, end) >= excess(surface, theta) else "unfinished"


def judge_random(
    surface: Surface, theta: Floats, calm: Floats, first_cost: float, later_costs: Floats
) -> Status:
    """By what happens if it runs on. `calm` is where the run would be if it had no noise."""
    level = later_costs[len(later_costs) // 2 :] - surface.exact.cost
    if level.min() > 1000 * max(first_cost, surface.y_scale**2):
        return "diverged"
    if has_converged(surface, theta):
        return "converged"
    above_the_noise = excess(surface, theta) > level.max()
    crawling = excess(surface, calm) > np.median(level) / 2
    return "unfinished" if above_the_noise or crawling else "settled"


def stable_below(surface: Surface, settings: Settings) -> float:
    """The learning rate below which this rule, with this momentum, is stable."""
    rule, steepest, beta = RULES[settings.rule], float(surface.curvatures[0]), settings.momentum
    if settings.is_noisy(surface.m):
        # On the safe side: it holds even if the longest row is always drawn.
        return 2 * (1 - beta) / (steepest + (surface.longest_row - steepest) / settings.batch_size)
    if not rule.sweeps:
        return 2 * (1 + beta) / steepest
    if (key := (settings.rule, beta)) not in surface.stable_rates:
        surface.stable_rates[key] = _first_unstable_sweep(surface, settings)
    return surface.stable_rates[key]


def _first_unstable_sweep(surface: Surface, settings: Settings) -> float:
    """Start where no single row overshoots. Climb to the first unstable rate, then close in."""

    def is_stable(rate: float) -> bool:
        with np.errstate(all="ignore"):
            sweep = fast_forward.iteration(surface, replace(settings, learning_rate=rate))
        return fast_forward.is_stable(sweep)

    m, beta, stride = surface.m, settings.momentum, 1.5
    safe = 2 * m / surface.longest_row * (1 - beta) ** 2
    if beta:
        # Momentum can swing in time with the sweeps, which makes narrow bands of rates unstable.
        # So climb in steps as small as time allows, from where a swing takes several sweeps.
        safe = max(safe, 0.5 / (m * surface.longest_row))
        stride = min(1.02 + 1e-6 * m * surface.size**2, stride)
    while is_stable(safe * stride):
        safe *= stride
    while (stride := stride**0.5) > 1.003:
        if is_stable(safe * stride):
            safe *= stride
    return safe
