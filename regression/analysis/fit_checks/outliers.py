"""Rows that lie far from the fit to all the others.

Outliers hide each other by dragging the fit, so suspects are first set aside, and then judged
against the fit to the rest. To count, they must be too far for chance, and clear of every other
row: the end of a long tail is no slip. Every row of the table is looked at.
"""

import numpy as np

from regression.analysis.fit_checks import scatter
from regression.analysis.fit_checks.trial import Trial, median
from regression.checks import Floats, Ints
from regression.concerns import Concern, Remedy
from regression.formats import listed, number
from regression.tables import FitData

CHANCE = 0.003  # of finding an outlier in a table of normal errors
GAP = 1.5  # an outlier is this many times further out than any row that is not one
TAIL = 4  # and the gap is this many times the length of the other rows' tail
MOST = 1 / 5  # more of the rows than this are a group, not slips
NONE = np.empty(0, np.intp)


def can_check(trial: Trial) -> bool:
    """In an outcome of yes and no, the rarer answer is no slip."""
    y = trial.fit.problem.y
    return trial.freedom >= 3 and bool(((y > y.min()) & (y < y.max())).any())


def find(trial: Trial) -> Ints:
    """Rows of the whole table, the furthest first."""
    if not can_check(trial):
        return NONE
    rest = _without_suspects(trial)
    rows = trial.rows
    if len(rows) < trial.whole.rows:
        reach = 3 * _sigma(rest)
        far = [
            part.start + np.flatnonzero(np.abs(rest.errors_at(part)) > reach)
            for part in trial.whole.chunks()
        ]
        rows = np.union1d(rows, np.concatenate(far))

    found = rows[_standing_out(_distances(rest, rows), rest)]
    for _ in range(3):  # the innocent suspects are back, so the scatter is no longer understated
        others = trial.without(found) if len(found) else None
        if not (others and others.fit.total_squares and others.freedom > 1):
            return NONE
        distances = _distances(others, rows)
        if fan := scatter.find(others):
            distances /= fan.relative_spread(rows)
        found, before = rows[_standing_out(distances, others)], found
        if set(found) == set(before):
            break
    return found


def concern(data: FitData, rows: Ints, others: Trial) -> Concern:
    lines = data.lines[rows].tolist()
    remedy = Remedy(f"Leave out {_lines(lines)}", data.table.reading.leaving_out(*lines))
    x, seen = data.X[rows[0]], others.fit.problem.X
    low, high = seen.min(axis=0), seen.max(axis=0)
    strays = [j for j in others.amounts if not 2 * low[j] - high[j] <= x[j] <= 2 * high[j] - low[j]]
    if strays:
        one, j = data.inputs[strays[0]], strays[0]
        detail = (
            f"“{one.name}” is {one.show(x[j])}, where the others run from {one.show(low[j])} to "
            f"{one.show(high[j])}"
            if len(seen) + len(rows) == len(data.y)
            else f"“{one.name}” is {one.show(x[j])}"
        )
    else:
        y, expected = float(data.y[rows[0]]), float(others.fit.at(x[None])[0])
        digits = 3 + int(np.log10(max(abs(y) / (abs(y - expected) or 1), 1)))
        detail = (
            f"“{data.target.name}” is {number(y, 9)}, where the other rows suggest "
            f"{number(expected, digits)}"
        )
    if len(lines) == 1:
        return Concern("outlier", f"Line {lines[0]} is an outlier: {detail}.", remedy)
    sentence = f"{_lines(lines).capitalize()} are outliers. On line {lines[0]}, {detail}."
    return Concern("outlier", sentence, remedy)


def _without_suspects(trial: Trial) -> Trial:
    """Without the rows far out in an input or in y, and then, round by round, the worst fitted."""
    most, rest = max(int(MOST * trial.freedom), 1), trial

    def fewer(badness: Floats, limit: float) -> Trial | None:
        """None if too few rows would be left, or a whole level would go."""
        worst = np.argsort(-badness)[:most]
        found = rest.without(rest.rows[worst[badness[worst] > limit]])
        enough = found and found.freedom >= max(trial.freedom / 2, 2)
        return found if found and enough and found.rank == rest.rank else None

    far_in_x = np.max(
        [np.zeros(len(trial.rows)), *map(_remoteness, trial.amounts.values())], axis=0
    )
    far = np.maximum(far_in_x, _remoteness(trial.fit.problem.y))
    rest = fewer(far, 4) or fewer(far_in_x, 4) or trial
    for _ in range(5):
        r = rest.fit.residuals / np.sqrt(rest.slack)
        r = np.abs(r - median(r))
        if rest.perfect or r.max() < 3.5 * 1.48 * median(r):  # 1.48 · the median is about σ
            break
        if not (better := fewer(r, 0.6 * r.max())):
            break
        rest = better
    return rest


def _remoteness(values: Floats) -> Floats:
    """The distance from the median, in interquartile ranges."""
    quarter = len(values) // 4
    low, middle, high = np.sort(values)[[quarter, len(values) // 2, -1 - quarter]]
    return np.abs(values - middle) / (high - low or np.inf)


def _distances(trial: Trial, rows: Ints) -> Floats:
    """|t| for each row, against the fit to the trial's rows apart from itself."""
    fit, X = trial.fit, trial.whole.X[rows]
    whitened = fit.problem.A(X) @ fit.inverse
    h, e = np.einsum("ij,ij->i", whitened, whitened), np.abs(trial.errors_at(rows))
    t = e / (_sigma(trial) * np.sqrt(1 + h))
    t[fit.breaks_dependence(X)] = t[list(fit.problem.design.refusals(X))] = 0

    inside = rows.searchsorted(trial.rows)
    r = e[inside] / np.sqrt(trial.slack)
    variance = (fit.residual_squares - r**2) / max(trial.freedom - 1, 1)
    t[inside] = r / np.sqrt(np.maximum(variance, trial.rounding**2 or 1)) * (trial.slack > 1e-6)
    return t


def _sigma(trial: Trial) -> float:
    return max(np.sqrt(trial.fit.residual_squares / max(trial.freedom, 1)), trial.rounding) or 1


def _standing_out(distances: Floats, trial: Trial) -> Ints:
    from scipy.special import stdtrit  # slow to import, and a plain fit does not need it

    rows = trial.whole.rows
    limit = -stdtrit(max(trial.freedom - 1, 2), CHANCE / (2 * rows))  # Bonferroni
    order = np.argsort(-distances)
    t, most = distances[order], max(int(MOST * (rows - trial.fit.problem.size)), 1)
    gaps = np.flatnonzero((t[:-1] > limit) & (t[:-1] > GAP * t[1:]))
    for k in gaps[gaps < most][::-1] + 1:
        tail = t[k : k + np.clip(rows // 8, 6, 50)]
        if t[k - 1] - t[k] > TAIL * (tail.mean() - tail[-1]):
            return order[:k]
    return NONE


def _lines(lines: list[int]) -> str:
    """
    >>> _lines([7]), _lines([7, 3]), _lines([9, 8, 7, 6, 5, 4])
    ('line 7', 'lines 3 and 7', 'lines 7, 8, 9 and 3 more')
    """
    named = len(lines) if len(lines) <= 5 else 3  # the furthest out
    numbers = map(str, [*sorted(lines[:named]), *lines[named:]])
    return f"line{'s' * (len(lines) > 1)} {listed(numbers, named + 1)}"
