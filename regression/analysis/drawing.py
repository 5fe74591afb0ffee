"""What to draw of a result that is too big to draw whole: rows, frames and contours."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from regression.checks import Floats, Ints
from regression.descent.surface import Surface
from regression.descent.verdict import excess
from regression.linear.factoring import triangle

MOST_POINTS = 600


def sample_rows(columns: Iterable[Floats], rows: int, most: int = MOST_POINTS) -> Ints:
    """Every row of a small table. Of a large one, a fixed sample and each column's extremes."""
    if rows <= most:
        return np.arange(rows)
    extremes = [find(column) for column in columns for find in (np.argmin, np.argmax)]
    return np.unique([*np.random.default_rng(0).choice(rows, most, replace=False), *extremes])


def frames(costs: Floats, diverged: bool) -> Ints:
    """The iterations to show: crowded at the fast start, and evenly spread along the slow tail.

    A diverging run is followed until its cost has grown a thousandfold.
    """
    last = len(costs) - 1
    if diverged:
        blown = costs > 1000 * max(costs[0], 1e-12 * costs[:3].max())
        last = min(last, max(int(blown.argmax()), 2)) if blown.any() else last
    if last <= 150:
        return np.arange(last + 1)
    early, late = np.geomspace(1, last, 100), np.linspace(0, last, 60)
    return np.unique(np.concatenate([early, late]).round().astype(np.intp))


def cost_floor(surface: Surface) -> float:
    """Where a log axis of cost stops: the best cost, unless that is about zero."""
    return max(surface.exact.cost, 1e-10 * surface.y_scale**2)


@dataclass(frozen=True, eq=False)
class Contours:
    low: Floats  # the view's corners, in the coordinates that descent moves in
    high: Floats
    rings: Floats  # (rings, points, 2)


def contours(surface: Surface, path: Floats) -> Contours:
    """For one predictor: a view of the minimum and the whole path, and the ellipses in it."""
    errors = path - surface.minimum
    # Mapping a circle through root⁻¹ gives a ring on which ½ |root · e|² is constant.
    stretch = np.linalg.inv(triangle(surface.root))
    radius = max(float(np.sqrt(2 * excess(surface, path).max())), surface.y_scale)
    if surface.scale:  # equal axes, so that a round bowl looks round
        reach = np.full(2, radius)
    else:
        reach = np.maximum(np.abs(errors).max(axis=0), 0.3 * surface.y_scale * np.hypot(*stretch.T))
    angles = np.linspace(0, 2 * np.pi, 73)
    ring = np.column_stack([np.cos(angles), np.sin(angles)]) @ stretch.T
    radii = radius * np.array([1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1, 5 / 4])
    rings = surface.minimum + radii[:, None, None] * ring
    return Contours(surface.minimum - 1.15 * reach, surface.minimum + 1.15 * reach, rings)


def histogram(accuracies: Floats, test_rows: int, most: int = 30) -> tuple[Floats, Floats]:
    """The outline of the bars. Each covers a whole number of right answers, to leave no gaps."""
    right = np.rint(accuracies * test_rows).astype(np.intp)
    width = int(np.ptp(right)) // most + 1
    counts = np.bincount((right.max() - right) // width)
    edges = right.max() + 0.5 - width * np.arange(len(counts) + 1)
    return edges.repeat(2) / test_rows, np.concatenate([[0.0], counts.repeat(2), [0.0]])


def steady_axis(values: Floats) -> tuple[float, float, Floats]:
    """Round ends and ticks for accuracy, which stay put while a slider nudges the values."""
    step = next((step for step in (0.001, 0.005, 0.02) if np.ptp(values) < 4 * step), 0.1)
    low, high = np.floor(values.min() / step) * step, np.ceil(values.max() / step) * step
    ticks = np.arange(low, min(high, 1) + 1e-9, step / 2 if high - low < 2.5 * step else step)
    return float(low), float(min(high, max(1 + step / 4, values.max()))), ticks[ticks > -1e-9]
