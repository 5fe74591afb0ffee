"""Cross-validation: train on some rows, test on the others, many times over.

The loop takes the passes a stack at a time, so each array in it has a leading axis of passes.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regression.checks import Flags, InputError, Ints, check_same_order
from regression.classify.classifier import Classifier
from regression.classify.fitting import design_for, fit_all, fit_stack
from regression.classify.labelled import Labelled
from regression.classify.methods import METHODS
from regression.limits import in_parts
from regression.linear.design import Design
from regression.linear.terms import Terms, as_terms
from regression.validation.plan import Plan, stack_size, work
from regression.validation.scores import CrossValidation, average
from regression.validation.splits import Splits, as_groups

Progress = Callable[[float], object]


def cross_validate(
    X: ArrayLike,
    labels: ArrayLike,
    *,
    method: str = "lda",
    passes: int = 2,
    split: float = 0.72,
    folds: int | None = None,
    stratify: bool = True,
    groups: ArrayLike | None = None,
    seed: int = 0,
    order: Sequence[Any] | None = None,
    intercept: bool = True,
    penalty: float | None = None,
    threshold: float = 0.5,
    positive: Any = None,
    terms: Terms | None = None,
) -> CrossValidation:
    """Accuracy on rows that the model has not seen. `folds=len(X)` is leave-one-out.

    >>> cross_validate([1, 2, 3, 11, 12, 13], ["a", "a", "a", "b", "b", "b"], folds=3).accuracy
    1.0
    """
    check_same_order(X, groups, "groups")
    terms = as_terms(terms)
    plan = Plan(method, passes, split, folds, stratify, seed, intercept, penalty, threshold, terms)
    data = Labelled.of(X, labels).reordered(order).with_positive(positive)
    return validate(data.grouped(as_groups(groups, len(data.X))), plan)


def validate(
    data: Labelled, plan: Plan, progress: Progress | None = None, whole: Classifier | None = None
) -> CrossValidation:
    """Run one plan. Give `whole`, the same settings fitted on all rows, if it is at hand."""
    _check(data, plan)
    splits = plan.splits(data)
    predicted, accuracies = np.empty(splits.tests.shape, np.int8), np.empty(len(splits))
    fitted, done = [], 0

    for passes, fit in _stacks(data, plan, splits, whole):
        train, test = splits[passes], splits.tests[passes]  # split
        classifier = fit(train)  # fit
        predicted[passes] = classifier.apply_each(data.X, test).codes  # predict
        accuracies[passes] = average(predicted[passes] == data.codes[test], test)  # score

        fitted.append((passes, classifier))
        if progress:
            progress((done := done + len(passes)) / len(splits))
    return CrossValidation(data, plan, splits, fitted, predicted, accuracies)


def _stacks(
    data: Labelled, plan: Plan, splits: Splits, whole: Classifier | None
) -> Iterator[tuple[Ints, Callable[[Splits], Classifier]]]:
    """The passes that can be fitted together, with the function that fits them."""
    settings, start = plan.settings, None
    if METHODS[plan.method].iterative:  # the fit on all rows settles λ, and is near each optimum
        whole = whole or fit_all(data, settings, errors=False)
        settings, start = replace(settings, penalty=whole.penalty), whole.model
    design = design_for(data, settings)

    def fit_together(train: Splits) -> Classifier:
        return fit_stack(data, settings, design, train, start)

    def fit_alone(train: Splits) -> Classifier:
        return fit_stack(data, settings, design_for(data, settings, train), train)

    alone = _needs_own_terms(data, design, splits)
    together = np.flatnonzero(~alone)
    for some in in_parts(len(together), stack_size(data, plan)):
        yield together[some], fit_together
    for passes in np.flatnonzero(alone)[:, None]:
        yield passes, fit_alone


def _needs_own_terms(data: Labelled, design: Design, splits: Splits) -> Flags:
    """The passes whose training rows would give other terms than all the rows do.

    Centred powers always would. So would a category whose reference level is all tested; any
    other level that is all tested is a constant term, which gets 0 and so counts as the reference.
    """
    alone = np.full(len(splits), bool(design.scales))
    levels = [term[0][0] for term in design.terms if len(term) == 1 and not term[0][0].is_amount]
    for column in {level.column for level in levels}:
        reference = ~np.any([level(data.X) for level in levels if level.column == column], axis=0)
        if (rows := np.count_nonzero(reference)) <= splits.tests.shape[1]:
            alone |= np.count_nonzero(np.append(reference, False)[splits.tests], axis=1) == rows
    return alone


def _check(data: Labelled, plan: Plan) -> None:
    rows, columns = data.X.shape
    plan.settings.check(len(data.classes))
    if plan.folds and plan.folds > rows:
        raise InputError(
            f"{rows:,} rows are too few for {plan.folds:,} folds; use fewer folds or more rows."
        )
    unit = "folds" if plan.folds else "passes"
    work(data, plan).check(
        f"{plan.rounds:,} {unit} on {rows:,} rows and {columns:,} features",
        f"lower the {unit}, or use fewer features",
    )
