"""How closely a row agrees with a statistic of other rows, and the chance that it would by luck."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import comb, prod

import numpy as np

from regression.checks import Floats
from regression.tables.table import Column

# The name of each statistic -> the labels that announce it, and its definition.
STATISTICS: dict[str, tuple[str, Callable[[Floats], float]]] = {
    "sums": (r"(sub-?)?totals?|sum|totale|totaal|gesamt|summe|somme|suma", np.sum),
    "means": (r"average|avg|mean|m[eé]dia|moyenne|mittelwert", np.mean),
    "medians": ("median", np.median),
    "maxima": ("max|maximum|highest", np.max),
    "minima": ("min|minimum|lowest", np.min),
    "standard deviations": ("sd|std|stdev|dev|deviation", lambda values: values.std(ddof=1)),
    "counts": ("count|n", len),
}


@dataclass(frozen=True, eq=False)
class Rows:
    """Some rows of a table, to compare another row with."""

    columns: list[Column]  # those that hold numbers
    span: slice

    @cached_property
    def values(self) -> list[Floats]:
        parts = (column.values[self.span] for column in self.columns)
        return [part[~np.isnan(part)] if np.isnan(part.sum()) else part for part in parts]

    def beside(self, row: int) -> list[tuple[Column, float, Floats]]:
        """For each column in which the row has a number: that number, and those of these rows."""
        pairs = zip(self.columns, self.values, strict=True)
        return [(c, c.values[row], v) for c, v in pairs if len(v) and not np.isnan(c.values[row])]


def evidence(data: Rows, row: int, names: list[str]) -> tuple[float, float]:
    """The share of the row's numbers that are one of these statistics, and the chance of that."""
    cells, agreeing = data.beside(row), 0
    chances: dict[bytes, float] = {}
    for column, shown, values in cells:
        unit = _typed_unit(column, row)
        if name := next((name for name in names if _agrees(shown, unit, values, name)), None):
            agreeing += 1
            # A column that follows from another, such as a length in two units, adds no evidence.
            shape = values[:1000] - (0 if name == "sums" else values[0])
            key = (np.abs(shape / (np.abs(shape).max() or 1)).round(6)).tobytes()
            chances[key] = max(chances.get(key, 0), _chance(shown, unit, values, name))
    ways = comb(len(cells), agreeing) * len(names) ** agreeing
    return agreeing / max(len(cells), 1), ways * prod(chances.values())


def _chance(shown: float, unit: float, values: Floats, name: str) -> float:
    """How often an ordinary row would hold this very number."""
    sample = values[:1000]
    if (
        name == "sums"
        and abs(shown) > 1.1 * np.abs(sample).max()
        and sample.min() * sample.max() >= 0
    ):
        return min(unit / abs(shown) / int(np.count_nonzero(values)) ** 2, 1)
    if not (spread := float(sample.std())):
        return 1
    if len(sample) > 4 and unit < last_places(sample).min() and shown % (10 * unit) > unit / 2:
        return min(unit / spread, 1) / 30  # it has more decimals than any row of data
    levels = len(np.unique(sample))
    return min(max(unit / spread, 1 / levels if 2 * levels <= len(sample) else 0), 1)


def _agrees(shown: float, unit: float, values: Floats, name: str) -> bool:
    if len(values) < 2:
        return name in ("sums", "means") and shown == values[0]
    expected = STATISTICS[name][1](values)
    slack = 0.51 * unit + 1e-12 * abs(expected)
    if name == "sums":  # the rows may be shown with fewer decimals than were added up
        slack = max(slack, min(0.6 * unit * len(values) ** 0.5, 2e-3 * abs(expected)))
    return bool(abs(shown - expected) <= slack)


def last_places(values: Floats) -> Floats:
    """The worth of each value's last decimal place: 0.01 for 5.16, and 1 for 60."""
    units = np.full(values.shape, 1e-9)
    for places in range(8, -1, -1):
        units[values.round(places) == values] = 10.0**-places
    return units


def _typed_unit(column: Column, row: int) -> float:
    """As above, but 61.0 is known to a tenth."""
    zeros = re.search(r"[.,](\d?0)\D*$", column.cell(row))
    return min(
        float(last_places(column.values[row : row + 1])[0]), 10.0 ** -len(zeros[1] if zeros else "")
    )
