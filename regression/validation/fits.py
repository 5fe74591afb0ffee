"""How well a least-squares fit predicts rows that it has not seen.

`refitted` is the definition: fit on the training rows, predict, score. `validate` gets the same
errors sooner, from the leverages or from `triangles`, and refits only where those fall short.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from regression import limits
from regression.checks import Floats, InputError, Ints, check_same_order, check_whole
from regression.formats import count, number
from regression.inputs import find_level
from regression.linear.least_squares import solve
from regression.linear.problem import ROUNDING, Problem
from regression.linear.terms import Terms
from regression.validation import triangles
from regression.validation.splits import Splits, as_groups, k_fold, shuffled

FOLDS = 10
_WAY_OUT = "use fewer folds, passes or terms"


@dataclass(frozen=True, repr=False)
class FitValidation:
    """Mean squared errors in y's own units, pooled over the splits.

    They are NaN if the training rows of some split cannot support the model.
    """

    mse: float  # on the test rows
    train_mse: float
    baseline_mse: float  # on the test rows, from predicting the training rows' mean
    splits: int

    @property
    def r_squared(self) -> float:
        """The share of the baseline's error that the model removes. Below 0, the mean is better."""
        return 1 - self.mse / self.baseline_mse if self.baseline_mse else np.nan

    def __repr__(self) -> str:
        return (
            f"FitValidation(mse = {number(self.mse)} on unseen rows and {number(self.train_mse)} "
            f"in training; R² = {number(self.r_squared)}; {count(self.splits, 'split')})"
        )


def validate_fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    folds: int = FOLDS,
    passes: int | None = None,
    split: float = 0.72,
    groups: ArrayLike | None = None,
    seed: int = 0,
    penalty: float = 0,
    terms: Terms | None = None,
) -> FitValidation:
    """The error on unseen rows, by k-fold cross-validation. `folds=len(X)` is leave-one-out.

    With `passes`, that many shuffles each train on the share `split` instead. Rows with the same
    value in `groups` all train or all test.

    >>> validate_fit([1, 2, 3, 4], [1, 3, 2, 4])
    FitValidation(mse = 1.327 on unseen rows and 0.3571 in training; R² = 0.4031; 4 splits)
    """
    check_same_order(X, groups, "groups")
    problem = Problem.of(X, y, terms, penalty)
    codes = as_groups(groups, problem.rows)
    return validate(problem, splits_for(problem.rows, folds, passes, split, codes, seed))


def splits_for(
    rows: int,
    folds: int = FOLDS,
    passes: int | None = None,
    split: float = 0.72,
    groups: Ints | None = None,
    seed: int = 0,
) -> Splits:
    """With fewer rows or groups than the usual ten folds, each is left out in turn."""
    check_whole(seed, "The seed", 0, limits.SEED)
    if passes is not None:
        check_whole(passes, "The number of passes", 1, limits.PASSES)
        work = limits.Work(2e-8 * passes * rows, 12 * passes * rows)
        work.check(f"Shuffling {rows:,} rows {passes:,} times", "use fewer passes")
        return shuffled(rows, passes, split, groups=groups, seed=seed)
    check_whole(folds, "The number of folds", 2, limits.ROWS)
    if folds == FOLDS:
        folds = max(2, min(folds, rows if groups is None else len(np.unique(groups))))
    return k_fold(rows, folds, groups=groups, seed=seed)


def validate(problem: Problem, splits: Splits) -> FitValidation:
    exact = None if problem.penalty else solve(problem)  # refuses what no rows could support
    if exact and splits.tests.shape[1] == 1 and problem.intercept and not problem.log_y:
        # Left out, a row's error is e / (1 - h), and the others' squares fall by e² / (1 - h).
        rows = splits.tests[:, 0]
        e, slack = exact.residuals[rows], 1 - exact.leverages[rows]
        slack[slack < 1e-6] = np.nan  # this row alone fixes a coefficient
        squares = np.array([exact.residual_squares - e**2 / slack, (e / slack) ** 2]).clip(0)
    else:
        triangles.work(problem, splits).check("This validation", _WAY_OUT)
        stack = triangles.Stack(problem, splits)
        squares = stack.squared_errors(stack.nested_fits([problem.size]))[..., 0]

    if (unanswered := np.isnan(squares).any(axis=0)).any():
        squares[:, unanswered] = refitted(problem, Splits(splits.rows, splits.tests[unanswered]))
    train_mse, mse = pooled(squares, problem, splits).tolist()
    return FitValidation(mse, train_mse, baseline_mse(problem.outcome, splits), len(splits))


def refitted(problem: Problem, splits: Splits) -> Floats:
    """(2, splits): the sum of squared errors on each split's training rows and test rows."""
    seconds = len(splits) * (1e-3 + triangles.seconds_to_condense(problem.rows, problem.size))
    limits.Work(seconds, 0).check("This validation", _WAY_OUT)
    X, y = problem.X, problem.outcome
    squares = np.full((2, len(splits)), np.nan)
    for k, (train, test) in enumerate(splits):  # split
        try:
            model = solve(on_rows(problem, train))  # fit
            predicted = model.at(X)  # predict
        except InputError:  # these rows cannot support the model, so there is no pooled error
            break
        with np.errstate(over="ignore"):
            errors = (y - predicted) ** 2  # score
            squares[:, k] = errors[train].sum(), errors[test].sum()
    return squares


def on_rows(
    problem: Problem, rows: Ints, terms: Terms | None = None, penalty: float | None = None
) -> Problem:
    """The problem with its terms, or those given, learnt from these rows alone."""
    X, y, inputs = problem.X[rows], problem.outcome[rows], problem.design.inputs
    terms, penalty = terms or problem.terms, problem.penalty if penalty is None else penalty
    if terms.references:
        present = {
            inputs[j].name: [level for level, value in levels.items() if value in X[:, j]]
            for j, levels in problem.design.levels.items()
        }
        seen = [pair for pair in terms.references if find_level(pair[1], present[pair[0]])]
        terms = replace(terms, references=tuple(seen))
    return Problem(X, y, inputs, problem.target, terms, penalty, problem.intercept)


def pooled(squares: Floats, problem: Problem, splits: Splits) -> Floats:
    """(2, splits, ...) sums of squares -> (2, ...) mean squares."""
    tested = int(splits.test_counts.sum())
    with np.errstate(over="ignore"):
        train, test = squares.sum(axis=1)
    means = np.array([train / (len(splits) * splits.rows - tested), test / tested])
    means[np.sqrt(means) <= 4 * ROUNDING * np.abs(problem.outcome[:1000]).mean()] = 0
    return np.where(np.isfinite(means), means, np.nan)


def baseline_mse(y: Floats, splits: Splits) -> float:
    y = np.append(y - y[0], 0)  # the padding of a split picks the 0
    tested, counts = y[splits.tests], splits.test_counts
    training_means = (y.sum() - tested.sum(axis=1)) / (splits.rows - counts)
    tested -= training_means[:, None]
    tested[splits.tests < 0] = 0
    return float(np.vdot(tested, tested) / counts.sum())
