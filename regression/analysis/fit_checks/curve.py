"""Whether the residuals follow a curve in some input.

Each input is given ever more flexible curves: a square, a cube, and then cosines of its rank,
which can follow any shape. An F test asks whether they explain more than chance would.
"""

from collections.abc import Iterator

import numpy as np

from regression.analysis.fit_checks import serial
from regression.analysis.fit_checks.trial import Trial, chance, ranks
from regression.checks import Floats, Ints
from regression.linear import factoring
from regression.linear.design import month_of

CHANCE = 0.006  # shared among the inputs and the sizes of curve
MATTERS = 0.05  # of the residuals' squares
SLIGHT = 0.001  # of y's squares: what may be left of a curve that already has its terms
SIZES = (1, 2, 4, 8, 16)
MOST_INPUTS = 8  # of more, only the most promising get the full test


def can_check(trial: Trial) -> bool:
    return trial.freedom >= 4 and any(
        ((x > x.min()) & (x < x.max())).any() for x in trial.amounts.values()
    )


def bent_inputs(trial: Trial, among: list[int] | None = None) -> list[int]:
    """The inputs whose curve the fit misses, the strongest first."""
    if trial.freedom < 4 or trial.perfect:
        return []
    inputs, fit = among or list(trial.amounts), trial.fit
    if len(inputs) > MOST_INPUTS:
        inputs = sorted(inputs, key=lambda j: -_promise(trial.amounts[j], fit.residuals))
    shares = {}
    for j in inputs[:MOST_INPUTS]:
        if j in trial.amounts:  # it may have become a category
            share = max(_share(trial, *curves) for curves in _curves(trial, j))
            slight = (
                is_curved(trial, j) and share * fit.residual_squares < SLIGHT * fit.total_squares
            )
            if share > MATTERS and not slight:
                shares[j] = share
    return sorted(shares, key=lambda j: -shares[j])


def is_curved(trial: Trial, j: int) -> bool:
    """Whether the model already bends in this input."""
    problem = trial.fit.problem
    factors = (pair for term in problem.design.terms for pair in term if pair[0].column == j)
    return any(power > 1 or factor.kind == "log" for factor, power in factors)


def _curves(trial: Trial, j: int) -> Iterator[tuple[Floats, tuple[int, ...]]]:
    """Columns to add, and how many of them to try."""
    x = trial.amounts[j]
    z = (x - x.mean()) / (np.ptp(x) or 1)
    waves = np.arange(2, min(max(SIZES), trial.freedom // 3, len(np.unique(x))))
    cosines = np.cos(np.pi * np.outer(waves, ranks(x)))
    yield np.vstack([z * z, z * z * z, cosines]).T, SIZES
    if trial.whole.design.inputs[j].kind == "date" and np.ptp(x) > 600 and trial.freedom > 20:
        yield (month_of(x)[:, None] == np.arange(12)).astype(float), (12,)


def _share(trial: Trial, columns: Floats, sizes: tuple[int, ...]) -> float:
    """The most of the residuals' squares that the columns explain, where it is beyond chance."""
    Q = new_directions(trial, columns)
    if not Q.shape[1]:
        return 0
    e, added = trial.fit.residuals, np.unique(np.minimum(sizes, Q.shape[1]))
    first = np.arange(Q.shape[1])[:, None] < added  # which columns each size of curve has
    along, freedom = Q.T @ e, trial.freedom - added
    left, weights = e[:, None] - Q @ (along[:, None] * first), Q**2 @ first
    explained, squares = along**2 @ first, np.maximum((left**2).sum(axis=0), 1e-20 * (e @ e))

    allowed = CHANCE / (len(added) * len(trial.amounts))

    # Uneven scatter fakes a curve, so the noise is also measured where the curve has its freedom.
    slack = np.maximum(trial.slack[:, None] - weights, 1e-9)
    local = (weights * left**2 / slack).sum(axis=0) / added
    real = (
        chance(explained / added / np.maximum(squares / freedom, local), added, freedom) < allowed
    )

    # So do errors that drift, which shows in what even the freest curve leaves. A faint drift
    # there cannot account for residuals that are all but the same from row to row.
    last, rows = left[:, -1], len(e)
    drift = last[1:] @ last[:-1] / squares[-1] + 1 - freedom[-1] / rows  # 0 by chance
    needed = max(2 / np.sqrt(rows), 0.4 * (e[1:] @ e[:-1] / (e @ e)) ** 2)
    if real.any() and drift > needed and not serial.sorted_by_y(trial):
        real &= _chance_with_drift(trial, Q, added) < allowed

    shares = 1 - (squares / freedom) / (e @ e / trial.freedom)
    return float(shares[real].max(initial=0))


def _chance_with_drift(trial: Trial, Q: Floats, added: Ints) -> Floats:
    """The same F test, on what each row adds to ρ times the row before (Prais and Winsten)."""
    e = trial.fit.residuals
    rho = np.clip(e[1:] @ e[:-1] / (e[1:-1] @ e[1:-1] or 1), 0, 0.999)
    table = np.column_stack([trial.basis, Q, e])
    apart = np.sqrt(1 + rho**2 * (np.diff(trial.rows) - 1))[:, None]  # a sample skips rows
    table = np.vstack([np.sqrt(1 - rho**2) * table[0], (table[1:] - rho * table[:-1]) / apart])
    parts = factoring.triangle(table)[trial.basis.shape[1] :, -1] ** 2
    explained, freedom = parts.cumsum()[added - 1], trial.freedom - added
    left = np.maximum(parts.sum() - explained, 1e-15 * parts.sum())
    return chance(explained / added / (left / freedom), added, freedom)


def new_directions(trial: Trial, columns: Floats) -> Floats:
    """Orthonormal columns for what each in turn adds to the model, if it adds anything."""
    unexplained, sizes = trial.unexplained(columns), np.linalg.norm(columns, axis=0)
    new = np.linalg.norm(unexplained, axis=0) > 1e-7 * sizes
    Q, R = np.linalg.qr(unexplained[:, new])
    if (adds := np.abs(R.diagonal()) > 1e-7 * sizes[new]).all():
        return Q
    return np.linalg.qr(unexplained[:, new][:, adds])[0]


def _promise(x: Floats, e: Floats) -> float:
    """The squares that a staircase of eight steps explains."""
    step = (8 * ranks(x)).astype(int)
    return float((np.bincount(step, e) ** 2 / np.maximum(np.bincount(step), 1)).sum())
