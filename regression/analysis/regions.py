"""A map of what a classifier answers, across one or two of the table's own features.

Every place on it is a complete row: the other features are held at given values.
"""

from dataclasses import dataclass

import numpy as np

from regression.analysis.classification import Classification
from regression.analysis.opinions import some_rows
from regression.checks import Floats, Ints
from regression.classify.model import Model


@dataclass(frozen=True, eq=False)
class Side:
    """One feature as an axis. A category's levels stand at 0, 1, 2, ..."""

    column: int
    low: float
    high: float
    levels: dict[str, float]
    floor: float  # the least value that the terms can take

    def place(self, X: Floats) -> Floats:
        x = X[:, self.column]
        return (x[:, None] == list(self.levels.values())).argmax(axis=1) * 1.0 if self.levels else x

    def cells(self, count: int) -> Floats:
        """The middles of this many cells, from end to end."""
        return self.low + (np.arange(count) + 0.5) / count * (self.high - self.low)

    def values(self, places: Floats) -> Floats:
        if self.levels:
            return np.array(list(self.levels.values()))[places.round().astype(np.intp)]
        return places.clip(self.floor)


def side(study: Classification, column: int, row: Floats) -> Side:
    """It takes in the column's usual range, and this row."""
    if levels := study.design.levels.get(column):
        return Side(column, -0.5, len(levels) - 0.5, levels, 0)
    clouds = study.clouds
    low, high = min(clouds.low[column], row[column]), max(clouds.high[column], row[column])
    margin = 0.06 * ((high - low) or abs(high) or 1)
    floor = low / 10 if study.data.names[column] in study.plan.terms.logs else -np.inf
    return Side(column, float(low - margin), float(high + margin), {}, floor)


def grid(row: Floats, sides: list[Side], counts: tuple[int, ...]) -> Floats:
    """Copies of a row, one for each cell: across the first side, and then up the second."""
    places = np.meshgrid(*(one.cells(n) for one, n in zip(sides, counts, strict=False)))
    X = np.tile(row, (places[0].size, 1))
    for one, along in zip(sides, places, strict=True):
        X[:, one.column] = one.values(along.ravel())
    return X


def telling_features(study: Classification) -> list[int]:
    """The two features whose spread lies most between the classes, in the table's order."""
    data = some_rows(study.labelled, 2000)
    X = data.X.clip(study.clouds.low, study.clouds.high)
    Z = (X - X.mean(axis=0)) / np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), np.inf)
    between = data.sizes @ np.array([Z[rows].mean(axis=0) for rows in data.members]) ** 2
    first, *rest = np.argsort(-between).tolist()
    # Two features with only a few values each would pile all the rows onto a few spots.
    varied = (j for j in rest if len(np.unique(X[:, j])) > 10)
    return sorted([first, next(varied, rest[0])]) if rest else [first]


def boundaries(
    model: Model, scores: Floats, threshold: float, sides: list[Side]
) -> tuple[Ints, Floats]:
    """From a grid's scores, (frames, scores, up, across), the class of each cell and the borders.

    The borders are (frames, points, 2): short lines, with NaN between them. Where neighbouring
    cells differ, bisection finds the place between them at which the answer changes.
    """
    frames, _, up, across = scores.shape
    codes = model.decide(scores.reshape(frames, -1, up * across), threshold).reshape(frames, up, -1)
    corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])  # around a square of four cells
    around = np.stack([codes[:, i : up - 1 + i, j : across - 1 + j] for i, j in corners], axis=-1)
    changes = around != np.roll(around, -1, axis=-1)
    frame, *square = np.nonzero(changes.any(axis=-1))
    crossed = changes[frame, *square]
    edges = np.column_stack([crossed.argmax(axis=1), 3 - crossed[:, ::-1].argmax(axis=1)])

    start, end = (np.column_stack(square)[:, None] + corners[k % 4] for k in (edges, edges + 1))
    here, there = (scores[frame[:, None], :, at[..., 0], at[..., 1]] for at in (start, end))
    own, share = (
        codes[frame[:, None], start[..., 0], start[..., 1]],
        np.full((*edges.shape, 1), 0.5),
    )
    for step in 0.5 ** np.arange(2, 8):
        between = (here + share * (there - here)).reshape(-1, scores.shape[1]).T.copy()
        same = model.decide(between, threshold).reshape(own.shape) == own
        share += np.where(same, step, -step)[..., None]

    between_levels = (end != start) @ np.array([bool(one.levels) for one in sides[::-1]])
    share[between_levels] = 0.5
    low, high = np.array([(one.low, one.high) for one in sides]).T
    places = low + ((start + share * (end - start))[..., ::-1] + 0.5) / [across, up] * (high - low)
    slot = np.arange(len(frame)) - np.searchsorted(frame, frame)
    lines = np.full((frames, slot.max(initial=0) + 1, 3, 2), np.nan)
    lines[frame, slot, :2] = places
    return codes, lines.reshape(frames, -1, 2)
