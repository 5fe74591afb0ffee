"""The other methods on the same table: for a second opinion, and side by side."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from regression.checks import InputError
from regression.classify import fitting
from regression.classify.classifier import Classifier
from regression.classify.labelled import Labelled
from regression.classify.methods import METHODS
from regression.validation.long_run import BUDGET, long_plan
from regression.validation.loop import Progress, validate
from regression.validation.plan import Plan, work
from regression.validation.scores import CrossValidation

AS_GOOD = 0.03  # the most accuracy that a second opinion may lack
FEWEST_COMPARED = 4  # splits: on a table large enough to need so few, they hardly differ
TRIAL_ROWS, TRIAL_FOLDS = 3000, 5
OPINION_SECONDS, COMPARISON_SECONDS = 0.3, 10  # of estimated work


def second(data: Labelled, own: Classifier) -> Classifier | None:
    """The first other method that comes close to this one, on the same folds of the table."""
    settings, trial = own.settings, some_rows(data, TRIAL_ROWS)
    plan = Plan(folds=min(TRIAL_FOLDS, trial.units), **vars(settings))
    try:
        bar = validate(trial, plan, whole=own if trial is data else None).accuracy - AS_GOOD
    except InputError:
        return None
    for name in sorted(METHODS, key=lambda name: not METHODS[name].gives_probabilities):
        with suppress(InputError):
            other = plan.with_method(name)
            slow = fitting.work(data, other.settings).seconds > OPINION_SECONDS
            if name == own.method or (slow and METHODS[name].iterative):
                continue
            whole = fitting.fit_all(data, other.settings)
            if validate(trial, other, whole=whole if trial is data else None).accuracy >= bar:
                return whole
    return None


def compare(
    data: Labelled, plan: Plan, progress: Progress | None = None
) -> tuple[dict[str, CrossValidation], dict[str, str]]:
    """Each method on the same splits, as many as are quick; and why any could not run."""
    plans, refused = {}, {}
    for name in METHODS:
        try:
            plans[name] = long_plan(data, plan.with_method(name))
            seconds = work(data, plans[name]).seconds
            seconds += fitting.work(data, plans[name].settings).seconds
            if name != plan.method and seconds > COMPARISON_SECONDS:
                raise InputError(
                    "It would be slow on this table; choose it as the method to run it."
                )
        except InputError as error:
            plans.pop(name, None)
            refused[name] = str(error)
    passes, results = min(one.passes for one in plans.values()), {}
    for_a_pass = sum(work(data, replace(one, passes=1)).seconds for one in plans.values())
    passes = min(passes, max(int(3 * BUDGET / for_a_pass), FEWEST_COMPARED))
    for name, one in plans.items():
        try:
            results[name] = validate(data, replace(one, passes=passes), progress)
        except InputError as error:
            refused[name] = str(error)
    return results, refused


def some_rows(data: Labelled, most: int) -> Labelled:
    """All of a small table. Of a large one, about `most` rows, with a few of every class."""
    if len(data.X) <= most:
        return data
    rng, share = np.random.default_rng(0), most / len(data.X)
    counts = np.maximum((share * data.sizes).round(), np.minimum(data.sizes, 5)).astype(int)
    picks = (
        rng.choice(rows, n, replace=False) for rows, n in zip(data.members, counts, strict=True)
    )
    rows = np.sort(np.concatenate(list(picks)))
    groups = None if data.groups is None else np.unique(data.groups[rows], return_inverse=True)[1]
    return replace(data, X=data.X[rows], codes=data.codes[rows], groups=groups)
