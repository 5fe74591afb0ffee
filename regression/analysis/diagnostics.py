"""Whether a straight-line fit deserves trust: what its residuals show.

A fault is reported only when it is both unlikely by chance and large enough to matter, since on
a big table every tiny departure is "significant".
"""

from dataclasses import dataclass

import numpy as np

from regression.checks import Floats, Ints
from regression.linear.least_squares import LeastSquares, fit_least_squares, two_sided_p

UNLIKELY = 0.001
MATTERS = 0.1  # as a share of the squares that a pattern explains


@dataclass(frozen=True, eq=False)
class Diagnosis:
    fitted: Floats
    residuals: Floats
    leverage: Floats
    influence: Floats  # Cook's distance; infinite where one row alone fixes a coefficient
    most_influential: Ints  # up to five rows, the strongest first
    pivot: int | None  # a row without which a coefficient could not be found
    outlier: int | None  # a row that lies off the others' line, and drags the fit with it
    curved: bool
    fanned: bool  # the residuals' spread changes along the fit


def diagnose(fit: LeastSquares, X: Floats, y: Floats) -> Diagnosis:
    fitted, leverage = fit.predict(X), fit.leverage(X)
    freedom, estimated = fit.degrees_of_freedom, fit.rows - fit.degrees_of_freedom
    residuals = y - fitted if fit.residual_squares else np.zeros_like(y)

    # Cook's distance: D = r² · h / ((1 - h) · coefficients), with r the standardised residual.
    alone = leverage > 1 - 1e-9
    residuals[alone] = 0  # the fit passes through such a row
    slack = np.where(alone, 1, 1 - leverage)
    r2 = residuals**2 / slack * freedom / (fit.residual_squares or 1)
    influence = np.where(alone, np.inf, r2 * leverage / (slack * estimated))
    top = np.argpartition(-influence, min(4, len(y) - 1))[:5]
    top = top[np.argsort(-influence[top], kind="stable")]
    top = top[influence[top] > 0]

    pivot = outlier = None
    curved = fanned = False
    if freedom > 0 and leverage.max() > 0.99:
        pivot = int(leverage.argmax())
    if freedom > 2 and fit.residual_squares:
        worst = top[0]
        # The same residual, measured against the fit to all the other rows.
        t = np.sqrt(r2[worst] * (freedom - 1) / max(freedom - r2[worst], 1e-12))
        if influence[worst] > 0.5 and two_sided_p(t, freedom - 1) * len(y) < 10 * UNLIKELY:
            outlier = int(worst)
        elif np.ptp(fitted) > 1e-9 * np.ptp(y):
            along = (fitted - fitted.mean()) / fitted.std()
            unit = residuals / residuals.std()
            curved = _follows(unit, _bend(fit, X, along**2))  # Ramsey's test
            fanned = not curved and _follows(np.abs(unit), along)  # Glejser's test
        else:  # a flat line may be the best one through a symmetric curve
            curved = _follows(residuals / residuals.std(), _bend(fit, X, leverage))
    return Diagnosis(fitted, residuals, leverage, influence, top, pivot, outlier, curved, fanned)


def _bend(fit: LeastSquares, X: Floats, curve: Floats) -> Floats:
    """The part of `curve` that no straight-line fit on X can imitate."""
    centred = X - fit.centre
    beta = fit.inverse @ (fit.inverse.T @ np.concatenate([[curve.sum()], curve @ centred]))
    return (curve - beta[0] - centred @ beta[1:]) / curve.max()


def _follows(values: Floats, pattern: Floats) -> bool:
    if np.ptp(pattern) < 1e-8:
        return False
    trend = fit_least_squares(pattern, values)
    return bool(trend.r_squared > MATTERS and trend.p_values[1] < UNLIKELY)
