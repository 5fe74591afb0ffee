"""A trial: plain least squares on some of a problem's rows, perhaps with other terms.

The checks ask "what if this row were left out, or that term added?", and a trial answers.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from regression.checks import Floats, InputError, Ints
from regression.linear.inference import LeastSquares
from regression.linear.least_squares import solve
from regression.linear.problem import Problem
from regression.linear.terms import Terms
from regression.validation.fits import on_rows

SAMPLE = 2000  # rows enough to show any pattern that is large enough to matter


@dataclass(frozen=True, eq=False)
class Trial:
    whole: Problem
    rows: Ints  # of the whole, rising
    fit: LeastSquares

    @classmethod
    def first(cls, exact: LeastSquares) -> "Trial | None":
        """The model on a fixed sample. A penalty is set aside: it leaves a pattern on purpose."""
        whole, rows = exact.problem, sample_rows(exact.problem)
        start = cls(whole, rows, exact)
        if len(rows) == whole.rows and not whole.penalty:
            return start
        if whole.penalty and whole.size >= whole.rows:
            return None
        degrees = range(whole.terms.degree, 0, -1)  # a penalty allows powers that say nothing new
        trials = (start.changed(terms=replace(whole.terms, degree=degree)) for degree in degrees)
        return next(filter(None, trials), None)

    def changed(self, rows: Ints | None = None, terms: Terms | None = None) -> "Trial | None":
        """None if those rows cannot support those terms."""
        rows = self.rows if rows is None else rows
        with suppress(InputError):
            return Trial(self.whole, rows, solve(on_rows(self.whole, rows, terms or self.terms, 0)))
        return None

    def without(self, rows: Ints) -> "Trial | None":
        kept = self.rows[~np.isin(self.rows, rows)] if len(rows) else self.rows
        return self if len(kept) == len(self.rows) else self.changed(kept)

    @property
    def terms(self) -> Terms:
        return self.fit.problem.terms

    @property
    def freedom(self) -> int:
        return self.fit.degrees_of_freedom

    @property
    def rank(self) -> int:
        return len(self.rows) - self.freedom

    @cached_property
    def amounts(self) -> dict[int, Floats]:
        """Each input that is no category, as it enters the model: itself, or its log."""
        problem = self.fit.problem
        factors = (term[0][0] for term in problem.design.terms if len(term) == 1 == term[0][1])
        return {f.column: f(problem.X) for f in factors if f.is_amount}

    @cached_property
    def basis(self) -> Floats:
        """Orthonormal columns that span the design matrix."""
        return self.fit.problem.A(self.fit.problem.X) @ self.fit.inverse

    def unexplained(self, columns: Floats) -> Floats:
        """What the model's terms cannot imitate of these columns."""
        return columns - self.basis @ (self.basis.T @ columns)

    @cached_property
    def slack(self) -> Floats:
        """1 - leverage"""
        return np.maximum(1 - self.fit.leverages, 1e-9)

    def errors_at(self, rows: Ints | slice) -> Floats:
        """For any rows of the whole, on the scale that was fitted."""
        problem, y = self.fit.problem, self.whole.outcome[rows]
        return (np.log(y) if problem.log_y else y) - problem.A(self.whole.X[rows]) @ self.fit.beta

    @cached_property
    def rounding(self) -> float:
        """The size of residual that the rounding of y could explain."""
        problem = self.fit.problem
        y = problem.y[:: len(problem.y) // 200 + 1]
        spread = median(np.abs(y - median(y))) or float(problem.deviations[-1])
        last_digits = 10.0 ** (np.floor(np.log10(spread or 1)) - np.arange(1, 5))
        steps = y[:, None] / last_digits
        written = last_digits[(np.abs(steps - steps.round()) < 1e-6).all(axis=0)]
        fine_steps = len(np.unique(y)) > 10  # a score from 1 to 5 is not a rounded measurement
        return max(1e-4 * spread, 0.35 * written.max(initial=0) * fine_steps)

    @property
    def perfect(self) -> bool:
        return self.fit.residual_squares <= self.rounding**2 * len(self.rows)


def median(values: Floats) -> float:
    """The upper one, if there are two."""
    return float(np.partition(values, len(values) // 2)[len(values) // 2])


def ranks(values: Floats) -> Floats:
    """From 0 to 1. Equal values share a rank."""
    _, place, counts = np.unique(values, return_inverse=True, return_counts=True)
    return ((counts.cumsum() - counts / 2) / len(values))[place]


def chance(f: Any, added: Any, freedom: Any) -> Any:
    """The p-value of an F statistic."""
    from scipy.special import fdtrc  # slow to import, and a plain fit does not need it

    return fdtrc(added, freedom, f)


def sample_rows(problem: Problem) -> Ints:
    """Random rows, and a few of any level or value that those would miss."""
    size = max(SAMPLE, 5 * problem.size)
    if problem.rows <= 1.5 * size:
        return np.arange(problem.rows)
    rows = np.random.default_rng(0).choice(problem.rows, size, replace=False)
    parts = [rows]
    for j, column in enumerate(problem.X.T):
        seen = column[rows]
        for level in problem.design.levels.get(j, {}).values():
            if np.count_nonzero(seen == level) < 5:
                parts.append(np.flatnonzero(column == level)[:10])
        if j not in problem.design.levels and np.count_nonzero(seen != median(seen)) < 5:
            parts.append(np.flatnonzero(column != median(seen))[:10])
    return np.unique(np.concatenate(parts))
