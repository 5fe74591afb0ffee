"""Cross-validation: train on some rows, test on the others, many times over.

Passes are worked in chunks, each a few batched array operations: the training rows' moments, a
stack of models, their scores on the test rows.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regression import limits
from regression.checks import InputError, Ints, check_choice, check_whole
from regression.classify import moments
from regression.classify.classifiers import METHODS, Models, fit_stack
from regression.classify.labelled import Labelled
from regression.validation import splits
from regression.validation.scores import CrossValidation

Progress = Callable[[float], object]


@dataclass(frozen=True)
class Plan:
    """How to validate: shuffled passes, or k-fold if `folds` is given."""

    method: str = "lda"
    passes: int = 2
    split: float = 0.72
    folds: int | None = None
    stratify: bool = True
    seed: int = 0
    intercept: bool = True

    def __post_init__(self) -> None:
        check_choice(self.method, "The method", METHODS)
        check_whole(self.passes, "The number of passes", 1, limits.PASSES)
        check_whole(self.seed, "The seed", 0, limits.SEED)
        if self.folds is not None:
            check_whole(self.folds, "The number of folds", 2, limits.PASSES)

    @property
    def rounds(self) -> int:
        return self.folds or self.passes


def cross_validate(
    X: ArrayLike,
    labels: ArrayLike,
    *,
    method: str = "lda",
    passes: int = 2,
    split: float = 0.72,
    folds: int | None = None,
    stratify: bool = True,
    seed: int = 0,
    order: Sequence[Any] | None = None,
    intercept: bool = True,
) -> CrossValidation:
    """Accuracy on rows that the model has not seen. `folds=len(X)` is leave-one-out.

    >>> cross_validate([1, 2, 3, 11, 12, 13], ["a", "a", "a", "b", "b", "b"], folds=3).accuracy
    1.0
    """
    plan = Plan(method, passes, split, folds, stratify, seed, intercept)
    return validate(Labelled.of(X, labels).reordered(order), plan)


def validate(data: Labelled, plan: Plan, progress: Progress | None = None) -> CrossValidation:
    """Run one plan. `progress` is told the share done after each chunk."""
    rows, columns = data.X.shape
    if plan.folds and (plan.folds > rows or rows < 3):
        raise InputError(
            f"{rows:,} rows are too few for {plan.folds:,} folds; use fewer folds or more rows."
        )
    unit = "folds" if plan.folds else "passes"
    work(data, plan).check(
        f"{plan.rounds:,} {unit} on {rows:,} rows and {columns:,} features",
        f"lower the {unit}, or use fewer features",
    )

    tests = np.empty((plan.rounds, _test_rows(data, plan)), np.int32)
    predicted = np.empty(tests.shape, np.int8)
    totals = np.empty((3, plan.rounds))  # right answers, errors, absolute errors
    fitted, done = [], 0
    for test, sums in _training_sets(data, plan):
        models = fit_stack(data, sums, plan.method, plan.intercept)
        part = slice(done, done := done + len(test))
        tests[part] = test
        _test(data, models, test, predicted[part], totals[:, part])
        fitted.append(models)
        if progress:
            progress(done / plan.rounds)

    stack = Models(
        plan.method,
        np.concatenate([models.weights for models in fitted]),
        np.concatenate([models.bias for models in fitted]),
        np.concatenate([models.seen for models in fitted]),
    )
    counts = tests.shape[1] - (tests[:, -1] < 0)
    accuracies, errors, absolute_errors = totals / counts
    return CrossValidation(
        data, stack, tests, predicted, counts, accuracies, errors, absolute_errors
    )


def work(data: Labelled, plan: Plan) -> limits.Work:
    (rows, columns), classes = data.X.shape, len(data.classes)
    tested = _test_rows(data, plan)
    summing = rows * (2e-8 + 4e-9 * columns + 4e-11 * columns**2)
    solving = 2e-10 * columns**3 + 5e-8 * columns * (columns + classes)
    testing = tested * (2e-8 + classes * (1e-8 + 1e-10 * columns))
    readings = -(-plan.rounds // _chunk(data, plan)) + 1 if plan.folds else plan.rounds
    return limits.Work(
        seconds=readings * summing + plan.rounds * (solving + testing),
        bytes=plan.rounds * (5 * tested + 16 * classes * columns),
    )


def _test_rows(data: Labelled, plan: Plan) -> int:
    rows = len(data.X)
    return -(-rows // plan.folds) if plan.folds else rows - splits.training_rows(plan.split, rows)


def _chunk(data: Labelled, plan: Plan) -> int:
    rows, columns = data.X.shape
    model = columns * (columns + len(data.classes))
    per_round = model + (_test_rows(data, plan) * columns if plan.folds else rows // 2)
    return max(1, limits.CHUNK // per_round)


def _training_sets(data: Labelled, plan: Plan) -> Iterator[tuple[Ints, moments.Moments]]:
    """For each chunk of passes, the test rows, and the moments of the other rows."""
    chunk, rows = _chunk(data, plan), len(data.X)
    strata = data.codes if plan.stratify else None
    if plan.folds:
        made = splits.k_fold(rows, plan.folds, strata=strata, seed=plan.seed)
    else:
        made = splits.shuffled(rows, plan.passes, plan.split, strata=strata, seed=plan.seed)
    for first in range(0, len(made), chunk):
        some = made[first : first + chunk]
        if plan.folds:
            yield some.tests, moments.of_folds(data, some.tests)
        else:
            yield some.tests, moments.of_masks(data, some.training)


def _test(data: Labelled, models: Models, test: Ints, predicted: Ints, totals: np.ndarray) -> None:
    """Fill in `predicted` and `totals`, in tiles small enough for the processor's cache."""
    tile = 2**17 // (data.X.shape[1] + len(data.classes))
    height = max(1, tile // test.shape[1])
    totals[:] = 0
    for top in range(0, len(test), height):
        sets = slice(top, top + height)
        some = models[sets]
        for left in range(0, test.shape[1], tile):
            rows = test[sets, left : left + tile]
            actual, real = data.codes.take(rows), rows >= 0
            scores = some.scores(data.centred(rows))
            predicted[sets, left : left + tile] = codes = some.decide(scores)
            errors = some.errors(scores, actual) * real
            right = np.count_nonzero((codes == actual) & real, axis=1)
            totals[:, sets] += [right, errors.sum(axis=1), np.abs(errors).sum(axis=1)]
