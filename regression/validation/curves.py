"""The error on training rows and on unseen rows, as a model is made more or less flexible.

The first only falls as the model bends more. The second falls and then rises: that is overfitting.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import comb

import numpy as np

from regression import limits
from regression.checks import Floats, InputError
from regression.linear.problem import Problem
from regression.validation import triangles
from regression.validation.fits import baseline_mse, on_rows, pooled
from regression.validation.splits import Splits

PENALTIES = (0, *(float(f"{digit}e{power}") for power in range(-4, 4) for digit in (1, 3)), 1e4)
MOST_TERMS = 130  # a degree with more is drawn only if it is the current one
SECONDS = 0.1  # about the most for a curve's splits, and a quarter of that for reading its rows


@dataclass(frozen=True, eq=False)
class Curve:
    """Mean squared errors in y's units. NaN marks a model that some split cannot support."""

    values: tuple[float, ...]  # the degrees or the penalties, rising
    mse: Floats
    train_mse: Floats
    baseline_mse: float
    best: float | None  # the value with the least error on unseen rows
    rows: int  # that it was drawn from
    sampled: bool  # whether rows or splits were left out, to save time


def degree_curve(problem: Problem, splits: Splits) -> Curve:
    """From degree 1 to the highest that the rows allow, at the problem's penalty."""
    top = _highest_degree(problem, problem.rows - splits.tests.shape[1])
    size = max(problem.size, min(_size_at(problem, top), MOST_TERMS))
    sample, some = _affordable(problem, splits, size)
    widest = sample
    for degree in range(top, problem.terms.degree, -1):
        with suppress(InputError):  # a power may overflow
            widest = _changed(sample, degree, problem.penalty)
            break
    degrees = range(1, max(*widest.design.degrees, problem.terms.degree) + 1)
    sizes = np.searchsorted(widest.design.degrees, degrees, side="right") + problem.intercept
    stack = triangles.Stack(widest, some)
    errors = pooled(stack.squared_errors(stack.nested_fits(sizes.tolist())), widest, some)
    shown = max(problem.terms.degree, np.isfinite(errors[1]).sum())
    return _curve(degrees[:shown], errors[:, :shown], sample, some, some is not splits)


def penalty_curve(problem: Problem, splits: Splits, ladder: Sequence[float] = PENALTIES) -> Curve:
    """Over the ladder, no penalty and the problem's own, at the problem's degree."""
    penalties = sorted({0, *ladder, problem.penalty})
    sample, some = _affordable(problem, splits, problem.size)
    errors, degree = np.full((2, len(penalties)), np.nan), problem.terms.degree
    with suppress(InputError):  # the degree may need a penalty
        stack = triangles.Stack(plain := _changed(sample, degree, 0), some)
        errors[:, :1] = pooled(stack.squared_errors(stack.nested_fits([plain.size])), plain, some)
    with suppress(InputError):  # raw powers may overflow
        stack = triangles.Stack(raw := _changed(sample, degree, problem.penalty or 1), some)
        betas = stack.ridge_fits(np.array(penalties[1:]))
        errors[:, 1:] = pooled(stack.squared_errors(betas), raw, some)
    return _curve(penalties, errors, sample, some, some is not splits)


def _curve(
    values: Sequence[float], errors: Floats, problem: Problem, splits: Splits, sampled: bool
) -> Curve:
    train_mse, mse = errors
    best = None
    if np.isfinite(mse).any():  # of those that differ only by rounding, the first
        best = values[int(np.argmax(mse <= np.nanmin(mse) * (1 + 1e-9)))]
    baseline = baseline_mse(problem.outcome, splits)
    return Curve(tuple(values), mse, train_mse, baseline, best, problem.rows, sampled)


def _changed(problem: Problem, degree: int, penalty: float) -> Problem:
    if (degree, penalty) == (problem.terms.degree, problem.penalty):
        return problem
    terms, inputs = replace(problem.terms, degree=degree), problem.design.inputs
    return Problem(
        problem.X, problem.outcome, inputs, problem.target, terms, penalty, problem.intercept
    )


def _size_at(problem: Problem, degree: int) -> int:
    """The number of coefficients, at most."""
    amounts = len(problem.design.amounts)
    at_one = problem.intercept + problem.design.degrees.count(1)
    return at_one + comb(amounts + degree, degree) - 1 - amounts


def _highest_degree(problem: Problem, training_rows: int) -> int:
    if not (amounts := problem.design.amounts):
        return 1
    most, top = MOST_TERMS, limits.DEGREE
    if not problem.penalty:
        most = min(most, training_rows)
        some = problem.X[:: problem.rows // 5000 + 1]
        top = min(top, sum(len(np.unique(some[:, j])) - 1 for j in amounts))
    return max((d for d in range(1, top + 1) if _size_at(problem, d) <= most), default=1)


def _affordable(problem: Problem, splits: Splits, size: int) -> tuple[Problem, Splits]:
    """A fixed sample of the rows, each in the splits that it was in; and of too many passes."""
    most = max(int(SECONDS / triangles.seconds_for_a_split(size)), 10)
    folds = splits.is_partition
    for_each_row = triangles.seconds_to_condense(1, size)
    if not folds:  # shuffled passes each read all the rows
        splits = splits[:50] if len(splits) > 50 else splits
        for_each_row *= len(splits)
    for_each_row += problem.log_y * 1e-7 * min(len(splits), most)
    rows = max(int(SECONDS / 4 / for_each_row), 5 * size, 500)

    if len(splits) > most and folds:  # joining folds still cuts no group
        padded = np.pad(splits.tests, ((0, -len(splits) % 10), (0, 0)), constant_values=-1)
        splits = Splits(problem.rows, np.array([padded[k::10].ravel() for k in range(10)]), True)
    elif len(splits) > most:
        splits = splits[:most]
    if problem.rows <= rows:
        return problem, splits
    chosen = np.sort(np.random.default_rng(0).choice(problem.rows, rows, replace=False))
    place = np.full(problem.rows + 1, -1, np.int32)
    place[chosen] = np.arange(rows)
    tests = [line[line >= 0] for line in place[splits.tests]]
    tests = [line for line in tests if len(line)]
    packed = np.full((len(tests), max(map(len, tests))), -1, np.int32)
    for line, test in zip(packed, tests, strict=True):
        line[: len(test)] = test
    try:
        return on_rows(problem, chosen), Splits(rows, packed, splits.disjoint)
    except InputError:  # the sample lacks the few rows in which a column varies
        triangles.work(problem, splits).check("This curve", "use fewer folds, passes or terms")
        return problem, splits
