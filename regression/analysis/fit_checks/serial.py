"""Whether each row's residual resembles the next one's, as in measurements taken over time."""

import numpy as np

from regression.analysis.fit_checks.trial import Trial
from regression.checks import Flags, Floats, Ints
from regression.concerns import Concern
from regression.tables import FitData

UNLIKELY = 2.75  # standard errors, which chance exceeds 3 times in 1,000
MATTERS = 0.3  # the variance of a trend is then nearly twice what the fit reports


def can_check(trial: Trial) -> bool:
    return trial.freedom >= 15 and not sorted_by_y(trial)


def sorted_by_y(trial: Trial) -> bool:
    """Throughout, or within each value of an input. Neighbours are then alike by design."""
    X, steps = trial.whole.X[:3000], np.diff(trial.whole.outcome[:3000])
    moves = np.diff(X, axis=0)
    if ((moves > 0).all(axis=0) | (moves < 0).all(axis=0)).any():
        return False  # in the order of an input, such as time, which y merely follows

    def one_way(steps: Floats, share: float) -> bool:
        up, down = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
        return bool(max(up, down) >= max(share * (up + down), 10))

    y = np.diff(trial.fit.problem.y)
    ties = (tied for tied in (moves == 0).T if tied.mean() > 0.3)
    throughout = y.min() >= 0 or y.max() <= 0 or one_way(steps, 0.9)
    return bool(throughout) or any(one_way(steps[tied], 1) for tied in ties)


def in_order(X: Floats) -> Flags:
    """For each column, whether the rows are sorted by it."""
    moves = np.diff(X, axis=0)
    return np.logical_or((moves >= 0).all(axis=0), (moves <= 0).all(axis=0))


def correlation(trial: Trial, outliers: Ints) -> float | None:
    """Between neighbours' residuals, if it is both beyond chance and large enough to matter."""
    if trial.perfect:
        return None
    paired = (trial.rows + 1 < trial.whole.rows) & ~np.isin(trial.rows + 1, outliers)
    e, following = trial.fit.residuals[paired], trial.errors_at(trial.rows[paired] + 1)
    products = e * following
    size = np.sqrt(e @ e) * np.sqrt(following @ following)
    # Where the scatter is uneven, a few large products can add up by chance.
    unlikely = products.sum() > UNLIKELY * max(
        size / np.sqrt(len(e)), 0.8 * np.hypot.reduce(products)
    )
    return float(products.sum() / size) if unlikely and products.sum() > MATTERS * size else None


def concern(data: FitData, correlation: float) -> Concern:
    flattering = "the intervals and shuffled validation" if data.group is None else "the intervals"
    return Concern(
        "serial",
        f"Neighbouring rows move together (the errors in “{data.target.name}” have a "
        f"correlation of {min(correlation, 0.99):.2f} from row to row), so {flattering} flatter "
        "the fit.",
    )
