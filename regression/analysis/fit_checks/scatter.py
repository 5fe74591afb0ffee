"""Whether the residuals spread more in some places than in others (Glejser's test).

The size of the residuals is fitted to the ranks of the fitted values and of each input, and to
the levels of each category.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from regression.analysis.fit_checks import serial
from regression.analysis.fit_checks.trial import Trial, chance, ranks
from regression.checks import Floats, Ints
from regression.formats import rough

CHANCE = 0.004
MATTERS = 1.7  # the scatter in the widest quarter of the rows, over that in the narrowest


@dataclass(frozen=True, eq=False)
class Fan:
    trial: Trial
    column: int | None  # the input that the scatter follows, or None for the fitted values
    places: Floats  # the middle of each quarter of the rows; or each level
    spreads: Floats  # the mean size of the residuals there

    def relative_spread(self, rows: Ints) -> Floats:
        """At any rows of the whole table. A scatter that widens towards an end goes on widening."""
        X, places, spreads = self.trial.whole.X[rows], self.places, self.spreads
        fit = self.trial.fit
        x = fit.problem.A(X) @ fit.beta if self.column is None else X[:, self.column]
        slope = (spreads[-1] - spreads[0]) / (places[-1] - places[0])
        beyond = np.maximum(slope * (x - x.clip(places[0], places[-1])), 0)
        spread = np.interp(x, places, spreads) + beyond
        return np.maximum(spread / np.abs(fit.residuals).mean(), 0.5)

    @property
    def sentence(self) -> str:
        problem, wide, narrow = self.trial.whole, self.spreads.argmax(), self.spreads.argmin()
        one = None if self.column is None else problem.design.inputs[self.column]
        subject = f"“{one.name}”" if one else f"the fitted “{problem.target}”"
        if one and (self.column in problem.design.levels or len(self.places) == 2):
            ends = [one.show(self.places[k]) for k in (wide, narrow)]
            ends = [f"“{end}”" if one.kind == "category" else f"about {end}" for end in ends]
        else:
            words = ["low", *["middling"] * (len(self.places) - 2), "high"]
            ends = [words[wide], words[narrow].replace(words[wide], "not")]
        ratio = self.spreads[wide] / max(self.spreads[narrow], 1e-3 * self.spreads[wide])
        times = "far wider" if ratio > 50 else f"about {rough(ratio, 2)} times as wide"
        return (
            f"The scatter is {times} where {subject} is {ends[0]} {'than' if ratio > 50 else 'as'} "
            f"where it is {ends[1]}, so the standard errors and intervals are unreliable."
        )


def can_check(trial: Trial) -> bool:
    return trial.freedom >= 15


def find(trial: Trial, residuals: Floats | None = None) -> Fan | None:
    """In the trial's own residuals, unless others are given for its rows."""
    if not can_check(trial) or trial.perfect:
        return None
    free = trial.slack > 0.01  # the fit is bound to pass close to the other rows
    e = trial.fit.residuals if residuals is None else residuals
    sizes = (np.abs(e) / np.sqrt(trial.slack))[free]
    drivers = [(j, x[free]) for j, x in _drivers(trial)]
    levels = trial.fit.problem.design.levels
    worth = _worth(trial, e)
    tests = [(_p(x, sizes, j in levels, worth), j, x) for j, x in drivers]
    for p, j, x in sorted(tests, key=lambda test: test[0]):
        # Half of the chance goes to the fitted values, where a fan most often shows.
        share = 1 if len(tests) == 1 else 0.5 if j is None else 0.5 / (len(tests) - 1)
        if p > CHANCE * share:
            continue
        parts = x if j in levels else (4 * ranks(x)).astype(int)
        _, part, counts = np.unique(parts, return_inverse=True, return_counts=True)
        full = counts >= 4
        places, spreads = ((np.bincount(part, v) / counts)[full] for v in (x, sizes))
        if len(spreads) > 1 and _matters(spreads, counts[full]):
            return Fan(trial, j, places.round(9) if j in levels else places, spreads)
    return None


def _drivers(trial: Trial) -> Iterator[tuple[int | None, Floats]]:
    X = trial.fit.problem.X
    yield from enumerate(X.T)
    if X.shape[1] > 1:
        yield None, trial.fit.fitted


def _worth(trial: Trial, e: Floats) -> float:
    """Rows whose errors drift together say less than as many independent ones."""
    rho = float(e[1:] @ e[:-1] / (e @ e))
    return 1 if rho < serial.MATTERS or serial.sorted_by_y(trial) else (1 - rho**2) / (1 + rho**2)


def _p(x: Floats, sizes: Floats, by_level: bool, worth: float) -> float:
    """The chance of so strong a pattern in the sizes: by level; or a trend, or a bow."""
    rows, e = len(x), sizes - sizes.mean()
    if not (total := e @ e) or x.min() == x.max():
        return 1

    def p(explained: float, added: int) -> float:
        freedom = rows - 1 - added
        left = max(total - explained, 1e-12 * total)
        return float(chance(worth * explained / added / (left / freedom), added, freedom))

    if by_level:
        _, level, counts = np.unique(x, return_inverse=True, return_counts=True)
        full = counts >= 4
        between = (np.bincount(level, e) ** 2 / counts)[full].sum()
        return p(between, max(full.sum() - full.all(), 1))
    trend = ranks(x) - 0.5
    bow = trend**2 - np.mean(trend**2)
    bow -= trend * (bow @ trend) / (trend @ trend)
    along = (trend @ e) ** 2 / (trend @ trend)
    across = (bow @ e) ** 2 / max(bow @ bow, 1e-9)
    return min(p(along, 1) / 0.8, p(along + across, 2) / 0.2)


def _matters(spreads: Floats, counts: Ints) -> bool:
    """By quarters of the rows, so that chance in one small level of many does not count."""
    ordered = np.sort(np.repeat(spreads, counts))
    quarter = max(len(ordered) // 4, 1)
    return bool(ordered[-quarter:].mean() > MATTERS * ordered[:quarter].mean())
