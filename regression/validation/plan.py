"""How to validate a classifier, and roughly what that will cost."""

from dataclasses import dataclass, field, replace

import numpy as np

from regression import limits
from regression.checks import check_whole
from regression.classify import fitting
from regression.classify.labelled import Labelled
from regression.classify.methods import METHODS, Hyperparameters
from regression.linear.terms import Terms
from regression.validation.splits import Splits, k_fold, shuffled, training_rows


@dataclass(frozen=True)
class Plan:
    """Shuffled passes, or k-fold if `folds` is given. Groups belong to the data."""

    method: str = "lda"
    passes: int = 2
    split: float = 0.72
    folds: int | None = None
    stratify: bool = True
    seed: int = 0
    intercept: bool = True
    penalty: float | None = None
    threshold: float = 0.5
    terms: Terms = field(default_factory=Terms)

    def __post_init__(self) -> None:
        _ = self.settings  # which checks itself
        check_whole(self.passes, "The number of passes", 1, limits.PASSES)
        check_whole(self.seed, "The seed", 0, limits.SEED)
        if self.folds is not None:
            check_whole(self.folds, "The number of folds", 2, limits.PASSES)

    @property
    def settings(self) -> Hyperparameters:
        return Hyperparameters(
            self.method, self.intercept, self.penalty, self.threshold, self.terms
        )

    @property
    def rounds(self) -> int:
        """As asked for. Leave-one-out on groups has fewer: one for each group."""
        return self.folds or self.passes

    def with_method(self, method: str) -> "Plan":
        """The same splits and terms for another method, less a threshold that it cannot use."""
        plan = replace(self, method=method, threshold=0.5)
        return replace(self, method=method) if METHODS[method].gives_probabilities else plan

    def splits(self, data: Labelled) -> Splits:
        rows, strata = len(data.X), data.codes if self.stratify else None
        if self.folds:
            return k_fold(rows, self.folds, strata=strata, groups=data.groups, seed=self.seed)
        return shuffled(
            rows, self.passes, self.split, strata=strata, groups=data.groups, seed=self.seed
        )


def work(data: Labelled, plan: Plan) -> limits.Work:
    """Of the passes, without the one fit on all rows that an iterative method starts from."""
    rounds = min(plan.folds, data.units) if plan.folds else plan.passes
    tested = _tested(data, plan)
    design, classes = fitting.design_for(data, plan.settings), len(data.classes)
    size, iterative = len(design.terms) + 1, METHODS[plan.method].iterative
    if design.scales:  # each pass learns its own terms, and is fitted alone
        one = fitting.work(data, plan.settings, steps=10).seconds + 2e-8 * len(data.X) * size
        fits = rounds * (one + (2e-3 if iterative else 5e-4))
    elif iterative:
        fits = rounds * fitting.work(data, plan.settings, steps=4).seconds
    else:  # a stack of folds reads each row once
        readings = -(-rounds // stack_size(data, plan)) + 1 if plan.folds else rounds
        fits = readings * fitting.work(data, plan.settings).seconds
        fits += rounds * (2e-10 * size**3 * bool(plan.folds) + 5e-8 * size * (size + classes))
    testing = tested * (2e-8 + classes * (1e-8 + 1e-10 * size))
    return limits.Work(fits + rounds * testing, rounds * (5 * tested + 16 * classes * size))


def stack_size(data: Labelled, plan: Plan) -> int:
    """How many passes to work at once."""
    rows, classes, tested = len(data.X), len(data.classes), _tested(data, plan)
    size = len(fitting.design_for(data, plan.settings).terms) + 1
    if METHODS[plan.method].iterative:
        numbers = (classes - 1) * rows // 2 + ((classes - 1) * size) ** 2
        numbers = max(numbers, limits.CHUNK // 350)  # more at once would overflow the cache
    else:
        numbers = size * (size + classes) + tested * classes
        numbers += tested * size if plan.folds else rows // 8
    return max(1, limits.CHUNK // numbers)


def _tested(data: Labelled, plan: Plan) -> int:
    """About the most rows that a pass tests."""
    rows = len(data.X)
    largest = 0 if data.groups is None else int(np.bincount(data.groups).max())
    usual = -(-rows // plan.folds) if plan.folds else rows - training_rows(plan.split, rows)
    return min(usual + largest, rows)
